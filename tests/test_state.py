"""Nothing is frozen in silence, and the model is left as it was."""

import ast
import contextlib
import functools
import logging
import queue
import random
import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
from stateful import CACHES, HARMLESS, STATEFUL, calls, seeded
from support import DEVICE, assert_right, converted, placed, since
from torch import nn

import trtrules
from trtrules import ConversionError

X = torch.randn(4, 3)
RANGE = [(1, 3)], None, [(12, 3)]


@pytest.mark.parametrize("example", [X, torch.zeros(4, 3)], ids=["random", "zeros"])
@pytest.mark.parametrize("name", STATEFUL)
def test_state_is_refused_and_left_as_it_was(name, example):
    expected, model = calls(seeded(STATEFUL[name])), seeded(STATEFUL[name])
    with pytest.raises(ConversionError, match=r"(?s)(state|later calls).*at \S*stateful.py:\d+"):
        converted(model, [example], *RANGE)
    torch.testing.assert_close(calls(model), expected, rtol=0, atol=0)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", CACHES)
def test_a_cache_converts_and_holds_no_traced_tensor(name):
    model = seeded(CACHES[name])
    run = converted(model, [X], *RANGE)
    for x in (X + 1, X[:1], X.repeat(3, 1)):
        assert_right(run, seeded(CACHES[name]), [x])
        assert type(model(placed(x))) is torch.Tensor


def test_a_cache_that_holds_the_examples_shape_converts_for_all():
    model = seeded(CACHES["anchors by shape"])
    model(placed(X))
    anchors = model.anchors
    run = converted(model, [X], *RANGE)
    assert model.anchors is anchors
    for x in (X, X[:2]):
        assert_right(run, model, [x])


def offered(refusal):
    return ast.literal_eval(re.search(r"harmless=(\[.*\]) if", str(refusal.value))[1])


@pytest.mark.filterwarnings("error:harmless")
@pytest.mark.parametrize("name", HARMLESS)
def test_what_goes_on_changing_is_refused_until_it_is_named(name):
    make, names = HARMLESS[name]
    model = seeded(make)
    before = repr(vars(model))
    with pytest.raises(ConversionError, match=r"at \S*stateful.py:\d+") as refusal:
        converted(model, [X], *RANGE)
    assert sorted(offered(refusal)) == names
    run = converted(model, [X], *RANGE, harmless=names)
    assert repr(vars(model)) == before
    assert not trtrules.explain(model, placed([X]), *RANGE, harmless=names).unsupported
    assert_right(run, model, [X + 1])


def test_harmless_takes_patterns_and_survives_a_refit():
    model = nn.Sequential(*(seeded(HARMLESS["a counter"][0]) for _ in range(2)), nn.Linear(3, 3))
    module = trtrules.convert(model.to(DEVICE), placed([X]), harmless=["*.count"], refittable=True)
    nn.init.ones_(model[2].weight)
    (loaded := trtrules.TRTModule()).load_state_dict(module.state_dict())
    loaded.refit(model)
    assert model[0].count == 0 and loaded._converted.recipe["options"]["harmless"] == ["*.count"]


def test_a_model_that_also_writes_to_its_input_has_the_same_names():
    class Writing(nn.Module):
        calls = 0

        def forward(self, x):
            self.calls, self.last = self.calls + 1, x.mul_(2) + 1
            return self.last

    with pytest.raises(ConversionError) as refusal:
        converted(Writing(), [X.clone()])
    assert offered(refusal) == ["calls"]
    run, x = converted(Writing(), [X.clone()], harmless=["calls"]), placed(X.clone())
    torch.testing.assert_close((run(x), x), placed((X * 2 + 1, X * 2)))


def test_harmless_is_checked():
    with pytest.warns(UserWarning, match=r"harmless names \['cuont'\]"):
        converted(torch.relu, [X], harmless=["cuont"])
    with pytest.raises(TypeError, match="harmless must be a list of names"):
        converted(torch.relu, [X], harmless="count")
    with pytest.raises(ConversionError, match="results of later calls depend"):
        converted(seeded(STATEFUL["a variable in a closure"]), [X], harmless=["count"])


class Collector:
    def __init__(self):
        self.found = None

    def __call__(self, module, args, output):
        self.found = output


def storing(store, module, args, output):
    store["hidden"] = output.detach()


FEATURES = {}


