# No dims means all of them.
format: 1

reduce_sum:
  sig: "(x, dims: Dims = None, keepdim: bool = False) -> T"
  by_parts: true
  layers: [REDUCE_SUM]

reduce_prod:
  sig: "(x, dims: Dims = None, keepdim: bool = False) -> T"
  layers: [REDUCE_PROD]

reduce_mean:
  sig: "(x, dims: Dims = None, keepdim: bool = False) -> T"
  peak: largest
  by_parts: true
  layers: [REDUCE_AVG]
  dtypes: [float]

# These two may pass over NaN; the helpers reduce_max and reduce_min do not.
reduce_larger:
  sig: "(x, dims: Dims = None, keepdim: bool = False) -> T"
  peak: largest
  layers: [REDUCE_MAX]

reduce_smaller:
  sig: "(x, dims: Dims = None, keepdim: bool = False) -> T"
  peak: largest
  layers: [REDUCE_MIN]

# The rewrite doubles the reach of each element's sum at every step.
running_sum:
  sig: "(x, dim: Dim) -> T"
  by_parts: true
  layers: [CUMULATIVE]
  dtypes: [number]
  rewrite: |
    if x.ndim:
      for step in range(bit_length(max(bounds(x.shape[dim])[1] - 1, 0))):
        x = x + shifted(x, 2**step, dim, 0)
    x

matmul:
  sig: (a, b) -> T
  layers: [MATRIX_MULTIPLY]
  half_sums: true
  dtypes: [number, complex64]
  rewrite:
    T.complex64: |
      (p, q), (r, s) = parts_of(a), parts_of(b)
      paired(p @ r - q @ s, p @ s + q @ r)
    T.float: refuse("there is no exact rewrite for floats")
    T.integer: |
      rows = a[None] if a.ndim == 1 else a
      columns = b[:, None] if b.ndim == 1 else b
      total = reduce_sum(rows[..., None] * columns[..., None, :, :], [-2])
      total = total[..., 0, :] if a.ndim == 1 else total
      total[..., 0] if b.ndim == 1 else total

softmax:
  sig: "(x, dim: Dim) -> T"
  peak: one
  layers: [SOFTMAX]
  dtypes: [float]

# Where the `count` largest or smallest of the last axis are, the best first.
# It takes no NaN, and promises no order among ties. The rewrite sorts by each half in turn.
top_positions:
  composite: true
  sig: "(x, count: int, largest: bool) -> int64"
  layers: [TOPK]
  rewrite:
    not T.int64: refuse("only int64 can be ordered by halves")
    T.int64: |
      high = x // 2**32
      by_low = stable_order(cast(x - high * 2**32 - 2**31, int32), largest)
      by_high = stable_order(take_along(cast(high, int32), by_low, -1), largest)
      take_along(by_low, by_high[..., :count], -1)
