format: 1

# 0 where the weight is, whatever the logarithm.
weighted_log:
  sig: (weight, logarithm)
  dtypes: [float]
  emit: select(weight == 0, 0, weight * logarithm)

# `size`, which is not negative, with the sign of x.
signed_as:
  sig: (size, x)
  dtypes: [float]
  emit: select(is_negative(x), size * -1, size)

# log(exp(a) + exp(b)) in a base whose own logarithm is `unit`.
log_add_exp:
  sig: "(a, b, unit: float = 1.0)"
  dtypes: [float]
  emit: larger(a, b) + log1p(exp(select(a == b, 0, abs(a - b)) * -unit)) * (1 / unit)

# Exactly x * 2 ** k, for k from -200 to 200.
times_power_of_two:
  sig: "(x: float32, k: Index)"
  emit: x * power_of_two(k // 2) * power_of_two(k - k // 2)

# The k for which |x| * 2 ** -k is from 0.5 up to 1. It is 0 for 0, infinity and NaN.
binary_exponent:
  sig: "(x: float32)"
  emit: |
    guess = 25 - integer_scale(abs(x))
    exact = guess + cast(times_power_of_two(abs(x), -guess) >= 1, int64)
    select((abs(x) > 0) & (abs(x) < inf), exact, 0)

# Euclid's algorithm. Lamé's bound gives the number of steps.
gcd:
  sig: (a, b)
  dtypes: [integer]
  emit: |
    width = max([bit_length(end) for end in bounds(a) + bounds(b)])
    rest, divisor = abs(a), abs(b)
    for step in range(int(width * 1.45) + 3):
      done = rest == 0
      rest, divisor = select(done, 0, fmod(divisor, select(done, 1, rest))), select(done, divisor, rest)
    divisor

# The angle of the point (x, y), and its distance from the origin.
angle_of:
  sig: (x, y)
  dtypes: [float]
  emit: |
    rise, run = abs(y), abs(x)
    acute = select(rise == run, smaller(sign(rise), 1) * (pi / 4), atan(rise / run))
    signed_as(select(is_negative(x), pi - acute, acute), y)

length_of:
  sig: (x, y)
  dtypes: [float]
  emit: |
    long, short = maximum(abs(x), abs(y)), smaller(abs(x), abs(y))
    select(isinf(x) | isinf(y), inf, select(long == 0, 0, long * sqrt(1 + (short / long) ** 2)))

# The nearest float8_e4m3fn, which has four significant bits. `beyond` is what PyTorch makes of infinity.
nearest_float8:
  sig: "(x: float32, beyond: float)"
  emit: |
    step, inverse = constant(2.0**-9, float32), constant(2.0**9, float32)
    for exponent in range(-5, 9):
      reaches = abs(x) >= 2.0**exponent
      step, inverse = select(reaches, 2.0 ** (exponent - 3), step), select(reaches, 2.0 ** (3 - exponent), inverse)
    made = round(x * inverse) * step
    select(made > 448, beyond, select(made < -448, -beyond, made))
