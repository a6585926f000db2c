"""`accelerate`: the application gets eager's results, from engines wherever one is right."""

import copy
import inspect
import io
import os
import pickle
import subprocess
import sys
from functools import partial
from types import SimpleNamespace

import pytest
import torch
from support import DEVICE, verify_on_any_machine
from torch import nn
from torch.multiprocessing.reductions import StorageWeakRef
from torch.testing import assert_close

import trtrules
from trtrules.accelerating import building, offloading
from trtrules.validation.evaluator import evaluated

GAIN = 1.0


@pytest.fixture(autouse=True)
def with_engines(engines_kept):
    torch.manual_seed(0)
    with evaluated(), torch.no_grad():
        yield


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.first, self.second = nn.Linear(6, 8), nn.Linear(8, 3)
        self.norm, self.drop = nn.BatchNorm1d(8), nn.Dropout(0.5)
        self.scale, self.adapters = 2.0, {"on": False}
        self.shift, self.tables = torch.ones(3, device=DEVICE), [torch.ones(3, device=DEVICE)]

    def forward(self, x, power=1):
        y = self.second(self.drop(self.norm(self.first(x))).tanh()) * self.scale * GAIN
        return (y + self.adapters["on"] + self.shift + self.tables[0]) ** power


def rows(count, dtype=torch.float32):
    return torch.randn(count, 6, device=DEVICE, dtype=dtype)


def accelerated(**options):
    model = Net().to(DEVICE).eval()
    twin = copy.deepcopy(model)
    return (
        model,
        twin,
        trtrules.accelerate(model, lambda: [model(rows(n)) for n in (2, 3)], **options),
    )


def counts(faster):
    return faster.calls_in_engines, faster.calls_in_pytorch


def assert_same(model, twin, *args, **kwargs):
    results = []
    for each in (model, twin):
        torch.manual_seed(1)
        results.append(each(*args, **kwargs))
    assert_close(*results, rtol=1e-4, atol=1e-4)


def test_calls_that_run_did_not_make_are_served_however_they_are_spelled():
    model, twin, faster = accelerated()
    for count in (1, 5, 12):
        assert_same(model, twin, rows(count))
    assert_same(model, twin, x=rows(2), power=1)
    assert_same(model.forward, twin, rows(2), 1)
    assert counts(faster) == (5, 0) and type(model) is Net
    assert "x [1..12, 6]; error " in str(faster) and "5 calls in engines" in str(faster)
    assert inspect.signature(model.forward) == inspect.signature(twin.forward)


def swap(model):
    torch.manual_seed(2)
    model.second = nn.Sequential(nn.Linear(8, 3), nn.ReLU()).to(DEVICE).eval()


CHANGES = {
    "training": lambda model: model.train(),
    "drop.training": lambda model: model.drop.train(),
    "first._forward_hooks": lambda model: model.first.register_forward_hook(lambda m, x, y: -y),
    "second._forward_pre_hooks": lambda model: model.second.register_forward_pre_hook(
        lambda m, x: x[0] * 2
    ),
    "scale": lambda model: setattr(model, "scale", 3.0),
    "norm.eps": lambda model: setattr(model.norm, "eps", 0.5),
    "adapters['on']": lambda model: model.adapters.update(on=True),
    "tables[0]": lambda model: model.tables[0].data.mul_(2),
    "second": swap,
    "first.forward": lambda model: setattr(model.first, "forward", lambda x: x.repeat(1, 2)[:, :8]),
    "first.bias": lambda model: setattr(model.first, "bias", None),
}


@pytest.mark.parametrize("name", CHANGES)
def test_a_call_of_a_changed_module_runs_in_pytorch_and_is_logged_once(name, caplog):
    model, twin, faster = accelerated()
    for each in (model, twin):
        CHANGES[name](each)
    for _ in range(2):
        assert_same(model, twin, rows(3))
    (said,) = (text for text in caplog.messages if "runs in PyTorch" in text)
    assert counts(faster) == (0, 2) and f"'{name}" in said


HELD = {
    "a lambda with no source": [eval("lambda x: x + 1"), eval("lambda x: x + 2")],
    "a partial": [partial(torch.add, other=1), partial(torch.add, other=2)],
    "a builtin": [torch.sin, torch.cos],
    "a method": [torch.ones(1, device=DEVICE).add, torch.ones(1, device=DEVICE).sub],
}


