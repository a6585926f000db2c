"""Tries the calls that `op_db` lists as errors. Each must be refused, or raise when it is made."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

import torch

from ..api import convert
from ..errors import ConversionError, FailedCheck
from ..validation.evaluator import device, runner
from . import database
from .database import Sample
from .report import Row


def _raises_on_cpu(sample: Sample) -> bool:
    """Whether copies of the inputs raise too, which errors about strides or aliases do not."""
    try:
        inputs = sample.inputs("cpu")
    except RuntimeError:  # it is not dense, or has no values
        return False
    try:
        sample(inputs)
    except Exception:
        return True
    return False


def error_samples(name: str) -> list[Sample]:
    entry, listed = database.entries()[name], list[Any]()
    with suppress(RuntimeError, AssertionError):  # it may need an op that the CPU lacks
        listed += entry.error_inputs("cpu") if entry.error_inputs_func else ()
    calls = (each.sample_input for each in listed)
    samples = [Sample(entry, torch.float32, [s.input, *s.args], dict(s.kwargs)) for s in calls]
    return list(filter(_raises_on_cpu, samples))


def outcome(sample: Sample) -> str:
    """Gives "refused", "raised", or what went wrong. Eager PyTorch runs only on the CPU."""

    def call(*tensors: torch.Tensor) -> list[Any]:
        return sample(tensors[1:])

    spare = torch.zeros(1)  # for the calls that have no tensor
    try:
        module = convert(call, [spare, *sample.inputs("cpu")], check_results=False)
        runner(module)(spare.to(device()), *sample.inputs(device()))
    except ConversionError:
        return "refused"
    except FailedCheck:
        return "raised"
    except Exception as error:
        return f"{type(error).__name__}: {str(error).partition(chr(10))[0]}"
    return "PyTorch raises, and the engine does not"


def add_errors(row: Row) -> None:
    for sample in error_samples(row.entry):
        if (found := outcome(sample)) not in ("refused", "raised"):
            row.wrong.append(f"({sample}): {found}")
            found = "wrong"
        row.errors[found] = row.errors.get(found, 0) + 1
