# Decompositions of small matrices. What PyTorch makes of NaN and infinities depends on its library, so a call raises.
format: 1

matrix_exp:
  sig: "(input: Tensor)"
  binds: [torch, Tensor, linalg, aten, aten.linalg_matrix_exp]
  promote: reduce
  dtypes: [float32]
  raises:
    - error: limit
      when: input.shape[-1] > 1 and ~(reduce_sum(abs(input), [-2]) < 3 * 2**16)
      says: the 1-norm of a matrix is NaN, or not below 196,608
      bad: [{input: -200000}, {input: .nan}]
  emit: |
    require(is_fixed(input.shape[-1]) and input.shape[-1] <= 32, "the matrix must have a fixed size of at most 32")
    exp(input) if input.shape[-1] < 2 else matrix_exponential(input)
  samples:
    - {input: [2, 3, 3], values: tame}
    - {input: {data: [[-900, 900], [700, -700]]}}
    - {input: [16, 1, 1]}

qr:
  sig: "(A: Tensor, mode: Literal['reduced', 'complete', 'r'] = 'reduced')"
  binds: [linalg, aten.linalg_qr]
  promote: reduce
  dtypes: [float32]
  results: [result, result]
  raises:
    - error: limit
      when: isnan(A) | isinf(A)
      says: a matrix is not finite
      bad: [{A: .inf}, {A: .nan}]
  emit: |
    width = A.shape[-2] if mode == 'complete' else min(A.shape[-2:])
    packed, factors = reflectors(A)
    q = filled([0], 0, T) if mode == 'r' else orthogonal_factor(packed, factors, width)
    q, select(positions(A, -2) > positions(A, -1), 0, packed)[..., :width, :]
  values: tame
  samples:
    - {A: [2, 4, 3]}
    - {A: [4, 2], mode: complete}
    - {A: [2, 3], mode: r}
    - {A: {data: [[-2, 1, 3], [0, 0, 1], [0, 4, 2]]}}

geqrf:
  sig: "(input: Tensor)"
  promote: reduce
  dtypes: [float32]
  results: [result, result]
  raises:
    - error: limit
      when: isnan(input) | isinf(input)
      says: a matrix is not finite
      bad: [{input: .inf}, {input: .nan}]
  emit: reflectors(input)
  samples: [{input: [2, 4, 3], values: tame}]

householder_product:
  sig: "(input: Tensor, tau: Tensor)"
  binds: [linalg, aten.linalg_householder_product, torch.orgqr, Tensor.orgqr, aten.orgqr]
  promote: reduce
  dtypes: [float32]
  raises:
    - error: limit
      when: ~(abs(orthogonal_factor(input, tau, input.shape[-1])) < inf)
      says: the product is not finite
      bad: {tau: .nan}
  emit: orthogonal_factor(input, tau, input.shape[-1])
  samples: [{input: [2, 4, 3], tau: [2, 2], values: unit}]

ormqr:
  sig: "(input: Tensor, input2: Tensor, input3: Tensor, left: bool = True, transpose: bool = False)"
  promote: reduce
  dtypes: [float32]
  raises:
    - error: limit
      when: ~(abs(reflected(input3 if left else mirrored(input3), input, input2, transpose == left)) < inf)
      says: the product is not finite
      bad: {input3: .nan}
  emit: |
    found = reflected(input3 if left else mirrored(input3), input, input2, transpose == left)
    found if left else mirrored(found)
  values: unit
  samples:
    - {input: [2, 4, 3], input2: [2, 3], input3: [2, 4, 5]}
    - {input: [4, 3], input2: [3], input3: [3, 4], left: false}

eigvalsh:
  sig: "(input: Tensor, UPLO: Literal['L', 'U', 'l', 'u'] = 'L')"
  binds: [linalg, aten.linalg_eigvalsh]
  promote: reduce
  dtypes: [float32]
  raises: &finite_triangle
    - error: limit
      when: isnan(symmetric(input, UPLO)) | isinf(symmetric(input, UPLO))
      says: a matrix is not finite
      bad: [{input: .inf}, {input: .nan}]
  emit: eigenpairs(symmetric(input, UPLO))[0]
  values: tame
  samples: [{input: [3, 2, 2]}, {input: [3, 3], UPLO: U}]

