"""`trtrules convert`."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable
from dataclasses import Field
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from .. import options

_MODEL = (
    "A .pt2 file; a model of transformers or timm, as owner/name or as a folder; or "
    "package.module:function. That function returns a model and its inputs, an ExportedProgram, "
    "or a model whose inputs --shapes gives."
)
_CHECKPOINT = "Weights for the function's model: a state dict, of torch.save or as .safetensors."
_REMOTE_CODE = "Lets transformers run the Python files that come with the model."
_OUT = (
    "A .pt file gets the module's state dict, a .engine or .plan file the plain engine, and a "
    "new .engines folder all its engines."
)
_BATCHED = (
    "Whether Triton joins requests. By default it does where rows are shown to be independent."
)
_IMPORTS = (
    "Python modules that Triton must import for the ops left to PyTorch, with commas between."
)
_NAMES = "Names, with commas between."
# By an option's reader: the type of its flag, and what the help adds.
_FORMS: dict[Any, tuple[Any, str]] = {
    **dict.fromkeys((options.count, options.positive, options.level), (int | None, "")),
    options.above_zero: (float | None, ""),
    options.as_given: (bool | None, ""),
    options.algorithm: (str | None, ""),
    options.argument: (str | None, ""),
    **dict.fromkeys((options.names, options.arguments), (str | None, _NAMES)),
    options.dataset: (str | None, "As package.module:function, which returns the data."),
    options.scales_by_layer: (Path | None, "As a JSON file."),
}


def _flag(field: Field[Any]) -> inspect.Parameter:
    kind, form = _FORMS[field.metadata["read"]]
    about = re.sub(r"`|\[|\]\(.*?\)", "", field.metadata["about"])
    # What is off by default has no flag that turns it off.
    spellings = filter(None, (field.metadata["short_flag"], field.name.replace("_", "-")))
    flags = [f"--{each}" for each in spellings if field.default is False]
    annotation = Annotated[kind, Option(*flags, help=f"{about} {form}".strip())]  # type: ignore[valid-type]
    keyword = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(field.name, keyword, default=field.default, annotation=annotation)


def _with_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Typer reads a command's flags from its signature."""
    signature = inspect.signature(command, eval_str=True)
    *own, _ = signature.parameters.values()
    parameters = [*own, *map(_flag, options.fields_of("command"))]
    vars(command)["__signature__"] = signature.replace(parameters=parameters)
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    return command


def _values(flags: dict[str, Any]) -> dict[str, Any]:
    from . import sources

    parsers: dict[Any, Callable[[Any], Any]] = {
        **dict.fromkeys((options.names, options.arguments), lambda x: x.split(",") if x else []),
        options.dataset: lambda word: word and sources.result_of(word),
        options.scales_by_layer: lambda path: path and sources.scales_in(path),
    }
    readers = {each.name: each.metadata["read"] for each in options.fields_of("command")}
    return flags | {n: parsers[read](flags[n]) for n, read in readers.items() if read in parsers}


@_with_flags
def convert(
    model: Annotated[str, typer.Argument(help=_MODEL)],
    out: Annotated[Path | None, Option("--output", "-o", help=_OUT)] = None,
    triton: Annotated[Path | None, Option(help="A Triton model repository to add it to.")] = None,
    triton_batched: Annotated[bool | None, Option(help=_BATCHED)] = None,
    triton_imports: Annotated[str | None, Option(help=_IMPORTS)] = None,
    opt_shapes: Annotated[
        str | None,
        Option("--shapes", "--optShapes", "--opt-shapes", help="As x:8x3x224x224,ids:8x128:int64."),
    ] = None,
    min_shapes: Annotated[str | None, Option("--minShapes", "--min-shapes")] = None,
    max_shapes: Annotated[str | None, Option("--maxShapes", "--max-shapes")] = None,
    checkpoint: Annotated[Path | None, Option(help=_CHECKPOINT)] = None,
    trust_remote_code: Annotated[bool, Option("--trust-remote-code", help=_REMOTE_CODE)] = False,
    **flags: Any,
) -> None:
    """Convert a model, check it against PyTorch, time it, and write it."""
    if not (out or triton):
        raise typer.BadParameter("give -o OUT, --triton DIR, or both")
    from ..errors import ConversionError
    from ..serving.repository import Settings
    from . import job, shapes, sources

    try:
        ends = {"--minShapes": min_shapes, "--optShapes": opt_shapes, "--maxShapes": max_shapes}
        dtypes: dict[str, Any] = {}
        ranges = [shapes.parsed(flag, text, dtypes) for flag, text in ends.items()]
        source = sources.Source(model, checkpoint, trust_remote_code)
        serving = Settings(triton_batched, triton_imports.split(",") if triton_imports else ())
        lines = job.run(source, out, triton, serving, ranges, dtypes, _values(flags))
    except (ConversionError, ValueError, TypeError, RuntimeError, OSError) as error:
        typer.echo(f"error: {error}", err=True)
        raise typer.Exit(1) from None
    typer.echo("\n".join(lines))
