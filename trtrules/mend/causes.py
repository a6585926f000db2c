"""Says what is wrong with an engine, and why."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

import torch

from .. import backend, lines, progress
from ..eager.model import NoAnswer
from ..errors import COMPILE, DeclaredRefusal, EngineFault
from ..generated.tables import ALTERNATIVES
from ..ir import dispatch
from ..ir.walks import ancestry
from ..options import Options
from ..trace.origins import place_of
from ..trace.replay import replay
from ..trace.walk import spelling_of
from ..verify.locating import first_wrong_step
from .search import Search

_BRIEFLY = {
    "unbuilt": "TensorRT does not build the engine",
    "failure": "the engine does not load or run",
    "wrong": "TensorRT miscompiles the network",
    "race": "it gives other results from call to call",
    "specialised": "TensorRT miscompiles the kernels for some shapes",
    "overflow": "a value overflows",
    "rounding": "rounding moves the results too far",
}
_OF_PRECISION = ("overflow", "rounding")


def brief(fault: EngineFault, alternative: str) -> str:
    """What was wrong. A symptom of precision that another alternative mends had another cause."""
    ruled_out = set(_OF_PRECISION) - set(ALTERNATIVES[alternative]["first_for"])
    return _BRIEFLY["wrong" if fault.symptom in ruled_out else fault.symptom]


def _may_be_of_half(fault: EngineFault) -> bool:
    values = (x for network in fault.path.networks for x in ancestry(network.outputs))
    return fault.symptom in _OF_PRECISION and any(x.dtype == torch.float16 for x in values)


def check_export(fault: EngineFault) -> None:
    """Refuses a model whose graph is as wrong in PyTorch, which no alternative could mend."""
    if fault.given is None or fault.is_only_inexact or fault.path.partition:
        return
    eager, captured = fault.path.path.eager, fault.path.path.coverage.captured
    with suppress(NoAnswer):
        expected = eager.answer(fault.given)
        with suppress(NoAnswer):  # the graph raises
            if not eager.difference(replay(captured, eager, fault.given), fault.given, expected):
                return
        raise DeclaredRefusal(
            f"{fault}\n  The cause is the export: its graph differs from the model on these "
            f"inputs, also when PyTorch runs it.\n{COMPILE}"
        )


def _where(fault: EngineFault, options: Options) -> str:
    progress.report("No alternative helps: building parts of the model, to find the op")
    if (at := first_wrong_step(fault, options, lambda: True)) is None:
        return ""
    step = fault.path.steps[at]
    call = f"{spelling_of(step.node.target)}({', '.join(map(dispatch.describe, step.operands))})"
    made = ", ".join(map(dispatch.describe, step.results.values()))
    does = "fails" if fault.symptom in ("unbuilt", "failure") else "leaves PyTorch"
    return f"\n  it first {does} at {call} -> {made}{lines.at(place_of(step.node))}"


def unsteady(fault: EngineFault) -> EngineFault:
    fault.advise(
        f"  The cause is in {backend.PACKAGE} {backend.VERSION}. The same engine is right when it "
        "is loaded again, so no check could vouch for a mend."
    )
    return fault


def explained(fault: EngineFault, search: Search[Any], options: Options) -> EngineFault:
    """Adds the cause, what was tried, and the ways out to a fault that was not mended."""
    if "float32" not in search.tried and _may_be_of_half(fault):
        cause = f"It seems that {brief(fault, 'float32')}."
        cause += " keep_float32 keeps a module's ops in float32."
    elif fault.is_only_inexact and search.ran_out:
        cause = "Its cause is rounding."
    elif fault.is_only_inexact:
        cause = "Exact products do not meet it either."
    else:
        cause = f"The cause is in {backend.PACKAGE} {backend.VERSION}."
    if search.ran_out:
        cause += f" The search for a mend has used up mend_seconds={options.mend_seconds}."
    elif not fault.is_only_inexact:
        cause += f" No alternative mends it ({', '.join(search.tried) or 'none applies'})."
    is_worth_it = not (fault.is_only_inexact or (search.ran_out and search.tried))
    fault.advise(f"  {cause}{_where(fault, options) if is_worth_it else ''}")
    if fault.is_only_inexact and options.max_error is None:
        fault.advise("If that error is small enough for you, state your own bound with max_error.")
    elif not (options.fallback or fault.is_only_inexact):
        fault.advise("With fallback=True, PyTorch runs the ops that TensorRT gets wrong.")
    return fault
