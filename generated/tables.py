# Written by `trtrules generate`. Do not edit.
from typing import Any

import torch

from trtrules.dtype_plans import Target

BOOL = torch.bool
UINT8 = torch.uint8
INT8 = torch.int8
INT16 = torch.int16
INT32 = torch.int32
INT64 = torch.int64
FLOAT16 = torch.float16
BFLOAT16 = torch.bfloat16
FLOAT32 = torch.float32
FLOAT64 = torch.float64
COMPLEX32 = torch.complex32
COMPLEX64 = torch.complex64
COMPLEX128 = torch.complex128

ANY = (BOOL, UINT8, INT8, INT16, INT32, INT64, FLOAT16, BFLOAT16, FLOAT32)
INTEGER = (UINT8, INT8, INT16, INT32, INT64)
INTEGRAL = (BOOL, UINT8, INT8, INT16, INT32, INT64)
FLOAT = (FLOAT16, BFLOAT16, FLOAT32)
NUMBER = (UINT8, INT8, INT16, INT32, INT64, FLOAT16, BFLOAT16, FLOAT32)

# rules/promotion.yaml: dtypes
CATEGORY = {
    BOOL: "bool",
    UINT8: "integer",
    INT8: "integer",
    INT16: "integer",
    INT32: "integer",
    INT64: "integer",
    FLOAT16: "float",
    BFLOAT16: "float",
    FLOAT32: "float",
    FLOAT64: "float",
    COMPLEX32: "complex",
    COMPLEX64: "complex",
    COMPLEX128: "complex",
}
COMPLEX = {
    FLOAT16: ["complex32"],
    BFLOAT16: ["bcomplex32", "complex64"],
    FLOAT32: ["complex64"],
    FLOAT64: ["complex128"],
}
PARTS = {
    COMPLEX64: FLOAT32,
}
TRUNCATED = {
    FLOAT64: FLOAT32,
    COMPLEX128: COMPLEX64,
}
CARRIED = {
    torch.float8_e4m3fn: FLOAT32,
}
REFUSED = {
    FLOAT64: "TensorRT has no float64",
    COMPLEX32: "TensorRT has no complex32",
    COMPLEX128: "TensorRT has no complex128",
}

# rules/promotion.yaml: tiers, numbers
TIERS = ["tensor", "zero_dim", "number"]
NUMBERS = {
    "bool": BOOL,
    "int": INT64,
    "size": INT64,
    "float": FLOAT32,
    "complex": COMPLEX64,
}

