# One layer each. Operands broadcast, and a number takes the dtype of the tensor beside it.
format: 1

add:
  sig: (a, b) -> T
  peak: sum
  by_parts: true
  layers: [SUM]
  dtypes: [number]

sub:
  sig: (a, b) -> T
  peak: sum
  by_parts: true
  layers: [SUB]
  dtypes: [number]

mul:
  sig: (a, b) -> T
  peak: product
  layers: [PROD]
  dtypes: [number, complex64]
  rewrite:
    T.number: refuse("there is no exact rewrite for real numbers")
    T.complex64: |
      (p, q), (r, s) = parts_of(a), parts_of(b)
      paired(p * r - q * s, p * s + q * r)

# Integers truncate.
div:
  sig: (a, b) -> T
  layers: [DIV]
  dtypes: [number, complex64]
  rewrite:
    T.number: refuse("there is no exact rewrite for real numbers")
    T.complex64: complex_quotient(a, b)

# On floats the layer floors a rounded quotient, so that 1.0 // 0.1 is 10 and not 9.
floor_div:
  sig: (a, b) -> T
  layers: [FLOOR_DIV]
  dtypes: [integer]

# On integers the layer goes through a float.
float_pow:
  sig: (a, b) -> T
  layers: [POW]
  dtypes: [float]

# Given a NaN, these two return either operand; the helpers maximum and minimum return the NaN.
larger:
  sig: (a, b) -> T
  peak: largest
  layers: [MAX]

smaller:
  sig: (a, b) -> T
  peak: largest
  layers: [MIN]

equal:
  sig: (a, b) -> bool
  layers: [EQUAL]
  dtypes: [any, complex64]
  rewrite:
    T.any: refuse("there is no exact rewrite for real numbers")
    T.complex64: (real_part(a) == real_part(b)) & (imaginary_part(a) == imaginary_part(b))

less:
  sig: (a, b) -> bool
  layers: [LESS]

greater:
  sig: (a, b) -> bool
  layers: [GREATER]

logical_and:
  sig: (a, b) -> T
  layers: [AND]
  dtypes: [bool]

logical_or:
  sig: (a, b) -> T
  layers: [OR]
  dtypes: [bool]

logical_xor:
  sig: (a, b) -> T
  layers: [XOR]
  dtypes: [bool]

logical_not:
  sig: (x) -> T
  layers: [NOT]
  dtypes: [bool]

abs:
  sig: (x) -> T
  peak: largest
  layers: [ABS]
  dtypes: [number]

neg:
  sig: (x) -> T
  peak: largest
  by_parts: true
  layers: [NEG]
  dtypes: [number]
  rewrite: 0 - x if T.integer else x * -1

# NaN stays NaN.
sign:
  sig: (x) -> T
  peak: one
  layers: [SIGN]
  dtypes: [number]

relu:
  sig: (x) -> T
  peak: largest
  layers: [RELU]
  dtypes: [number]

reciprocal:
  sig: (x) -> T
  layers: [RECIP]
  dtypes: [float, complex64]
  rewrite:
    T.float: refuse("there is no exact rewrite for real numbers")
    T.complex64: 1 / x

exp:
  sig: (x) -> T
  layers: [EXP]
  dtypes: [float]

log:
  sig: (x) -> T
  layers: [LOG]
  dtypes: [float]

sqrt:
  sig: (x) -> T
  layers: [SQRT]
  dtypes: [float]

ceil:
  sig: (x) -> T
  layers: [CEIL]
  dtypes: [float]

floor:
  sig: (x) -> T
  layers: [FLOOR]
  dtypes: [float]

round:
  sig: (x) -> T
  layers: [ROUND]
  dtypes: [float]

erf:
  sig: (x) -> T
  peak: one
  layers: [ERF]
  dtypes: [float]

sin:
  sig: (x) -> T
  peak: one
  layers: [SIN]
  dtypes: [float]

cos:
  sig: (x) -> T
  peak: one
  layers: [COS]
  dtypes: [float]

tan:
  sig: (x) -> T
  layers: [TAN]
  dtypes: [float]

sinh:
  sig: (x) -> T
  layers: [SINH]
  dtypes: [float]

cosh:
  sig: (x) -> T
  layers: [COSH]
  dtypes: [float]

asin:
  sig: (x) -> T
  layers: [ASIN]
  dtypes: [float]

acos:
  sig: (x) -> T
  layers: [ACOS]
  dtypes: [float]

atan:
  sig: (x) -> T
  layers: [ATAN]
  dtypes: [float]

asinh:
  sig: (x) -> T
  layers: [ASINH]
  dtypes: [float]

acosh:
  sig: (x) -> T
  layers: [ACOSH]
  dtypes: [float]

atanh:
  sig: (x) -> T
  layers: [ATANH]
  dtypes: [float]

sigmoid:
  sig: (x) -> T
  peak: one
  layers: [SIGMOID]
  dtypes: [float]

tanh:
  sig: (x) -> T
  peak: one
  layers: [TANH]
  dtypes: [float]

gelu_erf:
  sig: (x) -> T
  peak: largest
  layers: [GELU_ERF]
  dtypes: [float]

gelu_tanh:
  sig: (x) -> T
  peak: largest
  layers: [GELU_TANH]
  dtypes: [float]

isinf:
  sig: (x) -> bool
  layers: [ISINF]
  dtypes: [float]

isnan:
  sig: (x) -> bool
  layers: [ISNAN]
  dtypes: [float]

select:
  sig: "(mask: Mask, a, b) -> T"
  peak: largest
  by_parts: true
  layers: [SELECT]

cast:
  sig: "(x: Tensor, dtype: DType) -> dtype"
  peak: largest

# A number, a size, or a list of them.
constant:
  composite: true
  sig: "(value: Any, dtype: DType) -> dtype"

# 0, 1, ... count - 1.
iota:
  sig: "(count: int) -> int64"
