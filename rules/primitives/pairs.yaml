# A complex64 tensor is held as two of float32. Other primitives take it `by_parts` or by a formula.
format: 1

paired:
  composite: true
  sig: (real, imaginary) -> complex64
  dtypes: [float32]

real_part:
  composite: true
  sig: "(z: complex64) -> float32"

imaginary_part:
  composite: true
  sig: "(z: complex64) -> float32"
