# Scatters in which every write to one place counts.
format: 1

index_put.accumulate:
  sig: "(input: Tensor, indices: Subscript, value: Fill, accumulate: Literal[True])"
  binds: [torch, Tensor, aten, aten._unsafe_index_put]
  inplace: true
  promote: reduce
  raises:
    - error: IndexError
      when: reaches_outside(input, subscript_of(indices))
      says: an index is out of range
      bad: [{indices: 4}, {indices: -5}]
    - error: RuntimeError
      when: misfits(input, subscript_of(indices), value)
      says: the number of values is not that of the selected elements
      sample: {indices: [{data: [1, 0, 1, 0], dtype: bool}], value: [2, 2]}
      bad: {indices: 1}
  emit: |
    masks = [is_mask(index) for index in indices if index is not None]
    require(all(masks) or not any(masks), "it mixes a bool mask with other indices; make them one")
    if all(masks):  # which name no place twice
      added = setitem(filled(input.shape, -0.0, input.dtype), subscript_of(indices), value)
      input | added if T.bool else input + added
    else:
      accumulated(input, indices, value)
  values: tame
  samples:
    - {input: [4, 2], indices: [{shape: [7], low: -4, high: 4}], value: [7, 1], accumulate: true,
       dtypes: [bool, int8, int64, float16, float32]}

put.accumulate:
  sig: "(input: Tensor, index: Index, source: Tensor, accumulate: Literal[True])"
  inplace: true
  promote: reduce
  raises:
    - error: IndexError
      when: any_outside(index, -prod(input.shape), prod(input.shape))
      says: an index is out of range
      bad: [{index: 4}, {index: -5}]
    - error: IndexError
      when: prod(index.shape) != prod(source.shape)
      says: the source does not have one element for each index
      bad: {index: empty}
  emit: reshape(accumulated(flattened(input), [flattened(index)], flattened(source)), input.shape)
  values: tame
  samples:
    - {input: [2, 2], index: {shape: [6], low: -4, high: 4}, source: [2, 3], accumulate: true,
       dtypes: [bool, int8, int64, float16, float32]}

index_add:
  sig: "(input: Tensor, dim: Dim, index: Index, source: Tensor, *, alpha: Fill = 1)"
  inplace: true
  promote: reduce
  raises:
    - error: IndexError
      when: any_outside(index, 0, axis_length(input, dim))
      says: an index is out of range
      sample: {input: [3], source: [5]}
      bad: [{index: 3}, {index: -1}]
    - error: RuntimeError
      when: slices_differ(input, dim, index, source) > 0
      says: the source does not have one slice of the input's shape for each index
      bad: {index: empty}
  emit: slices_reduced_into(input, dim, index, source & alpha if T.bool else source * alpha, "sum", True, T)
  values: tame
  samples:
    - {input: [3, 2], dim: 0, index: {shape: [5], high: 3}, source: [5, 2], alpha: 2,
       dtypes: [bool, int8, int64, float16, float32]}

index_reduce:
  sig: "(input: Tensor, dim: Dim, index: Index, source: Tensor, reduce: Literal['prod', 'mean', 'amax', 'amin'], *,
         include_self: bool = True)"
  inplace: true
  promote: reduce
  raises:
    - error: IndexError
      when: any_outside(index, 0, axis_length(input, dim))
      says: an index is out of range
      bad: [{index: 4}, {index: -1}]
    - error: RuntimeError
      when: slices_differ(input, dim, index, source) > 0
      says: the source does not have one slice of the input's shape for each index
      bad: {index: empty}
  emit: slices_reduced_into(input, dim, index, source, reduce, include_self, T)
  samples:
    - {input: [2, 4], dim: 1, index: {shape: [5], high: 4}, source: [2, 5], reduce: amin, dtypes: [int32, float32]}
    - {input: [4], dim: 0, index: {shape: [5], high: 4}, source: [5], reduce: mean, include_self: false, values: tame}

scatter_add:
  sig: "(input: Tensor, dim: Dim, index: Index, src: Tensor)"
  inplace: true
  promote: reduce
  raises:
    - error: RuntimeError
      when: any_outside(index, 0, axis_length(input, dim))
      says: an index is out of range
      bad: [{index: 3}, {index: -1}]
  emit: reduced_into(input, dim, index, corner(src, index.shape), "sum", True, T)
  values: tame
  samples:
    - {input: [3, 4], dim: 0, index: {shape: [5, 2], high: 3}, src: [6, 3],
       dtypes: [bool, int8, int64, float16, float32]}

scatter_reduce:
  sig: "(input: Tensor, dim: Dim, index: Index, src: Tensor, reduce: Literal['sum', 'prod', 'mean', 'amax', 'amin'], *,
         include_self: bool = True)"
  inplace: true
  promote: reduce
  raises:
    - error: RuntimeError
      when: any_outside(index, 0, axis_length(input, dim))
      says: an index is out of range
      bad: [{index: 4}, {index: -1}]
  emit: reduced_into(input, dim, index, corner(src, index.shape), reduce, include_self, T)
  samples:
    - {input: [2, 4], dim: 1, index: {shape: [2, 5], high: 4}, src: [2, 5], reduce: amax, dtypes: [int32, float32]}
    - {input: [4], dim: 0, index: {shape: [5], high: 4}, src: [5], reduce: prod, include_self: false, values: tame}

scatter.reducing:
  sig: "(input: Tensor, dim: Dim, index: Index, src: Fill, *, reduce: Literal['add', 'multiply'])"
  inplace: true
  promote: reduce
  raises:
    - error: RuntimeError
      when: any_outside(index, 0, axis_length(input, dim))
      says: an index is out of range
      bad: [{index: 4}, {index: -1}]
  emit: reduced_into(input, dim, index, corner(src, index.shape), "sum" if reduce == "add" else "prod", True, T)
  samples: [{input: [4], dim: 0, index: {shape: [5], high: 4}, src: 2, reduce: multiply, values: tame}]
