# Faults of products and convolutions. `trtrules probe --faults` runs each sample on a GPU.
format: 1

tf32_forced:
  what: float32 products and convolutions use TF32, whatever the builder's flag says.
  instead: A sum of TF32 products, where the model must not use TF32.
  samples: [{run: a @ b, a: [32, 64], b: [64, 48], values: tame, compare: closely}]

tf32_truncated:
  what: >
    A float32 convolution with under 32 channels in a group cuts its operands off to TF32, where others round them and
    cuDNN uses no TF32. Every result shrinks by 0.07%, which adds up from layer to layer.
  instead: Three partial products. With groups, the operands are rounded beforehand.
  samples:
    - run: |
        made = convolved(expand(x, [8, 64, 56, 56]), weight, None, [1], [0], [0], [1], 4)
        filters = reshape(reduce_sum(weight, [2, 3]), [4, 16, 16])
        exact = reduce_mean(reduce_sum(reshape(x, [8, 4, 1, 16]) * filters, [3]), [0, 1, 2])
        (reduce_mean(reduce_mean(made, [2, 3]), [0, 1]) / exact - 1) * 100 + 1
      x: [8, 64, 1, 1]
      weight: {shape: [64, 16, 3, 3], weight: true}
      values: unit
      tf32: true
      compare: roughly

thin_products_round:
  what: A product with one row, one column or few terms becomes a plain sum, whose terms are rounded to the dtype.
  instead: The same sum in float32.
  samples:
    - run: a @ b
      a: {shape: [2, 2], data: [300, -300, 1, 2]}
      b: {shape: [2, 1], data: [300, 299]}
      dtypes: [float16]
      compare: closely

half_sums:
  what: float16 products add up their terms in float16.
  instead: >-
    With `fp16_mode`, a product with a weight is added up in runs of 1,024 terms. Attention of one query takes its
    scores from float32 sums, and its result from short runs. A classifier's last product has float32 sums.
    Others get float32 sums if the error is too large.
  samples:
    - {run: x @ weight, x: [128, 4096], weight: {shape: [4096, 256], weight: true}, dtypes: [float16],
       values: unit, compare: closely}

bfloat16_after_product:
  what: A product's kernel that ends in a cast to bfloat16 writes float32, past the end of its buffer.
  instead: A layer before the cast that is not fused.
  samples:
    - {run: "cast(sigmoid(cast(a @ b, float32)) * cast(a @ b, float32), T)", a: [256, 128], b: [128, 512],
       dtypes: [bfloat16], values: unit, compare: roughly}
    - {run: "cast(a @ b * 3, bfloat16)", a: [256, 128], b: [128, 512], values: unit, tf32: true, compare: roughly}
    - {run: "cast(a @ b * 3, bfloat16)", a: [3, 24], b: [24, 8], values: unit, compare: roughly}

widening_after_product:
  what: >
    A product's kernel that rounds to float16 and ends in a cast to float32 gives other values, or cannot be loaded.
    In `fp16_mode`, that is a model that ends in a linear layer and a sigmoid.
  instead: A layer before the last cast that is not fused.
  samples:
    - {run: "cast(cast(tanh(cast(a @ b, float32)), T), float32)", a: [32, 64], b: {shape: [64, 64], weight: true},
       dtypes: [float16], values: unit, compare: roughly}

integer_after_product:
  what: A product's kernel that casts to an integer builds, and cannot be loaded.
  instead: A layer before the cast that is not fused.
  samples:
    - {run: "cast(cast(cast(a @ b, float32) * 0 + 3, int32), float32)", a: [32, 64], b: {shape: [64, 64], weight: true},
       dtypes: [float16], values: unit}

rows_after_attention:
  what: >
    Behind half attention, TensorRT holds the rows with the batch as the inner axis. If batch and length are then merged
    and moved back, it restores the order on the wrong axis. It was seen in T5's long sums in `fp16_mode`,
    also where the rows are widened first.
  instead: A layer before the reshape that is not fused.
  samples:
    - run: |
        heads = permute(reshape(x @ (square * 0.1), [2, 16, 2, 64]), [0, 2, 1, 3])
        made = attention_weights(heads, heads, None, 0.125) @ heads
        rows = relu(reshape(permute(made, [0, 2, 1, 3]), x.shape) @ (square * 0.2))
        permute(reshape(rows, [32, 2, 64]), [1, 0, 2]) @ reshape(square, [2, 64, 128])
      x: [2, 16, 128]
      square: {shape: [128, 128], weight: true}
      dtypes: [float16]
      values: unit
      compare: roughly

