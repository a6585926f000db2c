# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Results, Tensor
from trtrules.promotion import join

from ..plans import ANY_IN_COMMON_FP16_FOLLOW


# rules/ops/dropout.yaml: dropout
@converter(
    "dropout",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch.dropout",
        "torch.feature_dropout",
        "torch.alpha_dropout",
        "torch.feature_alpha_dropout",
        "aten.dropout",
        "aten.feature_dropout",
        "aten.alpha_dropout",
        "aten.feature_alpha_dropout",
    ],
    inplace=[
        "torch.dropout_",
        "torch.feature_dropout_",
        "torch.alpha_dropout_",
        "torch.feature_alpha_dropout_",
        "aten.dropout_",
        "aten.feature_dropout_",
        "aten.alpha_dropout_",
        "aten.feature_alpha_dropout_",
    ],
)
def convert_dropout(g: Builder, input: Tensor, p: float, train: bool) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # undropped(input, p, train)
    return g.result(plan, helpers.undropped(g, input, p, train))


# rules/ops/dropout.yaml: dropout.functional
@converter(
    "dropout.functional",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=[
        "torch.nn.functional.dropout",
        "torch.nn.functional.dropout1d",
        "torch.nn.functional.dropout2d",
        "torch.nn.functional.dropout3d",
    ],
)
def convert_dropout_functional(
    g: Builder, input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # undropped(input, p, training)
    return g.result(plan, helpers.undropped(g, input, p, training))


# rules/ops/dropout.yaml: dropout.alpha
@converter(
    "dropout.alpha",
    ANY_IN_COMMON_FP16_FOLLOW,
    binds=["torch.nn.functional.alpha_dropout", "torch.nn.functional.feature_alpha_dropout"],
)
def convert_dropout_alpha(
    g: Builder, input: Tensor, p: float = 0.5, training: bool = False, inplace: bool = False
) -> Results:
    plan = g.plan(ANY_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # undropped(input, p, training)
    return g.result(plan, helpers.undropped(g, input, p, training))
