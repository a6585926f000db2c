# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.pack_api import Builder, Results, Tensor, converter, join

from .. import helpers as _helpers
from ..plans import FLOAT_IN_OPMATH_FP16_FOLLOW


# rules/ops/activations.yaml: snake
@converter(
    "snake",
    FLOAT_IN_OPMATH_FP16_FOLLOW,
    binds=["audio.snake"],
)
def convert_snake(g: Builder, input: Tensor, frequency: float = 1.0) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    # input + sine_squared(input * frequency) / frequency
    return g.result(
        plan, g.add(input, g.div(_helpers.sine_squared(g, g.mul(input, frequency)), frequency))
    )
