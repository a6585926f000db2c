"""`trtrules convert`, `inspect` and `doctor`."""

import json
import subprocess
import sys
import zipfile
from math import inf, nan

import numpy as np
import pytest
import served
import torch
from rulebook import ROOT, command

import trtrules
from trtrules import backend, versions
from trtrules.cli import outcome
from trtrules.runtime import storage
from trtrules.validation import suite

RANGE = ["--minShapes=ids:1x2,weights:1x2", "--maxShapes", "'ids':8x9,weights:8x9"]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def said(*words):
    done = command(*words)
    assert done.exit_code == 0, done.output
    return done.output


def refused(*words):
    done = command(*words)
    assert done.exit_code != 0
    return done.output


def save_program(path):
    model, inputs = served.scorer()
    rows = torch.export.Dim("rows", max=6)
    program = torch.export.export(model.eval(), tuple(inputs), dynamic_shapes=[{0: rows}] * 2)
    torch.export.save(program, path)
    return model


def test_a_pt2_file_becomes_an_engine_with_its_description(tmp_path):
    save_program("model.pt2")
    output = said("convert", "model.pt2", "-o", "model.engine", "--output-names", "pooled,best")
    assert "Building engine" in output
    assert [line.partition(":")[0] for line in output.splitlines()[-2:]] == ["check", "latency"]
    assert {p.name for p in tmp_path.iterdir()} == {
        f"model.{x}" for x in ("pt2", "engine", "engine.json")
    }
    described = json.loads((tmp_path / "model.engine.json").read_text())
    assert [
        (x["name"], x["dtype"], x["shape"]) for x in described["inputs"] + described["outputs"]
    ] == [
        ("ids", "int64", [-1, 5]),
        ("weights", "float32", [-1, 5]),
        ("pooled", "float16", [-1, 8]),
        ("best", "int64", [-1]),
        ("failed_check", "int64", [-1]),
    ]
    assert described["equal_axes"] == [[["ids", 0], ["weights", 0]]]
    assert "input ids: int64, min 1x5, opt 2x5, max 6x5" in said("inspect", "model.engine")


def run_plain(path, inputs):
    np.savez("in.npz", **{name: x.numpy() for name, x in inputs.items()})
    script = ROOT / "examples/run_plain_engine.py"
    subprocess.run([sys.executable, script, path, "in.npz", "out.npz"], check=True)
    return {name: torch.from_numpy(x) for name, x in np.load("out.npz").items()}


@pytest.mark.gpu
def test_a_script_without_trtrules_runs_it_from_the_description():
    model = save_program("model.pt2")
    assert "check: passed" in said("convert", "model.pt2", "-o", "model.plan")
    inputs = {"ids": torch.randint(20, (6, 5)), "weights": torch.randn(6, 5)}
    found = run_plain("model.plan", inputs)
    assert not found.pop("failed_check").any()
    torch.testing.assert_close(tuple(found.values()), model(*inputs.values()))


def test_the_description_has_counts_and_what_is_written_in_place(tmp_path):
    said("convert", "served:cached", "-o", "m.plan", "--stateful")
    kept, cache, *_ = json.loads((tmp_path / "m.plan.json").read_text())["outputs"]
    assert (kept["counts"], cache["overwrites"]) == (["count_0"], "state.cache")
    if torch.cuda.is_available():
        model, _ = served.cached()
        x, at = torch.randn(1, 2, 1, 8), torch.tensor([2])
        inputs = {"x": x, "at": at, "state.cache": model.cache.normal_().clone()}
        found = run_plain("m.plan", inputs)
        assert torch.equal(found["output_0"], model(x, at))
        assert torch.equal(found[cache["name"]], model.cache)