# rules/promotion.yaml: edges
JOINS = {
    BOOL: {
        BOOL: BOOL,
        UINT8: UINT8,
        INT8: INT8,
        INT16: INT16,
        INT32: INT32,
        INT64: INT64,
        FLOAT16: FLOAT16,
        BFLOAT16: BFLOAT16,
        FLOAT32: FLOAT32,
        FLOAT64: FLOAT64,
        COMPLEX32: COMPLEX32,
        COMPLEX64: COMPLEX64,
        COMPLEX128: COMPLEX128,
    },
    UINT8: {
        BOOL: UINT8,
        UINT8: UINT8,
        INT8: INT16,
        INT16: INT16,
        INT32: INT32,
        INT64: INT64,
        FLOAT16: FLOAT16,
        BFLOAT16: BFLOAT16,
        FLOAT32: FLOAT32,
        FLOAT64: FLOAT64,
        COMPLEX32: COMPLEX32,
        COMPLEX64: COMPLEX64,
        COMPLEX128: COMPLEX128,
    },
    INT8: {
        BOOL: INT8,
        UINT8: INT16,
        INT8: INT8,
        INT16: INT16,
        INT32: INT32,
        INT64: INT64,
        FLOAT16: FLOAT16,
        BFLOAT16: BFLOAT16,
        FLOAT32: FLOAT32,
        FLOAT64: FLOAT64,
        COMPLEX32: COMPLEX32,
        COMPLEX64: COMPLEX64,
        COMPLEX128: COMPLEX128,
    },
    INT16: {
        BOOL: INT16,
        UINT8: INT16,
        INT8: INT16,
        INT16: INT16,
        INT32: INT32,
        INT64: INT64,
        FLOAT16: FLOAT16,
        BFLOAT16: BFLOAT16,
        FLOAT32: FLOAT32,
        FLOAT64: FLOAT64,
        COMPLEX32: COMPLEX32,
        COMPLEX64: COMPLEX64,
        COMPLEX128: COMPLEX128,
    },
    INT32: {
        BOOL: INT32,
        UINT8: INT32,
        INT8: INT32,
        INT16: INT32,
        INT32: INT32,
        INT64: INT64,
        FLOAT16: FLOAT16,
        BFLOAT16: BFLOAT16,
        FLOAT32: FLOAT32,
        FLOAT64: FLOAT64,
        COMPLEX32: COMPLEX32,
        COMPLEX64: COMPLEX64,
        COMPLEX128: COMPLEX128,
    },
    INT64: {
        BOOL: INT64,
        UINT8: INT64,
        INT8: INT64,
        INT16: INT64,
        INT32: INT64,
        INT64: INT64,
        FLOAT16: FLOAT16,
        BFLOAT16: BFLOAT16,
        FLOAT32: FLOAT32,
        FLOAT64: FLOAT64,
        COMPLEX32: COMPLEX32,
        COMPLEX64: COMPLEX64,
        COMPLEX128: COMPLEX128,
    },
    FLOAT16: {
        BOOL: FLOAT16,
        UINT8: FLOAT16,
        INT8: FLOAT16,
        INT16: FLOAT16,
        INT32: FLOAT16,
        INT64: FLOAT16,
        FLOAT16: FLOAT16,
        BFLOAT16: FLOAT32,
        FLOAT32: FLOAT32,
        FLOAT64: FLOAT64,
        COMPLEX32: COMPLEX32,
        COMPLEX64: COMPLEX64,
        COMPLEX128: COMPLEX128,
    },
    BFLOAT16: {
        BOOL: BFLOAT16,
        UINT8: BFLOAT16,
        INT8: BFLOAT16,
        INT16: BFLOAT16,
        INT32: BFLOAT16,
        INT64: BFLOAT16,
        FLOAT16: FLOAT32,
        BFLOAT16: BFLOAT16,
        FLOAT32: FLOAT32,
        FLOAT64: FLOAT64,
        COMPLEX32: COMPLEX64,
        COMPLEX64: COMPLEX64,
        COMPLEX128: COMPLEX128,
    },
    FLOAT32: {
        BOOL: FLOAT32,
        UINT8: FLOAT32,
        INT8: FLOAT32,
        INT16: FLOAT32,
        INT32: FLOAT32,
        INT64: FLOAT32,
        FLOAT16: FLOAT32,
        BFLOAT16: FLOAT32,
        FLOAT32: FLOAT32,
        FLOAT64: FLOAT64,
        COMPLEX32: COMPLEX64,
        COMPLEX64: COMPLEX64,
        COMPLEX128: COMPLEX128,
    },
    FLOAT64: {
        BOOL: FLOAT64,
        UINT8: FLOAT64,
        INT8: FLOAT64,
        INT16: FLOAT64,
        INT32: FLOAT64,
        INT64: FLOAT64,
        FLOAT16: FLOAT64,
        BFLOAT16: FLOAT64,
        FLOAT32: FLOAT64,
        FLOAT64: FLOAT64,
        COMPLEX32: COMPLEX128,
        COMPLEX64: COMPLEX128,
        COMPLEX128: COMPLEX128,
    },
    COMPLEX32: {
        BOOL: COMPLEX32,
        UINT8: COMPLEX32,
        INT8: COMPLEX32,
        INT16: COMPLEX32,
        INT32: COMPLEX32,
        INT64: COMPLEX32,
        FLOAT16: COMPLEX32,
        BFLOAT16: COMPLEX64,
        FLOAT32: COMPLEX64,
        FLOAT64: COMPLEX128,
        COMPLEX32: COMPLEX32,
        COMPLEX64: COMPLEX64,
        COMPLEX128: COMPLEX128,
    },
    COMPLEX64: {
        BOOL: COMPLEX64,
        UINT8: COMPLEX64,
        INT8: COMPLEX64,
        INT16: COMPLEX64,
        INT32: COMPLEX64,
        INT64: COMPLEX64,
        FLOAT16: COMPLEX64,
        BFLOAT16: COMPLEX64,
        FLOAT32: COMPLEX64,
        FLOAT64: COMPLEX128,
        COMPLEX32: COMPLEX64,
        COMPLEX64: COMPLEX64,
        COMPLEX128: COMPLEX128,
    },
    COMPLEX128: {
        BOOL: COMPLEX128,
        UINT8: COMPLEX128,
        INT8: COMPLEX128,
        INT16: COMPLEX128,
        INT32: COMPLEX128,
        INT64: COMPLEX128,
        FLOAT16: COMPLEX128,
        BFLOAT16: COMPLEX128,
        FLOAT32: COMPLEX128,
        FLOAT64: COMPLEX128,
        COMPLEX32: COMPLEX128,
        COMPLEX64: COMPLEX128,
        COMPLEX128: COMPLEX128,
    },
}

