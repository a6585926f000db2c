format: 1

multiplied:
  sig: (a, b)
  emit: a & b if T.bool else a * b

# beta * base + alpha * product. With a beta of 0, not even a NaN of the base counts.
added_product:
  sig: "(base, product, beta: Number, alpha: Number)"
  emit: |
    term = multiplied(product, alpha)
    if same(beta, 0):
      term
    else:
      term | multiplied(base, beta) if T.bool else term + base * beta

# Sums the products over pairs of axes. The other axes of a come first, and then those of b.
contracted:
  sig: "(a, b, of_a: Dims, of_b: Dims)"
  dtypes: [number]
  emit: |
    left = moved(a, of_a, range(a.ndim - len(of_a), a.ndim))
    right = moved(b, of_b, range(len(of_b)))
    rows, columns = left.shape[: a.ndim - len(of_a)], right.shape[len(of_b) :]
    depth = [n if same(m, 1) else m for m, n in zip(left.shape[len(rows) :], right.shape)]
    left = reshape(expand(left, rows + depth), [prod(rows), prod(depth)])
    reshape(left @ reshape(expand(right, depth + columns), [prod(depth), prod(columns)]), rows + columns)

cross_product:
  sig: "(a, b, dim: Dim)"
  dtypes: [number]
  emit: |
    next, last = constant([1, 2, 0], int64), constant([2, 0, 1], int64)
    take(a, next, dim) * take(b, last, dim) - take(a, last, dim) * take(b, next, dim)

# The rows up to each of `ends` go with one matrix of `weights`, and any after the last give zeros.
# Each group is cut into blocks of an average group's length, which makes one batch of products with
# at most twice the work that is needed.
grouped_product:
  sig: "(x, weights, ends: Index)"
  dtypes: [float]
  emit: |
    rows, groups = x.shape[0], weights.shape[0]
    size = max((rows + groups - 1) // groups, 1)
    starts = shifted(ends, 1, 0, 0)
    block_ends = running_sum((ends - starts + (size - 1)) // size, 0)
    gaps = shifted(block_ends, 1, 0, 0) * size - starts
    block, row = iota(min(rows, 2 * groups)), iota(rows)
    owner, home = [
      smaller(reduce_sum(cast(at[:, None] >= limits, int64), [1]), groups - 1)
      for at, limits in ((block, block_ends), (row, ends))
    ]
    made = taken_within(x, (block * size - take(gaps, owner, 0))[:, None] + iota(size), 0) @ take(weights, owner, 0)
    select((row < ends[-1])[:, None], taken_within(merged(made, 0, 1), row + take(gaps, home, 0), 0), 0)

# An operand in float32, by a cast layer even if it is a weight. That first gets the other operand's rank, so that no
# layer comes between the cast and the product.
widened_by_layer:
  private: true
  sig: "(x, rank: int)"
  dtypes: [float]
  emit: |
    if is_weight(x):
      x = barrier(reshape(x, [1] * (rank - x.ndim) + x.shape), 'precomputation')
    cast(x, float32)
