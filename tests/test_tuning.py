"""`tune` keeps the fastest form that passes the check. The times here are made up by each test."""

import io
from collections import Counter

import pytest
import torch
from support import DEVICE, assert_right, runner, verify_on_any_machine
from torch import nn

import trtrules
from trtrules.build.emitters.emitter import EMITTERS
from trtrules.mend import timing
from trtrules.mend.choosing import sites_of

X = torch.randn(2, 8, 6, 6, device=DEVICE)


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.wide, self.depthwise = nn.Conv2d(8, 8, 1), nn.Conv2d(8, 8, 3, padding=1, groups=8)

    def forward(self, x):
        x = self.depthwise(self.wide(x)).softmax(1)
        return (x.flatten(1) * 3).softmax(1)


@pytest.fixture
def model():
    torch.manual_seed(0)
    return Net().to(DEVICE)


@pytest.fixture
def card(monkeypatch):
    """Each op takes a second. A choice adds what `change` says for each of its ops."""
    verify_on_any_machine(monkeypatch)
    timed = []

    def pretend(change, in_pytorch=lambda op: 1):
        def seconds(built):
            choices = built.lowered.plan.choices
            return 10 + sum(change(x.alternative, op) for x in choices for op in x.ops)

        def by_op(built):
            return Counter({site.origin.node: 1 for site in sites_of(built.lowered)})

        monkeypatch.setattr(timing, "seconds_of", lambda *x: timed.append(x) or [*map(seconds, x)])
        monkeypatch.setattr(timing, "seconds_by_op", by_op)
        monkeypatch.setattr(
            timing, "seconds_in_pytorch", lambda _, x: {y: in_pytorch(y) for y in x}
        )
        return timed

    return pretend


def tuned(model, **options):
    return trtrules.convert(model, [X], tune=True, tf32=False, **options)


def for_the_last_softmax(alternative, op):
    return -1 if alternative == "other_spelling" and op.meta["val"].ndim == 2 else 2


def test_only_the_block_that_gains_gets_another_form_and_the_module_stores_that(model, card):
    card(for_the_last_softmax)
    module, file = tuned(model), io.BytesIO()
    (change,) = module.tuning
    assert change.startswith("aten.softmax: it is made of simpler layers, since that is faster")
    assert module.mends == []
    assert_right(runner(module), model, [torch.randn_like(X)], accumulates=True)
    torch.save(module.state_dict(), file)
    (loaded := trtrules.TRTModule()).load_state_dict(torch.load(io.BytesIO(file.getvalue())))
    assert [each.splitlines()[0] for each in loaded.tuning] == [change.splitlines()[0]]


@pytest.mark.parametrize("fallback", [False, True])
def test_with_fallback_a_faster_kernel_of_pytorchs_is_taken(model, card, fallback):
    card(
        lambda alternative, op: -1 if alternative == "pytorch" else 1,
        in_pytorch=lambda op: 0.5 if op.args[-1] == 8 else 1,  # the groups
    )
    module = tuned(model, fallback=fallback)
    assert ["'depthwise'" in op for op in module.left_to_pytorch] == [True] * fallback
    assert_right(runner(module), model, [torch.randn_like(X)], accumulates=True)


def test_a_faster_form_that_is_wrong_is_not_kept(model, card, monkeypatch):
    card(for_the_last_softmax)
    monkeypatch.setitem(EMITTERS, "exp", EMITTERS["cos"])
    module = tuned(model)
    assert module.tuning == []
    assert_right(runner(module), model, [torch.randn_like(X)], accumulates=True)


@pytest.mark.parametrize("change", [for_the_last_softmax, lambda *_: 0])
def test_the_cache_spares_the_second_search(model, card, change, monkeypatch, tmp_path, builds):
    monkeypatch.setenv("TRTRULES_CACHE", str(tmp_path))
    timed = card(change)
    first, counts = tuned(model), (len(timed), len(builds))
    assert tuned(model).tuning == first.tuning and (len(timed), len(builds)) == counts > (0, 0)
    assert trtrules.convert(model, [X], tf32=False).tuning == []


def test_a_refit_makes_the_same_choices_with_no_search(model, card):
    timed = card(for_the_last_softmax)
    module, count = tuned(model, refittable=True), len(timed)
    module.refit(other := Net().to(DEVICE))
    assert len(module.tuning) == 1 and len(timed) == count
    assert_right(runner(module), other, [X], accumulates=True)


def test_with_no_time_nothing_is_tried(model, card):
    timed = card(for_the_last_softmax)
    assert tuned(model, tune_seconds=0).tuning == timed == []


@pytest.mark.parametrize("is_default", [True, False])
def test_a_rewrite_for_speed_is_tried_the_other_way(card, monkeypatch, is_default):
    card(lambda alternative, op: -1 if alternative == "other_default" else 1)
    monkeypatch.setattr(
        "trtrules.ir.rewriting.Rewrite.is_default",
        lambda self, _: is_default if self.tuned else self.package != "tensorrt",
    )
    stem, x = nn.Conv2d(3, 8, 4, 4).to(DEVICE), torch.randn(1, 3, 32, 32, device=DEVICE)
    module = trtrules.convert(stem, [x], tune=True, tf32=True)
    layers = (each for each in module.network if each.type.name == "CONVOLUTION")
    assert [each.get_input(0).shape[1] for each in layers] == [3 if is_default else 48]


def test_an_op_that_computes_nothing_is_no_faster_kernel_of_pytorchs(card, monkeypatch):
    real, timed = timing.seconds_in_pytorch, []
    card(lambda *_: 1)
    monkeypatch.setattr(timing, "_on_card", lambda tree: tree)
    monkeypatch.setattr(timing, "_seconds", lambda call: 1)
    monkeypatch.setattr(timing, "seconds_in_pytorch", lambda *x: timed.extend(real(*x)) or {})
    tuned(nn.Sequential(nn.Dropout(), nn.Flatten(), nn.Softmax(1)).eval(), fallback=True)
    assert [str(op.target) for op in timed] == ["aten.softmax.int"]


def test_it_needs_the_check_and_a_gpu(model, monkeypatch):
    with pytest.raises(ValueError, match="tune keeps only what passes the check"):
        tuned(model, check_results=False)
    monkeypatch.setattr("trtrules.verify.engine_check.can_run", lambda: False)
    with pytest.raises(trtrules.ConversionError, match="tune times engines, which needs a GPU"):
        tuned(model)


@pytest.mark.gpu
def test_real_timings_leave_a_right_module_and_the_inputs_as_they_were(model):
    before = X.clone()
    module = tuned(model, fallback=True, tune_seconds=10, max_batch_size=4)
    assert torch.equal(X, before)
    assert_right(module, model, [torch.randn_like(X[:1])], accumulates=True)