# rules/targets
TARGETS = {
    "10.3": Target(
        "tensorrt",
        (10, 3),
        uint8_via=FLOAT32,
        limits={"top_k": 3840, "shape_tensor": 64, "volume": 2147483647, "least_constant": 1},
        faults=[],
        quantized={
            "MATRIX_MULTIPLY": ["int8", "float8", "int4"],
            "CONVOLUTION": ["int8", "float8"],
            "SUM": ["int8", "float8"],
        },
        needs_gpu=[],
    ),
    "10.16": Target(
        "tensorrt",
        (10, 16),
        uint8_via=FLOAT32,
        limits={"top_k": 3840, "least_constant": 1},
        faults=[],
        quantized={
            "MATRIX_MULTIPLY": ["int8", "float8", "int4"],
            "CONVOLUTION": ["int8", "float8"],
            "SUM": ["int8", "float8"],
        },
        needs_gpu=[],
    ),
    "11": Target(
        "tensorrt",
        (11,),
        uint8_via=FLOAT32,
        limits={"top_k": 3840, "least_constant": 1},
        faults=[],
        quantized={
            "MATRIX_MULTIPLY": ["int8", "float8", "int4"],
            "CONVOLUTION": ["int8", "float8"],
            "SUM": ["int8", "float8"],
        },
        needs_gpu=[],
    ),
    "rtx-1.4": Target(
        "tensorrt_rtx",
        (1, 4),
        uint8_via=None,
        limits={"top_k": 3840, "least_capability": 80},
        faults=[
            "tf32_forced",
            "thin_products_round",
            "half_sums",
            "bfloat16_after_product",
            "summed_products",
            "shared_float8_input",
            "bfloat16_int8_weight",
            "attention_scales_twice",
            "summed_convolutions",
            "shared_grouped_kernel",
            "bfloat16_depthwise",
            "strided_3d_deconvolution",
            "uneven_grouped_deconvolution",
            "strided_dilated_deconvolution",
            "uint8_to_bool",
            "least_integer_abs",
            "pooled_minus_infinity",
            "padded_sum_after_short_sum",
            "integer_to_half_dropped",
            "fused_half_product",
            "dynamic_resize",
            "mixed_up_kernels",
            "misread_view",
            "repeated_output",
            "dynamic_product_in_branch",
            "short_loop_skips_padding",
            "host_constants_overlap",
            "loop_oversteps",
            "shared_mask_positions",
            "gather_before_groups",
        ],
        quantized={"MATRIX_MULTIPLY": ["int8", "float8", "int4"]},
        needs_gpu=["QUANTIZE"],
    ),
    "rtx-1.7": Target(
        "tensorrt_rtx",
        (1, 7),
        uint8_via=None,
        limits={"top_k": 3840, "least_capability": 80},
        faults=[
            "tf32_forced",
            "thin_products_round",
            "half_sums",
            "bfloat16_after_product",
            "summed_products",
            "shared_float8_input",
            "bfloat16_int8_weight",
            "attention_scales_twice",
            "summed_convolutions",
            "shared_grouped_kernel",
            "bfloat16_depthwise",
            "strided_3d_deconvolution",
            "uneven_grouped_deconvolution",
            "strided_dilated_deconvolution",
            "uint8_to_bool",
            "least_integer_abs",
            "pooled_minus_infinity",
            "padded_sum_after_short_sum",
            "integer_to_half_dropped",
            "fused_half_product",
            "dynamic_resize",
            "mixed_up_kernels",
            "misread_view",
            "repeated_output",
            "dynamic_product_in_branch",
            "short_loop_skips_padding",
            "host_constants_overlap",
            "loop_oversteps",
            "shared_mask_positions",
            "gather_before_groups",
        ],
        quantized={
            "MATRIX_MULTIPLY": ["int8", "float8", "int4"],
            "CONVOLUTION": ["int8", "float8"],
            "SUM": ["int8", "float8"],
        },
        needs_gpu=[],
    ),
}

