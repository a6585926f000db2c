# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from typing import Literal
from trtrules.generated import helpers
from trtrules.generated.tables import BOOL, INT32
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Dim, Fill, Index, Ints, Like, Results, Subscript, Tensor
from trtrules.promotion import join

from ..plans import ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, ANY_IN_COMMON_FP16_FOLLOW


# rules/ops/scatter.yaml: as_strided_scatter
@converter(
    "as_strided_scatter",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["aten.as_strided_scatter"],
)
def convert_as_strided_scatter(
    g: Builder,
    input: Tensor,
    src: Fill,
    size: Ints,
    stride: Ints,
    storage_offset: int | None = None,
) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input, src = g.operands(plan, input, src)
    # places = strided_places(size, stride, storage_offset or 0, prod(input.shape))
    places = helpers.strided_places(g, size, stride, storage_offset or 0, static.prod(input.shape))
    # reshape(with_slices(flattened(input), 0, places, flattened(src)), input.shape)
    return g.result(
        plan,
        g.reshape(
            helpers.with_slices(
                g, helpers.flattened(g, input), 0, places, helpers.flattened(g, src)
            ),
            input.shape,
        ),
    )


# rules/ops/scatter.yaml: index_copy
@converter(
    "index_copy",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.index_copy", "torch.Tensor.index_copy", "aten.index_copy"],
    inplace=["torch.Tensor.index_copy_", "aten.index_copy_"],
    open_ties=True,
    raises=True,
)
def convert_index_copy(
    g: Builder, input: Tensor, dim: Dim, index: Index, source: Tensor
) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input, source))
    input, source = g.operands(plan, input, source)
    if g.settings.check_values:
        # any_outside(index, 0, axis_length(input, dim))
        g.checks.raises(
            "IndexError",
            "an index is out of range",
            g.any_outside(index, 0, helpers.axis_length(g, input, dim)),
        )
    # with_slices(input, dim, larger(index, 0), source)
    return g.result(plan, helpers.with_slices(g, input, dim, g.larger(index, 0), source))


# rules/ops/scatter.yaml: index_fill
@converter(
    "index_fill",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.index_fill", "torch.Tensor.index_fill", "aten.index_fill"],
    inplace=["torch.Tensor.index_fill_", "aten.index_fill_"],
    raises=True,
)
def convert_index_fill(g: Builder, input: Tensor, dim: Dim, index: Index, value: Fill) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input, value = g.operands(plan, input, value)
    if g.settings.check_values:
        # any_outside(index, -axis_length(input, dim), axis_length(input, dim))
        g.checks.raises(
            "IndexError",
            "an index is out of range",
            g.any_outside(
                index, -helpers.axis_length(g, input, dim), helpers.axis_length(g, input, dim)
            ),
        )
    # with_slices(input, dim, index, value)
    return g.result(plan, helpers.with_slices(g, input, dim, index, value))


# rules/ops/scatter.yaml: index_put
@converter(
    "index_put",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.index_put", "torch.Tensor.index_put", "aten.index_put", "aten._unsafe_index_put"],
    inplace=["torch.Tensor.index_put_", "aten.index_put_"],
    open_ties=True,
    raises=True,
)
def convert_index_put(
    g: Builder, input: Tensor, indices: Subscript, value: Fill, accumulate: Literal[False] = False
) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input, value = g.operands(plan, input, value)
    if g.settings.check_values:
        # reaches_outside(input, subscript_of(indices))
        g.checks.raises(
            "IndexError",
            "an index is out of range",
            g.reaches_outside(input, helpers.subscript_of(g, indices)),
        )
        # misfits(input, subscript_of(indices), value)
        g.checks.raises(
            "RuntimeError",
            "the number of values is not that of the selected elements",
            g.misfits(input, helpers.subscript_of(g, indices), value),
        )
    # setitem(input, subscript_of(indices), value)
    return g.result(plan, g.setitem(input, helpers.subscript_of(g, indices), value))


# rules/ops/scatter.yaml: masked_scatter
@converter(
    "masked_scatter",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.masked_scatter", "torch.Tensor.masked_scatter", "aten.masked_scatter"],
    inplace=["torch.Tensor.masked_scatter_", "aten.masked_scatter_"],
    raises=True,
)
def convert_masked_scatter(g: Builder, input: Tensor, mask: Like, source: Tensor) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input, source))
    input, source = g.operands(plan, input, source)
    if g.settings.check_values:
        # reduce_sum(cast(expand(mask, broadcast(input.shape, mask.shape)), int32)) > prod(source.shape)
        g.checks.raises(
            "RuntimeError",
            "the mask selects more elements than the source has",
            g.greater(
                g.reduce_sum(
                    g.cast(g.expand(mask, static.broadcast(input.shape, mask.shape)), INT32)
                ),
                static.prod(source.shape),
            ),
        )
    static.require(mask.dtype == BOOL, "PyTorch takes only a bool mask here")
    shape = static.broadcast(input.shape, mask.shape)
    # rank = reshape(running_sum(cast(flattened(expand(mask, shape)), int32), 0), shape)
    rank = g.reshape(
        g.running_sum(g.cast(helpers.flattened(g, g.expand(mask, shape)), INT32), 0), shape
    )
    # select(mask, take(concat([filled([1], 0, input.dtype), flattened(source)], 0), rank, 0), input)
    return g.result(
        plan,
        g.select(
            mask,
            g.take(
                g.concat([helpers.filled(g, [1], 0, input.dtype), helpers.flattened(g, source)], 0),
                rank,
                0,
            ),
            input,
        ),
    )


