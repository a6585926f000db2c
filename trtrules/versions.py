"""The releases of torch with which trtrules has been tested."""

from __future__ import annotations

import functools
import warnings

import torch
from packaging.version import Version

OLDEST_TORCH, NEWEST_TORCH = "2.8", "2.16"


def is_tested_torch() -> bool:
    installed = Version(torch.__version__).release[:2]
    return Version(OLDEST_TORCH).release <= installed <= Version(NEWEST_TORCH).release


@functools.cache
def warn_if_untested() -> None:
    if not is_tested_torch():
        warnings.warn(
            f"trtrules was tested with torch {OLDEST_TORCH} to {NEWEST_TORCH}, and this is "
            f"{torch.__version__}; `trtrules doctor` tries a few ops with it",
            stacklevel=4,
        )