# rules/faults: those with which TensorRT builds no engine at all
UNBUILDABLE = ["shared_mask_positions", "gather_before_groups", "strided_dilated_deconvolution"]

# rules/faults: those that cost only time, and are avoided on every target
SLOW: list[str] = ["slow_outer_reduction", "slow_quantized_columns"]

# rules/tensorrt.yaml
TENSORRT: dict[str, Any] = {
    "axes": 8,
    "int4_blocks": [128, 64],
    "unrolled_steps": 8,
    "written_out_terms": 8,
    "unsplit_ops": 2000,
    "part_ops": 300,
    "products": ["matmul", "convolve", "deconvolve"],
    "stored": ["source", "matmul", "convolve"],
    "fused_after_product": ["cast", "reshape", "permute"],
    "most_fused_after_product": 16,
    "reductions": [
        "reduce_sum",
        "reduce_prod",
        "reduce_mean",
        "reduce_larger",
        "reduce_smaller",
        "softmax",
        "standardize",
    ],
    "fused_before_reduction": [
        "reshape",
        "permute",
        "strided",
        "pad",
        "concat",
        "take",
        "take_along",
    ],
    "most_fused_before_reduction": 128,
}

# The passes of rules/rewrites, in their order
PASSES = ["pad", "simplify", "fuse", "legalize", "precision", "faults"]

# rules/traits.yaml
TRAITS: dict[str, list[str]] = {
    "reads_value": ["aten.item", "aten._local_scalar_dense", "aten.is_nonzero", "aten.equal"],
    "asserts": ["aten._assert_async", "aten._functional_assert_async"],
    "asserts_no_info": ["aten._linalg_check_errors"],
    "addresses_memory": ["aten.as_strided*", "aten.resize*"],
    "launches_kernel": ["torch.triton_kernel_wrapper*"],
    "maps_over_batch": ["torch._add_batch_dim", "torch._vmap_increment_nesting"],
    "keeps_values": [
        "aten.alias",
        "aten.clone",
        "aten.contiguous",
        "aten.detach",
        "aten.lift_fresh_copy",
    ],
    "slices": ["aten.slice"],
    "reshapes": ["aten._unsafe_view", "aten.reshape", "aten.view"],
    "leaves_unwritten": ["aten.empty*", "aten.new_empty*"],
    "ignores_values": [
        "aten.new_*",
        "aten.empty_like",
        "aten.full_like",
        "aten.ones_like",
        "aten.zeros_like",
    ],
    "looks_up": ["aten.embedding", "aten.index_select"],
    "overwrites": ["aten.copy_"],
    "asserts_on_cuda": [
        "aten._assert_async",
        "aten._functional_assert_async",
        "aten.bernoulli*",
        "aten.binary_cross_entropy",
        "aten.binomial",
        "aten.masked_scatter*",
        "aten.multinomial",
        "aten.normal",
        "aten.poisson",
    ],
    "trusts_masks": ["aten.scaled_dot_product_attention"],
    "differs_when_empty": ["aten.mean"],
    "needs_newer_export": ["bucketize", "split"],
    "saturates_numbers": ["clamp", "clamp_min", "clamp_max", "hardtanh"],
    "traced_as_masked": [
        "aten.fake_quantize_per_tensor_affine_cachemask.default",
        "aten._fake_quantize_per_tensor_affine_cachemask_tensor_qparams.default",
        "aten.fake_quantize_per_channel_affine_cachemask.default",
    ],
    "slow_exact_rewrites": ["exact_product", "exact_large_product", "exact_convolution"],
    "index_arguments": ["index", "indices"],
    "combining_arguments": ["accumulate", "reduce"],
    "draw_switches": ["train", "training", "dropout", "dropout_p"],
}
