format: 1

tril:
  sig: "(input: Tensor, diagonal: int = 0)"
  inplace: true
  promote: move
  dtypes: [any, complex64]
  emit: select(diagonal_of(input.shape[-2], input.shape[-1]) > diagonal, 0, input)
  samples: [{input: [2, 3, 4], diagonal: -1}]

triu:
  sig: "(input: Tensor, diagonal: int = 0)"
  inplace: true
  promote: move
  dtypes: [any, complex64]
  emit: select(diagonal_of(input.shape[-2], input.shape[-1]) < diagonal, 0, input)
  samples: [{input: [2, 3, 4], diagonal: 1}]

diagonal:
  sig: "(input: Tensor, offset: int = 0, dim1: Dim = 0, dim2: Dim = 1)"
  view: true
  promote: move
  dtypes: [any, complex64]
  emit: diagonal(moved(input, [dim1, dim2], [-2, -1]), offset)
  samples: [{input: [3, 2, 4], offset: -1, dim1: 2, dim2: 0}, {input: [2, 3], offset: 4}]

linalg_diagonal:
  sig: "(input: Tensor, *, offset: int = 0, dim1: Dim = -2, dim2: Dim = -1)"
  binds: [linalg.diagonal, aten]
  promote: move
  emit: diagonal(moved(input, [dim1, dim2], [-2, -1]), offset)
  samples: [{input: [3, 2, 4], offset: 1}]

diagonal_scatter:
  sig: "(input: Tensor, src: Fill, offset: int = 0, dim1: Dim = 0, dim2: Dim = 1)"
  promote: move
  emit: moved(with_diagonal(moved(input, [dim1, dim2], [-2, -1]), offset, src), [-2, -1], [dim1, dim2])
  values: {src: castable}
  samples: [{input: [3, 4, 2], src: [2, 3], offset: 1, dtypes: [bool, int8, float32]}]

fill_diagonal:
  sig: "(input: Tensor, fill_value: Fill, wrap: bool = False)"
  binds: []
  inplace: true
  promote: move
  emit: |
    row = positions(input, 0) % (input.shape[1] + 1) if wrap else positions(input, 0)
    chosen = row == positions(input, 1)
    for at in range(2, input.ndim):
      chosen = chosen & (row == positions(input, at))
    select(chosen, fill_value, input)
  samples: [{input: {data: [[1, 0], [0, 3], [4, 0], [0, 6], [7, 0]]}, fill_value: 2, wrap: true}]

diag_embed:
  sig: "(input: Tensor, offset: int = 0, dim1: Dim = -2, dim2: Dim = -1)"
  promote: move
  dtypes: [any, complex64]
  emit: moved(as_diagonal(input, offset), [-2, -1], [dim1, dim2])
  samples: [{input: [2, 3], offset: -1, dim1: 2, dim2: 0}]

diag:
  sig: "(input: Tensor, diagonal: int = 0)"
  promote: move
  emit: as_diagonal(input, diagonal) if input.ndim == 1 else diagonal(input, diagonal)
  samples: [{input: [3], diagonal: 1}, {input: [3, 4]}]

diagflat:
  sig: "(input: Tensor, offset: int = 0)"
  promote: move
  emit: as_diagonal(flattened(input), offset)
  samples: [{input: [2, 2], offset: 1}]

trace:
  sig: "(input: Tensor)"
  promote: accumulate
  dtypes: [int64, float]
  emit: reduce_sum(diagonal(input, 0))
  samples: [{input: [3, 4], values: tame}]
