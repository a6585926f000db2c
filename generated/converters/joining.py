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
from trtrules.network.roles import Dim, Results, Tensor, Tensors
from trtrules.promotion import join

# rules/ops/joining.yaml: block_diag
_BLOCK_DIAG = Plans(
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
    "block_diag",
    _BLOCK_DIAG,
    binds=["torch.block_diag", "aten.block_diag"],
)
def convert_block_diag(g: Builder, tensors: Tensors) -> Results:
    plan = g.plan(_BLOCK_DIAG, join(tensors))
    tensors = g.operands(plan, tensors)
    # blocks = [ranked(tensor, 2) for tensor in tensors]
    blocks = [helpers.ranked(g, tensor, 2) for tensor in tensors]
    widths = [block.shape[1] for block in blocks]
    # concat([pad(block, [0, sum(widths[:at])], [0, sum(widths[at + 1:])], 0) for at, block in enumerate(blocks)], 0)
    return g.result(
        plan,
        g.concat(
            [
                g.pad(block, [0, static.sum(widths[:at])], [0, static.sum(widths[at + 1 :])], 0)
                for at, block in static.enumerate(blocks)
            ],
            0,
        ),
    )


# rules/ops/joining.yaml: cartesian_prod
_CARTESIAN_PROD = Plans(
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
    "cartesian_prod",
    _CARTESIAN_PROD,
    binds=["torch.cartesian_prod", "aten.cartesian_prod"],
)
def convert_cartesian_prod(g: Builder, tensors: Tensors) -> Results:
    plan = g.plan(_CARTESIAN_PROD, join(tensors))
    tensors = g.operands(plan, tensors)
    # columns = [unsqueeze(flattened(grid), 1) for grid in grids(tensors)]
    columns = [
        helpers.unsqueeze(g, helpers.flattened(g, grid), 1) for grid in helpers.grids(g, tensors)
    ]
    # concat(columns, 1) if len(tensors) > 1 else tensors[0]
    return g.result(plan, g.concat(columns, 1) if static.len(tensors) > 1 else tensors[0])


# rules/ops/joining.yaml: cat
_CAT = Plans(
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
    "cat",
    _CAT,
    binds=[
        "torch.cat",
        "torch.concat",
        "torch.concatenate",
        "aten.cat",
        "aten.concat",
        "aten.concatenate",
    ],
)
def convert_cat(g: Builder, tensors: Tensors, dim: Dim = 0) -> Results:
    plan = g.plan(_CAT, join(tensors))
    tensors = g.operands(plan, tensors)
    # concat(tensors, dim)
    return g.result(plan, g.concat(tensors, dim))


# rules/ops/joining.yaml: column_stack
_COLUMN_STACK = Plans(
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
    "column_stack",
    _COLUMN_STACK,
    binds=["torch.column_stack", "aten.column_stack"],
)
def convert_column_stack(g: Builder, tensors: Tensors) -> Results:
    plan = g.plan(_COLUMN_STACK, join(tensors))
    tensors = g.operands(plan, tensors)
    # concat([padded_rank(tensor, 2) for tensor in tensors], 1)
    return g.result(plan, g.concat([helpers.padded_rank(g, tensor, 2) for tensor in tensors], 1))


# rules/ops/joining.yaml: combinations
_COMBINATIONS = Plans(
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
    "combinations",
    _COMBINATIONS,
    binds=["torch.combinations", "aten.combinations"],
)
def convert_combinations(
    g: Builder, input: Tensor, r: int = 2, with_replacement: bool = False
) -> Results:
    plan = g.plan(_COMBINATIONS, join(input))
    input = g.operands(plan, input)
    length, gap = (static.len(static.range(input.shape[0])), 0 if with_replacement else 1)
    static.require(static.power(length, r) <= 2**22, "there are too many combinations to list")
    rows = [[at] for at in static.range(length)]
    for step in static.range(r - 1):
        rows = [row + [at] for row in rows for at in static.range(row[-1] + gap, length)]
    # take(input, reshape(constant(rows, int64), [len(rows), r]), 0) if r else input[:0]
    return g.result(
        plan,
        (
            g.take(input, g.reshape(g.constant(rows, INT64), [static.len(rows), r]), 0)
            if r
            else g.getitem(input, slice(None, 0))
        ),
    )


# rules/ops/joining.yaml: dstack
_DSTACK = Plans(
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
    "dstack",
    _DSTACK,
    binds=["torch.dstack", "aten.dstack"],
)
def convert_dstack(g: Builder, tensors: Tensors) -> Results:
    plan = g.plan(_DSTACK, join(tensors))
    tensors = g.operands(plan, tensors)
    # concat([with_depth(tensor) for tensor in tensors], 2)
    return g.result(plan, g.concat([helpers.with_depth(g, tensor) for tensor in tensors], 2))


# rules/ops/joining.yaml: hstack
_HSTACK = Plans(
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
    "hstack",
    _HSTACK,
    binds=["torch.hstack", "aten.hstack"],
)
def convert_hstack(g: Builder, tensors: Tensors) -> Results:
    plan = g.plan(_HSTACK, join(tensors))
    tensors = g.operands(plan, tensors)
    # concat([ranked(tensor, 1) for tensor in tensors], 1 if tensors[0].ndim > 1 else 0)
    return g.result(
        plan,
        g.concat(
            [helpers.ranked(g, tensor, 1) for tensor in tensors], 1 if tensors[0].ndim > 1 else 0
        ),
    )


# rules/ops/joining.yaml: meshgrid
_MESHGRID = Plans(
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
    "meshgrid",
    _MESHGRID,
    binds=["torch.meshgrid", "aten.meshgrid"],
)
def convert_meshgrid(
    g: Builder, tensors: Tensors, *, indexing: Literal["ij", "xy", None] = None
) -> Results:
    plan = g.plan(_MESHGRID, join(tensors))
    tensors = g.operands(plan, tensors)
    swaps = indexing == "xy" and static.len(tensors) > 1
    # [moved(grid, [0], [1]) if swaps else grid for grid in grids(tensors)]
    return g.result(
        plan,
        [helpers.moved(g, grid, [0], [1]) if swaps else grid for grid in helpers.grids(g, tensors)],
    )


# rules/ops/joining.yaml: stack
_STACK = Plans(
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
    "stack",
    _STACK,
    binds=["torch.stack", "aten.stack"],
)
def convert_stack(g: Builder, tensors: Tensors, dim: Dim = 0) -> Results:
    plan = g.plan(_STACK, join(tensors))
    tensors = g.operands(plan, tensors)
    # concat([unsqueeze(tensor, dim) for tensor in tensors], dim)
    return g.result(plan, g.concat([helpers.unsqueeze(g, tensor, dim) for tensor in tensors], dim))


# rules/ops/joining.yaml: vstack
_VSTACK = Plans(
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
    "vstack",
    _VSTACK,
    binds=["torch.vstack", "torch.row_stack", "aten.vstack", "aten.row_stack"],
)
def convert_vstack(g: Builder, tensors: Tensors) -> Results:
    plan = g.plan(_VSTACK, join(tensors))
    tensors = g.operands(plan, tensors)
    # concat([ranked(tensor, 2) for tensor in tensors], 0)
    return g.result(plan, g.concat([helpers.ranked(g, tensor, 2) for tensor in tensors], 0))
