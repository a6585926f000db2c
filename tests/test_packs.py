import importlib
import runpy
import shutil
import sys
import textwrap

import pytest
import torch
from rulebook import ROOT, command, write
from support import assert_right, converted

import trtrules
from trtrules.ir import dispatch, registry, rewriting  # noqa: F401  (the built-in rules first)
from trtrules.validation import suite
from trtrules.validation.rewrites import check_rewrite


@torch.library.custom_op("test_packs::halve", mutates_args=())
def halve(input: torch.Tensor) -> torch.Tensor:
    return input / 2


halve.register_fake(torch.empty_like)

HALVE = """\
halve:
  sig: "(input: Tensor)"
  binds: [torch.ops.test_packs.halve]
  promote: divide
  emit: input * 0.5
"""
RELU = """\
relu:
  sig: "(input: Tensor)"
  promote: move
  dtypes: [float]
  emit: select(input < 0, 0, input)
"""


@pytest.fixture
def generate(tmp_path, monkeypatch):
    """Generates a pack, and afterwards takes its rules out of the process again."""
    monkeypatch.syspath_prepend(tmp_path)
    converters = dict(registry.CONVERTERS)
    spellings = {spelling: list(found) for spelling, found in registry.SPELLINGS.items()}
    rewrites = dict(rewriting.REWRITES)

    def run(entries, package="pack_a", file="ops/mine.yaml"):
        rules = write(tmp_path / "rules", {file: f"format: 1\n{entries}"})
        result = command("generate", "--rules", rules, "--out", tmp_path / package)
        importlib.invalidate_caches()
        return result

    yield run
    tables = registry.CONVERTERS, registry.SPELLINGS, rewriting.REWRITES
    for table, saved in zip(tables, (converters, spellings, rewrites)):
        table.clear()
        table.update(saved)
    for name in [name for name in sys.modules if name.startswith("pack_")]:
        del sys.modules[name]


def test_one_entry_adds_an_op(generate):
    with pytest.raises(trtrules.ConversionError, match="no rule"):
        trtrules.convert(lambda x: halve(x), [torch.ones(3)])
    assert generate(HALVE).exit_code == 0
    importlib.import_module("pack_a")
    assert_right(converted(lambda x: halve(x), [torch.ones(3)]), halve, [torch.randn(3)])


def test_a_pack_keeps_an_op_that_became_built_in_later(generate):
    entries = HALVE.replace("halve:", "polar:", 1) + RELU.replace("relu:", "bins:").replace(
        "  promote", "  binds: [aten.bincount]\n  promote"
    )
    assert generate(entries).exit_code == 0
    importlib.import_module("pack_a")
    assert registry.SPELLINGS["aten.bincount"][0].name == "bins"
    assert_right(converted(lambda x: halve(x), [torch.ones(3)]), halve, [torch.randn(3)])


def test_the_example_pack_converts_and_is_right(generate, monkeypatch, capsys):
    monkeypatch.syspath_prepend(ROOT / "examples/rule_pack")
    runpy.run_path(str(ROOT / "examples/rule_pack/convert.py"))
    assert "snake(float32, 2.0)" in capsys.readouterr().out
    snake, x = sys.modules["audio_ops"].snake, torch.randn(5)
    assert_right(converted(lambda x: snake(x, 3.0), [x]), lambda x: snake(x, 3.0), [-x], True)


def test_the_generated_cases_catch_a_wrong_formula(generate):
    generate(HALVE.replace("0.5", "0.25") + "  samples: [{dtypes: [float32]}]\n")
    (record,) = suite.of_pack("pack_a")
    with pytest.raises(AssertionError, match="wrong"):
        importlib.import_module("pack_a.test_rules").test_rule(record)


