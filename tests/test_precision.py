"""Half precision, however it is asked for, against float64 and beside eager's own error."""

from functools import partial

import pytest
import torch
import torch.nn.functional as F
from support import DEVICE, assert_as_accurate, assert_right, converted, eager, in_float64, placed
from torch import nn

import trtrules
from trtrules.backend import trt
from trtrules.validation.evaluator import runner

HALVES = [torch.float16, torch.bfloat16]


class Mixed(nn.Module):
    """A layer of each kind that precision policies tell apart."""

    def __init__(self, autocast=None):
        super().__init__()
        self.stem = nn.Sequential(
            nn.Conv2d(3, 16, 3), nn.BatchNorm2d(16), nn.ReLU(inplace=True), nn.MaxPool2d(4, 2, 1)
        )
        self.norm, self.project, self.head = nn.LayerNorm(16), nn.Linear(16, 16), nn.Linear(16, 40)
        self.autocast = autocast

    def layers(self, image):
        x = self.stem(image).flatten(2).transpose(1, 2)
        query = self.project(self.norm(x))[:, None]
        x = x + F.scaled_dot_product_attention(query, query, query)[:, 0]
        return self.head(F.gelu(x).mean(1)).log_softmax(-1)

    def forward(self, image):
        if self.autocast is None or image.dtype == torch.float64:
            return self.layers(image)
        with torch.autocast(DEVICE, self.autocast):
            return self.layers(image)


def mixed(dtype=torch.float32, autocast=None):
    """The model, inputs to convert with, and others to judge with."""
    torch.manual_seed(0)
    example, fresh = ([torch.randn(rows, 3, 10, 10).to(dtype)] for rows in (2, 4))
    return Mixed(autocast).eval().to(DEVICE, dtype), example, fresh


def dtypes_by_kind(function, inputs):
    """The dtypes of the results of each kind of layer, under fp16_mode."""
    module, found = trtrules.convert(function, placed(inputs), fp16_mode=True), {}
    for layer in module._root.emitters[0].network:
        found.setdefault(layer.type.name, set()).add(layer.get_output(0).dtype)
    return found


@pytest.mark.parametrize("dtype", HALVES)
@pytest.mark.parametrize("inside", [False, True], ids=["weights", "autocast"])
def test_a_model_converts_in_its_own_precision(dtype, inside):
    model, example, fresh = mixed(autocast=dtype) if inside else mixed(dtype)
    run = converted(model, example, max_batch_size=4)
    assert_as_accurate(run(*placed(fresh)), eager(model, fresh), in_float64(model, fresh))


@pytest.mark.parametrize("dtype", HALVES)
def test_autocast_around_convert(dtype):
    model, example, fresh = mixed()
    with torch.autocast(DEVICE, dtype):
        run, expected = converted(model, example, max_batch_size=4), eager(model, fresh)
    assert_as_accurate(run(*placed(fresh)), expected, in_float64(model, fresh))


def test_a_normalized_operand_is_split_in_fewer_layers_and_as_exactly():
    class Model(nn.Module):
        def __init__(self, first):
            super().__init__()
            self.first, self.layers = first, nn.ModuleList(nn.Linear(512, 512) for _ in range(2))

        def forward(self, x):
            x = self.first(x)
            return self.layers[0](x) * self.layers[1](x)

    x = torch.randn(256, 512)
    models = [Model(first).to(DEVICE) for first in (nn.LayerNorm(512), nn.Identity())]
    bounded, free = (trtrules.convert(model, placed([x]), tf32=False) for model in models)
    assert bounded.network.num_layers < free.network.num_layers
    (other,) = placed([x.flip(0) * 1e6])
    expected = models[0].double()(other.double()).float()
    torch.testing.assert_close(runner(bounded)(other), expected)


def test_a_recurrent_layer_under_autocast_is_refused():
    with torch.autocast(DEVICE), pytest.raises(trtrules.ConversionError, match="enabled=False"):
        converted(nn.LSTM(3, 4), [torch.randn(5, 2, 3)])


