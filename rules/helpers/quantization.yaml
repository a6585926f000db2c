# A scale or zero point has no axes, or one item for each index of `axis`.
format: 1

along:
  sig: "(vector, x: Tensor, axis: Dim)"
  emit: reshape(vector, replaced([1] * x.ndim, axis, -1) if prod(vector.shape) != 1 else [])

quantization_levels:
  sig: "(x: float32, scale: float32, zero_point: int32, axis: Dim, low: int, high: int)"
  emit: |
    steps = round(x * along(reciprocal(scale), x, axis))
    smaller(larger(steps + along(cast(zero_point, float32), x, axis), low), high)

wide_scales:
  private: true
  sig: "(scales: Tensor)"
  emit: |
    require(scales.dtype not in [float16, bfloat16], "PyTorch rounds by half scales; give them in float32")
    scales

# TensorRT's own layers know only zero point 0 and the whole range of int8.
quantized:
  sig: "(x: Tensor, scale: Any, zero_point: Any, axis: Dim, low: int, high: int, dtype: DType)"
  emit: |
    real, unit, zero = cast(x, float32), constant(scale, float32), constant(zero_point, int32)
    if [low, high] == [-128, 127] and bounds(zero) == [0, 0]:
      cast(quantize(real, unit, axis), dtype)
    else:
      cast(quantization_levels(real, unit, zero, axis, low, high), dtype)

dequantized:
  sig: "(x: Tensor, scale: Any, zero_point: Any, axis: Dim, out_dtype: DType | None = None)"
  emit: |
    require(out_dtype in (None, float32), "it dequantizes to float32 only; cast the result instead")
    unit, zero = constant(scale, float32), constant(0 if zero_point is None else zero_point, int32)
    if x.dtype == int8 and bounds(zero) == [0, 0]:
      dequantize(cast(x, int8), unit, axis)
    else:
      (cast(x, float32) - along(cast(zero, float32), x, axis)) * along(unit, x, axis)

fake_quantized:
  sig: "(x: float32, scale: Any, zero_point: Any, axis: Dim, low: int, high: int)"
  emit: |
    if [low, high] == [-128, 127]:
      dequantized(quantized(x, scale, zero_point, axis, low, high, int8), scale, zero_point, axis)
    else:
      dequantized(quantized(x, scale, zero_point, axis, low, high, float32), scale, zero_point, axis)
