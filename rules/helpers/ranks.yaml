# Order statistics: medians, quantiles and the k-th value.
format: 1

# The shape of a reduction along one axis, or along all of them.
reduced_shape:
  sig: "(x: Tensor, dim: Dim, keepdim: bool)"
  emit: |
    [1 if at in axes(x, dim) else n for at, n in enumerate(x.shape) if keepdim or at not in axes(x, dim)]

# The element of that rank in each row of x, and where it is.
of_rank:
  sig: "(x, rank: Index, dim: Dim, keepdim: bool)"
  emit: |
    rows, shape = as_rows(x, dim), reduced_shape(x, dim, keepdim)
    require(not same(rows.shape[-1], 0), "there is no element to pick")
    at = take_along(stable_order(rows), expand(rank, rows.shape[:-1] + [1]), -1)
    reshape(take_along(rows, at, -1), shape), reshape(at, shape)

# The median, which is the lower of two middle elements. Any NaN is the result, unless NaN is skipped.
median_of:
  sig: "(x, dim: Dim, keepdim: bool, skips_nan: bool)"
  emit: |
    rows = as_rows(x, dim)
    count = count_of(~isnan(rows)) if T.float else constant(rows.shape[-1], int64)
    middle = larger(count - 1, 0) // 2
    of_rank(x, middle if skips_nan else select(count < rows.shape[-1], count, middle), dim, keepdim)

# The whole part of q * last, and its fraction in units of 2 ** -62. PyTorch has rounded this product
# to float32, and since 2.14 takes a float64, which holds it exactly. Two integers of 31 bits hold q.
quantile_rank:
  private: true
  sig: "(q: float32, last: Index)"
  emit: |
    if is_torch_since('2.14'):
      high = floor(q * 2.0**31)
      low = cast(ceil((q * 2.0**31 - high) * 2.0**31), int64) * last
      total = cast(high, int64) * last + low // 2**31
      total // 2**31, total % 2**31 * 2**31 + low % 2**31
    else:
      rank = q * cast(last, float32)
      cast(rank, int64), cast(ceil((rank - floor(rank)) * 2.0**62), int64)

quantiles_of:
  sig: "(x, q, dim: Dim, keepdim: bool, interpolation: str, skips_nan: bool)"
  dtypes: [float]
  emit: |
    ordered = sorted_along(as_rows(x, dim), -1)[0]
    count, length = count_of(~isnan(ordered)), ordered.shape[-1]
    lower, fraction = quantile_rank(cast(flattened(q), float32), larger(count - 1, 0))
    lower = lower if skips_nan else select(count < length, length - 1, lower)
    higher = smaller(lower + smaller(fraction, 1), length - 1)
    nearest = select(fraction + lower % 2 > 2**61, higher, lower)
    picked = higher if interpolation == "higher" else nearest if interpolation == "nearest" else lower
    found = take_along(ordered, picked, -1)
    if interpolation in ("linear", "midpoint"):
      above = take_along(ordered, higher, -1)
      weight = cast(cast(fraction, float32) * 2.0**-62, T) if interpolation == "linear" else constant(0.5, T)
      gap = above - found
      found = select(weight < 0.5, found + weight * gap, above - gap * (1 - weight))
    reshape(moved(found, [-1], [0]), q.shape + reduced_shape(x, dim, keepdim))

# The median of an empty float tensor is NaN.
median_of_all:
  sig: "(x, skips_nan: bool)"
  emit: |
    count = prod(x.shape)
    filled = pad(flattened(x), [0], [max(1 - count, 0)], nan) if T.float and bounds(count)[0] == 0 else x
    median_of(filled, None, False, skips_nan)[0]
