"""Makes rewrites and known faults of their entries."""

from __future__ import annotations

import ast
import itertools
import re
from functools import partial
from typing import Any

from .document import Text
from .entries import FaultEntry, RewriteEntry
from .faults import Fault, each, unknown
from .model import Call, KnownFault, Literal, Rewrite, Rules, Variant
from .names import read_formula
from .patterns import PatternReader, Variable, is_tensor, swapped, variables
from .signature import Parameter, Signature
from .syntax import place_of, placed
from .trials import TrialReader
from .vocabulary import RESULT

_MOST_VARIANTS = 64
_NAME = r"[a-z][a-z0-9_]*"


class _Expansion(ast.NodeTransformer):
    """Writes out the placeholders of `each`, and `**options`."""

    def __init__(self, reader: PatternReader) -> None:
        self.each, self.spreads = reader.each, reader.spreads

    def visit_Name(self, node: ast.Name) -> Any:
        if node.id not in self.each:
            return node
        return placed(ast.Constant(self.each[node.id]), place_of(node))

    def visit_Call(self, node: ast.Call) -> Any:
        function, place = node.func, place_of(node)
        if isinstance(function, ast.Name):
            function.id = self.each.get(function.id, function.id)
        stated = [keyword for keyword in node.keywords if keyword.arg]
        taken = {keyword.arg for keyword in stated}
        for spread in (ast.unparse(keyword.value) for keyword in node.keywords if not keyword.arg):
            if spread not in self.spreads:
                raise Fault(place, f"the pattern has no **{spread}")
            for name in (name for name in self.spreads[spread] if name not in taken):
                value = placed(ast.Name(name, ast.Load()), place)
                stated.append(placed(ast.keyword(name, value), place))
        node.keywords = stated
        return self.generic_visit(node)


def _unless(condition: list[ast.stmt], rest: list[ast.stmt]) -> list[ast.stmt]:
    """A formula that gives None unless the condition holds."""
    *before, last = condition
    place = place_of(last)
    if not isinstance(last, ast.Expr):
        raise Fault(place, "the last line of `when` is its condition")
    nothing = ast.Expr(ast.Constant(None))
    fails: ast.expr = ast.UnaryOp(ast.Not(), last.value)
    if isinstance(last.value, ast.UnaryOp) and isinstance(last.value.op, ast.Not):
        fails = last.value.operand
    test = ast.If(fails, [nothing], rest)
    for node in (nothing, nothing.value, test, test.test):
        vars(node).setdefault("place", place)
    return [*before, test]


def _result_dtypes(call: Call, rules: Rules) -> tuple[str, ...]:
    (result,) = call.primitive.signature.results
    if result == "T":
        return call.primitive.dtypes
    stated = next((each for p, each in call.arguments.items() if p.role == "DType"), None)
    if isinstance(stated, Literal):
        return (stated.source.lower(),)
    return rules.lattice.usable if result == "dtype" else (result,)


