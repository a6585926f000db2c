format: 1

segment_edges:
  private: true
  sig: "(lengths: Index | None, offsets: Index | None)"
  emit: |
    if offsets is None:
      pad(running_sum(lengths, -1), replaced([0] * lengths.ndim, -1, 1), [0] * lengths.ndim, 0)
    else:
      offsets

# Along the axis that is the last of `edges`. What lies before or after all segments goes to a spare place.
segments_reduced:
  private: true
  sig: "(x, edges: Index, reduction: str, initial: Number | None)"
  dtypes: [float]
  emit: |
    dim, count, rest = edges.ndim - 1, edges.shape[-1] - 1, [1] * (x.ndim - edges.ndim)
    which = index(['sum', 'mean', 'prod', 'max', 'min'], reduction)
    start = [0, 0, 1, -inf, inf][which] if initial is None else initial
    at = count_ahead(edges, iota(x.shape[dim]), constant(True, bool))
    totals = filled(replaced(x.shape, dim, count + 2), start, T)
    how = ['sum', 'sum', 'prod', 'amax', 'amin'][which]
    totals = narrow(reduced_into(totals, dim, reshape(at, at.shape + rest), x, how, True, T), dim, 1, count)
    if reduction == 'mean':
      lengths = cast(reshape(edges[..., 1:] - edges[..., :-1], edges.shape[:-1] + [count] + rest), T)
      totals = totals / (lengths if initial is None else larger(lengths, 1))
    totals
