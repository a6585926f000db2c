"""The entries of `op_db`, and their samples with eager PyTorch's answers."""

from __future__ import annotations

import functools
import itertools
import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import torch

from ..tensor_types import dtype_name
from ..torch_private import pytree
from ..torch_private.operators import op_database
from ..validation.suite import matching

# Samples are picked from this many of an entry's first; a few entries have thousands.
MOST_CANDIDATES = 300


@functools.cache
def entries() -> dict[str, Any]:
    """Gives the entries that are not random. `op_db` marks the others only by a wrapper."""

    def is_random(entry: Any) -> bool:
        return "wrapper_set_seed" in getattr(getattr(entry.op, "__code__", None), "co_names", ())

    return {entry.full_name: entry for entry in op_database() if not is_random(entry)}


def select(patterns: Sequence[str]) -> list[str]:
    """Selects entries by a glob or a name, with or without its namespace and its variant."""
    aliases = {name: [name, x.name, x.name.rpartition(".")[2]] for name, x in entries().items()}
    return matching(patterns, aliases, "entry of op_db that is not random")


def dtypes_of(name: str) -> set[str]:
    entry = entries()[name]
    return {dtype_name(d) for device in ("cpu", "cuda") for d in entry.supported_dtypes(device)}


def _shown(leaf: Any) -> str:
    if isinstance(leaf, torch.Tensor):
        return f"{dtype_name(leaf.dtype)}{list(leaf.shape)}"
    if isinstance(leaf, list | tuple):
        return f"[{', '.join(map(_shown, leaf))}]"
    return repr(leaf)


def _is_size(item: Any) -> bool:
    """Pytree would make a plain tuple of it."""
    return isinstance(item, torch.Size)


def _is_dense(leaf: Any) -> bool:
    return isinstance(leaf, torch.Tensor) and leaf.layout == torch.strided


@dataclass(eq=False)
class Sample:
    """One call. Each of its tensors is an input of the engine."""

    entry: Any
    dtype: torch.dtype
    args: list[Any]
    kwargs: dict[str, Any]
    expected: list[torch.Tensor] = field(default_factory=list)

    @property
    def tensors(self) -> list[torch.Tensor]:
        leaves = pytree.tree_leaves((self.args, self.kwargs))
        return [leaf for leaf in leaves if isinstance(leaf, torch.Tensor)]

    def __call__(self, tensors: Sequence[torch.Tensor]) -> list[Any]:
        given, arguments = iter(tensors), (self.args, self.kwargs)
        args, kwargs = pytree.tree_map_only(
            torch.Tensor, lambda _: next(given), arguments, _is_size
        )
        result = self.entry.op(*args, **kwargs)
        return [leaf for leaf in pytree.tree_leaves(result) if leaf is not None]

    def inputs(self, device: str, widened: bool = False) -> list[torch.Tensor]:
        """Gives contiguous copies. `widened` makes its floats float64, or its operands if none."""
        floats = any(tensor.is_floating_point() or tensor.is_complex() for tensor in self.tensors)

        def placed(tensor: torch.Tensor) -> torch.Tensor:
            is_float = tensor.is_floating_point() or tensor.is_complex()
            wide = widened and (is_float if floats else tensor.dtype == self.dtype)
            dtype = torch.promote_types(tensor.dtype, torch.float64) if wide else tensor.dtype
            return tensor.detach().to(device, dtype).clone(memory_format=torch.contiguous_format)

        return [placed(tensor) for tensor in self.tensors]

    def __str__(self) -> str:
        named = (f"{name}={_shown(value)}" for name, value in self.kwargs.items())
        return ", ".join([*map(_shown, self.args), *named])


def _answer(sample: Sample) -> list[Any]:
    """Gives PyTorch's results, from CUDA if it can, or none if the operands are bad.

    The CPU goes first, since it raises on operands where CUDA gives garbage or ends the process.
    """
    answer: list[Any] = []
    for device in ("cpu", "cuda")[: 1 + torch.cuda.is_available()]:
        try:
            answer = sample(sample.inputs(device))
        except Exception as error:
            if device == "cpu" and not isinstance(error, NotImplementedError):
                break
    return answer


def samples(name: str, dtype: torch.dtype, count: int, seed: int) -> list[Sample]:
    """Gives up to `count` samples with dense results. They are drawn on the CPU, so that they are
    the same with and without a GPU."""
    entry = entries()[name]
    for set_seed in (torch.default_generator.manual_seed, random.seed, np.random.seed):
        set_seed(seed)
    drawn: list[Any] = []
    with suppress(RuntimeError, AssertionError):  # it may need an op that the CPU lacks
        made = entry.sample_inputs_func(entry, "cpu", dtype, False)
        drawn += itertools.islice(made, MOST_CANDIDATES)
    random.Random(seed).shuffle(drawn)
    calls = [Sample(entry, dtype, [s.input, *s.args], dict(s.kwargs)) for s in drawn]
    # Some entries are mostly empty tensors, on which nothing is computed: one of them is enough.
    empty = [call for call in calls if not all(tensor.numel() for tensor in call.tensors)]
    full = [call for call in calls if call not in empty]
    found: list[Sample] = []
    for sample in (*full[: max(count - 1, 1)], *empty[:1], *full[max(count - 1, 1) :], *empty[1:]):
        if len(found) < count and all(map(_is_dense, sample.tensors)):
            sample.expected = _answer(sample)
            if sample.expected and all(map(_is_dense, sample.expected)):
                found.append(sample)
    return found
