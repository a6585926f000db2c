# The products of a decoder's step. These are tried after the fusions and the quantized weights.
format: 1

row_as_sum:
  why: >
    TensorRT-RTX reads a weight faster in a reduction than in a product with one row. A narrowing
    product is left out, since the reduction would compute its activation again for each column.
  package: tensorrt_rtx
  match: x @ weight
  dtypes: [float16, bfloat16]
  when:
    - is_weight(weight) and weight.ndim == 2 and 2048 <= weight.shape[0] <= weight.shape[1]
    - same(prod(x.shape[:-1]), 1) and not in_loop(result) and not is_quantized(x)
  emit: |
    # Were the weight cast as it is, the engine would hold it in float32.
    rows = select(isnan(x), x, mirrored(weight))
    reshape(cast(reduce_sum(cast(x, float32) * cast(rows, float32), [-1]), T), result.shape)
  samples: [{x: [1, 1, 2048], weight: {shape: [2048, 2056], weight: true}, dtypes: [float16, bfloat16], values: unit, compare: roughly}]
