"""The backend: finds or builds the module that serves each call of one of Dynamo's graphs."""

from __future__ import annotations

import functools
import logging
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch.fx import GraphModule

from ...eager.model import Eager
from ...errors import ConversionError, FailedCheck, first_line
from ...ir.values import is_strided
from ...options import Options, given_to
from ...target_settings import settings_for
from ...torch_private import pytree
from ...torch_private.dynamo import dynamo_paused, is_of_module, is_python_float
from ...torch_private.tensors import storage_id
from ...trace.state_slots import writes_of
from ..context import ONE_AT_A_TIME
from .plain_graph import for_export, gradients_after, pinned_as_inputs
from .results import Results, traced
from .tracing import register_shapes
from .variants import Arguments, Variant, variant_for
from .weights import Frozen

LOG = logging.getLogger("trtrules")
ENGINES_DEVICE = "cuda"
MOST_BUILDS = 32  # for one graph
_MOST_REMEMBERED_CALLS = 1024
# A compiled function always writes to its inputs, and always sees new weights. Dynamo itself
# makes the model's changes in Python, so none is skipped.
_IMPLIED = {"stateful": True, "refittable": False, "harmless": None}

register_shapes()


def _options(given: dict[str, Any]) -> Options:
    given = {"fallback": True, "keep_network": ENGINES_DEVICE != "cuda"} | given | _IMPLIED
    options = given_to("backend", given | ({"single_engine": False} if given["fallback"] else {}))
    settings_for(options)  # it refuses unknown rewrites now, and not at the first call
    return options


def _needs_gradients(graph: torch.fx.Graph) -> bool:
    """A mere view of a parameter needs none where gradients are off."""
    given = [x for x in map(traced, graph.find_nodes(op="placeholder")) if torch.is_tensor(x)]
    made = pytree.tree_leaves([traced(node) for node in graph.nodes if node.op != "placeholder"])
    needing = [x for x in made if torch.is_tensor(x) and x.requires_grad]
    memory = {storage_id(x) for x in given if x.layout == torch.strided}
    return any(
        x.grad_fn or x.layout != torch.strided or storage_id(x) not in memory for x in needing
    )


