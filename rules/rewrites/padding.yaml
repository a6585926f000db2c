# Each moves a primitive from tensors with data-dependent sizes to their padded forms, and keeps
# the padding out of the result. Elementwise primitives need no entry.
# In the samples, x[rows] has as many rows as that mask has true elements.
format: 1

padded_iota:
  why: It counts on into the padding.
  during: pad
  match: iota(count)
  emit: trimmed(iota(room(count)), [count])
  samples: [{run: "iota(x[rows].shape[0] * 2)", x: [7], rows: {shape: [7], dtype: bool}}]

padded_reshape:
  why: Elements keep their order, wherever the padding lies among them.
  during: pad
  match: reshape(x, shape)
  emit: reshaped_with_padding(x, shape)
  samples:
    - run: |
        a, b = x[rows], x[:, rows]
        [flattened(a), flattened(b), reshape(a, [7, 2, -1]), reshape(b, [1, -1, 7]), reshape(b, [*b.shape, 1, 1]),
         merged(a[:, rows], 0, 1)]
      x: [7, 7, 2]
      rows: {shape: [7], dtype: bool}

padded_permute:
  why: The padding moves with its axis.
  during: pad
  match: permute(x, order)
  emit: trimmed(permute(untrimmed(x), order), result.shape)
  samples: [{run: "permute(x[rows], [1, 0])", x: [7, 3], rows: {shape: [7], dtype: bool}}]

padded_slice:
  why: A slice with a data-dependent start or step is a gather.
  during: pad
  match: strided(x, start, size, step)
  emit: |
    made, ones = untrimmed(x), [1] * x.ndim
    for at, (first, count, stride) in enumerate(zip(start, size, step)):
      is_plain = not is_counted([first, count, stride, x.shape[at]])
      if same([first, stride], [0, 1]) and not is_plain:
        made = fitted(made, replaced(made.shape, at, count))
      elif is_plain or same([x.shape[at], stride], [1, 0]):
        starts, sizes = replaced([0] * x.ndim, at, first), replaced(made.shape, at, room(count))
        made = strided(made, starts, sizes, replaced(ones, at, stride))
      else:
        made = taken_within(made, iota(room(count)) * stride + first, at)
    trimmed(made, size)
  samples:
    - run: |
        a = x[rows]
        [a[1:, 1], a[::-2], a[:3], a[-2:], x[a.shape[0]:], expand(x[:1], a.shape)]
      x: [7, 3]
      rows: {shape: [7], dtype: bool}

padded_pad:
  why: What is added at the end follows the last real element, and not the padding.
  during: pad
  match: pad(x, before, after, value)
  emit: |
    made, zeros = untrimmed(x), [0] * x.ndim
    for at, (left, right, size) in enumerate(zip(before, after, result.shape)):
      if is_counted([left, right, x.shape[at]]) and not same([left, right], [0, 0]):
        source = padded_positions(size, x.ndim, at) - left
        made = select((source >= 0) & (source < x.shape[at]), taken_within(made, flattened(source), at), value)
      else:
        made = pad(made, replaced(zeros, at, left), replaced(zeros, at, right), value)
    trimmed(made, result.shape)
  samples:
    - run: |
        a = x[rows]
        [pad(a, [2, 1], [1, -1], 5), pad(a, [0, 0], [7 - a.shape[0], 0], 5)]
      x: [7, 3]
      rows: {shape: [7], dtype: bool}

padded_concat:
  why: Each part follows the last element of the one before it, and not its padding.
  during: pad
  match: concat(xs, axis)
  emit: |
    sizes = [x.shape[axis] for x in xs]
    made = concat([fitted(x, replaced(result.shape, axis, n)) for x, n in zip(xs, sizes)], axis)
    if is_counted(sizes[:-1]):
      place = iota(room(result.shape[axis]))
      source = place
      for at, n in enumerate(sizes[:-1]):
        source = select(place < sum(sizes[:at + 1]), source, source + (room(n) - n))
      made = taken_within(made, source, axis)
    trimmed(made, result.shape)
  samples:
    - {run: "[concat([x[rows], x, x[~rows]], 0), concat([x[rows], x[rows]], 1)]", x: [7, 3],
       rows: {shape: [7], dtype: bool}}

padded_take:
  why: An index points at the same element of the padded tensor.
  during: pad
  match: take(x, index, axis)
  emit: trimmed(take(untrimmed(x), untrimmed(index), axis), result.shape)
  samples: [{run: "x[:, rows]", x: [3, 7], rows: {shape: [7], dtype: bool}}]

