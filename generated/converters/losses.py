# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.generated.tables import FLOAT32, INT32
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Floating, Index, Like, Number, Results, Tensor
from trtrules.promotion import join, join_or_float

from ..plans import FLOAT32_IN_OPMATH_FP16_FLOAT, FLOAT_IN_OPMATH_FP16_FLOAT


# rules/ops/losses.yaml: binary_cross_entropy
@converter(
    "binary_cross_entropy",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["aten.binary_cross_entropy"],
    raises=True,
)
def convert_binary_cross_entropy(
    g: Builder, input: Tensor, target: Tensor, weight: Tensor | None = None, reduction: int = 1
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input, target, weight))
    input, target, weight = g.operands(plan, input, target, weight)
    if g.settings.check_values:
        # ~((input >= 0) & (input <= 1))
        g.checks.raises(
            "RuntimeError",
            "an input is not between 0 and 1",
            g.logical_not(
                g.logical_and(helpers.greater_equal(g, input, 0), helpers.less_equal(g, input, 1))
            ),
        )
        # ~((target >= 0) & (target <= 1))
        g.checks.raises(
            "RuntimeError",
            "a target is not between 0 and 1",
            g.logical_not(
                g.logical_and(helpers.greater_equal(g, target, 0), helpers.less_equal(g, target, 1))
            ),
        )
    # loss = (target - 1) * maximum(log1p(-input), -100) - target * maximum(log(input), -100)
    loss = g.sub(
        g.mul(g.sub(target, 1), helpers.maximum(g, helpers.log1p(g, g.neg(input)), -100)),
        g.mul(target, helpers.maximum(g, g.log(input), -100)),
    )
    # reduced_loss(loss if weight is None else loss * weight, reduction)
    return g.result(
        plan, helpers.reduced_loss(g, loss if weight is None else g.mul(loss, weight), reduction)
    )


# rules/ops/losses.yaml: binary_cross_entropy_with_logits
@converter(
    "binary_cross_entropy_with_logits",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["aten.binary_cross_entropy_with_logits"],
)
def convert_binary_cross_entropy_with_logits(
    g: Builder,
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    pos_weight: Tensor | None = None,
    reduction: int = 1,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input, target, weight, pos_weight))
    input, target, weight, pos_weight = g.operands(plan, input, target, weight, pos_weight)
    # negative = (1 - target) * soft_hinge(input)
    negative = g.mul(g.sub(1, target), helpers.soft_hinge(g, input))
    # loss = negative + (target if pos_weight is None else target * pos_weight) * soft_hinge(-input)
    loss = g.add(
        negative,
        g.mul(
            target if pos_weight is None else g.mul(target, pos_weight),
            helpers.soft_hinge(g, g.neg(input)),
        ),
    )
    # loss = select(input == -inf, nan, loss)
    loss = g.select(g.equal(input, -static.inf), static.nan, loss)
    # reduced_loss(loss if weight is None else loss * weight, reduction)
    return g.result(
        plan, helpers.reduced_loss(g, loss if weight is None else g.mul(loss, weight), reduction)
    )


# rules/ops/losses.yaml: cosine_embedding_loss
@converter(
    "cosine_embedding_loss",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["aten.cosine_embedding_loss"],
)
def convert_cosine_embedding_loss(
    g: Builder,
    input1: Tensor,
    input2: Tensor,
    target: Like,
    margin: float = 0.0,
    reduction: int = 1,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input1, input2))
    input1, input2 = g.operands(plan, input1, input2)
    # squares = (reduce_sum(input1 * input1, [-1]) + 1e-12) * (reduce_sum(input2 * input2, [-1]) + 1e-12)
    squares = g.mul(
        g.add(g.reduce_sum(g.mul(input1, input1), [-1]), 1e-12),
        g.add(g.reduce_sum(g.mul(input2, input2), [-1]), 1e-12),
    )
    # near, label = (reduce_sum(input1 * input2, [-1]) / sqrt(squares), signed_label(target))
    near, label = (
        g.div(g.reduce_sum(g.mul(input1, input2), [-1]), g.sqrt(squares)),
        helpers.signed_label(g, target),
    )
    # reduced_loss(select(label == 1, 1 - near, select(label == -1, hinge(near - margin), 0)), reduction)
    return g.result(
        plan,
        helpers.reduced_loss(
            g,
            g.select(
                g.equal(label, 1),
                g.sub(1, near),
                g.select(g.equal(label, -1), helpers.hinge(g, g.sub(near, margin)), 0),
            ),
            reduction,
        ),
    )


