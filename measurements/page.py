"""Writes the tables of docs/measurements.md from the results."""

from __future__ import annotations

import math
import re
import statistics
from collections import Counter
from collections.abc import Callable, Iterable

from benchmarks import report
from benchmarks.workloads import MODEL_WORKLOADS

from . import records, sweep
from .jobs import ROOT
from .records import Record
from .tiers import TIERS

PAGE = ROOT / "docs" / "measurements.md"


def _sums(counts: Iterable[Record], keys: list[str]) -> list[str]:
    total = sum((Counter({key: each.get(key, 0) for key in keys}) for each in counts), Counter())
    return [f"{total[key]:,}" for key in keys]


def _cases(found: list[Record]) -> str:
    keys = ["entries", "right", "refused", "wrong"]
    rows = [
        [name, *_sums((each for each in found if each.get("front_end") == name), keys)]
        for name in ("convert", "torch2trt")
    ]
    return report.markdown(["Generated cases through", *map(str.title, keys)], rows)


def _tests(found: list[Record]) -> str:
    row = _sums(found, keys := ["passed", "skipped", "failed"])
    return report.markdown([f"Tests {key}" for key in keys], [row])


def _models(found: list[Record]) -> str:
    recorded = sorted(pair for each in found for pair in each.get("recorded", {}).items())
    rows = [[name, f"{x['error']:.1e}", str(x["in_pytorch"])] for name, x in recorded]
    table = report.markdown(["Deployment", "Largest error", "Ops left to PyTorch"], rows)
    return f"{_tests(found)}\n\n{table}"


def _accuracy(found: list[Record]) -> str:
    recorded = dict(pair for each in found for pair in each.get("recorded", {}).items())
    rows = [
        [name, f"{x['ratio']:.1f}", "; ".join(x["mends"])]
        for name, x in sorted(recorded.items())
        if "ratio" in x
    ]
    tables = [report.markdown(["Architecture", "Its error, in times eager's", "Mends"], rows)]
    if t5 := recorded.get("t5"):
        row = [f"{t5['widened']} of {t5['of']}", f"{t5['error']:.1e}"]
        tables.append(report.markdown(["T5-small: products widened", "Error"], [row]))
    return "\n\n".join(tables)


def _conformance(found: list[Record]) -> str:
    keys, tables = ["right", "folded", "refused", "wrong"], [x.get("dtypes", {}) for x in found]
    names = dict.fromkeys(name for table in tables for name in table)
    rows = [[name, *_sums((x.get(name, {}) for x in tables), keys)] for name in names]
    return report.markdown(["Entries in", *map(str.title, keys)], rows)


def _programs(found: list[Record]) -> str:
    keys = ["right", "mended", "refused", "wrong"]
    row = [*_sums(found, keys), f"{max(each.get('slowest', 0) for each in found):.0f}"]
    table = report.markdown([*map(str.title, keys), "Seconds of the slowest"], [row])
    notes = [
        f"- Seed {seed} is {outcome}: `{cause.replace('`', '')}`"
        for key, outcome in (("refusals", "refused"), ("mends", "mended"))
        for seed, cause in sorted(pair for each in found for pair in each.get(key, ()))
    ]
    return "\n\n".join(filter(None, [table, "\n".join(notes)]))


def _faults(found: list[Record]) -> str:
    titles = {"present": "Shown by their samples", "absent": "Not shown"}
    titles["despite_workaround"] = "Shown with the workaround on too"
    rows = [[title, ", ".join(f"`{x}`" for x in found[0][key])] for key, title in titles.items()]
    mended, present = found[0].get("mended", {}), found[0]["present"]
    shown = (f"`{name}` ({', '.join(by)})" for name, by in mended.items())
    rows.append([f"Mended with no workaround: {len(mended)} of {len(present)}", ", ".join(shown)])
    rows.append(["Not mended", ", ".join(f"`{x}`" for x in present if x not in mended)])
    return report.markdown(["Faults", "Names"], rows)


def _sweep(found: list[Record]) -> str:
    keys = ["right", "refused", "wrong", "unanswered", sweep.NOT_BUILT]
    rows = []
    for prefix, library in {"hf/": "transformers", "timm/": "timm"}.items():
        own = Counter(x.get("outcome", "unanswered") for x in found if x["job"].startswith(prefix))
        rows += [[library, *_sums([own], keys)]] * bool(own)
    return report.markdown(["Library", *map(str.capitalize, keys)], rows)


def _peers(found: list[Record]) -> str:
    return report.tables([row for each in found for row in each.get("rows", ())])


def _regression(found: list[Record]) -> str:
    rows = {row["workload"]: row for row in found[0]["rows"]}
    commits = list(next(iter(rows.values()))["baselines_us"])

    def ratios(row: Record) -> list[float]:
        figures = [row["us"], *row["baselines_us"].values()], row["seconds"], row["errors"]
        return [own / other for own, *others in figures for other in others]

    # A NaN stands for a tree that has refused the model.
    models = [ratios(rows[name]) for name in rows.keys() & MODEL_WORKLOADS]
    means = (statistics.geometric_mean(filter(math.isfinite, each)) for each in zip(*models))
    lines = [[name, f"{row['us']:,.0f}", *ratios(row)] for name, row in rows.items()]
    lines.append(["The geometric mean over the models", "", *means])
    shown = [[*x[:2], *(f"{y - 1:+.1%}" if math.isfinite(y) else "" for y in x[2:])] for x in lines]
    titles = (f"{x} against {c}" for x in ("A call", "Converting", "The error") for c in commits)
    return report.markdown(["Workload", "µs", *titles], shown)


_TABLES: dict[str, Callable[[list[Record]], str]] = {
    "quick": lambda found: f"{_tests(found)}\n\n{_cases(found)}",
    "tests": _tests,
    "models": _models,
    "accuracy": _accuracy,
    "architectures": _sweep,
    "explained": _sweep,
    "max_error": _peers,
    "cases": _cases,
    "conformance": _conformance,
    "programs": _programs,
    "faults": _faults,
    "speed": _peers,
    "peers": _peers,
    "applications": _tests,
    "accelerated": _peers,
    "triton": lambda found: f"{_tests(found)}\n\n{_peers(found)}",
    "regression": _regression,
}


def section(tier: str) -> str:
    """Says where the tier ran, gives its tables, and lists whatever failed or did not end."""
    if not (found := records.read(tier)):
        return "This tier has no results."
    last, commits = found[-1], " and ".join(dict.fromkeys(each["commit"] for each in found))
    cards = " and an ".join(dict.fromkeys(each["card"] for each in found))
    place = f"on an {cards}" if cards else "with no GPU"
    origin = "Commit {}, {}, with {tensorrt} and torch {torch}.".format(commits, place, **last)
    lacking = last.get("jobs", len(TIERS[tier])) - len(found)
    notes = [f"- **{lacking} jobs have not ended.**"] * (lacking > 0)
    if note := found[0].get("note"):  # such results are not a run's own jobs
        origin, notes = f"{origin} The figures are {note}.", []
    failures = ((x["job"], text.replace("`", "")) for x in found for text in x["failures"])
    notes += [f"- **Failed:** {job}: `{text}`" for job, text in failures]
    return "\n\n".join(filter(None, [origin, _TABLES[tier](found), "\n".join(notes)]))


def written(page: str) -> str:
    def filled(place: re.Match[str]) -> str:
        return f"<!-- {place[1]} -->\n{section(place[1])}\n<!-- end -->"

    return re.sub(r"(?s)<!-- (\w+) -->.*?<!-- end -->", filled, page)


if __name__ == "__main__":
    PAGE.write_text(written(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
