# A tensor with a data-dependent size is held padded to that size's upper bound.
format: 1

# The part of x that has this shape and starts at its first element.
trimmed:
  sig: "(x, shape: Sizes) -> T"
  by_parts: true

# x with its padding, whose elements are not defined.
untrimmed:
  composite: true
  sig: (x) -> T
  by_parts: true

# The same, cropped or padded further to the upper bound of this shape.
fitted:
  composite: true
  sig: "(x, shape: Sizes) -> T"
  by_parts: true

# The same, such that it broadcasts with the padded form of a tensor of this shape.
padded_for:
  composite: true
  sig: "(x, shape: Sizes) -> T"
  by_parts: true

# The positions of the true elements in the flattened mask.
true_places:
  composite: true
  sig: "(mask: Mask) -> int64"
