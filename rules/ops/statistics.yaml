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