# rules/ops/losses.yaml: cross_entropy
@converter(
    "cross_entropy",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["aten.cross_entropy_loss"],
    raises=True,
)
def convert_cross_entropy(
    g: Builder,
    input: Tensor,
    target: Index,
    weight: Tensor | None = None,
    reduction: int = 1,
    ignore_index: int = -100,
    label_smoothing: float = 0.0,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input, weight))
    input, weight = g.operands(plan, input, weight)
    if g.settings.check_values:
        # has_bad_label(input, target, ignore_index)
        g.checks.raises(
            "IndexError",
            "a label is not one of the classes",
            helpers.has_bad_label(g, input, target, ignore_index),
        )
    # negative_likelihood(class_logs(input), target, class_weights(input, weight), reduction, ignore_index, label_smoothing)
    return g.result(
        plan,
        helpers.negative_likelihood(
            g,
            helpers.class_logs(g, input),
            target,
            helpers.class_weights(g, input, weight),
            reduction,
            ignore_index,
            label_smoothing,
        ),
    )


# rules/ops/losses.yaml: cross_entropy.probabilities
@converter(
    "cross_entropy.probabilities",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["aten.cross_entropy_loss"],
)
def convert_cross_entropy_probabilities(
    g: Builder,
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    reduction: int = 1,
    ignore_index: int = -100,
    label_smoothing: float = 0.0,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input, target, weight))
    input, target, weight = g.operands(plan, input, target, weight)
    static.require(target.ndim == input.ndim, "class indices must be int64")
    at = static.min(input.ndim - 1, 1)
    # smoothed = target * (1 - label_smoothing) + constant(label_smoothing, input.dtype) / input.shape[at]
    smoothed = g.add(
        g.mul(target, 1 - label_smoothing),
        g.div(g.constant(label_smoothing, input.dtype), input.shape[at]),
    )
    # reduced_loss(-reduce_sum(class_logs(input) * smoothed * class_weights(input, weight), [at]), reduction)
    return g.result(
        plan,
        helpers.reduced_loss(
            g,
            g.neg(
                g.reduce_sum(
                    g.mul(
                        g.mul(helpers.class_logs(g, input), smoothed),
                        helpers.class_weights(g, input, weight),
                    ),
                    [at],
                )
            ),
            reduction,
        ),
    )


# rules/ops/losses.yaml: ctc_loss
@converter(
    "ctc_loss",
    FLOAT32_IN_OPMATH_FP16_FLOAT,
    binds=["torch.ctc_loss", "aten.ctc_loss"],
    raises=True,
)
def convert_ctc_loss(
    g: Builder,
    log_probs: Tensor,
    targets: Index,
    input_lengths: Index,
    target_lengths: Index,
    blank: int = 0,
    reduction: int = 1,
    zero_infinity: bool = False,
) -> Results:
    plan = g.plan(FLOAT32_IN_OPMATH_FP16_FLOAT, join(log_probs))
    log_probs = g.operands(plan, log_probs)
    T = plan.common
    if g.settings.check_values:
        # any_outside(input_lengths, 0, log_probs.shape[0] + 1)
        g.checks.raises(
            "RuntimeError",
            "an input length is negative, or above the number of frames",
            g.any_outside(input_lengths, 0, log_probs.shape[0] + 1),
        )
        # any_outside(target_lengths, 0, targets.shape[-1] + 1)
        g.checks.raises(
            "RuntimeError",
            "a target length is negative, or above that of the targets",
            g.any_outside(target_lengths, 0, targets.shape[-1] + 1),
        )
        # targets.ndim == 1 and reduce_sum(target_lengths) != targets.shape[0]
        g.checks.raises(
            "RuntimeError",
            "the target lengths do not add up to that of the targets",
            targets.ndim == 1
            and helpers.not_equal(g, g.reduce_sum(target_lengths), targets.shape[0]),
        )
        # any_outside(own_labels(targets, target_lengths, blank), 0, log_probs.shape[-1])
        g.checks.raises(
            "limit",
            "a target names no class",
            g.any_outside(
                helpers.own_labels(g, targets, target_lengths, blank), 0, log_probs.shape[-1]
            ),
        )
    # logs, lengths = (log_probs if log_probs.ndim == 3 else log_probs[:, None], flattened(target_lengths))
    logs, lengths = (
        log_probs if log_probs.ndim == 3 else g.getitem(log_probs, (slice(None, None), None)),
        helpers.flattened(g, target_lengths),
    )
    # loss = alignment_loss(logs, own_labels(targets, lengths, blank), flattened(input_lengths), lengths, blank)
    loss = helpers.alignment_loss(
        g,
        logs,
        helpers.own_labels(g, targets, lengths, blank),
        helpers.flattened(g, input_lengths),
        lengths,
        blank,
    )
    # loss = select(loss == inf, 0, loss) if zero_infinity else loss
    loss = g.select(g.equal(loss, static.inf), 0, loss) if zero_infinity else loss
    # loss = loss / cast(larger(lengths, 1), T) if reduction == 1 else loss
    loss = g.div(loss, g.cast(g.larger(lengths, 1), T)) if reduction == 1 else loss
    # reduced_loss(loss if log_probs.ndim == 3 else loss[0], reduction)
    return g.result(
        plan,
        helpers.reduced_loss(g, loss if log_probs.ndim == 3 else g.getitem(loss, 0), reduction),
    )


