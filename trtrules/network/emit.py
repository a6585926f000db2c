"""Turns values into the layers of a TensorRT network."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import torch

from ..backend import LOGGER, trt
from ..errors import ConversionError

if TYPE_CHECKING:
    from .values import Value

TRT_DTYPES = {
    torch.bool: trt.bool,
    torch.uint8: trt.uint8,
    torch.int8: trt.int8,
    torch.int32: trt.int32,
    torch.int64: trt.int64,
    torch.float16: trt.float16,
    torch.bfloat16: trt.bfloat16,
    torch.float32: trt.float32,
}
TORCH_DTYPES = {value: key for key, value in TRT_DTYPES.items()}


def weights(data: torch.Tensor) -> Any:
    """Points at a contiguous CPU tensor, which must outlive the build."""
    return trt.Weights(TRT_DTYPES[data.dtype], data.data_ptr(), data.numel())


def ancestry(values: list[Value], known: Any = ()) -> list[Value]:
    """The values and all that they need, operands first, leaving out those in `known`."""
    found: set[Value] = set()
    pending = list(values)
    while pending:
        value = pending.pop()
        if value not in found and value not in known:
            found.add(value)
            pending.extend(value.inputs)
    return sorted(found, key=lambda value: value.serial)


class Emitter:
    """Adds a value's layers when it is first asked for, so that dead values cost nothing."""

    def __init__(self, network: Any) -> None:
        self.network = network
        # TensorRT only points at weights, and cannot give bfloat16 ones back: by layer name.
        self.weights: dict[str, list[torch.Tensor]] = {}
        # Each loop, and its recurrence layers by number.
        self.loops: dict[int, tuple[Any, dict[int, Any]]] = {}
        self._tensors: dict[Value, Any] = {}
        self._held: list[torch.Tensor] = []

    def hold(self, data: torch.Tensor) -> Any:
        """Weights for the layer that is being added."""
        self._held.append(data.detach().cpu().contiguous())
        return weights(self._held[-1])

    def adopt(self, value: Value, tensor: Any) -> None:
        self._tensors[value] = tensor

    def tensor(self, value: Value) -> Any:
        for needed in ancestry([value], self._tensors):
            self._tensors[needed] = self._add(needed)
        return self._tensors[value]

    def _add(self, value: Value) -> Any:
        operands = [self._tensors[operand] for operand in value.inputs]
        try:
            made, cause = value.add(self, operands, *value.settings), ""
        except (TypeError, ValueError, OverflowError):  # the bindings list their signatures
            made, cause = None, f"it cannot take the settings {value.settings}"
        if made is None:
            cause = f"TensorRT refused a layer: {LOGGER.take_errors() or cause}"
            raise ConversionError(value.site.explain(cause) if value.site else cause)
        if isinstance(made, trt.ITensor):
            return made
        made.name = f"{value.site.op if value.site else 'io'}#{value.serial}"
        if self._held:
            self.weights[made.name], self._held = self._held, []
        return made.get_output(value.slot)
