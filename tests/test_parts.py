"""A long model is built as several engines. Here short ones are cut as if they were long."""

import copy

import pytest
import torch
from models import MODELS
from support import DEVICE, assert_right, placed
from test_models import assert_matches
from torch import nn

import trtrules
from trtrules.build import serialization
from trtrules.cli.conformance import DTYPES
from trtrules.ir import cuts
from trtrules.ir.sizes import Atom, from_atom, larger, never_shrinks
from trtrules.validation.evaluator import runner

X = torch.randn(4, 8)


def steps(x, count=6):
    for step in range(count):
        x = (x + step).flip(1)
    return x


def in_parts(model, inputs, *shapes, **options):
    module = trtrules.convert(model, placed(inputs), *shapes, tf32=False, **options)
    assert len(module._root.plans) > 1
    return module


def between(module):
    """The tensors that go from one engine to another."""
    networks = [emitter.network for emitter in module._root.emitters[:-1]]
    return [net.get_output(slot) for net in networks for slot in range(net.num_outputs)]


def test_only_a_long_model_is_cut():
    def model(x):
        for _ in range(cuts.MOST_OPS // 2 + 1):
            x = x * 3 + 1
        return x

    assert_right(runner(in_parts(model, [X.int()])), model, [(X * 9).int()])
    assert trtrules.convert(steps, placed([X])).network.num_outputs == 1


def test_few_ops_of_many_layers_are_cut_too(monkeypatch):
    monkeypatch.setattr(cuts, "MOST_LAYERS", 20)
    monkeypatch.setattr(cuts, "PART_LAYERS", 10)

    def model(x):
        return x.sort(0).values.sort(1).values.sort(0, descending=True).values.sort(1).values

    assert_right(runner(in_parts(model, [X])), model, [X.flip(0) * 2])


@pytest.mark.parametrize("name", ["gpt2", "llama_bf16", "mobilenet_v3_small"])
@pytest.mark.slow
def test_a_model_matches_over_its_range(name, cut_every):
    cut_every(20)
    assert_matches(*MODELS[name]())


@pytest.mark.parametrize("dtype", [getattr(torch, name) for name in DTYPES], ids=str)
def test_each_dtype_crosses(dtype, cut_every):
    def model(x):
        y = x + x
        z = (y * x).flip(1) + y
        return z.flip(0), y, x, x.shape[0]

    cut_every(1)
    example, other = (torch.randint(-100, 100, (rows, 8)).to(dtype) for rows in (2, 3))
    assert_right(runner(in_parts(model, [example], max_batch_size=4)), model, [other])


def test_an_early_product_that_needs_no_layer_to_be_an_output_crosses(cut_every):
    weight = torch.randint(-2, 3, (8, 256)).to(DEVICE, torch.bfloat16)

    def model(x):
        return x @ weight, steps(x)

    cut_every(2)
    example, other = torch.randint(-2, 3, (2, 256, 8)).bfloat16()
    assert_right(runner(in_parts(model, [example])), model, [other])


def test_a_cut_falls_where_the_fewest_bytes_cross(cut_every):
    def model(x):
        for _ in range(4):
            x = (x[:, None] * x).sin().sum(1)
        return x

    cut_every(4)
    module = in_parts(model, [X])
    assert {tuple(tensor.shape) for tensor in between(module)} == {(4, 8)}
    assert_right(runner(module), model, [X / 2], accumulates=True)


def test_derived_sizes_cross_unless_they_can_shrink(cut_every):
    def model(x, unused):
        halved = steps(x[::2], 2)
        rest = steps(halved.sum(0) + torch.ones(10 - x.shape[0], 1, device=DEVICE), 3)
        return steps(rest.sum(0) + x + torch.arange(x.shape[0], device=DEVICE)[:, None], 2)

    cut_every(1)
    run = runner(in_parts(model, [X, X], [(3, 8), (4, 8)], None, [(8, 8), (4, 8)]))
    for rows in (3, 5, 8):
        assert_right(run, model, [torch.randn(rows, 8), X], accumulates=True)


def test_which_sizes_never_shrink():
    n, m = (from_atom(Atom(name, 1, 9, "axis", (None, 0))) for name in "nm")
    assert all(map(never_shrinks, [3, n, n * m - 1, (n - 1) // 2 + 1, larger(n, m)]))
    assert not any(map(never_shrinks, [10 - n, n % 2, n - m, 20 // n, n // m]))


class Recurrent(nn.Module):
    def __init__(self):
        super().__init__()
        self.lstm = nn.LSTM(8, 8, num_layers=2)

    def forward(self, x):
        return steps(self.lstm(steps(x, 1))[0], 1)


def test_a_loop_is_not_divided(cut_every):
    model = Recurrent().to(DEVICE).eval()
    cut_every(1)
    run = runner(in_parts(model, [X], [(2, 8)], None, [(6, 8)]))
    assert_right(run, model, [torch.randn(5, 8)], accumulates=True)


def test_it_is_saved_and_loaded(cut_every):
    cut_every(2)
    module, loaded = in_parts(steps, [X]), trtrules.TRTModule()
    loaded.load_state_dict(module.state_dict())
    for other in (loaded, copy.deepcopy(module)):
        torch.testing.assert_close(other._root.plans, module._root.plans, rtol=0, atol=0)
        if DEVICE == "cuda":
            assert_right(other, steps, [X + 1])


def test_one_engine_must_be_asked_for(cut_every, tmp_path):
    cut_every(2)
    module, path = in_parts(steps, [X]), tmp_path / "model.engine"
    assert module.network is None
    for ask in (lambda: module.engine, lambda: module.save_engine(path)):
        with pytest.raises(RuntimeError, match="single_engine=True"):
            ask()
    assert not path.exists()
    trtrules.convert(steps, placed([X]), single_engine=True).save_engine(path)
    assert path.stat().st_size


def test_only_the_part_that_changed_is_built_again(cut_every, monkeypatch, tmp_path):
    monkeypatch.setenv("TRTRULES_CACHE", str(tmp_path))
    cut_every(2)
    in_parts(lambda x: steps(x) * 2, [X])
    made, real = [], serialization.build
    monkeypatch.setattr(serialization, "build", lambda *args: made.append(args) or real(*args))
    model = lambda x: steps(x) * 3  # noqa: E731
    assert_right(runner(in_parts(model, [X])), model, [X + 1])
    assert len(made) == 1
