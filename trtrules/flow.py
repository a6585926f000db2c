"""Lists a traced graph's ops and the data flow between them, as the boxes of a drawing."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import torch
from torch.fx import Node

from .drawing import Box
from .tensor_types import dtype_name
from .trace.ops import Flat, Op
from .trace.origins import line_of, module_of
from .trace.walk import spelling_of


class Fate(NamedTuple):
    """What becomes of an op."""

    kind: str  # a box's
    details: str = ""
    casts: tuple[str, ...] = ()


def _typed(name: str, traced: Any) -> str:
    if not torch.is_tensor(traced):
        return name
    sizes = (str(size) if isinstance(size, int) else "?" for size in traced.shape)
    return f"{name}: {dtype_name(traced.dtype)}[{', '.join(sizes)}]"


def boxes_of(flat: Flat, inputs: Sequence[str], fates: Mapping[Node, Fate]) -> list[Box]:
    """An input comes just before its first use. Plain ops on weights and sizes are left out."""
    boxes: list[Box] = []
    names, rows = dict(zip(flat.inputs, inputs)), dict[Op, tuple[int, ...]]()
    blocked: set[Op] = set()  # refused, or after an op that is

    def sources(operands: Sequence[Op]) -> tuple[int, ...]:
        for op in (op for op in operands if op in names and op not in rows):
            rows[op] = (len(boxes),)
            boxes.append(Box("port", _typed(names[op], op.traced)))
        # Sizes reach most reshapes, so they are drawn only where nothing else flows.
        tensors = [row for op in operands if not op.is_number for row in rows.get(op, ())]
        return tuple(dict.fromkeys(tensors or (x for op in operands for x in rows.get(op, ()))))

    for op in flat.calls:
        assert op.node
        is_blocked, taken = not blocked.isdisjoint(op.operands), sources(op.operands)
        fate = fates.get(op.node, Fate("unreached" if is_blocked else "engine"))
        if is_blocked or fate.kind == "refused":
            blocked.add(op)
        is_plain = op.is_item or op.is_number or not (taken or fate.kind == "pytorch")
        if is_plain and not fate.casts and fate.kind != "refused":
            rows[op] = taken
            continue
        text = _typed(spelling_of(op.target).removeprefix("aten."), op.traced)
        details = fate.details or f"{text}\n{line_of(op.node)}".strip()
        rows[op] = (len(boxes),)
        boxes.append(Box(fate.kind, text, taken, module_of(op.node) or "", fate.casts, details))
    for number, result in enumerate(flat.results):
        if isinstance(result, Op):
            boxes.append(Box("port", _typed(f"result {number}", result.traced), sources([result])))
    return boxes
