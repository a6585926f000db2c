"""The cards that have each precision, by a target's limits."""

from __future__ import annotations

from ..generated.tables import TARGETS


def least_capability(target: str, precision: str) -> int:
    return TARGETS[target].limits.get(f"least_for_{precision}", 0)


def why_lacking(target: str, capability: int | None, precision: str) -> str | None:
    """Says why a card lacks a dtype or a quantized format. With no card, nothing is lacking."""
    if capability is None or capability >= (least := least_capability(target, precision)):
        return None
    return (
        f"{precision} needs a card of compute capability {least / 10} or more, "
        f"and this one has {capability / 10}"
    )
