"""Reads the example inputs and the shape ranges that the user gave."""

from __future__ import annotations

import itertools
import operator
import warnings
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import torch

from ..eager.identity import tests_identity
from ..eager.reachable import Reach
from ..errors import FALLBACK, ConversionError
from ..ir.ports import why_unfit
from ..options import Options
from ..runtime import objects
from ..runtime.effects import is_container, nodes
from ..runtime.interface import Port
from ..runtime.naming import tensor_names
from ..runtime.nesting import Nesting
from ..runtime.signature import Call
from ..runtime.tensors import first_places, why_not_plain
from ..shapes import dims
from ..trace.model import Examples
from ..versions import warn_if_untested
from .exported import Exported
from .parameters import defaults_of, parameter_names


def _flattened(tree: Any) -> tuple[list[torch.Tensor], Nesting]:
    return Nesting.of(tree, (torch.Tensor,), "input")


def _shapes(option: str, given: Any, argument: Any) -> list[Any]:
    """Flattens a shape option to one shape for each tensor, or None where none is given."""
    if given is None:
        return [None] * len(_flattened(argument)[0])
    if isinstance(argument, torch.Tensor):
        try:
            shape = tuple(map(operator.index, given))
        except TypeError:
            raise ValueError(f"{option} has {given!r} where a shape is needed") from None
        if len(shape) != argument.ndim or not all(0 <= size < 2**63 for size in shape):
            raise ValueError(f"{option} has {shape} for a tensor of shape {tuple(argument.shape)}")
        return [shape]
    if isinstance(argument, Mapping) and isinstance(given, Mapping):
        if unknown := set(given) - set(argument):
            raise ValueError(f"{option} has the key {unknown.pop()!r}, which the inputs lack")
        pairs = [(given.get(key), item) for key, item in argument.items()]
    elif isinstance(argument, list | tuple) and isinstance(given, list | tuple):
        if len(given) != len(argument):
            raise ValueError(f"{option} has {len(given)} items for {len(argument)} inputs")
        pairs = list(zip(given, argument))
    elif isinstance(given, list | tuple) and len(given) == len(dims.children_of(argument)) > 0:
        pairs = list(zip(given, dims.children_of(argument)))
    else:
        raise ValueError(f"{option} must be nested as the inputs are, but has {given!r}")
    return [shape for pair in pairs for shape in _shapes(option, *pair)]


def _port(name: str, tensor: torch.Tensor, low: Any, opt: Any, high: Any) -> Port:
    for what, shape in (("the example's shape", tuple(tensor.shape)), ("opt_shapes", opt)):
        if not all(a <= n <= b for a, n, b in zip(low, shape, high)):
            raise ValueError(
                f"{name}: {what} {shape} is not between min_shapes {low} and max_shapes {high}"
            )
    return Port(name, tensor.dtype, low, opt, high)


def _stated(dynamic_shapes: Any, inputs: Any, keywords: list[str]) -> list[Any]:
    """Reads `dynamic_shapes`: a dict by parameter names, or a list with an item for each input."""
    if isinstance(dynamic_shapes, Mapping) and not isinstance(inputs, Mapping):
        inputs = dict(zip([*keywords, *range(len(keywords), len(inputs))], inputs))
    return dims.stated_axes(dynamic_shapes, inputs)


def _batched(axes: dims.Axes, low: Any, high: Any, most: int) -> tuple[dims.Axes, Any, Any]:
    """Applies `max_batch_size` to one input's axes and shapes."""
    if high and high[0] != most:
        warnings.warn(
            f"max_batch_size={most} overrides the first axis of max_shapes {high}; "
            "give only one of them",
            stacklevel=4,
        )
    first = dims.Stated(1, most, axes[0].dim if axes[0] else None)
    return [first, *axes[1:]], low and (1, *low[1:]), high and (most, *high[1:])


def _reordered(names: list[str], inputs: Mapping[str, Any], keywords: list[str]) -> list[str]:
    """Reorders `input_names` from the order of the user's dict to that of the parameters."""
    rest, own = iter(names), {}
    for key, argument in inputs.items():
        own[key] = [next(rest) for _ in _flattened(argument)[0]]
    return [name for key in keywords for name in own[key]]


def _check_attributes(arguments: list[Any], rebuilt: list[Any]) -> None:
    """Refuses an argument that loses an attribute when it is rebuilt from its tensors to trace."""
    for (_, item), (_, other) in zip(nodes(arguments), nodes(rebuilt)):
        is_registered = is_container(item) and objects.content_of(item) is item
        if is_registered and (name := objects.lost_attribute(item, other)):
            raise ConversionError(
                f"a {type(item).__name__} that is made anew from its tensors lacks the attribute "
                f"'{name}'; make that a field, or an argument of its own"
            )


def opened(model: Any, inputs: Any) -> tuple[Callable[..., Any], Any, Exported | None]:
    """Gives the callable, its inputs, and the program if the model is an ExportedProgram."""
    if not isinstance(model, torch.export.ExportedProgram):
        return model, inputs, None
    module = (program := Exported(model)).module
    return module, program.inputs(parameter_names(module)) if inputs is None else inputs, program


def read(
    module: Callable[..., Any], inputs: Any, options: Options, program: Exported | None = None
) -> Examples:
    """Checks and flattens the example inputs, and gives each tensor its name and shape range."""
    warn_if_untested()
    if not callable(module):
        raise TypeError(f"module must be a torch.nn.Module or a function, not {module!r}")
    names = parameter_names(module)
    if type(inputs) is Call:
        names += map(str, range(len(names), len(inputs.args)))
        inputs = dict(**dict(zip(names, inputs.args)), **inputs.kwargs)
    if isinstance(inputs, Mapping):
        leading, as_given = list(itertools.takewhile(inputs.__contains__, names)), inputs
        inputs = {key: inputs[key] for key in (*leading, *inputs)}
        keywords, positional, arguments = list(inputs), len(leading), list(inputs.values())
    elif isinstance(inputs, list | tuple):
        keywords, positional, arguments = names[: len(inputs)], len(inputs), list(inputs)
    else:
        raise TypeError(
            "inputs must be a list of the model's arguments or a dict of its keyword arguments, "
            f"or a trtrules.Call, not {type(inputs).__name__}"
        )
    tensors, nesting = _flattened(arguments)
    inputs = objects.contents(inputs)
    ends = "min_shapes", "opt_shapes", "max_shapes"
    lows, opts, highs = (_shapes(end, getattr(options, end), inputs) for end in ends)
    most, dynamic_shapes = options.max_batch_size, options.dynamic_shapes
    own = tensor_names(nesting, keywords) if options.own_names else [""] * len(tensors)
    port_names = options.input_names or [x or f"input_{n}" for n, x in enumerate(own)]
    if len(port_names) != len(tensors):
        raise ValueError(f"input_names has {len(port_names)} names for {len(tensors)} tensors")
    if options.input_names and isinstance(inputs, Mapping):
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
        if not options.fallback and (cause := why_unfit(tensor, options.truncate_double)):
            raise ConversionError(f"cannot take {name}: {cause}\n{FALLBACK}")
        port = _port(name, tensor, low, opt or tuple(tensor.shape), high)
        related = tuple(axis and axis.dim for axis in axes)
        ports.append(replace(port, dims=related) if any(related) else port)
    found = Examples(
        tensors, ports, nesting, keywords, positional, None, identical, reads_attributes
    )
    found = replace(found, parameters=names, defaults=defaults_of(module))
    if any(port.dims for port in ports):
        found.interface.check(tensors)
    return found
