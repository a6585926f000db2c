# A real input is taken as a complex one. Any length costs about n log n, also a dynamic one.
format: 1

fft_fft:
  sig: "(input: Tensor, n: int = None, dim: Dim = -1, norm: str = None)"
  binds: [aten]
  promote: to_spectrum
  emit: complex_transform(input, n, dim, norm, False)
  values: tame
  samples:
    - {input: [2, 60], dtypes: [float32]}
    - {input: [37, 2], dim: 0, norm: ortho, dtypes: [float32]}
    - {input: [5], n: 8, norm: forward, dtypes: [float32]}

fft_fft2:
  sig: "(input: Tensor, s: Ints = None, dim: Dims = (-2, -1), norm: str = None)"
  binds: [aten]
  promote: to_spectrum
  emit: complex_transform(input, s, dim, norm, False)
  values: tame
  samples: [{input: [2, 4, 6], s: [5, -1], norm: forward, dtypes: [float32]}]

fft_fftn:
  sig: "(input: Tensor, s: Ints = None, dim: Dims = None, norm: str = None)"
  binds: [aten]
  promote: to_spectrum
  emit: complex_transform(input, s, dim, norm, False)
  values: tame
  samples: [{input: [2, 3, 4], dtypes: [float32]}]

fft_ifft:
  sig: "(input: Tensor, n: int = None, dim: Dim = -1, norm: str = None)"
  binds: [aten]
  promote: to_spectrum
  emit: complex_transform(input, n, dim, norm, True)
  values: tame
  samples: [{input: [2, 12], dtypes: [float32]}, {input: [9, 2], n: 7, dim: 0, norm: ortho, dtypes: [float32]}]

fft_ifft2:
  sig: "(input: Tensor, s: Ints = None, dim: Dims = (-2, -1), norm: str = None)"
  binds: [aten]
  promote: to_spectrum
  emit: complex_transform(input, s, dim, norm, True)
  values: tame
  samples: [{input: [2, 4, 6], s: [5, -1], norm: forward, dtypes: [float32]}]

fft_ifftn:
  sig: "(input: Tensor, s: Ints = None, dim: Dims = None, norm: str = None)"
  binds: [aten]
  promote: to_spectrum
  emit: complex_transform(input, s, dim, norm, True)
  values: tame
  samples: [{input: [2, 3, 4], dtypes: [float32]}]

fft_rfft:
  sig: "(input: Tensor, n: int = None, dim: Dim = -1, norm: str = None)"
  binds: [aten]
  promote: to_spectrum
  emit: transform_to_half(input, n, dim, norm, False)
  values: tame
  samples: [{input: [2, 12], dtypes: [float32]}, {input: [9, 2], n: 7, dim: 0, norm: ortho, dtypes: [float32]}]

fft_rfft2:
  sig: "(input: Tensor, s: Ints = None, dim: Dims = (-2, -1), norm: str = None)"
  binds: [aten]
  promote: to_spectrum
  emit: transform_to_half(input, s, dim, norm, False)
  values: tame
  samples: [{input: [2, 4, 6], s: [5, -1], norm: forward, dtypes: [float32]}]

fft_rfftn:
  sig: "(input: Tensor, s: Ints = None, dim: Dims = None, norm: str = None)"
  binds: [aten]
  promote: to_spectrum
  emit: transform_to_half(input, s, dim, norm, False)
  values: tame
  samples: [{input: [2, 3, 4], dtypes: [float32]}]

fft_ihfft:
  sig: "(input: Tensor, n: int = None, dim: Dim = -1, norm: str = None)"
  binds: [aten]
  promote: to_spectrum
  emit: transform_to_half(input, n, dim, norm, True)
  values: tame
  samples: [{input: [2, 12], dtypes: [float32]}, {input: [9, 2], n: 7, dim: 0, norm: ortho, dtypes: [float32]}]

fft_ihfft2:
  sig: "(input: Tensor, s: Ints = None, dim: Dims = (-2, -1), norm: str = None)"
  binds: [aten]
  promote: to_spectrum
  emit: transform_to_half(input, s, dim, norm, True)
  values: tame
  samples: [{input: [2, 4, 6], s: [5, -1], norm: forward, dtypes: [float32]}]

fft_ihfftn:
  sig: "(input: Tensor, s: Ints = None, dim: Dims = None, norm: str = None)"
  binds: [aten]
  promote: to_spectrum
  emit: transform_to_half(input, s, dim, norm, True)
  values: tame
  samples: [{input: [2, 3, 4], dtypes: [float32]}]

