# Ops that make complex numbers, and overloads for ops whose own formulas do not hold for them.
# Where one does, its entry lists complex64 among its dtypes.
format: 1

complex:
  sig: "(real: float32, imag: float32)"
  binds: [torch, aten]
  promote: to_spectrum
  emit: paired(real, imag)
  samples: [{real: [3, 4], imag: [4]}]

polar:
  sig: "(size: float32, angle: float32)"
  binds: [torch, aten]
  promote: to_spectrum
  emit: from_polar(size, angle)
  values: tame

view_as_complex:
  sig: "(input: float32)"
  binds: [torch, aten]
  view: true
  promote: to_spectrum
  emit: paired(input[..., 0], input[..., 1])
  samples: [{input: [3, 2]}]

view_as_real:
  sig: "(input: complex64)"
  binds: [torch, aten]
  view: true
  promote: of_complex
  emit: concat([part[..., None] for part in parts_of(input)], -1)

# The imaginary part of a conjugate is this view.
_neg_view:
  sig: "(input: Tensor)"
  binds: [aten]
  view: true
  promote: move
  dtypes: [float, complex64]
  emit: -input
  samples: [{dtypes: [float32]}]

imag:
  sig: "(input: complex64)"
  binds: [torch, aten]
  promote: of_complex
  emit: imaginary_part(input)

conj.real:
  sig: "(input: complex64)"
  binds: [torch.real, aten.real]
  promote: of_complex
  emit: real_part(input)

abs.complex:
  sig: "(input: complex64)"
  aliases: [absolute]
  operator: abs
  promote: of_complex
  emit: magnitude(input)

angle.complex:
  sig: "(input: complex64)"
  promote: of_complex
  emit: phase(input)

isreal.complex:
  sig: "(input: complex64)"
  promote: {common: bool}
  emit: imaginary_part(input) == 0

isnan.complex:
  sig: "(input: complex64)"
  promote: {common: bool}
  emit: isnan(real_part(input)) | isnan(imaginary_part(input))

isinf.complex:
  sig: "(input: complex64)"
  promote: {common: bool}
  emit: isinf(real_part(input)) | isinf(imaginary_part(input))

isfinite.complex:
  sig: "(input: complex64)"
  promote: {common: bool}
  emit: (abs(real_part(input)) < inf) & (abs(imaginary_part(input)) < inf)

conj.complex:
  sig: "(input: Tensor)"
  aliases: [conj_physical]
  binds: [torch, Tensor, aten, aten._conj, aten._conj_copy, aten._conj_physical]
  promote: move
  dtypes: [complex64]
  emit: conjugated(input)

conj.resolved:
  sig: "(input: Tensor)"
  binds: [torch.resolve_conj, Tensor.resolve_conj, aten.resolve_conj, torch.resolve_neg,
          Tensor.resolve_neg, aten.resolve_neg]
  promote: move
  dtypes: [complex64]
  emit: input

t.complex:
  sig: "(input: Tensor)"
  binds: [torch, Tensor, aten, aten.numpy_T]
  view: true
  promote: move
  dtypes: [complex64]
  emit: permute(input, reversed(range(input.ndim)))

t.conjugate:
  sig: "(input: Tensor)"
  binds: [aten.matrix_H]
  promote: move
  dtypes: [complex64]
  emit: conjugated(permute(input, reversed(range(input.ndim))))

adjoint.complex:
  sig: "(input: Tensor)"
  binds: [torch, Tensor, aten, aten.mH]
  promote: move
  dtypes: [complex64]
  emit: conjugated(moved(input, [-1], [-2]))

adjoint.transposed:
  sig: "(input: Tensor)"
  binds: [aten.mT]
  promote: move
  dtypes: [complex64]
  emit: moved(input, [-1], [-2])

vdot.complex:
  sig: "(input: Tensor, other: Tensor)"
  promote: smooth
  dtypes: [complex64]
  emit: reduce_sum(conjugated(input) * other)
  samples: [{input: [5], other: [5]}]

exp.complex:
  sig: "(input: Tensor)"
  inplace: true
  promote: smooth
  dtypes: [complex64]
  emit: complex_exp(input)

log.complex:
  sig: "(input: Tensor)"
  inplace: true
  promote: smooth
  dtypes: [complex64]
  emit: complex_log(input)

log10.complex:
  sig: "(input: Tensor)"
  inplace: true
  promote: smooth
  dtypes: [complex64]
  emit: scaled_by(complex_log(input), constant(1 / log(10), float32))

sqrt.complex:
  sig: "(input: Tensor)"
  inplace: true
  promote: smooth
  dtypes: [complex64]
  emit: complex_sqrt(input)

rsqrt.complex:
  sig: "(input: Tensor)"
  inplace: true
  promote: smooth
  dtypes: [complex64]
  emit: 1 / complex_sqrt(input)

sin.complex:
  sig: "(input: Tensor)"
  inplace: true
  promote: smooth
  dtypes: [complex64]
  emit: |
    x, y = parts_of(input)
    paired(sin(x) * cosh(y), cos(x) * sinh(y))

cos.complex:
  sig: "(input: Tensor)"
  inplace: true
  promote: smooth
  dtypes: [complex64]
  emit: |
    x, y = parts_of(input)
    paired(cos(x) * cosh(y), -sin(x) * sinh(y))

sinh.complex:
  sig: "(input: Tensor)"
  inplace: true
  promote: smooth
  dtypes: [complex64]
  emit: |
    x, y = parts_of(input)
    paired(sinh(x) * cos(y), cosh(x) * sin(y))

cosh.complex:
  sig: "(input: Tensor)"
  inplace: true
  promote: smooth
  dtypes: [complex64]
  emit: |
    x, y = parts_of(input)
    paired(cosh(x) * cos(y), sinh(x) * sin(y))

# Beyond 20 the result is 1 or -1, and the hyperbolic functions would overflow.
tanh.complex:
  sig: "(input: Tensor)"
  inplace: true
  promote: smooth
  dtypes: [complex64]
  emit: |
    x, y = clip(real_part(input), -20, 20), imaginary_part(input)
    divisor = sinh(x) ** 2 + cos(y) ** 2
    paired(sinh(x) * cosh(x) / divisor, sin(y) * cos(y) / divisor)

pow.complex:
  sig: "(input, exponent)"
  operator: pow
  inplace: true
  promote: smooth
  dtypes: [complex64]
  emit: |
    fixed = number(exponent)
    if fixed in (0, 1, 2, 3):
      (filled(input.shape, 1, T) if fixed == 0 else input if fixed == 1
       else input * input if fixed == 2 else input * input * input)
    else:
      select(input == 0, select(exponent == 0, constant(1, T), 0), complex_exp(exponent * complex_log(input)))
  values: unit
