"""`trtrules convert`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

_MODEL = (
    "A .pt2 file, or package.module:function. That function returns a model and its inputs, "
    "an ExportedProgram, or a model whose float32 inputs --shapes gives."
)
_OUT = "A .pt file gets the module's state dict, and a .engine or .plan file the plain engine."
_LIST = "Names, with commas between."


def _names(text: str | None) -> list[str]:
    return text.split(",") if text else []


def convert(
    model: Annotated[str, typer.Argument(help=_MODEL)],
    out: Annotated[Path | None, Option("--output", "-o", help=_OUT)] = None,
    triton: Annotated[Path | None, Option(help="A Triton model repository to add it to.")] = None,
    opt_shapes: Annotated[
        str | None,
        Option("--shapes", "--optShapes", "--opt-shapes", help="As x:8x3x224x224,mask:8x128."),
    ] = None,
    min_shapes: Annotated[str | None, Option("--minShapes", "--min-shapes")] = None,
    max_shapes: Annotated[str | None, Option("--maxShapes", "--max-shapes")] = None,
    max_batch_size: Annotated[int | None, Option(help="The first axes go from 1 to this.")] = None,
    input_names: Annotated[str | None, Option(help=_LIST)] = None,
    output_names: Annotated[str | None, Option(help=_LIST)] = None,
    fp16_mode: Annotated[bool, Option("--fp16", "--fp16-mode", help="Run in float16.")] = False,
    tf32: Annotated[bool | None, Option(help="By default as PyTorch's settings say.")] = None,
    truncate_double: Annotated[bool, Option("--truncate-double")] = False,
    max_workspace_size: Annotated[int | None, Option(help="In bytes.")] = None,
    optimization_level: Annotated[int | None, Option(help="TensorRT's, from 0 to 5.")] = None,
    check_results: Annotated[bool, Option(help="Hold the engine against PyTorch.")] = True,
    check_values: Annotated[bool, Option(help="Raise on the values that PyTorch does.")] = True,
    harmless: Annotated[str | None, Option(help=f"State that the engine may skip. {_LIST}")] = None,
    single_engine: Annotated[bool, Option("--single-engine", help="Even in a .pt file.")] = False,
    disabled_rewrites: Annotated[str | None, Option(help=_LIST)] = None,
    fallback: Annotated[bool, Option("--fallback", help="Leave some ops to PyTorch.")] = False,
    stateful: Annotated[bool, Option("--stateful", help="Keep the model's state.")] = False,
    refittable: Annotated[bool, Option("--refittable", help="Allow new weights.")] = False,
    int8_mode: Annotated[bool, Option("--int8", "--int8-mode", help="Quantize.")] = False,
    fp8_mode: Annotated[bool, Option("--fp8", "--fp8-mode", help="Quantize.")] = False,
    int8_calib_dataset: Annotated[
        str | None, Option(help="package.module:function, which returns the data.")
    ] = None,
    int8_calib_batch_size: int = 1,
    int8_calib_algorithm: Annotated[str | None, Option(help="minmax, percentile, entropy.")] = None,
    scales: Annotated[Path | None, Option(help="A JSON file of scales, by layer.")] = None,
    unquantized: Annotated[str | None, Option(help=_LIST)] = None,
) -> None:
    """Convert a model, check it against PyTorch, time it, and write it."""
    if not (out or triton):
        raise typer.BadParameter("give -o OUT, --triton DIR, or both")
    from ..errors import ConversionError
    from . import job, shapes, sources

    try:
        flags = {"--minShapes": min_shapes, "--optShapes": opt_shapes, "--maxShapes": max_shapes}
        options = {
            "max_batch_size": max_batch_size,
            "input_names": _names(input_names),
            "output_names": _names(output_names),
            "fp16_mode": fp16_mode,
            "tf32": tf32,
            "truncate_double": truncate_double,
            "max_workspace_size": max_workspace_size,
            "optimization_level": optimization_level,
            "check_results": check_results,
            "check_values": check_values,
            "harmless": _names(harmless),
            "single_engine": single_engine,
            "disabled_rewrites": _names(disabled_rewrites),
            "fallback": fallback,
            "stateful": stateful,
            "refittable": refittable,
            "int8_mode": int8_mode,
            "fp8_mode": fp8_mode,
            "int8_calib_dataset": int8_calib_dataset and sources.result_of(int8_calib_dataset),
            "int8_calib_batch_size": int8_calib_batch_size,
            "int8_calib_algorithm": int8_calib_algorithm,
            "scales": scales and sources.scales_in(scales),
            "unquantized": _names(unquantized) or None,
        }
        lines = job.run(model, out, triton, [shapes.parsed(*x) for x in flags.items()], options)
    except (ConversionError, ValueError, TypeError, RuntimeError, OSError) as error:
        typer.echo(f"error: {error}", err=True)
        raise typer.Exit(1) from None
    typer.echo("\n".join(lines))
