# Forms that TensorRT computes rightly but slowly. They are avoided on every target.
format: 1

slow_outer_reduction:
  what: Reducing an axis other than the last takes several times as long as adding up its slices.
  instead: A large exact float32 product adds up to 48 partial sums as slices.
  slow: true

slow_quantized_columns:
  what: A product of 8-bit operands takes twice as long unless the terms of each sum are adjacent in memory.
  instead: The weight is stored transposed.
  slow: true

computed_padding:
  what: Each product is also computed for the padding of a batch of texts.
  instead: Where padded places reach no result, the real tokens are packed together, except around attention.
  slow: true
