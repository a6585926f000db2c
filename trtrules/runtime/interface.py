"""What an engine takes and gives, in PyTorch's terms."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

import torch

from ..errors import BeyondLimit, Check
from ..tensor_types import dtype_name, real_form
from . import domains, gradients, naming, numbers, signature
from .effects import Stores
from .failures import error_for
from .nesting import Nesting, dicts_of
from .tensors import device_of, first_places, why_not_plain

SHAPES = ("min_shape", "opt_shape", "max_shape")
FAILED_CHECK = "failed_check"


@dataclass(frozen=True)
class Port:
    name: str
    dtype: torch.dtype
    min_shape: tuple[int, ...] = ()  # the shapes are an input's
    opt_shape: tuple[int, ...] = ()
    max_shape: tuple[int, ...] = ()
    is_size: bool = False  # an output that is handed back as an int
    by_values: bool = False  # such a size that the shapes alone do not decide
    # For each axis of an output, the output that holds its true size if it is padded.
    counts: tuple[str | None, ...] = ()
    # For each axis of an input that is `scale * dim + offset`, the Dim's name, scale and offset.
    dims: tuple[tuple[str, int, int] | None, ...] = ()
    overwrites: str | None = None  # the input in whose memory the engine computes an output
    voids: bool = False  # of FAILED_CHECK: a failure shows in the results themselves
    is_number: bool = False  # an input that is given as a Python number
    limits: tuple[int, ...] = ()  # the least and the most that such an int can be
    step: int | None = None  # of a computed input: which of the interface's steps gives it
    is_spared: bool = False  # where that step raises it is 0, and the engine has a check

    @property
    def of_engine(self) -> Port:
        """The port as the engine binds it: complex as pairs of floats, float64 as float32."""
        dtype, pair = real_form(self.dtype)
        shapes: Any = {name: (*getattr(self, name), *pair) for name in SHAPES}
        return replace(self, dtype=dtype, counts=(), is_number=False, limits=(), **shapes)

    def bound(self, tensor: torch.Tensor) -> torch.Tensor:
        if self.dtype.is_complex:
            tensor = torch.view_as_real(tensor.resolve_conj())
        return tensor.to(real_form(self.dtype)[0])

    def finished(self, output: Any, named: dict[str, Any]) -> Any:
        if self.is_size:
            return output
        output = output[tuple(slice(name and named[name]) for name in self.counts)].contiguous()
        if self.dtype.is_complex:  # an empty tensor may have any strides, which the view refuses
            output = torch.view_as_complex(
                output if output.numel() else output.new_empty(output.shape)
            )
        return output.to(self.dtype)


@dataclass
class Interface:
    inputs: list[Port]
    outputs: list[Port]  # the results, and then any counts and FAILED_CHECK
    arguments: Nesting  # of the list of arguments
    results: Nesting
    keywords: list[str] = field(default_factory=list)
    positional: int | None = None  # how many arguments may be given by position; None for all
    # Groups of (input, axis) that must have one size.
    equal: list[list[tuple[int, int]]] = field(default_factory=list)
    # The order of the keywords and of each dict's keys, where the model's results depend on it.
    key_orders: list[str | None] | None = None
    # Each input's axes from the outermost in memory, if the model's results depend on strides.
    axis_orders: list[list[int]] | None = None
    # If results depend on autograd: on its "mode", or only on "inputs" that require a gradient.
    sees_autograd: str | None = None
    checks: list[Check] = field(default_factory=list)  # one for each number of FAILED_CHECK
    waits: bool = False  # for the GPU, in a loop or a branch, so that no CUDA graph can hold it
    specializes: bool = True  # TensorRT-RTX may compile kernels for single shapes
    precisions: list[str] = field(default_factory=list)  # those that only some cards have
    # For a module that writes, how many of the last inputs are its state. `results` is then
    # nested as `Effects` are.
    state: int | None = None
    # By their names, the shapes of the engine's outputs, with -1 for a size that varies.
    output_shapes: dict[str, list[int]] = field(default_factory=dict)
    # The positions of inputs that stay where they are from call to call, such as weights.
    in_place_inputs: list[int] = field(default_factory=list)
    # If the model asks whether two tensors are one: for each input, the first that is the same.
    identical: list[int] | None = None
    reads_attributes: bool = False  # the model may ask whether a tensor has some
    guard: domains.Formula = True  # where within the inputs' ranges the model has a result
    untested: domains.Formula = True  # the conditions on shapes that a plain engine cannot test
    steps: list[numbers.Step] = field(default_factory=list)  # Python's, on a call's numbers
    computed: list[Port] = field(default_factory=list)  # the engine's last inputs, from those
    # If the engine packs texts, an input whose first two axes are theirs. The length of its one
    # computed input is then that of the packed text.
    texts: int | None = None
    # Why a server must not join the rows of several calls. None if they are shown to stay apart.
    unbatched: str | None = "it is not known whether its rows depend on each other"
    parameters: list[str] = field(default_factory=list)  # the model's, that have a position
    defaults: signature.Defaults = field(default_factory=dict)

    @property
    def varies(self) -> bool:
        return any(port.min_shape != port.max_shape for port in self.inputs)

    @property
    def given_count(self) -> int:
        """Of the inputs that a caller gives."""
        return self._own_count - (self.state or 0)

    @cached_property
    def _own_count(self) -> int:
        return sum(port.step is None for port in self.inputs)

    @cached_property
    def new_contents(self) -> dict[int, int]:
        """By the position of each input that a stateful module writes to, that of its output."""
        contents = [] if self.state is None else self.results.filled(range(self.results.count))[1]
        return {position: at for position, at in enumerate(contents) if at is not None}

    @cached_property
    def own_results(self) -> Nesting:
        """The nesting of the model's own results."""
        return self.results if self.state is None else self.results.first()

    @cached_property
    def stores(self) -> Stores | None:
        """The writes to containers among the arguments, if the model makes any."""
        effects = () if self.state is None else self.results.template()
        return Stores(self.results) if any(effects[2:]) else None

    @cached_property
    def written(self) -> list[int]:
        """The positions of the caller's tensors that it writes to."""
        return [position for position in self.new_contents if position < self.given_count]

    @property
    def overwritten(self) -> dict[int, int]:
        """By the position of an output that lies in an input's memory, that input's position."""
        names = [port.name for port in self.inputs]
        return {at: names.index(p.overwrites) for at, p in enumerate(self.outputs) if p.overwrites}

    @property
    def pinned(self) -> frozenset[int]:
        """The positions of the inputs that an engine takes where they lie, also in a CUDA graph."""
        staying = [*self.in_place_inputs, *range(self.given_count, self._own_count)]
        as_they_are = (at for at in staying if self.inputs[at].dtype != torch.int16)
        return frozenset([*as_they_are, *self.overwritten.values()])

    @property
    def of_engine(self) -> Interface:
        inputs = [port.of_engine for port in (*self.inputs, *self.computed)]
        return replace(
            self, inputs=inputs, outputs=[p.of_engine for p in self.outputs], computed=[]
        )

    @cached_property
    def is_direct(self) -> bool:
        """Whether the engine takes and gives just what the module does."""
        ports = (*self.inputs, *self.outputs)
        has_extras = self.texts is not None or any(p.counts or p.is_number for p in ports)
        return not has_extras and all(p.of_engine.dtype == p.dtype for p in ports)

    def bound(self, tensors: Sequence[Any]) -> list[torch.Tensor]:
        self.check(tensors)
        device, results = device_of(tensors), self.steps and numbers.results(self.steps, tensors)
        found = [
            numbers.bound(x.item(), real_form(p.dtype)[0], device) if p.is_number else p.bound(x)
            for p, x in zip(self.inputs, tensors)
        ]
        for port in self.computed if self.texts is None else ():
            result = results[port.step]  # type: ignore[index]
            if (error := numbers.error_of(result)) and not port.is_spared:
                raise error
            found.append(numbers.bound(0 if error else result, port.dtype, device))
        return found

    def raise_for(self, failure: int) -> None:
        """Raises PyTorch's error for a value of FAILED_CHECK other than 0."""
        if failure:
            raise error_for(self.checks[failure - 1])

    def finished(self, outputs: Sequence[Any]) -> list[Any]:
        """The results, from the engine's outputs."""
        named = {port.name: output for port, output in zip(self.outputs, outputs)}
        return [p.finished(named[p.name], named) for p in self.outputs[: self.results.count]]

    @cached_property
    def _flat_count(self) -> int | None:
        """The number of arguments, if all are bare tensors that may be given by position."""
        count = self.arguments.spec.num_children
        flat = self.arguments.spec.num_nodes == count + 1 == self.given_count + 1
        flat &= not self.arguments.numbers
        return count if flat and self.positional in (None, count) else None

    def tensors(self, args: Sequence[Any], kwargs: dict[str, Any]) -> Sequence[Any]:
        is_flat = len(args) == self._flat_count and not kwargs
        tensors = args if is_flat else self._unnested(args, kwargs)
        if self.axis_orders:
            self._check_strides(tensors, self.axis_orders)
        if self.sees_autograd:
            gradients.check_unseen(self.sees_autograd, tensors)
        if self.identical:
            self._check_identities(tensors, self.identical)
        if self.reads_attributes:
            for position, tensor in enumerate(tensors):
                if getattr(tensor, "__dict__", None) and (cause := why_not_plain(tensor, True)):
                    raise ValueError(f"{self.label(position)} {cause}")
        return tensors

    @cached_property
    def _examples(self) -> dict[Any, Any]:
        """Each argument by its name or else its position. All but plain values are `...`."""
        spec, plain = self.arguments.spec, self.arguments.plain
        places = spec.unflatten(range(spec.num_leaves))
        names = [*self.keywords, *range(len(self.keywords), len(places))]
        return {n: plain.get(at, ...) if type(at) is int else ... for n, at in zip(names, places)}

    @cached_property
    def _leaf_names(self) -> list[str]:
        return naming.leaf_names(self.arguments, self.keywords)

    @cached_property
    def _tensor_names(self) -> list[str]:
        return naming.tensor_names(self.arguments, self.keywords)

    def in_order(self, args: Sequence[Any], kwargs: dict[str, Any]) -> list[Any]:
        """A call's arguments as one list."""
        parameters = self.parameters or self.keywords[: self.positional]
        return signature.bound(self._examples, parameters, self.defaults, args, kwargs)

    def _check_identities(self, tensors: Sequence[Any], wanted: list[int]) -> None:
        for position, (own, first) in enumerate(zip(first_places(tensors), wanted)):
            if own != first:
                pair = f"{self.label(min(own, first))} and {self.label(position)}"
                raise ValueError(
                    "the model asks whether two tensors are the same object, so "
                    f"{pair} must be {'one tensor' if first < own else 'two tensors'}, as in the "
                    "examples; convert it again with examples like this call"
                )

    def _unnested(self, args: Sequence[Any], kwargs: dict[str, Any]) -> list[Any]:
        arguments = self.in_order(args, kwargs)
        tensors = self.arguments.split(arguments, self._leaf_names)
        if self.key_orders:
            by_name = [name for name in kwargs if name in self.keywords[self.positional or 0 :]]
            for keys, wanted in zip([by_name, *dicts_of(arguments)], self.key_orders):
                if wanted and repr(list(keys)) != wanted:
                    raise ValueError(
                        "the model's results depend on the order of its inputs' keys, and the "
                        f"engine was built for {wanted}, not {list(keys)}"
                    )
        return tensors

    def _check_strides(self, tensors: Sequence[Any], orders: list[list[int]]) -> None:
        self.check(tensors)
        for position, (tensor, order) in enumerate(zip(tensors, orders)):
            if not tensor.permute(order).is_contiguous():
                layout = "contiguous" if order == sorted(order) else f"dense in axis order {order}"
                raise ValueError(
                    "the model's results depend on strides, as when it writes to what reshape() "
                    f"or contiguous() gave, so {self.label(position)} must be {layout}, as the "
                    f"example was traced; it has strides {tensor.stride()}"
                )

    def label(self, position: int) -> str:
        name = self.inputs[position].name
        own = self._tensor_names[position] if position < self.arguments.count else ""
        return f"{name} ('{own}')" if own not in ("", name) else name

    def check(self, tensors: Sequence[Any]) -> None:
        """Raises unless the engine takes these tensors. The executor checks their device."""
        for position, (tensor, port) in enumerate(zip(tensors, self.inputs)):
            label = self.label(position)
            if not isinstance(tensor, torch.Tensor):
                raise TypeError(f"{label} must be a tensor, not {type(tensor).__name__}")
            if cause := why_not_plain(tensor, False):
                raise ValueError(f"{label} {cause}")
            if tensor.dtype != port.dtype or tensor.layout != torch.strided:
                found = tensor.dtype if tensor.dtype != port.dtype else tensor.layout
                raise TypeError(f"{label} must be a dense tensor of {port.dtype}, not {found}")
            shape, low, high = tuple(tensor.shape), port.min_shape, port.max_shape
            if len(shape) != len(low):
                raise ValueError(f"{label} must have rank {len(low)}, but has shape {shape}")
            if not all(a <= n <= b for a, n, b in zip(low, shape, high)):
                wanted = f"between {low} and {high}" if low != high else f"{low}"
                raise ValueError(f"{label} has shape {shape}, but the engine's is {wanted}")
            if port.limits and not port.limits[0] <= (number := int(tensor)) <= port.limits[1]:
                raise BeyondLimit(
                    "{} is {}, and must be from {} to {}".format(label, number, *port.limits)
                )
        for axes in self.equal:
            if len({tensors[position].shape[axis] for position, axis in axes}) > 1:
                sizes = (f"axis {a} of {self.label(p)} is {tensors[p].shape[a]}" for p, a in axes)
                raise ValueError(f"the engine needs these sizes to be equal: {', '.join(sizes)}")
        self._check_dims(tensors)
        if self.guard is not True and not domains.holds(self.guard, [x.shape for x in tensors]):
            shown = ", ".join(str(list(x.shape)) for x in tensors[: self.given_count])
            raise ValueError(f"the model itself fails at the shapes {shown}")

    def _check_dims(self, tensors: Sequence[torch.Tensor]) -> None:
        found: dict[str, tuple[int, str]] = {}
        for position, (tensor, port) in enumerate(zip(tensors, self.inputs)):
            for axis, (size, dim) in enumerate(zip(tensor.shape, port.dims)):
                if dim is None:
                    continue
                name, scale, offset = dim
                said = f"axis {axis} of {self.label(position)} is {size}"
                formula = f"{scale}*" * (scale > 1) + name + f" + {offset}" * bool(offset)
                root, rest = divmod(size - offset, scale)
                wanted, first = found.setdefault(name, (root, said))
                if rest:
                    raise ValueError(f"{said}, but must be {formula} for a whole {name}")
                if root != wanted:
                    raise ValueError(
                        f"{said}, but must be {formula}, and {name} is {wanted} since {first}"
                    )

    def to_json(self) -> dict[str, Any]:
        def stored(port: Port) -> dict[str, Any]:
            return vars(port) | {"dtype": dtype_name(port.dtype)}

        return {each.name: getattr(self, each.name) for each in fields(self)} | {
            "inputs": [stored(port) for port in self.inputs],
            "outputs": [stored(port) for port in self.outputs],
            "computed": [stored(port) for port in self.computed],
            "arguments": self.arguments.to_json(),
            "results": self.results.to_json(),
            "checks": [check.message for check in self.checks],
            "errors": [check.error for check in self.checks],
        }

    @staticmethod
    def from_json(stored: dict[str, Any]) -> Interface:
        """A field that an earlier format lacks gets its default."""

        def port(given: dict[str, Any]) -> Port:
            tuples: Any = {k: tuple(v) for k, v in given.items() if isinstance(v, list)}
            tuples["dims"] = tuple(dim and tuple(dim) for dim in given.get("dims", ()))
            return Port(**given | tuples | {"dtype": getattr(torch, given["dtype"])})

        own = {name: content for name, content in stored.items() if name != "errors"}
        own |= {name: [*map(port, stored[name])] for name in ("inputs", "outputs")}
        own["computed"] = [*map(port, stored.get("computed", ()))]
        own |= {name: Nesting.from_json(stored[name]) for name in ("arguments", "results")}
        own["equal"] = [[*map(tuple, axes)] for axes in stored["equal"]]
        own["checks"] = [*map(Check, stored["checks"], stored["errors"])]
        return Interface(**own)