# rules/ops/losses.yaml: hinge_embedding_loss
@converter(
    "hinge_embedding_loss",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["aten.hinge_embedding_loss"],
)
def convert_hinge_embedding_loss(
    g: Builder, input: Tensor, target: Like, margin: float = 1.0, reduction: int = 1
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    # label = signed_label(target)
    label = helpers.signed_label(g, target)
    # reduced_loss(select(label != 1, hinge(margin - input), 0) + select(label != -1, input, 0), reduction)
    return g.result(
        plan,
        helpers.reduced_loss(
            g,
            g.add(
                g.select(helpers.not_equal(g, label, 1), helpers.hinge(g, g.sub(margin, input)), 0),
                g.select(helpers.not_equal(g, label, -1), input, 0),
            ),
            reduction,
        ),
    )


# rules/ops/losses.yaml: huber_loss
@converter(
    "huber_loss",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["aten.huber_loss"],
)
def convert_huber_loss(
    g: Builder, input: Tensor, target: Like, reduction: int = 1, delta: float = 1.0
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    T = plan.common
    static.require(
        target.dtype == T,
        "input and target differ in dtype, on which PyTorch and its export disagree; cast one",
    )
    # reduced_loss(huber(input - cast(target, float32), delta), reduction)
    return g.result(
        plan,
        helpers.reduced_loss(
            g, helpers.huber(g, g.sub(input, g.cast(target, FLOAT32)), delta), reduction
        ),
    )


# rules/ops/losses.yaml: kl_div
@converter(
    "kl_div",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["aten.kl_div"],
)
def convert_kl_div(
    g: Builder, input: Tensor, target: Tensor, reduction: int = 1, *, log_target: bool = False
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input, target))
    input, target = g.operands(plan, input, target)
    # reduced_loss(exp(target) * (target - input) if log_target else weighted_log(target, log(target)) - target * input, reduction)
    return g.result(
        plan,
        helpers.reduced_loss(
            g,
            (
                g.mul(g.exp(target), g.sub(target, input))
                if log_target
                else g.sub(helpers.weighted_log(g, target, g.log(target)), g.mul(target, input))
            ),
            reduction,
        ),
    )


# rules/ops/losses.yaml: l1_loss
@converter(
    "l1_loss",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["aten.l1_loss"],
)
def convert_l1_loss(g: Builder, input: Tensor, target: Tensor, reduction: int = 1) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input, target))
    input, target = g.operands(plan, input, target)
    # reduced_loss(abs(input - target), reduction)
    return g.result(plan, helpers.reduced_loss(g, g.abs(g.sub(input, target)), reduction))


# rules/ops/losses.yaml: margin_ranking_loss
@converter(
    "margin_ranking_loss",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["aten.margin_ranking_loss"],
)
def convert_margin_ranking_loss(
    g: Builder,
    input1: Floating,
    input2: Floating,
    target: Floating,
    margin: float = 0.0,
    reduction: int = 1,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input1, input2, target))
    input1, input2, target = g.operands(plan, input1, input2, target)
    # reduced_loss(hinge(margin - target * (input1 - input2)), reduction)
    return g.result(
        plan,
        helpers.reduced_loss(
            g, helpers.hinge(g, g.sub(margin, g.mul(target, g.sub(input1, input2)))), reduction
        ),
    )


# rules/ops/losses.yaml: mse_loss
@converter(
    "mse_loss",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["aten.mse_loss"],
)
def convert_mse_loss(g: Builder, input: Tensor, target: Tensor, reduction: int = 1) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input, target))
    input, target = g.operands(plan, input, target)
    # reduced_loss((input - target) ** 2, reduction)
    return g.result(
        plan, helpers.reduced_loss(g, helpers.pow(g, g.sub(input, target), 2), reduction)
    )


