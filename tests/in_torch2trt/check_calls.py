"""What crosses a call's edge: objects, writes and errors."""

import collections
import dataclasses
import enum
import io
import threading
import types

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from hosted import Opaque, called, convert, converter_of_opaque, torch2trt
from support import DEVICE, assert_right, placed, runner
from torch import nn

from trtrules import ConversionError

X = torch.linspace(-1, 2, 3, device=DEVICE)


class Mode(enum.Enum):
    ONCE, TWICE = 1, 2


@dataclasses.dataclass
class Batch:
    mask: torch.Tensor
    gain: float = 1.0


class Slotted:
    __slots__ = ("gain",)

    def __init__(self, gain):
        self.gain = gain


class Table(dict):
    def __init__(self, gain):
        self.gain = gain


FIRST, SECOND = object(), object()
# What makes an argument of 1 or of 2, and what reads the number from it.
HELD = {
    "enum": (Mode, lambda mode: mode.value),
    "array": (lambda n: np.full(2, n, np.float32), lambda array: float(array[1])),
    "NumPy number": (np.float64, float),
    "dtype": (lambda n: (torch.int8, torch.int16)[n - 1], lambda dtype: dtype.itemsize),
    "slice": (lambda n: slice(0, n), lambda part: part.stop),
    "set": (lambda n: {n}, max),
    "namespace": (lambda n: types.SimpleNamespace(inner=[Slotted(n)]), lambda x: x.inner[0].gain),
    "subclass of dict": (Table, lambda table: table.gain),
    "closure": (lambda n: lambda: n, lambda function: function()),
    "sentinel": (lambda n: (FIRST, SECOND)[n - 1], lambda x: 1 if x is FIRST else 2),
    "within a dict": (lambda n: {"mode": Mode(n)}, lambda table: table["mode"].value),
    "beside a tensor": (lambda n: Batch(X, n), lambda batch: batch.gain),
}


@pytest.mark.parametrize("name", HELD)
def test_each_call_is_held_to_the_examples_object(name):
    make, read = HELD[name]
    run = called(convert(lambda x, item: x * 3 * read(item), [X, make(1)]))
    torch.testing.assert_close(run(X + 1, make(1)), (X + 1) * 3)
    with pytest.raises(ValueError, match="the engine was built for the input"):
        run(X, make(2))


@pytest.mark.parametrize("exports", [False, True])
def test_an_objects_tensors_are_inputs(exports):
    def model(x, batch):
        return x * batch.mask * batch.gain / (len(x) if exports else 1)

    low = [(1,), [(1,)]]
    run = called(convert(model, [X, Batch(X * 0, 2.0)], low, exports=exports))
    for x in (X + 1, X[:2]):
        torch.testing.assert_close(run(x, Batch(-x, 2.0)), model(x, Batch(-x, 2.0)))


def test_a_saved_module_takes_objects():
    converted = convert(lambda x, batch, mode: x * batch.mask, [X, Batch(X), Mode.ONCE])
    torch.save(converted.state_dict(), file := io.BytesIO())
    loaded = torch2trt.TRTModule()
    loaded.load_state_dict(torch.load(io.BytesIO(file.getvalue())))
    loaded._root.emitters = converted._root.emitters  # for the evaluator
    torch.testing.assert_close(called(loaded)(X, Batch(-X), Mode.ONCE), -X * X)
    with pytest.raises(ValueError, match="ONCE"):
        called(loaded)(X, Batch(X), Mode.TWICE)


def test_an_object_that_cannot_be_compared_is_refused():
    with pytest.raises(ConversionError, match="argument of type lock"):
        convert(lambda x, lock: x + 1, [X, threading.Lock()])


@pytest.mark.parametrize("make", [lambda: Batch(X), types.SimpleNamespace])
def test_a_write_to_an_attribute_is_refused_and_undone(make):
    def model(x, item):
        item.mask = x + 1
        return x * 2

    with pytest.raises(ConversionError, match="changes an attribute or an item of argument 1"):
        convert(model, [X, item := make()], exports=True)
    assert getattr(item, "mask", X) is X


def test_a_list_does_not_pass_for_a_tuple():
    run = called(convert(lambda pair: pair[isinstance(pair, tuple)] * 2, [(X, X + 1)]))
    torch.testing.assert_close(run((X, -X)), X * -2)
    with pytest.raises(ValueError, match="not nested as the examples"):
        run([X, -X])


Pair = collections.namedtuple("Pair", "low high")


def test_results_keep_their_classes_and_order():
    def model(x):
        return Pair(x - 1, collections.OrderedDict(b=x + 1, a=None)), x.max(0), x.shape

    converted = convert(model, [X], [(1,)])
    assert_right(runner(converted), model, [X[:2]])
    assert type(runner(converted)(X)[2]) is torch.Size


