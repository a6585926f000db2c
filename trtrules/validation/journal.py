"""Notes on disk which cases a worker is on, so that they are known if it hangs or crashes."""

from __future__ import annotations

import faulthandler
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Journal:
    folder: Path
    seconds: float  # that the cases of one engine may take

    @contextmanager
    def watching(self, cases: Sequence[object]) -> Iterator[None]:
        """Ends the process after `seconds`, whatever it is in. Only then does the note stay."""
        path = self.folder / str(len(self.losses()))
        try:
            with path.open("w") as note:
                print(json.dumps([*map(str, cases)]), file=note, flush=True)
                faulthandler.dump_traceback_later(self.seconds, exit=True, file=note)
                yield
        finally:
            faulthandler.cancel_dump_traceback_later()
            path.unlink()

    def losses(self) -> list[tuple[list[str], str]]:
        """The cases on which each earlier process ended, and how it did."""
        notes = (path.read_text().partition("\n") for path in sorted(self.folder.iterdir()))
        hung = f"it hangs: there was no answer within {self.seconds:g} s"
        return [
            (json.loads(cases), hung if dump else "the process died") for cases, _, dump in notes
        ]

    def culprits(self) -> dict[str, str]:
        """The cases that ended a process on their own."""
        return {cases[0]: cause for cases, cause in self.losses() if len(cases) == 1}
