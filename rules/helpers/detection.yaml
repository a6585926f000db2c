# A box is (x1, y1, x2, y2), and a region of interest has its image's number before that.
format: 1

# For each box of `a`, which of `b` it overlaps by more than the threshold. A fifth column is a class.
# A GPU's quotient may be off by a bit, so the product must agree, which is exact at a tie.
overlapping:
  sig: "(a: float32, b: float32, threshold: float)"
  emit: |
    first, second = [a[:, at, None] for at in range(a.shape[1])], [b[:, at] for at in range(b.shape[1])]
    width, height = [
      larger(smaller(first[at + 2], second[at + 2]) - larger(first[at], second[at]), 0) for at in range(2)
    ]
    first_area, second_area = [(box[2] - box[0]) * (box[3] - box[1]) for box in (first, second)]
    shared = width * height
    union = first_area + second_area - shared
    found = (shared / union > threshold) & (shared > union * threshold)
    found & (first[4] == second[4]) if a.shape[1] > 4 else found

# Which boxes of a window are sure to be kept. drops[i, j] says that box i, if it is kept, drops box j.
# In each round, an undecided box is kept if no undecided one before it overlaps it.
kept_in_window:
  private: true
  sig: "(is_undecided: Mask, drops: Mask)"
  emit: |
    rounds, is_kept = 4, filled(is_undecided.shape, False, bool)
    for each in range(rounds):
      is_free = is_undecided & ~reduce_any(is_undecided[:, None] & drops, [0])
      is_kept = is_kept | is_free
      is_undecided = is_undecided & ~is_free & ~reduce_any(is_free[:, None] & drops, [0])
    is_kept

# Greedy non-maximum suppression, by a loop over the boxes in the order of their scores. It gives the kept indices.
# The number of steps follows the number of boxes, and not its upper bound.
surviving_boxes:
  sig: "(boxes: float32, scores: float32, threshold: float)"
  emit: |
    undecided, kept, dropped = 0, 1, 2
    width = 256  # never less, since TensorRT's builder works out tiny integer tensors symbolically, without end
    order, count = stable_order(scores, True), boxes.shape[0]
    length = room(count) + 1  # the last box is padding, and stands for all beyond the end
    ordered, place = fitted(take(boxes, order, 0), [length, boxes.shape[1]]), cast(iota(length), int32)
    (state,) = repeating([select(place < count, constant(undecided, int32), dropped)])
    # Each step takes a window that starts at the first undecided box, and settles boxes within it.
    start = reduce_smaller(select(state == undecided, place, length - 1))
    window = smaller(start + cast(iota(width), int32), length - 1)
    chosen = take(ordered, window, 0)
    drops = overlapping(chosen, chosen, threshold) & (window[:, None] < window)
    is_kept = kept_in_window(take(state, window, 0) == undecided, drops)
    # What was kept then drops later boxes in the whole list.
    is_newly_kept = reduce_any(is_kept[:, None] & (window[:, None] == place), [0])
    is_after_kept = is_kept[:, None] & (window[:, None] < place)
    is_overlapped = reduce_any(is_after_kept & overlapping(chosen, ordered, threshold), [0])
    going = start < length - 1
    update = select(is_newly_kept, kept, select(is_overlapped & (state == undecided), dropped, state))
    (final,) = repeated_while(going, [state], [update])
    take(order, true_places(final[:-1] == kept), 0)

# x as one row of channels for each pixel of each image.
pixel_rows:
  sig: (x)
  emit: reshape(permute(x, [0, 2, 3, 1]), [x.shape[0] * x.shape[2] * x.shape[3], x.shape[1]])

# Along one axis of the regions: where each bin starts, as (regions, bins, 1), and the regions' lengths.
region_bins:
  private: true
  sig: "(rois: float32, at: int, scale: float, bins: int, aligned: bool)"
  emit: |
    low, high = [rois[:, column, None, None] * scale - 0.5 * aligned for column in (2 - at, 4 - at)]
    extent = high - low if aligned else larger(high - low, 1)
    low + cast(iota(bins), float32)[:, None] * (extent / bins), extent