def hook_with_a_buffer():
    kept = torch.zeros(4, 3, device=DEVICE)

    def hook(module, args, output):
        kept.copy_(output)

    return hook


HOOKS = {
    "a closure's dict": lambda: (lambda kept: lambda m, a, y: kept.update(y=y))({}),
    "a closure's list": lambda: (lambda kept: lambda m, a, y: kept.append(y))([]),
    "a queue": lambda: (lambda kept: lambda m, a, y: kept.put(y))(queue.Queue()),
    "a global": lambda: lambda m, a, y: FEATURES.update(y=[y]),
    "a default argument": lambda: lambda m, a, y, kept={}: kept.update(y=y),
    "an object": Collector,
    "a method": lambda: Collector().__call__,
    "a partial": lambda: functools.partial(storing, {}),
    "a shape": lambda: (lambda kept: lambda m, a, y: kept.update(y=y.shape))({}),
}


@pytest.mark.parametrize("stateful", [False, True])
@pytest.mark.parametrize("name", HOOKS)
def test_what_a_hook_stores_for_the_caller_is_refused_until_it_is_named(name, stateful):
    model = nn.Sequential(nn.Linear(3, 3), nn.ReLU()).to(DEVICE)
    model[0].register_forward_hook(HOOKS[name]())
    with torch.no_grad():
        model(placed(X))
    with pytest.raises(ConversionError, match="the model writes to") as refusal:
        converted(model, [X], stateful=stateful)
    assert_right(converted(model, [X], harmless=offered(refusal)), model, [X + 1])


@pytest.mark.parametrize("stateful", [False, True])
def test_a_hook_that_fills_the_callers_tensor_is_refused(stateful):
    model = nn.Linear(3, 3)
    model.register_forward_hook(hook_with_a_buffer())
    with pytest.raises(ConversionError, match="the model writes to 'kept'"):
        converted(model, [X], stateful=stateful)


def test_a_counter_in_a_large_array_is_seen(monkeypatch):
    monkeypatch.setattr("trtrules.eager.state_kinds.MOST_ARRAY_BYTES", 1)
    model = seeded(STATEFUL["a NumPy array"])
    with pytest.raises(ConversionError, match="writes to 'counts'"):
        converted(model, [X])
    assert not model.counts.any()


def test_a_clock_is_refused():
    with pytest.raises(ConversionError, match="when it is called again"):
        converted(lambda x: x * (time.perf_counter_ns() % 1009), [X])


@pytest.mark.parametrize(
    "make", [random.SystemRandom, random.Random, np.random.default_rng, np.random.RandomState]
)
def test_a_generator_with_no_seed_is_refused(make):
    def model(x):
        return x if make().random() < 1e-9 else x * 2

    with pytest.raises(ConversionError, match=r"(?s)from the system.*test_state.py") as refusal:
        converted(model, [X])
    assert_right(converted(model, [X], harmless=offered(refusal)), model, [X + 1])


@pytest.mark.parametrize("make", [random.Random, np.random.default_rng])
def test_a_generator_that_each_call_makes_from_a_seed_converts(make):
    def model(x):
        return x * make(7).random()

    assert_right(converted(model, [X]), model, [X + 1])


class Reporting(nn.Module):
    def __init__(self, sink):
        super().__init__()
        self.sink = sink

    def forward(self, x):
        self.sink["hidden"] = x.relu()
        return x + 1


def test_a_dict_that_the_caller_hands_to_a_module_is_not_its_own():
    with pytest.raises(ConversionError, match=r"sink\['hidden'\]', outside its own modules"):
        converted(Reporting(features := {}), [X])
    assert features == {}


def test_state_that_one_engine_sets_and_another_reads_is_refused():
    class Block(nn.Module):
        shift = 2

        def forward(self, x):
            if x.shape[0] <= 2:
                self.shift = 0
                return x.sum(0)
            return x.roll(self.shift, 0)

    with pytest.raises(ConversionError, match="writes to 'shift' at some sizes"):
        converted(Block(), [X], *RANGE)


def with_suppress(x):
    with contextlib.suppress(Exception):
        if x.sum().item() == 42:
            x = x * 2
    return x + 1


def catching(read):
    def model(x):
        try:
            peak = read(x)
        except RuntimeError:
            peak = 1.0
        return x / peak

    return model


