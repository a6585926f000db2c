"""Exports a call as a graph over a flat list of tensors."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import torch
from torch.export import ExportedProgram
from torch.export.graph_signature import InputKind, OutputKind
from torch.fx.experimental.symbolic_shapes import GuardOnDataDependentSymNode

from .. import lines
from ..eager import harmless
from ..eager.model import Eager
from ..errors import STATEFUL, ConversionError, DeclaredRefusal, KeepsState, first_line
from ..quiet import quiet
from ..runtime.nesting import Nesting
from ..shapes.inputs import Shapes, shapes_of
from ..torch_private import pytree
from ..torch_private.exporting import export_below_autograd, export_in_this_thread
from ..torch_private.symbols import is_data_dependent, small_sizes_guarded
from ..traits import formula_for, has_trait
from . import branch_state, failures
from .calls import Calls, TakesGradients
from .data_branches import MOST_BRANCHES, MOST_TRACES, Questions, is_raised_by_model
from .functionalize import functionalized
from .guards import Assumptions
from .loops import rolling
from .loops.sequences import NoLoop
from .loops.watch import HasLoop
from .origins import noting, place_of
from .patches.disguise import questions_answered
from .patches.fake_quantizers import fake_quantizers_settled
from .patches.numbers import numbers_followed
from .patches.python import sizes_as_ints
from .patches.stand_ins import imported_names, standing_in
from .walk import spelling_of

_COMPUTED = (torch.Tensor, torch.SymInt)


@contextmanager
def _state_noted(
    questions: Questions, eager: Eager, inputs: Sequence[torch.Tensor]
) -> Iterator[None]:
    try:
        yield
    finally:  # also where the model raises
        if questions.answers:
            questions.state = branch_state.state_of(eager.snapshot, inputs)


class _Flat(torch.nn.Module):
    """Wraps a model as a module of flat tensors, and notes how its results were nested."""

    def __init__(self, eager: Eager, assumptions: Assumptions, guards_slices: bool) -> None:
        super().__init__()
        self.module, self.guards_slices = eager.module, guards_slices
        self.shapes: Shapes = ()  # of the tensors that export is given
        # Export restores attributes and containers afterwards, but not what a closure holds.
        found: list[Nesting] = []
        self.context = lambda: (eager, assumptions, found)

    def forward(self, *tensors: torch.Tensor) -> tuple[Any, ...]:
        eager, assumptions, found = self.context()
        assumptions.watch(tensors)
        calls = Calls(eager.snapshot, assumptions, self.guards_slices)
        functions, ranges = eager.snapshot.reach.functions, assumptions.symbol_ranges()
        with (
            noting(eager.snapshot.reach, lambda: calls.is_widening),
            _state_noted(assumptions.questions, eager, tensors),
            sizes_as_ints(functions, assumptions.keeps_casts, ranges),
            questions_answered(),
            assumptions.loops.watched(functions, assumptions.questions),
            imported_names(eager.snapshot.reach),
            failures.none_caught(calls.errors),
            assumptions.questions.answered(ranges),
            eager.snapshot.assignments() as assigned,
            calls,
        ):
            args, kwargs = eager.bind(tensors)
            with numbers_followed((args, kwargs), eager.snapshot, ranges):
                result = self.module(*args, **kwargs)
        eager.traced.setdefault(self.shapes, []).extend(assigned)
        assumptions.guards.in_model = False
        computed, nesting = Nesting.of(result, _COMPUTED, "result")
        found.append(nesting)
        results = (x.clone() if _has_data_dependent_offset(x) else x for x in computed)
        return *results, *rolling.flattened(assumptions.loops.markers())[0]


def _has_data_dependent_offset(result: Any) -> bool:
    """Whether it is a view at a data-dependent offset, which export cannot return: `x[i]`."""
    is_dense = torch.is_tensor(result) and result.layout == torch.strided and not result.is_nested
    return is_dense and is_data_dependent(result.storage_offset())


@dataclass
class Captured:
    assumptions: Assumptions
    graph: torch.fx.GraphModule
    # For each placeholder: the weight that it stands for, or None for the next input.
    weights: list[torch.Tensor | None]
    results: list[Any]
    nesting: Nesting
    # The inputs as export saw them, whose sizes are its symbols.
    traced: list[torch.Tensor]
    # If the model branches on values, the graphs of its other branches.
    # Then each graph holds only where its assertions do.
    others: list[Captured] = field(default_factory=list)

    def arguments(self, inputs: Sequence[Any], weight: Callable[[Any], Any]) -> list[Any]:
        given = iter(inputs)
        return [next(given) if data is None else weight(data) for data in self.weights]

    @cached_property
    def _shapes(self) -> Counter[tuple[Any, ...]]:
        values = (node.meta.get("val") for node in self.graph.graph.nodes if node.all_input_nodes)
        shapes = [value.shape for value in values if isinstance(value, torch.Tensor)]
        for node in self.graph.graph.nodes:
            if node.all_input_nodes and (
                work := formula_for(spelling_of(node.target), "work_shape")
            ):
                shapes.append(work(*torch.fx.map_arg(node.args, lambda x: x.meta["val"])))
        return Counter(tuple(n if isinstance(n, int) else n.node.expr for n in s) for s in shapes)

    def element_counts(self, shapes: Shapes) -> list[int]:
        """About how many elements each op's result has, at some shapes."""

        def size(expr: Any) -> int:
            try:
                return abs(int(self.assumptions.evaluate(expr, shapes)))
            except (KeyError, ArithmeticError, ValueError):  # it depends on values
                return 1

        counts = (math.prod(n if isinstance(n, int) else size(n) for n in s) for s in self._shapes)
        return [n for n, repeats in zip(counts, self._shapes.values()) for _ in range(repeats)]


