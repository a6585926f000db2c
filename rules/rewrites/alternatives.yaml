# The other forms of rules/alternatives.yaml. This pass is early, so what they make is treated as any layer.
format: 1

product_in_float32:
  why: The terms are added up in float32. Without the barrier, TensorRT would merge the casts and add in float16 again.
  alternative: float32
  final: true
  match: a @ b
  dtypes: [float]
  when:
    - not is_quantized(a) and not is_quantized(b)
    - is_fp16_mode() or narrowed(a).dtype != float32
  emit: cast(barrier(cast(a, float32) @ cast(b, float32), 'fusion'), T)
  samples:
    - {a: [8, 300], b: {shape: [300, 8], weight: true}, dtypes: [float16, bfloat16], values: unit, compare: roughly}

open_attention_sum_scaled:
  why: >
    TensorRT's attention kernel adds up the values before it divides by the weights' total, and does so in float16.
    Where some input may make that overflow, they are scaled down by as much as their sum needs.
  during: alternatives
  final: true
  after: product_in_float32
  match: weights @ value
  dtypes: [float16]
  when:
    - maker_of(weights) == 'softmax' and not same(weights.shape[-2], 1)
    - not is_short_of_overflow(bounds(value.shape[-2])[1], greatest_size(value))
  emit: weighted_sum_in_range(weights, value)
  samples:
    - {run: "softmax(scores, 2) @ value", scores: [2, 8, 300], value: [2, 300, 16], dtypes: [float16],
       values: unit, compare: roughly}
    - {run: "softmax(scores, 2) @ (value + 40)", scores: [2, 8, 4096], value: [2, 4096, 16], dtypes: [float16],
       values: unit, compare: roughly}
    - {run: "attention_weights(query, key, None, 0.125) @ (key + 40)", query: [1, 1, 1100, 16], key: [1, 1, 4096, 16],
       dtypes: [float16], values: unit, compare: roughly}

convolution_in_float32:
  why: The terms are added up in float32.
  alternative: float32
  each: {layer: [convolve, deconvolve]}
  match: layer(x, weight, bias, **options)
  dtypes: [float16, bfloat16]
  when: not is_quantized(x) and not is_quantized(weight)
  emit: |
    pixels, filters = cast(x, float32), cast(weight, float32)
    cast(layer(pixels, filters, None if bias is None else cast(bias, float32), **options), T)
  samples:
    - {x: [1, 8, 6, 6], weight: {shape: [8, 8, 3, 3], weight: true}, bias: {shape: [8], weight: true}, stride: [1, 1],
       before: [1, 1], after: [1, 1], dilation: [1, 1], groups: 1, dtypes: [float16], values: unit, compare: roughly}

arithmetic_in_float32:
  why: Each step is rounded by a cast of its own.
  alternative: float32
  each: {operation: [add, sub, mul, div]}
  match: operation(a, b)
  dtypes: [float16, bfloat16]
  emit: cast(operation(cast(a, float32), cast(b, float32)), T)
  samples: [{dtypes: [float16], values: tame}]

product_as_sum:
  why: It needs no matrix kernel.
  alternative: other_spelling
  after: open_attention_sum_scaled
  match: a @ b
  dtypes: [float]
  when: |
    most_terms = 2**27
    result.ndim < limit('axes') and bounds(prod(result.shape) * a.shape[-1])[1] <= most_terms and not in_loop(result)
  emit: cast(reduce_sum(cast(a[..., None], float32) * cast(b[..., None, :, :], float32), [-2]), T)
  samples: [{a: [2, 5, 16], b: [16, 7], dtypes: [float16, float32], values: tame, compare: closely}]

deconvolution_as_convolution:
  why: It needs no kernel for transposed convolutions.
  alternative: other_spelling
  after: convolution_in_float32
  match: deconvolve(x, weight, bias, **options)
  emit: deconvolved_by_convolving(x, weight, bias, **options)
  samples:
    - {x: [1, 8, 4, 5], weight: {shape: [8, 4, 3, 3], weight: true}, bias: [8], stride: [2, 2], before: [1, 0],
       after: [0, 1], dilation: [1, 1], groups: 2, values: tame, compare: closely}

resize_as_gathers:
  why: It needs no resize layer.
  alternative: other_spelling
  match: resize(x, sizes, align_corners)
  emit: cast(resampled_by_taps('linear', cast(x, float32), result.shape[2:], align_corners, None), T)
  samples: [{x: [1, 2, 3, 4], sizes: [7, 6], align_corners: false, values: tame, compare: closely}]

max_pooling_as_windows:
  why: It needs no pooling layer.
  alternative: other_spelling
  match: window_larger(x, kernel, stride, before, after)
  when: x.ndim + len(kernel) <= limit('axes')
  emit: |
    windows = sliding_windows(x, kernel, stride, before, after, [1] * len(kernel), -inf)
    reduce_larger(windows, [-1 - 2 * at for at in range(len(kernel))])
  samples:
    - {x: [2, 4, 15, 16], kernel: [2, 3], stride: [2, 1], before: [1, 0], after: [1, 1], values: tame}

softmax_as_quotient:
  why: TensorRT then sees no softmax, and no attention around it.
  alternative: other_spelling
  match: softmax(x, dim)
  when: bounds(x.shape[dim])[0] > 0
  emit: |
    wide = cast(x, float32)
    powers = barrier(exp(wide - reduce_larger(wide, [dim], True)), 'fusion')
    cast(powers / reduce_sum(powers, [dim], True), T)
  samples: [{dim: 1, values: tame, compare: closely}]

normalization_by_moments:
  why: It needs no normalization layer.
  alternative: other_spelling
  match: standardize(x, scale, shift, count, eps)
  emit: cast(standardized_over(cast(x, float32), [*range(x.ndim - count, x.ndim)], eps), T) * scale + shift
  samples: [{scale: [16], shift: [16], count: 1, eps: 0.00001, values: tame, compare: closely}]

magnitude_as_maximum:
  why: TensorRT then assumes nothing of the result's sign.
  alternative: other_spelling
  match: abs(x)
  dtypes: [int32, int64]
  emit: larger(x, barrier(0 - x, 'aliasing'))
  samples: [{dtypes: [int64], values: tame}]
