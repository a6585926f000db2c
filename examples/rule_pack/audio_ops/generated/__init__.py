# Written by `trtrules generate`. Do not edit.
"""Importing this package adds its rules to trtrules, for every front end."""

from trtrules.pack_api import load

load(
    __name__,
    version="0.3.0",
    needs={
        "add": ["a", "b"],
        "div": ["a", "b"],
        "mul": ["a", "b"],
        "sin": ["x"],
    },
)