summed_products:
  what: >
    A transformer whose float32 matrix products are added in each other's kernels, as exact float32 has them,
    gives other values in some rows on most calls. It was seen in BERT-base at 8×128.
    A sum of six small products with dynamic rows was wrong too.
  instead: A layer after each product that is not fused. Exact float32 joins five of its six products into one.
  samples:
    - run: |
        for block in range(3):
          query, key, value = [permute(reshape(x @ (square * factor), [8, 128, 12, 64]), [0, 2, 1, 3])
                               for factor in [0.01, 0.02, 0.03]]
          mixed = softmax(query @ permute(key, [0, 1, 3, 2]), -1) @ value
          x = standardized_over(x + reshape(permute(mixed, [0, 2, 1, 3]), x.shape) @ (square * 0.04), [2], 0.00001)
          x = standardized_over(x + tanh(x @ (up * 0.02)) @ (down * 0.02), [2], 0.00001)
        x
      x: [8, 128, 768]
      square: {shape: [768, 768], weight: true}
      up: {shape: [768, 3072], weight: true}
      down: {shape: [3072, 768], weight: true}
      values: tame
      compare: roughly

shared_float8_input:
  what: >
    float8 products with one input, such as attention's three projections, are merged into one that gives NaN.
    It was seen in BERT-base at 8×128, and not in one layer alone.
  instead: Each takes that input by a scale that differs in its last bits.
  samples:
    - run: |
        levels = fake_quantize(x, constant(0.0625, float32), 0, 'float8')
        [levels @ fake_quantize(weight * factor, (scales * scales + 0.05) * factor, 1, 'float8')
         for factor in [1, 0.3, 0.07]]
      x: [128, 64]
      weight: {shape: [64, 64], weight: true}
      scales: {shape: [64], weight: true}
      values: unit
      compare: roughly

bfloat16_int8_weight:
  what: A bfloat16 product with an int8 weight builds, and cannot be loaded.
  instead: The weight in bfloat16, which is twice as large.
  samples:
    - run: x @ cast(cast(levels, float32) * ((scales * scales + 0.05) / 128), T)
      x: [8, 1024]
      levels: {shape: [1024, 2048], dtype: int8, high: 127, weight: true}
      scales: {shape: [2048], dtype: float32, weight: true}
      dtypes: [bfloat16]
      values: unit
      compare: roughly

attention_scales_twice:
  what: The attention layer multiplies by a constant a second time, if that was the last thing done to its query.
  instead: A layer between the two.
  samples:
    - run: attend_causally(permute(query, [0, 2, 1, 3]) * 0.125, key, value)
      query: [1, 512, 32, 64]
      key: [1, 4, 512, 64]
      value: [1, 4, 512, 64]
      dtypes: [bfloat16]
      values: tame
      compare: roughly

