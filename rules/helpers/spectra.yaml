# Decompositions of small matrices. As in matrices.yaml, the steps are unrolled, and any batch size may vary.
format: 1

# A sum that is stored, as stored_line explains.
stored_sum:
  private: true
  sig: "(x, dim: int)"
  dtypes: [float]
  emit: reduce_sum(lengthened(x, dim, max(x.shape[dim], 8)), [dim], True)

# a @ b as a sum, which is never computed in TF32.
summed_product:
  private: true
  sig: (a, b)
  dtypes: [float]
  emit: stored_sum(unsqueeze(a, -2) * unsqueeze(mirrored(b), -3), -1)[..., 0]

# How often the exponential of a / 2 ** k must be squared. Below a norm of 3, twenty terms of its series suffice.
squarings:
  private: true
  sig: "(a: float32)"
  emit: larger(binary_exponent(reduce_larger(reduce_sum(abs(a), [-2], True), [-1], True) / 3), 0)

matrix_exponential:
  private: true
  sig: "(a: float32)"
  emit: |
    count = barrier(smaller(squarings(a), 16), 'recomputation')
    powers = [identity_for(a), a * power_of_two(-count)]
    for k in range(3):
      powers = [*powers, summed_product(powers[-1], powers[1])]
    # Horner's rule in the fourth power.
    total = powers[0]
    for first in [16, 12, 8, 4, 0]:
      terms = powers[3] * (1 / factorial(first + 3))
      for k in [2, 1, 0]:
        terms = terms + powers[k] * (1 / factorial(first + k))
      total = terms if first == 16 else terms + summed_product(total, powers[4])
    for k in range(16):
      total = barrier(select(count > k, summed_product(total, total), total), 'recomputation')
    total

reflection_steps:
  private: true
  sig: "(count: int)"
  emit: |
    require(is_fixed(count) and count <= 16,
            "it is unrolled, so the matrix's shorter side must have a fixed size of at most 16")
    range(count)

# QR by Householder's reflections, as LAPACK gives it: R with the normals below it, and the normals' factors.
reflectors:
  private: true
  sig: "(a: float32)"
  emit: |
    rows, columns, count = positions(a, -2), positions(a, -1), min(a.shape[-2:])
    factors = filled(a.shape[:-2] + [1, 1], 0, float32)
    for k in reflection_steps(count):
      column = stored_line(a, -1, columns == k)
      head, tail = narrow(column, -2, k, 1), select(rows > k, column, 0)
      below = reduce_larger(abs(tail), [-2], True)
      unit = larger(below, abs(head))  # so that no square overflows
      length = unit * sqrt(stored_sum((select(rows < k, 0, column) / unit) ** 2, -2))
      # A column that is already 0 below the diagonal is not reflected.
      pivot = select(below == 0, head, select(is_negative(head), length, -length))
      normal = select(below == 0, 0, select(rows == k, 1, tail / (head - pivot)))
      factor = select(below == 0, 0, (pivot - head) / pivot)
      factors = select(iota(count) == k, factor, factors)
      rest = a - factor * normal * stored_sum(normal * a, -2)
      own = select(rows < k, a, select(rows == k, pivot, normal))
      a = barrier(select(columns < k, a, select(columns == k, own, rest)), 'recomputation')
    a, factors[..., 0, :count]

# Q @ b or Q.mT @ b, for the Q of those reflectors.
reflected:
  private: true
  sig: "(b: float32, packed: float32, factors: float32, transposed: bool = False)"
  emit: |
    rows, steps = positions(packed, -2), reflection_steps(factors.shape[-1])
    for k in steps if transposed else reversed(steps):
      normal = select(rows > k, narrow(packed, -1, k, 1), cast(rows == k, float32))
      b = b - narrow(factors, -1, k, 1)[..., None] * normal * stored_sum(normal * b, -2)
      b = barrier(b, 'recomputation')
    b

# The first columns of that Q.
orthogonal_factor:
  private: true
  sig: "(packed: float32, factors: float32, width: int)"
  emit: |
    start = cast(diagonal_of(packed.shape[-2], width) == 0, float32)
    reflected(expand(start, packed.shape[:-1] + [width]), packed, factors)

# Jacobi's method turns disjoint pairs of rows at once. These are each row's partners, round after round.
# Each pair meets once in a sweep. With an odd count, one row is its own partner.
# The callers take at least one sweep more than graded, clustered and singular random matrices needed.
jacobi_rounds:
  private: true
  sig: "(size: int, sweeps: int)"
  emit: |
    require(is_fixed(size) and size <= 8,
            "it is unrolled, so the matrix's shorter side must have a fixed size of at most 8")
    odd = size - 1 + size % 2
    sweep = [
      [turn if row == odd else size - 1 if row == turn and odd < size else (2 * turn - row) % odd
       for row in range(size)]
      for turn in range(odd)
    ]
    sweep * (sweeps if size > 2 else 2 if size == 2 else 0)

