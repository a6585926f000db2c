"""Prepares every contender, times them one at a time, and prints the table."""

from __future__ import annotations

import json
import os
import tempfile
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated

import torch
import typer

from trtrules.validation.pool import cores
from trtrules.validation.suite import where

from . import report
from .contenders import CONTENDERS
from .entrants import COMPARISONS, Entrant
from .measure import Figures
from .workloads import CACHED_WORKLOADS, MODEL_WORKLOADS, TUNED_WORKLOADS, WORKLOADS

# Each contender keeps its process until it has been timed, so workloads go in waves.
WAITING_PER_JOB = 2.2
Pair = tuple[str, str]  # a workload and a contender


def _ways(workload: str, contenders: Collection[str]) -> list[str]:
    if workload in COMPARISONS:
        ways = COMPARISONS[workload].ways
        return [way for way in ways if way in contenders] or [*ways]
    is_model = workload in MODEL_WORKLOADS
    fits = {report.TUNED: workload in TUNED_WORKLOADS} | dict.fromkeys(report.DYNAMIC, is_model)
    return [way for way in CONTENDERS if way in contenders and fits.get(way, True)]


def _measured(pairs: list[Pair], pool: ThreadPoolExecutor, repeats_cached: bool) -> list[Figures]:
    # The slowest start first, or the others would wait for them.
    pairs = sorted(pairs, key=lambda pair: pair[0] not in COMPARISONS and pair[1] != report.TUNED)
    with tempfile.TemporaryDirectory() as cache:
        entrants = list(pool.map(lambda pair: Entrant(*pair, cache), pairs))
        # The machine is less busy now, so a conversion from the cache has a cold one beside it.
        folders = {report.CACHED: cache, report.COLD: tempfile.mkdtemp(dir=cache)}
        models = [w for w, c in pairs if c == "trtrules" and w in CACHED_WORKLOADS]
        models *= repeats_cached

        def again(model: str, title: str) -> Figures:
            entrant = Entrant(model, "trtrules", folders[title])
            return entrant.finish(timed=False) | {"contender": title}

        repeats = [pool.submit(again, model, title) for title in folders for model in models]
        repeated = [repeat.result() for repeat in repeats]
        rows = [entrant.finish() for entrant in entrants]
        for entrant in entrants:
            entrant.process.kill()
    return rows + repeated


def main(
    workload: Annotated[list[str] | None, typer.Option(help="Only these workloads.")] = None,
    contender: Annotated[list[str] | None, typer.Option(help="Only these contenders.")] = None,
    jobs: Annotated[int, typer.Option(min=1, help="How many may convert at once.")] = 1,
    out: Annotated[Path, typer.Option(help="Where results.json goes.")] = Path("build/bench"),
) -> None:
    """Time trtrules, eager PyTorch, torch.compile, Torch-TensorRT and the ONNX route."""
    known = [*WORKLOADS, *COMPARISONS]
    ways = {
        *CONTENDERS,
        report.CACHED,
        *(way for each in COMPARISONS.values() for way in each.ways),
    }
    if unknown := {*(workload or ())} - {*known} or {*(contender or ())} - ways:
        raise typer.BadParameter(f"{unknown.pop()} is none of {[*known, *CONTENDERS]}")
    if not torch.cuda.is_available():
        raise SystemExit("The benchmark runs engines, so it needs a GPU.")
    # Each would else take a thread per core, and they would mostly wait for one another.
    os.environ["OMP_NUM_THREADS"] = str(max(cores() // jobs, 1))
    rows: list[Figures] = []
    wave: list[Pair] = []
    chosen = list(reversed(workload or known))
    with ThreadPoolExecutor(jobs) as pool:
        for name in chosen:
            wave += [(name, way) for way in _ways(name, contender or CONTENDERS)]
            if len(wave) >= WAITING_PER_JOB * jobs or name == chosen[-1]:
                rows += _measured(wave, pool, not contender or report.CACHED in contender)
                wave = []
    results = {"where": where(), "jobs": jobs, "rows": rows}
    out.mkdir(parents=True, exist_ok=True)
    (out / "results.json").write_text(json.dumps(results, indent=1))
    typer.echo(f"{where()}\n\n{report.tables(rows)}")


if __name__ == "__main__":
    typer.run(main)