@pytest.mark.parametrize("name", HELD)
def test_a_function_that_is_replaced_by_one_like_it_is_noticed(name):
    model, x = Reading(None), rows(2)
    model.forward = lambda x: model.read(x)
    model.read = HELD[name][0]
    faster = trtrules.accelerate(model, lambda: model(x))
    assert_close(model(x), HELD[name][0](x))
    model.read = HELD[name][1]
    assert_close(model(x), HELD[name][1](x))
    assert counts(faster) == (1, 1)


class ByName(nn.Module):
    def __init__(self):
        super().__init__()
        self.pad, self.gains_0 = nn.ConstantPad1d([1, 0], 0.0), [2.0]
        self.pad.padding, self.table_0 = [1, 0], torch.ones(1, device=DEVICE)

    def forward(self, x, at=0):
        return self.pad(x) * getattr(self, f"gains_{at}")[0] + getattr(self, f"table_{at}")


@pytest.mark.parametrize(
    "change",
    [
        lambda model: setattr(model.pad, "padding", [0, 1]),
        lambda model: model.gains_0.insert(0, 5.0),
        lambda model: setattr(model.table_0, "data", model.table_0 * 3),
    ],
)
def test_what_the_models_code_never_names_is_watched_too(change):
    faster = trtrules.accelerate(model := ByName(), lambda: model(rows(2)))
    model(rows(2))
    assert counts(faster) == (1, 0)
    change(model)
    assert_same(model, copy.deepcopy(model), rows(2))


def test_a_list_that_comes_to_hold_another_weight_is_noticed():
    model = Reading(torch.neg)
    model.other = nn.Parameter(model.weight + 1)
    faster = trtrules.accelerate(model, lambda: model(rows(2)))
    model.held[0] = model.other
    assert_same(model, copy.deepcopy(model), rows(2))
    assert counts(faster) == (0, 1)


def test_a_weight_that_is_transposed_where_it_lies_is_noticed():
    model = nn.Linear(6, 6).to(DEVICE)
    faster = trtrules.accelerate(model, lambda: model(rows(2)))
    model.weight.data = model.weight.data.t()
    assert_same(model, copy.deepcopy(model), rows(2))
    assert counts(faster) == (0, 1)


def test_a_global_that_the_model_reads_is_watched(monkeypatch):
    model, twin, faster = accelerated()
    monkeypatch.setitem(globals(), "GAIN", 4.0)
    assert_same(model, twin, rows(3))
    monkeypatch.setitem(globals(), "GAIN", 1.0)
    assert_same(model, twin, rows(3))
    assert counts(faster) == (1, 1)


def test_a_hook_on_all_modules_runs():
    model, twin, faster = accelerated()
    with nn.modules.module.register_module_forward_hook(lambda module, x, y: y * 2):
        assert_same(model, twin, rows(3))
    assert counts(faster) == (0, 1)


def test_a_hook_of_the_module_itself_runs_once():
    model = Net().to(DEVICE).eval()
    model.register_forward_hook(lambda module, x, y: y * 2)
    twin, faster = copy.deepcopy(model), trtrules.accelerate(model, lambda: model(rows(2)))
    assert_same(model, twin, rows(3))
    assert counts(faster) == (1, 0)


def test_other_calls_run_in_pytorch_until_an_update():
    model, twin, faster = accelerated()
    calls = [rows(40)], [rows(2), 2]
    for call in calls:
        assert_same(model, twin, *call)
    faster.update()
    for call in (*calls, [rows(1)]):
        assert_same(model, twin, *call)
    assert counts(faster) == (3, 2)


def test_another_dtype_runs_in_pytorch_and_the_engine_comes_back(builds):
    model, twin, faster = accelerated()
    builds.clear()
    assert_same(model.double(), twin.double(), rows(3, torch.float64))
    assert_same(model.float(), twin.float(), rows(3))
    with torch.autocast(DEVICE, torch.bfloat16):
        assert_same(model, twin, rows(3))
    assert counts(faster) == (1, 2) and not builds


def test_a_call_raises_what_pytorch_does():
    model, _, faster = accelerated()
    with pytest.raises(RuntimeError, match="cannot be multiplied"):
        model(torch.ones(2, 5, device=DEVICE))
    faster.update()  # which has no such example
    assert counts(faster) == (0, 1) and "left to" not in str(faster)


