"""The option `padding_mask`: a model whose results are 0 at the padded places."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import torch

from ..options import did_you_mean
from ..torch_private import pytree
from ..trace.model import Examples


def _zeroed(mask: torch.Tensor, result: torch.Tensor) -> torch.Tensor:
    if result.ndim < 3 or result.shape[:2] != mask.shape:
        return result
    return result.masked_fill((mask == 0).reshape(*mask.shape, *[1] * (result.ndim - 2)), 0)


def _call(model: Callable[..., Any], place: int | str, /, *args: Any, **kwargs: Any) -> Any:
    mask = args[place] if isinstance(place, int) else kwargs[place]
    return pytree.tree_map_only(torch.Tensor, partial(_zeroed, mask), model(*args, **kwargs))


def with_zeroed_padding(model: Callable[..., Any], examples: Examples, name: str) -> Any:
    arguments, names = (
        examples.nesting.join(examples.tensors[: examples.nesting.count]),
        examples.keywords,
    )
    positions = {str(at): at for at in range(len(arguments))} | {
        x: at for at, x in enumerate(names)
    }
    if (at := positions.get(name)) is None:
        known = [*names, *map(str, range(len(names), len(arguments)))]
        raise ValueError(
            f"padding_mask is '{name}', and the arguments are {known}{did_you_mean(name, known)}"
        )
    if not torch.is_tensor(arguments[at]) or arguments[at].ndim != 2:
        raise ValueError(f"padding_mask is '{name}', which must be a tensor of [batch, length]")
    return partial(_call, model, at if at < examples.positional else names[at])