# rules/ops/losses.yaml: multi_margin_loss
@converter(
    "multi_margin_loss",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["aten.multi_margin_loss"],
    raises=True,
)
def convert_multi_margin_loss(
    g: Builder,
    input: Tensor,
    target: Index,
    p: Number = 1,
    margin: Number = 1,
    weight: Tensor | None = None,
    reduction: int = 1,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input, weight))
    input, weight = g.operands(plan, input, weight)
    if g.settings.check_values:
        # any_outside(target, 0, axis_length(input, -1))
        g.checks.raises(
            "RuntimeError",
            "a label is not one of the classes",
            g.any_outside(target, 0, helpers.axis_length(g, input, -1)),
        )
    # scores, chosen = (ranked(input, 2), reshape(target, [prod(target.shape), 1]))
    scores, chosen = (
        helpers.ranked(g, input, 2),
        g.reshape(target, [static.prod(target.shape), 1]),
    )
    # excess = select(positions(scores, 1) == chosen, 0, larger(margin - of_class(scores, chosen) + scores, 0) ** p)
    excess = g.select(
        g.equal(helpers.positions(g, scores, 1), chosen),
        0,
        helpers.pow(
            g, g.larger(g.add(g.sub(margin, helpers.of_class(g, scores, chosen)), scores), 0), p
        ),
    )
    # loss = reduce_mean(excess if weight is None else excess * take(flattened(weight), chosen, 0), [1])
    loss = g.reduce_mean(
        (
            excess
            if weight is None
            else g.mul(excess, g.take(helpers.flattened(g, weight), chosen, 0))
        ),
        [1],
    )
    # reduced_loss(loss if target.ndim else reshape(loss, []), reduction)
    return g.result(
        plan, helpers.reduced_loss(g, loss if target.ndim else g.reshape(loss, []), reduction)
    )


# rules/ops/losses.yaml: multilabel_margin_loss
@converter(
    "multilabel_margin_loss",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["aten.multilabel_margin_loss"],
    raises=True,
)
def convert_multilabel_margin_loss(
    g: Builder, input: Tensor, target: Index, reduction: int = 1
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input))
    input = g.operands(plan, input)
    if g.settings.check_values:
        # any_outside(target, -1, axis_length(input, -1))
        g.checks.raises(
            "RuntimeError",
            "a label is not one of the classes",
            g.any_outside(target, -1, helpers.axis_length(g, input, -1)),
        )
    # scores, labels = (ranked(input, 2), ranked(target, 2))
    scores, labels = (helpers.ranked(g, input, 2), helpers.ranked(g, target, 2))
    # listed = (running_sum(cast(labels < 0, int32), 1) == 0)[..., None]
    listed = g.getitem(g.equal(g.running_sum(g.cast(g.less(labels, 0), INT32), 1), 0), (..., None))
    # is_target = reduce_any(listed & (labels[..., None] == iota(scores.shape[1])), [1], True)
    is_target = helpers.reduce_any(
        g,
        g.logical_and(listed, g.equal(g.getitem(labels, (..., None)), g.iota(scores.shape[1]))),
        [1],
        True,
    )
    # excess = larger(1 - take_along(scores, larger(labels, 0), 1)[..., None] + scores[:, None], 0)
    excess = g.larger(
        g.add(
            g.sub(1, g.getitem(g.take_along(scores, g.larger(labels, 0), 1), (..., None))),
            g.getitem(scores, (slice(None, None), None)),
        ),
        0,
    )
    # loss = reduce_sum(select(listed & ~is_target, excess, 0), [1, 2]) / scores.shape[1]
    loss = g.div(
        g.reduce_sum(g.select(g.logical_and(listed, g.logical_not(is_target)), excess, 0), [1, 2]),
        scores.shape[1],
    )
    # reduced_loss(reshape(loss, input.shape[:-1]), reduction)
    return g.result(plan, helpers.reduced_loss(g, g.reshape(loss, input.shape[:-1]), reduction))


