"""Loads a checkpoint into a model."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import torch
from torch.nn.modules.utils import consume_prefix_in_state_dict_if_present

# Where training scripts put the weights, beside the optimizer's state.
_KEYS = ("state_dict", "model_state_dict", "model")
# What DistributedDataParallel and torch.compile put before each name.
_PREFIXES = ("module.", "_orig_mod.")


def _read(path: Path) -> Any:
    try:
        if path.suffix == ".safetensors":
            from safetensors.torch import load_file

            return load_file(path)
        return torch.load(path, map_location="cpu", weights_only=True)
    except Exception as error:
        raise ValueError(
            f"cannot read {path} as tensors, and no code in it is run: {error}"
        ) from error


def load(model: Any, path: Path) -> None:
    """Raises unless the file has exactly the model's weights."""
    if not isinstance(model, torch.nn.Module):
        raise ValueError("--checkpoint needs a function that returns a torch.nn.Module")
    if not isinstance(weights := _read(path), dict):
        raise ValueError(f"{path} holds a {type(weights).__name__}, and no state dict")
    inner = (weights[key] for key in _KEYS if isinstance(weights.get(key), dict))
    weights = next(inner, weights)
    for prefix in _PREFIXES:
        if not any(name.startswith(prefix) for name in model.state_dict()):
            consume_prefix_in_state_dict_if_present(weights, prefix)
    try:
        model.load_state_dict(weights)
    except RuntimeError as error:
        raise ValueError(f"{path} is not of this model: {error}") from None
