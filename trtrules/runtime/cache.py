"""Built engines and compiled kernels on disk. A failure here costs time, and never a result."""

from __future__ import annotations

import contextlib
import hashlib
import os
import tempfile
import warnings
import zlib
from pathlib import Path
from typing import Any

import numpy as np
import torch

from .. import backend
from ..versions import without_suffix

DEFAULT_GIGABYTES = 10
SUFFIX = ".trtrules"
_OFF = ("0", "off", "false", "no", "none", "disable", "disabled")
_ON = ("", "1", "on", "true", "yes")


def folder() -> Path | None:
    """TRTRULES_CACHE names the folder, or turns the cache off."""
    chosen = os.environ.get("TRTRULES_CACHE", "")
    if chosen.strip().lower() in _OFF:
        return None
    try:
        if chosen.strip().lower() not in _ON:
            return Path(chosen).expanduser()
        return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "trtrules"
    except RuntimeError:  # the user has no home folder
        return None


def _limit() -> float:
    chosen = os.environ.get("TRTRULES_CACHE_GB", DEFAULT_GIGABYTES)
    with contextlib.suppress(ValueError):
        if float(chosen) >= 0:
            return float(chosen) * 2**30
    raise ValueError(f"TRTRULES_CACHE_GB must be a number of 0 or more, not '{chosen}'")


def key(*parts: Any) -> str:
    """The versions and the card are part of every key."""
    card = torch.cuda.get_device_name() if torch.cuda.is_available() else None
    tensorrt = backend.PACKAGE, without_suffix(backend.VERSION)
    return hashlib.sha256(repr((*tensorrt, card, parts)).encode()).hexdigest()


def _checksum(name: str, data: np.ndarray) -> bytes:
    return zlib.crc32(data.data, zlib.crc32(name.encode())).to_bytes(4, "big")


def read(name: str) -> torch.Tensor | None:
    """None for an entry that is missing or damaged."""
    if (root := folder()) is None:
        return None
    try:
        stored = np.fromfile(root / f"{name}{SUFFIX}", dtype=np.uint8)
    except OSError:
        return None
    if len(stored) <= 4 or stored[-4:].tobytes() != _checksum(name, stored[:-4]):
        return None
    with contextlib.suppress(OSError):
        os.utime(root / f"{name}{SUFFIX}")
    return torch.from_numpy(stored[:-4])


def _trim(root: Path) -> None:
    """Drops the least recently used entries. Another process may be doing the same."""
    entries = []
    for path in root.glob(f"*{SUFFIX}"):
        with contextlib.suppress(FileNotFoundError):
            entries.append((path.stat(), path))
    room = _limit()
    for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime_ns):
        room -= status.st_size
        if room < 0:
            path.unlink(missing_ok=True)


def write(name: str, data: torch.Tensor) -> None:
    if (root := folder()) is None or len(data) > _limit():
        return
    try:
        root.mkdir(parents=True, exist_ok=True)
        # Renamed once whole, so no reader sees a part. What a killed writer leaves is trimmed.
        handle, draft = tempfile.mkstemp(SUFFIX, dir=root)
        try:
            with open(handle, "wb") as file:
                file.write(data.numpy().data)
                file.write(_checksum(name, data.numpy()))
            os.replace(draft, root / f"{name}{SUFFIX}")
        finally:
            Path(draft).unlink(missing_ok=True)
        _trim(root)
    except OSError as error:
        warnings.warn(f"trtrules could not write to its cache: {error}", stacklevel=2)
