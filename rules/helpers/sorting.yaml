# These work along the last axis. NaN is larger than everything else, as in PyTorch.
format: 1

nan_as_inf:
  sig: (x)
  emit: select(isnan(x), inf, x) if T.float else x

# Where the `count` best are. TopK sees NaN as infinity, so a second pass orders those two.
best_positions:
  sig: "(x, count: int, largest: bool)"
  emit:
    T.integral: top_positions(x, count, largest)
    T.float16 or T.bfloat16: |
      top_positions(select(isnan(x), inf, smaller(cast(x, float32), highest(float32))), count, largest)
    T.float32: |
      key = nan_as_inf(x)
      found = top_positions(key, count, largest)
      among_infinite = top_positions(cast(key == inf, float32) + cast(isnan(x), float32), count, largest)
      select(take_along(key, found, -1) == inf, among_infinite, found)

# Ascending, with no NaN. TopK's first pass finds the runs of equal keys, and the second orders each.
short_order:
  sig: (key)
  emit: |
    length = key.shape[-1]
    order = top_positions(key, length, False)
    run = run_numbers(take_along(key, order, -1))
    take_along(order, top_positions(run * length + cast(order, int32), length, False), -1)

# The same past TopK's limit: an element's rank is how many come before it in each sorted block.
long_order:
  sig: (key)
  emit: |
    batch, length, most = key.shape[:-1], key.shape[-1], bounds(key.shape[-1])[1]
    size = ceil(most / ceil(most / limit('top_k')))
    rows, count = prod(batch), (length + size - 1) // size
    require(bounds(rows * length * count)[1] <= 2**27, "a sort this long needs too much memory in TensorRT")
    padded = pad(reshape(key, [rows, length]), [0, 0], [0, count * size - length], inf if T.float else highest(T))
    blocks = reshape(padded, [rows, count, size])
    order, block = short_order(blocks), positions(blocks, 1)
    blocks, home = take_along(blocks, order, -1), iota(count * size) // size
    ahead = count_ahead(blocks, reshape(blocks, [rows, 1, count * size]), block < home)
    rank = reduce_sum(select(block == home, iota(count * size) % size, ahead), [1])
    reshape(placed(reshape(order + block * size, rank.shape), rank)[:, :length], key.shape)

# Each element at the position that `rank`, a permutation, gives it.
placed:
  sig: "(x, rank: Index)"
  emit: put_along(x, rank, x, -1)

# Counts up wherever a sorted row changes.
run_numbers:
  sig: (ordered)
  emit: running_sum(cast(ordered != shifted(ordered, 1, -1, 0), int32), -1)

# A stable partition: the marked elements go behind the others.
partitioned:
  sig: "(x, marked: Mask)"
  emit: |
    behind, count = running_sum(cast(marked, int64), -1), count_of(marked)
    placed(x, select(marked, x.shape[-1] - 1 - count + behind, positions(x, -1) - behind))

count_of:
  sig: "(marked: Mask)"
  emit: reduce_sum(cast(marked, int64), [-1], True)

# Padding is filled with what comes last, so that one sort of the padded tensor serves.
stable_order:
  sig: "(x, descending: bool = False)"
  emit: |
    last = constant(nan, T) if T.float and not descending else worst_of(x, descending)
    trimmed(order_of_all(padding_filled(x, [-1], last), descending), x.shape)

order_of_all:
  private: true
  sig: "(x, descending: bool)"
  emit: |
    key = nan_as_inf(x) if T.float else x if T.int64 else cast(x, int32)
    if descending:
      key = -key if T.float else -1 - key
    order = short_order(key) if bounds(x.shape[-1])[1] <= limit('top_k') else long_order(key)
    if T.float:
      missing = take_along(isnan(x), order, -1)
      order = partitioned(order, ~missing if descending else missing)
    order

# The `count` best along any axis, and where they were.
best:
  sig: "(x, count: int, dim: Dim, largest: bool, stable: bool)"
  emit: |
    rows = as_rows(x, dim)
    if stable or bounds(count)[1] > limit('top_k') or is_counted(rows.shape[-1]):
      order = stable_order(rows, largest)[..., :count]
    else:
      order = best_positions(rows, count, largest)
    order = known_within(moved(order, [-1], [dim]), 0, rows.shape[-1])
    (take_along(x, order, dim), order) if x.ndim else (x, constant(0, int64))

sorted_along:
  sig: "(x, dim: Dim, descending: bool = False)"
  emit: best(x, ranked(x, 1).shape[dim], dim, descending, True)
