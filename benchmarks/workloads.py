"""What is timed."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import torch

from tests import models
from tests.models import MODELS, TINY_LLAMA, OneResult, classifier, seeded, text, tokens

Inputs = list[torch.Tensor]
Shapes = list[tuple[int, ...]]
CHAIN_ELEMENTS = 64 << 20
CHAIN_BYTES = CHAIN_ELEMENTS * (
    4 + 2 + 1 + 2
)  # read as int32, float16 and bool; written as float16
BERT_VOCABULARY = 30522


@dataclass
class Workload:
    module: torch.nn.Module
    example: Inputs
    calls: list[Inputs]  # other values than the example's, which are timed in turn
    min_shapes: Shapes | None = None
    max_shapes: Shapes | None = None

    def with_ranges(self) -> Workload:
        """For batches from 1 to twice the example's, and texts from 8 tokens to the example's."""
        if self.min_shapes:
            return self
        least: Shapes = [
            (1, *x.shape[1:]) if x.is_floating_point() else (1, 8) for x in self.example
        ]
        most: Shapes = [(2 * len(x), *x.shape[1:]) for x in self.example]
        return replace(self, min_shapes=least, max_shapes=most)


class Tiny(torch.nn.Module):
    def forward(self, a: torch.Tensor, b: torch.Tensor) -> torch.Tensor:
        return a < b


class Chain(torch.nn.Module):
    def forward(self, counts: torch.Tensor, gain: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        x = counts / 255 * gain
        return torch.where(x < 0.9, x * mask, -x).half()


def _static(module: torch.nn.Module, draw: Callable[[], Inputs], count: int = 4) -> Workload:
    example, *others = ([tensor.cuda() for tensor in draw()] for _ in range(1 + count))
    return Workload(module.cuda().eval(), example, others)


def _chain_inputs() -> Inputs:
    with torch.device("cuda"):
        counts = torch.randint(0, 256, (CHAIN_ELEMENTS,), dtype=torch.int32)
        return [counts, torch.rand(CHAIN_ELEMENTS).half(), torch.rand(CHAIN_ELEMENTS) < 0.5]


def _model(name: str, dtype: torch.dtype) -> torch.nn.Module:
    with torch.device("cuda"):
        return MODELS[name](full=True)[0].to(dtype)


def _on_images(
    make: Callable[[bool], Any], batch: int, side: int, dtype: torch.dtype = torch.float16
) -> Workload:
    with torch.device("cuda"):
        model = seeded(make, full=True)[0].to(dtype)
    return _static(model, lambda: [torch.randn(batch, 3, side, side).to(dtype)])


def _classifier(name: str, dtype: torch.dtype = torch.float16) -> Workload:
    return _on_images(partial(classifier, name), 32, 224, dtype)


def _inception(full: bool) -> Any:
    from torchvision.models import Inception3

    return models.enlivened(Inception3(aux_logits=False, init_weights=False), 299)


def _efficientnet(full: bool) -> Any:
    import timm

    return models.enlivened(timm.create_model("tf_efficientnet_b0"), 224)


def _hidden_states(name: str, keywords: list[str], **settings: Any) -> OneResult:
    with torch.device("cuda"):
        model = models.transformer(name, settings, torch.float16)
    return OneResult(model, keywords, "last_hidden_state")


def _wav2vec() -> Workload:
    model = _hidden_states("Wav2Vec2Model", ["input_values"])
    return _static(model, lambda: [torch.randn(4, 160_000).half()])


def _texts(vocabulary: int) -> Inputs:
    """32 texts of 16 to 256 tokens."""
    mask = (torch.arange(256) < torch.randint(16, 257, (32, 1))).long()
    return [torch.randint(3, vocabulary, mask.shape) * mask, mask]


def _modernbert() -> Workload:
    model = _hidden_states("ModernBertModel", ["input_ids", "attention_mask"])
    return _static(model, partial(_texts, model.model.config.vocab_size))


def _t5() -> Workload:
    keywords = ["input_ids", "attention_mask", "decoder_input_ids"]
    model = _hidden_states("T5Model", keywords, use_cache=False)
    draw = partial(tokens, model.model.config.vocab_size, 8, 256)
    return _static(model, lambda: [*draw(), draw()[0]])


def _bert(dtype: torch.dtype) -> Workload:
    return _static(_model("bert", dtype), partial(tokens, BERT_VOCABULARY, 8, 128))


def _long_llama() -> Workload:
    settings = TINY_LLAMA | {"num_hidden_layers": 4}
    with torch.device("cuda"):
        model = text("LlamaForCausalLM", {}, True, settings, torch.bfloat16)[0]
    return _static(model, partial(tokens, settings["vocab_size"], 1, 2048))


def _changing() -> Workload:
    """24 shapes, each met again only after all the others."""
    choose = random.Random(0)
    shapes = {(choose.randint(1, 16), choose.randrange(16, 257, 8)): None for _ in range(64)}
    drawn = [
        [t.cuda() for t in tokens(BERT_VOCABULARY, *s)] for s in [(8, 128), *list(shapes)[:24]]
    ]
    module = _model("bert", torch.float16).cuda()
    return Workload(module, drawn[0], drawn[1:], [(1, 16)] * 2, [(16, 256)] * 2)


WORKLOADS: dict[str, Callable[[], Workload]] = {
    "tiny": lambda: _static(Tiny(), lambda: [torch.randn(3, 3), torch.randn(3, 3)]),
    "chain": lambda: _static(Chain(), _chain_inputs, count=1),
    "resnet50": partial(_classifier, "resnet50"),
    "bert": partial(_bert, torch.float16),
    "gpt2": lambda: _static(_model("gpt2", torch.bfloat16), partial(tokens, 50257, 2, 128)),
    "changing": _changing,
    "vit": partial(_classifier, "vit_b_16"),
    "convnext": partial(_classifier, "convnext_tiny"),
    "swin": partial(_classifier, "swin_t"),
    "mobilenet": partial(_classifier, "mobilenet_v3_small"),
    "whisper": lambda: _static(
        _model("whisper_encoder", torch.float16), lambda: [torch.randn(8, 80, 3000).half()]
    ),
    "llama": _long_llama,
    "bert_float32": partial(_bert, torch.float32),
    "resnet50_float32": partial(_classifier, "resnet50", torch.float32),
    "wav2vec": _wav2vec,
    "modernbert": _modernbert,
    "t5": _t5,
    "inception": partial(_on_images, _inception, 1, 299),
    "deeplab": partial(_on_images, models.deeplabv3_resnet50, 1, 520),
    "efficientnet": partial(_on_images, _efficientnet, 32, 224),
}
MODEL_WORKLOADS = [name for name in WORKLOADS if name not in ("tiny", "chain", "changing")]
# The models that gain least on torch.compile. Tuning takes too long to time it on all.
TUNED_WORKLOADS = ("convnext", "llama", "bert_float32", "bert", "modernbert", "vit")
CACHED_WORKLOADS = ("resnet50", "bert", "gpt2")  # these are also converted from the cache