def test_fp16_mode_keeps_the_dtypes_of_inputs_and_outputs():
    model, example, fresh = mixed()
    run = converted(model, example, max_batch_size=4, fp16_mode=True)
    with torch.autocast(DEVICE, torch.float16):
        expected = eager(model, fresh).float()
    assert_as_accurate(run(*placed(fresh)), expected, in_float64(model, fresh))


def test_fp16_mode_runs_products_in_half_and_statistics_in_float32():
    found = dtypes_by_kind(*mixed()[:2])
    for kind in ("CONVOLUTION", "MATRIX_MULTIPLY", "POOLING"):
        assert found[kind] == {trt.float16}, kind
    for kind in ("NORMALIZATION", "SOFTMAX", "REDUCE"):
        assert found[kind] == {trt.float32}, kind


@pytest.mark.parametrize("factor", [1e9, 1e-9])
def test_fp16_mode_leaves_a_constant_that_float16_cannot_hold(factor):
    weight = torch.eye(4, device=DEVICE)

    def scaled(x):
        return x @ weight * factor / factor, x @ (weight * factor) / factor

    example, fresh = ([torch.randint(9, (3, 4)).float()] for _ in range(2))
    assert_right(converted(scaled, example, fp16_mode=True), scaled, fresh)


def test_fp16_mode_keeps_a_mask_of_huge_numbers_finite():
    def attended(x, keep):
        mask = (1 - keep) * torch.finfo(torch.float32).min
        scores = (x @ x.mT).masked_fill(keep == 0, -1e9)
        return scores.softmax(-1), (x @ x.mT + mask).softmax(-1)

    inputs = [torch.randint(3, (2, 4, 4)).float(), torch.tensor([[[1.0, 0, 1, 1]], [[0, 0, 0, 0]]])]
    run = converted(attended, [torch.ones_like(x) for x in inputs], fp16_mode=True)
    assert_right(run, attended, inputs)


@pytest.mark.parametrize(
    ("channels", "tf32", "is_exact"),
    [((10, 5), None, True), ((10, 5), True, False), ((3, 64), None, False), ((8, 5), None, False)],
)
def test_a_thin_convolution_is_exact_as_in_cudnn_unless_tf32_is_asked_for(channels, tf32, is_exact):
    layer, x = torch.nn.Conv2d(*channels, 3), torch.ones(1, channels[0], 9, 9)
    fired = trtrules.explain(layer, [x], tf32=tf32).rewrites
    assert ("exact_thin_convolution" in fired) == is_exact


@pytest.mark.parametrize("channels", [(1, 8), (20, 16)])
def test_a_narrow_convolution_is_nearly_exact_as_in_cudnn(channels):
    layer = nn.Conv2d(*channels, 3).to(DEVICE).requires_grad_(False)
    example, x = placed(torch.rand(2, 6, channels[0], 70, 8) + 1)
    run = runner(trtrules.convert(layer, [example], max_batch_size=8))
    found, exact = run(x), layer.double()(x.double())
    assert (found - exact).norm() < 1e-5 * exact.norm()


def wide_layer(kind):
    torch.manual_seed(0)
    layer = nn.Linear(1024, 64).requires_grad_(False)
    if kind == "positive":
        layer.weight.abs_()
    if kind == "sparse":
        layer.weight.copy_(torch.eye(64, 1024))
    if kind == "uneven":
        layer.weight.mul_(torch.logspace(-4, 4, 1024))
    return layer


@pytest.mark.parametrize("kind", ["plain", "positive", "sparse", "uneven"])
def test_a_long_float32_product_is_exact_on_any_rows(kind):
    layer, noise = wide_layer(kind), torch.randn(64, 1024)
    run = converted(layer, [torch.ones_like(noise)])
    outlier, special = noise.clone(), noise.clone()
    outlier[:, 5] *= 3000
    special[:3, 7] = torch.tensor([torch.inf, -torch.inf, torch.nan])
    uneven = noise / torch.logspace(-4, 4, 1024)
    for x in (noise.abs(), noise * 1e20, noise * 1e-25, outlier, uneven, special):
        assert_right(run, layer, [x], accumulates=True)


