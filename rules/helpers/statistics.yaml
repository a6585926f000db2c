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
