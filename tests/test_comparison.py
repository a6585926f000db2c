"""`trtrules.compare`. With no GPU, the twins' layers are evaluated."""

import pytest
import torch
from support import DEVICE, placed
from torch import nn

import trtrules
from trtrules import comparison
from trtrules.validation.evaluator import evaluated, runner


class Apply(nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, x):
        return self.function(x)


class Cache(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(16, 16)
        self.register_buffer("rows", torch.zeros(1, 2, 8, 16))
        self.register_buffer("at", torch.zeros((), dtype=torch.int64))

    def forward(self, x):
        places = self.at + torch.arange(x.shape[2], device=x.device)
        self.rows.index_copy_(2, places, self.fc(x))
        self.at += x.shape[2]
        return self.rows.sum(2)


def sample(*shape):
    torch.manual_seed(0)
    return placed(torch.randn(shape or (4, 16)))


def compare(model, x, **options):
    with evaluated():
        return trtrules.compare(model.to(DEVICE), [x], **options)


def nested():
    torch.manual_seed(0)
    return nn.Sequential(nn.Tanh(), nn.Sequential(nn.Linear(16, 16), nn.ReLU()), nn.Linear(16, 4))


def test_error_shows_where_it_enters_and_ends_as_the_engines():
    model, x = nested(), sample()
    found = compare(model, x, fp16_mode=True)
    errors = found.by_module
    assert [*errors] == ["0", "1.0", "1.1", "1", "2", ""]
    assert errors["0"] < 1e-5 < errors["1.0"] < 1e-2
    actual = runner(trtrules.convert(model, [x], fp16_mode=True))(x)
    expected = model(x).detach()
    assert errors[""] == pytest.approx(float((actual - expected).norm() / expected.norm()), rel=0.5)
    assert "(model)" in str(found) and ">1.0</td>" in found._repr_html_()


def test_many_results_are_spread_over_twins(monkeypatch):
    whole, counts, own = compare(nested(), sample(), tf32=False), [], comparison.exposing
    monkeypatch.setattr(comparison, "MOST_BYTES", 2 * sample().nbytes)
    monkeypatch.setattr(comparison, "exposing", lambda *x: counts.append(len(x[1])) or own(*x))
    spread = compare(nested(), sample(), tf32=False)
    assert counts == [2, 2] and spread.by_module == pytest.approx(whole.by_module, abs=1e-5)


def test_error_is_carried_through_pytorchs_steps():
    model = nn.Sequential(nn.Linear(16, 16), Apply(lambda x: x.double().sin().float()), nn.Tanh())
    errors = compare(model, sample(), fallback=True, fp16_mode=True).by_module
    assert [*errors] == ["0", "2", ""] and 1e-5 < errors["2"] < 1e-2


@pytest.mark.gpu
def test_quantization_counts_as_error():
    errors = compare(nested(), sample(), int8_mode=True, unquantized=["1.0"]).by_module
    assert errors["1"] < 1e-3 < errors["2"] < 0.1


@pytest.mark.parametrize("most_bytes", [1, comparison.MOST_BYTES])
def test_a_stateful_model_is_left_as_it_was(most_bytes, monkeypatch):
    monkeypatch.setattr(comparison, "MOST_BYTES", most_bytes)
    model, shapes = Cache(), {"min_shapes": [(1, 2, 1, 16)], "max_shapes": [(1, 2, 4, 16)]}
    errors = compare(model, sample(1, 2, 3, 16), stateful=True, tf32=False, **shapes).by_module
    assert [*errors] == ["fc", ""] and max(errors.values()) < 1e-5
    assert model.at == 0 and not model.rows.any()


def test_results_of_any_kind_and_the_examples_path():
    steps = [
        lambda x: x.sin() if len(x) > 2 else x.cos(),
        lambda x: x[x > 0],
        lambda x: x > 0.5,
        lambda x: x.sum(),
    ]
    errors = compare(nn.Sequential(*map(Apply, steps)), sample(), max_batch_size=8).by_module
    assert [*errors] == ["0", "1", "2", "3", ""] and max(errors.values()) < 1e-5


def test_what_convert_refuses_is_refused():
    with pytest.raises(trtrules.ConversionError, match="float64"):
        compare(Apply(lambda x: x.double() + 1), sample())
