"""`trtrules doctor --full`, and `trtrules probe --from` on its report."""

import json
import os
import platform
import shutil
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
import torch
from rulebook import ROOT, command

from trtrules import targets
from trtrules.codegen.faults import Faults
from trtrules.codegen.load import built_in, load
from trtrules.ir.registry import CONVERTERS
from trtrules.runtime import machine
from trtrules.validation import checkup, faults, pool, report, review, tables
from trtrules.validation.checkup import Section
from trtrules.validation.privacy import anonymous
from trtrules.validation.report import NOT_REACHED, Report, Result

FULL = [sys.executable, "-m", "trtrules", "doctor", "--full"]
RIGHT, WRONG = Result("right"), Result("wrong", "3 of 8 elements differ")
SECRETS = ("alice", "smith", "bigbox", "acme", "merger")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TRTRULES_TARGET", raising=False)


@pytest.fixture
def planted(monkeypatch):
    monkeypatch.setenv("USER", "alice")
    monkeypatch.setenv("HOME", "/home/Alice Smith")
    monkeypatch.setenv("DATA", "/mnt/the merger of 2027/data")
    monkeypatch.setenv("TRTRULES_CACHE", "merger_cache")
    monkeypatch.setattr(platform, "node", lambda: "bigbox.corp.example")
    monkeypatch.setattr(torch, "__version__", type(torch.__version__)("2.11.0+acme"))

    def rule():
        """A private pack's."""

    rule.__module__ = "acme_ops.generated.converters"
    monkeypatch.setitem(CONVERTERS, "private", replace(CONVERTERS["neg"], function=rule))


@pytest.fixture
def in_process(monkeypatch):
    """Saves the seconds that workers take to start."""
    monkeypatch.setattr(pool, "results", lambda work, jobs, *_: ((x, work(x)) for x in jobs))


def some(**names):
    """The real sections, with only the named items."""
    found = [x for x in checkup.sections() if x.name in names]
    return [replace(x, items={name: x.items[name] for name in names[x.name]}) for x in found]


def outcomes(found):
    return {name: x.outcome for items in found.sections.values() for name, x in items.items()}


LEAKS = [
    "cannot open /home/Alice Smith/.cache/x.so",
    "cannot open /srv/home/acme",
    r"cannot open 'C:\Users\Bob Smith\acme.dll'",
    "cannot open file:///srv/acme/x and ../acme/rules.yaml",
    "cannot open /mnt/the merger of 2027/data",
    "cannot open merger_cache for alice@bigbox on BIGBOX.corp.example",
    "cannot open it, since acme_ops.generated is out of step",
    "cannot open it\n  at model.py:3: y = acme(x)\n  from /srv/my acme/main.py:9: merger()",
]


@pytest.mark.parametrize("message", LEAKS)
def test_a_message_keeps_its_cause_and_nothing_private(planted, message):
    left = anonymous(message).lower()
    assert left.startswith("cannot open ") and not [x for x in (*SECRETS, "/", "\\") if x in left]


def test_a_message_with_nothing_private_stays(planted):
    message = "x / 2 in float16: 3 of 8 elements differ: at [0, 1] -1.5 for 2.0"
    assert anonymous(message) == message


def test_a_run_goes_on_after_a_crash_and_its_report_has_nothing_private(planted, monkeypatch):
    bad = {"crash": partial(os._exit, 7), "leak": partial(open, LEAKS[0] + LEAKS[5])}
    real = some(layers=["EXP"], models=["ConvolutionalNet in float16"], cases=["neg"])
    monkeypatch.setattr(checkup, "sections", lambda: [Section("programs", 1, bad), *real])
    result = command("doctor", "--full", "--workers", 1)
    assert result.exit_code == 1
    assert "programs, crash: died: the process died with exit code 7" in result.stdout
    found = report.read(path := Path("trtrules-report.json"))
    assert [*outcomes(found).values()] == ["died", "raised", "probed", "right", "right"]
    assert found.sections["layers"]["EXP"].dtypes == ("float16", "bfloat16", "float32")
    assert found.ended and found.has_gpu == torch.cuda.is_available()
    assert found.has_gpu or "no GPU: networks were evaluated on the CPU" in found.machine
    assert not [x for x in (*SECRETS, "/") if x in path.read_text().lower()]
    assert os.listdir() == [path.name]  # so the cache was not filled


