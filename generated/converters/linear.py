# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from typing import Literal
from trtrules.generated import helpers
from trtrules.generated.tables import FLOAT32
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Index, Ints, Number, Results, Tensor, Tensors
from trtrules.promotion import join

from ..plans import (
    ANY_IN_COMMON_FP16_FOLLOW,
    FLOAT_IN_COMMON_FP16_FLOAT,
    FLOAT_IN_COMMON_FP16_HALF,
    NUMBER_COMPLEX64_IN_COMMON_FP16_HALF,
    NUMBER_IN_COMMON_FP16_HALF,
)


# rules/ops/linear.yaml: addmm
@converter(
    "addmm",
    NUMBER_IN_COMMON_FP16_HALF,
    binds=["torch.addmm", "torch.Tensor.addmm", "aten.addmm"],
    inplace=["torch.Tensor.addmm_", "aten.addmm_"],
    quantizes={
        "layer": "MATRIX_MULTIPLY",
        "activations": ["mat1"],
        "weight": "mat2",
        "axis": -1,
        "after": None,
    },
    multiplies=True,
)
def convert_addmm(
    g: Builder, input: Tensor, mat1: Tensor, mat2: Tensor, *, beta: Number = 1, alpha: Number = 1
) -> Results:
    plan = g.plan(NUMBER_IN_COMMON_FP16_HALF, join(input, mat1, mat2))
    input, mat1, mat2 = g.operands(plan, input, mat1, mat2)
    # times(mat1 @ mat2, alpha) if same(beta, 0) else times(mat1 @ mat2, alpha) + times(input, beta)
    return g.result(
        plan,
        (
            helpers.times(g, g.matmul(mat1, mat2), alpha)
            if static.same(beta, 0)
            else g.add(helpers.times(g, g.matmul(mat1, mat2), alpha), helpers.times(g, input, beta))
        ),
    )


# rules/ops/linear.yaml: bilinear
@converter(
    "bilinear",
    FLOAT_IN_COMMON_FP16_HALF,
    binds=["torch.bilinear", "torch.nn.functional.bilinear", "aten.bilinear"],
)
def convert_bilinear(
    g: Builder, input1: Tensor, input2: Tensor, weight: Tensor, bias: Tensor | None = None
) -> Results:
    plan = g.plan(FLOAT_IN_COMMON_FP16_HALF, join(input1, input2, weight, bias))
    input1, input2, weight, bias = g.operands(plan, input1, input2, weight, bias)
    # product = contract('...i,oij,...j->...o', [input1, weight, input2])
    product = g.contract("...i,oij,...j->...o", [input1, weight, input2])
    # product if bias is None else product + bias
    return g.result(plan, product if bias is None else g.add(product, bias))


# rules/ops/linear.yaml: einsum
@converter(
    "einsum",
    NUMBER_COMPLEX64_IN_COMMON_FP16_HALF,
    binds=["torch._VF.einsum", "aten.einsum"],
)
def convert_einsum(
    g: Builder, equation: str, tensors: Tensors, *, path: Ints | None = None
) -> Results:
    plan = g.plan(NUMBER_COMPLEX64_IN_COMMON_FP16_HALF, join(tensors))
    tensors = g.operands(plan, tensors)
    # contract(equation, tensors)
    return g.result(plan, g.contract(equation, tensors))


# rules/ops/linear.yaml: embedding
@converter(
    "embedding",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.embedding", "aten.embedding"],
    raises=True,
)
def convert_embedding(
    g: Builder,
    weight: Tensor,
    indices: Index,
    padding_idx: int = -1,
    scale_grad_by_freq: bool = False,
    sparse: bool = False,
) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(weight))
    weight = g.operands(plan, weight)
    if g.settings.check_values:
        # any_outside(indices, 0, weight.shape[0])
        g.checks.raises(
            "IndexError",
            "an index is outside the table",
            g.any_outside(indices, 0, weight.shape[0]),
        )
    # take(weight, indices, 0)
    return g.result(plan, g.take(weight, indices, 0))


