# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.generated.tables import BOOL, COMPLEX64, FLOAT32
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Operand, Results, Tensor, Typed
from trtrules.promotion import join

from ..plans import (
    BOOL_IN_COMMON_FP16_FLOAT,
    COMPLEX64_IN_COMMON_FP16_FLOAT,
    COMPLEX64_IN_COMMON_FP16_FOLLOW,
    COMPLEX64_IN_OPMATH_FP16_FOLLOW,
    FLOAT32_IN_COMMON_FP16_FLOAT,
    FLOAT_COMPLEX64_IN_COMMON_FP16_FOLLOW,
)


# rules/ops/complex.yaml: _neg_view
@converter(
    "_neg_view",
    FLOAT_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["aten._neg_view", "torch._neg_view_copy", "aten._neg_view_copy"],
)
def convert__neg_view(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # -input
    return g.result(plan, g.neg(input))


# rules/ops/complex.yaml: abs.complex
@converter(
    "abs.complex",
    FLOAT32_IN_COMMON_FP16_FLOAT,
    binds=[
        "torch.abs",
        "torch.absolute",
        "torch.Tensor.abs",
        "torch.Tensor.absolute",
        "aten.abs",
        "aten.absolute",
        "torch.Tensor.__abs__",
    ],
)
def convert_abs_complex(g: Builder, input: Typed[COMPLEX64]) -> Results:
    plan = g.plan(FLOAT32_IN_COMMON_FP16_FLOAT, FLOAT32)
    # magnitude(input)
    return g.result(plan, helpers.magnitude(g, input))


# rules/ops/complex.yaml: adjoint.complex
@converter(
    "adjoint.complex",
    COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.adjoint", "torch.Tensor.adjoint", "aten.adjoint", "aten.mH"],
    only_complex=True,
)
def convert_adjoint_complex(g: Builder, input: Tensor) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # conjugated(moved(input, [-1], [-2]))
    return g.result(plan, helpers.conjugated(g, helpers.moved(g, input, [-1], [-2])))


# rules/ops/complex.yaml: adjoint.transposed
@converter(
    "adjoint.transposed",
    COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["aten.mT"],
    only_complex=True,
)
def convert_adjoint_transposed(g: Builder, input: Tensor) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # moved(input, [-1], [-2])
    return g.result(plan, helpers.moved(g, input, [-1], [-2]))


# rules/ops/complex.yaml: angle.complex
@converter(
    "angle.complex",
    FLOAT32_IN_COMMON_FP16_FLOAT,
    binds=["torch.angle", "torch.Tensor.angle", "aten.angle"],
)
def convert_angle_complex(g: Builder, input: Typed[COMPLEX64]) -> Results:
    plan = g.plan(FLOAT32_IN_COMMON_FP16_FLOAT, FLOAT32)
    # phase(input)
    return g.result(plan, helpers.phase(g, input))


# rules/ops/complex.yaml: complex
@converter(
    "complex",
    COMPLEX64_IN_COMMON_FP16_FLOAT,
    binds=["torch.complex", "aten.complex"],
)
def convert_complex(g: Builder, real: Typed[FLOAT32], imag: Typed[FLOAT32]) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_FP16_FLOAT, COMPLEX64)
    # paired(real, imag)
    return g.result(plan, g.paired(real, imag))


# rules/ops/complex.yaml: conj.real
@converter(
    "conj.real",
    FLOAT32_IN_COMMON_FP16_FLOAT,
    binds=["torch.real", "aten.real"],
)
def convert_conj_real(g: Builder, input: Typed[COMPLEX64]) -> Results:
    plan = g.plan(FLOAT32_IN_COMMON_FP16_FLOAT, FLOAT32)
    # real_part(input)
    return g.result(plan, g.real_part(input))


# rules/ops/complex.yaml: conj.complex
@converter(
    "conj.complex",
    COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch.conj",
        "torch.conj_physical",
        "torch.Tensor.conj",
        "torch.Tensor.conj_physical",
        "aten.conj",
        "aten.conj_physical",
        "aten._conj",
        "aten._conj_copy",
        "aten._conj_physical",
    ],
    only_complex=True,
)
def convert_conj_complex(g: Builder, input: Tensor) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # conjugated(input)
    return g.result(plan, helpers.conjugated(g, input))


# rules/ops/complex.yaml: conj.resolved
@converter(
    "conj.resolved",
    COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch.resolve_conj",
        "torch.Tensor.resolve_conj",
        "aten.resolve_conj",
        "torch.resolve_neg",
        "torch.Tensor.resolve_neg",
        "aten.resolve_neg",
    ],
    only_complex=True,
)
def convert_conj_resolved(g: Builder, input: Tensor) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    return g.result(plan, input)


