# These make an engine faster or smaller.
format: 1

arithmetic_in_halves:
  why: One float32 operation on halves, rounded to that half again, is the operation in the half.
  each: {operation: [add, sub, mul]}
  match: cast(wide := operation(a, b), dtype)
  dtypes: [float16, bfloat16]
  when:
    - wide.dtype == float32 and is_native(operation, T)
    - all([fits(x, T) if is_weight(x) else narrowed(x).dtype in [T, bool] for x in [a, b]])
  emit: operation(cast(a, T), cast(b, T))
  samples:
    - run: |
        wide, other = cast(a, float32), cast(b, float32)
        [cast(made, T) for made in [wide + other, wide - other, wide * other, wide * 0.5, wide * 0.1]]
      a: [16, 16]
      b: [16, 16]
      dtypes: [float16, bfloat16]

fold_batch_norm:
  why: A convolution's weights can scale and shift its channels at no cost.
  each: {layer: [convolve, deconvolve]}
  match:
    - channel_affine(given := (made := layer(x, weight, bias, **options)), scale, shift)
    - channel_affine(given := cast(made := layer(x, weight, bias, **options), float32), scale, shift)
  when:
    - is_weight([weight, bias, scale, shift]) and used_once([made, given])
    # Scaled weights round in another way than PyTorch's, which exact float32 does not allow.
    - not is_exact(layer, made.dtype)
    # Scaling may take the weights out of a half's range, at either end.
    - |
      filters = scaled_filters(cast(weight, T), scale, groups, layer == 'deconvolve')
      offset = shift if bias is None else cast(bias, T) * scale + shift
      tiny(made.dtype) <= peak(filters) <= highest(made.dtype) and peak(offset) <= highest(made.dtype)
  emit: cast(layer(x, cast(filters, made.dtype), cast(offset, made.dtype), **options), T)
  samples:
    - x: [2, 4, 5, 6]
      weight: {shape: [4, 2, 2, 3], weight: true}
      bias: {shape: [4], weight: true}
      scale: {shape: [4], weight: true}
      shift: {shape: [4], weight: true}
      stride: [2, 1]
      before: [1, 0]
      after: [0, 1]
      dilation: [1, 1]
      groups: 2
      values: tame
      tf32: true
      compare: roughly
    - run: channel_affine(cast(convolve(x, weight, None, [1], [1], [1], [1], 1), float32), scale, shift)
      x: [2, 3, 9]
      weight: {shape: [4, 3, 3], weight: true}
      scale: {shape: [4], weight: true, dtype: float32}
      shift: {shape: [4], weight: true, dtype: float32}
      dtypes: [float16]
      values: tame
      compare: roughly

zero_rows_after_product:
  why: >
    Attention zeroes the queries that see no key. Before its projection that takes a kernel of its
    own, and afterwards it joins the next one.
  after: single_query_attention
  match:
    - (rows := select(mask, 0, x)) @ weight
    - (rows := reshape(select(mask, 0, x), shape)) @ weight
  dtypes: [float16, bfloat16]
  when: zeroes_whole_rows(mask, x, range(x.ndim), weight)
  emit: zeroed_after_product(mask, x, range(x.ndim), rows.shape, weight)
  samples:
    - run: "[select(mask, 0, x) @ square, reshape(select(mask, 0, x), [-1, 8]) @ square]"
      mask: {shape: [2, 1, 3, 1], dtype: bool}
      x: [2, 4, 3, 8]
      square: {shape: [8, 8], weight: true}
      dtypes: [float16]
      values: tame
      compare: roughly

zero_rows_after_product.permuted:
  why: The same, where the axes are permuted before the projection.
  after: single_query_attention
  match:
    - (rows := permute(select(mask, 0, x), order)) @ weight
    - (rows := reshape(permute(select(mask, 0, x), order), shape)) @ weight
  dtypes: [float16, bfloat16]
  when: zeroes_whole_rows(mask, x, order, weight)
  emit: zeroed_after_product(mask, x, order, rows.shape, weight)
  samples:
    - run: |
        zeroed = select(mask, 0, x)
        turned = permute(zeroed, [0, 2, 1, 3])
        [zeroed @ square, turned @ square, reshape(turned, [2, 3, 32]) @ tall, reshape(zeroed, [-1, 8]) @ square]
      mask: {shape: [2, 1, 3, 1], dtype: bool}
      x: [2, 4, 3, 8]
      square: {shape: [8, 8], weight: true}
      tall: {shape: [32, 16], weight: true}
      dtypes: [float16]
      values: tame
      compare: roughly

