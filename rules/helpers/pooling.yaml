# Windows slide over the last axes. An option has one item for each of them.
format: 1

# The padding after each axis that lets the last window fit. With ceil_mode, that window may
# overhang, but it must start within the input or the padding before it.
trailing_padding:
  sig: "(sizes: Ints, kernel: Ints, stride: Ints, padding: Ints, dilation: Ints, ceil_mode: bool)"
  emit: |
    reaches = [d * (k - 1) + 1 for k, d in zip(kernel, dilation)]
    rows = zip(sizes, reaches, stride, padding)
    ends = [min((n + 2 * p - r + s - 1) // s, (n + p - 1) // s) * s + r - n - p for n, r, s, p in rows]
    [max(end, p) for end, p in zip(ends, padding)] if ceil_mode else padding

# Each of the last axes becomes two: which window, and the place within it.
sliding_windows:
  sig: "(x, kernel: Ints, stride: Ints, before: Ints, after: Ints, dilation: Ints, value)"
  emit: |
    lead = x.ndim - len(kernel)
    x = pad(x, [0] * lead + before, [0] * lead + after, value)
    for at, (k, s, d) in enumerate(zip(kernel, stride, dilation)):
      count = (x.shape[lead + 2 * at] - d * (k - 1) - 1) // s + 1
      x = take(x, iota(count)[:, None] * s + iota(k) * d, lead + 2 * at)
    x

# Each element's index within the last `count` axes, flattened.
flat_places:
  sig: "(x: Tensor, count: int)"
  emit: reshape(iota(prod(x.shape[-count:])), x.shape[-count:])

# The largest of each window, and its place: the first among ties, but the last NaN.
window_best:
  sig: "(windows, places: Index, count: int)"
  dtypes: [float]
  emit: |
    within = range(1 - 2 * count, 0, 2)
    found = (windows == reduce_larger(windows, within, True)) & (places >= 0)
    first = reduce_smaller(select(found, places, highest(int32)), within)
    last_nan = reduce_larger(select(isnan(windows), places, -1), within)
    select(last_nan < 0, reduce_larger(windows, within), nan), select(last_nan < 0, first, last_nan)

max_pooled_with_places:
  sig: "(x, count: int, kernel: Ints, stride: Ints | None, padding: Ints, dilation: Ints, ceil_mode: bool)"
  dtypes: [float]
  emit: |
    taps, steps, before, gaps = [repeated(o, count) for o in (kernel, stride or kernel, padding, dilation)]
    after = trailing_padding(x.shape[-count:], taps, steps, before, gaps, ceil_mode)
    places = sliding_windows(flat_places(x, count), taps, steps, before, after, gaps, -1)
    best, place = window_best(sliding_windows(x, taps, steps, before, after, gaps, -inf), places, count)
    # A dilated window may step over a whole axis. PyTorch then names its first tap past the leading padding.
    if any([not same(d, 1) and not same(p, 0) for d, p in zip(gaps, before)]):
      first = constant(0, int64)
      for at, s, p, d in zip(range(-count, 0), steps, before, gaps):
        start = positions(best, at) * s - p
        first = select(start < 0, start % d, start) + first * x.shape[at]
      place = select(best == -inf, first, place)
    best, place

# The largest of each window, or NaN if it holds one, which the layer may pass over.
window_max:
  sig: "(x, kernel: Ints, stride: Ints, before: Ints, after: Ints)"
  dtypes: [float]
  emit: |
    has_nan = window_larger(cast(isnan(x), T), kernel, stride, before, after) > 0
    select(has_nan, nan, window_larger(x, kernel, stride, before, after))

# The same over two axes, from one strided slice for each place in the window.
window_max_of_slices:
  private: true
  sig: "(x, kernel: Ints, stride: Ints, before: Ints, after: Ints)"
  dtypes: [float]
  emit: |
    padded = pad(x, [0, 0] + before, [0, 0] + after, -inf)
    sizes = x.shape[:2] + [(n - k) // s + 1 for n, k, s in zip(padded.shape[2:], kernel, stride)]
    starts = [[0, 0, at // kernel[1], at % kernel[1]] for at in range(prod(kernel))]
    taps = [strided(padded, start, sizes, [1, 1] + stride) for start in starts]
    best, has_nan = taps[0], isnan(taps[0])
    for tap in taps[1:]:
      best, has_nan = larger(best, tap), has_nan | isnan(tap)
    select(has_nan, nan, best)

max_pooled:
  sig: "(x, count: int, kernel: Ints, stride: Ints | None, padding: Ints, dilation: Ints, ceil_mode: bool)"
  dtypes: [float]
  emit: |
    taps, steps, before, gaps = [repeated(o, count) for o in (kernel, stride or kernel, padding, dilation)]
    if gaps == [1] * count and is_fixed(taps + steps):
      after = trailing_padding(x.shape[-count:], taps, steps, before, gaps, ceil_mode)
      window_max(x, taps, steps, before, after)
    else:
      max_pooled_with_places(x, count, taps, steps, before, gaps, ceil_mode)[0]

# The layer divides by the whole window, so a window that counts less is scaled up.
average_pooled:
  sig: "(x, count: int, kernel: Ints, stride: Ints | None, padding: Ints, ceil_mode: bool, counts_padding: bool,
         divisor: int | None = None)"
  dtypes: [float]
  emit: |
    taps, steps, before = [repeated(o, count) for o in (kernel, stride or kernel, padding)]
    after = trailing_padding(x.shape[-count:], taps, steps, before, [1] * count, ceil_mode)
    if is_fixed(taps + steps):
      mean = window_mean(x, taps, steps, before, after)
    else:
      mean = reduce_mean(sliding_windows(x, taps, steps, before, after, [1] * count, 0), range(1 - 2 * count, 0, 2))
    for at, k, s, p, q in zip(range(-count, 0), taps, steps, before, after):
      margin = p if counts_padding else 0
      if divisor is None and not same([p, q], [margin, margin]):
        start = positions(mean, at) * s - p
        mean = mean * (k / cast(smaller(start + k, x.shape[at] + margin) - larger(start, -margin), T))
    mean if divisor is None else mean * (prod(taps) / divisor)

# The places of each of `count` windows that cover `length`, with a short window's last repeated,
# and which of them are its own.
adaptive_places:
  sig: "(length: int, count: int)"
  emit: |
    window = iota(count)[:, None]
    start, end = window * length // count, ((window + 1) * length + count - 1) // count
    places = start + iota(min((length + 2 * count - 2) // count, length))
    smaller(places, end - 1), places < end

adaptive_windows:
  sig: "(x, sizes: Ints)"
  emit: |
    lead = x.ndim - len(sizes)
    for at, size in enumerate(sizes):
      x = take(x, adaptive_places(x.shape[lead + 2 * at], size)[0], lead + 2 * at)
    x

adaptive_max_pooled:
  sig: "(x, count: int, size: Ints)"
  dtypes: [float]
  emit: |
    sizes = repeated(size, count)
    window_best(adaptive_windows(x, sizes), adaptive_windows(flat_places(x, count), sizes), count)

adaptive_average_pooled:
  sig: "(x, count: int, size: Ints)"
  dtypes: [float]
  emit: |
    sizes, lengths = repeated(size, count), x.shape[-count:]
    if same(sizes, [1] * count):
      reduce_mean(x, range(-count, 0), True)
    elif is_fixed(sizes + lengths) and all([n > 0 and length % n == 0 for length, n in zip(lengths, sizes)]):
      taps = [length // n for length, n in zip(lengths, sizes)]
      x if lengths == sizes else window_mean(x, taps, taps, [0] * count, [0] * count)
    else:
      for at, n in zip(range(x.ndim - count, x.ndim), sizes):
        places, own = adaptive_places(x.shape[at], n)
        own = reshape(own, own.shape + [1] * (x.ndim - at - 1))
        x = reduce_sum(select(own, take(x, places, at), 0), [at + 1]) / reduce_sum(cast(own, T), [1])
      x

# Axis `dim` of x has a window's taps, and the next axis the windows. They become one axis of
# `size` elements, each the sum of the taps that lie on it.
summed_along:
  private: true
  sig: "(x, dim: Dim, size: int, stride: int, padding: int, dilation: int)"
  dtypes: [float]
  emit: |
    taps, windows = x.shape[dim], x.shape[dim + 1]
    start = iota(size)[:, None] + padding - iota(taps) * dilation
    lands = (start >= 0) & (start % stride == 0) & (start < windows * stride)
    found = take(merged(x, dim, dim + 1), select(lands, iota(taps) * windows + start // stride, 0), dim)
    reduce_sum(select(padded_rank(lands, found.ndim - dim), found, 0), [dim + 1])

# An image in which each element is the sum of the windows' elements that lie on it.
# `columns` is (..., channels * taps, windows).
summed_windows:
  sig: "(columns, sizes: Ints, kernel: Ints, stride: Ints, padding: Ints, dilation: Ints)"
  dtypes: [float]
  emit: |
    windows = [
      (n + 2 * p - d * (k - 1) - 1) // s + 1 for n, k, s, p, d in zip(sizes, kernel, stride, padding, dilation)
    ]
    lead = [*columns.shape[:-2], columns.shape[-2] // prod(kernel)]
    x = permute(reshape(columns, [prod(lead), *kernel, *windows]), [0, 1, 3, 2, 4])
    for at, size in enumerate(sizes):
      x = summed_along(x, at + 1, size, stride[at], padding[at], dilation[at])
    reshape(x, lead + sizes)

unpooled:
  sig: "(x, places: Index, sizes: Ints)"
  emit: |
    lead = x.shape[:-len(sizes)]
    flat = filled([*lead, prod(sizes)], 0, T)
    reshape(put_along(flat, merged(places, len(lead), -1), merged(x, len(lead), -1), -1), lead + sizes)

# Blocks of `widths` pixels, which start `step` apart, become channels. Zeros fill these up to a multiple of 8.
overlapping_blocks:
  private: true
  sig: "(x, blocks: Ints, widths: Ints, step: int)"
  emit: |
    for at in [1, 0]:
      x = take(x, iota(blocks[at])[:, None] * step + iota(widths[at]), 2 + at)
    channels = x.shape[1] * prod(widths)
    stacked = reshape(permute(x, [0, 3, 5, 1, 2, 4]), [x.shape[0], channels] + blocks)
    pad(stacked, [0] * 4, [0, -channels % 8, 0, 0], 0)
