format: 1

var:
  sig: "(input: Tensor, dim: Dims = None, unbiased: bool = True, keepdim: bool = False, *, correction: Number = None)"
  promote: reduce
  dtypes: [float]
  emit: variance(input, dim, keepdim, unbiased, correction)
  values: tame
  samples:
    - {}
    - {dim: -1, unbiased: false, keepdim: true}
    - {input: [2, 3, 4], dim: [0, 2], correction: 2.5}
    - {input: [3, 1], dim: 1}

var.unbiased:
  sig: "(input: Tensor, unbiased: bool)"
  promote: reduce
  dtypes: [float]
  emit: variance(input, None, False, unbiased)
  samples: [{input: [3, 4], unbiased: false, values: tame}]

var_mean:
  sig: "(input: Tensor, dim: Dims = None, unbiased: bool = True, keepdim: bool = False, *, correction: Number = None)"
  binds: [torch, aten]
  promote: reduce
  dtypes: [float]
  results: [result, result]
  emit: variance(input, dim, keepdim, unbiased, correction), reduce_mean(input, dim, keepdim)
  samples: [{input: [3, 4], dim: 0, correction: 0, values: tame}]

std:
  sig: "(input: Tensor, dim: Dims = None, unbiased: bool = True, keepdim: bool = False, *, correction: Number = None)"
  promote: reduce
  dtypes: [float]
  emit: sqrt(variance(input, dim, keepdim, unbiased, correction))
  values: tame
  samples: [{}, {dim: -1, unbiased: false, keepdim: true}, {input: [2, 3, 4], dim: [0, 2], correction: 2.5}]

std.unbiased:
  sig: "(input: Tensor, unbiased: bool)"
  promote: reduce
  dtypes: [float]
  emit: sqrt(variance(input, None, False, unbiased))
  samples: [{input: [3, 4], unbiased: false, values: tame}]

std_mean:
  sig: "(input: Tensor, dim: Dims = None, unbiased: bool = True, keepdim: bool = False, *, correction: Number = None)"
  binds: [torch, aten]
  promote: reduce
  dtypes: [float]
  results: [result, result]
  emit: sqrt(variance(input, dim, keepdim, unbiased, correction)), reduce_mean(input, dim, keepdim)
  samples: [{input: [3, 4], dim: 0, correction: 0, values: tame}]

logsumexp:
  sig: "(input: Tensor, dim: Dims, keepdim: bool = False)"
  binds: [torch, Tensor, special, aten, aten.special_logsumexp]
  promote: to_float
  emit: log_sum_exp(input, dim, keepdim)
  samples:
    - {input: [16, 2], dim: 1}
    - {input: [2, 3, 4], dim: [0, 2], keepdim: true, values: tame}
    - {input: [3, 0], dim: 1}

# A NaN must be dropped before the cast, which may be to an integer.
nansum.cast:
  since: "2.14"
  sig: "(input: Like, dim: Dims = None, keepdim: bool = False, *, dtype: DType)"
  promote: accumulate
  dtypes: [number]
  emit: |
    terms = cast(cast(select(input == input, input, 0), T), float32 if T.float else int64)
    cast(reduce_sum(terms, dim, keepdim), T)
  samples: [{input: {data: [[1.5, .nan], [-2.5, 7]]}, dim: 1, dtype: int64}, {dtype: float16, values: tame}]

nansum:
  sig: "(input: Tensor, dim: Dims = None, keepdim: bool = False)"
  promote: accumulate
  emit: reduce_sum(without_nan(input), dim, keepdim)
  samples: [{input: [16, 2], dim: 1}, {values: tame}]

nanmean:
  sig: "(input: Tensor, dim: Dims = None, keepdim: bool = False, *, dtype: DType = None)"
  promote: reduce
  dtypes: [float]
  emit: reduce_sum(without_nan(input), dim, keepdim) / reduce_sum(cast(~isnan(input), input.dtype), dim, keepdim)
  samples: [{input: [16, 2], dim: 1, keepdim: true}, {values: tame}]

count_nonzero:
  sig: "(input: Tensor, dim: Dims = None)"
  promote: locate
  emit: reduce_sum(cast(truth(input), int64), dim)
  samples: [{}, {input: [2, 3, 4], dim: [0, 2]}]

aminmax:
  sig: "(input: Tensor, *, dim: Dims = None, keepdim: bool = False)"
  promote: move
  results: [result, result]
  raises:
    - error: IndexError
      when: dim and reduced_length(input, dim) == 0
      says: the axis is empty
      sample: {dim: 0}
      bad: {input: empty}
    - error: RuntimeError
      when: not dim and prod(input.shape) == 0
      says: the tensor is empty
      sample: {dim: null, keepdim: false}
      bad: {input: empty}
  emit: |
    if keepdim and not dim and input.ndim:
      refuse("with keepdim and no dim, PyTorch's CPU and CUDA kernels give different shapes; use amin and amax")
    else:
      reduce_min(input, dim, keepdim), reduce_max(input, dim, keepdim)
  samples: [{input: [16, 3], dim: 1, keepdim: true}, {values: tame}]

