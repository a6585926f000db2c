"""Programs that nobody wrote by hand convert, and are right over their whole range."""

import hashlib
import inspect
import linecache

import pytest
import torch
import torch.nn.functional as F
from support import assert_right, converted, placed

from trtrules.validation import random_programs
from trtrules.validation.random_programs import Program, difference, judged, program, verdict

ONCE_REFUSED = {}


def case(dtype, width):
    def register(function):
        seed = int(function.__name__.removeprefix("program_"))
        ONCE_REFUSED[seed] = Program(
            seed, dtype, width, inspect.getsource(function).split("\n", 1)[1]
        )

    return register


@case(torch.float16, 8)
def program_10003(v0, v1, W):
    v2 = torch.cat([v1, v1], 1)
    v3 = F.layer_norm(v1, v1.shape[-1:])
    v4 = v2.square().add(1).rsqrt()
    v5 = v3 @ v3.transpose(-1, -2) * 0.1
    v6 = v5.softmax(-1) @ v0
    v7 = F.linear(v6, W(7, 4, v6.shape[-1]))
    return [v4, v7]


@case(torch.float16, 16)
def program_10051(v0, v1, W):
    v2 = F.linear(v1, W(2, 33, v1.shape[-1]))
    v3 = v2.amax(0, keepdim=True)
    v4 = v1.sum(2, keepdim=True) * 0.2
    v5 = v4.sort(-1).values
    v6 = v3.clamp(-1, 1)
    v7 = v6 / (v3.abs() + 1)
    v8 = v3.narrow(2, 0, 1).expand_as(v3)
    v9 = v1.transpose(-1, -2) @ v8 * 0.1
    v10 = F.scaled_dot_product_attention(v6, v6, v6, is_causal=True)
    v11 = F.interpolate(v10, scale_factor=2)
    v12 = F.group_norm(v1, 1)
    v13 = v6.chunk(2, -1)[1]
    v14 = v12[..., ::2]
    v15 = v3 - v14.mean(2, keepdim=True)
    v16 = F.linear(v7, W(16, 4, v7.shape[-1]))
    v17 = v13.narrow(0, 0, 1).expand_as(v13)
    v18 = F.conv1d(v14.transpose(1, 2), W(18, 8, v14.shape[2], 3), padding=1).transpose(1, 2)
    v19 = v14[..., 1:]
    v20 = v19.tril()
    v21 = v20[:, -1]
    return [v5, v9, v11, v15, v16, v17, v18, v21]


@case(torch.bfloat16, 20)
def program_20138(v0, v1, W):
    v2 = v1 - v0
    v3 = v2[:, -1]
    v4 = F.avg_pool1d(v2, 3, 1, 1)
    v5 = v4.tril()
    v6 = v5 * (v5.square().mean(-1, keepdim=True) + 1e-2).rsqrt()
    v7 = v0.sort(-1).values
    v8 = v4.roll(1, 2)
    v9 = v7.flip(0)
    v10 = v8.abs()
    v11 = F.scaled_dot_product_attention(v0, v0, v9, is_causal=True)
    v12 = F.linear(v9, W(12, 16, v9.shape[-1])) + F.linear(v9, W(12 + 50, 16, v9.shape[-1]))
    return [v3, v6, v10, v11, v12]


@case(torch.float32, 8)
def program_20187(v0, v1, W):
    v2 = v1.chunk(2, -1)[1]
    v3 = F.interpolate(v2, scale_factor=2)
    v4 = v2.roll(1, 1)
    v5 = v1.repeat_interleave(2, -1)
    v6 = F.gelu(v1)
    v7 = F.conv1d(
        v4.transpose(1, 2), W(7, v4.shape[2], 1, 5), padding=2, groups=v4.shape[2]
    ).transpose(1, 2)
    v8 = v5.flip(1)
    v9 = F.conv2d(v7[:, None], W(9, 8, 1, 3, 3), padding=1)
    v10 = v7.tril()
    v11 = v2.relu()
    v12 = v9.topk(2, -1).values
    v13 = v8.sort(-1).values
    v14 = torch.cat([v2, v4], 0)
    v15 = v9.transpose(2, 3)
    v16 = v12.softmax(3)
    v17 = v10.chunk(2, -1)[1]
    v18 = v16.log_softmax(-1)
    v19 = v8.square().add(1).rsqrt()
    return [v3, v6, v11, v13, v14, v15, v17, v18, v19]


@case(torch.float16, 8)
def program_20083(v0, v1, W):
    v2 = v1.flatten(-2)
    v3 = F.pad(v2, (1, 1), mode="replicate")
    v4 = v3.sum(0, keepdim=True) * 0.2
    v5 = F.layer_norm(v0, v0.shape[-1:])
    v6 = v4 * (v4.square().mean(-1, keepdim=True) + 1e-2).rsqrt()
    v7 = v1 * 0.5 + 1
    v8 = v5.mean(0)
    v9 = v7.sort(-1).values
    v10 = v6.chunk(2, -1)[1]
    v11 = v9.sin()
    return [v8, v10, v11]


