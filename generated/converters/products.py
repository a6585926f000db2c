# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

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
from trtrules.network.roles import Dim, Dims, Number, Results, Tensor
from trtrules.promotion import join

# rules/ops/products.yaml: addbmm
_ADDBMM = Plans(
    {
        UINT8: Plan(INT32, UINT8),
        INT8: Plan(INT32, INT8),
        INT16: Plan(INT32, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "addbmm",
    _ADDBMM,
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
    plan = g.plan(_ADDBMM, join(input, batch1, batch2))
    input, batch1, batch2 = g.operands(plan, input, batch1, batch2)
    # added_product(input, contracted(batch1, batch2, [0, 2], [0, 1]), beta, alpha)
    return g.result(
        plan,
        helpers.added_product(
            g, input, helpers.contracted(g, batch1, batch2, [0, 2], [0, 1]), beta, alpha
        ),
    )


# rules/ops/products.yaml: addmv
_ADDMV = Plans(
    {
        UINT8: Plan(INT32, UINT8),
        INT8: Plan(INT32, INT8),
        INT16: Plan(INT32, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "addmv",
    _ADDMV,
    binds=["torch.addmv", "torch.Tensor.addmv", "aten.addmv"],
    inplace=["torch.Tensor.addmv_", "aten.addmv_"],
    multiplies=True,
)
def convert_addmv(
    g: Builder, input: Tensor, mat: Tensor, vec: Tensor, *, beta: Number = 1, alpha: Number = 1
) -> Results:
    plan = g.plan(_ADDMV, join(input, mat, vec))
    input, mat, vec = g.operands(plan, input, mat, vec)
    # added_product(input, mat @ vec, beta, alpha)
    return g.result(plan, helpers.added_product(g, input, g.matmul(mat, vec), beta, alpha))


# rules/ops/products.yaml: addr
_ADDR = Plans(
    {
        BOOL: Plan(BOOL, BOOL),
        UINT8: Plan(INT32, UINT8),
        INT8: Plan(INT32, INT8),
        INT16: Plan(INT32, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "addr",
    _ADDR,
    binds=["torch.addr", "torch.Tensor.addr", "aten.addr"],
    inplace=["torch.Tensor.addr_", "aten.addr_"],
)
def convert_addr(
    g: Builder, input: Tensor, vec1: Tensor, vec2: Tensor, *, beta: Number = 1, alpha: Number = 1
) -> Results:
    plan = g.plan(_ADDR, join(input, vec1, vec2))
    input, vec1, vec2 = g.operands(plan, input, vec1, vec2)
    # added_product(input, multiplied(unsqueeze(vec1, 1), vec2), beta, alpha)
    return g.result(
        plan,
        helpers.added_product(
            g, input, helpers.multiplied(g, helpers.unsqueeze(g, vec1, 1), vec2), beta, alpha
        ),
    )


# rules/ops/products.yaml: baddbmm
_BADDBMM = Plans(
    {
        UINT8: Plan(INT32, UINT8),
        INT8: Plan(INT32, INT8),
        INT16: Plan(INT32, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "baddbmm",
    _BADDBMM,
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
    plan = g.plan(_BADDBMM, join(input, batch1, batch2))
    input, batch1, batch2 = g.operands(plan, input, batch1, batch2)
    # added_product(input, batch1 @ batch2, beta, alpha)
    return g.result(plan, helpers.added_product(g, input, g.matmul(batch1, batch2), beta, alpha))


# rules/ops/products.yaml: cross
_CROSS = Plans(
    {
        UINT8: Plan(INT32, UINT8),
        INT8: Plan(INT32, INT8),
        INT16: Plan(INT32, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "cross",
    _CROSS,
    binds=["torch.cross", "torch.Tensor.cross", "aten.cross"],
)
def convert_cross(g: Builder, input: Tensor, other: Tensor, dim: Dim | None = None) -> Results:
    plan = g.plan(_CROSS, join(input, other))
    input, other = g.operands(plan, input, other)
    # cross_product(input, other, index(input.shape, 3) if dim is None else dim)
    return g.result(
        plan,
        helpers.cross_product(
            g, input, other, static.index(input.shape, 3) if dim is None else dim
        ),
    )


# rules/ops/products.yaml: dot
_DOT = Plans(
    {
        UINT8: Plan(INT32, UINT8),
        INT8: Plan(INT32, INT8),
        INT16: Plan(INT32, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "dot",
    _DOT,
    binds=["torch.dot", "torch.Tensor.dot", "aten.dot"],
)
def convert_dot(g: Builder, input: Tensor, tensor: Tensor) -> Results:
    plan = g.plan(_DOT, join(input, tensor))
    input, tensor = g.operands(plan, input, tensor)
    # reduce_sum(input * tensor)
    return g.result(plan, g.reduce_sum(g.mul(input, tensor)))


# rules/ops/products.yaml: inner
_INNER = Plans(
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
    "inner",
    _INNER,
    binds=["torch.inner", "torch.Tensor.inner", "aten.inner"],
    multiplies=True,
)
def convert_inner(g: Builder, input: Tensor, other: Tensor) -> Results:
    plan = g.plan(_INNER, join(input, other))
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
_KRON = Plans(
    {
        BOOL: Plan(BOOL, BOOL),
        UINT8: Plan(INT32, UINT8),
        INT8: Plan(INT32, INT8),
        INT16: Plan(INT32, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="follow",
)


@converter(
    "kron",
    _KRON,
    binds=["torch.kron", "torch.Tensor.kron", "aten.kron"],
)
def convert_kron(g: Builder, input: Tensor, other: Tensor) -> Results:
    plan = g.plan(_KRON, join(input, other))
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
_LINALG_CROSS = Plans(
    {
        UINT8: Plan(INT32, UINT8),
        INT8: Plan(INT32, INT8),
        INT16: Plan(INT32, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "linalg_cross",
    _LINALG_CROSS,
    binds=["torch.linalg.cross", "aten.linalg_cross"],
)
def convert_linalg_cross(g: Builder, input: Tensor, other: Tensor, *, dim: Dim = -1) -> Results:
    plan = g.plan(_LINALG_CROSS, join(input, other))
    input, other = g.operands(plan, input, other)
    # cross_product(input, other, dim)
    return g.result(plan, helpers.cross_product(g, input, other, dim))


# rules/ops/products.yaml: mv
_MV = Plans(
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
    "mv",
    _MV,
    binds=["torch.mv", "torch.Tensor.mv", "aten.mv"],
    multiplies=True,
)
def convert_mv(g: Builder, input: Tensor, vec: Tensor) -> Results:
    plan = g.plan(_MV, join(input, vec))
    input, vec = g.operands(plan, input, vec)
    # input @ vec
    return g.result(plan, g.matmul(input, vec))


# rules/ops/products.yaml: outer
_OUTER = Plans(
    {
        BOOL: Plan(BOOL, BOOL),
        UINT8: Plan(INT32, UINT8),
        INT8: Plan(INT32, INT8),
        INT16: Plan(INT32, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="follow",
)


@converter(
    "outer",
    _OUTER,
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
    plan = g.plan(_OUTER, join(input, vec2))
    input, vec2 = g.operands(plan, input, vec2)
    # multiplied(unsqueeze(input, 1), vec2)
    return g.result(plan, helpers.multiplied(g, helpers.unsqueeze(g, input, 1), vec2))


# rules/ops/products.yaml: tensordot
_TENSORDOT = Plans(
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
    "tensordot",
    _TENSORDOT,
    binds=["aten.tensordot"],
    multiplies=True,
)
def convert_tensordot(
    g: Builder, input: Tensor, other: Tensor, dims_self: Dims, dims_other: Dims
) -> Results:
    plan = g.plan(_TENSORDOT, join(input, other))
    input, other = g.operands(plan, input, other)
    # contracted(input, other, dims_self, dims_other)
    return g.result(plan, helpers.contracted(g, input, other, dims_self, dims_other))


# rules/ops/products.yaml: vdot
_VDOT = Plans(
    {
        UINT8: Plan(INT32, UINT8),
        INT8: Plan(INT32, INT8),
        INT16: Plan(INT32, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "vdot",
    _VDOT,
    binds=["torch.vdot", "torch.Tensor.vdot", "aten.vdot"],
)
def convert_vdot(g: Builder, input: Tensor, other: Tensor) -> Results:
    plan = g.plan(_VDOT, join(input, other))
    input, other = g.operands(plan, input, other)
    # reduce_sum(input * other)
    return g.result(plan, g.reduce_sum(g.mul(input, other)))


# rules/ops/products.yaml: vecdot
_VECDOT = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)


@converter(
    "vecdot",
    _VECDOT,
    binds=["torch.linalg.vecdot", "aten.linalg_vecdot"],
)
def convert_vecdot(g: Builder, x: Tensor, y: Tensor, *, dim: Dim = -1) -> Results:
    plan = g.plan(_VECDOT, join(x, y))
    x, y = g.operands(plan, x, y)
    # reduce_sum(x * y, [dim])
    return g.result(plan, g.reduce_sum(g.mul(x, y), [dim]))
