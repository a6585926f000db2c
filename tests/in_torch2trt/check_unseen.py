"""Code that the tracer does not see, and threads that it must not disturb."""

import ctypes
import queue
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from hosted import Opaque, check, convert, converter_of_opaque
from support import DEVICE, assert_right, runner
from torch import nn, tanh

from trtrules import ConversionError

ZEROS = torch.zeros(3)


def in_a_pool(function, *args):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function, *args).result()


class Worker(threading.Thread):
    """It runs before the conversion begins, and gets its work in a way that no hook sees."""

    work, results = queue.SimpleQueue(), queue.SimpleQueue()

    def run(self):
        while True:
            function, args = self.work.get()
            try:
                self.results.put(function(*args))
            except Exception as error:
                self.results.put(error)


Worker(daemon=True).start()


def elsewhere(function, *args):
    Worker.work.put((function, args))
    if isinstance(result := Worker.results.get(), Exception):
        raise result
    return result


def written_elsewhere(x):
    y = x + 1
    elsewhere(torch._C._VariableFunctions.neg_, y)
    return y * 2


def written_by_a_kernel(x):
    x, y = x.cpu(), torch.empty(3, device="cpu")
    ctypes.memmove(y.data_ptr(), x.data_ptr(), 12)
    return y.to(DEVICE) + 1


UNSEEN = {
    "a call on another thread": lambda x: x + elsewhere(torch.tanh, x),
    "one that no hook sees": lambda x: x + elsewhere(tanh, x),
    "a result from there": lambda x: (x + 1, elsewhere(tanh, x)),
    "a number from there": lambda x: x + elsewhere(lambda: x[0].item()),
    "a number with no hook": lambda x: x + in_a_pool(lambda: tanh(x).tolist()[0]),
    "a number from a worker": lambda x: x + elsewhere(lambda: tanh(x).tolist()[0]),
    "a number read here": lambda x: x + elsewhere(tanh, x).tolist()[0],
    "a write there": written_elsewhere,
    "a raw kernel": written_by_a_kernel,
}


@pytest.mark.parametrize("name", UNSEEN)
def test_the_tracer_refuses_what_it_does_not_see(name):
    with pytest.raises(ConversionError, match="another thread|data_ptr"):
        convert(UNSEEN[name], [ZEROS], check_results=False)


@pytest.mark.parametrize("name", UNSEEN)
def test_export_does_not_freeze_it_either(name):
    try:
        converted = convert(UNSEEN[name], [ZEROS], exports=True, check_results=False)
    except ConversionError as error:
        assert "Export does not take the model either" in str(error)
    else:
        assert_right(runner(converted), UNSEEN[name], [torch.randn(3)])


def test_a_weight_that_no_attribute_leads_to_is_still_one():
    hidden = ctypes.py_object(torch.arange(3.0, device=DEVICE))
    check(lambda x: x * hidden.value, (3,))


def test_constants_of_pythons_data_are_no_strangers():
    def model(x):
        made = torch.tensor([1.0, 2, 3]) + torch.from_numpy(torch.ones(3).numpy())
        return x * made.to(x.device) + x[[2, 0, 1]]

    check(model, (3,))


def test_other_threads_get_plain_pytorch_during_a_trace():
    linear, opaque = nn.Linear(3, 3).to(DEVICE), Opaque()
    own = torch.randn(2, 3, device=DEVICE)

    def work():
        sizes = own.shape, own.size(), own.size(1), own.numel(), own.stride(0), own.nbytes
        numbers = torch.tensor([own[0, 0], own[1, 1]]).tolist()
        return repr((*sizes, *map(type, sizes), numbers, opaque(linear(own).detach()), linear(own)))

    def model(x):
        assert elsewhere(work) == expected
        return opaque(linear(x)) * x.shape[0]

    expected = work()
    with converter_of_opaque():
        converted = convert(model, [own + 1])
    torch.testing.assert_close(runner(converted)(own * 2), linear(own * 2).detach() * -2)


def test_the_signs_of_eigenvectors_are_left_to_export():
    with pytest.raises(ConversionError, match="depend on the signs"):
        convert(lambda x: torch.linalg.eigh(x)[1][:, 0], [torch.randn(3, 3)], exports=True)