@pytest.mark.parametrize("of_weights", [True, False])
def test_gradients_are_those_of_pytorch(of_weights):
    model, twin, faster = accelerated()
    x, found = rows(3).requires_grad_(not of_weights), []
    with torch.enable_grad():
        for each in (model.requires_grad_(of_weights), twin):
            found += torch.autograd.grad(each(x).sum(), each.first.weight if of_weights else x)
        model.requires_grad_(False)(rows(3))
    assert_close(*found)
    assert counts(faster) == (1, 1)


def seeded_state():
    torch.manual_seed(3)
    return Net().to(DEVICE).state_dict()


WRITES = {
    "load_state_dict": lambda model: model.load_state_dict(seeded_state()),
    "assign": lambda model: model.load_state_dict(seeded_state(), assign=True),
    "merge through data": lambda model: model.first.weight.data.add_(0.5),
    "one element": lambda model: model.second.weight.data[1, 2].fill_(9),
    "new data": lambda model: setattr(model.first.weight, "data", model.first.weight.data * 2),
    "a buffer": lambda model: model.norm.running_var.data.mul_(4),
    "a plain tensor": lambda model: model.shift.data.neg_(),
}


@pytest.mark.parametrize("name", WRITES)
def test_the_engine_takes_new_weights_with_no_build(name, builds):
    model, twin, faster = accelerated()
    assert_same(model, twin, rows(3))
    builds.clear()
    for each in (model, twin):
        WRITES[name](each)
    assert_same(model, twin, rows(3))
    assert counts(faster) == (2, 0) and not builds


def test_weights_that_were_tied_may_be_parted():
    model = nn.Sequential(nn.Linear(6, 6), nn.Tanh(), nn.Linear(6, 6)).to(DEVICE)
    model[2].weight = model[0].weight
    faster = trtrules.accelerate(model, lambda: model(rows(2)))
    model[2].weight = nn.Parameter(model[0].weight * 2)
    assert_same(model, copy.deepcopy(model), rows(2))
    assert counts(faster) == (0, 1)


def test_channels_last_weights_are_read_in_their_order():
    model = nn.Conv2d(4, 6, 3).to(DEVICE).half().to(memory_format=torch.channels_last).float()
    image = torch.randn(2, 4, 7, 7, device=DEVICE)
    faster = trtrules.accelerate(model, lambda: model(image))
    model.weight.data[:, 1].neg_()
    assert_close(model(image), copy.deepcopy(model)(image), rtol=0.01, atol=0.01)
    assert counts(faster) == (1, 0)


class Reading(nn.Module):
    def __init__(self, read):
        super().__init__()
        self.weight, self.read = nn.Parameter(torch.full([1], 2.0, device=DEVICE)), read
        self.held = [self.weight]

    def forward(self, x):
        return x * self.read(self.held[0])


@pytest.mark.parametrize(
    "read", [float, lambda w: w.tolist()[0], lambda w: w.data * 2, lambda w: w.exp()[0]]
)
def test_a_weight_that_the_trace_has_read_is_never_stale(read):
    model = Reading(read)
    trtrules.accelerate(model, lambda: model(rows(2)))
    model.weight.data.fill_(3)
    assert_same(model, copy.deepcopy(model), rows(2))


def test_frozen_weights_are_built_in_and_a_write_is_noticed():
    model, twin, faster = accelerated(freezing=True)
    assert_same(model, twin, rows(3))
    for each in (model, twin):
        each.load_state_dict(seeded_state())
    assert_same(model, twin, rows(3))
    faster.update()
    assert_same(model, twin, rows(3))
    assert counts(faster) == (2, 1)


@pytest.mark.parametrize("option", ["freezing", "fallback", "offload"])
@pytest.mark.parametrize("name", WRITES)
def test_no_write_to_a_frozen_weight_is_missed(name, option):
    model, twin, faster = accelerated(**{option: True})
    assert_same(model.to(DEVICE), twin, rows(3))
    for each in (model, twin):
        WRITES[name](each)
    assert_same(model, twin, rows(3))
    assert counts(faster) == (1, 1)


def test_a_frozen_tensor_can_be_resized_after_undo():
    model, _, faster = accelerated(freezing=True)
    model(rows(3))
    faster.undo()
    assert model.norm.running_mean.resize_(64).fill_(2).sum() == 128
    storage = model.first.weight.untyped_storage()
    size = storage.nbytes()
    storage.resize_(0).resize_(size)
    assert model.first.weight.data.fill_(1).all()


