# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from typing import Any
from trtrules.generated import helpers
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
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.patterns import Bind, Call
from trtrules.ir.rewriting import rewrite
from trtrules.ir.roles import Index, Mask, Operand, Results, Tensor, Tensors


# rules/rewrites/padding.yaml: padded_iota
# match: iota(count)
@rewrite(
    "padded_iota",
    "pad",
    [Call("iota", count=Bind("count"))],
    needed=True,
)
def rewrite_padded_iota(g: Builder, result: Operand, *, count: Any) -> Results:
    # trimmed(iota(room(count)), [count])
    return g.trimmed(g.iota(g.facts.room(count)), [count])


# rules/rewrites/padding.yaml: padded_reshape
# match: reshape(x, shape)
@rewrite(
    "padded_reshape",
    "pad",
    [Call("reshape", x=Bind("x"), shape=Bind("shape"))],
    needed=True,
)
def rewrite_padded_reshape(g: Builder, result: Operand, *, x: Operand, shape: Any) -> Results:
    # reshaped_with_padding(x, shape)
    return helpers.reshaped_with_padding(g, x, shape)


# rules/rewrites/padding.yaml: padded_permute
# match: permute(x, order)
@rewrite(
    "padded_permute",
    "pad",
    [Call("permute", x=Bind("x"), order=Bind("order"))],
    needed=True,
)
def rewrite_padded_permute(g: Builder, result: Operand, *, x: Operand, order: Any) -> Results:
    # trimmed(permute(untrimmed(x), order), result.shape)
    return g.trimmed(g.permute(g.untrimmed(x), order), result.shape)


# rules/rewrites/padding.yaml: padded_slice
# match: strided(x, start, size, step)
@rewrite(
    "padded_slice",
    "pad",
    [Call("strided", x=Bind("x"), start=Bind("start"), size=Bind("size"), step=Bind("step"))],
    needed=True,
)
def rewrite_padded_slice(
    g: Builder, result: Operand, *, x: Operand, start: Any, size: Any, step: Any
) -> Results:
    # made, ones = (untrimmed(x), [1] * x.ndim)
    made, ones = (g.untrimmed(x), [1] * x.ndim)
    for at, (first, count, stride) in static.enumerate(static.zip(start, size, step)):
        # is_plain = not is_counted([first, count, stride, x.shape[at]])
        is_plain = not g.facts.is_counted([first, count, stride, x.shape[at]])
        if static.same([first, stride], [0, 1]) and (not is_plain):
            # made = fitted(made, replaced(made.shape, at, count))
            made = g.fitted(made, static.replaced(made.shape, at, count))
        else:
            if is_plain or static.same([x.shape[at], stride], [1, 0]):
                # starts, sizes = (replaced([0] * x.ndim, at, first), replaced(made.shape, at, room(count)))
                starts, sizes = (
                    static.replaced([0] * x.ndim, at, first),
                    static.replaced(made.shape, at, g.facts.room(count)),
                )
                # made = strided(made, starts, sizes, replaced(ones, at, stride))
                made = g.strided(made, starts, sizes, static.replaced(ones, at, stride))
            else:
                # made = taken_within(made, iota(room(count)) * stride + first, at)
                made = helpers.taken_within(
                    g, made, g.add(g.mul(g.iota(g.facts.room(count)), stride), first), at
                )
    # trimmed(made, size)
    return g.trimmed(made, size)


# rules/rewrites/padding.yaml: padded_pad
# match: pad(x, before, after, value)
@rewrite(
    "padded_pad",
    "pad",
    [Call("pad", x=Bind("x"), before=Bind("before"), after=Bind("after"), value=Bind("value"))],
    needed=True,
)
def rewrite_padded_pad(
    g: Builder, result: Operand, *, x: Operand, before: Any, after: Any, value: Operand
) -> Results:
    # made, zeros = (untrimmed(x), [0] * x.ndim)
    made, zeros = (g.untrimmed(x), [0] * x.ndim)
    for at, (left, right, size) in static.enumerate(static.zip(before, after, result.shape)):
        if g.facts.is_counted([left, right, x.shape[at]]) and (
            not static.same([left, right], [0, 0])
        ):
            # source = padded_positions(size, x.ndim, at) - left
            source = g.sub(helpers.padded_positions(g, size, x.ndim, at), left)
            # made = select((source >= 0) & (source < x.shape[at]), taken_within(made, flattened(source), at), value)
            made = g.select(
                g.logical_and(helpers.greater_equal(g, source, 0), g.less(source, x.shape[at])),
                helpers.taken_within(g, made, helpers.flattened(g, source), at),
                value,
            )
        else:
            # made = pad(made, replaced(zeros, at, left), replaced(zeros, at, right), value)
            made = g.pad(
                made, static.replaced(zeros, at, left), static.replaced(zeros, at, right), value
            )
    # trimmed(made, result.shape)
    return g.trimmed(made, result.shape)


# rules/rewrites/padding.yaml: padded_concat
# match: concat(xs, axis)
@rewrite(
    "padded_concat",
    "pad",
    [Call("concat", xs=Bind("xs"), axis=Bind("axis"))],
    needed=True,
)
def rewrite_padded_concat(g: Builder, result: Operand, *, xs: Tensors, axis: Any) -> Results:
    sizes = [x.shape[axis] for x in xs]
    # made = concat([fitted(x, replaced(result.shape, axis, n)) for x, n in zip(xs, sizes)], axis)
    made = g.concat(
        [g.fitted(x, static.replaced(result.shape, axis, n)) for x, n in static.zip(xs, sizes)],
        axis,
    )
    if g.facts.is_counted(sizes[:-1]):
        # place = iota(room(result.shape[axis]))
        place = g.iota(g.facts.room(result.shape[axis]))
        source = place
        for at, n in static.enumerate(sizes[:-1]):
            # source = select(place < sum(sizes[:at + 1]), source, source + (room(n) - n))
            source = g.select(
                g.less(place, static.sum(sizes[: at + 1])),
                source,
                g.add(source, g.facts.room(n) - n),
            )
        # made = taken_within(made, source, axis)
        made = helpers.taken_within(g, made, source, axis)
    # trimmed(made, result.shape)
    return g.trimmed(made, result.shape)


# rules/rewrites/padding.yaml: padded_take
# match: take(x, index, axis)
@rewrite(
    "padded_take",
    "pad",
    [Call("take", x=Bind("x"), index=Bind("index"), axis=Bind("axis"))],
    needed=True,
)
def rewrite_padded_take(
    g: Builder, result: Operand, *, x: Operand, index: Index, axis: Any
) -> Results:
    # trimmed(take(untrimmed(x), untrimmed(index), axis), result.shape)
    return g.trimmed(g.take(g.untrimmed(x), g.untrimmed(index), axis), result.shape)


# rules/rewrites/padding.yaml: padded_take_along
# match: take_along(x, index, axis)
@rewrite(
    "padded_take_along",
    "pad",
    [Call("take_along", x=Bind("x"), index=Bind("index"), axis=Bind("axis"))],
    needed=True,
)
def rewrite_padded_take_along(
    g: Builder, result: Operand, *, x: Operand, index: Index, axis: Any
) -> Results:
    # source = fitted(x, replaced(index.shape, axis, x.shape[axis]))
    source = g.fitted(x, static.replaced(index.shape, axis, x.shape[axis]))
    # trimmed(take_along(source, untrimmed(index), axis), result.shape)
    return g.trimmed(g.take_along(source, g.untrimmed(index), axis), result.shape)


# rules/rewrites/padding.yaml: padded_put_along
# match: put_along(x, index, updates, axis)
@rewrite(
    "padded_put_along",
    "pad",
    [
        Call(
            "put_along",
            x=Bind("x"),
            index=Bind("index"),
            updates=Bind("updates"),
            axis=Bind("axis"),
        )
    ],
    needed=True,
)
def rewrite_padded_put_along(
    g: Builder, result: Operand, *, x: Operand, index: Index, updates: Operand, axis: Any
) -> Results:
    # spare, dims = (room(x.shape[axis]), range(x.ndim))
    spare, dims = (g.facts.room(x.shape[axis]), static.range(x.ndim))
    # shape = replaced([max(a, b) for a, b in zip(room(x.shape), room(index.shape))], axis, spare + 1)
    shape = static.replaced(
        [static.max(a, b) for a, b in static.zip(g.facts.room(x.shape), g.facts.room(index.shape))],
        axis,
        spare + 1,
    )
    # made = put_along(fitted(x, shape), padding_filled(index, dims, spare), fitted(updates, index.shape), axis)
    made = g.put_along(
        g.fitted(x, shape),
        helpers.padding_filled(g, index, dims, spare),
        g.fitted(updates, index.shape),
        axis,
    )
    # trimmed(made, x.shape)
    return g.trimmed(made, x.shape)


# rules/rewrites/padding.yaml: padded_reduction
# match: reduction(x, dims, keepdim)
@rewrite(
    "padded_reduction",
    "pad",
    [Call("reduce_sum", x=Bind("x"), dims=Bind("dims"), keepdim=Bind("keepdim"))],
    needed=True,
)
def rewrite_padded_reduction_reduce_sum(
    g: Builder, result: Operand, *, x: Operand, dims: Any, keepdim: Any
) -> Results:
    T = result.dtype
    is_extreme = "reduce_sum" in ["reduce_larger", "reduce_smaller"]
    # neutral = worst_of(x, 'reduce_sum' == 'reduce_larger') if is_extreme else constant('reduce_sum' == 'reduce_prod', T)
    neutral = (
        helpers.worst_of(g, x, "reduce_sum" == "reduce_larger")
        if is_extreme
        else g.constant("reduce_sum" == "reduce_prod", T)
    )
    # trimmed(reduce_sum(padding_filled(x, dims, neutral), dims, keepdim), result.shape)
    return g.trimmed(
        g.reduce_sum(helpers.padding_filled(g, x, dims, neutral), dims, keepdim), result.shape
    )


# rules/rewrites/padding.yaml: padded_reduction
# match: reduction(x, dims, keepdim)
@rewrite(
    "padded_reduction",
    "pad",
    [Call("reduce_prod", x=Bind("x"), dims=Bind("dims"), keepdim=Bind("keepdim"))],
    needed=True,
)
def rewrite_padded_reduction_reduce_prod(
    g: Builder, result: Operand, *, x: Operand, dims: Any, keepdim: Any
) -> Results:
    T = result.dtype
    is_extreme = "reduce_prod" in ["reduce_larger", "reduce_smaller"]
    # neutral = worst_of(x, 'reduce_prod' == 'reduce_larger') if is_extreme else constant('reduce_prod' == 'reduce_prod', T)
    neutral = (
        helpers.worst_of(g, x, "reduce_prod" == "reduce_larger")
        if is_extreme
        else g.constant("reduce_prod" == "reduce_prod", T)
    )
    # trimmed(reduce_prod(padding_filled(x, dims, neutral), dims, keepdim), result.shape)
    return g.trimmed(
        g.reduce_prod(helpers.padding_filled(g, x, dims, neutral), dims, keepdim), result.shape
    )


# rules/rewrites/padding.yaml: padded_reduction
# match: reduction(x, dims, keepdim)
@rewrite(
    "padded_reduction",
    "pad",
    [Call("reduce_larger", x=Bind("x"), dims=Bind("dims"), keepdim=Bind("keepdim"))],
    needed=True,
)
def rewrite_padded_reduction_reduce_larger(
    g: Builder, result: Operand, *, x: Operand, dims: Any, keepdim: Any
) -> Results:
    T = result.dtype
    is_extreme = "reduce_larger" in ["reduce_larger", "reduce_smaller"]
    # neutral = worst_of(x, 'reduce_larger' == 'reduce_larger') if is_extreme else constant('reduce_larger' == 'reduce_prod', T)
    neutral = (
        helpers.worst_of(g, x, "reduce_larger" == "reduce_larger")
        if is_extreme
        else g.constant("reduce_larger" == "reduce_prod", T)
    )
    # trimmed(reduce_larger(padding_filled(x, dims, neutral), dims, keepdim), result.shape)
    return g.trimmed(
        g.reduce_larger(helpers.padding_filled(g, x, dims, neutral), dims, keepdim), result.shape
    )


# rules/rewrites/padding.yaml: padded_reduction
# match: reduction(x, dims, keepdim)
@rewrite(
    "padded_reduction",
    "pad",
    [Call("reduce_smaller", x=Bind("x"), dims=Bind("dims"), keepdim=Bind("keepdim"))],
    needed=True,
)
def rewrite_padded_reduction_reduce_smaller(
    g: Builder, result: Operand, *, x: Operand, dims: Any, keepdim: Any
) -> Results:
    T = result.dtype
    is_extreme = "reduce_smaller" in ["reduce_larger", "reduce_smaller"]
    # neutral = worst_of(x, 'reduce_smaller' == 'reduce_larger') if is_extreme else constant('reduce_smaller' == 'reduce_prod', T)
    neutral = (
        helpers.worst_of(g, x, "reduce_smaller" == "reduce_larger")
        if is_extreme
        else g.constant("reduce_smaller" == "reduce_prod", T)
    )
    # trimmed(reduce_smaller(padding_filled(x, dims, neutral), dims, keepdim), result.shape)
    return g.trimmed(
        g.reduce_smaller(helpers.padding_filled(g, x, dims, neutral), dims, keepdim), result.shape
    )


# rules/rewrites/padding.yaml: padded_mean
# match: reduce_mean(x, dims, keepdim)
@rewrite(
    "padded_mean",
    "pad",
    [Call("reduce_mean", x=Bind("x"), dims=Bind("dims"), keepdim=Bind("keepdim"))],
    needed=True,
)
def rewrite_padded_mean(
    g: Builder, result: Operand, *, x: Operand, dims: Any, keepdim: Any
) -> Results:
    T = result.dtype
    # cast(reduce_sum(cast(x, float32), dims, keepdim) / prod([x.shape[at] for at in dims]), T)
    return g.cast(
        g.div(
            g.reduce_sum(g.cast(x, FLOAT32), dims, keepdim),
            static.prod([x.shape[at] for at in dims]),
        ),
        T,
    )


# rules/rewrites/padding.yaml: padded_running_sum
# match: running_sum(x, dim)
@rewrite(
    "padded_running_sum",
    "pad",
    [Call("running_sum", x=Bind("x"), dim=Bind("dim"))],
    needed=True,
)
def rewrite_padded_running_sum(g: Builder, result: Operand, *, x: Operand, dim: Any) -> Results:
    # trimmed(running_sum(padding_filled(x, [dim], 0), dim), x.shape)
    return g.trimmed(g.running_sum(helpers.padding_filled(g, x, [dim], 0), dim), x.shape)


# rules/rewrites/padding.yaml: padded_softmax
# match: softmax(x, dim)
@rewrite(
    "padded_softmax",
    "pad",
    [Call("softmax", x=Bind("x"), dim=Bind("dim"))],
    needed=True,
)
def rewrite_padded_softmax(g: Builder, result: Operand, *, x: Operand, dim: Any) -> Results:
    # trimmed(softmax(padding_filled(x, [dim], -inf), dim), x.shape)
    return g.trimmed(g.softmax(helpers.padding_filled(g, x, [dim], -static.inf), dim), x.shape)


# rules/rewrites/padding.yaml: padded_top
# match: top_of_rows(x, count, largest)
@rewrite(
    "padded_top",
    "pad",
    [Call("top_of_rows", x=Bind("x"), count=Bind("count"), largest=Bind("largest"))],
    needed=True,
)
def rewrite_padded_top(
    g: Builder, result: Operand, *, x: Tensor, count: Any, largest: Any
) -> Results:
    # rows, most = (padding_filled(x, [0, 1], worst_of(x, largest)), min(room(count), room(x.shape[1])))
    rows, most = (
        helpers.padding_filled(g, x, [0, 1], helpers.worst_of(g, x, largest)),
        static.min(g.facts.room(count), g.facts.room(x.shape[1])),
    )
    # order = stable_order(rows, largest)[:, :most] if is_counted(x.shape[1]) else top_positions(rows, most, largest)
    order = (
        g.getitem(helpers.stable_order(g, rows, largest), (slice(None, None), slice(None, most)))
        if g.facts.is_counted(x.shape[1])
        else g.top_positions(rows, most, largest)
    )
    # trimmed(cast(order, int32), result.shape)
    return g.trimmed(g.cast(order, INT32), result.shape)


# rules/rewrites/padding.yaml: padded_product
# match: a @ b
@rewrite(
    "padded_product",
    "pad",
    [Call("matmul", a=Bind("a"), b=Bind("b"))],
    needed=True,
)
def rewrite_padded_product(g: Builder, result: Operand, *, a: Operand, b: Operand) -> Results:
    batch, depth = (result.shape[:-2], a.shape[-1])
    # left = padded_for(padding_zeroed(a, [-1]), batch + a.shape[-2:])
    left = g.padded_for(helpers.padding_zeroed(g, a, [-1]), batch + a.shape[-2:])
    # right = padded_for(padding_zeroed(b, [-2]), batch + b.shape[-2:])
    right = g.padded_for(helpers.padding_zeroed(g, b, [-2]), batch + b.shape[-2:])
    # trimmed(left @ fitted(right, replaced(right.shape, -2, depth)), result.shape)
    return g.trimmed(
        g.matmul(left, g.fitted(right, static.replaced(right.shape, -2, depth))), result.shape
    )


# rules/rewrites/padding.yaml: padded_convolution
# match: layer(x, weight, bias, **options)
@rewrite(
    "padded_convolution",
    "pad",
    [
        Call(
            "convolve",
            x=Bind("x"),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
            dilation=Bind("dilation"),
            groups=Bind("groups"),
        )
    ],
    needed=True,
)
def rewrite_padded_convolution_convolve(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    weight: Operand,
    bias: Operand,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
) -> Results:
    # trimmed(convolve(padding_filled(x, range(1, x.ndim), 0), weight, bias, stride=stride, before=before, after=after, dilation=dilation, groups=groups), result.shape)
    return g.trimmed(
        g.convolve(
            helpers.padding_filled(g, x, static.range(1, x.ndim), 0),
            weight,
            bias,
            stride=stride,
            before=before,
            after=after,
            dilation=dilation,
            groups=groups,
        ),
        result.shape,
    )


# rules/rewrites/padding.yaml: padded_convolution
# match: layer(x, weight, bias, **options)
@rewrite(
    "padded_convolution",
    "pad",
    [
        Call(
            "deconvolve",
            x=Bind("x"),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
            dilation=Bind("dilation"),
            groups=Bind("groups"),
        )
    ],
    needed=True,
)
def rewrite_padded_convolution_deconvolve(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    weight: Operand,
    bias: Operand,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
) -> Results:
    # trimmed(deconvolve(padding_filled(x, range(1, x.ndim), 0), weight, bias, stride=stride, before=before, after=after, dilation=dilation, groups=groups), result.shape)
    return g.trimmed(
        g.deconvolve(
            helpers.padding_filled(g, x, static.range(1, x.ndim), 0),
            weight,
            bias,
            stride=stride,
            before=before,
            after=after,
            dilation=dilation,
            groups=groups,
        ),
        result.shape,
    )


