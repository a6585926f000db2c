"""JSON Schemas of the rule files, for editors. They come from the readers that load the files."""

from __future__ import annotations

import json

from . import entries
from .entries import FORMAT
from .model import Rules
from .readers import Schema, record
from .traits import TraitsEntry

_FORMAT = {"format": {"enum": [int(FORMAT), FORMAT]}}


def _entries(entry: type) -> Schema:
    each = {"additionalProperties": record(entry).schema}
    return {"type": "object", "properties": _FORMAT, "required": ["format"], **each}


def _whole(entry: type) -> Schema:
    schema = record(entry).schema
    keys = {**_FORMAT, **schema["properties"]}
    return {**schema, "properties": keys, "required": ["format", *schema["required"]]}


def schemas(rules: Rules, mark: str) -> dict[str, str]:
    found = {"ops": _entries(entries.OpEntry), "helpers": _entries(entries.HelperEntry)}
    found["rewrites"] = _entries(entries.RewriteEntry)
    found["ops"]["additionalProperties"]["properties"]["promote"]["examples"] = [
        *rules.lattice.kinds
    ]
    if not rules.base:
        found["primitives"] = _entries(entries.PrimitiveEntry)
        found["faults"] = _entries(entries.FaultEntry)
        found["alternatives"] = _entries(entries.AlternativeEntry)
        found["tensorrt"] = _whole(entries.TensorrtEntry)
        found["promotion"] = _whole(entries.PromotionEntry)
        found |= {"targets": _whole(entries.TargetEntry), "traits": _whole(TraitsEntry)}
    head = {"$comment": mark, "$schema": "http://json-schema.org/draft-07/schema#"}
    return {
        f"schemas/{name}.json": json.dumps(head | schema, indent=2) + "\n"
        for name, schema in found.items()
    }
