"""Every option of a conversion. The command's flags and the manual's table come from this record.

It imports no torch, so that the command starts fast.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import Field, dataclass, field, fields
from difflib import get_close_matches
from numbers import Real
from typing import Any

# Where options are given: to one of three functions, as flags, or to `torch.compile`.
ENTRIES = frozenset({"convert", "explain", "accelerate", "command", "backend"})
_FUNCTIONS = frozenset({"convert", "explain"})
_OWN_SHAPES = ENTRIES - {"backend"}  # Dynamo names its inputs and sets their ranges
_OWN_CALLS = _OWN_SHAPES - {"accelerate"}  # which finds the calls itself
_OWN_MODULE = ENTRIES - {"accelerate"}
_ALGORITHMS = ("minmax", "percentile", "entropy")
_LEAST_SCALE = 2.0**-126  # the least normal float32
_HIGHEST_LEVEL = 5

# Takes an option's name and its value, and gives the value or raises.
Reader = Callable[[str, Any], Any]


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """The end of a message on an unknown name. It is empty if no known one is near."""
    return "".join(f"; did you mean '{near}'?" for near in get_close_matches(name, known, 1))


def as_given(option: str, given: Any) -> Any:
    return given


def count(option: str, given: Any, least: int = 0) -> int | None:
    if given is None:
        return None
    try:
        number = operator.index(given)
    except TypeError:
        raise TypeError(f"{option} must be an int, not {given!r}") from None
    if not least <= number < 2**63:
        raise ValueError(f"{option} must be from {least} up to 2**63, not {number}")
    return number


def positive(option: str, given: Any) -> int | None:
    return count(option, given, least=1)


def level(option: str, given: Any) -> int | None:
    if (number := count(option, given)) is not None and number > _HIGHEST_LEVEL:
        raise ValueError(f"{option} must be from 0 to {_HIGHEST_LEVEL}, not {number}")
    return number


def above_zero(option: str, given: Any) -> float | None:
    if given is not None and not (isinstance(given, Real) and 0 < float(given) < math.inf):
        raise ValueError(f"{option} must be a number above 0, not {given!r}")
    return None if given is None else float(given)


def names(option: str, given: Any) -> list[str]:
    if given is None:
        return []
    is_list = isinstance(given, Iterable) and not isinstance(given, str)
    found: list[Any] = list(given) if is_list else [None]
    if not all(isinstance(name, str) and name for name in found):
        raise TypeError(f"{option} must be a list of names, not {given!r}")
    return found


def arguments(option: str, given: Any) -> list[str]:
    """Names, among which a position may be an int."""
    is_list = isinstance(given, list | tuple | set)
    return names(option, [str(x) if type(x) is int else x for x in given] if is_list else given)


def argument(option: str, given: Any) -> str | None:
    if not (given is None or type(given) in (int, str)):
        raise TypeError(f"{option} must be an argument's name or position, not {given!r}")
    return None if given is None else str(given)


def algorithm(option: str, given: Any) -> str | None:
    if given not in (None, *_ALGORITHMS):
        raise ValueError(f"{option} is {given!r}, not one of {[*_ALGORITHMS]}")
    return given


def dataset(option: str, given: Any) -> Any:
    """Its samples are checked as they are read."""
    return given


def scales_by_layer(option: str, given: Any) -> dict[str, float]:
    if not isinstance(given, Mapping | None):
        raise TypeError(f"{option} must be a dict of numbers by layer, not {type(given).__name__}")
    for name, scale in (given or {}).items():
        if not isinstance(scale, Real) or not _LEAST_SCALE <= float(scale) < math.inf:
            raise ValueError(
                f"{option} has {scale!r} for '{name}', where a number above 0 is needed"
            )
    return {name: float(scale) for name, scale in (given or {}).items()}


def option(
    default: Any,
    about: str,
    read: Reader = as_given,
    entries: Collection[str] = ENTRIES,
    short_flag: str | None = None,
) -> Any:
    """`about` is Markdown, with links as from docs/api.md."""
    about_it = {"about": about, "read": read, "entries": entries, "short_flag": short_flag}
    return field(default=default, metadata=about_it)


@dataclass(frozen=True)
class Options:
    min_shapes: Any = option(
        None,
        "The least shapes, nested as `inputs` is. The default is the examples' own.",
        entries=_FUNCTIONS,
    )
    opt_shapes: Any = option(None, "The shapes to tune for, likewise.", entries=_FUNCTIONS)
    max_shapes: Any = option(None, "The largest shapes, likewise.", entries=_FUNCTIONS)
    max_batch_size: int | None = option(
        None,
        "Gives every input's first axis the range from 1 to this. "
        "It overrides `max_shapes`, with a warning if they differ.",
        positive,
        _OWN_CALLS,
    )
    dynamic_shapes: Any = option(
        None,
        "Ranges and [relations between sizes](#relations-between-sizes), "
        "as `torch.export` takes them.",
        entries=_FUNCTIONS | {"accelerate"},
    )
    varying: list[str] = option(
        None,
        "The names or positions of the arguments whose "
        "[Python numbers vary](programs.md#numbers-that-vary) between calls.",
        arguments,
        _OWN_CALLS,
    )
    input_names: list[str] = option(
        None,
        "The engine's input names, in the order of the examples. "
        "They default to `input_0`, `input_1` and so on.",
        names,
        _OWN_CALLS,
    )
    output_names: list[str] = option(
        None, "Its output names, which default to `output_0` and so on.", names, _OWN_CALLS
    )
    own_names: bool = option(
        False,
        "Makes those defaults the model's own names, such as `input_ids` and `logits`. "
        "The command sets it for a plain engine.",
        entries=_OWN_CALLS,
    )
    general_kernels: bool = option(
        False,
        "Compiles no shape-specialised kernels, so that each shape gets "
        "[a CUDA graph](api.md#cuda-graphs) at its first call, and no later call pauses.",
        entries={"convert"},
    )
    padding_mask: str | None = option(
        None,
        "The name or position of the argument that is 0 at padded places. Results are then 0 "
        "there, and [no time goes into them](performance.md#padding).",
        argument,
        _OWN_CALLS,
    )
    fp16_mode: bool = option(
        False,
        "Runs float32 products and convolutions [in float16](precision.md#fp16_mode).",
        short_flag="fp16",
    )
    keep_float32: list[str] = option(
        None,
        "The names of modules whose ops [stay in float32](precision.md#fp16_mode).",
        names,
        _OWN_SHAPES,
    )
    max_error: float | None = option(
        None,
        "Bounds each result's [relative error by norm](precision.md#asking-for-accuracy).",
        above_zero,
    )
    tf32: bool | None = option(
        None,
        "Allows [TF32](precision.md#float32-and-tf32). "
        "By default it is allowed when PyTorch's settings allow it for an op in the network.",
    )
    truncate_double: bool = option(
        False, "[Computes float64 in float32](precision.md#float64), where it is otherwise refused."
    )
    max_workspace_size: int | None = option(None, "TensorRT's workspace limit, in bytes.", count)
    optimization_level: int | None = option(
        None, "TensorRT's, from 0 to 5. A higher one builds longer.", level
    )
    keep_network: bool = option(
        True,
        "Keeps `.network`, and with it the weights on the CPU.",
        entries=_OWN_MODULE - {"command"},
    )
    check_results: bool = option(
        True,
        "[Verifies a new engine against PyTorch](programs.md#the-check-of-results), "
        "where there is a GPU.",
    )
    mend_seconds: int = option(
        300,
        "How long to [seek a workaround](mending.md) for a wrong engine. 0 refuses it at once.",
        count,
    )
    tune: bool = option(
        False,
        "[Times other ways to build the ops](performance.md#tuning) here, and keeps the fastest.",
    )
    tune_seconds: int = option(120, "How long `tune` may search.", count)
    check_values: bool = option(
        True, "Makes a call [raise where PyTorch does](programs.md#values-on-which-pytorch-raises)."
    )
    size_limit: int | None = option(
        None,
        "The most that [a size from a tensor](programs.md#sizes-that-depend-on-values) "
        "can be. A call beyond it raises.",
        positive,
    )
    harmless: list[str] = option(
        None,
        "The names of [Python state](state.md#state-in-python) that an engine may leave out, and "
        "[`vector_signs`](programs.md#singular-vectors-and-eigenvectors).",
        names,
    )
    single_engine: bool = option(
        False,
        "Builds one engine even of a [long model](#long-models), and refuses a model whose "
        "[paths](programs.md#branches-on-sizes) cannot share one. "
        "A decoder then has no engine for [its step](state.md#generation).",
        entries=_OWN_MODULE,
    )
    disabled_rewrites: list[str] = option(
        None, "The names of [rewrites](rewrites.md), faults or alternatives to turn off.", names
    )
    fallback: bool = option(False, "[Runs in PyTorch](fallback.md) what has no engine form.")
    stateful: bool = option(
        False, "[Keeps the model's state](state.md) from call to call.", entries=_OWN_MODULE
    )
    refittable: bool = option(
        False, "Lets the module take [new weights](#new-weights).", entries=_OWN_MODULE
    )
    int8_mode: bool = option(
        False,
        "[Quantizes](quantization.md) products and convolutions to int8.",
        entries=_OWN_SHAPES,
        short_flag="int8",
    )
    fp8_mode: bool = option(
        False, "Quantizes them to float8.", entries=_OWN_SHAPES, short_flag="fp8"
    )
    int8_calib_dataset: Any = option(
        None, "The samples to calibrate on. The default is the examples.", dataset, _OWN_CALLS
    )
    int8_calib_batch_size: int | None = option(
        1, "It has no effect: each sample is one call.", positive, _OWN_CALLS
    )
    int8_calib_algorithm: str | None = option(
        None, "`minmax`, `percentile` or `entropy`.", algorithm, _OWN_SHAPES
    )
    scales: dict[str, float] = option(
        None, "Scales by layer, in place of calibration.", scales_by_layer, _OWN_CALLS
    )
    unquantized: list[str] = option(
        None, "The names of modules that stay in floats.", names, _OWN_SHAPES
    )
    target: str | None = option(
        None, "A [table](targets.md) other than the installed one.", entries={"explain"}
    )
    freezing: bool = option(
        False,
        "[Builds the weights in](fallback.md#torchcompile).",
        entries={"backend", "accelerate"},
    )
    offload: bool = option(
        False,
        "[Frees the weights from the card](applications.md#weights). It implies `freezing`.",
        entries={"accelerate"},
    )

    def __post_init__(self) -> None:
        for each in fields(self):
            value = each.metadata["read"](each.name, getattr(self, each.name))
            object.__setattr__(self, each.name, value)
        for first, second, why in EXCLUSIONS:
            if getattr(self, first) and getattr(self, second):
                raise ValueError(f"{first} cannot be combined with {second}: {why}")
        if self.tune and not self.check_results:
            raise ValueError("tune keeps only what passes the check, so it needs check_results")
        calibrates = self.int8_calib_algorithm or self.scales or self.unquantized
        if (calibrates or self.int8_calib_dataset is not None) and not self.levels:
            raise ValueError("the options of quantization need int8_mode=True or fp8_mode=True")

    @property
    def levels(self) -> str | None:
        """The format to which the model is quantized."""
        return "int8" if self.int8_mode else "float8" if self.fp8_mode else None

    def to_json(self) -> dict[str, Any]:
        """Without the shapes, which a module stores as its inputs' ranges."""
        own = (each.name for each in fields_of("command") if each.name != "max_batch_size")
        return {name: getattr(self, name) for name in (*own, "keep_network")}


_BUILT_IN = "TensorRT must see a quantized weight when it builds"
EXCLUSIONS = [
    ("int8_mode", "fp8_mode", "a model has one quantized format"),
    ("int8_mode", "refittable", _BUILT_IN),
    ("fp8_mode", "refittable", _BUILT_IN),
    ("fallback", "single_engine", "PyTorch's ops cut a model into several engines"),
    ("padding_mask", "single_engine", "a second engine counts the tokens"),
]


def fields_of(entry: str) -> list[Field[Any]]:
    return [each for each in fields(Options) if entry in each.metadata["entries"]]


def given_to(entry: str, given: Mapping[str, Any]) -> Options:
    """Raises for an option that this entry point does not take."""
    known = [each.name for each in fields_of(entry)]
    for name in given.keys() - known:
        if entry == "backend":
            raise ValueError(
                f"the trtrules backend has no option '{name}'. It takes "
                f"{', '.join(sorted(known))}; for shapes, use torch._dynamo.mark_dynamic"
            )
        hint = did_you_mean(name, known)
        raise TypeError(f"{entry}() got an unexpected keyword argument '{name}'{hint}")
    return Options(**given)
