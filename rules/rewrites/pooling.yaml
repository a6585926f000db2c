# Faster forms of pooling. The helper window_max pools twice, to find NaN.
format: 1

max_pooling_by_slices:
  why: One elementwise kernel reads a small window once, for its largest element and for NaN.
  match: >-
    select(window_larger(cast(isnan(x), dtype), **options) > 0, fill, window_larger(x, kernel, stride, before, after))
  dtypes: [float]
  when:
    - number(fill) != number(fill)
    - |
      most_taps = 9
      x.ndim == 4 and prod(kernel) <= most_taps and not in_loop(result)
  emit: window_max_of_slices(x, kernel, stride, before, after)
  samples:
    - {run: "window_max(x, [3, 3], [2, 2], [1, 1], [1, 0])", x: [2, 4, 15, 16],
       dtypes: [float16, float32], compare: closely}
    - {run: "window_max(x, [2, 3], [2, 1], [0, 1], [0, 1])",
       x: {shape: [1, 2, 4, 4], up_to: [2, 2, 9, 7]}, compare: closely}

nan_by_average_pooling:
  why: What a ReLU gives is never -inf, so a window's mean is NaN only if it holds one.
  after: max_pooling_by_slices
  match: >-
    select(window_larger(cast(isnan(x), dtype), **options) > 0, fill, window_larger(x, kernel, stride, before, after))
  dtypes: [float]
  when:
    - number(fill) != number(fill)
    - maker_of(x) == 'relu' and same(before, after)
  emit: select(isnan(window_mean(x, **options)), fill, window_larger(x, **options))
  samples:
    - {run: "window_max(relu(x), [2, 5], [2, 2], [1, 1], [1, 1])", x: [2, 4, 15, 16], dtypes: [float16, float32]}

average_pooling_in_halves:
  why: The layer adds up in float32 anyway, and each cast around it is a kernel.
  package: tensorrt_rtx
  match: cast(mean := window_mean(cast(x, float32), **options), dtype)
  dtypes: [float16, bfloat16]
  when: x.dtype == T and used_once(mean) and is_native('window_mean', T)
  emit: window_mean(x, **options)
  samples:
    - run: "[cast(window_mean(cast(y, float32), [7, 7], [2, 1], [1, 3], [1, 3]), T) for y in [x, x * 100 + 60000]]"
      x: [2, 8, 15, 16]
      dtypes: [float16, bfloat16]
      values: unit
      compare: closely
