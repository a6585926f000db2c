"""Python numbers among the arguments that vary from call to call."""

import io
import itertools
import json
import math
import numbers
from math import sqrt as root

import pytest
import torch
import torch.nn.functional as F
from support import (
    DEVICE,
    assert_right,
    converted,
    eager,
    placed,
    since,
    some_since,
    verify_on_any_machine,
)
from torch import nn
from torch.export import Dim
from typer.testing import CliRunner

import trtrules
from trtrules import ConversionError, targets
from trtrules.cli import app
from trtrules.generated.tables import TARGETS
from trtrules.validation.evaluator import runner

X = torch.arange(12.0).view(4, 3) / 3 - 1.1
ROWS = [(1, 3), None], None, [(8, 3), None]
# Some of these are one number in float32.
FLOATS = [0.5, 0.1, 0.1 + 1e-12, 0.0, 1.0, 1 - 1e-9, -2.25, 7.3]
INTS = [2, 0, -1, 6, 101, 2**24 + 1, 2**40]


def guided(x, scale):
    y = torch.cat([x, x.sin()]) if scale > 1 else x
    if scale > 1:
        plain, prompted = y.chunk(2)
        return plain + scale * (prompted - plain)
    return y


def by_kind(x, n):
    match n:
        case numbers.Integral() if n > 100 and type(n).__name__ == "int":
            return x + 1
    return x


