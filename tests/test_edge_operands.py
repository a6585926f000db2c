"""Operands that the generated cases do not draw: constants, extreme values and short selections."""

from math import inf, nan

import pytest
import torch
import torch.nn.functional as F
from support import assert_right, converted, placed, some_since

import trtrules


@pytest.mark.parametrize("extreme", [torch.max, torch.min, torch.Tensor.max, torch.Tensor.min])
@pytest.mark.parametrize("shape", [(), (4,), (1, 4)])
@pytest.mark.parametrize("number", [0, -1])
def test_a_constant_tensor_is_not_taken_for_an_axis(extreme, shape, number):
    def model(x):
        return extreme(x, torch.tensor(number, device=x.device))

    run, x = converted(model, [torch.rand(shape)]), torch.rand(shape) + 1
    assert_right(run, model, [x])
    assert_right(run, model, [-x])


MASKED_INDEX = torch.ops.aten._unsafe_masked_index


@pytest.mark.parametrize("index", [MASKED_INDEX, MASKED_INDEX.default, torch._unsafe_masked_index])
def test_a_masked_index_counts_from_the_end(index):
    def model(x, mask, rows):
        return index(x, mask, [rows], 7)

    mask, rows = torch.arange(8)[:, None] != 3, torch.tensor([-9, -4, -1, 0, 0, 3, 4, -2])
    run = converted(model, [torch.rand(4, 2), ~mask, rows * 0])
    assert_right(run, model, [torch.rand(4, 2), mask, rows])


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
@pytest.mark.parametrize("is_constant", [False, True])
def test_ldexp_overflows_where_pytorch_does(dtype, is_constant):
    exponents = torch.tensor([-400, -250, -126, -1, 0, 127, 128, 140, 250, 400])

    def model(x, k):
        return torch.ldexp(x, exponents.to(x.device) if is_constant else k)

    x = torch.tensor([0, 1e-37, -1e-30, 0.75, 1e30, -3e38], dtype=dtype)[:, None].repeat(1, 10)
    run = converted(model, [torch.ones_like(x), exponents * 0])
    assert_right(run, model, [x, exponents])


@pytest.mark.parametrize("shape", [(2,), (0,)])
@pytest.mark.parametrize(
    "rank", [torch.linalg.matrix_rank, torch.ops.aten.linalg_matrix_rank.atol_rtol_float_out]
)
def test_a_rank_reaches_out(rank, shape):
    def model(x):
        out = x.new_zeros(shape, dtype=torch.int64)
        rank(x, out=out)
        return out

    x = torch.stack([torch.eye(3), torch.ones(3, 3)])
    try:
        run = converted(model, [torch.rand(2, 3, 3)])
    except trtrules.ConversionError as error:
        # With its ops logged, eager PyTorch too leaves `out` unwritten, and a resized one unset.
        assert shape == (0,) and "other results when it is called again" in str(error)
    else:
        assert_right(run, model, [x])


SPECIAL = torch.tensor([[inf, 2, 0.5], [nan, 1, -inf], [3, -0.5, 9]])


@pytest.mark.parametrize(
    "model",
    [
        lambda x: torch.cdist(x, x[2:] * 2, inf),
        lambda x: torch.slogdet(x.reshape(9, 1, 1)),
        lambda x: torch.special.zeta(x.reshape(9, 1), x.flatten()),
        lambda x: torch.polygamma(3, x),
        lambda x: F.binary_cross_entropy_with_logits(x, torch.full_like(x, 0.3), reduction="none"),
    ],
    ids=["cdist", "slogdet", "zeta", "polygamma", "binary_cross_entropy_with_logits"],
)
def test_infinity_and_nan_give_what_they_do_in_pytorch(model):
    assert_right(converted(model, [torch.rand(3, 3)]), model, [SPECIAL], accumulates=True)


