# TensorRT computes in int8 or float8 only where a pair of quantize and dequantize layers stands
# right before a product. These keep the pairs there.
format: 1

pair_after_permute:
  why: A pair moves past a transposition, up to its product.
  during: simplify
  dtypes: [float32]
  match: permute(fake_quantize(x, scale, axis, levels), order)
  emit: fake_quantize(permute(x, order), scale, index(order, axis), levels)
  samples:
    - run: a @ permute(fake_quantize(weight, scale, 0, 'int8'), [1, 0])
      a: [4, 16]
      weight: {shape: [2, 16], weight: true}
      scale: {data: [0.125, 0.03125], weight: true}
      values: tame
      tf32: true
      compare: roughly

pair_after_reshape:
  why: A pair moves past a change of shape that keeps its channels, up to its product.
  during: simplify
  dtypes: [float32]
  match: reshape(fake_quantize(x, scale, axis, levels), shape)
  when: len(shape) > 1 and (scale.ndim == 0 or (axis == 0 and same(shape[0], x.shape[0])))
  emit: fake_quantize(reshape(x, shape), scale, 0, levels)
  samples:
    - run: reshape(fake_quantize(x, scale, 0, 'int8'), [4, 8])
      x: [2, 16]
      scale: {data: 0.125, weight: true}
      values: tame
      compare: closely

fold_batch_norm_into_scales:
  why: The scales of a quantized convolution's filters can scale its channels at no cost.
  dtypes: [float32]
  after: fold_batch_norm
  match: channel_affine(made := convolve(x, fake_quantize(weight, unit, 0, levels), bias, **options), scale, shift)
  when: is_weight([weight, bias, scale, shift]) and used_once(made) and can_scale_steps(unit, scale)
  emit: |
    units = unit * larger(scale, 0 - scale)
    filters = fake_quantize(scaled_filters(weight, scale, groups, False), units, 0, levels)
    convolve(x, filters, shift if bias is None else bias * scale + shift, **options)
  samples:
    - run: |
        pixels, filters = fake_quantize(x, step, 0, 'int8'), fake_quantize(weight, unit, 0, 'int8')
        channel_affine(convolve(pixels, filters, None, [1, 1], [0, 0], [0, 0], [1, 1], 1), scale, shift)
      x: [2, 16, 5, 5]
      step: {data: 0.03125, weight: true}
      weight: {shape: [2, 16, 3, 3], weight: true}
      unit: {data: [0.125, 0.0625], weight: true}
      scale: {data: [-0.5, 3], weight: true}
      shift: {shape: [2], weight: true}
      values: tame
      compare: roughly

fold_batch_norm_into_scales.rounded:
  why: The same, where the convolution's result is rounded to a half.
  dtypes: [float32]
  after: fold_batch_norm
  match: |
    channel_affine(
      wide := cast(
        half := cast(made := convolve(x, fake_quantize(weight, unit, 0, levels), bias, **options), low), float32),
      scale, shift)
  when: is_weight([weight, bias, scale, shift]) and used_once([made, half, wide]) and can_scale_steps(unit, scale)
  emit: |
    units = unit * larger(scale, 0 - scale)
    filters = fake_quantize(scaled_filters(weight, scale, groups, False), units, 0, levels)
    cast(cast(convolve(x, filters, shift if bias is None else bias * scale + shift, **options), low), T)
  samples:
    - run: |
        pixels, filters = fake_quantize(x, step, 0, 'int8'), fake_quantize(weight, unit, 0, 'int8')
        made = convolve(pixels, filters, None, [1, 1], [0, 0], [0, 0], [1, 1], 1)
        channel_affine(cast(cast(made, float16), float32), scale, shift)
      x: [2, 16, 5, 5]
      step: {data: 0.03125, weight: true}
      weight: {shape: [2, 16, 3, 3], weight: true}
      unit: {data: [0.125, 0.0625], weight: true}
      scale: {data: [-0.5, 3], weight: true}
      shift: {shape: [2], weight: true}
      values: tame
      compare: roughly

models_own_pairs_as_layers:
  why: A target with quantized products but no int8 tensors has made arithmetic of the model's pairs.
  after: padded_vocabulary
  match: x @ weight
  dtypes: [float]
  when:
    - quantization_step(x) is not None and x.ndim > 1
    - |
      scales = quantization_scales(weight, 'int8')
      scales is not None
  emit: |
    step = reshape(constant(quantization_step(x), float32), [])
    left = fake_quantize(cast(x, float32), step, 0, 'int8')
    cast(left @ fake_quantize(cast(weight, float32), constant(scales, float32), 1, 'int8'), T)
  samples:
    - run: (cast(x, float32) * 0.5) @ (cast(levels, float32) * scales)
      x: {shape: [4, 32], dtype: int8}
      levels: {shape: [32, 2], dtype: int8, weight: true}
      scales: {data: [0.125, 0.03], weight: true}
      compare: roughly

weight_stays_narrow:
  why: A weight that the model keeps in 4 or 8 bits is as small in the engine.
  after: models_own_pairs_as_layers
  match: x @ weight
  dtypes: [float]
  when:
    - not is_exact('matmul', T)
    - |
      avoids_int8 = T == bfloat16 and has_fault('bfloat16_int8_weight')
      formats = ['int4', 'float8'] if avoids_int8 else ['int4', 'int8', 'float8']
      found = [[levels, quantization_scales(weight, levels)] for levels in formats]
      found = [pair for pair in found if pair[1] is not None]
      len(found) > 0
  emit: |
    levels, scales = found[0][0], constant(found[0][1], T)
    x @ fake_quantize(weight, scales, 2 - scales.ndim, levels)
  samples:
    - run: x @ cast(cast(levels, float32) * scales, T)
      x: [4, 64]
      levels: {shape: [64, 2], dtype: int8, high: 8, weight: true}
      scales: {data: [0.125, 0.03], dtype: float32, weight: true}
      dtypes: [float16, bfloat16]
      values: tame
      compare: roughly
