format: 1

bucketize:
  sig: "(input, boundaries: Tensor, *, out_int32: Literal[False] = False, right: bool = False)"
  binds: [torch, aten]
  promote: locate
  emit: searched(boundaries, input, right)
  samples: [{input: [4, 4], boundaries: {data: [1, 3, 3, 100]}, dtypes: [uint8, int64, float32]}]

bucketize.int32:
  sig: "(input, boundaries: Tensor, *, out_int32: Literal[True], right: bool = False)"
  binds: [torch, aten]
  promote: {common: join, result: int32}
  emit: cast(searched(boundaries, input, right), int32)
  samples: [{input: [4, 4], boundaries: {data: [1, 3, 3, 100]}, out_int32: true, right: true, dtypes: [int32, float16]}]

searchsorted:
  sig: "(sorted_sequence: Tensor, input, *, out_int32: Literal[False] = False, right: bool = False,
         side: str = None, sorter: Index = None)"
  binds: [torch, aten]
  promote: locate
  raises:
    - error: RuntimeError
      when: sorter is not None and any_outside(sorter, 0, sorted_sequence.shape[-1])
      says: an index of the sorter is out of range
      sample: {sorter: {data: [[0, 1, 2], [0, 1, 2]]}}
      bad: [{sorter: 3}, {sorter: -1}]
  emit: searched(sorted_sequence, input, right or side == "right", sorter)
  samples: [{sorted_sequence: {data: [[1, 3, 3], [0, 2, 100]]}, input: [2, 8], side: right, dtypes: [int8, float32]}]

searchsorted.int32:
  sig: "(sorted_sequence: Tensor, input, *, out_int32: Literal[True], right: bool = False,
         side: str = None, sorter: Index = None)"
  binds: [torch, aten]
  promote: {common: join, result: int32}
  raises:
    - error: RuntimeError
      when: sorter is not None and any_outside(sorter, 0, sorted_sequence.shape[-1])
      says: an index of the sorter is out of range
      bad: [{sorter: 3}, {sorter: -1}]
  emit: cast(searched(sorted_sequence, input, right or side == "right", sorter), int32)
  samples:
    - {sorted_sequence: {data: [3, 0, 1]}, input: [9], out_int32: true, sorter: {data: [1, 2, 0]}, dtypes: [float32]}

isin:
  sig: "(elements, test_elements, *, assume_unique: bool = False, invert: bool = False)"
  binds: [torch, aten]
  promote: compare
  dtypes: [number]
  emit: |
    alike = elements.ndim and test_elements.ndim or T in (int64, float32)
    require(alike, "the CPU and CUDA promote a number or 0-dim operand differently here; give it an axis")
    found = contained(elements, flattened(test_elements))
    ~found if invert else found
  samples:
    - {elements: [4, 4], test_elements: [2, 3], dtypes: [uint8, int64, float32]}
    - {elements: [9], test_elements: [0], invert: true}

nonzero_static:
  sig: "(input: Like, *, size: int, fill_value: int = -1)"
  promote: {common: int64}
  emit: |
    places = unsqueeze(searched(running_sum(cast(flattened(truth(input)), int64), 0), iota(size), True), 1)
    found = concat([places[:, :0], *unraveled(places, input.shape)], 1)
    select(places < prod(input.shape), found, fill_value)
  samples: [{input: {shape: [2, 4], high: 2}, size: 5}]
