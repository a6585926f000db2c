# Written by `trtrules generate`. Do not edit.
"""The formulas of rules/traits.yaml. They run in PyTorch."""

import itertools
import math
from typing import Any

import torch

from trtrules.errors import ConversionError


def undeclared_writes_norm(
    running_mean=None, running_var=None, training=True, use_input_stats=True, **_
):
    return [running_mean, running_var] if training and use_input_stats else []


def inner_peak_aten_scaled_dot_product_attention(query, key, *_, scale=None, **__):
    lengths = [x.float().norm(dim=-1).max() if x.numel() else 0 for x in (query, key)]
    return math.prod(lengths) * (query.shape[-1] ** -0.5 if scale is None else scale)


def work_shape_torchvision_nms(boxes, *_, **__):
    return [boxes.shape[0], boxes.shape[0] // 8]


def operand_checks_aten_embedding_bag(table, indices, offsets, *_):
    if ((indices < 0) | (indices >= len(table))).any():
        raise IndexError("an index is beyond the table")
    if offsets.numel() and (offsets[0] != 0 or offsets[-1] > indices.numel()):
        raise IndexError("the offsets do not lie within the indices")
    if (offsets.diff() < 0).any():
        raise IndexError("the offsets are not in order")


def operand_checks_aten_repeat_interleave(first, repeats=None, *_):
    if (torch.as_tensor(first if repeats is None else repeats) < 0).any():
        raise ValueError("repeats can not be negative")


def operand_checks_torchvision_roi_align(images, boxes, *_):
    if not (
        ((boxes[:, 0] >= 0) & (boxes[:, 0] < len(images))).all() and (boxes.abs() <= 2**15).all()
    ):
        raise IndexError("a box lies in none of the images")


def open_bases_aten_linalg_eigh(result, *_, **__):
    return result[0], [result[1]]


def open_bases_aten_linalg_svd(result, *_, **__):
    return result[1], [result[0], result[2].mT]


def open_bases_aten_svd(result, input, some=True, compute_uv=True):
    return result[1], [result[0], result[2]] if compute_uv else []


def older_unset_results_torch_special__polynomial(result, x, n):
    return result.masked_fill(
        (result.new_zeros(()) + x).isnan() & (result.new_zeros(()) + n >= 2), math.nan
    )


def size_guards_conv1d(result, input, weight, *_, **__):
    return [size > 0 for size in result.shape[2 - weight.ndim :]]


def size_guards_interpolate(result, input, *_, **__):
    return [size > 0 for size in (*input.shape[1:], *result.shape[2:])]


def size_guards_grid_sample(result, input, *_, **__):
    return [size > 0 for size in input.shape[2:]]


def size_guards_adaptive_avg_pool1d(result, input, *_, **__):
    return [(input.shape[-1] > 0) | (result.shape[-1] == 1)]


def size_guards_adaptive_avg_pool2d(result, input, *_, **__):
    return [(size > 0) | (math.prod(result.shape[-2:]) == 1) for size in input.shape[-2:]]


def size_guards_adaptive_avg_pool3d(result, input, *_, **__):
    return [(size > 0) | (math.prod(result.shape[-3:]) == 1) for size in input.shape[1:]]


def size_guards_conv_transpose1d(result, *_, **__):
    return [size >= 0 for size in result.shape]


def size_guards_pad(result, input, pad, mode="constant", *_, **__):
    return [
        input.shape[-1 - at // 2] + count >= 0
        for at, count in enumerate(pad)
        if mode not in ("reflect", "replicate", "circular")
        and not (type(pad[at ^ 1]) is int and pad[at ^ 1] <= 0)
    ] + [input.shape[-1 - at // 2] >= count for at, count in enumerate(pad) if mode == "circular"]


def size_guards_native_batch_norm(result, input, *args, training=False, **__):
    return [size > 0 for size in input.shape if training or any(each is True for each in args)]


def size_guards_unique_consecutive(
    result, input, return_inverse=False, return_counts=False, dim=None
):
    return [
        size > 0
        for at, size in enumerate(input.shape)
        if dim is not None and at != dim % input.ndim
    ]


def size_guards_histogram(result, *_, **__):
    return [result[0].shape[0] > 0]


def size_guards_select(result, input, dim, index):
    return [-input.shape[dim] <= index, index < input.shape[dim]]


def size_guards_select_scatter(result, input, src, *args, **kwargs):
    return [a == b for a, b in zip(torch.ops.aten.select(input, *args, **kwargs).shape, src.shape)]


def size_guards_slice_scatter(result, input, src, *args, **kwargs):
    return [a == b for a, b in zip(torch.ops.aten.slice(input, *args, **kwargs).shape, src.shape)]


def size_guards_diagonal_scatter(result, input, src, *args, **kwargs):
    return [
        a == b for a, b in zip(torch.ops.aten.diagonal(input, *args, **kwargs).shape, src.shape)
    ]


def size_guards_scaled_dot_product_attention(result, query, key, value, *_, **__):
    return [key.shape[-2] == value.shape[-2]]


def size_guards_lu_unpack(result, LU_data, LU_pivots, *_, **__):
    return [LU_pivots.ndim == LU_data.ndim - 1] + [
        a == b
        for a, b in zip(LU_pivots.shape, [*LU_data.shape[:-2], torch.sym_min(*LU_data.shape[-2:])])
    ]


def picks_layout_contiguous(*_):
    return True


def picks_layout_linear(input=None, weight=None, *_):
    return (
        weight is not None
        and 1 < weight.ndim <= input.ndim + 1
        and all(type(size) is int for size in (input.shape[1 - weight.ndim], *weight.shape))
    )


def differentiable_calls_scaled_dot_product_attention(
    query, key, value, attn_mask=None, *args, **kwargs
):
    is_bool = attn_mask is not None and attn_mask.dtype == torch.bool
    bias = torch.where(attn_mask, 0, -math.inf).to(query.dtype) if is_bool else attn_mask
    return torch.ops.aten._scaled_dot_product_attention_math(
        query, key, value, bias, *args, **kwargs
    )[0]


def truths_bool(input):
    return input


def truths_equal(input, other):
    return input.shape == other.shape and (input == other).all()


def truths_allclose(*args, **kwargs):
    return torch.isclose(*args, **kwargs).all()


def traced_calls_masked_select(function, input, mask, **kwargs):
    return function(*torch.broadcast_tensors(input, mask), **kwargs)


def traced_calls_lift_fresh_copy_default(function, input):
    return input.clone()


def traced_calls_as_tensor(function, data, dtype=None, device=None):
    return (torch.tensor if isinstance(data, torch.SymInt | torch.SymFloat) else function)(
        data, dtype=dtype, device=device
    )


def traced_calls_as_strided(function, input, *args, **kwargs):
    strides = [n if type(n) is int else n.node.hint or math.inf for n in input.stride()]
    order = sorted(range(input.ndim), key=strides.__getitem__, reverse=True)
    return function(input.permute(order), *args, **kwargs)


def traced_calls_shape_as_tensor(function, input):
    return torch.tensor(input.shape, dtype=torch.int64, device="cpu")


def traced_calls_ctc_loss(
    function, log_probs, targets, input_lengths, target_lengths, *args, **kwargs
):
    given = input_lengths, target_lengths
    lengths = [
        n if torch.is_tensor(n) else torch.tensor(n, dtype=torch.int64, device="cpu") for n in given
    ]
    return function(log_probs, targets, *lengths, *args, **kwargs)


def traced_calls_binary_cross_entropy(function, input, *args, **kwargs):
    loss = function(input, *args, **kwargs)
    return loss if torch.is_autocast_enabled(input.device.type) else loss.to(input.dtype)


def traced_calls_unsafe_masked_index(function, self, mask, indices, fill):
    wrapped = [
        at if at is None else torch.where(at < 0, at + n, at) for at, n in zip(indices, self.shape)
    ]
    return function(self, mask, wrapped, fill)


def traced_calls_linalg_matrix_rank(function, *args, out=None, **kwargs):
    rank = (function if out is None else torch.linalg.matrix_rank)(*args, **kwargs)
    return (
        rank
        if out is None
        else (out if out.shape == rank.shape else out.resize_(rank.shape)).copy_(rank)
    )


def traced_calls_linalg_lstsq(function, input, *args, driver=None, **kwargs):
    return function(input, *args, driver=driver or ("gels" if input.is_cuda else "gelsy"), **kwargs)


def result_shapes_aten_fake_quantize_per_tensor_affine_default(input, *_):
    return torch.empty_like(input)


def result_shapes_aten_max_pool1d_default(*args, **kwargs):
    return torch.max_pool1d_with_indices(*args, **kwargs)[0]


def result_shapes_aten_take_along_dim_default(input, indices, dim=None):
    if indices.dtype != torch.int64:
        raise ValueError(f"take_along_dim() takes int64 indices, not {indices.dtype}")
    if dim is not None and input.ndim != indices.ndim:
        raise ValueError("take_along_dim() takes an input and indices of one rank")
    row = dim is None or [*input.shape[:dim], 1, *input.shape[range(input.ndim)[dim] + 1 :]]
    return input.new_empty(
        indices.numel() if dim is None else torch.broadcast_shapes(row, indices.shape)
    )


def result_shapes_aten_kron_default(input, other):
    pairs = itertools.zip_longest(reversed(input.shape), reversed(other.shape), fillvalue=1)
    dtype = torch.promote_types(input.dtype, other.dtype)
    return input.new_empty([a * b for a, b in pairs][::-1], dtype=dtype)


def result_shapes_aten_cov_default(input, correction=1, fweights=None, aweights=None):
    if input.ndim > 2 or input.dtype == torch.bool:
        raise ValueError("a covariance takes numbers with at most two axes")
    if any(
        x.ndim > 1 or x.numel() != (input.shape[-1] if input.ndim else 1)
        for x in (fweights, aweights)
        if x is not None
    ):
        raise ValueError("cov() takes one weight for each observation")
    if (
        fweights is not None
        and fweights.is_floating_point()
        or aweights is not None
        and not aweights.is_floating_point()
    ):
        raise ValueError("cov() takes integers as fweights, and floats as aweights")
    count = input.shape[0] if input.ndim == 2 else 1
    dtype = torch.result_type(input, 1.0 if aweights is None else aweights)
    return input.new_empty(() if count == 1 else (count, count), dtype=dtype)


def result_shapes_aten_histogram_bin_ct(input, bins=100, weight=None, **_):
    if weight is not None and weight.numel() != input.numel():
        raise ValueError("histogram() takes one weight for each element")
    count = bins.shape[0] - 1 if torch.is_tensor(bins) else bins
    return input.new_empty(count), input.new_empty(count + 1)


def result_shapes_aten_ctc_loss_Tensor(
    log_probs, targets, input_lengths, target_lengths, blank=0, reduction=1, zero_infinity=False
):
    if any(
        n != (log_probs.shape[1] if log_probs.ndim == 3 else 1)
        for n in (input_lengths.numel(), target_lengths.numel(), *targets.shape[:-1])
    ):
        raise ValueError("ctc_loss() takes lengths and targets for each item of the batch")
    return log_probs.new_empty(() if reduction else log_probs.shape[1:-1])


def result_shapes_aten_linalg_lstsq_default(A, B, rcond=None, driver=None):
    if A.ndim < 2 or A.ndim - B.ndim not in (0, 1) or A.dtype != B.dtype:
        raise ValueError("lstsq() takes matrices, and matrices or vectors of the same dtype")
    if A.shape[-2] != B.shape[A.ndim - 2]:
        raise ValueError("lstsq() takes operands with equally many rows")
    is_vector = B.ndim == 1 or (B.ndim == A.ndim - 1 and B.shape == A.shape[:-1])
    batch = torch.broadcast_shapes(A.shape[:-2], B.shape[: -1 if is_vector else -2])
    width = () if is_vector else B.shape[-1:]
    has_residuals = driver != "gelsy" and A.shape[-2] > A.shape[-1]
    return (
        A.new_empty(*batch, A.shape[-1], *width),
        A.new_empty((*batch, *(width or [1])) if has_residuals else 0),
        A.new_empty(0 if driver == "gels" else A.shape[:-2], dtype=torch.int64),
        A.new_empty(
            (*A.shape[:-2], torch.sym_min(*A.shape[-2:])) if driver in ("gelsd", "gelss") else 0
        ),
    )


def result_shapes_aten_lstm_input(
    input, hx, params, has_biases, num_layers, dropout, train, bidirectional, batch_first
):
    if torch.is_autocast_enabled(input.device.type):
        raise ConversionError(
            "under autocast, a recurrent layer's dtype depends on the kernel that PyTorch picks; call the layer within torch.autocast(..., enabled=False)"
        )
    states = hx if isinstance(hx, list | tuple) else [hx]
    steps = input.transpose(0, 1) if batch_first else input
    output = input.new_empty(*steps.shape[:2], states[0].shape[-1] * (1 + bidirectional))
    return (output.transpose(0, 1) if batch_first else output), *(
        state.new_empty(state.shape) for state in states
    )


def older_result_shapes_aten_quantile_default(
    input, q, dim=None, keepdim=False, interpolation="linear"
):
    if interpolation not in ("linear", "lower", "higher", "midpoint", "nearest"):
        raise ValueError(f"quantile() has no interpolation {interpolation!r}")
    if not (q.ndim <= 1 and q.dtype == input.dtype if torch.is_tensor(q) else 0 <= q <= 1):
        raise ValueError(
            "quantile() q must be a number in [0, 1], or a 0D or 1D tensor of the input's dtype"
        )
    return input.new_empty((*getattr(q, "shape", ()), *input.sum(dim, keepdim).shape))


def older_result_shapes_aten_combinations_default(input, r=2, with_replacement=False):
    if input.ndim != 1:
        raise ValueError(f"combinations() takes a 1D vector, not the shape {list(input.shape)}")
    return input.new_empty(
        (math.comb(int(input.shape[0]) + (r - 1) * with_replacement, r), r) if r else (0,)
    )


def cuts_into_items_unbind(input, dim=0):
    return input, dim, None


def cuts_into_items_split(tensor, split_size_or_sections, dim=0):
    return tensor, dim, split_size_or_sections


def gives_indices_nonzero(input, **options):
    return input


def gives_indices_where(condition, *sides, **options):
    return None if sides or options else condition


def integer_arithmetic_tensor(data, **options):
    return data


def integer_arithmetic_add(input, other, alpha=1, **options):
    return input + alpha * other


def integer_arithmetic_sub(input, other, alpha=1, **options):
    return input - alpha * other


def integer_arithmetic_rsub(input, other):
    return other - input


def integer_arithmetic_mul(input, other, **options):
    return input * other


def integer_arithmetic_floor_divide(input, other, **options):
    return input // other if other > 0 else None


def integer_arithmetic_div(input, other, rounding_mode=None, **options):
    return input // other if other > 0 and (rounding_mode == "floor" or input >= 0) else None


def number_checks_pow(input, exponent, **options):
    return (
        type(exponent) is not torch.SymInt
        or input.is_floating_point()
        or input.is_complex()
        or exponent >= 0
    )


def number_checks_renorm(input, p, dim, maxnorm, **options):
    return type(maxnorm) not in (torch.SymInt, torch.SymFloat) or maxnorm >= 0


FORMULAS: dict[str, dict[str, Any]] = {
    "undeclared_writes": {
        "*_norm": undeclared_writes_norm,
        "aten._batch_norm_impl_index": undeclared_writes_norm,
        "aten.batch_norm_*_stats*": undeclared_writes_norm,
    },
    "inner_peak": {
        "aten.scaled_dot_product_attention": inner_peak_aten_scaled_dot_product_attention,
    },
    "work_shape": {
        "torchvision.nms": work_shape_torchvision_nms,
        "trtrules.batched_nms": work_shape_torchvision_nms,
    },
    "operand_checks": {
        "aten.embedding_bag": operand_checks_aten_embedding_bag,
        "aten._embedding_bag": operand_checks_aten_embedding_bag,
        "aten._embedding_bag_forward_only": operand_checks_aten_embedding_bag,
        "aten.repeat_interleave": operand_checks_aten_repeat_interleave,
        "torchvision.roi_align": operand_checks_torchvision_roi_align,
        "torchvision.roi_pool": operand_checks_torchvision_roi_align,
        "torchvision.ps_roi_align": operand_checks_torchvision_roi_align,
        "torchvision.ps_roi_pool": operand_checks_torchvision_roi_align,
    },
    "open_bases": {
        "aten.linalg_eigh": open_bases_aten_linalg_eigh,
        "torch.linalg.eigh": open_bases_aten_linalg_eigh,
        "aten.linalg_svd": open_bases_aten_linalg_svd,
        "torch.linalg.svd": open_bases_aten_linalg_svd,
        "aten.svd": open_bases_aten_svd,
        "torch.svd": open_bases_aten_svd,
        "torch.Tensor.svd": open_bases_aten_svd,
    },
    "older_unset_results": {
        "torch.special.*_polynomial_*": older_unset_results_torch_special__polynomial,
        "aten.special_*_polynomial_*": older_unset_results_torch_special__polynomial,
    },
    "size_guards": {
        "conv1d": size_guards_conv1d,
        "conv2d": size_guards_conv1d,
        "conv3d": size_guards_conv1d,
        "interpolate": size_guards_interpolate,
        "grid_sample": size_guards_grid_sample,
        "grid_sampler": size_guards_grid_sample,
        "grid_sampler_2d": size_guards_grid_sample,
        "grid_sampler_3d": size_guards_grid_sample,
        "adaptive_avg_pool1d": size_guards_adaptive_avg_pool1d,
        "adaptive_avg_pool2d": size_guards_adaptive_avg_pool2d,
        "adaptive_avg_pool3d": size_guards_adaptive_avg_pool3d,
        "conv_transpose1d": size_guards_conv_transpose1d,
        "conv_transpose2d": size_guards_conv_transpose1d,
        "conv_transpose3d": size_guards_conv_transpose1d,
        "pad": size_guards_pad,
        "constant_pad_nd": size_guards_pad,
        "native_batch_norm": size_guards_native_batch_norm,
        "_native_batch_norm_legit": size_guards_native_batch_norm,
        "_native_batch_norm_legit_functional": size_guards_native_batch_norm,
        "unique_consecutive": size_guards_unique_consecutive,
        "histogram": size_guards_histogram,
        "select": size_guards_select,
        "select_copy": size_guards_select,
        "select_scatter": size_guards_select_scatter,
        "slice_scatter": size_guards_slice_scatter,
        "diagonal_scatter": size_guards_diagonal_scatter,
        "scaled_dot_product_attention": size_guards_scaled_dot_product_attention,
        "lu_unpack": size_guards_lu_unpack,
    },
    "picks_layout": {
        "contiguous": picks_layout_contiguous,
        "adaptive_avg_pool1d": picks_layout_contiguous,
        "adaptive_avg_pool2d": picks_layout_contiguous,
        "adaptive_avg_pool3d": picks_layout_contiguous,
        "linear": picks_layout_linear,
        "conv1d": picks_layout_linear,
        "conv2d": picks_layout_linear,
        "conv3d": picks_layout_linear,
        "conv_transpose1d": picks_layout_linear,
        "conv_transpose2d": picks_layout_linear,
        "conv_transpose3d": picks_layout_linear,
    },
    "differentiable_calls": {
        "scaled_dot_product_attention": differentiable_calls_scaled_dot_product_attention,
    },
    "truths": {
        "__bool__": truths_bool,
        "is_nonzero": truths_bool,
        "equal": truths_equal,
        "allclose": truths_allclose,
    },
    "traced_calls": {
        "masked_select": traced_calls_masked_select,
        "lift_fresh_copy.default": traced_calls_lift_fresh_copy_default,
        "as_tensor": traced_calls_as_tensor,
        "as_strided": traced_calls_as_strided,
        "_shape_as_tensor": traced_calls_shape_as_tensor,
        "ctc_loss": traced_calls_ctc_loss,
        "binary_cross_entropy": traced_calls_binary_cross_entropy,
        "soft_margin_loss": traced_calls_binary_cross_entropy,
        "_unsafe_masked_index": traced_calls_unsafe_masked_index,
        "_unsafe_masked_index.default": traced_calls_unsafe_masked_index,
        "linalg_matrix_rank": traced_calls_linalg_matrix_rank,
        "linalg_matrix_rank.out": traced_calls_linalg_matrix_rank,
        "linalg_matrix_rank.out_tol_tensor": traced_calls_linalg_matrix_rank,
        "linalg_matrix_rank.atol_rtol_tensor_out": traced_calls_linalg_matrix_rank,
        "linalg_matrix_rank.atol_rtol_float_out": traced_calls_linalg_matrix_rank,
        "linalg_lstsq": traced_calls_linalg_lstsq,
    },
    "result_shapes": {
        "aten.fake_quantize_per_tensor_affine.default": result_shapes_aten_fake_quantize_per_tensor_affine_default,
        "aten.fake_quantize_per_tensor_affine.tensor_qparams": result_shapes_aten_fake_quantize_per_tensor_affine_default,
        "aten.fake_quantize_per_channel_affine.default": result_shapes_aten_fake_quantize_per_tensor_affine_default,
        "aten.max_pool1d.default": result_shapes_aten_max_pool1d_default,
        "aten.take_along_dim.default": result_shapes_aten_take_along_dim_default,
        "aten.kron.default": result_shapes_aten_kron_default,
        "aten.cov.default": result_shapes_aten_cov_default,
        "aten.corrcoef.default": result_shapes_aten_cov_default,
        "aten.histogram.bin_ct": result_shapes_aten_histogram_bin_ct,
        "aten.histogram.bins_tensor": result_shapes_aten_histogram_bin_ct,
        "aten.ctc_loss.Tensor": result_shapes_aten_ctc_loss_Tensor,
        "aten.linalg_lstsq.default": result_shapes_aten_linalg_lstsq_default,
        "aten.lstm.input": result_shapes_aten_lstm_input,
        "aten.gru.input": result_shapes_aten_lstm_input,
        "aten.rnn_tanh.input": result_shapes_aten_lstm_input,
        "aten.rnn_relu.input": result_shapes_aten_lstm_input,
    },
    "older_result_shapes": {
        "aten.quantile.default": older_result_shapes_aten_quantile_default,
        "aten.quantile.scalar": older_result_shapes_aten_quantile_default,
        "aten.nanquantile.default": older_result_shapes_aten_quantile_default,
        "aten.nanquantile.scalar": older_result_shapes_aten_quantile_default,
        "aten.combinations.default": older_result_shapes_aten_combinations_default,
    },
    "cuts_into_items": {
        "unbind": cuts_into_items_unbind,
        "split": cuts_into_items_split,
    },
    "gives_indices": {
        "nonzero": gives_indices_nonzero,
        "argwhere": gives_indices_nonzero,
        "where": gives_indices_where,
    },
    "integer_arithmetic": {
        "tensor": integer_arithmetic_tensor,
        "as_tensor": integer_arithmetic_tensor,
        "scalar_tensor": integer_arithmetic_tensor,
        "add": integer_arithmetic_add,
        "__add__": integer_arithmetic_add,
        "__radd__": integer_arithmetic_add,
        "sub": integer_arithmetic_sub,
        "__sub__": integer_arithmetic_sub,
        "__rsub__": integer_arithmetic_rsub,
        "mul": integer_arithmetic_mul,
        "__mul__": integer_arithmetic_mul,
        "__rmul__": integer_arithmetic_mul,
        "floor_divide": integer_arithmetic_floor_divide,
        "__floordiv__": integer_arithmetic_floor_divide,
        "div": integer_arithmetic_div,
        "divide": integer_arithmetic_div,
    },
    "number_checks": {
        "pow": number_checks_pow,
        "pow_": number_checks_pow,
        "__pow__": number_checks_pow,
        "__ipow__": number_checks_pow,
        "renorm": number_checks_renorm,
        "renorm_": number_checks_renorm,
    },
}
