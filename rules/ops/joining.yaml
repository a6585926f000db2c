format: 1

cat:
  sig: "(tensors: Tensors, dim: Dim = 0)"
  aliases: [concat, concatenate]
  binds: [torch, aten]
  promote: move
  dtypes: [any, complex64]
  emit: concat(tensors, dim)
  samples: [{tensors: [[4, 4], [2, 4]]}, {tensors: [[3, 2], [0], [3, 5], [3, 0]], dim: -1}]

stack:
  sig: "(tensors: Tensors, dim: Dim = 0)"
  binds: [torch, aten]
  promote: move
  dtypes: [any, complex64]
  emit: concat([unsqueeze(tensor, dim) for tensor in tensors], dim)
  samples: [{tensors: [[4, 4], [4, 4]], dim: -1}, {tensors: [[], [], []]}]

hstack:
  sig: "(tensors: Tensors)"
  binds: [torch, aten]
  promote: move
  dtypes: [any, complex64]
  emit: concat([ranked(tensor, 1) for tensor in tensors], 1 if tensors[0].ndim > 1 else 0)
  samples: [{tensors: [[2, 3], [2, 1]], dtypes: [bool, int8, float32]}]

vstack:
  sig: "(tensors: Tensors)"
  aliases: [row_stack]
  binds: [torch, aten]
  promote: move
  dtypes: [any, complex64]
  emit: concat([ranked(tensor, 2) for tensor in tensors], 0)
  samples: [{tensors: [[2, 3], [3]], dtypes: [bool, int8, float32]}]

dstack:
  sig: "(tensors: Tensors)"
  binds: [torch, aten]
  promote: move
  dtypes: [any, complex64]
  emit: concat([with_depth(tensor) for tensor in tensors], 2)
  samples: [{tensors: [[1, 3], [3]], dtypes: [bool, int8, float32]}]

column_stack:
  sig: "(tensors: Tensors)"
  binds: [torch, aten]
  promote: move
  dtypes: [any, complex64]
  emit: concat([padded_rank(tensor, 2) for tensor in tensors], 1)
  samples: [{tensors: [[3, 2], [3]], dtypes: [bool, int8, float32]}]

block_diag:
  sig: "(tensors: Tensors)"
  binds: [torch, aten]
  promote: move
  dtypes: [any, complex64]
  emit: |
    blocks = [ranked(tensor, 2) for tensor in tensors]
    widths = [block.shape[1] for block in blocks]
    concat([pad(block, [0, sum(widths[:at])], [0, sum(widths[at + 1:])], 0) for at, block in enumerate(blocks)], 0)
  samples: [{tensors: [[2, 3], [], [4]], dtypes: [bool, int8, float32]}]

cartesian_prod:
  sig: "(tensors: Tensors)"
  binds: [torch, aten]
  promote: move
  dtypes: [any, complex64]
  emit: |
    columns = [unsqueeze(flattened(grid), 1) for grid in grids(tensors)]
    concat(columns, 1) if len(tensors) > 1 else tensors[0]
  samples: [{tensors: [[2], [3]], dtypes: [bool, int8, float32]}]

meshgrid:
  sig: "(tensors: Tensors, *, indexing: Literal['ij', 'xy', None] = None)"
  binds: [torch, aten]
  promote: move
  dtypes: [any, complex64]
  emit: |
    swaps = indexing == "xy" and len(tensors) > 1
    [moved(grid, [0], [1]) if swaps else grid for grid in grids(tensors)]
  samples: [{tensors: [[2], [3]], indexing: ij, dtypes: [bool, int8, float32]}, {tensors: [[2], [3], []], indexing: xy}]

combinations:
  sig: "(input: Tensor, r: int = 2, with_replacement: bool = False)"
  binds: [torch, aten]
  promote: move
  dtypes: [any, complex64]
  emit: |
    length, gap = len(range(input.shape[0])), 0 if with_replacement else 1
    require(length**r <= 2**22, "there are too many combinations to list")
    rows = [[at] for at in range(length)]
    for step in range(r - 1):
      rows = [row + [at] for row in rows for at in range(row[-1] + gap, length)]
    take(input, reshape(constant(rows, int64), [len(rows), r]), 0) if r else input[:0]
  samples: [{input: [4], r: 3, with_replacement: true}]
