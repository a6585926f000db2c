"""What one worker does. Each job gives its figures, among them a list of `failures`."""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import pytest

Figures = dict[str, Any]
ROOT = Path(__file__).parent.parent
BASELINES = Path("build/baselines")
FIRST_SEED = 2000  # none of these programs was used to write a rule
SEEDS = range(FIRST_SEED, FIRST_SEED + 600)


class _Share:
    """A plugin that runs a share of the selected tests, and notes how each ends."""

    def __init__(self, share: slice) -> None:
        self.share, self.outcomes = share, Counter[str]()
        self.failures: list[str] = []
        self.recorded: Figures = {}

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        items[:] = items[self.share]

    def pytest_runtest_logreport(self, report: Any) -> None:
        if report.when == "call" or not report.passed:
            self.outcomes[report.outcome] += 1
            self.failures += [report.nodeid] * report.failed
            self.recorded |= report.user_properties


def tests(file: str, selection: list[str], share: slice) -> Figures:
    if "in_torch2trt" in file and not find_spec("torch2trt"):
        return {"failures": ["torch2trt is not importable"]}
    sys.path.insert(0, str(ROOT / "tests"))
    plugin = _Share(share)
    arguments = ["-v", "--tb=short", "--durations=5", "-p", "no:cacheprovider", *selection]
    status = pytest.main([str(ROOT / "tests" / file), *arguments], [plugin])
    failures = plugin.failures or [f"pytest ended with {status!r}"] * bool(status)
    return {**plugin.outcomes, "recorded": plugin.recorded, "failures": failures}


def cases(front_end: str, most: int | None, share: slice) -> Figures:
    from trtrules.validation import in_torch2trt, refusals, suite

    how = {} if front_end == "convert" else {"host": in_torch2trt.host, "keep": in_torch2trt.takes}
    if how and not find_spec("torch2trt"):
        return {"failures": ["torch2trt is not importable"]}
    records, verdicts = suite.select([])[share], []
    for record in records:
        print(time.strftime("%X"), record.op, flush=True)  # in case it ends the process
        verdicts += suite.validate_op(record, most=most, **how)
    bad = (each for each in verdicts if each.outcome == "wrong" or refusals.is_new(each))
    counts = {
        "front_end": front_end,
        "entries": len(records),
        **Counter(x.outcome for x in verdicts),
    }
    return counts | {"failures": [f"{each.case}: {each.detail}" for each in bad]}


def conformance(share: slice) -> Figures:
    from trtrules.cli.conformance import DTYPES
    from trtrules.conformance import database, run

    rows = list(run.rows(run.jobs(database.select([])[share], DTYPES, 5, 0), workers=1))
    floats = {row.entry for row in rows if row.dtype == "float32"}
    by_dtype = {name: Counter[str]() for name in ("float32, or else int32", *DTYPES[-2::-1])}
    for row in rows:
        is_first = row.dtype == ("float32" if row.entry in floats else "int32")
        for name in by_dtype.keys() & {row.dtype, is_first and "float32, or else int32"}:
            by_dtype[name]["right" if row.outcome in ("ruled", "decomposed") else row.outcome] += 1
    return {"dtypes": by_dtype, "failures": [row.entry + x for row in rows for x in row.wrong]}


def programs(share: slice) -> Figures:
    from trtrules.runtime.redaction import redacted
    from trtrules.validation.random_programs import verdict

    counts, slowest = Counter[str](), 0.0
    causes: dict[str, list[Any]] = {"refused": [], "mended": [], "wrong": []}
    for seed in SEEDS[share]:
        print(f"seed {seed}", flush=True)  # in case it ends the process
        found = verdict(seed)
        outcome = "mended" if found.mends and found.outcome == "right" else found.outcome
        counts[outcome] += 1
        slowest = max(slowest, found.seconds)
        if outcome != "right":
            causes[outcome].append(
                [seed, cause := redacted(found.detail or "; ".join(found.mends))]
            )
            print(f"{outcome}: {cause}\n{found.program.source}", flush=True)
    return {
        **counts,
        "refusals": causes["refused"],
        "mends": causes["mended"],
        "slowest": round(slowest, 1),
        "failures": [f"seed {seed}: {cause}" for seed, cause in causes["wrong"]],
    }


def faults() -> Figures:
    from trtrules.validation.faults import findings

    found = list(findings())
    return {
        "present": [each.fault for each in found if each.shown],
        "absent": [each.fault for each in found if not each.shown],
        "despite_workaround": [each.fault for each in found if each.despite_workaround],
        "mended": {each.fault: each.mended_by for each in found if each.mended_by},
        "failures": [],
    }


def _benchmark(module: str, *arguments: str) -> Figures:
    with tempfile.TemporaryDirectory() as out:
        subprocess.run([sys.executable, "-m", module, *arguments, "--out", out], check=True)
        return {"rows": json.loads(Path(out, "results.json").read_bytes())["rows"], "failures": []}


def peers(workloads: list[str], contenders: Sequence[str] = ()) -> Figures:
    chosen = [*(f"--workload={x}" for x in workloads), *(f"--contender={x}" for x in contenders)]
    return _benchmark("benchmarks", "--jobs=15", *chosen)


def max_error() -> Figures:
    found = peers(["accuracy"])
    return found | {"failures": [row["problem"] for row in found["rows"] if "problem" in row]}


def regression() -> Figures:
    if not (trees := sorted(map(str, BASELINES.glob("*")))):
        return {"failures": [f"{BASELINES} has no tree to compare with; see docs/measurements.md"]}
    return _benchmark("benchmarks.regression", *trees)
