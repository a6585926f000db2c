# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from typing import Literal
from trtrules.generated import helpers
from trtrules.generated.tables import INT64
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Fill, Results, Tensor
from trtrules.promotion import join

from ..plans import FLOAT32_IN_COMMON_TO_INT64_FP16_FLOAT, FLOAT32_IN_OPMATH_FP16_FLOAT


# rules/ops/spectra.yaml: eigh
@converter(
    "eigh",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.linalg.eigh", "aten.linalg_eigh"],
    raises=True,
)
def convert_eigh(g: Builder, input: Tensor, UPLO: Literal["L", "U", "l", "u"] = "L") -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # isnan(symmetric(input, UPLO)) | isinf(symmetric(input, UPLO))
        g.checks.raises(
            "limit",
            "a matrix is not finite",
            g.logical_or(
                g.isnan(helpers.symmetric(g, input, UPLO)),
                g.isinf(helpers.symmetric(g, input, UPLO)),
            ),
        )
    # eigenpairs(symmetric(input, UPLO))
    return g.results(
        plan, helpers.eigenpairs(g, helpers.symmetric(g, input, UPLO)), plan.result, plan.result
    )


# rules/ops/spectra.yaml: eigvalsh
@converter(
    "eigvalsh",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.linalg.eigvalsh", "aten.linalg_eigvalsh"],
    raises=True,
)
def convert_eigvalsh(g: Builder, input: Tensor, UPLO: Literal["L", "U", "l", "u"] = "L") -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # isnan(symmetric(input, UPLO)) | isinf(symmetric(input, UPLO))
        g.checks.raises(
            "limit",
            "a matrix is not finite",
            g.logical_or(
                g.isnan(helpers.symmetric(g, input, UPLO)),
                g.isinf(helpers.symmetric(g, input, UPLO)),
            ),
        )
    # eigenpairs(symmetric(input, UPLO))[0]
    return g.result(plan, helpers.eigenpairs(g, helpers.symmetric(g, input, UPLO))[0])


# rules/ops/spectra.yaml: geqrf
@converter(
    "geqrf",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.geqrf", "torch.Tensor.geqrf", "aten.geqrf"],
    raises=True,
)
def convert_geqrf(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # isnan(input) | isinf(input)
        g.checks.raises(
            "limit", "a matrix is not finite", g.logical_or(g.isnan(input), g.isinf(input))
        )
    # reflectors(input)
    return g.results(plan, helpers.reflectors(g, input), plan.result, plan.result)


# rules/ops/spectra.yaml: householder_product
@converter(
    "householder_product",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.linalg.householder_product",
        "aten.linalg_householder_product",
        "torch.orgqr",
        "torch.Tensor.orgqr",
        "aten.orgqr",
    ],
    raises=True,
)
def convert_householder_product(g: Builder, input: Tensor, tau: Tensor) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(input, tau))
    input, tau = g.operands(plan, input, tau)
    if g.settings.check_values:
        # ~(abs(orthogonal_factor(input, tau, input.shape[-1])) < inf)
        g.checks.raises(
            "limit",
            "the product is not finite",
            g.logical_not(
                g.less(g.abs(helpers.orthogonal_factor(g, input, tau, input.shape[-1])), static.inf)
            ),
        )
    # orthogonal_factor(input, tau, input.shape[-1])
    return g.result(plan, helpers.orthogonal_factor(g, input, tau, input.shape[-1]))


# rules/ops/spectra.yaml: linalg_svd
@converter(
    "linalg_svd",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.linalg.svd", "aten.linalg_svd"],
    raises=True,
)
def convert_linalg_svd(
    g: Builder,
    A: Tensor,
    full_matrices: bool = True,
    *,
    driver: Literal["gesvd", "gesvdj", "gesvda"] = None,
) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(A))
    A = g.operands(plan, A)
    if g.settings.check_values:
        # isnan(A)
        g.checks.raises("LinAlgError", "a matrix holds a NaN", g.isnan(A))
        # isinf(A)
        g.checks.raises("limit", "a matrix is not finite", g.isinf(A))
    # singular_triples(A, full_matrices)
    return g.results(
        plan, helpers.singular_triples(g, A, full_matrices), plan.result, plan.result, plan.result
    )


