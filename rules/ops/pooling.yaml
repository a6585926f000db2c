format: 1

max_pool1d:
  sig: "(input: Tensor, kernel_size: Ints, stride: Ints = None, padding: Ints = 0, dilation: Ints = 1,
         ceil_mode: bool = False)"
  binds: [torch, aten]
  promote: move
  dtypes: [float]
  emit: max_pooled(input, 1, kernel_size, stride, padding, dilation, ceil_mode)
  samples: [{input: [2, 3, 8], kernel_size: [3], stride: [2], padding: [1], ceil_mode: true}]

max_pool2d:
  sig: "(input: Tensor, kernel_size: Ints, stride: Ints = None, padding: Ints = 0, dilation: Ints = 1,
         ceil_mode: bool = False)"
  binds: [torch, aten]
  promote: move
  dtypes: [float]
  emit: max_pooled(input, 2, kernel_size, stride, padding, dilation, ceil_mode)
  samples:
    - {input: [2, 3, 7, 8], kernel_size: [3, 2], stride: [2, 3], padding: [1], ceil_mode: true}
    - {input: [3, 7, 7], kernel_size: [2], dilation: [2, 3]}

max_pool3d:
  sig: "(input: Tensor, kernel_size: Ints, stride: Ints = None, padding: Ints = 0, dilation: Ints = 1,
         ceil_mode: bool = False)"
  binds: [torch, aten]
  promote: move
  dtypes: [float]
  emit: max_pooled(input, 3, kernel_size, stride, padding, dilation, ceil_mode)
  samples: [{input: [2, 5, 6, 7], kernel_size: [2, 3, 2]}]

max_pool1d_with_indices:
  sig: "(input: Tensor, kernel_size: Ints, stride: Ints = None, padding: Ints = 0, dilation: Ints = 1,
         ceil_mode: bool = False)"
  binds: [torch, aten]
  promote: move
  dtypes: [float]
  results: [result, int64]
  emit: max_pooled_with_places(input, 1, kernel_size, stride, padding, dilation, ceil_mode)
  values: tame
  samples: [{input: [2, 3, 8], kernel_size: [3], stride: [2], padding: [1], ceil_mode: true}]

max_pool2d_with_indices:
  sig: "(input: Tensor, kernel_size: Ints, stride: Ints = None, padding: Ints = 0, dilation: Ints = 1,
         ceil_mode: bool = False)"
  binds: [nn, aten]
  promote: move
  dtypes: [float]
  results: [result, int64]
  emit: max_pooled_with_places(input, 2, kernel_size, stride, padding, dilation, ceil_mode)
  samples: [{input: [2, 7, 8], kernel_size: [3, 2], stride: [2, 3], padding: [1], dilation: [1, 2], ceil_mode: true}]

max_pool3d_with_indices:
  sig: "(input: Tensor, kernel_size: Ints, stride: Ints = None, padding: Ints = 0, dilation: Ints = 1,
         ceil_mode: bool = False)"
  binds: [nn, aten]
  promote: move
  dtypes: [float]
  results: [result, int64]
  emit: max_pooled_with_places(input, 3, kernel_size, stride, padding, dilation, ceil_mode)
  values: tame
  samples: [{input: [2, 5, 6, 7], kernel_size: [2, 3, 2]}]

avg_pool1d:
  sig: "(input: Tensor, kernel_size: Ints, stride: Ints = None, padding: Ints = 0, ceil_mode: bool = False,
         count_include_pad: bool = True)"
  binds: [torch, F, aten]
  promote: smooth
  dtypes: [float]
  emit: average_pooled(input, 1, kernel_size, stride, padding, ceil_mode, count_include_pad)
  values: tame
  samples: [{input: [2, 3, 8], kernel_size: [3], stride: [2], padding: [1], ceil_mode: true}]

avg_pool2d:
  sig: "(input: Tensor, kernel_size: Ints, stride: Ints = None, padding: Ints = 0, ceil_mode: bool = False,
         count_include_pad: bool = True, divisor_override: int = None)"
  binds: [F, aten]
  promote: smooth
  dtypes: [float]
  emit: average_pooled(input, 2, kernel_size, stride, padding, ceil_mode, count_include_pad, divisor_override)
  values: tame
  samples:
    - {input: [2, 3, 7, 8], kernel_size: [3, 2], stride: [2, 3], padding: [1], ceil_mode: true,
       count_include_pad: false}
    - {input: [3, 7, 7], kernel_size: [2], padding: [1], divisor_override: 3}

