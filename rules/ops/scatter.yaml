# Where an index repeats and nothing is reduced, PyTorch leaves open which write lasts.
format: 1

setitem:
  sig: "(input: Tensor, index: Subscript, value: Fill)"
  binds: []
  inplace: [Tensor.__setitem__]
  promote: move
  dtypes: [any, complex64]
  raises:
    - error: IndexError
      when: reaches_outside(input, index)
      says: an index is out of range
      sample: {index: [":", {data: [0, 2]}], value: [6]}
      bad: [{index: 5}, {index: -6}]
    - error: RuntimeError
      when: misfits(input, index, value)
      says: the number of values is not that of the selected elements
      sample: {index: [{data: [1, 0, 1, 0], dtype: bool}], value: [2, 5, 6]}
      bad: [{index: 1}, {index: [0, 0, 1, 0]}]
  emit: setitem(input, index, value)
  values: {value: castable}
  samples:
    - {input: [4, 5, 6], index: [-1, "...", null, "1:-1:2"], value: [2], dtypes: [bool, int8, int64, float32]}
    - {input: [4, 5], index: [":", {shape: [3], high: 5, distinct: true}], value: [4, 1]}

index_put:
  sig: "(input: Tensor, indices: Subscript, value: Fill, accumulate: Literal[False] = False)"
  binds: [torch, Tensor, aten, aten._unsafe_index_put]
  inplace: true
  promote: move
  dtypes: [any, complex64]
  open_ties: true
  raises:
    - error: IndexError
      when: reaches_outside(input, subscript_of(indices))
      says: an index is out of range
      bad: [{indices: 5}, {indices: -6}]
    - error: RuntimeError
      when: misfits(input, subscript_of(indices), value)
      says: the number of values is not that of the selected elements
      sample: {indices: [{data: [1, 0, 1, 0], dtype: bool}], value: [2, 5]}
      bad: [{indices: 1}, {indices: [0, 0, 1, 0]}]
  emit: setitem(input, subscript_of(indices), value)
  samples:
    - {input: [4, 5], indices: [{data: [[-1], [2]]}, {shape: [3], high: 5, distinct: true}], value: [3],
       dtypes: [bool, int8, int64, float16, float32]}

slice_scatter:
  sig: "(input: Tensor, src: Fill, dim: Dim = 0, start: int = None, end: int = None, step: int = 1)"
  promote: move
  dtypes: [any, complex64]
  emit: setitem(input, on_axis(input, dim, slice(start, end, step)), src)
  values: {src: castable}
  samples:
    - {input: [2, 7], src: [2, 3], dim: 1, start: 1, end: -3, dtypes: [bool, uint8, int64, float32]}
    - {input: [7, 2], src: [3, 2], start: -6, step: 2}

select_scatter:
  sig: "(input: Tensor, src: Fill, dim: Dim, index: int)"
  promote: move
  dtypes: [any, complex64]
  raises:
    - error: IndexError
      when: reaches_outside(input, on_axis(input, dim, index))
      says: an index is out of range
      bad: [{index: 7}, {index: -8}]
  emit: setitem(input, on_axis(input, dim, index), src)
  values: {src: castable}
  samples: [{input: [2, 7], src: [2], dim: 1, index: -2, dtypes: [bool, uint8, int64, float32]}]

scatter:
  sig: "(input: Tensor, dim: Dim, index: Index, src: Fill)"
  inplace: true
  promote: move
  dtypes: [any, complex64]
  open_ties: true
  raises:
    - error: RuntimeError
      when: any_outside(index, 0, axis_length(input, dim))
      says: an index is out of range
      bad: [{index: 5}, {index: -1}]
  emit: |
    x, at = ranked(input, 1), ranked(index, input.ndim or 1)
    input if same(prod(at.shape), 0) else reshape(scattered(x, dim, at, src), input.shape)
  values: {src: castable}
  samples:
    - {input: [3, 5], dim: -1, index: {shape: [2, 3], high: 5, distinct: true}, src: [4, 4],
       dtypes: [bool, int8, int64, float16, float32]}

index_copy:
  sig: "(input: Tensor, dim: Dim, index: Index, source: Tensor)"
  inplace: true
  promote: move
  dtypes: [any, complex64]
  open_ties: true
  raises:
    - error: IndexError
      when: any_outside(index, 0, axis_length(input, dim))
      says: an index is out of range
      bad: [{index: 5}, {index: -1}]
  emit: with_slices(input, dim, larger(index, 0), source)  # it takes no index from the end
  samples:
    - {input: [3, 5], dim: 1, index: {shape: [2], high: 5, distinct: true}, source: [3, 2],
       dtypes: [bool, int8, int64, float16, float32]}

index_fill:
  sig: "(input: Tensor, dim: Dim, index: Index, value: Fill)"
  inplace: true
  promote: move
  raises:
    - error: IndexError
      when: any_outside(index, -axis_length(input, dim), axis_length(input, dim))
      says: an index is out of range
      bad: [{index: 5}, {index: -6}]
  emit: with_slices(input, dim, index, value)
  samples: [{input: [3, 5], dim: 1, index: {shape: [2], low: -5, high: 5}, value: 2.7}]

put:
  sig: "(input: Tensor, index: Index, source: Tensor, accumulate: Literal[False] = False)"
  inplace: true
  promote: move
  open_ties: true
  raises:
    - error: IndexError
      when: any_outside(index, -prod(input.shape), prod(input.shape))
      says: an index is out of range
      bad: [{index: 15}, {index: -16}]
    - error: IndexError
      when: prod(index.shape) != prod(source.shape)
      says: the source does not have one element for each index
      bad: {index: empty}
  emit: reshape(with_slices(flattened(input), 0, index, flattened(source)), input.shape)
  samples:
    - {input: [3, 5], index: {shape: [4], low: -15, high: 0, distinct: true}, source: [2, 2],
       dtypes: [bool, int8, int64, float16, float32]}

masked_scatter:
  sig: "(input: Tensor, mask: Like, source: Tensor)"
  inplace: true
  promote: move
  raises:
    - error: RuntimeError
      when: reduce_sum(cast(expand(mask, broadcast(input.shape, mask.shape)), int32)) > prod(source.shape)
      says: the mask selects more elements than the source has
      sample: {mask: {data: [1, 0], dtype: bool}, source: [4]}
      bad: {mask: 1}
  emit: |
    require(mask.dtype == bool, "PyTorch takes only a bool mask here")
    shape = broadcast(input.shape, mask.shape)
    rank = reshape(running_sum(cast(flattened(expand(mask, shape)), int32), 0), shape)
    select(mask, take(concat([filled([1], 0, input.dtype), flattened(source)], 0), rank, 0), input)
  samples:
    - {input: [3, 2], mask: {shape: [2], dtype: bool}, source: [2, 4], dtypes: [bool, int8, int64, float16, float32]}

as_strided_scatter:
  sig: "(input: Tensor, src: Fill, size: Ints, stride: Ints, storage_offset: int = None)"
  binds: [aten]
  promote: move
  emit: |
    places = strided_places(size, stride, storage_offset or 0, prod(input.shape))
    reshape(with_slices(flattened(input), 0, places, flattened(src)), input.shape)
  values: {src: castable}
  samples:
    - {input: [3, 4], src: [2, 2], size: [2, 2], stride: [1, 5], storage_offset: 2,
       dtypes: [bool, int8, int64, float16, float32]}