# rules/ops/spectra.yaml: lstsq
@converter(
    "lstsq",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.linalg.lstsq", "aten.linalg_lstsq"],
    raises=True,
)
def convert_lstsq(
    g: Builder,
    A: Tensor,
    B: Tensor,
    rcond: float | None = None,
    *,
    driver: Literal["gels", "gelsy", "gelsd", "gelss"],
) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(A, B))
    A, B = g.operands(plan, A, B)
    T = plan.common
    if g.settings.check_values:
        # reduce_any(~(abs(A) < inf)) | reduce_any(~(abs(B) < inf))
        g.checks.raises(
            "limit",
            "a matrix is not finite",
            g.logical_or(
                helpers.reduce_any(g, g.logical_not(g.less(g.abs(A), static.inf))),
                helpers.reduce_any(g, g.logical_not(g.less(g.abs(B), static.inf))),
            ),
        )
        # driver == 'gels' and main_diagonal(qr_triangle(A)) == 0
        g.checks.raises(
            "LinAlgError",
            "a matrix does not have full rank",
            driver == "gels" and g.equal(helpers.main_diagonal(g, helpers.qr_triangle(g, A)), 0),
        )
        # driver == 'gelsy' and ~(condition_bound(A) * least_ratio(A, rcond) < 1)
        g.checks.raises(
            "limit",
            "a matrix may not have full rank; use torch.linalg.pinv",
            driver == "gelsy"
            and g.logical_not(
                g.less(g.mul(helpers.condition_bound(g, A), helpers.least_ratio(g, A, rcond)), 1)
            ),
        )
        # driver in ('gelsd', 'gelss') and A.shape[-2] > A.shape[-1] and (rank_of(A, None, least_ratio(A, rcond)) < A.shape[-1])
        g.checks.raises(
            "limit",
            "a tall matrix does not have full rank, so its residuals have another shape; use torch.linalg.pinv",
            driver in ("gelsd", "gelss")
            and A.shape[-2] > A.shape[-1]
            and g.less(helpers.rank_of(g, A, None, helpers.least_ratio(g, A, rcond)), A.shape[-1]),
        )
    is_vector = B.ndim == 1 or (B.ndim == A.ndim - 1 and B.shape == A.shape[:-1])
    # b, ratio, none = (B[..., None] if is_vector else B, least_ratio(A, rcond), filled([0], 0, T))
    b, ratio, none = (
        g.getitem(B, (..., None)) if is_vector else B,
        helpers.least_ratio(g, A, rcond),
        helpers.filled(g, [0], 0, T),
    )
    if driver in ("gelsd", "gelss"):
        # x, rank, sizes = (summed_product(pseudoinverse(A, None, ratio), b), rank_of(A, None, ratio), singular_values(A))
        x, rank, sizes = (
            helpers.summed_product(g, helpers.pseudoinverse(g, A, None, ratio), b),
            helpers.rank_of(g, A, None, ratio),
            helpers.singular_values(g, A),
        )
    else:
        # x, rank, sizes = (solved_by_qr(A, b), filled(A.shape[:-2], min(A.shape[-2:]), int64), none)
        x, rank, sizes = (
            helpers.solved_by_qr(g, A, b),
            helpers.filled(g, A.shape[:-2], static.min(A.shape[-2:]), INT64),
            none,
        )
    has_residuals = driver != "gelsy" and A.shape[-2] > A.shape[-1]
    # residuals = reduce_sum((summed_product(A, x) - b) ** 2, [-2]) if has_residuals else none
    residuals = (
        g.reduce_sum(helpers.pow(g, g.sub(helpers.summed_product(g, A, x), b), 2), [-2])
        if has_residuals
        else none
    )
    # (x[..., 0] if is_vector else x, residuals, filled([0], 0, int64) if driver == 'gels' else rank, sizes)
    return g.results(
        plan,
        (
            g.getitem(x, (..., 0)) if is_vector else x,
            residuals,
            helpers.filled(g, [0], 0, INT64) if driver == "gels" else rank,
            sizes,
        ),
        plan.result,
        plan.result,
        INT64,
        plan.result,
    )


