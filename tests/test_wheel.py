"""A new user's way: a built wheel, and adding-an-op.md, outside the checkout."""

import os
import shutil
import subprocess
import sys
from importlib import metadata

import manual
import pytest
from packaging.requirements import Requirement
from packaging.version import Version
from rulebook import ROOT, snapshot, write

from trtrules.versions import OLDEST_TORCH, release_of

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


def requirements(site, extra=""):
    (wheel,) = metadata.distributions(name="trtrules", path=[str(site)])
    stated = map(Requirement, wheel.requires)
    return {x.name: x for x in stated if not x.marker or x.marker.evaluate({"extra": extra})}


def pins(target):
    """What a target of the Makefile installs by `name==version`."""
    words = ["make", "--dry-run", "--always-make", target, "PYTHON=.venv/bin/python"]
    shown = subprocess.run(words, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    lines = (line for line in shown.splitlines() if "--target" not in line)
    return dict(word.split("==") for line in lines for word in line.split() if "==" in word)


def test_make_oldest_installs_the_lower_bound_of_every_requirement(installed):
    bounds = {}
    for name, requirement in requirements(installed[1], "rtx").items():
        (bound,) = requirement.specifier
        assert bound.operator == ">="
        bounds[name] = Version(bound.version).base_version
    assert pins("oldest") == bounds
    assert release_of(bounds["torch"]) == release_of(OLDEST_TORCH)


@pytest.mark.parametrize("target", ["demo", "test", "slow", "newest"])
def test_the_makefile_installs_the_release_that_was_measured(target):
    assert pins(target) == {"tensorrt-rtx": "1.4.0.76"}


@pytest.mark.parametrize(
    ("extra", "name", "version"),
    [
        ("", "torch", "2.8.0a0+34c6371d24.nv25.8"),
        ("", "torch", "2.16.0.dev20261201+cu130"),
        ("rtx", "tensorrt-rtx", "1.7.1.116"),
        ("rtx-cu12", "tensorrt-rtx-cu12", "1.7.1.116"),
        ("tensorrt", "tensorrt", "10.14.1.48.post1"),
        ("tensorrt-cu12", "tensorrt-cu12", "10.3.0"),
    ],
)
def test_an_install_keeps_what_is_within_range(installed, extra, name, version):
    wanted = requirements(installed[1], extra)
    assert wanted[name].specifier.contains(version, prereleases=True)  # as pip asks
    assert [x for x in wanted if x.startswith("tensorrt")] == [name] * bool(extra)
    assert "ruff" not in wanted
