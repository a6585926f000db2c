"""Verifies a new engine against eager PyTorch, since TensorRT can miscompile a right network."""

from __future__ import annotations

import itertools
import math
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import torch

from ..eager.chunks import kept
from ..eager.isolation import has_serving_threads
from ..eager.model import KEPT_RUNS, Budget, Eager, NoAnswer, NoMemory
from ..eager.rounding import Precision, Undefined
from ..eager.snapshot import is_equal
from ..eager.tolerance import Leaves, is_repeated, leaves_of, relative_errors
from ..errors import BeyondLimit, EngineFault, UnfitCard, first_line
from ..ir import sizes
from ..ir.builder import Builder
from ..ir.values import Value
from ..ir.walks import ancestry
from ..patches import OWN_THREAD
from ..runtime.executor import SPECIALISED
from ..runtime.interface import Interface, Port
from ..runtime.tree import Engines
from ..shapes import inputs
from ..shapes.inputs import Shapes, Tensors
from ..shapes.ranges import Space

# The largest shapes may take this many times the work of other optional runs.
_LARGEST_SCALE = 16
_HALVINGS = 12
REPEATS = 4  # of each call, since a race may spare the first and some others
_SPECIALISED_SHAPES = 2  # the examples', and the smallest
# An error by norm looks like that of half precision or TF32 between these two.
_LEAST_HALF_ERROR, _MOST_TIMES_COARSE = 1e-4, 4


@dataclass
class Trial:
    """One call, in PyTorch and in the engine."""

    given: Tensors
    shown: str  # its shapes
    expected: Leaves
    actual: list[Leaves] = field(default_factory=list)  # by each way in which the engine can run
    coarse: list[Leaves | None] = field(default_factory=list)
    is_unsteady: bool = False  # one way has given unlike results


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
                atom: shapes[positions[source]][axis]
                if atom.operation == "axis" and source in positions
                else atom.high
                for atom, (source, axis) in axes.items()
            }
            found += [math.prod(int(sizes.evaluate(n, point)) for n in shape_of[key])] * count
        return found

    return at


def _power_of_two(most: int, least: int) -> int:
    """The largest in this range, or else the range's end."""
    power = (1 << most.bit_length()) // 2
    return power if power >= least else most


def _shapes(space: Space, example: Shapes, budget: Budget) -> Iterator[Shapes]:
    """Gives the example's shapes, the smallest, neighbours, the largest affordable, round ones."""
    rows = space.ranges.items()

    def moved(move: Callable[[int, int, int, int], int]) -> Shapes:
        return space.shapes(
            {at: move(example[at[0]][at[1]], space.step_of(at), *ends) for at, ends in rows}
        )

    yield from (example, space.end(0), moved(lambda n, step, low, high: max(low, min(step, high))))
    yield moved(lambda n, step, low, high: n + step if n < high else max(n - step, low))
    # Multiples of the example's sizes keep whatever divisors a model needs.
    factors = [math.inf, *(2**power for power in range(_HALVINGS, 0, -1))]
    larger = (moved(lambda n, step, low, high, f=f: min(max(n, 1) * f, high)) for f in factors)  # type: ignore[misc]
    yield (largest := next(filter(budget.take, filter(space.has, larger)), example))
    # TensorRT pads no axis of such a size, and takes other routes.
    yield space.shapes({at: _power_of_two(largest[at[0]][at[1]], low) for at, (low, _) in rows})


def _elements(shapes: Shapes) -> int:
    return sum(map(math.prod, shapes))


