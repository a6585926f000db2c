"""Random example inputs, for a model that comes with none."""

from __future__ import annotations

import math
from typing import Any

import torch

from ..eager.model import Eager, NoAnswer
from ..frontends import examples
from ..frontends.parameters import parameter_names
from ..options import Options
from .shapes import Named

_OWN_INPUTS = "have the function return the model and a list of its inputs"


def _random(shape: tuple[int, ...], dtype: torch.dtype) -> torch.Tensor:
    """Integers are 1 with a few zeros at the end, which suits a mask and most indices."""
    if dtype.is_floating_point or dtype.is_complex:
        return torch.rand(shape).to(dtype)
    count = math.prod(shape)
    return (torch.arange(count) < count - math.prod(shape[-1:]) // 4).view(shape).to(dtype)


def inputs_for(
    module: Any, stated: list[str], ranges: list[Named], dtypes: dict[str, torch.dtype]
) -> tuple[Any, list[str]]:
    """Gives random inputs and their names. As in trtexec, known names may come in any order."""
    low, opt, high = ({name: end[name] for name in end if name != "*"} for end in ranges)
    if not (shapes := opt or low or high):
        raise ValueError(
            "the model comes with no example inputs; give --shapes for random ones, "
            f"each by its name, or {_OWN_INPUTS}"
        )
    parameters = [] if stated else parameter_names(module)
    known = [*stated, *parameters, *(f"input_{at}" for at in range(len(shapes)))]
    names = list(dict.fromkeys([*filter(shapes.__contains__, known), *shapes]))
    tensors = {name: _random(shapes[name], dtypes.get(name, torch.float32)) for name in names}
    return tensors if shapes.keys() & parameters else [*tensors.values()], stated or names


def check_taken(module: Any, inputs: Any) -> None:
    """Raises if the model fails in eager. Export allows more, such as float32 into float16."""
    given = examples.read(module, inputs, Options(fallback=True))
    try:
        Eager(module, given.bind, given.tensors).answer(given.tensors)
    except NoAnswer as error:
        raise ValueError(
            f"the model fails on random inputs of these shapes: {error}\n"
            "They are float32, unless a dtype follows the shape, as in ids:8x128:int64. "
            f"Mend the shapes, or {_OWN_INPUTS}"
        ) from error
