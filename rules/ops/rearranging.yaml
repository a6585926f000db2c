format: 1

flip:
  sig: "(input: Tensor, dims: Sizes)"
  promote: move
  dtypes: [any, complex64]
  emit: flipped(input, dims)
  samples: [{input: [2, 3, 4], dims: [0, -1]}]

roll:
  sig: "(input: Tensor, shifts: Ints, dims: Dims = None)"
  promote: move
  dtypes: [any, complex64]
  emit: |
    result = input if dims else flattened(input)
    for shift, dim in zip(shifts, dims or [0]):
      result = rolled(result, shift, dim)
    reshape(result, input.shape)
  samples: [{input: [3, 4], shifts: [-4, 1], dims: [0, -1]}, {input: [3, 4], shifts: size}]

repeat:
  sig: "(input: Tensor, repeats: Sizes)"
  binds: [Tensor, aten, torch.tile, Tensor.tile, aten.tile]
  promote: move
  dtypes: [any, complex64]
  raises:
    - error: RuntimeError
      when: min([0, *repeats]) < 0
      says: a number of repeats is negative
      bad: {repeats: -1}
  emit: tiled(input, repeats)
  samples: [{input: [2, 3], repeats: [2, 1, size]}, {input: [2, 3], repeats: [2]}]

unfold:
  sig: "(input: Tensor, dimension: Dim, size: int, step: int)"
  binds: [Tensor, aten]
  view: true
  promote: move
  dtypes: [any, complex64]
  emit: |
    x, at = ranked(input, 1), axis(input, dimension)
    count = (x.shape[at] - size) // step + 1
    windows = take(x, unsqueeze(iota(count), 1) * step + iota(size), at)
    moved(windows, [at + 1], [-1]) if input.ndim else windows[0]
  samples: [{input: [2, 8, 4], dimension: 1, size: 3, step: 2}, {input: [], dimension: 0, size: 1, step: 1}]

diff:
  sig: "(input: Tensor, n: int = 1, dim: Dim = -1, prepend: Tensor = None, append: Tensor = None)"
  promote: move
  dtypes: [any, complex64]
  emit: |
    x = concat([part for part in [prepend, input, append] if part is not None], dim) if n else input
    for step in range(n):
      later, earlier = x[on_axis(x, dim, slice(1, None))], x[on_axis(x, dim, slice(-1))]
      x = later ^ earlier if T.bool else later - earlier
    x
  samples: [{input: [3, 4], n: 2, values: tame}, {input: [3, 4], dim: 0, prepend: [1, 4], append: [2, 4]}]

flipud:
  sig: "(input: Tensor)"
  promote: move
  emit: flipped(input, [0])
  samples: [{input: [2, 3]}]

fliplr:
  sig: "(input: Tensor)"
  promote: move
  emit: flipped(input, [1])
  samples: [{input: [2, 3]}]

rot90:
  sig: "(input: Tensor, k: int = 1, dims: Dims = (0, 1))"
  promote: move
  emit: |
    mirrored = flipped(input, [[], dims[1:], dims, dims[:1]][k % 4])
    moved(mirrored, dims, reversed(dims)) if k % 2 else mirrored
  samples: [{input: [2, 3]}, {input: [2, 3, 4], k: -1, dims: [2, 0]}, {input: [2, 3], k: 2}]

repeat_interleave:
  sig: "(input: Tensor, repeats: int, dim: Dim = None, *, output_size: int = None)"
  promote: move
  dtypes: [any, complex64]
  raises:
    - error: RuntimeError
      when: repeats < 0
      says: a number of repeats is negative
      bad: {repeats: -1}
  emit: |
    x = flattened(input) if dim is None else input
    at = axis(x, dim or 0)
    copies = expand(unsqueeze(x, at + 1), x.shape[:at + 1] + [repeats] + x.shape[at + 1:])
    reshape(copies, replaced(x.shape, at, x.shape[at] * repeats))
  samples: [{input: [2, 3, 4], repeats: size, dim: 1}, {input: [2, 3], repeats: 2}]

repeat_interleave.each:
  sig: "(input: Tensor, repeats: Index, dim: Dim = None, *, output_size: int = None)"
  promote: move
  raises:
    - error: RuntimeError
      when: repeats < 0
      says: a number of repeats is negative
      bad: {repeats: [-1, 3, 3]}  # first, since PyTorch's CPU kernel writes past its result until it meets one
    - error: RuntimeError
      when: >-
        output_size is not None
        and reduce_sum(expand(repeats, [prod(input.shape) if dim is None else input.shape[dim]])) != output_size
      says: output_size is not the sum of the repeats
      bad: [{repeats: 2}, {repeats: 4}]
  emit: |
    x = flattened(input) if dim is None else input
    take(x, repeat_sources(expand(repeats, [x.shape[dim or 0]]), output_size), dim or 0)
  samples:
    - {input: [2, 3], repeats: {data: [2, 0, 3]}, dim: 1, output_size: 5}
    - {input: [2, 3], repeats: {shape: [3], high: 4}, dim: 1, dtypes: [int8, float32]}

repeat_interleave.positions:
  sig: "(repeats: Tensor, *, output_size: int = None)"
  binds: [torch, aten]
  promote: move
  dtypes: [integer]
  raises:
    - error: RuntimeError
      when: repeats < 0
      says: a number of repeats is negative
      bad: {repeats: [-1, 3, 3]}  # first, since PyTorch's CPU kernel writes past its result until it meets one
    - error: RuntimeError
      when: output_size is not None and reduce_sum(cast(repeats, int64)) != output_size
      says: output_size is not the sum of the repeats
      bad: [{repeats: 2}, {repeats: 4}]
  emit: cast(repeat_sources(cast(repeats, int64), output_size), T)
  samples: [{repeats: {data: [2, 0, 3]}, output_size: 5}, {repeats: {shape: [5], high: 4}}]
