"""New weights for BERT-base: a refit beside a cold conversion. It also runs with no GPU."""

from __future__ import annotations

import os
import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any
from unittest.mock import patch

import torch
import typer

import trtrules
from tests.models import MODELS, tokens
from trtrules.validation.evaluator import device, runner

from .measure import latency
from .workloads import BERT_VOCABULARY

RUNS = 3


def _seconds(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def _row(dtype: torch.dtype) -> str:
    model = MODELS["bert"](full=True)[0].to(device(), dtype)
    example, other = ([x.to(device()) for x in tokens(BERT_VOCABULARY, 8, 128)] for _ in range(2))

    def error(module: trtrules.TRTModule) -> str:
        expected = model(*other).float()
        return f"{(runner(module)(*other) - expected).norm() / expected.norm():.1e}"

    # Only the first is cold, since a process keeps the kernels that it has compiled.
    seconds, cold = _seconds(partial(trtrules.convert, model, example))
    cold_error, refitted, refits = (
        error(cold),
        trtrules.convert(model, example, refittable=True),
        [],
    )
    for _ in range(RUNS):
        for weight in model.parameters():
            weight.add_(torch.randn_like(weight), alpha=0.002)
        refits.append(_seconds(partial(refitted.refit, model, example))[0])
    cells = [f"{seconds:.1f} s", f"{statistics.median(refits):.1f} s", cold_error, error(refitted)]
    for module in (cold, refitted):
        cells.append(f"{latency(module, [other])['median_us']:.0f}" if device() == "cuda" else "")
    return f"| {str(dtype).removeprefix('torch.')} | {' | '.join(cells)} |"


@torch.no_grad()
def table() -> str:
    head = "| BERT-base, 8×128 | Cold conversion | Refit | Error, cold | Error, refitted "
    head += "| µs per call, cold | µs per call, refitted |"
    with patch.dict(os.environ, TRTRULES_CACHE="0"):
        trtrules.convert(torch.neg, [torch.ones(2, device=device())])  # the imports are not timed
        return "\n".join([head, "|---" * 7 + "|", *map(_row, (torch.float32, torch.float16))])


if __name__ == "__main__":
    typer.echo(table())
