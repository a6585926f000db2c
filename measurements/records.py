"""The results on disk: a file for each tier, with a line of JSON for each job."""

from __future__ import annotations

import datetime
import hashlib
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from .jobs import ROOT

Record = dict[str, Any]
FOLDER = Path(__file__).with_name("results")
_MEASURED = ("trtrules", "generated", "tests", "benchmarks")
_CARD = "import torch; print(torch.cuda.get_device_name() if torch.cuda.is_available() else '')"


def _output(*command: str) -> str:
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout.strip()


def origin(commit: str | None) -> Record:
    """What is measured, and where. Another process asks for the card, since that starts CUDA."""
    from trtrules.runtime.storage import versions

    files = sorted(path for name in _MEASURED for path in (ROOT / name).rglob("*.py"))
    return {
        "commit": commit or _output("git", "describe", "--always", "--dirty", "--exclude=*"),
        "source": hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:12],
        "card": _output(sys.executable, "-c", _CARD),
        **{name: versions()[name] for name in ("tensorrt", "torch")},
    }


def read(tier: str, folder: Path = FOLDER) -> list[Record]:
    path = folder / f"{tier}.jsonl"
    return [*map(json.loads, path.read_text().splitlines())] if path.exists() else []


def passed(tier: str, folder: Path, now: Record) -> list[Record]:
    """Those that need not run again, since they passed with this source on such a machine."""
    same = [key for key in now if key != "commit"]
    alike = (each for each in read(tier, folder) if all(each.get(k) == now[k] for k in same))
    return [each for each in alike if not each["failures"]]


def write(tier: str, folder: Path, records: list[Record]) -> None:
    from trtrules.runtime import files

    folder.mkdir(parents=True, exist_ok=True)
    with files.replaced(folder / f"{tier}.jsonl") as (draft,):
        draft.write_text("".join(json.dumps(each) + "\n" for each in records))


def record(job: str, figures: Record, now: Record) -> Record:
    from trtrules.runtime.redaction import redacted

    failures = [*map(redacted, figures["failures"])]
    return {"job": job, **figures, "failures": failures, **now, "date": str(datetime.date.today())}
