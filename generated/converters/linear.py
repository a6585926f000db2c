# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from typing import Literal
from trtrules.generated import helpers
from trtrules.generated.tables import (
    BFLOAT16,
    BOOL,
    FLOAT16,
    FLOAT32,
    INT16,
    INT32,
    INT64,
    INT8,
    UINT8,
)
from trtrules.network import static
from trtrules.network.builder import Builder
from trtrules.network.plans import Plan, Plans
from trtrules.network.registry import converter
from trtrules.network.roles import Index, Ints, Number, Results, Tensor, Tensors
from trtrules.promotion import join

# rules/ops/linear.yaml: addmm
_ADDMM = Plans(
    {
        UINT8: Plan(UINT8, UINT8),
        INT8: Plan(INT8, INT8),
        INT16: Plan(INT16, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT16, FLOAT16),
        BFLOAT16: Plan(BFLOAT16, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="half",
)


@converter(
    "addmm",
    _ADDMM,
    binds=["torch.addmm", "torch.Tensor.addmm", "aten.addmm"],
    inplace=["torch.Tensor.addmm_", "aten.addmm_"],
    multiplies=True,
)
def convert_addmm(
    g: Builder, input: Tensor, mat1: Tensor, mat2: Tensor, *, beta: Number = 1, alpha: Number = 1
) -> Results:
    plan = g.plan(_ADDMM, join(input, mat1, mat2))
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
_BILINEAR = Plans(
    {
        FLOAT16: Plan(FLOAT16, FLOAT16),
        BFLOAT16: Plan(BFLOAT16, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="half",
)


@converter(
    "bilinear",
    _BILINEAR,
    binds=["torch.bilinear", "torch.nn.functional.bilinear", "aten.bilinear"],
)
def convert_bilinear(
    g: Builder, input1: Tensor, input2: Tensor, weight: Tensor, bias: Tensor | None = None
) -> Results:
    plan = g.plan(_BILINEAR, join(input1, input2, weight, bias))
    input1, input2, weight, bias = g.operands(plan, input1, input2, weight, bias)
    # product = contract('...i,oij,...j->...o', [input1, weight, input2])
    product = g.contract("...i,oij,...j->...o", [input1, weight, input2])
    # product if bias is None else product + bias
    return g.result(plan, product if bias is None else g.add(product, bias))


# rules/ops/linear.yaml: einsum
_EINSUM = Plans(
    {
        UINT8: Plan(UINT8, UINT8),
        INT8: Plan(INT8, INT8),
        INT16: Plan(INT16, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT16, FLOAT16),
        BFLOAT16: Plan(BFLOAT16, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="half",
)


@converter(
    "einsum",
    _EINSUM,
    binds=["torch._VF.einsum", "aten.einsum"],
)
def convert_einsum(
    g: Builder, equation: str, tensors: Tensors, *, path: Ints | None = None
) -> Results:
    plan = g.plan(_EINSUM, join(tensors))
    tensors = g.operands(plan, tensors)
    # contract(equation, tensors)
    return g.result(plan, g.contract(equation, tensors))


# rules/ops/linear.yaml: embedding
_EMBEDDING = Plans(
    {
        BOOL: Plan(BOOL, BOOL),
        UINT8: Plan(UINT8, UINT8),
        INT8: Plan(INT8, INT8),
        INT16: Plan(INT16, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT16, FLOAT16),
        BFLOAT16: Plan(BFLOAT16, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="follow",
)


@converter(
    "embedding",
    _EMBEDDING,
    binds=["torch.embedding", "aten.embedding"],
)
def convert_embedding(
    g: Builder,
    weight: Tensor,
    indices: Index,
    padding_idx: int = -1,
    scale_grad_by_freq: bool = False,
    sparse: bool = False,
) -> Results:
    plan = g.plan(_EMBEDDING, join(weight))
    weight = g.operands(plan, weight)
    # take(weight, indices, 0)
    return g.result(plan, g.take(weight, indices, 0))


# rules/ops/linear.yaml: embedding_bag
_EMBEDDING_BAG = Plans(
    {
        FLOAT16: Plan(FLOAT16, FLOAT16),
        BFLOAT16: Plan(BFLOAT16, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "embedding_bag",
    _EMBEDDING_BAG,
    binds=["torch.embedding_bag", "aten.embedding_bag"],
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
    plan = g.plan(_EMBEDDING_BAG, join(weight, per_sample_weights))
    weight, per_sample_weights = g.operands(plan, weight, per_sample_weights)
    T = plan.common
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
_LINEAR = Plans(
    {
        UINT8: Plan(UINT8, UINT8),
        INT8: Plan(INT8, INT8),
        INT16: Plan(INT16, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT16, FLOAT16),
        BFLOAT16: Plan(BFLOAT16, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="half",
)


@converter(
    "linear",
    _LINEAR,
    binds=["torch.nn.functional.linear", "aten.linear"],
    multiplies=True,
)
def convert_linear(
    g: Builder, input: Tensor, weight: Tensor, bias: Tensor | None = None
) -> Results:
    plan = g.plan(_LINEAR, join(input, weight, bias))
    input, weight, bias = g.operands(plan, input, weight, bias)
    # projected(input, weight, bias)
    return g.result(plan, helpers.projected(g, input, weight, bias))


# rules/ops/linear.yaml: matmul
_MATMUL = Plans(
    {
        UINT8: Plan(UINT8, UINT8),
        INT8: Plan(INT8, INT8),
        INT16: Plan(INT16, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT16, FLOAT16),
        BFLOAT16: Plan(BFLOAT16, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="half",
)


@converter(
    "matmul",
    _MATMUL,
    binds=[
        "torch.matmul",
        "torch.Tensor.matmul",
        "aten.matmul",
        "torch.linalg.matmul",
        "aten.linalg_matmul",
        "torch.Tensor.__matmul__",
    ],
    multiplies=True,
)
def convert_matmul(g: Builder, input: Tensor, other: Tensor) -> Results:
    plan = g.plan(_MATMUL, join(input, other))
    input, other = g.operands(plan, input, other)
    # input @ other
    return g.result(plan, g.matmul(input, other))


# rules/ops/linear.yaml: mm
_MM = Plans(
    {
        UINT8: Plan(UINT8, UINT8),
        INT8: Plan(INT8, INT8),
        INT16: Plan(INT16, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT16, FLOAT16),
        BFLOAT16: Plan(BFLOAT16, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="half",
)


@converter(
    "mm",
    _MM,
    binds=["torch.mm", "torch.bmm", "torch.Tensor.mm", "torch.Tensor.bmm", "aten.mm", "aten.bmm"],
    multiplies=True,
)
def convert_mm(g: Builder, input: Tensor, mat2: Tensor) -> Results:
    plan = g.plan(_MM, join(input, mat2))
    input, mat2 = g.operands(plan, input, mat2)
    # input @ mat2
    return g.result(plan, g.matmul(input, mat2))
