# Written by `trtrules generate`. Do not edit.
from . import waves

CASES = [
    *waves.CASES,
]
