# Among equal elements, PyTorch leaves open which one an index names.
format: 1

kthvalue:
  sig: "(input: Tensor, k: int, dim: Dim = -1, keepdim: bool = False)"
  promote: move
  open_ties: true
  dtypes: [number]
  results: [result, int64]
  raises:
    - error: IndexError
      when: axis_length(input, dim) == 0
      says: the axis is empty
      sample: {dim: 0, k: 1}
      bad: {input: empty}
    - error: RuntimeError
      when: (k < 1) | (k > axis_length(input, dim))
      says: k is out of range
      bad: [{k: 0}, {k: 7}]
  emit: of_rank(input, constant(k - 1, int64), dim, keepdim)
  samples: [{input: {shape: [2, 6], high: 50, distinct: true}, k: 2}]

median:
  sig: "(input: Tensor)"
  promote: move
  dtypes: [number]
  emit: median_of_all(input, False)
  samples: [{input: [2, 4]}]

median.dim:
  sig: "(input: Tensor, dim: Dim, keepdim: bool = False)"
  promote: move
  open_ties: true
  dtypes: [number]
  results: [result, int64]
  raises:
    - error: IndexError
      when: axis_length(input, dim) == 0
      says: the axis is empty
      sample: {dim: 0}
      bad: {input: empty}
  emit: median_of(input, dim, keepdim, False)
  samples: [{input: {data: [[3, 1], [.nan, 7], [5, 2], [4, 0]]}, dim: 0, keepdim: true, dtypes: [float16, float32]}]

nanmedian:
  sig: "(input: Tensor)"
  promote: move
  dtypes: [number]
  emit: median_of_all(input, True)
  samples: [{input: [2, 4]}]

nanmedian.dim:
  sig: "(input: Tensor, dim: Dim, keepdim: bool = False)"
  promote: move
  open_ties: true
  dtypes: [number]
  results: [result, int64]
  raises:
    - error: IndexError
      when: axis_length(input, dim) == 0
      says: the axis is empty
      sample: {dim: 0}
      bad: {input: empty}
  emit: median_of(input, dim, keepdim, True)
  samples: [{input: {data: [[3, 1], [.nan, 7], [5, 2], [4, 0]]}, dim: 0, keepdim: true, dtypes: [float16, float32]}]

# The least of the most frequent values.
mode:
  sig: "(input: Tensor, dim: Dim = -1, keepdim: bool = False)"
  promote: move
  open_ties: true
  results: [result, int64]
  raises:
    - error: IndexError
      when: axis_length(input, dim) == 0
      says: the axis is empty
      sample: {dim: 0}
      bad: {input: empty}
  emit: |
    runs = run_numbers(sorted_along(as_rows(input, dim), -1)[0])
    ends = searched(runs, runs, True)
    longest = index_of_extreme(ends - searched(runs, runs, False), -1, True, True)
    of_rank(input, take_along(ends, longest, -1) - 1, dim, keepdim)
  samples: [{input: {data: [[3, 1, 2], [5, 4, 7]]}, dtypes: [uint8, int64, float32]}]

quantile:
  sig: "(input: Tensor, q: Fill, dim: Dim = None, keepdim: bool = False, *, interpolation: str = 'linear')"
  promote: reduce
  dtypes: [float32]
  raises:
    - error: RuntimeError
      when: prod(input.shape) == 0
      says: the tensor is empty
      bad: {input: empty}
    - error: RuntimeError
      when: ~((q >= 0) & (q <= 1))
      says: q is not between 0 and 1
      sample: {q: {data: [0.25, 0.5]}}
      bad: [{q: 1.5}, {q: -0.5}]
  emit: quantiles_of(input, q, dim, keepdim, interpolation, False)
  samples:
    - {input: [3, 4], q: 0.3, values: tame}
    - {input: [6, 5], q: {data: [0, 0.375, 1]}, dim: 0, keepdim: true, interpolation: nearest}

nanquantile:
  sig: "(input: Tensor, q: Fill, dim: Dim = None, keepdim: bool = False, *, interpolation: str = 'linear')"
  promote: reduce
  dtypes: [float32]
  raises:
    - error: RuntimeError
      when: prod(input.shape) == 0
      says: the tensor is empty
      bad: {input: empty}
    - error: RuntimeError
      when: ~((q >= 0) & (q <= 1))
      says: q is not between 0 and 1
      sample: {q: {data: [0.25, 0.5]}}
      bad: [{q: 1.5}, {q: -0.5}]
  emit: quantiles_of(input, q, dim, keepdim, interpolation, True)
  samples:
    - {input: [3, 4], q: 0.3, values: tame}
    - {input: [6, 5], q: {data: [0, 0.375, 1]}, dim: 0, keepdim: true, interpolation: higher}
    - {input: [11], q: {data: [0.1, 0.3, 0.6, 0.7, 0.9]}, interpolation: higher, values: tame}
