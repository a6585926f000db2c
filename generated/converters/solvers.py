# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from typing import Literal
from trtrules.generated import helpers
from trtrules.generated.tables import INT32
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Index, Results, Tensor
from trtrules.promotion import join

from ..plans import FLOAT32_IN_OPMATH_FP16_FLOAT


# rules/ops/solvers.yaml: cholesky
@converter(
    "cholesky",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.linalg.cholesky", "aten.linalg_cholesky"],
    raises=True,
)
def convert_cholesky(g: Builder, input: Tensor, *, upper: bool = False) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # ~(main_diagonal(cholesky_factor(input, upper)) > 0)
        g.checks.raises(
            "LinAlgError",
            "a matrix is not positive definite",
            g.logical_not(
                g.greater(helpers.main_diagonal(g, helpers.cholesky_factor(g, input, upper)), 0)
            ),
        )
    # cholesky_factor(input, upper)
    return g.result(plan, helpers.cholesky_factor(g, input, upper))


# rules/ops/solvers.yaml: cholesky_ex
@converter(
    "cholesky_ex",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.linalg.cholesky_ex", "aten.linalg_cholesky_ex"],
    raises=True,
)
def convert_cholesky_ex(
    g: Builder, input: Tensor, *, upper: bool = False, check_errors: bool = False
) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # check_errors and ~(main_diagonal(cholesky_factor(input, upper)) > 0)
        g.checks.raises(
            "LinAlgError",
            "a matrix is not positive definite",
            check_errors
            and g.logical_not(
                g.greater(helpers.main_diagonal(g, helpers.cholesky_factor(g, input, upper)), 0)
            ),
        )
    # (cholesky_factor(input, upper), first_failure(~(main_diagonal(cholesky_factor(input, upper)) > 0)))
    return g.results(
        plan,
        (
            helpers.cholesky_factor(g, input, upper),
            helpers.first_failure(
                g,
                g.logical_not(
                    g.greater(helpers.main_diagonal(g, helpers.cholesky_factor(g, input, upper)), 0)
                ),
            ),
        ),
        plan.result,
        INT32,
    )


# rules/ops/solvers.yaml: cholesky_inverse
@converter(
    "cholesky_inverse",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.cholesky_inverse", "torch.Tensor.cholesky_inverse", "aten.cholesky_inverse"],
    raises=True,
)
def convert_cholesky_inverse(g: Builder, input: Tensor, upper: bool = False) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # main_diagonal(input) == 0
        g.checks.raises(
            "LinAlgError",
            "a factor has a zero on its diagonal",
            g.equal(helpers.main_diagonal(g, input), 0),
        )
    # solved_by_cholesky(input, identity_for(input), upper)
    return g.result(
        plan, helpers.solved_by_cholesky(g, input, helpers.identity_for(g, input), upper)
    )


# rules/ops/solvers.yaml: cholesky_solve
@converter(
    "cholesky_solve",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.cholesky_solve", "torch.Tensor.cholesky_solve", "aten.cholesky_solve"],
)
def convert_cholesky_solve(
    g: Builder, input: Tensor, input2: Tensor, upper: bool = False
) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(input, input2))
    input, input2 = g.operands(plan, input, input2)
    # solved_by_cholesky(input2, input, upper)
    return g.result(plan, helpers.solved_by_cholesky(g, input2, input, upper))


