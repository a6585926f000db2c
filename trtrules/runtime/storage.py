"""A module's entries in a state dict."""

from __future__ import annotations

import json
import zlib
from dataclasses import replace
from typing import Any

import torch

from .. import __version__, backend
from ..tensor_types import dtype_name, why_not_dense
from ..versions import without_suffix
from . import stored_steps
from .converted import Converted
from .interface import Interface
from .labels import Label
from .program import Runner
from .redaction import redacted, redacted_checks
from .state import State
from .tree import Engines, Node, Steps, Switch
from .upgrades import upgraded

# A module is two uint8 tensors: the engines with any weights and state, and a JSON header that
# ends in its own CRC-32. Format 1 had the header as a string, with no checksum. Format 3 added
# guards, writes, gates and probes, which a reader of format 2 would pass over.
FORMAT = 3
KEYS = ("engine", "trtrules")
_DAMAGED = "the saved engine is truncated or damaged: its checksum differs"


def _tensorrt() -> str:
    return f"{backend.PACKAGE} {backend.VERSION}"


def _release(tensorrt: str) -> tuple[str, str]:
    package, version = tensorrt.split()
    return package, without_suffix(version)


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


def _weights_of(node: Node) -> dict[str, torch.Tensor]:
    return node.runner.weights if isinstance(node, Steps) else getattr(node, "weights", {})


def to_json(node: Node) -> dict[str, Any]:
    """Describes a node and those below it. It leaves out each key that has no content."""
    more: dict[str, Any] = {"weights": {k: _described(x) for k, x in _weights_of(node).items()}}
    match node:
        case Switch():
            more["paths"] = [to_json(path) | {"where": guard} for guard, path in node.paths]
        case Steps():
            more["program"] = stored_steps.to_json(node.runner.program)
            more["left"] = [*map(redacted, node.runner.left)]
            more["stages"] = [*map(to_json, node.segments)]
        case Engines():
            more |= {name: getattr(node, name) for name in ("structures", "built_on", "probes")}
            more |= {"stages": node.gate and [to_json(node.gate)], "labels": node.labels}
            more["counter"] = node.counter and to_json(node.counter)
    interface = replace(node.interface, checks=redacted_checks(node.interface.checks))
    own = {"lengths": [*map(len, getattr(node, "plans", ()))], "interface": interface.to_json()}
    return own | {key: content for key, content in more.items() if content}


def _described(tensor: torch.Tensor) -> list[Any]:
    if cause := why_not_dense(tensor):
        raise TypeError(f"the module cannot be stored, since only plain tensors can: {cause}")
    return [dtype_name(tensor.dtype), *tensor.shape]


def _bytes(tensor: torch.Tensor) -> torch.Tensor:
    return tensor.cpu().contiguous().view(-1).view(torch.uint8)


def store(converted: Converted) -> dict[str, Any]:
    root, held = converted.root, converted.state
    state = [*held.first, *held.present] if held else []
    header = {"format": FORMAT} | versions() | to_json(root)
    header |= {"state": [*map(_described, state)], "scales": converted.scales}
    header |= {"recipe": converted.recipe, "choices": converted.choices}
    header |= {key: [*map(redacted, getattr(converted, key))] for key in ("mends", "tuning")}
    # A shared weight is stored once. `repeats` has, for each weight, the number of its first place.
    firsts: dict[int, int] = {}
    repeats: list[int] = []
    pieces: list[torch.Tensor] = []
    for node in root.stored():
        pieces += map(_bytes, getattr(node, "plans", ()))
        for weight in _weights_of(node).values():
            pieces += [] if id(weight) in firsts else [_bytes(weight)]
            repeats.append(firsts.setdefault(id(weight), len(repeats)))
        pieces += map(_bytes, state if node is root else ())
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
        self.state: list[torch.Tensor] = []  # the first, and then the present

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

    def node(self, header: dict[str, Any]) -> Any:
        """Reads a node's plans, its weights, any state and the nodes below it, in that order."""
        interface = Interface.from_json(header["interface"])
        plans = [*map(self._take, header["lengths"])]
        weights = {name: self._weight(x) for name, x in header.get("weights", {}).items()}
        self.state += map(self._tensor, header.get("state", ()))
        if "paths" in header:
            return Switch(interface, [(path["where"], self.node(path)) for path in header["paths"]])
        stages = [*map(self.node, header.get("stages", ()))]
        if "program" in header:
            program = stored_steps.from_json(header["program"])
            return Steps(interface, Runner(program, weights, header.get("left", [])), stages)
        origin = header.get("built_on"), header.get("structures", [])
        gate = next(iter(stages), None)
        counter = self.node(header["counter"]) if "counter" in header else None
        labels = [[Label(*row) for row in rows] for rows in header.get("labels", ())]
        return Engines(
            interface,
            plans,
            weights,
            *origin,
            gate,
            counter,
            header.get("probes", []),
            labels=labels,
        )


def check_engine(header: dict[str, Any], joined: torch.Tensor) -> None:
    if header["format"] not in range(1, FORMAT + 1):
        raise RuntimeError(
            f"the module was saved in format {header['format']}, and this trtrules reads "
            f"formats 1 to {FORMAT}; upgrade trtrules"
        )
    if zlib.crc32(joined.numpy().data) != header["crc32"]:
        raise RuntimeError(_DAMAGED)


def restore(engine: Any, trtrules: Any) -> Converted:
    try:
        header = header_of(trtrules)
        check_engine(header, joined := engine.cpu().contiguous())
        if _release(header["tensorrt"]) != _release(_tensorrt()):
            raise RuntimeError(
                f"the engine was built by {header['tensorrt']}, which {_tensorrt()} cannot load; "
                "convert the model again"
            )
        root = (reader := _Reader(joined, header.get("repeats", []))).node(header)
        if len(reader.rest):
            raise RuntimeError(_DAMAGED)
        count = root.interface.state
        state = None if count is None else State(reader.state[:count], reader.state[count:])
        own = {
            key: header[key]
            for key in ("scales", "recipe", "mends", "tuning", "choices")
            if key in header
        }
        return Converted(root, state, **own)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise RuntimeError(f"the saved module is truncated or damaged: {error!r}") from None
