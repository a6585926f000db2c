"""Notices at each call whether anything that a module can reach has changed."""

from __future__ import annotations

import operator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import torch

from ..build.fingerprint import digest
from ..patches import OWN_THREAD
from ..torch_private import version_of
from .describing import Description, Survey
from .weights import live_weights

_FORM = operator.attrgetter("shape", "dtype")


def _is_same(a: Any, b: Any) -> bool:
    return a is b or (type(a) is type(b) and type(a) in (int, float, str) and repr(a) == repr(b))


def _has_same_bits(tensor: torch.Tensor, copy: torch.Tensor) -> bool:
    dense = (x.detach().resolve_conj().resolve_neg().contiguous() for x in (tensor, copy))
    return torch.equal(*(x.view(-1).view(torch.uint8) for x in dense))


class Watch:
    """`has_changed` takes microseconds for each inner module, and a new Watch much longer."""

    def __init__(self, module: torch.nn.Module, freezing: bool) -> None:
        survey, self.live = Survey(module), {} if freezing else live_weights(module)
        self.description = survey.described(self.live)
        self.tensors = [each.owner for each in survey.found if torch.is_tensor(each.owner)]
        holders = [each for each in survey.found if not torch.is_tensor(each.owner)]
        dicts = [each for each in holders if isinstance(each.owner, dict)]
        self._dicts = [each.owner for each in dicts]
        self._others = [each for each in holders if not isinstance(each.owner, dict)]
        places = [(each.owner, key) for each in dicts for key, _ in survey.items(each)]
        self._owners, self._keys = ([place[at] for place in places] for at in (0, 1))
        live = {*map(id, self.live.values())}
        built_in = [x for x in self.tensors if id(x) not in live]
        # A version misses a write through `data`, and comparing all weights would take too long.
        self._versioned, self._compared = (built_in, []) if freezing else ([], built_in)
        self._copies = [x.detach().clone() for x in self._compared]
        self._items, self._facts = self._read()

    def _read(self) -> tuple[list[Any], list[Any]]:
        """Gives what must stay the same objects, and what must stay equal."""
        items = [*map(dict.get, self._owners, self._keys)]
        facts: list[Any] = [*map(len, self._dicts), *map(version_of, self._versioned)]
        for read in (torch.Tensor.data_ptr, torch.Tensor.stride, _FORM):
            facts += map(read, self.tensors)
        for each in self._others:
            (items if each.holder.item_name else facts).extend(content := each.read().values())
            facts.append(len(content))
        return items, facts

    def has_changed(self) -> bool:
        items, facts = self._read()
        if facts != self._facts:
            return True
        if not all(map(operator.is_, items, self._items)):
            if not all(map(_is_same, items, self._items)):
                return True
            self._items = items
        return not all(map(_has_same_bits, self._compared, self._copies))

    def digests(self) -> Description:
        """Of the live weights' values."""
        with ThreadPoolExecutor(thread_name_prefix=OWN_THREAD) as pool:  # hashlib frees the GIL
            return dict(zip(self.live, pool.map(digest, (x.detach() for x in self.live.values()))))
