# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.pack_api import Builder, Operand, Results


# rules/helpers/waves.yaml: sine_squared
def sine_squared(g: Builder, x: Operand) -> Results:
    # sine = sin(x)
    sine = g.sin(x)
    # sine * sine
    return g.mul(sine, sine)
