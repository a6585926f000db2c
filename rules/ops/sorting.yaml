# Every sort is stable. PyTorch leaves open which of equal elements topk picks.
format: 1

topk:
  sig: "(input: Tensor, k: int, dim: Dim = -1, largest: bool = True, sorted: bool = True)"
  promote: move
  open_ties: true
  dtypes: [number]
  results: [result, int64]
  raises:
    - error: RuntimeError
      when: (k < 0) | (k > axis_length(input, dim))
      says: k is negative, or more than the axis has
      bad: [{k: 10}, {k: -1}]
  emit: best(input, k, dim, largest, False)
  samples:
    - {input: {shape: [2, 9], low: -50, high: 50, distinct: true}, k: size}
    - {input: {data: [[1, .nan], [.inf, -.inf], [.nan, .inf], [-2, 0]]}, k: 3, dim: 0, largest: false,
       dtypes: [float16, float32]}

sort:
  sig: "(input: Tensor, dim: Dim = -1, descending: bool = False, *, stable: bool = None)"
  promote: move
  open_ties: true
  results: [result, int64]
  emit: sorted_along(input, dim, descending)
  samples:
    - {input: [2, 20], stable: true}
    - {input: [20], descending: true, stable: true}
    - {input: {data: [[3, 0], [1, 5], [2, 4]]}, dim: 0, dtypes: [uint8, float32]}

argsort:
  sig: "(input: Tensor, dim: Dim = -1, descending: bool = False, *, stable: bool = False)"
  promote: locate
  open_ties: true
  emit: sorted_along(input, dim, descending)[1]
  samples: [{input: [2, 20], stable: true}]

msort:
  sig: "(input: Tensor)"
  promote: move
  emit: sorted_along(input, 0)[0]
  samples: [{input: [9, 2]}]
