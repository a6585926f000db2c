# Attention, however it was written. trtrules/ir/attention.py finds its operands.
format: 1

causal_attention:
  why: >-
    The attention layer skips the half of the scores that a causal mask hides, and needs no mask and no copied keys in
    memory.
  match: weights @ value
  dtypes: [float16, bfloat16]
  when:
    - is_native('attend_causally', T) and used_once(weights) and not in_loop(result)
    - bounds(weights.shape[-2])[1] >= long_sequence() and attention_mask(weights, value) == 'causal'
  emit: |
    query, keys, values, bias = attention_operands(weights, value)
    attend_causally(cast(query, T), keys, values)
  samples:
    - run: attention_weights(query, key, causal_bias(query.shape[2], key.shape[2]), 0.125) @ value
      query: [1, 2, 256, 64]
      key: [1, 2, 300, 64]
      value: [1, 2, 300, 64]
      dtypes: [float16, bfloat16]
      values: unit
      compare: roughly
    - run: |
        later = iota(x.shape[2]) - iota(x.shape[2])[:, None] > 0
        shared = shared_heads(x[:, :2], 4)
        softmax(select(later, -inf, (x @ mirrored(shared)) / 8), 3) @ shared
      x: {shape: [1, 4, 1, 64], up_to: [2, 4, 333, 64]}
      dtypes: [float16]
      values: unit
      compare: roughly

single_query_attention:
  why: >
    For one query, TensorRT-RTX copies shared keys and then gives all keys of a head to one block of
    threads. Heads that share keys become the rows of one product, and the keys are cut into runs.
  package: tensorrt_rtx
  tuned: true
  final: true
  after: causal_attention
  match: weights @ value
  dtypes: [float16, bfloat16]
  when:
    - same(weights.shape[-2], 1) and used_once(weights) and not in_loop(result)
    - |
      least_keys = 128
      attention_mask(weights, value) == 'added' and is_fixed(value.shape[1:]) and value.shape[2] >= least_keys
    - 0 < bounds(value.shape[0])[0]
  emit: |
    query, keys, values, bias = attention_operands(weights, value)
    batch, heads, length, width = values.shape
    scores = scores_of_keys(reshape(cast(query, T), [batch, heads, -1, width]), keys)
    shares = softmax(reshape(scores, weights.shape) + bias, 3)
    reshape(shares_of_values(reshape(cast(shares, T), scores.shape), values), result.shape)
  samples:
    - run: attention_weights(query, shared_heads(key, 4), cast(bias, float32), 0.25) @ shared_heads(value, 4)
      query: [2, 4, 1, 16]
      key: [2, 2, 128, 16]
      value: [2, 2, 128, 16]
      bias: [2, 1, 1, 128]
      dtypes: [float16, bfloat16]
      values: unit
      compare: roughly
    - run: softmax(query @ mirrored(key) / 8, 3) @ value
      query: [2, 3, 1, 64]
      key: [2, 3, 1536, 64]
      value: [2, 3, 1536, 64]
      dtypes: [float16]
      values: unit
      compare: roughly

open_scores_scaled:
  why: >
    PyTorch's attention holds its scores in float32. Where some input may make them overflow, the query is scaled down
    by as much as float16 needs, and the scores up again.
  during: legalize
  match: softmax(cast(query @ key, float32), dim)
  dtypes: [float32]
  when: has_open_scores(query, key)
  emit: softmax(scores_in_range(query, key), dim)
  samples:
    - {run: "attention_weights(query, key, None, 0.25)", query: [2, 5, 16], key: [2, 9, 16], dtypes: [float16],
       values: unit, compare: roughly}

open_scores_scaled.masked:
  why: The same under a mask.
  during: legalize
  match: softmax(cast(query @ key, float32) + bias, dim)
  dtypes: [float32]
  when: has_open_scores(query, key)
  emit: softmax(scores_in_range(query, key) + bias, dim)
  samples:
    - {run: "attention_weights(query, key, causal_bias(5, 9), 0.25)", query: [2, 5, 16], key: [2, 9, 16],
       dtypes: [float16], values: unit, compare: roughly}

open_scores_scaled.causal:
  why: >
    The attention layer cannot scale its scores up again. So rows that overflow come from a second layer, whose queries
    are scaled down. At such scores, that changes about as much as rounding them does.
  during: legalize
  final: true
  after: quantized_attention_by_products
  match: attend_causally(query, key, value)
  dtypes: [float16]
  when: has_open_scores(query, key)
  emit: |
    excess = excess_of(lengths_along(query, -1) * reduce_larger(lengths_along(key, -1), [1, 2], True))
    spare = attend_causally(cast(cast(query, float32) / excess, T), key, value)
    select(abs(result) < inf, result, spare)
  samples:
    - {query: [1, 4, 256, 64], key: [1, 2, 256, 64], value: [1, 2, 256, 64], dtypes: [float16], values: unit,
       compare: roughly}

short_mask_apart:
  why: >
    TensorRT-RTX searches a bool mask for blocks that attention can skip. With few keys, the seven
    kernels of that search take longer than they save.
  package: tensorrt_rtx
  tuned: true
  final: true
  after: single_query_attention
  match:
    - cast(softmax(scores + select(True & mask, 0, hidden), 3), dtype) @ value
    - cast(softmax(scores + select(mask, 0, hidden), 3), dtype) @ value
  dtypes: [float16, bfloat16]
  when:
    - bounds(value.shape[-2])[1] < long_sequence() and not is_weight(mask)
    - same(scores.shape[:-1], result.shape[:-1]) and same(scores.shape[-1], value.shape[-2])
  emit: |
    bias = barrier(select(mask, constant(0, scores.dtype), hidden), 'fusion')
    cast(softmax(scores + bias, 3), T) @ value
  samples:
    - run: |
        own = iota(16)[:, None] == iota(16)
        masks = [own | mask, (iota(16)[:, None] >= 0) & (mask | own[0])]
        [attention_weights(x, x, score_bias(each), 0.125) @ x for each in masks]
      x: [2, 3, 16, 64]
      mask: {shape: [2, 1, 1, 16], dtype: bool}
      dtypes: [float16, bfloat16]
      values: unit
      compare: roughly
