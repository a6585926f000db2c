# Ops on the parts of a float: its sign, its exponent, and its values that are no numbers.
format: 1

signbit:
  sig: "(input: Tensor)"
  promote: compare
  raises:
    - error: limit
      when: input != input
      says: an engine cannot read the sign of a NaN
      bad: [{input: .nan}]
      sample: {dtypes: [float32]}
  emit: is_negative(input)
  samples:
    - {values: castable}
    - {dtypes: [int32]}
    - input: {shape: [9], data: [.inf, -.inf, 0.0, -0.0, 6.0e-8, -6.0e-8, 65504, -65504, -1]}
      dtypes: [float16, float32]

copysign:
  sig: "(input: Tensor, other)"
  inplace: true
  promote: divide
  raises:
    - error: limit
      when: other != other
      says: an engine cannot read the sign of a NaN
      bad: [{other: .nan}]
      sample: {dtypes: [float32]}
  emit: signed_as(abs(input), other)
  samples:
    - {values: castable}
    - {dtypes: [int32]}
    - input: [16, 9]
      other: {shape: [9], data: [.inf, -.inf, 0.0, -0.0, 6.0e-8, -6.0e-8, 65504, -65504, -1]}
      dtypes: [float16, float32]

isposinf:
  sig: "(input: Tensor)"
  promote: compare
  emit: input == inf if T.float else filled(input.shape, False, bool)

isneginf:
  sig: "(input: Tensor)"
  promote: compare
  emit: input == -inf if T.float else filled(input.shape, False, bool)

isreal:
  sig: "(input: Tensor)"
  promote: compare
  emit: filled(input.shape, True, bool)

nan_to_num:
  sig: "(input: Tensor, nan: float = None, posinf: float = None, neginf: float = None)"
  inplace: true
  promote: move
  emit:
    T.integral: input
    T.float: |
      capped = select(input == inf, highest(T) if posinf is None else posinf, input)
      capped = select(input == -inf, lowest(T) if neginf is None else neginf, capped)
      select(isnan(input), 0 if nan is None else nan, capped)
  samples: [{}, {nan: 2.5, posinf: 7.0, neginf: -1.0}]

# PyTorch rounds each step to the operands' dtype, and measures integers as floats.
isclose:
  sig: "(input: Tensor, other: Tensor, rtol: float = 1e-05, atol: float = 1e-08, equal_nan: bool = False)"
  promote: compare
  emit: |
    a, b, steps = cast(input, float32), cast(other, float32), T if T.float else float32
    gap, allowed = rounded(abs(a - b), steps), rounded(rounded(abs(b * rtol), steps) + atol, steps)
    close = (input == other) | ((gap < inf) & (gap <= allowed)) if rtol or atol else input == other
    close | (isnan(a) & isnan(b)) if equal_nan else close
  samples: [{}, {rtol: 0.25, atol: 0.5, equal_nan: true}]

# Since torch 2.11, an integer exponent overflows only with the result.
ldexp:
  sig: "(input: Floating, other: Like)"
  promote: to_float
  dtypes: [float]
  emit: |
    require(input.dtype == float32 and T.float32 or other.dtype in (T, int32, int64), "its dtypes differ; cast one")
    if other.dtype in (uint8, int8, int16, int32, int64) and is_torch_since('2.11'):
      k = smaller(larger(cast(other, int64), -300), 300)
      times_power_of_two(input, k - k // 3) * power_of_two(k // 3)
    else:
      input * float_pow(2, cast(other, float32))
  values: tame
  samples: [{dtypes: [float32]}, {other: {dtype: int32}, dtypes: [float32]}]

ldexp.integers:
  sig: "(input: Tensor, other: Like)"
  promote: to_float
  emit: input * float_pow(2, cast(other, float32))
  values: tame
  samples: [{dtypes: [int32]}]

frexp:
  sig: "(input: Tensor)"
  promote: arith
  dtypes: [float]
  results: [result, int32]
  emit: times_power_of_two(input, -binary_exponent(input)), cast(binary_exponent(input), int32)

# Toward 0 from a power of two, the floats lie twice as close.
nextafter:
  sig: "(input: Tensor, other: Tensor)"
  promote: arith
  dtypes: [float]
  fp16: float
  emit: |
    inward = select(input < 0, other > input, other < input)
    size = smaller(abs(input), highest(T))
    power = binary_exponent(larger(select(inward, size * (1 - epsilon(T) / 2), size), tiny(T)))
    step = times_power_of_two(constant(epsilon(T), float32), power - 1)
    moved = select(isinf(input), signed_as(size, input), input + select(other > input, step, -step))
    keep_nan(other, select(input == other, other, moved))
