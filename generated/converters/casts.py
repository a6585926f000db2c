# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from typing import Any
from trtrules.generated.tables import (
    BFLOAT16,
    BOOL,
    FLOAT16,
    FLOAT32,
    INT16,
    INT32,
    INT64,
    INT8,
    UINT8,
)
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import DType, Fill, Results, Tensor
from trtrules.promotion import join

from ..plans import (
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    BFLOAT16_IN_COMMON_FP16_FLOAT,
    BOOL_IN_COMMON_FP16_FLOAT,
    FLOAT16_IN_COMMON_FP16_FLOAT,
    FLOAT32_IN_COMMON_FP16_FLOAT,
    INT16_IN_COMMON_FP16_FLOAT,
    INT32_IN_COMMON_FP16_FLOAT,
    INT64_IN_COMMON_FP16_FLOAT,
    INT8_IN_COMMON_FP16_FLOAT,
    UINT8_IN_COMMON_FP16_FLOAT,
)


# rules/ops/casts.yaml: _to_copy
@converter(
    "_to_copy",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["aten._to_copy"],
)
def convert__to_copy(g: Builder, input: Tensor, *, dtype: DType | None = None) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, dtype or join(input))
    input = g.operands(plan, input)
    return g.result(plan, input)


# rules/ops/casts.yaml: bfloat16
@converter(
    "bfloat16",
    BFLOAT16_IN_COMMON_FP16_FLOAT,
    binds=["torch.Tensor.bfloat16"],
)
def convert_bfloat16(g: Builder, input: Tensor) -> Results:
    plan = g.plan(BFLOAT16_IN_COMMON_FP16_FLOAT, BFLOAT16)
    input = g.operands(plan, input)
    return g.result(plan, input)


# rules/ops/casts.yaml: bool
@converter(
    "bool",
    BOOL_IN_COMMON_FP16_FLOAT,
    binds=["torch.Tensor.bool"],
)
def convert_bool(g: Builder, input: Tensor) -> Results:
    plan = g.plan(BOOL_IN_COMMON_FP16_FLOAT, BOOL)
    input = g.operands(plan, input)
    return g.result(plan, input)


# rules/ops/casts.yaml: byte
@converter(
    "byte",
    UINT8_IN_COMMON_FP16_FLOAT,
    binds=["torch.Tensor.byte"],
)
def convert_byte(g: Builder, input: Tensor) -> Results:
    plan = g.plan(UINT8_IN_COMMON_FP16_FLOAT, UINT8)
    input = g.operands(plan, input)
    return g.result(plan, input)


# rules/ops/casts.yaml: char
@converter(
    "char",
    INT8_IN_COMMON_FP16_FLOAT,
    binds=["torch.Tensor.char"],
)
def convert_char(g: Builder, input: Tensor) -> Results:
    plan = g.plan(INT8_IN_COMMON_FP16_FLOAT, INT8)
    input = g.operands(plan, input)
    return g.result(plan, input)


# rules/ops/casts.yaml: clone
@converter(
    "clone",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch.clone",
        "torch.Tensor.clone",
        "aten.clone",
        "aten.lift_fresh_copy",
        "aten.alias_copy",
        "aten.detach_copy",
    ],
)
def convert_clone(g: Builder, input: Tensor) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    return g.result(plan, input)


# rules/ops/casts.yaml: copy
@converter(
    "copy",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["aten.copy"],
    inplace=["torch.Tensor.copy_", "aten.copy_"],
)
def convert_copy(g: Builder, input: Tensor, src: Fill, non_blocking: bool = False) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input, src = g.operands(plan, input, src)
    # expand(src, input.shape)
    return g.result(plan, g.expand(src, input.shape))


# rules/ops/casts.yaml: detach
@converter(
    "detach",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch.detach",
        "torch.Tensor.detach",
        "aten.detach",
        "aten.alias",
        "torch.Tensor.contiguous",
        "aten.contiguous",
    ],
    inplace=["aten.detach_"],
)
def convert_detach(g: Builder, input: Tensor) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    return g.result(plan, input)


