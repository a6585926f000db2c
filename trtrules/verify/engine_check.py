"""Verifies a new engine against eager PyTorch, since TensorRT can miscompile a right network."""

from __future__ import annotations

import itertools
import math
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import torch

from ..eager.model import Budget, Eager, NoAnswer
from ..eager.rounding import Precision, Undefined
from ..eager.tolerance import FIRST_ROUND, Leaves, leaves_of
from ..errors import BeyondLimit, ConversionError, UnfitCard
from ..ir import sizes
from ..ir.builder import Builder
from ..ir.values import Value
from ..ir.walks import ancestry
from ..runtime.tree import Engines
from ..shapes import inputs
from ..shapes.inputs import Shapes, Tensors
from ..shapes.ranges import Space

# The largest shapes may take this many times the work of other optional runs.
_LARGEST_SCALE = 16
_HALVINGS = 12


class WrongResult(ConversionError):
    """The engine runs, and gives something else than PyTorch for the inputs in `given`."""

    given: Tensors


def element_counts(
    sources: Sequence[Value], outputs: Sequence[Value]
) -> Callable[[Shapes], list[int]]:
    """Gives the number of elements of each tensor that the network computes, at some shapes."""
    computed = [value for value in ancestry(outputs) if value.data is None]
    counts = Counter(tuple(map(repr, value.shape)) for value in computed)
    shape_of = {tuple(map(repr, value.shape)): value.shape for value in computed}
    positions = {source: position for position, source in enumerate(sources)}

    def at(shapes: Shapes) -> list[int]:
        found = []
        for key, count in counts.items():
            axes = {atom: atom.operands for size in shape_of[key] for atom in sizes.axes_of(size)}
            point = {
                atom: shapes[positions[source]][axis] if source in positions else atom.high
                for atom, (source, axis) in axes.items()
            }
            found += [math.prod(int(sizes.evaluate(n, point)) for n in shape_of[key])] * count
        return found

    return at


def _shapes(space: Space, example: Shapes, budget: Budget) -> Iterator[Shapes]:
    """Gives the example's shapes, the smallest, neighbouring ones, and the largest affordable."""

    def moved(move: Callable[[int, int, int, int], int]) -> Shapes:
        rows = space.ranges.items()
        return space.shapes(
            {at: move(example[at[0]][at[1]], space.step_of(at), *ends) for at, ends in rows}
        )

    yield from (example, space.end(0), moved(lambda n, step, low, high: max(low, min(step, high))))
    yield moved(lambda n, step, low, high: n + step if n < high else max(n - step, low))
    # Multiples of the example's sizes keep whatever divisors a model needs.
    factors = [math.inf, *(2**power for power in range(_HALVINGS, 0, -1))]
    larger = (moved(lambda n, step, low, high, f=f: min(max(n, 1) * f, high)) for f in factors)  # type: ignore[misc]
    yield next(filter(budget.take, filter(space.has, larger)), example)


def inputs_for(
    space: Space, eager: Eager, counts: Callable[[Shapes], list[int]]
) -> Iterator[Tensors]:
    if not any(tensor.is_meta for tensor in eager.examples):
        budget = Budget(eager, counts, _LARGEST_SCALE)
        found = dict.fromkeys(_shapes(space, inputs.shapes_of(eager.examples), budget))
        for shapes in filter(space.has, found):
            yield inputs.realistic(eager.examples, shapes)


def precision_of(g: Builder, is_quantized: bool = False) -> Precision:
    tf32 = g.tf32.in_engine or g.tf32.in_eager or is_quantized
    return Precision(tf32, g.settings.fp16_mode, g.settings.truncate_double)


def can_run() -> bool:
    return torch.cuda.is_available()


def _current_card() -> torch.device | None:
    """For a worker thread, whose own current card may be another."""
    return torch.device("cuda", torch.cuda.current_device()) if torch.cuda.is_available() else None


def runner(engines: Engines, device: torch.device | None) -> Callable[[Tensors], list[Any]]:
    """Loads the engines, and gives a function that runs them on tensors from any device."""
    executor = engines.loaded([torch.empty(0, device=device)] if device else ())

    def run(tensors: Tensors) -> list[Any]:
        copies = [x.to(executor.device, copy=bool(engines.interface.overwritten)) for x in tensors]
        return engines.outputs(copies, lambda _, given: executor.run_plainly(given))

    return run


def check(
    engines: Engines,
    eager: Eager,
    precision: Precision,
    tried: Iterable[Tensors],
    causes: str,
) -> bool:
    """False, with a warning, if nothing could be checked. `causes` ends a refusal's message."""
    interface = engines.interface
    on_gpu = [tensor.device for tensor in eager.examples if tensor.is_cuda]
    trials: list[tuple[Tensors, Leaves, list[Leaves | None]]] = []
    with ThreadPoolExecutor(1) as pool:  # PyTorch runs while TensorRT compiles its kernels
        loading = pool.submit(runner, engines, on_gpu[0] if on_gpu else _current_card())
        # The examples come last, for a model that takes none of the varied values.
        for given in itertools.chain(tried, [eager.examples]):
            try:
                if given is not eager.examples or not trials:
                    trials.append((given, eager.answer(given), []))
            except NoAnswer as error:
                failure = str(error).strip().partition("\n")[0]
        # Most comparisons need these, so they are made in the time that is left.
        for (given, _, coarse), seed in itertools.product(trials, range(FIRST_ROUND)):
            with suppress(Undefined):
                if len(coarse) == seed and not loading.done():
                    coarse.append(eager.coarse_answer(given, precision, seed))
    ports = interface.outputs[: interface.results.count]
    names = leaves_of(interface.results.filled([port.name for port in ports]))
    for given, expected, coarse in trials:
        shown = inputs.shown(interface.inputs, inputs.shapes_of(given))
        try:
            actual = leaves_of(interface.results.join(loading.result()(given)))
        except BeyondLimit:  # the module refuses such a call, which is no wrong result
            continue
        except UnfitCard:
            raise
        except (RuntimeError, ValueError) as error:
            raise ConversionError(f"the engine fails at {shown}: {error}; {causes}") from error
        if found := eager.difference(actual, given, expected, precision, coarse):
            wrong = WrongResult(
                f"the engine's {names.get(found.path) or 'result'} is far off: it differs from "
                f"PyTorch at {shown} ({found.how}); {causes}"
            )
            wrong.given = given
            raise wrong
    if not on_gpu:  # the first call chooses the card
        engines.executor = None
    if not trials:
        warnings.warn(
            f"the engine was not checked, since the model itself fails on the examples: {failure}",
            stacklevel=2,
        )
    return bool(trials)