# rules/ops/linear.yaml: embedding_bag
@converter(
    "embedding_bag",
    FLOAT_IN_COMMON_FP16_FLOAT,
    binds=["torch.embedding_bag", "aten.embedding_bag"],
    raises=True,
)
def convert_embedding_bag(
    g: Builder,
    weight: Tensor,
    indices: Index,
    offsets: Index,
    scale_grad_by_freq: bool = False,
    mode: Literal[0, 1, 2] = 0,
    sparse: bool = False,
    per_sample_weights: Tensor | None = None,
    include_last_offset: bool = False,
    padding_idx: int | None = None,
) -> Results:
    plan = g.plan(FLOAT_IN_COMMON_FP16_FLOAT, join(weight, per_sample_weights))
    weight, per_sample_weights = g.operands(plan, weight, per_sample_weights)
    T = plan.common
    if g.settings.check_values:
        # any_outside(select(iota(indices.shape[0]) < offsets[-1], indices, 0) if include_last_offset else indices, 0, weight.shape[0])
        g.checks.raises(
            "RuntimeError",
            "an index is outside the table",
            g.any_outside(
                (
                    g.select(g.less(g.iota(indices.shape[0]), g.getitem(offsets, -1)), indices, 0)
                    if include_last_offset
                    else indices
                ),
                0,
                weight.shape[0],
            ),
        )
        # offsets[:1] != 0
        g.checks.raises(
            "RuntimeError",
            "the first offset is not 0",
            helpers.not_equal(g, g.getitem(offsets, slice(None, 1)), 0),
        )
        # offsets > pad(offsets, [-1], [1], indices.shape[0])
        g.checks.raises(
            "RuntimeError",
            "the offsets decrease, or lie past the indices",
            g.greater(offsets, g.pad(offsets, [-1], [1], indices.shape[0])),
        )
    # places, own = bag_positions(offsets, indices.shape[0], include_last_offset)
    places, own = helpers.bag_positions(g, offsets, indices.shape[0], include_last_offset)
    # ids = take(indices, places, 0)
    ids = g.take(indices, places, 0)
    # rows = cast(take(weight, ids, 0), float32)
    rows = g.cast(g.take(weight, ids, 0), FLOAT32)
    if per_sample_weights is not None:
        # rows = rows * cast(take(per_sample_weights, places, 0), float32)[..., None]
        rows = g.mul(
            rows, g.getitem(g.cast(g.take(per_sample_weights, places, 0), FLOAT32), (..., None))
        )
    # own = own if padding_idx is None else own & (ids != padding_idx % weight.shape[0])
    own = (
        own
        if padding_idx is None
        else g.logical_and(own, helpers.not_equal(g, ids, padding_idx % weight.shape[0]))
    )
    # cast(bag_reduced(rows, own[..., None], mode), T)
    return g.result(
        plan, g.cast(helpers.bag_reduced(g, rows, g.getitem(own, (..., None)), mode), T)
    )


# rules/ops/linear.yaml: linear
@converter(
    "linear",
    NUMBER_COMPLEX64_IN_COMMON_FP16_HALF,
    binds=["torch.nn.functional.linear", "aten.linear"],
    quantizes={
        "layer": "MATRIX_MULTIPLY",
        "activations": ["input"],
        "weight": "weight",
        "axis": 0,
        "after": None,
    },
    multiplies=True,
)
def convert_linear(
    g: Builder, input: Tensor, weight: Tensor, bias: Tensor | None = None
) -> Results:
    plan = g.plan(NUMBER_COMPLEX64_IN_COMMON_FP16_HALF, join(input, weight, bias))
    input, weight, bias = g.operands(plan, input, weight, bias)
    # projected(input, weight, bias)
    return g.result(plan, helpers.projected(g, input, weight, bias))


# rules/ops/linear.yaml: matmul
@converter(
    "matmul",
    NUMBER_COMPLEX64_IN_COMMON_FP16_HALF,
    binds=[
        "torch.matmul",
        "torch.Tensor.matmul",
        "aten.matmul",
        "torch.linalg.matmul",
        "aten.linalg_matmul",
        "torch.Tensor.__matmul__",
    ],
    quantizes={
        "layer": "MATRIX_MULTIPLY",
        "activations": ["input"],
        "weight": "other",
        "axis": -1,
        "after": None,
    },
    multiplies=True,
)
def convert_matmul(g: Builder, input: Tensor, other: Tensor) -> Results:
    plan = g.plan(NUMBER_COMPLEX64_IN_COMMON_FP16_HALF, join(input, other))
    input, other = g.operands(plan, input, other)
    # input @ other
    return g.result(plan, g.matmul(input, other))


# rules/ops/linear.yaml: mm
@converter(
    "mm",
    NUMBER_COMPLEX64_IN_COMMON_FP16_HALF,
    binds=["torch.mm", "torch.bmm", "torch.Tensor.mm", "torch.Tensor.bmm", "aten.mm", "aten.bmm"],
    quantizes={
        "layer": "MATRIX_MULTIPLY",
        "activations": ["input"],
        "weight": "mat2",
        "axis": -1,
        "after": None,
    },
    multiplies=True,
)
def convert_mm(g: Builder, input: Tensor, mat2: Tensor) -> Results:
    plan = g.plan(NUMBER_COMPLEX64_IN_COMMON_FP16_HALF, join(input, mat2))
    input, mat2 = g.operands(plan, input, mat2)
    # input @ mat2
    return g.result(plan, g.matmul(input, mat2))
