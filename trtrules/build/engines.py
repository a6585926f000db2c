"""Makes a module of a lowered graph, with engines from the cache where it has them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

import torch

from ..backend import new_builder
from ..errors import ConversionError
from ..ir.builder import Builder
from ..ir.values import Value
from ..ir.walks import layer_ancestry
from ..runtime import cache, machine
from ..runtime.domains import Formula
from ..runtime.interface import Interface, Port
from ..runtime.module import TRTModule
from ..runtime.nesting import Nesting
from . import serialization, split
from .emitters import Emitter
from .fingerprint import digest, fingerprint, structure

# TensorRT reads their conditions back from the GPU.
_WAITING = ("branched", "repeated_while")


class OtherStructure(ConversionError):
    """A refit would need another engine."""


def to_module(
    g: Builder,
    interface: Interface,
    sources: Sequence[Value],
    outputs: Sequence[Value],
    options: serialization.Options,
    keep_network: bool = True,
    cached: bool = False,
    check: Callable[[TRTModule], bool] | None = None,
    single_engine: bool = True,
    begin: Callable[[str], None] = lambda stage: None,
    reused: Mapping[str, torch.Tensor] | None = None,
    shared: dict[str, torch.Tensor] | None = None,
) -> TRTModule:
    """An engine enters the cache once it has passed the check, which a hit then leaves out.

    With `reused`, nothing is built: those are the engines to take, by their structures.
    `shared` has the weights that the engines share with those of other paths, by their digests.
    """
    whole = split.whole(interface, sources, outputs)
    pieces = [whole] if single_engine else split.split(g, whole)
    weights: dict[Value, Port] = {}
    if g.settings.refittable or g.settings.shares_weights:
        pieces = [split.with_weights(part, weights, g.settings.shares_weights) for part in pieces]
    builder = new_builder()
    plans, emitters, structures, new = [], [], [], []
    for number, part in enumerate(pieces, 1):
        begin(f"Building engine {number} of {len(pieces)}, for {len(g.sites)} ops")
        emitter = serialization.emit(builder, part, g.target)
        interface.output_shapes |= serialization.output_shapes(emitter, interface.outputs)
        structures.append(structure(part, options) if cached or g.settings.refittable else "")
        key = fingerprint(structures[-1], checked=bool(check)) if cached else None
        if reused is not None:
            if (plan := reused.get(structures[-1])) is None:
                raise OtherStructure("its network is not the one that was built")
        elif not key or (plan := cache.read(key)) is None:
            plan = _built(builder, emitter, part, options)
            new.append((key, plan))
        plans.append(plan)
        emitters += [emitter] if keep_network else []
    interface.waits = any(value.primitive in _WAITING for value in layer_ancestry(outputs))
    converted = TRTModule()._set(plans, interface, emitters)
    converted._built_on = machine.described()
    converted._structures = structures if g.settings.refittable else []
    converted._weights = _copies(weights, shared)
    if gate := split.gate_of(g, whole):
        ports = [*gate.inputs.values()], [*gate.outputs.values()]
        own = Interface(*ports, Nesting.flat(len(gate.inputs)), Nesting.flat(1), equal=gate.equal)
        values = [*gate.inputs], [*gate.outputs]
        converted._gate = to_module(g, own, *values, options, keep_network, cached, reused=reused)
    if check and (new or reused) and not check(converted):
        return converted
    for key, plan in new:
        if key:
            cache.write(key, plan)
    return converted


def _built(
    builder: Any, emitter: Emitter, part: split.Part, options: serialization.Options
) -> torch.Tensor:
    """TensorRT-RTX fails on some networks only if told which axes are equal, and on some if not."""
    inputs = list(part.inputs.values())
    try:
        return serialization.build(builder, emitter, inputs, options)
    except serialization.BuildFailure:
        if not part.equal:
            raise
    untold = serialization.emit(builder, replace(part, equal=[]), emitter.target)
    return serialization.build(builder, untold, inputs, options)


def _copies(
    weights: dict[Value, Port], shared: dict[str, torch.Tensor] | None
) -> dict[str, torch.Tensor]:
    def copied(weight: Value) -> torch.Tensor:
        assert weight.data is not None
        copy = weight.data.to(
            weights[weight].dtype, memory_format=torch.contiguous_format, copy=True
        )
        return copy if shared is None else shared.setdefault(digest(copy), copy)

    with ThreadPoolExecutor() as pool:  # hashlib lets go of the interpreter
        return {port.name: copy for port, copy in zip(weights.values(), pool.map(copied, weights))}


def joined(inputs: list[Port], paths: Sequence[tuple[Formula, TRTModule]]) -> TRTModule:
    """The module that calls whichever of these holds at a call's shapes."""
    faces = [module._interface for _, module in paths]
    interface = replace(faces[0], inputs=inputs, output_shapes={})
    interface.equal = [axes for axes in interface.equal if all(axes in f.equal for f in faces)]
    interface.guard = True  # each path has its own
    interface.state = max((f.state for f in faces if f.state is not None), default=None)
    interface.axis_orders = next(filter(None, (face.axis_orders for face in faces)), None)
    orders = zip(*filter(None, (face.key_orders for face in faces)))
    interface.key_orders = [next(filter(None, each), None) for each in orders] or None
    return TRTModule()._set([], interface, paths=paths)