def test_a_float32_product_is_exact_up_to_the_largest_numbers():
    layer, x = wide_layer("plain"), torch.randn(64, 1024) * 1e36
    x[0, 0] = torch.finfo(torch.float32).max
    assert_right(converted(layer, [torch.ones_like(x)]), layer, [x], accumulates=True)


@pytest.mark.parametrize(("rows", "copies"), [(2, 1), (16, 2), (256, 1)])
def test_an_exact_product_holds_few_copies_of_its_weight_and_keeps_infinities(rows, copies):
    torch.manual_seed(0)
    model = nn.Linear(1024, 512).to(DEVICE)
    example, other = torch.randn(2, rows, 1024)
    other[0, 0], other[1, 5] = torch.nan, -torch.inf
    module = trtrules.convert(model, placed([example]))
    assert module.state_dict()["engine"].nbytes < (copies + 0.5) * model.weight.nbytes
    assert_right(runner(module), model, [other], accumulates=True)


@pytest.mark.parametrize("dtype", [torch.uint8, torch.int8, torch.bool, torch.int64], ids=str)
def test_a_large_exact_product_may_start_from_integers(dtype):
    torch.manual_seed(0)
    weight = torch.randn(512, 512, device=DEVICE)

    def model(x):
        return (x * 0.37) @ weight

    example, other = torch.randint(0, 2, (2, 256, 512)).to(dtype)
    exact = (other.to(DEVICE) * 0.37).double() @ weight.double()
    assert_as_accurate(converted(model, [example])(*placed([other])), eager(model, [other]), exact)


@pytest.mark.parametrize(
    ("layer", "sizes"),
    [
        (partial(nn.ConvTranspose1d, 200, 3, 3, 2, output_padding=1), [9]),
        (partial(nn.ConvTranspose1d, 5, 2, 3, 2, 1, dilation=2), [9]),
        (partial(nn.ConvTranspose2d, 256, 64, 4, 2, 1), [6, 5]),
        (partial(nn.ConvTranspose2d, 21, 21, 16, 8, groups=21), [4, 5]),
        (partial(nn.ConvTranspose2d, 12, 6, (6, 2), (4, 3), (2, 0), (3, 1), 3), [4, 5]),
        (partial(nn.ConvTranspose3d, 16, 8, 2, 2), [3, 4, 5]),
    ],
)
@pytest.mark.parametrize("most_rows", [None, 3])
def test_a_transposed_convolution_is_exact_and_spreads_no_nan(layer, sizes, most_rows):
    torch.manual_seed(0)
    model = layer().requires_grad_(False)
    model.weight.normal_()
    example, other = (torch.randn(n, model.in_channels, *sizes) for n in (2, most_rows or 2))
    run = converted(model, [example], max_batch_size=most_rows)
    assert_right(run, model, [other], accumulates=True)
    other.view(-1)[7] = torch.nan
    is_reached = run(*placed([other])).isnan().cpu()
    assert torch.equal(is_reached, model.cpu().double()(other.double()).isnan())


@pytest.mark.parametrize("most_rows", [None, 9])
@pytest.mark.parametrize("depth", [5, 45])
def test_an_exact_product_of_computed_operands_with_odd_sizes(depth, most_rows):
    def wave(x):
        return x * x.sin() + x.cos() * x.tanh()

    def model(x):
        return wave(x * 3) @ (wave(x * 2).tanh() * x.sigmoid()).mT

    torch.manual_seed(0)
    example, other = torch.randn(2, 6, 7, depth)
    run = converted(model, [example], max_batch_size=most_rows)
    assert_right(run, model, [other], accumulates=True)
