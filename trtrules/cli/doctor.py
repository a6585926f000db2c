"""`trtrules doctor`."""

from __future__ import annotations

import math
import os
import platform
import signal
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from importlib import metadata
from pathlib import Path
from typing import Annotated

import typer

from .. import __version__
from ..errors import ConversionError

_PACKAGES = ("torch", "tensorrt", "torch2trt", "transformers", "numpy")
_OPS = ("lt", "mul", "where", "sum", "softmax", "matmul", "conv2d")
_CASES = 4  # of each op
_OUT, _MINUTES, _TIMEOUT = Path("trtrules-report.json"), 10, 120
_LEAST_MINUTES = 0.5
_WORKERS = 4  # each takes about 1 GB of memory, and as much on the card
_SPARE_SECONDS = 8  # for Python and the workers to start and end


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


def _briefly() -> None:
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


def _fully(out: Path, minutes: float, workers: int | None, timeout: int) -> None:
    start = time.monotonic()
    from ..validation import checkup, pool, report, review

    planned = checkup.sections()
    made = checkup.blank_report(planned)

    def save() -> None:
        made.seconds = math.ceil(time.monotonic() - start)
        report.write(made, out)

    try:
        if out.exists():
            report.format_of(out)
        save()
    except (ValueError, OSError) as error:
        raise typer.BadParameter(f"{error}; give another file", param_hint="--out") from None
    table = review.own_table(made.package, made.version)  # slow, so not left until the end
    deadline = start + 60 * minutes - _SPARE_SECONDS
    work = checkup.fill(made, planned, workers or min(pool.cores(), _WORKERS), timeout, deadline)
    typer.echo(f"This takes up to {minutes:g} minutes. {out} has what is found so far.", err=True)
    with suppress(KeyboardInterrupt), closing(work), pool.progress_bars() as progress:
        bars = {x.name: progress.add_task(x.name, total=len(x.items)) for x in planned}
        begun = set()
        for section in work:
            save()
            progress.advance(bars[section])
            if section not in begun and not progress.console.is_terminal:  # a log has no bars
                typer.echo(f"{made.seconds} s: {section}", err=True)
            begun.add(section)
        made.ended = True
    save()
    problems = review.problems(made, table)
    for line in (*review.summary(made), *problems):
        typer.echo(line)
    typer.echo(f"{out}: written; problems: {len(problems)}")
    if problems or not made.ended:
        raise typer.Exit(1 if made.ended else 130)


def doctor(
    full: Annotated[
        bool, typer.Option("--full", help="Validate all that time allows, and write a report.")
    ] = False,
    out: Annotated[Path, typer.Option("--out", "-o", help="The report's file.")] = _OUT,
    minutes: Annotated[float, typer.Option(help="The most time that --full takes.")] = _MINUTES,
    workers: Annotated[
        int | None, typer.Option(min=1, help=f"Processes; one per core, up to {_WORKERS}.")
    ] = None,
    timeout: Annotated[
        int, typer.Option(min=1, help="Seconds after which an item hangs.")
    ] = _TIMEOUT,
) -> None:
    """Print what is installed, the card, the target and its faults, and validate a few ops."""
    if not full:
        if (out, minutes, workers, timeout) != (_OUT, _MINUTES, None, _TIMEOUT):
            raise typer.BadParameter("--out, --minutes, --workers and --timeout need --full")
        return _briefly()
    if not _LEAST_MINUTES <= minutes < math.inf:
        raise typer.BadParameter(f"it must be {_LEAST_MINUTES} or more", param_hint="--minutes")
    earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)  # as Ctrl-C
    try:
        _fully(out, minutes, workers, timeout)
    except (ImportError, OSError, ConversionError) as error:
        typer.echo(f"failed: {type(error).__name__}: {error}", err=True)
        raise typer.Exit(1) from None
    finally:
        signal.signal(signal.SIGTERM, earlier)
