"""Compares an engine's results with PyTorch's, for the generated cases and the tests."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress

import torch

# torch.testing.assert_close's defaults, as (rtol, atol).
TOLERANCES = {
    torch.float16: (1e-3, 1e-5),
    torch.bfloat16: (1.6e-2, 1e-5),
    torch.float32: (1.3e-6, 1e-5),
}
# Where rounding accumulates, the error against float64 may be this many times eager's own.
MULTIPLE = 4


def _error(tensor: torch.Tensor, exact: torch.Tensor, dtype: torch.dtype) -> torch.Tensor:
    """Gives each element's error in units of the tolerance. A wrong NaN or infinity gives inf."""
    rtol, atol = TOLERANCES[dtype]
    tensor, exact = tensor.double(), exact.double()
    error = ((tensor - exact).abs() / (atol + rtol * exact.abs())).nan_to_num(torch.inf, torch.inf)
    return error.masked_fill((tensor == exact) | (tensor.isnan() & exact.isnan()), 0)


def _within_half_sums(actual: torch.Tensor, exact: torch.Tensor) -> torch.Tensor:
    """Marks the elements within the error of a float16 sum, which goes by the largest result."""
    step = torch.finfo(torch.float16).eps * exact.nan_to_num(0, 0, 0).abs().max()
    return (actual.double() - exact).abs() <= MULTIPLE * step / 2


def _pairs(tensor: torch.Tensor) -> torch.Tensor:
    return torch.view_as_real(tensor.resolve_conj()) if tensor.is_complex() else tensor


def difference(
    actual: torch.Tensor,
    expected: torch.Tensor,
    exact: torch.Tensor | None = None,
    half_sums: bool = False,
) -> str | None:
    """Describes the mismatch, or gives None. `exact` is the float64 result, for ops that round."""
    if (actual.dtype, actual.shape) != (expected.dtype, expected.shape):
        found, wanted = (f"{t.dtype}{list(t.shape)}" for t in (actual, expected))
        return f"it gives {found}, and PyTorch {wanted}"
    actual = actual.to(expected.device)
    if expected.is_complex():
        return difference(
            _pairs(actual), _pairs(expected), None if exact is None else _pairs(exact)
        )
    wrong = actual != expected
    if expected.is_floating_point() and wrong.any():
        wrong = _error(actual, expected, expected.dtype) > 1
        if exact is not None and exact.shape == expected.shape and wrong.any():
            exact = exact.to(expected.device)
            own = float(_error(expected, exact, expected.dtype).nan_to_num(0, 0).max())
            overflows = (actual == exact.to(actual.dtype)) | (actual.isnan() & exact.isnan())
            wrong &= (_error(actual, exact, expected.dtype) > max(1, MULTIPLE * own)) & ~overflows
            if half_sums and expected.dtype == torch.float16:
                wrong &= ~_within_half_sums(actual, exact)
    return shown(wrong, actual, expected)


def shown(wrong: torch.Tensor, actual: torch.Tensor, expected: torch.Tensor) -> str | None:
    """Describes the first few elements that are marked as wrong, or gives None."""
    if not wrong.any():
        return None
    places = [tuple(place) for place in wrong.nonzero()[:3].tolist()]
    pairs = (f"at {list(p)} {actual[p].item()} for {expected[p].item()}" for p in places)
    return f"{int(wrong.sum())} of {wrong.numel()} elements differ: {'; '.join(pairs)}"


def first_difference(
    actual: Sequence[torch.Tensor],
    expected: Sequence[torch.Tensor],
    exact: Sequence[torch.Tensor | None] | None = None,
    half_sums: bool = False,
) -> str | None:
    if len(actual) != len(expected):
        return f"it gives {len(actual)} results, and PyTorch {len(expected)}"
    rows = zip(actual, expected, exact or [None] * len(expected))
    return next(filter(None, (difference(*row, half_sums) for row in rows)), None)


def difference_beyond_rounding(
    actual: Sequence[torch.Tensor],
    expected: Sequence[torch.Tensor],
    in_float64: Callable[[], Sequence[torch.Tensor]] | None,
    half_sums: bool = False,
) -> str | None:
    """Compares with PyTorch, and after a mismatch also with `in_float64`, if that is given."""
    found = first_difference(actual, expected)
    if found and in_float64:
        with suppress(RuntimeError, IndexError, TypeError):  # the op has no float64 form
            return first_difference(actual, expected, in_float64(), half_sums)
    return found
