# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.generated.tables import FLOAT, FLOAT32, INT64
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import DType, Dims, Floats, Like, Number, Results, Tensor
from trtrules.promotion import join, join_or_float, join_or_int64

from ..plans import (
    ANY_IN_COMMON_FP16_FOLLOW,
    ANY_IN_COMMON_TO_INT64_FP16_FLOAT,
    ANY_IN_OPMATH_FP16_FLOAT,
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    FLOAT_IN_OPMATH_FP16_FLOAT,
    INT32_INT64_FLOAT32_IN_COMMON_FP16_FOLLOW,
    NUMBER_IN_OPMATH_FP16_FLOAT,
)


# rules/ops/statistics.yaml: aminmax
@converter(
    "aminmax",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.aminmax", "torch.Tensor.aminmax", "aten.aminmax"],
    raises=True,
)
def convert_aminmax(
    g: Builder, input: Tensor, *, dim: Dims | None = None, keepdim: bool = False
) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # dim and reduced_length(input, dim) == 0
        g.checks.raises(
            "IndexError",
            "the axis is empty",
            dim and static.compared(helpers.reduced_length(g, input, dim), "eq", 0),
        )
        # not dim and prod(input.shape) == 0
        g.checks.raises(
            "RuntimeError",
            "the tensor is empty",
            not dim and static.compared(static.prod(input.shape), "eq", 0),
        )
    if keepdim and (not dim) and input.ndim:
        static.refuse(
            "with keepdim and no dim, PyTorch's CPU and CUDA kernels give different shapes; use amin and amax"
        )
    # (reduce_min(input, dim, keepdim), reduce_max(input, dim, keepdim))
    return g.results(
        plan,
        (helpers.reduce_min(g, input, dim, keepdim), helpers.reduce_max(g, input, dim, keepdim)),
        plan.result,
        plan.result,
    )


