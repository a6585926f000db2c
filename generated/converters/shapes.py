# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Dim, Dims, Ints, Like, Results, Sizes, Tensor
from trtrules.promotion import join

from ..plans import ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, ANY_IN_COMMON_FP16_FOLLOW


# rules/ops/shapes.yaml: adjoint
@converter(
    "adjoint",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.adjoint", "torch.Tensor.adjoint", "aten.adjoint", "aten.mT", "aten.mH"],
)
def convert_adjoint(g: Builder, input: Tensor) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # moved(input, [-1], [-2])
    return g.result(plan, helpers.moved(g, input, [-1], [-2]))


# rules/ops/shapes.yaml: atleast_1d
@converter(
    "atleast_1d",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.atleast_1d", "aten.atleast_1d"],
)
def convert_atleast_1d(g: Builder, input: Tensor) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # ranked(input, 1)
    return g.result(plan, helpers.ranked(g, input, 1))


# rules/ops/shapes.yaml: atleast_2d
@converter(
    "atleast_2d",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.atleast_2d", "aten.atleast_2d"],
)
def convert_atleast_2d(g: Builder, input: Tensor) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # ranked(input, 2)
    return g.result(plan, helpers.ranked(g, input, 2))


# rules/ops/shapes.yaml: atleast_3d
@converter(
    "atleast_3d",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.atleast_3d", "aten.atleast_3d"],
)
def convert_atleast_3d(g: Builder, input: Tensor) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # with_depth(input)
    return g.result(plan, helpers.with_depth(g, input))


# rules/ops/shapes.yaml: conj
@converter(
    "conj",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch.conj",
        "torch.conj_physical",
        "torch.resolve_conj",
        "torch.resolve_neg",
        "torch.Tensor.conj",
        "torch.Tensor.conj_physical",
        "torch.Tensor.resolve_conj",
        "torch.Tensor.resolve_neg",
        "aten.conj",
        "aten.conj_physical",
        "aten.resolve_conj",
        "aten.resolve_neg",
        "torch.real",
        "aten.real",
    ],
)
def convert_conj(g: Builder, input: Tensor) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    return g.result(plan, input)


# rules/ops/shapes.yaml: expand
@converter(
    "expand",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch.Tensor.expand",
        "aten.expand",
        "torch.broadcast_to",
        "torch.Tensor.broadcast_to",
        "aten.broadcast_to",
        "torch.expand_copy",
        "aten.expand_copy",
    ],
)
def convert_expand(g: Builder, input: Tensor, size: Sizes, *, implicit: bool = False) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # expand(input, size)
    return g.result(plan, g.expand(input, size))


# rules/ops/shapes.yaml: expand_as
@converter(
    "expand_as",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.Tensor.expand_as", "aten.expand_as"],
)
def convert_expand_as(g: Builder, input: Tensor, other: Like) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # expand(input, other.shape)
    return g.result(plan, g.expand(input, other.shape))


# rules/ops/shapes.yaml: flatten
@converter(
    "flatten",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.flatten", "torch.Tensor.flatten", "aten.flatten"],
)
def convert_flatten(g: Builder, input: Tensor, start_dim: Dim = 0, end_dim: Dim = -1) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # merged(input, start_dim, end_dim)
    return g.result(plan, helpers.merged(g, input, start_dim, end_dim))


# rules/ops/shapes.yaml: movedim
@converter(
    "movedim",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch.movedim",
        "torch.moveaxis",
        "torch.Tensor.movedim",
        "torch.Tensor.moveaxis",
        "aten.movedim",
        "aten.moveaxis",
    ],
)
def convert_movedim(g: Builder, input: Tensor, source: Dims, destination: Dims) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # moved(input, source, destination)
    return g.result(plan, helpers.moved(g, input, source, destination))


# rules/ops/shapes.yaml: permute
@converter(
    "permute",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch.permute",
        "torch.Tensor.permute",
        "aten.permute",
        "torch.permute_copy",
        "aten.permute_copy",
    ],
)
def convert_permute(g: Builder, input: Tensor, dims: Sizes) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # permute(input, dims)
    return g.result(plan, g.permute(input, dims))


# rules/ops/shapes.yaml: ravel
@converter(
    "ravel",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.ravel", "torch.Tensor.ravel", "aten.ravel"],
)
def convert_ravel(g: Builder, input: Tensor) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # flattened(input)
    return g.result(plan, helpers.flattened(g, input))


