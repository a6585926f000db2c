format: 1

# The subscript that has `item` at one axis.
on_axis:
  sig: "(x: Tensor, dim: Dim, item: Subscript)"
  emit: (*[slice(None)] * axis(x, dim), item)

# In ATen's lists of indices, None stands for a whole axis.
subscript_of:
  sig: "(indices: Subscript)"
  emit: (*[slice(None) if index is None else index for index in indices],)

# A negative index counts from the end.
wrapped:
  sig: "(index: Index, length: int)"
  emit: select(index < 0, index + length, index)

# Each element's position in the flattened tensor, for a view with these strides.
strided_places:
  sig: "(size: Ints, stride: Ints, offset: int, room: int)"
  emit: |
    last = offset + sum([(n - 1) * step for n, step in zip(size, stride)])
    require(same(prod(size), 0) or last < room, "it reaches past the tensor's own elements")
    places = constant(offset, int64)
    for n, step in zip(size, stride):
      places = unsqueeze(places, -1) + iota(n) * step
    places

# The coordinates of positions in a flattened tensor, one for each axis.
unraveled:
  sig: "(places: Index, shape: Ints)"
  emit: |
    [places // max(prod(shape[at + 1:]), 1) % max(n, 1) for at, n in enumerate(shape)]

# The length of an axis. A 0-dim tensor counts as a vector.
axis_length:
  sig: "(x: Tensor, dim: Dim)"
  emit: x.shape[dim] if x.ndim else 1
