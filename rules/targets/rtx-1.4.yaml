# The dtypes in which each layer builds, with no GPU.
format: 1
package: tensorrt_rtx
version: "1.4"
source: measured
needs_gpu: [QUANTIZE]  # left out, so that a model converts alike on every machine
# An int8 convolution does not build, and a float8 one is slower than float16.
quantized: {MATRIX_MULTIPLY: [int8, float8, int4]}
# Below 8.0, dynamic float32 products give zeros. NVIDIA's support matrix has all precisions but float8 from there on.
limits: {top_k: 3840, shape_tensor: 64, least_capability: 80, least_for_float8: 89}
faults:
  - tf32_forced
  - tf32_truncated
  - thin_products_round
  - half_sums
  - bfloat16_after_product
  - widening_after_product
  - integer_after_product
  - rows_after_attention
  - summed_products
  - shared_float8_input
  - bfloat16_int8_weight
  - attention_scales_twice
  - constant_attention_key
  - summed_convolutions
  - merged_pointwise_convolutions
  - specialised_branches
  - specialised_narrow_groups
  - shared_grouped_kernel
  - bfloat16_depthwise
  - strided_3d_deconvolution
  - uneven_grouped_deconvolution
  - strided_dilated_deconvolution
  - uint8_to_bool
  - least_integer_abs
  - pooled_minus_infinity
  - padded_sum_after_short_sum
  - integer_to_half_dropped
  - fused_half_product
  - dynamic_resize
  - mixed_up_kernels
  - misread_view
  - repeated_output
  - dynamic_product_in_branch
  - short_loop_skips_padding
  - host_constants_overlap
  - loop_oversteps
  - shared_mask_positions
  - gather_before_groups
layers:
  SUM: [int32, int64, float16, bfloat16, float32]
  SUB: [int32, int64, float16, bfloat16, float32]
  PROD: [int32, int64, float16, bfloat16, float32]
  DIV: [int32, int64, float16, bfloat16, float32]
  FLOOR_DIV: [int32, int64, float16, bfloat16, float32]
  POW: [int32, int64, float16, bfloat16, float32]
  MAX: [int32, int64, float16, bfloat16, float32]
  MIN: [int32, int64, float16, bfloat16, float32]
  EQUAL: [bool, int32, int64, float16, bfloat16, float32]
  GREATER: [int32, int64, float16, bfloat16, float32]
  LESS: [int32, int64, float16, bfloat16, float32]
  AND: [bool]
  OR: [bool]
  XOR: [bool]
  ABS: [int32, int64, float16, bfloat16, float32]
  NEG: [int32, int64, float16, bfloat16, float32]
  SIGN: [int32, int64, float16, bfloat16, float32]
  NOT: [bool]
  EXP: [float16, bfloat16, float32]
  LOG: [float16, bfloat16, float32]
  SQRT: [float16, bfloat16, float32]
  RECIP: [float16, bfloat16, float32]
  SIN: [float16, bfloat16, float32]
  COS: [float16, bfloat16, float32]
  TAN: [float16, bfloat16, float32]
  SINH: [float16, bfloat16, float32]
  COSH: [float16, bfloat16, float32]
  ASIN: [float16, bfloat16, float32]
  ACOS: [float16, bfloat16, float32]
  ATAN: [float16, bfloat16, float32]
  ASINH: [float16, bfloat16, float32]
  ACOSH: [float16, bfloat16, float32]
  ATANH: [float16, bfloat16, float32]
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
  SLICE_FILL: [bool, int32, int64, float16, bfloat16, float32]
  CONCATENATION: [bool, int32, int64, float16, bfloat16, float32]
  GATHER: [bool, int32, int64, float16, bfloat16, float32]
  SCATTER: [bool, int32, int64, float16, bfloat16, float32]
  FILL: [int32, int64, float32]
  TOPK: [int32, int64, float16, bfloat16, float32]
  CUMULATIVE: [int32, int64, float16, bfloat16, float32]
  MATRIX_MULTIPLY: [float16, bfloat16, float32]
  SOFTMAX: [float16, bfloat16, float32]
  NORMALIZATION: [float16, bfloat16, float32]
  CONVOLUTION: [float16, bfloat16, float32]
  DECONVOLUTION: [float16, float32]
  POOLING: [float16, bfloat16, float32]
  RESIZE: [float16, bfloat16, float32]
  GRID_SAMPLE: [float16, bfloat16, float32]
  ATTENTION: [float16, bfloat16, float32]
  KV_CACHE_UPDATE: [float16, bfloat16, float32]
  QUANTIZE: []
