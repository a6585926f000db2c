# Orthogonal polynomials. A degree is at most 128.
format: 1

chebyshev_polynomial_t:
  sig: (x, n)
  binds: [special, aten.special_chebyshev_polynomial_t]
  promote: to_float
  raises: &degrees
    - error: limit
      when: ~(n < 129)
      says: a degree is NaN or above 128
      sample: {dtypes: [float32]}
      bad: [{n: 129}, {n: .nan}]
  emit: chebyshev('t', x, n)
  samples: &samples
    - {x: [4, 4], n: [4, 4], values: tame}
    - {n: {shape: [16], high: 12}, dtypes: [float32]}
    - {x: {shape: [16, 1], values: unit}, n: {data: [-1, -0.5, 0.5, 1, 6.5, 7, 9.5, 20, 32.5]}, dtypes: [float32]}
    - {n: 0, dtypes: [float32]}
    - {n: 3, dtypes: [float32, int32]}
    - {x: {data: [-1.5, -1, -0.99, -0.3, 0, 0.01, 0.6, 0.99, 1, 1.1]}, n: 21, dtypes: [float32]}

chebyshev_polynomial_u:
  sig: (x, n)
  binds: [special, aten.special_chebyshev_polynomial_u]
  promote: to_float
  raises: *degrees
  emit: chebyshev('u', x, n)
  samples: *samples

chebyshev_polynomial_v:
  sig: (x, n)
  binds: [special, aten.special_chebyshev_polynomial_v]
  promote: to_float
  raises: *degrees
  emit: chebyshev('v', x, n)
  samples: *samples

chebyshev_polynomial_w:
  sig: (x, n)
  binds: [special, aten.special_chebyshev_polynomial_w]
  promote: to_float
  raises: *degrees
  emit: chebyshev('w', x, n)
  samples: *samples

shifted_chebyshev_polynomial_t:
  sig: (x, n)
  binds: [special, aten.special_shifted_chebyshev_polynomial_t]
  promote: to_float
  raises: *degrees
  emit: chebyshev('t', x + x - 1, n)
  samples: *samples

shifted_chebyshev_polynomial_u:
  sig: (x, n)
  binds: [special, aten.special_shifted_chebyshev_polynomial_u]
  promote: to_float
  raises: *degrees
  emit: chebyshev('u', x + x - 1, n)
  samples: *samples

shifted_chebyshev_polynomial_v:
  sig: (x, n)
  binds: [special, aten.special_shifted_chebyshev_polynomial_v]
  promote: to_float
  raises: *degrees
  emit: chebyshev('v', x + x - 1, n)
  samples: *samples

shifted_chebyshev_polynomial_w:
  sig: (x, n)
  binds: [special, aten.special_shifted_chebyshev_polynomial_w]
  promote: to_float
  raises: *degrees
  emit: chebyshev('w', x + x - 1, n)
  samples: *samples

hermite_polynomial_h:
  sig: (x, n)
  binds: [special, aten.special_hermite_polynomial_h]
  promote: to_float
  raises: *degrees
  emit: by_recurrence('h', x, n, x + x)
  samples: *samples

hermite_polynomial_he:
  sig: (x, n)
  binds: [special, aten.special_hermite_polynomial_he]
  promote: to_float
  raises: *degrees
  emit: by_recurrence('he', x, n, x)
  samples: *samples

laguerre_polynomial_l:
  sig: (x, n)
  binds: [special, aten.special_laguerre_polynomial_l]
  promote: to_float
  raises: *degrees
  emit: by_recurrence('laguerre', x, n, 1 - x)
  samples: *samples

legendre_polynomial_p:
  sig: (x, n)
  binds: [special, aten.special_legendre_polynomial_p]
  promote: to_float
  raises: *degrees
  emit: by_recurrence('legendre', x, n, x)
  samples: *samples
