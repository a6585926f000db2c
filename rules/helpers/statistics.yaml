format: 1

# How many elements a reduction joins.
reduced_count:
  sig: "(x, dims: Dims)"
  emit: constant(prod([x.shape[at] for at in axes(x, dims)]), x.dtype)

# Two passes, since the mean of the squares loses the variance of values far from 0.
variance:
  sig: "(x, dims: Dims, keepdim: bool, unbiased: bool, correction: Number = None)"
  dtypes: [float]
  emit: |
    lost = int(unbiased) if correction is None else correction
    squares = reduce_sum((x - reduce_mean(x, dims, True)) ** 2, dims, keepdim)
    squares / larger(reduced_count(x, dims) - lost, 0)

p_norm:
  sig: "(x, p: Number, dims: Dims = None, keepdim: bool = False)"
  dtypes: [float]
  emit: |
    if p == 0 or (p > 0 and any([same(x.shape[at], 0) for at in axes(x, dims)])):
      reduce_sum(cast(x != 0, x.dtype), dims, keepdim)
    elif abs(p) == inf:
      reduce_max(abs(x), dims, keepdim) if p > 0 else reduce_min(abs(x), dims, keepdim)
    else:
      reduce_sum((x if p == 2 else abs(x)) ** p, dims, keepdim) ** (1 / p)

# The norm of each row of differences. In cdist and pdist, PyTorch's search for the largest passes over NaN.
distance:
  private: true
  sig: "(gaps, p: Number)"
  dtypes: [float]
  emit: larger(p_norm(select(isnan(gaps), 0, gaps), p, [-1]), 0) if p == inf else p_norm(gaps, p, [-1])

# The largest or least sum of a column (1 and -1) or of a row (inf and -inf), or singular value (2 and -2).
matrix_norm:
  sig: "(x, order: Any, dims: Dims, keepdim: bool)"
  dtypes: [float]
  emit: |
    if order == 'fro':
      p_norm(x, 2, dims, keepdim)
    elif order in ('nuc', 2, -2):
      sizes = singular_values(cast(moved(x, dims, [-2, -1]), float32))
      found = cast(reduce_sum(sizes, [-1]) if order == 'nuc' else p_norm(sizes, order * inf, [-1]), T)
      reshape(found, replaced(replaced(x.shape, dims[0], 1), dims[1], 1)) if keepdim else found
    else:
      p_norm(reduce_sum(abs(x), [dims[0] if abs(order) == 1 else dims[1]], True), order * inf, dims, keepdim)

without_nan:
  sig: (x)
  emit: select(isnan(x), 0, x) if T.float else x

log_sum_exp:
  sig: "(x, dims: Dims, keepdim: bool)"
  dtypes: [float]
  emit: |
    if any([same(n, 0) for n in x.shape]):
      log(reduce_sum(x, dims, keepdim))
    else:
      top = reduce_larger(x, dims, True)
      shift = select(isinf(top), 0, top)
      total = log(reduce_sum(exp(x - shift), dims, keepdim))
      total + reshape(shift, total.shape)

observation_weights:
  private: true
  sig: "(counts: Tensor | None, weights: Tensor | None)"
  emit: |
    given = [cast(each, float32) for each in [counts, weights] if each is not None]
    given[0] * given[1] if len(given) == 2 else given[0]

# The variables are rows, and a single one gives no matrix.
covariance:
  private: true
  sig: "(x: float32, correction: int, counts: Tensor | None, weights: Tensor | None)"
  emit: |
    x = x if x.ndim == 2 else reshape(x, [1, prod(x.shape)])
    is_plain = counts is None and weights is None
    each = constant(1, float32) if is_plain else observation_weights(counts, weights)
    total = constant(x.shape[1], float32) if is_plain else reduce_sum(each)
    offsets = x - reduce_sum(x * each, [1], True) / total
    share = constant(1, float32) if weights is None else reduce_sum(each * cast(weights, float32)) / total
    if (counts is None) != (weights is None):
      # PyTorch keeps rounding out of a single observation, whose covariance may be 0 / 0.
      is_single = constant(x.shape[1], int64) == 1
      offsets = select(is_single, 0, offsets)
      share = select(is_single, total, share) if counts is None and correction == 1 else share
    found = offsets @ mirrored(offsets * each) / larger(total - correction * share, 0)
    found[0, 0] if x.shape[0] == 1 else found

# As evenly_spaced, but rounded once, as by PyTorch's fused multiply-add. A value on an edge then finds the same bin.
bin_edges:
  private: true
  sig: "(x: float32, count: int, ends: Floats | None)"
  emit: |
    if ends is None:
      is_empty = constant(prod(x.shape), int64) == 0
      low, high = select(is_empty, 0, reduce_smaller(x)), select(is_empty, 1, reduce_larger(x))
    else:
      low, high = constant(ends[0], float32), constant(ends[1], float32)
    low, high = select(low == high, low - 0.5, low), select(low == high, high + 0.5, high)
    at, step = iota(count + 1), (high - low) / count
    is_low = at < (count + 1) // 2
    start, steps = select(is_low, low, high), cast(select(is_low, at, at - count), float32)
    # With twelve bits of the step, the product is exact. The rest joins what the sum has lost.
    shift = 12 - binary_exponent(step)
    head = times_power_of_two(round(times_power_of_two(step, shift)), -shift)
    total = start + head * steps
    moved = total - start
    total + (((start - (total - moved)) + (head * steps - moved)) + (step - head) * steps)

# The total weight between each two edges. The last bin holds its upper edge.
binned:
  private: true
  sig: "(x: float32, edges: float32, weight: float32 | None, density: bool)"
  emit: |
    x, lows, highs = flattened(x), edges[:-1, None], edges[1:, None]
    is_last = positions(lows, 0) == lows.shape[0] - 1
    is_inside = (x >= lows) & ((x < highs) | (is_last & (x == highs)))
    totals = reduce_sum(cast(is_inside, float32) if weight is None else select(is_inside, flattened(weight), 0), [1])
    totals / reduce_sum(totals) / (highs - lows)[:, 0] if density else totals
