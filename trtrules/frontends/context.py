"""The context of a conversion, whichever front end began it."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import torch

from ..eager import harmless
from ..options import Options
from ..runtime import machine

# Tracing patches PyTorch for the whole process, so only one conversion runs at a time.
ONE_AT_A_TIME = threading.RLock()


@contextmanager
def converting(options: Options, examples: Sequence[torch.Tensor]) -> Iterator[None]:
    with ONE_AT_A_TIME, harmless.declared(options.harmless), machine.card_of(examples):
        yield
