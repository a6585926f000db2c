"""Other threads keep their data, logs, random numbers and results while one converts."""

import functools
import itertools
import logging
import math
import random
import sys
import threading
import time
import warnings
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import numpy as np
import pytest
import torch
from stateful import CACHES, STATEFUL, calls, seeded
from support import DEVICE, assert_right, converted, placed, runner
from torch import nn
from torchvision.ops import batched_nms

from trtrules import ConversionError, convert
from trtrules.eager.isolation import isolated, others_cpu_time
from trtrules.eager.masked_rows import attention_as_defined

X = torch.randn(4, 3)
RANGE = [(1, 3)], None, [(12, 3)]
REQUESTS, SETTINGS = [], {"offset": 1}


@pytest.fixture
def pool():
    with ThreadPoolExecutor(1) as made:
        made.submit(int).result()
        before = None
        while before != (before := others_cpu_time()):  # until it is idle
            time.sleep(0.02)
        yield made


@pytest.fixture
def meanwhile(pool, monkeypatch):
    """Has another thread do something in the middle of each run and trace of a Linear."""

    def arrange(work):
        done, converting, linear = [], threading.get_ident(), nn.functional.linear

        def interrupted(*args):
            if threading.get_ident() == converting:
                done.append(pool.submit(work).result())
            return linear(*args)

        monkeypatch.setattr(nn.functional, "linear", interrupted)
        return done

    return arrange


class Server:
    def __init__(self):
        self.net, self.pending, self.served = nn.Linear(3, 3).to(DEVICE), [], 0
        self.tickets, self.scale = itertools.count(), None

    def infer(self, x):
        if self.scale is None:
            self.scale = torch.arange(3, device=x.device)
        y = self.net(x) * self.scale
        y += SETTINGS["offset"] * (len(REQUESTS) >= 0)
        return y


def test_their_data_stays(meanwhile):
    def request():
        server.pending.append(next(server.tickets))
        server.served += 1
        REQUESTS.append(server.served)
        SETTINGS["last"] = server.served

    server = Server()
    REQUESTS.clear()
    done = meanwhile(request)
    run = converted(server.infer, [X], *RANGE)
    assert (
        server.pending == list(range(len(done))) and server.served == len(REQUESTS) == len(done) > 2
    )
    assert server.scale is None and SETTINGS["last"] == len(done)
    assert_right(run, server.infer, [X + 1])


class Counting(nn.Module):
    def __init__(self):
        super().__init__()
        layer = nn.TransformerEncoderLayer(4, 2, 8, batch_first=True)
        self.encoder, self.head = nn.TransformerEncoder(layer, 1), nn.Linear(4, 2)
        self.register_buffer("seen", torch.zeros(()))
        self.calls = 0

    def forward(self, x, padding):
        self.calls += 1
        self.seen += 1
        self.last = self.encoder(x, src_key_padding_mask=padding)
        return self.head(self.last) + self.last.sum()


MODEL = Counting().eval()


@pytest.mark.parametrize("through_a_global", [False, True])
def test_they_can_call_the_model_that_is_converted(meanwhile, through_a_global):
    model = MODEL.to(DEVICE)
    given = placed([torch.randn(2, 3, 4), torch.tensor([[False] * 3, [False, True, True]])])
    call = torch.no_grad()(lambda: model(*given))
    expected, before = call(), model.calls
    done = meanwhile(call)
    function = (lambda x, padding: MODEL(x, padding)) if through_a_global else model
    converted(function, given, harmless=["*calls", "*seen"])
    assert model.calls == model.seen == before + len(done) > before
    assert all(type(result) is torch.Tensor and torch.equal(result, expected) for result in done)


def test_their_logs_warnings_and_stderr_arrive(meanwhile, caplog, capsys):
    def speak():
        logging.getLogger("server").error("logged")
        warnings.warn("warned", stacklevel=1)
        print("printed", file=sys.stderr)

    done = meanwhile(speak)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        converted(nn.Linear(3, 3), [X])
    warned = [str(each.message) for each in caught].count("warned")
    printed = capsys.readouterr().err.count("printed")
    assert caplog.messages.count("logged") == warned == printed == len(done) > 0


