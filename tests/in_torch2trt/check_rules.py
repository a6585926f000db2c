"""Promotion, sizes, writes and the ways in which a call can reach a rule."""

import math

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from hosted import check, convert
from support import DEVICE, assert_right, runner
from torch import nn, tanh
from user_reports import CASES

from trtrules import ConversionError
from trtrules.generated.tables import ANY

MAY_BE_REFUSED = {
    "bool_mask_as_index": "depends on values",
    "python_int_of_size": r"int\(n\)",
    "unsupported_op_frozen": "erfinv",
}


def test_a_tensor_is_compared_with_its_height():
    class Compare(nn.Module):
        def forward(self, t):
            h, w = t.shape
            return [t < h]

    run = runner(convert(Compare(), [torch.ones(3, 3)], [(1, 1)], [(10, 10)]))
    for h, w in ((1, 1), (3, 3), (10, 10), (7, 2)):
        for shift in (-0.5, 0.0, 0.5):
            assert_right(run, Compare(), [torch.linspace(-2, 2, h * w).view(h, w) + h + shift])


@pytest.mark.parametrize("dtype", ANY, ids=str)
def test_bool_times_every_dtype(dtype):
    eights = torch.tensor([8, 8]).to(dtype)
    run = runner(convert(torch.mul, [torch.tensor([False, True]), torch.ones_like(eights)]))
    assert_right(run, torch.mul, [torch.tensor([True, False]), eights])


@pytest.mark.parametrize("name", CASES)
def test_a_reported_fault_is_right_or_refused(name):
    model, inputs, ranges = (CASES[name][key] for key in ("fn", "inputs", "dynamic"))
    try:
        run = runner(convert(model, inputs(), *((ranges["min"], ranges["max"]) if ranges else ())))
    except ConversionError as error:
        assert name in MAY_BE_REFUSED, error
        with pytest.raises(ConversionError, match=MAY_BE_REFUSED[name]):
            raise
        return
    others = [[torch.randn(s) for s in shapes] for shapes in ranges["also"]] if ranges else []
    for tensors in (inputs(), inputs(1), *others):
        assert_right(run, model, tensors)


SIZES = {
    "half": lambda x: x * (x.shape[0] * 0.5),
    "quotient": lambda x: x * (1 / x.size(0)) + x.size(-1) / 2,
    "float first": lambda x: x * (0.5 * x.shape[0]),
    "is an int": lambda x: x * (isinstance(x.shape[0], int) + isinstance(x.shape, torch.Size)),
    "sliced shape": lambda x: x.view(x.shape[:1] + (1,) + x.shape[1:]) / x.shape[1:].numel(),
    "negated": lambda x: x + -x.shape[0] % 3,
    "root": lambda x: x * x.shape[1] ** -0.5,
    "rounded": lambda x: x[: math.ceil(x.shape[0] / 2)],
    "divmod": lambda x: x * sum(divmod(x.shape[1], 3)),
    "numel": lambda x: x.view(x.numel()) / x.numel(),
    "repeated shape": lambda x: torch.ones(x.shape[-1:] * 2, device=x.device),
    "shape as a tensor": lambda x: -torch.tensor(x.shape, dtype=torch.int32, device=x.device),
    "range": lambda x: x + torch.arange(x.shape[1], device=x.device),
    "beside NumPy": lambda x: x[..., None].expand(x.shape[0], -1, np.prod([2, 1])),
    "returned": lambda x: (x + 1, x.shape[0] * 2),
    "resized": lambda x: F.interpolate(x[None, None], size=(x.shape[0] * 2, x.shape[1] * 3)),
    "padded": lambda x: F.pad(x, (0, -x.shape[1] % 4)),
    "asserted": lambda x: x + 1 if x.shape[0] > 0 and x.shape == x.shape else None,
}


@pytest.mark.parametrize("name", SIZES)
def test_sizes_follow_the_input(name):
    check(SIZES[name], (3, 4), (1, 1), (6, 7), (2, 5))


def written_through_a_view(x):
    y = x * 2
    y[1:].t()[0].mul_(-1)
    return y


def viewed_before_a_write(x):
    y = x * 2
    view = y.t()[1:]
    y += 1
    return view


def written_through_a_reshape(x):
    y = x + 1
    y.view(-1).relu_()
    return y


def written_into_a_constant(x):
    out = torch.empty(3, 4, device=x.device)
    last = out[2]
    out[1:] = 2
    out[1:].add_(x[0, :1])
    out[0] = x[1, 0]
    return out, last


def constant_written_between_uses(x):
    offset = torch.zeros(1, device=x.device)
    y = x + offset
    offset += 5
    return y * offset


def written_by_out(x):
    y = x + 1
    torch.mul(x, 3, out=y)
    return y


def written_input(x):
    return F.relu(x, inplace=True), x


def transposed_in_place(x):
    y = x + 1
    z = y[:]
    y.t_()
    return y, z


WRITES = [
    written_through_a_view,
    viewed_before_a_write,
    written_through_a_reshape,
    written_into_a_constant,
    constant_written_between_uses,
    written_by_out,
    written_input,
    transposed_in_place,
]


@pytest.mark.parametrize("model", WRITES)
@pytest.mark.parametrize("others", [[], [(2, 2), (5, 6)]], ids=["fixed", "dynamic"])
def test_a_write_reaches_every_view(model, others):
    check(model, (3, 4), *others)


@pytest.mark.parametrize(
    "model",
    [lambda x: x.T + 1, lambda x: tanh(x), lambda x: x.data * 2, lambda x: torch.ops.aten.neg(x)],
    ids=["property", "imported by name", "data", "aten"],
)
def test_a_call_that_no_hook_sees_meets_its_rule(model):
    check(model, (3, 4), (1, 2))


def test_a_scripted_helper_is_followed():
    helper = torch.jit.CompilationUnit("def f(x):\n    return x * 2 + 1\n").f
    check(lambda x: helper(x), (3, 4))


def test_autocast_is_followed():
    linear = nn.Linear(4, 2, bias=False).to(DEVICE)

    def model(x):
        with torch.autocast(DEVICE, torch.bfloat16):
            return linear(x).view(x.shape[0], 1, 2)

    check(model, (3, 4), (1, 4))


def test_a_default_device_holds_while_tracing():
    x = torch.ones(2, device=DEVICE)

    def model(x):
        with torch.device("meta"):
            device = torch.ones(3).device.type
        return x + 1, device

    assert runner(convert(model, [x]))(x)[1] == "meta"


def test_the_callers_modes_do_not_matter():
    with torch.inference_mode(), torch.device(DEVICE):
        check(lambda x: x[1:].clone().add_(torch.ones(x.shape[1])), (3, 4), (2, 2))
