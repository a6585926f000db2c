format: 1

matmul:
  sig: "(input: Tensor, other: Tensor)"
  binds: [torch, Tensor, aten, linalg, aten.linalg_matmul]
  operator: matmul
  promote: product
  dtypes: [number, complex64]
  quantizes: {layer: MATRIX_MULTIPLY, activations: input, weight: other, axis: last}
  emit: input @ other
  values: tame
  samples:
    - {input: [2, 1, 3, 4], other: [5, 4, 2]}
    - {input: [4], other: [2, 4, 3]}
    - {input: [3, 4], other: [4]}
    - {input: [3, 0], other: [0, 2]}

mm:
  sig: "(input: Tensor, mat2: Tensor)"
  aliases: [bmm]
  promote: product
  dtypes: [number, complex64]
  quantizes: {layer: MATRIX_MULTIPLY, activations: input, weight: mat2, axis: last}
  emit: input @ mat2
  values: tame
  samples: [{input: [3, 24], mat2: [24, 8]}, {input: [2, 3, 4], mat2: [2, 4, 5]}]

linear:
  sig: "(input: Tensor, weight: Tensor, bias: Tensor = None)"
  binds: [F, aten]
  promote: product
  dtypes: [number, complex64]
  quantizes: {layer: MATRIX_MULTIPLY, activations: input, weight: weight}
  emit: projected(input, weight, bias)
  values: positive
  samples: [{input: [2, 3, 16], weight: [5, 16], bias: [5]}, {input: [4], weight: [5, 4], values: tame}]

# With beta 0, a NaN in the input is not passed on.
addmm:
  sig: "(input: Tensor, mat1: Tensor, mat2: Tensor, *, beta: Number = 1, alpha: Number = 1)"
  inplace: true
  promote: product
  dtypes: [number]
  quantizes: {layer: MATRIX_MULTIPLY, activations: mat1, weight: mat2, axis: last}
  emit: times(mat1 @ mat2, alpha) if same(beta, 0) else times(mat1 @ mat2, alpha) + times(input, beta)
  values: tame
  samples:
    - {input: [3, 5], mat1: [3, 4], mat2: [4, 5]}
    - {input: [5], mat1: [3, 4], mat2: [4, 5], beta: 0.3, alpha: 2}
    - {input: {shape: [4, 4], values: awkward}, mat1: [4, 2], mat2: [2, 4], beta: 0, dtypes: [float32]}

# The three options bear on gradients alone.
embedding:
  sig: "(weight: Tensor, indices: Index, padding_idx: int = -1, scale_grad_by_freq: bool = False, sparse: bool = False)"
  binds: [torch, aten]
  promote: move
  raises:
    - error: IndexError
      when: any_outside(indices, 0, weight.shape[0])
      says: an index is outside the table
      bad: [{indices: 5}, {indices: -1}]
  emit: take(weight, indices, 0)
  samples: [{weight: [5, 4], indices: {shape: [2, 3], high: 5}, padding_idx: 1}]

embedding_bag:
  sig: "(weight: Tensor, indices: Index, offsets: Index, scale_grad_by_freq: bool = False, mode: Literal[0, 1, 2] = 0,
         sparse: bool = False, per_sample_weights: Tensor = None, include_last_offset: bool = False,
         padding_idx: int = None)"
  binds: [torch, aten]
  first_only: true
  promote: {common: join, accumulates: true}
  dtypes: [float]
  raises:
    - error: RuntimeError
      when: >-
        any_outside(select(iota(indices.shape[0]) < offsets[-1], indices, 0) if include_last_offset else indices, 0,
        weight.shape[0])
      says: an index is outside the table
      bad: [{indices: 5}, {indices: -1}]
    - error: RuntimeError
      when: offsets[:1] != 0
      says: the first offset is not 0
      bad: {offsets: [1, 2, 2, 6]}
    - error: RuntimeError
      when: offsets > pad(offsets, [-1], [1], indices.shape[0])
      says: the offsets decrease, or lie past the indices
      bad: {offsets: 8}
  emit: |
    places, own = bag_positions(offsets, indices.shape[0], include_last_offset)
    ids = take(indices, places, 0)
    rows = cast(take(weight, ids, 0), float32)
    if per_sample_weights is not None:
      rows = rows * cast(take(per_sample_weights, places, 0), float32)[..., None]
    own = own if padding_idx is None else own & (ids != padding_idx % weight.shape[0])
    cast(bag_reduced(rows, own[..., None], mode), T)
  values: tame
  samples:
    - {weight: [5, 3], indices: {shape: [7], high: 5}, offsets: {data: [0, 2, 2, 6]}, mode: 1}
    - {weight: [5, 3], indices: {shape: [7], high: 5}, offsets: {data: [0, 2, 2, 7]}, scale_grad_by_freq: false,
       mode: 2, sparse: false, per_sample_weights: null, include_last_offset: true, padding_idx: 1}
    - {weight: [5, 3], indices: {shape: [7], high: 5}, offsets: {data: [0, 3]},
       per_sample_weights: [7], dtypes: [float32]}

# The path only orders the products.
einsum:
  sig: "(equation: str, tensors: Tensors, *, path: Ints = None)"
  binds: [torch._VF.einsum, aten]
  promote: product
  dtypes: [number, complex64]
  emit: contract(equation, tensors)
  values: tame
  samples:
    - {equation: "...qd, ...kd -> ...qk", tensors: [[2, 1, 3, 4], [6, 5, 4]]}
    - {equation: "iij,jk,kB", tensors: [[3, 3, 2], [1, 4], [4, 5]], dtypes: [float32, int32]}
    - {equation: "ab,c->cb", tensors: [[2, 3], [4]], dtypes: [float32]}

bilinear:
  sig: "(input1: Tensor, input2: Tensor, weight: Tensor, bias: Tensor = None)"
  binds: [torch, F, aten]
  promote: product
  dtypes: [float]
  emit: |
    product = contract("...i,oij,...j->...o", [input1, weight, input2])
    product if bias is None else product + bias
  values: tame
  samples: [{input1: [2, 3], input2: [2, 4], weight: [5, 3, 4], bias: [5]}]
