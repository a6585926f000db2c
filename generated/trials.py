# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.generated.tables import BFLOAT16, BOOL, FLOAT16, FLOAT32, INT32, INT64
from trtrules.ir import static
from trtrules.ir.roles import Results
from trtrules.validation.records import Trial


# rules/rewrites/padding.yaml: padded_iota
def rewrite_padded_iota_run_1(g, x, rows) -> Results:
    # iota(x[rows].shape[0] * 2)
    return g.iota(g.getitem(x, rows).shape[0] * 2)


# rules/rewrites/padding.yaml: padded_reshape
def rewrite_padded_reshape_run_1(g, x, rows) -> Results:
    # a, b = (x[rows], x[:, rows])
    a, b = (g.getitem(x, rows), g.getitem(x, (slice(None, None), rows)))
    # [flattened(a), flattened(b), reshape(a, [7, 2, -1]), reshape(b, [1, -1, 7]), reshape(b, [*b.shape, 1, 1]), merged(a[:, rows], 0, 1)]
    return [
        helpers.flattened(g, a),
        helpers.flattened(g, b),
        g.reshape(a, [7, 2, -1]),
        g.reshape(b, [1, -1, 7]),
        g.reshape(b, [*b.shape, 1, 1]),
        helpers.merged(g, g.getitem(a, (slice(None, None), rows)), 0, 1),
    ]


# rules/rewrites/padding.yaml: padded_permute
def rewrite_padded_permute_run_1(g, x, rows) -> Results:
    # permute(x[rows], [1, 0])
    return g.permute(g.getitem(x, rows), [1, 0])


# rules/rewrites/padding.yaml: padded_slice
def rewrite_padded_slice_run_1(g, x, rows) -> Results:
    # a = x[rows]
    a = g.getitem(x, rows)
    # [a[1:, 1], a[::-2], a[:3], a[-2:], x[a.shape[0]:], expand(x[:1], a.shape)]
    return [
        g.getitem(a, (slice(1, None), 1)),
        g.getitem(a, slice(None, None, -2)),
        g.getitem(a, slice(None, 3)),
        g.getitem(a, slice(-2, None)),
        g.getitem(x, slice(a.shape[0], None)),
        g.expand(g.getitem(x, slice(None, 1)), a.shape),
    ]


# rules/rewrites/padding.yaml: padded_pad
def rewrite_padded_pad_run_1(g, x, rows) -> Results:
    # a = x[rows]
    a = g.getitem(x, rows)
    # [pad(a, [2, 1], [1, -1], 5), pad(a, [0, 0], [7 - a.shape[0], 0], 5)]
    return [g.pad(a, [2, 1], [1, -1], 5), g.pad(a, [0, 0], [7 - a.shape[0], 0], 5)]


# rules/rewrites/padding.yaml: padded_concat
def rewrite_padded_concat_run_1(g, x, rows) -> Results:
    # [concat([x[rows], x, x[~rows]], 0), concat([x[rows], x[rows]], 1)]
    return [
        g.concat([g.getitem(x, rows), x, g.getitem(x, g.logical_not(rows))], 0),
        g.concat([g.getitem(x, rows), g.getitem(x, rows)], 1),
    ]


# rules/rewrites/padding.yaml: padded_take
def rewrite_padded_take_run_1(g, x, rows) -> Results:
    # x[:, rows]
    return g.getitem(x, (slice(None, None), rows))


# rules/rewrites/padding.yaml: padded_take_along
def rewrite_padded_take_along_run_1(g, x, at, rows) -> Results:
    # take_along(x[rows], at[rows], 1)
    return g.take_along(g.getitem(x, rows), g.getitem(at, rows), 1)


# rules/rewrites/padding.yaml: padded_put_along
def rewrite_padded_put_along_run_1(g, x, rows) -> Results:
    # put_along(x, true_places(rows), x[rows] * 2, 0)
    return g.put_along(x, g.true_places(rows), g.mul(g.getitem(x, rows), 2), 0)


# rules/rewrites/padding.yaml: padded_reduction
def rewrite_padded_reduction_run_1(g, x, rows) -> Results:
    # [reduce_sum(x[rows], [0]), reduce_prod(x[rows]), reduce_larger(x[rows], [0], True), reduce_smaller(x[rows], [0]), reduce_sum(x[rows], [1])]
    return [
        g.reduce_sum(g.getitem(x, rows), [0]),
        g.reduce_prod(g.getitem(x, rows)),
        g.reduce_larger(g.getitem(x, rows), [0], True),
        g.reduce_smaller(g.getitem(x, rows), [0]),
        g.reduce_sum(g.getitem(x, rows), [1]),
    ]


# rules/rewrites/padding.yaml: padded_mean
def rewrite_padded_mean_run_1(g, x, rows) -> Results:
    # reduce_mean(x[rows])
    return g.reduce_mean(g.getitem(x, rows))


# rules/rewrites/padding.yaml: padded_running_sum
def rewrite_padded_running_sum_run_1(g, x, rows) -> Results:
    # running_sum(x[rows], 0)
    return g.running_sum(g.getitem(x, rows), 0)


# rules/rewrites/padding.yaml: padded_softmax
def rewrite_padded_softmax_run_1(g, x, rows) -> Results:
    # softmax(x[rows], 0)
    return g.softmax(g.getitem(x, rows), 0)


# rules/rewrites/padding.yaml: padded_top
def rewrite_padded_top_run_1(g, x, rows) -> Results:
    # [top_positions(x[rows], 2, True), top_positions(x[:, rows], min(x[rows].shape[0], 3), False)]
    return [
        g.top_positions(g.getitem(x, rows), 2, True),
        g.top_positions(
            g.getitem(x, (slice(None, None), rows)),
            static.min(g.getitem(x, rows).shape[0], 3),
            False,
        ),
    ]


# rules/rewrites/padding.yaml: padded_product
def rewrite_padded_product_run_1(g, x, y, rows) -> Results:
    # [x[rows] @ y, x[:, rows] @ y[rows]]
    return [
        g.matmul(g.getitem(x, rows), y),
        g.matmul(g.getitem(x, (slice(None, None), rows)), g.getitem(y, rows)),
    ]


# rules/rewrites/padding.yaml: padded_convolution
def rewrite_padded_convolution_run_1(g, x, w, rows) -> Results:
    # [convolve(x[:, :, rows], w, None, [2], [1], [1], [1], 1), deconvolve(x[rows], w, None, [2], [1], [0], [1], 1)]
    return [
        g.convolve(
            g.getitem(x, (slice(None, None), slice(None, None), rows)),
            w,
            None,
            [2],
            [1],
            [1],
            [1],
            1,
        ),
        g.deconvolve(g.getitem(x, rows), w, None, [2], [1], [0], [1], 1),
    ]


# rules/rewrites/padding.yaml: padded_pooling
def rewrite_padded_pooling_run_1(g, x, rows) -> Results:
    # [window_larger(x[:, :, rows], [3], [2], [1], [1]), window_mean(x[:, :, rows], [3], [2], [1], [1])]
    return [
        g.window_larger(
            g.getitem(x, (slice(None, None), slice(None, None), rows)), [3], [2], [1], [1]
        ),
        g.window_mean(
            g.getitem(x, (slice(None, None), slice(None, None), rows)), [3], [2], [1], [1]
        ),
    ]


# rules/rewrites/padding.yaml: padded_channel_affine
def rewrite_padded_channel_affine_run_1(g, x, w, rows) -> Results:
    # channel_affine(x[rows], w, w)
    return g.channel_affine(g.getitem(x, rows), w, w)


# rules/rewrites/padding.yaml: padded_standardize
def rewrite_padded_standardize_run_1(g, x, rows) -> Results:
    # [standardize(x[rows], 2, 1, 1, 0.01), standardize(x[rows], 2, 1, 2, 0.01)]
    return [
        g.standardize(g.getitem(x, rows), 2, 1, 1, 0.01),
        g.standardize(g.getitem(x, rows), 2, 1, 2, 0.01),
    ]


# rules/rewrites/padding.yaml: padded_resize
def rewrite_padded_resize_run_1(g, x, rows) -> Results:
    # [resize(x[rows], [5], False), resize(x[:, :, rows], [5], True)]
    return [
        g.resize(g.getitem(x, rows), [5], False),
        g.resize(g.getitem(x, (slice(None, None), slice(None, None), rows)), [5], True),
    ]


# rules/rewrites/padding.yaml: padded_sample_image
def rewrite_padded_sample_image_run_1(g, x, grid, rows) -> Results:
    # [sample_image(x, grid[:, rows], False, False), sample_image(x[:, :, rows], grid, True, False)]
    return [
        g.sample_image(x, g.getitem(grid, (slice(None, None), rows)), False, False),
        g.sample_image(
            g.getitem(x, (slice(None, None), slice(None, None), rows)), grid, True, False
        ),
    ]


# rules/rewrites/quantization.yaml: pair_after_permute
def rewrite_pair_after_permute_run_1(g, a, weight, scale) -> Results:
    # a @ permute(fake_quantize(weight, scale, 0, 'int8'), [1, 0])
    return g.matmul(a, g.permute(g.fake_quantize(weight, scale, 0, "int8"), [1, 0]))


# rules/rewrites/quantization.yaml: pair_after_reshape
def rewrite_pair_after_reshape_run_1(g, x, scale) -> Results:
    # reshape(fake_quantize(x, scale, 0, 'int8'), [4, 8])
    return g.reshape(g.fake_quantize(x, scale, 0, "int8"), [4, 8])


# rules/rewrites/simplifications.yaml: cast_round_trip
def rewrite_cast_round_trip_1(g, x, between, dtype) -> Results:
    return g.cast(x=g.cast(x=x, dtype=between), dtype=dtype)


# rules/rewrites/simplifications.yaml: double_negation
def rewrite_double_negation_neg_1(g, x) -> Results:
    return g.neg(x=g.neg(x=x))


# rules/rewrites/simplifications.yaml: double_negation
def rewrite_double_negation_logical_not_1(g, x) -> Results:
    return g.logical_not(x=g.logical_not(x=x))


# rules/rewrites/simplifications.yaml: times_one
def rewrite_times_one_1(g, x) -> Results:
    return g.mul(a=x, b=1)


# rules/rewrites/simplifications.yaml: times_one
def rewrite_times_one_2(g, x) -> Results:
    return g.mul(a=1, b=x)


# rules/rewrites/simplifications.yaml: divided_by_one
def rewrite_divided_by_one_div_1(g, x) -> Results:
    return g.div(a=x, b=1)


# rules/rewrites/simplifications.yaml: divided_by_one
def rewrite_divided_by_one_floor_div_1(g, x) -> Results:
    return g.floor_div(a=x, b=1)


# rules/rewrites/simplifications.yaml: minus_zero
def rewrite_minus_zero_1(g, x) -> Results:
    return g.sub(a=x, b=0)


# rules/rewrites/simplifications.yaml: plus_zero
def rewrite_plus_zero_1(g, x) -> Results:
    return g.add(a=x, b=0)


# rules/rewrites/simplifications.yaml: plus_zero
def rewrite_plus_zero_2(g, x) -> Results:
    return g.add(a=0, b=x)


# rules/rewrites/simplifications.yaml: neutral_truth
def rewrite_neutral_truth_1(g, x) -> Results:
    return g.logical_and(a=x, b=True)


# rules/rewrites/simplifications.yaml: neutral_truth
def rewrite_neutral_truth_2(g, x) -> Results:
    return g.logical_and(a=True, b=x)


# rules/rewrites/simplifications.yaml: neutral_truth
def rewrite_neutral_truth_3(g, x) -> Results:
    return g.logical_or(a=x, b=False)


# rules/rewrites/simplifications.yaml: neutral_truth
def rewrite_neutral_truth_4(g, x) -> Results:
    return g.logical_or(a=False, b=x)


# rules/rewrites/simplifications.yaml: neutral_truth
def rewrite_neutral_truth_5(g, x) -> Results:
    return g.logical_xor(a=x, b=False)


# rules/rewrites/simplifications.yaml: neutral_truth
def rewrite_neutral_truth_6(g, x) -> Results:
    return g.logical_xor(a=False, b=x)


# rules/rewrites/simplifications.yaml: settled_false
def rewrite_settled_false_1(g, x) -> Results:
    return g.logical_and(a=x, b=False)


# rules/rewrites/simplifications.yaml: settled_false
def rewrite_settled_false_2(g, x) -> Results:
    return g.logical_and(a=False, b=x)


# rules/rewrites/simplifications.yaml: settled_true
def rewrite_settled_true_1(g, x) -> Results:
    return g.logical_or(a=x, b=True)


# rules/rewrites/simplifications.yaml: settled_true
def rewrite_settled_true_2(g, x) -> Results:
    return g.logical_or(a=True, b=x)


# rules/rewrites/simplifications.yaml: settled_negation
def rewrite_settled_negation_run_1(g, x) -> Results:
    # ~expand(constant(True, bool), x.shape)
    return g.logical_not(g.expand(g.constant(True, BOOL), x.shape))


# rules/rewrites/simplifications.yaml: settled_comparison
def rewrite_settled_comparison_run_1(g, x) -> Results:
    # wide = cast(x, int32)
    wide = g.cast(x, INT32)
    # [wide < 256, wide > 255, wide < 0, wide > -1, wide < 255, wide > 0]
    return [
        g.less(wide, 256),
        g.greater(wide, 255),
        g.less(wide, 0),
        g.greater(wide, -1),
        g.less(wide, 255),
        g.greater(wide, 0),
    ]


# rules/rewrites/simplifications.yaml: settled_choice
def rewrite_settled_choice_run_1(g, a, b) -> Results:
    # [select(constant(truth, bool), a, b) for truth in [True, False]]
    return [g.select(g.constant(truth, BOOL), a, b) for truth in [True, False]]


# rules/rewrites/simplifications.yaml: reshape_of_reshape
def rewrite_reshape_of_reshape_1(g, x, between, shape) -> Results:
    return g.reshape(x=g.reshape(x=x, shape=between), shape=shape)


# rules/rewrites/simplifications.yaml: permute_of_permute
def rewrite_permute_of_permute_1(g, x, first, second) -> Results:
    return g.permute(x=g.permute(x=x, order=first), order=second)


# rules/rewrites/simplifications.yaml: many_axes_in_steps
def rewrite_many_axes_in_steps_run_1(g, x) -> Results:
    # reshape(permute(reshape(x, [-1, 2, 3, 2, 2, 1, 2, 2, 4]), [0, 3, 6, 4, 7, 2, 1, 5, 8]), [-1, 24])
    return g.reshape(
        g.permute(g.reshape(x, [-1, 2, 3, 2, 2, 1, 2, 2, 4]), [0, 3, 6, 4, 7, 2, 1, 5, 8]), [-1, 24]
    )


# rules/rewrites/simplifications.yaml: sum_of_one
def rewrite_sum_of_one_1(g, x, dim) -> Results:
    return g.running_sum(x=x, dim=dim)


# rules/rewrites/simplifications.yaml: equal_choices
def rewrite_equal_choices_1(g, mask, x) -> Results:
    return g.select(mask=mask, a=x, b=x)


# rules/rewrites/alternatives.yaml: product_in_float32
def rewrite_product_in_float32_1(g, a, b) -> Results:
    return g.matmul(a=a, b=b)


# rules/rewrites/alternatives.yaml: open_attention_sum_scaled
def rewrite_open_attention_sum_scaled_run_1(g, scores, value) -> Results:
    # softmax(scores, 2) @ value
    return g.matmul(g.softmax(scores, 2), value)


# rules/rewrites/alternatives.yaml: open_attention_sum_scaled
def rewrite_open_attention_sum_scaled_run_2(g, scores, value) -> Results:
    # softmax(scores, 2) @ (value + 40)
    return g.matmul(g.softmax(scores, 2), g.add(value, 40))


# rules/rewrites/alternatives.yaml: open_attention_sum_scaled
def rewrite_open_attention_sum_scaled_run_3(g, query, key) -> Results:
    # attention_weights(query, key, None, 0.125) @ (key + 40)
    return g.matmul(helpers.attention_weights(g, query, key, None, 0.125), g.add(key, 40))


