"""Greedy decoding with TinyLlama-1.1B: a stateful engine beside transformers' `generate`."""

from __future__ import annotations

import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import torch

from examples.generation import Generator
from tests.models import MODELS

from .comparison import Comparison, Timer
from .profiles import summary

PROMPT, TOKENS, RUNS = 128, 128, 5
MOST_SECONDS = 2  # after which no further run begins
# Takes a prompt and a number of tokens, and gives those tokens.
Generate = Callable[[torch.Tensor, int], torch.Tensor]


def _through_generate(model: Any, backend: str | None) -> Generate:
    """With a backend, transformers compiles the steps after the prompt, on a static cache."""
    from transformers import CompileConfig

    options: dict[str, Any] = {"do_sample": False, "use_cache": True, "eos_token_id": None}
    if backend:
        options |= {"cache_implementation": "static", "max_cache_len": PROMPT + TOKENS}
        options["compile_config"] = CompileConfig(backend=backend)

    def generate(prompt: torch.Tensor, count: int) -> torch.Tensor:
        mask = torch.ones_like(prompt)
        made = model.generate(prompt, attention_mask=mask, max_new_tokens=count, **options)
        return made[:, -count:]

    return generate


class Stateful:
    def __init__(self, model: Any) -> None:
        self._generator = Generator(model, 1, PROMPT + TOKENS)

    def __call__(self, prompt: torch.Tensor, count: int) -> torch.Tensor:
        return self._generator(prompt, torch.ones_like(prompt), count)

    def profile(self, prompt: torch.Tensor) -> str:
        """Of the step that follows the prompt."""
        token = self(prompt, 1)
        return summary(self._generator.step.profile(token, torch.ones_like(token)))


def _seconds(generate: Generate, prompt: torch.Tensor, count: int) -> float:
    start = time.perf_counter()
    generate(prompt, count).cpu()
    return time.perf_counter() - start


class Decoding:
    def __init__(self, way: Callable[[Any], Generate]) -> None:
        with torch.device("cuda"):
            model = MODELS["llama_bf16"](full=True)[0].model
            self._prompts = torch.randint(3, model.config.vocab_size, (RUNS, 1, PROMPT))
        model.config.use_cache = True
        self._generate = way(model)
        for prompt in self._prompts[:2]:
            self._generate(prompt, TOKENS)

    def microseconds_per_token(self) -> float:
        steps: list[float] = []
        # The first token's time is the prompt's.
        while len(steps) < RUNS and sum(steps) < MOST_SECONDS:
            timed = partial(_seconds, self._generate, self._prompts[len(steps)])
            steps.append(timed(TOKENS) - timed(1))
        return statistics.median(steps) / (TOKENS - 1) * 1e6

    def cells(self) -> list[str]:
        own, took = self._generate, f"{self.microseconds_per_token():,.0f}"
        return [took, own.profile(self._prompts[0]) if isinstance(own, Stateful) else ""]


def _prepared(way: Callable[[Any], Generate]) -> Timer:
    return Decoding(way).cells


_WAYS: dict[str, Callable[[Any], Generate]] = {
    "`generate`": partial(_through_generate, backend=None),
    "`generate`, compiled": partial(_through_generate, backend="inductor"),
    "`generate`, compiled by trtrules": partial(_through_generate, backend="trtrules"),
    "A stateful engine": Stateful,
}
COMPARISON = Comparison(
    [
        f"TinyLlama-1.1B, bfloat16, {TOKENS} tokens after {PROMPT}",
        "µs per token",
        "Where the time goes",
    ],
    {name: partial(_prepared, way) for name, way in _WAYS.items()},
)
