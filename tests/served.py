"""Models for the command line, which names them as served:function."""

import torch
from torch import nn
from torchvision.ops import nms
from transformers.modeling_outputs import BaseModelOutputWithPooling

import trtrules.quantized  # noqa: F401


class Scorer(nn.Module):
    def __init__(self):
        super().__init__()
        torch.manual_seed(0)
        self.embed, self.norm = nn.Embedding(20, 8), nn.BatchNorm1d(8)

    def forward(self, ids, weights):
        pooled = self.norm((self.embed(ids) * weights[..., None]).sum(1))
        return pooled.half(), pooled.argmax(1)


def scorer():
    return Scorer(), [torch.randint(20, (2, 5)), torch.rand(2, 5)]


class Cached(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("cache", torch.zeros(1, 2, 4, 8))

    def forward(self, x, at):
        self.cache.index_copy_(2, at, x)
        return x[x > 0]


def cached():
    return Cached(), [torch.randn(1, 2, 1, 8), torch.tensor([1])]


class Borrowing(nn.Module):
    """It has a class or an op of each of three packages."""

    def forward(self, boxes):
        quantize = torch.ops.quantized_decomposed.quantize_per_tensor
        levels = quantize(boxes, 0.1, 0, 0, 255, torch.uint8)
        return BaseModelOutputWithPooling(nms(boxes, boxes[:, 0], 0.5), levels)


def noisy():
    return torch.rand_like


def alone():
    torch.manual_seed(0)
    return nn.Linear(4, 3)


def in_half():
    return alone().half()


def shifted():
    return lambda x, scale=None, shift=None: x - shift.sum()


def centred():
    return (lambda x: x - x.mean(0) / 100), [torch.rand(2, 4)]


def numbered():
    return (lambda x: x + torch.arange(x.shape[0], device=x.device)[:, None]), [torch.rand(2, 4)]


def total():
    return (lambda x: x.sum()), [torch.rand(2, 4)]


def in_double():
    return (lambda x: (x.double() + 1).float() * 2), [torch.rand(2, 4)]


def broken():
    raise KeyError("no weights")


def leaving():
    raise SystemExit(0)


class Counting(nn.Module):
    calls = 0

    def forward(self, x):
        self.calls += 1
        return x * 2


def counting():
    return Counting(), [torch.rand(2)]


def appending():
    def step(cache, x):
        return cache.index_copy_(2, torch.arange(1, device=x.device), x).sum(2)

    return step, [torch.zeros(1, 2, 4, 8), torch.randn(1, 2, 1, 8)]


def advancing():
    def step(table, at):
        return table.index_select(0, at.add_(1))

    return step, [torch.rand(4, 3), torch.tensor([0])]