padded_take_along:
  why: An index points at the same element of the padded tensor.
  during: pad
  match: take_along(x, index, axis)
  emit: |
    source = fitted(x, replaced(index.shape, axis, x.shape[axis]))
    trimmed(take_along(source, untrimmed(index), axis), result.shape)
  samples:
    - {run: "take_along(x[rows], at[rows], 1)", x: [7, 3], at: {shape: [7, 2], high: 3, dtype: int64},
       rows: {shape: [7], dtype: bool}}

padded_put_along:
  why: The updates in the padding go to a spare place.
  during: pad
  match: put_along(x, index, updates, axis)
  emit: |
    spare, dims = room(x.shape[axis]), range(x.ndim)
    shape = replaced([max(a, b) for a, b in zip(room(x.shape), room(index.shape))], axis, spare + 1)
    made = put_along(fitted(x, shape), padding_filled(index, dims, spare), fitted(updates, index.shape), axis)
    trimmed(made, x.shape)
  samples: [{run: "put_along(x, true_places(rows), x[rows] * 2, 0)", x: [7], rows: {shape: [7], dtype: bool}}]

padded_reduction:
  why: The padding is filled with what changes nothing.
  during: pad
  each: {reduction: [reduce_sum, reduce_prod, reduce_larger, reduce_smaller]}
  match: reduction(x, dims, keepdim)
  emit: |
    is_extreme = reduction in ["reduce_larger", "reduce_smaller"]
    neutral = worst_of(x, reduction == "reduce_larger") if is_extreme else constant(reduction == "reduce_prod", T)
    trimmed(reduction(padding_filled(x, dims, neutral), dims, keepdim), result.shape)
  samples:
    - run: "[reduce_sum(x[rows], [0]), reduce_prod(x[rows]), reduce_larger(x[rows], [0], True),
             reduce_smaller(x[rows], [0]), reduce_sum(x[rows], [1])]"
      x: [7, 3]
      rows: {data: [0, 1, 1, 0, 0, 1, 0], dtype: bool}
      dtypes: [int32, float32]
      values: tame
      compare: closely

padded_mean:
  why: The sum is divided by the number of real elements.
  during: pad
  match: reduce_mean(x, dims, keepdim)
  emit: cast(reduce_sum(cast(x, float32), dims, keepdim) / prod([x.shape[at] for at in dims]), T)
  samples: [{run: "reduce_mean(x[rows])", x: [7, 3], rows: {shape: [7], dtype: bool}, values: tame, compare: closely}]

padded_running_sum:
  why: The padding is filled with zeros.
  during: pad
  match: running_sum(x, dim)
  emit: trimmed(running_sum(padding_filled(x, [dim], 0), dim), x.shape)
  samples:
    - {run: "running_sum(x[rows], 0)", x: [7, 3], rows: {shape: [7], dtype: bool}, values: tame, compare: closely}

padded_softmax:
  why: The padding gets no weight.
  during: pad
  match: softmax(x, dim)
  emit: trimmed(softmax(padding_filled(x, [dim], -inf), dim), x.shape)
  samples: [{run: "softmax(x[rows], 0)", x: [7, 3], rows: {shape: [7], dtype: bool}, values: tame, compare: closely}]

padded_top:
  why: The padding comes last in a stable order, also where an element ties with it.
  during: pad
  match: top_of_rows(x, count, largest)
  emit: |
    rows, most = padding_filled(x, [0, 1], worst_of(x, largest)), min(room(count), room(x.shape[1]))
    order = stable_order(rows, largest)[:, :most] if is_counted(x.shape[1]) else top_positions(rows, most, largest)
    trimmed(cast(order, int32), result.shape)
  samples:
    - run: "[top_positions(x[rows], 2, True), top_positions(x[:, rows], min(x[rows].shape[0], 3), False)]"
      x: [7, 7]
      rows: {shape: [7], dtype: bool}
      values: tame

