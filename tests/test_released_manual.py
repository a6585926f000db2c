"""The manual of 0.2.0 still holds: its examples run, and its names exist.

released/0.2.0/manual.yaml lists the examples by checksum. Their text is taken from today's manual,
or else from released/0.2.0/examples.md.
"""

import inspect
import os
import re
import shlex
import subprocess
import sys
import tempfile
import zlib
from importlib.util import find_spec
from pathlib import Path

import manual
import pytest
import torch
import typer
import yaml
from rulebook import ROOT, command, write

import trtrules
from trtrules import options
from trtrules.cli import app
from trtrules.codegen.output import check_rules

RELEASED = Path(__file__).parent / "released/0.2.0"
MANUAL = yaml.safe_load((RELEASED / "manual.yaml").read_text(encoding="utf-8"))

_PROGRAM = """
import torch
rows = [{0: torch.export.Dim("rows", max=8)}]
program = torch.export.export(torch.nn.Linear(4, 3), (torch.rand(2, 4),), dynamic_shapes=rows)
torch.export.save(program, "model.pt2")
"""
# What each page leaves to its reader.
ASSUMED = {
    "README": _PROGRAM,
    "adding-an-op": """
import subprocess
subprocess.run("git init -q".split(), check=True)
subprocess.run("git -c user.name=a -c user.email=a commit -qm a --allow-empty".split(), check=True)
""",
    "deploying": f"""{_PROGRAM}
import pathlib, trtrules
pathlib.Path("mymodels.py").write_text("from torchvision.models import resnet18 as resnet")
tokens = torch.zeros(2, 128, dtype=torch.int64).cuda()
module = trtrules.convert(torch.nn.Embedding(9, 4).cuda(), [tokens], max_batch_size=8)
""",
    "precision": """
import torch, trtrules
model, image = torch.nn.Conv2d(3, 8, 3).cuda(), torch.rand(1, 3, 16, 16).cuda()
""",
    "targets": "import os; os.makedirs('rules/targets')",
    "torch2trt": "from trtrules import TRTModule",
}
NEEDS_GPU = ("module.prepare(", "trtrules probe --faults")


def known_examples():
    """Each one's language and text, by its checksum."""
    texts = (path.read_text(encoding="utf-8") for path in (*manual.PAGES, RELEASED / "examples.md"))
    found = (match for text in texts for match in manual.FENCED.finditer(text))
    return {zlib.crc32(match[0].encode()): match.groups() for match in found}


def run_shell(block):
    """Runs the lines that call trtrules. Of those that call make, it looks the targets up."""
    targets = re.findall(r"(?m)^(\w+):", (ROOT / "Makefile").read_text(encoding="utf-8"))
    for program, *words in filter(None, (shlex.split(line, True) for line in block.splitlines())):
        if program == "make":
            assert {word for word in words if "=" not in word} <= {*targets}
        elif program.endswith("trtrules"):
            result = command(*words)
            assert result.exit_code == 0, result.output


def check_rule(block, page):
    """As a pack of its own. The README shows a built-in rule, which a pack must replace."""
    text = "format: 1\n" + block + "  replaces: true\n" * (page == "README")
    kind = "rewrites" if page == "rewrites" else "ops"
    with tempfile.TemporaryDirectory() as folder:
        planner = check_rules(write(Path(folder), {f"{kind}/example.yaml": text}))
    assert planner.rules.rewrites if kind == "rewrites" else planner.plans


def run_page(page):
    """Runs a page's examples in order, in the current folder."""
    known, scope, monkeypatch = known_examples(), {"__name__": "__main__"}, pytest.MonkeyPatch()
    manual.execute(ASSUMED.get(page, ""), page, scope, monkeypatch)
    for language, block in map(known.get, MANUAL["examples"][page]):
        if block.startswith(NEEDS_GPU) and not torch.cuda.is_available():
            continue
        if name := manual.file_name(block):
            write(Path(), {name: block})
        elif language == "console":
            words, shown = manual.session(block)
            manual.assert_shows(command(*words).stdout, shown)
        elif language == "sh":
            run_shell(block)
        elif language == "yaml":
            check_rule(block, page)
        else:
            manual.execute(block, page, scope, monkeypatch)


def test_no_example_is_lost():
    known = known_examples()
    lost = [page for page, sums in MANUAL["examples"].items() if not {*sums} <= known.keys()]
    assert not lost, f"put the old text of what changed in {lost} into {RELEASED / 'examples.md'}"


@pytest.mark.slow
@pytest.mark.parametrize("page", MANUAL["examples"])
def test_the_examples_run(page, tmp_path):
    """Each page has its own process, since some register ops or change torch2trt."""
    if page == "torch2trt" and not find_spec("torch2trt"):
        pytest.skip("torch2trt is not importable, and PyPI does not have it")
    path = os.pathsep.join(filter(None, [str(ROOT / "tests"), os.environ.get("PYTHONPATH")]))
    code = f"import {Path(__file__).stem} as test; test.run_page({page!r})"
    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": path},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_options_exist():
    for function, names in MANUAL["parameters"].items():
        own = list(inspect.signature(getattr(trtrules, function)).parameters)
        assert own[:5] == names[:5] and {*names} <= {*own}
    assert {*MANUAL["backend_options"]} <= {each.name for each in options.fields_of("backend")}


def test_the_members_exist():
    model, inputs = torch.nn.Linear(16, 16), [torch.rand(2, 16)]
    explanation = trtrules.explain(model, inputs, int8_mode=True)
    owners = {
        "trtrules": trtrules.__all__,
        "module": dir(trtrules.convert(model, inputs)),
        "explanation": dir(explanation),
        "call": dir(explanation.calls[0]),
        "quantization": dir(explanation.quantization),
    }
    for owner, names in MANUAL["members"].items():
        assert {*names} <= {*owners[owner]}


def test_the_flags_exist():
    commands = typer.main.get_command(app).commands
    for name, flags in MANUAL["flags"].items():
        own = {flag for each in commands[name].params for flag in each.opts + each.secondary_opts}
        assert {*flags} <= own
