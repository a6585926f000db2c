"""`TRTModule.refit`: converts a model as the module's own was, but takes the engines that exist."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import torch

from . import __version__, pipeline
from .build.engines import OtherStructure
from .eager.reachable import Reach
from .errors import ConversionError
from .frontends import examples, models
from .options import Options
from .runtime import numbers, stored_steps
from .runtime.converted import Converted
from .runtime.interface import Interface, Port
from .runtime.tree import Engines, Node, Steps, Switch
from .shapes import inputs
from .trace.model import Examples


def recipe(options: Options, given: Examples) -> dict[str, Any]:
    """What a refittable module stores of its conversion."""
    return {
        "options": options.to_json(),
        "call": given.interface.to_json(),
        "shapes": [list(tensor.shape) for tensor in given.tensors],
        "release": __version__,
    }


def _made_up(port: Port, shape: Any, device: torch.device) -> torch.Tensor:
    """Integers are 1, which suits a mask and most indices."""
    if not (port.dtype.is_floating_point or port.dtype.is_complex):
        return torch.ones(shape, dtype=port.dtype, device=device)
    generator = torch.Generator().manual_seed(0)
    return torch.rand(shape, generator=generator, dtype=port.dtype, device="cpu").to(device)


def _examples(stored: dict[str, Any], model: Callable[..., Any], given: Any) -> Examples:
    """At the shapes of the first conversion, so that the same path is traced first."""
    call, shapes = Interface.from_json(stored["call"]), tuple(map(tuple, stored["shapes"]))
    if given is None:
        held = (each.owner for each in Reach(model).found if torch.is_tensor(each.owner))
        device = next((x.device for x in held if x.is_cuda), torch.device("cpu"))
        rows = zip(call.inputs, shapes)
        tensors = [_made_up(port, shape, device) for port, shape in rows if not port.is_number]
        tensors += [numbers.held(call.arguments.plain[at]) for at in call.arguments.numbers]
    else:
        own = examples.read(model, given, Options(fallback=True))
        call.check(tensors := list(call.tensors(*own.bind(own.tensors))))
        tensors = inputs.realistic(tensors, shapes)
    found = Examples(tensors, call.inputs, call.arguments, call.keywords, call.positional or 0)
    return replace(found, parameters=call.parameters, defaults=call.defaults)


def _outline(root: Node) -> str:
    """All of a module that a refit must leave as it is. Messages have lines, which may move."""
    nodes = list(root.walk())
    return json.dumps(
        [
            [replace(node.interface, checks=[], unbatched=None).to_json() for node in nodes],
            [engines.structures for engines in root.leaves()],
            [[guard for guard, _ in x.paths] for x in nodes if isinstance(x, Switch)],
            [stored_steps.to_json(x.runner.program) for x in nodes if isinstance(x, Steps)],
        ]
    )


def refitted(old: Converted, model: Callable[..., Any], given: Any) -> Converted:
    if (stored := old.recipe) is None:
        raise RuntimeError("only a module that was converted with refittable=True can be refitted")
    if not callable(model):
        raise TypeError(f"model must be a torch.nn.Module or a function, not {model!r}")
    model, given, program = examples.opened(model, given)
    leaves = (node for node in old.root.stored() if isinstance(node, Engines))
    plans = {name: plan for x in leaves for name, plan in zip(x.structures, x.plans)}
    # Another release makes other networks of the same model, so its engines are built anew.
    reuses = stored["release"] == __version__
    options, tried = Options(**stored["options"]), _examples(stored, model, given)
    asked = old.root.interface
    tried = replace(tried, identical=asked.identical, reads_attributes=asked.reads_attributes)
    if program:
        program.take_inputs(tried.nesting.join(tried.tensors), tried.tensors)
    try:
        with models.opened(model, tried, program, options) as opened:
            made = pipeline.convert(opened, options, *((plans, old.choices) if reuses else ()))
        if reuses and _outline(made.root) != _outline(old.root):
            raise OtherStructure(
                "its results, its paths or its ops in PyTorch are not the module's"
            )
    except OtherStructure as error:
        raise ConversionError(
            f"cannot refit, since the model has another structure: {error}. Ops, shapes, dtypes, "
            "numbers, integer tensors and TF32 settings must be the same; convert the model instead"
        ) from None
    return replace(made, recipe=stored | {"release": __version__})
