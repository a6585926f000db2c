# Faults that others report, and that were not measured here. Each sample is written from its report, and has not
# been run on a release that has the fault. Torch-TensorRT's files are those of 2.15.0, in torch_tensorrt/dynamo/.
format: 1

sequence_first_heads:
  what: >
    Attention in a half dtype can be wrong if its operands are reshaped to [length, batch × heads, width] and then
    transposed, as in `nn.MultiheadAttention`.
  instead: Batch and heads are two axes during the transposition. **Attention with one head is left as it is.**
  documented: Torch-TensorRT's `lowering/passes/split_sequence_first_attention_heads.py`
  samples:
    - run: |
        query, key, value = [permute(reshape(source @ (square * factor), [source.shape[0], 16, 64]), [1, 0, 2])
                             for source, factor in [(x + x_places, 0.01), (y + y_places, 0.02), (y, 0.03)]]
        own = permute(reshape((x + x_places) @ (square * 0.02), [100, 16, 64]), [1, 0, 2])
        plain = permute(reshape(x @ (square * 0.03), [100, 16, 64]), [1, 0, 2])
        [attention_weights(query, keys, None, 0.015625) @ values for keys, values in [(key, value), (own, plain)]]
      x: [100, 2, 512]
      x_places: [100, 1, 512]
      y: [300, 2, 512]
      y_places: [300, 1, 512]
      square: {shape: [512, 512], weight: true}
      dtypes: [float16]
      values: tame
      compare: roughly

constant_attention_key:
  what: The attention layer gives wrong halves if its key is a constant.
  instead: Two products and a softmax.
  documented: Torch-TensorRT's `conversion/aten_ops_converters.py`, at `_has_constant_key`
  samples:
    - run: attention_weights(query, key, causal_bias(256, 256), 0.02) @ value
      query: [1, 4, 256, 64]
      key: {shape: [1, 4, 256, 64], weight: true}
      value: [1, 4, 256, 64]
      dtypes: [float16, bfloat16]
      values: tame
      compare: roughly

shared_bfloat16_query:
  what: The builder crashes or fails if two attention layers read one bfloat16 query.
  instead: Two products and a softmax for each.
  documented: Torch-TensorRT's `conversion/aten_ops_converters.py`, at `scaled_dot_product_attention_validator`
  builds: false
  samples:
    - run: "[attention_weights(query, key, causal_bias(256, 256), 0.02) @ value for key, value in [(a, b), (b, a)]]"
      query: [1, 4, 256, 64]
      a: [1, 4, 256, 64]
      b: [1, 4, 256, 64]
      dtypes: [bfloat16]
      values: tame
      compare: roughly

attention_into_float8:
  what: An attention layer does not build if its result is quantized to float8 and its operands are not.
  instead: Two products and a softmax.
  documented: Torch-TensorRT's `conversion/aten_ops_converters.py`, at `scaled_dot_product_attention_validator`
  builds: false
  samples:
    - run: |
        mixed = attention_weights(query, key, causal_bias(256, 256), 0.125) @ value
        rows = cast(reshape(permute(mixed, [0, 2, 1, 3]), [256, 256]), float32)
        filters = fake_quantize(cast(weight, float32), cast(scales, float32) + 0.05, 1, 'float8')
        fake_quantize(rows, constant(0.0625, float32), 0, 'float8') @ filters
      query: [1, 4, 256, 64]
      key: [1, 4, 256, 64]
      value: [1, 4, 256, 64]
      weight: {shape: [256, 64], weight: true}
      scales: {shape: [64], weight: true}
      dtypes: [float16]
      values: unit
      compare: roughly

softmax_of_one:
  what: A softmax over an axis of one element is wrong before a matrix product. The source names no release.
  instead: Ones, and NaN where the element is not finite. **A dynamic axis that is 1 at some calls is left as it is.**
  documented: Torch-TensorRT's `conversion/impl/normalization/ops.py`, at `softmax`
  samples:
    - {run: "softmax(query @ mirrored(key), 3) @ value", query: [2, 4, 16, 64], key: [2, 4, 1, 64],
       value: [2, 4, 1, 64], dtypes: [float16, float32], tf32: true, values: unit, compare: roughly}