class Compiled:
    def __init__(self, module: GraphModule, options: Options) -> None:
        self._module, self._options = module, options
        self._results = Results(module.graph)
        self._exported = for_export(module, self._results.computed)
        placeholders = list(enumerate(module.graph.find_nodes(op="placeholder")))
        self._fakes = {at: traced(node) for at, node in placeholders if node.users}
        self._floats = [at for at, node in placeholders if node.users and is_python_float(node)]
        self._weights = [
            at
            for at, node in placeholders
            if is_strided(fake := self._fakes.get(at))
            and (is_of_module(node) or isinstance(fake, torch.nn.Parameter))
            and at not in self._floats
        ]
        self._varying = [at for at, node in placeholders if _has_symbols(traced(node))]
        self._gradients_after = gradients_after(module.graph)
        self._frozen: Frozen | None = None
        self._written: list[int] = []
        self._variants: list[tuple[Any, Variant]] = []  # each after the contents that it froze
        self._builds = 0
        self._calls: dict[Any, tuple[Variant, list[Any]] | None] = {}
        self._said: set[str] = set()

    def _say(self, line: str) -> None:
        if line not in self._said:
            self._said.add(line)
            LOG.warning("trtrules: %s", line)

    def _in_pytorch(self, cause: Exception) -> None:
        if not self._options.fallback:
            raise cause
        self._say(f"a graph runs in PyTorch, since {first_line(cause)}")

    def _prepare(self, args: Sequence[Any]) -> Frozen:
        """Finds what the graph writes to. Such a weight is never frozen."""

        def run(held: Sequence[Any]) -> Any:
            return self._exported(*held)

        memory = writes_of(Eager(functools.partial(run, args), lambda _: ((), {}), []), [[]]).memory
        dense = (at for at, x in self._fakes.items() if is_strided(x))
        self._written = [at for at in dense if storage_id(args[at]) in memory]
        weights = self._weights if self._options.freezing else []
        return Frozen((at for at in weights if at not in self._written), self._floats)

    def _build(self, frozen: Frozen, args: Sequence[Any]) -> Variant:
        devices = [args[at].device for at, fake in self._fakes.items() if torch.is_tensor(fake)]
        home = next(device for device in devices if device.type == ENGINES_DEVICE)
        if self._builds >= MOST_BUILDS:
            raise ConversionError(f"it has been built {MOST_BUILDS} times, for shapes or weights")
        if any(args[position].device != home for position in self._written):
            raise ConversionError(f"it writes to a tensor that is not on {home}")
        self._builds += 1
        before = [*frozen.weights, *frozen.floats]
        frozen.thaw(args)
        if before != [*frozen.weights, *frozen.floats]:
            self._variants, self._calls = [], {}
        arguments = Arguments(self._fakes, frozen, args, home)
        pinned = arguments.pinned(self._weights, args)
        variant = variant_for(self._exported, arguments, args, self._options, pinned)
        contents = frozen.contents(args)
        kept = [
            pair for pair in self._variants if pair[0] != contents or not variant.covers(pair[1])
        ]
        self._variants, self._calls = [(contents, variant), *kept], {}
        if left := dict.fromkeys(op.partition("\n")[0] for op in variant.module.left_to_pytorch):
            self._say(f"left to PyTorch: {' | '.join(left)}")
        return variant

    def _key(self, frozen: Frozen, args: Sequence[Any]) -> Any:
        sizes = [getattr(args[position], "shape", args[position]) for position in self._varying]
        return frozen.contents(args), *sizes

    def _find(self, frozen: Frozen, args: Sequence[Any]) -> tuple[Variant, list[Any]] | None:
        contents = frozen.contents(args)
        holding = (each for known, each in self._variants if known == contents and each.holds(args))
        try:
            plan = self._results.plan(args)
            return next(holding, None) or self._build(frozen, args), plan
        except ConversionError as error:
            self._in_pytorch(error)
            return None

    def __call__(self, *args: Any) -> Any:
        if (frozen := self._frozen) is None:
            with ONE_AT_A_TIME, dynamo_paused():
                frozen = self._frozen = self._prepare(args)
        if not self._results.computed and not self._written:  # it has only views and sizes
            return self._module(*args)
        if (found := self._calls.get(self._key(frozen, args), ())) == ():
            with ONE_AT_A_TIME, dynamo_paused():
                found = self._find(frozen, args)
                if len(self._calls) >= _MOST_REMEMBERED_CALLS:
                    self._calls = {}
                self._calls[self._key(frozen, args)] = found
        if not found:
            return self._module(*args)
        try:
            computed = found[0](args)
        except FailedCheck:  # PyTorch would raise too, and on CUDA lose the card
            raise
        except ValueError as error:  # the module refuses the call, and has changed nothing
            self._in_pytorch(error)
            return self._module(*args)
        if self._written:  # so that a graph which froze them sees an engine's own writes
            torch.autograd.graph.increment_version([args[at] for at in self._written])
        if self._gradients_after is not None:
            torch.set_grad_enabled(self._gradients_after)
        return self._results.joined(found[1], args, computed)


def _has_symbols(fake: Any) -> bool:
    if isinstance(fake, torch.Tensor):
        return any(isinstance(size, torch.SymInt) for size in fake.shape)
    return isinstance(fake, torch.SymInt | torch.SymFloat | torch.SymBool)


def backend(
    module: GraphModule, inputs: Sequence[Any], options: Any = None, mode: str | None = None
) -> Callable[..., Any]:
    """Engines are built at the first call, which has real values. `mode` is for other backends."""
    chosen = _options(options or {})
    module, pinned = pinned_as_inputs(module)
    run = _runner(module, chosen)
    return (lambda *args: run(*args, *pinned)) if pinned else run


def _runner(module: GraphModule, options: Options) -> Callable[..., Any]:
    tensors = [traced(node) for node in module.graph.nodes if torch.is_tensor(traced(node))]
    given = (traced(node) for node in module.graph.find_nodes(op="placeholder") if node.users)
    if _needs_gradients(module.graph):
        cause = "it needs gradients; call the model within torch.no_grad()"
    elif not any(torch.is_tensor(x) and x.device.type == ENGINES_DEVICE for x in given):
        cause = "none of its inputs is on a GPU"
    else:
        return Compiled(module, options)
    if tensors:
        LOG.warning("trtrules: a graph runs in PyTorch, since %s", cause)
    return module
