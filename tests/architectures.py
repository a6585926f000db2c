"""Builds any architecture of timm or transformers: `timm/NAME` or `hf/TYPE`, with seeded weights.

timm's have their published size and a dynamic batch. transformers' have their published width, two
layers, and a dynamic batch and length.
"""

import copy
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import timm
import torch
import transformers
from models import OneResult, enliven
from support import eager

import trtrules
from trtrules.validation.evaluator import device

MOST_PARAMETERS = {"hf": 1.3e9, "timm": 3e8}
_BFLOAT16_FROM_WIDTH = 2048
_DEPTHS = ["num_hidden_layers", "num_layers", "n_layer", "n_layers"]
_DEPTHS += ["encoder_layers", "decoder_layers", "num_decoder_layers"]
_CAPS = {"num_local_experts": 8, "num_experts": 8, "n_routed_experts": 8, "intermediate_size": 8192}


@dataclass
class Architecture:
    wide: torch.nn.Module  # in float32
    make: Callable  # inputs of some sizes
    sizes: tuple  # in the example, at the least, at the most, and in a fresh call
    dtype: torch.dtype

    def inputs(self, sizes):
        given = (x.to(device()) for x in self.make(*sizes))
        return [x.to(self.dtype) if x.is_floating_point() else x for x in given]

    @cached_property
    def model(self):
        if self.dtype == torch.float32:
            return self.wide
        # train() empties the caches in which LeViT and its kin hold float32 biases.
        return copy.deepcopy(self.wide).to(self.dtype).train().eval()

    def arguments(self):
        """Those of `convert` and `explain`."""
        example, *ends = map(self.inputs, self.sizes[:3])
        least, most = ([x.shape for x in end] for end in ends)
        return self.model, example, least, None, most

    def measured(self):
        """Converts it. Gives its errors and eager's against float32 with no TF32, and its mends."""
        module, errors = trtrules.convert(*self.arguments()), []
        for given in map(self.inputs, dict.fromkeys(self.sizes[1:])):
            exact = eager(self.wide, [x.float() if x.is_floating_point() else x for x in given])
            found = [run(*given) for run in (module, self.model)]
            assert found[0].shape == exact.shape and found[0].dtype == found[1].dtype
            errors.append([float((x - exact).norm() / exact.norm()) for x in found])
        return module, errors


def is_right(errors):
    return all(own <= max(8 * eagers, 1e-3) for own, eagers in errors)


def _small_config(kind):
    config = transformers.AutoConfig.for_model(kind, use_cache=False)
    own = vars(config)
    deep = [key for key in _DEPTHS if type(own.get(key)) is int and own[key] > 2]
    for key in [] if hasattr(config, "out_indices") else deep:
        for name, items in [*own.items()]:
            if (
                name.endswith(("types", "layers"))
                and type(items) is list
                and len(items) == own[key]
            ):
                setattr(config, name, [items[0], items[-1]])
        setattr(config, key, 2)
    for key in (key for key in _CAPS if type(own.get(key)) is int):
        setattr(config, key, min(own[key], _CAPS[key]))
    if (own.get("vocab_size") or 0) > 60_000:
        config.vocab_size = 8000
        config.pad_token_id = (getattr(config, "pad_token_id", None) or 0) % 8000
    config.use_cache = False
    return config


def _created(create, library):
    with torch.device("meta"):
        count = sum(each.numel() for each in create().parameters())
    assert count < MOST_PARAMETERS[library], "it is too large"
    with torch.device(device()):
        return create().float().to(device()).eval().requires_grad_(False)


def _images(model, shape, sizes):
    with torch.device(device()):
        return enliven(model, shape), lambda batch: [torch.randn(batch, *shape)], sizes


def _from_transformers(config):
    model = _created(lambda: transformers.AutoModel.from_config(config), "hf")
    if (main := model.main_input_name) == "pixel_values":
        sides = getattr(config, "image_size", 224)
        shape = getattr(config, "num_channels", 3), *([sides] * 2 if type(sides) is int else sides)
        return _images(OneResult(model, [main], 0), shape, ((2,), (1,), (4,), (3,)))
    if main == "input_values":
        sizes = (2, 8000), (1, 4000), (4, 16000), (3, 12345)
        return OneResult(model, [main], 0), lambda *shape: [torch.randn(shape)], sizes
    assert main == "input_ids", f"it takes {main}"
    names = [main, "attention_mask"]
    names += ["decoder_input_ids"] * bool(getattr(config, "is_encoder_decoder", False))

    def text(batch, length):
        ids = torch.randint(5, min(config.vocab_size, 1000), (batch, length))
        mask = torch.ones_like(ids)
        mask[-1, length - length // 4 :] = 0
        return [ids, mask, ids.flip(1)][: len(names)]

    return OneResult(model, names, 0), text, ((2, 32), (1, 8), (4, 64), (3, 45))


def built(name):
    """The name's hash picks float32 or half precision."""
    torch.manual_seed(0)
    (library, kind), half = name.split("/"), torch.float16
    if library == "timm":
        model = _created(lambda: timm.create_model(kind), library)
        parts = _images(model, model.pretrained_cfg["input_size"], ((4,), (1,), (8,), (3,)))
    else:
        parts = _from_transformers(config := _small_config(kind))
        width = getattr(config, "hidden_size", 0)
        half = torch.bfloat16 if type(width) is int and width >= _BFLOAT16_FROM_WIDTH else half
    return Architecture(
        parts[0].eval(), *parts[1:], half if zlib.crc32(name.encode()) % 2 else torch.float32
    )
