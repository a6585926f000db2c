"""The fixed words of the formula language."""

from __future__ import annotations

import ast

# On tensors, each operator calls the primitive or helper of this name.
OPERATORS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "div",
    ast.FloorDiv: "floor_div",
    ast.Mod: "mod",
    ast.Pow: "pow",
    ast.MatMult: "matmul",
    ast.BitAnd: "logical_and",
    ast.BitOr: "logical_or",
    ast.BitXor: "logical_xor",
    ast.Invert: "logical_not",
    ast.USub: "neg",
    ast.Lt: "less",
    ast.LtE: "less_equal",
    ast.Gt: "greater",
    ast.GtE: "greater_equal",
    ast.Eq: "equal",
    ast.NotEq: "not_equal",
    ast.Subscript: "getitem",
}

COMMUTATIVE = ("add", "mul", "equal", "logical_and", "logical_or", "logical_xor")
CONSTANTS = ("inf", "nan", "pi")
ATTRIBUTES = ("shape", "ndim", "dtype")

# Functions of options and sizes, in trtrules/ir/static.py.
STATIC_FUNCTIONS = (
    *("abs", "all", "any", "ceil", "exp", "float", "floor", "int", "log", "sqrt", "factorial"),
    *("max", "min", "prod", "sum", "range", "sorted", "index", "slice", "repeated", "replaced"),
    *("len", "zip", "enumerate", "reversed"),
    *("axis", "axes", "bounds", "bit_length", "number", "same", "is_fixed", "is_integer"),
    *("bits", "highest", "lowest", "epsilon", "tiny"),
    *("is_mask", "broadcast"),
    *("require", "refuse"),
)
# Those that may look at a tensor, or at a list of them.
INSPECTING = ("len", "axis", "axes", "bounds", "number", "zip", "enumerate", "reversed")

# What a formula can ask of the target and of the graph, in trtrules/ir/facts.py, with the
# number of arguments of each. A helper of the same name comes first.
FACTS = {
    **{"limit": 1, "has_fault": 1, "is_native": 2, "is_fp16_mode": 0, "is_exact": 2},
    **{"is_weight": 1, "peak": 1, "fits": 2, "narrowed": 1, "is_tf32_asked": 0},
    **{"used_once": 1, "in_loop": 1, "follows_product": 1, "has_unlike_twin": 1},
    **{"short_sums_before": 1, "is_chosen": 1, "may_overlap": 2, "greatest_size": 1},
    **{"has_other_axis": 1, "quantized_to": 1, "is_plain_engine": 0, "is_rounded_after_product": 1},
    **{
        "replaces": 2,
        "index_strides": 1,
        "is_quantized": 1,
        "is_misread": 1,
        "is_head": 2,
        "is_matrix_product": 1,
    },
    **{"can_quantize": 1, "quantization_step": 1, "quantization_scales": 2, "use_index": 1},
    **{"size_from": 2, "limited_size": 3, "is_counted": 1, "room": 1, "is_torch_since": 1},
    **{"attention_mask": 2, "attention_operands": 2, "is_zero": 1, "maker_of": 1},
    **{"shares_weights": 0, "sibling_widths": 1, "with_siblings": 1, "has_plain_number": 0},
    **{"is_built_in": 1, "spare_steps": 1, "nearest_stored": 1, "is_finite": 1},
    **{"follows_convolution": 1, "unshaped": 1, "is_input": 1, "use_count": 1},
}
# In a rewrite, the name of the value that the whole pattern matched.
RESULT = "result"
