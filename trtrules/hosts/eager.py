"""Runs the user's model in eager PyTorch, and leaves it as it was."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import cached_property
from typing import Any

import torch

from ..engine.plain_control import plain_control_flow
from ..errors import ConversionError
from ..network.values import is_strided
from ..torch_private import Mode, attention_in_parts, pytree, schema_of, storage_id
from .agreement import Difference, Leaves, difference, leaves_of
from .inputs import Tensors
from .rounding import Precision, Undefined, coarsely
from .snapshot import Change, Snapshot
from .traits import has_trait

Bind = Callable[[Sequence[Any]], tuple[Any, dict[str, Any]]]
_FARTHEST_BOX = 1 << 15


class NoAnswer(Exception):
    """The model itself fails on these inputs, so nothing can contradict it there."""


def written(op: Any, args: Sequence[Any], kwargs: Any, kind: type = torch.Tensor) -> list[Any]:
    """Norms in training mode write their statistics, though their schemas do not say so."""
    schema = schema_of(op)
    if not schema.is_mutable and "_norm" not in schema.name:
        return []
    given = dict(zip((argument.name for argument in schema.arguments), args), **kwargs)
    learns = given.get("training", given.get("use_input_stats", "_no_" not in schema.name))
    names = [
        a.name for a in schema.arguments if a.is_write or (learns and a.name.startswith("running_"))
    ]
    return [x for x in pytree.tree_leaves([given.get(n) for n in names]) if isinstance(x, kind)]


def defined(op: Any, result: Any) -> Any:
    """Memory that was never written would differ from one run to the next."""
    return result.zero_() if has_trait(str(op.overloadpacket), "leaves_unwritten") else result


def _try_on_cpu(op: Any, args: Any, kwargs: Any) -> None:
    """A bad index is a fatal assertion on CUDA, and an exception on the CPU."""
    if op.is_view or torch.Tag.pointwise in op.tags:
        return
    on_gpu = [x for x in pytree.tree_leaves((args, kwargs)) if torch.is_tensor(x) and x.is_cuda]
    asserts = bool(on_gpu) and has_trait(str(op.overloadpacket), "asserts_on_cuda")
    indexes = len(on_gpu) > 1 and any(x.dtype in (torch.int32, torch.int64) for x in on_gpu)
    if asserts or indexes:
        copies = pytree.tree_map_only(
            torch.Tensor, lambda x: x.to("cpu", copy=True), (args, kwargs)
        )
        try:
            op(*copies[0], **copies[1])
        except RuntimeError as error:  # the CPU may also just lack the op
            if asserts or "out of" in str(error):
                raise


def _check_boxes(images: torch.Tensor, boxes: torch.Tensor, *options: Any) -> None:
    has_image = (boxes[:, 0] >= 0) & (boxes[:, 0] < len(images))
    if not (has_image.all() and (boxes.abs() <= _FARTHEST_BOX).all()):
        raise IndexError("a box lies in none of the images")


class Guard(Mode):
    """Keeps a run from doing lasting harm: to weights, to random generators, or to the GPU."""

    def __init__(self, snapshots: Sequence[Snapshot], checks_indices: bool = False) -> None:
        super().__init__()
        self.snapshots, self.checks_indices = snapshots, checks_indices
        self.has_written = False
        self.inputs: dict[int, torch.Tensor] = {}  # by their storages
        self.undo = ExitStack()
        self._has_drawn = False

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        self.has_written |= schema_of(func).is_mutable
        for tensor in written(func, args, kwargs):
            for snapshot in self.snapshots:
                snapshot.before_write(tensor)
            if is_strided(tensor) and storage_id(tensor) in self.inputs:
                # `data` and views made in inference mode have versions of their own.
                torch.autograd.graph.increment_version(self.inputs[storage_id(tensor)])
        if torch.Tag.nondeterministic_seeded in func.tags and not self._has_drawn:
            self._has_drawn = True
            cards = [torch.cuda.current_device()] if torch.cuda.is_initialized() else []
            self.undo.enter_context(torch.random.fork_rng(cards))
        if self.checks_indices:
            _try_on_cpu(func, args, kwargs)
        return func(*args, **kwargs)


class _Defined(Guard):
    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if has_trait(str(func.overloadpacket), "trusts_boxes"):
            _check_boxes(*args)
        return defined(func, super().__torch_dispatch__(func, types, args, kwargs))


class Eager:
    """A model, called on a flat list of tensors."""

    def __init__(
        self,
        module: Callable[..., Any],
        bind: Bind,
        examples: Tensors,
        returned: Callable[[Any], Any] = lambda result: result,
    ) -> None:
        """`returned` makes the model's result into what the host's module would give."""
        self.module, self.bind, self.examples = module, bind, examples
        self.snapshot = Snapshot(module)
        self.snapshots = [self.snapshot]  # those that are told of writes
        self.returned = returned
        self.writes_in_place = False
        # The inputs of each run after which the model was not as before, and what had changed.
        self.changing: list[tuple[Tensors, list[Change]]] = []

    @cached_property
    def on_gpu(self) -> bool:
        return any(tensor.is_cuda for tensor in self.examples)

    @contextmanager
    def kept(self) -> Iterator[None]:
        """Whatever happens to the model within is undone."""
        try:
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
        """Calls a function on copies of the tensors, since it may write to them."""
        is_example = all(a is b for a, b in zip(tensors, self.examples))
        guard = _Defined(self.snapshots, self.on_gpu and (bool(mode) or not is_example))
        # An engine never takes attention's fast path, which gives other values at padded places.
        slow_path = attention_in_parts()
        try:
            with torch.no_grad(), slow_path, self.snapshot.iterators_stopped(), guard.undo:
                with torch.inference_mode(False):  # so that they have versions
                    copies = [copy(tensor.detach()) for tensor in tensors]
                guard.inputs = {storage_id(x): x for x in copies if is_strided(x)}
                with plain_control_flow(), guard, mode or nullcontext():
                    result = function(copies)
                leaves = leaves_of(self.returned(result))
                if any(torch.is_tensor(x) and x.is_meta for x in leaves.values()):
                    raise RuntimeError("its results are on the meta device")
                return {k: x.clone() if torch.is_tensor(x) else x for k, x in leaves.items()}
        except ConversionError:
            raise
        except Exception as error:
            raise NoAnswer(str(error)) from error
        finally:
            self.writes_in_place |= guard.has_written

    def call(self, tensors: Tensors) -> Any:
        args, kwargs = self.bind(tensors)
        return self.module(*args, **kwargs)

    def answer(self, tensors: Tensors, mode: AbstractContextManager[Any] | None = None) -> Leaves:
        """The results of the model's first call. Raises NoAnswer."""
        with self.kept():
            leaves = self.guarded(self.call, tensors, mode)
            if not mode and (changes := self.snapshot.changes()):
                self.changing.append((tensors, changes))
        return leaves

    def coarse_answer(self, tensors: Tensors, engine: Precision | None, seed: int) -> Leaves | None:
        """With fewer bits than `engine` has, or else than PyTorch. Raises Undefined."""
        try:
            return self.answer(tensors, coarsely(engine or Precision(tf32=self.on_gpu), seed))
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
        known: Sequence[Leaves | None] = (),
    ) -> Difference | None:
        """`expected` is the model's answer. Without `engine`, PyTorch has computed `actual` too.

        `known` has the coarse answers of the first seeds.
        """

        def coarse(seed: int) -> Leaves | None:
            return known[seed] if seed < len(known) else self.coarse_answer(tensors, engine, seed)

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
    """Keeps optional runs short. Work is counted in elements, so it is the same on any machine."""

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
