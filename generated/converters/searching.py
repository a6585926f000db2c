# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from typing import Literal
from trtrules.generated import helpers
from trtrules.generated.tables import FLOAT32, INT32, INT64
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Index, Like, Operand, Results, Tensor
from trtrules.promotion import join

from ..plans import (
    ANY_IN_COMMON_TO_INT32_FP16_FLOAT,
    ANY_IN_COMMON_TO_INT64_FP16_FLOAT,
    INT64_IN_COMMON_FP16_FLOAT,
    NUMBER_IN_COMMON_TO_BOOL_FP16_FLOAT,
)


# rules/ops/searching.yaml: bucketize
@converter(
    "bucketize",
    ANY_IN_COMMON_TO_INT64_FP16_FLOAT,
    binds=["torch.bucketize", "aten.bucketize"],
)
def convert_bucketize(
    g: Builder,
    input: Operand,
    boundaries: Tensor,
    *,
    out_int32: Literal[False] = False,
    right: bool = False,
) -> Results:
    plan = g.plan(ANY_IN_COMMON_TO_INT64_FP16_FLOAT, join(input, boundaries))
    input, boundaries = g.operands(plan, input, boundaries)
    # searched(boundaries, input, right)
    return g.result(plan, helpers.searched(g, boundaries, input, right))


# rules/ops/searching.yaml: bucketize.int32
@converter(
    "bucketize.int32",
    ANY_IN_COMMON_TO_INT32_FP16_FLOAT,
    binds=["torch.bucketize", "aten.bucketize"],
)
def convert_bucketize_int32(
    g: Builder, input: Operand, boundaries: Tensor, *, out_int32: Literal[True], right: bool = False
) -> Results:
    plan = g.plan(ANY_IN_COMMON_TO_INT32_FP16_FLOAT, join(input, boundaries))
    input, boundaries = g.operands(plan, input, boundaries)
    # cast(searched(boundaries, input, right), int32)
    return g.result(plan, g.cast(helpers.searched(g, boundaries, input, right), INT32))


# rules/ops/searching.yaml: isin
@converter(
    "isin",
    NUMBER_IN_COMMON_TO_BOOL_FP16_FLOAT,
    binds=["torch.isin", "aten.isin"],
)
def convert_isin(
    g: Builder,
    elements: Operand,
    test_elements: Operand,
    *,
    assume_unique: bool = False,
    invert: bool = False,
) -> Results:
    plan = g.plan(NUMBER_IN_COMMON_TO_BOOL_FP16_FLOAT, join(elements, test_elements))
    elements, test_elements = g.operands(plan, elements, test_elements)
    T = plan.common
    alike = elements.ndim and test_elements.ndim or T in (INT64, FLOAT32)
    static.require(
        alike,
        "the CPU and CUDA promote a number or 0-dim operand differently here; give it an axis",
    )
    # found = contained(elements, flattened(test_elements))
    found = helpers.contained(g, elements, helpers.flattened(g, test_elements))
    # ~found if invert else found
    return g.result(plan, g.logical_not(found) if invert else found)


# rules/ops/searching.yaml: nonzero_static
@converter(
    "nonzero_static",
    INT64_IN_COMMON_FP16_FLOAT,
    binds=["torch.nonzero_static", "torch.Tensor.nonzero_static", "aten.nonzero_static"],
)
def convert_nonzero_static(g: Builder, input: Like, *, size: int, fill_value: int = -1) -> Results:
    plan = g.plan(INT64_IN_COMMON_FP16_FLOAT, INT64)
    # places = unsqueeze(searched(running_sum(cast(flattened(truth(input)), int64), 0), iota(size), True), 1)
    places = helpers.unsqueeze(
        g,
        helpers.searched(
            g,
            g.running_sum(g.cast(helpers.flattened(g, helpers.truth(g, input)), INT64), 0),
            g.iota(size),
            True,
        ),
        1,
    )
    # found = concat([places[:, :0], *unraveled(places, input.shape)], 1)
    found = g.concat(
        [
            g.getitem(places, (slice(None, None), slice(None, 0))),
            *helpers.unraveled(g, places, input.shape),
        ],
        1,
    )
    # select(places < prod(input.shape), found, fill_value)
    return g.result(plan, g.select(g.less(places, static.prod(input.shape)), found, fill_value))


# rules/ops/searching.yaml: searchsorted
@converter(
    "searchsorted",
    ANY_IN_COMMON_TO_INT64_FP16_FLOAT,
    binds=["torch.searchsorted", "aten.searchsorted"],
    raises=True,
)
def convert_searchsorted(
    g: Builder,
    sorted_sequence: Tensor,
    input: Operand,
    *,
    out_int32: Literal[False] = False,
    right: bool = False,
    side: str | None = None,
    sorter: Index | None = None,
) -> Results:
    plan = g.plan(ANY_IN_COMMON_TO_INT64_FP16_FLOAT, join(sorted_sequence, input))
    sorted_sequence, input = g.operands(plan, sorted_sequence, input)
    if g.settings.check_values:
        # sorter is not None and any_outside(sorter, 0, sorted_sequence.shape[-1])
        g.checks.raises(
            "RuntimeError",
            "an index of the sorter is out of range",
            sorter is not None and g.any_outside(sorter, 0, sorted_sequence.shape[-1]),
        )
    # searched(sorted_sequence, input, right or side == 'right', sorter)
    return g.result(
        plan, helpers.searched(g, sorted_sequence, input, right or side == "right", sorter)
    )


# rules/ops/searching.yaml: searchsorted.int32
@converter(
    "searchsorted.int32",
    ANY_IN_COMMON_TO_INT32_FP16_FLOAT,
    binds=["torch.searchsorted", "aten.searchsorted"],
    raises=True,
)
def convert_searchsorted_int32(
    g: Builder,
    sorted_sequence: Tensor,
    input: Operand,
    *,
    out_int32: Literal[True],
    right: bool = False,
    side: str | None = None,
    sorter: Index | None = None,
) -> Results:
    plan = g.plan(ANY_IN_COMMON_TO_INT32_FP16_FLOAT, join(sorted_sequence, input))
    sorted_sequence, input = g.operands(plan, sorted_sequence, input)
    if g.settings.check_values:
        # sorter is not None and any_outside(sorter, 0, sorted_sequence.shape[-1])
        g.checks.raises(
            "RuntimeError",
            "an index of the sorter is out of range",
            sorter is not None and g.any_outside(sorter, 0, sorted_sequence.shape[-1]),
        )
    # cast(searched(sorted_sequence, input, right or side == 'right', sorter), int32)
    return g.result(
        plan,
        g.cast(
            helpers.searched(g, sorted_sequence, input, right or side == "right", sorter), INT32
        ),
    )
