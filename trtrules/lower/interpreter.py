"""Walks an exported graph, and hands each op to its converter."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from torch.fx import GraphModule, Node

from ..errors import ConversionError, DeclaredRefusal, Refusal, StridesUnknown, first_line
from ..generated.tables import PARTS, REFUSED
from ..ir import dispatch
from ..ir.builder import Builder
from ..ir.comparisons import COMPARISONS, Truth, compared
from ..ir.graph import MOST_FOLDED
from ..ir.reals import Real
from ..ir.registry import SPELLINGS
from ..ir.sizes import Size, uncapped
from ..ir.values import Origin, Site, Value
from ..runtime.numbers import NUMBER
from ..tensor_types import dtype_name
from ..torch_private import pytree
from ..torch_private.operators import decompositions, is_overload
from ..torch_private.symbols import ASSERTION
from ..trace.functionalize import writes
from ..trace.layouts import UNKNOWN_LAYOUT, is_plain
from ..trace.origins import line_of, module_of, place_of
from ..trace.patches import asserts
from ..trace.walk import is_assert, is_random, may_raise, spelling_of, traced_in_use, walk
from ..traits import formula_for, has_trait
from . import decompose, float8, size_limits
from .control import CONTROL
from .numbers import computed, on_sizes
from .outputs import is_unlike

FAILED = object()


@dataclass(frozen=True)
class Step:
    """One op of the exported graph that the engine computes."""

    node: Node
    operands: Iterable[Value]
    results: dict[int, Value]  # by their positions among its results


def _computed(tree: Any) -> dict[int, Value]:
    leaves = enumerate(pytree.tree_leaves(tree))
    return {at: leaf for at, leaf in leaves if isinstance(leaf, Value) and leaf.data is None}


def _site(node: Node, args: Sequence[Any]) -> Site:
    shown = ", ".join(dispatch.describe(arg) for arg in args if isinstance(arg, Value))
    return Site(spelling_of(node.target), shown, partial(line_of, node))


class Interpreter:
    """Converts a graph op by op. It goes on after a refusal, so that one run lists them all."""

    def __init__(self, g: Builder, fold: bool = True) -> None:
        self.g, self.fold = g, fold
        self.alternatives: Mapping[Node, frozenset[str]] = {}
        self.errors: dict[str, ConversionError] = {}
        self.decomposed: set[Node] = set()  # the nodes that took PyTorch's decomposition
        self.expanding: tuple[Any, ...] = ()  # the ops whose decomposition this graph is
        self.steps: list[Step] = []
        # A cache of ops' results, while the branches of one model are converted.
        self.known: dict[Any, Any] | None = None
        # It may refuse an op that has the trait `open_bases`, once its rule has taken it.
        self.check_signs: Callable[[Node], None] = lambda node: None

    def run(self, module: GraphModule, arguments: Sequence[Any], results: Any = None) -> Any:
        unused = self.apply_unused if self.g.settings.check_values else None
        return walk(module, arguments, self._recorded, results, True, unused)

    def apply_unused(self, node: Node, args: Any, kwargs: Any) -> Any:
        """Converts an op only for its checks. What cannot be converted is left out."""
        errors, self.errors = self.errors, {}
        with self.g.checks.only_raising():
            result = self._apply(node, args, kwargs)
        self.errors = errors
        return result

    def _recorded(self, node: Node, args: list[Any], kwargs: dict[str, Any]) -> Any:
        result = self._apply(node, args, kwargs)
        if results := _computed(result):
            self.steps.append(Step(node, _computed([args, [*kwargs.values()]]).values(), results))
        return result

    def attempt(self, node: Node, args: Any, kwargs: Any) -> tuple[Any, ConversionError | None]:
        """Converts one op, or gives FAILED and the error. That is None if an operand had failed."""
        self.errors = {}
        return self._recorded(node, args, kwargs), next(iter(self.errors.values()), None)

    def raise_if_refused(self) -> None:
        if self.errors:
            errors = self.errors.values()
            declared = all(isinstance(error, DeclaredRefusal) for error in errors)
            kind = DeclaredRefusal if declared else ConversionError
            kind = StridesUnknown if StridesUnknown in map(type, errors) else kind
            refusal = kind("\n".join(map(str, errors)))
            refusal.causes = [*map(str, errors)]
            raise refusal

    def _apply(self, node: Node, args: list[Any], kwargs: dict[str, Any]) -> Any:
        if (outer := self.g.origin).node is None:  # or else it lies within another op
            self.g.origin = Origin(node, module_of(node), self.alternatives.get(node, frozenset()))
        try:
            return self._result_of(node, args, kwargs)
        finally:
            self.g.origin = outer

    def _result_of(self, node: Node, args: list[Any], kwargs: dict[str, Any]) -> Any:
        leaves = pytree.tree_leaves((args, kwargs))
        function, spelling = on_sizes(node.target), spelling_of(node.target)
        line = partial(line_of, node)
        try:
            if any(leaf is FAILED for leaf in leaves):
                if not function and not self._is_known(node, spelling):
                    raise Refusal(self._why_no_rule(node, spelling))
                return FAILED
            if node.target in COMPARISONS and asserts.only_serves_asserts(node):
                args = [uncapped(arg) for arg in args]
            if function:
                if not self.expanding:
                    asserts.check_divisor(self.g, node, Site("division", "", line), args)
                return function(*args, **kwargs)
            if node.target is NUMBER:
                return computed(self.g, node, *args)
            if node.target is ASSERTION:
                return size_limits.require_assertion(self.g, node, args[0])
            if is_assert(node):
                return asserts.check_assert(self.g, Site(spelling, "", line), args)
            if spelling in CONTROL:
                return self._controlled(node, spelling, args)
            sees_memory = has_trait(spelling, "addresses_memory")
            if sees_memory and not is_plain(node.all_input_nodes[0].meta["val"]):
                raise StridesUnknown(_site(node, args).explain(UNKNOWN_LAYOUT))
            if self._folds(node, spelling, leaves):
                return self._once(self._folded, node, args, kwargs)
            if has_trait(spelling, "reads_value"):
                return self._read(node, spelling, args[0])
            made = self._checked(node, self._once(self._converted, node, args, kwargs))
            if formula_for(spelling, "open_bases"):
                self.check_signs(node)
            return size_limits.limited(self.g, node, made) if self.g.counts.sizes else made
        except Refusal as refusal:
            failure = ConversionError(_site(node, args).explain(str(refusal)))
        except ConversionError as error:
            failure = error
        self.errors.setdefault(first_line(failure), failure)
        return FAILED

    @staticmethod
    def _is_known(node: Node, spelling: str) -> bool:
        is_ours = node.target in (ASSERTION, NUMBER) or is_assert(node)
        is_ours |= spelling in CONTROL or spelling in SPELLINGS
        is_size = isinstance(node.meta.get("val"), torch.SymInt)
        return is_ours or is_size or bool(decompositions(node.target))

    def _read(self, node: Node, spelling: str, x: Value) -> Any:
        """Converts `.item()`. An integer becomes a size, and a float would need float64."""
        traced = node.meta.get("val")
        if (given := self.g.numbers.float_in(x)) is not None:
            return given
        if isinstance(traced, torch.SymBool) and asserts.only_serves_asserts(node):
            number = self.g.cast(self.g.cast(self.g.reshape(x, []), torch.bool), torch.int64)
            return compared(operator.gt, self.g.facts.size_from(number), 0)
        if not isinstance(traced, torch.SymInt):
            raise Refusal(self._why_no_rule(node, spelling))
        return size_limits.size_read(self.g, node, self.g.reshape(x, []))

    def _run_within(
        self, node: Node, module: GraphModule, arguments: Any, results: Any, expanding: Any = ()
    ) -> Any:
        """Converts a subgraph or a decomposition of a node. Ops with no line get that node's."""
        for step in module.graph.nodes:
            if expanding or not place_of(step):
                step.meta["custom"] = node.meta.get("custom", {})
        inner = Interpreter(self.g, self.fold)
        inner.expanding, inner.check_signs = expanding, self.check_signs
        made = inner.run(module, arguments, results)
        inner.raise_if_refused()
        return made

    def _controlled(self, node: Node, spelling: str, args: list[Any]) -> list[Any]:
        def run(module: GraphModule, *arguments: Any) -> list[Any]:
            return pytree.tree_leaves(self._run_within(node, module, arguments, None))

        regions = self.g.open_regions
        try:
            return CONTROL[spelling](self.g, run, *args)
        finally:
            self.g.open_regions = regions

    @staticmethod
    def _why_no_rule(node: Node, spelling: str) -> str:
        if is_random(node):
            return "it draws random numbers, and an engine cannot draw PyTorch's; pass them in"
        if has_trait(spelling, "reads_value"):
            return (
                "it takes a value out of a tensor, as .item() does, and an engine would "
                "freeze it; keep the value as a tensor"
            )
        return dispatch.NO_RULE

    def _once(self, convert: Callable[..., Any], node: Node, args: Any, kwargs: Any) -> Any:
        if self.known is None:
            return convert(node, args, kwargs)
        leaves, nesting = pytree.tree_flatten((args, kwargs))
        key = node.target, repr(nesting), *(x if isinstance(x, Value) else repr(x) for x in leaves)
        if key not in self.known:
            asked = self.g.checks.asked
            result = convert(node, args, kwargs)
            if self.g.checks.asked != asked:  # each graph needs the op's check
                return result
            self.known[key] = result
        return self.known[key]

    def _converted(self, node: Node, args: Any, kwargs: Any) -> Any:
        spelling = spelling_of(node.target)
        args, kwargs = pytree.tree_map(self.g.truncated, (args, kwargs))
        try:
            made = dispatch.call(self.g, spelling, args, kwargs, partial(line_of, node))
            return float8.rounded(self.g, node, made)
        except dispatch.NoRule as error:
            no_rule = error
        if spelling not in SPELLINGS:
            no_rule = dispatch.NoRule(_site(node, args).explain(self._why_no_rule(node, spelling)))
        if node.meta.get("unbacked_bindings"):
            raise no_rule
        return self._decomposed(node, args, kwargs, no_rule)

    def _decomposed(self, node: Node, args: Any, kwargs: Any, no_rule: ConversionError) -> Any:
        """Converts PyTorch's decomposition of an op, or raises `no_rule`, which names the op."""
        functions = [] if node.target in self.expanding else decompositions(node.target)
        if not functions or any(isinstance(x, Real) for x in pytree.tree_leaves((args, kwargs))):
            raise no_rule
        call, causes = decompose.Call(node, args, kwargs), []
        for function in functions:
            try:
                captured, chain = call.traced(function), (*self.expanding, node.target)
                arguments = captured.arguments(call.operands(self.g), self.g.tensor)
                results = self._run_within(node, captured.graph, arguments, captured.results, chain)
            except ConversionError as error:
                causes.append(first_line(error))
                continue
            self.decomposed.add(node)
            return captured.nesting.join(results)
        raise type(no_rule)(f"{no_rule}\n  PyTorch's decomposition of it fails too: {causes[0]}")

    def _folds(self, node: Node, spelling: str, leaves: list[Any]) -> bool:
        """Whether to compute the op now in PyTorch: it is constant, and its result is small."""
        if not is_overload(node.target):
            return False
        tensors = [leaf for leaf in leaves if isinstance(leaf, Value)]
        has_sizes = any(isinstance(leaf, Size | Real | Truth) for leaf in leaves)
        if has_sizes or any(tensor.data is None for tensor in tensors):
            return False
        if any(converter.never_folded for converter in SPELLINGS.get(spelling, ())):
            return False
        is_empty = any(x.dtype in PARTS and not math.prod(x.shape) for x in tensors)
        if is_random(node) or (is_empty and has_trait(spelling, "differs_when_empty")):
            return False
        made = [v for v in pytree.tree_leaves(node.meta.get("val")) if isinstance(v, torch.Tensor)]
        dtypes = {tensor.dtype for tensor in made} | {value.dtype for value in tensors}
        if spelling not in SPELLINGS or {*REFUSED, *PARTS} & dtypes:
            return True
        if self.g.checks.is_conditional and may_raise(node):  # only a call that runs it may raise
            return False
        if formula_for(spelling, "open_bases"):  # at any size, since its rule takes only small ones
            return self.fold
        counts = [tensor.numel() for tensor in made]
        most = MOST_FOLDED + sum(math.prod(value.shape) for value in tensors)
        return self.fold and all(isinstance(n, int) for n in counts) and sum(counts) <= most

    def _folded(self, node: Node, args: list[Any], kwargs: dict[str, Any]) -> Any:
        def on_cpu(leaf: Any) -> Any:
            if isinstance(leaf, Value):
                data: Any = leaf.data
                if has_trait(spelling_of(node.target), "reshapes"):
                    return data.contiguous()  # the graph has dropped the copy before it
                return data.clone() if writes(node) else data
            return torch.device("cpu") if isinstance(leaf, torch.device) else leaf

        operands = pytree.tree_leaves((args, kwargs))
        args, kwargs = pytree.tree_map(on_cpu, (args, kwargs))
        try:
            with torch.autocast("cpu", enabled=False), torch.device("cpu"):
                result = node.target(*args, **kwargs)  # type: ignore[operator]
        except (RuntimeError, IndexError) as error:
            raise Refusal(f"PyTorch fails on its constant operands: {error}") from None
        return pytree.tree_map_only(torch.Tensor, lambda x: self.g.derived(x, *operands), result)

    def _checked(self, node: Node, result: Any) -> Any:
        """Verifies a rule's result against the dtype and fixed sizes that export traced."""
        traced = traced_in_use(node)
        if isinstance(traced, list) and isinstance(result, Value):
            result = [result]
        for made, wanted in zip(pytree.tree_leaves(result), pytree.tree_leaves(traced)):
            if torch.is_tensor(wanted) and is_unlike(made, wanted, self.g.truncated(wanted.dtype)):
                shown = f"{dtype_name(wanted.dtype)}{list(wanted.shape)}"
                raise Refusal(f"its rule gives {made}, where PyTorch gives {shown}")
        return result
