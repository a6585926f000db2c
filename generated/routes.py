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
from trtrules.network.plans import BY_PARTS, NATIVE, REWRITE, Refused, Routes


# For each primitive: the operands that share a dtype, the results, and where a layer lacks a dtype,
# the wider dtype or the formula of detours.py that stands in. A complex dtype may go by parts.
ROUTES = {
    "abs": Routes(
        ["x"],
        ["x"],
        ["T"],
        {UINT8: INT32, INT8: INT32, INT16: INT32},
    ),
    "acos": Routes(
        ["x"],
        ["x"],
        ["T"],
        {BFLOAT16: FLOAT32},
        overrides={
            "rtx-1.4": {BFLOAT16: NATIVE},
            "rtx-1.7": {BFLOAT16: NATIVE},
        },
    ),
    "acosh": Routes(
        ["x"],
        ["x"],
        ["T"],
        {BFLOAT16: FLOAT32},
        overrides={
            "rtx-1.4": {BFLOAT16: NATIVE},
            "rtx-1.7": {BFLOAT16: NATIVE},
        },
    ),
    "add": Routes(
        ["a", "b"],
        ["a", "b"],
        ["T"],
        {UINT8: INT32, INT8: INT32, INT16: INT32, COMPLEX64: BY_PARTS},
    ),
    "asin": Routes(
        ["x"],
        ["x"],
        ["T"],
        {BFLOAT16: FLOAT32},
        overrides={
            "rtx-1.4": {BFLOAT16: NATIVE},
            "rtx-1.7": {BFLOAT16: NATIVE},
        },
    ),
    "asinh": Routes(
        ["x"],
        ["x"],
        ["T"],
        {BFLOAT16: FLOAT32},
        overrides={
            "rtx-1.4": {BFLOAT16: NATIVE},
            "rtx-1.7": {BFLOAT16: NATIVE},
        },
    ),
    "atan": Routes(
        ["x"],
        ["x"],
        ["T"],
        {BFLOAT16: FLOAT32},
        overrides={
            "rtx-1.4": {BFLOAT16: NATIVE},
            "rtx-1.7": {BFLOAT16: NATIVE},
        },
    ),
    "atanh": Routes(
        ["x"],
        ["x"],
        ["T"],
        {BFLOAT16: FLOAT32},
        overrides={
            "rtx-1.4": {BFLOAT16: NATIVE},
            "rtx-1.7": {BFLOAT16: NATIVE},
        },
    ),
    "attend_causally": Routes(
        ["query", "key", "value"],
        ["query", "key", "value"],
        ["T"],
        {FLOAT32: Refused("TensorRT's ATTENTION layer takes no float32")},
        overrides={
            "10.3": {
                FLOAT16: Refused("TensorRT's ATTENTION layer takes no float16"),
                BFLOAT16: Refused("TensorRT's ATTENTION layer takes no bfloat16"),
            },
            "rtx-1.4": {FLOAT32: NATIVE},
            "rtx-1.7": {FLOAT32: NATIVE},
        },
    ),
    "branched": Routes(
        ["inside", "when_true", "when_false"],
        ["inside", "when_true", "when_false"],
        ["Ts"],
        {},
    ),
    "carried": Routes(
        ["step", "initial"],
        ["step", "initial"],
        ["Ts"],
        {},
    ),
    "cast": Routes(
        ["x", "dtype"],
        [],
        ["dtype"],
        {},
    ),
    "ceil": Routes(
        ["x"],
        ["x"],
        ["T"],
        {},
    ),
    "channel_affine": Routes(
        ["x", "scale", "shift"],
        ["x", "scale", "shift"],
        ["T"],
        {},
    ),
    "concat": Routes(
        ["xs", "axis"],
        ["xs"],
        ["T"],
        {UINT8: INT32, INT8: INT32, INT16: INT32, COMPLEX64: BY_PARTS},
    ),
    "constant": Routes(
        ["value", "dtype"],
        [],
        ["dtype"],
        {},
    ),
    "contract": Routes(
        ["equation", "xs"],
        ["xs"],
        ["T"],
        {},
    ),
    "convolution_of_parts": Routes(
        ["convolution"],
        ["convolution"],
        ["T"],
        {},
    ),
    "convolve": Routes(
        ["x", "weight", "bias", "stride", "before", "after", "dilation", "groups"],
        ["x", "weight", "bias"],
        ["T"],
        {},
    ),
    "cos": Routes(
        ["x"],
        ["x"],
        ["T"],
        {},
    ),
    "cosh": Routes(
        ["x"],
        ["x"],
        ["T"],
        {BFLOAT16: FLOAT32},
        overrides={
            "rtx-1.4": {BFLOAT16: NATIVE},
            "rtx-1.7": {BFLOAT16: NATIVE},
        },
    ),
    "deconvolve": Routes(
        ["x", "weight", "bias", "stride", "before", "after", "dilation", "groups"],
        ["x", "weight", "bias"],
        ["T"],
        {BFLOAT16: FLOAT32},
    ),
    "dequantize": Routes(
        ["x", "scale", "axis"],
        ["scale"],
        ["T"],
        {},
        overrides={
            "rtx-1.4": {FLOAT32: REWRITE},
        },
    ),
    "div": Routes(
        ["a", "b"],
        ["a", "b"],
        ["T"],
        {UINT8: INT32, INT8: INT32, INT16: INT32, COMPLEX64: REWRITE},
    ),
    "entered": Routes(
        ["condition", "xs"],
        ["xs"],
        ["Ts"],
        {},
    ),
    "equal": Routes(
        ["a", "b"],
        ["a", "b"],
        ["bool"],
        {BOOL: INT32, UINT8: INT32, INT8: INT32, INT16: INT32, COMPLEX64: REWRITE},
        overrides={
            "rtx-1.4": {BOOL: NATIVE},
            "rtx-1.7": {BOOL: NATIVE},
        },
    ),
    "erf": Routes(
        ["x"],
        ["x"],
        ["T"],
        {},
        overrides={
            "10.3": {BFLOAT16: FLOAT32},
        },
    ),
    "exp": Routes(
        ["x"],
        ["x"],
        ["T"],
        {},
        overrides={
            "10.3": {BFLOAT16: FLOAT32},
        },
    ),
    "expand": Routes(
        ["x", "shape"],
        ["x"],
        ["T"],
        {UINT8: INT32, INT8: INT32, INT16: INT32, COMPLEX64: BY_PARTS},
        overrides={
            "10.3": {BFLOAT16: FLOAT32},
        },
    ),
    "fitted": Routes(
        ["x", "shape"],
        ["x"],
        ["T"],
        {COMPLEX64: BY_PARTS},
    ),
    "float_pow": Routes(
        ["a", "b"],
        ["a", "b"],
        ["T"],
        {},
    ),
    "floor": Routes(
        ["x"],
        ["x"],
        ["T"],
        {},
        overrides={
            "10.3": {BFLOAT16: FLOAT32},
        },
    ),
    "floor_div": Routes(
        ["a", "b"],
        ["a", "b"],
        ["T"],
        {UINT8: INT32, INT8: INT32, INT16: INT32},
    ),
    "gelu_erf": Routes(
        ["x"],
        ["x"],
        ["T"],
        {},
        overrides={
            "10.3": {BFLOAT16: FLOAT32},
        },
    ),
    "gelu_tanh": Routes(
        ["x"],
        ["x"],
        ["T"],
        {},
        overrides={
            "10.3": {BFLOAT16: FLOAT32},
        },
    ),
    "getitem": Routes(
        ["x", "index"],
        ["x"],
        ["T"],
        {UINT8: INT32, INT8: INT32, INT16: INT32, COMPLEX64: BY_PARTS},
        overrides={
            "10.3": {BOOL: INT32, BFLOAT16: FLOAT32},
        },
    ),
    "greater": Routes(
        ["a", "b"],
        ["a", "b"],
        ["bool"],
        {BOOL: INT32, UINT8: INT32, INT8: INT32, INT16: INT32},
    ),
    "handed_over": Routes(
        ["x", "name"],
        ["x"],
        ["T"],
        {},
    ),
    "imaginary_part": Routes(
        ["z"],
        [],
        ["float32"],
        {},
    ),
    "iota": Routes(
        ["count"],
        [],
        ["int64"],
        {},
    ),
    "isinf": Routes(
        ["x"],
        ["x"],
        ["bool"],
        {},
        overrides={
            "10.3": {BFLOAT16: FLOAT32},
        },
    ),
    "isnan": Routes(
        ["x"],
        ["x"],
        ["bool"],
        {},
        overrides={
            "10.3": {BFLOAT16: FLOAT32},
        },
    ),
    "item_of": Routes(
        ["step", "xs"],
        ["xs"],
        ["T"],
        {},
    ),
    "larger": Routes(
        ["a", "b"],
        ["a", "b"],
        ["T"],
        {BOOL: INT32, UINT8: INT32, INT8: INT32, INT16: INT32},
    ),
    "less": Routes(
        ["a", "b"],
        ["a", "b"],
        ["bool"],
        {BOOL: INT32, UINT8: INT32, INT8: INT32, INT16: INT32},
    ),
    "log": Routes(
        ["x"],
        ["x"],
        ["T"],
        {},
        overrides={
            "10.3": {BFLOAT16: FLOAT32},
        },
    ),
    "logical_and": Routes(
        ["a", "b"],
        ["a", "b"],
        ["T"],
        {},
    ),
    "logical_not": Routes(
        ["x"],
        ["x"],
        ["T"],
        {},
    ),
    "logical_or": Routes(
        ["a", "b"],
        ["a", "b"],
        ["T"],
        {},
    ),
    "logical_xor": Routes(
        ["a", "b"],
        ["a", "b"],
        ["T"],
        {},
    ),
    "looped": Routes(
        ["states", "updates"],
        ["states", "updates"],
        ["Ts"],
        {},
    ),
    "matmul": Routes(
        ["a", "b"],
        ["a", "b"],
        ["T"],
        {
            UINT8: INT32,
            INT8: INT32,
            INT16: INT32,
            INT32: REWRITE,
            INT64: REWRITE,
            COMPLEX64: REWRITE,
        },
    ),
    "mul": Routes(
        ["a", "b"],
        ["a", "b"],
        ["T"],
        {UINT8: INT32, INT8: INT32, INT16: INT32, COMPLEX64: REWRITE},
    ),
    "neg": Routes(
        ["x"],
        ["x"],
        ["T"],
        {
            UINT8: INT32,
            INT8: INT32,
            INT16: INT32,
            INT32: REWRITE,
            INT64: REWRITE,
            BFLOAT16: FLOAT32,
            COMPLEX64: BY_PARTS,
        },
        overrides={
            "rtx-1.4": {INT32: NATIVE, INT64: NATIVE, BFLOAT16: NATIVE},
            "rtx-1.7": {INT32: NATIVE, INT64: NATIVE, BFLOAT16: NATIVE},
        },
    ),
    "overwritten_rows": Routes(
        ["cache", "rows", "start"],
        ["cache", "rows"],
        ["T"],
        {},
        overrides={
            "10.3": {
                FLOAT16: Refused("TensorRT's KV_CACHE_UPDATE layer takes no float16"),
                BFLOAT16: Refused("TensorRT's KV_CACHE_UPDATE layer takes no bfloat16"),
                FLOAT32: Refused("TensorRT's KV_CACHE_UPDATE layer takes no float32"),
            },
        },
    ),
    "pad": Routes(
        ["x", "before", "after", "value"],
        ["x", "value"],
        ["T"],
        {BOOL: INT32, UINT8: INT32, INT8: INT32, INT16: INT32, COMPLEX64: BY_PARTS},
        overrides={
            "10.3": {BFLOAT16: FLOAT32},
            "rtx-1.4": {BOOL: NATIVE},
            "rtx-1.7": {BOOL: NATIVE},
        },
    ),
    "padded_for": Routes(
        ["x", "shape"],
        ["x"],
        ["T"],
        {COMPLEX64: BY_PARTS},
    ),
    "paired": Routes(
        ["real", "imaginary"],
        ["real", "imaginary"],
        ["complex64"],
        {},
    ),
    "permute": Routes(
        ["x", "order"],
        ["x"],
        ["T"],
        {UINT8: INT32, INT8: INT32, INT16: INT32, COMPLEX64: BY_PARTS},
        overrides={
            "10.3": {BOOL: INT32},
        },
    ),
    "product_in_runs": Routes(
        ["a", "b", "longest"],
        ["a", "b"],
        ["T"],
        {},
    ),
    "product_of_parts": Routes(
        ["a", "b"],
        ["a", "b"],
        ["T"],
        {},
    ),
    "product_of_stacked_parts": Routes(
        ["a", "b", "is_split_late"],
        ["a", "b"],
        ["T"],
        {},
    ),
    "put_along": Routes(
        ["x", "index", "updates", "axis"],
        ["x", "updates"],
        ["T"],
        {BOOL: INT32, UINT8: INT32, INT8: INT32, INT16: INT32, COMPLEX64: BY_PARTS},
        overrides={
            "10.3": {BFLOAT16: FLOAT32},
            "rtx-1.4": {BOOL: NATIVE},
            "rtx-1.7": {BOOL: NATIVE},
        },
    ),
    "quantize": Routes(
        ["x", "scale", "axis"],
        ["x", "scale"],
        ["int8"],
        {},
        overrides={
            "rtx-1.4": {FLOAT32: REWRITE},
        },
    ),
    "real_part": Routes(
        ["z"],
        [],
        ["float32"],
        {},
    ),
    "reciprocal": Routes(
        ["x"],
        ["x"],
        ["T"],
        {COMPLEX64: REWRITE},
        overrides={
            "10.3": {BFLOAT16: FLOAT32},
        },
    ),
    "reduce_larger": Routes(
        ["x", "dims", "keepdim"],
        ["x"],
        ["T"],
        {BOOL: INT32, UINT8: INT32, INT8: INT32, INT16: INT32},
    ),
    "reduce_mean": Routes(
        ["x", "dims", "keepdim"],
        ["x"],
        ["T"],
        {COMPLEX64: BY_PARTS},
    ),
    "reduce_prod": Routes(
        ["x", "dims", "keepdim"],
        ["x"],
        ["T"],
        {BOOL: INT32, UINT8: INT32, INT8: INT32, INT16: INT32},
    ),
    "reduce_smaller": Routes(
        ["x", "dims", "keepdim"],
        ["x"],
        ["T"],
        {BOOL: INT32, UINT8: INT32, INT8: INT32, INT16: INT32},
    ),
    "reduce_sum": Routes(
        ["x", "dims", "keepdim"],
        ["x"],
        ["T"],
        {BOOL: INT32, UINT8: INT32, INT8: INT32, INT16: INT32, COMPLEX64: BY_PARTS},
    ),
    "relu": Routes(
        ["x"],
        ["x"],
        ["T"],
        {UINT8: INT32, INT8: INT32, INT16: INT32},
        overrides={
            "10.3": {BFLOAT16: FLOAT32},
        },
    ),
    "repeated_while": Routes(
        ["going", "states", "updates"],
        ["states", "updates"],
        ["Ts"],
        {},
    ),
    "repeating": Routes(
        ["initial"],
        ["initial"],
        ["Ts"],
        {},
    ),
    "reshape": Routes(
        ["x", "shape"],
        ["x"],
        ["T"],
        {UINT8: INT32, INT8: INT32, INT16: INT32, COMPLEX64: BY_PARTS},
        overrides={
            "10.3": {BOOL: INT32},
        },
    ),
    "resize": Routes(
        ["x", "sizes", "align_corners"],
        ["x"],
        ["T"],
        {BFLOAT16: FLOAT32},
        overrides={
            "rtx-1.4": {BFLOAT16: NATIVE},
            "rtx-1.7": {BFLOAT16: NATIVE},
        },
    ),
    "round": Routes(
        ["x"],
        ["x"],
        ["T"],
        {},
        overrides={
            "10.3": {BFLOAT16: FLOAT32},
        },
    ),
    "running_sum": Routes(
        ["x", "dim"],
        ["x"],
        ["T"],
        {
            UINT8: INT32,
            INT8: INT32,
            INT16: INT32,
            INT32: REWRITE,
            INT64: REWRITE,
            COMPLEX64: BY_PARTS,
        },
        overrides={
            "10.3": {FLOAT16: FLOAT32, BFLOAT16: FLOAT32, FLOAT32: REWRITE},
            "rtx-1.4": {INT32: NATIVE, INT64: NATIVE},
            "rtx-1.7": {INT32: NATIVE, INT64: NATIVE},
        },
    ),
    "sample_image": Routes(
        ["x", "grid", "clamps", "align_corners"],
        ["x", "grid"],
        ["T"],
        {BFLOAT16: FLOAT32},
        overrides={
            "rtx-1.4": {BFLOAT16: NATIVE},
            "rtx-1.7": {BFLOAT16: NATIVE},
        },
    ),
    "select": Routes(
        ["mask", "a", "b"],
        ["a", "b"],
        ["T"],
        {UINT8: INT32, INT8: INT32, INT16: INT32, COMPLEX64: BY_PARTS},
    ),
    "setitem": Routes(
        ["x", "index", "value"],
        ["x", "value"],
        ["T"],
        {BOOL: INT32, UINT8: INT32, INT8: INT32, INT16: INT32, COMPLEX64: BY_PARTS},
        overrides={
            "10.3": {BFLOAT16: FLOAT32},
            "rtx-1.4": {BOOL: NATIVE},
            "rtx-1.7": {BOOL: NATIVE},
        },
    ),
    "sigmoid": Routes(
        ["x"],
        ["x"],
        ["T"],
        {},
        overrides={
            "10.3": {BFLOAT16: FLOAT32},
        },
    ),
    "sign": Routes(
        ["x"],
        ["x"],
        ["T"],
        {UINT8: INT32, INT8: INT32, INT16: INT32},
        overrides={
            "10.3": {BFLOAT16: FLOAT32},
        },
    ),
    "sin": Routes(
        ["x"],
        ["x"],
        ["T"],
        {},
        overrides={
            "10.3": {BFLOAT16: FLOAT32},
        },
    ),
    "sinh": Routes(
        ["x"],
        ["x"],
        ["T"],
        {},
        overrides={
            "10.3": {BFLOAT16: FLOAT32},
        },
    ),
    "smaller": Routes(
        ["a", "b"],
        ["a", "b"],
        ["T"],
        {BOOL: INT32, UINT8: INT32, INT8: INT32, INT16: INT32},
    ),
    "softmax": Routes(
        ["x", "dim"],
        ["x"],
        ["T"],
        {},
        overrides={
            "10.3": {BFLOAT16: FLOAT32},
        },
    ),
    "sqrt": Routes(
        ["x"],
        ["x"],
        ["T"],
        {},
        overrides={
            "10.3": {BFLOAT16: FLOAT32},
        },
    ),
    "standardize": Routes(
        ["x", "scale", "shift", "count", "eps"],
        ["x", "scale", "shift"],
        ["T"],
        {},
    ),
    "step_of": Routes(
        ["xs"],
        ["xs"],
        ["T"],
        {},
    ),
    "stepped": Routes(
        ["x", "scale", "axis", "levels"],
        ["x", "scale"],
        ["T"],
        {},
    ),
    "strided": Routes(
        ["x", "start", "size", "step"],
        ["x"],
        ["T"],
        {UINT8: INT32, INT8: INT32, INT16: INT32, COMPLEX64: BY_PARTS},
        overrides={
            "10.3": {BFLOAT16: FLOAT32},
        },
    ),
    "sub": Routes(
        ["a", "b"],
        ["a", "b"],
        ["T"],
        {UINT8: INT32, INT8: INT32, INT16: INT32, COMPLEX64: BY_PARTS},
    ),
    "take": Routes(
        ["x", "index", "axis"],
        ["x"],
        ["T"],
        {UINT8: INT32, INT8: INT32, INT16: INT32, COMPLEX64: BY_PARTS},
        overrides={
            "10.3": {BOOL: INT32, BFLOAT16: FLOAT32},
        },
    ),
    "take_along": Routes(
        ["x", "index", "axis"],
        ["x"],
        ["T"],
        {UINT8: INT32, INT8: INT32, INT16: INT32, COMPLEX64: BY_PARTS},
        overrides={
            "10.3": {BOOL: INT32, BFLOAT16: FLOAT32},
        },
    ),
    "tan": Routes(
        ["x"],
        ["x"],
        ["T"],
        {BFLOAT16: FLOAT32},
        overrides={
            "rtx-1.4": {BFLOAT16: NATIVE},
            "rtx-1.7": {BFLOAT16: NATIVE},
        },
    ),
    "tanh": Routes(
        ["x"],
        ["x"],
        ["T"],
        {},
        overrides={
            "10.3": {BFLOAT16: FLOAT32},
        },
    ),
    "top_of_rows": Routes(
        ["x", "count", "largest"],
        ["x"],
        ["int32"],
        {},
    ),
    "top_positions": Routes(
        ["x", "count", "largest"],
        ["x"],
        ["int64"],
        {BOOL: INT32, UINT8: INT32, INT8: INT32, INT16: INT32},
        overrides={
            "10.3": {INT64: REWRITE, BFLOAT16: FLOAT32},
        },
    ),
    "trimmed": Routes(
        ["x", "shape"],
        ["x"],
        ["T"],
        {COMPLEX64: BY_PARTS},
    ),
    "true_places": Routes(
        ["mask"],
        [],
        ["int64"],
        {},
    ),
    "untrimmed": Routes(
        ["x"],
        ["x"],
        ["T"],
        {COMPLEX64: BY_PARTS},
    ),
    "widened_late": Routes(
        ["weight"],
        ["weight"],
        ["float32"],
        {},
    ),
    "window_larger": Routes(
        ["x", "kernel", "stride", "before", "after"],
        ["x"],
        ["T"],
        {BFLOAT16: FLOAT32},
        overrides={
            "rtx-1.4": {BFLOAT16: NATIVE},
            "rtx-1.7": {BFLOAT16: NATIVE},
        },
    ),
    "window_mean": Routes(
        ["x", "kernel", "stride", "before", "after"],
        ["x"],
        ["T"],
        {BFLOAT16: FLOAT32},
        overrides={
            "rtx-1.4": {BFLOAT16: NATIVE},
            "rtx-1.7": {BFLOAT16: NATIVE},
        },
    ),
}
