"""The sweep of timm's and transformers' architectures, one to a job."""

from __future__ import annotations

import ctypes
import hashlib
import logging
import sys
from collections.abc import Callable, Iterable
from typing import Any

import timm
import torch
from transformers.models.auto.modeling_auto import MODEL_MAPPING_NAMES

import trtrules
from trtrules.errors import first_line

from .jobs import ROOT, Figures

SEED = 1
# Half of the types need other inputs, and some models are too large.
_DRAWN = {"hf": 170, "timm": 85}
# Release 0.2.0 refused these, or was too far off, or gave no answer.
_ALWAYS = {
    "hf": "marian fsmt flaubert longformer jetmoe switch_transformers sew umt5 vitdet falcon_mamba "
    "pvt_v2",
    "timm": "res2next50 res2net50_14w_8s eca_halonext26ts tf_efficientnet_b0 levit_128",
}
NOT_BUILT = "not built"
_BLOCKING_SYNC = 4


def _shuffled(names: Iterable[str]) -> list[str]:
    """Sorts by a hash, so that another release of a library gives nearly the same sample."""
    return sorted(names, key=lambda name: hashlib.sha256(f"{SEED} {name}".encode()).digest())


def all_types() -> list[str]:
    return _shuffled(f"hf/{kind}" for kind in MODEL_MAPPING_NAMES)


def drawn() -> list[str]:
    pools = {
        "hf": all_types(),
        "timm": _shuffled(f"timm/{name}" for name in timm.list_models()),
    }
    always = [f"{library}/{x}" for library, names in _ALWAYS.items() for x in names.split()]
    others = (name for library, count in _DRAWN.items() for name in pools[library][:count])
    return [*dict.fromkeys([*always, *_shuffled(others)])]


def _outcome(name: str, tried: Callable[[Any], Figures]) -> Figures:
    sys.path.insert(0, str(ROOT / "tests"))
    from architectures import built

    logging.basicConfig(format="%(asctime)s %(message)s", force=True)
    logging.getLogger("trtrules.progress").setLevel(logging.DEBUG)  # shows where a job was slow
    torch.set_grad_enabled(False)
    try:
        architecture = built(name)
        result = architecture.model(*architecture.inputs(architecture.sizes[0]))
        assert torch.is_tensor(result), "it gives no tensor"
        assert result.isfinite().all(), "its results are not finite"
    except Exception as error:
        return {"outcome": NOT_BUILT, "cause": first_line(error)[:80], "failures": []}
    try:
        found = tried(architecture)
    except trtrules.ConversionError as refusal:
        print(refusal)
        found = {"outcome": "refused", "cause": first_line(refusal)}
    failures = [found["cause"]] if "cause" in found else []
    return {**found, "dtype": str(architecture.dtype).removeprefix("torch."), "failures": failures}


def _explained(architecture: Any) -> Figures:
    if problems := trtrules.explain(*architecture.arguments()).unsupported:
        raise trtrules.ConversionError("\n".join(problems))
    return {"outcome": "right"}


def _converted(architecture: Any) -> Figures:
    from architectures import is_right

    module, errors = architecture.measured()
    own, eagers = max(errors, key=lambda pair: pair[0] / max(8 * pair[1], 1e-3))
    found = {"error": own, "eagers": eagers, "mends": [*map(first_line, module.mends)]}
    if is_right(errors):
        return {"outcome": "right", **found}
    return {
        "outcome": "wrong",
        "cause": f"it is off by {own:.2g}, and eager by {eagers:.2g}",
        **found,
    }


def explained(name: str) -> Figures:
    return _outcome(name, _explained)


def converted(name: str) -> Figures:
    # The workers often wait for their turn on the card, and CUDA would spin on a core meanwhile.
    driver = ctypes.CDLL("libcuda.so.1")
    driver.cuInit(0)
    driver.cuDevicePrimaryCtxSetFlags_v2(0, _BLOCKING_SYNC)
    return _outcome(name, _converted)
