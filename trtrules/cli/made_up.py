"""Random example inputs, for a model that comes with none."""

from __future__ import annotations

from typing import Any

import torch

from ..eager.model import Eager, NoAnswer
from ..frontends import examples
from ..options import Options
from .shapes import Named

_OWN_INPUTS = "have the function return the model and a list of its inputs"


def inputs_for(module: Any, stated: list[str], ranges: list[Named]) -> tuple[Any, list[str]]:
    """Gives random inputs and their names. As in trtexec, known names may come in any order."""
    low, opt, high = ({name: end[name] for name in end if name != "*"} for end in ranges)
    if not (shapes := opt or low or high):
        raise ValueError(
            "the model comes with no example inputs; give --shapes for float32 ones, "
            f"each by its name, or {_OWN_INPUTS}"
        )
    parameters = [] if stated else examples.parameter_names(module)
    known = [*stated, *parameters, *(f"input_{at}" for at in range(len(shapes)))]
    names = list(dict.fromkeys([*filter(shapes.__contains__, known), *shapes]))
    tensors = {name: torch.rand(shapes[name]) for name in names}
    return tensors if shapes.keys() & parameters else [*tensors.values()], stated or names


def check_taken(module: Any, inputs: Any) -> None:
    """Raises if the model fails in eager. Export allows more, such as float32 into float16."""
    given = examples.read(module, inputs, Options(fallback=True))
    try:
        Eager(module, given.bind, given.tensors).answer(given.tensors)
    except NoAnswer as error:
        raise ValueError(
            f"the model fails on random float32 inputs of these shapes: {error}\n"
            f"Mend the shapes, or {_OWN_INPUTS}"
        ) from error
