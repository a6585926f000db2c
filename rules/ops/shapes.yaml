format: 1

reshape:
  sig: "(input: Tensor, shape: Sizes)"
  promote: move
  dtypes: [any, complex64]
  emit: reshape(input, shape)
  samples: [{shape: [4, -1, 2]}, {input: [1, 1], shape: []}, {input: [2, 0], shape: [0, 5]}]

view:
  sig: "(input: Tensor, size: Sizes)"
  binds: [Tensor, aten, aten._unsafe_view]
  view: true
  promote: move
  dtypes: [any, complex64]
  emit: reshape(input, size)
  samples: [{size: [-1, 8]}]

view_as:
  sig: "(input: Tensor, other: Like)"
  aliases: [reshape_as]
  binds: [Tensor, aten]
  promote: move
  dtypes: [any, complex64]
  emit: reshape(input, other.shape)
  samples: [{input: [2, 6], other: [3, 4]}]

flatten:
  sig: "(input: Tensor, start_dim: Dim = 0, end_dim: Dim = -1)"
  promote: move
  dtypes: [any, complex64]
  emit: merged(input, start_dim, end_dim)
  samples: [{}, {input: [2, 3, 4, 5], start_dim: 1, end_dim: -2}, {start_dim: 1, end_dim: 1}, {input: []}]

unflatten:
  sig: "(input: Tensor, dim: Dim, sizes: Ints)"
  promote: move
  dtypes: [any, complex64]
  emit: |
    at = axis(input, dim)
    reshape(input, input.shape[:at] + sizes + input.shape[at + 1:])
  samples: [{dim: -1, sizes: [2, -1]}]

unsqueeze:
  sig: "(input: Tensor, dim: Dim)"
  view: true
  promote: move
  dtypes: [any, complex64]
  emit: unsqueeze(input, dim)
  samples: [{dim: -1}, {dim: 1}, {input: [], dim: 0}]

# An axis whose range includes 1 is refused: the result's rank would vary.
squeeze:
  sig: "(input: Tensor, dim: Dims = None)"
  view: true
  promote: move
  dtypes: [any, complex64]
  emit: |
    chosen = [] if dim == [] else axes(input, dim)
    reshape(input, [n for at, n in enumerate(input.shape) if at not in chosen or n != 1])
  samples: [{input: [3, 1, 2, 1]}, {input: [3, 1, 2, 1], dim: -1}, {input: [3, 1, 2, 1], dim: [0, 1]}]

permute:
  sig: "(input: Tensor, dims: Sizes)"
  view: true
  promote: move
  dtypes: [any, complex64]
  emit: permute(input, dims)
  samples: [{input: [2, 3, 4], dims: [-1, 0, 1]}]

transpose:
  sig: "(input: Tensor, dim0: Dim, dim1: Dim)"
  aliases: [swapaxes, swapdims]
  view: true
  promote: move
  dtypes: [any, complex64]
  emit: |
    order = range(input.ndim)
    permute(input, replaced(replaced(order, dim0, dim1), dim1, dim0)) if order else input
  samples: [{input: [2, 3, 4], dim0: 0, dim1: -1}, {input: [], dim0: 0, dim1: -1}]

expand:
  sig: "(input: Tensor, size: Sizes, *, implicit: bool = False)"
  binds: [Tensor, aten, torch.broadcast_to, Tensor.broadcast_to, aten.broadcast_to]
  view: true
  promote: move
  dtypes: [any, complex64]
  emit: expand(input, size)
  samples: [{input: [3, 1], size: [2, -1, 4]}, {input: [3, 1], size: [size, 3, size]}]

expand_as:
  sig: "(input: Tensor, other: Like)"
  binds: [Tensor, aten]
  promote: move
  dtypes: [any, complex64]
  emit: expand(input, other.shape)
  samples: [{input: [3, 1], other: [2, 3, 4]}]

t:
  sig: "(input: Tensor)"
  binds: [torch, Tensor, aten, aten.numpy_T, aten.matrix_H]
  view: true
  promote: move
  emit: permute(input, reversed(range(input.ndim)))
  samples: [{input: [2, 3]}, {input: [3]}, {input: [2, 3, 4]}]

adjoint:
  sig: "(input: Tensor)"
  binds: [torch, Tensor, aten, aten.mT, aten.mH]
  promote: move
  emit: moved(input, [-1], [-2])
  samples: [{input: [2, 3, 4]}]

movedim:
  sig: "(input: Tensor, source: Dims, destination: Dims)"
  aliases: [moveaxis]
  promote: move
  dtypes: [any, complex64]
  emit: moved(input, source, destination)
  samples: [{input: [2, 3, 4], source: 0, destination: -1}, {input: [2, 3, 4, 5], source: [-1, 0], destination: [2, 1]}]

ravel:
  sig: "(input: Tensor)"
  promote: move
  dtypes: [any, complex64]
  emit: flattened(input)
  samples: [{input: [2, 3]}]

atleast_1d:
  sig: "(input: Tensor)"
  binds: [torch, aten]
  promote: move
  dtypes: [any, complex64]
  emit: ranked(input, 1)
  samples: [{input: []}]

atleast_2d:
  sig: "(input: Tensor)"
  binds: [torch, aten]
  promote: move
  dtypes: [any, complex64]
  emit: ranked(input, 2)
  samples: [{input: [3]}]

atleast_3d:
  sig: "(input: Tensor)"
  binds: [torch, aten]
  promote: move
  dtypes: [any, complex64]
  emit: with_depth(input)
  samples: [{input: [3]}, {input: [3, 2]}]

# These change nothing in real numbers.
conj:
  sig: "(input: Tensor)"
  aliases: [conj_physical, resolve_conj, resolve_neg]
  binds: [torch, Tensor, aten, torch.real, aten.real]
  promote: move
  emit: input
  samples: [{input: [3]}]

# PyTorch leaves new elements open. Here they are zeros.
resize:
  sig: "(input: Tensor, size: Ints, *, memory_format: None = None)"
  binds: [aten]
  promote: move
  emit: resized(input, size)
  samples: [{input: [3, 4], size: [5, 2]}]

resize_as:
  sig: "(input: Tensor, the_template: Like, *, memory_format: None = None)"
  binds: [aten]
  promote: move
  emit: resized(input, the_template.shape)
  samples: [{input: [3, 4], the_template: [2, 3], dtypes: [float32]}]
