"""No run that a conversion makes gives the card operands on which a kernel asserts."""

import pytest
import torch
import torch.nn.functional as F
from support import DEVICE, assert_right, converted, placed
from torch import nn, tensor

from trtrules.eager import device_asserts
from trtrules.eager.model import Eager, NoAnswer
from trtrules.eager.rounding import Precision, coarsely

TABLE = torch.ones(4, 2)
BAD = {
    "unordered offsets": (F.embedding_bag, tensor([0, 1, 2]), TABLE, tensor([0, 2, 1])),
    "a first offset": (F.embedding_bag, tensor([0, 1, 2]), TABLE, tensor([1, 2])),
    "a last offset": (F.embedding_bag, tensor([0, 1, 2]), TABLE, tensor([0, 9])),
    "an index in a bag": (F.embedding_bag, tensor([0, 7]), TABLE.half(), tensor([0, 1])),
    "an index": (F.embedding, tensor([4]), TABLE.bfloat16()),
    "a class": (lambda x: F.one_hot(x, 3), tensor([3])),
    "a label": (F.cross_entropy, TABLE.half(), tensor([0, 1, 2, 0])),
    "a margin's label": (F.multi_margin_loss, TABLE.half(), tensor([0, 1, 2, 0])),
    "a probability": (F.binary_cross_entropy, TABLE * 2, TABLE),
    "a repeat": (torch.repeat_interleave, tensor([2, -1])),
    "a total of repeats": (lambda x: torch.repeat_interleave(x, output_size=9), tensor([2, 1])),
    "one of a total": (lambda x: torch.repeat_interleave(x, output_size=5), tensor([-1, 3, 3])),
    "a mask's count": (torch.masked_scatter, TABLE, TABLE > 0, torch.ones(3)),
    "a weight": (lambda x: x.multinomial(1), -TABLE),
    "a chance": (torch.bernoulli, TABLE * 2),
    "a rate": (torch.poisson, -TABLE),
    "an assertion": (torch._assert_async, tensor(False)),
    "a place": (lambda x, at: F.max_unpool1d(x, at, 2), torch.ones(1, 1), tensor([[5]])),
}


@pytest.mark.parametrize("is_coarse", [False, True])
@pytest.mark.parametrize("name", BAD)
def test_bad_operands_are_stopped_before_the_op(name, is_coarse, monkeypatch):
    monkeypatch.setattr(device_asserts, "is_on_card", lambda tensor: True)
    function, *operands = placed(BAD[name])
    eager = Eager(function, lambda tensors: (tensors, {}), operands)
    with pytest.raises(NoAnswer) as failure:
        eager.answer(operands, coarsely(Precision(), 0) if is_coarse else None)
    frames = pytest.ExceptionInfo.from_exc_info(
        (Exception, failure.value.__cause__, failure.value.__cause__.__traceback__)
    ).traceback
    # The CPU's own one_hot looks at the classes before it calls an op.
    assert "check_operands" in [each.name for each in frames] or (name, DEVICE) == (
        "a class",
        "cpu",
    )
    assert torch.ones(2, device=DEVICE).sum() == 2


def test_a_negative_repeat_does_not_reach_the_cpus_kernel():
    """That kernel raises a RuntimeError, on torch 2.11 after its threads wrote out of bounds."""
    op = torch.ops.aten.repeat_interleave.Tensor
    with pytest.raises(ValueError, match="negative"):
        device_asserts.check_operands(op, (tensor([-1, 3, 3]),), {"output_size": 5})


@torch.library.custom_op("device_asserts::look_up", mutates_args=())
def look_up(table: torch.Tensor, at: torch.Tensor, is_for_cuda: bool) -> torch.Tensor:
    if is_for_cuda:
        raise RuntimeError("the CPU is out of scope")
    if ((at < 0) | (at >= len(table))).any():
        raise RuntimeError("no such row")
    return table[at]


@pytest.mark.parametrize("table", [TABLE, TABLE[:0]])
def test_an_extensions_bad_index_is_told_from_a_missing_kernel_in_any_words(table, monkeypatch):
    monkeypatch.setattr(device_asserts, "is_on_card", lambda tensor: True)
    op = torch.ops.device_asserts.look_up.default
    device_asserts.check_operands(op, (table, tensor([4]), True), {})
    with pytest.raises(RuntimeError, match="no such row"):
        device_asserts.check_operands(op, (table, tensor([4]), False), {})


def test_a_dtype_that_the_cpu_lacks_is_no_bad_operand(monkeypatch):
    monkeypatch.setattr(device_asserts, "is_on_card", lambda tensor: True)
    x = torch.ones(2, dtype=torch.uint16)
    device_asserts.check_operands(torch.ops.aten.index_add.default, (x, 0, tensor([0, 1]), x), {})


@pytest.mark.parametrize("mode", ["sum", "mean", "max"])
def test_bags_convert_with_dynamic_offsets(mode):
    model = nn.EmbeddingBag(10, 3, mode=mode)
    given = [tensor([1, 2, 4, 5, 4, 3, 2, 9]), tensor([0, 4, 6])]
    run = converted(
        model, given, [(2,), (1,)], None, [(32,), (8,)], check_results=True, fallback=True
    )
    assert_right(run, model, [tensor([9, 0, 3, 3, 1]), tensor([0, 2])])
