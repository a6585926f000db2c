"""Stands in for PyTorch's functions on packed sequences, whose kernels read the lengths' values."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import nn
from torch.nn.utils import rnn

from ... import lines
from ...errors import DeclaredRefusal
from ...patches import all_of, replaced
from ...torch_private import Setting
from ...torch_private.symbols import assume
from .asserts import assert_in_graph

# The attribute of a traced `batch_sizes` that has the sorted lengths, and the steps with padding.
_PACKING = "trtrules_packing"
_FUNCTIONS = {"lstm": "lstm", "gru": "gru", "tanh": "rnn_tanh", "relu": "rnn_relu"}


@torch.library.custom_op("trtrules::packed_recurrent", mutates_args=())
def _packed_recurrent(
    kind: str,
    input: torch.Tensor,
    lengths: torch.Tensor,
    hx: list[torch.Tensor],
    params: list[torch.Tensor],
    has_biases: bool,
    num_layers: int,
    bidirectional: bool,
) -> list[torch.Tensor]:
    data, sizes, *_ = rnn.pack_padded_sequence(input, lengths.cpu())
    options = has_biases, num_layers, 0.0, False, bidirectional
    layer = getattr(torch, _FUNCTIONS[kind])
    data, *finals = layer(data, sizes, hx if kind == "lstm" else hx[0], params, *options)
    padded, _ = rnn.pad_packed_sequence(rnn.PackedSequence(data, sizes), total_length=len(input))
    return [padded, *finals]


@_packed_recurrent.register_fake
def _shapes(kind: str, input: Any, lengths: Any, hx: Any, *options: Any) -> list[torch.Tensor]:
    width = hx[0].shape[-1] * (1 + options[-1])
    return [input.new_empty(*input.shape[:2], width), *(x.new_empty(x.shape) for x in hx)]


def _valid(lengths: torch.Tensor, steps: Any) -> torch.Tensor:
    return torch.arange(steps, device=lengths.device)[:, None] < lengths


def _packing(batch_sizes: torch.Tensor) -> tuple[torch.Tensor, Any]:
    if not hasattr(batch_sizes, _PACKING):
        raise DeclaredRefusal(
            "a PackedSequence must come from pack_padded_sequence within the model; "
            f"pass it the padded tensor and the lengths{lines.at(lines.caller())}"
        )
    return getattr(batch_sizes, _PACKING)


def _padded(data: torch.Tensor, lengths: torch.Tensor, steps: Any, value: float) -> torch.Tensor:
    empty = data.new_full((steps, lengths.shape[0], *data.shape[1:]), value)
    return empty.index_put((_valid(lengths, steps),), data)


def _pack(function: Any, input: torch.Tensor, lengths: torch.Tensor, batch_first: bool) -> Any:
    steps = input.transpose(0, 1) if batch_first else input
    lengths = lengths.to(input.device)
    assert_in_graph((lengths > 0).all(), "a packed sequence has a length of 0 or less")
    assert_in_graph((lengths[:-1] >= lengths[1:]).all(), "the lengths to pack are not sorted")
    valid = _valid(lengths, steps.shape[0])
    batch_sizes = valid.sum(1)[valid.any(1)].cpu()
    assume(batch_sizes.shape[0] <= steps.shape[0])
    setattr(batch_sizes, _PACKING, (lengths, steps.shape[0]))
    return steps[valid], batch_sizes


def _unpack(function: Any, data: Any, batch_sizes: Any, first: bool, value: Any, steps: Any) -> Any:
    lengths, _ = _packing(batch_sizes)
    padded = _padded(data, lengths, steps, value)
    return padded.transpose(0, 1) if first else padded, lengths.cpu()


def _recur(kind: str, function: Any, *args: Any, **kwargs: Any) -> Any:
    if len(args) != 9 or not torch.is_tensor(args[1]) or args[1].is_floating_point():
        return function(*args, **kwargs)
    data, batch_sizes, hx, params, has_biases, layers, dropout, train, bidirectional = args
    if train and dropout and layers > 1:
        raise DeclaredRefusal("in training mode a recurrent layer drops elements; call .eval()")
    lengths, steps = _packing(batch_sizes)
    given = _padded(data, lengths, steps, 0), lengths, [*hx] if kind == "lstm" else [hx], params
    sequence, *finals = _packed_recurrent(kind, *given, has_biases, layers, bidirectional)
    return sequence[_valid(lengths, steps)], *finals


PACKED_CALLS: dict[str, Callable[..., Any]] = {
    "_pack_padded_sequence": _pack,
    "_pad_packed_sequence": _unpack,
    **{name: partial(_recur, kind) for kind, name in _FUNCTIONS.items()},
}


def _unless_packed(check: Callable[..., None], layer: Any, x: Any, hx: Any, sizes: Any) -> None:
    if sizes is None:
        check(layer, x, hx, sizes)


def packed_sizes_unchecked() -> Setting:
    """Skips the layers' argument checks, which fix the batch size. Eager runs still make them."""
    return all_of(replaced(x, "check_forward_args", _unless_packed) for x in (nn.RNNBase, nn.LSTM))
