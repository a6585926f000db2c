"""Computes a graph of primitives with PyTorch, which gives its meaning before any rewrite."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

import torch
import torch.nn.functional as F

from . import sizes
from .levels import fake_quantize
from .meanings import MEANINGS, Meaning
from .values import Value, mapped
from .walks import ancestry

Known = dict[Value, torch.Tensor]


def _margins(before: Sequence[int], after: Sequence[int]) -> list[int]:
    return [count for pair in reversed(list(zip(before, after))) for count in pair]


def _convolved(transposed: bool, x: Any, weight: Any, bias: Any, **given: Any) -> torch.Tensor:
    margins, zeros = _margins(given["before"], given["after"]), [0] * (x.ndim - 2)
    wide = torch.promote_types(x.dtype, torch.float32)
    operands = (x if transposed else F.pad(x, margins)).to(wide), weight.to(wide), None
    options: Any = given["stride"], zeros, given["dilation"], transposed, zeros, given["groups"]
    made = torch.convolution(*operands, *options)
    made = F.pad(made, [-count for count in margins]) if transposed else made
    return made if bias is None else made + bias.reshape([-1] + [1] * len(zeros))


def _pooled(kind: str, x: Any, kernel: Any, stride: Any, before: Any, after: Any) -> torch.Tensor:
    padded = F.pad(x, _margins(before, after), value=-torch.inf if kind == "max" else 0)
    return getattr(F, f"{kind}_pool{len(kernel)}d")(padded, kernel, stride)


def _standardized(x: Any, scale: Any, shift: Any, count: int, eps: float) -> torch.Tensor:
    return F.layer_norm(x, x.shape[x.ndim - count :], eps=eps) * scale + shift


def _resized(x: Any, sizes: list[int], align_corners: bool) -> torch.Tensor:
    mode = ("linear", "bilinear", "trilinear")[x.ndim - 3]
    shape = [*x.shape[2 : x.ndim - len(sizes)], *sizes]
    return F.interpolate(x, shape, mode=mode, align_corners=align_corners)


def _sampled(x: Any, grid: Any, clamps: bool, align_corners: bool) -> torch.Tensor:
    return F.grid_sample(x, grid, "bilinear", "border" if clamps else "zeros", align_corners)


_MEANINGS: dict[str, Meaning] = MEANINGS | {
    "convolve": partial(_convolved, False),
    "deconvolve": partial(_convolved, True),
    "window_larger": partial(_pooled, "max"),
    "window_mean": partial(_pooled, "avg"),
    "attend_causally": partial(
        F.scaled_dot_product_attention, is_causal=True, scale=1.0, enable_gqa=True
    ),
    "fake_quantize": fake_quantize,
    "standardize": _standardized,
    "resize": _resized,
    "sample_image": _sampled,
    "trimmed": lambda x, shape: x[tuple(map(slice, shape))],
    "shape_of": lambda x: torch.tensor(x.shape),
    "entered": lambda x, **_: x,
}


def _of_branch(closer: Value, known: Known, in_float64: bool) -> list[torch.Tensor]:
    count = len(results := closer.arguments["results"]) // 2
    taken = results[:count] if known[closer.arguments["condition"]] else results[count:]
    return [known[x] for x in taken]


def _of_loop(closer: Value, known: Known, in_float64: bool) -> list[torch.Tensor]:
    names = "step", "states", "updates", "stacked"
    step, states, updates, stacked = (closer.arguments[name] for name in names)
    now, steps = [known[state.arguments["initial"]] for state in states], []
    for item in known[step.arguments["xs"]]:
        made = computed(
            [*updates, *stacked], known | {step: item, **dict(zip(states, now))}, in_float64
        )
        now = made[: len(updates)]
        steps.append(made[len(updates) :])
    return [*map(torch.stack, zip(*steps)), *now]


def _of_while(closer: Value, known: Known, in_float64: bool) -> list[torch.Tensor]:
    going, states, updates = (closer.arguments[name] for name in ("going", "states", "updates"))
    now = [known[state.arguments["initial"]] for state in states]
    while (made := computed([going, *updates], known | dict(zip(states, now)), in_float64))[0]:
        now = made[1:]
    return now


_CLOSERS = {"branched": _of_branch, "looped": _of_loop, "repeated_while": _of_while}


def computed(
    outputs: Sequence[Value], given: Known, in_float64: bool = False
) -> list[torch.Tensor]:
    """`given` has the sources, and may have other values."""

    def typed(tensor: torch.Tensor, dtype: torch.dtype) -> torch.Tensor:
        return tensor.to(torch.float64 if in_float64 and dtype.is_floating_point else dtype)

    def sized(argument: Any) -> Any:
        if isinstance(argument, list):
            return [sized(item) for item in argument]
        if isinstance(argument, torch.dtype):
            return typed(torch.empty(0), argument).dtype
        if not isinstance(argument, sizes.Size):
            return argument
        for atom in sizes.axes_of(argument) - axes.keys():
            axes[atom] = int(computed(atom.operands[:1], given)[0])
        return int(sizes.evaluate(argument, axes))

    known = {value: typed(tensor, value.dtype) for value, tensor in given.items()}
    atoms = {atom for value in given for size in value.shape for atom in sizes.axes_of(size)}
    axes = {atom: given[atom.operands[0]].shape[atom.operands[1]] for atom in atoms}
    for value in ancestry(outputs, known):
        if value.primitive == "result_of":
            results = _CLOSERS[value.inputs[0].primitive](value.inputs[0], known, in_float64)
            known[value] = results[value.arguments["number"]]
            continue
        if value.primitive in ("step_of", "repeating", *_CLOSERS) or not known.keys() >= {
            *value.inputs
        }:
            continue  # it is computed with its region's results
        if value.data is None and value.primitive not in _MEANINGS:
            raise ValueError(
                f"a sample cannot use {value.primitive}, which only an engine computes"
            )
        arguments = {name: sized(x) for name, x in mapped(known.get, value.arguments).items()}
        made = _MEANINGS[value.primitive](**arguments) if value.data is None else value.data
        known[value] = typed(made, value.dtype)
    return [known[value] for value in outputs]
