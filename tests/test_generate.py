import cProfile
import difflib
import json
import os
import pstats
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import black
import pytest
import yaml
from rulebook import FILES, ROOT, command, edited, snapshot, write

from trtrules.codegen import render
from trtrules.codegen.formatting import formatted
from trtrules.codegen.load import built_in
from trtrules.codegen.output import check_rules

OPS = "ops/basic.yaml"


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean")
    write(folder / "rules", FILES)
    assert command("generate", "--rules", folder / "rules", "--out", folder / "out").exit_code == 0
    return snapshot(folder / "out")


@pytest.fixture
def out(tmp_path, monkeypatch, clean):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "rules", FILES)
    return write(tmp_path / "generated", clean)


def test_check_finds_changed_missing_and_orphaned_files_and_generate_mends_them(out, clean):
    assert command("generate", "--check").exit_code == 0
    write(
        out, {"helpers.py": clean["helpers.py"] + b"x = 1\n", "cases/old.py": clean["__init__.py"]}
    )
    (out / "routes.py").unlink()
    stale = snapshot(out)
    result = command("generate", "--check")
    assert result.exit_code == 1 and snapshot(out) == stale
    assert sorted(result.stdout.splitlines()) == [
        "generated/cases/old.py: orphaned",
        "generated/helpers.py: changed",
        "generated/routes.py: missing",
    ]
    assert command("generate").exit_code == 0 and snapshot(out) == clean


def test_a_bad_rule_leaves_the_output_untouched(out, clean):
    files = edited(OPS, "input < other", "other < input")
    write(Path("rules"), edited(OPS, "exp(", "exq(", files))
    result = command("generate")
    assert result.exit_code == 1 and "rules/ops/basic.yaml:26:5: error" in result.stderr
    assert snapshot(out) == clean


@pytest.mark.parametrize("failure", [OSError("No space left"), KeyboardInterrupt()])
def test_a_run_that_stops_while_writing_loses_nothing(out, clean, monkeypatch, failure):
    write(Path("rules"), edited(OPS, "decay:", "fade:"))
    write_text, written = Path.write_text, []

    def failing(path, *args, **kwargs):
        written.append(write_text(path, *args, **kwargs))
        if len(written) == 2:
            raise failure

    monkeypatch.setattr(Path, "write_text", failing)
    assert command("generate").exit_code != 0
    assert len(written) == 2 and snapshot(out) == clean


def test_a_file_of_the_users_is_neither_deleted_nor_overwritten(out, clean):
    own = {"notes.md": b"mine", "cases/mine.py": b"mine", "helpers.py.new": b"mine"}
    write(out, own)
    assert command("generate").exit_code == 0 and snapshot(out) == clean | own
    write(out, {"helpers.py": b"mine"})
    result = command("generate")
    assert result.exit_code == 1 and "was not written by the generator" in result.stderr
    assert snapshot(out) == clean | own | {"helpers.py": b"mine"}


def test_another_process_gives_the_same_output_without_importing_torch(out):
    code = "import sys; from trtrules.cli import app; app(standalone_mode=False); "
    code += "assert not {'torch', 'trtrules.generated'} & set(sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", code, "generate", "--check"],
        env=os.environ | {"PYTHONHASHSEED": "7"},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_one_formula_changes_only_its_own_lines(out, clean):
    write(Path("rules"), edited(OPS, "input < other", "other < input"))
    assert command("generate").stdout == "generated/converters/basic.py: written\n"
    old, new = (
        files["converters/basic.py"].decode().split("\n") for files in (clean, snapshot(out))
    )
    assert [line for line in difflib.ndiff(old, new) if line[0] in "+-"] == [
        "-     # input < other",
        "+     # other < input",
        "-     return g.result(plan, g.less(input, other))",
        "+     return g.result(plan, g.less(other, input))",
    ]


