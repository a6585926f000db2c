# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.generated.tables import BOOL, INT64
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Dim, Dims, Index, Ints, Results, Sizes, Tensor
from trtrules.promotion import join

from ..plans import (
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    ANY_IN_COMMON_FP16_FOLLOW,
    INTEGER_IN_COMMON_FP16_FOLLOW,
)


# rules/ops/rearranging.yaml: diff
@converter(
    "diff",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.diff", "torch.Tensor.diff", "aten.diff"],
)
def convert_diff(
    g: Builder,
    input: Tensor,
    n: int = 1,
    dim: Dim = -1,
    prepend: Tensor | None = None,
    append: Tensor | None = None,
) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input, prepend, append))
    input, prepend, append = g.operands(plan, input, prepend, append)
    T = plan.common
    # x = concat([part for part in [prepend, input, append] if part is not None], dim) if n else input
    x = (
        g.concat([part for part in [prepend, input, append] if part is not None], dim)
        if n
        else input
    )
    for step in static.range(n):
        # later, earlier = (x[on_axis(x, dim, slice(1, None))], x[on_axis(x, dim, slice(-1))])
        later, earlier = (
            g.getitem(x, helpers.on_axis(g, x, dim, static.slice(1, None))),
            g.getitem(x, helpers.on_axis(g, x, dim, static.slice(-1))),
        )
        # x = later ^ earlier if T.bool else later - earlier
        x = g.logical_xor(later, earlier) if T == BOOL else g.sub(later, earlier)
    return g.result(plan, x)


# rules/ops/rearranging.yaml: flip
@converter(
    "flip",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.flip", "torch.Tensor.flip", "aten.flip"],
)
def convert_flip(g: Builder, input: Tensor, dims: Sizes) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # flipped(input, dims)
    return g.result(plan, helpers.flipped(g, input, dims))


# rules/ops/rearranging.yaml: fliplr
@converter(
    "fliplr",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.fliplr", "torch.Tensor.fliplr", "aten.fliplr"],
)
def convert_fliplr(g: Builder, input: Tensor) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # flipped(input, [1])
    return g.result(plan, helpers.flipped(g, input, [1]))


# rules/ops/rearranging.yaml: flipud
@converter(
    "flipud",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.flipud", "torch.Tensor.flipud", "aten.flipud"],
)
def convert_flipud(g: Builder, input: Tensor) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # flipped(input, [0])
    return g.result(plan, helpers.flipped(g, input, [0]))


# rules/ops/rearranging.yaml: repeat
@converter(
    "repeat",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.Tensor.repeat", "aten.repeat", "torch.tile", "torch.Tensor.tile", "aten.tile"],
    raises=True,
)
def convert_repeat(g: Builder, input: Tensor, repeats: Sizes) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # min([0, *repeats]) < 0
        g.checks.raises(
            "RuntimeError",
            "a number of repeats is negative",
            static.compared(static.min([0, *repeats]), "lt", 0),
        )
    # tiled(input, repeats)
    return g.result(plan, helpers.tiled(g, input, repeats))


# rules/ops/rearranging.yaml: repeat_interleave
@converter(
    "repeat_interleave",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.repeat_interleave", "torch.Tensor.repeat_interleave", "aten.repeat_interleave"],
    raises=True,
)
def convert_repeat_interleave(
    g: Builder,
    input: Tensor,
    repeats: int,
    dim: Dim | None = None,
    *,
    output_size: int | None = None,
) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # repeats < 0
        g.checks.raises(
            "RuntimeError", "a number of repeats is negative", static.compared(repeats, "lt", 0)
        )
    # x = flattened(input) if dim is None else input
    x = helpers.flattened(g, input) if dim is None else input
    at = static.axis(x, dim or 0)
    # copies = expand(unsqueeze(x, at + 1), x.shape[:at + 1] + [repeats] + x.shape[at + 1:])
    copies = g.expand(
        helpers.unsqueeze(g, x, at + 1), x.shape[: at + 1] + [repeats] + x.shape[at + 1 :]
    )
    # reshape(copies, replaced(x.shape, at, x.shape[at] * repeats))
    return g.result(plan, g.reshape(copies, static.replaced(x.shape, at, x.shape[at] * repeats)))


