"""Loads a rule pack's generated code, once it is shown to fit the installed trtrules."""

from __future__ import annotations

import importlib
import inspect

from .. import __version__
from ..generated import helpers
from ..generated.routes import ROUTES
from . import built_in  # noqa: F401  (the built-in rules come first)


def _parameters(name: str) -> list[str] | None:
    if name in ROUTES:
        return ROUTES[name].parameters
    helper = getattr(helpers, name, None)
    return list(inspect.signature(helper).parameters)[1:] if inspect.isfunction(helper) else None


def load(
    package: str, version: str, needs: dict[str, list[str]], has_rewrites: bool = False
) -> None:
    """Imports a pack's rules. `needs` has the parameters of the built-in functions it calls."""
    changed = [name for name, parameters in needs.items() if _parameters(name) != parameters]
    if changed:
        raise ImportError(
            f"{package} is out of step: it calls {', '.join(changed)} as trtrules {version} had "
            f"it, which {__version__} has changed; run `trtrules generate` on its rules"
        )
    importlib.import_module(f"{package}.converters")
    if has_rewrites:
        importlib.import_module(f"{package}.rewrites")
