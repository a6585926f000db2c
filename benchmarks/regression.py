"""Times this tree beside other trees of trtrules, in one run on one card.

mkdir -p build/baselines/COMMIT
git archive COMMIT trtrules codegen generated rules | tar -x -C build/baselines/COMMIT
python -m benchmarks.regression build/baselines/*
"""

from __future__ import annotations

import json
import math
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated

import typer

ROUNDS = 3
DECODING = "decoding"
_HERE = Path(__file__).parent.parent
# The tree comes first, so that this tree's benchmark imports that tree's trtrules.
_WORKER = "import sys; sys.path[0] = sys.argv[1]; import trtrules; sys.path.append(sys.argv[2]); "
_WORKER += "from benchmarks.regression import work; work(sys.argv[3])"


def _timer(workload: str) -> tuple[Callable[[], float], float, float]:
    """Gives what times a call, the seconds of converting, and the error in times eager's."""
    from . import contenders, decoding, timing, workloads

    if workload == DECODING:
        start, made = time.monotonic(), decoding.Decoding(decoding.Stateful)
        return made.microseconds_per_token, time.monotonic() - start, math.nan
    w, convert = workloads.WORKLOADS[workload](), contenders.trtrules()
    start, run = time.monotonic(), convert(w)
    seconds = time.monotonic() - start
    timing.warm(run, w.calls)
    errors = [timing.times_eagers_error(run(*x), w, x, order=2) for x in w.calls]
    return lambda: timing.latency(run, w.calls)["median_us"], seconds, statistics.mean(errors)


def work(workload: str) -> None:
    """Prints the seconds of converting and the error, and then a call's µs for each line read."""
    import torch

    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # libraries print too
    torch.manual_seed(0)
    with torch.no_grad():
        timer, *figures = _timer(workload)
        torch.cuda.empty_cache()
        print(*figures, sep="\n", file=answers, flush=True)
        for _ in sys.stdin:
            print(timer(), file=answers, flush=True)


def _started(tree: Path, workload: str) -> subprocess.Popen[str]:
    command = [sys.executable, "-c", _WORKER, str(tree.resolve()), str(_HERE), workload]
    environment = os.environ | {"TRTRULES_CACHE": "0", "OMP_NUM_THREADS": "1"}
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment)


def _answer(worker: subprocess.Popen[str], asks: bool = True) -> float:
    """NaN if the worker has failed."""
    assert worker.stdout
    if asks and worker.poll() is None:
        print(file=worker.stdin, flush=True)
    return float(worker.stdout.readline() or "nan")


def main(
    baselines: list[Path],
    workload: Annotated[list[str] | None, typer.Option(help="Only these workloads.")] = None,
    out: Annotated[Path, typer.Option(help="Where results.json goes.")] = Path("build/regression"),
) -> None:
    """Each conversion has a core. Then the trees are timed in turn, on a card that is else idle."""
    from .workloads import MODEL_WORKLOADS

    names, trees = workload or [DECODING, *MODEL_WORKLOADS[::-1]], [_HERE, *baselines]  # long first
    figures: dict[subprocess.Popen[str], list[float]] = {}

    def converted(name: str) -> list[subprocess.Popen[str]]:
        group = [_started(tree, name) for tree in trees]
        for worker in group:
            figures[worker] = [round(_answer(worker, asks=False), digits) for digits in (1, 2)]
        return group

    with ThreadPoolExecutor(max(len(os.sched_getaffinity(0)) // len(trees), 1)) as pool:
        workers = dict(zip(names, pool.map(converted, names)))
    rows = []
    for name, group in workers.items():
        rounds = [[_answer(worker) for worker in group] for _ in range(ROUNDS)]
        now, *before = (round(statistics.median(times), 1) for times in zip(*rounds))
        named = {tree.name: us for tree, us in zip(baselines, before)}
        rows.append({"workload": name, "us": now, "baselines_us": named})
        rows[-1] |= zip(("seconds", "errors"), zip(*map(figures.get, group)))
        typer.echo(json.dumps(rows[-1]))
    for worker in figures:
        worker.kill()
    out.mkdir(parents=True, exist_ok=True)
    (out / "results.json").write_text(json.dumps({"rows": rows}, indent=1))


if __name__ == "__main__":
    typer.run(main)
