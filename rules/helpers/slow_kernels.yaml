# The parts of rules/rewrites/slow_kernels.yaml.
format: 1

# The fastest convolutions reach over at most this many pixels along an axis.
fast_reach:
  private: true
  sig: ()
  emit: 32

is_plain_weight:
  private: true
  sig: "(x: Tensor, weight: Tensor)"
  emit: is_weight(weight) and not is_quantized(x) and not is_exact('convolve', x.dtype)

# A convolution with no stride or dilation. Its layer takes `runs` taps along each axis.
# The results of those runs are shifted and added up.
convolved_in_runs:
  private: true
  sig: "(x, weight, bias: T | None, before: Ints, after: Ints, groups: int, runs: Ints)"
  dtypes: [float]
  emit: |
    down, across = [taps // run for taps, run in zip(weight.shape[2:], runs)]
    cut = reshape(weight, [groups, -1, weight.shape[1], down, runs[0], across, runs[1]])
    filters = reshape(permute(cut, [0, 3, 5, 1, 2, 4, 6]), [-1, weight.shape[1]] + runs)
    # Beyond this padding a run sees only zeros.
    low, high = [[min(count, run - 1) for count, run in zip(side, runs)] for side in [before, after]]
    made = permute(convolve(x, filters, None, [1, 1], low, high, [1, 1], groups), [0, 2, 3, 1])
    made = pad(made, [0, before[0] - low[0], before[1] - low[1], 0], [0, after[0] - high[0], after[1] - high[1], 0], 0)
    sizes = [made.shape[0], made.shape[1] - (down - 1) * runs[0], made.shape[2] - (across - 1) * runs[1]]
    made = reshape(made, made.shape[:3] + [groups, down * across, weight.shape[0] // groups])
    total = None if bias is None else reshape(cast(bias, float32), [groups, 1, -1])
    for at in range(down * across):
      start = [0, at // across * runs[0], at % across * runs[1], 0, at, 0]
      part = cast(strided(made, start, sizes + [groups, 1, made.shape[5]], [1] * 6), float32)
      total = part if total is None else total + part
    permute(reshape(cast(total, T), sizes + [weight.shape[0]]), [0, 3, 1, 2])

many_pixels:
  private: true
  sig: ()
  emit: 256

is_many_rows:
  private: true
  sig: "(x: Tensor)"
  emit: bounds(prod(x.shape[:-1]))[1] >= 64

# Whether x comes from a float16 convolution, and has so many pixels that their reduction is slow.
is_large_image:
  private: true
  sig: "(x: Tensor)"
  emit: |
    is_known = x.dtype == float16 and is_fixed(x.shape[1]) and bounds(prod(x.shape))[0] > 0 and not in_loop(x)
    is_known and is_large_activation(x) and bounds(prod(x.shape[2:]))[1] >= many_pixels() and follows_convolution(x)

rows_per_run:
  private: true
  sig: "(x: Tensor)"
  emit: 16 if bounds(x.shape[2])[1] <= 1024 else 32

# A depthwise convolution adds up each run of rows in float32. It gives the sum over `rows_per_run`, rounded to float16.
means_of_runs:
  private: true
  sig: (x)
  dtypes: [float16]
  emit: |
    run = min(bounds(x.shape[2])[1], rows_per_run(x))
    shares = cast(iota(x.shape[1] * run) * 0 + 1, T) / rows_per_run(x)
    convolve(x, reshape(shares, [-1, 1, run, 1]), None, [run, 1], [0, 0], [run - 1, 0], [1, 1], x.shape[1])

# Each channel's mean, in float32.
mean_of_pixels:
  private: true
  sig: (x)
  dtypes: [float16]
  emit: reduce_sum(cast(means_of_runs(x), float32), [2, 3], True) * rows_per_run(x) / prod(x.shape[2:])

# The same, but exact for a flat image, whose norm would magnify any error to as much as 1.
# So the sums are of differences from the first pixel. Only a whole run of equal values has a mean
# that float16 holds, so a short last run is added up directly.
mean_for_norm:
  private: true
  sig: (x)
  dtypes: [float16]
  emit: |
    rows, run = x.shape[2], rows_per_run(x)
    first, whole = cast(x[:, :, :1, :1], float32), (rows - 1) // run
    means = cast(means_of_runs(x), float32) - first
    if same(rows % run, 0):
      first + reduce_mean(means, [2, 3], True)
    else:
      last = cast(narrow(x, 2, whole * run, rows - whole * run), float32) - first
      total = reduce_sum(select(iota(whole + 1)[:, None] < whole, means, 0), [2, 3], True) * run
      first + (total + reduce_sum(last, [2, 3], True)) / prod(x.shape[2:])

# Each channel's mean square. A product adds up runs of pixels, in bfloat16 for its range.
# The errors of those many roundings cancel.
mean_of_squares:
  private: true
  sig: (x)
  dtypes: [float32]
  emit: |
    run, (batch, channels), count = 64, x.shape[:2], prod(x.shape[2:])
    squares = reshape(permute(cast(x * x, bfloat16), [0, 2, 3, 1]), [batch, count, channels])
    runs = (count + run - 1) // run
    squares = reshape(pad(squares, [0, 0, 0], [0, runs * run - count, 0], 0), [batch * runs, run, channels])
    sums = (reshape(cast(iota(8 * run) * 0 + 1, bfloat16), [8, run]) @ squares)[:, 0]
    reshape(reduce_sum(cast(reshape(sums, [batch, runs, channels]), float32), [1]), [batch, channels, 1, 1]) / count

# For each channel, the mean over its group.
by_groups:
  private: true
  sig: "(means, groups: int)"
  dtypes: [float32]
  emit: |
    grouped = reshape(means, [means.shape[0], groups, means.shape[1] // groups])
    reshape(expand(reduce_mean(grouped, [2], True), grouped.shape), means.shape)
