"""A trace must be shown to hold at every shape. What cannot be goes through export."""

import math

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from hosted import Opaque, check, convert, converter_of_opaque, torch2trt
from support import DEVICE, assert_right, runner
from torch import ones

from trtrules import ConversionError

X, RANGE = torch.linspace(-1, 2, 12).view(3, 4), ([(1, 4)], [(8, 4)])
SCRIPTED = torch.jit.CompilationUnit("def f(x):\n    return x * (2 if x.size(0) == 5 else 1)\n").f

# Each does something else at 5 rows, or at every number of them.
FROZEN = {
    "int": lambda x: x * int(x.shape[0]),
    "len": lambda x: x / len(x),
    "loop": lambda x: sum(x[row] for row in range(x.shape[0])),
    "branch": lambda x: x * 2 if x.shape[0] == 5 else x + 1,
    "branch behind another": lambda x: x * 2 if x.shape[0] > 4 and x.shape[0] % 7 == 5 else x + 1,
    "branch on an int": lambda x: x * 2 if int(x.shape[0]) * 7 % 11 == 2 else x + 1,
    "branch on a float": lambda x: x * 2 if 0.5 * x.shape[0] == 2.5 else x + 1,
    "index of a list": lambda x: x * [1, 1, 1, 1, 1, 2, 1, 1, 1][x.shape[0]],
    "key of a dict": lambda x: x * {2 + 3: 2}.get(x.shape[0], 1),
    "root": lambda x: x * (2 if 2.2 < math.sqrt(x.shape[0]) < 2.3 else 1),
    "numel": lambda x: x * (2 if torch.numel(x) == 20 else 1),
    "imported by name": lambda x: x * (ones(x.shape[0], device=x.device).sum() == 5),
    "other values only": lambda x: x.nan_to_num() if x.shape[0] == 5 else x * 1,
}
ONLY_REFUSED = {
    "string": lambda x: x * (2 if f"{x.shape[0]}" == "5" else 1),
    "NumPy": lambda x: x * (2 if np.sqrt(x.shape[0] + 20) == 5 else 1),
    "stride": lambda x: x * (2 if x.t().contiguous().stride(0) == 5 else 1),
    "script": lambda x: SCRIPTED(x),
}


@pytest.mark.parametrize("name", FROZEN | ONLY_REFUSED)
def test_the_tracer_refuses_a_frozen_size_only_where_it_varies(name):
    model = (FROZEN | ONLY_REFUSED)[name]
    with pytest.raises(ConversionError, match="(?s)something else.*check_sizes=False"):
        convert(model, [X], *RANGE)
    if name in FROZEN and name != "numel":
        check(model, (3, 4), (3, 2))


@pytest.mark.parametrize("name", FROZEN)
def test_export_takes_over_from_a_frozen_size(name):
    converted = convert(FROZEN[name], [X], [(3, 4)], [(6, 4)], exports=True)
    assert isinstance(converted, torch2trt.TRTModule)
    for rows in range(3, 7):
        x = torch.randn(rows, 4)
        x[0, 0] = math.nan
        assert_right(runner(converted), FROZEN[name], [x])


def test_what_export_took_over_has_a_network_and_torch2trts_names():
    def model(table):
        return {"z": table["b"] / len(table["b"]), "y": table["a"] + 1}

    example, low = [{"b": X, "a": torch.arange(2)}], [{"b": (1, 4), "a": (2,)}]
    names = {"input_names": ["a", "b"], "output_names": ["y", "z"]}
    network = convert(model, example, low, exports=True, **names).network
    ports = [get(n) for get in (network.get_input, network.get_output) for n in (0, 1)]
    assert {port.name: len(port.shape) for port in ports} == {"a": 1, "b": 2, "y": 1, "z": 2}


