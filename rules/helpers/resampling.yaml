# Images are (batch, channels, *space). Coordinates are in float32, step for step as in PyTorch.
format: 1

# a / b for positive integers, correctly rounded. A GPU's own division may be off by a bit, which would move a floor.
rounded_quotient:
  private: true
  sig: "(a: int64, b: int)"
  emit: |
    fraction_bits = 38  # so that an `a` of up to 25 bits fits into int64
    above = a * 2**fraction_bits
    # One more bit says whether anything remains, which is all that the rounding needs.
    cast(above // b * 2 + smaller(above % b, 1), float32) * 2.0**-(fraction_bits + 1)

# The same for sizes.
size_ratio:
  sig: "(a: int, b: int)"
  emit: |
    if is_fixed([a, b]) or same(a, b) or same(2 * a, b):
      constant(1 if same(a, b) else 0.5 if same(2 * a, b) else a / max(b, 1), float32)
    else:
      rounded_quotient(expand(constant(a, int64), [1]), max(b, 1))

resized_sizes:
  sig: "(x: Tensor, size: Ints | None, factors: Floats | None)"
  emit: |
    require(factors is None or len(factors) == x.ndim - 2, "it needs one scale factor for each spatial axis")
    [int(n * factor) for n, factor in zip(x.shape[2:], factors)] if size is None else size

# How far the source moves for each element of the result. A kernel that `copies` ignores the
# factors when no size changes.
source_step:
  sig: "(x: Tensor, sizes: Ints, at: int, factors: Floats | None, align_corners: bool, copies: bool)"
  emit: |
    length, size = x.shape[2 + at], sizes[at]
    if align_corners:
      size_ratio(length - 1, size - 1) * min(size - 1, 1)
    elif factors is None:
      size_ratio(length, size)
    else:
      change = sum([abs(old - new) for old, new in zip(x.shape[2:], sizes)]) if copies else 1
      select(constant(change, int64) > 0, constant(1 / factors[at], float32), 1)

# Whether the factors, if there are any, are just the ratios of the sizes.
scales_by_sizes:
  sig: "(x: Tensor, sizes: Ints, factors: Floats | None)"
  emit: |
    factors is None or all([
      is_fixed(f) and (is_integer(f) or is_fixed([old, new]) and old * f == new)
      for old, new, f in zip(x.shape[2:], sizes, factors)
    ])

resized_nearest:
  sig: "(x, size: Ints | None, factors: Floats | None, offset: float)"
  emit: |
    sizes, made = resized_sizes(x, size, factors), x
    for at, n in enumerate(sizes):
      source = (cast(iota(n), float32) + offset) * source_step(x, sizes, at, factors, False, x.ndim == 4)
      made = take(made, smaller(cast(source, int64), x.shape[2 + at] - 1), 2 + at)
    made

# The weight of an element at a distance. `sharpness` is the free parameter of Keys' cubic.
filter_weight:
  sig: "(kind: Literal['linear', 'cubic', 'lanczos'], distance: float32, sharpness: float)"
  emit: |
    d = abs(distance)
    if kind == 'linear':
      larger(1 - d, 0)
    elif kind == 'cubic':
      near, far = ((sharpness + 2) * d - (sharpness + 3)) * d * d + 1, (((d - 5) * d + 8) * d - 4) * sharpness
      select(d < 1, near, select(d < 2, far, 0))
    else:
      select(d < 1e-4, 1, select(d < 3, 3 * sin(d * pi) * sin(d * (pi / 3)) / (d * d * pi**2), 0))

# The places around each coordinate, along a new last axis, and their weights.
filter_taps:
  sig: "(kind: str, coordinate: float32)"
  emit: |
    offsets = constant([-1, 0, 1, 2] if kind == 'cubic' else [0, 1], float32)
    base = floor(coordinate)[..., None]
    base + offsets, filter_weight(kind, coordinate[..., None] - base - offsets, -0.75)

# Row i of `places` and `weights` makes element i of the axis. Places are clamped into it.
# Those that `reads` leaves out add nothing, not even a NaN.
blended:
  sig: "(x: float32, places: float32, weights: float32, dim: Dim, reads: Mask | None = None)"
  emit: |
    taps = take(x, smaller(larger(cast(places, int64), 0), x.shape[dim] - 1), dim)
    taps = taps if reads is None else select(padded_rank(reads, taps.ndim - dim), taps, 0)
    reduce_sum(taps * reshape(weights, weights.shape + [1] * (x.ndim - dim - 1)), [dim + 1])

resampled_by_taps:
  sig: "(kind: str, x: float32, sizes: Ints, align_corners: bool, factors: Floats | None)"
  emit: |
    made = x
    for at, n in reversed(enumerate(sizes)):
      target, step = cast(iota(n), float32), source_step(x, sizes, at, factors, align_corners, True)
      source = step * target if align_corners else step * (target + 0.5) - 0.5
      places, weights = filter_taps(kind, larger(source, 0) if kind == 'linear' else source)
      # An axis that keeps its size reads no neighbours.
      made = blended(made, select(step == 1, target[:, None], places), weights, 2 + at)
    made

interpolated:
  sig: "(kind: str, x: float32, size: Ints | None, align_corners: bool, factors: Floats | None)"
  emit: |
    sizes = resized_sizes(x, size, factors)
    plain = all([bounds(n)[0] > 1 for n in sizes]) and (align_corners or scales_by_sizes(x, sizes, factors))
    if same(sizes, x.shape[2:]):
      x
    elif kind == 'linear' and plain:
      resize(x, sizes, align_corners)
    else:
      resampled_by_taps(kind, x, sizes, align_corners, factors)

# Shrinking widens the filter, and the weights that fall inside the image are made to sum to 1.
antialiased:
  sig: "(kind: str, radius: int, x: float32, size: Ints | None, align_corners: bool, factors: Floats | None)"
  emit: |
    sizes, made = resized_sizes(x, size, factors), x
    for at, n in reversed(enumerate(sizes)):
      length, step = x.shape[2 + at], source_step(x, sizes, at, factors, align_corners, False)
      widest = max(length // max(n - 1, 1) + 1, 1 if factors is None else ceil(1 / factors[at]))
      centre, width = (step * (cast(iota(n), float32) + 0.5))[:, None], larger(step, 1)
      taps = min(2 * radius * widest + 1, length)
      places = larger(floor(centre - width * radius + 0.5), 0) + cast(iota(taps), float32)
      end = smaller(floor(centre + width * radius + 0.5), length)
      weights = select(places < end, filter_weight(kind, (places - centre + 0.5) / width, -0.5), 0)
      made = blended(made, places, weights / reduce_sum(weights, [1], True), 2 + at, places < end)
    made

# A coordinate brought into the image. The paddings are 0: zeros, 1: border, 2: reflection.
confined:
  sig: "(coordinate: float32, length: int, padding: int, align_corners: bool)"
  emit: |
    if padding == 2:
      edge, span = 0 if align_corners else -0.5, max(length - 1, 1) if align_corners else length
      distance = abs(coordinate - edge)
      coordinate = span - abs(distance - floor(distance / (2 * span)) * (2 * span) - span) + edge
    smaller(larger(coordinate, 0), length - 1) if padding else coordinate

# For one axis, the places that each point of a grid draws on, and their weights.
# The modes are 0: bilinear, 1: nearest, 2: bicubic.
grid_taps:
  sig: "(points: float32, length: int, mode: int, padding: int, align_corners: bool)"
  emit: |
    coordinate = (points + 1) * 0.5 * (length - 1) if align_corners else ((points + 1) * length - 1) * 0.5
    if mode == 2:
      places, weights = filter_taps('cubic', coordinate)
      round(confined(places, length, padding, align_corners)), weights
    elif mode == 1:
      round(confined(coordinate, length, padding, align_corners))[..., None], filled([1, 1, 1], 1, float32)
    else:
      filter_taps('linear', confined(coordinate, length, padding, align_corners))

# The taps of all axes are crossed into one list for each point, so that one gather reads them.
grid_sampled:
  sig: "(x: float32, grid: float32, mode: int, padding: int, align_corners: bool)"
  emit: |
    lead, count = x.shape[:2], prod(grid.shape[1:-1])
    points = reshape(grid, [lead[0], count, x.ndim - 2])
    flat, weight, reads = filled([1, 1, 1], 0, int64), filled([1, 1, 1], 1, float32), filled([1, 1, 1], True, bool)
    for at, length in enumerate(x.shape[2:]):
      places, weights = grid_taps(points[..., -1 - at], length, mode, padding, align_corners)
      inside = (places > -1) & (places < length)
      flat = merged(flat[..., None] * length + cast(select(inside, places, 0), int64)[:, :, None], 2, 3)
      weight = merged(weight[..., None] * select(inside, weights, 0)[:, :, None], 2, 3)
      reads = merged(reads[..., None] & inside[:, :, None], 2, 3)
    index = expand(merged(flat, 1, 2)[:, None], [*lead, count * flat.shape[2]])
    taps = reshape(take_along(merged(x, 2, -1), index, 2), [*lead, count, flat.shape[2]])
    reshape(reduce_sum(select(reads[:, None], taps, 0) * weight[:, None], [3]), lead + grid.shape[1:-1])
