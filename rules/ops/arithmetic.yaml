format: 1

add:
  sig: "(input, other, *, alpha: Number = 1)"
  operator: add
  inplace: true
  promote: arith
  dtypes: [any, complex64]
  wide_scalars: [input, other]
  quantizes: {layer: SUM, activations: [input, other], after: CONVOLUTION}
  emit:
    T.bool: input | (other & alpha)
    not T.bool: plus_scaled(input, other, alpha)
  samples: [{}, {alpha: 3}, {alpha: -0.5, values: tame}]

sub:
  sig: "(input, other, *, alpha: Number = 1)"
  aliases: [subtract]
  operator: sub
  inplace: true
  promote: arith
  dtypes: [number, complex64]
  wide_scalars: [input, other]
  emit: input - other if same(alpha, 1) else plus_scaled(input, other, -alpha)
  samples: [{}, {alpha: 3}]

rsub:
  sig: "(input, other, alpha: Number = 1)"
  binds: [torch, aten]
  promote: arith
  dtypes: [number, complex64]
  wide_scalars: [other]
  emit: other - input if same(alpha, 1) else plus_scaled(other, input, -alpha)

mul:
  sig: (input, other)
  aliases: [multiply]
  operator: mul
  inplace: true
  promote: arith
  dtypes: [any, complex64]
  wide_scalars: [input, other]  # half * 1e5 must not round 1e5 to inf first
  emit:
    T.bool: input & other
    not T.bool: input * other

div:
  sig: "(input, other, *, rounding_mode: None = None)"
  aliases: [divide, true_divide]
  binds: [torch, Tensor, aten, Tensor.__truediv__]
  inplace: [Tensor, aten, Tensor.__itruediv__]
  promote: divide
  dtypes: [any, complex64]
  wide_scalars: [input, other]
  emit: quotient(input, other)

div.rounding:
  sig: "(input, other, *, rounding_mode: Literal['trunc', 'floor'])"
  aliases: [divide]
  inplace: true
  promote: arith
  dtypes: [number]
  wide_scalars: [other]
  fp16: float
  raises:
    - error: RuntimeError
      when: T.integer and divides_by_zero(input, other)
      says: an integer is divided by zero
      sample: {dtypes: [int32]}
      bad: {other: 0}
  emit:
    rounding_mode == 'floor': floor_quotient(input, other, T)
    rounding_mode == 'trunc' and T.integer: input / other
    rounding_mode == 'trunc' and T.float:
      trunc(rounded(quotient(input, other), T if number(other) is None else float32))
  values: {other: divisor}
  samples: [{rounding_mode: trunc}, {rounding_mode: floor, crossed: true}]

# PyTorch computes number / tensor in two steps.
rdiv:
  sig: "(input: Tensor, other: Scalar)"
  binds: [Tensor.__rtruediv__]
  promote: divide
  dtypes: [any, complex64]
  emit: rounded(reciprocal(input), T) * other
  samples: [{other: -2.5}, {other: 16777217}, {other: size}]

floor_divide:
  sig: (input, other)
  operator: floordiv
  inplace: true
  promote: arith
  dtypes: [number]
  wide_scalars: [other]
  fp16: float
  raises:
    - error: RuntimeError
      when: T.integer and divides_by_zero(input, other)
      says: an integer is divided by zero
      sample: {dtypes: [int32]}
      bad: {other: 0}
  emit: floor_quotient(input, other, T)
  values: {other: divisor}

remainder:
  sig: (input, other)
  operator: mod
  inplace: true
  promote: arith
  dtypes: [number]
  fp16: float
  raises:
    - error: RuntimeError
      when: T.integer and divides_by_zero(input, other)
      says: an integer is divided by zero
      sample: {dtypes: [int32]}
      bad: {other: 0}
  emit: input % other
  values: {other: divisor}

fmod:
  sig: (input, other)
  inplace: true
  promote: arith
  dtypes: [number]
  fp16: float
  raises:
    - error: RuntimeError
      when: T.integer and divides_by_zero(input, other)
      says: an integer is divided by zero
      sample: {dtypes: [int32]}
      bad: {other: 0}
  emit: fmod(input, other)
  values: {other: divisor}

pow:
  sig: (input, exponent)
  operator: pow
  inplace: true
  promote: smooth
  dtypes: [number]
  fp16: float
  emit:
    T.integer: input ** exponent
    T.float: |
      # Only a plain number makes it a square root, which differs from a power at -inf and at -0.
      float_pow(input, exponent) if number(exponent) in (0.5, -0.5) and not has_plain_number() else input ** exponent
  values: {exponent: exponent}

# It is pow(input, 2), in which the 2 has a vote: bool gives int64.
square:
  sig: "(input: Tensor, *, exponent: Scalar = 2)"
  inplace: true
  promote: arith
  dtypes: [number, complex64]
  fp16: float
  emit: input * input

maximum:
  sig: "(input: Tensor, other: Tensor)"
  promote: move
  emit: maximum(input, other)

minimum:
  sig: "(input: Tensor, other: Tensor)"
  promote: move
  emit: minimum(input, other)

neg:
  sig: "(input: Tensor)"
  aliases: [negative]
  operator: neg
  inplace: true
  promote: move
  dtypes: [number, complex64]
  emit: -input

positive:
  sig: "(input: Tensor)"
  operator: pos
  promote: move
  dtypes: [number, complex64]
  emit: input

abs:
  sig: "(input: Tensor)"
  aliases: [absolute]
  operator: abs
  inplace: true
  promote: move
  emit: input if T.bool else abs(input)

sign:
  sig: "(input: Tensor)"
  inplace: true
  promote: move
  emit:
    T.bool: input
    T.integer: sign(input)
    T.float: select(isnan(input), 0, sign(input))
