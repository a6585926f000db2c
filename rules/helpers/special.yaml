# Special functions in float32. Lists of coefficients are least-squares fits of the relative error
# at Chebyshev nodes, good to 3e-7 on the range that their branch covers.
format: 1

# The constant term comes first.
polynomial:
  sig: "(x, coefficients: Floats)"
  dtypes: [float]
  emit: |
    total = x * coefficients[-1] + coefficients[-2]
    for coefficient in reversed(coefficients[:-2]):
      total = total * x + coefficient
    total

# sin(pi * x), which is exactly 0 at the integers.
sin_pi:
  sig: (x)
  dtypes: [float]
  emit: |
    whole = round(x)
    rest = select(round(whole * 0.5) * 2 == whole, x - whole, whole - x)
    rest * polynomial(rest * rest, [(-1) ** k * pi ** (2 * k + 1) / factorial(2 * k + 1) for k in range(7)])

# exp(factor * x * x). The square of x's leading bits is exact, so the exponent loses nothing.
exp_square:
  sig: "(x, factor: float)"
  dtypes: [float]
  emit: |
    size = smaller(abs(x), 16)
    head = round(size * 64) * (1 / 64)
    exp(head * head * factor) * exp((size - head) * (size + head) * factor)

# exp(x * x) * erfc(|x|).
scaled_tail:
  sig: (x)
  dtypes: [float]
  emit: |
    fit = [0.638489196, -0.046381879, -0.083015566, 0.0820246894, -0.0271058322, -0.00400930878,
           0.00434416491, 0.000608374335, -0.000697376755, -0.000178678309, 8.02103532e-05, 3.1596335e-05]
    polynomial(1 - 4 / (abs(x) + 2), fit) / (abs(x) + 0.5)

erfc:
  sig: (x)
  dtypes: [float]
  emit: |
    tail = scaled_tail(x) * exp_square(x, -1)
    select(x < 0, 2 - tail, tail)

# erfinv(x), given 1 - x * x, which the caller can find more exactly.
inverse_erf:
  sig: (x, gap)
  dtypes: [float]
  emit: |
    middle = [1.50140936, 0.616600696, -0.026108678, -0.0195738317, 0.0085291362, -0.000485651335,
              -0.000845481706, 0.000285807479, 3.54992678e-05, -3.41087878e-05]
    tail = [0.96531805, 0.0224523753, -0.0052174999, -0.000188818095, 0.000464920345,
            -0.000101259605, 4.04421658e-05, -0.000156765071, 0.000143688452, -2.62058099e-05,
            -2.22825293e-05, 1.03641616e-05, -1.04416536e-06]
    depth = -log(gap)
    far = sqrt(depth) * polynomial(smaller(log(depth), 5) - 3, tail)
    x * select(depth < 5, polynomial(depth * 0.4 - 1, middle), far)

# A fit from 1.5 to 4, the recurrence below it, Stirling's series above, and reflection.
lgamma:
  sig: (x)
  dtypes: [float]
  emit: |
    fit = [0.633619568, 0.247042063, -0.0376755167, 0.00829557381, -0.00213704068, 0.000606518737,
           -0.00018382332, 4.87166759e-05, -1.27748413e-05, 9.32769972e-06, -3.72746645e-06]
    size = abs(x)
    past_two = select(size < 0.5, size, select(size < 1.5, size - 1, size - 2))
    steps = select(size < 0.5, size * (size + 1), select(size < 1.5, size, 1))
    near = past_two * polynomial(past_two - 0.75, fit) - log(steps)
    series = polynomial(1 / (size * size), [1 / 12, -1 / 360, 1 / 1260]) / size
    far = (size - 0.5) * (log(size) - 1) + (series + (log(2 * pi) - 1) / 2)
    positive = select(size < 4, near, far)
    reflected = -log(abs(sin_pi(x)) * (1 / pi)) - (positive + log(size))
    select(isinf(x) | ((x < 0) & (x == floor(x))), inf, select(x < 0, reflected, positive))

# Six steps of the recurrence reach the asymptotic series.
digamma:
  sig: (x)
  dtypes: [float]
  emit: |
    start = select(x < 0, 1 - x, x)
    far = start + 6
    total = log(far) - 0.5 / far - polynomial(1 / (far * far), [0, 1 / 12, -1 / 120, 1 / 252])
    for step in reversed(range(6)):
      total = total - 1 / (start + step if step else start)
    rest = x - round(x)
    reflected = select(rest == 0, nan, total - pi * sin_pi(0.5 - abs(rest)) / sin_pi(rest))
    select(x < 0, reflected, total)

# x ** -s, by products where s is a small fixed integer.
inverse_power:
  sig: (x, s)
  dtypes: [float]
  emit: |
    if number(s) in range(1, 17):
      power = x
      for step in range(int(number(s)) - 1):
        power = power * x
      1 / power
    else:
      float_pow(x, -s)

# The sum of (q + k) ** -s over every k from 0, for a positive q, by Euler and Maclaurin.
power_sum:
  sig: (s, q)
  dtypes: [float]
  emit: |
    far = q + 8
    term, tail = s / far, far / (s - 1) + 0.5
    for k, weight in enumerate([1 / 12, -1 / 720, 1 / 30240, -1 / 1209600]):
      tail = tail + term * weight
      term = term * ((s + (2 * k + 1)) / far) * ((s + (2 * k + 2)) / far)
    last = inverse_power(far, s)
    total = select((last == 0) & (s > 2), 0, select(last == 0, float_pow(far, 1 - s) / (s - 1), last * tail))
    for step in reversed(range(8)):
      total = total + inverse_power(q + step, s)
    total

# Below 0, the terms with a negative base are the difference of two such sums.
zeta:
  sig: (s, q)
  dtypes: [float]
  emit: |
    after, before, flip = q - floor(q), ceil(q) - q, select(floor(s * 0.5) * 2 == s, constant(1, T), -1)
    ahead = power_sum(s, select(q > 0, q, after + 1))
    behind = power_sum(s, before + 1) - power_sum(s, 1 - q)
    # The two terms nearest to 0 are the largest, and may cancel, so they are added first.
    joined = (inverse_power(after, s) + flip * inverse_power(before, s)) + (ahead + flip * behind)
    below = select(q == floor(q), inf, select(s == floor(s), joined, nan))
    is_lost = (q == inf) | ((s == inf) & (q > 1))  # PyTorch's series gives NaN in place of 0
    select(s == 1, inf, select((s < 1) | is_lost, nan, select(q <= 0, below, ahead)))
