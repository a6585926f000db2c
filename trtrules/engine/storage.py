"""A module's entries in a state dict."""

from __future__ import annotations

import json
import zlib
from typing import Any

import torch

from .. import backend
from .interface import Interface

FORMAT = 1
KEYS = ("engine", "trtrules")


def _tensorrt() -> str:
    return f"{backend.PACKAGE} {backend.VERSION}"


def store(plans: list[torch.Tensor], interface: Interface) -> dict[str, Any]:
    joined = plans[0] if len(plans) == 1 else torch.cat(plans)
    header = {
        "format": FORMAT,
        "tensorrt": _tensorrt(),
        "crc32": zlib.crc32(joined.numpy().data),
        "lengths": [len(plan) for plan in plans],
        "interface": interface.to_json(),
    }
    return {"engine": joined, "trtrules": json.dumps(header)}


def restore(engine: Any, trtrules: Any) -> tuple[list[torch.Tensor], Interface]:
    try:
        header = json.loads(trtrules)
        if header["format"] != FORMAT:
            raise RuntimeError(
                f"the module was saved in format {header['format']}, and this trtrules reads "
                f"format {FORMAT}; upgrade trtrules"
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
