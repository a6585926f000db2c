"""Compares generated files with a folder, and brings the folder up to date."""

from __future__ import annotations

import gc
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from .faults import Fault, Faults, RuleError
from .formatting import formatted
from .load import load
from .plan import Planner
from .render import MARK, render


class OutputError(Exception):
    """Writing would destroy a file that the generator did not write."""


def check_rules(folder: Path) -> Planner:
    """Loads and checks a folder of rules. Raises one RuleError with every fault."""
    faults = Faults()
    planner = Planner(load(folder, faults), faults)
    faults.raise_if_any()
    return planner


def _is_generated(path: Path) -> bool:
    with path.open("rb") as file:
        return MARK.encode() in file.read(len(MARK) + 32)


def _present(names: Iterable[str], out: Path) -> dict[str, str]:
    """The text of those files that exist."""
    paths = {name: out / name for name in names if (out / name).is_file()}
    return {name: path.read_text("utf-8", "replace") for name, path in paths.items()}


def _differences(files: dict[str, str], present: dict[str, str], out: Path) -> dict[str, str]:
    """Each path that is changed, missing or orphaned."""
    found = {}
    for name, text in files.items():
        if name not in present:
            found[name] = "missing"
        elif present[name] != text:
            found[name] = "changed"
    for path in sorted(out.rglob("*")):
        name = path.relative_to(out).as_posix()
        if path.suffix in (".py", ".md", ".json", ".svg") and path.is_file() and name not in files:
            found[name] = "orphaned"
    return found


def _write(files: dict[str, str], out: Path) -> None:
    """Writes all files before it replaces any, so that a full disk leaves the old set whole."""
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".staged-", dir=out) as folder:
        staged = {name: Path(folder, str(number)) for number, name in enumerate(files)}
        for name, path in staged.items():
            path.write_text(files[name], encoding="utf-8", newline="\n")
            (out / name).parent.mkdir(exist_ok=True)
        for name, path in staged.items():
            path.replace(out / name)


def generate(rules: Path, out: Path, check: bool = False) -> dict[str, str]:
    """Brings `out` up to date, and says what it did to each file. `check` only compares."""
    thresholds = gc.get_threshold()
    gc.set_threshold(0)  # syntax trees live to the end, so collecting only takes time
    try:
        planner = check_rules(rules)
        files = render(planner)
        present = _present(files, out)
        files |= {
            n: formatted(x, present.get(n, "")) for n, x in files.items() if n.endswith(".py")
        }
    except Fault as fault:
        raise RuleError([fault]) from None
    finally:
        gc.set_threshold(*thresholds)
    for note in planner.rules.notes:
        print(note, file=sys.stderr)
    found = _differences(files, present, out)
    if check:
        return found
    foreign = [n for n, state in found.items() if state != "missing" and not _is_generated(out / n)]
    if clashes := [name for name in foreign if name in files]:
        cause = "was not written by the generator: move it, or give --out a folder of its own"
        raise OutputError(f"{out / clashes[0]} {cause}")
    _write({name: files[name] for name in found if name in files}, out)
    done = {name: "written" if name in files else "removed" for name in found}
    for name in found.keys() - files.keys() - set(foreign):
        (out / name).unlink()
    return done | dict.fromkeys(foreign, "left, since the generator did not write it")
