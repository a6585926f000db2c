"""Models for the command line, which names them as served:function."""

import torch
from torch import nn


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


def alone():
    torch.manual_seed(0)
    return nn.Linear(4, 3)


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
