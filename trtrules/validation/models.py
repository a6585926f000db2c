"""Small seeded models of torch.nn, which are judged as random programs are."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import nn

from ..tensor_types import dtype_name
from .evaluator import device
from .random_programs import LARGEST

_WIDTH, _HEADS, _WORDS = 64, 4, 100


class ConvolutionalNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(nn.Conv2d(3, 16, 3, padding=1), nn.BatchNorm2d(16), nn.ReLU())
        self.block = nn.Sequential(
            nn.Conv2d(16, 32, 1),
            nn.Conv2d(32, 32, 3, padding=1, groups=32),
            nn.SiLU(),
            nn.Conv2d(32, 16, 1),
        )
        self.pool, self.head = nn.MaxPool2d((1, 2)), nn.Linear(16, 10)

    def forward(self, images: torch.Tensor) -> list[torch.Tensor]:
        features = self.pool(self.stem(images))
        features = features + self.block(features)
        return [features, self.head(features.mean((2, 3)))]

    @staticmethod
    def inputs(batch: int, length: int, values: torch.Generator) -> list[torch.Tensor]:
        return [torch.randn(batch, 3, length, 32, generator=values)]


class _Transformer(nn.Module):
    def __init__(self, **style: Any) -> None:
        super().__init__()
        self.words, self.places = nn.Embedding(_WORDS, _WIDTH), nn.Embedding(LARGEST[1], _WIDTH)
        self.layers = nn.ModuleList(
            nn.TransformerEncoderLayer(_WIDTH, _HEADS, 2 * _WIDTH, batch_first=True, **style)
            for _ in range(2)
        )

    def hidden(self, tokens: torch.Tensor, **masks: Any) -> torch.Tensor:
        x = self.words(tokens) + self.places(torch.arange(tokens.shape[1], device=tokens.device))
        for layer in self.layers:
            x = layer(x, **masks)
        return x

    @staticmethod
    def inputs(batch: int, length: int, values: torch.Generator) -> list[torch.Tensor]:
        return [torch.randint(_WORDS, (batch, length), generator=values)]


class Encoder(_Transformer):
    def forward(self, tokens: torch.Tensor, is_padding: torch.Tensor) -> list[torch.Tensor]:
        x = self.hidden(tokens, src_key_padding_mask=is_padding)
        return [x.masked_fill(is_padding[..., None], 0)]

    @staticmethod
    def inputs(batch: int, length: int, values: torch.Generator) -> list[torch.Tensor]:
        lengths = torch.randint(1, length + 1, (batch, 1), generator=values)
        return [*_Transformer.inputs(batch, length, values), torch.arange(length) >= lengths]


class Decoder(_Transformer):
    def __init__(self) -> None:
        super().__init__(activation="gelu", norm_first=True)
        self.head = nn.Sequential(nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, _WORDS))

    def forward(self, tokens: torch.Tensor) -> list[torch.Tensor]:
        places = torch.arange(tokens.shape[1], device=tokens.device)
        return [self.head(self.hidden(tokens, src_mask=places > places[:, None], is_causal=True))]


@dataclass(frozen=True)
class SmallModel:
    architecture: Any
    dtype: torch.dtype
    seed: int = 0

    def __str__(self) -> str:
        return f"{self.architecture.__name__} in {dtype_name(self.dtype)}"

    def model(self, wide: bool = False) -> nn.Module:
        torch.manual_seed(self.seed)
        made = self.architecture().eval().to(device(), self.dtype)
        return made.double() if wide else made

    def inputs(self, sizes: Sequence[int], values: torch.Generator) -> list[torch.Tensor]:
        made = self.architecture.inputs(*sizes, values)
        return [x.to(device(), self.dtype if x.is_floating_point() else x.dtype) for x in made]


MODELS = [
    SmallModel(architecture, dtype)
    for dtype in (torch.float16, torch.float32)
    for architecture in (ConvolutionalNet, Encoder, Decoder)
]
