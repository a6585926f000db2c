"""Seeded programs that branch on sizes, assert, and write to their argument.

`python tests/programs.py [FIRST] COUNT` judges those seeds.
"""

import itertools
import random
import sys
import traceback
from collections import Counter
from dataclasses import dataclass, replace

import torch
from support import DEVICE, converted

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
# No search would draw it, and the programs do not mention it as a number.
RARE = 7919.0
# Each of these differs from `{}` only where x holds RARE.
RARELY_OTHER = ["{} * (x != rare).all()", "{} + (x == rare).sum()", "{} / (x != rare).all()"]
WRITES = ["x.mul_(2)", "x.clamp_(min=0)", "x[0] = 1", "x[:, :2] += 1", "x.t()[1:].neg_()"]
WRITES += ["x[x > 1] = 0", "x.masked_fill_(x == rare, 0)", "x[-1:].copy_(x[:1] * 3)"]
SIZE_ASSERTS = ["assert {}", "torch._check(bool({}))", "if not {}: raise ValueError('no')"]
VALUE_ASSERTS = ["torch._assert_async((x != rare).all())", "torch._assert_async(~x.isnan().any())"]
VALUE_ASSERTS += ["torch._check((x > 500).sum().item() < 2)", "x[~(x < 1)].max()"]
VALUE_ASSERTS += ["x = x * torch.arange(3.0).to(x)[(x > 500).sum()].cos()"]


@dataclass
class Program:
    source: str
    low: tuple
    example: tuple
    high: tuple

    def shapes(self):
        return itertools.product(*(range(a, b + 1) for a, b in zip(self.low, self.high)))

    def function(self):
        names = {"torch": torch, "rare": torch.tensor(RARE)}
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


def effect(rng, indent):
    """Often a line that writes or may raise."""
    asserted = rng.choice(SIZE_ASSERTS).format(f"({question(rng)} or {question(rng)})")
    line = rng.choice([rng.choice(WRITES), rng.choice(VALUE_ASSERTS), asserted, *[None] * 4])
    return f"{indent}{line}\n" if line else ""


def block(rng, formula, before, depth, indent):
    if not depth or (depth < 3 and rng.random() < 0.55):
        return f"{before(indent)}{indent}return {formula()}\n"
    test, inner = question(rng), block(rng, formula, before, depth - 1, indent + "    ")
    rest = block(rng, formula, before, depth - 1, indent)
    return f"{before(indent)}{indent}if {test}:\n{inner}{rest}"


def written(seed, with_effects=True):
    rng = random.Random(seed)
    family, is_uniform = rng.choice(FAMILIES), seed % 5 < 2

    def formula():
        others = rng.choice([LOOK_ALIKES, rng.choice(FAMILIES)])
        chosen = rng.choice(family if is_uniform or rng.random() < 0.6 else others)
        is_rare = with_effects and not chosen.startswith("(x - 1,") and rng.random() < 0.2
        return rng.choice(RARELY_OTHER).format(f"({chosen})") if is_rare else chosen

    def before(indent):
        return effect(rng, indent) if with_effects else ""

    source = "def program(x):\n    a, b = x.shape\n" + block(rng, formula, before, 3, "    ")
    low, high = [rng.choice([0, 0, 1, 2]) for _ in "ab"], [rng.randint(4, 6) for _ in "ab"]
    program = Program(source, tuple(low), tuple(map(rng.randint, low, high)), tuple(high))
    # A user's example is one that the model takes, and a user's range lets each axis vary.
    taken = [shape for shape in [program.example, *program.shapes()] if takes(program, shape)]
    if min(len({shape[axis] for shape in taken}) for axis in (0, 1)) < 2:
        return written(seed + 10**6, with_effects)
    return replace(program, example=taken[0])


def example_values(shape):
    """They are positive and of one size, and hide much."""
    return torch.rand(shape, generator=torch.Generator().manual_seed(0)) + 1


def takes(program, shape):
    return not isinstance(outcome(program.function(), example_values(shape)), Exception)


def outcome(function, x):
    try:
        return function(x)
    except (AssertionError, IndexError, ValueError, RuntimeError) as error:
        return error


def values(shape):
    usual = torch.randn(shape)
    yield from (usual, usual * 1000, usual.masked_fill(usual > 0.5, torch.nan))
    yield usual.flatten().index_fill(0, torch.arange(usual.numel())[-1:], RARE).view(shape)


def assert_as_eager(run, function, x):
    """In results, errors and writes. Eager runs on the CPU, since a failed assert ends CUDA."""
    close = {"rtol": 1e-5, "atol": 1e-5 * float(x.nan_to_num().abs().sum())}
    close |= {"equal_nan": True, "check_device": False}
    ours, theirs = x.to(DEVICE, copy=True), x.clone()
    actual, expected = outcome(run, ours), outcome(function, theirs)
    if isinstance(expected, Exception):
        assert isinstance(actual, Exception), f"eager raises {expected!r}, and the engine does not"
        frames = traceback.extract_tb(actual.__traceback__)
        assert "/validation/" not in frames[-1].filename, f"only the evaluator raises: {actual!r}"
        theirs = x  # a call that fails writes nothing
    else:
        assert not isinstance(actual, Exception), f"the engine raises {actual!r}"
        torch.testing.assert_close(actual, expected, **close)
    torch.testing.assert_close(ours, theirs, **close)


def verdict(program):
    """'right', or why it is refused or wrong."""
    function = program.function()
    torch.manual_seed(0)
    try:
        with no_warnings():
            example = [example_values(program.example)]
            run = converted(function, example, [program.low], None, [program.high])
    except trtrules.ConversionError as error:
        return f"refused {error}"
    for shape in program.shapes():
        for x in values(shape):
            try:
                assert_as_eager(run, function, x)
            except (AssertionError, TypeError) as error:
                return f"wrong at {shape}: {error}"
    return "right"


if __name__ == "__main__":
    counts = Counter()
    for seed in range(*map(int, sys.argv[1:])):
        program = written(seed)
        found = verdict(program)
        counts[found.split()[0]] += 1
        if found != "right":
            print(seed, found, program, program.source, sep="\n", flush=True)
    print(dict(counts))