def _export(flat: _Flat, tensors: Sequence[torch.Tensor], dims: Any) -> ExportedProgram:
    flat.shapes = shapes_of(tensors)
    # Copies, so that export takes no two inputs for one, and with versions, which show writes.
    with torch.inference_mode(False):
        examples = tuple(tensor.detach().clone() for tensor in tensors)
    # Export takes parameters that were made in inference mode only in that mode.
    needs_mode = any(x.requires_grad and x.is_inference() for x in flat.parameters())
    with torch.inference_mode(needs_mode), torch.no_grad():
        return torch.export.export(
            flat, examples, dynamic_shapes={"tensors": dims} if any(dims) else None, strict=False
        )


def _inputs(program: ExportedProgram) -> list[torch.Tensor]:
    pairs = zip(program.graph.find_nodes(op="placeholder"), program.graph_signature.input_specs)
    return [node.meta["val"] for node, spec in pairs if spec.kind == InputKind.USER_INPUT]


def _check_kernels(module: torch.fx.GraphModule) -> None:
    for node in (node for each in module.modules() for node in each.graph.nodes):  # type: ignore[union-attr]
        if has_trait(spelling_of(node.target), "launches_kernel"):
            raise DeclaredRefusal(failures.BARE_KERNEL + lines.at(place_of(node)))


def _kind(leaf: Any) -> Any:
    traced = leaf.meta["val"] if isinstance(leaf, torch.fx.Node) else leaf
    if torch.is_tensor(traced):
        return traced.dtype, traced.ndim
    return int if type(traced) in (int, torch.SymInt) else repr(traced)


def _align(branches: list[Captured], place: lines.Place) -> None:
    """Gives all branches one nesting, in which an int is a result unless all have the same."""
    rows, specs = zip(*(pytree.tree_flatten(x.nesting.filled(x.results)) for x in branches))
    if len({(str(spec), *map(_kind, row)) for spec, row in zip(specs, rows)}) > 1:
        raise DeclaredRefusal(
            "the model branches on values, and its results then differ "
            f"in nesting, dtype or rank{lines.at(place)}"
        )
    shared = {at: x for at, x in branches[0].nesting.plain.items() if all(r[at] == x for r in rows)}
    for branch, row in zip(branches, rows):
        branch.nesting = Nesting(specs[0], shared)
        branch.results = [leaf for at, leaf in enumerate(row) if at not in shared]


def _sides(eager: Eager, tensors: Sequence[torch.Tensor], first: Assumptions) -> list[Captured]:
    """Exports each branch of the model's tests of values, and notes those on which it raises."""
    found, pending = [], [first]
    while pending:
        questions = (each := pending.pop()).questions
        try:
            found.append(_branch(eager, tensors, each))
        except failures.ExportFailure as failure:
            error: Any = failure.__cause__
            if not (is_raised_by_model(error) and questions.note_raising(error)):
                raise
        pending += map(first.with_answers, questions.others())
        if len(found) > MOST_BRANCHES or len(first.others) > MOST_TRACES + MOST_BRANCHES:
            raise questions.too_many()
    return found


