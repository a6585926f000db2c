"""Nothing is frozen in silence, and the model is left as it was."""

import contextlib
import logging
import random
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
    with pytest.warns(UserWarning, match="another path"):
        run = converted(model, [X], *RANGE)
    assert model.anchors is anchors
    for x in (X, X[:2]):
        assert_right(run, model, [x])


@pytest.mark.parametrize("name", HARMLESS)
def test_what_changes_to_no_effect_converts_with_a_warning(name):
    model = seeded(HARMLESS[name])
    before = repr(vars(model)), random.getstate(), repr(np.random.get_state())
    with pytest.warns(UserWarning, match="no result was found to depend on it"):
        run = converted(model, [X], *RANGE)
    assert (repr(vars(model)), random.getstate(), repr(np.random.get_state())) == before
    assert_right(run, model, [X + 1])


@pytest.mark.parametrize(
    "draw",
    [time.perf_counter_ns, random.SystemRandom().random, lambda: np.random.default_rng().random()],
)
def test_a_source_that_cannot_be_reached_is_refused(draw):
    with pytest.raises(ConversionError, match="when it is called again"):
        converted(lambda x: x * (draw() % 1009), [X])


def with_suppress(x):
    with contextlib.suppress(Exception):
        if x.sum() == 42:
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
    run = converted(model, [layouts[0](X)])
    assert_right(run, model, [layouts[0](X + 1)])
    with pytest.raises(ValueError, match="depend on strides"):
        run(layouts[1](placed(X)))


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
    assert loaded._interface.key_orders == [None, "['a', 'b']"]
    assert loaded._interface.axis_orders == [[0, 1], [0, 1]]


def test_threads_may_convert_at_once():
    def convert(width):
        model = nn.Sequential(nn.Linear(3, width), nn.ReLU())
        run, x = converted(model, [X], *RANGE), placed(X[:2])
        torch.testing.assert_close(run(x), model(x))

    before = sys.stderr, logging.root.manager.disable, nn.Module.__call__
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(convert, range(2, 11)))
    assert (sys.stderr, logging.root.manager.disable, nn.Module.__call__) == before
