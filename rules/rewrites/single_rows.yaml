# The products of a decoder's step. These are tried after the fusions and the quantized weights.
format: 1

row_as_sum:
  why: >
    TensorRT-RTX reads a weight faster in a reduction than in a product with one row. A narrowing
    product is left out, since the reduction would compute its activation again for each column.
  package: tensorrt_rtx
  final: true
  match: x @ weight
  dtypes: [float16, bfloat16]
  when:
    - is_weight(weight) and weight.ndim == 2 and 2048 <= weight.shape[0] <= weight.shape[1]
    - is_one_in_step(x.shape[-2]) and same(prod(x.shape[:-2]), 1) and not in_loop(result) and not is_quantized(x)
  emit: |
    first = x[..., :1, :]
    # Were the weight cast as it is, TensorRT would hold it in float32.
    alone = cast(first_row_times(first, select(isnan(first), first, mirrored(weight))), T)
    # It would also merge products of one input, and hold their weights once more for that.
    for product in range(times_asked(x) + 1):
      x = kept_apart(x)
    alone if same(x.shape[-2], 1) else in_step(alone, x @ weight)
  samples:
    - {x: [1, 2048], weight: {shape: [2048, 2056], weight: true}, dtypes: [float16], values: unit, compare: roughly}
    - {x: {shape: [1, 1, 2048], up_to: [1, 5, 2048]}, weight: {shape: [2048, 2048], weight: true}, has_step: true, dtypes: [bfloat16], values: unit, compare: roughly}
