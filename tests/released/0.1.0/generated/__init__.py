# Written by `trtrules generate`. Do not edit.
"""Importing this package adds its rules to trtrules, for both hosts."""

from trtrules.network.packs import load

load(
    __name__,
    version="0.1.0",
    needs={
        "mul": ["a", "b"],
        "reduce_mean": ["x", "dims", "keepdim"],
        "sin": ["x"],
        "sub": ["a", "b"],
    },
)
