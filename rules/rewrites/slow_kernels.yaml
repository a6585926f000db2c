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
  emit: convolved_in_runs(x, weight, bias, before, after, groups, runs)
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
  why: A convolution whose taps lie far apart takes three times as long as a product for each tap, and their sum.
  package: tensorrt_rtx
  tuned: true
  during: legalize
  after: long_groups_in_runs
  match: convolve(x, weight, bias, [1, 1], before, after, dilation, 1)
  when:
    - is_plain_weight(x, weight)
    - max([(taps - 1) * gap for taps, gap in zip(weight.shape[2:], dilation)]) >= fast_reach()
    - not is_exact('matmul', T) or is_fp16_mode()
    - prod(weight.shape[2:]) <= 16 and weight.shape[0] * prod(weight.shape[2:]) <= 4 * weight.shape[1]
  emit: |
    outputs, inputs, down, across = weight.shape
    made = permute(x, [0, 2, 3, 1]) @ reshape(permute(weight, [1, 2, 3, 0]), [inputs, -1])
    made, total = pad(made, [0] + before + [0], [0] + after + [0], 0), parameter(bias, 0)
    for at in range(down * across):
      start = [0, at // across * dilation[0], at % across * dilation[1], at * outputs]
      total = total + cast(strided(made, start, [x.shape[0]] + result.shape[2:] + [outputs], [1] * 4), float32)
    permute(cast(total, T), [0, 3, 1, 2])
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

single_pixel_as_sum:
  why: A pointwise convolution of one pixel, as after a global mean, gets a kernel with very few threads.
  package: tensorrt_rtx
  tuned: true
  during: legalize
  after: far_taps_apart
  match: convolve(x, weight, bias, stride, [0, 0], [0, 0], dilation, 1)
  dtypes: [float16, bfloat16]
  when: is_plain_weight(x, weight) and same(prod(x.shape), x.shape[1]) and x.shape[1] >= 512 and not in_loop(result)
  emit: |
    filters = cast(barrier(reshape(weight, weight.shape[:2]), 'precomputation'), float32)
    total = reduce_sum(cast(reshape(x, [1, -1]), float32) * filters, [1]) + parameter(bias, 0)
    reshape(cast(total, T), result.shape)
  samples:
    - {x: [1, 512, 1, 1], weight: {shape: [24, 512, 1, 1], weight: true}, bias: {shape: [24], weight: true},
       stride: [1, 1], dilation: [1, 1], dtypes: [float16, bfloat16], values: unit, compare: roughly}

input_transposed_once:
  why: Where several layers take an image, one kernel would write each one's layout, and take five times as long.
  package: tensorrt_rtx
  tuned: true
  after: [stem_as_blocks, fold_batch_norm]
  match: convolve(x, weight, bias, **options)
  when: is_input(x) and x.ndim == 4 and not used_once(x) and bounds(x.shape[1])[0] >= 32 and is_large_activation(x)
  emit: convolve(permute(barrier(permute(x, [0, 2, 3, 1]), 'fusion'), [0, 3, 1, 2]), weight, bias, **options)
  samples:
    - run: "[convolve(x, weight, None, [step, step], [0, 0], [0, 0], [1, 1], 1) for step in [1, 2]]"
      x: {shape: [1, 64, 4, 4], up_to: [4, 64, 64, 64]}
      weight: {shape: [8, 64, 1, 1], weight: true}
      dtypes: [float16]
      values: unit
      compare: roughly

small_image_mean_by_pooling:
  why: The pooling layer reads a convolution's result in its order, and needs no casts.
  package: tensorrt_rtx
  tuned: true
  match: cast(mean := reduce_mean(cast(x, float32), [2, 3], keepdim), dtype)
  dtypes: [float16]
  when:
    - x.dtype == T and x.ndim == 4 and used_once(mean) and is_fixed(x.shape[1:]) and follows_convolution(x)
    - 1 < prod(x.shape[2:]) < many_pixels() and bounds(x.shape[0])[0] > 0 and is_large_activation(x)
  emit: reshape(window_mean(x, x.shape[2:], [1, 1], [0, 0], [0, 0]), result.shape)
  samples:
    - run: |
        made = convolve(x, weight, None, [1, 1], [0, 0], [0, 0], [1, 1], 1)
        [cast(reduce_mean(cast(each, float32), [2, 3]), T) for each in [made + 3, made + 60000]]
      x: {shape: [1, 8, 14, 13], up_to: [32, 8, 14, 13]}
      weight: {shape: [256, 8, 1, 1], weight: true}
      dtypes: [float16]
      values: unit
      compare: roughly

image_mean_in_runs:
  why: A convolution leaves its channels last in memory, and a reduction over the pixels then reads them one by one.
  package: tensorrt_rtx
  tuned: true
  after: small_image_mean_by_pooling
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
  match:
    - |
      ((centred := x - reduce_mean(x, dims, True)) - reduce_mean(centred, dims, True)) / sqrt(
        reduce_mean(centred * centred, dims, True) + eps)
    - (centred := x - reduce_mean(x, dims, True)) / sqrt(reduce_mean(centred * centred, dims, True) + eps)
  dtypes: [float32]
  when:
    - x.ndim > 2 and dims == [*range(2, x.ndim)] and is_fixed(x.shape[1]) and eps.ndim == 0
    - |
      image = narrowed(unshaped(x))
      image.ndim in [3, 4] and same(image.shape[0], x.shape[0]) and is_large_image(image)
    - image.shape[1] % x.shape[1] == 0 and bounds(image.shape[2])[1] >= rows_per_run(image)
  emit: |
    pixels = image if image.ndim == 4 else image[..., None]
    offsets = cast(pixels, float32) - by_groups(mean_for_norm(pixels), x.shape[1])
    variance = by_groups(mean_of_squares(offsets), x.shape[1])
    reshape(offsets * reciprocal(sqrt(variance + eps)), result.shape)
  samples:
    - run: |
        made = cast(convolve(x, weight, None, [1, 1], [0, 0], [0, 0], [1, 1], 1) * 300, float32)
        groups = reshape(made, [made.shape[0], 8, -1])
        [standardized_with_correction(groups, [2], 0.001), standardized_with_correction(made, [2, 3], 0.001),
         standardized_over(made, [2, 3], 0.002)]
      x: {shape: [1, 8, 3, 5], up_to: [4, 8, 70, 64]}
      weight: {shape: [64, 8, 1, 1], weight: true}
      dtypes: [float16]
      values: unit
      compare: roughly

heads_moved_at_once:
  why: Each of attention's three projections is copied into heads by a kernel. Behind one barrier they share one.
  package: tensorrt_rtx
  tuned: true
  during: faults
  after: mask_apart_from_positions
  match: x @ weight
  dtypes: [float16, bfloat16]
  when:
    - is_built_in(weight) and weight.ndim == 2 and not is_quantized(x) and not in_loop(result) and is_many_rows(x)
    - |
      earlier, widths = sibling_widths(weight)
      len(widths) == 3 and min(widths) >= 64
  emit: narrow(barrier(x @ with_siblings(weight), 'fusion'), -1, sum(earlier), weight.shape[1])
  samples:
    - run: "[x @ square, x @ (square * 0.5), x @ wide]"
      x: {shape: [1, 3, 64], up_to: [2, 64, 64]}
      square: {shape: [64, 64], weight: true}
      wide: {shape: [64, 128], weight: true}
      dtypes: [float16, bfloat16]
      values: unit
      compare: roughly

heads_moved_at_once.joined:
  why: The same where one product makes all three.
  package: tensorrt_rtx
  tuned: true
  during: faults
  final: true
  after: slice_after_gather
  match: strided(x, **options)
  dtypes: [float16, bfloat16]
  when: use_count(x) == 3 and is_matrix_product(x) and same(3 * prod(result.shape), prod(x.shape)) and is_many_rows(x)
  emit: strided(barrier(x, 'fusion'), **options)
  samples:
    - run: |
        made = x @ weight
        [permute(narrow(made, 2, 64 * at, 64), [1, 0, 2]) for at in range(3)]
      x: {shape: [1, 3, 64], up_to: [2, 64, 64]}
      weight: {shape: [64, 192], weight: true}
      dtypes: [float16, bfloat16]
      values: unit
      compare: roughly

sum_in_the_outputs_order:
  why: A kernel that adds two images and then permutes them reads them across the order of their memory.
  package: tensorrt_rtx
  tuned: true
  match: handed_over(permute(made := a + b, [0, 2, 3, 1]), name)
  dtypes: [float]
  when: is_large_activation(made) and used_once(made) and same(a.shape, b.shape) and not follows_convolution(made)
  emit: handed_over(permute(a, [0, 2, 3, 1]) + permute(b, [0, 2, 3, 1]), name)
  samples:
    - run: permute(permute(x, [0, 3, 1, 2]) + permute(abs(x), [0, 3, 1, 2]), [0, 2, 3, 1])
      x: {shape: [1, 3, 2, 64], up_to: [4, 64, 64, 64]}
      values: tame

norm_over_channels:
  why: A normalization whose rows then become channels takes four times as long as one over the channels.
  package: tensorrt_rtx
  tuned: true
  after: rows_moved_before_norm
  match: permute(made := cast(wide := standardize(cast(x, float32), scale, shift, 1, eps), dtype), [0, 3, 1, 2])
  when: used_once([wide, made]) and scale.ndim <= 1 and shift.ndim <= 1 and is_large_activation(x)
  emit: |
    normed = standardized_over(cast(permute(x, [0, 3, 1, 2]), float32), [1], eps)
    cast(normed * reshape(scale, [-1, 1, 1]) + reshape(shift, [-1, 1, 1]), T)
  samples:
    - run: permute(cast(standardize(cast(x, float32), scale, scale, 1, 0.001), T), [0, 3, 1, 2])
      x: {shape: [1, 3, 2, 64], up_to: [4, 64, 64, 64]}
      scale: {shape: [64], weight: true, dtype: float32}
      dtypes: [float16]
      values: tame
      compare: roughly

dynamic_product_as_convolution:
  why: >
    With a dynamic number of rows, a product gets a kernel of an older card's, which takes up to three times as long.
    A pointwise convolution gets the card's own, if it has a stride. In an image of one row, that changes nothing.
  package: tensorrt_rtx
  cards: [9]
  tuned: true
  during: faults
  after: heads_moved_at_once
  match: x @ weight
  dtypes: [float16, bfloat16]
  when:
    - is_built_in(weight) and weight.ndim == 2 and not is_quantized(x) and not in_loop(result)
    - not is_fixed(x.shape) and bounds(prod(x.shape))[0] > 0 and is_many_rows(x)
    - |
      depth, width = weight.shape
      least_side, most_width = 256, 16384
      depth % 8 == 0 and width % 8 == 0 and least_side <= min(depth, width) and width <= most_width
  emit: |
    row = permute(reshape(x, [1, 1, prod(x.shape[:-1]), depth]), [0, 3, 1, 2])
    made = convolve(row, reshape(mirrored(weight), [width, depth, 1, 1]), None, [2, 1], [0, 0], [0, 0], [1, 1], 1)
    reshape(permute(made, [0, 2, 3, 1]), result.shape)
  samples:
    - {x: {shape: [1, 1, 272], up_to: [3, 41, 272]}, weight: {shape: [272, 264], weight: true},
       dtypes: [float16, bfloat16], values: unit, compare: roughly}
