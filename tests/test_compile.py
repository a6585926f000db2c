"""torch.compile(model, backend="trtrules")."""

import copy
import gc
import logging
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from support import DEVICE
from test_fallback import twist
from torch import nn
from torch.nn import functional as F
from torch.utils.checkpoint import checkpoint

import trtrules
from trtrules.errors import EngineFault
from trtrules.frontends.dynamo import compiled as host
from trtrules.validation.evaluator import evaluated
from trtrules.validation.judge import exact_float32
from trtrules.verify import accuracy, engine_check


@pytest.fixture(autouse=True)
def builds(monkeypatch):
    """The variants that have been built."""
    made, variant_for = [], host.variant_for
    monkeypatch.setattr(host, "variant_for", lambda *a: made.append(variant_for(*a)) or made[-1])
    torch.compiler.reset()
    with evaluated(), exact_float32(), torch.no_grad():
        yield made


@pytest.fixture
def log(caplog):
    caplog.set_level(logging.WARNING, "trtrules")
    return lambda: [record.getMessage() for record in caplog.records if record.name == "trtrules"]


def compiled(model, dynamic=None, **options):
    return torch.compile(model, backend="trtrules", dynamic=dynamic, options=options or None)


def randn(*shape):
    return torch.randn(*shape, device=DEVICE)


def assert_right(run, model, *inputs):
    mine, theirs = copy.deepcopy(inputs), copy.deepcopy(inputs)
    torch.testing.assert_close(run(*mine), model(*theirs), rtol=1e-4, atol=1e-5)
    torch.testing.assert_close(mine, theirs, rtol=1e-4, atol=1e-5)


def net():
    model = nn.Sequential(nn.Conv1d(4, 4, 1), nn.BatchNorm1d(4), nn.ReLU(), nn.Linear(3, 2))
    return model.eval().to(DEVICE)


def test_the_backend_is_found_with_no_import():
    code = "import torch; x = torch.ones(2); "
    code += "assert torch.compile(lambda x: x + 1, backend='trtrules')(x).tolist() == [2, 2]"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0 and "none of its inputs is on a GPU" in done.stderr


def test_a_tensor_that_is_pinned_by_its_address_is_read_and_written_at_each_call(builds, log):
    gain, total = randn(3), torch.zeros(3, device=DEVICE)
    for tensor in (gain, total):
        torch._dynamo.mark_static_address(tensor, guard=True)
    run, expected = compiled(lambda x: total.add_(x * gain) * 2), total.clone()
    for _ in range(3):
        expected += (x := randn(3)) * gain.normal_()
        torch.testing.assert_close((run(x), total), (expected * 2, expected))
    assert len(builds) == 1 and log() == []


def test_python_that_export_cannot_take_runs_between_engines(builds, log):
    def model(x):
        y = x.exp() - 2
        return y.sin() if y.sum() > 0 else twist(y).cos()

    run = compiled(model)
    for x in (randn(3) + 5, randn(3) - 5, randn(3) - 5):
        assert_right(run, model, x)
    assert len(builds) == 3
    assert len(log()) == 1 and "left to PyTorch: fallback_tests.twist" in log()[0]


def test_sizes_and_ints_stay_dynamic_and_the_range_grows(builds, log):
    def model(x, y, count):
        return (x @ x.t()).view(-1) * count + y[1:].sum(), x.shape[0] * count

    run = compiled(model, dynamic=True)
    for rows, count in ((3, 5), (2, 7), (8, 2)):
        assert_right(run, model, randn(rows, 11), randn(rows + 1), count)
    assert len(builds) == 1
    for rows, count in ((200, 5), (3, -4), (3, -5), (150, 2)):
        assert_right(run, model, randn(rows, 11), randn(rows + 1), count)
    assert len(builds) == 4 and log() == []


def test_an_engine_that_is_wrong_over_its_range_is_built_for_one_shape(builds, log, monkeypatch):
    def check(engines, *_):
        if any(port.min_shape != port.max_shape for port in engines.interface.inputs):
            raise EngineFault("it is far off", "wrong")
        return [None]

    monkeypatch.setattr(engine_check, "can_run", lambda: True)
    monkeypatch.setattr(engine_check, "check", check)
    monkeypatch.setattr(accuracy, "is_bounded", lambda options: False)
    run = compiled(torch.sin, dynamic=True, mend_seconds=0)
    for length in (3, 5, 3):
        assert_right(run, torch.sin, randn(length))
    assert len(builds) == 2 and log() == []


def test_tensors_of_one_shape_may_part_later(builds):
    def model(x, y):
        return x.sum() + y

    run = compiled(model, dynamic=True)
    for sizes in ((3, 3), (5, 5), (4, 6), (7, 2), (8, 8)):
        assert_right(run, model, *map(randn, sizes))
    assert len(builds) == 2


def test_a_float_is_frozen_until_it_has_changed_too_often(builds):
    def model(x, gain):
        return (x.exp() * gain).sin()

    run = compiled(model, dynamic=True)
    for gain in (0.5, 0.5, 1.5, 2.5, 3.5, 4.5):
        assert_right(run, model, randn(3), gain)
    assert len(builds) == 3


