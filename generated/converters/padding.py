# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from typing import Literal
from trtrules.generated import helpers
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Fill, Ints, Results, Tensor
from trtrules.promotion import join

from ..plans import ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, ANY_IN_COMMON_FP16_FOLLOW


# rules/ops/padding.yaml: constant_pad_nd
@converter(
    "constant_pad_nd",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.constant_pad_nd", "aten.constant_pad_nd"],
)
def convert_constant_pad_nd(g: Builder, input: Tensor, pad: Ints, value: Fill = 0) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input, value = g.operands(plan, input, value)
    # padded_with(input, pad, value)
    return g.result(plan, helpers.padded_with(g, input, pad, value))


# rules/ops/padding.yaml: pad
@converter(
    "pad",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch._C._nn.pad", "aten.pad"],
)
def convert_pad(
    g: Builder,
    input: Tensor,
    pad: Ints,
    mode: Literal["constant", "reflect", "replicate", "circular"] = "constant",
    value: Fill | None = None,
) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input, value = g.operands(plan, input, value)
    T = plan.common
    if mode == "constant":
        # padded_with(input, pad, constant(0, T) if value is None else value)
        return g.result(
            plan, helpers.padded_with(g, input, pad, g.constant(0, T) if value is None else value)
        )
    # padded_from_itself(input, pad, mode)
    return g.result(plan, helpers.padded_from_itself(g, input, pad, mode))


# rules/ops/padding.yaml: reflection_pad2d
@converter(
    "reflection_pad2d",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["aten.reflection_pad2d", "aten.reflection_pad1d", "aten.reflection_pad3d"],
)
def convert_reflection_pad2d(g: Builder, input: Tensor, padding: Ints) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # padded_from_itself(input, padding, 'reflect')
    return g.result(plan, helpers.padded_from_itself(g, input, padding, "reflect"))


# rules/ops/padding.yaml: replication_pad2d
@converter(
    "replication_pad2d",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["aten.replication_pad2d", "aten.replication_pad1d", "aten.replication_pad3d"],
)
def convert_replication_pad2d(g: Builder, input: Tensor, padding: Ints) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # padded_from_itself(input, padding, 'replicate')
    return g.result(plan, helpers.padded_from_itself(g, input, padding, "replicate"))
