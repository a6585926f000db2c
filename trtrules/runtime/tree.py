"""What a module runs: a tree of engines, choices by guard, and steps in PyTorch."""

from __future__ import annotations

import math
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import product
from typing import Any

import torch
from torch.cuda import is_current_stream_capturing

from ..errors import BeyondLimit
from . import domains, machine, self_test
from .contexts import Plans
from .executor import Executor
from .functions import carrier
from .interface import Interface
from .labels import Label
from .program import Runner
from .stretches import Stretch, stretches_of
from .tensors import device_of
from .workspace import Workspace

_LOADING = threading.RLock()  # a self-test may load a counter
_MOST_REMEMBERED_SHAPES = 1024
_TILE = 128  # a product's kernel takes so many rows at once
_MOST_LENGTHS = 32  # of a packed text, for one shape
# Gives the outputs of a leaf's engines for their inputs, or raises if a check fails.
Run = Callable[["Engines", Sequence[Any]], list[Any]]
Workspaces = defaultdict[torch.device, Workspace]


@dataclass(eq=False)
class Node:
    interface: Interface

    def children(self) -> Sequence[Node]:
        return ()

    def each_path(self) -> Sequence[Node]:
        return [self]

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children():
            yield from child.walk()

    def stored(self) -> Iterator[Any]:
        """As `walk`, with each gate and counter after its engines."""
        for node in self.walk():
            yield node
            yield from filter(None, (node.gate, node.counter) if isinstance(node, Engines) else ())

    def leaves(self) -> list[Engines]:
        return [node for node in self.walk() if isinstance(node, Engines)]

    def unload(self) -> None:
        """Frees the card."""
        for child in self.children():
            child.unload()

    def share_workspace(self, other: Node) -> None:
        """Lets all its engines work in the memory of another's first."""
        for engines, first in product(self.leaves(), other.leaves()[:1]):
            engines.work_in(first.workspaces)

    def chosen(self, tensors: Sequence[Any]) -> Node:
        """Gives the node that serves a call. Its interface describes that call's outputs."""
        return self

    def outputs(self, tensors: Sequence[Any], run: Run) -> list[Any]:
        return self.chosen(tensors).outputs(tensors, run)


