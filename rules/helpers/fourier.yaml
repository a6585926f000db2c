# Transforms use products of single elements, and no matrix layer, so TF32 never enters them.
format: 1

# exp(-2 pi i k / n). Whole quarter turns are taken out first, so that those come out exact.
unit_roots:
  sig: "(k: Index, n: int)"
  emit: |
    quarters = (8 * k + n) // (2 * n)
    angle = cast(4 * k - quarters * n, float32) / n * (pi / 2)
    is_odd, sign = quarters % 2 == 1, cast(1 - quarters % 4 // 2 * 2, float32)
    paired(select(is_odd, -sin(angle), cos(angle)) * sign, select(is_odd, -cos(angle), -sin(angle)) * sign)

# Factors of n that are short enough to be transformed directly. Their product is less than n if it
# has a prime factor above 31. At most one is short, since TensorRT-RTX writes a short sum out term by
# term, and takes minutes to compile several such steps in a row.
radices:
  private: true
  sig: "(n: int)"
  emit: |
    found = []
    for radix in [16, *reversed(range(2, 32))]:
      for step in range(bit_length(n)):
        found = [*found, radix] if n % (prod(found) * radix) == 0 else found
    found

# Stockham's steps, on a matrix. Each joins `radix` transforms of length `done` into one.
rows_by_radices:
  private: true
  sig: "(z: complex64)"
  emit: |
    rows, n = z.shape
    done = 1
    for radix in radices(n):
      digit = iota(radix)
      groups = reshape(z, [rows, 1, done, radix, n // (done * radix)])
      if done > 1:
        groups = groups * unit_roots(iota(done)[:, None] * digit, done * radix)[..., None]
      roots = unit_roots(digit[:, None] * digit, radix)[:, None, :, None]
      # TensorRT would hold the products of a real signal's zeros as constants, at their largest shape.
      z = reduce_sum(scaled_by(roots, real_part(groups)) if is_zero(imaginary_part(groups)) else groups * roots, [3])
      done = done * radix
    reshape(z, [rows, n])

# Bluestein's method, for any length: a convolution with a chirp, by transforms of a power of two.
rows_by_chirps:
  private: true
  sig: "(z: complex64)"
  emit: |
    n = z.shape[1]
    length = 2 ** bit_length(2 * bounds(n)[1] - 2)
    distance = smaller(iota(length), length - iota(length))
    wave = select(distance < n, unit_roots(-distance * distance, 2 * n), 0)
    chirp = unit_roots(iota(n) * iota(n), 2 * n)
    product = rows_by_radices(pad(z * chirp, [0, 0], [0, length - n], 0)) * rows_by_radices(wave[None])
    convolved = conjugated(rows_by_radices(conjugated(product)))[:, :n]
    scaled_by(convolved * chirp, constant(1 / length, float32))

# Along one axis, which is first cut or padded to n. `norm` is as in torch.fft.
transformed_along:
  sig: "(z: complex64, dim: Dim, n: int, inverse: bool, norm: Any)"
  emit: |
    z = moved(lengthened(z, dim, n), [dim], [-1])
    rows = reshape(conjugated(z) if inverse else z, [prod(z.shape[:-1]), n])
    rows = rows_by_radices(rows) if is_fixed(n) and prod(radices(n)) == n else rows_by_chirps(rows)
    if norm == "ortho" or (norm == "forward") != inverse:
      rows = scaled_by(rows, constant(1 / sqrt(n) if norm == "ortho" else 1 / n, float32))
    moved(reshape(conjugated(rows) if inverse else rows, z.shape), [-1], [dim])

lengthened:
  sig: "(x, dim: Dim, n: int)"
  emit: pad(x, [0] * x.ndim, replaced([0] * x.ndim, dim, n - x.shape[dim]), 0)

# The one-sided spectrum of a real signal. The imaginary parts at its ends are exactly 0.
half_spectrum:
  sig: "(z: complex64, dim: Dim, n: int, inverse: bool, norm: Any)"
  emit: |
    kept = narrow(transformed_along(z, dim, n, inverse, norm), dim, 0, n // 2 + 1)
    paired(real_part(kept), select(2 * positions(kept, dim) % n == 0, 0, imaginary_part(kept)))

# The real signal of length n whose one-sided spectrum is z.
from_half_spectrum:
  sig: "(z: complex64, dim: Dim, n: int, inverse: bool, norm: Any)"
  emit: |
    whole = take(lengthened(z, dim, n // 2 + 1), smaller(iota(n), n - iota(n)), dim)
    whole = select(2 * positions(whole, dim) > n, conjugated(whole), whole)
    real_part(transformed_along(whole, dim, n, inverse, norm))

# The axes of a transform, each with its length. One that is not given, or is -1, is the axis's own.
transform_axes:
  private: true
  sig: "(z: Tensor, sizes: Any, dims: Any, from_half: bool)"
  emit: |
    sizes = None if sizes is None else repeated(sizes, 1)
    dims = range(z.ndim - len(z.shape if sizes is None else sizes), z.ndim) if dims is None else repeated(dims, 1)
    own = [z.shape[at] for at in dims]
    own = replaced(own, -1, 2 * own[-1] - 2) if from_half else own
    [(axis(z, at), usual if same(n, -1) else n) for at, usual, n in zip(dims, own, sizes or own)]

complex_transform:
  sig: "(z: complex64, sizes: Any, dims: Any, norm: Any, inverse: bool)"
  emit: |
    for at, n in transform_axes(z, sizes, dims, False):
      z = transformed_along(z, at, n, inverse, norm)
    z

transform_to_half:
  sig: "(z: complex64, sizes: Any, dims: Any, norm: Any, inverse: bool)"
  emit: |
    *others, last = transform_axes(z, sizes, dims, False)
    z = half_spectrum(z, last[0], last[1], inverse, norm)
    for at, n in others:
      z = transformed_along(z, at, n, inverse, norm)
    z

transform_from_half:
  sig: "(z: complex64, sizes: Any, dims: Any, norm: Any, inverse: bool)"
  emit: |
    *others, last = transform_axes(z, sizes, dims, True)
    for at, n in others:
      z = transformed_along(z, at, n, inverse, norm)
    from_half_spectrum(z, last[0], last[1], inverse, norm)

# The `norm` of a transform that divides by 1, by the root of its length, or by its length.
norm_named:
  private: true
  sig: "(normalization: int, inverse: bool)"
  emit: (["forward", "ortho", "backward"] if inverse else ["backward", "ortho", "forward"])[normalization]

# A window, padded to the middle of a frame. The default window is all ones.
centred_window:
  private: true
  sig: "(window: Tensor | None, length: int, frame: int)"
  emit: |
    given = filled([length], 1, float32) if window is None else window
    pad(given, [(frame - length) // 2], [(frame - length + 1) // 2], 0)

short_time_spectra:
  private: true
  sig: "(x: Tensor, n: int, hop: int, length: int, window: Tensor | None, normalized: bool, onesided: Any)"
  emit: |
    hop, weights = hop or n // 4, centred_window(window, length or n, n)
    frames = take(x, iota((x.shape[-1] - n) // hop + 1)[:, None] * hop + iota(n), -1)
    is_real = x.dtype != complex64 and weights.dtype != complex64
    if is_real:
      frames = cast(cast(frames, float32) * cast(weights, float32), complex64)
    else:
      frames = cast(frames, complex64) * cast(weights, complex64)
    norm = "ortho" if normalized else None
    if is_real if onesided is None else onesided:
      moved(half_spectrum(frames, -1, n, False, norm), [-1], [-2])
    else:
      moved(transformed_along(frames, -1, n, False, norm), [-1], [-2])

# (batch, frames, length) to (batch, samples). A frame is cut into pieces of one hop. Making the rows
# one shorter than they were padded to moves the k-th piece of each frame k hops on.
overlap_added:
  sig: "(frames: float32, hop: int)"
  emit: |
    batch, count, n = frames.shape
    pieces = (n + hop - 1) // hop
    x = permute(reshape(lengthened(frames, 2, pieces * hop), [batch, count, pieces, hop]), [0, 2, 1, 3])
    x = narrow(merged(lengthened(x, 2, count + pieces), 1, 2), 1, 0, pieces * (count + pieces - 1))
    total = reduce_sum(reshape(x, [batch, pieces, (count + pieces - 1) * hop]), [1])
    narrow(total, 1, 0, n + hop * (count - 1))

# The samples that windowed frames add up to, divided by the sum of the squared windows.
from_frames:
  private: true
  sig: "(frames: float32, weights: float32, hop: int, center: bool, length: int)"
  emit: |
    count, n = frames.shape[-2:]
    total = overlap_added(reshape(frames * weights, [prod(frames.shape[:-2]), count, n]), hop)
    total = total / overlap_added(expand(weights * weights, [1, count, n]), hop)
    start = n // 2 if center else 0
    wanted = total.shape[1] - 2 * start if length is None else length
    reshape(pad(total, [0, -start], [0, start + wanted - total.shape[1]], 0), [*frames.shape[:-2], wanted])

# The kept samples of an inverse STFT that no window covers.
uncovered_samples:
  private: true
  sig: "(weights: float32, count: int, hop: int, center: bool, length: int)"
  emit: |
    n = weights.shape[0]
    start = n // 2 if center else 0
    envelope = overlap_added(expand(weights * weights, [1, count, n]), hop)
    envelope[:, start:envelope.shape[1] - start if length is None else start + length] < 1e-11
