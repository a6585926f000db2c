"""BERT-base on a real Triton server, with its requests batched and not."""

from __future__ import annotations

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import trtrules
from tests import triton_server
from tests.models import tokens

from .comparison import Comparison, Timer
from .workloads import BERT_VOCABULARY, WORKLOADS

CLIENTS, LENGTH, SECONDS = 16, 128, 3
WARMING_SECONDS = 15  # each size of a batch gets its kernels and its graph


def _answers(address: str, seconds: float) -> int:
    """How many one client gets, which sends a text as soon as it has the last one's answer."""
    from tritonclient import grpc

    inputs = [
        grpc.InferInput(f"input_{at}", [1, LENGTH], "INT64").set_data_from_numpy(x.numpy())
        for at, x in enumerate(tokens(BERT_VOCABULARY, 1, LENGTH))
    ]
    count, end = 0, time.monotonic() + seconds
    with grpc.InferenceServerClient(address) as client:
        while time.monotonic() < end:
            client.infer("model", inputs)
            count += 1
    return count


def _prepared(batched: bool) -> Timer:
    w, scratch = WORKLOADS["bert"](), tempfile.TemporaryDirectory()
    module = trtrules.convert(lambda *x: w.module(*x)[:, 0], w.example, max_batch_size=CLIENTS)
    module.save_triton(repository := Path(scratch.name, "models"), batched=batched)

    def timed() -> list[str]:
        with (
            scratch,
            triton_server.running(repository, Path(scratch.name)) as server,
            ThreadPoolExecutor(CLIENTS) as pool,
        ):
            for seconds in (WARMING_SECONDS, SECONDS):
                count = sum(pool.map(_answers, [server.grpc] * CLIENTS, [seconds] * CLIENTS))
        return [f"{count / SECONDS:,.0f}"]

    return timed


COMPARISON = Comparison(
    [
        f"BERT-base in float16, to {CLIENTS} clients over gRPC",
        f"Texts of {LENGTH} tokens per second",
    ],
    {"Batched": partial(_prepared, True), "Unbatched": partial(_prepared, False)},
)
