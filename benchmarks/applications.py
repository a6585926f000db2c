"""Whole applications on requests of mixed sizes: in eager, compiled, and with `accelerate`."""

from __future__ import annotations

import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import torch

import trtrules
from tests import applications
from tests.applications import Application

from .comparison import Comparison, Timer

LEAST_ROUNDS, MOST_ROUNDS, MOST_SECONDS = 3, 48, 5
Way = Callable[[Application], Any]


def _compiled(application: Application, mode: str | None = None) -> None:
    main = application.main
    main.forward = torch.compile(main.forward, mode=mode, dynamic=True)


def _with_static_cache(application: Application) -> None:
    """transformers then compiles the steps after the prompt, and replays them as CUDA graphs."""
    application.main.generation_config.cache_implementation = "static"


def _accelerated(application: Application, **options: Any) -> Any:
    return trtrules.accelerate(application.target, application.run, **options)


def _seconds(application: Application, sizes: tuple[int, ...]) -> float:
    start = time.perf_counter()
    application.answer(*sizes)  # it ends on the host, so it has waited for the card
    return time.perf_counter() - start


def _prepared(make: Any, dtype: torch.dtype, way: Way) -> Timer:
    application = make("cuda", dtype, is_pretrained=False)
    start = time.perf_counter()
    faster = way(application)
    for sizes in application.fresh:
        application.answer(*sizes)
    ready = time.perf_counter() - start

    def timed() -> list[str]:
        rounds: list[list[float]] = []
        application.answer(*application.seen[0])  # the card has slept while others were timed
        while len(rounds) < LEAST_ROUNDS or (
            len(rounds) < MOST_ROUNDS and sum(map(sum, rounds)) < MOST_SECONDS
        ):
            rounds.append([_seconds(application, sizes) for sizes in application.fresh])
        warm = statistics.median(map(sum, rounds[len(rounds) // 2 :]))
        slowest = max(max(each) / statistics.median(each) for each in zip(*rounds))
        left = str(faster.calls_in_pytorch) if faster else ""
        return [f"{warm * 1e3:,.1f}", str(len(rounds)), f"{slowest:.1f}", f"{ready:.0f}", left]

    return timed


def _comparison(title: str, make: Any, dtype: torch.dtype, more: dict[str, Way]) -> Comparison:
    ways: dict[str, Way] = {
        "eager": lambda application: None,
        "`torch.compile`": _compiled,
        "`accelerate`": _accelerated,
        **more,
    }
    head = [title, "ms per round", "Rounds", "Slowest call, in medians of its size"]
    head += ["Seconds until each size has an answer", "Calls in PyTorch"]
    return Comparison(head, {name: partial(_prepared, make, dtype, x) for name, x in ways.items()})


_MORE: dict[str, Way] = {
    "`torch.compile` with `reduce-overhead`": partial(_compiled, mode="reduce-overhead"),
    "`accelerate` with `freezing`": partial(_accelerated, freezing=True),
}
COMPARISONS = {
    "embedding": _comparison("MiniLM's `encode`", applications.embedding, torch.float16, _MORE),
    "detecting": _comparison("DETR's pipeline", applications.detection, torch.float16, _MORE),
    "generation": _comparison(
        "SmolLM2-135M's `generate`",
        applications.generation,
        torch.bfloat16,
        {"`torch.compile` with a static cache": _with_static_cache},
    ),
}
