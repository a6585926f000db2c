"""`trtrules probe`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from ..codegen.model import Target


def _probe_faults(stated: Target) -> None:
    import torch

    from .. import targets
    from ..validation import faults, suite

    if not torch.cuda.is_available():
        typer.echo("--faults runs engines, and there is no GPU", err=True)
        raise typer.Exit(1)
    found = list(faults.findings())
    listed = targets.held_here(stated.faults or (), {} if targets.forced() else stated.releases)
    for each in found:
        unlisted = ", and the table lacks it" * (each.fault not in listed)
        said = f"present{unlisted}: {each.shown}" if each.shown else "not reproduced"
        typer.echo(f"{each.fault}: {said}")
        if each.shown:
            typer.echo(
                f"  with no workaround, it is mended by: {', '.join(each.mended_by) or 'nothing'}"
            )
        if each.despite_workaround:
            typer.echo(f"  with its workaround too: {each.despite_workaround}")
    present = [each.fault for each in found if each.shown]
    typer.echo(f"{len(present)} of {len(found)} faults are present; {suite.where()}")
    if set(present) - set(listed):
        raise typer.Exit(1)


def probe(
    table: Annotated[
        Path | None, typer.Option(help="The table to check; the one that conversions use.")
    ] = None,
    write: Annotated[Path | None, typer.Option(help="Write what is found to a new file.")] = None,
    faults: Annotated[
        bool, typer.Option("--faults", help="Instead, find which known faults the GPU shows.")
    ] = False,
) -> None:
    """Build every layer in every dtype on the installed TensorRT, and check its table."""
    from .. import backend, targets
    from ..codegen.faults import Faults, Place
    from ..codegen.load import built_in
    from ..codegen.targets import completed, read_target
    from ..runtime import files
    from ..validation import tables

    if write and (write.exists() or not write.parent.is_dir()):
        raise typer.BadParameter(f"{write} must be a new file, in a folder that exists")
    if write and faults:
        raise typer.BadParameter("--write measures layers, so it does not go with --faults")
    errors, stated = Faults(), built_in().targets[targets.current()]
    with errors.collect():
        stated = read_target(table, built_in(), errors) if table else stated
    if errors.error().faults:
        typer.echo(errors.error(), err=True)
        raise typer.Exit(1)
    if faults:
        return _probe_faults(completed(stated, built_in().targets, Place(str(table))))
    measured = tables.measure()
    found = tables.disagreements(stated, measured)
    for line in found:
        typer.echo(line)
    typer.echo(
        f"{len(measured.layers)} layers on {backend.PACKAGE} {backend.VERSION}: "
        f"{len(found)} disagree with the table {stated.name}"
    )
    if write:
        is_own = table and stated.package == measured.package
        known = stated if is_own else built_in().targets[targets.installed()]
        with files.replaced(write) as (draft,):
            draft.write_text(tables.as_yaml(tables.with_faults(measured, known)), encoding="utf-8")
        typer.echo(f"{write}: written")
    elif found:
        raise typer.Exit(1)