# rules/ops/scatter.yaml: put
@converter(
    "put",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.put", "torch.Tensor.put", "aten.put"],
    inplace=["torch.Tensor.put_", "aten.put_"],
    open_ties=True,
    raises=True,
)
def convert_put(
    g: Builder, input: Tensor, index: Index, source: Tensor, accumulate: Literal[False] = False
) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input, source))
    input, source = g.operands(plan, input, source)
    if g.settings.check_values:
        # any_outside(index, -prod(input.shape), prod(input.shape))
        g.checks.raises(
            "IndexError",
            "an index is out of range",
            g.any_outside(index, -static.prod(input.shape), static.prod(input.shape)),
        )
        # prod(index.shape) != prod(source.shape)
        g.checks.raises(
            "IndexError",
            "the source does not have one element for each index",
            static.compared(static.prod(index.shape), "ne", static.prod(source.shape)),
        )
    # reshape(with_slices(flattened(input), 0, index, flattened(source)), input.shape)
    return g.result(
        plan,
        g.reshape(
            helpers.with_slices(
                g, helpers.flattened(g, input), 0, index, helpers.flattened(g, source)
            ),
            input.shape,
        ),
    )


# rules/ops/scatter.yaml: scatter
@converter(
    "scatter",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.scatter", "torch.Tensor.scatter", "aten.scatter"],
    inplace=["torch.Tensor.scatter_", "aten.scatter_"],
    open_ties=True,
    raises=True,
)
def convert_scatter(g: Builder, input: Tensor, dim: Dim, index: Index, src: Fill) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input, src = g.operands(plan, input, src)
    if g.settings.check_values:
        # any_outside(index, 0, axis_length(input, dim))
        g.checks.raises(
            "RuntimeError",
            "an index is out of range",
            g.any_outside(index, 0, helpers.axis_length(g, input, dim)),
        )
    # x, at = (ranked(input, 1), ranked(index, input.ndim or 1))
    x, at = (helpers.ranked(g, input, 1), helpers.ranked(g, index, input.ndim or 1))
    # input if same(prod(at.shape), 0) else reshape(scattered(x, dim, at, src), input.shape)
    return g.result(
        plan,
        (
            input
            if static.same(static.prod(at.shape), 0)
            else g.reshape(helpers.scattered(g, x, dim, at, src), input.shape)
        ),
    )


# rules/ops/scatter.yaml: select_scatter
@converter(
    "select_scatter",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.select_scatter", "torch.Tensor.select_scatter", "aten.select_scatter"],
    raises=True,
)
def convert_select_scatter(g: Builder, input: Tensor, src: Fill, dim: Dim, index: int) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input, src = g.operands(plan, input, src)
    if g.settings.check_values:
        # reaches_outside(input, on_axis(input, dim, index))
        g.checks.raises(
            "IndexError",
            "an index is out of range",
            g.reaches_outside(input, helpers.on_axis(g, input, dim, index)),
        )
    # setitem(input, on_axis(input, dim, index), src)
    return g.result(plan, g.setitem(input, helpers.on_axis(g, input, dim, index), src))


# rules/ops/scatter.yaml: setitem
@converter(
    "setitem",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    inplace=["torch.Tensor.__setitem__"],
    raises=True,
)
def convert_setitem(g: Builder, input: Tensor, index: Subscript, value: Fill) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input, value = g.operands(plan, input, value)
    if g.settings.check_values:
        # reaches_outside(input, index)
        g.checks.raises("IndexError", "an index is out of range", g.reaches_outside(input, index))
        # misfits(input, index, value)
        g.checks.raises(
            "RuntimeError",
            "the number of values is not that of the selected elements",
            g.misfits(input, index, value),
        )
    # setitem(input, index, value)
    return g.result(plan, g.setitem(input, index, value))


# rules/ops/scatter.yaml: slice_scatter
@converter(
    "slice_scatter",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.slice_scatter", "torch.Tensor.slice_scatter", "aten.slice_scatter"],
)
def convert_slice_scatter(
    g: Builder,
    input: Tensor,
    src: Fill,
    dim: Dim = 0,
    start: int | None = None,
    end: int | None = None,
    step: int = 1,
) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input, src = g.operands(plan, input, src)
    # setitem(input, on_axis(input, dim, slice(start, end, step)), src)
    return g.result(
        plan, g.setitem(input, helpers.on_axis(g, input, dim, static.slice(start, end, step)), src)
    )
