# Those that add to a product compute in float32, since PyTorch rounds only the sum.
format: 1

dot:
  sig: "(input: Tensor, tensor: Tensor)"
  promote: reduce
  dtypes: [number, complex64]
  emit: reduce_sum(input * tensor)
  samples: [{input: [5], tensor: [5], values: tame}]

vdot:
  sig: "(input: Tensor, other: Tensor)"
  promote: reduce
  dtypes: [number]
  emit: reduce_sum(input * other)
  samples: [{input: [5], other: [5], values: tame}]

vecdot:
  sig: "(x: Tensor, y: Tensor, *, dim: Dim = -1)"
  binds: [linalg, aten.linalg_vecdot]
  promote: reduce
  dtypes: [float]
  emit: reduce_sum(x * y, [dim])
  samples: [{x: [3, 4], y: [4], values: tame}, {dim: 0, values: positive}]

mv:
  sig: "(input: Tensor, vec: Tensor)"
  promote: product
  dtypes: [number, complex64]
  emit: input @ vec
  samples: [{input: [3, 4], vec: [4], values: tame}]

outer:
  sig: "(input: Tensor, vec2: Tensor)"
  aliases: [ger]
  promote: arith
  dtypes: [any, complex64]
  emit: multiplied(unsqueeze(input, 1), vec2)
  samples: [{input: [16], vec2: [16]}]

inner:
  sig: "(input: Tensor, other: Tensor)"
  promote: product
  dtypes: [number]
  emit: contracted(input, other, [-1], [-1]) if input.ndim and other.ndim else input * other
  values: tame
  samples: [{input: [2, 3, 4], other: [5, 4]}, {input: [], other: [3]}]

tensordot:
  sig: "(input: Tensor, other: Tensor, dims_self: Dims, dims_other: Dims)"
  binds: [aten]
  promote: product
  dtypes: [number, complex64]
  emit: contracted(input, other, dims_self, dims_other)
  values: tame
  samples:
    - {input: [3, 2, 4], other: [4, 5, 3], dims_self: [2, 0], dims_other: [0, 2]}
    - {input: [2], other: [3], dims_self: [], dims_other: []}

kron:
  sig: "(input: Tensor, other: Tensor)"
  promote: arith
  emit: |
    require((input.ndim > 0) == (other.ndim > 0), "only one operand has axes; multiply instead")
    a, b = ranked(input, other.ndim), ranked(other, input.ndim)
    blocks = reshape(a, [size for n in a.shape for size in (n, 1)])
    blocks = multiplied(blocks, reshape(b, [size for n in b.shape for size in (1, n)]))
    reshape(blocks, [m * n for m, n in zip(a.shape, b.shape)])
  samples: [{input: [2, 3], other: [2, 2, 4], dtypes: [bool, int8, float16, float32]}]

cross:
  sig: "(input: Tensor, other: Tensor, dim: Dim = None)"
  promote: reduce
  dtypes: [number]
  emit: cross_product(input, other, index(input.shape, 3) if dim is None else dim)
  values: tame
  samples: [{input: [3, 2, 3], other: [3, 2, 3]}, {input: [3, 3], other: [1, 3], dim: 1}]

linalg_cross:
  sig: "(input: Tensor, other: Tensor, *, dim: Dim = -1)"
  binds: [linalg.cross, aten]
  promote: reduce
  dtypes: [number]
  emit: cross_product(input, other, dim)
  samples: [{input: [4, 3], other: [4, 3], values: tame}]

addmv:
  sig: "(input: Tensor, mat: Tensor, vec: Tensor, *, beta: Number = 1, alpha: Number = 1)"
  inplace: true
  promote: reduce
  dtypes: [number]
  emit: added_product(input, mat @ vec, beta, alpha)
  samples: [{input: [3], mat: [3, 4], vec: [4], beta: 2, alpha: 3, values: tame}]

addr:
  sig: "(input: Tensor, vec1: Tensor, vec2: Tensor, *, beta: Number = 1, alpha: Number = 1)"
  inplace: true
  promote: reduce
  emit: added_product(input, multiplied(unsqueeze(vec1, 1), vec2), beta, alpha)
  values: tame
  samples:
    - {input: [3, 4], vec1: [3], vec2: [4]}
    - {input: {shape: [4, 4], values: awkward}, vec1: [4], vec2: [4], beta: 0, alpha: 2}

baddbmm:
  sig: "(input: Tensor, batch1: Tensor, batch2: Tensor, *, beta: Number = 1, alpha: Number = 1)"
  inplace: true
  promote: reduce
  dtypes: [number]
  emit: added_product(input, batch1 @ batch2, beta, alpha)
  samples: [{input: [2, 3, 5], batch1: [2, 3, 4], batch2: [2, 4, 5], beta: 2, alpha: 3, values: tame}]

addbmm:
  sig: "(input: Tensor, batch1: Tensor, batch2: Tensor, *, beta: Number = 1, alpha: Number = 1)"
  inplace: true
  promote: reduce
  dtypes: [number]
  emit: added_product(input, contracted(batch1, batch2, [0, 2], [0, 1]), beta, alpha)
  samples: [{input: [3, 5], batch1: [2, 3, 4], batch2: [2, 4, 5], beta: 2, alpha: 3, values: tame}]

# The experts of a mixture, each on the tokens that were sorted to it.
_grouped_mm:
  sig: "(input: Tensor, mat2: Tensor, offs: Index = None, bias: None = None, out_dtype: None = None)"
  binds: [aten]
  promote: product
  dtypes: [float]
  emit: |
    require(mat2.ndim == 3, "its rule covers one matrix for each group, and not the forms that serve gradients")
    input @ mat2 if offs is None else grouped_product(input, mat2, offs)
  values: tame
  since: "2.11"
  # PyTorch leaves rows past the last offset unwritten.
  samples:
    - {input: {shape: [11, 8], fixed: true}, mat2: [4, 8, 16],
       offs: {data: [1, 1, 9, 11], dtype: int32}, dtypes: [bfloat16]}

grouped_mm_fallback:
  sig: "(input: Tensor, weight: Tensor, offs: Index)"
  binds: [transformers.grouped_mm_fallback]
  needs: transformers.integrations.moe
  promote: product
  dtypes: [float]
  emit: grouped_product(input, weight, offs)
  values: tame
  samples: [{input: [11, 5], weight: [4, 5, 3], offs: {data: [1, 1, 7, 10], dtype: int32}, dtypes: [float16, float32]}]
