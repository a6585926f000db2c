"""The installed TensorRT: its module and its logger."""

from __future__ import annotations

import importlib
import importlib.util
import sys
import threading
from typing import Any

from .errors import ConversionError


def _package() -> str:
    """An already imported TensorRT wins, so that a user who has both can choose."""
    names = ("tensorrt", "tensorrt_rtx")
    imported = [name for name in reversed(names) if sys.modules.get(name)]
    for name in imported or names:
        if importlib.util.find_spec(name):
            return name
    raise ImportError(
        "trtrules needs TensorRT 10.3 or later, or TensorRT-RTX: install one, "
        "or install trtrules with its [tensorrt] or [rtx] extra"
    )


PACKAGE = _package()
trt: Any = importlib.import_module(PACKAGE)
VERSION: str = trt.__version__
IS_RTX = PACKAGE == "tensorrt_rtx"


class Logger(trt.ILogger):
    """Keeps each thread's errors, since TensorRT reports most failures only to its logger."""

    def __init__(self) -> None:
        super().__init__()
        self._local = threading.local()
        self.print_from: Any = None

    def log(self, severity: Any, message: str) -> None:
        if int(severity) <= int(trt.ILogger.ERROR):
            vars(self._local).setdefault("errors", []).append(message)
        if self.print_from is not None and int(severity) <= int(self.print_from):
            print(f"[TensorRT] {message}", file=sys.stderr)

    def take_errors(self) -> str:
        return "\n".join(dict.fromkeys(vars(self._local).pop("errors", [])))


LOGGER = Logger()
# Stands for the errors of a failure that left none.
NO_CAUSE = (
    "no cause reached trtrules; standard TensorRT reports only to the first logger of a process, "
    "so see the output of any that other code made"
)


def new_builder() -> Any:
    try:
        return trt.Builder(LOGGER)
    except TypeError:  # how the bindings say that they were given no builder
        raise ConversionError(
            f"{PACKAGE} {VERSION} could not start: {LOGGER.take_errors() or NO_CAUSE}. "
            "Standard TensorRT needs a GPU and its driver even to build; TensorRT-RTX does not"
        ) from None


def new_network(builder: Any) -> Any:
    """A strongly typed network, in which TensorRT inserts no cast of its own."""
    return builder.create_network(1 << int(trt.NetworkDefinitionCreationFlag.STRONGLY_TYPED))
