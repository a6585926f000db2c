"""Prepares every contender, times them one at a time, and prints the table."""

from __future__ import annotations

import json
import multiprocessing
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, Any

import torch
import typer

from trtrules.validation.pool import cores
from trtrules.validation.suite import where

from . import decoding, detection, fallback, measure, quantization, refitting, report
from .contenders import CONTENDERS
from .workloads import MODEL_WORKLOADS, WORKLOADS


class Entrant:
    def __init__(self, workload: str, contender: str, cache: str) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(
            target=measure.work, args=(workload, contender, cache, theirs)
        )
        self.process.start()
        theirs.close()
        self.found = {"workload": workload, "contender": contender, **self._answer()}
        typer.echo(json.dumps(self.found), err=True)

    def _answer(self) -> dict[str, Any]:
        try:
            return self.pipe.recv()
        except EOFError:
            return {"problem": "failed: the process died"}

    def finish(self, timed: bool = True) -> dict[str, Any]:
        if "problem" not in self.found:
            self.pipe.send(timed)
            self.found |= self._answer() if timed else {}
        return self.found


def main(
    workload: Annotated[list[str] | None, typer.Option(help="Only these workloads.")] = None,
    contender: Annotated[list[str] | None, typer.Option(help="Only these contenders.")] = None,
    jobs: Annotated[int, typer.Option(min=1, help="How many may convert at once.")] = 1,
    out: Annotated[Path, typer.Option(help="Where results.json goes.")] = Path("build/bench"),
) -> None:
    """Time trtrules, eager PyTorch, torch.compile, Torch-TensorRT and the ONNX route."""
    if unknown := {*(workload or ())} - {*WORKLOADS} or {*(contender or ())} - {*CONTENDERS}:
        raise typer.BadParameter(f"{unknown.pop()} is none of {[*WORKLOADS, *CONTENDERS]}")
    if not torch.cuda.is_available():
        raise SystemExit("The benchmark runs engines, so it needs a GPU.")
    # Each would else take a thread per core, and they would mostly wait for one another.
    os.environ["OMP_NUM_THREADS"] = str(max(cores() // jobs, 1))
    pairs = [(w, c) for w in reversed(workload or WORKLOADS) for c in contender or CONTENDERS]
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
    for each in () if workload else (detection, decoding, fallback, refitting, quantization):
        typer.echo("\n" + each.table())


if __name__ == "__main__":
    typer.run(main)