stem_as_overlapping_blocks:
  why: >
    As `stem_as_blocks`, for a kernel that is no whole number of blocks. Zeros that made it one would
    spread a NaN beyond its windows. So the blocks overlap, and share the taps that two of them hold.
  package: tensorrt_rtx
  tuned: true
  after: padding_in_convolution
  match: convolve(x, weight, bias, [step, step], before, after, [1, 1], 1)
  when:
    - is_stem(x, weight, step)
    - 2 * step <= min(weight.shape[2:])  # a smaller kernel is faster as it is
    - any([count % step > 0 for count in weight.shape[2:] + before])
  emit: |
    kernel = [taps // step for taps in weight.shape[2:]]
    widths = [step + taps % step for taps in weight.shape[2:]]
    blocks = [size + taps - 1 for size, taps in zip(result.shape[2:], kernel)]
    down, across = [tap_shares(taps, step, T) for taps in weight.shape[2:]]
    pixels = overlapping_blocks(pad(x, [0, 0] + before, [0, 0] + after, 0), blocks, widths, step)
    filters = overlapping_blocks(weight * down[:, None] * across, kernel, widths, step)
    convolve(pixels, filters, bias, [1, 1], [0, 0], [0, 0], [1, 1], 1)
  samples:
    - run: "[convolve(x, weight, bias, [step, step], [3, 0], [3, 2], [1, 1], 1) for step in [2, 3]]"
      x: {shape: [1, 3, 33, 38], up_to: [3, 3, 33, 38]}
      weight: {shape: [8, 3, 7, 8], weight: true}
      bias: {shape: [8], weight: true}
      values: tame
      compare: closely
    - {run: "convolve(x, weight, None, [2, 2], [1, 1], [1, 1], [1, 1], 1)", x: [2, 3, 32, 37],
       weight: {shape: [8, 3, 5, 5], weight: true}, dtypes: [float16], values: tame, compare: roughly}

stem_as_blocks:
  why: >
    TensorRT-RTX is slow at a strided convolution of a large image with few channels. Blocks of
    pixels are stacked as channels instead, and the stride becomes 1.
  package: tensorrt_rtx
  tuned: true
  after: stem_as_overlapping_blocks
  match: convolve(x, weight, bias, [step, step], before, after, [1, 1], 1)
  when:
    - is_stem(x, weight, step) and step <= min(weight.shape[2:])
    - all([count % step == 0 for count in weight.shape[2:] + before])
  emit: |
    # The kernel and the padding before the image, counted in blocks.
    kernel = [taps // step for taps in weight.shape[2:]]
    padding_before = [count // step for count in before]
    # The windows read this many blocks from the image's start. Those beyond its end are padding.
    read = [size + taps - 1 - count for size, taps, count in zip(result.shape[2:], kernel, padding_before)]
    blocks = [min(ceil(size / step), most) for size, most in zip(x.shape[2:], read)]
    padding_after = [most - count for most, count in zip(read, blocks)]
    # For a kernel of several blocks it pays to fill the channels up, so that they are aligned.
    is_unaligned = x.shape[1] * step * step % 8 > 0
    channels = 4 if is_unaligned and max(kernel) > 2 else x.shape[1]
    pixels = stacked_blocks(x, blocks, step, channels)
    filters = stacked_blocks(weight, kernel, step, channels)
    convolve(pixels, filters, bias, [1, 1], padding_before, padding_after, [1, 1], 1)
  samples:
    - run: convolve(x, weight, bias, [2, 2], [2, 0], [3, 2], [1, 1], 1)
      x: {shape: [1, 3, 33, 38], up_to: [3, 3, 33, 38]}
      weight: {shape: [8, 3, 6, 4], weight: true}
      bias: {shape: [8], weight: true}
      values: tame
      compare: closely
    - run: |
        [convolve(x, small, None, [2, 2], [1, 1], [1, 1], [1, 1], 1),
         convolve(x, patch, None, [5, 5], [0, 0], [0, 0], [1, 1], 1)]
      x: [2, 3, 32, 37]
      small: {shape: [8, 3, 3, 3], weight: true}
      patch: {shape: [8, 3, 5, 5], weight: true}
      dtypes: [float16]
      values: tame
      compare: roughly

gelu_apart:
  why: In a large product's own kernel, GELU takes longer than in the next one.
  package: tensorrt_rtx
  tuned: true
  match: gelu_erf(cast((made := x @ weight) + bias, float32))
  dtypes: [float32]
  when: made.dtype == float16 and used_once(made) and is_large_activation(made)
  emit: gelu_erf(cast(barrier(made, 'fusion') + bias, float32))
  samples:
    - {run: "gelu_erf(cast(x @ weight + bias, float32))", x: [1024, 16], weight: {shape: [16, 1024], weight: true},
       bias: [1024], dtypes: [float16], values: unit, compare: roughly}

gelu_by_polynomial:
  why: A large GELU's own kernel is held up by its arithmetic, and a half needs fewer steps than erf takes.
  package: tensorrt_rtx
  tuned: true
  match: cast(made := gelu_erf(x), dtype)
  dtypes: [float16, bfloat16]
  when: x.dtype == float32 and used_once(made) and not follows_product(x) and is_large_activation(x)
  emit: cast(gelu_for_halves(x), T)
  samples:
    - {run: "cast(gelu_erf(cast(x, float32)), T)", x: [1024, 1024], dtypes: [float16, bfloat16],
       values: tame, compare: closely}

rows_moved_before_norm:
  why: A normalization takes one kernel if its rows are moved before it, and two if afterwards.
  package: tensorrt_rtx
  tuned: true
  match:
    - permute(rows := (made := cast(wide := standardize(cast(x, float32), scale, shift, 1, eps), dtype)), order)
    - >-
      permute(rows := reshape(made := cast(wide := standardize(cast(x, float32), scale, shift, 1, eps), dtype),
      shape), order)
  when:
    - order[-1] == result.ndim - 1 and same(result.shape[-1], x.shape[-1]) and scale.ndim <= 1 and shift.ndim <= 1
    # An earlier normalization would be computed twice.
    - used_once([wide, made, rows]) and maker_of(x) != 'standardize'
  emit: cast(standardize(cast(permute(reshape(x, rows.shape), order), float32), scale, shift, 1, eps), T)
  samples:
    - run: |
        normed = [cast(standardize(cast(x, float32), scale, scale, 1, eps), T) for eps in [0.001, 0.01]]
        [permute(normed[0], [1, 0, 2]), permute(reshape(normed[1], [-1, 2, 3, 16]), [0, 2, 1, 3])]
      x: {shape: [1, 6, 16], up_to: [3, 6, 16]}
      scale: {shape: [16], weight: true, dtype: float32}
      dtypes: [float16]
      values: tame
      compare: roughly

rows_rolled_before_norm:
  why: A normalization takes one kernel if its rows are rolled before it, as for shifted windows, and two if afterwards.
  package: tensorrt_rtx
  tuned: true
  match: |
    concat([
      strided(made := cast(standardize(cast(x, float32), scale, shift, 1, eps), dtype), start, size, step),
      strided(made, rest_start, rest_size, step)
    ], axis)
  when:
    - axis < x.ndim - 1 and same(result.shape, x.shape) and same([start[-1], rest_start[-1], step[-1]], [0, 0, 1])
    - scale.ndim <= 1 and shift.ndim <= 1 and maker_of(x) != 'standardize'
  emit: |
    rolled = concat([strided(x, start, size, step), strided(x, rest_start, rest_size, step)], axis)
    cast(standardize(cast(rolled, float32), scale, shift, 1, eps), T)
  samples:
    - run: |
        normed = cast(standardize(cast(x, float32), scale, scale, 1, 0.001), T)
        concat([normed[:, 2:], normed[:, :2]], 1)
      x: {shape: [1, 6, 16], up_to: [3, 6, 16]}
      scale: {shape: [16], weight: true, dtype: float32}
      dtypes: [float16]
      values: tame
      compare: roughly

padded_vocabulary:
  why: A very wide product, such as one with a vocabulary, takes little over half the time with aligned rows.
  package: tensorrt_rtx
  tuned: true
  after: [short_mask_apart, zero_rows_after_product]
  match: x @ weight
  when: |
    very_wide, alignment = 4096, 8
    is_weight(weight) and weight.shape[-1] > very_wide and weight.shape[-1] % alignment and not is_exact('matmul', T)
  emit: |
    none, tile = [0] * weight.ndim, 64
    padded = pad(mirrored(weight), none, replaced(none, -2, -weight.shape[-1] % tile), 0)
    (x @ mirrored(padded))[..., :weight.shape[-1]]
  samples: [{x: [2, 16], weight: {shape: [16, 5001], weight: true}, dtypes: [float16], values: tame, compare: roughly}]

cache_in_place:
  why: A decoder's new keys and values are written into its cache, which a scatter would copy whole.
  match: put_along(cache, index, rows, 2)
  dtypes: [float]
  when:
    - is_native('overwritten_rows', T) and replaces(result, cache) and used_once(cache)
    - cache.ndim == 4 and is_fixed(cache.shape) and 0 < bounds(rows.shape[2])[0]
    - bounds(rows.shape[2])[1] <= cache.shape[2] and same(replaced(rows.shape, 2, cache.shape[2]), cache.shape)
    - index_strides(index)[1:] == [0, 0 if same(rows.shape[2], 1) else 1, 0]
  emit: |
    start = smaller(index[:, 0, 0, 0], cache.shape[2] - rows.shape[2])
    overwritten_rows(cache, rows, cast(start, int32))
  samples:
    - run: put_along(cache, expand(reshape(iota(rows.shape[2]) + start, [-1, 1]), rows.shape), rows, 2)
      cache: {shape: [2, 3, 9, 8], written: true}
      rows: {shape: [2, 3, 1, 8], up_to: [2, 3, 4, 8]}
      start: {shape: [], dtype: int64, high: 6}
      dtypes: [float16, bfloat16, float32]

chained_short_sums:
  why: A long chain of small matrix products that are written as sums would take exponential time to build.
  package: tensorrt_rtx
  during: faults
  final: true
  match: reduce_sum(terms, [dim], keepdim)
  dtypes: [number]
  when:
    - 2 < bounds(terms.shape[dim])[1] < limit('written_out_terms')
    - |
      longest_chain = 4
      short_sums_before(terms) >= longest_chain
  emit: barrier(reduce_sum(terms, [dim], keepdim), 'recomputation')
  samples:
    - run: |
        made = x
        for again in range(6):
          made = reduce_sum(made[..., None] * x, [1])
        made
      x: [4, 4]
      dtypes: [float32, int32]
      values: unit
      compare: closely

finite_is_no_nan:
  why: A clamp between bounds that are chosen among constants then needs no tests of them.
  match: isnan(x)
  when: is_finite(x)
  emit: expand(constant(False, bool), result.shape)
  samples:
    - {run: "maximum(x, select(mask, constant(2, T), 3))", x: [4, 3], mask: {shape: [3], dtype: bool}}

finite_is_no_infinity:
  why: Under a mask that adds a finite number, no row is all masked. Attention then need not look for such rows.
  match: x == infinity
  when: number(infinity) in [inf, -inf] and is_finite(x)
  emit: expand(constant(False, bool), result.shape)
  samples:
    - run: "[unless_all_masked(x, select(mask, bias, hidden)) for hidden in [lowest(T), -inf]]"
      x: [3, 4]
      mask: {shape: [3, 2], dtype: bool, data: [[false, false], [true, false], [true, true]]}
      bias: {shape: [2], weight: true, values: tame}

padding_in_convolution:
  why: The layer pads at no cost, where zeros written beforehand take a pass over the tensor.
  match: convolve(padded := pad(x, low, high, 0), weight, bias, stride, before, after, dilation, groups)
  when:
    - used_once(padded) and is_fixed(low + high) and min(low + high) == 0 and max(low[:2] + high[:2]) == 0
    - bounds(prod(x.shape[1:]))[0] > 0
    - all([max(p + a, q + b) < taps for p, q, a, b, taps in zip(low[2:], high[2:], before, after, weight.shape[2:])])
  emit: |
    first, last = [[a + b for a, b in zip(own, more[2:])] for own, more in [(before, low), (after, high)]]
    convolve(x, weight, bias, stride, first, last, dilation, groups)
  samples:
    - run: convolve(pad(x, [0, 0, 0, 1], [0, 0, 1, 1], 0), weight, None, [2, 2], [0, 1], [0, 0], [1, 1], 8)
      x: {shape: [1, 8, 6, 6], up_to: [2, 8, 9, 7]}
      weight: {shape: [8, 1, 3, 3], weight: true}
      dtypes: [float16, float32]
      values: tame
      compare: roughly
