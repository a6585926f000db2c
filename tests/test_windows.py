"""A NaN or an infinity reaches the results whose window holds it, and no others."""

import math

import pytest
import torch
import torch.nn.functional as F
from support import DEVICE, converted, placed

ODD_VALUES = (math.nan, math.inf, -math.inf)
GRID = torch.rand(1, 5, 5, 2, generator=torch.Generator().manual_seed(0)) * 3 - 1.5


def sampled(mode, padding):
    return lambda x: F.grid_sample(x, GRID.to(x.device), mode, padding, False)


def resized(size, mode, **options):
    return lambda x: F.interpolate(x, size, mode=mode, **options)


WINDOWS = {
    "max": lambda x: F.max_pool2d(x, 3, 2, 1),
    "max of relu": lambda x: F.max_pool2d(x.relu(), 3, 2, 1),
    "wide max": lambda x: F.max_pool2d(x, 4, 3, 1, ceil_mode=True),
    "wide max of relu": lambda x: F.max_pool2d(x.relu(), 5, 1, 2),
    "dilated max": lambda x: F.max_pool2d(x, 2, dilation=2),
    "max in 1d": lambda x: F.max_pool1d(x[0], 3, 2),
    "max in 3d": lambda x: F.max_pool3d(x, 2),
    "max with indices": lambda x: F.max_pool2d(x, 3, 2, return_indices=True),
    "adaptive max": lambda x: F.adaptive_max_pool2d(x, (3, 4), return_indices=True),
    "lp": lambda x: F.lp_pool2d(x, 2, 2),
    "average": lambda x: F.avg_pool2d(x, 3, 2, 1, ceil_mode=True),
    "adaptive average": lambda x: F.adaptive_avg_pool2d(x, (3, 4)),
    "unfold": lambda x: F.unfold(x, 3, padding=1),
    "nearest": resized((5, 13), "nearest"),
    "bilinear": resized((5, 12), "bilinear"),
    "bilinear to a row": resized((1, 12), "bilinear"),
    "bilinear to one row of the same width": lambda x: resized((1, 9), "bilinear")(x).isfinite(),
    "bilinear to the same size": lambda x: resized((8, 9), "bilinear")(x).isfinite(),
    "bicubic": resized((5, 12), "bicubic"),
    "antialiased bilinear": resized((3, 4), "bilinear", antialias=True),
    "antialiased bicubic": resized((5, 4), "bicubic", antialias=True),
    "bilinear samples": sampled("bilinear", "zeros"),
    "reflected samples": sampled("bilinear", "reflection"),
    "nearest samples": sampled("nearest", "zeros"),
    "bicubic samples": sampled("bicubic", "zeros"),
}


def assert_spreads_alike(model, image, pixels, reference=None, **options):
    run = converted(model, [image], **options)
    for value in ODD_VALUES:
        for row, column in pixels:
            holed = image.clone()
            holed[0, 0, row, column] = value
            expected = placed((reference or model)(holed))
            torch.testing.assert_close(run(holed.to(DEVICE)), expected, equal_nan=True)


@pytest.mark.parametrize("name", WINDOWS)
def test_odd_values_stay_in_their_windows(name):
    pixels = [(row, column) for row in (0, 3, 4, 7) for column in (0, 2, 5, 8)]
    assert_spreads_alike(WINDOWS[name], torch.randn(1, 2, 8, 9), pixels)


@pytest.mark.parametrize("disabled", range(3))
def test_each_form_of_max_pooling_keeps_every_half(disabled):
    forms = ["max_pooling_by_slices", "nan_by_average_pooling"]
    halves = torch.arange(-(2**15), 2**15).short().view(torch.float16)
    image = torch.stack([halves, -halves.abs()], 1).reshape(1, 8, 128, 128)

    def model(x):
        return F.max_pool2d(x.relu(), (1, 2))

    run = converted(model, [image], disabled_rewrites=forms[:disabled])
    got = run(image.to(DEVICE)).cpu()
    torch.testing.assert_close(got, model(image), rtol=0, atol=0, equal_nan=True)


@pytest.mark.parametrize("ratio", [-1, 2])
@pytest.mark.parametrize("aligned", [False, True])
def test_roi_align_reads_only_its_box(ratio, aligned):
    ops = pytest.importorskip("torchvision.ops")
    boxes = torch.tensor(
        [[0, 0, 0, 2, 2], [0, 1.5, 2.5, 5.5, 6.5], [1, 0, 0, 7, 7], [0, 5, 3, 14, 9]]
    )

    def model(x):
        return ops.roi_align(x, boxes.to(x.device), 2, 1.0, ratio, aligned)

    # On the CPU, torchvision reads the first pixel for a sample outside the image.
    pixels = [(row, column) for row in range(8) for column in range(1, 9)]
    assert_spreads_alike(model, torch.randn(2, 2, 8, 9), pixels)


def test_deformable_convolution_reads_only_its_taps():
    ops = pytest.importorskip("torchvision.ops")
    offsets, weight = torch.randn(1, 8, 7, 8) * 2, torch.ones(1, 2, 2, 2)

    def model(x):
        return ops.deform_conv2d(x, offsets.to(x.device), weight.to(x.device)).isfinite()

    assert_spreads_alike(model, torch.randn(1, 2, 8, 9), [(0, 0), (0, 4), (3, 0), (4, 4), (7, 8)])


@pytest.mark.parametrize(("taps", "step", "padding"), [(7, 2, 3), (3, 2, 1), (4, 2, 1), (4, 4, 0)])
def test_a_strided_stem_reads_only_its_taps(taps, step, padding):
    weight = torch.randn(4, 3, taps, taps)

    def model(x):
        return F.conv2d(x, weight.to(x.device), None, step, padding).isfinite()

    assert_spreads_alike(model, torch.randn(1, 3, 32, 33), [(0, 0), (8, 9), (9, 8), (31, 32)])
