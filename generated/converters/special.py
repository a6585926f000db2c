# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Operand, Results, Tensor
from trtrules.promotion import join_or_float

from ..plans import FLOAT_IN_OPMATH_FP16_FLOAT


# rules/ops/special.yaml: digamma
@converter(
    "digamma",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.digamma",
        "torch.Tensor.digamma",
        "torch.special.digamma",
        "aten.digamma",
        "aten.special_digamma",
        "torch.special.psi",
        "aten.special_psi",
    ],
    inplace=["torch.Tensor.digamma_", "aten.digamma_"],
)
def convert_digamma(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # digamma(input)
    return g.result(plan, helpers.digamma(g, input))


# rules/ops/special.yaml: entr
@converter(
    "entr",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.special.entr", "aten.special_entr"],
)
def convert_entr(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # select(input < 0, -inf, -weighted_log(input, log(input)))
    return g.result(
        plan,
        g.select(
            g.less(input, 0), -static.inf, g.neg(helpers.weighted_log(g, input, g.log(input)))
        ),
    )


# rules/ops/special.yaml: erfc
@converter(
    "erfc",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.erfc",
        "torch.Tensor.erfc",
        "torch.special.erfc",
        "aten.erfc",
        "aten.special_erfc",
    ],
    inplace=["torch.Tensor.erfc_", "aten.erfc_"],
)
def convert_erfc(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # erfc(input)
    return g.result(plan, helpers.erfc(g, input))


# rules/ops/special.yaml: erfcx
@converter(
    "erfcx",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.special.erfcx", "aten.special_erfcx"],
)
def convert_erfcx(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # select(input < 0, 2 * exp_square(input, 1) - scaled_tail(input), scaled_tail(input))
    return g.result(
        plan,
        g.select(
            g.less(input, 0),
            g.sub(g.mul(2, helpers.exp_square(g, input, 1)), helpers.scaled_tail(g, input)),
            helpers.scaled_tail(g, input),
        ),
    )


# rules/ops/special.yaml: erfinv
@converter(
    "erfinv",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.erfinv",
        "torch.Tensor.erfinv",
        "torch.special.erfinv",
        "aten.erfinv",
        "aten.special_erfinv",
    ],
    inplace=["torch.Tensor.erfinv_", "aten.erfinv_"],
)
def convert_erfinv(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # inverse_erf(input, (1 - input) * (1 + input))
    return g.result(plan, helpers.inverse_erf(g, input, g.mul(g.sub(1, input), g.add(1, input))))


# rules/ops/special.yaml: lgamma
@converter(
    "lgamma",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.lgamma",
        "torch.Tensor.lgamma",
        "aten.lgamma",
        "torch.special.gammaln",
        "aten.special_gammaln",
    ],
    inplace=["torch.Tensor.lgamma_", "aten.lgamma_"],
)
def convert_lgamma(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # lgamma(input)
    return g.result(plan, helpers.lgamma(g, input))


# rules/ops/special.yaml: log_ndtr
@converter(
    "log_ndtr",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.special.log_ndtr", "aten.special_log_ndtr"],
)
def convert_log_ndtr(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # far = log(scaled_tail(input * sqrt(0.5)) * 0.5) - input * 0.5 * input
    far = g.sub(
        g.log(g.mul(helpers.scaled_tail(g, g.mul(input, static.sqrt(0.5))), 0.5)),
        g.mul(g.mul(input, 0.5), input),
    )
    # select(input < -1, far, log1p(erfc(input * sqrt(0.5)) * -0.5))
    return g.result(
        plan,
        g.select(
            g.less(input, -1),
            far,
            helpers.log1p(g, g.mul(helpers.erfc(g, g.mul(input, static.sqrt(0.5))), -0.5)),
        ),
    )


# rules/ops/special.yaml: logit
@converter(
    "logit",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.logit",
        "torch.Tensor.logit",
        "torch.special.logit",
        "aten.logit",
        "aten.special_logit",
    ],
    inplace=["torch.Tensor.logit_", "aten.logit_"],
)
def convert_logit(g: Builder, input: Tensor, eps: float | None = None) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # x = input if eps is None or eps < 0 else select(input < eps, eps, select(input > 1 - eps, 1 - eps, input))
    x = (
        input
        if eps is None or eps < 0
        else g.select(g.less(input, eps), eps, g.select(g.greater(input, 1 - eps), 1 - eps, input))
    )
    # log(x / (1 - x))
    return g.result(plan, g.log(g.div(x, g.sub(1, x))))


# rules/ops/special.yaml: mvlgamma
@converter(
    "mvlgamma",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.mvlgamma",
        "torch.Tensor.mvlgamma",
        "aten.mvlgamma",
        "torch.special.multigammaln",
        "aten.special_multigammaln",
    ],
)
def convert_mvlgamma(g: Builder, input: Tensor, p: int) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    T = plan.common
    # terms = lgamma(rounded(input[..., None] - constant([j / 2 for j in range(p)], input.dtype), T))
    terms = helpers.lgamma(
        g,
        helpers.rounded(
            g,
            g.sub(
                g.getitem(input, (..., None)),
                g.constant([j / 2 for j in static.range(p)], input.dtype),
            ),
            T,
        ),
    )
    # reduce_sum(terms, [-1]) + p * (p - 1) / 4 * log(pi)
    return g.result(plan, g.add(g.reduce_sum(terms, [-1]), p * (p - 1) / 4 * static.log(static.pi)))


# rules/ops/special.yaml: ndtr
@converter(
    "ndtr",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.special.ndtr", "aten.special_ndtr"],
)
def convert_ndtr(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # erfc(input * -sqrt(0.5)) * 0.5
    return g.result(plan, g.mul(helpers.erfc(g, g.mul(input, -static.sqrt(0.5))), 0.5))


# rules/ops/special.yaml: ndtri
@converter(
    "ndtri",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.special.ndtri", "aten.special_ndtri"],
)
def convert_ndtri(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # inverse_erf(input * 2 - 1, input * 4 * (1 - input)) * sqrt(2)
    return g.result(
        plan,
        g.mul(
            helpers.inverse_erf(
                g, g.sub(g.mul(input, 2), 1), g.mul(g.mul(input, 4), g.sub(1, input))
            ),
            static.sqrt(2),
        ),
    )


# rules/ops/special.yaml: polygamma
@converter(
    "polygamma",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.polygamma",
        "torch.special.polygamma",
        "aten.polygamma",
        "aten.special_polygamma",
    ],
)
def convert_polygamma(g: Builder, n: int, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # order = constant(n + 1, input.dtype)
    order = g.constant(n + 1, input.dtype)
    if n == 1:
        # total = power_sum(order, select(input < 0.5, 1 - input, input))
        total = helpers.power_sum(g, order, g.select(g.less(input, 0.5), g.sub(1, input), input))
        # select(input < 0.5, (pi / sin(input * pi)) ** 2 - total, total)
        return g.result(
            plan,
            g.select(
                g.less(input, 0.5),
                g.sub(helpers.pow(g, g.div(static.pi, g.sin(g.mul(input, static.pi))), 2), total),
                total,
            ),
        )
    # zeta(order, input) * float((-1) ** (n + 1) * factorial(n)) if n else digamma(input)
    return g.result(
        plan,
        (
            g.mul(
                helpers.zeta(g, order, input),
                static.float(static.times(static.power(-1, n + 1), static.factorial(n))),
            )
            if n
            else helpers.digamma(g, input)
        ),
    )


# rules/ops/special.yaml: sinc
@converter(
    "sinc",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.sinc",
        "torch.Tensor.sinc",
        "torch.special.sinc",
        "aten.sinc",
        "aten.special_sinc",
    ],
    inplace=["torch.Tensor.sinc_", "aten.sinc_"],
)
def convert_sinc(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # select(input == 0, 1, sin_pi(input) / pi / input)
    return g.result(
        plan,
        g.select(g.equal(input, 0), 1, g.div(g.div(helpers.sin_pi(g, input), static.pi), input)),
    )


# rules/ops/special.yaml: xlog1py
@converter(
    "xlog1py",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.special.xlog1py", "aten.special_xlog1py"],
)
def convert_xlog1py(g: Builder, input: Operand, other: Operand) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input, other))
    input, other = g.operands(plan, input, other)
    # keep_nan(other, weighted_log(input, log1p(other)))
    return g.result(
        plan, helpers.keep_nan(g, other, helpers.weighted_log(g, input, helpers.log1p(g, other)))
    )


# rules/ops/special.yaml: xlogy
@converter(
    "xlogy",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.xlogy",
        "torch.Tensor.xlogy",
        "torch.special.xlogy",
        "aten.xlogy",
        "aten.special_xlogy",
    ],
    inplace=["torch.Tensor.xlogy_", "aten.xlogy_"],
)
def convert_xlogy(g: Builder, input: Operand, other: Operand) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input, other))
    input, other = g.operands(plan, input, other)
    # keep_nan(other, weighted_log(input, log(other)))
    return g.result(plan, helpers.keep_nan(g, other, helpers.weighted_log(g, input, g.log(other))))


# rules/ops/special.yaml: zeta
@converter(
    "zeta",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.special.zeta", "aten.special_zeta"],
)
def convert_zeta(g: Builder, input: Operand, other: Operand) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input, other))
    input, other = g.operands(plan, input, other)
    # zeta(input, other)
    return g.result(plan, helpers.zeta(g, input, other))
