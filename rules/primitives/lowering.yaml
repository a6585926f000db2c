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

# A weight in float32, by a cast that the engine runs, so that the weight stays as small as it is.
widened_late:
  private: true
  sig: (weight) -> float32
  dtypes: [float]

# a @ b, with its sums cut into runs of at most `longest` terms, which are added up in float32.
product_in_runs:
  private: true
  composite: true
  sig: "(a, b, longest: int) -> T"
  dtypes: [float]

# a @ b, as a sum of products whose operands TF32 holds exactly.
product_of_parts:
  private: true
  composite: true
  sig: (a, b) -> T
  dtypes: [float]

# The same for a matrix of weights, as one product in which the parts lie side by side along the sum.
# With `is_split_late`, the engine holds the weight as it is, and splits it at each call.
product_of_stacked_parts:
  private: true
  composite: true
  sig: "(x, weight, is_split_late: bool) -> T"
  dtypes: [float]

# The result of a plain convolution, computed again from such operands.
convolution_of_parts:
  private: true
  composite: true
  sig: (convolution) -> T
  dtypes: [float]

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
# one for each block along `axis`, and for each index of the other.
stepped:
  private: true
  sig: "(x, scale, axis: int, levels: str) -> T"
  dtypes: [float]