# rules/ops/statistics.yaml: corrcoef
@converter(
    "corrcoef",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.corrcoef", "torch.Tensor.corrcoef", "aten.corrcoef"],
    multiplies=True,
)
def convert_corrcoef(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # found = covariance(input, 1, None, None)
    found = helpers.covariance(g, input, 1, None, None)
    if found.ndim == 0:
        # select((found > 0) & (found < inf), constant(1, found.dtype), nan)
        return g.result(
            plan,
            g.select(
                g.logical_and(g.greater(found, 0), g.less(found, static.inf)),
                g.constant(1, found.dtype),
                static.nan,
            ),
        )
    # spread = sqrt(main_diagonal(found))
    spread = g.sqrt(helpers.main_diagonal(g, found))
    # clip(found / spread[:, None] / spread, -1, 1)
    return g.result(
        plan,
        helpers.clip(
            g, g.div(g.div(found, g.getitem(spread, (slice(None, None), None))), spread), -1, 1
        ),
    )


# rules/ops/statistics.yaml: count_nonzero
@converter(
    "count_nonzero",
    ANY_IN_COMMON_TO_INT64_FP16_FLOAT,
    binds=["torch.count_nonzero", "torch.Tensor.count_nonzero", "aten.count_nonzero"],
)
def convert_count_nonzero(g: Builder, input: Tensor, dim: Dims | None = None) -> Results:
    plan = g.plan(ANY_IN_COMMON_TO_INT64_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    # reduce_sum(cast(truth(input), int64), dim)
    return g.result(plan, g.reduce_sum(g.cast(helpers.truth(g, input), INT64), dim))


# rules/ops/statistics.yaml: cov
@converter(
    "cov",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.cov", "torch.Tensor.cov", "aten.cov"],
    raises=True,
    multiplies=True,
)
def convert_cov(
    g: Builder,
    input: Tensor,
    *,
    correction: int = 1,
    fweights: Like | None = None,
    aweights: Tensor | None = None,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input, aweights))
    input, aweights = g.operands(plan, input, aweights)
    if g.settings.check_values:
        # fweights is not None and fweights < 0
        g.checks.raises(
            "RuntimeError", "a frequency is negative", fweights is not None and g.less(fweights, 0)
        )
        # aweights is not None and ~(cast(aweights, float32) >= 0)
        g.checks.raises(
            "RuntimeError",
            "a weight is negative or NaN",
            aweights is not None
            and g.logical_not(helpers.greater_equal(g, g.cast(aweights, FLOAT32), 0)),
        )
        # (fweights is not None or aweights is not None) and reduce_sum(observation_weights(fweights, aweights)) == 0
        g.checks.raises(
            "RuntimeError",
            "the weights add up to zero",
            (fweights is not None or aweights is not None)
            and g.equal(g.reduce_sum(helpers.observation_weights(g, fweights, aweights)), 0),
        )
    # covariance(input, correction, fweights, aweights)
    return g.result(plan, helpers.covariance(g, input, correction, fweights, aweights))


# rules/ops/statistics.yaml: histc
@converter(
    "histc",
    INT32_INT64_FLOAT32_IN_COMMON_FP16_FOLLOW,
    binds=["torch.histc", "torch.Tensor.histc", "aten.histc"],
    raises=True,
)
def convert_histc(
    g: Builder, input: Tensor, bins: int = 100, min: Number = 0, max: Number = 0
) -> Results:
    plan = g.plan(INT32_INT64_FLOAT32_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    T = plan.common
    if g.settings.check_values:
        # T.float and min == max and isnan(input) | isinf(input)
        g.checks.raises(
            "RuntimeError",
            "the range of the input is not finite",
            T in FLOAT and min == max and g.logical_or(g.isnan(input), g.isinf(input)),
        )
    wide = FLOAT32 if T in FLOAT else INT64
    # x, own = (cast(flattened(input), wide), min == max and (not same(prod(input.shape), 0)))
    x, own = (
        g.cast(helpers.flattened(g, input), wide),
        min == max and (not static.same(static.prod(input.shape), 0)),
    )
    # low, high = (reduce_smaller(x) if own else constant(min, wide), reduce_larger(x) if own else constant(max, wide))
    low, high = (
        g.reduce_smaller(x) if own else g.constant(min, wide),
        g.reduce_larger(x) if own else g.constant(max, wide),
    )
    # low, high = (select(low == high, low - 1, low), select(low == high, high + 1, high))
    low, high = (
        g.select(g.equal(low, high), g.sub(low, 1), low),
        g.select(g.equal(low, high), g.add(high, 1), high),
    )
    # at = floor((x - low) * bins / (high - low)) if T.float else (x - low) * bins // (high - low)
    at = (
        g.floor(g.div(g.mul(g.sub(x, low), bins), g.sub(high, low)))
        if T in FLOAT
        else g.floor_div(g.mul(g.sub(x, low), bins), g.sub(high, low))
    )
    # at = select((x >= low) & (x <= high), smaller(at, bins - 1), -1)
    at = g.select(
        g.logical_and(helpers.greater_equal(g, x, low), helpers.less_equal(g, x, high)),
        g.smaller(at, bins - 1),
        -1,
    )
    # reduce_sum(cast(cast(at, int64)[:, None] == iota(bins), T), [0])
    return g.result(
        plan,
        g.reduce_sum(
            g.cast(
                g.equal(g.getitem(g.cast(at, INT64), (slice(None, None), None)), g.iota(bins)), T
            ),
            [0],
        ),
    )


# rules/ops/statistics.yaml: histogram.edges
@converter(
    "histogram.edges",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.histogram", "torch.Tensor.histogram", "aten.histogram"],
    raises=True,
)
def convert_histogram_edges(
    g: Builder, input: Tensor, bins: Tensor, *, weight: Tensor | None = None, density: bool = False
) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(input, bins, weight))
    input, bins, weight = g.operands(plan, input, bins, weight)
    if g.settings.check_values:
        # ~(bins[1:] >= bins[:-1])
        g.checks.raises(
            "limit",
            "the edges are not in order",
            g.logical_not(
                helpers.greater_equal(
                    g, g.getitem(bins, slice(1, None)), g.getitem(bins, slice(None, -1))
                )
            ),
        )
    # (binned(input, bins, weight, density), bins)
    return g.results(
        plan, (helpers.binned(g, input, bins, weight, density), bins), plan.result, plan.result
    )


# rules/ops/statistics.yaml: histogram
@converter(
    "histogram",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.histogram", "torch.Tensor.histogram", "aten.histogram"],
    raises=True,
)
def convert_histogram(
    g: Builder,
    input: Tensor,
    bins: int = 100,
    *,
    range: Floats | None = None,
    weight: Tensor | None = None,
    density: bool = False,
) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(input, weight))
    input, weight = g.operands(plan, input, weight)
    if g.settings.check_values:
        # range is None and isnan(input) | isinf(input)
        g.checks.raises(
            "RuntimeError",
            "the range of the input is not finite",
            range is None and g.logical_or(g.isnan(input), g.isinf(input)),
        )
        # ~(bin_edges(input, bins, range)[1:] > bin_edges(input, bins, range)[:-1])
        g.checks.raises(
            "limit",
            "the range is too narrow or too wide for float32 to tell its bins apart",
            g.logical_not(
                g.greater(
                    g.getitem(helpers.bin_edges(g, input, bins, range), slice(1, None)),
                    g.getitem(helpers.bin_edges(g, input, bins, range), slice(None, -1)),
                )
            ),
        )
    # (binned(input, bin_edges(input, bins, range), weight, density), bin_edges(input, bins, range))
    return g.results(
        plan,
        (
            helpers.binned(g, input, helpers.bin_edges(g, input, bins, range), weight, density),
            helpers.bin_edges(g, input, bins, range),
        ),
        plan.result,
        plan.result,
    )


