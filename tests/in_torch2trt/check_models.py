"""Whole models, with a dynamic batch."""

import pytest
import torch
from hosted import convert
from models import MODELS, tokens
from support import DEVICE, assert_right, eager, placed, runner


@pytest.mark.parametrize("name", ["resnet50", "mobilenet_v3_small"])
def test_a_classifier(name):
    model, [images] = MODELS[name]()
    run = runner(convert(model, [images], max_batch_size=3))
    for batch in (1, 3):
        assert_right(run, model, [torch.randn(batch, *images.shape[1:])], accumulates=True)


def test_an_encoder_with_integer_ids():
    model, inputs = MODELS["bert"]()
    run = runner(convert(model, inputs, [(1, 2)] * 2, [(4, 32)] * 2))
    for batch, length in ((1, 2), (4, 32), (3, 7)):
        assert_right(run, model, list(tokens(100, batch, length, left=True)), accumulates=True)


def test_an_encoder_with_padding_gives_what_its_fast_path_does():
    torch.manual_seed(0)
    layer = torch.nn.TransformerEncoderLayer(16, 2, 32, batch_first=True)
    encoder = torch.nn.TransformerEncoder(layer, 2).eval().to(DEVICE)

    def model(x, padding):
        return encoder(x, src_key_padding_mask=padding)

    x, no_padding = torch.randn(2, 6, 16), torch.zeros(2, 6, dtype=torch.bool)
    run = runner(convert(model, [x, no_padding], [(1, 2, 16), (1, 2)]))
    inputs = placed([torch.randn(2, 5, 16), torch.arange(5) >= torch.tensor([[5], [2]])])
    torch.testing.assert_close(run(*inputs), eager(model, inputs), atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_a_recurrent_layer(seed):
    torch.manual_seed(seed)
    model = torch.nn.LSTM(4, 5, num_layers=2, batch_first=True).eval()
    run = runner(convert(model, [torch.randn(2, 3, 4)], [(1, 1, 4)], [(3, 6, 4)]))
    for shape in ((1, 1, 4), (3, 6, 4)):
        assert_right(run, model, [torch.randn(shape)], accumulates=True)
