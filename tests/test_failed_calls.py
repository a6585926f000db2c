"""A call whose values PyTorch rejects raises, changes nothing, and never passes for a result."""

import copy
import json

import numpy as np
import pytest
import torch
from support import DEVICE, assert_right, placed
from torch import nn

import trtrules
from examples import run_plain_engine
from trtrules.validation.evaluator import runner
from trtrules.validation.networks import run_network

GOOD, BAD = [[1, 2, 3], [4, 5, 9]], [[1, 2, 3], [4, 5, 10]]


def ids(rows):
    return torch.tensor(rows, device=DEVICE)


class Text(nn.Module):
    """With many layers it gets a gate. With `is_late`, an index comes out of the last of them."""

    def __init__(self, layers, is_late=False):
        super().__init__()
        self.table, self.is_late = nn.Embedding(10, 8), is_late
        self.layers = nn.ModuleList(nn.Linear(8, 8) for _ in range(layers))

    def forward(self, tokens):
        x = self.table(tokens.clamp(0, 9) if self.is_late else tokens)
        for layer in self.layers:
            x = x + layer(x).tanh() / 8
        return self.table(tokens + (x.sum(-1) > 1e9)) + x if self.is_late else x


KINDS = {"short": (1,), "gated": (40,), "late": (40, True)}


@pytest.fixture(params=[*KINDS, *(f"{kind} dynamic" for kind in KINDS)], scope="module")
def text(request):
    torch.manual_seed(0)
    kind = request.param.split()[0]
    model, most = Text(*KINDS[kind]).to(DEVICE), 4 if "dynamic" in request.param else None
    module = trtrules.convert(model, [ids(GOOD).flip(1)], max_batch_size=most, tf32=False)
    assert bool(module._root.gate) == (kind == "gated")
    return model, module


def test_that_very_call_raises_and_the_next_is_right(text):
    model, module = text
    for each in (module, copy.deepcopy(module)) if DEVICE == "cuda" else [module]:
        for _ in range(40 if DEVICE == "cuda" else 1):  # before and after it has a CUDA graph
            with pytest.raises(IndexError, match=r"embedding.*\n  at \S*test_failed_calls.py"):
                runner(each)(ids(BAD))
            assert_right(runner(each), model, [ids(GOOD)], accumulates=True)


def test_the_network_itself_voids_its_results(text):
    _, module = text
    good, bad = (
        run_network(module._root.emitters[0], {"input_0": ids(x).cpu()}) for x in (GOOD, BAD)
    )
    assert good["output_0"].isfinite().all() and not good["failed_check"].any()
    assert bad["output_0"].isnan().all() and bad["failed_check"].all()
    is_dynamic = module._root.interface.inputs[0].min_shape[0] == 1
    assert bad["failed_check"].shape == ((2,) if is_dynamic else (1,))


@pytest.mark.gpu
def test_a_plain_engine_reports_it(text, tmp_path):
    model, module = text
    module.save_engine(path := tmp_path / "text.engine")
    assert json.loads(path.with_suffix(".engine.json").read_text())["outputs"][-1]["messages"]
    made = run_plain_engine.run(path, {"input_0": np.array(GOOD)})["output_0"]
    torch.testing.assert_close(torch.from_numpy(made), model(ids(GOOD)).cpu(), rtol=1e-4, atol=1e-4)
    with pytest.raises(ValueError, match="embedding"):
        run_plain_engine.run(path, {"input_0": np.array(BAD)})


@pytest.mark.gpu
def test_in_the_users_own_graph_the_results_are_void(text):
    model, module = text
    module(given := ids(GOOD))
    with torch.cuda.graph(graph := torch.cuda.CUDAGraph()):
        made = module(given)
    given.copy_(ids(BAD))
    graph.replay()
    assert made.isnan().all()
    given.copy_(ids(GOOD))
    graph.replay()
    torch.testing.assert_close(made, model(given), rtol=1e-4, atol=1e-4)


@pytest.mark.gpu
def test_a_graph_in_which_no_failure_could_show_is_refused():
    module = trtrules.convert(lambda x, at: x[at] > 0, [torch.randn(10).cuda(), ids(GOOD)])
    module(*(given := [torch.randn(10).cuda(), ids(GOOD)]))
    with (
        pytest.raises(RuntimeError, match="cannot raise"),
        torch.cuda.graph(torch.cuda.CUDAGraph()),
    ):
        module(*given)


@pytest.mark.gpu
def test_a_gate_sees_what_the_callers_stream_has_yet_to_write(text):
    _, module = text
    given, bad, work = ids(GOOD), ids(BAD), torch.randn(4096, 4096, device="cuda")
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()), pytest.raises(IndexError):
        for _ in range(8):
            work @ work
        module(given.copy_(bad))
    torch.cuda.synchronize()


def test_integers_are_voided_too_and_check_values_leaves_all_out():
    def model(x, at):
        return x[at], x[at].long()

    examples = placed([torch.randn(10), ids(GOOD)])
    checked = trtrules.convert(model, examples)
    made = run_network(
        checked._root.emitters[0], {"input_0": torch.ones(10), "input_1": ids(BAD).cpu()}
    )
    assert (made["output_1"] == torch.iinfo(torch.int64).min).all()
    unchecked = trtrules.convert(model, examples, check_values=False)
    assert unchecked.output_names == ["output_0", "output_1"] == checked.output_names[:-1]


class Decoder(nn.Module):
    def __init__(self, is_late):
        super().__init__()
        self.table, self.is_late = nn.Embedding(10, 16), is_late
        self.register_buffer("keys", torch.zeros(1, 2, 4, 8))
        self.register_buffer("used", torch.tensor(0))

    def forward(self, token, total):
        key = self.table(token).view(1, 2, 1, 8)
        self.keys.index_copy_(2, torch.arange(1, device=key.device) + self.used, key)
        self.used += 1
        total += 1
        scores = key @ self.keys.mT
        return scores + self.table(token + (scores.sum() > 1e9)).sum() if self.is_late else scores


@pytest.mark.parametrize("is_late", [False, True])
def test_state_and_arguments_stay_as_they_were(is_late):
    torch.manual_seed(0)
    model, total = Decoder(is_late).to(DEVICE), torch.zeros(1, device=DEVICE)
    module = trtrules.convert(model, [ids([1]), total], stateful=True, tf32=False)
    assert bool(module._root.interface.overwritten) == bool(module._root.gate) != is_late
    for _ in range(12 if DEVICE == "cuda" else 1):
        module.reset_state()
        twin, ours, theirs = copy.deepcopy(model), total.clone(), total.clone()
        for token in (3, 4, 5, 6):
            with pytest.raises(IndexError, match="embedding"):
                runner(module)(ids([10]), ours)
            torch.testing.assert_close(module._converted.state.present[0].to(DEVICE), twin.keys)
            with torch.no_grad():
                made = runner(module)(ids([token]), ours)
                torch.testing.assert_close(made, twin(ids([token]), theirs), rtol=1e-4, atol=1e-4)
        with pytest.raises(IndexError, match="index_copy"):
            runner(module)(ids([7]), ours)
        torch.testing.assert_close(
            [*module._converted.state.present, ours], [twin.keys, twin.used, theirs]
        )
