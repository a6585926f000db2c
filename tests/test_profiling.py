"""`TRTModule.profile`. With no GPU, a stand-in reports kernels as TensorRT does."""

import copy
import json
from pathlib import Path

import pytest
import torch
from support import DEVICE
from torch import nn

import trtrules
from trtrules.ir import cuts
from trtrules.runtime import profiling, storage
from trtrules.runtime.labels import Label, enclosing, metadata_of
from trtrules.runtime.profile import Kernel, Profile
from trtrules.validation.evaluator import _run_engines, runner

X = torch.ones(2, 4, device=DEVICE)


class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc, self.act = nn.Linear(4, 4), nn.Tanh()

    def forward(self, x):
        return self.act(self.fc(x)) * x  # a secret


class Counter(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("seen", torch.zeros(2, 4))

    def forward(self, x):
        self.seen += x
        x.mul_(2)
        return self.seen.sin()


def blocks(count=2):
    return nn.Sequential(*(Block() for _ in range(count))).to(DEVICE)


def convert(model, *shapes, **options):
    return trtrules.convert(model, [X.clone()], *shapes, check_results=False, tf32=True, **options)


def marks(module):
    return [layer.metadata for layer in module.network]


class Unfused:
    """Each layer with metadata is a kernel of 1 ms, but for a slow start and one outlier."""

    def __init__(self, engines, tensors):
        self.engines, self.runs = engines, 0
        self.parts = [[x.metadata for x in e.network if x.metadata] for e in engines.emitters]

    def descriptions(self):
        named = ([{"Name": f"k{n}", "Metadata": x} for n, x in enumerate(p)] for p in self.parts)
        return [json.dumps({"Layers": layers}) for layers in named]

    def run(self, tensors):
        self.runs += 1
        time = 50.0 if self.runs <= profiling.WARM_UPS + 1 else 1.0
        reports = [[(f"k{n}", time) for n in range(len(part))] for part in self.parts]
        return [x.to(DEVICE) for x in _run_engines(self.engines, tensors)], reports


@pytest.fixture
def unfused(monkeypatch):
    monkeypatch.setattr(profiling, "Instrument", Unfused)


def assert_adds_up(profile):
    assert profile.total > 0
    for times in (profile.by_module, profile.by_line, profile.by_kernel):
        assert sum(times.values()) == pytest.approx(profile.total)
    assert profile.with_children[""] == pytest.approx(profile.total)


def test_times_are_medians_by_module_and_line(unfused):
    profile = convert(blocks()).profile(X)
    assert_adds_up(profile)
    assert {kernel.milliseconds for kernel in profile.kernels} == {1.0}
    own = profile.by_module
    assert own["0"] == own["1.act"] == 1
    assert profile.with_children["0"] == own["0"] + own["0.fc"] + own["0.act"]
    assert f"test_profiling.py:{Block.forward.__code__.co_firstlineno + 1}" in profile.by_line
    assert "1.fc" in str(profile) and "test_profiling.py:" in profile._repr_html_()


def test_a_fused_kernel_goes_to_its_products_or_else_to_all_its_ops():
    conv, relu, add = labels = [
        Label("conv2d", "c", "m.py:1", [0, 1], [1]),
        Label("relu", "", "m.py:2", [2], []),
        Label("add", "e", "m.py:3", [3, 4], []),
    ]
    fused = {
        "conv2d#1_myl0_2": [1, 2],
        "__myl_CastAdd_myl0_3": [0, 4, 2, 3],
        "__myl_Tran_myl0_4": [],
    }
    layers = [
        {"Name": name, "Metadata": "\x1f".join(f"[trtrules {n}]" for n in numbers)}
        for name, numbers in fused.items()
    ]
    found = profiling.ops_by_kernel(json.dumps({"Layers": layers}), labels)
    assert [*found.values()] == [(conv,), (conv, relu, add), ()]
    profile = Profile(tuple(Kernel(name, 3.0, ops) for name, ops in found.items()))
    assert profile.by_module == {"c": 4, "(no op)": 3, "": 1, "e": 1}
    assert profiling.ops_by_kernel(json.dumps({"Layers": [*fused]}), labels) == {}


def test_equal_networks_of_other_ops_have_equal_metadata():
    one = convert(lambda x: torch.addcmul(x, x, x.sin()), refittable=True)
    other = convert(lambda x: x + x * x.sin(), refittable=True)
    assert one._root.structures == other._root.structures
    assert marks(one) == marks(other) and any(marks(one))
    assert len(one._root.labels[0]) < len(other._root.labels[0])


def test_the_layers_of_a_branch_keep_their_ops():
    module = convert(lambda x: torch.cond(x.sum() > 0, torch.sin, torch.cos, (x,)))
    of_mark = {metadata_of(n): label.op for label in module._root.labels[0] for n in label.layers}
    unary = (layer for layer in module.network if layer.type.name == "UNARY")
    assert {of_mark[layer.metadata] for layer in unary} == {"sin", "cos"}


def test_a_saved_module_has_its_ops_but_no_source_or_folder():
    module = convert(blocks())
    assert copy.deepcopy(module)._root.labels == module._root.labels != []
    saved = b"".join(x.numpy().tobytes() for x in module.state_dict().values())
    assert b"test_profiling.py:" in saved and b"[trtrules " in saved
    assert b"secret" not in saved and str(Path(__file__).parent).encode() not in saved


def test_a_module_with_no_table_gives_times_by_kernel(unfused):
    module = convert(blocks(1))
    module._root.labels = []
    assert "labels" not in storage.to_json(module._root)
    profile = module.profile(X)
    assert_adds_up(profile)
    assert "kernel" in str(profile) and "k0" in str(profile) and "line" not in str(profile)


def test_parts_keep_their_kernels_apart(unfused, monkeypatch):
    monkeypatch.setattr(cuts, "MOST_OPS", 4)
    monkeypatch.setattr(cuts, "PART_OPS", 2)
    module = convert(blocks(4))
    assert len(module._root.plans) > 1
    own = module.profile(X).by_module
    assert [own[f"{n}.act"] for n in range(4)] == [1] * 4


def test_the_path_of_the_call_is_timed(unfused):
    module = convert(lambda x: (x.sin(),) if len(x) > 2 else (x.cos(), x), max_batch_size=4)
    for x, op in ((X, "cos"), (X.repeat(2, 1), "sin")):
        assert {each.op for kernel in module.profile(x).kernels for each in kernel.ops} == {op}


def test_pytorchs_steps_get_a_row_and_draw_nothing(unfused):
    module = convert(lambda x: (x.sin() + torch.poisson(x)).cos(), fallback=True)
    before = torch.get_rng_state()
    profile = module.profile(X)
    assert_adds_up(profile)
    assert profile.by_line["(PyTorch)"] > 0 and torch.equal(before, torch.get_rng_state())


def test_state_and_arguments_stay(unfused):
    module, x = convert(Counter().to(DEVICE), stateful=True), X.clone()
    runner(module)(X.clone())
    assert_adds_up(module.profile(x))
    assert torch.equal(x, X)
    torch.testing.assert_close(runner(module)(x), (2 * X).sin())


def test_the_trace_nests_modules_over_kernels(tmp_path):
    first, second = Label("mul", "a.b", "m.py:1", [], []), Label("add", "a.c", "m.py:2", [], [])
    profile = Profile((Kernel("fused", 2.0, (first, second)), Kernel("copy", 1.0)))
    profile.save_trace(tmp_path / "trace.json")
    events = json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
    assert {x["name"]: (x["tid"], x["ts"], x["dur"]) for x in events if x["ph"] == "X"} == {
        "fused": (1, 0, 2000),
        "copy": (1, 2000, 1000),
        "(model)": (2, 0, 3000),
        "a": (2, 0, 2000),
        "a.b": (2, 0, 1000),
        "a.c": (2, 1000, 1000),
        "(no op)": (2, 2000, 1000),
    }


def test_names_stay_text():
    profile = Profile((Kernel("k", 1.0, (Label("mul", "<b>\x1b", "<i>.py:1", [], []),)),))
    assert "&lt;b&gt;\\x1b" in profile._repr_html_() and "<i>" not in profile._repr_html_()
    assert "\x1b" not in str(profile)
    assert enclosing("a['x.y'].b") == ["", "a", "a['x.y']", "a['x.y'].b"]


@pytest.mark.skipif(torch.cuda.is_available(), reason="it needs a machine with no GPU")
def test_with_no_gpu_it_says_so():
    with pytest.raises(RuntimeError, match="a GPU is needed"):
        convert(blocks(1)).profile(X)


@pytest.mark.gpu
@pytest.mark.parametrize("options", [{}, {"max_batch_size": 4}], ids=["static", "dynamic"])
def test_a_loaded_module_is_profiled_and_keeps_its_graphs(options):
    module = copy.deepcopy(convert(blocks(), **options))
    module.prepare([[X]])
    expected, executor = module(X), module._root.executor
    before = dict(executor._replays), executor._capturable
    profile = module.profile(X)
    assert_adds_up(profile)
    assert profile.with_children["0"] > 0 and profile.with_children["1"] > 0
    assert (executor._replays, executor._capturable) == before
    torch.testing.assert_close(module(X), expected)


@pytest.mark.gpu
def test_state_and_fallback_are_profiled_on_the_gpu():
    module, x = convert(Counter().cuda(), stateful=True), X.clone()
    assert_adds_up(module.profile(x))
    torch.testing.assert_close(module(x), X.sin())
    mixed = convert(lambda x: torch.poisson(x.exp()).cos(), fallback=True).profile(X)
    assert "(PyTorch)" in mixed.by_line and any(kernel.ops for kernel in mixed.kernels)
