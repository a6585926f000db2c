# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.generated.tables import INT64
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Dim, Index, Ints, Like, Results, Subscript, Tensor
from trtrules.promotion import join

from ..plans import (
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    ANY_IN_COMMON_FP16_FOLLOW,
    INT64_IN_COMMON_FP16_FLOAT,
)


# rules/ops/indexing.yaml: as_strided
@converter(
    "as_strided",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["aten.as_strided", "aten.as_strided_copy"],
)
def convert_as_strided(
    g: Builder, input: Tensor, size: Ints, stride: Ints, storage_offset: int | None = None
) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # take(flattened(input), strided_places(size, stride, storage_offset or 0, prod(input.shape)), 0)
    return g.result(
        plan,
        g.take(
            helpers.flattened(g, input),
            helpers.strided_places(g, size, stride, storage_offset or 0, static.prod(input.shape)),
            0,
        ),
    )


# rules/ops/indexing.yaml: gather
@converter(
    "gather",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.gather", "torch.Tensor.gather", "aten.gather"],
    raises=True,
)
def convert_gather(
    g: Builder, input: Tensor, dim: Dim, index: Like, *, sparse_grad: bool = False
) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # any_outside(cast(index, int64), 0, axis_length(input, dim))
        g.checks.raises(
            "RuntimeError",
            "an index is out of range",
            g.any_outside(g.cast(index, INT64), 0, helpers.axis_length(g, input, dim)),
        )
    # at = ranked(cast(index, int64), 1)
    at = helpers.ranked(g, g.cast(index, INT64), 1)
    # reshape(take_along(ranked(input, 1), at, dim), index.shape)
    return g.result(
        plan, g.reshape(g.take_along(helpers.ranked(g, input, 1), at, dim), index.shape)
    )


# rules/ops/indexing.yaml: getitem
@converter(
    "getitem",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.Tensor.__getitem__"],
    raises=True,
)
def convert_getitem(g: Builder, input: Tensor, index: Subscript) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # reaches_outside(input, index)
        g.checks.raises("IndexError", "an index is out of range", g.reaches_outside(input, index))
    # input[index]
    return g.result(plan, g.getitem(input, index))


# rules/ops/indexing.yaml: index
@converter(
    "index",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["aten.index", "aten._unsafe_index"],
    raises=True,
)
def convert_index(g: Builder, input: Tensor, indices: Subscript) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # reaches_outside(input, subscript_of(indices))
        g.checks.raises(
            "IndexError",
            "an index is out of range",
            g.reaches_outside(input, helpers.subscript_of(g, indices)),
        )
    # input[subscript_of(indices)]
    return g.result(plan, g.getitem(input, helpers.subscript_of(g, indices)))


# rules/ops/indexing.yaml: index_select
@converter(
    "index_select",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.index_select", "torch.Tensor.index_select", "aten.index_select"],
    raises=True,
)
def convert_index_select(g: Builder, input: Tensor, dim: Dim, index: Index) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # any_outside(index, 0, axis_length(input, dim))
        g.checks.raises(
            "IndexError",
            "an index is out of range",
            g.any_outside(index, 0, helpers.axis_length(g, input, dim)),
        )
    # take(input, ranked(index, 1), dim) if input.ndim else input
    return g.result(plan, g.take(input, helpers.ranked(g, index, 1), dim) if input.ndim else input)


# rules/ops/indexing.yaml: narrow
@converter(
    "narrow",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch.narrow",
        "torch.Tensor.narrow",
        "aten.narrow",
        "torch.narrow_copy",
        "aten.narrow_copy",
    ],
    raises=True,
)
def convert_narrow(g: Builder, input: Tensor, dim: Dim, start: int, length: int) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # (start < -input.shape[dim]) | (start > input.shape[dim])
        g.checks.raises(
            "IndexError",
            "the start is out of range",
            static.compared(start, "lt", -input.shape[dim])
            | static.compared(start, "gt", input.shape[dim]),
        )
        # (length < 0) | (start + input.shape[dim] * min(max(-start, 0), 1) + length > input.shape[dim])
        g.checks.raises(
            "RuntimeError",
            "the length is negative, or reaches past the end",
            static.compared(length, "lt", 0)
            | static.compared(
                start + input.shape[dim] * static.min(static.max(-start, 0), 1) + length,
                "gt",
                input.shape[dim],
            ),
        )
    # narrow(input, dim, start + input.shape[dim] * min(max(-start, 0), 1), length)
    return g.result(
        plan,
        helpers.narrow(
            g, input, dim, start + input.shape[dim] * static.min(static.max(-start, 0), 1), length
        ),
    )