def _shrunk(space: Space, shapes: Shapes, most: int) -> Shapes:
    """Halves the longest axis that can be, until the shapes have no more than `most` elements."""
    sizes = {at: shapes[at[0]][at[1]] for at in space.ranges}
    while _elements(shapes) > most and (
        free := [x for x in sizes if sizes[x] > space.ranges[x][0]]
    ):
        longest = max(free, key=sizes.__getitem__)
        sizes[longest] = max(sizes[longest] // 2, space.ranges[longest][0])
        shapes = space.shapes(sizes)
    return shapes


def inputs_for(
    space: Space, eager: Eager, counts: Callable[[Shapes], list[int]], halvings: int = 0
) -> Iterator[Tensors]:
    """With `halvings`, the largest inputs are smaller by that power of two, or there are none."""
    if not any(tensor.is_meta for tensor in eager.examples):
        budget = Budget(eager, counts, _LARGEST_SCALE)
        found = [*filter(space.has, _shapes(space, inputs.shapes_of(eager.examples), budget))]
        most = max(map(_elements, found), default=0) >> halvings
        for shapes in dict.fromkeys(_shrunk(space, each, most) for each in found):
            if space.has(shapes) and _elements(shapes) <= most:
                yield inputs.realistic(eager.examples, shapes)


def precision_of(*graphs: Builder, is_quantized: bool = False) -> Precision:
    tf32 = is_quantized or any(g.tf32.in_engine or g.tf32.in_eager for g in graphs)
    return Precision(tf32, graphs[0].settings.fp16_mode, graphs[0].settings.truncate_double)


def result_ports(interface: Interface) -> dict[tuple[Any, ...], Port]:
    """Each output that is a result, by its path among the results."""
    ports = {port.name: port for port in interface.outputs[: interface.results.count]}
    found = leaves_of(interface.results.filled([*ports]))
    return {at: ports[leaf] for at, leaf in found.items() if type(leaf) is str and leaf in ports}


def can_run() -> bool:
    return torch.cuda.is_available()


def _current_card() -> torch.device | None:
    """For a worker thread, whose own current card may be another."""
    return torch.device("cuda", torch.cuda.current_device()) if torch.cuda.is_available() else None


def runners(engines: Engines, device: torch.device | None) -> dict[str, Callable[..., list[Any]]]:
    """Loads the engines. Gives a function for each kind of kernel, by the words that name it."""
    twins = engines.loaded([torch.empty(0, device=device)] if device else ()).twins()
    return {words: partial(engines.tried, executor=twin) for words, twin in twins.items()}


def _symptom(actual: Leaves, trial: Trial) -> str:
    if trial.is_unsteady:
        return "race"
    error = max(relative_errors(actual, trial.expected).values(), default=0)
    if math.isinf(error):
        return "overflow"
    coarse = (relative_errors(each, trial.expected).values() for each in trial.coarse if each)
    moved = max(itertools.chain(*coarse), default=0)
    return "rounding" if _LEAST_HALF_ERROR < error <= _MOST_TIMES_COARSE * moved else "wrong"


@dataclass(frozen=True)
class _Judge:
    interface: Interface
    eager: Eager
    precision: Precision

    def _results(self, trial: Trial, run: Callable[[Tensors], list[Any]]) -> list[Leaves]:
        """Gives those of the first call, and of the one that is furthest from it if any differs."""
        first, *others = self._distinct(run(trial.given) for _ in range(REPEATS))
        others.sort(key=lambda x: max(relative_errors(x, first).values(), default=0))
        trial.is_unsteady |= not all(is_repeated(other, first) for other in others)
        return [first, *others[-1:]]

    def _distinct(self, calls: Iterator[list[Any]]) -> Iterator[Leaves]:
        results = map(leaves_of, map(self.interface.results.join, calls))
        yield kept(first := next(results))
        yield from map(kept, itertools.filterfalse(partial(is_equal, first), results))

    def __call__(self, trial: Trial, kernels: str, run: Callable[[Tensors], list[Any]]) -> None:
        """Raises an EngineFault, or adds the engine's results to the trial."""
        given, expected = trial.given, trial.expected
        try:
            results = self._results(trial, run)
        except BeyondLimit:  # the module refuses such a call, which is no wrong result
            return
        except (UnfitCard, torch.OutOfMemoryError):
            raise
        except (RuntimeError, ValueError) as error:
            said = f"the engine{kernels} fails at {trial.shown}: {error}"
            raise EngineFault(said, "failure", given) from None
        for actual in (x for x in results if not any(is_equal(x, each) for each in trial.actual)):
            if found := self.eager.difference(
                actual, given, expected, self.precision, trial.coarse
            ):
                name = getattr(result_ports(self.interface).get(found.path), "name", "result")
                said = f"the engine's {name} is far off{kernels}: it differs from PyTorch at "
                symptom = _symptom(actual, trial)
                if kernels == SPECIALISED and symptom in ("wrong", "overflow"):
                    symptom = "specialised"  # the general kernels have passed
                raise EngineFault(f"{said}{trial.shown} ({found.how})", symptom, given)
        trial.actual += results


def _trials(interface: Interface, eager: Eager, tried: Iterable[Tensors]) -> Iterator[Trial]:
    """The examples come last, for a model that takes none of the varied values."""
    has_answered = False
    for given in itertools.chain(tried, [eager.examples]):
        try:
            if given is not eager.examples or not has_answered:
                shown = inputs.shown(interface.inputs, inputs.shapes_of(given))
                yield Trial(given, shown, eager.answer(given))
                has_answered = True
        except NoMemory:
            raise
        except NoAnswer as error:
            failure = first_line(error)
    if not has_answered:
        warnings.warn(
            f"the engine was not checked, since the model itself fails on the examples: {failure}",
            stacklevel=2,
        )


def check(
    engines: Engines,
    eager: Eager,
    precision: Precision,
    tried: Iterable[Tensors],
    meanwhile: Callable[[], None] = lambda: None,
) -> list[Trial]:
    """Raises an EngineFault, or gives the calls that were compared. With none, it warns.

    `meanwhile` is other work for the time in which TensorRT loads the engines.
    """
    card = next((tensor.device for tensor in eager.examples if tensor.is_cuda), None)
    with ThreadPoolExecutor(1, OWN_THREAD) as pool:  # PyTorch runs while TensorRT compiles kernels
        loading = pool.submit(runners, engines, card or _current_card())
        trials = [*_trials(engines.interface, eager, tried)]
        meanwhile()
        # Most comparisons need these, so they are made in the time that is left.
        for seed, trial in itertools.product(range(KEPT_RUNS), trials):
            with suppress(Undefined):
                if len(trial.coarse) == seed and not loading.done():
                    trial.coarse.append(eager.coarse_answer(trial.given, precision, seed))
    judge = _Judge(engines.interface, eager, precision)
    for trial in trials:
        judge(trial, "", lambda given: loading.result()[""](given))
    if trials:
        *_, (kernels, run) = loading.result().items()
        # Each shape has specialised kernels of its own, which take long to compile.
        for trial in trials[:_SPECIALISED_SHAPES] if kernels else ():
            judge(trial, kernels, run)
        if not has_serving_threads():  # a capture would fail their torch.cuda.synchronize()
            judge(trials[0], " in a CUDA graph", partial(run, as_graph=True))
    if not card:  # the first call chooses the card
        engines.unload()
    return trials
