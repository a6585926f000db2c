# Each avoids a fault of rules/faults/, on the targets that list it. This pass comes last, so it
# sees the layers that TensorRT will see.
format: 1

uint8_as_comparison:
  why: A comparison gives a true bool.
  fault: uint8_to_bool
  match: cast(x, bool)
  when: narrowed(x).dtype == uint8
  emit: narrowed(x) > 0
  samples: [{x: {dtype: uint8, shape: [3], data: [0, 4, 255]}}]

least_integer_apart:
  why: No compiler takes the result of a selection for 0 or more.
  fault: least_integer_abs
  match: abs(x)
  dtypes: [int32, int64]
  when: bounds(x)[0] == lowest(T)
  emit: select(x == lowest(T), x, larger(x, 0 - larger(x, lowest(T) + 1)))
  samples: [{x: {dtype: int64, shape: [3], data: [-9223372036854775808, -1, 5]}}]

layer_between_casts:
  why: A maximum that changes nothing keeps the two casts apart.
  fault: integer_to_half_dropped
  match: cast(wide := cast(x, float32), dtype)
  dtypes: [float16, bfloat16]
  when: x.dtype not in [float16, bfloat16]
  emit: cast(barrier(wide, 'cast_merging'), T)
  samples: [{x: {dtype: int32}, dtype: float16}, {x: {dtype: int64}, dtype: bfloat16}]

product_rounded_apart:
  why: A float32 product and a cast are rounded before the addition.
  fault: fused_half_product
  each: {operation: [add, sub]}
  match: operation(left * right, other)
  dtypes: [float16, bfloat16]
  emit: operation(rounded_product(left, right), other)
  samples: [{values: tame}]

product_rounded_apart.second:
  why: The same for the second operand.
  fault: fused_half_product
  each: {operation: [add, sub]}
  match: operation(other, left * right)
  dtypes: [float16, bfloat16]
  emit: operation(other, rounded_product(left, right))
  samples: [{values: tame}]

products_kept_apart:
  why: Neither product's kernel then reads the other's result.
  fault: summed_products
  each: {operation: [add, sub, mul]}
  match: operation(a, b)
  dtypes: [float32]
  when: is_matrix_product(a) and is_matrix_product(b)
  emit: operation(barrier(a, 'fusion'), barrier(b, 'fusion'))
  samples:
    - {run: "[x @ y + y @ x, x @ y - (y @ x + 1), (x @ y) * (y @ x)]", x: [16, 16], y: [16, 16], values: tame,
       tf32: true, compare: roughly}

convolution_after_addend:
  why: >
    Its bias is taken by way of one element of the addend, so a small kernel runs between the two. That costs no pass
    over the tensors, and lets a shortcut run beside its block.
  fault: summed_convolutions
  final: true
  after: [products_kept_apart, product_rounded_apart]
  match: (made := convolve(x, weight, bias, stride, before, after, dilation, 1)) + addend
  commutes: true
  dtypes: [float]
  when:
    - may_overlap(made, addend) and used_once(made) and not in_loop(result)
    - bias is not None and bounds(prod(addend.shape))[0] > 0
  emit: |
    late = barrier(bias, 'precomputation', first_element(addend, 1))
    convolve(x, weight, late, stride, before, after, dilation, 1) + addend
  samples:
    - run: convolved(x, wide, bias, [1], [1], [1], [1], 1) + convolved(x, point, bias, [1], [0], [0], [1], 1)
      x: {shape: [1, 32, 6, 6], up_to: [3, 32, 7, 6]}
      wide: {shape: [32, 32, 3, 3], weight: true}
      point: {shape: [32, 32, 1, 1], weight: true}
      bias: {shape: [32], weight: true}
      dtypes: [float32, float16, bfloat16]
      values: unit
      tf32: true
      compare: roughly

convolutions_kept_apart:
  why: Neither convolution's kernel then reads the other's result as soon as that is made.
  fault: summed_convolutions
  after: convolution_after_addend
  each: {operation: [add, sub, mul, div, larger, smaller]}
  match: operation(a, b)
  dtypes: [float]
  when: may_overlap(a, b)
  emit: operation(barrier(a, 'fusion'), b)
  samples:
    - run: |
        a, b, c = [convolved(x, weight * factor, None, [1], [1], [1], [1], 1) for factor in [1, 0.5, 0.2]]
        [a + b + c, a - relu(b), a * sigmoid(b), a / (abs(b) + 1), larger(a, b), smaller(a, b)]
      x: [1, 32, 6, 6]
      weight: {shape: [32, 32, 3, 3], weight: true}
      values: unit
      tf32: true
      compare: roughly

