# What is assumed of every release of TensorRT. What differs between releases is in targets/.
# A formula reads a number here with `limit('name')`.
format: 1

# The most axes of a tensor.
axes: 8
# The block lengths of int4 weights, the preferred one first.
int4_blocks: [128, 64]
# A loop of a dynamic length is unrolled this many times.
unrolled_steps: 8

# Build time grows with the square of a network. So a graph of more than `unsplit_ops` ops or `unsplit_layers` layers
# is split into parts of about `part_ops` or `part_layers`, or up to twice as many if fewer bytes cross there.
# Both count, since some ops have dozens of layers, most of which are fused.
unsplit_ops: 2000
unsplit_layers: 5000
part_ops: 300
part_layers: 600

# Padding is left out only if the examples' has this many terms in products, since each call must wait for its count.
least_padded_terms: 50000000000

# The primitives that get a matrix kernel.
products: [matmul, convolve, deconvolve]
# Those whose results are sure to be written to memory. `source` is an input.
stored: [source, matmul, convolve]
# Those that only choose among their float operands' elements, or round or negate them.
choosing: [cast, neg, select, larger, smaller, reduce_larger, reshape, permute, strided, pad, concat, take, take_along]

# What a product's kernel may compute after the product, besides unary and binary primitives, and how many in a row.
fused_after_product: [cast, reshape, permute, channel_affine]
most_fused_after_product: 16

# The primitives that get a reduction's kernel.
reductions: [reduce_sum, reduce_prod, reduce_mean, reduce_larger, reduce_smaller, softmax, standardize]
# What that kernel may compute first, besides elementwise primitives and other reductions, and how many in all.
fused_before_reduction: [reshape, permute, strided, pad, concat, take, take_along]
most_fused_before_reduction: 128
# A reduction of fewer terms than this is written out in the kernel that reads its result.
written_out_terms: 8