def test_a_pt2_file_brings_in_the_packages_that_it_names():
    """In a new process, which has imported none of them."""
    boxes = torch.rand(6, 4).cumsum(1)
    torch.export.save(torch.export.export(served.Borrowing(), (boxes,)), "m.pt2")
    words = [sys.executable, "-m", "trtrules", "convert", "m.pt2", "-o", "m.plan"]
    subprocess.run(words, check=True)
    assert "output pooler_output: uint8, 6x4" in said("inspect", "m.plan")


@pytest.mark.parametrize(
    ("saver", "advice"),
    [(torch.__version__, "returns torch.export.load"), ("9.10.0+cu130", "saved by torch 9.10,")],
)
def test_a_pt2_file_with_an_op_that_nothing_registers_is_refused_by_its_name(saver, advice):
    torch.export.save(torch.export.export(torch.nn.Tanh(), (torch.ones(2),)), "tanh.pt2")
    with zipfile.ZipFile("tanh.pt2") as old, zipfile.ZipFile("m.pt2", "w") as new:
        for name in old.namelist():
            content = old.read(name).replace(b"ops.aten.tanh", b"ops.unheard_of.tanh")
            new.writestr(name, content.replace(torch.__version__.encode(), saver.encode()))
    output = refused("convert", "m.pt2", "-o", "m.pt")
    assert "unheard_of" in output and advice in output


def test_a_pt2_file_with_no_examples_takes_them_from_the_shapes():
    program = torch.export.export(served.alone(), (torch.ones(3, 4),))
    program.example_inputs = None
    torch.export.save(program, "m.pt2")
    assert "give --shapes" in refused("convert", "m.pt2", "-o", "m.pt")
    said("convert", "m.pt2", "-o", "m.pt", "--shapes", "image:3x4")
    assert "input image: float32, 3x4" in said("inspect", "m.pt")
    assert "not converted yet" in refused("inspect", "m.pt2")


def test_a_refusal_shows_no_line_of_the_command_itself():
    output = refused("convert", "served:noisy", "-o", "m.pt", "--shapes", "x:2")
    assert "aten.rand_like" in output and "  at " not in output


@pytest.mark.parametrize(
    ("actual", "expected", "gap"),
    [
        ([1.5, nan, inf], [1, nan, inf], 0.5),
        ([1, nan], [1, 2], inf),
        ([1, 2], [1, inf], inf),
        ([1], [1, 2], inf),
        ([], [], 0),
    ],
)
def test_the_reported_difference_hides_nothing(actual, expected, gap):
    assert outcome._largest_difference([torch.tensor(actual)], [torch.tensor(expected)]) == gap


def test_a_function_becomes_a_state_dict_with_trtexecs_shapes():
    said("convert", "served:scorer", "-o", "m.pt", *RANGE, "--optShapes", "*:4x7")
    (module := trtrules.TRTModule()).load_state_dict(torch.load("m.pt"))
    assert module.input_names == ["ids", "weights"]
    shown = said("inspect", "m.pt")
    assert "input weights: float32, min 1x2, opt 4x7, max 8x9" in shown
    assert "output output_0: float16, -1x8" in shown
    assert f"{backend.PACKAGE} {backend.VERSION}, trtrules {trtrules.__version__}" in shown


def test_a_model_with_no_inputs_takes_them_from_the_shapes():
    said("convert", "served:alone", "-o", "m.pt", "--shapes", "image:3x4", "--fp16")
    assert "input image: float32, 3x4" in said("inspect", "m.pt")


@pytest.mark.parametrize(
    ("flags", "names"),
    [
        (["--shapes", "shift:5,x:2x3"], ["x", "shift"]),
        (["--shapes", "*:2x3", "--maxShapes", "shift:5x3,x:2x3"], ["x", "shift"]),
        (["--shapes", "input_2:5,input_1:1,input_0:2x3"], ["input_0", "input_1", "input_2"]),
        (["--shapes", "c:5,a:2x3,b:1", "--input-names", "a,b,c"], ["a", "b", "c"]),
        (["--shapes", "c:2x3,b:1,a:5"], ["c", "b", "a"]),
    ],
)
def test_a_known_name_finds_its_input_in_any_order(flags, names, tmp_path):
    said("convert", "served:shifted", "-o", "m.plan", *flags)
    described = json.loads((tmp_path / "m.plan.json").read_text())
    assert [x["name"] for x in described["inputs"]] == names
    assert described["inputs"][0]["shape"] == described["outputs"][0]["shape"] == [2, 3]