pointwise_convolutions_apart:
  why: TensorRT merges the two only if nothing lies between them.
  fault: merged_pointwise_convolutions
  match: convolve(made := convolve(x, first, shift, [1, 1], [0, 0], [0, 0], gaps, 1), weight, bias, **options)
  dtypes: [float16]
  when: used_once(made) and is_wide_pointwise(first) and is_wide_pointwise(weight)
  emit: convolve(barrier(made, 'fusion'), weight, bias, **options)
  samples:
    - run: convolved(convolved(x, weight, None, [1], [0], [0], [1], 1), weight * 0.1, None, [1], [0], [0], [1], 1)
      x: [2, 256, 3, 3]
      weight: {shape: [256, 256, 1, 1], weight: true}
      dtypes: [float16]
      values: unit
      compare: roughly

float8_inputs_apart:
  why: Products whose inputs are quantized apart cannot be merged.
  fault: shared_float8_input
  final: true
  match: (pair := fake_quantize(x, scale, axis, 'float8')) @ weight
  dtypes: [float32]
  when: not used_once(pair)
  emit: |
    last_bits = 2.0**-22
    fake_quantize(x, scale * (1 + use_index(pair) * last_bits), axis, 'float8') @ weight
  samples:
    - run: |
        levels = fake_quantize(x, constant(0.0625, float32), 0, 'float8')
        [levels @ fake_quantize(weight * factor, (scales * scales + 0.05) * factor, 1, 'float8')
         for factor in [1, 0.3, 0.07]]
      x: [128, 64]
      weight: {shape: [64, 64], weight: true}
      scales: {shape: [64], weight: true}
      values: unit
      compare: roughly

unfused_cast_to_bfloat16:
  why: The product's kernel ends at a layer that TensorRT does not fuse into it.
  fault: bfloat16_after_product
  after: layer_between_casts
  match: cast(x, bfloat16)
  when: follows_product(x)
  emit: cast(barrier(x if x.dtype == float16 else cast(x, float32), 'fusion'), bfloat16)
  samples: [{run: "cast(a @ b * 3, bfloat16)", a: [8, 24], b: [24, 8], values: unit, tf32: true, compare: closely}]

unfused_widening:
  why: The product's kernel ends at the half, as it does anyway where something else takes that.
  fault: widening_after_product
  after: unfused_cast_to_bfloat16
  match: cast(half, float32)
  when: half.dtype == float16 and is_rounded_after_product(half)
  emit: cast(barrier(half, 'fusion'), float32)
  samples:
    - {run: "cast(cast(tanh(cast(a @ b, float32)), T), float32)", a: [8, 24], b: [24, 8], dtypes: [float16],
       values: unit, compare: roughly}

unfused_cast_to_integer:
  why: The product's kernel ends at the float.
  fault: integer_after_product
  match: cast(x, dtype)
  dtypes: [int32, int64]
  when: x.dtype in [float16, bfloat16, float32] and follows_product(x)
  emit: cast(barrier(x, 'fusion'), T)
  samples: [{run: "cast(a @ b * 0 + 3, int32)", a: [8, 24], b: [24, 8], dtypes: [float16], values: unit}]

rows_restored_before_reshape:
  why: The rows are put back in order while they still have their two axes.
  fault: rows_after_attention
  final: true
  after: [view_through_gather, heads_apart_from_batch]
  match: permute(reshape(x, shape), order)
  dtypes: [float16, bfloat16, float32]
  when:
    - T != float32 or narrowed(x).dtype in [float16, bfloat16]
    - x.ndim > 2 and order[0] > 0 and same(shape[0], x.shape[0] * x.shape[1])
    - not same(x.shape[0], 1) and not same(x.shape[1], 1)
  emit: permute(reshape(barrier(x, 'fusion'), shape), order)
  samples:
    - {run: "permute(reshape(a @ b, [6, 2, 4]), [1, 0, 2])", a: [2, 3, 24], b: [24, 8], dtypes: [float16],
       values: unit, compare: roughly}
    - {run: "permute(reshape(cast(a @ b, float32), [6, 2, 4]), [1, 0, 2])", a: [2, 3, 24], b: [24, 8],
       dtypes: [float16], values: unit, compare: roughly}

product_as_output:
  why: The identity layer of an output is a cast too, and a product that is only an output needs none.
  fault: bfloat16_after_product
  match: handed_over(made := a @ b, name)
  dtypes: [bfloat16]
  when: |
    least_elements = 2**16
    used_once(made) and is_weight(b) and b.ndim == 2 and bounds(prod(made.shape))[0] >= least_elements
  emit: handed_over_as_it_is(made, name)
  samples:
    - {run: a @ b, a: [256, 24], b: {shape: [24, 256], weight: true}, dtypes: [bfloat16],
       values: unit, compare: closely}

