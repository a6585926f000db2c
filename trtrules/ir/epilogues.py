"""What TensorRT may compute in a product's kernel, after the product itself."""

from __future__ import annotations

import itertools
from collections.abc import Callable

from ..generated.tables import TENSORRT
from .meanings import BINARY, UNARY
from .primitives.quantization import is_quantized
from .values import Value
from .walks import nearest_first

_FUSABLE = {*BINARY, *UNARY, *TENSORRT["fused_after_product"]}


def products_before(value: Value) -> set[Value]:
    """The products in whose kernels the value may be computed."""
    found, reached = set(), {value}
    for _ in range(TENSORRT["most_fused_after_product"]):
        found |= {x for x in reached if x.primitive in TENSORRT["products"]}
        reached = {operand for x in reached if x.primitive in _FUSABLE for operand in x.inputs}
    return found


def follows_convolution(value: Value) -> bool:
    return any(x.primitive != "matmul" for x in products_before(value))


def is_rounded_after_product(value: Value, is_used_once: Callable[[Value], bool]) -> bool:
    """Whether a product's kernel may cast to the value's dtype on its way to the value."""
    reached = {value}
    for _ in range(TENSORRT["most_fused_after_product"]):
        # A transposition ends that kernel.
        fused = [x for x in reached if x.primitive in _FUSABLE - {"permute"} and is_used_once(x)]
        if any(x.primitive == "cast" and products_before(x) for x in fused):
            return True
        reached = {operand for x in fused if x.primitive != "cast" for operand in x.inputs}
    return False


def is_matrix_product(value: Value) -> bool:
    """Whether it is a matmul, followed at most by layers with no other computed operand."""
    while value.primitive in _FUSABLE or value.primitive in ("strided", "reduce_sum"):
        computed = {x for x in value.inputs if x.data is None}
        if len(computed) != 1:
            return False
        (value,) = computed
    return value.primitive == "matmul"


def _ends_before(earlier: Value, later: Value) -> bool:
    """Whether another kernel is sure to run after the one product and before the other."""
    if any(earlier in products_before(operand) for operand in later.inputs):
        return False
    return earlier in nearest_first([later], lambda _, x: x.order[0] >= earlier.order[0])


def _may_be_neighbours(p: Value, q: Value) -> bool:
    if p.primitive == q.primitive == "matmul" or any(is_quantized(x.inputs[0]) for x in (p, q)):
        return False
    return not (_ends_before(p, q) or _ends_before(q, p))


def may_overlap(a: Value, b: Value) -> bool:
    """Whether they come from a convolution and another product whose kernels can run in a row."""
    pairs = itertools.product(products_before(a), products_before(b))
    return any(itertools.starmap(_may_be_neighbours, pairs))
