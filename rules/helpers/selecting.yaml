format: 1

# The first slice of each run of equal ones, the run of each slice, and the length of each run.
# Slices are sorted by their last element first, and each stable sort keeps the order so far.
distinct_slices:
  private: true
  sig: "(x, dim: Dim, sorts: bool)"
  emit: |
    length = x.shape[dim]
    rows = moved(x, [dim], [0])
    rows, order = reshape(rows, [length, prod(rows.shape[1:])]), iota(length)
    for column in reversed(range(rows.shape[1] if sorts else 0)):
      order = take(order, stable_order(take(rows[:, column], order, 0)), 0)
    rows = take(rows, order, 0)
    is_first = reduce_any(rows != shifted(rows, 1, 0, 0), [1]) | (iota(length) == 0)
    starts, run = true_places(is_first), running_sum(cast(is_first, int64), 0) - 1
    ends = pad(starts, [-1], [1], length)
    take(x, take(order, starts, 0), dim), known_within(placed(run, order), 0, starts.shape[0]), ends - starts

bin_totals:
  private: true
  sig: "(bins: Index, weights, fewest: int)"
  dtypes: [number]
  emit: |
    count = reduce_larger(pad(bins, [0], [1], fewest - 1)) + 1
    most_bins = 2**16
    most = max(fewest, min(bounds(bins)[1] + 1, most_bins))
    length = limited_size(count, most, "give a minlength that holds every value")
    trimmed(slices_reduced_into(filled([room(length)], 0, T), 0, bins, weights, "sum", True, T), [length])
