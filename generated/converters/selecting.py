# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from typing import Literal
from trtrules.generated import helpers
from trtrules.generated.tables import FLOAT32, INT64
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Dim, Like, Mask, Results, Tensor, Typed
from trtrules.promotion import join

from ..plans import (
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    ANY_IN_COMMON_FP16_FOLLOW,
    FLOAT32_IN_COMMON_FP16_FLOAT,
    INT64_IN_COMMON_FP16_FLOAT,
)


# rules/ops/selecting.yaml: _unique2
@converter(
    "_unique2",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch._unique2", "aten._unique2"],
)
def convert__unique2(
    g: Builder,
    input: Tensor,
    sorted: bool = True,
    return_inverse: bool = False,
    return_counts: bool = False,
) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # found, inverse, counts = distinct_slices(flattened(input), 0, True)
    found, inverse, counts = helpers.distinct_slices(g, helpers.flattened(g, input), 0, True)
    # (found, reshape(inverse, input.shape) if return_inverse else iota(0), counts if return_counts else iota(0))
    return g.results(
        plan,
        (
            found,
            g.reshape(inverse, input.shape) if return_inverse else g.iota(0),
            counts if return_counts else g.iota(0),
        ),
        plan.result,
        INT64,
        INT64,
    )


# rules/ops/selecting.yaml: bincount
@converter(
    "bincount",
    INT64_IN_COMMON_FP16_FLOAT,
    binds=["torch.bincount", "torch.Tensor.bincount", "aten.bincount"],
    raises=True,
)
def convert_bincount(g: Builder, input: Like, weights: None = None, minlength: int = 0) -> Results:
    plan = g.plan(INT64_IN_COMMON_FP16_FLOAT, INT64)
    if g.settings.check_values:
        # cast(input, int64) < 0
        g.checks.raises("RuntimeError", "a value is negative", g.less(g.cast(input, INT64), 0))
    # bin_totals(cast(input, int64), filled(input.shape, 1, int64), minlength)
    return g.result(
        plan,
        helpers.bin_totals(
            g, g.cast(input, INT64), helpers.filled(g, input.shape, 1, INT64), minlength
        ),
    )


# rules/ops/selecting.yaml: bincount.weighted
@converter(
    "bincount.weighted",
    FLOAT32_IN_COMMON_FP16_FLOAT,
    binds=["torch.bincount", "torch.Tensor.bincount", "aten.bincount"],
    raises=True,
)
def convert_bincount_weighted(
    g: Builder, input: Like, weights: Typed[FLOAT32], minlength: int = 0
) -> Results:
    plan = g.plan(FLOAT32_IN_COMMON_FP16_FLOAT, FLOAT32)
    if g.settings.check_values:
        # cast(input, int64) < 0
        g.checks.raises("RuntimeError", "a value is negative", g.less(g.cast(input, INT64), 0))
    # bin_totals(cast(input, int64), weights, minlength)
    return g.result(plan, helpers.bin_totals(g, g.cast(input, INT64), weights, minlength))


# rules/ops/selecting.yaml: masked_select
@converter(
    "masked_select",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.masked_select", "torch.Tensor.masked_select", "aten.masked_select"],
)
def convert_masked_select(g: Builder, input: Tensor, mask: Mask) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    shape = static.broadcast(input.shape, mask.shape)
    # take(flattened(expand(input, shape)), true_places(expand(mask, shape)), 0)
    return g.result(
        plan,
        g.take(
            helpers.flattened(g, g.expand(input, shape)), g.true_places(g.expand(mask, shape)), 0
        ),
    )


# rules/ops/selecting.yaml: nonzero
@converter(
    "nonzero",
    INT64_IN_COMMON_FP16_FLOAT,
    binds=[
        "torch.nonzero",
        "torch.argwhere",
        "torch.Tensor.nonzero",
        "torch.Tensor.argwhere",
        "aten.nonzero",
        "aten.argwhere",
    ],
)
def convert_nonzero(g: Builder, input: Like, *, as_tuple: Literal[False] = False) -> Results:
    plan = g.plan(INT64_IN_COMMON_FP16_FLOAT, INT64)
    # places = unsqueeze(true_places(truth(input)), 1)
    places = helpers.unsqueeze(g, g.true_places(helpers.truth(g, input)), 1)
    # concat([places[:, :0], *unraveled(places, input.shape)], 1)
    return g.result(
        plan,
        g.concat(
            [
                g.getitem(places, (slice(None, None), slice(None, 0))),
                *helpers.unraveled(g, places, input.shape),
            ],
            1,
        ),
    )


# rules/ops/selecting.yaml: nonzero_numpy
@converter(
    "nonzero_numpy",
    INT64_IN_COMMON_FP16_FLOAT,
    binds=["aten.nonzero_numpy"],
)
def convert_nonzero_numpy(g: Builder, input: Like) -> Results:
    plan = g.plan(INT64_IN_COMMON_FP16_FLOAT, INT64)
    # unraveled(true_places(truth(input)), input.shape or [1])
    return g.result(
        plan, helpers.unraveled(g, g.true_places(helpers.truth(g, input)), input.shape or [1])
    )


# rules/ops/selecting.yaml: unique_consecutive
@converter(
    "unique_consecutive",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["aten.unique_consecutive"],
)
def convert_unique_consecutive(
    g: Builder,
    input: Tensor,
    return_inverse: bool = False,
    return_counts: bool = False,
    dim: Dim | None = None,
) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # found, inverse, counts = distinct_slices(flattened(input) if dim is None else ranked(input, 1), dim or 0, False)
    found, inverse, counts = helpers.distinct_slices(
        g,
        helpers.flattened(g, input) if dim is None else helpers.ranked(g, input, 1),
        dim or 0,
        False,
    )
    if dim is None:
        # inverse = reshape(inverse, input.shape) if return_inverse else iota(0)
        inverse = g.reshape(inverse, input.shape) if return_inverse else g.iota(0)
        # counts = counts if return_counts else iota(0)
        counts = counts if return_counts else g.iota(0)
    return g.results(plan, (found, inverse, counts), plan.result, INT64, INT64)


# rules/ops/selecting.yaml: unique_dim
@converter(
    "unique_dim",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["aten.unique_dim"],
)
def convert_unique_dim(
    g: Builder,
    input: Tensor,
    dim: Dim,
    sorted: bool = True,
    return_inverse: bool = False,
    return_counts: bool = False,
) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # distinct_slices(input, dim, True)
    return g.results(plan, helpers.distinct_slices(g, input, dim, True), plan.result, INT64, INT64)