summed_convolutions:
  what: >
    A convolution's kernel that also adds another's result can read it before it is written, if the two run in a row
    and leave part of the card free. Results then change from call to call. It was seen in TF32, at the shortcuts of
    ResNet-50 and Res2NeXt-50 at small batches.
  instead: >
    A small kernel between the two, in any dtype, or else a layer that is not fused. Exact float32 is one convolution.
  samples:
    - run: |
        for block in range(2):
          made = x
          for weight in [down, middle, up]:
            edge = weight.shape[2] // 2
            terms = [convolved(part, weight * factor, None, [1], [edge], [edge], [1], 1)
                     for part, factor in [(made * 0.001, 0.02), (made, 0.00002), (made, 0.02)]]
            made = relu(terms[0] + terms[1] + terms[2])
          x = relu(made + x)
        x
      x: {shape: [1, 256, 56, 56], up_to: [4, 256, 56, 56]}
      down: {shape: [64, 256, 1, 1], weight: true}
      middle: {shape: [64, 64, 3, 3], weight: true}
      up: {shape: [256, 64, 1, 1], weight: true}
      values: tame
      tf32: true
      compare: roughly
    - run: |
        for block in range(4):
          inner = relu(convolved(x, narrow(up, 0, 0, 128) * 0.1, None, [1], [0], [0], [1], 1))
          made = convolved(inner, wide * 0.1, bias, [1], [0], [0], [1], 1)
          made = relu(made + convolved(x, up * 0.1, bias, [1], [0], [0], [1], 1))
          x = convolved(made, down * 0.05, None, [1], [0], [0], [1], 1)
        x
      x: [1, 64, 56, 56]
      up: {shape: [256, 64, 1, 1], weight: true}
      wide: {shape: [256, 128, 1, 1], weight: true}
      down: {shape: [64, 256, 1, 1], weight: true}
      bias: {shape: [256], weight: true}
      values: tame
      tf32: true
      compare: roughly
    - run: |
        inner = relu(convolved(x, up * 0.1, None, [1], [0], [0], [1], 1))
        made = convolved(inner, wide * 0.1, bias, [1], [0], [0], [1], 1)
        relu(convolved(made, square * 0.05, bias, [1], [0], [0], [1], 1) + made)
      x: [1, 64, 56, 56]
      up: {shape: [128, 64, 1, 1], weight: true}
      wide: {shape: [256, 128, 1, 1], weight: true}
      square: {shape: [256, 256, 1, 1], weight: true}
      bias: {shape: [256], weight: true}
      values: tame
      tf32: true
      compare: roughly

merged_pointwise_convolutions:
  what: >
    Two float16 convolutions of one tap in a row, with 256 channels or more at each end, are merged into one whose
    results are off by 5%. Merging those before EfficientNet's head also takes half a minute.
  instead: A layer between the two.
  samples:
    - run: convolved(convolved(x, first, None, [1], [0], [0], [1], 1), second, None, [1], [0], [0], [1], 1)
      x: [2, 256, 7, 7]
      first: {shape: [256, 256, 1, 1], weight: true}
      second: {shape: [256, 256, 1, 1], weight: true}
      dtypes: [float16]
      values: unit
      compare: roughly

specialised_branches:
  what: >
    With a dynamic batch, the specialised kernels of Res2NeXt-50 in TF32 are wrong from batch 2. Its cause is not known,
    and single stages of the model have not shown it.
  instead: The general kernels, for an engine with that block whose shapes vary. A plain engine is refused.
  samples:
    - run: concat([relu(convolved(narrow(x, 1, at, 32), weight, None, [1], [1], [1], [1], 8)) for at in [0, 32]], 1)
      x: {shape: [1, 64, 14, 14], up_to: [4, 64, 14, 14]}
      weight: {shape: [32, 4, 3, 3], weight: true}
      values: tame
      compare: roughly

specialised_narrow_groups:
  what: >
    With a dynamic batch, the specialised kernels of four of five ResNeXts and their kin are wrong, mostly with other
    results from call to call. They have convolutions with four channels in each group, and nine models with wider
    groups are right. No smaller network is known to show it.
  instead: The general kernels, for an engine with such a layer whose shapes vary. A plain engine is refused.
  samples:
    - run: relu(convolved(x, weight, None, [1], [1], [1], [1], 32))
      x: {shape: [1, 128, 28, 28], up_to: [4, 128, 28, 28]}
      weight: {shape: [128, 4, 3, 3], weight: true}
      dtypes: [float16]
      values: tame
      compare: roughly

