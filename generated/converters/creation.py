# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.generated.tables import FLOAT, FLOAT32
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import (
    DType,
    Fill,
    Floats,
    Ints,
    Number,
    Operand,
    Results,
    Scalar,
    Sizes,
    Tensor,
)
from trtrules.promotion import join, join_or_float, join_or_int64

from ..plans import (
    ANY_COMPLEX64_IN_COMMON_FP16_FLOAT,
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    ANY_IN_COMMON_FP16_FLOAT,
    ANY_IN_COMMON_FP16_FOLLOW,
    ANY_IN_OPMATH_FP16_FLOAT,
    FLOAT_IN_COMMON_FP16_FLOAT,
    NUMBER_IN_COMMON_FP16_FOLLOW,
)


# rules/ops/creation.yaml: arange
@converter(
    "arange",
    NUMBER_IN_COMMON_FP16_FOLLOW,
    binds=["torch.arange", "aten.arange"],
    raises=True,
)
def convert_arange(g: Builder, end: Scalar, *, dtype: DType | None = None) -> Results:
    plan = g.plan(NUMBER_IN_COMMON_FP16_FOLLOW, dtype or join(end))
    T = plan.common
    if g.settings.check_values:
        # is_integer(end) and end < 0
        g.checks.raises(
            "RuntimeError",
            "the end is negative",
            static.is_integer(end) and static.compared(end, "lt", 0),
        )
    # cast(iota(ceil(end)), T)
    return g.result(plan, g.cast(g.iota(static.ceil(end)), T))


# rules/ops/creation.yaml: arange.range
@converter(
    "arange.range",
    NUMBER_IN_COMMON_FP16_FOLLOW,
    binds=["torch.arange", "aten.arange"],
    raises=True,
)
def convert_arange_range(
    g: Builder, start: Scalar, end: Scalar, step: Scalar = 1, *, dtype: DType | None = None
) -> Results:
    plan = g.plan(NUMBER_IN_COMMON_FP16_FOLLOW, dtype or join(start, end, step))
    T = plan.common
    if g.settings.check_values:
        # is_integer(start) and is_integer(end) and is_integer(step) and ((end - start) * step < 0)
        g.checks.raises(
            "RuntimeError",
            "the step leads away from the end",
            static.is_integer(start)
            and static.is_integer(end)
            and static.is_integer(step)
            and static.compared((end - start) * step, "lt", 0),
        )
    whole = static.is_integer(start) and static.is_integer(end) and static.is_integer(step)
    static.require(T in FLOAT or whole, "an integer range needs an integer start, end and step")
    count = (
        -((static.int(start) - static.int(end)) // static.int(step))
        if whole
        else static.ceil((end - start) / step)
    )
    if T in FLOAT:
        # cast(cast(iota(max(count, 0)), float32) * step + start, T)
        return g.result(
            plan,
            g.cast(g.add(g.mul(g.cast(g.iota(static.max(count, 0)), FLOAT32), step), start), T),
        )
    # cast(iota(max(count, 0)) * int(step) + int(start), T)
    return g.result(
        plan,
        g.cast(g.add(g.mul(g.iota(static.max(count, 0)), static.int(step)), static.int(start)), T),
    )


# rules/ops/creation.yaml: empty
@converter(
    "empty",
    ANY_COMPLEX64_IN_COMMON_FP16_FLOAT,
    binds=["torch.empty", "aten.empty"],
    never_folded=True,
    raises=True,
)
def convert_empty(g: Builder, size: Sizes, *, dtype: DType | None = None) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FLOAT, dtype or join_or_float())
    T = plan.common
    if g.settings.check_values:
        # min([0, *size]) < 0
        g.checks.raises(
            "RuntimeError", "a size is negative", static.compared(static.min([0, *size]), "lt", 0)
        )
    # filled(size, 0, T)
    return g.result(plan, helpers.filled(g, size, 0, T))


# rules/ops/creation.yaml: empty_like
@converter(
    "empty_like",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.empty_like", "aten.empty_like"],
    never_folded=True,
)
def convert_empty_like(g: Builder, input: Tensor, *, dtype: DType | None = None) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, dtype or join(input))
    input = g.operands(plan, input)
    T = plan.common
    # filled(input.shape, 0, T)
    return g.result(plan, helpers.filled(g, input.shape, 0, T))


# rules/ops/creation.yaml: empty_strided
@converter(
    "empty_strided",
    ANY_IN_COMMON_FP16_FLOAT,
    binds=[
        "torch.empty_strided",
        "torch.empty_permuted",
        "aten.empty_strided",
        "aten.empty_permuted",
    ],
    never_folded=True,
)
def convert_empty_strided(
    g: Builder, size: Ints, stride: Ints, *, dtype: DType | None = None
) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FLOAT, dtype or join_or_float())
    T = plan.common
    # filled(size, 0, T)
    return g.result(plan, helpers.filled(g, size, 0, T))


