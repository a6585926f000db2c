"""Matches one call from a front end to a converter, and runs it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import torch

from ..errors import ConversionError, DeclaredRefusal, Refusal
from ..generated.tables import PARTS
from ..tensor_types import dtype_name
from . import built_in, runaway  # noqa: F401  (built_in registers the rules)
from .builder import Builder
from .places import formula_at
from .registry import SPELLINGS, Converter
from .roles import Mismatch
from .sizes import Size
from .values import Site, Value, check_dense

# Where and how a tensor is laid out means nothing in an engine.
_PLACEMENT = ("device", "layout", "pin_memory", "memory_format", "non_blocking", "requires_grad")
NO_RULE = "it has no rule; add one (docs/adding-an-op.md), or write it with other ops"
_SYNONYMS = {"axis": "dim", "keepdims": "keepdim", "self": "input", "values": "value"}


class NoRule(ConversionError):
    """No rule matches the call. A front end may decompose the op and try again."""

    reason = ""  # the message without the op and its line


def _is_complex(arg: Any) -> bool:
    if isinstance(arg, list):
        return any(map(_is_complex, arg))
    return arg.dtype.is_complex if isinstance(arg, Value) else isinstance(arg, complex)


def _bind(converter: Converter, args: Sequence[Any], kwargs: dict[str, Any]) -> dict[str, Any]:
    parameters = {p.name: p for p in converter.parameters}
    positional = [p for p in converter.parameters if not p.keyword_only]
    if len(args) > len(positional):
        if not positional or "variadic" not in positional[-1].marks:
            raise Mismatch(f"it takes {len(positional)} positional arguments, not {len(args)}")
        args = [*args[: len(positional) - 1], args[len(positional) - 1 :]]
    given = {p.name: arg for p, arg in zip(positional, args)}
    for name, arg in kwargs.items():
        name = name if name in parameters else _SYNONYMS.get(name, name)
        if name in parameters and name not in given:
            given[name] = arg
        elif name == "layout" and arg not in (None, torch.strided):
            raise Refusal("TensorRT has dense tensors only")
        elif name not in _PLACEMENT and arg is not None:
            raise Mismatch(f"its rule has no argument '{name}'")
    if missing := [p.name for p in converter.parameters if p.required and p.name not in given]:
        raise Mismatch(f"its rule needs '{missing[0]}'")
    for name in given:
        try:
            given[name] = parameters[name].check(given[name])
        except Mismatch as mismatch:
            raise Mismatch(f"'{name}' {mismatch}") from None
    if any(_is_complex(arg) for name, arg in given.items() if "promoted" in parameters[name].marks):
        if not PARTS.keys() & converter.plans.rows:
            raise Mismatch("its rule does not cover complex numbers")
    elif converter.only_complex:
        raise Mismatch("")
    return given


def describe(arg: Any) -> str:
    if isinstance(arg, list | tuple):
        return f"[{', '.join(map(describe, arg))}]"
    if isinstance(arg, Value):
        return dtype_name(arg.dtype) if arg.ndim else f"0-dim {dtype_name(arg.dtype)}"
    return "size" if isinstance(arg, Size) else repr(arg).removeprefix("torch.")


def _run(g: Builder, converter: Converter, given: dict[str, Any]) -> Any:
    g.promoted = []
    check_dense(list(given.values()))
    for parameter in converter.parameters:
        arg = given.get(parameter.name)
        for mark in parameter.marks if arg is not None else ():
            if mark == "promoted":
                g.promoted += arg if isinstance(arg, list) else [arg]
            elif isinstance(mark, torch.dtype):
                given[parameter.name] = g.cast(arg, mark)
    runaway.begin()
    return converter.function(g, **given)


def call(
    g: Builder,
    spelling: str,
    args: Sequence[Any],
    kwargs: dict[str, Any],
    line: Callable[[], str] = str,
) -> Any:
    """Converts one call by its first matching rule. An in-place op gives the tensor's new value."""
    shown = [*map(describe, args)]
    shown += [f"{name}={describe(arg)}" for name, arg in kwargs.items() if name not in _PLACEMENT]
    site = g.site = Site(spelling, ", ".join(shown), line, g.origin)
    mismatches, open_regions = [], g.open_regions
    try:
        for converter in SPELLINGS.get(spelling, ()):
            form = converter.spellings[spelling]
            try:
                swapped = [*args[1::-1], *args[2:]] if form == "reflected" else args
                given = _bind(converter, swapped, kwargs)
            except Mismatch as mismatch:
                mismatches.append(str(mismatch))
                continue
            site.op = converter.name
            g.sites.append(site)
            result = _run(g, converter, given)
            return g.cast(result, args[0].dtype) if form == "inplace" else result
    except Refusal as refusal:
        raise DeclaredRefusal(site.explain(str(refusal))) from None
    except ConversionError:
        raise
    except Exception as error:
        cause = f"its rule fails: {type(error).__name__}: {error}{formula_at(error)}"
        raise ConversionError(site.explain(cause)) from error
    finally:
        g.site, g.open_regions = None, open_regions
    reason = "; or ".join(dict.fromkeys(filter(None, mismatches))) or NO_RULE
    no_rule = NoRule(site.explain(reason))
    no_rule.reason = reason
    raise no_rule
