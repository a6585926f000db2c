"""Notices at each call whether anything that a module can reach has changed."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import torch

from ..build.fingerprint import digest
from ..patches import OWN_THREAD
from ..runtime.tensors import has_same_bits
from ..torch_private.tensors import generation_of, version_of
from . import offloading
from .describing import Description, Place, Survey, of_pytorch
from .weights import live_weights

_FORM = operator.attrgetter("shape", "dtype")


def _is_same(a: Any, b: Any) -> bool:
    return a is b or (type(a) is type(b) and type(a) in (int, float, str) and repr(a) == repr(b))


def _without(tensors: list[torch.Tensor], others: list[torch.Tensor]) -> list[torch.Tensor]:
    ids = {*map(id, others)}
    return [x for x in tensors if id(x) not in ids]


class Libraries:
    """The functions and settings of installed packages that a module's code can reach.

    They are not part of its description, since a lazy import adds more of them at any time.
    """

    def __init__(self, places: Iterable[Place]) -> None:
        self._places = [*places]
        self._items = self._read()

    def _read(self) -> list[Any]:
        return [owner.get(key) for _, owner, key in self._places]

    def changed(self) -> str | None:
        """Names one that has been replaced."""
        if all(map(operator.is_, items := self._read(), self._items)):
            return None
        rows = zip(self._places, items, self._items)
        return next((place[0] for place, new, old in rows if not _is_same(new, old)), None)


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
        # To compare all frozen weights would take too long, and to ask for an address unmarks one.
        self._marked = [x for x in self.tensors if freezing and x.numel() and generation_of(x)]
        self._offloaded = [x for x in self.tensors if type(x) is offloading.Parameter]
        self._unmarked = _without(self.tensors, self._marked)
        self._compared = _without(self._unmarked, [*self.live.values(), *self._offloaded])
        self.libraries = Libraries([*survey.of_libraries(), *of_pytorch(module)])
        self._copies = [x.detach().clone() for x in self._compared]
        self._items, self._facts = self._read()

    def _read(self) -> tuple[list[Any], list[Any]]:
        """Gives what must stay the same objects, and what must stay equal."""
        items = [*map(dict.get, self._owners, self._keys)]
        facts: list[Any] = [*map(len, self._dicts), *map(version_of, self._offloaded)]
        facts += [*map(generation_of, self._marked), *map(torch.Tensor.data_ptr, self._unmarked)]
        for read in (torch.Tensor.stride, _FORM):
            facts += map(read, self.tensors)
        for each in self._others:
            (items if each.holder.item_name else facts).extend(content := each.read().values())
            facts.append(len(content))
        return items, facts

    def has_changed(self) -> bool:
        items, facts = self._read()
        if facts != self._facts or self.libraries.changed() is not None:
            return True
        if not all(map(operator.is_, items, self._items)):
            if not all(map(_is_same, items, self._items)):
                return True
            self._items = items
        return not all(map(has_same_bits, self._compared, self._copies))

    def unmark(self) -> None:
        """A newer PyTorch fails on a tensor that is resized while it is marked."""
        for tensor in self._marked:
            tensor.data_ptr()

    def digests(self) -> Description:
        """Of the live weights' values."""
        with ThreadPoolExecutor(thread_name_prefix=OWN_THREAD) as pool:  # hashlib frees the GIL
            return dict(zip(self.live, pool.map(digest, (x.detach() for x in self.live.values()))))