# rules/ops/creation.yaml: eye
@converter(
    "eye",
    ANY_IN_COMMON_FP16_FLOAT,
    binds=["torch.eye", "aten.eye"],
)
def convert_eye(g: Builder, n: int, m: int | None = None, *, dtype: DType | None = None) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FLOAT, dtype or join_or_float())
    T = plan.common
    # cast(diagonal_of(n, n if m is None else m) == 0, T)
    return g.result(plan, g.cast(g.equal(helpers.diagonal_of(g, n, n if m is None else m), 0), T))


# rules/ops/creation.yaml: fill
@converter(
    "fill",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.fill", "aten.fill"],
    inplace=["torch.Tensor.fill_", "aten.fill_"],
)
def convert_fill(g: Builder, input: Tensor, value: Fill) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input, value = g.operands(plan, input, value)
    # expand(value, input.shape)
    return g.result(plan, g.expand(value, input.shape))


# rules/ops/creation.yaml: full
@converter(
    "full",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.full", "aten.full"],
    raises=True,
)
def convert_full(
    g: Builder, size: Sizes, fill_value: Operand, *, dtype: DType | None = None
) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, dtype or join(fill_value))
    fill_value = g.operands(plan, fill_value)
    if g.settings.check_values:
        # min([0, *size]) < 0
        g.checks.raises(
            "RuntimeError", "a size is negative", static.compared(static.min([0, *size]), "lt", 0)
        )
    # expand(fill_value, size)
    return g.result(plan, g.expand(fill_value, size))


# rules/ops/creation.yaml: full_like
@converter(
    "full_like",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.full_like", "aten.full_like"],
)
def convert_full_like(
    g: Builder, input: Tensor, fill_value: Fill, *, dtype: DType | None = None
) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, dtype or join(input))
    input, fill_value = g.operands(plan, input, fill_value)
    # expand(fill_value, input.shape)
    return g.result(plan, g.expand(fill_value, input.shape))


# rules/ops/creation.yaml: linspace
@converter(
    "linspace",
    FLOAT_IN_COMMON_FP16_FLOAT,
    binds=["torch.linspace", "aten.linspace"],
)
def convert_linspace(
    g: Builder, start: Fill, end: Fill, steps: int, *, dtype: DType | None = None
) -> Results:
    plan = g.plan(FLOAT_IN_COMMON_FP16_FLOAT, dtype or join_or_float())
    start, end = g.operands(plan, start, end)
    # evenly_spaced(start, end, steps)
    return g.result(plan, helpers.evenly_spaced(g, start, end, steps))


# rules/ops/creation.yaml: logspace
@converter(
    "logspace",
    FLOAT_IN_COMMON_FP16_FLOAT,
    binds=["torch.logspace", "aten.logspace"],
)
def convert_logspace(
    g: Builder, start: Fill, end: Fill, steps: int, base: Fill = 10.0, *, dtype: DType | None = None
) -> Results:
    plan = g.plan(FLOAT_IN_COMMON_FP16_FLOAT, dtype or join_or_float())
    start, end, base = g.operands(plan, start, end, base)
    # float_pow(base, evenly_spaced(start, end, steps))
    return g.result(plan, g.float_pow(base, helpers.evenly_spaced(g, start, end, steps)))


# rules/ops/creation.yaml: new_empty
@converter(
    "new_empty",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.Tensor.new_empty", "aten.new_empty"],
    never_folded=True,
    raises=True,
)
def convert_new_empty(
    g: Builder, input: Tensor, size: Sizes, *, dtype: DType | None = None
) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, dtype or join(input))
    T = plan.common
    if g.settings.check_values:
        # min([0, *size]) < 0
        g.checks.raises(
            "RuntimeError", "a size is negative", static.compared(static.min([0, *size]), "lt", 0)
        )
    # filled(size, 0, T)
    return g.result(plan, helpers.filled(g, size, 0, T))


# rules/ops/creation.yaml: new_empty_strided
@converter(
    "new_empty_strided",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.Tensor.new_empty_strided", "aten.new_empty_strided"],
    never_folded=True,
)
def convert_new_empty_strided(
    g: Builder, input: Tensor, size: Ints, stride: Ints, *, dtype: DType | None = None
) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, dtype or join(input))
    T = plan.common
    # filled(size, 0, T)
    return g.result(plan, helpers.filled(g, size, 0, T))


# rules/ops/creation.yaml: new_full
@converter(
    "new_full",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.Tensor.new_full", "aten.new_full"],
    raises=True,
)
def convert_new_full(
    g: Builder, input: Tensor, size: Sizes, fill_value: Fill, *, dtype: DType | None = None
) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, dtype or join(input))
    fill_value = g.operands(plan, fill_value)
    if g.settings.check_values:
        # min([0, *size]) < 0
        g.checks.raises(
            "RuntimeError", "a size is negative", static.compared(static.min([0, *size]), "lt", 0)
        )
    # expand(fill_value, size)
    return g.result(plan, g.expand(fill_value, size))


# rules/ops/creation.yaml: new_ones
@converter(
    "new_ones",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.Tensor.new_ones", "aten.new_ones"],
    raises=True,
)
def convert_new_ones(
    g: Builder, input: Tensor, size: Sizes, *, dtype: DType | None = None
) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, dtype or join(input))
    T = plan.common
    if g.settings.check_values:
        # min([0, *size]) < 0
        g.checks.raises(
            "RuntimeError", "a size is negative", static.compared(static.min([0, *size]), "lt", 0)
        )
    # filled(size, 1, T)
    return g.result(plan, helpers.filled(g, size, 1, T))