@pytest.mark.parametrize(
    "entries, note",
    [
        (RELU, "note: 'relu' replaces the built-in rule; say 'replaces: true'"),
        (
            RELU.replace("relu:", "mine:\n  binds: [aten.relu]"),
            "note: 'mine' is tried before the built-in rule 'relu' for aten.relu",
        ),
    ],
)
def test_a_packs_op_wins_over_a_built_in_one_with_a_note(generate, entries, note):
    result = generate(entries)
    assert result.exit_code == 0 and note in result.stderr
    importlib.import_module("pack_a")
    assert "SELECT" in trtrules.explain(torch.relu, [torch.ones(2)]).calls[0].layers


def test_a_replacement_needs_a_rule_to_replace(generate):
    result = generate(RELU.replace("relu:", "rellu:\n  replaces: true"))
    assert result.exit_code == 1 and "did you mean 'relu'?" in result.stderr


def test_a_replacement_takes_every_spelling_of_the_built_in_rule(generate):
    spellings = registry.CONVERTERS["relu"].spellings
    assert generate(RELU + "  replaces: true\n").stderr == ""
    importlib.import_module("pack_a")
    assert all(registry.SPELLINGS[s] == [registry.CONVERTERS["relu"]] for s in spellings)
    assert "SELECT" in trtrules.explain(torch.relu, [torch.ones(2)]).calls[0].layers


@pytest.mark.parametrize("second", [HALVE, HALVE.replace("halve:", "other:")])
def test_two_packs_cannot_both_take_an_op(generate, second):
    generate(HALVE)
    generate(second, "pack_b")
    importlib.import_module("pack_a")
    with pytest.raises(ImportError, match="pack_b.* clashes with .*pack_a"):
        importlib.import_module("pack_b")


def restamp(stamp, old, new):
    assert old in stamp.read_text()
    stamp.write_text(stamp.read_text().replace(old, new))


def test_a_pack_that_is_out_of_step_says_so_on_import(generate, tmp_path):
    generate(HALVE)
    restamp(tmp_path / "pack_a/__init__.py", '["a", "b"]', '["b", "a"]')
    with pytest.raises(ImportError, match="out of step: it calls mul.*trtrules generate"):
        importlib.import_module("pack_a")
    assert "halve" not in registry.CONVERTERS


def test_a_pack_of_another_version_loads_if_it_fits(generate, tmp_path):
    generate(HALVE)
    restamp(tmp_path / "pack_a/__init__.py", trtrules.__version__, "0.0.1")
    importlib.import_module("pack_a")
    assert "halve" in registry.CONVERTERS


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("input * input.shape[3]", "IndexError"),
        ("input * (1 // (input.ndim - 1))", "ZeroDivisionError"),
        ("permute(input, [0.5])", "TypeError"),
        ("input * 9**9**9", "bits in a number"),
        ("input * factorial(10**9)", "bits in a number"),
        ("input * sum(range(10**9))", "items in a list"),
        ("input * len([0] * 10**10)", "items in a list"),
        ("input * len(repeated(1, 10**10))", "items in a list"),
        ("input * len([0 for a in range(10**5) for b in range(10**5)])", "steps in its loops"),
        ("n = 3\nfor step in range(99):\n  n = n * n\ninput * n", "bits in a number"),
        ("x = input\nfor step in range(10**6):\n  x = sin(x)\nx", "layers"),
    ],
)
def test_a_formula_that_fails_or_runs_away_gets_its_place(generate, formula, cause):
    block = "|\n" + textwrap.indent(formula, "    ")
    assert generate(HALVE.replace("input * 0.5", block)).exit_code == 0
    importlib.import_module("pack_a")
    expected = rf"(?s){cause}.*in \S*ops/mine.yaml: halve\n  at .*test_packs.py"
    with pytest.raises(trtrules.ConversionError, match=expected):
        trtrules.convert(lambda x: halve(x), [torch.ones(3)])


def test_a_failing_helper_is_named_before_its_op(generate):
    generate(
        "third:\n  sig: (x)\n  emit: x * x.shape[2]\n  dtypes: [float]\n", file="helpers/mine.yaml"
    )
    generate(HALVE.replace("input * 0.5", "third(input)"))
    importlib.import_module("pack_a")
    with pytest.raises(trtrules.ConversionError, match=r"helpers/mine.yaml: third\n.*: halve"):
        trtrules.convert(lambda x: halve(x), [torch.ones(3)])


