"""The generated cases. Engines are really built; with no GPU, their layers are evaluated."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import torch
import yaml
from rulebook import command

import trtrules
from trtrules import backend, target_settings, targets
from trtrules.build.emitters.emitter import EMITTERS
from trtrules.dtype_plans import Plan
from trtrules.generated.cases import CASES
from trtrules.generated.routes import ROUTES
from trtrules.generated.tables import ANY
from trtrules.ir import dispatch
from trtrules.ir.builder import Builder
from trtrules.ir.checks import Checks
from trtrules.ir.registry import CONVERTERS
from trtrules.ir.router import PRIMITIVES
from trtrules.validation import refusals, suite
from trtrules.validation.tolerance import difference
from trtrules.versions import is_torch_since

OTHER_RELEASE = Path(sys.prefix) / "rtx-1.7"
SHARES = 2
# `make validate` runs them all. To save time here, most ops get a seeded choice.
MOST_CASES, ON_OTHER_TABLES, IN_FULL = 20, 4, ("lt", "mul", "where")
COVERED = yaml.safe_load((Path(__file__).parent / "covered_dtypes.yaml").read_text())


def faults(verdicts):
    return [v for v in verdicts if v.outcome == "wrong" or refusals.is_new(v)]


def in_its_tier(position, record):
    """`make test` takes every fifth op, and `make slow` the others."""
    is_slow = position % 5 and record.op not in IN_FULL
    return pytest.param(record, id=record.op, marks=[pytest.mark.slow] * bool(is_slow))


@pytest.mark.parametrize("record", [in_its_tier(*each) for each in enumerate(CASES)])
def test_op(record):
    if record.since and not is_torch_since(record.since):
        pytest.skip(f"it needs torch {record.since}")
    pytest.importorskip(record.needs or "torch")
    verdicts = suite.validate_op(record, most=None if record.op in IN_FULL else MOST_CASES)
    assert not faults(verdicts)
    assert any(verdict.outcome == "right" for verdict in verdicts)


def test_no_rule_has_lost_a_dtype():
    lost = [
        (op, dtype)
        for dtypes, ops in COVERED.items()
        for op in ops.split()
        for dtype in dtypes.split()
        if not isinstance(CONVERTERS[op].plans.rows.get(getattr(torch, dtype)), Plan)
    ]
    assert lost == []


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_a_new_refusal_fails_the_sampled_cases(dtype, monkeypatch):
    monkeypatch.delitem(CONVERTERS["softmax"].plans.rows, dtype)
    assert faults(suite.validate_op(suite.select(["softmax"])[0], most=MOST_CASES))


def test_validate_fails_on_a_new_refusal_until_it_is_accepted(monkeypatch, tmp_path):
    (tmp_path / "refusals.yaml").write_text("")
    monkeypatch.setattr(refusals, "FILE", tmp_path / "refusals.yaml")
    monkeypatch.setattr(refusals, "_known", refusals._known.__wrapped__)
    monkeypatch.setattr(suite, "validate", lambda records, **_: suite.validate_op(records[0]))
    failed = command("validate", "unbind")
    assert failed.exit_code == 1 and "newly refused: torch.unbind" in failed.stdout
    assert command("validate", "unbind", "--accept-refusals").exit_code == 0
    assert command("validate", "unbind").exit_code == 0


def test_a_fault_of_ours_inside_export_is_no_refusal(monkeypatch):
    monkeypatch.delattr("trtrules.trace.guards.Assumptions.watch")
    (verdict,) = suite.validate_op(suite.select(["neg"])[0], most=1)
    assert verdict.outcome == "wrong" and "AttributeError" in verdict.detail


def test_a_primitive_that_names_the_wrong_operation_is_caught(monkeypatch):
    monkeypatch.setitem(EMITTERS, "sin", EMITTERS["cos"])
    assert faults(suite.validate_op(suite.select(["sin"])[0], most=3))


@pytest.mark.skipif(not OTHER_RELEASE.is_dir(), reason="`make test` installs TensorRT-RTX 1.7")
@pytest.mark.parametrize("share", range(SHARES))
@pytest.mark.slow
def test_ops_on_the_other_release(share):
    ops = sorted({record.op.partition(".")[0] for record in CASES})[share::SHARES]
    environment = os.environ | {"PYTHONPATH": str(OTHER_RELEASE), "CUDA_VISIBLE_DEVICES": ""}
    command = [sys.executable, "-m", "trtrules", "validate", "--workers", "1", *ops]
    command += ["--most", str(ON_OTHER_TABLES)]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "table rtx-1.7" in done.stdout


@pytest.mark.filterwarnings("ignore:TRTRULES_TARGET")
@pytest.mark.parametrize("op", ["neg", "eq", "cumsum", "argmax", "to", "reshape", "exp", "sort"])
def test_the_detours_of_the_oldest_table(op, monkeypatch):
    monkeypatch.setenv("TRTRULES_TARGET", "10.3")
    verdicts = suite.validate_op(suite.select([op])[0], most=3 * MOST_CASES)
    assert {verdict.outcome for verdict in verdicts} == {"right"}


def test_every_primitive_is_declared_and_written():
    assert ROUTES.keys() == PRIMITIVES.keys()


def test_what_a_table_leaves_out_is_refused():
    g, count = Builder(target_settings.settings()), 0
    for converter in CONVERTERS.values():
        for dtype in (*ANY, torch.float64, torch.complex64):
            if not isinstance(converter.plans.rows.get(dtype), Plan):
                count += 1
                with pytest.raises(dispatch.Refusal, match=str(dtype).removeprefix("torch.")):
                    g.plan(converter.plans, dtype)
    assert count > len(CONVERTERS)


def test_a_wrong_rule_is_caught(monkeypatch):
    monkeypatch.setitem(PRIMITIVES, "larger", PRIMITIVES["smaller"])
    assert any(v.outcome == "wrong" for v in suite.validate_op(suite.select(["relu6"])[0]))


def test_the_tolerance_is_assert_closes():
    one = torch.ones(1)
    assert difference(one + 1e-5, one) is None
    assert difference(one + 2e-5, one)
    assert difference(one * torch.nan, one * torch.inf)
    assert difference(one.long() + 2**53, one.long() * 2**53)
    assert difference(one.half(), one)


def test_the_installed_tensorrt_picks_the_table(monkeypatch):
    assert targets.for_version("tensorrt", "10.16.1.11") == "10.16"
    assert targets.for_version("tensorrt", "11.4.0") == "11"
    with pytest.warns(UserWarning, match="uses that of 10.3"):
        assert targets.for_version("tensorrt", "10.8.0") == "10.3"
    with pytest.raises(trtrules.ConversionError, match="too old"):
        targets.for_version("tensorrt", "8.6.1")
    monkeypatch.delenv("TRTRULES_TARGET", raising=False)
    assert targets.current() == targets.for_version(backend.PACKAGE, backend.VERSION)


@pytest.mark.parametrize(
    "added, detail", [(lambda *_: None, "does not"), (None, "FailedRuntimeCheck")]
)
def test_a_check_that_is_missing_or_of_another_class_is_wrong(added, detail, monkeypatch):
    own = Checks.raises
    other_class = lambda checks, error, *rest: own(checks, "RuntimeError", *rest)  # noqa: E731
    monkeypatch.setattr(Checks, "raises", added or other_class)
    (wrong,) = faults(suite.validate_op(suite.select(["inv"])[0], most=1))
    assert wrong.detail.startswith("PyTorch raises") and detail in wrong.detail


def test_a_bad_value_that_pytorch_takes_is_wrong():
    record = replace(suite.select(["embedding"])[0], raises=[{"bad": [{"indices": 4}]}])
    (wrong,) = suite.validate_op(record)
    assert "PyTorch does not raise for {'indices': 4}" in wrong.detail
