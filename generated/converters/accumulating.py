# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from typing import Literal
from trtrules.generated import helpers
from trtrules.generated.tables import BOOL
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Dim, Fill, Index, Results, Subscript, Tensor
from trtrules.promotion import join

from ..plans import ANY_IN_OPMATH_FP16_FLOAT


# rules/ops/accumulating.yaml: index_add
@converter(
    "index_add",
    ANY_IN_OPMATH_FP16_FLOAT,
    binds=["torch.index_add", "torch.Tensor.index_add", "aten.index_add"],
    inplace=["torch.Tensor.index_add_", "aten.index_add_"],
    raises=True,
)
def convert_index_add(
    g: Builder, input: Tensor, dim: Dim, index: Index, source: Tensor, *, alpha: Fill = 1
) -> Results:
    plan = g.plan(ANY_IN_OPMATH_FP16_FLOAT, join(input, source))
    input, source, alpha = g.operands(plan, input, source, alpha)
    T = plan.common
    if g.settings.check_values:
        # any_outside(index, 0, axis_length(input, dim))
        g.checks.raises(
            "IndexError",
            "an index is out of range",
            g.any_outside(index, 0, helpers.axis_length(g, input, dim)),
        )
        # slices_differ(input, dim, index, source) > 0
        g.checks.raises(
            "RuntimeError",
            "the source does not have one slice of the input's shape for each index",
            static.compared(helpers.slices_differ(g, input, dim, index, source), "gt", 0),
        )
    # slices_reduced_into(input, dim, index, source & alpha if T.bool else source * alpha, 'sum', True, T)
    return g.result(
        plan,
        helpers.slices_reduced_into(
            g,
            input,
            dim,
            index,
            g.logical_and(source, alpha) if T == BOOL else g.mul(source, alpha),
            "sum",
            True,
            T,
        ),
    )


# rules/ops/accumulating.yaml: index_put.accumulate
@converter(
    "index_put.accumulate",
    ANY_IN_OPMATH_FP16_FLOAT,
    binds=["torch.index_put", "torch.Tensor.index_put", "aten.index_put", "aten._unsafe_index_put"],
    inplace=["torch.Tensor.index_put_", "aten.index_put_"],
    raises=True,
)
def convert_index_put_accumulate(
    g: Builder, input: Tensor, indices: Subscript, value: Fill, accumulate: Literal[True]
) -> Results:
    plan = g.plan(ANY_IN_OPMATH_FP16_FLOAT, join(input))
    input, value = g.operands(plan, input, value)
    T = plan.common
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
    masks = [static.is_mask(index) for index in indices if index is not None]
    static.require(
        static.all(masks) or not static.any(masks),
        "it mixes a bool mask with other indices; make them one",
    )
    if static.all(masks):
        # added = setitem(filled(input.shape, -0.0, input.dtype), subscript_of(indices), value)
        added = g.setitem(
            helpers.filled(g, input.shape, -0.0, input.dtype),
            helpers.subscript_of(g, indices),
            value,
        )
        # input | added if T.bool else input + added
        return g.result(plan, g.logical_or(input, added) if T == BOOL else g.add(input, added))
    # accumulated(input, indices, value)
    return g.result(plan, helpers.accumulated(g, input, indices, value))


# rules/ops/accumulating.yaml: index_reduce
@converter(
    "index_reduce",
    ANY_IN_OPMATH_FP16_FLOAT,
    binds=["torch.index_reduce", "torch.Tensor.index_reduce", "aten.index_reduce"],
    inplace=["torch.Tensor.index_reduce_", "aten.index_reduce_"],
    raises=True,
)
def convert_index_reduce(
    g: Builder,
    input: Tensor,
    dim: Dim,
    index: Index,
    source: Tensor,
    reduce: Literal["prod", "mean", "amax", "amin"],
    *,
    include_self: bool = True,
) -> Results:
    plan = g.plan(ANY_IN_OPMATH_FP16_FLOAT, join(input, source))
    input, source = g.operands(plan, input, source)
    T = plan.common
    if g.settings.check_values:
        # any_outside(index, 0, axis_length(input, dim))
        g.checks.raises(
            "IndexError",
            "an index is out of range",
            g.any_outside(index, 0, helpers.axis_length(g, input, dim)),
        )
        # slices_differ(input, dim, index, source) > 0
        g.checks.raises(
            "RuntimeError",
            "the source does not have one slice of the input's shape for each index",
            static.compared(helpers.slices_differ(g, input, dim, index, source), "gt", 0),
        )
    # slices_reduced_into(input, dim, index, source, reduce, include_self, T)
    return g.result(
        plan, helpers.slices_reduced_into(g, input, dim, index, source, reduce, include_self, T)
    )


