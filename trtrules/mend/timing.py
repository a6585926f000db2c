"""Times engines, their ops and PyTorch's own kernels on this card."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import torch
from torch.fx import Node

from ..build.building import Built
from ..build.labelling import label_of
from ..eager.model import NoAnswer
from ..ir.values import is_strided
from ..lower.fallback.layouts import takes_channels_last
from ..lower.lowering import LoweredPath
from ..runtime.profiling import profile_at
from ..runtime.tree import Engines
from ..runtime.tree import Node as Tree
from ..torch_private import pytree
from ..torch_private.cuda import keep_card_busy
from ..torch_private.modes import without_dispatch_modes
from ..torch_private.tensors import storage_id
from ..trace.replay import replay, run_node

_ROUNDS, _OP_ROUNDS = 40, 7
_QUEUEING_CYCLES = 400_000  # the host launches meanwhile, as it does during an earlier call
Call = Callable[[], object]


def _seconds(call: Call) -> float:
    start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    keep_card_busy(_QUEUEING_CYCLES)
    start.record()
    call()
    end.record()
    end.synchronize()
    return start.elapsed_time(end) / 1000


def _on_card(tree: Any) -> Any:
    return pytree.tree_map_only(torch.Tensor, lambda x: x.detach().to("cuda", copy=True), tree)


def _paths(built: Built) -> Iterator[tuple[LoweredPath, Tree, list[torch.Tensor]]]:
    for lowered, node in zip(built.lowered.paths, built.nodes):
        yield lowered, node, _on_card(lowered.path.eager.examples)


@torch.no_grad()
def seconds_of(*contenders: Built) -> list[float]:
    """A call on each path's examples. They take turns, and each one's best time counts."""
    calls = [[(node, given) for _, node, given in _paths(built)] for built in contenders]
    best = [[math.inf] * len(own) for own in calls]
    with torch.random.fork_rng([torch.cuda.current_device()]):  # PyTorch's steps may draw
        for _ in range(_ROUNDS):
            for own, times in zip(calls, best):
                for at, (node, given) in enumerate(own):
                    call = partial(node.outputs, given, Engines.run_and_prepare)
                    times[at] = min(times[at], _seconds(call))
    return [*map(sum, best)]


def seconds_by_op(built: Built) -> Counter[Node]:
    """Each op's share of its kernels' time. An op that was folded into another has none."""
    found = Counter[Node]()
    for lowered, node, given in _paths(built):
        by_label = Counter[Any]()
        for kernel in profile_at(node, given, min).kernels:
            for label in kernel.ops:
                by_label[label[:3]] += kernel.milliseconds / 1000 / len(kernel.ops)  # type: ignore[assignment]
        keys = {x.origin.node: label_of(x)[:3] for each in lowered.networks for x in each.g.sites}
        sharing = Counter(keys.values())
        found.update({op: by_label[key] / sharing[key] for op, key in keys.items()})
    return found


def _storages(tree: Any) -> set[int]:
    return {storage_id(x) for x in pytree.tree_leaves(tree) if is_strided(x)}


def seconds_in_pytorch(built: Built, ops: Collection[Node]) -> dict[Node, float]:
    """Each of these ops alone, on the values that it gets in the model. Views are left out."""
    found = {}

    def apply(node: Node, args: Any, kwargs: Any) -> Any:
        if node in ops:
            with without_dispatch_modes():
                given = _on_card((args, kwargs))
                if takes_channels_last(node):
                    given[0][0] = given[0][0].contiguous(memory_format=torch.channels_last)
                call = partial(run_node, node, *given)
                if not _storages(call()) & _storages(given):
                    found[node] = min(_seconds(call) for _ in range(_OP_ROUNDS))
        return run_node(node, args, kwargs)

    for path in built.lowered.plan.paths if ops else ():
        with suppress(NoAnswer):
            replay(path.coverage.captured, path.eager, path.eager.examples, apply)
    return found
