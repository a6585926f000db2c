format: 1

ones:
  sig: "(size: Sizes, *, dtype: DType = None)"
  binds: [torch, aten]
  promote: {common: join_or_float}
  dtypes: [any, complex64]
  raises:
    - error: RuntimeError
      when: min([0, *size]) < 0
      says: a size is negative
      bad: {size: -1}
  emit: filled(size, 1, T)
  samples: [{size: [2, size]}, {size: [size, 3], dtype: int8}, {size: [size], dtype: bool}, {size: []}]

zeros:
  sig: "(size: Sizes, *, dtype: DType = None)"
  binds: [torch, aten]
  promote: {common: join_or_float}
  dtypes: [any, complex64]
  raises:
    - error: RuntimeError
      when: min([0, *size]) < 0
      says: a size is negative
      bad: {size: -1}
  emit: filled(size, 0, T)
  samples: [{size: [2, size]}, {size: [size, 3], dtype: uint8}, {size: [2, 3], dtype: bfloat16}]

full:
  sig: "(size: Sizes, fill_value, *, dtype: DType = None)"
  binds: [torch, aten]
  promote: move
  dtypes: [any, complex64]
  raises:
    - error: RuntimeError
      when: min([0, *size]) < 0
      says: a size is negative
      bad: {size: -1}
  emit: expand(fill_value, size)
  samples:
    - {size: [2, size], fill_value: 2.5}
    - {size: [size], fill_value: size}
    - {size: [size], fill_value: true}
    - {size: [size], fill_value: 9007199254740993}
    - {size: [size], fill_value: -7, dtype: int16}

scalar_tensor:
  sig: "(s: Number, *, dtype: DType = None)"
  binds: [torch, aten]
  promote: {common: join_or_float}
  dtypes: [any, complex64]
  emit: constant(s, T)
  samples: [{s: size}, {s: size, dtype: int32}, {s: 2.5, dtype: float16}]

tensor:
  sig: "(data: Scalar, *, dtype: DType = None)"
  binds: [torch]
  promote: move
  emit: constant(data, T)
  samples: [{data: size}, {data: size, dtype: float16}]

tensor.integers:
  sig: "(data: Ints, *, dtype: DType = None)"
  binds: [torch]
  promote: accumulate
  emit: constant(data, T)
  samples: [{data: [size, 2]}, {data: [-1, size], dtype: int32}]

tensor.floats:
  sig: "(data: Floats, *, dtype: DType = None)"
  binds: [torch]
  promote: {common: join_or_float}
  emit: constant(data, T)
  samples: [{data: [size, 0.5]}]

ones_like:
  sig: "(input: Tensor, *, dtype: DType = None)"
  binds: [torch, aten]
  promote: move
  dtypes: [any, complex64]
  emit: filled(input.shape, 1, T)
  samples: [{}, {dtype: int16}]

zeros_like:
  sig: "(input: Tensor, *, dtype: DType = None)"
  binds: [torch, aten]
  promote: move
  dtypes: [any, complex64]
  emit: filled(input.shape, 0, T)
  samples: [{}, {dtype: float16}]

full_like:
  sig: "(input: Tensor, fill_value: Fill, *, dtype: DType = None)"
  binds: [torch, aten]
  promote: move
  dtypes: [any, complex64]
  emit: expand(fill_value, input.shape)
  samples: [{fill_value: 2.7}, {fill_value: size}, {fill_value: -3, dtype: int8}]

new_ones:
  sig: "(input: Tensor, size: Sizes, *, dtype: DType = None)"
  binds: [Tensor, aten]
  promote: move
  dtypes: [any, complex64]
  raises:
    - error: RuntimeError
      when: min([0, *size]) < 0
      says: a size is negative
      bad: {size: -1}
  emit: filled(size, 1, T)
  samples: [{size: [2, size]}, {size: [3], dtype: int64}]

new_zeros:
  sig: "(input: Tensor, size: Sizes, *, dtype: DType = None)"
  binds: [Tensor, aten]
  promote: move
  dtypes: [any, complex64]
  raises:
    - error: RuntimeError
      when: min([0, *size]) < 0
      says: a size is negative
      bad: {size: -1}
  emit: filled(size, 0, T)
  samples: [{size: [2, size]}, {size: [3], dtype: int64}]

new_full:
  sig: "(input: Tensor, size: Sizes, fill_value: Fill, *, dtype: DType = None)"
  binds: [Tensor, aten]
  promote: move
  dtypes: [any, complex64]
  raises:
    - error: RuntimeError
      when: min([0, *size]) < 0
      says: a size is negative
      bad: {size: -1}
  emit: expand(fill_value, size)
  samples: [{size: [2, size], fill_value: 2.7}, {size: [3], fill_value: size, dtype: float16}]