def test_a_write_to_a_frozen_weight_reaches_each_module_that_holds_it():
    pair = [Net().to(DEVICE).eval() for _ in range(2)]
    pair[1].first = pair[0].first
    trtrules.accelerate(pair, lambda: [each(rows(2)) for each in pair], freezing=True)
    pair[0].first.weight.data.add_(1)
    for each in pair:
        assert_same(each, copy.deepcopy(each), rows(2))


@pytest.mark.gpu
def test_offloaded_weights_leave_the_card_and_come_back():
    model = nn.Sequential(nn.Linear(6, 1 << 20), nn.Linear(1 << 20, 3)).cuda()
    twin, size = copy.deepcopy(model), sum(x.nbytes for x in model.parameters())
    old = StorageWeakRef(model[0].weight.untyped_storage())
    faster = trtrules.accelerate(model, lambda: model(rows(1)), offload=True, tf32=True)
    assert old.expired()
    assert_close(model.state_dict(), twin.state_dict())
    assert_close(model(x := rows(1)), twin(x), rtol=0.01, atol=0.01)
    assert_same(model, twin, rows(50))
    assert counts(faster) == (1, 1)
    before = torch.cuda.memory_allocated()
    offloading.bring_back([model])
    assert torch.cuda.memory_allocated() - before >= size
    faster.update()
    faster.undo()
    assert {*map(type, model.parameters())} == {nn.Parameter}
    assert_close(model.state_dict(), twin.state_dict())


def test_a_patch_of_a_library_is_noticed(monkeypatch):
    from torchvision.ops import misc

    model, x = misc.FrozenBatchNorm2d(2).to(DEVICE), torch.ones(1, 2, 3, 3, device=DEVICE)
    faster = trtrules.accelerate(model, lambda: model(x))
    with monkeypatch.context() as patched:
        patched.setattr(type(model), "forward", lambda self, x: x + 5)
        assert_close(model(x), x + 5)
    assert_close(model(x), x)
    assert counts(faster) == (1, 1)


@pytest.mark.parametrize(
    ("owner", "name"),
    [
        (nn.functional, "linear"),
        (nn.Linear, "forward"),
        (torch, "batch_norm"),
        (torch.Tensor, "tanh"),
    ],
)
def test_a_patch_of_pytorch_is_noticed(owner, name, monkeypatch):
    model, twin, faster = accelerated()
    with monkeypatch.context() as patched:
        own = getattr(owner, name)
        patched.setattr(owner, name, lambda *args: own(*args) + 1)
        assert_same(model, twin, rows(3))
    assert_same(model, twin, rows(3))
    assert counts(faster) == (1, 1)


def test_after_undo_the_target_equals_an_untouched_twin():
    model, twin, faster = accelerated()
    copies = copy.deepcopy(model), pickle.loads(pickle.dumps(model))
    model(rows(2))
    faster.undo()
    assert pickled(model) == pickled(twin) and vars(model).keys() == vars(twin).keys()
    for each in (model, *copies):
        assert_same(each, twin, rows(3))
    assert counts(faster) == (1, 0)


def pickled(model):
    torch.save(model, file := io.BytesIO())
    return repr(model), len(file.getvalue()), [x.tolist() for x in model.state_dict().values()]


class Outer(nn.Module):
    def __init__(self):
        super().__init__()
        self.left, self.right, self.last = Net(), Net(), nn.Linear(3, 3)

    def forward(self, x):
        y = self.left(x)
        return self.last(y * float(y.max()) + self.right.forward(x))


def test_it_goes_down_where_a_module_does_not_convert():
    application = SimpleNamespace(parts={"net": Outer().to(DEVICE).eval()}, unused=Net())
    model, twin = application.parts["net"], copy.deepcopy(application.parts["net"])
    faster = trtrules.accelerate(application, lambda: model(rows(2)))
    assert_same(model, twin, rows(4))
    assert counts(faster) == (2, 0)
    said = str(faster)
    assert "parts.net (Outer)\n  left to PyTorch: " in said and "last" not in said
    assert "parts.net.right (Net)\n  in an engine" in said and "unused" not in said


def test_a_module_that_the_run_makes_is_found():
    def run():
        application.model = getattr(application, "model", None) or Net().to(DEVICE).eval()
        application.model(rows(2))

    faster = trtrules.accelerate(application := SimpleNamespace(), run)
    run()
    assert counts(faster) == (1, 0)


def test_a_module_that_is_no_faster_stays_in_pytorch(monkeypatch):
    monkeypatch.setattr(building, "_measure", lambda variant, *rest: setattr(variant, "speed", 0.5))
    model, _, faster = accelerated()
    assert "forward" not in vars(model) and "0.50 times as fast" in str(faster)


