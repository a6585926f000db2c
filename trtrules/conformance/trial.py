"""Converts many samples into one engine, as `convert` does, and judges each."""

from __future__ import annotations

import faulthandler
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import torch
from torch.fx import GraphModule, Node

from .. import target_settings
from ..errors import ConversionError
from ..frontends import examples
from ..generated.cases import CASES
from ..ir.builder import Builder
from ..lower.interpreter import FAILED, Interpreter
from ..options import Options
from ..quiet import no_warnings
from ..shapes.inputs import resampled
from ..trace.walk import live_nodes, spelling_of
from ..validation.batches import in_engines
from ..validation.evaluator import device, runner
from ..validation.judge import as_one_engine, exact_float32
from ..validation.pool import end_if_cuda_is_lost
from ..validation.tolerance import difference_beyond_rounding, first_difference
from . import database
from .database import Sample
from .defined import defined
from .errors import add_errors
from .report import Row

# A job that takes longer is taken to hang, and its process is ended.
MOST_SECONDS = 300
_ROUNDING = {record.op for record in CASES if record.accumulates or record.inexact}
_HALF_SUMS = {record.op for record in CASES if record.half_sums}


@dataclass(frozen=True)
class Job:
    entry: str
    dtypes: tuple[str, ...]
    samples: int
    seed: int
    with_errors: bool = False  # whether it also tries the entry's error inputs


@dataclass
class Finding:
    """What became of one sample, or of one node of its graph."""

    refusal: str | None = None
    difference: str | None = None
    rules: list[str] = field(default_factory=list)
    decomposed: list[str] = field(default_factory=list)
    folded: bool = False


class _Attributing(Interpreter):
    """Notes each sample's rules and refusal. A refused one is left out, so the rest are built."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        super().__init__(Builder(target_settings.settings(tf32=False)))
        self.findings = {sample: Finding() for sample in samples}
        self._by_node: dict[Node, Finding] = {}

    def _apply(self, node: Node, args: list[Any], kwargs: dict[str, Any]) -> Any:
        known = len(self.g.sites)
        result = super()._apply(node, args, kwargs)
        refusal = next((_reason(error) for error in self.errors.values()), None)
        self.errors.clear()
        self._by_node[node] = Finding(refusal, rules=[site.op for site in self.g.sites[known:]])
        return result

    def run(self, module: GraphModule, arguments: Sequence[Any], results: Any = None) -> Any:
        values, start = super().run(module, arguments, results), 0
        for sample, finding in self.findings.items():
            span = slice(start, start := start + len(sample.expected))
            nodes = live_nodes(module, results[span])
            # An inlined subgraph's nodes are not among them, and may belong to any sample.
            steps = [self._by_node[node] for node in nodes if node in self._by_node]
            finding.rules = [rule for step in steps for rule in step.rules]
            finding.decomposed = [spelling_of(n.target) for n in nodes if n in self.decomposed]
            finding.folded = not sample.tensors or bool(nodes and not finding.rules)
            if any(value is FAILED for value in values[span]):
                causes = (step.refusal for step in (*steps, *self._by_node.values()))
                finding.refusal = next(filter(None, causes))
                values[span] = [self.g.constant(0, torch.int32)] * len(sample.expected)
        if all(finding.refusal for finding in self.findings.values()):
            raise _NothingToBuild
        return values


class _NothingToBuild(Exception):
    pass


def _reason(error: Exception) -> str:
    """Gives an error's message in one line, without its source lines."""
    return " ".join(
        line.strip() for line in str(error).split("\n") if not line.startswith(("  at ", "  from "))
    )


def _difference(sample: Sample, actual: list[torch.Tensor], finding: Finding) -> str | None:
    if [(t.dtype, t.shape) for t in actual] != [(t.dtype, t.shape) for t in sample.expected]:
        return first_difference(actual, sample.expected)
    actual, expected = defined(sample, actual), defined(sample, sample.expected)

    def in_float64() -> list[torch.Tensor]:
        return defined(sample, sample(sample.inputs("cpu", widened=True)))

    accumulates = len(finding.rules) > 1 or _ROUNDING.intersection(finding.rules)
    exact, half_sums = in_float64 if accumulates else None, bool(_HALF_SUMS & {*finding.rules})
    return difference_beyond_rounding(actual, expected, exact, half_sums)


def _together(samples: Sequence[Sample]) -> tuple[list[Finding], int]:
    counts = [len(sample.tensors) for sample in samples]

    def calls(*tensors: torch.Tensor) -> list[list[torch.Tensor]]:
        given = iter(tensors)
        return [sample([next(given) for _ in range(n)]) for sample, n in zip(samples, counts)]

    # The last input is for the entries that have none.
    inputs = [tensor for sample in samples for tensor in sample.inputs(device())]
    inputs.append(torch.zeros(1, device=device()))
    others = resampled(inputs, [tensor.shape for tensor in inputs], shuffled=True)
    interpreter = _Attributing(samples)
    try:
        module = as_one_engine(calls, examples.read(calls, others, Options()), interpreter)
    except _NothingToBuild:
        return list(interpreter.findings.values()), 0
    for (sample, finding), actual in zip(interpreter.findings.items(), runner(module)(*inputs)):
        if not finding.refusal:
            finding.difference = _difference(sample, actual, finding)
    return list(interpreter.findings.values()), module.network.num_layers


def _failed(_: Sample, error: Exception) -> Finding:
    if isinstance(error, ConversionError):
        return Finding(refusal=_reason(error))
    return Finding(difference=f"{type(error).__name__}: {_reason(error)}")


def _row(entry: str, dtype: str, findings: dict[Sample, Finding]) -> Row:
    right = [f for f in findings.values() if not f.refusal and not f.difference]
    return Row(
        entry,
        dtype,
        right=len(right),
        refused=[f"({sample}): {f.refusal}" for sample, f in findings.items() if f.refusal],
        wrong=[f"({sample}): {f.difference}" for sample, f in findings.items() if f.difference],
        decomposed=sorted({op for finding in right for op in finding.decomposed}),
        folded=bool(right) and all(finding.folded for finding in right),
    )


def attempt(job: Job) -> list[Row]:
    """Runs a job in a worker process. A dtype with no sample to judge gets no row."""
    faulthandler.dump_traceback_later(MOST_SECONDS, exit=True)
    with torch.no_grad(), exact_float32(), no_warnings():
        drawn = {
            dtype: database.samples(job.entry, getattr(torch, dtype), job.samples, job.seed)
            for dtype in job.dtypes
        }
        samples = [sample for group in drawn.values() for sample in group]
        findings = dict(zip(samples, in_engines(samples, _together, _failed)))
        rows = [
            _row(job.entry, dtype, {sample: findings[sample] for sample in group})
            for dtype, group in drawn.items()
            if group
        ]
        if rows and job.with_errors:
            add_errors(rows[0])
    end_if_cuda_is_lost()
    faulthandler.cancel_dump_traceback_later()
    return rows
