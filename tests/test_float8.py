"""float8_e4m3fn, which PyTorch only casts and moves."""

import pytest
import torch
from support import converted, eager, placed

import trtrules

FLOAT8 = torch.float8_e4m3fn
EVERY = torch.arange(256, dtype=torch.uint8).view(FLOAT8)


def assert_same(model, example, given, *shapes):
    found, expected = converted(model, [example], *shapes)(*placed([given])), eager(model, [given])
    assert [x.dtype for x in found] == [x.dtype for x in expected]
    floats = ([x.float() for x in results] for results in (found, expected))
    torch.testing.assert_close(*floats, rtol=0, atol=0, equal_nan=True)


@pytest.mark.parametrize("dtype", [torch.float32, torch.float16, torch.bfloat16])
def test_a_cast_rounds_as_pytorchs_does(dtype):
    levels = EVERY.float().sort().values
    ties = (levels[1:] + levels[:-1]) / 2
    beyond = torch.tensor([460, 464, 465, -465, 6e4, torch.inf, -torch.inf, 1e-9])
    values = torch.cat([levels, ties, ties * 1.0001, ties * 0.9999, beyond]).to(dtype)
    assert_same(lambda x: [x.to(FLOAT8), x.to(FLOAT8).float() * 2], values.flip(0), values)


def test_it_is_taken_moved_and_given():
    def model(x):
        return [x.view(-1, 4).t(), torch.cat([x[1::2], x.new_full([2], 0.3)]), x.half() + 1]

    assert_same(model, EVERY.roll(9), EVERY)


def test_its_bits_are_not_taken_for_those_of_float32():
    with pytest.raises(trtrules.ConversionError, match="cannot convert"):
        converted(lambda x: x.view(torch.int32), [EVERY], None, None, [(512,)])