# Equal limits stand for the least and the most of the input. The last bin holds its upper edge.
histc:
  sig: "(input: Tensor, bins: int = 100, min: Number = 0, max: Number = 0)"
  promote: move
  dtypes: [float32, int32, int64]  # only CUDA takes integers
  raises:
    - error: RuntimeError
      when: T.float and min == max and isnan(input) | isinf(input)
      says: the range of the input is not finite
      bad: [{input: .inf}, {input: .nan}]
  emit: |
    wide = float32 if T.float else int64
    x, own = cast(flattened(input), wide), min == max and not same(prod(input.shape), 0)
    low, high = reduce_smaller(x) if own else constant(min, wide), reduce_larger(x) if own else constant(max, wide)
    low, high = select(low == high, low - 1, low), select(low == high, high + 1, high)
    at = floor((x - low) * bins / (high - low)) if T.float else (x - low) * bins // (high - low)
    at = select((x >= low) & (x <= high), smaller(at, bins - 1), -1)
    reduce_sum(cast(cast(at, int64)[:, None] == iota(bins), T), [0])
  samples: [{bins: 7, values: tame, dtypes: [float32]}, {bins: 4, min: -2, max: 2, dtypes: [float32]}]

histogram.edges:
  sig: "(input: Tensor, bins: Tensor, *, weight: Tensor = None, density: bool = False)"
  promote: reduce
  dtypes: [float32]
  results: [result, result]
  raises:
    - error: limit
      when: ~(bins[1:] >= bins[:-1])
      says: the edges are not in order
      bad: [{bins: 0}, {bins: .nan}]
  emit: binned(input, bins, weight, density), bins
  samples:
    - {bins: {data: [-3, -1, 0, 0.5, 1, 100]}}
    - {input: [4, 5], bins: {data: [0, 0.25, 0.5, 2]}, weight: [4, 5], density: true, values: unit}

histogram:
  sig: "(input: Tensor, bins: int = 100, *, range: Floats = None, weight: Tensor = None, density: bool = False)"
  promote: reduce
  dtypes: [float32]
  results: [result, result]
  raises:
    - error: RuntimeError
      when: range is None and isnan(input) | isinf(input)
      says: the range of the input is not finite
      bad: [{input: .inf}, {input: .nan}]
    - error: limit
      when: ~(bin_edges(input, bins, range)[1:] > bin_edges(input, bins, range)[:-1])
      says: the range is too narrow or too wide for float32 to tell its bins apart
      sample: {input: [1]}
      bad: {input: 1e9}
  emit: binned(input, bin_edges(input, bins, range), weight, density), bin_edges(input, bins, range)
  samples:
    - {bins: 7, values: tame}
    - {bins: 4, range: [-2, 2]}
    - {input: [1], bins: 3, weight: [1], density: true, values: positive}
    - {input: [0], bins: 2}

cov:
  sig: "(input: Tensor, *, correction: int = 1, fweights: Like = None, aweights: Tensor = None)"
  promote: to_float
  raises:
    - error: RuntimeError
      when: fweights is not None and fweights < 0
      says: a frequency is negative
      sample: {fweights: {data: [1, 2, 0, 3, 1], dtype: int64}, input: {shape: [3, 5], fixed: true}}
      bad: {fweights: -1}
    - error: RuntimeError
      when: aweights is not None and ~(cast(aweights, float32) >= 0)
      says: a weight is negative or NaN
      sample: {aweights: {shape: [5], values: positive}}
      bad: [{aweights: -1}, {aweights: .nan}]
    - error: RuntimeError
      when: >-
        (fweights is not None or aweights is not None)
        and reduce_sum(observation_weights(fweights, aweights)) == 0
      says: the weights add up to zero
      sample: {aweights: {shape: [5], values: positive}}
      bad: {aweights: [0, 0, 0, 0, 0]}
  emit: covariance(input, correction, fweights, aweights)
  values: tame
  samples:
    - {input: [3, 5]}
    - {input: [6], correction: 0}
    - {input: [2, 3], correction: 4, dtypes: [float32]}
    - {input: [3, 5], fweights: {shape: [5], dtype: int64, low: 1, high: 4}, dtypes: [float32]}
    - {input: [3, 5], fweights: {shape: [5], dtype: int64, low: 1, high: 4}, aweights: {shape: [5], values: positive},
       correction: 2, dtypes: [float32]}
    - {input: [3, 5], aweights: {shape: [5], values: positive}, crossed: true, dtypes: [int32, float16, float32]}

corrcoef:
  sig: "(input: Tensor)"
  promote: to_float
  emit: |
    found = covariance(input, 1, None, None)
    if found.ndim == 0:
      select((found > 0) & (found < inf), constant(1, found.dtype), nan)
    else:
      spread = sqrt(main_diagonal(found))
      clip(found / spread[:, None] / spread, -1, 1)
  values: tame
  samples: [{input: [3, 5]}, {input: [6]}]