@dataclass(eq=False)
class Engines(Plans, Node):
    """A leaf: one network, which is loaded at its first call."""

    structures: list[str] = field(default_factory=list)  # by which a refit finds each plan
    gate: Engines | None = None  # computes the checks alone
    counter: Engines | None = None  # counts the places that a packed text needs
    probes: list[self_test.Probe] = field(default_factory=list)
    emitters: Sequence[Any] = ()  # each has a network, and keeps that network's weights alive
    executor: Executor | None = None
    labels: list[list[Label]] = field(default_factory=list)  # the ops of each plan
    workspaces: Workspaces = field(default_factory=lambda: defaultdict(Workspace), repr=False)

    def work_in(self, workspaces: Workspaces) -> None:
        if workspaces is not self.workspaces and self.executor:
            self.executor.work_in(workspaces[self.executor.device])
        self.workspaces = workspaces

    def loaded(self, tensors: Sequence[Any] = ()) -> Executor:
        """Loads the engines once: on the card of these tensors, or else on the current one."""
        if not torch.cuda.is_available():
            raise RuntimeError("the engine is built, but a GPU is needed to run it")
        with _LOADING:
            if self.executor is None:
                current = torch.device("cuda", torch.cuda.current_device())
                card = next((tensor.device for tensor in tensors if tensor.is_cuda), current)
                executor = Executor(self, self.gate, card, self.workspaces[card])
                with torch.cuda.device(card):
                    if self.built_on != machine.described():
                        self.test_itself(executor)
                self.executor, self.compiled = executor, b""
            return self.executor

    def kernels(self) -> bytes:
        """Those that have been compiled so far."""
        executor = self.executor
        return executor.kernels.serialized() if executor and executor.kernels else self.compiled

    def stop_capturing(self, tensors: Sequence[Any]) -> None:
        for engines in filter(None, (self, self.counter)):
            engines.loaded(tensors).stop_capturing()

    def unload(self) -> None:
        """Frees the card, and keeps the kernels for the next load."""
        self.compiled, self.executor = self.kernels(), None
        self.workspaces.clear()
        if self.counter:
            self.counter.unload()

    def tried(
        self, tensors: Sequence[Any], executor: Executor, as_graph: bool = False
    ) -> list[Any]:
        """Gives the results for tensors on any device, and leaves those as they are."""

        def run(engines: Engines, given: Sequence[Any]) -> list[Any]:
            return executor.run_as_test(given, as_graph) if engines is self else engines.run(given)

        with torch.no_grad():
            copies = [x.to(executor.device, copy=bool(self.interface.overwritten)) for x in tensors]
            results = self.outputs(copies, run)
        torch.cuda.current_stream(executor.device).synchronize()
        return results

    def test_itself(self, executor: Executor) -> None:
        names = [port.name for port in self.interface.outputs]
        twins = executor.twins().items() if self.probes else ()
        for (kernels, twin), probe, _ in product(twins, self.probes, range(self_test.REPEATS)):
            given = self_test.inputs_of(probe["inputs"], self.interface.inputs)
            with suppress(BeyondLimit):  # the noise needs more room than the engine has
                if how := self_test.failure(probe, dict(zip(names, self.tried(given, twin)))):
                    raise RuntimeError(
                        f"the engine{kernels} fails its self-test on {machine.described()}: "
                        f"{how}. It was built on {self.built_on}. Convert the model on this "
                        "machine, where a wrong engine is mended"
                    )

    def run(
        self, tensors: Sequence[Any], prepares: bool = False, captures: bool = True
    ) -> list[Any]:
        if (executor := self.executor) is None:
            self.interface.of_engine.check(tensors)
            executor = self.loaded(tensors)
        return executor.run(tensors, prepares, captures)

    def run_and_prepare(self, tensors: Sequence[Any]) -> list[Any]:
        return self.run(tensors, prepares=True)

    def outputs(self, tensors: Sequence[Any], run: Run) -> list[Any]:
        interface = self.interface
        if interface.is_direct:
            return run(self, tensors)
        given = interface.bound(tensors)
        if self.counter:
            given.append(carrier(self._rows(self.counter, given, run), device_of(given)))
        return interface.finished(run(self, given))

    def _rows(self, counter: Engines, given: Sequence[torch.Tensor], run: Run) -> int:
        """The length of the packed text. It is rounded up, so that a few CUDA graphs serve all."""
        texts = given[self.interface.texts or 0]
        if texts.is_cuda and is_current_stream_capturing():
            raise RuntimeError(
                "a CUDA graph cannot wait for the count of tokens by which this module leaves "
                "out its padding; convert it with disabled_rewrites=['computed_padding']"
            )
        every = texts.shape[0] * texts.shape[1]
        named = {port.name: x for port, x in zip(self.interface.inputs, given)}
        (count,) = run(counter, [named[port.name] for port in counter.interface.inputs])
        step = _TILE * math.ceil(every / _MOST_LENGTHS / _TILE)
        return min(step * math.ceil(count / step), every)


@dataclass(eq=False)
class Steps(Node):
    """Engines and PyTorch's ops in sequence, as `fallback` makes them."""

    runner: Runner
    segments: list[Engines]

    def children(self) -> Sequence[Node]:
        return self.segments

    def outputs(self, tensors: Sequence[Any], run: Run) -> list[Any]:
        self.interface.check(tensors)
        is_call = run in (Engines.run, Engines.run_and_prepare)  # and no profile or check
        if is_call and device_of(tensors).type == "cuda" and not is_current_stream_capturing():
            return self.runner.run_by(tensors, partial(self._by_stretches, run))
        return self.runner.run(tensors, lambda at, given: self.segments[at].outputs(given, run))

    def _by_stretches(self, run: Run, values: list[Any], home: torch.device) -> None:
        with torch.cuda.device(home):
            for stretch in self.stretches:
                stretch.run(values, home, run, prepares=run is not Engines.run)

    @cached_property
    def stretches(self) -> list[Stretch]:
        return stretches_of(self.runner, self.segments)

    def unload(self) -> None:
        vars(self).pop("stretches", None)
        super().unload()


@dataclass(eq=False)
class Switch(Node):
    """A call takes the first path whose guard holds at its shapes."""

    paths: list[tuple[domains.Formula, Node]]
    _at_shapes: dict[Any, Node] = field(default_factory=dict)

    def children(self) -> Sequence[Node]:
        return [path for _, path in self.paths]

    each_path = children

    def chosen(self, tensors: Sequence[Any]) -> Node:
        shapes: Any = tuple(getattr(tensor, "shape", None) for tensor in tensors)
        if (found := self._at_shapes.get(shapes)) is None:
            self.interface.check(tensors)
            holding = (path for guard, path in self.paths if domains.holds(guard, shapes))
            if (found := next(holding, None)) is None:
                shown = ", ".join(str(list(shape)) for shape in shapes)
                raise ValueError(f"the model itself fails at the shapes {shown}")
            if len(self._at_shapes) < _MOST_REMEMBERED_SHAPES:
                self._at_shapes[shapes] = found
        return found
