"""The test that an engine gives itself on a machine where it has not been verified.

Its inputs are seeded noise, so that a stored probe holds none of the user's data.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, TypedDict

import numpy as np
import torch

from .interface import Port

REPEATS = 4  # a race may spare the first call
_PERIOD = 65537  # a large input repeats its noise
_MOST_SAMPLED = 128
_SCATTER = 2654435761  # a prime, by which the sampled places fall on all axes


class Expected(TypedDict):
    """Some elements of one result."""

    values: list[float]
    margins: list[float]  # how far each may be off
    spare: int  # how many may be further off


class Probe(TypedDict):
    inputs: list[tuple[list[int], float, float]]  # each one's shape, and the ends of its values
    results: dict[str, Expected]  # by the outputs' names


def inputs_of(described: Sequence[Any], ports: Sequence[Port]) -> list[torch.Tensor]:
    tensors = []
    for seed, ((shape, low, high), port) in enumerate(zip(described, ports)):
        # NumPy promises that this generator gives the same numbers in all its releases.
        noise = torch.from_numpy(np.random.RandomState(seed).uniform(low, high, _PERIOD))
        if port.dtype.is_complex:
            noise = torch.complex(noise, noise.flip(0))
        elif not port.dtype.is_floating_point:
            noise = noise.round()
        count = math.prod(shape)
        tensors.append(noise.to(port.dtype).repeat(count // _PERIOD + 1)[:count].reshape(shape))
    return tensors


def sampled(result: torch.Tensor) -> torch.Tensor:
    flat = (torch.view_as_real(result.resolve_conj()) if result.is_complex() else result).flatten()
    if flat.is_floating_point() and flat.itemsize == 1:  # torch 2.8 indexes no float8 on the CPU
        flat = flat.float()
    places = torch.arange(min(len(flat), _MOST_SAMPLED), device=flat.device) * _SCATTER
    return flat[places % max(len(flat), 1)].cpu().double()


def gaps(found: torch.Tensor, wanted: torch.Tensor) -> torch.Tensor:
    """The absolute differences. They are infinite where NaNs or infinities do not match."""
    is_same = (found == wanted) | (found.isnan() & wanted.isnan())
    return (found - wanted).abs().nan_to_num(math.inf, math.inf).masked_fill(is_same, 0)


def failure(probe: Probe, results: dict[str, Any]) -> str | None:
    """Says how the results differ from those that PyTorch gave for the probe's inputs."""
    for name, expected in probe["results"].items():
        wanted, margins = (
            torch.tensor(expected[key], dtype=torch.float64, device="cpu")
            for key in ("values", "margins")
        )  # type: ignore[literal-required]
        count = int((gaps(sampled(results[name]), wanted) > margins).sum())
        if count > expected["spare"]:
            return f"{count} of {len(wanted)} sampled elements of {name} differ from PyTorch's"
    return None
