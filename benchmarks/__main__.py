"""Prepares every contender, times them one at a time, and prints the table."""

from __future__ import annotations

import json
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, Any

import torch
import typer

from trtrules.validation.pool import cores
from trtrules.validation.suite import where

from . import report
from .contenders import CONTENDERS
from .entrants import COMPARISONS, Entrant
from .workloads import MODEL_WORKLOADS, WORKLOADS


def main(
    workload: Annotated[list[str] | None, typer.Option(help="Only these workloads.")] = None,
    contender: Annotated[list[str] | None, typer.Option(help="Only these contenders.")] = None,
    jobs: Annotated[int, typer.Option(min=1, help="How many may convert at once.")] = 1,
    out: Annotated[Path, typer.Option(help="Where results.json goes.")] = Path("build/bench"),
) -> None:
    """Time trtrules, eager PyTorch, torch.compile, Torch-TensorRT and the ONNX route."""
    known = [*WORKLOADS, *COMPARISONS]
    if unknown := {*(workload or ())} - {*known} or {*(contender or ())} - {*CONTENDERS}:
        raise typer.BadParameter(f"{unknown.pop()} is none of {[*known, *CONTENDERS]}")
    if not torch.cuda.is_available():
        raise SystemExit("The benchmark runs engines, so it needs a GPU.")
    # Each would else take a thread per core, and they would mostly wait for one another.
    os.environ["OMP_NUM_THREADS"] = str(max(cores() // jobs, 1))
    pairs = [
        (w, c)
        for w in reversed(workload or known)
        for c in (COMPARISONS[w].ways if w in COMPARISONS else contender or CONTENDERS)
    ]
    with tempfile.TemporaryDirectory() as cache, ThreadPoolExecutor(jobs) as pool:
        entrants = list(pool.map(lambda pair: Entrant(*pair, cache), pairs))
        # The machine is less busy now, so a conversion from the cache has a cold one beside it.
        folders = {report.CACHED: cache, report.COLD: tempfile.mkdtemp(dir=cache)}
        models = [w for w, c in pairs if c == "trtrules" and w in MODEL_WORKLOADS]

        def again(model: str, title: str) -> dict[str, Any]:
            entrant = Entrant(model, "trtrules", folders[title])
            return entrant.finish(timed=False) | {"contender": title}

        repeats = [pool.submit(again, model, title) for title in folders for model in models]
        repeated = [repeat.result() for repeat in repeats]
        rows = [entrant.finish() for entrant in entrants]
        for entrant in entrants:
            entrant.process.kill()
    results = {"where": where(), "jobs": jobs, "rows": rows + repeated}
    out.mkdir(parents=True, exist_ok=True)
    (out / "results.json").write_text(json.dumps(results, indent=1))
    typer.echo(report.tables(results))


if __name__ == "__main__":
    typer.run(main)
