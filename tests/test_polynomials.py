"""The recurrences round and overflow as PyTorch's do."""

import pytest
import torch
from support import assert_right, converted, eager, placed
from torch import special

import trtrules


@pytest.mark.parametrize(
    ("function", "degree"),
    [
        (special.chebyshev_polynomial_t, 128),
        (special.shifted_chebyshev_polynomial_u, 60),
        (special.hermite_polynomial_h, 45),
        (special.hermite_polynomial_he, 45),
        (special.laguerre_polynomial_l, 128),
        (special.legendre_polynomial_p, 128),
    ],
    ids=lambda item: getattr(item, "__name__", None),
)
def test_a_result_near_the_largest_float_stays_finite(function, degree):
    def model(x):
        return function(x, degree)

    sizes = torch.logspace(0, 2.5, 50_000)
    x = torch.cat([sizes, -sizes])
    actual, expected = converted(model, [torch.zeros_like(x)])(placed(x)), eager(model, [x])
    # Rounding decides at the very edge, so a place counts if both its neighbours are finite too.
    finite = expected.isfinite()
    inside = finite & finite.roll(1) & finite.roll(-1)
    assert expected[inside].abs().max() > 1e36 and not finite.all()
    assert actual[inside].isfinite().all()
    assert (actual - expected)[inside].double().norm() < 1e-4 * expected[inside].double().norm()


@pytest.mark.parametrize("function", [special.hermite_polynomial_he, special.legendre_polynomial_p])
def test_results_near_a_root_round_as_pytorchs_do(function):
    def model(x):
        return function(x, 9)

    x = torch.linspace(-5, 5, 2000)
    actual, expected = converted(model, [torch.zeros_like(x)])(placed(x)), eager(model, [x])
    torch.testing.assert_close(actual, expected)


@pytest.mark.parametrize(
    "model",
    [
        lambda x, n: special.hermite_polynomial_h(x, n % 4),
        lambda x, n: special.legendre_polynomial_p(x, n),
        lambda x, n: special.legendre_polynomial_p(x[0], n[0]),
        lambda x, n: special.legendre_polynomial_p(x[x > 0], n[x > 0]),
        lambda x, n: special.legendre_polynomial_p(x[:0], n[:0]),
        lambda x, n: torch.cond(
            x[0] > 0, lambda x, n: special.legendre_polynomial_p(x, n), lambda x, n: x * n, (x, n)
        ),
    ],
    ids=["low", "high", "no axes", "masked", "empty", "in a branch"],
)
def test_each_element_stops_at_its_own_degree(model):
    shapes = {"min_shapes": [(2,), (2,)], "max_shapes": [(200,), (200,)]}
    run = converted(model, [torch.rand(4), torch.ones(4)], **shapes)
    degrees = torch.arange(128.0, -2, -1)
    for x in (torch.linspace(-1, 1, 130), torch.linspace(0.9, -0.9, 130)):
        assert_right(run, model, [x, degrees])
        assert_right(run, model, [x[-3:], degrees[-3:]])


@pytest.mark.parametrize("checks", [True, False])
def test_a_number_above_the_highest_degree_is_refused(checks):
    with pytest.raises(trtrules.ConversionError, match="degree .* 128"):
        converted(
            lambda x: special.legendre_polynomial_p(x, 129), [torch.rand(4)], check_values=checks
        )
