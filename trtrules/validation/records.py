"""The records from which the tests of ops, rewrites and faults are made."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Cases:
    op: str
    accumulates: bool = False
    half_sums: bool = False
    inexact: str | None = None
    values: dict[str, str] = field(default_factory=dict)  # the domain, by parameter or "*"
    samples: list[dict[str, Any]] = field(default_factory=lambda: [{}])
    raises: list[dict[str, Any]] = field(default_factory=list)  # `bad`, `sample` and `limit`
    first_only: bool = False
    since: str | None = None
    needs: str | None = None  # an optional module, without which it has no cases
    pack: str | None = None  # the package that registers the op, unless it is built in


@dataclass(frozen=True)
class Trial:
    """A sample of a rewrite or a fault. docs/rewrites.md describes the fields."""

    graph: Callable[..., Any]  # takes a Builder, and the tensors and options by name
    tensors: dict[str, Any]
    options: dict[str, Any] = field(default_factory=dict)
    dtypes: list[str] = field(default_factory=lambda: ["float32"])
    values: str = "awkward"
    compare: str = "exactly"
    fp16_mode: bool = False
    tf32: bool = False
    shares_weights: bool = False
