"""Engines and PyTorch's ops that run in turn: a module that was converted with `fallback`."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch

from ..torch_private import pytree, schema_of
from . import functions
from .tensors import device_of

# Takes the number of an engine and its inputs, and gives its outputs.
RunEngine = Callable[[int, list[Any]], list[Any]]


@dataclass(frozen=True)
class Ref:
    """A value of a program. The inputs are numbered first, and then the result of each step."""

    number: int
    on_host: bool = False  # the model has it on the CPU, though it runs on a GPU


@dataclass(frozen=True)
class Weight:
    name: str
    on_host: bool = False


@dataclass(frozen=True)
class Home:
    """Stands for the device of a call."""


@dataclass
class Step:
    target: Any  # the number of an engine, a function, or the stored name of one
    args: list[Any]
    kwargs: dict[str, Any] = field(default_factory=dict)


def run_op(op: Any, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
    """Runs an op as an engine would: no write reaches another tensor, and no view fails."""
    if hasattr(op, "overloadpacket") and schema_of(op).is_mutable:
        return op(args[0].clone(), *args[1:], **kwargs)
    try:
        return op(*args, **kwargs)
    except RuntimeError:
        if not getattr(op, "is_view", False):
            raise
    return op(*pytree.tree_map_only(torch.Tensor, torch.Tensor.contiguous, args), **kwargs)


def _refs(tree: Any) -> list[int]:
    return [leaf.number for leaf in pytree.tree_leaves(tree) if isinstance(leaf, Ref)]


@dataclass
class Program:
    """A list of steps. One among a step's arguments is the body of a branch or a loop."""

    input_count: int
    steps: list[Step]
    results: list[Any]

    @functools.cached_property
    def _last_uses(self) -> list[list[int]]:
        """For each step, the values that can be freed after it."""
        last = {n: at for at, s in enumerate(self.steps) for n in _refs((s.args, s.kwargs))}
        found: list[list[int]] = [[] for _ in self.steps]
        for number in last.keys() - _refs(self.results):
            found[last[number]].append(number)
        return found


class Runner:
    def __init__(self, program: Program, weights: dict[str, torch.Tensor], left: list[str]) -> None:
        """`left` says of each op that runs in PyTorch why it does."""
        self.program, self.weights, self.left = program, weights, left
        self._placed: dict[tuple[str, Any], torch.Tensor] = {}

    def _given(self, arg: Any, values: list[Any], home: torch.device) -> Any:
        kind = type(arg)
        if kind is Ref:
            return values[arg.number].cpu() if arg.on_host else values[arg.number]
        if kind is list:
            return [self._given(item, values, home) for item in arg]
        if kind is dict:
            return {key: self._given(item, values, home) for key, item in arg.items()}
        if kind is Weight:
            key = arg.name, "cpu" if arg.on_host else home
            if key not in self._placed:
                self._placed[key] = self.weights[arg.name].to(key[1])
            return self._placed[key]
        if kind is Program:
            return lambda *inputs: self._run(arg, inputs, home, None)
        return home if kind is Home else arg

    def _run(self, program: Program, inputs: Sequence[Any], home: torch.device, engine: Any) -> Any:
        values = list(inputs)
        for step, freed in zip(program.steps, program._last_uses):
            args = self._given(step.args, values, home)
            if type(step.target) is int:
                values.append(engine(step.target, [tensor.to(home) for tensor in args]))
            else:
                kwargs = self._given(step.kwargs, values, home)
                values.append(run_op(functions.function_of(step.target), args, kwargs))
            for number in freed:
                values[number] = None
        return self._given(program.results, values, home)

    def run(self, tensors: Sequence[torch.Tensor], engine: RunEngine) -> list[Any]:
        home = device_of(tensors)
        # Export has made autocast's casts into ops.
        with torch.no_grad(), torch.autocast(home.type, enabled=False):
            return self._run(self.program, tensors, home, engine)
