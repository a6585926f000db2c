# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.generated.tables import BOOL
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Operand, Results, Tensor
from trtrules.promotion import join

from ..plans import INTEGER_IN_OPMATH_FP16_FOLLOW, INTEGRAL_IN_OPMATH_FP16_FOLLOW


# rules/ops/bitwise.yaml: bitwise_and
@converter(
    "bitwise_and",
    INTEGRAL_IN_OPMATH_FP16_FOLLOW,
    binds=[
        "torch.bitwise_and",
        "torch.Tensor.bitwise_and",
        "aten.bitwise_and",
        "aten.__and__",
        "torch.Tensor.__and__",
    ],
    reflected=["torch.Tensor.__rand__"],
    inplace=[
        "torch.Tensor.bitwise_and_",
        "aten.bitwise_and_",
        "aten.__iand__",
        "torch.Tensor.__iand__",
    ],
)
def convert_bitwise_and(g: Builder, input: Operand, other: Operand) -> Results:
    plan = g.plan(INTEGRAL_IN_OPMATH_FP16_FOLLOW, join(input, other))
    input, other = g.operands(plan, input, other)
    T = plan.common
    # input & other if T.bool else bit_and(input, other)
    return g.result(
        plan, g.logical_and(input, other) if T == BOOL else helpers.bit_and(g, input, other)
    )


# rules/ops/bitwise.yaml: bitwise_left_shift
@converter(
    "bitwise_left_shift",
    INTEGER_IN_OPMATH_FP16_FOLLOW,
    binds=[
        "torch.bitwise_left_shift",
        "torch.Tensor.bitwise_left_shift",
        "aten.bitwise_left_shift",
        "aten.__lshift__",
        "torch.Tensor.__lshift__",
    ],
    reflected=["torch.Tensor.__rlshift__"],
    inplace=[
        "torch.Tensor.bitwise_left_shift_",
        "aten.bitwise_left_shift_",
        "aten.__ilshift__",
        "torch.Tensor.__ilshift__",
    ],
)
def convert_bitwise_left_shift(g: Builder, input: Operand, other: Operand) -> Results:
    plan = g.plan(INTEGER_IN_OPMATH_FP16_FOLLOW, join(input, other))
    input, other = g.operands(plan, input, other)
    T = plan.common
    # select((other < 0) | (other >= bits(T)), 0, input * bit(other))
    return g.result(
        plan,
        g.select(
            g.logical_or(g.less(other, 0), helpers.greater_equal(g, other, static.bits(T))),
            0,
            g.mul(input, helpers.bit(g, other)),
        ),
    )


# rules/ops/bitwise.yaml: bitwise_not
@converter(
    "bitwise_not",
    INTEGRAL_IN_OPMATH_FP16_FOLLOW,
    binds=[
        "torch.bitwise_not",
        "torch.Tensor.bitwise_not",
        "aten.bitwise_not",
        "torch.Tensor.__invert__",
    ],
    inplace=["torch.Tensor.bitwise_not_", "aten.bitwise_not_"],
)
def convert_bitwise_not(g: Builder, input: Tensor) -> Results:
    plan = g.plan(INTEGRAL_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    T = plan.common
    # ~input if T.bool else -1 - input
    return g.result(plan, g.logical_not(input) if T == BOOL else g.sub(-1, input))


# rules/ops/bitwise.yaml: bitwise_or
@converter(
    "bitwise_or",
    INTEGRAL_IN_OPMATH_FP16_FOLLOW,
    binds=[
        "torch.bitwise_or",
        "torch.Tensor.bitwise_or",
        "aten.bitwise_or",
        "aten.__or__",
        "torch.Tensor.__or__",
    ],
    reflected=["torch.Tensor.__ror__"],
    inplace=[
        "torch.Tensor.bitwise_or_",
        "aten.bitwise_or_",
        "aten.__ior__",
        "torch.Tensor.__ior__",
    ],
)
def convert_bitwise_or(g: Builder, input: Operand, other: Operand) -> Results:
    plan = g.plan(INTEGRAL_IN_OPMATH_FP16_FOLLOW, join(input, other))
    input, other = g.operands(plan, input, other)
    T = plan.common
    # input | other if T.bool else bit_or(input, other)
    return g.result(
        plan, g.logical_or(input, other) if T == BOOL else helpers.bit_or(g, input, other)
    )


# rules/ops/bitwise.yaml: bitwise_right_shift
@converter(
    "bitwise_right_shift",
    INTEGER_IN_OPMATH_FP16_FOLLOW,
    binds=[
        "torch.bitwise_right_shift",
        "torch.Tensor.bitwise_right_shift",
        "aten.bitwise_right_shift",
        "aten.__rshift__",
        "torch.Tensor.__rshift__",
    ],
    reflected=["torch.Tensor.__rrshift__"],
    inplace=[
        "torch.Tensor.bitwise_right_shift_",
        "aten.bitwise_right_shift_",
        "aten.__irshift__",
        "torch.Tensor.__irshift__",
    ],
)
def convert_bitwise_right_shift(g: Builder, input: Operand, other: Operand) -> Results:
    plan = g.plan(INTEGER_IN_OPMATH_FP16_FOLLOW, join(input, other))
    input, other = g.operands(plan, input, other)
    T = plan.common
    # signs = select(input < 0, constant(-1, input.dtype), 0)
    signs = g.select(g.less(input, 0), g.constant(-1, input.dtype), 0)
    # select((other < 0) | (other >= bit_length(highest(T))), signs, input // bit(other))
    return g.result(
        plan,
        g.select(
            g.logical_or(
                g.less(other, 0),
                helpers.greater_equal(g, other, static.bit_length(static.highest(T))),
            ),
            signs,
            g.floor_div(input, helpers.bit(g, other)),
        ),
    )


# rules/ops/bitwise.yaml: bitwise_xor
@converter(
    "bitwise_xor",
    INTEGRAL_IN_OPMATH_FP16_FOLLOW,
    binds=[
        "torch.bitwise_xor",
        "torch.Tensor.bitwise_xor",
        "aten.bitwise_xor",
        "aten.__xor__",
        "torch.Tensor.__xor__",
    ],
    reflected=["torch.Tensor.__rxor__"],
    inplace=[
        "torch.Tensor.bitwise_xor_",
        "aten.bitwise_xor_",
        "aten.__ixor__",
        "torch.Tensor.__ixor__",
    ],
)
def convert_bitwise_xor(g: Builder, input: Operand, other: Operand) -> Results:
    plan = g.plan(INTEGRAL_IN_OPMATH_FP16_FOLLOW, join(input, other))
    input, other = g.operands(plan, input, other)
    T = plan.common
    # input ^ other if T.bool else bit_xor(input, other)
    return g.result(
        plan, g.logical_xor(input, other) if T == BOOL else helpers.bit_xor(g, input, other)
    )
