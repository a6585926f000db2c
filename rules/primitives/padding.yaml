# A tensor with a size that depends on values is held with padding, up to the most that it can be.
format: 1

# The corner of x that has this shape.
trimmed:
  sig: "(x, shape: Sizes) -> T"
  by_parts: true

# x with its padding, whose elements are not defined.
untrimmed:
  composite: true
  sig: (x) -> T
  by_parts: true

# The same, cropped or padded further to the room that this shape needs.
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
