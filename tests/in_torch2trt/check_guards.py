"""Each guard, what turns it off, and that PyTorch is left as it was."""

import contextlib

import pytest
import torch
import torch.nn.functional as F
from hosted import called, check, convert, torch2trt
from stateful import CACHES, STATEFUL, calls, seeded
from support import DEVICE, assert_right, runner
from torch import nn

from trtrules import ConversionError

X, RANGE = torch.linspace(-1, 2, 12).view(3, 4), ([(1, 4)], [(8, 4)])


@torch.library.custom_op("checks::unknown", mutates_args=())
def unknown(x: torch.Tensor) -> torch.Tensor:
    return x + 1


@torch.library.custom_op("checks::unknown_", mutates_args=("x",))
def unknown_(x: torch.Tensor) -> None:
    x += 1


def written_by_an_unknown_op(x):
    y = x * 2
    unknown_(y[0])
    return y


def swallowing(x):
    try:
        return x * x.max().item()
    except RuntimeError:
        return x


FROZEN = {
    "checks.unknown": lambda x: unknown(x) + x,
    "checks.unknown_": written_by_an_unknown_op,
    "takes a value": lambda x: x * x.sum().item(),
    "takes a value out": lambda x: x + 1 if x.sum().item() > 0 else x,
    "takes a value out of": swallowing,
    "Tensor.numpy": lambda x: x + torch.from_numpy(x.cpu().numpy()).to(x.device),
    "Tensor.tolist": lambda x: x * x.tolist()[0][0],
    "__float__": lambda x: x[0, :2] + torch.tensor([x[0, 0], x[1, 1]], device=x.device),
    "nonzero": lambda x: x * x.nonzero().shape[0],
    "random numbers": lambda x: x + torch.rand(4, device=x.device),
}


@pytest.mark.parametrize("cause", FROZEN)
def test_what_would_be_frozen_is_refused_with_its_line(cause):
    with pytest.raises(ConversionError, match=rf"(?s){cause}.*check_guards\.py:\d+"):
        convert(FROZEN[cause], [X])


@pytest.mark.parametrize("cause", ["checks.unknown", "takes a value", "Tensor.numpy"])
def test_check_ops_can_be_turned_off(cause):
    with pytest.warns(UserWarning, match="frozen"):
        converted = convert(FROZEN[cause], [X], check_ops=False, check_results=False)
    assert_right(runner(converted), FROZEN[cause], [X])


def test_an_unknown_op_whose_result_is_unused_does_no_harm():
    check(lambda x: [unknown(x) * 2, x + 1][1], (3, 4))


def test_a_traced_tensor_can_be_printed(capsys):
    check(lambda x: print(x * 0 + 7) or x + 1, (2,))
    assert "tensor([7., 7.]" in capsys.readouterr().out


class Foreign(nn.Module):
    def forward(self, x):
        return x.abs() + 1


@contextlib.contextmanager
def converter_of_foreign(layer):
    @torch2trt.tensorrt_converter(Foreign.forward)
    def converter(ctx):
        ctx.method_return._trt = layer(ctx.network, ctx.method_args[1]._trt).get_output(0)

    yield
    del torch2trt.CONVERTERS[Foreign.forward]


@pytest.mark.gpu
def test_a_wrong_converter_is_found_unless_check_results_is_off():
    with converter_of_foreign(lambda network, x: network.add_identity(x)):
        with pytest.raises(ConversionError, match="differs from PyTorch"):
            convert(Foreign(), [X])
        assert convert(Foreign(), [X], check_results=False)(X.cuda()).equal(X.cuda())


def test_a_converter_that_gives_another_shape_is_refused():
    with converter_of_foreign(lambda network, x: network.add_concatenation([x, x])):  # noqa: SIM117
        with pytest.raises(ConversionError, match=r"where PyTorch gives float32\[3, 4\]"):
            convert(Foreign(), [X])


