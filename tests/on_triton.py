"""The models that a real server runs. It imports this file, which defines their custom op.

With no GPU, each is converted once more there, so that the saved module has networks to evaluate.
"""

import sys

import torch
from torch import nn

import trtrules
from trtrules.runtime.tree import Engines
from trtrules.serving import service

VOCABULARY, MOST_ROWS = 50, 16


@torch.library.custom_op("on_triton::cubed", mutates_args=())
def cubed(x: torch.Tensor) -> torch.Tensor:
    return x**3


cubed.register_fake(torch.empty_like)


class Text(nn.Module):
    def __init__(self):
        super().__init__()
        self.table = nn.Embedding(VOCABULARY, 16)
        self.layer = nn.TransformerEncoderLayer(16, 2, 32, batch_first=True)

    def forward(self, ids, mask, weight):
        rows = self.layer(self.table(ids), src_key_padding_mask=~mask) * mask[..., None]
        pooled = rows.sum(1) / mask.sum(1, keepdim=True)
        return {"embedding": pooled * weight[:, None], "best": pooled.argmax(1)}


class WithFallback(nn.Module):
    def __init__(self):
        super().__init__()
        self.first, self.last = nn.Linear(4, 8), nn.Linear(8, 3)

    def forward(self, x):
        return self.last(cubed(self.first(x)))


class Remembering(nn.Module):
    def __init__(self):
        super().__init__()
        self.table, self.cell = nn.Embedding(VOCABULARY, 4), nn.GRUCell(4, 4)
        self.register_buffer("hidden", torch.ones(1, 4))

    def forward(self, ids):
        self.hidden.copy_(self.cell(self.table(ids), self.hidden))
        return self.hidden * 2


class Odd(nn.Module):
    """All that Triton's own tensors lack, and a write, on two paths."""

    def forward(self, x, z, narrow, scale, nothing):
        x.mul_(scale)
        kept = x[x > 0] if x.shape[0] > 2 else x * 2
        return kept, x.sum(), x.shape[0] * 2, z * z, narrow + 1, nothing * 2


def texts(rows, length):
    mask = torch.arange(length) < torch.randint(1, length + 1, (rows, 1))
    return {
        "ids": torch.randint(VOCABULARY, (rows, length)),
        "mask": mask,
        "weight": torch.rand(rows),
    }


def odd_inputs(length, scale):
    tensors = {"x": torch.randn(length), "z": torch.randn(2, dtype=torch.complex64)}
    return tensors | {
        "narrow": torch.randn(3).bfloat16(),
        "scale": scale,
        "nothing": torch.ones(0, 2),
    }


def ranged(name, least, most):
    return {"min_shapes": {name: least}, "max_shapes": {name: most}}


ENDS = {"min_shapes": (1, 2), "max_shapes": (MOST_ROWS, 12)}
MODELS = {
    "text": (
        Text,
        lambda: texts(2, 6),
        {k: {"ids": x, "mask": x, "weight": x[:1]} for k, x in ENDS.items()},
    ),
    "fallback": (
        WithFallback,
        lambda: {"x": torch.randn(2, 4)},
        {"fallback": True, "max_batch_size": 4},
    ),
    "stateful": (Remembering, lambda: {"ids": torch.tensor([3])}, {"stateful": True}),
    "odd": (Odd, lambda: odd_inputs(4, 1.5), {"varying": ["scale"], **ranged("x", (1,), (6,))}),
}


def model_of(name):
    with torch.random.fork_rng([]):
        torch.manual_seed(0)
        return MODELS[name][0]().eval().requires_grad_(False)


def module_of(name):
    _, examples, options = MODELS[name]
    return trtrules.convert(model_of(name), examples(), own_names=True, **options)


def _load_for_the_cpu(path, load=service.load):
    converted = load(path)
    for own, twin in zip(
        converted.root.stored(), module_of(path.parts[-3])._root.stored(), strict=True
    ):
        own.emitters = getattr(twin, "emitters", ())
    return converted


if "triton_python_backend_utils" in sys.modules and not torch.cuda.is_available():
    from trtrules.validation.evaluator import evaluated

    torch.set_num_threads(1)
    EVALUATING = evaluated()
    service.load, Engines.loaded = _load_for_the_cpu, lambda _: None
    Engines.run_and_prepare = Engines.run
