"""Tells the values that grow with a call's inputs from those that a normalization bounds."""

from __future__ import annotations

from .values import Value
from .walks import ancestry

# Their results stay within a range, whatever they are given.
_BOUNDED = {"standardize", "softmax", "sigmoid", "tanh", "sin", "cos", "erf", "atan", "sign"}
# The power to which each raises each of its operands. Any other grows as its largest operand does.
_POWERS = {
    **dict.fromkeys(["mul", "matmul", "convolve", "deconvolve"], (1, 1)),
    **{"div": (1, -1), "reciprocal": (-1,), "sqrt": (0.5,)},
}


class Growth:
    def __init__(self) -> None:
        self.own_inputs: set[Value] = set()  # the model's weights and its state
        # A value is about n**degree times as large for inputs that are n times as large.
        self._degrees: dict[Value, float] = {}

    def _degree(self, x: Value) -> float:
        if not x.dtype.is_floating_point or x.primitive in _BOUNDED:
            return 0
        if x.primitive == "source":
            return x not in self.own_inputs
        degrees = [self._degrees[operand] for operand in x.inputs]
        powers = _POWERS.get(x.primitive)
        if x.primitive == "float_pow" and (exponent := x.inputs[1].data) is not None:
            powers = (float(exponent.max()),) if exponent.numel() else None
        return sum(p * d for p, d in zip(powers, degrees)) if powers else max(degrees, default=0)

    def grows(self, value: Value) -> bool:
        for x in ancestry([value], self._degrees):
            self._degrees[x] = self._degree(x)
        return self._degrees[value] > 0
