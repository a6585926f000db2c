"""How tensors sit among lists, tuples, dicts and plain values."""

from __future__ import annotations

from collections import OrderedDict, UserDict, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import Any

from ..errors import ConversionError
from ..torch_private import pytree
from . import containers, numbers, objects

PLAIN = (type(None), bool, int, float, str)
Assemble = Callable[[Sequence[Any]], Any]


def _check_plain(name: str, given: Any, example: Any, varies: bool) -> None:
    kind = type(example)
    if type(given) is kind and (
        varies or given == example or given != given and example != example
    ):
        return
    name = name and f"{name}: "
    if varies:
        raise TypeError(
            f"{name}the engine takes any {kind.__name__} where the example has {example!r}, but "
            f"not {given!r}, since a model can tell types apart; pass {kind.__name__}(...) of it"
        )
    way_out = "; to let a number change, name its argument in convert(varying=[...])"
    raise ValueError(
        f"{name}the engine was built for the input {example!r}, not {given!r}"
        + way_out * (kind in numbers.DTYPES)
    )


def assembler(template: Any, resolve: Callable[[Any], Any] = lambda item: item) -> Assemble:
    """Gives what builds a tree like the template from a list, in which each `itemgetter` looks.

    That is several times as fast as PyTorch's trees, which counts for a decoder's cache.
    `resolve` may put another item in the place of each.
    """
    if type(item := resolve(template)) is itemgetter:
        return item
    if objects.is_opened(item):
        content = assembler(item.content, resolve)
        return lambda given: objects.closed(item.kind, content(given))
    children, level = containers.one_level(item)
    if level.is_leaf():
        return lambda given: item
    parts = [assembler(child, resolve) for child in children]
    make = type(item) if type(item) in (list, tuple) else level.unflatten
    return lambda given: make([part(given) for part in parts])


@dataclass
class Nesting:
    spec: pytree.TreeSpec
    plain: dict[int, Any]  # the leaves that are no tensors, by position
    # Those of them that vary between calls. Each has a 0-dim tensor, after all other tensors.
    numbers: tuple[int, ...] = ()

    @staticmethod
    def flat(count: int) -> Nesting:
        """Gives the nesting of a plain list of this many tensors."""
        return Nesting.of([0] * count, (int,), "tensor")[1]

    @staticmethod
    def of(tree: Any, computed: tuple[type, ...], what: str) -> tuple[list[Any], Nesting]:
        leaves, spec = pytree.tree_flatten(objects.opened(tree))
        plain = {at: leaf for at, leaf in enumerate(leaves) if not isinstance(leaf, computed)}
        for leaf in plain.values():
            if not isinstance(leaf, PLAIN):
                raise ConversionError(
                    f"an engine's {what} cannot be a {type(leaf).__name__}; use tensors, "
                    "numbers, strings and None, in lists, tuples and dicts, and take the object "
                    "apart or build it within the model"
                )
        return [leaf for leaf in leaves if isinstance(leaf, computed)], Nesting(spec, plain)

    @property
    def count(self) -> int:
        """The number of leaves that an engine takes or computes."""
        return self.spec.num_leaves - len(self.plain) + len(self.numbers)

    def first(self) -> Nesting:
        """Gives the nesting of a list's or a tuple's first item."""
        spec = pytree.tree_structure(self._skeleton()[0])
        return Nesting(spec, {at: leaf for at, leaf in self.plain.items() if at < spec.num_leaves})

    @cached_property
    def _has_objects(self) -> bool:
        return objects.Opened in map(type, pytree.tree_leaves(self._skeleton(), objects.is_opened))

    def template(self) -> Any:
        """The tree for an `assembler` that is given the tensors."""
        return self.filled([*map(itemgetter, range(self.count))])

    @cached_property
    def _assemble(self) -> Assemble:
        return assembler(self.template())

    def join(self, tensors: Sequence[Any]) -> Any:
        return self._assemble(tensors)

    def filled(self, tensors: Sequence[Any]) -> Any:
        """As `join`, but objects stay opened, so that anything can stand for a tensor."""
        leaves, plain = list(tensors), self.plain
        if self.numbers:
            plain = plain | {at: leaves.pop() for at in reversed(self.numbers)}
        for at, leaf in plain.items():
            leaves.insert(at, leaf)
        return self.spec.unflatten(leaves)

    def leaves(self, tree: Any) -> list[Any]:
        """Those of a tree that must be nested like this one."""
        tree = objects.opened(tree) if self._has_objects else tree
        try:
            return self.spec.flatten_up_to(tree)
        except ValueError:
            return self._leaves_by_fields(tree)

    def split(self, tree: Any, names: Sequence[str] = ()) -> list[Any]:
        """The tensors of such a tree, whose plain values must be the same unless they vary."""
        leaves = self.leaves(tree)
        for at, leaf in self.plain.items():
            _check_plain(names[at] if names else "", leaves[at], leaf, at in self.numbers)
        tensors = [leaf for at, leaf in enumerate(leaves) if at not in self.plain]
        return tensors + [numbers.held(leaves[at]) for at in self.numbers]

    def _skeleton(self) -> Any:
        return self.spec.unflatten([0] * self.spec.num_leaves)

    def _leaves_by_fields(self, tree: Any) -> list[Any]:
        """Matches named tuples by their fields, since a loaded module may lack their classes."""

        def recast(given: Any, wanted: Any) -> Any:
            if isinstance(given, dict) and type(wanted) in (dict, OrderedDict, defaultdict):
                return {key: recast(item, wanted.get(key)) for key, item in given.items()}
            if not (isinstance(given, list | tuple) and isinstance(wanted, list | tuple)):
                return given
            if len(given) != len(wanted):
                return given
            items = map(recast, given, wanted)
            if not containers.is_named(given):
                return type(given)(items)
            if type(wanted) is tuple:
                return tuple(items)
            is_alike = given._fields == getattr(wanted, "_fields", None)  # type: ignore[union-attr]
            return type(wanted)._make(items) if is_alike else given  # type: ignore[union-attr]

        try:
            return self.spec.flatten_up_to(recast(tree, self._skeleton()))
        except ValueError as error:
            raise ValueError(f"the inputs are not nested as the examples were: {error}") from None

    def to_json(self) -> dict[str, Any]:
        own = {"tree": containers.to_json(self._skeleton()), "plain": list(self.plain.items())}
        return own | ({"numbers": self.numbers} if self.numbers else {})

    @staticmethod
    def from_json(stored: dict[str, Any]) -> Nesting:
        spec = pytree.tree_structure(containers.from_json(stored["tree"]))
        return Nesting(spec, dict(stored["plain"]), tuple(stored.get("numbers", ())))


def dicts_of(tree: Any) -> list[Any]:
    """Every dict in a tree, in an order that does not depend on the order of their keys."""
    if isinstance(tree, dict | UserDict):
        return [tree, *dicts_of([tree[key] for key in sorted(tree, key=repr)])]
    items = tree if isinstance(tree, list | tuple) else ()
    return [found for item in items for found in dicts_of(item)]