def test_the_options_are_converts():
    assert "fallback=True" in refused("convert", "served:in_double", "-o", "m.pt")
    assert "left to PyTorch" in said("convert", "served:in_double", "-o", "m.pt", "--fallback")
    assert "left to PyTorch" in said("inspect", "m.pt")
    flags = "--truncate-double", "--optimization-level", 1, "--max-batch-size", 4
    said("convert", "served:in_double", "-o", "m.plan", *flags)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["missing.pt2"], "missing.pt2 is neither a file"),
        (["old.plan", "-o", "m.pt"], "not a file of torch.export.save"),
        (["nowhere:model"], "cannot import nowhere:model"),
        (["served:broken"], "served:broken() fails: KeyError: 'no weights'"),
        (["served:leaving"], "served:leaving() fails: SystemExit"),
        (["os:getcwd"], "not a str"),
        (["served:alone"], "give --shapes"),
        (["served:alone", "--shapes", "*:2x4"], "each by its name"),
        (["served:alone", "--shapes", "x:2x5"], "fails on random inputs"),
        (["served:in_half", "--shapes", "x:2x4"], "fails on random inputs"),
        (["served:shifted", "--shapes", "x:2,offset:2"], "unexpected keyword argument 'offset'"),
        (["served:scorer", "--scales", "old.plan"], "--scales needs JSON, and old.plan is none"),
        (["served:scorer", "--shapes", "ids:2by5"], "'ids:2by5' where name:1x3x224x224"),
        (["served:scorer", "--shapes", "id:2x5"], "no input 'id', only input_0, input_1, ids"),
        (["served:scorer", "--shapes", "ids:2"], "ids has 2 axes"),
        (["served:scorer", "--fallback"], "--fallback needs trtrules at run time"),
        (["served:scorer", "--optimization-level", "6"], "from 0 to 5"),
        (["served:in_double"], "TensorRT has no float64"),
        (["served:total", "--triton", ".", "--triton-batched"], "requests cannot be batched"),
        (["served:total", "--triton", ".", "--triton-imports", "a b"], "Python modules' names"),
        (["served:scorer", "--triton", "old.plan"], "a Triton repository is a folder"),
        (["served:scorer", "-o", "m.onnx"], "must end in .pt"),
        (["served:scorer", "-o", "no/m.pt"], "a folder that exists"),
    ],
)
def test_a_failed_run_names_the_cause_and_leaves_the_folder_as_it_was(words, cause, tmp_path):
    (tmp_path / "old.plan").write_text("kept")
    assert cause in refused("convert", "-o", "new.plan", *words)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.plan": "kept"}


def test_the_models_own_file_is_never_replaced(tmp_path):
    save_program("m.pt2")
    before = (tmp_path / "m.pt2").rename("m.pt").read_bytes()
    assert "the model's own file" in refused("convert", "m.pt", "-o", tmp_path / "m.pt")
    assert (tmp_path / "m.pt").read_bytes() == before


def test_no_engine_is_written_where_its_description_cannot_be(tmp_path):
    (tmp_path / "m.plan.json").mkdir()
    assert "m.plan.json is a folder" in refused("convert", "served:scorer", "-o", "m.plan")
    assert not (tmp_path / "m.plan").exists()


@pytest.mark.parametrize("saved", [served.alone(), served.alone().state_dict()])
def test_a_checkpoint_is_refused_as_what_it_is(saved):
    torch.save(saved, "models.pth")
    assert "models.pth is a file of torch.save" in refused("convert", "models.pth", "-o", "m.pt")


