"""`make gpu`."""

from __future__ import annotations

import math
import os
import time
from pathlib import Path
from typing import Annotated

import typer

from . import records, workers
from .tiers import TIERS, WITHOUT_GPU


def main(
    tiers: Annotated[list[str] | None, typer.Argument(help=f"Of {', '.join(TIERS)}.")] = None,
    jobs: Annotated[int, typer.Option(min=1, help="How many run at once.")] = os.cpu_count() or 1,
    minutes: Annotated[float, typer.Option(min=0, help="When to stop.")] = math.inf,
    out: Annotated[Path, typer.Option(help="Where the results go.")] = records.FOLDER,
    logs: Annotated[Path, typer.Option(help="Where each job's output goes.")] = Path("build/gpu"),
    commit: Annotated[str | None, typer.Option(help="For a tree outside git.")] = None,
    keep: Annotated[bool, typer.Option(help="Also skip what passed with other source.")] = False,
) -> None:
    """Run tiers on the GPU; `quick` by default. Jobs that passed with this source are skipped."""
    deadline, tiers = time.monotonic() + 60 * minutes, tiers or ["quick"]
    if unknown := [name for name in tiers if name not in TIERS]:
        raise typer.BadParameter(f"'{unknown[0]}' is none of {', '.join(TIERS)}")
    # Without the first, asking whether there is a GPU would start CUDA.
    os.environ.update(PYTORCH_NVML_BASED_CUDA_CHECK="1", TRTRULES_CACHE="0", OMP_NUM_THREADS="1")
    if not (now := records.origin(commit))["card"] and not set(tiers) <= WITHOUT_GPU:
        raise typer.BadParameter("there is no GPU; `make test` needs none")
    if not now["commit"]:
        raise typer.BadParameter("this tree is not in git, so name it", param_hint="--commit")
    found = {tier: records.passed(tier, out, {} if keep else now) for tier in tiers}
    done = {(tier, each["job"]) for tier in found for each in found[tier]}
    # One queue for all tiers, so that no worker waits for the end of one.
    left = [(tier, job) for tier in found for job in TIERS[tier] if (tier, job.name) not in done]
    for tier, job, figures in workers.results(left, jobs, deadline, logs):
        found[tier].append(records.record(job.name, {**figures, "jobs": len(TIERS[tier])}, now))
        records.write(tier, out, found[tier])
        typer.echo(f"{job.name}, {figures['seconds']} s: {figures['failures'] or 'passed'}")
    passed = {tier: sum(not each["failures"] for each in found[tier]) for tier in found}
    for tier, count in passed.items():
        ended = len(found[tier])
        typer.echo(f"{tier}: {count} of {len(TIERS[tier])} jobs passed, and {ended} have ended")
    raise typer.Exit(any(count < len(TIERS[tier]) for tier, count in passed.items()))


if __name__ == "__main__":
    typer.run(main)