class RewriteLoader:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.lattice, self.trials = rules, rules.lattice, TrialReader(rules)

    def _check_name(self, name: Text, table: dict[str, Any], form: str = _NAME) -> None:
        if not re.fullmatch(form, name.text):
            raise Fault(name.place, "a name here is in lower case, like `fold_batch_norm`")
        if name.text in table:
            raise Fault(name.place, f"'{name.text}' is defined twice", table[name.text].place)

    def add_fault(self, family: str, name: Text, entry: FaultEntry) -> None:
        self._check_name(name, self.rules.faults)
        is_tried = entry.samples or not entry.slow
        trials = self.trials.read(name, family, entry.samples, []) if is_tried else []
        self.rules.faults[name.text] = KnownFault(
            name.text,
            family,
            name.place,
            entry.what,
            entry.instead,
            entry.builds,
            entry.slow,
            trials,
            entry.documented,
        )

    def _role(self, found: list[Variable]) -> str:
        parameter = found[0].parameter
        if not is_tensor(parameter, self.rules):
            return "Any"
        if all(variable.has_result_dtype for variable in found):
            return parameter.role
        return {"T": "Tensor", "Ts": "Tensors"}.get(parameter.role, parameter.role)

    def _signature(self, patterns: list[Call]) -> Signature:
        """Makes a parameter of each name in the patterns. One that a pattern lacks is optional."""
        found: dict[str, list[Variable]] = {}
        for name, variable in (pair for pattern in patterns for pair in variables(pattern)):
            found.setdefault(name, []).append(variable)
        everywhere = set(found).intersection(*(dict(variables(each)) for each in patterns))
        parameters = [
            Parameter(name, self._role(uses), None if name in everywhere else "None", True)
            for name, uses in found.items()
        ]
        return Signature((Parameter(RESULT, "T"), *parameters))

    def _variant(
        self, family: str, name: Text, entry: RewriteEntry, chosen: dict[str, str]
    ) -> Variant:
        reader = PatternReader(self.rules, chosen)
        patterns = []
        for text in entry.match:
            patterns.append(reader.read(text))
            patterns += [swapped(patterns[-1], text.place)] if entry.commutes else []
        signature, expansion = self._signature(patterns), _Expansion(reader)
        body, *conditions = each(
            *(
                partial(read_formula, text, signature, self.lattice, expansion.visit)
                for text in (entry.emit, *entry.when)
            )
        )
        for condition in reversed(conditions):
            body = _unless(condition, body)
        possible = [_result_dtypes(pattern, self.rules) for pattern in patterns]
        stated = self.lattice.dtype_set(entry.dtypes) or self.lattice.usable
        if not all(set(stated) & set(dtypes) for dtypes in possible):
            raise Fault(name.place, "its pattern gives none of its dtypes")
        dtypes = tuple(dtype for dtype in stated if all(dtype in each for each in possible))
        identifier = "_".join([name.text.replace(".", "__"), *chosen.values()])
        orders = ", in either order" * entry.commutes
        texts = tuple(" ".join(text.text.split()) + orders for text in entry.match)
        return Variant(identifier, family, name.place, signature, dtypes, body, patterns, texts)

    def add(self, family: str, name: Text, entry: RewriteEntry) -> None:
        self._check_name(name, self.rules.rewrites, rf"{_NAME}(\.{_NAME})?")
        if self.rules.base and name.text in self.rules.base.rewrites:
            text = "which is tried after it; `disabled_rewrites` turns off both"
            self.rules.note(name.place, f"a built-in rewrite is named '{name.text}' too, {text}")
        if not entry.match:
            raise Fault(name.place, "it needs a pattern")
        fault = entry.fault
        if fault and fault.text not in self.rules.faults and not self.rules.is_broken(fault.text):
            raise Fault(fault.place, unknown("fault", fault.text, self.rules.faults))
        if (chosen := entry.alternative) and chosen.text not in self.rules.alternatives:
            raise Fault(chosen.place, unknown("alternative", chosen.text, self.rules.alternatives))
        placeholders = {k.text: [item.text for item in v] for k, v in (entry.each or {}).items()}
        choices = list(itertools.islice(itertools.product(*placeholders.values()), _MOST_VARIANTS))
        if not 0 < len(choices) < _MOST_VARIANTS:
            raise Fault(name.place, f"`each` must give 1 to {_MOST_VARIANTS - 1} combinations")
        variants = [
            self._variant(family, name, entry, dict(zip(placeholders, choice)))
            for choice in choices
        ]
        self.rules.rewrites[name.text] = Rewrite(
            *(name.text, family, name.place, entry.why),
            during=entry.during or ("alternatives" if chosen else "faults" if fault else "fuse"),
            alternative=chosen and chosen.text,  # type: ignore[arg-type]
            fault=fault and fault.text,  # type: ignore[arg-type]
            package=entry.package,
            dtypes=self.lattice.dtype_set(entry.dtypes),
            cards=[*entry.cards],
            tuned=entry.tuned,
            final=entry.final,
            needed=entry.needed or entry.during == "pad",
            after=entry.after,
            variants=variants,
            trials=self.trials.read(name, family, entry.samples or ({},), variants),
        )
