"""Runs jobs in worker processes, and survives a job that crashes or hangs."""

from __future__ import annotations

import math
import multiprocessing
import os
import signal
import time
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import islice
from multiprocessing.connection import wait
from typing import Any, TypeVar

import torch
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from ..errors import first_line

Job = TypeVar("Job")
_POLL_SECONDS = 0.5


@dataclass(frozen=True)
class Lost:
    """Stands for the result of a job that gave none."""

    how: str  # "raised", "died", "hung", or "unfinished" at the deadline
    cause: str
    traceback: str = ""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _is_cuda_lost() -> bool:
    """After a device assert every later call fails, and only a new process helps."""
    try:
        if torch.cuda.is_initialized():
            torch.cuda.synchronize()
    except RuntimeError:
        return True
    return False


def end_if_cuda_is_lost() -> None:
    if _is_cuda_lost():
        os._exit(1)


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its workers
    torch.set_num_threads(1)
    os.environ["TRTRULES_CACHE"] = "0"  # a check trusts no stored result, and leaves none
    with suppress(EOFError, ConnectionError):  # the parent has gone
        while True:
            work, job = pipe.recv()
            pipe.send(None)  # the job's imports are done, so its time begins
            try:
                result = work(job)
            except Exception as error:
                cause = f"{type(error).__name__}: {first_line(error)}"
                result = Lost("raised", cause, traceback.format_exc())
            pipe.send((result, _is_cuda_lost()))


class _Worker:
    """A process with one job at a time, so that a crash names its job and takes no other."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")  # CUDA does not survive a fork
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self.process.start()
        theirs.close()
        self.is_fit, self._began = True, math.inf

    def begin(self, work: Callable[[Job], Any], job: Job) -> None:
        self._began = math.inf
        with suppress(ConnectionError):  # `answers` then finds it dead
            self.pipe.send((work, job))

    def answers(self, seconds: float, deadline: float) -> list[Any]:
        """Gives a list with the job's result, or an empty one while it runs."""
        try:
            while self.pipe.poll():
                if answer := self.pipe.recv():
                    self.is_fit = not answer[1]
                    return [answer[0]]
                self._began = time.monotonic()
        except (EOFError, ConnectionError):
            self.end()
            return [Lost("died", f"the process died with exit code {self.process.exitcode}")]
        spent = max(time.monotonic() - self._began, 0)
        if spent < seconds and time.monotonic() < deadline:
            return []
        self.is_fit = False
        how = "unfinished" if spent < seconds else "hung"
        return [Lost(how, f"there was no answer within {spent:.0f} s")]

    def end(self) -> None:
        self.is_fit = False
        self.process.kill()
        self.process.join()
        self.pipe.close()


def results(
    work: Callable[[Job], Any],
    jobs: Iterable[Job],
    workers: int,
    seconds: float = math.inf,
    deadline: float = math.inf,
) -> Generator[tuple[Job, Any], None, None]:
    """Yields each job as it ends, with its result or a `Lost`. A job hangs after `seconds`.

    Jobs are drawn only as workers become free, and none after the deadline of `time.monotonic`.
    """
    waiting, idle, running = iter(jobs), list[_Worker](), dict[_Worker, Job]()
    try:
        while True:
            for job in islice(waiting, (workers - len(running)) * (time.monotonic() < deadline)):
                running[worker := idle.pop() if idle else _Worker()] = job
                worker.begin(work, job)
            if not running:
                return
            wait([worker.pipe for worker in running], _POLL_SECONDS)
            for worker in list(running):
                for result in worker.answers(seconds, deadline):
                    idle.append(worker) if worker.is_fit else worker.end()
                    yield running.pop(worker), result
    finally:
        for worker in (*idle, *running):  # all at once, since each is slow to leave the card
            worker.process.kill()
        for worker in (*idle, *running):
            worker.end()


def progress_bars() -> Progress:
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(*columns, console=Console(stderr=True), transient=True)


def each(
    work: Callable[[Job], Any], jobs: Sequence[Job], title: str, workers: int | None = None
) -> Iterator[tuple[Job, Any]]:
    """Each job with its result as it ends, under a progress bar. It is None if the process died."""
    with progress_bars() as progress, closing(results(work, jobs, workers or cores())) as found:
        task = progress.add_task(title, total=len(jobs))
        for job, result in found:
            if isinstance(result, Lost) and result.how == "raised":
                raise RuntimeError(f"a worker raised:\n{result.traceback}")
            progress.advance(task)
            yield job, None if isinstance(result, Lost) else result
