# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Operand, Results
from trtrules.promotion import join_or_float

from ..plans import FLOAT_IN_OPMATH_FP16_FLOAT


# rules/ops/polynomials.yaml: chebyshev_polynomial_t
@converter(
    "chebyshev_polynomial_t",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.special.chebyshev_polynomial_t", "aten.special_chebyshev_polynomial_t"],
    raises=True,
)
def convert_chebyshev_polynomial_t(g: Builder, x: Operand, n: Operand) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(x, n))
    x, n = g.operands(plan, x, n)
    if g.settings.check_values:
        # ~(n < 129)
        g.checks.raises("limit", "a degree is NaN or above 128", g.logical_not(g.less(n, 129)))
    # chebyshev('t', x, n)
    return g.result(plan, helpers.chebyshev(g, "t", x, n))


# rules/ops/polynomials.yaml: chebyshev_polynomial_u
@converter(
    "chebyshev_polynomial_u",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.special.chebyshev_polynomial_u", "aten.special_chebyshev_polynomial_u"],
    raises=True,
)
def convert_chebyshev_polynomial_u(g: Builder, x: Operand, n: Operand) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(x, n))
    x, n = g.operands(plan, x, n)
    if g.settings.check_values:
        # ~(n < 129)
        g.checks.raises("limit", "a degree is NaN or above 128", g.logical_not(g.less(n, 129)))
    # chebyshev('u', x, n)
    return g.result(plan, helpers.chebyshev(g, "u", x, n))


# rules/ops/polynomials.yaml: chebyshev_polynomial_v
@converter(
    "chebyshev_polynomial_v",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.special.chebyshev_polynomial_v", "aten.special_chebyshev_polynomial_v"],
    raises=True,
)
def convert_chebyshev_polynomial_v(g: Builder, x: Operand, n: Operand) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(x, n))
    x, n = g.operands(plan, x, n)
    if g.settings.check_values:
        # ~(n < 129)
        g.checks.raises("limit", "a degree is NaN or above 128", g.logical_not(g.less(n, 129)))
    # chebyshev('v', x, n)
    return g.result(plan, helpers.chebyshev(g, "v", x, n))


# rules/ops/polynomials.yaml: chebyshev_polynomial_w
@converter(
    "chebyshev_polynomial_w",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.special.chebyshev_polynomial_w", "aten.special_chebyshev_polynomial_w"],
    raises=True,
)
def convert_chebyshev_polynomial_w(g: Builder, x: Operand, n: Operand) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(x, n))
    x, n = g.operands(plan, x, n)
    if g.settings.check_values:
        # ~(n < 129)
        g.checks.raises("limit", "a degree is NaN or above 128", g.logical_not(g.less(n, 129)))
    # chebyshev('w', x, n)
    return g.result(plan, helpers.chebyshev(g, "w", x, n))


# rules/ops/polynomials.yaml: hermite_polynomial_h
@converter(
    "hermite_polynomial_h",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.special.hermite_polynomial_h", "aten.special_hermite_polynomial_h"],
    raises=True,
)
def convert_hermite_polynomial_h(g: Builder, x: Operand, n: Operand) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(x, n))
    x, n = g.operands(plan, x, n)
    if g.settings.check_values:
        # ~(n < 129)
        g.checks.raises("limit", "a degree is NaN or above 128", g.logical_not(g.less(n, 129)))
    # by_recurrence('h', x, n, x + x)
    return g.result(plan, helpers.by_recurrence(g, "h", x, n, g.add(x, x)))


# rules/ops/polynomials.yaml: hermite_polynomial_he
@converter(
    "hermite_polynomial_he",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.special.hermite_polynomial_he", "aten.special_hermite_polynomial_he"],
    raises=True,
)
def convert_hermite_polynomial_he(g: Builder, x: Operand, n: Operand) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(x, n))
    x, n = g.operands(plan, x, n)
    if g.settings.check_values:
        # ~(n < 129)
        g.checks.raises("limit", "a degree is NaN or above 128", g.logical_not(g.less(n, 129)))
    # by_recurrence('he', x, n, x)
    return g.result(plan, helpers.by_recurrence(g, "he", x, n, x))


