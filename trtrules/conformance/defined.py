"""Reduces results to the part that PyTorch defines, for ops that leave the rest unspecified."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch

from ..eager.bases import invariants
from ..traits import formula_for
from .database import Sample

Results = list[torch.Tensor]
# The position of `dim` among the arguments of each op that picks elements by their order.
_DIM_AT = dict.fromkeys(("sort", "argsort", "median", "nanmedian", "mode"), 1)
_DIM_AT |= dict.fromkeys(("topk", "kthvalue"), 2)


def _option(sample: Sample, position: int, name: str, default: Any) -> Any:
    given = sample.args[position] if position < len(sample.args) else sample.kwargs.get(name)
    return default if given is None else given


def _ties(sample: Sample, results: Results) -> Results:
    """Replaces indices with the elements that they point at, and with whether any repeats."""
    name, source = sample.entry.name, sample.args[0]
    has_index = len(results) == 2 or name == "argsort"
    if not has_index or sample.kwargs.get("stable") or not source.ndim or not source.numel():
        return results
    dim = _option(sample, _DIM_AT[name], "dim", -1)
    *values, index = (r if r.ndim == source.ndim else r.unsqueeze(dim) for r in results)
    inside = index.clamp(0, source.shape[dim] - 1)
    values.append(source.gather(dim, inside))
    if name == "topk" and not _option(sample, 4, "sorted", True):
        values = [value.sort(dim).values for value in values]
    if name == "mode":
        values = [(source == values[0]).sum(dim), values[0] == values[1]]
    return [*values, index == inside, index.sort(dim).values.diff(dim=dim) == 0]


def _uninitialised(sample: Sample, results: Results) -> Results:
    kept = sample.args[0].numel() if "resize" in sample.entry.name else 0
    return [torch.zeros_like(results[0]), results[0].flatten()[:kept]]


def _repeated_writes(sample: Sample, results: Results) -> Results:
    target, *rest = sample.args
    counts = torch.zeros(target.shape)
    if sample.entry.name == "scatter" and "reduce" not in sample.kwargs:
        counts.scatter_add_(rest[0], rest[1], torch.ones(rest[1].shape))
    elif sample.entry.name == "index_put" and not _option(sample, 3, "accumulate", False):
        counts.index_put_(rest[0], torch.ones(()), accumulate=True)
    return [results[0].masked_fill(counts > 1, 0)]


def _out_of_range(sample: Sample, results: Results) -> Results:
    source, limits = sample.args[0], torch.iinfo(results[0].dtype)
    if not source.is_floating_point():
        return results
    inside = (source.double() > limits.min - 1.0) & (source.double() < limits.max + 1.0)
    return [results[0].masked_fill(~inside, 0)]


def _bases(sample: Sample, results: Results) -> Results:
    formula = formula_for(f"torch.{sample.entry.name}", "open_bases")
    return invariants(*formula(results, *sample.args, **sample.kwargs)) or results


_EMPTY = ("empty", "empty_like", "empty_permuted", "new_empty", "new_empty_strided")
# For each kind: what the report says, the entries, and what is compared in place of the results.
OPEN: list[tuple[str, tuple[str, ...], Callable[[Sample, Results], Results]]] = [
    (
        "among ties, an index may point at any equal element, and a mode be any commonest one",
        tuple(_DIM_AT),
        _ties,
    ),
    ("uninitialised memory is not read", (*_EMPTY, "resize_", "resize_as_"), _uninitialised),
    ("an element that is written twice is not read", ("scatter", "index_put"), _repeated_writes),
    (
        "a float outside the integer's range is not read",
        ("byte", "char", "short", "int", "long"),
        _out_of_range,
    ),
    (
        "the vectors must be orthonormal, and give the same matrix back",
        ("linalg.eigh", "linalg.svd", "svd"),
        _bases,
    ),
]


def defined(sample: Sample, results: Results) -> Results:
    """Gives what can be compared of results that have the right shapes."""
    results = [result.cpu() for result in results]
    for _, names, part in OPEN:
        if sample.entry.name in names:
            return part(sample, results)
    return results
