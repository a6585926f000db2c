"""Holds an emitted network to what NVIDIA documents for standard TensorRT."""

import math
from contextlib import contextmanager
from unittest.mock import patch

import torch

from trtrules.backend import trt
from trtrules.build import serialization
from trtrules.ir.limits import limit

_INTEGERS = (trt.int32, trt.int64)


def _of_layer(layer, target, weights):
    kind, made = layer.type.name, layer.get_output(0) if layer.num_outputs else None
    volume = math.prod(max(size, 1) if size else 0 for size in made.shape) if made else 1
    if volume > limit(target, "volume"):
        yield f"{volume} elements"
    if volume > limit(target, "shape_tensor") and made.dtype in _INTEGERS and made.is_shape_tensor:
        yield f"a shape tensor of {volume} elements"
    if kind == "CONSTANT" and volume < limit(target, "least_constant"):
        yield "an empty constant"
    if kind == "CUMULATIVE" and made.dtype in _INTEGERS:
        yield "a running sum of integers"
    if kind == "QUANTIZE" and layer.get_input(0).name not in weights:  # noqa: SIM102
        if math.prod(layer.get_input(1).shape) > 1:
            yield "an activation with several scales"
    if kind == "TOPK":
        layer.__class__ = trt.ITopKLayer
        if layer.k > limit(target, "top_k"):
            yield f"a TopK of {layer.k}"


def breaches(network, target):
    layers = list(network)
    weights = {x.get_output(0).name for x in layers if x.type.name == "CONSTANT"}
    return [f"{x.name}: {each}" for x in layers for each in _of_layer(x, target, weights)]


@contextmanager
def held_to_limits(target, builds=True):
    """Every network that is emitted meanwhile. It gives their list of sizes."""
    real, found, sizes = serialization.build, [], []

    def checked(builder, emitter, *rest):
        found.extend(breaches(emitter.network, target))
        sizes.append(emitter.network.num_layers)
        return real(builder, emitter, *rest) if builds else torch.zeros(1, dtype=torch.uint8)

    with patch.object(serialization, "build", checked):
        yield sizes
    assert not found, found
