"""Replaces files whole or not at all."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

_PREFIX = ".trtrules-"


def _draft_beside(target: Path, stack: ExitStack) -> Path:
    if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
        raise PermissionError(f"cannot replace {target}, which is read-only or no plain file")
    if not target.parent.is_dir():
        raise FileNotFoundError(f"cannot write {target}, since its folder does not exist")
    folder = stack.enter_context(tempfile.TemporaryDirectory(dir=target.parent, prefix=_PREFIX))
    return Path(folder, target.name)


def _flush(draft: Path) -> None:
    """Some file systems report a full disk only now."""
    for path in filter(Path.is_file, [draft, *draft.rglob("*")]):
        with path.open("r+b") as file:
            os.fsync(file.fileno())


@contextmanager
def replaced(*paths: str | os.PathLike[str]) -> Iterator[list[Path]]:
    """Gives a draft for each path, and moves them all into place if the block ends well.

    A draft may become a file, or a folder where there is none. Links are followed. All but the
    last path are copied so that they can be put back, so the largest should be last.
    """
    targets = [Path(os.path.realpath(path)) for path in paths]
    with ExitStack() as folders, ExitStack() as undo:
        drafts = [_draft_beside(target, folders) for target in targets]
        yield drafts
        for draft, target in zip(drafts, targets):
            _flush(draft)
            if target.exists():
                shutil.copymode(target, draft)
        for draft, target in zip(drafts[:-1], targets):
            old = target.exists() and shutil.copy2(target, _draft_beside(target, folders))
            draft.replace(target)
            undo.callback(os.replace, old, target) if old else undo.callback(target.unlink)
        drafts[-1].replace(targets[-1])
        undo.pop_all()
