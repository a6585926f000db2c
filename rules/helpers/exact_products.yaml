# Products with all of float32's bits, from layers that use TF32. docs/precision.md says how.
format: 1

# Whether x times a weight of this width is large enough for product_of_stacked_parts to pay.
is_large_product:
  private: true
  sig: "(x: Tensor, width: int)"
  emit: |
    least_rows, least_depth, least_terms = 256, 33, 2**26
    most_elements = 2**29  # of an operand, whose stacked parts must fit into one tensor
    (fewest, most), depth = bounds(prod(x.shape[:-1])), bounds(x.shape[-1])[1]
    is_large = most >= least_rows and depth >= least_depth and most * depth * width >= least_terms
    fewest > 0 and width > 1 and is_large and depth * max(most, width) < most_elements
