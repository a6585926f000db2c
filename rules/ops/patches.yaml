# Ops that trade channels for space.
format: 1

pixel_shuffle:
  sig: "(input: Tensor, upscale_factor: int)"
  binds: [torch, F, aten]
  promote: move
  emit: |
    (*lead, channels, height, width), r = input.shape, upscale_factor
    blocks = reshape(input, [prod(lead) * (channels // r**2), r, r, height, width])
    reshape(permute(blocks, [0, 3, 1, 4, 2]), [*lead, channels // r**2, height * r, width * r])
  samples: [{input: [5, 8, 3, 2], upscale_factor: 2}]

pixel_unshuffle:
  sig: "(input: Tensor, downscale_factor: int)"
  binds: [torch, F, aten]
  promote: move
  emit: |
    (*lead, channels, height, width), r = input.shape, downscale_factor
    blocks = reshape(input, [prod(lead) * channels, height // r, r, width // r, r])
    reshape(permute(blocks, [0, 2, 4, 1, 3]), [*lead, channels * r**2, height // r, width // r])
  samples: [{input: [5, 2, 3, 6], downscale_factor: 3}]

channel_shuffle:
  sig: "(input: Tensor, groups: int)"
  aliases: [native_channel_shuffle]
  binds: [torch, F, aten]
  promote: move
  emit: |
    grouped = reshape(input, [input.shape[0], groups, input.shape[1] // groups, prod(input.shape[2:])])
    reshape(permute(grouped, [0, 2, 1, 3]), input.shape)
  samples: [{input: [2, 6, 5], groups: 3}]

im2col:
  sig: "(input: Tensor, kernel_size: Ints, dilation: Ints, padding: Ints, stride: Ints)"
  binds: [nn, aten]
  promote: move
  emit: |
    taps, gaps, margins, steps = [repeated(o, 2) for o in (kernel_size, dilation, padding, stride)]
    windows = sliding_windows(input, taps, steps, margins, margins, gaps, 0)
    columns = permute(windows, [*range(input.ndim - 2), -3, -1, -4, -2])
    merged(merged(columns, -2, -1), -4, -2)
  samples: [{input: [2, 3, 5, 6], kernel_size: [2, 3], dilation: [2, 1], padding: [1, 0], stride: [1, 2]}]

col2im:
  sig: "(input: Tensor, output_size: Ints, kernel_size: Ints, dilation: Ints, padding: Ints, stride: Ints)"
  binds: [nn, aten]
  promote: reduce
  dtypes: [float]
  emit: |
    sizes, taps, gaps, margins, steps = [repeated(o, 2) for o in (output_size, kernel_size, dilation, padding, stride)]
    summed_windows(input, sizes, taps, steps, margins, gaps)
  values: tame
  samples:
    - {input: [2, 12, 10], output_size: [5, 6], kernel_size: [2, 3], dilation: [2, 1], padding: [1, 0],
       stride: [1, 2], dtypes: [float32]}
