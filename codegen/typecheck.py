"""Type-checks formulas for one dtype at a time, and notes the primitives that they use."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from dataclasses import dataclass

from . import calls, limits
from .faults import Fault, Place, unknown
from .guards import dtype_test
from .model import Function, Op, Primitive, Rules
from .syntax import place_of
from .types import (
    ANY,
    UNKNOWN,
    DType,
    Fixed,
    Several,
    Static,
    Tensor,
    Type,
    count_items,
    fixed,
    item_of,
    merge,
    several,
)
from .vocabulary import CONSTANTS, FACTS, INSPECTING, OPERATORS, STATIC_FUNCTIONS

Use = tuple[str, str]  # a primitive and its dtype
Scope = dict[str, Type]


@dataclass(frozen=True)
class Checked:
    result: Type | None  # None: the formula always refuses
    uses: frozenset[Use]


class Unchecked(Exception):
    """The formula calls something whose own fault is already reported."""


def _dtype(name: str | None) -> Static:
    return ANY if name is None else DType(name)


class Checker:
    """With dtype None, both sides of every branch are visited and every operator is resolved."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.callees: dict[ast.AST, Function] = {}
        self._helpers: dict[tuple[Function, str | None, tuple[Type, ...]], Checked] = {}
        self._calling: list[Function] = []

    def formula(self, function: Function, scope: Scope, dtype: str | None) -> Checked:
        run = _Run(self, self.rules.seen_by(function), dtype)
        for raises in function.raises if isinstance(function, Op) else ():
            run.raised_when(raises.when, scope)
        return Checked(run.block(function.body, dict(scope), True), frozenset(run.uses))

    def alone(self, function: Function, dtype: str | None) -> Checked:
        """Checks a helper or a rewrite with its parameters as they are declared."""
        types = [
            calls.parameter_type(p, None if p.role in ("Tensor", "Tensors") else dtype, self.rules)
            for p in function.signature.parameters
        ]
        return self.called(function, dtype, types, function.place)

    def called(self, helper: Function, dtype: str | None, types: list[Type], at: Place) -> Checked:
        key = (helper, dtype, tuple(types))
        if key not in self._helpers:
            if helper in self._calling:
                cycle = [f.name for f in (*self._calling[self._calling.index(helper) :], helper)]
                raise Fault(at, f"helpers may not recurse: {' -> '.join(cycle)}")
            if len(self._calling) >= limits.HELPER_DEPTH:
                raise Fault(at, f"helpers call each other at most {limits.HELPER_DEPTH} deep")
            self._calling.append(helper)
            try:
                scope = dict(zip(helper.signature.names(), types))
                self._helpers[key] = self.formula(helper, scope, dtype)
            finally:
                self._calling.pop()
        return self._helpers[key]


