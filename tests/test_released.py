"""Modules that earlier releases saved. released/README.md says how each file was made."""

import copy
import shutil
from pathlib import Path

import pytest
import torch
from rulebook import command
from support import DEVICE, assert_right

from trtrules import TRTModule, backend
from trtrules.errors import BeyondLimit
from trtrules.validation.evaluator import runner

FIRST = Path(__file__).parent / "released/0.1.0"
SECOND = FIRST.with_name("0.2.0")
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
    interface = module._root.interface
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


def stateful():
    module = TRTModule()
    module.load_state_dict(torch.load(SECOND / "stateful.pt", weights_only=True))
    return module


def checked():
    return torch.load(SECOND / "checked.pt", weights_only=False)


@pytest.mark.parametrize("saved_again", [lambda module: module, copy.deepcopy])
def test_modules_of_format_2_open_whole(saved_again):
    module = saved_again(stateful())
    assert module.input_names == ["input_0", "state.total"]
    assert module._root.interface.new_contents == {1: 1} and module._root.interface.stores is None
    module = saved_again(checked())
    assert module.output_names == ["output_0", "count_0", "failed_check"]
    with pytest.raises(BeyondLimit, match="not over 8\n  at model.py:11"):
        module._root.interface.raise_for(2)


def test_a_refittable_module_of_format_2_takes_new_weights():
    module = TRTModule()
    module.load_state_dict(torch.load(SECOND / "refittable.pt", weights_only=True))
    for _ in range(2):
        model = torch.nn.Sequential(torch.nn.Embedding(5, 2), torch.nn.Linear(2, 2)).to(DEVICE)
        module.refit(model)
        assert_right(runner(module), model, [torch.tensor([4, 0, 3])], accumulates=True)


@pytest.mark.gpu
def test_modules_of_format_2_run():
    module, x = stateful(), torch.tensor([1.0, 2, 3]).cuda()
    assert [module(x).tolist() for _ in range(2)] == [[2, 4, 6], [4, 8, 12]]
    module = checked()
    assert module(x, torch.tensor([2, 0, 1]).cuda()).tolist() == [1, 1, 3]
    with pytest.raises(BeyondLimit, match="not over 8"):
        module(x, torch.tensor([3, 3, 3]).cuda())


@pytest.mark.parametrize("name", ["checked.engine", "stateful.pt"])
def test_the_commands_read_and_replace_what_the_second_release_wrote(name, tmp_path):
    path = shutil.copytree(SECOND, tmp_path / "copy") / name
    assert "trtrules 0.2.0" in command("inspect", path).output
    assert command("convert", "served:alone", "--shapes", "x:2x4", "-o", path).exit_code == 0
    assert "input x: float32, 2x4" in command("inspect", path).output


@pytest.mark.parametrize("opened", [from_state_dict, stateful, checked])
def test_each_can_be_served_and_is_not_batched_unasked(opened, tmp_path):
    assert "requests are not batched" in opened().save_triton(tmp_path)
    (loaded := TRTModule()).load_state_dict(torch.load(tmp_path / "model/1/module.pt"))
    assert loaded.input_names == opened().input_names