# rules/ops/indexing.yaml: one_hot
@converter(
    "one_hot",
    INT64_IN_COMMON_FP16_FLOAT,
    binds=["torch.nn.functional.one_hot", "aten.one_hot"],
    raises=True,
)
def convert_one_hot(g: Builder, input: Index, num_classes: int = -1) -> Results:
    plan = g.plan(INT64_IN_COMMON_FP16_FLOAT, INT64)
    if g.settings.check_values:
        # not same(num_classes, -1) and any_outside(input, 0, num_classes)
        g.checks.raises(
            "RuntimeError",
            "a label is not one of the classes",
            not static.same(num_classes, -1) and g.any_outside(input, 0, num_classes),
        )
    static.require(
        not static.same(num_classes, -1),
        "the size of its result depends on values; give num_classes",
    )
    # cast(unsqueeze(input, -1) == iota(num_classes), int64)
    return g.result(
        plan, g.cast(g.equal(helpers.unsqueeze(g, input, -1), g.iota(num_classes)), INT64)
    )


# rules/ops/indexing.yaml: select
@converter(
    "select",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch.select",
        "torch.Tensor.select",
        "aten.select",
        "torch.select_copy",
        "aten.select_copy",
    ],
    raises=True,
)
def convert_select(g: Builder, input: Tensor, dim: Dim, index: int) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # reaches_outside(input, on_axis(input, dim, index))
        g.checks.raises(
            "IndexError",
            "an index is out of range",
            g.reaches_outside(input, helpers.on_axis(g, input, dim, index)),
        )
    # input[on_axis(input, dim, index)]
    return g.result(plan, g.getitem(input, helpers.on_axis(g, input, dim, index)))


# rules/ops/indexing.yaml: slice
@converter(
    "slice",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["aten.slice", "torch.slice_copy", "aten.slice_copy"],
)
def convert_slice(
    g: Builder,
    input: Tensor,
    dim: Dim = 0,
    start: int | None = None,
    end: int | None = None,
    step: int = 1,
) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # input[on_axis(input, dim, slice(start, end, step))]
    return g.result(
        plan, g.getitem(input, helpers.on_axis(g, input, dim, static.slice(start, end, step)))
    )


# rules/ops/indexing.yaml: take
@converter(
    "take",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.take", "torch.Tensor.take", "aten.take"],
    raises=True,
)
def convert_take(g: Builder, input: Tensor, index: Index) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # any_outside(index, -prod(input.shape), prod(input.shape))
        g.checks.raises(
            "IndexError",
            "an index is out of range",
            g.any_outside(index, -static.prod(input.shape), static.prod(input.shape)),
        )
    # flattened(input)[index]
    return g.result(plan, g.getitem(helpers.flattened(g, input), index))


# rules/ops/indexing.yaml: take_along_dim
@converter(
    "take_along_dim",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.take_along_dim", "torch.Tensor.take_along_dim", "aten.take_along_dim"],
    raises=True,
)
def convert_take_along_dim(
    g: Builder, input: Tensor, indices: Index, dim: Dim | None = None
) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # (dim is None or not is_torch_since('2.10')) and any_outside(indices, 0, prod(input.shape) if dim is None else input.shape[dim])
        g.checks.raises(
            "RuntimeError",
            "an index is out of range",
            (dim is None or not g.facts.is_torch_since("2.10"))
            and g.any_outside(
                indices, 0, static.prod(input.shape) if dim is None else input.shape[dim]
            ),
        )
    # x, index, at = (flattened(input), flattened(indices), 0) if dim is None else (input, indices, dim)
    x, index, at = (
        (helpers.flattened(g, input), helpers.flattened(g, indices), 0)
        if dim is None
        else (input, indices, dim)
    )
    shape = static.broadcast(static.replaced(x.shape, at, 1), index.shape)
    # index = index if dim is None else index % max(x.shape[at], 1)
    index = index if dim is None else helpers.mod(g, index, static.max(x.shape[at], 1))
    # take_along(expand(x, replaced(shape, at, x.shape[at])), expand(index, shape), at)
    return g.result(
        plan,
        g.take_along(
            g.expand(x, static.replaced(shape, at, x.shape[at])), g.expand(index, shape), at
        ),
    )
