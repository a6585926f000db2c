import collections
import copy
import io
import pickle
import subprocess
import sys
from functools import partial

import pytest
import torch
from support import assert_right, converted
from torch import nn

import trtrules
from trtrules import TRTModule
from trtrules.build import serialization
from trtrules.runtime import containers, storage


def model(x, options):
    return {"scaled": x * options["gain"], "small": (x.to(torch.int16), None)}


INPUTS = [torch.arange(6).view(2, 3).to(torch.int8), {"gain": torch.tensor(0.5).bfloat16()}]


@pytest.fixture(scope="module")
def module():
    return trtrules.convert(model, INPUTS, max_batch_size=4)


def reopened(state):
    file = io.BytesIO()
    torch.save(state, file)
    file.seek(0)
    return torch.load(file, weights_only=True)


def assert_same(a, b):
    torch.testing.assert_close(a._root.plans, b._root.plans, rtol=0, atol=0)
    assert a._root.interface == b._root.interface


def test_state_dict_round_trip(module):
    loaded = TRTModule()
    loaded.load_state_dict(reopened(module.state_dict()))
    assert_same(loaded, module)


def test_nested_in_another_module(module):
    loaded = nn.ModuleDict({"head": nn.Linear(2, 2), "body": TRTModule()})
    saved = nn.ModuleDict({"head": nn.Linear(2, 2), "body": module})
    loaded.load_state_dict(reopened(saved.state_dict()))
    assert_same(loaded["body"], module)


def test_deepcopy(module):
    assert_same(copy.deepcopy(module), module)


def test_a_state_dict_holds_only_tensors(module, tmp_path):
    from safetensors.torch import load_file, save_file

    save_file({key: value.cpu() for key, value in module.state_dict().items()}, tmp_path / "saved")
    loaded = TRTModule()
    loaded.load_state_dict(load_file(tmp_path / "saved"))
    assert_same(loaded, module)


Box = collections.namedtuple("Box", "low high")


def keyed(box_type):
    def model(box, table):
        ordered = collections.OrderedDict({(2, None): box.high.max(0), 1.5: table["a", 1]})
        return box_type(box.low + 1, ordered)

    return trtrules.convert(model, [box_type(*torch.ones(2, 3)), {("a", 1): torch.ones(1)}])


def reloaded(module):
    loaded = TRTModule()
    loaded.load_state_dict(reopened(module.state_dict()))
    return loaded


@pytest.mark.parametrize(
    "again", [copy.deepcopy, reloaded, lambda m: pickle.loads(pickle.dumps(m))]
)
@pytest.mark.parametrize("box_type", [Box, collections.namedtuple("Local", "low high")])
def test_named_tuples_and_tuple_keys_survive(box_type, again):
    module = keyed(box_type)
    assert_same(again(module), module)


def test_a_named_tuple_whose_class_is_gone_keeps_its_fields():
    local = collections.namedtuple("Gone", "low high")
    state = keyed(local).state_dict()
    containers._NAMED_TUPLES.clear()
    loaded = TRTModule()
    loaded.load_state_dict(state)
    interface = loaded._root.interface
    assert interface.tensors([local(1, 2), {("a", 1): 3}], {}) == [1, 2, 3]
    result = interface.results.join([4, 5, 6, 7])
    assert (type(result).__name__, result.low, result.high[2, None].indices) == ("Gone", 4, 6)
    with pytest.raises(ValueError, match="not nested as"):
        interface.tensors([collections.namedtuple("Gone", "high low")(1, 2), {("a", 1): 3}], {})


def test_a_key_that_cannot_be_stored_is_named():
    module = trtrules.convert(lambda x: {torch.float32: x + 1}, [torch.ones(1)])
    with pytest.raises(TypeError, match="dict key torch.float32"):
        module.state_dict()


def with_header(state, **changes):
    return state | {"trtrules": storage.sealed(storage.header_of(state["trtrules"]) | changes)}


def with_another_limit(state):
    """The header stays valid JSON."""
    text = bytes(state["trtrules"].numpy()).replace(b'"max_shape": [4', b'"max_shape": [9')
    return state | {"trtrules": torch.tensor(list(text), dtype=torch.uint8)}


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda s: s | {"engine": s["engine"][:-9]}, "truncated"),
        (lambda s: s | {"trtrules": s["trtrules"][:-9]}, "truncated"),
        (lambda s: with_header(s, tensorrt="tensorrt 10.3.0"), "built by tensorrt 10.3.0"),
        (lambda s: with_header(s, format=4), "format 4"),
        (with_another_limit, "header is truncated or damaged"),
        (lambda s: {"engine": s["engine"]}, "Missing key"),
    ],
)
def test_a_bad_file_is_refused_and_nothing_is_lost(module, damage, cause):
    loaded = copy.deepcopy(module)
    with pytest.raises(RuntimeError, match=cause):
        loaded.load_state_dict(damage(dict(module.state_dict())))
    assert_same(loaded, module)


def test_an_empty_module_says_so():
    with pytest.raises(RuntimeError, match="load_state_dict"):
        TRTModule()(torch.zeros(1))


def test_the_plain_engine(module, tmp_path):
    module.save_engine(tmp_path / "model.engine")
    written = (tmp_path / "model.engine").read_bytes()
    assert written == bytes(module.state_dict()["engine"].numpy())


@pytest.mark.gpu
def test_a_new_process_gives_the_same_results(module, tmp_path):
    inputs = [
        torch.randint(-128, 127, (4, 3)).to(torch.int8).cuda(),
        {"gain": INPUTS[1]["gain"].cuda()},
    ]
    torch.save((module.state_dict(), inputs, module(*inputs)), tmp_path / "saved.pt")
    script = """if True:
        import sys, torch, trtrules
        state, inputs, expected = torch.load(sys.argv[1], weights_only=True)
        module = trtrules.TRTModule()
        module.load_state_dict(state)
        torch.testing.assert_close(module(*inputs), expected, rtol=0, atol=0)
    """
    subprocess.run([sys.executable, "-c", script, tmp_path / "saved.pt"], check=True)


def test_a_large_engine_is_built_through_a_file(monkeypatch):
    model, x = torch.nn.Linear(64, 64), torch.randn(2, 64)
    in_memory = trtrules.convert(model, [x], tf32=False)
    monkeypatch.setattr(serialization, "LARGE", 0)
    in_a_file = trtrules.convert(model, [x], tf32=False)
    assert torch.equal(in_a_file._root.plans[0][:8], in_memory._root.plans[0][:8])
    assert len(in_a_file._root.plans[0]) == pytest.approx(len(in_memory._root.plans[0]), rel=0.01)
    assert_right(converted(model, [x]), model, [x + 1], accumulates=True)


def test_a_full_disk_is_named(monkeypatch):
    monkeypatch.setattr(serialization, "LARGE", 0)
    monkeypatch.setattr(
        serialization.tempfile, "TemporaryFile", partial(open, "/dev/full", "wb", 0)
    )
    with pytest.raises(trtrules.ConversionError, match="No space left"):
        trtrules.convert(torch.nn.Linear(64, 64), [torch.ones(2, 64)])