eigh:
  sig: "(input: Tensor, UPLO: Literal['L', 'U', 'l', 'u'] = 'L')"
  binds: [linalg, aten.linalg_eigh]
  promote: reduce
  dtypes: [float32]
  results: [result, result]
  raises: *finite_triangle
  emit: eigenpairs(symmetric(input, UPLO))
  values: tame
  samples:
    - {input: [3, 2, 2]}
    - {input: [4, 4], UPLO: U}
    - {input: {data: [[2, 1, 1], [1, 2, 1], [1, 1, 2]]}}

svdvals:
  sig: "(A: Tensor)"
  binds: [linalg, aten.linalg_svdvals]
  promote: reduce
  dtypes: [float32]
  raises: &finite_matrix
    - error: LinAlgError
      when: isnan(A)
      says: a matrix holds a NaN
      bad: {A: .nan}
    - error: limit
      when: isinf(A)
      says: a matrix is not finite
      bad: {A: .inf}
  emit: singular_values(A)
  values: tame
  samples: [{A: [3, 4, 2]}, {A: [2, 3]}, {A: {data: [[1, 2, 3], [2, 4, 6], [0, 1, -1]]}}]

# The driver picks only cuSOLVER's algorithm.
linalg_svd:
  sig: >-
    (A: Tensor, full_matrices: bool = True, *, driver: Literal['gesvd', 'gesvdj', 'gesvda'] = None)
  binds: [linalg.svd, aten]
  promote: reduce
  dtypes: [float32]
  results: [result, result, result]
  raises: *finite_matrix
  emit: singular_triples(A, full_matrices)
  values: tame
  samples:
    - {A: [4, 5, 2]}
    - {A: [2, 5], full_matrices: false}
    - {A: {data: [[1, 2, 3, 0], [2, 4, 6, 0], [0, 0, 0, 0]]}}

svd:
  sig: "(A: Tensor, some: bool = True, compute_uv: bool = True)"
  promote: reduce
  dtypes: [float32]
  results: [result, result, result]
  raises: *finite_matrix
  emit: |
    if compute_uv:
      u, sizes, vh = singular_triples(A, not some)
      u, sizes, mirrored(vh)
    else:
      u, v = [filled(A.shape[:-2] + [n, n], 0, T) for n in A.shape[-2:]]
      u, singular_values(A), v
  values: tame
  samples: [{A: [3, 4, 2]}, {A: [2, 3], some: false}, {A: [2, 3], some: true, compute_uv: false}]

