"""`trtrules.draft_faults`: the smallest network behind each mend, as an entry for rules/faults/."""

from __future__ import annotations

import hashlib
import os
import time
import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from .. import backend, pipeline, progress
from ..api import Inputs, Source
from ..errors import Refusal
from ..frontends import models
from ..generated.tables import ALTERNATIVES
from ..ir.builder import Builder
from ..ir.walks import ancestry
from ..lower.lowering import lower
from ..mend.memory import recalled
from ..options import given_to
from ..plan.choices import Choice
from ..plan.planning import Plan
from ..runtime import files
from .subgraphs import Inexpressible, Subgraph, trial_of
from .trials import is_steady, symptom

_REACHES = (1, 2, 4, 8, 16, 64)  # how many steps from the mended ops a first candidate goes


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> Any:
        return self.represent_scalar("tag:yaml.org,2002:str", data, "|" if "\n" in data else None)


_Dumper.add_representer(str, _Dumper.represent_str)


def _neighbourhoods(g: Builder, mend: Choice) -> Iterator[Subgraph]:
    values = [x for x in ancestry(g.passes.outputs["simplify"]) if x.site and x.data is None]
    near = {x for x in values if x.site and x.site.origin.node in mend.ops[:1]}
    for reach in range(1, _REACHES[-1] + 1) if near else ():
        operands = {operand for x in near for operand in x.inputs}
        if reach in _REACHES:
            inputs = {x for x in operands - near if x.data is None}
            yield Subgraph([x for x in values if x in near and x not in operands], inputs)
        grown = near | {x for x in values if x in operands or not near.isdisjoint(x.inputs)}
        if grown == near and reach in _REACHES:
            return
        near = grown


def _smaller(graph: Subgraph) -> Iterator[Subgraph]:
    """Yields the graph with one output less, with its last step less, and with one more input."""
    for output in graph.outputs:
        others = [x for x in graph.outputs if x is not output]
        for kept in (others, [*others, *(x for x in output.inputs if x in graph.computed)]):
            if kept:
                yield Subgraph(kept, graph.cut_off)
    for value in reversed(graph.computed):
        if value not in graph.outputs:
            yield Subgraph(graph.outputs, graph.cut_off | {value})


def _smallest(g: Builder, mend: Choice, seconds: float) -> tuple[dict[str, Any], str] | None:
    """Gives a sample that shows a fault, with its symptom."""
    deadline = time.monotonic() + seconds
    settings = {
        "values": "tame",
        "compare": "roughly",
        "tf32": g.tf32.in_engine,
        "fp16_mode": g.settings.fp16_mode,
    }

    def first_faulty(graphs: Iterator[Subgraph]) -> tuple[Subgraph, dict[str, Any], str] | None:
        for graph in graphs:
            if time.monotonic() > deadline:
                break
            progress.report(f"Trying a network of {len(graph.computed)} steps")
            try:
                trial = trial_of(sample := graph.sample(settings))
                if is_steady(trial, g.settings) and (shown := symptom(trial, g.settings)):
                    return graph, sample, shown
            except (Inexpressible, Refusal, ValueError, RuntimeError):  # it is no graph by itself
                continue
        return None

    found = first_faulty(_neighbourhoods(g, mend))
    while found and (smaller := first_faulty(_smaller(found[0]))):
        found = smaller
    return found and found[1:]


def _entry(plan: Plan, number: int) -> str | None:
    mend = plan.choices[number]
    unmended = lower(replace(plan, choices=plan.choices[:number]))
    for network in (network for path in unmended.paths for network in path.networks):
        if found := _smallest(network.g, mend, plan.options.mend_seconds):
            (sample, shown), does = found, ALTERNATIVES[mend.alternative]["does"]
            entry = {
                "what": f"In {backend.PACKAGE} {backend.VERSION}, {mend.mends}: {shown}",
                "instead": f"The alternative `{mend.alternative}`, by which {does}.",
                **({"builds": False} if shown.startswith("TensorRT could not build") else {}),
                "samples": [sample],
            }
            name = f"draft_{hashlib.sha256(repr(sample).encode()).hexdigest()[:8]}"
            return yaml.dump(
                {name: entry}, Dumper=_Dumper, sort_keys=False, default_flow_style=None, width=120
            )
    return None


@progress.shown()
def draft_faults(
    folder: str | os.PathLike[str], module: Source, inputs: Inputs = None, **options: Any
) -> list[Path]:
    """Converts as `convert` does, and writes a rule file for the fault behind each mend."""
    chosen, written = given_to("convert", options), []
    with models.of_arguments(module, inputs, chosen) as model:
        plan = pipeline.finished(recalled(pipeline.planned(model, chosen))).lowered.plan
    for number, mend in ((at, x) for at, x in enumerate(plan.choices) if x.mends):
        if not (entry := _entry(plan, number)):
            warnings.warn(
                f"no network with other weights shows what needed this: {mend}", stacklevel=3
            )
            continue
        Path(folder).mkdir(parents=True, exist_ok=True)
        # It is named by its content, so a file that exists is this draft, or the user's edit of it.
        written.append(path := Path(folder, f"{entry.partition(':')[0]}.yaml"))
        if not path.exists():
            with files.replaced(path) as (draft,):
                draft.write_text(f"format: 1\n\n{entry}", encoding="utf-8")
    return written
