"""Modules that earlier releases saved. released/README.md says how each file was made."""

import copy
from pathlib import Path

import pytest
import torch

from trtrules import TRTModule, backend

FIRST = Path(__file__).parent / "released/0.1.0"
pytestmark = pytest.mark.skipif(
    (backend.PACKAGE, backend.VERSION) != ("tensorrt_rtx", "1.4.0.76"),
    reason="an engine loads only in the TensorRT that built it",
)


def from_state_dict():
    module = TRTModule()
    module.load_state_dict(torch.load(FIRST / "state_dict.pt", weights_only=True))
    return module


def from_pickle():
    return torch.load(FIRST / "module.pt", weights_only=False)


OPENED = [from_state_dict, from_pickle, lambda: copy.deepcopy(from_pickle())]


@pytest.mark.parametrize("opened", OPENED)
def test_a_module_of_format_1_opens_whole(opened):
    module = opened()
    interface = module._interface
    assert (module.input_names, len(module.output_names)) == (["x", "gain"], 3)
    assert (interface.inputs[0].min_shape, interface.inputs[0].max_shape) == ((1, 3), (4, 3))
    assert interface.tensors([1], {"options": {"name": "a", "gain": 2}}) == [1, 2]
    assert interface.results.join([1, 2, 3]) == {"scaled": 1, "pair": (2, 3), "name": "a"}
    stored = torch.load(FIRST / "state_dict.pt", weights_only=True)
    assert torch.equal(module.state_dict()["engine"], stored["engine"])


@pytest.mark.gpu
@pytest.mark.parametrize("opened", OPENED)
def test_a_module_of_format_1_runs(opened):
    x, gain = torch.randint(9, (4, 3)).float().cuda(), torch.tensor(3).cuda()
    result = opened()(x, {"gain": gain, "name": "a"})
    assert torch.equal(result["scaled"], x * gain)
    assert torch.equal(result["pair"][0], x.sum(0)) and result["pair"][1] == 4
