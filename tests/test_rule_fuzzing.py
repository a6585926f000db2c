"""Seeded fuzzing ends in a located fault or in valid Python, and never in another exception."""

import random
import re

import pytest
from rulebook import FILES, edited, write

from trtrules.codegen import render
from trtrules.codegen.faults import RuleError
from trtrules.codegen.output import check_rules

TOKENS = re.compile(r"\w+|\s+|.")
WORDS = sorted({word for text in FILES.values() for word in TOKENS.findall(text)})
SIGNS = [
    *"{}[]()&*!|>'\"%@`#:,-?\\\t\n\x00\x85é",
    "&a ",
    "*a",
    "---\n",
    "{}",
    "[]",
    "null",
    "1e999",
]
ATOMS = [
    *("input", "rate", "dtype", "x", "T", "T.float", "half", "inf", "input.shape", "input.dtype"),
    *("0", "1", "-1", "0.5", "True", "None", "'a'", "...", "()", "[]"),
]
FORMS = [
    *("({} * {})", "({} - {})", "({} < {})", "({} + {})", "({} is {})", "({} in {})", "-{}"),
    *("(not {})", "({} and {})", "({} if {} else {})", "({} < {} < {})", "{}[{}]", "{}[{}:{}]"),
    *("({}, {})", "[*{}, {}]", "[{} for x in {}]", "[{} for x, y in {} if {}]", "({}).ndim"),
    *("exp({})", "cast({}, {})", "select({}, {}, {})", "magnitude(x={})", "len({})", "zip({}, {})"),
    *("reversed({})", "refuse({})", "require({}, {})", "max(*{})", "enumerate({})"),
]
STATEMENTS = [
    *("x = {}", "x, y = {}", "x, *y = {}", "x = y = {}", "{} = {}", "{}", "if {}: x = {}"),
    *("for x in {}: input = {}", "if {}: {}\n    else: {}", "for x, y in {}: {}"),
]
REWRITING = {
    "faults/mine.yaml": """\
format: 1
slow:
  what: slow
  instead: fast
  samples: [{run: exp(x) * y, x: {shape: [2], up_to: [3]}, y: [], compare: closely}]
""",
    "rewrites/mine.yaml": """\
format: 1
lifted:
  why: none
  fault: slow
  each: {op: [mul, sub]}
  match: ["cast(made := op(x, y), **rest)", "cast(-op(x, 1), dtype)"]
  dtypes: [float]
  when: [used_once(made) and has_fault('slow'), "limit('top_k') > 1"]
  emit: cast(op(x, x), **rest)
  samples: [{x: {shape: [2], dtype: half, weight: true}, dtype: float32, tf32: true}]
""",
}


def filled(rng, form, depth):
    return form.format(*(expression(rng, depth) for _ in range(form.count("{}"))))


def expression(rng, depth):
    if depth == 0 or rng.random() < 0.3:
        return rng.choice(["input", rng.choice(ATOMS)])
    return filled(rng, rng.choice(FORMS), depth - 1)


def random_formula(rng):
    lines = [filled(rng, rng.choice(STATEMENTS), 2) for _ in range(rng.randrange(3))]
    lines = ["x = scaled", *lines, rng.choice(["input", expression(rng, 2)])]
    return edited("ops/basic.yaml", "exp(-scaled)", "\n    ".join(lines))


def mutated_file(rng, files=FILES, names=(*FILES, "ops/basic.yaml", "ops/basic.yaml")):
    name = rng.choice(names)
    tokens = TOKENS.findall(re.sub("#.*", "", files[name]))
    for _ in range(rng.choice([1, 1, 2, 4])):
        at = rng.randrange(len(tokens))
        word = rng.choice(rng.choice([tokens, tokens, WORDS, SIGNS]))
        tokens[at : at + rng.choice([0, 1, 1, 1, 8])] = [word] * rng.choice([0, 1, 1])
    return files | {name: "".join(tokens)}


def mutated_rewrite(rng):
    return mutated_file(rng, FILES | REWRITING, list(REWRITING))


def generates(folder, files):
    try:
        output = render.render(check_rules(write(folder, files)))
    except RuleError as error:
        assert error.faults
        for fault in error.faults:
            assert re.match(rf"{re.escape(str(folder))}/\S+:[1-9]\d*:[1-9]\d*: error", str(fault))
        return False
    for name in output:
        if name.endswith(".py"):
            compile(output[name], name, "exec")
    return True


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("draw", [random_formula, mutated_file, mutated_rewrite])
def test_fuzzing(tmp_path, draw):
    outcomes = set()
    for seed in range(150):
        try:
            outcomes.add(generates(tmp_path, draw(random.Random(seed))))
        except Exception as error:
            raise AssertionError(f"with seed {seed}") from error
    assert outcomes == {True, False}
