# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from typing import Any, Literal
from trtrules.generated.tables import (
    BFLOAT16,
    BOOL,
    COMPLEX64,
    FLOAT,
    FLOAT16,
    FLOAT32,
    INT32,
    INT64,
    INT8,
    INTEGER,
    INTEGRAL,
    UINT8,
)
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.roles import (
    DType,
    Dim,
    Dims,
    Floats,
    Index,
    Ints,
    Mask,
    Number,
    Operand,
    Results,
    Sizes,
    Subscript,
    Tensor,
    Tensors,
    Typed,
)


# rules/helpers/scatter.yaml: accumulated
def accumulated(g: Builder, x: Operand, indices: Subscript, values: Operand) -> Results:
    x, values = g.alike(x, values)
    T = g.dtype_of(x, values)
    leading, trailing = (x.shape[: static.len(indices)], x.shape[static.len(indices) :])
    # places = reshape(iota(prod(leading)), leading)[subscript_of(indices)]
    places = g.getitem(g.reshape(g.iota(static.prod(leading)), leading), subscript_of(g, indices))
    # values = reshape(expand(values, places.shape + trailing), [prod(places.shape), prod(trailing)])
    values = g.reshape(
        g.expand(values, places.shape + trailing),
        [static.prod(places.shape), static.prod(trailing)],
    )
    # rows = reshape(x, [prod(leading), prod(trailing)])
    rows = g.reshape(x, [static.prod(leading), static.prod(trailing)])
    # reshape(slices_reduced_into(rows, 0, places, values, 'sum', True, T), x.shape)
    return g.reshape(slices_reduced_into(g, rows, 0, places, values, "sum", True, T), x.shape)


# rules/helpers/pooling.yaml: adaptive_average_pooled
def adaptive_average_pooled(g: Builder, x: Operand, count: int, size: Ints) -> Results:
    T = g.dtype_of(x)
    sizes, lengths = (static.repeated(size, count), x.shape[-count:])
    if static.same(sizes, [1] * count):
        # reduce_mean(x, range(-count, 0), True)
        return g.reduce_mean(x, static.range(-count, 0), True)
    if static.is_fixed(sizes + lengths) and static.all(
        [n > 0 and length % n == 0 for length, n in static.zip(lengths, sizes)]
    ):
        taps = [length // n for length, n in static.zip(lengths, sizes)]
        # x if lengths == sizes else window_mean(x, taps, taps, [0] * count, [0] * count)
        return x if lengths == sizes else g.window_mean(x, taps, taps, [0] * count, [0] * count)
    for at, n in static.zip(static.range(x.ndim - count, x.ndim), sizes):
        # places, own = adaptive_places(x.shape[at], n)
        places, own = adaptive_places(g, x.shape[at], n)
        # own = reshape(own, own.shape + [1] * (x.ndim - at - 1))
        own = g.reshape(own, own.shape + [1] * (x.ndim - at - 1))
        # x = reduce_sum(select(own, take(x, places, at), 0), [at + 1]) / reduce_sum(cast(own, T), [1])
        x = g.div(
            g.reduce_sum(g.select(own, g.take(x, places, at), 0), [at + 1]),
            g.reduce_sum(g.cast(own, T), [1]),
        )
    return x


# rules/helpers/pooling.yaml: adaptive_max_pooled
def adaptive_max_pooled(g: Builder, x: Operand, count: int, size: Ints) -> Results:
    sizes = static.repeated(size, count)
    # window_best(adaptive_windows(x, sizes), adaptive_windows(flat_places(x, count), sizes), count)
    return window_best(
        g,
        adaptive_windows(g, x, sizes),
        adaptive_windows(g, flat_places(g, x, count), sizes),
        count,
    )


# rules/helpers/pooling.yaml: adaptive_places
def adaptive_places(g: Builder, length: int, count: int) -> Results:
    # window = iota(count)[:, None]
    window = g.getitem(g.iota(count), (slice(None, None), None))
    # start, end = (window * length // count, ((window + 1) * length + count - 1) // count)
    start, end = (
        g.floor_div(g.mul(window, length), count),
        g.floor_div(g.sub(g.add(g.mul(g.add(window, 1), length), count), 1), count),
    )
    # places = start + iota(min((length + 2 * count - 2) // count, length))
    places = g.add(start, g.iota(static.min((length + 2 * count - 2) // count, length)))
    # (smaller(places, end - 1), places < end)
    return (g.smaller(places, g.sub(end, 1)), g.less(places, end))


# rules/helpers/pooling.yaml: adaptive_windows
def adaptive_windows(g: Builder, x: Operand, sizes: Ints) -> Results:
    lead = x.ndim - static.len(sizes)
    for at, size in static.enumerate(sizes):
        # x = take(x, adaptive_places(x.shape[lead + 2 * at], size)[0], lead + 2 * at)
        x = g.take(x, adaptive_places(g, x.shape[lead + 2 * at], size)[0], lead + 2 * at)
    return x


# rules/helpers/products.yaml: added_product
def added_product(
    g: Builder, base: Operand, product: Operand, beta: Number, alpha: Number
) -> Results:
    base, product = g.alike(base, product)
    T = g.dtype_of(base, product)
    # term = multiplied(product, alpha)
    term = multiplied(g, product, alpha)
    if static.same(beta, 0):
        return term
    # term | multiplied(base, beta) if T.bool else term + base * beta
    return (
        g.logical_or(term, multiplied(g, base, beta))
        if T == BOOL
        else g.add(term, g.mul(base, beta))
    )


# rules/helpers/detection.yaml: aligned_by_products
def aligned_by_products(
    g: Builder, x: Typed[FLOAT32], rois: Typed[FLOAT32], scale: float, sizes: Ints, aligned: bool
) -> Results:
    (images, channels, height, width), regions = (x.shape, rois.shape[0])
    # down, across = [region_bins(rois, at, scale, sizes[at], aligned) for at in range(2)]
    down, across = [region_bins(g, rois, at, scale, sizes[at], aligned) for at in static.range(2)]
    # y_weights, y_reads, y_zeros = bin_weights(down[0], down[1], height)
    y_weights, y_reads, y_zeros = bin_weights(g, down[0], down[1], height)
    # x_weights, x_reads, x_zeros = bin_weights(across[0], across[1], width)
    x_weights, x_reads, x_zeros = bin_weights(g, across[0], across[1], width)
    # is_own = cast(rois[:, 0, None, None, None], int64) == iota(images)[:, None]
    is_own = g.equal(
        g.cast(g.getitem(rois, (slice(None, None), 0, None, None, None)), INT64),
        g.getitem(g.iota(images), (slice(None, None), None)),
    )
    # pixels = reshape(permute(x, [0, 2, 1, 3]), [images * height, channels * width])
    pixels = g.reshape(g.permute(x, [0, 2, 1, 3]), [images * height, channels * width])
    shape = [regions, sizes[0] * channels, width]
    # rows = merged(select(is_own, y_weights[:, :, None], 0), 2, 3) @ select(abs(pixels) < inf, pixels, 0)
    rows = g.matmul(
        merged(
            g,
            g.select(is_own, g.getitem(y_weights, (slice(None, None), slice(None, None), None)), 0),
            2,
            3,
        ),
        g.select(g.less(g.abs(pixels), static.inf), pixels, 0),
    )
    # pooled = reshape(rows, shape) @ permute(x_weights, [0, 2, 1])
    pooled = g.matmul(g.reshape(rows, shape), g.permute(x_weights, [0, 2, 1]))
    # vertical = concat([merged(is_own & mask[:, :, None], 2, 3) for mask in [y_reads, y_zeros]], 2)
    vertical = g.concat(
        [
            merged(
                g,
                g.logical_and(
                    is_own, g.getitem(mask, (slice(None, None), slice(None, None), None))
                ),
                2,
                3,
            )
            for mask in [y_reads, y_zeros]
        ],
        2,
    )
    # horizontal = permute(concat([x_reads, x_zeros], 2), [0, 2, 1])
    horizontal = g.permute(g.concat([x_reads, x_zeros], 2), [0, 2, 1])
    # signs = [~(pixels < inf), ~(pixels > -inf)]
    signs = [
        g.logical_not(g.less(pixels, static.inf)),
        g.logical_not(g.greater(pixels, -static.inf)),
    ]
    # signs = [reshape(any_product(vertical, concat([signs[at], signs[1 - at]], 0)), shape) for at in range(2)]
    signs = [
        g.reshape(any_product(g, vertical, g.concat([signs[at], signs[1 - at]], 0)), shape)
        for at in static.range(2)
    ]
    # high, low = [any_product(concat([signs[at], signs[1 - at]], 2), horizontal) for at in range(2)]
    high, low = [
        any_product(g, g.concat([signs[at], signs[1 - at]], 2), horizontal)
        for at in static.range(2)
    ]
    # pooled = select(high & low, nan, select(high, inf, select(low, -inf, pooled)))
    pooled = g.select(
        g.logical_and(high, low),
        static.nan,
        g.select(high, static.inf, g.select(low, -static.inf, pooled)),
    )
    # permute(reshape(pooled, [regions, sizes[0], channels, sizes[1]]), [0, 2, 1, 3])
    return g.permute(g.reshape(pooled, [regions, sizes[0], channels, sizes[1]]), [0, 2, 1, 3])


# rules/helpers/detection.yaml: aligned_by_taps
def aligned_by_taps(
    g: Builder,
    x: Typed[FLOAT32],
    rois: Typed[FLOAT32],
    scale: float,
    sizes: Ints,
    count: int,
    aligned: bool,
) -> Results:
    height, width = x.shape[2:]
    # down, across = [region_bins(rois, at, scale, sizes[at], aligned) for at in range(2)]
    down, across = [region_bins(g, rois, at, scale, sizes[at], aligned) for at in static.range(2)]
    # ys, y_weights = bin_taps(down[0], down[1], count, height)
    ys, y_weights = bin_taps(g, down[0], down[1], count, height)
    # xs, x_weights = bin_taps(across[0], across[1], count, width)
    xs, x_weights = bin_taps(g, across[0], across[1], count, width)
    # rows = cast(rois[:, 0, None, None], int64) * height + ys
    rows = g.add(
        g.mul(g.cast(g.getitem(rois, (slice(None, None), 0, None, None)), INT64), height), ys
    )
    # index = merged(rows[:, :, None, :, None] * width + xs[:, None, :, None], 3, 4)
    index = merged(
        g,
        g.add(
            g.mul(
                g.getitem(
                    rows, (slice(None, None), slice(None, None), None, slice(None, None), None)
                ),
                width,
            ),
            g.getitem(xs, (slice(None, None), None, slice(None, None), None)),
        ),
        3,
        4,
    )
    # weights = merged(y_weights[:, :, None, :, None] * x_weights[:, None, :, None], 3, 4)
    weights = merged(
        g,
        g.mul(
            g.getitem(
                y_weights, (slice(None, None), slice(None, None), None, slice(None, None), None)
            ),
            g.getitem(x_weights, (slice(None, None), None, slice(None, None), None)),
        ),
        3,
        4,
    )
    # outside = merged((y_weights < 0)[:, :, None, :, None] | (x_weights < 0)[:, None, :, None], 3, 4)
    outside = merged(
        g,
        g.logical_or(
            g.getitem(
                g.less(y_weights, 0),
                (slice(None, None), slice(None, None), None, slice(None, None), None),
            ),
            g.getitem(g.less(x_weights, 0), (slice(None, None), None, slice(None, None), None)),
        ),
        3,
        4,
    )
    # terms = select(outside[..., None], 0, take(pixel_rows(x), index, 0) * weights[..., None])
    terms = g.select(
        g.getitem(outside, (..., None)),
        0,
        g.mul(g.take(pixel_rows(g, x), index, 0), g.getitem(weights, (..., None))),
    )
    # permute(reduce_sum(terms, [3]), [0, 3, 1, 2])
    return g.permute(g.reduce_sum(terms, [3]), [0, 3, 1, 2])


# rules/helpers/losses.yaml: alignment_loss
def alignment_loss(
    g: Builder, logs: Typed[FLOAT32], labels: Index, frames: Index, lengths: Index, blank: int
) -> Results:
    # at, count = (iota(2 * labels.shape[1] + 1), logs.shape[0])
    at, count = (g.iota(2 * labels.shape[1] + 1), logs.shape[0])
    # path = select(at % 2 == 1, take(pad(labels, [0, 0], [0, 1], blank), at // 2, 1), blank)
    path = g.select(
        g.equal(mod(g, at, 2), 1),
        g.take(g.pad(labels, [0, 0], [0, 1], blank), g.floor_div(at, 2), 1),
        blank,
    )
    # may_skip = path != shifted(path, 2, 1, blank)
    may_skip = not_equal(g, path, shifted(g, path, 2, 1, blank))
    # fed = step_of(take_along(logs, expand(path, [count, *path.shape]), 2))
    fed = g.step_of(g.take_along(logs, g.expand(path, [count, *path.shape]), 2))
    # states = carried(fed, [expand(select(at == 0, constant(0, float32), -inf), path.shape)])
    states = g.carried(
        fed, [g.expand(g.select(g.equal(at, 0), g.constant(0, FLOAT32), -static.inf), path.shape)]
    )
    # stay, step = (states[0], shifted(states[0], 1, 1, -inf))
    stay, step = (states[0], shifted(g, states[0], 1, 1, -static.inf))
    # skip = select(may_skip, shifted(stay, 2, 1, -inf), -inf)
    skip = g.select(may_skip, shifted(g, stay, 2, 1, -static.inf), -static.inf)
    # top = larger(larger(stay, step), skip)
    top = g.larger(g.larger(stay, step), skip)
    # top = select(top == -inf, 0, top)
    top = g.select(g.equal(top, -static.inf), 0, top)
    # update = log(exp(stay - top) + exp(step - top) + exp(skip - top)) + top + fed
    update = g.add(
        g.add(
            g.log(
                g.add(
                    g.add(g.exp(g.sub(stay, top)), g.exp(g.sub(step, top))), g.exp(g.sub(skip, top))
                )
            ),
            top,
        ),
        fed,
    )
    # is_valid = item_of(fed, iota(count)[:, None] < frames)[:, None]
    is_valid = g.getitem(
        g.item_of(fed, g.less(g.getitem(g.iota(count), (slice(None, None), None)), frames)),
        (slice(None, None), None),
    )
    # last = looped(states, [select(is_valid, update, stay)])[1]
    last = g.looped(states, [g.select(is_valid, update, stay)])[1]
    # ends = 2 * lengths[:, None]
    ends = g.mul(2, g.getitem(lengths, (slice(None, None), None)))
    # -log_sum_exp(select((at == ends) | (at == ends - 1), last, -inf), [1], False)
    return g.neg(
        log_sum_exp(
            g,
            g.select(
                g.logical_or(g.equal(at, ends), g.equal(at, g.sub(ends, 1))), last, -static.inf
            ),
            [1],
            False,
        )
    )


# rules/helpers/quantization.yaml: along
def along(g: Builder, vector: Operand, x: Tensor, axis: Dim) -> Results:
    # reshape(vector, replaced([1] * x.ndim, axis, -1) if prod(vector.shape) != 1 else [])
    return g.reshape(
        vector, static.replaced([1] * x.ndim, axis, -1) if static.prod(vector.shape) != 1 else []
    )


# rules/helpers/floats.yaml: angle_of
def angle_of(g: Builder, x: Operand, y: Operand) -> Results:
    x, y = g.alike(x, y)
    # rise, run = (abs(y), abs(x))
    rise, run = (g.abs(y), g.abs(x))
    # acute = select(rise == run, smaller(sign(rise), 1) * (pi / 4), atan(rise / run))
    acute = g.select(
        g.equal(rise, run),
        g.mul(g.smaller(g.sign(rise), 1), static.pi / 4),
        g.atan(g.div(rise, run)),
    )
    # signed_as(select(is_negative(x), pi - acute, acute), y)
    return signed_as(g, g.select(is_negative(g, x), g.sub(static.pi, acute), acute), y)


# rules/helpers/resampling.yaml: antialiased
def antialiased(
    g: Builder,
    kind: str,
    radius: int,
    x: Typed[FLOAT32],
    size: Ints | None,
    align_corners: bool,
    factors: Floats | None,
) -> Results:
    # sizes, made = (resized_sizes(x, size, factors), x)
    sizes, made = (resized_sizes(g, x, size, factors), x)
    for at, n in static.reversed(static.enumerate(sizes)):
        # length, step = (x.shape[2 + at], source_step(x, sizes, at, factors, align_corners, False))
        length, step = (
            x.shape[2 + at],
            source_step(g, x, sizes, at, factors, align_corners, False),
        )
        widest = static.max(
            length // static.max(n - 1, 1) + 1,
            1 if factors is None else static.ceil(1 / factors[at]),
        )
        # centre, width = ((step * (cast(iota(n), float32) + 0.5))[:, None], larger(step, 1))
        centre, width = (
            g.getitem(
                g.mul(step, g.add(g.cast(g.iota(n), FLOAT32), 0.5)), (slice(None, None), None)
            ),
            g.larger(step, 1),
        )
        taps = static.min(2 * radius * widest + 1, length)
        # places = larger(floor(centre - width * radius + 0.5), 0) + cast(iota(taps), float32)
        places = g.add(
            g.larger(g.floor(g.add(g.sub(centre, g.mul(width, radius)), 0.5)), 0),
            g.cast(g.iota(taps), FLOAT32),
        )
        # end = smaller(floor(centre + width * radius + 0.5), length)
        end = g.smaller(g.floor(g.add(g.add(centre, g.mul(width, radius)), 0.5)), length)
        # weights = select(places < end, filter_weight(kind, (places - centre + 0.5) / width, -0.5), 0)
        weights = g.select(
            g.less(places, end),
            filter_weight(g, kind, g.div(g.add(g.sub(places, centre), 0.5), width), -0.5),
            0,
        )
        # made = blended(made, places, weights / reduce_sum(weights, [1], True), 2 + at, places < end)
        made = blended(
            g,
            made,
            places,
            g.div(weights, g.reduce_sum(weights, [1], True)),
            2 + at,
            g.less(places, end),
        )
    return made


# rules/helpers/detection.yaml: any_product
def any_product(g: Builder, a: Mask, b: Mask) -> Results:
    # cast(a, float16) @ cast(b, float16) > 0
    return g.greater(g.matmul(g.cast(a, FLOAT16), g.cast(b, FLOAT16)), 0)


# rules/helpers/diagonals.yaml: as_diagonal
def as_diagonal(g: Builder, x: Operand, offset: int) -> Results:
    size = x.shape[-1] + static.abs(offset)
    # entries = pad(x, [0] * (x.ndim - 1) + [max(-offset, 0)], [0] * (x.ndim - 1) + [max(offset, 0)], 0)
    entries = g.pad(
        x,
        [0] * (x.ndim - 1) + [static.max(-offset, 0)],
        [0] * (x.ndim - 1) + [static.max(offset, 0)],
        0,
    )
    # select(diagonal_of(size, size) == offset, unsqueeze(entries, -1), 0)
    return g.select(g.equal(diagonal_of(g, size, size), offset), unsqueeze(g, entries, -1), 0)


# rules/helpers/layout.yaml: as_rows
def as_rows(g: Builder, x: Operand, dim: Dim) -> Results:
    # flattened(x) if dim is None or not x.ndim else moved(x, [dim], [-1])
    return flattened(g, x) if dim is None or not x.ndim else moved(g, x, [dim], [-1])


# rules/helpers/attention.yaml: attended_by_products
def attended_by_products(g: Builder, query: Operand, key: Operand, value: Operand) -> Results:
    query, key, value = g.alike(query, key, value)
    # heads, bias = (query.shape[1], causal_bias(query.shape[2], key.shape[2]))
    heads, bias = (query.shape[1], causal_bias(g, query.shape[2], key.shape[2]))
    # attention_weights(query, shared_heads(key, heads), bias, 1) @ shared_heads(value, heads)
    return g.matmul(
        attention_weights(g, query, shared_heads(g, key, heads), bias, 1),
        shared_heads(g, value, heads),
    )


# rules/helpers/attention.yaml: attention_weights
def attention_weights(
    g: Builder, query: Operand, key: Operand, bias: Typed[FLOAT32] | None, scale: float
) -> Results:
    query, key = g.alike(query, key)
    T = g.dtype_of(query, key)
    # held = float32 if is_chosen('float32') else T
    held = FLOAT32 if g.facts.is_chosen("float32") else T
    # scores = cast(times(cast(query, held), scale) @ permute(cast(key, held), [*range(key.ndim - 2), -1, -2]), float32)
    scores = g.cast(
        g.matmul(
            times(g, g.cast(query, held), scale),
            g.permute(g.cast(key, held), [*static.range(key.ndim - 2), -1, -2]),
        ),
        FLOAT32,
    )
    # cast(softmax(scores if bias is None else scores + bias, -1), T)
    return g.cast(g.softmax(scores if bias is None else g.add(scores, bias), -1), T)


# rules/helpers/pooling.yaml: average_pooled
def average_pooled(
    g: Builder,
    x: Operand,
    count: int,
    kernel: Ints,
    stride: Ints | None,
    padding: Ints,
    ceil_mode: bool,
    counts_padding: bool,
    divisor: int | None = None,
) -> Results:
    T = g.dtype_of(x)
    taps, steps, before = [static.repeated(o, count) for o in (kernel, stride or kernel, padding)]
    # after = trailing_padding(x.shape[-count:], taps, steps, before, [1] * count, ceil_mode)
    after = trailing_padding(g, x.shape[-count:], taps, steps, before, [1] * count, ceil_mode)
    if static.is_fixed(taps + steps):
        # mean = window_mean(x, taps, steps, before, after)
        mean = g.window_mean(x, taps, steps, before, after)
    else:
        # mean = reduce_mean(sliding_windows(x, taps, steps, before, after, [1] * count, 0), range(1 - 2 * count, 0, 2))
        mean = g.reduce_mean(
            sliding_windows(g, x, taps, steps, before, after, [1] * count, 0),
            static.range(1 - 2 * count, 0, 2),
        )
    for at, k, s, p, q in static.zip(static.range(-count, 0), taps, steps, before, after):
        margin = p if counts_padding else 0
        if divisor is None and (not static.same([p, q], [margin, margin])):
            # start = positions(mean, at) * s - p
            start = g.sub(g.mul(positions(g, mean, at), s), p)
            # mean = mean * (k / cast(smaller(start + k, x.shape[at] + margin) - larger(start, -margin), T))
            mean = g.mul(
                mean,
                g.div(
                    k,
                    g.cast(
                        g.sub(
                            g.smaller(g.add(start, k), x.shape[at] + margin),
                            g.larger(start, -margin),
                        ),
                        T,
                    ),
                ),
            )
    # mean if divisor is None else mean * (prod(taps) / divisor)
    return mean if divisor is None else g.mul(mean, static.prod(taps) / divisor)


# rules/helpers/subscripts.yaml: axis_length
def axis_length(g: Builder, x: Tensor, dim: Dim) -> Results:
    return x.shape[dim] if x.ndim else 1


# rules/helpers/networks.yaml: bag_positions
def bag_positions(g: Builder, offsets: Index, total: int, includes_end: bool) -> Results:
    # edges = offsets if includes_end else pad(offsets, [0], [1], total)
    edges = offsets if includes_end else g.pad(offsets, [0], [1], total)
    # starts, ends = (edges[:-1, None], edges[1:, None])
    starts, ends = (
        g.getitem(edges, (slice(None, -1), None)),
        g.getitem(edges, (slice(1, None), None)),
    )
    # places = starts + iota(max(min(bounds(ends - starts)[1], total), 1))
    places = g.add(
        starts, g.iota(static.max(static.min(static.bounds(g.sub(ends, starts))[1], total), 1))
    )
    # (smaller(places, total - 1), places < ends)
    return (g.smaller(places, total - 1), g.less(places, ends))


# rules/helpers/networks.yaml: bag_reduced
def bag_reduced(g: Builder, rows: Typed[FLOAT32], own: Mask, mode: int) -> Results:
    # count = reduce_sum(cast(own, float32), [1])
    count = g.reduce_sum(g.cast(own, FLOAT32), [1])
    if mode == 2:
        # select(count > 0, reduce_larger(select(own, rows, -inf), [1]), 0)
        return g.select(
            g.greater(count, 0), g.reduce_larger(g.select(own, rows, -static.inf), [1]), 0
        )
    # total = reduce_sum(select(own, rows, 0), [1])
    total = g.reduce_sum(g.select(own, rows, 0), [1])
    # total / larger(count, 1) if mode == 1 else total
    return g.div(total, g.larger(count, 1)) if mode == 1 else total


# rules/helpers/networks.yaml: batch_normalized
def batch_normalized(
    g: Builder,
    x: Typed[FLOAT32],
    weight: Tensor | None,
    bias: Tensor | None,
    mean: Tensor | None,
    variance: Tensor | None,
    training: bool,
    eps: float,
) -> Results:
    if mean is None:
        # weighted_channels(standardized_with_correction(x, [0, *range(2, x.ndim)], eps), weight, bias)
        return weighted_channels(
            g, standardized_with_correction(g, x, [0, *static.range(2, x.ndim)], eps), weight, bias
        )
    static.require(
        not training,
        "in training mode it updates its running statistics, and an engine keeps no state; call .eval()",
    )
    # normalized_by(x, mean, variance, weight, bias, eps)
    return normalized_by(g, x, mean, variance, weight, bias, eps)


# rules/helpers/bessel.yaml: bessel_i
def bessel_i(g: Builder, x: Operand, order: int, scaled: bool) -> Results:
    # near, far = (regular_series(x, order, 1), far_bessel_i(x, order))
    near, far = (regular_series(g, x, order, 1), far_bessel_i(g, x, order))
    # select(abs(x) < 9, near * exp(-abs(x)), far) if scaled else select(abs(x) < 9, near, far * exp(abs(x)))
    return (
        g.select(g.less(g.abs(x), 9), g.mul(near, g.exp(g.neg(g.abs(x)))), far)
        if scaled
        else g.select(g.less(g.abs(x), 9), near, g.mul(far, g.exp(g.abs(x))))
    )


# rules/helpers/bessel.yaml: bessel_j
def bessel_j(g: Builder, x: Operand, order: int) -> Results:
    # far = far_wave(abs(x), order, 0)
    far = far_wave(g, g.abs(x), order, 0)
    # select(abs(x) < 4, regular_series(x, order, -1), far * sign(x) if order else far)
    return g.select(
        g.less(g.abs(x), 4),
        regular_series(g, x, order, -1),
        g.mul(far, g.sign(x)) if order else far,
    )


# rules/helpers/bessel.yaml: bessel_k
def bessel_k(g: Builder, x: Operand, order: int, scaled: bool) -> Results:
    fits = [
        [
            1.25331408,
            -0.078326005,
            0.021922897,
            -0.0107217947,
            0.00603421043,
            -0.00263033535,
            0.00056417051,
        ],
        [
            1.25331415,
            0.234994715,
            -0.0366788449,
            0.0157016565,
            -0.00954410003,
            0.00567889883,
            -0.00238640202,
            0.000476910397,
        ],
    ]
    # near, far = (singular_series(x, order, 1) * (2 * order - 1), polynomial(2 / x, fits[order]) / sqrt(x))
    near, far = (
        g.mul(singular_series(g, x, order, 1), 2 * order - 1),
        g.div(polynomial(g, g.div(2, x), fits[order]), g.sqrt(x)),
    )
    # select(x < 2, near * exp(x), far) if scaled else select(x < 2, near, far * exp(-x))
    return (
        g.select(g.less(x, 2), g.mul(near, g.exp(x)), far)
        if scaled
        else g.select(g.less(x, 2), near, g.mul(far, g.exp(g.neg(x))))
    )


# rules/helpers/bessel.yaml: bessel_y
def bessel_y(g: Builder, x: Operand, order: int) -> Results:
    # select(x < 4, singular_series(x, order, -1) * (2 / pi), far_wave(x, order, pi / 2))
    return g.select(
        g.less(x, 4),
        g.mul(singular_series(g, x, order, -1), 2 / static.pi),
        far_wave(g, x, order, static.pi / 2),
    )


# rules/helpers/sorting.yaml: best
def best(g: Builder, x: Operand, count: int, dim: Dim, largest: bool, stable: bool) -> Results:
    # rows = as_rows(x, dim)
    rows = as_rows(g, x, dim)
    if (
        stable
        or static.bounds(count)[1] > g.facts.limit("top_k")
        or g.facts.is_counted(rows.shape[-1])
    ):
        # order = stable_order(rows, largest)[..., :count]
        order = g.getitem(stable_order(g, rows, largest), (..., slice(None, count)))
    else:
        # order = best_positions(rows, count, largest)
        order = best_positions(g, rows, count, largest)
    # order = known_within(moved(order, [-1], [dim]), 0, rows.shape[-1])
    order = g.known_within(moved(g, order, [-1], [dim]), 0, rows.shape[-1])
    # (take_along(x, order, dim), order) if x.ndim else (x, constant(0, int64))
    return (g.take_along(x, order, dim), order) if x.ndim else (x, g.constant(0, INT64))


# rules/helpers/sorting.yaml: best_positions
def best_positions(g: Builder, x: Operand, count: int, largest: bool) -> Results:
    T = g.dtype_of(x)
    if T in INTEGRAL:
        # top_positions(x, count, largest)
        return g.top_positions(x, count, largest)
    if T == FLOAT16 or T == BFLOAT16:
        # top_positions(select(isnan(x), inf, smaller(cast(x, float32), highest(float32))), count, largest)
        return g.top_positions(
            g.select(
                g.isnan(x), static.inf, g.smaller(g.cast(x, FLOAT32), static.highest(FLOAT32))
            ),
            count,
            largest,
        )
    # key = nan_as_inf(x)
    key = nan_as_inf(g, x)
    # found = top_positions(key, count, largest)
    found = g.top_positions(key, count, largest)
    # among_infinite = top_positions(cast(key == inf, float32) + cast(isnan(x), float32), count, largest)
    among_infinite = g.top_positions(
        g.add(g.cast(g.equal(key, static.inf), FLOAT32), g.cast(g.isnan(x), FLOAT32)),
        count,
        largest,
    )
    # select(take_along(key, found, -1) == inf, among_infinite, found)
    return g.select(g.equal(g.take_along(key, found, -1), static.inf), among_infinite, found)


# rules/helpers/statistics.yaml: bin_edges
def bin_edges(g: Builder, x: Typed[FLOAT32], count: int, ends: Floats | None) -> Results:
    if ends is None:
        # is_empty = constant(prod(x.shape), int64) == 0
        is_empty = g.equal(g.constant(static.prod(x.shape), INT64), 0)
        # low, high = (select(is_empty, 0, reduce_smaller(x)), select(is_empty, 1, reduce_larger(x)))
        low, high = (
            g.select(is_empty, 0, g.reduce_smaller(x)),
            g.select(is_empty, 1, g.reduce_larger(x)),
        )
    else:
        # low, high = (constant(ends[0], float32), constant(ends[1], float32))
        low, high = (g.constant(ends[0], FLOAT32), g.constant(ends[1], FLOAT32))
    # low, high = (select(low == high, low - 0.5, low), select(low == high, high + 0.5, high))
    low, high = (
        g.select(g.equal(low, high), g.sub(low, 0.5), low),
        g.select(g.equal(low, high), g.add(high, 0.5), high),
    )
    # at, step = (iota(count + 1), (high - low) / count)
    at, step = (g.iota(count + 1), g.div(g.sub(high, low), count))
    # is_low = at < (count + 1) // 2
    is_low = g.less(at, (count + 1) // 2)
    # start, steps = (select(is_low, low, high), cast(select(is_low, at, at - count), float32))
    start, steps = (
        g.select(is_low, low, high),
        g.cast(g.select(is_low, at, g.sub(at, count)), FLOAT32),
    )
    # shift = 12 - binary_exponent(step)
    shift = g.sub(12, binary_exponent(g, step))
    # head = times_power_of_two(round(times_power_of_two(step, shift)), -shift)
    head = times_power_of_two(g, g.round(times_power_of_two(g, step, shift)), g.neg(shift))
    # total = start + head * steps
    total = g.add(start, g.mul(head, steps))
    # moved = total - start
    moved = g.sub(total, start)
    # total + (start - (total - moved) + (head * steps - moved) + (step - head) * steps)
    return g.add(
        total,
        g.add(
            g.add(g.sub(start, g.sub(total, moved)), g.sub(g.mul(head, steps), moved)),
            g.mul(g.sub(step, head), steps),
        ),
    )


# rules/helpers/detection.yaml: bin_taps
def bin_taps(
    g: Builder, starts: Typed[FLOAT32], extent: Typed[FLOAT32], count: int, length: int
) -> Results:
    # points = starts + (cast(iota(count), float32) + 0.5) * (extent / starts.shape[1]) / count
    points = g.add(
        starts,
        g.div(
            g.mul(g.add(g.cast(g.iota(count), FLOAT32), 0.5), g.div(extent, starts.shape[1])), count
        ),
    )
    # places, weights = filter_taps('linear', smaller(larger(points, 0), length - 1))
    places, weights = filter_taps(g, "linear", g.smaller(g.larger(points, 0), length - 1))
    # weights = select(((points < -1) | (points > length))[..., None], -1, weights / count)
    weights = g.select(
        g.getitem(g.logical_or(g.less(points, -1), g.greater(points, length)), (..., None)),
        -1,
        g.div(weights, count),
    )
    # (merged(smaller(cast(places, int64), length - 1), 2, 3), merged(weights, 2, 3))
    return (merged(g, g.smaller(g.cast(places, INT64), length - 1), 2, 3), merged(g, weights, 2, 3))


# rules/helpers/selecting.yaml: bin_totals
def bin_totals(g: Builder, bins: Index, weights: Operand, fewest: int) -> Results:
    T = g.dtype_of(weights)
    # count = reduce_larger(pad(bins, [0], [1], fewest - 1)) + 1
    count = g.add(g.reduce_larger(g.pad(bins, [0], [1], fewest - 1)), 1)
    most_bins = 2**16
    most = static.max(fewest, static.min(static.bounds(bins)[1] + 1, most_bins))
    # length = limited_size(count, most, 'give a minlength that holds every value')
    length = g.facts.limited_size(count, most, "give a minlength that holds every value")
    # trimmed(slices_reduced_into(filled([room(length)], 0, T), 0, bins, weights, 'sum', True, T), [length])
    return g.trimmed(
        slices_reduced_into(
            g, filled(g, [g.facts.room(length)], 0, T), 0, bins, weights, "sum", True, T
        ),
        [length],
    )


# rules/helpers/detection.yaml: bin_weights
def bin_weights(g: Builder, starts: Typed[FLOAT32], extent: Typed[FLOAT32], length: int) -> Results:
    # bins, pixel = (starts.shape[1], cast(iota(length), float32))
    bins, pixel = (starts.shape[1], g.cast(g.iota(length), FLOAT32))
    # count = floor(extent / bins + 0.5)
    count = g.floor(g.add(g.div(extent, bins), 0.5))
    # count = select(count * bins < extent, count + 1, count)
    count = g.select(g.less(g.mul(count, bins), extent), g.add(count, 1), count)
    # spacing = extent / bins / larger(count, 1)
    spacing = g.div(g.div(extent, bins), g.larger(count, 1))
    # number = larger(floor((pixel - 1 - starts) / larger(spacing, 0.5) - 0.5), 0)[..., None] + cast(iota(6), float32)
    number = g.add(
        g.getitem(
            g.larger(
                g.floor(g.sub(g.div(g.sub(g.sub(pixel, 1), starts), g.larger(spacing, 0.5)), 0.5)),
                0,
            ),
            (..., None),
        ),
        g.cast(g.iota(6), FLOAT32),
    )
    # points = starts[..., None] + (number + 0.5) * spacing[..., None]
    points = g.add(
        g.getitem(starts, (..., None)), g.mul(g.add(number, 0.5), g.getitem(spacing, (..., None)))
    )
    # counts = (number < count[..., None]) & (points >= -1) & (points <= length)
    counts = g.logical_and(
        g.logical_and(g.less(number, g.getitem(count, (..., None))), greater_equal(g, points, -1)),
        less_equal(g, points, length),
    )
    # inside = smaller(larger(points, 0), length - 1)
    inside = g.smaller(g.larger(points, 0), length - 1)
    # weights = filter_weight('linear', inside - pixel[:, None], 0)
    weights = filter_weight(
        g, "linear", g.sub(inside, g.getitem(pixel, (slice(None, None), None))), 0
    )
    # is_first, is_second = (floor(inside) == pixel[:, None], smaller(floor(inside) + 1, length - 1) == pixel[:, None])
    is_first, is_second = (
        g.equal(g.floor(inside), g.getitem(pixel, (slice(None, None), None))),
        g.equal(
            g.smaller(g.add(g.floor(inside), 1), length - 1),
            g.getitem(pixel, (slice(None, None), None)),
        ),
    )
    # reads = reduce_any(counts & (is_first | is_second), [3])
    reads = reduce_any(g, g.logical_and(counts, g.logical_or(is_first, is_second)), [3])
    # reads_by_zero = reduce_any(counts & is_second & (floor(inside) == inside), [3])
    reads_by_zero = reduce_any(
        g, g.logical_and(g.logical_and(counts, is_second), g.equal(g.floor(inside), inside)), [3]
    )
    # (reduce_sum(select(counts, weights, 0), [3]) / larger(count, 1), reads, reads_by_zero)
    return (
        g.div(g.reduce_sum(g.select(counts, weights, 0), [3]), g.larger(count, 1)),
        reads,
        reads_by_zero,
    )


# rules/helpers/floats.yaml: binary_exponent
def binary_exponent(g: Builder, x: Typed[FLOAT32]) -> Results:
    # guess = 25 - integer_scale(abs(x))
    guess = g.sub(25, integer_scale(g, g.abs(x)))
    # exact = guess + cast(times_power_of_two(abs(x), -guess) >= 1, int64)
    exact = g.add(
        guess, g.cast(greater_equal(g, times_power_of_two(g, g.abs(x), g.neg(guess)), 1), INT64)
    )
    # select((abs(x) > 0) & (abs(x) < inf), exact, 0)
    return g.select(g.logical_and(g.greater(g.abs(x), 0), g.less(g.abs(x), static.inf)), exact, 0)


# rules/helpers/statistics.yaml: binned
def binned(
    g: Builder,
    x: Typed[FLOAT32],
    edges: Typed[FLOAT32],
    weight: Typed[FLOAT32] | None,
    density: bool,
) -> Results:
    # x, lows, highs = (flattened(x), edges[:-1, None], edges[1:, None])
    x, lows, highs = (
        flattened(g, x),
        g.getitem(edges, (slice(None, -1), None)),
        g.getitem(edges, (slice(1, None), None)),
    )
    # is_last = positions(lows, 0) == lows.shape[0] - 1
    is_last = g.equal(positions(g, lows, 0), lows.shape[0] - 1)
    # is_inside = (x >= lows) & ((x < highs) | is_last & (x == highs))
    is_inside = g.logical_and(
        greater_equal(g, x, lows),
        g.logical_or(g.less(x, highs), g.logical_and(is_last, g.equal(x, highs))),
    )
    # totals = reduce_sum(cast(is_inside, float32) if weight is None else select(is_inside, flattened(weight), 0), [1])
    totals = g.reduce_sum(
        (
            g.cast(is_inside, FLOAT32)
            if weight is None
            else g.select(is_inside, flattened(g, weight), 0)
        ),
        [1],
    )
    # totals / reduce_sum(totals) / (highs - lows)[:, 0] if density else totals
    return (
        g.div(
            g.div(totals, g.reduce_sum(totals)),
            g.getitem(g.sub(highs, lows), (slice(None, None), 0)),
        )
        if density
        else totals
    )


# rules/helpers/bits.yaml: bit
def bit(g: Builder, count: Operand) -> Results:
    T = g.dtype_of(count)
    # table = constant([*[2 ** n for n in range(bits(T) - 1)], lowest(T)], T)
    table = g.constant(
        [*[static.power(2, n) for n in static.range(static.bits(T) - 1)], static.lowest(T)], T
    )
    # take(table, cast(smaller(larger(count, 0), bits(T) - 1), int64), 0)
    return g.take(table, g.cast(g.smaller(g.larger(count, 0), static.bits(T) - 1), INT64), 0)


# rules/helpers/bits.yaml: bit_and
def bit_and(g: Builder, a: Operand, b: Operand) -> Results:
    a, b = g.alike(a, b)
    T = g.dtype_of(a, b)
    masks = [static.power(2, n) - 1 for n in static.range(static.bits(T) - 1)]
    if static.number(b) in masks or static.number(a) in masks:
        # a % (b + 1) if number(b) in masks else b % (a + 1)
        return mod(g, a, g.add(b, 1)) if static.number(b) in masks else mod(g, b, g.add(a, 1))
    count = static.max(
        [1, *[static.bit_length(end) for end in static.bounds(a) + static.bounds(b)]]
    )
    # weights = constant([2 ** n for n in range(count)], T)
    weights = g.constant([static.power(2, n) for n in static.range(count)], T)
    # both = a[..., None] // weights % 2 * (b[..., None] // weights % 2)
    both = g.mul(
        mod(g, g.floor_div(g.getitem(a, (..., None)), weights), 2),
        mod(g, g.floor_div(g.getitem(b, (..., None)), weights), 2),
    )
    # reduce_sum(both * weights, [-1]) + select((a < 0) & (b < 0), constant(-2 ** count, T), 0)
    return g.add(
        g.reduce_sum(g.mul(both, weights), [-1]),
        g.select(
            g.logical_and(g.less(a, 0), g.less(b, 0)), g.constant(-static.power(2, count), T), 0
        ),
    )


# rules/helpers/bits.yaml: bit_or
def bit_or(g: Builder, a: Operand, b: Operand) -> Results:
    a, b = g.alike(a, b)
    # a - bit_and(a, b) + b
    return g.add(g.sub(a, bit_and(g, a, b)), b)


# rules/helpers/bits.yaml: bit_xor
def bit_xor(g: Builder, a: Operand, b: Operand) -> Results:
    a, b = g.alike(a, b)
    # a - bit_and(a, b) + (b - bit_and(a, b))
    return g.add(g.sub(a, bit_and(g, a, b)), g.sub(b, bit_and(g, a, b)))


# rules/helpers/resampling.yaml: blended
def blended(
    g: Builder,
    x: Typed[FLOAT32],
    places: Typed[FLOAT32],
    weights: Typed[FLOAT32],
    dim: Dim,
    reads: Mask | None = None,
) -> Results:
    # taps = take(x, smaller(larger(cast(places, int64), 0), x.shape[dim] - 1), dim)
    taps = g.take(x, g.smaller(g.larger(g.cast(places, INT64), 0), x.shape[dim] - 1), dim)
    # taps = taps if reads is None else select(padded_rank(reads, taps.ndim - dim), taps, 0)
    taps = taps if reads is None else g.select(padded_rank(g, reads, taps.ndim - dim), taps, 0)
    # reduce_sum(taps * reshape(weights, weights.shape + [1] * (x.ndim - dim - 1)), [dim + 1])
    return g.reduce_sum(
        g.mul(taps, g.reshape(weights, weights.shape + [1] * (x.ndim - dim - 1))), [dim + 1]
    )


# rules/helpers/exact_products.yaml: bounded_tf32_parts
def bounded_tf32_parts(g: Builder, x: Operand) -> Results:
    # high = rounded_to_tf32(x)
    high = rounded_to_tf32(g, x)
    # (high, high, x - high)
    return (high, high, g.sub(x, high))


# rules/helpers/slow_kernels.yaml: by_groups
def by_groups(g: Builder, means: Operand, groups: int) -> Results:
    # grouped = reshape(means, [means.shape[0], groups, means.shape[1] // groups])
    grouped = g.reshape(means, [means.shape[0], groups, means.shape[1] // groups])
    # reshape(expand(reduce_mean(grouped, [2], True), grouped.shape), means.shape)
    return g.reshape(g.expand(g.reduce_mean(grouped, [2], True), grouped.shape), means.shape)


# rules/helpers/polynomials.yaml: by_recurrence
def by_recurrence(g: Builder, family: str, x: Operand, n: Operand, first: Operand) -> Results:
    x, n, first = g.alike(x, n, first)
    T = g.dtype_of(x, n, first)
    static.require(
        static.number(n) is None or static.number(n) < 129, "the degree must be at most 128"
    )
    # found = select(n >= 1, first, cast(n > -1, T))
    found = g.select(greater_equal(g, n, 1), first, g.cast(g.greater(n, -1), T))
    if static.number(n) is None or static.number(n) >= 2:
        shape = found.shape
        # found = trimmed(raised_to_degree(family, padded_for(x, shape), padded_for(n, shape), untrimmed(found)), shape)
        found = g.trimmed(
            raised_to_degree(
                g, family, g.padded_for(x, shape), g.padded_for(n, shape), g.untrimmed(found)
            ),
            shape,
        )
    return found


# rules/helpers/rewriting.yaml: can_scale_steps
def can_scale_steps(g: Builder, unit: Operand, scale: Operand) -> Results:
    unit, scale = g.alike(unit, scale)
    # units = unit * larger(scale, 0 - scale)
    units = g.mul(unit, g.larger(scale, g.sub(0, scale)))
    # peak(units) < inf and peak(1 / units) < 1 / tiny(float32)
    return g.facts.peak(units) < static.inf and g.facts.peak(g.div(1, units)) < 1 / static.tiny(
        FLOAT32
    )


# rules/helpers/attention.yaml: causal_bias
def causal_bias(g: Builder, rows: int, columns: int) -> Results:
    # score_bias(iota(rows)[:, None] >= iota(columns))
    return score_bias(
        g, greater_equal(g, g.getitem(g.iota(rows), (slice(None, None), None)), g.iota(columns))
    )


# rules/helpers/recurrent.yaml: cell_step
def cell_step(
    g: Builder,
    kind: Literal["lstm", "gru", "tanh", "relu"],
    fed: Operand,
    states: Tensors,
    weight: Operand,
    bias: Operand | None,
) -> Results:
    fed, states, weight, bias = g.alike(fed, states, weight, bias)
    # own, width = (projected(states[0], weight, bias), states[-1].shape[-1])
    own, width = (projected(g, states[0], weight, bias), states[-1].shape[-1])
    if kind == "lstm":
        # keep_new, keep_old, new, shown = [narrow(fed + own, -1, n * width, width) for n in range(4)]
        keep_new, keep_old, new, shown = [
            narrow(g, g.add(fed, own), -1, n * width, width) for n in static.range(4)
        ]
        # memory = sigmoid(keep_old) * states[1] + sigmoid(keep_new) * tanh(new)
        memory = g.add(
            g.mul(g.sigmoid(keep_old), states[1]), g.mul(g.sigmoid(keep_new), g.tanh(new))
        )
        # [sigmoid(shown) * tanh(memory), memory]
        return [g.mul(g.sigmoid(shown), g.tanh(memory)), memory]
    if kind == "gru":
        # reset, keep_old = [sigmoid(narrow(fed + own, -1, n * width, width)) for n in range(2)]
        reset, keep_old = [
            g.sigmoid(narrow(g, g.add(fed, own), -1, n * width, width)) for n in static.range(2)
        ]
        # new = tanh(narrow(fed, -1, 2 * width, width) + reset * narrow(own, -1, 2 * width, width))
        new = g.tanh(
            g.add(
                narrow(g, fed, -1, 2 * width, width),
                g.mul(reset, narrow(g, own, -1, 2 * width, width)),
            )
        )
        # [new + keep_old * (states[0] - new)]
        return [g.add(new, g.mul(keep_old, g.sub(states[0], new)))]
    # [tanh(fed + own) if kind == 'tanh' else relu(fed + own)]
    return [g.tanh(g.add(fed, own)) if kind == "tanh" else g.relu(g.add(fed, own))]


# rules/helpers/fourier.yaml: centred_window
def centred_window(g: Builder, window: Tensor | None, length: int, frame: int) -> Results:
    # given = filled([length], 1, float32) if window is None else window
    given = filled(g, [length], 1, FLOAT32) if window is None else window
    # pad(given, [(frame - length) // 2], [(frame - length + 1) // 2], 0)
    return g.pad(given, [(frame - length) // 2], [(frame - length + 1) // 2], 0)


# rules/helpers/rewriting.yaml: channels_as_phases
def channels_as_phases(g: Builder, x: Operand, phases: Ints) -> Results:
    lead, order = ([x.shape[0], x.shape[1] // static.prod(phases)], [0, 1])
    for at in static.range(2, x.ndim):
        order = order + [at + static.len(phases), at]
    # paired = permute(reshape(x, lead + phases + x.shape[2:]), order)
    paired = g.permute(g.reshape(x, lead + phases + x.shape[2:]), order)
    # reshape(paired, lead + [size * count for size, count in zip(x.shape[2:], phases)])
    return g.reshape(
        paired, lead + [size * count for size, count in static.zip(x.shape[2:], phases)]
    )


# rules/helpers/polynomials.yaml: chebyshev
def chebyshev(g: Builder, kind: Literal["t", "u", "v", "w"], x: Operand, n: Operand) -> Results:
    x, n = g.alike(x, n)
    # first = x if kind == 't' else x + x if kind == 'u' else x + x - 1 if kind == 'v' else x + x + 1
    first = (
        x
        if kind == "t"
        else (
            g.add(x, x)
            if kind == "u"
            else g.sub(g.add(x, x), 1) if kind == "v" else g.add(g.add(x, x), 1)
        )
    )
    # found = by_recurrence('chebyshev', x, n, first)
    found = by_recurrence(g, "chebyshev", x, n, first)
    if static.number(n) is None or static.number(n) >= 7:
        # whole, angle = (floor(n), acos(abs(x)))
        whole, angle = (g.floor(n), g.acos(g.abs(x)))
        if kind == "t":
            # wave = cos(whole * angle)
            wave = g.cos(g.mul(whole, angle))
        else:
            if kind == "u":
                # wave = sin((whole + 1) * angle) / sin(angle)
                wave = g.div(g.sin(g.mul(g.add(whole, 1), angle)), g.sin(angle))
            else:
                # v, w = (cos((whole + 0.5) * angle) / cos(angle * 0.5), sin((whole + 0.5) * angle) / sin(angle * 0.5))
                v, w = (
                    g.div(g.cos(g.mul(g.add(whole, 0.5), angle)), g.cos(g.mul(angle, 0.5))),
                    g.div(g.sin(g.mul(g.add(whole, 0.5), angle)), g.sin(g.mul(angle, 0.5))),
                )
                # wave = select(x < 0, w, v) if kind == 'v' else select(x < 0, v, w)
                wave = g.select(g.less(x, 0), w, v) if kind == "v" else g.select(g.less(x, 0), v, w)
        # is_odd = floor(whole * 0.5) * 2 < whole
        is_odd = g.less(g.mul(g.floor(g.mul(whole, 0.5)), 2), whole)
        # found = select((n >= 7) & (abs(x) < 1), select((x < 0) & is_odd, -wave, wave), found)
        found = g.select(
            g.logical_and(greater_equal(g, n, 7), g.less(g.abs(x), 1)),
            g.select(g.logical_and(g.less(x, 0), is_odd), g.neg(wave), wave),
            found,
        )
    return found


# rules/helpers/matrices.yaml: cholesky_factor
def cholesky_factor(g: Builder, a: Operand, upper: bool) -> Results:
    # a, rows, columns = (mirrored(a) if upper else a, positions(a, -2), positions(a, -1))
    a, rows, columns = (mirrored(g, a) if upper else a, positions(g, a, -2), positions(g, a, -1))
    for k in pivot_rows(g, a):
        # column = stored_line(a, -1, columns == k)
        column = stored_line(g, a, -1, g.equal(columns, k))
        # column = column / sqrt(narrow(column, -2, k, 1))
        column = g.div(column, g.sqrt(narrow(g, column, -2, k, 1)))
        # a = select(columns < k, a, select(columns == k, column, a - column * mirrored(column)))
        a = g.select(
            g.less(columns, k),
            a,
            g.select(g.equal(columns, k), column, g.sub(a, g.mul(column, mirrored(g, column)))),
        )
    # lower = select(rows < columns, 0, a)
    lower = g.select(g.less(rows, columns), 0, a)
    # mirrored(lower) if upper else lower
    return mirrored(g, lower) if upper else lower


# rules/helpers/losses.yaml: class_logs
def class_logs(g: Builder, scores: Operand) -> Results:
    classes = [static.min(scores.ndim - 1, 1)]
    # lowered = scores - reduce_larger(scores, classes, True)
    lowered = g.sub(scores, g.reduce_larger(scores, classes, True))
    # lowered - log(reduce_sum(exp(lowered), classes, True))
    return g.sub(lowered, g.log(g.reduce_sum(g.exp(lowered), classes, True)))


# rules/helpers/losses.yaml: class_weights
def class_weights(g: Builder, scores: Operand, weight: Operand | None = None) -> Results:
    scores, weight = g.alike(scores, weight)
    count = scores.shape[static.min(scores.ndim - 1, 1)]
    # given = filled([count], 1, scores.dtype) if weight is None else weight
    given = filled(g, [count], 1, scores.dtype) if weight is None else weight
    # reshape(given, [count] + [1] * (scores.ndim - 2))
    return g.reshape(given, [count] + [1] * (scores.ndim - 2))


# rules/helpers/compare.yaml: clip
def clip(g: Builder, x: Operand, low: Operand, high: Operand) -> Results:
    x, low, high = g.alike(x, low, high)
    # keep_nan(x, keep_nan(low, keep_nan(high, smaller(larger(x, low), high))))
    return keep_nan(g, x, keep_nan(g, low, keep_nan(g, high, g.smaller(g.larger(x, low), high))))


# rules/helpers/scatter.yaml: combined
def combined(g: Builder, a: Operand, b: Operand, reduction: str) -> Results:
    a, b = g.alike(a, b)
    if reduction == "sum":
        # a + b
        return g.add(a, b)
    if reduction == "prod":
        # a * b
        return g.mul(a, b)
    # maximum(a, b) if reduction == 'amax' else minimum(a, b)
    return maximum(g, a, b) if reduction == "amax" else minimum(g, a, b)


# rules/helpers/complex.yaml: complex_exp
def complex_exp(g: Builder, z: Typed[COMPLEX64]) -> Results:
    # from_polar(exp(real_part(z)), imaginary_part(z))
    return from_polar(g, g.exp(g.real_part(z)), g.imaginary_part(z))


# rules/helpers/complex.yaml: complex_log
def complex_log(g: Builder, z: Typed[COMPLEX64]) -> Results:
    # paired(log(magnitude(z)), phase(z))
    return g.paired(g.log(magnitude(g, z)), phase(g, z))


# rules/helpers/complex.yaml: complex_quotient
def complex_quotient(g: Builder, a: Typed[COMPLEX64], b: Typed[COMPLEX64]) -> Results:
    # (p, q), (r, s) = (parts_of(a), parts_of(b))
    (p, q), (r, s) = (parts_of(g, a), parts_of(g, b))
    # is_flat = abs(r) >= abs(s)
    is_flat = greater_equal(g, g.abs(r), g.abs(s))
    # large, small = (select(is_flat, r, s), select(is_flat, s, r))
    large, small = (g.select(is_flat, r, s), g.select(is_flat, s, r))
    # ratio = select(large == 0, 0, small / large)
    ratio = g.select(g.equal(large, 0), 0, g.div(small, large))
    # divisor = select(large == 0, 0, large + small * ratio)
    divisor = g.select(g.equal(large, 0), 0, g.add(large, g.mul(small, ratio)))
    # real = select(is_flat, p + q * ratio, p * ratio + q) / divisor
    real = g.div(g.select(is_flat, g.add(p, g.mul(q, ratio)), g.add(g.mul(p, ratio), q)), divisor)
    # paired(real, select(is_flat, q - p * ratio, q * ratio - p) / divisor)
    return g.paired(
        real,
        g.div(g.select(is_flat, g.sub(q, g.mul(p, ratio)), g.sub(g.mul(q, ratio), p)), divisor),
    )


# rules/helpers/complex.yaml: complex_sqrt
def complex_sqrt(g: Builder, z: Typed[COMPLEX64]) -> Results:
    # x, y = parts_of(z)
    x, y = parts_of(g, z)
    # large = sqrt(0.5 * abs(x) + 0.5 * magnitude(z))
    large = g.sqrt(g.add(g.mul(0.5, g.abs(x)), g.mul(0.5, magnitude(g, z))))
    # small = select(large == 0, 0, abs(y) / (2 * large))
    small = g.select(g.equal(large, 0), 0, g.div(g.abs(y), g.mul(2, large)))
    # height = select(x < 0, large, small)
    height = g.select(g.less(x, 0), large, small)
    # paired(select(x < 0, small, large), select(is_negative(y), -height, height))
    return g.paired(
        g.select(g.less(x, 0), small, large), g.select(is_negative(g, y), g.neg(height), height)
    )


# rules/helpers/fourier.yaml: complex_transform
def complex_transform(
    g: Builder, z: Typed[COMPLEX64], sizes: Any, dims: Any, norm: Any, inverse: bool
) -> Results:
    for at, n in transform_axes(g, z, sizes, dims, False):
        # z = transformed_along(z, at, n, inverse, norm)
        z = transformed_along(g, z, at, n, inverse, norm)
    return z


# rules/helpers/spectra.yaml: condition_bound
def condition_bound(g: Builder, a: Typed[FLOAT32]) -> Results:
    # r = times_power_of_two(qr_triangle(a), -matrix_exponent(a))
    r = times_power_of_two(g, qr_triangle(g, a), g.neg(matrix_exponent(g, a)))
    # r = select(positions(r, -2) > positions(r, -1), 0, r)
    r = g.select(g.greater(positions(g, r, -2), positions(g, r, -1)), 0, r)
    # sqrt(reduce_sum(r * r, [-2, -1]) * reduce_sum(substituted(r, identity_for(r), True) ** 2, [-2, -1]))
    return g.sqrt(
        g.mul(
            g.reduce_sum(g.mul(r, r), [-2, -1]),
            g.reduce_sum(pow(g, substituted(g, r, identity_for(g, r), True), 2), [-2, -1]),
        )
    )


# rules/helpers/resampling.yaml: confined
def confined(
    g: Builder, coordinate: Typed[FLOAT32], length: int, padding: int, align_corners: bool
) -> Results:
    if padding == 2:
        edge, span = (
            0 if align_corners else -0.5,
            static.max(length - 1, 1) if align_corners else length,
        )
        # distance = abs(coordinate - edge)
        distance = g.abs(g.sub(coordinate, edge))
        # coordinate = span - abs(distance - floor(distance / (2 * span)) * (2 * span) - span) + edge
        coordinate = g.add(
            g.sub(
                span,
                g.abs(
                    g.sub(
                        g.sub(distance, g.mul(g.floor(g.div(distance, 2 * span)), 2 * span)), span
                    )
                ),
            ),
            edge,
        )
    # smaller(larger(coordinate, 0), length - 1) if padding else coordinate
    return g.smaller(g.larger(coordinate, 0), length - 1) if padding else coordinate


# rules/helpers/complex.yaml: conjugated
def conjugated(g: Builder, z: Typed[COMPLEX64]) -> Results:
    # paired(real_part(z), -imaginary_part(z))
    return g.paired(g.real_part(z), g.neg(g.imaginary_part(z)))


# rules/helpers/searching.yaml: contained
def contained(g: Builder, x: Operand, among: Operand) -> Results:
    x, among = g.alike(x, among)
    # count = among.shape[0]
    count = among.shape[0]
    if static.bounds(count)[1] <= 64 or static.bounds(count * static.prod(x.shape))[1] <= 2**24:
        # reduce_any(unsqueeze(x, -1) == among, [-1])
        return reduce_any(g, g.equal(unsqueeze(g, x, -1), among), [-1])
    # ordered = sorted_along(among, 0)[0]
    ordered = sorted_along(g, among, 0)[0]
    # at = searched(nan_as_inf(ordered), x, False)
    at = searched(g, nan_as_inf(g, ordered), x, False)
    # (at < count) & (take(ordered, smaller(at, count - 1), 0) == x)
    return g.logical_and(
        g.less(at, count), g.equal(g.take(ordered, g.smaller(at, count - 1), 0), x)
    )


# rules/helpers/products.yaml: contracted
def contracted(g: Builder, a: Operand, b: Operand, of_a: Dims, of_b: Dims) -> Results:
    a, b = g.alike(a, b)
    # left = moved(a, of_a, range(a.ndim - len(of_a), a.ndim))
    left = moved(g, a, of_a, static.range(a.ndim - static.len(of_a), a.ndim))
    # right = moved(b, of_b, range(len(of_b)))
    right = moved(g, b, of_b, static.range(static.len(of_b)))
    rows, columns = (left.shape[: a.ndim - static.len(of_a)], right.shape[static.len(of_b) :])
    depth = [
        n if static.same(m, 1) else m
        for m, n in static.zip(left.shape[static.len(rows) :], right.shape)
    ]
    # left = reshape(expand(left, rows + depth), [prod(rows), prod(depth)])
    left = g.reshape(g.expand(left, rows + depth), [static.prod(rows), static.prod(depth)])
    # reshape(left @ reshape(expand(right, depth + columns), [prod(depth), prod(columns)]), rows + columns)
    return g.reshape(
        g.matmul(
            left,
            g.reshape(g.expand(right, depth + columns), [static.prod(depth), static.prod(columns)]),
        ),
        rows + columns,
    )


# rules/helpers/exact_products.yaml: convolution_in_runs
def convolution_in_runs(
    g: Builder,
    x: Operand,
    weight: Operand,
    terms: int,
    shape: Ints,
    stride: Ints,
    before: Ints,
    after: Ints,
    dilation: Ints,
    groups: int,
) -> Results:
    x, weight = g.alike(x, weight)
    least_channels = 8
    depth, kernel, filters = (weight.shape[1], weight.shape[2:], shape[1] // groups)
    # longest = max(longest_sum() // 2 // prod(kernel), least_channels)
    longest = static.max(longest_sum(g) // 2 // static.prod(kernel), least_channels)
    # most = count_of_runs(depth, min(longest, max(depth // terms, 1)), shape)
    most = count_of_runs(g, depth, static.min(longest, static.max(depth // terms, 1)), shape)
    divisors = [n for n in static.range(1, most + 1) if depth % n == 0]
    count = static.max([n for n in divisors if n % terms == 0] or divisors)
    if count == 1:
        # convolve(x, weight, None, stride, before, after, dilation, groups)
        return g.convolve(x, weight, None, stride, before, after, dilation, groups)
    # by_run = permute(reshape(weight, [groups, filters, count, -1]), [0, 2, 1, 3])
    by_run = g.permute(g.reshape(weight, [groups, filters, count, -1]), [0, 2, 1, 3])
    # by_run = reshape(by_run, [-1, depth // count] + kernel)
    by_run = g.reshape(by_run, [-1, depth // count] + kernel)
    # runs = convolve(x, by_run, None, stride, before, after, dilation, groups * count)
    runs = g.convolve(x, by_run, None, stride, before, after, dilation, groups * count)
    # reshape(reduce_sum(reshape(runs, [shape[0], groups, count, filters] + shape[2:]), [2]), shape)
    return g.reshape(
        g.reduce_sum(g.reshape(runs, [shape[0], groups, count, filters] + shape[2:]), [2]), shape
    )


# rules/helpers/exact_products.yaml: convolution_of_parts
def convolution_of_parts(
    g: Builder,
    x: Operand,
    weight: Operand,
    bias: Operand | None,
    shape: Ints,
    stride: Ints,
    before: Ints,
    after: Ints,
    dilation: Ints,
    groups: int,
) -> Results:
    x, weight, bias = g.alike(x, weight, bias)
    coarse_bits = 5
    # inputs, weights = partial_products(x, weight, prod(weight.shape[1:]) if is_weight(weight) else 1)
    inputs, weights = partial_products(
        g, x, weight, static.prod(weight.shape[1:]) if g.facts.is_weight(weight) else 1
    )
    if (
        g.facts.is_weight(weights[-1])
        and static.prod(weight.shape) > 0
        and (g.facts.peak(weights[-1]) < static.inf)
    ):
        # finite = select(abs(inputs[-1]) < inf, inputs[-1], 0)
        finite = g.select(g.less(g.abs(inputs[-1]), static.inf), inputs[-1], 0)
        # fine, coarse = fine_and_coarse(weights[-1], coarse_bits)
        fine, coarse = g.fine_and_coarse(weights[-1], coarse_bits)
        inputs, weights = (inputs + [finite], weights[:-1] + [fine, coarse])
    terms = 1
    if g.facts.has_fault("summed_convolutions"):
        # terms, inputs, weights = (len(inputs), [stacked_channels(inputs, groups)], [stacked_channels(weights, 1)])
        terms, inputs, weights = (
            static.len(inputs),
            [stacked_channels(g, inputs, groups)],
            [stacked_channels(g, weights, 1)],
        )
    # made = sum_in_order([convolution_in_runs(pixels, filters, terms, shape, stride, before, after, dilation, groups) for pixels, filters in zip(inputs, weights)])
    made = sum_in_order(
        g,
        [
            convolution_in_runs(
                g, pixels, filters, terms, shape, stride, before, after, dilation, groups
            )
            for pixels, filters in static.zip(inputs, weights)
        ],
    )
    # made if bias is None else made + reshape(bias, [-1] + [1] * (x.ndim - 2))
    return made if bias is None else g.add(made, g.reshape(bias, [-1] + [1] * (x.ndim - 2)))


# rules/helpers/networks.yaml: convolved
def convolved(
    g: Builder,
    x: Operand,
    weight: Operand,
    bias: Operand | None,
    stride: Ints,
    before: Ints,
    after: Ints,
    dilation: Ints,
    groups: int,
    transposed: bool = False,
) -> Results:
    x, weight, bias = g.alike(x, weight, bias)
    # batch = x if x.ndim == weight.ndim else x[None]
    batch = x if x.ndim == weight.ndim else g.getitem(x, None)
    steps, low, high, gaps = [
        static.repeated(o, weight.ndim - 2) for o in (stride, before, after, dilation)
    ]
    if transposed:
        # made = deconvolve(batch, weight, bias, steps, low, high, gaps, groups)
        made = g.deconvolve(batch, weight, bias, steps, low, high, gaps, groups)
    else:
        # made = convolve(batch, weight, bias, steps, low, high, gaps, groups)
        made = g.convolve(batch, weight, bias, steps, low, high, gaps, groups)
    # reshape(made, made.shape[-x.ndim:])
    return g.reshape(made, made.shape[-x.ndim :])


# rules/helpers/slow_kernels.yaml: convolved_in_runs
def convolved_in_runs(
    g: Builder,
    x: Operand,
    weight: Operand,
    bias: Operand | None,
    before: Ints,
    after: Ints,
    groups: int,
    runs: Ints,
) -> Results:
    x, weight, bias = g.alike(x, weight, bias)
    T = g.dtype_of(x, weight, bias)
    down, across = [taps // run for taps, run in static.zip(weight.shape[2:], runs)]
    # cut = reshape(weight, [groups, -1, weight.shape[1], down, runs[0], across, runs[1]])
    cut = g.reshape(weight, [groups, -1, weight.shape[1], down, runs[0], across, runs[1]])
    # filters = reshape(permute(cut, [0, 3, 5, 1, 2, 4, 6]), [-1, weight.shape[1]] + runs)
    filters = g.reshape(g.permute(cut, [0, 3, 5, 1, 2, 4, 6]), [-1, weight.shape[1]] + runs)
    low, high = [
        [static.min(count, run - 1) for count, run in static.zip(side, runs)]
        for side in [before, after]
    ]
    # made = permute(convolve(x, filters, None, [1, 1], low, high, [1, 1], groups), [0, 2, 3, 1])
    made = g.permute(g.convolve(x, filters, None, [1, 1], low, high, [1, 1], groups), [0, 2, 3, 1])
    # made = pad(made, [0, before[0] - low[0], before[1] - low[1], 0], [0, after[0] - high[0], after[1] - high[1], 0], 0)
    made = g.pad(
        made,
        [0, before[0] - low[0], before[1] - low[1], 0],
        [0, after[0] - high[0], after[1] - high[1], 0],
        0,
    )
    sizes = [
        made.shape[0],
        made.shape[1] - (down - 1) * runs[0],
        made.shape[2] - (across - 1) * runs[1],
    ]
    # made = reshape(made, made.shape[:3] + [groups, down * across, weight.shape[0] // groups])
    made = g.reshape(made, made.shape[:3] + [groups, down * across, weight.shape[0] // groups])
    # total = None if bias is None else reshape(cast(bias, float32), [groups, 1, -1])
    total = None if bias is None else g.reshape(g.cast(bias, FLOAT32), [groups, 1, -1])
    for at in static.range(down * across):
        start = [0, at // across * runs[0], at % across * runs[1], 0, at, 0]
        # part = cast(strided(made, start, sizes + [groups, 1, made.shape[5]], [1] * 6), float32)
        part = g.cast(g.strided(made, start, sizes + [groups, 1, made.shape[5]], [1] * 6), FLOAT32)
        # total = part if total is None else total + part
        total = part if total is None else g.add(total, part)
    # permute(reshape(cast(total, T), sizes + [weight.shape[0]]), [0, 3, 1, 2])
    return g.permute(g.reshape(g.cast(total, T), sizes + [weight.shape[0]]), [0, 3, 1, 2])


# rules/helpers/layout.yaml: corner
def corner(g: Builder, x: Operand, shape: Sizes) -> Results:
    # x[(*[slice(n) for n in shape or [1]],)] if x.ndim else expand(x, shape)
    return (
        g.getitem(x, (*[static.slice(n) for n in shape or [1]],)) if x.ndim else g.expand(x, shape)
    )


# rules/helpers/searching.yaml: count_ahead
def count_ahead(g: Builder, ordered: Operand, x: Operand, with_ties: Mask) -> Results:
    ordered, x = g.alike(ordered, x)
    shape = ordered.shape[:-1] + x.shape[-1:]
    # start, end = (filled(shape, 0, int32), filled(shape, ordered.shape[-1], int32))
    start, end = (filled(g, shape, 0, INT32), filled(g, shape, ordered.shape[-1], INT32))
    for step in static.range(static.bit_length(static.bounds(ordered.shape[-1])[1])):
        # middle = start + (end - start) // 2
        middle = g.add(start, g.floor_div(g.sub(end, start), 2))
        # probe = take_along(ordered, smaller(middle, ordered.shape[-1] - 1), -1)
        probe = g.take_along(ordered, g.smaller(middle, ordered.shape[-1] - 1), -1)
        # stops = (probe > x) | (probe == x) & ~with_ties | (start == end)
        stops = g.logical_or(
            g.logical_or(
                g.greater(probe, x), g.logical_and(g.equal(probe, x), g.logical_not(with_ties))
            ),
            g.equal(start, end),
        )
        # start, end = (select(stops, start, middle + 1), select(stops, middle, end))
        start, end = (g.select(stops, start, g.add(middle, 1)), g.select(stops, middle, end))
    # known_within(cast(start, int64), 0, ordered.shape[-1] + 1)
    return g.known_within(g.cast(start, INT64), 0, ordered.shape[-1] + 1)


# rules/helpers/sorting.yaml: count_of
def count_of(g: Builder, marked: Mask) -> Results:
    # reduce_sum(cast(marked, int64), [-1], True)
    return g.reduce_sum(g.cast(marked, INT64), [-1], True)


# rules/helpers/exact_products.yaml: count_of_runs
def count_of_runs(g: Builder, depth: int, longest: int, shape: Ints) -> Results:
    most_partial_sums = 2**28
    affordable = most_partial_sums // static.max(static.bounds(static.prod(shape))[1], 1)
    return static.max(static.min((depth + longest - 1) // longest, affordable), 1)


# rules/helpers/statistics.yaml: covariance
def covariance(
    g: Builder, x: Typed[FLOAT32], correction: int, counts: Tensor | None, weights: Tensor | None
) -> Results:
    # x = x if x.ndim == 2 else reshape(x, [1, prod(x.shape)])
    x = x if x.ndim == 2 else g.reshape(x, [1, static.prod(x.shape)])
    is_plain = counts is None and weights is None
    # each = constant(1, float32) if is_plain else observation_weights(counts, weights)
    each = g.constant(1, FLOAT32) if is_plain else observation_weights(g, counts, weights)
    # total = constant(x.shape[1], float32) if is_plain else reduce_sum(each)
    total = g.constant(x.shape[1], FLOAT32) if is_plain else g.reduce_sum(each)
    # offsets = x - reduce_sum(x * each, [1], True) / total
    offsets = g.sub(x, g.div(g.reduce_sum(g.mul(x, each), [1], True), total))
    # share = constant(1, float32) if weights is None else reduce_sum(each * cast(weights, float32)) / total
    share = (
        g.constant(1, FLOAT32)
        if weights is None
        else g.div(g.reduce_sum(g.mul(each, g.cast(weights, FLOAT32))), total)
    )
    if (counts is None) != (weights is None):
        # is_single = constant(x.shape[1], int64) == 1
        is_single = g.equal(g.constant(x.shape[1], INT64), 1)
        # offsets = select(is_single, 0, offsets)
        offsets = g.select(is_single, 0, offsets)
        # share = select(is_single, total, share) if counts is None and correction == 1 else share
        share = g.select(is_single, total, share) if counts is None and correction == 1 else share
    # found = offsets @ mirrored(offsets * each) / larger(total - correction * share, 0)
    found = g.div(
        g.matmul(offsets, mirrored(g, g.mul(offsets, each))),
        g.larger(g.sub(total, g.mul(correction, share)), 0),
    )
    # found[0, 0] if x.shape[0] == 1 else found
    return g.getitem(found, (0, 0)) if x.shape[0] == 1 else found


# rules/helpers/products.yaml: cross_product
def cross_product(g: Builder, a: Operand, b: Operand, dim: Dim) -> Results:
    a, b = g.alike(a, b)
    # next, last = (constant([1, 2, 0], int64), constant([2, 0, 1], int64))
    next, last = (g.constant([1, 2, 0], INT64), g.constant([2, 0, 1], INT64))
    # take(a, next, dim) * take(b, last, dim) - take(a, last, dim) * take(b, next, dim)
    return g.sub(
        g.mul(g.take(a, next, dim), g.take(b, last, dim)),
        g.mul(g.take(a, last, dim), g.take(b, next, dim)),
    )


# rules/helpers/splitting.yaml: cut
def cut(g: Builder, x: Operand, dim: Dim, cuts: Ints) -> Results:
    # [x[on_axis(x, dim, slice(start, end))] for start, end in zip([0, *cuts], [*cuts, None])]
    return [
        g.getitem(x, on_axis(g, x, dim, static.slice(start, end)))
        for start, end in static.zip([0, *cuts], [*cuts, None])
    ]


# rules/helpers/splitting.yaml: cut_evenly
def cut_evenly(g: Builder, x: Operand, dim: Dim, count: int) -> Results:
    size, longer = (x.shape[dim] // count, x.shape[dim] % count)
    # cut(x, dim, [at * size + min(at, longer) for at in range(1, count)])
    return cut(g, x, dim, [at * size + static.min(at, longer) for at in static.range(1, count)])


# rules/helpers/exact_products.yaml: cut_into_runs
def cut_into_runs(g: Builder, x: Operand, count: int, length: int) -> Results:
    none = [0] * x.ndim
    # padded = pad(x, none, replaced(none, -1, count * length - x.shape[-1]), 0)
    padded = g.pad(x, none, static.replaced(none, -1, count * length - x.shape[-1]), 0)
    # permute(reshape(padded, x.shape[:-1] + [count, length]), [*range(x.ndim - 2), -2, -3, -1])
    return g.permute(
        g.reshape(padded, x.shape[:-1] + [count, length]), [*static.range(x.ndim - 2), -2, -3, -1]
    )


# rules/helpers/exact_products.yaml: deconvolution_of_parts
def deconvolution_of_parts(
    g: Builder,
    x: Operand,
    weight: Operand,
    bias: Operand | None,
    stride: Ints,
    before: Ints,
    after: Ints,
    dilation: Ints,
    groups: int,
) -> Results:
    x, weight, bias = g.alike(x, weight, bias)
    kernel, ones, zeros = (weight.shape[2:], [1] * static.len(stride), [0] * static.len(stride))
    phases = [
        (
            static.max([n for n in static.range(1, step + 1) if step % n == 0 and taps % n == 0])
            if gap == 1
            else 1
        )
        for step, taps, gap in static.zip(stride, kernel, dilation)
    ]
    steps = [step // count for step, count in static.zip(stride, phases)]
    # pixels, filters = plain_operands(x, phases_as_channels(weight, phases), steps, zeros, zeros, dilation, groups)
    pixels, filters = plain_operands(
        g, x, phases_as_channels(g, weight, phases), steps, zeros, zeros, dilation, groups
    )
    # shape = convolve(pixels, filters, None, ones, zeros, zeros, dilation, groups).shape
    shape = g.convolve(pixels, filters, None, ones, zeros, zeros, dilation, groups).shape
    # plain = convolution_of_parts(pixels, filters, None, shape, ones, zeros, zeros, dilation, groups)
    plain = convolution_of_parts(
        g, pixels, filters, None, shape, ones, zeros, zeros, dilation, groups
    )
    # whole = channels_as_phases(plain, phases)
    whole = channels_as_phases(g, plain, phases)
    # made = pad(whole, [0, 0] + [-n for n in before], [0, 0] + [-n for n in after], 0)
    made = g.pad(whole, [0, 0] + [-n for n in before], [0, 0] + [-n for n in after], 0)
    # made if bias is None else made + reshape(bias, [-1] + ones)
    return made if bias is None else g.add(made, g.reshape(bias, [-1] + ones))


# rules/helpers/networks.yaml: deconvolved
def deconvolved(
    g: Builder,
    x: Operand,
    weight: Operand,
    bias: Operand | None,
    stride: Ints,
    padding: Ints,
    extra: Ints,
    dilation: Ints,
    groups: int,
) -> Results:
    x, weight, bias = g.alike(x, weight, bias)
    after = [
        p - e
        for p, e in static.zip(
            static.repeated(padding, weight.ndim - 2), static.repeated(extra, weight.ndim - 2)
        )
    ]
    # convolved(x, weight, bias, stride, padding, after, dilation, groups, True)
    return convolved(g, x, weight, bias, stride, padding, after, dilation, groups, True)


# rules/helpers/rewriting.yaml: deconvolved_by_convolving
def deconvolved_by_convolving(
    g: Builder,
    x: Operand,
    weight: Operand,
    bias: Operand | None,
    stride: Ints,
    before: Ints,
    after: Ints,
    dilation: Ints,
    groups: int,
) -> Results:
    x, weight, bias = g.alike(x, weight, bias)
    # pixels, filters = plain_operands(x, weight, stride, before, after, dilation, groups)
    pixels, filters = plain_operands(g, x, weight, stride, before, after, dilation, groups)
    ones, zeros = ([1] * static.len(stride), [0] * static.len(stride))
    # convolve(pixels, filters, bias, ones, zeros, zeros, dilation, groups)
    return g.convolve(pixels, filters, bias, ones, zeros, zeros, dilation, groups)


# rules/helpers/quantization.yaml: dequantized
def dequantized(
    g: Builder, x: Tensor, scale: Any, zero_point: Any, axis: Dim, out_dtype: DType | None = None
) -> Results:
    static.require(
        out_dtype in (None, FLOAT32), "it dequantizes to float32 only; cast the result instead"
    )
    # unit, zero = (constant(scale, float32), constant(0 if zero_point is None else zero_point, int32))
    unit, zero = (
        g.constant(scale, FLOAT32),
        g.constant(0 if zero_point is None else zero_point, INT32),
    )
    if x.dtype == INT8 and static.bounds(zero) == [0, 0]:
        # dequantize(cast(x, int8), unit, axis)
        return g.dequantize(g.cast(x, INT8), unit, axis)
    # (cast(x, float32) - along(cast(zero, float32), x, axis)) * along(unit, x, axis)
    return g.mul(
        g.sub(g.cast(x, FLOAT32), along(g, g.cast(zero, FLOAT32), x, axis)), along(g, unit, x, axis)
    )


# rules/helpers/diagonals.yaml: diagonal
def diagonal(g: Builder, x: Operand, offset: int) -> Results:
    # take(matrices_as_rows(x), diagonal_places(x, offset), -1)
    return g.take(matrices_as_rows(g, x), diagonal_places(g, x, offset), -1)


# rules/helpers/diagonals.yaml: diagonal_of
def diagonal_of(g: Builder, rows: int, columns: int) -> Results:
    # iota(columns) - reshape(iota(rows), [rows, 1])
    return g.sub(g.iota(columns), g.reshape(g.iota(rows), [rows, 1]))


# rules/helpers/diagonals.yaml: diagonal_places
def diagonal_places(g: Builder, x: Tensor, offset: int) -> Results:
    row, column = (static.max(-offset, 0), static.max(offset, 0))
    # along = iota(max(min(x.shape[-2] - row, x.shape[-1] - column), 0))
    along = g.iota(static.max(static.min(x.shape[-2] - row, x.shape[-1] - column), 0))
    # (along + row) * x.shape[-1] + along + column
    return g.add(g.add(g.mul(g.add(along, row), x.shape[-1]), along), column)


# rules/helpers/special.yaml: digamma
def digamma(g: Builder, x: Operand) -> Results:
    # start = select(x < 0, 1 - x, x)
    start = g.select(g.less(x, 0), g.sub(1, x), x)
    # far = start + 6
    far = g.add(start, 6)
    # total = log(far) - 0.5 / far - polynomial(1 / (far * far), [0, 1 / 12, -1 / 120, 1 / 252])
    total = g.sub(
        g.sub(g.log(far), g.div(0.5, far)),
        polynomial(g, g.div(1, g.mul(far, far)), [0, 1 / 12, -1 / 120, 1 / 252]),
    )
    for step in static.reversed(static.range(6)):
        # total = total - 1 / (start + step if step else start)
        total = g.sub(total, g.div(1, g.add(start, step) if step else start))
    # rest = x - round(x)
    rest = g.sub(x, g.round(x))
    # reflected = select(rest == 0, nan, total - pi * sin_pi(0.5 - abs(rest)) / sin_pi(rest))
    reflected = g.select(
        g.equal(rest, 0),
        static.nan,
        g.sub(total, g.div(g.mul(static.pi, sin_pi(g, g.sub(0.5, g.abs(rest)))), sin_pi(g, rest))),
    )
    # select(x < 0, reflected, total)
    return g.select(g.less(x, 0), reflected, total)


# rules/helpers/statistics.yaml: distance
def distance(g: Builder, gaps: Operand, p: Number) -> Results:
    # larger(p_norm(select(isnan(gaps), 0, gaps), p, [-1]), 0) if p == inf else p_norm(gaps, p, [-1])
    return (
        g.larger(p_norm(g, g.select(g.isnan(gaps), 0, gaps), p, [-1]), 0)
        if p == static.inf
        else p_norm(g, gaps, p, [-1])
    )


# rules/helpers/selecting.yaml: distinct_slices
def distinct_slices(g: Builder, x: Operand, dim: Dim, sorts: bool) -> Results:
    length = x.shape[dim]
    # rows = moved(x, [dim], [0])
    rows = moved(g, x, [dim], [0])
    # rows, order = (reshape(rows, [length, prod(rows.shape[1:])]), iota(length))
    rows, order = (g.reshape(rows, [length, static.prod(rows.shape[1:])]), g.iota(length))
    for column in static.reversed(static.range(rows.shape[1] if sorts else 0)):
        # order = take(order, stable_order(take(rows[:, column], order, 0)), 0)
        order = g.take(
            order,
            stable_order(g, g.take(g.getitem(rows, (slice(None, None), column)), order, 0)),
            0,
        )
    # rows = take(rows, order, 0)
    rows = g.take(rows, order, 0)
    # is_first = reduce_any(rows != shifted(rows, 1, 0, 0), [1]) | (iota(length) == 0)
    is_first = g.logical_or(
        reduce_any(g, not_equal(g, rows, shifted(g, rows, 1, 0, 0)), [1]),
        g.equal(g.iota(length), 0),
    )
    # starts, run = (true_places(is_first), running_sum(cast(is_first, int64), 0) - 1)
    starts, run = (g.true_places(is_first), g.sub(g.running_sum(g.cast(is_first, INT64), 0), 1))
    # ends = pad(starts, [-1], [1], length)
    ends = g.pad(starts, [-1], [1], length)
    # (take(x, take(order, starts, 0), dim), known_within(placed(run, order), 0, starts.shape[0]), ends - starts)
    return (
        g.take(x, g.take(order, starts, 0), dim),
        g.known_within(placed(g, run, order), 0, starts.shape[0]),
        g.sub(ends, starts),
    )


# rules/helpers/arithmetic.yaml: divides_by_zero
def divides_by_zero(g: Builder, a: Operand, b: Operand) -> Results:
    a, b = g.alike(a, b)
    if static.bounds(b)[0] > 0 or static.bounds(b)[1] < 0:
        # constant(False, bool)
        return g.constant(False, BOOL)
    # reduce_any(b == 0) & (constant(prod(a.shape), int64) > 0)
    return g.logical_and(
        reduce_any(g, g.equal(b, 0)), g.greater(g.constant(static.prod(a.shape), INT64), 0)
    )


# rules/helpers/scans.yaml: doublings
def doublings(g: Builder, x: Tensor, dim: Dim) -> Results:
    return [
        static.power(2, n)
        for n in static.range(
            static.bit_length(static.max(static.bounds(x.shape[dim])[1] - 1, 0)) if x.ndim else 0
        )
    ]


# rules/helpers/spectra.yaml: eigenpairs
def eigenpairs(g: Builder, a: Typed[FLOAT32]) -> Results:
    # exponent, rows, columns = (matrix_exponent(a), positions(a, -2), positions(a, -1))
    exponent, rows, columns = (matrix_exponent(g, a), positions(g, a, -2), positions(g, a, -1))
    # a, turns = (times_power_of_two(a, -exponent), expand(identity_for(a), a.shape))
    a, turns = (times_power_of_two(g, a, g.neg(exponent)), g.expand(identity_for(g, a), a.shape))
    for partners in jacobi_rounds(g, a.shape[-1], static.min(a.shape[-1] + 1, 7)):
        # others = constant(partners, int64)
        others = g.constant(partners, INT64)
        # own, shared = (stored_line(a, -1, columns == rows), stored_line(a, -1, columns == others[:, None]))
        own, shared = (
            stored_line(g, a, -1, g.equal(columns, rows)),
            stored_line(g, a, -1, g.equal(columns, g.getitem(others, (slice(None, None), None)))),
        )
        # sine = jacobi_sine(own - take(own, others, -2), shared, partners)
        sine = jacobi_sine(g, g.sub(own, g.take(own, others, -2)), shared, partners)
        # a = barrier(turned(turned(a, sine, partners, -2), mirrored(sine), partners, -1), 'recomputation')
        a = g.barrier(
            turned(g, turned(g, a, sine, partners, -2), mirrored(g, sine), partners, -1),
            "recomputation",
        )
        # turns = barrier(turned(turns, sine, partners, -2), 'recomputation')
        turns = g.barrier(turned(g, turns, sine, partners, -2), "recomputation")
    # values, order = sorted_along(times_power_of_two(main_diagonal(a), exponent[..., 0]), -1)
    values, order = sorted_along(
        g, times_power_of_two(g, main_diagonal(g, a), g.getitem(exponent, (..., 0))), -1
    )
    # turns = rows_in_order(turns, order)
    turns = rows_in_order(g, turns, order)
    # (values, mirrored(turns * usual_signs(turns)))
    return (values, mirrored(g, g.mul(turns, usual_signs(g, turns))))


# rules/helpers/short_sums.yaml: eight_terms_or_more
def eight_terms_or_more(g: Builder, terms: Operand, dim: Dim) -> Results:
    none, most = ([0] * terms.ndim, static.bounds(terms.shape[dim])[1])
    # least = limit('written_out_terms')
    least = g.facts.limit("written_out_terms")
    # is_filled = 1 < most < least and (not (has_fault('padded_sum_after_short_sum') and short_sums_before(terms) > 0))
    is_filled = 1 < most < least and (
        not (
            g.facts.has_fault("padded_sum_after_short_sum") and g.facts.short_sums_before(terms) > 0
        )
    )
    # pad(terms, none, replaced(none, dim, least - most), 0) if is_filled else terms
    return g.pad(terms, none, static.replaced(none, dim, least - most), 0) if is_filled else terms


# rules/helpers/matrices.yaml: eliminated
def eliminated(g: Builder, a: Operand, b: Operand) -> Results:
    a, b = g.alike(a, b)
    if g.facts.has_fault("mixed_up_kernels"):
        # both = factored_beside(a, b)
        both = factored_beside(g, a, b)
        # substituted(both[..., :a.shape[-1]], both[..., a.shape[-1]:], True)
        return substituted(
            g,
            g.getitem(both, (..., slice(None, a.shape[-1]))),
            g.getitem(both, (..., slice(a.shape[-1], None))),
            True,
        )
    # lu, pivots = factored(a)
    lu, pivots = factored(g, a)
    # solved_by(lu, pivots, b)
    return solved_by(g, lu, pivots, b)


# rules/helpers/special.yaml: erfc
def erfc(g: Builder, x: Operand) -> Results:
    # tail = scaled_tail(x) * exp_square(x, -1)
    tail = g.mul(scaled_tail(g, x), exp_square(g, x, -1))
    # select(x < 0, 2 - tail, tail)
    return g.select(g.less(x, 0), g.sub(2, tail), tail)


# rules/helpers/ranges.yaml: evenly_spaced
def evenly_spaced(g: Builder, start: Operand, end: Operand, count: int) -> Results:
    start, end = g.alike(start, end)
    T = g.dtype_of(start, end)
    # at, step = (iota(count), (end - start) / max(count - 1, 1))
    at, step = (g.iota(count), g.div(g.sub(end, start), static.max(count - 1, 1)))
    # select(at < max(count // 2, 1), start + step * cast(at, T), end - step * cast(count - 1 - at, T))
    return g.select(
        g.less(at, static.max(count // 2, 1)),
        g.add(start, g.mul(step, g.cast(at, T))),
        g.sub(end, g.mul(step, g.cast(g.sub(count - 1, at), T))),
    )


# rules/helpers/arithmetic.yaml: exact_remainder
def exact_remainder(g: Builder, x: Typed[FLOAT32], y: Typed[FLOAT32]) -> Results:
    # y_scale = integer_scale(y)
    y_scale = integer_scale(g, y)
    # surplus = larger(y_scale - integer_scale(x), 0)
    surplus = g.larger(g.sub(y_scale, integer_scale(g, x)), 0)
    # x_half, x_rest = halved_power_of_two(y_scale - surplus)
    x_half, x_rest = halved_power_of_two(g, g.sub(y_scale, surplus))
    # y_half, y_rest = halved_power_of_two(y_scale)
    y_half, y_rest = halved_power_of_two(g, y_scale)
    # divisor = larger(cast(y * y_half * y_rest, int64), 1)
    divisor = g.larger(g.cast(g.mul(g.mul(y, y_half), y_rest), INT64), 1)
    # factor, small_power = power_of_two_modulo(surplus, divisor)
    factor, small_power = power_of_two_modulo(g, surplus, divisor)
    # rest = integer_fmod(cast(x * x_half * x_rest * small_power, int64) * factor, divisor)
    rest = integer_fmod(
        g,
        g.mul(g.cast(g.mul(g.mul(g.mul(x, x_half), x_rest), small_power), INT64), factor),
        divisor,
    )
    # cast(rest, float32) / y_half / y_rest
    return g.div(g.div(g.cast(rest, FLOAT32), y_half), y_rest)


# rules/helpers/attention.yaml: excess_of
def excess_of(g: Builder, most: Operand) -> Results:
    # larger(most * 2.0 ** (-15), 1)
    return g.larger(g.mul(most, static.power(2.0, -15)), 1)


# rules/helpers/special.yaml: exp_square
def exp_square(g: Builder, x: Operand, factor: float) -> Results:
    # size = smaller(abs(x), 16)
    size = g.smaller(g.abs(x), 16)
    # head = round(size * 64) * (1 / 64)
    head = g.mul(g.round(g.mul(size, 64)), 1 / 64)
    # exp(head * head * factor) * exp((size - head) * (size + head) * factor)
    return g.mul(
        g.exp(g.mul(g.mul(head, head), factor)),
        g.exp(g.mul(g.mul(g.sub(size, head), g.add(size, head)), factor)),
    )


# rules/helpers/arithmetic.yaml: expm1
def expm1(g: Builder, x: Operand) -> Results:
    # select(abs(x) < 0.5, 2 * sinh(x * 0.5) * exp(x * 0.5), exp(x) - 1)
    return g.select(
        g.less(g.abs(x), 0.5),
        g.mul(g.mul(2, g.sinh(g.mul(x, 0.5))), g.exp(g.mul(x, 0.5))),
        g.sub(g.exp(x), 1),
    )


# rules/helpers/matrices.yaml: factored
def factored(g: Builder, a: Operand) -> Results:
    # rows, columns, pivots = (positions(a, -2), positions(a, -1), filled(a.shape[:-2] + [0], 0, int64))
    rows, columns, pivots = (
        positions(g, a, -2),
        positions(g, a, -1),
        filled(g, a.shape[:-2] + [0], 0, INT64),
    )
    for k in pivot_rows(g, a):
        # other = index_of_extreme(select(rows < k, -1, abs(narrow(a, -1, k, 1))), -2, True, True)
        other = index_of_extreme(
            g, g.select(g.less(rows, k), -1, g.abs(narrow(g, a, -1, k, 1))), -2, True, True
        )
        # a, pivots = (rows_swapped(a, k, other), concat([pivots, other[..., 0] + 1], -1))
        a, pivots = (
            rows_swapped(g, a, k, other),
            g.concat([pivots, g.add(g.getitem(other, (..., 0)), 1)], -1),
        )
        # row, column = (narrow(a, -2, k, 1), narrow(a, -1, k, 1))
        row, column = (narrow(g, a, -2, k, 1), narrow(g, a, -1, k, 1))
        # factors = select(column == 0, 0, column / narrow(row, -1, k, 1))
        factors = g.select(g.equal(column, 0), 0, g.div(column, narrow(g, row, -1, k, 1)))
        # a = select((rows <= k) | (columns < k), a, select(columns == k, factors, a - factors * row))
        a = g.select(
            g.logical_or(less_equal(g, rows, k), g.less(columns, k)),
            a,
            g.select(g.equal(columns, k), factors, g.sub(a, g.mul(factors, row))),
        )
    return (a, pivots)


# rules/helpers/matrices.yaml: factored_beside
def factored_beside(g: Builder, a: Operand, b: Operand) -> Results:
    a, b = g.alike(a, b)
    # shape = (reduce_sum(a, [-1], True) * b).shape
    shape = g.mul(g.reduce_sum(a, [-1], True), b).shape
    # factored(concat([expand(a, shape[:-1] + a.shape[-1:]), expand(b, shape)], -1))[0]
    return factored(g, g.concat([g.expand(a, shape[:-1] + a.shape[-1:]), g.expand(b, shape)], -1))[
        0
    ]


# rules/helpers/quantization.yaml: fake_quantized
def fake_quantized(
    g: Builder, x: Typed[FLOAT32], scale: Any, zero_point: Any, axis: Dim, low: int, high: int
) -> Results:
    if [low, high] == [-128, 127]:
        # dequantized(quantized(x, scale, zero_point, axis, low, high, int8), scale, zero_point, axis)
        return dequantized(
            g, quantized(g, x, scale, zero_point, axis, low, high, INT8), scale, zero_point, axis
        )
    # dequantized(quantized(x, scale, zero_point, axis, low, high, float32), scale, zero_point, axis)
    return dequantized(
        g, quantized(g, x, scale, zero_point, axis, low, high, FLOAT32), scale, zero_point, axis
    )


# rules/helpers/bessel.yaml: far_bessel_i
def far_bessel_i(g: Builder, x: Operand, order: int) -> Results:
    terms = [
        static.prod([((2 * j - 1) ** 2 - 4 * order) / (8 * j) for j in static.range(1, k + 1)])
        for k in static.range(10)
    ]
    # size = polynomial(1 / abs(x), terms) / (sqrt(abs(x)) * sqrt(2 * pi))
    size = g.div(
        polynomial(g, g.div(1, g.abs(x)), terms),
        g.mul(g.sqrt(g.abs(x)), static.sqrt(2 * static.pi)),
    )
    # size * sign(x) if order else size
    return g.mul(size, g.sign(x)) if order else size


# rules/helpers/bessel.yaml: far_wave
def far_wave(g: Builder, x: Operand, order: int, lag: float) -> Results:
    moduli = [
        [0.797884544, -0.00311584295, 0.000314472391, -7.66430284e-05, 1.53934245e-05],
        [0.797884583, 0.009349016, -0.000591799174, 0.000118544228, -2.22561881e-05],
    ]
    phases = [
        [
            -0.124999987,
            0.00406798794,
            -0.000804930005,
            0.00032603358,
            -0.000137805056,
            3.17703552e-05,
        ],
        [
            0.374999983,
            -0.0102525922,
            0.00143128579,
            -0.000484640237,
            0.000191295541,
            -4.29570904e-05,
        ],
    ]
    # phase = polynomial(16 / (x * x), phases[order]) / x - ((2 * order + 1) * pi / 4 + lag)
    phase = g.sub(
        g.div(polynomial(g, g.div(16, g.mul(x, x)), phases[order]), x),
        (2 * order + 1) * static.pi / 4 + lag,
    )
    # polynomial(16 / (x * x), moduli[order]) / sqrt(x) * (cos(x) * cos(phase) - sin(x) * sin(phase))
    return g.mul(
        g.div(polynomial(g, g.div(16, g.mul(x, x)), moduli[order]), g.sqrt(x)),
        g.sub(g.mul(g.cos(x), g.cos(phase)), g.mul(g.sin(x), g.sin(phase))),
    )


# rules/helpers/slow_kernels.yaml: fast_reach
def fast_reach(g: Builder) -> Results:
    return 32


# rules/helpers/layout.yaml: filled
def filled(g: Builder, shape: Sizes, value: Number, dtype: DType) -> Results:
    # expand(constant(value, dtype), shape)
    return g.expand(g.constant(value, dtype), shape)


# rules/helpers/resampling.yaml: filter_taps
def filter_taps(g: Builder, kind: str, coordinate: Typed[FLOAT32]) -> Results:
    # offsets = constant([-1, 0, 1, 2] if kind == 'cubic' else [0, 1], float32)
    offsets = g.constant([-1, 0, 1, 2] if kind == "cubic" else [0, 1], FLOAT32)
    # base = floor(coordinate)[..., None]
    base = g.getitem(g.floor(coordinate), (..., None))
    # (base + offsets, filter_weight(kind, coordinate[..., None] - base - offsets, -0.75))
    return (
        g.add(base, offsets),
        filter_weight(
            g, kind, g.sub(g.sub(g.getitem(coordinate, (..., None)), base), offsets), -0.75
        ),
    )


# rules/helpers/resampling.yaml: filter_weight
def filter_weight(
    g: Builder,
    kind: Literal["linear", "cubic", "lanczos"],
    distance: Typed[FLOAT32],
    sharpness: float,
) -> Results:
    # d = abs(distance)
    d = g.abs(distance)
    if kind == "linear":
        # larger(1 - d, 0)
        return g.larger(g.sub(1, d), 0)
    if kind == "cubic":
        # near, far = (((sharpness + 2) * d - (sharpness + 3)) * d * d + 1, (((d - 5) * d + 8) * d - 4) * sharpness)
        near, far = (
            g.add(g.mul(g.mul(g.sub(g.mul(sharpness + 2, d), sharpness + 3), d), d), 1),
            g.mul(g.sub(g.mul(g.add(g.mul(g.sub(d, 5), d), 8), d), 4), sharpness),
        )
        # select(d < 1, near, select(d < 2, far, 0))
        return g.select(g.less(d, 1), near, g.select(g.less(d, 2), far, 0))
    # select(d < 0.0001, 1, select(d < 3, 3 * sin(d * pi) * sin(d * (pi / 3)) / (d * d * pi ** 2), 0))
    return g.select(
        g.less(d, 0.0001),
        1,
        g.select(
            g.less(d, 3),
            g.div(
                g.mul(g.mul(3, g.sin(g.mul(d, static.pi))), g.sin(g.mul(d, static.pi / 3))),
                g.mul(g.mul(d, d), static.pi**2),
            ),
            0,
        ),
    )


# rules/helpers/attention.yaml: finite_sizes
def finite_sizes(g: Builder, x: Operand) -> Results:
    # cast(select(abs(x) < inf, abs(x), 0), float32)
    return g.cast(g.select(g.less(g.abs(x), static.inf), g.abs(x), 0), FLOAT32)


# rules/helpers/rewriting.yaml: first_element
def first_element(g: Builder, x: Operand, ndim: int) -> Results:
    # reshape(strided(x, [0] * x.ndim, [1] * x.ndim, [1] * x.ndim), [1] * ndim)
    return g.reshape(g.strided(x, [0] * x.ndim, [1] * x.ndim, [1] * x.ndim), [1] * ndim)


# rules/helpers/matrices.yaml: first_failure
def first_failure(g: Builder, failed: Mask) -> Results:
    # passed = reduce_sum(cast(running_sum(cast(failed, int32), -1) == 0, int32), [-1])
    passed = g.reduce_sum(g.cast(g.equal(g.running_sum(g.cast(failed, INT32), -1), 0), INT32), [-1])
    # select(passed == failed.shape[-1], 0, passed + 1)
    return g.select(g.equal(passed, failed.shape[-1]), 0, g.add(passed, 1))


# rules/helpers/reductions.yaml: first_index
def first_index(g: Builder, x: Operand, best: Operand, dim: Dim, keepdim: bool) -> Results:
    x, best = g.alike(x, best)
    T = g.dtype_of(x, best)
    # found = (x == best) | isnan(x) if T.float else x == best
    found = g.logical_or(g.equal(x, best), g.isnan(x)) if T in FLOAT else g.equal(x, best)
    # reduce_smaller(select(found, positions(x, dim), highest(int32)), [dim], keepdim)
    return g.reduce_smaller(
        g.select(found, positions(g, x, dim), static.highest(INT32)), [dim], keepdim
    )


# rules/helpers/matrices.yaml: first_zero_pivot
def first_zero_pivot(g: Builder, a: Operand) -> Results:
    # first_failure(main_diagonal(factored(a)[0]) == 0)
    return first_failure(g, g.equal(main_diagonal(g, factored(g, a)[0]), 0))


# rules/helpers/pooling.yaml: flat_places
def flat_places(g: Builder, x: Tensor, count: int) -> Results:
    # reshape(iota(prod(x.shape[-count:])), x.shape[-count:])
    return g.reshape(g.iota(static.prod(x.shape[-count:])), x.shape[-count:])


# rules/helpers/layout.yaml: flattened
def flattened(g: Builder, x: Operand) -> Results:
    # reshape(x, [prod(x.shape)])
    return g.reshape(x, [static.prod(x.shape)])


# rules/helpers/rearranging.yaml: flipped
def flipped(g: Builder, x: Operand, dims: Dims) -> Results:
    steps = [-1 if dims and at in static.axes(x, dims) else 1 for at in static.range(x.ndim)]
    # strided(x, [n - 1 if step < 0 else 0 for n, step in zip(x.shape, steps)], x.shape, steps)
    return g.strided(
        x, [n - 1 if step < 0 else 0 for n, step in static.zip(x.shape, steps)], x.shape, steps
    )


# rules/helpers/arithmetic.yaml: floor_quotient
def floor_quotient(g: Builder, a: Operand, b: Operand, steps: DType) -> Results:
    a, b = g.alike(a, b)
    T = g.dtype_of(a, b)
    if T in INTEGER:
        # a // b
        return g.floor_div(a, b)
    # rest = fmod(a, b)
    rest = fmod(g, a, b)
    # near = rounded(quotient(rounded(a - rest, steps), b), steps)
    near = rounded(g, quotient(g, rounded(g, g.sub(a, rest), steps), b), steps)
    # near = select((rest != 0) & ((rest < 0) ^ (b < 0)), rounded(near - 1, steps), near)
    near = g.select(
        g.logical_and(not_equal(g, rest, 0), g.logical_xor(g.less(rest, 0), g.less(b, 0))),
        rounded(g, g.sub(near, 1), steps),
        near,
    )
    # whole = floor(near)
    whole = g.floor(near)
    # select(b == 0, a / b, select(near - whole > 0.5, whole + 1, whole))
    return g.select(
        g.equal(b, 0),
        g.div(a, b),
        g.select(g.greater(g.sub(near, whole), 0.5), g.add(whole, 1), whole),
    )


# rules/helpers/arithmetic.yaml: fmod
def fmod(g: Builder, a: Operand, b: Operand) -> Results:
    a, b = g.alike(a, b)
    T = g.dtype_of(a, b)
    if T in INTEGER:
        # integer_fmod(a, b)
        return integer_fmod(g, a, b)
    if static.number(b) in [static.power(2.0, n) for n in static.range(64)]:
        # a - trunc(a / b) * b
        return g.sub(a, g.mul(trunc(g, g.div(a, b)), b))
    # x, y = (abs(cast(a, float32)), abs(cast(b, float32)))
    x, y = (g.abs(g.cast(a, FLOAT32)), g.abs(g.cast(b, FLOAT32)))
    # size = cast(exact_remainder(x, y), a.dtype)
    size = g.cast(exact_remainder(g, x, y), a.dtype)
    # select((x < inf) & (y > 0), select(x < y, a, select(a < 0, -size, size)), nan)
    return g.select(
        g.logical_and(g.less(x, static.inf), g.greater(y, 0)),
        g.select(g.less(x, y), a, g.select(g.less(a, 0), g.neg(size), size)),
        static.nan,
    )


# rules/helpers/fourier.yaml: from_frames
def from_frames(
    g: Builder, frames: Typed[FLOAT32], weights: Typed[FLOAT32], hop: int, center: bool, length: int
) -> Results:
    count, n = frames.shape[-2:]
    # total = overlap_added(reshape(frames * weights, [prod(frames.shape[:-2]), count, n]), hop)
    total = overlap_added(
        g, g.reshape(g.mul(frames, weights), [static.prod(frames.shape[:-2]), count, n]), hop
    )
    # total = total / overlap_added(expand(weights * weights, [1, count, n]), hop)
    total = g.div(total, overlap_added(g, g.expand(g.mul(weights, weights), [1, count, n]), hop))
    start = n // 2 if center else 0
    wanted = total.shape[1] - 2 * start if length is None else length
    # reshape(pad(total, [0, -start], [0, start + wanted - total.shape[1]], 0), [*frames.shape[:-2], wanted])
    return g.reshape(
        g.pad(total, [0, -start], [0, start + wanted - total.shape[1]], 0),
        [*frames.shape[:-2], wanted],
    )


# rules/helpers/fourier.yaml: from_half_spectrum
def from_half_spectrum(
    g: Builder, z: Typed[COMPLEX64], dim: Dim, n: int, inverse: bool, norm: Any
) -> Results:
    # whole = take(lengthened(z, dim, n // 2 + 1), smaller(iota(n), n - iota(n)), dim)
    whole = g.take(
        lengthened(g, z, dim, n // 2 + 1), g.smaller(g.iota(n), g.sub(n, g.iota(n))), dim
    )
    # whole = select(2 * positions(whole, dim) > n, conjugated(whole), whole)
    whole = g.select(g.greater(g.mul(2, positions(g, whole, dim)), n), conjugated(g, whole), whole)
    # real_part(transformed_along(whole, dim, n, inverse, norm))
    return g.real_part(transformed_along(g, whole, dim, n, inverse, norm))


# rules/helpers/complex.yaml: from_polar
def from_polar(g: Builder, size: Typed[FLOAT32], angle: Typed[FLOAT32]) -> Results:
    # paired(size * cos(angle), size * sin(angle))
    return g.paired(g.mul(size, g.cos(angle)), g.mul(size, g.sin(angle)))


# rules/helpers/polynomials.yaml: fused_difference
def fused_difference(g: Builder, a: Operand, b: Operand, c: Operand) -> Results:
    a, b, c = g.alike(a, b, c)
    # a_high, a_low = scaled_halves(a)
    a_high, a_low = scaled_halves(g, a)
    # b_high, b_low = scaled_halves(b)
    b_high, b_low = scaled_halves(g, b)
    # product, taken = (a_high * b_high, c * 2.0 ** (-24))
    product, taken = (g.mul(a_high, b_high), g.mul(c, static.power(2.0, -24)))
    # rough = product - taken
    rough = g.sub(product, taken)
    # part = rough - product
    part = g.sub(rough, product)
    # lost = product - (rough - part) - (taken + part)
    lost = g.sub(g.sub(product, g.sub(rough, part)), g.add(taken, part))
    # found = (rough + (lost + (a_high * b_low + a_low * (b * 2.0 ** (-12))))) * 2.0 ** 24
    found = g.mul(
        g.add(
            rough,
            g.add(
                lost, g.add(g.mul(a_high, b_low), g.mul(a_low, g.mul(b, static.power(2.0, -12))))
            ),
        ),
        2.0**24,
    )
    # select(found == found, found, a * b - c)
    return g.select(g.equal(found, found), found, g.sub(g.mul(a, b), c))


# rules/helpers/floats.yaml: gcd
def gcd(g: Builder, a: Operand, b: Operand) -> Results:
    a, b = g.alike(a, b)
    width = static.max([static.bit_length(end) for end in static.bounds(a) + static.bounds(b)])
    # rest, divisor = (abs(a), abs(b))
    rest, divisor = (g.abs(a), g.abs(b))
    for step in static.range(static.int(width * 1.45) + 3):
        # done = rest == 0
        done = g.equal(rest, 0)
        # rest, divisor = (select(done, 0, fmod(divisor, select(done, 1, rest))), select(done, divisor, rest))
        rest, divisor = (
            g.select(done, 0, fmod(g, divisor, g.select(done, 1, rest))),
            g.select(done, divisor, rest),
        )
    return divisor


# rules/helpers/rewriting.yaml: gelu_for_halves
def gelu_for_halves(g: Builder, x: Typed[FLOAT32]) -> Results:
    # size = abs(x)
    size = g.abs(x)
    # exponent = size * -7.2232672e-07
    exponent = g.mul(size, -7.2232672e-07)
    for term in [
        3.4175016e-05,
        -0.0005934041,
        0.0057433081,
        -0.037167315,
        -0.31795536,
        -0.79793677,
    ]:
        # exponent = (exponent + term) * size
        exponent = g.mul(g.add(exponent, term), size)
    # (x + size * (1 - exp(exponent))) * 0.5
    return g.mul(g.add(x, g.mul(size, g.sub(1, g.exp(exponent)))), 0.5)


# rules/helpers/compare.yaml: greater_equal
def greater_equal(g: Builder, a: Operand, b: Operand) -> Results:
    a, b = g.alike(a, b)
    # b <= a
    return less_equal(g, b, a)


# rules/helpers/resampling.yaml: grid_sampled
def grid_sampled(
    g: Builder,
    x: Typed[FLOAT32],
    grid: Typed[FLOAT32],
    mode: int,
    padding: int,
    align_corners: bool,
) -> Results:
    # lead, count = (x.shape[:2], prod(grid.shape[1:-1]))
    lead, count = (x.shape[:2], static.prod(grid.shape[1:-1]))
    # points = reshape(grid, [lead[0], count, x.ndim - 2])
    points = g.reshape(grid, [lead[0], count, x.ndim - 2])
    # flat, weight, reads = (filled([1, 1, 1], 0, int64), filled([1, 1, 1], 1, float32), filled([1, 1, 1], True, bool))
    flat, weight, reads = (
        filled(g, [1, 1, 1], 0, INT64),
        filled(g, [1, 1, 1], 1, FLOAT32),
        filled(g, [1, 1, 1], True, BOOL),
    )
    for at, length in static.enumerate(x.shape[2:]):
        # places, weights = grid_taps(points[..., -1 - at], length, mode, padding, align_corners)
        places, weights = grid_taps(
            g, g.getitem(points, (..., -1 - at)), length, mode, padding, align_corners
        )
        # inside = (places > -1) & (places < length)
        inside = g.logical_and(g.greater(places, -1), g.less(places, length))
        # flat = merged(flat[..., None] * length + cast(select(inside, places, 0), int64)[:, :, None], 2, 3)
        flat = merged(
            g,
            g.add(
                g.mul(g.getitem(flat, (..., None)), length),
                g.getitem(
                    g.cast(g.select(inside, places, 0), INT64),
                    (slice(None, None), slice(None, None), None),
                ),
            ),
            2,
            3,
        )
        # weight = merged(weight[..., None] * select(inside, weights, 0)[:, :, None], 2, 3)
        weight = merged(
            g,
            g.mul(
                g.getitem(weight, (..., None)),
                g.getitem(
                    g.select(inside, weights, 0), (slice(None, None), slice(None, None), None)
                ),
            ),
            2,
            3,
        )
        # reads = merged(reads[..., None] & inside[:, :, None], 2, 3)
        reads = merged(
            g,
            g.logical_and(
                g.getitem(reads, (..., None)),
                g.getitem(inside, (slice(None, None), slice(None, None), None)),
            ),
            2,
            3,
        )
    # index = expand(merged(flat, 1, 2)[:, None], [*lead, count * flat.shape[2]])
    index = g.expand(
        g.getitem(merged(g, flat, 1, 2), (slice(None, None), None)), [*lead, count * flat.shape[2]]
    )
    # taps = reshape(take_along(merged(x, 2, -1), index, 2), [*lead, count, flat.shape[2]])
    taps = g.reshape(g.take_along(merged(g, x, 2, -1), index, 2), [*lead, count, flat.shape[2]])
    # reshape(reduce_sum(select(reads[:, None], taps, 0) * weight[:, None], [3]), lead + grid.shape[1:-1])
    return g.reshape(
        g.reduce_sum(
            g.mul(
                g.select(g.getitem(reads, (slice(None, None), None)), taps, 0),
                g.getitem(weight, (slice(None, None), None)),
            ),
            [3],
        ),
        lead + grid.shape[1:-1],
    )


# rules/helpers/resampling.yaml: grid_taps
def grid_taps(
    g: Builder, points: Typed[FLOAT32], length: int, mode: int, padding: int, align_corners: bool
) -> Results:
    # coordinate = (points + 1) * 0.5 * (length - 1) if align_corners else ((points + 1) * length - 1) * 0.5
    coordinate = (
        g.mul(g.mul(g.add(points, 1), 0.5), length - 1)
        if align_corners
        else g.mul(g.sub(g.mul(g.add(points, 1), length), 1), 0.5)
    )
    if mode == 2:
        # places, weights = filter_taps('cubic', coordinate)
        places, weights = filter_taps(g, "cubic", coordinate)
        # (round(confined(places, length, padding, align_corners)), weights)
        return (g.round(confined(g, places, length, padding, align_corners)), weights)
    if mode == 1:
        # (round(confined(coordinate, length, padding, align_corners))[..., None], filled([1, 1, 1], 1, float32))
        return (
            g.getitem(
                g.round(confined(g, coordinate, length, padding, align_corners)), (..., None)
            ),
            filled(g, [1, 1, 1], 1, FLOAT32),
        )
    # filter_taps('linear', confined(coordinate, length, padding, align_corners))
    return filter_taps(g, "linear", confined(g, coordinate, length, padding, align_corners))


# rules/helpers/rearranging.yaml: grids
def grids(g: Builder, vectors: Tensors) -> Results:
    shape = [static.prod(vector.shape) for vector in vectors]
    # [expand(padded_rank(vector, len(shape) - at), shape) for at, vector in enumerate(vectors)]
    return [
        g.expand(padded_rank(g, vector, static.len(shape) - at), shape)
        for at, vector in static.enumerate(vectors)
    ]


# rules/helpers/products.yaml: grouped_product
def grouped_product(g: Builder, x: Operand, weights: Operand, ends: Index) -> Results:
    x, weights = g.alike(x, weights)
    rows, groups = (x.shape[0], weights.shape[0])
    size = static.max((rows + groups - 1) // groups, 1)
    # starts = shifted(ends, 1, 0, 0)
    starts = shifted(g, ends, 1, 0, 0)
    # block_ends = running_sum((ends - starts + (size - 1)) // size, 0)
    block_ends = g.running_sum(g.floor_div(g.add(g.sub(ends, starts), size - 1), size), 0)
    # gaps = shifted(block_ends, 1, 0, 0) * size - starts
    gaps = g.sub(g.mul(shifted(g, block_ends, 1, 0, 0), size), starts)
    # block, row = (iota(min(rows, 2 * groups)), iota(rows))
    block, row = (g.iota(static.min(rows, 2 * groups)), g.iota(rows))
    # owner, home = [smaller(reduce_sum(cast(at[:, None] >= limits, int64), [1]), groups - 1) for at, limits in ((block, block_ends), (row, ends))]
    owner, home = [
        g.smaller(
            g.reduce_sum(
                g.cast(greater_equal(g, g.getitem(at, (slice(None, None), None)), limits), INT64),
                [1],
            ),
            groups - 1,
        )
        for at, limits in ((block, block_ends), (row, ends))
    ]
    # made = taken_within(x, (block * size - take(gaps, owner, 0))[:, None] + iota(size), 0) @ take(weights, owner, 0)
    made = g.matmul(
        taken_within(
            g,
            x,
            g.add(
                g.getitem(
                    g.sub(g.mul(block, size), g.take(gaps, owner, 0)), (slice(None, None), None)
                ),
                g.iota(size),
            ),
            0,
        ),
        g.take(weights, owner, 0),
    )
    # select((row < ends[-1])[:, None], taken_within(merged(made, 0, 1), row + take(gaps, home, 0), 0), 0)
    return g.select(
        g.getitem(g.less(row, g.getitem(ends, -1)), (slice(None, None), None)),
        taken_within(g, merged(g, made, 0, 1), g.add(row, g.take(gaps, home, 0)), 0),
        0,
    )


# rules/helpers/fourier.yaml: half_spectrum
def half_spectrum(
    g: Builder, z: Typed[COMPLEX64], dim: Dim, n: int, inverse: bool, norm: Any
) -> Results:
    # kept = narrow(transformed_along(z, dim, n, inverse, norm), dim, 0, n // 2 + 1)
    kept = narrow(g, transformed_along(g, z, dim, n, inverse, norm), dim, 0, n // 2 + 1)
    # paired(real_part(kept), select(2 * positions(kept, dim) % n == 0, 0, imaginary_part(kept)))
    return g.paired(
        g.real_part(kept),
        g.select(
            g.equal(mod(g, g.mul(2, positions(g, kept, dim)), n), 0), 0, g.imaginary_part(kept)
        ),
    )


# rules/helpers/arithmetic.yaml: halved_power_of_two
def halved_power_of_two(g: Builder, exponent: Tensor) -> Results:
    # (power_of_two(exponent // 2), power_of_two(exponent - exponent // 2))
    return (
        power_of_two(g, g.floor_div(exponent, 2)),
        power_of_two(g, g.sub(exponent, g.floor_div(exponent, 2))),
    )


# rules/helpers/losses.yaml: has_bad_label
def has_bad_label(g: Builder, scores: Tensor, target: Index, ignored: int) -> Results:
    # any_outside(select(target != ignored, target, 0), 0, scores.shape[min(scores.ndim - 1, 1)])
    return g.any_outside(
        g.select(not_equal(g, target, ignored), target, 0),
        0,
        scores.shape[static.min(scores.ndim - 1, 1)],
    )


# rules/helpers/attention.yaml: has_open_scores
def has_open_scores(g: Builder, query: Tensor, key: Tensor) -> Results:
    # key.dtype == float16 and (not is_short_of_overflow(bounds(query.shape[-1])[1], greatest_size(query) * greatest_size(key)))
    return key.dtype == FLOAT16 and (
        not is_short_of_overflow(
            g,
            static.bounds(query.shape[-1])[1],
            g.facts.greatest_size(query) * g.facts.greatest_size(key),
        )
    )


# rules/helpers/losses.yaml: hinge
def hinge(g: Builder, x: Operand) -> Results:
    # maximum(x, 0)
    return maximum(g, x, 0)


# rules/helpers/losses.yaml: huber
def huber(g: Builder, gap: Operand, knee: float) -> Results:
    # select(abs(gap) < knee, gap * gap * 0.5, (abs(gap) - 0.5 * knee) * knee)
    return g.select(
        g.less(g.abs(gap), knee),
        g.mul(g.mul(gap, gap), 0.5),
        g.mul(g.sub(g.abs(gap), 0.5 * knee), knee),
    )


# rules/helpers/matrices.yaml: identity_for
def identity_for(g: Builder, a: Operand) -> Results:
    # cast(diagonal_of(a.shape[-2], a.shape[-2]) == 0, a.dtype)
    return g.cast(g.equal(diagonal_of(g, a.shape[-2], a.shape[-2]), 0), a.dtype)


# rules/helpers/reductions.yaml: index_of_extreme
def index_of_extreme(g: Builder, x: Operand, dim: Dim, keepdim: bool, largest: bool) -> Results:
    # flat, along = (reshape(x, [prod(x.shape)]) if dim is None else x, dim or 0)
    flat, along = (g.reshape(x, [static.prod(x.shape)]) if dim is None else x, dim or 0)
    # best = reduce_max(flat, [along], True) if largest else reduce_min(flat, [along], True)
    best = reduce_max(g, flat, [along], True) if largest else reduce_min(g, flat, [along], True)
    # index = first_index(flat, best, along, keepdim)
    index = first_index(g, flat, best, along, keepdim)
    # index = known_within(cast(index, int64), 0, flat.shape[along] if flat.ndim else 1)
    index = g.known_within(g.cast(index, INT64), 0, flat.shape[along] if flat.ndim else 1)
    # reshape(index, [1] * x.ndim) if dim is None and keepdim else index
    return g.reshape(index, [1] * x.ndim) if dim is None and keepdim else index


# rules/helpers/arithmetic.yaml: integer_fmod
def integer_fmod(g: Builder, a: Operand, b: Operand) -> Results:
    a, b = g.alike(a, b)
    # a - a / b * b
    return g.sub(a, g.mul(g.div(a, b), b))


# rules/helpers/arithmetic.yaml: integer_pow
def integer_pow(g: Builder, base: Operand, exponent: Operand) -> Results:
    base, exponent = g.alike(base, exponent)
    T = g.dtype_of(base, exponent)
    count, fixed = (
        static.bit_length(static.max(static.bounds(exponent)[1], 1)),
        static.number(exponent),
    )
    # squares = [select(exponent > 0, base, 1)]
    squares = [g.select(g.greater(exponent, 0), base, 1)]
    for step in static.range(count - 1):
        # squares = [*squares, squares[-1] * squares[-1]]
        squares = [*squares, g.mul(squares[-1], squares[-1])]
    if fixed is None:
        # used = exponent[..., None] // constant([2 ** n for n in range(count)], T) % 2 == 1
        used = g.equal(
            mod(
                g,
                g.floor_div(
                    g.getitem(exponent, (..., None)),
                    g.constant([static.power(2, n) for n in static.range(count)], T),
                ),
                2,
            ),
            1,
        )
        # result = reduce_prod(select(used, concat([x[..., None] for x in squares], -1), 1), [-1])
        result = g.reduce_prod(
            g.select(used, g.concat([g.getitem(x, (..., None)) for x in squares], -1), 1), [-1]
        )
    else:
        # result = filled(squares[0].shape, 1, T) if fixed % 2 == 0 else squares[0]
        result = filled(g, squares[0].shape, 1, T) if fixed % 2 == 0 else squares[0]
        for n in static.range(1, count):
            # result = result * squares[n] if fixed // 2 ** n % 2 else result
            result = g.mul(result, squares[n]) if fixed // static.power(2, n) % 2 else result
    # inverse = select(abs(base) == 1, select(exponent % 2 == 1, base, 1), 0)
    inverse = g.select(
        g.equal(g.abs(base), 1), g.select(g.equal(mod(g, exponent, 2), 1), base, 1), 0
    )
    # select(exponent < 0, inverse, result)
    return g.select(g.less(exponent, 0), inverse, result)


# rules/helpers/arithmetic.yaml: integer_scale
def integer_scale(g: Builder, x: Typed[FLOAT32]) -> Results:
    # 25 - cast(smaller(larger(floor(log(x) * 1.4426950408889634 + 0.5), -150), 129), int64)
    return g.sub(
        25,
        g.cast(
            g.smaller(
                g.larger(g.floor(g.add(g.mul(g.log(x), 1.4426950408889634), 0.5)), -150), 129
            ),
            INT64,
        ),
    )


# rules/helpers/resampling.yaml: interpolated
def interpolated(
    g: Builder,
    kind: str,
    x: Typed[FLOAT32],
    size: Ints | None,
    align_corners: bool,
    factors: Floats | None,
) -> Results:
    # sizes = resized_sizes(x, size, factors)
    sizes = resized_sizes(g, x, size, factors)
    # plain = all([bounds(n)[0] > 1 for n in sizes]) and (align_corners or scales_by_sizes(x, sizes, factors))
    plain = static.all([static.bounds(n)[0] > 1 for n in sizes]) and (
        align_corners or scales_by_sizes(g, x, sizes, factors)
    )
    if static.same(sizes, x.shape[2:]):
        return x
    if kind == "linear" and plain:
        # resize(x, sizes, align_corners)
        return g.resize(x, sizes, align_corners)
    # resampled_by_taps(kind, x, sizes, align_corners, factors)
    return resampled_by_taps(g, kind, x, sizes, align_corners, factors)


# rules/helpers/special.yaml: inverse_erf
def inverse_erf(g: Builder, x: Operand, gap: Operand) -> Results:
    x, gap = g.alike(x, gap)
    middle = [
        1.50140936,
        0.616600696,
        -0.026108678,
        -0.0195738317,
        0.0085291362,
        -0.000485651335,
        -0.000845481706,
        0.000285807479,
        3.54992678e-05,
        -3.41087878e-05,
    ]
    tail = [
        0.96531805,
        0.0224523753,
        -0.0052174999,
        -0.000188818095,
        0.000464920345,
        -0.000101259605,
        4.04421658e-05,
        -0.000156765071,
        0.000143688452,
        -2.62058099e-05,
        -2.22825293e-05,
        1.03641616e-05,
        -1.04416536e-06,
    ]
    # depth = -log(gap)
    depth = g.neg(g.log(gap))
    # far = sqrt(depth) * polynomial(smaller(log(depth), 5) - 3, tail)
    far = g.mul(g.sqrt(depth), polynomial(g, g.sub(g.smaller(g.log(depth), 5), 3), tail))
    # x * select(depth < 5, polynomial(depth * 0.4 - 1, middle), far)
    return g.mul(
        x, g.select(g.less(depth, 5), polynomial(g, g.sub(g.mul(depth, 0.4), 1), middle), far)
    )


# rules/helpers/special.yaml: inverse_power
def inverse_power(g: Builder, x: Operand, s: Operand) -> Results:
    x, s = g.alike(x, s)
    if static.number(s) in static.range(1, 17):
        power = x
        for step in static.range(static.int(static.number(s)) - 1):
            # power = power * x
            power = g.mul(power, x)
        # 1 / power
        return g.div(1, power)
    # float_pow(x, -s)
    return g.float_pow(x, g.neg(s))


# rules/helpers/rewriting.yaml: is_epilogue
def is_epilogue(g: Builder, made: Tensor, x: Tensor) -> Results:
    # used_once([made, x]) and is_matrix_product(x) and (x.dtype in [float16, bfloat16, float32])
    return (
        g.facts.used_once([made, x])
        and g.facts.is_matrix_product(x)
        and (x.dtype in [FLOAT16, BFLOAT16, FLOAT32])
    )


# rules/helpers/rewriting.yaml: is_large_activation
def is_large_activation(g: Builder, x: Tensor) -> Results:
    return static.bounds(static.prod(x.shape))[1] >= 2**20


# rules/helpers/slow_kernels.yaml: is_large_image
def is_large_image(g: Builder, x: Tensor) -> Results:
    # is_known = x.dtype == float16 and is_fixed(x.shape[1]) and (bounds(prod(x.shape))[0] > 0) and (not in_loop(x))
    is_known = (
        x.dtype == FLOAT16
        and static.is_fixed(x.shape[1])
        and (static.bounds(static.prod(x.shape))[0] > 0)
        and (not g.facts.in_loop(x))
    )
    # is_known and is_large_activation(x) and (bounds(prod(x.shape[2:]))[1] >= many_pixels()) and follows_convolution(x)
    return (
        is_known
        and is_large_activation(g, x)
        and (static.bounds(static.prod(x.shape[2:]))[1] >= many_pixels(g))
        and g.facts.follows_convolution(x)
    )


# rules/helpers/exact_products.yaml: is_large_product
def is_large_product(g: Builder, x: Tensor, width: int) -> Results:
    least_rows, least_depth, least_terms = (256, 33, 2**26)
    most_elements = 2**29
    (fewest, most), depth = (
        static.bounds(static.prod(x.shape[:-1])),
        static.bounds(x.shape[-1])[1],
    )
    is_large = most >= least_rows and depth >= least_depth and (most * depth * width >= least_terms)
    return (
        fewest > 0 and width > 1 and is_large and (depth * static.max(most, width) < most_elements)
    )


# rules/helpers/exact_products.yaml: is_large_weight
def is_large_weight(g: Builder, weight: Tensor) -> Results:
    return static.prod(weight.shape) >= 2**18


# rules/helpers/slow_kernels.yaml: is_many_rows
def is_many_rows(g: Builder, x: Tensor) -> Results:
    return static.bounds(static.prod(x.shape[:-1]))[1] >= 64


# rules/helpers/compare.yaml: is_negative
def is_negative(g: Builder, x: Operand) -> Results:
    T = g.dtype_of(x)
    if T in FLOAT:
        # (x < 0) | (1 / x < 0)
        return g.logical_or(g.less(x, 0), g.less(g.div(1, x), 0))
    # x < 0
    return g.less(x, 0)


# rules/helpers/slow_kernels.yaml: is_plain_weight
def is_plain_weight(g: Builder, x: Tensor, weight: Tensor) -> Results:
    # is_weight(weight) and (not is_quantized(x)) and (not is_exact('convolve', x.dtype))
    return (
        g.facts.is_weight(weight)
        and (not g.facts.is_quantized(x))
        and (not g.facts.is_exact("convolve", x.dtype))
    )


# rules/helpers/spectra.yaml: is_short
def is_short(g: Builder, a: Tensor) -> Results:
    return not static.same(static.min(a.shape[-2:]), a.shape[-1])


# rules/helpers/attention.yaml: is_short_of_overflow
def is_short_of_overflow(g: Builder, count: int, size: float) -> Results:
    return count * size <= 0.75 * static.highest(FLOAT16)


# rules/helpers/spectra.yaml: is_significant
def is_significant(
    g: Builder,
    sizes: Typed[FLOAT32],
    a: Tensor,
    atol: Typed[FLOAT32] | None,
    rtol: Typed[FLOAT32] | None,
) -> Results:
    # atol = constant(0, float32) if atol is None else atol
    atol = g.constant(0, FLOAT32) if atol is None else atol
    # usual = constant(max(a.shape[-2:]), float32) * epsilon(float32)
    usual = g.mul(g.constant(static.max(a.shape[-2:]), FLOAT32), static.epsilon(FLOAT32))
    # rtol = select(atol > 0, 0, usual) if rtol is None else rtol
    rtol = g.select(g.greater(atol, 0), 0, usual) if rtol is None else rtol
    # sizes > larger(atol[..., None], rtol[..., None] * reduce_larger(sizes, [-1], True))
    return g.greater(
        sizes,
        g.larger(
            g.getitem(atol, (..., None)),
            g.mul(g.getitem(rtol, (..., None)), g.reduce_larger(sizes, [-1], True)),
        ),
    )


# rules/helpers/rewriting.yaml: is_stem
def is_stem(g: Builder, x: Tensor, weight: Tensor, step: int) -> Results:
    most_channels, least_side = (4, 32)
    # is_known = is_weight(weight) and is_fixed(x.shape[1:])
    is_known = g.facts.is_weight(weight) and static.is_fixed(x.shape[1:])
    return (
        is_known
        and x.shape[1] <= most_channels
        and (step > 1)
        and (static.min(x.shape[2:]) >= least_side)
    )


# rules/helpers/rewriting.yaml: is_voiding
def is_voiding(g: Builder, failed: Mask, void: Tensor) -> Results:
    return failed.ndim == 0 and static.number(void) != static.number(void)


# rules/helpers/spectra.yaml: is_wide
def is_wide(g: Builder, a: Tensor) -> Results:
    static.require(
        static.is_fixed(static.min(a.shape[-2:])),
        "it is unrolled, so the matrix's shorter side must have a fixed size of at most 8",
    )
    return static.same(static.min(a.shape[-2:]), a.shape[-2])


# rules/helpers/rewriting.yaml: is_wide_pointwise
def is_wide_pointwise(g: Builder, weight: Tensor) -> Results:
    least_channels = 256
    # is_weight(weight) and prod(weight.shape[2:]) == 1 and (min(weight.shape[:2]) >= least_channels)
    return (
        g.facts.is_weight(weight)
        and static.prod(weight.shape[2:]) == 1
        and (static.min(weight.shape[:2]) >= least_channels)
    )


# rules/helpers/spectra.yaml: jacobi_rounds
def jacobi_rounds(g: Builder, size: int, sweeps: int) -> Results:
    static.require(
        static.is_fixed(size) and size <= 8,
        "it is unrolled, so the matrix's shorter side must have a fixed size of at most 8",
    )
    odd = size - 1 + size % 2
    sweep = [
        [
            (
                turn
                if row == odd
                else size - 1 if row == turn and odd < size else (2 * turn - row) % odd
            )
            for row in static.range(size)
        ]
        for turn in static.range(odd)
    ]
    return sweep * (sweeps if size > 2 else 2 if size == 2 else 0)


# rules/helpers/spectra.yaml: jacobi_sine
def jacobi_sine(g: Builder, gap: Typed[FLOAT32], shared: Typed[FLOAT32], partners: Ints) -> Results:
    # ratio = gap / (shared + shared)
    ratio = g.div(gap, g.add(shared, shared))
    # tangent = select(gap < 0, -sign(shared), sign(shared)) / (abs(ratio) + sqrt(1 + ratio * ratio))
    tangent = g.div(
        g.select(g.less(gap, 0), g.neg(g.sign(shared)), g.sign(shared)),
        g.add(g.abs(ratio), g.sqrt(g.add(1, g.mul(ratio, ratio)))),
    )
    # sine = select(shared == 0, 0, tangent / sqrt(1 + tangent * tangent))
    sine = g.select(
        g.equal(shared, 0), 0, g.div(tangent, g.sqrt(g.add(1, g.mul(tangent, tangent))))
    )
    # first = constant([min(row, other) for row, other in enumerate(partners)], int64)
    first = g.constant([static.min(row, other) for row, other in static.enumerate(partners)], INT64)
    # side = constant([[(row < other) - (row > other)] for row, other in enumerate(partners)], float32)
    side = g.constant(
        [[(row < other) - (row > other)] for row, other in static.enumerate(partners)], FLOAT32
    )
    # take(sine, first, -2) * side
    return g.mul(g.take(sine, first, -2), side)


# rules/helpers/compare.yaml: keep_nan
def keep_nan(g: Builder, x: Operand, result: Operand) -> Results:
    x, result = g.alike(x, result)
    T = g.dtype_of(x, result)
    if T in FLOAT:
        # select(isnan(x), x, result)
        return g.select(g.isnan(x), x, result)
    return result


# rules/helpers/detection.yaml: kept_in_window
def kept_in_window(g: Builder, is_undecided: Mask, drops: Mask) -> Results:
    # rounds, is_kept = (4, filled(is_undecided.shape, False, bool))
    rounds, is_kept = (4, filled(g, is_undecided.shape, False, BOOL))
    for each in static.range(rounds):
        # is_free = is_undecided & ~reduce_any(is_undecided[:, None] & drops, [0])
        is_free = g.logical_and(
            is_undecided,
            g.logical_not(
                reduce_any(
                    g, g.logical_and(g.getitem(is_undecided, (slice(None, None), None)), drops), [0]
                )
            ),
        )
        # is_kept = is_kept | is_free
        is_kept = g.logical_or(is_kept, is_free)
        # is_undecided = is_undecided & ~is_free & ~reduce_any(is_free[:, None] & drops, [0])
        is_undecided = g.logical_and(
            g.logical_and(is_undecided, g.logical_not(is_free)),
            g.logical_not(
                reduce_any(
                    g, g.logical_and(g.getitem(is_free, (slice(None, None), None)), drops), [0]
                )
            ),
        )
    return is_kept


# rules/helpers/counted.yaml: laid_out_again
def laid_out_again(g: Builder, old: Sizes, new: Sizes, count: int) -> Results:
    # coordinates = unraveled(iota(count), old)
    coordinates = unraveled(g, g.iota(count), old)
    places = coordinates[0]
    for coordinate, size in static.zip(coordinates[1:], new[1:]):
        # places = places * size + coordinate
        places = g.add(g.mul(places, size), coordinate)
    return places


# rules/helpers/detection.yaml: largest_in_bins
def largest_in_bins(
    g: Builder, x: Typed[FLOAT32], rois: Typed[FLOAT32], scale: float, sizes: Ints
) -> Results:
    images, channels, height, width = x.shape
    # top, bottom = whole_bins(rois, 0, scale, sizes[0], height)
    top, bottom = whole_bins(g, rois, 0, scale, sizes[0], height)
    # left, right = whole_bins(rois, 1, scale, sizes[1], width)
    left, right = whole_bins(g, rois, 1, scale, sizes[1], width)
    # levels = row_maxima(x)
    levels = row_maxima(g, x)
    # table = merged(permute(concat(levels, 0), [0, 2, 1, 3]), 0, 1)
    table = merged(g, g.permute(g.concat(levels, 0), [0, 2, 1, 3]), 0, 1)
    # reaches = constant([2 ** k for k in range(len(levels))], int64)
    reaches = g.constant([static.power(2, k) for k in static.range(static.len(levels))], INT64)
    # level = reduce_sum(cast((bottom - top)[..., None] >= reaches[1:], int64), [2]) if len(levels) > 1 else top * 0
    level = (
        g.reduce_sum(
            g.cast(
                greater_equal(
                    g,
                    g.getitem(g.sub(bottom, top), (..., None)),
                    g.getitem(reaches, slice(1, None)),
                ),
                INT64,
            ),
            [2],
        )
        if static.len(levels) > 1
        else g.mul(top, 0)
    )
    # first_row = (level * images + cast(rois[:, :1], int64)) * height
    first_row = g.mul(
        g.add(
            g.mul(level, images),
            g.cast(g.getitem(rois, (slice(None, None), slice(None, 1))), INT64),
        ),
        height,
    )
    # upper = taken_within(table, first_row + top, 0)
    upper = taken_within(g, table, g.add(first_row, top), 0)
    # lower = taken_within(table, first_row + bottom - take(reaches, level, 0), 0)
    lower = taken_within(g, table, g.sub(g.add(first_row, bottom), g.take(reaches, level, 0)), 0)
    # rows = larger(upper, lower)
    rows = g.larger(upper, lower)
    # inside = (iota(width) >= left[..., None]) & (iota(width) < right[..., None])
    inside = g.logical_and(
        greater_equal(g, g.iota(width), g.getitem(left, (..., None))),
        g.less(g.iota(width), g.getitem(right, (..., None))),
    )
    # pooled = reduce_larger(select(inside[:, None, None], rows[:, :, :, None], -inf), [4])
    pooled = g.reduce_larger(
        g.select(
            g.getitem(inside, (slice(None, None), None, None)),
            g.getitem(rows, (slice(None, None), slice(None, None), slice(None, None), None)),
            -static.inf,
        ),
        [4],
    )
    # has_pixels = (bottom > top)[:, None, :, None] & (right > left)[:, None, None]
    has_pixels = g.logical_and(
        g.getitem(g.greater(bottom, top), (slice(None, None), None, slice(None, None), None)),
        g.getitem(g.greater(right, left), (slice(None, None), None, None)),
    )
    # select(has_pixels, permute(pooled, [0, 2, 1, 3]), 0)
    return g.select(has_pixels, g.permute(pooled, [0, 2, 1, 3]), 0)


# rules/helpers/exact_products.yaml: largest_split
def largest_split(g: Builder) -> Results:
    return 1e34


# rules/helpers/spectra.yaml: least_ratio
def least_ratio(g: Builder, a: Tensor, rcond: float | None) -> Results:
    if rcond is None:
        # constant(max(a.shape[-2:]), float32) * epsilon(float32)
        return g.mul(g.constant(static.max(a.shape[-2:]), FLOAT32), static.epsilon(FLOAT32))
    static.require(
        rcond < 1 and rcond != 0, "LAPACK's drivers differ on an rcond of 0, or of 1 or more"
    )
    # constant(rcond if rcond > 0 else epsilon(float32) / 2, float32)
    return g.constant(rcond if rcond > 0 else static.epsilon(FLOAT32) / 2, FLOAT32)


# rules/helpers/floats.yaml: length_of
def length_of(g: Builder, x: Operand, y: Operand) -> Results:
    x, y = g.alike(x, y)
    # long, short = (maximum(abs(x), abs(y)), smaller(abs(x), abs(y)))
    long, short = (maximum(g, g.abs(x), g.abs(y)), g.smaller(g.abs(x), g.abs(y)))
    # select(isinf(x) | isinf(y), inf, select(long == 0, 0, long * sqrt(1 + (short / long) ** 2)))
    return g.select(
        g.logical_or(g.isinf(x), g.isinf(y)),
        static.inf,
        g.select(g.equal(long, 0), 0, g.mul(long, g.sqrt(g.add(1, pow(g, g.div(short, long), 2))))),
    )


# rules/helpers/fourier.yaml: lengthened
def lengthened(g: Builder, x: Operand, dim: Dim, n: int) -> Results:
    # pad(x, [0] * x.ndim, replaced([0] * x.ndim, dim, n - x.shape[dim]), 0)
    return g.pad(x, [0] * x.ndim, static.replaced([0] * x.ndim, dim, n - x.shape[dim]), 0)


# rules/helpers/attention.yaml: lengths_along
def lengths_along(g: Builder, x: Operand, dim: int) -> Results:
    # sqrt(reduce_sum(finite_sizes(x) * finite_sizes(x), [dim], True))
    return g.sqrt(g.reduce_sum(g.mul(finite_sizes(g, x), finite_sizes(g, x)), [dim], True))


# rules/helpers/compare.yaml: less_equal
def less_equal(g: Builder, a: Operand, b: Operand) -> Results:
    a, b = g.alike(a, b)
    T = g.dtype_of(a, b)
    if T in FLOAT:
        # (a < b) | (a == b)
        return g.logical_or(g.less(a, b), g.equal(a, b))
    # ~(a > b)
    return g.logical_not(g.greater(a, b))


# rules/helpers/special.yaml: lgamma
def lgamma(g: Builder, x: Operand) -> Results:
    fit = [
        0.633619568,
        0.247042063,
        -0.0376755167,
        0.00829557381,
        -0.00213704068,
        0.000606518737,
        -0.00018382332,
        4.87166759e-05,
        -1.27748413e-05,
        9.32769972e-06,
        -3.72746645e-06,
    ]
    # size = abs(x)
    size = g.abs(x)
    # past_two = select(size < 0.5, size, select(size < 1.5, size - 1, size - 2))
    past_two = g.select(
        g.less(size, 0.5), size, g.select(g.less(size, 1.5), g.sub(size, 1), g.sub(size, 2))
    )
    # steps = select(size < 0.5, size * (size + 1), select(size < 1.5, size, 1))
    steps = g.select(
        g.less(size, 0.5), g.mul(size, g.add(size, 1)), g.select(g.less(size, 1.5), size, 1)
    )
    # near = past_two * polynomial(past_two - 0.75, fit) - log(steps)
    near = g.sub(g.mul(past_two, polynomial(g, g.sub(past_two, 0.75), fit)), g.log(steps))
    # series = polynomial(1 / (size * size), [1 / 12, -1 / 360, 1 / 1260]) / size
    series = g.div(polynomial(g, g.div(1, g.mul(size, size)), [1 / 12, -1 / 360, 1 / 1260]), size)
    # far = (size - 0.5) * (log(size) - 1) + (series + (log(2 * pi) - 1) / 2)
    far = g.add(
        g.mul(g.sub(size, 0.5), g.sub(g.log(size), 1)),
        g.add(series, (static.log(2 * static.pi) - 1) / 2),
    )
    # positive = select(size < 4, near, far)
    positive = g.select(g.less(size, 4), near, far)
    # reflected = -log(abs(sin_pi(x)) * (1 / pi)) - (positive + log(size))
    reflected = g.sub(
        g.neg(g.log(g.mul(g.abs(sin_pi(g, x)), 1 / static.pi))), g.add(positive, g.log(size))
    )
    # select(isinf(x) | (x < 0) & (x == floor(x)), inf, select(x < 0, reflected, positive))
    return g.select(
        g.logical_or(g.isinf(x), g.logical_and(g.less(x, 0), g.equal(x, g.floor(x)))),
        static.inf,
        g.select(g.less(x, 0), reflected, positive),
    )


# rules/helpers/arithmetic.yaml: log1p
def log1p(g: Builder, x: Operand) -> Results:
    # select(abs(x) < 0.5, 2 * atanh(x / (x + 2)), log(x + 1))
    return g.select(
        g.less(g.abs(x), 0.5), g.mul(2, g.atanh(g.div(x, g.add(x, 2)))), g.log(g.add(x, 1))
    )


# rules/helpers/floats.yaml: log_add_exp
def log_add_exp(g: Builder, a: Operand, b: Operand, unit: float = 1.0) -> Results:
    a, b = g.alike(a, b)
    # larger(a, b) + log1p(exp(select(a == b, 0, abs(a - b)) * -unit)) * (1 / unit)
    return g.add(
        g.larger(a, b),
        g.mul(
            log1p(g, g.exp(g.mul(g.select(g.equal(a, b), 0, g.abs(g.sub(a, b))), -unit))), 1 / unit
        ),
    )


# rules/helpers/statistics.yaml: log_sum_exp
def log_sum_exp(g: Builder, x: Operand, dims: Dims, keepdim: bool) -> Results:
    if static.any([static.same(n, 0) for n in x.shape]):
        # log(reduce_sum(x, dims, keepdim))
        return g.log(g.reduce_sum(x, dims, keepdim))
    # top = reduce_larger(x, dims, True)
    top = g.reduce_larger(x, dims, True)
    # shift = select(isinf(top), 0, top)
    shift = g.select(g.isinf(top), 0, top)
    # total = log(reduce_sum(exp(x - shift), dims, keepdim))
    total = g.log(g.reduce_sum(g.exp(g.sub(x, shift)), dims, keepdim))
    # total + reshape(shift, total.shape)
    return g.add(total, g.reshape(shift, total.shape))


# rules/helpers/arithmetic.yaml: logistic
def logistic(g: Builder, x: Operand, dtype: DType) -> Results:
    # small = exp(-abs(x))
    small = g.exp(g.neg(g.abs(x)))
    # select(x < 0, small, 1) / (1 + small) if dtype == float32 else sigmoid(x)
    return (
        g.div(g.select(g.less(x, 0), small, 1), g.add(1, small))
        if dtype == FLOAT32
        else g.sigmoid(x)
    )


# rules/helpers/sorting.yaml: long_order
def long_order(g: Builder, key: Operand) -> Results:
    T = g.dtype_of(key)
    batch, length, most = (key.shape[:-1], key.shape[-1], static.bounds(key.shape[-1])[1])
    # size = ceil(most / ceil(most / limit('top_k')))
    size = static.ceil(most / static.ceil(most / g.facts.limit("top_k")))
    rows, count = (static.prod(batch), (length + size - 1) // size)
    static.require(
        static.bounds(rows * length * count)[1] <= 2**27,
        "a sort this long needs too much memory in TensorRT",
    )
    # padded = pad(reshape(key, [rows, length]), [0, 0], [0, count * size - length], inf if T.float else highest(T))
    padded = g.pad(
        g.reshape(key, [rows, length]),
        [0, 0],
        [0, count * size - length],
        static.inf if T in FLOAT else static.highest(T),
    )
    # blocks = reshape(padded, [rows, count, size])
    blocks = g.reshape(padded, [rows, count, size])
    # order, block = (short_order(blocks), positions(blocks, 1))
    order, block = (short_order(g, blocks), positions(g, blocks, 1))
    # blocks, home = (take_along(blocks, order, -1), iota(count * size) // size)
    blocks, home = (g.take_along(blocks, order, -1), g.floor_div(g.iota(count * size), size))
    # ahead = count_ahead(blocks, reshape(blocks, [rows, 1, count * size]), block < home)
    ahead = count_ahead(g, blocks, g.reshape(blocks, [rows, 1, count * size]), g.less(block, home))
    # rank = reduce_sum(select(block == home, iota(count * size) % size, ahead), [1])
    rank = g.reduce_sum(
        g.select(g.equal(block, home), mod(g, g.iota(count * size), size), ahead), [1]
    )
    # reshape(placed(reshape(order + block * size, rank.shape), rank)[:, :length], key.shape)
    return g.reshape(
        g.getitem(
            placed(g, g.reshape(g.add(order, g.mul(block, size)), rank.shape), rank),
            (slice(None, None), slice(None, length)),
        ),
        key.shape,
    )


# rules/helpers/rewriting.yaml: long_sequence
def long_sequence(g: Builder) -> Results:
    return 256


# rules/helpers/exact_products.yaml: longest_sum
def longest_sum(g: Builder) -> Results:
    return 64


# rules/helpers/complex.yaml: magnitude
def magnitude(g: Builder, z: Typed[COMPLEX64]) -> Results:
    # length_of(real_part(z), imaginary_part(z))
    return length_of(g, g.real_part(z), g.imaginary_part(z))


# rules/helpers/matrices.yaml: main_diagonal
def main_diagonal(g: Builder, a: Operand) -> Results:
    # reduce_sum(select(diagonal_of(a.shape[-2], a.shape[-1]) == 0, a, 0), [-1])[..., :min(a.shape[-2:])]
    return g.getitem(
        g.reduce_sum(g.select(g.equal(diagonal_of(g, a.shape[-2], a.shape[-1]), 0), a, 0), [-1]),
        (..., slice(None, static.min(a.shape[-2:]))),
    )


# rules/helpers/slow_kernels.yaml: many_pixels
def many_pixels(g: Builder) -> Results:
    return 256


# rules/helpers/diagonals.yaml: matrices_as_rows
def matrices_as_rows(g: Builder, x: Operand) -> Results:
    # reshape(x, x.shape[:-2] + [x.shape[-2] * x.shape[-1]])
    return g.reshape(x, x.shape[:-2] + [x.shape[-2] * x.shape[-1]])


# rules/helpers/spectra.yaml: matrix_exponent
def matrix_exponent(g: Builder, a: Typed[FLOAT32]) -> Results:
    # barrier(binary_exponent(reduce_larger(abs(a), [-2, -1], True)), 'recomputation')
    return g.barrier(binary_exponent(g, g.reduce_larger(g.abs(a), [-2, -1], True)), "recomputation")


# rules/helpers/spectra.yaml: matrix_exponential
def matrix_exponential(g: Builder, a: Typed[FLOAT32]) -> Results:
    # count = barrier(smaller(squarings(a), 16), 'recomputation')
    count = g.barrier(g.smaller(squarings(g, a), 16), "recomputation")
    # powers = [identity_for(a), a * power_of_two(-count)]
    powers = [identity_for(g, a), g.mul(a, power_of_two(g, g.neg(count)))]
    for k in static.range(3):
        # powers = [*powers, summed_product(powers[-1], powers[1])]
        powers = [*powers, summed_product(g, powers[-1], powers[1])]
    total = powers[0]
    for first in [16, 12, 8, 4, 0]:
        # terms = powers[3] * (1 / factorial(first + 3))
        terms = g.mul(powers[3], 1 / static.factorial(first + 3))
        for k in [2, 1, 0]:
            # terms = terms + powers[k] * (1 / factorial(first + k))
            terms = g.add(terms, g.mul(powers[k], 1 / static.factorial(first + k)))
        # total = terms if first == 16 else terms + summed_product(total, powers[4])
        total = terms if first == 16 else g.add(terms, summed_product(g, total, powers[4]))
    for k in static.range(16):
        # total = barrier(select(count > k, summed_product(total, total), total), 'recomputation')
        total = g.barrier(
            g.select(g.greater(count, k), summed_product(g, total, total), total), "recomputation"
        )
    return total


# rules/helpers/statistics.yaml: matrix_norm
def matrix_norm(g: Builder, x: Operand, order: Any, dims: Dims, keepdim: bool) -> Results:
    T = g.dtype_of(x)
    if order == "fro":
        # p_norm(x, 2, dims, keepdim)
        return p_norm(g, x, 2, dims, keepdim)
    if order in ("nuc", 2, -2):
        # sizes = singular_values(cast(moved(x, dims, [-2, -1]), float32))
        sizes = singular_values(g, g.cast(moved(g, x, dims, [-2, -1]), FLOAT32))
        # found = cast(reduce_sum(sizes, [-1]) if order == 'nuc' else p_norm(sizes, order * inf, [-1]), T)
        found = g.cast(
            (
                g.reduce_sum(sizes, [-1])
                if order == "nuc"
                else p_norm(g, sizes, order * static.inf, [-1])
            ),
            T,
        )
        # reshape(found, replaced(replaced(x.shape, dims[0], 1), dims[1], 1)) if keepdim else found
        return (
            g.reshape(found, static.replaced(static.replaced(x.shape, dims[0], 1), dims[1], 1))
            if keepdim
            else found
        )
    # p_norm(reduce_sum(abs(x), [dims[0] if abs(order) == 1 else dims[1]], True), order * inf, dims, keepdim)
    return p_norm(
        g,
        g.reduce_sum(g.abs(x), [dims[0] if static.abs(order) == 1 else dims[1]], True),
        order * static.inf,
        dims,
        keepdim,
    )


# rules/helpers/pooling.yaml: max_pooled
def max_pooled(
    g: Builder,
    x: Operand,
    count: int,
    kernel: Ints,
    stride: Ints | None,
    padding: Ints,
    dilation: Ints,
    ceil_mode: bool,
) -> Results:
    taps, steps, before, gaps = [
        static.repeated(o, count) for o in (kernel, stride or kernel, padding, dilation)
    ]
    if gaps == [1] * count and static.is_fixed(taps + steps):
        # after = trailing_padding(x.shape[-count:], taps, steps, before, gaps, ceil_mode)
        after = trailing_padding(g, x.shape[-count:], taps, steps, before, gaps, ceil_mode)
        # window_max(x, taps, steps, before, after)
        return window_max(g, x, taps, steps, before, after)
    # max_pooled_with_places(x, count, taps, steps, before, gaps, ceil_mode)[0]
    return max_pooled_with_places(g, x, count, taps, steps, before, gaps, ceil_mode)[0]


# rules/helpers/pooling.yaml: max_pooled_with_places
def max_pooled_with_places(
    g: Builder,
    x: Operand,
    count: int,
    kernel: Ints,
    stride: Ints | None,
    padding: Ints,
    dilation: Ints,
    ceil_mode: bool,
) -> Results:
    taps, steps, before, gaps = [
        static.repeated(o, count) for o in (kernel, stride or kernel, padding, dilation)
    ]
    # after = trailing_padding(x.shape[-count:], taps, steps, before, gaps, ceil_mode)
    after = trailing_padding(g, x.shape[-count:], taps, steps, before, gaps, ceil_mode)
    # places = sliding_windows(flat_places(x, count), taps, steps, before, after, gaps, -1)
    places = sliding_windows(g, flat_places(g, x, count), taps, steps, before, after, gaps, -1)
    # best, place = window_best(sliding_windows(x, taps, steps, before, after, gaps, -inf), places, count)
    best, place = window_best(
        g, sliding_windows(g, x, taps, steps, before, after, gaps, -static.inf), places, count
    )
    if static.any(
        [not static.same(d, 1) and (not static.same(p, 0)) for d, p in static.zip(gaps, before)]
    ):
        # first = constant(0, int64)
        first = g.constant(0, INT64)
        for at, s, p, d in static.zip(static.range(-count, 0), steps, before, gaps):
            # start = positions(best, at) * s - p
            start = g.sub(g.mul(positions(g, best, at), s), p)
            # first = select(start < 0, start % d, start) + first * x.shape[at]
            first = g.add(
                g.select(g.less(start, 0), mod(g, start, d), start), g.mul(first, x.shape[at])
            )
        # place = select(best == -inf, first, place)
        place = g.select(g.equal(best, -static.inf), first, place)
    return (best, place)


# rules/helpers/compare.yaml: maximum
def maximum(g: Builder, a: Operand, b: Operand) -> Results:
    a, b = g.alike(a, b)
    # keep_nan(a, keep_nan(b, larger(a, b)))
    return keep_nan(g, a, keep_nan(g, b, g.larger(a, b)))


# rules/helpers/rewriting.yaml: may_be_one_item
def may_be_one_item(g: Builder, x: Tensor) -> Results:
    return x.ndim < 3 or static.any([static.same(size, 1) for size in x.shape[:-1]])


# rules/helpers/slow_kernels.yaml: mean_for_norm
def mean_for_norm(g: Builder, x: Operand) -> Results:
    # rows, run = (x.shape[2], rows_per_run(x))
    rows, run = (x.shape[2], rows_per_run(g, x))
    # first, whole = (cast(x[:, :, :1, :1], float32), (rows - 1) // run)
    first, whole = (
        g.cast(
            g.getitem(x, (slice(None, None), slice(None, None), slice(None, 1), slice(None, 1))),
            FLOAT32,
        ),
        (rows - 1) // run,
    )
    # means = cast(means_of_runs(x), float32) - first
    means = g.sub(g.cast(means_of_runs(g, x), FLOAT32), first)
    if static.same(rows % run, 0):
        # first + reduce_mean(means, [2, 3], True)
        return g.add(first, g.reduce_mean(means, [2, 3], True))
    # last = cast(narrow(x, 2, whole * run, rows - whole * run), float32) - first
    last = g.sub(g.cast(narrow(g, x, 2, whole * run, rows - whole * run), FLOAT32), first)
    # total = reduce_sum(select(iota(whole + 1)[:, None] < whole, means, 0), [2, 3], True) * run
    total = g.mul(
        g.reduce_sum(
            g.select(
                g.less(g.getitem(g.iota(whole + 1), (slice(None, None), None)), whole), means, 0
            ),
            [2, 3],
            True,
        ),
        run,
    )
    # first + (total + reduce_sum(last, [2, 3], True)) / prod(x.shape[2:])
    return g.add(
        first, g.div(g.add(total, g.reduce_sum(last, [2, 3], True)), static.prod(x.shape[2:]))
    )


# rules/helpers/slow_kernels.yaml: mean_of_pixels
def mean_of_pixels(g: Builder, x: Operand) -> Results:
    # reduce_sum(cast(means_of_runs(x), float32), [2, 3], True) * rows_per_run(x) / prod(x.shape[2:])
    return g.div(
        g.mul(g.reduce_sum(g.cast(means_of_runs(g, x), FLOAT32), [2, 3], True), rows_per_run(g, x)),
        static.prod(x.shape[2:]),
    )


# rules/helpers/slow_kernels.yaml: mean_of_squares
def mean_of_squares(g: Builder, x: Operand) -> Results:
    run, (batch, channels), count = (64, x.shape[:2], static.prod(x.shape[2:]))
    # squares = reshape(permute(cast(x * x, bfloat16), [0, 2, 3, 1]), [batch, count, channels])
    squares = g.reshape(
        g.permute(g.cast(g.mul(x, x), BFLOAT16), [0, 2, 3, 1]), [batch, count, channels]
    )
    runs = (count + run - 1) // run
    # squares = reshape(pad(squares, [0, 0, 0], [0, runs * run - count, 0], 0), [batch * runs, run, channels])
    squares = g.reshape(
        g.pad(squares, [0, 0, 0], [0, runs * run - count, 0], 0), [batch * runs, run, channels]
    )
    # sums = (reshape(cast(iota(8 * run) * 0 + 1, bfloat16), [8, run]) @ squares)[:, 0]
    sums = g.getitem(
        g.matmul(
            g.reshape(g.cast(g.add(g.mul(g.iota(8 * run), 0), 1), BFLOAT16), [8, run]), squares
        ),
        (slice(None, None), 0),
    )
    # reshape(reduce_sum(cast(reshape(sums, [batch, runs, channels]), float32), [1]), [batch, channels, 1, 1]) / count
    return g.div(
        g.reshape(
            g.reduce_sum(g.cast(g.reshape(sums, [batch, runs, channels]), FLOAT32), [1]),
            [batch, channels, 1, 1],
        ),
        count,
    )


# rules/helpers/slow_kernels.yaml: means_of_runs
def means_of_runs(g: Builder, x: Operand) -> Results:
    T = g.dtype_of(x)
    # run = min(bounds(x.shape[2])[1], rows_per_run(x))
    run = static.min(static.bounds(x.shape[2])[1], rows_per_run(g, x))
    # shares = cast(iota(x.shape[1] * run) * 0 + 1, T) / rows_per_run(x)
    shares = g.div(g.cast(g.add(g.mul(g.iota(x.shape[1] * run), 0), 1), T), rows_per_run(g, x))
    # convolve(x, reshape(shares, [-1, 1, run, 1]), None, [run, 1], [0, 0], [run - 1, 0], [1, 1], x.shape[1])
    return g.convolve(
        x,
        g.reshape(shares, [-1, 1, run, 1]),
        None,
        [run, 1],
        [0, 0],
        [run - 1, 0],
        [1, 1],
        x.shape[1],
    )


# rules/helpers/ranks.yaml: median_of
def median_of(g: Builder, x: Operand, dim: Dim, keepdim: bool, skips_nan: bool) -> Results:
    T = g.dtype_of(x)
    # rows = as_rows(x, dim)
    rows = as_rows(g, x, dim)
    # count = count_of(~isnan(rows)) if T.float else constant(rows.shape[-1], int64)
    count = (
        count_of(g, g.logical_not(g.isnan(rows)))
        if T in FLOAT
        else g.constant(rows.shape[-1], INT64)
    )
    # middle = larger(count - 1, 0) // 2
    middle = g.floor_div(g.larger(g.sub(count, 1), 0), 2)
    # of_rank(x, middle if skips_nan else select(count < rows.shape[-1], count, middle), dim, keepdim)
    return of_rank(
        g,
        x,
        middle if skips_nan else g.select(g.less(count, rows.shape[-1]), count, middle),
        dim,
        keepdim,
    )


# rules/helpers/ranks.yaml: median_of_all
def median_of_all(g: Builder, x: Operand, skips_nan: bool) -> Results:
    T = g.dtype_of(x)
    count = static.prod(x.shape)
    # filled = pad(flattened(x), [0], [max(1 - count, 0)], nan) if T.float and bounds(count)[0] == 0 else x
    filled = (
        g.pad(flattened(g, x), [0], [static.max(1 - count, 0)], static.nan)
        if T in FLOAT and static.bounds(count)[0] == 0
        else x
    )
    # median_of(filled, None, False, skips_nan)[0]
    return median_of(g, filled, None, False, skips_nan)[0]


# rules/helpers/layout.yaml: merged
def merged(g: Builder, x: Operand, first: Dim, last: Dim) -> Results:
    start, end = (static.axis(x, first), static.axis(x, last) + 1)
    # reshape(x, [*x.shape[:start], prod(x.shape[start:end]), *x.shape[end:]])
    return g.reshape(x, [*x.shape[:start], static.prod(x.shape[start:end]), *x.shape[end:]])


# rules/helpers/compare.yaml: minimum
def minimum(g: Builder, a: Operand, b: Operand) -> Results:
    a, b = g.alike(a, b)
    # keep_nan(a, keep_nan(b, smaller(a, b)))
    return keep_nan(g, a, keep_nan(g, b, g.smaller(a, b)))


# rules/helpers/matrices.yaml: mirrored
def mirrored(g: Builder, a: Operand) -> Results:
    # moved(a, [-1], [-2])
    return moved(g, a, [-1], [-2])


# rules/helpers/arithmetic.yaml: mod
def mod(g: Builder, a: Operand, b: Operand) -> Results:
    a, b = g.alike(a, b)
    T = g.dtype_of(a, b)
    if T in INTEGER:
        # a - a // b * b
        return g.sub(a, g.mul(g.floor_div(a, b), b))
    # rest = fmod(a, b)
    rest = fmod(g, a, b)
    # select((rest != 0) & ((rest < 0) ^ (b < 0)), rest + b, rest)
    return g.select(
        g.logical_and(not_equal(g, rest, 0), g.logical_xor(g.less(rest, 0), g.less(b, 0))),
        g.add(rest, b),
        rest,
    )


# rules/helpers/layout.yaml: moved
def moved(g: Builder, x: Operand, sources: Dims, destinations: Dims) -> Results:
    order = [
        at for at in static.range(x.ndim) if at not in [static.axis(x, dim) for dim in sources]
    ]
    for to, at in static.sorted(
        [(static.axis(x, to), at) for to, at in static.zip(destinations, sources)]
    ):
        order = order[:to] + [at] + order[to:]
    # permute(x, order)
    return g.permute(x, order)


# rules/helpers/detection.yaml: moved_taps
def moved_taps(
    g: Builder,
    offsets: Typed[FLOAT32],
    at: int,
    stride: int,
    padding: int,
    dilation: int,
    length: int,
) -> Results:
    # usual = positions(offsets, 4 + at) * stride - padding + positions(offsets, 2 + at) * dilation
    usual = g.add(
        g.sub(g.mul(positions(g, offsets, 4 + at), stride), padding),
        g.mul(positions(g, offsets, 2 + at), dilation),
    )
    # places, weights = filter_taps('linear', cast(usual, float32) + offsets)
    places, weights = filter_taps(g, "linear", g.add(g.cast(usual, FLOAT32), offsets))
    # inside = (places > -1) & (places < length) & (cast(usual, float32) + offsets > -1)[..., None]
    inside = g.logical_and(
        g.logical_and(g.greater(places, -1), g.less(places, length)),
        g.getitem(g.greater(g.add(g.cast(usual, FLOAT32), offsets), -1), (..., None)),
    )
    # (merged(cast(select(inside, places, 0), int64), 2, 5), merged(weights, 2, 5), merged(inside, 2, 5))
    return (
        merged(g, g.cast(g.select(inside, places, 0), INT64), 2, 5),
        merged(g, weights, 2, 5),
        merged(g, inside, 2, 5),
    )


# rules/helpers/products.yaml: multiplied
def multiplied(g: Builder, a: Operand, b: Operand) -> Results:
    a, b = g.alike(a, b)
    T = g.dtype_of(a, b)
    # a & b if T.bool else a * b
    return g.logical_and(a, b) if T == BOOL else g.mul(a, b)


# rules/helpers/sorting.yaml: nan_as_inf
def nan_as_inf(g: Builder, x: Operand) -> Results:
    T = g.dtype_of(x)
    # select(isnan(x), inf, x) if T.float else x
    return g.select(g.isnan(x), static.inf, x) if T in FLOAT else x


# rules/helpers/layout.yaml: narrow
def narrow(g: Builder, x: Operand, dim: Dim, start: int, length: int) -> Results:
    # strided(x, replaced([0] * x.ndim, dim, start), replaced(x.shape, dim, length), [1] * x.ndim)
    return g.strided(
        x,
        static.replaced([0] * x.ndim, dim, start),
        static.replaced(x.shape, dim, length),
        [1] * x.ndim,
    )


# rules/helpers/floats.yaml: nearest_float8
def nearest_float8(g: Builder, x: Typed[FLOAT32], beyond: float) -> Results:
    # step, inverse = (constant(2.0 ** (-9), float32), constant(2.0 ** 9, float32))
    step, inverse = (g.constant(static.power(2.0, -9), FLOAT32), g.constant(2.0**9, FLOAT32))
    for exponent in static.range(-5, 9):
        # reaches = abs(x) >= 2.0 ** exponent
        reaches = greater_equal(g, g.abs(x), static.power(2.0, exponent))
        # step, inverse = (select(reaches, 2.0 ** (exponent - 3), step), select(reaches, 2.0 ** (3 - exponent), inverse))
        step, inverse = (
            g.select(reaches, static.power(2.0, exponent - 3), step),
            g.select(reaches, static.power(2.0, 3 - exponent), inverse),
        )
    # made = round(x * inverse) * step
    made = g.mul(g.round(g.mul(x, inverse)), step)
    # select(made > 448, beyond, select(made < -448, -beyond, made))
    return g.select(g.greater(made, 448), beyond, g.select(g.less(made, -448), -beyond, made))


# rules/helpers/losses.yaml: negative_likelihood
def negative_likelihood(
    g: Builder,
    logs: Operand,
    target: Index,
    weights: Operand,
    reduction: int,
    ignored: int,
    smoothing: float,
) -> Results:
    logs, weights = g.alike(logs, weights)
    # counts = target != ignored
    counts = not_equal(g, target, ignored)
    # safe = select(counts, target, 0)
    safe = g.select(counts, target, 0)
    # weight = select(counts, take(flattened(weights), safe, 0), 0)
    weight = g.select(counts, g.take(flattened(g, weights), safe, 0), 0)
    # loss = of_class(logs, safe) * weight
    loss = g.mul(of_class(g, logs, safe), weight)
    if smoothing:
        # spread = reshape(reduce_mean(logs * weights, [min(logs.ndim - 1, 1)]), target.shape)
        spread = g.reshape(
            g.reduce_mean(g.mul(logs, weights), [static.min(logs.ndim - 1, 1)]), target.shape
        )
        # loss = loss * (1 - smoothing) + spread * smoothing
        loss = g.add(g.mul(loss, 1 - smoothing), g.mul(spread, smoothing))
    # loss = select(counts, -loss, 0)
    loss = g.select(counts, g.neg(loss), 0)
    # reduce_sum(loss) / reduce_sum(weight) if reduction == 1 else reduced_loss(loss, reduction)
    return (
        g.div(g.reduce_sum(loss), g.reduce_sum(weight))
        if reduction == 1
        else reduced_loss(g, loss, reduction)
    )


# rules/helpers/polynomials.yaml: next_polynomial
def next_polynomial(
    g: Builder,
    family: Literal["chebyshev", "h", "he", "laguerre", "legendre"],
    x: Operand,
    p: Operand,
    q: Operand,
    k: Operand,
) -> Results:
    x, p, q, k = g.alike(x, p, q, k)
    if family == "chebyshev":
        # fused_difference(x + x, q, p)
        return fused_difference(g, g.add(x, x), q, p)
    if family == "h":
        # fused_difference(x + x, q, 2 * k * p)
        return fused_difference(g, g.add(x, x), q, g.mul(g.mul(2, k), p))
    if family == "he":
        # fused_difference(x, q, k * p)
        return fused_difference(g, x, q, g.mul(k, p))
    if family == "laguerre":
        # fused_difference(2 * k + (1 - x), q, k * p) / (k + 1)
        return g.div(
            fused_difference(g, g.add(g.mul(2, k), g.sub(1, x)), q, g.mul(k, p)), g.add(k, 1)
        )
    # fused_difference((2 * k + 1) * x, q, k * p) / (k + 1)
    return g.div(fused_difference(g, g.mul(g.add(g.mul(2, k), 1), x), q, g.mul(k, p)), g.add(k, 1))


# rules/helpers/fourier.yaml: norm_named
def norm_named(g: Builder, normalization: int, inverse: bool) -> Results:
    return (["forward", "ortho", "backward"] if inverse else ["backward", "ortho", "forward"])[
        normalization
    ]


# rules/helpers/networks.yaml: normalized_by
def normalized_by(
    g: Builder,
    x: Typed[FLOAT32],
    mean: Tensor,
    variance: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    eps: float,
) -> Results:
    # scale = parameter(weight, 1) / sqrt(cast(variance, float32) + eps)
    scale = g.div(parameter(g, weight, 1), g.sqrt(g.add(g.cast(variance, FLOAT32), eps)))
    # channel_affine(x, scale, parameter(bias, 0) - cast(mean, float32) * scale)
    return g.channel_affine(
        x, scale, g.sub(parameter(g, bias, 0), g.mul(g.cast(mean, FLOAT32), scale))
    )


# rules/helpers/compare.yaml: not_equal
def not_equal(g: Builder, a: Operand, b: Operand) -> Results:
    a, b = g.alike(a, b)
    # ~(a == b)
    return g.logical_not(g.equal(a, b))


# rules/helpers/statistics.yaml: observation_weights
def observation_weights(g: Builder, counts: Tensor | None, weights: Tensor | None) -> Results:
    # given = [cast(each, float32) for each in [counts, weights] if each is not None]
    given = [g.cast(each, FLOAT32) for each in [counts, weights] if each is not None]
    # given[0] * given[1] if len(given) == 2 else given[0]
    return g.mul(given[0], given[1]) if static.len(given) == 2 else given[0]


# rules/helpers/losses.yaml: of_class
def of_class(g: Builder, scores: Operand, target: Index) -> Results:
    at = static.min(scores.ndim - 1, 1)
    # reshape(take_along(scores, reshape(target, replaced(scores.shape, at, 1)), at), target.shape)
    return g.reshape(
        g.take_along(scores, g.reshape(target, static.replaced(scores.shape, at, 1)), at),
        target.shape,
    )


# rules/helpers/ranks.yaml: of_rank
def of_rank(g: Builder, x: Operand, rank: Index, dim: Dim, keepdim: bool) -> Results:
    # rows, shape = (as_rows(x, dim), reduced_shape(x, dim, keepdim))
    rows, shape = (as_rows(g, x, dim), reduced_shape(g, x, dim, keepdim))
    static.require(not static.same(rows.shape[-1], 0), "there is no element to pick")
    # at = take_along(stable_order(rows), expand(rank, rows.shape[:-1] + [1]), -1)
    at = g.take_along(stable_order(g, rows), g.expand(rank, rows.shape[:-1] + [1]), -1)
    # (reshape(take_along(rows, at, -1), shape), reshape(at, shape))
    return (g.reshape(g.take_along(rows, at, -1), shape), g.reshape(at, shape))


# rules/helpers/subscripts.yaml: on_axis
def on_axis(g: Builder, x: Tensor, dim: Dim, item: Subscript) -> Results:
    return (*[static.slice(None)] * static.axis(x, dim), item)


# rules/helpers/sorting.yaml: order_of_all
def order_of_all(g: Builder, x: Operand, descending: bool) -> Results:
    T = g.dtype_of(x)
    # key = nan_as_inf(x) if T.float else x if T.int64 else cast(x, int32)
    key = nan_as_inf(g, x) if T in FLOAT else x if T == INT64 else g.cast(x, INT32)
    if descending:
        # key = -key if T.float else -1 - key
        key = g.neg(key) if T in FLOAT else g.sub(-1, key)
    # order = short_order(key) if bounds(x.shape[-1])[1] <= limit('top_k') else long_order(key)
    order = (
        short_order(g, key)
        if static.bounds(x.shape[-1])[1] <= g.facts.limit("top_k")
        else long_order(g, key)
    )
    if T in FLOAT:
        # missing = take_along(isnan(x), order, -1)
        missing = g.take_along(g.isnan(x), order, -1)
        # order = partitioned(order, ~missing if descending else missing)
        order = partitioned(g, order, g.logical_not(missing) if descending else missing)
    return order


# rules/helpers/spectra.yaml: orthogonal_factor
def orthogonal_factor(
    g: Builder, packed: Typed[FLOAT32], factors: Typed[FLOAT32], width: int
) -> Results:
    # start = cast(diagonal_of(packed.shape[-2], width) == 0, float32)
    start = g.cast(g.equal(diagonal_of(g, packed.shape[-2], width), 0), FLOAT32)
    # reflected(expand(start, packed.shape[:-1] + [width]), packed, factors)
    return reflected(g, g.expand(start, packed.shape[:-1] + [width]), packed, factors)


# rules/helpers/spectra.yaml: orthogonal_rows
def orthogonal_rows(g: Builder, a: Typed[FLOAT32], width: int) -> Results:
    for partners in jacobi_rounds(g, a.shape[-2], a.shape[-2] + 2):
        # own = a[..., :width]
        own = g.getitem(a, (..., slice(None, width)))
        # other = take(own, constant(partners, int64), -2)
        other = g.take(own, g.constant(partners, INT64), -2)
        # sine = jacobi_sine(stored_sum((own - other) * (own + other), -1), stored_sum(own * other, -1), partners)
        sine = jacobi_sine(
            g,
            stored_sum(g, g.mul(g.sub(own, other), g.add(own, other)), -1),
            stored_sum(g, g.mul(own, other), -1),
            partners,
        )
        # a = barrier(turned(a, sine, partners, -2), 'recomputation')
        a = g.barrier(turned(g, a, sine, partners, -2), "recomputation")
    return a


# rules/helpers/fourier.yaml: overlap_added
def overlap_added(g: Builder, frames: Typed[FLOAT32], hop: int) -> Results:
    batch, count, n = frames.shape
    pieces = (n + hop - 1) // hop
    # x = permute(reshape(lengthened(frames, 2, pieces * hop), [batch, count, pieces, hop]), [0, 2, 1, 3])
    x = g.permute(
        g.reshape(lengthened(g, frames, 2, pieces * hop), [batch, count, pieces, hop]), [0, 2, 1, 3]
    )
    # x = narrow(merged(lengthened(x, 2, count + pieces), 1, 2), 1, 0, pieces * (count + pieces - 1))
    x = narrow(
        g, merged(g, lengthened(g, x, 2, count + pieces), 1, 2), 1, 0, pieces * (count + pieces - 1)
    )
    # total = reduce_sum(reshape(x, [batch, pieces, (count + pieces - 1) * hop]), [1])
    total = g.reduce_sum(g.reshape(x, [batch, pieces, (count + pieces - 1) * hop]), [1])
    # narrow(total, 1, 0, n + hop * (count - 1))
    return narrow(g, total, 1, 0, n + hop * (count - 1))


# rules/helpers/detection.yaml: overlapping
def overlapping(g: Builder, a: Typed[FLOAT32], b: Typed[FLOAT32], threshold: float) -> Results:
    # first, second = ([a[:, at, None] for at in range(a.shape[1])], [b[:, at] for at in range(b.shape[1])])
    first, second = (
        [g.getitem(a, (slice(None, None), at, None)) for at in static.range(a.shape[1])],
        [g.getitem(b, (slice(None, None), at)) for at in static.range(b.shape[1])],
    )
    # width, height = [larger(smaller(first[at + 2], second[at + 2]) - larger(first[at], second[at]), 0) for at in range(2)]
    width, height = [
        g.larger(
            g.sub(g.smaller(first[at + 2], second[at + 2]), g.larger(first[at], second[at])), 0
        )
        for at in static.range(2)
    ]
    # first_area, second_area = [(box[2] - box[0]) * (box[3] - box[1]) for box in (first, second)]
    first_area, second_area = [
        g.mul(g.sub(box[2], box[0]), g.sub(box[3], box[1])) for box in (first, second)
    ]
    # shared = width * height
    shared = g.mul(width, height)
    # union = first_area + second_area - shared
    union = g.sub(g.add(first_area, second_area), shared)
    # found = (shared / union > threshold) & (shared > union * threshold)
    found = g.logical_and(
        g.greater(g.div(shared, union), threshold), g.greater(shared, g.mul(union, threshold))
    )
    # found & (first[4] == second[4]) if a.shape[1] > 4 else found
    return g.logical_and(found, g.equal(first[4], second[4])) if a.shape[1] > 4 else found


# rules/helpers/pooling.yaml: overlapping_blocks
def overlapping_blocks(g: Builder, x: Operand, blocks: Ints, widths: Ints, step: int) -> Results:
    for at in [1, 0]:
        # x = take(x, iota(blocks[at])[:, None] * step + iota(widths[at]), 2 + at)
        x = g.take(
            x,
            g.add(
                g.mul(g.getitem(g.iota(blocks[at]), (slice(None, None), None)), step),
                g.iota(widths[at]),
            ),
            2 + at,
        )
    channels = x.shape[1] * static.prod(widths)
    # stacked = reshape(permute(x, [0, 3, 5, 1, 2, 4]), [x.shape[0], channels] + blocks)
    stacked = g.reshape(g.permute(x, [0, 3, 5, 1, 2, 4]), [x.shape[0], channels] + blocks)
    # pad(stacked, [0] * 4, [0, -channels % 8, 0, 0], 0)
    return g.pad(stacked, [0] * 4, [0, -channels % 8, 0, 0], 0)


# rules/helpers/losses.yaml: own_labels
def own_labels(g: Builder, targets: Index, lengths: Index, blank: int) -> Results:
    # at, lengths = (iota(targets.shape[-1]), flattened(lengths))
    at, lengths = (g.iota(targets.shape[-1]), flattened(g, lengths))
    if targets.ndim == 1:
        # starts = running_sum(lengths, 0) - lengths
        starts = g.sub(g.running_sum(lengths, 0), lengths)
        # targets = take(targets, larger(smaller(starts[:, None] + at, targets.shape[0] - 1), 0), 0)
        targets = g.take(
            targets,
            g.larger(
                g.smaller(
                    g.add(g.getitem(starts, (slice(None, None), None)), at), targets.shape[0] - 1
                ),
                0,
            ),
            0,
        )
    # select(at < lengths[:, None], targets, blank)
    return g.select(g.less(at, g.getitem(lengths, (slice(None, None), None))), targets, blank)


# rules/helpers/statistics.yaml: p_norm
def p_norm(
    g: Builder, x: Operand, p: Number, dims: Dims | None = None, keepdim: bool = False
) -> Results:
    if p == 0 or (
        p > 0 and static.any([static.same(x.shape[at], 0) for at in static.axes(x, dims)])
    ):
        # reduce_sum(cast(x != 0, x.dtype), dims, keepdim)
        return g.reduce_sum(g.cast(not_equal(g, x, 0), x.dtype), dims, keepdim)
    if static.abs(p) == static.inf:
        # reduce_max(abs(x), dims, keepdim) if p > 0 else reduce_min(abs(x), dims, keepdim)
        return (
            reduce_max(g, g.abs(x), dims, keepdim)
            if p > 0
            else reduce_min(g, g.abs(x), dims, keepdim)
        )
    # reduce_sum((x if p == 2 else abs(x)) ** p, dims, keepdim) ** (1 / p)
    return pow(g, g.reduce_sum(pow(g, x if p == 2 else g.abs(x), p), dims, keepdim), 1 / p)


# rules/helpers/padding.yaml: padded_from_itself
def padded_from_itself(
    g: Builder, x: Operand, counts: Ints, mode: Literal["reflect", "replicate", "circular"]
) -> Results:
    for at, (before, after) in static.enumerate(static.zip(counts[::2], counts[1::2])):
        last = x.shape[-1 - at] - 1
        # source = iota(last + 1 + before + after) - before
        source = g.sub(g.iota(last + 1 + before + after), before)
        if mode == "circular":
            first = static.max(-before, 0)
            # source = (source - first) % (last + 1 - first + min(after, 0)) + first
            source = g.add(
                mod(g, g.sub(source, first), last + 1 - first + static.min(after, 0)), first
            )
        else:
            # source = last - abs(last - abs(source)) if mode == 'reflect' else smaller(larger(source, 0), last)
            source = (
                g.sub(last, g.abs(g.sub(last, g.abs(source))))
                if mode == "reflect"
                else g.smaller(g.larger(source, 0), last)
            )
        # x = x if same([before, after], [0, 0]) else take(x, source, -1 - at)
        x = x if static.same([before, after], [0, 0]) else g.take(x, source, -1 - at)
    return x


# rules/helpers/counted.yaml: padded_positions
def padded_positions(g: Builder, size: int, rank: int, dim: Dim) -> Results:
    # reshape(iota(room(size)), replaced([1] * rank, dim, room(size)))
    return g.reshape(
        g.iota(g.facts.room(size)), static.replaced([1] * rank, dim, g.facts.room(size))
    )


# rules/helpers/layout.yaml: padded_rank
def padded_rank(g: Builder, x: Tensor, rank: int) -> Results:
    # reshape(x, x.shape + [1] * (rank - x.ndim))
    return g.reshape(x, x.shape + [1] * (rank - x.ndim))


# rules/helpers/recurrent.yaml: padded_steps
def padded_steps(g: Builder, x: Operand, valid: Mask | None) -> Results:
    length = x.shape[0]
    # x = trimmed(untrimmed(x), [room(length), *x.shape[1:]])
    x = g.trimmed(g.untrimmed(x), [g.facts.room(length), *x.shape[1:]])
    # (x, (iota(x.shape[0]) < length)[:, None] if valid is None else padding_filled(valid, [0], False))
    return (
        x,
        (
            g.getitem(g.less(g.iota(x.shape[0]), length), (slice(None, None), None))
            if valid is None
            else padding_filled(g, valid, [0], False)
        ),
    )


# rules/helpers/padding.yaml: padded_with
def padded_with(g: Builder, x: Operand, counts: Ints, value: Operand) -> Results:
    x, value = g.alike(x, value)
    untouched = [0] * (x.ndim - static.len(counts) // 2)
    # pad(x, untouched + reversed(counts[::2]), untouched + reversed(counts[1::2]), value)
    return g.pad(
        x,
        untouched + static.reversed(counts[::2]),
        untouched + static.reversed(counts[1::2]),
        value,
    )


# rules/helpers/counted.yaml: padding_filled
def padding_filled(g: Builder, x: Operand, dims: Dims, value: Operand) -> Results:
    x, value = g.alike(x, value)
    # made = untrimmed(x)
    made = g.untrimmed(x)
    for at in [at for at in dims if g.facts.is_counted(x.shape[at])]:
        # made = select(padded_positions(x.shape[at], x.ndim, at) < x.shape[at], made, value)
        made = g.select(
            g.less(padded_positions(g, x.shape[at], x.ndim, at), x.shape[at]), made, value
        )
    return made


# rules/helpers/counted.yaml: padding_zeroed
def padding_zeroed(g: Builder, x: Operand, dims: Dims) -> Results:
    # trimmed(padding_filled(x, dims, 0), x.shape)
    return g.trimmed(padding_filled(g, x, dims, 0), x.shape)


# rules/helpers/networks.yaml: parameter
def parameter(g: Builder, given: Tensor | None, default: float) -> Results:
    # constant(default, float32) if given is None else cast(given, float32)
    return g.constant(default, FLOAT32) if given is None else g.cast(given, FLOAT32)


# rules/helpers/exact_products.yaml: partial_products
def partial_products(
    g: Builder,
    a: Operand,
    b: Operand,
    depth: int,
    splits_at_run_time: bool = False,
    is_bounded: bool = False,
) -> Results:
    a, b = g.alike(a, b)
    longest_in_six = 32
    # a_high, a_finite, a_low = bounded_tf32_parts(a) if is_bounded else tf32_parts(a)
    a_high, a_finite, a_low = bounded_tf32_parts(g, a) if is_bounded else tf32_parts(g, a)
    # b_high, b_finite, b_low = tf32_parts_at_run_time(b, a) if splits_at_run_time else tf32_parts(b)
    b_high, b_finite, b_low = (
        tf32_parts_at_run_time(g, b, a) if splits_at_run_time else tf32_parts(g, b)
    )
    lefts, rights = ([], [])
    if static.bounds(depth)[1] <= longest_in_six:
        # a_low, a_last = [None, None] if a_low is None else tf32_parts(a_low)[1:]
        a_low, a_last = [None, None] if a_low is None else tf32_parts(g, a_low)[1:]
        # b_low, b_last = [None, None] if b_low is None else tf32_parts(b_low)[1:]
        b_low, b_last = [None, None] if b_low is None else tf32_parts(g, b_low)[1:]
        lefts, rights = ([a_finite, a_last, a_low], [b_last, b_finite, b_low])
    lefts, rights = (lefts + [a_finite, a_low, a_high], rights + [b_low, b_finite, b_high])
    present = [
        at
        for at in static.range(static.len(lefts))
        if lefts[at] is not None and rights[at] is not None
    ]
    return ([lefts[at] for at in present], [rights[at] for at in present])


# rules/helpers/sorting.yaml: partitioned
def partitioned(g: Builder, x: Operand, marked: Mask) -> Results:
    # behind, count = (running_sum(cast(marked, int64), -1), count_of(marked))
    behind, count = (g.running_sum(g.cast(marked, INT64), -1), count_of(g, marked))
    # placed(x, select(marked, x.shape[-1] - 1 - count + behind, positions(x, -1) - behind))
    return placed(
        g,
        x,
        g.select(
            marked, g.add(g.sub(x.shape[-1] - 1, count), behind), g.sub(positions(g, x, -1), behind)
        ),
    )


# rules/helpers/complex.yaml: parts_of
def parts_of(g: Builder, z: Typed[COMPLEX64]) -> Results:
    # (real_part(z), imaginary_part(z))
    return (g.real_part(z), g.imaginary_part(z))


# rules/helpers/complex.yaml: phase
def phase(g: Builder, z: Typed[COMPLEX64]) -> Results:
    # angle_of(real_part(z), imaginary_part(z))
    return angle_of(g, g.real_part(z), g.imaginary_part(z))


# rules/helpers/rewriting.yaml: phases_as_channels
def phases_as_channels(g: Builder, x: Operand, phases: Ints) -> Results:
    sizes = [size // count for size, count in static.zip(x.shape[2:], phases)]
    paired = x.shape[:2]
    for size, count in static.zip(sizes, phases):
        paired = paired + [size, count]
    order = [0, 1, *static.range(3, static.len(paired), 2), *static.range(2, static.len(paired), 2)]
    # reshape(permute(reshape(x, paired), order), [x.shape[0], x.shape[1] * prod(phases)] + sizes)
    return g.reshape(
        g.permute(g.reshape(x, paired), order),
        [x.shape[0], x.shape[1] * static.prod(phases)] + sizes,
    )


# rules/helpers/splitting.yaml: pieces
def pieces(g: Builder, x: Operand, dim: Dim, size: int, most: int) -> Results:
    starts = [0] + [at * size for at in static.range(1, most) if at * size < x.shape[dim]]
    # [narrow(x, dim, start, min(size, x.shape[dim] - start)) for start in starts]
    return [narrow(g, x, dim, start, static.min(size, x.shape[dim] - start)) for start in starts]


# rules/helpers/matrices.yaml: pivot_rows
def pivot_rows(g: Builder, a: Tensor) -> Results:
    static.require(
        static.is_fixed(static.min(a.shape[-2:])) and static.min(a.shape[-2:]) <= 32,
        "it is unrolled, so the matrix must have a fixed size of at most 32",
    )
    return static.range(static.min(a.shape[-2:]))


# rules/helpers/matrices.yaml: pivoted
def pivoted(g: Builder, b: Operand, pivots: Index, back: bool = False) -> Results:
    for k in (
        static.reversed(static.range(pivots.shape[-1])) if back else static.range(pivots.shape[-1])
    ):
        # b = rows_swapped(b, k, narrow(pivots, -1, k, 1)[..., None] - 1)
        b = rows_swapped(g, b, k, g.sub(g.getitem(narrow(g, pivots, -1, k, 1), (..., None)), 1))
    return b


# rules/helpers/detection.yaml: pixel_rows
def pixel_rows(g: Builder, x: Operand) -> Results:
    # reshape(permute(x, [0, 2, 3, 1]), [x.shape[0] * x.shape[2] * x.shape[3], x.shape[1]])
    return g.reshape(g.permute(x, [0, 2, 3, 1]), [x.shape[0] * x.shape[2] * x.shape[3], x.shape[1]])


# rules/helpers/sorting.yaml: placed
def placed(g: Builder, x: Operand, rank: Index) -> Results:
    # put_along(x, rank, x, -1)
    return g.put_along(x, rank, x, -1)


# rules/helpers/rewriting.yaml: plain_operands
def plain_operands(
    g: Builder,
    x: Operand,
    weight: Operand,
    stride: Ints,
    before: Ints,
    after: Ints,
    dilation: Ints,
    groups: int,
) -> Results:
    x, weight = g.alike(x, weight)
    inputs, outputs, kernel = (weight.shape[0] // groups, weight.shape[1], weight.shape[2:])
    # turned = permute(reshape(weight, [groups, inputs, outputs, -1]), [0, 2, 1, 3])[..., ::-1]
    turned = g.getitem(
        g.permute(g.reshape(weight, [groups, inputs, outputs, -1]), [0, 2, 1, 3]),
        (..., slice(None, None, -1)),
    )
    # filters = reshape(turned, [groups * outputs, inputs] + kernel)
    filters = g.reshape(turned, [groups * outputs, inputs] + kernel)
    reaches = [gap * (taps - 1) for gap, taps in static.zip(dilation, kernel)]
    low, high = [
        [0, 0] + [reach - crop for reach, crop in static.zip(reaches, side)]
        for side in [before, after]
    ]
    # (pad(spread_out(x, stride), low, high, 0), filters)
    return (g.pad(spread_out(g, x, stride), low, high, 0), filters)


# rules/helpers/arithmetic.yaml: plus_scaled
def plus_scaled(g: Builder, a: Operand, b: Operand, factor: Number) -> Results:
    a, b = g.alike(a, b)
    T = g.dtype_of(a, b)
    # total = a + b * factor
    total = g.add(a, g.mul(b, factor))
    if T in FLOAT and static.is_fixed(factor) and (static.abs(factor) > 1):
        # select(abs(total) < inf, total, (a / factor + b) * factor)
        return g.select(
            g.less(g.abs(total), static.inf), total, g.mul(g.add(g.div(a, factor), b), factor)
        )
    return total


# rules/helpers/special.yaml: polynomial
def polynomial(g: Builder, x: Operand, coefficients: Floats) -> Results:
    # total = x * coefficients[-1] + coefficients[-2]
    total = g.add(g.mul(x, coefficients[-1]), coefficients[-2])
    for coefficient in static.reversed(coefficients[:-2]):
        # total = total * x + coefficient
        total = g.add(g.mul(total, x), coefficient)
    return total


# rules/helpers/layout.yaml: positions
def positions(g: Builder, x: Tensor, dim: Dim) -> Results:
    if x.ndim:
        # reshape(iota(x.shape[dim]), replaced([1] * x.ndim, dim, x.shape[dim]))
        return g.reshape(g.iota(x.shape[dim]), static.replaced([1] * x.ndim, dim, x.shape[dim]))
    # constant(0, int64)
    return g.constant(0, INT64)


# rules/helpers/arithmetic.yaml: pow
def pow(g: Builder, base: Operand, exponent: Operand) -> Results:
    base, exponent = g.alike(base, exponent)
    T = g.dtype_of(base, exponent)
    if T in INTEGER:
        if static.bounds(base)[0] >= 0 and static.bounds(base)[1] <= 1:
            # select(exponent == 0, 1, base)
            return g.select(g.equal(exponent, 0), 1, base)
        # integer_pow(base, exponent)
        return integer_pow(g, base, exponent)
    fixed = static.number(exponent)
    if fixed in (1, 2, 3):
        # base if fixed == 1 else base * base if fixed == 2 else base * base * base
        return (
            base
            if fixed == 1
            else g.mul(base, base) if fixed == 2 else g.mul(g.mul(base, base), base)
        )
    if fixed in (-1, -2):
        # reciprocal(base if fixed == -1 else base * base)
        return g.reciprocal(base if fixed == -1 else g.mul(base, base))
    if fixed in (0.5, -0.5):
        # sqrt(base) if fixed > 0 else reciprocal(sqrt(base))
        return g.sqrt(base) if fixed > 0 else g.reciprocal(g.sqrt(base))
    # float_pow(base, exponent)
    return g.float_pow(base, exponent)


# rules/helpers/arithmetic.yaml: power_of_two
def power_of_two(g: Builder, k: Index) -> Results:
    # take(constant([2.0 ** n for n in range(-100, 101)], float32), k + 100, 0)
    return g.take(
        g.constant([static.power(2.0, n) for n in static.range(-100, 101)], FLOAT32),
        g.add(k, 100),
        0,
    )


# rules/helpers/arithmetic.yaml: power_of_two_modulo
def power_of_two_modulo(g: Builder, exponent: Tensor, divisor: Typed[INT64]) -> Results:
    # factor = integer_fmod(cast(power_of_two(exponent // 8), int64), divisor)
    factor = integer_fmod(g, g.cast(power_of_two(g, g.floor_div(exponent, 8)), INT64), divisor)
    for step in static.range(3):
        # factor = integer_fmod(factor * factor, divisor)
        factor = integer_fmod(g, g.mul(factor, factor), divisor)
    # (factor, power_of_two(integer_fmod(exponent, 8)))
    return (factor, power_of_two(g, integer_fmod(g, exponent, 8)))


# rules/helpers/special.yaml: power_sum
def power_sum(g: Builder, s: Operand, q: Operand) -> Results:
    s, q = g.alike(s, q)
    # far = q + 8
    far = g.add(q, 8)
    # term, tail = (s / far, far / (s - 1) + 0.5)
    term, tail = (g.div(s, far), g.add(g.div(far, g.sub(s, 1)), 0.5))
    for k, weight in static.enumerate([1 / 12, -1 / 720, 1 / 30240, -1 / 1209600]):
        # tail = tail + term * weight
        tail = g.add(tail, g.mul(term, weight))
        # term = term * ((s + (2 * k + 1)) / far) * ((s + (2 * k + 2)) / far)
        term = g.mul(g.mul(term, g.div(g.add(s, 2 * k + 1), far)), g.div(g.add(s, 2 * k + 2), far))
    # last = inverse_power(far, s)
    last = inverse_power(g, far, s)
    # total = select((last == 0) & (s > 2), 0, select(last == 0, float_pow(far, 1 - s) / (s - 1), last * tail))
    total = g.select(
        g.logical_and(g.equal(last, 0), g.greater(s, 2)),
        0,
        g.select(
            g.equal(last, 0), g.div(g.float_pow(far, g.sub(1, s)), g.sub(s, 1)), g.mul(last, tail)
        ),
    )
    for step in static.reversed(static.range(8)):
        # total = total + inverse_power(q + step, s)
        total = g.add(total, inverse_power(g, g.add(q, step), s))
    return total


# rules/helpers/exact_products.yaml: product_in_runs
def product_in_runs(g: Builder, a: Operand, b: Operand, longest: int) -> Results:
    a, b = g.alike(a, b)
    T = g.dtype_of(a, b)
    # depth, shape = (a.shape[-1], product_shape(a, b))
    depth, shape = (a.shape[-1], product_shape(g, a, b))
    # count = count_of_runs(bounds(depth)[1], longest, shape)
    count = count_of_runs(g, static.bounds(depth)[1], longest, shape)
    if count == 1 or static.len(shape) == g.facts.limit("axes"):
        # a @ b
        return g.matmul(a, b)
    length, none = ((depth + count - 1) // count, [0] * b.ndim)
    # left = cut_into_runs(a if b.ndim > 2 else reshape(a, [prod(a.shape[:-1]), depth]), count, length)
    left = cut_into_runs(
        g, a if b.ndim > 2 else g.reshape(a, [static.prod(a.shape[:-1]), depth]), count, length
    )
    # right = pad(b, none, replaced(none, -2, count * length - depth), 0)
    right = g.pad(b, none, static.replaced(none, -2, count * length - depth), 0)
    # right = reshape(right, b.shape[:-2] + [count, length, b.shape[-1]])
    right = g.reshape(right, b.shape[:-2] + [count, length, b.shape[-1]])
    # reshape(cast(reduce_sum(cast(left @ right, float32), [-3]), T), shape)
    return g.reshape(g.cast(g.reduce_sum(g.cast(g.matmul(left, right), FLOAT32), [-3]), T), shape)


# rules/helpers/exact_products.yaml: product_of_parts
def product_of_parts(g: Builder, a: Operand, b: Operand) -> Results:
    a, b = g.alike(a, b)
    least_shared_weights = 2**16
    # lefts, rights = partial_products(a, b, a.shape[-1])
    lefts, rights = partial_products(g, a, b, a.shape[-1])
    high, weight, lefts, rights = (lefts[-1], rights[-1], lefts[:-1], rights[:-1])
    # is_large = is_weight(weight) and prod(weight.shape) >= least_shared_weights
    is_large = g.facts.is_weight(weight) and static.prod(weight.shape) >= least_shared_weights
    if is_large and static.len(rights) > 0 and (rights[-1] is weight):
        # both, rows = (product_in_runs(concat([lefts[-1], high], -2), weight, longest_sum()), a.shape[-2])
        both, rows = (
            product_in_runs(g, g.concat([lefts[-1], high], -2), weight, longest_sum(g)),
            a.shape[-2],
        )
        # largest, lefts, rights = ([narrow(both, -2, start, rows) for start in [0, rows]], lefts[:-1], rights[:-1])
        largest, lefts, rights = (
            [narrow(g, both, -2, start, rows) for start in [0, rows]],
            lefts[:-1],
            rights[:-1],
        )
    else:
        # largest = [product_in_runs(high, weight, longest_sum())]
        largest = [product_in_runs(g, high, weight, longest_sum(g))]
    if static.len(lefts) > 2 and g.facts.has_fault("summed_products"):
        # lefts, rights = ([concat(lefts, -1)], [concat(rights, -2)])
        lefts, rights = ([g.concat(lefts, -1)], [g.concat(rights, -2)])
    # sum_in_order([left @ right for left, right in zip(lefts, rights)] + largest)
    return sum_in_order(
        g, [g.matmul(left, right) for left, right in static.zip(lefts, rights)] + largest
    )


# rules/helpers/exact_products.yaml: product_of_stacked_parts
def product_of_stacked_parts(
    g: Builder, x: Operand, weight: Operand, splits_at_run_time: bool
) -> Results:
    x, weight = g.alike(x, weight)
    # longest = 2 * longest_sum()
    longest = 2 * longest_sum(g)
    alignment, most_slices = (8, 48)
    # depth, shape = (weight.shape[0], product_shape(x, weight))
    depth, shape = (weight.shape[0], product_shape(g, x, weight))
    # count = count_of_runs(depth, longest, shape)
    count = count_of_runs(g, depth, longest, shape)
    length = static.ceil(depth / count / alignment) * alignment
    # rows, columns = (reshape(x, [prod(x.shape[:-1]), x.shape[-1]]), mirrored(weight))
    rows, columns = (g.reshape(x, [static.prod(x.shape[:-1]), x.shape[-1]]), mirrored(g, weight))
    # rows, columns = (cut_into_runs(rows, count, length), cut_into_runs(columns, count, length))
    rows, columns = (
        cut_into_runs(g, rows, count, length),
        cut_into_runs(g, columns, count, length),
    )
    # is_bounded = narrowed(x).dtype == float32 and greatest_size(x) < largest_split()
    is_bounded = g.facts.narrowed(x).dtype == FLOAT32 and g.facts.greatest_size(x) < largest_split(
        g
    )
    # lefts, rights = partial_products(rows, columns, depth, splits_at_run_time, is_bounded)
    lefts, rights = partial_products(g, rows, columns, depth, splits_at_run_time, is_bounded)
    # left, right = (concat(lefts, -1), concat(rights, -1))
    left, right = (g.concat(lefts, -1), g.concat(rights, -1))
    # sums = left @ mirrored(right)
    sums = g.matmul(left, mirrored(g, right))
    if count <= most_slices and g.facts.has_fault("slow_outer_reduction"):
        # reshape(sum_in_order([narrow(sums, -3, at, 1) for at in range(count)]), shape)
        return g.reshape(
            sum_in_order(g, [narrow(g, sums, -3, at, 1) for at in static.range(count)]), shape
        )
    # reshape(reduce_sum(sums, [-3]), shape)
    return g.reshape(g.reduce_sum(sums, [-3]), shape)


# rules/helpers/exact_products.yaml: product_shape
def product_shape(g: Builder, a: Tensor, b: Tensor) -> Results:
    return static.broadcast(a.shape[:-2], b.shape[:-2]) + [a.shape[-2], b.shape[-1]]


# rules/helpers/networks.yaml: projected
def projected(g: Builder, x: Operand, weight: Operand, bias: Operand | None = None) -> Results:
    x, weight, bias = g.alike(x, weight, bias)
    # product = x @ (permute(weight, [1, 0]) if weight.ndim == 2 else weight)
    product = g.matmul(x, g.permute(weight, [1, 0]) if weight.ndim == 2 else weight)
    # product if bias is None else product + bias
    return product if bias is None else g.add(product, bias)


# rules/helpers/spectra.yaml: pseudoinverse
def pseudoinverse(
    g: Builder, a: Typed[FLOAT32], atol: Typed[FLOAT32] | None, rtol: Typed[FLOAT32] | None
) -> Results:
    # rows, turns = rows_and_turns(a)
    rows, turns = rows_and_turns(g, a)
    # sizes, exponent = (sqrt(stored_sum(rows * rows, -1)), matrix_exponent(a))
    sizes, exponent = (g.sqrt(stored_sum(g, g.mul(rows, rows), -1)), matrix_exponent(g, a))
    # is_kept = is_significant(times_power_of_two(sizes, exponent)[..., 0], a, atol, rtol)[..., None]
    is_kept = g.getitem(
        is_significant(
            g, g.getitem(times_power_of_two(g, sizes, exponent), (..., 0)), a, atol, rtol
        ),
        (..., None),
    )
    # found = summed_product(mirrored(select(is_kept, rows / sizes / sizes, 0)), turns)
    found = summed_product(
        g, mirrored(g, g.select(is_kept, g.div(g.div(rows, sizes), sizes), 0)), turns
    )
    # times_power_of_two(found if is_wide(a) else mirrored(found), -exponent)
    return times_power_of_two(g, found if is_wide(g, a) else mirrored(g, found), g.neg(exponent))


# rules/helpers/spectra.yaml: qr_triangle
def qr_triangle(g: Builder, a: Typed[FLOAT32]) -> Results:
    # reflectors(mirrored(a) if is_short(a) else a)[0][..., :min(a.shape[-2:]), :]
    return g.getitem(
        reflectors(g, mirrored(g, a) if is_short(g, a) else a)[0],
        (..., slice(None, static.min(a.shape[-2:])), slice(None, None)),
    )


# rules/helpers/ranks.yaml: quantile_rank
def quantile_rank(g: Builder, q: Typed[FLOAT32], last: Index) -> Results:
    if g.facts.is_torch_since("2.14"):
        # high = floor(q * 2.0 ** 31)
        high = g.floor(g.mul(q, 2.0**31))
        # low = cast(ceil((q * 2.0 ** 31 - high) * 2.0 ** 31), int64) * last
        low = g.mul(g.cast(g.ceil(g.mul(g.sub(g.mul(q, 2.0**31), high), 2.0**31)), INT64), last)
        # total = cast(high, int64) * last + low // 2 ** 31
        total = g.add(g.mul(g.cast(high, INT64), last), g.floor_div(low, 2**31))
        # (total // 2 ** 31, total % 2 ** 31 * 2 ** 31 + low % 2 ** 31)
        return (
            g.floor_div(total, 2**31),
            g.add(g.mul(mod(g, total, 2**31), 2**31), mod(g, low, 2**31)),
        )
    # rank = q * cast(last, float32)
    rank = g.mul(q, g.cast(last, FLOAT32))
    # (cast(rank, int64), cast(ceil((rank - floor(rank)) * 2.0 ** 62), int64))
    return (g.cast(rank, INT64), g.cast(g.ceil(g.mul(g.sub(rank, g.floor(rank)), 2.0**62)), INT64))


# rules/helpers/ranks.yaml: quantiles_of
def quantiles_of(
    g: Builder, x: Operand, q: Operand, dim: Dim, keepdim: bool, interpolation: str, skips_nan: bool
) -> Results:
    x, q = g.alike(x, q)
    T = g.dtype_of(x, q)
    # ordered = sorted_along(as_rows(x, dim), -1)[0]
    ordered = sorted_along(g, as_rows(g, x, dim), -1)[0]
    # count, length = (count_of(~isnan(ordered)), ordered.shape[-1])
    count, length = (count_of(g, g.logical_not(g.isnan(ordered))), ordered.shape[-1])
    # lower, fraction = quantile_rank(cast(flattened(q), float32), larger(count - 1, 0))
    lower, fraction = quantile_rank(
        g, g.cast(flattened(g, q), FLOAT32), g.larger(g.sub(count, 1), 0)
    )
    # lower = lower if skips_nan else select(count < length, length - 1, lower)
    lower = lower if skips_nan else g.select(g.less(count, length), length - 1, lower)
    # higher = smaller(lower + smaller(fraction, 1), length - 1)
    higher = g.smaller(g.add(lower, g.smaller(fraction, 1)), length - 1)
    # nearest = select(fraction + lower % 2 > 2 ** 61, higher, lower)
    nearest = g.select(g.greater(g.add(fraction, mod(g, lower, 2)), 2**61), higher, lower)
    picked = (
        higher if interpolation == "higher" else nearest if interpolation == "nearest" else lower
    )
    # found = take_along(ordered, picked, -1)
    found = g.take_along(ordered, picked, -1)
    if interpolation in ("linear", "midpoint"):
        # above = take_along(ordered, higher, -1)
        above = g.take_along(ordered, higher, -1)
        # weight = cast(cast(fraction, float32) * 2.0 ** (-62), T) if interpolation == 'linear' else constant(0.5, T)
        weight = (
            g.cast(g.mul(g.cast(fraction, FLOAT32), static.power(2.0, -62)), T)
            if interpolation == "linear"
            else g.constant(0.5, T)
        )
        # gap = above - found
        gap = g.sub(above, found)
        # found = select(weight < 0.5, found + weight * gap, above - gap * (1 - weight))
        found = g.select(
            g.less(weight, 0.5),
            g.add(found, g.mul(weight, gap)),
            g.sub(above, g.mul(gap, g.sub(1, weight))),
        )
    # reshape(moved(found, [-1], [0]), q.shape + reduced_shape(x, dim, keepdim))
    return g.reshape(moved(g, found, [-1], [0]), q.shape + reduced_shape(g, x, dim, keepdim))


# rules/helpers/quantization.yaml: quantization_levels
def quantization_levels(
    g: Builder,
    x: Typed[FLOAT32],
    scale: Typed[FLOAT32],
    zero_point: Typed[INT32],
    axis: Dim,
    low: int,
    high: int,
) -> Results:
    # steps = round(x * along(reciprocal(scale), x, axis))
    steps = g.round(g.mul(x, along(g, g.reciprocal(scale), x, axis)))
    # smaller(larger(steps + along(cast(zero_point, float32), x, axis), low), high)
    return g.smaller(
        g.larger(g.add(steps, along(g, g.cast(zero_point, FLOAT32), x, axis)), low), high
    )


# rules/helpers/quantization.yaml: quantized
def quantized(
    g: Builder, x: Tensor, scale: Any, zero_point: Any, axis: Dim, low: int, high: int, dtype: DType
) -> Results:
    # real, unit, zero = (cast(x, float32), constant(scale, float32), constant(zero_point, int32))
    real, unit, zero = (
        g.cast(x, FLOAT32),
        g.constant(scale, FLOAT32),
        g.constant(zero_point, INT32),
    )
    if [low, high] == [-128, 127] and static.bounds(zero) == [0, 0]:
        # cast(quantize(real, unit, axis), dtype)
        return g.cast(g.quantize(real, unit, axis), dtype)
    # cast(quantization_levels(real, unit, zero, axis, low, high), dtype)
    return g.cast(quantization_levels(g, real, unit, zero, axis, low, high), dtype)


# rules/helpers/arithmetic.yaml: quotient
def quotient(g: Builder, a: Operand, b: Operand) -> Results:
    a, b = g.alike(a, b)
    # a / b if number(b) is None else a * reciprocal(b)
    return g.div(a, b) if static.number(b) is None else g.mul(a, g.reciprocal(b))


# rules/helpers/fourier.yaml: radices
def radices(g: Builder, n: int) -> Results:
    found = []
    for radix in [16, *static.reversed(static.range(2, 32))]:
        for step in static.range(static.bit_length(n)):
            found = [*found, radix] if n % (static.prod(found) * radix) == 0 else found
    return found


# rules/helpers/polynomials.yaml: raised_to_degree
def raised_to_degree(g: Builder, family: str, x: Operand, n: Operand, first: Operand) -> Results:
    x, n, first = g.alike(x, n, first)
    T = g.dtype_of(x, n, first)
    # k, p, q = repeating([constant(1, T), expand(constant(1, T), first.shape), first])
    k, p, q = g.repeating([g.constant(1, T), g.expand(g.constant(1, T), first.shape), first])
    # is_wanted = n >= k + 1
    is_wanted = greater_equal(g, n, g.add(k, 1))
    # following = select(is_wanted, next_polynomial(family, x, p, q, k), q)
    following = g.select(is_wanted, next_polynomial(g, family, x, p, q, k), q)
    # going = reduce_any(is_wanted, range(is_wanted.ndim)) & (k < 128)
    going = g.logical_and(reduce_any(g, is_wanted, static.range(is_wanted.ndim)), g.less(k, 128))
    # repeated_while(going, [k, p, q], [k + 1, q, following])[2]
    return g.repeated_while(going, [k, p, q], [g.add(k, 1), q, following])[2]


# rules/helpers/spectra.yaml: rank_of
def rank_of(
    g: Builder, a: Typed[FLOAT32], atol: Typed[FLOAT32] | None, rtol: Typed[FLOAT32] | None
) -> Results:
    # reduce_sum(cast(is_significant(singular_values(a), a, atol, rtol), int64), [-1])
    return g.reduce_sum(
        g.cast(is_significant(g, singular_values(g, a), a, atol, rtol), INT64), [-1]
    )


# rules/helpers/layout.yaml: ranked
def ranked(g: Builder, x: Tensor, rank: int) -> Results:
    # reshape(x, [1] * (rank - x.ndim) + x.shape)
    return g.reshape(x, [1] * (rank - x.ndim) + x.shape)


# rules/helpers/exact_products.yaml: ready_to_split
def ready_to_split(g: Builder, x: Operand, sizes: Ints) -> Results:
    most_elements = 2**28
    # is_stored = is_weight(x) or maker_of(x) in ['source', 'matmul', 'reduce_sum']
    is_stored = g.facts.is_weight(x) or g.facts.maker_of(x) in ["source", "matmul", "reduce_sum"]
    is_padded = not static.is_fixed(sizes) or static.any([size % 2 == 1 for size in sizes])
    is_small = static.bounds(static.prod(x.shape))[1] < most_elements
    # barrier(x, 'recomputation') if is_padded and is_small and (not is_stored) else x
    return g.barrier(x, "recomputation") if is_padded and is_small and (not is_stored) else x


# rules/helpers/recurrent.yaml: recurred
def recurred(
    g: Builder,
    kind: str,
    x: Operand,
    initial: Tensors,
    weights: Tensors,
    layers: int,
    drops: bool,
    bidirectional: bool,
    batch_first: bool,
) -> Results:
    x, initial, weights = g.alike(x, initial, weights)
    static.require(
        not drops or layers == 1, "in training mode it drops elements at random; call .eval()"
    )
    # x = permute(x, [1, 0, 2]) if batch_first else x
    x = g.permute(x, [1, 0, 2]) if batch_first else x
    # x, *finals = recurred_where(kind, x, None, initial, weights, layers, 1 + bidirectional)
    x, *finals = recurred_where(g, kind, x, None, initial, weights, layers, 1 + bidirectional)
    # [permute(x, [1, 0, 2]) if batch_first else x, *finals]
    return [g.permute(x, [1, 0, 2]) if batch_first else x, *finals]


# rules/helpers/recurrent.yaml: recurred_where
def recurred_where(
    g: Builder,
    kind: str,
    x: Operand,
    valid: Mask | None,
    initial: Tensors,
    weights: Tensors,
    layers: int,
    ways: int,
) -> Results:
    x, initial, weights = g.alike(x, initial, weights)
    # share, finals = (len(weights) // layers, [state[:0] for state in initial])
    share, finals = (
        static.len(weights) // layers,
        [g.getitem(state, slice(None, 0)) for state in initial],
    )
    for layer in static.range(layers):
        # states = [state[layer * ways:(layer + 1) * ways] for state in initial]
        states = [g.getitem(state, slice(layer * ways, (layer + 1) * ways)) for state in initial]
        # x, *ends = recurrent_layer(kind, x, valid, states, weights[layer * share:(layer + 1) * share], ways)
        x, *ends = recurrent_layer(
            g, kind, x, valid, states, weights[layer * share : (layer + 1) * share], ways
        )
        # finals = [concat([so_far, end], 0) for so_far, end in zip(finals, ends)]
        finals = [g.concat([so_far, end], 0) for so_far, end in static.zip(finals, ends)]
    return [x, *finals]


# rules/helpers/recurrent.yaml: recurrent_layer
def recurrent_layer(
    g: Builder,
    kind: str,
    x: Operand,
    valid: Mask | None,
    initial: Tensors,
    weights: Tensors,
    ways: int,
) -> Results:
    x, initial, weights = g.alike(x, initial, weights)
    share = static.len(weights) // ways
    # sweeps = [swept_where(kind, x, valid, [state[way] for state in initial], weights[way * share:(way + 1) * share], way == 1) for way in range(ways)]
    sweeps = [
        swept_where(
            g,
            kind,
            x,
            valid,
            [g.getitem(state, way) for state in initial],
            weights[way * share : (way + 1) * share],
            way == 1,
        )
        for way in static.range(ways)
    ]
    # finals = [concat([sweep[at + 1][None] for sweep in sweeps], 0) for at in range(len(initial))]
    finals = [
        g.concat([g.getitem(sweep[at + 1], None) for sweep in sweeps], 0)
        for at in static.range(static.len(initial))
    ]
    # [concat([sweep[0] for sweep in sweeps], 2), *finals]
    return [g.concat([sweep[0] for sweep in sweeps], 2), *finals]


# rules/helpers/reductions.yaml: reduce_all
def reduce_all(g: Builder, x: Operand, dims: Dims | None = None, keepdim: bool = False) -> Results:
    # ~reduce_any(~truth(x), dims, keepdim)
    return g.logical_not(reduce_any(g, g.logical_not(truth(g, x)), dims, keepdim))


# rules/helpers/reductions.yaml: reduce_any
def reduce_any(g: Builder, x: Operand, dims: Dims | None = None, keepdim: bool = False) -> Results:
    # reduce_sum(cast(truth(x), int32), dims, keepdim) > 0
    return g.greater(g.reduce_sum(g.cast(truth(g, x), INT32), dims, keepdim), 0)


# rules/helpers/reductions.yaml: reduce_max
def reduce_max(g: Builder, x: Operand, dims: Dims | None = None, keepdim: bool = False) -> Results:
    T = g.dtype_of(x)
    if T in FLOAT:
        # select(reduce_any(isnan(x), dims, keepdim), nan, reduce_larger(x, dims, keepdim))
        return g.select(
            reduce_any(g, g.isnan(x), dims, keepdim), static.nan, g.reduce_larger(x, dims, keepdim)
        )
    # reduce_larger(x, dims, keepdim)
    return g.reduce_larger(x, dims, keepdim)


# rules/helpers/reductions.yaml: reduce_min
def reduce_min(g: Builder, x: Operand, dims: Dims | None = None, keepdim: bool = False) -> Results:
    T = g.dtype_of(x)
    if T in FLOAT:
        # select(reduce_any(isnan(x), dims, keepdim), nan, reduce_smaller(x, dims, keepdim))
        return g.select(
            reduce_any(g, g.isnan(x), dims, keepdim), static.nan, g.reduce_smaller(x, dims, keepdim)
        )
    # reduce_smaller(x, dims, keepdim)
    return g.reduce_smaller(x, dims, keepdim)


# rules/helpers/statistics.yaml: reduced_count
def reduced_count(g: Builder, x: Operand, dims: Dims) -> Results:
    # constant(prod([x.shape[at] for at in axes(x, dims)]), x.dtype)
    return g.constant(static.prod([x.shape[at] for at in static.axes(x, dims)]), x.dtype)


# rules/helpers/scatter.yaml: reduced_into
def reduced_into(
    g: Builder,
    x: Operand,
    dim: Dim,
    index: Index,
    src: Operand,
    reduction: str,
    include_self: bool,
    held: DType,
) -> Results:
    x, src = g.alike(x, src)
    T = g.dtype_of(x, src)
    # rows, writes = (as_rows(x, dim), as_rows(src, dim))
    rows, writes = (as_rows(g, x, dim), as_rows(g, src, dim))
    part = (*[static.slice(n) for n in writes.shape[:-1]],)
    if not static.same(static.prod(src.shape), 0):
        # old, new = [cast(y, int32) if T.bool else y for y in (rows[part], writes)]
        old, new = [g.cast(y, INT32) if T == BOOL else y for y in (g.getitem(rows, part), writes)]
        # new = rows_reduced_into(old, as_rows(index, dim), new, reduction, include_self, held)
        new = rows_reduced_into(g, old, as_rows(g, index, dim), new, reduction, include_self, held)
        # rows = setitem(rows, part, cast(new, T))
        rows = g.setitem(rows, part, g.cast(new, T))
    # reshape(moved(rows, [-1], [dim]), x.shape)
    return g.reshape(moved(g, rows, [-1], [dim]), x.shape)


# rules/helpers/reductions.yaml: reduced_length
def reduced_length(g: Builder, x: Tensor, dims: Dims | None = None) -> Results:
    return static.prod([x.shape[at] for at in static.axes(x, dims)])


# rules/helpers/losses.yaml: reduced_loss
def reduced_loss(g: Builder, loss: Operand, reduction: int) -> Results:
    # loss if reduction == 0 else reduce_mean(loss) if reduction == 1 else reduce_sum(loss)
    return loss if reduction == 0 else g.reduce_mean(loss) if reduction == 1 else g.reduce_sum(loss)


# rules/helpers/ranks.yaml: reduced_shape
def reduced_shape(g: Builder, x: Tensor, dim: Dim, keepdim: bool) -> Results:
    return [
        1 if at in static.axes(x, dim) else n
        for at, n in static.enumerate(x.shape)
        if keepdim or at not in static.axes(x, dim)
    ]


# rules/helpers/spectra.yaml: reflected
def reflected(
    g: Builder,
    b: Typed[FLOAT32],
    packed: Typed[FLOAT32],
    factors: Typed[FLOAT32],
    transposed: bool = False,
) -> Results:
    # rows, steps = (positions(packed, -2), reflection_steps(factors.shape[-1]))
    rows, steps = (positions(g, packed, -2), reflection_steps(g, factors.shape[-1]))
    for k in steps if transposed else static.reversed(steps):
        # normal = select(rows > k, narrow(packed, -1, k, 1), cast(rows == k, float32))
        normal = g.select(
            g.greater(rows, k), narrow(g, packed, -1, k, 1), g.cast(g.equal(rows, k), FLOAT32)
        )
        # b = b - narrow(factors, -1, k, 1)[..., None] * normal * stored_sum(normal * b, -2)
        b = g.sub(
            b,
            g.mul(
                g.mul(g.getitem(narrow(g, factors, -1, k, 1), (..., None)), normal),
                stored_sum(g, g.mul(normal, b), -2),
            ),
        )
        # b = barrier(b, 'recomputation')
        b = g.barrier(b, "recomputation")
    return b


# rules/helpers/spectra.yaml: reflection_steps
def reflection_steps(g: Builder, count: int) -> Results:
    static.require(
        static.is_fixed(count) and count <= 16,
        "it is unrolled, so the matrix's shorter side must have a fixed size of at most 16",
    )
    return static.range(count)


# rules/helpers/spectra.yaml: reflectors
def reflectors(g: Builder, a: Typed[FLOAT32]) -> Results:
    # rows, columns, count = (positions(a, -2), positions(a, -1), min(a.shape[-2:]))
    rows, columns, count = (positions(g, a, -2), positions(g, a, -1), static.min(a.shape[-2:]))
    # factors = filled(a.shape[:-2] + [1, 1], 0, float32)
    factors = filled(g, a.shape[:-2] + [1, 1], 0, FLOAT32)
    for k in reflection_steps(g, count):
        # column = stored_line(a, -1, columns == k)
        column = stored_line(g, a, -1, g.equal(columns, k))
        # head, tail = (narrow(column, -2, k, 1), select(rows > k, column, 0))
        head, tail = (narrow(g, column, -2, k, 1), g.select(g.greater(rows, k), column, 0))
        # below = reduce_larger(abs(tail), [-2], True)
        below = g.reduce_larger(g.abs(tail), [-2], True)
        # unit = larger(below, abs(head))
        unit = g.larger(below, g.abs(head))
        # length = unit * sqrt(stored_sum((select(rows < k, 0, column) / unit) ** 2, -2))
        length = g.mul(
            unit,
            g.sqrt(stored_sum(g, pow(g, g.div(g.select(g.less(rows, k), 0, column), unit), 2), -2)),
        )
        # pivot = select(below == 0, head, select(is_negative(head), length, -length))
        pivot = g.select(
            g.equal(below, 0), head, g.select(is_negative(g, head), length, g.neg(length))
        )
        # normal = select(below == 0, 0, select(rows == k, 1, tail / (head - pivot)))
        normal = g.select(
            g.equal(below, 0), 0, g.select(g.equal(rows, k), 1, g.div(tail, g.sub(head, pivot)))
        )
        # factor = select(below == 0, 0, (pivot - head) / pivot)
        factor = g.select(g.equal(below, 0), 0, g.div(g.sub(pivot, head), pivot))
        # factors = select(iota(count) == k, factor, factors)
        factors = g.select(g.equal(g.iota(count), k), factor, factors)
        # rest = a - factor * normal * stored_sum(normal * a, -2)
        rest = g.sub(a, g.mul(g.mul(factor, normal), stored_sum(g, g.mul(normal, a), -2)))
        # own = select(rows < k, a, select(rows == k, pivot, normal))
        own = g.select(g.less(rows, k), a, g.select(g.equal(rows, k), pivot, normal))
        # a = barrier(select(columns < k, a, select(columns == k, own, rest)), 'recomputation')
        a = g.barrier(
            g.select(g.less(columns, k), a, g.select(g.equal(columns, k), own, rest)),
            "recomputation",
        )
    # (a, factors[..., 0, :count])
    return (a, g.getitem(factors, (..., 0, slice(None, count))))


# rules/helpers/detection.yaml: region_bins
def region_bins(
    g: Builder, rois: Typed[FLOAT32], at: int, scale: float, bins: int, aligned: bool
) -> Results:
    # low, high = [rois[:, column, None, None] * scale - 0.5 * aligned for column in (2 - at, 4 - at)]
    low, high = [
        g.sub(g.mul(g.getitem(rois, (slice(None, None), column, None, None)), scale), 0.5 * aligned)
        for column in (2 - at, 4 - at)
    ]
    # extent = high - low if aligned else larger(high - low, 1)
    extent = g.sub(high, low) if aligned else g.larger(g.sub(high, low), 1)
    # (low + cast(iota(bins), float32)[:, None] * (extent / bins), extent)
    return (
        g.add(
            low,
            g.mul(
                g.getitem(g.cast(g.iota(bins), FLOAT32), (slice(None, None), None)),
                g.div(extent, bins),
            ),
        ),
        extent,
    )


# rules/helpers/bessel.yaml: regular_series
def regular_series(g: Builder, x: Operand, order: int, sign: int) -> Results:
    # total = polynomial(x * x * (sign / 4), [1 / (factorial(k) * factorial(k + order)) for k in range(16)])
    total = polynomial(
        g,
        g.mul(g.mul(x, x), sign / 4),
        [1 / (static.factorial(k) * static.factorial(k + order)) for k in static.range(16)],
    )
    # total * x * 0.5 if order else total
    return g.mul(g.mul(total, x), 0.5) if order else total


# rules/helpers/searching.yaml: repeat_sources
def repeat_sources(g: Builder, repeats: Index, total: int) -> Results:
    if total is None:
        # each, length = (bounds(repeats)[1], room(repeats.shape[0]))
        each, length = (static.bounds(repeats)[1], g.facts.room(repeats.shape[0]))
        most = length * each if each <= 2**16 else static.max(length * 64, 4096)
        # total = limited_size(reduce_sum(repeats), most, 'limit the repeats with .clamp(max=...)')
        total = g.facts.limited_size(
            g.reduce_sum(repeats), most, "limit the repeats with .clamp(max=...)"
        )
    # searched(running_sum(repeats, 0), iota(total), True)
    return searched(g, g.running_sum(repeats, 0), g.iota(total), True)


# rules/helpers/resampling.yaml: resampled_by_taps
def resampled_by_taps(
    g: Builder,
    kind: str,
    x: Typed[FLOAT32],
    sizes: Ints,
    align_corners: bool,
    factors: Floats | None,
) -> Results:
    made = x
    for at, n in static.reversed(static.enumerate(sizes)):
        # target, step = (cast(iota(n), float32), source_step(x, sizes, at, factors, align_corners, True))
        target, step = (
            g.cast(g.iota(n), FLOAT32),
            source_step(g, x, sizes, at, factors, align_corners, True),
        )
        # source = step * target if align_corners else step * (target + 0.5) - 0.5
        source = (
            g.mul(step, target) if align_corners else g.sub(g.mul(step, g.add(target, 0.5)), 0.5)
        )
        # places, weights = filter_taps(kind, larger(source, 0) if kind == 'linear' else source)
        places, weights = filter_taps(g, kind, g.larger(source, 0) if kind == "linear" else source)
        # made = blended(made, select(step == 1, target[:, None], places), weights, 2 + at)
        made = blended(
            g,
            made,
            g.select(g.equal(step, 1), g.getitem(target, (slice(None, None), None)), places),
            weights,
            2 + at,
        )
    return made


# rules/helpers/counted.yaml: reshaped_with_padding
def reshaped_with_padding(g: Builder, x: Operand, shape: Sizes) -> Results:
    old, new = [[n for n in sizes if not static.same(n, 1)] for sizes in (x.shape, shape)]
    # lead = shared_sizes(old, new)
    lead = shared_sizes(g, old, new)
    # trail = shared_sizes(reversed(old[lead:]), reversed(new[lead:]))
    trail = shared_sizes(g, static.reversed(old[lead:]), static.reversed(new[lead:]))
    before, after = (old[:lead], old[static.len(old) - trail :])
    merged_sizes, split_sizes = (
        old[lead : static.len(old) - trail],
        new[lead : static.len(new) - trail],
    )
    # rows = reshape(untrimmed(x), [prod(room(sizes)) for sizes in (before, merged_sizes, after)])
    rows = g.reshape(
        g.untrimmed(x),
        [static.prod(g.facts.room(sizes)) for sizes in (before, merged_sizes, after)],
    )
    if g.facts.is_counted(merged_sizes[1:]):
        # rows = taken_within(rows, laid_out_again(merged_sizes, room(merged_sizes), rows.shape[1]), 1)
        rows = taken_within(
            g, rows, laid_out_again(g, merged_sizes, g.facts.room(merged_sizes), rows.shape[1]), 1
        )
    # length = prod(room(split_sizes))
    length = static.prod(g.facts.room(split_sizes))
    if g.facts.is_counted(split_sizes[1:]):
        # rows = taken_within(rows, laid_out_again(room(split_sizes), split_sizes, length), 1)
        rows = taken_within(
            g, rows, laid_out_again(g, g.facts.room(split_sizes), split_sizes, length), 1
        )
    # made = reshape(fitted(rows, replaced(rows.shape, 1, length)), room(before + split_sizes + after))
    made = g.reshape(
        g.fitted(rows, static.replaced(rows.shape, 1, length)),
        g.facts.room(before + split_sizes + after),
    )
    # trimmed(reshape(fitted(made, new), room(shape)), shape)
    return g.trimmed(g.reshape(g.fitted(made, new), g.facts.room(shape)), shape)


# rules/helpers/rearranging.yaml: resized
def resized(g: Builder, x: Operand, shape: Ints) -> Results:
    # reshape(pad(flattened(x), [0], [prod(shape) - prod(x.shape)], 0), shape)
    return g.reshape(
        g.pad(flattened(g, x), [0], [static.prod(shape) - static.prod(x.shape)], 0), shape
    )


# rules/helpers/resampling.yaml: resized_nearest
def resized_nearest(
    g: Builder, x: Operand, size: Ints | None, factors: Floats | None, offset: float
) -> Results:
    # sizes, made = (resized_sizes(x, size, factors), x)
    sizes, made = (resized_sizes(g, x, size, factors), x)
    for at, n in static.enumerate(sizes):
        # source = (cast(iota(n), float32) + offset) * source_step(x, sizes, at, factors, False, x.ndim == 4)
        source = g.mul(
            g.add(g.cast(g.iota(n), FLOAT32), offset),
            source_step(g, x, sizes, at, factors, False, x.ndim == 4),
        )
        # made = take(made, smaller(cast(source, int64), x.shape[2 + at] - 1), 2 + at)
        made = g.take(made, g.smaller(g.cast(source, INT64), x.shape[2 + at] - 1), 2 + at)
    return made


# rules/helpers/resampling.yaml: resized_sizes
def resized_sizes(g: Builder, x: Tensor, size: Ints | None, factors: Floats | None) -> Results:
    static.require(
        factors is None or static.len(factors) == x.ndim - 2,
        "it needs one scale factor for each spatial axis",
    )
    return (
        [static.int(n * factor) for n, factor in static.zip(x.shape[2:], factors)]
        if size is None
        else size
    )


# rules/helpers/rearranging.yaml: rolled
def rolled(g: Builder, x: Operand, shift: int, dim: Dim) -> Results:
    length = x.shape[dim]
    cut = -shift % static.max(length, 1)
    if static.is_fixed([cut, length]):
        # concat([narrow(x, dim, cut, length - cut), narrow(x, dim, 0, cut)], dim)
        return g.concat([narrow(g, x, dim, cut, length - cut), narrow(g, x, dim, 0, cut)], dim)
    # take(x, (iota(length) + cut) % max(length, 1), dim)
    return g.take(x, mod(g, g.add(g.iota(length), cut), static.max(length, 1)), dim)


# rules/helpers/arithmetic.yaml: rounded
def rounded(g: Builder, x: Operand, dtype: DType) -> Results:
    # cast(cast(x, dtype), x.dtype)
    return g.cast(g.cast(x, dtype), x.dtype)


# rules/helpers/rewriting.yaml: rounded_product
def rounded_product(g: Builder, a: Operand, b: Operand) -> Results:
    a, b = g.alike(a, b)
    T = g.dtype_of(a, b)
    # cast(cast(a, float32) * cast(b, float32), T)
    return g.cast(g.mul(g.cast(a, FLOAT32), g.cast(b, FLOAT32)), T)


# rules/helpers/resampling.yaml: rounded_quotient
def rounded_quotient(g: Builder, a: Typed[INT64], b: int) -> Results:
    fraction_bits = 38
    # above = a * 2 ** fraction_bits
    above = g.mul(a, static.power(2, fraction_bits))
    # cast(above // b * 2 + smaller(above % b, 1), float32) * 2.0 ** (-(fraction_bits + 1))
    return g.mul(
        g.cast(g.add(g.mul(g.floor_div(above, b), 2), g.smaller(mod(g, above, b), 1)), FLOAT32),
        static.power(2.0, -(fraction_bits + 1)),
    )


# rules/helpers/exact_products.yaml: rounded_to_tf32
def rounded_to_tf32(g: Builder, x: Operand) -> Results:
    dropped_bits = 13
    # lifted = x * 2 ** dropped_bits + x
    lifted = g.add(g.mul(x, static.power(2, dropped_bits)), x)
    # lifted - (lifted - x)
    return g.sub(lifted, g.sub(lifted, x))


# rules/helpers/detection.yaml: row_maxima
def row_maxima(g: Builder, x: Typed[FLOAT32]) -> Results:
    # height, levels = (x.shape[2], [larger(select(isnan(x), -inf, x), lowest(float32))])
    height, levels = (
        x.shape[2],
        [g.larger(g.select(g.isnan(x), -static.inf, x), static.lowest(FLOAT32))],
    )
    for k in static.range(static.bit_length(static.bounds(height)[1]) - 1):
        # levels = [*levels, larger(levels[-1], take(levels[-1], smaller(iota(height) + 2 ** k, height - 1), 2))]
        levels = [
            *levels,
            g.larger(
                levels[-1],
                g.take(
                    levels[-1], g.smaller(g.add(g.iota(height), static.power(2, k)), height - 1), 2
                ),
            ),
        ]
    return levels


# rules/helpers/rewriting.yaml: row_starts
def row_starts(g: Builder, shape: Ints, length: int) -> Results:
    return [
        at for at in static.range(static.len(shape)) if static.same(static.prod(shape[at:]), length)
    ]


# rules/helpers/spectra.yaml: rows_and_turns
def rows_and_turns(g: Builder, a: Typed[FLOAT32]) -> Results:
    # wide, width = (a if is_wide(a) else mirrored(a), max(a.shape[-2:]))
    wide, width = (a if is_wide(g, a) else mirrored(g, a), static.max(a.shape[-2:]))
    # turns = expand(identity_for(wide), wide.shape[:-1] + [wide.shape[-2]])
    turns = g.expand(identity_for(g, wide), wide.shape[:-1] + [wide.shape[-2]])
    # both = orthogonal_rows(concat([times_power_of_two(wide, -matrix_exponent(a)), turns], -1), width)
    both = orthogonal_rows(
        g, g.concat([times_power_of_two(g, wide, g.neg(matrix_exponent(g, a))), turns], -1), width
    )
    # (both[..., :width], both[..., width:])
    return (g.getitem(both, (..., slice(None, width))), g.getitem(both, (..., slice(width, None))))


# rules/helpers/fourier.yaml: rows_by_chirps
def rows_by_chirps(g: Builder, z: Typed[COMPLEX64]) -> Results:
    n = z.shape[1]
    length = static.power(2, static.bit_length(2 * static.bounds(n)[1] - 2))
    # distance = smaller(iota(length), length - iota(length))
    distance = g.smaller(g.iota(length), g.sub(length, g.iota(length)))
    # wave = select(distance < n, unit_roots(-distance * distance, 2 * n), 0)
    wave = g.select(g.less(distance, n), unit_roots(g, g.mul(g.neg(distance), distance), 2 * n), 0)
    # chirp = unit_roots(iota(n) * iota(n), 2 * n)
    chirp = unit_roots(g, g.mul(g.iota(n), g.iota(n)), 2 * n)
    # product = rows_by_radices(pad(z * chirp, [0, 0], [0, length - n], 0)) * rows_by_radices(wave[None])
    product = g.mul(
        rows_by_radices(g, g.pad(g.mul(z, chirp), [0, 0], [0, length - n], 0)),
        rows_by_radices(g, g.getitem(wave, None)),
    )
    # convolved = conjugated(rows_by_radices(conjugated(product)))[:, :n]
    convolved = g.getitem(
        conjugated(g, rows_by_radices(g, conjugated(g, product))),
        (slice(None, None), slice(None, n)),
    )
    # scaled_by(convolved * chirp, constant(1 / length, float32))
    return scaled_by(g, g.mul(convolved, chirp), g.constant(1 / length, FLOAT32))


# rules/helpers/fourier.yaml: rows_by_radices
def rows_by_radices(g: Builder, z: Typed[COMPLEX64]) -> Results:
    rows, n = z.shape
    done = 1
    for radix in radices(g, n):
        # digit = iota(radix)
        digit = g.iota(radix)
        # groups = reshape(z, [rows, 1, done, radix, n // (done * radix)])
        groups = g.reshape(z, [rows, 1, done, radix, n // (done * radix)])
        if done > 1:
            # groups = groups * unit_roots(iota(done)[:, None] * digit, done * radix)[..., None]
            groups = g.mul(
                groups,
                g.getitem(
                    unit_roots(
                        g,
                        g.mul(g.getitem(g.iota(done), (slice(None, None), None)), digit),
                        done * radix,
                    ),
                    (..., None),
                ),
            )
        # roots = unit_roots(digit[:, None] * digit, radix)[:, None, :, None]
        roots = g.getitem(
            unit_roots(g, g.mul(g.getitem(digit, (slice(None, None), None)), digit), radix),
            (slice(None, None), None, slice(None, None), None),
        )
        # z = reduce_sum(scaled_by(roots, real_part(groups)) if is_zero(imaginary_part(groups)) else groups * roots, [3])
        z = g.reduce_sum(
            (
                scaled_by(g, roots, g.real_part(groups))
                if g.facts.is_zero(g.imaginary_part(groups))
                else g.mul(groups, roots)
            ),
            [3],
        )
        done = done * radix
    # reshape(z, [rows, n])
    return g.reshape(z, [rows, n])


# rules/helpers/spectra.yaml: rows_in_order
def rows_in_order(g: Builder, a: Typed[FLOAT32], order: Index) -> Results:
    # barrier(take_along(a, expand(order[..., None], a.shape), -2), 'recomputation')
    return g.barrier(
        g.take_along(a, g.expand(g.getitem(order, (..., None)), a.shape), -2), "recomputation"
    )


# rules/helpers/slow_kernels.yaml: rows_per_run
def rows_per_run(g: Builder, x: Tensor) -> Results:
    return 16 if static.bounds(x.shape[2])[1] <= 1024 else 32


# rules/helpers/scatter.yaml: rows_reduced_into
def rows_reduced_into(
    g: Builder,
    x: Operand,
    index: Index,
    src: Operand,
    reduction: str,
    include_self: bool,
    held: DType,
) -> Results:
    x, src = g.alike(x, src)
    T = g.dtype_of(x, src)
    how, length = ("sum" if reduction == "mean" else reduction, x.shape[-1])
    if static.bounds(length)[1] <= 16 or static.bounds(static.prod(src.shape) * length)[1] <= 2**24:
        # totals, counts = totals_by_comparing(src, index, length, how)
        totals, counts = totals_by_comparing(g, src, index, length, how)
    else:
        # totals, counts = totals_by_sorting(src, index, length, how)
        totals, counts = totals_by_sorting(g, src, index, length, how)
    # totals = combined(x, totals, how) if include_self else totals
    totals = combined(g, x, totals, how) if include_self else totals
    if reduction == "mean":
        # divisor = cast(counts + 1 if include_self else larger(counts, 1), T)
        divisor = g.cast(g.add(counts, 1) if include_self else g.larger(counts, 1), T)
        # totals = totals / divisor if T.float else cast(cast(totals, held), T) // divisor
        totals = (
            g.div(totals, divisor)
            if T in FLOAT
            else g.floor_div(g.cast(g.cast(totals, held), T), divisor)
        )
    # select(counts > 0, totals, x)
    return g.select(g.greater(counts, 0), totals, x)


# rules/helpers/matrices.yaml: rows_swapped
def rows_swapped(g: Builder, a: Operand, k: int, other: Index) -> Results:
    # rows = positions(a, -2)
    rows = positions(g, a, -2)
    # select(rows == k, stored_line(a, -2, rows == other), select(rows == other, narrow(a, -2, k, 1), a))
    return g.select(
        g.equal(rows, k),
        stored_line(g, a, -2, g.equal(rows, other)),
        g.select(g.equal(rows, other), narrow(g, a, -2, k, 1), a),
    )


# rules/helpers/sorting.yaml: run_numbers
def run_numbers(g: Builder, ordered: Operand) -> Results:
    # running_sum(cast(ordered != shifted(ordered, 1, -1, 0), int32), -1)
    return g.running_sum(g.cast(not_equal(g, ordered, shifted(g, ordered, 1, -1, 0)), INT32), -1)


# rules/helpers/scans.yaml: running_extreme
def running_extreme(g: Builder, x: Operand, dim: Dim, largest: bool) -> Results:
    T = g.dtype_of(x)
    worst = (
        (-static.inf if largest else static.inf)
        if T in FLOAT
        else static.lowest(T) if largest else static.highest(T)
    )
    for reach in doublings(g, x, dim):
        # earlier = shifted(x, reach, dim, worst)
        earlier = shifted(g, x, reach, dim, worst)
        # x = maximum(x, earlier) if largest else minimum(x, earlier)
        x = maximum(g, x, earlier) if largest else minimum(g, x, earlier)
    return x


# rules/helpers/scans.yaml: running_index
def running_index(g: Builder, x: Operand, dim: Dim, largest: bool) -> Results:
    T = g.dtype_of(x)
    # met = x == running_extreme(x, dim, largest)
    met = g.equal(x, running_extreme(g, x, dim, largest))
    # running_extreme(select(met | isnan(x) if T.float else met, positions(x, dim), 0), dim, True)
    return running_extreme(
        g,
        g.select(g.logical_or(met, g.isnan(x)) if T in FLOAT else met, positions(g, x, dim), 0),
        dim,
        True,
    )


# rules/helpers/complex.yaml: scaled_by
def scaled_by(g: Builder, z: Typed[COMPLEX64], factor: Typed[FLOAT32]) -> Results:
    # paired(real_part(z) * factor, imaginary_part(z) * factor)
    return g.paired(g.mul(g.real_part(z), factor), g.mul(g.imaginary_part(z), factor))


# rules/helpers/rewriting.yaml: scaled_filters
def scaled_filters(
    g: Builder, weight: Operand, scale: Operand, groups: int, transposed: bool
) -> Results:
    weight, scale = g.alike(weight, scale)
    # grouped = reshape(weight, [groups, -1] + weight.shape[1:])
    grouped = g.reshape(weight, [groups, -1] + weight.shape[1:])
    # factors = reshape(scale, ([groups, 1, -1] if transposed else [groups, -1, 1]) + [1] * (weight.ndim - 2))
    factors = g.reshape(
        scale, ([groups, 1, -1] if transposed else [groups, -1, 1]) + [1] * (weight.ndim - 2)
    )
    # reshape(grouped * factors, weight.shape)
    return g.reshape(g.mul(grouped, factors), weight.shape)


# rules/helpers/polynomials.yaml: scaled_halves
def scaled_halves(g: Builder, x: Operand) -> Results:
    # scaled = x * 2.0 ** (-12)
    scaled = g.mul(x, static.power(2.0, -12))
    # high = x + scaled - x
    high = g.sub(g.add(x, scaled), x)
    # (high, scaled - high)
    return (high, g.sub(scaled, high))


# rules/helpers/special.yaml: scaled_tail
def scaled_tail(g: Builder, x: Operand) -> Results:
    fit = [
        0.638489196,
        -0.046381879,
        -0.083015566,
        0.0820246894,
        -0.0271058322,
        -0.00400930878,
        0.00434416491,
        0.000608374335,
        -0.000697376755,
        -0.000178678309,
        8.02103532e-05,
        3.1596335e-05,
    ]
    # polynomial(1 - 4 / (abs(x) + 2), fit) / (abs(x) + 0.5)
    return g.div(polynomial(g, g.sub(1, g.div(4, g.add(g.abs(x), 2))), fit), g.add(g.abs(x), 0.5))


# rules/helpers/resampling.yaml: scales_by_sizes
def scales_by_sizes(g: Builder, x: Tensor, sizes: Ints, factors: Floats | None) -> Results:
    return factors is None or static.all(
        [
            static.is_fixed(f)
            and (static.is_integer(f) or (static.is_fixed([old, new]) and old * f == new))
            for old, new, f in static.zip(x.shape[2:], sizes, factors)
        ]
    )


# rules/helpers/scatter.yaml: scattered
def scattered(g: Builder, x: Operand, dim: Dim, index: Index, src: Operand) -> Results:
    x, src = g.alike(x, src)
    part = (
        *[
            static.slice(None if at == static.axis(x, dim) else n)
            for at, n in static.enumerate(index.shape)
        ],
    )
    # setitem(x, part, put_along(x[part], index, corner(src, index.shape), dim))
    return g.setitem(
        x, part, g.put_along(g.getitem(x, part), index, corner(g, src, index.shape), dim)
    )


# rules/helpers/attention.yaml: score_bias
def score_bias(g: Builder, mask: Tensor) -> Results:
    # select(truth(mask), constant(0, float32), -inf) if mask.dtype == bool else cast(mask, float32)
    return (
        g.select(truth(g, mask), g.constant(0, FLOAT32), -static.inf)
        if mask.dtype == BOOL
        else g.cast(mask, FLOAT32)
    )


# rules/helpers/attention.yaml: scores_in_range
def scores_in_range(g: Builder, query: Operand, key: Operand) -> Results:
    query, key = g.alike(query, key)
    T = g.dtype_of(query, key)
    # longest_key = reduce_larger(lengths_along(key, -2), [-1], True)
    longest_key = g.reduce_larger(lengths_along(g, key, -2), [-1], True)
    # excess = excess_of(reduce_larger(lengths_along(query, -1), [-2], True) * longest_key)
    excess = excess_of(
        g, g.mul(g.reduce_larger(lengths_along(g, query, -1), [-2], True), longest_key)
    )
    # cast(cast(cast(query, float32) / excess, T) @ key, float32) * excess
    return g.mul(
        g.cast(g.matmul(g.cast(g.div(g.cast(query, FLOAT32), excess), T), key), FLOAT32), excess
    )


# rules/helpers/attention.yaml: scores_of_keys
def scores_of_keys(g: Builder, queries: Operand, keys: Operand) -> Results:
    queries, keys = g.alike(queries, keys)
    T = g.dtype_of(queries, keys)
    if T == FLOAT16 and g.facts.has_fault("half_sums"):
        # reduce_sum(cast(queries[:, :, :, None], float32) * cast(keys[:, :, None], float32), [4])
        return g.reduce_sum(
            g.mul(
                g.cast(
                    g.getitem(
                        queries, (slice(None, None), slice(None, None), slice(None, None), None)
                    ),
                    FLOAT32,
                ),
                g.cast(g.getitem(keys, (slice(None, None), slice(None, None), None)), FLOAT32),
            ),
            [4],
        )
    # cast(mirrored(keys @ mirrored(several_rows(queries)))[:, :, :queries.shape[2]], float32)
    return g.cast(
        g.getitem(
            mirrored(g, g.matmul(keys, mirrored(g, several_rows(g, queries)))),
            (slice(None, None), slice(None, None), slice(None, queries.shape[2])),
        ),
        FLOAT32,
    )


# rules/helpers/searching.yaml: searched
def searched(
    g: Builder, ordered: Operand, x: Operand, right: bool, sorter: Index | None = None
) -> Results:
    ordered, x = g.alike(ordered, x)
    # ordered = ordered if sorter is None else take_along(ordered, sorter, -1)
    ordered = ordered if sorter is None else g.take_along(ordered, sorter, -1)
    # reshape(count_ahead(ordered, flattened(x) if ordered.ndim == 1 else x, constant(right, bool)), x.shape)
    return g.reshape(
        count_ahead(
            g, ordered, flattened(g, x) if ordered.ndim == 1 else x, g.constant(right, BOOL)
        ),
        x.shape,
    )


# rules/helpers/segments.yaml: segment_edges
def segment_edges(g: Builder, lengths: Index | None, offsets: Index | None) -> Results:
    if offsets is None:
        # pad(running_sum(lengths, -1), replaced([0] * lengths.ndim, -1, 1), [0] * lengths.ndim, 0)
        return g.pad(
            g.running_sum(lengths, -1),
            static.replaced([0] * lengths.ndim, -1, 1),
            [0] * lengths.ndim,
            0,
        )
    return offsets


# rules/helpers/segments.yaml: segments_reduced
def segments_reduced(
    g: Builder, x: Operand, edges: Index, reduction: str, initial: Number | None
) -> Results:
    T = g.dtype_of(x)
    dim, count, rest = (edges.ndim - 1, edges.shape[-1] - 1, [1] * (x.ndim - edges.ndim))
    which = static.index(["sum", "mean", "prod", "max", "min"], reduction)
    start = [0, 0, 1, -static.inf, static.inf][which] if initial is None else initial
    # at = count_ahead(edges, iota(x.shape[dim]), constant(True, bool))
    at = count_ahead(g, edges, g.iota(x.shape[dim]), g.constant(True, BOOL))
    # totals = filled(replaced(x.shape, dim, count + 2), start, T)
    totals = filled(g, static.replaced(x.shape, dim, count + 2), start, T)
    how = ["sum", "sum", "prod", "amax", "amin"][which]
    # totals = narrow(reduced_into(totals, dim, reshape(at, at.shape + rest), x, how, True, T), dim, 1, count)
    totals = narrow(
        g,
        reduced_into(g, totals, dim, g.reshape(at, at.shape + rest), x, how, True, T),
        dim,
        1,
        count,
    )
    if reduction == "mean":
        # lengths = cast(reshape(edges[..., 1:] - edges[..., :-1], edges.shape[:-1] + [count] + rest), T)
        lengths = g.cast(
            g.reshape(
                g.sub(
                    g.getitem(edges, (..., slice(1, None))),
                    g.getitem(edges, (..., slice(None, -1))),
                ),
                edges.shape[:-1] + [count] + rest,
            ),
            T,
        )
        # totals = totals / (lengths if initial is None else larger(lengths, 1))
        totals = g.div(totals, lengths if initial is None else g.larger(lengths, 1))
    return totals


# rules/helpers/attention.yaml: several_rows
def several_rows(g: Builder, x: Operand) -> Results:
    # expand(x, replaced(x.shape, -2, 8)) if same(x.shape[-2], 1) else x
    return g.expand(x, static.replaced(x.shape, -2, 8)) if static.same(x.shape[-2], 1) else x


# rules/helpers/attention.yaml: shared_heads
def shared_heads(g: Builder, x: Operand, heads: int) -> Results:
    lead, rest = (x.shape[:-3], x.shape[-2:])
    # spread = expand(unsqueeze(x, -3), [*lead, x.shape[-3], heads // x.shape[-3], *rest])
    spread = g.expand(unsqueeze(g, x, -3), [*lead, x.shape[-3], heads // x.shape[-3], *rest])
    # reshape(spread, [*lead, heads, *rest])
    return g.reshape(spread, [*lead, heads, *rest])


# rules/helpers/counted.yaml: shared_sizes
def shared_sizes(g: Builder, first: Sizes, second: Sizes) -> Results:
    return static.index([*[static.same(a, b) for a, b in static.zip(first, second)], False], False)


# rules/helpers/attention.yaml: shares_of_values
def shares_of_values(g: Builder, shares: Operand, values: Operand) -> Results:
    shares, values = g.alike(shares, values)
    T = g.dtype_of(shares, values)
    batch, heads, rows, length = shares.shape
    # most_runs, shortest = [32, 64] if T == float16 and has_fault('half_sums') else [8, 256]
    most_runs, shortest = [32, 64] if T == FLOAT16 and g.facts.has_fault("half_sums") else [8, 256]
    count = static.max(
        [
            n
            for n in static.range(1, most_runs + 1)
            if length % n == 0 and (n == 1 or length // n >= shortest)
        ]
    )
    # runs = permute(reshape(shares, [batch, heads, rows, count, -1]), [0, 1, 3, 2, 4])
    runs = g.permute(g.reshape(shares, [batch, heads, rows, count, -1]), [0, 1, 3, 2, 4])
    # made = (several_rows(runs) @ reshape(values, [batch, heads, count, -1, values.shape[3]]))[:, :, :, :rows]
    made = g.getitem(
        g.matmul(
            several_rows(g, runs), g.reshape(values, [batch, heads, count, -1, values.shape[3]])
        ),
        (slice(None, None), slice(None, None), slice(None, None), slice(None, rows)),
    )
    # made[:, :, 0] if count == 1 else cast(reduce_sum(cast(made, float32), [2]), T)
    return (
        g.getitem(made, (slice(None, None), slice(None, None), 0))
        if count == 1
        else g.cast(g.reduce_sum(g.cast(made, FLOAT32), [2]), T)
    )


# rules/helpers/layout.yaml: shifted
def shifted(g: Builder, x: Operand, count: int, dim: Dim, value: Operand) -> Results:
    x, value = g.alike(x, value)
    # narrow(pad(x, replaced([0] * x.ndim, dim, count), [0] * x.ndim, value), dim, 0, x.shape[dim])
    return narrow(
        g,
        g.pad(x, static.replaced([0] * x.ndim, dim, count), [0] * x.ndim, value),
        dim,
        0,
        x.shape[dim],
    )


# rules/helpers/sorting.yaml: short_order
def short_order(g: Builder, key: Operand) -> Results:
    length = key.shape[-1]
    # order = top_positions(key, length, False)
    order = g.top_positions(key, length, False)
    # run = run_numbers(take_along(key, order, -1))
    run = run_numbers(g, g.take_along(key, order, -1))
    # take_along(order, top_positions(run * length + cast(order, int32), length, False), -1)
    return g.take_along(
        order, g.top_positions(g.add(g.mul(run, length), g.cast(order, INT32)), length, False), -1
    )


# rules/helpers/fourier.yaml: short_time_spectra
def short_time_spectra(
    g: Builder,
    x: Tensor,
    n: int,
    hop: int,
    length: int,
    window: Tensor | None,
    normalized: bool,
    onesided: Any,
) -> Results:
    # hop, weights = (hop or n // 4, centred_window(window, length or n, n))
    hop, weights = (hop or n // 4, centred_window(g, window, length or n, n))
    # frames = take(x, iota((x.shape[-1] - n) // hop + 1)[:, None] * hop + iota(n), -1)
    frames = g.take(
        x,
        g.add(
            g.mul(g.getitem(g.iota((x.shape[-1] - n) // hop + 1), (slice(None, None), None)), hop),
            g.iota(n),
        ),
        -1,
    )
    is_real = x.dtype != COMPLEX64 and weights.dtype != COMPLEX64
    if is_real:
        # frames = cast(cast(frames, float32) * cast(weights, float32), complex64)
        frames = g.cast(g.mul(g.cast(frames, FLOAT32), g.cast(weights, FLOAT32)), COMPLEX64)
    else:
        # frames = cast(frames, complex64) * cast(weights, complex64)
        frames = g.mul(g.cast(frames, COMPLEX64), g.cast(weights, COMPLEX64))
    norm = "ortho" if normalized else None
    if is_real if onesided is None else onesided:
        # moved(half_spectrum(frames, -1, n, False, norm), [-1], [-2])
        return moved(g, half_spectrum(g, frames, -1, n, False, norm), [-1], [-2])
    # moved(transformed_along(frames, -1, n, False, norm), [-1], [-2])
    return moved(g, transformed_along(g, frames, -1, n, False, norm), [-1], [-2])


# rules/helpers/floats.yaml: signed_as
def signed_as(g: Builder, size: Operand, x: Operand) -> Results:
    size, x = g.alike(size, x)
    # select(is_negative(x), size * -1, size)
    return g.select(is_negative(g, x), g.mul(size, -1), size)


# rules/helpers/losses.yaml: signed_label
def signed_label(g: Builder, target: Tensor) -> Results:
    # label = cast(target, float32)
    label = g.cast(target, FLOAT32)
    # select(label == 255, -1, label) if target.dtype == uint8 else label
    return g.select(g.equal(label, 255), -1, label) if target.dtype == UINT8 else label


# rules/helpers/matrices.yaml: signed_pivots
def signed_pivots(g: Builder, a: Operand) -> Results:
    # lu, pivots = factored(a)
    lu, pivots = factored(g, a)
    # select(pivots == positions(pivots, -1) + 1, main_diagonal(lu), -main_diagonal(lu))
    return g.select(
        g.equal(pivots, g.add(positions(g, pivots, -1), 1)),
        main_diagonal(g, lu),
        g.neg(main_diagonal(g, lu)),
    )


# rules/helpers/special.yaml: sin_pi
def sin_pi(g: Builder, x: Operand) -> Results:
    # whole = round(x)
    whole = g.round(x)
    # rest = select(round(whole * 0.5) * 2 == whole, x - whole, whole - x)
    rest = g.select(
        g.equal(g.mul(g.round(g.mul(whole, 0.5)), 2), whole), g.sub(x, whole), g.sub(whole, x)
    )
    # rest * polynomial(rest * rest, [(-1) ** k * pi ** (2 * k + 1) / factorial(2 * k + 1) for k in range(7)])
    return g.mul(
        rest,
        polynomial(
            g,
            g.mul(rest, rest),
            [
                static.times(static.power(-1, k), static.power(static.pi, 2 * k + 1))
                / static.factorial(2 * k + 1)
                for k in static.range(7)
            ],
        ),
    )


# rules/helpers/bessel.yaml: singular_series
def singular_series(g: Builder, x: Operand, order: int, sign: int) -> Results:
    digammas = [
        static.sum([1 / j for j in static.range(1, k + 1)]) - 0.5772156649015329
        for k in static.range(13)
    ]
    terms = [
        (digammas[k] + digammas[k + order])
        / (2 * static.factorial(k) * static.factorial(k + order))
        for k in static.range(12)
    ]
    # rest = polynomial(x * x * (sign / 4), terms)
    rest = polynomial(g, g.mul(g.mul(x, x), sign / 4), terms)
    # logarithmic = log(x * 0.5) * regular_series(x, order, sign)
    logarithmic = g.mul(g.log(g.mul(x, 0.5)), regular_series(g, x, order, sign))
    # select(x == 0, 0, logarithmic) - rest * x * 0.5 + sign / abs(x) if order else logarithmic - rest
    return (
        g.add(
            g.sub(g.select(g.equal(x, 0), 0, logarithmic), g.mul(g.mul(rest, x), 0.5)),
            g.div(sign, g.abs(x)),
        )
        if order
        else g.sub(logarithmic, rest)
    )


# rules/helpers/spectra.yaml: singular_triples
def singular_triples(g: Builder, a: Typed[FLOAT32], full: bool) -> Results:
    # rows, turns = rows_and_turns(a)
    rows, turns = rows_and_turns(g, a)
    count, width = rows.shape[-2:]
    # sizes, order = sorted_along(sqrt(reduce_sum(rows * rows, [-1])), -1, True)
    sizes, order = sorted_along(g, g.sqrt(g.reduce_sum(g.mul(rows, rows), [-1])), -1, True)
    # packed, factors = reflectors(mirrored(rows_in_order(rows, order)))
    packed, factors = reflectors(g, mirrored(g, rows_in_order(g, rows, order)))
    # long = mirrored(orthogonal_factor(packed, factors, width if full else count))
    long = mirrored(g, orthogonal_factor(g, packed, factors, width if full else count))
    # short = rows_in_order(turns, order)
    short = rows_in_order(g, turns, order)
    # short = select(main_diagonal(packed)[..., None] < 0, -short, short)
    short = g.select(
        g.less(g.getitem(main_diagonal(g, packed), (..., None)), 0), g.neg(short), short
    )
    # signs = usual_signs(long[..., :count, :] if is_wide(a) else short)
    signs = usual_signs(
        g, g.getitem(long, (..., slice(None, count), slice(None, None))) if is_wide(g, a) else short
    )
    # short, long = (short * signs, long * (1 - lengthened(1 - signs, -2, long.shape[-2])))
    short, long = (
        g.mul(short, signs),
        g.mul(long, g.sub(1, lengthened(g, g.sub(1, signs), -2, long.shape[-2]))),
    )
    # sizes = times_power_of_two(sizes, matrix_exponent(a)[..., 0])
    sizes = times_power_of_two(g, sizes, g.getitem(matrix_exponent(g, a), (..., 0)))
    # (mirrored(short if is_wide(a) else long), sizes, long if is_wide(a) else short)
    return (mirrored(g, short if is_wide(g, a) else long), sizes, long if is_wide(g, a) else short)


# rules/helpers/spectra.yaml: singular_values
def singular_values(g: Builder, a: Typed[FLOAT32]) -> Results:
    # a, exponent = (a if is_wide(a) else mirrored(a), matrix_exponent(a))
    a, exponent = (a if is_wide(g, a) else mirrored(g, a), matrix_exponent(g, a))
    # rows = orthogonal_rows(times_power_of_two(a, -exponent), a.shape[-1])
    rows = orthogonal_rows(g, times_power_of_two(g, a, g.neg(exponent)), a.shape[-1])
    # sorted_along(times_power_of_two(sqrt(reduce_sum(rows * rows, [-1])), exponent[..., 0]), -1, True)[0]
    return sorted_along(
        g,
        times_power_of_two(
            g, g.sqrt(g.reduce_sum(g.mul(rows, rows), [-1])), g.getitem(exponent, (..., 0))
        ),
        -1,
        True,
    )[0]


# rules/helpers/resampling.yaml: size_ratio
def size_ratio(g: Builder, a: int, b: int) -> Results:
    if static.is_fixed([a, b]) or static.same(a, b) or static.same(2 * a, b):
        # constant(1 if same(a, b) else 0.5 if same(2 * a, b) else a / max(b, 1), float32)
        return g.constant(
            1 if static.same(a, b) else 0.5 if static.same(2 * a, b) else a / static.max(b, 1),
            FLOAT32,
        )
    # rounded_quotient(expand(constant(a, int64), [1]), max(b, 1))
    return rounded_quotient(g, g.expand(g.constant(a, INT64), [1]), static.max(b, 1))


# rules/helpers/scatter.yaml: slices_differ
def slices_differ(g: Builder, x: Tensor, dim: Dim, index: Index, src: Tensor) -> Results:
    wanted, given = (
        static.replaced(x.shape or [1], dim, static.prod(index.shape)),
        src.shape or [1],
    )
    # sum([abs(a - b) for a, b in zip(wanted, given)]) + abs(len(wanted) - len(given))
    return static.sum([static.abs(a - b) for a, b in static.zip(wanted, given)]) + static.abs(
        static.len(wanted) - static.len(given)
    )


# rules/helpers/scatter.yaml: slices_reduced_into
def slices_reduced_into(
    g: Builder,
    x: Operand,
    dim: Dim,
    index: Index,
    src: Operand,
    reduction: str,
    include_self: bool,
    held: DType,
) -> Results:
    x, src = g.alike(x, src)
    # index = reshape(index, replaced([1] * (x.ndim or 1), dim, prod(index.shape)))
    index = g.reshape(index, static.replaced([1] * (x.ndim or 1), dim, static.prod(index.shape)))
    # reduced_into(x, dim, index, ranked(src, x.ndim), reduction, include_self, held)
    return reduced_into(g, x, dim, index, ranked(g, src, x.ndim), reduction, include_self, held)


# rules/helpers/pooling.yaml: sliding_windows
def sliding_windows(
    g: Builder,
    x: Operand,
    kernel: Ints,
    stride: Ints,
    before: Ints,
    after: Ints,
    dilation: Ints,
    value: Operand,
) -> Results:
    x, value = g.alike(x, value)
    lead = x.ndim - static.len(kernel)
    # x = pad(x, [0] * lead + before, [0] * lead + after, value)
    x = g.pad(x, [0] * lead + before, [0] * lead + after, value)
    for at, (k, s, d) in static.enumerate(static.zip(kernel, stride, dilation)):
        count = (x.shape[lead + 2 * at] - d * (k - 1) - 1) // s + 1
        # x = take(x, iota(count)[:, None] * s + iota(k) * d, lead + 2 * at)
        x = g.take(
            x,
            g.add(
                g.mul(g.getitem(g.iota(count), (slice(None, None), None)), s), g.mul(g.iota(k), d)
            ),
            lead + 2 * at,
        )
    return x


# rules/helpers/losses.yaml: soft_hinge
def soft_hinge(g: Builder, x: Operand) -> Results:
    # larger(x, 0) + log1p(exp(-abs(x)))
    return g.add(g.larger(x, 0), log1p(g, g.exp(g.neg(g.abs(x)))))


# rules/helpers/matrices.yaml: solved
def solved(g: Builder, a: Operand, b: Operand, left: bool = True, vectors: bool = False) -> Results:
    a, b = g.alike(a, b)
    if vectors and (b.ndim == 1 or (b.ndim == a.ndim - 1 and b.shape == a.shape[:-1])):
        # eliminated(a if left else mirrored(a), b[..., None])[..., 0]
        return g.getitem(
            eliminated(g, a if left else mirrored(g, a), g.getitem(b, (..., None))), (..., 0)
        )
    # eliminated(a, b) if left else mirrored(eliminated(mirrored(a), mirrored(b)))
    return (
        eliminated(g, a, b) if left else mirrored(g, eliminated(g, mirrored(g, a), mirrored(g, b)))
    )


# rules/helpers/matrices.yaml: solved_by
def solved_by(
    g: Builder, lu: Operand, pivots: Index, b: Operand, transposed: bool = False
) -> Results:
    lu, b = g.alike(lu, b)
    if transposed:
        # pivoted(substituted(mirrored(lu), substituted(mirrored(lu), b, False), True, True), pivots, True)
        return pivoted(
            g,
            substituted(g, mirrored(g, lu), substituted(g, mirrored(g, lu), b, False), True, True),
            pivots,
            True,
        )
    # substituted(lu, substituted(lu, pivoted(b, pivots), False, True), True)
    return substituted(g, lu, substituted(g, lu, pivoted(g, b, pivots), False, True), True)


# rules/helpers/matrices.yaml: solved_by_cholesky
def solved_by_cholesky(g: Builder, factor: Operand, b: Operand, upper: bool) -> Results:
    factor, b = g.alike(factor, b)
    # lower = mirrored(factor) if upper else factor
    lower = mirrored(g, factor) if upper else factor
    # substituted(mirrored(lower), substituted(lower, b, False), True)
    return substituted(g, mirrored(g, lower), substituted(g, lower, b, False), True)


# rules/helpers/spectra.yaml: solved_by_qr
def solved_by_qr(g: Builder, a: Typed[FLOAT32], b: Typed[FLOAT32]) -> Results:
    # packed, factors = reflectors(mirrored(a) if is_short(a) else a)
    packed, factors = reflectors(g, mirrored(g, a) if is_short(g, a) else a)
    if is_short(g, a):
        # reflected(lengthened(substituted(mirrored(qr_triangle(a)), b, False), -2, a.shape[-1]), packed, factors)
        return reflected(
            g,
            lengthened(
                g, substituted(g, mirrored(g, qr_triangle(g, a)), b, False), -2, a.shape[-1]
            ),
            packed,
            factors,
        )
    # substituted(qr_triangle(a), reflected(b, packed, factors, True)[..., :a.shape[-1], :], True)
    return substituted(
        g,
        qr_triangle(g, a),
        g.getitem(
            reflected(g, b, packed, factors, True),
            (..., slice(None, a.shape[-1]), slice(None, None)),
        ),
        True,
    )


# rules/helpers/sorting.yaml: sorted_along
def sorted_along(g: Builder, x: Operand, dim: Dim, descending: bool = False) -> Results:
    # best(x, ranked(x, 1).shape[dim], dim, descending, True)
    return best(g, x, ranked(g, x, 1).shape[dim], dim, descending, True)


# rules/helpers/resampling.yaml: source_step
def source_step(
    g: Builder,
    x: Tensor,
    sizes: Ints,
    at: int,
    factors: Floats | None,
    align_corners: bool,
    copies: bool,
) -> Results:
    length, size = (x.shape[2 + at], sizes[at])
    if align_corners:
        # size_ratio(length - 1, size - 1) * min(size - 1, 1)
        return g.mul(size_ratio(g, length - 1, size - 1), static.min(size - 1, 1))
    if factors is None:
        # size_ratio(length, size)
        return size_ratio(g, length, size)
    change = (
        static.sum([static.abs(old - new) for old, new in static.zip(x.shape[2:], sizes)])
        if copies
        else 1
    )
    # select(constant(change, int64) > 0, constant(1 / factors[at], float32), 1)
    return g.select(
        g.greater(g.constant(change, INT64), 0), g.constant(1 / factors[at], FLOAT32), 1
    )


# rules/helpers/rewriting.yaml: spread_out
def spread_out(g: Builder, x: Operand, gaps: Ints) -> Results:
    for at, gap in static.enumerate(gaps):
        # places = iota(gap * (x.shape[2 + at] - 1) + 1)
        places = g.iota(gap * (x.shape[2 + at] - 1) + 1)
        # is_own = reshape(places // gap * gap == places, places.shape + [1] * (x.ndim - at - 3))
        is_own = g.reshape(
            g.equal(g.mul(g.floor_div(places, gap), gap), places),
            places.shape + [1] * (x.ndim - at - 3),
        )
        # x = select(is_own, take(x, places // gap, 2 + at), 0)
        x = g.select(is_own, g.take(x, g.floor_div(places, gap), 2 + at), 0)
    return x


# rules/helpers/spectra.yaml: squarings
def squarings(g: Builder, a: Typed[FLOAT32]) -> Results:
    # larger(binary_exponent(reduce_larger(reduce_sum(abs(a), [-2], True), [-1], True) / 3), 0)
    return g.larger(
        binary_exponent(
            g, g.div(g.reduce_larger(g.reduce_sum(g.abs(a), [-2], True), [-1], True), 3)
        ),
        0,
    )


# rules/helpers/sorting.yaml: stable_order
def stable_order(g: Builder, x: Operand, descending: bool = False) -> Results:
    T = g.dtype_of(x)
    # last = constant(nan, T) if T.float and (not descending) else worst_of(x, descending)
    last = (
        g.constant(static.nan, T) if T in FLOAT and (not descending) else worst_of(g, x, descending)
    )
    # trimmed(order_of_all(padding_filled(x, [-1], last), descending), x.shape)
    return g.trimmed(order_of_all(g, padding_filled(g, x, [-1], last), descending), x.shape)


# rules/helpers/rewriting.yaml: stacked_blocks
def stacked_blocks(g: Builder, x: Operand, blocks: Ints, step: int, channels: int) -> Results:
    after = [count * step - size for count, size in static.zip(blocks, x.shape[2:])]
    # padded = pad(x, [0] * 4, [0, channels - x.shape[1]] + after, 0)
    padded = g.pad(x, [0] * 4, [0, channels - x.shape[1]] + after, 0)
    # squares = reshape(padded, [x.shape[0], channels, blocks[0], step, blocks[1], step])
    squares = g.reshape(padded, [x.shape[0], channels, blocks[0], step, blocks[1], step])
    order = [0, 3, 5, 1, 2, 4] if channels == 4 else [0, 1, 3, 5, 2, 4]
    # reshape(permute(squares, order), [x.shape[0], channels * step * step] + blocks)
    return g.reshape(g.permute(squares, order), [x.shape[0], channels * step * step] + blocks)


# rules/helpers/exact_products.yaml: stacked_channels
def stacked_channels(g: Builder, parts: Tensors, groups: int) -> Results:
    lead, count, *rest = parts[0].shape
    # grouped = [reshape(part, [lead, groups, count // groups, *rest]) for part in parts]
    grouped = [g.reshape(part, [lead, groups, count // groups, *rest]) for part in parts]
    # reshape(concat(grouped, 2), [lead, count * len(parts), *rest])
    return g.reshape(g.concat(grouped, 2), [lead, count * static.len(parts), *rest])


# rules/helpers/rewriting.yaml: standardized_by_means
def standardized_by_means(
    g: Builder, x: Operand, scale: Operand, shift: Operand, count: int, eps: float
) -> Results:
    x, scale, shift = g.alike(x, scale, shift)
    # standardized_over(x, [*range(x.ndim - count, x.ndim)], eps) * scale + shift
    return g.add(
        g.mul(standardized_over(g, x, [*static.range(x.ndim - count, x.ndim)], eps), scale), shift
    )


# rules/helpers/networks.yaml: standardized_over
def standardized_over(g: Builder, x: Operand, dims: Dims, eps: float) -> Results:
    # centred = x - reduce_mean(x, dims, True)
    centred = g.sub(x, g.reduce_mean(x, dims, True))
    # centred / sqrt(reduce_mean(centred * centred, dims, True) + eps)
    return g.div(centred, g.sqrt(g.add(g.reduce_mean(g.mul(centred, centred), dims, True), eps)))


# rules/helpers/networks.yaml: standardized_with_correction
def standardized_with_correction(g: Builder, x: Typed[FLOAT32], dims: Dims, eps: float) -> Results:
    # centred = x - reduce_mean(x, dims, True)
    centred = g.sub(x, g.reduce_mean(x, dims, True))
    # (centred - reduce_mean(centred, dims, True)) / sqrt(reduce_mean(centred * centred, dims, True) + eps)
    return g.div(
        g.sub(centred, g.reduce_mean(centred, dims, True)),
        g.sqrt(g.add(g.reduce_mean(g.mul(centred, centred), dims, True), eps)),
    )


# rules/helpers/matrices.yaml: stored_line
def stored_line(g: Builder, a: Operand, dim: int, is_picked: Mask) -> Results:
    # reduce_sum(lengthened(select(is_picked, a, 0), dim, max(a.shape[dim], 8)), [dim], True)
    return g.reduce_sum(
        lengthened(g, g.select(is_picked, a, 0), dim, static.max(a.shape[dim], 8)), [dim], True
    )


# rules/helpers/spectra.yaml: stored_sum
def stored_sum(g: Builder, x: Operand, dim: int) -> Results:
    # reduce_sum(lengthened(x, dim, max(x.shape[dim], 8)), [dim], True)
    return g.reduce_sum(lengthened(g, x, dim, static.max(x.shape[dim], 8)), [dim], True)


# rules/helpers/subscripts.yaml: strided_places
def strided_places(g: Builder, size: Ints, stride: Ints, offset: int, room: int) -> Results:
    last = offset + static.sum([(n - 1) * step for n, step in static.zip(size, stride)])
    static.require(
        static.same(static.prod(size), 0) or last < room,
        "it reaches past the tensor's own elements",
    )
    # places = constant(offset, int64)
    places = g.constant(offset, INT64)
    for n, step in static.zip(size, stride):
        # places = unsqueeze(places, -1) + iota(n) * step
        places = g.add(unsqueeze(g, places, -1), g.mul(g.iota(n), step))
    return places


# rules/helpers/subscripts.yaml: subscript_of
def subscript_of(g: Builder, indices: Subscript) -> Results:
    return (*[static.slice(None) if index is None else index for index in indices],)


# rules/helpers/matrices.yaml: substituted
def substituted(g: Builder, a: Operand, b: Operand, upper: bool, unit: bool = False) -> Results:
    a, b = g.alike(a, b)
    # rows, b = (positions(b, -2), expand(b, (reduce_sum(a, [-1], True) * b).shape))
    rows, b = (positions(g, b, -2), g.expand(b, g.mul(g.reduce_sum(a, [-1], True), b).shape))
    for step, k in static.enumerate(
        static.reversed(pivot_rows(g, a)) if upper else pivot_rows(g, a)
    ):
        if step % 4 == 3:
            # b = barrier(b, 'recomputation')
            b = g.barrier(b, "recomputation")
        # column = narrow(a, -1, k, 1)
        column = narrow(g, a, -1, k, 1)
        # found = narrow(b, -2, k, 1) if unit else narrow(b, -2, k, 1) / narrow(column, -2, k, 1)
        found = (
            narrow(g, b, -2, k, 1)
            if unit
            else g.div(narrow(g, b, -2, k, 1), narrow(g, column, -2, k, 1))
        )
        # b = select(rows == k, found, select(rows < k if upper else rows > k, b - column * found, b))
        b = g.select(
            g.equal(rows, k),
            found,
            g.select(
                g.less(rows, k) if upper else g.greater(rows, k), g.sub(b, g.mul(column, found)), b
            ),
        )
    return b


# rules/helpers/exact_products.yaml: sum_in_order
def sum_in_order(g: Builder, terms: Tensors) -> Results:
    total = terms[0]
    for term in terms[1:]:
        # total = total + term
        total = g.add(total, term)
    return total


# rules/helpers/pooling.yaml: summed_along
def summed_along(
    g: Builder, x: Operand, dim: Dim, size: int, stride: int, padding: int, dilation: int
) -> Results:
    taps, windows = (x.shape[dim], x.shape[dim + 1])
    # start = iota(size)[:, None] + padding - iota(taps) * dilation
    start = g.sub(
        g.add(g.getitem(g.iota(size), (slice(None, None), None)), padding),
        g.mul(g.iota(taps), dilation),
    )
    # lands = (start >= 0) & (start % stride == 0) & (start < windows * stride)
    lands = g.logical_and(
        g.logical_and(greater_equal(g, start, 0), g.equal(mod(g, start, stride), 0)),
        g.less(start, windows * stride),
    )
    # found = take(merged(x, dim, dim + 1), select(lands, iota(taps) * windows + start // stride, 0), dim)
    found = g.take(
        merged(g, x, dim, dim + 1),
        g.select(lands, g.add(g.mul(g.iota(taps), windows), g.floor_div(start, stride)), 0),
        dim,
    )
    # reduce_sum(select(padded_rank(lands, found.ndim - dim), found, 0), [dim + 1])
    return g.reduce_sum(g.select(padded_rank(g, lands, found.ndim - dim), found, 0), [dim + 1])


# rules/helpers/spectra.yaml: summed_product
def summed_product(g: Builder, a: Operand, b: Operand) -> Results:
    a, b = g.alike(a, b)
    # stored_sum(unsqueeze(a, -2) * unsqueeze(mirrored(b), -3), -1)[..., 0]
    return g.getitem(
        stored_sum(g, g.mul(unsqueeze(g, a, -2), unsqueeze(g, mirrored(g, b), -3)), -1), (..., 0)
    )


# rules/helpers/pooling.yaml: summed_windows
def summed_windows(
    g: Builder,
    columns: Operand,
    sizes: Ints,
    kernel: Ints,
    stride: Ints,
    padding: Ints,
    dilation: Ints,
) -> Results:
    windows = [
        (n + 2 * p - d * (k - 1) - 1) // s + 1
        for n, k, s, p, d in static.zip(sizes, kernel, stride, padding, dilation)
    ]
    lead = [*columns.shape[:-2], columns.shape[-2] // static.prod(kernel)]
    # x = permute(reshape(columns, [prod(lead), *kernel, *windows]), [0, 1, 3, 2, 4])
    x = g.permute(g.reshape(columns, [static.prod(lead), *kernel, *windows]), [0, 1, 3, 2, 4])
    for at, size in static.enumerate(sizes):
        # x = summed_along(x, at + 1, size, stride[at], padding[at], dilation[at])
        x = summed_along(g, x, at + 1, size, stride[at], padding[at], dilation[at])
    # reshape(x, lead + sizes)
    return g.reshape(x, lead + sizes)


# rules/helpers/detection.yaml: surviving_boxes
def surviving_boxes(
    g: Builder, boxes: Typed[FLOAT32], scores: Typed[FLOAT32], threshold: float
) -> Results:
    undecided, kept, dropped = (0, 1, 2)
    width = 256
    # order, count = (stable_order(scores, True), boxes.shape[0])
    order, count = (stable_order(g, scores, True), boxes.shape[0])
    # length = room(count) + 1
    length = g.facts.room(count) + 1
    # ordered, place = (fitted(take(boxes, order, 0), [length, boxes.shape[1]]), cast(iota(length), int32))
    ordered, place = (
        g.fitted(g.take(boxes, order, 0), [length, boxes.shape[1]]),
        g.cast(g.iota(length), INT32),
    )
    # state, = repeating([select(place < count, constant(undecided, int32), dropped)])
    (state,) = g.repeating([g.select(g.less(place, count), g.constant(undecided, INT32), dropped)])
    # start = reduce_smaller(select(state == undecided, place, length - 1))
    start = g.reduce_smaller(g.select(g.equal(state, undecided), place, length - 1))
    # window = smaller(start + cast(iota(width), int32), length - 1)
    window = g.smaller(g.add(start, g.cast(g.iota(width), INT32)), length - 1)
    # chosen = take(ordered, window, 0)
    chosen = g.take(ordered, window, 0)
    # drops = overlapping(chosen, chosen, threshold) & (window[:, None] < window)
    drops = g.logical_and(
        overlapping(g, chosen, chosen, threshold),
        g.less(g.getitem(window, (slice(None, None), None)), window),
    )
    # is_kept = kept_in_window(take(state, window, 0) == undecided, drops)
    is_kept = kept_in_window(g, g.equal(g.take(state, window, 0), undecided), drops)
    # is_newly_kept = reduce_any(is_kept[:, None] & (window[:, None] == place), [0])
    is_newly_kept = reduce_any(
        g,
        g.logical_and(
            g.getitem(is_kept, (slice(None, None), None)),
            g.equal(g.getitem(window, (slice(None, None), None)), place),
        ),
        [0],
    )
    # is_after_kept = is_kept[:, None] & (window[:, None] < place)
    is_after_kept = g.logical_and(
        g.getitem(is_kept, (slice(None, None), None)),
        g.less(g.getitem(window, (slice(None, None), None)), place),
    )
    # is_overlapped = reduce_any(is_after_kept & overlapping(chosen, ordered, threshold), [0])
    is_overlapped = reduce_any(
        g, g.logical_and(is_after_kept, overlapping(g, chosen, ordered, threshold)), [0]
    )
    # going = start < length - 1
    going = g.less(start, length - 1)
    # update = select(is_newly_kept, kept, select(is_overlapped & (state == undecided), dropped, state))
    update = g.select(
        is_newly_kept,
        kept,
        g.select(g.logical_and(is_overlapped, g.equal(state, undecided)), dropped, state),
    )
    # final, = repeated_while(going, [state], [update])
    (final,) = g.repeated_while(going, [state], [update])
    # take(order, true_places(final[:-1] == kept), 0)
    return g.take(order, g.true_places(g.equal(g.getitem(final, slice(None, -1)), kept)), 0)


# rules/helpers/recurrent.yaml: swept
def swept(
    g: Builder, kind: str, x: Operand, initial: Tensors, weights: Tensors, backward: bool
) -> Results:
    x, initial, weights = g.alike(x, initial, weights)
    # swept_where(kind, x, None, initial, weights, backward)
    return swept_where(g, kind, x, None, initial, weights, backward)


# rules/helpers/recurrent.yaml: swept_where
def swept_where(
    g: Builder,
    kind: str,
    x: Operand,
    valid: Mask | None,
    initial: Tensors,
    weights: Tensors,
    backward: bool,
) -> Results:
    x, initial, weights = g.alike(x, initial, weights)
    length, is_projected = (x.shape[0], static.len(weights) % 2 == 1)
    input_bias, state_bias = weights[2:4] if static.len(weights) > 3 else [None, None]
    if g.facts.is_counted(length):
        # x, valid = padded_steps(x, valid)
        x, valid = padded_steps(g, x, valid)
    # spare = 0 if is_built_in(weights) else spare_steps(x.shape[0])
    spare = 0 if g.facts.is_built_in(weights) else g.facts.spare_steps(x.shape[0])
    if not static.same(spare, 0):
        # x, valid = with_spare_steps(x, valid, spare)
        x, valid = with_spare_steps(g, x, valid, spare)
    # fed = step_of(projected(x[::-1] if backward else x, weights[0], input_bias))
    fed = g.step_of(
        projected(g, g.getitem(x, slice(None, None, -1)) if backward else x, weights[0], input_bias)
    )
    # states = carried(fed, initial)
    states = g.carried(fed, initial)
    # updates = cell_step(kind, fed, states, weights[1], state_bias)
    updates = cell_step(g, kind, fed, states, weights[1], state_bias)
    if is_projected:
        # updates = [projected(updates[0], weights[-1]), updates[1]]
        updates = [projected(g, updates[0], weights[-1]), updates[1]]
    if valid is not None:
        # is_valid = item_of(fed, valid[::-1] if backward else valid)[:, None]
        is_valid = g.getitem(
            g.item_of(fed, g.getitem(valid, slice(None, None, -1)) if backward else valid),
            (slice(None, None), None),
        )
        # updates = [select(is_valid, update, state) for update, state in zip(updates, states)]
        updates = [
            g.select(is_valid, update, state) for update, state in static.zip(updates, states)
        ]
    # sequence, *final = looped(states, updates)
    sequence, *final = g.looped(states, updates)
    # [narrow(sequence[::-1] if backward else sequence, 0, 0, length), *final]
    return [
        narrow(
            g, g.getitem(sequence, slice(None, None, -1)) if backward else sequence, 0, 0, length
        ),
        *final,
    ]


# rules/helpers/spectra.yaml: symmetric
def symmetric(g: Builder, a: Typed[FLOAT32], triangle: str) -> Results:
    # side = diagonal_of(a.shape[-2], a.shape[-1])
    side = diagonal_of(g, a.shape[-2], a.shape[-1])
    # select(side < 0 if triangle in ('L', 'l') else side > 0, a, mirrored(a))
    return g.select(
        g.less(side, 0) if triangle in ("L", "l") else g.greater(side, 0), a, mirrored(g, a)
    )


# rules/helpers/counted.yaml: taken_within
def taken_within(g: Builder, x: Operand, index: Index, dim: Dim) -> Results:
    # take(x, larger(smaller(index, x.shape[dim] - 1), 0), dim)
    return g.take(x, g.larger(g.smaller(index, x.shape[dim] - 1), 0), dim)


# rules/helpers/rewriting.yaml: tap_shares
def tap_shares(g: Builder, taps: int, step: int, dtype: DType) -> Results:
    # place, overlap = (iota(taps), taps % step)
    place, overlap = (g.iota(taps), taps % step)
    # is_shared = (place >= step) & (place < taps - overlap) & (place % step < overlap)
    is_shared = g.logical_and(
        g.logical_and(greater_equal(g, place, step), g.less(place, taps - overlap)),
        g.less(mod(g, place, step), overlap),
    )
    # select(is_shared, constant(0.5, dtype), 1)
    return g.select(is_shared, g.constant(0.5, dtype), 1)


# rules/helpers/exact_products.yaml: tf32_parts
def tf32_parts(g: Builder, x: Operand) -> Results:
    T = g.dtype_of(x)
    if g.facts.is_weight(x):
        # weight_parts(x, largest_split())
        return g.weight_parts(x, largest_split(g))
    if g.facts.narrowed(x).dtype in [BOOL, FLOAT16, BFLOAT16]:
        # (x, select(abs(x) < inf, x, 0), None)
        return (x, g.select(g.less(g.abs(x), static.inf), x, 0), None)
    largest_tf32, shrinking = (
        static.times(2 - static.power(2.0, -10), 2.0**127),
        static.power(2.0, -16),
    )
    # is_safe, is_small = (abs(x) < inf, abs(x) < largest_split())
    is_safe, is_small = (g.less(g.abs(x), static.inf), g.less(g.abs(x), largest_split(g)))
    # shrunk = select(is_small, x, smaller(larger(x, -largest_tf32), largest_tf32) * shrinking)
    shrunk = g.select(
        is_small, x, g.mul(g.smaller(g.larger(x, -largest_tf32), largest_tf32), shrinking)
    )
    # high = rounded_to_tf32(shrunk) * select(is_small, constant(1, T), 1 / shrinking)
    high = g.mul(rounded_to_tf32(g, shrunk), g.select(is_small, g.constant(1, T), 1 / shrinking))
    # rest = x - high
    rest = g.sub(x, high)
    # (select(is_safe, high, x), select(is_safe, high, 0), select(is_safe, rest, 0))
    return (g.select(is_safe, high, x), g.select(is_safe, high, 0), g.select(is_safe, rest, 0))


# rules/helpers/exact_products.yaml: tf32_parts_at_run_time
def tf32_parts_at_run_time(g: Builder, weight: Operand, x: Operand) -> Results:
    weight, x = g.alike(weight, x)
    T = g.dtype_of(weight, x)
    # stored = nearest_stored(x) if peak(weight) < largest_split() else None
    stored = g.facts.nearest_stored(x) if g.facts.peak(weight) < largest_split(g) else None
    if stored is None:
        # tf32_parts(weight)
        return tf32_parts(g, weight)
    # bounded_tf32_parts(barrier(weight, 'precomputation', cast(first_element(stored, 3), T)))
    return bounded_tf32_parts(
        g, g.barrier(weight, "precomputation", g.cast(first_element(g, stored, 3), T))
    )


# rules/helpers/rearranging.yaml: tiled
def tiled(g: Builder, x: Operand, counts: Ints) -> Results:
    # x = ranked(x, len(counts))
    x = ranked(g, x, static.len(counts))
    for at, count in static.enumerate([1] * (x.ndim - static.len(counts)) + counts):
        if not static.same(count, 1):
            # copies = expand(unsqueeze(x, at), x.shape[:at] + [count] + x.shape[at:])
            copies = g.expand(unsqueeze(g, x, at), x.shape[:at] + [count] + x.shape[at:])
            # x = reshape(copies, replaced(x.shape, at, count * x.shape[at]))
            x = g.reshape(copies, static.replaced(x.shape, at, count * x.shape[at]))
    return x


# rules/helpers/networks.yaml: times
def times(g: Builder, x: Operand, factor: Number) -> Results:
    T = g.dtype_of(x)
    if T in FLOAT:
        # x if same(factor, 1) else cast(cast(x, float32) * factor, T)
        return x if static.same(factor, 1) else g.cast(g.mul(g.cast(x, FLOAT32), factor), T)
    # x * factor
    return g.mul(x, factor)


# rules/helpers/floats.yaml: times_power_of_two
def times_power_of_two(g: Builder, x: Typed[FLOAT32], k: Index) -> Results:
    # x * power_of_two(k // 2) * power_of_two(k - k // 2)
    return g.mul(
        g.mul(x, power_of_two(g, g.floor_div(k, 2))), power_of_two(g, g.sub(k, g.floor_div(k, 2)))
    )


# rules/helpers/scatter.yaml: totals_by_comparing
def totals_by_comparing(
    g: Builder, src: Operand, index: Index, length: int, reduction: str
) -> Results:
    T = g.dtype_of(src)
    # hits, each = (unsqueeze(index, -2) == unsqueeze(iota(length), 1), unsqueeze(src, -2))
    hits, each = (
        g.equal(unsqueeze(g, index, -2), unsqueeze(g, g.iota(length), 1)),
        unsqueeze(g, src, -2),
    )
    if reduction == "sum":
        # totals = reduce_sum(select(hits, each, 0), [-1])
        totals = g.reduce_sum(g.select(hits, each, 0), [-1])
    else:
        if reduction == "prod":
            # totals = reduce_prod(select(hits, each, 1), [-1])
            totals = g.reduce_prod(g.select(hits, each, 1), [-1])
        else:
            if reduction == "amax":
                # totals = reduce_max(select(hits, each, -inf if T.float else lowest(T)), [-1])
                totals = reduce_max(
                    g, g.select(hits, each, -static.inf if T in FLOAT else static.lowest(T)), [-1]
                )
            else:
                # totals = reduce_min(select(hits, each, inf if T.float else highest(T)), [-1])
                totals = reduce_min(
                    g, g.select(hits, each, static.inf if T in FLOAT else static.highest(T)), [-1]
                )
    # (totals, reduce_sum(cast(hits, int64), [-1]))
    return (totals, g.reduce_sum(g.cast(hits, INT64), [-1]))


# rules/helpers/scatter.yaml: totals_by_sorting
def totals_by_sorting(
    g: Builder, src: Operand, index: Index, length: int, reduction: str
) -> Results:
    # ordered, order = sorted_along(cast(index, int32), -1)
    ordered, order = sorted_along(g, g.cast(index, INT32), -1)
    # totals = take_along(src, expand(order, src.shape), -1)
    totals = g.take_along(src, g.expand(order, src.shape), -1)
    for step in static.range(static.bit_length(static.bounds(src.shape[-1])[1] - 1)):
        # joined = combined(shifted(totals, 2 ** step, -1, 0), totals, reduction)
        joined = combined(g, shifted(g, totals, static.power(2, step), -1, 0), totals, reduction)
        # totals = select(ordered == shifted(ordered, 2 ** step, -1, -1), joined, totals)
        totals = g.select(
            g.equal(ordered, shifted(g, ordered, static.power(2, step), -1, -1)), joined, totals
        )
    # ends = count_ahead(ordered, cast(iota(length), int32), constant(True, bool))
    ends = count_ahead(g, ordered, g.cast(g.iota(length), INT32), g.constant(True, BOOL))
    # last = expand(larger(ends - 1, 0), src.shape[:-1] + [length])
    last = g.expand(g.larger(g.sub(ends, 1), 0), src.shape[:-1] + [length])
    # (take_along(totals, last, -1), ends - shifted(ends, 1, -1, 0))
    return (g.take_along(totals, last, -1), g.sub(ends, shifted(g, ends, 1, -1, 0)))


# rules/helpers/pooling.yaml: trailing_padding
def trailing_padding(
    g: Builder,
    sizes: Ints,
    kernel: Ints,
    stride: Ints,
    padding: Ints,
    dilation: Ints,
    ceil_mode: bool,
) -> Results:
    reaches = [d * (k - 1) + 1 for k, d in static.zip(kernel, dilation)]
    rows = static.zip(sizes, reaches, stride, padding)
    ends = [
        static.min((n + 2 * p - r + s - 1) // s, (n + p - 1) // s) * s + r - n - p
        for n, r, s, p in rows
    ]
    return [static.max(end, p) for end, p in static.zip(ends, padding)] if ceil_mode else padding


# rules/helpers/fourier.yaml: transform_axes
def transform_axes(g: Builder, z: Tensor, sizes: Any, dims: Any, from_half: bool) -> Results:
    sizes = None if sizes is None else static.repeated(sizes, 1)
    dims = (
        static.range(z.ndim - static.len(z.shape if sizes is None else sizes), z.ndim)
        if dims is None
        else static.repeated(dims, 1)
    )
    own = [z.shape[at] for at in dims]
    own = static.replaced(own, -1, 2 * own[-1] - 2) if from_half else own
    return [
        (static.axis(z, at), usual if static.same(n, -1) else n)
        for at, usual, n in static.zip(dims, own, sizes or own)
    ]


# rules/helpers/fourier.yaml: transform_from_half
def transform_from_half(
    g: Builder, z: Typed[COMPLEX64], sizes: Any, dims: Any, norm: Any, inverse: bool
) -> Results:
    # *others, last = transform_axes(z, sizes, dims, True)
    *others, last = transform_axes(g, z, sizes, dims, True)
    for at, n in others:
        # z = transformed_along(z, at, n, inverse, norm)
        z = transformed_along(g, z, at, n, inverse, norm)
    # from_half_spectrum(z, last[0], last[1], inverse, norm)
    return from_half_spectrum(g, z, last[0], last[1], inverse, norm)


# rules/helpers/fourier.yaml: transform_to_half
def transform_to_half(
    g: Builder, z: Typed[COMPLEX64], sizes: Any, dims: Any, norm: Any, inverse: bool
) -> Results:
    # *others, last = transform_axes(z, sizes, dims, False)
    *others, last = transform_axes(g, z, sizes, dims, False)
    # z = half_spectrum(z, last[0], last[1], inverse, norm)
    z = half_spectrum(g, z, last[0], last[1], inverse, norm)
    for at, n in others:
        # z = transformed_along(z, at, n, inverse, norm)
        z = transformed_along(g, z, at, n, inverse, norm)
    return z


# rules/helpers/fourier.yaml: transformed_along
def transformed_along(
    g: Builder, z: Typed[COMPLEX64], dim: Dim, n: int, inverse: bool, norm: Any
) -> Results:
    # z = moved(lengthened(z, dim, n), [dim], [-1])
    z = moved(g, lengthened(g, z, dim, n), [dim], [-1])
    # rows = reshape(conjugated(z) if inverse else z, [prod(z.shape[:-1]), n])
    rows = g.reshape(conjugated(g, z) if inverse else z, [static.prod(z.shape[:-1]), n])
    # rows = rows_by_radices(rows) if is_fixed(n) and prod(radices(n)) == n else rows_by_chirps(rows)
    rows = (
        rows_by_radices(g, rows)
        if static.is_fixed(n) and static.prod(radices(g, n)) == n
        else rows_by_chirps(g, rows)
    )
    if norm == "ortho" or (norm == "forward") != inverse:
        # rows = scaled_by(rows, constant(1 / sqrt(n) if norm == 'ortho' else 1 / n, float32))
        rows = scaled_by(
            g, rows, g.constant(1 / static.sqrt(n) if norm == "ortho" else 1 / n, FLOAT32)
        )
    # moved(reshape(conjugated(rows) if inverse else rows, z.shape), [-1], [dim])
    return moved(g, g.reshape(conjugated(g, rows) if inverse else rows, z.shape), [-1], [dim])


# rules/helpers/arithmetic.yaml: trunc
def trunc(g: Builder, x: Operand) -> Results:
    # select(x < 0, ceil(x), floor(x))
    return g.select(g.less(x, 0), g.ceil(x), g.floor(x))


# rules/helpers/compare.yaml: truth
def truth(g: Builder, x: Operand) -> Results:
    # cast(x, bool)
    return g.cast(x, BOOL)


# rules/helpers/spectra.yaml: turned
def turned(
    g: Builder, x: Typed[FLOAT32], sine: Typed[FLOAT32], partners: Ints, dim: int
) -> Results:
    # x + sine * (take(x, constant(partners, int64), dim) - sine / (1 + sqrt(1 - sine * sine)) * x)
    return g.add(
        x,
        g.mul(
            sine,
            g.sub(
                g.take(x, g.constant(partners, INT64), dim),
                g.mul(g.div(sine, g.add(1, g.sqrt(g.sub(1, g.mul(sine, sine))))), x),
            ),
        ),
    )


# rules/helpers/fourier.yaml: uncovered_samples
def uncovered_samples(
    g: Builder, weights: Typed[FLOAT32], count: int, hop: int, center: bool, length: int
) -> Results:
    n = weights.shape[0]
    start = n // 2 if center else 0
    # envelope = overlap_added(expand(weights * weights, [1, count, n]), hop)
    envelope = overlap_added(g, g.expand(g.mul(weights, weights), [1, count, n]), hop)
    # envelope[:, start:envelope.shape[1] - start if length is None else start + length] < 1e-11
    return g.less(
        g.getitem(
            envelope,
            (
                slice(None, None),
                slice(start, envelope.shape[1] - start if length is None else start + length),
            ),
        ),
        1e-11,
    )


# rules/helpers/networks.yaml: undropped
def undropped(g: Builder, x: Operand, p: float, training: bool) -> Results:
    static.require(
        not training or p == 0, "in training mode it drops elements at random; call .eval()"
    )
    return x


# rules/helpers/fourier.yaml: unit_roots
def unit_roots(g: Builder, k: Index, n: int) -> Results:
    # quarters = (8 * k + n) // (2 * n)
    quarters = g.floor_div(g.add(g.mul(8, k), n), 2 * n)
    # angle = cast(4 * k - quarters * n, float32) / n * (pi / 2)
    angle = g.mul(g.div(g.cast(g.sub(g.mul(4, k), g.mul(quarters, n)), FLOAT32), n), static.pi / 2)
    # is_odd, sign = (quarters % 2 == 1, cast(1 - quarters % 4 // 2 * 2, float32))
    is_odd, sign = (
        g.equal(mod(g, quarters, 2), 1),
        g.cast(g.sub(1, g.mul(g.floor_div(mod(g, quarters, 4), 2), 2)), FLOAT32),
    )
    # paired(select(is_odd, -sin(angle), cos(angle)) * sign, select(is_odd, -cos(angle), -sin(angle)) * sign)
    return g.paired(
        g.mul(g.select(is_odd, g.neg(g.sin(angle)), g.cos(angle)), sign),
        g.mul(g.select(is_odd, g.neg(g.cos(angle)), g.neg(g.sin(angle))), sign),
    )


# rules/helpers/attention.yaml: unless_all_masked
def unless_all_masked(g: Builder, x: Operand, bias: Typed[FLOAT32]) -> Results:
    # select(reduce_larger(bias, [-1], True) == -inf, 0, x)
    return g.select(g.equal(g.reduce_larger(bias, [-1], True), -static.inf), 0, x)


# rules/helpers/compare.yaml: unless_nan
def unless_nan(g: Builder, a: Operand, b: Operand, result: Operand) -> Results:
    a, b, result = g.alike(a, b, result)
    T = g.dtype_of(a, b, result)
    if T in FLOAT:
        # select(isnan(a), b, select(isnan(b), a, result))
        return g.select(g.isnan(a), b, g.select(g.isnan(b), a, result))
    return result


# rules/helpers/matrices.yaml: unpacked
def unpacked(g: Builder, lu: Operand, pivots: Index) -> Results:
    # side, count = (diagonal_of(lu.shape[-2], lu.shape[-1]), min(lu.shape[-2:]))
    side, count = (diagonal_of(g, lu.shape[-2], lu.shape[-1]), static.min(lu.shape[-2:]))
    # order = expand(pivoted(identity_for(lu), pivots, True), lu.shape[:-1] + [lu.shape[-2]])
    order = g.expand(pivoted(g, identity_for(g, lu), pivots, True), lu.shape[:-1] + [lu.shape[-2]])
    # (order, select(side < 0, lu, cast(side == 0, lu.dtype))[..., :count], select(side < 0, 0, lu)[..., :count, :])
    return (
        order,
        g.getitem(
            g.select(g.less(side, 0), lu, g.cast(g.equal(side, 0), lu.dtype)),
            (..., slice(None, count)),
        ),
        g.getitem(g.select(g.less(side, 0), 0, lu), (..., slice(None, count), slice(None, None))),
    )


# rules/helpers/pooling.yaml: unpooled
def unpooled(g: Builder, x: Operand, places: Index, sizes: Ints) -> Results:
    T = g.dtype_of(x)
    lead = x.shape[: -static.len(sizes)]
    # flat = filled([*lead, prod(sizes)], 0, T)
    flat = filled(g, [*lead, static.prod(sizes)], 0, T)
    # reshape(put_along(flat, merged(places, len(lead), -1), merged(x, len(lead), -1), -1), lead + sizes)
    return g.reshape(
        g.put_along(
            flat, merged(g, places, static.len(lead), -1), merged(g, x, static.len(lead), -1), -1
        ),
        lead + sizes,
    )


# rules/helpers/subscripts.yaml: unraveled
def unraveled(g: Builder, places: Index, shape: Ints) -> Results:
    # [places // max(prod(shape[at + 1:]), 1) % max(n, 1) for at, n in enumerate(shape)]
    return [
        mod(g, g.floor_div(places, static.max(static.prod(shape[at + 1 :]), 1)), static.max(n, 1))
        for at, n in static.enumerate(shape)
    ]


# rules/helpers/layout.yaml: unsqueeze
def unsqueeze(g: Builder, x: Operand, dim: Dim) -> Results:
    at = static.axis(x.ndim + 1, dim)
    # reshape(x, x.shape[:at] + [1] + x.shape[at:])
    return g.reshape(x, x.shape[:at] + [1] + x.shape[at:])


# rules/helpers/spectra.yaml: usual_signs
def usual_signs(g: Builder, rows: Typed[FLOAT32]) -> Results:
    # select(stored_sum(rows * cos(cast(iota(rows.shape[-1]), float32)), -1) < 0, constant(-1, float32), 1)
    return g.select(
        g.less(stored_sum(g, g.mul(rows, g.cos(g.cast(g.iota(rows.shape[-1]), FLOAT32))), -1), 0),
        g.constant(-1, FLOAT32),
        1,
    )


# rules/helpers/statistics.yaml: variance
def variance(
    g: Builder,
    x: Operand,
    dims: Dims,
    keepdim: bool,
    unbiased: bool,
    correction: Number | None = None,
) -> Results:
    lost = static.int(unbiased) if correction is None else correction
    # squares = reduce_sum((x - reduce_mean(x, dims, True)) ** 2, dims, keepdim)
    squares = g.reduce_sum(pow(g, g.sub(x, g.reduce_mean(x, dims, True)), 2), dims, keepdim)
    # squares / larger(reduced_count(x, dims) - lost, 0)
    return g.div(squares, g.larger(g.sub(reduced_count(g, x, dims), lost), 0))


# rules/helpers/networks.yaml: weighted_channels
def weighted_channels(
    g: Builder, x: Typed[FLOAT32], weight: Tensor | None, bias: Tensor | None
) -> Results:
    if weight is None and bias is None:
        return x
    # channel_affine(x, expand(parameter(weight, 1), x.shape[1:2]), expand(parameter(bias, 0), x.shape[1:2]))
    return g.channel_affine(
        x,
        g.expand(parameter(g, weight, 1), x.shape[1:2]),
        g.expand(parameter(g, bias, 0), x.shape[1:2]),
    )


# rules/helpers/floats.yaml: weighted_log
def weighted_log(g: Builder, weight: Operand, logarithm: Operand) -> Results:
    weight, logarithm = g.alike(weight, logarithm)
    # select(weight == 0, 0, weight * logarithm)
    return g.select(g.equal(weight, 0), 0, g.mul(weight, logarithm))


# rules/helpers/attention.yaml: weighted_sum_in_range
def weighted_sum_in_range(g: Builder, weights: Operand, value: Operand) -> Results:
    weights, value = g.alike(weights, value)
    T = g.dtype_of(weights, value)
    keys, most_scores, longest_run = (static.bounds(value.shape[-2])[1], 2**22, 1024)
    if keys > longest_run and static.bounds(weights.shape[-2])[1] * keys <= most_scores:
        # product_in_runs(barrier(weights, 'fusion'), value, longest_run)
        return product_in_runs(g, g.barrier(weights, "fusion"), value, longest_run)
    # excess = excess_of(reduce_sum(finite_sizes(value), [-2], True))
    excess = excess_of(g, g.reduce_sum(finite_sizes(g, value), [-2], True))
    # shrunk = barrier(cast(cast(value, float32) / excess, T), 'fusion')
    shrunk = g.barrier(g.cast(g.div(g.cast(value, FLOAT32), excess), T), "fusion")
    # cast(cast(barrier(weights @ shrunk, 'fusion'), float32) * excess, T)
    return g.cast(g.mul(g.cast(g.barrier(g.matmul(weights, shrunk), "fusion"), FLOAT32), excess), T)


# rules/helpers/detection.yaml: whole_bins
def whole_bins(
    g: Builder, rois: Typed[FLOAT32], at: int, scale: float, bins: int, length: int
) -> Results:
    # ends = [rois[:, column, None] * scale for column in (2 - at, 4 - at)]
    ends = [
        g.mul(g.getitem(rois, (slice(None, None), column, None)), scale)
        for column in (2 - at, 4 - at)
    ]
    # low, high = [cast(trunc(x + select(x < 0, constant(-0.5, float32), 0.5)), int64) for x in ends]
    low, high = [
        g.cast(trunc(g, g.add(x, g.select(g.less(x, 0), g.constant(-0.5, FLOAT32), 0.5))), INT64)
        for x in ends
    ]
    # step = rounded_quotient(larger(high - low + 1, 1), bins)
    step = rounded_quotient(g, g.larger(g.add(g.sub(high, low), 1), 1), bins)
    # number = cast(iota(bins), float32)
    number = g.cast(g.iota(bins), FLOAT32)
    # [smaller(larger(cast(edge, int64) + low, 0), length) for edge in (floor(number * step), ceil((number + 1) * step))]
    return [
        g.smaller(g.larger(g.add(g.cast(edge, INT64), low), 0), length)
        for edge in (g.floor(g.mul(number, step)), g.ceil(g.mul(g.add(number, 1), step)))
    ]


# rules/helpers/quantization.yaml: wide_scales
def wide_scales(g: Builder, scales: Tensor) -> Results:
    static.require(
        scales.dtype not in [FLOAT16, BFLOAT16],
        "PyTorch rounds by half scales; give them in float32",
    )
    return scales


# rules/helpers/products.yaml: widened_by_layer
def widened_by_layer(g: Builder, x: Operand, rank: int) -> Results:
    if g.facts.is_weight(x):
        # x = barrier(reshape(x, [1] * (rank - x.ndim) + x.shape), 'precomputation')
        x = g.barrier(g.reshape(x, [1] * (rank - x.ndim) + x.shape), "precomputation")
    # cast(x, float32)
    return g.cast(x, FLOAT32)


# rules/helpers/pooling.yaml: window_best
def window_best(g: Builder, windows: Operand, places: Index, count: int) -> Results:
    within = static.range(1 - 2 * count, 0, 2)
    # found = (windows == reduce_larger(windows, within, True)) & (places >= 0)
    found = g.logical_and(
        g.equal(windows, g.reduce_larger(windows, within, True)), greater_equal(g, places, 0)
    )
    # first = reduce_smaller(select(found, places, highest(int32)), within)
    first = g.reduce_smaller(g.select(found, places, static.highest(INT32)), within)
    # last_nan = reduce_larger(select(isnan(windows), places, -1), within)
    last_nan = g.reduce_larger(g.select(g.isnan(windows), places, -1), within)
    # (select(last_nan < 0, reduce_larger(windows, within), nan), select(last_nan < 0, first, last_nan))
    return (
        g.select(g.less(last_nan, 0), g.reduce_larger(windows, within), static.nan),
        g.select(g.less(last_nan, 0), first, last_nan),
    )


# rules/helpers/pooling.yaml: window_max
def window_max(
    g: Builder, x: Operand, kernel: Ints, stride: Ints, before: Ints, after: Ints
) -> Results:
    T = g.dtype_of(x)
    # has_nan = window_larger(cast(isnan(x), T), kernel, stride, before, after) > 0
    has_nan = g.greater(g.window_larger(g.cast(g.isnan(x), T), kernel, stride, before, after), 0)
    # select(has_nan, nan, window_larger(x, kernel, stride, before, after))
    return g.select(has_nan, static.nan, g.window_larger(x, kernel, stride, before, after))


# rules/helpers/pooling.yaml: window_max_of_slices
def window_max_of_slices(
    g: Builder, x: Operand, kernel: Ints, stride: Ints, before: Ints, after: Ints
) -> Results:
    # padded = pad(x, [0, 0] + before, [0, 0] + after, -inf)
    padded = g.pad(x, [0, 0] + before, [0, 0] + after, -static.inf)
    sizes = x.shape[:2] + [
        (n - k) // s + 1 for n, k, s in static.zip(padded.shape[2:], kernel, stride)
    ]
    starts = [[0, 0, at // kernel[1], at % kernel[1]] for at in static.range(static.prod(kernel))]
    # taps = [strided(padded, start, sizes, [1, 1] + stride) for start in starts]
    taps = [g.strided(padded, start, sizes, [1, 1] + stride) for start in starts]
    # best, has_nan = (taps[0], isnan(taps[0]))
    best, has_nan = (taps[0], g.isnan(taps[0]))
    for tap in taps[1:]:
        # best, has_nan = (larger(best, tap), has_nan | isnan(tap))
        best, has_nan = (g.larger(best, tap), g.logical_or(has_nan, g.isnan(tap)))
    # select(has_nan, nan, best)
    return g.select(has_nan, static.nan, best)


# rules/helpers/layout.yaml: with_depth
def with_depth(g: Builder, x: Operand) -> Results:
    # padded_rank(ranked(x, 2), 3)
    return padded_rank(g, ranked(g, x, 2), 3)


# rules/helpers/diagonals.yaml: with_diagonal
def with_diagonal(g: Builder, x: Operand, offset: int, values: Operand) -> Results:
    x, values = g.alike(x, values)
    # reshape(setitem(matrices_as_rows(x), (..., diagonal_places(x, offset)), values), x.shape)
    return g.reshape(
        g.setitem(matrices_as_rows(g, x), (..., diagonal_places(g, x, offset)), values), x.shape
    )


# rules/helpers/scatter.yaml: with_slices
def with_slices(g: Builder, x: Operand, dim: Dim, index: Index, values: Operand) -> Results:
    x, values = g.alike(x, values)
    # reshape(setitem(ranked(x, 1), on_axis(x, dim, flattened(index)), values), x.shape)
    return g.reshape(
        g.setitem(ranked(g, x, 1), on_axis(g, x, dim, flattened(g, index)), values), x.shape
    )


# rules/helpers/rewriting.yaml: with_spare_groups
def with_spare_groups(g: Builder, x: Operand, dim: Dim, groups: int) -> Results:
    # pad(x, [0] * x.ndim, replaced([0] * x.ndim, dim, x.shape[dim] // groups * 8), 0)
    return g.pad(x, [0] * x.ndim, static.replaced([0] * x.ndim, dim, x.shape[dim] // groups * 8), 0)


# rules/helpers/recurrent.yaml: with_spare_steps
def with_spare_steps(g: Builder, x: Operand, valid: Mask | None, spare: int) -> Results:
    if valid is None:
        # valid = (iota(x.shape[0] + spare) < x.shape[0])[:, None]
        valid = g.getitem(g.less(g.iota(x.shape[0] + spare), x.shape[0]), (slice(None, None), None))
    else:
        # valid = pad(cast(valid, int32), [0, 0], [spare, 0], 0) > 0
        valid = g.greater(g.pad(g.cast(valid, INT32), [0, 0], [spare, 0], 0), 0)
    # (pad(x, [0, 0, 0], [spare, 0, 0], 0), valid)
    return (g.pad(x, [0, 0, 0], [spare, 0, 0], 0), valid)


# rules/helpers/statistics.yaml: without_nan
def without_nan(g: Builder, x: Operand) -> Results:
    T = g.dtype_of(x)
    # select(isnan(x), 0, x) if T.float else x
    return g.select(g.isnan(x), 0, x) if T in FLOAT else x


# rules/helpers/counted.yaml: worst_of
def worst_of(g: Builder, x: Operand, largest: bool) -> Results:
    T = g.dtype_of(x)
    # constant((-inf if largest else inf) if T.float else lowest(T) if largest else highest(T), T)
    return g.constant(
        (
            (-static.inf if largest else static.inf)
            if T in FLOAT
            else static.lowest(T) if largest else static.highest(T)
        ),
        T,
    )


# rules/helpers/subscripts.yaml: wrapped
def wrapped(g: Builder, index: Index, length: int) -> Results:
    # select(index < 0, index + length, index)
    return g.select(g.less(index, 0), g.add(index, length), index)


# rules/helpers/matrices.yaml: zero_pivots
def zero_pivots(
    g: Builder, a: Operand, b: Operand, left: bool = True, vectors: bool = False
) -> Results:
    a, b = g.alike(a, b)
    is_vector = vectors and (b.ndim == 1 or (b.ndim == a.ndim - 1 and b.shape == a.shape[:-1]))
    # a, b = (a if left else mirrored(a), b[..., None] if is_vector else b if left else mirrored(b))
    a, b = (
        a if left else mirrored(g, a),
        g.getitem(b, (..., None)) if is_vector else b if left else mirrored(g, b),
    )
    # main_diagonal(factored_beside(a, b) if has_fault('mixed_up_kernels') else factored(a)[0]) == 0
    return g.equal(
        main_diagonal(
            g,
            (
                factored_beside(g, a, b)
                if g.facts.has_fault("mixed_up_kernels")
                else factored(g, a)[0]
            ),
        ),
        0,
    )


# rules/helpers/rewriting.yaml: zeroed_after_product
def zeroed_after_product(
    g: Builder, mask: Mask, x: Operand, order: Ints, shape: Ints, weight: Operand
) -> Results:
    x, weight = g.alike(x, weight)
    # zeroed = permute(reshape(mask, [1] * (x.ndim - mask.ndim) + mask.shape), order)
    zeroed = g.permute(g.reshape(mask, [1] * (x.ndim - mask.ndim) + mask.shape), order)
    # rows = permute(x, order)
    rows = g.permute(x, order)
    # start = row_starts(rows.shape, weight.shape[-2])[-1]
    start = row_starts(g, rows.shape, weight.shape[-2])[-1]
    # zeroed = expand(zeroed, rows.shape[:start] + zeroed.shape[start:])
    zeroed = g.expand(zeroed, rows.shape[:start] + zeroed.shape[start:])
    # select(reshape(zeroed, shape[:-1] + [1]), 0, reshape(rows, shape) @ weight)
    return g.select(
        g.reshape(zeroed, shape[:-1] + [1]), 0, g.matmul(g.reshape(rows, shape), weight)
    )


# rules/helpers/rewriting.yaml: zeroes_whole_rows
def zeroes_whole_rows(g: Builder, mask: Mask, x: Tensor, order: Ints, weight: Tensor) -> Results:
    if (
        g.facts.is_weight(weight)
        and weight.shape[-1] <= weight.shape[-2]
        and static.same(static.broadcast(mask.shape, x.shape), x.shape)
    ):
        # starts = row_starts([x.shape[at] for at in order], weight.shape[-2])
        starts = row_starts(g, [x.shape[at] for at in order], weight.shape[-2])
        mask_shape = [1] * (x.ndim - mask.ndim) + mask.shape
        # len(starts) > 0 and same(prod([mask_shape[at] for at in order[starts[-1]:]]), 1) and (peak(weight) < inf)
        return (
            static.len(starts) > 0
            and static.same(static.prod([mask_shape[at] for at in order[starts[-1] :]]), 1)
            and (g.facts.peak(weight) < static.inf)
        )
    return False


# rules/helpers/special.yaml: zeta
def zeta(g: Builder, s: Operand, q: Operand) -> Results:
    s, q = g.alike(s, q)
    T = g.dtype_of(s, q)
    # after, before, flip = (q - floor(q), ceil(q) - q, select(floor(s * 0.5) * 2 == s, constant(1, T), -1))
    after, before, flip = (
        g.sub(q, g.floor(q)),
        g.sub(g.ceil(q), q),
        g.select(g.equal(g.mul(g.floor(g.mul(s, 0.5)), 2), s), g.constant(1, T), -1),
    )
    # ahead = power_sum(s, select(q > 0, q, after + 1))
    ahead = power_sum(g, s, g.select(g.greater(q, 0), q, g.add(after, 1)))
    # behind = power_sum(s, before + 1) - power_sum(s, 1 - q)
    behind = g.sub(power_sum(g, s, g.add(before, 1)), power_sum(g, s, g.sub(1, q)))
    # joined = inverse_power(after, s) + flip * inverse_power(before, s) + (ahead + flip * behind)
    joined = g.add(
        g.add(inverse_power(g, after, s), g.mul(flip, inverse_power(g, before, s))),
        g.add(ahead, g.mul(flip, behind)),
    )
    # below = select(q == floor(q), inf, select(s == floor(s), joined, nan))
    below = g.select(
        g.equal(q, g.floor(q)), static.inf, g.select(g.equal(s, g.floor(s)), joined, static.nan)
    )
    # is_lost = (q == inf) | (s == inf) & (q > 1)
    is_lost = g.logical_or(
        g.equal(q, static.inf), g.logical_and(g.equal(s, static.inf), g.greater(q, 1))
    )
    # select(s == 1, inf, select((s < 1) | is_lost, nan, select(q <= 0, below, ahead)))
    return g.select(
        g.equal(s, 1),
        static.inf,
        g.select(
            g.logical_or(g.less(s, 1), is_lost),
            static.nan,
            g.select(less_equal(g, q, 0), below, ahead),
        ),
    )
