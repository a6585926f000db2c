format: 1

pad:
  sig: "(input: Tensor, pad: Ints, mode: Literal['constant', 'reflect', 'replicate', 'circular'] = 'constant',
         value: Fill = None)"
  binds: [nn, aten]
  promote: move
  dtypes: [any, complex64]
  emit:
    mode == 'constant': padded_with(input, pad, constant(0, T) if value is None else value)
    mode != 'constant': padded_from_itself(input, pad, mode)
  samples:
    - {input: [3, 4], pad: [2, -1, 0, size]}
    - {input: [3, 4], pad: [1, 2], mode: constant, value: 2.7}
    - {input: [2, 5, 4], pad: [2, -1, 3, 1], mode: circular}
    - {input: [2, 5, 4], pad: [2, -1, 3, 1], mode: reflect, dtypes: [float16]}

constant_pad_nd:
  sig: "(input: Tensor, pad: Ints, value: Fill = 0)"
  binds: [torch, aten]
  promote: move
  dtypes: [any, complex64]
  emit: padded_with(input, pad, value)
  samples: [{input: [2, 3, 4], pad: [-1, 2, 1, 0], value: 3}]

reflection_pad2d:
  sig: "(input: Tensor, padding: Ints)"
  aliases: [reflection_pad1d, reflection_pad3d]
  binds: [aten]
  promote: move
  emit: padded_from_itself(input, padding, 'reflect')
  samples:
    - {input: [2, 5, 4], padding: [3, 1, -1, 4]}
    - {input: [2, 4], padding: [1, 2], dtypes: [float32]}
    - {input: [1, 3, 3, 3], padding: [1, 2, 0, 0, 2, 1], dtypes: [float32]}

replication_pad2d:
  sig: "(input: Tensor, padding: Ints)"
  aliases: [replication_pad1d, replication_pad3d]
  binds: [aten]
  promote: move
  emit: padded_from_itself(input, padding, 'replicate')
  samples:
    - {input: [2, 5, 4], padding: [6, 1, -1, 4]}
    - {input: [2, 4], padding: [1, 2], dtypes: [float32]}
    - {input: [1, 3, 3, 3], padding: [1, 2, 0, 0, 2, 1], dtypes: [float32]}
