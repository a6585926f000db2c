# These apply to each value as it is made, so formulas and later passes never see what they match.
format: 1

cast_round_trip:
  why: A cast that kept every element changes nothing for the cast after it.
  during: simplify
  match: cast(cast(x, between), dtype)
  # Out of range, a float converts to an integer in another way than an integer does.
  when: fits(x, between) and (x.dtype in [float16, bfloat16] or fits(x, dtype))
  emit: cast(x, dtype)
  samples:
    - {x: {dtype: float16}, between: float32, dtype: float16}
    - {x: {dtype: bfloat16, values: castable}, between: float32, dtype: int32}
    - {x: {dtype: int8}, between: int64, dtype: float16}

double_negation:
  why: Negating twice gives the operand.
  during: simplify
  each: {negated: [neg, logical_not]}
  match: negated(negated(x))
  emit: x

times_one:
  why: A factor of 1 changes nothing.
  during: simplify
  match: x * 1
  commutes: true
  when: same(x.shape, result.shape)
  emit: x

divided_by_one:
  why: A divisor of 1 changes nothing.
  during: simplify
  each: {divided: [div, floor_div]}
  match: divided(x, 1)
  when: same(x.shape, result.shape)
  emit: x

minus_zero:
  why: Subtracting 0 changes nothing.
  during: simplify
  match: x - 0
  when: same(x.shape, result.shape)
  emit: x

plus_zero:
  why: Adding 0 to an integer changes nothing. With floats it turns -0.0 into 0.0.
  during: simplify
  match: x + 0
  commutes: true
  dtypes: [integer]
  when: same(x.shape, result.shape)
  emit: x

neutral_truth:
  why: One operand is known, and leaves the other as it is.
  during: simplify
  match: [x & True, x | False, x ^ False]
  commutes: true
  when: same(x.shape, result.shape)
  emit: x

settled_false:
  why: The result is known to be false.
  during: simplify
  after: neutral_truth
  match: x & False
  commutes: true
  emit: expand(constant(False, bool), result.shape)

settled_true:
  why: The result is known to be true. TensorRT-RTX fails to build `x | True` itself.
  during: simplify
  after: neutral_truth
  match: x | True
  commutes: true
  emit: expand(constant(True, bool), result.shape)

settled_negation:
  why: The bounds of the operand show that it is all true or all false.
  during: simplify
  after: double_negation
  match: ~x
  when: bounds(x)[0] == bounds(x)[1]
  emit: expand(constant(not bounds(x)[0], bool), result.shape)
  samples: [{run: "~expand(constant(True, bool), x.shape)", x: {shape: [2], up_to: [5]}}]

settled_comparison:
  why: The bounds of two integer tensors do not overlap.
  during: simplify
  match: [low < high, high > low]
  when:
    - low.dtype not in [float16, bfloat16, float32]
    - bounds(low)[1] < bounds(high)[0] or bounds(low)[0] >= bounds(high)[1]
  emit: expand(constant(bounds(low)[1] < bounds(high)[0], bool), result.shape)
  samples:
    - run: |
        wide = cast(x, int32)
        [wide < 256, wide > 255, wide < 0, wide > -1, wide < 255, wide > 0]
      x: {dtype: uint8, shape: [4], data: [0, 1, 254, 255]}

settled_choice:
  why: The mask is known to be all true or all false.
  during: simplify
  match: ["select(True, chosen, other)", "select(False, other, chosen)"]
  emit: expand(chosen, result.shape)
  samples: [{run: "[select(constant(truth, bool), a, b) for truth in [True, False]]", a: [3, 1], b: [4]}]

reshape_of_reshape:
  why: Only the last shape matters.
  during: simplify
  match: reshape(reshape(x, between), shape)
  emit: reshape(x, shape)
  samples: [{x: [2, 6], between: [3, 4], shape: [4, 3]}, {x: [2, 6], between: [12], shape: [2, 6]}]

permute_of_permute:
  why: Two orders of the axes make one.
  during: simplify
  match: permute(permute(x, first), second)
  emit: permute(x, [first[at] for at in second])
  samples: [{x: [2, 3, 4], first: [1, 2, 0], second: [0, 2, 1]}]

many_axes_in_steps:
  why: No tensor has so many axes, so they are moved one at a time, each within four.
  during: simplify
  match: reshape(permute(x, order), shape)
  when: x.ndim > limit('axes')
  emit: |
    made, left, placed = x, [*range(x.ndim)], 1
    for axis in order:
      at, sizes = index(left, axis), [x.shape[each] for each in left]
      if not same(prod(sizes[:at]), 1) and not same(sizes[at], 1):
        made = permute(reshape(made, [placed, prod(sizes[:at]), sizes[at], prod(sizes[at + 1:])]), [0, 2, 1, 3])
      left, placed = left[:at] + left[at + 1:], placed * sizes[at]
    reshape(made, shape)
  samples:
    - run: reshape(permute(reshape(x, [-1, 2, 3, 2, 2, 1, 2, 2, 4]), [0, 3, 6, 4, 7, 2, 1, 5, 8]), [-1, 24])
      x: {shape: [1, 384], up_to: [3, 384]}

sum_of_one:
  why: A running sum over one element is that element.
  during: simplify
  match: running_sum(x, dim)
  dtypes: [integer]
  when: same(x.shape[dim], 1)
  emit: x
  samples: [{x: [3, 1], dim: 1}]

equal_choices:
  why: It makes no difference which of two equal operands is chosen, as with the imaginary parts of real numbers.
  during: simplify
  after: settled_choice
  match: select(mask, x, x)
  emit: expand(x, result.shape)
  samples: [{mask: [3, 4], x: [4]}]