# The pixels that `count` samples in each bin draw on, and their weights. A sample outside the image has the weight -1.
bin_taps:
  private: true
  sig: "(starts: float32, extent: float32, count: int, length: int)"
  emit: |
    points = starts + (cast(iota(count), float32) + 0.5) * (extent / starts.shape[1]) / count
    places, weights = filter_taps('linear', smaller(larger(points, 0), length - 1))
    weights = select(((points < -1) | (points > length))[..., None], -1, weights / count)
    merged(smaller(cast(places, int64), length - 1), 2, 3), merged(weights, 2, 3)

# The weight of every pixel in each bin, where a bin has about one sample for each pixel.
# Those are then more than half a pixel apart, so that six of them hold all that reach one pixel.
# Also whether a sample reads the pixel, and whether one does so with the weight 0.
bin_weights:
  private: true
  sig: "(starts: float32, extent: float32, length: int)"
  emit: |
    bins, pixel = starts.shape[1], cast(iota(length), float32)
    count = floor(extent / bins + 0.5)
    count = select(count * bins < extent, count + 1, count)
    spacing = extent / bins / larger(count, 1)
    number = larger(floor((pixel - 1 - starts) / larger(spacing, 0.5) - 0.5), 0)[..., None] + cast(iota(6), float32)
    points = starts[..., None] + (number + 0.5) * spacing[..., None]
    counts = (number < count[..., None]) & (points >= -1) & (points <= length)
    inside = smaller(larger(points, 0), length - 1)
    weights = filter_weight('linear', inside - pixel[:, None], 0)
    is_first, is_second = floor(inside) == pixel[:, None], smaller(floor(inside) + 1, length - 1) == pixel[:, None]
    reads = reduce_any(counts & (is_first | is_second), [3])
    reads_by_zero = reduce_any(counts & is_second & (floor(inside) == inside), [3])
    reduce_sum(select(counts, weights, 0), [3]) / larger(count, 1), reads, reads_by_zero

aligned_by_taps:
  private: true
  sig: "(x: float32, rois: float32, scale: float, sizes: Ints, count: int, aligned: bool)"
  emit: |
    height, width = x.shape[2:]
    down, across = [region_bins(rois, at, scale, sizes[at], aligned) for at in range(2)]
    ys, y_weights = bin_taps(down[0], down[1], count, height)
    xs, x_weights = bin_taps(across[0], across[1], count, width)
    rows = cast(rois[:, 0, None, None], int64) * height + ys
    index = merged(rows[:, :, None, :, None] * width + xs[:, None, :, None], 3, 4)
    weights = merged(y_weights[:, :, None, :, None] * x_weights[:, None, :, None], 3, 4)
    outside = merged((y_weights < 0)[:, :, None, :, None] | (x_weights < 0)[:, None, :, None], 3, 4)
    terms = select(outside[..., None], 0, take(pixel_rows(x), index, 0) * weights[..., None])
    permute(reduce_sum(terms, [3]), [0, 3, 1, 2])

# Where a product of masks has a term that is true.
any_product:
  private: true
  sig: "(a: Mask, b: Mask)"
  emit: cast(a, float16) @ cast(b, float16) > 0

# The products would spread a NaN or an infinity through their zeros. So they take the finite pixels,
# and products of masks find the bins that read the others. A NaN counts as both infinities, and so
# does an infinity that is read with the weight 0.
aligned_by_products:
  private: true
  sig: "(x: float32, rois: float32, scale: float, sizes: Ints, aligned: bool)"
  emit: |
    (images, channels, height, width), regions = x.shape, rois.shape[0]
    down, across = [region_bins(rois, at, scale, sizes[at], aligned) for at in range(2)]
    y_weights, y_reads, y_zeros = bin_weights(down[0], down[1], height)
    x_weights, x_reads, x_zeros = bin_weights(across[0], across[1], width)
    is_own = cast(rois[:, 0, None, None, None], int64) == iota(images)[:, None]
    pixels = reshape(permute(x, [0, 2, 1, 3]), [images * height, channels * width])
    shape = [regions, sizes[0] * channels, width]
    rows = merged(select(is_own, y_weights[:, :, None], 0), 2, 3) @ select(abs(pixels) < inf, pixels, 0)
    pooled = reshape(rows, shape) @ permute(x_weights, [0, 2, 1])
    vertical = concat([merged(is_own & mask[:, :, None], 2, 3) for mask in [y_reads, y_zeros]], 2)
    horizontal = permute(concat([x_reads, x_zeros], 2), [0, 2, 1])
    signs = [~(pixels < inf), ~(pixels > -inf)]
    signs = [reshape(any_product(vertical, concat([signs[at], signs[1 - at]], 0)), shape) for at in range(2)]
    high, low = [any_product(concat([signs[at], signs[1 - at]], 2), horizontal) for at in range(2)]
    pooled = select(high & low, nan, select(high, inf, select(low, -inf, pooled)))
    permute(reshape(pooled, [regions, sizes[0], channels, sizes[1]]), [0, 2, 1, 3])