# The default driver depends on the device, so rules/traits.yaml fills it in. It decides which results are empty.
lstsq:
  sig: "(A: Tensor, B: Tensor, rcond: float = None, *, driver: Literal['gels', 'gelsy', 'gelsd', 'gelss'])"
  binds: [linalg, aten.linalg_lstsq]
  promote: reduce
  dtypes: [float32]
  results: [result, result, int64, result]
  raises:
    - error: limit
      when: reduce_any(~(abs(A) < inf)) | reduce_any(~(abs(B) < inf))
      says: a matrix is not finite
      bad: {B: .inf}
    - error: LinAlgError
      when: driver == 'gels' and main_diagonal(qr_triangle(A)) == 0
      says: a matrix does not have full rank
      sample: {A: {data: [[1, 0], [0, 0], [0, 1]]}, B: {shape: [3, 2], fixed: true}}
      bad: {A: 0}
    - error: limit
      when: driver == 'gelsy' and ~(condition_bound(A) * least_ratio(A, rcond) < 1)
      says: a matrix may not have full rank; use torch.linalg.pinv
      sample: {A: {data: [[1, 0], [0, 0], [0, 1]]}, B: {shape: [3, 2], fixed: true}, driver: gelsy}
      bad: {A: 0}
    - error: limit
      when: >-
        driver in ('gelsd', 'gelss') and A.shape[-2] > A.shape[-1]
        and rank_of(A, None, least_ratio(A, rcond)) < A.shape[-1]
      says: a tall matrix does not have full rank, so its residuals have another shape; use torch.linalg.pinv
      sample: {A: {data: [[1, 0], [0, 0], [0, 1]]}, B: {shape: [3, 2], fixed: true}, driver: gelsd}
      bad: {A: 0}
  emit: |
    is_vector = B.ndim == 1 or (B.ndim == A.ndim - 1 and B.shape == A.shape[:-1])
    b, ratio, none = B[..., None] if is_vector else B, least_ratio(A, rcond), filled([0], 0, T)
    if driver in ('gelsd', 'gelss'):
      x, rank, sizes = summed_product(pseudoinverse(A, None, ratio), b), rank_of(A, None, ratio), singular_values(A)
    else:
      x, rank, sizes = solved_by_qr(A, b), filled(A.shape[:-2], min(A.shape[-2:]), int64), none
    has_residuals = driver != 'gelsy' and A.shape[-2] > A.shape[-1]
    residuals = reduce_sum((summed_product(A, x) - b) ** 2, [-2]) if has_residuals else none
    x[..., 0] if is_vector else x, residuals, filled([0], 0, int64) if driver == 'gels' else rank, sizes
  values: tame
  samples:
    - {A: [4, 5, 2], B: [4, 5, 3], driver: gels}
    - {A: [2, 4], B: [2], driver: gels}
    - {A: [3, 5, 2], B: [3, 5], driver: gelsy}
    - {A: [5, 2], B: [5, 3], driver: gelsd}
    - {A: {data: [[1, 2, 3], [2, 4, 6]]}, B: {shape: [2, 2], fixed: true}, rcond: 0.001, driver: gelss}

pinv:
  sig: "(input: Tensor, *, atol: Fill = None, rtol: Fill = None, hermitian: bool = False)"
  binds: [linalg, aten.linalg_pinv]
  promote: reduce
  dtypes: [float32]
  raises: &finite
    - error: LinAlgError
      when: not hermitian and isnan(input)
      says: a matrix holds a NaN
      bad: {input: .nan}
    - error: limit
      when: ~(abs(symmetric(input, 'L') if hermitian else input) < inf)
      says: a matrix is not finite
      bad: {input: .inf}
  emit: pseudoinverse(symmetric(input, 'L') if hermitian else input, atol, rtol)
  values: tame
  samples:
    - {input: [3, 4, 2]}
    - {input: {data: [[1, 2, 3], [2, 4, 6], [0, 1, -1]]}, rtol: 0.001}
    - {input: [4, 2, 2], atol: 1.5, hermitian: true}

pinv.rcond:
  sig: "(input: Tensor, rcond: Fill, hermitian: bool = False)"
  binds: [linalg, aten.linalg_pinv]
  promote: reduce
  dtypes: [float32]
  raises: *finite
  emit: pseudoinverse(symmetric(input, 'L') if hermitian else input, None, rcond)
  samples: [{input: [3, 2, 4], rcond: 0.5, values: tame}]

matrix_rank:
  sig: "(input: Tensor, *, atol: Fill = None, rtol: Fill = None, hermitian: bool = False)"
  binds: [linalg, aten.linalg_matrix_rank]
  promote: locate
  dtypes: [float32]
  raises: *finite
  emit: rank_of(symmetric(input, 'L') if hermitian else input, atol, rtol)
  values: tame
  samples:
    - {input: [3, 4, 2]}
    - {input: {data: [[1, 2, 3], [2, 4, 6], [0, 1, -1]]}}
    - {input: [4, 2, 2], atol: 1.5, hermitian: true}

matrix_rank.tol:
  sig: "(input: Tensor, tol: Fill, hermitian: bool = False)"
  binds: [linalg, aten.linalg_matrix_rank]
  promote: locate
  dtypes: [float32]
  raises: *finite
  emit: rank_of(symmetric(input, 'L') if hermitian else input, tol, constant(0, T))
  samples: [{input: [3, 2, 4], tol: 3.5, values: tame}]