# The sine of the turn that clears `shared`, where `gap` is a row's diagonal element less its partner's.
jacobi_sine:
  private: true
  sig: "(gap: float32, shared: float32, partners: Ints)"
  emit: |
    ratio = gap / (shared + shared)
    tangent = select(gap < 0, -sign(shared), sign(shared)) / (abs(ratio) + sqrt(1 + ratio * ratio))
    sine = select(shared == 0, 0, tangent / sqrt(1 + tangent * tangent))
    # The first row of a pair decides for both. Their sums may round differently, and a turn needs one angle.
    first = constant([min(row, other) for row, other in enumerate(partners)], int64)
    side = constant([[(row < other) - (row > other)] for row, other in enumerate(partners)], float32)
    take(sine, first, -2) * side

# It adds a correction to x, since a rounded cosine would stretch it a little at every step.
turned:
  private: true
  sig: "(x: float32, sine: float32, partners: Ints, dim: int)"
  emit: x + sine * (take(x, constant(partners, int64), dim) - sine / (1 + sqrt(1 - sine * sine)) * x)

# The power of two that brings each matrix near 1, so that its squares stay within range.
matrix_exponent:
  private: true
  sig: "(a: float32)"
  emit: barrier(binary_exponent(reduce_larger(abs(a), [-2, -1], True)), 'recomputation')

# The symmetric matrix of which one triangle is given.
symmetric:
  private: true
  sig: "(a: float32, triangle: str)"
  emit: |
    side = diagonal_of(a.shape[-2], a.shape[-1])
    select(side < 0 if triangle in ('L', 'l') else side > 0, a, mirrored(a))

# The signs that an engine gives to these rows. They are those of trtrules/eager/bases.py, for the check of results.
usual_signs:
  private: true
  sig: "(rows: float32)"
  emit: select(stored_sum(rows * cos(cast(iota(rows.shape[-1]), float32)), -1) < 0, constant(-1, float32), 1)

rows_in_order:
  private: true
  sig: "(a: float32, order: Index)"
  emit: barrier(take_along(a, expand(order[..., None], a.shape), -2), 'recomputation')

# The eigenvalues of a symmetric matrix in ascending order, and its eigenvectors as columns.
eigenpairs:
  private: true
  sig: "(a: float32)"
  emit: |
    exponent, rows, columns = matrix_exponent(a), positions(a, -2), positions(a, -1)
    a, turns = times_power_of_two(a, -exponent), expand(identity_for(a), a.shape)
    for partners in jacobi_rounds(a.shape[-1], min(a.shape[-1] + 1, 7)):
      others = constant(partners, int64)
      own, shared = stored_line(a, -1, columns == rows), stored_line(a, -1, columns == others[:, None])
      sine = jacobi_sine(own - take(own, others, -2), shared, partners)
      a = barrier(turned(turned(a, sine, partners, -2), mirrored(sine), partners, -1), 'recomputation')
      turns = barrier(turned(turns, sine, partners, -2), 'recomputation')
    values, order = sorted_along(times_power_of_two(main_diagonal(a), exponent[..., 0]), -1)
    turns = rows_in_order(turns, order)
    values, mirrored(turns * usual_signs(turns))

# The rows of a, turned until their first `width` elements are orthogonal.
orthogonal_rows:
  private: true
  sig: "(a: float32, width: int)"
  emit: |
    for partners in jacobi_rounds(a.shape[-2], a.shape[-2] + 2):
      own = a[..., :width]
      other = take(own, constant(partners, int64), -2)
      sine = jacobi_sine(stored_sum((own - other) * (own + other), -1), stored_sum(own * other, -1), partners)
      a = barrier(turned(a, sine, partners, -2), 'recomputation')
    a

# Whether the rows are the shorter side, which must be the fixed one.
is_wide:
  private: true
  sig: "(a: Tensor)"
  emit: |
    require(is_fixed(min(a.shape[-2:])),
            "it is unrolled, so the matrix's shorter side must have a fixed size of at most 8")
    same(min(a.shape[-2:]), a.shape[-2])

# In descending order.
singular_values:
  sig: "(a: float32)"
  emit: |
    a, exponent = a if is_wide(a) else mirrored(a), matrix_exponent(a)
    rows = orthogonal_rows(times_power_of_two(a, -exponent), a.shape[-1])
    sorted_along(times_power_of_two(sqrt(reduce_sum(rows * rows, [-1])), exponent[..., 0]), -1, True)[0]