# rules/ops/statistics.yaml: logsumexp
@converter(
    "logsumexp",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=[
        "torch.logsumexp",
        "torch.Tensor.logsumexp",
        "torch.special.logsumexp",
        "aten.logsumexp",
        "aten.special_logsumexp",
    ],
)
def convert_logsumexp(g: Builder, input: Tensor, dim: Dims, keepdim: bool = False) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input))
    input = g.operands(plan, input)
    # log_sum_exp(input, dim, keepdim)
    return g.result(plan, helpers.log_sum_exp(g, input, dim, keepdim))


# rules/ops/statistics.yaml: nanmean
@converter(
    "nanmean",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.nanmean", "torch.Tensor.nanmean", "aten.nanmean"],
)
def convert_nanmean(
    g: Builder,
    input: Tensor,
    dim: Dims | None = None,
    keepdim: bool = False,
    *,
    dtype: DType | None = None,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, dtype or join(input))
    input = g.operands(plan, input)
    # reduce_sum(without_nan(input), dim, keepdim) / reduce_sum(cast(~isnan(input), input.dtype), dim, keepdim)
    return g.result(
        plan,
        g.div(
            g.reduce_sum(helpers.without_nan(g, input), dim, keepdim),
            g.reduce_sum(g.cast(g.logical_not(g.isnan(input)), input.dtype), dim, keepdim),
        ),
    )


# rules/ops/statistics.yaml: nansum.cast
@converter(
    "nansum.cast",
    NUMBER_IN_OPMATH_FP16_FLOAT,
    binds=["torch.nansum", "torch.Tensor.nansum", "aten.nansum"],
)
def convert_nansum_cast(
    g: Builder, input: Like, dim: Dims | None = None, keepdim: bool = False, *, dtype: DType
) -> Results:
    plan = g.plan(NUMBER_IN_OPMATH_FP16_FLOAT, dtype or join_or_int64())
    T = plan.common
    # terms = cast(cast(select(input == input, input, 0), T), float32 if T.float else int64)
    terms = g.cast(
        g.cast(g.select(g.equal(input, input), input, 0), T), FLOAT32 if T in FLOAT else INT64
    )
    # cast(reduce_sum(terms, dim, keepdim), T)
    return g.result(plan, g.cast(g.reduce_sum(terms, dim, keepdim), T))


