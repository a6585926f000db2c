"""One engine of a model that leaves some ops to PyTorch: what it takes, and what it computes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import Any

import torch

from ...errors import ConversionError
from ...ir import sizes
from ...ir.sizes import Extent, Size
from ...ir.values import Value
from ...runtime.functions import LONGEST_CARRIER
from ...runtime.interface import Interface, Port
from ...runtime.nesting import Nesting
from ...shapes.ranges import Space
from ...trace.ops import Op
from ..interpreter import FAILED, Interpreter
from ..network import Network, receive
from ..outputs import lowered_outputs
from .layouts import FROM_LAST, TO_LAST
from .survey import Survey

Permute = Callable[[Any, list[int]], Any]


class Unfit(Exception):
    """These ops must be left to PyTorch, since their engine cannot be lowered."""

    def __init__(self, ops: Collection[Op], cause: str | ConversionError) -> None:
        self.ops, self.cause = ops, cause


class Segment:
    def __init__(
        self,
        survey: Survey,
        own: Collection[Op],
        free: Collection[Op],
        results: list[Op],
        wanted: list[Op],
        channels_last: Collection[Op],
    ) -> None:
        """`own` has the ops of this engine. `free` ops need no input, so each user repeats them."""
        self._survey, self.own, self.results = survey, own, results
        self.channels_last = channels_last  # the tensors that the engine takes or gives so
        needed, outer = set(wanted), list[Op]()

        def is_here(op: Op) -> bool:
            if op.is_size:
                return is_here(op.operands[0])
            return op in own or op in free or op.is_arithmetic

        self.calls: list[Op] = []
        for op in reversed([*survey.flat.inputs, *survey.flat.calls]):
            if op in needed and is_here(op):
                self.calls.insert(0, op)
                needed.update(op.operands)
            elif op in needed:
                outer.insert(0, op)
        self.tensors = [op for op in outer if torch.is_tensor(op.traced)]
        self.numbers = [op for op in outer if op not in self.tensors]
        self.shapes: list[list[Extent]] = [
            self.outside(op, self._made(op).shape, lambda shape, order: [shape[at] for at in order])
            for op in self.tensors
        ]
        # The numbers that no operand has as a size. Each crosses as the length of a tensor.
        self.carried: list[Op] = []
        for op in self.numbers:
            size = self._made(op)
            if isinstance(size, Size) and repr(size) not in self._axes():
                low, high = sizes.interval(size)
                if high > LONGEST_CARRIER or (low < 0 and not op.is_size):
                    raise Unfit(self._users(op), "it takes a number that PyTorch computes")
                self.carried.append(op)
                self.shapes.append([size])

    def outside(self, op: Op, tensor: Any, permute: Permute = torch.permute) -> Any:
        """An op's result as the engine takes or gives it."""
        return permute(tensor, TO_LAST) if op in self.channels_last else tensor

    def inside(self, op: Op, tensor: Any, permute: Permute = torch.permute) -> Any:
        """The reverse: as the model's ops have it."""
        return permute(tensor, FROM_LAST) if op in self.channels_last else tensor

    def _users(self, used: Op) -> list[Op]:
        reached = {used}
        for op in self.calls:
            numbers = (x for x in op.operands if not torch.is_tensor(x.traced))
            if used in op.operands or not reached.isdisjoint(numbers):
                reached.add(op)
        return [op for op in self.calls if op in reached and not op.is_number]

    def _made(self, op: Op) -> Any:
        if not isinstance(made := self._survey.made[op], Value | Size | int):
            raise Unfit(self._users(op), "it takes a result that only PyTorch can hold")
        return made

    def _axes(self) -> dict[str, list[tuple[int, int]]]:
        """For each dynamic size, the axes of the inputs that have it."""
        found = defaultdict(list)
        for position, shape in enumerate(self.shapes):
            for axis, size in enumerate(shape):
                if isinstance(size, Size):
                    found[repr(size)].append((position, axis))
        return found

    def _ends(self, size: Extent) -> tuple[int, int, int]:
        low, high = (max(end, 0) for end in sizes.interval(size))
        point = {atom: self._survey.best.get(atom, atom.high) for atom in sizes.axes_of(size)}
        return low, min(max(int(sizes.evaluate(size, point)), low), high), high

    def _computed(
        self,
        inputs: Sequence[Any],
        weight: Any,
        apply: Callable[..., Any],
        permute: Permute = torch.permute,
    ) -> list[Any]:
        values = {op: self.inside(op, x, permute) for op, x in zip(self.tensors, inputs)}
        axes = self._axes()
        for op in self.numbers:
            at = axes.get(repr(size := self._survey.made[op]))
            values[op] = inputs[at[0][0]].shape[at[0][1]] if at else size
        for op in self.calls:
            values |= {x: weight(x.weight) for x in op.operands if x.weight is not None}
            values[op] = apply(op, *op.arguments(values))
        return [self.outside(op, values[op], permute) for op in self.results]

    def in_pytorch(self, run_node: Callable[..., Any], *inputs: torch.Tensor) -> list[Any]:
        return self._computed(inputs, lambda x: x, lambda op, *rest: run_node(op.node, *rest))

    def lower(self, interpreter: Interpreter) -> None:
        """Makes the network. Raises Unfit for an op that is refused now that it is cut off."""
        dtypes = [*(op.traced.dtype for op in self.tensors), *[torch.bool] * len(self.carried)]
        ports = [
            Port(f"input_{at}", dtype, *zip(*map(self._ends, shape)))  # type: ignore[arg-type]
            for at, (dtype, shape) in enumerate(zip(dtypes, self.shapes))
        ]
        space, g, op_at = Space(ports, [*self._axes().values()]), interpreter.g, {}

        def converted(op: Op, args: Any, kwargs: Any) -> Any:
            assert op.node
            count = len(g.sites)
            made, error = interpreter.attempt(op.node, args, kwargs)
            op_at.update(dict.fromkeys(g.sites[count:], op))
            if made is FAILED:
                unfit = self._users(op) if op.is_number else [op]
                raise Unfit(unfit, error or "an operand is refused")
            return made

        received = receive(g, space)
        results = self._computed([value for _, value in received], g.weight, converted, g.permute)
        try:
            kinds = [getattr(op.traced, "dtype", None) for op in self.results]
            outputs = lowered_outputs(g, results, None, ports, dtypes=kinds)
        except ConversionError as error:
            site: Any = error.site
            raise Unfit([op_at[site]] if site in op_at else self.own, error) from None
        nestings = Nesting.flat(len(ports)), Nesting.flat(len(results))
        interface = Interface(
            space.narrowed_ports(), [*outputs], *nestings, equal=space.equal, checks=g.checks.found
        )
        self.steps = interpreter.steps
        self.network = Network(g, interface, [x for x, _ in received], [*outputs.values()])
