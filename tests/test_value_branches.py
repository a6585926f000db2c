"""A Python branch on a tensor's value is traced both ways, and a side that raises is a check."""

import numpy as np
import pytest
import torch
from support import assert_right, converted, placed
from torch import nn

import trtrules
from trtrules import ConversionError

T = torch.tensor
CALLS = [T([1.0, 2, 3]), T([-1.0, 0, 4]), T([0.0, 0, 0]), T([torch.inf, 1, 9]), T([-5.0, -7])]


def clamped_if_infinite(x):
    if not torch.isfinite(x).all():
        x = x.clamp(-100, 100)
    return x * 2


def nested(x):
    if (x < 0).any():
        return x.abs() if x.sum() > 0 else x[:1]
    return x + 1 if x.any() and x[0] else x - 1


def never_empty(x):
    y = torch.cat([x[x > 0], x])
    return y if y.numel() == 0 else y.sum(0, keepdim=True)


def written(x):
    y = x.clone()
    if y[0] < 0:
        y[1] += 10
    return y


def raises_on_one_side(x):
    if x[0] < 0:
        assert x[1] < 1, "the second is too large"
        return -x
    return x


MODELS = [
    clamped_if_infinite,
    nested,
    never_empty,
    written,
    raises_on_one_side,
    lambda x: x + 1 if torch.equal(x, x.abs()) else x,
    lambda x: x + 1 if torch.allclose(x, x * 0, atol=0.1) else x,
    lambda x: x + 1 if (x > 2).any().item() else x,
    lambda x: x * bool(x.min() < 0),
]


def ranged(model):
    return converted(model, [CALLS[0]], [(2,)], None, [(6,)])


@pytest.mark.parametrize("model", MODELS)
def test_each_side_is_right(model):
    run = ranged(model)
    for x in CALLS:
        assert_right(run, model, [x])


def guarded(x):
    for at in range(12):
        assert (x != 10 + at).all(), f"it holds {10 + at}"
    if (x == 50).any():
        if x[0] > 0:
            raise IndexError("both sides raise")
        raise IndexError("both sides raise")
    if x.isnan().any():
        raise ValueError("it holds NaN")
    return x * 2


@pytest.mark.parametrize(
    ("model", "bad", "error", "says"),
    [
        (guarded, 10, AssertionError, "it holds 10"),
        (guarded, 21, AssertionError, "it holds 21"),
        (guarded, 50, IndexError, "both sides raise"),
        (guarded, torch.nan, ValueError, "it holds NaN"),
        (raises_on_one_side, 5, AssertionError, "second is too large"),
    ],
)
def test_a_side_that_raises_is_a_check(model, bad, error, says):
    run = converted(model, [CALLS[0]])
    with pytest.raises(error, match=f"(?s){says}.*test_value_branches.py"):
        run(placed(T([-1.0, bad, 0])))
    assert_right(run, model, [CALLS[1]])


def test_a_side_that_raises_at_some_sizes_answers_at_the_others():
    def model(x):
        if x.min() < 0:
            if len(x) > 2:
                raise ValueError("too many")
            return -x
        return x

    run = ranged(model)
    assert_right(run, model, [CALLS[4]])
    with pytest.raises(ValueError, match="too many"):
        run(placed(CALLS[1]))


def test_a_distribution_still_validates_its_arguments():
    def model(x):
        return torch.distributions.Normal(0.0, x, validate_args=True).entropy()

    run = converted(model, [CALLS[0]])
    assert_right(run, model, [CALLS[0] + 1])
    with pytest.raises(ValueError, match="scale"):
        run(placed(CALLS[1]))


def test_a_model_that_raises_on_all_sides_is_refused():
    def model(x):
        if x.any():
            raise ValueError("some")
        raise ValueError("none")

    with pytest.raises((ConversionError, ValueError), match="some|none"):
        trtrules.convert(model, placed(CALLS[:1]))


def halved(x):
    while x.max() > 1:
        x = x / 2
    return x


def doubled(x):
    while not x.max() > 1:
        x = x * 2
    return x


@pytest.mark.parametrize("model", [halved, doubled])
def test_a_loop_on_values_is_refused(model):
    with pytest.raises(ConversionError, match="(?s)loops on values.*while_loop.*while "):
        trtrules.convert(model, placed(CALLS[:1]))


class Remembers(nn.Module):
    def __init__(self, keep, is_rare):
        super().__init__()
        self.keep, self.is_rare, self.gain, self.seen = keep, is_rare, 1, []
        self.register_buffer("count", torch.zeros(()))

    def forward(self, x):
        y = x * self.gain + len(self.seen) + self.count
        if self.is_rare(x):
            self.keep(self)
        return y


@pytest.mark.parametrize("is_rare", [lambda x: (x == 777).any(), lambda x: len(x[x == 777]) > 0])
@pytest.mark.parametrize(
    "keep",
    [
        lambda self: setattr(self, "gain", 2),
        lambda self: self.seen.append(1),
        lambda self: self.count.add_(1),
    ],
)
def test_state_that_only_a_rare_side_changes_is_refused(keep, is_rare):
    model = Remembers(keep, is_rare).to(placed(CALLS[0]).device)
    with pytest.raises(ConversionError, match="gain|seen|count"):
        trtrules.convert(model, placed(CALLS[:1]))
    assert (model.gain, model.seen, model.count) == (1, [], 0)


class Sets(nn.Module):
    def __init__(self, value_for):
        super().__init__()
        self.value_for, self.gain = value_for, value_for(False)

    def forward(self, x):
        y = x * float(self.gain[0]) if isinstance(self.gain, np.ndarray) else x * self.gain
        self.gain = self.value_for(bool((x == 777).any()))
        return y


@pytest.mark.parametrize(
    "value_for",
    [
        lambda is_rare: torch.full((), 1.0 + is_rare),
        lambda is_rare: torch.tensor(1.0 + is_rare),
        lambda is_rare: np.full(1, 1.0 + is_rare),
    ],
)
def test_state_that_a_rare_side_sets_otherwise_is_refused(value_for):
    with pytest.raises(ConversionError, match="gain"):
        trtrules.convert(Sets(value_for), placed(CALLS[:1]))


def test_state_that_is_changed_before_raising_is_refused():
    def tripped(self):
        self.gain = 2
        raise ValueError("it is rare")

    model = Remembers(tripped, lambda x: (x == 777).any()).to(placed(CALLS[0]).device)
    with pytest.raises(ConversionError, match="gain"):
        trtrules.convert(model, placed(CALLS[:1]))


def test_a_cache_and_a_last_result_convert_beside_a_branch():
    class Keeps(nn.Module):
        table = last = None

        def forward(self, x):
            assert not x.isnan().any()
            y = x + 1 if x.min() < 0 else x * 2
            if self.table is None:
                self.table = torch.arange(3, device=x.device) * T(2.0)
            self.last = y + self.table
            return self.last

    run = converted(Keeps(), CALLS[:1])
    for x in CALLS[:3]:
        assert_right(run, Keeps(), [x])


def test_a_write_on_one_side_reaches_the_caller_or_is_refused():
    def model(x):
        if x[0] < 0:
            x.add_(1)
        return x * 2

    try:
        run = converted(model, [CALLS[0].clone()])
    except ConversionError as error:
        assert "writes" in str(error) or "differ" in str(error)
    else:
        for x in CALLS[:2]:
            ours, theirs = placed(x.clone()), placed(x.clone())
            assert torch.equal(run(ours), model(theirs)) and torch.equal(ours, theirs)