# rules/ops/complex.yaml: cos.complex
@converter(
    "cos.complex",
    COMPLEX64_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.cos", "torch.Tensor.cos", "aten.cos"],
    inplace=["torch.Tensor.cos_", "aten.cos_"],
    only_complex=True,
)
def convert_cos_complex(g: Builder, input: Tensor) -> Results:
    plan = g.plan(COMPLEX64_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # x, y = parts_of(input)
    x, y = helpers.parts_of(g, input)
    # paired(cos(x) * cosh(y), -sin(x) * sinh(y))
    return g.result(plan, g.paired(g.mul(g.cos(x), g.cosh(y)), g.mul(g.neg(g.sin(x)), g.sinh(y))))


# rules/ops/complex.yaml: cosh.complex
@converter(
    "cosh.complex",
    COMPLEX64_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.cosh", "torch.Tensor.cosh", "aten.cosh"],
    inplace=["torch.Tensor.cosh_", "aten.cosh_"],
    only_complex=True,
)
def convert_cosh_complex(g: Builder, input: Tensor) -> Results:
    plan = g.plan(COMPLEX64_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # x, y = parts_of(input)
    x, y = helpers.parts_of(g, input)
    # paired(cosh(x) * cos(y), sinh(x) * sin(y))
    return g.result(plan, g.paired(g.mul(g.cosh(x), g.cos(y)), g.mul(g.sinh(x), g.sin(y))))


# rules/ops/complex.yaml: exp.complex
@converter(
    "exp.complex",
    COMPLEX64_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.exp", "torch.Tensor.exp", "aten.exp"],
    inplace=["torch.Tensor.exp_", "aten.exp_"],
    only_complex=True,
)
def convert_exp_complex(g: Builder, input: Tensor) -> Results:
    plan = g.plan(COMPLEX64_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # complex_exp(input)
    return g.result(plan, helpers.complex_exp(g, input))


# rules/ops/complex.yaml: imag
@converter(
    "imag",
    FLOAT32_IN_COMMON_FP16_FLOAT,
    binds=["torch.imag", "aten.imag"],
)
def convert_imag(g: Builder, input: Typed[COMPLEX64]) -> Results:
    plan = g.plan(FLOAT32_IN_COMMON_FP16_FLOAT, FLOAT32)
    # imaginary_part(input)
    return g.result(plan, g.imaginary_part(input))


# rules/ops/complex.yaml: isfinite.complex
@converter(
    "isfinite.complex",
    BOOL_IN_COMMON_FP16_FLOAT,
    binds=["torch.isfinite", "torch.Tensor.isfinite", "aten.isfinite"],
)
def convert_isfinite_complex(g: Builder, input: Typed[COMPLEX64]) -> Results:
    plan = g.plan(BOOL_IN_COMMON_FP16_FLOAT, BOOL)
    # (abs(real_part(input)) < inf) & (abs(imaginary_part(input)) < inf)
    return g.result(
        plan,
        g.logical_and(
            g.less(g.abs(g.real_part(input)), static.inf),
            g.less(g.abs(g.imaginary_part(input)), static.inf),
        ),
    )


# rules/ops/complex.yaml: isinf.complex
@converter(
    "isinf.complex",
    BOOL_IN_COMMON_FP16_FLOAT,
    binds=["torch.isinf", "torch.Tensor.isinf", "aten.isinf"],
)
def convert_isinf_complex(g: Builder, input: Typed[COMPLEX64]) -> Results:
    plan = g.plan(BOOL_IN_COMMON_FP16_FLOAT, BOOL)
    # isinf(real_part(input)) | isinf(imaginary_part(input))
    return g.result(
        plan, g.logical_or(g.isinf(g.real_part(input)), g.isinf(g.imaginary_part(input)))
    )


# rules/ops/complex.yaml: isnan.complex
@converter(
    "isnan.complex",
    BOOL_IN_COMMON_FP16_FLOAT,
    binds=["torch.isnan", "torch.Tensor.isnan", "aten.isnan"],
)
def convert_isnan_complex(g: Builder, input: Typed[COMPLEX64]) -> Results:
    plan = g.plan(BOOL_IN_COMMON_FP16_FLOAT, BOOL)
    # isnan(real_part(input)) | isnan(imaginary_part(input))
    return g.result(
        plan, g.logical_or(g.isnan(g.real_part(input)), g.isnan(g.imaginary_part(input)))
    )


# rules/ops/complex.yaml: isreal.complex
@converter(
    "isreal.complex",
    BOOL_IN_COMMON_FP16_FLOAT,
    binds=["torch.isreal", "torch.Tensor.isreal", "aten.isreal"],
)
def convert_isreal_complex(g: Builder, input: Typed[COMPLEX64]) -> Results:
    plan = g.plan(BOOL_IN_COMMON_FP16_FLOAT, BOOL)
    # imaginary_part(input) == 0
    return g.result(plan, g.equal(g.imaginary_part(input), 0))


# rules/ops/complex.yaml: log.complex
@converter(
    "log.complex",
    COMPLEX64_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.log", "torch.Tensor.log", "aten.log"],
    inplace=["torch.Tensor.log_", "aten.log_"],
    only_complex=True,
)
def convert_log_complex(g: Builder, input: Tensor) -> Results:
    plan = g.plan(COMPLEX64_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # complex_log(input)
    return g.result(plan, helpers.complex_log(g, input))


# rules/ops/complex.yaml: log10.complex
@converter(
    "log10.complex",
    COMPLEX64_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.log10", "torch.Tensor.log10", "aten.log10"],
    inplace=["torch.Tensor.log10_", "aten.log10_"],
    only_complex=True,
)
def convert_log10_complex(g: Builder, input: Tensor) -> Results:
    plan = g.plan(COMPLEX64_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # scaled_by(complex_log(input), constant(1 / log(10), float32))
    return g.result(
        plan,
        helpers.scaled_by(
            g, helpers.complex_log(g, input), g.constant(1 / static.log(10), FLOAT32)
        ),
    )


# rules/ops/complex.yaml: polar
@converter(
    "polar",
    COMPLEX64_IN_COMMON_FP16_FLOAT,
    binds=["torch.polar", "aten.polar"],
)
def convert_polar(g: Builder, size: Typed[FLOAT32], angle: Typed[FLOAT32]) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_FP16_FLOAT, COMPLEX64)
    # from_polar(size, angle)
    return g.result(plan, helpers.from_polar(g, size, angle))


# rules/ops/complex.yaml: pow.complex
@converter(
    "pow.complex",
    COMPLEX64_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.pow", "torch.Tensor.pow", "aten.pow", "torch.Tensor.__pow__"],
    reflected=["torch.Tensor.__rpow__"],
    inplace=["torch.Tensor.pow_", "aten.pow_", "torch.Tensor.__ipow__"],
    only_complex=True,
)
def convert_pow_complex(g: Builder, input: Operand, exponent: Operand) -> Results:
    plan = g.plan(COMPLEX64_IN_OPMATH_FP16_FOLLOW, join(input, exponent))
    input, exponent = g.operands(plan, input, exponent)
    T = plan.common
    fixed = static.number(exponent)
    if fixed in (0, 1, 2, 3):
        # filled(input.shape, 1, T) if fixed == 0 else input if fixed == 1 else input * input if fixed == 2 else input * input * input
        return g.result(
            plan,
            (
                helpers.filled(g, input.shape, 1, T)
                if fixed == 0
                else (
                    input
                    if fixed == 1
                    else g.mul(input, input) if fixed == 2 else g.mul(g.mul(input, input), input)
                )
            ),
        )
    # select(input == 0, select(exponent == 0, constant(1, T), 0), complex_exp(exponent * complex_log(input)))
    return g.result(
        plan,
        g.select(
            g.equal(input, 0),
            g.select(g.equal(exponent, 0), g.constant(1, T), 0),
            helpers.complex_exp(g, g.mul(exponent, helpers.complex_log(g, input))),
        ),
    )


# rules/ops/complex.yaml: rsqrt.complex
@converter(
    "rsqrt.complex",
    COMPLEX64_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.rsqrt", "torch.Tensor.rsqrt", "aten.rsqrt"],
    inplace=["torch.Tensor.rsqrt_", "aten.rsqrt_"],
    only_complex=True,
)
def convert_rsqrt_complex(g: Builder, input: Tensor) -> Results:
    plan = g.plan(COMPLEX64_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # 1 / complex_sqrt(input)
    return g.result(plan, g.div(1, helpers.complex_sqrt(g, input)))


# rules/ops/complex.yaml: sin.complex
@converter(
    "sin.complex",
    COMPLEX64_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.sin", "torch.Tensor.sin", "aten.sin"],
    inplace=["torch.Tensor.sin_", "aten.sin_"],
    only_complex=True,
)
def convert_sin_complex(g: Builder, input: Tensor) -> Results:
    plan = g.plan(COMPLEX64_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # x, y = parts_of(input)
    x, y = helpers.parts_of(g, input)
    # paired(sin(x) * cosh(y), cos(x) * sinh(y))
    return g.result(plan, g.paired(g.mul(g.sin(x), g.cosh(y)), g.mul(g.cos(x), g.sinh(y))))


# rules/ops/complex.yaml: sinh.complex
@converter(
    "sinh.complex",
    COMPLEX64_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.sinh", "torch.Tensor.sinh", "aten.sinh"],
    inplace=["torch.Tensor.sinh_", "aten.sinh_"],
    only_complex=True,
)
def convert_sinh_complex(g: Builder, input: Tensor) -> Results:
    plan = g.plan(COMPLEX64_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # x, y = parts_of(input)
    x, y = helpers.parts_of(g, input)
    # paired(sinh(x) * cos(y), cosh(x) * sin(y))
    return g.result(plan, g.paired(g.mul(g.sinh(x), g.cos(y)), g.mul(g.cosh(x), g.sin(y))))


# rules/ops/complex.yaml: sqrt.complex
@converter(
    "sqrt.complex",
    COMPLEX64_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.sqrt", "torch.Tensor.sqrt", "aten.sqrt"],
    inplace=["torch.Tensor.sqrt_", "aten.sqrt_"],
    only_complex=True,
)
def convert_sqrt_complex(g: Builder, input: Tensor) -> Results:
    plan = g.plan(COMPLEX64_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # complex_sqrt(input)
    return g.result(plan, helpers.complex_sqrt(g, input))


# rules/ops/complex.yaml: t.complex
@converter(
    "t.complex",
    COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.t", "torch.Tensor.t", "aten.t", "aten.numpy_T", "torch.t_copy", "aten.t_copy"],
    only_complex=True,
)
def convert_t_complex(g: Builder, input: Tensor) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # permute(input, reversed(range(input.ndim)))
    return g.result(plan, g.permute(input, static.reversed(static.range(input.ndim))))


# rules/ops/complex.yaml: t.conjugate
@converter(
    "t.conjugate",
    COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["aten.matrix_H"],
    only_complex=True,
)
def convert_t_conjugate(g: Builder, input: Tensor) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # conjugated(permute(input, reversed(range(input.ndim))))
    return g.result(
        plan, helpers.conjugated(g, g.permute(input, static.reversed(static.range(input.ndim))))
    )


# rules/ops/complex.yaml: tanh.complex
@converter(
    "tanh.complex",
    COMPLEX64_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.tanh", "torch.Tensor.tanh", "aten.tanh"],
    inplace=["torch.Tensor.tanh_", "aten.tanh_"],
    only_complex=True,
)
def convert_tanh_complex(g: Builder, input: Tensor) -> Results:
    plan = g.plan(COMPLEX64_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # x, y = (clip(real_part(input), -20, 20), imaginary_part(input))
    x, y = (helpers.clip(g, g.real_part(input), -20, 20), g.imaginary_part(input))
    # divisor = sinh(x) ** 2 + cos(y) ** 2
    divisor = g.add(helpers.pow(g, g.sinh(x), 2), helpers.pow(g, g.cos(y), 2))
    # paired(sinh(x) * cosh(x) / divisor, sin(y) * cos(y) / divisor)
    return g.result(
        plan,
        g.paired(
            g.div(g.mul(g.sinh(x), g.cosh(x)), divisor), g.div(g.mul(g.sin(y), g.cos(y)), divisor)
        ),
    )


# rules/ops/complex.yaml: vdot.complex
@converter(
    "vdot.complex",
    COMPLEX64_IN_OPMATH_FP16_FOLLOW,
    binds=["torch.vdot", "torch.Tensor.vdot", "aten.vdot"],
    only_complex=True,
)
def convert_vdot_complex(g: Builder, input: Tensor, other: Tensor) -> Results:
    plan = g.plan(COMPLEX64_IN_OPMATH_FP16_FOLLOW, join(input, other))
    input, other = g.operands(plan, input, other)
    # reduce_sum(conjugated(input) * other)
    return g.result(plan, g.reduce_sum(g.mul(helpers.conjugated(g, input), other)))


# rules/ops/complex.yaml: view_as_complex
@converter(
    "view_as_complex",
    COMPLEX64_IN_COMMON_FP16_FLOAT,
    binds=[
        "torch.view_as_complex",
        "aten.view_as_complex",
        "torch.view_as_complex_copy",
        "aten.view_as_complex_copy",
    ],
)
def convert_view_as_complex(g: Builder, input: Typed[FLOAT32]) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_FP16_FLOAT, COMPLEX64)
    # paired(input[..., 0], input[..., 1])
    return g.result(plan, g.paired(g.getitem(input, (..., 0)), g.getitem(input, (..., 1))))


# rules/ops/complex.yaml: view_as_real
@converter(
    "view_as_real",
    FLOAT32_IN_COMMON_FP16_FLOAT,
    binds=[
        "torch.view_as_real",
        "aten.view_as_real",
        "torch.view_as_real_copy",
        "aten.view_as_real_copy",
    ],
)
def convert_view_as_real(g: Builder, input: Typed[COMPLEX64]) -> Results:
    plan = g.plan(FLOAT32_IN_COMMON_FP16_FLOAT, FLOAT32)
    # concat([part[..., None] for part in parts_of(input)], -1)
    return g.result(
        plan, g.concat([g.getitem(part, (..., None)) for part in helpers.parts_of(g, input)], -1)
    )
