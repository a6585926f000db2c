"""Seeded programs that branch on sizes. `python tests/programs.py COUNT` judges that many."""

import itertools
import random
import sys
from collections import Counter
from dataclasses import dataclass

import torch
from support import DEVICE, converted, eager

import trtrules
from trtrules.quiet import no_warnings

SIZES = ["a", "b", "a", "b", "len(x)", "x.numel()", "a + b", "a - b", "min(a, b)", "max(a, b)"]
SIZES += ["max(a, 1)", "min(b, 3)", "b // 2", "int(a)", "x[:3].shape[0]", "len(x[1:])"]
# The formulas of one family give the same values, by the same ops or by others.
FAMILIES = [
    ["x * 2", "x * 2", "x + x", "2 * x", "x.clone() * 2"],
    ["x.relu()", "x.relu()", "x.clamp(min=0)", "x.relu().relu()"],
    ["x * 1", "x.clone()", "x.t().t() * 1", "x.reshape(a, b) * 1", "x[:a] * 1"],
    ["x.sum(0)", "x.t().sum(1)", "x.sum(0, keepdim=True)[0]"],
    ["x[:3] + 1", "(x + 1)[:3]", "x[: min(a, 3)] + 1"],
    ["x * a", "x * len(x)", "a * x"],
    ["(x - 1, b)", "(x - 1, x.shape[1])"],
]
# Each of these is like one of the families at some shapes, or on some values.
LOOK_ALIKES = ["x * 2.001", "x.abs()", "x.clamp(max=100)", "x.nan_to_num()", "x + 1", "x.flip(0)"]
LOOK_ALIKES += ["x.sum(0) / max(a, 1)", "x.mean(0)", "x * max(a, 1)", "x * min(a, 4)", "(x - 1, 2)"]


@dataclass
class Program:
    source: str
    low: tuple
    example: tuple
    high: tuple
    is_uniform: bool  # it computes the same on every path

    def function(self):
        names = {}
        exec(compile(self.source, "<program>", "exec"), names)
        return names["program"]


def question(rng, depth=2):
    size, number = rng.choice(SIZES), rng.randrange(7)
    if depth and rng.random() < 0.45:
        left, right = question(rng, depth - 1), question(rng, depth - 1)
        return rng.choice([f"({left} and {right})", f"({left} or {right})", f"not {left}"])
    sign = rng.choice(["<", "<=", "==", "!=", ">", ">="])
    return rng.choice(
        [
            *[f"{size} {sign} {number}"] * 3,
            f"{size} {sign} {rng.choice(SIZES)}",
            f"({size}) % {rng.choice([2, 3, 4])} == {rng.randrange(2)}",
            f"{size} in ({number}, {number + 2})",
            f"x.shape == ({number}, {rng.randrange(6)})",
            f"({size})",
        ]
    )


def block(rng, formula, depth, indent):
    if not depth or (depth < 3 and rng.random() < 0.55):
        return f"{indent}return {formula()}\n"
    test, inner = question(rng), block(rng, formula, depth - 1, indent + "    ")
    return f"{indent}if {test}:\n{inner}" + block(rng, formula, depth - 1, indent)


def written(seed):
    rng = random.Random(seed)
    family, is_uniform = rng.choice(FAMILIES), seed % 5 < 2

    def formula():
        others = rng.choice([LOOK_ALIKES, rng.choice(FAMILIES)])
        return rng.choice(family if is_uniform or rng.random() < 0.6 else others)

    source = "def program(x):\n    a, b = x.shape\n" + block(rng, formula, 3, "    ")
    low, high = [rng.choice([0, 0, 1, 2]) for _ in "ab"], [rng.randint(4, 6) for _ in "ab"]
    example = tuple(map(rng.randint, low, high))
    return Program(source, tuple(low), example, tuple(high), is_uniform)


def values(shape):
    usual = torch.randn(shape, device=DEVICE)
    yield from (usual, usual * 1000, usual.masked_fill(usual > 0.5, torch.nan))


def verdict(program):
    """'right', or why it is refused or wrong. The example's values are positive, and hide much."""
    function = program.function()
    torch.manual_seed(0)
    try:
        with no_warnings():
            example = [torch.rand(program.example)]
            run = converted(function, example, [program.low], None, [program.high])
    except trtrules.ConversionError as error:
        return f"refused {error}"
    sides = (range(low, high + 1) for low, high in zip(program.low, program.high))
    for shape in itertools.product(*sides):
        for x in values(shape):
            try:
                close = {"rtol": 1e-5, "atol": 1e-5 * float(x.nan_to_num().abs().sum())}
                torch.testing.assert_close(run(x), eager(function, [x]), equal_nan=True, **close)
            except (AssertionError, TypeError, ValueError, RuntimeError) as error:
                return f"wrong at {shape}: {error}"
    return "right"


if __name__ == "__main__":
    counts = Counter()
    for seed in range(*map(int, sys.argv[1:])):
        program = written(seed)
        found = verdict(program)
        counts["uniform" if program.is_uniform else "mixed", found.split()[0]] += 1
        if found != "right":
            print(seed, found, program, program.source, sep="\n", flush=True)
    print(dict(counts))
