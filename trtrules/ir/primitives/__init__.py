"""Makes the nodes of the primitives that rules/primitives/ declares. None of them promotes."""

import importlib
import pkgutil

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")
