"""Shapes as trtexec spells them, such as `x:1x3x224x224,mask:1x128`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

import torch

from ..frontends import examples
from ..options import Options
from ..runtime import objects
from ..shapes.inputs import realistic
from ..torch_private import pytree
from ..trace.model import Examples

Named = dict[str, tuple[int, ...]]
_ITEM = re.compile(r"'?(.+?)'?:(scalar|[0-9]+(?:x[0-9]+)*)")


def parsed(flag: str, text: str | None) -> Named:
    found = {}
    for item in text.split(",") if text else ():
        if not (match := _ITEM.fullmatch(item.strip())):
            raise ValueError(f"{flag} has '{item}' where name:1x3x224x224 or the like is needed")
        found[match[1]] = () if match[2] == "scalar" else tuple(map(int, match[2].split("x")))
    return found


def _names(given: Examples, stated: Sequence[str], used: set[str]) -> list[str]:
    """Gives the inputs' names. One that a flag calls by its parameter's name keeps that name."""
    tensors = dict(zip(map(id, given.tensors), range(len(given.tensors))))
    own = {
        tensors[id(argument)]: name
        for name, argument in zip(given.keywords, given.nesting.filled(given.tensors))
        if id(argument) in tensors and name in used
    }
    names = list(stated) or [own.get(at, port.name) for at, port in enumerate(given.ports)]
    if unknown := used - {*names, "*"}:
        known = ", ".join(dict.fromkeys([*names, *([] if stated else given.keywords)]))
        raise ValueError(f"the model has no input '{min(unknown)}', only {known}")
    return names


def arguments(
    module: Any, inputs: Any, stated: Sequence[str], low: Named, opt: Named, high: Named
) -> dict[str, Any]:
    """Gives `convert`'s inputs, names and ranges. Examples are resized to `opt`, or into range."""
    given = examples.read(module, inputs, Options(input_names=[*stated], fallback=True))
    names = _names(given, stated, {*low, *opt, *high})
    rows = [[end.get(name, end.get("*")) for end in (low, opt, high)] for name in names]
    shapes = []
    for name, tensor, row in zip(names, given.tensors, rows):
        least, best, most = row
        if wrong := [end for end in row if end is not None and len(end) != tensor.ndim]:
            raise ValueError(f"{name} has {tensor.ndim} axes, so its shape cannot be {wrong[0]}")
        if best and not (least or most):  # as in trtexec, that is the only shape
            row[:] = [best] * 3
        raised = tuple(map(max, least or tensor.shape, tensor.shape))
        shapes.append(best or tuple(map(min, raised, most or raised)))
    args, kwargs = given.bind(tensors := realistic(given.tensors, tuple(shapes)))
    resized = dict(zip(given.keywords, args)) | kwargs if isinstance(inputs, dict) else args
    by_tensor = dict(zip(map(id, tensors), rows))

    def nested(end: int) -> Any:
        shape_of = lambda x: by_tensor[id(x)][end] if torch.is_tensor(x) else None  # noqa: E731
        return pytree.tree_map(shape_of, objects.contents(resized))

    ranges = {"min_shapes": nested(0), "max_shapes": nested(2)}
    return {"inputs": resized, "input_names": names, **ranges}
