"""The limits that a target's table states."""

from __future__ import annotations

import math

from ..errors import Refusal
from ..generated.tables import TARGETS, TENSORRT
from ..tensor_types import dtype_name
from .settings import Settings
from .sizes import axes_of, evaluate
from .values import Value


def limit(target: str, name: str) -> float:
    """The target's limit, or the shared one, or else one that nothing reaches."""
    unlimited = 0 if name.startswith("least_") else math.inf
    return TARGETS[target].limits.get(name, TENSORRT.get(name, unlimited))


def precisions_of(value: Value) -> list[str]:
    """Gives the dtype and any quantized format of a value's layer."""
    return [dtype_name(value.dtype), *filter(None, [value.arguments.get("levels")])]


def check_precisions(settings: Settings, value: Value) -> None:
    """Refuses a layer in a precision that the card lacks."""
    for cause in filter(None, map(settings.why_lacking, precisions_of(value))):
        raise Refusal(cause)


def check_volume(target: str, value: Value) -> None:
    """Refuses a tensor that exceeds the target's limit at the largest input shapes."""
    if (most := limit(target, "volume")) == math.inf:
        return
    shape = [int(evaluate(n, {axis: axis.high for axis in axes_of(n)})) for n in value.shape]
    if math.prod(shape) > most:
        raise Refusal(
            f"it needs a tensor of shape {shape}, and target {target} allows at most {most} "
            "elements; lower max_shapes"
        )
