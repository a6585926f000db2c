# The functions of torch.nn.functional turn their options into the arguments of these ops.
format: 1

mse_loss:
  sig: "(input: Tensor, target: Tensor, reduction: int = 1)"
  binds: [aten]
  promote: reduce
  dtypes: [float]
  emit: reduced_loss((input - target) ** 2, reduction)
  values: tame
  samples: [{}, {reduction: 0}, {reduction: 2}]

l1_loss:
  sig: "(input: Tensor, target: Tensor, reduction: int = 1)"
  binds: [aten]
  promote: reduce
  dtypes: [float]
  emit: reduced_loss(abs(input - target), reduction)
  samples: [{values: tame, dtypes: [float16, float32]}]

smooth_l1_loss:
  sig: "(input: Tensor, target: Tensor, reduction: int = 1, beta: float = 1.0)"
  binds: [aten]
  promote: reduce
  dtypes: [float]
  emit: reduced_loss(huber(input - target, beta) / beta if beta else abs(input - target), reduction)
  values: tame
  samples: [{reduction: 0, beta: 2.5, dtypes: [float16, float32]}, {reduction: 1, beta: 0.0}]

huber_loss:
  sig: "(input: Tensor, target: Like, reduction: int = 1, delta: float = 1.0)"
  binds: [aten]
  promote: reduce
  dtypes: [float]
  emit: |
    require(target.dtype == T, "input and target differ in dtype, on which PyTorch and its export disagree; cast one")
    reduced_loss(huber(input - cast(target, float32), delta), reduction)
  samples:
    - {reduction: 0, delta: 2.5, values: tame, dtypes: [float32]}
    - {target: {dtype: float16}, values: tame, dtypes: [float16]}

nll_loss:
  sig: "(input: Tensor, target: Index, weight: Tensor = None, reduction: int = 1, ignore_index: int = -100)"
  binds: [aten.nll_loss_nd, aten]
  promote: reduce
  dtypes: [float]
  raises:
    - error: IndexError
      when: has_bad_label(input, target, ignore_index)
      says: a label is not one of the classes
      bad: [{target: 3}, {target: -1}]
  emit: negative_likelihood(input, target, class_weights(input, weight), reduction, ignore_index, 0)
  values: positive
  samples:
    - {input: [5, 3], target: {shape: [5], high: 3}}
    - {input: [2, 3, 4], target: {shape: [2, 4], high: 3}, weight: [3], reduction: 1, ignore_index: 1}

cross_entropy:
  sig: "(input: Tensor, target: Index, weight: Tensor = None, reduction: int = 1, ignore_index: int = -100,
         label_smoothing: float = 0.0)"
  binds: [aten.cross_entropy_loss]
  promote: reduce
  dtypes: [float]
  raises:
    - error: IndexError
      when: has_bad_label(input, target, ignore_index)
      says: a label is not one of the classes
      bad: [{target: 3}, {target: -1}]
  emit: >-
    negative_likelihood(class_logs(input), target, class_weights(input, weight), reduction,
    ignore_index, label_smoothing)
  values: positive
  samples:
    - {input: [3], target: {shape: [], high: 3}}
    - {input: [2, 3, 4], target: {shape: [2, 4], high: 3}, weight: [3], reduction: 1,
       ignore_index: 1, label_smoothing: 0.25}

# PyTorch takes an ignore_index here only if it is negative, and then no class has it.
cross_entropy.probabilities:
  sig: "(input: Tensor, target: Tensor, weight: Tensor = None, reduction: int = 1, ignore_index: int = -100,
         label_smoothing: float = 0.0)"
  binds: [aten.cross_entropy_loss]
  promote: reduce
  dtypes: [float]
  emit: |
    require(target.ndim == input.ndim, "class indices must be int64")
    at = min(input.ndim - 1, 1)
    smoothed = target * (1 - label_smoothing) + constant(label_smoothing, input.dtype) / input.shape[at]
    reduced_loss(-reduce_sum(class_logs(input) * smoothed * class_weights(input, weight), [at]), reduction)
  samples:
    - {input: [2, 3, 4], target: [2, 3, 4], weight: [3], reduction: 1, ignore_index: -100,
       label_smoothing: 0.25, values: unit}

binary_cross_entropy:
  sig: "(input: Tensor, target: Tensor, weight: Tensor = None, reduction: int = 1)"
  binds: [aten]
  promote: reduce
  dtypes: [float]
  raises:
    - error: RuntimeError
      when: ~((input >= 0) & (input <= 1))
      says: an input is not between 0 and 1
      bad: [{input: 1.5}, {input: -0.5}, {input: .nan}]
    - error: RuntimeError
      when: ~((target >= 0) & (target <= 1))
      says: a target is not between 0 and 1
      bad: [{target: 1.5}, {target: -0.5}]
  emit: |
    loss = (target - 1) * maximum(log1p(-input), -100) - target * maximum(log(input), -100)
    reduced_loss(loss if weight is None else loss * weight, reduction)
  values: unit
  samples: [{}, {input: {data: [0, 1, 0.5]}, target: [3], weight: [3], reduction: 0}]