def test_ten_times_the_rules_is_ten_times_the_work(tmp_path):
    def calls(count):
        entry = "op{0}: {{sig: (x), promote: compare, emit: x < {0}, dtypes: [bool]}}\n"
        write(tmp_path, FILES | {OPS: "format: 1\n" + "".join(map(entry.format, range(count)))})
        with cProfile.Profile() as profile:
            check_rules(tmp_path)
        return pstats.Stats(profile).total_calls

    _, fixed = calls(1), calls(0)
    assert calls(300) - fixed < 11 * (calls(30) - fixed)


def test_the_output_is_blacks_whatever_the_users_settings(out, clean):
    Path("pyproject.toml").write_text("[tool.black]\nline-length = 40\n")
    shutil.rmtree(out)
    assert command("generate").exit_code == 0 and snapshot(out) == clean
    code = clean["converters/basic.py"].decode()
    assert black.format_str(code, mode=black.Mode(line_length=100)) == code


def test_another_layout_of_the_same_code_is_not_stale(out, clean):
    narrow = black.format_str(clean["routes.py"].decode(), mode=black.Mode(line_length=30))
    write(out, {"routes.py": narrow})
    assert narrow.encode() != clean["routes.py"] and command("generate", "--check").exit_code == 0


def test_a_lacking_dtype_takes_a_detour(clean):
    routes = clean["routes.py"].decode()
    assert "INT64: REWRITE" in routes and "BOOL: INT32" in routes


def test_the_picture_has_every_dtype_and_edge(clean):
    picture, lattice = (
        ElementTree.XML(clean["lattice.svg"]),
        yaml.safe_load(FILES["promotion.yaml"]),
    )
    assert {text.text for text in picture.findall("{*}text")} == set(lattice["dtypes"])
    assert len(picture.findall("{*}path")) == sum(map(len, lattice["edges"].values()))


def test_the_schemas_take_the_rules_and_refuse_a_misspelt_key(clean):
    jsonschema = pytest.importorskip("jsonschema")

    def is_valid(part, text):
        validator = jsonschema.Draft7Validator(json.loads(clean[f"schemas/{part}.json"]))
        return validator.is_valid(yaml.load(text, yaml.CSafeLoader))

    for path in (ROOT / "rules").rglob("*.yaml"):
        part = path.relative_to(ROOT / "rules").parts[0].removesuffix(".yaml")
        assert is_valid(part, path.read_bytes()), path
    assert not is_valid("ops", FILES[OPS].replace("operator:", "operater:"))


@pytest.mark.parametrize(
    ("table", "row"),
    [("11", "  SUM: [int32, "), ("rtx-1.4", "  SELECT: [bool, "), ("10.3", "  EXP: [float16, ")],
)
@pytest.mark.slow
def test_one_dtype_less_in_a_target_is_a_small_diff(table, row, tmp_path):
    path = shutil.copytree(ROOT / "rules", tmp_path / "rules") / f"targets/{table}.yaml"
    path.write_text(path.read_text().replace(row, row.partition("[")[0] + "[", 1))
    files = render.render(check_rules(tmp_path / "rules"))
    changed = [
        line
        for name in (name for name in files if name.endswith(".py"))
        for old in [(ROOT / "generated" / name).read_text()]
        for line in difflib.unified_diff(
            old.split("\n"), formatted(files[name], old).split("\n"), n=0
        )
        if line[0] in "+-" and not line.startswith(("+++", "---"))
    ]
    assert 0 < len(changed) <= 40


def test_a_table_that_says_nothing_of_faults_takes_the_nearest_built_in_ones(tmp_path):
    mine = FILES["targets/new.yaml"].replace("tensorrt", "tensorrt_rtx").replace('"11"', '"1.5"')
    found = check_rules(write(tmp_path, FILES | {"targets/mine.yaml": mine})).rules.targets
    assert (found["mine"].assumes, found["mine"].limits) == (
        "rtx-1.4",
        {"top_k": 3840, "shape_tensor": 64, "least_capability": 80, "least_for_float8": 89},
    )
    assert "uint8_to_bool" in found["mine"].faults
    assert found["new"].faults == built_in().targets["11"].faults
