"""Applies the rewrites: `pad` and `simplify` to each value as it is made, and the rest in turn."""

from __future__ import annotations

import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from weakref import WeakSet

from ..errors import ConversionError, DeclaredRefusal, Refusal
from ..generated.tables import PASSES
from . import runaway
from .barriers import fenced, has_barriers
from .counts import room
from .layers import layer_of
from .limits import check_precisions, check_volume
from .meanings import ELEMENTWISE
from .patterns import Call, Names, covered, matches
from .places import formula_at
from .rewriting import Index, Rewrite, index_of
from .router import Router
from .sizes import decide, is_counted
from .values import Value, check_tensor, mapped
from .walks import ancestry

MOST_NESTED = 48  # rewrites of what rewrites have made
_FLIPPED = "other_default"


@dataclass
class _Pass:
    index: Index
    # These persist between runs, since torch2trt's converters lower a graph piece by piece.
    results: dict[Value, Value] = field(default_factory=dict)
    uses: Counter[Value] = field(default_factory=Counter)
    # By primitive, the values on which it has tried its rewrites.
    visited: dict[str, list[Value]] = field(default_factory=lambda: defaultdict(list))
    given: Sequence[Value] = ()  # the values of its latest run, before any rewrite

    def __contains__(self, value: object) -> bool:
        """Whether the pass is done with a value."""
        return value in self.results or (isinstance(value, Value) and value.layer is not None)

    def result_of(self, value: Value) -> Value:
        return self.results.get(value, value)


def _is_like(made: object, old: Value) -> bool:
    if not isinstance(made, Value) or (made.dtype, made.ndim) != (old.dtype, old.ndim):
        return False
    # Equal sizes can be too hard to show equal, so only a certain difference counts.
    return not any(decide(operator.ne, *pair) for pair in zip(made.shape, old.shape))


