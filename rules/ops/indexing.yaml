format: 1

getitem:
  sig: "(input: Tensor, index: Subscript)"
  binds: [Tensor.__getitem__]
  promote: move
  dtypes: [any, complex64]
  raises:
    - error: IndexError
      when: reaches_outside(input, index)
      says: an index is out of range
      sample: {index: [":", {shape: [3], high: 5}]}
      bad: [{index: 5}, {index: -6}]
  emit: input[index]
  samples:
    - {input: [4, 5, 6], index: [-1, "...", null, "1:-1:2"]}
    - {input: [4, 5, 6], index: ["-2:", "1:99"]}
    - {input: [4, 5, 6], index: [{shape: [2, 1], low: -4, high: 4}, ":", {shape: [3], high: 6}]}
    - {input: [4, 5, 6], index: [":", {shape: [2, 1], high: 5}, {shape: [3], high: 6}]}
    - {input: [4, 5], index: [":size"]}
    - {input: [4, 5, 6], index: [":", {shape: [5, 6], dtype: bool}]}

select:
  sig: "(input: Tensor, dim: Dim, index: int)"
  view: true
  promote: move
  dtypes: [any, complex64]
  raises:
    - error: IndexError
      when: reaches_outside(input, on_axis(input, dim, index))
      says: an index is out of range
      bad: [{index: 16}, {index: -17}]
  emit: input[on_axis(input, dim, index)]
  samples: [{dim: -1, index: -2}, {dim: 0, index: size}]

slice:
  sig: "(input: Tensor, dim: Dim = 0, start: int = None, end: int = None, step: int = 1)"
  binds: [aten]
  view: true
  promote: move
  dtypes: [any, complex64]
  emit: input[on_axis(input, dim, slice(start, end, step))]
  samples: [{dim: 1, start: -7, end: 99, step: 3}, {dim: 0, start: 2, end: size}, {dim: 0, start: 5, end: 2}]

index:
  sig: "(input: Tensor, indices: Subscript)"
  binds: [aten, aten._unsafe_index]
  promote: move
  dtypes: [any, complex64]
  raises:
    - error: IndexError
      when: reaches_outside(input, subscript_of(indices))
      says: an index is out of range
      bad: [{indices: 5}, {indices: -6}]
  emit: input[subscript_of(indices)]
  samples: [{input: [4, 5, 6], indices: [{shape: [2, 1], low: -4, high: 4}, {shape: [3], high: 5}]}]

narrow:
  sig: "(input: Tensor, dim: Dim, start: int, length: int)"
  view: true
  promote: move
  dtypes: [any, complex64]
  raises:
    - error: IndexError
      when: (start < -input.shape[dim]) | (start > input.shape[dim])
      says: the start is out of range
      sample: {length: 2}
      bad: [{start: 10}, {start: -10}]
    - error: RuntimeError
      when: (length < 0) | (start + input.shape[dim] * min(max(-start, 0), 1) + length > input.shape[dim])
      says: the length is negative, or reaches past the end
      bad: [{length: 9}, {length: -1}]
  emit: narrow(input, dim, start + input.shape[dim] * min(max(-start, 0), 1), length)
  samples: [{input: [2, 9], dim: -1, start: -8, length: size}]

gather:
  sig: "(input: Tensor, dim: Dim, index: Like, *, sparse_grad: bool = False)"
  promote: move
  dtypes: [any, complex64]
  raises:
    - error: RuntimeError
      when: any_outside(cast(index, int64), 0, axis_length(input, dim))
      says: an index is out of range
      bad: [{index: 5}, {index: -1}]
  emit: |
    at = ranked(cast(index, int64), 1)  # an empty index may have any dtype
    reshape(take_along(ranked(input, 1), at, dim), index.shape)
  samples:
    - {input: [3, 5], dim: -1, index: {shape: [2, 7], high: 5, dtype: int64}}
    - {input: [], dim: 0, index: {shape: [], high: 1, dtype: int32}}

index_select:
  sig: "(input: Tensor, dim: Dim, index: Index)"
  promote: move
  dtypes: [any, complex64]
  raises:
    - error: IndexError
      when: any_outside(index, 0, axis_length(input, dim))
      says: an index is out of range
      sample: {dim: 0, index: {shape: [7], high: 3}}
      bad: [{index: 3}, {index: -1}]
  emit: take(input, ranked(index, 1), dim) if input.ndim else input
  samples:
    - {input: [3, 5], dim: -1, index: {shape: [7], high: 5}}
    - {input: [3, 5], dim: 0, index: {shape: [], high: 3}}

take:
  sig: "(input: Tensor, index: Index)"
  promote: move
  dtypes: [any, complex64]
  raises:
    - error: IndexError
      when: any_outside(index, -prod(input.shape), prod(input.shape))
      says: an index is out of range
      bad: [{index: 15}, {index: -16}]
  emit: flattened(input)[index]
  samples: [{input: [3, 5], index: {shape: [2, 4], low: -15, high: 15}}]

take_along_dim:
  sig: "(input: Tensor, indices: Index, dim: Dim = None)"
  promote: move
  dtypes: [any, complex64]
  raises:
    - error: RuntimeError
      when: >-
        (dim is None or not is_torch_since('2.10'))
        and any_outside(indices, 0, prod(input.shape) if dim is None else input.shape[dim])
      says: an index is out of range
      sample: {dim: null}
      bad: [{indices: 15}, {indices: -1}]
  emit: |
    x, index, at = (flattened(input), flattened(indices), 0) if dim is None else (input, indices, dim)
    shape = broadcast(replaced(x.shape, at, 1), index.shape)
    index = index if dim is None else index % max(x.shape[at], 1)  # since torch 2.10, every index wraps
    take_along(expand(x, replaced(shape, at, x.shape[at])), expand(index, shape), at)
  samples:
    - {input: [1, 3, 5], indices: {shape: [2, 1, 4], high: 5}, dim: 2}
    - {input: [3, 5], indices: {shape: [2, 2], high: 15}}

# Front ends pass it only contiguous tensors.
as_strided:
  sig: "(input: Tensor, size: Ints, stride: Ints, storage_offset: int = None)"
  binds: [aten, aten.as_strided_copy]
  promote: move
  emit: take(flattened(input), strided_places(size, stride, storage_offset or 0, prod(input.shape)), 0)
  samples: [{input: [3, 4], size: [3, 2], stride: [1, 5], storage_offset: 2}]

one_hot:
  sig: "(input: Index, num_classes: int = -1)"
  binds: [F, aten]
  promote: {common: int64}
  raises:
    - error: RuntimeError
      when: not same(num_classes, -1) and any_outside(input, 0, num_classes)
      says: a label is not one of the classes
      bad: [{input: 3}, {input: -1}]
  emit: |
    require(not same(num_classes, -1), "the size of its result depends on values; give num_classes")
    cast(unsqueeze(input, -1) == iota(num_classes), int64)
  samples: [{input: {shape: [2, 4], high: 3}, num_classes: 3}]
