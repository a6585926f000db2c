# Networks that TensorRT fails to build, though it builds each of their layers.
format: 1

shared_mask_positions:
  what: >
    Attention in a half dtype with three axes and a width that is no multiple of 8 may not build, if another layer
    also reads the dynamic positions from which its causal mask is made.
  instead: A layer after that mask.
  builds: false
  samples:
    - run: |
        length = x.shape[1]
        attended = attention_weights(x, x, causal_bias(length, length), 0.22) @ sin(x)
        [attended, select(diagonal_of(length, 20) > 0, 0, x)]
      x: {shape: [1, 3, 20], up_to: [6, 70, 20]}
      dtypes: [float16, bfloat16]
      values: unit
      compare: roughly

gather_before_groups:
  what: A grouped float32 convolution along one dynamic axis may not build if its input is a transposed gather.
  instead: A layer between the gather and the transposition.
  builds: false
  samples:
    - run: convolved(permute(rolled(x, 1, 1), [0, 2, 1]), weight, None, [1], [2], [2], [1], 4)
      x: {shape: [1, 3, 4], up_to: [6, 70, 4]}
      weight: {shape: [4, 1, 5], weight: true}
      values: tame
      compare: closely
