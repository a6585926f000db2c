# These give products the precision that PyTorch has. docs/precision.md explains them.
format: 1

thin_product_as_sum:
  why: The terms are multiplied and added up in float32.
  during: precision
  fault: thin_products_round
  match: a @ b
  dtypes: [float]
  when:
    - |
      few_terms = 4
      same(b.shape[-1], 1) or (same(a.shape[-2], 1) and not is_weight(b)) or bounds(a.shape[-1])[1] <= few_terms
    # It needs one more axis. Within a loop, TensorRT-RTX takes minutes to build it.
    - result.ndim < limit('axes') and not in_loop(result)
    - not is_quantized([a, b])
  emit: |
    terms = cast(a[..., None], float32) * cast(b[..., None, :, :], float32)
    cast(reduce_sum(eight_terms_or_more(terms, -2), [-2]), T)
  samples:
    - {a: [2, 3, 9], b: [9, 1], dtypes: [float16, float32], values: tame, compare: closely}
    - {a: [5, 3], b: [2, 3, 4], values: tame, compare: closely}

exact_rows_as_sums:
  why: The terms of a few rows are multiplied and added up in float32, which needs no parts of a large weight.
  during: precision
  fault: tf32_forced
  after: thin_product_as_sum
  match: x @ weight
  dtypes: [float32]
  when:
    - is_exact('matmul', T) and is_weight(weight) and weight.ndim == 2 and is_large_weight(weight)
    - |
      most_rows = 4
      bounds(prod(x.shape[:-1]))[1] <= most_rows and not is_quantized(x) and not in_loop(result)
  emit: reshape(reduce_sum(reshape(x, [prod(x.shape[:-1]), 1, x.shape[-1]]) * mirrored(weight), [2]), result.shape)
  samples:
    - {x: {shape: [2, 1, 512], up_to: [2, 2, 512]}, weight: {shape: [512, 520], weight: true},
       values: tame, compare: closely}

exact_large_product:
  why: >
    One TF32 product over the operands' stacked parts gives a float32 product. The engine splits a
    large weight at each call, so it holds only the weight itself.
  during: precision
  fault: tf32_forced
  final: true
  after: exact_rows_as_sums
  match: x @ weight
  dtypes: [float32]
  when:
    - is_exact('matmul', T) and is_weight(weight) and weight.ndim == 2 and not is_quantized(x) and not in_loop(result)
    - is_large_product(x, weight.shape[1])
  emit: |
    earlier_widths, widths = sibling_widths(weight)
    # TensorRT would join the products of one tensor, in a layout that is slow to add up.
    for width in [width for width in earlier_widths if is_large_product(x, width)]:
      x = barrier(x, 'fusion')
    product_of_stacked_parts(x, weight, splits_at_run_time=is_large_weight(weight))
  samples:
    - {x: {shape: [1, 3, 515], up_to: [2, 130, 515]}, weight: {shape: [515, 520], weight: true},
       values: tame, compare: closely}
    - {run: "[x @ weight, x @ (weight * 3)]", x: [4096, 200], weight: {shape: [200, 96], weight: true},
       values: tame, compare: closely}
    - {run: "[sin(x) @ weight, sin(x) @ (weight * 3)]", x: [256, 515], weight: {shape: [515, 520], weight: true},
       values: tame, compare: closely}

exact_product:
  why: Three or six TF32 products of the operands' parts add up to a float32 product.
  during: precision
  fault: tf32_forced
  final: true
  after: exact_large_product
  match: a @ b
  dtypes: [float32]
  when: is_exact('matmul', T) and not is_quantized([a, b])
  emit: |
    left = ready_to_split(a, a.shape[-1:] if is_weight(b) else a.shape[-2:])
    product_of_parts(left, ready_to_split(b, b.shape[-2:]))
  samples:
    - {a: [5, 16], b: [16, 7], values: tame, compare: closely}
    - {a: [2, 5, 200], b: {shape: [200, 7], weight: true}, values: tame, compare: closely}
    - {a: {shape: [2, 1, 300], up_to: [2, 7, 300]}, b: {shape: [300, 256], weight: true},
       values: tame, compare: closely}
    - {run: "(x * sin(x) + y * cos(y)) @ mirrored(y * sin(x) + x * cos(y))", x: [6, 7, 5], y: [6, 7, 5],
       values: tame, compare: closely}

