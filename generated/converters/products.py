# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Dim, Dims, Index, Number, Results, Tensor
from trtrules.promotion import join

from ..plans import (
    ANY_COMPLEX64_IN_OPMATH_FP16_FOLLOW,
    ANY_IN_OPMATH_FP16_FLOAT,
    ANY_IN_OPMATH_FP16_FOLLOW,
    FLOAT_IN_COMMON_FP16_HALF,
    FLOAT_IN_OPMATH_FP16_FLOAT,
    NUMBER_COMPLEX64_IN_COMMON_FP16_HALF,
    NUMBER_COMPLEX64_IN_OPMATH_FP16_FLOAT,
    NUMBER_IN_COMMON_FP16_HALF,
    NUMBER_IN_OPMATH_FP16_FLOAT,
)


# rules/ops/products.yaml: _grouped_mm
@converter(
    "_grouped_mm",
    FLOAT_IN_COMMON_FP16_HALF,
    binds=["aten._grouped_mm"],
    multiplies=True,
)
def convert__grouped_mm(
    g: Builder,
    input: Tensor,
    mat2: Tensor,
    offs: Index | None = None,
    bias: None = None,
    out_dtype: None = None,
) -> Results:
    plan = g.plan(FLOAT_IN_COMMON_FP16_HALF, join(input, mat2))
    input, mat2 = g.operands(plan, input, mat2)
    static.require(
        mat2.ndim == 3,
        "its rule covers one matrix for each group, and not the forms that serve gradients",
    )
    # input @ mat2 if offs is None else grouped_product(input, mat2, offs)
    return g.result(
        plan,
        g.matmul(input, mat2) if offs is None else helpers.grouped_product(g, input, mat2, offs),
    )


# rules/ops/products.yaml: addbmm
@converter(
    "addbmm",
    NUMBER_IN_OPMATH_FP16_FLOAT,
    binds=["torch.addbmm", "torch.Tensor.addbmm", "aten.addbmm"],
    inplace=["torch.Tensor.addbmm_", "aten.addbmm_"],
    multiplies=True,
)
def convert_addbmm(
    g: Builder,
    input: Tensor,
    batch1: Tensor,
    batch2: Tensor,
    *,
    beta: Number = 1,
    alpha: Number = 1,
) -> Results:
    plan = g.plan(NUMBER_IN_OPMATH_FP16_FLOAT, join(input, batch1, batch2))
    input, batch1, batch2 = g.operands(plan, input, batch1, batch2)
    # added_product(input, contracted(batch1, batch2, [0, 2], [0, 1]), beta, alpha)
    return g.result(
        plan,
        helpers.added_product(
            g, input, helpers.contracted(g, batch1, batch2, [0, 2], [0, 1]), beta, alpha
        ),
    )


# rules/ops/products.yaml: addmv
@converter(
    "addmv",
    NUMBER_IN_OPMATH_FP16_FLOAT,
    binds=["torch.addmv", "torch.Tensor.addmv", "aten.addmv"],
    inplace=["torch.Tensor.addmv_", "aten.addmv_"],
    multiplies=True,
)
def convert_addmv(
    g: Builder, input: Tensor, mat: Tensor, vec: Tensor, *, beta: Number = 1, alpha: Number = 1
) -> Results:
    plan = g.plan(NUMBER_IN_OPMATH_FP16_FLOAT, join(input, mat, vec))
    input, mat, vec = g.operands(plan, input, mat, vec)
    # added_product(input, mat @ vec, beta, alpha)
    return g.result(plan, helpers.added_product(g, input, g.matmul(mat, vec), beta, alpha))


# rules/ops/products.yaml: addr
@converter(
    "addr",
    ANY_IN_OPMATH_FP16_FLOAT,
    binds=["torch.addr", "torch.Tensor.addr", "aten.addr"],
    inplace=["torch.Tensor.addr_", "aten.addr_"],
)
def convert_addr(
    g: Builder, input: Tensor, vec1: Tensor, vec2: Tensor, *, beta: Number = 1, alpha: Number = 1
) -> Results:
    plan = g.plan(ANY_IN_OPMATH_FP16_FLOAT, join(input, vec1, vec2))
    input, vec1, vec2 = g.operands(plan, input, vec1, vec2)
    # added_product(input, multiplied(unsqueeze(vec1, 1), vec2), beta, alpha)
    return g.result(
        plan,
        helpers.added_product(
            g, input, helpers.multiplied(g, helpers.unsqueeze(g, vec1, 1), vec2), beta, alpha
        ),
    )