# rules/ops/rearranging.yaml: repeat_interleave.each
@converter(
    "repeat_interleave.each",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.repeat_interleave", "torch.Tensor.repeat_interleave", "aten.repeat_interleave"],
    raises=True,
)
def convert_repeat_interleave_each(
    g: Builder,
    input: Tensor,
    repeats: Index,
    dim: Dim | None = None,
    *,
    output_size: int | None = None,
) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # repeats < 0
        g.checks.raises("RuntimeError", "a number of repeats is negative", g.less(repeats, 0))
        # output_size is not None and reduce_sum(expand(repeats, [prod(input.shape) if dim is None else input.shape[dim]])) != output_size
        g.checks.raises(
            "RuntimeError",
            "output_size is not the sum of the repeats",
            output_size is not None
            and helpers.not_equal(
                g,
                g.reduce_sum(
                    g.expand(
                        repeats, [static.prod(input.shape) if dim is None else input.shape[dim]]
                    )
                ),
                output_size,
            ),
        )
    # x = flattened(input) if dim is None else input
    x = helpers.flattened(g, input) if dim is None else input
    # take(x, repeat_sources(expand(repeats, [x.shape[dim or 0]]), output_size), dim or 0)
    return g.result(
        plan,
        g.take(
            x,
            helpers.repeat_sources(g, g.expand(repeats, [x.shape[dim or 0]]), output_size),
            dim or 0,
        ),
    )


# rules/ops/rearranging.yaml: repeat_interleave.positions
@converter(
    "repeat_interleave.positions",
    INTEGER_IN_COMMON_FP16_FOLLOW,
    binds=["torch.repeat_interleave", "aten.repeat_interleave"],
    raises=True,
)
def convert_repeat_interleave_positions(
    g: Builder, repeats: Tensor, *, output_size: int | None = None
) -> Results:
    plan = g.plan(INTEGER_IN_COMMON_FP16_FOLLOW, join(repeats))
    repeats = g.operands(plan, repeats)
    T = plan.common
    if g.settings.check_values:
        # repeats < 0
        g.checks.raises("RuntimeError", "a number of repeats is negative", g.less(repeats, 0))
        # output_size is not None and reduce_sum(cast(repeats, int64)) != output_size
        g.checks.raises(
            "RuntimeError",
            "output_size is not the sum of the repeats",
            output_size is not None
            and helpers.not_equal(g, g.reduce_sum(g.cast(repeats, INT64)), output_size),
        )
    # cast(repeat_sources(cast(repeats, int64), output_size), T)
    return g.result(plan, g.cast(helpers.repeat_sources(g, g.cast(repeats, INT64), output_size), T))


# rules/ops/rearranging.yaml: roll
@converter(
    "roll",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.roll", "torch.Tensor.roll", "aten.roll"],
)
def convert_roll(g: Builder, input: Tensor, shifts: Ints, dims: Dims | None = None) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # result = input if dims else flattened(input)
    result = input if dims else helpers.flattened(g, input)
    for shift, dim in static.zip(shifts, dims or [0]):
        # result = rolled(result, shift, dim)
        result = helpers.rolled(g, result, shift, dim)
    # reshape(result, input.shape)
    return g.result(plan, g.reshape(result, input.shape))


# rules/ops/rearranging.yaml: rot90
@converter(
    "rot90",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.rot90", "torch.Tensor.rot90", "aten.rot90"],
)
def convert_rot90(g: Builder, input: Tensor, k: int = 1, dims: Dims = (0, 1)) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # mirrored = flipped(input, [[], dims[1:], dims, dims[:1]][k % 4])
    mirrored = helpers.flipped(g, input, [[], dims[1:], dims, dims[:1]][k % 4])
    # moved(mirrored, dims, reversed(dims)) if k % 2 else mirrored
    return g.result(
        plan, helpers.moved(g, mirrored, dims, static.reversed(dims)) if k % 2 else mirrored
    )


# rules/ops/rearranging.yaml: unfold
@converter(
    "unfold",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["torch.Tensor.unfold", "aten.unfold", "torch.unfold_copy", "aten.unfold_copy"],
)
def convert_unfold(g: Builder, input: Tensor, dimension: Dim, size: int, step: int) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # x, at = (ranked(input, 1), axis(input, dimension))
    x, at = (helpers.ranked(g, input, 1), static.axis(input, dimension))
    count = (x.shape[at] - size) // step + 1
    # windows = take(x, unsqueeze(iota(count), 1) * step + iota(size), at)
    windows = g.take(
        x, g.add(g.mul(helpers.unsqueeze(g, g.iota(count), 1), step), g.iota(size)), at
    )
    # moved(windows, [at + 1], [-1]) if input.ndim else windows[0]
    return g.result(
        plan, helpers.moved(g, windows, [at + 1], [-1]) if input.ndim else g.getitem(windows, 0)
    )
