"""A histogram of a tensor's magnitudes, and the algorithms that choose where to clip them."""

from __future__ import annotations

import math
from collections.abc import Callable

import torch

BINS = 4096
PERCENTILE = 99.99
_LEVELS = 128  # of one sign
_SEARCH_STEP = 8


class Histogram:
    """Its range is a power of two that doubles as needed, so the samples' order changes nothing."""

    def __init__(self) -> None:
        self.counts = torch.zeros(BINS, dtype=torch.float64, device="cpu")
        self.peak = self.top = 0.0

    def add(self, x: torch.Tensor, peak: float) -> None:
        """Counts a tensor whose largest magnitude is `peak`. Zeros are exact at any scale."""
        if not peak:
            return
        self.peak = max(self.peak, peak)
        self.top = self.top or 2.0 ** math.frexp(peak)[1]
        while self.top <= peak:
            merged = self.counts.view(-1, 2).sum(1)
            self.counts, self.top = torch.cat([merged, torch.zeros_like(merged)]), self.top * 2
        bins = (x[x != 0].abs().float() / self.top * BINS).long()
        self.counts += torch.bincount(bins, minlength=BINS).cpu()

    def edge(self, bins: int) -> float:
        return min(bins * self.top / BINS, self.peak)


def _by_percentile(seen: Histogram) -> float:
    below = seen.counts.cumsum(0)
    return seen.edge(int((below < below[-1] * PERCENTILE / 100).sum()) + 1)


def _divergence(counts: torch.Tensor, kept: int) -> float:
    """The KL divergence between clipping to `kept` bins, and also merging those into levels."""
    clipped = counts[:kept].clone()
    clipped[-1] += counts[kept:].sum()
    level, is_filled = torch.arange(kept, device="cpu") * _LEVELS // kept, clipped > 0
    means = torch.bincount(level, counts[:kept]) / torch.bincount(level, is_filled.double())
    real, merged = clipped[is_filled] / counts.sum(), means[level][is_filled] / counts.sum()
    return float((real * (real / merged).log()).sum())


def _by_entropy(seen: Histogram) -> float:
    last = int(seen.counts.nonzero().max()) + 1
    ends = range(last, _LEVELS - 1, -_SEARCH_STEP)
    return seen.edge(min(ends, key=lambda kept: _divergence(seen.counts, kept)))


# Each gives the largest magnitude that is to be kept.
ALGORITHMS: dict[str, Callable[[Histogram], float]] = {
    "minmax": lambda seen: seen.peak,
    "percentile": _by_percentile,
    "entropy": _by_entropy,
}
