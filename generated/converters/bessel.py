# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Results, Tensor
from trtrules.promotion import join_or_float

from ..plans import FLOAT_IN_OPMATH_FP16_FLOAT


# rules/ops/bessel.yaml: bessel_j0
@converter(
    "bessel_j0",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.special.bessel_j0", "aten.special_bessel_j0"],
)
def convert_bessel_j0(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # bessel_j(input, 0)
    return g.result(plan, helpers.bessel_j(g, input, 0))


# rules/ops/bessel.yaml: bessel_j1
@converter(
    "bessel_j1",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.special.bessel_j1", "aten.special_bessel_j1"],
)
def convert_bessel_j1(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # bessel_j(input, 1)
    return g.result(plan, helpers.bessel_j(g, input, 1))


# rules/ops/bessel.yaml: bessel_y0
@converter(
    "bessel_y0",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.special.bessel_y0", "aten.special_bessel_y0"],
)
def convert_bessel_y0(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # bessel_y(input, 0)
    return g.result(plan, helpers.bessel_y(g, input, 0))


# rules/ops/bessel.yaml: bessel_y1
@converter(
    "bessel_y1",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.special.bessel_y1", "aten.special_bessel_y1"],
)
def convert_bessel_y1(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # bessel_y(input, 1)
    return g.result(plan, helpers.bessel_y(g, input, 1))


# rules/ops/bessel.yaml: i0
@converter(
    "i0",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.i0",
        "torch.Tensor.i0",
        "torch.special.i0",
        "aten.i0",
        "aten.special_i0",
        "torch.special.modified_bessel_i0",
        "aten.special_modified_bessel_i0",
    ],
    inplace=["torch.Tensor.i0_", "aten.i0_"],
)
def convert_i0(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # bessel_i(input, 0, False)
    return g.result(plan, helpers.bessel_i(g, input, 0, False))


# rules/ops/bessel.yaml: i0e
@converter(
    "i0e",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.special.i0e", "aten.special_i0e"],
)
def convert_i0e(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # bessel_i(input, 0, True)
    return g.result(plan, helpers.bessel_i(g, input, 0, True))


# rules/ops/bessel.yaml: i1
@converter(
    "i1",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.special.i1",
        "aten.special_i1",
        "torch.special.modified_bessel_i1",
        "aten.special_modified_bessel_i1",
    ],
)
def convert_i1(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # bessel_i(input, 1, False)
    return g.result(plan, helpers.bessel_i(g, input, 1, False))


# rules/ops/bessel.yaml: i1e
@converter(
    "i1e",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.special.i1e", "aten.special_i1e"],
)
def convert_i1e(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # bessel_i(input, 1, True)
    return g.result(plan, helpers.bessel_i(g, input, 1, True))


# rules/ops/bessel.yaml: modified_bessel_k0
@converter(
    "modified_bessel_k0",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.special.modified_bessel_k0", "aten.special_modified_bessel_k0"],
)
def convert_modified_bessel_k0(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # bessel_k(input, 0, False)
    return g.result(plan, helpers.bessel_k(g, input, 0, False))


# rules/ops/bessel.yaml: modified_bessel_k1
@converter(
    "modified_bessel_k1",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.special.modified_bessel_k1", "aten.special_modified_bessel_k1"],
)
def convert_modified_bessel_k1(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # bessel_k(input, 1, False)
    return g.result(plan, helpers.bessel_k(g, input, 1, False))


# rules/ops/bessel.yaml: scaled_modified_bessel_k0
@converter(
    "scaled_modified_bessel_k0",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.special.scaled_modified_bessel_k0", "aten.special_scaled_modified_bessel_k0"],
)
def convert_scaled_modified_bessel_k0(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # bessel_k(input, 0, True)
    return g.result(plan, helpers.bessel_k(g, input, 0, True))


# rules/ops/bessel.yaml: scaled_modified_bessel_k1
@converter(
    "scaled_modified_bessel_k1",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.special.scaled_modified_bessel_k1", "aten.special_scaled_modified_bessel_k1"],
)
def convert_scaled_modified_bessel_k1(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # bessel_k(input, 1, True)
    return g.result(plan, helpers.bessel_k(g, input, 1, True))


# rules/ops/bessel.yaml: spherical_bessel_j0
@converter(
    "spherical_bessel_j0",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.special.spherical_bessel_j0", "aten.special_spherical_bessel_j0"],
)
def convert_spherical_bessel_j0(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # select(isinf(input), 0, select(abs(input) < 0.01, 1 - input * input / 6, sin(input) / input))
    return g.result(
        plan,
        g.select(
            g.isinf(input),
            0,
            g.select(
                g.less(g.abs(input), 0.01),
                g.sub(1, g.div(g.mul(input, input), 6)),
                g.div(g.sin(input), input),
            ),
        ),
    )
