# TensorRT has no solver, so elimination is unrolled, one step for each row. Any batch size may vary.
format: 1

# The steps of an elimination.
pivot_rows:
  sig: "(a: Tensor)"
  emit: |
    require(is_fixed(min(a.shape[-2:])) and min(a.shape[-2:]) <= 32,
            "it is unrolled, so the matrix must have a fixed size of at most 32")
    range(min(a.shape[-2:]))

mirrored:
  sig: (a)
  emit: moved(a, [-1], [-2])

# An identity matrix with as many rows as a.
identity_for:
  sig: (a)
  emit: cast(diagonal_of(a.shape[-2], a.shape[-2]) == 0, a.dtype)

main_diagonal:
  sig: (a)
  dtypes: [number]
  emit: reduce_sum(select(diagonal_of(a.shape[-2], a.shape[-1]) == 0, a, 0), [-1])[..., :min(a.shape[-2:])]

# One row or column, from a sum. TensorRT-RTX stores the result of a sum of eight terms or more. It would
# compute a slice, and all steps before it, again wherever that is read, so its kernel would double with each step.
stored_line:
  private: true
  sig: "(a, dim: int, is_picked: Mask)"
  dtypes: [number]
  emit: reduce_sum(lengthened(select(is_picked, a, 0), dim, max(a.shape[dim], 8)), [dim], True)

# Row k changes places with the row that `other` names in each matrix.
rows_swapped:
  sig: "(a, k: int, other: Index)"
  dtypes: [number]
  emit: |
    rows = positions(a, -2)
    select(rows == k, stored_line(a, -2, rows == other), select(rows == other, narrow(a, -2, k, 1), a))

# L and U in one matrix, by partial pivoting, and each step's pivot row, counted from 1 as LAPACK does.
factored:
  sig: (a)
  dtypes: [float]
  emit: |
    rows, columns, pivots = positions(a, -2), positions(a, -1), filled(a.shape[:-2] + [0], 0, int64)
    for k in pivot_rows(a):
      other = index_of_extreme(select(rows < k, -1, abs(narrow(a, -1, k, 1))), -2, True, True)
      a, pivots = rows_swapped(a, k, other), concat([pivots, other[..., 0] + 1], -1)
      row, column = narrow(a, -2, k, 1), narrow(a, -1, k, 1)
      factors = select(column == 0, 0, column / narrow(row, -1, k, 1))
      a = select((rows <= k) | (columns < k), a, select(columns == k, factors, a - factors * row))
    a, pivots

# The rows of b in the order that the pivots give, or back from it.
pivoted:
  sig: "(b, pivots: Index, back: bool = False)"
  dtypes: [number]
  emit: |
    for k in reversed(range(pivots.shape[-1])) if back else range(pivots.shape[-1]):
      b = rows_swapped(b, k, narrow(pivots, -1, k, 1)[..., None] - 1)
    b

# The x of a @ x = b, from one triangle of a.
substituted:
  sig: "(a, b, upper: bool, unit: bool = False)"
  dtypes: [float]
  emit: |
    rows, b = positions(b, -2), expand(b, (reduce_sum(a, [-1], True) * b).shape)
    for step, k in enumerate(reversed(pivot_rows(a)) if upper else pivot_rows(a)):
      # Else the kernel that reads the result would double with each step, as stored_line says.
      if step % 4 == 3:
        b = barrier(b, 'recomputation')
      column = narrow(a, -1, k, 1)
      found = narrow(b, -2, k, 1) if unit else narrow(b, -2, k, 1) / narrow(column, -2, k, 1)
      b = select(rows == k, found, select(rows < k if upper else rows > k, b - column * found, b))
    b

# The x of a @ x = b, or of a.mT @ x = b, from a's factors.
solved_by:
  sig: "(lu, pivots: Index, b, transposed: bool = False)"
  dtypes: [float]
  emit: |
    if transposed:
      pivoted(substituted(mirrored(lu), substituted(mirrored(lu), b, False), True, True), pivots, True)
    else:
      substituted(lu, substituted(lu, pivoted(b, pivots), False, True), True)

