# The parts of rules/rewrites/ that are too long to stand in an entry.
format: 1

# A convolution's weight, with each channel of the result scaled. A transposed one has those
# channels on its second axis, group by group.
scaled_filters:
  sig: "(weight, scale, groups: int, transposed: bool)"
  dtypes: [float]
  emit: |
    grouped = reshape(weight, [groups, -1] + weight.shape[1:])
    factors = reshape(scale, ([groups, 1, -1] if transposed else [groups, -1, 1]) + [1] * (weight.ndim - 2))
    reshape(grouped * factors, weight.shape)

# Squares of `step` by `step` pixels become channels. `before` pads the image, and `channels` is
# what its own are padded to.
stacked_blocks:
  private: true
  sig: "(x, blocks: Ints, step: int, channels: int)"
  emit: |
    after = [count * step - size for count, size in zip(blocks, x.shape[2:])]
    padded = pad(x, [0] * 4, [0, channels - x.shape[1]] + after, 0)
    squares = reshape(padded, [x.shape[0], channels, blocks[0], step, blocks[1], step])
    order = [0, 3, 5, 1, 2, 4] if channels == 4 else [0, 1, 3, 5, 2, 4]
    reshape(permute(squares, order), [x.shape[0], channels * step * step] + blocks)

# With zeros between its elements, so that they lie `gaps` apart on the spatial axes.
spread_out:
  private: true
  sig: "(x, gaps: Ints)"
  dtypes: [float]
  emit: |
    for at, gap in enumerate(gaps):
      places = iota(gap * (x.shape[2 + at] - 1) + 1)
      is_own = reshape(places // gap * gap == places, places.shape + [1] * (x.ndim - at - 3))
      x = select(is_own, take(x, places // gap, 2 + at), 0)
    x

# The input and the filters of the plain convolution that equals a transposed one.
# The weight's two channel axes change places within each group, and its taps are reversed.
plain_operands:
  private: true
  sig: "(x, weight, stride: Ints, before: Ints, after: Ints, dilation: Ints, groups: int)"
  dtypes: [float]
  emit: |
    inputs, outputs, kernel = weight.shape[0] // groups, weight.shape[1], weight.shape[2:]
    turned = permute(reshape(weight, [groups, inputs, outputs, -1]), [0, 2, 1, 3])[..., ::-1]
    filters = reshape(turned, [groups * outputs, inputs] + kernel)
    reaches = [gap * (taps - 1) for gap, taps in zip(dilation, kernel)]
    low, high = [[0, 0] + [reach - crop for reach, crop in zip(reaches, side)] for side in [before, after]]
    pad(spread_out(x, stride), low, high, 0), filters

deconvolved_by_convolving:
  private: true
  sig: "(x, weight, bias: T | None, stride: Ints, before: Ints, after: Ints, dilation: Ints, groups: int)"
  dtypes: [float]
  emit: |
    pixels, filters = plain_operands(x, weight, stride, before, after, dilation, groups)
    ones, zeros = [1] * len(stride), [0] * len(stride)
    convolve(pixels, filters, bias, ones, zeros, zeros, dilation, groups)

# Along each spatial axis, `phases` neighbouring elements go into channels of their own.
phases_as_channels:
  private: true
  sig: "(x, phases: Ints)"
  emit: |
    sizes = [size // count for size, count in zip(x.shape[2:], phases)]
    paired = x.shape[:2]
    for size, count in zip(sizes, phases):
      paired = paired + [size, count]
    order = [0, 1, *range(3, len(paired), 2), *range(2, len(paired), 2)]
    reshape(permute(reshape(x, paired), order), [x.shape[0], x.shape[1] * prod(phases)] + sizes)

# The inverse of phases_as_channels.
channels_as_phases:
  private: true
  sig: "(x, phases: Ints)"
  emit: |
    lead, order = [x.shape[0], x.shape[1] // prod(phases)], [0, 1]
    for at in range(2, x.ndim):
      order = order + [at + len(phases), at]
    paired = permute(reshape(x, lead + phases + x.shape[2:]), order)
    reshape(paired, lead + [size * count for size, count in zip(x.shape[2:], phases)])

# With zeros for eight more groups, a number that keeps the channels aligned.
with_spare_groups:
  private: true
  sig: "(x, dim: Dim, groups: int)"
  emit: pad(x, [0] * x.ndim, replaced([0] * x.ndim, dim, x.shape[dim] // groups * 8), 0)

standardized_by_means:
  private: true
  sig: "(x, scale, shift, count: int, eps: float)"
  dtypes: [float]
  emit: standardized_over(x, [*range(x.ndim - count, x.ndim)], eps) * scale + shift

# GELU to a half's rounding. The polynomial is a minimax fit to the logarithm of erfc(|x| / sqrt(2)):
# within 3e-6 up to 4, less close where a float16 result is subnormal, and ever falling beyond that.
gelu_for_halves:
  private: true
  sig: "(x: float32)"
  emit: |
    size = abs(x)
    exponent = size * -7.2232672e-07
    for term in [3.4175016e-05, -0.0005934041, 0.0057433081, -0.037167315, -0.31795536, -0.79793677]:
      exponent = (exponent + term) * size
    (x + size * (1 - exp(exponent))) * 0.5

# From this many keys up, it pays for attention to skip what a mask hides.
long_sequence:
  private: true
  sig: ()
  emit: 256

# Whether x may be so large that its kernel's time counts for more than its launch.
is_large_activation:
  private: true
  sig: "(x: Tensor)"
  emit: bounds(prod(x.shape))[1] >= 2**20

# Whether this is a strided convolution of a large image with few channels.
is_stem:
  private: true
  sig: "(x: Tensor, weight: Tensor, step: int)"
  emit: |
    most_channels, least_side = 4, 32
    is_known = is_weight(weight) and is_fixed(x.shape[1:])
    is_known and x.shape[1] <= most_channels and step > 1 and min(x.shape[2:]) >= least_side

# Along one axis of a kernel: 0.5 for each tap that two overlapping blocks hold, and else 1.
tap_shares:
  private: true
  sig: "(taps: int, step: int, dtype: DType)"
  emit: |
    place, overlap = iota(taps), taps % step
    is_shared = (place >= step) & (place < taps - overlap) & (place % step < overlap)
    select(is_shared, constant(0.5, dtype), 1)

# The axes from which on a shape has just `length` elements.
row_starts:
  private: true
  sig: "(shape: Ints, length: int)"
  emit: "[at for at in range(len(shape)) if same(prod(shape[at:]), length)]"

# Whether the mask zeroes whole rows of x, as its product with a finite weight sees them once the axes
# are in this order. The product must not be wider than x.
zeroes_whole_rows:
  private: true
  sig: "(mask: Mask, x: Tensor, order: Ints, weight: Tensor)"
  emit: |
    if is_weight(weight) and weight.shape[-1] <= weight.shape[-2] and same(broadcast(mask.shape, x.shape), x.shape):
      starts = row_starts([x.shape[at] for at in order], weight.shape[-2])
      mask_shape = [1] * (x.ndim - mask.ndim) + mask.shape
      len(starts) > 0 and same(prod([mask_shape[at] for at in order[starts[-1]:]]), 1) and peak(weight) < inf
    else:
      False

# That product, with x reshaped to `shape`, and those rows zeroed in its result.
zeroed_after_product:
  private: true
  sig: "(mask: Mask, x, order: Ints, shape: Ints, weight)"
  dtypes: [float]
  emit: |
    zeroed = permute(reshape(mask, [1] * (x.ndim - mask.ndim) + mask.shape), order)
    rows = permute(x, order)
    start = row_starts(rows.shape, weight.shape[-2])[-1]
    zeroed = expand(zeroed, rows.shape[:start] + zeroed.shape[start:])
    select(reshape(zeroed, shape[:-1] + [1]), 0, reshape(rows, shape) @ weight)

# Whether the quantization steps of a weight stay finite and normal when each is scaled.
can_scale_steps:
  private: true
  sig: (unit, scale)
  dtypes: [float32]
  emit: |
    units = unit * larger(scale, 0 - scale)
    peak(units) < inf and peak(1 / units) < 1 / tiny(float32)

# Whether select(failed, void, ...) fills a whole tensor with NaN, as a failed check does.
is_voiding:
  private: true
  sig: "(failed: Mask, void: Tensor)"
  emit: failed.ndim == 0 and number(void) != number(void)

# Whether `made` is the only use of x, has one use itself, and follows a matrix product of floats.
is_epilogue:
  private: true
  sig: "(made: Tensor, x: Tensor)"
  emit: used_once([made, x]) and is_matrix_product(x) and x.dtype in [float16, bfloat16, float32]

# A product of halves, computed in float32 and rounded.
rounded_product:
  private: true
  sig: (a, b)
  dtypes: [float]
  emit: cast(cast(a, float32) * cast(b, float32), T)

# Whether the rows of a product may be those of a batch of 1. A matrix does not show its batch.
may_be_one_item:
  private: true
  sig: "(x: Tensor)"
  emit: x.ndim < 3 or any([same(size, 1) for size in x.shape[:-1]])

# The first element of a tensor that is never empty, with this many axes.
first_element:
  private: true
  sig: "(x, ndim: int)"
  emit: reshape(strided(x, [0] * x.ndim, [1] * x.ndim, [1] * x.ndim), [1] * ndim)

# Whether TensorRT-RTX makes a matrix product of the convolution with this weight.
is_wide_pointwise:
  private: true
  sig: "(weight: Tensor)"
  emit: |
    least_channels = 256
    is_weight(weight) and prod(weight.shape[2:]) == 1 and min(weight.shape[:2]) >= least_channels
