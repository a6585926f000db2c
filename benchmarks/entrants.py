"""Each way prepares in a process of its own, and then waits for its turn to be timed."""

from __future__ import annotations

import json
import multiprocessing
import os
import tempfile
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection

import torch
import typer

from . import (
    accuracy,
    applications,
    decoding,
    detection,
    fallback,
    loading,
    measure,
    padding,
    pauses,
    quantization,
    refitting,
    serving,
)
from .measure import Figures

COMPARISONS = {
    module.__name__.rpartition(".")[2]: module.COMPARISON
    for module in (
        accuracy,
        detection,
        decoding,
        fallback,
        padding,
        refitting,
        quantization,
        pauses,
        loading,
        serving,
    )
} | applications.COMPARISONS
MOST_SECONDS = 400  # to prepare
# Processes fork from one that has done the imports, which must not start CUDA.
os.environ["PYTORCH_NVML_BASED_CUDA_CHECK"] = "1"
_FORKING = multiprocessing.get_context("forkserver")
_FORKING.set_forkserver_preload([__name__, "torchvision", "transformers.modeling_utils"])


def _prepared(workload: str, contender: str) -> tuple[Figures, Callable[[], Figures]]:
    if workload not in COMPARISONS:
        return measure.prepared(workload, contender)
    timer = COMPARISONS[workload].ways[contender]()
    return {}, lambda: {"cells": timer()}


@torch.no_grad()
def _work(workload: str, contender: str, cache: str, pipe: Connection) -> None:
    scratch = tempfile.mkdtemp(dir=cache)
    os.environ.update(TORCHINDUCTOR_CACHE_DIR=scratch, TRITON_CACHE_DIR=scratch)
    os.environ.update(
        CUDA_CACHE_PATH=scratch, TRTRULES_CACHE=os.path.join(cache, workload, contender)
    )
    try:
        torch.manual_seed(0)
        found, timer = _prepared(workload, contender)
    except ImportError as error:
        found = {"problem": f"missing: {error.name}"}
    except Exception as error:
        traceback.print_exc()
        found = {"problem": f"failed: {type(error).__name__}: {str(error).strip()[:200]}"}
    pipe.send(found)
    if "problem" not in found and pipe.recv():
        pipe.send(timer())
        pipe.recv()  # to end now would disturb the next one's figures


class Entrant:
    def __init__(self, workload: str, contender: str, cache: str) -> None:
        self.pipe, theirs = _FORKING.Pipe()
        self.process = _FORKING.Process(target=_work, args=(workload, contender, cache, theirs))
        self.process.start()
        theirs.close()
        self.found = {"workload": workload, "contender": contender, **self._answer()}
        if "problem" in self.found:
            typer.echo(json.dumps(self.found), err=True)

    def _answer(self) -> Figures:
        if not self.pipe.poll(MOST_SECONDS):
            self.process.kill()
            return {"problem": f"failed: no answer in {MOST_SECONDS} s"}
        try:
            return self.pipe.recv()
        except EOFError:
            return {"problem": "failed: the process died"}

    def finish(self, timed: bool = True) -> Figures:
        if "problem" not in self.found:
            self.pipe.send(timed)
            self.found |= self._answer() if timed else {}
            typer.echo(json.dumps(self.found), err=True)  # an interrupted run has shown this much
        return self.found
