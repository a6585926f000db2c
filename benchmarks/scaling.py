"""How conversion grows with the graph and with the weights: `python -m benchmarks.scaling`."""

from __future__ import annotations

import multiprocessing
import os
import time
from collections.abc import Callable
from functools import partial

import torch
import typer

import trtrules
from tests.models import MODELS

from .measure import host_peak

_WIDTH = 5_000


def _seconds(convert: Callable[..., object], ops: int) -> float:
    def model(x: torch.Tensor) -> torch.Tensor:
        for step in range(ops // 4):
            x = (x * (1 + step / ops) + step).softmax(1).flip(0)
        return x

    start = time.perf_counter()
    convert(model, [torch.zeros(8, 64)])
    return time.perf_counter() - start


def _weigh_layer(rows: int) -> str:
    layer, x = torch.nn.Linear(_WIDTH, _WIDTH), torch.rand(rows, _WIDTH)
    _seconds(trtrules.convert, 8)
    with host_peak() as samples:
        module = trtrules.convert(layer, [x], tf32=False)
    return (
        f"{rows} rows through {layer.weight.nbytes / 2**20:.0f} MiB of float32 weights: "
        f"converting adds {max(samples) / 2**20:.0f} MiB on the host, "
        f"and the engine has {module.state_dict()['engine'].nbytes / 2**20:.0f}"
    )


def _weigh_llama() -> str:
    device = "cuda" if torch.cuda.is_available() else "cpu"
    with torch.device(device):
        model, inputs = MODELS["llama_bf16"](full=True)
    weights = sum(parameter.nbytes for parameter in model.parameters())
    with host_peak() as samples:
        trtrules.convert(model, inputs)
    return (
        f"TinyLlama-1.1B on {device}: {weights / 2**20:.0f} MiB of weights; converting adds "
        f"{max(samples) / 2**20:.0f} MiB on the host, {max(samples) / weights:.2f} times that"
    )


def main(ops: bool = True, memory: bool = True, single_engine: bool = False) -> None:
    """Time the conversion of long chains of ops, and weigh that of a layer and of TinyLlama."""
    os.environ["TRTRULES_CACHE"] = "0"
    _seconds(trtrules.convert, 8)
    if ops:
        for count in (1_000, 10_000):
            typer.echo(f"{count} ops, without the build: {_seconds(trtrules.explain, count):.1f} s")
        for count in (1_000, 2_000, 10_000):
            typer.echo(f"{count} ops, with it: {_seconds(trtrules.convert, count):.1f} s")
    if memory:
        # Each in a new process, since memory that an earlier one freed would hide its peak.
        with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
            typer.echo("\n".join(pool.map(_weigh_layer, (1, 16, 512), chunksize=1)))
        typer.echo(_weigh_llama())
    for count in (4_000, 10_000) if single_engine else ():
        seconds = _seconds(partial(trtrules.convert, single_engine=True), count)
        typer.echo(f"{count} ops, as one engine: {seconds:.1f} s")


if __name__ == "__main__":
    typer.run(main)
