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
