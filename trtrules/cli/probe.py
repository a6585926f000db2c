"""`trtrules probe`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from ..codegen.faults import Faults, Place, printable
from ..codegen.model import Target

if TYPE_CHECKING:
    from ..validation.faults import Finding


def _fail(cause: object) -> NoReturn:
    typer.echo(cause, err=True)
    raise typer.Exit(1)


def _show(lines: Iterable[str]) -> None:
    for line in lines:
        typer.echo(printable(line))  # a report comes from a stranger


def _read_table(path: Path) -> Target:
    from ..codegen.load import built_in
    from ..codegen.targets import completed, read_target

    errors = Faults()
    with errors.collect():
        table = read_target(path, built_in(), errors)
        errors.raise_if_any()
        return completed(table, built_in().targets, Place(str(path)))
    _fail(errors.error())


def _show_faults(found: Sequence[Finding], listed: Sequence[str], where: str) -> bool:
    """Gives whether the table lacks one that is present."""
    from ..validation import review

    _show(line for each in found for line in review.fault_lines(each, listed))
    present = [each.fault for each in found if each.shown]
    _show([f"{len(present)} of {len(found)} faults are present; {where}"])
    return not set(present) <= set(listed)


def _probe_faults(stated: Target) -> None:
    import torch

    from .. import targets
    from ..validation import faults, suite

    if not torch.cuda.is_available():
        _fail("--faults runs engines, and there is no GPU")
    listed = targets.held_here(stated.faults or (), {} if targets.forced() else stated.releases)
    if _show_faults(list(faults.findings()), listed, suite.where()):
        raise typer.Exit(1)


def probe(
    table: Annotated[
        Path | None, typer.Option(help="The table to check; the one that conversions use.")
    ] = None,
    write: Annotated[Path | None, typer.Option(help="Write what is found to a new file.")] = None,
    faults: Annotated[
        bool, typer.Option("--faults", help="Instead, find which known faults the GPU shows.")
    ] = False,
    source: Annotated[
        Path | None, typer.Option("--from", help="Instead, read a report of `doctor --full`.")
    ] = None,
) -> None:
    """Build every layer in every dtype on the installed TensorRT, and check its table."""
    from .. import backend, targets
    from ..codegen.folder import BUILT_IN
    from ..codegen.load import built_in
    from ..errors import ConversionError
    from ..runtime import files
    from ..validation import report, review, tables

    if write and (write.exists() or not write.parent.is_dir()):
        raise typer.BadParameter(f"{write} must be a new file, in a folder that exists")
    if faults and (write or source):
        raise typer.BadParameter("--faults goes with neither --write nor --from")
    try:
        sent = report.read(source) if source else None
        package, version = (
            (sent.package, sent.version) if sent else (backend.PACKAGE, backend.VERSION)
        )
        own = review.own_table(package, version)
    except (ValueError, OSError, ConversionError) as error:
        _fail(error)
    stated = _read_table(table) if table else own if sent else built_in().targets[targets.current()]
    if faults:
        return _probe_faults(stated)
    known, path = own, BUILT_IN / "targets" / f"{own.name}.yaml"
    if table and stated.package == package:
        known, path = stated, table
    rows = review.rows_of(sent) if sent else tables.measure()
    lacking = sent.lacks if sent else tables.lacking_dtypes()
    measured = tables.table_of(rows, package, version, known, lacking)
    found = review.findings_of(sent) if sent else []
    _show([*review.summary(sent), *review.bad_items(sent)] if sent else ())
    _show(disagreements := tables.disagreements(stated, measured))
    typer.echo(
        f"{len(rows.keys() & measured.layers)} layers on {package} {version}: "
        f"{len(disagreements)} disagree with the table {stated.name}"
    )
    listed = tables.listed_faults(stated, measured.version)
    lacks_fault = sent and sent.has_gpu and _show_faults(found, listed, sent.machine)
    if write:
        present = [each.fault for each in found if each.shown and each.fault in built_in().faults]
        text = tables.as_yaml(tables.with_faults(measured, known, present), path)
        with files.replaced(write) as (draft,):
            draft.write_text(text, encoding="utf-8")
        typer.echo(f"{write}: written")
    elif disagreements or lacks_fault:
        raise typer.Exit(1)