shared_grouped_kernel:
  what: >
    Under dynamic shapes, grouped convolutions with the same input channels, groups and stride share
    one kernel, though their filters differ in number or size. Exact float32 makes most convolutions grouped ones.
  instead: Eight spare groups on the later one, which are cut off.
  samples:
    - run: |
        for grouped, down in [(first, thin), (second, wide), (third, thin)]:
          x = convolved(x, up * 0.1, None, [1], [0], [0], [1], 1)
          x = convolved(x * sigmoid(x), grouped * 0.1, None, [1], [1], [1], [1], 8)
          x = convolved(x * sigmoid(x), down * 0.1, None, [1], [0], [0], [1], 1)
        x
      x: {shape: [1, 16, 8, 8], up_to: [4, 16, 32, 32]}
      up: {shape: [64, 16, 1, 1], weight: true}
      first: {shape: [64, 8, 3, 3], weight: true}
      second: {shape: [128, 8, 3, 3], weight: true}
      third: {shape: [64, 8, 5, 5], weight: true}
      thin: {shape: [16, 64, 1, 1], weight: true}
      wide: {shape: [16, 128, 1, 1], weight: true}
      values: tame
      tf32: true
      compare: roughly
    - run: |
        for weight in [first, second, third, last]:
          x = reshape(standardized_over(reshape(x, [x.shape[0], 4, -1]), [2], 0.00001), x.shape)
          x = convolved(x * sigmoid(x), weight, None, [1], [0], [0], [1], 1)
        x
      x: {shape: [1, 32, 12, 12], up_to: [4, 32, 32, 32]}
      first: {shape: [32, 32, 3, 3], weight: true}
      second: {shape: [16, 32, 3, 3], weight: true}
      third: {shape: [16, 16, 3, 3], weight: true}
      last: {shape: [3, 16, 3, 3], weight: true}
      values: tame
      compare: roughly

bfloat16_depthwise:
  what: A bfloat16 depthwise convolution builds, and cannot be loaded.
  instead: The convolution in float32.
  samples:
    - {run: "convolved(x, weight, None, [1], [1], [1], [1], 16)", x: [2, 16, 12, 12],
       weight: {shape: [16, 1, 3, 3], weight: true}, dtypes: [bfloat16], values: unit, compare: roughly}

strided_3d_deconvolution:
  what: A strided 3-D transposed convolution leaves part of its result at zero.
  instead: A plain convolution.
  samples:
    - {run: "deconvolved(x, weight, None, [2], [0], [0], [1], 1)", x: [2, 4, 3, 4, 5],
       weight: {shape: [4, 6, 3, 3, 3], weight: true}, dtypes: [float16, float32], tf32: true,
       values: unit, compare: roughly}
    - {run: "deconvolved(x, weight, None, [2, 1, 3], [1], [1, 0, 0], [1], 2)", x: [2, 4, 3, 4, 5],
       weight: [4, 3, 2, 3, 3], dtypes: [float16, float32], tf32: true, values: unit, compare: roughly}

uneven_grouped_deconvolution:
  what: Under dynamic shapes, a grouped transposed convolution that changes the number of channels fails to run.
  instead: A plain convolution.
  samples:
    - run: deconvolved(x, weight, None, [2], [1], [0], [1], 4)
      x: {shape: [1, 32, 8, 8], up_to: [2, 32, 24, 24]}
      weight: {shape: [32, 4, 4, 4], weight: true}
      dtypes: [float16, float32]
      tf32: true
      values: unit
      compare: roughly
    - run: |
        x = convolved(x, up * 0.1, None, [1], [0], [0], [1], 1)
        x = deconvolved(x * sigmoid(x), grouped * 0.1, bias, [1], [1], [0], [1], 8)
        convolved(x * sigmoid(x), down, None, [1], [0], [0], [1], 1)
      x: {shape: [1, 16, 8, 8], up_to: [4, 16, 32, 32]}
      up: {shape: [64, 16, 1, 1], weight: true}
      grouped: {shape: [64, 16, 3, 3], weight: true}
      bias: {shape: [128], weight: true}
      down: {shape: [16, 128, 1, 1], weight: true}
      values: tame
      tf32: true
      compare: roughly

strided_dilated_deconvolution:
  what: A transposed convolution with both a stride and a dilation does not build.
  instead: A plain convolution.
  builds: false
  samples:
    - {run: "deconvolved(x, weight, None, [2], [0], [0], [2], 1)", x: [1, 2, 4, 5],
       weight: {shape: [2, 3, 3, 2], weight: true}, values: tame, compare: closely}
    - {run: "deconvolved(x, weight, None, [2], [0], [0], [2], 1)", x: [1, 2, 4, 5],
       weight: {shape: [2, 3, 3, 2], weight: true}, dtypes: [float16, float32], tf32: true,
       values: unit, compare: roughly}
