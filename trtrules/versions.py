"""The releases of torch with which trtrules has been tested, and what the older ones need."""

from __future__ import annotations

import functools
import warnings

import torch
from packaging.version import Version

OLDEST_TORCH, NEWEST_TORCH = "2.8", "2.16"
# The patches for older releases, each with the last release that may need it.
_PATCHED_UNTIL = {
    "export_hints": "2.10",  # a refusal names what a newer export would take
    "buffer_hooks": "2.13",  # a failed export leaves a hook behind
    "count_dtypes": "2.13",  # unique and bincount are traced in their input's dtype
    "pooled_sizes": "2.13",  # each pool doubles the paths, for each axis that varies
    "older_result_shapes": "2.13",  # see rules/traits.yaml
}


def needs_patch(name: str) -> bool:
    return Version(torch.__version__).release[:2] <= Version(_PATCHED_UNTIL[name]).release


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
