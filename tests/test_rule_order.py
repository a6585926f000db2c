"""The order of rewrites is stated and checked, and the built-in rules keep their form."""

import pytest
from rulebook import FILES, ROOT, write

from trtrules.codegen.faults import RuleError
from trtrules.codegen.load import built_in
from trtrules.codegen.output import check_rules

TWICE = "twice: {why: none, match: --x, emit: x}\n"
ONCE = "once: {why: none, match: -x, emit: 0 - x}\n"


def loaded(folder, **files):
    texts = {f"rewrites/{name}.yaml": f"format: 1\n{text}" for name, text in files.items()}
    return check_rules(write(folder, FILES | texts)).rules


def after(entry, name):
    return entry.replace("why:", f"after: {name}, why:")


def test_no_built_in_order_rests_on_the_names_of_files():
    assert list(built_in().notes) == []


def test_after_overrides_the_order_of_files(tmp_path):
    rules = loaded(tmp_path, a=after(ONCE, "twice"), b=TWICE)
    assert list(rules.rewrites) == ["twice", "once"] and not rules.notes


@pytest.mark.parametrize(
    ("other", "is_noted"),
    [
        (TWICE, True),
        (TWICE.replace("twice", "once.twice"), False),
        (TWICE.replace("why:", "during: simplify, why:"), False),
        (TWICE.replace("--x", "x * x"), False),
    ],
)
def test_two_rewrites_of_one_value_need_an_order(tmp_path, other, is_noted):
    notes = loaded(tmp_path, a=ONCE, b=other).notes
    assert ["'once' may match the same value" in note for note in notes] == [True] * is_noted


def test_patterns_that_exclude_each_other_need_none(tmp_path):
    entry = "by_{0}: {{why: none, match: x * {0}, emit: x}}\n"
    assert not loaded(tmp_path, a=entry.format(1), b=entry.format(2)).notes


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        (after(ONCE, "twise") + TWICE, "did you mean 'twice'"),
        (after(ONCE, "twice") + after(TWICE, "once"), "cycle"),
        (after(ONCE, "twice") + TWICE.replace("why:", "during: faults, why:"), "of the pass fuse"),
        (ONCE.replace("why:", "commutes: true, why:"), "`commutes` is for add, mul"),
    ],
)
def test_a_bad_order_is_refused(tmp_path, entries, cause):
    with pytest.raises(RuleError, match=cause):
        loaded(tmp_path, a=entries)


def test_a_pattern_that_commutes_has_both_orders(tmp_path):
    rules = loaded(tmp_path, a="one: {why: none, match: x * 1, commutes: true, emit: x}")
    first, second = rules.rewrites["one"].variants[0].patterns
    assert [*first.arguments.values()] == [*second.arguments.values()][::-1]


def test_the_lists_of_what_tensorrt_fuses_name_primitives():
    rules = built_in()
    named = {name for each in rules.tensorrt.values() if type(each) is tuple for name in each}
    assert named - {*rules.tensorrt["int4_blocks"], "source"} <= rules.primitives.keys()


def test_rule_files_are_at_most_120_columns_wide():
    paths = [*(ROOT / "rules").rglob("*.yaml"), *(ROOT / "examples").rglob("rules/*/*.yaml")]
    long = [
        f"{path.relative_to(ROOT)}:{number}"
        for path in paths
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        if len(line) > 120
    ]
    assert long == []