avg_pool3d:
  sig: "(input: Tensor, kernel_size: Ints, stride: Ints = None, padding: Ints = 0, ceil_mode: bool = False,
         count_include_pad: bool = True, divisor_override: int = None)"
  binds: [F, aten]
  promote: smooth
  dtypes: [float]
  emit: average_pooled(input, 3, kernel_size, stride, padding, ceil_mode, count_include_pad, divisor_override)
  values: tame
  samples: [{input: [2, 5, 6, 7], kernel_size: [2, 3, 2], padding: [1, 1, 0], count_include_pad: false}]

adaptive_avg_pool1d:
  sig: "(input: Tensor, output_size: Ints)"
  binds: [torch, F, aten]
  promote: reduce
  dtypes: [float]
  emit: adaptive_average_pooled(input, 1, output_size)
  values: tame
  samples: [{input: [2, 3, 8], output_size: [3]}]

adaptive_avg_pool2d:
  sig: "(input: Tensor, output_size: Ints)"
  binds: [nn, aten, aten._adaptive_avg_pool2d]
  promote: reduce
  dtypes: [float]
  emit: adaptive_average_pooled(input, 2, output_size)
  values: tame
  samples:
    - {input: [2, 3, 7, 8], output_size: [5, 3]}
    - {input: [2, 3, 7, 7], output_size: [1, 1]}
    - {input: [3, 6, 8], output_size: [3, 2]}

adaptive_avg_pool3d:
  sig: "(input: Tensor, output_size: Ints)"
  binds: [nn, aten, aten._adaptive_avg_pool3d]
  promote: reduce
  dtypes: [float]
  emit: adaptive_average_pooled(input, 3, output_size)
  values: tame
  samples: [{input: [2, 5, 6, 7], output_size: [2, 3, 9]}]

adaptive_max_pool1d:
  sig: "(input: Tensor, output_size: Ints)"
  binds: [torch, aten]
  promote: move
  dtypes: [float]
  results: [result, int64]
  emit: adaptive_max_pooled(input, 1, output_size)
  values: tame
  samples: [{input: [2, 3, 8], output_size: [3]}]

adaptive_max_pool2d:
  sig: "(input: Tensor, output_size: Ints)"
  binds: [nn, aten]
  promote: move
  dtypes: [float]
  results: [result, int64]
  emit: adaptive_max_pooled(input, 2, output_size)
  samples: [{input: [2, 3, 7, 8], output_size: [5, 3]}]

adaptive_max_pool3d:
  sig: "(input: Tensor, output_size: Ints)"
  binds: [nn, aten]
  promote: move
  dtypes: [float]
  results: [result, int64]
  emit: adaptive_max_pooled(input, 3, output_size)
  values: tame
  samples: [{input: [2, 5, 6, 7], output_size: [2, 3, 9]}]

max_unpool2d:
  sig: "(input: Tensor, indices: Index, output_size: Ints)"
  binds: [nn, aten]
  promote: move
  raises:
    - error: RuntimeError
      when: any_outside(indices, 0, prod(output_size))
      says: an index is outside the result
      bad: [{indices: 24}, {indices: -1}]
  emit: unpooled(input, indices, output_size)
  samples: [{input: [2, 1, 3], indices: {shape: [2, 1, 3], high: 12, distinct: true}, output_size: [2, 6]}]

# The stride and the padding only check the size.
max_unpool3d:
  sig: "(input: Tensor, indices: Index, output_size: Ints, stride: Ints, padding: Ints)"
  binds: [nn, aten]
  promote: move
  raises:
    - error: RuntimeError
      when: any_outside(indices, 0, prod(output_size))
      says: an index is outside the result
      bad: [{indices: 24}, {indices: -1}]
  emit: unpooled(input, indices, output_size)
  samples:
    - {input: [2, 1, 1, 3], indices: {shape: [2, 1, 1, 3], high: 24, distinct: true}, output_size: [2, 2, 6],
       stride: [2, 2, 2], padding: [0, 0, 0]}
