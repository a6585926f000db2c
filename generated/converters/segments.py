# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from typing import Literal
from trtrules.generated import helpers
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Dim, Index, Number, Results, Tensor
from trtrules.promotion import join

from ..plans import FLOAT_IN_OPMATH_FP16_FLOAT


# rules/ops/segments.yaml: segment_reduce
@converter(
    "segment_reduce",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.segment_reduce", "torch._segment_reduce", "aten.segment_reduce"],
    raises=True,
)
def convert_segment_reduce(
    g: Builder,
    data: Tensor,
    reduce: Literal["sum", "mean", "prod", "max", "min"],
    *,
    lengths: Index | None = None,
    offsets: Index | None = None,
    axis: Dim = 0,
    unsafe: bool = False,
    initial: Number | None = None,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(data))
    data = g.operands(plan, data)
    if g.settings.check_values:
        # segment_edges(lengths, offsets)[..., 1:] < segment_edges(lengths, offsets)[..., :-1]
        g.checks.raises(
            "RuntimeError",
            "a segment has a negative length",
            g.less(
                g.getitem(helpers.segment_edges(g, lengths, offsets), (..., slice(1, None))),
                g.getitem(helpers.segment_edges(g, lengths, offsets), (..., slice(None, -1))),
            ),
        )
        # offsets is None and (not unsafe) and (reduce_sum(lengths, [-1]) != data.shape[axis])
        g.checks.raises(
            "RuntimeError",
            "the lengths do not add up to the size of the axis",
            offsets is None
            and (not unsafe)
            and helpers.not_equal(g, g.reduce_sum(lengths, [-1]), data.shape[axis]),
        )
        # (unsafe or offsets is not None) and any_outside(segment_edges(lengths, offsets), 0, data.shape[axis] + 1)
        g.checks.raises(
            "limit",
            "a segment lies outside the data",
            (unsafe or offsets is not None)
            and g.any_outside(helpers.segment_edges(g, lengths, offsets), 0, data.shape[axis] + 1),
        )
    # segments_reduced(data, segment_edges(lengths, offsets), reduce, initial)
    return g.result(
        plan,
        helpers.segments_reduced(
            g, data, helpers.segment_edges(g, lengths, offsets), reduce, initial
        ),
    )
