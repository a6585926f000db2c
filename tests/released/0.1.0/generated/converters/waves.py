# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated.tables import BFLOAT16, FLOAT16, FLOAT32
from trtrules.network import static
from trtrules.network.builder import Builder
from trtrules.network.plans import Plan, Plans
from trtrules.network.registry import converter
from trtrules.network.roles import Dim, Results, Tensor
from trtrules.promotion import join

from .. import helpers as _helpers

# rules/ops/waves.yaml: ripple
_RIPPLE = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="follow",
)


@converter(
    "ripple",
    _RIPPLE,
    binds=["released.ripple"],
)
def convert_ripple(g: Builder, input: Tensor, dim: Dim = -1, gain: float = 1.0) -> Results:
    plan = g.plan(_RIPPLE, join(input))
    input = g.operands(plan, input)
    static.require(input.ndim > 0, "it needs an axis")
    # wave = sine_squared(input) * gain ** 2
    wave = g.mul(_helpers.sine_squared(g, input), gain**2)
    # wave - reduce_mean(wave, [axis(input, dim)], keepdim=True)
    return g.result(plan, g.sub(wave, g.reduce_mean(wave, [static.axis(input, dim)], keepdim=True)))