unfused_bfloat16_output:
  why: Any other output gets the layer that is not fused, before its identity layer.
  fault: bfloat16_after_product
  after: product_as_output
  match: handed_over(x, name)
  dtypes: [bfloat16]
  when: follows_product(x)
  emit: handed_over(barrier(x, 'fusion'), name)
  samples: [{run: a @ b, a: [8, 24], b: [24, 8], dtypes: [bfloat16], values: unit, compare: closely}]

repeated_output_apart:
  why: From the third on, each output of one tensor comes from a layer of its own, which changes nothing.
  fault: repeated_output
  final: true
  after: unfused_bfloat16_output
  each: {output: [handed_over, as_bytes]}
  match: output(x, name)
  when:
    # A cache is written in place by its last output, which must be the layer itself.
    - maker_of(x) != 'overwritten_rows'
    - use_index(x) > 1
  emit: |
    for again in range(use_index(x) - 1):
      x = barrier(x, 'aliasing')
    output(x, name)
  samples:
    - {run: "[x, x, x, x]", x: [16, 16], dtypes: [bool, uint8, int64, float16, float32]}

attention_operands_apart:
  why: The layer then finds no multiplication before it.
  fault: attention_scales_twice
  final: true
  match: attend_causally(query, key, value)
  emit: attend_causally(barrier(query, 'fusion'), barrier(key, 'fusion'), value)
  samples:
    - {run: "attend_causally(query * 0.5, key * 0.5, value)", query: [1, 8, 256, 64], key: [1, 2, 256, 64],
       value: [1, 2, 256, 64], dtypes: [bfloat16], values: tame, compare: roughly}

resize_by_gathers:
  why: Each element is blended from its neighbours, one axis at a time.
  fault: dynamic_resize
  match: resize(x, sizes, align_corners)
  when: not is_fixed(x.shape[2:] + sizes)
  emit: cast(resampled_by_taps('linear', cast(x, float32), result.shape[2:], align_corners, None), T)
  samples:
    - {x: {shape: [1, 2, 3, 4], up_to: [1, 2, 5, 9]}, sizes: [7, 6], align_corners: false,
       values: tame, compare: closely}
    - {x: {shape: [1, 2, 3, 4], up_to: [1, 2, 5, 9]}, sizes: [7, 6], align_corners: true,
       values: tame, compare: closely}

minus_infinity_pooled_apart:
  why: A window that holds nothing else gives -inf.
  fault: pooled_minus_infinity
  final: true
  match: window_larger(x, **options)
  when: maker_of(x) not in ['relu', 'isnan']
  emit: select(window_larger(cast(x != -inf, T), **options) > 0, window_larger(x, **options), -inf)
  samples:
    - run: window_larger(select(x < 1, -inf, x), [2, 2], [2, 1], [1, 0], [1, 1])
      x: [2, 4, 15, 16]
      dtypes: [float16, float32]
      values: tame

depthwise_in_float32:
  why: TF32 holds every bfloat16, so the float32 layer gives the same.
  fault: bfloat16_depthwise
  match: convolve(x, weight, bias, **options)
  dtypes: [bfloat16]
  when: groups > 1 and same(x.shape[1], groups)
  emit: |
    pixels, filters = cast(x, float32), cast(weight, float32)
    cast(convolve(pixels, filters, None if bias is None else cast(bias, float32), **options), T)
  samples:
    - {x: [1, 8, 6, 6], weight: {shape: [8, 1, 3, 3], weight: true}, bias: {shape: [8], weight: true}, stride: [1, 1],
       before: [1, 1], after: [1, 1], dilation: [1, 1], groups: 8, values: unit, compare: closely}

res2next_with_general_kernels:
  why: The general kernels are right. Only a module can keep its engine to them.
  fault: specialised_branches
  during: alternatives
  final: true
  dtypes: [float32]
  commutes: true
  match:
    - relu(channel_affine(convolve(strided(x, first, size, step), weight, bias, **options), scale, shift))
      + strided(x, second, size, step)
    - relu(convolve(strided(x, first, size, step), weight, bias, **options)) + strided(x, second, size, step)
  when: groups > 1 and not is_fixed(result.shape) and not same(first, second) and not is_exact('convolve', T)
  emit: |
    require(not is_plain_engine(),
            "in TF32, a plain engine of Res2NeXt is wrong over a range of shapes; use fixed shapes, or a module")
    with_general_kernels(result)
  samples:
    - run: relu(convolve(narrow(x, 1, 0, 8), weight, None, [1, 1], [1, 1], [1, 1], [1, 1], 2)) + narrow(x, 1, 8, 8)
      x: {shape: [1, 16, 6, 6], up_to: [3, 16, 6, 6]}
      weight: {shape: [8, 4, 3, 3], weight: true}
      tf32: true
      values: tame
      compare: roughly

