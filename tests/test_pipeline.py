"""What follows from the stages being apart."""

import pytest
import torch
from support import DEVICE, assert_right, eager, placed
from torch import nn

import trtrules
from trtrules.eager.model import Eager
from trtrules.validation.evaluator import runner


def test_a_plain_model_is_run_a_few_times(monkeypatch):
    runs, call = [], Eager.call
    monkeypatch.setattr(Eager, "call", lambda *given: runs.append(1) or call(*given))
    model = nn.Sequential(nn.Linear(4, 4), nn.Linear(4, 2)).to(DEVICE)
    module = trtrules.convert(model, placed([torch.ones(3, 4)]), check_results=False, tf32=False)
    assert 0 < len(runs) <= 6
    assert_right(runner(module), model, [torch.randn(3, 4)], accumulates=True)


class Spectra(nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = nn.Linear(3, 3)
        self.register_buffer("total", torch.eye(3))

    def forward(self, x):
        self.total += (y := self.layer(x)).t() @ y
        return torch.linalg.ldl_factor_ex(self.total)[0] * 2


def test_a_decoders_step_keeps_its_engine_with_fallback():
    model, example = Spectra().to(DEVICE), placed([torch.ones(1, 3)])
    options = {"max_batch_size": 5, "stateful": True, "fallback": True, "tf32": False}
    module = trtrules.convert(model, example, **options)
    assert (
        len(module._root.paths)
        == 1 + len(trtrules.explain(model, example, **options).other_paths)
        == 2
    )
    for rows in (4, 1, 1, 2):
        x = torch.randn(rows, 3, device=DEVICE)
        torch.testing.assert_close(runner(module)(x), eager(model, [x]), rtol=1e-4, atol=1e-4)


def test_explain_refuses_the_state_that_convert_does():
    class Counting(Spectra):
        calls = 0

        def forward(self, x):
            self.calls += 1
            return self.total.add_(1) * self.calls + x

    model, example = Counting().to(DEVICE), placed([torch.ones(3)])
    with pytest.raises(trtrules.ConversionError) as refusal:
        trtrules.convert(model, example, stateful=True)
    (cause,) = trtrules.explain(model, example, stateful=True).unsupported
    assert cause.partition("\n")[0] == str(refusal.value).partition("\n")[0]
