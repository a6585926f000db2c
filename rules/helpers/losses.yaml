format: 1

# ATen numbers its reductions: 0 is none, 1 the mean, and 2 the sum.
reduced_loss:
  sig: "(loss, reduction: int)"
  dtypes: [float]
  emit: loss if reduction == 0 else reduce_mean(loss) if reduction == 1 else reduce_sum(loss)

# A square below `knee`, and a line above it.
huber:
  sig: "(gap, knee: float)"
  dtypes: [float]
  emit: select(abs(gap) < knee, gap * gap * 0.5, (abs(gap) - 0.5 * knee) * knee)

hinge:
  sig: (x)
  dtypes: [float]
  emit: maximum(x, 0)

# A target that is compared with 1 and -1. In uint8, PyTorch takes 255 for -1.
signed_label:
  private: true
  sig: "(target: Tensor)"
  emit: |
    label = cast(target, float32)
    select(label == 255, -1, label) if target.dtype == uint8 else label

# A weight for each class, shaped to broadcast with the scores.
class_weights:
  sig: "(scores, weight: T = None)"
  dtypes: [float]
  emit: |
    count = scores.shape[min(scores.ndim - 1, 1)]
    given = filled([count], 1, scores.dtype) if weight is None else weight
    reshape(given, [count] + [1] * (scores.ndim - 2))

# The score of each target's class. The classes are axis 1, or the only axis.
of_class:
  sig: "(scores, target: Index)"
  emit: |
    at = min(scores.ndim - 1, 1)
    reshape(take_along(scores, reshape(target, replaced(scores.shape, at, 1)), at), target.shape)

# The mean is over the weights of the targets that are not ignored.
negative_likelihood:
  sig: "(logs, target: Index, weights, reduction: int, ignored: int, smoothing: float)"
  dtypes: [float]
  emit: |
    counts = target != ignored
    safe = select(counts, target, 0)
    weight = select(counts, take(flattened(weights), safe, 0), 0)
    loss = of_class(logs, safe) * weight
    if smoothing:
      spread = reshape(reduce_mean(logs * weights, [min(logs.ndim - 1, 1)]), target.shape)
      loss = loss * (1 - smoothing) + spread * smoothing
    loss = select(counts, -loss, 0)
    reduce_sum(loss) / reduce_sum(weight) if reduction == 1 else reduced_loss(loss, reduction)

# The logarithm of each class's probability.
class_logs:
  sig: (scores)
  dtypes: [float]
  emit: |
    classes = [min(scores.ndim - 1, 1)]
    lowered = scores - reduce_larger(scores, classes, True)
    lowered - log(reduce_sum(exp(lowered), classes, True))

# log(1 + exp(x)), which does not overflow.
soft_hinge:
  sig: (x)
  dtypes: [float]
  emit: larger(x, 0) + log1p(exp(-abs(x)))

# Whether a label that is not ignored names no class.
has_bad_label:
  private: true
  sig: "(scores: Tensor, target: Index, ignored: int)"
  emit: any_outside(select(target != ignored, target, 0), 0, scores.shape[min(scores.ndim - 1, 1)])

# One row of labels for each sequence, filled up with blanks. The targets are padded rows, or all in one row.
own_labels:
  private: true
  sig: "(targets: Index, lengths: Index, blank: int)"
  emit: |
    at, lengths = iota(targets.shape[-1]), flattened(lengths)
    if targets.ndim == 1:
      starts = running_sum(lengths, 0) - lengths
      targets = take(targets, larger(smaller(starts[:, None] + at, targets.shape[0] - 1), 0), 0)
    select(at < lengths[:, None], targets, blank)

# CTC's forward pass, a loop over the frames. Its states are the labels with a blank around each.
alignment_loss:
  private: true
  sig: "(logs: float32, labels: Index, frames: Index, lengths: Index, blank: int)"
  emit: |
    at, count = iota(2 * labels.shape[1] + 1), logs.shape[0]
    path = select(at % 2 == 1, take(pad(labels, [0, 0], [0, 1], blank), at // 2, 1), blank)
    may_skip = path != shifted(path, 2, 1, blank)
    fed = step_of(take_along(logs, expand(path, [count, *path.shape]), 2))
    states = carried(fed, [expand(select(at == 0, constant(0, float32), -inf), path.shape)])
    stay, step = states[0], shifted(states[0], 1, 1, -inf)
    skip = select(may_skip, shifted(stay, 2, 1, -inf), -inf)
    top = larger(larger(stay, step), skip)
    top = select(top == -inf, 0, top)
    update = log(exp(stay - top) + exp(step - top) + exp(skip - top)) + top + fed
    is_valid = item_of(fed, iota(count)[:, None] < frames)[:, None]
    last = looped(states, [select(is_valid, update, stay)])[1]
    ends = 2 * lengths[:, None]
    -log_sum_exp(select((at == ends) | (at == ends - 1), last, -inf), [1], False)
