"""Compares versions, and lists the tested releases of torch with what the older ones need."""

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
    "older_unset_results": "2.13",  # likewise
}


def release_of(version: str) -> tuple[int, ...]:
    """Gives the major and the minor number, so that 2.16.0a0 and a nightly count as 2.16."""
    return Version(version).release[:2]


def without_suffix(version: str) -> str:
    """10.14.1.48.post1 is 10.14.1.48, packaged again."""
    return Version(version).base_version


def is_torch_since(release: str) -> bool:
    """Use this in place of `torch.__version__ >= release`, which is false for a pre-release."""
    return release_of(torch.__version__) >= release_of(release)


def needs_patch(name: str) -> bool:
    return release_of(torch.__version__) <= release_of(_PATCHED_UNTIL[name])


def is_tested_torch() -> bool:
    return release_of(OLDEST_TORCH) <= release_of(torch.__version__) <= release_of(NEWEST_TORCH)


@functools.cache
def warn_if_untested() -> None:
    if not is_tested_torch():
        warnings.warn(
            f"trtrules was tested with torch {OLDEST_TORCH} to {NEWEST_TORCH}, and this is "
            f"{torch.__version__}; `trtrules doctor` tries a few ops with it",
            stacklevel=4,
        )
