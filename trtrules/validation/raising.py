"""The cases of an op's `raises`: calls that convert with good values, and then get bad ones."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import torch

from ..ir.registry import CONVERTERS
from ..quiet import no_warnings
from .cases import SIZED, Case, SizeOperand, Tensors, leaves, mapped
from .domains import Draw
from .expansion import usual_call
from .records import Cases
from .samples import Sample

_MOST_READ = 64  # a size that is read from a tensor needs an upper bound


@dataclass(frozen=True)
class _Item:
    """An int that the model reads from a tensor."""

    draw: Draw

    def __repr__(self) -> str:
        return f"{self.draw}.item()"


@dataclass(frozen=True)
class _Rows:
    """The rows of a tensor that a mask selects."""

    draw: Draw
    mask: Draw

    def __repr__(self) -> str:
        return f"{self.draw}[mask]"


@dataclass(frozen=True)
class RaisingCase(Case):
    # For each call that must raise: a draw's last element, or all of its elements.
    bad: tuple[dict[Draw, Any], ...] = field(default=(), kw_only=True)

    def __str__(self) -> str:
        return f"{super().__str__()} raising for {[[*each.values()] for each in self.bad]}"

    def _wrapped(self) -> list[_Item | _Rows]:
        return [x for x in leaves((self.args, self.kwargs)) if isinstance(x, _Item | _Rows)]

    @property
    def has_data_dependent_size(self) -> bool:
        return bool(self._wrapped())

    def draws(self) -> Iterator[Draw]:
        yield from super().draws()
        yield from (draw for leaf in self._wrapped() for draw in vars(leaf).values())

    def value_of(self, leaf: Any, tensors: Tensors) -> Any:
        if isinstance(leaf, _Item):
            return tensors[leaf.draw].clamp(-_MOST_READ, _MOST_READ).item()
        if isinstance(leaf, _Rows):
            return tensors[leaf.draw][tensors[leaf.mask]]
        return super().value_of(leaf, tensors)

    def bad_calls(self) -> Iterator[Tensors]:
        """Yields the inputs of each bad call, on the CPU, since a bad index is fatal to CUDA."""
        for values in self.bad:
            tensors = {draw: draw.tensor(0) for draw in self.draws()}
            for draw, value in values.items():
                flat, new = tensors[draw].view(-1), torch.tensor(value).flatten()
                flat[-len(new) :] = new
            yield tensors

    def error_on(self, tensors: Tensors) -> Exception | None:
        """Gives the error that eager PyTorch raises, or None."""
        try:
            with no_warnings():
                self(tensors)
        except Exception as error:
            return error
        return None


def _spoiled(sample: Sample, name: str, value: Any) -> tuple[Draw, Any]:
    """Gives the input through which an argument gets a bad value, and that input's value.

    For "empty" and for an int, it changes the sample so that the argument depends on a new input.
    """
    argument, position = sample.arguments[name], -2 - [*sample.arguments].index(name)
    found = [x.draw if isinstance(x, _Item | _Rows) else x for x in leaves(argument)]
    leaf = next((x for x in reversed(found) if isinstance(x, Draw)), found[-1])
    if value == "empty":
        rows = leaf.shape[0]
        mask = Draw(torch.bool, (rows,), position=position, data=(True,) * rows)
        sample.arguments[name] = _Rows(leaf, mask)
        return mask, [0] * rows
    if isinstance(leaf, Draw):
        return leaf, value
    good = math.prod(SIZED.shape) if isinstance(leaf, SizeOperand) else leaf
    item = _Item(Draw(torch.int64, (), position=position, data=(good,)))
    sample.arguments[name] = [*argument[:-1], item] if isinstance(argument, list) else item
    return item.draw, value


def _case(record: Cases, entry: dict[str, Any]) -> RaisingCase:
    plain = Sample(CONVERTERS[record.op], record, record.samples[0] | entry.get("sample", {}))
    usual = usual_call(plain)
    typed = {draw.position: draw for draw in usual.draws()}
    plain.arguments = mapped(
        plain.arguments, lambda x: typed.get(x.position, x) if isinstance(x, Draw) else x
    )
    bad = [dict(_spoiled(plain, *pair) for pair in each.items()) for each in entry["bad"]]
    case = RaisingCase(**vars(plain.case(usual.spelling)), bad=tuple(bad))
    for values, tensors in zip(entry["bad"], case.bad_calls()):
        if (case.error_on(tensors) is None) != ("limit" in entry):
            does = "raises" if "limit" in entry else "does not raise"
            raise ValueError(f"{record.op}: PyTorch {does} for {values}")
    return case


def raising_cases(record: Cases) -> list[RaisingCase]:
    """Gives an op's failing cases. Raises a ValueError unless PyTorch fails just as they say."""
    return [_case(record, entry) for entry in record.raises]
