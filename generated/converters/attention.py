# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Like, Results, Tensor
from trtrules.promotion import join

from ..plans import FLOAT_IN_COMMON_FP16_HALF


# rules/ops/attention.yaml: scaled_dot_product_attention
@converter(
    "scaled_dot_product_attention",
    FLOAT_IN_COMMON_FP16_HALF,
    binds=["torch.nn.functional.scaled_dot_product_attention", "aten.scaled_dot_product_attention"],
    multiplies=True,
)
def convert_scaled_dot_product_attention(
    g: Builder,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Like | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    *,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> Results:
    plan = g.plan(FLOAT_IN_COMMON_FP16_HALF, join(query, key, value))
    query, key, value = g.operands(plan, query, key, value)
    static.require(
        dropout_p == 0, "it drops weights at random; call .eval(), and pass dropout_p=0 there"
    )
    if enable_gqa:
        # key, value = (shared_heads(key, query.shape[-3]), shared_heads(value, query.shape[-3]))
        key, value = (
            helpers.shared_heads(g, key, query.shape[-3]),
            helpers.shared_heads(g, value, query.shape[-3]),
        )
    # bias = causal_bias(query.shape[-2], key.shape[-2]) if is_causal else None
    bias = helpers.causal_bias(g, query.shape[-2], key.shape[-2]) if is_causal else None
    if attn_mask is not None:
        # bias = bias + score_bias(attn_mask) if is_causal else score_bias(attn_mask)
        bias = (
            g.add(bias, helpers.score_bias(g, attn_mask))
            if is_causal
            else helpers.score_bias(g, attn_mask)
        )
    # made = attention_weights(query, key, bias, 1 / sqrt(query.shape[-1]) if scale is None else scale) @ value
    made = g.matmul(
        helpers.attention_weights(
            g, query, key, bias, 1 / static.sqrt(query.shape[-1]) if scale is None else scale
        ),
        value,
    )
    # made if attn_mask is None else unless_all_masked(made, bias)
    return g.result(plan, made if attn_mask is None else helpers.unless_all_masked(g, made, bias))
