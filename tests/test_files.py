"""What is written to disk: whole or not at all, over nobody's files, and with no source."""

import copy
import json
import os
import pickle
import resource
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
import served
import torch
from rulebook import ROOT
from support import assert_right, converted, layer_kinds, placed
from test_commands import in_an_empty_folder, refused, said, save_program  # noqa: F401

import trtrules
from trtrules.cli.archives import program_in
from trtrules.runtime import files
from trtrules.runtime.redaction import redacted

ALONE = "convert", "served:alone", "--shapes", "x:2x4", "-o"


def contents():
    return {str(path): path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@contextmanager
def full_disk():
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.fixture(scope="module")
def modules():
    return [trtrules.convert(torch.relu, placed([torch.ones(size)])) for size in (2, 3)]


def test_a_full_disk_leaves_the_engine_and_its_description(modules):
    modules[0].save_engine("m.plan")
    before = contents()
    with pytest.raises(OSError, match="too large"), full_disk():
        modules[1].save_engine("m.plan")
    assert contents() == before


@pytest.mark.parametrize("existed", [False, True])
def test_a_failed_move_takes_back_the_earlier_ones(existed):
    if existed:
        Path("first").write_text("old")
    before = contents()
    with pytest.raises(FileNotFoundError), files.replaced("first", "second") as (first, _):
        first.write_text("new")
    assert contents() == before


def test_a_link_and_the_permissions_stay(modules):
    Path("real.plan").touch(0o640)
    Path("m.plan").symlink_to("real.plan")
    modules[0].save_engine("m.plan")
    assert Path("m.plan").is_symlink() and os.stat("real.plan").st_mode & 0o777 == 0o640
    assert "input input_0" in said("inspect", "m.plan")


@pytest.mark.parametrize("name", ["m.pt", "m.plan"])
def test_the_command_replaces_its_own_output_if_all_goes_well(name):
    said("convert", "served:total", "-o", name)
    before = contents()
    with full_disk():
        refused(*ALONE, name)
    assert contents() == before
    said(*ALONE, name)
    assert "input x: float32, 2x4" in said("inspect", name)


FOREIGN = {
    "a checkpoint": ("m.pt", lambda _: torch.save(served.alone().state_dict(), "m.pt")),
    "a pickled model": ("m.pt", lambda _: torch.save(served.alone(), "m.pt")),
    "a model around a module": (
        "m.pt",
        lambda module: torch.save(torch.nn.Sequential(module, served.alone()).state_dict(), "m.pt"),
    ),
    "an engine": ("m.plan", lambda _: Path("m.plan").write_text("from trtexec")),
    "a JSON file": ("m.plan", lambda _: Path("m.plan.json").write_text('{"format": 1}')),
    "an engine beside an old description": (
        "m.plan",
        lambda module: (module.save_engine("m.plan"), Path("m.plan").write_text("from trtexec")),
    ),
}


@pytest.mark.parametrize("kind", FOREIGN)
def test_the_command_replaces_no_other_file(kind, modules):
    name, write = FOREIGN[kind]
    write(modules[0])
    before = contents()
    assert "move it away" in refused(*ALONE, name)
    assert contents() == before


def test_a_description_never_replaces_a_foreign_file(modules):
    Path("config.json").write_text("[]")
    with pytest.raises(FileExistsError, match="not an engine's description"):
        modules[0].save_engine("config")
    assert contents() == {"config.json": b"[]"}


@pytest.mark.parametrize("damage", [lambda raw: raw[:100], lambda raw: raw[:-9] + b"something"])
def test_an_engine_that_does_not_match_its_description_is_refused(damage, modules):
    modules[0].save_engine("m.plan")
    Path("m.plan").write_bytes(damage(Path("m.plan").read_bytes()))
    assert "the engine is damaged" in refused("inspect", "m.plan")
    (port,) = modules[0]._root.interface.inputs
    np.savez("in.npz", **{port.name: np.zeros(port.opt_shape)})
    words = [sys.executable, ROOT / "examples/run_plain_engine.py", "m.plan", "in.npz", "out.npz"]
    assert "m.plan is damaged" in subprocess.run(words, capture_output=True, text=True).stderr


def test_a_flipped_bit_in_a_weight_is_refused():
    weight = save_program("m.pt2").embed.weight.detach().numpy().tobytes()
    raw = bytearray(Path("m.pt2").read_bytes())
    raw[raw.index(weight) + 43] ^= 0x40
    Path("m.pt2").write_bytes(raw)
    assert "damaged: Bad CRC-32" in refused("convert", "m.pt2", "-o", "m.pt")


def test_damage_to_the_directory_is_refused_or_changes_nothing():
    model = served.alone()
    torch.export.save(torch.export.export(model, (torch.ones(2, 4),)), "m.pt2")
    raw, refusals = Path("m.pt2").read_bytes(), 0
    entry = raw.index(b"PK\x01\x02")  # the first, which is a weight's
    for at in [*range(entry, entry + 56), *range(len(raw) - 98, len(raw), 3)]:
        Path("m.pt2").write_bytes(raw[:at] + bytes([raw[at] ^ 0x11]) + raw[at + 1 :])
        try:
            loaded = program_in(Path("m.pt2")).state_dict
        except ValueError:
            refusals += 1
        else:
            torch.testing.assert_close(dict(loaded), dict(model.state_dict()), rtol=0, atol=0)
    assert refusals > 30


@pytest.mark.filterwarnings("ignore:trtrules could not write")
def test_a_full_cache_keeps_no_parts(monkeypatch, tmp_path):
    monkeypatch.setenv("TRTRULES_CACHE", str(tmp_path))
    with full_disk():
        run = converted(torch.tanh, [torch.ones(2)])
    assert contents() == {}
    assert_right(run, torch.tanh, [torch.randn(2)])


@pytest.mark.parametrize("chosen", ["", "~/engines"])
def test_a_user_with_no_home_can_convert(chosen, monkeypatch):
    monkeypatch.setenv("TRTRULES_CACHE", chosen)
    for name in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    assert_right(converted(torch.tanh, [torch.ones(2)]), torch.tanh, [torch.randn(2)])


def looked_up(x, ids):
    rows = x[ids].repeat_interleave(ids, 0)  # a trade secret
    torch._check(rows.shape[0] <= 40)  # a trade secret
    return rows


def with_fallback(x, ids):
    picked = x[ids] if len(x) > 3 else x[ids] * 2  # a trade secret
    return torch.linalg.ldl_factor_ex(picked.t() @ picked)[0]  # a trade secret


def assert_discreet(raw):
    assert b"test_files.py:" in raw
    for private in ("trade secret", str(ROOT), sys.prefix + os.sep):
        assert private.encode() not in raw


@pytest.mark.parametrize(
    ("model", "options"),
    [(looked_up, {}), (looked_up, {"refittable": True}), (with_fallback, {"fallback": True})],
)
def test_files_hold_no_source_and_no_folder(model, options):
    inputs = placed([torch.rand(4, 3), torch.tensor([1, 2])])
    module = trtrules.convert(model, inputs, [(3, 3), (2,)], None, [(5, 3), (2,)], **options)
    assert_discreet(pickle.dumps(module))
    assert_discreet(b"".join(x.numpy().tobytes() for x in module.state_dict().values()))
    if not options:
        module.save_engine("m.plan")
        assert_discreet(b"".join(contents().values()))
        failure = json.loads(Path("m.plan.json").read_text())["outputs"][-1]
        assert (failure["errors"][0], failure["errors"][-1]) == ("IndexError", "RuntimeError")
    messages = module.left_to_pytorch or [check.message for check in module._root.interface.checks]
    assert "trade secret" in messages[0] and __file__ in messages[0]


@pytest.mark.parametrize(
    ("message", "kept"),
    [
        (
            "a\n  at /x y/m.py:3: d = {'/a:1': 2}\n  from b/n.py:4: f()",
            "a\n  at m.py:3\n  from n.py:4",
        ),
        ("a\n  at m.py:3: y = x[a/b:1]", "a\n  at m.py:3"),
        ("a\n  at C:\\work\\m.py:3: y = x", "a\n  at m.py:3"),
        ("a\n  at <stdin>:3", "a\n  at <stdin>:3"),
        ("it fails in /packs/ops/a.yaml, at a/b or x / y", "it fails in a.yaml, at a/b or x / y"),
    ],
)
def test_a_location_keeps_its_base_name_and_line(message, kept):
    assert redacted(message) == kept


def test_the_description_has_a_guard_if_the_module_does(modules):
    module = copy.deepcopy(modules[0])
    module.save_engine("all.plan")
    module._root.interface.guard = guard = ["Equality", ["Mod", ["axis", 0, 0], 2], 0]
    module.save_engine("even.plan")
    found = [json.loads(Path(f"{name}.plan.json").read_text()) for name in ("all", "even")]
    assert [description.get("guard") for description in found] == [None, guard]


def test_no_plain_engine_answers_at_a_shape_where_the_model_raises(tmp_path):
    def resized(x):
        halved = torch.nn.functional.interpolate(x, scale_factor=0.5)
        return x + torch.nn.functional.interpolate(halved, scale_factor=2.0)

    def oblong(x):
        assert x.shape[2] != x.shape[3]
        return x * 2

    given = placed([torch.ones(1, 2, 8, 10)]), [(1, 2, 4, 4)], None, [(1, 2, 32, 32)]
    with pytest.warns(UserWarning):
        tested, untested = (trtrules.convert(model, *given) for model in (resized, oblong))
    tested.save_engine(tmp_path / "resized.engine")
    assert layer_kinds(tested)["ASSERTION"] == 1
    with pytest.raises(RuntimeError, match=r"shape\[2\] != .*cannot test"):
        untested.save_engine(tmp_path / "oblong.engine")
    assert not (tmp_path / "oblong.engine").exists()
