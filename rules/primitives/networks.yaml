# The layers of neural networks. Options that are lists have one item for each spatial axis.
format: 1

# x is (batch, channels, *space), and the weight is laid out as PyTorch has it.
convolve:
  sig: "(x, weight, bias: T | None, stride: Ints, before: Ints, after: Ints, dilation: Ints, groups: int) -> T"
  layers: [CONVOLUTION]
  half_sums: true
  dtypes: [float]

# `before` and `after` crop the result. A negative `after` lengthens it.
deconvolve:
  sig: "(x, weight, bias: T | None, stride: Ints, before: Ints, after: Ints, dilation: Ints, groups: int) -> T"
  layers: [DECONVOLUTION]
  half_sums: true
  dtypes: [float]

# x * scale + shift, with one of each for every channel.
channel_affine:
  sig: (x, scale, shift) -> T
  layers: [PROD, SUM]
  dtypes: [float]

# To mean 0 and variance 1 over the last `count` axes, then scaled and shifted.
standardize:
  sig: "(x, scale, shift, count: int, eps: float) -> T"
  layers: [NORMALIZATION]
  dtypes: [float]

# Over the last axes. Padding never wins, and a NaN may be passed over.
window_larger:
  sig: "(x, kernel: Ints, stride: Ints, before: Ints, after: Ints) -> T"
  peak: largest
  layers: [POOLING]
  dtypes: [float]

# Over the last axes. Padding counts, as zeros.
window_mean:
  sig: "(x, kernel: Ints, stride: Ints, before: Ints, after: Ints) -> T"
  peak: largest
  layers: [POOLING]
  dtypes: [float]

# Linear, over the last axes, by the ratio of the sizes.
resize:
  sig: "(x, sizes: Ints, align_corners: bool) -> T"
  peak: largest
  layers: [RESIZE]
  dtypes: [float]

# Bilinear, in two dimensions. Outside the image there are zeros, or with `clamps` its border.
sample_image:
  sig: "(x, grid, clamps: bool, align_corners: bool) -> T"
  layers: [GRID_SAMPLE]
  dtypes: [float]

# An equation in Einstein's notation, as matrix products from left to right.
contract:
  composite: true
  sig: "(equation: str, xs: Ts) -> T"
  dtypes: [number, complex64]

# A loop over the first axis of xs begins. This is the item of the current step.
step_of:
  sig: (xs) -> T
  dtypes: [float]

# The current step's item of another tensor, in the loop that `step` belongs to.
item_of:
  composite: true
  sig: "(step: Tensor, xs) -> T"

# The states of the loop that `step` belongs to, as they are when a step begins.
carried:
  composite: true
  sig: "(step, initial: Ts) -> Ts"
  dtypes: [float]

# The loop ends. It gives the first update of every step, stacked, and then each final state.
looped:
  composite: true
  sig: "(states: Ts, updates: Ts) -> Ts"
  dtypes: [float]

# A loop with no fixed length begins. These are its states, as they are when a step begins.
repeating:
  composite: true
  sig: "(initial: Ts) -> Ts"

# It ends, and gives the first states for which `going`, which is computed from them, is false.
repeated_while:
  composite: true
  sig: "(going: Mask, states: Ts, updates: Ts) -> Ts"

# A branch begins. What is computed from these copies of xs runs only if its side is taken.
entered:
  composite: true
  sig: "(condition: Mask, xs: Ts) -> Ts"

# The branch that `inside` was entered for ends, with the results of the side that is taken.
branched:
  composite: true
  sig: "(inside, when_true: Ts, when_false: Ts) -> Ts"

# To int8 and back with zero point 0. `scale` has no axes, or one item for each index of `axis`.
quantize:
  sig: "(x, scale, axis: Dim) -> int8"
  layers: [QUANTIZE]
  dtypes: [float32]
  rewrite: cast(quantization_levels(x, scale, constant(0, int32), axis, -128, 127), int8)

dequantize:
  sig: "(x: int8, scale, axis: Dim) -> T"
  layers: [QUANTIZE]
  dtypes: [float32]
  rewrite: cast(x, T) * along(scale, x, axis)