def test_a_branch_that_only_export_sees_is_not_frozen():
    def model(x):
        return x * (2 if x[:, :5].is_contiguous() and not x[:, :4].is_contiguous() else 1)

    run = runner(convert(model, [X], [(3, 2)], [(3, 8)], exports=True))
    for width in (4, 5, 6):
        assert_right(run, model, [torch.randn(3, width)])


def test_a_branch_that_runs_the_same_ops_converts():
    check(lambda x: (x.contiguous() if len(x) == 1 else x) * 2, (3, 4), (1, 4), (8, 4))


def test_check_sizes_can_be_turned_off():
    run = runner(convert(FROZEN["int"], [X], *RANGE, check_sizes=False, check_results=False))
    assert run(torch.ones(1, 4, device=DEVICE)).tolist() == [[3.0] * 4]


@pytest.mark.gpu
def test_the_results_show_a_frozen_size_too():
    with pytest.raises(ConversionError, match=r"differs from PyTorch at input_0 \[1, 4\]"):
        convert(FROZEN["int"], [X], *RANGE, check_sizes=False)


def asserting(x):
    assert x.shape[-1] % 2 == 0, "the width must be even"
    return x * 2


# Each raises at a width of 9.
RAISING = {
    "assert": asserting,
    "broadcast": lambda x: x + F.interpolate(F.max_pool1d(x, 2), scale_factor=2),
    "view": lambda x: x.view(1, 2, -1, 2),
    "division": lambda x: x * (18 // (x.shape[-1] - 9)),
}


@pytest.mark.parametrize("name", RAISING)
@pytest.mark.parametrize("own", [False, True], ids=["rules", "a user's converter"])
def test_a_shape_at_which_the_model_raises_gets_no_answer(name, own):
    first = Opaque() if own else torch.neg

    def model(x):
        return RAISING[name](first(x))

    with converter_of_opaque(), pytest.warns(UserWarning, match="only a part of the shape range"):
        run = runner(convert(model, [torch.ones(1, 2, 8)], [(1, 2, 4)], [(1, 2, 16)]))
    for width in (4, 10, 16):
        assert_right(run, model, [torch.randn(1, 2, width)])
    with pytest.raises(ValueError, match="the model itself fails"):
        run(torch.ones(1, 2, 9, device=DEVICE))


def test_a_model_that_takes_one_shape_of_its_range_converts():
    with pytest.warns(UserWarning, match="only a part of the shape range"):
        run = runner(convert(lambda x: x.view(1, 2, 2), [X[:1]], max_batch_size=4))
    assert_right(run, lambda x: x.view(1, 2, 2), [X[1:2]])
    with pytest.raises(ValueError):
        run(X.to(DEVICE))


def test_a_users_converter_works_over_a_wide_range():
    opaque = Opaque()
    with converter_of_opaque():
        check(lambda x: opaque(x).view(x.shape[0], -1) + x, (3, 4), (1, 1), (300, 200))


def test_a_users_converter_is_not_dropped_for_export():
    opaque = Opaque()
    with converter_of_opaque(), pytest.raises(ConversionError, match=r"converter of .*Opaque"):
        convert(lambda x: opaque(x) / len(x), [X], *RANGE, exports=True)


def test_a_branch_on_the_size_of_a_converters_result_is_seen():
    opaque = Opaque()
    with converter_of_opaque(), pytest.raises(ConversionError, match=r"else at input_0 \[5, 4\]"):
        convert(lambda x: FROZEN["branch"](opaque(x)), [X], *RANGE)


def test_axes_that_must_be_equal_are_held_to_it():
    def model(a, b):
        if a.shape != b.shape:
            raise TypeError(f"{a.shape} is not {b.shape}")
        return a + b

    run = runner(convert(model, [X, X + 1], *([each[0]] * 2 for each in RANGE)))
    assert_right(run, model, [torch.randn(7, 4), torch.randn(7, 4)])
    with pytest.raises(ValueError):
        run(*(torch.ones(rows, 4, device=DEVICE) for rows in (7, 1)))
