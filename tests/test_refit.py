"""TRTModule.refit."""

import pickle

import pytest
import torch
from support import DEVICE, eager, placed
from test_fallback import twist
from torch import nn

import trtrules
from trtrules.validation.evaluator import runner


class Net(nn.Module):
    """Its first weights are those on which a lowering could most easily specialize."""

    def __init__(self, seed=None, width=8, factor=2, between=torch.relu):
        super().__init__()
        self.factor, self.between = factor, between
        self.convolution = nn.Sequential(nn.Conv2d(3, 8, 3, 2, 1), nn.BatchNorm2d(8), nn.PReLU())
        self.head = nn.Sequential(nn.LayerNorm(8), nn.Linear(8, width), nn.LayerNorm(width))
        self.gain, self.shift = nn.Parameter(torch.ones(())), nn.Parameter(torch.zeros(1))
        self.table = nn.Embedding(5, 8)
        if seed:
            generator = torch.Generator().manual_seed(seed)
            for tensor in filter(torch.is_floating_point, self.state_dict().values()):
                tensor.uniform_(0.1, 1, generator=generator)
        self.eval().to(DEVICE)

    def forward(self, image, ids):
        x = self.convolution(image).mean((2, 3)) * self.gain + self.shift
        return self.head(self.between(x + self.table(ids) * self.gain.exp())) * self.factor


def inputs(batch):
    return placed([torch.randn(batch, 3, 32, 32), torch.arange(batch) % 5])


def refittable(model, **options):
    return trtrules.convert(model, inputs(2), max_batch_size=4, refittable=True, **options)


def assert_is(module, model, tolerance=1e-4):
    given = inputs(3)
    expected = eager(model, given)
    torch.testing.assert_close(runner(module)(*given), expected, rtol=tolerance, atol=tolerance)


@pytest.fixture
def no_build(monkeypatch):
    return lambda: monkeypatch.delattr("trtrules.build.serialization.build")


@pytest.mark.parametrize(
    "options, tolerance",
    [({"tf32": False}, 1e-4), ({"tf32": True}, 2e-2), ({"fp16_mode": True}, 5e-2)],
)
def test_folded_and_split_weights_are_derived_again(options, tolerance, no_build):
    module = refittable(first := Net(), **options)
    assert_is(module, first, tolerance)
    no_build()
    module.refit(second := Net(seed=1))
    assert_is(module, second, tolerance)
    loaded = pickle.loads(pickle.dumps(module))
    loaded.refit(first, inputs(3))
    assert_is(loaded, first, tolerance)
    first.gain.data.zero_()
    assert_is(module, second, tolerance)


@pytest.mark.parametrize("other", [{"width": 9}, {"factor": 3}, {"between": torch.tanh}])
def test_another_structure_is_refused_and_changes_nothing(other):
    module = refittable(first := Net(seed=1), tf32=False)
    with pytest.raises(trtrules.ConversionError, match="another structure"):
        module.refit(Net(seed=2, **other))
    assert_is(module, first)


def test_long_models_and_those_with_ops_in_pytorch_are_refitted(cut_every, no_build):
    cut_every(3)
    module = refittable(Net(between=twist), tf32=False, fallback=True)
    assert max(len(stage.plans) for stage in module._root.segments) > 1
    no_build()
    module.refit(second := Net(seed=1, between=twist))
    assert_is(module, second)


def test_the_errors_say_what_to_do():
    with pytest.raises(RuntimeError, match="refittable=True"):
        trtrules.convert(torch.relu, inputs(1)[:1]).refit(torch.relu)
    module = refittable(Net())
    with pytest.raises(RuntimeError, match="weights as inputs"):
        module.save_engine("never written")
    with pytest.raises(TypeError, match="torch.int64"):
        module.refit(Net(), [inputs(2)[0], torch.ones(2)])
