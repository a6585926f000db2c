"""New weights for BERT-base: a refit beside a cold conversion."""

from __future__ import annotations

import os
import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import torch

import trtrules
from tests.models import MODELS, tokens

from .comparison import Comparison, Timer
from .timing import latency, shown, warm
from .workloads import BERT_VOCABULARY

RUNS = 3


def _seconds(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def _prepared(dtype: torch.dtype) -> Timer:
    os.environ["TRTRULES_CACHE"] = "0"
    trtrules.convert(torch.neg, [torch.ones(2).cuda()])  # the imports are not timed
    model = MODELS["bert"](full=True)[0].to("cuda", dtype)
    example, other = ([x.cuda() for x in tokens(BERT_VOCABULARY, 8, 128)] for _ in range(2))

    def error(module: trtrules.TRTModule) -> str:
        warm(module, [other])
        expected = model(*other).float()
        return f"{(module(*other) - expected).norm() / expected.norm():.1e}"

    # Only the first is cold, since a process keeps the kernels that it has compiled.
    seconds, cold = _seconds(partial(trtrules.convert, model, example))
    cold_error, refits = error(cold), []
    refitted = trtrules.convert(model, example, refittable=True)
    for _ in range(RUNS):
        for weight in model.parameters():
            weight.add_(torch.randn_like(weight), alpha=0.002)
        refits.append(_seconds(partial(refitted.refit, model, example))[0])
    cells = [f"{seconds:.1f} s", f"{statistics.median(refits):.1f} s", cold_error, error(refitted)]
    return lambda: [*cells, *(shown(latency(module, [other])) for module in (cold, refitted))]


COMPARISON = Comparison(
    ["BERT-base, 8×128", "Cold conversion", "Refit", "Error, cold", "Error, refitted"]
    + ["µs per call, cold", "µs per call, refitted"],
    {name: partial(_prepared, getattr(torch, name)) for name in ("float32", "float16")},
)
