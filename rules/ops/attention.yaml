format: 1

scaled_dot_product_attention:
  sig: "(query: Tensor, key: Tensor, value: Tensor, attn_mask: Like = None, dropout_p: float = 0.0,
         is_causal: bool = False, *, scale: float = None, enable_gqa: bool = False)"
  binds: [F, aten]
  promote: product
  dtypes: [float]
  emit: |
    require(dropout_p == 0, "it drops weights at random; call .eval(), and pass dropout_p=0 there")
    if enable_gqa:
      key, value = shared_heads(key, query.shape[-3]), shared_heads(value, query.shape[-3])
    bias = causal_bias(query.shape[-2], key.shape[-2]) if is_causal else None
    if attn_mask is not None:
      bias = bias + score_bias(attn_mask) if is_causal else score_bias(attn_mask)
    made = attention_weights(query, key, bias, 1 / sqrt(query.shape[-1]) if scale is None else scale) @ value
    made if attn_mask is None else unless_all_masked(made, bias)
  inexact: in a half dtype, scores and weights may be rounded to it, as in attention written with matmul
  values: unit
  samples:
    - {query: [2, 4, 3, 8], key: [2, 2, 5, 8], value: [2, 2, 5, 8], is_causal: true, enable_gqa: true}
    - {query: [2, 16, 8], key: [2, 2, 8], value: [2, 2, 4], attn_mask: {shape: [16, 2], dtype: bool}, scale: 0.3}
    - {query: [2, 8], key: [3, 8], value: [3, 4], attn_mask: {data: [[0, -.inf, 1], [-.inf, -.inf, -.inf]]},
       dtypes: [float32], values: tame}
