# Norms of vectors and matrices, and the distances that they give.
format: 1

vector_norm:
  sig: "(input: Tensor, ord: Number = 2, dim: Dims = None, keepdim: bool = False, *, dtype: DType = None)"
  binds: [linalg, aten.linalg_vector_norm]
  promote: reduce
  dtypes: [float]
  raises:
    - error: RuntimeError
      when: (ord < 0 or ord == inf) and reduced_length(input, dim) == 0
      says: this order has no value for an empty axis
      sample: {ord: .inf}
      bad: {input: empty}
  emit: p_norm(input, ord, dim, keepdim)
  values: tame
  samples:
    - {}
    - {ord: 1, dim: -1, keepdim: true}
    - {ord: 0, dim: 0}
    - {ord: -.inf, dim: 1}
    - {ord: 2.5, dim: 1}
    - {input: [3, 0], ord: 2, dim: 1}

matrix_norm:
  sig: "(input: Tensor, ord: Any = 'fro', dim: Dims = (-2, -1), keepdim: bool = False, *, dtype: DType = None)"
  binds: [linalg, aten.linalg_matrix_norm]
  promote: reduce
  dtypes: [float]
  raises:
    - error: LinAlgError
      when: ord in ('nuc', 2, -2) and isnan(input)
      says: a matrix holds a NaN
      sample: {input: [3, 2], ord: 2}
      bad: {input: .nan}
    - error: limit
      when: ord in ('nuc', 2, -2) and isinf(input)
      says: a matrix is not finite
      sample: {input: [3, 2], ord: 2}
      bad: {input: .inf}
  emit: matrix_norm(input, ord, dim, keepdim)
  values: tame
  samples:
    - {input: [2, 3, 4], ord: fro}
    - {input: [2, 3, 4], ord: 1, dim: [2, 0], keepdim: true}
    - {input: [3, 4], ord: -.inf}
    - {input: [2, 3, 4], ord: nuc, dim: [2, 0], keepdim: true}
    - {input: [3, 4, 2], ord: -2}

linalg_norm:
  sig: "(input: Tensor, ord: Any = None, dim: Dims = None, keepdim: bool = False, *, dtype: DType = None)"
  binds: [linalg.norm, aten]
  promote: reduce
  dtypes: [float]
  raises:
    - error: LinAlgError
      when: ord in ('nuc', 2, -2) and len(axes(input, dim)) > 1 and isnan(input)
      says: a matrix holds a NaN
      sample: {input: [3, 2], ord: 2}
      bad: {input: .nan}
    - error: limit
      when: ord in ('nuc', 2, -2) and len(axes(input, dim)) > 1 and isinf(input)
      says: a matrix is not finite
      sample: {input: [3, 2], ord: 2}
      bad: {input: .inf}
  emit: |
    if ord is None or len(axes(input, dim)) < 2:
      p_norm(input, 2 if ord is None else ord, dim, keepdim)
    else:
      matrix_norm(input, ord, dim or [0, 1], keepdim)
  samples: [{input: [2, 3, 4], values: tame}, {ord: 3, dim: 1, values: tame}, {ord: 1, values: tame}]

norm:
  sig: "(input: Tensor, p: Number | None = 2, dim: Dims = None, keepdim: bool = False, *, dtype: DType = None)"
  binds: [aten]
  promote: reduce
  dtypes: [float]
  emit: p_norm(input, 2 if p is None else p, dim, keepdim)
  samples: [{p: 1, dim: [1], values: tame}]

dist:
  sig: "(input: Tensor, other: Tensor, p: Number = 2)"
  promote: reduce
  dtypes: [float]
  emit: p_norm(rounded(input - other, T), p)
  samples: [{input: [3, 4], other: [4], values: tame}, {p: .inf, values: tame}]

pairwise_distance:
  sig: "(x1: Floating, x2: Floating, p: float = 2.0, eps: float = 1e-06, keepdim: bool = False)"
  binds: [torch, F, aten]
  promote: to_float
  emit: p_norm(x1 - x2 + eps, p, [-1], keepdim)
  values: tame
  samples:
    - {x1: [3, 4], x2: [4], dtypes: [uint8, float16, float32]}
    - {p: 1.0, eps: 0.5, keepdim: true, dtypes: [float32]}

# Past 25 rows PyTorch takes a matrix product, which loses small distances but stays small itself.
cdist:
  sig: "(x1: Tensor, x2: Tensor, p: float = 2.0, compute_mode: int = None)"
  binds: [aten, aten._cdist_forward]
  promote: reduce
  dtypes: [float]
  emit: |
    many = bounds(max(x1.shape[-2], x2.shape[-2]))[1] > 25
    if p == 2 and many and compute_mode != 2:
      squares = reduce_sum(x1 * x1, [-1], True) + mirrored(reduce_sum(x2 * x2, [-1], True))
      sqrt(maximum(squares - 2 * (x1 @ mirrored(x2)), 0))
    else:
      distance(unsqueeze(x1, -2) - unsqueeze(x2, -3), p)
  values: tame
  samples:
    - {x1: [2, 3, 4], x2: [5, 4]}
    - {x1: [3, 4], x2: [5, 4], p: 1.0}
    - {x1: [2, 26, 4], x2: [3, 4]}
    - {x1: [3, 4], x2: [2, 4], p: 2.0, compute_mode: 2}

pdist:
  sig: "(input: Tensor, p: float = 2.0)"
  binds: [torch, F, aten, aten._pdist_forward]
  promote: reduce
  dtypes: [float]
  emit: |
    pairs = [(i, j) for i in range(input.shape[0]) for j in range(i + 1, input.shape[0])]
    first, second = [take(input, constant([pair[side] for pair in pairs], int64), 0) for side in (0, 1)]
    distance(first - second, p)
  samples: [{input: {data: [[1, 2.5], [0, -3], [4, 4], [1, 2.5]]}, p: 3.0}]

cosine_similarity:
  sig: "(x1: Tensor, x2: Tensor, dim: Dim = 1, eps: float = 1e-08)"
  binds: [torch, F, aten]
  promote: reduce
  dtypes: [float]
  emit: |
    require((x1.ndim > 0) == (x2.ndim > 0), "only one operand has axes; expand the other")
    sides = expand(x1, (x1 * x2).shape), expand(x2, (x1 * x2).shape)
    first, second = [side / maximum(p_norm(side, 2, [dim], True), eps) for side in sides]
    reduce_sum(first * second, [dim])
  samples: [{x1: [3, 4], x2: [3, 1], values: tame}, {dim: 0, eps: 9.0, values: tame}]

renorm:
  sig: "(input: Tensor, p: Number, dim: Dim, maxnorm: Number)"
  inplace: true
  promote: reduce
  dtypes: [float]
  emit: |
    length = p_norm(input, p, [at for at in range(input.ndim) if at != axis(input, dim)], True)
    input * select(length > maxnorm, maxnorm / (length + 1e-7), 1)
  samples: [{input: [2, 5, 3], p: 2, dim: 1, maxnorm: 5.5, values: tame}]
