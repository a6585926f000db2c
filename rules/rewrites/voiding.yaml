# A failed check fills the results with NaN. These fill a smaller tensor, from which NaN spreads.
format: 1

void_before_product:
  why: Filling a language model's logits would be one more pass over its largest tensor.
  match: select(failed, void, made := x @ weight)
  dtypes: [float]
  when:
    - is_voiding(failed, void) and used_once(made) and not is_quantized(x)
    - is_weight(weight) and weight.ndim > 1 and 0 < weight.shape[-2] and 2 * weight.shape[-2] <= weight.shape[-1]
  emit: select(failed, void, x) @ weight
  samples:
    - run: |
        [select(failed, nan, x @ weight), select(~failed, nan, (x + 1) @ weight)]
      failed: {shape: [], dtype: bool}
      x: [3, 8]
      weight: {shape: [8, 32], weight: true}
      values: tame
      compare: closely

void_before_epilogue:
  why: It lets void_before_product reach a product behind its bias.
  match: select(failed, void, made := x + bias)
  dtypes: [float]
  when: is_voiding(failed, void) and is_epilogue(made, x) and is_weight(bias)
  emit: select(failed, nan, x) + bias
  samples: &logits
    - run: |
        logits = [reshape((y @ weight + bias)[:, :30], [3, 5, 6]) for y in [x, x + 1]]
        [cast(select(which, nan, cast(each, float32)), T) for which, each in zip([failed, ~failed], logits)]
      failed: {shape: [], dtype: bool}
      x: [3, 8]
      weight: {shape: [8, 32], weight: true}
      bias: {shape: [32], weight: true}
      dtypes: [float16, float32]
      values: tame
      compare: closely

void_before_epilogue.reshape:
  why: The same behind a reshape.
  match: select(failed, void, made := reshape(x, shape))
  dtypes: [float]
  when: is_voiding(failed, void) and is_epilogue(made, x)
  emit: reshape(select(failed, nan, x), shape)
  samples: *logits

void_before_epilogue.slice:
  why: The same behind a slice.
  match: select(failed, void, made := strided(x, **options))
  dtypes: [float]
  when: is_voiding(failed, void) and is_epilogue(made, x)
  emit: strided(select(failed, nan, x), **options)
  samples: *logits

void_before_epilogue.cast:
  why: The same behind a cast.
  match: select(failed, void, made := cast(x, dtype))
  dtypes: [float]
  when: is_voiding(failed, void) and is_epilogue(made, x)
  emit: cast(select(failed, nan, x), T)
  samples: *logits

void_by_a_row:
  why: A normalization's kernel that also reads a single element takes six times as long as one that reads a row.
  package: tensorrt_rtx
  after: [void_before_product, void_before_epilogue, nan_by_average_pooling]
  match: select(failed, void, x)
  dtypes: [float]
  when:
    - is_voiding(failed, void) and x.ndim > 1 and is_fixed(x.shape[-1])
    - not is_matrix_product(x) and not follows_convolution(x)
    - bounds(prod(x.shape))[1] >= 2**16 and bounds(prod(x.shape[:-1]))[1] >= 64
  emit: x * barrier(expand(select(failed, void, 1), x.shape[-1:]), 'recomputation')
  samples:
    - run: "[select(failed, nan, x), select(~failed, nan, -x)]"
      failed: {shape: [], dtype: bool}
      x: [256, 256]
      dtypes: [float16, float32]