# rules/rewrites/alternatives.yaml: convolution_in_float32
def rewrite_convolution_in_float32_convolve_1(
    g, x, weight, bias, stride, before, after, dilation, groups
) -> Results:
    return g.convolve(
        x=x,
        weight=weight,
        bias=bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/alternatives.yaml: convolution_in_float32
def rewrite_convolution_in_float32_deconvolve_1(
    g, x, weight, bias, stride, before, after, dilation, groups
) -> Results:
    return g.deconvolve(
        x=x,
        weight=weight,
        bias=bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/alternatives.yaml: arithmetic_in_float32
def rewrite_arithmetic_in_float32_add_1(g, a, b) -> Results:
    return g.add(a=a, b=b)


# rules/rewrites/alternatives.yaml: arithmetic_in_float32
def rewrite_arithmetic_in_float32_sub_1(g, a, b) -> Results:
    return g.sub(a=a, b=b)


# rules/rewrites/alternatives.yaml: arithmetic_in_float32
def rewrite_arithmetic_in_float32_mul_1(g, a, b) -> Results:
    return g.mul(a=a, b=b)


# rules/rewrites/alternatives.yaml: arithmetic_in_float32
def rewrite_arithmetic_in_float32_div_1(g, a, b) -> Results:
    return g.div(a=a, b=b)


# rules/rewrites/alternatives.yaml: product_as_sum
def rewrite_product_as_sum_1(g, a, b) -> Results:
    return g.matmul(a=a, b=b)


# rules/rewrites/alternatives.yaml: deconvolution_as_convolution
def rewrite_deconvolution_as_convolution_1(
    g, x, weight, bias, stride, before, after, dilation, groups
) -> Results:
    return g.deconvolve(
        x=x,
        weight=weight,
        bias=bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/alternatives.yaml: resize_as_gathers
def rewrite_resize_as_gathers_1(g, x, sizes, align_corners) -> Results:
    return g.resize(x=x, sizes=sizes, align_corners=align_corners)


# rules/rewrites/alternatives.yaml: max_pooling_as_windows
def rewrite_max_pooling_as_windows_1(g, x, kernel, stride, before, after) -> Results:
    return g.window_larger(x=x, kernel=kernel, stride=stride, before=before, after=after)


# rules/rewrites/alternatives.yaml: softmax_as_quotient
def rewrite_softmax_as_quotient_1(g, x, dim) -> Results:
    return g.softmax(x=x, dim=dim)


# rules/rewrites/alternatives.yaml: normalization_by_moments
def rewrite_normalization_by_moments_1(g, x, scale, shift, count, eps) -> Results:
    return g.standardize(x=x, scale=scale, shift=shift, count=count, eps=eps)


# rules/rewrites/alternatives.yaml: magnitude_as_maximum
def rewrite_magnitude_as_maximum_1(g, x) -> Results:
    return g.abs(x=x)


# rules/rewrites/workarounds.yaml: res2next_with_general_kernels
def rewrite_res2next_with_general_kernels_run_1(g, x, weight) -> Results:
    # relu(convolve(narrow(x, 1, 0, 8), weight, None, [1, 1], [1, 1], [1, 1], [1, 1], 2)) + narrow(x, 1, 8, 8)
    return g.add(
        g.relu(
            g.convolve(
                helpers.narrow(g, x, 1, 0, 8), weight, None, [1, 1], [1, 1], [1, 1], [1, 1], 2
            )
        ),
        helpers.narrow(g, x, 1, 8, 8),
    )


# rules/rewrites/attention.yaml: causal_attention
def rewrite_causal_attention_run_1(g, query, key, value) -> Results:
    # attention_weights(query, key, causal_bias(query.shape[2], key.shape[2]), 0.125) @ value
    return g.matmul(
        helpers.attention_weights(
            g, query, key, helpers.causal_bias(g, query.shape[2], key.shape[2]), 0.125
        ),
        value,
    )


# rules/rewrites/attention.yaml: causal_attention
def rewrite_causal_attention_run_2(g, x) -> Results:
    # later = iota(x.shape[2]) - iota(x.shape[2])[:, None] > 0
    later = g.greater(
        g.sub(g.iota(x.shape[2]), g.getitem(g.iota(x.shape[2]), (slice(None, None), None))), 0
    )
    # shared = shared_heads(x[:, :2], 4)
    shared = helpers.shared_heads(g, g.getitem(x, (slice(None, None), slice(None, 2))), 4)
    # softmax(select(later, -inf, x @ mirrored(shared) / 8), 3) @ shared
    return g.matmul(
        g.softmax(
            g.select(later, -static.inf, g.div(g.matmul(x, helpers.mirrored(g, shared)), 8)), 3
        ),
        shared,
    )


# rules/rewrites/attention.yaml: single_query_attention
def rewrite_single_query_attention_run_1(g, query, key, value, bias) -> Results:
    # attention_weights(query, shared_heads(key, 4), cast(bias, float32), 0.25) @ shared_heads(value, 4)
    return g.matmul(
        helpers.attention_weights(
            g, query, helpers.shared_heads(g, key, 4), g.cast(bias, FLOAT32), 0.25
        ),
        helpers.shared_heads(g, value, 4),
    )


# rules/rewrites/attention.yaml: single_query_attention
def rewrite_single_query_attention_run_2(g, query, key, value) -> Results:
    # softmax(query @ mirrored(key) / 8, 3) @ value
    return g.matmul(g.softmax(g.div(g.matmul(query, helpers.mirrored(g, key)), 8), 3), value)


# rules/rewrites/attention.yaml: short_mask_apart
def rewrite_short_mask_apart_run_1(g, x, mask) -> Results:
    # own = iota(16)[:, None] == iota(16)
    own = g.equal(g.getitem(g.iota(16), (slice(None, None), None)), g.iota(16))
    # masks = [own | mask, (iota(16)[:, None] >= 0) & (mask | own[0])]
    masks = [
        g.logical_or(own, mask),
        g.logical_and(
            helpers.greater_equal(g, g.getitem(g.iota(16), (slice(None, None), None)), 0),
            g.logical_or(mask, g.getitem(own, 0)),
        ),
    ]
    # [attention_weights(x, x, score_bias(each), 0.125) @ x for each in masks]
    return [
        g.matmul(helpers.attention_weights(g, x, x, helpers.score_bias(g, each), 0.125), x)
        for each in masks
    ]


# rules/rewrites/fusions.yaml: arithmetic_in_halves
def rewrite_arithmetic_in_halves_run_1(g, a, b) -> Results:
    T = g.dtype_of(a, b)
    # wide, other = (cast(a, float32), cast(b, float32))
    wide, other = (g.cast(a, FLOAT32), g.cast(b, FLOAT32))
    # [cast(made, T) for made in [wide + other, wide - other, wide * other, wide * 0.5, wide * 0.1]]
    return [
        g.cast(made, T)
        for made in [
            g.add(wide, other),
            g.sub(wide, other),
            g.mul(wide, other),
            g.mul(wide, 0.5),
            g.mul(wide, 0.1),
        ]
    ]


# rules/rewrites/fusions.yaml: fold_batch_norm
def rewrite_fold_batch_norm_convolve_1(
    g, x, weight, bias, stride, before, after, dilation, groups, scale, shift
) -> Results:
    return g.channel_affine(
        x=g.convolve(
            x=x,
            weight=weight,
            bias=bias,
            stride=stride,
            before=before,
            after=after,
            dilation=dilation,
            groups=groups,
        ),
        scale=scale,
        shift=shift,
    )


# rules/rewrites/fusions.yaml: fold_batch_norm
def rewrite_fold_batch_norm_convolve_2(
    g, x, weight, bias, stride, before, after, dilation, groups, scale, shift
) -> Results:
    return g.channel_affine(
        x=g.cast(
            x=g.convolve(
                x=x,
                weight=weight,
                bias=bias,
                stride=stride,
                before=before,
                after=after,
                dilation=dilation,
                groups=groups,
            ),
            dtype=FLOAT32,
        ),
        scale=scale,
        shift=shift,
    )


# rules/rewrites/fusions.yaml: fold_batch_norm
def rewrite_fold_batch_norm_deconvolve_1(
    g, x, weight, bias, stride, before, after, dilation, groups, scale, shift
) -> Results:
    return g.channel_affine(
        x=g.deconvolve(
            x=x,
            weight=weight,
            bias=bias,
            stride=stride,
            before=before,
            after=after,
            dilation=dilation,
            groups=groups,
        ),
        scale=scale,
        shift=shift,
    )


# rules/rewrites/fusions.yaml: fold_batch_norm
def rewrite_fold_batch_norm_deconvolve_2(
    g, x, weight, bias, stride, before, after, dilation, groups, scale, shift
) -> Results:
    return g.channel_affine(
        x=g.cast(
            x=g.deconvolve(
                x=x,
                weight=weight,
                bias=bias,
                stride=stride,
                before=before,
                after=after,
                dilation=dilation,
                groups=groups,
            ),
            dtype=FLOAT32,
        ),
        scale=scale,
        shift=shift,
    )


# rules/rewrites/fusions.yaml: fold_batch_norm
def rewrite_fold_batch_norm_run_2(g, x, weight, scale, shift) -> Results:
    # channel_affine(cast(convolve(x, weight, None, [1], [1], [1], [1], 1), float32), scale, shift)
    return g.channel_affine(
        g.cast(g.convolve(x, weight, None, [1], [1], [1], [1], 1), FLOAT32), scale, shift
    )


# rules/rewrites/fusions.yaml: zero_rows_after_product
def rewrite_zero_rows_after_product_run_1(g, mask, x, square) -> Results:
    # [select(mask, 0, x) @ square, reshape(select(mask, 0, x), [-1, 8]) @ square]
    return [
        g.matmul(g.select(mask, 0, x), square),
        g.matmul(g.reshape(g.select(mask, 0, x), [-1, 8]), square),
    ]


# rules/rewrites/fusions.yaml: zero_rows_after_product.permuted
def rewrite_zero_rows_after_product__permuted_run_1(g, mask, x, square, tall) -> Results:
    # zeroed = select(mask, 0, x)
    zeroed = g.select(mask, 0, x)
    # turned = permute(zeroed, [0, 2, 1, 3])
    turned = g.permute(zeroed, [0, 2, 1, 3])
    # [zeroed @ square, turned @ square, reshape(turned, [2, 3, 32]) @ tall, reshape(zeroed, [-1, 8]) @ square]
    return [
        g.matmul(zeroed, square),
        g.matmul(turned, square),
        g.matmul(g.reshape(turned, [2, 3, 32]), tall),
        g.matmul(g.reshape(zeroed, [-1, 8]), square),
    ]


# rules/rewrites/fusions.yaml: gelu_apart
def rewrite_gelu_apart_run_1(g, x, weight, bias) -> Results:
    # gelu_erf(cast(x @ weight + bias, float32))
    return g.gelu_erf(g.cast(g.add(g.matmul(x, weight), bias), FLOAT32))


# rules/rewrites/fusions.yaml: gelu_by_polynomial
def rewrite_gelu_by_polynomial_run_1(g, x) -> Results:
    T = g.dtype_of(x)
    # cast(gelu_erf(cast(x, float32)), T)
    return g.cast(g.gelu_erf(g.cast(x, FLOAT32)), T)


# rules/rewrites/fusions.yaml: rows_moved_before_norm
def rewrite_rows_moved_before_norm_run_1(g, x, scale) -> Results:
    T = g.dtype_of(x)
    # normed = [cast(standardize(cast(x, float32), scale, scale, 1, eps), T) for eps in [0.001, 0.01]]
    normed = [
        g.cast(g.standardize(g.cast(x, FLOAT32), scale, scale, 1, eps), T) for eps in [0.001, 0.01]
    ]
    # [permute(normed[0], [1, 0, 2]), permute(reshape(normed[1], [-1, 2, 3, 16]), [0, 2, 1, 3])]
    return [
        g.permute(normed[0], [1, 0, 2]),
        g.permute(g.reshape(normed[1], [-1, 2, 3, 16]), [0, 2, 1, 3]),
    ]


# rules/rewrites/fusions.yaml: rows_rolled_before_norm
def rewrite_rows_rolled_before_norm_run_1(g, x, scale) -> Results:
    T = g.dtype_of(x)
    # normed = cast(standardize(cast(x, float32), scale, scale, 1, 0.001), T)
    normed = g.cast(g.standardize(g.cast(x, FLOAT32), scale, scale, 1, 0.001), T)
    # concat([normed[:, 2:], normed[:, :2]], 1)
    return g.concat(
        [
            g.getitem(normed, (slice(None, None), slice(2, None))),
            g.getitem(normed, (slice(None, None), slice(None, 2))),
        ],
        1,
    )


# rules/rewrites/fusions.yaml: padded_vocabulary
def rewrite_padded_vocabulary_1(g, x, weight) -> Results:
    return g.matmul(a=x, b=weight)


# rules/rewrites/fusions.yaml: cache_in_place
def rewrite_cache_in_place_run_1(g, cache, rows, start) -> Results:
    # put_along(cache, expand(reshape(iota(rows.shape[2]) + start, [-1, 1]), rows.shape), rows, 2)
    return g.put_along(
        cache,
        g.expand(g.reshape(g.add(g.iota(rows.shape[2]), start), [-1, 1]), rows.shape),
        rows,
        2,
    )


# rules/rewrites/fusions.yaml: finite_is_no_nan
def rewrite_finite_is_no_nan_run_1(g, x, mask) -> Results:
    T = g.dtype_of(x)
    # maximum(x, select(mask, constant(2, T), 3))
    return helpers.maximum(g, x, g.select(mask, g.constant(2, T), 3))


# rules/rewrites/fusions.yaml: finite_is_no_infinity
def rewrite_finite_is_no_infinity_run_1(g, x, mask, bias) -> Results:
    T = g.dtype_of(x, bias)
    # [unless_all_masked(x, select(mask, bias, hidden)) for hidden in [lowest(T), -inf]]
    return [
        helpers.unless_all_masked(g, x, g.select(mask, bias, hidden))
        for hidden in [static.lowest(T), -static.inf]
    ]


# rules/rewrites/fusions.yaml: padding_in_convolution
def rewrite_padding_in_convolution_run_1(g, x, weight) -> Results:
    # convolve(pad(x, [0, 0, 0, 1], [0, 0, 1, 1], 0), weight, None, [2, 2], [0, 1], [0, 0], [1, 1], 8)
    return g.convolve(
        g.pad(x, [0, 0, 0, 1], [0, 0, 1, 1], 0), weight, None, [2, 2], [0, 1], [0, 0], [1, 1], 8
    )


# rules/rewrites/fusions.yaml: stem_as_overlapping_blocks
def rewrite_stem_as_overlapping_blocks_run_1(g, x, weight, bias) -> Results:
    # [convolve(x, weight, bias, [step, step], [3, 0], [3, 2], [1, 1], 1) for step in [2, 3]]
    return [g.convolve(x, weight, bias, [step, step], [3, 0], [3, 2], [1, 1], 1) for step in [2, 3]]


# rules/rewrites/fusions.yaml: stem_as_overlapping_blocks
def rewrite_stem_as_overlapping_blocks_run_2(g, x, weight) -> Results:
    # convolve(x, weight, None, [2, 2], [1, 1], [1, 1], [1, 1], 1)
    return g.convolve(x, weight, None, [2, 2], [1, 1], [1, 1], [1, 1], 1)


# rules/rewrites/fusions.yaml: stem_as_blocks
def rewrite_stem_as_blocks_run_1(g, x, weight, bias) -> Results:
    # convolve(x, weight, bias, [2, 2], [2, 0], [3, 2], [1, 1], 1)
    return g.convolve(x, weight, bias, [2, 2], [2, 0], [3, 2], [1, 1], 1)


# rules/rewrites/fusions.yaml: stem_as_blocks
def rewrite_stem_as_blocks_run_2(g, x, small, patch) -> Results:
    # [convolve(x, small, None, [2, 2], [1, 1], [1, 1], [1, 1], 1), convolve(x, patch, None, [5, 5], [0, 0], [0, 0], [1, 1], 1)]
    return [
        g.convolve(x, small, None, [2, 2], [1, 1], [1, 1], [1, 1], 1),
        g.convolve(x, patch, None, [5, 5], [0, 0], [0, 0], [1, 1], 1),
    ]


# rules/rewrites/pooling.yaml: max_pooling_by_slices
def rewrite_max_pooling_by_slices_run_1(g, x) -> Results:
    # window_max(x, [3, 3], [2, 2], [1, 1], [1, 0])
    return helpers.window_max(g, x, [3, 3], [2, 2], [1, 1], [1, 0])


# rules/rewrites/pooling.yaml: max_pooling_by_slices
def rewrite_max_pooling_by_slices_run_2(g, x) -> Results:
    # window_max(x, [2, 3], [2, 1], [0, 1], [0, 1])
    return helpers.window_max(g, x, [2, 3], [2, 1], [0, 1], [0, 1])


# rules/rewrites/pooling.yaml: nan_by_average_pooling
def rewrite_nan_by_average_pooling_run_1(g, x) -> Results:
    # window_max(relu(x), [2, 5], [2, 2], [1, 1], [1, 1])
    return helpers.window_max(g, g.relu(x), [2, 5], [2, 2], [1, 1], [1, 1])


# rules/rewrites/pooling.yaml: average_pooling_in_halves
def rewrite_average_pooling_in_halves_run_1(g, x) -> Results:
    T = g.dtype_of(x)
    # [cast(window_mean(cast(y, float32), [7, 7], [2, 1], [1, 3], [1, 3]), T) for y in [x, x * 100 + 60000]]
    return [
        g.cast(g.window_mean(g.cast(y, FLOAT32), [7, 7], [2, 1], [1, 3], [1, 3]), T)
        for y in [x, g.add(g.mul(x, 100), 60000)]
    ]


# rules/rewrites/quantization.yaml: fold_batch_norm_into_scales
def rewrite_fold_batch_norm_into_scales_run_1(g, x, step, weight, unit, scale, shift) -> Results:
    # pixels, filters = (fake_quantize(x, step, 0, 'int8'), fake_quantize(weight, unit, 0, 'int8'))
    pixels, filters = (
        g.fake_quantize(x, step, 0, "int8"),
        g.fake_quantize(weight, unit, 0, "int8"),
    )
    # channel_affine(convolve(pixels, filters, None, [1, 1], [0, 0], [0, 0], [1, 1], 1), scale, shift)
    return g.channel_affine(
        g.convolve(pixels, filters, None, [1, 1], [0, 0], [0, 0], [1, 1], 1), scale, shift
    )


# rules/rewrites/quantization.yaml: fold_batch_norm_into_scales.rounded
def rewrite_fold_batch_norm_into_scales__rounded_run_1(
    g, x, step, weight, unit, scale, shift
) -> Results:
    # pixels, filters = (fake_quantize(x, step, 0, 'int8'), fake_quantize(weight, unit, 0, 'int8'))
    pixels, filters = (
        g.fake_quantize(x, step, 0, "int8"),
        g.fake_quantize(weight, unit, 0, "int8"),
    )
    # made = convolve(pixels, filters, None, [1, 1], [0, 0], [0, 0], [1, 1], 1)
    made = g.convolve(pixels, filters, None, [1, 1], [0, 0], [0, 0], [1, 1], 1)
    # channel_affine(cast(cast(made, float16), float32), scale, shift)
    return g.channel_affine(g.cast(g.cast(made, FLOAT16), FLOAT32), scale, shift)


# rules/rewrites/quantization.yaml: models_own_pairs_as_layers
def rewrite_models_own_pairs_as_layers_run_1(g, x, levels, scales) -> Results:
    # cast(x, float32) * 0.5 @ (cast(levels, float32) * scales)
    return g.matmul(g.mul(g.cast(x, FLOAT32), 0.5), g.mul(g.cast(levels, FLOAT32), scales))


# rules/rewrites/quantization.yaml: weight_stays_narrow
def rewrite_weight_stays_narrow_run_1(g, x, levels, scales) -> Results:
    T = g.dtype_of(x)
    # x @ cast(cast(levels, float32) * scales, T)
    return g.matmul(x, g.cast(g.mul(g.cast(levels, FLOAT32), scales), T))


# rules/rewrites/shared_weights.yaml: joined_projections
def rewrite_joined_projections_run_1(g, x, wide, thin) -> Results:
    # [x @ wide, x @ thin, x @ (thin * 2)]
    return [g.matmul(x, wide), g.matmul(x, thin), g.matmul(x, g.mul(thin, 2))]


# rules/rewrites/shared_weights.yaml: row_as_sum
def rewrite_row_as_sum_1(g, x, weight) -> Results:
    return g.matmul(a=x, b=weight)


# rules/rewrites/shared_weights.yaml: row_as_sum
def rewrite_row_as_sum_run_3(g, x, weight) -> Results:
    # select(iota(1032) == 5, nan, x) @ weight
    return g.matmul(g.select(g.equal(g.iota(1032), 5), static.nan, x), weight)


# rules/rewrites/slow_kernels.yaml: input_transposed_once
def rewrite_input_transposed_once_run_1(g, x, weight) -> Results:
    # [convolve(x, weight, None, [step, step], [0, 0], [0, 0], [1, 1], 1) for step in [1, 2]]
    return [g.convolve(x, weight, None, [step, step], [0, 0], [0, 0], [1, 1], 1) for step in [1, 2]]


# rules/rewrites/slow_kernels.yaml: small_image_mean_by_pooling
def rewrite_small_image_mean_by_pooling_run_1(g, x, weight) -> Results:
    T = g.dtype_of(x, weight)
    # made = convolve(x, weight, None, [1, 1], [0, 0], [0, 0], [1, 1], 1)
    made = g.convolve(x, weight, None, [1, 1], [0, 0], [0, 0], [1, 1], 1)
    # [cast(reduce_mean(cast(each, float32), [2, 3]), T) for each in [made + 3, made + 60000]]
    return [
        g.cast(g.reduce_mean(g.cast(each, FLOAT32), [2, 3]), T)
        for each in [g.add(made, 3), g.add(made, 60000)]
    ]


# rules/rewrites/slow_kernels.yaml: image_mean_in_runs
def rewrite_image_mean_in_runs_run_1(g, x, weight) -> Results:
    T = g.dtype_of(x, weight)
    # made = convolve(x, weight, None, [1, 1], [0, 0], [0, 0], [1, 1], 1)
    made = g.convolve(x, weight, None, [1, 1], [0, 0], [0, 0], [1, 1], 1)
    # [cast(reduce_mean(cast(each, float32), [2, 3]), T) for each in [made + 3, made + 60000]]
    return [
        g.cast(g.reduce_mean(g.cast(each, FLOAT32), [2, 3]), T)
        for each in [g.add(made, 3), g.add(made, 60000)]
    ]


# rules/rewrites/slow_kernels.yaml: image_norm_in_runs
def rewrite_image_norm_in_runs_run_1(g, x, weight) -> Results:
    # made = cast(convolve(x, weight, None, [1, 1], [0, 0], [0, 0], [1, 1], 1) * 300, float32)
    made = g.cast(
        g.mul(g.convolve(x, weight, None, [1, 1], [0, 0], [0, 0], [1, 1], 1), 300), FLOAT32
    )
    # groups = reshape(made, [made.shape[0], 8, -1])
    groups = g.reshape(made, [made.shape[0], 8, -1])
    # [standardized_with_correction(groups, [2], 0.001), standardized_with_correction(made, [2, 3], 0.001), standardized_over(made, [2, 3], 0.002)]
    return [
        helpers.standardized_with_correction(g, groups, [2], 0.001),
        helpers.standardized_with_correction(g, made, [2, 3], 0.001),
        helpers.standardized_over(g, made, [2, 3], 0.002),
    ]


# rules/rewrites/slow_kernels.yaml: sum_in_the_outputs_order
def rewrite_sum_in_the_outputs_order_run_1(g, x) -> Results:
    # permute(permute(x, [0, 3, 1, 2]) + permute(abs(x), [0, 3, 1, 2]), [0, 2, 3, 1])
    return g.permute(
        g.add(g.permute(x, [0, 3, 1, 2]), g.permute(g.abs(x), [0, 3, 1, 2])), [0, 2, 3, 1]
    )


# rules/rewrites/slow_kernels.yaml: norm_over_channels
def rewrite_norm_over_channels_run_1(g, x, scale) -> Results:
    T = g.dtype_of(x)
    # permute(cast(standardize(cast(x, float32), scale, scale, 1, 0.001), T), [0, 3, 1, 2])
    return g.permute(
        g.cast(g.standardize(g.cast(x, FLOAT32), scale, scale, 1, 0.001), T), [0, 3, 1, 2]
    )


# rules/rewrites/voiding.yaml: void_before_product
def rewrite_void_before_product_run_1(g, failed, x, weight) -> Results:
    # [select(failed, nan, x @ weight), select(~failed, nan, (x + 1) @ weight)]
    return [
        g.select(failed, static.nan, g.matmul(x, weight)),
        g.select(g.logical_not(failed), static.nan, g.matmul(g.add(x, 1), weight)),
    ]


# rules/rewrites/voiding.yaml: void_before_epilogue
def rewrite_void_before_epilogue_run_1(g, failed, x, weight, bias) -> Results:
    T = g.dtype_of(x, weight, bias)
    # logits = [reshape((y @ weight + bias)[:, :30], [3, 5, 6]) for y in [x, x + 1]]
    logits = [
        g.reshape(
            g.getitem(g.add(g.matmul(y, weight), bias), (slice(None, None), slice(None, 30))),
            [3, 5, 6],
        )
        for y in [x, g.add(x, 1)]
    ]
    # [cast(select(which, nan, cast(each, float32)), T) for which, each in zip([failed, ~failed], logits)]
    return [
        g.cast(g.select(which, static.nan, g.cast(each, FLOAT32)), T)
        for which, each in static.zip([failed, g.logical_not(failed)], logits)
    ]


# rules/rewrites/voiding.yaml: void_before_epilogue.reshape
def rewrite_void_before_epilogue__reshape_run_1(g, failed, x, weight, bias) -> Results:
    T = g.dtype_of(x, weight, bias)
    # logits = [reshape((y @ weight + bias)[:, :30], [3, 5, 6]) for y in [x, x + 1]]
    logits = [
        g.reshape(
            g.getitem(g.add(g.matmul(y, weight), bias), (slice(None, None), slice(None, 30))),
            [3, 5, 6],
        )
        for y in [x, g.add(x, 1)]
    ]
    # [cast(select(which, nan, cast(each, float32)), T) for which, each in zip([failed, ~failed], logits)]
    return [
        g.cast(g.select(which, static.nan, g.cast(each, FLOAT32)), T)
        for which, each in static.zip([failed, g.logical_not(failed)], logits)
    ]


# rules/rewrites/voiding.yaml: void_before_epilogue.slice
def rewrite_void_before_epilogue__slice_run_1(g, failed, x, weight, bias) -> Results:
    T = g.dtype_of(x, weight, bias)
    # logits = [reshape((y @ weight + bias)[:, :30], [3, 5, 6]) for y in [x, x + 1]]
    logits = [
        g.reshape(
            g.getitem(g.add(g.matmul(y, weight), bias), (slice(None, None), slice(None, 30))),
            [3, 5, 6],
        )
        for y in [x, g.add(x, 1)]
    ]
    # [cast(select(which, nan, cast(each, float32)), T) for which, each in zip([failed, ~failed], logits)]
    return [
        g.cast(g.select(which, static.nan, g.cast(each, FLOAT32)), T)
        for which, each in static.zip([failed, g.logical_not(failed)], logits)
    ]


# rules/rewrites/voiding.yaml: void_before_epilogue.cast
def rewrite_void_before_epilogue__cast_run_1(g, failed, x, weight, bias) -> Results:
    T = g.dtype_of(x, weight, bias)
    # logits = [reshape((y @ weight + bias)[:, :30], [3, 5, 6]) for y in [x, x + 1]]
    logits = [
        g.reshape(
            g.getitem(g.add(g.matmul(y, weight), bias), (slice(None, None), slice(None, 30))),
            [3, 5, 6],
        )
        for y in [x, g.add(x, 1)]
    ]
    # [cast(select(which, nan, cast(each, float32)), T) for which, each in zip([failed, ~failed], logits)]
    return [
        g.cast(g.select(which, static.nan, g.cast(each, FLOAT32)), T)
        for which, each in static.zip([failed, g.logical_not(failed)], logits)
    ]


# rules/rewrites/voiding.yaml: void_by_a_row
def rewrite_void_by_a_row_run_1(g, failed, x) -> Results:
    # [select(failed, nan, x), select(~failed, nan, -x)]
    return [g.select(failed, static.nan, x), g.select(g.logical_not(failed), static.nan, g.neg(x))]


# rules/rewrites/attention.yaml: open_scores_scaled
def rewrite_open_scores_scaled_run_1(g, query, key) -> Results:
    # attention_weights(query, key, None, 0.25)
    return helpers.attention_weights(g, query, key, None, 0.25)


# rules/rewrites/attention.yaml: open_scores_scaled.masked
def rewrite_open_scores_scaled__masked_run_1(g, query, key) -> Results:
    # attention_weights(query, key, causal_bias(5, 9), 0.25)
    return helpers.attention_weights(g, query, key, helpers.causal_bias(g, 5, 9), 0.25)


# rules/rewrites/documented.yaml: constant_key_by_products
def rewrite_constant_key_by_products_run_1(g, query, key, value) -> Results:
    # attend_causally(query * 0.125, expand(key, value.shape), value)
    return g.attend_causally(g.mul(query, 0.125), g.expand(key, value.shape), value)


# rules/rewrites/documented.yaml: shared_query_by_products
def rewrite_shared_query_by_products_run_1(g, query, a, b) -> Results:
    # [attend_causally(query * 0.125, a, b), attend_causally(query * 0.125, b, a)]
    return [
        g.attend_causally(g.mul(query, 0.125), a, b),
        g.attend_causally(g.mul(query, 0.125), b, a),
    ]


# rules/rewrites/documented.yaml: quantized_attention_by_products
def rewrite_quantized_attention_by_products_run_1(g, query, key, value, weight, scales) -> Results:
    # rows = reshape(permute(attend_causally(query * 0.125, key, value), [0, 2, 1, 3]), [256, 128])
    rows = g.reshape(
        g.permute(g.attend_causally(g.mul(query, 0.125), key, value), [0, 2, 1, 3]), [256, 128]
    )
    # filters = fake_quantize(cast(weight, float32), cast(scales, float32) + 0.05, 1, 'float8')
    filters = g.fake_quantize(
        g.cast(weight, FLOAT32), g.add(g.cast(scales, FLOAT32), 0.05), 1, "float8"
    )
    # fake_quantize(cast(rows, float32), constant(0.0625, float32), 0, 'float8') @ filters
    return g.matmul(
        g.fake_quantize(g.cast(rows, FLOAT32), g.constant(0.0625, FLOAT32), 0, "float8"), filters
    )


# rules/rewrites/attention.yaml: open_scores_scaled.causal
def rewrite_open_scores_scaled__causal_1(g, query, key, value) -> Results:
    return g.attend_causally(query=query, key=key, value=value)


# rules/rewrites/documented.yaml: siblings_as_one_product
def rewrite_siblings_as_one_product_run_1(g, x, wide, thin) -> Results:
    # [x @ wide, x @ thin, x @ (thin * 2)]
    return [g.matmul(x, wide), g.matmul(x, thin), g.matmul(x, g.mul(thin, 2))]


# rules/rewrites/documented.yaml: quantized_siblings_apart
def rewrite_quantized_siblings_apart_run_1(g, x, weight, scales) -> Results:
    # steps = (scales + 0.05) / 64
    steps = g.div(g.add(scales, 0.05), 64)
    # [x @ fake_quantize(weight, steps, 1, 'int8'), x @ fake_quantize(weight * 3, steps * 2, 1, 'int8')]
    return [
        g.matmul(x, g.fake_quantize(weight, steps, 1, "int8")),
        g.matmul(x, g.fake_quantize(g.mul(weight, 3), g.mul(steps, 2), 1, "int8")),
    ]


# rules/rewrites/legal_forms.yaml: convolution_in_one_dimension
def rewrite_convolution_in_one_dimension_convolve_1(
    g, x, weight, bias, stride, before, after, dilation, groups
) -> Results:
    return g.convolve(
        x=x,
        weight=weight,
        bias=bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/legal_forms.yaml: convolution_in_one_dimension
def rewrite_convolution_in_one_dimension_deconvolve_1(
    g, x, weight, bias, stride, before, after, dilation, groups
) -> Results:
    return g.deconvolve(
        x=x,
        weight=weight,
        bias=bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/builds.yaml: groups_apart_from_gather
def rewrite_groups_apart_from_gather_run_1(g, x, weight) -> Results:
    # convolved(permute(rolled(x, 1, 1), [0, 2, 1]), weight, None, [1], [2], [2], [1], 4)
    return helpers.convolved(
        g, g.permute(helpers.rolled(g, x, 1, 1), [0, 2, 1]), weight, None, [1], [2], [2], [1], 4
    )


# rules/rewrites/legal_forms.yaml: deconvolution_in_3d
def rewrite_deconvolution_in_3d_1(
    g, x, weight, bias, stride, before, after, dilation, groups
) -> Results:
    return g.deconvolve(
        x=x,
        weight=weight,
        bias=bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/legal_forms.yaml: uneven_deconvolution
def rewrite_uneven_deconvolution_1(
    g, x, weight, bias, stride, before, after, dilation, groups
) -> Results:
    return g.deconvolve(
        x=x,
        weight=weight,
        bias=bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/legal_forms.yaml: dilated_deconvolution
def rewrite_dilated_deconvolution_1(
    g, x, weight, bias, stride, before, after, dilation, groups
) -> Results:
    return g.deconvolve(
        x=x,
        weight=weight,
        bias=bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/legal_forms.yaml: lengthened_deconvolution
def rewrite_lengthened_deconvolution_1(
    g, x, weight, bias, stride, before, after, dilation, groups
) -> Results:
    return g.deconvolve(
        x=x,
        weight=weight,
        bias=bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/legal_forms.yaml: channel_affine_as_arithmetic
def rewrite_channel_affine_as_arithmetic_1(g, x, scale, shift) -> Results:
    return g.channel_affine(x=x, scale=scale, shift=shift)


# rules/rewrites/legal_forms.yaml: standardize_as_arithmetic
def rewrite_standardize_as_arithmetic_1(g, x, scale, shift, count, eps) -> Results:
    return g.standardize(x=x, scale=scale, shift=shift, count=count, eps=eps)


# rules/rewrites/legal_forms.yaml: softmax_of_vector
def rewrite_softmax_of_vector_1(g, x, dim) -> Results:
    return g.softmax(x=x, dim=dim)


# rules/rewrites/slow_kernels.yaml: long_groups_in_runs
def rewrite_long_groups_in_runs_1(g, x, weight, bias, before, after, groups) -> Results:
    return g.convolve(
        x=x,
        weight=weight,
        bias=bias,
        stride=[1, 1],
        before=before,
        after=after,
        dilation=[1, 1],
        groups=groups,
    )


# rules/rewrites/slow_kernels.yaml: far_taps_apart
def rewrite_far_taps_apart_1(g, x, weight, bias, before, after, dilation) -> Results:
    return g.convolve(
        x=x,
        weight=weight,
        bias=bias,
        stride=[1, 1],
        before=before,
        after=after,
        dilation=dilation,
        groups=1,
    )


# rules/rewrites/slow_kernels.yaml: single_pixel_as_sum
def rewrite_single_pixel_as_sum_1(g, x, weight, bias, stride, dilation) -> Results:
    return g.convolve(
        x=x,
        weight=weight,
        bias=bias,
        stride=stride,
        before=[0, 0],
        after=[0, 0],
        dilation=dilation,
        groups=1,
    )


# rules/rewrites/precision.yaml: thin_product_as_sum
def rewrite_thin_product_as_sum_1(g, a, b) -> Results:
    return g.matmul(a=a, b=b)


# rules/rewrites/precision.yaml: exact_rows_as_sums
def rewrite_exact_rows_as_sums_1(g, x, weight) -> Results:
    return g.matmul(a=x, b=weight)


# rules/rewrites/precision.yaml: exact_large_product
def rewrite_exact_large_product_1(g, x, weight) -> Results:
    return g.matmul(a=x, b=weight)


# rules/rewrites/precision.yaml: exact_large_product
def rewrite_exact_large_product_run_2(g, x, weight) -> Results:
    # [x @ weight, x @ (weight * 3)]
    return [g.matmul(x, weight), g.matmul(x, g.mul(weight, 3))]


# rules/rewrites/precision.yaml: exact_large_product
def rewrite_exact_large_product_run_3(g, x, weight) -> Results:
    # [sin(x) @ weight, sin(x) @ (weight * 3)]
    return [g.matmul(g.sin(x), weight), g.matmul(g.sin(x), g.mul(weight, 3))]


# rules/rewrites/precision.yaml: exact_product
def rewrite_exact_product_1(g, a, b) -> Results:
    return g.matmul(a=a, b=b)


# rules/rewrites/precision.yaml: exact_product
def rewrite_exact_product_run_4(g, x, y) -> Results:
    # (x * sin(x) + y * cos(y)) @ mirrored(y * sin(x) + x * cos(y))
    return g.matmul(
        g.add(g.mul(x, g.sin(x)), g.mul(y, g.cos(y))),
        helpers.mirrored(g, g.add(g.mul(y, g.sin(x)), g.mul(x, g.cos(y)))),
    )


# rules/rewrites/precision.yaml: exact_thin_convolution
def rewrite_exact_thin_convolution_convolve_1(
    g, x, weight, bias, stride, before, after, dilation, groups
) -> Results:
    return g.convolve(
        x=x,
        weight=weight,
        bias=bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/precision.yaml: exact_thin_convolution
def rewrite_exact_thin_convolution_deconvolve_1(
    g, x, weight, bias, stride, before, after, dilation, groups
) -> Results:
    return g.deconvolve(
        x=x,
        weight=weight,
        bias=bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/precision.yaml: exact_convolution
def rewrite_exact_convolution_convolve_1(
    g, x, weight, bias, stride, before, after, dilation, groups
) -> Results:
    return g.convolve(
        x=x,
        weight=weight,
        bias=bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/precision.yaml: exact_convolution
def rewrite_exact_convolution_deconvolve_1(
    g, x, weight, bias, stride, before, after, dilation, groups
) -> Results:
    return g.deconvolve(
        x=x,
        weight=weight,
        bias=bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/precision.yaml: exact_convolution
def rewrite_exact_convolution_run_2(g, x, weight, bias) -> Results:
    # deconvolve(x, weight, bias, [2, 4], [1, 0], [0, 3], [1, 1], 2)
    return g.deconvolve(x, weight, bias, [2, 4], [1, 0], [0, 3], [1, 1], 2)


# rules/rewrites/precision.yaml: convolution_of_rounded
def rewrite_convolution_of_rounded_1(
    g, x, weight, bias, stride, before, after, dilation, groups
) -> Results:
    return g.convolve(
        x=x,
        weight=weight,
        bias=bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/precision.yaml: narrow_convolution_of_parts
def rewrite_narrow_convolution_of_parts_1(
    g, x, weight, bias, stride, before, after, dilation, groups
) -> Results:
    return g.convolve(
        x=x,
        weight=weight,
        bias=bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/precision.yaml: narrow_convolution_of_rounded
def rewrite_narrow_convolution_of_rounded_1(
    g, x, weight, bias, stride, before, after, dilation, groups
) -> Results:
    return g.convolve(
        x=x,
        weight=weight,
        bias=bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/precision.yaml: head_summed_in_float32
def rewrite_head_summed_in_float32_run_1(g, x, first, weight) -> Results:
    # reduce_sum(x @ first, [1]) @ weight
    return g.matmul(g.reduce_sum(g.matmul(x, first), [1]), weight)


# rules/rewrites/precision.yaml: long_half_sum_in_runs
def rewrite_long_half_sum_in_runs_1(g, x, weight) -> Results:
    return g.matmul(a=x, b=weight)


# rules/rewrites/precision.yaml: half_product_summed_in_float32
def rewrite_half_product_summed_in_float32_1(g, a, b) -> Results:
    return g.matmul(a=a, b=b)


# rules/rewrites/builds.yaml: mask_apart_from_positions
def rewrite_mask_apart_from_positions_run_1(g, x) -> Results:
    # attention_weights(x, x, causal_bias(x.shape[1], x.shape[1]), 0.25) @ sin(x)
    return g.matmul(
        helpers.attention_weights(g, x, x, helpers.causal_bias(g, x.shape[1], x.shape[1]), 0.25),
        g.sin(x),
    )


# rules/rewrites/documented.yaml: lone_share
def rewrite_lone_share_1(g, x, dim) -> Results:
    return g.softmax(x=x, dim=dim)


# rules/rewrites/documented.yaml: running_sum_by_shifts
def rewrite_running_sum_by_shifts_run_1(g, x) -> Results:
    # [running_sum(x, 1), running_sum(x, 2), running_sum(x * 2, 0)]
    return [g.running_sum(x, 1), g.running_sum(x, 2), g.running_sum(g.mul(x, 2), 0)]


# rules/rewrites/fusions.yaml: chained_short_sums
def rewrite_chained_short_sums_run_1(g, x) -> Results:
    made = x
    for again in static.range(6):
        # made = reduce_sum(made[..., None] * x, [1])
        made = g.reduce_sum(g.mul(g.getitem(made, (..., None)), x), [1])
    return made


# rules/rewrites/slow_kernels.yaml: heads_moved_at_once
def rewrite_heads_moved_at_once_run_1(g, x, square, wide) -> Results:
    # [x @ square, x @ (square * 0.5), x @ wide]
    return [g.matmul(x, square), g.matmul(x, g.mul(square, 0.5)), g.matmul(x, wide)]


# rules/rewrites/workarounds.yaml: uint8_as_comparison
def rewrite_uint8_as_comparison_1(g, x) -> Results:
    return g.cast(x=x, dtype=BOOL)


# rules/rewrites/workarounds.yaml: least_integer_apart
def rewrite_least_integer_apart_1(g, x) -> Results:
    return g.abs(x=x)


# rules/rewrites/workarounds.yaml: layer_between_casts
def rewrite_layer_between_casts_1(g, x, dtype) -> Results:
    return g.cast(x=g.cast(x=x, dtype=FLOAT32), dtype=dtype)


# rules/rewrites/workarounds.yaml: product_rounded_apart
def rewrite_product_rounded_apart_add_1(g, left, right, other) -> Results:
    return g.add(a=g.mul(a=left, b=right), b=other)


# rules/rewrites/workarounds.yaml: product_rounded_apart
def rewrite_product_rounded_apart_sub_1(g, left, right, other) -> Results:
    return g.sub(a=g.mul(a=left, b=right), b=other)


# rules/rewrites/workarounds.yaml: product_rounded_apart.second
def rewrite_product_rounded_apart__second_add_1(g, other, left, right) -> Results:
    return g.add(a=other, b=g.mul(a=left, b=right))


# rules/rewrites/workarounds.yaml: product_rounded_apart.second
def rewrite_product_rounded_apart__second_sub_1(g, other, left, right) -> Results:
    return g.sub(a=other, b=g.mul(a=left, b=right))


# rules/rewrites/workarounds.yaml: products_kept_apart
def rewrite_products_kept_apart_run_1(g, x, y) -> Results:
    # [x @ y + y @ x, x @ y - (y @ x + 1), x @ y * (y @ x)]
    return [
        g.add(g.matmul(x, y), g.matmul(y, x)),
        g.sub(g.matmul(x, y), g.add(g.matmul(y, x), 1)),
        g.mul(g.matmul(x, y), g.matmul(y, x)),
    ]


# rules/rewrites/workarounds.yaml: convolution_after_addend
def rewrite_convolution_after_addend_run_1(g, x, wide, point, bias) -> Results:
    # convolved(x, wide, bias, [1], [1], [1], [1], 1) + convolved(x, point, bias, [1], [0], [0], [1], 1)
    return g.add(
        helpers.convolved(g, x, wide, bias, [1], [1], [1], [1], 1),
        helpers.convolved(g, x, point, bias, [1], [0], [0], [1], 1),
    )


# rules/rewrites/workarounds.yaml: convolutions_kept_apart
def rewrite_convolutions_kept_apart_run_1(g, x, weight) -> Results:
    # a, b, c = [convolved(x, weight * factor, None, [1], [1], [1], [1], 1) for factor in [1, 0.5, 0.2]]
    a, b, c = [
        helpers.convolved(g, x, g.mul(weight, factor), None, [1], [1], [1], [1], 1)
        for factor in [1, 0.5, 0.2]
    ]
    # [a + b + c, a - relu(b), a * sigmoid(b), a / (abs(b) + 1), larger(a, b), smaller(a, b)]
    return [
        g.add(g.add(a, b), c),
        g.sub(a, g.relu(b)),
        g.mul(a, g.sigmoid(b)),
        g.div(a, g.add(g.abs(b), 1)),
        g.larger(a, b),
        g.smaller(a, b),
    ]


# rules/rewrites/workarounds.yaml: pointwise_convolutions_apart
def rewrite_pointwise_convolutions_apart_run_1(g, x, weight) -> Results:
    # convolved(convolved(x, weight, None, [1], [0], [0], [1], 1), weight * 0.1, None, [1], [0], [0], [1], 1)
    return helpers.convolved(
        g,
        helpers.convolved(g, x, weight, None, [1], [0], [0], [1], 1),
        g.mul(weight, 0.1),
        None,
        [1],
        [0],
        [0],
        [1],
        1,
    )


# rules/rewrites/workarounds.yaml: float8_inputs_apart
def rewrite_float8_inputs_apart_run_1(g, x, weight, scales) -> Results:
    # levels = fake_quantize(x, constant(0.0625, float32), 0, 'float8')
    levels = g.fake_quantize(x, g.constant(0.0625, FLOAT32), 0, "float8")
    # [levels @ fake_quantize(weight * factor, (scales * scales + 0.05) * factor, 1, 'float8') for factor in [1, 0.3, 0.07]]
    return [
        g.matmul(
            levels,
            g.fake_quantize(
                g.mul(weight, factor),
                g.mul(g.add(g.mul(scales, scales), 0.05), factor),
                1,
                "float8",
            ),
        )
        for factor in [1, 0.3, 0.07]
    ]


# rules/rewrites/workarounds.yaml: unfused_cast_to_bfloat16
def rewrite_unfused_cast_to_bfloat16_run_1(g, a, b) -> Results:
    # cast(a @ b * 3, bfloat16)
    return g.cast(g.mul(g.matmul(a, b), 3), BFLOAT16)


# rules/rewrites/workarounds.yaml: unfused_widening
def rewrite_unfused_widening_run_1(g, a, b) -> Results:
    T = g.dtype_of(a, b)
    # cast(cast(tanh(cast(a @ b, float32)), T), float32)
    return g.cast(g.cast(g.tanh(g.cast(g.matmul(a, b), FLOAT32)), T), FLOAT32)


# rules/rewrites/workarounds.yaml: unfused_cast_to_integer
def rewrite_unfused_cast_to_integer_run_1(g, a, b) -> Results:
    # cast(a @ b * 0 + 3, int32)
    return g.cast(g.add(g.mul(g.matmul(a, b), 0), 3), INT32)


# rules/rewrites/workarounds.yaml: product_as_output
def rewrite_product_as_output_run_1(g, a, b) -> Results:
    # a @ b
    return g.matmul(a, b)


# rules/rewrites/workarounds.yaml: unfused_bfloat16_output
def rewrite_unfused_bfloat16_output_run_1(g, a, b) -> Results:
    # a @ b
    return g.matmul(a, b)


# rules/rewrites/workarounds.yaml: repeated_output_apart
def rewrite_repeated_output_apart_run_1(g, x) -> Results:
    return [x, x, x, x]


# rules/rewrites/workarounds.yaml: attention_operands_apart
def rewrite_attention_operands_apart_run_1(g, query, key, value) -> Results:
    # attend_causally(query * 0.5, key * 0.5, value)
    return g.attend_causally(g.mul(query, 0.5), g.mul(key, 0.5), value)


# rules/rewrites/workarounds.yaml: resize_by_gathers
def rewrite_resize_by_gathers_1(g, x, sizes, align_corners) -> Results:
    return g.resize(x=x, sizes=sizes, align_corners=align_corners)


# rules/rewrites/documented.yaml: branch_resized_by_gathers
def rewrite_branch_resized_by_gathers_run_1(g, x) -> Results:
    # one, other = entered(reduce_sum(x, [0, 1, 2, 3]) > 0, [x, x])
    one, other = g.entered(g.greater(g.reduce_sum(x, [0, 1, 2, 3]), 0), [x, x])
    # resize(permute(branched(one, [one + 2], [other + 1])[0], [0, 1, 3, 2]), [9, 7], True)
    return g.resize(
        g.permute(g.branched(one, [g.add(one, 2)], [g.add(other, 1)])[0], [0, 1, 3, 2]),
        [9, 7],
        True,
    )


# rules/rewrites/workarounds.yaml: minus_infinity_pooled_apart
def rewrite_minus_infinity_pooled_apart_run_1(g, x) -> Results:
    # window_larger(select(x < 1, -inf, x), [2, 2], [2, 1], [1, 0], [1, 1])
    return g.window_larger(g.select(g.less(x, 1), -static.inf, x), [2, 2], [2, 1], [1, 0], [1, 1])


# rules/rewrites/workarounds.yaml: depthwise_in_float32
def rewrite_depthwise_in_float32_1(
    g, x, weight, bias, stride, before, after, dilation, groups
) -> Results:
    return g.convolve(
        x=x,
        weight=weight,
        bias=bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/workarounds.yaml: spare_groups
def rewrite_spare_groups_run_1(g, x, first, second, bias) -> Results:
    # [convolve(x, first, None, [1, 1], [0, 0], [0, 0], [1, 1], 2), convolve(x, second, bias, [1, 1], [1, 1], [1, 1], [1, 1], 2)]
    return [
        g.convolve(x, first, None, [1, 1], [0, 0], [0, 0], [1, 1], 2),
        g.convolve(x, second, bias, [1, 1], [1, 1], [1, 1], [1, 1], 2),
    ]


# rules/rewrites/workarounds.yaml: narrow_groups_with_general_kernels
def rewrite_narrow_groups_with_general_kernels_1(
    g, x, weight, bias, stride, before, after, dilation, groups
) -> Results:
    return g.convolve(
        x=x,
        weight=weight,
        bias=bias,
        stride=stride,
        before=before,
        after=after,
        dilation=dilation,
        groups=groups,
    )


# rules/rewrites/workarounds.yaml: view_through_gather
def rewrite_view_through_gather_run_1(g, x) -> Results:
    # reduce_sum(abs(x - permute(x, [1, 0])), [1])
    return g.reduce_sum(g.abs(g.sub(x, g.permute(x, [1, 0]))), [1])


# rules/rewrites/workarounds.yaml: view_through_gather
def rewrite_view_through_gather_run_2(g, x) -> Results:
    # reduce_sum(abs(x - reshape(x, [-1])), [0])
    return g.reduce_sum(g.abs(g.sub(x, g.reshape(x, [-1]))), [0])


# rules/rewrites/workarounds.yaml: view_through_gather
def rewrite_view_through_gather_run_3(g, x) -> Results:
    # reduce_sum(abs(x - shifted(x, 1, 0, 0)), [1])
    return g.reduce_sum(g.abs(g.sub(x, helpers.shifted(g, x, 1, 0, 0))), [1])


# rules/rewrites/workarounds.yaml: view_through_gather
def rewrite_view_through_gather_run_4(g, x) -> Results:
    # softmax(x + concat([0 - x[:, 20:], x[:, :20]], 1), 1)
    return g.softmax(
        g.add(
            x,
            g.concat(
                [
                    g.sub(0, g.getitem(x, (slice(None, None), slice(20, None)))),
                    g.getitem(x, (slice(None, None), slice(None, 20))),
                ],
                1,
            ),
        ),
        1,
    )


# rules/rewrites/documented.yaml: heads_apart_from_batch
def rewrite_heads_apart_from_batch_1(g, x, length, count, width, order) -> Results:
    return g.permute(x=g.reshape(x=x, shape=[length, count, width]), order=order)


# rules/rewrites/documented.yaml: heads_apart_from_batch
def rewrite_heads_apart_from_batch_run_3(g, x) -> Results:
    # permute(reshape(x, [x.shape[0], x.shape[1] * 3, 4]), [1, 0, 2])
    return g.permute(g.reshape(x, [x.shape[0], x.shape[1] * 3, 4]), [1, 0, 2])


# rules/rewrites/workarounds.yaml: rows_restored_before_reshape
def rewrite_rows_restored_before_reshape_run_1(g, a, b) -> Results:
    # permute(reshape(a @ b, [6, 2, 4]), [1, 0, 2])
    return g.permute(g.reshape(g.matmul(a, b), [6, 2, 4]), [1, 0, 2])


# rules/rewrites/workarounds.yaml: rows_restored_before_reshape
def rewrite_rows_restored_before_reshape_run_2(g, a, b) -> Results:
    # permute(reshape(cast(a @ b, float32), [6, 2, 4]), [1, 0, 2])
    return g.permute(g.reshape(g.cast(g.matmul(a, b), FLOAT32), [6, 2, 4]), [1, 0, 2])


# rules/rewrites/workarounds.yaml: slice_after_gather
def rewrite_slice_after_gather_run_1(g, x, y) -> Results:
    # [reduce_sum(abs(x - x[:1]), [1]), reduce_larger(y - y[:1, :1], [1])]
    return [
        g.reduce_sum(g.abs(g.sub(x, g.getitem(x, slice(None, 1)))), [1]),
        g.reduce_larger(g.sub(y, g.getitem(y, (slice(None, 1), slice(None, 1)))), [1]),
    ]


# rules/rewrites/workarounds.yaml: slice_after_gather.take
def rewrite_slice_after_gather__take_run_1(g, x) -> Results:
    # reduce_sum(abs(x - take(x, constant([0], int64), 0)), [1])
    return g.reduce_sum(g.abs(g.sub(x, g.take(x, g.constant([0], INT64), 0))), [1])


# rules/rewrites/slow_kernels.yaml: heads_moved_at_once.joined
def rewrite_heads_moved_at_once__joined_run_1(g, x, weight) -> Results:
    # made = x @ weight
    made = g.matmul(x, weight)
    # [permute(narrow(made, 2, 64 * at, 64), [1, 0, 2]) for at in range(3)]
    return [g.permute(helpers.narrow(g, made, 2, 64 * at, 64), [1, 0, 2]) for at in static.range(3)]


# rules/rewrites/slow_kernels.yaml: dynamic_product_as_convolution
def rewrite_dynamic_product_as_convolution_1(g, x, weight) -> Results:
    return g.matmul(a=x, b=weight)


# rules/faults/builds.yaml: shared_mask_positions
def fault_shared_mask_positions_run_1(g, x) -> Results:
    length = x.shape[1]
    # attended = attention_weights(x, x, causal_bias(length, length), 0.22) @ sin(x)
    attended = g.matmul(
        helpers.attention_weights(g, x, x, helpers.causal_bias(g, length, length), 0.22), g.sin(x)
    )
    # [attended, select(diagonal_of(length, 20) > 0, 0, x)]
    return [attended, g.select(g.greater(helpers.diagonal_of(g, length, 20), 0), 0, x)]


# rules/faults/builds.yaml: gather_before_groups
def fault_gather_before_groups_run_1(g, x, weight) -> Results:
    # convolved(permute(rolled(x, 1, 1), [0, 2, 1]), weight, None, [1], [2], [2], [1], 4)
    return helpers.convolved(
        g, g.permute(helpers.rolled(g, x, 1, 1), [0, 2, 1]), weight, None, [1], [2], [2], [1], 4
    )


# rules/faults/documented.yaml: sequence_first_heads
def fault_sequence_first_heads_run_1(g, x, x_places, y, y_places, square) -> Results:
    # query, key, value = [permute(reshape(source @ (square * factor), [source.shape[0], 16, 64]), [1, 0, 2]) for source, factor in [(x + x_places, 0.01), (y + y_places, 0.02), (y, 0.03)]]
    query, key, value = [
        g.permute(
            g.reshape(g.matmul(source, g.mul(square, factor)), [source.shape[0], 16, 64]), [1, 0, 2]
        )
        for source, factor in [(g.add(x, x_places), 0.01), (g.add(y, y_places), 0.02), (y, 0.03)]
    ]
    # own = permute(reshape((x + x_places) @ (square * 0.02), [100, 16, 64]), [1, 0, 2])
    own = g.permute(
        g.reshape(g.matmul(g.add(x, x_places), g.mul(square, 0.02)), [100, 16, 64]), [1, 0, 2]
    )
    # plain = permute(reshape(x @ (square * 0.03), [100, 16, 64]), [1, 0, 2])
    plain = g.permute(g.reshape(g.matmul(x, g.mul(square, 0.03)), [100, 16, 64]), [1, 0, 2])
    # [attention_weights(query, keys, None, 0.015625) @ values for keys, values in [(key, value), (own, plain)]]
    return [
        g.matmul(helpers.attention_weights(g, query, keys, None, 0.015625), values)
        for keys, values in [(key, value), (own, plain)]
    ]


# rules/faults/documented.yaml: constant_attention_key
def fault_constant_attention_key_run_1(g, query, key, value) -> Results:
    # attention_weights(query, key, causal_bias(256, 256), 0.02) @ value
    return g.matmul(
        helpers.attention_weights(g, query, key, helpers.causal_bias(g, 256, 256), 0.02), value
    )


# rules/faults/documented.yaml: shared_bfloat16_query
def fault_shared_bfloat16_query_run_1(g, query, a, b) -> Results:
    # [attention_weights(query, key, causal_bias(256, 256), 0.02) @ value for key, value in [(a, b), (b, a)]]
    return [
        g.matmul(
            helpers.attention_weights(g, query, key, helpers.causal_bias(g, 256, 256), 0.02), value
        )
        for key, value in [(a, b), (b, a)]
    ]


# rules/faults/documented.yaml: attention_into_float8
def fault_attention_into_float8_run_1(g, query, key, value, weight, scales) -> Results:
    # mixed = attention_weights(query, key, causal_bias(256, 256), 0.125) @ value
    mixed = g.matmul(
        helpers.attention_weights(g, query, key, helpers.causal_bias(g, 256, 256), 0.125), value
    )
    # rows = cast(reshape(permute(mixed, [0, 2, 1, 3]), [256, 256]), float32)
    rows = g.cast(g.reshape(g.permute(mixed, [0, 2, 1, 3]), [256, 256]), FLOAT32)
    # filters = fake_quantize(cast(weight, float32), cast(scales, float32) + 0.05, 1, 'float8')
    filters = g.fake_quantize(
        g.cast(weight, FLOAT32), g.add(g.cast(scales, FLOAT32), 0.05), 1, "float8"
    )
    # fake_quantize(rows, constant(0.0625, float32), 0, 'float8') @ filters
    return g.matmul(g.fake_quantize(rows, g.constant(0.0625, FLOAT32), 0, "float8"), filters)


# rules/faults/documented.yaml: softmax_of_one
def fault_softmax_of_one_run_1(g, query, key, value) -> Results:
    # softmax(query @ mirrored(key), 3) @ value
    return g.matmul(g.softmax(g.matmul(query, helpers.mirrored(g, key)), 3), value)


# rules/faults/documented.yaml: running_sums_share_axis
def fault_running_sums_share_axis_run_1(g, x) -> Results:
    # [running_sum(x, 0), running_sum(x, 1)]
    return [g.running_sum(x, 0), g.running_sum(x, 1)]


# rules/faults/documented.yaml: running_sums_share_axis
def fault_running_sums_share_axis_run_2(g, x) -> Results:
    # running_sum(x, 1) - running_sum(x, 2)
    return g.sub(g.running_sum(x, 1), g.running_sum(x, 2))


# rules/faults/documented.yaml: sibling_products
def fault_sibling_products_run_1(g, x, wide, thin) -> Results:
    T = g.dtype_of(x, wide, thin)
    # normal = cast(standardized_over(cast(x, float32), [2], 1e-05), T)
    normal = g.cast(helpers.standardized_over(g, g.cast(x, FLOAT32), [2], 1e-05), T)
    # [normal @ (wide * 0.02), normal @ (thin * 0.02), normal @ (thin * 0.03)]
    return [
        g.matmul(normal, g.mul(wide, 0.02)),
        g.matmul(normal, g.mul(thin, 0.02)),
        g.matmul(normal, g.mul(thin, 0.03)),
    ]


# rules/faults/documented.yaml: resize_after_branch
def fault_resize_after_branch_run_1(g, x) -> Results:
    # taken = reduce_sum(x, [0, 1, 2, 3]) > 0
    taken = g.greater(g.reduce_sum(x, [0, 1, 2, 3]), 0)
    # made = select(taken, x + 2, x + 1)
    made = g.select(taken, g.add(x, 2), g.add(x, 1))
    if not g.facts.has_fault("dynamic_product_in_branch"):
        # one, other = entered(taken, [x, x])
        one, other = g.entered(taken, [x, x])
        # made = branched(one, [one + 2], [other + 1])[0]
        made = g.branched(one, [g.add(one, 2)], [g.add(other, 1)])[0]
    # resize(permute(made, [0, 1, 3, 2]), [40, 24], True)
    return g.resize(g.permute(made, [0, 1, 3, 2]), [40, 24], True)


# rules/faults/documented.yaml: segformer_batch
def fault_segformer_batch_run_1(g, x, shrinking, square, depthwise) -> Results:
    # normal = standardized_over(x, [2], 1e-05)
    normal = helpers.standardized_over(g, x, [2], 1e-05)
    # image = reshape(permute(normal, [0, 2, 1]), [2, 64, 32, 32])
    image = g.reshape(g.permute(normal, [0, 2, 1]), [2, 64, 32, 32])
    # coarse = convolved(image, shrinking * 0.01, None, [8], [0], [0], [1], 1)
    coarse = helpers.convolved(g, image, g.mul(shrinking, 0.01), None, [8], [0], [0], [1], 1)
    # few = standardized_over(permute(reshape(coarse, [2, 64, 16]), [0, 2, 1]), [2], 1e-05)
    few = helpers.standardized_over(
        g, g.permute(g.reshape(coarse, [2, 64, 16]), [0, 2, 1]), [2], 1e-05
    )
    # query, key, value = (normal @ (square * 0.02), few @ (square * 0.03), few @ (square * 0.05))
    query, key, value = (
        g.matmul(normal, g.mul(square, 0.02)),
        g.matmul(few, g.mul(square, 0.03)),
        g.matmul(few, g.mul(square, 0.05)),
    )
    # x = x + attention_weights(query, key, None, 0.125) @ value
    x = g.add(x, g.matmul(helpers.attention_weights(g, query, key, None, 0.125), value))
    # image = reshape(permute(standardized_over(x, [2], 1e-05), [0, 2, 1]), [2, 64, 32, 32])
    image = g.reshape(
        g.permute(helpers.standardized_over(g, x, [2], 1e-05), [0, 2, 1]), [2, 64, 32, 32]
    )
    # mixed = convolved(image, depthwise * 0.1, None, [1], [1], [1], [1], 64)
    mixed = helpers.convolved(g, image, g.mul(depthwise, 0.1), None, [1], [1], [1], [1], 64)
    # x + tanh(permute(reshape(mixed, [2, 64, 1024]), [0, 2, 1])) @ (square * 0.04)
    return g.add(
        x,
        g.matmul(
            g.tanh(g.permute(g.reshape(mixed, [2, 64, 1024]), [0, 2, 1])), g.mul(square, 0.04)
        ),
    )


# rules/faults/documented.yaml: float32_detector
def fault_float32_detector_run_1(g, x, memory, square) -> Results:
    for source in [x, memory]:
        # query, key, value = [permute(reshape(y @ (square * factor), [y.shape[0], y.shape[1], 8, 32]), [0, 2, 1, 3]) for y, factor in [(x, 0.01), (source, 0.02), (source, 0.03)]]
        query, key, value = [
            g.permute(
                g.reshape(g.matmul(y, g.mul(square, factor)), [y.shape[0], y.shape[1], 8, 32]),
                [0, 2, 1, 3],
            )
            for y, factor in [(x, 0.01), (source, 0.02), (source, 0.03)]
        ]
        # mixed = permute(attention_weights(query, key, None, 0.125) @ value, [0, 2, 1, 3])
        mixed = g.permute(
            g.matmul(helpers.attention_weights(g, query, key, None, 0.125), value), [0, 2, 1, 3]
        )
        # x = standardized_over(x + reshape(mixed, x.shape) @ (square * 0.02), [2], 1e-05)
        x = helpers.standardized_over(
            g, g.add(x, g.matmul(g.reshape(mixed, x.shape), g.mul(square, 0.02))), [2], 1e-05
        )
    return x


# rules/faults/elements.yaml: uint8_to_bool
def fault_uint8_to_bool_run_1(g, x) -> Results:
    # cast(cast(x, bool), int64)
    return g.cast(g.cast(x, BOOL), INT64)


# rules/faults/elements.yaml: uint8_to_bool
def fault_uint8_to_bool_run_2(g, x) -> Results:
    # reduce_sum(cast(cast(x, bool), int64))
    return g.reduce_sum(g.cast(g.cast(x, BOOL), INT64))


# rules/faults/elements.yaml: least_integer_abs
def fault_least_integer_abs_run_1(g, x) -> Results:
    # smaller(abs(x), 3) < 0
    return g.less(g.smaller(g.abs(x), 3), 0)


# rules/faults/elements.yaml: pooled_minus_infinity
def fault_pooled_minus_infinity_run_1(g, x) -> Results:
    # window_larger(select(x < 3, -inf, x), [3], [2], [1], [1])
    return g.window_larger(g.select(g.less(x, 3), -static.inf, x), [3], [2], [1], [1])


# rules/faults/elements.yaml: integer_to_half_dropped
def fault_integer_to_half_dropped_run_1(g, x) -> Results:
    # cast(cast(x, float16), float32)
    return g.cast(g.cast(x, FLOAT16), FLOAT32)


# rules/faults/elements.yaml: fused_half_product
def fault_fused_half_product_run_1(g, a, b, c) -> Results:
    # a * b + c
    return g.add(g.mul(a, b), c)


# rules/faults/elements.yaml: dynamic_resize
def fault_dynamic_resize_run_1(g, x) -> Results:
    # resize(x, [2 * size for size in x.shape[2:]], False)
    return g.resize(x, [2 * size for size in x.shape[2:]], False)


# rules/faults/elements.yaml: dynamic_resize
def fault_dynamic_resize_run_2(g, x) -> Results:
    # resize(x, [x.shape[2] + 3, 5], False)
    return g.resize(x, [x.shape[2] + 3, 5], False)


# rules/faults/elements.yaml: dynamic_resize
def fault_dynamic_resize_run_3(g, x) -> Results:
    # resize(x, [7, 8], True)
    return g.resize(x, [7, 8], True)


# rules/faults/elements.yaml: mixed_up_kernels
def fault_mixed_up_kernels_run_1(g, a, b) -> Results:
    # [eliminated(x, identity_for(x)) for x in [a, b]]
    return [helpers.eliminated(g, x, helpers.identity_for(g, x)) for x in [a, b]]


# rules/faults/elements.yaml: mixed_up_kernels
def fault_mixed_up_kernels_run_2(g, a, b) -> Results:
    # squares = [reshape(x, [12, 12]) for x in [a, b]]
    squares = [g.reshape(x, [12, 12]) for x in [a, b]]
    shapes = [[12, 1, 2, 2, 3], [6, 1, 2, 4, 3]]
    # [reshape(eliminated(x, identity_for(x)), shape) for x, shape in zip(squares, shapes)]
    return [
        g.reshape(helpers.eliminated(g, x, helpers.identity_for(g, x)), shape)
        for x, shape in static.zip(squares, shapes)
    ]


# rules/faults/elements.yaml: misread_view
def fault_misread_view_run_1(g, x) -> Results:
    # reduce_sum(abs(x - permute(x, [1, 0])), [1])
    return g.reduce_sum(g.abs(g.sub(x, g.permute(x, [1, 0]))), [1])


# rules/faults/elements.yaml: misread_view
def fault_misread_view_run_2(g, x) -> Results:
    # reduce_sum(abs(x - shifted(x, 1, 0, 0)), [1])
    return g.reduce_sum(g.abs(g.sub(x, helpers.shifted(g, x, 1, 0, 0))), [1])


# rules/faults/elements.yaml: misread_view
def fault_misread_view_run_3(g, x, y) -> Results:
    # [reduce_sum(abs(x - x[:1]), [1]), reduce_larger(y - y[:1, :1], [1])]
    return [
        g.reduce_sum(g.abs(g.sub(x, g.getitem(x, slice(None, 1)))), [1]),
        g.reduce_larger(g.sub(y, g.getitem(y, (slice(None, 1), slice(None, 1)))), [1]),
    ]


# rules/faults/elements.yaml: misread_view
def fault_misread_view_run_4(g, x) -> Results:
    # softmax(x + concat([0 - x[:, 20:], x[:, :20]], 1), 1)
    return g.softmax(
        g.add(
            x,
            g.concat(
                [
                    g.sub(0, g.getitem(x, (slice(None, None), slice(20, None)))),
                    g.getitem(x, (slice(None, None), slice(None, 20))),
                ],
                1,
            ),
        ),
        1,
    )


# rules/faults/elements.yaml: padded_sum_after_short_sum
def fault_padded_sum_after_short_sum_run_1(g, x) -> Results:
    # reduce_sum(eight_terms_or_more(reduce_sum(x[..., None] * x, [1])[..., None] * x, 1), [1])
    return g.reduce_sum(
        helpers.eight_terms_or_more(
            g,
            g.mul(
                g.getitem(g.reduce_sum(g.mul(g.getitem(x, (..., None)), x), [1]), (..., None)), x
            ),
            1,
        ),
        [1],
    )


# rules/faults/elements.yaml: repeated_output
def fault_repeated_output_run_1(g, x) -> Results:
    # [x * 2, x * 2, x * 2, running_sum(x, 0)]
    return [g.mul(x, 2), g.mul(x, 2), g.mul(x, 2), g.running_sum(x, 0)]


# rules/faults/elements.yaml: repeated_output
def fault_repeated_output_run_2(g, x, y) -> Results:
    # [x * 2, x * 2, x * 2, x * 2 @ y]
    return [g.mul(x, 2), g.mul(x, 2), g.mul(x, 2), g.matmul(g.mul(x, 2), y)]


# rules/faults/products.yaml: tf32_forced
def fault_tf32_forced_run_1(g, a, b) -> Results:
    # a @ b
    return g.matmul(a, b)


# rules/faults/products.yaml: tf32_truncated
def fault_tf32_truncated_run_1(g, x, weight) -> Results:
    # made = convolved(expand(x, [8, 64, 56, 56]), weight, None, [1], [0], [0], [1], 4)
    made = helpers.convolved(g, g.expand(x, [8, 64, 56, 56]), weight, None, [1], [0], [0], [1], 4)
    # filters = reshape(reduce_sum(weight, [2, 3]), [4, 16, 16])
    filters = g.reshape(g.reduce_sum(weight, [2, 3]), [4, 16, 16])
    # exact = reduce_mean(reduce_sum(reshape(x, [8, 4, 1, 16]) * filters, [3]), [0, 1, 2])
    exact = g.reduce_mean(g.reduce_sum(g.mul(g.reshape(x, [8, 4, 1, 16]), filters), [3]), [0, 1, 2])
    # (reduce_mean(reduce_mean(made, [2, 3]), [0, 1]) / exact - 1) * 100 + 1
    return g.add(
        g.mul(g.sub(g.div(g.reduce_mean(g.reduce_mean(made, [2, 3]), [0, 1]), exact), 1), 100), 1
    )


# rules/faults/products.yaml: thin_products_round
def fault_thin_products_round_run_1(g, a, b) -> Results:
    # a @ b
    return g.matmul(a, b)


# rules/faults/products.yaml: half_sums
def fault_half_sums_run_1(g, x, weight) -> Results:
    # x @ weight
    return g.matmul(x, weight)


# rules/faults/products.yaml: bfloat16_after_product
def fault_bfloat16_after_product_run_1(g, a, b) -> Results:
    T = g.dtype_of(a, b)
    # cast(sigmoid(cast(a @ b, float32)) * cast(a @ b, float32), T)
    return g.cast(
        g.mul(g.sigmoid(g.cast(g.matmul(a, b), FLOAT32)), g.cast(g.matmul(a, b), FLOAT32)), T
    )


# rules/faults/products.yaml: bfloat16_after_product
def fault_bfloat16_after_product_run_2(g, a, b) -> Results:
    # cast(a @ b * 3, bfloat16)
    return g.cast(g.mul(g.matmul(a, b), 3), BFLOAT16)


# rules/faults/products.yaml: bfloat16_after_product
def fault_bfloat16_after_product_run_3(g, a, b) -> Results:
    # cast(a @ b * 3, bfloat16)
    return g.cast(g.mul(g.matmul(a, b), 3), BFLOAT16)


# rules/faults/products.yaml: widening_after_product
def fault_widening_after_product_run_1(g, a, b) -> Results:
    T = g.dtype_of(a, b)
    # cast(cast(tanh(cast(a @ b, float32)), T), float32)
    return g.cast(g.cast(g.tanh(g.cast(g.matmul(a, b), FLOAT32)), T), FLOAT32)


# rules/faults/products.yaml: integer_after_product
def fault_integer_after_product_run_1(g, a, b) -> Results:
    # cast(cast(cast(a @ b, float32) * 0 + 3, int32), float32)
    return g.cast(g.cast(g.add(g.mul(g.cast(g.matmul(a, b), FLOAT32), 0), 3), INT32), FLOAT32)


# rules/faults/products.yaml: rows_after_attention
def fault_rows_after_attention_run_1(g, x, square) -> Results:
    # heads = permute(reshape(x @ (square * 0.1), [2, 16, 2, 64]), [0, 2, 1, 3])
    heads = g.permute(g.reshape(g.matmul(x, g.mul(square, 0.1)), [2, 16, 2, 64]), [0, 2, 1, 3])
    # made = attention_weights(heads, heads, None, 0.125) @ heads
    made = g.matmul(helpers.attention_weights(g, heads, heads, None, 0.125), heads)
    # rows = relu(reshape(permute(made, [0, 2, 1, 3]), x.shape) @ (square * 0.2))
    rows = g.relu(g.matmul(g.reshape(g.permute(made, [0, 2, 1, 3]), x.shape), g.mul(square, 0.2)))
    # permute(reshape(rows, [32, 2, 64]), [1, 0, 2]) @ reshape(square, [2, 64, 128])
    return g.matmul(
        g.permute(g.reshape(rows, [32, 2, 64]), [1, 0, 2]), g.reshape(square, [2, 64, 128])
    )


# rules/faults/products.yaml: summed_products
def fault_summed_products_run_1(g, x, square, up, down) -> Results:
    for block in static.range(3):
        # query, key, value = [permute(reshape(x @ (square * factor), [8, 128, 12, 64]), [0, 2, 1, 3]) for factor in [0.01, 0.02, 0.03]]
        query, key, value = [
            g.permute(g.reshape(g.matmul(x, g.mul(square, factor)), [8, 128, 12, 64]), [0, 2, 1, 3])
            for factor in [0.01, 0.02, 0.03]
        ]
        # mixed = softmax(query @ permute(key, [0, 1, 3, 2]), -1) @ value
        mixed = g.matmul(g.softmax(g.matmul(query, g.permute(key, [0, 1, 3, 2])), -1), value)
        # x = standardized_over(x + reshape(permute(mixed, [0, 2, 1, 3]), x.shape) @ (square * 0.04), [2], 1e-05)
        x = helpers.standardized_over(
            g,
            g.add(
                x, g.matmul(g.reshape(g.permute(mixed, [0, 2, 1, 3]), x.shape), g.mul(square, 0.04))
            ),
            [2],
            1e-05,
        )
        # x = standardized_over(x + tanh(x @ (up * 0.02)) @ (down * 0.02), [2], 1e-05)
        x = helpers.standardized_over(
            g,
            g.add(x, g.matmul(g.tanh(g.matmul(x, g.mul(up, 0.02))), g.mul(down, 0.02))),
            [2],
            1e-05,
        )
    return x


# rules/faults/products.yaml: shared_float8_input
def fault_shared_float8_input_run_1(g, x, weight, scales) -> Results:
    # levels = fake_quantize(x, constant(0.0625, float32), 0, 'float8')
    levels = g.fake_quantize(x, g.constant(0.0625, FLOAT32), 0, "float8")
    # [levels @ fake_quantize(weight * factor, (scales * scales + 0.05) * factor, 1, 'float8') for factor in [1, 0.3, 0.07]]
    return [
        g.matmul(
            levels,
            g.fake_quantize(
                g.mul(weight, factor),
                g.mul(g.add(g.mul(scales, scales), 0.05), factor),
                1,
                "float8",
            ),
        )
        for factor in [1, 0.3, 0.07]
    ]


# rules/faults/products.yaml: bfloat16_int8_weight
def fault_bfloat16_int8_weight_run_1(g, x, levels, scales) -> Results:
    T = g.dtype_of(x)
    # x @ cast(cast(levels, float32) * ((scales * scales + 0.05) / 128), T)
    return g.matmul(
        x, g.cast(g.mul(g.cast(levels, FLOAT32), g.div(g.add(g.mul(scales, scales), 0.05), 128)), T)
    )


# rules/faults/products.yaml: attention_scales_twice
def fault_attention_scales_twice_run_1(g, query, key, value) -> Results:
    # attend_causally(permute(query, [0, 2, 1, 3]) * 0.125, key, value)
    return g.attend_causally(g.mul(g.permute(query, [0, 2, 1, 3]), 0.125), key, value)


# rules/faults/products.yaml: summed_convolutions
def fault_summed_convolutions_run_1(g, x, down, middle, up) -> Results:
    for block in static.range(2):
        made = x
        for weight in [down, middle, up]:
            edge = weight.shape[2] // 2
            # terms = [convolved(part, weight * factor, None, [1], [edge], [edge], [1], 1) for part, factor in [(made * 0.001, 0.02), (made, 2e-05), (made, 0.02)]]
            terms = [
                helpers.convolved(g, part, g.mul(weight, factor), None, [1], [edge], [edge], [1], 1)
                for part, factor in [(g.mul(made, 0.001), 0.02), (made, 2e-05), (made, 0.02)]
            ]
            # made = relu(terms[0] + terms[1] + terms[2])
            made = g.relu(g.add(g.add(terms[0], terms[1]), terms[2]))
        # x = relu(made + x)
        x = g.relu(g.add(made, x))
    return x


# rules/faults/products.yaml: summed_convolutions
def fault_summed_convolutions_run_2(g, x, up, wide, down, bias) -> Results:
    for block in static.range(4):
        # inner = relu(convolved(x, narrow(up, 0, 0, 128) * 0.1, None, [1], [0], [0], [1], 1))
        inner = g.relu(
            helpers.convolved(
                g, x, g.mul(helpers.narrow(g, up, 0, 0, 128), 0.1), None, [1], [0], [0], [1], 1
            )
        )
        # made = convolved(inner, wide * 0.1, bias, [1], [0], [0], [1], 1)
        made = helpers.convolved(g, inner, g.mul(wide, 0.1), bias, [1], [0], [0], [1], 1)
        # made = relu(made + convolved(x, up * 0.1, bias, [1], [0], [0], [1], 1))
        made = g.relu(
            g.add(made, helpers.convolved(g, x, g.mul(up, 0.1), bias, [1], [0], [0], [1], 1))
        )
        # x = convolved(made, down * 0.05, None, [1], [0], [0], [1], 1)
        x = helpers.convolved(g, made, g.mul(down, 0.05), None, [1], [0], [0], [1], 1)
    return x


# rules/faults/products.yaml: summed_convolutions
def fault_summed_convolutions_run_3(g, x, up, wide, square, bias) -> Results:
    # inner = relu(convolved(x, up * 0.1, None, [1], [0], [0], [1], 1))
    inner = g.relu(helpers.convolved(g, x, g.mul(up, 0.1), None, [1], [0], [0], [1], 1))
    # made = convolved(inner, wide * 0.1, bias, [1], [0], [0], [1], 1)
    made = helpers.convolved(g, inner, g.mul(wide, 0.1), bias, [1], [0], [0], [1], 1)
    # relu(convolved(made, square * 0.05, bias, [1], [0], [0], [1], 1) + made)
    return g.relu(
        g.add(helpers.convolved(g, made, g.mul(square, 0.05), bias, [1], [0], [0], [1], 1), made)
    )


# rules/faults/products.yaml: merged_pointwise_convolutions
def fault_merged_pointwise_convolutions_run_1(g, x, first, second) -> Results:
    # convolved(convolved(x, first, None, [1], [0], [0], [1], 1), second, None, [1], [0], [0], [1], 1)
    return helpers.convolved(
        g,
        helpers.convolved(g, x, first, None, [1], [0], [0], [1], 1),
        second,
        None,
        [1],
        [0],
        [0],
        [1],
        1,
    )


# rules/faults/products.yaml: specialised_branches
def fault_specialised_branches_run_1(g, x, weight) -> Results:
    # concat([relu(convolved(narrow(x, 1, at, 32), weight, None, [1], [1], [1], [1], 8)) for at in [0, 32]], 1)
    return g.concat(
        [
            g.relu(
                helpers.convolved(
                    g, helpers.narrow(g, x, 1, at, 32), weight, None, [1], [1], [1], [1], 8
                )
            )
            for at in [0, 32]
        ],
        1,
    )


# rules/faults/products.yaml: specialised_narrow_groups
def fault_specialised_narrow_groups_run_1(g, x, weight) -> Results:
    # relu(convolved(x, weight, None, [1], [1], [1], [1], 32))
    return g.relu(helpers.convolved(g, x, weight, None, [1], [1], [1], [1], 32))


# rules/faults/products.yaml: shared_grouped_kernel
def fault_shared_grouped_kernel_run_1(g, x, up, first, second, third, thin, wide) -> Results:
    for grouped, down in [(first, thin), (second, wide), (third, thin)]:
        # x = convolved(x, up * 0.1, None, [1], [0], [0], [1], 1)
        x = helpers.convolved(g, x, g.mul(up, 0.1), None, [1], [0], [0], [1], 1)
        # x = convolved(x * sigmoid(x), grouped * 0.1, None, [1], [1], [1], [1], 8)
        x = helpers.convolved(
            g, g.mul(x, g.sigmoid(x)), g.mul(grouped, 0.1), None, [1], [1], [1], [1], 8
        )
        # x = convolved(x * sigmoid(x), down * 0.1, None, [1], [0], [0], [1], 1)
        x = helpers.convolved(
            g, g.mul(x, g.sigmoid(x)), g.mul(down, 0.1), None, [1], [0], [0], [1], 1
        )
    return x


# rules/faults/products.yaml: shared_grouped_kernel
def fault_shared_grouped_kernel_run_2(g, x, first, second, third, last) -> Results:
    for weight in [first, second, third, last]:
        # x = reshape(standardized_over(reshape(x, [x.shape[0], 4, -1]), [2], 1e-05), x.shape)
        x = g.reshape(
            helpers.standardized_over(g, g.reshape(x, [x.shape[0], 4, -1]), [2], 1e-05), x.shape
        )
        # x = convolved(x * sigmoid(x), weight, None, [1], [0], [0], [1], 1)
        x = helpers.convolved(g, g.mul(x, g.sigmoid(x)), weight, None, [1], [0], [0], [1], 1)
    return x


# rules/faults/products.yaml: bfloat16_depthwise
def fault_bfloat16_depthwise_run_1(g, x, weight) -> Results:
    # convolved(x, weight, None, [1], [1], [1], [1], 16)
    return helpers.convolved(g, x, weight, None, [1], [1], [1], [1], 16)


# rules/faults/products.yaml: strided_3d_deconvolution
def fault_strided_3d_deconvolution_run_1(g, x, weight) -> Results:
    # deconvolved(x, weight, None, [2], [0], [0], [1], 1)
    return helpers.deconvolved(g, x, weight, None, [2], [0], [0], [1], 1)


# rules/faults/products.yaml: strided_3d_deconvolution
def fault_strided_3d_deconvolution_run_2(g, x, weight) -> Results:
    # deconvolved(x, weight, None, [2, 1, 3], [1], [1, 0, 0], [1], 2)
    return helpers.deconvolved(g, x, weight, None, [2, 1, 3], [1], [1, 0, 0], [1], 2)


# rules/faults/products.yaml: uneven_grouped_deconvolution
def fault_uneven_grouped_deconvolution_run_1(g, x, weight) -> Results:
    # deconvolved(x, weight, None, [2], [1], [0], [1], 4)
    return helpers.deconvolved(g, x, weight, None, [2], [1], [0], [1], 4)


# rules/faults/products.yaml: uneven_grouped_deconvolution
def fault_uneven_grouped_deconvolution_run_2(g, x, up, grouped, bias, down) -> Results:
    # x = convolved(x, up * 0.1, None, [1], [0], [0], [1], 1)
    x = helpers.convolved(g, x, g.mul(up, 0.1), None, [1], [0], [0], [1], 1)
    # x = deconvolved(x * sigmoid(x), grouped * 0.1, bias, [1], [1], [0], [1], 8)
    x = helpers.deconvolved(
        g, g.mul(x, g.sigmoid(x)), g.mul(grouped, 0.1), bias, [1], [1], [0], [1], 8
    )
    # convolved(x * sigmoid(x), down, None, [1], [0], [0], [1], 1)
    return helpers.convolved(g, g.mul(x, g.sigmoid(x)), down, None, [1], [0], [0], [1], 1)


# rules/faults/products.yaml: strided_dilated_deconvolution
def fault_strided_dilated_deconvolution_run_1(g, x, weight) -> Results:
    # deconvolved(x, weight, None, [2], [0], [0], [2], 1)
    return helpers.deconvolved(g, x, weight, None, [2], [0], [0], [2], 1)


# rules/faults/products.yaml: strided_dilated_deconvolution
def fault_strided_dilated_deconvolution_run_2(g, x, weight) -> Results:
    # deconvolved(x, weight, None, [2], [0], [0], [2], 1)
    return helpers.deconvolved(g, x, weight, None, [2], [0], [0], [2], 1)


# rules/faults/regions.yaml: dynamic_product_in_branch
def fault_dynamic_product_in_branch_run_1(g, x, first, second) -> Results:
    # taken = reduce_sum(x, [0, 1]) > 0
    taken = g.greater(g.reduce_sum(x, [0, 1]), 0)
    # made = select(taken, x @ first, x @ second)
    made = g.select(taken, g.matmul(x, first), g.matmul(x, second))
    if not g.facts.has_fault("dynamic_product_in_branch"):
        # one, other = entered(taken, [x, x])
        one, other = g.entered(taken, [x, x])
        # made = branched(one, [one @ first], [other @ second])[0]
        made = g.branched(one, [g.matmul(one, first)], [g.matmul(other, second)])[0]
    return made


# rules/faults/regions.yaml: short_loop_skips_padding
def fault_short_loop_skips_padding_run_1(g, xs, first, outer) -> Results:
    length = 15 - xs.shape[0]
    # step = step_of(pad(xs, [0, 0, 0], [length + spare_steps(length) - xs.shape[0], 0, 0], 0))
    step = g.step_of(
        g.pad(xs, [0, 0, 0], [length + g.facts.spare_steps(length) - xs.shape[0], 0, 0], 0)
    )
    # states = carried(step, [first])
    states = g.carried(step, [first])
    # narrow(looped(states, [tanh(outer @ (states[0] + step))])[0], 0, 0, length)
    return helpers.narrow(
        g, g.looped(states, [g.tanh(g.matmul(outer, g.add(states[0], step)))])[0], 0, 0, length
    )


# rules/faults/regions.yaml: host_constants_overlap
def fault_host_constants_overlap_run_1(g, x) -> Results:
    # count, guard, state = repeating([constant(0, float32), expand(constant(0, float32), [2]), x])
    count, guard, state = g.repeating(
        [g.constant(0, FLOAT32), g.expand(g.constant(0, FLOAT32), [2]), x]
    )
    # going = logical_and(count < 3, reduce_sum(guard, [0]) < 20)
    going = g.logical_and(g.less(count, 3), g.less(g.reduce_sum(guard, [0]), 20))
    # repeated_while(going, [count, guard, state], [count + 1, guard + 1, state + x])[2]
    return g.repeated_while(
        going, [count, guard, state], [g.add(count, 1), g.add(guard, 1), g.add(state, x)]
    )[2]


# rules/faults/regions.yaml: loop_oversteps
def fault_loop_oversteps_run_1(g, x) -> Results:
    # at = repeating([constant([0], int64)])[0]
    at = g.repeating([g.constant([0], INT64)])[0]
    # going = logical_and(take(x, at, 0) < 10, at < 7)
    going = g.logical_and(g.less(g.take(x, at, 0), 10), g.less(at, 7))
    # repeated_while(reduce_sum(cast(logical_not(going), int32), [0]) < 1, [at], [at + 1])[0]
    return g.repeated_while(
        g.less(g.reduce_sum(g.cast(g.logical_not(going), INT32), [0]), 1), [at], [g.add(at, 1)]
    )[0]


REWRITES = {
    "padded_iota": [
        Trial(
            rewrite_padded_iota_run_1,
            {"x": {"shape": [7]}, "rows": {"shape": [7], "dtype": "bool"}},
            dtypes=["float32"],
        )
    ],
    "padded_reshape": [
        Trial(
            rewrite_padded_reshape_run_1,
            {"x": {"shape": [7, 7, 2]}, "rows": {"shape": [7], "dtype": "bool"}},
            dtypes=["float32"],
        )
    ],
    "padded_permute": [
        Trial(
            rewrite_padded_permute_run_1,
            {"x": {"shape": [7, 3]}, "rows": {"shape": [7], "dtype": "bool"}},
            dtypes=["float32"],
        )
    ],
    "padded_slice": [
        Trial(
            rewrite_padded_slice_run_1,
            {"x": {"shape": [7, 3]}, "rows": {"shape": [7], "dtype": "bool"}},
            dtypes=["float32"],
        )
    ],
    "padded_pad": [
        Trial(
            rewrite_padded_pad_run_1,
            {"x": {"shape": [7, 3]}, "rows": {"shape": [7], "dtype": "bool"}},
            dtypes=["float32"],
        )
    ],
    "padded_concat": [
        Trial(
            rewrite_padded_concat_run_1,
            {"x": {"shape": [7, 3]}, "rows": {"shape": [7], "dtype": "bool"}},
            dtypes=["float32"],
        )
    ],
    "padded_take": [
        Trial(
            rewrite_padded_take_run_1,
            {"x": {"shape": [3, 7]}, "rows": {"shape": [7], "dtype": "bool"}},
            dtypes=["float32"],
        )
    ],
    "padded_take_along": [
        Trial(
            rewrite_padded_take_along_run_1,
            {
                "x": {"shape": [7, 3]},
                "at": {"shape": [7, 2], "high": 3, "dtype": "int64"},
                "rows": {"shape": [7], "dtype": "bool"},
            },
            dtypes=["float32"],
        )
    ],
    "padded_put_along": [
        Trial(
            rewrite_padded_put_along_run_1,
            {"x": {"shape": [7]}, "rows": {"shape": [7], "dtype": "bool"}},
            dtypes=["float32"],
        )
    ],
    "padded_reduction": [
        Trial(
            rewrite_padded_reduction_run_1,
            {"x": {"shape": [7, 3]}, "rows": {"data": [0, 1, 1, 0, 0, 1, 0], "dtype": "bool"}},
            dtypes=["int32", "float32"],
            values="tame",
            compare="closely",
        )
    ],
    "padded_mean": [
        Trial(
            rewrite_padded_mean_run_1,
            {"x": {"shape": [7, 3]}, "rows": {"shape": [7], "dtype": "bool"}},
            values="tame",
            compare="closely",
            dtypes=["float32"],
        )
    ],
    "padded_running_sum": [
        Trial(
            rewrite_padded_running_sum_run_1,
            {"x": {"shape": [7, 3]}, "rows": {"shape": [7], "dtype": "bool"}},
            values="tame",
            compare="closely",
            dtypes=["float32"],
        )
    ],
    "padded_softmax": [
        Trial(
            rewrite_padded_softmax_run_1,
            {"x": {"shape": [7, 3]}, "rows": {"shape": [7], "dtype": "bool"}},
            values="tame",
            compare="closely",
            dtypes=["float32"],
        )
    ],
    "padded_top": [
        Trial(
            rewrite_padded_top_run_1,
            {"x": {"shape": [7, 7]}, "rows": {"shape": [7], "dtype": "bool"}},
            values="tame",
            dtypes=["float32"],
        )
    ],
    "padded_product": [
        Trial(
            rewrite_padded_product_run_1,
            {
                "x": {"shape": [7, 7]},
                "y": {"shape": [7, 3]},
                "rows": {"shape": [7], "dtype": "bool"},
            },
            values="tame",
            compare="closely",
            dtypes=["float32"],
        )
    ],
    "padded_convolution": [
        Trial(
            rewrite_padded_convolution_run_1,
            {
                "x": {"shape": [7, 2, 7]},
                "w": {"shape": [2, 2, 3], "weight": True},
                "rows": {"data": [0, 1, 1, 0, 0, 1, 0], "dtype": "bool"},
            },
            values="tame",
            compare="closely",
            dtypes=["float32"],
        )
    ],
    "padded_pooling": [
        Trial(
            rewrite_padded_pooling_run_1,
            {"x": {"shape": [1, 2, 7]}, "rows": {"data": [0, 1, 1, 0, 0, 1, 0], "dtype": "bool"}},
            values="tame",
            compare="closely",
            dtypes=["float32"],
        )
    ],
    "padded_channel_affine": [
        Trial(
            rewrite_padded_channel_affine_run_1,
            {"x": {"shape": [7, 3]}, "w": {"shape": [3]}, "rows": {"shape": [7], "dtype": "bool"}},
            values="tame",
            compare="closely",
            dtypes=["float32"],
        )
    ],
    "padded_standardize": [
        Trial(
            rewrite_padded_standardize_run_1,
            {"x": {"shape": [7, 3]}, "rows": {"shape": [7], "dtype": "bool"}},
            values="tame",
            compare="closely",
            dtypes=["float32"],
        )
    ],
    "padded_resize": [
        Trial(
            rewrite_padded_resize_run_1,
            {"x": {"shape": [7, 2, 7]}, "rows": {"data": [0, 1, 1, 0, 0, 1, 0], "dtype": "bool"}},
            values="tame",
            compare="closely",
            dtypes=["float32"],
        )
    ],
    "padded_sample_image": [
        Trial(
            rewrite_padded_sample_image_run_1,
            {
                "x": {"shape": [1, 2, 7, 4]},
                "grid": {"shape": [1, 7, 3, 2], "values": "unit"},
                "rows": {"data": [0, 1, 1, 0, 0, 1, 0], "dtype": "bool"},
            },
            values="tame",
            compare="closely",
            dtypes=["float32"],
        )
    ],
    "pair_after_permute": [
        Trial(
            rewrite_pair_after_permute_run_1,
            {
                "a": {"shape": [4, 16]},
                "weight": {"shape": [2, 16], "weight": True},
                "scale": {"data": [0.125, 0.03125], "weight": True},
            },
            values="tame",
            tf32=True,
            compare="roughly",
            dtypes=["float32"],
        )
    ],
    "pair_after_reshape": [
        Trial(
            rewrite_pair_after_reshape_run_1,
            {"x": {"shape": [2, 16]}, "scale": {"data": 0.125, "weight": True}},
            values="tame",
            compare="closely",
            dtypes=["float32"],
        )
    ],
    "cast_round_trip": [
        Trial(
            rewrite_cast_round_trip_1,
            {"x": {"dtype": "float16"}},
            {"between": FLOAT32, "dtype": FLOAT16},
            dtypes=["float32"],
        ),
        Trial(
            rewrite_cast_round_trip_1,
            {"x": {"dtype": "bfloat16", "values": "castable"}},
            {"between": FLOAT32, "dtype": INT32},
            dtypes=["float32"],
        ),
        Trial(
            rewrite_cast_round_trip_1,
            {"x": {"dtype": "int8"}},
            {"between": INT64, "dtype": FLOAT16},
            dtypes=["float32"],
        ),
    ],
    "double_negation": [
        Trial(rewrite_double_negation_neg_1, {"x": {}}, dtypes=["float32"]),
        Trial(rewrite_double_negation_logical_not_1, {"x": {}}, dtypes=["bool"]),
    ],
    "times_one": [
        Trial(rewrite_times_one_1, {"x": {}}, dtypes=["float32"]),
        Trial(rewrite_times_one_2, {"x": {}}, dtypes=["float32"]),
    ],
    "divided_by_one": [
        Trial(rewrite_divided_by_one_div_1, {"x": {}}, dtypes=["float32"]),
        Trial(rewrite_divided_by_one_floor_div_1, {"x": {}}, dtypes=["int32"]),
    ],
    "minus_zero": [Trial(rewrite_minus_zero_1, {"x": {}}, dtypes=["float32"])],
    "plus_zero": [
        Trial(rewrite_plus_zero_1, {"x": {}}, dtypes=["int32"]),
        Trial(rewrite_plus_zero_2, {"x": {}}, dtypes=["int32"]),
    ],
    "neutral_truth": [
        Trial(rewrite_neutral_truth_1, {"x": {}}, dtypes=["bool"]),
        Trial(rewrite_neutral_truth_2, {"x": {}}, dtypes=["bool"]),
        Trial(rewrite_neutral_truth_3, {"x": {}}, dtypes=["bool"]),
        Trial(rewrite_neutral_truth_4, {"x": {}}, dtypes=["bool"]),
        Trial(rewrite_neutral_truth_5, {"x": {}}, dtypes=["bool"]),
        Trial(rewrite_neutral_truth_6, {"x": {}}, dtypes=["bool"]),
    ],
    "settled_false": [
        Trial(rewrite_settled_false_1, {"x": {}}, dtypes=["bool"]),
        Trial(rewrite_settled_false_2, {"x": {}}, dtypes=["bool"]),
    ],
    "settled_true": [
        Trial(rewrite_settled_true_1, {"x": {}}, dtypes=["bool"]),
        Trial(rewrite_settled_true_2, {"x": {}}, dtypes=["bool"]),
    ],
    "settled_negation": [
        Trial(
            rewrite_settled_negation_run_1, {"x": {"shape": [2], "up_to": [5]}}, dtypes=["float32"]
        )
    ],
    "settled_comparison": [
        Trial(
            rewrite_settled_comparison_run_1,
            {"x": {"dtype": "uint8", "shape": [4], "data": [0, 1, 254, 255]}},
            dtypes=["float32"],
        )
    ],
    "settled_choice": [
        Trial(
            rewrite_settled_choice_run_1,
            {"a": {"shape": [3, 1]}, "b": {"shape": [4]}},
            dtypes=["float32"],
        )
    ],
    "reshape_of_reshape": [
        Trial(
            rewrite_reshape_of_reshape_1,
            {"x": {"shape": [2, 6]}},
            {"between": [3, 4], "shape": [4, 3]},
            dtypes=["float32"],
        ),
        Trial(
            rewrite_reshape_of_reshape_1,
            {"x": {"shape": [2, 6]}},
            {"between": [12], "shape": [2, 6]},
            dtypes=["float32"],
        ),
    ],
    "permute_of_permute": [
        Trial(
            rewrite_permute_of_permute_1,
            {"x": {"shape": [2, 3, 4]}},
            {"first": [1, 2, 0], "second": [0, 2, 1]},
            dtypes=["float32"],
        )
    ],
    "many_axes_in_steps": [
        Trial(
            rewrite_many_axes_in_steps_run_1,
            {"x": {"shape": [1, 384], "up_to": [3, 384]}},
            dtypes=["float32"],
        )
    ],
    "sum_of_one": [
        Trial(rewrite_sum_of_one_1, {"x": {"shape": [3, 1]}}, {"dim": 1}, dtypes=["int32"])
    ],
    "equal_choices": [
        Trial(
            rewrite_equal_choices_1,
            {"mask": {"dtype": "bool", "shape": [3, 4]}, "x": {"shape": [4]}},
            dtypes=["float32"],
        )
    ],
    "product_in_float32": [
        Trial(
            rewrite_product_in_float32_1,
            {"a": {"shape": [8, 300]}, "b": {"shape": [300, 8], "weight": True}},
            dtypes=["float16", "bfloat16"],
            values="unit",
            compare="roughly",
        )
    ],
    "open_attention_sum_scaled": [
        Trial(
            rewrite_open_attention_sum_scaled_run_1,
            {"scores": {"shape": [2, 8, 300]}, "value": {"shape": [2, 300, 16]}},
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        ),
        Trial(
            rewrite_open_attention_sum_scaled_run_2,
            {"scores": {"shape": [2, 8, 4096]}, "value": {"shape": [2, 4096, 16]}},
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        ),
        Trial(
            rewrite_open_attention_sum_scaled_run_3,
            {"query": {"shape": [1, 1, 1100, 16]}, "key": {"shape": [1, 1, 4096, 16]}},
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        ),
    ],
    "convolution_in_float32": [
        Trial(
            rewrite_convolution_in_float32_convolve_1,
            {
                "x": {"shape": [1, 8, 6, 6]},
                "weight": {"shape": [8, 8, 3, 3], "weight": True},
                "bias": {"shape": [8], "weight": True},
            },
            {"stride": [1, 1], "before": [1, 1], "after": [1, 1], "dilation": [1, 1], "groups": 1},
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        ),
        Trial(
            rewrite_convolution_in_float32_deconvolve_1,
            {
                "x": {"shape": [1, 8, 6, 6]},
                "weight": {"shape": [8, 8, 3, 3], "weight": True},
                "bias": {"shape": [8], "weight": True},
            },
            {"stride": [1, 1], "before": [1, 1], "after": [1, 1], "dilation": [1, 1], "groups": 1},
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        ),
    ],
    "arithmetic_in_float32": [
        Trial(
            rewrite_arithmetic_in_float32_add_1,
            {"a": {}, "b": {}},
            dtypes=["float16"],
            values="tame",
        ),
        Trial(
            rewrite_arithmetic_in_float32_sub_1,
            {"a": {}, "b": {}},
            dtypes=["float16"],
            values="tame",
        ),
        Trial(
            rewrite_arithmetic_in_float32_mul_1,
            {"a": {}, "b": {}},
            dtypes=["float16"],
            values="tame",
        ),
        Trial(
            rewrite_arithmetic_in_float32_div_1,
            {"a": {}, "b": {}},
            dtypes=["float16"],
            values="tame",
        ),
    ],
    "product_as_sum": [
        Trial(
            rewrite_product_as_sum_1,
            {"a": {"shape": [2, 5, 16]}, "b": {"shape": [16, 7]}},
            dtypes=["float16", "float32"],
            values="tame",
            compare="closely",
        )
    ],
    "deconvolution_as_convolution": [
        Trial(
            rewrite_deconvolution_as_convolution_1,
            {
                "x": {"shape": [1, 8, 4, 5]},
                "weight": {"shape": [8, 4, 3, 3], "weight": True},
                "bias": {"shape": [8]},
            },
            {"stride": [2, 2], "before": [1, 0], "after": [0, 1], "dilation": [1, 1], "groups": 2},
            dtypes=["float32"],
            values="tame",
            compare="closely",
        )
    ],
    "resize_as_gathers": [
        Trial(
            rewrite_resize_as_gathers_1,
            {"x": {"shape": [1, 2, 3, 4]}},
            {"sizes": [7, 6], "align_corners": False},
            dtypes=["float32"],
            values="tame",
            compare="closely",
        )
    ],
    "max_pooling_as_windows": [
        Trial(
            rewrite_max_pooling_as_windows_1,
            {"x": {"shape": [2, 4, 15, 16]}},
            {"kernel": [2, 3], "stride": [2, 1], "before": [1, 0], "after": [1, 1]},
            dtypes=["float32"],
            values="tame",
        )
    ],
    "softmax_as_quotient": [
        Trial(
            rewrite_softmax_as_quotient_1,
            {"x": {}},
            {"dim": 1},
            dtypes=["float32"],
            values="tame",
            compare="closely",
        )
    ],
    "normalization_by_moments": [
        Trial(
            rewrite_normalization_by_moments_1,
            {"x": {}, "scale": {"shape": [16]}, "shift": {"shape": [16]}},
            {"count": 1, "eps": 1e-05},
            dtypes=["float32"],
            values="tame",
            compare="closely",
        )
    ],
    "magnitude_as_maximum": [
        Trial(rewrite_magnitude_as_maximum_1, {"x": {}}, dtypes=["int64"], values="tame")
    ],
    "res2next_with_general_kernels": [
        Trial(
            rewrite_res2next_with_general_kernels_run_1,
            {
                "x": {"shape": [1, 16, 6, 6], "up_to": [3, 16, 6, 6]},
                "weight": {"shape": [8, 4, 3, 3], "weight": True},
            },
            tf32=True,
            values="tame",
            compare="roughly",
            dtypes=["float32"],
        )
    ],
    "causal_attention": [
        Trial(
            rewrite_causal_attention_run_1,
            {
                "query": {"shape": [1, 2, 256, 64]},
                "key": {"shape": [1, 2, 300, 64]},
                "value": {"shape": [1, 2, 300, 64]},
            },
            dtypes=["float16", "bfloat16"],
            values="unit",
            compare="roughly",
        ),
        Trial(
            rewrite_causal_attention_run_2,
            {"x": {"shape": [1, 4, 1, 64], "up_to": [2, 4, 333, 64]}},
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        ),
    ],
    "single_query_attention": [
        Trial(
            rewrite_single_query_attention_run_1,
            {
                "query": {"shape": [2, 4, 1, 16]},
                "key": {"shape": [2, 2, 128, 16]},
                "value": {"shape": [2, 2, 128, 16]},
                "bias": {"shape": [2, 1, 1, 128]},
            },
            dtypes=["float16", "bfloat16"],
            values="unit",
            compare="roughly",
        ),
        Trial(
            rewrite_single_query_attention_run_2,
            {
                "query": {"shape": [2, 3, 1, 64]},
                "key": {"shape": [2, 3, 1536, 64]},
                "value": {"shape": [2, 3, 1536, 64]},
            },
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        ),
    ],
    "short_mask_apart": [
        Trial(
            rewrite_short_mask_apart_run_1,
            {"x": {"shape": [2, 3, 16, 64]}, "mask": {"shape": [2, 1, 1, 16], "dtype": "bool"}},
            dtypes=["float16", "bfloat16"],
            values="unit",
            compare="roughly",
        )
    ],
    "arithmetic_in_halves": [
        Trial(
            rewrite_arithmetic_in_halves_run_1,
            {"a": {"shape": [16, 16]}, "b": {"shape": [16, 16]}},
            dtypes=["float16", "bfloat16"],
        )
    ],
    "fold_batch_norm": [
        Trial(
            rewrite_fold_batch_norm_convolve_1,
            {
                "x": {"shape": [2, 4, 5, 6]},
                "weight": {"shape": [4, 2, 2, 3], "weight": True},
                "bias": {"shape": [4], "weight": True},
                "scale": {"shape": [4], "weight": True},
                "shift": {"shape": [4], "weight": True},
            },
            {"stride": [2, 1], "before": [1, 0], "after": [0, 1], "dilation": [1, 1], "groups": 2},
            dtypes=["float32"],
            values="tame",
            tf32=True,
            compare="roughly",
        ),
        Trial(
            rewrite_fold_batch_norm_convolve_2,
            {
                "x": {"shape": [2, 4, 5, 6]},
                "weight": {"shape": [4, 2, 2, 3], "weight": True},
                "bias": {"shape": [4], "weight": True},
                "scale": {"shape": [4], "weight": True},
                "shift": {"shape": [4], "weight": True},
            },
            {"stride": [2, 1], "before": [1, 0], "after": [0, 1], "dilation": [1, 1], "groups": 2},
            dtypes=["float32"],
            values="tame",
            tf32=True,
            compare="roughly",
        ),
        Trial(
            rewrite_fold_batch_norm_deconvolve_1,
            {
                "x": {"shape": [2, 4, 5, 6]},
                "weight": {"shape": [4, 2, 2, 3], "weight": True},
                "bias": {"shape": [4], "weight": True},
                "scale": {"shape": [4], "weight": True},
                "shift": {"shape": [4], "weight": True},
            },
            {"stride": [2, 1], "before": [1, 0], "after": [0, 1], "dilation": [1, 1], "groups": 2},
            dtypes=["float32"],
            values="tame",
            tf32=True,
            compare="roughly",
        ),
        Trial(
            rewrite_fold_batch_norm_deconvolve_2,
            {
                "x": {"shape": [2, 4, 5, 6]},
                "weight": {"shape": [4, 2, 2, 3], "weight": True},
                "bias": {"shape": [4], "weight": True},
                "scale": {"shape": [4], "weight": True},
                "shift": {"shape": [4], "weight": True},
            },
            {"stride": [2, 1], "before": [1, 0], "after": [0, 1], "dilation": [1, 1], "groups": 2},
            dtypes=["float32"],
            values="tame",
            tf32=True,
            compare="roughly",
        ),
        Trial(
            rewrite_fold_batch_norm_run_2,
            {
                "x": {"shape": [2, 3, 9]},
                "weight": {"shape": [4, 3, 3], "weight": True},
                "scale": {"shape": [4], "weight": True, "dtype": "float32"},
                "shift": {"shape": [4], "weight": True, "dtype": "float32"},
            },
            dtypes=["float16"],
            values="tame",
            compare="roughly",
        ),
    ],
    "zero_rows_after_product": [
        Trial(
            rewrite_zero_rows_after_product_run_1,
            {
                "mask": {"shape": [2, 1, 3, 1], "dtype": "bool"},
                "x": {"shape": [2, 4, 3, 8]},
                "square": {"shape": [8, 8], "weight": True},
            },
            dtypes=["float16"],
            values="tame",
            compare="roughly",
        ),
        Trial(
            rewrite_zero_rows_after_product__permuted_run_1,
            {
                "mask": {"shape": [2, 1, 3, 1], "dtype": "bool"},
                "x": {"shape": [2, 4, 3, 8]},
                "square": {"shape": [8, 8], "weight": True},
                "tall": {"shape": [32, 16], "weight": True},
            },
            dtypes=["float16"],
            values="tame",
            compare="roughly",
        ),
    ],
    "gelu_apart": [
        Trial(
            rewrite_gelu_apart_run_1,
            {
                "x": {"shape": [1024, 16]},
                "weight": {"shape": [16, 1024], "weight": True},
                "bias": {"shape": [1024]},
            },
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        )
    ],
    "gelu_by_polynomial": [
        Trial(
            rewrite_gelu_by_polynomial_run_1,
            {"x": {"shape": [1024, 1024]}},
            dtypes=["float16", "bfloat16"],
            values="tame",
            compare="closely",
        )
    ],
    "rows_moved_before_norm": [
        Trial(
            rewrite_rows_moved_before_norm_run_1,
            {
                "x": {"shape": [1, 6, 16], "up_to": [3, 6, 16]},
                "scale": {"shape": [16], "weight": True, "dtype": "float32"},
            },
            dtypes=["float16"],
            values="tame",
            compare="roughly",
        )
    ],
    "rows_rolled_before_norm": [
        Trial(
            rewrite_rows_rolled_before_norm_run_1,
            {
                "x": {"shape": [1, 6, 16], "up_to": [3, 6, 16]},
                "scale": {"shape": [16], "weight": True, "dtype": "float32"},
            },
            dtypes=["float16"],
            values="tame",
            compare="roughly",
        )
    ],
    "padded_vocabulary": [
        Trial(
            rewrite_padded_vocabulary_1,
            {"x": {"shape": [2, 16]}, "weight": {"shape": [16, 5001], "weight": True}},
            dtypes=["float16"],
            values="tame",
            compare="roughly",
        )
    ],
    "cache_in_place": [
        Trial(
            rewrite_cache_in_place_run_1,
            {
                "cache": {"shape": [2, 3, 9, 8], "written": True},
                "rows": {"shape": [2, 3, 1, 8], "up_to": [2, 3, 4, 8]},
                "start": {"shape": [], "dtype": "int64", "high": 6},
            },
            dtypes=["float16", "bfloat16", "float32"],
        )
    ],
    "finite_is_no_nan": [
        Trial(
            rewrite_finite_is_no_nan_run_1,
            {"x": {"shape": [4, 3]}, "mask": {"shape": [3], "dtype": "bool"}},
            dtypes=["float32"],
        )
    ],
    "finite_is_no_infinity": [
        Trial(
            rewrite_finite_is_no_infinity_run_1,
            {
                "x": {"shape": [3, 4]},
                "mask": {
                    "shape": [3, 2],
                    "dtype": "bool",
                    "data": [[False, False], [True, False], [True, True]],
                },
                "bias": {"shape": [2], "weight": True, "values": "tame"},
            },
            dtypes=["float32"],
        )
    ],
    "padding_in_convolution": [
        Trial(
            rewrite_padding_in_convolution_run_1,
            {
                "x": {"shape": [1, 8, 6, 6], "up_to": [2, 8, 9, 7]},
                "weight": {"shape": [8, 1, 3, 3], "weight": True},
            },
            dtypes=["float16", "float32"],
            values="tame",
            compare="roughly",
        )
    ],
    "stem_as_overlapping_blocks": [
        Trial(
            rewrite_stem_as_overlapping_blocks_run_1,
            {
                "x": {"shape": [1, 3, 33, 38], "up_to": [3, 3, 33, 38]},
                "weight": {"shape": [8, 3, 7, 8], "weight": True},
                "bias": {"shape": [8], "weight": True},
            },
            values="tame",
            compare="closely",
            dtypes=["float32"],
        ),
        Trial(
            rewrite_stem_as_overlapping_blocks_run_2,
            {"x": {"shape": [2, 3, 32, 37]}, "weight": {"shape": [8, 3, 5, 5], "weight": True}},
            dtypes=["float16"],
            values="tame",
            compare="roughly",
        ),
    ],
    "stem_as_blocks": [
        Trial(
            rewrite_stem_as_blocks_run_1,
            {
                "x": {"shape": [1, 3, 33, 38], "up_to": [3, 3, 33, 38]},
                "weight": {"shape": [8, 3, 6, 4], "weight": True},
                "bias": {"shape": [8], "weight": True},
            },
            values="tame",
            compare="closely",
            dtypes=["float32"],
        ),
        Trial(
            rewrite_stem_as_blocks_run_2,
            {
                "x": {"shape": [2, 3, 32, 37]},
                "small": {"shape": [8, 3, 3, 3], "weight": True},
                "patch": {"shape": [8, 3, 5, 5], "weight": True},
            },
            dtypes=["float16"],
            values="tame",
            compare="roughly",
        ),
    ],
    "max_pooling_by_slices": [
        Trial(
            rewrite_max_pooling_by_slices_run_1,
            {"x": {"shape": [2, 4, 15, 16]}},
            dtypes=["float16", "float32"],
            compare="closely",
        ),
        Trial(
            rewrite_max_pooling_by_slices_run_2,
            {"x": {"shape": [1, 2, 4, 4], "up_to": [2, 2, 9, 7]}},
            compare="closely",
            dtypes=["float32"],
        ),
    ],
    "nan_by_average_pooling": [
        Trial(
            rewrite_nan_by_average_pooling_run_1,
            {"x": {"shape": [2, 4, 15, 16]}},
            dtypes=["float16", "float32"],
        )
    ],
    "average_pooling_in_halves": [
        Trial(
            rewrite_average_pooling_in_halves_run_1,
            {"x": {"shape": [2, 8, 15, 16]}},
            dtypes=["float16", "bfloat16"],
            values="unit",
            compare="closely",
        )
    ],
    "fold_batch_norm_into_scales": [
        Trial(
            rewrite_fold_batch_norm_into_scales_run_1,
            {
                "x": {"shape": [2, 16, 5, 5]},
                "step": {"data": 0.03125, "weight": True},
                "weight": {"shape": [2, 16, 3, 3], "weight": True},
                "unit": {"data": [0.125, 0.0625], "weight": True},
                "scale": {"data": [-0.5, 3], "weight": True},
                "shift": {"shape": [2], "weight": True},
            },
            values="tame",
            compare="roughly",
            dtypes=["float32"],
        ),
        Trial(
            rewrite_fold_batch_norm_into_scales__rounded_run_1,
            {
                "x": {"shape": [2, 16, 5, 5]},
                "step": {"data": 0.03125, "weight": True},
                "weight": {"shape": [2, 16, 3, 3], "weight": True},
                "unit": {"data": [0.125, 0.0625], "weight": True},
                "scale": {"data": [-0.5, 3], "weight": True},
                "shift": {"shape": [2], "weight": True},
            },
            values="tame",
            compare="roughly",
            dtypes=["float32"],
        ),
    ],
    "models_own_pairs_as_layers": [
        Trial(
            rewrite_models_own_pairs_as_layers_run_1,
            {
                "x": {"shape": [4, 32], "dtype": "int8"},
                "levels": {"shape": [32, 2], "dtype": "int8", "weight": True},
                "scales": {"data": [0.125, 0.03], "weight": True},
            },
            compare="roughly",
            dtypes=["float32"],
        )
    ],
    "weight_stays_narrow": [
        Trial(
            rewrite_weight_stays_narrow_run_1,
            {
                "x": {"shape": [4, 64]},
                "levels": {"shape": [64, 2], "dtype": "int8", "high": 8, "weight": True},
                "scales": {"data": [0.125, 0.03], "dtype": "float32", "weight": True},
            },
            dtypes=["float16", "bfloat16"],
            values="tame",
            compare="roughly",
        )
    ],
    "joined_projections": [
        Trial(
            rewrite_joined_projections_run_1,
            {
                "x": {"shape": [1, 1, 32], "up_to": [1, 5, 32]},
                "wide": {"shape": [32, 32], "weight": True},
                "thin": {"shape": [32, 8], "weight": True},
            },
            shares_weights=True,
            dtypes=["bfloat16"],
            values="unit",
            compare="roughly",
        )
    ],
    "row_as_sum": [
        Trial(
            rewrite_row_as_sum_1,
            {"x": {"shape": [1, 1, 1024]}, "weight": {"shape": [1024, 1032], "weight": True}},
            dtypes=["float16", "bfloat16"],
            shares_weights=True,
            values="unit",
            compare="roughly",
        ),
        Trial(
            rewrite_row_as_sum_1,
            {"x": {"shape": [1, 1, 1032]}, "weight": {"shape": [1032, 512], "weight": True}},
            dtypes=["float16", "bfloat16"],
            shares_weights=True,
            values="unit",
            compare="roughly",
        ),
        Trial(
            rewrite_row_as_sum_run_3,
            {"x": {"shape": [1, 1032]}, "weight": {"shape": [1032, 512], "weight": True}},
            shares_weights=True,
            dtypes=["float16"],
            values="unit",
        ),
    ],
    "input_transposed_once": [
        Trial(
            rewrite_input_transposed_once_run_1,
            {
                "x": {"shape": [1, 64, 4, 4], "up_to": [4, 64, 64, 64]},
                "weight": {"shape": [8, 64, 1, 1], "weight": True},
            },
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        )
    ],
    "small_image_mean_by_pooling": [
        Trial(
            rewrite_small_image_mean_by_pooling_run_1,
            {
                "x": {"shape": [1, 8, 14, 13], "up_to": [32, 8, 14, 13]},
                "weight": {"shape": [256, 8, 1, 1], "weight": True},
            },
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        )
    ],
    "image_mean_in_runs": [
        Trial(
            rewrite_image_mean_in_runs_run_1,
            {
                "x": {"shape": [1, 8, 3, 5], "up_to": [4, 8, 70, 64]},
                "weight": {"shape": [64, 8, 1, 1], "weight": True},
            },
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        )
    ],
    "image_norm_in_runs": [
        Trial(
            rewrite_image_norm_in_runs_run_1,
            {
                "x": {"shape": [1, 8, 3, 5], "up_to": [4, 8, 70, 64]},
                "weight": {"shape": [64, 8, 1, 1], "weight": True},
            },
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        )
    ],
    "sum_in_the_outputs_order": [
        Trial(
            rewrite_sum_in_the_outputs_order_run_1,
            {"x": {"shape": [1, 3, 2, 64], "up_to": [4, 64, 64, 64]}},
            values="tame",
            dtypes=["float32"],
        )
    ],
    "norm_over_channels": [
        Trial(
            rewrite_norm_over_channels_run_1,
            {
                "x": {"shape": [1, 3, 2, 64], "up_to": [4, 64, 64, 64]},
                "scale": {"shape": [64], "weight": True, "dtype": "float32"},
            },
            dtypes=["float16"],
            values="tame",
            compare="roughly",
        )
    ],
    "void_before_product": [
        Trial(
            rewrite_void_before_product_run_1,
            {
                "failed": {"shape": [], "dtype": "bool"},
                "x": {"shape": [3, 8]},
                "weight": {"shape": [8, 32], "weight": True},
            },
            values="tame",
            compare="closely",
            dtypes=["float32"],
        )
    ],
    "void_before_epilogue": [
        Trial(
            rewrite_void_before_epilogue_run_1,
            {
                "failed": {"shape": [], "dtype": "bool"},
                "x": {"shape": [3, 8]},
                "weight": {"shape": [8, 32], "weight": True},
                "bias": {"shape": [32], "weight": True},
            },
            dtypes=["float16", "float32"],
            values="tame",
            compare="closely",
        ),
        Trial(
            rewrite_void_before_epilogue__reshape_run_1,
            {
                "failed": {"shape": [], "dtype": "bool"},
                "x": {"shape": [3, 8]},
                "weight": {"shape": [8, 32], "weight": True},
                "bias": {"shape": [32], "weight": True},
            },
            dtypes=["float16", "float32"],
            values="tame",
            compare="closely",
        ),
        Trial(
            rewrite_void_before_epilogue__slice_run_1,
            {
                "failed": {"shape": [], "dtype": "bool"},
                "x": {"shape": [3, 8]},
                "weight": {"shape": [8, 32], "weight": True},
                "bias": {"shape": [32], "weight": True},
            },
            dtypes=["float16", "float32"],
            values="tame",
            compare="closely",
        ),
        Trial(
            rewrite_void_before_epilogue__cast_run_1,
            {
                "failed": {"shape": [], "dtype": "bool"},
                "x": {"shape": [3, 8]},
                "weight": {"shape": [8, 32], "weight": True},
                "bias": {"shape": [32], "weight": True},
            },
            dtypes=["float16", "float32"],
            values="tame",
            compare="closely",
        ),
    ],
    "void_by_a_row": [
        Trial(
            rewrite_void_by_a_row_run_1,
            {"failed": {"shape": [], "dtype": "bool"}, "x": {"shape": [256, 256]}},
            dtypes=["float16", "float32"],
        )
    ],
    "open_scores_scaled": [
        Trial(
            rewrite_open_scores_scaled_run_1,
            {"query": {"shape": [2, 5, 16]}, "key": {"shape": [2, 9, 16]}},
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        ),
        Trial(
            rewrite_open_scores_scaled__masked_run_1,
            {"query": {"shape": [2, 5, 16]}, "key": {"shape": [2, 9, 16]}},
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        ),
        Trial(
            rewrite_open_scores_scaled__causal_1,
            {
                "query": {"shape": [1, 4, 256, 64]},
                "key": {"shape": [1, 2, 256, 64]},
                "value": {"shape": [1, 2, 256, 64]},
            },
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        ),
    ],
    "constant_key_by_products": [
        Trial(
            rewrite_constant_key_by_products_run_1,
            {
                "query": {"shape": [2, 4, 256, 64]},
                "key": {"shape": [1, 2, 300, 64], "weight": True},
                "value": {"shape": [2, 2, 300, 64]},
            },
            dtypes=["float16", "bfloat16"],
            values="unit",
            compare="roughly",
        )
    ],
    "shared_query_by_products": [
        Trial(
            rewrite_shared_query_by_products_run_1,
            {
                "query": {"shape": [1, 2, 256, 64]},
                "a": {"shape": [1, 2, 256, 64]},
                "b": {"shape": [1, 2, 256, 64]},
            },
            dtypes=["bfloat16"],
            values="unit",
            compare="roughly",
        )
    ],
    "quantized_attention_by_products": [
        Trial(
            rewrite_quantized_attention_by_products_run_1,
            {
                "query": {"shape": [1, 2, 256, 64]},
                "key": {"shape": [1, 2, 256, 64]},
                "value": {"shape": [1, 2, 256, 64]},
                "weight": {"shape": [128, 64], "weight": True},
                "scales": {"shape": [64], "weight": True},
            },
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        )
    ],
    "siblings_as_one_product": [
        Trial(
            rewrite_siblings_as_one_product_run_1,
            {
                "x": {"shape": [1, 1, 32], "up_to": [1, 5, 32]},
                "wide": {"shape": [32, 32], "weight": True},
                "thin": {"shape": [32, 8], "weight": True},
            },
            dtypes=["float16", "bfloat16"],
            values="unit",
            compare="roughly",
        )
    ],
    "quantized_siblings_apart": [
        Trial(
            rewrite_quantized_siblings_apart_run_1,
            {
                "x": {"shape": [1, 3, 64]},
                "weight": {"shape": [64, 32], "weight": True},
                "scales": {"shape": [32], "weight": True},
            },
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        )
    ],
    "convolution_in_one_dimension": [
        Trial(
            rewrite_convolution_in_one_dimension_convolve_1,
            {"x": {"shape": [2, 4, 9]}, "weight": {"shape": [4, 2, 3]}, "bias": None},
            {"stride": [2], "before": [1], "after": [0], "dilation": [1], "groups": 2},
            dtypes=["float32"],
            values="tame",
            compare="closely",
        ),
        Trial(
            rewrite_convolution_in_one_dimension_deconvolve_1,
            {"x": {"shape": [2, 4, 9]}, "weight": {"shape": [4, 2, 3]}, "bias": None},
            {"stride": [2], "before": [1], "after": [0], "dilation": [1], "groups": 2},
            dtypes=["float32"],
            values="tame",
            compare="closely",
        ),
    ],
    "groups_apart_from_gather": [
        Trial(
            rewrite_groups_apart_from_gather_run_1,
            {
                "x": {"shape": [1, 3, 4], "up_to": [6, 70, 4]},
                "weight": {"shape": [4, 1, 5], "weight": True},
            },
            dtypes=["bfloat16", "float32"],
            values="unit",
            compare="roughly",
        )
    ],
    "deconvolution_in_3d": [
        Trial(
            rewrite_deconvolution_in_3d_1,
            {
                "x": {"shape": [1, 4, 3, 4, 2]},
                "weight": {"shape": [4, 3, 2, 3, 2]},
                "bias": {"shape": [6]},
            },
            {
                "stride": [2, 1, 3],
                "before": [0, 1, 0],
                "after": [-1, 1, 0],
                "dilation": [1, 2, 1],
                "groups": 2,
            },
            dtypes=["float32"],
            values="tame",
            compare="closely",
        )
    ],
    "uneven_deconvolution": [
        Trial(
            rewrite_uneven_deconvolution_1,
            {
                "x": {"shape": [1, 4, 3, 4], "up_to": [2, 4, 6, 5]},
                "weight": {"shape": [4, 3, 2, 3], "weight": True},
                "bias": None,
            },
            {"stride": [2, 1], "before": [0, 1], "after": [0, 1], "dilation": [1, 1], "groups": 2},
            dtypes=["float32"],
            values="tame",
            compare="closely",
        )
    ],
    "dilated_deconvolution": [
        Trial(
            rewrite_dilated_deconvolution_1,
            {
                "x": {"shape": [1, 2, 4, 5]},
                "weight": {"shape": [2, 3, 3, 2], "weight": True},
                "bias": None,
            },
            {"stride": [2, 1], "before": [1, 0], "after": [1, 0], "dilation": [2, 3], "groups": 1},
            dtypes=["float32"],
            values="tame",
            compare="closely",
        )
    ],
    "lengthened_deconvolution": [
        Trial(
            rewrite_lengthened_deconvolution_1,
            {
                "x": {"shape": [1, 2, 4, 5]},
                "weight": {"shape": [2, 3, 3, 2], "weight": True},
                "bias": None,
            },
            {"stride": [3, 2], "before": [0, 1], "after": [-2, 1], "dilation": [1, 1], "groups": 1},
            dtypes=["float32"],
            values="tame",
            compare="closely",
        ),
        Trial(
            rewrite_lengthened_deconvolution_1,
            {
                "x": {"shape": [1, 2, 4, 5]},
                "weight": {"shape": [2, 3, 3, 2], "weight": True},
                "bias": None,
            },
            {"stride": [3, 2], "before": [0, 1], "after": [-2, 1], "dilation": [1, 1], "groups": 1},
            dtypes=["float32"],
            tf32=True,
            values="tame",
            compare="roughly",
        ),
    ],
    "channel_affine_as_arithmetic": [
        Trial(
            rewrite_channel_affine_as_arithmetic_1,
            {"x": {"shape": [2, 3, 4]}, "scale": {"shape": [3]}, "shift": {"shape": [3]}},
            dtypes=["float32"],
            values="tame",
            compare="closely",
        )
    ],
    "standardize_as_arithmetic": [
        Trial(
            rewrite_standardize_as_arithmetic_1,
            {"x": {"shape": [2, 3, 4]}, "scale": {"shape": [3, 4]}, "shift": {"shape": [3, 4]}},
            {"count": 2, "eps": 0.0},
            dtypes=["float32"],
            values="tame",
            compare="closely",
        ),
        Trial(
            rewrite_standardize_as_arithmetic_1,
            {
                "x": {"shape": [2, 3], "up_to": [2, 8]},
                "scale": {"shape": []},
                "shift": {"shape": []},
            },
            {"count": 1, "eps": 0.01},
            dtypes=["float32"],
            values="tame",
            compare="closely",
        ),
    ],
    "softmax_of_vector": [
        Trial(
            rewrite_softmax_of_vector_1,
            {"x": {"shape": [5]}},
            {"dim": 0},
            dtypes=["float32"],
            values="tame",
            compare="closely",
        )
    ],
    "long_groups_in_runs": [
        Trial(
            rewrite_long_groups_in_runs_1,
            {
                "x": {"shape": [1, 16, 3, 1], "up_to": [2, 16, 70, 1]},
                "weight": {"shape": [8, 8, 64, 1], "weight": True},
                "bias": {"shape": [8], "weight": True},
            },
            {"before": [33, 0], "after": [30, 0], "groups": 2},
            dtypes=["float16", "bfloat16", "float32"],
            tf32=True,
            values="unit",
            compare="roughly",
        ),
        Trial(
            rewrite_long_groups_in_runs_1,
            {
                "x": {"shape": [1, 16, 4, 50]},
                "weight": {"shape": [4, 8, 2, 36], "weight": True},
                "bias": None,
            },
            {"before": [1, 0], "after": [0, 3], "groups": 2},
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        ),
    ],
    "far_taps_apart": [
        Trial(
            rewrite_far_taps_apart_1,
            {
                "x": {"shape": [1, 32, 9, 9], "up_to": [2, 32, 40, 37]},
                "weight": {"shape": [8, 32, 3, 3], "weight": True},
                "bias": {"shape": [8], "weight": True},
            },
            {"before": [16, 3], "after": [16, 2], "dilation": [16, 3]},
            dtypes=["float16", "bfloat16", "float32"],
            tf32=True,
            values="unit",
            compare="roughly",
        )
    ],
    "single_pixel_as_sum": [
        Trial(
            rewrite_single_pixel_as_sum_1,
            {
                "x": {"shape": [1, 512, 1, 1]},
                "weight": {"shape": [24, 512, 1, 1], "weight": True},
                "bias": {"shape": [24], "weight": True},
            },
            {"stride": [1, 1], "dilation": [1, 1]},
            dtypes=["float16", "bfloat16"],
            values="unit",
            compare="roughly",
        )
    ],
    "thin_product_as_sum": [
        Trial(
            rewrite_thin_product_as_sum_1,
            {"a": {"shape": [2, 3, 9]}, "b": {"shape": [9, 1]}},
            dtypes=["float16", "float32"],
            values="tame",
            compare="closely",
        ),
        Trial(
            rewrite_thin_product_as_sum_1,
            {"a": {"shape": [5, 3]}, "b": {"shape": [2, 3, 4]}},
            dtypes=["float32"],
            values="tame",
            compare="closely",
        ),
    ],
    "exact_rows_as_sums": [
        Trial(
            rewrite_exact_rows_as_sums_1,
            {
                "x": {"shape": [2, 1, 512], "up_to": [2, 2, 512]},
                "weight": {"shape": [512, 520], "weight": True},
            },
            dtypes=["float32"],
            values="tame",
            compare="closely",
        )
    ],
    "exact_large_product": [
        Trial(
            rewrite_exact_large_product_1,
            {
                "x": {"shape": [1, 3, 515], "up_to": [2, 130, 515]},
                "weight": {"shape": [515, 520], "weight": True},
            },
            dtypes=["float32"],
            values="tame",
            compare="closely",
        ),
        Trial(
            rewrite_exact_large_product_run_2,
            {"x": {"shape": [4096, 200]}, "weight": {"shape": [200, 96], "weight": True}},
            values="tame",
            compare="closely",
            dtypes=["float32"],
        ),
        Trial(
            rewrite_exact_large_product_run_3,
            {"x": {"shape": [256, 515]}, "weight": {"shape": [515, 520], "weight": True}},
            values="tame",
            compare="closely",
            dtypes=["float32"],
        ),
    ],
    "exact_product": [
        Trial(
            rewrite_exact_product_1,
            {"a": {"shape": [5, 16]}, "b": {"shape": [16, 7]}},
            dtypes=["float32"],
            values="tame",
            compare="closely",
        ),
        Trial(
            rewrite_exact_product_1,
            {"a": {"shape": [2, 5, 200]}, "b": {"shape": [200, 7], "weight": True}},
            dtypes=["float32"],
            values="tame",
            compare="closely",
        ),
        Trial(
            rewrite_exact_product_1,
            {
                "a": {"shape": [2, 1, 300], "up_to": [2, 7, 300]},
                "b": {"shape": [300, 256], "weight": True},
            },
            dtypes=["float32"],
            values="tame",
            compare="closely",
        ),
        Trial(
            rewrite_exact_product_run_4,
            {"x": {"shape": [6, 7, 5]}, "y": {"shape": [6, 7, 5]}},
            values="tame",
            compare="closely",
            dtypes=["float32"],
        ),
    ],
    "exact_thin_convolution": [
        Trial(
            rewrite_exact_thin_convolution_convolve_1,
            {
                "x": {"shape": [2, 10, 5, 6]},
                "weight": {"shape": [10, 10, 3, 3], "weight": True},
                "bias": {"shape": [10]},
            },
            {"stride": [1, 1], "before": [1, 1], "after": [1, 1], "dilation": [1, 1], "groups": 1},
            dtypes=["float32"],
            values="tame",
            compare="closely",
        ),
        Trial(
            rewrite_exact_thin_convolution_deconvolve_1,
            {
                "x": {"shape": [2, 10, 5, 6]},
                "weight": {"shape": [10, 10, 3, 3], "weight": True},
                "bias": {"shape": [10]},
            },
            {"stride": [1, 1], "before": [1, 1], "after": [1, 1], "dilation": [1, 1], "groups": 1},
            dtypes=["float32"],
            values="tame",
            compare="closely",
        ),
    ],
    "exact_convolution": [
        Trial(
            rewrite_exact_convolution_convolve_1,
            {
                "x": {"shape": [2, 16, 5, 6]},
                "weight": {"shape": [16, 8, 3, 3], "weight": True},
                "bias": {"shape": [16]},
            },
            {"stride": [1, 2], "before": [1, 1], "after": [1, 0], "dilation": [1, 1], "groups": 2},
            dtypes=["float32"],
            values="tame",
            compare="closely",
        ),
        Trial(
            rewrite_exact_convolution_deconvolve_1,
            {
                "x": {"shape": [2, 16, 5, 6]},
                "weight": {"shape": [16, 8, 3, 3], "weight": True},
                "bias": {"shape": [16]},
            },
            {"stride": [1, 2], "before": [1, 1], "after": [1, 0], "dilation": [1, 1], "groups": 2},
            dtypes=["float32"],
            values="tame",
            compare="closely",
        ),
        Trial(
            rewrite_exact_convolution_run_2,
            {
                "x": {"shape": [1, 256, 2, 3], "up_to": [2, 256, 5, 4]},
                "weight": {"shape": [256, 3, 4, 6], "weight": True},
                "bias": {"shape": [6]},
            },
            values="tame",
            compare="closely",
            dtypes=["float32"],
        ),
    ],
    "convolution_of_rounded": [
        Trial(
            rewrite_convolution_of_rounded_1,
            {
                "x": {"shape": [2, 64, 5, 6]},
                "weight": {"shape": [64, 64, 3, 3], "weight": True},
                "bias": {"shape": [64]},
            },
            {"stride": [1, 1], "before": [1, 1], "after": [1, 1], "dilation": [1, 1], "groups": 1},
            dtypes=["float32"],
            values="tame",
            tf32=True,
            compare="roughly",
        )
    ],
    "narrow_convolution_of_parts": [
        Trial(
            rewrite_narrow_convolution_of_parts_1,
            {
                "x": {"shape": [2, 1, 5, 6], "up_to": [4, 1, 5, 6]},
                "weight": {"shape": [8, 1, 3, 3], "weight": True},
                "bias": {"shape": [8]},
            },
            {"stride": [1, 1], "before": [1, 1], "after": [1, 1], "dilation": [1, 1], "groups": 1},
            dtypes=["float32"],
            values="tame",
            tf32=True,
            compare="roughly",
        ),
        Trial(
            rewrite_narrow_convolution_of_parts_1,
            {
                "x": {"shape": [2, 20, 5, 6]},
                "weight": {"shape": [16, 20, 3, 3], "weight": True},
                "bias": {"shape": [16]},
            },
            {"stride": [1, 1], "before": [1, 1], "after": [1, 1], "dilation": [1, 1], "groups": 1},
            dtypes=["float32"],
            values="tame",
            tf32=True,
            compare="roughly",
        ),
    ],
    "narrow_convolution_of_rounded": [
        Trial(
            rewrite_narrow_convolution_of_rounded_1,
            {
                "x": {"shape": [2, 64, 5, 6]},
                "weight": {"shape": [64, 16, 3, 3], "weight": True},
                "bias": {"shape": [64]},
            },
            {"stride": [1, 1], "before": [1, 1], "after": [1, 1], "dilation": [1, 1], "groups": 4},
            dtypes=["float32"],
            values="tame",
            tf32=True,
            compare="roughly",
        )
    ],
    "head_summed_in_float32": [
        Trial(
            rewrite_head_summed_in_float32_run_1,
            {
                "x": {"shape": [2, 8, 4]},
                "first": {"shape": [4, 256], "weight": True},
                "weight": {"shape": [256, 10], "weight": True},
            },
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        )
    ],
    "long_half_sum_in_runs": [
        Trial(
            rewrite_long_half_sum_in_runs_1,
            {"x": {"shape": [4, 2500]}, "weight": {"shape": [2500, 8], "weight": True}},
            dtypes=["float16"],
            fp16_mode=True,
            values="unit",
            compare="roughly",
        )
    ],
    "half_product_summed_in_float32": [
        Trial(
            rewrite_half_product_summed_in_float32_1,
            {"a": {"shape": [5, 16]}, "b": {"shape": [16, 7]}},
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        ),
        Trial(
            rewrite_half_product_summed_in_float32_1,
            {"a": {"shape": [2, 5, 16]}, "b": {"shape": [16, 7], "weight": True}},
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        ),
        Trial(
            rewrite_half_product_summed_in_float32_1,
            {"a": {"shape": [5, 16], "weight": True}, "b": {"shape": [2, 16, 7]}},
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        ),
    ],
    "mask_apart_from_positions": [
        Trial(
            rewrite_mask_apart_from_positions_run_1,
            {"x": {"shape": [1, 3, 20], "up_to": [6, 70, 20]}},
            dtypes=["float16", "bfloat16"],
            values="unit",
            compare="roughly",
        )
    ],
    "lone_share": [
        Trial(
            rewrite_lone_share_1,
            {"x": {"shape": [16, 1, 16]}},
            {"dim": 1},
            dtypes=["float16", "bfloat16", "float32"],
        )
    ],
    "running_sum_by_shifts": [
        Trial(
            rewrite_running_sum_by_shifts_run_1,
            {"x": {"shape": [2, 3, 1], "up_to": [3, 9, 13]}},
            values="tame",
            compare="closely",
            dtypes=["float32"],
        )
    ],
    "chained_short_sums": [
        Trial(
            rewrite_chained_short_sums_run_1,
            {"x": {"shape": [4, 4]}},
            dtypes=["int32", "float32"],
            values="unit",
            compare="closely",
        )
    ],
    "heads_moved_at_once": [
        Trial(
            rewrite_heads_moved_at_once_run_1,
            {
                "x": {"shape": [1, 3, 64], "up_to": [2, 64, 64]},
                "square": {"shape": [64, 64], "weight": True},
                "wide": {"shape": [64, 128], "weight": True},
            },
            dtypes=["float16", "bfloat16"],
            values="unit",
            compare="roughly",
        ),
        Trial(
            rewrite_heads_moved_at_once__joined_run_1,
            {
                "x": {"shape": [1, 3, 64], "up_to": [2, 64, 64]},
                "weight": {"shape": [64, 192], "weight": True},
            },
            dtypes=["float16", "bfloat16"],
            values="unit",
            compare="roughly",
        ),
    ],
    "uint8_as_comparison": [
        Trial(
            rewrite_uint8_as_comparison_1,
            {"x": {"dtype": "uint8", "shape": [3], "data": [0, 4, 255]}},
            dtypes=["float32"],
        )
    ],
    "least_integer_apart": [
        Trial(
            rewrite_least_integer_apart_1,
            {"x": {"dtype": "int64", "shape": [3], "data": [-9223372036854775808, -1, 5]}},
            dtypes=["int32"],
        )
    ],
    "layer_between_casts": [
        Trial(
            rewrite_layer_between_casts_1,
            {"x": {"dtype": "int32"}},
            {"dtype": FLOAT16},
            dtypes=["float32"],
        ),
        Trial(
            rewrite_layer_between_casts_1,
            {"x": {"dtype": "int64"}},
            {"dtype": BFLOAT16},
            dtypes=["float32"],
        ),
    ],
    "product_rounded_apart": [
        Trial(
            rewrite_product_rounded_apart_add_1,
            {"left": {}, "right": {}, "other": {}},
            dtypes=["float16"],
            values="tame",
        ),
        Trial(
            rewrite_product_rounded_apart_sub_1,
            {"left": {}, "right": {}, "other": {}},
            dtypes=["float16"],
            values="tame",
        ),
        Trial(
            rewrite_product_rounded_apart__second_add_1,
            {"other": {}, "left": {}, "right": {}},
            dtypes=["float16"],
            values="tame",
        ),
        Trial(
            rewrite_product_rounded_apart__second_sub_1,
            {"other": {}, "left": {}, "right": {}},
            dtypes=["float16"],
            values="tame",
        ),
    ],
    "products_kept_apart": [
        Trial(
            rewrite_products_kept_apart_run_1,
            {"x": {"shape": [16, 16]}, "y": {"shape": [16, 16]}},
            values="tame",
            tf32=True,
            compare="roughly",
            dtypes=["float32"],
        )
    ],
    "convolution_after_addend": [
        Trial(
            rewrite_convolution_after_addend_run_1,
            {
                "x": {"shape": [1, 32, 6, 6], "up_to": [3, 32, 7, 6]},
                "wide": {"shape": [32, 32, 3, 3], "weight": True},
                "point": {"shape": [32, 32, 1, 1], "weight": True},
                "bias": {"shape": [32], "weight": True},
            },
            dtypes=["float16", "bfloat16", "float32"],
            values="unit",
            tf32=True,
            compare="roughly",
        )
    ],
    "convolutions_kept_apart": [
        Trial(
            rewrite_convolutions_kept_apart_run_1,
            {"x": {"shape": [1, 32, 6, 6]}, "weight": {"shape": [32, 32, 3, 3], "weight": True}},
            values="unit",
            tf32=True,
            compare="roughly",
            dtypes=["float32"],
        )
    ],
    "pointwise_convolutions_apart": [
        Trial(
            rewrite_pointwise_convolutions_apart_run_1,
            {"x": {"shape": [2, 256, 3, 3]}, "weight": {"shape": [256, 256, 1, 1], "weight": True}},
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        )
    ],
    "float8_inputs_apart": [
        Trial(
            rewrite_float8_inputs_apart_run_1,
            {
                "x": {"shape": [128, 64]},
                "weight": {"shape": [64, 64], "weight": True},
                "scales": {"shape": [64], "weight": True},
            },
            values="unit",
            compare="roughly",
            dtypes=["float32"],
        )
    ],
    "unfused_cast_to_bfloat16": [
        Trial(
            rewrite_unfused_cast_to_bfloat16_run_1,
            {"a": {"shape": [8, 24]}, "b": {"shape": [24, 8]}},
            values="unit",
            tf32=True,
            compare="closely",
            dtypes=["float32"],
        )
    ],
    "unfused_widening": [
        Trial(
            rewrite_unfused_widening_run_1,
            {"a": {"shape": [8, 24]}, "b": {"shape": [24, 8]}},
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        )
    ],
    "unfused_cast_to_integer": [
        Trial(
            rewrite_unfused_cast_to_integer_run_1,
            {"a": {"shape": [8, 24]}, "b": {"shape": [24, 8]}},
            dtypes=["float16"],
            values="unit",
        )
    ],
    "product_as_output": [
        Trial(
            rewrite_product_as_output_run_1,
            {"a": {"shape": [256, 24]}, "b": {"shape": [24, 256], "weight": True}},
            dtypes=["bfloat16"],
            values="unit",
            compare="closely",
        )
    ],
    "unfused_bfloat16_output": [
        Trial(
            rewrite_unfused_bfloat16_output_run_1,
            {"a": {"shape": [8, 24]}, "b": {"shape": [24, 8]}},
            dtypes=["bfloat16"],
            values="unit",
            compare="closely",
        )
    ],
    "repeated_output_apart": [
        Trial(
            rewrite_repeated_output_apart_run_1,
            {"x": {"shape": [16, 16]}},
            dtypes=["bool", "uint8", "int64", "float16", "float32"],
        )
    ],
    "attention_operands_apart": [
        Trial(
            rewrite_attention_operands_apart_run_1,
            {
                "query": {"shape": [1, 8, 256, 64]},
                "key": {"shape": [1, 2, 256, 64]},
                "value": {"shape": [1, 2, 256, 64]},
            },
            dtypes=["bfloat16"],
            values="tame",
            compare="roughly",
        )
    ],
    "resize_by_gathers": [
        Trial(
            rewrite_resize_by_gathers_1,
            {"x": {"shape": [1, 2, 3, 4], "up_to": [1, 2, 5, 9]}},
            {"sizes": [7, 6], "align_corners": False},
            dtypes=["float32"],
            values="tame",
            compare="closely",
        ),
        Trial(
            rewrite_resize_by_gathers_1,
            {"x": {"shape": [1, 2, 3, 4], "up_to": [1, 2, 5, 9]}},
            {"sizes": [7, 6], "align_corners": True},
            dtypes=["float32"],
            values="tame",
            compare="closely",
        ),
    ],
    "branch_resized_by_gathers": [
        Trial(
            rewrite_branch_resized_by_gathers_run_1,
            {"x": {"shape": [1, 2, 4, 5], "up_to": [3, 2, 4, 5]}},
            values="tame",
            compare="closely",
            dtypes=["float32"],
        )
    ],
    "minus_infinity_pooled_apart": [
        Trial(
            rewrite_minus_infinity_pooled_apart_run_1,
            {"x": {"shape": [2, 4, 15, 16]}},
            dtypes=["float16", "float32"],
            values="tame",
        )
    ],
    "depthwise_in_float32": [
        Trial(
            rewrite_depthwise_in_float32_1,
            {
                "x": {"shape": [1, 8, 6, 6]},
                "weight": {"shape": [8, 1, 3, 3], "weight": True},
                "bias": {"shape": [8], "weight": True},
            },
            {"stride": [1, 1], "before": [1, 1], "after": [1, 1], "dilation": [1, 1], "groups": 8},
            dtypes=["bfloat16"],
            values="unit",
            compare="closely",
        )
    ],
    "spare_groups": [
        Trial(
            rewrite_spare_groups_run_1,
            {
                "x": {"shape": [1, 8, 4, 4], "up_to": [2, 8, 9, 7]},
                "first": {"shape": [4, 4, 1, 1], "weight": True},
                "second": {"shape": [6, 4, 3, 3], "weight": True},
                "bias": {"shape": [6], "weight": True},
            },
            values="tame",
            tf32=True,
            compare="roughly",
            dtypes=["float32"],
        )
    ],
    "narrow_groups_with_general_kernels": [
        Trial(
            rewrite_narrow_groups_with_general_kernels_1,
            {
                "x": {"shape": [1, 32, 6, 6], "up_to": [3, 32, 6, 6]},
                "weight": {"shape": [32, 4, 3, 3], "weight": True},
                "bias": None,
            },
            {"stride": [1, 1], "before": [1, 1], "after": [1, 1], "dilation": [1, 1], "groups": 8},
            dtypes=["float32"],
            tf32=True,
            values="tame",
            compare="roughly",
        )
    ],
    "view_through_gather": [
        Trial(
            rewrite_view_through_gather_run_1,
            {"x": {"shape": [40, 1]}},
            values="tame",
            compare="closely",
            dtypes=["float32"],
        ),
        Trial(
            rewrite_view_through_gather_run_2,
            {"x": {"shape": [9, 1], "up_to": [40, 1]}},
            values="tame",
            compare="closely",
            dtypes=["float32"],
        ),
        Trial(
            rewrite_view_through_gather_run_3,
            {"x": {"shape": [40, 24]}},
            values="tame",
            compare="closely",
            dtypes=["float32"],
        ),
        Trial(
            rewrite_view_through_gather_run_4,
            {"x": {"shape": [8, 40]}},
            values="tame",
            compare="closely",
            dtypes=["float32"],
        ),
    ],
    "heads_apart_from_batch": [
        Trial(
            rewrite_heads_apart_from_batch_1,
            {"x": {"shape": [5, 2, 12]}},
            {"length": 5, "count": 6, "width": 4, "order": [1, 0, 2]},
            dtypes=["float16", "bfloat16"],
        ),
        Trial(
            rewrite_heads_apart_from_batch_1,
            {"x": {"shape": [10, 12]}},
            {"length": 5, "count": 6, "width": 4, "order": [1, 2, 0]},
            dtypes=["float16"],
        ),
        Trial(
            rewrite_heads_apart_from_batch_run_3,
            {"x": {"shape": [2, 1, 12], "up_to": [5, 3, 12]}},
            dtypes=["float16"],
        ),
    ],
    "rows_restored_before_reshape": [
        Trial(
            rewrite_rows_restored_before_reshape_run_1,
            {"a": {"shape": [2, 3, 24]}, "b": {"shape": [24, 8]}},
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        ),
        Trial(
            rewrite_rows_restored_before_reshape_run_2,
            {"a": {"shape": [2, 3, 24]}, "b": {"shape": [24, 8]}},
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        ),
    ],
    "slice_after_gather": [
        Trial(
            rewrite_slice_after_gather_run_1,
            {"x": {"shape": [8, 16]}, "y": {"shape": [8, 16]}},
            values="tame",
            compare="closely",
            dtypes=["float32"],
        ),
        Trial(
            rewrite_slice_after_gather__take_run_1,
            {"x": {"shape": [8, 16], "up_to": [12, 16]}},
            values="tame",
            compare="closely",
            dtypes=["float32"],
        ),
    ],
    "dynamic_product_as_convolution": [
        Trial(
            rewrite_dynamic_product_as_convolution_1,
            {
                "x": {"shape": [1, 1, 272], "up_to": [3, 41, 272]},
                "weight": {"shape": [272, 264], "weight": True},
            },
            dtypes=["float16", "bfloat16"],
            values="unit",
            compare="roughly",
        )
    ],
}
FAULTS = {
    "shared_mask_positions": [
        Trial(
            fault_shared_mask_positions_run_1,
            {"x": {"shape": [1, 3, 20], "up_to": [6, 70, 20]}},
            dtypes=["float16", "bfloat16"],
            values="unit",
            compare="roughly",
        )
    ],
    "gather_before_groups": [
        Trial(
            fault_gather_before_groups_run_1,
            {
                "x": {"shape": [1, 3, 4], "up_to": [6, 70, 4]},
                "weight": {"shape": [4, 1, 5], "weight": True},
            },
            values="tame",
            compare="closely",
            dtypes=["float32"],
        )
    ],
    "sequence_first_heads": [
        Trial(
            fault_sequence_first_heads_run_1,
            {
                "x": {"shape": [100, 2, 512]},
                "x_places": {"shape": [100, 1, 512]},
                "y": {"shape": [300, 2, 512]},
                "y_places": {"shape": [300, 1, 512]},
                "square": {"shape": [512, 512], "weight": True},
            },
            dtypes=["float16"],
            values="tame",
            compare="roughly",
        )
    ],
    "constant_attention_key": [
        Trial(
            fault_constant_attention_key_run_1,
            {
                "query": {"shape": [1, 4, 256, 64]},
                "key": {"shape": [1, 4, 256, 64], "weight": True},
                "value": {"shape": [1, 4, 256, 64]},
            },
            dtypes=["float16", "bfloat16"],
            values="tame",
            compare="roughly",
        )
    ],
    "shared_bfloat16_query": [
        Trial(
            fault_shared_bfloat16_query_run_1,
            {
                "query": {"shape": [1, 4, 256, 64]},
                "a": {"shape": [1, 4, 256, 64]},
                "b": {"shape": [1, 4, 256, 64]},
            },
            dtypes=["bfloat16"],
            values="tame",
            compare="roughly",
        )
    ],
    "attention_into_float8": [
        Trial(
            fault_attention_into_float8_run_1,
            {
                "query": {"shape": [1, 4, 256, 64]},
                "key": {"shape": [1, 4, 256, 64]},
                "value": {"shape": [1, 4, 256, 64]},
                "weight": {"shape": [256, 64], "weight": True},
                "scales": {"shape": [64], "weight": True},
            },
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        )
    ],
    "softmax_of_one": [
        Trial(
            fault_softmax_of_one_run_1,
            {
                "query": {"shape": [2, 4, 16, 64]},
                "key": {"shape": [2, 4, 1, 64]},
                "value": {"shape": [2, 4, 1, 64]},
            },
            dtypes=["float16", "float32"],
            tf32=True,
            values="unit",
            compare="roughly",
        )
    ],
    "running_sums_share_axis": [
        Trial(
            fault_running_sums_share_axis_run_1,
            {"x": {"shape": [4, 2]}},
            values="tame",
            compare="closely",
            dtypes=["float32"],
        ),
        Trial(
            fault_running_sums_share_axis_run_2,
            {"x": {"shape": [2, 25, 25]}},
            values="unit",
            compare="closely",
            dtypes=["float32"],
        ),
    ],
    "sibling_products": [
        Trial(
            fault_sibling_products_run_1,
            {
                "x": {"shape": [1, 1, 1024], "up_to": [1, 16, 1024]},
                "wide": {"shape": [1024, 2048], "weight": True},
                "thin": {"shape": [1024, 1024], "weight": True},
            },
            dtypes=["float16"],
            values="tame",
            compare="roughly",
        )
    ],
    "resize_after_branch": [
        Trial(
            fault_resize_after_branch_run_1,
            {"x": {"shape": [1, 1, 8, 8], "up_to": [4, 1, 19, 31]}},
            values="tame",
            compare="roughly",
            dtypes=["float32"],
        )
    ],
    "segformer_batch": [
        Trial(
            fault_segformer_batch_run_1,
            {
                "x": {"shape": [2, 1024, 64]},
                "shrinking": {"shape": [64, 64, 8, 8], "weight": True},
                "square": {"shape": [64, 64], "weight": True},
                "depthwise": {"shape": [64, 1, 3, 3], "weight": True},
            },
            values="tame",
            tf32=True,
            compare="roughly",
            dtypes=["float32"],
        )
    ],
    "float32_detector": [
        Trial(
            fault_float32_detector_run_1,
            {
                "x": {"shape": [1, 100, 256], "up_to": [4, 100, 256]},
                "memory": {"shape": [1, 400, 256]},
                "square": {"shape": [256, 256], "weight": True},
            },
            values="tame",
            tf32=True,
            compare="roughly",
            dtypes=["float32"],
        )
    ],
    "uint8_to_bool": [
        Trial(
            fault_uint8_to_bool_run_1,
            {"x": {"dtype": "uint8", "shape": [3], "data": [0, 4, 255]}},
            dtypes=["float32"],
        ),
        Trial(
            fault_uint8_to_bool_run_2,
            {"x": {"dtype": "uint8", "shape": [16, 16]}},
            dtypes=["float32"],
        ),
    ],
    "least_integer_abs": [
        Trial(
            fault_least_integer_abs_run_1,
            {"x": {"dtype": "int64", "shape": [3], "data": [-9223372036854775808, -1, 5]}},
            dtypes=["float32"],
        )
    ],
    "pooled_minus_infinity": [
        Trial(
            fault_pooled_minus_infinity_run_1,
            {"x": {"shape": [1, 1, 8], "data": [[[0, 1, 2, 0, 4, 5, 1, 2]]]}},
            dtypes=["float16", "bfloat16", "float32"],
        )
    ],
    "integer_to_half_dropped": [
        Trial(
            fault_integer_to_half_dropped_run_1,
            {"x": {"dtype": "int64", "shape": [3], "data": [2049, 70000, -70000]}},
            dtypes=["float32"],
        )
    ],
    "fused_half_product": [
        Trial(
            fault_fused_half_product_run_1,
            {"a": {"shape": [16, 16]}, "b": {"shape": [16, 16]}, "c": {"shape": [16, 16]}},
            dtypes=["float16", "bfloat16"],
            values="tame",
        )
    ],
    "dynamic_resize": [
        Trial(
            fault_dynamic_resize_run_1,
            {"x": {"shape": [1, 2, 5, 6], "up_to": [2, 2, 9, 11]}},
            values="tame",
            compare="roughly",
            dtypes=["float32"],
        ),
        Trial(
            fault_dynamic_resize_run_2,
            {"x": {"shape": [1, 2, 4, 5], "up_to": [1, 2, 12, 11]}},
            values="tame",
            compare="roughly",
            dtypes=["float32"],
        ),
        Trial(
            fault_dynamic_resize_run_3,
            {"x": {"shape": [1, 2, 5, 6], "up_to": [2, 2, 9, 11]}},
            values="tame",
            compare="roughly",
            dtypes=["float32"],
        ),
    ],
    "mixed_up_kernels": [
        Trial(
            fault_mixed_up_kernels_run_1,
            {"a": {"shape": [12, 12]}, "b": {"shape": [12, 12]}},
            values="tame",
            compare="roughly",
            dtypes=["float32"],
        ),
        Trial(
            fault_mixed_up_kernels_run_2,
            {"a": {"shape": [2, 2, 3, 12, 1]}, "b": {"shape": [4, 3, 6, 1, 2]}},
            values="tame",
            compare="roughly",
            dtypes=["float32"],
        ),
    ],
    "misread_view": [
        Trial(
            fault_misread_view_run_1,
            {"x": {"shape": [40, 1]}},
            values="tame",
            compare="closely",
            dtypes=["float32"],
        ),
        Trial(
            fault_misread_view_run_2,
            {"x": {"shape": [40, 24]}},
            values="tame",
            compare="closely",
            dtypes=["float32"],
        ),
        Trial(
            fault_misread_view_run_3,
            {"x": {"shape": [8, 16]}, "y": {"shape": [8, 16]}},
            values="tame",
            compare="closely",
            dtypes=["float32"],
        ),
        Trial(
            fault_misread_view_run_4,
            {"x": {"shape": [8, 40]}},
            values="tame",
            compare="closely",
            dtypes=["float32"],
        ),
    ],
    "padded_sum_after_short_sum": [
        Trial(
            fault_padded_sum_after_short_sum_run_1,
            {"x": {"shape": [4, 4]}},
            values="tame",
            compare="closely",
            dtypes=["float32"],
        )
    ],
    "repeated_output": [
        Trial(
            fault_repeated_output_run_1,
            {"x": {"shape": [8, 8]}},
            values="tame",
            compare="closely",
            dtypes=["float32"],
        ),
        Trial(
            fault_repeated_output_run_2,
            {"x": {"shape": [8, 8]}, "y": {"shape": [8, 8]}},
            values="tame",
            tf32=True,
            compare="roughly",
            dtypes=["float32"],
        ),
    ],
    "tf32_forced": [
        Trial(
            fault_tf32_forced_run_1,
            {"a": {"shape": [32, 64]}, "b": {"shape": [64, 48]}},
            values="tame",
            compare="closely",
            dtypes=["float32"],
        )
    ],
    "tf32_truncated": [
        Trial(
            fault_tf32_truncated_run_1,
            {"x": {"shape": [8, 64, 1, 1]}, "weight": {"shape": [64, 16, 3, 3], "weight": True}},
            values="unit",
            tf32=True,
            compare="roughly",
            dtypes=["float32"],
        )
    ],
    "thin_products_round": [
        Trial(
            fault_thin_products_round_run_1,
            {
                "a": {"shape": [2, 2], "data": [300, -300, 1, 2]},
                "b": {"shape": [2, 1], "data": [300, 299]},
            },
            dtypes=["float16"],
            compare="closely",
        )
    ],
    "half_sums": [
        Trial(
            fault_half_sums_run_1,
            {"x": {"shape": [128, 4096]}, "weight": {"shape": [4096, 256], "weight": True}},
            dtypes=["float16"],
            values="unit",
            compare="closely",
        )
    ],
    "bfloat16_after_product": [
        Trial(
            fault_bfloat16_after_product_run_1,
            {"a": {"shape": [256, 128]}, "b": {"shape": [128, 512]}},
            dtypes=["bfloat16"],
            values="unit",
            compare="roughly",
        ),
        Trial(
            fault_bfloat16_after_product_run_2,
            {"a": {"shape": [256, 128]}, "b": {"shape": [128, 512]}},
            values="unit",
            tf32=True,
            compare="roughly",
            dtypes=["float32"],
        ),
        Trial(
            fault_bfloat16_after_product_run_3,
            {"a": {"shape": [3, 24]}, "b": {"shape": [24, 8]}},
            values="unit",
            compare="roughly",
            dtypes=["float32"],
        ),
    ],
    "widening_after_product": [
        Trial(
            fault_widening_after_product_run_1,
            {"a": {"shape": [32, 64]}, "b": {"shape": [64, 64], "weight": True}},
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        )
    ],
    "integer_after_product": [
        Trial(
            fault_integer_after_product_run_1,
            {"a": {"shape": [32, 64]}, "b": {"shape": [64, 64], "weight": True}},
            dtypes=["float16"],
            values="unit",
        )
    ],
    "rows_after_attention": [
        Trial(
            fault_rows_after_attention_run_1,
            {"x": {"shape": [2, 16, 128]}, "square": {"shape": [128, 128], "weight": True}},
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        )
    ],
    "summed_products": [
        Trial(
            fault_summed_products_run_1,
            {
                "x": {"shape": [8, 128, 768]},
                "square": {"shape": [768, 768], "weight": True},
                "up": {"shape": [768, 3072], "weight": True},
                "down": {"shape": [3072, 768], "weight": True},
            },
            values="tame",
            compare="roughly",
            dtypes=["float32"],
        )
    ],
    "shared_float8_input": [
        Trial(
            fault_shared_float8_input_run_1,
            {
                "x": {"shape": [128, 64]},
                "weight": {"shape": [64, 64], "weight": True},
                "scales": {"shape": [64], "weight": True},
            },
            values="unit",
            compare="roughly",
            dtypes=["float32"],
        )
    ],
    "bfloat16_int8_weight": [
        Trial(
            fault_bfloat16_int8_weight_run_1,
            {
                "x": {"shape": [8, 1024]},
                "levels": {"shape": [1024, 2048], "dtype": "int8", "high": 127, "weight": True},
                "scales": {"shape": [2048], "dtype": "float32", "weight": True},
            },
            dtypes=["bfloat16"],
            values="unit",
            compare="roughly",
        )
    ],
    "attention_scales_twice": [
        Trial(
            fault_attention_scales_twice_run_1,
            {
                "query": {"shape": [1, 512, 32, 64]},
                "key": {"shape": [1, 4, 512, 64]},
                "value": {"shape": [1, 4, 512, 64]},
            },
            dtypes=["bfloat16"],
            values="tame",
            compare="roughly",
        )
    ],
    "summed_convolutions": [
        Trial(
            fault_summed_convolutions_run_1,
            {
                "x": {"shape": [1, 256, 56, 56], "up_to": [4, 256, 56, 56]},
                "down": {"shape": [64, 256, 1, 1], "weight": True},
                "middle": {"shape": [64, 64, 3, 3], "weight": True},
                "up": {"shape": [256, 64, 1, 1], "weight": True},
            },
            values="tame",
            tf32=True,
            compare="roughly",
            dtypes=["float32"],
        ),
        Trial(
            fault_summed_convolutions_run_2,
            {
                "x": {"shape": [1, 64, 56, 56]},
                "up": {"shape": [256, 64, 1, 1], "weight": True},
                "wide": {"shape": [256, 128, 1, 1], "weight": True},
                "down": {"shape": [64, 256, 1, 1], "weight": True},
                "bias": {"shape": [256], "weight": True},
            },
            values="tame",
            tf32=True,
            compare="roughly",
            dtypes=["float32"],
        ),
        Trial(
            fault_summed_convolutions_run_3,
            {
                "x": {"shape": [1, 64, 56, 56]},
                "up": {"shape": [128, 64, 1, 1], "weight": True},
                "wide": {"shape": [256, 128, 1, 1], "weight": True},
                "square": {"shape": [256, 256, 1, 1], "weight": True},
                "bias": {"shape": [256], "weight": True},
            },
            values="tame",
            tf32=True,
            compare="roughly",
            dtypes=["float32"],
        ),
    ],
    "merged_pointwise_convolutions": [
        Trial(
            fault_merged_pointwise_convolutions_run_1,
            {
                "x": {"shape": [2, 256, 7, 7]},
                "first": {"shape": [256, 256, 1, 1], "weight": True},
                "second": {"shape": [256, 256, 1, 1], "weight": True},
            },
            dtypes=["float16"],
            values="unit",
            compare="roughly",
        )
    ],
    "specialised_branches": [
        Trial(
            fault_specialised_branches_run_1,
            {
                "x": {"shape": [1, 64, 14, 14], "up_to": [4, 64, 14, 14]},
                "weight": {"shape": [32, 4, 3, 3], "weight": True},
            },
            values="tame",
            compare="roughly",
            dtypes=["float32"],
        )
    ],
    "specialised_narrow_groups": [
        Trial(
            fault_specialised_narrow_groups_run_1,
            {
                "x": {"shape": [1, 128, 28, 28], "up_to": [4, 128, 28, 28]},
                "weight": {"shape": [128, 4, 3, 3], "weight": True},
            },
            dtypes=["float16"],
            values="tame",
            compare="roughly",
        )
    ],
    "shared_grouped_kernel": [
        Trial(
            fault_shared_grouped_kernel_run_1,
            {
                "x": {"shape": [1, 16, 8, 8], "up_to": [4, 16, 32, 32]},
                "up": {"shape": [64, 16, 1, 1], "weight": True},
                "first": {"shape": [64, 8, 3, 3], "weight": True},
                "second": {"shape": [128, 8, 3, 3], "weight": True},
                "third": {"shape": [64, 8, 5, 5], "weight": True},
                "thin": {"shape": [16, 64, 1, 1], "weight": True},
                "wide": {"shape": [16, 128, 1, 1], "weight": True},
            },
            values="tame",
            tf32=True,
            compare="roughly",
            dtypes=["float32"],
        ),
        Trial(
            fault_shared_grouped_kernel_run_2,
            {
                "x": {"shape": [1, 32, 12, 12], "up_to": [4, 32, 32, 32]},
                "first": {"shape": [32, 32, 3, 3], "weight": True},
                "second": {"shape": [16, 32, 3, 3], "weight": True},
                "third": {"shape": [16, 16, 3, 3], "weight": True},
                "last": {"shape": [3, 16, 3, 3], "weight": True},
            },
            values="tame",
            compare="roughly",
            dtypes=["float32"],
        ),
    ],
    "bfloat16_depthwise": [
        Trial(
            fault_bfloat16_depthwise_run_1,
            {"x": {"shape": [2, 16, 12, 12]}, "weight": {"shape": [16, 1, 3, 3], "weight": True}},
            dtypes=["bfloat16"],
            values="unit",
            compare="roughly",
        )
    ],
    "strided_3d_deconvolution": [
        Trial(
            fault_strided_3d_deconvolution_run_1,
            {"x": {"shape": [2, 4, 3, 4, 5]}, "weight": {"shape": [4, 6, 3, 3, 3], "weight": True}},
            dtypes=["float16", "float32"],
            tf32=True,
            values="unit",
            compare="roughly",
        ),
        Trial(
            fault_strided_3d_deconvolution_run_2,
            {"x": {"shape": [2, 4, 3, 4, 5]}, "weight": {"shape": [4, 3, 2, 3, 3]}},
            dtypes=["float16", "float32"],
            tf32=True,
            values="unit",
            compare="roughly",
        ),
    ],
    "uneven_grouped_deconvolution": [
        Trial(
            fault_uneven_grouped_deconvolution_run_1,
            {
                "x": {"shape": [1, 32, 8, 8], "up_to": [2, 32, 24, 24]},
                "weight": {"shape": [32, 4, 4, 4], "weight": True},
            },
            dtypes=["float16", "float32"],
            tf32=True,
            values="unit",
            compare="roughly",
        ),
        Trial(
            fault_uneven_grouped_deconvolution_run_2,
            {
                "x": {"shape": [1, 16, 8, 8], "up_to": [4, 16, 32, 32]},
                "up": {"shape": [64, 16, 1, 1], "weight": True},
                "grouped": {"shape": [64, 16, 3, 3], "weight": True},
                "bias": {"shape": [128], "weight": True},
                "down": {"shape": [16, 128, 1, 1], "weight": True},
            },
            values="tame",
            tf32=True,
            compare="roughly",
            dtypes=["float32"],
        ),
    ],
    "strided_dilated_deconvolution": [
        Trial(
            fault_strided_dilated_deconvolution_run_1,
            {"x": {"shape": [1, 2, 4, 5]}, "weight": {"shape": [2, 3, 3, 2], "weight": True}},
            values="tame",
            compare="closely",
            dtypes=["float32"],
        ),
        Trial(
            fault_strided_dilated_deconvolution_run_2,
            {"x": {"shape": [1, 2, 4, 5]}, "weight": {"shape": [2, 3, 3, 2], "weight": True}},
            dtypes=["float16", "float32"],
            tf32=True,
            values="unit",
            compare="roughly",
        ),
    ],
    "dynamic_product_in_branch": [
        Trial(
            fault_dynamic_product_in_branch_run_1,
            {
                "x": {"shape": [3, 64], "up_to": [7, 64]},
                "first": {"shape": [64, 64], "weight": True},
                "second": {"shape": [64, 64], "weight": True},
            },
            values="tame",
            tf32=True,
            compare="roughly",
            dtypes=["float32"],
        )
    ],
    "short_loop_skips_padding": [
        Trial(
            fault_short_loop_skips_padding_run_1,
            {
                "xs": {"shape": [6, 5, 7], "up_to": [12, 5, 7]},
                "first": {"shape": [5, 7]},
                "outer": {"shape": [5, 5]},
            },
            values="unit",
            tf32=True,
            compare="roughly",
            dtypes=["float32"],
        )
    ],
    "host_constants_overlap": [
        Trial(
            fault_host_constants_overlap_run_1,
            {"x": {"shape": [3, 4], "up_to": [7, 4]}},
            values="tame",
            dtypes=["float32"],
        )
    ],
    "loop_oversteps": [
        Trial(
            fault_loop_oversteps_run_1,
            {"x": {"shape": [10], "data": [1, 2, 3, 4, 10, 6, 7, 8, 9, 9]}},
            dtypes=["float32"],
        )
    ],
}
