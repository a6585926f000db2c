"""Loads a model of transformers or timm, by its name on Hugging Face's hub or from its folder."""

from __future__ import annotations

import importlib
import inspect
import json
import re
from pathlib import Path
from typing import Any

import torch

from .shapes import Named

_NAME = re.compile(r"[\w-][\w.-]*/[\w.-]+")
_FILES = (".pt2", ".pt", ".pth", ".ckpt", ".bin", ".safetensors", ".onnx", ".engine", ".plan")
MOST_BATCH, MOST_TOKENS, MOST_SECONDS = 8, 512, 30
_SAMPLES_PER_SECOND = 16_000
# For each axis of an input: its least size, the example's, and its largest.
Axes = list[tuple[int, int, int]]
_BATCH = 1, 2, MOST_BATCH


def is_named_by(word: str) -> bool:
    """A mistyped path is no name, so that it is not sent to the hub."""
    path = Path(word)
    is_name = _NAME.fullmatch(word) and not (path.suffix in _FILES or path.parent.exists())
    return path.is_dir() or bool(is_name)


def _imported(name: str, word: str) -> Any:
    try:
        return importlib.import_module(name)
    except ImportError as error:
        raise ValueError(f"{word} needs the package {name}: {error}") from None


def _config(word: str) -> Any:
    path = Path(word, "config.json")
    if not Path(word).is_dir():
        path = Path(_imported("huggingface_hub", word).hf_hub_download(word, path.name))
    return json.loads(path.read_bytes())


def _fixed(*sizes: int) -> Axes:
    return [(size, size, size) for size in sizes]


def _of_timm(word: str) -> tuple[Any, dict[str, Axes]]:
    where = "local-dir" if Path(word).is_dir() else "hf-hub"
    model = _imported("timm", word).create_model(f"{where}:{word}", pretrained=True)
    name = next(iter(inspect.signature(model.forward).parameters))
    return model, {name: [_BATCH, *_fixed(*model.pretrained_cfg["input_size"])]}


def _axes(model: Any) -> dict[str, Axes]:
    """Those of the inputs that a tokenizer or a processor would give."""
    config, main = model.config, model.main_input_name
    keys = "max_position_embeddings", "max_target_positions"
    most = min(getattr(config, key, None) or MOST_TOKENS for key in keys)
    tokens = [_BATCH, (2, min(most, 32), min(most, MOST_TOKENS))]
    if main == "input_ids":
        found = dict.fromkeys([main, "attention_mask"], tokens)
        found |= {"token_type_ids": tokens} if getattr(config, "type_vocab_size", 0) > 1 else {}
    elif main == "pixel_values":
        sides: Any = getattr(config, "image_size", 224)
        sides = [sides] * 2 if type(sides) is int else sides
        found = {main: [_BATCH, *_fixed(getattr(config, "num_channels", 3), *sides)]}
    elif main == "input_values":
        second = _SAMPLES_PER_SECOND
        found = {main: [_BATCH, (second // 4, second, MOST_SECONDS * second)]}
    elif main == "input_features" and hasattr(config, "max_source_positions"):
        found = {main: [_BATCH, *_fixed(config.num_mel_bins, 2 * config.max_source_positions)]}
    else:
        return {}
    has_decoder = getattr(config, "is_encoder_decoder", False)
    takes = inspect.signature(model.forward).parameters
    return found | (
        {"decoder_input_ids": tokens} if has_decoder and "decoder_input_ids" in takes else {}
    )


def _of_transformers(word: str, config: Any, trusts: bool) -> tuple[Any, dict[str, Axes]]:
    library = _imported("transformers", word)
    name = next(iter(config.get("architectures") or ()), "AutoModel")
    remote = (
        auto for auto, code in config.get("auto_map", {}).items() if code.endswith(f".{name}")
    )
    if (auto := next(remote, None)) and not (trusts or hasattr(library, name)):
        raise ValueError("it needs Python files of its own; --trust-remote-code runs them")
    kind = getattr(library, auto if auto and trusts else name)
    model, found = kind.from_pretrained(word, trust_remote_code=trusts, output_loading_info=True)
    if found["missing_keys"]:
        raise ValueError(f"it lacks the weight {min(found['missing_keys'])}")
    model.config.use_cache = False  # a plain engine could not take it back
    return model, _axes(model)


def _example(model: Any, name: str, shape: list[int]) -> torch.Tensor:
    if name.endswith("input_ids"):
        return torch.randint(model.get_input_embeddings().num_embeddings, shape)
    if name == "token_type_ids":
        return torch.randint(2, shape).sort().values
    if name == "attention_mask":
        mask = torch.ones(shape, dtype=torch.int64)
        mask[-1, shape[1] // 2 :] = 0
        return mask
    return torch.randn(shape).to(next(model.parameters()).dtype)


def loaded(word: str, trusts_remote_code: bool) -> tuple[Any, Any, list[Named]]:
    """Gives the model, its example inputs or None, and their least, best and largest shapes."""
    try:
        config = _config(word)
        is_timms = "architecture" in config
        model, axes = (
            _of_timm(word) if is_timms else _of_transformers(word, config, trusts_remote_code)
        )
    except Exception as error:
        raise ValueError(
            f"cannot load {word} as a model of transformers or timm: {error}"
        ) from error
    ends = [{name: tuple(x[end] for x in each) for name, each in axes.items()} for end in range(3)]
    inputs = {name: _example(model, name, [*shape]) for name, shape in ends[1].items()}
    return model, inputs or None, ends
