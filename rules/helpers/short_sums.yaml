format: 1

# Fills a short axis up with zeros. TensorRT-RTX writes out a sum of fewer than eight terms, so that
# a chain of such sums takes exponential time to build.
eight_terms_or_more:
  private: true
  sig: "(terms, dim: Dim)"
  emit: |
    none, most = [0] * terms.ndim, bounds(terms.shape[dim])[1]
    least = limit('written_out_terms')
    is_filled = 1 < most < least and not (has_fault('padded_sum_after_short_sum') and short_sums_before(terms) > 0)
    pad(terms, none, replaced(none, dim, least - most), 0) if is_filled else terms
