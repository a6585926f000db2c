# The sizes of these results depend on values.
format: 1

nonzero:
  sig: "(input: Like, *, as_tuple: Literal[False] = False)"
  aliases: [argwhere]
  promote: {common: int64}
  emit: |
    places = unsqueeze(true_places(truth(input)), 1)
    concat([places[:, :0], *unraveled(places, input.shape)], 1)
  samples: [{input: {shape: [3, 4], high: 2}}, {input: [16]}, {input: {shape: [], high: 2, dtype: int8}}]

nonzero_numpy:
  sig: "(input: Like)"
  binds: [aten]
  promote: {common: int64}
  emit: unraveled(true_places(truth(input)), input.shape or [1])
  samples: [{input: {shape: [3, 4], dtype: bool}}]

masked_select:
  sig: "(input: Tensor, mask: Mask)"
  promote: move
  dtypes: [any, complex64]
  emit: |
    shape = broadcast(input.shape, mask.shape)
    take(flattened(expand(input, shape)), true_places(expand(mask, shape)), 0)
  samples: [{input: [3, 5], mask: [5]}, {input: [4], mask: [2, 1]}]

# The result is always sorted, as it is on CUDA.
_unique2:
  sig: "(input: Tensor, sorted: bool = True, return_inverse: bool = False, return_counts: bool = False)"
  binds: [torch, aten]
  promote: move
  results: [result, int64, int64]
  emit: |
    found, inverse, counts = distinct_slices(flattened(input), 0, True)
    found, reshape(inverse, input.shape) if return_inverse else iota(0), counts if return_counts else iota(0)
  samples: [{input: {shape: [3, 5], low: 0, high: 6}, return_inverse: true, return_counts: true}]

unique_dim:
  sig: "(input: Tensor, dim: Dim, sorted: bool = True, return_inverse: bool = False, return_counts: bool = False)"
  binds: [aten]
  promote: move
  results: [result, int64, int64]
  emit: distinct_slices(input, dim, True)
  samples: [{input: {shape: [2, 9], high: 2}, dim: 1, return_inverse: true, return_counts: true}]

unique_consecutive:
  sig: "(input: Tensor, return_inverse: bool = False, return_counts: bool = False, dim: Dim = None)"
  binds: [aten]
  promote: move
  results: [result, int64, int64]
  emit: |
    found, inverse, counts = distinct_slices(flattened(input) if dim is None else ranked(input, 1), dim or 0, False)
    if dim is None:
      inverse = reshape(inverse, input.shape) if return_inverse else iota(0)
      counts = counts if return_counts else iota(0)
    found, inverse, counts
  samples:
    - {input: {shape: [3, 5], high: 2}, return_inverse: true, return_counts: true}
    - {input: {shape: [9, 2], high: 2}, return_inverse: true, return_counts: true, dim: 0}

bincount:
  sig: "(input: Like, weights: None = None, minlength: int = 0)"
  promote: {common: int64}
  raises:
    - error: RuntimeError
      when: cast(input, int64) < 0
      says: a value is negative
      bad: {input: -1}
  emit: bin_totals(cast(input, int64), filled(input.shape, 1, int64), minlength)
  samples: [{input: {shape: [9], high: 7, dtype: int32}}, {input: {shape: [9], high: 3, dtype: uint8}, minlength: 5}]

# With weights of another dtype, PyTorch gives float64.
bincount.weighted:
  sig: "(input: Like, weights: float32, minlength: int = 0)"
  promote: {common: float32, accumulates: true}
  raises:
    - error: RuntimeError
      when: cast(input, int64) < 0
      says: a value is negative
      bad: {input: -1}
  emit: bin_totals(cast(input, int64), weights, minlength)
  samples: [{input: {shape: [9], high: 7, dtype: int64}, weights: {shape: [9], values: tame}}]