def test_each_section_gets_its_share_and_what_others_leave(in_process, monkeypatch):
    def second():
        clock[0] += 1
        return RIGHT

    def section(name, share, count):
        return Section(name, share, dict.fromkeys(map(str, range(count)), second))

    clock = [0]
    monkeypatch.setattr(checkup.time, "monotonic", lambda: clock[0])
    planned = [section("short", 2, 10), section("long", 1, 99), section("last", 2, 99)]
    made = checkup.blank_report(planned)
    list(checkup.fill(made, planned, 1, 120, 69.5))
    assert made.counts() == {
        "short": {"right": 10},
        "long": {"right": 20, "not reached": 79},
        "last": {"right": 40, "not reached": 59},
    }


def test_an_interrupted_run_keeps_what_it_has_found():
    def found():
        return report.read(path) if (path := Path("trtrules-report.json")).exists() else None

    with subprocess.Popen([*FULL, "--workers=1"], stdout=subprocess.PIPE, text=True) as process:
        while process.poll() is None and not (found() and review.rows_of(found())):
            time.sleep(0.5)
        process.terminate()
        said = process.communicate()[0]
    assert process.returncode == 130 and "it was interrupted" in said
    assert "SUM" in review.rows_of(found()) and not found().ended
    assert found().counts()["programs"].keys() == {"not reached"}


@pytest.mark.parametrize("out", ["notes.json", "list.json", ".", "no/folder.json"])
def test_a_bad_destination_is_refused_before_any_work(out, monkeypatch):
    monkeypatch.delattr(checkup, "fill")
    files = {"notes.json": '{"format": 1}', "list.json": "[1]"}
    for name, text in files.items():
        Path(name).write_text(text)
    assert command("doctor", "--full", "-o", out).exit_code == 2
    assert {path.name: path.read_text() for path in Path().iterdir()} == files


@pytest.mark.parametrize("words", ["--minutes 3", "--full --minutes 0", "--full --minutes nan"])
def test_bad_options_are_refused(words):
    assert command("doctor", *words.split()).exit_code == 2 and not os.listdir()


@pytest.mark.skipif(targets.installed() != "rtx-1.4", reason="the fault is known of RTX 1.4")
@pytest.mark.parametrize("has_gpu", [False, True])
def test_faults_are_tried_only_with_a_gpu(in_process, monkeypatch, has_gpu):
    """This one shows with none too, as a failure to build. Being listed, it is no problem."""
    sample = "strided_dilated_deconvolution 2"
    planned = some(workarounds=[sample], faults=[sample])
    monkeypatch.setattr(checkup, "sections", lambda: planned)
    monkeypatch.setattr(checkup, "_machine", lambda: {"machine": "any", "has_gpu": has_gpu})
    for _ in range(2):  # a report replaces an earlier one
        assert command("doctor", "--full", "-o", "r.json").exit_code == 0
    found = [x[sample].outcome for x in report.read(Path("r.json")).sections.values()]
    assert found == (["right", "wrong"] if has_gpu else ["skipped"] * 2)


def test_what_the_card_or_the_release_lacks_is_skipped(monkeypatch):
    monkeypatch.setattr(targets, "installed", lambda: "10.3")
    monkeypatch.setattr(machine, "capability", lambda: 75)
    assert tables.lacking_dtypes() == ("bfloat16",)
    assert faults.tried("bfloat16_depthwise 1", False).outcome == "skipped"
    assert "ATTENTION layer takes no" in faults.tried("attention_scales_twice 1", False).detail


def sent(package, version, **more):
    """The report of a machine whose layers are as its table says, and that reached nothing else."""
    table, made = review.own_table(package, version), checkup.blank_report(checkup.sections())
    rows = {"CAST of uint8": () if table.uint8_via else ("uint8",), **table.layers}
    layers = {row: Result("probed", dtypes=rows.get(row, ())) for row in tables.ROWS}
    sections = made.sections | {"layers": layers}
    return Report(package, version, {}, sections, "another card", True, **more)


def loaded(tmp_path, name):
    """The tables as the generator loads them, with the written one among them."""
    folder, errors = shutil.copytree(ROOT / "rules", tmp_path / "rules"), Faults()
    shutil.copy("new.yaml", folder / "targets" / f"{name}.yaml")
    rules = load(folder, errors)
    errors.raise_if_any()
    return rules.targets[name]


