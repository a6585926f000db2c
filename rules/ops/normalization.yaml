# Weights and statistics have no vote: they may be float32 beside a half input.
format: 1

batch_norm:
  sig: "(input: Tensor, weight: Like | None, bias: Like | None, running_mean: Like | None, running_var: Like | None,
         training: bool, momentum: float, eps: float, cudnn_enabled: bool)"
  binds: [torch, aten]
  promote: smooth
  dtypes: [float]
  emit: batch_normalized(input, weight, bias, running_mean, running_var, training, eps)
  values: {input: tame, weight: tame, bias: tame, running_mean: tame, running_var: positive}
  samples:
    - {input: [2, 3, 4], weight: [3], bias: [3], running_mean: [3], running_var: [3], training: false, momentum: 0.1,
       eps: 0.01, cudnn_enabled: false}
    - {input: [4, 3], weight: null, bias: null, running_mean: null, running_var: null, training: true, momentum: 0.1,
       eps: 0.01, cudnn_enabled: false}

batch_norm.no_training:
  sig: "(input: Tensor, weight: Like | None, bias: Like | None, running_mean: Like, running_var: Like,
         momentum: float, eps: float)"
  binds: [aten._native_batch_norm_legit_no_training]
  first_only: true
  promote: smooth
  dtypes: [float]
  emit: normalized_by(input, running_mean, running_var, weight, bias, eps)
  values: positive
  samples: [{input: [2, 3, 4], weight: [3], bias: null, running_mean: [3], running_var: [3], momentum: 0.1, eps: 0.01}]

batch_norm.native:
  sig: "(input: Tensor, weight: Like | None, bias: Like | None, running_mean: Like | None, running_var: Like | None,
         training: bool, momentum: float, eps: float)"
  binds: [torch.native_batch_norm, aten.native_batch_norm]
  first_only: true
  promote: smooth
  dtypes: [float]
  emit: batch_normalized(input, weight, bias, running_mean, running_var, training, eps)
  values: positive
  samples:
    - {input: [2, 3], weight: [3], bias: [3], running_mean: [3], running_var: [3], training: false,
       momentum: 0.1, eps: 0.01}

batch_norm.no_stats:
  sig: "(input: Tensor, weight: Like | None, bias: Like | None, training: bool, momentum: float, eps: float)"
  binds: [aten._native_batch_norm_legit]
  first_only: true
  promote: reduce
  dtypes: [float]
  emit: batch_normalized(input, weight, bias, None, None, training, eps)
  values: tame
  samples: [{input: [2, 3, 4], weight: [3], bias: [3], training: true, momentum: 0.1, eps: 0.01}]

instance_norm:
  sig: "(input: Tensor, weight: Like | None, bias: Like | None, running_mean: Like | None, running_var: Like | None,
         use_input_stats: bool, momentum: float, eps: float, cudnn_enabled: bool)"
  binds: [torch, aten]
  promote: reduce
  dtypes: [float]
  emit:
    running_mean is None: |
      weighted_channels(standardized_with_correction(input, range(2, input.ndim), eps), weight, bias)
    running_mean is not None: batch_normalized(input, weight, bias, running_mean, running_var, use_input_stats, eps)
  values: positive
  samples:
    - {input: [2, 3, 4, 5], weight: [3], bias: [3], running_mean: null, running_var: null, use_input_stats: true,
       momentum: 0.1, eps: 0.01, cudnn_enabled: false}
    - {input: [2, 3, 4], weight: null, bias: null, running_mean: [3], running_var: [3], use_input_stats: false,
       momentum: 0.1, eps: 0.01, cudnn_enabled: false}

group_norm:
  sig: "(input: Tensor, num_groups: int, weight: Like = None, bias: Like = None, eps: float = 1e-5,
         cudnn_enabled: bool = True)"
  binds: [torch, aten]
  promote: reduce
  dtypes: [float]
  emit: |
    groups = reshape(input, [input.shape[0], num_groups, prod(input.shape[1:]) // num_groups])
    weighted_channels(reshape(standardized_with_correction(groups, [2], eps), input.shape), weight, bias)
  values: tame
  samples:
    - {input: [2, 6, 5], num_groups: 3}
    - {input: [2, 6, 3, 3], num_groups: 2, weight: [6], bias: [6], eps: 0.1, dtypes: [float32]}

rms_norm:
  sig: "(input: Tensor, normalized_shape: Ints, weight: Like = None, eps: float = None)"
  binds: [torch, aten]
  promote: reduce
  dtypes: [float]
  emit: |
    power = reduce_mean(input * input, range(-len(normalized_shape), 0), True)
    input * reciprocal(sqrt(power + (epsilon(float32) if eps is None else eps))) * parameter(weight, 1)
  values: tame
  samples:
    - {input: [2, 3, 8], normalized_shape: [8]}
    - {input: [2, 3, 4], normalized_shape: [3, 4], weight: [3, 4], eps: 0.1}

layer_norm:
  sig: "(input: Tensor, normalized_shape: Ints, weight: Like = None, bias: Like = None, eps: float = 1e-5,
         cudnn_enable: bool = True)"
  binds: [torch, aten]
  promote: reduce
  dtypes: [float]
  emit: standardize(input, parameter(weight, 1), parameter(bias, 0), len(normalized_shape), eps)
  values: tame
  samples:
    - {input: [2, 3, 8], normalized_shape: [8]}
    - {input: [2, 3, 4], normalized_shape: [3, 4], weight: [3, 4], bias: [3, 4], eps: 0.1, dtypes: [float32]}
    - {input: [5], normalized_shape: [5], weight: [5], eps: 0, dtypes: [float32]}

softmax:
  sig: "(input: Tensor, dim: Dim, dtype: DType = None)"
  binds: [torch, Tensor, aten, special, aten.special_softmax]
  promote: reduce
  dtypes: [float]
  emit: softmax(input, dim)
  values: tame
  samples: [{input: [3, 5], dim: -1}, {input: [3, 5, 2], dim: 0, dtype: float32}, {input: [], dim: 0}]

log_softmax:
  sig: "(input: Tensor, dim: Dim, dtype: DType = None)"
  binds: [torch, Tensor, aten, aten.special_log_softmax]
  promote: reduce
  dtypes: [float]
  emit: |
    lowered = input - reduce_larger(input, [dim], True)
    lowered - log(reduce_sum(exp(lowered), [dim], True))
  values: tame
  samples: [{input: [3, 5], dim: -1}, {input: [16, 2], dim: 1, dtype: float32, values: awkward}, {input: [], dim: 0}]
