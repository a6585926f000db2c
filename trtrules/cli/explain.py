"""`trtrules explain`."""

from __future__ import annotations

import os
from typing import Annotated

import typer

_OPERANDS = (
    "In the signature's order: a dtype (float16), a 0-dim or shaped tensor (int64[], int8[2,3]), "
    "a number, or size. An option is name=value. The op's first sample gives the rest."
)


def explain(
    op: Annotated[str, typer.Argument(help="A rule's name, such as lt or max.dim.")],
    operands: Annotated[list[str] | None, typer.Argument(help=_OPERANDS)] = None,
    target: Annotated[str | None, typer.Option(help="A table; the installed TensorRT's.")] = None,
) -> None:
    """Show one call's dtypes, its casts with their reasons, its layers and its rule's place."""
    from ..codegen.faults import unknown
    from ..codegen.load import built_in
    from ..errors import ConversionError

    rules = built_in()
    if op not in rules.ops:
        raise typer.BadParameter(unknown("op", op, rules.ops))

    from .one_call import explained

    try:
        explanation = explained(op, operands or [], target)
    except (ValueError, ConversionError) as error:
        raise typer.BadParameter(str(error)) from None
    place = rules.ops[op].place
    file = min(place.file, os.path.relpath(place.file), key=len)
    typer.echo(f"rule {file}:{place.line}\n{explanation}")
    if explanation.unsupported:
        raise typer.Exit(1)
