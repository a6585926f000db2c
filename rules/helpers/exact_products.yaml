# Products with all of float32's bits, from layers that use TF32. docs/precision.md says how.
format: 1

# Whether x times a weight of this width is large enough for product_of_stacked_parts to pay.
is_large_product:
  private: true
  sig: "(x: Tensor, width: int)"
  emit: |
    least_rows, least_depth, least_terms = 256, 33, 2**26
    most_elements = 2**29  # of an operand, whose stacked parts must fit into one tensor
    (fewest, most), depth = bounds(prod(x.shape[:-1])), bounds(x.shape[-1])[1]
    is_large = most >= least_rows and depth >= least_depth and most * depth * width >= least_terms
    fewest > 0 and width > 1 and is_large and depth * max(most, width) < most_elements

# Whether a weight is so large that the engine should not hold its parts.
is_large_weight:
  private: true
  sig: "(weight: Tensor)"
  emit: prod(weight.shape) >= 2**18

# From this magnitude up, splitting a number would overflow.
largest_split:
  private: true
  sig: ()
  emit: 1e34

# Tensor cores add with truncation, so their error grows with the length of a sum. This many terms are harmless.
longest_sum:
  private: true
  sig: ()
  emit: 64

# x rounded to TF32 by Veltkamp's split, written so that a fused multiply-add leaves it as it is.
rounded_to_tf32:
  private: true
  sig: (x)
  dtypes: [float32]
  emit: |
    dropped_bits = 13
    lifted = x * 2**dropped_bits + x
    lifted - (lifted - x)

# x rounded to TF32; the same with 0 for infinities and NaN; and the rest, or None if there is none.
tf32_parts:
  private: true
  sig: (x)
  dtypes: [float32]
  emit: |
    if is_weight(x):
      weight_parts(x, largest_split())
    elif narrowed(x).dtype in [bool, float16, bfloat16]:
      x, select(abs(x) < inf, x, 0), None
    else:
      # A large number is split at a smaller scale, and is never rounded up to infinity.
      largest_tf32, shrinking = (2 - 2.0**-10) * 2.0**127, 2.0**-16
      is_safe, is_small = abs(x) < inf, abs(x) < largest_split()
      shrunk = select(is_small, x, smaller(larger(x, -largest_tf32), largest_tf32) * shrinking)
      high = rounded_to_tf32(shrunk) * select(is_small, constant(1, T), 1 / shrinking)
      rest = x - high
      select(is_safe, high, x), select(is_safe, high, 0), select(is_safe, rest, 0)

# The same in a third of the layers, for an x that stays below largest_split().
bounded_tf32_parts:
  private: true
  sig: (x)
  dtypes: [float32]
  emit: |
    high = rounded_to_tf32(x)
    high, high, x - high

# The same for a weight, computed by the engine at each call, just before the product with x.
tf32_parts_at_run_time:
  private: true
  sig: (weight, x)
  dtypes: [float32]
  emit: |
    stored = nearest_stored(x) if peak(weight) < largest_split() else None
    if stored is None:
      tf32_parts(weight)
    else:
      bounded_tf32_parts(barrier(weight, 'precomputation', cast(first_element(stored, 3), T)))

# x as it is, ready for tf32_parts. TensorRT-RTX pads an operand whose `sizes` are odd or vary, and then
# computes x twice within one part. Their last bits can differ, and the parts would not add up.
ready_to_split:
  private: true
  sig: "(x, sizes: Ints)"
  dtypes: [float32]
  emit: |
    most_elements = 2**28  # the barrier has eight times as many
    is_stored = is_weight(x) or maker_of(x) in ['source', 'matmul', 'reduce_sum']
    is_padded = not is_fixed(sizes) or any([size % 2 == 1 for size in sizes])
    is_small = bounds(prod(x.shape))[1] < most_elements
    barrier(x, 'recomputation') if is_padded and is_small and not is_stored else x

# The left and the right operands of up to six TF32 products that add up to that of a and b, the largest last.
# Three leave each term about two bits short, which only the rounding of a sum of `depth` terms can hide.
partial_products:
  private: true
  sig: "(a, b, depth: int, splits_at_run_time: bool = False, is_bounded: bool = False)"
  dtypes: [float32]
  emit: |
    longest_in_six = 32
    a_high, a_finite, a_low = bounded_tf32_parts(a) if is_bounded else tf32_parts(a)
    b_high, b_finite, b_low = tf32_parts_at_run_time(b, a) if splits_at_run_time else tf32_parts(b)
    lefts, rights = [], []
    if bounds(depth)[1] <= longest_in_six:
      a_low, a_last = [None, None] if a_low is None else tf32_parts(a_low)[1:]
      b_low, b_last = [None, None] if b_low is None else tf32_parts(b_low)[1:]
      lefts, rights = [a_finite, a_last, a_low], [b_last, b_finite, b_low]
    lefts, rights = lefts + [a_finite, a_low, a_high], rights + [b_low, b_finite, b_high]
    present = [at for at in range(len(lefts)) if lefts[at] is not None and rights[at] is not None]
    [lefts[at] for at in present], [rights[at] for at in present]