@torch.library.custom_op("released::ripple", mutates_args=())
def ripple(input: torch.Tensor, dim: int = -1, gain: float = 1.0) -> torch.Tensor:
    wave = input.sin() ** 2 * gain**2
    return wave - wave.mean(dim, keepdim=True)


ripple.register_fake(lambda input, *options: torch.empty_like(input))


def test_a_pack_of_the_first_release_asks_to_be_generated_and_is_then_right(generate, tmp_path):
    released, out = ROOT / "tests/released/0.1.0", tmp_path / "pack_released"
    shutil.copytree(released / "generated", out)
    importlib.invalidate_caches()
    with pytest.raises(ImportError, match="run `trtrules generate`"):
        importlib.import_module("pack_released")
    assert command("generate", "--rules", released / "rules", "--out", out).exit_code == 0
    importlib.invalidate_caches()
    importlib.import_module("pack_released")
    model, x = lambda x: ripple(x, 0, 1.5), torch.randn(4, 3)
    assert_right(converted(model, [x]), model, [x + 1], accumulates=True)


def test_a_pack_has_no_primitives(generate):
    assert (
        "has ops/, helpers/ and rewrites/ only" in generate("", file="primitives/mine.yaml").stderr
    )


MERGED = """\
merged_products:
  why: Two weights in a row make one.
  match: (made := x @ first) @ second
  when: is_weight([first, second]) and used_once(made)
  emit: x @ (first @ second)
  samples:
    - {x: [2, 8], first: &weight {shape: [8, 8], weight: true}, second: *weight,
       values: tame, compare: roughly}
"""


def with_rewrites(generate, entries):
    result = generate(entries, file="rewrites/mine.yaml")
    assert result.exit_code == 0, result.stderr
    importlib.import_module("pack_a")
    return importlib.import_module("pack_a.test_rules")


def test_one_entry_adds_a_fusion(generate):
    model = torch.nn.Sequential(*(torch.nn.Linear(8, 8, bias=False) for _ in range(3)))

    def products():
        calls = trtrules.explain(model, [torch.ones(2, 8)], target="11").calls
        return sum(call.layers.count("MATRIX_MULTIPLY") for call in calls)

    assert products() == 3
    with_rewrites(generate, MERGED).test_rewrite("merged_products")
    assert products() == 1
    assert_right(converted(model, [torch.ones(2, 8)]), model, [torch.randn(2, 8)], True)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("first @ second)", "second @ first)", "elements differ"),
        ("and", "and not", "does not fire"),
    ],
)
def test_the_generated_test_catches_a_wrong_rewrite(generate, old, new, cause):
    with_rewrites(generate, MERGED.replace(old, new))
    trials = importlib.import_module("pack_a.trials").REWRITES["merged_products"]
    assert cause in check_rewrite("merged_products", trials)[0]