fill:
  sig: "(input: Tensor, value: Fill)"
  binds: [torch, aten]
  inplace: true
  promote: move
  dtypes: [any, complex64]
  emit: expand(value, input.shape)
  values: {value: castable}

zero:
  sig: "(input: Tensor)"
  binds: [aten]
  inplace: true
  promote: move
  dtypes: [any, complex64]
  emit: filled(input.shape, 0, T)

arange:
  sig: "(end: Scalar, *, dtype: DType = None)"
  binds: [torch, aten]
  promote: move
  dtypes: [number]
  raises:
    - error: RuntimeError
      when: is_integer(end) and end < 0
      says: the end is negative
      bad: {end: -1}
  emit: cast(iota(ceil(end)), T)
  samples: [{end: size}, {end: 4.5}, {end: size, dtype: float16}, {end: size, dtype: uint8}]

arange.range:
  sig: "(start: Scalar, end: Scalar, step: Scalar = 1, *, dtype: DType = None)"
  binds: [torch, aten]
  promote: move
  dtypes: [number]
  raises:
    - error: RuntimeError
      when: is_integer(start) and is_integer(end) and is_integer(step) and (end - start) * step < 0
      says: the step leads away from the end
      bad: {end: -3}
  emit: |
    whole = is_integer(start) and is_integer(end) and is_integer(step)
    require(T.float or whole, "an integer range needs an integer start, end and step")
    count = -((int(start) - int(end)) // int(step)) if whole else ceil((end - start) / step)
    if T.float:
      cast(cast(iota(max(count, 0)), float32) * step + start, T)
    else:
      cast(iota(max(count, 0)) * int(step) + int(start), T)
  samples:
    - {start: -2, end: size}
    - {start: size, end: -3, step: -2, dtype: int32}
    - {start: 0.5, end: size, step: 0.25}
    - {start: 9007199254740990, end: 9007199254740995}

# PyTorch leaves the elements of these open. Here they are zeros.
# Folded, these would put whatever the memory held into the engine.
empty:
  sig: "(size: Sizes, *, dtype: DType = None)"
  binds: [torch, aten]
  promote: {common: join_or_float}
  dtypes: [any, complex64]
  never_folded: true
  raises:
    - error: RuntimeError
      when: min([0, *size]) < 0
      says: a size is negative
      bad: {size: -1}
  emit: filled(size, 0, T)
  samples: [{size: [0, size]}]

empty_like:
  sig: "(input: Tensor, *, dtype: DType = None)"
  binds: [torch, aten]
  promote: move
  dtypes: [any, complex64]
  never_folded: true
  emit: filled(input.shape, 0, T)
  samples: [{input: [0, 3]}]

new_empty:
  sig: "(input: Tensor, size: Sizes, *, dtype: DType = None)"
  binds: [Tensor, aten]
  promote: move
  dtypes: [any, complex64]
  never_folded: true
  raises:
    - error: RuntimeError
      when: min([0, *size]) < 0
      says: a size is negative
      bad: {size: -1}
  emit: filled(size, 0, T)
  samples: [{size: [0, size]}]

empty_strided:
  sig: "(size: Ints, stride: Ints, *, dtype: DType = None)"
  aliases: [empty_permuted]
  binds: [torch, aten]
  promote: {common: join_or_float}
  never_folded: true
  emit: filled(size, 0, T)
  samples: [{size: [0, size], stride: [1, 0]}]

new_empty_strided:
  sig: "(input: Tensor, size: Ints, stride: Ints, *, dtype: DType = None)"
  binds: [Tensor, aten]
  promote: move
  never_folded: true
  emit: filled(size, 0, T)
  samples: [{size: [0, size], stride: [1, 0]}]

eye:
  sig: "(n: int, m: int = None, *, dtype: DType = None)"
  binds: [torch, aten]
  promote: {common: join_or_float}
  emit: cast(diagonal_of(n, n if m is None else m) == 0, T)
  samples: [{"n": size}, {"n": 2, m: size, dtype: bool}]

# Integers are left out: PyTorch truncates a rounded float, and its CPU and CUDA kernels disagree.
linspace:
  sig: "(start: Fill, end: Fill, steps: int, *, dtype: DType = None)"
  binds: [torch, aten]
  promote: {common: join_or_float, accumulates: true}
  dtypes: [float]
  emit: evenly_spaced(start, end, steps)
  values: tame
  samples:
    - {start: -1.5, end: size, steps: 6}
    - {start: [], end: [], steps: 5, dtypes: [float32]}
    - {start: size, end: 0, steps: 1}

logspace:
  sig: "(start: Fill, end: Fill, steps: int, base: Fill = 10.0, *, dtype: DType = None)"
  binds: [torch, aten]
  promote: {common: join_or_float, accumulates: true}
  dtypes: [float]
  emit: float_pow(base, evenly_spaced(start, end, steps))
  samples: [{start: -1.5, end: size, steps: 4, base: 2}]
