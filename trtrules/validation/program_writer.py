"""Draws a program's steps, and keeps those that stay small and do not amplify rounding."""

from __future__ import annotations

import random
import re
from collections.abc import Sequence
from typing import NamedTuple

import torch
import torch.nn.functional as F

from .program_steps import STEPS, Operands, Shape

# The inputs' first two sizes. Axes that are equal at all of these are taken to be equal always.
PROBES = [(1, 3), (2, 11), (3, 4), (5, 18), (4, 37), (6, 70)]
NAMES = {"torch": torch, "F": F}
MOST_ELEMENTS = 2**18
_MOST_VALUE = 200  # float16 holds its square
_NOISE, _MOST_GAIN = 1e-7, 8
_WIDTHS = (4, 8, 16, 33)


def weight(key: int, *shape: int) -> torch.Tensor:
    """In float64, and of a size that keeps a product about as large as its operand."""
    made = torch.randn(shape, generator=torch.Generator().manual_seed(key), dtype=torch.float64)
    return made / made[0].numel() ** 0.5


class _Value(NamedTuple):
    """At each probe, in float64, so that every machine makes the same choices."""

    exact: list[torch.Tensor]
    noisy: list[torch.Tensor]  # as if each step so far had been rounded

    @property
    def shape(self) -> Shape:
        return tuple(zip(*(x.shape for x in self.exact)))

    def is_tame(self) -> bool:
        return all(
            x.abs().max() <= _MOST_VALUE and (x - y).norm() <= _MOST_GAIN * _NOISE * x.norm()
            for x, y in zip(self.exact, self.noisy)
        )


class _Writer:
    def __init__(self, chance: random.Random, width: int) -> None:
        self.chance, self.noise = chance, torch.Generator().manual_seed(0)
        self.values: dict[str, _Value] = {}
        for name in ("v0", "v1"):
            inputs = [self._normal((*sizes, width)) for sizes in PROBES]
            self.values[name] = _Value(inputs, [*map(self._rounded, inputs)])

    def _normal(self, shape: Sequence[int]) -> torch.Tensor:
        return torch.randn(tuple(shape), generator=self.noise, dtype=torch.float64)

    def _rounded(self, x: torch.Tensor) -> torch.Tensor:
        return x * (1 + _NOISE * self._normal(x.shape))

    def _drawn(self) -> str | None:
        """A step with operands that suit it. Later values are likelier, which makes chains."""
        step, names = self.chance.choice(STEPS), list(self.values)
        for _ in range(40):
            x, y, z = (self.chance.choice(names + names[-3:] * 2) for _ in range(3))
            shape, *others = (self.values[name].shape for name in (x, y, z))
            d, n = self.chance.randrange(len(shape)), self.chance.choice(_WIDTHS)
            if len(shape) in step.ranks and step.needs(Operands(shape, others[0], others[1], d)):
                return step.text.format(x=x, y=y, z=z, d=d, n=n, k=len(names), c=shape[-1][0])
        return None

    def step(self) -> str:
        while True:
            if not (text := self._drawn()):
                continue
            read = {name: self.values[name] for name in _operands(text)}
            largest = {name: value.exact[-1] for name, value in read.items()}
            if _run(text, largest, "meta").numel() > MOST_ELEMENTS:
                continue
            made = _Value([], [])
            for at in range(len(PROBES)):
                made.exact.append(_run(text, {name: x.exact[at] for name, x in read.items()}))
                noisy = _run(text, {name: x.noisy[at] for name, x in read.items()})
                made.noisy.append(self._rounded(noisy))
            if made.is_tame():
                self.values[f"v{len(self.values)}"] = made
                return text


def _operands(text: str) -> list[str]:
    return re.findall(r"\bv\d+\b", text)


def _run(text: str, operands: dict[str, torch.Tensor], device: str = "cpu") -> torch.Tensor:
    known = {name: tensor.to(device) for name, tensor in operands.items()}
    return eval(text, {**NAMES, **known, "W": lambda *args: weight(*args).to(device)})


def body(chance: random.Random, width: int, count: int) -> list[str]:
    """The lines of a function of v0, v1 and W, which returns each value that no step reads."""
    writer = _Writer(chance, width)
    steps = {f"v{number}": writer.step() for number in range(2, count + 2)}
    read = {name for text in steps.values() for name in _operands(text)}
    results = ", ".join(name for name in steps if name not in read)
    return [*(f"{name} = {text}" for name, text in steps.items()), f"return [{results}]"]
