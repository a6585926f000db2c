# Solvers for small matrices.
format: 1

inv:
  sig: "(input: Tensor)"
  binds: [linalg, aten.linalg_inv, torch.inverse, Tensor.inverse, aten.inverse]
  promote: reduce
  dtypes: [float32]
  raises:
    - error: LinAlgError
      when: zero_pivots(input, identity_for(input))
      says: a matrix is singular
      bad: {input: [1, 1, 1, 1, 1, 1, 1, 1, 1]}
  emit: solved(input, identity_for(input))
  samples: [{input: {data: [[1, 2.5, 0], [4, -1, 2], [-2, 3, 5]]}}]

inv_ex:
  sig: "(input: Tensor, *, check_errors: bool = False)"
  binds: [linalg, aten.linalg_inv_ex]
  promote: reduce
  dtypes: [float32]
  results: [result, int32]
  raises:
    - error: LinAlgError
      when: check_errors and first_zero_pivot(input) != 0
      says: a matrix is singular
      sample: {check_errors: true}
      bad: {input: [1, 1, 1, 1, 1, 1, 1, 1, 1]}
  emit: solved(input, identity_for(input)), first_zero_pivot(input)
  samples: [{input: {data: [[1, 2.5, 0], [4, -1, 2], [-2, 3, 5]]}}]

solve:
  sig: "(A: Tensor, B: Tensor, *, left: bool = True)"
  binds: [linalg, aten.linalg_solve]
  promote: reduce
  dtypes: [float32]
  raises:
    - error: LinAlgError
      when: zero_pivots(A, B, left, True)
      says: a matrix is singular
      bad: {A: [1, 1, 1, 1, 1, 1, 1, 1, 1]}
  emit: solved(A, B, left, True)
  values: tame
  samples:
    - {A: {data: [[1, 2.5, 0], [4, -1, 2], [-2, 3, 5]]}, B: [2, 3, 4]}
    - {A: {data: [[1, 2.5, 0], [4, -1, 2], [-2, 3, 5]]}, B: [3]}

solve_ex:
  sig: "(A: Tensor, B: Tensor, *, left: bool = True, check_errors: bool = False)"
  binds: [linalg, aten.linalg_solve_ex]
  promote: reduce
  dtypes: [float32]
  results: [result, int32]
  raises:
    - error: LinAlgError
      when: check_errors and first_zero_pivot(A) != 0
      says: a matrix is singular
      sample: {check_errors: true}
      bad: {A: [1, 1, 1, 1, 1, 1, 1, 1, 1]}
  emit: solved(A, B, left, True), first_zero_pivot(A)
  values: tame
  samples: [{A: {data: [[1, 2.5, 0], [4, -1, 2], [-2, 3, 5]]}, B: [2, 3], left: false}]

det:
  sig: "(input: Tensor)"
  binds: [torch, Tensor, linalg, aten, aten.linalg_det]
  promote: reduce
  dtypes: [float32]
  emit: reduce_prod(signed_pivots(input), [-1])
  samples: [{input: [5, 3, 3], values: unit}, {input: {data: [[1, 2], [2, 4]]}}]

slogdet:
  sig: "(input: Tensor)"
  binds: [torch, Tensor, linalg, aten, aten.linalg_slogdet]
  promote: reduce
  dtypes: [float32]
  results: [result, result]
  emit: |
    pivots = signed_pivots(input)
    reduce_prod(select(isnan(pivots), 0, sign(pivots)), [-1]), reduce_sum(log(abs(pivots)), [-1])
  samples: [{input: {data: [[1, 2.5, 0], [4, -1, 2], [-2, 3, 5]]}}]

logdet:
  sig: "(input: Tensor)"
  promote: reduce
  dtypes: [float32]
  emit: |
    pivots = signed_pivots(input)
    select(reduce_prod(sign(pivots), [-1]) < 0, nan, reduce_sum(log(abs(pivots)), [-1]))
  samples:
    - {input: {data: [[1, 2.5, 0], [4, -1, 2], [-2, 3, 5]]}}
    - {input: {data: [[4, 1, -1], [1, 3, 0.5], [-1, 0.5, 5]]}}

lu_factor_ex:
  sig: "(A: Tensor, *, pivot: Literal[True] = True, check_errors: bool = False)"
  binds: [linalg, aten.linalg_lu_factor_ex]
  promote: reduce
  dtypes: [float32]
  results: [result, int32, int32]
  raises:
    - error: RuntimeError
      when: check_errors and first_zero_pivot(A) != 0
      says: a matrix is singular
      sample: {A: [3, 3], check_errors: true}
      bad: {A: [1, 1, 1, 1, 1, 1, 1, 1, 1]}
  emit: factored(A)[0], cast(factored(A)[1], int32), first_zero_pivot(A)
  samples: [{A: [2, 3, 4], values: tame}]

lu:
  sig: "(A: Tensor, *, pivot: Literal[True] = True)"
  binds: [linalg, aten.linalg_lu]
  promote: reduce
  dtypes: [float32]
  results: [result, result, result]
  emit: unpacked(factored(A)[0], factored(A)[1])
  samples: [{A: [4, 3], values: tame}]

