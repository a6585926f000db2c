"""Reads calibration data, one call at a time, as the flat tensors that a graph takes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import torch
from torch.utils.data import IterableDataset

from ...runtime.interface import Interface, Port
from ...shapes.inputs import Tensors
from ...trace.model import Examples


def items(dataset: Any) -> Iterable[Any]:
    if isinstance(dataset, Mapping | str | torch.Tensor):
        raise TypeError(
            "int8_calib_dataset must give one list of the model's arguments after another, "
            f"and is a {type(dataset).__name__}"
        )
    # torch2trt's datasets need not raise past their end.
    if hasattr(dataset, "__getitem__") and not isinstance(dataset, IterableDataset):
        return map(dataset.__getitem__, range(len(dataset)))
    return dataset


def as_call(item: Any, call: Interface) -> tuple[Sequence[Any], dict[str, Any]]:
    """A sample's arguments. What a loader gives besides, such as labels, is ignored."""
    if isinstance(item, Mapping) and call.keywords and set(call.keywords) <= item.keys():
        return (), {name: item[name] for name in call.keywords}
    count = call.arguments.spec.num_children
    return item[:count] if isinstance(item, list | tuple) else [item], {}


def _batches(tensors: Tensors, ports: Sequence[Port]) -> Iterator[Tensors]:
    """Splits a batch into sizes that the range has. Where too few rows are left, they repeat."""
    rows = {len(x) if torch.is_tensor(x) and x.ndim else 0 for x in tensors}
    if len(rows) != 1 or 0 in rows or not all(port.max_shape for port in ports):
        yield tensors
        return
    count, least = rows.pop(), max(port.min_shape[0] for port in ports)
    most = max(min(port.max_shape[0] for port in ports), 1)
    for start in range(0, count, most):
        size = min(count - start, most)
        taken = torch.arange(max(size, least), device="cpu") % size + start
        yield [x[taken] for x in tensors]


def calls(dataset: Any, given: Examples) -> Iterator[tuple[int, Tensors]]:
    """Each call's tensors, with the number of its sample. With no dataset, the examples."""
    if dataset is None:
        yield from enumerate([given.tensors[: given.nesting.count], *given.others])
        return
    call, number = given.interface, None
    count = given.nesting.count - len(given.nesting.numbers)
    for number, item in enumerate(items(dataset)):
        try:
            whole = list(call.tensors(*as_call(item, call)))
            batches = [[*x, *whole[count:]] for x in _batches(whole[:count], call.inputs[:count])]
            for tensors in batches:
                call.check(tensors)
        except (TypeError, ValueError) as error:
            raise ValueError(f"sample {number} of int8_calib_dataset: {error}") from None
        for tensors in batches:
            yield number, [x.to(example.device) for x, example in zip(tensors, given.tensors)]
    if number is None:
        raise ValueError("int8_calib_dataset is empty")
