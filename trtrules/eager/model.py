"""Runs the user's model in eager PyTorch, and leaves it as it was."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cache, cached_property
from typing import Any

import torch

from ..errors import ConversionError
from ..ir.values import is_strided
from ..runtime.plain_control import plain_control_flow
from ..runtime.tensors import own_attribute
from ..shapes.inputs import Shapes, Tensors, shapes_of
from ..torch_private import pytree
from ..torch_private.modes import Mode
from ..torch_private.operators import named_arguments, schema_of
from ..torch_private.tensors import storage_id
from ..traits import formula_for, has_trait
from . import chunks, harmless
from .device_asserts import check_operands
from .fused_layers import fast_path_as_usual, fast_path_in_parts
from .masked_rows import attention_as_defined
from .random_draws import Draws, is_draw, refuse_seed, seeds_refused
from .rounding import Precision, Undefined, coarsely
from .snapshot import Change, Snapshot
from .tolerance import Difference, Leaves, difference, leaves_of

Bind = Callable[[Sequence[Any]], tuple[Any, dict[str, Any]]]
KEPT_RUNS = 4  # of the coarse ones, for each call


class NoAnswer(Exception):
    """The model itself raises for these inputs, so there is no reference result."""


class NoMemory(NoAnswer, torch.OutOfMemoryError):
    """A run does not fit on the card. An optional one is skipped, and a check is made smaller."""


@contextmanager
def unless_it_fails() -> Iterator[None]:
    """Skips the rest of a check where the model has no answer, but not for lack of memory."""
    try:
        yield
    except NoMemory:
        raise
    except NoAnswer:
        pass


def written(op: Any, args: Sequence[Any], kwargs: Any, kind: type = torch.Tensor) -> list[Any]:
    """The operands that a call writes to, whether or not the op's schema says so."""
    schema, undeclared = schema_of(op), formula_for(str(op.overloadpacket), "undeclared_writes")
    if not (schema.is_mutable or undeclared):
        return []
    given = named_arguments(op, args, kwargs)
    found = [given[a.name] for a in schema.arguments if a.is_write]
    found += undeclared(**given) if undeclared else []
    return [x for x in pytree.tree_leaves(found) if isinstance(x, kind)]


def defined(op: Any, result: Any) -> Any:
    """Zeroes a result that is uninitialized memory, so that two runs agree."""
    return result.zero_() if has_trait(str(op.overloadpacket), "leaves_unwritten") else result


def _is_slow(op: Any, args: Sequence[Any]) -> bool:
    if not has_trait(str(op), "slow_in_float16_on_cpu"):
        return False
    return all(x.is_cpu and x.dtype == torch.float16 for x in args if torch.is_tensor(x))


class Guard(Mode):
    """Keeps a run from doing lasting harm to weights, random generators or the GPU."""

    def __init__(self, snapshots: Sequence[Snapshot], checks_operands: bool = False) -> None:
        super().__init__()
        self.snapshots, self.checks_operands = snapshots, checks_operands
        self.sees_strides = False  # a write or a draw can make results depend on them
        self.inputs: dict[int, torch.Tensor] = {}  # by their storages
        self._draws = Draws()

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        if self.checks_operands:
            check_operands(func, args, kwargs)
        self.sees_strides |= is_draw(func, args, kwargs) or schema_of(func).is_mutable
        for tensor in written(func, args, kwargs):
            for snapshot in self.snapshots:
                snapshot.before_write(tensor)
            if is_strided(tensor) and storage_id(tensor) in self.inputs:
                # `data` and views made in inference mode have versions of their own.
                torch.autograd.graph.increment_version(self.inputs[storage_id(tensor)])
        if _is_slow(func, args):
            wide = (x.float() if torch.is_tensor(x) else x for x in args)
            return func(*wide, **kwargs).half()
        return self._draws.run(func, args, kwargs)


class _Defined(Guard):
    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        return defined(func, super().__torch_dispatch__(func, types, args, kwargs))


def _moved(expected: Leaves, in_parts: Leaves, at: Any, coarse: Any) -> Any:
    """Moves a coarse run's rounding error from the unfused result onto the fused one."""
    if not (at in expected and at in in_parts):
        return coarse
    fused, parts = alike = expected[at], in_parts[at]
    if not all(torch.is_tensor(x) and x.is_floating_point() for x in (*alike, coarse)):
        return coarse
    if not fused.shape == parts.shape == coarse.shape:
        return coarse
    return (coarse + (fused - parts)).where((coarse != parts) & parts.isfinite(), fused)