WRITES = {
    "in_place": lambda weight: weight.mul_(2),
    "through_data": lambda weight: weight.data.add_(1),
    "new_data": lambda weight: setattr(weight, "data", weight * 3),
    "one_element": lambda weight: weight.data.view(-1)[5].zero_(),
}


@pytest.mark.parametrize("write", WRITES)
def test_a_weight_is_read_at_each_call(write, builds, log):
    run = compiled(model := net())
    for _ in range(12):  # long enough for a CUDA graph
        assert_right(run, model, randn(2, 4, 3))
    WRITES[write](model[0].weight)
    assert_right(run, model, randn(2, 4, 3))
    interface = builds[0].module._root.interface
    assert len(builds) == 1 and len(interface.pinned) == len(interface.inputs) - 1 == 8
    assert log() == []


@pytest.mark.parametrize("write", ["in_place", "new_data"])
def test_a_frozen_weight_is_built_in_again_when_it_changes(write, builds):
    run = compiled(model := net(), freezing=True)
    for _ in range(2):
        assert_right(run, model, randn(2, 4, 3))
    assert len(builds) == 1 and builds[0].module.input_names == ["input_0"]
    WRITES[write](model[0].weight)
    assert_right(run, model, randn(2, 4, 3))
    assert len(builds) == 2


@pytest.mark.parametrize("freezing", [False, True])
def test_the_users_tensors_are_left_alone(freezing):
    compiled(model := net(), freezing=freezing)(x := randn(2, 4, 3))
    for tensor in (model[1].running_mean, model[0].bias.data, x):
        assert tensor.resize_(64).fill_(2).sum() == 128


def test_a_buffer_may_be_written_through_an_input():
    class Model(nn.Module):
        def __init__(self):
            super().__init__()
            self.register_buffer("h", torch.ones(3))

        def forward(self, x):
            return x.mul_(2) + self.h

    model, twin = Model().to(DEVICE), Model().to(DEVICE)
    (run := compiled(model))(randn(3))
    torch.testing.assert_close(run(model.h[:]), twin(twin.h[:]))
    assert_right(run, twin, randn(3))


def test_a_frozen_instance_is_not_taken_for_a_dead_one():
    run = compiled(lambda model, x: model(x), freezing=True)
    for _ in range(4):
        model, x = nn.Linear(3, 3).to(DEVICE), randn(3)
        torch.testing.assert_close(run(model, x), model(x), rtol=1e-4, atol=1e-5)
        del model
        gc.collect()


class Counter(nn.Module):
    def __init__(self):
        super().__init__()
        self.table = nn.Embedding(5, 3)
        self.register_buffer("calls", torch.zeros(()))

    def forward(self, ids, total):
        self.calls += 1
        rows = self.table(ids)
        return total.add_(1) + rows


@pytest.mark.parametrize("is_first", [False, True])
def test_a_failed_check_raises_and_changes_nothing(is_first, builds, log):
    model = Counter().to(DEVICE)
    run, total = compiled(twin := copy.deepcopy(model)), torch.zeros(3, device=DEVICE)
    good, bad = torch.tensor([[1, 4], [1, 5]], device=DEVICE).unbind()
    if not is_first:
        assert_right(run, model, good, total)
    with pytest.raises(IndexError):
        run(bad, total)
    assert not total.any() and twin.calls == model.calls
    assert_right(run, model, good, total)
    assert len(builds) == 1 and log() == []


def test_the_checks_can_be_left_out(builds):
    table = nn.Embedding(5, 3).to(DEVICE)
    assert_right(compiled(table, check_values=False), table, torch.tensor([1, 4], device=DEVICE))
    assert builds[0].module._root.interface.checks == []


def test_a_shape_at_which_the_model_raises_gets_no_answer():
    def unet(x):
        return x + F.interpolate(F.max_pool2d(x, 2), scale_factor=2)

    run = compiled(unet, dynamic=True)
    assert_right(run, unet, randn(2, 3, 8, 8))
    with pytest.raises(RuntimeError):
        run(randn(2, 3, 9, 9))
    assert_right(run, unet, randn(2, 3, 10, 10))


@pytest.mark.parametrize("options", [{}, {"norm_first": True, "activation": F.gelu}])
@pytest.mark.parametrize("masked", [False, True])
def test_the_fused_kernels_of_transformers_become_layers(options, masked, builds, log):
    layer = nn.TransformerEncoderLayer(8, 2, 16, batch_first=True, **options).eval().to(DEVICE)

    def model(x, padding):
        y = layer(x, src_key_padding_mask=padding)
        return layer.self_attn(y, y, y, key_padding_mask=padding)

    padding = torch.arange(10, device=DEVICE).view(2, 5) > 7
    assert_right(compiled(model), model, randn(2, 5, 8), padding if masked else None)
    assert len(builds) == 1 and log() == []