# rules/ops/spectra.yaml: matrix_exp
@converter(
    "matrix_exp",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.matrix_exp",
        "torch.Tensor.matrix_exp",
        "torch.linalg.matrix_exp",
        "aten.matrix_exp",
        "aten.linalg_matrix_exp",
    ],
    raises=True,
)
def convert_matrix_exp(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # input.shape[-1] > 1 and ~(reduce_sum(abs(input), [-2]) < 3 * 2 ** 16)
        g.checks.raises(
            "limit",
            "the 1-norm of a matrix is NaN, or not below 196,608",
            input.shape[-1] > 1
            and g.logical_not(g.less(g.reduce_sum(g.abs(input), [-2]), static.times(3, 2**16))),
        )
    static.require(
        static.is_fixed(input.shape[-1]) and input.shape[-1] <= 32,
        "the matrix must have a fixed size of at most 32",
    )
    # exp(input) if input.shape[-1] < 2 else matrix_exponential(input)
    return g.result(
        plan, g.exp(input) if input.shape[-1] < 2 else helpers.matrix_exponential(g, input)
    )


# rules/ops/spectra.yaml: matrix_rank
@converter(
    "matrix_rank",
    FLOAT32_IN_COMMON_TO_INT64_FP16_FLOAT,
    binds=["torch.linalg.matrix_rank", "aten.linalg_matrix_rank"],
    raises=True,
)
def convert_matrix_rank(
    g: Builder,
    input: Tensor,
    *,
    atol: Fill | None = None,
    rtol: Fill | None = None,
    hermitian: bool = False,
) -> Results:
    plan = g.plan(FLOAT32_IN_COMMON_TO_INT64_FP16_FLOAT, join(input))
    input, atol, rtol = g.operands(plan, input, atol, rtol)
    if g.settings.check_values:
        # not hermitian and isnan(input)
        g.checks.raises("LinAlgError", "a matrix holds a NaN", not hermitian and g.isnan(input))
        # ~(abs(symmetric(input, 'L') if hermitian else input) < inf)
        g.checks.raises(
            "limit",
            "a matrix is not finite",
            g.logical_not(
                g.less(g.abs(helpers.symmetric(g, input, "L") if hermitian else input), static.inf)
            ),
        )
    # rank_of(symmetric(input, 'L') if hermitian else input, atol, rtol)
    return g.result(
        plan,
        helpers.rank_of(g, helpers.symmetric(g, input, "L") if hermitian else input, atol, rtol),
    )


# rules/ops/spectra.yaml: matrix_rank.tol
@converter(
    "matrix_rank.tol",
    FLOAT32_IN_COMMON_TO_INT64_FP16_FLOAT,
    binds=["torch.linalg.matrix_rank", "aten.linalg_matrix_rank"],
    raises=True,
)
def convert_matrix_rank_tol(
    g: Builder, input: Tensor, tol: Fill, hermitian: bool = False
) -> Results:
    plan = g.plan(FLOAT32_IN_COMMON_TO_INT64_FP16_FLOAT, join(input))
    input, tol = g.operands(plan, input, tol)
    T = plan.common
    if g.settings.check_values:
        # not hermitian and isnan(input)
        g.checks.raises("LinAlgError", "a matrix holds a NaN", not hermitian and g.isnan(input))
        # ~(abs(symmetric(input, 'L') if hermitian else input) < inf)
        g.checks.raises(
            "limit",
            "a matrix is not finite",
            g.logical_not(
                g.less(g.abs(helpers.symmetric(g, input, "L") if hermitian else input), static.inf)
            ),
        )
    # rank_of(symmetric(input, 'L') if hermitian else input, tol, constant(0, T))
    return g.result(
        plan,
        helpers.rank_of(
            g, helpers.symmetric(g, input, "L") if hermitian else input, tol, g.constant(0, T)
        ),
    )


# rules/ops/spectra.yaml: ormqr
@converter(
    "ormqr",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.ormqr", "torch.Tensor.ormqr", "aten.ormqr"],
    raises=True,
)
def convert_ormqr(
    g: Builder,
    input: Tensor,
    input2: Tensor,
    input3: Tensor,
    left: bool = True,
    transpose: bool = False,
) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(input, input2, input3))
    input, input2, input3 = g.operands(plan, input, input2, input3)
    if g.settings.check_values:
        # ~(abs(reflected(input3 if left else mirrored(input3), input, input2, transpose == left)) < inf)
        g.checks.raises(
            "limit",
            "the product is not finite",
            g.logical_not(
                g.less(
                    g.abs(
                        helpers.reflected(
                            g,
                            input3 if left else helpers.mirrored(g, input3),
                            input,
                            input2,
                            transpose == left,
                        )
                    ),
                    static.inf,
                )
            ),
        )
    # found = reflected(input3 if left else mirrored(input3), input, input2, transpose == left)
    found = helpers.reflected(
        g, input3 if left else helpers.mirrored(g, input3), input, input2, transpose == left
    )
    # found if left else mirrored(found)
    return g.result(plan, found if left else helpers.mirrored(g, found))


# rules/ops/spectra.yaml: pinv
@converter(
    "pinv",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.linalg.pinv", "aten.linalg_pinv"],
    raises=True,
)
def convert_pinv(
    g: Builder,
    input: Tensor,
    *,
    atol: Fill | None = None,
    rtol: Fill | None = None,
    hermitian: bool = False,
) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(input))
    input, atol, rtol = g.operands(plan, input, atol, rtol)
    if g.settings.check_values:
        # not hermitian and isnan(input)
        g.checks.raises("LinAlgError", "a matrix holds a NaN", not hermitian and g.isnan(input))
        # ~(abs(symmetric(input, 'L') if hermitian else input) < inf)
        g.checks.raises(
            "limit",
            "a matrix is not finite",
            g.logical_not(
                g.less(g.abs(helpers.symmetric(g, input, "L") if hermitian else input), static.inf)
            ),
        )
    # pseudoinverse(symmetric(input, 'L') if hermitian else input, atol, rtol)
    return g.result(
        plan,
        helpers.pseudoinverse(
            g, helpers.symmetric(g, input, "L") if hermitian else input, atol, rtol
        ),
    )


