format: 1

# Each head of a key or value, once for every query head in its group.
shared_heads:
  sig: "(x, heads: int)"
  emit: |
    lead, rest = x.shape[:-3], x.shape[-2:]
    spread = expand(unsqueeze(x, -3), [*lead, x.shape[-3], heads // x.shape[-3], *rest])
    reshape(spread, [*lead, heads, *rest])

# What a mask adds to the scores. A bool mask is true where attention may go.
score_bias:
  sig: "(mask: Tensor)"
  emit: select(truth(mask), constant(0, float32), -inf) if mask.dtype == bool else cast(mask, float32)

causal_bias:
  sig: "(rows: int, columns: int)"
  emit: score_bias(iota(rows)[:, None] >= iota(columns))

# The softmax is in float32. The product stays in the operands' dtype, unless the op gets the alternative `float32`.
attention_weights:
  sig: "(query, key, bias: float32 | None, scale: float)"
  dtypes: [float]
  emit: |
    held = float32 if is_chosen('float32') else T
    scores = cast(times(cast(query, held), scale) @ permute(cast(key, held), [*range(key.ndim - 2), -1, -2]), float32)
    cast(softmax(scores if bias is None else scores + bias, -1), T)

# Zeros for each query that may attend to nothing, in place of the softmax's NaN.
unless_all_masked:
  sig: "(x, bias: float32)"
  dtypes: [float]
  emit: select(reduce_larger(bias, [-1], True) == -inf, 0, x)

# A single row is repeated, since TensorRT-RTX would transpose the other operand of a product for it.
several_rows:
  private: true
  sig: (x)
  emit: expand(x, replaced(x.shape, -2, 8)) if same(x.shape[-2], 1) else x

# queries @ keys.mT for a few rows, in float32. Where a product would add up in float16, a sum takes its place.
scores_of_keys:
  private: true
  sig: (queries, keys)
  dtypes: [float]
  emit:
    T == float16 and has_fault('half_sums'):
      reduce_sum(cast(queries[:, :, :, None], float32) * cast(keys[:, :, None], float32), [4])
    T != float16 or not has_fault('half_sums'):
      cast(mirrored(keys @ mirrored(several_rows(queries)))[:, :, :queries.shape[2]], float32)

# shares @ values for a few rows, over runs of the keys side by side. Sums in float16 need shorter runs.
shares_of_values:
  private: true
  sig: (shares, values)
  dtypes: [float]
  emit: |
    batch, heads, rows, length = shares.shape
    most_runs, shortest = [32, 64] if T == float16 and has_fault('half_sums') else [8, 256]
    count = max([n for n in range(1, most_runs + 1) if length % n == 0 and (n == 1 or length // n >= shortest)])
    runs = permute(reshape(shares, [batch, heads, rows, count, -1]), [0, 1, 3, 2, 4])
    made = (several_rows(runs) @ reshape(values, [batch, heads, count, -1, values.shape[3]]))[:, :, :, :rows]
    made[:, :, 0] if count == 1 else cast(reduce_sum(cast(made, float32), [2]), T)

# What attend_causally gives, from products and a softmax.
attended_by_products:
  private: true
  sig: (query, key, value)
  dtypes: [float]
  emit: |
    heads, bias = query.shape[1], causal_bias(query.shape[2], key.shape[2])
    attention_weights(query, shared_heads(key, heads), bias, 1) @ shared_heads(value, heads)

# By how much to divide float16 values that can reach `most`, so that they stay in range. It is never under 1.
excess_of:
  private: true
  sig: (most)
  dtypes: [float32]
  emit: larger(most * 2.0**-15, 1)

# The magnitudes in float32, with 0 for infinities and NaN, which must not reach other rows.
finite_sizes:
  private: true
  sig: (x)
  dtypes: [float16]
  emit: cast(select(abs(x) < inf, abs(x), 0), float32)

# The length of each vector along an axis.
lengths_along:
  private: true
  sig: "(x, dim: int)"
  dtypes: [float16]
  emit: sqrt(reduce_sum(finite_sizes(x) * finite_sizes(x), [dim], True))

# Whether a sum of so many terms of this size stays within float16. A quarter of the range is left for rounding.
is_short_of_overflow:
  private: true
  sig: "(count: int, size: float)"
  emit: count * size <= 0.75 * highest(float16)

# Whether query @ key is in float16, and some input may make it overflow.
has_open_scores:
  private: true
  sig: "(query: Tensor, key: Tensor)"
  emit: >-
    key.dtype == float16
    and not is_short_of_overflow(bounds(query.shape[-1])[1], greatest_size(query) * greatest_size(key))

# query @ key in float32, from a float16 product that cannot overflow.
scores_in_range:
  private: true
  sig: (query, key)
  dtypes: [float16]
  emit: |
    longest_key = reduce_larger(lengths_along(key, -2), [-1], True)
    excess = excess_of(reduce_larger(lengths_along(query, -1), [-2], True) * longest_key)
    cast(cast(cast(query, float32) / excess, T) @ key, float32) * excess

# weights @ value in float16, where no sum of the values themselves can overflow on the way.
weighted_sum_in_range:
  private: true
  sig: (weights, value)
  dtypes: [float16]
  emit: |
    keys, most_scores, longest_run = bounds(value.shape[-2])[1], 2**22, 1024
    if keys > longest_run and bounds(weights.shape[-2])[1] * keys <= most_scores:
      # The weights are few enough to be stored, and then have been divided already.
      product_in_runs(barrier(weights, 'fusion'), value, longest_run)
    else:
      excess = excess_of(reduce_sum(finite_sizes(value), [-2], True))
      shrunk = barrier(cast(cast(value, float32) / excess, T), 'fusion')
      cast(cast(barrier(weights @ shrunk, 'fusion'), float32) * excess, T)
