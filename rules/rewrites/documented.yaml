# Each avoids a fault of rules/faults/documented.yaml. Those that make products come before the pass `precision`.
format: 1

heads_apart_from_batch:
  why: The transposition then moves batch and heads as two axes, which are merged after it.
  fault: sequence_first_heads
  after: view_through_gather
  match: permute(reshape(x, [length, count, width]), order)
  dtypes: [float16, bfloat16]
  when:
    - order[0] == 1 and x.ndim > 1 and is_fixed([x.shape[-1], width])
    # Some releases do not build this form with one head.
    - 0 < width < x.shape[-1] and x.shape[-1] % width == 0
    - |
      heads = x.shape[-1] // width
      batch = x.shape[-2] if same(x.shape[-2] * heads, count) else count // heads
      same(batch * heads, count)
  emit: |
    made = reshape(permute(reshape(x, [length, batch, heads, width]), [1, 2, 0, 3]), [count, length, width])
    made if order[1] == 0 else mirrored(made)
  samples:
    - {x: [5, 2, 12], length: 5, count: 6, width: 4, order: [1, 0, 2], dtypes: [float16, bfloat16]}
    - {x: [10, 12], length: 5, count: 6, width: 4, order: [1, 2, 0], dtypes: [float16]}
    - {run: "permute(reshape(x, [x.shape[0], x.shape[1] * 3, 4]), [1, 0, 2])",
       x: {shape: [2, 1, 12], up_to: [5, 3, 12]}, dtypes: [float16]}

constant_key_by_products:
  why: No attention layer then gets the constant.
  during: legalize
  fault: constant_attention_key
  match: ["attend_causally(query, key := strided(stored, **options), value)", "attend_causally(query, key, value)"]
  dtypes: [float16, bfloat16]
  when: is_weight(key if stored is None else stored)
  emit: attended_by_products(query, key, value)
  samples:
    - {run: "attend_causally(query * 0.125, expand(key, value.shape), value)", query: [2, 4, 256, 64],
       key: {shape: [1, 2, 300, 64], weight: true}, value: [2, 2, 300, 64], dtypes: [float16, bfloat16],
       values: unit, compare: roughly}

shared_query_by_products:
  why: No attention layer then reads that query.
  during: legalize
  fault: shared_bfloat16_query
  after: constant_key_by_products
  match: attend_causally(query, key, value)
  dtypes: [bfloat16]
  when: not used_once(query)
  emit: attended_by_products(query, key, value)
  samples:
    - {run: "[attend_causally(query * 0.125, a, b), attend_causally(query * 0.125, b, a)]", query: [1, 2, 256, 64],
       a: [1, 2, 256, 64], b: [1, 2, 256, 64], dtypes: [bfloat16], values: unit, compare: roughly}

quantized_attention_by_products:
  why: The quantize layer then follows a product.
  during: legalize
  fault: attention_into_float8
  after: shared_query_by_products
  match: attend_causally(query, key, value)
  when: any([levels == 'float8' for levels in quantized_to(result)])
  emit: attended_by_products(query, key, value)
  samples:
    - run: |
        rows = reshape(permute(attend_causally(query * 0.125, key, value), [0, 2, 1, 3]), [256, 128])
        filters = fake_quantize(cast(weight, float32), cast(scales, float32) + 0.05, 1, 'float8')
        fake_quantize(cast(rows, float32), constant(0.0625, float32), 0, 'float8') @ filters
      query: [1, 2, 256, 64]
      key: [1, 2, 256, 64]
      value: [1, 2, 256, 64]
      weight: {shape: [128, 64], weight: true}
      scales: {shape: [64], weight: true}
      dtypes: [float16]
      values: unit
      compare: roughly

lone_share:
  why: The only element gets the whole share, which needs no softmax layer.
  fault: softmax_of_one
  match: softmax(x, dim)
  when: same(x.shape[dim], 1)
  emit: select(abs(x) < inf, constant(1, T), nan)
  samples: [{x: [16, 1, 16], dim: 1, dtypes: [float16, bfloat16, float32]}]

running_sum_by_shifts:
  why: All cumulative layers that remain have one axis.
  fault: running_sums_share_axis
  match: running_sum(x, dim)
  when: has_other_axis(result)
  emit: |
    for reach in doublings(x, dim):
      x = x + shifted(x, reach, dim, 0)
    x
  samples:
    - {run: "[running_sum(x, 1), running_sum(x, 2), running_sum(x * 2, 0)]", x: {shape: [2, 3, 1], up_to: [3, 9, 13]},
       values: tame, compare: closely}

siblings_as_one_product:
  why: >
    TensorRT then finds no products to merge, and the gain of merging stays. A decoder's two engines must both do so,
    to go on sharing their weights.
  during: legalize
  fault: sibling_products
  match: x @ weight
  dtypes: [float16, bfloat16]
  when:
    - is_weight(weight) and weight.ndim == 2 and (shares_weights() or may_be_one_item(x))
    - |
      earlier, widths = sibling_widths(weight)
      len(widths) > 1
  emit: narrow(x @ with_siblings(weight), -1, sum(earlier), weight.shape[1])
  samples:
    - run: "[x @ wide, x @ thin, x @ (thin * 2)]"
      x: {shape: [1, 1, 32], up_to: [1, 5, 32]}
      wide: {shape: [32, 32], weight: true}
      thin: {shape: [32, 8], weight: true}
      dtypes: [float16, bfloat16]
      values: unit
      compare: roughly

quantized_siblings_apart:
  why: Products of different tensors cannot be merged.
  during: legalize
  fault: sibling_products
  final: true
  after: siblings_as_one_product
  match: x @ (weight := fake_quantize(stored, scale, axis, levels))
  dtypes: [float16, bfloat16]
  when: may_be_one_item(x) and not is_quantized(x) and not used_once(x)
  emit: |
    for again in range(use_index(x) + 1):
      x = barrier(x, 'fusion')
    x @ weight
  samples:
    - run: |
        steps = (scales + 0.05) / 64
        [x @ fake_quantize(weight, steps, 1, 'int8'), x @ fake_quantize(weight * 3, steps * 2, 1, 'int8')]
      x: [1, 3, 64]
      weight: {shape: [64, 32], weight: true}
      scales: {shape: [32], weight: true}
      dtypes: [float16]
      values: unit
      compare: roughly

branch_resized_by_gathers:
  why: No resize layer then reads the transposed result.
  fault: resize_after_branch
  after: resize_by_gathers
  match:
    - resize(x := permute(made, order), sizes, align_corners)
    - resize(x := cast(permute(made, order), dtype), sizes, align_corners)
  when: maker_of(made) == 'result_of' and not is_fixed(x.shape + sizes)
  emit: cast(resampled_by_taps('linear', cast(x, float32), result.shape[2:], align_corners, None), T)
  samples:
    - run: |
        one, other = entered(reduce_sum(x, [0, 1, 2, 3]) > 0, [x, x])
        resize(permute(branched(one, [one + 2], [other + 1])[0], [0, 1, 3, 2]), [9, 7], True)
      x: {shape: [1, 2, 4, 5], up_to: [3, 2, 4, 5]}
      values: tame
      compare: closely
