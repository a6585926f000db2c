"""Quantized ops against PyTorch's own quantized kernels, which run on the CPU."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from support import DEVICE, assert_right, converted, layer_kinds, placed
from torch import nn
from torch.ao import quantization as ao

import trtrules
import trtrules.quantized
from trtrules import target_settings
from trtrules.ir.builder import Builder
from trtrules.validation.evaluator import runner

batch_norm = torch.ops.trtrules.quantized_batch_norm
decomposed = torch.ops.quantized_decomposed
HAS_LAYERS = Builder(target_settings.settings()).is_native("quantize", torch.float32)
NEWER_RELEASE = Path(sys.prefix) / "rtx-1.7"
INT8 = (-128, 127, torch.int8)

pytestmark = pytest.mark.filterwarnings("ignore:.*quantize_per_tensor.*deprecated")


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def levels(*shape):
    return torch.randint(256, shape, dtype=torch.uint8)


def assert_equal_but_for_ties(actual, expected, unrounded):
    is_tie = (unrounded - unrounded.floor() - 0.5).abs() < 1e-3
    assert actual.dtype == expected.dtype
    assert ((actual.cpu().int() - expected.int()).abs() <= is_tie).all()


@pytest.mark.parametrize("relu", [False, True])
def test_batch_norm_equals_the_quantized_kernel(relu):
    (unit_in, zero_in), (unit_out, zero_out), eps = (0.05, 120), (0.04, 70), 1e-5
    weight, bias, mean, variance = *torch.randn(3, 5), torch.rand(5) + 0.5
    gain = weight / (variance + eps).sqrt()
    scale, shift = gain * unit_in / unit_out, (bias - mean * gain) / unit_out
    constants = placed([scale, shift])

    def model(x):
        return batch_norm(x, *constants, zero_in, zero_out, relu)

    run, x = converted(model, [levels(2, 5, 16, 16)], max_batch_size=4), levels(4, 5, 16, 16)
    kernel = torch.ops.quantized.batch_norm2d_relu if relu else torch.ops.quantized.batch_norm2d
    given = torch._make_per_tensor_quantized_tensor(x, unit_in, zero_in)
    expected = kernel(given, weight, bias, mean, variance, eps, unit_out, zero_out).int_repr()
    assert (expected.min(), expected.max()) == (zero_out if relu else 0, 255)
    unrounded = (x.double() - zero_in) * scale[:, None, None] + shift[:, None, None]
    for actual in (run(placed(x)), model(placed(x))):
        assert_equal_but_for_ties(actual, expected, unrounded)


def test_batch_norm_names_a_wrong_operand():
    ones = torch.ones(3)
    with pytest.raises(trtrules.ConversionError, match="uint8 input"):
        converted(lambda x, a: batch_norm(x, a, a, 0, 0), [torch.ones(2, 3), ones])
    with pytest.raises(ValueError, match="for each channel"):
        batch_norm(levels(2, 4), ones, ones, 0, 0)
    with pytest.raises(ValueError, match="from 0 to 255"):
        batch_norm(levels(2, 3), ones, ones, 0, 256)


@pytest.mark.parametrize(
    ("zero_point", "limits", "kind"),
    [(0, INT8, torch.qint8), (-5, INT8, torch.qint8), (100, (0, 255, torch.uint8), torch.quint8)],
)
def test_quantize_and_dequantize_equal_the_quantized_kernels(zero_point, limits, kind):
    scales, zero_points = torch.tensor([0.01, 0.02, 0.3]), torch.full((3,), zero_point)
    per_channel = *placed([scales, zero_points]), 1, *limits

    def model(x):
        whole = decomposed.quantize_per_tensor(x, 0.02, zero_point, *limits)
        return whole, decomposed.quantize_per_channel(x, *per_channel)

    def back(q):
        whole = decomposed.dequantize_per_tensor(q, 0.02, zero_point, *limits)
        return whole, decomposed.dequantize_per_channel(q, *per_channel)

    x = torch.randn(4, 3, 50) * 2
    expected = [
        torch.quantize_per_tensor(x, 0.02, zero_point, kind),
        torch.quantize_per_channel(x, scales, zero_points, 1, kind),
    ]
    made = converted(model, [torch.randn_like(x)])(placed(x))
    restore = converted(back, [torch.zeros_like(made[0])])
    for at, unit in enumerate([0.02, scales[:, None]]):
        assert_equal_but_for_ties(made[at], expected[at].int_repr(), x.double() / unit)
        restored = restore(placed(expected[at].int_repr()))[at]
        torch.testing.assert_close(restored.cpu(), expected[at].dequantize())


class FakeQuantized(nn.Module):
    """A convolution as quantization-aware training leaves it."""

    def __init__(self, zero_point, low, high):
        super().__init__()
        self.weight = nn.Parameter(torch.randn(4, 4, 3, 3))
        self.register_buffer("scales", 2.0 ** -torch.arange(4.0, 8.0))
        self.register_buffer("zero_points", torch.full((4,), zero_point, dtype=torch.int32))
        self.zero_point, self.limits = zero_point, (low, high)

    def forward(self, x):
        x = torch.fake_quantize_per_tensor_affine(x, 1 / 64, self.zero_point, *self.limits)
        weight = torch.fake_quantize_per_channel_affine(
            self.weight, self.scales, self.zero_points, 0, *self.limits
        )
        return nn.functional.conv2d(x, weight)


@pytest.mark.parametrize("how", [(0, -128, 127), (3, -128, 127), (0, -127, 127), (0, 0, 255)])
def test_the_layers_serve_only_zero_point_0_and_all_of_int8(how):
    model, example = FakeQuantized(*how).to(DEVICE), placed([torch.randn(2, 4, 6, 6)])
    module = trtrules.convert(model, example, max_batch_size=3, tf32=False)
    kinds, suits = layer_kinds(module), HAS_LAYERS and how == (0, -128, 127)
    assert (kinds["QUANTIZE"], kinds["DEQUANTIZE"]) == ((1, 2) if suits else (0, 0))
    assert_right(runner(module), model, [torch.randn(3, 4, 6, 6)])


@pytest.mark.parametrize("kind", [ao.FakeQuantize, ao.FusedMovingAvgObsFakeQuantize])
def test_the_layers_serve_modules_from_training_once_their_observers_are_off(kind):
    limits = {"quant_min": -128, "quant_max": 127, "dtype": torch.qint8}
    by_channel = ao.MovingAveragePerChannelMinMaxObserver
    model = nn.Sequential(ao.QuantStub(), nn.Linear(8, 4)).to(DEVICE)
    model.qconfig = ao.QConfig(
        kind.with_args(qscheme=torch.per_tensor_symmetric, **limits),
        kind.with_args(observer=by_channel, qscheme=torch.per_channel_symmetric, **limits),
    )
    ao.prepare_qat(model, inplace=True)(*(example := placed([torch.randn(4, 8)])))
    with pytest.raises(trtrules.ConversionError):
        trtrules.convert(model.eval(), example)
    module = trtrules.convert(model.apply(ao.disable_observer), example)
    has_product = Builder(target_settings.settings()).facts.can_quantize("int8")
    assert layer_kinds(module)["DEQUANTIZE"] == (3 if HAS_LAYERS else 2 * has_product)
    assert_right(runner(module), model, [torch.randn(4, 8)])
    assert_right(converted(model.apply(ao.disable_fake_quant), example), model, example)


def test_no_cut_falls_between_quantize_and_dequantize(cut_every):
    def model(x):
        quantized = decomposed.quantize_per_tensor(x.flip(0), 0.25, 0, *INT8)
        other = x.flip(1) + 1
        return (other + decomposed.dequantize_per_tensor(quantized, 0.25, 0, *INT8)).flip(1)

    cut_every(1)
    assert_right(converted(model, [torch.randn(4, 8)]), model, [torch.randn(4, 8) * 3])


@pytest.mark.skipif(HAS_LAYERS or not NEWER_RELEASE.is_dir(), reason="it needs a second release")
@pytest.mark.slow
def test_the_release_that_has_the_layers_builds_them():
    environment = {**os.environ, "PYTHONPATH": str(NEWER_RELEASE), "CUDA_VISIBLE_DEVICES": ""}
    command = [sys.executable, "-m", "pytest", "-q", __file__, "-k", "layers_serve or dequantize"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
