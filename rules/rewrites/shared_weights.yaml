# For the engines of a decoder, which take their large weights as inputs.
format: 1

joined_projections:
  why: TensorRT joins the products of one tensor only if their weights are constants. Narrow ones gain most.
  after: weight_stays_narrow
  match: x @ weight
  dtypes: [float16, bfloat16]
  when:
    - shares_weights() and is_weight(weight) and weight.ndim == 2
    - |
      earlier, widths = sibling_widths(weight)
      min(widths) < max(widths)
  emit: narrow(x @ with_siblings(weight), -1, sum(earlier), weight.shape[1])
  samples:
    - run: "[x @ wide, x @ thin, x @ (thin * 2)]"
      x: {shape: [1, 1, 32], up_to: [1, 5, 32]}
      wide: {shape: [32, 32], weight: true}
      thin: {shape: [32, 8], weight: true}
      shares_weights: true
      dtypes: [bfloat16]
      values: unit
      compare: roughly

row_as_sum:
  why: >
    TensorRT-RTX reads a weight faster in a reduction than in a product with one row, unless it is
    as wide as a vocabulary.
  package: tensorrt_rtx
  tuned: true
  after: joined_projections
  match: x @ weight
  dtypes: [float16, bfloat16]
  when:
    - shares_weights() and is_weight(weight) and weight.ndim == 2 and same(prod(x.shape[:-1]), 1)
    - |
      least_side, most_widening = 512, 8
      least_side <= min(weight.shape) and weight.shape[1] <= most_widening * weight.shape[0]
    - not in_loop(result) and not is_quantized(x)
  emit: |
    # A narrowing product follows an activation, which each column would else compute again.
    row = barrier(x, 'recomputation') if weight.shape[0] > weight.shape[1] else x
    columns = reshape(mirrored(weight), x.shape[:-2] + weight.shape[::-1])
    # The engine runs this cast, so the weight stays as small as it is.
    columns = cast(barrier(columns, 'precomputation'), float32)
    reshape(cast(reduce_sum(cast(row, float32) * columns, [-1]), T), result.shape)
  samples:
    - {x: [1, 1, 1024], weight: {shape: [1024, 1032], weight: true}, shares_weights: true, dtypes: [float16, bfloat16],
       values: unit, compare: roughly}
    - {x: [1, 1, 1032], weight: {shape: [1032, 512], weight: true}, shares_weights: true, dtypes: [float16, bfloat16],
       values: unit, compare: roughly}
    - {run: "select(iota(1032) == 5, nan, x) @ weight", x: [1, 1032], weight: {shape: [1032, 512], weight: true},
       shares_weights: true, dtypes: [float16], values: unit}
