"""Converts a seed's random program, and compares the module with eager PyTorch."""

from __future__ import annotations

import functools
import linecache
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import torch

from ..api import convert
from ..errors import ConversionError
from . import program_writer
from .evaluator import device, runner

LEAST, EXAMPLE, LARGEST = program_writer.PROBES[0], (2, 11), program_writer.PROBES[-1]
CALLS = 10  # CUDA graphs and specialised kernels take over after 8
MULTIPLE = 8  # of eager's own error
# The error by norm that always passes: TF32's in float32, and four times a half's epsilon.
FLOORS = {torch.float32: 1e-3, torch.float16: 2**-8, torch.bfloat16: 2**-5}
_WIDTHS = (8, 16, 20, 64)

Results = Sequence[torch.Tensor]


class Subject(Protocol):
    """A seeded model, whose inputs have a dynamic batch and length."""

    @property
    def seed(self) -> int: ...

    def model(self, wide: bool = False) -> Callable[..., Results]:
        """With `wide`, it has the same weights in float64."""

    def inputs(self, sizes: Sequence[int], values: torch.Generator) -> list[torch.Tensor]: ...


@dataclass(frozen=True)
class Program:
    seed: int
    dtype: torch.dtype
    width: int
    source: str  # of one function, of two inputs and of W, which gives a seeded weight

    def model(self, wide: bool = False) -> Callable[..., Results]:
        file, names = f"<program {self.seed}>", dict[str, Any](program_writer.NAMES)
        linecache.cache[file] = len(self.source), None, self.source.splitlines(True), file
        exec(compile(self.source, file, "exec"), names)
        weights: dict[tuple[int, ...], torch.Tensor] = {}

        def weight(*args: int) -> torch.Tensor:
            if args not in weights:
                made = program_writer.weight(*args).to(device(), self.dtype)
                weights[args] = made.double() if wide else made
            return weights[args]

        return functools.partial(names[f"program_{self.seed}"], W=weight)

    def inputs(self, sizes: Sequence[int], values: torch.Generator) -> list[torch.Tensor]:
        made = (torch.randn(*sizes, self.width, generator=values) for _ in range(2))
        return [x.to(device(), self.dtype) for x in made]


@dataclass(frozen=True)
class Verdict:
    program: Any  # the subject
    outcome: str  # "right", "refused" or "wrong"
    detail: str
    mends: list[str]
    seconds: float


def program(seed: int) -> Program:
    chance = random.Random(seed)
    dtype, width = chance.choice(list(FLOORS)), chance.choice(_WIDTHS)
    lines = [f"def program_{seed}(v0, v1, W):  # {dtype}, width {width}"]
    lines += program_writer.body(chance, width, chance.randint(5, 20))
    return Program(seed, dtype, width, "\n    ".join(lines) + "\n")


def difference(actual: Results, expected: Results, exact: Results) -> str | None:
    """`expected` is what eager PyTorch gives, and `exact` what it gives in float64."""
    for at, (got, want, true) in enumerate(zip(actual, expected, exact, strict=True)):
        if (got.dtype, got.shape) != (want.dtype, want.shape):
            return f"result {at} is {got.dtype} {[*got.shape]}, not {want.dtype} {[*want.shape]}"
        want, floor = want.double(), FLOORS[want.dtype]
        error, own, size = torch.stack([x.norm() for x in (got - want, want - true, true)]).tolist()
        size = max(size, 1 / true.numel())  # a few numbers may all be near 0 by chance
        if not error <= max(MULTIPLE * own, floor * size):
            return f"result {at} is off by {error / size:.2g}, and PyTorch by {own / size:.2g}"
    return None


def _widened(tensor: torch.Tensor) -> torch.Tensor:
    return tensor.double() if tensor.is_floating_point() else tensor


def _first_difference(made: Subject, run: Callable[..., Results]) -> str | None:
    chance, values = random.Random(f"shapes {made.seed}"), torch.Generator().manual_seed(made.seed)
    others = [tuple(map(chance.randint, LEAST, LARGEST)) for _ in range(3)]
    model, wide = made.model(), made.model(wide=True)
    calls = CALLS if torch.cuda.is_available() else 1
    for sizes in (LEAST, LARGEST, *others):
        # Two sets of values take turns, so that a stale result shows.
        given = [made.inputs(sizes, values) for _ in range(min(calls, 2))]
        references = [(model(*pair), wide(*map(_widened, pair))) for pair in given]
        for call in range(calls):
            if found := difference(run(*given[call % 2]), *references[call % 2]):
                return f"in call {call + 1} at {[*given[0][0].shape]}, {found}"
    return None


def judged(made: Subject, **options: Any) -> Verdict:
    start, module = time.monotonic(), None
    try:
        with torch.no_grad():
            model, values = made.model(), torch.Generator().manual_seed(-1)
            example, *ends = (made.inputs(sizes, values) for sizes in (EXAMPLE, LEAST, LARGEST))
            model(*example)  # this makes its weights
            least, largest = ([tuple(x.shape) for x in inputs] for inputs in ends)
            module = convert(model, example, least, None, largest, **options)
            detail = _first_difference(made, runner(module)) or ""
        for engines in module._root.leaves() if torch.cuda.is_available() else ():
            engines.test_itself(engines.loaded())  # as on another card, where it must not fail
        outcome = "wrong" if detail else "right"
    except Exception as error:
        outcome, detail = "refused", str(error).strip().partition("\n")[0]
        if module is not None or not isinstance(error, ConversionError):
            outcome, detail = "wrong", f"{type(error).__name__}: {detail}"
    mends = module.mends if module else []
    return Verdict(made, outcome, detail, mends, time.monotonic() - start)


def verdict(seed: int, **options: Any) -> Verdict:
    return judged(program(seed), **options)