# rules/ops/creation.yaml: new_zeros
@converter(
    "new_zeros",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.Tensor.new_zeros", "aten.new_zeros"],
    raises=True,
)
def convert_new_zeros(
    g: Builder, input: Tensor, size: Sizes, *, dtype: DType | None = None
) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, dtype or join(input))
    T = plan.common
    if g.settings.check_values:
        # min([0, *size]) < 0
        g.checks.raises(
            "RuntimeError", "a size is negative", static.compared(static.min([0, *size]), "lt", 0)
        )
    # filled(size, 0, T)
    return g.result(plan, helpers.filled(g, size, 0, T))


# rules/ops/creation.yaml: ones
@converter(
    "ones",
    ANY_COMPLEX64_IN_COMMON_FP16_FLOAT,
    binds=["torch.ones", "aten.ones"],
    raises=True,
)
def convert_ones(g: Builder, size: Sizes, *, dtype: DType | None = None) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FLOAT, dtype or join_or_float())
    T = plan.common
    if g.settings.check_values:
        # min([0, *size]) < 0
        g.checks.raises(
            "RuntimeError", "a size is negative", static.compared(static.min([0, *size]), "lt", 0)
        )
    # filled(size, 1, T)
    return g.result(plan, helpers.filled(g, size, 1, T))


# rules/ops/creation.yaml: ones_like
@converter(
    "ones_like",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.ones_like", "aten.ones_like"],
)
def convert_ones_like(g: Builder, input: Tensor, *, dtype: DType | None = None) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, dtype or join(input))
    input = g.operands(plan, input)
    T = plan.common
    # filled(input.shape, 1, T)
    return g.result(plan, helpers.filled(g, input.shape, 1, T))


# rules/ops/creation.yaml: scalar_tensor
@converter(
    "scalar_tensor",
    ANY_COMPLEX64_IN_COMMON_FP16_FLOAT,
    binds=["torch.scalar_tensor", "aten.scalar_tensor"],
)
def convert_scalar_tensor(g: Builder, s: Number, *, dtype: DType | None = None) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FLOAT, dtype or join_or_float())
    T = plan.common
    # constant(s, T)
    return g.result(plan, g.constant(s, T))


# rules/ops/creation.yaml: tensor
@converter(
    "tensor",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.tensor"],
)
def convert_tensor(g: Builder, data: Scalar, *, dtype: DType | None = None) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, dtype or join(data))
    T = plan.common
    # constant(data, T)
    return g.result(plan, g.constant(data, T))


# rules/ops/creation.yaml: tensor.integers
@converter(
    "tensor.integers",
    ANY_IN_OPMATH_FP16_FLOAT,
    binds=["torch.tensor"],
)
def convert_tensor_integers(g: Builder, data: Ints, *, dtype: DType | None = None) -> Results:
    plan = g.plan(ANY_IN_OPMATH_FP16_FLOAT, dtype or join_or_int64())
    T = plan.common
    # constant(data, T)
    return g.result(plan, g.constant(data, T))


# rules/ops/creation.yaml: tensor.floats
@converter(
    "tensor.floats",
    ANY_IN_COMMON_FP16_FLOAT,
    binds=["torch.tensor"],
)
def convert_tensor_floats(g: Builder, data: Floats, *, dtype: DType | None = None) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FLOAT, dtype or join_or_float())
    T = plan.common
    # constant(data, T)
    return g.result(plan, g.constant(data, T))


# rules/ops/creation.yaml: zero
@converter(
    "zero",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["aten.zero"],
    inplace=["torch.Tensor.zero_", "aten.zero_"],
)
def convert_zero(g: Builder, input: Tensor) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    T = plan.common
    # filled(input.shape, 0, T)
    return g.result(plan, helpers.filled(g, input.shape, 0, T))


# rules/ops/creation.yaml: zeros
@converter(
    "zeros",
    ANY_COMPLEX64_IN_COMMON_FP16_FLOAT,
    binds=["torch.zeros", "aten.zeros"],
    raises=True,
)
def convert_zeros(g: Builder, size: Sizes, *, dtype: DType | None = None) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FLOAT, dtype or join_or_float())
    T = plan.common
    if g.settings.check_values:
        # min([0, *size]) < 0
        g.checks.raises(
            "RuntimeError", "a size is negative", static.compared(static.min([0, *size]), "lt", 0)
        )
    # filled(size, 0, T)
    return g.result(plan, helpers.filled(g, size, 0, T))


# rules/ops/creation.yaml: zeros_like
@converter(
    "zeros_like",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.zeros_like", "aten.zeros_like"],
)
def convert_zeros_like(g: Builder, input: Tensor, *, dtype: DType | None = None) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, dtype or join(input))
    input = g.operands(plan, input)
    T = plan.common
    # filled(input.shape, 0, T)
    return g.result(plan, helpers.filled(g, input.shape, 0, T))
