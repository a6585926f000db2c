format: 1

# x as it would be after a step in another dtype.
rounded:
  sig: "(x, dtype: DType)"
  emit: cast(cast(x, dtype), x.dtype)

# a + b * factor. PyTorch fuses the two, so that its product cannot overflow alone.
plus_scaled:
  sig: "(a, b, factor: Number)"
  dtypes: [number]
  emit: |
    total = a + b * factor
    if T.float and is_fixed(factor) and abs(factor) > 1:
      select(abs(total) < inf, total, (a / factor + b) * factor)
    else:
      total

trunc:
  sig: (x)
  dtypes: [float]
  emit: select(x < 0, ceil(x), floor(x))

# PyTorch on CUDA divides by a number through its reciprocal.
quotient:
  sig: (a, b)
  dtypes: [float]
  emit: a / b if number(b) is None else a * reciprocal(b)

# Exactly 2 ** k, for k from -100 to 100.
power_of_two:
  sig: "(k: Index)"
  emit: take(constant([2.0**n for n in range(-100, 101)], float32), k + 100, 0)

# A k for which a positive x * 2 ** k is an integer below 2 ** 27.
integer_scale:
  sig: "(x: float32)"
  emit: 25 - cast(smaller(larger(floor(log(x) * 1.4426950408889634 + 0.5), -150), 129), int64)

integer_fmod:
  sig: (a, b)
  dtypes: [integer]
  emit: a - a / b * b

# 2 ** exponent modulo the divisor, as a factor below the divisor and a float from 1 to 128.
# The factor is 2 ** (exponent // 8) squared three times, so that nothing overflows.
power_of_two_modulo:
  private: true
  sig: "(exponent: Tensor, divisor: int64)"
  emit: |
    factor = integer_fmod(cast(power_of_two(exponent // 8), int64), divisor)
    for step in range(3):
      factor = integer_fmod(factor * factor, divisor)
    factor, power_of_two(integer_fmod(exponent, 8))

# 2 ** exponent as two factors, since it may lie beyond float32's range itself.
halved_power_of_two:
  private: true
  sig: "(exponent: Tensor)"
  emit: power_of_two(exponent // 2), power_of_two(exponent - exponent // 2)

# The remainder of x / y, for finite x >= y > 0. Scaling y by a power of two makes it an integer.
# x is scaled as far as an integer can hold it, and the `surplus` of its exponent is applied
# to the remainder instead.
exact_remainder:
  private: true
  sig: "(x: float32, y: float32)"
  emit: |
    y_scale = integer_scale(y)
    surplus = larger(y_scale - integer_scale(x), 0)
    x_half, x_rest = halved_power_of_two(y_scale - surplus)
    y_half, y_rest = halved_power_of_two(y_scale)
    divisor = larger(cast(y * y_half * y_rest, int64), 1)
    factor, small_power = power_of_two_modulo(surplus, divisor)
    rest = integer_fmod(cast(x * x_half * x_rest * small_power, int64) * factor, divisor)
    cast(rest, float32) / y_half / y_rest

# The remainder with the sign of a. On floats, a - trunc(a / b) * b loses it once the quotient
# is large, unless b is a power of two.
fmod:
  sig: (a, b)
  dtypes: [number]
  emit:
    T.integer: integer_fmod(a, b)
    T.float: |
      if number(b) in [2.0**n for n in range(64)]:
        a - trunc(a / b) * b
      else:
        x, y = abs(cast(a, float32)), abs(cast(b, float32))
        size = cast(exact_remainder(x, y), a.dtype)
        select((x < inf) & (y > 0), select(x < y, a, select(a < 0, -size, size)), nan)

# The remainder with the sign of b.
mod:
  sig: (a, b)
  dtypes: [number]
  emit:
    T.integer: a - a // b * b
    T.float: |
      rest = fmod(a, b)
      select((rest != 0) & ((rest < 0) ^ (b < 0)), rest + b, rest)

# Python's //. PyTorch rounds each step to the dtype `steps`.
floor_quotient:
  sig: "(a, b, steps: DType)"
  dtypes: [number]
  emit:
    T.integer: a // b
    T.float: |
      rest = fmod(a, b)
      near = rounded(quotient(rounded(a - rest, steps), b), steps)
      near = select((rest != 0) & ((rest < 0) ^ (b < 0)), rounded(near - 1, steps), near)
      whole = floor(near)
      select(b == 0, a / b, select(near - whole > 0.5, whole + 1, whole))

# By squaring, with one step for each bit that the exponent can have.
integer_pow:
  sig: (base, exponent)
  dtypes: [integer]
  emit: |
    count, fixed = bit_length(max(bounds(exponent)[1], 1)), number(exponent)
    # Made to depend on the exponent, since TensorRT refuses an overflow that sizes alone cause.
    squares = [select(exponent > 0, base, 1)]
    for step in range(count - 1):
      squares = [*squares, squares[-1] * squares[-1]]
    if fixed is None:
      used = exponent[..., None] // constant([2**n for n in range(count)], T) % 2 == 1
      result = reduce_prod(select(used, concat([x[..., None] for x in squares], -1), 1), [-1])
    else:
      result = filled(squares[0].shape, 1, T) if fixed % 2 == 0 else squares[0]
      for n in range(1, count):
        result = result * squares[n] if fixed // 2**n % 2 else result
    inverse = select(abs(base) == 1, select(exponent % 2 == 1, base, 1), 0)
    select(exponent < 0, inverse, result)

pow:
  sig: (base, exponent)
  dtypes: [number]
  emit:
    T.integer: |
      if bounds(base)[0] >= 0 and bounds(base)[1] <= 1:
        select(exponent == 0, 1, base)
      else:
        integer_pow(base, exponent)
    T.float: |
      fixed = number(exponent)
      if fixed in (1, 2, 3):
        base if fixed == 1 else base * base if fixed == 2 else base * base * base
      elif fixed in (-1, -2):
        reciprocal(base if fixed == -1 else base * base)
      elif fixed in (0.5, -0.5):
        sqrt(base) if fixed > 0 else reciprocal(sqrt(base))
      else:
        float_pow(base, exponent)

# TensorRT's own sigmoid is 30 times less exact in float32, and it puts that for 1 / (1 + exp(-x)).
logistic:
  sig: "(x, dtype: DType)"
  dtypes: [float]
  emit: |
    small = exp(-abs(x))
    select(x < 0, small, 1) / (1 + small) if dtype == float32 else sigmoid(x)

# exp(x) - 1 and log(1 + x), without the loss near 0.
expm1:
  sig: (x)
  dtypes: [float]
  emit: select(abs(x) < 0.5, 2 * sinh(x * 0.5) * exp(x * 0.5), exp(x) - 1)

log1p:
  sig: (x)
  dtypes: [float]
  emit: select(abs(x) < 0.5, 2 * atanh(x / (x + 2)), log(x + 1))

# Whether an integer division of these meets a divisor of 0.
divides_by_zero:
  sig: (a, b)
  dtypes: [integer]
  emit: |
    if bounds(b)[0] > 0 or bounds(b)[1] < 0:
      constant(False, bool)
    else:
      reduce_any(b == 0) & (constant(prod(a.shape), int64) > 0)