def capture(eager: Eager, tensors: Sequence[torch.Tensor], assumptions: Assumptions) -> Captured:
    """Exports at the tensors' shapes, and leaves the model as it was."""
    while True:
        try:
            return _all_branches(eager, tensors, assumptions)
        except HasLoop:
            assumptions.loops.are_seen = True
        except NoLoop as cause:
            assumptions.loops.unroll(str(cause))
        except ConversionError as error:
            if not assumptions.loops.are_traced:
                raise
            assumptions.loops.unroll(first_line(error))
        assumptions.others, assumptions.questions = [], Questions()


def _all_branches(
    eager: Eager, tensors: Sequence[torch.Tensor], assumptions: Assumptions
) -> Captured:
    found = _sides(eager, tensors, assumptions)
    if assumptions.questions.raising:  # again, with a check in the place of each such side
        assumptions.others.append(assumptions.so_far())
        found = _sides(eager, tensors, assumptions)
    questions, states = assumptions.questions, [x.assumptions.questions.state for x in found]
    branch_state.check_same(states, [x[2] for x in questions.raising.values()], questions.place)
    if len(found) > 1:
        _align(found, assumptions.questions.place)
    found[0].others = found[1:]
    return found[0]


def _branch(eager: Eager, tensors: Sequence[torch.Tensor], assumptions: Assumptions) -> Captured:
    """Exports one branch. If it tests a slice's unknown length, again with guards on slices."""

    def is_asked() -> bool:
        return assumptions.has_hidden_size and bool(assumptions.questions.answers)

    try:
        captured = _capture(_Flat(eager, assumptions, False), eager, tensors, assumptions)
        if not is_asked():
            return captured
    except TakesGradients:
        assumptions.takes_gradients = True
        return _branch(eager, tensors, assumptions)
    except (DeclaredRefusal, failures.ExportFailure) as failure:
        needs_value = isinstance(failure.__cause__, GuardOnDataDependentSymNode)
        if not (is_asked() or (needs_value and any(assumptions.dims()))):
            raise
    return _capture(_Flat(eager, assumptions, True), eager, tensors, assumptions)


def _capture(
    flat: _Flat, eager: Eager, tensors: Sequence[torch.Tensor], assumptions: Assumptions
) -> Captured:
    with (
        torch.no_grad(),
        quiet(),
        export_in_this_thread(),
        small_sizes_guarded(True),
        standing_in(),
        export_below_autograd() if assumptions.takes_gradients else nullcontext(),
    ):
        try:
            settled = fake_quantizers_settled(eager.snapshot.reach)
            with eager.kept(), eager.snapshot.iterators_stopped(), settled:
                program = _export(flat, tensors, assumptions.dims())
            traced = _inputs(program)
            _check_kernels(program.graph_module)
            program = functionalized(program)
        except ConversionError:
            raise
        except Exception as error:
            raise failures.explained(error, eager.snapshot.reach) from error
    failures.check_real(program.constants.values())
    signature, held = program.graph_signature, {**program.state_dict, **program.constants}
    if objects := [item for item in held.values() if not torch.is_tensor(item)]:
        raise DeclaredRefusal(
            f"the model gives an op a {type(objects[0]).__name__}, and a module can hold only "
            f"tensors; pass that op's result in{lines.at(lines.caller())}"
        )
    outputs = list(zip(program.graph.output_node().args[0], signature.output_specs))  # type: ignore[arg-type]
    for node, spec in outputs:
        if spec.kind in (OutputKind.USER_OUTPUT, OutputKind.USER_INPUT_MUTATION):
            continue
        name = eager.snapshot.name_of(held.get(spec.target)) or str(spec.target)  # type: ignore[arg-type]
        cause = (
            f"the model writes to '{name}', and an engine keeps no state. {STATEFUL}; or pass the "
            "state in and out; or call .eval() if the model is in training mode"
        )
        harmless.require(name, cause, KeepsState, place_of(node))
    results = [node for node, spec in outputs if spec.kind == OutputKind.USER_OUTPUT]
    graph, results = rolling.rolled(program.graph_module, results, assumptions.loops.markers())
    return Captured(
        assumptions,
        graph,
        [None if s.kind == InputKind.USER_INPUT else held[s.target] for s in signature.input_specs],  # type: ignore[index, misc]
        results,
        flat.context()[2][0],
        traced,
    )
