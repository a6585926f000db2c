"""Attention has forms of its own for a causal mask, for one query, and for a short padding mask."""

import math

import pytest
import torch
import torch.nn.functional as F
from support import DEVICE, assert_as_accurate, converted, eager, in_float64, placed

import trtrules
from trtrules.validation.tolerance import difference

LONGEST = 300
LOWER = torch.ones(1, 1, LONGEST + 20, LONGEST + 20, device=DEVICE).tril()


def places(scores):
    columns = torch.arange(scores.shape[-1], device=scores.device)
    return columns[:, None], columns


def hidden(where):
    return lambda scores: scores.masked_fill(where(*places(scores)), -math.inf)


def from_buffer(first):
    def masked(scores):
        length = scores.shape[-1]
        mask = LOWER[:, :, first : first + length, :length]
        return scores.masked_fill(mask == 0, torch.finfo(torch.half).min)

    return masked


def added(diagonal):
    return lambda scores: scores + scores.new_full(scores.shape[-2:], -math.inf).triu(diagonal)


CAUSAL = {
    "buffer": from_buffer(0),
    "triu": added(1),
    "positions": hidden(lambda row, column: column > row),
    "where": lambda scores: torch.where(torch.ge(*places(scores)), scores, -math.inf),
}
OTHERS = {
    "shifted buffer": from_buffer(1),
    "one ahead": added(2),
    "backwards": hidden(lambda row, column: column < row),
    "window": hidden(lambda row, column: (column > row) | (column < row - 200)),
    "prefix": hidden(lambda row, column: (column > row) & (column > 3)),
    "mild": lambda scores: scores - 2 * torch.lt(*places(scores)).to(scores.dtype),
}


def assert_matches(model, rewrite, is_dynamic, fires=True, by_hand=None):
    """`by_hand` rounds scores and weights to the half, as the rule declares that an engine may."""
    torch.manual_seed(0)
    shape = 3, 2, 4, LONGEST, 64
    example, ranges = [torch.randn(shape).half()], [[(3, 1, 4, 2, 64)], None, [shape]] * is_dynamic
    assert (rewrite in trtrules.explain(model, placed(example), *ranges).rewrites) == fires
    run = converted(model, example, *ranges)
    for each in [shape, (3, 1, 4, 2, 64), (3, 2, 4, 77, 64)][: 3 if is_dynamic else 1]:
        fresh = [torch.randn(each).half()]
        assert_as_accurate(
            run(*placed(fresh)), eager(by_hand or model, fresh), in_float64(model, fresh)
        )


@pytest.mark.parametrize("is_dynamic", [False, True])
@pytest.mark.parametrize("mask", [*CAUSAL, *OTHERS])
@pytest.mark.slow
def test_a_mask_that_is_written_out(mask, is_dynamic):
    def model(x):
        query, key, value = x
        return (CAUSAL | OTHERS)[mask](query @ key.mT / 8).softmax(-1) @ value

    assert_matches(model, "causal_attention", is_dynamic, fires=mask in CAUSAL)


@pytest.mark.parametrize("is_dynamic", [False, True])
@pytest.mark.parametrize("is_causal", [False, True])
def test_grouped_heads(is_causal, is_dynamic):
    def model(x):
        mask = None if is_causal else x[0, :, :1, None, :, 0] > 0
        options = {"is_causal": is_causal, "enable_gqa": True}
        return F.scaled_dot_product_attention(x[0], x[1, :, :2], x[2, :, :2], mask, **options)

    def by_hand(x):
        key, value = x[1:, :, :2].repeat_interleave(2, 2)
        scores = x[0] @ key.mT / 8
        is_hidden = torch.lt(*places(scores)) if is_causal else x[0, :, :1, None, :, 0] <= 0
        return scores.masked_fill(is_hidden, -math.inf).softmax(-1).nan_to_num() @ value

    assert_matches(model, "causal_attention", is_dynamic, is_causal, by_hand)


@pytest.mark.parametrize("heads", [1, 2, 4])
def test_one_query_with_a_padded_row_and_one_that_sees_no_key(heads):
    def model(query, key, value, mask):
        return F.scaled_dot_product_attention(query, key, value, mask, enable_gqa=True)

    torch.manual_seed(0)

    def drawn(batch):
        mask = torch.arange(1024) >= torch.tensor([300, 1024, 0])[:batch].view(-1, 1, 1, 1)
        return [
            torch.randn(batch, 4, 1, 64).half(),
            *torch.randn(2, batch, heads, 1024, 64).half(),
            mask,
        ]

    found = trtrules.explain(model, placed(drawn(2)), max_batch_size=3)
    assert "single_query_attention" in found.rewrites
    run = converted(model, drawn(2), max_batch_size=3)
    for fresh in (drawn(1), drawn(3)):
        exact = in_float64(model, fresh)  # some of PyTorch's half kernels give no zeros there
        assert difference(run(*placed(fresh)), exact.half(), exact, half_sums=True) is None


@pytest.mark.parametrize("is_causal", [False, True])
def test_a_short_mask_with_a_padded_row_and_one_that_sees_no_key(is_causal):
    def model(x, is_real):
        place = torch.arange(x.shape[2], device=x.device)
        may_see = place[:, None] >= (place if is_causal else 0)
        return F.scaled_dot_product_attention(x, x, x, may_see & is_real[:, None, None])

    def drawn(length):
        is_real = torch.arange(length) >= torch.tensor([[length // 3], [length], [0]])
        return [torch.randn(3, 4, length, 64).half() / 2, is_real]

    torch.manual_seed(0)
    ranges = [(3, 4, 2, 64), (3, 2)], None, [(3, 4, 200, 64), (3, 200)]
    assert "short_mask_apart" in trtrules.explain(model, placed(drawn(64)), *ranges).rewrites
    run = converted(model, drawn(64), *ranges)
    for fresh in map(drawn, (2, 77, 200)):
        exact = in_float64(model, fresh)
        assert difference(run(*placed(fresh)), exact.half(), exact, half_sums=True) is None


def test_a_long_causal_mask_is_in_no_tensor():
    def model(x):
        return F.scaled_dot_product_attention(x, x, x, is_causal=True)

    graph = trtrules.explain(model, [torch.ones(1, 1, 4096, 16).bfloat16()]).graphs["faults"]
    assert "attend_causally(" in graph and "4096, 4096" not in graph


ATTEND = F.scaled_dot_product_attention


class Attends(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.attend = ATTEND

    def forward(self, x):
        return self.attend(x, x, x, None, 0.0, x.shape[2] > 1)


def with_closure(attend):
    return lambda x: attend(x, x, x, is_causal=x.shape[2] > 1)


@pytest.mark.parametrize(
    "model", [lambda x: ATTEND(x, x, x, is_causal=x.shape[2] > 1), with_closure(ATTEND), Attends()]
)
def test_attention_converts_under_any_name(model):
    run = converted(model, [torch.randn(1, 2, 3, 8)], [(1, 2, 1, 8)], None, [(1, 2, 9, 8)])
    for x in (placed(torch.randn(1, 2, length, 8)) for length in (1, 5)):
        torch.testing.assert_close(run(x), model(x), rtol=1e-4, atol=1e-4)
    assert ATTEND is F.scaled_dot_product_attention is getattr(model, "attend", ATTEND)
