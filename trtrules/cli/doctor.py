"""`trtrules doctor`."""

from __future__ import annotations

import os
import platform
from collections import Counter
from collections.abc import Iterator
from importlib import metadata

import typer

from .. import __version__

_PACKAGES = ("torch", "tensorrt", "torch2trt", "transformers", "numpy")
_OPS = ("lt", "mul", "where", "sum", "softmax", "matmul", "conv2d")
_CASES = 4  # of each op


def _installed() -> Iterator[str]:
    yield f"trtrules {__version__}, Python {platform.python_version()}, {platform.platform()}"
    found = {f"{x.name} {x.version}" for x in metadata.distributions() if x.name}
    yield "packages: " + ", ".join(sorted(x for x in found if x.lower().startswith(_PACKAGES)))
    yield from (
        f"{name}={text}" for name, text in os.environ.items() if name.startswith("TRTRULES_")
    )


def _machine() -> Iterator[str]:
    import torch

    from .. import backend, targets, versions
    from ..generated.tables import TARGETS
    from ..runtime import machine

    if not versions.is_tested_torch():
        yield f"torch is outside the tested {versions.OLDEST_TORCH} to {versions.NEWEST_TORCH}"
    yield f"machine: {machine.described()}; torch's CUDA is {torch.version.cuda}"
    table = TARGETS[name := targets.current()]
    yield f"target: {name}, for {backend.PACKAGE} {backend.VERSION}"
    yield f"limits: {', '.join(f'{each} {limit}' for each, limit in table.limits.items())}"
    yield f"known faults: {', '.join(targets.current_faults()) or 'none'}"


def _validation(counts: Counter[str]) -> Iterator[str]:
    from ..validation import suite

    for record in suite.select(_OPS):
        for verdict in suite.validate_op(record, most=_CASES):
            counts[verdict.outcome] += 1
            if verdict.outcome == "wrong":
                yield f"wrong: {verdict.case}: {verdict.detail}"
    tally = ", ".join(f"{counts[each]} {each}" for each in ("right", "refused", "wrong"))
    yield f"validation: {tally} ({suite.where()})"


def doctor() -> None:
    """Print what is installed, the card, the target and its faults, and validate a few ops."""
    counts: Counter[str] = Counter()
    typer.echo("For a bug report, copy this block:\n```")
    try:
        for lines in (_installed(), _machine(), _validation(counts)):
            for line in lines:
                typer.echo(line)
    except Exception as error:  # a broken installation is what this command is for
        typer.echo(f"failed: {type(error).__name__}: {error}")
        counts["wrong"] += 1
    typer.echo("```")
    if counts["wrong"]:
        raise typer.Exit(1)