@pytest.mark.parametrize("exponent", [0.5, -0.5])
@pytest.mark.parametrize("is_tensor", [False, True])
def test_only_a_plain_half_makes_pow_a_root(exponent, is_tensor):
    def model(x):
        return x ** (x.new_tensor(exponent) if is_tensor else exponent)

    assert_right(converted(model, [torch.rand(4)]), model, [torch.tensor([-inf, -0.0, -2, 3])])


@pytest.mark.parametrize("dilation", [(2, 4), (5, 1), (2, 2)])
def test_a_window_of_padding_alone_has_pytorchs_index(dilation):
    def model(x):
        return F.max_pool2d(x, 2, 1, 1, dilation, return_indices=True)

    x = torch.rand(2, 4, 3)
    x[1] = -inf
    assert_right(converted(model, [torch.rand(2, 4, 3)]), model, [x])


def image(x):
    return x[None, None, None]


TRAIN = True, 0.1, 1e-5  # training, momentum and eps

# Each takes three elements, and raises for the count beside it.
TOO_FEW = {
    "pad": (lambda x: F.pad(x, (-3, 2)), 2),
    "interpolate": (lambda x: F.interpolate(x[None, None], scale_factor=0.6), 1),
    "interpolate's channels": (lambda x: F.interpolate(x[None, :, None], 3), 0),
    "grid_sample": (lambda x: torch.grid_sampler(image(x), x.new_zeros(1, 2, 2, 2), 1, 0, True), 0),
    "adaptive_avg_pool1d": (lambda x: F.adaptive_avg_pool1d(x[None], 2), 0),
    "adaptive_avg_pool2d": (lambda x: F.adaptive_avg_pool2d(image(x), 2), 0),
    "adaptive_avg_pool3d": (lambda x: F.adaptive_avg_pool3d(image(x), 2), 0),
    "circular pad": (lambda x: F.pad(x[None, None], (1, 1), "circular"), 0),
    "native_batch_norm": (lambda x: torch.native_batch_norm(x[:, None], *[None] * 4, *TRAIN)[0], 0),
    "legit": (lambda x: torch._native_batch_norm_legit(x[:, None], None, None, *TRAIN)[0], 0),
    "unique_consecutive": (lambda x: torch.unique_consecutive(x[None], dim=0), 0),
    "diagonal_scatter": (lambda x: x.new_zeros(3, 3).diagonal_scatter(x), 2),
}


def with_positives(count):
    return torch.arange(6.0) - 5 + count


# torch 2.11 cannot export that one, so it is refused there.
@pytest.mark.parametrize("name", some_since("2.14", TOO_FEW, "diagonal_scatter"))
def test_a_selection_that_is_too_short_raises(name):
    function, count = TOO_FEW[name]

    def model(x):
        return function(x[x > 0])

    run = converted(model, [with_positives(3).flip(0) * 2])
    assert_right(run, model, [with_positives(3)])
    for each in (model, run):
        with pytest.raises(RuntimeError):
            each(placed(with_positives(count)))


@pytest.mark.parametrize(
    "function",
    [lambda x: torch.cdist(x[None], x[None] * 2, inf), lambda x: F.adaptive_avg_pool1d(x[None], 1)],
    ids=["cdist", "adaptive_avg_pool1d"],
)
def test_an_empty_selection_gives_pytorchs_answer(function):
    def model(x):
        return function(x[x > 0])

    run = converted(model, [with_positives(4)])
    for count in (0, 3):
        assert_right(run, model, [with_positives(count)])


def test_a_selected_batch_needs_no_check():
    def model(x):
        kept = x[x[:, 0, 0, 0] > 0]
        return F.conv_transpose2d(F.interpolate(F.pad(kept, (1, 1)), 4), x.new_ones(2, 2, 1, 1))

    module = trtrules.convert(model, placed([torch.rand(3, 2, 2, 2)]), check_results=False)
    assert "failed_check" not in module.output_names
