format: 1

# Evenly spaced numbers. Each half counts from its own end, so that both ends are exact.
evenly_spaced:
  sig: "(start, end, count: int)"
  dtypes: [float]
  emit: |
    at, step = iota(count), (end - start) / max(count - 1, 1)
    select(at < max(count // 2, 1), start + step * cast(at, T), end - step * cast(count - 1 - at, T))
