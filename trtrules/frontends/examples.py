"""Reads the example inputs and the shape ranges that the user gave."""

from __future__ import annotations

import inspect
import itertools
import operator
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import torch

from ..eager.identity import tests_identity
from ..eager.reachable import Reach
from ..errors import FALLBACK, ConversionError, Refusal
from ..generated.tables import CARRIED
from ..ir.values import check_tensor
from ..runtime import objects
from ..runtime.effects import is_container, nodes
from ..runtime.interface import Interface, Port
from ..runtime.nesting import Nesting
from ..runtime.tensors import first_places, why_not_plain
from ..shapes import dims
from ..tensor_types import real_form
from ..versions import warn_if_untested
from .exported import Exported


@dataclass
class Examples:
    tensors: list[torch.Tensor]
    ports: list[Port]
    nesting: Nesting  # of the list of arguments
    keywords: list[str]  # the arguments' names, as far as they have any
    positional: int  # how many of them may be given by position
    # How many of the last tensors are state. The model then takes all tensors as a first argument.
    state: int | None = None
    identical: list[int] | None = None  # these two are as in Interface
    reads_attributes: bool = False

    @property
    def interface(self) -> Interface:
        """It takes and checks a call's arguments, and has no results."""
        nesting = self.nesting
        return Interface(self.ports, [], nesting, nesting, self.keywords, self.positional)

    def bind(self, tensors: Sequence[Any]) -> tuple[list[Any], dict[str, Any]]:
        places = self.identical or range(self.nesting.count)
        arguments = self.nesting.join([tensors[position] for position in places])
        named = zip(self.keywords[self.positional :], arguments[self.positional :])
        first = [] if self.state is None else [list(tensors)]
        return [*first, *arguments[: self.positional]], dict(named)


def parameter_names(module: Callable[..., Any]) -> list[str]:
    function = module.forward if isinstance(module, torch.nn.Module) else module
    own = inspect.unwrap(function)  # vmap may wrap a builtin, which has no signature
    if not (inspect.isfunction(own) or inspect.ismethod(own)):
        return []
    parameters = inspect.signature(function).parameters.values()
    return [p.name for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]


def count_of(option: str, given: Any, least: int = 0) -> int | None:
    """An option that is None or an integer."""
    if given is None:
        return None
    try:
        count = operator.index(given)
    except TypeError:
        raise TypeError(f"{option} must be an int, not {given!r}") from None
    if not least <= count < 2**63:
        raise ValueError(f"{option} must be from {least} up to 2**63, not {count}")
    return count


def level_of(given: Any) -> int | None:
    """TensorRT's `optimization_level`."""
    level = count_of("optimization_level", given)
    if level is not None and level > 5:
        raise ValueError(f"optimization_level must be from 0 to 5, not {level}")
    return level


def names_of(option: str, given: Any) -> list[str]:
    if given is None:
        return []
    names: list[Any] = (
        list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [0]
    )
    if not all(isinstance(name, str) and name for name in names):
        raise TypeError(f"{option} must be a list of names, not {given!r}")
    return names


def _shapes(option: str, given: Any, argument: Any) -> list[Any]:
    """One shape for each tensor, or None where none is given."""
    if isinstance(argument, torch.Tensor):
        if given is None:
            return [None]
        try:
            shape = tuple(map(operator.index, given))
        except TypeError:
            raise ValueError(f"{option} has {given!r} where a shape is needed") from None
        if len(shape) != argument.ndim or not all(0 <= size < 2**63 for size in shape):
            raise ValueError(f"{option} has {shape} for a tensor of shape {tuple(argument.shape)}")
        return [shape]
    if isinstance(argument, Mapping) and isinstance(given, Mapping | None):
        if unknown := set(given or ()) - set(argument):
            raise ValueError(f"{option} has the key {unknown.pop()!r}, which the inputs lack")
        pairs = [((given or {}).get(key), item) for key, item in argument.items()]
    elif isinstance(argument, list | tuple) and isinstance(given, list | tuple | None):
        if given is not None and len(given) != len(argument):
            raise ValueError(f"{option} has {len(given)} items for {len(argument)} inputs")
        pairs = list(zip(given or itertools.repeat(None), argument))
    elif given is None:
        return [None] * Nesting.of(argument, (torch.Tensor,), "input")[1].count
    elif isinstance(given, list | tuple) and len(given) == len(dims.children_of(argument)) > 0:
        pairs = list(zip(given, dims.children_of(argument)))
    else:
        raise ValueError(f"{option} must be nested as the inputs are, but has {given!r}")
    return [shape for pair in pairs for shape in _shapes(option, *pair)]


def why_unfit(tensor: torch.Tensor, truncates: bool) -> str | None:
    """What keeps a dense tensor from being an engine's input, if anything does."""
    dtype, pair = real_form(tensor.dtype)
    try:
        check_tensor(
            dtype if truncates or tensor.dtype in CARRIED else tensor.dtype, tensor.ndim + len(pair)
        )
    except Refusal as refusal:
        return str(refusal)
    return None


def _port(name: str, tensor: torch.Tensor, low: Any, opt: Any, high: Any) -> Port:
    for what, shape in (("the example's shape", tuple(tensor.shape)), ("opt_shapes", opt)):
        if not all(a <= n <= b for a, n, b in zip(low, shape, high)):
            raise ValueError(
                f"{name}: {what} {shape} is not between min_shapes {low} and max_shapes {high}"
            )
    return Port(name, tensor.dtype, low, opt, high)


