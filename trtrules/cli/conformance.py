"""`trtrules conformance`."""

from __future__ import annotations

import json
import os
import time
from contextlib import suppress
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

DTYPES = ("bool", "uint8", "int8", "int16", "int32", "int64", "float16", "bfloat16", "float32")


def conformance(
    ops: Annotated[list[str] | None, typer.Argument(help="Entries or globs; all if none.")] = None,
    dtypes: Annotated[str, typer.Option(help="With commas between.")] = ",".join(DTYPES),
    samples: Annotated[int, typer.Option(min=1, help="The most for each entry and dtype.")] = 5,
    seed: Annotated[int, typer.Option(min=0, help="Picks the samples and their values.")] = 0,
    workers: Annotated[int | None, typer.Option(min=1, help="Processes; one per core.")] = None,
    show: Annotated[int, typer.Option(help="Samples to print per entry and outcome.")] = 1,
    path: Annotated[
        Path | None,
        typer.Option("--json", help="Gets a line of JSON per entry and dtype, as each ends."),
    ] = None,
) -> None:
    """Test `convert` on PyTorch's own op samples: on the GPU, or else on the CPU."""
    chosen = list(dict.fromkeys(dtypes.split(",")))
    if unknown := [dtype for dtype in chosen if dtype not in DTYPES]:
        raise typer.BadParameter(f"'{unknown[0]}' is none of {', '.join(DTYPES)}")
    if not find_spec("expecttest"):
        raise typer.BadParameter("op_db needs expecttest: install trtrules[conformance]")
    start = time.monotonic()
    from ..conformance import database, report, run
    from ..validation.suite import where

    try:
        jobs = run.jobs(database.select(ops or []), chosen, samples, seed)
        if not jobs:
            raise ValueError(f"op_db has none of these entries in {dtypes}")
        lines = (path or Path(os.devnull)).open("w", buffering=1)
    except (ValueError, OSError) as error:
        raise typer.BadParameter(str(error)) from None
    rows, finished = [], False
    with lines, suppress(KeyboardInterrupt):
        for row in run.rows(jobs, workers):
            rows.append(row)
            print(json.dumps({"outcome": row.outcome, **asdict(row)}), file=lines)
        finished = True
    rows.sort(key=lambda row: (row.entry, -DTYPES.index(row.dtype)))
    for line in (*report.details(rows, show), "", *report.summary(rows, chosen)):
        typer.echo(line)
    typer.echo(f"Up to {samples} samples each, in {time.monotonic() - start:.0f} s ({where()})")
    if not finished:
        typer.echo("Interrupted: these counts cover only the entries that had ended.")
    if not finished or any(row.wrong for row in rows):
        raise typer.Exit(1)