def test_their_random_numbers_go_on(meanwhile):
    def draw():
        return random.random(), np.random.rand(), torch.rand(()).item()

    def seed():
        random.seed(0), np.random.seed(0), torch.manual_seed(0)

    def model(x):
        return layers(x) if random.random() + np.random.rand() < 2 else x

    layers, done = nn.Sequential(nn.Dropout(), nn.Linear(3, 3)).to(DEVICE), meanwhile(draw)
    seed()
    converted(model, [X], fallback=True, harmless=["random", "numpy.random"])
    seed()
    assert done == [draw() for _ in done] != []


def test_they_get_pytorch_and_python_as_they_are(meanwhile):
    def look():
        with pytest.raises(RuntimeError, match="ambiguous"):
            max(X, -X)
        flags = torch.backends.cudnn.enabled, torch.backends.mha.get_fastpath_enabled()
        is_compiled = torch.compile(torch.neg, backend="eager") is not torch.neg
        torch.manual_seed(5)
        asked = torch.compiler.is_compiling(), torch.initial_seed()
        return *flags, *asked, is_compiled, repr(math.pow(2, 3))

    usual, done = look(), meanwhile(look)
    converted(nn.Linear(3, 3), [X])
    assert set(done) == {usual}


@pytest.mark.parametrize("name", STATEFUL)
def test_state_is_still_refused(name, pool):
    expected, model = calls(seeded(STATEFUL[name])), seeded(STATEFUL[name])
    with pytest.raises(ConversionError, match="state|later calls"):
        converted(model, [X], *RANGE)
    torch.testing.assert_close(calls(model), expected, rtol=0, atol=0)


@pytest.mark.parametrize("name", CACHES)
def test_a_cache_still_converts(name, pool):
    assert_right(converted(seeded(CACHES[name]), [X], *RANGE), seeded(CACHES[name]), [X[:2]])


LOGS = {"sizes": [], "calls": 0}


def note(log, item):
    log.append(item)


class Logging(nn.Module):
    history = []  # noqa: RUF012

    def forward(self, x):
        LOGS["sizes"].append(1)
        LOGS["calls"] += 1
        note(self.history, 1)
        return x * 2


def test_what_the_model_writes_to_shared_objects_is_still_found_and_undone(pool):
    with pytest.raises(ConversionError, match="at each call") as refusal:
        converted(Logging(), [X])
    assert all(name in str(refusal.value) for name in ("history", "LOGS['calls']", "LOGS['sizes']"))
    assert (LOGS, Logging.history) == ({"sizes": [], "calls": 0}, [])


class Served(nn.Linear):
    def forward(self, x):
        SERVED["sizes"].append(x.shape[0])
        SERVED["calls"] += 1
        return super().forward(x)


SERVED = {"sizes": [], "calls": 0}


def test_a_log_that_the_model_writes_too_keeps_their_entries(meanwhile):
    def serve():
        SERVED["sizes"].append("theirs")
        SERVED["calls"] += 1000

    done, model = meanwhile(serve), Served(3, 3)
    run = converted(model, [X], *RANGE, harmless=["SERVED"])
    assert SERVED["sizes"].count("theirs") == SERVED["calls"] // 1000 == len(done) > 2
    assert {*map(type, SERVED["sizes"])} == {int, str}
    assert_right(run, model, [torch.randn(7, 3)])


class Noting(nn.Linear):
    latest = None

    def forward(self, x):
        Noting.latest = "ours"
        return super().forward(x)


@pytest.mark.parametrize("harmless", [[], ["Noting.latest"]])
def test_their_assignment_to_what_the_model_assigns_too_stays(meanwhile, harmless):
    def serve():
        Noting.latest = theirs = object()
        return theirs

    done = meanwhile(serve)
    with nullcontext() if harmless else pytest.raises(ConversionError, match="another thread"):
        converted(Noting(3, 3), [X], harmless=harmless)
    assert Noting.latest is done[-1]


def test_a_librarys_busy_daemon_keeps_nothing_from_being_undone():
    ticking = {}
    exec(
        compile("def tick(end):\n while not end.wait(1e-4): pass", "/site-packages/bar.py", "exec"),
        ticking,
    )
    threading.Thread(target=ticking["tick"], args=[end := threading.Event()], daemon=True).start()
    try:
        with pytest.raises(ConversionError, match="at each call"):
            converted(Logging(), [X])
    finally:
        end.set()
    assert (LOGS, Logging.history) == ({"sizes": [], "calls": 0}, [])


