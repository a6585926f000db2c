# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated.tables import (
    BFLOAT16,
    BOOL,
    COMPLEX64,
    FLOAT16,
    FLOAT32,
    INT16,
    INT32,
    INT64,
    INT8,
    UINT8,
)
from trtrules.dtype_plans import Plan, Plans

# For each common dtype of a call, the dtype that it is computed in and that of its result.
# A name says which dtypes are covered, what they are computed in, and the policy under fp16_mode.
ANY_COMPLEX64_IN_COMMON_FP16_FLOAT = Plans(
    {
        BOOL: Plan(BOOL, BOOL),
        UINT8: Plan(UINT8, UINT8),
        INT8: Plan(INT8, INT8),
        INT16: Plan(INT16, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT16, FLOAT16),
        BFLOAT16: Plan(BFLOAT16, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
        COMPLEX64: Plan(COMPLEX64, COMPLEX64),
    },
    fp16="float",
)
ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW = Plans(
    {
        BOOL: Plan(BOOL, BOOL),
        UINT8: Plan(UINT8, UINT8),
        INT8: Plan(INT8, INT8),
        INT16: Plan(INT16, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT16, FLOAT16),
        BFLOAT16: Plan(BFLOAT16, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
        COMPLEX64: Plan(COMPLEX64, COMPLEX64),
    },
    fp16="follow",
)
ANY_COMPLEX64_IN_COMMON_TO_BOOL_FP16_FLOAT = Plans(
    {
        BOOL: Plan(BOOL, BOOL),
        UINT8: Plan(UINT8, BOOL),
        INT8: Plan(INT8, BOOL),
        INT16: Plan(INT16, BOOL),
        INT32: Plan(INT32, BOOL),
        INT64: Plan(INT64, BOOL),
        FLOAT16: Plan(FLOAT16, BOOL),
        BFLOAT16: Plan(BFLOAT16, BOOL),
        FLOAT32: Plan(FLOAT32, BOOL),
        COMPLEX64: Plan(COMPLEX64, BOOL),
    },
    fp16="float",
)
ANY_COMPLEX64_IN_OPMATH_FP16_FLOAT = Plans(
    {
        BOOL: Plan(BOOL, BOOL),
        UINT8: Plan(INT32, UINT8),
        INT8: Plan(INT32, INT8),
        INT16: Plan(INT32, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
        COMPLEX64: Plan(COMPLEX64, COMPLEX64),
    },
    fp16="float",
)
ANY_COMPLEX64_IN_OPMATH_FP16_FOLLOW = Plans(
    {
        BOOL: Plan(BOOL, BOOL),
        UINT8: Plan(INT32, UINT8),
        INT8: Plan(INT32, INT8),
        INT16: Plan(INT32, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
        COMPLEX64: Plan(COMPLEX64, COMPLEX64),
    },
    fp16="follow",
)
ANY_IN_COMMON_FP16_FLOAT = Plans(
    {
        BOOL: Plan(BOOL, BOOL),
        UINT8: Plan(UINT8, UINT8),
        INT8: Plan(INT8, INT8),
        INT16: Plan(INT16, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT16, FLOAT16),
        BFLOAT16: Plan(BFLOAT16, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)
ANY_IN_COMMON_FP16_FOLLOW = Plans(
    {
        BOOL: Plan(BOOL, BOOL),
        UINT8: Plan(UINT8, UINT8),
        INT8: Plan(INT8, INT8),
        INT16: Plan(INT16, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT16, FLOAT16),
        BFLOAT16: Plan(BFLOAT16, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="follow",
)
ANY_IN_COMMON_TO_BOOL_FP16_FLOAT = Plans(
    {
        BOOL: Plan(BOOL, BOOL),
        UINT8: Plan(UINT8, BOOL),
        INT8: Plan(INT8, BOOL),
        INT16: Plan(INT16, BOOL),
        INT32: Plan(INT32, BOOL),
        INT64: Plan(INT64, BOOL),
        FLOAT16: Plan(FLOAT16, BOOL),
        BFLOAT16: Plan(BFLOAT16, BOOL),
        FLOAT32: Plan(FLOAT32, BOOL),
    },
    fp16="float",
)
ANY_IN_COMMON_TO_INT32_FP16_FLOAT = Plans(
    {
        BOOL: Plan(BOOL, INT32),
        UINT8: Plan(UINT8, INT32),
        INT8: Plan(INT8, INT32),
        INT16: Plan(INT16, INT32),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT32),
        FLOAT16: Plan(FLOAT16, INT32),
        BFLOAT16: Plan(BFLOAT16, INT32),
        FLOAT32: Plan(FLOAT32, INT32),
    },
    fp16="float",
)
ANY_IN_COMMON_TO_INT64_FP16_FLOAT = Plans(
    {
        BOOL: Plan(BOOL, INT64),
        UINT8: Plan(UINT8, INT64),
        INT8: Plan(INT8, INT64),
        INT16: Plan(INT16, INT64),
        INT32: Plan(INT32, INT64),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT16, INT64),
        BFLOAT16: Plan(BFLOAT16, INT64),
        FLOAT32: Plan(FLOAT32, INT64),
    },
    fp16="float",
)
ANY_IN_FLOAT32_FP16_FLOAT = Plans(
    {
        BOOL: Plan(FLOAT32, BOOL),
        UINT8: Plan(FLOAT32, UINT8),
        INT8: Plan(FLOAT32, INT8),
        INT16: Plan(FLOAT32, INT16),
        INT32: Plan(FLOAT32, INT32),
        INT64: Plan(FLOAT32, INT64),
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)
ANY_IN_OPMATH_FP16_FLOAT = Plans(
    {
        BOOL: Plan(BOOL, BOOL),
        UINT8: Plan(INT32, UINT8),
        INT8: Plan(INT32, INT8),
        INT16: Plan(INT32, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)
ANY_IN_OPMATH_FP16_FOLLOW = Plans(
    {
        BOOL: Plan(BOOL, BOOL),
        UINT8: Plan(INT32, UINT8),
        INT8: Plan(INT32, INT8),
        INT16: Plan(INT32, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="follow",
)
BFLOAT16_IN_COMMON_FP16_FLOAT = Plans(
    {
        BFLOAT16: Plan(BFLOAT16, BFLOAT16),
    },
    fp16="float",
)
BOOL_IN_COMMON_FP16_FLOAT = Plans(
    {
        BOOL: Plan(BOOL, BOOL),
    },
    fp16="float",
)
COMPLEX64_IN_COMMON_FP16_FLOAT = Plans(
    {
        COMPLEX64: Plan(COMPLEX64, COMPLEX64),
    },
    fp16="float",
)
COMPLEX64_IN_COMMON_FP16_FOLLOW = Plans(
    {
        COMPLEX64: Plan(COMPLEX64, COMPLEX64),
    },
    fp16="follow",
)
COMPLEX64_IN_COMMON_TO_FLOAT32_FP16_FLOAT = Plans(
    {
        COMPLEX64: Plan(COMPLEX64, FLOAT32),
    },
    fp16="float",
)
COMPLEX64_IN_OPMATH_FP16_FOLLOW = Plans(
    {
        COMPLEX64: Plan(COMPLEX64, COMPLEX64),
    },
    fp16="follow",
)
FLOAT16_IN_COMMON_FP16_FLOAT = Plans(
    {
        FLOAT16: Plan(FLOAT16, FLOAT16),
    },
    fp16="float",
)
FLOAT32_IN_COMMON_FP16_FLOAT = Plans(
    {
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)
FLOAT32_IN_COMMON_TO_INT64_FP16_FLOAT = Plans(
    {
        FLOAT32: Plan(FLOAT32, INT64),
    },
    fp16="float",
)
FLOAT32_IN_OPMATH_FP16_FLOAT = Plans(
    {
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)
FLOAT_COMPLEX64_IN_COMMON_FP16_FOLLOW = Plans(
    {
        FLOAT16: Plan(FLOAT16, FLOAT16),
        BFLOAT16: Plan(BFLOAT16, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
        COMPLEX64: Plan(COMPLEX64, COMPLEX64),
    },
    fp16="follow",
)
FLOAT_COMPLEX64_IN_OPMATH_FP16_FLOAT = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
        COMPLEX64: Plan(COMPLEX64, COMPLEX64),
    },
    fp16="float",
)
FLOAT_IN_COMMON_FP16_FLOAT = Plans(
    {
        FLOAT16: Plan(FLOAT16, FLOAT16),
        BFLOAT16: Plan(BFLOAT16, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)
FLOAT_IN_COMMON_FP16_FOLLOW = Plans(
    {
        FLOAT16: Plan(FLOAT16, FLOAT16),
        BFLOAT16: Plan(BFLOAT16, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="follow",
)
FLOAT_IN_COMMON_FP16_HALF = Plans(
    {
        FLOAT16: Plan(FLOAT16, FLOAT16),
        BFLOAT16: Plan(BFLOAT16, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="half",
)
FLOAT_IN_FLOAT32_TO_INT64_FP16_FLOAT = Plans(
    {
        FLOAT16: Plan(FLOAT32, INT64),
        BFLOAT16: Plan(FLOAT32, INT64),
        FLOAT32: Plan(FLOAT32, INT64),
    },
    fp16="float",
)
FLOAT_IN_OPMATH_FP16_FLOAT = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)
FLOAT_IN_OPMATH_FP16_FOLLOW = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="follow",
)
INT16_IN_COMMON_FP16_FLOAT = Plans(
    {
        INT16: Plan(INT16, INT16),
    },
    fp16="float",
)
INT32_INT64_FLOAT32_IN_COMMON_FP16_FOLLOW = Plans(
    {
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="follow",
)
INT32_IN_COMMON_FP16_FLOAT = Plans(
    {
        INT32: Plan(INT32, INT32),
    },
    fp16="float",
)
INT64_FLOAT16_BFLOAT16_FLOAT32_IN_OPMATH_FP16_FLOAT = Plans(
    {
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)
INT64_IN_COMMON_FP16_FLOAT = Plans(
    {
        INT64: Plan(INT64, INT64),
    },
    fp16="float",
)
INT8_IN_COMMON_FP16_FLOAT = Plans(
    {
        INT8: Plan(INT8, INT8),
    },
    fp16="float",
)
INTEGER_IN_COMMON_FP16_FLOAT = Plans(
    {
        UINT8: Plan(UINT8, UINT8),
        INT8: Plan(INT8, INT8),
        INT16: Plan(INT16, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
    },
    fp16="float",
)
INTEGER_IN_COMMON_FP16_FOLLOW = Plans(
    {
        UINT8: Plan(UINT8, UINT8),
        INT8: Plan(INT8, INT8),
        INT16: Plan(INT16, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
    },
    fp16="follow",
)
INTEGER_IN_OPMATH_FP16_FOLLOW = Plans(
    {
        UINT8: Plan(INT32, UINT8),
        INT8: Plan(INT32, INT8),
        INT16: Plan(INT32, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
    },
    fp16="follow",
)
INTEGRAL_IN_OPMATH_FP16_FOLLOW = Plans(
    {
        BOOL: Plan(BOOL, BOOL),
        UINT8: Plan(INT32, UINT8),
        INT8: Plan(INT32, INT8),
        INT16: Plan(INT32, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
    },
    fp16="follow",
)
NUMBER_COMPLEX64_IN_COMMON_FP16_FOLLOW = Plans(
    {
        UINT8: Plan(UINT8, UINT8),
        INT8: Plan(INT8, INT8),
        INT16: Plan(INT16, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT16, FLOAT16),
        BFLOAT16: Plan(BFLOAT16, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
        COMPLEX64: Plan(COMPLEX64, COMPLEX64),
    },
    fp16="follow",
)
NUMBER_COMPLEX64_IN_COMMON_FP16_HALF = Plans(
    {
        UINT8: Plan(UINT8, UINT8),
        INT8: Plan(INT8, INT8),
        INT16: Plan(INT16, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT16, FLOAT16),
        BFLOAT16: Plan(BFLOAT16, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
        COMPLEX64: Plan(COMPLEX64, COMPLEX64),
    },
    fp16="half",
)
NUMBER_COMPLEX64_IN_OPMATH_FP16_FLOAT = Plans(
    {
        UINT8: Plan(INT32, UINT8),
        INT8: Plan(INT32, INT8),
        INT16: Plan(INT32, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
        COMPLEX64: Plan(COMPLEX64, COMPLEX64),
    },
    fp16="float",
)
NUMBER_COMPLEX64_IN_OPMATH_FP16_FOLLOW = Plans(
    {
        UINT8: Plan(INT32, UINT8),
        INT8: Plan(INT32, INT8),
        INT16: Plan(INT32, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
        COMPLEX64: Plan(COMPLEX64, COMPLEX64),
    },
    fp16="follow",
)
NUMBER_IN_COMMON_FP16_FOLLOW = Plans(
    {
        UINT8: Plan(UINT8, UINT8),
        INT8: Plan(INT8, INT8),
        INT16: Plan(INT16, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT16, FLOAT16),
        BFLOAT16: Plan(BFLOAT16, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="follow",
)
NUMBER_IN_COMMON_FP16_HALF = Plans(
    {
        UINT8: Plan(UINT8, UINT8),
        INT8: Plan(INT8, INT8),
        INT16: Plan(INT16, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT16, FLOAT16),
        BFLOAT16: Plan(BFLOAT16, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="half",
)
NUMBER_IN_COMMON_TO_BOOL_FP16_FLOAT = Plans(
    {
        UINT8: Plan(UINT8, BOOL),
        INT8: Plan(INT8, BOOL),
        INT16: Plan(INT16, BOOL),
        INT32: Plan(INT32, BOOL),
        INT64: Plan(INT64, BOOL),
        FLOAT16: Plan(FLOAT16, BOOL),
        BFLOAT16: Plan(BFLOAT16, BOOL),
        FLOAT32: Plan(FLOAT32, BOOL),
    },
    fp16="float",
)
NUMBER_IN_COMMON_TO_INT64_FP16_FLOAT = Plans(
    {
        UINT8: Plan(UINT8, INT64),
        INT8: Plan(INT8, INT64),
        INT16: Plan(INT16, INT64),
        INT32: Plan(INT32, INT64),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT16, INT64),
        BFLOAT16: Plan(BFLOAT16, INT64),
        FLOAT32: Plan(FLOAT32, INT64),
    },
    fp16="float",
)
NUMBER_IN_OPMATH_FP16_FLOAT = Plans(
    {
        UINT8: Plan(INT32, UINT8),
        INT8: Plan(INT32, INT8),
        INT16: Plan(INT32, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="float",
)
NUMBER_IN_OPMATH_FP16_FOLLOW = Plans(
    {
        UINT8: Plan(INT32, UINT8),
        INT8: Plan(INT32, INT8),
        INT16: Plan(INT32, INT16),
        INT32: Plan(INT32, INT32),
        INT64: Plan(INT64, INT64),
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="follow",
)
UINT8_IN_COMMON_FP16_FLOAT = Plans(
    {
        UINT8: Plan(UINT8, UINT8),
    },
    fp16="float",
)
UINT8_IN_FLOAT32_FP16_FLOAT = Plans(
    {
        UINT8: Plan(FLOAT32, UINT8),
    },
    fp16="float",
)
