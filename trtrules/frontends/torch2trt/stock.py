"""torch2trt itself, imported so that it takes any TensorRT for a TensorRT 10."""

from __future__ import annotations

import enum
import importlib
import sys
import types
from importlib.machinery import ModuleSpec
from typing import Any

from ...backend import PACKAGE, VERSION, trt

# Only standard TensorRT 10 has weak typing, calibrators and precision flags.
WEAKLY_TYPED = PACKAGE == "tensorrt" and VERSION.startswith("10.")
# TensorRT 10's calibration algorithms, and ours that does the same.
ALGORITHM_NAMES: dict[Any, str] = {
    "LEGACY_CALIBRATION": "percentile",
    "ENTROPY_CALIBRATION": "entropy",
    "ENTROPY_CALIBRATION_2": "entropy",
    "MINMAX_CALIBRATION": "minmax",
}


def _alias() -> types.ModuleType:
    """torch2trt picks its calls by version, and subclasses a calibrator when it is imported."""
    alias = types.ModuleType("tensorrt")
    vars(alias).update(
        IInt8Calibrator=object,
        CalibrationAlgoType=enum.Enum("CalibrationAlgoType", [*ALGORITHM_NAMES]),
    )
    vars(alias).update({name: item for name, item in vars(trt).items() if name[0] != "_"})
    vars(alias).update(
        __spec__=ModuleSpec("tensorrt", None),  # importlib's find_spec raises without one
        __version__=VERSION if PACKAGE == "tensorrt" else "10.16.0",
    )
    return alias


def _imported() -> Any:
    if WEAKLY_TYPED:
        return importlib.import_module("torch2trt.torch2trt")
    before, alias = sys.modules.get("tensorrt"), _alias()
    sys.modules["tensorrt"] = alias
    try:
        module = importlib.import_module("torch2trt.torch2trt")
    finally:
        # On TensorRT-RTX the alias stays, for the `import tensorrt` of users' own converters.
        sys.modules["tensorrt"] = before or alias
    # A user's own alias may have let torch2trt in before us, with RTX's 1.x for a version.
    vars(sys.modules["torch2trt.version_utils"])["trt"] = alias
    return module


core: Any = _imported()
own_torch2trt = types.FunctionType(core.torch2trt.__code__, vars(core))  # before it is redirected
