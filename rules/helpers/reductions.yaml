format: 1

reduce_any:
  sig: "(x, dims: Dims = None, keepdim: bool = False)"
  emit: reduce_sum(cast(truth(x), int32), dims, keepdim) > 0

reduce_all:
  sig: "(x, dims: Dims = None, keepdim: bool = False)"
  emit: ~reduce_any(~truth(x), dims, keepdim)

reduce_max:
  sig: "(x, dims: Dims = None, keepdim: bool = False)"
  emit:
    T.float: select(reduce_any(isnan(x), dims, keepdim), nan, reduce_larger(x, dims, keepdim))
    T.integral: reduce_larger(x, dims, keepdim)

reduce_min:
  sig: "(x, dims: Dims = None, keepdim: bool = False)"
  emit:
    T.float: select(reduce_any(isnan(x), dims, keepdim), nan, reduce_smaller(x, dims, keepdim))
    T.integral: reduce_smaller(x, dims, keepdim)

# The first index at which x is `best`, or NaN. TopK would promise no order among ties.
first_index:
  sig: "(x, best, dim: Dim, keepdim: bool)"
  emit: |
    found = (x == best) | isnan(x) if T.float else x == best
    reduce_smaller(select(found, positions(x, dim), highest(int32)), [dim], keepdim)

# With no dim, the index is into the flattened tensor.
index_of_extreme:
  sig: "(x, dim: Dim, keepdim: bool, largest: bool)"
  emit: |
    flat, along = reshape(x, [prod(x.shape)]) if dim is None else x, dim or 0
    best = reduce_max(flat, [along], True) if largest else reduce_min(flat, [along], True)
    index = first_index(flat, best, along, keepdim)
    index = known_within(cast(index, int64), 0, flat.shape[along] if flat.ndim else 1)
    reshape(index, [1] * x.ndim) if dim is None and keepdim else index

# How many elements each result of a reduction is made of.
reduced_length:
  sig: "(x: Tensor, dims: Dims = None)"
  emit: prod([x.shape[at] for at in axes(x, dims)])
