format: 1

# x * factor, with the factor not rounded to a half first.
times:
  sig: "(x, factor: Number)"
  dtypes: [number]
  emit:
    T.float: x if same(factor, 1) else cast(cast(x, float32) * factor, T)
    T.integer: x * factor

# A parameter that may be absent, in float32.
parameter:
  sig: "(given: Tensor | None, default: float)"
  emit: constant(default, float32) if given is None else cast(given, float32)

# A convolution of either direction. The batch axis is optional, and so is giving options per axis.
convolved:
  sig: "(x, weight, bias: T | None, stride: Ints, before: Ints, after: Ints, dilation: Ints, groups: int,
         transposed: bool = False)"
  dtypes: [float]
  emit: |
    batch = x if x.ndim == weight.ndim else x[None]
    steps, low, high, gaps = [repeated(o, weight.ndim - 2) for o in (stride, before, after, dilation)]
    if transposed:
      made = deconvolve(batch, weight, bias, steps, low, high, gaps, groups)
    else:
      made = convolve(batch, weight, bias, steps, low, high, gaps, groups)
    reshape(made, made.shape[-x.ndim:])

deconvolved:
  sig: "(x, weight, bias: T | None, stride: Ints, padding: Ints, extra: Ints, dilation: Ints, groups: int)"
  dtypes: [float]
  emit: |
    after = [p - e for p, e in zip(repeated(padding, weight.ndim - 2), repeated(extra, weight.ndim - 2))]
    convolved(x, weight, bias, stride, padding, after, dilation, groups, True)

# x @ weight.T + bias, in the one dtype, which TensorRT makes a single kernel.
projected:
  sig: "(x, weight, bias: T | None = None)"
  dtypes: [number]
  emit: |
    product = x @ (permute(weight, [1, 0]) if weight.ndim == 2 else weight)
    product if bias is None else product + bias

# Each channel, by the statistics that are given for it.
normalized_by:
  sig: "(x: float32, mean: Tensor, variance: Tensor, weight: Tensor | None, bias: Tensor | None, eps: float)"
  emit: |
    scale = parameter(weight, 1) / sqrt(cast(variance, float32) + eps)
    channel_affine(x, scale, parameter(bias, 0) - cast(mean, float32) * scale)

weighted_channels:
  sig: "(x: float32, weight: Tensor | None, bias: Tensor | None)"
  emit: |
    if weight is None and bias is None:
      x
    else:
      channel_affine(x, expand(parameter(weight, 1), x.shape[1:2]), expand(parameter(bias, 0), x.shape[1:2]))

# To mean 0 and variance 1 over any axes.
standardized_over:
  sig: "(x, dims: Dims, eps: float)"
  dtypes: [float]
  emit: |
    centred = x - reduce_mean(x, dims, True)
    centred / sqrt(reduce_mean(centred * centred, dims, True) + eps)

# The same for the many elements of an image. If they are all equal, the root of eps would magnify
# the rounding of their sum, so the mean of what is left is taken off too.
standardized_with_correction:
  private: true
  sig: "(x: float32, dims: Dims, eps: float)"
  emit: |
    centred = x - reduce_mean(x, dims, True)
    (centred - reduce_mean(centred, dims, True)) / sqrt(reduce_mean(centred * centred, dims, True) + eps)

# With no running statistics, PyTorch uses the batch's own in evaluation mode too.
batch_normalized:
  sig: "(x: float32, weight: Tensor | None, bias: Tensor | None, mean: Tensor | None, variance: Tensor | None,
         training: bool, eps: float)"
  emit: |
    if mean is None:
      weighted_channels(standardized_with_correction(x, [0, *range(2, x.ndim)], eps), weight, bias)
    else:
      require(not training,
              "in training mode it updates its running statistics, and an engine keeps no state; call .eval()")
      normalized_by(x, mean, variance, weight, bias, eps)

# The input of a dropout that drops nothing.
undropped:
  sig: "(x, p: float, training: bool)"
  emit: |
    require(not training or p == 0, "in training mode it drops elements at random; call .eval()")
    x

# The positions that make up each bag, one bag to a row, and which of them are its own.
bag_positions:
  sig: "(offsets: Index, total: int, includes_end: bool)"
  emit: |
    edges = offsets if includes_end else pad(offsets, [0], [1], total)
    starts, ends = edges[:-1, None], edges[1:, None]
    places = starts + iota(max(min(bounds(ends - starts)[1], total), 1))
    smaller(places, total - 1), places < ends

# Over axis 1. The modes are 0: sum, 1: mean, 2: max. An empty bag gives zeros.
bag_reduced:
  sig: "(rows: float32, own: Mask, mode: int)"
  emit: |
    count = reduce_sum(cast(own, float32), [1])
    if mode == 2:
      select(count > 0, reduce_larger(select(own, rows, -inf), [1]), 0)
    else:
      total = reduce_sum(select(own, rows, 0), [1])
      total / larger(count, 1) if mode == 1 else total