# rules/ops/spectra.yaml: pinv.rcond
@converter(
    "pinv.rcond",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.linalg.pinv", "aten.linalg_pinv"],
    raises=True,
)
def convert_pinv_rcond(g: Builder, input: Tensor, rcond: Fill, hermitian: bool = False) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(input))
    input, rcond = g.operands(plan, input, rcond)
    if g.settings.check_values:
        # not hermitian and isnan(input)
        g.checks.raises("LinAlgError", "a matrix holds a NaN", not hermitian and g.isnan(input))
        # ~(abs(symmetric(input, 'L') if hermitian else input) < inf)
        g.checks.raises(
            "limit",
            "a matrix is not finite",
            g.logical_not(
                g.less(g.abs(helpers.symmetric(g, input, "L") if hermitian else input), static.inf)
            ),
        )
    # pseudoinverse(symmetric(input, 'L') if hermitian else input, None, rcond)
    return g.result(
        plan,
        helpers.pseudoinverse(
            g, helpers.symmetric(g, input, "L") if hermitian else input, None, rcond
        ),
    )


# rules/ops/spectra.yaml: qr
@converter(
    "qr",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.linalg.qr", "aten.linalg_qr"],
    raises=True,
)
def convert_qr(
    g: Builder, A: Tensor, mode: Literal["reduced", "complete", "r"] = "reduced"
) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(A))
    A = g.operands(plan, A)
    T = plan.common
    if g.settings.check_values:
        # isnan(A) | isinf(A)
        g.checks.raises("limit", "a matrix is not finite", g.logical_or(g.isnan(A), g.isinf(A)))
    width = A.shape[-2] if mode == "complete" else static.min(A.shape[-2:])
    # packed, factors = reflectors(A)
    packed, factors = helpers.reflectors(g, A)
    # q = filled([0], 0, T) if mode == 'r' else orthogonal_factor(packed, factors, width)
    q = (
        helpers.filled(g, [0], 0, T)
        if mode == "r"
        else helpers.orthogonal_factor(g, packed, factors, width)
    )
    # (q, select(positions(A, -2) > positions(A, -1), 0, packed)[..., :width, :])
    return g.results(
        plan,
        (
            q,
            g.getitem(
                g.select(
                    g.greater(helpers.positions(g, A, -2), helpers.positions(g, A, -1)), 0, packed
                ),
                (..., slice(None, width), slice(None, None)),
            ),
        ),
        plan.result,
        plan.result,
    )


# rules/ops/spectra.yaml: svd
@converter(
    "svd",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.svd", "torch.Tensor.svd", "aten.svd"],
    raises=True,
)
def convert_svd(g: Builder, A: Tensor, some: bool = True, compute_uv: bool = True) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(A))
    A = g.operands(plan, A)
    T = plan.common
    if g.settings.check_values:
        # isnan(A)
        g.checks.raises("LinAlgError", "a matrix holds a NaN", g.isnan(A))
        # isinf(A)
        g.checks.raises("limit", "a matrix is not finite", g.isinf(A))
    if compute_uv:
        # u, sizes, vh = singular_triples(A, not some)
        u, sizes, vh = helpers.singular_triples(g, A, not some)
        # (u, sizes, mirrored(vh))
        return g.results(
            plan, (u, sizes, helpers.mirrored(g, vh)), plan.result, plan.result, plan.result
        )
    # u, v = [filled(A.shape[:-2] + [n, n], 0, T) for n in A.shape[-2:]]
    u, v = [helpers.filled(g, A.shape[:-2] + [n, n], 0, T) for n in A.shape[-2:]]
    # (u, singular_values(A), v)
    return g.results(
        plan, (u, helpers.singular_values(g, A), v), plan.result, plan.result, plan.result
    )


# rules/ops/spectra.yaml: svdvals
@converter(
    "svdvals",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.linalg.svdvals", "aten.linalg_svdvals"],
    raises=True,
)
def convert_svdvals(g: Builder, A: Tensor) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(A))
    A = g.operands(plan, A)
    if g.settings.check_values:
        # isnan(A)
        g.checks.raises("LinAlgError", "a matrix holds a NaN", g.isnan(A))
        # isinf(A)
        g.checks.raises("limit", "a matrix is not finite", g.isinf(A))
    # singular_values(A)
    return g.result(plan, helpers.singular_values(g, A))