def test_what_a_librarys_thread_notes_of_itself_is_no_state():
    import tqdm

    library = {"__name__": tqdm.__name__}
    source = """
import threading, time
class Monitor(threading.Thread):
    def run(self):
        while not self.end.wait(1e-4):
            self.woken = time.time()
monitor = Monitor(daemon=True)
def logged(x):
    time.sleep(0.01)
    return x * 2 if monitor.run else x
"""
    exec(compile(source, "/site-packages/bar.py", "exec"), library)
    library["monitor"].end = threading.Event()
    library["monitor"].start()
    try:
        assert_right(converted(library["logged"], [X]), library["logged"], [X + 1])
    finally:
        library["monitor"].end.set()


def test_a_recurrent_layer_converts_beside_them(pool):
    model = nn.LSTM(3, 4).eval()
    assert_right(converted(model, [X]), model, [torch.randn(4, 3)], accumulates=True)


def test_a_librarys_function_that_was_imported_by_name_keeps_its_stand_in(pool):
    def model(corners, scores):
        boxes, sure = torch.cat([corners, corners + 1], 1), scores > 0.2
        return batched_nms(boxes[sure], scores[sure], (scores[sure] > 0.6).long(), 0.3)

    with isolated(model) as twin:
        assert twin is not model and twin.__globals__["batched_nms"] is batched_nms
    run = converted(model, [torch.rand(9, 2), torch.rand(9)])
    assert_right(run, model, [torch.rand(9, 2), torch.rand(9)])


MARK = Server()


class Tangled(nn.Module):
    def __init__(self):
        super().__init__()
        self.child, self.mark = nn.Linear(3, 3), MARK
        self.parents = [weakref.ref(self), weakref.proxy(self)]
        self.gains = {id(self.child): 2, self.child: 3}
        self.whole = torch.zeros(6)
        self.half_, self.members = self.whole[3:], {self.child}
        self.wrapped = torch.no_grad()(self.own)
        self.memoized, self.bound = functools.cache(self.own), functools.partial(self.own)

    def own(self):
        return self

    def forward(self):
        self.whole += 1
        selves = self.parents[0](), self.parents[1].own(), self.wrapped(), self.memoized()
        return (
            [each is self for each in (*selves, self.bound())],
            [self.gains[id(self.child)], self.gains[self.child], self.child in self.members],
            [self.mark is MARK, self.half_.tolist()],
        )


def test_a_twin_does_what_the_model_does(pool):
    model = Tangled()
    with isolated(model) as twin:
        assert twin is not model and twin.child.weight is model.child.weight
        assert twin() == model()


class AsInCudnn(torch.overrides.TorchFunctionMode):
    """Hides a key by a finite number, so a row that is all masked attends to every key."""

    def __torch_function__(self, func, types, args=(), kwargs=None):
        if "scaled_dot_product_attention" in str(func):
            args = (*args[:3], torch.where(args[3], 0, -65504).to(args[0].dtype))
        return func(*args, **(kwargs or {}))


def attend(x, mask):
    return nn.functional.scaled_dot_product_attention(x, x, x, mask)


def test_a_row_that_is_all_masked_is_expected_to_be_zeros_with_no_switch_of_the_process(pool):
    x, mask = torch.randn(2, 4, 24, 64), torch.ones(24, 24, dtype=torch.bool).tril(-2)
    with AsInCudnn():
        assert attend(x, mask)[:, :, :2].all()
        with attention_as_defined():
            assert pool.submit(torch.backends.cuda.cudnn_sdp_enabled).result()
            found = (
                attend(x, mask),
                torch.ops.aten.scaled_dot_product_attention.default(x, x, x, mask),
            )
    for each in found:
        torch.testing.assert_close(each, attend(x, mask))


def test_half_attention_with_such_rows_converts(pool):
    x, mask = placed([torch.randn(2, 4, 24, 64).half(), torch.ones(2, 1, 24, 24).tril(-2).bool()])
    found = runner(convert(attend, [x, mask], mend_seconds=0))(x / 2, mask).float().cpu()
    torch.testing.assert_close(found, attend(x.float().cpu() / 2, mask.cpu()), rtol=0.03, atol=0.03)
