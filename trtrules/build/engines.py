"""Builds a network's engines, or takes them from the cache."""

from __future__ import annotations

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import torch

from .. import progress
from ..backend import new_builder
from ..errors import ConversionError
from ..ir.builder import Builder
from ..ir.limits import precisions_of
from ..ir.values import Value
from ..ir.walks import layer_ancestry
from ..lower.network import Network
from ..options import Options
from ..runtime import cache, machine
from ..runtime.interface import Interface, Port
from ..runtime.nesting import Nesting
from ..runtime.precisions import least_capability
from ..runtime.tree import Engines
from . import assertions, serialization, split
from .emitters import Emitter
from .fingerprint import digest, fingerprint, structure
from .labelling import label_layers
from .serialization import Config

# TensorRT reads their conditions back from the GPU.
_WAITING = ("branched", "repeated_while")


class OtherStructure(ConversionError):
    """A refit would need another engine."""


@dataclass(frozen=True)
class Sources:
    """Where engines and weights may come from, besides TensorRT's builder."""

    cached: bool = False
    verified: bool = False  # whether what is built will be verified, as what is cached then was
    reused: Mapping[str, torch.Tensor] | None = None  # for a refit, all engines by their structures
    shared: dict[str, torch.Tensor] | None = None  # weights of several networks, by their digests


@dataclass(frozen=True)
class Engine:
    node: Engines
    new: list[tuple[str | None, torch.Tensor]]  # what was built, each with its key in the cache

    def store(self) -> None:
        for key, plan in self.new:
            if key:
                cache.write(key, plan)


class Draft(NamedTuple):
    """TensorRT's own objects, for a network whose layers a front end has added itself."""

    builder: Any
    config: Any
    emitter: Emitter


def _ahead(g: Builder, part: split.Part, options: Options, sources: Sources) -> Engine:
    """Builds a gate or a counter, which gives one number before the model's engine runs."""
    ports = [*part.inputs.values()], [*part.outputs.values()]
    own = Interface(*ports, Nesting.flat(len(part.inputs)), Nesting.flat(1), equal=part.equal)
    whole = replace(options, fallback=False, padding_mask=None, single_engine=True)
    return engine_of(Network(g, own, [*part.inputs], [*part.outputs]), whole, sources)


def engine_of(
    network: Network, options: Options, sources: Sources = Sources(), draft: Draft | None = None
) -> Engine:
    g, interface = network.g, network.interface
    stated = options.max_workspace_size, options.optimization_level
    chosen = {name for site in g.sites for name in site.origin.alternatives}
    config = Config(g.tf32.switch, *stated, "one_stream" in chosen)
    values = layer_ancestry(network.outputs)
    primitives = {value.primitive for value in values}
    used = {precision for value in values for precision in precisions_of(value)}
    precisions = sorted(x for x in used if least_capability(g.target, x))
    is_general = "general_kernels" in chosen or "with_general_kernels" in primitives
    is_general |= bool(network.count) or (options.general_kernels and interface.varies)
    interface = replace(interface, specializes=not is_general, precisions=precisions)
    whole = split.whole(interface, network.sources, network.outputs)
    parts = [whole] if options.single_engine or draft else split.split(g, whole)
    weights: dict[Value, Port] = {}
    if g.settings.refittable or g.settings.shares_weights or g.live.sources:
        parts = [split.with_weights(g, part, weights) for part in parts]
    builder, shapes = draft.builder if draft else new_builder(), dict[str, list[int]]()
    plans, emitters, structures, labels, new = [], [], [], [], []
    keyed = partial(fingerprint, checked=sources.verified, specializes=interface.specializes)
    is_hashed = sources.cached or g.settings.refittable
    for number, part in enumerate(parts, 1):
        progress.report(f"Building engine {number} of {len(parts)}, for {len(g.sites)} ops")
        emitter = draft.emitter if draft else serialization.emit(builder, part, g.target)
        shapes |= serialization.output_shapes(emitter, interface.outputs)
        labels.append(label_layers(emitter, part))
        structures.append(structure(part, config) if is_hashed else "")
        key = keyed(structures[-1]) if sources.cached else None
        if sources.reused is not None:
            if (plan := sources.reused.get(structures[-1])) is None:
                raise OtherStructure("its network is not the one that was built")
        elif not key or (plan := cache.read(key)) is None:
            plan = _built(builder, emitter, part, config, draft)
            new.append((key, plan))
        plans.append(plan)
        emitters += [emitter] if options.keep_network else []
    waits = not primitives.isdisjoint(_WAITING)
    untested = assertions.conditions(interface)[1]
    node = Engines(
        replace(interface, waits=waits, output_shapes=shapes, untested=untested),
        plans,
        _tensors(weights, g.live.sources, sources.shared),
        machine.described(),
        structures if g.settings.refittable else [],
        emitters=emitters,
        labels=labels,
    )
    if not draft and (gate := split.gate_of(g, whole)):
        own = _ahead(g, gate, options, sources)
        node.gate, new = own.node, [*new, *own.new]
    if network.count:
        own = _ahead(g, split.number_alone(g, network.count, whole), options, sources)
        own.node.interface = replace(own.node.interface, specializes=False)
        node.counter, new = own.node, [*new, *own.new]
    return Engine(node, new)


def _built(
    builder: Any, emitter: Emitter, part: split.Part, options: Config, draft: Draft | None
) -> torch.Tensor:
    """Builds one engine. TensorRT-RTX fails on some only if it is told which axes are equal."""
    inputs = list(part.inputs.values())
    try:
        return serialization.build(builder, emitter, inputs, options, draft and draft.config)
    except serialization.BuildFailure:
        if draft or not part.equal:
            raise
    untold = serialization.emit(builder, split.with_equal_asserted(part), emitter.target)
    label_layers(untold, part)
    return serialization.build(builder, untold, inputs, options)


def _tensors(
    weights: dict[Value, Port],
    live: dict[Value, torch.Tensor],
    shared: dict[str, torch.Tensor] | None,
) -> dict[str, torch.Tensor]:
    def copied(weight: Value) -> torch.Tensor:
        if weight in live:
            return live[weight]
        assert weight.data is not None
        copy = weight.data.to(
            weights[weight].dtype, memory_format=torch.contiguous_format, copy=True
        )
        return copy if shared is None else shared.setdefault(digest(copy), copy)

    with ThreadPoolExecutor() as pool:  # hashlib lets go of the interpreter
        return {port.name: copy for port, copy in zip(weights.values(), pool.map(copied, weights))}
