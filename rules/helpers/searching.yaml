# These work along the last axis.
format: 1

# How many of a sorted row are less than each x, or equal to it where `with_ties` holds.
# It probes as PyTorch's bisection does, so NaN has the same effect.
count_ahead:
  sig: "(ordered, x, with_ties: Mask)"
  emit: |
    shape = ordered.shape[:-1] + x.shape[-1:]
    start, end = filled(shape, 0, int32), filled(shape, ordered.shape[-1], int32)
    for step in range(bit_length(bounds(ordered.shape[-1])[1])):
      middle = start + (end - start) // 2
      probe = take_along(ordered, smaller(middle, ordered.shape[-1] - 1), -1)
      stops = (probe > x) | ((probe == x) & ~with_ties) | (start == end)
      start, end = select(stops, start, middle + 1), select(stops, middle, end)
    known_within(cast(start, int64), 0, ordered.shape[-1] + 1)

# One sorted row serves an x of any shape.
searched:
  sig: "(ordered, x, right: bool, sorter: Index = None)"
  emit: |
    ordered = ordered if sorter is None else take_along(ordered, sorter, -1)
    reshape(count_ahead(ordered, flattened(x) if ordered.ndim == 1 else x, constant(right, bool)), x.shape)

# For each of `total` results, the element whose copy it is. With no total, the upper bound
# follows from that of the repeats, or else is 64 for each element and at least 4,096.
repeat_sources:
  sig: "(repeats: Index, total: int)"
  emit: |
    if total is None:
      each, length = bounds(repeats)[1], room(repeats.shape[0])
      most = length * each if each <= 2**16 else max(length * 64, 4096)
      total = limited_size(reduce_sum(repeats), most, "limit the repeats with .clamp(max=...)")
    searched(running_sum(repeats, 0), iota(total), True)

# It compares pair by pair if there are few elements, and otherwise searches.
contained:
  sig: (x, among)
  emit: |
    count = among.shape[0]
    if bounds(count)[1] <= 64 or bounds(count * prod(x.shape))[1] <= 2**24:
      reduce_any(unsqueeze(x, -1) == among, [-1])
    else:
      ordered = sorted_along(among, 0)[0]
      at = searched(nan_as_inf(ordered), x, False)
      (at < count) & (take(ordered, smaller(at, count - 1), 0) == x)
