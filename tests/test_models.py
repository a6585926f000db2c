"""Whole models, with a dynamic batch from 1 and, for text, a dynamic sequence from 2."""

import warnings

import pytest
import torch
from models import MODELS, tokens
from support import (
    DEVICE,
    assert_as_accurate,
    assert_right,
    converted,
    eager,
    in_float64,
    placed,
)

MOST_ROWS = 3
PUBLISHED = ["resnet50", "bert", "gpt2"]


def shape_range(example):
    """The least, the example's and the most, which all of a model's inputs share."""
    if example.is_floating_point():
        return [(rows, *example.shape[1:]) for rows in (1, len(example), MOST_ROWS)]
    return [(1, 2), tuple(example.shape), (MOST_ROWS, 2 * example.shape[1])]


def fresh_inputs(model, example):
    torch.manual_seed(1)
    for shape in shape_range(example):
        if example.is_floating_point():
            yield [torch.randn(shape)]
        else:
            yield from (tokens(model.model.config.vocab_size, *shape, left) for left in (0, 1))


def over_its_range(model, inputs, **options):
    """No warning about paths or state may come."""
    shapes = ([shape] * len(inputs) for shape in shape_range(inputs[0]))
    with warnings.catch_warnings():
        warnings.filterwarnings("error", module=r"support|trtrules\.")
        return converted(model, inputs, *shapes, check_results=True, **options)


def assert_half_matches(run, model, inputs, expected):
    results = run(*placed(inputs)), expected, in_float64(model, inputs)
    assert_as_accurate(*results)
    if len(inputs) == 2:  # PyTorch's own error at left padding is large enough to hide any other
        assert_as_accurate(*(result[placed(inputs[1]).bool()] for result in results))


def assert_matches(model, inputs):
    run = over_its_range(model, inputs)
    for fresh in fresh_inputs(model, inputs[0]):
        if next(model.parameters()).dtype == torch.float32:
            assert_right(run, model, fresh, accumulates=True)
        else:
            assert_half_matches(run, model, fresh, eager(model, fresh))


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.slow
def test_a_model_matches_over_its_range(name):
    assert_matches(*MODELS[name]())


@pytest.mark.filterwarnings("error:the model")
@pytest.mark.parametrize("name", ["bert", "gpt2", "llama"])
@pytest.mark.slow
def test_a_text_model_takes_one_token_too(name):
    model, inputs = MODELS[name]()
    run = converted(model, inputs, [(1, 1)] * 2, None, [(8, 64)] * 2)
    assert_right(run, model, [inputs[0][:, :1], inputs[1][:, :1]], accumulates=True)


@pytest.mark.gpu
@pytest.mark.parametrize("name", PUBLISHED)
def test_a_model_matches_at_its_published_size(name):
    assert_matches(*MODELS[name](full=True))


@pytest.mark.parametrize(
    ("name", "full"),
    [
        *((name, False) for name in ("mobilenet_v3_small", "gpt2", "t5_encoder")),
        *(pytest.param(name, True, marks=pytest.mark.gpu) for name in PUBLISHED),
    ],
)
@pytest.mark.slow
def test_fp16_mode_is_as_accurate_as_autocast(name, full):
    model, inputs = MODELS[name](full)
    run = over_its_range(model, inputs, fp16_mode=True)
    for fresh in fresh_inputs(model, inputs[0]):
        with torch.autocast(DEVICE, torch.float16):
            expected = eager(model, fresh).float()
        assert_half_matches(run, model, fresh, expected)


@pytest.mark.gpu
def test_exact_float32_bert_gives_the_same_on_every_call():
    model, inputs = MODELS["bert"](full=True)[0], tokens(30522, 8, 128)
    del model.model.encoder.layer[3:]
    run = converted(model, inputs)
    first, *later = (run(*placed(inputs)) for _ in range(50))
    assert all(torch.equal(first, each) for each in later)
    assert_right(run, model, inputs, accumulates=True)
