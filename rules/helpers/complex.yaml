format: 1

parts_of:
  sig: "(z: complex64)"
  emit: real_part(z), imaginary_part(z)

conjugated:
  sig: "(z: complex64)"
  emit: paired(real_part(z), -imaginary_part(z))

# The product with real numbers, which needs no cross terms.
scaled_by:
  sig: "(z: complex64, factor: float32)"
  emit: paired(real_part(z) * factor, imaginary_part(z) * factor)

from_polar:
  sig: "(size: float32, angle: float32)"
  emit: paired(size * cos(angle), size * sin(angle))

# Smith's method: dividing by the larger part first keeps squares from overflowing.
complex_quotient:
  sig: "(a: complex64, b: complex64)"
  emit: |
    (p, q), (r, s) = parts_of(a), parts_of(b)
    is_flat = abs(r) >= abs(s)
    large, small = select(is_flat, r, s), select(is_flat, s, r)
    ratio = select(large == 0, 0, small / large)
    divisor = select(large == 0, 0, large + small * ratio)
    real = select(is_flat, p + q * ratio, p * ratio + q) / divisor
    paired(real, select(is_flat, q - p * ratio, q * ratio - p) / divisor)

complex_exp:
  sig: "(z: complex64)"
  emit: from_polar(exp(real_part(z)), imaginary_part(z))

complex_log:
  sig: "(z: complex64)"
  emit: paired(log(magnitude(z)), phase(z))

# The larger part of the root is found without cancellation, and the other from it.
complex_sqrt:
  sig: "(z: complex64)"
  emit: |
    x, y = parts_of(z)
    large = sqrt(0.5 * abs(x) + 0.5 * magnitude(z))
    small = select(large == 0, 0, abs(y) / (2 * large))
    height = select(x < 0, large, small)
    paired(select(x < 0, small, large), select(is_negative(y), -height, height))

magnitude:
  sig: "(z: complex64)"
  emit: length_of(real_part(z), imaginary_part(z))

phase:
  sig: "(z: complex64)"
  emit: angle_of(real_part(z), imaginary_part(z))
