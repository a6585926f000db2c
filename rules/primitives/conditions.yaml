# For the conditions in an op's `raises`. Those that bounds settle make no layer.
format: 1

# Whether any index lies outside range(start, end).
any_outside:
  composite: true
  sig: "(index: Index, start: int, end: int) -> bool"

# The index itself, declared to lie in range(start, end), which spares later ops their checks.
known_within:
  composite: true
  sig: "(index: Index, start: int, end: int) -> int64"

# Whether an integer or a tensor in the subscript points outside x.
reaches_outside:
  composite: true
  sig: "(x: Tensor, index: Subscript) -> bool"

# Whether the value cannot be broadcast to x[index], where a size is data-dependent.
misfits:
  private: true
  composite: true
  sig: "(x: Tensor, index: Subscript, value: Tensor) -> bool"