# Which singular values of a count: those above atol, and above rtol times the largest.
is_significant:
  private: true
  sig: "(sizes: float32, a: Tensor, atol: float32 | None, rtol: float32 | None)"
  emit: |
    atol = constant(0, float32) if atol is None else atol
    usual = constant(max(a.shape[-2:]), float32) * epsilon(float32)
    rtol = select(atol > 0, 0, usual) if rtol is None else rtol
    sizes > larger(atol[..., None], rtol[..., None] * reduce_larger(sizes, [-1], True))

rank_of:
  private: true
  sig: "(a: float32, atol: float32 | None, rtol: float32 | None)"
  emit: reduce_sum(cast(is_significant(singular_values(a), a, atol, rtol), int64), [-1])

# The orthogonal rows of a or its mirror, whichever is wide, and the turns that made them. The rows are scaled by
# 2 ** -matrix_exponent(a).
rows_and_turns:
  private: true
  sig: "(a: float32)"
  emit: |
    wide, width = a if is_wide(a) else mirrored(a), max(a.shape[-2:])
    # An identity beside the matrix records the turns.
    turns = expand(identity_for(wide), wide.shape[:-1] + [wide.shape[-2]])
    both = orthogonal_rows(concat([times_power_of_two(wide, -matrix_exponent(a)), turns], -1), width)
    both[..., :width], both[..., width:]

# U, S and Vh. Dividing a row by its length would give no unit vector where that is 0, so the rows go through QR.
singular_triples:
  private: true
  sig: "(a: float32, full: bool)"
  emit: |
    rows, turns = rows_and_turns(a)
    count, width = rows.shape[-2:]
    sizes, order = sorted_along(sqrt(reduce_sum(rows * rows, [-1])), -1, True)
    packed, factors = reflectors(mirrored(rows_in_order(rows, order)))
    long = mirrored(orthogonal_factor(packed, factors, width if full else count))
    short = rows_in_order(turns, order)
    short = select(main_diagonal(packed)[..., None] < 0, -short, short)
    signs = usual_signs(long[..., :count, :] if is_wide(a) else short)
    short, long = short * signs, long * (1 - lengthened(1 - signs, -2, long.shape[-2]))
    sizes = times_power_of_two(sizes, matrix_exponent(a)[..., 0])
    mirrored(short if is_wide(a) else long), sizes, long if is_wide(a) else short

pseudoinverse:
  private: true
  sig: "(a: float32, atol: float32 | None, rtol: float32 | None)"
  emit: |
    rows, turns = rows_and_turns(a)
    sizes, exponent = sqrt(stored_sum(rows * rows, -1)), matrix_exponent(a)
    is_kept = is_significant(times_power_of_two(sizes, exponent)[..., 0], a, atol, rtol)[..., None]
    found = summed_product(mirrored(select(is_kept, rows / sizes / sizes, 0)), turns)
    times_power_of_two(found if is_wide(a) else mirrored(found), -exponent)

# The square of R in the QR of a or its mirror, whichever is tall. What lies below its diagonal is not R's.
qr_triangle:
  private: true
  sig: "(a: float32)"
  emit: reflectors(mirrored(a) if is_short(a) else a)[0][..., :min(a.shape[-2:]), :]

# Whether it has fewer rows than columns.
is_short:
  private: true
  sig: "(a: Tensor)"
  emit: not same(min(a.shape[-2:]), a.shape[-1])

# It is at least the condition number.
condition_bound:
  private: true
  sig: "(a: float32)"
  emit: |
    r = times_power_of_two(qr_triangle(a), -matrix_exponent(a))
    r = select(positions(r, -2) > positions(r, -1), 0, r)
    sqrt(reduce_sum(r * r, [-2, -1]) * reduce_sum(substituted(r, identity_for(r), True) ** 2, [-2, -1]))

# The x with the least |a @ x - b|, and of those the shortest, for an `a` of full rank.
solved_by_qr:
  private: true
  sig: "(a: float32, b: float32)"
  emit: |
    packed, factors = reflectors(mirrored(a) if is_short(a) else a)
    if is_short(a):
      reflected(lengthened(substituted(mirrored(qr_triangle(a)), b, False), -2, a.shape[-1]), packed, factors)
    else:
      substituted(qr_triangle(a), reflected(b, packed, factors, True)[..., :a.shape[-1], :], True)

# LAPACK's ratio of singular values, below which the lesser counts as 0.
least_ratio:
  private: true
  sig: "(a: Tensor, rcond: float | None)"
  emit: |
    if rcond is None:
      constant(max(a.shape[-2:]), float32) * epsilon(float32)
    else:
      require(rcond < 1 and rcond != 0, "LAPACK's drivers differ on an rcond of 0, or of 1 or more")
      constant(rcond if rcond > 0 else epsilon(float32) / 2, float32)