padded_product:
  why: The padding of the sums is filled with zeros on both sides, since it may hold NaN.
  during: pad
  match: a @ b
  emit: |
    batch, depth = result.shape[:-2], a.shape[-1]
    left = padded_for(padding_zeroed(a, [-1]), batch + a.shape[-2:])
    right = padded_for(padding_zeroed(b, [-2]), batch + b.shape[-2:])
    trimmed(left @ fitted(right, replaced(right.shape, -2, depth)), result.shape)
  samples:
    - {run: "[x[rows] @ y, x[:, rows] @ y[rows]]", x: [7, 7], y: [7, 3], rows: {shape: [7], dtype: bool},
       values: tame, compare: closely}

padded_convolution:
  why: Zeros in the padding are what the layer's own padding would be.
  during: pad
  each: {layer: [convolve, deconvolve]}
  match: layer(x, weight, bias, **options)
  emit: trimmed(layer(padding_filled(x, range(1, x.ndim), 0), weight, bias, **options), result.shape)
  samples:
    - run: "[convolve(x[:, :, rows], w, None, [2], [1], [1], [1], 1),
             deconvolve(x[rows], w, None, [2], [1], [0], [1], 1)]"
      x: [7, 2, 7]
      w: {shape: [2, 2, 3], weight: true}
      rows: {data: [0, 1, 1, 0, 0, 1, 0], dtype: bool}
      values: tame
      compare: closely

padded_pooling:
  why: The padding is filled with what the layer's own padding counts as.
  during: pad
  each: {layer: [window_larger, window_mean]}
  match: layer(x, **options)
  emit: |
    neutral = -inf if layer == "window_larger" else 0
    trimmed(layer(padding_filled(x, range(2, x.ndim), neutral), **options), result.shape)
  samples:
    - run: "[window_larger(x[:, :, rows], [3], [2], [1], [1]), window_mean(x[:, :, rows], [3], [2], [1], [1])]"
      x: [1, 2, 7]
      rows: {data: [0, 1, 1, 0, 0, 1, 0], dtype: bool}
      values: tame
      compare: closely

padded_channel_affine:
  why: Each element is scaled and shifted by itself.
  during: pad
  match: channel_affine(x, scale, shift)
  emit: trimmed(channel_affine(untrimmed(x), fitted(scale, x.shape[1:2]), fitted(shift, x.shape[1:2])), x.shape)
  samples:
    - {run: "channel_affine(x[rows], w, w)", x: [7, 3], w: [3], rows: {shape: [7], dtype: bool},
       values: tame, compare: closely}

padded_standardize:
  why: The layer serves where the padding is in other axes than those of its statistics.
  during: pad
  match: standardize(x, scale, shift, count, eps)
  emit: |
    if is_counted(x.shape[x.ndim - count:]):
      standardized_by_means(x, scale, shift, count, eps)
    else:
      trimmed(standardize(untrimmed(x), scale, shift, count, eps), x.shape)
  samples:
    - run: "[standardize(x[rows], 2, 1, 1, 0.01), standardize(x[rows], 2, 1, 2, 0.01)]"
      x: [7, 3]
      rows: {shape: [7], dtype: bool}
      values: tame
      compare: closely

padded_resize:
  why: The layer takes its ratios from shapes, so an axis of a data-dependent size is blended by gathers.
  during: pad
  match: resize(x, sizes, align_corners)
  emit: |
    if is_counted(x.shape[2:] + sizes):
      cast(resampled_by_taps('linear', cast(x, float32), result.shape[2:], align_corners, None), T)
    else:
      trimmed(resize(untrimmed(x), sizes, align_corners), result.shape)
  samples:
    - run: "[resize(x[rows], [5], False), resize(x[:, :, rows], [5], True)]"
      x: [7, 2, 7]
      rows: {data: [0, 1, 1, 0, 0, 1, 0], dtype: bool}
      values: tame
      compare: closely

padded_sample_image:
  why: Each point of the grid is sampled by itself.
  during: pad
  match: sample_image(x, grid, **options)
  emit: |
    if is_counted(x.shape[2:]):
      cast(grid_sampled(cast(x, float32), cast(grid, float32), 0, int(clamps), align_corners), T)
    else:
      points = fitted(grid, replaced(grid.shape, 0, x.shape[0]))
      trimmed(sample_image(untrimmed(x), points, **options), result.shape)
  samples:
    - run: "[sample_image(x, grid[:, rows], False, False), sample_image(x[:, :, rows], grid, True, False)]"
      x: [1, 2, 7, 4]
      grid: {shape: [1, 7, 3, 2], values: unit}
      rows: {data: [0, 1, 1, 0, 0, 1, 0], dtype: bool}
      values: tame
      compare: closely
