format: 1

# Fills a short axis up with zeros. TensorRT-RTX writes out a sum of fewer than eight terms, so that
# a chain of such sums takes exponential time to build.
eight_terms_or_more:
  private: true
  sig: "(terms, dim: Dim)"
  emit: |
    none, most = [0] * terms.ndim, bounds(terms.shape[dim])[1]
    pad(terms, none, replaced(none, dim, 8 - most), 0) if 1 < most < 8 else terms
