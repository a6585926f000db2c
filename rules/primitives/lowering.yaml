# What only rewrites and the edges of an engine call.
format: 1

# An engine's output. It is a value of its own, since an input or another output cannot be marked.
handed_over:
  private: true
  sig: "(x, name: str) -> T"

# The same with no layer of its own, wherever x itself can be marked.
handed_over_as_it_is:
  private: true
  sig: "(x, name: str) -> T"

# An output in uint8, of a value whose elements fit into that.
as_bytes:
  private: true
  sig: "(x, name: str) -> T"

# A weight rounded to TF32; the same with 0 for infinities and NaN; and the rest, or None if that is 0.
# Elements from `largest` up are not rounded.
weight_parts:
  private: true
  composite: true
  sig: "(weight, largest: float) -> (T, T, T)"
  dtypes: [float32]

# A finite weight as a small rest that is never 0, and a coarse part of `bits` bits. Each filter has its own step.
fine_and_coarse:
  private: true
  composite: true
  sig: "(weight, bits: int) -> (T, T)"
  dtypes: [float32]

# softmax(query @ key.mT) @ value over [batch, heads, length, width], where a query sees no key after
# its own position. Query heads may share a key's head.
attend_causally:
  private: true
  sig: (query, key, value) -> T
  layers: [ATTENTION]
  dtypes: [float]

# top_positions of a matrix, in a dtype that the layer takes.
top_of_rows:
  private: true
  sig: "(x, count: int, largest: bool) -> int32"

# A cache [batch, heads, length, width] that is an input, with `rows` written into its own memory
# from the position that `start` has for each batch item. It must be an output too.
overwritten_rows:
  private: true
  sig: "(cache, rows, start: Index) -> T"
  layers: [KV_CACHE_UPDATE]
  dtypes: [float]

# A quantize layer and its dequantize layer, kept as one so that nothing comes between them.
# `scale` is a weight with no axes, or with one item for each index of `axis`. In int4 it has
# one for each block along `axis`, and for each index of the other. `levels` is 'int8', 'float8' or 'int4'.
fake_quantize:
  sig: "(x, scale, axis: int, levels: str) -> T"
  peak: largest
  dtypes: [float]
