"""Builds each layer that the target tables name, in each dtype, on the installed TensorRT."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import torch

from ..backend import LOGGER, new_builder, new_network, trt
from ..build.emitters.dtypes import TRT_DTYPES, weights
from .operations import ACTIVATIONS, BINARY, REDUCTIONS, UNARY

# Networks hold uint8, int8 and int16 as int32, so no layer meets them.
_GROUPS = (
    (torch.bool,),
    (torch.int32, torch.int64),
    (torch.float16, torch.bfloat16, torch.float32),
)
DTYPES = tuple(dtype for group in _GROUPS for dtype in group)


class Probe:
    """A network with one layer for each dtype under test."""

    def __init__(self) -> None:
        self.builder = new_builder()
        self.net = new_network(self.builder)
        self.dtype = torch.float32
        self._alive: list[torch.Tensor] = []

    def x(self, *shape: int, dtype: torch.dtype | None = None) -> Any:
        name = f"input_{self.net.num_inputs}"
        return self.net.add_input(name, TRT_DTYPES[dtype or self.dtype], shape or (1, 2, 4, 4))

    def ones(self, *shape: int, dtype: torch.dtype | None = None) -> Any:
        self._alive.append(torch.ones(shape, dtype=dtype or self.dtype))
        return weights(self._alive[-1])

    def constant(self, *shape: int, dtype: torch.dtype | None = None) -> Any:
        return self.net.add_constant(shape, self.ones(*shape, dtype=dtype)).get_output(0)

    def index(self, *shape: int) -> Any:
        return self.x(*shape, dtype=torch.int32)


def _set(layer: Any, *inputs: Any, **attributes: Any) -> Any:
    for slot, tensor in enumerate(inputs, 1):
        layer.set_input(slot, tensor)
    for name, value in attributes.items():
        setattr(layer, name, value)
    return layer


def _elementwise(name: str, p: Probe) -> Any:
    return p.net.add_elementwise(p.x(), p.x(), getattr(trt.ElementWiseOperation, name))


def _unary(name: str, p: Probe) -> Any:
    return p.net.add_unary(p.x(), getattr(trt.UnaryOperation, name))


def _activation(name: str, p: Probe) -> Any:
    return p.net.add_activation(p.x(), getattr(trt.ActivationType, name))


def _reduce(name: str, p: Probe) -> Any:
    return p.net.add_reduce(p.x(), getattr(trt.ReduceOperation, name), 8, False)


def _fill(p: Probe) -> Any:
    layer = p.net.add_fill((4,), trt.FillOperation.LINSPACE, TRT_DTYPES[p.dtype])
    return _set(layer, p.constant(), p.constant(1))


def _quantize(p: Probe) -> Any:
    scale = p.constant()
    quantized = p.net.add_quantize(p.x(), scale, trt.int8).get_output(0)
    return p.net.add_dequantize(quantized, scale, TRT_DTYPES[p.dtype])


Recipe = Callable[[Probe], Any]  # adds one layer, in the probe's current dtype

RECIPES: dict[str, Recipe] = {
    **{name: partial(_elementwise, name) for name in BINARY},
    **{name: partial(_unary, name) for name in UNARY},
    **{name: partial(_activation, name) for name in ACTIVATIONS},
    **{f"REDUCE_{name}": partial(_reduce, name) for name in REDUCTIONS},
    "SELECT": lambda p: p.net.add_select(p.x(dtype=torch.bool), p.x(), p.x()),
    "SHUFFLE": lambda p: _set(p.net.add_shuffle(p.x()), first_transpose=(0, 3, 1, 2)),
    "SLICE": lambda p: p.net.add_slice(p.x(8), (1,), (3,), (2,)),
    "SLICE_FILL": lambda p: _set(
        p.net.add_slice(p.x(4), (-1,), (6,), (1,)), mode=trt.SampleMode.FILL
    ),
    "CONCATENATION": lambda p: p.net.add_concatenation([p.x(), p.x()]),
    "GATHER": lambda p: p.net.add_gather(p.x(), p.index(3), 2),
    "SCATTER": lambda p: p.net.add_scatter(p.x(4), p.index(2), p.x(2), trt.ScatterMode.ELEMENT),
    "FILL": _fill,
    "TOPK": lambda p: p.net.add_topk(p.x(), trt.TopKOperation.MAX, 2, 8),
    "CUMULATIVE": lambda p: p.net.add_cumulative(
        p.x(), p.constant(dtype=torch.int32), trt.CumulativeOperation.SUM, False, False
    ),
    "MATRIX_MULTIPLY": lambda p: p.net.add_matrix_multiply(
        p.x(), trt.MatrixOperation.NONE, p.x(), trt.MatrixOperation.NONE
    ),
    "SOFTMAX": lambda p: _set(p.net.add_softmax(p.x()), axes=8),
    "NORMALIZATION": lambda p: p.net.add_normalization(
        p.x(), p.constant(1, 1, 1, 4), p.constant(1, 1, 1, 4), 8
    ),
    "CONVOLUTION": lambda p: p.net.add_convolution_nd(p.x(), 2, (2, 2), p.ones(16)),
    "DECONVOLUTION": lambda p: p.net.add_deconvolution_nd(p.x(), 2, (2, 2), p.ones(16)),
    "POOLING": lambda p: p.net.add_pooling_nd(p.x(), trt.PoolingType.MAX, (2, 2)),
    "RESIZE": lambda p: _set(p.net.add_resize(p.x()), shape=(1, 2, 8, 8)),
    "GRID_SAMPLE": lambda p: p.net.add_grid_sample(p.x(), p.x(1, 3, 3, 2)),
    "ATTENTION": lambda p: _set(
        p.net.add_attention(p.x(), p.x(), p.x(), trt.AttentionNormalizationOp.SOFTMAX, True),
        decomposable=True,
    ),
    "KV_CACHE_UPDATE": lambda p: p.net.add_kv_cache_update(
        p.x(1, 2, 8, 4), p.x(), p.index(1), trt.KVCacheMode.LINEAR
    ),
    "QUANTIZE": _quantize,
}


def _builds(recipe: Recipe, *dtypes: torch.dtype) -> bool:
    probe = Probe()
    try:
        for probe.dtype in dtypes:
            probe.net.mark_output(recipe(probe).get_output(0))
        config = probe.builder.create_builder_config()
        return probe.builder.build_serialized_network(probe.net, config) is not None
    except (AttributeError, RuntimeError):  # the layer is absent, or was returned as None
        return False
    finally:
        LOGGER.take_errors()


def dtypes_of(layer: str) -> Iterator[torch.dtype]:
    """Yields the dtypes in which a layer builds. It tries each group in one engine first."""
    for group in _GROUPS:
        if _builds(RECIPES[layer], *group):
            yield from group
        elif len(group) > 1:
            yield from (dtype for dtype in group if _builds(RECIPES[layer], dtype))


def casts_bytes() -> bool:
    """Whether uint8 can be cast straight to and from int32."""
    reads = _builds(lambda p: p.net.add_cast(p.x(), trt.int32), torch.uint8)
    return reads and _builds(lambda p: p.net.add_cast(p.x(), trt.uint8), torch.int32)