# rules/ops/accumulating.yaml: put.accumulate
@converter(
    "put.accumulate",
    ANY_IN_OPMATH_FP16_FLOAT,
    binds=["torch.put", "torch.Tensor.put", "aten.put"],
    inplace=["torch.Tensor.put_", "aten.put_"],
    raises=True,
)
def convert_put_accumulate(
    g: Builder, input: Tensor, index: Index, source: Tensor, accumulate: Literal[True]
) -> Results:
    plan = g.plan(ANY_IN_OPMATH_FP16_FLOAT, join(input, source))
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
    # reshape(accumulated(flattened(input), [flattened(index)], flattened(source)), input.shape)
    return g.result(
        plan,
        g.reshape(
            helpers.accumulated(
                g,
                helpers.flattened(g, input),
                [helpers.flattened(g, index)],
                helpers.flattened(g, source),
            ),
            input.shape,
        ),
    )


# rules/ops/accumulating.yaml: scatter.reducing
@converter(
    "scatter.reducing",
    ANY_IN_OPMATH_FP16_FLOAT,
    binds=["torch.scatter", "torch.Tensor.scatter", "aten.scatter"],
    inplace=["torch.Tensor.scatter_", "aten.scatter_"],
    raises=True,
)
def convert_scatter_reducing(
    g: Builder,
    input: Tensor,
    dim: Dim,
    index: Index,
    src: Fill,
    *,
    reduce: Literal["add", "multiply"],
) -> Results:
    plan = g.plan(ANY_IN_OPMATH_FP16_FLOAT, join(input))
    input, src = g.operands(plan, input, src)
    T = plan.common
    if g.settings.check_values:
        # any_outside(index, 0, axis_length(input, dim))
        g.checks.raises(
            "RuntimeError",
            "an index is out of range",
            g.any_outside(index, 0, helpers.axis_length(g, input, dim)),
        )
    # reduced_into(input, dim, index, corner(src, index.shape), 'sum' if reduce == 'add' else 'prod', True, T)
    return g.result(
        plan,
        helpers.reduced_into(
            g,
            input,
            dim,
            index,
            helpers.corner(g, src, index.shape),
            "sum" if reduce == "add" else "prod",
            True,
            T,
        ),
    )


# rules/ops/accumulating.yaml: scatter_add
@converter(
    "scatter_add",
    ANY_IN_OPMATH_FP16_FLOAT,
    binds=["torch.scatter_add", "torch.Tensor.scatter_add", "aten.scatter_add"],
    inplace=["torch.Tensor.scatter_add_", "aten.scatter_add_"],
    raises=True,
)
def convert_scatter_add(g: Builder, input: Tensor, dim: Dim, index: Index, src: Tensor) -> Results:
    plan = g.plan(ANY_IN_OPMATH_FP16_FLOAT, join(input, src))
    input, src = g.operands(plan, input, src)
    T = plan.common
    if g.settings.check_values:
        # any_outside(index, 0, axis_length(input, dim))
        g.checks.raises(
            "RuntimeError",
            "an index is out of range",
            g.any_outside(index, 0, helpers.axis_length(g, input, dim)),
        )
    # reduced_into(input, dim, index, corner(src, index.shape), 'sum', True, T)
    return g.result(
        plan,
        helpers.reduced_into(
            g, input, dim, index, helpers.corner(g, src, index.shape), "sum", True, T
        ),
    )


# rules/ops/accumulating.yaml: scatter_reduce
@converter(
    "scatter_reduce",
    ANY_IN_OPMATH_FP16_FLOAT,
    binds=["torch.scatter_reduce", "torch.Tensor.scatter_reduce", "aten.scatter_reduce"],
    inplace=["torch.Tensor.scatter_reduce_", "aten.scatter_reduce_"],
    raises=True,
)
def convert_scatter_reduce(
    g: Builder,
    input: Tensor,
    dim: Dim,
    index: Index,
    src: Tensor,
    reduce: Literal["sum", "prod", "mean", "amax", "amin"],
    *,
    include_self: bool = True,
) -> Results:
    plan = g.plan(ANY_IN_OPMATH_FP16_FLOAT, join(input, src))
    input, src = g.operands(plan, input, src)
    T = plan.common
    if g.settings.check_values:
        # any_outside(index, 0, axis_length(input, dim))
        g.checks.raises(
            "RuntimeError",
            "an index is out of range",
            g.any_outside(index, 0, helpers.axis_length(g, input, dim)),
        )
    # reduced_into(input, dim, index, corner(src, index.shape), reduce, include_self, T)
    return g.result(
        plan,
        helpers.reduced_into(
            g, input, dim, index, helpers.corner(g, src, index.shape), reduce, include_self, T
        ),
    )
