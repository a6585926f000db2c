"""`trtrules validate`."""

from __future__ import annotations

import os
import sys
import time
from collections import Counter
from enum import Enum
from importlib.util import find_spec
from typing import Annotated

import typer


class Host(str, Enum):
    CONVERT = "convert"
    TORCH2TRT = "torch2trt"


def validate(
    ops: Annotated[list[str] | None, typer.Argument(help="Ops or globs; all by default.")] = None,
    workers: Annotated[int | None, typer.Option(min=1, help="Processes; one per core.")] = None,
    most: Annotated[int | None, typer.Option(min=1, help="A seeded few cases per op.")] = None,
    timeout: Annotated[int, typer.Option(min=1, help="Seconds after which a case hangs.")] = 120,
    show: Annotated[int, typer.Option(help="How many cases to print per op and outcome.")] = 5,
    host: Annotated[Host, typer.Option(help="What converts the cases.")] = Host.CONVERT,
    pack: Annotated[str | None, typer.Option(help="A pack's generated package, to import.")] = None,
    accept_refusals: Annotated[
        bool, typer.Option("--accept-refusals", help="Add new refusals to the expected ones.")
    ] = False,
) -> None:
    """Compare the generated cases with eager PyTorch: on the GPU, or else on the CPU."""
    from ..validation import in_torch2trt, refusals, suite

    try:
        if pack:
            sys.path.append(os.getcwd())  # as `python -m` does; workers inherit it
        records = suite.select(ops or [], suite.of_pack(pack) if pack else suite.CASES)
    except (ValueError, ImportError) as error:
        raise typer.BadParameter(str(error)) from None
    start = time.monotonic()
    if host == Host.CONVERT:
        verdicts = suite.validate(records, workers=workers, most=most, seconds=timeout)
    elif find_spec("torch2trt"):
        verdicts = suite.validate(
            records, in_torch2trt.host, workers, in_torch2trt.takes, most, timeout
        )
    else:
        raise typer.BadParameter("torch2trt is not installed", param_hint="--host")
    printed: Counter[tuple[str, str]] = Counter()
    new = []
    for verdict in verdicts:
        printed[verdict.op, verdict.outcome] += 1
        if not pack and refusals.is_new(verdict):  # a pack has no list of them
            new.append(verdict)
            typer.echo(f"newly refused: {verdict.case}: {verdict.detail}")
        elif verdict.outcome != "right" and printed[verdict.op, verdict.outcome] <= show:
            typer.echo(f"{verdict.outcome}: {verdict.case}: {verdict.detail}")
    counts = Counter(outcome for _, outcome in printed.elements())
    typer.echo(
        f"{len(records)} entries, {counts.total()} cases: {counts['right']} right, "
        f"{counts['refused']} refused, {counts['wrong']} wrong, "
        f"in {time.monotonic() - start:.0f} s (through {host.value}; {suite.where()})"
    )
    if new and accept_refusals:
        refusals.accept(new)
        typer.echo(f"{len(new)} refusals were added to {refusals.FILE}")
    elif new:
        typer.echo(f"{len(new)} refusals are new; if they are meant, pass --accept-refusals")
    if counts["wrong"] or (new and not accept_refusals):
        raise typer.Exit(1)
