format: 1

# x unchanged, behind layers that keep TensorRT from one of its optimizations. The kind names that one.
barrier:
  composite: true
  sig: >-
    (x, kind: Literal['fusion', 'indexing', 'recomputation', 'cast_merging', 'aliasing', 'precomputation'],
    anchor: T | None = None) -> T
  dtypes: [any, complex64]
  rewrite: |
    if kind == 'indexing':
      # A kernel cannot tell which element a gather reads. Its axis is the first that is longer than 1.
      first = index([*[same(size, 1) for size in x.shape[:-1]], False], False)
      take(x, iota(x.shape[first]), first)
    elif kind == 'recomputation':
      # A sum of eight terms is stored, and not computed again by each thread that reads it.
      lower = x if x.ndim < limit('axes') else reshape(x, [x.shape[0] * x.shape[1]] + x.shape[2:])
      reshape(reduce_sum(select(iota(8) == 0, lower[..., None], 0), [-1]), x.shape)
    elif T.complex64:
      refuse("this kind of barrier takes no complex numbers")
    elif kind == 'aliasing':
      # The result is a tensor of its own.
      larger(x, x)
    elif T.integral:
      refuse("this kind of barrier takes only floats")
    elif kind == 'fusion':
      # A product's kernel does not take in a selection.
      select(isnan(x), nan, x)
    elif kind == 'cast_merging':
      # The casts before and after it stay apart. x must come from integers, which all lie above this number.
      larger(x, -1e30)
    elif anchor is None:
      # 'precomputation', of a weight: trtrules leaves what follows to the engine.
      unfolded(x)
    else:
      # With an anchor, which is one element that is known only at run time, TensorRT's builder must do so too.
      # The selection always gives x.
      select(isnan(anchor) & (anchor < 0), 0, x)

# x unchanged, in an engine for which TensorRT-RTX compiles no kernels for single shapes. It makes no layer.
with_general_kernels:
  private: true
  sig: (x) -> T
  dtypes: [float]

# A weight that does not fold into what is computed from it. It makes no layer.
unfolded:
  private: true
  sig: (weight) -> T
  dtypes: [float]
