"""A module's entries in a state dict."""

from __future__ import annotations

import json
import zlib
from typing import Any

import torch

from .. import backend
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


def store(plans: list[torch.Tensor], interface: Interface) -> dict[str, Any]:
    joined = plans[0] if len(plans) == 1 else torch.cat(plans)
    header = {
        "format": FORMAT,
        "tensorrt": _tensorrt(),
        "crc32": zlib.crc32(joined.numpy().data),
        "lengths": [len(plan) for plan in plans],
        "interface": interface.to_json(),
    }
    return {"engine": joined, "trtrules": sealed(header)}


def restore(engine: Any, trtrules: Any) -> tuple[list[torch.Tensor], Interface]:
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
        joined, lengths = engine.cpu().contiguous(), header["lengths"]
        if zlib.crc32(joined.numpy().data) != header["crc32"] or len(joined) != sum(lengths):
            raise RuntimeError("the saved engine is truncated or damaged: its checksum differs")
        return list(joined.split(lengths)), Interface.from_json(header["interface"])
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise RuntimeError(f"the saved module is truncated or damaged: {error!r}") from None
