"""Says what a probe or a report shows, beside a target's table."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from .. import targets
from ..codegen.load import built_in
from ..codegen.model import Target
from . import faults, tables
from .report import BAD, FAILED, UNKNOWN, Report


def rows_of(report: Report) -> tables.Rows:
    items = report.sections.get("layers", {}).items()
    return {row: result.dtypes for row, result in items if result.outcome == "probed"}


def findings_of(report: Report) -> list[faults.Finding]:
    both = (report.sections.get(name, {}) for name in ("faults", "workarounds"))
    return list(faults.concluded(*both))


def summary(report: Report) -> Iterator[str]:
    yield f"machine: {report.machine}"
    software = (f"{name} {text}" for name, text in report.software.items())
    yield f"software: {report.package} {report.version}, {', '.join(software)}"
    for section, counts in report.counts().items():
        yield f"{section}: {', '.join(f'{count} {each}' for each, count in counts.items())}"
    yield f"it {'ended' if report.ended else 'was interrupted'} after {report.seconds} s"


def bad_items(report: Report) -> Iterator[str]:
    """Leaves out the samples that show a fault, which its finding tells of."""
    if report.machine.startswith(UNKNOWN):
        yield f"the machine is {report.machine}"
    for section, items in report.sections.items():
        told = FAILED if section in ("faults", "workarounds") else ()
        for name, result in items.items():
            if result.outcome in BAD and result.outcome not in told:
                yield f"{section}, {name}: {result.outcome}: {result.detail}"


def fault_lines(finding: faults.Finding, listed: Collection[str]) -> Iterator[str]:
    if not finding.shown:
        yield f"{finding.fault}: {'not reproduced' if finding.is_absent else 'not tried in full'}"
        return
    unlisted = ", and the table lacks it" * (finding.fault not in listed)
    yield f"{finding.fault}: present{unlisted}: {finding.shown}"
    if finding.mended_by is not None:
        yield f"  with no workaround, it is mended by: {', '.join(finding.mended_by) or 'nothing'}"
    if finding.despite_workaround:
        yield f"  with its workaround too: {finding.despite_workaround}"


def own_table(package: str, version: str) -> Target:
    return built_in().targets[targets.for_version(package, version)]


def problems(report: Report, table: Target) -> list[str]:
    """Gives all that is wrong. A listed fault whose workaround works is no problem."""
    measured = tables.table_of(rows_of(report), report.package, report.version, table, report.lacks)
    listed = tables.listed_faults(table, measured.version)
    found = [*tables.disagreements(table, measured), *bad_items(report)]
    for each in findings_of(report):
        if each.despite_workaround or (each.shown and each.fault not in listed):
            found.append("\n".join(fault_lines(each, listed)))
    return found
