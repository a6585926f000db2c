"""Makes up the calls that a library will make for other inputs than those of `run`."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import Any

import torch
from packaging.version import Version

_LAST_TO_KEEP_MASKS = Version("5.17").release  # of transformers


def other_calls(module: torch.nn.Module, kwargs: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """`generate` drops a decoder's mask if it hides nothing, so a padded batch has another form."""
    cache = next((x for x in kwargs.values() if type(x).__name__ == "DynamicCache"), None)
    ids, library = kwargs.get("input_ids"), sys.modules.get("transformers")
    if cache is None or ids is None or not (library and hasattr(module, "generate")):
        return
    if kwargs.get("attention_mask") is None:
        mask = ids.new_ones(len(ids), cache.get_seq_length() + ids.shape[1])
        mask[-1, : min(1, mask.shape[1] - 1)] = 0
        yield kwargs | {"attention_mask": mask}
    elif Version(library.__version__).release[:2] > _LAST_TO_KEEP_MASKS:
        yield kwargs | {"attention_mask": None}
