"""Reads the rules as a git commit has them."""

from __future__ import annotations

import os
import subprocess
import tempfile
from pathlib import Path

from .faults import RuleError
from .output import check_rules
from .plan import Planner


class HistoryError(Exception):
    """The commit, or its rules, cannot be read."""


def _git(folder: Path, *arguments: str) -> bytes:
    done = subprocess.run(["git", "-C", str(folder), *arguments], capture_output=True)
    if done.returncode:
        raise HistoryError(f"git {arguments[0]}: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


def rules_at(ref: str, folder: Path) -> Planner | None:
    """Loads the rules of a commit, or gives None if it has none in this folder."""
    listing = _git(folder, "ls-tree", "-r", "-z", "--end-of-options", ref).split(b"\0")
    blobs = [
        line.split(None, 3)[2:] for line in listing if line.lower().endswith((b".yaml", b".yml"))
    ]
    if not blobs:
        return None
    with tempfile.TemporaryDirectory() as copy:
        for blob, name in blobs:
            path = Path(copy, os.fsdecode(name))
            if ".." not in path.parts:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(_git(folder, "cat-file", "blob", blob.decode()))
        try:
            return check_rules(Path(copy))
        except RuleError as error:
            faults = str(error).replace(copy, f"{ref}:{folder}")
            raise HistoryError(f"the rules of {ref} do not load:\n{faults}") from None
