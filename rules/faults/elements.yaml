# Faults of casts, and of the other layers that TensorRT fuses into elementwise kernels.
format: 1

uint8_to_bool:
  what: A cast from uint8 to bool is merged with its neighbours, and keeps the byte.
  instead: "`x > 0`."
  samples:
    - {run: "cast(cast(x, bool), int64)", x: {dtype: uint8, shape: [3], data: [0, 4, 255]}}
    - {run: "reduce_sum(cast(cast(x, bool), int64))", x: {dtype: uint8, shape: [16, 16]}}

least_integer_abs:
  what: The absolute value of the least integer is that integer, but later comparisons take it for 0 or more.
  instead: That integer is selected apart.
  samples: [{run: "smaller(abs(x), 3) < 0", x: {dtype: int64, shape: [3], data: [-9223372036854775808, -1, 5]}}]

pooled_minus_infinity:
  what: Max pooling of a window that holds only -inf gives the lowest finite number.
  instead: A second pooling finds such windows.
  samples:
    - run: window_larger(select(x < 3, -inf, x), [3], [2], [1], [1])
      x: {shape: [1, 1, 8], data: [[[0, 1, 2, 0, 4, 5, 1, 2]]]}
      dtypes: [float16, bfloat16, float32]

integer_to_half_dropped:
  what: A cast from an integer to a half is dropped when another cast follows.
  instead: A layer between the two.
  samples: [{run: "cast(cast(x, float16), float32)", x: {dtype: int64, shape: [3], data: [2049, 70000, -70000]}}]

fused_half_product:
  what: A multiplication of halves is fused with the addition after it, and not rounded.
  instead: A float32 multiplication and a cast.
  samples: [{run: a * b + c, a: [16, 16], b: [16, 16], c: [16, 16], dtypes: [float16, bfloat16], values: tame}]

dynamic_resize:
  what: Resizing at a size that varies takes wrong elements.
  instead: Gathers.
  samples:
    - {run: "resize(x, [2 * size for size in x.shape[2:]], False)", x: {shape: [1, 2, 5, 6], up_to: [2, 2, 9, 11]},
       values: tame, compare: roughly}
    - {run: "resize(x, [x.shape[2] + 3, 5], False)", x: {shape: [1, 2, 4, 5], up_to: [1, 2, 12, 11]},
       values: tame, compare: roughly}
    - {run: "resize(x, [7, 8], True)", x: {shape: [1, 2, 5, 6], up_to: [2, 2, 9, 11]}, values: tame, compare: roughly}

mixed_up_kernels:
  what: Fused kernels that look alike get each other's arguments, as with two inverses of one size.
  instead: >
    `solve` and inverses keep no list of pivots. The fault shows on any inputs, so in other networks the check
    of results finds it, and it is mended.
  samples:
    - {run: "[eliminated(x, identity_for(x)) for x in [a, b]]", a: [12, 12], b: [12, 12],
       values: tame, compare: roughly}
    - run: |
        squares = [reshape(x, [12, 12]) for x in [a, b]]
        shapes = [[12, 1, 2, 2, 3], [6, 1, 2, 4, 3]]
        [reshape(eliminated(x, identity_for(x)), shape) for x, shape in zip(squares, shapes)]
      a: [2, 2, 3, 12, 1]
      b: [4, 3, 6, 1, 2]
      values: tame
      compare: roughly

misread_view:
  what: >
    A reduction, softmax or normalization that reads one tensor in two ways gets the same element from both, if one
    way is a pad, a concatenation, a slice of length 1, or a column turned into a row.
    `(x - x.T).abs().sum(1)` of a column gives zeros.
  instead: A gather that changes nothing, beside that view.
  samples:
    - {run: "reduce_sum(abs(x - permute(x, [1, 0])), [1])", x: [40, 1], values: tame, compare: closely}
    - {run: "reduce_sum(abs(x - shifted(x, 1, 0, 0)), [1])", x: [40, 24], values: tame, compare: closely}
    - {run: "[reduce_sum(abs(x - x[:1]), [1]), reduce_larger(y - y[:1, :1], [1])]", x: [8, 16], y: [8, 16],
       values: tame, compare: closely}
    - {run: "softmax(x + concat([0 - x[:, 20:], x[:, :20]], 1), 1)", x: [8, 40], values: tame, compare: closely}

padded_sum_after_short_sum:
  what: A sum over a padded axis gives one number throughout if its kernel also computes a sum of under eight terms.
  instead: Such a sum is not padded.
  samples:
    - run: reduce_sum(eight_terms_or_more(reduce_sum(x[..., None] * x, [1])[..., None] * x, 1), [1])
      x: [4, 4]
      values: tame
      compare: closely

repeated_output:
  what: A kernel that writes one tensor to three outputs leaves out a result that a later layer needs.
  instead: A layer of its own before the third such output, and before each later one.
  samples:
    - {run: "[x * 2, x * 2, x * 2, running_sum(x, 0)]", x: [8, 8], values: tame, compare: closely}
    - {run: "[x * 2, x * 2, x * 2, (x * 2) @ y]", x: [8, 8], y: [8, 8], values: tame, tf32: true, compare: roughly}
