format: 1

exp:
  sig: "(input: Tensor)"
  inplace: true
  promote: to_float
  emit: exp(input)

exp2:
  sig: "(input: Tensor)"
  binds: [torch, Tensor, special, aten, aten.special_exp2]
  inplace: true
  promote: to_float
  emit: float_pow(2, input)

expm1:
  sig: "(input: Tensor)"
  binds: [torch, Tensor, special, aten, aten.special_expm1]
  inplace: true
  promote: to_float
  emit: expm1(input)

log:
  sig: "(input: Tensor)"
  inplace: true
  promote: to_float
  emit: log(input)

log2:
  sig: "(input: Tensor)"
  inplace: true
  promote: to_float
  emit: log(input) / log(2)

log10:
  sig: "(input: Tensor)"
  inplace: true
  promote: to_float
  emit: log(input) / log(10)

log1p:
  sig: "(input: Tensor)"
  binds: [torch, Tensor, special, aten, aten.special_log1p]
  inplace: true
  promote: to_float
  emit: log1p(input)

sqrt:
  sig: "(input: Tensor)"
  inplace: true
  promote: to_float
  emit: sqrt(input)

rsqrt:
  sig: "(input: Tensor)"
  inplace: true
  promote: to_float
  emit: reciprocal(sqrt(input))

reciprocal:
  sig: "(input: Tensor)"
  inplace: true
  promote: to_float
  dtypes: [any, complex64]
  emit: reciprocal(input)

sin:
  sig: "(input: Tensor)"
  inplace: true
  promote: to_float
  emit: sin(input)

cos:
  sig: "(input: Tensor)"
  inplace: true
  promote: to_float
  emit: cos(input)

tan:
  sig: "(input: Tensor)"
  inplace: true
  promote: to_float
  emit: tan(input)

sinh:
  sig: "(input: Tensor)"
  inplace: true
  promote: to_float
  emit: sinh(input)

cosh:
  sig: "(input: Tensor)"
  inplace: true
  promote: to_float
  emit: cosh(input)

tanh:
  sig: "(input: Tensor)"
  inplace: true
  promote: to_float
  fp16: follow
  emit: tanh(input)

asin:
  sig: "(input: Tensor)"
  aliases: [arcsin]
  inplace: true
  promote: to_float
  emit: asin(input)

acos:
  sig: "(input: Tensor)"
  aliases: [arccos]
  inplace: true
  promote: to_float
  emit: acos(input)

atan:
  sig: "(input: Tensor)"
  aliases: [arctan]
  inplace: true
  promote: to_float
  emit: atan(input)

asinh:
  sig: "(input: Tensor)"
  aliases: [arcsinh]
  inplace: true
  promote: to_float
  emit: asinh(input)

acosh:
  sig: "(input: Tensor)"
  aliases: [arccosh]
  inplace: true
  promote: to_float
  emit: acosh(input)

atanh:
  sig: "(input: Tensor)"
  aliases: [arctanh]
  inplace: true
  promote: to_float
  emit: atanh(input)

erf:
  sig: "(input: Tensor)"
  binds: [torch, Tensor, special, aten, aten.special_erf]
  inplace: true
  promote: to_float
  fp16: follow
  emit: erf(input)

floor:
  sig: "(input: Tensor)"
  inplace: true
  promote: move
  dtypes: [number]
  emit: floor(input) if T.float else input

ceil:
  sig: "(input: Tensor)"
  inplace: true
  promote: move
  dtypes: [number]
  emit: ceil(input) if T.float else input

trunc:
  sig: "(input: Tensor)"
  aliases: [fix]
  inplace: true
  promote: move
  dtypes: [number]
  emit: trunc(input) if T.float else input

round:
  sig: "(input: Tensor, *, decimals: int = 0)"
  binds: [torch, Tensor, special, aten, aten.special_round]
  inplace: true
  promote: arith
  dtypes: [number]
  emit:
    T.integer: input
    T.float: |
      scale = 10.0 ** abs(decimals)
      round(input * scale) / scale if decimals >= 0 else round(input / scale) * scale
  samples: [{}, {decimals: 1, values: tame, dtypes: [float32]}, {decimals: -1, values: tame}]

frac:
  sig: "(input: Tensor)"
  inplace: true
  promote: arith
  dtypes: [float]
  emit: input - trunc(input)
