"""Merges paths that run different ops into one graph, which computes both and selects by size."""

from __future__ import annotations

import functools
import graphlib
import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

import sympy
import torch
import torch.nn.functional as F
from torch.fx.experimental.proxy_tensor import get_proxy_mode

from .. import progress
from ..eager.model import Eager
from ..errors import ConversionError
from ..runtime import domains
from ..runtime.program import run_op
from ..shapes import inputs
from ..shapes.ranges import Space
from ..shapes.solver import Region
from ..traits import has_trait
from .capture import Captured
from .grafts import Graft, Unmergeable, graft_of, leaves_taken
from .graph_equal import Outline, expression, mismatch
from .ops import Op
from .paths import Coverage, Path, Paths
from .raising import indices_of
from .walk import spelling_of

_MOST_GRAFTS = 24


def _mask(formula: domains.Formula, tensors: Sequence[torch.Tensor]) -> torch.Tensor:
    """Computes a guard as a tensor. Comparing the sizes themselves would record a new guard."""

    def compared(test: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
        options: Any = {"dtype": torch.int64, "device": tensors[0].device}
        return lambda a, b: test(torch.scalar_tensor(a - b, **options), 0)

    functions = {
        **{name: compared(test) for name, test in domains.COMPARISONS.items()},
        **{"Max": domains.folded(torch.sym_max), "Min": domains.folded(torch.sym_min)},
        **{"Not": operator.invert, **domains.OPERATORS},
    }
    return domains.evaluate(formula, lambda at: tensors[at[0]].shape[at[1]], functions)


def _resized(x: torch.Tensor, sizes: dict[int, Any]) -> torch.Tensor:
    """Cuts or pads axes to these sizes. That changes nothing wherever the result is selected."""
    shape = [sizes.get(axis, size) for axis, size in enumerate(x.shape)]
    if any(type(size) is int and not size for size in (*shape, *x.shape)):
        return x.new_zeros(shape)
    pads = ((0, sizes[axis] - x.shape[axis] if axis in sizes else 0) for axis in range(x.ndim))
    return F.pad(x, [n for pair in reversed([*pads]) for n in pair]) if sizes else x


def _on_any_strides(target: Any) -> Any:
    """Turns a view into a reshape, since another path's operand may have other strides."""
    is_reshape = has_trait(spelling_of(target), "reshapes") and not str(target).endswith(".dtype")
    return torch.ops.aten.reshape.default if is_reshape else target


@contextmanager
def _at_the_line_of(op: Op) -> Iterator[None]:
    """Gives the nodes that export records within the block this op's source line."""
    nodes: Any = mode.tracer.graph.nodes if (mode := get_proxy_mode()) else ()
    last = next(iter(reversed(nodes)), None)
    yield
    for node in reversed(nodes):
        if node is last:
            break
        node.meta["custom"] = op.node.meta.get("custom", {})  # type: ignore[union-attr]


class _Merged:
    """The base's graph with its grafts, as a model that export can trace.

    It gives the model's results, and for each graft the numbers that must be equal where it holds.
    """

    def __init__(self, base: Outline, grafts: list[Graft]) -> None:
        self._base, self._grafts = base, grafts
        self._twins = {op: twin for graft in grafts for op, twin in graft.twins.items()}
        self._fixed = {op: sizes for graft in grafts for op, sizes in graft.fixed.items()}
        own = (op for x in grafts for op in (*x.unused, *x.other.flat.calls) if op not in x.twins)
        self._idle_indices = {op: indices_of(op) for op in own}  # they must not fail a check
        needs: dict[Op | None, list[Op]] = {op: [*op.operands] for op in base.flat.calls}
        needs[None] = []
        for graft in grafts:
            needs |= {op: op.operands for op in graft.other.flat.calls}
            for (user, _), op in graft.edges.items():
                needs[user].append(op)
        needs |= {op: [twin] for op, twin in self._twins.items()}
        self._order = [op for op in graphlib.TopologicalSorter(needs).static_order() if op]

    def __call__(self, *tensors: torch.Tensor) -> Any:
        values: dict[Op, Any] = dict(zip(self._base.flat.inputs, tensors))
        masks = [_mask(graft.region.formula(), tensors) for graft in self._grafts]
        equal: list[list[Any]] = [[] for _ in self._grafts]

        def value(leaf: Any) -> Any:
            return values[leaf] if isinstance(leaf, Op) else leaf

        def operand(user: Op | None, at: int, leaf: Any) -> Any:
            ours = value(leaf)
            for graft, mask, pairs in zip(self._grafts, masks, equal):
                if op := graft.edges.get((user, at)):
                    pairs += zip(ours.shape, values[op].shape)
                    sizes = {axis: ours.shape[axis] for axis in _varying_axes(op, leaf)}
                    ours = torch.where(mask.to(ours.device), _resized(values[op], sizes), ours)
            return ours

        def is_idle(op: Op, device: torch.device) -> torch.Tensor:
            """Whether the model does not run the op at these shapes."""
            pairs = list(zip(self._grafts, masks))
            idle = [mask for graft, mask in pairs if op in graft.unused]
            idle += [~mask for graft, mask in pairs if op in graft.other.flat.calls]
            return functools.reduce(operator.or_, idle).to(device)

        for op in self._order:
            if twin := self._twins.get(op):
                values[op] = _resized(values[twin], x) if (x := self._fixed[op]) else values[twin]
            elif op.node:
                leaves, nesting = leaves_taken(op)
                with _at_the_line_of(op):
                    given = [operand(op, at, leaf) for at, leaf in enumerate(leaves)]
                    for at, leaf in enumerate(leaves):
                        if any(leaf is index for index in self._idle_indices.get(op, ())):
                            given[at] = given[at].masked_fill(is_idle(op, given[at].device), 0)
                    values[op] = run_op(_on_any_strides(op.target), *nesting.unflatten(given))
            elif op.weight is not None:
                values[op] = op.weight
        results = [operand(None, *pair) for pair in enumerate(self._base.results.values())]
        computed = [x for x, op in zip(results, self._base.results.values()) if isinstance(op, Op)]
        for graft, pairs in zip(self._grafts, equal):
            pairs += [(value(a), value(b)) for a, b in graft.equal]
        whole = [[pair for pair in pairs if not _is_float(*pair)] for pairs in equal]
        return self._base.captured.nesting.filled(computed), whole


def _is_float(a: Any, b: Any) -> bool:
    """Whether a pair is of floats. Those cannot be checked later, so they must be one formula."""
    if isinstance(a, float | torch.SymFloat) and repr(a) != repr(b):
        raise ConversionError("the paths take different floats")
    return isinstance(a, float | torch.SymFloat)


def _varying_axes(a: Op, b: Op) -> list[int]:
    """The axes that are not fixed and equal in the two ops' own traces."""
    pairs = enumerate(zip(a.traced.shape, b.traced.shape))
    return [at for at, (m, n) in pairs if not (type(m) is type(n) is int and m == n)]


def _check_equal(captured: Captured, region: Region, grafts: list[Graft]) -> None:
    """Raises Unmergeable unless each graft's numbers are equal wherever it is selected."""
    for graft, pairs in zip(grafts, captured.nesting.filled(captured.results)[1]):
        selected = region.where_all(graft.region.conditions)
        rows = ([x if isinstance(x, int) else x.meta["val"] for x in pair] for pair in pairs)
        for a, b in {tuple(map(expression, row)) for row in rows} if selected.count else ():
            unequal = a != b and captured.assumptions.condition(sympy.Ne(a, b, evaluate=False))
            if a != b and (not unequal or selected.where(unequal).count):
                raise Unmergeable


def _traced(paths: Paths, model: _Merged, grafts: list[Graft], whole: Coverage) -> Captured:
    """Exports the merged graph as a model of its own, which shows that it runs at every shape."""
    progress.report("Exporting the model's paths as one graph")
    eager = Eager(model, lambda tensors: (tensors, {}), paths.eager.examples)
    merged, space = Paths(eager, paths.ports), Space(paths.ports, whole.space.equal)
    found = merged.served(space)
    if any(a.where_all(b.conditions).count for a in found.failing for b in whole.regions):
        raise Unmergeable
    for path, region in merged.working(space, []):
        _check_equal(path.captured, region, grafts)  # type: ignore[arg-type]
    # An idle side may still raise, as when it reads from an axis that is empty there.
    for shapes in {x for each in whole.regions for x in (each.at(0), each.nearest(paths.example))}:
        given = inputs.resampled(eager.examples, shapes)
        if not eager.has_answer(given) and paths.eager.has_answer(given):
            raise Unmergeable
    nesting = found.captured.nesting.first()
    return replace(found.captured, nesting=nesting, results=found.captured.results[: nesting.count])


def _onto(base: Path, rows: list[tuple[Path, Region]]) -> tuple[Outline, list[Graft]]:
    assert base.captured
    graphs: Any = ((path.captured, region) for path, region in rows if path is not base)
    apart = [pair for pair in graphs if mismatch(base.captured, *pair)]
    if len(apart) > _MOST_GRAFTS:
        raise Unmergeable
    outline = Outline(base.captured)
    return outline, [graft_of(outline, Outline(graph), region) for graph, region in apart]


def merged(paths: Paths, space: Space, as_one: bool) -> Coverage | None:
    """One graph for all paths, or None if they need an engine each.

    Unless `as_one`, paths with layers of their own stay apart, or those would run in every call.
    """
    failing: list[Region] = []
    rows = list(paths.working(space, failing))
    widest = max(rows, key=lambda row: row[1].count)[0]
    for base in dict.fromkeys([widest, paths.paths[0]]):
        with suppress(Unmergeable, ConversionError, graphlib.CycleError):
            outline, grafts = _onto(base, rows)
            if any(graft.has_own_weights for graft in grafts) and not as_one:
                return None
            whole = paths.whole(outline.captured, space, [region for _, region in rows], failing)
            return replace(whole, captured=_traced(paths, _Merged(outline, grafts), grafts, whole))
    return None