fft_irfft:
  sig: "(input: Tensor, n: int = None, dim: Dim = -1, norm: str = None)"
  binds: [aten]
  promote: from_spectrum
  emit: transform_from_half(input, n, dim, norm, True)
  values: tame
  samples: [{input: [2, 12], dtypes: [float32]}, {input: [9, 2], n: 7, dim: 0, norm: ortho, dtypes: [float32]}]

fft_irfft2:
  sig: "(input: Tensor, s: Ints = None, dim: Dims = (-2, -1), norm: str = None)"
  binds: [aten]
  promote: from_spectrum
  emit: transform_from_half(input, s, dim, norm, True)
  values: tame
  samples: [{input: [2, 4, 6], s: [5, -1], norm: forward, dtypes: [float32]}]

fft_irfftn:
  sig: "(input: Tensor, s: Ints = None, dim: Dims = None, norm: str = None)"
  binds: [aten]
  promote: from_spectrum
  emit: transform_from_half(input, s, dim, norm, True)
  values: tame
  samples: [{input: [2, 3, 4], dtypes: [float32]}]

fft_hfft:
  sig: "(input: Tensor, n: int = None, dim: Dim = -1, norm: str = None)"
  binds: [aten]
  promote: from_spectrum
  emit: transform_from_half(input, n, dim, norm, False)
  values: tame
  samples: [{input: [2, 12], dtypes: [float32]}, {input: [9, 2], n: 7, dim: 0, norm: ortho, dtypes: [float32]}]

fft_hfft2:
  sig: "(input: Tensor, s: Ints = None, dim: Dims = (-2, -1), norm: str = None)"
  binds: [aten]
  promote: from_spectrum
  emit: transform_from_half(input, s, dim, norm, False)
  values: tame
  samples: [{input: [2, 4, 6], s: [5, -1], norm: forward, dtypes: [float32]}]

fft_hfftn:
  sig: "(input: Tensor, s: Ints = None, dim: Dims = None, norm: str = None)"
  binds: [aten]
  promote: from_spectrum
  emit: transform_from_half(input, s, dim, norm, False)
  values: tame
  samples: [{input: [2, 3, 4], dtypes: [float32]}]

