"""`trtrules conformance`. Importing op_db freezes torch.backends, so that runs in a subprocess."""

import json
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest
import torch
from rulebook import ROOT
from typer.testing import CliRunner

from trtrules.cli import app
from trtrules.codegen.figures import figures
from trtrules.codegen.output import check_rules
from trtrules.conformance import database, run, trial
from trtrules.conformance.defined import defined
from trtrules.conformance.report import Row
from trtrules.ir.registry import CONVERTERS
from trtrules.validation.batches import in_engines

SLICE = {
    "ruled": ["add", "erfinv", "cummax", "addbmm", "cross_entropy", "topk", "long", "gather"],
    "decomposed": ["trapezoid"],
    "folded": ["ones"],
    "refused": ["linalg.eig"],
}


@pytest.mark.slow
def test_a_seeded_slice(tmp_path):
    names = [name for group in SLICE.values() for name in group]
    options = ["--dtypes", "float32,int32", "--samples", "3", "--workers", "1"]
    command = ["conformance", *names, *options, "--json", tmp_path / "rows.json"]
    done = subprocess.run(
        [sys.executable, "-m", "trtrules", *command], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    rows = [json.loads(line) for line in (tmp_path / "rows.json").read_text().splitlines()]
    found = {(row["outcome"], row["entry"].removeprefix("nn.functional.")) for row in rows}
    expected = {(outcome, name) for outcome, group in SLICE.items() for name in group}
    assert found == expected
    assert "| float32, or else int32 | 11 | 9 | 8 | 1 | 1 | 1 | 0 |" in done.stdout
    assert re.search(r"refused: linalg.eig\(.*no rule", done.stdout)
    assert re.search(r"Of [1-9]\d* error inputs, .* and 0 are wrong", done.stdout)
    assert "PyTorch leaves part of topk open" in done.stdout
    assert ("evaluated on the CPU" in done.stdout) != torch.cuda.is_available()


def sample(op, *args, name="made_up", **kwargs):
    made = database.Sample(SimpleNamespace(op=op, name=name), torch.float32, list(args), kwargs)
    made.expected = made(made.inputs("cpu"))
    return made


def test_each_sample_of_an_engine_has_its_own_outcome(monkeypatch):
    monkeypatch.setattr(CONVERTERS["sin"], "function", CONVERTERS["cos"].function)
    x = torch.linspace(1, 2, 6)
    branching = lambda x: x if x.sum().item() > 0 else -x  # noqa: E731
    samples = [sample(op, x) for op in (torch.exp, torch.sin, torch.Tensor.double, branching)]
    right, wrong, refused, unexported = in_engines(samples, trial._together, trial._failed)
    assert (right.refusal, right.difference, right.rules) == (None, None, ["exp"])
    assert wrong.difference.startswith("6 of 6 elements differ")
    assert "no float64" in refused.refusal
    assert "takes a number out of a tensor" in unexported.refusal


@pytest.mark.parametrize(
    "index, is_right", [([1, 2], True), ([2, 1], True), ([1, 1], False), ([1, 0], False)]
)
def test_among_ties_any_index_will_do_once(index, is_right):
    made = sample(torch.topk, torch.tensor([0.0, 5, 5]), 2, name="topk")
    given = defined(made, [made.expected[0], torch.tensor(index)])
    assert all(map(torch.equal, given, defined(made, made.expected))) == is_right


def test_only_an_element_that_is_written_twice_is_open():
    index, values = torch.tensor([0, 0, 2]), torch.tensor([1.0, 2, 3])
    made = sample(torch.scatter, torch.ones(3), 0, index, values, name="scatter")
    assert defined(made, [torch.tensor([7.0, 8, 9])])[0].tolist() == [0, 8, 9]


def test_a_crash_costs_only_its_own_dtype(monkeypatch):
    def each(work, jobs, *_):
        for job in jobs:
            yield job, None if "int8" in job.dtypes else [Row(job.entry, job.dtypes[0], right=1)]

    monkeypatch.setattr(run.pool, "each", each)
    rows = run.rows([trial.Job("add", ("int8", "int32"), 1, 0)], 1)
    assert {row.dtype: row.outcome for row in rows} == {"int8": "wrong", "int32": "ruled"}


def test_an_unknown_dtype_is_named():
    result = CliRunner().invoke(app, ["conformance", "--dtypes", "float32,float64"])
    assert result.exit_code == 2 and "'float64' is none of" in result.output


def test_rules_stay_short_and_seldom_need_python():
    planner = check_rules(ROOT / "rules")
    ops, found = {op.base for op in planner.rules.ops.values()}, figures(planner)
    assert len(ops) >= 250 and found.median_lines <= 10 and len(found.own_python) < len(ops) / 10
