"""The figures of one contender on one workload."""

from __future__ import annotations

import gc
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import torch

from trtrules import TRTModule
from trtrules.patches import OWN_THREAD
from trtrules.runtime.profiling import profile_at
from trtrules.validation.tolerance import MULTIPLE

from .contenders import CONTENDERS
from .profiles import shares
from .timing import WARM_ROUNDS, latency, times_eagers_error, warm
from .workloads import CHAIN_ELEMENTS, WORKLOADS, Inputs, Workload

Figures = dict[str, Any]


def resident_bytes() -> int:
    with open("/proc/self/statm") as statm:
        return int(statm.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")


@contextmanager
def host_peak() -> Iterator[list[int]]:
    """Gives the samples of the bytes that were added meanwhile."""
    before, samples, done = resident_bytes(), [0], threading.Event()

    def sample() -> None:
        while not done.wait(0.01):
            samples.append(resident_bytes() - before)

    # Under any other name, a conversion would take it for a server's, and work on a copy.
    threading.Thread(target=sample, name=OWN_THREAD, daemon=True).start()
    try:
        yield samples
    finally:
        done.set()


def _outside_torch() -> int:
    """The card's bytes in use, less those of this process's PyTorch."""
    free, total = torch.cuda.mem_get_info()
    return total - free - torch.cuda.memory_reserved()


def _shares(module: TRTModule, inputs: Inputs) -> dict[str, float]:
    """Each kernel's best time counts, since the card is busy."""
    return shares(profile_at(module._root.chosen(inputs), inputs, min))


def _first_result(contender: str, w: Workload) -> tuple[Callable[..., Any], float]:
    prepare = CONTENDERS[contender]()
    start = time.perf_counter()
    run = prepare(w)
    run(*w.example)
    torch.cuda.synchronize()
    return run, time.perf_counter() - start


def _warm_export() -> None:
    """The first export in a process imports most of PyTorch's compiler, whoever asks for it."""
    torch.export.export(torch.nn.ReLU(), (torch.ones(2, device="cuda"),))


def prepared(workload: str, contender: str) -> tuple[Figures, Callable[[], Figures]]:
    """The figures of its conversion, and what times it."""
    w = WORKLOADS[workload]()
    _warm_export()
    card = torch.cuda.memory_allocated()
    torch.cuda.reset_peak_memory_stats()
    with host_peak() as host:
        run, first = _first_result(contender, w)
    warm(run, w.calls, WARM_ROUNDS if contender != "eager" else 1)
    found: Figures = {
        "first_result_s": first,
        "host_mb": max(host) / 2**20,
        "gpu_mb": (torch.cuda.max_memory_allocated() - card) / 2**20,
    }
    found["torch_mb"] = found["gpu_mb"]  # without the weights that TensorRT holds
    if isinstance(run, TRTModule):
        found["changes"] = [*(x.partition("\n")[0] for x in (*run.mends, *run.tuning))]
        found["profile"] = _shares(run, w.calls[0]) if contender == "trtrules" else {}
    found["error"] = max(times_eagers_error(run(*x).clone(), w, x) for x in w.calls[:3])
    if found["error"] > MULTIPLE:
        found = {"problem": f"wrong values: {found['error']:.1f} times eager's largest error"}
    torch.cuda.empty_cache()  # many processes wait on the one card

    def timer() -> Figures:
        nonlocal run
        timed = latency(run, w.calls)
        if (workload, contender) == ("chain", "trtrules"):
            source, target = torch.empty(2, CHAIN_ELEMENTS, device="cuda")
            copying = latency(target.copy_, [[source]])["median_us"]
            timed["copy_gb_per_s"] = 2 * source.nbytes / copying / 1e3
        # TensorRT holds its weights itself, which shows when they are freed.
        held = _outside_torch()
        del run
        gc.collect()
        return timed | {"gpu_mb": found["gpu_mb"] + max(held - _outside_torch(), 0) / 2**20}

    return found, timer