# rules/ops/losses.yaml: nll_loss
@converter(
    "nll_loss",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["aten.nll_loss_nd", "aten.nll_loss"],
    raises=True,
)
def convert_nll_loss(
    g: Builder,
    input: Tensor,
    target: Index,
    weight: Tensor | None = None,
    reduction: int = 1,
    ignore_index: int = -100,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input, weight))
    input, weight = g.operands(plan, input, weight)
    if g.settings.check_values:
        # has_bad_label(input, target, ignore_index)
        g.checks.raises(
            "IndexError",
            "a label is not one of the classes",
            helpers.has_bad_label(g, input, target, ignore_index),
        )
    # negative_likelihood(input, target, class_weights(input, weight), reduction, ignore_index, 0)
    return g.result(
        plan,
        helpers.negative_likelihood(
            g, input, target, helpers.class_weights(g, input, weight), reduction, ignore_index, 0
        ),
    )


# rules/ops/losses.yaml: poisson_nll_loss
@converter(
    "poisson_nll_loss",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.poisson_nll_loss", "aten.poisson_nll_loss"],
)
def convert_poisson_nll_loss(
    g: Builder,
    input: Tensor,
    target: Tensor,
    log_input: bool,
    full: bool,
    eps: float,
    reduction: int,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(input, target))
    input, target = g.operands(plan, input, target)
    T = plan.common
    # loss = exp(input) - target * input if log_input else input - target * log(rounded(input + eps, T))
    loss = (
        g.sub(g.exp(input), g.mul(target, input))
        if log_input
        else g.sub(input, g.mul(target, g.log(helpers.rounded(g, g.add(input, eps), T))))
    )
    # stirling = target * log(target) - target + 0.5 * log(2 * pi * target)
    stirling = g.add(
        g.sub(g.mul(target, g.log(target)), target), g.mul(0.5, g.log(g.mul(2 * static.pi, target)))
    )
    # reduced_loss(loss + select(target <= 1, 0, stirling) if full else loss, reduction)
    return g.result(
        plan,
        helpers.reduced_loss(
            g,
            g.add(loss, g.select(helpers.less_equal(g, target, 1), 0, stirling)) if full else loss,
            reduction,
        ),
    )


# rules/ops/losses.yaml: smooth_l1_loss
@converter(
    "smooth_l1_loss",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["aten.smooth_l1_loss"],
)
def convert_smooth_l1_loss(
    g: Builder, input: Tensor, target: Tensor, reduction: int = 1, beta: float = 1.0
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input, target))
    input, target = g.operands(plan, input, target)
    # reduced_loss(huber(input - target, beta) / beta if beta else abs(input - target), reduction)
    return g.result(
        plan,
        helpers.reduced_loss(
            g,
            (
                g.div(helpers.huber(g, g.sub(input, target), beta), beta)
                if beta
                else g.abs(g.sub(input, target))
            ),
            reduction,
        ),
    )


# rules/ops/losses.yaml: soft_margin_loss
@converter(
    "soft_margin_loss",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["aten.soft_margin_loss"],
)
def convert_soft_margin_loss(
    g: Builder, input: Tensor, target: Tensor, reduction: int = 1
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input, target))
    input, target = g.operands(plan, input, target)
    T = plan.common
    # reduced_loss(log1p(rounded(exp(-input * target), T)), reduction)
    return g.result(
        plan,
        helpers.reduced_loss(
            g,
            helpers.log1p(g, helpers.rounded(g, g.exp(g.mul(g.neg(input), target)), T)),
            reduction,
        ),
    )


# rules/ops/losses.yaml: triplet_margin_loss
@converter(
    "triplet_margin_loss",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["aten.triplet_margin_loss"],
)
def convert_triplet_margin_loss(
    g: Builder,
    anchor: Floating,
    positive: Floating,
    negative: Floating,
    margin: float = 1.0,
    p: float = 2.0,
    eps: float = 1e-06,
    swap: bool = False,
    reduction: int = 1,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join_or_float(anchor, positive, negative))
    anchor, positive, negative = g.operands(plan, anchor, positive, negative)
    # gaps = (anchor - positive, anchor - negative, positive - negative)
    gaps = (g.sub(anchor, positive), g.sub(anchor, negative), g.sub(positive, negative))
    # near, far, across = [p_norm(gap + eps, p, [-1]) for gap in gaps]
    near, far, across = [helpers.p_norm(g, g.add(gap, eps), p, [-1]) for gap in gaps]
    # reduced_loss(hinge(margin + near - (minimum(far, across) if swap else far)), reduction)
    return g.result(
        plan,
        helpers.reduced_loss(
            g,
            helpers.hinge(
                g, g.sub(g.add(margin, near), helpers.minimum(g, far, across) if swap else far)
            ),
            reduction,
        ),
    )
