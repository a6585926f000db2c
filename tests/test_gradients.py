"""A model may take gradients of its own, as force fields and guidance do."""

import pytest
import torch
import torch.nn.functional as F
from support import converted, placed, some_since

import trtrules

torch.manual_seed(0)
WEIGHT, FILTERS = placed(torch.randn(4, 4)), placed(torch.randn(2, 1, 3))
ROWS, MASK = placed(torch.tensor([0, 2, 1, 0])), placed(torch.tensor([True, False]))


class StraightThrough(torch.autograd.Function):
    @staticmethod
    def forward(x):
        return x.round()

    @staticmethod
    def setup_context(context, inputs, output):
        pass

    @staticmethod
    def backward(context, gradient):
        return gradient * 3


ENERGIES = {
    "a saved result": lambda x: (x @ WEIGHT).tanh().exp(),
    "distances": lambda x: (x[ROWS] - x[0] / 2).norm(dim=1),
    "a normalization": lambda x: F.layer_norm(x, [4]).softmax(1) * x,
    "attention": lambda x: F.scaled_dot_product_attention(*[x.view(-1, 2, 2)] * 3, MASK) ** 2,
    "a convolution": lambda x: F.conv1d(x[:, None], FILTERS, None, 2, 1).sin(),
    "a transposed one": lambda x: F.conv_transpose1d(
        x.view(-1, 2, 2), FILTERS, None, 2, 1, 1
    ).sin(),
    "a detached part": lambda x: x * x.detach().sin(),
}


def by_autograd(energy, x):
    with torch.enable_grad():
        x = x.detach().requires_grad_()
        return torch.autograd.grad(energy(x).sum(), x)[0]


def by_transform(energy, x):
    return torch.func.grad(lambda x: energy(x).sum())(x)


@pytest.mark.parametrize("gradient", some_since("2.11", [by_autograd, by_transform], by_transform))
@pytest.mark.parametrize("name", ENERGIES)
def test_a_gradient_is_right(name, gradient):
    def model(x):
        return gradient(ENERGIES[name], x)

    run = converted(model, [torch.randn(4, 4)], [(3, 4)], None, [(9, 4)], tf32=False)
    x = placed(torch.randn(7, 4))
    with torch.backends.cudnn.flags(allow_tf32=False):
        torch.testing.assert_close(run(x), model(x), rtol=1e-4, atol=1e-4)


def test_a_backward_of_its_own_is_followed():
    def model(x):
        return by_autograd(lambda x: StraightThrough.apply(x) * x, x)

    x = placed(torch.randn(4, 4))
    torch.testing.assert_close(converted(model, [torch.randn(4, 4)])(x), model(x))


def test_the_gradient_of_a_convolutions_weight_is_refused():
    def model(x):
        return by_autograd(lambda filters: F.conv1d(x, filters).sin(), FILTERS * x.mean())

    with pytest.raises(trtrules.ConversionError, match="gradient of the input"):
        trtrules.convert(model, placed([torch.randn(2, 1, 8)]))
