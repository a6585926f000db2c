"""Where a call's time goes, by kind of op."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # regression.py also runs on trees that have no profiles
    from trtrules.runtime.profile import Profile


def shares(profile: Profile, count: int = 4) -> dict[str, float]:
    """The kinds of op that take longest, each with its share of the kernels' time."""
    sums = Counter[str]()
    for kernel in profile.kernels:
        for name, milliseconds in kernel.shares(lambda label: label.op.partition(".")[0]):
            sums[name] += milliseconds / profile.total  # type: ignore[assignment]
    return {name: round(share, 3) for name, share in sums.most_common(count)}


def listed(shares: dict[str, float]) -> str:
    return ", ".join(f"{op} {share:.0%}" for op, share in shares.items())


def summary(profile: Profile) -> str:
    return f"{len(profile.kernels)} kernels: {listed(shares(profile, 6))}"
