"""The text of a model's `config.pbtxt`."""

from __future__ import annotations

import json
from collections.abc import Sequence

import torch

from ..tensor_types import dtype_name
from .sequences import IDLE_SECONDS
from .wires import Wire

MODULE_FILE, PLAN_FILE = "module.pt", "model.plan"
IMPORTS = "imports"  # the parameter with the Python modules that define ops
MOST_SEQUENCES = 16
_FLOATS = {
    torch.float16: "FP16",
    torch.bfloat16: "BF16",
    torch.float32: "FP32",
    torch.float64: "FP64",
}


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _block(key: str, *fields: str) -> str:
    return "\n".join(
        [f"{key} {{", *(f"  {line}" for each in fields for line in each.split("\n")), "}"]
    )


def _type(dtype: torch.dtype) -> str:
    return f"data_type: TYPE_{_FLOATS.get(dtype) or dtype_name(dtype).upper()}"


def _tensor(kind: str, wire: Wire, is_batched: bool) -> str:
    """Triton has no axis of size 0 and no scalar, apart from one number for each row."""
    dims = [size or -1 for size in wire.shape[is_batched:]]
    by_row = ["reshape { shape: [] }"] * (is_batched and not dims)
    return _block(
        kind, f"name: {_quoted(wire.name)}", _type(wire.dtype), f"dims: {dims or [1]}", *by_row
    )


def text(
    name: str, inputs: Sequence[Wire], outputs: Sequence[Wire], most_rows: int, more: Sequence[str]
) -> str:
    """With `most_rows` of 0, requests are not batched."""
    tensors = [
        _tensor(kind, x, most_rows > 0)
        for kind, own in (("input", inputs), ("output", outputs))
        for x in own
    ]
    batching = ["dynamic_batching { }"] * (most_rows > 0)
    return "\n".join(
        [f"name: {_quoted(name)}", f"max_batch_size: {most_rows}", *tensors, *batching, *more, ""]
    )


def for_python(has_state: bool, imports: Sequence[str]) -> list[str]:
    lines = ['backend: "python"']
    if has_state:
        idle = f"max_sequence_idle_microseconds: {IDLE_SECONDS * 10**6}"
        lines += [
            _block(
                "sequence_batching", idle, f"oldest {{ max_candidate_sequences: {MOST_SEQUENCES} }}"
            )
        ]
    if imports:
        names = f"value {{ string_value: {_quoted(' '.join(imports))} }}"
        lines += [_block("parameters", f'key: "{IMPORTS}"', names)]
    return lines


def warm_up(name: str, inputs: Sequence[Wire], is_batched: bool) -> str:
    """A call on zeros, whose shapes these wires have."""
    fields = [f'name: "{name}"', f"batch_size: {inputs[0].shape[0] if is_batched else 1}"]
    for wire in inputs:
        value = _block(
            "value", _type(wire.dtype), f"dims: {wire.shape[is_batched:] or [1]}", "zero_data: true"
        )
        fields.append(_block("inputs", f"key: {_quoted(wire.name)}", value))
    return _block("model_warmup", *fields)


def for_tensorrt(has_graphs: bool) -> list[str]:
    return ['platform: "tensorrt_plan"', *["optimization { cuda { graphs: true } }"] * has_graphs]
