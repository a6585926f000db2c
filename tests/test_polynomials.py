"""The recurrences round and overflow as PyTorch's do."""

import pytest
import torch
from support import converted, eager, placed
from torch import special


@pytest.mark.slow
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