class _Run:
    def __init__(self, checker: Checker, rules: Rules, dtype: str | None) -> None:
        self.checker, self.rules, self.dtype = checker, rules, dtype
        self.lattice = checker.rules.lattice
        self.uses: set[Use] = set()

    def block(self, body: Sequence[ast.stmt], scope: Scope, tail: bool) -> Type | None:
        result = None
        for statement in body:
            result = self.statement(statement, scope, tail and statement is body[-1])
        return result

    def statement(self, node: ast.stmt, scope: Scope, tail: bool) -> Type | None:
        place = place_of(node)
        if isinstance(node, ast.Expr):
            result = self.type_of(node.value, scope)
            callee = ast.unparse(node.value.func) if isinstance(node.value, ast.Call) else ""
            if callee == "refuse" or (callee == "require" and not tail):
                return None
            if not tail:
                raise Fault(place, "this value is not used; only the last line gives the result")
            return result
        if isinstance(node, ast.If) and (node.orelse or not tail):
            return self.branches(node, scope, tail)
        if tail:
            raise Fault(place, "a formula ends with its result")
        if isinstance(node, ast.Assign):
            value = self.type_of(node.value, scope)
            for target in node.targets:
                self.assign(target, value, scope)
        elif isinstance(node, ast.For):
            if node.orelse:
                raise Fault(place, "a for loop has no else here")
            item = item_of(self.type_of(node.iter, scope), place)
            for _ in range(2):  # the second pass sees what the first one assigned
                inner = dict(scope)
                self.assign(node.target, item, inner)
                self.block(node.body, inner, False)
                scope.update({name: merge(scope[name], inner[name], place) for name in scope})
        return None

    def branches(self, node: ast.If, scope: Scope, tail: bool) -> Type | None:
        taken = self.condition(node.test, scope)
        if (last := vars(node).get("otherwise")) and self.condition(last, scope) is False:
            return None if taken is False else self.block(node.body, scope, tail)
        if taken is not None:
            return self.block(node.body if taken else node.orelse, scope, tail)
        yes, no, place = dict(scope), dict(scope), place_of(node)
        a, b = self.block(node.body, yes, tail), self.block(node.orelse, no, tail)
        if tail:
            return merge(a, b, place) if a and b else a or b
        scope.update({name: merge(yes[name], no[name], place) for name in yes if name in no})
        return None

    def condition(self, node: ast.expr, scope: Scope) -> bool | None:
        test = self.type_of(node, scope)
        if not isinstance(test, Static):
            raise Fault(place_of(node), "a condition cannot be a tensor; use select(mask, a, b)")
        return None if test.value is UNKNOWN else bool(test.value)

    def raised_when(self, node: ast.expr, scope: Scope) -> None:
        """Checks a condition of `raises`. Only the last part of an `and` may be a mask."""
        if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And):
            if all(self.condition(test, scope) is not False for test in node.values[:-1]):
                self.raised_when(node.values[-1], scope)
            return
        found = self.type_of(node, scope)
        if not isinstance(found, Static) and found not in (Tensor("bool"), Tensor()):
            raise Fault(place_of(node), f"`when` gives {found}, not a mask or a bool")

    def assign(self, target: ast.expr, value: Type, scope: Scope) -> None:
        place = place_of(target)
        if isinstance(target, ast.Name):
            scope[target.id] = ANY if type(value) is Static and value.value is not None else value
        elif isinstance(target, ast.Starred):
            self.assign(target.value, several(value), scope)
        elif not isinstance(target, ast.Tuple | ast.List):
            raise Fault(place, "only names can be assigned to")
        elif isinstance(value, Fixed):
            if len(value.items) != len(target.elts):
                raise Fault(place, f"{len(target.elts)} names are given {value}")
            for name, item in zip(target.elts, value.items):
                self.assign(name, item, scope)
        else:
            for name in target.elts:
                self.assign(name, item_of(value, place), scope)

    def type_of(self, node: ast.expr, scope: Scope) -> Type:
        return getattr(self, f"_{type(node).__name__.lower()}")(node, scope)

    def _constant(self, node: ast.Constant, scope: Scope) -> Type:
        return Static(node.value)

    def _name(self, node: ast.Name, scope: Scope) -> Type:
        if node.id in scope:
            return scope[node.id]
        if node.id == "T":
            return _dtype(self.dtype)
        if node.id in CONSTANTS:
            return Static(float("inf"))
        if node.id in self.lattice.nameable:
            return DType(node.id)
        raise Fault(place_of(node), unknown("name", node.id, [*scope, *self.lattice.usable]))

    def _attribute(self, node: ast.Attribute, scope: Scope) -> Type:
        if (group := dtype_test(node, self.lattice)) is not None:
            return ANY if self.dtype is None else Static(self.dtype in group)
        owner = self.type_of(node.value, scope)
        if not isinstance(owner, Tensor):
            raise Fault(place_of(node), f"only a tensor has a {node.attr}, and this is {owner}")
        return _dtype(owner.dtype) if node.attr == "dtype" else ANY

    def _slice(self, node: ast.Slice, scope: Scope) -> Type:
        for bound in (node.lower, node.upper, node.step):
            if bound and not isinstance(self.type_of(bound, scope), Static):
                raise Fault(place_of(bound), "the bounds of a slice cannot be tensors")
        return ANY

    def _starred(self, node: ast.Starred, scope: Scope) -> Type:
        raise Fault(place_of(node), "* can only be used in a list or tuple")

    def _subscript(self, node: ast.Subscript, scope: Scope) -> Type:
        owner = self.type_of(node.value, scope)
        if isinstance(owner, Tensor):
            for part in node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]:
                self.type_of(part.value if isinstance(part, ast.Starred) else part, scope)
            return self.operator(node, ast.Subscript, [owner, ANY])
        index = self.type_of(node.slice, scope)
        if not isinstance(index, Static):
            raise Fault(place_of(node), "only a tensor can be indexed by a tensor")
        if isinstance(owner, Fixed) and type(index.value) is int and index.value < len(owner.items):
            return owner.items[index.value]
        item = item_of(owner, place_of(node))
        return several(item) if isinstance(node.slice, ast.Slice) else item

    def _tuple(self, node: ast.Tuple | ast.List, scope: Scope) -> Type:
        if not any(isinstance(item, ast.Starred) for item in node.elts):
            made = fixed([self.type_of(item, scope) for item in node.elts])
            if count_items(made) > limits.TUPLE_ITEMS:
                raise Fault(place_of(node), f"a tuple holds at most {limits.TUPLE_ITEMS} tensors")
            return made
        result: Type = ANY
        for item in node.elts:
            if isinstance(item, ast.Starred):
                part = several(item_of(self.type_of(item.value, scope), place_of(item)))
            else:
                part = several(self.type_of(item, scope))
            result = merge(result, part, place_of(item))
        return result

    _list = _tuple

    def _listcomp(self, node: ast.ListComp, scope: Scope) -> Type:
        inner = dict(scope)
        for clause in node.generators:
            item = item_of(self.type_of(clause.iter, inner), place_of(clause.iter))
            self.assign(clause.target, item, inner)
            for test in clause.ifs:
                self.condition(test, inner)
        return several(self.type_of(node.elt, inner))

    def _ifexp(self, node: ast.IfExp, scope: Scope) -> Type:
        taken = self.condition(node.test, scope)
        if taken is not None:
            return self.type_of(node.body if taken else node.orelse, scope)
        a, b = self.type_of(node.body, scope), self.type_of(node.orelse, scope)
        return merge(a, b, place_of(node))

    def _boolop(self, node: ast.BoolOp, scope: Scope) -> Type:
        deciding, known = isinstance(node.op, ast.Or), True
        for value in node.values:
            answer = self.condition(value, scope)
            if answer is deciding and not isinstance(value, ast.Constant):
                return Static(deciding)
            known = known and answer is (not deciding)
        return Static(not deciding) if known else ANY

    def _unaryop(self, node: ast.UnaryOp, scope: Scope) -> Type:
        if isinstance(node.op, ast.Not):
            answer = self.condition(node.operand, scope)
            return ANY if answer is None else Static(not answer)
        operand = self.type_of(node.operand, scope)
        if isinstance(operand, Static):
            return operand if isinstance(operand.value, float) else ANY
        return self.operator(node, type(node.op), [operand])

    def _binop(self, node: ast.BinOp, scope: Scope) -> Type:
        operands = [self.type_of(node.left, scope), self.type_of(node.right, scope)]
        if any(isinstance(operand, Tensor) for operand in operands):
            return self.operator(node, type(node.op), operands)
        a, b = (several(item_of(operand, place_of(node))) for operand in operands)
        return merge(a, b, place_of(node))

    def _compare(self, node: ast.Compare, scope: Scope) -> Type:
        operands = [self.type_of(operand, scope) for operand in (node.left, *node.comparators)]
        identity = isinstance(node.ops[0], ast.Is | ast.IsNot)
        if identity or not any(isinstance(operand, Tensor) for operand in operands):
            return ANY
        if len(node.ops) > 1:
            raise Fault(place_of(node), "comparisons of tensors cannot be chained; use &")
        return self.operator(node, type(node.ops[0]), operands)

    def operator(self, node: ast.expr, operator: type, operands: list[Type]) -> Type:
        if operator not in OPERATORS:
            raise Fault(place_of(node), f"tensors have no operator {operator.__name__}")
        return self.apply(node, OPERATORS[operator], operands, {})

    def _call(self, node: ast.Call, scope: Scope) -> Type:
        assert isinstance(node.func, ast.Name)
        name = node.func.id
        args = [self.type_of(arg, scope) for arg in node.args]
        keywords = {str(k.arg): self.type_of(k.value, scope) for k in node.keywords}
        if name in FACTS and name not in self.rules.helpers:
            return calls.fact(node, args, self.rules)
        all_static = all(isinstance(arg, Static) for arg in (*args, *keywords.values()))
        if name not in STATIC_FUNCTIONS or not (all_static or name in INSPECTING):
            return self.apply(node, name, args, keywords)
        if name in ("zip", "enumerate", "reversed") and args:
            items = [item_of(arg, place_of(node)) for arg in args]
            pairs = {"zip": items, "enumerate": [ANY, *items]}
            return several(fixed(pairs[name]) if name in pairs else items[0])
        return ANY

    def apply(self, node: ast.expr, name: str, args: list[Type], keywords: Scope) -> Type:
        place = place_of(node)
        callee = self.rules.primitives.get(name) or self.rules.helpers.get(name)
        if callee is None:
            if self.rules.is_broken(name):
                raise Unchecked
            if name in STATIC_FUNCTIONS:
                raise Fault(place, f"{name} takes options and sizes, not tensors")
            known = [*self.rules.primitives, *self.rules.helpers, *STATIC_FUNCTIONS]
            raise Fault(place, unknown("primitive or helper", name, known))
        self.checker.callees[node] = callee
        given = calls.bind(callee, args, keywords, place)
        dtype = calls.shared_dtype(callee, given, place, self.rules)
        types = [calls.passed(callee, p, given[p], dtype, place, self.rules) for p in given]
        if not isinstance(callee, Primitive):
            checked = self.checker.called(callee, dtype, types, place)
            self.uses |= checked.uses
            return checked.result or Tensor()
        stated = next((t for p, t in zip(given, types) if p.role == "DType"), ANY)
        chosen = stated.value if isinstance(stated, DType) else None
        if used := dtype if callee.signature.names("T", "Ts") else chosen:
            if used not in (*callee.dtypes, *callee.paired):
                raise Fault(place, f"{name} is not defined for {used}")
            self.uses.add((name, used))
        named: Scope = {"T": Tensor(dtype), "Ts": Several(Tensor(dtype)), "dtype": Tensor(chosen)}
        results = [named.get(result, Tensor(result)) for result in callee.signature.results]
        return results[0] if len(results) == 1 else Fixed(tuple(results))
