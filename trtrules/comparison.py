"""Measures each module's error in twins of a model's engines, for `trtrules.compare`."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch.fx import Node

from . import progress
from .build.engines import engine_of
from .eager.model import Eager, NoAnswer
from .eager.tolerance import relative_errors
from .errors import DeclaredRefusal
from .lower.fallback.program import runner_of
from .lower.interpreter import Step
from .lower.lowering import LoweredPath, lower_path
from .lower.network import Network
from .options import Options
from .plan.planning import Plan
from .runtime import display, domains
from .runtime.labels import enclosing
from .runtime.tensors import device_of
from .runtime.tree import Engines
from .shapes.inputs import Tensors, shapes_of
from .torch_private.modes import without_dispatch_modes
from .trace.capture import Captured
from .trace.ops import Op, flat_of
from .trace.origins import module_of
from .trace.replay import nested_results, run_node
from .verify.intermediates import Probe, exposing, with_writes

# One twin's outputs have at most this many bytes, unless it has only one.
MOST_BYTES = 1 << 29
Apply = Callable[[Node, Any], None]


@dataclass(frozen=True, repr=False)
class Comparison:
    """The largest relative error by norm among each module's results, in the order of running."""

    by_module: dict[str, float]

    def _table(self) -> display.Table:
        rows = ([display.module_name(name), f"{x:.2e}"] for name, x in self.by_module.items())
        return [["module", "relative error"], *rows]

    def __repr__(self) -> str:
        return display.as_text(self._table())

    def _repr_html_(self) -> str:
        return display.in_notebook(display.as_html(self._table()))


def _modules_left(captured: Captured) -> dict[Node, list[str]]:
    """For each node in order, the modules that its tensor is a result of, innermost first."""
    flat, shared = flat_of(captured, False), defaultdict(list)
    names = {op: enclosing(module_of(op.node)) for op in flat.calls if op.node}
    for user in (op for op in flat.calls if not op.is_number):
        for op in user.operands:
            shared[op].append(len({*names.get(op, ())} & {*names[user]}))
    shared.update({op: [0] for op in flat.results if isinstance(op, Op)})
    used = (op for op in flat.calls if op in shared and torch.is_tensor(op.traced))
    return {
        op.node: left[::-1] for op in used if op.node and (left := names[op][min(shared[op]) :])
    }


def _guarded(eager: Eager, function: Callable[[Tensors], Any], tensors: Tensors) -> None:
    try:
        eager.guarded(function, tensors)
    except NoAnswer as error:
        raise (error.__cause__ or error) from None


def _in_pytorch(lowered: LoweredPath, tensors: Tensors, note: Apply) -> None:
    """Shows each node's result as it is made, so that none need be kept."""

    def noting(node: Node, args: Any, kwargs: Any) -> Any:
        note(node, result := run_node(node, args, kwargs))
        return result

    captured = lowered.path.coverage.captured
    _guarded(lowered.path.eager, lambda given: nested_results(captured, given, noting), tensors)


def _results(network: Network, options: Options, tensors: Tensors) -> list[Any]:
    device = device_of(tensors)
    card = "cuda" if device.type == "cpu" and torch.cuda.is_available() else device
    copies = [tensor.detach().to(card, copy=True) for tensor in tensors]
    outputs = engine_of(network, options).node.outputs(copies, Engines.run)
    return [x.to(device) if torch.is_tensor(x) else x for x in outputs]


def _networks(
    lowered: LoweredPath, options: Options, tensors: Tensors
) -> list[tuple[Network, Sequence[Step], Tensors]]:
    """Each network with its ops, and its inputs with the error that earlier engines give them."""
    if not (partition := lowered.partition):
        return [(lowered.networks[0], lowered.steps, tensors)]
    found, runner = [], runner_of(partition, tensors)

    def run(at: int, given: Tensors) -> list[Any]:
        found.append((lowered.networks[at], partition.segments[at].steps, given))
        with without_dispatch_modes():
            return _results(lowered.networks[at], options, given)

    _guarded(lowered.path.eager, lambda given: runner.run(given, run), tensors)
    return [*found]


def _batches(steps: Sequence[Step], sizes: dict[Node, int]) -> Iterator[list[Probe]]:
    batch: list[Probe] = []
    size = 0
    for step in (step for step in steps if step.node in sizes):
        if batch and size + sizes[step.node] > MOST_BYTES:
            yield batch
            batch, size = [], 0
        batch.append((step.results[0], step.node, 0))
        size += sizes[step.node]
    if batch:
        yield batch


def _error(actual: torch.Tensor, expected: torch.Tensor) -> float:
    """Integers and bools count as numbers. A result of another shape is infinitely far off."""
    found, wanted = ({(): x if x.is_complex() else x.double()} for x in (actual, expected))
    return relative_errors(found, wanted).get((), math.inf)


def of(plan: Plan) -> Comparison:
    """Compares the path that the examples take."""
    tensors, options = plan.model.examples.tensors, plan.options
    path = next(x for x in plan.paths if domains.holds(x.coverage.space.where, shapes_of(tensors)))
    if path.coverage.captured.others:
        raise DeclaredRefusal(
            "compare cannot take a model that branches on a size which depends on values"
        )
    lowered, left = lower_path(plan, path), _modules_left(path.coverage.captured)
    sizes: dict[Node, int] = {}
    errors: dict[Node, float] = {}
    actual: dict[Node, torch.Tensor] = {}

    def note_size(node: Node, expected: Any) -> None:
        if node in left:
            sizes[node] = expected.nbytes

    def note_error(node: Node, expected: Any) -> None:
        if node in actual:
            errors[node] = _error(actual.pop(node), expected)

    _in_pytorch(lowered, tensors, note_size)
    for network, steps, given in _networks(lowered, options, tensors):
        for batch in _batches(steps, sizes):
            progress.report(f"Comparing results: {len(errors)} of {len(sizes)} are done")
            probes, nodes = with_writes(network, steps, batch), (node for _, node, _ in batch)
            actual.update(zip(nodes, _results(exposing(network, probes), options, given)))
            _in_pytorch(lowered, tensors, note_error)
    by_module: dict[str, float] = {}
    for node in filter(errors.__contains__, left):
        for name in left[node]:  # a module stands where it gives its last result
            by_module[name] = max(by_module.pop(name, 0.0), errors[node])
    return Comparison(by_module)
