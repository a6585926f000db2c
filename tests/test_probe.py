import functools
import os
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from rulebook import ROOT, command, write

from trtrules import backend, targets
from trtrules.codegen.load import built_in
from trtrules.validation import faults, probe, tables

SECOND_RELEASE = Path(sys.prefix) / "rtx-1.7"


@pytest.mark.skipif(backend.PACKAGE != "tensorrt_rtx", reason="only RTX's tables are measured")
def test_probe_confirms_the_table_fails_on_an_altered_one_and_writes_one(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "measure", functools.cache(tables.measure))
    monkeypatch.delenv("TRTRULES_TARGET", raising=False)
    result = command("probe")
    assert result.exit_code == 0, result.output

    text = (ROOT / f"rules/targets/{targets.current()}.yaml").read_text()
    text = text.replace(" EXP: [", " EXP: [int32, ").replace(" SUM: [int32, ", " SUM: [")
    write(tmp_path, {"altered.yaml": text + "uint8_via: float32\n"})
    result = command("probe", "--table", tmp_path / "altered.yaml")
    assert result.exit_code == 1
    assert result.stdout.splitlines()[:-1] == [
        "EXP: the table lists int32, which does not build",
        "SUM: int32 builds, and the table lacks it",
        "uint8_via: a cast between uint8 and int32 builds",
    ]

    assert command("probe", "--write", tmp_path / "new.yaml").exit_code == 0
    assert command("probe", "--table", tmp_path / "new.yaml").exit_code == 0
    assert command("probe", "--write", tmp_path / "altered.yaml").exit_code == 2
    assert (tmp_path / "altered.yaml").read_text().startswith(text)


@pytest.mark.skipif(not SECOND_RELEASE.is_dir(), reason="`make test` installs TensorRT-RTX 1.7")
def test_probe_confirms_the_table_of_the_second_release():
    env = os.environ | {"PYTHONPATH": str(SECOND_RELEASE), "TRTRULES_TARGET": ""}
    words = [sys.executable, "-m", "trtrules", "probe"]
    done = subprocess.run(words, env=env, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "0 disagree with the table rtx-1.7" in done.stdout


def test_every_layer_of_every_table_is_probed():
    assert {layer for t in built_in().targets.values() for layer in t.layers} == set(probe.RECIPES)


def test_a_version_with_no_table_takes_the_nearest_older_one_and_warns_once():
    with pytest.warns(UserWarning, match="no table for tensorrt 10.12.1") as caught:
        assert [targets.for_version("tensorrt", "10.12.1") for _ in range(2)] == ["10.3"] * 2
    assert len(caught) == 1


@pytest.mark.skipif(torch.cuda.is_available(), reason="there is a GPU")
def test_probing_faults_says_that_it_needs_a_gpu():
    result = command("probe", "--faults")
    assert result.exit_code == 1 and "there is no GPU" in result.stderr


@pytest.mark.skipif(targets.installed() != "rtx-1.4", reason="the faults are known of RTX 1.4")
def test_probing_faults_says_which_are_present(monkeypatch):
    """These two show with no GPU: the evaluator rounds to TF32, and the other fails to build."""
    some = ["tf32_forced", "strided_dilated_deconvolution"]
    monkeypatch.setattr(faults, "FAULTS", {name: faults.FAULTS[name] for name in some})
    monkeypatch.setattr(faults.pool, "each", lambda work, jobs, *_: zip(jobs, map(work, jobs)))
    rounded, unbuilt = faults.findings()
    assert "elements differ" in rounded.shown and "TensorRT" in unbuilt.shown
    assert rounded.despite_workaround is unbuilt.despite_workaround is None
