# How PyTorch promotes dtypes. docs/promotion.md explains each table.
format: 1

# opmath: what PyTorch's kernels compute in. wider: holds every value, for a layer that lacks this one.
# complex: what a complex number makes of it; the first that the installed PyTorch has.
# parts: an engine holds it as two tensors of this dtype. Only entries that name it cover it.
# truncated: what truncate_double computes it in.
dtypes:
  bool: {category: bool, wider: int32}
  uint8: {category: integer, opmath: int32, wider: int32}
  int8: {category: integer, opmath: int32, wider: int32}
  int16: {category: integer, opmath: int32, wider: int32}
  int32: {category: integer, wider: int64}
  int64: {category: integer}
  float16: {category: float, opmath: float32, wider: float32, complex: [complex32]}
  bfloat16: {category: float, opmath: float32, wider: float32, complex: [bcomplex32, complex64]}
  float32: {category: float, complex: [complex64]}
  float64: {category: float, complex: [complex128], refused: TensorRT has no float64, truncated: float32}
  complex32: {category: complex, refused: TensorRT has no complex32}
  complex64: {category: complex, parts: float32}
  complex128: {category: complex, refused: TensorRT has no complex128, truncated: complex64}

# PyTorch promotes none of these, and only casts and moves them. An engine holds each in a wider dtype.
carried: {float8_e4m3fn: float32}

# Two dtypes promote to the nearest one that both can reach.
edges:
  bool: [uint8, int8]
  uint8: [int16]
  int8: [int16]
  int16: [int32]
  int32: [int64]
  int64: [float16, bfloat16]
  float16: [float32, complex32]
  bfloat16: [float32]
  float32: [float64, complex64]
  float64: [complex128]
  complex32: [complex64]
  complex64: [complex128]

# Strongest first. A weaker tier has a say only when its category is higher.
tiers: [tensor, zero_dim, number]

# The dtype with which a Python number votes. float and complex follow torch.get_default_dtype().
numbers: {bool: bool, int: int64, size: int64, float: float32, complex: complex64}

# fp16 is what fp16_mode does with a float32 call:
#   half    runs it in float16;
#   follow  treats it as a float16 call if its tensors already came from one;
#   float   leaves it in float32.
kinds:
  move: {common: join, compute: common, result: common, fp16: follow}
  arith: {common: join, compute: opmath, result: common, fp16: follow}
  divide: {common: join_or_float, compute: opmath, result: common, fp16: float}
  compare: {common: join, compute: common, result: bool, fp16: float}
  locate: {common: join, compute: common, result: int64, fp16: float}
  to_float: {common: join_or_float, compute: opmath, result: common, fp16: float, accumulates: true}
  smooth: {common: join, compute: opmath, result: common, fp16: follow, accumulates: true}
  reduce: {common: join, compute: opmath, result: common, fp16: float, accumulates: true}
  accumulate: {common: join_or_int64, compute: opmath, result: common, fp16: float, accumulates: true}
  product: {common: join, compute: common, result: common, fp16: half, accumulates: true}
  to_spectrum: {common: complex64, fp16: float, accumulates: true}
  from_spectrum: {common: complex64, result: float32, fp16: float, accumulates: true}
  of_complex: {common: float32, fp16: float, accumulates: true}