running_sums_share_axis:
  what: Cumulative layers along different axes all act along one of them, as in DETR's position encoding.
  instead: Only those along the first one's axis are layers. The others add up shifted copies.
  documented: [NVIDIA/TensorRT#4551, NVIDIA/TensorRT#4513, onnx/onnx-tensorrt#1034]
  samples:
    - {run: "[running_sum(x, 0), running_sum(x, 1)]", x: [4, 2], values: tame, compare: closely}
    - {run: "running_sum(x, 1) - running_sum(x, 2)", x: [2, 25, 25], values: unit, compare: closely}

sibling_products:
  what: >
    At batch 1, products that share an input, such as attention's three projections, are merged wrongly. It is
    reported for float16 on Jetson Thor with 10.13.3, and NVIDIA's own builder turns that merging off from 10.13 on.
  instead: >
    In a half dtype, one product with the weights side by side. With quantized weights, each product has an input of
    its own. **Products in float32, and those of quantized activations, are left as they are.**
  documented: [NVIDIA/TensorRT-Edge-LLM#105, "TensorRT-Edge-LLM's `tensorrt_edgellm/builder/core/builder.py`"]
  samples:
    - run: |
        normal = cast(standardized_over(cast(x, float32), [2], 0.00001), T)
        [normal @ (wide * 0.02), normal @ (thin * 0.02), normal @ (thin * 0.03)]
      x: {shape: [1, 1, 1024], up_to: [1, 16, 1024]}
      wide: {shape: [1024, 2048], weight: true}
      thin: {shape: [1024, 1024], weight: true}
      dtypes: [float16]
      values: tame
      compare: roughly

resize_after_branch:
  what: >
    Under dynamic shapes, the result of a conditional is wrong once it is transposed and resized. It is reported for
    a cubic resize on 11.1 and 11.2.
  instead: Gathers, in place of the resize layer. The report tries only another cure, which is to transpose first.
  documented: NVIDIA/TensorRT#4846
  samples:
    - run: |
        taken = reduce_sum(x, [0, 1, 2, 3]) > 0
        made = select(taken, x + 2, x + 1)
        # A target with that fault gets no conditional of a dynamic size.
        if not has_fault('dynamic_product_in_branch'):
          one, other = entered(taken, [x, x])
          made = branched(one, [one + 2], [other + 1])[0]
        resize(permute(made, [0, 1, 3, 2]), [40, 24], True)
      x: {shape: [1, 1, 8, 8], up_to: [4, 1, 19, 31]}
      values: tame
      compare: roughly

segformer_batch:
  what: >
    SegFormer is wrong at batch 2, on 10.11 and 11.1. No cause is known, so the sample is only a block of that kind.
  instead: "**Nothing.** The check of results finds it, where there is a GPU."
  documented: NVIDIA/TensorRT#4853
  samples:
    - run: |
        normal = standardized_over(x, [2], 0.00001)
        image = reshape(permute(normal, [0, 2, 1]), [2, 64, 32, 32])
        coarse = convolved(image, shrinking * 0.01, None, [8], [0], [0], [1], 1)
        few = standardized_over(permute(reshape(coarse, [2, 64, 16]), [0, 2, 1]), [2], 0.00001)
        query, key, value = normal @ (square * 0.02), few @ (square * 0.03), few @ (square * 0.05)
        x = x + attention_weights(query, key, None, 0.125) @ value
        image = reshape(permute(standardized_over(x, [2], 0.00001), [0, 2, 1]), [2, 64, 32, 32])
        mixed = convolved(image, depthwise * 0.1, None, [1], [1], [1], [1], 64)
        x + tanh(permute(reshape(mixed, [2, 64, 1024]), [0, 2, 1])) @ (square * 0.04)
      x: [2, 1024, 64]
      shrinking: {shape: [64, 64, 8, 8], weight: true}
      square: {shape: [64, 64], weight: true}
      depthwise: {shape: [64, 1, 3, 3], weight: true}
      values: tame
      tf32: true
      compare: roughly

float32_detector:
  what: >
    A detector like DETR is wrong in float32. No cause is known, so the sample is only a decoder's block of that kind.
  instead: "**Nothing.** The check of results finds it, where there is a GPU."
  documented: NVIDIA/TensorRT#4813
  samples:
    - run: |
        for source in [x, memory]:
          query, key, value = [permute(reshape(y @ (square * factor), [y.shape[0], y.shape[1], 8, 32]), [0, 2, 1, 3])
                               for y, factor in [(x, 0.01), (source, 0.02), (source, 0.03)]]
          mixed = permute(attention_weights(query, key, None, 0.125) @ value, [0, 2, 1, 3])
          x = standardized_over(x + reshape(mixed, x.shape) @ (square * 0.02), [2], 0.00001)
        x
      x: {shape: [1, 100, 256], up_to: [4, 100, 256]}
      memory: [1, 400, 256]
      square: {shape: [256, 256], weight: true}
      values: tame
      tf32: true
      compare: roughly
