# Each avoids a fault of rules/faults/builds.yaml.
format: 1

mask_apart_from_positions:
  why: The attention's kernel then reads the mask, and not what it is made from.
  fault: shared_mask_positions
  final: true
  match: cast(softmax(scores + (bias := select(mask, 0, hidden)), 2), dtype) @ value
  dtypes: [float16, bfloat16]
  when:
    - scores.ndim == 3 and maker_of(mask) == 'logical_not' and not is_fixed(mask.shape)
    - not same(value.shape[-1] % 8, 0)
  emit: cast(softmax(scores + barrier(bias, 'fusion'), 2), T) @ value
  samples:
    - run: attention_weights(x, x, causal_bias(x.shape[1], x.shape[1]), 0.25) @ sin(x)
      x: {shape: [1, 3, 20], up_to: [6, 70, 20]}
      dtypes: [float16, bfloat16]
      values: unit
      compare: roughly

groups_apart_from_gather:
  why: The convolution then asks the gather for no layout. A depthwise one in bfloat16 becomes float32 later.
  during: legalize
  fault: gather_before_groups
  after: convolution_in_one_dimension
  match: convolve(reshape(permute(x, [0, 2, 1]), shape), weight, bias, **options)
  dtypes: [bfloat16, float32]
  when: groups > 1 and maker_of(x) == 'take' and not is_fixed(x.shape)
  emit: convolve(reshape(permute(barrier(x, 'fusion'), [0, 2, 1]), shape), weight, bias, **options)
  samples:
    - run: convolved(permute(rolled(x, 1, 1), [0, 2, 1]), weight, None, [1], [2], [2], [1], 4)
      x: {shape: [1, 3, 4], up_to: [6, 70, 4]}
      weight: {shape: [4, 1, 5], weight: true}
      dtypes: [bfloat16, float32]
      values: unit
      compare: roughly
