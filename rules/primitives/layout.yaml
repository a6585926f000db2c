# These move elements without looking at them. Any size may be dynamic.
format: 1

reshape:
  sig: "(x, shape: Sizes) -> T"
  peak: largest
  by_parts: true
  layers: [SHUFFLE]

permute:
  sig: "(x, order: Dims) -> T"
  peak: largest
  by_parts: true
  layers: [SHUFFLE]

expand:
  composite: true
  sig: "(x, shape: Sizes) -> T"
  by_parts: true
  layers: [SLICE]

# One start, size and step for each axis. It must stay within the tensor.
strided:
  sig: "(x, start: Ints, size: Ints, step: Ints) -> T"
  peak: largest
  by_parts: true
  layers: [SLICE]

# One count before and one after for each axis. A negative count crops.
pad:
  sig: "(x, before: Ints, after: Ints, value) -> T"
  peak: largest
  by_parts: true
  layers: [SLICE_FILL]

concat:
  sig: "(xs: Ts, axis: Dim) -> T"
  peak: largest
  by_parts: true
  layers: [CONCATENATION]

# x[index], as PyTorch reads it.
getitem:
  composite: true
  sig: "(x, index: Subscript) -> T"
  by_parts: true
  layers: [SLICE, GATHER]

# x after x[index] = value.
setitem:
  composite: true
  sig: "(x, index: Subscript, value) -> T"
  by_parts: true
  layers: [SLICE, CONCATENATION, GATHER, SCATTER, SELECT]

# The index's axes replace the axis. Here and below, no index may be negative.
take:
  sig: "(x, index: Index, axis: Dim) -> T"
  peak: largest
  by_parts: true
  layers: [GATHER]

take_along:
  sig: "(x, index: Index, axis: Dim) -> T"
  peak: largest
  by_parts: true
  layers: [GATHER]

put_along:
  sig: "(x, index: Index, updates, axis: Dim) -> T"
  peak: largest
  by_parts: true
  layers: [SCATTER]
