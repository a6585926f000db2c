"""Finds the Python numbers among the examples that vary between calls, and makes inputs of them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sized
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..errors import ConversionError
from ..options import Options, did_you_mean
from ..plan.quantization import samples
from ..runtime import numbers, objects
from ..runtime.effects import nodes
from ..runtime.interface import Port
from ..runtime.numbers import DTYPES, MOST_INT
from ..shapes import dims
from ..trace.model import Examples


def _named(varying: list[str], names: dict[int, list[str]], values: dict[int, Any]) -> set[int]:
    """A container's name stands for its ints and floats. `names` has each number's spellings."""
    found = set[int]()
    for wanted in varying:
        own = {at for at, spellings in names.items() if wanted in spellings}
        within = (at for at in names if any(x.startswith(f"{wanted}.") for x in names[at]))
        if not (own := own | {at for at in within if type(values[at]) is not bool}):
            known = [spellings[0] for spellings in names.values()]
            raise ValueError(
                f"varying has '{wanted}', and the Python numbers among the examples are "
                f"{known}{did_you_mean(wanted, known)}"
            )
        found |= own
    return found


def _differing(dataset: Any, given: Examples, values: dict[int, Any]) -> Iterator[int]:
    """The numbers in which a sample differs. Data that can be read only once is left alone."""
    if not (values and isinstance(dataset, Sized)):
        return
    call = given.interface
    for sample in samples.items(dataset):
        with suppress(TypeError, ValueError, KeyError):  # calibration says what is wrong with it
            leaves = given.nesting.leaves(call.in_order(*samples.as_call(sample, call)))
            yield from (at for at, own in values.items() if repr(leaves[at]) != repr(own))


def _port(name: str, example: Any, stated: dims.Stated | None) -> Port:
    port = Port(name, DTYPES[type(example)], is_number=True)
    if type(example) is not int:
        return port
    low = -MOST_INT if not stated or stated.low is None else max(stated.low, -MOST_INT)
    high = MOST_INT if not stated or stated.high is None else min(stated.high, MOST_INT)
    if not low <= example <= high:
        raise ValueError(f"{name} is {example} in the examples, and must be from {low} to {high}")
    return replace(port, limits=(low, high))


def with_varying(
    given: Examples, options: Options, is_program: bool, differing: Iterable[int] = ()
) -> Examples:
    """Adds a 0-dim tensor for each such number, after the examples' own tensors.

    `differing` has the positions of leaves that are known to vary.
    """
    nesting = given.nesting
    values = {at: leaf for at, leaf in nesting.plain.items() if type(leaf) in DTYPES}
    if not (values or options.varying):
        return given
    # The arguments, with each leaf's position in its place.
    places = objects.contents(nesting.spec.unflatten(range(nesting.spec.num_leaves)))
    names = {
        at: [".".join(map(str, (x, *rest))) for x in (*given.keywords[first : first + 1], first)]
        for (first, *rest), at in nodes(places)
        if type(at) is int and at in values
    }
    shapes = options.dynamic_shapes
    if isinstance(shapes, Mapping):
        places = dict(zip([*given.keywords, *range(len(given.keywords), len(places))], places))
    entries = {at: x for x, at in dims.entries(shapes, places) if at in values}
    stated = {at: x for at in entries if (x := dims.of_int(entries[at], values[at]))}
    found = _named(options.varying, names, values) | stated.keys() | {*differing}
    if found and is_program:
        raise ConversionError(
            f"{names[min(found)][0]} cannot vary in an ExportedProgram, whose trace may rest on "
            "its value; convert the model itself"
        )
    found |= {*(() if is_program else _differing(options.int8_calib_dataset, given, values))}
    order = sorted(found)
    ports = [_port(names[at][0], values[at], stated.get(at)) for at in order]
    count = len(given.tensors)
    return replace(
        given,
        tensors=[*given.tensors, *(numbers.held(values[at]) for at in order)],
        ports=[*given.ports, *ports],
        nesting=replace(nesting, numbers=tuple(order)),
        identical=given.identical and [*given.identical, *range(count, count + len(order))],
    )
