"""Makes Markdown tables of a run's rows."""

from __future__ import annotations

import statistics
from collections.abc import Callable
from itertools import product
from typing import Any

from .contenders import CONTENDERS
from .entrants import COMPARISONS
from .profiles import listed
from .timing import shown
from .workloads import CHAIN_BYTES, MODEL_WORKLOADS, WORKLOADS

COLD, CACHED = "trtrules, cold again", "trtrules, cached"
TUNED, DYNAMIC = "trtrules, tuned", ("trtrules, dynamic", "ONNX, dynamic")
_PEERS = ("eager", "torch.compile", "Torch-TensorRT", "ONNX")
Results = list[dict[str, Any]]


def _cells(results: Results) -> dict[tuple[str, str], dict[str, Any]]:
    return {(row["workload"], row["contender"]): row for row in results}


def markdown(head: list[str], rows: list[list[str]]) -> str:
    lines = (f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))
    return "\n".join(lines) if rows else ""


def _table(
    results: Results, title: str, figure: str, show: Callable[[Any], str], *more: str
) -> str:
    cells = _cells(results)
    columns = [c for c in (*CONTENDERS, *more) if any(c == row["contender"] for row in results)]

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


def _ratios(results: Results) -> str:
    cells = _cells(results)
    for name in MODEL_WORKLOADS if any(row["contender"] == TUNED for row in results) else ():
        cells.setdefault((name, TUNED), cells.get((name, "trtrules"), {}))  # which tuning keeps
    compared = {
        ("A call", "median_us"): [
            *product(_PEERS, ["trtrules"]),
            (_PEERS[1], TUNED),
            DYNAMIC[::-1],
        ],
        ("The first result", "first_result_s"): [
            *product(["trtrules"], _PEERS[1:]),
            DYNAMIC,
            (COLD, CACHED),
        ],
        ("GPU memory", "gpu_mb"): [("trtrules", "torch.compile"), ("ONNX", "torch.compile")],
        ("The same without engines' weights", "torch_mb"): [("trtrules", "torch.compile")],
    }
    rows = []
    for (title, figure), pairs in compared.items():
        for pair in pairs:
            found = {w: [cells.get((w, c), {}).get(figure) for c in pair] for w in MODEL_WORKLOADS}
            if ratios := {w: a / b for w, (a, b) in found.items() if a and b}:
                ends = (
                    f"{ratios[w]:.2f}, {w}" for w in (f(ratios, key=ratios.get) for f in (min, max))
                )
                mean = f"{statistics.geometric_mean(ratios.values()):.2f}"
                rows.append([title, " / ".join(pair), str(len(ratios)), mean, *ends])
    return markdown(["Figure", "Ratio", "Models", "Mean", "Least", "Most"], rows)


def _profiles(results: Results) -> str:
    rows = [[row["workload"], listed(row["profile"])] for row in results if row.get("profile")]
    return markdown(["Workload", "Where trtrules' time goes"], rows)


def _notes(results: Results) -> list[str]:
    cells = _cells(results)
    lines = [
        f"- {x['contender']} on {x['workload']}: {text}"
        for x in results
        for text in x.get("changes", ())
    ]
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
        _ratios(results),
        _profiles(results),
        "\n".join(_notes(results) + problems),
        *_comparisons(results),
    ]
    return "\n\n".join(filter(None, parts))
