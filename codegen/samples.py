"""Checks an op's samples, and spells their dtypes in one way."""

from __future__ import annotations

import re
from typing import Any

from .document import Items, Node, Pairs, Text
from .entries import DOMAIN
from .faults import Fault, unknown
from .lattice import Lattice
from .readers import FLAG, LITERAL, LOCATED, NODE, list_of, table_of
from .signature import Signature

TENSOR_KEYS = ("shape", "dtype", "values", "low", "high", "distinct", "data", "fixed")
# PyTorch has these too, though they take no part in promotion.
_OUTSIDE = re.compile(r"(float8|qu?int|uint)[0-9a-z_]+")


class Samples:
    def __init__(self, signature: Signature, lattice: Lattice) -> None:
        self.roles, self.lattice = {p.name: p.role for p in signature.parameters}, lattice

    def read(self, sample: dict[Text, Node]) -> dict[str, Any]:
        return {name.text: self._item(name, node) for name, node in sample.items()}

    def _item(self, name: Text, node: Node) -> Any:
        if name.text in self.roles:
            is_dtype = self.roles[name.text] == "DType" and LITERAL.read(node) is not None
            return self._dtype(node) if is_dtype else self._argument(node)
        if name.text == "dtypes":
            return [self._dtype(item) for item in list_of(NODE).read(node)]
        if name.text in ("values", "crossed"):
            return (DOMAIN if name.text == "values" else FLAG).read(node)
        known = [*self.roles, "dtypes", "values", "crossed"]
        raise Fault(name.place, unknown("parameter", name.text, known))

    def _dtype(self, node: Node) -> str:
        name = LOCATED.read(node)
        bare = name.text.removeprefix("torch.")
        return bare if _OUTSIDE.fullmatch(bare) else self.lattice.dtype(name)

    def _argument(self, node: Node) -> Any:
        if isinstance(node, Items):
            return [self._argument(item) for item in node.items]
        if not isinstance(node, Pairs):
            return LITERAL.read(node)
        readers, tensor = {"dtype": self._dtype, "values": DOMAIN.read}, {}
        for name, value in table_of(NODE).read(node).items():
            if name.text not in TENSOR_KEYS:
                raise Fault(name.place, unknown("key of a tensor", name.text, TENSOR_KEYS))
            tensor[name.text] = readers.get(name.text, LITERAL.read)(value)
        return tensor
