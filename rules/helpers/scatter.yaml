# TensorRT's scatter only overwrites, so writes to one place are first made into one.
# `reduction` is sum, prod, amax or amin. An index may have length 1 on any axis but the last.
format: 1

combined:
  sig: "(a, b, reduction: str)"
  dtypes: [number]
  emit: |
    if reduction == "sum":
      a + b
    elif reduction == "prod":
      a * b
    else:
      maximum(a, b) if reduction == "amax" else minimum(a, b)

# Compares every index with every place.
totals_by_comparing:
  sig: "(src, index: Index, length: int, reduction: str)"
  dtypes: [number]
  emit: |
    hits, each = unsqueeze(index, -2) == unsqueeze(iota(length), 1), unsqueeze(src, -2)
    if reduction == "sum":
      totals = reduce_sum(select(hits, each, 0), [-1])
    elif reduction == "prod":
      totals = reduce_prod(select(hits, each, 1), [-1])
    elif reduction == "amax":
      totals = reduce_max(select(hits, each, -inf if T.float else lowest(T)), [-1])
    else:
      totals = reduce_min(select(hits, each, inf if T.float else highest(T)), [-1])
    totals, reduce_sum(cast(hits, int64), [-1])

# Sorts the indices, and doubles the reach of each element's total within its run at every step.
totals_by_sorting:
  sig: "(src, index: Index, length: int, reduction: str)"
  dtypes: [number]
  emit: |
    ordered, order = sorted_along(cast(index, int32), -1)
    totals = take_along(src, expand(order, src.shape), -1)
    for step in range(bit_length(bounds(src.shape[-1])[1] - 1)):
      joined = combined(shifted(totals, 2**step, -1, 0), totals, reduction)
      totals = select(ordered == shifted(ordered, 2**step, -1, -1), joined, totals)
    ends = count_ahead(ordered, cast(iota(length), int32), constant(True, bool))
    last = expand(larger(ends - 1, 0), src.shape[:-1] + [length])
    take_along(totals, last, -1), ends - shifted(ends, 1, -1, 0)

# Along the last axis; the other axes of x and src agree. The mean's sum wraps as `held` does.
rows_reduced_into:
  sig: "(x, index: Index, src, reduction: str, include_self: bool, held: DType)"
  dtypes: [number]
  emit: |
    how, length = "sum" if reduction == "mean" else reduction, x.shape[-1]
    if bounds(length)[1] <= 16 or bounds(prod(src.shape) * length)[1] <= 2**24:
      totals, counts = totals_by_comparing(src, index, length, how)
    else:
      totals, counts = totals_by_sorting(src, index, length, how)
    totals = combined(x, totals, how) if include_self else totals
    if reduction == "mean":
      divisor = cast(counts + 1 if include_self else larger(counts, 1), T)
      totals = totals / divisor if T.float else cast(cast(totals, held), T) // divisor
    select(counts > 0, totals, x)

# Along any axis. The index has the rank of src, and x may be larger than src.
reduced_into:
  sig: "(x, dim: Dim, index: Index, src, reduction: str, include_self: bool, held: DType)"
  emit: |
    rows, writes = as_rows(x, dim), as_rows(src, dim)
    part = (*[slice(n) for n in writes.shape[:-1]],)
    if not same(prod(src.shape), 0):
      old, new = [cast(y, int32) if T.bool else y for y in (rows[part], writes)]
      new = rows_reduced_into(old, as_rows(index, dim), new, reduction, include_self, held)
      rows = setitem(rows, part, cast(new, T))
    reshape(moved(rows, [-1], [dim]), x.shape)

# One index for each slice of src.
slices_reduced_into:
  sig: "(x, dim: Dim, index: Index, src, reduction: str, include_self: bool, held: DType)"
  emit: |
    index = reshape(index, replaced([1] * (x.ndim or 1), dim, prod(index.shape)))
    reduced_into(x, dim, index, ranked(src, x.ndim), reduction, include_self, held)

# x after x[indices] += values, where an index may repeat.
accumulated:
  sig: "(x, indices: Subscript, values)"
  emit: |
    leading, trailing = x.shape[:len(indices)], x.shape[len(indices):]
    places = reshape(iota(prod(leading)), leading)[subscript_of(indices)]
    values = reshape(expand(values, places.shape + trailing), [prod(places.shape), prod(trailing)])
    rows = reshape(x, [prod(leading), prod(trailing)])
    reshape(slices_reduced_into(rows, 0, places, values, "sum", True, T), x.shape)

# The index may be smaller than x on every axis.
scattered:
  sig: "(x, dim: Dim, index: Index, src)"
  emit: |
    part = (*[slice(None if at == axis(x, dim) else n) for at, n in enumerate(index.shape)],)
    setitem(x, part, put_along(x[part], index, corner(src, index.shape), dim))

# x after x[..., index, ...] = values. A 0-dim x counts as a vector.
with_slices:
  sig: "(x, dim: Dim, index: Index, values)"
  emit: reshape(setitem(ranked(x, 1), on_axis(x, dim, flattened(index)), values), x.shape)

# A size that is positive unless src has one slice of x for each index.
slices_differ:
  private: true
  sig: "(x: Tensor, dim: Dim, index: Index, src: Tensor)"
  emit: |
    wanted, given = replaced(x.shape or [1], dim, prod(index.shape)), src.shape or [1]
    sum([abs(a - b) for a, b in zip(wanted, given)]) + abs(len(wanted) - len(given))
