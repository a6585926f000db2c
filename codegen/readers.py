"""Readers, which turn located nodes into typed values or say why they cannot."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import MISSING, dataclass, field, fields
from functools import partial
from typing import Any

from .document import Items, Node, Pairs, Text
from .faults import Fault, Faults, each, unknown

Schema = dict[str, Any]


@dataclass(frozen=True)
class Reader:
    read: Callable[[Node], Any]
    schema: Schema


def _located(node: Node) -> Text:
    if not isinstance(node, Text):
        raise Fault(node.place, "expected text here; put text that starts with [ or { in quotes")
    if not node.text.strip():
        raise Fault(node.place, "a value is missing; inside { }, put text with commas in quotes")
    return node


def _flag(node: Node) -> bool:
    text = _located(node).text.lower()
    if text not in ("true", "false"):
        raise Fault(node.place, f"expected true or false, not '{text}'")
    return text == "true"


def _count(node: Node) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,17}", _located(node).text):
        raise Fault(node.place, "expected a whole number above 0")
    return int(_located(node).text)


_WORDS = {"true": True, "false": False, "null": None, "none": None, "~": None}
_FLOAT = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?|[-+]?\.?inf|\.?nan")


def _literal(node: Node) -> Any:
    if isinstance(node, Items):
        return [_literal(item) for item in node.items]
    if isinstance(node, Pairs):
        return {name.text: value for name, value in table_of(LITERAL).read(node).items()}
    text = node.text.lower()
    if node.style:
        return node.text
    if text in _WORDS:
        return _WORDS[text]
    if re.fullmatch(r"[-+]?[0-9]{1,30}", text):
        return int(text)
    if _FLOAT.fullmatch(text):
        return float(text.replace(".inf", "inf").replace(".nan", "nan"))
    return node.text


# To an editor, `true` and `10.3` are not strings.
LOCATED = Reader(_located, {"type": ["string", "number", "boolean"]})
TEXT = Reader(lambda node: " ".join(_located(node).text.split()), {"type": "string"})
FLAG = Reader(_flag, {"type": "boolean"})
COUNT = Reader(_count, {"type": "integer", "minimum": 1})
LITERAL = Reader(_literal, {})
NODE = Reader(lambda node: node, {})


def unique_pairs(node: Node, faults: Faults) -> list[tuple[Text, Node]]:
    if not isinstance(node, Pairs):
        raise Fault(node.place, "expected 'key: value' pairs here")
    seen: dict[str, tuple[Text, Node]] = {}
    for name, value in node.pairs:
        if name.text in seen:
            faults.add(Fault(name.place, f"duplicate key '{name.text}'", seen[name.text][0].place))
        elif name.text == "<<":
            faults.add(Fault(name.place, "keys are not merged; write them out, or use a helper"))
        else:
            seen[name.text] = name, value
    return list(seen.values())


def choice(what: str, options: Iterable[str]) -> Reader:
    known = tuple(options)

    def read(node: Node) -> str:
        if _located(node).text not in known:
            raise Fault(node.place, unknown(what, _located(node).text, known))
        return _located(node).text

    return Reader(read, {"enum": list(known)})


def list_of(item: Reader) -> Reader:
    """A lone item stands for a list of one."""

    def read(node: Node) -> tuple[Any, ...]:
        nodes = node.items if isinstance(node, Items) else (node,)
        return tuple(each(*(partial(item.read, one) for one in nodes)))

    return Reader(read, {"anyOf": [item.schema, {"type": "array", "items": item.schema}]})


def table_of(value: Reader, needed: str = "") -> Reader:
    """Keeps the keys located, for later checks to point at. With `needed`, it cannot be empty."""

    def read(node: Node) -> dict[Text, Any]:
        faults, table = Faults(), {}
        for name, item in unique_pairs(node, faults):
            with faults.collect():
                table[name] = value.read(item)
        faults.raise_if_any()
        if needed and not table:
            raise Fault(node.place, f"expected at least one {needed}")
        return table

    return Reader(read, {"type": "object", "additionalProperties": value.schema})


def text_or(text: Reader, other: Reader) -> Reader:
    def read(node: Node) -> Any:
        return (other if isinstance(node, Pairs) else text).read(node)

    return Reader(read, {"anyOf": [text.schema, other.schema]})


def key(reader: Reader, doc: str, default: Any = MISSING) -> Any:
    """Declares a dataclass field that is read from the key of the same name."""
    return field(default=default, metadata={"reader": reader, "doc": doc})


def record(cls: type) -> Reader:
    keys = {item.name: item for item in fields(cls)}
    required = [name for name, item in keys.items() if item.default is MISSING]

    def read(node: Node) -> Any:
        faults, values = Faults(), {}
        pairs = unique_pairs(node, faults)
        for name, value in pairs:
            with faults.collect():
                if name.text not in keys:
                    raise Fault(name.place, unknown("key", name.text, keys))
                values[name.text] = keys[name.text].metadata["reader"].read(value)
        faults.raise_if_any()
        if missing := [name for name in required if name not in values]:
            raise Fault(node.place, f"missing key: {', '.join(missing)}")
        return cls(**values)

    properties = {
        name: {**item.metadata["reader"].schema, "description": item.metadata["doc"]}
        for name, item in keys.items()
    }
    schema = {"properties": properties, "required": required, "additionalProperties": False}
    return Reader(read, {"type": "object", **schema})
