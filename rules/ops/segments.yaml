format: 1

segment_reduce:
  sig: >-
    (data: Tensor, reduce: Literal['sum', 'mean', 'prod', 'max', 'min'], *, lengths: Index = None,
    offsets: Index = None, axis: Dim = 0, unsafe: bool = False, initial: Number = None)
  binds: [torch, torch._segment_reduce, aten]
  promote: reduce
  dtypes: [float]
  raises:
    - error: RuntimeError
      when: segment_edges(lengths, offsets)[..., 1:] < segment_edges(lengths, offsets)[..., :-1]
      says: a segment has a negative length
      bad: {lengths: [4, -1]}
    - error: RuntimeError
      when: offsets is None and not unsafe and reduce_sum(lengths, [-1]) != data.shape[axis]
      says: the lengths do not add up to the size of the axis
      bad: {lengths: 3}
    - error: limit
      when: (unsafe or offsets is not None) and any_outside(segment_edges(lengths, offsets), 0, data.shape[axis] + 1)
      says: a segment lies outside the data
      sample: {lengths: null, offsets: {data: [0, 2]}}
      bad: {offsets: [9, 9]}
  emit: segments_reduced(data, segment_edges(lengths, offsets), reduce, initial)
  samples:
    - {data: {shape: [5, 3], fixed: true}, reduce: sum, lengths: {data: [2, 0, 1, 2]}, values: tame}
    - {data: [16, 16], reduce: max, offsets: {data: [1, 3, 3, 4, 9]}}
    - {data: [16, 16], reduce: min, offsets: {data: [0, 2, 2, 16]}, initial: 1}
    - {data: [6], reduce: mean, lengths: {data: [2, 0, 3]}, unsafe: true, values: tame}
    - {data: [6], reduce: mean, lengths: {data: [2, 0, 3]}, unsafe: true, initial: 2, values: tame}
    - {data: {shape: [2, 4, 3], fixed: true}, reduce: prod, lengths: {data: [[1, 3], [4, 0]]}, axis: 1, values: tame}