@pytest.mark.parametrize(
    "model",
    [
        with_suppress,
        catching(lambda x: float(x.abs().max())),
        catching(lambda x: 2.0 if x.max().item() == 42 else 1.0),
        catching(lambda x: float(x.cpu().numpy().max())),
    ],
)
def test_an_error_of_export_that_the_model_catches_is_refused(model):
    with pytest.raises(ConversionError, match=r"(?s)model catches the error.*test_state.py"):
        converted(model, [X])


def test_an_error_that_eager_pytorch_raises_too_may_be_caught():
    def model(x):
        try:
            return x.t().view(-1)
        except (RuntimeError, ValueError):
            return x.t().reshape(-1)

    assert_right(converted(model, [X]), model, [X + 1])


def filled(keys):
    return {key: torch.randn(2, device=DEVICE) for key in keys}


@pytest.mark.parametrize(
    "model",
    [
        lambda d: torch.cat(list(d.values())),
        lambda d: list(d.values())[1] + 1,
        lambda d: (d["a"] + 1, list(d)),
    ],
)
def test_a_dict_whose_order_matters_must_keep_it(model):
    run = converted(model, [dict.fromkeys("abc", torch.ones(2))])
    assert_right(run, model, [filled("abc")])
    with pytest.raises(ValueError, match=r"built for \['a', 'b', 'c'\], not \['b', 'a', 'c'\]"):
        run(filled("bac"))


def test_only_the_orders_that_matter_are_kept():
    def model(table, **named):
        return {key: item * 2 for key, item in table.items()}, torch.cat(list(named.values()))

    run = converted(model, {"table": filled("ab"), **filled("xy")})
    table, named = filled("ba"), filled("xy")
    torch.testing.assert_close(run(table, **named), model(table, **named))
    with pytest.raises(ValueError, match="order of its inputs' keys"):
        run(table, **filled("yx"))


def writing(through):
    def model(x):
        y = x * 2
        through(y)[0] = 7
        return y

    return model


@pytest.mark.parametrize(
    "model",
    [
        writing(lambda y: y.reshape(-1)),
        writing(torch.flatten),
        writing(torch.Tensor.contiguous),
        lambda x: [x.reshape(-1).add_(1), x * 1][1],
        lambda x: x * 2 if x.is_contiguous() else x * 3,
    ],
)
@pytest.mark.parametrize("is_transposed", [False, True])
def test_strides_that_matter_must_be_the_examples(model, is_transposed):
    layouts = [lambda x: x, lambda x: x.t().contiguous().t()][:: -1 if is_transposed else 1]
    run = converted(model, [layouts[0](X.clone())])
    ours, theirs = (layouts[0](placed(X + 1)) for _ in range(2))
    torch.testing.assert_close((run(ours), ours), (model(theirs), theirs))
    with pytest.raises(ValueError, match="depend on strides"):
        run(layouts[1](placed(X.clone())))


def test_strides_are_free_where_a_write_does_not_depend_on_them():
    model = writing(lambda y: y[1:])
    assert_right(converted(model, [X]), model, [X.t().contiguous().t()])


@since("2.11")
@pytest.mark.parametrize("rows", [1, 4])
def test_a_write_that_reaches_its_base_at_one_size_only_gets_a_path_of_its_own(rows):
    model = writing(lambda y: y[:, :2].reshape(-1))
    run = converted(model, [X[:rows]], *RANGE)
    for length in (1, 2, 12):
        assert_right(run, model, [torch.randn(length, 3)])


def test_what_calls_must_keep_is_saved():
    def model(table):
        return (
            writing(torch.flatten)(torch.cat(list(table.values())) * 1),
            table["a"].flatten().add_(1) * table["a"].sum(),
        )

    module, loaded = trtrules.convert(model, [{"a": X, "b": X}]), trtrules.TRTModule()
    loaded.load_state_dict(module.state_dict())
    assert loaded._root.interface.key_orders == [None, "['a', 'b']"]
    assert loaded._root.interface.axis_orders == [[0, 1], [0, 1]]


def test_threads_may_convert_at_once():
    def convert(width):
        model = nn.Sequential(nn.Linear(3, width), nn.ReLU())
        run, x = converted(model, [X], *RANGE), placed(X[:2])
        torch.testing.assert_close(run(x), model(x))

    before = sys.stderr, logging.root.manager.disable, nn.Module.__call__
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(convert, range(2, 11)))
    assert (sys.stderr, logging.root.manager.disable, nn.Module.__call__) == before
