# Read from NVIDIA's headers and operator pages. A dtype on which they disagree is left out.
format: 1
package: tensorrt
version: "11"
source: documented
uint8_via: float32  # the headers allow uint8 only to and from floats
quantized: {MATRIX_MULTIPLY: [int8, float8, int4], CONVOLUTION: [int8, float8], SUM: [int8, float8]}
limits: {top_k: 3840, least_constant: 1, least_for_bfloat16: 80, least_for_float8: 89}
# A fault with a workaround has no `until` before a later release is known to be right.
faults:
  - {name: sequence_first_heads, since: "11.3"}
  - {name: constant_attention_key, since: "11.2"}
  - {name: shared_bfloat16_query, since: "11.3"}
  - {name: attention_into_float8, since: "11.4"}
  - softmax_of_one
  - running_sums_share_axis
  - sibling_products
  - {name: resize_after_branch, since: "11.1"}
  - {name: segformer_batch, until: "11.1"}
  - {name: float32_detector, since: "11.1", until: "11.1"}
layers:
  SUM: [int32, int64, float16, bfloat16, float32]
  SUB: [int32, int64, float16, bfloat16, float32]
  PROD: [int32, int64, float16, bfloat16, float32]
  DIV: [int32, int64, float16, bfloat16, float32]
  FLOOR_DIV: [int32, int64, float16, bfloat16, float32]
  POW: [int32, int64, float16, bfloat16, float32]
  MAX: [int32, int64, float16, bfloat16, float32]
  MIN: [int32, int64, float16, bfloat16, float32]
  EQUAL: [int32, int64, float16, bfloat16, float32]
  GREATER: [int32, int64, float16, bfloat16, float32]
  LESS: [int32, int64, float16, bfloat16, float32]
  AND: [bool]
  OR: [bool]
  XOR: [bool]
  ABS: [int32, int64, float16, bfloat16, float32]
  NEG: [float16, float32]
  SIGN: [int32, int64, float16, bfloat16, float32]
  NOT: [bool]
  EXP: [float16, bfloat16, float32]
  LOG: [float16, bfloat16, float32]
  SQRT: [float16, bfloat16, float32]
  RECIP: [float16, bfloat16, float32]
  SIN: [float16, bfloat16, float32]
  COS: [float16, bfloat16, float32]
  TAN: [float16, float32]
  SINH: [float16, bfloat16, float32]
  COSH: [float16, float32]
  ASIN: [float16, float32]
  ACOS: [float16, float32]
  ATAN: [float16, float32]
  ASINH: [float16, float32]
  ACOSH: [float16, float32]
  ATANH: [float16, float32]
  CEIL: [float16, bfloat16, float32]
  FLOOR: [float16, bfloat16, float32]
  ROUND: [float16, bfloat16, float32]
  ERF: [float16, bfloat16, float32]
  ISINF: [float16, bfloat16, float32]
  ISNAN: [float16, bfloat16, float32]
  RELU: [int32, int64, float16, bfloat16, float32]
  SIGMOID: [float16, bfloat16, float32]
  TANH: [float16, bfloat16, float32]
  GELU_ERF: [float16, bfloat16, float32]
  GELU_TANH: [float16, bfloat16, float32]
  REDUCE_SUM: [int32, int64, float16, bfloat16, float32]
  REDUCE_PROD: [int32, int64, float16, bfloat16, float32]
  REDUCE_MAX: [int32, int64, float16, bfloat16, float32]
  REDUCE_MIN: [int32, int64, float16, bfloat16, float32]
  REDUCE_AVG: [int32, int64, float16, bfloat16, float32]
  SELECT: [bool, int32, int64, float16, bfloat16, float32]
  SHUFFLE: [bool, int32, int64, float16, bfloat16, float32]
  SLICE: [bool, int32, int64, float16, bfloat16, float32]
  SLICE_FILL: [int32, int64, float16, bfloat16, float32]
  CONCATENATION: [bool, int32, int64, float16, bfloat16, float32]
  GATHER: [bool, int32, int64, float16, bfloat16, float32]
  SCATTER: [int32, int64, float16, bfloat16, float32]
  FILL: [int32, int64, float32]
  TOPK: [int32, int64, float16, bfloat16, float32]
  CUMULATIVE: [float16, bfloat16, float32]
  MATRIX_MULTIPLY: [float16, bfloat16, float32]
  SOFTMAX: [float16, bfloat16, float32]
  NORMALIZATION: [float16, bfloat16, float32]
  CONVOLUTION: [float16, bfloat16, float32]
  DECONVOLUTION: [float16, float32]
  POOLING: [float16, float32]
  RESIZE: [float16, float32]
  GRID_SAMPLE: [float16, float32]
  ATTENTION: [float16, bfloat16]
  KV_CACHE_UPDATE: [float16, bfloat16, float32]
  QUANTIZE: [float16, bfloat16, float32]
