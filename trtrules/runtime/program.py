"""Engines and PyTorch's ops that run in turn: a module that was converted with `fallback`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import torch

from ..torch_private import pytree
from ..torch_private.operators import schema_of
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
    replays: bool = False  # whether a CUDA graph can stand for a function

    @property
    def is_engine(self) -> bool:
        return type(self.target) is int

    @property
    def computes(self) -> bool:
        """Whether it is an engine or one of PyTorch's own ops, and no view or size."""
        if str(self.target).startswith("aten.") and not str(self.target).startswith("aten.sym_"):
            return not functions.function_of(self.target).is_view  # type: ignore[attr-defined]
        return self.is_engine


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


def refs_in(tree: Any) -> list[int]:
    return [leaf.number for leaf in pytree.tree_leaves(tree) if isinstance(leaf, Ref)]


@dataclass
class Program:
    """A list of steps. One among a step's arguments is the body of a branch or a loop."""

    input_count: int
    steps: list[Step]
    results: list[Any]

    @cached_property
    def _last_uses(self) -> list[list[int]]:
        """For each step, the values that can be freed after it."""
        last = {n: at for at, s in enumerate(self.steps) for n in refs_in((s.args, s.kwargs))}
        found: list[list[int]] = [[] for _ in self.steps]
        for number in last.keys() - refs_in(self.results):
            found[last[number]].append(number)
        return found

    def values_for(self, inputs: Sequence[Any]) -> list[Any]:
        return [*inputs, *[None] * len(self.steps)]

    def free(self, values: list[Any], step: int) -> None:
        for number in self._last_uses[step]:
            values[number] = None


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
            return lambda *inputs: self._run(arg, inputs, home)
        return home if kind is Home else arg

    def _run(self, program: Program, inputs: Sequence[Any], home: torch.device) -> Any:
        values = program.values_for(inputs)
        self.run_steps(program, range(len(program.steps)), values, home, None)
        return self._given(program.results, values, home)

    def run_steps(
        self,
        program: Program,
        span: Sequence[int],
        values: list[Any],
        home: torch.device,
        engine: Any,
    ) -> None:
        for at in span:
            step, number = program.steps[at], program.input_count + at
            args = self._given(step.args, values, home)
            if step.is_engine:
                values[number] = engine(step.target, [tensor.to(home) for tensor in args])
            else:
                kwargs = self._given(step.kwargs, values, home)
                values[number] = run_op(functions.function_of(step.target), args, kwargs)
            program.free(values, at)

    def run(self, tensors: Sequence[torch.Tensor], engine: RunEngine) -> list[Any]:
        whole = range(len(self.program.steps))
        return self.run_by(tensors, partial(self.run_steps, self.program, whole, engine=engine))

    def run_by(self, tensors: Sequence[torch.Tensor], fill: Callable[..., None]) -> list[Any]:
        """`fill` takes the list of values and the device, and computes all steps."""
        home, values = device_of(tensors), self.program.values_for(tensors)
        # Export has made autocast's casts into ops.
        with torch.no_grad(), torch.autocast(home.type, enabled=False):
            fill(values, home)
            return self._given(self.program.results, values, home)
