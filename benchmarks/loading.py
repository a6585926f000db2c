"""BERT-base with `accelerate`: loading its saved engine, beside converting it."""

from __future__ import annotations

import multiprocessing
import os
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import torch
import transformers

import trtrules

from .comparison import Comparison, Timer


@torch.no_grad()
def _first_result(path: Path) -> float:
    """Seconds, with no cache. It loads the engine if the file exists, and else saves it."""
    os.environ.update(TRTRULES_CACHE="0", CUDA_CACHE_DISABLE="1")
    torch.manual_seed(0)
    model = transformers.BertModel(transformers.BertConfig()).eval().half().cuda()
    ids = torch.randint(1000, (8, 128), device="cuda")
    start = time.perf_counter()
    how = {"load": path} if path.exists() else {"run": lambda: model(ids)}
    faster = trtrules.accelerate(model, **how)
    model(ids[:5, :70]).pooler_output.cpu()
    seconds = time.perf_counter() - start
    assert faster.calls_in_engines == 1, faster
    faster.save(path)
    return seconds


def _prepared() -> Timer:
    def in_new_process(folder: str) -> float:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            return pool.submit(_first_result, Path(folder, "engines.pt")).result()

    with tempfile.TemporaryDirectory() as folder:
        cold, loaded = in_new_process(folder), in_new_process(folder)
    return lambda: [f"{cold:.1f}", f"{loaded:.1f}", f"{loaded / cold:.0%}"]


COMPARISON = Comparison(
    ["Seconds to the first result, each in a new process", "Converting", "Loading", "Share"],
    {"BERT-base, float16": _prepared},
)