@pytest.mark.parametrize("make", [Batch, lambda x: Mode.ONCE, lambda x: x.dtype])
def test_an_object_among_the_results_is_refused(make):
    with pytest.raises(ConversionError, match="result cannot be a"):
        convert(lambda x: (x + 1, make(x * 2)), [X], exports=True)


def in_place(x, hidden):
    hidden.mul_(0.5)[1:].add_(x[1:])
    return hidden.tanh()


def through_data(x, hidden):
    hidden.data.add_(x)
    return x * 2


def into_a_list(x, states):
    y, states[0] = x + states[0][0], (x * 2,)
    return y


def into_a_dict(x, state):
    state["h"] = (state["h"] + x).tanh()
    return state["h"] * 2


WRITES = {
    in_place: lambda: X * 0,
    through_data: lambda: X * 0,
    into_a_list: lambda: [(X * 0,)],
    into_a_dict: lambda: {"h": X * 0},
}


@pytest.mark.parametrize("step", WRITES)
@pytest.mark.parametrize("way", ["rules", "a user's converter", "export"])
def test_writes_reach_the_caller(step, way):
    opaque = Opaque()
    first = {"rules": torch.neg, "export": lambda x: x * x[x > 0].sum()}.get(way, opaque)

    def model(x, state):
        return step(first(x), state)

    example, ours, theirs = (WRITES[step]() for _ in range(3))
    with converter_of_opaque():
        run = called(convert(model, [X, example], exports=way == "export"))
    torch.testing.assert_close(example, theirs)
    for x in (X + 1, X * 2, -X):
        torch.testing.assert_close((run(x, ours), ours), (model(x, theirs), theirs))


def test_a_write_to_an_objects_tensor_reaches_the_caller():
    run = called(convert(lambda x, batch: batch.mask.add_(x) * 2, [X, Batch(X * 0)]))
    run(X, batch := Batch(X + 1))
    torch.testing.assert_close(batch.mask, X * 2 + 1)


def test_one_tensor_may_not_be_given_twice_if_one_is_written():
    run = called(convert(lambda x, residual: x.relu_() + residual, [X, X + 1]))
    with pytest.raises(ValueError, match="share memory"):
        run(x := X.clone(), x)


def test_whether_two_inputs_are_one_tensor_is_as_in_the_example():
    run = called(convert(lambda a, b: a + b if a is b else a - b, [X, X]))
    torch.testing.assert_close(run(x := X + 1, x), x * 2)
    with pytest.raises(ValueError, match="must be one tensor"):
        run(X, X + 1)


def asserting(ids):
    torch._assert_async((ids < 5).all(), "an id is too large")
    return ids * 2


def checking(ids):
    torch._check(ids.max().item() < 5)
    return ids * 2


TABLE = nn.Embedding(5, 2).to(DEVICE)
RAISING = {
    "embedding": TABLE,
    "an unused result": lambda ids: [TABLE(ids), ids * 2][1],
    "one_hot": lambda ids: F.one_hot(ids, 5),
    "assert": asserting,
    "check": checking,
}


@pytest.mark.parametrize("name", RAISING)
def test_a_call_raises_where_pytorch_does(name):
    model, ids = RAISING[name], torch.tensor([0, 4, 1])
    run = runner(convert(model, [ids], [(1,)], exports=name == "check"))
    with pytest.raises((IndexError, RuntimeError, ValueError)) as caught:
        run(*placed([ids + 1]))
    assert "/validation/" not in str(caught.traceback[-1].path)
    assert_right(run, model, [ids.flip(0)[:2]])


@pytest.mark.parametrize("name", ["embedding", "assert"])
def test_check_values_can_be_turned_off(name):
    model, ids = RAISING[name], torch.tensor([0, 4, 1])
    converted = convert(model, [ids], check_values=False)
    assert converted.output_names == ["output_0"]
    assert_right(runner(converted), model, [ids.flip(0)])


def test_an_unused_op_with_no_rule_is_not_dropped_if_it_may_raise():
    with pytest.raises(ConversionError, match="the op may raise"):
        convert(lambda x: [torch.linalg.eigvals(x.diag()), x + 1][1], [X])


def test_a_model_that_catches_an_ops_error_is_left_to_export():
    def model(x):
        try:
            return x.view(2, -1)
        except RuntimeError:
            return x[None]

    with pytest.raises(ConversionError, match="the model catches RuntimeError"):
        convert(model, [X])


def test_an_error_under_the_tracer_has_its_cause():
    def forces(x):
        with torch.enable_grad():
            x = x.detach().requires_grad_()
            return -torch.autograd.grad((x**2).sum(), x)[0]

    with pytest.raises(ConversionError, match=r"(?s)raises RuntimeError.*check_calls\.py"):
        convert(forces, [X])
