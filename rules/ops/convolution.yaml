format: 1

conv2d:
  sig: "(input: Tensor, weight: Tensor, bias: Tensor = None, stride: Ints = 1, padding: Ints = 0,
         dilation: Ints = 1, groups: int = 1)"
  aliases: [conv1d, conv3d]
  binds: [torch, F, aten]
  promote: product
  dtypes: [float]
  quantizes: {layer: CONVOLUTION, activations: input, weight: weight}
  emit: convolved(input, weight, bias, stride, padding, padding, dilation, groups)
  inexact: as in PyTorch on a GPU, an infinite input may give NaN, in a neighbouring group too.
  values: tame
  samples:
    - {input: [5, 4, 7, 8], weight: [6, 2, 3, 2], bias: [6], stride: [2, 1], padding: [1], dilation: [1, 2], groups: 2}
    - {input: [2, 7], weight: [4, 2, 3]}
    - {input: [1, 2, 5, 5, 5], weight: [3, 2, 2, 1, 3], dtypes: [float32]}

conv2d.padding:
  sig: "(input: Tensor, weight: Tensor, bias: Tensor = None, stride: Ints = 1,
         padding: Literal['valid', 'same'] = 'valid', dilation: Ints = 1, groups: int = 1)"
  aliases: [conv1d, conv3d]
  binds: [torch, F, aten]
  promote: product
  dtypes: [float]
  quantizes: {layer: CONVOLUTION, activations: input, weight: weight}
  emit: |
    totals = [d * (k - 1) * (padding == 'same') for d, k in zip(repeated(dilation, weight.ndim - 2), weight.shape[2:])]
    convolved(input, weight, bias, stride, [n // 2 for n in totals], [n - n // 2 for n in totals], dilation, groups)
  values: tame
  samples:
    - {input: [1, 2, 7, 7], weight: [3, 2, 4, 2], padding: same, dilation: [1, 3], dtypes: [float32]}
    - {input: [1, 2, 7], weight: [3, 2, 4], padding: valid, dtypes: [float32]}
    - {input: [1, 4, 4, 4], weight: [3, 1, 2, 3, 2], padding: same, dtypes: [float32]}

conv_transpose2d:
  sig: "(input: Tensor, weight: Tensor, bias: Tensor = None, stride: Ints = 1, padding: Ints = 0,
         output_padding: Ints = 0, groups: int = 1, dilation: Ints = 1)"
  aliases: [conv_transpose1d, conv_transpose3d]
  binds: [torch, F, aten]
  promote: product
  dtypes: [float]
  emit: deconvolved(input, weight, bias, stride, padding, output_padding, dilation, groups)
  values: tame
  samples:
    - {input: [1, 4, 5, 5], weight: [4, 3, 3, 2], bias: [6], stride: [2, 3], padding: [1, 0], output_padding: [1, 2],
       groups: 2, dilation: [2, 1]}
    - {input: [2, 4, 5, 4], weight: [4, 3, 3, 4], bias: [3], stride: 2, padding: 1, output_padding: [1, 0]}
    - {input: [2, 5], weight: [2, 4, 3], dtypes: [float32]}
    - {input: [1, 2, 4, 4, 4], weight: [2, 3, 2, 1, 3], stride: [2, 1, 2], dtypes: [float32]}

convolution:
  sig: "(input: Tensor, weight: Tensor, bias: Tensor | None, stride: Ints, padding: Ints, dilation: Ints,
         transposed: bool, output_padding: Ints, groups: int)"
  binds: [torch, aten]
  promote: product
  dtypes: [float]
  emit:
    transposed: deconvolved(input, weight, bias, stride, padding, output_padding, dilation, groups)
    not transposed: convolved(input, weight, bias, stride, padding, padding, dilation, groups)
  values: tame
  samples:
    - {input: [1, 2, 7], weight: [4, 2, 3], bias: [4], stride: [2], padding: [1], dilation: [1], transposed: false,
       output_padding: [0], groups: 1, dtypes: [float32]}
    - {input: [1, 2, 7], weight: [2, 4, 3], bias: null, stride: [2], padding: [1], dilation: [1], transposed: true,
       output_padding: [1], groups: 1, dtypes: [float32]}

# The gradient of the input. Those of the weight and the bias serve training.
convolution_backward:
  sig: "(grad_output: Tensor, input: Tensor, weight: Tensor, bias_sizes: Ints | None, stride: Ints, padding: Ints,
         dilation: Ints, transposed: bool, output_padding: Ints, groups: int, output_mask: Ints)"
  binds: [aten]
  promote: product
  dtypes: [float]
  first_only: true
  emit: |
    require(output_mask[0], "only the gradient of the input is converted")
    count = weight.ndim - 2
    if transposed:
      made = convolved(grad_output, weight, None, stride, padding, padding, dilation, groups)
      strided(made, [0] * made.ndim, input.shape, [1] * made.ndim)
    else:
      steps, edges = repeated(stride, count), repeated(padding, count)
      made = deconvolved(grad_output, weight, None, stride, [0], [0], dilation, groups)
      # Inputs that no window reaches get no gradient, and fewer than a stride can be left over.
      made = pad(made, [0] * made.ndim, [0, 0] + [step - 1 for step in steps], 0)
      strided(made, [0, 0] + edges, input.shape, [1] * made.ndim)
  values: tame
  samples:
    - {grad_output: [1, 4, 4], input: [1, 2, 8], weight: [4, 2, 3], bias_sizes: null, stride: [2], padding: [1],
       dilation: [1], transposed: false, output_padding: [0], groups: 1, output_mask: [true, false, false],
       dtypes: [float32]}
    - {grad_output: [1, 4, 14], input: [1, 2, 7], weight: [2, 4, 3], bias_sizes: null, stride: [2], padding: [1],
       dilation: [1], transposed: true, output_padding: [1], groups: 1, output_mask: [true, false, false],
       dtypes: [float32]}