fft_fftshift:
  sig: "(input: Tensor, dim: Dims = None)"
  binds: [aten]
  promote: move
  dtypes: [any, complex64]
  emit: |
    for at in axes(input, dim):
      input = rolled(input, input.shape[at] // 2, at)
    input
  samples: [{input: [3, 4]}]

fft_ifftshift:
  sig: "(input: Tensor, dim: Dims = None)"
  binds: [aten]
  promote: move
  dtypes: [any, complex64]
  emit: |
    for at in axes(input, dim):
      input = rolled(input, (input.shape[at] + 1) // 2, at)
    input
  samples: [{input: [3, 5], dim: -1}]

fft_fftfreq:
  sig: "(n: int, d: float = 1.0, *, dtype: DType = None)"
  binds: [aten]
  promote: to_float
  dtypes: [float]
  emit: cast(select(2 * iota(n) < n, iota(n), iota(n) - n), float32) * (1 / (n * d))
  samples: [{n: 5, d: 0.25}, {n: 6}]

fft_rfftfreq:
  sig: "(n: int, d: float = 1.0, *, dtype: DType = None)"
  binds: [aten]
  promote: to_float
  dtypes: [float]
  emit: cast(iota(n // 2 + 1), float32) * (1 / (n * d))
  samples: [{n: 5, d: 0.25}, {n: 6}]

# These three stand for all the above in a program that has been decomposed.
_fft_c2c:
  sig: "(input: complex64, dim: Dims, normalization: Literal[0, 1, 2], forward: bool)"
  binds: [aten]
  promote: to_spectrum
  emit: complex_transform(input, None, dim, norm_named(normalization, not forward), not forward)
  values: tame
  samples:
    - {input: {shape: [2, 4, 6], dtype: complex64}, dim: [1, 2], normalization: 2, forward: false}
    - {input: {shape: [9, 2], dtype: complex64}, dim: [0], normalization: 2, forward: true}

_fft_r2c:
  sig: "(input: Tensor, dim: Dims, normalization: Literal[0, 1, 2], onesided: bool)"
  binds: [aten]
  promote: to_spectrum
  emit: |
    norm = norm_named(normalization, False)
    transform_to_half(input, None, dim, norm, False) if onesided else complex_transform(input, None, dim, norm, False)
  values: tame
  samples:
    - {input: [2, 4, 6], dim: [1, 2], normalization: 0, onesided: true, dtypes: [float32]}
    - {input: [9, 2], dim: [0], normalization: 1, onesided: false, dtypes: [float32]}

_fft_c2r:
  sig: "(input: complex64, dim: Dims, normalization: Literal[0, 1, 2], last_dim_size: int)"
  binds: [aten]
  promote: from_spectrum
  emit: transform_from_half(input, [-1] * (len(dim) - 1) + [last_dim_size], dim, norm_named(normalization, True), True)
  values: tame
  samples:
    - {input: {shape: [2, 3, 4], dtype: complex64, fixed: true}, dim: [1, 2], normalization: 0, last_dim_size: 7}
    - {input: {shape: [2, 5], dtype: complex64, fixed: true}, dim: [1], normalization: 2, last_dim_size: 8}

# torch.stft has padded the signal already, if it is to be centred.
stft:
  sig: "(input: Like, n_fft: int, hop_length: int = None, win_length: int = None, window: Like = None,
         normalized: bool = False, onesided: bool = None, return_complex: Literal[True, None] = None,
         align_to_window: Literal[False, None] = None)"
  binds: [aten]
  promote: to_spectrum
  emit: short_time_spectra(input, n_fft, hop_length, win_length, window, normalized, onesided)
  values: tame
  samples:
    - {input: [2, 40], n_fft: 12, hop_length: 5, win_length: 9, window: [9], return_complex: true}
    - {input: {shape: [40], dtype: float16}, n_fft: 12, window: [12], return_complex: true}
    - {input: {shape: [30], dtype: complex64}, n_fft: 8, window: [8], normalized: true}

stft.pairs:
  sig: "(input: Like, n_fft: int, hop_length: int = None, win_length: int = None, window: Like = None,
         normalized: bool = False, onesided: bool = None, return_complex: Literal[False] = False,
         align_to_window: Literal[False, None] = None)"
  binds: [aten]
  promote: from_spectrum
  emit: |
    z = short_time_spectra(input, n_fft, hop_length, win_length, window, normalized, onesided)
    concat([part[..., None] for part in parts_of(z)], -1)
  values: tame
  samples: [{input: [20], n_fft: 8, window: [8], onesided: false, return_complex: false}]

istft:
  sig: "(input: complex64, n_fft: int, hop_length: int = None, win_length: int = None, window: float32 = None,
         center: bool = True, normalized: bool = False, onesided: bool = None, length: int = None,
         return_complex: Literal[False] = False)"
  binds: [torch, aten]
  promote: from_spectrum
  raises:
    - error: RuntimeError
      when: >-
        uncovered_samples(centred_window(window, win_length or n_fft, n_fft), input.shape[-1],
        hop_length or n_fft // 4, center, length)
      says: the windows add up to zero at some sample
      bad: {window: [0, 0, 0, 0, 0, 0, 0, 0, 0]}
  emit: |
    frames = from_half_spectrum(moved(input, [-1], [-2]), -1, n_fft, True, "ortho" if normalized else None)
    from_frames(frames, centred_window(window, win_length or n_fft, n_fft), hop_length or n_fft // 4, center, length)
  values: {input: tame, window: positive}
  samples:
    - {input: [2, 7, 6], n_fft: 12, hop_length: 5, win_length: 9, window: [9]}
    - {input: [8, 5], n_fft: 8, window: [8], center: false, normalized: true, length: 15}

istft.complex:
  sig: "(input: complex64, n_fft: int, hop_length: int = None, win_length: int = None, window: Like = None,
         center: bool = True, normalized: bool = False, onesided: bool = None, length: int = None,
         return_complex: Literal[True] = True)"
  binds: [torch, aten]
  promote: to_spectrum
  raises:
    - error: RuntimeError
      when: >-
        uncovered_samples(cast(centred_window(window, win_length or n_fft, n_fft), float32), input.shape[-1],
        hop_length or n_fft // 4, center, length)
      says: the windows add up to zero at some sample
      bad: {window: [0, 0, 0, 0, 0, 0, 0, 0]}
  emit: |
    weights = centred_window(window, win_length or n_fft, n_fft)
    require(weights.dtype == float32, "its rule does not cover a complex window")
    frames = transformed_along(moved(input, [-1], [-2]), -1, n_fft, True, "ortho" if normalized else None)
    real, imaginary = [
      from_frames(part, cast(weights, float32), hop_length or n_fft // 4, center, length) for part in parts_of(frames)
    ]
    paired(real, imaginary)
  values: {input: tame, window: positive}
  samples: [{input: [8, 5], n_fft: 8, window: [8], return_complex: true}]