def test_ranges_are_stated_by_module():
    shapes = {"": {"x": {0: torch.export.Dim("rows", max=100)}}}
    model, twin, faster = accelerated(dynamic_shapes=shapes)
    assert_same(model, twin, rows(100))
    assert counts(faster) == (1, 0)
    with pytest.raises(ValueError, match="'nett', and no such module"):
        accelerated(dynamic_shapes={"nett": {}})
    with pytest.raises(ValueError, match="'y', and no such argument"):
        accelerated(dynamic_shapes={"": {"y": None}})


def test_a_range_has_the_least_stride_that_the_model_takes():
    model = nn.Sequential(nn.PixelUnshuffle(4), nn.Conv2d(16, 2, 1)).to(DEVICE)
    seen, fresh = ([torch.ones(1, 1, n, n, device=DEVICE) for n in x] for x in ([32, 64], [44]))
    faster = trtrules.accelerate(model, lambda: [*map(model, seen)], tf32=False)
    assert_close(model(*fresh), copy.deepcopy(model)(*fresh), rtol=0.01, atol=0.01)
    assert counts(faster) == (1, 0)


def test_numbers_that_differ_between_the_calls_vary(monkeypatch):
    verify_on_any_machine(monkeypatch)
    model = Reading(None)
    model.forward = lambda x, step: x * model.weight + step
    faster = trtrules.accelerate(model, lambda: [model(rows(2), step) for step in (2, 3)])
    assert_close(model(x := rows(2), 40), x * 2 + 40)
    assert counts(faster) == (1, 0), faster


def test_misuse_is_named_and_changes_nothing():
    model, _, faster = accelerated()
    with pytest.raises(ValueError, match="accelerated already"):
        trtrules.accelerate(model, lambda: None)
    faster.undo()
    with pytest.raises(ValueError, match="called no module"):
        trtrules.accelerate(model, lambda: None)
    with pytest.raises(TypeError, match="either `run` or `load`"):
        trtrules.accelerate(model)
    with pytest.raises(ZeroDivisionError):
        trtrules.accelerate(model, lambda: len(model(rows(2))) / 0)
    assert not any("forward" in vars(each) for each in model.modules())


def test_saved_engines_serve_another_instance_with_no_tracing(tmp_path, monkeypatch):
    model, twin, faster = accelerated()
    faster.save(path := tmp_path / "engines.pt")
    assert model.first.weight.cpu().numpy().tobytes() not in path.read_bytes()
    monkeypatch.setattr(torch.export, "export", None)
    loaded = trtrules.accelerate(other := copy.deepcopy(twin).train(), load=path)
    assert other.training and not other.eval().training
    old, new = (x.variants[0].converted.root for f in (faster, loaded) for x in f._servers.values())
    new.emitters = old.emitters  # with no GPU, its network is evaluated
    assert_same(other, twin, rows(5))
    assert counts(loaded) == (1, 0)


def test_a_module_is_described_alike_in_processes_with_other_hashes():
    script = """
import torch
from trtrules.accelerating.watching import Watch
torch.manual_seed(0)
model = torch.nn.Linear(2, 2)
model.kinds, model.more = frozenset("abcdefgh"), set("abcdefgh")
print(sorted(x for x in Watch(model, True).description.items() if not x[0].endswith("?")))
"""
    seeds = (os.environ | {"PYTHONHASHSEED": seed} for seed in "12")
    first, second = (subprocess.check_output([sys.executable, "-c", script], env=x) for x in seeds)
    assert first == second and b"kinds" in first


OTHERS = {
    "other values in 'second.bias'": lambda model: model.second.bias.data.add_(1),
    "differs in 'second": swap,
    "differs in 'scale'": CHANGES["scale"],
    "differs in 'norm.eps'": CHANGES["norm.eps"],
}


def test_other_weights_or_another_structure_are_refused_by_name(tmp_path):
    _, twin, faster = accelerated()
    faster.save(path := tmp_path / "engines.pt")
    for said, change in OTHERS.items():
        change(other := copy.deepcopy(twin))
        with pytest.raises(trtrules.ConversionError, match=said):
            trtrules.accelerate(other, load=path)
        assert "forward" not in vars(other)
    path.write_bytes(path.read_bytes()[:-99])
    with pytest.raises(ValueError, match="damaged"):
        trtrules.accelerate(twin, load=path)
