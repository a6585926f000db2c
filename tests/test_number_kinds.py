"""Complex numbers as pairs of float32, and float64 as float32 where the user allows it."""

import copy

import pytest
import torch
from support import assert_right, converted, eager, layer_kinds, placed, runner

import trtrules


def rotary(x):
    angles = torch.arange(len(x), device=x.device)[:, None] * x.new_tensor([1, 0.1, 0.01])
    turned = torch.view_as_complex(x.reshape(-1, 3, 2)) * torch.polar(
        torch.ones_like(angles), angles
    )
    return torch.view_as_real(turned).flatten(1)


def written(x):
    z = torch.complex(x, -x)
    z.real[:, 0] = 3
    z[:, 1] *= 1j
    return z.conj(), z.mH @ z


def filtered(wave):
    window = torch.hann_window(16, device=wave.device)
    spectra = torch.stft(wave.flatten().repeat(3), 16, 4, window=window, return_complex=True)
    return torch.istft(spectra * spectra.abs().sigmoid(), 16, 4, window=window)


@pytest.mark.parametrize("model", [rotary, written, filtered, torch.fft.rfft2])
def test_complex_numbers_within_a_model(model):
    run = converted(model, [torch.rand(3, 6)], [(2, 6)], None, [(9, 6)])
    for rows in (2, 7):
        x = torch.randn(rows, 6)
        torch.testing.assert_close(run(*placed([x])), eager(model, [x]), rtol=1e-5, atol=1e-5)


def test_complex_inputs_and_results_cross_as_pairs():
    def model(z, x):
        return z * x + 1j, z.abs()

    def inputs(rows):
        return [torch.randn(3, rows, dtype=torch.complex64).mH, torch.randn(3)]

    module = trtrules.convert(model, placed(inputs(2)), [(1, 3), (3,)], None, [(5, 3), (3,)])
    assert_right(runner(module), model, inputs(5))
    assert tuple(module.network.get_input(0).shape) == (-1, 3, 2)
    assert copy.deepcopy(module)._root.interface == module._root.interface
    with pytest.raises(TypeError, match="must be a dense tensor of torch.complex64"):
        module(*placed([torch.ones(2, 3), torch.ones(3)]))


@pytest.mark.parametrize("length", [2**16, 44100, 10007])
def test_a_long_transform_has_no_tensor_near_the_square_of_its_length(length):
    x = placed(torch.randn(length))
    module = trtrules.convert(torch.fft.rfft, [x], tf32=True)
    largest = max(torch.Size(layer.get_output(0).shape).numel() for layer in module.network)
    assert largest <= 64 * length and "MATRIX_MULTIPLY" not in layer_kinds(module)
    expected = torch.fft.rfft(-x.double())
    assert (runner(module)(-x) - expected).norm() < 1e-6 * expected.norm()


def test_an_op_with_no_rule_for_complex_numbers_says_so():
    with pytest.raises(trtrules.ConversionError, match="atan.*does not cover complex"):
        trtrules.convert(torch.atan, [torch.ones(3, dtype=torch.complex64)])


def angles(positions):
    rates = 10000 ** -(torch.arange(4, dtype=torch.float64, device=positions.device) / 4)
    wide = positions[:, None] * rates
    return wide.cos().float(), wide.sum(), torch.polar(torch.ones_like(wide), wide)


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64])
def test_float64_is_computed_in_float32_only_if_allowed(dtype):
    x = torch.rand(5, dtype=dtype)
    with pytest.raises(trtrules.ConversionError, match="no float64.*truncate_double=True"):
        converted(angles, [x])
    run = converted(angles, [x], truncate_double=True, check_results=True)
    torch.testing.assert_close(run(placed(x * 3)), eager(angles, [x * 3]), rtol=1e-6, atol=1e-6)


def test_the_mean_of_no_complex_numbers_is_cudas_real_nan():
    given = [torch.zeros(3, 0, dtype=torch.complex64), torch.ones(2)]
    mean, _ = converted(lambda z, x: (z.mean(1), -x), given)(*placed(given))
    assert mean.real.isnan().all() and not mean.imag.any()