lu_unpack:
  sig: "(LU_data: Tensor, LU_pivots: Index, unpack_data: Literal[True] = True, unpack_pivots: Literal[True] = True)"
  binds: [torch, aten]
  promote: reduce
  dtypes: [float32]
  results: [result, result, result]
  raises:
    - error: RuntimeError
      when: any_outside(LU_pivots, 1, LU_data.shape[-2] + 1)
      says: a pivot names no row
      bad: [{LU_pivots: 0}, {LU_pivots: 4}]
  emit: unpacked(LU_data, LU_pivots)
  samples:
    - {LU_data: {data: [[1, 2.5, 0], [4, -1, 2], [-2, 3, 5]]},
       LU_pivots: {data: [2, 3, 3], dtype: int32}, dtypes: [float32]}

lu_solve:
  sig: "(LU: Tensor, pivots: Index, B: Tensor, *, left: bool = True, adjoint: bool = False)"
  binds: [linalg, aten.linalg_lu_solve]
  promote: reduce
  dtypes: [float32]
  raises:
    - error: RuntimeError
      when: any_outside(pivots, 1, LU.shape[-2] + 1)
      says: a pivot names no row
      bad: [{pivots: 0}, {pivots: 4}]
  emit: solved_by(LU, pivots, B, adjoint) if left else mirrored(solved_by(LU, pivots, mirrored(B), not adjoint))
  values: tame
  samples:
    - {LU: {data: [[1, 2.5, 0], [4, -1, 2], [-2, 3, 5]]}, pivots: {data: [2, 3, 3], dtype: int32},
       B: [3, 2], adjoint: true}

solve_triangular:
  sig: "(input: Tensor, B: Tensor, *, upper: bool, left: bool = True, unitriangular: bool = False)"
  binds: [linalg, aten.linalg_solve_triangular]
  promote: reduce
  dtypes: [float32]
  emit: |
    if left:
      substituted(input, B, upper, unitriangular)
    else:
      mirrored(substituted(mirrored(input), mirrored(B), not upper, unitriangular))
  values: tame
  samples:
    - {input: {data: [[1, 2.5, 0], [4, -1, 2], [-2, 3, 5]]}, B: [2, 3], upper: true, left: false, unitriangular: true}

triangular_solve:
  sig: "(input: Tensor, A: Tensor, upper: bool = True, transpose: bool = False, unitriangular: bool = False)"
  promote: reduce
  dtypes: [float32]
  results: [result, result]
  emit: |
    found = substituted(mirrored(A) if transpose else A, input, upper != transpose, unitriangular)
    found, expand(A, found.shape[:-2] + A.shape[-2:])
  samples:
    - {input: [2, 3, 2], A: {data: [[1, 2.5, 0], [4, -1, 2], [-2, 3, 5]]}, upper: false, transpose: true, values: tame}

cholesky:
  sig: "(input: Tensor, *, upper: bool = False)"
  binds: [linalg, aten.linalg_cholesky]
  promote: reduce
  dtypes: [float32]
  raises:
    - error: LinAlgError
      when: ~(main_diagonal(cholesky_factor(input, upper)) > 0)
      says: a matrix is not positive definite
      bad: [{input: -5}, {input: .nan}]
  emit: cholesky_factor(input, upper)
  samples: [{input: {data: [[4, 1, -1], [1, 3, 0.5], [-1, 0.5, 5]]}}]

cholesky_ex:
  sig: "(input: Tensor, *, upper: bool = False, check_errors: bool = False)"
  binds: [linalg, aten.linalg_cholesky_ex]
  promote: reduce
  dtypes: [float32]
  results: [result, int32]
  raises:
    - error: LinAlgError
      when: check_errors and ~(main_diagonal(cholesky_factor(input, upper)) > 0)
      says: a matrix is not positive definite
      sample: {check_errors: true}
      bad: {input: -5}
  emit: cholesky_factor(input, upper), first_failure(~(main_diagonal(cholesky_factor(input, upper)) > 0))
  samples: [{input: {data: [[4, 1, -1], [1, 3, 0.5], [-1, 0.5, 5]]}, upper: true}]

cholesky_solve:
  sig: "(input: Tensor, input2: Tensor, upper: bool = False)"
  promote: reduce
  dtypes: [float32]
  emit: solved_by_cholesky(input2, input, upper)
  values: tame
  samples: [{input: [3, 2], input2: {data: [[4, 1, -1], [1, 3, 0.5], [-1, 0.5, 5]]}}]

cholesky_inverse:
  sig: "(input: Tensor, upper: bool = False)"
  promote: reduce
  dtypes: [float32]
  raises:
    - error: LinAlgError
      when: main_diagonal(input) == 0
      says: a factor has a zero on its diagonal
      bad: {input: 0}
  emit: solved_by_cholesky(input, identity_for(input), upper)
  samples: [{input: {data: [[4, 1, -1], [1, 3, 0.5], [-1, 0.5, 5]]}, upper: true}]