# rules/ops/polynomials.yaml: laguerre_polynomial_l
@converter(
    "laguerre_polynomial_l",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.special.laguerre_polynomial_l", "aten.special_laguerre_polynomial_l"],
    raises=True,
)
def convert_laguerre_polynomial_l(g: Builder, x: Operand, n: Operand) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(x, n))
    x, n = g.operands(plan, x, n)
    if g.settings.check_values:
        # ~(n < 129)
        g.checks.raises("limit", "a degree is NaN or above 128", g.logical_not(g.less(n, 129)))
    # by_recurrence('laguerre', x, n, 1 - x)
    return g.result(plan, helpers.by_recurrence(g, "laguerre", x, n, g.sub(1, x)))


# rules/ops/polynomials.yaml: legendre_polynomial_p
@converter(
    "legendre_polynomial_p",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.special.legendre_polynomial_p", "aten.special_legendre_polynomial_p"],
    raises=True,
)
def convert_legendre_polynomial_p(g: Builder, x: Operand, n: Operand) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(x, n))
    x, n = g.operands(plan, x, n)
    if g.settings.check_values:
        # ~(n < 129)
        g.checks.raises("limit", "a degree is NaN or above 128", g.logical_not(g.less(n, 129)))
    # by_recurrence('legendre', x, n, x)
    return g.result(plan, helpers.by_recurrence(g, "legendre", x, n, x))


# rules/ops/polynomials.yaml: shifted_chebyshev_polynomial_t
@converter(
    "shifted_chebyshev_polynomial_t",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.special.shifted_chebyshev_polynomial_t",
        "aten.special_shifted_chebyshev_polynomial_t",
    ],
    raises=True,
)
def convert_shifted_chebyshev_polynomial_t(g: Builder, x: Operand, n: Operand) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(x, n))
    x, n = g.operands(plan, x, n)
    if g.settings.check_values:
        # ~(n < 129)
        g.checks.raises("limit", "a degree is NaN or above 128", g.logical_not(g.less(n, 129)))
    # chebyshev('t', x + x - 1, n)
    return g.result(plan, helpers.chebyshev(g, "t", g.sub(g.add(x, x), 1), n))


# rules/ops/polynomials.yaml: shifted_chebyshev_polynomial_u
@converter(
    "shifted_chebyshev_polynomial_u",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.special.shifted_chebyshev_polynomial_u",
        "aten.special_shifted_chebyshev_polynomial_u",
    ],
    raises=True,
)
def convert_shifted_chebyshev_polynomial_u(g: Builder, x: Operand, n: Operand) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(x, n))
    x, n = g.operands(plan, x, n)
    if g.settings.check_values:
        # ~(n < 129)
        g.checks.raises("limit", "a degree is NaN or above 128", g.logical_not(g.less(n, 129)))
    # chebyshev('u', x + x - 1, n)
    return g.result(plan, helpers.chebyshev(g, "u", g.sub(g.add(x, x), 1), n))


# rules/ops/polynomials.yaml: shifted_chebyshev_polynomial_v
@converter(
    "shifted_chebyshev_polynomial_v",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.special.shifted_chebyshev_polynomial_v",
        "aten.special_shifted_chebyshev_polynomial_v",
    ],
    raises=True,
)
def convert_shifted_chebyshev_polynomial_v(g: Builder, x: Operand, n: Operand) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(x, n))
    x, n = g.operands(plan, x, n)
    if g.settings.check_values:
        # ~(n < 129)
        g.checks.raises("limit", "a degree is NaN or above 128", g.logical_not(g.less(n, 129)))
    # chebyshev('v', x + x - 1, n)
    return g.result(plan, helpers.chebyshev(g, "v", g.sub(g.add(x, x), 1), n))


# rules/ops/polynomials.yaml: shifted_chebyshev_polynomial_w
@converter(
    "shifted_chebyshev_polynomial_w",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.special.shifted_chebyshev_polynomial_w",
        "aten.special_shifted_chebyshev_polynomial_w",
    ],
    raises=True,
)
def convert_shifted_chebyshev_polynomial_w(g: Builder, x: Operand, n: Operand) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(x, n))
    x, n = g.operands(plan, x, n)
    if g.settings.check_values:
        # ~(n < 129)
        g.checks.raises("limit", "a degree is NaN or above 128", g.logical_not(g.less(n, 129)))
    # chebyshev('w', x + x - 1, n)
    return g.result(plan, helpers.chebyshev(g, "w", g.sub(g.add(x, x), 1), n))
