"""Tables and a chart of a run: `python -m benchmarks.report results.json chart.svg`."""

from __future__ import annotations

import json
import math
import statistics
from collections.abc import Callable
from pathlib import Path
from typing import Any

import typer

from .contenders import CONTENDERS
from .entrants import COMPARISONS
from .measure import shown
from .workloads import CHAIN_BYTES, MODEL_WORKLOADS, WORKLOADS

COLD, CACHED = "trtrules, cold again", "trtrules, cached"
Results = dict[str, Any]


def _cells(results: Results) -> dict[tuple[str, str], dict[str, Any]]:
    return {(row["workload"], row["contender"]): row for row in results["rows"]}


def _markdown(head: list[str], rows: list[list[str]]) -> str:
    lines = (f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))
    return "\n".join(lines) if rows else ""


def _table(results: Results, title: str, show: Callable[[Any], str], *more: str) -> str:
    cells, columns = _cells(results), [*CONTENDERS, *more]

    def cell(row: dict[str, Any] | None) -> str:
        return (
            "" if row is None else row["problem"].split(":")[0] if "problem" in row else show(row)
        )

    rows = [[w, *(cell(cells.get((w, c))) for c in columns)] for w in WORKLOADS]
    return _markdown([title, *columns], [row for row in rows if any(row[1:])])


def _comparisons(results: Results) -> list[str]:
    timed = [row for row in results["rows"] if "cells" in row]
    return [
        _markdown(
            each.head, [[r["contender"], *r["cells"]] for r in timed if r["workload"] == name]
        )
        for name, each in COMPARISONS.items()
    ]


def _ratios(results: Results) -> list[str]:
    cells, lines = _cells(results), []
    peers = [(peer, "trtrules") for peer in list(CONTENDERS)[1:]]
    for figure, title in (("median_us", "latency"), ("first_result_s", "time to the first result")):
        for pair in [*peers, (COLD, CACHED)]:
            found = [[cells.get((w, c), {}).get(figure) for c in pair] for w in MODEL_WORKLOADS]
            if ratios := [theirs / ours for theirs, ours in found if theirs and ours]:
                mean, over = statistics.geometric_mean(ratios), f"{len(ratios)} models"
                lines.append(f"- {over}, {title}: {pair[0]} takes {mean:.2f} times {pair[1]}.")
    if copying := cells.get(("chain", "trtrules"), {}).get("copy_gb_per_s"):
        moved = CHAIN_BYTES / cells["chain", "trtrules"]["median_us"] / 1e3
        lines.append(
            f"- chain moves {moved:.0f} GB/s, {moved / copying:.0%} of a copy's {copying:.0f}."
        )
    return lines


def tables(results: Results) -> str:
    problems = [
        f"- {row['contender']} on {row['workload']}: {row['problem']}"
        for row in results["rows"]
        if "problem" in row
    ]
    parts = [
        results["where"],
        _table(results, "µs per call", shown),
        _table(
            results,
            "Seconds to the first result",
            lambda r: f"{r['first_result_s']:.1f}",
            COLD,
            CACHED,
        ),
        _table(
            results,
            "Peak MiB added, host / GPU",
            lambda r: f"{r['host_mb']:.0f} / {r['gpu_mb']:.0f}",
        ),
        "\n".join(_ratios(results) + problems),
        *_comparisons(results),
    ]
    return "\n\n".join(filter(None, parts))


def main(results_file: Path, chart: Path) -> None:
    """Print a run's tables, and draw its latencies. It needs matplotlib."""
    from matplotlib import pyplot, rcParams

    results = json.loads(results_file.read_text())
    cells = _cells(results)
    rcParams["svg.fonttype"] = "none"
    measured = [workload for workload in WORKLOADS if any(w == workload for w, _ in cells)]
    rows = math.ceil(len(measured) / 3)
    size = (11, 2.25 * rows)
    figure, panels = pyplot.subplots(rows, 3, figsize=size, sharey=True, layout="constrained")
    for unused in panels.flat[len(measured) :]:
        unused.set_axis_off()
    for panel, workload in zip(panels.flat, measured):
        times = [cells.get((workload, c), {}).get("median_us", 0) for c in CONTENDERS]
        bars = panel.barh(list(CONTENDERS), times, color=["#2a7a4b"] + ["#a8b0b8"] * 4)
        panel.bar_label(bars, [f"{t:.0f}" if t else "no result" for t in times], padding=3)
        panel.set(title=f"{workload}, µs per call", xticks=[], xlim=(0, max(times) * 1.2 or 1))
        panel.spines[["top", "right", "bottom"]].set_visible(False)
    panels.flat[0].invert_yaxis()
    figure.savefig(
        chart, metadata={"Date": None, "Creator": None} if chart.suffix == ".svg" else None
    )
    typer.echo(tables(results))


if __name__ == "__main__":
    typer.run(main)
