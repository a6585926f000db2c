"""Shapes as trtexec spells them, such as `x:1x3x224x224,mask:1x128`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

import torch

from ..frontends import examples
from ..options import Options
from ..runtime import objects
from ..runtime.naming import tensor_names
from ..runtime.signature import Call
from ..shapes.inputs import realistic
from ..torch_private import pytree
from ..trace.model import Examples

Named = dict[str, tuple[int, ...]]
_ITEM = re.compile(r"'?(.+?)'?:(scalar|[0-9]+(?:x[0-9]+)*)(?::(\w+))?")


def parsed(flag: str, text: str | None, dtypes: dict[str, torch.dtype]) -> Named:
    """`dtypes` gains those that follow a shape, as in `ids:8x128:int64`."""
    found = {}
    for item in text.split(",") if text else ():
        if not (match := _ITEM.fullmatch(item.strip())):
            raise ValueError(f"{flag} has '{item}' where name:1x3x224x224 or the like is needed")
        found[match[1]] = () if match[2] == "scalar" else tuple(map(int, match[2].split("x")))
        if match[3]:
            if not isinstance(dtype := vars(torch).get(match[3]), torch.dtype):
                raise ValueError(f"{flag} has '{match[3]}', which is no dtype such as int64")
            if dtypes.setdefault(match[1], dtype) != dtype:
                raise ValueError(f"{match[1]} is given two dtypes")
    return found


def _names(given: Examples, stated: Sequence[str], used: set[str], own_names: bool) -> list[str]:
    """Gives the inputs' names. Each keeps the one by which a flag calls it."""
    own = tensor_names(given.nesting, given.keywords)
    numbered = [port.name for port in given.ports]
    names = list(stated) or [
        name if name and (name in used or (own_names and other not in used)) else other
        for name, other in zip(own, numbered)
    ]
    if unknown := used - {*names, "*"}:
        known = ", ".join(dict.fromkeys(filter(None, stated or [*numbered, *own])))
        raise ValueError(f"the model has no input '{min(unknown)}', only {known}")
    return names


def arguments(
    module: Any, inputs: Any, options: dict[str, Any], ranges: list[Named], dtypes: dict[str, Any]
) -> dict[str, Any]:
    """Gives `convert`'s inputs, names and ranges. Examples are resized to `opt`, or into range."""
    (low, opt, high), stated = ranges, options["input_names"]
    given = examples.read(module, inputs, Options(input_names=[*stated], fallback=True))
    names = _names(given, stated, {*low, *opt, *high}, options["own_names"])
    for name, tensor in zip(names, given.tensors):
        if (dtype := dtypes.get(name, dtypes.get("*", tensor.dtype))) != tensor.dtype:
            raise ValueError(f"the example of {name} has {tensor.dtype}, so it cannot be {dtype}")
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
    resized = dict(zip(given.keywords, args)) | kwargs if isinstance(inputs, dict | Call) else args
    by_tensor = dict(zip(map(id, tensors), rows))

    def nested(end: int) -> Any:
        shape_of = lambda x: by_tensor[id(x)][end] if torch.is_tensor(x) else None  # noqa: E731
        return pytree.tree_map(shape_of, objects.contents(resized))

    ends = {"min_shapes": nested(0), "max_shapes": nested(2)}
    return {"inputs": resized, "input_names": names, **ends}
