"""PyTorch's attention layers give what their fast path does, wherever eager takes that."""

import pytest
import torch
from support import converted, eager, placed
from torch import nn

from trtrules import ConversionError
from trtrules.eager import fused_layers

pytestmark = pytest.mark.filterwarnings("ignore:.*nested.tensor|Converting mask")


class Calling(nn.Module):
    def __init__(self, call, layer):
        super().__init__()
        self.call, self.layer = call, layer

    def forward(self, x, padding):
        return self.call(self.layer, x, padding)


def layer(**options):
    return nn.TransformerEncoderLayer(8, 2, 16, **{"batch_first": True} | options)


def encoder(each=None, **options):
    return nn.TransformerEncoder(each or layer(), 2, **options)


def padded(layer, x, padding):
    return layer(x, src_key_padding_mask=padding)


def hooked():
    made = encoder()
    made.layers[1].linear1.register_forward_hook(lambda module, args, y: y * 2)
    return made


def causal(x):
    return torch.ones(x.shape[1], x.shape[1], dtype=torch.bool, device=x.device).triu(1)


def with_a_shifted_norm():
    nn.init.ones_((norm := nn.LayerNorm(8)).bias)
    return encoder(norm=norm)


MODELS = {
    "an encoder": (padded, encoder),
    "a final norm": (padded, with_a_shifted_norm),
    "gelu": (padded, lambda: encoder(layer(activation="gelu"))),
    "norm first": (padded, lambda: encoder(layer(norm_first=True))),
    "no mask check": (padded, lambda: encoder(mask_check=False)),
    "no nested tensors": (padded, lambda: encoder(enable_nested_tensor=False)),
    "a hook": (padded, hooked),
    "a float mask": (lambda m, x, padding: padded(m, x, padding * -2.0), encoder),
    "two masks": (lambda m, x, padding: m(x, causal(x), padding), encoder),
    "a layer": (padded, layer),
    "attention": (
        lambda m, x, padding: m(x, x, x, padding, need_weights=False)[0],
        lambda: nn.MultiheadAttention(8, 2, batch_first=True),
    ),
    "attention's weights": (
        lambda m, x, padding: m(x, x, x, padding),
        lambda: nn.MultiheadAttention(8, 2, batch_first=True),
    ),
    "a transformer": (
        lambda m, x, padding: m(x, x * 2, src_key_padding_mask=padding),
        lambda: nn.Transformer(8, 2, 1, 1, 16, batch_first=True),
    ),
}
MASKS = [
    [[0, 0, 0, 0], [0, 0, 1, 1]],
    [[0, 1, 0], [0, 0, 1]],
    [[0, 0], [1, 1], [0, 1]],
    [[0, 0, 1]],
]
RANGE = [(1, 2, 8), (1, 2)], None, [(4, 9, 8), (4, 9)]


def inputs(mask):
    padding = torch.tensor(mask, dtype=torch.bool)
    return [torch.randn(*padding.shape, 8), padding]


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.slow
def test_it_gives_what_eager_does(name):
    model = Calling(MODELS[name][0], MODELS[name][1]()).eval()
    run = converted(model, inputs(MASKS[0]), *RANGE)
    for given in map(inputs, MASKS):
        actual, expected = run(*placed(given)), eager(model, given)
        torch.testing.assert_close(actual, expected, rtol=1e-4, atol=1e-4, equal_nan=True)


def test_a_nan_at_a_padded_place_reaches_nothing():
    model, given = Calling(padded, encoder()).eval(), inputs(MASKS[0])
    run = converted(model, given)
    given[0][1, 3] = torch.nan
    torch.testing.assert_close(run(*placed(given)), eager(model, given), rtol=1e-4, atol=1e-4)


def test_the_slow_path_is_taken_where_the_user_chose_it():
    model, given = Calling(padded, encoder()).eval(), inputs(MASKS[0])
    torch.backends.mha.set_fastpath_enabled(False)
    try:
        actual, expected = converted(model, given)(*placed(given)), eager(model, given)
    finally:
        torch.backends.mha.set_fastpath_enabled(True)
    assert expected[1, 3].any()
    torch.testing.assert_close(actual, expected, rtol=1e-4, atol=1e-4)


def test_parts_that_differ_from_the_kernel_are_noticed(monkeypatch):
    parts = fused_layers._encoder_layer
    monkeypatch.setattr(fused_layers, "_encoder_layer", lambda *args: parts(*args) + 0.5)
    with pytest.raises(ConversionError, match="another result in eager PyTorch"):
        converted(Calling(padded, layer()).eval(), inputs(MASKS[0]))
