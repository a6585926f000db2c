"""Stands in for a module's engines on the CPU, where none can run."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack
from typing import Any
from unittest.mock import patch

import torch

from ..module import TRTModule
from ..runtime.tree import Engines
from ..tensor_types import bound_dtype
from .networks import run_network


def _as(tensor: torch.Tensor, dtype: torch.dtype) -> torch.Tensor:
    tensor = tensor.resolve_neg()
    return tensor.view(dtype) if tensor.dtype.itemsize == dtype.itemsize else tensor.to(dtype)


def _run_engines(engines: Engines, tensors: Sequence[torch.Tensor]) -> list[Any]:
    interface = engines.interface.of_engine
    interface.check(tensors)
    if gate := engines.gate:
        given = {port.name: tensor for port, tensor in zip(interface.inputs, tensors)}
        interface.raise_for(*_run_engines(gate, [given[x.name] for x in gate.interface.inputs]))
    known = {p.name: _as(t.cpu(), bound_dtype(p.dtype)) for p, t in zip(interface.inputs, tensors)}
    known |= engines.weights
    for emitter in engines.emitters:
        network = emitter.network
        names = [network.get_input(slot).name for slot in range(network.num_inputs)]
        with torch.no_grad(), torch.autocast("cpu", enabled=False):
            known |= run_network(emitter, {name: known[name] for name in names})
    pairs = [(port, known[port.name]) for port in interface.outputs]
    if interface.checks:
        interface.raise_for(int(pairs.pop()[1].max()))
    outputs: list[Any] = [
        int(t) if p.is_size else _as(t, p.dtype).clone(memory_format=torch.contiguous_format)
        for p, t in pairs
    ]
    for at, position in interface.overwritten.items():
        outputs[at] = tensors[position].copy_(outputs[at])
    return outputs


def evaluate(module: TRTModule, *args: Any, **kwargs: Any) -> Any:
    """What calling the module would give, from its network."""
    return module._converted.call(args, kwargs, _run_engines)


def runner(module: TRTModule) -> Callable[..., Any]:
    """The engine itself where there is a GPU, and else its network on the CPU."""
    return module if torch.cuda.is_available() else lambda *a, **k: evaluate(module, *a, **k)


def evaluated() -> AbstractContextManager[Any]:
    """With no GPU, every module's network is evaluated meanwhile, also within torch.compile."""
    stack = ExitStack()
    if not torch.cuda.is_available():
        stack.enter_context(patch.object(Engines, "run", _run_engines))
        stack.enter_context(patch("trtrules.frontends.dynamo.compiled.ENGINES_DEVICE", "cpu"))
    return stack


def device() -> str:
    return "cuda" if torch.cuda.is_available() else "cpu"
