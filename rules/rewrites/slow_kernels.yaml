# Other spellings of work for which TensorRT-RTX has only a slow kernel.
format: 1

long_groups_in_runs:
  why: A grouped convolution gets tensor cores only for a short kernel, so runs of its taps become further filters.
  package: tensorrt_rtx
  tuned: true
  during: legalize
  after: [convolution_in_one_dimension, groups_apart_from_gather]
  match: convolve(x, weight, bias, [1, 1], before, after, [1, 1], groups)
  when:
    - groups > 1 and is_plain_weight(x, weight) and weight.shape[1] % 8 == 0 and max(weight.shape[2:]) > fast_reach()
    - |
      runs = [max([n for n in range(1, fast_reach() + 1) if taps % n == 0]) for taps in weight.shape[2:]]
      prod(weight.shape[2:]) // prod(runs) <= 16
  emit: convolved_in_runs(x, weight, bias, before, after, [1, 1], groups, runs)
  samples:
    - x: {shape: [1, 16, 3, 1], up_to: [2, 16, 70, 1]}
      weight: {shape: [8, 8, 64, 1], weight: true}
      bias: {shape: [8], weight: true}
      before: [33, 0]
      after: [30, 0]
      groups: 2
      dtypes: [float16, bfloat16, float32]
      tf32: true
      values: unit
      compare: roughly
    - {x: [1, 16, 4, 50], weight: {shape: [4, 8, 2, 36], weight: true}, bias: null, before: [1, 0], after: [0, 3],
       groups: 2, dtypes: [float16], values: unit, compare: roughly}

far_taps_apart:
  why: A convolution whose taps lie far apart takes three times as long as a pointwise one for each tap, and their sum.
  package: tensorrt_rtx
  tuned: true
  during: legalize
  after: long_groups_in_runs
  match: convolve(x, weight, bias, [1, 1], before, after, dilation, 1)
  when:
    - is_plain_weight(x, weight) and max([(taps - 1) * gap for taps, gap in zip(weight.shape[2:], dilation)]) >= fast_reach()
    - prod(weight.shape[2:]) <= 16 and weight.shape[0] * prod(weight.shape[2:]) <= 4 * weight.shape[1]
  emit: convolved_in_runs(x, weight, bias, before, after, dilation, 1, [1, 1])
  samples:
    - x: {shape: [1, 32, 9, 9], up_to: [2, 32, 40, 37]}
      weight: {shape: [8, 32, 3, 3], weight: true}
      bias: {shape: [8], weight: true}
      before: [16, 3]
      after: [16, 2]
      dilation: [16, 3]
      dtypes: [float16, bfloat16, float32]
      tf32: true
      values: unit
      compare: roughly

image_mean_in_runs:
  why: A convolution leaves its channels last in memory, and a reduction over the pixels then reads them one by one.
  package: tensorrt_rtx
  tuned: true
  match: cast(mean := reduce_mean(cast(x, float32), [2, 3], keepdim), dtype)
  dtypes: [float16]
  when: x.ndim == 4 and used_once(mean) and is_large_image(x)
  emit: reshape(cast(mean_of_pixels(x), T), result.shape)
  samples:
    - run: |
        made = convolve(x, weight, None, [1, 1], [0, 0], [0, 0], [1, 1], 1)
        [cast(reduce_mean(cast(each, float32), [2, 3]), T) for each in [made + 3, made + 60000]]
      x: {shape: [1, 8, 3, 5], up_to: [4, 8, 70, 64]}
      weight: {shape: [64, 8, 1, 1], weight: true}
      dtypes: [float16]
      values: unit
      compare: roughly

image_norm_in_runs:
  why: The same for the mean and the variance of a group norm or an instance norm.
  package: tensorrt_rtx
  tuned: true
  match: |
    (centred := x - reduce_mean(x, dims, True)) / sqrt(reduce_mean(centred * centred, dims, True) + eps)
  dtypes: [float32]
  when:
    - x.ndim > 2 and dims == [*range(2, x.ndim)] and is_fixed(x.shape[1]) and eps.ndim == 0
    - |
      image = narrowed(unshaped(x))
      image.ndim in [3, 4] and same(image.shape[0], x.shape[0]) and is_large_image(image)
    - image.shape[1] % x.shape[1] == 0
  emit: |
    pixels = image if image.ndim == 4 else image[..., None]
    offsets = cast(pixels, float32) - by_groups(mean_of_pixels(pixels), x.shape[1])
    variance = by_groups(mean_of_squares(offsets), x.shape[1])
    reshape(offsets * reciprocal(sqrt(variance + eps)), result.shape)
  samples:
    - run: |
        made = cast(convolve(x, weight, None, [1, 1], [0, 0], [0, 0], [1, 1], 1) * 300, float32)
        [standardized_over(reshape(made, [made.shape[0], 8, -1]), [2], 0.001), standardized_over(made, [2, 3], 0.001)]
      x: {shape: [1, 8, 3, 5], up_to: [4, 8, 70, 64]}
      weight: {shape: [64, 8, 1, 1], weight: true}
      dtypes: [float16]
      values: unit
      compare: roughly
