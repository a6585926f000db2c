"""Sizes as numbers, at every size in the range."""

import math

import pytest
import torch
import torch.nn.functional as F
from support import assert_right, converted

USES = {
    "product": lambda x, h, w: x * (h * w - 3),
    "floor": lambda x, h, w: x + (h - 5) // 2 + (h - 5) % 3 + 17 // w,
    "float": lambda x, h, w: x.int() * (h * 0.5) + 0.1 * w,
    "threshold": lambda x, h, w: torch.full_like(x, 0.3) < h * 0.1,
    "ratio": lambda x, h, w: x * (h / w) / h**0.5,
    "rounded": lambda x, h, w: x.new_ones(math.ceil(h / 3), math.floor(w * 0.7) + 1),
    "table": lambda x, h, w: x.new_ones(math.floor(torch.sym_sqrt(h * 3)) + 1),
    "extremes": lambda x, h, w: x[: torch.sym_min(h, 3), -torch.sym_max(w - 2, 1) :],
    "shape": lambda x, h, w: x.reshape(-1).view(w, h).repeat(1, h),
    "promotion": lambda x, h, w: (x.to(torch.int8) + h * 50, x.half() * w, (x > 0) + h),
}


@pytest.mark.parametrize("name", USES)
def test_use_of_sizes(name):
    def model(x):
        return USES[name](x, *x.shape)

    run = converted(model, [torch.rand(3, 4)], [(1, 1)], None, [(7, 5)])
    for shape in ((h, w) for h in range(1, 8) for w in range(1, 6)):
        assert_right(run, model, [torch.rand(shape) * 9])


def chunked(x):
    """As in Longformer, which divides sizes with torch.div."""
    padded = F.pad(x, (0, (4 - x.shape[1] % 4) % 4))
    count = torch.div(padded.shape[1], 2, rounding_mode="trunc") - 1
    return (padded.view(len(x), count + 1, 2)[:, :count].sum(1), x.new_ones(2 * count + 1) * count)


def changed_in_place(x):
    count = torch.tensor(x.shape[1])
    count += 2
    return x.new_ones(count)


@pytest.mark.parametrize("model", [chunked, changed_in_place])
@pytest.mark.parametrize("least, most", [(5, 7), (4, 7), (3, 21)])
def test_a_tensor_that_is_computed_from_sizes_is_a_size(model, least, most):
    run = converted(model, [torch.rand(2, 6)], [(2, least)], None, [(2, most)])
    for length in range(least, most + 1):
        assert_right(run, model, [torch.rand(2, length)])


def test_a_scale_that_is_computed_from_two_sizes():
    def fitted(image):
        scale = min(20.0 / image.shape[2], 28.0 / image.shape[3])
        return F.interpolate(
            image, scale_factor=scale, mode="bilinear", recompute_scale_factor=True
        )

    run = converted(fitted, [torch.rand(1, 2, 30, 50)], [(1, 2, 9, 9)], None, [(1, 2, 70, 70)])
    for sides in ((9, 9), (47, 13), (11, 70), (70, 70)):
        assert_right(run, fitted, [torch.rand(1, 2, *sides)], accumulates=True)
