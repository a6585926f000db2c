"""What a module keeps of the ops behind its layers, so that a kernel can be traced to them."""

from __future__ import annotations

import re
from itertools import accumulate
from typing import NamedTuple

_MARK = re.compile(r"\[trtrules (\d+)\]")
_NAME_PART = re.compile(r"\[.*?\]|[.#]?[^.#\[]+|.", re.DOTALL)


class Label(NamedTuple):
    """One op of an engine. It goes into files, so it has no source text and no folder."""

    op: str
    module: str | None
    line: str  # a file's base name and a line number, or ""
    layers: list[int]  # the numbers in its layers' metadata
    products: list[int]  # those of them that are products or convolutions


def metadata_of(number: int) -> str:
    return f"[trtrules {number}]"


def numbers_in(metadata: str) -> list[int]:
    """TensorRT joins the metadata of the layers that it fuses."""
    return [*map(int, _MARK.findall(metadata))]


def enclosing(module: str | None) -> list[str]:
    """The names from the model's own, which is "", down to this module's."""
    return [*accumulate(_NAME_PART.findall(module or ""), initial="")]
