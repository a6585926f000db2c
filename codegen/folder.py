"""Finds the rule files in a folder, and reads each one's entries."""

from __future__ import annotations

import keyword
import re
from pathlib import Path

from . import document
from .document import Pairs, Text
from .entries import FORMAT
from .faults import Fault, Faults, Place, unknown
from .readers import unique_pairs

# The same in a checkout and in an installed package.
BUILT_IN = Path(__file__).parent.parent / "rules"
PARTS = ("targets", "faults", "primitives", "helpers", "ops", "rewrites")
PACK_PARTS = ("helpers", "ops", "rewrites")
SINGLE_FILES = ("traits", "tensorrt", "alternatives")  # beside promotion.yaml


def _check_place(path: Path, part: str, parts: tuple[str, ...]) -> None:
    at = Place(str(path))
    if part in PARTS and part not in parts:
        cause = "a folder with no promotion.yaml is a rule pack"
        raise Fault(at, f"{cause}, which has ops/, helpers/ and rewrites/ only")
    if part not in parts:
        cause = unknown("folder", part, parts) if part else "this file would not be read"
        raise Fault(at, f"{cause} (rule files lie in {', '.join(f'{p}/' for p in parts)})")
    pattern = r"[a-z0-9][a-z0-9_.-]*" if part == "targets" else r"[a-z][a-z0-9_]*"
    if not re.fullmatch(pattern, path.stem) or keyword.iskeyword(path.stem):
        raise Fault(at, "name a rule file in lower case, like a Python module")


def files(folder: Path, faults: Faults) -> dict[str, list[Path]]:
    """The files of each part. The lattice's part is "", and a pack has none."""
    if not folder.is_dir():
        raise Fault(Place(str(folder)), "there is no such folder; name the rules with --rules")
    paths = [
        path
        for path in sorted(folder.rglob("*"), key=lambda path: (path.parent, path.stem, path.name))
        if path.suffix.lower() in (".yaml", ".yml")
        and not any(name.startswith(".") for name in path.relative_to(folder).parts)
    ]
    lattices = [path for path in paths if (path.parent, path.stem) == (folder, "promotion")]
    found: dict[str, list[Path]] = {part: [] for part in ("", *SINGLE_FILES, *PARTS)}
    for path in paths:
        part = "/".join(path.relative_to(folder).parts[:-1])
        with faults.collect():
            if lattices and path.parent == folder and path.stem in SINGLE_FILES:
                part = path.stem
            elif path not in lattices:
                _check_place(path, part, PARTS if lattices else PACK_PARTS)
            if found[part] and (other := found[part][-1]).stem == path.stem:
                raise Fault(Place(str(path)), "two files have this name", Place(str(other)))
            found[part].append(path)
    return found


def body(path: Path, faults: Faults) -> Pairs:
    """A file's pairs, less its format."""
    root = document.read(path)
    pairs = unique_pairs(root, faults)
    stated = next((value for name, value in pairs if name.text == "format"), None)
    if stated is None:
        raise Fault(root.place, f"the file must say 'format: {FORMAT}'")
    if not isinstance(stated, Text) or stated.text != FORMAT:
        raise Fault(stated.place, f"this version of trtrules reads 'format: {FORMAT}' only")
    return Pairs(root.place, tuple(pair for pair in pairs if pair[0].text != "format"))