# The factors of a, and beside them b after the same steps.
factored_beside:
  private: true
  sig: (a, b)
  dtypes: [float]
  emit: |
    shape = (reduce_sum(a, [-1], True) * b).shape
    factored(concat([expand(a, shape[:-1] + a.shape[-1:]), expand(b, shape)], -1))[0]

# The x of a @ x = b. Factoring b beside a needs no list of pivots, which a target may mix up.
eliminated:
  sig: (a, b)
  dtypes: [float]
  emit: |
    if has_fault('mixed_up_kernels'):
      both = factored_beside(a, b)
      substituted(both[..., :a.shape[-1]], both[..., a.shape[-1]:], True)
    else:
      lu, pivots = factored(a)
      solved_by(lu, pivots, b)

# The x of a @ x = b, or of x @ a = b. PyTorch takes b for vectors if its shape allows that.
solved:
  sig: "(a, b, left: bool = True, vectors: bool = False)"
  dtypes: [float]
  emit: |
    if vectors and (b.ndim == 1 or (b.ndim == a.ndim - 1 and b.shape == a.shape[:-1])):
      eliminated(a if left else mirrored(a), b[..., None])[..., 0]
    else:
      eliminated(a, b) if left else mirrored(eliminated(mirrored(a), mirrored(b)))

# Where `solved` of the same operands divides by zero. The two share their elimination.
zero_pivots:
  private: true
  sig: "(a, b, left: bool = True, vectors: bool = False)"
  dtypes: [float]
  emit: |
    is_vector = vectors and (b.ndim == 1 or (b.ndim == a.ndim - 1 and b.shape == a.shape[:-1]))
    a, b = a if left else mirrored(a), b[..., None] if is_vector else b if left else mirrored(b)
    main_diagonal(factored_beside(a, b) if has_fault('mixed_up_kernels') else factored(a)[0]) == 0

# The determinant is the product of these.
signed_pivots:
  sig: (a)
  dtypes: [float]
  emit: |
    lu, pivots = factored(a)
    select(pivots == positions(pivots, -1) + 1, main_diagonal(lu), -main_diagonal(lu))

# LAPACK's `info`: the first step that fails, counted from 1, or else 0.
first_failure:
  sig: "(failed: Mask)"
  emit: |
    passed = reduce_sum(cast(running_sum(cast(failed, int32), -1) == 0, int32), [-1])
    select(passed == failed.shape[-1], 0, passed + 1)

first_zero_pivot:
  sig: (a)
  dtypes: [float]
  emit: first_failure(main_diagonal(factored(a)[0]) == 0)

# The Cholesky factor. It reads only the triangle that it gives.
cholesky_factor:
  sig: "(a, upper: bool)"
  dtypes: [float]
  emit: |
    a, rows, columns = mirrored(a) if upper else a, positions(a, -2), positions(a, -1)
    for k in pivot_rows(a):
      column = stored_line(a, -1, columns == k)
      column = column / sqrt(narrow(column, -2, k, 1))
      a = select(columns < k, a, select(columns == k, column, a - column * mirrored(column)))
    lower = select(rows < columns, 0, a)
    mirrored(lower) if upper else lower

solved_by_cholesky:
  sig: "(factor, b, upper: bool)"
  dtypes: [float]
  emit: |
    lower = mirrored(factor) if upper else factor
    substituted(mirrored(lower), substituted(lower, b, False), True)

# The P, L and U of a = P @ L @ U.
unpacked:
  sig: "(lu, pivots: Index)"
  dtypes: [float]
  emit: |
    side, count = diagonal_of(lu.shape[-2], lu.shape[-1]), min(lu.shape[-2:])
    order = expand(pivoted(identity_for(lu), pivots, True), lu.shape[:-1] + [lu.shape[-2]])
    order, select(side < 0, lu, cast(side == 0, lu.dtype))[..., :count], select(side < 0, 0, lu)[..., :count, :]
