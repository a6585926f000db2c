"""Pre-releases of torch, and releases of TensorRT that are newer or were packaged again."""

import os
import subprocess
import sys

import pytest
import torch
from test_quantization import NEWER_RELEASE
from test_storage import with_header
from torch.torch_version import TorchVersion

import trtrules
from trtrules import backend, target_settings, targets, versions
from trtrules.ir.builder import Builder
from trtrules.runtime import cache


@pytest.mark.parametrize(
    "version", ["2.13.0a0+34c6371d24.nv26.08", "2.13.0.dev20260501+cu130", "2.13.0rc1", "2.13.1"]
)
def test_a_pre_release_of_torch_counts_as_its_release(version, monkeypatch):
    facts = Builder(target_settings.settings()).facts
    monkeypatch.setattr(torch, "__version__", TorchVersion(version))
    assert [*map(facts.is_torch_since, ["2.9", "2.13", "2.14"])] == [True, True, False]
    assert versions.needs_patch("pooled_sizes") and not versions.needs_patch("export_hints")


def test_a_containers_torch_is_among_the_tested(monkeypatch):
    monkeypatch.setattr(torch, "__version__", TorchVersion(f"{versions.OLDEST_TORCH}.0a0+34c6371"))
    assert versions.is_tested_torch()


@pytest.mark.parametrize("version", ["11.2.1.2.post1", "11.2.0b1", "11.2.1.2+cuda13"])
def test_a_suffix_changes_neither_the_table_nor_its_faults(version, monkeypatch):
    monkeypatch.setattr(backend, "PACKAGE", "tensorrt")
    monkeypatch.setattr(backend, "VERSION", version)
    faults = targets.installed_faults()
    assert targets.installed() == "11"
    assert "constant_attention_key" in faults and "sequence_first_heads" not in faults


@pytest.mark.parametrize(("saved", "installed"), [(".post1", ""), ("", ".post2")])
def test_a_module_loads_whatever_the_suffix(saved, installed, monkeypatch):
    module = trtrules.convert(torch.neg, [torch.ones(2)])
    state, own = dict(module.state_dict()), f"{backend.PACKAGE} {backend.VERSION}"
    monkeypatch.setattr(backend, "VERSION", backend.VERSION + installed)
    loaded = trtrules.TRTModule()
    loaded.load_state_dict(with_header(state, tensorrt=own + saved))
    assert torch.equal(loaded.state_dict()["engine"], state["engine"])
    with pytest.raises(RuntimeError, match=f"built by {own}1{saved}"):
        loaded.load_state_dict(with_header(state, tensorrt=f"{own}1{saved}"))


def test_the_cache_is_shared_whatever_the_suffix(monkeypatch):
    key = cache.key("engine")
    monkeypatch.setattr(backend, "VERSION", backend.VERSION + ".post1")
    assert cache.key("engine") == key


ATTENTION = """
from types import SimpleNamespace
from trtrules.backend import new_builder, new_network, trt
from trtrules.build.emitters.emitter import EMITTERS

network = new_network(builder := new_builder())
operands = [network.add_input(name, trt.float16, (1, 2, 8, 64)) for name in "qkv"]
def add_attention(*arguments):
    made.append(network.add_attention(*arguments))
    return made[0]
made, emitter = [], SimpleNamespace(network=SimpleNamespace(add_attention=add_attention))
EMITTERS["attend_causally"](emitter, *operands)
assert made[0].causal_kind == trt.CausalMaskKind.UPPER_LEFT
"""


@pytest.mark.skipif(not NEWER_RELEASE.is_dir(), reason="`make test` installs TensorRT-RTX 1.7")
def test_the_deprecated_call_for_attention_still_masks_as_pytorch_does():
    """Its successor is not in TensorRT-RTX 1.4, the only release whose engines have been run."""
    path = os.pathsep.join([str(NEWER_RELEASE), *sys.path])
    words = [sys.executable, "-W", "error::DeprecationWarning:__main__", "-c", ATTENTION]
    subprocess.run(words, env=os.environ | {"PYTHONPATH": path}, check=True)
