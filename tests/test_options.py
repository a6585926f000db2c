"""One record gives `convert`, `explain`, the command, the backend and the manual their options."""

import inspect
import runpy
import shutil
import subprocess
import sys

import pytest
import torch
from rulebook import ROOT

import trtrules

TABLES = ROOT / "docs/tables.py"
EVERYWHERE = """
import inspect, runpy, sys, torch, trtrules
from typer.testing import CliRunner
from trtrules.cli import app
from trtrules.frontends.dynamo import compiled

for function in (trtrules.convert, trtrules.explain):
    assert inspect.signature(function).parameters["new_one"].default is False
assert "--new-one" in CliRunner().invoke(app, ["convert", "--help"], env={"COLUMNS": "200"}).output
assert compiled._options({"new_one": True}).to_json()["new_one"]
assert "| `new_one` | `False` | It is new. |" in str(runpy.run_path(sys.argv[1])["tables"]())
"""


def test_one_field_adds_an_option_everywhere(tmp_path):
    for folder in ("trtrules", "codegen", "generated"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    record = tmp_path / "trtrules/options.py"
    field = '    new_one: bool = option(False, "It is new.")\n'
    record.write_text(
        record.read_text().replace("    fallback: bool", f"{field}    fallback: bool")
    )
    done = subprocess.run(
        [sys.executable, "-c", EVERYWHERE, TABLES], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


def test_the_manuals_tables_are_up_to_date():
    tables = runpy.run_path(str(TABLES))
    page = tables["PAGE"].read_text(encoding="utf-8")
    assert all(header in page for header in tables["tables"]()) and tables["written"](page) == page


def test_an_option_of_another_entry_point_or_a_misspelt_one_is_named():
    assert "target" not in inspect.signature(trtrules.convert).parameters
    with pytest.raises(TypeError, match="'fp16'; did you mean 'fp16_mode'"):
        trtrules.convert(torch.relu, [torch.ones(2)], fp16=True)
    with pytest.raises(TypeError, match="'target'"):
        trtrules.convert(torch.relu, [torch.ones(2)], target="11")
