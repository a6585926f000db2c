"""Finds the operands of an exported graph that the ops' entries say may be quantized."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import torch
from torch.fx import Node

from ...eager.model import Eager
from ...ir.registry import SPELLINGS, Converter
from ...tensor_types import why_not_dense
from ...torch_private import pytree
from ...torch_private.tensors import storage_id
from ...trace.capture import Captured
from ...trace.walk import spelling_of, walk

_FLOATS = (torch.float16, torch.bfloat16, torch.float32)


@dataclass(frozen=True)
class Place:
    """An op whose activation, and weight if it has one, can be quantized."""

    name: str  # of the layer whose scale the activation has
    layer: str
    activation: int  # among the op's arguments
    weight: int | None = None
    axis: int = 0
    needs: str = ""  # for a residual sum, the layer that must be quantized too


@dataclass(eq=False)
class _Origin:
    traced: Any
    weights: tuple[str, ...] | None  # for a constant, the names of those that it is made of
    made_by: Place | None = None  # the product that gave it, but for norms and activations since
    taken_by: Place | None = None


def _memory(x: torch.Tensor) -> Any:
    """Identifies a weight by its memory, since export gives a closure's as another tensor."""
    return id(x) if why_not_dense(x) else (storage_id(x), x.storage_offset())


def _names(eager: Eager) -> dict[Any, str]:
    held = [(name, item) for name, *_, item in eager.snapshot.items() if torch.is_tensor(item)]
    return {_memory(item): name.removesuffix(".weight") for name, item in reversed(held)}


def _is_activation(x: Any) -> bool:
    """Whether it can be quantized. One of data-dependent size cannot, since it has padding."""
    if not isinstance(x, _Origin) or x.weights is not None or not torch.is_tensor(x.traced):
        return False
    sizes: Any = (n for n in x.traced.shape if isinstance(n, torch.SymInt))
    return x.traced.dtype in _FLOATS and x.traced.ndim > 1 and all(n.node.hint for n in sizes)


def _places(rule: Converter, args: list[Any]) -> Iterator[Place]:
    entry, names = rule.quantizes, [parameter.name for parameter in rule.parameters]
    operands = [at for at in map(names.index, entry["activations"]) if at < len(args)]
    if not operands or not all(_is_activation(args[at]) for at in operands):
        return
    if entry["weight"]:
        weight = args[at] if (at := names.index(entry["weight"])) < len(args) else None
        if weight and weight.weights and weight.traced.ndim > 1 and weight.traced.numel():
            axis = entry["axis"] % weight.traced.ndim
            yield Place(weight.weights[0], entry["layer"], operands[0], at, axis)
        return
    for own, other in zip(operands, operands[::-1]):
        taker, maker = args[own].taken_by, args[other].made_by
        if taker and maker and maker.layer == entry["after"]:
            yield Place(taker.name, entry["layer"], own, needs=maker.name)


def places_in(captured: Captured, eager: Eager) -> dict[Node, Place]:
    """Finds the ops that can be quantized, except within a loop or a branch."""
    found: dict[Node, Place] = {}
    names, taken = _names(eager), defaultdict[str, dict[_Origin, int]](dict)

    def apply(node: Node, args: Any, kwargs: Any) -> _Origin:
        given = [x for x in pytree.tree_leaves((args, kwargs)) if isinstance(x, _Origin)]
        live = [x for x in given if x.weights is None]
        weights = None if live else tuple(name for x in given for name in x.weights or ())
        rules = SPELLINGS.get(spelling_of(node.target), ())
        if weights and any(rule.never_folded for rule in rules):  # it is quantized already
            weights = ()
        place = next((x for rule in rules if rule.quantizes for x in _places(rule, args)), None)
        if place is None:
            maker = live[0].made_by if len(live) == 1 else None
            return _Origin(node.meta.get("val"), weights, maker)
        if is_product := place.weight is not None:
            # A layer that is called again may get values of another size, as in a feature pyramid.
            inputs_of = taken[place.name]
            number = inputs_of.setdefault(args[place.activation], len(inputs_of) + 1)
            place = replace(place, name=f"{place.name}#{number}") if number > 1 else place
        found[node] = place
        args[place.activation].taken_by = args[place.activation].taken_by or place
        return _Origin(node.meta["val"], None, place if is_product else None)

    for branch in (captured, *captured.others):
        taken.clear()
        inputs = [_Origin(x, None) for x in branch.traced]
        constants = iter(range(len(branch.weights)))

        def held(x: torch.Tensor, constants: Any = constants) -> _Origin:
            return _Origin(x, (names.get(_memory(x)) or f"constant_{next(constants)}",))

        walk(branch.graph, branch.arguments(inputs, held), apply, branch.results)
    return found
