"""A module with ops in PyTorch replays them and its engines as one CUDA graph."""

import io
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from support import DEVICE, runner
from torch import nn

import trtrules
from trtrules.lower.fallback import program
from trtrules.runtime import cuda_graphs, executor

CALLS, SETTINGS = [], [1]


@torch.library.custom_op("program_graphs::shifted", mutates_args=())
def shifted(x: torch.Tensor) -> torch.Tensor:
    CALLS.append(x.is_contiguous())
    return x + SETTINGS[0]


shifted.register_fake(torch.empty_like)


def in_doubles(x):
    return (x * 3 + 1).double().cumsum(1).int() % 101 + x


def draw(rows=4):
    return torch.randint(0, 100, (rows, 64), dtype=torch.int32, device=DEVICE)


def stretches(module):
    return [each for each in module._root.stretches if each.may_capture]


def graph_count(module):
    return sum(len(each._replays) for each in module._root.stretches)


def around(op):
    return lambda x: op(x.float().sin() + 2).cos()


@pytest.mark.parametrize(
    ("model", "spans"),
    [
        (in_doubles, [2]),
        (around(shifted), []),
        (around(torch.rand_like), []),
        (around(lambda x: torch.linalg.eigvals(x[:, :4]).abs()), []),
        (around(lambda x: x * x.double().sum().item()), [1, 1]),
        # The check of its indices must be read before PyTorch's ops run.
        (lambda x: in_doubles(x[x[0, :4].long()]), [1]),
    ],
)
def test_a_graph_holds_only_what_needs_no_host_also_after_loading(model, spans):
    module, file = trtrules.convert(model, [draw() % 4], fallback=True), io.BytesIO()
    torch.save(module.state_dict(), file)
    (loaded := trtrules.TRTModule()).load_state_dict(torch.load(io.BytesIO(file.getvalue())))
    for each in (module, loaded):
        assert [len(stretch.leaves) for stretch in stretches(each)] == spans


class Images(nn.Module):
    def __init__(self, between, also_gives=False):
        super().__init__()
        self.first, self.second = nn.Conv2d(3, 8, 3), nn.Conv2d(8, 4, 3)
        self.between, self.also_gives = between, also_gives

    def forward(self, x):
        made = self.between(y := self.first(x).relu())
        return (self.second(made) + y.mean(), *[made, y] * self.also_gives)


def without_a_rule(x):
    return torch.special.airy_ai(x)


@pytest.mark.parametrize(
    ("model", "channels_axis"),
    [(Images(without_a_rule), 3), (Images(without_a_rule, True), 1), (Images(shifted), 1)],
)
def test_images_cross_with_channels_last_unless_strides_may_show(model, channels_axis):
    model, x = model.to(DEVICE), torch.randn(3, 3, 9, 12, device=DEVICE)
    options = {"fallback": True, "tf32": False, "check_results": False, "max_batch_size": 4}
    module = trtrules.convert(model, [x[:2]], **options)
    images = [x for x in module._root.segments[-1].interface.inputs if x.max_shape]
    assert {port.max_shape.index(8) for port in images} == {channels_axis}
    with torch.no_grad(), torch.backends.cudnn.flags(allow_tf32=False):
        CALLS.clear()
        found = runner(module)(x)
        assert all(CALLS) and all(each.is_contiguous() for each in found)
        torch.testing.assert_close(found, model(x), rtol=1e-4, atol=1e-4)


@pytest.mark.gpu
@pytest.mark.parametrize("most_rows", [None, 6])
def test_replays_give_new_results_for_new_values_on_any_stream(most_rows):
    module = trtrules.convert(in_doubles, [draw()], max_batch_size=most_rows, fallback=True)
    sizes = [4, 1, 6] if most_rows else [4]
    inputs = [draw(rows) for rows in sizes * 2 * executor.CALLS_PER_SHAPE]
    with torch.inference_mode():
        results = [module(x) for x in inputs]
    assert graph_count(module) == len(sizes)
    assert not any(engines.executor._replays for engines in module._root.leaves())
    torch.cuda.empty_cache()
    for stream in [torch.cuda.Stream(), torch.cuda.Stream()] * 3:
        with torch.cuda.stream(stream):
            inputs.append(draw())
            torch.cuda._sleep(2_000_000)
            results.append(module(inputs[-1].add_(7)))
    torch.cuda.synchronize()
    assert all(torch.equal(result, in_doubles(x)) for x, result in zip(inputs, results))


@pytest.mark.gpu
def test_threads_replay_what_was_prepared_and_capture_nothing(monkeypatch):
    module = trtrules.convert(in_doubles, [draw()], max_batch_size=6, fallback=True)
    module.prepare([[draw(2)], [draw(4)]])
    assert graph_count(module) == 2
    monkeypatch.setattr(cuda_graphs, "capture_on", None)

    def work(thread):
        with torch.cuda.stream(torch.cuda.Stream()):
            inputs = [draw(2 + call % 3) for call in range(40)]
            return all(map(torch.equal, [*map(module, inputs)], map(in_doubles, inputs)))

    with ThreadPoolExecutor(3) as pool:
        assert all(pool.map(work, range(3)))


@pytest.mark.gpu
def test_a_custom_op_runs_at_every_call():
    module, x = trtrules.convert(around(shifted), [draw()], fallback=True), draw()
    for SETTINGS[0] in range(20):
        torch.testing.assert_close(module(x), around(shifted)(x))


@pytest.mark.gpu
def test_an_op_that_waits_for_the_gpu_only_costs_the_graph(monkeypatch):
    monkeypatch.setattr(program, "replays", lambda node: True)
    model = around(lambda x: torch.linalg.inv(x[:, :4].double()).float())
    module = trtrules.convert(model, [draw()], fallback=True)
    assert stretches(module)
    for x in [draw() for _ in range(5)]:
        torch.testing.assert_close(module(x), model(x), rtol=0, atol=0.01)
    assert not stretches(module) and not graph_count(module)


@pytest.mark.gpu
def test_it_can_be_part_of_the_users_own_graph():
    module, x = trtrules.convert(in_doubles, [draw()], fallback=True), draw()
    for _ in range(3):
        module(x)
    with torch.cuda.graph(graph := torch.cuda.CUDAGraph()):
        result = module(x)
    x.copy_(draw())
    graph.replay()
    assert torch.equal(result, in_doubles(x)) and torch.equal(module(x), result)
