"""Makes Markdown tables of a run's rows."""

from __future__ import annotations

import statistics
from collections.abc import Callable
from typing import Any

from .contenders import CONTENDERS
from .entrants import COMPARISONS
from .measure import shown
from .workloads import CHAIN_BYTES, MODEL_WORKLOADS, WORKLOADS

COLD, CACHED = "trtrules, cold again", "trtrules, cached"
Results = list[dict[str, Any]]


def _cells(results: Results) -> dict[tuple[str, str], dict[str, Any]]:
    return {(row["workload"], row["contender"]): row for row in results}


def markdown(head: list[str], rows: list[list[str]]) -> str:
    lines = (f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))
    return "\n".join(lines) if rows else ""


def _table(
    results: Results, title: str, figure: str, show: Callable[[Any], str], *more: str
) -> str:
    cells, columns = _cells(results), [*CONTENDERS, *more]

    def cell(row: dict[str, Any] | None) -> str:
        if row and "problem" in row:
            return row["problem"].split(":")[0]
        return show(row) if row and figure in row else ""

    shown = [w for w in WORKLOADS if any(figure in cells.get((w, c), ()) for c in columns)]
    return markdown(
        [title, *columns], [[w, *(cell(cells.get((w, c))) for c in columns)] for w in shown]
    )


def _comparisons(results: Results) -> list[str]:
    timed = [row for row in results if "cells" in row]
    return [
        markdown(each.head, [[r["contender"], *r["cells"]] for r in timed if r["workload"] == name])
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
        for row in results
        if "problem" in row
    ]
    parts = [
        _table(results, "µs per call", "median_us", shown),
        _table(
            results,
            "Seconds to the first result",
            "first_result_s",
            lambda r: f"{r['first_result_s']:.1f}",
            COLD,
            CACHED,
        ),
        _table(
            results,
            "Peak MiB added, host / GPU",
            "host_mb",
            lambda r: f"{r['host_mb']:.0f} / {r['gpu_mb']:.0f}",
        ),
        "\n".join(_ratios(results) + problems),
        *_comparisons(results),
    ]
    return "\n\n".join(filter(None, parts))
