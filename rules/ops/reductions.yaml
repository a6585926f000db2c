format: 1

sum:
  sig: "(input: Tensor, dim: Dims = None, keepdim: bool = False, *, dtype: DType = None)"
  promote: accumulate
  dtypes: [any, complex64]
  emit: reduce_sum(input, dim, keepdim)
  samples:
    - {dim: -1, keepdim: true, values: tame}
    - {input: [16, 2], dim: 1}
    - {input: [2, 3, 4], dim: [0, 2], dtype: int32, values: castable}
    - {values: tame}
    - {input: [3, 0], dim: 1}
    - {input: [], dim: 0}

prod:
  sig: "(input: Tensor, dim: Dim = None, keepdim: bool = False, *, dtype: DType = None)"
  promote: accumulate
  emit: reduce_prod(input, dim, keepdim)
  samples:
    - {input: [16, 2], dim: -1}
    - {input: [2, 2], values: tame}
    - {input: [3, 4], dim: 0, keepdim: true, values: tame}

mean:
  sig: "(input: Tensor, dim: Dims = None, keepdim: bool = False, *, dtype: DType = None)"
  promote: reduce
  dtypes: [float, complex64]
  emit:
    T.float: reduce_mean(input, dim, keepdim)
    # On CUDA, the mean of nothing is a real NaN.
    T.complex64: |
      count = max(prod([input.shape[at] for at in axes(input, dim)]), 1)
      paired(reduce_mean(real_part(input), dim, keepdim), reduce_sum(imaginary_part(input), dim, keepdim) / count)
  values: tame
  samples: [{dim: -1, keepdim: true}, {}, {input: [2, 3, 4], dim: [0, 2], dtype: float32}, {input: [3, 0], dim: 1}]

amax:
  sig: "(input: Tensor, dim: Dims = None, keepdim: bool = False)"
  promote: move
  raises:
    - error: IndexError
      when: dim and reduced_length(input, dim) == 0
      says: the axis is empty
      sample: {dim: 0}
      bad: {input: empty}
    - error: RuntimeError
      when: not dim and prod(input.shape) == 0
      says: the tensor is empty
      sample: {dim: []}
      bad: {input: empty}
  emit: reduce_max(input, dim, keepdim)
  samples: [{input: [16, 3], dim: -1}, {input: [4, 2, 2], dim: [1, 2], keepdim: true}, {values: tame}]

amin:
  sig: "(input: Tensor, dim: Dims = None, keepdim: bool = False)"
  promote: move
  raises:
    - error: IndexError
      when: dim and reduced_length(input, dim) == 0
      says: the axis is empty
      sample: {dim: 0}
      bad: {input: empty}
    - error: RuntimeError
      when: not dim and prod(input.shape) == 0
      says: the tensor is empty
      sample: {dim: []}
      bad: {input: empty}
  emit: reduce_min(input, dim, keepdim)
  samples: [{input: [16, 3], dim: -1}, {input: [4, 2, 2], dim: [1, 2], keepdim: true}, {values: tame}]

max:
  sig: "(input: Tensor)"
  promote: move
  raises:
    - error: RuntimeError
      when: prod(input.shape) == 0
      says: the tensor is empty
      bad: {input: empty}
  emit: reduce_max(input)
  samples: [{}, {input: [3]}]

# It stands before max.dim, which would take a 0-dim constant for its axis.
max.other:
  sig: "(input: Tensor, other: Tensor)"
  promote: move
  emit: maximum(input, other)

max.dim:
  sig: "(input: Tensor, dim: Dim, keepdim: bool = False)"
  promote: move
  results: [result, int64]
  raises:
    - error: IndexError
      when: axis_length(input, dim) == 0
      says: the axis is empty
      sample: {dim: 0}
      bad: {input: empty}
  emit: reduce_max(input, [dim], keepdim), index_of_extreme(input, dim, keepdim, True)
  samples: [{input: [16, 3], dim: -1}, {dim: 0, keepdim: true}, {input: [], dim: 0}]