def test_a_failed_build_raises_unless_check_build_is_off():
    def input_without_a_range(network, x):
        extra = network.add_input("extra", x.dtype, (-1, 4))
        return network.add_elementwise(x, extra, torch2trt.trt.ElementWiseOperation.SUM)

    with converter_of_foreign(input_without_a_range):
        with pytest.raises(ConversionError, match="TensorRT could not build the engine: .+"):
            convert(Foreign(), [X])
        with pytest.warns(UserWarning, match="no engine"):
            converted = convert(Foreign(), [X], check_build=False)
    assert converted.network.num_outputs == 1 and not converted.state_dict()


def test_a_write_to_a_buffer_is_refused_and_undone():
    model = nn.Module()
    model.register_buffer("total", torch.zeros(4))
    model.forward = lambda x: model.total.add_(x[0]) + x
    with pytest.raises(ConversionError, match="writes to 'total'"):
        convert(model, [X])
    assert not model.total.any()


@pytest.mark.parametrize("name", STATEFUL)
def test_state_is_refused_and_left_as_it_was(name):
    expected, model = calls(seeded(STATEFUL[name])), seeded(STATEFUL[name])
    with pytest.raises(ConversionError, match="state|later calls|something else"):
        convert(model, [torch.rand(4, 3)], [(1, 3)], [(12, 3)])
    torch.testing.assert_close(calls(model), expected, rtol=0, atol=0)


def test_state_is_frozen_with_a_warning_if_check_ops_is_off():
    with pytest.warns(UserWarning, match="frozen: the model writes to 'count'"):
        convert(seeded(STATEFUL["a variable in a closure"]), [X], check_ops=False)


@pytest.mark.parametrize("with_object", [False, True])
def test_state_converts_only_if_it_is_named_harmless(with_object):
    class Counting(nn.Module):
        count = 0

        def forward(self, x, dtype=None):
            self.count += 1
            return x * 2

    model, inputs = Counting(), [X, torch.float32][: 1 + with_object]
    with pytest.raises(ConversionError, match=r"harmless=\['count'\]"):
        convert(model, inputs, exports=True)
    run = called(convert(model, inputs, harmless=["count"]))
    assert model.count == 0
    assert_right(run, model, [X + 1, *inputs[1:]])


@pytest.mark.parametrize("name", CACHES)
def test_a_cache_converts(name):
    check(seeded(CACHES[name]), (4, 3), (1, 3), (12, 3), exports="grows" in name)


def test_a_dict_whose_order_matters_must_keep_it():
    def model(table):
        return torch.cat(list(table.values()))

    run = runner(convert(model, [{"b": X, "a": X}]))
    assert_right(run, model, [{"b": X + 1, "a": X}])
    with pytest.raises(ValueError, match="order of its inputs' keys"):
        run({"a": X.to(DEVICE), "b": X.to(DEVICE)})


def test_strides_that_matter_must_be_the_examples():
    run = runner(convert(lambda x: [x.reshape(-1).add_(1), x * 1][1], [X]))
    with pytest.raises(ValueError, match="depend on strides"):
        run(X.to(DEVICE).t().contiguous().t())


def test_training_mode_is_refused():
    model = nn.BatchNorm1d(4)
    with pytest.raises(ConversionError, match="eval"):
        convert(model, [X])
    assert not model.running_mean.any() and not model.num_batches_tracked


@pytest.mark.parametrize("last", [torch.relu, unknown, lambda x: x.view(7), lambda x: 1 / 0])
def test_everything_is_left_as_it_was(last):
    class Model(nn.Linear):
        def forward(self, x):
            self.rows = x.shape[0]
            return last(super().forward(x.add_(1)))

    def attributes():
        return [dict(vars(owner)) for owner in (torch.Tensor, F, torch._C._nn)]

    model, x, before, add = Model(4, 2), X.to(DEVICE, copy=True), attributes(), torch.add
    for _ in range(2):
        with contextlib.suppress(RuntimeError, ZeroDivisionError):
            convert(model, [x], *RANGE)
    assert attributes() == before and torch.add is add
    assert x.cpu().equal(X) and not vars(x) and not vars(model.weight)
    assert torch.tensor([X[0, 0], nn.Parameter(X[2, 3])]).tolist() == [-1, 2]
    assert not model._forward_hooks and not model._forward_pre_hooks
    assert not hasattr(model, "rows") and model.weight.sum().requires_grad
    check(lambda x: x * x.shape[0], (3, 4), (1, 4))