# The `torch.` spellings of these losses do not reduce by default, unlike ATen's, so they are not bound.
binary_cross_entropy_with_logits:
  sig: "(input: Tensor, target: Tensor, weight: Tensor = None, pos_weight: Tensor = None, reduction: int = 1)"
  binds: [aten]
  promote: reduce
  dtypes: [float]
  emit: |
    negative = (1 - target) * soft_hinge(input)
    loss = negative + (target if pos_weight is None else target * pos_weight) * soft_hinge(-input)
    loss = select(input == -inf, nan, loss)  # PyTorch subtracts two infinities there
    reduced_loss(loss if weight is None else loss * weight, reduction)
  values: {input: tame, target: unit, weight: positive, pos_weight: positive}
  samples: [{dtypes: [float32]}, {weight: [16], pos_weight: [16], reduction: 0}]

kl_div:
  sig: "(input: Tensor, target: Tensor, reduction: int = 1, *, log_target: bool = False)"
  binds: [aten]
  promote: reduce
  dtypes: [float]
  emit: >-
    reduced_loss(exp(target) * (target - input) if log_target else weighted_log(target, log(target)) - target * input,
    reduction)
  values: unit
  samples: [{dtypes: [float32]}, {reduction: 0, log_target: true}, {input: [2], target: {data: [0, 1]}}]

soft_margin_loss:
  sig: "(input: Tensor, target: Tensor, reduction: int = 1)"
  binds: [aten]
  promote: reduce
  dtypes: [float]
  emit: reduced_loss(log1p(rounded(exp(-input * target), T)), reduction)
  samples: [{input: [3, 4], target: {data: [1, -1, -1, 1]}, values: tame, dtypes: [float32]}]

margin_ranking_loss:
  sig: "(input1: Floating, input2: Floating, target: Floating, margin: float = 0.0, reduction: int = 1)"
  binds: [aten]
  promote: to_float
  emit: reduced_loss(hinge(margin - target * (input1 - input2)), reduction)
  samples: [{margin: 0.5, reduction: 0, values: tame, dtypes: [uint8, int32, float16, float32]}]

# PyTorch adds both terms for a target that is neither 1 nor -1.
hinge_embedding_loss:
  sig: "(input: Tensor, target: Like, margin: float = 1.0, reduction: int = 1)"
  binds: [aten]
  promote: reduce
  dtypes: [float]
  emit: |
    label = signed_label(target)
    reduced_loss(select(label != 1, hinge(margin - input), 0) + select(label != -1, input, 0), reduction)
  samples:
    - {input: [4, 3], target: {data: [1, -1, 0]}, margin: 0.5, reduction: 0, values: tame}
    - {input: [4, 3], target: {data: [1, 255, 0], dtype: uint8}, reduction: 0, values: tame, dtypes: [float32]}

cosine_embedding_loss:
  sig: "(input1: Tensor, input2: Tensor, target: Like, margin: float = 0.0, reduction: int = 1)"
  binds: [aten]
  promote: to_float
  emit: |
    squares = (reduce_sum(input1 * input1, [-1]) + 1e-12) * (reduce_sum(input2 * input2, [-1]) + 1e-12)
    near, label = reduce_sum(input1 * input2, [-1]) / sqrt(squares), signed_label(target)
    reduced_loss(select(label == 1, 1 - near, select(label == -1, hinge(near - margin), 0)), reduction)
  samples:
    - {input1: [3, 4], input2: [3, 4], target: {data: [1, -1, 0]}, margin: -0.5, reduction: 0, values: tame,
       dtypes: [float16, float32]}
    - {input1: [3, 4], input2: [3, 4], target: {data: [1, 255, 0], dtype: uint8}, margin: -1, reduction: 0,
       values: tame, dtypes: [float32]}

triplet_margin_loss:
  sig: "(anchor: Floating, positive: Floating, negative: Floating, margin: float = 1.0, p: float = 2.0,
         eps: float = 1e-06, swap: bool = False, reduction: int = 1)"
  binds: [aten]
  promote: to_float
  emit: |
    gaps = anchor - positive, anchor - negative, positive - negative
    near, far, across = [p_norm(gap + eps, p, [-1]) for gap in gaps]
    reduced_loss(hinge(margin + near - (minimum(far, across) if swap else far)), reduction)
  values: tame
  samples:
    - {dtypes: [uint8, float32]}
    - {margin: 2.0, p: 1.0, eps: 0.1, swap: true, reduction: 0, dtypes: [float16, float32]}