# rules/ops/shapes.yaml: reshape
@converter(
    "reshape",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.reshape", "torch.Tensor.reshape", "aten.reshape"],
)
def convert_reshape(g: Builder, input: Tensor, shape: Sizes) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # reshape(input, shape)
    return g.result(plan, g.reshape(input, shape))


# rules/ops/shapes.yaml: resize
@converter(
    "resize",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["aten.resize"],
)
def convert_resize(g: Builder, input: Tensor, size: Ints, *, memory_format: None = None) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # resized(input, size)
    return g.result(plan, helpers.resized(g, input, size))


# rules/ops/shapes.yaml: resize_as
@converter(
    "resize_as",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["aten.resize_as"],
)
def convert_resize_as(
    g: Builder, input: Tensor, the_template: Like, *, memory_format: None = None
) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # resized(input, the_template.shape)
    return g.result(plan, helpers.resized(g, input, the_template.shape))


# rules/ops/shapes.yaml: squeeze
@converter(
    "squeeze",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch.squeeze",
        "torch.Tensor.squeeze",
        "aten.squeeze",
        "torch.squeeze_copy",
        "aten.squeeze_copy",
    ],
)
def convert_squeeze(g: Builder, input: Tensor, dim: Dims | None = None) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    chosen = [] if dim == [] else static.axes(input, dim)
    # reshape(input, [n for at, n in enumerate(input.shape) if at not in chosen or n != 1])
    return g.result(
        plan,
        g.reshape(
            input, [n for at, n in static.enumerate(input.shape) if at not in chosen or n != 1]
        ),
    )


# rules/ops/shapes.yaml: t
@converter(
    "t",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch.t",
        "torch.Tensor.t",
        "aten.t",
        "aten.numpy_T",
        "aten.matrix_H",
        "torch.t_copy",
        "aten.t_copy",
    ],
)
def convert_t(g: Builder, input: Tensor) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # permute(input, reversed(range(input.ndim)))
    return g.result(plan, g.permute(input, static.reversed(static.range(input.ndim))))


# rules/ops/shapes.yaml: transpose
@converter(
    "transpose",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch.transpose",
        "torch.swapaxes",
        "torch.swapdims",
        "torch.Tensor.transpose",
        "torch.Tensor.swapaxes",
        "torch.Tensor.swapdims",
        "aten.transpose",
        "aten.swapaxes",
        "aten.swapdims",
        "torch.transpose_copy",
        "aten.transpose_copy",
    ],
)
def convert_transpose(g: Builder, input: Tensor, dim0: Dim, dim1: Dim) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    order = static.range(input.ndim)
    # permute(input, replaced(replaced(order, dim0, dim1), dim1, dim0)) if order else input
    return g.result(
        plan,
        (
            g.permute(input, static.replaced(static.replaced(order, dim0, dim1), dim1, dim0))
            if order
            else input
        ),
    )


# rules/ops/shapes.yaml: unflatten
@converter(
    "unflatten",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.unflatten", "torch.Tensor.unflatten", "aten.unflatten"],
)
def convert_unflatten(g: Builder, input: Tensor, dim: Dim, sizes: Ints) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    at = static.axis(input, dim)
    # reshape(input, input.shape[:at] + sizes + input.shape[at + 1:])
    return g.result(plan, g.reshape(input, input.shape[:at] + sizes + input.shape[at + 1 :]))


# rules/ops/shapes.yaml: unsqueeze
@converter(
    "unsqueeze",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch.unsqueeze",
        "torch.Tensor.unsqueeze",
        "aten.unsqueeze",
        "torch.unsqueeze_copy",
        "aten.unsqueeze_copy",
    ],
)
def convert_unsqueeze(g: Builder, input: Tensor, dim: Dim) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # unsqueeze(input, dim)
    return g.result(plan, helpers.unsqueeze(g, input, dim))


# rules/ops/shapes.yaml: view
@converter(
    "view",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch.Tensor.view",
        "aten.view",
        "aten._unsafe_view",
        "torch.view_copy",
        "aten.view_copy",
    ],
)
def convert_view(g: Builder, input: Tensor, size: Sizes) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # reshape(input, size)
    return g.result(plan, g.reshape(input, size))


# rules/ops/shapes.yaml: view_as
@converter(
    "view_as",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.Tensor.view_as", "torch.Tensor.reshape_as", "aten.view_as", "aten.reshape_as"],
)
def convert_view_as(g: Builder, input: Tensor, other: Like) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # reshape(input, other.shape)
    return g.result(plan, g.reshape(input, other.shape))
