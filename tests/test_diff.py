import subprocess

import pytest
from rulebook import FILES, command, edited, write

OPS = "ops/basic.yaml"


@pytest.fixture
def rules(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    git = ["git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    write(tmp_path / "rules", FILES)
    for words in ("init -q", "commit -qm empty --allow-empty", "add .", "commit -qm rules"):
        subprocess.run([*git, *words.split()], check=True)
    return tmp_path / "rules"


def test_layout_and_comments_are_no_change(rules):
    write(rules, edited(OPS, "input < other", "(input<other)  # the same"))
    assert command("diff").stdout == "## Rule changes since HEAD\n\nNone.\n"


def test_each_kind_of_change_is_summarised(rules):
    files = edited(OPS, "decay:", "fade:")
    files = edited(OPS, "input < other", "other < input", files)
    files = edited("helpers/basic.yaml", "-x, x", "-x, x * 1", files)
    files = edited("targets/old.yaml", "LESS: [int32, int64,", "LESS: [int32,", files)
    files = edited("targets/new.yaml", "LESS: [", "LESS: [bool, ", files)
    files = edited("promotion.yaml", "bfloat16: [float32]", "bfloat16: [float16]", files)
    write(rules, files)
    lines = command("diff").stdout.splitlines()
    plan = "compute bool, result bool"
    for line in (
        "- Ops added (1): `fade`",
        "- Ops removed (1): `decay`",
        "- bfloat16 with float16: float32 → float16",
        "| `lt` | old | int64 | lost |",
        f"| `lt` | new | bool | {plan}, less in int32 → {plan} |",
        "-    input < other",
        "+    other < input",
        "`magnitude`, used by `abs`:",
    ):
        assert line in lines


def test_a_dtype_is_gained(rules):
    write(rules, edited(OPS, "[float16, float32]", "[float]"))
    assert "| `decay` | all | bfloat16 | gained |" in command("diff").stdout


def test_every_op_is_new_since_a_commit_with_no_rules(rules):
    assert "Ops added (3): `abs`, `decay`, `lt`" in command("diff", "HEAD^").stdout


def test_an_unknown_commit_is_named(rules):
    result = command("diff", "nowhere")
    assert result.exit_code == 1 and "nowhere" in result.stderr


def test_rewrites_and_limits_are_summarised(rules):
    entry = "format: 1\ntwice: {why: none, match: --x, emit: x}"
    write(rules, {"rewrites/mine.yaml": entry})
    write(rules, edited("targets/old.yaml", "layers:", "limits: {top_k: 9}\nlayers:"))
    shown = command("diff").stdout
    assert "- Rewrites added (1): `twice`" in shown and "Limits of old" in shown
