"""A new user's way: a built wheel, and adding-an-op.md, outside the checkout."""

import os
import shutil
import subprocess
import sys

import manual
import pytest
from rulebook import ROOT, snapshot, write

PAGE = "adding-an-op.md"
FOLDERS = {"trtrules": "", "codegen": "codegen/", "generated": "generated/", "rules": "rules/"}
CONVERT = f"""
import sys, pytest
sys.path.append({str(ROOT / "tests")!r})
import manual
manual.run_python({PAGE!r}, pytest.MonkeyPatch())
files = [m.__file__ for name, m in sys.modules.items() if name.startswith("trtrules")]
assert all(file.startswith(sys.argv[1]) for file in files), files
"""


def python(*words, **options):
    done = subprocess.run([sys.executable, *words], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """What the wheel should hold, and the folder into which it is installed."""
    source, site = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site")
    wanted = set()
    for folder, prefix in FOLDERS.items():
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
        wanted |= {prefix + name for name in snapshot(source / folder)}
    for path in (ROOT / "pyproject.toml", ROOT / "LICENSE", *ROOT.glob("*.md")):
        shutil.copy(path, source)
    offline = "--no-index", "--no-build-isolation", "--no-deps", "--no-compile"
    python("-m", "pip", "install", *offline, "--target", site, source)
    return wanted, site


def test_the_wheel_holds_everything(installed):
    wanted, site = installed
    assert {name for name in snapshot(site / "trtrules") if "__pycache__" not in name} == wanted
    assert list(site.glob("trtrules-*.dist-info/**/LICENSE"))


def test_python_works_in_the_clone_after_a_plain_install():
    """-S leaves out an editable install's finder, which would hide the fault."""
    options = {"cwd": ROOT, "env": os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}}
    code = "import torch, trtrules; print(trtrules.explain(torch.neg, [torch.ones(2)]))"
    assert "neg" in python("-S", "-c", code, **options)
    python("-S", "-m", "trtrules", "generate", "--check", **options)


@pytest.mark.slow
def test_a_new_op_goes_from_yaml_to_a_validated_engine(installed, tmp_path):
    _, site = installed
    found = manual.blocks(PAGE, "python") + manual.blocks(PAGE, "yaml")
    write(tmp_path, {name: block for block in found if (name := manual.file_name(block))})
    path = os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": path}}
    assert [words[0] for words, _ in manual.sessions(PAGE)] == ["generate", "validate"]
    for words, shown in manual.sessions(PAGE):
        manual.assert_shows(python(site / "bin/trtrules", *words, **options), shown)
    python("-c", CONVERT, site, **options)