exact_thin_convolution:
  why: cuDNN does not use TF32 on a few channels that are no multiple of 8, even where PyTorch allows it.
  during: precision
  fault: tf32_forced
  final: true
  each: {layer: [convolve, deconvolve]}
  match: layer(x, weight, bias, **options)
  dtypes: [float32]
  when:
    - not is_tf32_asked() and not is_quantized([x, weight])
    - |
      many_channels, alignment = 32, 8
      all([is_fixed(n) and n < many_channels and n % alignment > 0 for n in [x.shape[1], result.shape[1]]])
  emit: |
    if layer == 'convolve':
      convolution_of_parts(x, weight, bias, result.shape, **options)
    else:
      deconvolution_of_parts(x, weight, bias, **options)
  samples:
    - {x: [2, 10, 5, 6], weight: {shape: [10, 10, 3, 3], weight: true}, bias: [10], stride: [1, 1], before: [1, 1],
       after: [1, 1], dilation: [1, 1], groups: 1, values: tame, compare: closely}

exact_convolution:
  why: One TF32 convolution over the operands' stacked parts gives a float32 convolution.
  during: precision
  fault: tf32_forced
  final: true
  after: exact_thin_convolution
  each: {layer: [convolve, deconvolve]}
  match: layer(x, weight, bias, **options)
  dtypes: [float32]
  when: is_exact(layer, T) and not is_quantized([x, weight])
  emit: |
    if layer == 'convolve':
      convolution_of_parts(x, weight, bias, result.shape, **options)
    else:
      deconvolution_of_parts(x, weight, bias, **options)
  samples:
    - {x: [2, 16, 5, 6], weight: {shape: [16, 8, 3, 3], weight: true}, bias: [16], stride: [1, 2], before: [1, 1],
       after: [1, 0], dilation: [1, 1], groups: 2, values: tame, compare: closely}
    - run: deconvolve(x, weight, bias, [2, 4], [1, 0], [0, 3], [1, 1], 2)
      x: {shape: [1, 256, 2, 3], up_to: [2, 256, 5, 4]}
      weight: {shape: [256, 3, 4, 6], weight: true}
      bias: [6]
      values: tame
      compare: closely

convolution_of_rounded:
  why: Operands that are rounded to TF32 already lose nothing if a kernel cuts them off.
  during: precision
  alternative: rounded_operands
  final: true
  after: exact_convolution
  match: convolve(x, weight, bias, **options)
  dtypes: [float32]
  when: not is_quantized(x) and not same(weight.shape[1], 1)
  emit: convolve(tf32_parts(x)[0], tf32_parts(weight)[0], bias, **options)
  samples:
    - {x: [2, 64, 5, 6], weight: {shape: [64, 64, 3, 3], weight: true}, bias: [64], stride: [1, 1], before: [1, 1],
       after: [1, 1], dilation: [1, 1], groups: 1, values: tame, tf32: true, compare: roughly}

narrow_convolution_of_parts:
  why: >
    cuDNN uses no TF32 on few channels, so three partial products come near it. Their sums are short, and need no runs.
  during: precision
  fault: tf32_truncated
  final: true
  after: convolution_of_rounded
  match: convolve(x, weight, bias, **options)
  dtypes: [float32]
  when:
    - not is_quantized(x) and groups == 1 and is_fixed(weight.shape)
    - |
      many, few, outputs, inputs = 32, 8, weight.shape[0], weight.shape[1]
      # With fewer, only kernels that are specialised for one of several shapes were seen to use TF32.
      max(inputs, outputs) < many and (inputs >= few or outputs > few or (outputs == few and not is_fixed(x.shape)))
  emit: |
    depth_for_three = 64
    inputs, weights = partial_products(x, weight, depth_for_three)
    convolve(stacked_channels(inputs, 1), stacked_channels(weights, 1), bias, **options)
  samples:
    - {x: {shape: [2, 1, 5, 6], up_to: [4, 1, 5, 6]}, weight: {shape: [8, 1, 3, 3], weight: true}, bias: [8],
       stride: [1, 1], before: [1, 1], after: [1, 1], dilation: [1, 1], groups: 1,
       values: tame, tf32: true, compare: roughly}
    - {x: [2, 20, 5, 6], weight: {shape: [16, 20, 3, 3], weight: true}, bias: [16], stride: [1, 1], before: [1, 1],
       after: [1, 1], dilation: [1, 1], groups: 1, values: tame, tf32: true, compare: roughly}