OF_FLOATS = {
    "promotion": lambda x, s: (x * s, x.half() * s, x.long() + s, x > s),
    "options": lambda x, s: (x.clamp(max=s), torch.add(x, x, alpha=s), F.leaky_relu(x, s)),
    "powers": lambda x, s: (x.abs() ** s, x.abs().pow_(s), abs(s) ** x.abs()),
    "tensors": lambda x, s: x + torch.full_like(x, s) + torch.full_like(x, s, dtype=torch.int64),
    "cancelling": lambda x, s: x * (1e9 * (1 - s)) + ((s + 1e16) - 1e16),
    "math": lambda x, s: x * math.cos(s * 1e6) + math.exp(-s) + root(abs(s)),
    "rounding": lambda x, s: x * int(s * 10) + round(s) + round(s, 1) + math.ceil(s),
    "extremes": lambda x, s: x * max(s, 0) + min(s, 0.5),
    "sizes": lambda x, s: x[: int(s * len(x))] * (s / math.sqrt(x.shape[0])),
    "threshold": lambda x, s: x + 1 if s > 0.1 else x * 2,
    "guarded division": lambda x, s: x * (1 / s) if s else x,
    "one test twice": guided,
}
OF_INTS = {
    "promotion": lambda x, n: (x + n, x.long() * n + n // 3 + n % 5, n + 1),
    "floats": lambda x, n: x * (n / 1000) + math.sin(n),
    "branch": lambda x, n: x + 1 if n > 5 else x * n,
    "slice": lambda x, n: x[n : n + 2],
    "beyond int64": lambda x, n: x.long() + (n * 6364136223846793005 + 1) % 2**31,
    "positions": lambda x, n: torch.arange(n, n + x.shape[0], device=x.device) - torch.as_tensor(n),
    "type": by_kind,
}


@pytest.mark.parametrize("name", some_since("2.11", OF_FLOATS, "sizes"))
def test_a_float_is_computed_with_as_python_does(name):
    run = converted(OF_FLOATS[name], [X, 0.5], *ROWS, varying=[1])
    for scale in FLOATS:
        assert_right(run, OF_FLOATS[name], [X[:3], scale])


@pytest.mark.parametrize("name", some_since("2.11", OF_INTS, "slice"))
def test_an_int_is_computed_with_as_python_does(name):
    run = converted(OF_INTS[name], [X, 2], *ROWS, varying=["1"])
    for number in INTS:
        assert_right(run, OF_INTS[name], [X[:3], number])


@since("2.11")
def test_a_call_raises_where_python_or_pytorch_does():
    def model(x, row, scale):
        return x[row] * math.log(scale) * (1 / (scale - 1))

    run = converted(model, [X, 1, 2.0], varying=["row", "scale"])
    assert_right(run, model, [X, -4, 0.25])
    for row, scale, error in (
        *((row, 2.0, IndexError) for row in (4, -5, 2**32)),
        (0, 1.0, ZeroDivisionError),
        (0, -1.0, ValueError),
    ):
        for function in (model, run):
            with pytest.raises(error):
                function(placed(X), row, scale)


@since("2.11")
def test_an_int_is_written_at_a_place_that_varies_if_it_fits():
    def model(x, column, n):
        y = x.int()
        y[:, column] += 1
        y[column] = n
        return y

    run = converted(model, [X, 1, 2], varying=["column", "n"])
    assert_right(run, model, [X, -1, -(2**31)])
    for function in (model, run):
        with pytest.raises(RuntimeError):
            function(placed(X), 0, 2**31)


@pytest.mark.parametrize(
    ("model", "good", "bad"),
    [
        (lambda x, n: x.int() ** n, [2, 0], [-1]),
        (lambda x, n: x.renorm(2, 0, n), [1.5, 0.0], [-0.5]),
        (lambda x, n: x.half().masked_fill(x > 0, n), [1.5, -math.inf, 65504.0], [1e6, -7e4]),
        (lambda x, n: x.half().masked_fill(x > 0, n), [2, 65504], [70000]),
        (lambda x, n: x.int().masked_fill(x > 0, n), [1.5, -3.7], [1e12]),
    ],
)
def test_a_number_that_an_op_rejects_raises(model, good, bad):
    run = converted(model, [X, good[0]], varying=["n"])
    for n in good:
        assert_right(run, model, [X, n])
    for function, n in itertools.product((model, run), bad):
        with pytest.raises(RuntimeError):
            function(X if function is model else placed(X), n)


def test_arithmetic_raises_only_on_the_side_that_is_taken():
    def model(x, s):
        return x * math.log(s) if x.sum() > 0 else x

    run = converted(model, [X, 2.0], varying=["s"])
    assert_right(run, model, [-X, -1.0])
    with pytest.raises(ValueError, match="arithmetic on the numbers of this call raises"):
        run(placed(X), -1.0)


def test_a_number_keeps_its_type_and_its_range():
    run = converted(lambda x, n, s: x * n * s, [X, 2, 0.5], varying=["n", "s"])
    for given in ((2.0, 0.5), (2, 1), (True, 0.5), (torch.tensor(2), 0.5)):
        with pytest.raises(TypeError, match="takes any (int|float) where the example has"):
            run(placed(X), *given)
    with pytest.raises(ValueError, match=r"within ±2\*\*48"):
        run(placed(X), 2**70, 0.5)


def test_a_changed_fixed_number_names_the_way_out():
    with pytest.raises(ValueError, match=r"input 2, not 3.*varying="):
        converted(lambda x, n: x * n, [X, 2])(placed(X), 3)
    with pytest.raises(ValueError, match="varying has 'scal'.*did you mean 'scale'"):
        converted(lambda x, scale: x * scale, [X, 2], varying=["scal"])


@pytest.mark.parametrize(
    "model",
    [lambda x, n: sum(x for _ in range(n)), lambda x, n: x.sum(n), lambda x, n: x * [2, 3][n]],
)
def test_what_needs_a_fixed_number_is_refused(model):
    with pytest.raises(ConversionError, match="needs a fixed number(.|\n)*test_varying_numbers"):
        converted(model, [X, 1], varying=["n"])


def test_an_exported_program_is_refused():
    program = torch.export.export(Scaled(), (X, 0.5))
    with pytest.raises(ConversionError, match="cannot vary in an ExportedProgram"):
        trtrules.convert(program, varying=[1])


def test_a_bool_is_traced_both_ways():
    def model(x, flag):
        return x.sin() if flag is True else x

    run = converted(model, [X, True], varying=["flag"])
    for flag in (False, True):
        assert_right(run, model, [X, flag])


def test_nested_and_keyword_numbers():
    def model(step, config, *, x, gain):
        return (x * config["scales"][1] + config["scales"][0] - step).sum(config["axis"]) * gain

    def call(step, scales, gain):
        return {"step": step, "config": {"scales": scales, "axis": 1}, "x": placed(X), "gain": gain}

    run = converted(model, call(1, [2, 0.5], 3.0), varying=[0, "config.scales", "gain"])
    given = call(7, [-3, 0.3], 0.1)
    torch.testing.assert_close(run(**given), model(**given))
    given["config"]["axis"] = 0
    with pytest.raises(ValueError, match="built for the input 1, not 0"):
        run(**given)


def test_a_model_may_take_numbers_alone():
    def model(step):
        return torch.arange(4, device=DEVICE) * (step / 8)

    assert_right(converted(model, [1], varying=[0]), model, [5])


def test_dynamic_shapes_gives_an_int_its_range_and_a_size_its_limit():
    def model(x, n):
        return x.sum() + torch.arange(n, device=x.device)

    run = converted(model, [X, 3], dynamic_shapes={"x": None, "n": Dim.DYNAMIC(min=0, max=9)})
    for count in (0, 9):
        assert_right(run, model, [X, count])
    with pytest.raises(ValueError, match="n is 10, and must be from 0 to 9"):
        run(placed(X), 10)
    with pytest.raises(ConversionError, match="size_limit"):
        converted(model, [X, 3], dynamic_shapes=[None, Dim.AUTO])
    assert_right(converted(model, [X, 3], varying=["n"], size_limit=20), model, [X, 20])


class Scaled(nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = nn.Linear(3, 3)

    def forward(self, x, scale):
        return self.layer(x) * (1 - scale) + scale


def test_calibration_data_shows_which_numbers_vary():
    model, data = Scaled().to(DEVICE), [placed([X, 0.5]), placed([-X, 0.25])]
    options = {"int8_mode": True, "int8_calib_dataset": data}
    assert "mul(float32, sub_" in str(trtrules.explain(model, data[0], **options))
    if DEVICE == "cpu" and TARGETS[targets.installed()].needs_gpu:
        return
    run = converted(model, data[0], **options)
    # The number comes after the quantized layer.
    torch.testing.assert_close(run(placed(X), 3.0), (run(placed(X), 0.0) * -2) + 3)


def test_saving_and_refitting_keep_them():
    first, second = Scaled().to(DEVICE), Scaled().to(DEVICE)
    options = {"varying": ["scale"], "refittable": True, "tf32": False}
    file, loaded = io.BytesIO(), trtrules.TRTModule()
    torch.save(trtrules.convert(first, placed([X, 0.5]), **options).state_dict(), file)
    loaded.load_state_dict(torch.load(io.BytesIO(file.getvalue())))
    for inputs in (None, placed([X, 0.75])):
        loaded.refit(second, inputs)
        assert_right(runner(loaded), second, [X, -0.3])


@since("2.11")
def test_fallback_runs_them_too():
    def model(x, n, s):
        y = torch.special.zeta(x.abs() + 2, 2).double().cos().float()
        return (y.relu() * math.exp(s) + x[n]).tanh()

    module = trtrules.convert(model, placed([X, 1, 0.5]), varying=[1, 2], fallback=True)
    assert module.left_to_pytorch
    assert_right(runner(module), model, [X, -2, -0.3])
    assert trtrules.TRTModule().load_state_dict(module.state_dict())


class Averaged(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("rows", torch.zeros(4, 3))

    def forward(self, row, x, rate):
        self.rows[row] = self.rows[row] * (1 - rate) + x[0] * rate
        x += rate
        return self.rows.sum(0)


@since("2.11")
def test_state_and_writes():
    model = Averaged()
    run = converted(model, [0, X, 0.5], varying=["row", "rate"], stateful=True)
    ours, theirs = placed([X.clone(), X.clone()])
    for row, rate in ((1, 0.25), (-1, 0.9), (1, 0.1)):
        torch.testing.assert_close(run(row, ours, rate), model(row, theirs, rate))
        torch.testing.assert_close(ours, theirs)


class Keeping(nn.Module):
    def __init__(self, make):
        super().__init__()
        self.make, self.kept = make, []

    def forward(self, x, n):
        if not self.kept:
            self.kept.append(self.make(x, n))
        return x * self.kept[0] + n


def written_through_a_view(x, n):
    made = torch.ones(3, device=x.device)
    made[0] = n
    return made


@pytest.mark.parametrize("example", [2, 0.5, True])
@pytest.mark.parametrize(
    "make",
    [lambda x, n: n, lambda x, n: torch.ones(3, device=x.device) * n, written_through_a_view],
)
def test_a_model_that_keeps_a_number_is_refused(make, example):
    with pytest.raises(ConversionError, match="kept"):
        converted(Keeping(make), [X, example], varying=["n"])


def test_a_cache_that_no_number_reaches_converts():
    model = Keeping(lambda x, n: torch.arange(3, device=x.device))
    assert_right(converted(model, [X, 2], varying=["n"]), model, [X, 5])


def test_a_kept_number_may_be_named_as_harmless():
    class Noting(nn.Module):
        def forward(self, x, scale):
            self.scale = scale
            return x * self.scale

    model = Noting()
    assert_right(converted(model, [X, 0.5], varying=[1], harmless=["scale"]), model, [X, 0.3])


def test_a_branch_of_torch_may_follow():
    def model(x, s):
        return torch.cond(x.sum() > 0, torch.sin, lambda x: x * math.sqrt(max(2, 3)), (x * s,))

    assert_right(converted(model, [X, 0.5], varying=["s"]), model, [X, -2.0])


@since("2.11")
def test_the_check_of_results_and_explain_take_them(monkeypatch):
    def model(x, n, s):
        return x[:n] * (1 - s)

    verify_on_any_machine(monkeypatch)
    run = converted(model, [X, 2, 0.5], varying=[1, 2], check_results=True)
    assert_right(run, model, [X, 3, 0.2])
    assert not trtrules.explain(model, placed([X, 2, 0.5]), varying=[1, 2]).unsupported


SOURCE = """
import torch
def plain(): return (lambda x, n, s: x[n + 1] * s), [torch.ones(4, 3), 1, 0.5]
def computing(): return (lambda x, n, s: x * (n - s)), [torch.ones(4, 3), 1, 0.5]
"""


@since("2.11")
def test_a_plain_engine_takes_them_as_scalars(tmp_path, monkeypatch):
    (tmp_path / "with_numbers.py").write_text(SOURCE)
    monkeypatch.syspath_prepend(tmp_path)
    out = tmp_path / "model.engine"
    flags = ["-o", str(out), "--varying", "n,s"]
    refused = CliRunner().invoke(app, ["convert", "with_numbers:computing", *flags])
    assert refused.exit_code == 1 and "pass those values in" in refused.output and not out.exists()
    done = CliRunner().invoke(app, ["convert", "with_numbers:plain", *flags])
    assert done.exit_code == 0, done.output
    description = json.loads(out.with_suffix(".engine.json").read_text())
    found = [(x["name"], x["dtype"], x["shape"]) for x in description["inputs"][1:]]
    assert found == [("n", "int64", []), ("s", "float32", [])]
    assert any("n must be from" in text for text in description["outputs"][-1]["messages"])


@pytest.mark.gpu
def test_a_replayed_graph_takes_each_calls_numbers():
    def model(x, n, s):
        return (x * (1 - s) + x[n]).sin().cumsum(0) * s

    run = converted(model, [X, 1, 0.5], varying=[1, 2])
    x = placed(X)
    calls = [(x, step % 4, step / 50) for step in range(100)]
    for actual, call in zip([run(*call) for call in calls], calls):
        torch.testing.assert_close(actual, eager(model, call))
