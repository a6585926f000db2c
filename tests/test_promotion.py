import itertools

import pytest
import torch

import trtrules
from trtrules.generated.tables import CATEGORY
from trtrules.quiet import no_warnings

with no_warnings():  # complex32 is experimental
    TENSORS = [torch.zeros(shape, dtype=dtype) for dtype in CATEGORY for shape in ((2,), ())]
OPERANDS = [*TENSORS, True, 3, torch.Size([5])[0], 2.5, 1j]


@pytest.fixture(params=[torch.float32, torch.float64, torch.float16])
def default_dtype(request):
    torch.set_default_dtype(request.param)
    yield
    torch.set_default_dtype(torch.float32)


def test_every_pair_agrees_with_torch(default_dtype):
    assert len(CATEGORY) == 13
    for a, b in itertools.product(OPERANDS, repeat=2):
        assert trtrules.result_type(a, b) == torch.result_type(a, b), (a, b)


def test_three_operands_agree_with_an_op():
    real = [t for t in TENSORS if not t.is_complex() and t.dtype != torch.bool]
    for x, low, high in itertools.product(real, repeat=3):
        assert trtrules.result_type(x, low, high) == torch.clamp(x, low, high).dtype


def test_a_dtype_stands_for_a_tensor():
    assert trtrules.result_type(torch.int8, torch.uint8) == torch.int16
    assert trtrules.result_type(torch.float16, torch.tensor(1.0)) == torch.float16


@pytest.mark.parametrize(
    ("operands", "cause"),
    [((), "at least one"), (("a", 1), "not str"), ((torch.uint16, 1), "not in the promotion")],
)
def test_bad_operands_are_named(operands, cause):
    with pytest.raises(TypeError, match=cause):
        trtrules.result_type(*operands)
