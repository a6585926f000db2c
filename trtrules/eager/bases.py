"""What is open in singular vectors and eigenvectors: signs, and directions where values repeat.

Each function takes what a formula of the trait `open_bases` gives. The last basis is the right one.
"""

from __future__ import annotations

from collections.abc import Sequence

import torch
import torch.nn.functional as F

# Values count as equal if they are this many roundings of the largest apart.
_ROUNDINGS = 32


def invariants(values: torch.Tensor, bases: Sequence[torch.Tensor]) -> list[torch.Tensor]:
    """What every right answer shares, and no wrong one. It is empty if there are no vectors."""
    if not bases:
        return []
    left, right = (basis[..., : values.shape[-1]].double() for basis in (bases[0], bases[-1]))
    products = [(left * values[..., None, :]) @ right.mT]
    products += [basis.double().mT @ basis.double() for basis in bases]
    return [values, *(x.to(basis.dtype) for x, basis in zip(products, [values, *bases]))]


def settle(values: torch.Tensor, bases: Sequence[torch.Tensor]) -> None:
    """Chooses in place as the rules do, in `usual_signs` and `singular_triples`."""
    count = values.shape[-1]
    for basis in bases:  # the right one changes last
        right = bases[-1][..., :count]
        weights = torch.arange(right.shape[-2], device=right.device).cos()[:, None]
        basis[..., :count] *= torch.where((right * weights).sum(-2, keepdim=True) < 0, -1, 1)
        if basis.shape[-1] > count:
            basis[..., count:] = torch.linalg.qr(basis[..., :count], "complete").Q[..., count:]


def redraw(
    values: torch.Tensor,
    bases: Sequence[torch.Tensor],
    generator: torch.Generator,
    keeps_signs: bool = False,
) -> None:
    """Makes another right answer in place. Each group of equal values may get a reflection."""
    if not (bases and values.numel()):
        return
    width = max(basis.shape[-1] for basis in bases)
    values = F.pad(values, (0, width - values.shape[-1]))
    step = _ROUNDINGS * torch.finfo(values.dtype).eps * values.abs().amax(-1, keepdim=True)
    groups = F.pad((values.diff().abs() > step).cumsum(-1), (1, 0))
    # Nothing ties a left vector to a right one if their value is 0.
    is_loose = (values.abs() <= step) & (len(bases) > 1)

    def totals(x: torch.Tensor) -> torch.Tensor:
        at = groups[..., None, : x.shape[-1]].expand_as(x)
        return torch.zeros_like(x).scatter_add(-1, at, x).gather(-1, at)

    def drawn() -> torch.Tensor:
        normal, coins = torch.randn(2, *values.shape, generator=generator, device="cpu").to(values)
        return normal * (coins > 0).gather(-1, groups)

    shared = drawn()
    if keeps_signs:
        shared *= totals(torch.ones_like(values)[..., None, :])[..., 0, :] > 1
    for basis in bases:
        normal = torch.where(is_loose, drawn(), shared)[..., None, : basis.shape[-1]]
        squares = totals(normal.square())
        basis -= totals(basis * normal) * torch.where(squares > 0, 2 * normal / squares, 0)