narrow_convolution_of_rounded:
  why: With groups, the operands are only rounded. The kernels for the smallest groups use no TF32.
  during: precision
  fault: tf32_truncated
  final: true
  after: narrow_convolution_of_parts
  match: convolve(x, weight, bias, **options)
  dtypes: [float32]
  when:
    - not is_quantized(x) and is_fixed(weight.shape)
    - |
      many, few, inputs, outputs = 32, 8, weight.shape[1], weight.shape[0] // groups
      max(inputs, outputs) < many and min(inputs, outputs) > few
  emit: convolve(tf32_parts(x)[0], tf32_parts(weight)[0], bias, **options)
  samples:
    - {x: [2, 64, 5, 6], weight: {shape: [64, 16, 3, 3], weight: true}, bias: [64], stride: [1, 1], before: [1, 1],
       after: [1, 1], dilation: [1, 1], groups: 4, values: tame, tf32: true, compare: roughly}

head_summed_in_float32:
  why: >
    Pooling evens out the errors of the layers before it, so those of a classifier's own sums would be most of the
    result's. It is small, so float32 costs little.
  during: precision
  fault: half_sums
  package: tensorrt_rtx
  final: true
  after: thin_product_as_sum
  match: x @ weight
  dtypes: [float16]
  when:
    - is_built_in(weight) and not is_quantized(x) and not in_loop(result)
    - |
      fewest_terms, most_weights = 128, 2**22
      fewest_terms <= weight.shape[-2] and prod(weight.shape) <= most_weights
    - not same(prod(x.shape[:-1]), 1)  # the kernel for one row adds up in float32 anyway
    - is_head(result, 1 / 16)
  emit: cast(barrier(cast(x, float32) @ cast(weight, float32), 'fusion'), T)
  samples:
    - {run: "reduce_sum(x @ first, [1]) @ weight", x: [2, 8, 4], first: {shape: [4, 256], weight: true},
       weight: {shape: [256, 10], weight: true}, dtypes: [float16], values: unit, compare: roughly}

long_half_sum_in_runs:
  why: With `fp16_mode`, runs of 1,024 terms are added up in float16, and the runs in float32.
  during: precision
  fault: half_sums
  final: true
  after: head_summed_in_float32
  match: x @ weight
  dtypes: [float16]
  when: |
    longest_run = 1024
    is_fp16_mode() and is_weight(weight) and weight.shape[-2] > longest_run
  emit: product_in_runs(x, weight, longest_run)
  samples: [{x: [4, 2500], weight: {shape: [2500, 8], weight: true}, fp16_mode: true, values: unit, compare: roughly}]

half_product_summed_in_float32:
  why: Standard TensorRT takes these casts as the request to add up in float32, and merges them into the product.
  during: precision
  package: tensorrt
  final: true
  after: long_half_sum_in_runs
  match: a @ b
  dtypes: [float16]
  when: not is_quantized(a) and not is_quantized(b)
  emit: cast(widened_by_layer(a, b.ndim) @ widened_by_layer(b, a.ndim), T)
  samples:
    - {a: [5, 16], b: [16, 7], dtypes: [float16], values: unit, compare: roughly}
    - {a: [2, 5, 16], b: {shape: [16, 7], weight: true}, dtypes: [float16], values: unit, compare: roughly}
    - {a: {shape: [5, 16], weight: true}, b: [2, 16, 7], dtypes: [float16], values: unit, compare: roughly}