# rules/ops/products.yaml: baddbmm
@converter(
    "baddbmm",
    NUMBER_IN_OPMATH_FP16_FLOAT,
    binds=["torch.baddbmm", "torch.Tensor.baddbmm", "aten.baddbmm"],
    inplace=["torch.Tensor.baddbmm_", "aten.baddbmm_"],
    multiplies=True,
)
def convert_baddbmm(
    g: Builder,
    input: Tensor,
    batch1: Tensor,
    batch2: Tensor,
    *,
    beta: Number = 1,
    alpha: Number = 1,
) -> Results:
    plan = g.plan(NUMBER_IN_OPMATH_FP16_FLOAT, join(input, batch1, batch2))
    input, batch1, batch2 = g.operands(plan, input, batch1, batch2)
    # added_product(input, batch1 @ batch2, beta, alpha)
    return g.result(plan, helpers.added_product(g, input, g.matmul(batch1, batch2), beta, alpha))


# rules/ops/products.yaml: cross
@converter(
    "cross",
    NUMBER_IN_OPMATH_FP16_FLOAT,
    binds=["torch.cross", "torch.Tensor.cross", "aten.cross"],
)
def convert_cross(g: Builder, input: Tensor, other: Tensor, dim: Dim | None = None) -> Results:
    plan = g.plan(NUMBER_IN_OPMATH_FP16_FLOAT, join(input, other))
    input, other = g.operands(plan, input, other)
    # cross_product(input, other, index(input.shape, 3) if dim is None else dim)
    return g.result(
        plan,
        helpers.cross_product(
            g, input, other, static.index(input.shape, 3) if dim is None else dim
        ),
    )


# rules/ops/products.yaml: dot
@converter(
    "dot",
    NUMBER_COMPLEX64_IN_OPMATH_FP16_FLOAT,
    binds=["torch.dot", "torch.Tensor.dot", "aten.dot"],
)
def convert_dot(g: Builder, input: Tensor, tensor: Tensor) -> Results:
    plan = g.plan(NUMBER_COMPLEX64_IN_OPMATH_FP16_FLOAT, join(input, tensor))
    input, tensor = g.operands(plan, input, tensor)
    # reduce_sum(input * tensor)
    return g.result(plan, g.reduce_sum(g.mul(input, tensor)))


# rules/ops/products.yaml: grouped_mm_fallback
@converter(
    "grouped_mm_fallback",
    FLOAT_IN_COMMON_FP16_HALF,
    binds=["transformers.grouped_mm_fallback"],
    multiplies=True,
)
def convert_grouped_mm_fallback(g: Builder, input: Tensor, weight: Tensor, offs: Index) -> Results:
    plan = g.plan(FLOAT_IN_COMMON_FP16_HALF, join(input, weight))
    input, weight = g.operands(plan, input, weight)
    # grouped_product(input, weight, offs)
    return g.result(plan, helpers.grouped_product(g, input, weight, offs))


# rules/ops/products.yaml: inner
@converter(
    "inner",
    NUMBER_IN_COMMON_FP16_HALF,
    binds=["torch.inner", "torch.Tensor.inner", "aten.inner"],
    multiplies=True,
)
def convert_inner(g: Builder, input: Tensor, other: Tensor) -> Results:
    plan = g.plan(NUMBER_IN_COMMON_FP16_HALF, join(input, other))
    input, other = g.operands(plan, input, other)
    # contracted(input, other, [-1], [-1]) if input.ndim and other.ndim else input * other
    return g.result(
        plan,
        (
            helpers.contracted(g, input, other, [-1], [-1])
            if input.ndim and other.ndim
            else g.mul(input, other)
        ),
    )


