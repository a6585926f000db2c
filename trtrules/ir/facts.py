"""What a formula can ask of the target and of the graph. docs/rewrites.md lists these."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import torch

from .. import versions
from ..generated.tables import TARGETS, TENSORRT
from ..tensor_types import bound_dtype
from . import attention, epilogues, finite, grids, limits, misread_views, widening
from .counts import Counts, room
from .index_strides import Strides, strides_of
from .magnitudes import Magnitudes
from .passes import Passes
from .primitives import quantization
from .router import Router
from .shared_operand import Siblings
from .sizes import Extent, interval, is_counted, is_fixed, larger
from .values import Value
from .walks import ancestry, before, nearest_first

_MOST_SEARCHED = 128


def _tensors(given: Any) -> list[Value]:
    """Lists one tensor or several, leaving out None."""
    return [x for x in (given if isinstance(given, list | tuple) else [given]) if x is not None]


def _kernel_key(convolution: Value) -> tuple[Any, ...]:
    """What TensorRT-RTX tells the kernels of grouped convolutions apart by."""
    given = convolution.arguments
    return is_fixed(convolution.shape), repr(given["x"].shape[1]), given["groups"], *given["stride"]


def _filters(convolution: Value) -> list[Extent]:
    return [convolution.shape[1], *convolution.arguments["weight"].shape[2:]]


def _last_products(values: Sequence[Value]) -> dict[Value, float]:
    """Each with the size of its result, as a share of the largest product's."""
    products = (x for x in values if x.primitive in TENSORRT["products"])
    sizes = {x: max(interval(math.prod(x.shape))[1], 1) for x in products}
    earlier, most = {*ancestry(y for x in sizes for y in x.inputs)}, max(sizes.values(), default=1)
    return {x: size / most for x, size in sizes.items() if x not in earlier}


