"""The errors that a call raises when one of its engine's checks fails."""

from __future__ import annotations

import torch

from ..errors import BeyondLimit, Check, FailedCheck


class FailedIndexCheck(FailedCheck, IndexError):
    pass


class FailedRuntimeCheck(FailedCheck, RuntimeError):
    pass


class FailedAssertion(FailedCheck, AssertionError, RuntimeError):
    pass


class FailedLinAlgCheck(FailedCheck, torch.linalg.LinAlgError):  # type: ignore[name-defined]
    pass


# By the name of PyTorch's own class, so that the user's `except` clauses go on working.
ERRORS: dict[str | None, type[ValueError]] = {
    None: BeyondLimit,
    "ValueError": FailedCheck,
    "IndexError": FailedIndexCheck,
    "RuntimeError": FailedRuntimeCheck,
    "AssertionError": FailedAssertion,
    "LinAlgError": FailedLinAlgCheck,
}


def error_for(check: Check) -> ValueError:
    return ERRORS[check.error](check.message)
