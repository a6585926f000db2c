format: 1

sine_squared:
  sig: (x)
  dtypes: [float]
  emit: |
    sine = sin(x)
    sine * sine