# rules/ops/statistics.yaml: nansum
@converter(
    "nansum",
    ANY_IN_OPMATH_FP16_FLOAT,
    binds=["torch.nansum", "torch.Tensor.nansum", "aten.nansum"],
)
def convert_nansum(
    g: Builder, input: Tensor, dim: Dims | None = None, keepdim: bool = False
) -> Results:
    plan = g.plan(ANY_IN_OPMATH_FP16_FLOAT, join_or_int64(input))
    input = g.operands(plan, input)
    # reduce_sum(without_nan(input), dim, keepdim)
    return g.result(plan, g.reduce_sum(helpers.without_nan(g, input), dim, keepdim))


# rules/ops/statistics.yaml: std
@converter(
    "std",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.std", "torch.Tensor.std", "aten.std"],
)
def convert_std(
    g: Builder,
    input: Tensor,
    dim: Dims | None = None,
    unbiased: bool = True,
    keepdim: bool = False,
    *,
    correction: Number | None = None,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    # sqrt(variance(input, dim, keepdim, unbiased, correction))
    return g.result(plan, g.sqrt(helpers.variance(g, input, dim, keepdim, unbiased, correction)))


# rules/ops/statistics.yaml: std.unbiased
@converter(
    "std.unbiased",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.std", "torch.Tensor.std", "aten.std"],
)
def convert_std_unbiased(g: Builder, input: Tensor, unbiased: bool) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    # sqrt(variance(input, None, False, unbiased))
    return g.result(plan, g.sqrt(helpers.variance(g, input, None, False, unbiased)))


# rules/ops/statistics.yaml: std_mean
@converter(
    "std_mean",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.std_mean", "aten.std_mean"],
)
def convert_std_mean(
    g: Builder,
    input: Tensor,
    dim: Dims | None = None,
    unbiased: bool = True,
    keepdim: bool = False,
    *,
    correction: Number | None = None,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    # (sqrt(variance(input, dim, keepdim, unbiased, correction)), reduce_mean(input, dim, keepdim))
    return g.results(
        plan,
        (
            g.sqrt(helpers.variance(g, input, dim, keepdim, unbiased, correction)),
            g.reduce_mean(input, dim, keepdim),
        ),
        plan.result,
        plan.result,
    )


# rules/ops/statistics.yaml: var
@converter(
    "var",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.var", "torch.Tensor.var", "aten.var"],
)
def convert_var(
    g: Builder,
    input: Tensor,
    dim: Dims | None = None,
    unbiased: bool = True,
    keepdim: bool = False,
    *,
    correction: Number | None = None,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    # variance(input, dim, keepdim, unbiased, correction)
    return g.result(plan, helpers.variance(g, input, dim, keepdim, unbiased, correction))


# rules/ops/statistics.yaml: var.unbiased
@converter(
    "var.unbiased",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.var", "torch.Tensor.var", "aten.var"],
)
def convert_var_unbiased(g: Builder, input: Tensor, unbiased: bool) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    # variance(input, None, False, unbiased)
    return g.result(plan, helpers.variance(g, input, None, False, unbiased))


# rules/ops/statistics.yaml: var_mean
@converter(
    "var_mean",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.var_mean", "aten.var_mean"],
)
def convert_var_mean(
    g: Builder,
    input: Tensor,
    dim: Dims | None = None,
    unbiased: bool = True,
    keepdim: bool = False,
    *,
    correction: Number | None = None,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    # (variance(input, dim, keepdim, unbiased, correction), reduce_mean(input, dim, keepdim))
    return g.results(
        plan,
        (
            helpers.variance(g, input, dim, keepdim, unbiased, correction),
            g.reduce_mean(input, dim, keepdim),
        ),
        plan.result,
        plan.result,
    )
