"""A module's entries in a state dict."""

from __future__ import annotations

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import torch

from .. import backend
from .domains import Formula
from .interface import Interface

# Format 2 has two uint8 tensors: the engines, and a JSON header that ends in its own CRC-32.
# Format 1 had the header as a string, with no checksum.
FORMAT = 2
KEYS = ("engine", "trtrules")


def _tensorrt() -> str:
    return f"{backend.PACKAGE} {backend.VERSION}"


def _checksum(text: bytes) -> bytes:
    return zlib.crc32(text).to_bytes(4, "big")


def sealed(header: dict[str, Any]) -> torch.Tensor:
    text = json.dumps(header).encode()
    return torch.frombuffer(bytearray(text + _checksum(text)), dtype=torch.uint8)


def header_of(entry: torch.Tensor | str) -> dict[str, Any]:
    if isinstance(entry, str):
        return json.loads(entry)
    raw = entry.cpu().numpy().tobytes()
    if raw[-4:] != _checksum(raw[:-4]):
        raise RuntimeError("the saved header is truncated or damaged: its checksum differs")
    return json.loads(raw[:-4])


@dataclass
class Stored:
    plans: list[torch.Tensor]
    interface: Interface
    # For a model with several paths, which has no plans of its own: where each holds, and its part.
    paths: list[tuple[Formula, Stored]] = field(default_factory=list)

    def all_plans(self) -> list[torch.Tensor]:
        return [*self.plans, *(plan for _, path in self.paths for plan in path.plans)]

    def to_json(self) -> dict[str, Any]:
        paths = [path.to_json() | {"where": where} for where, path in self.paths]
        own = {"lengths": [len(plan) for plan in self.plans], "interface": self.interface.to_json()}
        return own | ({"paths": paths} if paths else {})


def store(stored: Stored) -> dict[str, Any]:
    plans = stored.all_plans()
    joined = plans[0] if len(plans) == 1 else torch.cat(plans)
    header = {"format": FORMAT, "tensorrt": _tensorrt(), "crc32": zlib.crc32(joined.numpy().data)}
    return {"engine": joined, "trtrules": sealed(header | stored.to_json())}


def _from_json(header: dict[str, Any], plans: Iterator[torch.Tensor]) -> Stored:
    own = [next(plans) for _ in header["lengths"]]
    paths = [(path["where"], _from_json(path, plans)) for path in header.get("paths", ())]
    return Stored(own, Interface.from_json(header["interface"]), paths)


def restore(engine: Any, trtrules: Any) -> Stored:
    try:
        header = header_of(trtrules)
        if header["format"] not in (1, FORMAT):
            raise RuntimeError(
                f"the module was saved in format {header['format']}, and this trtrules reads "
                f"formats 1 to {FORMAT}; upgrade trtrules"
            )
        if header["tensorrt"] != _tensorrt():
            raise RuntimeError(
                f"the engine was built by {header['tensorrt']}, which {_tensorrt()} cannot load; "
                "convert the model again"
            )
        joined = engine.cpu().contiguous()
        lengths = [n for each in (header, *header.get("paths", ())) for n in each["lengths"]]
        if zlib.crc32(joined.numpy().data) != header["crc32"] or len(joined) != sum(lengths):
            raise RuntimeError("the saved engine is truncated or damaged: its checksum differs")
        return _from_json(header, iter(joined.split(lengths)))
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise RuntimeError(f"the saved module is truncated or damaged: {error!r}") from None
