"""Gives runs their own random generators, and refuses a model that seeds or reads the system's."""

from __future__ import annotations

import random
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from typing import Any

import torch

from .. import lines
from ..generated.tables import TRAITS
from ..patches import replaced, replaced_code
from ..torch_private import pytree
from ..torch_private.dynamo import DYNAMO_WRAPPERS
from ..torch_private.operators import is_overload, named_arguments, schema_of
from . import harmless

_SEEDS = {
    torch.random: ("manual_seed", "seed", "set_rng_state"),
    torch.cuda.random: ("manual_seed", "manual_seed_all", "seed", "seed_all", "set_rng_state"),
}
_PASSES_ON = {"contextlib", *DYNAMO_WRAPPERS, *(module.__name__ for module in _SEEDS)}


def is_draw(op: Any, args: Sequence[Any], kwargs: dict[str, Any]) -> bool:
    """Whether the call draws random numbers. Attention and dropout do only if they drop some."""
    if not is_overload(op) or torch.Tag.nondeterministic_seeded not in op.tags:
        return False
    given = named_arguments(op, args, kwargs)
    return all(given.get(name) is None or given[name] for name in TRAITS["draw_switches"])


@cache
def _with_generator(op: Any) -> Any:
    """The overload that takes a generator besides this one's arguments, if there is one."""

    def arguments(overload: Any) -> set[tuple[str, str]]:
        return {(each.name, str(each.type)) for each in schema_of(overload).arguments}

    wanted = arguments(op) | {("generator", "Optional[Generator]")}
    overloads = (getattr(op.overloadpacket, name) for name in op.overloadpacket.overloads())
    return next((each for each in overloads if arguments(each) == wanted), None)


class Draws:
    """Gives each run the same random numbers, from generators of its own."""

    def __init__(self) -> None:
        self._generators: dict[torch.device, torch.Generator] = {}

    def run(self, op: Any, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
        if not is_draw(op, args, kwargs):
            return op(*args, **kwargs)
        given = named_arguments(op, args, kwargs)
        devices = (x.device for x in pytree.tree_leaves(args) if torch.is_tensor(x))
        device = torch.device(given.get("device") or next(devices, "cpu"))
        if device.type == "cuda" and device.index is None:
            device = torch.device("cuda", torch.cuda.current_device())
        if device.type not in ("cpu", "cuda"):
            return op(*args, **kwargs)
        if device not in self._generators:
            self._generators[device] = torch.Generator(device).manual_seed(0)
        own, on_cpu = self._generators[device], device.type == "cpu"
        shared = torch.default_generator if on_cpu else torch.cuda.default_generators[device.index]
        if given.get("generator") is not None:
            return op(*args, **kwargs)
        if overload := _with_generator(op):
            names = [each.name for each in schema_of(op).arguments]
            before = args[: names.index("generator")] if "generator" in names else args
            return overload(*before, **kwargs | {"generator": own})
        # The op takes no generator, so the shared one is borrowed for just this call.
        state = shared.get_state()
        shared.set_state(own.get_state())
        try:
            return op(*args, **kwargs)
        finally:
            own.set_state(shared.get_state())
            shared.set_state(state)


def refuse_seed(name: str, place: lines.Place = ()) -> None:
    cause = (
        f"the model sets the state of PyTorch's random numbers with '{name}', and an engine "
        "would not. Set the seed before each call"
    )
    harmless.require(name, cause, place=place)


def _caller(passing_on: set[str]) -> str:
    """The file that called a stand-in, not counting frames of these Python modules."""
    ours = __file__, replaced.__code__.co_filename
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
    callers = (frame for frame in frames if frame.f_globals.get("__name__") not in passing_on)
    return next(each.f_code.co_filename for each in callers if each.f_code.co_filename not in ours)


def _seeding(name: str, own: Any, *args: Any, **kwargs: Any) -> Any:
    """Refuses the model's seeding, and skips PyTorch's own, which would rewind other threads."""
    if lines.is_models(_caller(_PASSES_ON)):
        refuse_seed(name)
    return torch.default_generator if name == "torch.manual_seed" else None


def _from_the_system(own: Any, generator: Any, *args: Any, **kwargs: Any) -> Any:
    """Refuses an unseeded generator. No snapshot has it, and a rare draw shows in no result."""
    is_seeded = type(generator) is not random.SystemRandom and any(
        seed is not None for seed in (*args[:1], kwargs.get("a"))
    )
    if not is_seeded and lines.is_own(_caller({"random", "secrets"})):
        harmless.require(
            "random.SystemRandom",
            "the model draws random numbers from the system, and an engine would repeat the first "
            "call. Pass such values in as tensors",
        )
    return own(generator, *args, **kwargs)


@contextmanager
def seeds_refused() -> Iterator[None]:
    """Refuses, in this thread, a model that sets PyTorch's seed or draws from the system."""
    with ExitStack() as stack:
        for module, names in _SEEDS.items():
            for name in names:
                shown = f"{module.__name__.removesuffix('.random')}.{name}"
                stack.enter_context(replaced_code(getattr(module, name), partial(_seeding, shown)))
        stack.enter_context(replaced(random.Random, "seed", _from_the_system))
        for name in ("random", "getrandbits", "randbytes"):
            stack.enter_context(replaced_code(vars(random.SystemRandom)[name], _from_the_system))
        yield
