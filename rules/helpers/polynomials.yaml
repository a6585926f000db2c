# Orthogonal polynomials, by their recurrences. PyTorch drops the fraction of a degree.
format: 1

# Two floats of 12 bits that add up to x / 4096. Scaling by a power of two rounds nothing.
scaled_halves:
  private: true
  sig: (x)
  dtypes: [float]
  emit: |
    scaled = x * 2.0**-12
    high = (x + scaled) - x
    high, scaled - high

# a * b - c with one rounding, as PyTorch's kernels fuse it. The product never overflows by itself.
# Products of halves are exact, so it does not matter which of them TensorRT fuses.
fused_difference:
  private: true
  sig: (a, b, c)
  dtypes: [float]
  emit: |
    a_high, a_low = scaled_halves(a)
    b_high, b_low = scaled_halves(b)
    product, taken = a_high * b_high, c * 2.0**-24
    rough = product - taken
    part = rough - product
    lost = (product - (rough - part)) - (taken + part)
    found = (rough + (lost + (a_high * b_low + a_low * (b * 2.0**-12)))) * 2.0**24
    select(found == found, found, a * b - c)

# The polynomial after q, which has degree k and follows p.
next_polynomial:
  private: true
  sig: "(family: Literal['chebyshev', 'h', 'he', 'laguerre', 'legendre'], x, p, q, k)"
  dtypes: [float]
  emit: |
    if family == 'chebyshev':
      fused_difference(x + x, q, p)
    elif family == 'h':
      fused_difference(x + x, q, 2 * k * p)
    elif family == 'he':
      fused_difference(x, q, k * p)
    elif family == 'laguerre':
      fused_difference(2 * k + (1 - x), q, k * p) / (k + 1)
    else:
      fused_difference((2 * k + 1) * x, q, k * p) / (k + 1)

# Takes each element from `first`, which has degree 1, to its own degree.
# TensorRT-RTX unrolls a loop of a fixed length. Unrolled steps are slow to build, and gave wrong values.
raised_to_degree:
  private: true
  sig: "(family: str, x, n, first)"
  dtypes: [float]
  emit: |
    k, p, q = repeating([constant(1, T), expand(constant(1, T), first.shape), first])
    is_wanted = n >= k + 1
    following = select(is_wanted, next_polynomial(family, x, p, q, k), q)
    going = reduce_any(is_wanted, range(is_wanted.ndim)) & (k < 128)
    repeated_while(going, [k, p, q], [k + 1, q, following])[2]

# `first` is the polynomial of degree 1.
by_recurrence:
  private: true
  sig: "(family: str, x, n, first)"
  dtypes: [float]
  emit: |
    require(number(n) is None or number(n) < 129, "the degree must be at most 128")  # also with no checks of values
    found = select(n >= 1, first, cast(n > -1, T))
    if number(n) is None or number(n) >= 2:
      shape = found.shape  # a loop's states need their padding
      found = trimmed(raised_to_degree(family, padded_for(x, shape), padded_for(n, shape), untrimmed(found)), shape)
    found

# Between -1 and 1 the recurrence loses digits at high degrees, so PyTorch takes the angle there.
chebyshev:
  private: true
  sig: "(kind: Literal['t', 'u', 'v', 'w'], x, n)"
  dtypes: [float]
  emit: |
    first = x if kind == 't' else x + x if kind == 'u' else x + x - 1 if kind == 'v' else x + x + 1
    found = by_recurrence('chebyshev', x, n, first)
    if number(n) is None or number(n) >= 7:
      # An angle near pi has few digits left, so a negative x is mirrored. That turns v and w into each other.
      whole, angle = floor(n), acos(abs(x))
      if kind == 't':
        wave = cos(whole * angle)
      elif kind == 'u':
        wave = sin((whole + 1) * angle) / sin(angle)
      else:
        v, w = cos((whole + 0.5) * angle) / cos(angle * 0.5), sin((whole + 0.5) * angle) / sin(angle * 0.5)
        wave = select(x < 0, w, v) if kind == 'v' else select(x < 0, v, w)
      is_odd = floor(whole * 0.5) * 2 < whole
      found = select((n >= 7) & (abs(x) < 1), select((x < 0) & is_odd, -wave, wave), found)
    found