def test_a_package_of_aotinductor_is_refused_as_what_it_is():
    with zipfile.ZipFile("m.pt2", "w") as package:
        package.writestr("models/data/aotinductor/model/c.wrapper_metadata.json", "{}")
    assert "compiled by AOTInductor" in refused("convert", "m.pt2", "-o", "m.pt")


def test_inspect_names_a_file_of_another_kind(tmp_path):
    (tmp_path / "m.onnx").write_text("hi")
    assert "not a file of torch.save" in refused("inspect", "m.onnx")


@pytest.mark.skipif(not hasattr(torch.jit, "script"), reason="this torch has no TorchScript")
@pytest.mark.filterwarnings("ignore:.*torch.jit")
def test_a_torchscript_file_is_refused_by_name():
    torch.jit.script(served.alone()).save("script.pt")
    assert "script.pt is TorchScript" in refused("convert", "script.pt", "-o", "m.pt")
    assert "cannot read script.pt" in refused("inspect", "script.pt")


def test_the_checks_can_be_left_out():
    said("convert", "served:scorer", "-o", "m.plan", "--no-check-values")
    assert "failed_check" not in said("inspect", "m.plan")


def test_state_can_be_named_as_harmless():
    said("convert", "served:counting", "-o", "m.pt", "--harmless", "calls")


@pytest.mark.parametrize("name", ["...pt2", ".pt2", "..pt2", ".hidden.pt2"])
def test_a_name_that_is_no_folders_is_refused(name, tmp_path):
    save_program("m.pt2")
    (tmp_path / "m.pt2").rename(name)
    assert "cannot name a model's folder" in refused("convert", name, "--triton", "all")
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.gpu
def test_timing_never_fills_a_cache():
    assert "latency: " in said("convert", "served:advancing", "-o", "m.pt")


class Trap:
    def __reduce__(self):
        return open, ("sprung", "w")


def test_inspect_runs_no_code_from_the_file(tmp_path):
    torch.save({"engine": Trap()}, "trap.pt")
    assert "could run code" in refused("inspect", "trap.pt")
    assert not (tmp_path / "sprung").exists()


def test_inspect_reads_what_another_tensorrt_built_and_finds_damage():
    whole = torch.nn.Sequential(trtrules.convert(torch.relu, [torch.ones(2)])).state_dict()
    whole["0.trtrules"] = storage.sealed(
        storage.header_of(whole["0.trtrules"]) | {"tensorrt": "x 9"}
    )
    torch.save(whole, "m.pt")
    assert "module 0\ninput input_0: float32, 2" in (shown := said("inspect", "m.pt"))
    assert "built with x 9" in shown
    whole["0.engine"][100] += 1
    torch.save(whole, "m.pt")
    assert "damaged" in refused("inspect", "m.pt")
    torch.save(served.alone().state_dict(), "m.pt")
    assert "holds no TRTModule" in refused("inspect", "m.pt")


def test_doctor_gives_a_report():
    report = said("doctor")
    for part in (
        "trtrules 0.",
        "torch 2.",
        "machine: ",
        "target: rtx",
        "uint8_to_bool",
        " 0 wrong",
    ):
        assert part in report


def test_doctor_reports_a_failure(monkeypatch):
    monkeypatch.setattr(suite, "validate_op", lambda *_, **__: 1 / 0)
    assert "failed: ZeroDivisionError" in refused("doctor")


def test_an_untested_torch_gets_one_warning(monkeypatch):
    monkeypatch.setattr(versions, "NEWEST_TORCH", "2.7")
    versions.warn_if_untested.cache_clear()
    with pytest.warns(UserWarning, match="was tested with torch") as caught:
        for _ in range(2):
            trtrules.explain(torch.relu, [torch.ones(2)])
    assert sum("was tested" in str(each.message) for each in caught) == 1
