format: 1

ripple:
  sig: "(input: Tensor, dim: Dim = -1, gain: float = 1.0)"
  binds: [released.ripple]
  promote: smooth
  dtypes: [float]
  emit: |
    require(input.ndim > 0, "it needs an axis")
    wave = sine_squared(input) * gain ** 2
    wave - reduce_mean(wave, [axis(input, dim)], keepdim=True)
  values: tame
  samples: [{}, {dim: 0, gain: 1.5}]