class Eager:
    """A model, called on a flat list of tensors."""

    def __init__(
        self,
        module: Callable[..., Any],
        bind: Bind,
        examples: Tensors,
        returned: Callable[[Any], Any] = lambda result: result,
    ) -> None:
        """`returned` turns the model's result into what the front end's module would give."""
        self.module, self.bind, self.examples = module, bind, examples
        self.snapshot = Snapshot(module)
        self.snapshots = [self.snapshot]  # each is told before a tensor is written
        self.returned = returned
        self.writes_in_place = False
        # By shapes and names: the inputs of a run that changed the model, and what it changed.
        self.changing: dict[tuple[Shapes, frozenset[str]], tuple[Tensors, list[Change]]] = {}
        self.unchanged: set[Shapes] = set()  # where a run changed nothing
        self.traced: dict[Shapes, list[Change]] = {}  # what each trace assigned

    @cached_property
    def on_gpu(self) -> bool:
        return any(tensor.is_cuda for tensor in self.examples)

    @contextmanager
    def kept(self) -> Iterator[None]:
        """Undoes whatever the model changes within the block."""
        if line := self.snapshot.reach.seeding_line:
            refuse_seed("torch.default_generator", line)
        self.snapshot.refresh()
        try:
            with seeds_refused(), self.snapshot.own_generators():
                yield
        finally:
            self.snapshot.restore()

    def guarded(
        self,
        function: Callable[..., Any],
        tensors: Tensors,
        mode: AbstractContextManager[Any] | None = None,
        copy: Callable[[torch.Tensor], torch.Tensor] = torch.clone,
    ) -> Leaves:
        """Calls a function under a Guard, on copies of the tensors. Raises NoAnswer."""
        guard = _Defined(self.snapshots, checks_operands=True)
        try:
            with torch.no_grad(), fast_path_as_usual(), self.snapshot.iterators_stopped():
                with torch.inference_mode(False):  # so that they have versions
                    copies = [copy(tensor.detach()) for tensor in tensors]
                guard.inputs = {storage_id(x): x for x in copies if is_strided(x)}
                with plain_control_flow(), attention_as_defined(), guard, mode or nullcontext():
                    result = function(copies)
                for name in filter(None, map(own_attribute, copies)):
                    harmless.require(name, f"the model sets the attribute '{name}' of an input")
                leaves = leaves_of(self.returned(result))
                if any(torch.is_tensor(x) and x.is_meta for x in leaves.values()):
                    raise RuntimeError("its results are on the meta device")
                return chunks.kept(leaves)
        except ConversionError:
            raise
        except torch.OutOfMemoryError as error:
            raise NoMemory(str(error)) from None
        except Exception as error:
            raise NoAnswer(str(error)) from error
        finally:
            self.writes_in_place |= guard.sees_strides

    def call(self, tensors: Tensors) -> Any:
        args, kwargs = self.bind(tensors)
        return self.module(*args, **kwargs)

    def answer(self, tensors: Tensors, mode: AbstractContextManager[Any] | None = None) -> Leaves:
        """The results of the model's first call. Raises NoAnswer."""
        with self.kept():
            leaves = self.guarded(self.call, tensors, mode)
            if not mode:
                self._note(tensors, self.snapshot.changes())
        return leaves

    def _note(self, tensors: Tensors, changes: list[Change]) -> None:
        if changes:
            names = frozenset(change.name for change in changes)
            self.changing.setdefault((shapes_of(tensors), names), (tensors, changes))
        else:
            self.unchanged.add(shapes_of(tensors))

    def has_run_at(self, shapes: Shapes) -> bool:
        return shapes in self.unchanged or any(shapes == each for each, _ in self.changing)

    def coarse_answer(self, tensors: Tensors, engine: Precision | None, seed: int) -> Leaves | None:
        """The results with fewer bits than the engine has, or than PyTorch. Raises Undefined."""
        try:
            with fast_path_in_parts():  # or else only a fused kernel's operands would be rounded
                return self.answer(tensors, coarsely(engine or Precision(tf32=self.on_gpu), seed))
        except NoMemory:
            raise
        except NoAnswer as error:
            if isinstance(error.__cause__, Undefined):
                raise error.__cause__ from None
            return None

    def difference(
        self,
        actual: Leaves,
        tensors: Tensors,
        expected: Leaves,
        engine: Precision | None = None,
        known: list[Leaves | None] | None = None,
    ) -> Difference | None:
        """How `actual` differs from the model's `expected` results by more than rounding.

        Without `engine`, PyTorch has computed `actual` too. `known` keeps the first coarse runs.
        """
        kept = [] if known is None else known

        @cache
        def in_parts() -> Leaves:
            with suppress(NoAnswer), fast_path_in_parts():
                if self.snapshot.reach.holds(torch.nn.MultiheadAttention):
                    return self.answer(tensors, nullcontext())
            return {}

        def coarse(seed: int) -> Leaves | None:
            found = kept[seed] if seed < len(kept) else self.coarse_answer(tensors, engine, seed)
            if seed == len(kept) < KEPT_RUNS:
                kept.append(found)
            return found and {at: _moved(expected, in_parts(), at, x) for at, x in found.items()}

        try:
            return difference(actual, expected, coarse, engine.result_bits if engine else None)
        except Undefined:
            return None

    def has_answer(self, tensors: Tensors) -> bool:
        try:
            self.answer(tensors)
        except NoAnswer:
            return False
        return True


class Budget:
    """Limits optional runs. Work is counted in elements, so it is the same on any machine."""

    _ON_CPU, _ON_GPU = 1 << 24, 1 << 29
    _PER_OP = 1 << 14
    _LARGEST_TENSOR = 1 << 25

    def __init__(self, eager: Eager, sizes: Callable[[Any], list[int]], scale: float = 1) -> None:
        """`sizes` gives the number of elements of each op's result, at some shapes."""
        self._sizes = sizes
        self._left = scale * (self._ON_GPU if eager.on_gpu else self._ON_CPU)
        self._per_op = self._PER_OP * (32 if eager.on_gpu else 1)

    def take(self, shapes: Any) -> bool:
        sizes = [*self._sizes(shapes), *map(math.prod, shapes)]
        work = sum(sizes) + self._per_op * (len(sizes) + 20)
        if work > self._left or max(sizes, default=0) > self._LARGEST_TENSOR:
            return False
        self._left -= work
        return True
