"""Converters of torch2trt's own kind share the network with the rules."""

from unittest.mock import patch

import pytest
import torch
import torch.nn.functional as F
from hosted import check, convert, torch2trt
from support import assert_right, runner
from torch import nn

from trtrules import ConversionError
from trtrules.ir import registry

trt = torch2trt.trt


@pytest.fixture(autouse=True)
def registry_restored():
    with patch.dict(torch2trt.CONVERTERS):
        yield


def without_rules(*words):
    kept = {s: rules for s, rules in registry.SPELLINGS.items() if not any(w in s for w in words)}
    return patch.dict(registry.SPELLINGS, kept, clear=True)


def layer_names(converted):
    return [layer.name for layer in converted.network]


def test_every_python_spelling_is_registered():
    spellings = {s for s in registry.SPELLINGS if s.startswith("torch.")}
    assert "torch.Tensor.__lt__" in spellings and spellings <= set(torch2trt.CONVERTERS)


@pytest.mark.parametrize(
    "words, op",
    [
        (["sin"], lambda x: torch.sin(x)),
        (["relu"], lambda x: F.relu(x, inplace=True)),
        (["mul"], lambda x: x * 0.25),
        (["view", "reshape"], lambda x: x.view(x.shape[0] * 2, 2)),
        (["flatten", "view", "reshape"], lambda x: torch.flatten(x)),
        (["softmax"], lambda x: F.softmax(x, dim=-1)),
    ],
)
def test_a_stock_converter_serves_an_op_that_has_no_rule(words, op):
    def model(x):
        y = op(x + (x > 0))
        return y + y.shape[0]

    with without_rules(*words):
        converted = check(model, (3, 4), (1, 4), (5, 4))
    assert any(name.endswith(":GPU") for name in layer_names(converted))


def test_a_stock_converter_that_bakes_a_size_in_is_refused():
    with without_rules("narrow", "slice"), pytest.raises(ConversionError, match="does something"):
        check(lambda x: x.narrow(1, 0, 2), (3, 4), (5, 4))


def test_a_result_that_a_stock_converter_leaves_out_is_refused_only_if_used():
    with without_rules("max"):
        check(lambda x: x.max(1)[0], (3, 4))
        with pytest.raises(ConversionError, match="leaves a result out"):
            check(lambda x: x.max(1)[1], (3, 4))


class Scaled(nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = nn.Parameter(torch.randn(1, 4))

    def forward(self, x):
        return torch.from_numpy(x.cpu().numpy()).to(x.device) * self.weight


def test_a_users_converter_serves_a_module():
    @torch2trt.tensorrt_converter(Scaled.forward)
    def convert_scaled(ctx):
        module, x = ctx.method_args
        operands = torch2trt.add_missing_trt_tensors(ctx.network, [x, module.weight])
        layer = ctx.network.add_elementwise(*operands, trt.ElementWiseOperation.PROD)
        ctx.method_return._trt = layer.get_output(0)

    check(nn.Sequential(nn.ReLU(), Scaled(), Scaled(), nn.Tanh()), (3, 4), (1, 4), (6, 4))


def test_a_users_converter_wins_over_a_rule():
    @torch2trt.tensorrt_converter("torch.neg")
    def convert_neg(ctx):
        layer = ctx.network.add_unary(ctx.method_args[0]._trt, trt.UnaryOperation.NEG)
        layer.name, ctx.method_return._trt = "mine", layer.get_output(0)

    assert "mine" in layer_names(check(lambda x: torch.neg(x), (3, 4)))


def test_a_rule_that_is_imported_later_is_registered():
    def times_size(g, input: torch.Tensor, other):
        return registry.CONVERTERS["mul"].function(g, input, other)

    late = registry.Converter("late", times_size, None, {"torch.late": "plain"})
    late.parameters = registry.CONVERTERS["mul"].parameters[:2]
    with (
        patch.object(torch, "late", lambda x, n: x * int(n), create=True),
        patch.dict(registry.SPELLINGS, {"torch.late": [late]}),
    ):
        check(lambda x: torch.late(x, x.shape[0]), (3, 4), (1, 4))


# One call for each family of torch2trt's converters, which must go on working.
STOCK = {
    "activations": lambda x: [f(x) for f in (F.elu, F.selu, F.softsign, F.softplus, F.relu6)],
    "in place": lambda x: [f(x + 0) for f in (F.leaky_relu_, F.elu_, torch.exp_, torch.sin_)],
    "prelu": nn.PReLU(4),
    "pooling": lambda x: [F.adaptive_avg_pool2d(x, 2), F.adaptive_max_pool2d(x, (1, 3))],
    "windows": lambda x: [F.max_pool2d(x, 3, 2, 1), F.avg_pool1d(x[:, 0], 2, 2)],
    "convolutions": nn.Sequential(nn.Conv2d(4, 4, 3, groups=2), nn.ConvTranspose2d(4, 4, 2, 2)),
    "norms": nn.Sequential(nn.BatchNorm2d(4), nn.GroupNorm(2, 4), nn.InstanceNorm2d(4)).eval(),
    "dense": nn.Sequential(nn.Flatten(2), nn.LayerNorm(36), nn.Linear(36, 3), nn.Dropout()).eval(),
    "normalize": lambda x: [F.normalize(x), F.normalize(x, 1, 2)],
    "resize": lambda x: [F.interpolate(x, (9, 7)), F.interpolate(x, None, 2, "bilinear")],
    "products": lambda x: [x @ x, torch.einsum("abij,abjk->abik", x, x)],
    "pieces": lambda x: [*x.chunk(2, 1), *torch.split(x, [1, 5], -1), x.narrow(2, 1, 3)],
    "layout": lambda x: [x[..., ::2, None], x[:, :1].expand(-1, 3, 6, 6), torch.stack([x, x], 1)],
    "reductions": lambda x: [x.mean((2, 3)), x.min(1)[0], x.sum(1, True), F.log_softmax(x, 1)],
}


@pytest.mark.parametrize("name", STOCK)
def test_what_stock_torch2trt_converts_still_converts(name):
    check(STOCK[name], (2, 4, 6, 6), (1, 4, 6, 6), (3, 4, 6, 6), accumulates=True)


def test_inputs_may_be_a_dataset():
    dataset = torch2trt.ListDataset()
    for rows in (2, 1, 5):
        dataset.insert((torch.ones(rows, 3, dtype=torch.int64),))
    model = lambda n: n * n.shape[0]  # noqa: E731
    run = runner(convert(model, dataset))
    for rows in (1, 5):
        assert_right(run, model, [torch.arange(rows * 3).view(rows, 3)])
