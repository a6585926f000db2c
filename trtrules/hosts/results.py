"""Holds a new engine against eager PyTorch, since TensorRT can miscompile a right network."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import torch

from ...engine.interface import Interface
from ...engine.module import TRTModule
from ...errors import ConversionError
from ..agreement import is_close, resampled, stretched
from ..examples import Examples
from .capture import Flat, as_exported

Trial = tuple[list[torch.Tensor], Sequence[torch.Tensor]]  # inputs, and PyTorch's results
_TURN_OFF = "(check_results=False turns this check off)"


def _beside(size: int, low: int, high: int) -> int:
    return size + 1 if size < high else max(size - 1, low)


def _input(example: torch.Tensor, shape: tuple[int, ...]) -> torch.Tensor:
    """The user's own values where they can show a fault. Other integers could be bad indices."""
    if example.is_floating_point() and example.numel() and example.min() == example.max():
        noise = torch.rand(shape, generator=torch.Generator().manual_seed(0), device="cpu")
        return example.detach().max() + noise.to(example) / 2
    if example.shape == shape:
        return example.detach()
    if example.is_floating_point():
        return resampled([example], [shape])[0]
    return stretched(example.cpu(), shape).to(example.device)


def _trials(flat: Flat, tensors: Sequence[torch.Tensor], interface: Interface) -> Iterator[Trial]:
    """At the examples' shapes, and one size beside them. The largest could take minutes."""
    example = tuple(tuple(tensor.shape) for tensor in tensors)
    beside = tuple(
        tuple(map(_beside, shape, port.min_shape, port.max_shape))
        for shape, port in zip(example, interface.inputs)
    )
    for shapes in dict.fromkeys([example, beside]):
        try:
            inputs = list(map(_input, tensors, shapes))
            interface.check(inputs)
            with as_exported():
                expected = flat(*(tensor.clone() for tensor in inputs))
        except Exception:
            continue  # PyTorch has no answer there that the engine could contradict
        yield inputs, expected


def check(
    converted: TRTModule, module: Callable[..., Any], examples: Examples, precision: str
) -> None:
    interface = converted._interface
    on_gpu = [tensor.device for tensor in examples.tensors if tensor.is_cuda]
    device = on_gpu[0] if on_gpu else torch.device("cuda", torch.cuda.current_device())
    with ThreadPoolExecutor(1) as pool:  # PyTorch runs while TensorRT compiles its kernels
        loading = pool.submit(converted._loaded, [torch.empty(0, device=device)])
        trials = list(_trials(Flat(module, examples.bind), examples.tensors, interface))
    for inputs, expected in trials:
        shown = ", ".join(f"{p.name} {list(t.shape)}" for p, t in zip(interface.inputs, inputs))
        try:
            results = loading.result().run_plainly([tensor.to(device) for tensor in inputs])
        except (RuntimeError, ValueError) as error:
            raise ConversionError(f"the engine fails at {shown}: {error} {_TURN_OFF}") from error
        tensors = [(p, result) for p, result in zip(interface.outputs, results) if not p.is_size]
        for (port, actual), wanted in zip(tensors, expected):
            if not is_close(actual, wanted, precision):
                raise ConversionError(
                    f"the engine's {port.name} is far from PyTorch's at {shown}: TensorRT has "
                    "miscompiled the network, or rounding or a tie changes this model's results "
                    f"that much {_TURN_OFF}"
                )
    if not on_gpu:  # the first call chooses the card
        converted._executor = None
