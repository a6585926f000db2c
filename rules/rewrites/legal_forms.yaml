# These turn what no layer takes into what one does.
format: 1

convolution_in_one_dimension:
  why: The layers take two or three spatial axes.
  during: legalize
  needed: true
  each: {layer: [convolve, deconvolve]}
  match: layer(x, weight, bias, stride, before, after, dilation, groups)
  when: x.ndim == 3
  emit: |
    made = layer(x[..., None], weight[..., None], bias, stride + [1], before + [0], after + [0], dilation + [1], groups)
    reshape(made, result.shape)
  samples:
    - {x: [2, 4, 9], weight: [4, 2, 3], stride: [2], before: [1], after: [0], dilation: [1], groups: 2,
       values: tame, compare: closely}

deconvolution_in_3d:
  why: A plain convolution of the input with zeros put between gives the same.
  during: legalize
  fault: strided_3d_deconvolution
  after: convolution_in_one_dimension
  match: deconvolve(x, weight, bias, **options)
  when: x.ndim == 5
  emit: deconvolved_by_convolving(x, weight, bias, **options)
  samples:
    - {x: [1, 4, 3, 4, 2], weight: [4, 3, 2, 3, 2], bias: [6], stride: [2, 1, 3], before: [0, 1, 0], after: [-1, 1, 0],
       dilation: [1, 2, 1], groups: 2, values: tame, compare: closely}

uneven_deconvolution:
  why: A plain convolution of the input with zeros put between gives the same.
  during: legalize
  fault: uneven_grouped_deconvolution
  after: deconvolution_in_3d
  match: deconvolve(x, weight, bias, **options)
  when: groups > 1 and not is_fixed(x.shape) and x.shape[1] != result.shape[1]
  emit: deconvolved_by_convolving(x, weight, bias, **options)
  samples:
    - {x: {shape: [1, 4, 3, 4], up_to: [2, 4, 6, 5]}, weight: {shape: [4, 3, 2, 3], weight: true}, stride: [2, 1],
       before: [0, 1], after: [0, 1], dilation: [1, 1], groups: 2, values: tame, compare: closely}

dilated_deconvolution:
  why: A plain convolution of the input with zeros put between gives the same.
  during: legalize
  fault: strided_dilated_deconvolution
  after: uneven_deconvolution
  match: deconvolve(x, weight, bias, **options)
  when: max(stride) > 1 and max(dilation) > 1
  emit: deconvolved_by_convolving(x, weight, bias, **options)
  samples:
    - {x: [1, 2, 4, 5], weight: {shape: [2, 3, 3, 2], weight: true}, stride: [2, 1], before: [1, 0], after: [1, 0],
       dilation: [2, 3], groups: 1, values: tame, compare: closely}

lengthened_deconvolution:
  why: The layer can only crop its result. Zeros after the input make it longer.
  during: legalize
  needed: true
  after: dilated_deconvolution
  match: deconvolve(x, weight, bias, **options)
  when: min(after) < 0
  emit: |
    more = [max(-(count // step), 0) for count, step in zip(after, stride)]
    cropped = [count + extra * step for count, extra, step in zip(after, more, stride)]
    deconvolve(pad(x, [0] * x.ndim, [0, 0] + more, 0), weight, bias, after=cropped, **options)
  samples:
    - {x: [1, 2, 4, 5], weight: {shape: [2, 3, 3, 2], weight: true}, stride: [3, 2], before: [0, 1], after: [-2, 1],
       dilation: [1, 1], groups: 1, values: tame, compare: closely}
    - {x: [1, 2, 4, 5], weight: {shape: [2, 3, 3, 2], weight: true}, stride: [3, 2], before: [0, 1], after: [-2, 1],
       dilation: [1, 1], groups: 1, tf32: true, values: tame, compare: roughly}

channel_affine_as_arithmetic:
  why: Where no convolution has absorbed it, it is a product and a sum.
  during: legalize
  needed: true
  match: channel_affine(x, scale, shift)
  emit: |
    trailing = [1] * (x.ndim - 2)
    x * reshape(scale, scale.shape + trailing) + reshape(shift, shift.shape + trailing)
  samples: [{x: [2, 3, 4], scale: [3], shift: [3], values: tame, compare: closely}]

standardize_as_arithmetic:
  why: The normalization layer takes neither a size that varies nor an epsilon of 0.
  during: legalize
  needed: true
  match: standardize(x, scale, shift, count, eps)
  when: not is_fixed(x.shape[x.ndim - count:]) or eps <= 0
  emit: standardized_by_means(x, scale, shift, count, eps)
  samples:
    - {x: [2, 3, 4], scale: [3, 4], shift: [3, 4], count: 2, eps: 0.0, values: tame, compare: closely}
    - {x: {shape: [2, 3], up_to: [2, 8]}, scale: [], shift: [], count: 1, eps: 0.01, values: tame, compare: closely}

softmax_of_vector:
  why: The softmax layer takes two axes or more.
  during: legalize
  needed: true
  after: open_scores_scaled
  match: softmax(x, dim)
  when: x.ndim < 2
  emit: reshape(softmax(reshape(x, [1, -1]), 1), x.shape)
  samples: [{x: [5], dim: 0, values: tame, compare: closely}]
