"""Watches the calls of PyTorch's functions that a model makes under export."""

from __future__ import annotations

import re
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any

import torch
from torch.fx.experimental.symbolic_shapes import GuardOnDataDependentSymNode
from torch.overrides import TorchFunctionMode

from .. import lines
from ..eager import harmless
from ..eager.float32_requests import is_widening
from ..eager.snapshot import Snapshot
from ..errors import NEWER_EXPORT, BeyondFrontEnd, KeepsState
from ..ir.registry import SPELLINGS
from ..ir.values import is_strided
from ..torch_private import pytree
from ..torch_private.fakes import is_fake, known_item, set_known_item
from ..torch_private.modes import untraced
from ..torch_private.operators import function_name
from ..torch_private.symbols import (
    is_data_dependent,
    small_sizes_guarded,
    taken_for_not_empty,
    taken_for_unequal,
)
from ..torch_private.tensors import storage_id
from ..traits import formula_for, has_trait
from ..versions import needs_patch
from .guards import Assumptions
from .loops.sequences import NoLoop
from .patches.asserts import raise_unless
from .patches.stand_ins import CALLS

_IN_PLACE = re.compile(r"__i\w+__$|__setitem__$|[\w:]*[^_]_($|\.)")


class TakesGradients(BaseException):
    """Ends a trace that must be made again, below autograd. No model catches it."""


def _has_data_dependent_size(arg: Any) -> bool:
    sizes = arg.shape if isinstance(arg, torch.Tensor) and not arg.is_nested else ()
    return any(map(is_data_dependent, sizes))


def _hides_its_size(x: Any, index: Any, result: Any) -> bool:
    """Whether a slice by plain sizes got a data-dependent length, as in torch 2.11 it can."""
    if not _has_data_dependent_size(result) or _has_data_dependent_size(x):
        return False
    items = pytree.tree_leaves(index)
    parts = (n for x in items for n in ((x.start, x.stop) if type(x) is slice else [x]))
    return not any(torch.is_tensor(n) or is_data_dependent(n) for n in parts)


def _beyond_old_export(name: str, error: Exception) -> str | None:
    """Names a call that export fails on before torch 2.11. Only the text marks a bad index."""
    if isinstance(error, IndexError) and "(got SymInt)" in str(error):
        return "this index, which holds a size or a 0-dim tensor"
    if isinstance(error, GuardOnDataDependentSymNode) and has_trait(name, "takes_positions"):
        return "this index, which varies"
    return f"this call of {name}" if has_trait(name, "needs_newer_export") else None


def _guard_sizes(name: str, args: Any, kwargs: dict[str, Any], result: Any) -> None:
    """Tests the function's `size_guards`, which records them. Data-dependent ones become checks."""
    if formula := formula_for(name, "size_guards"):
        conditions = formula(result, *args, **kwargs)
        if any(map(is_data_dependent, conditions)):
            with small_sizes_guarded(False):  # torch 2.11 otherwise hides a slice's length
                conditions = formula(result, *args, **kwargs)
        cause = f"{name} does not take an input of this shape"
        if not all(torch.is_tensor(x) or is_data_dependent(x) or x for x in conditions):
            raise RuntimeError(cause)
        if not has_trait(name, "takes_positions"):  # whose rules check the position
            for condition in filter(is_data_dependent, conditions):
                raise_unless(condition, RuntimeError, cause)


def _check_numbers(name: str, args: Any, kwargs: dict[str, Any]) -> None:
    """Makes a check of the function's `number_checks`, if only a call can decide them."""
    formula = formula_for(name, "number_checks")
    if formula and type(holds := formula(*args, **kwargs)) is not bool:
        raise_unless(holds, RuntimeError, f"{name} does not take this negative number")


def _note_integer(name: str, args: Any, kwargs: dict[str, Any], result: Any) -> None:
    """Lets a tensor that is computed from sizes alone be a size again."""
    if formula := formula_for(name, "integer_arithmetic"):
        numbers = [known_item(x) if torch.is_tensor(x) else x for x in args]
        are_sizes = all(
            type(n) in (int, torch.SymInt) and not is_data_dependent(n) for n in numbers
        )
        if args and are_sizes and is_fake(result) and result.dtype == torch.int64:
            set_known_item(result, formula(*numbers, **kwargs))