min:
  sig: "(input: Tensor)"
  promote: move
  raises:
    - error: RuntimeError
      when: prod(input.shape) == 0
      says: the tensor is empty
      bad: {input: empty}
  emit: reduce_min(input)
  samples: [{}, {input: [3]}]

min.other:
  sig: "(input: Tensor, other: Tensor)"
  promote: move
  emit: minimum(input, other)

min.dim:
  sig: "(input: Tensor, dim: Dim, keepdim: bool = False)"
  promote: move
  results: [result, int64]
  raises:
    - error: IndexError
      when: axis_length(input, dim) == 0
      says: the axis is empty
      sample: {dim: 0}
      bad: {input: empty}
  emit: reduce_min(input, [dim], keepdim), index_of_extreme(input, dim, keepdim, False)
  samples: [{input: [16, 3], dim: -1}, {dim: 0, keepdim: true}, {input: [], dim: 0}]

argmax:
  sig: "(input: Tensor, dim: Dim = None, keepdim: bool = False)"
  promote: locate
  dtypes: [number]
  raises:
    - error: IndexError
      when: reduced_length(input, dim) == 0
      says: there is no element to choose
      sample: {dim: 0}
      bad: {input: empty}
  emit: index_of_extreme(input, dim, keepdim, True)
  samples: [{input: [16, 3], dim: -1}, {dim: 0, keepdim: true}, {values: tame}, {keepdim: true}]

argmin:
  sig: "(input: Tensor, dim: Dim = None, keepdim: bool = False)"
  promote: locate
  dtypes: [number]
  raises:
    - error: IndexError
      when: reduced_length(input, dim) == 0
      says: there is no element to choose
      sample: {dim: 0}
      bad: {input: empty}
  emit: index_of_extreme(input, dim, keepdim, False)
  samples: [{input: [16, 3], dim: -1}, {dim: 0, keepdim: true}, {values: tame}, {keepdim: true}]

# PyTorch keeps uint8 as the result of any and all. An empty list of dims reduces nothing.
any.byte:
  sig: "(input: uint8, dim: Dims = None, keepdim: bool = False)"
  promote: {common: uint8}
  emit: cast(truth(input) if dim == [] else reduce_any(input, dim, keepdim), uint8)
  samples: [{input: [16, 2], dim: -1}]

any:
  sig: "(input: Tensor, dim: Dims = None, keepdim: bool = False)"
  promote: compare
  emit: truth(input) if dim == [] else reduce_any(input, dim, keepdim)
  samples: [{input: [16, 2], dim: -1}, {input: [4, 1, 2], dim: [1, 2], keepdim: true}, {}]

all.byte:
  sig: "(input: uint8, dim: Dims = None, keepdim: bool = False)"
  promote: {common: uint8}
  emit: cast(truth(input) if dim == [] else reduce_all(input, dim, keepdim), uint8)
  samples: [{input: [16, 2], dim: -1}]

all:
  sig: "(input: Tensor, dim: Dims = None, keepdim: bool = False)"
  promote: compare
  emit: truth(input) if dim == [] else reduce_all(input, dim, keepdim)
  samples: [{input: [16, 2], dim: -1}, {input: [4, 1, 2], dim: [1, 2], keepdim: true}, {}]

# What torch._check_tensor_all calls.
_is_all_true:
  sig: "(input: Mask)"
  binds: [aten]
  promote: {common: bool}
  emit: reduce_all(input)
  samples: [{input: [2]}]

cumsum:
  sig: "(input: Tensor, dim: Dim, *, dtype: DType = None)"
  inplace: true
  promote: accumulate
  dtypes: [any, complex64]
  emit: truth(running_sum(cast(input, int32), dim)) if T.bool else running_sum(input, dim)
  samples: [{dim: -1, values: tame}, {input: [2, 16], dim: 0}, {input: [5, 3], dim: 0, dtype: int32, values: castable}]
