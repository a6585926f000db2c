# Orthogonal polynomials, by their recurrences, which are unrolled. PyTorch drops the fraction of a degree.
# A degree that is known only at run time takes all steps, so its limit is lower.
format: 1

# The polynomial after q, which has degree k and follows p. PyTorch fuses the product with q into the difference,
# so that product never overflows by itself. Here both terms are scaled down for that, which rounds nothing.
next_polynomial:
  private: true
  sig: "(family: Literal['chebyshev', 'h', 'he', 'laguerre', 'legendre'], x, p, q, k: int)"
  dtypes: [float]
  emit: |
    unit = 2.0**-10
    if family == 'chebyshev':
      (x * (2 * unit) * q - p * unit) * (1 / unit)
    elif family == 'h':
      (x * (2 * unit) * q - 2 * k * p * unit) * (1 / unit)
    elif family == 'he':
      (x * unit * q - k * p * unit) * (1 / unit)
    elif family == 'laguerre':
      ((2 * k + (1 - x)) * unit * q - k * p * unit) * (1 / unit) / (k + 1)
    else:
      ((2 * k + 1) * unit * x * q - k * p * unit) * (1 / unit) / (k + 1)

# `first` is the polynomial of degree 1.
by_recurrence:
  private: true
  sig: "(family: str, x, n, first)"
  dtypes: [float]
  emit: |
    degree, p, q = number(n), constant(1, T), first
    require(degree is None or degree < 129, "it is unrolled, so the degree must be at most 128")
    found = select(n >= 1, first, cast(n > -1, T))
    for k in range(1, 32 if degree is None else int(max(degree, 0))):
      p, q = q, next_polynomial(family, x, p, q, k)
      # Else TensorRT-RTX takes half a minute to build an x that is broadcast against the degrees.
      if degree is None and k % 8 == 0:
        p, q = barrier(p, 'recomputation'), barrier(q, 'recomputation')
      found = select(n >= k + 1, q, found) if degree is None else q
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
