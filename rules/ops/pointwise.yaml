# Elementwise ops that are short formulas of the plainer ones.
format: 1

addcmul:
  sig: "(input: Tensor, tensor1: Tensor, tensor2: Tensor, *, value: Number = 1)"
  inplace: true
  promote: smooth
  dtypes: [number]
  emit: input + tensor1 * tensor2 * value
  values: tame
  samples: [{dtypes: [int32, float16, float32]}, {tensor1: [16], value: 3}]

addcdiv:
  sig: "(input: Tensor, tensor1: Tensor, tensor2: Tensor, *, value: Number = 1)"
  inplace: true
  promote: smooth
  dtypes: [float]
  emit: input + tensor1 / tensor2 * value
  values: positive
  samples: [{dtypes: [float16, float32]}, {tensor1: [16], value: -0.5}]

# Each half is measured from its own end, so that both ends are exact.
lerp:
  sig: "(input: Tensor, end: Tensor, weight: Fill)"
  inplace: true
  promote: smooth
  dtypes: [float]
  wide_scalars: [weight]
  emit: select(abs(weight) < 0.5, input + weight * (end - input), end - (end - input) * (1 - weight))
  values: tame
  samples: [{}, {weight: 0.3}]

atan2:
  sig: "(input: Tensor, other: Tensor)"
  aliases: [arctan2]
  inplace: true
  promote: to_float
  emit: angle_of(other, input)

angle:
  sig: "(input: Tensor)"
  promote: to_float
  emit: |
    turned = is_negative(input) if is_torch_since('2.16') else input < 0
    keep_nan(input, cast(turned, input.dtype) * pi)

hypot:
  sig: "(input: Tensor, other: Tensor)"
  inplace: true
  promote: smooth
  dtypes: [float]
  fp16: float
  emit: length_of(input, other)

logaddexp:
  sig: "(input: Tensor, other: Tensor)"
  promote: reduce
  dtypes: [float]
  emit: log_add_exp(input, other)

logaddexp2:
  sig: "(input: Tensor, other: Tensor)"
  promote: reduce
  dtypes: [float]
  emit: log_add_exp(input, other, log(2))

deg2rad:
  sig: "(input: Tensor)"
  inplace: true
  promote: divide
  emit: input * (pi / 180)

rad2deg:
  sig: "(input: Tensor)"
  inplace: true
  promote: divide
  emit: input * (180 / pi)

heaviside:
  sig: "(input: Tensor, values: Tensor)"
  inplace: true
  promote: move
  emit: select(input == 0, values, cast(input > 0, T))

fmax:
  sig: "(input: Tensor, other: Tensor)"
  promote: move
  emit: unless_nan(input, other, larger(input, other))

fmin:
  sig: "(input: Tensor, other: Tensor)"
  promote: move
  emit: unless_nan(input, other, smaller(input, other))

gcd:
  sig: "(input: Tensor, other: Tensor)"
  inplace: true
  promote: arith
  dtypes: [integer]
  emit: gcd(input, other)
  values: divisor
  samples: [{dtypes: [int32]}, {dtypes: [uint8, int8, int64]}, {values: tame, dtypes: [int16]}]

lcm:
  sig: "(input: Tensor, other: Tensor)"
  inplace: true
  promote: arith
  dtypes: [integer]
  emit: abs(input / larger(gcd(input, other), 1) * other)
  values: tame
  samples: [{dtypes: [int8, int32]}]

hardshrink:
  sig: "(input: Tensor, lambd: Fill = 0.5)"
  binds: [torch, Tensor, F, aten]
  promote: move
  dtypes: [float]
  emit: select(abs(input) <= lambd, 0, input)
  samples: [{}, {lambd: 0.1}]

softshrink:
  sig: "(input: Tensor, lambd: Fill = 0.5)"
  binds: [F, aten]
  promote: arith
  dtypes: [float]
  emit: select(input > lambd, input - lambd, select(input < -lambd, input + lambd, input * 0))
  samples: [{}, {lambd: 2.5}]

threshold:
  sig: "(input: Tensor, threshold: Fill, value: Fill)"
  binds: [torch, aten]
  inplace: [torch, aten]
  promote: move
  dtypes: [number]
  emit: select(input <= threshold, value, input)
  samples: [{threshold: 1, value: 20}, {threshold: 0.5, value: -2.5, dtypes: [float16, float32]}]
