"""A quantile picks the element that PyTorch picks."""

import math

import pytest
import torch
from support import assert_right, converted

INTERPOLATIONS = ["lower", "higher", "nearest", "midpoint", "linear"]


@pytest.mark.parametrize("interpolation", INTERPOLATIONS)
def test_every_length_gives_pytorchs_rank(interpolation):
    def model(x, q):
        return x.quantile(0.9, interpolation=interpolation), x.nanquantile(
            q, interpolation=interpolation
        )

    q = torch.cat([torch.arange(21) / 20, torch.tensor([1e-30, 1e-9, 1 / 3, 1 - 2**-24])])
    run = converted(model, [torch.randn(8), q], [(1,), q.shape], None, [(101,), q.shape])
    for length in range(1, 102):
        x = torch.randperm(length).float()
        x[0] = math.nan if length % 7 == 0 else x[0]
        assert_right(run, model, [x, q])


@pytest.mark.parametrize("length", [6, 11, 51])
def test_a_fixed_length_gives_pytorchs_rank(length):
    def model(x):
        return [x.quantile(q, interpolation=way) for q in (0.3, 0.5, 0.9) for way in INTERPOLATIONS]

    assert_right(converted(model, [torch.randn(length)]), model, [torch.randperm(length).float()])
