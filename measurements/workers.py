"""Runs each job in a process that is forked from one which has done the imports."""

from __future__ import annotations

import importlib
import json
import multiprocessing
import os
import re
import signal
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any

import torch

from .jobs import Figures
from .tiers import Job

# None of these may start CUDA, which does not survive a fork.
_PRELOADED = ("trtrules.api", "torch._dynamo", "torchvision", "transformers.modeling_utils")


def _work(job: Job, log: Path) -> None:
    os.setsid()  # so that its own children can be ended with it
    torch.set_num_threads(1)  # the workers use every core already
    with log.open("w") as file:
        for descriptor in (1, 2):
            os.dup2(file.fileno(), descriptor)
    log.with_suffix(".json").write_text(json.dumps(job.work()))


class _Running:
    def __init__(self, tier: str, job: Job, logs: Path) -> None:
        self.tier, self.job, self.start = tier, job, time.monotonic()
        log = logs / tier / (re.sub(r"\W+", "_", job.name) + ".log")
        log.parent.mkdir(parents=True, exist_ok=True)
        self._result = log.with_suffix(".json")
        self._result.unlink(missing_ok=True)
        self.process = multiprocessing.get_context("fork").Process(target=_work, args=(job, log))
        self.process.start()

    @property
    def is_late(self) -> bool:
        return time.monotonic() - self.start > self.job.most_seconds

    def end(self) -> Figures:
        was_late = self.is_late
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid or 0, signal.SIGKILL)
        self.process.join()
        how = "gave no answer in time" if was_late else f"ended with {self.process.exitcode}"
        found: Any = {"failures": [f"its process {how}"]}
        with suppress(FileNotFoundError):
            found = json.loads(self._result.read_bytes())
        return {"seconds": round(time.monotonic() - self.start), **found}


def results(
    jobs: Sequence[tuple[str, Job]], workers: int, deadline: float, logs: Path
) -> Iterator[tuple[str, Job, Figures]]:
    """Gives each tier's job with its figures as it ends, if that is before the deadline."""
    for name in _PRELOADED:
        importlib.import_module(name)
    waiting, running = sorted(jobs, key=lambda pair: pair[1].alone), dict[int, _Running]()

    def has_room() -> bool:
        return not running if waiting[0][1].alone else len(running) < workers

    try:
        while (waiting or running) and (left := deadline - time.monotonic()) > 0:
            while waiting and has_room():
                started = _Running(*waiting.pop(0), logs)
                running[started.process.sentinel] = started
            wait(list(running), min(left, 1))  # a job's children may hold its sentinel open
            for key in [key for key, x in running.items() if x.is_late or not x.process.is_alive()]:
                ended = running.pop(key)
                yield ended.tier, ended.job, ended.end()
    finally:
        for each in running.values():
            each.end()
