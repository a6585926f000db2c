"""Chooses beforehand the ops that float16 is not safe for, or that the model wants in float32."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import torch
from torch.fx import Node

from ..eager.half_range import NEAR_LIMIT, peak_of
from ..eager.model import NoAnswer
from ..ir.registry import SPELLINGS
from ..options import Options, did_you_mean
from ..shapes.inputs import realistic, shapes_of
from ..torch_private import pytree
from ..trace.origins import asking_for_float32, is_within, module_of
from ..trace.replay import replay, run_node
from ..trace.tracing import TracedPath
from ..trace.walk import spelling_of
from .choices import Choice, Choices, ops_of


def _kept(ops: Sequence[Node], names: Sequence[str]) -> Iterator[Node]:
    modules = {module_of(op) for op in ops}
    for name in names:
        if not any(is_within(module, name) for module in modules):
            hint = did_you_mean(name, filter(None, modules))
            raise ValueError(f"keep_float32: no module that the model runs is named '{name}'{hint}")
    return (op for op in ops if any(is_within(module_of(op), name) for name in names))


def _is_half_product(op: Node) -> bool:
    is_half = any(
        getattr(x, "dtype", None) == torch.float16 for x in pytree.tree_leaves(op.meta.get("val"))
    )
    return is_half and any(rule.multiplies for rule in SPELLINGS.get(spelling_of(op.target), ()))


def _near_the_limit(path: TracedPath, watched: set[Node]) -> set[Node]:
    """Runs the graph on the examples, and gives the watched ops whose values are too large."""
    found = set()

    def apply(node: Node, args: Any, kwargs: Any) -> Any:
        result = run_node(node, args, kwargs)
        if node in watched and peak_of(spelling_of(node.target), args, kwargs, result) > NEAR_LIMIT:
            found.add(node)
        return result

    examples = path.eager.examples
    if watched and not any(tensor.is_meta for tensor in examples):
        with suppress(NoAnswer):
            given = realistic(examples, shapes_of(examples))
            replay(path.coverage.captured, path.eager, given, apply)
    return found


def half_choices(paths: Sequence[TracedPath], options: Options) -> Choices:
    ops = ops_of(paths)
    wide = set(_kept(ops, options.keep_float32))
    if options.fp16_mode:
        graphs = filter(None, {op.graph.owning_module for op in ops})
        wide.update(*map(asking_for_float32, graphs))
    watched = set(ops if options.fp16_mode else filter(_is_half_product, ops))
    wide.update(*(_near_the_limit(path, watched) for path in paths))
    return (Choice("float32", tuple(filter(wide.__contains__, ops))),) if wide else ()
