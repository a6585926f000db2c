# For tensors with data-dependent sizes. Unless it says otherwise, each gives a padded tensor.
format: 1

# The positions along one axis of a padded tensor, shaped to broadcast with one of that rank.
padded_positions:
  sig: "(size: int, rank: int, dim: Dim)"
  emit: reshape(iota(room(size)), replaced([1] * rank, dim, room(size)))

# With `value` in the padding of these axes.
padding_filled:
  sig: "(x, dims: Dims, value)"
  emit: |
    made = untrimmed(x)
    for at in [at for at in dims if is_counted(x.shape[at])]:
      made = select(padded_positions(x.shape[at], x.ndim, at) < x.shape[at], made, value)
    made

# The trimmed tensor again, with zeros in the padding of these axes.
padding_zeroed:
  sig: "(x, dims: Dims)"
  emit: trimmed(padding_filled(x, dims, 0), x.shape)

# The neutral element of a maximum or a minimum.
worst_of:
  sig: "(x, largest: bool)"
  emit: constant((-inf if largest else inf) if T.float else lowest(T) if largest else highest(T), T)

# `take` with the index clamped into the axis, since one that lies in padding may be anything.
taken_within:
  sig: "(x, index: Index, dim: Dim)"
  emit: take(x, larger(smaller(index, x.shape[dim] - 1), 0), dim)

# Where the elements of a tensor with the sizes `old` lie when its axes have the sizes `new`.
laid_out_again:
  private: true
  sig: "(old: Sizes, new: Sizes, count: int)"
  emit: |
    coordinates = unraveled(iota(count), old)
    places = coordinates[0]
    for coordinate, size in zip(coordinates[1:], new[1:]):
      places = places * size + coordinate
    places

# How many sizes at the start of two shapes are the same.
shared_sizes:
  private: true
  sig: "(first: Sizes, second: Sizes)"
  emit: index([*[same(a, b) for a, b in zip(first, second)], False], False)

# Only the axes that are merged or split matter. Padding between their elements is taken out, and
# put in again where the new shape has it. This gives the trimmed tensor.
reshaped_with_padding:
  private: true
  sig: "(x, shape: Sizes)"
  emit: |
    old, new = [[n for n in sizes if not same(n, 1)] for sizes in (x.shape, shape)]
    lead = shared_sizes(old, new)
    trail = shared_sizes(reversed(old[lead:]), reversed(new[lead:]))
    before, after = old[:lead], old[len(old) - trail:]
    merged_sizes, split_sizes = old[lead:len(old) - trail], new[lead:len(new) - trail]
    rows = reshape(untrimmed(x), [prod(room(sizes)) for sizes in (before, merged_sizes, after)])
    if is_counted(merged_sizes[1:]):
      rows = taken_within(rows, laid_out_again(merged_sizes, room(merged_sizes), rows.shape[1]), 1)
    length = prod(room(split_sizes))
    if is_counted(split_sizes[1:]):
      rows = taken_within(rows, laid_out_again(room(split_sizes), split_sizes, length), 1)
    made = reshape(fitted(rows, replaced(rows.shape, 1, length)), room(before + split_sizes + after))
    trimmed(reshape(fitted(made, new), room(shape)), shape)
