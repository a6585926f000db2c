# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases("ripple", accumulates=True, values={"*": "tame"}, samples=[{}, {"dim": 0, "gain": 1.5}]),
]
