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

# The weight's two channel axes change places within each group, and its taps are reversed.
deconvolved_by_convolving:
  private: true
  sig: "(x, weight, bias: T | None, stride: Ints, before: Ints, after: Ints, dilation: Ints, groups: int)"
  dtypes: [float]
  emit: |
    inputs, outputs, kernel = weight.shape[0] // groups, weight.shape[1], weight.shape[2:]
    turned = permute(reshape(weight, [groups, inputs, outputs, -1]), [0, 2, 1, 3])[..., ::-1]
    low, high = [[0, 0] + [gap * (taps - 1) - crop for gap, taps, crop in zip(dilation, kernel, side)] for side in [before, after]]
    ones, zeros = [1] * len(stride), [0] * len(stride)
    filters = reshape(turned, [groups * outputs, inputs] + kernel)
    convolve(pad(spread_out(x, stride), low, high, 0), filters, bias, ones, zeros, zeros, dilation, groups)

# An exact float32 transposed convolution, as a plain one, whose sums can be cut into runs. Where a
# number divides the stride and the kernel, that many neighbouring results take the same inputs.
# Each of these phases gets filters of its own, which saves multiplying the zeros between inputs.
deconvolution_of_parts:
  private: true
  sig: "(x, weight, bias: T | None, stride: Ints, before: Ints, after: Ints, dilation: Ints, groups: int)"
  dtypes: [float]
  emit: |
    kernel, rank = weight.shape[2:], len(stride)
    phases = [
      max([n for n in range(1, step + 1) if step % n == 0 and taps % n == 0]) if gap == 1 else 1
      for step, taps, gap in zip(stride, kernel, dilation)
    ]
    steps = [step // count for step, count in zip(stride, phases)]
    plain = deconvolved_by_convolving(x, phases_as_channels(weight, phases), None, steps, [0] * rank, [0] * rank, dilation, groups)
    whole = channels_as_phases(convolution_of_parts(plain), phases)
    made = pad(whole, [0, 0] + [-n for n in before], [0, 0] + [-n for n in after], 0)
    made if bias is None else made + reshape(bias, [-1] + [1] * rank)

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

# x as it is, behind a layer that TensorRT-RTX does not fuse into a product's kernel.
kept_apart:
  private: true
  sig: (x)
  dtypes: [float]
  emit: select(isnan(x), nan, x)

# x as it is, from a gather along its first axis that is longer than 1.
gathered_whole:
  private: true
  sig: (x)
  emit: |
    first = index([*[same(size, 1) for size in x.shape[:-1]], False], False)
    take(x, iota(x.shape[first]), first)

# With zeros for eight more groups, a number that keeps the channels aligned.
with_spare_groups:
  private: true
  sig: "(x, dim: Dim, groups: int)"
  emit: pad(x, [0] * x.ndim, replaced([0] * x.ndim, dim, x.shape[dim] // groups * 8), 0)

standardized_by_means:
  private: true
  sig: "(x, scale, shift, count: int, eps: float)"
  dtypes: [float]
  emit: |
    dims = range(x.ndim - count, x.ndim)
    centred = x - reduce_mean(x, dims, True)
    centred / sqrt(reduce_mean(centred * centred, dims, True) + eps) * scale + shift

# x as it is, from a reduction. TensorRT-RTX then computes x once, and not in each thread that reads it.
# The reduction takes one more axis, and a tensor has at most eight.
computed_once:
  private: true
  sig: (x)
  dtypes: [float]
  emit: reduce_sum(select(iota(8) == 0, x[..., None], 0), [-1]) if x.ndim < 8 else x

# x as it is, for a split into TF32 parts. TensorRT-RTX pads an operand whose `sizes` are odd or vary,
# and then computes x twice within one part. Their last bits can differ, and the parts would not add up.
ready_to_split:
  private: true
  sig: "(x, sizes: Ints)"
  dtypes: [float]
  emit: |
    is_stored = is_weight(x) or maker_of(x) in ['source', 'matmul', 'reduce_sum']
    is_padded = not is_fixed(sizes) or any([size % 2 == 1 for size in sizes])
    has_room = bounds(prod(x.shape))[1] < 2**28
    computed_once(x) if is_padded and has_room and not is_stored else x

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
