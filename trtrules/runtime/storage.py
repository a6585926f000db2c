"""A module's entries in a state dict."""

from __future__ import annotations

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import torch

from .. import __version__, backend
from ..tensor_types import dtype_name, why_not_dense
from . import stored_steps
from .domains import Formula
from .interface import Interface
from .program import Program
from .redaction import redacted, redacted_checks
from .upgrades import upgraded

# A module is two uint8 tensors: the engines with any weights and state, and a JSON header that
# ends in its own CRC-32. Format 1 had the header as a string, with no checksum. Format 3 added
# guards, writes and gates, which a reader of format 2 would pass over.
FORMAT = 3
KEYS = ("engine", "trtrules")
_DAMAGED = "the saved engine is truncated or damaged: its checksum differs"


def _tensorrt() -> str:
    return f"{backend.PACKAGE} {backend.VERSION}"


def versions() -> dict[str, str]:
    return {"tensorrt": _tensorrt(), "trtrules": __version__, "torch": str(torch.__version__)}


def _checksum(text: bytes) -> bytes:
    return zlib.crc32(text).to_bytes(4, "big")


def sealed(header: dict[str, Any]) -> torch.Tensor:
    text = json.dumps(header).encode()
    return torch.frombuffer(bytearray(text + _checksum(text)), dtype=torch.uint8)


def header_of(entry: torch.Tensor | str) -> dict[str, Any]:
    """In the present format, though `format` says in which it was saved."""
    if isinstance(entry, str):  # format 1
        return upgraded(json.loads(entry))
    raw = entry.cpu().numpy().tobytes()
    if raw[-4:] != _checksum(raw[:-4]):
        raise RuntimeError("the saved header is truncated or damaged: its checksum differs")
    header = json.loads(raw[:-4])
    return upgraded(header) if header["format"] == 2 else header


@dataclass
class Stored:
    """All that a module is made of. It has engines of its own, or paths, or a program."""

    plans: list[torch.Tensor]  # of engines that run in turn
    interface: Interface
    # For each path of a model that branches on a size: where it holds, and its module.
    paths: list[tuple[Formula, Stored]] = field(default_factory=list)
    # With `fallback`: the steps, the engines that they call, and why each op is left to PyTorch.
    program: Program | None = None
    stages: list[Stored] = field(default_factory=list)
    left: list[str] = field(default_factory=list)
    # Those of a program's ops, or those that engines take as inputs. Paths may share some.
    weights: dict[str, torch.Tensor] = field(default_factory=dict)
    state: list[torch.Tensor] = field(default_factory=list)  # the first, and then the present
    # With `refittable`: what each engine was built from, and how the model was converted.
    structures: list[str] = field(default_factory=list)
    recipe: dict[str, Any] | None = None
    scales: dict[str, float] = field(default_factory=dict)
    built_on: str | None = None  # the system and the card

    def all_parts(self) -> Iterator[Stored]:
        yield self
        for part in (*(path for _, path in self.paths), *self.stages):
            yield from part.all_parts()

    def to_json(self) -> dict[str, Any]:
        more = {
            "paths": [path.to_json() | {"where": where} for where, path in self.paths],
            "program": stored_steps.to_json(self.program),
            "stages": [stage.to_json() for stage in self.stages],
            "left": [*map(redacted, self.left)],
            "weights": {name: _described(weight) for name, weight in self.weights.items()},
            "state": [_described(tensor) for tensor in self.state],
            "structures": self.structures,
            "recipe": self.recipe,
            "scales": self.scales,
            "built_on": self.built_on,
        }
        interface = replace(self.interface, checks=redacted_checks(self.interface.checks))
        own = {"lengths": [len(plan) for plan in self.plans], "interface": interface.to_json()}
        return own | {key: content for key, content in more.items() if content}


def _described(tensor: torch.Tensor) -> list[Any]:
    if cause := why_not_dense(tensor):
        raise TypeError(f"the module cannot be stored, since only plain tensors can: {cause}")
    return [dtype_name(tensor.dtype), *tensor.shape]


