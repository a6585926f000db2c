"""PyTorch to TensorRT from rule tables: an engine is right, or it is refused with the cause."""

from __future__ import annotations

import importlib
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import moved
from .errors import ConversionError

if TYPE_CHECKING:
    from .api import accelerate, compare, convert, explain
    from .module import TRTModule
    from .promotion import result_type
    from .runtime.signature import Call
    from .validation.drafts import draft_faults

__version__ = "0.3.0"
__all__ = [
    "Call",
    "ConversionError",
    "TRTModule",
    "accelerate",
    "compare",
    "convert",
    "draft_faults",
    "explain",
    "result_type",
]

# In a clone, codegen/ and generated/ lie beside this folder. Python that starts there imports this
# copy, even if another is installed.
if not Path(__file__).with_name("generated").is_dir():
    __path__.append(str(Path(__file__).parent.parent))

sys.meta_path.insert(0, moved.Finder())  # first, since a clone may still hold their empty folders

# Imported on first use, so that broken generated code cannot stop the generator that mends it.
_LAZY = {
    "Call": "runtime.signature",
    "TRTModule": "module",
    "accelerate": "api",
    "compare": "api",
    "convert": "api",
    "draft_faults": "validation.drafts",
    "explain": "api",
    "result_type": "promotion",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'trtrules' has no attribute '{name}'")
    return getattr(importlib.import_module(f"{__name__}.{_LAZY[name]}"), name)
