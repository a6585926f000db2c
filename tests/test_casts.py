"""Neighbouring layers that TensorRT would merge, with another result than PyTorch's."""

import itertools

import pytest
import torch
from support import assert_right, converted, eager, placed, since

INTEGERS = [torch.bool, torch.uint8, torch.int8, torch.int16, torch.int32, torch.int64]
FLOATS = [torch.float16, torch.bfloat16, torch.float32]


@pytest.mark.parametrize("source", INTEGERS + FLOATS, ids=str)
def test_every_chain_of_two_casts(source):
    def model(x):
        small = x.abs().clamp(max=100) if x.is_floating_point() else x
        return [
            # A float outside an integer's range has no defined result.
            (small if middle in INTEGERS[1:] or last in INTEGERS[1:] else x).to(middle).to(last)
            for middle, last in itertools.product(INTEGERS + FLOATS, repeat=2)
            if x.is_floating_point() or middle in INTEGERS or last not in INTEGERS[1:]
        ]

    values = [0, 1, 2, 7, -1, 128, 255, 256, 257, 2049, 65536, -32768, 2**24 + 1, 2**32]
    x = torch.tensor(values + [0.3, 2.5] * source.is_floating_point).to(source)
    assert_right(converted(model, [x.flip(0)]), model, [x])


def test_a_count_of_bytes_that_are_not_zero():
    x = torch.tensor([[0, 4, 255], [9, 0, 0]], dtype=torch.uint8)
    assert converted(lambda x: x.count_nonzero(1), [x + 1])(*placed([x])).tolist() == [2, 1]


@pytest.mark.parametrize("dtype", FLOATS[:2], ids=str)
def test_a_product_of_halves_is_rounded_before_it_is_added(dtype):
    def model(a, b, c):
        return a * b + c, c - a * 1.5, a * b - b * c

    example, inputs = (list(group) for group in torch.randn(2, 3, 4096).to(dtype))
    found = converted(model, example)(*placed(inputs))
    assert all(map(torch.equal, found, eager(model, inputs)))


def test_a_comparison_of_a_product_becomes_bfloat16():
    def model(a, b):
        return (a @ b > 0).bfloat16()

    inputs = [torch.randint(-3, 4, (16, 16)).bfloat16() for _ in range(2)]
    assert_right(converted(model, inputs), model, inputs[::-1])


@since("2.15")
@pytest.mark.parametrize("dtype", [torch.uint8, torch.int8, torch.int16])
@pytest.mark.parametrize(
    "model",
    [
        lambda x: x.clamp(-70000, 5),
        lambda x: x.clamp_min(-70000),
        lambda x: x.clamp_max(70000),
        lambda x: x.clamp(max=x.shape[0] * 9000),
        lambda x: torch.nn.functional.hardtanh(x, -2.5, 70000),
    ],
)
def test_a_bound_beyond_the_dtype_does_not_wrap(model, dtype):
    x = torch.tensor([0, 1, -3, 100, 127, 9]).to(dtype)
    assert_right(converted(model, [x[:2]], max_batch_size=6), model, [x])