def _stated(dynamic_shapes: Any, inputs: Any, keywords: list[str]) -> list[Any]:
    """As in torch.export, a dict names the model's parameters, and a list has an item for each."""
    if isinstance(dynamic_shapes, Mapping) and not isinstance(inputs, Mapping):
        inputs = dict(zip([*keywords, *range(len(keywords), len(inputs))], inputs))
    return dims.stated_axes(dynamic_shapes, inputs)


def _batched(axes: dims.Axes, low: Any, high: Any, most: int) -> tuple[dims.Axes, Any, Any]:
    """With a first axis from 1 to `max_batch_size`."""
    if high and high[0] != most:
        warnings.warn(
            f"max_batch_size={most} overrides the first axis of max_shapes {high}; "
            "give only one of them",
            stacklevel=4,
        )
    first = dims.Stated(1, most, axes[0].dim if axes[0] else None)
    return [first, *axes[1:]], low and (1, *low[1:]), high and (most, *high[1:])


def _reordered(names: list[str], inputs: Mapping[str, Any], keywords: list[str]) -> list[str]:
    """The names follow the user's dict, and an engine's inputs follow the model's parameters."""
    rest, own = iter(names), {}
    for key, argument in inputs.items():
        own[key] = [next(rest) for _ in Nesting.of(argument, (torch.Tensor,), "input")[0]]
    return [name for key in keywords for name in own[key]]


def _check_attributes(arguments: list[Any], rebuilt: list[Any]) -> None:
    """The model is traced on objects that are made anew from their tensors."""
    for (_, item), (_, other) in zip(nodes(arguments), nodes(rebuilt)):
        is_registered = is_container(item) and objects.content_of(item) is item
        if is_registered and (name := objects.lost_attribute(item, other)):
            raise ConversionError(
                f"a {type(item).__name__} that is made anew from its tensors lacks the attribute "
                f"'{name}'; make that a field, or an argument of its own"
            )


def opened(model: Any, inputs: Any) -> tuple[Callable[..., Any], Any, Exported | None]:
    """What is called for a model, and its inputs, which an ExportedProgram may hold."""
    if not isinstance(model, torch.export.ExportedProgram):
        return model, inputs, None
    module = (program := Exported(model)).module
    return module, program.inputs(parameter_names(module)) if inputs is None else inputs, program


def read(
    module: Callable[..., Any],
    inputs: Any,
    min_shapes: Any = None,
    opt_shapes: Any = None,
    max_shapes: Any = None,
    max_batch_size: int | None = None,
    input_names: Sequence[str] | None = None,
    dynamic_shapes: Any = None,
    truncate_double: bool = False,
    fallback: bool = False,
    program: Exported | None = None,
) -> Examples:
    warn_if_untested()
    if not callable(module):
        raise TypeError(f"module must be a torch.nn.Module or a function, not {module!r}")
    names = parameter_names(module)
    if isinstance(inputs, Mapping):
        leading, as_given = list(itertools.takewhile(inputs.__contains__, names)), inputs
        inputs = {key: inputs[key] for key in (*leading, *inputs)}
        keywords, positional, arguments = list(inputs), len(leading), list(inputs.values())
    elif isinstance(inputs, list | tuple):
        keywords, positional, arguments = names[: len(inputs)], len(inputs), list(inputs)
    else:
        raise TypeError(
            "inputs must be a list of the model's arguments or a dict of its keyword arguments, "
            f"not {type(inputs).__name__}"
        )
    tensors, nesting = Nesting.of(arguments, (torch.Tensor,), "input")
    inputs = objects.contents(inputs)
    options = {"min_shapes": min_shapes, "opt_shapes": opt_shapes, "max_shapes": max_shapes}
    lows, opts, highs = (_shapes(option, given, inputs) for option, given in options.items())
    most = count_of("max_batch_size", max_batch_size, least=1)
    port_names = names_of("input_names", input_names) or [f"input_{n}" for n in range(len(tensors))]
    if len(port_names) != len(tensors):
        raise ValueError(f"input_names has {len(port_names)} names for {len(tensors)} tensors")
    if input_names and isinstance(inputs, Mapping):
        port_names = _reordered(port_names, as_given, keywords)
    stated = _stated(dynamic_shapes, inputs, keywords)
    if program:
        program.take_inputs(arguments, tensors)
        stated = program.axes if dynamic_shapes is None else stated
    _check_attributes(arguments, nesting.join(tensors))
    code = Reach(module)
    reads_attributes = code.mentions("getattr", "hasattr", "vars", "__dict__", "AttributeError")
    identical = first_places(tensors) if len(tensors) > 1 and tests_identity(code) else None
    ports: list[Port] = []
    for name, tensor, low, opt, high, axes in zip(port_names, tensors, lows, opts, highs, stated):
        if tensor.layout != torch.strided or tensor.is_nested:
            raise ConversionError(f"cannot take {name}: TensorRT has dense tensors only")
        if cause := why_not_plain(tensor, reads_attributes):
            raise ConversionError(f"{name} {cause}")
        if most and axes:
            axes, low, high = _batched(axes, low, high, most)
        low, high = dims.ranges(name, axes, tensor.shape, low, high)
        if not fallback and (cause := why_unfit(tensor, truncate_double)):
            raise ConversionError(f"cannot take {name}: {cause}\n{FALLBACK}")
        port = _port(name, tensor, low, opt or tuple(tensor.shape), high)
        related = tuple(axis and axis.dim for axis in axes)
        ports.append(replace(port, dims=related) if any(related) else port)
    found = Examples(
        tensors, ports, nesting, keywords, positional, None, identical, reads_attributes
    )
    if any(port.dims for port in ports):
        found.interface.check(tensors)
    return found
