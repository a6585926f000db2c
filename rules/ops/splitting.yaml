# The sizes of the pieces may be dynamic, but their number may not.
format: 1

split:
  sig: "(input: Tensor, split_size: int, dim: Dim = 0)"
  aliases: [unsafe_split]
  view: true
  promote: move
  dtypes: [any, complex64]
  emit: pieces(input, dim, split_size, bounds(input.shape[dim] // max(split_size, 1))[1] + 1)
  samples: [{input: [2, 7], split_size: 3, dim: -1}, {input: [0], split_size: 2}]

split.sizes:
  sig: "(input: Tensor, split_sizes: Ints, dim: Dim = 0)"
  binds: [torch, Tensor, aten, torch.split_with_sizes_copy, aten.split_with_sizes_copy]
  aliases: [split_with_sizes]
  promote: move
  dtypes: [any, complex64]
  raises:
    - error: RuntimeError
      when: (min([0, *split_sizes]) < 0) | (sum(split_sizes) != input.shape[dim])
      says: the sizes are negative, or do not add up to the axis
      bad: [{split_sizes: 4}, {split_sizes: 6}]
  emit: |
    # No part is negative or longer than the whole, which limits a size that comes from values.
    lengths = [min(max(n, 0), input.shape[dim]) if is_counted(n) else n for n in split_sizes]
    # The last takes what is left, so that joining the parts gives the whole's size again.
    lengths = [*lengths[:-1], input.shape[dim] - sum(lengths[:-1])] if is_counted(lengths[-1:]) else lengths
    [narrow(input, dim, sum(lengths[:at]), n) for at, n in enumerate(lengths)]
  samples: [{input: [2, 7], split_sizes: [2, 0, 5], dim: -1}]

chunk:
  sig: "(input: Tensor, chunks: int, dim: Dim = 0)"
  aliases: [unsafe_chunk]
  promote: move
  dtypes: [any, complex64]
  emit: |
    length = input.shape[dim]
    [input] * chunks if same(length, 0) else pieces(input, dim, (length + chunks - 1) // chunks, chunks)
  samples: [{input: [3, 7], chunks: 2, dim: -1}, {input: [0], chunks: 2}]

unbind:
  sig: "(input: Tensor, dim: Dim = 0)"
  view: true
  promote: move
  dtypes: [any, complex64]
  emit: |
    [input[on_axis(input, dim, at)] for at in range(input.shape[dim])]
  samples: [{input: [2, 3], dim: -1}]

tensor_split:
  sig: "(input: Tensor, sections: int, dim: Dim = 0)"
  promote: move
  dtypes: [any, complex64]
  emit: cut_evenly(input, dim, sections)
  samples: [{input: [2, 7], sections: 3, dim: -1}]

tensor_split.indices:
  sig: "(input: Tensor, indices: Ints, dim: Dim = 0)"
  promote: move
  dtypes: [any, complex64]
  emit: cut(input, dim, indices)
  samples: [{input: [7, 2], indices: [2, -1, 3]}]

vsplit:
  sig: "(input: Tensor, sections: int)"
  promote: move
  dtypes: [any, complex64]
  emit: cut_evenly(input, 0, sections)
  samples: [{input: [2, 4, 6], sections: 2}]

vsplit.indices:
  sig: "(input: Tensor, indices: Ints)"
  promote: move
  dtypes: [any, complex64]
  emit: cut(input, 0, indices)
  samples: [{input: [2, 4, 6], indices: [1]}]

hsplit:
  sig: "(input: Tensor, sections: int)"
  promote: move
  dtypes: [any, complex64]
  emit: cut_evenly(input, min(input.ndim - 1, 1), sections)
  samples: [{input: [2, 4, 6], sections: 2}]

hsplit.indices:
  sig: "(input: Tensor, indices: Ints)"
  promote: move
  dtypes: [any, complex64]
  emit: cut(input, min(input.ndim - 1, 1), indices)
  samples: [{input: [2, 4, 6], indices: [1]}]

dsplit:
  sig: "(input: Tensor, sections: int)"
  promote: move
  dtypes: [any, complex64]
  emit: cut_evenly(input, 2, sections)
  samples: [{input: [2, 4, 6], sections: 2}]

dsplit.indices:
  sig: "(input: Tensor, indices: Ints)"
  promote: move
  dtypes: [any, complex64]
  emit: cut(input, 2, indices)
  samples: [{input: [2, 4, 6], indices: [1]}]