# rules/ops/solvers.yaml: det
@converter(
    "det",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.det", "torch.Tensor.det", "torch.linalg.det", "aten.det", "aten.linalg_det"],
)
def convert_det(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    # reduce_prod(signed_pivots(input), [-1])
    return g.result(plan, g.reduce_prod(helpers.signed_pivots(g, input), [-1]))


# rules/ops/solvers.yaml: inv
@converter(
    "inv",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.linalg.inv",
        "aten.linalg_inv",
        "torch.inverse",
        "torch.Tensor.inverse",
        "aten.inverse",
    ],
    raises=True,
)
def convert_inv(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # zero_pivots(input, identity_for(input))
        g.checks.raises(
            "LinAlgError",
            "a matrix is singular",
            helpers.zero_pivots(g, input, helpers.identity_for(g, input)),
        )
    # solved(input, identity_for(input))
    return g.result(plan, helpers.solved(g, input, helpers.identity_for(g, input)))


# rules/ops/solvers.yaml: inv_ex
@converter(
    "inv_ex",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.linalg.inv_ex", "aten.linalg_inv_ex"],
    raises=True,
)
def convert_inv_ex(g: Builder, input: Tensor, *, check_errors: bool = False) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # check_errors and first_zero_pivot(input) != 0
        g.checks.raises(
            "LinAlgError",
            "a matrix is singular",
            check_errors and helpers.not_equal(g, helpers.first_zero_pivot(g, input), 0),
        )
    # (solved(input, identity_for(input)), first_zero_pivot(input))
    return g.results(
        plan,
        (
            helpers.solved(g, input, helpers.identity_for(g, input)),
            helpers.first_zero_pivot(g, input),
        ),
        plan.result,
        INT32,
    )


# rules/ops/solvers.yaml: logdet
@converter(
    "logdet",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.logdet", "torch.Tensor.logdet", "aten.logdet"],
)
def convert_logdet(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    # pivots = signed_pivots(input)
    pivots = helpers.signed_pivots(g, input)
    # select(reduce_prod(sign(pivots), [-1]) < 0, nan, reduce_sum(log(abs(pivots)), [-1]))
    return g.result(
        plan,
        g.select(
            g.less(g.reduce_prod(g.sign(pivots), [-1]), 0),
            static.nan,
            g.reduce_sum(g.log(g.abs(pivots)), [-1]),
        ),
    )


# rules/ops/solvers.yaml: lu
@converter(
    "lu",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.linalg.lu", "aten.linalg_lu"],
)
def convert_lu(g: Builder, A: Tensor, *, pivot: Literal[True] = True) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(A))
    A = g.operands(plan, A)
    # unpacked(factored(A)[0], factored(A)[1])
    return g.results(
        plan,
        helpers.unpacked(g, helpers.factored(g, A)[0], helpers.factored(g, A)[1]),
        plan.result,
        plan.result,
        plan.result,
    )


# rules/ops/solvers.yaml: lu_factor_ex
@converter(
    "lu_factor_ex",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.linalg.lu_factor_ex", "aten.linalg_lu_factor_ex"],
    raises=True,
)
def convert_lu_factor_ex(
    g: Builder, A: Tensor, *, pivot: Literal[True] = True, check_errors: bool = False
) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(A))
    A = g.operands(plan, A)
    if g.settings.check_values:
        # check_errors and first_zero_pivot(A) != 0
        g.checks.raises(
            "RuntimeError",
            "a matrix is singular",
            check_errors and helpers.not_equal(g, helpers.first_zero_pivot(g, A), 0),
        )
    # (factored(A)[0], cast(factored(A)[1], int32), first_zero_pivot(A))
    return g.results(
        plan,
        (
            helpers.factored(g, A)[0],
            g.cast(helpers.factored(g, A)[1], INT32),
            helpers.first_zero_pivot(g, A),
        ),
        plan.result,
        INT32,
        INT32,
    )


# rules/ops/solvers.yaml: lu_solve
@converter(
    "lu_solve",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.linalg.lu_solve", "aten.linalg_lu_solve"],
    raises=True,
)
def convert_lu_solve(
    g: Builder, LU: Tensor, pivots: Index, B: Tensor, *, left: bool = True, adjoint: bool = False
) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(LU, B))
    LU, B = g.operands(plan, LU, B)
    if g.settings.check_values:
        # any_outside(pivots, 1, LU.shape[-2] + 1)
        g.checks.raises(
            "RuntimeError", "a pivot names no row", g.any_outside(pivots, 1, LU.shape[-2] + 1)
        )
    # solved_by(LU, pivots, B, adjoint) if left else mirrored(solved_by(LU, pivots, mirrored(B), not adjoint))
    return g.result(
        plan,
        (
            helpers.solved_by(g, LU, pivots, B, adjoint)
            if left
            else helpers.mirrored(
                g, helpers.solved_by(g, LU, pivots, helpers.mirrored(g, B), not adjoint)
            )
        ),
    )


# rules/ops/solvers.yaml: lu_unpack
@converter(
    "lu_unpack",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.lu_unpack", "aten.lu_unpack"],
    raises=True,
)
def convert_lu_unpack(
    g: Builder,
    LU_data: Tensor,
    LU_pivots: Index,
    unpack_data: Literal[True] = True,
    unpack_pivots: Literal[True] = True,
) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(LU_data))
    LU_data = g.operands(plan, LU_data)
    if g.settings.check_values:
        # any_outside(LU_pivots, 1, LU_data.shape[-2] + 1)
        g.checks.raises(
            "RuntimeError",
            "a pivot names no row",
            g.any_outside(LU_pivots, 1, LU_data.shape[-2] + 1),
        )
    # unpacked(LU_data, LU_pivots)
    return g.results(
        plan, helpers.unpacked(g, LU_data, LU_pivots), plan.result, plan.result, plan.result
    )