class Passes:
    def __init__(self, g: Router) -> None:
        self._g = g
        self._pad, self._simplify = (index_of(g.settings, name) for name in PASSES[:2])
        self._later = {name: _Pass(index_of(g.settings, name)) for name in PASSES[2:]}
        self._running: _Pass | None = None
        self._current: _Pass | None = None  # the same, or within a `final` rewrite its needed part
        self._simple: WeakSet[Value] = WeakSet()
        self._nested: list[tuple[Rewrite, Call, Names]] = []  # the matches being rewritten
        self.fired: dict[str, None] = {}  # in the order of their first firing
        self.outputs: dict[str, list[Value]] = {}  # after each pass, in the last lowering

    def uses(self, value: Value) -> int | None:
        """How many values and outputs take it. That is not known while the graph is being made."""
        return self._running.uses[value] if self._running else None

    def is_default(self, name: str) -> bool:
        """Whether a rewrite of a later pass is on."""
        entries = (x for each in self._later.values() for own in each.index.values() for x in own)
        return any(x.name == name and x.is_default(self._g.settings) for x, _ in entries)

    def given(self) -> Sequence[Value]:
        """The graph as the present pass found it."""
        return self._running.given if self._running else ()

    def kept(self, primitive: str) -> list[Value]:
        """The values of a primitive that the running pass has visited and left as they are."""
        if not (running := self._running):
            return []
        return [x for x in running.visited[primitive] if running.result_of(x) is x]

    def use_index(self, operand: Value) -> int:
        """How many earlier values match the current pattern with this operand in the same place."""
        if not (self._running and self._nested):
            return 0
        _, pattern, names = self._nested[-1]
        bound = {name: x for name, x in names.items() if x is operand}
        earlier = self._running.visited[pattern.primitive] if bound else ()
        return sum(matches(pattern, value, dict(bound)) for value in earlier)

    def padded(self, value: Value) -> Value:
        """Moves a value with a data-dependent size to padded tensors. Any other is left alone."""
        g, options = self._g, [*value.arguments.values()]
        sizes = [value.shape, *(x.shape for x in value.inputs), *options]
        if value.primitive in ("trimmed", "paired") or not self._pad or not is_counted(sizes):
            return value
        if value.primitive in ELEMENTWISE:  # these treat padding as any element, and need no entry
            arguments = mapped(lambda x: g.padded_for(x, value.shape), value.arguments)
            made = g.node(
                value.primitive, arguments, value.dtype, room(value.shape), value.known_bounds
            )
            return g.trimmed(made, value.shape)
        if value.primitive in self._pad and (made := self._first(self._pad, value)) is not value:
            return made
        raise Refusal(f"{value.primitive} cannot work along an axis whose size depends on values")

    def rewritten(self, value: Value) -> Value:
        if value.primitive in self._simplify and value not in self._simple:
            if (simpler := self._first(self._simplify, value)) is not value:
                return simpler
            self._simple.add(value)
        current = self._current
        if current is None or value.primitive not in current.index:
            return value
        if value not in current.results:
            current.results[value] = self._first(current.index, value)
            current.visited[value.primitive].append(value)
        return current.results[value]

    def _first(self, index: Index, value: Value) -> Value:
        for rewrite, pattern in index[value.primitive]:
            is_flipped = rewrite.tuned and self._g.is_chosen(_FLIPPED)
            is_on = rewrite.is_default(self._g.settings) != is_flipped
            if not (is_on or is_flipped):
                continue
            if (made := self._tried(rewrite, pattern, value)) not in (None, value):
                if is_flipped:
                    self._g.uses_alternative(_FLIPPED)
                if not is_on:
                    continue
                self.fired[rewrite.name] = None
                if self._g.site:
                    self._g.site.rewrites.append(rewrite.name)
                    self._g.site.taken.update(filter(None, [rewrite.alternative]))
                return made  # type: ignore[return-value]
        return value

    def _tried(self, rewrite: Rewrite, pattern: Call, value: Value) -> Value | None:
        names: Names = {}
        if rewrite.dtypes and value.dtype not in rewrite.dtypes:
            return None
        if rewrite.alternative and not self._g.is_chosen(rewrite.alternative):
            return None
        if not matches(pattern, value, names):
            return None
        if len(self._nested) >= MOST_NESTED:
            cycle = ", ".join(sorted({each.name for each, *_ in self._nested[MOST_NESTED // 2 :]}))
            raise self._failure(f"these rewrites go on rewriting each other's results: {cycle}")
        state = self._simplify, self._current, self._g.site
        # What is fused with an op that has alternatives counts as that op, and so gets them too.
        chosen = (x.site for x in covered(pattern, value) if x.site and x.site.origin.alternatives)
        self._g.site = next(chosen, self._g.site)
        if rewrite.final and rewrite.during == "simplify":
            self._simplify = {}
        elif rewrite.final and self._current:
            needed = {
                primitive: [entry for entry in entries if entry[0].needed]
                for primitive, entries in self._current.index.items()
            }
            self._current = _Pass(needed)
        self._nested.append((rewrite, pattern, names))
        try:
            made = rewrite.function(self._g, value, **names)
        finally:
            self._nested.pop()
            self._simplify, self._current, self._g.site = state
        if made is not None and not _is_like(made, value):
            raise self._failure(f"the rewrite {rewrite.name} gives {made} in the place of {value}")
        return made

    def _failure(self, cause: str, kind: type[ConversionError] = ConversionError) -> Exception:
        failure = kind(self._g.site.explain(cause) if self._g.site else cause)
        failure.site = self._g.site
        return failure

    @contextmanager
    def _at(self, value: Value, current: _Pass | None) -> Iterator[None]:
        """Gives new values this one's place in the order and its op, and names that in errors."""
        g = self._g
        state = g.site, g.replacing, self._running, self._current
        g.site, g.replacing = value.site, value
        self._running = self._current = current
        runaway.begin()
        try:
            yield
        except Refusal as refusal:
            raise self._failure(str(refusal), DeclaredRefusal) from None
        except ConversionError:
            raise
        except Exception as error:
            cause = f"a rewrite fails: {type(error).__name__}: {error}{formula_at(error)}"
            raise self._failure(cause) from error
        finally:
            g.site, g.replacing, self._running, self._current = state

    def _run(self, current: _Pass, outputs: Sequence[Value]) -> list[Value]:
        values, result_of = ancestry(outputs, current), current.result_of
        current.given = values
        current.uses.update(result_of(x) for value in values for x in value.inputs)
        current.uses.update(map(result_of, outputs))
        for value in values:
            made, is_stale = value, any(result_of(x) is not x for x in value.inputs)
            if current is self._later[PASSES[-1]] and has_barriers(value) and value.inputs:
                with self._at(value, current):
                    made = fenced(self._g, value, partial(self._remade, value, current))
            elif is_stale or value.primitive in current.index:
                with self._at(value, current):
                    made = self._remade(value, current) if is_stale else self.rewritten(value)
            current.results[value] = made
            if made is not value:
                current.uses[made] += current.uses[value]
        return [*map(result_of, outputs)]

    def _remade(
        self, value: Value, current: _Pass, then: Callable[[Value], Value] = lambda x: x
    ) -> Value:
        arguments = mapped(lambda x: then(current.result_of(x)), value.arguments)
        described = value.dtype, value.shape, value.known_bounds
        return self._g.node_even_if_empty(value.primitive, arguments, *described)

    def lowered(self, outputs: Sequence[Value]) -> list[Value]:
        """Runs the passes, and gives each remaining value its layer. Returns the new outputs."""
        self.outputs = {"simplify": list(outputs)}
        for name, current in self._later.items():
            outputs = self.outputs[name] = self._run(current, outputs)
        pending = list(outputs)
        while pending:
            if (value := pending.pop()).layer is None:
                with self._at(value, None):
                    check_tensor(value.dtype, value.ndim)
                    check_volume(self._g.target, value)
                    check_precisions(self._g.settings, value)
                    value.layer = layer_of(self._g, value)
                pending += value.layer.operands
        return list(outputs)

    def final(self, value: Value) -> Value:
        """Gives what the passes have turned a value into."""
        for current in self._later.values():
            value = current.result_of(value)
        return value