def _bytes(tensor: torch.Tensor) -> torch.Tensor:
    return tensor.cpu().contiguous().view(-1).view(torch.uint8)


def store(stored: Stored) -> dict[str, Any]:
    header, pieces = {"format": FORMAT} | versions() | stored.to_json(), list[torch.Tensor]()
    # A shared weight is stored once. `repeats` has, for each weight, the number of its first place.
    firsts: dict[int, int] = {}
    repeats: list[int] = []
    for part in stored.all_parts():
        pieces += map(_bytes, part.plans)
        for weight in part.weights.values():
            pieces += [] if id(weight) in firsts else [_bytes(weight)]
            repeats.append(firsts.setdefault(id(weight), len(repeats)))
        pieces += map(_bytes, part.state)
    header |= {"repeats": repeats} if len(firsts) < len(repeats) else {}
    empty = torch.empty(0, dtype=torch.uint8, device="cpu")
    joined = pieces[0] if len(pieces) == 1 else torch.cat([empty, *pieces])
    return {
        "engine": joined,
        "trtrules": sealed(header | {"crc32": zlib.crc32(joined.numpy().data)}),
    }


class _Reader:
    def __init__(self, joined: torch.Tensor, repeats: list[int]) -> None:
        self.rest, self._repeats, self._weights = joined, repeats, list[torch.Tensor]()

    def _take(self, length: int) -> torch.Tensor:
        if length > len(self.rest):
            raise RuntimeError(_DAMAGED)
        taken, self.rest = self.rest[:length], self.rest[length:]
        return taken

    def _tensor(self, described: list[Any]) -> torch.Tensor:
        tensor = torch.empty(described[1:], dtype=getattr(torch, described[0]), device="cpu")
        _bytes(tensor).copy_(self._take(tensor.nbytes))
        return tensor

    def _weight(self, described: list[Any]) -> torch.Tensor:
        read = self._weights
        is_repeat = self._repeats and self._repeats[len(read)] < len(read)
        read.append(read[self._repeats[len(read)]] if is_repeat else self._tensor(described))
        return read[-1]

    def stored(self, header: dict[str, Any]) -> Stored:
        """The arguments are in the order of their bytes."""
        return Stored(
            plans=[self._take(length) for length in header["lengths"]],
            weights={name: self._weight(x) for name, x in header.get("weights", {}).items()},
            state=[self._tensor(each) for each in header.get("state", ())],
            paths=[(path["where"], self.stored(path)) for path in header.get("paths", ())],
            stages=[self.stored(stage) for stage in header.get("stages", ())],
            interface=Interface.from_json(header["interface"]),
            program=stored_steps.from_json(header.get("program")),
            left=header.get("left", []),
            structures=header.get("structures", []),
            recipe=header.get("recipe"),
            scales=header.get("scales", {}),
            built_on=header.get("built_on"),
        )


def check_engine(header: dict[str, Any], joined: torch.Tensor) -> None:
    if header["format"] not in range(1, FORMAT + 1):
        raise RuntimeError(
            f"the module was saved in format {header['format']}, and this trtrules reads "
            f"formats 1 to {FORMAT}; upgrade trtrules"
        )
    if zlib.crc32(joined.numpy().data) != header["crc32"]:
        raise RuntimeError(_DAMAGED)


def restore(engine: Any, trtrules: Any) -> Stored:
    try:
        header = header_of(trtrules)
        check_engine(header, joined := engine.cpu().contiguous())
        if header["tensorrt"] != _tensorrt():
            raise RuntimeError(
                f"the engine was built by {header['tensorrt']}, which {_tensorrt()} cannot load; "
                "convert the model again"
            )
        stored = (reader := _Reader(joined, header.get("repeats", []))).stored(header)
        if len(reader.rest):
            raise RuntimeError(_DAMAGED)
        return stored
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise RuntimeError(f"the saved module is truncated or damaged: {error!r}") from None