# rules/ops/solvers.yaml: slogdet
@converter(
    "slogdet",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.slogdet",
        "torch.Tensor.slogdet",
        "torch.linalg.slogdet",
        "aten.slogdet",
        "aten.linalg_slogdet",
    ],
)
def convert_slogdet(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    # pivots = signed_pivots(input)
    pivots = helpers.signed_pivots(g, input)
    # (reduce_prod(select(isnan(pivots), 0, sign(pivots)), [-1]), reduce_sum(log(abs(pivots)), [-1]))
    return g.results(
        plan,
        (
            g.reduce_prod(g.select(g.isnan(pivots), 0, g.sign(pivots)), [-1]),
            g.reduce_sum(g.log(g.abs(pivots)), [-1]),
        ),
        plan.result,
        plan.result,
    )


# rules/ops/solvers.yaml: solve
@converter(
    "solve",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.linalg.solve", "aten.linalg_solve"],
    raises=True,
)
def convert_solve(g: Builder, A: Tensor, B: Tensor, *, left: bool = True) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(A, B))
    A, B = g.operands(plan, A, B)
    if g.settings.check_values:
        # zero_pivots(A, B, left, True)
        g.checks.raises(
            "LinAlgError", "a matrix is singular", helpers.zero_pivots(g, A, B, left, True)
        )
    # solved(A, B, left, True)
    return g.result(plan, helpers.solved(g, A, B, left, True))


# rules/ops/solvers.yaml: solve_ex
@converter(
    "solve_ex",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.linalg.solve_ex", "aten.linalg_solve_ex"],
    raises=True,
)
def convert_solve_ex(
    g: Builder, A: Tensor, B: Tensor, *, left: bool = True, check_errors: bool = False
) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(A, B))
    A, B = g.operands(plan, A, B)
    if g.settings.check_values:
        # check_errors and first_zero_pivot(A) != 0
        g.checks.raises(
            "LinAlgError",
            "a matrix is singular",
            check_errors and helpers.not_equal(g, helpers.first_zero_pivot(g, A), 0),
        )
    # (solved(A, B, left, True), first_zero_pivot(A))
    return g.results(
        plan,
        (helpers.solved(g, A, B, left, True), helpers.first_zero_pivot(g, A)),
        plan.result,
        INT32,
    )


# rules/ops/solvers.yaml: solve_triangular
@converter(
    "solve_triangular",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.linalg.solve_triangular", "aten.linalg_solve_triangular"],
)
def convert_solve_triangular(
    g: Builder,
    input: Tensor,
    B: Tensor,
    *,
    upper: bool,
    left: bool = True,
    unitriangular: bool = False,
) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(input, B))
    input, B = g.operands(plan, input, B)
    if left:
        # substituted(input, B, upper, unitriangular)
        return g.result(plan, helpers.substituted(g, input, B, upper, unitriangular))
    # mirrored(substituted(mirrored(input), mirrored(B), not upper, unitriangular))
    return g.result(
        plan,
        helpers.mirrored(
            g,
            helpers.substituted(
                g, helpers.mirrored(g, input), helpers.mirrored(g, B), not upper, unitriangular
            ),
        ),
    )


# rules/ops/solvers.yaml: triangular_solve
@converter(
    "triangular_solve",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.triangular_solve", "torch.Tensor.triangular_solve", "aten.triangular_solve"],
)
def convert_triangular_solve(
    g: Builder,
    input: Tensor,
    A: Tensor,
    upper: bool = True,
    transpose: bool = False,
    unitriangular: bool = False,
) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(input, A))
    input, A = g.operands(plan, input, A)
    # found = substituted(mirrored(A) if transpose else A, input, upper != transpose, unitriangular)
    found = helpers.substituted(
        g, helpers.mirrored(g, A) if transpose else A, input, upper != transpose, unitriangular
    )
    # (found, expand(A, found.shape[:-2] + A.shape[-2:]))
    return g.results(
        plan, (found, g.expand(A, found.shape[:-2] + A.shape[-2:])), plan.result, plan.result
    )
