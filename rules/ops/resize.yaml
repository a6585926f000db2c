format: 1

upsample_nearest2d:
  sig: "(input: Tensor, output_size: Ints | None, scale_factors: Floats = None)"
  aliases: [upsample_nearest1d, upsample_nearest3d]
  binds: [nn, aten]
  promote: move
  emit: resized_nearest(input, output_size, scale_factors, 0)
  samples:
    - {input: [1, 2, 14, 5], output_size: [46, 3], scale_factors: null}
    - {input: [1, 2, 5], output_size: null, scale_factors: [1.7], dtypes: [float32]}
    - {input: [1, 2, 3, 3, 3], output_size: null, scale_factors: [1.0, 2.0, 4.0], dtypes: [float16]}

upsample_nearest_exact2d:
  sig: "(input: Tensor, output_size: Ints | None, scale_factors: Floats = None)"
  binds: [nn._upsample_nearest_exact1d, nn._upsample_nearest_exact2d, nn._upsample_nearest_exact3d,
          aten._upsample_nearest_exact1d, aten._upsample_nearest_exact2d, aten._upsample_nearest_exact3d]
  promote: move
  emit: resized_nearest(input, output_size, scale_factors, 0.5)
  samples:
    - {input: [1, 2, 14, 5], output_size: [size, 11], scale_factors: null}
    - {input: [1, 2, 5], output_size: null, scale_factors: [0.6], dtypes: [float32]}
    - {input: [1, 2, 3, 3, 3], output_size: [2, 6, 4], scale_factors: null, dtypes: [float32]}

upsample_bilinear2d:
  sig: "(input: Tensor, output_size: Ints | None, align_corners: bool, scale_factors: Floats = None)"
  aliases: [upsample_linear1d, upsample_trilinear3d]
  binds: [nn, aten]
  promote: smooth
  dtypes: [float]
  emit: interpolated('linear', input, output_size, align_corners, scale_factors)
  values: tame
  samples:
    - {input: [1, 2, 4, 5], output_size: [9, 3], align_corners: false, scale_factors: null}
    - {input: [1, 2, 4, 5], output_size: [1, size], align_corners: true, scale_factors: null, dtypes: [float32]}
    - {input: [1, 2, 5], output_size: null, align_corners: false, scale_factors: [1.7], dtypes: [float32]}
    - {input: [1, 2, 3, 3, 3], output_size: [2, 6, 4], align_corners: true, scale_factors: null, dtypes: [float32]}

upsample_bicubic2d:
  sig: "(input: Tensor, output_size: Ints | None, align_corners: bool, scale_factors: Floats = None)"
  binds: [nn, aten]
  promote: smooth
  dtypes: [float]
  emit: interpolated('cubic', input, output_size, align_corners, scale_factors)
  values: tame
  samples:
    - {input: [1, 2, 4, 5], output_size: [9, 3], align_corners: true, scale_factors: null}
    - {input: [1, 2, 4, 5], output_size: null, align_corners: false, scale_factors: [1.7, 0.6], dtypes: [float32]}

upsample_bilinear2d_aa:
  sig: "(input: Tensor, output_size: Ints | None, align_corners: bool, scale_factors: Floats = None)"
  binds: [nn._upsample_bilinear2d_aa, aten._upsample_bilinear2d_aa]
  promote: smooth
  dtypes: [float]
  emit: antialiased('linear', 1, input, output_size, align_corners, scale_factors)
  values: tame
  samples: [{input: [1, 2, 11, 5], output_size: [3, 7], align_corners: false, scale_factors: null}]

upsample_bilinear2d_aa.scales:
  sig: "(input: Tensor, output_size: Ints, align_corners: bool, scales_h: float, scales_w: float)"
  binds: [aten._upsample_bilinear2d_aa]
  promote: smooth
  dtypes: [float]
  emit: antialiased('linear', 1, input, output_size, align_corners, [scales_h, scales_w])
  values: tame
  samples:
    - {input: [1, 2, 11, 5], output_size: [3, 3], align_corners: false, scales_h: 1.7, scales_w: 0.9, dtypes: [float32]}

upsample_bicubic2d_aa:
  sig: "(input: Tensor, output_size: Ints | None, align_corners: bool, scale_factors: Floats = None)"
  binds: [nn._upsample_bicubic2d_aa, aten._upsample_bicubic2d_aa]
  promote: smooth
  dtypes: [float]
  emit: antialiased('cubic', 2, input, output_size, align_corners, scale_factors)
  values: tame
  samples: [{input: [1, 2, 11, 5], output_size: null, align_corners: false, scale_factors: [0.3, 1.5]}]

upsample_lanczos2d_aa:
  sig: "(input: Tensor, output_size: Ints | None, align_corners: bool, scale_factors: Floats = None)"
  binds: [aten._upsample_lanczos2d_aa]
  since: "2.14"
  promote: smooth
  dtypes: [float]
  emit: antialiased('lanczos', 3, input, output_size, align_corners, scale_factors)
  values: tame
  samples: [{input: [1, 2, 11, 5], output_size: [3, 7], align_corners: false, scale_factors: null}]

grid_sampler:
  sig: "(input: Tensor, grid: Tensor, interpolation_mode: Literal[0, 1, 2],
         padding_mode: Literal[0, 1, 2], align_corners: bool)"
  aliases: [grid_sampler_2d, grid_sampler_3d]
  binds: [torch, aten]
  promote: reduce
  dtypes: [float]
  emit: |
    if input.ndim == 4 and interpolation_mode == 0 and padding_mode != 2:
      sample_image(input, grid, padding_mode == 1, align_corners)
    else:
      grid_sampled(input, grid, interpolation_mode, padding_mode, align_corners)
  values: tame
  samples:
    - {input: [3, 1, 4, 5], grid: [3, 6, 7, 2], interpolation_mode: 0, padding_mode: 0,
       align_corners: false, dtypes: [float32]}
    - {input: [1, 3, 4, 5], grid: [1, 6, 7, 2], interpolation_mode: 0, padding_mode: 1,
       align_corners: true, dtypes: [float32]}
    - {input: [1, 3, 4, 5], grid: [1, 6, 7, 2], interpolation_mode: 2, padding_mode: 2,
       align_corners: false, dtypes: [float32]}
    - {input: [1, 2, 4, 5, 6], grid: [1, 2, 2, 7, 3], interpolation_mode: 1, padding_mode: 2,
       align_corners: true, dtypes: [float32]}

affine_grid_generator:
  sig: "(theta: Tensor, size: Ints, align_corners: bool)"
  binds: [torch, aten]
  promote: reduce
  dtypes: [float]
  emit: |
    columns = reshape(theta, [size[0], *[1] * (len(size) - 2), *theta.shape[1:]])
    grid = columns[..., -1]
    for at, n in enumerate(reversed(size[2:])):
      base = cast(iota(n) * 2 - (n - 1), float32) / (max(n - 1, 1) if align_corners else n)
      grid = grid + columns[..., at] * reshape(base, [n] + [1] * (at + 1))
    grid
  values: tame
  samples:
    - {theta: [1, 2, 3], size: [1, 2, 4, size], align_corners: false, dtypes: [float32]}
    - {theta: [2, 3, 4], size: [2, 1, 3, 2, 5], align_corners: true, dtypes: [float32]}
