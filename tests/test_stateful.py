"""convert(..., stateful=True)."""

import collections
import copy
import io
import pickle

import pytest
import torch
from support import DEVICE, layer_kinds
from torch import nn

import trtrules
from trtrules.validation.evaluator import runner
from trtrules.validation.judge import exact_float32


def zeros(*shape, **options):
    return torch.zeros(*shape, device=DEVICE, **options)


def frames(count, *shape):
    return torch.randn(count, *shape, generator=torch.Generator().manual_seed(1)).to(DEVICE)


def stateful(model, inputs, *shapes, **options):
    return trtrules.convert(model, inputs, *shapes, tf32=False, stateful=True, **options)


def assert_same_calls(module, model, inputs):
    for x in inputs:
        with torch.no_grad(), exact_float32():
            torch.testing.assert_close(runner(module)(x), model(x), rtol=1e-4, atol=1e-5)


def reloaded(module):
    """With no GPU the networks are handed on too, since only they can be evaluated."""
    torch.save(module.state_dict(), file := io.BytesIO())
    loaded = trtrules.TRTModule()
    loaded.load_state_dict(torch.load(io.BytesIO(file.getvalue())))
    loaded._root.emitters = module._root.emitters
    return loaded


class History(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("frames", torch.ones(4, 3))

    def forward(self, frame):
        self.frames = torch.cat([frame, self.frames[:-1]])
        return self.frames.mean(0)


class Streaming(nn.Module):
    def __init__(self):
        super().__init__()
        self.lstm = nn.LSTM(3, 5, num_layers=2)
        self.register_buffer("h", torch.zeros(2, 5))
        self.register_buffer("c", torch.zeros(2, 5))

    def forward(self, x):
        y, (h, self.c) = self.lstm(x, (self.h, self.c))
        self.h.copy_(h)
        return y


@pytest.mark.parametrize("kind", [History, Streaming])
def test_state_lasts_is_reset_and_is_saved(kind):
    model, inputs = kind().to(DEVICE), frames(100, 1, 3)
    first = copy.deepcopy(model)
    module = stateful(model, [zeros(1, 3)])
    torch.testing.assert_close(model.state_dict(), first.state_dict(), rtol=0, atol=0)
    assert_same_calls(module, model, inputs[:50])
    loaded, midway = reloaded(module), copy.deepcopy(model)
    assert_same_calls(module, model, inputs[50:])
    assert_same_calls(loaded, midway, inputs[50:])
    for each in (module, loaded):
        each.reset_state()
        assert_same_calls(each, copy.deepcopy(first), inputs)


@pytest.mark.parametrize("kind", [nn.BatchNorm1d, nn.InstanceNorm1d])
def test_a_norm_in_training_mode_updates_its_statistics(kind):
    norm = kind(3, track_running_stats=True).to(DEVICE)
    model = Holding(lambda self, x: self.held(x).sum() + self.held.running_var, lambda: norm)
    with pytest.raises(trtrules.ConversionError, match=r"stateful=True.*\.eval\(\)"):
        trtrules.convert(model, [zeros(2, 3, 4)])
    assert_same_calls(stateful(model, [zeros(2, 3, 4)]), model, frames(4, 2, 3, 4))


def test_without_the_option_the_refusal_names_it():
    with pytest.raises(trtrules.ConversionError, match="'frames'.*stateful=True"):
        trtrules.convert(History().to(DEVICE), [zeros(1, 3)])


class Holding(nn.Module):
    def __init__(self, step, held):
        super().__init__()
        self.step, self.held = step, held()

    def forward(self, x):
        return self.step(self, x)


def pair(self, x):
    self.held = self.held[1], self.held[0] + x.sum(0)
    return self.held[0] * x


def rotated(self, x):
    self.held = [*self.held[1:], x.mean(0)]
    return self.held[0] + x


def appended(self, x):
    self.held.append(x.mean(0))
    return self.held[0] + x


def by_key(self, x):
    self.held["calls"] += 1
    self.held["sum"] = self.held["sum"] + x.sum(0)
    return self.held["sum"] / self.held["calls"]


def through_data(self, x):
    self.held.data.mul_(0.5).add_(x.sum(0))
    return self.held


def data_assigned(self, x):
    self.held.data = self.held * 0.5 + x.sum(0)
    return self.held + 1


def through_a_view(self, x):
    self.held[1:].add_(x.sum(0)[:2])
    return self.held * 2


def on_one_path(self, x):
    if len(x) > 5:
        self.held += 1
    return x + self.held


def in_a_tuple(self, x):
    self.held[0].add_(x.sum(0))
    return self.held[0] + self.held[1]


def rotating(self, x):
    self.held = self.held * torch.polar(torch.ones_like(x[0]), x[0])
    return self.held.real


KEPT = {
    pair: lambda: (zeros(3),) * 2,
    rotated: lambda: [zeros(3)] * 3,
    appended: lambda: collections.deque([zeros(3)] * 2, maxlen=2),
    by_key: lambda: {"calls": zeros((), dtype=torch.int16), "sum": zeros(3)},
    through_data: lambda: nn.Parameter(zeros(3)),
    data_assigned: lambda: zeros(3),
    through_a_view: lambda: zeros(3),
    on_one_path: lambda: zeros(3),
    in_a_tuple: lambda: (zeros(3),) * 2,
    rotating: lambda: zeros(3, dtype=torch.complex64) + 1,
}


@pytest.mark.parametrize("step", KEPT, ids=lambda step: step.__name__)
def test_state_is_kept_wherever_it_lies(step):
    model = Holding(step, KEPT[step])
    module = stateful(model, [zeros(2, 3)], [(1, 3)], None, [(8, 3)])
    assert_same_calls(module, model, [frames(rows, 3) for rows in (2, 7, 1, 8, 3, 3)])


def growing(self, x):
    self.held = torch.cat([self.held, x])
    return self.held.sum(0)


def counting(self, x):
    self.held += 1
    return x * self.held


def starting_empty(self, x):
    self.held = x.sum(0) if self.held is None else self.held + x.sum(0)
    return self.held


def aliased(self, x):
    self.held[0].add_(x.sum(0))
    return self.held[1] * 1


def aliased_later(self, x):
    self.held[0].add_(x.sum(0))
    result = self.held[1] * 1
    self.held[1] = self.held[0]
    return result


REFUSED = {
    growing: (lambda: zeros(1, 3), "'held'.*never changes its shape"),
    counting: (int, "'held'.*keeps a tensor"),
    starting_empty: (lambda: None, "'held'.*exists beforehand"),
    aliased: (lambda: [whole := zeros(3), whole[1:]], r"'held\[.\]' and 'held\[.\]' share"),
    aliased_later: (lambda: [zeros(3), zeros(3)], "at call 2.*share memory"),
}


@pytest.mark.parametrize("step", REFUSED, ids=lambda step: step.__name__)
def test_state_that_cannot_be_kept_is_refused(step):
    held, cause = REFUSED[step]
    with pytest.raises(trtrules.ConversionError, match=cause):
        stateful(Holding(step, held), [zeros(2, 3)])


def scaled_in_place(x, y):
    x[1:].mul_(y[1:])
    return x.sum()


def test_writes_reach_the_callers_tensors():
    x, y = frames(2, 4, 3)
    module = stateful(scaled_in_place, [zeros(4, 3), zeros(4, 3)])
    assert module.output_names == ["output_0", "new.input_0"]
    expected, given, before = x.clone(), x.t().contiguous().t(), y.clone()
    torch.testing.assert_close(runner(module)(given, y), scaled_in_place(expected, y))
    assert torch.equal(given, expected) and torch.equal(y, before)
    with pytest.raises(ValueError, match="share memory"):
        runner(module)(given, given)
    assert torch.equal(given, expected)


def test_a_refused_call_leaves_the_state_and_a_copy_has_its_own():
    model = History().to(DEVICE)
    module = stateful(model, [zeros(1, 3)])
    with pytest.raises(ValueError, match="has shape"):
        runner(module)(zeros(2, 3))
    twin = pickle.loads(pickle.dumps(module))
    assert_same_calls(module, model, frames(3, 1, 3))
    assert torch.equal(twin._converted.state.present[0], torch.ones(4, 3))


class Cached(nn.Module):
    def __init__(self, write, layers=1):
        super().__init__()
        self.write = write
        self.caches = [zeros(2, 3, 16, 8) for _ in range(layers)]
        self.register_buffer("length", zeros((), dtype=torch.int64))

    def forward(self, x):
        positions = torch.arange(x.shape[2], device=x.device) + self.length
        self.length += x.shape[2]
        for cache in self.caches:
            self.write(cache, positions, x.tanh())
            x = (x @ cache.mT).softmax(-1) @ cache + x
        return x


def copied(cache, positions, rows):
    cache.index_copy_(2, positions, rows)


def assigned(cache, positions, rows):
    cache[:, :, positions] = rows


@pytest.mark.parametrize(
    "write, most, in_place",
    [
        (copied, 4, 1),
        (assigned, 1, 1),
        (assigned, 4, 0),  # its positions may count from the end
        (lambda cache, positions, rows: copied(cache, positions.flip(0), rows), 4, 0),
        (lambda cache, positions, rows: copied(cache, positions, rows + cache[:, :, :1]), 1, 0),
    ],
)
def test_a_cache_is_written_in_place_where_that_is_right(write, most, in_place):
    model = Cached(write)
    module = stateful(model, [zeros(2, 3, 1, 8)], None, None, [(2, 3, most, 8)])
    for_any_length = module._root.paths[-1][1] if most > 1 else module._root
    assert layer_kinds(for_any_length)["KV_CACHE_UPDATE"] == in_place
    assert_same_calls(module, model, [frames(2, 3, count, 8) for count in (most, 1, most, 1)])


def test_a_long_models_caches_are_written_by_the_engines_that_compute_them(cut_every):
    cut_every(6)
    model = Cached(copied, layers=4)
    module = stateful(model, [zeros(2, 3, 1, 8)])
    assert len(module._root.plans) > 2 and len(module._root.interface.overwritten) == 4
    assert_same_calls(module, model, frames(5, 2, 3, 1, 8))


@pytest.mark.gpu
def test_a_stateful_call_is_replayed_as_a_graph_with_no_copy_of_its_cache():
    model = Cached(copied, layers=4)
    module = stateful(model, [zeros(2, 3, 1, 8)])
    assert_same_calls(module, model, frames(16, 2, 3, 1, 8))
    for _ in range(100):
        module.reset_state()  # or the cache would be full
        module(zeros(2, 3, 1, 8))
    replays = module._root.executor._replays.values()
    assert replays and all(replay.inputs.keys() <= {0} for replay in replays)


class Projected(nn.Module):
    def __init__(self):
        super().__init__()
        self.project = nn.Linear(1024, 1024, dtype=torch.bfloat16)
        self.register_buffer("total", torch.zeros(1024))

    def forward(self, x):
        return self.total.add_(self.project(x).float().sum(0)) * 1


@pytest.mark.parametrize("refittable", [False, True])
def test_a_step_has_an_engine_of_its_own_that_shares_the_weights(refittable, tmp_path):
    model, shapes = Projected().to(DEVICE), (None, None, [(4, 1024)])
    example = [zeros(1, 1024).bfloat16()]
    module = trtrules.convert(model, example, *shapes, stateful=True, refittable=refittable)
    saved = module.state_dict()
    assert saved["engine"].nbytes < 1.5 * model.project.weight.nbytes
    (loaded := trtrules.TRTModule()).load_state_dict(saved)
    step, prompt = (path.weights.values() for _, path in loaded._root.paths)
    assert max(step, key=torch.numel) is max(prompt, key=torch.numel)
    run = runner(module)
    for rows in (3, 1, 1, 4, 1):
        x = torch.randn(rows, 1024, device=DEVICE).bfloat16()
        with torch.no_grad():
            torch.testing.assert_close(run(x), model(x), rtol=0, atol=0.1)
    with pytest.raises(RuntimeError, match="single_engine=True"):
        module.save_engine(tmp_path / "step.engine")
    assert trtrules.convert(model, example, *shapes, stateful=True, single_engine=True).network


@pytest.mark.gpu
def test_a_new_cache_takes_over_the_graph_of_the_last(monkeypatch):
    monkeypatch.setattr("trtrules.runtime.executor.COPY_LAUNCH", 0)

    def model(x, cache, place):
        return x @ cache.index_copy_(2, place, x).mT

    module = stateful(model, [zeros(2, 3, 1, 8), zeros(2, 3, 16, 8), zeros(1).long()])
    for cache in frames(3, 2, 3, 16, 8):
        twin = cache.clone()
        for x, place in zip(frames(12, 2, 3, 1, 8), torch.arange(12, device=DEVICE).split(1)):
            torch.testing.assert_close(module(x, cache, place), model(x, twin, place))
        assert torch.equal(cache, twin) and len(module._root.executor._replays) == 1