@pytest.mark.parametrize("during", ["simplify", "fuse"])
@pytest.mark.parametrize(
    ("emits", "cause"),
    [
        (["cos(x)", "sin(x)"], "go on rewriting each other's results: of_cos, of_sin"),
        (["x[:1]", "x"], r"of_sin gives float32\[1\] in the place of float32\[3\]"),
        (["x * x.shape[3]", "x"], r"(?s)IndexError.*rewrites/mine.yaml: of_sin.*"),
        (["refuse('no sines')", "x"], "no sines"),
    ],
)
def test_a_rewrite_that_goes_wrong_is_named_with_the_users_line(generate, during, emits, cause):
    entry = 'of_{0}: {{why: none, during: {2}, match: {0}(x), emit: "{1}"}}\n'
    with_rewrites(
        generate, "".join(entry.format(*row, during) for row in zip(("sin", "cos"), emits))
    )
    with pytest.raises(trtrules.ConversionError, match=rf"{cause}\n  at .*test_packs.py"):
        trtrules.convert(lambda x: x.sin(), [torch.ones(3)])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("x @ first)", "matmull(x, first))", "4:19: error: unknown primitive 'matmull'; did you"),
        ("x @ first)", "mirrored(first))", "'mirrored' is a helper"),
        ("x @ first)", "expand(x, first))", "'expand' becomes other primitives"),
        ("used_once(made)", "used_once(mode)", "5:50: error: unknown name 'mode'"),
        ("used_once(made)", "has_fault('none')", "unknown fault 'none'"),
        ("x @ (first @ second)", "x > 0", "the formula gives a bool tensor"),
        ("{x: [2, 8]", "{y: [2, 8]", "a sample must give"),
        ("  when:", "  fault: uint8_to_bol\n  when:", "did you mean 'uint8_to_bool'"),
    ],
)
def test_a_rewrite_is_checked_like_any_rule(generate, old, new, cause):
    result = generate(MERGED.replace(old, new), file="rewrites/mine.yaml")
    assert result.exit_code == 1 and cause in result.stderr


def test_a_packs_rewrite_may_share_a_built_in_name(generate):
    result = generate(MERGED.replace("merged_products", "times_one"), file="rewrites/mine.yaml")
    assert result.exit_code == 0 and "a built-in rewrite is named 'times_one'" in result.stderr
    importlib.import_module("pack_a")
    assert [each.name for each in rewriting.REWRITES.values()].count("times_one") == 2


@pytest.mark.parametrize(
    ("name", "is_noted"), [("gelu_for_halves", False), ("narrow", True), ("strided", True)]
)
def test_a_packs_helper_may_have_a_built_in_name(generate, name, is_noted):
    """`shifted` is built in, and goes on calling the built-in `narrow` and `strided`."""
    generate(f"{name}: {{sig: (x), emit: x * 0.5, dtypes: [float]}}", file="helpers/mine.yaml")
    result = generate(HALVE.replace("input * 0.5", f"shifted({name}(input), 0, 0, 0)"))
    assert result.exit_code == 0 and ("hides the built-in function" in result.stderr) == is_noted
    importlib.import_module("pack_a")
    assert_right(converted(lambda x: halve(x), [torch.ones(3)]), halve, [torch.randn(3)])


def test_a_packs_helper_cannot_take_an_operators_name(generate):
    generate(HALVE)
    result = generate("mul: {sig: (x), emit: x}", file="helpers/mine.yaml")
    assert result.exit_code == 1 and "'mul' is defined twice" in result.stderr


NUMBERED = """\
numbered:
  why: The later products of one tensor are told apart.
  final: true
  match: x * y
  when: times_asked(x) > 0 and times_asked(x) < 3 and steps(iota(3)) == [1]
  emit: y * x
"""


def test_the_facts_of_the_second_release_are_read_as_todays(generate):
    assert (
        "'times_asked' is read as 'use_index'" in generate(NUMBERED, file="rewrites/a.yaml").stderr
    )
    importlib.import_module("pack_a")
    calls = trtrules.explain(lambda x: [x * n for n in (2, 3, 4, 5)], [torch.ones(3)]).calls
    assert [call.rewrites for call in calls] == [[], ["numbered"], ["numbered"], []]


def test_a_helper_keeps_the_name_of_an_old_fact(generate):
    generate("steps: {sig: (x), emit: x * 0.5, dtypes: [float]}", file="helpers/mine.yaml")
    assert generate(HALVE.replace("input * 0.5", "steps(input)")).exit_code == 0
    importlib.import_module("pack_a")
    assert_right(converted(lambda x: halve(x), [torch.ones(3)]), halve, [torch.randn(3)])


def test_an_op_of_the_second_release_may_say_yields(generate):
    result = generate(HALVE + "  yields: true\n")
    assert (result.exit_code, result.stderr) == (0, "")
