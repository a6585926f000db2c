"""The tensors that a stateful module keeps, and the writes that reach its caller's tensors."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from typing import Any

import torch

from ..torch_private.tensors import copy_all
from . import gradients
from .interface import Interface
from .tensors import device_of
from .tree import Node, Run


def _bytes_spanned(tensor: torch.Tensor) -> int:
    last = sum((size - 1) * stride for size, stride in zip(tensor.shape, tensor.stride()))
    return (last + 1) * tensor.itemsize


def overlap(tensors: Sequence[torch.Tensor], written: Sequence[int]) -> tuple[int, int] | None:
    """The positions of a written tensor and of another that may share memory with it."""
    lengths = [x.nbytes if x.is_contiguous() else _bytes_spanned(x) for x in tensors]
    spans = sorted([(tensors[at].data_ptr(), at) for at, length in enumerate(lengths) if length])
    for number, (start, first) in enumerate(spans, 1):
        while number < len(spans) and spans[number][0] < start + lengths[first]:
            if first in written or spans[number][1] in written:
                return first, spans[number][1]
            number += 1
    return None


def _check_apart(interface: Interface, tensors: Sequence[Any]) -> None:
    if not interface.written or not all(map(torch.is_tensor, tensors)):
        return
    if pair := overlap(tensors, interface.written):
        raise ValueError(
            f"{' and '.join(map(interface.label, pair))} share memory, and the model "
            "writes to one of them; pass a copy of the other"
        )
    for position in interface.written:
        tensor = tensors[position]
        if any(size > 1 and not step for size, step in zip(tensor.shape, tensor.stride())):
            raise ValueError(
                f"the model writes to {interface.label(position)}, whose elements share memory; "
                "pass a clone of it"
            )


class State:
    def __init__(self, first: Sequence[torch.Tensor], present: Sequence[torch.Tensor]) -> None:
        self.first = [tensor.detach().to("cpu", copy=True) for tensor in first]
        self._lock = threading.Lock()
        self._hold(present, torch.device("cpu"))

    def _hold(self, tensors: Sequence[torch.Tensor], device: torch.device) -> None:
        with torch.inference_mode(False):  # so that calls outside that mode can write to them
            self.present = [tensor.detach().to(device, copy=True) for tensor in tensors]
        self._device = device

    def reset(self) -> None:
        with self._lock:
            for tensor, first in zip(self.present, self.first):
                tensor.copy_(first)

    def outputs(self, node: Node, given: Sequence[Any], run: Run) -> list[Any]:
        """Runs the engines and then applies their writes, so a call that raises changes nothing."""
        with self._lock:
            if (device := device_of(given)) != self._device and device.type != "meta":
                self._hold(self.present, device)
            _check_apart(node.interface, given)
            outputs = node.outputs(tensors := [*given, *self.present], run)
            pairs = (
                (tensors[old], outputs[new]) for old, new in node.interface.new_contents.items()
            )
            if stale := [(old, new) for old, new in pairs if old.data_ptr() != new.data_ptr()]:
                with torch.no_grad():
                    copy_all(*zip(*stale))
        return outputs

    def call(self, root: Node, given: Sequence[Any], run: Run, arguments: Any) -> Any:
        """`arguments` hold the `given` tensors. If it is None, no container is written."""
        interface = (node := root.chosen([*given, *self.present])).interface
        stores = interface.stores if arguments else None
        found = stores.find(arguments) if stores else []
        outputs = self.outputs(node, given, run)
        if gradients.are_needed(given):
            kept = set(interface.new_contents.values())
            made = [output for at, output in enumerate(outputs) if at not in kept]
            gradients.forbid(given, [*made, *(given[at] for at in interface.written)])
        if stores:
            return stores.apply(found, outputs)
        return interface.own_results.join(outputs[: interface.own_results.count])

    def rehearse(self, root: Node, given: Sequence[Any], run: Run) -> None:
        written = root.chosen([*given, *self.present]).interface.written
        with torch.no_grad():
            before = [x.clone() for x in (*self.present, *(given[at] for at in written))]
            self.call(root, given, run, None)
            for tensor, old in zip((*self.present, *(given[at] for at in written)), before):
                tensor.copy_(old)
