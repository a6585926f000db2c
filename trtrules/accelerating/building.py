"""Converts a module for one form of its recorded calls, and measures the engine beside it."""

from __future__ import annotations

import statistics
import time
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from typing import Any

import torch

from .. import pipeline
from ..eager.masked_rows import attention_as_defined
from ..eager.model import Eager
from ..eager.tolerance import leaves_of, relative_errors
from ..errors import ConversionError
from ..frontends import examples, models, several
from ..options import Options
from ..runtime import live
from ..runtime.converted import Converted
from ..runtime.signature import Call
from ..shapes.inputs import Shapes, resampled
from ..torch_private.modules import has_hooks, has_shared_hooks
from . import ranges
from .recording import Calls, Recorded
from .variants import Variant
from .watching import Watch
from .weights import live_weights

_TIMED_CALLS, _WARMING_CALLS = 9, 12  # a shape gets its CUDA graph within the latter


@contextmanager
def _as_recorded(calls: Calls) -> Iterator[None]:
    with ExitStack() as stack, torch.inference_mode(False), torch.no_grad():
        for kind, dtype in zip(("cuda", "cpu"), calls.autocast):
            if dtype or torch.is_autocast_enabled(kind):
                stack.enter_context(torch.autocast(kind, getattr(torch, dtype, None), bool(dtype)))
        yield


def _forward_of(module: torch.nn.Module) -> Callable[..., Any]:
    """Export sees more of a module than of its method, but its hooks must run only once."""
    is_plain = type(module).__call__ is torch.nn.Module.__call__ and not has_hooks(module)
    return module if is_plain else module.forward


def _converted(module: torch.nn.Module, calls: list[Call], options: Options) -> Converted:
    given = several.read_all(forward := _forward_of(module), calls, options)
    with models.opened(forward, given, None, options) as model, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "the model can take only a part")  # of a guessed range
        own: Any = getattr(model.function, "__self__", model.function)
        weights = {} if options.freezing else live_weights(own)
        return pipeline.convert(replace(model, live=weights), options)


def _first_that_converts(module: torch.nn.Module, calls: Calls, options: Options) -> Converted:
    """The largest call is the example, since a model may treat a size of 1 apart."""
    kept = sorted(calls.kept, key=lambda call: -sum(x.numel() for x in call.tensors))
    given = examples.read(module, kept[0].call(), Options(fallback=True))
    stated: Mapping[str, Any] = options.dynamic_shapes or {}

    def takes(shapes: Shapes) -> bool:
        eager = Eager(module.forward, given.bind, given.tensors)
        return eager.has_answer(resampled(given.tensors, shapes))

    for proposal in ranges.proposed(kept[0].tensors, [*calls.shapes], takes):
        guessed = several.nested_like(given.nesting, proposal)
        shapes = {name: stated.get(name, own) for name, own in zip(given.keywords, guessed)}
        try:
            return _converted(
                module, [each.call() for each in kept], replace(options, dynamic_shapes=shapes)
            )
        except ConversionError as error:
            refusal = error
    raise refusal


def _seconds(function: Callable[..., Any], recorded: Recorded) -> float:
    times = []
    for _ in range(_WARMING_CALLS + _TIMED_CALLS):
        call = recorded.call()
        torch.cuda.synchronize()
        start = time.perf_counter()
        function(*call.args, **call.kwargs)
        torch.cuda.synchronize()
        times.append(time.perf_counter() - start)
    return statistics.median(times[_WARMING_CALLS:])


def _error(variant: Variant, forward: Callable[..., Any], recorded: Recorded) -> float:
    ours, theirs = recorded.call(), recorded.call()
    actual = leaves_of(variant(*ours.args, **ours.kwargs))
    with attention_as_defined():
        expected = leaves_of(forward(*theirs.args, **theirs.kwargs))
    return max(relative_errors(actual, expected).values(), default=0)


def _measure(variant: Variant, module: torch.nn.Module, calls: Calls, watch: Watch) -> None:
    def served(*args: Any, **kwargs: Any) -> Any:
        watch.has_changed()
        return variant(*args, **kwargs)

    with Eager(module, lambda tensors: (tensors, {}), []).kept():
        if not torch.cuda.is_available():
            with suppress(RuntimeError):  # no engine runs here
                variant.error = max(_error(variant, module.forward, x) for x in calls.kept)
            return
        variant.error = max(_error(variant, module.forward, each) for each in calls.kept)
        typical = calls.kept[len(calls.kept) // 2]
        variant.speed = _seconds(module.forward, typical) / _seconds(served, typical)


def variant_for(module: torch.nn.Module, calls: Calls, options: Options, watch: Watch) -> Variant:
    """Raises a ConversionError, or the error of arguments that `convert` does not take."""
    on_card = {x.is_cuda for x in calls.kept[0].tensors}
    if torch.cuda.is_available() and True not in on_card:
        raise ConversionError("its inputs are not on a GPU")
    if has_shared_hooks():
        raise ConversionError("a hook is registered for all modules")
    with _as_recorded(calls):
        converted = _first_that_converts(module, calls, options)
        live.bind(converted.root, watch.live)  # the conversion may have had a copy of the module
        variant = Variant(
            converted, watch.description, watch.libraries, calls.autocast, len(on_card) > 1
        )
        variant.probed = watch.digests()
        try:
            _measure(variant, module, calls, watch)
        except ValueError as error:
            raise ConversionError(f"its engine refuses a recorded call: {error}") from None
    return variant
