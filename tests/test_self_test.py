"""All that will really run is verified: each kind of kernel, CUDA graphs, and other machines."""

import io
import json
import os
import subprocess
import sys

import pytest
import torch
from support import DEVICE, placed
from torch import nn

import trtrules
from trtrules.backend import IS_RTX
from trtrules.runtime import contexts, cuda_graphs, machine, self_test, storage
from trtrules.validation.evaluator import _run_engines

X = torch.randn(4, 16)


def net():
    torch.manual_seed(0)
    return nn.Sequential(nn.Linear(16, 64), nn.ReLU(), nn.Linear(64, 32)).to(DEVICE)


def reloaded(module):
    torch.save(module.state_dict(), file := io.BytesIO())
    (loaded := trtrules.TRTModule()).load_state_dict(torch.load(io.BytesIO(file.getvalue())))
    return loaded


def failures(module, spoil=lambda x: x):
    """Takes each stored probe, and gives it the results of the network's layers on the CPU."""
    for engines, stored in zip(module._root.leaves(), reloaded(module)._root.leaves()):
        assert len({str(probe["inputs"]) for probe in stored.probes}) == 1 + stored.interface.varies
        for probe in stored.probes:
            given = self_test.inputs_of(probe["inputs"], stored.interface.inputs)
            names = [port.name for port in stored.interface.outputs]
            results = map(spoil, engines.outputs(given, _run_engines))
            yield self_test.failure(probe, dict(zip(names, results)))


MODELS = {
    "float32": lambda: (net(), [X], {}),
    "fp16_mode": lambda: (net(), [X * 1000], {"fp16_mode": True, "max_batch_size": 8}),
    "bfloat16": lambda: (net().bfloat16(), [X.bfloat16()], {}),
    "tokens": lambda: (nn.Embedding(9, 16).to(DEVICE), [torch.tensor([[4, 7, 8]])], {}),
    "a divisor": lambda: (lambda x, n: x // n, [X.long() + 9, torch.full((16,), 3)], {}),
    "complex": lambda: (torch.fft.fft, [torch.complex(X, X + 1)], {}),
    "a write": lambda: (lambda x: x.add_(1).sin(), [X], {}),
    "dynamic fallback": lambda: (
        lambda x: x.exp().double().sin().float().cos(),
        [X[:1]],
        {"fallback": True, "max_batch_size": 8},
    ),
    "fallback": lambda: (lambda x: x.exp().double().sin().float().cos(), [X], {"fallback": True}),
}


@pytest.mark.parametrize("name", MODELS)
def test_a_probe_passes_a_right_engine_and_fails_a_wrong_one(name):
    model, given, options = MODELS[name]()
    module = trtrules.convert(model, placed(given), **options)
    assert {*failures(module)} == {None}
    assert all("differ from PyTorch's" in how for how in failures(module, lambda x: x * 2 + 1))


def test_a_probe_is_small_and_holds_nothing_of_the_examples():
    def probe(x):
        return storage.header_of(trtrules.convert(net(), placed([x])).state_dict()["trtrules"])[
            "probes"
        ]

    first, second = (
        probe(torch.randn(500, 16).sign() * (1 + torch.rand(500, 16) / 9)) for _ in range(2)
    )
    assert first == second and len(json.dumps(first)) < 8000


@pytest.fixture
def spoil_kernels(monkeypatch):
    """Gives each context that compiles its kernels in this way a wrong input."""

    def plant(*kinds):
        class Spoiled(contexts.Context):
            def __init__(self, loaded, interface, specialize):
                super().__init__(loaded, interface, specialize)
                self.is_spoiled = specialize in kinds

            def bind(self, at):
                super().bind([junk.data_ptr(), *at[1:]] if self.is_spoiled else at)

        junk = torch.full((64, 16), 3.0, device="cuda")
        monkeypatch.setattr(contexts, "Context", Spoiled)

    return plant


@pytest.mark.gpu
@pytest.mark.skipif(not IS_RTX, reason="only TensorRT-RTX specialises its kernels")
@pytest.mark.parametrize(
    ("kind", "said"), [("EAGER", "far off with its specialised"), ("NONE", "far off: ")]
)
def test_a_fault_of_one_kind_of_kernel_is_caught(spoil_kernels, kind, said):
    spoil_kernels(kind)
    with pytest.raises(trtrules.ConversionError, match=said):
        trtrules.convert(net(), placed([X]), max_batch_size=8, mend_seconds=0)


@pytest.mark.gpu
@pytest.mark.skipif(not IS_RTX, reason="only TensorRT-RTX specialises its kernels")
def test_an_engine_with_wrong_specialised_kernels_keeps_to_general_ones(spoil_kernels):
    spoil_kernels("EAGER", "LAZY")
    module = trtrules.convert(net(), placed([X]), max_batch_size=8)
    assert "no kernels for single shapes" in module.mends[0]
    for each in [module, reloaded(module)] * 12:  # until a CUDA graph has taken over
        torch.testing.assert_close(each(placed(X)), net()(placed(X)))


@pytest.mark.gpu
@pytest.mark.parametrize("most", [4, 8])
def test_a_fault_of_the_cuda_graph_is_caught(monkeypatch, most):
    monkeypatch.setattr(cuda_graphs.Graph, "launch", lambda graph, stream: None)
    with pytest.raises(trtrules.ConversionError, match="far off in a CUDA graph"):
        trtrules.convert(
            net(), placed([X]), min_shapes=[(4, 16)], max_shapes=[(most, 16)], mend_seconds=0
        )


BUILD = """
import sys, torch, trtrules
torch.manual_seed(0)
assert not torch.cuda.is_available()
model = torch.nn.Sequential(torch.nn.Linear(16, 64), torch.nn.ReLU(), torch.nn.Linear(64, 32))
module = trtrules.convert(model, [torch.randn(4, 16)], max_batch_size=8)
torch.save(module.state_dict(), sys.argv[1])
"""


@pytest.mark.gpu
@pytest.mark.skipif(not IS_RTX, reason="only TensorRT-RTX builds with no GPU")
def test_a_module_that_was_built_with_no_gpu_tests_itself(spoil_kernels, tmp_path):
    def loaded():
        (module := trtrules.TRTModule()).load_state_dict(torch.load(path))
        return module

    command = [sys.executable, "-c", BUILD, path := tmp_path / "module.pt"]
    subprocess.run(command, env=os.environ | {"CUDA_VISIBLE_DEVICES": ""}, check=True)
    torch.testing.assert_close(loaded()(placed(X)), net()(placed(X)))
    spoil_kernels("EAGER")
    module = loaded()
    for _ in range(2):
        with pytest.raises(RuntimeError, match="specialised kernels fails its self-test.*no GPU"):
            module(placed(X))


@pytest.mark.gpu
@pytest.mark.skipif(not IS_RTX, reason="only TensorRT-RTX specialises its kernels")
def test_it_tests_itself_only_on_another_kind_of_card(spoil_kernels, monkeypatch):
    module = trtrules.convert(net(), placed([X]), max_batch_size=8)
    spoil_kernels("NONE")  # which no call of the user's gets
    torch.testing.assert_close(reloaded(module)(placed(X)), net()(placed(X)))
    monkeypatch.setattr(machine, "described", lambda: "another card")
    with pytest.raises(RuntimeError, match="fails its self-test on another card"):
        reloaded(module)(placed(X))
