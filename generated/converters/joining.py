# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from typing import Literal
from trtrules.generated import helpers
from trtrules.generated.tables import INT64
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Dim, Results, Tensor, Tensors
from trtrules.promotion import join

from ..plans import ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW


# rules/ops/joining.yaml: block_diag
@converter(
    "block_diag",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.block_diag", "aten.block_diag"],
)
def convert_block_diag(g: Builder, tensors: Tensors) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(tensors))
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
@converter(
    "cartesian_prod",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.cartesian_prod", "aten.cartesian_prod"],
)
def convert_cartesian_prod(g: Builder, tensors: Tensors) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(tensors))
    tensors = g.operands(plan, tensors)
    # columns = [unsqueeze(flattened(grid), 1) for grid in grids(tensors)]
    columns = [
        helpers.unsqueeze(g, helpers.flattened(g, grid), 1) for grid in helpers.grids(g, tensors)
    ]
    # concat(columns, 1) if len(tensors) > 1 else tensors[0]
    return g.result(plan, g.concat(columns, 1) if static.len(tensors) > 1 else tensors[0])


# rules/ops/joining.yaml: cat
@converter(
    "cat",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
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
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(tensors))
    tensors = g.operands(plan, tensors)
    # concat(tensors, dim)
    return g.result(plan, g.concat(tensors, dim))


# rules/ops/joining.yaml: column_stack
@converter(
    "column_stack",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.column_stack", "aten.column_stack"],
)
def convert_column_stack(g: Builder, tensors: Tensors) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(tensors))
    tensors = g.operands(plan, tensors)
    # concat([padded_rank(tensor, 2) for tensor in tensors], 1)
    return g.result(plan, g.concat([helpers.padded_rank(g, tensor, 2) for tensor in tensors], 1))


# rules/ops/joining.yaml: combinations
@converter(
    "combinations",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.combinations", "aten.combinations"],
)
def convert_combinations(
    g: Builder, input: Tensor, r: int = 2, with_replacement: bool = False
) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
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
@converter(
    "dstack",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.dstack", "aten.dstack"],
)
def convert_dstack(g: Builder, tensors: Tensors) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(tensors))
    tensors = g.operands(plan, tensors)
    # concat([with_depth(tensor) for tensor in tensors], 2)
    return g.result(plan, g.concat([helpers.with_depth(g, tensor) for tensor in tensors], 2))


# rules/ops/joining.yaml: hstack
@converter(
    "hstack",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.hstack", "aten.hstack"],
)
def convert_hstack(g: Builder, tensors: Tensors) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(tensors))
    tensors = g.operands(plan, tensors)
    # concat([ranked(tensor, 1) for tensor in tensors], 1 if tensors[0].ndim > 1 else 0)
    return g.result(
        plan,
        g.concat(
            [helpers.ranked(g, tensor, 1) for tensor in tensors], 1 if tensors[0].ndim > 1 else 0
        ),
    )


# rules/ops/joining.yaml: meshgrid
@converter(
    "meshgrid",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.meshgrid", "aten.meshgrid"],
)
def convert_meshgrid(
    g: Builder, tensors: Tensors, *, indexing: Literal["ij", "xy", None] = None
) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(tensors))
    tensors = g.operands(plan, tensors)
    swaps = indexing == "xy" and static.len(tensors) > 1
    # [moved(grid, [0], [1]) if swaps else grid for grid in grids(tensors)]
    return g.result(
        plan,
        [helpers.moved(g, grid, [0], [1]) if swaps else grid for grid in helpers.grids(g, tensors)],
    )


# rules/ops/joining.yaml: stack
@converter(
    "stack",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.stack", "aten.stack"],
)
def convert_stack(g: Builder, tensors: Tensors, dim: Dim = 0) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(tensors))
    tensors = g.operands(plan, tensors)
    # concat([unsqueeze(tensor, dim) for tensor in tensors], dim)
    return g.result(plan, g.concat([helpers.unsqueeze(g, tensor, dim) for tensor in tensors], dim))


# rules/ops/joining.yaml: vstack
@converter(
    "vstack",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.vstack", "torch.row_stack", "aten.vstack", "aten.row_stack"],
)
def convert_vstack(g: Builder, tensors: Tensors) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(tensors))
    tensors = g.operands(plan, tensors)
    # concat([ranked(tensor, 2) for tensor in tensors], 0)
    return g.result(plan, g.concat([helpers.ranked(g, tensor, 2) for tensor in tensors], 0))