# Into how many runs a sum of `depth` terms is cut, as far as memory allows for a result of this shape.
count_of_runs:
  private: true
  sig: "(depth: int, longest: int, shape: Ints)"
  emit: |
    most_partial_sums = 2**28
    affordable = most_partial_sums // max(bounds(prod(shape))[1], 1)
    max(min((depth + longest - 1) // longest, affordable), 1)

product_shape:
  private: true
  sig: "(a: Tensor, b: Tensor)"
  emit: broadcast(a.shape[:-2], b.shape[:-2]) + [a.shape[-2], b.shape[-1]]

# [..., rows, depth] as [..., count, rows, length], with zeros at the end.
cut_into_runs:
  private: true
  sig: "(x, count: int, length: int)"
  dtypes: [float]
  emit: |
    none = [0] * x.ndim
    padded = pad(x, none, replaced(none, -1, count * length - x.shape[-1]), 0)
    permute(reshape(padded, x.shape[:-1] + [count, length]), [*range(x.ndim - 2), -2, -3, -1])

sum_in_order:
  private: true
  sig: "(terms: Ts)"
  dtypes: [float]
  emit: |
    total = terms[0]
    for term in terms[1:]:
      total = total + term
    total

# a @ b, with each sum cut into runs of at most `longest` terms. The runs are a batch of products,
# and are added up in float32 outside the layer.
product_in_runs:
  private: true
  sig: "(a, b, longest: int)"
  dtypes: [float]
  emit: |
    depth, shape = a.shape[-1], product_shape(a, b)
    count = count_of_runs(bounds(depth)[1], longest, shape)
    if count == 1 or len(shape) == limit('axes'):
      a @ b
    else:
      length, none = (depth + count - 1) // count, [0] * b.ndim
      left = cut_into_runs(a if b.ndim > 2 else reshape(a, [prod(a.shape[:-1]), depth]), count, length)
      right = pad(b, none, replaced(none, -2, count * length - depth), 0)
      right = reshape(right, b.shape[:-2] + [count, length, b.shape[-1]])
      reshape(cast(reduce_sum(cast(left @ right, float32), [-3]), T), shape)

# a @ b, as a sum of the partial products. Only the largest needs runs.
product_of_parts:
  private: true
  sig: (a, b)
  dtypes: [float32]
  emit: |
    least_shared_weights = 2**16
    lefts, rights = partial_products(a, b, a.shape[-1])
    high, weight, lefts, rights = lefts[-1], rights[-1], lefts[:-1], rights[:-1]
    is_large = is_weight(weight) and prod(weight.shape) >= least_shared_weights
    if is_large and len(rights) > 0 and rights[-1] is weight:
      # As more rows of one product, both parts of `a` take one copy of the weight.
      both, rows = product_in_runs(concat([lefts[-1], high], -2), weight, longest_sum()), a.shape[-2]
      largest, lefts, rights = [narrow(both, -2, start, rows) for start in [0, rows]], lefts[:-1], rights[:-1]
    else:
      largest = [product_in_runs(high, weight, longest_sum())]
    if len(lefts) > 2 and has_fault('summed_products'):
      lefts, rights = [concat(lefts, -1)], [concat(rights, -2)]
    sum_in_order([left @ right for left, right in zip(lefts, rights)] + largest)

# The same for a matrix of weights, as one product in which the parts lie side by side along the sum.
# Each run has its small terms first, so that the large ones do not cut their bits off.
product_of_stacked_parts:
  private: true
  sig: "(x, weight, splits_at_run_time: bool)"
  dtypes: [float32]
  emit: |
    longest = 2 * longest_sum()  # in a large product, the runs' sums cost more than its terms do
    alignment, most_slices = 8, 48  # the fast kernels need aligned rows
    depth, shape = weight.shape[0], product_shape(x, weight)
    count = count_of_runs(depth, longest, shape)
    length = ceil(depth / count / alignment) * alignment
    rows, columns = reshape(x, [prod(x.shape[:-1]), x.shape[-1]]), mirrored(weight)
    rows, columns = cut_into_runs(rows, count, length), cut_into_runs(columns, count, length)
    is_bounded = narrowed(x).dtype == float32 and greatest_size(x) < largest_split()  # as after a normalization
    lefts, rights = partial_products(rows, columns, depth, splits_at_run_time, is_bounded)
    left, right = concat(lefts, -1), concat(rights, -1)
    sums = left @ mirrored(right)
    if count <= most_slices and has_fault('slow_outer_reduction'):
      reshape(sum_in_order([narrow(sums, -3, at, 1) for at in range(count)]), shape)
    else:
      reshape(reduce_sum(sums, [-3]), shape)

# Tensors joined along their channels, group by group.
stacked_channels:
  private: true
  sig: "(parts: Ts, groups: int)"
  dtypes: [float32]
  emit: |
    lead, count, *rest = parts[0].shape
    grouped = [reshape(part, [lead, groups, count // groups, *rest]) for part in parts]
    reshape(concat(grouped, 2), [lead, count * len(parts), *rest])

# A convolution whose result has `shape`, and whose input channels are `terms` stacked parts. The channels
# are cut into runs, which are groups, and are added up outside the layer.
convolution_in_runs:
  private: true
  sig: "(x, weight, terms: int, shape: Ints, stride: Ints, before: Ints, after: Ints, dilation: Ints, groups: int)"
  dtypes: [float32]
  emit: |
    least_channels = 8
    depth, kernel, filters = weight.shape[1], weight.shape[2:], shape[1] // groups
    longest = max(longest_sum() // 2 // prod(kernel), least_channels)
    most = count_of_runs(depth, min(longest, max(depth // terms, 1)), shape)
    divisors = [n for n in range(1, most + 1) if depth % n == 0]
    # If memory allows, no run holds two of the terms.
    count = max([n for n in divisors if n % terms == 0] or divisors)
    if count == 1:
      convolve(x, weight, None, stride, before, after, dilation, groups)
    else:
      by_run = permute(reshape(weight, [groups, filters, count, -1]), [0, 2, 1, 3])
      by_run = reshape(by_run, [-1, depth // count] + kernel)
      runs = convolve(x, by_run, None, stride, before, after, dilation, groups * count)
      reshape(reduce_sum(reshape(runs, [shape[0], groups, count, filters] + shape[2:]), [2]), shape)

# A convolution whose result has `shape`, from its partial products.
convolution_of_parts:
  private: true
  sig: "(x, weight, bias: T | None, shape: Ints, stride: Ints, before: Ints, after: Ints, dilation: Ints, groups: int)"
  dtypes: [float32]
  emit: |
    coarse_bits = 5
    # Zeros, as between a transposed layer's inputs, can make a sum much shorter than it seems.
    inputs, weights = partial_products(x, weight, prod(weight.shape[1:]) if is_weight(weight) else 1)
    # Truncated sums shrink every result, and through a stack of batch norms that adds up. So the largest
    # product is split once more: sums by a coarse weight need so few bits that they are seldom truncated.
    # The fine rest is never 0, so it is the one that carries infinities.
    if is_weight(weights[-1]) and prod(weight.shape) > 0 and peak(weights[-1]) < inf:
      finite = select(abs(inputs[-1]) < inf, inputs[-1], 0)
      fine, coarse = fine_and_coarse(weights[-1], coarse_bits)
      inputs, weights = inputs + [finite], weights[:-1] + [fine, coarse]
    terms = 1
    if has_fault('summed_convolutions'):  # one layer takes the channels of all parts
      terms, inputs, weights = len(inputs), [stacked_channels(inputs, groups)], [stacked_channels(weights, 1)]
    made = sum_in_order([
      convolution_in_runs(pixels, filters, terms, shape, stride, before, after, dilation, groups)
      for pixels, filters in zip(inputs, weights)
    ])
    made if bias is None else made + reshape(bias, [-1] + [1] * (x.ndim - 2))

# The same for a transposed convolution, as a plain one, whose sums can be cut into runs. Where a number
# divides the stride and the kernel, that many neighbouring results take the same inputs. Each of these
# phases gets filters of its own, which saves multiplying the zeros between inputs.
deconvolution_of_parts:
  private: true
  sig: "(x, weight, bias: T | None, stride: Ints, before: Ints, after: Ints, dilation: Ints, groups: int)"
  dtypes: [float32]
  emit: |
    kernel, ones, zeros = weight.shape[2:], [1] * len(stride), [0] * len(stride)
    phases = [
      max([n for n in range(1, step + 1) if step % n == 0 and taps % n == 0]) if gap == 1 else 1
      for step, taps, gap in zip(stride, kernel, dilation)
    ]
    steps = [step // count for step, count in zip(stride, phases)]
    pixels, filters = plain_operands(x, phases_as_channels(weight, phases), steps, zeros, zeros, dilation, groups)
    shape = convolve(pixels, filters, None, ones, zeros, zeros, dilation, groups).shape
    plain = convolution_of_parts(pixels, filters, None, shape, ones, zeros, zeros, dilation, groups)
    whole = channels_as_phases(plain, phases)
    made = pad(whole, [0, 0] + [-n for n in before], [0, 0] + [-n for n in after], 0)
    made if bias is None else made + reshape(bias, [-1] + ones)