# rules/ops/products.yaml: kron
@converter(
    "kron",
    ANY_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.kron", "torch.Tensor.kron", "aten.kron"],
)
def convert_kron(g: Builder, input: Tensor, other: Tensor) -> Results:
    plan = g.plan(ANY_IN_OPMATH_FP16_FOLLOW, join(input, other))
    input, other = g.operands(plan, input, other)
    static.require(
        (input.ndim > 0) == (other.ndim > 0), "only one operand has axes; multiply instead"
    )
    # a, b = (ranked(input, other.ndim), ranked(other, input.ndim))
    a, b = (helpers.ranked(g, input, other.ndim), helpers.ranked(g, other, input.ndim))
    # blocks = reshape(a, [size for n in a.shape for size in (n, 1)])
    blocks = g.reshape(a, [size for n in a.shape for size in (n, 1)])
    # blocks = multiplied(blocks, reshape(b, [size for n in b.shape for size in (1, n)]))
    blocks = helpers.multiplied(g, blocks, g.reshape(b, [size for n in b.shape for size in (1, n)]))
    # reshape(blocks, [m * n for m, n in zip(a.shape, b.shape)])
    return g.result(plan, g.reshape(blocks, [m * n for m, n in static.zip(a.shape, b.shape)]))


# rules/ops/products.yaml: linalg_cross
@converter(
    "linalg_cross",
    NUMBER_IN_OPMATH_FP16_FLOAT,
    binds=["torch.linalg.cross", "aten.linalg_cross"],
)
def convert_linalg_cross(g: Builder, input: Tensor, other: Tensor, *, dim: Dim = -1) -> Results:
    plan = g.plan(NUMBER_IN_OPMATH_FP16_FLOAT, join(input, other))
    input, other = g.operands(plan, input, other)
    # cross_product(input, other, dim)
    return g.result(plan, helpers.cross_product(g, input, other, dim))


# rules/ops/products.yaml: mv
@converter(
    "mv",
    NUMBER_COMPLEX64_IN_COMMON_FP16_HALF,
    binds=["torch.mv", "torch.Tensor.mv", "aten.mv"],
    multiplies=True,
)
def convert_mv(g: Builder, input: Tensor, vec: Tensor) -> Results:
    plan = g.plan(NUMBER_COMPLEX64_IN_COMMON_FP16_HALF, join(input, vec))
    input, vec = g.operands(plan, input, vec)
    # input @ vec
    return g.result(plan, g.matmul(input, vec))


# rules/ops/products.yaml: outer
@converter(
    "outer",
    ANY_COMPLEX64_IN_OPMATH_FP16_FOLLOW,
    binds=[
        "torch.outer",
        "torch.ger",
        "torch.Tensor.outer",
        "torch.Tensor.ger",
        "aten.outer",
        "aten.ger",
    ],
)
def convert_outer(g: Builder, input: Tensor, vec2: Tensor) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_OPMATH_FP16_FOLLOW, join(input, vec2))
    input, vec2 = g.operands(plan, input, vec2)
    # multiplied(unsqueeze(input, 1), vec2)
    return g.result(plan, helpers.multiplied(g, helpers.unsqueeze(g, input, 1), vec2))


# rules/ops/products.yaml: tensordot
@converter(
    "tensordot",
    NUMBER_COMPLEX64_IN_COMMON_FP16_HALF,
    binds=["aten.tensordot"],
    multiplies=True,
)
def convert_tensordot(
    g: Builder, input: Tensor, other: Tensor, dims_self: Dims, dims_other: Dims
) -> Results:
    plan = g.plan(NUMBER_COMPLEX64_IN_COMMON_FP16_HALF, join(input, other))
    input, other = g.operands(plan, input, other)
    # contracted(input, other, dims_self, dims_other)
    return g.result(plan, helpers.contracted(g, input, other, dims_self, dims_other))


# rules/ops/products.yaml: vdot
@converter(
    "vdot",
    NUMBER_IN_OPMATH_FP16_FLOAT,
    binds=["torch.vdot", "torch.Tensor.vdot", "aten.vdot"],
)
def convert_vdot(g: Builder, input: Tensor, other: Tensor) -> Results:
    plan = g.plan(NUMBER_IN_OPMATH_FP16_FLOAT, join(input, other))
    input, other = g.operands(plan, input, other)
    # reduce_sum(input * other)
    return g.result(plan, g.reduce_sum(g.mul(input, other)))


# rules/ops/products.yaml: vecdot
@converter(
    "vecdot",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.linalg.vecdot", "aten.linalg_vecdot"],
)
def convert_vecdot(g: Builder, x: Tensor, y: Tensor, *, dim: Dim = -1) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(x, y))
    x, y = g.operands(plan, x, y)
    # reduce_sum(x * y, [dim])
    return g.result(plan, g.reduce_sum(g.mul(x, y), [dim]))