class Facts:
    is_torch_since = staticmethod(versions.is_torch_since)
    fits = staticmethod(widening.fits)
    narrowed = staticmethod(widening.narrowed)
    is_counted = staticmethod(is_counted)
    room = staticmethod(room)
    short_sums_before = staticmethod(misread_views.short_sums_before)
    attention_mask = staticmethod(attention.mask_of)
    may_overlap = staticmethod(epilogues.may_overlap)
    is_matrix_product = staticmethod(epilogues.is_matrix_product)
    is_finite = staticmethod(finite.is_finite)
    follows_convolution = staticmethod(epilogues.follows_convolution)
    quantization_step = staticmethod(grids.step_of)

    def __init__(
        self, g: Router, passes: Passes, counts: Counts, new_contents: dict[Value, Value]
    ) -> None:
        self._g, self._passes, self._new_contents = g, passes, new_contents
        self.size_from, self.limited_size = counts.size_from, counts.limited_size
        self.has_fault, self.is_native = g.settings.has_fault, g.is_native
        self.use_index, self.is_chosen = passes.use_index, g.is_chosen
        self.greatest_size = Magnitudes().peak
        self._siblings = Siblings(g, ())
        self._misread: tuple[Any, set[Value]] = None, set()  # a graph, and its misread views
        self._last: tuple[Any, dict[Any, float]] = None, {}  # a graph, and its last products

    def limit(self, name: str) -> float:
        return limits.limit(self._g.target, name)

    def is_fp16_mode(self) -> bool:
        return self._g.settings.fp16_mode

    def has_plain_number(self) -> bool:
        return any(isinstance(operand, int | float) for operand in self._g.promoted)

    def is_plain_engine(self) -> bool:
        return self._g.settings.is_plain

    def is_tf32_asked(self) -> bool:
        """Whether the user passed `tf32=True`. PyTorch's settings do not count."""
        return bool(self._g.settings.tf32)

    def is_exact(self, primitive: str, dtype: torch.dtype) -> bool:
        """Whether such a product must have all of float32's bits, which rules out TF32."""
        is_forbidden = self._g.tf32.is_forbidden(primitive) or self.is_chosen("exact")
        return dtype == torch.float32 and is_forbidden

    def is_weight(self, given: Any) -> bool:
        return all(x.data is not None for x in _tensors(given))

    def is_built_in(self, given: Any) -> bool:
        """Whether these are weights, and the engine does not take them as inputs."""
        is_input = self.shares_weights() or any(x.is_refitted for x in _tensors(given))
        return self.is_weight(given) and not is_input

    def is_quantized(self, given: Any) -> bool:
        return all(map(quantization.is_quantized, _tensors(given)))

    def can_quantize(self, levels: str) -> bool:
        """Whether a matrix product in this format builds here."""
        table = TARGETS[self._g.target]
        builds = "QUANTIZE" not in table.needs_gpu or torch.cuda.is_available()
        builds &= not self._g.settings.why_lacking(levels)
        return builds and levels in table.quantized.get("MATRIX_MULTIPLY", ())

    def quantization_scales(self, weight: Value, levels: str) -> Value | None:
        scales = grids.scales_of(weight, levels) if self.can_quantize(levels) else None
        return None if scales is None else self._g.tensor(scales)

    def peak(self, weight: Value) -> float:
        """The largest magnitude in a weight, which is NaN if it holds one."""
        assert weight.data is not None, "peak takes a weight"
        return float(torch.stack(weight.data.aminmax()).abs().max()) if weight.data.numel() else 0

    def shares_weights(self) -> bool:
        return self._g.settings.shares_weights

    def _siblings_here(self) -> Siblings:
        if self._siblings.values is not self._passes.given():
            self._siblings = Siblings(self._g, self._passes.given())
        return self._siblings

    def sibling_widths(self, weight: Value) -> tuple[list[int], list[int]]:
        return self._siblings_here().widths(weight)

    def with_siblings(self, weight: Value) -> Value:
        return self._siblings_here().joined(weight)

    def is_zero(self, value: Value) -> bool:
        """Whether it is known to hold only zeros, of either sign."""
        value = before(value, "reshape", "permute", "strided", "neg")
        return value.data is not None and not value.is_refitted and not value.data.any()

    def used_once(self, given: Any) -> bool:
        return all(self._passes.uses(x) in (0, 1) for x in _tensors(given))

    def use_count(self, value: Value) -> int:
        return self._passes.uses(value) or 0

    def is_input(self, value: Value) -> bool:
        return value.primitive == "source"

    def replaces(self, value: Value, given: Value) -> bool:
        """Whether the value is what the model leaves in that input, which may be its state."""
        content = self._new_contents.get(given)
        return content is not None and content.order[0] == value.order[0]

    def index_strides(self, positions: Value) -> Strides:
        return strides_of(positions, self._g.site.op if self._g.site else None)

    def attention_operands(self, weights: Value, value: Value) -> list[Value]:
        return attention.operands_of(self._g, weights, value)

    def in_loop(self, value: Value) -> bool:
        return bool(value.regions)

    def spare_steps(self, length: Extent) -> Extent:
        """How many steps a loop needs beyond its own, to avoid short_loop_skips_padding."""
        if is_fixed(length) or not self.has_fault("short_loop_skips_padding"):
            return 0
        return larger(length, TENSORRT["unrolled_steps"]) - length

    def maker_of(self, value: Value) -> str:
        """The primitive that computes it, before any casts and views."""
        return before(value, "cast", "reshape", "permute").primitive

    def follows_product(self, value: Value) -> bool:
        return bool(epilogues.products_before(value))

    def unshaped(self, value: Value) -> Value:
        return before(value, "reshape")

    def is_rounded_after_product(self, value: Value) -> bool:
        return epilogues.is_rounded_after_product(value, self.used_once)

    def nearest_stored(self, x: Value) -> Value | None:
        """The nearest tensor before x that is in memory anyway, and can be sliced at every call."""
        for value in nearest_first([x], lambda at, _: at < _MOST_SEARCHED)[:_MOST_SEARCHED]:
            is_stored = value.primitive in TENSORRT["stored"] and not value.regions
            is_bytes = bound_dtype(value.dtype) == torch.uint8  # which no slice layer takes
            if is_stored and not is_bytes and interval(math.prod(value.shape))[0]:
                return value
        return None

    def is_misread(self, view: Value) -> bool:
        if (given := self._passes.given()) is not self._misread[0]:
            self._misread = given, misread_views.misread_views(given)
        original = self._g.replacing
        return original in self._misread[1] and original.primitive == view.primitive  # type: ignore[union-attr]

    def is_head(self, product: Value, share: float) -> bool:
        if (given := self._passes.given()) is not self._last[0]:
            self._last = given, _last_products(given)
        return any(self._last[1].get(x, math.inf) <= share for x in (product, self._g.replacing))

    def has_other_axis(self, value: Value) -> bool:
        """Whether an earlier value of its primitive, which this pass has kept, has another dim."""
        earlier = self._passes.kept(value.primitive)
        return any(x.arguments["dim"] != value.arguments["dim"] for x in earlier)

    def quantized_to(self, result: Value) -> list[str]:
        """The formats to which the matched value is quantized, after any casts and views."""
        pairs = (x for x in self._passes.given() if x.primitive == "fake_quantize")
        return [
            pair.arguments["levels"]
            for pair in pairs
            if before(pair.inputs[0], "cast", "reshape", "permute") in (result, self._g.replacing)
        ]

    def has_unlike_twin(self, convolution: Value) -> bool:
        """Whether an earlier convolution would share its kernel, though their filters differ."""
        earlier = self._passes.kept("convolve") + self._passes.kept("deconvolve")
        key, filters = _kernel_key(convolution), _filters(convolution)
        return any(_kernel_key(x) == key and _filters(x) != filters for x in earlier)