class Calls(TorchFunctionMode):
    def __init__(self, snapshot: Snapshot, assumptions: Assumptions, guards_slices: bool) -> None:
        """With `guards_slices`, a guard says whether a slice reaches past its axis."""
        super().__init__()
        self.snapshot, self.assumptions, self.guards_slices = snapshot, assumptions, guards_slices
        self.errors: list[BaseException] = []
        self.is_widening = False  # of the running call

    def _setting(self, name: str, args: Any) -> AbstractContextManager[Any]:
        if self.guards_slices and name == "__getitem__":
            return small_sizes_guarded(False)
        if f"aten.{name}" in SPELLINGS and any(map(_has_data_dependent_size, args)):
            return taken_for_not_empty()  # the op is recorded whole, and its rule takes any size
        if has_trait(name, "tests_its_number") and any(map(is_data_dependent, args)):
            return taken_for_unequal()
        is_layout = formula_for(name, "picks_layout")
        return self.assumptions.unrecorded() if is_layout and is_layout(*args) else nullcontext()

    def _without_generator(self, kwargs: dict[str, Any]) -> dict[str, Any]:
        """Drops a harmless generator, which no graph can hold, and refuses any other."""
        held = (each for each in self.snapshot.reach.found if each.owner is kwargs["generator"])
        name = next((each.name for each in held), "torch.Generator")
        cause = f"the model draws random numbers from '{name}', and an engine keeps no such state"
        harmless.require(name, f"{cause}. Pass such values in as tensors", KeepsState)
        return {key: item for key, item in kwargs.items() if key != "generator"}

    def _note_reads(self, name: str, args: Any, result: Any) -> None:
        """Notes the real tensors from which a call has really computed something."""
        if torch.is_tensor(result):
            is_real = is_strided(result) and not is_fake(result)
        else:
            is_real = has_trait(name, "gives_values") and not is_data_dependent(result)
        if is_real:
            real = (x for x in pytree.tree_leaves(args) if is_strided(x) and not is_fake(x))
            own = {storage_id(result)} if torch.is_tensor(result) else set()
            self.snapshot.read_by_trace |= {*map(storage_id, real)} - own

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        if torch.compiler.is_dynamo_compiling():  # it reads this code, for torch.cond and its kin
            return func(*args, **kwargs)
        name, selections = function_name(func), self.assumptions.loops.selections
        if selections.runs_really(name, args, kwargs):
            return selections.really(func, *args, **kwargs)
        # Export really runs an op whose operands are all real, as a closure's tensors are.
        if _IN_PLACE.match(name) or kwargs.keys() & {"out", "inplace"}:
            for operand in pytree.tree_leaves((args[:1], kwargs.get("out"))):
                if selections.is_index(operand):
                    raise NoLoop("it writes in place to its index")
                if isinstance(operand, torch.Tensor) and not is_fake(operand):
                    with untraced():
                        self.snapshot.before_write(operand)
                    # Export fails on a write to a tensor that is no buffer.
                    if (held := self.snapshot.name_of(operand)) and harmless.covers(held):
                        return operand
        if kwargs.get("generator") is not None:
            kwargs = self._without_generator(kwargs)
        # An op takes only a plain bool, such as attention's `is_causal = length > 1`.
        if torch.SymBool in map(type, kwargs.values()):
            kwargs = {k: bool(x) if type(x) is torch.SymBool else x for k, x in kwargs.items()}
        if has_trait(name, "takes_gradients") and not self.assumptions.takes_gradients:
            raise TakesGradients
        if (truth := formula_for(name, "truths")) and is_fake(tested := truth(*args, **kwargs)):
            return self.assumptions.questions.truth_of(tested)
        if (items := self.assumptions.loops.items(name, args, kwargs)) is not None:
            return items
        _check_numbers(name, args, kwargs)
        call = partial(CALLS[name], func) if name in CALLS else func
        if self.assumptions.takes_gradients:
            call = formula_for(name, "differentiable_calls") or call
        self.is_widening = is_widening(name, args, kwargs)
        try:
            with self._setting(name, args):
                made = call(*args, **kwargs)
            _guard_sizes(name, args, kwargs, made)
        except Exception as error:
            self.errors.append(error)
            if needs_patch("export_hints") and (what := _beyond_old_export(name, error)):
                cause = f"torch {torch.__version__} cannot export {what}; {NEWER_EXPORT}"
                refusal = BeyondFrontEnd(cause + lines.at(lines.caller()))
                self.errors.append(refusal)  # the model may catch it
                raise refusal from error
            raise
        finally:
            self.is_widening = False
        if name == "__getitem__" and _hides_its_size(args[0], args[1], made):
            self.assumptions.has_hidden_size = True
        selections.note(name, args, kwargs, made)
        _note_integer(name, args, kwargs, made)
        self._note_reads(name, args, made)
        return made
