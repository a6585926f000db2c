format: 1

lt:
  sig: (input, other)
  aliases: [less]
  operator: lt
  inplace: true
  promote: compare
  emit: input < other

le:
  sig: (input, other)
  aliases: [less_equal]
  operator: le
  inplace: true
  promote: compare
  emit: input <= other

gt:
  sig: (input, other)
  aliases: [greater]
  operator: gt
  inplace: true
  promote: compare
  emit: input > other

ge:
  sig: (input, other)
  aliases: [greater_equal]
  operator: ge
  inplace: true
  promote: compare
  emit: input >= other

eq:
  sig: (input, other)
  operator: eq
  inplace: true
  promote: compare
  dtypes: [any, complex64]
  emit: input == other

ne:
  sig: (input, other)
  aliases: [not_equal]
  operator: ne
  inplace: true
  promote: compare
  dtypes: [any, complex64]
  emit: input != other

logical_and:
  sig: "(input: Tensor, other: Tensor)"
  inplace: true
  promote: compare
  emit: truth(input) & truth(other)

logical_or:
  sig: "(input: Tensor, other: Tensor)"
  inplace: true
  promote: compare
  emit: truth(input) | truth(other)

logical_xor:
  sig: "(input: Tensor, other: Tensor)"
  inplace: true
  promote: compare
  emit: truth(input) ^ truth(other)

logical_not:
  sig: "(input: Tensor)"
  inplace: true
  promote: compare
  emit: ~truth(input)

isnan:
  sig: "(input: Tensor)"
  promote: compare
  emit:
    T.float: isnan(input)
    T.integral: filled(input.shape, False, bool)

isinf:
  sig: "(input: Tensor)"
  promote: compare
  emit:
    T.float: isinf(input)
    T.integral: filled(input.shape, False, bool)

isfinite:
  sig: "(input: Tensor)"
  promote: compare
  emit:
    T.float: abs(input) < inf
    T.integral: filled(input.shape, True, bool)

where:
  sig: "(condition: Mask, input, other)"
  binds: [torch, aten]
  promote: move
  dtypes: [any, complex64]
  emit: select(condition, input, other)

where.places:
  sig: "(condition: Like)"
  binds: [torch, aten]
  promote: {common: int64}
  emit: unraveled(true_places(truth(condition)), condition.shape or [1])
  samples: [{condition: {shape: [3, 4], dtype: bool}}]

where.method:
  sig: "(input: Tensor, condition: Mask, other)"
  binds: [Tensor]
  promote: move
  dtypes: [any, complex64]
  emit: select(condition, input, other)

masked_fill:
  sig: "(input: Tensor, mask: Mask, value: Fill)"
  inplace: true
  promote: move
  dtypes: [any, complex64]
  emit: select(mask, value, input)
  values: {value: tame}
  samples: [{}, {value: -.inf}, {input: [4, 1], mask: [3]}]

clamp:
  sig: "(input: Tensor, min=None, max=None)"
  aliases: [clip]
  inplace: true
  promote: move
  emit: |
    floored = input if min is None else maximum(input, min)
    floored if max is None else minimum(floored, max)
  samples: [{min: [16, 16]}, {max: [16]}, {min: -2.5, max: 4.5}, {min: 3, max: 1}, {min: [16], max: [16, 1]}]

clamp_min:
  sig: "(input: Tensor, min)"
  inplace: true
  promote: move
  emit: maximum(input, min)

clamp_max:
  sig: "(input: Tensor, max)"
  inplace: true
  promote: move
  emit: minimum(input, max)