@case(torch.float32, 64)
def program_20163(v0, v1, W):
    v2 = v0.flatten(-2)
    v3 = v2.index_select(-1, torch.arange(3, device=v2.device) % 2)
    v4 = F.gelu(v2)
    v5 = v4 * (v4.square().mean(-1, keepdim=True) + 1e-2).rsqrt()
    v6 = F.linear(v3, W(6, 8, v3.shape[-1]), W(6 + 50, 8))
    v7 = v1 * (v1.square().mean(-1, keepdim=True) + 1e-2).rsqrt()
    v8 = v4.roll(1, 1)
    v9 = v6[..., 1:]
    v10 = v8.abs()
    v11 = v7.topk(2, -1).values
    v12 = v2.transpose(-1, -2)
    v13 = F.layer_norm(v12, v12.shape[-1:])
    v14 = v10 / (v8.abs() + 1)
    v15 = v8.repeat_interleave(2, -1)
    v16 = v8 @ v8.transpose(-1, -2) * 0.1
    v17 = F.group_norm(v13, 1)
    v18 = F.scaled_dot_product_attention(v16, v16, v9, is_causal=True)
    return [v5, v11, v14, v15, v17, v18]


@pytest.mark.parametrize("seed", ONCE_REFUSED)
def test_a_program_that_was_refused(seed):
    found = judged(ONCE_REFUSED[seed])
    assert found.outcome == "right", found.detail


@pytest.mark.parametrize("seed", [0, 1, 2, 77, 146, 241, 287, 508])
def test_a_seed(seed):
    found = verdict(seed)
    assert found.outcome == "right", f"{found.detail}\n{found.program.source}"


def test_a_seed_gives_one_program_everywhere():
    text = "".join(program(seed).source for seed in range(20))
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == "80f5c464c978"


def test_a_programs_lines_can_be_shown():
    made = program(0)
    file = made.model().func.__code__.co_filename
    assert "".join(linecache.getlines(file)) == made.source


@pytest.mark.parametrize("dtype", random_programs.FLOORS)
def test_the_judge_passes_rounding_and_no_more(dtype):
    exact = torch.linspace(-2, 2, 99, dtype=torch.float64)
    right = exact.to(dtype)
    assert difference([right * (1 + torch.finfo(dtype).eps)], [right], [exact]) is None
    for wrong in (right * 1.05, right * torch.nan, right[None], exact):
        assert difference([wrong], [right], [exact])


def test_a_refusal_is_told_from_a_wrong_result_and_a_crash(monkeypatch):
    source = "def program_0(v0, v1, W):\n    return [v0 if v0.sum().item() > 0 else v1]\n"
    refused = judged(Program(0, torch.float32, 8, source))
    assert refused.outcome == "refused" and "takes a number out of a tensor" in refused.detail
    made = Program(0, torch.float32, 8, "def program_0(v0, v1, W):\n    return [v0 + v1]\n")
    for run, cause in ((lambda x, y: [x], "is off by"), (lambda x, y: 1 / 0, "ZeroDivisionError")):
        monkeypatch.setattr(random_programs, "runner", lambda module, run=run: run)
        found = judged(made)
        assert found.outcome == "wrong" and cause in found.detail


def test_a_guard_that_divides_one_size_by_another():
    def model(x):
        return F.pad(x.flatten(1), (1, 1)).chunk(2, -1)[1]

    run = converted(model, [torch.randn(2, 11, 8)], [(2, 3, 8)], None, [(2, 70, 8)])
    for length in (3, 4, 70):
        assert_right(run, model, [torch.randn(2, length, 8)])


@pytest.mark.parametrize(
    "model",
    [
        lambda x: F.scaled_dot_product_attention(x, x, x),
        lambda x: torch.add(x, x.flip(0), alpha=2 / x.shape[1]),
        lambda x: torch.sub(x, x.flip(0), alpha=2 / x.shape[1]),
    ],
    ids=["attention", "add", "sub"],
)
def test_a_factor_that_is_1_at_only_one_size(model):
    run = converted(model, [torch.randn(4, 3)], [(4, 1)], None, [(4, 6)])
    for width in (1, 2, 6):
        assert_right(run, model, [torch.randn(4, width)], accumulates=True)


def test_attention_needs_as_many_values_as_keys():
    def model(x, y):
        return F.scaled_dot_product_attention(x, x, y)

    examples = [torch.randn(2, 5, 8), torch.randn(2, 5, 8)]
    run = converted(model, examples, [(2, 3, 8)] * 2, None, [(2, 9, 8)] * 2)
    assert_right(run, model, [torch.randn(2, 9, 8), torch.randn(2, 9, 8)], accumulates=True)
    with pytest.raises(ValueError):
        run(*placed([torch.randn(2, 9, 8), torch.randn(2, 4, 8)]))
