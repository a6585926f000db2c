# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Dim, Ints, Results, Tensor
from trtrules.promotion import join

from ..plans import ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW


# rules/ops/splitting.yaml: chunk
@converter(
    "chunk",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch.chunk",
        "torch.unsafe_chunk",
        "torch.Tensor.chunk",
        "torch.Tensor.unsafe_chunk",
        "aten.chunk",
        "aten.unsafe_chunk",
    ],
)
def convert_chunk(g: Builder, input: Tensor, chunks: int, dim: Dim = 0) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    length = input.shape[dim]
    # [input] * chunks if same(length, 0) else pieces(input, dim, (length + chunks - 1) // chunks, chunks)
    return g.result(
        plan,
        (
            [input] * chunks
            if static.same(length, 0)
            else helpers.pieces(g, input, dim, (length + chunks - 1) // chunks, chunks)
        ),
    )


# rules/ops/splitting.yaml: dsplit
@converter(
    "dsplit",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.dsplit", "torch.Tensor.dsplit", "aten.dsplit"],
)
def convert_dsplit(g: Builder, input: Tensor, sections: int) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # cut_evenly(input, 2, sections)
    return g.result(plan, helpers.cut_evenly(g, input, 2, sections))


# rules/ops/splitting.yaml: dsplit.indices
@converter(
    "dsplit.indices",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.dsplit", "torch.Tensor.dsplit", "aten.dsplit"],
)
def convert_dsplit_indices(g: Builder, input: Tensor, indices: Ints) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # cut(input, 2, indices)
    return g.result(plan, helpers.cut(g, input, 2, indices))


# rules/ops/splitting.yaml: hsplit
@converter(
    "hsplit",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.hsplit", "torch.Tensor.hsplit", "aten.hsplit"],
)
def convert_hsplit(g: Builder, input: Tensor, sections: int) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # cut_evenly(input, min(input.ndim - 1, 1), sections)
    return g.result(plan, helpers.cut_evenly(g, input, static.min(input.ndim - 1, 1), sections))


# rules/ops/splitting.yaml: hsplit.indices
@converter(
    "hsplit.indices",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.hsplit", "torch.Tensor.hsplit", "aten.hsplit"],
)
def convert_hsplit_indices(g: Builder, input: Tensor, indices: Ints) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # cut(input, min(input.ndim - 1, 1), indices)
    return g.result(plan, helpers.cut(g, input, static.min(input.ndim - 1, 1), indices))


# rules/ops/splitting.yaml: split
@converter(
    "split",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch.split",
        "torch.unsafe_split",
        "torch.Tensor.split",
        "torch.Tensor.unsafe_split",
        "aten.split",
        "aten.unsafe_split",
        "torch.split_copy",
        "aten.split_copy",
    ],
)
def convert_split(g: Builder, input: Tensor, split_size: int, dim: Dim = 0) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # pieces(input, dim, split_size, bounds(input.shape[dim] // max(split_size, 1))[1] + 1)
    return g.result(
        plan,
        helpers.pieces(
            g,
            input,
            dim,
            split_size,
            static.bounds(input.shape[dim] // static.max(split_size, 1))[1] + 1,
        ),
    )


# rules/ops/splitting.yaml: split.sizes
@converter(
    "split.sizes",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch.split",
        "torch.split_with_sizes",
        "torch.Tensor.split",
        "torch.Tensor.split_with_sizes",
        "aten.split",
        "aten.split_with_sizes",
        "torch.split_with_sizes_copy",
        "aten.split_with_sizes_copy",
    ],
    raises=True,
)
def convert_split_sizes(g: Builder, input: Tensor, split_sizes: Ints, dim: Dim = 0) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # (min([0, *split_sizes]) < 0) | (sum(split_sizes) != input.shape[dim])
        g.checks.raises(
            "RuntimeError",
            "the sizes are negative, or do not add up to the axis",
            static.compared(static.min([0, *split_sizes]), "lt", 0)
            | static.compared(static.sum(split_sizes), "ne", input.shape[dim]),
        )
    # lengths = [min(max(n, 0), input.shape[dim]) if is_counted(n) else n for n in split_sizes]
    lengths = [
        static.min(static.max(n, 0), input.shape[dim]) if g.facts.is_counted(n) else n
        for n in split_sizes
    ]
    # lengths = [*lengths[:-1], input.shape[dim] - sum(lengths[:-1])] if is_counted(lengths[-1:]) else lengths
    lengths = (
        [*lengths[:-1], input.shape[dim] - static.sum(lengths[:-1])]
        if g.facts.is_counted(lengths[-1:])
        else lengths
    )
    # [narrow(input, dim, sum(lengths[:at]), n) for at, n in enumerate(lengths)]
    return g.result(
        plan,
        [
            helpers.narrow(g, input, dim, static.sum(lengths[:at]), n)
            for at, n in static.enumerate(lengths)
        ],
    )


# rules/ops/splitting.yaml: tensor_split
@converter(
    "tensor_split",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.tensor_split", "torch.Tensor.tensor_split", "aten.tensor_split"],
)
def convert_tensor_split(g: Builder, input: Tensor, sections: int, dim: Dim = 0) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # cut_evenly(input, dim, sections)
    return g.result(plan, helpers.cut_evenly(g, input, dim, sections))


# rules/ops/splitting.yaml: tensor_split.indices
@converter(
    "tensor_split.indices",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.tensor_split", "torch.Tensor.tensor_split", "aten.tensor_split"],
)
def convert_tensor_split_indices(g: Builder, input: Tensor, indices: Ints, dim: Dim = 0) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # cut(input, dim, indices)
    return g.result(plan, helpers.cut(g, input, dim, indices))


# rules/ops/splitting.yaml: unbind
@converter(
    "unbind",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch.unbind",
        "torch.Tensor.unbind",
        "aten.unbind",
        "torch.unbind_copy",
        "aten.unbind_copy",
    ],
)
def convert_unbind(g: Builder, input: Tensor, dim: Dim = 0) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # [input[on_axis(input, dim, at)] for at in range(input.shape[dim])]
    return g.result(
        plan,
        [
            g.getitem(input, helpers.on_axis(g, input, dim, at))
            for at in static.range(input.shape[dim])
        ],
    )


# rules/ops/splitting.yaml: vsplit
@converter(
    "vsplit",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.vsplit", "torch.Tensor.vsplit", "aten.vsplit"],
)
def convert_vsplit(g: Builder, input: Tensor, sections: int) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # cut_evenly(input, 0, sections)
    return g.result(plan, helpers.cut_evenly(g, input, 0, sections))


# rules/ops/splitting.yaml: vsplit.indices
@converter(
    "vsplit.indices",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.vsplit", "torch.Tensor.vsplit", "aten.vsplit"],
)
def convert_vsplit_indices(g: Builder, input: Tensor, indices: Ints) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # cut(input, 0, indices)
    return g.result(plan, helpers.cut(g, input, 0, indices))