def test_a_report_updates_the_table_of_a_tensorrt_that_is_not_installed(tmp_path):
    made, known = sent("tensorrt", "11.0.2", lacks=("bfloat16",)), built_in().targets["11"]
    made.sections["layers"] |= {
        "EXP": Result("probed", dtypes=("int32", "float32")),
        "LOG": NOT_REACHED,
        "SIN": Result("died", "the process died"),
    }
    made.sections["faults"] |= {
        "uint8_to_bool 1": WRONG,
        "resize_after_branch 1": Result("hung", "no answer"),  # listed only since 11.1
        "of_a_later_trtrules 1": WRONG,
        **{name: RIGHT for name in faults.samples() if name.startswith("softmax_of_one")},
    }
    report.write(made, Path("r.json"))
    assert len(review.problems(made, known)) == 5
    result = command("probe", "--from", "r.json")
    assert result.exit_code == 1 and set(result.stdout.splitlines()) >= {
        "EXP: the table lists float16, which does not build; int32 builds, and the table lacks it",
        "layers, SIN: died: the process died",
        "uint8_to_bool: present, and the table lacks it: 3 of 8 elements differ",
        "resize_after_branch: present, and the table lacks it: no answer",
        "softmax_of_one: not reproduced",
        "sibling_products: not tried in full",
    }
    assert command("probe", "--from", "r.json", "--write", "new.yaml").exit_code == 0
    table = loaded(tmp_path, "11.0")
    assert table.version == (11, 0) and table.source == "documented"
    changed = {name: row for name, row in table.layers.items() if row != known.layers.get(name, ())}
    assert changed == {"EXP": ("int32", "bfloat16", "float32")}
    assert {*table.faults} == {*known.faults, "uint8_to_bool"}
    assert known.releases.keys() - table.releases.keys() == {"resize_after_branch"}
    for key in ("limits", "quantized", "uint8_via"):
        assert getattr(table, key) == getattr(known, key)
    del made.sections["faults"]["of_a_later_trtrules 1"]
    report.write(made, Path("r.json"))
    assert command("probe", "--from", "r.json", "--table", "new.yaml").exit_code == 0


def test_a_report_that_agrees_gives_the_same_table(tmp_path):
    made = sent("tensorrt_rtx", "1.4.0.76")
    made.sections["layers"]["QUANTIZE"] = Result("probed", dtypes=("float32",))  # as on a GPU
    report.write(made, Path("r.json"))
    assert command("probe", "--from", "r.json").exit_code == 0
    assert command("probe", "--from", "r.json", "--write", "new.yaml").exit_code == 0
    assert loaded(tmp_path, "rtx-1.4") == built_in().targets["rtx-1.4"]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:-100], "is not a whole report"),
        (lambda text: "format: 1", "is not a whole report"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "has format 2"),
        (lambda text: text.replace('"probed"', '"probe"'), "unknown outcome 'probe'"),
        (lambda text: text.replace('"package"', '"pack"'), "unknown key 'pack'"),
        (lambda text: text.replace("1.4.0.76", "one"), "Invalid version"),
        (lambda text: text.replace("1.4.0.76", "0.9"), "is too old"),
        (lambda text: json.dumps(json.loads(text) | {"sections": [1]}), "is damaged"),
    ],
)
def test_a_damaged_or_foreign_file_is_refused(damage, cause):
    report.write(sent("tensorrt_rtx", "1.4.0.76"), path := Path("r.json"))
    path.write_text(damage(path.read_text()))
    result = command("probe", "--from", path, "--write", "new.yaml")
    assert result.exit_code == 1 and cause in result.stderr and os.listdir() == ["r.json"]


@pytest.mark.gpu
@pytest.mark.slow
def test_on_a_gpu_each_section_runs_in_time(record_property):
    start = time.monotonic()
    subprocess.run([*FULL, "--minutes=4", "-o", "r.json"])
    assert time.monotonic() - start < 240
    found = report.read(Path("r.json"))
    record_property("doctor", {name: dict(counts) for name, counts in found.counts().items()})
    assert found.ended and found.has_gpu and torch.cuda.get_device_name() in found.machine
    assert all(counts.keys() - report.OPEN for counts in found.counts().values())
    assert list(review.bad_items(found)) == []
    assert command("probe", "--from", "r.json", "--write", "new.yaml").exit_code == 0
