# The ops outside aten exist once trtrules.quantized is imported.
# Weights are never folded through these, since TensorRT must see them in int8.
format: 1

quantized_batch_norm:
  sig: "(input: uint8, scale: float32, shift: float32, input_zero_point: int,
         output_zero_point: int, relu: bool = False)"
  binds: [trtrules.quantized_batch_norm]
  promote: {common: uint8, compute: float32}
  emit: |
    levels = round(channel_affine(cast(input, float32) - input_zero_point, scale, shift)) + output_zero_point
    smaller(larger(levels, output_zero_point if relu else 0), 255)
  values: {scale: unit, shift: tame}
  samples:
    - {input: [2, 3, 4, 4], scale: [3], shift: [3], input_zero_point: 120, output_zero_point: 90}
    - {input: [8, 3], scale: [3], shift: [3], input_zero_point: 7, output_zero_point: 200, relu: true}

quantize_per_tensor:
  sig: "(input: Like, scale: Any, zero_point: Any, quant_min: int, quant_max: int, dtype: DType)"
  binds: [quantized_decomposed.quantize_per_tensor]
  promote: {common: join}
  dtypes: [integer]
  never_folded: true
  emit: quantized(input, scale, zero_point, 0, quant_min, quant_max, T)
  values: tame
  samples:
    - {scale: 0.02, zero_point: 0, quant_min: -128, quant_max: 127, dtype: int8}
    - {scale: {shape: [], values: unit}, zero_point: {shape: [], high: 9, dtype: int64}, quant_min: 0,
       quant_max: 15, dtype: uint8}

quantize_per_channel:
  sig: "(input: Like, scales: Like, zero_points: Like, axis: Dim, quant_min: int, quant_max: int, dtype: DType)"
  binds: [quantized_decomposed.quantize_per_channel]
  promote: {common: join}
  dtypes: [integer]
  never_folded: true
  emit: quantized(input, wide_scales(scales), zero_points, axis, quant_min, quant_max, T)
  values: {input: tame, scales: unit}
  samples:
    - {input: [2, 3, 4], scales: [3], zero_points: {shape: [3], high: 9, dtype: int64}, axis: 1, quant_min: -8,
       quant_max: 7, dtype: int8}

dequantize_per_tensor:
  sig: "(input: Like, scale: Any, zero_point: Any, quant_min: int, quant_max: int, stored: DType, *,
         out_dtype: DType = None)"
  binds: [quantized_decomposed.dequantize_per_tensor]
  promote: {common: float32}
  never_folded: true
  emit: dequantized(input, scale, zero_point, 0, out_dtype)
  samples:
    - {input: {dtype: int8}, scale: 0.02, zero_point: 0, quant_min: -128, quant_max: 127, stored: int8}
    - {input: {dtype: uint8}, scale: 0.3, zero_point: 100, quant_min: 0, quant_max: 255, stored: uint8}

dequantize_per_channel:
  sig: "(input: Like, scales: Like, zero_points: Like | None, axis: Dim, quant_min: int, quant_max: int, stored: DType,
         *, out_dtype: DType = None)"
  binds: [quantized_decomposed.dequantize_per_channel]
  promote: {common: float32}
  never_folded: true
  emit: |
    if zero_points is not None and zero_points.dtype == input.dtype and bits(input.dtype) < 32:
      require(bounds(zero_points) == [0, 0], "PyTorch's difference to such zero points overflows; give them in int32")
    dequantized(input, wide_scales(scales), zero_points, axis, out_dtype)
  values: {scales: unit}
  samples:
    - {input: {shape: [2, 3, 4], dtype: uint8}, scales: [3], zero_points: {shape: [3], high: 9, dtype: int64}, axis: 1,
       quant_min: 0, quant_max: 255, stored: uint8}
    - {input: {shape: [2, 3], dtype: int8}, scales: [2], zero_points: null, axis: 0, quant_min: -128,
       quant_max: 127, stored: int8}

fake_quantize_per_tensor_affine:
  sig: "(input: Tensor, scale: Any, zero_point: Any, quant_min: int, quant_max: int)"
  binds: [torch, aten]
  promote: arith
  fp16: float
  dtypes: [float]
  never_folded: true
  emit: fake_quantized(input, scale, zero_point, 0, quant_min, quant_max)
  values: tame
  samples:
    - {scale: 0.03125, zero_point: 0, quant_min: -128, quant_max: 127}
    - {scale: {shape: [1], values: unit}, zero_point: {shape: [1], high: 9, dtype: int32}, quant_min: 0,
       quant_max: 15, dtypes: [float32]}

fake_quantize_per_channel_affine:
  sig: "(input: Tensor, scale: Like, zero_point: int32, axis: Dim, quant_min: int, quant_max: int)"
  binds: [torch, aten]
  promote: arith
  fp16: float
  dtypes: [float]
  never_folded: true
  raises:
    - error: RuntimeError
      when: any_outside(zero_point, quant_min, quant_max + 1)
      says: a zero point is not between quant_min and quant_max
      bad: [{zero_point: 16}, {zero_point: -1}]
  emit: fake_quantized(input, scale, zero_point, axis, quant_min, quant_max)
  values: {input: tame, scale: unit}
  samples: [{input: [2, 3, 4], scale: [3], zero_point: {shape: [3], high: 9}, axis: 1, quant_min: 0, quant_max: 15}]

# What NVIDIA ModelOpt's quantizers call under export. `amax` is the largest magnitude that is kept.
modelopt_quantize:
  sig: "(input: Tensor, amax: Like, num_bits: int, exponent_bits: int, unsigned: bool, narrow_range: bool,
         trt_high_precision_dtype: Any = None, block_size: None = None, axis: Any = None)"
  binds: [tensorrt.quantize_op]
  needs: modelopt.torch.quantization.tensor_quant
  promote: {common: join, compute: float32}
  never_folded: true
  emit: |
    channels = [at - amax.ndim for at in range(amax.ndim) if not same(amax.shape[at], 1)]
    require(len(channels) < 2, "its rule covers one scale, or one for each index of one axis")
    largest = reshape(cast(amax, float32), [-1] * len(channels))
    is_zero, dim = largest <= 2 ** -24, input.ndim + channels[0] if channels else 0
    if exponent_bits:
      require([num_bits, exponent_bits] == [8, 4], "of the float formats, its rule covers float8_e4m3fn")
      require(can_quantize('float8'), "float8 needs a target with quantize layers, and a card that has it")
      require(is_weight(amax), "float8 needs a fixed amax")
      require(is_weight(input) or not channels, "TensorRT quantizes an activation by one scale")
      made = fake_quantize(input, select(is_zero, 1, largest) / 448, dim, 'float8')
    else:
      high = 2 ** (num_bits - 1 + unsigned) - 1
      kept = larger(input, along(0 - largest, input, dim)) if narrow_range else input
      kept = select(along(is_zero, input, dim), 0, kept)
      made = fake_quantized(kept, select(is_zero, 1, largest) / high, 0, dim, 0 if unsigned else -high - 1, high)
    cast(made, T)
  values: {input: tame, amax: positive}
  samples:
    - {amax: {data: 3.96875}, num_bits: 8, exponent_bits: 0, unsigned: false, narrow_range: false}
    - {input: [3, 4, 2], amax: {data: [[[1.75]], [[0]], [[3.5]]]}, num_bits: 4, exponent_bits: 0, unsigned: false,
       narrow_range: true, dtypes: [float32]}