def test_autocast_and_checkpoints_within_a_graph_get_an_engine(builds, log):
    def model(x):
        with torch.autocast(DEVICE, torch.bfloat16):
            y = x @ x
        return checkpoint(lambda t: t @ t, y.float() / 3, use_reentrant=False), y

    assert_right(compiled(model), model, torch.arange(4.0, device=DEVICE).view(2, 2))
    assert len(builds) == 1 and log() == []


def test_threads_may_meet_new_shapes_at_once():
    run = compiled(model := net())
    with ThreadPoolExecutor(3) as pool:
        check = torch.no_grad()(lambda rows: assert_right(run, model, randn(rows, 4, 3)))
        assert len(list(pool.map(check, (2, 3, 4, 5)))) == 4


@pytest.mark.parametrize(("freezing", "count"), [(False, 1), (True, 5)])
def test_each_instance_is_right_and_many_share_one_engine(freezing, count, builds):
    models, run = [net() for _ in range(8)], compiled(lambda model, x: model(x), freezing=freezing)
    for model in models * 2:
        x = randn(2, 4, 3)
        torch.testing.assert_close(run(model, x), model(x), rtol=1e-4, atol=1e-5)
    assert len(builds) == count


def test_writes_reach_inputs_and_buffers(builds, log):
    class Model(nn.Module):
        def __init__(self):
            super().__init__()
            self.register_buffer("total", torch.zeros(3))
            self.last = torch.zeros(3, device=DEVICE)

        def forward(self, x):
            self.total.data.add_(x.sum(0))
            x[0] += self.last
            self.last = x.mean(0)
            return x * self.total

    model = Model().to(DEVICE)
    run = compiled(twin := copy.deepcopy(model))
    for _ in range(6):
        assert_right(run, model, randn(2, 3))
    torch.testing.assert_close(twin.total, model.total)
    assert len(builds) == 1 and log() == []


def test_inputs_that_share_written_memory_run_in_pytorch(log):
    def model(x, y):
        x.add_(1)
        return y * 2

    run, x = compiled(model), torch.zeros(4, device=DEVICE)
    assert run(x[:3], torch.zeros(3, device=DEVICE)).tolist() == [0, 0, 0]
    assert run(x[:3], x[1:]).tolist() == [4, 4, 0] and "share memory" in log()[0]


@pytest.mark.parametrize("dynamic", [False, True])
def test_results_keep_their_strides_and_stay_views(dynamic, builds, log):
    def model(x):
        y, view, turned = x.exp(), x[1:].t(), x.t() * 2
        part = y[:, 1]
        torch._dynamo.graph_break()
        part.zero_(), view.mul_(3)
        return y, turned.t().view(-1)

    run = compiled(model, dynamic)
    for rows in (3, 5):
        assert_right(run, model, randn(rows, 4))
    assert builds and log() == []


def test_a_loop_with_fake_quantization_is_one_graph(builds, log):
    def model(x, scales, zeros):
        for _ in range(2):
            x = torch.fake_quantize_per_tensor_affine(x * 2, 0.25, 0, -128, 127)
            x = torch.fake_quantize_per_channel_affine(x, scales, zeros, 0, -128, 127)
        return x

    scales = torch.tensor([0.5, 0.125], device=DEVICE)
    assert_right(compiled(model), model, randn(2, 5), scales, torch.zeros_like(scales).int())
    assert len(builds) == 1 and log() == []


def test_a_call_that_needs_gradients_runs_in_pytorch(builds, log):
    run, x = compiled(model := net()), randn(2, 4, 3)
    with torch.enable_grad():
        found, expected = (torch.autograd.grad(f(x).sum(), model[0].weight) for f in (run, model))
    torch.testing.assert_close(found, expected)
    assert builds == [] and "needs gradients" in log()[0]
    with torch.inference_mode():
        assert_right(run, model, x)
    assert len(builds) == 1


def test_a_function_that_turns_gradients_off_itself_gets_an_engine(builds):
    model = net()
    with torch.enable_grad():
        assert_right(compiled(torch.no_grad()(lambda x: model(x))), model, randn(2, 4, 3))
        assert torch.is_grad_enabled() and len(builds) == 1
        assert not compiled(torch.no_grad()(lambda x: model(x)))(randn(2, 4, 3)).requires_grad


def test_it_takes_the_options_of_convert(builds):
    def model(x):
        return (x.double() + 1).float()

    assert_right(compiled(model, truncate_double=True), model, randn(3))
    assert builds[0].module.left_to_pytorch == []
    with pytest.raises(trtrules.ConversionError, match="no float64"):
        compiled(model, fallback=False)(randn(3))
    with pytest.raises(Exception, match="no option 'min_shapes'"):
        compiled(model, min_shapes=[])(randn(3))


@pytest.mark.parametrize("backend", ["eager", "trtrules"])
def test_a_module_can_be_called_within_a_compiled_function(backend):
    module = trtrules.convert(torch.tanh, [randn(3)], [(1,)], None, [(9,)])
    run = torch.compile(lambda x: module(x * 2) + 1, backend=backend)
    for size in (3, 5, 7):
        assert_right(run, lambda x: (x * 2).tanh() + 1, randn(size))