# rules/rewrites/padding.yaml: padded_pooling
# match: layer(x, **options)
@rewrite(
    "padded_pooling",
    "pad",
    [
        Call(
            "window_larger",
            x=Bind("x"),
            kernel=Bind("kernel"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
        )
    ],
    needed=True,
)
def rewrite_padded_pooling_window_larger(
    g: Builder, result: Operand, *, x: Operand, kernel: Any, stride: Any, before: Any, after: Any
) -> Results:
    neutral = -static.inf if "window_larger" == "window_larger" else 0
    # trimmed(window_larger(padding_filled(x, range(2, x.ndim), neutral), kernel=kernel, stride=stride, before=before, after=after), result.shape)
    return g.trimmed(
        g.window_larger(
            helpers.padding_filled(g, x, static.range(2, x.ndim), neutral),
            kernel=kernel,
            stride=stride,
            before=before,
            after=after,
        ),
        result.shape,
    )


# rules/rewrites/padding.yaml: padded_pooling
# match: layer(x, **options)
@rewrite(
    "padded_pooling",
    "pad",
    [
        Call(
            "window_mean",
            x=Bind("x"),
            kernel=Bind("kernel"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
        )
    ],
    needed=True,
)
def rewrite_padded_pooling_window_mean(
    g: Builder, result: Operand, *, x: Operand, kernel: Any, stride: Any, before: Any, after: Any
) -> Results:
    neutral = -static.inf if "window_mean" == "window_larger" else 0
    # trimmed(window_mean(padding_filled(x, range(2, x.ndim), neutral), kernel=kernel, stride=stride, before=before, after=after), result.shape)
    return g.trimmed(
        g.window_mean(
            helpers.padding_filled(g, x, static.range(2, x.ndim), neutral),
            kernel=kernel,
            stride=stride,
            before=before,
            after=after,
        ),
        result.shape,
    )


# rules/rewrites/padding.yaml: padded_channel_affine
# match: channel_affine(x, scale, shift)
@rewrite(
    "padded_channel_affine",
    "pad",
    [Call("channel_affine", x=Bind("x"), scale=Bind("scale"), shift=Bind("shift"))],
    needed=True,
)
def rewrite_padded_channel_affine(
    g: Builder, result: Operand, *, x: Operand, scale: Operand, shift: Operand
) -> Results:
    # trimmed(channel_affine(untrimmed(x), fitted(scale, x.shape[1:2]), fitted(shift, x.shape[1:2])), x.shape)
    return g.trimmed(
        g.channel_affine(
            g.untrimmed(x), g.fitted(scale, x.shape[1:2]), g.fitted(shift, x.shape[1:2])
        ),
        x.shape,
    )


# rules/rewrites/padding.yaml: padded_standardize
# match: standardize(x, scale, shift, count, eps)
@rewrite(
    "padded_standardize",
    "pad",
    [
        Call(
            "standardize",
            x=Bind("x"),
            scale=Bind("scale"),
            shift=Bind("shift"),
            count=Bind("count"),
            eps=Bind("eps"),
        )
    ],
    needed=True,
)
def rewrite_padded_standardize(
    g: Builder, result: Operand, *, x: Operand, scale: Operand, shift: Operand, count: Any, eps: Any
) -> Results:
    if g.facts.is_counted(x.shape[x.ndim - count :]):
        # standardized_by_means(x, scale, shift, count, eps)
        return helpers.standardized_by_means(g, x, scale, shift, count, eps)
    # trimmed(standardize(untrimmed(x), scale, shift, count, eps), x.shape)
    return g.trimmed(g.standardize(g.untrimmed(x), scale, shift, count, eps), x.shape)


# rules/rewrites/padding.yaml: padded_resize
# match: resize(x, sizes, align_corners)
@rewrite(
    "padded_resize",
    "pad",
    [Call("resize", x=Bind("x"), sizes=Bind("sizes"), align_corners=Bind("align_corners"))],
    needed=True,
)
def rewrite_padded_resize(
    g: Builder, result: Operand, *, x: Operand, sizes: Any, align_corners: Any
) -> Results:
    T = result.dtype
    if g.facts.is_counted(x.shape[2:] + sizes):
        # cast(resampled_by_taps('linear', cast(x, float32), result.shape[2:], align_corners, None), T)
        return g.cast(
            helpers.resampled_by_taps(
                g, "linear", g.cast(x, FLOAT32), result.shape[2:], align_corners, None
            ),
            T,
        )
    # trimmed(resize(untrimmed(x), sizes, align_corners), result.shape)
    return g.trimmed(g.resize(g.untrimmed(x), sizes, align_corners), result.shape)


# rules/rewrites/padding.yaml: padded_sample_image
# match: sample_image(x, grid, **options)
@rewrite(
    "padded_sample_image",
    "pad",
    [
        Call(
            "sample_image",
            x=Bind("x"),
            grid=Bind("grid"),
            clamps=Bind("clamps"),
            align_corners=Bind("align_corners"),
        )
    ],
    needed=True,
)
def rewrite_padded_sample_image(
    g: Builder, result: Operand, *, x: Operand, grid: Operand, clamps: Any, align_corners: Any
) -> Results:
    T = result.dtype
    if g.facts.is_counted(x.shape[2:]):
        # cast(grid_sampled(cast(x, float32), cast(grid, float32), 0, int(clamps), align_corners), T)
        return g.cast(
            helpers.grid_sampled(
                g, g.cast(x, FLOAT32), g.cast(grid, FLOAT32), 0, static.int(clamps), align_corners
            ),
            T,
        )
    # points = fitted(grid, replaced(grid.shape, 0, x.shape[0]))
    points = g.fitted(grid, static.replaced(grid.shape, 0, x.shape[0]))
    # trimmed(sample_image(untrimmed(x), points, clamps=clamps, align_corners=align_corners), result.shape)
    return g.trimmed(
        g.sample_image(g.untrimmed(x), points, clamps=clamps, align_corners=align_corners),
        result.shape,
    )


# rules/rewrites/quantization.yaml: pair_after_permute
# match: permute(fake_quantize(x, scale, axis, levels), order)
@rewrite(
    "pair_after_permute",
    "simplify",
    [
        Call(
            "permute",
            x=Call(
                "fake_quantize",
                x=Bind("x"),
                scale=Bind("scale"),
                axis=Bind("axis"),
                levels=Bind("levels"),
            ),
            order=Bind("order"),
        )
    ],
    dtypes=[FLOAT32],
)
def rewrite_pair_after_permute(
    g: Builder, result: Operand, *, x: Operand, scale: Operand, axis: Any, levels: Any, order: Any
) -> Results:
    # fake_quantize(permute(x, order), scale, index(order, axis), levels)
    return g.fake_quantize(g.permute(x, order), scale, static.index(order, axis), levels)


# rules/rewrites/quantization.yaml: pair_after_reshape
# match: reshape(fake_quantize(x, scale, axis, levels), shape)
@rewrite(
    "pair_after_reshape",
    "simplify",
    [
        Call(
            "reshape",
            x=Call(
                "fake_quantize",
                x=Bind("x"),
                scale=Bind("scale"),
                axis=Bind("axis"),
                levels=Bind("levels"),
            ),
            shape=Bind("shape"),
        )
    ],
    dtypes=[FLOAT32],
)
def rewrite_pair_after_reshape(
    g: Builder, result: Operand, *, x: Operand, scale: Operand, axis: Any, levels: Any, shape: Any
) -> Results:
    if not (
        static.len(shape) > 1
        and (scale.ndim == 0 or (axis == 0 and static.same(shape[0], x.shape[0])))
    ):
        return None
    # fake_quantize(reshape(x, shape), scale, 0, levels)
    return g.fake_quantize(g.reshape(x, shape), scale, 0, levels)


# rules/rewrites/simplifications.yaml: cast_round_trip
# match: cast(cast(x, between), dtype)
@rewrite(
    "cast_round_trip",
    "simplify",
    [Call("cast", x=Call("cast", x=Bind("x"), dtype=Bind("between")), dtype=Bind("dtype"))],
)
def rewrite_cast_round_trip(
    g: Builder, result: Operand, *, x: Tensor, between: Any, dtype: Any
) -> Results:
    if not (
        g.facts.fits(x, between) and (x.dtype in [FLOAT16, BFLOAT16] or g.facts.fits(x, dtype))
    ):
        return None
    # cast(x, dtype)
    return g.cast(x, dtype)


# rules/rewrites/simplifications.yaml: double_negation
# match: negated(negated(x))
@rewrite(
    "double_negation",
    "simplify",
    [Call("neg", x=Call("neg", x=Bind("x")))],
)
def rewrite_double_negation_neg(g: Builder, result: Operand, *, x: Operand) -> Results:
    return x


# rules/rewrites/simplifications.yaml: double_negation
# match: negated(negated(x))
@rewrite(
    "double_negation",
    "simplify",
    [Call("logical_not", x=Call("logical_not", x=Bind("x")))],
)
def rewrite_double_negation_logical_not(g: Builder, result: Operand, *, x: Operand) -> Results:
    return x


# rules/rewrites/simplifications.yaml: times_one
# match: x * 1, in either order
@rewrite(
    "times_one",
    "simplify",
    [Call("mul", a=Bind("x"), b=1), Call("mul", a=1, b=Bind("x"))],
)
def rewrite_times_one(g: Builder, result: Operand, *, x: Operand) -> Results:
    if not static.same(x.shape, result.shape):
        return None
    return x


# rules/rewrites/simplifications.yaml: divided_by_one
# match: divided(x, 1)
@rewrite(
    "divided_by_one",
    "simplify",
    [Call("div", a=Bind("x"), b=1)],
)
def rewrite_divided_by_one_div(g: Builder, result: Operand, *, x: Operand) -> Results:
    if not static.same(x.shape, result.shape):
        return None
    return x


# rules/rewrites/simplifications.yaml: divided_by_one
# match: divided(x, 1)
@rewrite(
    "divided_by_one",
    "simplify",
    [Call("floor_div", a=Bind("x"), b=1)],
)
def rewrite_divided_by_one_floor_div(g: Builder, result: Operand, *, x: Operand) -> Results:
    if not static.same(x.shape, result.shape):
        return None
    return x


# rules/rewrites/simplifications.yaml: minus_zero
# match: x - 0
@rewrite(
    "minus_zero",
    "simplify",
    [Call("sub", a=Bind("x"), b=0)],
)
def rewrite_minus_zero(g: Builder, result: Operand, *, x: Operand) -> Results:
    if not static.same(x.shape, result.shape):
        return None
    return x


# rules/rewrites/simplifications.yaml: plus_zero
# match: x + 0, in either order
@rewrite(
    "plus_zero",
    "simplify",
    [Call("add", a=Bind("x"), b=0), Call("add", a=0, b=Bind("x"))],
    dtypes=[UINT8, INT8, INT16, INT32, INT64],
)
def rewrite_plus_zero(g: Builder, result: Operand, *, x: Operand) -> Results:
    if not static.same(x.shape, result.shape):
        return None
    return x


# rules/rewrites/simplifications.yaml: neutral_truth
# match: x & True, in either order
# match: x | False, in either order
# match: x ^ False, in either order
@rewrite(
    "neutral_truth",
    "simplify",
    [
        Call("logical_and", a=Bind("x"), b=True),
        Call("logical_and", a=True, b=Bind("x")),
        Call("logical_or", a=Bind("x"), b=False),
        Call("logical_or", a=False, b=Bind("x")),
        Call("logical_xor", a=Bind("x"), b=False),
        Call("logical_xor", a=False, b=Bind("x")),
    ],
)
def rewrite_neutral_truth(g: Builder, result: Operand, *, x: Operand) -> Results:
    if not static.same(x.shape, result.shape):
        return None
    return x


# rules/rewrites/simplifications.yaml: settled_false
# match: x & False, in either order
@rewrite(
    "settled_false",
    "simplify",
    [Call("logical_and", a=Bind("x"), b=False), Call("logical_and", a=False, b=Bind("x"))],
)
def rewrite_settled_false(g: Builder, result: Operand, *, x: Operand) -> Results:
    # expand(constant(False, bool), result.shape)
    return g.expand(g.constant(False, BOOL), result.shape)


# rules/rewrites/simplifications.yaml: settled_true
# match: x | True, in either order
@rewrite(
    "settled_true",
    "simplify",
    [Call("logical_or", a=Bind("x"), b=True), Call("logical_or", a=True, b=Bind("x"))],
)
def rewrite_settled_true(g: Builder, result: Operand, *, x: Operand) -> Results:
    # expand(constant(True, bool), result.shape)
    return g.expand(g.constant(True, BOOL), result.shape)


# rules/rewrites/simplifications.yaml: settled_negation
# match: ~x
@rewrite(
    "settled_negation",
    "simplify",
    [Call("logical_not", x=Bind("x"))],
)
def rewrite_settled_negation(g: Builder, result: Operand, *, x: Operand) -> Results:
    if not static.bounds(x)[0] == static.bounds(x)[1]:
        return None
    # expand(constant(not bounds(x)[0], bool), result.shape)
    return g.expand(g.constant(not static.bounds(x)[0], BOOL), result.shape)


# rules/rewrites/simplifications.yaml: settled_comparison
# match: low < high
# match: high > low
@rewrite(
    "settled_comparison",
    "simplify",
    [Call("less", a=Bind("low"), b=Bind("high")), Call("greater", a=Bind("high"), b=Bind("low"))],
)
def rewrite_settled_comparison(
    g: Builder, result: Operand, *, low: Tensor, high: Tensor
) -> Results:
    if not low.dtype not in [FLOAT16, BFLOAT16, FLOAT32]:
        return None
    if not (
        static.bounds(low)[1] < static.bounds(high)[0]
        or static.bounds(low)[0] >= static.bounds(high)[1]
    ):
        return None
    # expand(constant(bounds(low)[1] < bounds(high)[0], bool), result.shape)
    return g.expand(g.constant(static.bounds(low)[1] < static.bounds(high)[0], BOOL), result.shape)


# rules/rewrites/simplifications.yaml: settled_choice
# match: select(True, chosen, other)
# match: select(False, other, chosen)
@rewrite(
    "settled_choice",
    "simplify",
    [
        Call("select", mask=True, a=Bind("chosen"), b=Bind("other")),
        Call("select", mask=False, a=Bind("other"), b=Bind("chosen")),
    ],
)
def rewrite_settled_choice(
    g: Builder, result: Operand, *, chosen: Operand, other: Operand
) -> Results:
    # expand(chosen, result.shape)
    return g.expand(chosen, result.shape)


# rules/rewrites/simplifications.yaml: reshape_of_reshape
# match: reshape(reshape(x, between), shape)
@rewrite(
    "reshape_of_reshape",
    "simplify",
    [Call("reshape", x=Call("reshape", x=Bind("x"), shape=Bind("between")), shape=Bind("shape"))],
)
def rewrite_reshape_of_reshape(
    g: Builder, result: Operand, *, x: Operand, between: Any, shape: Any
) -> Results:
    # reshape(x, shape)
    return g.reshape(x, shape)


# rules/rewrites/simplifications.yaml: permute_of_permute
# match: permute(permute(x, first), second)
@rewrite(
    "permute_of_permute",
    "simplify",
    [Call("permute", x=Call("permute", x=Bind("x"), order=Bind("first")), order=Bind("second"))],
)
def rewrite_permute_of_permute(
    g: Builder, result: Operand, *, x: Operand, first: Any, second: Any
) -> Results:
    # permute(x, [first[at] for at in second])
    return g.permute(x, [first[at] for at in second])


# rules/rewrites/simplifications.yaml: many_axes_in_steps
# match: reshape(permute(x, order), shape)
@rewrite(
    "many_axes_in_steps",
    "simplify",
    [Call("reshape", x=Call("permute", x=Bind("x"), order=Bind("order")), shape=Bind("shape"))],
)
def rewrite_many_axes_in_steps(
    g: Builder, result: Operand, *, x: Operand, order: Any, shape: Any
) -> Results:
    if not x.ndim > g.facts.limit("axes"):
        return None
    made, left, placed = (x, [*static.range(x.ndim)], 1)
    for axis in order:
        at, sizes = (static.index(left, axis), [x.shape[each] for each in left])
        if not static.same(static.prod(sizes[:at]), 1) and (not static.same(sizes[at], 1)):
            # made = permute(reshape(made, [placed, prod(sizes[:at]), sizes[at], prod(sizes[at + 1:])]), [0, 2, 1, 3])
            made = g.permute(
                g.reshape(
                    made, [placed, static.prod(sizes[:at]), sizes[at], static.prod(sizes[at + 1 :])]
                ),
                [0, 2, 1, 3],
            )
        left, placed = (left[:at] + left[at + 1 :], placed * sizes[at])
    # reshape(made, shape)
    return g.reshape(made, shape)


# rules/rewrites/simplifications.yaml: sum_of_one
# match: running_sum(x, dim)
@rewrite(
    "sum_of_one",
    "simplify",
    [Call("running_sum", x=Bind("x"), dim=Bind("dim"))],
    dtypes=[UINT8, INT8, INT16, INT32, INT64],
)
def rewrite_sum_of_one(g: Builder, result: Operand, *, x: Operand, dim: Any) -> Results:
    if not static.same(x.shape[dim], 1):
        return None
    return x


# rules/rewrites/simplifications.yaml: equal_choices
# match: select(mask, x, x)
@rewrite(
    "equal_choices",
    "simplify",
    [Call("select", mask=Bind("mask"), a=Bind("x"), b=Bind("x"))],
)
def rewrite_equal_choices(g: Builder, result: Operand, *, mask: Mask, x: Operand) -> Results:
    # expand(x, result.shape)
    return g.expand(x, result.shape)


# rules/rewrites/alternatives.yaml: product_in_float32
# match: a @ b
@rewrite(
    "product_in_float32",
    "alternatives",
    [Call("matmul", a=Bind("a"), b=Bind("b"))],
    dtypes=[FLOAT16, BFLOAT16, FLOAT32],
    alternative="float32",
    final=True,
)
def rewrite_product_in_float32(g: Builder, result: Operand, *, a: Operand, b: Operand) -> Results:
    T = result.dtype
    if not (not g.facts.is_quantized(a) and (not g.facts.is_quantized(b))):
        return None
    if not (g.facts.is_fp16_mode() or g.facts.narrowed(a).dtype != FLOAT32):
        return None
    # cast(barrier(cast(a, float32) @ cast(b, float32), 'fusion'), T)
    return g.cast(g.barrier(g.matmul(g.cast(a, FLOAT32), g.cast(b, FLOAT32)), "fusion"), T)


# rules/rewrites/alternatives.yaml: open_attention_sum_scaled
# match: weights @ value
@rewrite(
    "open_attention_sum_scaled",
    "alternatives",
    [Call("matmul", a=Bind("weights"), b=Bind("value"))],
    dtypes=[FLOAT16],
    final=True,
)
def rewrite_open_attention_sum_scaled(
    g: Builder, result: Operand, *, weights: Operand, value: Operand
) -> Results:
    if not (g.facts.maker_of(weights) == "softmax" and (not static.same(weights.shape[-2], 1))):
        return None
    if helpers.is_short_of_overflow(
        g, static.bounds(value.shape[-2])[1], g.facts.greatest_size(value)
    ):
        return None
    # weighted_sum_in_range(weights, value)
    return helpers.weighted_sum_in_range(g, weights, value)


# rules/rewrites/alternatives.yaml: convolution_in_float32
# match: layer(x, weight, bias, **options)
@rewrite(
    "convolution_in_float32",
    "alternatives",
    [
        Call(
            "convolve",
            x=Bind("x"),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
            dilation=Bind("dilation"),
            groups=Bind("groups"),
        )
    ],
    dtypes=[FLOAT16, BFLOAT16],
    alternative="float32",
)
def rewrite_convolution_in_float32_convolve(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    weight: Operand,
    bias: Operand,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
) -> Results:
    T = result.dtype
    if not (not g.facts.is_quantized(x) and (not g.facts.is_quantized(weight))):
        return None
    # pixels, filters = (cast(x, float32), cast(weight, float32))
    pixels, filters = (g.cast(x, FLOAT32), g.cast(weight, FLOAT32))
    # cast(convolve(pixels, filters, None if bias is None else cast(bias, float32), stride=stride, before=before, after=after, dilation=dilation, groups=groups), T)
    return g.cast(
        g.convolve(
            pixels,
            filters,
            None if bias is None else g.cast(bias, FLOAT32),
            stride=stride,
            before=before,
            after=after,
            dilation=dilation,
            groups=groups,
        ),
        T,
    )


# rules/rewrites/alternatives.yaml: convolution_in_float32
# match: layer(x, weight, bias, **options)
@rewrite(
    "convolution_in_float32",
    "alternatives",
    [
        Call(
            "deconvolve",
            x=Bind("x"),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
            dilation=Bind("dilation"),
            groups=Bind("groups"),
        )
    ],
    dtypes=[FLOAT16, BFLOAT16],
    alternative="float32",
)
def rewrite_convolution_in_float32_deconvolve(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    weight: Operand,
    bias: Operand,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
) -> Results:
    T = result.dtype
    if not (not g.facts.is_quantized(x) and (not g.facts.is_quantized(weight))):
        return None
    # pixels, filters = (cast(x, float32), cast(weight, float32))
    pixels, filters = (g.cast(x, FLOAT32), g.cast(weight, FLOAT32))
    # cast(deconvolve(pixels, filters, None if bias is None else cast(bias, float32), stride=stride, before=before, after=after, dilation=dilation, groups=groups), T)
    return g.cast(
        g.deconvolve(
            pixels,
            filters,
            None if bias is None else g.cast(bias, FLOAT32),
            stride=stride,
            before=before,
            after=after,
            dilation=dilation,
            groups=groups,
        ),
        T,
    )


# rules/rewrites/alternatives.yaml: arithmetic_in_float32
# match: operation(a, b)
@rewrite(
    "arithmetic_in_float32",
    "alternatives",
    [Call("add", a=Bind("a"), b=Bind("b"))],
    dtypes=[FLOAT16, BFLOAT16],
    alternative="float32",
)
def rewrite_arithmetic_in_float32_add(
    g: Builder, result: Operand, *, a: Operand, b: Operand
) -> Results:
    T = result.dtype
    # cast(add(cast(a, float32), cast(b, float32)), T)
    return g.cast(g.add(g.cast(a, FLOAT32), g.cast(b, FLOAT32)), T)


# rules/rewrites/alternatives.yaml: arithmetic_in_float32
# match: operation(a, b)
@rewrite(
    "arithmetic_in_float32",
    "alternatives",
    [Call("sub", a=Bind("a"), b=Bind("b"))],
    dtypes=[FLOAT16, BFLOAT16],
    alternative="float32",
)
def rewrite_arithmetic_in_float32_sub(
    g: Builder, result: Operand, *, a: Operand, b: Operand
) -> Results:
    T = result.dtype
    # cast(sub(cast(a, float32), cast(b, float32)), T)
    return g.cast(g.sub(g.cast(a, FLOAT32), g.cast(b, FLOAT32)), T)


# rules/rewrites/alternatives.yaml: arithmetic_in_float32
# match: operation(a, b)
@rewrite(
    "arithmetic_in_float32",
    "alternatives",
    [Call("mul", a=Bind("a"), b=Bind("b"))],
    dtypes=[FLOAT16, BFLOAT16],
    alternative="float32",
)
def rewrite_arithmetic_in_float32_mul(
    g: Builder, result: Operand, *, a: Operand, b: Operand
) -> Results:
    T = result.dtype
    # cast(mul(cast(a, float32), cast(b, float32)), T)
    return g.cast(g.mul(g.cast(a, FLOAT32), g.cast(b, FLOAT32)), T)


# rules/rewrites/alternatives.yaml: arithmetic_in_float32
# match: operation(a, b)
@rewrite(
    "arithmetic_in_float32",
    "alternatives",
    [Call("div", a=Bind("a"), b=Bind("b"))],
    dtypes=[FLOAT16, BFLOAT16],
    alternative="float32",
)
def rewrite_arithmetic_in_float32_div(
    g: Builder, result: Operand, *, a: Operand, b: Operand
) -> Results:
    T = result.dtype
    # cast(div(cast(a, float32), cast(b, float32)), T)
    return g.cast(g.div(g.cast(a, FLOAT32), g.cast(b, FLOAT32)), T)


# rules/rewrites/alternatives.yaml: product_as_sum
# match: a @ b
@rewrite(
    "product_as_sum",
    "alternatives",
    [Call("matmul", a=Bind("a"), b=Bind("b"))],
    dtypes=[FLOAT16, BFLOAT16, FLOAT32],
    alternative="other_spelling",
)
def rewrite_product_as_sum(g: Builder, result: Operand, *, a: Operand, b: Operand) -> Results:
    T = result.dtype
    most_terms = 2**27
    if not (
        result.ndim < g.facts.limit("axes")
        and static.bounds(static.prod(result.shape) * a.shape[-1])[1] <= most_terms
        and (not g.facts.in_loop(result))
    ):
        return None
    # cast(reduce_sum(cast(a[..., None], float32) * cast(b[..., None, :, :], float32), [-2]), T)
    return g.cast(
        g.reduce_sum(
            g.mul(
                g.cast(g.getitem(a, (..., None)), FLOAT32),
                g.cast(g.getitem(b, (..., None, slice(None, None), slice(None, None))), FLOAT32),
            ),
            [-2],
        ),
        T,
    )


# rules/rewrites/alternatives.yaml: deconvolution_as_convolution
# match: deconvolve(x, weight, bias, **options)
@rewrite(
    "deconvolution_as_convolution",
    "alternatives",
    [
        Call(
            "deconvolve",
            x=Bind("x"),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
            dilation=Bind("dilation"),
            groups=Bind("groups"),
        )
    ],
    alternative="other_spelling",
)
def rewrite_deconvolution_as_convolution(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    weight: Operand,
    bias: Operand,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
) -> Results:
    # deconvolved_by_convolving(x, weight, bias, stride=stride, before=before, after=after, dilation=dilation, groups=groups)
    return helpers.deconvolved_by_convolving(
        g,
        x,
        weight,
        bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/alternatives.yaml: resize_as_gathers
# match: resize(x, sizes, align_corners)
@rewrite(
    "resize_as_gathers",
    "alternatives",
    [Call("resize", x=Bind("x"), sizes=Bind("sizes"), align_corners=Bind("align_corners"))],
    alternative="other_spelling",
)
def rewrite_resize_as_gathers(
    g: Builder, result: Operand, *, x: Operand, sizes: Any, align_corners: Any
) -> Results:
    T = result.dtype
    # cast(resampled_by_taps('linear', cast(x, float32), result.shape[2:], align_corners, None), T)
    return g.cast(
        helpers.resampled_by_taps(
            g, "linear", g.cast(x, FLOAT32), result.shape[2:], align_corners, None
        ),
        T,
    )


# rules/rewrites/alternatives.yaml: max_pooling_as_windows
# match: window_larger(x, kernel, stride, before, after)
@rewrite(
    "max_pooling_as_windows",
    "alternatives",
    [
        Call(
            "window_larger",
            x=Bind("x"),
            kernel=Bind("kernel"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
        )
    ],
    alternative="other_spelling",
)
def rewrite_max_pooling_as_windows(
    g: Builder, result: Operand, *, x: Operand, kernel: Any, stride: Any, before: Any, after: Any
) -> Results:
    if not x.ndim + static.len(kernel) <= g.facts.limit("axes"):
        return None
    # windows = sliding_windows(x, kernel, stride, before, after, [1] * len(kernel), -inf)
    windows = helpers.sliding_windows(
        g, x, kernel, stride, before, after, [1] * static.len(kernel), -static.inf
    )
    # reduce_larger(windows, [-1 - 2 * at for at in range(len(kernel))])
    return g.reduce_larger(windows, [-1 - 2 * at for at in static.range(static.len(kernel))])


# rules/rewrites/alternatives.yaml: softmax_as_quotient
# match: softmax(x, dim)
@rewrite(
    "softmax_as_quotient",
    "alternatives",
    [Call("softmax", x=Bind("x"), dim=Bind("dim"))],
    alternative="other_spelling",
)
def rewrite_softmax_as_quotient(g: Builder, result: Operand, *, x: Operand, dim: Any) -> Results:
    T = result.dtype
    if not static.bounds(x.shape[dim])[0] > 0:
        return None
    # wide = cast(x, float32)
    wide = g.cast(x, FLOAT32)
    # powers = barrier(exp(wide - reduce_larger(wide, [dim], True)), 'fusion')
    powers = g.barrier(g.exp(g.sub(wide, g.reduce_larger(wide, [dim], True))), "fusion")
    # cast(powers / reduce_sum(powers, [dim], True), T)
    return g.cast(g.div(powers, g.reduce_sum(powers, [dim], True)), T)


# rules/rewrites/alternatives.yaml: normalization_by_moments
# match: standardize(x, scale, shift, count, eps)
@rewrite(
    "normalization_by_moments",
    "alternatives",
    [
        Call(
            "standardize",
            x=Bind("x"),
            scale=Bind("scale"),
            shift=Bind("shift"),
            count=Bind("count"),
            eps=Bind("eps"),
        )
    ],
    alternative="other_spelling",
)
def rewrite_normalization_by_moments(
    g: Builder, result: Operand, *, x: Operand, scale: Operand, shift: Operand, count: Any, eps: Any
) -> Results:
    T = result.dtype
    # cast(standardized_over(cast(x, float32), [*range(x.ndim - count, x.ndim)], eps), T) * scale + shift
    return g.add(
        g.mul(
            g.cast(
                helpers.standardized_over(
                    g, g.cast(x, FLOAT32), [*static.range(x.ndim - count, x.ndim)], eps
                ),
                T,
            ),
            scale,
        ),
        shift,
    )


# rules/rewrites/alternatives.yaml: magnitude_as_maximum
# match: abs(x)
@rewrite(
    "magnitude_as_maximum",
    "alternatives",
    [Call("abs", x=Bind("x"))],
    dtypes=[INT32, INT64],
    alternative="other_spelling",
)
def rewrite_magnitude_as_maximum(g: Builder, result: Operand, *, x: Operand) -> Results:
    # larger(x, barrier(0 - x, 'aliasing'))
    return g.larger(x, g.barrier(g.sub(0, x), "aliasing"))


# rules/rewrites/workarounds.yaml: res2next_with_general_kernels
# match: relu(channel_affine(convolve(strided(x, first, size, step), weight, bias, **options), scale, shift)) + strided(x, second, size, step), in either order
# match: relu(convolve(strided(x, first, size, step), weight, bias, **options)) + strided(x, second, size, step), in either order
@rewrite(
    "res2next_with_general_kernels",
    "alternatives",
    [
        Call(
            "add",
            a=Call(
                "relu",
                x=Call(
                    "channel_affine",
                    x=Call(
                        "convolve",
                        x=Call(
                            "strided",
                            x=Bind("x"),
                            start=Bind("first"),
                            size=Bind("size"),
                            step=Bind("step"),
                        ),
                        weight=Bind("weight"),
                        bias=Bind("bias"),
                        stride=Bind("stride"),
                        before=Bind("before"),
                        after=Bind("after"),
                        dilation=Bind("dilation"),
                        groups=Bind("groups"),
                    ),
                    scale=Bind("scale"),
                    shift=Bind("shift"),
                ),
            ),
            b=Call(
                "strided", x=Bind("x"), start=Bind("second"), size=Bind("size"), step=Bind("step")
            ),
        ),
        Call(
            "add",
            a=Call(
                "strided", x=Bind("x"), start=Bind("second"), size=Bind("size"), step=Bind("step")
            ),
            b=Call(
                "relu",
                x=Call(
                    "channel_affine",
                    x=Call(
                        "convolve",
                        x=Call(
                            "strided",
                            x=Bind("x"),
                            start=Bind("first"),
                            size=Bind("size"),
                            step=Bind("step"),
                        ),
                        weight=Bind("weight"),
                        bias=Bind("bias"),
                        stride=Bind("stride"),
                        before=Bind("before"),
                        after=Bind("after"),
                        dilation=Bind("dilation"),
                        groups=Bind("groups"),
                    ),
                    scale=Bind("scale"),
                    shift=Bind("shift"),
                ),
            ),
        ),
        Call(
            "add",
            a=Call(
                "relu",
                x=Call(
                    "convolve",
                    x=Call(
                        "strided",
                        x=Bind("x"),
                        start=Bind("first"),
                        size=Bind("size"),
                        step=Bind("step"),
                    ),
                    weight=Bind("weight"),
                    bias=Bind("bias"),
                    stride=Bind("stride"),
                    before=Bind("before"),
                    after=Bind("after"),
                    dilation=Bind("dilation"),
                    groups=Bind("groups"),
                ),
            ),
            b=Call(
                "strided", x=Bind("x"), start=Bind("second"), size=Bind("size"), step=Bind("step")
            ),
        ),
        Call(
            "add",
            a=Call(
                "strided", x=Bind("x"), start=Bind("second"), size=Bind("size"), step=Bind("step")
            ),
            b=Call(
                "relu",
                x=Call(
                    "convolve",
                    x=Call(
                        "strided",
                        x=Bind("x"),
                        start=Bind("first"),
                        size=Bind("size"),
                        step=Bind("step"),
                    ),
                    weight=Bind("weight"),
                    bias=Bind("bias"),
                    stride=Bind("stride"),
                    before=Bind("before"),
                    after=Bind("after"),
                    dilation=Bind("dilation"),
                    groups=Bind("groups"),
                ),
            ),
        ),
    ],
    dtypes=[FLOAT32],
    fault="specialised_branches",
    final=True,
)
def rewrite_res2next_with_general_kernels(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    first: Any,
    size: Any,
    step: Any,
    weight: Operand,
    bias: Operand,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
    scale: Operand = None,
    shift: Operand = None,
    second: Any,
) -> Results:
    T = result.dtype
    if not (
        groups > 1
        and (not static.is_fixed(result.shape))
        and (not static.same(first, second))
        and (not g.facts.is_exact("convolve", T))
    ):
        return None
    static.require(
        not g.facts.is_plain_engine(),
        "in TF32, a plain engine of Res2NeXt is wrong over a range of shapes; use fixed shapes, or a module",
    )
    # with_general_kernels(result)
    return g.with_general_kernels(result)


# rules/rewrites/attention.yaml: causal_attention
# match: weights @ value
@rewrite(
    "causal_attention",
    "fuse",
    [Call("matmul", a=Bind("weights"), b=Bind("value"))],
    dtypes=[FLOAT16, BFLOAT16],
)
def rewrite_causal_attention(
    g: Builder, result: Operand, *, weights: Operand, value: Operand
) -> Results:
    T = result.dtype
    if not (
        g.facts.is_native("attend_causally", T)
        and g.facts.used_once(weights)
        and (not g.facts.in_loop(result))
    ):
        return None
    if not (
        static.bounds(weights.shape[-2])[1] >= helpers.long_sequence(g)
        and g.facts.attention_mask(weights, value) == "causal"
    ):
        return None
    # query, keys, values, bias = attention_operands(weights, value)
    query, keys, values, bias = g.facts.attention_operands(weights, value)
    # attend_causally(cast(query, T), keys, values)
    return g.attend_causally(g.cast(query, T), keys, values)


# rules/rewrites/attention.yaml: single_query_attention
# match: weights @ value
@rewrite(
    "single_query_attention",
    "fuse",
    [Call("matmul", a=Bind("weights"), b=Bind("value"))],
    dtypes=[FLOAT16, BFLOAT16],
    package="tensorrt_rtx",
    tuned=True,
    final=True,
)
def rewrite_single_query_attention(
    g: Builder, result: Operand, *, weights: Operand, value: Operand
) -> Results:
    T = result.dtype
    if not (
        static.same(weights.shape[-2], 1)
        and g.facts.used_once(weights)
        and (not g.facts.in_loop(result))
    ):
        return None
    least_keys = 128
    if not (
        g.facts.attention_mask(weights, value) == "added"
        and static.is_fixed(value.shape[1:])
        and (value.shape[2] >= least_keys)
    ):
        return None
    if not 0 < static.bounds(value.shape[0])[0]:
        return None
    # query, keys, values, bias = attention_operands(weights, value)
    query, keys, values, bias = g.facts.attention_operands(weights, value)
    batch, heads, length, width = values.shape
    # scores = scores_of_keys(reshape(cast(query, T), [batch, heads, -1, width]), keys)
    scores = helpers.scores_of_keys(g, g.reshape(g.cast(query, T), [batch, heads, -1, width]), keys)
    # shares = softmax(reshape(scores, weights.shape) + bias, 3)
    shares = g.softmax(g.add(g.reshape(scores, weights.shape), bias), 3)
    # reshape(shares_of_values(reshape(cast(shares, T), scores.shape), values), result.shape)
    return g.reshape(
        helpers.shares_of_values(g, g.reshape(g.cast(shares, T), scores.shape), values),
        result.shape,
    )


# rules/rewrites/attention.yaml: short_mask_apart
# match: cast(softmax(scores + select(True & mask, 0, hidden), 3), dtype) @ value
# match: cast(softmax(scores + select(mask, 0, hidden), 3), dtype) @ value
@rewrite(
    "short_mask_apart",
    "fuse",
    [
        Call(
            "matmul",
            a=Call(
                "cast",
                x=Call(
                    "softmax",
                    x=Call(
                        "add",
                        a=Bind("scores"),
                        b=Call(
                            "select",
                            mask=Call("logical_and", a=True, b=Bind("mask")),
                            a=0,
                            b=Bind("hidden"),
                        ),
                    ),
                    dim=3,
                ),
                dtype=Bind("dtype"),
            ),
            b=Bind("value"),
        ),
        Call(
            "matmul",
            a=Call(
                "cast",
                x=Call(
                    "softmax",
                    x=Call(
                        "add",
                        a=Bind("scores"),
                        b=Call("select", mask=Bind("mask"), a=0, b=Bind("hidden")),
                    ),
                    dim=3,
                ),
                dtype=Bind("dtype"),
            ),
            b=Bind("value"),
        ),
    ],
    dtypes=[FLOAT16, BFLOAT16],
    package="tensorrt_rtx",
    tuned=True,
    final=True,
)
def rewrite_short_mask_apart(
    g: Builder,
    result: Operand,
    *,
    scores: Tensor,
    mask: Tensor,
    hidden: Tensor,
    dtype: Any,
    value: Operand,
) -> Results:
    T = result.dtype
    if not (
        static.bounds(value.shape[-2])[1] < helpers.long_sequence(g)
        and (not g.facts.is_weight(mask))
    ):
        return None
    if not (
        static.same(scores.shape[:-1], result.shape[:-1])
        and static.same(scores.shape[-1], value.shape[-2])
    ):
        return None
    # bias = barrier(select(mask, constant(0, scores.dtype), hidden), 'fusion')
    bias = g.barrier(g.select(mask, g.constant(0, scores.dtype), hidden), "fusion")
    # cast(softmax(scores + bias, 3), T) @ value
    return g.matmul(g.cast(g.softmax(g.add(scores, bias), 3), T), value)


# rules/rewrites/fusions.yaml: arithmetic_in_halves
# match: cast(wide := operation(a, b), dtype)
@rewrite(
    "arithmetic_in_halves",
    "fuse",
    [Call("cast", x=Bind("wide", Call("add", a=Bind("a"), b=Bind("b"))), dtype=Bind("dtype"))],
    dtypes=[FLOAT16, BFLOAT16],
)
def rewrite_arithmetic_in_halves_add(
    g: Builder, result: Operand, *, wide: Tensor, a: Tensor, b: Tensor, dtype: Any
) -> Results:
    T = result.dtype
    if not (wide.dtype == FLOAT32 and g.facts.is_native("add", T)):
        return None
    if not static.all(
        [
            g.facts.fits(x, T) if g.facts.is_weight(x) else g.facts.narrowed(x).dtype in [T, BOOL]
            for x in [a, b]
        ]
    ):
        return None
    # add(cast(a, T), cast(b, T))
    return g.add(g.cast(a, T), g.cast(b, T))


# rules/rewrites/fusions.yaml: arithmetic_in_halves
# match: cast(wide := operation(a, b), dtype)
@rewrite(
    "arithmetic_in_halves",
    "fuse",
    [Call("cast", x=Bind("wide", Call("sub", a=Bind("a"), b=Bind("b"))), dtype=Bind("dtype"))],
    dtypes=[FLOAT16, BFLOAT16],
)
def rewrite_arithmetic_in_halves_sub(
    g: Builder, result: Operand, *, wide: Tensor, a: Tensor, b: Tensor, dtype: Any
) -> Results:
    T = result.dtype
    if not (wide.dtype == FLOAT32 and g.facts.is_native("sub", T)):
        return None
    if not static.all(
        [
            g.facts.fits(x, T) if g.facts.is_weight(x) else g.facts.narrowed(x).dtype in [T, BOOL]
            for x in [a, b]
        ]
    ):
        return None
    # sub(cast(a, T), cast(b, T))
    return g.sub(g.cast(a, T), g.cast(b, T))


# rules/rewrites/fusions.yaml: arithmetic_in_halves
# match: cast(wide := operation(a, b), dtype)
@rewrite(
    "arithmetic_in_halves",
    "fuse",
    [Call("cast", x=Bind("wide", Call("mul", a=Bind("a"), b=Bind("b"))), dtype=Bind("dtype"))],
    dtypes=[FLOAT16, BFLOAT16],
)
def rewrite_arithmetic_in_halves_mul(
    g: Builder, result: Operand, *, wide: Tensor, a: Tensor, b: Tensor, dtype: Any
) -> Results:
    T = result.dtype
    if not (wide.dtype == FLOAT32 and g.facts.is_native("mul", T)):
        return None
    if not static.all(
        [
            g.facts.fits(x, T) if g.facts.is_weight(x) else g.facts.narrowed(x).dtype in [T, BOOL]
            for x in [a, b]
        ]
    ):
        return None
    # mul(cast(a, T), cast(b, T))
    return g.mul(g.cast(a, T), g.cast(b, T))


# rules/rewrites/fusions.yaml: fold_batch_norm
# match: channel_affine(given := (made := layer(x, weight, bias, **options)), scale, shift)
# match: channel_affine(given := cast(made := layer(x, weight, bias, **options), float32), scale, shift)
@rewrite(
    "fold_batch_norm",
    "fuse",
    [
        Call(
            "channel_affine",
            x=Bind(
                "given",
                Bind(
                    "made",
                    Call(
                        "convolve",
                        x=Bind("x"),
                        weight=Bind("weight"),
                        bias=Bind("bias"),
                        stride=Bind("stride"),
                        before=Bind("before"),
                        after=Bind("after"),
                        dilation=Bind("dilation"),
                        groups=Bind("groups"),
                    ),
                ),
            ),
            scale=Bind("scale"),
            shift=Bind("shift"),
        ),
        Call(
            "channel_affine",
            x=Bind(
                "given",
                Call(
                    "cast",
                    x=Bind(
                        "made",
                        Call(
                            "convolve",
                            x=Bind("x"),
                            weight=Bind("weight"),
                            bias=Bind("bias"),
                            stride=Bind("stride"),
                            before=Bind("before"),
                            after=Bind("after"),
                            dilation=Bind("dilation"),
                            groups=Bind("groups"),
                        ),
                    ),
                    dtype=FLOAT32,
                ),
            ),
            scale=Bind("scale"),
            shift=Bind("shift"),
        ),
    ],
)
def rewrite_fold_batch_norm_convolve(
    g: Builder,
    result: Operand,
    *,
    given: Operand,
    made: Tensor,
    x: Tensor,
    weight: Tensor,
    bias: Tensor,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
    scale: Operand,
    shift: Operand,
) -> Results:
    T = result.dtype
    if not (g.facts.is_weight([weight, bias, scale, shift]) and g.facts.used_once([made, given])):
        return None
    if g.facts.is_exact("convolve", made.dtype):
        return None
    # filters = scaled_filters(cast(weight, T), scale, groups, 'convolve' == 'deconvolve')
    filters = helpers.scaled_filters(
        g, g.cast(weight, T), scale, groups, "convolve" == "deconvolve"
    )
    # offset = shift if bias is None else cast(bias, T) * scale + shift
    offset = shift if bias is None else g.add(g.mul(g.cast(bias, T), scale), shift)
    if not (
        static.tiny(made.dtype) <= g.facts.peak(filters) <= static.highest(made.dtype)
        and g.facts.peak(offset) <= static.highest(made.dtype)
    ):
        return None
    # cast(convolve(x, cast(filters, made.dtype), cast(offset, made.dtype), stride=stride, before=before, after=after, dilation=dilation, groups=groups), T)
    return g.cast(
        g.convolve(
            x,
            g.cast(filters, made.dtype),
            g.cast(offset, made.dtype),
            stride=stride,
            before=before,
            after=after,
            dilation=dilation,
            groups=groups,
        ),
        T,
    )


# rules/rewrites/fusions.yaml: fold_batch_norm
# match: channel_affine(given := (made := layer(x, weight, bias, **options)), scale, shift)
# match: channel_affine(given := cast(made := layer(x, weight, bias, **options), float32), scale, shift)
@rewrite(
    "fold_batch_norm",
    "fuse",
    [
        Call(
            "channel_affine",
            x=Bind(
                "given",
                Bind(
                    "made",
                    Call(
                        "deconvolve",
                        x=Bind("x"),
                        weight=Bind("weight"),
                        bias=Bind("bias"),
                        stride=Bind("stride"),
                        before=Bind("before"),
                        after=Bind("after"),
                        dilation=Bind("dilation"),
                        groups=Bind("groups"),
                    ),
                ),
            ),
            scale=Bind("scale"),
            shift=Bind("shift"),
        ),
        Call(
            "channel_affine",
            x=Bind(
                "given",
                Call(
                    "cast",
                    x=Bind(
                        "made",
                        Call(
                            "deconvolve",
                            x=Bind("x"),
                            weight=Bind("weight"),
                            bias=Bind("bias"),
                            stride=Bind("stride"),
                            before=Bind("before"),
                            after=Bind("after"),
                            dilation=Bind("dilation"),
                            groups=Bind("groups"),
                        ),
                    ),
                    dtype=FLOAT32,
                ),
            ),
            scale=Bind("scale"),
            shift=Bind("shift"),
        ),
    ],
)
def rewrite_fold_batch_norm_deconvolve(
    g: Builder,
    result: Operand,
    *,
    given: Operand,
    made: Tensor,
    x: Tensor,
    weight: Tensor,
    bias: Tensor,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
    scale: Operand,
    shift: Operand,
) -> Results:
    T = result.dtype
    if not (g.facts.is_weight([weight, bias, scale, shift]) and g.facts.used_once([made, given])):
        return None
    if g.facts.is_exact("deconvolve", made.dtype):
        return None
    # filters = scaled_filters(cast(weight, T), scale, groups, 'deconvolve' == 'deconvolve')
    filters = helpers.scaled_filters(
        g, g.cast(weight, T), scale, groups, "deconvolve" == "deconvolve"
    )
    # offset = shift if bias is None else cast(bias, T) * scale + shift
    offset = shift if bias is None else g.add(g.mul(g.cast(bias, T), scale), shift)
    if not (
        static.tiny(made.dtype) <= g.facts.peak(filters) <= static.highest(made.dtype)
        and g.facts.peak(offset) <= static.highest(made.dtype)
    ):
        return None
    # cast(deconvolve(x, cast(filters, made.dtype), cast(offset, made.dtype), stride=stride, before=before, after=after, dilation=dilation, groups=groups), T)
    return g.cast(
        g.deconvolve(
            x,
            g.cast(filters, made.dtype),
            g.cast(offset, made.dtype),
            stride=stride,
            before=before,
            after=after,
            dilation=dilation,
            groups=groups,
        ),
        T,
    )


# rules/rewrites/fusions.yaml: zero_rows_after_product
# match: (rows := select(mask, 0, x)) @ weight
# match: (rows := reshape(select(mask, 0, x), shape)) @ weight
@rewrite(
    "zero_rows_after_product",
    "fuse",
    [
        Call(
            "matmul",
            a=Bind("rows", Call("select", mask=Bind("mask"), a=0, b=Bind("x"))),
            b=Bind("weight"),
        ),
        Call(
            "matmul",
            a=Bind(
                "rows",
                Call(
                    "reshape",
                    x=Call("select", mask=Bind("mask"), a=0, b=Bind("x")),
                    shape=Bind("shape"),
                ),
            ),
            b=Bind("weight"),
        ),
    ],
    dtypes=[FLOAT16, BFLOAT16],
)
def rewrite_zero_rows_after_product(
    g: Builder,
    result: Operand,
    *,
    rows: Operand,
    mask: Mask,
    x: Operand,
    weight: Operand,
    shape: Any = None,
) -> Results:
    if not helpers.zeroes_whole_rows(g, mask, x, static.range(x.ndim), weight):
        return None
    # zeroed_after_product(mask, x, range(x.ndim), rows.shape, weight)
    return helpers.zeroed_after_product(g, mask, x, static.range(x.ndim), rows.shape, weight)


# rules/rewrites/fusions.yaml: zero_rows_after_product.permuted
# match: (rows := permute(select(mask, 0, x), order)) @ weight
# match: (rows := reshape(permute(select(mask, 0, x), order), shape)) @ weight
@rewrite(
    "zero_rows_after_product",
    "fuse",
    [
        Call(
            "matmul",
            a=Bind(
                "rows",
                Call(
                    "permute",
                    x=Call("select", mask=Bind("mask"), a=0, b=Bind("x")),
                    order=Bind("order"),
                ),
            ),
            b=Bind("weight"),
        ),
        Call(
            "matmul",
            a=Bind(
                "rows",
                Call(
                    "reshape",
                    x=Call(
                        "permute",
                        x=Call("select", mask=Bind("mask"), a=0, b=Bind("x")),
                        order=Bind("order"),
                    ),
                    shape=Bind("shape"),
                ),
            ),
            b=Bind("weight"),
        ),
    ],
    dtypes=[FLOAT16, BFLOAT16],
)
def rewrite_zero_rows_after_product__permuted(
    g: Builder,
    result: Operand,
    *,
    rows: Operand,
    mask: Mask,
    x: Operand,
    order: Any,
    weight: Operand,
    shape: Any = None,
) -> Results:
    if not helpers.zeroes_whole_rows(g, mask, x, order, weight):
        return None
    # zeroed_after_product(mask, x, order, rows.shape, weight)
    return helpers.zeroed_after_product(g, mask, x, order, rows.shape, weight)


# rules/rewrites/fusions.yaml: gelu_apart
# match: gelu_erf(cast((made := x @ weight) + bias, float32))
@rewrite(
    "gelu_apart",
    "fuse",
    [
        Call(
            "gelu_erf",
            x=Call(
                "cast",
                x=Call(
                    "add",
                    a=Bind("made", Call("matmul", a=Bind("x"), b=Bind("weight"))),
                    b=Bind("bias"),
                ),
                dtype=FLOAT32,
            ),
        )
    ],
    dtypes=[FLOAT32],
    package="tensorrt_rtx",
    tuned=True,
)
def rewrite_gelu_apart(
    g: Builder, result: Operand, *, made: Tensor, x: Tensor, weight: Tensor, bias: Tensor
) -> Results:
    if not (
        made.dtype == FLOAT16 and g.facts.used_once(made) and helpers.is_large_activation(g, made)
    ):
        return None
    # gelu_erf(cast(barrier(made, 'fusion') + bias, float32))
    return g.gelu_erf(g.cast(g.add(g.barrier(made, "fusion"), bias), FLOAT32))


# rules/rewrites/fusions.yaml: gelu_by_polynomial
# match: cast(made := gelu_erf(x), dtype)
@rewrite(
    "gelu_by_polynomial",
    "fuse",
    [Call("cast", x=Bind("made", Call("gelu_erf", x=Bind("x"))), dtype=Bind("dtype"))],
    dtypes=[FLOAT16, BFLOAT16],
    package="tensorrt_rtx",
    tuned=True,
)
def rewrite_gelu_by_polynomial(
    g: Builder, result: Operand, *, made: Tensor, x: Tensor, dtype: Any
) -> Results:
    T = result.dtype
    if not (
        x.dtype == FLOAT32
        and g.facts.used_once(made)
        and (not g.facts.follows_product(x))
        and helpers.is_large_activation(g, x)
    ):
        return None
    # cast(gelu_for_halves(x), T)
    return g.cast(helpers.gelu_for_halves(g, x), T)


# rules/rewrites/fusions.yaml: rows_moved_before_norm
# match: permute(rows := (made := cast(wide := standardize(cast(x, float32), scale, shift, 1, eps), dtype)), order)
# match: permute(rows := reshape(made := cast(wide := standardize(cast(x, float32), scale, shift, 1, eps), dtype), shape), order)
@rewrite(
    "rows_moved_before_norm",
    "fuse",
    [
        Call(
            "permute",
            x=Bind(
                "rows",
                Bind(
                    "made",
                    Call(
                        "cast",
                        x=Bind(
                            "wide",
                            Call(
                                "standardize",
                                x=Call("cast", x=Bind("x"), dtype=FLOAT32),
                                scale=Bind("scale"),
                                shift=Bind("shift"),
                                count=1,
                                eps=Bind("eps"),
                            ),
                        ),
                        dtype=Bind("dtype"),
                    ),
                ),
            ),
            order=Bind("order"),
        ),
        Call(
            "permute",
            x=Bind(
                "rows",
                Call(
                    "reshape",
                    x=Bind(
                        "made",
                        Call(
                            "cast",
                            x=Bind(
                                "wide",
                                Call(
                                    "standardize",
                                    x=Call("cast", x=Bind("x"), dtype=FLOAT32),
                                    scale=Bind("scale"),
                                    shift=Bind("shift"),
                                    count=1,
                                    eps=Bind("eps"),
                                ),
                            ),
                            dtype=Bind("dtype"),
                        ),
                    ),
                    shape=Bind("shape"),
                ),
            ),
            order=Bind("order"),
        ),
    ],
    package="tensorrt_rtx",
    tuned=True,
)
def rewrite_rows_moved_before_norm(
    g: Builder,
    result: Operand,
    *,
    rows: Operand,
    made: Operand,
    wide: Tensor,
    x: Tensor,
    scale: Tensor,
    shift: Tensor,
    eps: Any,
    dtype: Any,
    order: Any,
    shape: Any = None,
) -> Results:
    T = result.dtype
    if not (
        order[-1] == result.ndim - 1
        and static.same(result.shape[-1], x.shape[-1])
        and (scale.ndim <= 1)
        and (shift.ndim <= 1)
    ):
        return None
    if not (g.facts.used_once([wide, made, rows]) and g.facts.maker_of(x) != "standardize"):
        return None
    # cast(standardize(cast(permute(reshape(x, rows.shape), order), float32), scale, shift, 1, eps), T)
    return g.cast(
        g.standardize(
            g.cast(g.permute(g.reshape(x, rows.shape), order), FLOAT32), scale, shift, 1, eps
        ),
        T,
    )


# rules/rewrites/fusions.yaml: rows_rolled_before_norm
# match: concat([ strided(made := cast(standardize(cast(x, float32), scale, shift, 1, eps), dtype), start, size, step), strided(made, rest_start, rest_size, step) ], axis)
@rewrite(
    "rows_rolled_before_norm",
    "fuse",
    [
        Call(
            "concat",
            xs=[
                Call(
                    "strided",
                    x=Bind(
                        "made",
                        Call(
                            "cast",
                            x=Call(
                                "standardize",
                                x=Call("cast", x=Bind("x"), dtype=FLOAT32),
                                scale=Bind("scale"),
                                shift=Bind("shift"),
                                count=1,
                                eps=Bind("eps"),
                            ),
                            dtype=Bind("dtype"),
                        ),
                    ),
                    start=Bind("start"),
                    size=Bind("size"),
                    step=Bind("step"),
                ),
                Call(
                    "strided",
                    x=Bind("made"),
                    start=Bind("rest_start"),
                    size=Bind("rest_size"),
                    step=Bind("step"),
                ),
            ],
            axis=Bind("axis"),
        )
    ],
    package="tensorrt_rtx",
    tuned=True,
)
def rewrite_rows_rolled_before_norm(
    g: Builder,
    result: Operand,
    *,
    made: Operand,
    x: Tensor,
    scale: Tensor,
    shift: Tensor,
    eps: Any,
    dtype: Any,
    start: Any,
    size: Any,
    step: Any,
    rest_start: Any,
    rest_size: Any,
    axis: Any,
) -> Results:
    T = result.dtype
    if not (
        axis < x.ndim - 1
        and static.same(result.shape, x.shape)
        and static.same([start[-1], rest_start[-1], step[-1]], [0, 0, 1])
    ):
        return None
    if not (scale.ndim <= 1 and shift.ndim <= 1 and (g.facts.maker_of(x) != "standardize")):
        return None
    # rolled = concat([strided(x, start, size, step), strided(x, rest_start, rest_size, step)], axis)
    rolled = g.concat(
        [g.strided(x, start, size, step), g.strided(x, rest_start, rest_size, step)], axis
    )
    # cast(standardize(cast(rolled, float32), scale, shift, 1, eps), T)
    return g.cast(g.standardize(g.cast(rolled, FLOAT32), scale, shift, 1, eps), T)


# rules/rewrites/fusions.yaml: padded_vocabulary
# match: x @ weight
@rewrite(
    "padded_vocabulary",
    "fuse",
    [Call("matmul", a=Bind("x"), b=Bind("weight"))],
    package="tensorrt_rtx",
    tuned=True,
)
def rewrite_padded_vocabulary(
    g: Builder, result: Operand, *, x: Operand, weight: Operand
) -> Results:
    T = result.dtype
    very_wide, alignment = (4096, 8)
    if not (
        g.facts.is_weight(weight)
        and weight.shape[-1] > very_wide
        and weight.shape[-1] % alignment
        and (not g.facts.is_exact("matmul", T))
    ):
        return None
    none, tile = ([0] * weight.ndim, 64)
    # padded = pad(mirrored(weight), none, replaced(none, -2, -weight.shape[-1] % tile), 0)
    padded = g.pad(
        helpers.mirrored(g, weight), none, static.replaced(none, -2, -weight.shape[-1] % tile), 0
    )
    # (x @ mirrored(padded))[..., :weight.shape[-1]]
    return g.getitem(g.matmul(x, helpers.mirrored(g, padded)), (..., slice(None, weight.shape[-1])))


# rules/rewrites/fusions.yaml: cache_in_place
# match: put_along(cache, index, rows, 2)
@rewrite(
    "cache_in_place",
    "fuse",
    [Call("put_along", x=Bind("cache"), index=Bind("index"), updates=Bind("rows"), axis=2)],
    dtypes=[FLOAT16, BFLOAT16, FLOAT32],
)
def rewrite_cache_in_place(
    g: Builder, result: Operand, *, cache: Operand, index: Index, rows: Operand
) -> Results:
    T = result.dtype
    if not (
        g.facts.is_native("overwritten_rows", T)
        and g.facts.replaces(result, cache)
        and g.facts.used_once(cache)
    ):
        return None
    if not (
        cache.ndim == 4 and static.is_fixed(cache.shape) and (0 < static.bounds(rows.shape[2])[0])
    ):
        return None
    if not (
        static.bounds(rows.shape[2])[1] <= cache.shape[2]
        and static.same(static.replaced(rows.shape, 2, cache.shape[2]), cache.shape)
    ):
        return None
    if not g.facts.index_strides(index)[1:] == [0, 0 if static.same(rows.shape[2], 1) else 1, 0]:
        return None
    # start = smaller(index[:, 0, 0, 0], cache.shape[2] - rows.shape[2])
    start = g.smaller(
        g.getitem(index, (slice(None, None), 0, 0, 0)), cache.shape[2] - rows.shape[2]
    )
    # overwritten_rows(cache, rows, cast(start, int32))
    return g.overwritten_rows(cache, rows, g.cast(start, INT32))


# rules/rewrites/fusions.yaml: finite_is_no_nan
# match: isnan(x)
@rewrite(
    "finite_is_no_nan",
    "fuse",
    [Call("isnan", x=Bind("x"))],
)
def rewrite_finite_is_no_nan(g: Builder, result: Operand, *, x: Tensor) -> Results:
    if not g.facts.is_finite(x):
        return None
    # expand(constant(False, bool), result.shape)
    return g.expand(g.constant(False, BOOL), result.shape)


# rules/rewrites/fusions.yaml: finite_is_no_infinity
# match: x == infinity
@rewrite(
    "finite_is_no_infinity",
    "fuse",
    [Call("equal", a=Bind("x"), b=Bind("infinity"))],
)
def rewrite_finite_is_no_infinity(
    g: Builder, result: Operand, *, x: Tensor, infinity: Tensor
) -> Results:
    if not (static.number(infinity) in [static.inf, -static.inf] and g.facts.is_finite(x)):
        return None
    # expand(constant(False, bool), result.shape)
    return g.expand(g.constant(False, BOOL), result.shape)


# rules/rewrites/fusions.yaml: padding_in_convolution
# match: convolve(padded := pad(x, low, high, 0), weight, bias, stride, before, after, dilation, groups)
@rewrite(
    "padding_in_convolution",
    "fuse",
    [
        Call(
            "convolve",
            x=Bind(
                "padded", Call("pad", x=Bind("x"), before=Bind("low"), after=Bind("high"), value=0)
            ),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
            dilation=Bind("dilation"),
            groups=Bind("groups"),
        )
    ],
)
def rewrite_padding_in_convolution(
    g: Builder,
    result: Operand,
    *,
    padded: Operand,
    x: Operand,
    low: Any,
    high: Any,
    weight: Operand,
    bias: Operand,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
) -> Results:
    if not (
        g.facts.used_once(padded)
        and static.is_fixed(low + high)
        and (static.min(low + high) == 0)
        and (static.max(low[:2] + high[:2]) == 0)
    ):
        return None
    if not static.bounds(static.prod(x.shape[1:]))[0] > 0:
        return None
    if not static.all(
        [
            static.max(p + a, q + b) < taps
            for p, q, a, b, taps in static.zip(low[2:], high[2:], before, after, weight.shape[2:])
        ]
    ):
        return None
    first, last = [
        [a + b for a, b in static.zip(own, more[2:])]
        for own, more in [(before, low), (after, high)]
    ]
    # convolve(x, weight, bias, stride, first, last, dilation, groups)
    return g.convolve(x, weight, bias, stride, first, last, dilation, groups)


# rules/rewrites/fusions.yaml: stem_as_overlapping_blocks
# match: convolve(x, weight, bias, [step, step], before, after, [1, 1], 1)
@rewrite(
    "stem_as_overlapping_blocks",
    "fuse",
    [
        Call(
            "convolve",
            x=Bind("x"),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=[Bind("step"), Bind("step")],
            before=Bind("before"),
            after=Bind("after"),
            dilation=[1, 1],
            groups=1,
        )
    ],
    package="tensorrt_rtx",
    tuned=True,
)
def rewrite_stem_as_overlapping_blocks(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    weight: Operand,
    bias: Operand,
    step: Any,
    before: Any,
    after: Any,
) -> Results:
    T = result.dtype
    if not helpers.is_stem(g, x, weight, step):
        return None
    if not 2 * step <= static.min(weight.shape[2:]):
        return None
    if not static.any([count % step > 0 for count in weight.shape[2:] + before]):
        return None
    kernel = [taps // step for taps in weight.shape[2:]]
    widths = [step + taps % step for taps in weight.shape[2:]]
    blocks = [size + taps - 1 for size, taps in static.zip(result.shape[2:], kernel)]
    # down, across = [tap_shares(taps, step, T) for taps in weight.shape[2:]]
    down, across = [helpers.tap_shares(g, taps, step, T) for taps in weight.shape[2:]]
    # pixels = overlapping_blocks(pad(x, [0, 0] + before, [0, 0] + after, 0), blocks, widths, step)
    pixels = helpers.overlapping_blocks(
        g, g.pad(x, [0, 0] + before, [0, 0] + after, 0), blocks, widths, step
    )
    # filters = overlapping_blocks(weight * down[:, None] * across, kernel, widths, step)
    filters = helpers.overlapping_blocks(
        g,
        g.mul(g.mul(weight, g.getitem(down, (slice(None, None), None))), across),
        kernel,
        widths,
        step,
    )
    # convolve(pixels, filters, bias, [1, 1], [0, 0], [0, 0], [1, 1], 1)
    return g.convolve(pixels, filters, bias, [1, 1], [0, 0], [0, 0], [1, 1], 1)


# rules/rewrites/fusions.yaml: stem_as_blocks
# match: convolve(x, weight, bias, [step, step], before, after, [1, 1], 1)
@rewrite(
    "stem_as_blocks",
    "fuse",
    [
        Call(
            "convolve",
            x=Bind("x"),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=[Bind("step"), Bind("step")],
            before=Bind("before"),
            after=Bind("after"),
            dilation=[1, 1],
            groups=1,
        )
    ],
    package="tensorrt_rtx",
    tuned=True,
)
def rewrite_stem_as_blocks(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    weight: Operand,
    bias: Operand,
    step: Any,
    before: Any,
    after: Any,
) -> Results:
    if not (helpers.is_stem(g, x, weight, step) and step <= static.min(weight.shape[2:])):
        return None
    if not static.all([count % step == 0 for count in weight.shape[2:] + before]):
        return None
    kernel = [taps // step for taps in weight.shape[2:]]
    padding_before = [count // step for count in before]
    read = [
        size + taps - 1 - count
        for size, taps, count in static.zip(result.shape[2:], kernel, padding_before)
    ]
    blocks = [
        static.min(static.ceil(size / step), most) for size, most in static.zip(x.shape[2:], read)
    ]
    padding_after = [most - count for most, count in static.zip(read, blocks)]
    is_unaligned = x.shape[1] * step * step % 8 > 0
    channels = 4 if is_unaligned and static.max(kernel) > 2 else x.shape[1]
    # pixels = stacked_blocks(x, blocks, step, channels)
    pixels = helpers.stacked_blocks(g, x, blocks, step, channels)
    # filters = stacked_blocks(weight, kernel, step, channels)
    filters = helpers.stacked_blocks(g, weight, kernel, step, channels)
    # convolve(pixels, filters, bias, [1, 1], padding_before, padding_after, [1, 1], 1)
    return g.convolve(pixels, filters, bias, [1, 1], padding_before, padding_after, [1, 1], 1)


# rules/rewrites/pooling.yaml: max_pooling_by_slices
# match: select(window_larger(cast(isnan(x), dtype), **options) > 0, fill, window_larger(x, kernel, stride, before, after))
@rewrite(
    "max_pooling_by_slices",
    "fuse",
    [
        Call(
            "select",
            mask=Call(
                "greater",
                a=Call(
                    "window_larger",
                    x=Call("cast", x=Call("isnan", x=Bind("x")), dtype=Bind("dtype")),
                    kernel=Bind("kernel"),
                    stride=Bind("stride"),
                    before=Bind("before"),
                    after=Bind("after"),
                ),
                b=0,
            ),
            a=Bind("fill"),
            b=Call(
                "window_larger",
                x=Bind("x"),
                kernel=Bind("kernel"),
                stride=Bind("stride"),
                before=Bind("before"),
                after=Bind("after"),
            ),
        )
    ],
    dtypes=[FLOAT16, BFLOAT16, FLOAT32],
)
def rewrite_max_pooling_by_slices(
    g: Builder,
    result: Operand,
    *,
    x: Tensor,
    dtype: Any,
    kernel: Any,
    stride: Any,
    before: Any,
    after: Any,
    fill: Operand,
) -> Results:
    if not static.number(fill) != static.number(fill):
        return None
    most_taps = 9
    if not (x.ndim == 4 and static.prod(kernel) <= most_taps and (not g.facts.in_loop(result))):
        return None
    # window_max_of_slices(x, kernel, stride, before, after)
    return helpers.window_max_of_slices(g, x, kernel, stride, before, after)


# rules/rewrites/pooling.yaml: nan_by_average_pooling
# match: select(window_larger(cast(isnan(x), dtype), **options) > 0, fill, window_larger(x, kernel, stride, before, after))
@rewrite(
    "nan_by_average_pooling",
    "fuse",
    [
        Call(
            "select",
            mask=Call(
                "greater",
                a=Call(
                    "window_larger",
                    x=Call("cast", x=Call("isnan", x=Bind("x")), dtype=Bind("dtype")),
                    kernel=Bind("kernel"),
                    stride=Bind("stride"),
                    before=Bind("before"),
                    after=Bind("after"),
                ),
                b=0,
            ),
            a=Bind("fill"),
            b=Call(
                "window_larger",
                x=Bind("x"),
                kernel=Bind("kernel"),
                stride=Bind("stride"),
                before=Bind("before"),
                after=Bind("after"),
            ),
        )
    ],
    dtypes=[FLOAT16, BFLOAT16, FLOAT32],
)
def rewrite_nan_by_average_pooling(
    g: Builder,
    result: Operand,
    *,
    x: Tensor,
    dtype: Any,
    kernel: Any,
    stride: Any,
    before: Any,
    after: Any,
    fill: Operand,
) -> Results:
    if not static.number(fill) != static.number(fill):
        return None
    if not (g.facts.maker_of(x) == "relu" and static.same(before, after)):
        return None
    # select(isnan(window_mean(x, kernel=kernel, stride=stride, before=before, after=after)), fill, window_larger(x, kernel=kernel, stride=stride, before=before, after=after))
    return g.select(
        g.isnan(g.window_mean(x, kernel=kernel, stride=stride, before=before, after=after)),
        fill,
        g.window_larger(x, kernel=kernel, stride=stride, before=before, after=after),
    )


# rules/rewrites/pooling.yaml: average_pooling_in_halves
# match: cast(mean := window_mean(cast(x, float32), **options), dtype)
@rewrite(
    "average_pooling_in_halves",
    "fuse",
    [
        Call(
            "cast",
            x=Bind(
                "mean",
                Call(
                    "window_mean",
                    x=Call("cast", x=Bind("x"), dtype=FLOAT32),
                    kernel=Bind("kernel"),
                    stride=Bind("stride"),
                    before=Bind("before"),
                    after=Bind("after"),
                ),
            ),
            dtype=Bind("dtype"),
        )
    ],
    dtypes=[FLOAT16, BFLOAT16],
    package="tensorrt_rtx",
)
def rewrite_average_pooling_in_halves(
    g: Builder,
    result: Operand,
    *,
    mean: Tensor,
    x: Tensor,
    kernel: Any,
    stride: Any,
    before: Any,
    after: Any,
    dtype: Any,
) -> Results:
    T = result.dtype
    if not (x.dtype == T and g.facts.used_once(mean) and g.facts.is_native("window_mean", T)):
        return None
    # window_mean(x, kernel=kernel, stride=stride, before=before, after=after)
    return g.window_mean(x, kernel=kernel, stride=stride, before=before, after=after)


# rules/rewrites/quantization.yaml: fold_batch_norm_into_scales
# match: channel_affine(made := convolve(x, fake_quantize(weight, unit, 0, levels), bias, **options), scale, shift)
@rewrite(
    "fold_batch_norm_into_scales",
    "fuse",
    [
        Call(
            "channel_affine",
            x=Bind(
                "made",
                Call(
                    "convolve",
                    x=Bind("x"),
                    weight=Call(
                        "fake_quantize",
                        x=Bind("weight"),
                        scale=Bind("unit"),
                        axis=0,
                        levels=Bind("levels"),
                    ),
                    bias=Bind("bias"),
                    stride=Bind("stride"),
                    before=Bind("before"),
                    after=Bind("after"),
                    dilation=Bind("dilation"),
                    groups=Bind("groups"),
                ),
            ),
            scale=Bind("scale"),
            shift=Bind("shift"),
        )
    ],
    dtypes=[FLOAT32],
)
def rewrite_fold_batch_norm_into_scales(
    g: Builder,
    result: Operand,
    *,
    made: Operand,
    x: Operand,
    weight: Operand,
    unit: Operand,
    levels: Any,
    bias: Operand,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
    scale: Operand,
    shift: Operand,
) -> Results:
    if not (
        g.facts.is_weight([weight, bias, scale, shift])
        and g.facts.used_once(made)
        and helpers.can_scale_steps(g, unit, scale)
    ):
        return None
    # units = unit * larger(scale, 0 - scale)
    units = g.mul(unit, g.larger(scale, g.sub(0, scale)))
    # filters = fake_quantize(scaled_filters(weight, scale, groups, False), units, 0, levels)
    filters = g.fake_quantize(
        helpers.scaled_filters(g, weight, scale, groups, False), units, 0, levels
    )
    # convolve(x, filters, shift if bias is None else bias * scale + shift, stride=stride, before=before, after=after, dilation=dilation, groups=groups)
    return g.convolve(
        x,
        filters,
        shift if bias is None else g.add(g.mul(bias, scale), shift),
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/quantization.yaml: fold_batch_norm_into_scales.rounded
# match: channel_affine( wide := cast( half := cast(made := convolve(x, fake_quantize(weight, unit, 0, levels), bias, **options), low), float32), scale, shift)
@rewrite(
    "fold_batch_norm_into_scales",
    "fuse",
    [
        Call(
            "channel_affine",
            x=Bind(
                "wide",
                Call(
                    "cast",
                    x=Bind(
                        "half",
                        Call(
                            "cast",
                            x=Bind(
                                "made",
                                Call(
                                    "convolve",
                                    x=Bind("x"),
                                    weight=Call(
                                        "fake_quantize",
                                        x=Bind("weight"),
                                        scale=Bind("unit"),
                                        axis=0,
                                        levels=Bind("levels"),
                                    ),
                                    bias=Bind("bias"),
                                    stride=Bind("stride"),
                                    before=Bind("before"),
                                    after=Bind("after"),
                                    dilation=Bind("dilation"),
                                    groups=Bind("groups"),
                                ),
                            ),
                            dtype=Bind("low"),
                        ),
                    ),
                    dtype=FLOAT32,
                ),
            ),
            scale=Bind("scale"),
            shift=Bind("shift"),
        )
    ],
    dtypes=[FLOAT32],
)
def rewrite_fold_batch_norm_into_scales__rounded(
    g: Builder,
    result: Operand,
    *,
    wide: Operand,
    half: Tensor,
    made: Tensor,
    x: Tensor,
    weight: Tensor,
    unit: Tensor,
    levels: Any,
    bias: Tensor,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
    low: Any,
    scale: Operand,
    shift: Operand,
) -> Results:
    T = result.dtype
    if not (
        g.facts.is_weight([weight, bias, scale, shift])
        and g.facts.used_once([made, half, wide])
        and helpers.can_scale_steps(g, unit, scale)
    ):
        return None
    # units = unit * larger(scale, 0 - scale)
    units = g.mul(unit, g.larger(scale, g.sub(0, scale)))
    # filters = fake_quantize(scaled_filters(weight, scale, groups, False), units, 0, levels)
    filters = g.fake_quantize(
        helpers.scaled_filters(g, weight, scale, groups, False), units, 0, levels
    )
    # cast(cast(convolve(x, filters, shift if bias is None else bias * scale + shift, stride=stride, before=before, after=after, dilation=dilation, groups=groups), low), T)
    return g.cast(
        g.cast(
            g.convolve(
                x,
                filters,
                shift if bias is None else g.add(g.mul(bias, scale), shift),
                stride=stride,
                before=before,
                after=after,
                dilation=dilation,
                groups=groups,
            ),
            low,
        ),
        T,
    )


# rules/rewrites/quantization.yaml: models_own_pairs_as_layers
# match: x @ weight
@rewrite(
    "models_own_pairs_as_layers",
    "fuse",
    [Call("matmul", a=Bind("x"), b=Bind("weight"))],
    dtypes=[FLOAT16, BFLOAT16, FLOAT32],
)
def rewrite_models_own_pairs_as_layers(
    g: Builder, result: Operand, *, x: Operand, weight: Operand
) -> Results:
    T = result.dtype
    if not (g.facts.quantization_step(x) is not None and x.ndim > 1):
        return None
    # scales = quantization_scales(weight, 'int8')
    scales = g.facts.quantization_scales(weight, "int8")
    if not scales is not None:
        return None
    # step = reshape(constant(quantization_step(x), float32), [])
    step = g.reshape(g.constant(g.facts.quantization_step(x), FLOAT32), [])
    # left = fake_quantize(cast(x, float32), step, 0, 'int8')
    left = g.fake_quantize(g.cast(x, FLOAT32), step, 0, "int8")
    # cast(left @ fake_quantize(cast(weight, float32), constant(scales, float32), 1, 'int8'), T)
    return g.cast(
        g.matmul(
            left, g.fake_quantize(g.cast(weight, FLOAT32), g.constant(scales, FLOAT32), 1, "int8")
        ),
        T,
    )


# rules/rewrites/quantization.yaml: weight_stays_narrow
# match: x @ weight
@rewrite(
    "weight_stays_narrow",
    "fuse",
    [Call("matmul", a=Bind("x"), b=Bind("weight"))],
    dtypes=[FLOAT16, BFLOAT16, FLOAT32],
)
def rewrite_weight_stays_narrow(
    g: Builder, result: Operand, *, x: Operand, weight: Operand
) -> Results:
    T = result.dtype
    if g.facts.is_exact("matmul", T):
        return None
    # avoids_int8 = T == bfloat16 and has_fault('bfloat16_int8_weight')
    avoids_int8 = T == BFLOAT16 and g.facts.has_fault("bfloat16_int8_weight")
    formats = ["int4", "float8"] if avoids_int8 else ["int4", "int8", "float8"]
    # found = [[levels, quantization_scales(weight, levels)] for levels in formats]
    found = [[levels, g.facts.quantization_scales(weight, levels)] for levels in formats]
    found = [pair for pair in found if pair[1] is not None]
    if not static.len(found) > 0:
        return None
    # levels, scales = (found[0][0], constant(found[0][1], T))
    levels, scales = (found[0][0], g.constant(found[0][1], T))
    # x @ fake_quantize(weight, scales, 2 - scales.ndim, levels)
    return g.matmul(x, g.fake_quantize(weight, scales, 2 - scales.ndim, levels))


# rules/rewrites/shared_weights.yaml: joined_projections
# match: x @ weight
@rewrite(
    "joined_projections",
    "fuse",
    [Call("matmul", a=Bind("x"), b=Bind("weight"))],
    dtypes=[FLOAT16, BFLOAT16],
)
def rewrite_joined_projections(
    g: Builder, result: Operand, *, x: Operand, weight: Operand
) -> Results:
    if not (g.facts.shares_weights() and g.facts.is_weight(weight) and (weight.ndim == 2)):
        return None
    # earlier, widths = sibling_widths(weight)
    earlier, widths = g.facts.sibling_widths(weight)
    if not static.min(widths) < static.max(widths):
        return None
    # narrow(x @ with_siblings(weight), -1, sum(earlier), weight.shape[1])
    return helpers.narrow(
        g, g.matmul(x, g.facts.with_siblings(weight)), -1, static.sum(earlier), weight.shape[1]
    )


# rules/rewrites/shared_weights.yaml: row_as_sum
# match: x @ weight
@rewrite(
    "row_as_sum",
    "fuse",
    [Call("matmul", a=Bind("x"), b=Bind("weight"))],
    dtypes=[FLOAT16, BFLOAT16],
    package="tensorrt_rtx",
    tuned=True,
)
def rewrite_row_as_sum(g: Builder, result: Operand, *, x: Operand, weight: Operand) -> Results:
    T = result.dtype
    if not (
        g.facts.shares_weights()
        and g.facts.is_weight(weight)
        and (weight.ndim == 2)
        and static.same(static.prod(x.shape[:-1]), 1)
    ):
        return None
    least_side, most_widening = (512, 8)
    if not (
        least_side <= static.min(weight.shape)
        and weight.shape[1] <= most_widening * weight.shape[0]
    ):
        return None
    if not (not g.facts.in_loop(result) and (not g.facts.is_quantized(x))):
        return None
    # row = barrier(x, 'recomputation') if weight.shape[0] > weight.shape[1] else x
    row = g.barrier(x, "recomputation") if weight.shape[0] > weight.shape[1] else x
    # columns = reshape(mirrored(weight), x.shape[:-2] + weight.shape[::-1])
    columns = g.reshape(helpers.mirrored(g, weight), x.shape[:-2] + weight.shape[::-1])
    # columns = cast(barrier(columns, 'precomputation'), float32)
    columns = g.cast(g.barrier(columns, "precomputation"), FLOAT32)
    # reshape(cast(reduce_sum(cast(row, float32) * columns, [-1]), T), result.shape)
    return g.reshape(
        g.cast(g.reduce_sum(g.mul(g.cast(row, FLOAT32), columns), [-1]), T), result.shape
    )


# rules/rewrites/slow_kernels.yaml: input_transposed_once
# match: convolve(x, weight, bias, **options)
@rewrite(
    "input_transposed_once",
    "fuse",
    [
        Call(
            "convolve",
            x=Bind("x"),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
            dilation=Bind("dilation"),
            groups=Bind("groups"),
        )
    ],
    package="tensorrt_rtx",
    tuned=True,
)
def rewrite_input_transposed_once(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    weight: Operand,
    bias: Operand,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
) -> Results:
    if not (
        g.facts.is_input(x)
        and x.ndim == 4
        and (not g.facts.used_once(x))
        and (static.bounds(x.shape[1])[0] >= 32)
        and helpers.is_large_activation(g, x)
    ):
        return None
    # convolve(permute(barrier(permute(x, [0, 2, 3, 1]), 'fusion'), [0, 3, 1, 2]), weight, bias, stride=stride, before=before, after=after, dilation=dilation, groups=groups)
    return g.convolve(
        g.permute(g.barrier(g.permute(x, [0, 2, 3, 1]), "fusion"), [0, 3, 1, 2]),
        weight,
        bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/slow_kernels.yaml: small_image_mean_by_pooling
# match: cast(mean := reduce_mean(cast(x, float32), [2, 3], keepdim), dtype)
@rewrite(
    "small_image_mean_by_pooling",
    "fuse",
    [
        Call(
            "cast",
            x=Bind(
                "mean",
                Call(
                    "reduce_mean",
                    x=Call("cast", x=Bind("x"), dtype=FLOAT32),
                    dims=[2, 3],
                    keepdim=Bind("keepdim"),
                ),
            ),
            dtype=Bind("dtype"),
        )
    ],
    dtypes=[FLOAT16],
    package="tensorrt_rtx",
    tuned=True,
)
def rewrite_small_image_mean_by_pooling(
    g: Builder, result: Operand, *, mean: Tensor, x: Tensor, keepdim: Any, dtype: Any
) -> Results:
    T = result.dtype
    if not (
        x.dtype == T
        and x.ndim == 4
        and g.facts.used_once(mean)
        and static.is_fixed(x.shape[1:])
        and g.facts.follows_convolution(x)
    ):
        return None
    if not (
        1 < static.prod(x.shape[2:]) < helpers.many_pixels(g)
        and static.bounds(x.shape[0])[0] > 0
        and helpers.is_large_activation(g, x)
    ):
        return None
    # reshape(window_mean(x, x.shape[2:], [1, 1], [0, 0], [0, 0]), result.shape)
    return g.reshape(g.window_mean(x, x.shape[2:], [1, 1], [0, 0], [0, 0]), result.shape)


# rules/rewrites/slow_kernels.yaml: image_mean_in_runs
# match: cast(mean := reduce_mean(cast(x, float32), [2, 3], keepdim), dtype)
@rewrite(
    "image_mean_in_runs",
    "fuse",
    [
        Call(
            "cast",
            x=Bind(
                "mean",
                Call(
                    "reduce_mean",
                    x=Call("cast", x=Bind("x"), dtype=FLOAT32),
                    dims=[2, 3],
                    keepdim=Bind("keepdim"),
                ),
            ),
            dtype=Bind("dtype"),
        )
    ],
    dtypes=[FLOAT16],
    package="tensorrt_rtx",
    tuned=True,
)
def rewrite_image_mean_in_runs(
    g: Builder, result: Operand, *, mean: Tensor, x: Tensor, keepdim: Any, dtype: Any
) -> Results:
    T = result.dtype
    if not (x.ndim == 4 and g.facts.used_once(mean) and helpers.is_large_image(g, x)):
        return None
    # reshape(cast(mean_of_pixels(x), T), result.shape)
    return g.reshape(g.cast(helpers.mean_of_pixels(g, x), T), result.shape)


# rules/rewrites/slow_kernels.yaml: image_norm_in_runs
# match: ((centred := x - reduce_mean(x, dims, True)) - reduce_mean(centred, dims, True)) / sqrt( reduce_mean(centred * centred, dims, True) + eps)
# match: (centred := x - reduce_mean(x, dims, True)) / sqrt(reduce_mean(centred * centred, dims, True) + eps)
@rewrite(
    "image_norm_in_runs",
    "fuse",
    [
        Call(
            "div",
            a=Call(
                "sub",
                a=Bind(
                    "centred",
                    Call(
                        "sub",
                        a=Bind("x"),
                        b=Call("reduce_mean", x=Bind("x"), dims=Bind("dims"), keepdim=True),
                    ),
                ),
                b=Call("reduce_mean", x=Bind("centred"), dims=Bind("dims"), keepdim=True),
            ),
            b=Call(
                "sqrt",
                x=Call(
                    "add",
                    a=Call(
                        "reduce_mean",
                        x=Call("mul", a=Bind("centred"), b=Bind("centred")),
                        dims=Bind("dims"),
                        keepdim=True,
                    ),
                    b=Bind("eps"),
                ),
            ),
        ),
        Call(
            "div",
            a=Bind(
                "centred",
                Call(
                    "sub",
                    a=Bind("x"),
                    b=Call("reduce_mean", x=Bind("x"), dims=Bind("dims"), keepdim=True),
                ),
            ),
            b=Call(
                "sqrt",
                x=Call(
                    "add",
                    a=Call(
                        "reduce_mean",
                        x=Call("mul", a=Bind("centred"), b=Bind("centred")),
                        dims=Bind("dims"),
                        keepdim=True,
                    ),
                    b=Bind("eps"),
                ),
            ),
        ),
    ],
    dtypes=[FLOAT32],
    package="tensorrt_rtx",
    tuned=True,
)
def rewrite_image_norm_in_runs(
    g: Builder, result: Operand, *, centred: Operand, x: Operand, dims: Any, eps: Operand
) -> Results:
    if not (
        x.ndim > 2
        and dims == [*static.range(2, x.ndim)]
        and static.is_fixed(x.shape[1])
        and (eps.ndim == 0)
    ):
        return None
    # image = narrowed(unshaped(x))
    image = g.facts.narrowed(g.facts.unshaped(x))
    if not (
        image.ndim in [3, 4]
        and static.same(image.shape[0], x.shape[0])
        and helpers.is_large_image(g, image)
    ):
        return None
    if not (
        image.shape[1] % x.shape[1] == 0
        and static.bounds(image.shape[2])[1] >= helpers.rows_per_run(g, image)
    ):
        return None
    # pixels = image if image.ndim == 4 else image[..., None]
    pixels = image if image.ndim == 4 else g.getitem(image, (..., None))
    # offsets = cast(pixels, float32) - by_groups(mean_for_norm(pixels), x.shape[1])
    offsets = g.sub(
        g.cast(pixels, FLOAT32), helpers.by_groups(g, helpers.mean_for_norm(g, pixels), x.shape[1])
    )
    # variance = by_groups(mean_of_squares(offsets), x.shape[1])
    variance = helpers.by_groups(g, helpers.mean_of_squares(g, offsets), x.shape[1])
    # reshape(offsets * reciprocal(sqrt(variance + eps)), result.shape)
    return g.reshape(g.mul(offsets, g.reciprocal(g.sqrt(g.add(variance, eps)))), result.shape)


# rules/rewrites/slow_kernels.yaml: sum_in_the_outputs_order
# match: handed_over(permute(made := a + b, [0, 2, 3, 1]), name)
@rewrite(
    "sum_in_the_outputs_order",
    "fuse",
    [
        Call(
            "handed_over",
            x=Call(
                "permute", x=Bind("made", Call("add", a=Bind("a"), b=Bind("b"))), order=[0, 2, 3, 1]
            ),
            name=Bind("name"),
        )
    ],
    dtypes=[FLOAT16, BFLOAT16, FLOAT32],
    package="tensorrt_rtx",
    tuned=True,
)
def rewrite_sum_in_the_outputs_order(
    g: Builder, result: Operand, *, made: Operand, a: Operand, b: Operand, name: Any
) -> Results:
    if not (
        helpers.is_large_activation(g, made)
        and g.facts.used_once(made)
        and static.same(a.shape, b.shape)
        and (not g.facts.follows_convolution(made))
    ):
        return None
    # handed_over(permute(a, [0, 2, 3, 1]) + permute(b, [0, 2, 3, 1]), name)
    return g.handed_over(g.add(g.permute(a, [0, 2, 3, 1]), g.permute(b, [0, 2, 3, 1])), name)


# rules/rewrites/slow_kernels.yaml: norm_over_channels
# match: permute(made := cast(wide := standardize(cast(x, float32), scale, shift, 1, eps), dtype), [0, 3, 1, 2])
@rewrite(
    "norm_over_channels",
    "fuse",
    [
        Call(
            "permute",
            x=Bind(
                "made",
                Call(
                    "cast",
                    x=Bind(
                        "wide",
                        Call(
                            "standardize",
                            x=Call("cast", x=Bind("x"), dtype=FLOAT32),
                            scale=Bind("scale"),
                            shift=Bind("shift"),
                            count=1,
                            eps=Bind("eps"),
                        ),
                    ),
                    dtype=Bind("dtype"),
                ),
            ),
            order=[0, 3, 1, 2],
        )
    ],
    package="tensorrt_rtx",
    tuned=True,
)
def rewrite_norm_over_channels(
    g: Builder,
    result: Operand,
    *,
    made: Operand,
    wide: Tensor,
    x: Tensor,
    scale: Tensor,
    shift: Tensor,
    eps: Any,
    dtype: Any,
) -> Results:
    T = result.dtype
    if not (
        g.facts.used_once([wide, made])
        and scale.ndim <= 1
        and (shift.ndim <= 1)
        and helpers.is_large_activation(g, x)
    ):
        return None
    # normed = standardized_over(cast(permute(x, [0, 3, 1, 2]), float32), [1], eps)
    normed = helpers.standardized_over(g, g.cast(g.permute(x, [0, 3, 1, 2]), FLOAT32), [1], eps)
    # cast(normed * reshape(scale, [-1, 1, 1]) + reshape(shift, [-1, 1, 1]), T)
    return g.cast(
        g.add(g.mul(normed, g.reshape(scale, [-1, 1, 1])), g.reshape(shift, [-1, 1, 1])), T
    )


# rules/rewrites/voiding.yaml: void_before_product
# match: select(failed, void, made := x @ weight)
@rewrite(
    "void_before_product",
    "fuse",
    [
        Call(
            "select",
            mask=Bind("failed"),
            a=Bind("void"),
            b=Bind("made", Call("matmul", a=Bind("x"), b=Bind("weight"))),
        )
    ],
    dtypes=[FLOAT16, BFLOAT16, FLOAT32],
)
def rewrite_void_before_product(
    g: Builder,
    result: Operand,
    *,
    failed: Mask,
    void: Operand,
    made: Operand,
    x: Operand,
    weight: Operand,
) -> Results:
    if not (
        helpers.is_voiding(g, failed, void)
        and g.facts.used_once(made)
        and (not g.facts.is_quantized(x))
    ):
        return None
    if not (
        g.facts.is_weight(weight)
        and weight.ndim > 1
        and (0 < weight.shape[-2])
        and (2 * weight.shape[-2] <= weight.shape[-1])
    ):
        return None
    # select(failed, void, x) @ weight
    return g.matmul(g.select(failed, void, x), weight)


# rules/rewrites/voiding.yaml: void_before_epilogue
# match: select(failed, void, made := x + bias)
@rewrite(
    "void_before_epilogue",
    "fuse",
    [
        Call(
            "select",
            mask=Bind("failed"),
            a=Bind("void"),
            b=Bind("made", Call("add", a=Bind("x"), b=Bind("bias"))),
        )
    ],
    dtypes=[FLOAT16, BFLOAT16, FLOAT32],
)
def rewrite_void_before_epilogue(
    g: Builder,
    result: Operand,
    *,
    failed: Mask,
    void: Operand,
    made: Operand,
    x: Operand,
    bias: Operand,
) -> Results:
    if not (
        helpers.is_voiding(g, failed, void)
        and helpers.is_epilogue(g, made, x)
        and g.facts.is_weight(bias)
    ):
        return None
    # select(failed, nan, x) + bias
    return g.add(g.select(failed, static.nan, x), bias)


# rules/rewrites/voiding.yaml: void_before_epilogue.reshape
# match: select(failed, void, made := reshape(x, shape))
@rewrite(
    "void_before_epilogue",
    "fuse",
    [
        Call(
            "select",
            mask=Bind("failed"),
            a=Bind("void"),
            b=Bind("made", Call("reshape", x=Bind("x"), shape=Bind("shape"))),
        )
    ],
    dtypes=[FLOAT16, BFLOAT16, FLOAT32],
)
def rewrite_void_before_epilogue__reshape(
    g: Builder,
    result: Operand,
    *,
    failed: Mask,
    void: Operand,
    made: Operand,
    x: Operand,
    shape: Any,
) -> Results:
    if not (helpers.is_voiding(g, failed, void) and helpers.is_epilogue(g, made, x)):
        return None
    # reshape(select(failed, nan, x), shape)
    return g.reshape(g.select(failed, static.nan, x), shape)


# rules/rewrites/voiding.yaml: void_before_epilogue.slice
# match: select(failed, void, made := strided(x, **options))
@rewrite(
    "void_before_epilogue",
    "fuse",
    [
        Call(
            "select",
            mask=Bind("failed"),
            a=Bind("void"),
            b=Bind(
                "made",
                Call(
                    "strided",
                    x=Bind("x"),
                    start=Bind("start"),
                    size=Bind("size"),
                    step=Bind("step"),
                ),
            ),
        )
    ],
    dtypes=[FLOAT16, BFLOAT16, FLOAT32],
)
def rewrite_void_before_epilogue__slice(
    g: Builder,
    result: Operand,
    *,
    failed: Mask,
    void: Operand,
    made: Operand,
    x: Operand,
    start: Any,
    size: Any,
    step: Any,
) -> Results:
    if not (helpers.is_voiding(g, failed, void) and helpers.is_epilogue(g, made, x)):
        return None
    # strided(select(failed, nan, x), start=start, size=size, step=step)
    return g.strided(g.select(failed, static.nan, x), start=start, size=size, step=step)


# rules/rewrites/voiding.yaml: void_before_epilogue.cast
# match: select(failed, void, made := cast(x, dtype))
@rewrite(
    "void_before_epilogue",
    "fuse",
    [
        Call(
            "select",
            mask=Bind("failed"),
            a=Bind("void"),
            b=Bind("made", Call("cast", x=Bind("x"), dtype=Bind("dtype"))),
        )
    ],
    dtypes=[FLOAT16, BFLOAT16, FLOAT32],
)
def rewrite_void_before_epilogue__cast(
    g: Builder,
    result: Operand,
    *,
    failed: Mask,
    void: Operand,
    made: Operand,
    x: Tensor,
    dtype: Any,
) -> Results:
    T = result.dtype
    if not (helpers.is_voiding(g, failed, void) and helpers.is_epilogue(g, made, x)):
        return None
    # cast(select(failed, nan, x), T)
    return g.cast(g.select(failed, static.nan, x), T)


# rules/rewrites/voiding.yaml: void_by_a_row
# match: select(failed, void, x)
@rewrite(
    "void_by_a_row",
    "fuse",
    [Call("select", mask=Bind("failed"), a=Bind("void"), b=Bind("x"))],
    dtypes=[FLOAT16, BFLOAT16, FLOAT32],
    package="tensorrt_rtx",
)
def rewrite_void_by_a_row(
    g: Builder, result: Operand, *, failed: Mask, void: Operand, x: Operand
) -> Results:
    if not (helpers.is_voiding(g, failed, void) and x.ndim > 1 and static.is_fixed(x.shape[-1])):
        return None
    if not (not g.facts.is_matrix_product(x) and (not g.facts.follows_convolution(x))):
        return None
    if not (
        static.bounds(static.prod(x.shape))[1] >= 2**16
        and static.bounds(static.prod(x.shape[:-1]))[1] >= 64
    ):
        return None
    # x * barrier(expand(select(failed, void, 1), x.shape[-1:]), 'recomputation')
    return g.mul(x, g.barrier(g.expand(g.select(failed, void, 1), x.shape[-1:]), "recomputation"))


# rules/rewrites/attention.yaml: open_scores_scaled
# match: softmax(cast(query @ key, float32), dim)
@rewrite(
    "open_scores_scaled",
    "legalize",
    [
        Call(
            "softmax",
            x=Call("cast", x=Call("matmul", a=Bind("query"), b=Bind("key")), dtype=FLOAT32),
            dim=Bind("dim"),
        )
    ],
    dtypes=[FLOAT32],
)
def rewrite_open_scores_scaled(
    g: Builder, result: Operand, *, query: Tensor, key: Tensor, dim: Any
) -> Results:
    if not helpers.has_open_scores(g, query, key):
        return None
    # softmax(scores_in_range(query, key), dim)
    return g.softmax(helpers.scores_in_range(g, query, key), dim)


# rules/rewrites/attention.yaml: open_scores_scaled.masked
# match: softmax(cast(query @ key, float32) + bias, dim)
@rewrite(
    "open_scores_scaled",
    "legalize",
    [
        Call(
            "softmax",
            x=Call(
                "add",
                a=Call("cast", x=Call("matmul", a=Bind("query"), b=Bind("key")), dtype=FLOAT32),
                b=Bind("bias"),
            ),
            dim=Bind("dim"),
        )
    ],
    dtypes=[FLOAT32],
)
def rewrite_open_scores_scaled__masked(
    g: Builder, result: Operand, *, query: Tensor, key: Tensor, bias: Operand, dim: Any
) -> Results:
    if not helpers.has_open_scores(g, query, key):
        return None
    # softmax(scores_in_range(query, key) + bias, dim)
    return g.softmax(g.add(helpers.scores_in_range(g, query, key), bias), dim)


# rules/rewrites/documented.yaml: constant_key_by_products
# match: attend_causally(query, key := strided(stored, **options), value)
# match: attend_causally(query, key, value)
@rewrite(
    "constant_key_by_products",
    "legalize",
    [
        Call(
            "attend_causally",
            query=Bind("query"),
            key=Bind(
                "key",
                Call(
                    "strided",
                    x=Bind("stored"),
                    start=Bind("start"),
                    size=Bind("size"),
                    step=Bind("step"),
                ),
            ),
            value=Bind("value"),
        ),
        Call("attend_causally", query=Bind("query"), key=Bind("key"), value=Bind("value")),
    ],
    dtypes=[FLOAT16, BFLOAT16],
    fault="constant_attention_key",
)
def rewrite_constant_key_by_products(
    g: Builder,
    result: Operand,
    *,
    query: Operand,
    key: Operand,
    stored: Operand = None,
    start: Any = None,
    size: Any = None,
    step: Any = None,
    value: Operand,
) -> Results:
    if not g.facts.is_weight(key if stored is None else stored):
        return None
    # attended_by_products(query, key, value)
    return helpers.attended_by_products(g, query, key, value)


# rules/rewrites/documented.yaml: shared_query_by_products
# match: attend_causally(query, key, value)
@rewrite(
    "shared_query_by_products",
    "legalize",
    [Call("attend_causally", query=Bind("query"), key=Bind("key"), value=Bind("value"))],
    dtypes=[BFLOAT16],
    fault="shared_bfloat16_query",
)
def rewrite_shared_query_by_products(
    g: Builder, result: Operand, *, query: Operand, key: Operand, value: Operand
) -> Results:
    if g.facts.used_once(query):
        return None
    # attended_by_products(query, key, value)
    return helpers.attended_by_products(g, query, key, value)


# rules/rewrites/documented.yaml: quantized_attention_by_products
# match: attend_causally(query, key, value)
@rewrite(
    "quantized_attention_by_products",
    "legalize",
    [Call("attend_causally", query=Bind("query"), key=Bind("key"), value=Bind("value"))],
    fault="attention_into_float8",
)
def rewrite_quantized_attention_by_products(
    g: Builder, result: Operand, *, query: Operand, key: Operand, value: Operand
) -> Results:
    if not static.any([levels == "float8" for levels in g.facts.quantized_to(result)]):
        return None
    # attended_by_products(query, key, value)
    return helpers.attended_by_products(g, query, key, value)


# rules/rewrites/attention.yaml: open_scores_scaled.causal
# match: attend_causally(query, key, value)
@rewrite(
    "open_scores_scaled",
    "legalize",
    [Call("attend_causally", query=Bind("query"), key=Bind("key"), value=Bind("value"))],
    dtypes=[FLOAT16],
    final=True,
)
def rewrite_open_scores_scaled__causal(
    g: Builder, result: Operand, *, query: Operand, key: Operand, value: Operand
) -> Results:
    T = result.dtype
    if not helpers.has_open_scores(g, query, key):
        return None
    # excess = excess_of(lengths_along(query, -1) * reduce_larger(lengths_along(key, -1), [1, 2], True))
    excess = helpers.excess_of(
        g,
        g.mul(
            helpers.lengths_along(g, query, -1),
            g.reduce_larger(helpers.lengths_along(g, key, -1), [1, 2], True),
        ),
    )
    # spare = attend_causally(cast(cast(query, float32) / excess, T), key, value)
    spare = g.attend_causally(g.cast(g.div(g.cast(query, FLOAT32), excess), T), key, value)
    # select(abs(result) < inf, result, spare)
    return g.select(g.less(g.abs(result), static.inf), result, spare)


# rules/rewrites/documented.yaml: siblings_as_one_product
# match: x @ weight
@rewrite(
    "siblings_as_one_product",
    "legalize",
    [Call("matmul", a=Bind("x"), b=Bind("weight"))],
    dtypes=[FLOAT16, BFLOAT16],
    fault="sibling_products",
)
def rewrite_siblings_as_one_product(
    g: Builder, result: Operand, *, x: Operand, weight: Operand
) -> Results:
    if not (
        g.facts.is_weight(weight)
        and weight.ndim == 2
        and (g.facts.shares_weights() or helpers.may_be_one_item(g, x))
    ):
        return None
    # earlier, widths = sibling_widths(weight)
    earlier, widths = g.facts.sibling_widths(weight)
    if not static.len(widths) > 1:
        return None
    # narrow(x @ with_siblings(weight), -1, sum(earlier), weight.shape[1])
    return helpers.narrow(
        g, g.matmul(x, g.facts.with_siblings(weight)), -1, static.sum(earlier), weight.shape[1]
    )


# rules/rewrites/documented.yaml: quantized_siblings_apart
# match: x @ (weight := fake_quantize(stored, scale, axis, levels))
@rewrite(
    "quantized_siblings_apart",
    "legalize",
    [
        Call(
            "matmul",
            a=Bind("x"),
            b=Bind(
                "weight",
                Call(
                    "fake_quantize",
                    x=Bind("stored"),
                    scale=Bind("scale"),
                    axis=Bind("axis"),
                    levels=Bind("levels"),
                ),
            ),
        )
    ],
    dtypes=[FLOAT16, BFLOAT16],
    fault="sibling_products",
    final=True,
)
def rewrite_quantized_siblings_apart(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    weight: Operand,
    stored: Operand,
    scale: Operand,
    axis: Any,
    levels: Any,
) -> Results:
    if not (
        helpers.may_be_one_item(g, x)
        and (not g.facts.is_quantized(x))
        and (not g.facts.used_once(x))
    ):
        return None
    for again in static.range(g.facts.use_index(x) + 1):
        # x = barrier(x, 'fusion')
        x = g.barrier(x, "fusion")
    # x @ weight
    return g.matmul(x, weight)


# rules/rewrites/legal_forms.yaml: convolution_in_one_dimension
# match: layer(x, weight, bias, stride, before, after, dilation, groups)
@rewrite(
    "convolution_in_one_dimension",
    "legalize",
    [
        Call(
            "convolve",
            x=Bind("x"),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
            dilation=Bind("dilation"),
            groups=Bind("groups"),
        )
    ],
    needed=True,
)
def rewrite_convolution_in_one_dimension_convolve(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    weight: Operand,
    bias: Operand,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
) -> Results:
    if not x.ndim == 3:
        return None
    # made = convolve(x[..., None], weight[..., None], bias, stride + [1], before + [0], after + [0], dilation + [1], groups)
    made = g.convolve(
        g.getitem(x, (..., None)),
        g.getitem(weight, (..., None)),
        bias,
        stride + [1],
        before + [0],
        after + [0],
        dilation + [1],
        groups,
    )
    # reshape(made, result.shape)
    return g.reshape(made, result.shape)


# rules/rewrites/legal_forms.yaml: convolution_in_one_dimension
# match: layer(x, weight, bias, stride, before, after, dilation, groups)
@rewrite(
    "convolution_in_one_dimension",
    "legalize",
    [
        Call(
            "deconvolve",
            x=Bind("x"),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
            dilation=Bind("dilation"),
            groups=Bind("groups"),
        )
    ],
    needed=True,
)
def rewrite_convolution_in_one_dimension_deconvolve(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    weight: Operand,
    bias: Operand,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
) -> Results:
    if not x.ndim == 3:
        return None
    # made = deconvolve(x[..., None], weight[..., None], bias, stride + [1], before + [0], after + [0], dilation + [1], groups)
    made = g.deconvolve(
        g.getitem(x, (..., None)),
        g.getitem(weight, (..., None)),
        bias,
        stride + [1],
        before + [0],
        after + [0],
        dilation + [1],
        groups,
    )
    # reshape(made, result.shape)
    return g.reshape(made, result.shape)


# rules/rewrites/builds.yaml: groups_apart_from_gather
# match: convolve(reshape(permute(x, [0, 2, 1]), shape), weight, bias, **options)
@rewrite(
    "groups_apart_from_gather",
    "legalize",
    [
        Call(
            "convolve",
            x=Call("reshape", x=Call("permute", x=Bind("x"), order=[0, 2, 1]), shape=Bind("shape")),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
            dilation=Bind("dilation"),
            groups=Bind("groups"),
        )
    ],
    dtypes=[BFLOAT16, FLOAT32],
    fault="gather_before_groups",
)
def rewrite_groups_apart_from_gather(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    shape: Any,
    weight: Operand,
    bias: Operand,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
) -> Results:
    if not (groups > 1 and g.facts.maker_of(x) == "take" and (not static.is_fixed(x.shape))):
        return None
    # convolve(reshape(permute(barrier(x, 'fusion'), [0, 2, 1]), shape), weight, bias, stride=stride, before=before, after=after, dilation=dilation, groups=groups)
    return g.convolve(
        g.reshape(g.permute(g.barrier(x, "fusion"), [0, 2, 1]), shape),
        weight,
        bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/legal_forms.yaml: deconvolution_in_3d
# match: deconvolve(x, weight, bias, **options)
@rewrite(
    "deconvolution_in_3d",
    "legalize",
    [
        Call(
            "deconvolve",
            x=Bind("x"),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
            dilation=Bind("dilation"),
            groups=Bind("groups"),
        )
    ],
    fault="strided_3d_deconvolution",
)
def rewrite_deconvolution_in_3d(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    weight: Operand,
    bias: Operand,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
) -> Results:
    if not x.ndim == 5:
        return None
    # deconvolved_by_convolving(x, weight, bias, stride=stride, before=before, after=after, dilation=dilation, groups=groups)
    return helpers.deconvolved_by_convolving(
        g,
        x,
        weight,
        bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/legal_forms.yaml: uneven_deconvolution
# match: deconvolve(x, weight, bias, **options)
@rewrite(
    "uneven_deconvolution",
    "legalize",
    [
        Call(
            "deconvolve",
            x=Bind("x"),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
            dilation=Bind("dilation"),
            groups=Bind("groups"),
        )
    ],
    fault="uneven_grouped_deconvolution",
)
def rewrite_uneven_deconvolution(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    weight: Operand,
    bias: Operand,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
) -> Results:
    if not (groups > 1 and (not static.is_fixed(x.shape)) and (x.shape[1] != result.shape[1])):
        return None
    # deconvolved_by_convolving(x, weight, bias, stride=stride, before=before, after=after, dilation=dilation, groups=groups)
    return helpers.deconvolved_by_convolving(
        g,
        x,
        weight,
        bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/legal_forms.yaml: dilated_deconvolution
# match: deconvolve(x, weight, bias, **options)
@rewrite(
    "dilated_deconvolution",
    "legalize",
    [
        Call(
            "deconvolve",
            x=Bind("x"),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
            dilation=Bind("dilation"),
            groups=Bind("groups"),
        )
    ],
    fault="strided_dilated_deconvolution",
)
def rewrite_dilated_deconvolution(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    weight: Operand,
    bias: Operand,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
) -> Results:
    if not (static.max(stride) > 1 and static.max(dilation) > 1):
        return None
    # deconvolved_by_convolving(x, weight, bias, stride=stride, before=before, after=after, dilation=dilation, groups=groups)
    return helpers.deconvolved_by_convolving(
        g,
        x,
        weight,
        bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/legal_forms.yaml: lengthened_deconvolution
# match: deconvolve(x, weight, bias, **options)
@rewrite(
    "lengthened_deconvolution",
    "legalize",
    [
        Call(
            "deconvolve",
            x=Bind("x"),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
            dilation=Bind("dilation"),
            groups=Bind("groups"),
        )
    ],
    needed=True,
)
def rewrite_lengthened_deconvolution(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    weight: Operand,
    bias: Operand,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
) -> Results:
    if not static.min(after) < 0:
        return None
    more = [static.max(-(count // step), 0) for count, step in static.zip(after, stride)]
    cropped = [count + extra * step for count, extra, step in static.zip(after, more, stride)]
    # deconvolve(pad(x, [0] * x.ndim, [0, 0] + more, 0), weight, bias, after=cropped, stride=stride, before=before, dilation=dilation, groups=groups)
    return g.deconvolve(
        g.pad(x, [0] * x.ndim, [0, 0] + more, 0),
        weight,
        bias,
        after=cropped,
        stride=stride,
        before=before,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/legal_forms.yaml: channel_affine_as_arithmetic
# match: channel_affine(x, scale, shift)
@rewrite(
    "channel_affine_as_arithmetic",
    "legalize",
    [Call("channel_affine", x=Bind("x"), scale=Bind("scale"), shift=Bind("shift"))],
    needed=True,
)
def rewrite_channel_affine_as_arithmetic(
    g: Builder, result: Operand, *, x: Operand, scale: Operand, shift: Operand
) -> Results:
    trailing = [1] * (x.ndim - 2)
    # x * reshape(scale, scale.shape + trailing) + reshape(shift, shift.shape + trailing)
    return g.add(
        g.mul(x, g.reshape(scale, scale.shape + trailing)), g.reshape(shift, shift.shape + trailing)
    )


# rules/rewrites/legal_forms.yaml: standardize_as_arithmetic
# match: standardize(x, scale, shift, count, eps)
@rewrite(
    "standardize_as_arithmetic",
    "legalize",
    [
        Call(
            "standardize",
            x=Bind("x"),
            scale=Bind("scale"),
            shift=Bind("shift"),
            count=Bind("count"),
            eps=Bind("eps"),
        )
    ],
    needed=True,
)
def rewrite_standardize_as_arithmetic(
    g: Builder, result: Operand, *, x: Operand, scale: Operand, shift: Operand, count: Any, eps: Any
) -> Results:
    if not (not static.is_fixed(x.shape[x.ndim - count :]) or eps <= 0):
        return None
    # standardized_by_means(x, scale, shift, count, eps)
    return helpers.standardized_by_means(g, x, scale, shift, count, eps)


# rules/rewrites/legal_forms.yaml: softmax_of_vector
# match: softmax(x, dim)
@rewrite(
    "softmax_of_vector",
    "legalize",
    [Call("softmax", x=Bind("x"), dim=Bind("dim"))],
    needed=True,
)
def rewrite_softmax_of_vector(g: Builder, result: Operand, *, x: Operand, dim: Any) -> Results:
    if not x.ndim < 2:
        return None
    # reshape(softmax(reshape(x, [1, -1]), 1), x.shape)
    return g.reshape(g.softmax(g.reshape(x, [1, -1]), 1), x.shape)


# rules/rewrites/slow_kernels.yaml: long_groups_in_runs
# match: convolve(x, weight, bias, [1, 1], before, after, [1, 1], groups)
@rewrite(
    "long_groups_in_runs",
    "legalize",
    [
        Call(
            "convolve",
            x=Bind("x"),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=[1, 1],
            before=Bind("before"),
            after=Bind("after"),
            dilation=[1, 1],
            groups=Bind("groups"),
        )
    ],
    package="tensorrt_rtx",
    tuned=True,
)
def rewrite_long_groups_in_runs(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    weight: Operand,
    bias: Operand,
    before: Any,
    after: Any,
    groups: Any,
) -> Results:
    if not (
        groups > 1
        and helpers.is_plain_weight(g, x, weight)
        and (weight.shape[1] % 8 == 0)
        and (static.max(weight.shape[2:]) > helpers.fast_reach(g))
    ):
        return None
    # runs = [max([n for n in range(1, fast_reach() + 1) if taps % n == 0]) for taps in weight.shape[2:]]
    runs = [
        static.max([n for n in static.range(1, helpers.fast_reach(g) + 1) if taps % n == 0])
        for taps in weight.shape[2:]
    ]
    if not static.prod(weight.shape[2:]) // static.prod(runs) <= 16:
        return None
    # convolved_in_runs(x, weight, bias, before, after, groups, runs)
    return helpers.convolved_in_runs(g, x, weight, bias, before, after, groups, runs)


# rules/rewrites/slow_kernels.yaml: far_taps_apart
# match: convolve(x, weight, bias, [1, 1], before, after, dilation, 1)
@rewrite(
    "far_taps_apart",
    "legalize",
    [
        Call(
            "convolve",
            x=Bind("x"),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=[1, 1],
            before=Bind("before"),
            after=Bind("after"),
            dilation=Bind("dilation"),
            groups=1,
        )
    ],
    package="tensorrt_rtx",
    tuned=True,
)
def rewrite_far_taps_apart(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    weight: Operand,
    bias: Operand,
    before: Any,
    after: Any,
    dilation: Any,
) -> Results:
    T = result.dtype
    if not helpers.is_plain_weight(g, x, weight):
        return None
    if not static.max(
        [(taps - 1) * gap for taps, gap in static.zip(weight.shape[2:], dilation)]
    ) >= helpers.fast_reach(g):
        return None
    if not (not g.facts.is_exact("matmul", T) or g.facts.is_fp16_mode()):
        return None
    if not (
        static.prod(weight.shape[2:]) <= 16
        and weight.shape[0] * static.prod(weight.shape[2:]) <= 4 * weight.shape[1]
    ):
        return None
    outputs, inputs, down, across = weight.shape
    # made = permute(x, [0, 2, 3, 1]) @ reshape(permute(weight, [1, 2, 3, 0]), [inputs, -1])
    made = g.matmul(
        g.permute(x, [0, 2, 3, 1]), g.reshape(g.permute(weight, [1, 2, 3, 0]), [inputs, -1])
    )
    # made, total = (pad(made, [0] + before + [0], [0] + after + [0], 0), parameter(bias, 0))
    made, total = (
        g.pad(made, [0] + before + [0], [0] + after + [0], 0),
        helpers.parameter(g, bias, 0),
    )
    for at in static.range(down * across):
        start = [0, at // across * dilation[0], at % across * dilation[1], at * outputs]
        # total = total + cast(strided(made, start, [x.shape[0]] + result.shape[2:] + [outputs], [1] * 4), float32)
        total = g.add(
            total,
            g.cast(
                g.strided(made, start, [x.shape[0]] + result.shape[2:] + [outputs], [1] * 4),
                FLOAT32,
            ),
        )
    # permute(cast(total, T), [0, 3, 1, 2])
    return g.permute(g.cast(total, T), [0, 3, 1, 2])


# rules/rewrites/slow_kernels.yaml: single_pixel_as_sum
# match: convolve(x, weight, bias, stride, [0, 0], [0, 0], dilation, 1)
@rewrite(
    "single_pixel_as_sum",
    "legalize",
    [
        Call(
            "convolve",
            x=Bind("x"),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=Bind("stride"),
            before=[0, 0],
            after=[0, 0],
            dilation=Bind("dilation"),
            groups=1,
        )
    ],
    dtypes=[FLOAT16, BFLOAT16],
    package="tensorrt_rtx",
    tuned=True,
)
def rewrite_single_pixel_as_sum(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    weight: Operand,
    bias: Operand,
    stride: Any,
    dilation: Any,
) -> Results:
    T = result.dtype
    if not (
        helpers.is_plain_weight(g, x, weight)
        and static.same(static.prod(x.shape), x.shape[1])
        and (x.shape[1] >= 512)
        and (not g.facts.in_loop(result))
    ):
        return None
    # filters = cast(barrier(reshape(weight, weight.shape[:2]), 'precomputation'), float32)
    filters = g.cast(g.barrier(g.reshape(weight, weight.shape[:2]), "precomputation"), FLOAT32)
    # total = reduce_sum(cast(reshape(x, [1, -1]), float32) * filters, [1]) + parameter(bias, 0)
    total = g.add(
        g.reduce_sum(g.mul(g.cast(g.reshape(x, [1, -1]), FLOAT32), filters), [1]),
        helpers.parameter(g, bias, 0),
    )
    # reshape(cast(total, T), result.shape)
    return g.reshape(g.cast(total, T), result.shape)


# rules/rewrites/precision.yaml: thin_product_as_sum
# match: a @ b
@rewrite(
    "thin_product_as_sum",
    "precision",
    [Call("matmul", a=Bind("a"), b=Bind("b"))],
    dtypes=[FLOAT16, BFLOAT16, FLOAT32],
    fault="thin_products_round",
)
def rewrite_thin_product_as_sum(g: Builder, result: Operand, *, a: Operand, b: Operand) -> Results:
    T = result.dtype
    few_terms = 4
    if not (
        static.same(b.shape[-1], 1)
        or (static.same(a.shape[-2], 1) and (not g.facts.is_weight(b)))
        or static.bounds(a.shape[-1])[1] <= few_terms
    ):
        return None
    if not (result.ndim < g.facts.limit("axes") and (not g.facts.in_loop(result))):
        return None
    if g.facts.is_quantized([a, b]):
        return None
    # terms = cast(a[..., None], float32) * cast(b[..., None, :, :], float32)
    terms = g.mul(
        g.cast(g.getitem(a, (..., None)), FLOAT32),
        g.cast(g.getitem(b, (..., None, slice(None, None), slice(None, None))), FLOAT32),
    )
    # cast(reduce_sum(eight_terms_or_more(terms, -2), [-2]), T)
    return g.cast(g.reduce_sum(helpers.eight_terms_or_more(g, terms, -2), [-2]), T)


# rules/rewrites/precision.yaml: exact_rows_as_sums
# match: x @ weight
@rewrite(
    "exact_rows_as_sums",
    "precision",
    [Call("matmul", a=Bind("x"), b=Bind("weight"))],
    dtypes=[FLOAT32],
    fault="tf32_forced",
)
def rewrite_exact_rows_as_sums(
    g: Builder, result: Operand, *, x: Operand, weight: Operand
) -> Results:
    T = result.dtype
    if not (
        g.facts.is_exact("matmul", T)
        and g.facts.is_weight(weight)
        and (weight.ndim == 2)
        and helpers.is_large_weight(g, weight)
    ):
        return None
    most_rows = 4
    if not (
        static.bounds(static.prod(x.shape[:-1]))[1] <= most_rows
        and (not g.facts.is_quantized(x))
        and (not g.facts.in_loop(result))
    ):
        return None
    # reshape(reduce_sum(reshape(x, [prod(x.shape[:-1]), 1, x.shape[-1]]) * mirrored(weight), [2]), result.shape)
    return g.reshape(
        g.reduce_sum(
            g.mul(
                g.reshape(x, [static.prod(x.shape[:-1]), 1, x.shape[-1]]),
                helpers.mirrored(g, weight),
            ),
            [2],
        ),
        result.shape,
    )


# rules/rewrites/precision.yaml: exact_large_product
# match: x @ weight
@rewrite(
    "exact_large_product",
    "precision",
    [Call("matmul", a=Bind("x"), b=Bind("weight"))],
    dtypes=[FLOAT32],
    fault="tf32_forced",
    final=True,
)
def rewrite_exact_large_product(
    g: Builder, result: Operand, *, x: Operand, weight: Operand
) -> Results:
    T = result.dtype
    if not (
        g.facts.is_exact("matmul", T)
        and g.facts.is_weight(weight)
        and (weight.ndim == 2)
        and (not g.facts.is_quantized(x))
        and (not g.facts.in_loop(result))
    ):
        return None
    if not helpers.is_large_product(g, x, weight.shape[1]):
        return None
    # earlier_widths, widths = sibling_widths(weight)
    earlier_widths, widths = g.facts.sibling_widths(weight)
    for width in [width for width in earlier_widths if helpers.is_large_product(g, x, width)]:
        # x = barrier(x, 'fusion')
        x = g.barrier(x, "fusion")
    # product_of_stacked_parts(x, weight, splits_at_run_time=is_large_weight(weight))
    return helpers.product_of_stacked_parts(
        g, x, weight, splits_at_run_time=helpers.is_large_weight(g, weight)
    )


# rules/rewrites/precision.yaml: exact_product
# match: a @ b
@rewrite(
    "exact_product",
    "precision",
    [Call("matmul", a=Bind("a"), b=Bind("b"))],
    dtypes=[FLOAT32],
    fault="tf32_forced",
    final=True,
)
def rewrite_exact_product(g: Builder, result: Operand, *, a: Operand, b: Operand) -> Results:
    T = result.dtype
    if not (g.facts.is_exact("matmul", T) and (not g.facts.is_quantized([a, b]))):
        return None
    # left = ready_to_split(a, a.shape[-1:] if is_weight(b) else a.shape[-2:])
    left = helpers.ready_to_split(g, a, a.shape[-1:] if g.facts.is_weight(b) else a.shape[-2:])
    # product_of_parts(left, ready_to_split(b, b.shape[-2:]))
    return helpers.product_of_parts(g, left, helpers.ready_to_split(g, b, b.shape[-2:]))


# rules/rewrites/precision.yaml: exact_thin_convolution
# match: layer(x, weight, bias, **options)
@rewrite(
    "exact_thin_convolution",
    "precision",
    [
        Call(
            "convolve",
            x=Bind("x"),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
            dilation=Bind("dilation"),
            groups=Bind("groups"),
        )
    ],
    dtypes=[FLOAT32],
    fault="tf32_forced",
    final=True,
)
def rewrite_exact_thin_convolution_convolve(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    weight: Operand,
    bias: Operand,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
) -> Results:
    if not (not g.facts.is_tf32_asked() and (not g.facts.is_quantized([x, weight]))):
        return None
    many_channels, alignment = (32, 8)
    if not static.all(
        [
            static.is_fixed(n) and n < many_channels and (n % alignment > 0)
            for n in [x.shape[1], result.shape[1]]
        ]
    ):
        return None
    if "convolve" == "convolve":
        # convolution_of_parts(x, weight, bias, result.shape, stride=stride, before=before, after=after, dilation=dilation, groups=groups)
        return helpers.convolution_of_parts(
            g,
            x,
            weight,
            bias,
            result.shape,
            stride=stride,
            before=before,
            after=after,
            dilation=dilation,
            groups=groups,
        )
    # deconvolution_of_parts(x, weight, bias, stride=stride, before=before, after=after, dilation=dilation, groups=groups)
    return helpers.deconvolution_of_parts(
        g,
        x,
        weight,
        bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/precision.yaml: exact_thin_convolution
# match: layer(x, weight, bias, **options)
@rewrite(
    "exact_thin_convolution",
    "precision",
    [
        Call(
            "deconvolve",
            x=Bind("x"),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
            dilation=Bind("dilation"),
            groups=Bind("groups"),
        )
    ],
    dtypes=[FLOAT32],
    fault="tf32_forced",
    final=True,
)
def rewrite_exact_thin_convolution_deconvolve(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    weight: Operand,
    bias: Operand,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
) -> Results:
    if not (not g.facts.is_tf32_asked() and (not g.facts.is_quantized([x, weight]))):
        return None
    many_channels, alignment = (32, 8)
    if not static.all(
        [
            static.is_fixed(n) and n < many_channels and (n % alignment > 0)
            for n in [x.shape[1], result.shape[1]]
        ]
    ):
        return None
    if "deconvolve" == "convolve":
        # convolution_of_parts(x, weight, bias, result.shape, stride=stride, before=before, after=after, dilation=dilation, groups=groups)
        return helpers.convolution_of_parts(
            g,
            x,
            weight,
            bias,
            result.shape,
            stride=stride,
            before=before,
            after=after,
            dilation=dilation,
            groups=groups,
        )
    # deconvolution_of_parts(x, weight, bias, stride=stride, before=before, after=after, dilation=dilation, groups=groups)
    return helpers.deconvolution_of_parts(
        g,
        x,
        weight,
        bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/precision.yaml: exact_convolution
# match: layer(x, weight, bias, **options)
@rewrite(
    "exact_convolution",
    "precision",
    [
        Call(
            "convolve",
            x=Bind("x"),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
            dilation=Bind("dilation"),
            groups=Bind("groups"),
        )
    ],
    dtypes=[FLOAT32],
    fault="tf32_forced",
    final=True,
)
def rewrite_exact_convolution_convolve(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    weight: Operand,
    bias: Operand,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
) -> Results:
    T = result.dtype
    if not (g.facts.is_exact("convolve", T) and (not g.facts.is_quantized([x, weight]))):
        return None
    if "convolve" == "convolve":
        # convolution_of_parts(x, weight, bias, result.shape, stride=stride, before=before, after=after, dilation=dilation, groups=groups)
        return helpers.convolution_of_parts(
            g,
            x,
            weight,
            bias,
            result.shape,
            stride=stride,
            before=before,
            after=after,
            dilation=dilation,
            groups=groups,
        )
    # deconvolution_of_parts(x, weight, bias, stride=stride, before=before, after=after, dilation=dilation, groups=groups)
    return helpers.deconvolution_of_parts(
        g,
        x,
        weight,
        bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/precision.yaml: exact_convolution
# match: layer(x, weight, bias, **options)
@rewrite(
    "exact_convolution",
    "precision",
    [
        Call(
            "deconvolve",
            x=Bind("x"),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
            dilation=Bind("dilation"),
            groups=Bind("groups"),
        )
    ],
    dtypes=[FLOAT32],
    fault="tf32_forced",
    final=True,
)
def rewrite_exact_convolution_deconvolve(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    weight: Operand,
    bias: Operand,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
) -> Results:
    T = result.dtype
    if not (g.facts.is_exact("deconvolve", T) and (not g.facts.is_quantized([x, weight]))):
        return None
    if "deconvolve" == "convolve":
        # convolution_of_parts(x, weight, bias, result.shape, stride=stride, before=before, after=after, dilation=dilation, groups=groups)
        return helpers.convolution_of_parts(
            g,
            x,
            weight,
            bias,
            result.shape,
            stride=stride,
            before=before,
            after=after,
            dilation=dilation,
            groups=groups,
        )
    # deconvolution_of_parts(x, weight, bias, stride=stride, before=before, after=after, dilation=dilation, groups=groups)
    return helpers.deconvolution_of_parts(
        g,
        x,
        weight,
        bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/precision.yaml: convolution_of_rounded
# match: convolve(x, weight, bias, **options)
@rewrite(
    "convolution_of_rounded",
    "precision",
    [
        Call(
            "convolve",
            x=Bind("x"),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
            dilation=Bind("dilation"),
            groups=Bind("groups"),
        )
    ],
    dtypes=[FLOAT32],
    alternative="rounded_operands",
    final=True,
)
def rewrite_convolution_of_rounded(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    weight: Operand,
    bias: Operand,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
) -> Results:
    if not (not g.facts.is_quantized(x) and (not static.same(weight.shape[1], 1))):
        return None
    # convolve(tf32_parts(x)[0], tf32_parts(weight)[0], bias, stride=stride, before=before, after=after, dilation=dilation, groups=groups)
    return g.convolve(
        helpers.tf32_parts(g, x)[0],
        helpers.tf32_parts(g, weight)[0],
        bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/precision.yaml: narrow_convolution_of_parts
# match: convolve(x, weight, bias, **options)
@rewrite(
    "narrow_convolution_of_parts",
    "precision",
    [
        Call(
            "convolve",
            x=Bind("x"),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
            dilation=Bind("dilation"),
            groups=Bind("groups"),
        )
    ],
    dtypes=[FLOAT32],
    fault="tf32_truncated",
    final=True,
)
def rewrite_narrow_convolution_of_parts(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    weight: Operand,
    bias: Operand,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
) -> Results:
    if not (not g.facts.is_quantized(x) and groups == 1 and static.is_fixed(weight.shape)):
        return None
    many, few, outputs, inputs = (32, 8, weight.shape[0], weight.shape[1])
    if not (
        static.max(inputs, outputs) < many
        and (inputs >= few or outputs > few or (outputs == few and (not static.is_fixed(x.shape))))
    ):
        return None
    depth_for_three = 64
    # inputs, weights = partial_products(x, weight, depth_for_three)
    inputs, weights = helpers.partial_products(g, x, weight, depth_for_three)
    # convolve(stacked_channels(inputs, 1), stacked_channels(weights, 1), bias, stride=stride, before=before, after=after, dilation=dilation, groups=groups)
    return g.convolve(
        helpers.stacked_channels(g, inputs, 1),
        helpers.stacked_channels(g, weights, 1),
        bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/precision.yaml: narrow_convolution_of_rounded
# match: convolve(x, weight, bias, **options)
@rewrite(
    "narrow_convolution_of_rounded",
    "precision",
    [
        Call(
            "convolve",
            x=Bind("x"),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
            dilation=Bind("dilation"),
            groups=Bind("groups"),
        )
    ],
    dtypes=[FLOAT32],
    fault="tf32_truncated",
    final=True,
)
def rewrite_narrow_convolution_of_rounded(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    weight: Operand,
    bias: Operand,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
) -> Results:
    if not (not g.facts.is_quantized(x) and static.is_fixed(weight.shape)):
        return None
    many, few, inputs, outputs = (32, 8, weight.shape[1], weight.shape[0] // groups)
    if not (static.max(inputs, outputs) < many and static.min(inputs, outputs) > few):
        return None
    # convolve(tf32_parts(x)[0], tf32_parts(weight)[0], bias, stride=stride, before=before, after=after, dilation=dilation, groups=groups)
    return g.convolve(
        helpers.tf32_parts(g, x)[0],
        helpers.tf32_parts(g, weight)[0],
        bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/precision.yaml: head_summed_in_float32
# match: x @ weight
@rewrite(
    "head_summed_in_float32",
    "precision",
    [Call("matmul", a=Bind("x"), b=Bind("weight"))],
    dtypes=[FLOAT16],
    fault="half_sums",
    package="tensorrt_rtx",
    final=True,
)
def rewrite_head_summed_in_float32(
    g: Builder, result: Operand, *, x: Operand, weight: Operand
) -> Results:
    T = result.dtype
    if not (
        g.facts.is_built_in(weight)
        and (not g.facts.is_quantized(x))
        and (not g.facts.in_loop(result))
    ):
        return None
    fewest_terms, most_weights = (128, 2**22)
    if not (fewest_terms <= weight.shape[-2] and static.prod(weight.shape) <= most_weights):
        return None
    if static.same(static.prod(x.shape[:-1]), 1):
        return None
    if not g.facts.is_head(result, 1 / 16):
        return None
    # cast(barrier(cast(x, float32) @ cast(weight, float32), 'fusion'), T)
    return g.cast(g.barrier(g.matmul(g.cast(x, FLOAT32), g.cast(weight, FLOAT32)), "fusion"), T)


# rules/rewrites/precision.yaml: long_half_sum_in_runs
# match: x @ weight
@rewrite(
    "long_half_sum_in_runs",
    "precision",
    [Call("matmul", a=Bind("x"), b=Bind("weight"))],
    dtypes=[FLOAT16],
    fault="half_sums",
    final=True,
)
def rewrite_long_half_sum_in_runs(
    g: Builder, result: Operand, *, x: Operand, weight: Operand
) -> Results:
    longest_run = 1024
    if not (
        g.facts.is_fp16_mode() and g.facts.is_weight(weight) and (weight.shape[-2] > longest_run)
    ):
        return None
    # product_in_runs(x, weight, longest_run)
    return helpers.product_in_runs(g, x, weight, longest_run)


# rules/rewrites/precision.yaml: half_product_summed_in_float32
# match: a @ b
@rewrite(
    "half_product_summed_in_float32",
    "precision",
    [Call("matmul", a=Bind("a"), b=Bind("b"))],
    dtypes=[FLOAT16],
    package="tensorrt",
    final=True,
)
def rewrite_half_product_summed_in_float32(
    g: Builder, result: Operand, *, a: Operand, b: Operand
) -> Results:
    T = result.dtype
    if not (not g.facts.is_quantized(a) and (not g.facts.is_quantized(b))):
        return None
    # cast(widened_by_layer(a, b.ndim) @ widened_by_layer(b, a.ndim), T)
    return g.cast(
        g.matmul(helpers.widened_by_layer(g, a, b.ndim), helpers.widened_by_layer(g, b, a.ndim)), T
    )


# rules/rewrites/builds.yaml: mask_apart_from_positions
# match: cast(softmax(scores + (bias := select(mask, 0, hidden)), 2), dtype) @ value
@rewrite(
    "mask_apart_from_positions",
    "faults",
    [
        Call(
            "matmul",
            a=Call(
                "cast",
                x=Call(
                    "softmax",
                    x=Call(
                        "add",
                        a=Bind("scores"),
                        b=Bind("bias", Call("select", mask=Bind("mask"), a=0, b=Bind("hidden"))),
                    ),
                    dim=2,
                ),
                dtype=Bind("dtype"),
            ),
            b=Bind("value"),
        )
    ],
    dtypes=[FLOAT16, BFLOAT16],
    fault="shared_mask_positions",
    final=True,
)
def rewrite_mask_apart_from_positions(
    g: Builder,
    result: Operand,
    *,
    scores: Tensor,
    bias: Tensor,
    mask: Mask,
    hidden: Tensor,
    dtype: Any,
    value: Operand,
) -> Results:
    T = result.dtype
    if not (
        scores.ndim == 3
        and g.facts.maker_of(mask) == "logical_not"
        and (not static.is_fixed(mask.shape))
    ):
        return None
    if static.same(value.shape[-1] % 8, 0):
        return None
    # cast(softmax(scores + barrier(bias, 'fusion'), 2), T) @ value
    return g.matmul(g.cast(g.softmax(g.add(scores, g.barrier(bias, "fusion")), 2), T), value)


# rules/rewrites/documented.yaml: lone_share
# match: softmax(x, dim)
@rewrite(
    "lone_share",
    "faults",
    [Call("softmax", x=Bind("x"), dim=Bind("dim"))],
    fault="softmax_of_one",
)
def rewrite_lone_share(g: Builder, result: Operand, *, x: Operand, dim: Any) -> Results:
    T = result.dtype
    if not static.same(x.shape[dim], 1):
        return None
    # select(abs(x) < inf, constant(1, T), nan)
    return g.select(g.less(g.abs(x), static.inf), g.constant(1, T), static.nan)


# rules/rewrites/documented.yaml: running_sum_by_shifts
# match: running_sum(x, dim)
@rewrite(
    "running_sum_by_shifts",
    "faults",
    [Call("running_sum", x=Bind("x"), dim=Bind("dim"))],
    fault="running_sums_share_axis",
)
def rewrite_running_sum_by_shifts(g: Builder, result: Operand, *, x: Operand, dim: Any) -> Results:
    if not g.facts.has_other_axis(result):
        return None
    for reach in helpers.doublings(g, x, dim):
        # x = x + shifted(x, reach, dim, 0)
        x = g.add(x, helpers.shifted(g, x, reach, dim, 0))
    return x


# rules/rewrites/fusions.yaml: chained_short_sums
# match: reduce_sum(terms, [dim], keepdim)
@rewrite(
    "chained_short_sums",
    "faults",
    [Call("reduce_sum", x=Bind("terms"), dims=[Bind("dim")], keepdim=Bind("keepdim"))],
    dtypes=[UINT8, INT8, INT16, INT32, INT64, FLOAT16, BFLOAT16, FLOAT32],
    package="tensorrt_rtx",
    final=True,
)
def rewrite_chained_short_sums(
    g: Builder, result: Operand, *, terms: Operand, dim: Any, keepdim: Any
) -> Results:
    if not 2 < static.bounds(terms.shape[dim])[1] < g.facts.limit("written_out_terms"):
        return None
    longest_chain = 4
    if not g.facts.short_sums_before(terms) >= longest_chain:
        return None
    # barrier(reduce_sum(terms, [dim], keepdim), 'recomputation')
    return g.barrier(g.reduce_sum(terms, [dim], keepdim), "recomputation")


# rules/rewrites/slow_kernels.yaml: heads_moved_at_once
# match: x @ weight
@rewrite(
    "heads_moved_at_once",
    "faults",
    [Call("matmul", a=Bind("x"), b=Bind("weight"))],
    dtypes=[FLOAT16, BFLOAT16],
    package="tensorrt_rtx",
    tuned=True,
)
def rewrite_heads_moved_at_once(
    g: Builder, result: Operand, *, x: Operand, weight: Operand
) -> Results:
    if not (
        g.facts.is_built_in(weight)
        and weight.ndim == 2
        and (not g.facts.is_quantized(x))
        and (not g.facts.in_loop(result))
        and helpers.is_many_rows(g, x)
    ):
        return None
    # earlier, widths = sibling_widths(weight)
    earlier, widths = g.facts.sibling_widths(weight)
    if not (static.len(widths) == 3 and static.min(widths) >= 64):
        return None
    # narrow(barrier(x @ with_siblings(weight), 'fusion'), -1, sum(earlier), weight.shape[1])
    return helpers.narrow(
        g,
        g.barrier(g.matmul(x, g.facts.with_siblings(weight)), "fusion"),
        -1,
        static.sum(earlier),
        weight.shape[1],
    )


# rules/rewrites/workarounds.yaml: uint8_as_comparison
# match: cast(x, bool)
@rewrite(
    "uint8_as_comparison",
    "faults",
    [Call("cast", x=Bind("x"), dtype=BOOL)],
    fault="uint8_to_bool",
)
def rewrite_uint8_as_comparison(g: Builder, result: Operand, *, x: Tensor) -> Results:
    if not g.facts.narrowed(x).dtype == UINT8:
        return None
    # narrowed(x) > 0
    return g.greater(g.facts.narrowed(x), 0)


# rules/rewrites/workarounds.yaml: least_integer_apart
# match: abs(x)
@rewrite(
    "least_integer_apart",
    "faults",
    [Call("abs", x=Bind("x"))],
    dtypes=[INT32, INT64],
    fault="least_integer_abs",
)
def rewrite_least_integer_apart(g: Builder, result: Operand, *, x: Operand) -> Results:
    T = result.dtype
    if not static.bounds(x)[0] == static.lowest(T):
        return None
    # select(x == lowest(T), x, larger(x, 0 - larger(x, lowest(T) + 1)))
    return g.select(
        g.equal(x, static.lowest(T)), x, g.larger(x, g.sub(0, g.larger(x, static.lowest(T) + 1)))
    )


# rules/rewrites/workarounds.yaml: layer_between_casts
# match: cast(wide := cast(x, float32), dtype)
@rewrite(
    "layer_between_casts",
    "faults",
    [Call("cast", x=Bind("wide", Call("cast", x=Bind("x"), dtype=FLOAT32)), dtype=Bind("dtype"))],
    dtypes=[FLOAT16, BFLOAT16],
    fault="integer_to_half_dropped",
)
def rewrite_layer_between_casts(
    g: Builder, result: Operand, *, wide: Tensor, x: Tensor, dtype: Any
) -> Results:
    T = result.dtype
    if not x.dtype not in [FLOAT16, BFLOAT16]:
        return None
    # cast(barrier(wide, 'cast_merging'), T)
    return g.cast(g.barrier(wide, "cast_merging"), T)


# rules/rewrites/workarounds.yaml: product_rounded_apart
# match: operation(left * right, other)
@rewrite(
    "product_rounded_apart",
    "faults",
    [Call("add", a=Call("mul", a=Bind("left"), b=Bind("right")), b=Bind("other"))],
    dtypes=[FLOAT16, BFLOAT16],
    fault="fused_half_product",
)
def rewrite_product_rounded_apart_add(
    g: Builder, result: Operand, *, left: Operand, right: Operand, other: Operand
) -> Results:
    # add(rounded_product(left, right), other)
    return g.add(helpers.rounded_product(g, left, right), other)


# rules/rewrites/workarounds.yaml: product_rounded_apart
# match: operation(left * right, other)
@rewrite(
    "product_rounded_apart",
    "faults",
    [Call("sub", a=Call("mul", a=Bind("left"), b=Bind("right")), b=Bind("other"))],
    dtypes=[FLOAT16, BFLOAT16],
    fault="fused_half_product",
)
def rewrite_product_rounded_apart_sub(
    g: Builder, result: Operand, *, left: Operand, right: Operand, other: Operand
) -> Results:
    # sub(rounded_product(left, right), other)
    return g.sub(helpers.rounded_product(g, left, right), other)


# rules/rewrites/workarounds.yaml: product_rounded_apart.second
# match: operation(other, left * right)
@rewrite(
    "product_rounded_apart",
    "faults",
    [Call("add", a=Bind("other"), b=Call("mul", a=Bind("left"), b=Bind("right")))],
    dtypes=[FLOAT16, BFLOAT16],
    fault="fused_half_product",
)
def rewrite_product_rounded_apart__second_add(
    g: Builder, result: Operand, *, other: Operand, left: Operand, right: Operand
) -> Results:
    # add(other, rounded_product(left, right))
    return g.add(other, helpers.rounded_product(g, left, right))


# rules/rewrites/workarounds.yaml: product_rounded_apart.second
# match: operation(other, left * right)
@rewrite(
    "product_rounded_apart",
    "faults",
    [Call("sub", a=Bind("other"), b=Call("mul", a=Bind("left"), b=Bind("right")))],
    dtypes=[FLOAT16, BFLOAT16],
    fault="fused_half_product",
)
def rewrite_product_rounded_apart__second_sub(
    g: Builder, result: Operand, *, other: Operand, left: Operand, right: Operand
) -> Results:
    # sub(other, rounded_product(left, right))
    return g.sub(other, helpers.rounded_product(g, left, right))


# rules/rewrites/workarounds.yaml: products_kept_apart
# match: operation(a, b)
@rewrite(
    "products_kept_apart",
    "faults",
    [Call("add", a=Bind("a"), b=Bind("b"))],
    dtypes=[FLOAT32],
    fault="summed_products",
)
def rewrite_products_kept_apart_add(
    g: Builder, result: Operand, *, a: Operand, b: Operand
) -> Results:
    if not (g.facts.is_matrix_product(a) and g.facts.is_matrix_product(b)):
        return None
    # add(barrier(a, 'fusion'), barrier(b, 'fusion'))
    return g.add(g.barrier(a, "fusion"), g.barrier(b, "fusion"))


# rules/rewrites/workarounds.yaml: products_kept_apart
# match: operation(a, b)
@rewrite(
    "products_kept_apart",
    "faults",
    [Call("sub", a=Bind("a"), b=Bind("b"))],
    dtypes=[FLOAT32],
    fault="summed_products",
)
def rewrite_products_kept_apart_sub(
    g: Builder, result: Operand, *, a: Operand, b: Operand
) -> Results:
    if not (g.facts.is_matrix_product(a) and g.facts.is_matrix_product(b)):
        return None
    # sub(barrier(a, 'fusion'), barrier(b, 'fusion'))
    return g.sub(g.barrier(a, "fusion"), g.barrier(b, "fusion"))


# rules/rewrites/workarounds.yaml: products_kept_apart
# match: operation(a, b)
@rewrite(
    "products_kept_apart",
    "faults",
    [Call("mul", a=Bind("a"), b=Bind("b"))],
    dtypes=[FLOAT32],
    fault="summed_products",
)
def rewrite_products_kept_apart_mul(
    g: Builder, result: Operand, *, a: Operand, b: Operand
) -> Results:
    if not (g.facts.is_matrix_product(a) and g.facts.is_matrix_product(b)):
        return None
    # mul(barrier(a, 'fusion'), barrier(b, 'fusion'))
    return g.mul(g.barrier(a, "fusion"), g.barrier(b, "fusion"))


# rules/rewrites/workarounds.yaml: convolution_after_addend
# match: (made := convolve(x, weight, bias, stride, before, after, dilation, 1)) + addend, in either order
@rewrite(
    "convolution_after_addend",
    "faults",
    [
        Call(
            "add",
            a=Bind(
                "made",
                Call(
                    "convolve",
                    x=Bind("x"),
                    weight=Bind("weight"),
                    bias=Bind("bias"),
                    stride=Bind("stride"),
                    before=Bind("before"),
                    after=Bind("after"),
                    dilation=Bind("dilation"),
                    groups=1,
                ),
            ),
            b=Bind("addend"),
        ),
        Call(
            "add",
            a=Bind("addend"),
            b=Bind(
                "made",
                Call(
                    "convolve",
                    x=Bind("x"),
                    weight=Bind("weight"),
                    bias=Bind("bias"),
                    stride=Bind("stride"),
                    before=Bind("before"),
                    after=Bind("after"),
                    dilation=Bind("dilation"),
                    groups=1,
                ),
            ),
        ),
    ],
    dtypes=[FLOAT16, BFLOAT16, FLOAT32],
    fault="summed_convolutions",
    final=True,
)
def rewrite_convolution_after_addend(
    g: Builder,
    result: Operand,
    *,
    made: Operand,
    x: Operand,
    weight: Operand,
    bias: Operand,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    addend: Operand,
) -> Results:
    if not (
        g.facts.may_overlap(made, addend)
        and g.facts.used_once(made)
        and (not g.facts.in_loop(result))
    ):
        return None
    if not (bias is not None and static.bounds(static.prod(addend.shape))[0] > 0):
        return None
    # late = barrier(bias, 'precomputation', first_element(addend, 1))
    late = g.barrier(bias, "precomputation", helpers.first_element(g, addend, 1))
    # convolve(x, weight, late, stride, before, after, dilation, 1) + addend
    return g.add(g.convolve(x, weight, late, stride, before, after, dilation, 1), addend)


# rules/rewrites/workarounds.yaml: convolutions_kept_apart
# match: operation(a, b)
@rewrite(
    "convolutions_kept_apart",
    "faults",
    [Call("add", a=Bind("a"), b=Bind("b"))],
    dtypes=[FLOAT16, BFLOAT16, FLOAT32],
    fault="summed_convolutions",
)
def rewrite_convolutions_kept_apart_add(
    g: Builder, result: Operand, *, a: Operand, b: Operand
) -> Results:
    if not g.facts.may_overlap(a, b):
        return None
    # add(barrier(a, 'fusion'), b)
    return g.add(g.barrier(a, "fusion"), b)


# rules/rewrites/workarounds.yaml: convolutions_kept_apart
# match: operation(a, b)
@rewrite(
    "convolutions_kept_apart",
    "faults",
    [Call("sub", a=Bind("a"), b=Bind("b"))],
    dtypes=[FLOAT16, BFLOAT16, FLOAT32],
    fault="summed_convolutions",
)
def rewrite_convolutions_kept_apart_sub(
    g: Builder, result: Operand, *, a: Operand, b: Operand
) -> Results:
    if not g.facts.may_overlap(a, b):
        return None
    # sub(barrier(a, 'fusion'), b)
    return g.sub(g.barrier(a, "fusion"), b)


# rules/rewrites/workarounds.yaml: convolutions_kept_apart
# match: operation(a, b)
@rewrite(
    "convolutions_kept_apart",
    "faults",
    [Call("mul", a=Bind("a"), b=Bind("b"))],
    dtypes=[FLOAT16, BFLOAT16, FLOAT32],
    fault="summed_convolutions",
)
def rewrite_convolutions_kept_apart_mul(
    g: Builder, result: Operand, *, a: Operand, b: Operand
) -> Results:
    if not g.facts.may_overlap(a, b):
        return None
    # mul(barrier(a, 'fusion'), b)
    return g.mul(g.barrier(a, "fusion"), b)


# rules/rewrites/workarounds.yaml: convolutions_kept_apart
# match: operation(a, b)
@rewrite(
    "convolutions_kept_apart",
    "faults",
    [Call("div", a=Bind("a"), b=Bind("b"))],
    dtypes=[FLOAT16, BFLOAT16, FLOAT32],
    fault="summed_convolutions",
)
def rewrite_convolutions_kept_apart_div(
    g: Builder, result: Operand, *, a: Operand, b: Operand
) -> Results:
    if not g.facts.may_overlap(a, b):
        return None
    # div(barrier(a, 'fusion'), b)
    return g.div(g.barrier(a, "fusion"), b)


# rules/rewrites/workarounds.yaml: convolutions_kept_apart
# match: operation(a, b)
@rewrite(
    "convolutions_kept_apart",
    "faults",
    [Call("larger", a=Bind("a"), b=Bind("b"))],
    dtypes=[FLOAT16, BFLOAT16, FLOAT32],
    fault="summed_convolutions",
)
def rewrite_convolutions_kept_apart_larger(
    g: Builder, result: Operand, *, a: Operand, b: Operand
) -> Results:
    if not g.facts.may_overlap(a, b):
        return None
    # larger(barrier(a, 'fusion'), b)
    return g.larger(g.barrier(a, "fusion"), b)


# rules/rewrites/workarounds.yaml: convolutions_kept_apart
# match: operation(a, b)
@rewrite(
    "convolutions_kept_apart",
    "faults",
    [Call("smaller", a=Bind("a"), b=Bind("b"))],
    dtypes=[FLOAT16, BFLOAT16, FLOAT32],
    fault="summed_convolutions",
)
def rewrite_convolutions_kept_apart_smaller(
    g: Builder, result: Operand, *, a: Operand, b: Operand
) -> Results:
    if not g.facts.may_overlap(a, b):
        return None
    # smaller(barrier(a, 'fusion'), b)
    return g.smaller(g.barrier(a, "fusion"), b)


# rules/rewrites/workarounds.yaml: pointwise_convolutions_apart
# match: convolve(made := convolve(x, first, shift, [1, 1], [0, 0], [0, 0], gaps, 1), weight, bias, **options)
@rewrite(
    "pointwise_convolutions_apart",
    "faults",
    [
        Call(
            "convolve",
            x=Bind(
                "made",
                Call(
                    "convolve",
                    x=Bind("x"),
                    weight=Bind("first"),
                    bias=Bind("shift"),
                    stride=[1, 1],
                    before=[0, 0],
                    after=[0, 0],
                    dilation=Bind("gaps"),
                    groups=1,
                ),
            ),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
            dilation=Bind("dilation"),
            groups=Bind("groups"),
        )
    ],
    dtypes=[FLOAT16],
    fault="merged_pointwise_convolutions",
)
def rewrite_pointwise_convolutions_apart(
    g: Builder,
    result: Operand,
    *,
    made: Operand,
    x: Operand,
    first: Operand,
    shift: Operand,
    gaps: Any,
    weight: Operand,
    bias: Operand,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
) -> Results:
    if not (
        g.facts.used_once(made)
        and helpers.is_wide_pointwise(g, first)
        and helpers.is_wide_pointwise(g, weight)
    ):
        return None
    # convolve(barrier(made, 'fusion'), weight, bias, stride=stride, before=before, after=after, dilation=dilation, groups=groups)
    return g.convolve(
        g.barrier(made, "fusion"),
        weight,
        bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/workarounds.yaml: float8_inputs_apart
# match: (pair := fake_quantize(x, scale, axis, 'float8')) @ weight
@rewrite(
    "float8_inputs_apart",
    "faults",
    [
        Call(
            "matmul",
            a=Bind(
                "pair",
                Call(
                    "fake_quantize",
                    x=Bind("x"),
                    scale=Bind("scale"),
                    axis=Bind("axis"),
                    levels="float8",
                ),
            ),
            b=Bind("weight"),
        )
    ],
    dtypes=[FLOAT32],
    fault="shared_float8_input",
    final=True,
)
def rewrite_float8_inputs_apart(
    g: Builder,
    result: Operand,
    *,
    pair: Operand,
    x: Operand,
    scale: Operand,
    axis: Any,
    weight: Operand,
) -> Results:
    if g.facts.used_once(pair):
        return None
    last_bits = static.power(2.0, -22)
    # fake_quantize(x, scale * (1 + use_index(pair) * last_bits), axis, 'float8') @ weight
    return g.matmul(
        g.fake_quantize(x, g.mul(scale, 1 + g.facts.use_index(pair) * last_bits), axis, "float8"),
        weight,
    )


# rules/rewrites/workarounds.yaml: unfused_cast_to_bfloat16
# match: cast(x, bfloat16)
@rewrite(
    "unfused_cast_to_bfloat16",
    "faults",
    [Call("cast", x=Bind("x"), dtype=BFLOAT16)],
    fault="bfloat16_after_product",
)
def rewrite_unfused_cast_to_bfloat16(g: Builder, result: Operand, *, x: Tensor) -> Results:
    if not g.facts.follows_product(x):
        return None
    # cast(barrier(x if x.dtype == float16 else cast(x, float32), 'fusion'), bfloat16)
    return g.cast(g.barrier(x if x.dtype == FLOAT16 else g.cast(x, FLOAT32), "fusion"), BFLOAT16)


# rules/rewrites/workarounds.yaml: unfused_widening
# match: cast(half, float32)
@rewrite(
    "unfused_widening",
    "faults",
    [Call("cast", x=Bind("half"), dtype=FLOAT32)],
    fault="widening_after_product",
)
def rewrite_unfused_widening(g: Builder, result: Operand, *, half: Tensor) -> Results:
    if not (half.dtype == FLOAT16 and g.facts.is_rounded_after_product(half)):
        return None
    # cast(barrier(half, 'fusion'), float32)
    return g.cast(g.barrier(half, "fusion"), FLOAT32)


# rules/rewrites/workarounds.yaml: unfused_cast_to_integer
# match: cast(x, dtype)
@rewrite(
    "unfused_cast_to_integer",
    "faults",
    [Call("cast", x=Bind("x"), dtype=Bind("dtype"))],
    dtypes=[INT32, INT64],
    fault="integer_after_product",
)
def rewrite_unfused_cast_to_integer(
    g: Builder, result: Operand, *, x: Tensor, dtype: Any
) -> Results:
    T = result.dtype
    if not (x.dtype in [FLOAT16, BFLOAT16, FLOAT32] and g.facts.follows_product(x)):
        return None
    # cast(barrier(x, 'fusion'), T)
    return g.cast(g.barrier(x, "fusion"), T)


# rules/rewrites/workarounds.yaml: product_as_output
# match: handed_over(made := a @ b, name)
@rewrite(
    "product_as_output",
    "faults",
    [
        Call(
            "handed_over",
            x=Bind("made", Call("matmul", a=Bind("a"), b=Bind("b"))),
            name=Bind("name"),
        )
    ],
    dtypes=[BFLOAT16],
    fault="bfloat16_after_product",
)
def rewrite_product_as_output(
    g: Builder, result: Operand, *, made: Operand, a: Operand, b: Operand, name: Any
) -> Results:
    least_elements = 2**16
    if not (
        g.facts.used_once(made)
        and g.facts.is_weight(b)
        and (b.ndim == 2)
        and (static.bounds(static.prod(made.shape))[0] >= least_elements)
    ):
        return None
    # handed_over_as_it_is(made, name)
    return g.handed_over_as_it_is(made, name)


# rules/rewrites/workarounds.yaml: unfused_bfloat16_output
# match: handed_over(x, name)
@rewrite(
    "unfused_bfloat16_output",
    "faults",
    [Call("handed_over", x=Bind("x"), name=Bind("name"))],
    dtypes=[BFLOAT16],
    fault="bfloat16_after_product",
)
def rewrite_unfused_bfloat16_output(
    g: Builder, result: Operand, *, x: Operand, name: Any
) -> Results:
    if not g.facts.follows_product(x):
        return None
    # handed_over(barrier(x, 'fusion'), name)
    return g.handed_over(g.barrier(x, "fusion"), name)


# rules/rewrites/workarounds.yaml: repeated_output_apart
# match: output(x, name)
@rewrite(
    "repeated_output_apart",
    "faults",
    [Call("handed_over", x=Bind("x"), name=Bind("name"))],
    fault="repeated_output",
    final=True,
)
def rewrite_repeated_output_apart_handed_over(
    g: Builder, result: Operand, *, x: Operand, name: Any
) -> Results:
    if not g.facts.maker_of(x) != "overwritten_rows":
        return None
    if not g.facts.use_index(x) > 1:
        return None
    for again in static.range(g.facts.use_index(x) - 1):
        # x = barrier(x, 'aliasing')
        x = g.barrier(x, "aliasing")
    # handed_over(x, name)
    return g.handed_over(x, name)


# rules/rewrites/workarounds.yaml: repeated_output_apart
# match: output(x, name)
@rewrite(
    "repeated_output_apart",
    "faults",
    [Call("as_bytes", x=Bind("x"), name=Bind("name"))],
    fault="repeated_output",
    final=True,
)
def rewrite_repeated_output_apart_as_bytes(
    g: Builder, result: Operand, *, x: Operand, name: Any
) -> Results:
    if not g.facts.maker_of(x) != "overwritten_rows":
        return None
    if not g.facts.use_index(x) > 1:
        return None
    for again in static.range(g.facts.use_index(x) - 1):
        # x = barrier(x, 'aliasing')
        x = g.barrier(x, "aliasing")
    # as_bytes(x, name)
    return g.as_bytes(x, name)


# rules/rewrites/workarounds.yaml: attention_operands_apart
# match: attend_causally(query, key, value)
@rewrite(
    "attention_operands_apart",
    "faults",
    [Call("attend_causally", query=Bind("query"), key=Bind("key"), value=Bind("value"))],
    fault="attention_scales_twice",
    final=True,
)
def rewrite_attention_operands_apart(
    g: Builder, result: Operand, *, query: Operand, key: Operand, value: Operand
) -> Results:
    # attend_causally(barrier(query, 'fusion'), barrier(key, 'fusion'), value)
    return g.attend_causally(g.barrier(query, "fusion"), g.barrier(key, "fusion"), value)


# rules/rewrites/workarounds.yaml: resize_by_gathers
# match: resize(x, sizes, align_corners)
@rewrite(
    "resize_by_gathers",
    "faults",
    [Call("resize", x=Bind("x"), sizes=Bind("sizes"), align_corners=Bind("align_corners"))],
    fault="dynamic_resize",
)
def rewrite_resize_by_gathers(
    g: Builder, result: Operand, *, x: Operand, sizes: Any, align_corners: Any
) -> Results:
    T = result.dtype
    if static.is_fixed(x.shape[2:] + sizes):
        return None
    # cast(resampled_by_taps('linear', cast(x, float32), result.shape[2:], align_corners, None), T)
    return g.cast(
        helpers.resampled_by_taps(
            g, "linear", g.cast(x, FLOAT32), result.shape[2:], align_corners, None
        ),
        T,
    )


# rules/rewrites/documented.yaml: branch_resized_by_gathers
# match: resize(x := permute(made, order), sizes, align_corners)
# match: resize(x := cast(permute(made, order), dtype), sizes, align_corners)
@rewrite(
    "branch_resized_by_gathers",
    "faults",
    [
        Call(
            "resize",
            x=Bind("x", Call("permute", x=Bind("made"), order=Bind("order"))),
            sizes=Bind("sizes"),
            align_corners=Bind("align_corners"),
        ),
        Call(
            "resize",
            x=Bind(
                "x",
                Call(
                    "cast",
                    x=Call("permute", x=Bind("made"), order=Bind("order")),
                    dtype=Bind("dtype"),
                ),
            ),
            sizes=Bind("sizes"),
            align_corners=Bind("align_corners"),
        ),
    ],
    fault="resize_after_branch",
)
def rewrite_branch_resized_by_gathers(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    made: Tensor,
    order: Any,
    sizes: Any,
    align_corners: Any,
    dtype: Any = None,
) -> Results:
    T = result.dtype
    if not (g.facts.maker_of(made) == "result_of" and (not static.is_fixed(x.shape + sizes))):
        return None
    # cast(resampled_by_taps('linear', cast(x, float32), result.shape[2:], align_corners, None), T)
    return g.cast(
        helpers.resampled_by_taps(
            g, "linear", g.cast(x, FLOAT32), result.shape[2:], align_corners, None
        ),
        T,
    )


# rules/rewrites/workarounds.yaml: minus_infinity_pooled_apart
# match: window_larger(x, **options)
@rewrite(
    "minus_infinity_pooled_apart",
    "faults",
    [
        Call(
            "window_larger",
            x=Bind("x"),
            kernel=Bind("kernel"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
        )
    ],
    fault="pooled_minus_infinity",
    final=True,
)
def rewrite_minus_infinity_pooled_apart(
    g: Builder, result: Operand, *, x: Operand, kernel: Any, stride: Any, before: Any, after: Any
) -> Results:
    T = result.dtype
    if not g.facts.maker_of(x) not in ["relu", "isnan"]:
        return None
    # select(window_larger(cast(x != -inf, T), kernel=kernel, stride=stride, before=before, after=after) > 0, window_larger(x, kernel=kernel, stride=stride, before=before, after=after), -inf)
    return g.select(
        g.greater(
            g.window_larger(
                g.cast(helpers.not_equal(g, x, -static.inf), T),
                kernel=kernel,
                stride=stride,
                before=before,
                after=after,
            ),
            0,
        ),
        g.window_larger(x, kernel=kernel, stride=stride, before=before, after=after),
        -static.inf,
    )


# rules/rewrites/workarounds.yaml: depthwise_in_float32
# match: convolve(x, weight, bias, **options)
@rewrite(
    "depthwise_in_float32",
    "faults",
    [
        Call(
            "convolve",
            x=Bind("x"),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
            dilation=Bind("dilation"),
            groups=Bind("groups"),
        )
    ],
    dtypes=[BFLOAT16],
    fault="bfloat16_depthwise",
)
def rewrite_depthwise_in_float32(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    weight: Operand,
    bias: Operand,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
) -> Results:
    T = result.dtype
    if not (groups > 1 and static.same(x.shape[1], groups)):
        return None
    # pixels, filters = (cast(x, float32), cast(weight, float32))
    pixels, filters = (g.cast(x, FLOAT32), g.cast(weight, FLOAT32))
    # cast(convolve(pixels, filters, None if bias is None else cast(bias, float32), stride=stride, before=before, after=after, dilation=dilation, groups=groups), T)
    return g.cast(
        g.convolve(
            pixels,
            filters,
            None if bias is None else g.cast(bias, FLOAT32),
            stride=stride,
            before=before,
            after=after,
            dilation=dilation,
            groups=groups,
        ),
        T,
    )


# rules/rewrites/workarounds.yaml: spare_groups
# match: layer(x, weight, bias, **options)
@rewrite(
    "spare_groups",
    "faults",
    [
        Call(
            "convolve",
            x=Bind("x"),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
            dilation=Bind("dilation"),
            groups=Bind("groups"),
        )
    ],
    fault="shared_grouped_kernel",
)
def rewrite_spare_groups_convolve(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    weight: Operand,
    bias: Operand,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
) -> Results:
    if not (groups > 1 and (not static.is_fixed(result.shape)) and g.facts.has_unlike_twin(result)):
        return None
    # longer = None if bias is None else with_spare_groups(bias, 0, groups)
    longer = None if bias is None else helpers.with_spare_groups(g, bias, 0, groups)
    # pixels, filters = (with_spare_groups(x, 1, groups), with_spare_groups(weight, 0, groups))
    pixels, filters = (
        helpers.with_spare_groups(g, x, 1, groups),
        helpers.with_spare_groups(g, weight, 0, groups),
    )
    # convolve(pixels, filters, longer, groups=groups + 8, stride=stride, before=before, after=after, dilation=dilation)[:, :result.shape[1]]
    return g.getitem(
        g.convolve(
            pixels,
            filters,
            longer,
            groups=groups + 8,
            stride=stride,
            before=before,
            after=after,
            dilation=dilation,
        ),
        (slice(None, None), slice(None, result.shape[1])),
    )


# rules/rewrites/workarounds.yaml: spare_groups
# match: layer(x, weight, bias, **options)
@rewrite(
    "spare_groups",
    "faults",
    [
        Call(
            "deconvolve",
            x=Bind("x"),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
            dilation=Bind("dilation"),
            groups=Bind("groups"),
        )
    ],
    fault="shared_grouped_kernel",
)
def rewrite_spare_groups_deconvolve(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    weight: Operand,
    bias: Operand,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
) -> Results:
    if not (groups > 1 and (not static.is_fixed(result.shape)) and g.facts.has_unlike_twin(result)):
        return None
    # longer = None if bias is None else with_spare_groups(bias, 0, groups)
    longer = None if bias is None else helpers.with_spare_groups(g, bias, 0, groups)
    # pixels, filters = (with_spare_groups(x, 1, groups), with_spare_groups(weight, 0, groups))
    pixels, filters = (
        helpers.with_spare_groups(g, x, 1, groups),
        helpers.with_spare_groups(g, weight, 0, groups),
    )
    # deconvolve(pixels, filters, longer, groups=groups + 8, stride=stride, before=before, after=after, dilation=dilation)[:, :result.shape[1]]
    return g.getitem(
        g.deconvolve(
            pixels,
            filters,
            longer,
            groups=groups + 8,
            stride=stride,
            before=before,
            after=after,
            dilation=dilation,
        ),
        (slice(None, None), slice(None, result.shape[1])),
    )


# rules/rewrites/workarounds.yaml: narrow_groups_with_general_kernels
# match: convolve(x, weight, bias, **options)
@rewrite(
    "narrow_groups_with_general_kernels",
    "faults",
    [
        Call(
            "convolve",
            x=Bind("x"),
            weight=Bind("weight"),
            bias=Bind("bias"),
            stride=Bind("stride"),
            before=Bind("before"),
            after=Bind("after"),
            dilation=Bind("dilation"),
            groups=Bind("groups"),
        )
    ],
    dtypes=[FLOAT16, FLOAT32],
    fault="specialised_narrow_groups",
    final=True,
)
def rewrite_narrow_groups_with_general_kernels(
    g: Builder,
    result: Operand,
    *,
    x: Operand,
    weight: Operand,
    bias: Operand,
    stride: Any,
    before: Any,
    after: Any,
    dilation: Any,
    groups: Any,
) -> Results:
    T = result.dtype
    if not (
        groups >= 8 and static.same(weight.shape[1], 4) and (not static.is_fixed(result.shape))
    ):
        return None
    if g.facts.is_exact("convolve", T):
        return None
    static.require(
        not g.facts.is_plain_engine(),
        "a plain engine of ResNeXt's narrow groups is wrong over a range of shapes; use fixed shapes, or a module",
    )
    # convolve(with_general_kernels(x), weight, bias, stride=stride, before=before, after=after, dilation=dilation, groups=groups)
    return g.convolve(
        g.with_general_kernels(x),
        weight,
        bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/workarounds.yaml: view_through_gather
# match: concat(xs, axis)
# match: pad(x, before, after, value)
# match: reshape(x, shape)
# match: permute(x, order)
@rewrite(
    "view_through_gather",
    "faults",
    [
        Call("concat", xs=Bind("xs"), axis=Bind("axis")),
        Call("pad", x=Bind("x"), before=Bind("before"), after=Bind("after"), value=Bind("value")),
        Call("reshape", x=Bind("x"), shape=Bind("shape")),
        Call("permute", x=Bind("x"), order=Bind("order")),
    ],
    fault="misread_view",
    final=True,
)
def rewrite_view_through_gather(
    g: Builder,
    result: Operand,
    *,
    xs: Tensors = None,
    axis: Any = None,
    x: Operand = None,
    before: Any = None,
    after: Any = None,
    value: Operand = None,
    shape: Any = None,
    order: Any = None,
) -> Results:
    if not g.facts.is_misread(result):
        return None
    # barrier(result, 'indexing')
    return g.barrier(result, "indexing")


# rules/rewrites/documented.yaml: heads_apart_from_batch
# match: permute(reshape(x, [length, count, width]), order)
@rewrite(
    "heads_apart_from_batch",
    "faults",
    [
        Call(
            "permute",
            x=Call("reshape", x=Bind("x"), shape=[Bind("length"), Bind("count"), Bind("width")]),
            order=Bind("order"),
        )
    ],
    dtypes=[FLOAT16, BFLOAT16],
    fault="sequence_first_heads",
)
def rewrite_heads_apart_from_batch(
    g: Builder, result: Operand, *, x: Operand, length: Any, count: Any, width: Any, order: Any
) -> Results:
    if not (order[0] == 1 and x.ndim > 1 and static.is_fixed([x.shape[-1], width])):
        return None
    if not (0 < width < x.shape[-1] and x.shape[-1] % width == 0):
        return None
    heads = x.shape[-1] // width
    batch = x.shape[-2] if static.same(x.shape[-2] * heads, count) else count // heads
    if not static.same(batch * heads, count):
        return None
    # made = reshape(permute(reshape(x, [length, batch, heads, width]), [1, 2, 0, 3]), [count, length, width])
    made = g.reshape(
        g.permute(g.reshape(x, [length, batch, heads, width]), [1, 2, 0, 3]), [count, length, width]
    )
    # made if order[1] == 0 else mirrored(made)
    return made if order[1] == 0 else helpers.mirrored(g, made)


# rules/rewrites/workarounds.yaml: rows_restored_before_reshape
# match: permute(reshape(x, shape), order)
@rewrite(
    "rows_restored_before_reshape",
    "faults",
    [Call("permute", x=Call("reshape", x=Bind("x"), shape=Bind("shape")), order=Bind("order"))],
    dtypes=[FLOAT16, BFLOAT16, FLOAT32],
    fault="rows_after_attention",
    final=True,
)
def rewrite_rows_restored_before_reshape(
    g: Builder, result: Operand, *, x: Operand, shape: Any, order: Any
) -> Results:
    T = result.dtype
    if not (T != FLOAT32 or g.facts.narrowed(x).dtype in [FLOAT16, BFLOAT16]):
        return None
    if not (x.ndim > 2 and order[0] > 0 and static.same(shape[0], x.shape[0] * x.shape[1])):
        return None
    if not (not static.same(x.shape[0], 1) and (not static.same(x.shape[1], 1))):
        return None
    # permute(reshape(barrier(x, 'fusion'), shape), order)
    return g.permute(g.reshape(g.barrier(x, "fusion"), shape), order)


# rules/rewrites/workarounds.yaml: slice_after_gather
# match: strided(x, **options)
@rewrite(
    "slice_after_gather",
    "faults",
    [Call("strided", x=Bind("x"), start=Bind("start"), size=Bind("size"), step=Bind("step"))],
    fault="misread_view",
    final=True,
)
def rewrite_slice_after_gather(
    g: Builder, result: Operand, *, x: Operand, start: Any, size: Any, step: Any
) -> Results:
    if not g.facts.is_misread(result):
        return None
    # strided(barrier(x, 'indexing'), start=start, size=size, step=step)
    return g.strided(g.barrier(x, "indexing"), start=start, size=size, step=step)


# rules/rewrites/workarounds.yaml: slice_after_gather.take
# match: take(x, places, axis)
@rewrite(
    "slice_after_gather",
    "faults",
    [Call("take", x=Bind("x"), index=Bind("places"), axis=Bind("axis"))],
    fault="misread_view",
    final=True,
)
def rewrite_slice_after_gather__take(
    g: Builder, result: Operand, *, x: Operand, places: Index, axis: Any
) -> Results:
    if not g.facts.is_misread(result):
        return None
    # take(barrier(x, 'indexing'), places, axis)
    return g.take(g.barrier(x, "indexing"), places, axis)


# rules/rewrites/slow_kernels.yaml: heads_moved_at_once.joined
# match: strided(x, **options)
@rewrite(
    "heads_moved_at_once",
    "faults",
    [Call("strided", x=Bind("x"), start=Bind("start"), size=Bind("size"), step=Bind("step"))],
    dtypes=[FLOAT16, BFLOAT16],
    package="tensorrt_rtx",
    tuned=True,
    final=True,
)
def rewrite_heads_moved_at_once__joined(
    g: Builder, result: Operand, *, x: Operand, start: Any, size: Any, step: Any
) -> Results:
    if not (
        g.facts.use_count(x) == 3
        and g.facts.is_matrix_product(x)
        and static.same(3 * static.prod(result.shape), static.prod(x.shape))
        and helpers.is_many_rows(g, x)
    ):
        return None
    # strided(barrier(x, 'fusion'), start=start, size=size, step=step)
    return g.strided(g.barrier(x, "fusion"), start=start, size=size, step=step)


# rules/rewrites/slow_kernels.yaml: dynamic_product_as_convolution
# match: x @ weight
@rewrite(
    "dynamic_product_as_convolution",
    "faults",
    [Call("matmul", a=Bind("x"), b=Bind("weight"))],
    dtypes=[FLOAT16, BFLOAT16],
    package="tensorrt_rtx",
    cards=[9],
    tuned=True,
)
def rewrite_dynamic_product_as_convolution(
    g: Builder, result: Operand, *, x: Operand, weight: Operand
) -> Results:
    if not (
        g.facts.is_built_in(weight)
        and weight.ndim == 2
        and (not g.facts.is_quantized(x))
        and (not g.facts.in_loop(result))
    ):
        return None
    if not (
        not static.is_fixed(x.shape)
        and static.bounds(static.prod(x.shape))[0] > 0
        and helpers.is_many_rows(g, x)
    ):
        return None
    depth, width = weight.shape
    least_side, most_width = (256, 16384)
    if not (
        depth % 8 == 0
        and width % 8 == 0
        and (least_side <= static.min(depth, width))
        and (width <= most_width)
    ):
        return None
    # row = permute(reshape(x, [1, 1, prod(x.shape[:-1]), depth]), [0, 3, 1, 2])
    row = g.permute(g.reshape(x, [1, 1, static.prod(x.shape[:-1]), depth]), [0, 3, 1, 2])
    # made = convolve(row, reshape(mirrored(weight), [width, depth, 1, 1]), None, [2, 1], [0, 0], [0, 0], [1, 1], 1)
    made = g.convolve(
        row,
        g.reshape(helpers.mirrored(g, weight), [width, depth, 1, 1]),
        None,
        [2, 1],
        [0, 0],
        [0, 0],
        [1, 1],
        1,
    )
    # reshape(permute(made, [0, 2, 3, 1]), result.shape)
    return g.reshape(g.permute(made, [0, 2, 3, 1]), result.shape)