multi_margin_loss:
  sig: "(input: Tensor, target: Index, p: Number = 1, margin: Number = 1, weight: Tensor = None, reduction: int = 1)"
  binds: [aten]
  promote: reduce
  dtypes: [float]
  raises:
    - error: RuntimeError
      when: any_outside(target, 0, axis_length(input, -1))
      says: a label is not one of the classes
      bad: [{target: 3}, {target: -1}]
  emit: |
    scores, chosen = ranked(input, 2), reshape(target, [prod(target.shape), 1])
    excess = select(positions(scores, 1) == chosen, 0, larger(margin - of_class(scores, chosen) + scores, 0) ** p)
    loss = reduce_mean(excess if weight is None else excess * take(flattened(weight), chosen, 0), [1])
    reduced_loss(loss if target.ndim else reshape(loss, []), reduction)
  samples: [{input: [4, 3], target: {shape: [4], high: 3}, p: 2, margin: 0.5, weight: [3], reduction: 0, values: tame}]

# A row's targets end at its first negative one.
multilabel_margin_loss:
  sig: "(input: Tensor, target: Index, reduction: int = 1)"
  binds: [aten]
  promote: reduce
  dtypes: [float]
  raises:
    - error: RuntimeError
      when: any_outside(target, -1, axis_length(input, -1))
      says: a label is not one of the classes
      bad: [{target: 4}, {target: -2}]
  emit: |
    scores, labels = ranked(input, 2), ranked(target, 2)
    listed = (running_sum(cast(labels < 0, int32), 1) == 0)[..., None]
    is_target = reduce_any(listed & (labels[..., None] == iota(scores.shape[1])), [1], True)
    excess = larger(1 - take_along(scores, larger(labels, 0), 1)[..., None] + scores[:, None], 0)
    loss = reduce_sum(select(listed & ~is_target, excess, 0), [1, 2]) / scores.shape[1]
    reduced_loss(reshape(loss, input.shape[:-1]), reduction)
  samples: [{input: [6, 4], target: {shape: [6, 4], low: -1, high: 4}, reduction: 0, values: tame}]

poisson_nll_loss:
  sig: "(input: Tensor, target: Tensor, log_input: bool, full: bool, eps: float, reduction: int)"
  binds: [torch, aten]
  promote: to_float
  emit: |
    loss = exp(input) - target * input if log_input else input - target * log(rounded(input + eps, T))
    stirling = target * log(target) - target + 0.5 * log(2 * pi * target)
    reduced_loss(loss + select(target <= 1, 0, stirling) if full else loss, reduction)
  values: positive
  samples:
    - {log_input: true, full: true, eps: 0.1, reduction: 0, dtypes: [float32]}
    - {log_input: false, full: false, eps: 0.1, reduction: 1}

# rules/traits.yaml makes tensors of lengths that are numbers.
ctc_loss:
  sig: >-
    (log_probs: Tensor, targets: Index, input_lengths: Index, target_lengths: Index, blank: int = 0,
    reduction: int = 1, zero_infinity: bool = False)
  binds: [torch, aten]
  promote: reduce
  dtypes: [float32]
  raises:
    - error: RuntimeError
      when: any_outside(input_lengths, 0, log_probs.shape[0] + 1)
      says: an input length is negative, or above the number of frames
      bad: [{input_lengths: 7}, {input_lengths: -1}]
    - error: RuntimeError
      when: any_outside(target_lengths, 0, targets.shape[-1] + 1)
      says: a target length is negative, or above that of the targets
      bad: [{target_lengths: 4}, {target_lengths: -1}]
    - error: RuntimeError
      when: targets.ndim == 1 and reduce_sum(target_lengths) != targets.shape[0]
      says: the target lengths do not add up to that of the targets
      sample: {targets: {data: [1, 1, 2, 3, 1]}}
      bad: {target_lengths: 2}
    - error: limit
      when: any_outside(own_labels(targets, target_lengths, blank), 0, log_probs.shape[-1])
      says: a target names no class
      bad: {targets: 4}
  emit: |
    logs, lengths = log_probs if log_probs.ndim == 3 else log_probs[:, None], flattened(target_lengths)
    loss = alignment_loss(logs, own_labels(targets, lengths, blank), flattened(input_lengths), lengths, blank)
    loss = select(loss == inf, 0, loss) if zero_infinity else loss
    loss = loss / cast(larger(lengths, 1), T) if reduction == 1 else loss
    reduced_loss(loss if log_probs.ndim == 3 else loss[0], reduction)
  values: tame
  samples:
    - {log_probs: [6, 2, 4], targets: {data: [[1, 1, 9], [2, 3, 1]]},
       input_lengths: {data: [5, 6]}, target_lengths: {data: [2, 3]}}
    - {log_probs: [5, 4, 3], targets: {data: [0, 0, 0, 1, 0]},
       input_lengths: {data: [4, 3, 0, 2]}, target_lengths: {data: [3, 0, 0, 2]}, blank: 2, reduction: 0}
    - {log_probs: [2, 3], targets: {data: [1, 1]},
       input_lengths: {data: [2]}, target_lengths: {data: [2]}, reduction: 2, zero_infinity: true}
