"""Greedy decoding with TinyLlama-1.1B: a stateful engine beside transformers' `generate`."""

from __future__ import annotations

import copy
import statistics
import time
from collections.abc import Callable
from typing import Any

import torch
import typer

from examples.generation import Generator
from tests.models import MODELS

PROMPT, TOKENS, RUNS = 128, 128, 5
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


def _stateful(model: Any) -> Generate:
    generator = Generator(model, 1, PROMPT + TOKENS)
    return lambda prompt, count: generator(prompt, torch.ones_like(prompt), count)


def _seconds(generate: Generate, prompt: torch.Tensor, count: int) -> float:
    start = time.perf_counter()
    generate(prompt, count).cpu()
    return time.perf_counter() - start


@torch.no_grad()
def table(full: bool = True) -> str:
    with torch.device("cuda" if torch.cuda.is_available() else "cpu"):
        model = MODELS["llama_bf16"](full=full)[0].model
        prompts = torch.randint(3, model.config.vocab_size, (RUNS, 1, PROMPT))
    model.config.use_cache = True
    ways: dict[str, Callable[[Any], Generate]] = {
        "`generate`": lambda own: _through_generate(own, None),
        "`generate`, compiled": lambda own: _through_generate(own, "inductor"),
        "`generate`, compiled by trtrules": lambda own: _through_generate(own, "trtrules"),
        "A stateful engine": _stateful,
    }
    rows = [f"| TinyLlama-1.1B, bfloat16, {TOKENS} tokens after {PROMPT} | µs per token |"]
    rows.append("|---|---|")
    for name, prepare in ways.items():
        torch.compiler.reset()
        generate = prepare(copy.deepcopy(model))
        for prompt in prompts[:2]:
            generate(prompt, TOKENS)
        # The first token's time is the prompt's.
        steps = [_seconds(generate, x, TOKENS) - _seconds(generate, x, 1) for x in prompts]
        rows.append(f"| {name} | {statistics.median(steps) / (TOKENS - 1) * 1e6:,.0f} |")
    return "\n".join(rows)


if __name__ == "__main__":
    typer.echo(table())