# Along one axis of the regions: the first pixel of each bin, and the one after its last.
whole_bins:
  private: true
  sig: "(rois: float32, at: int, scale: float, bins: int, length: int)"
  emit: |
    ends = [rois[:, column, None] * scale for column in (2 - at, 4 - at)]
    low, high = [cast(trunc(x + select(x < 0, constant(-0.5, float32), 0.5)), int64) for x in ends]
    step = rounded_quotient(larger(high - low + 1, 1), bins)
    number = cast(iota(bins), float32)
    [smaller(larger(cast(edge, int64) + low, 0), length) for edge in (floor(number * step), ceil((number + 1) * step))]

# Images in which each pixel of level k is the largest of 2 ** k rows from its own. NaN is passed over.
row_maxima:
  private: true
  sig: "(x: float32)"
  emit: |
    height, levels = x.shape[2], [larger(select(isnan(x), -inf, x), lowest(float32))]
    for k in range(bit_length(bounds(height)[1]) - 1):
      levels = [*levels, larger(levels[-1], take(levels[-1], smaller(iota(height) + 2**k, height - 1), 2))]
    levels

# The largest pixel of each bin of each region, or 0 for an empty bin.
largest_in_bins:
  private: true
  sig: "(x: float32, rois: float32, scale: float, sizes: Ints)"
  emit: |
    images, channels, height, width = x.shape
    top, bottom = whole_bins(rois, 0, scale, sizes[0], height)
    left, right = whole_bins(rois, 1, scale, sizes[1], width)
    levels = row_maxima(x)
    table = merged(permute(concat(levels, 0), [0, 2, 1, 3]), 0, 1)
    # Down: at the highest level that fits into a bin, one row from its top and one from its bottom cover it.
    reaches = constant([2**k for k in range(len(levels))], int64)
    level = reduce_sum(cast((bottom - top)[..., None] >= reaches[1:], int64), [2]) if len(levels) > 1 else top * 0
    first_row = (level * images + cast(rois[:, :1], int64)) * height
    upper = taken_within(table, first_row + top, 0)
    lower = taken_within(table, first_row + bottom - take(reaches, level, 0), 0)
    rows = larger(upper, lower)
    # Across: a reduction over the bin's columns.
    inside = (iota(width) >= left[..., None]) & (iota(width) < right[..., None])
    pooled = reduce_larger(select(inside[:, None, None], rows[:, :, :, None], -inf), [4])
    has_pixels = (bottom > top)[:, None, :, None] & (right > left)[:, None, None]
    select(has_pixels, permute(pooled, [0, 2, 1, 3]), 0)

# For each tap of a deformable convolution along one axis, its two pixels, their weights, and whether each is read.
# The offsets are (images, groups, taps down, taps across, rows, columns).
moved_taps:
  private: true
  sig: "(offsets: float32, at: int, stride: int, padding: int, dilation: int, length: int)"
  emit: |
    usual = positions(offsets, 4 + at) * stride - padding + positions(offsets, 2 + at) * dilation
    places, weights = filter_taps('linear', cast(usual, float32) + offsets)
    inside = (places > -1) & (places < length) & (cast(usual, float32) + offsets > -1)[..., None]
    merged(cast(select(inside, places, 0), int64), 2, 5), merged(weights, 2, 5), merged(inside, 2, 5)