# rules/ops/casts.yaml: float
@converter(
    "float",
    FLOAT32_IN_COMMON_FP16_FLOAT,
    binds=["torch.Tensor.float"],
)
def convert_float(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT32_IN_COMMON_FP16_FLOAT, FLOAT32)
    input = g.operands(plan, input)
    return g.result(plan, input)


# rules/ops/casts.yaml: half
@converter(
    "half",
    FLOAT16_IN_COMMON_FP16_FLOAT,
    binds=["torch.Tensor.half"],
)
def convert_half(g: Builder, input: Tensor) -> Results:
    plan = g.plan(FLOAT16_IN_COMMON_FP16_FLOAT, FLOAT16)
    input = g.operands(plan, input)
    return g.result(plan, input)


# rules/ops/casts.yaml: int
@converter(
    "int",
    INT32_IN_COMMON_FP16_FLOAT,
    binds=["torch.Tensor.int"],
)
def convert_int(g: Builder, input: Tensor) -> Results:
    plan = g.plan(INT32_IN_COMMON_FP16_FLOAT, INT32)
    input = g.operands(plan, input)
    return g.result(plan, input)


# rules/ops/casts.yaml: long
@converter(
    "long",
    INT64_IN_COMMON_FP16_FLOAT,
    binds=["torch.Tensor.long"],
)
def convert_long(g: Builder, input: Tensor) -> Results:
    plan = g.plan(INT64_IN_COMMON_FP16_FLOAT, INT64)
    input = g.operands(plan, input)
    return g.result(plan, input)


# rules/ops/casts.yaml: short
@converter(
    "short",
    INT16_IN_COMMON_FP16_FLOAT,
    binds=["torch.Tensor.short"],
)
def convert_short(g: Builder, input: Tensor) -> Results:
    plan = g.plan(INT16_IN_COMMON_FP16_FLOAT, INT16)
    input = g.operands(plan, input)
    return g.result(plan, input)


# rules/ops/casts.yaml: to
@converter(
    "to",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.Tensor.to", "aten.to"],
)
def convert_to(
    g: Builder,
    input: Tensor,
    dtype: DType | None = None,
    non_blocking: bool = False,
    copy: bool = False,
    memory_format: Any | None = None,
) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, dtype or join(input))
    input = g.operands(plan, input)
    return g.result(plan, input)


# rules/ops/casts.yaml: to.other
@converter(
    "to.other",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.Tensor.to", "aten.to"],
)
def convert_to_other(
    g: Builder,
    input: Fill,
    other: Tensor,
    non_blocking: bool = False,
    copy: bool = False,
    memory_format: Any | None = None,
) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(other))
    input = g.operands(plan, input)
    return g.result(plan, input)


# rules/ops/casts.yaml: to.device
@converter(
    "to.device",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.Tensor.to", "aten.to"],
)
def convert_to_device(
    g: Builder,
    input: Tensor,
    device: Any,
    dtype: DType | None = None,
    non_blocking: bool = False,
    copy: bool = False,
    memory_format: Any | None = None,
) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, dtype or join(input))
    input = g.operands(plan, input)
    return g.result(plan, input)


# rules/ops/casts.yaml: type
@converter(
    "type",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.Tensor.type"],
)
def convert_type(g: Builder, input: Tensor, dtype: DType, non_blocking: bool = False) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, dtype or join(input))
    input = g.operands(plan, input)
    return g.result(plan, input)


# rules/ops/casts.yaml: type_as
@converter(
    "type_as",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.Tensor.type_as", "aten.type_as"],
)
def convert_type_as(g: Builder, input: Fill, other: Tensor) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(other))
    input = g.operands(plan, input)
    return g.result(plan, input)