narrow_groups_with_general_kernels:
  why: The general kernels are right. Only a module can keep its engine to them.
  fault: specialised_narrow_groups
  final: true
  after: spare_groups
  match: convolve(x, weight, bias, **options)
  dtypes: [float16, float32]
  when:
    - groups >= 8 and same(weight.shape[1], 4) and not is_fixed(result.shape)
    - not is_exact('convolve', T)
  emit: |
    require(not is_plain_engine(),
            "a plain engine of ResNeXt's narrow groups is wrong over a range of shapes; use fixed shapes, or a module")
    # The mark goes before the layer, so that other workarounds still see what made the result.
    convolve(with_general_kernels(x), weight, bias, **options)
  samples:
    - {x: {shape: [1, 32, 6, 6], up_to: [3, 32, 6, 6]}, weight: {shape: [32, 4, 3, 3], weight: true}, bias: null,
       stride: [1, 1], before: [1, 1], after: [1, 1], dilation: [1, 1], groups: 8, tf32: true, values: tame,
       compare: roughly}

spare_groups:
  why: With eight more groups, whose results are cut off, the layer gets a kernel of its own.
  fault: shared_grouped_kernel
  after: [depthwise_in_float32, pointwise_convolutions_apart]
  each: {layer: [convolve, deconvolve]}
  match: layer(x, weight, bias, **options)
  when: groups > 1 and not is_fixed(result.shape) and has_unlike_twin(result)
  emit: |
    longer = None if bias is None else with_spare_groups(bias, 0, groups)
    pixels, filters = with_spare_groups(x, 1, groups), with_spare_groups(weight, 0, groups)
    layer(pixels, filters, longer, groups=groups + 8, **options)[:, :result.shape[1]]
  samples:
    - run: |
        [convolve(x, first, None, [1, 1], [0, 0], [0, 0], [1, 1], 2),
         convolve(x, second, bias, [1, 1], [1, 1], [1, 1], [1, 1], 2)]
      x: {shape: [1, 8, 4, 4], up_to: [2, 8, 9, 7]}
      first: {shape: [4, 4, 1, 1], weight: true}
      second: {shape: [6, 4, 3, 3], weight: true}
      bias: {shape: [6], weight: true}
      values: tame
      tf32: true
      compare: roughly

view_through_gather:
  why: Positions that come from a gather are not taken for any others.
  fault: misread_view
  final: true
  match: ["concat(xs, axis)", "pad(x, before, after, value)", "reshape(x, shape)", "permute(x, order)"]
  when: is_misread(result)
  emit: barrier(result, 'indexing')
  samples:
    - {run: "reduce_sum(abs(x - permute(x, [1, 0])), [1])", x: [40, 1], values: tame, compare: closely}
    - {run: "reduce_sum(abs(x - reshape(x, [-1])), [0])", x: {shape: [9, 1], up_to: [40, 1]},
       values: tame, compare: closely}
    - {run: "reduce_sum(abs(x - shifted(x, 1, 0, 0)), [1])", x: [40, 24], values: tame, compare: closely}
    - {run: "softmax(x + concat([0 - x[:, 20:], x[:, :20]], 1), 1)", x: [8, 40], values: tame, compare: closely}

slice_after_gather:
  why: The same gather goes before a slice, whose result may have no axis left for one.
  fault: misread_view
  final: true
  match: strided(x, **options)
  when: is_misread(result)
  emit: strided(barrier(x, 'indexing'), **options)
  samples:
    - {run: "[reduce_sum(abs(x - x[:1]), [1]), reduce_larger(y - y[:1, :1], [1])]", x: [8, 16], y: [8, 16],
       values: tame, compare: closely}

slice_after_gather.take:
  why: The same for a constant index, of which TensorRT makes a slice.
  fault: misread_view
  final: true
  match: take(x, places, axis)
  when: is_misread(result)
  emit: take(barrier(x, 'indexing'), places, axis)
  samples:
    - {run: "reduce_sum(abs(x - take(x, constant([0], int64), 0)), [1])", x: {shape: [8, 16], up_to: [12, 16]},
       values: tame, compare: closely}
