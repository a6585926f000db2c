# A complex64 tensor is held as two of float32. Other primitives take it `by_parts` or by a formula.
format: 1

paired:
  private: true
  composite: true
  sig: (real, imaginary) -> complex64
  dtypes: [float32]

real_part:
  private: true
  composite: true
  sig: "(z: complex64) -> float32"

imaginary_part:
  private: true
  composite: true
  sig: "(z: complex64) -> float32"
