"""The example runner gives eager's results from `save_engines`, with no trtrules and no torch.

With no GPU, mocks stand for the driver and for TensorRT's runtime, and evaluate each network.
"""

import ctypes
import json
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
import served
import torch
from rulebook import ROOT
from support import REFUSED_ON_2_8
from test_commands import in_an_empty_folder, refused, said  # noqa: F401
from torch import nn

import trtrules
from examples import run_plain_engine
from trtrules.backend import trt
from trtrules.build.emitters.dtypes import TORCH_DTYPES
from trtrules.runtime import domains
from trtrules.validation.networks import run_network

RUNNER = ROOT / "examples/run_plain_engine.py"


class Driver:
    """Its card is the host."""

    def __init__(self):
        self.blocks = []

    def cuMemAlloc(self, size):
        self.blocks.append(ctypes.create_string_buffer(size))
        return 0, ctypes.addressof(self.blocks[-1])

    def __getattr__(self, name):
        copies = name.startswith("cuMemcpy")
        return lambda *given: (0, copies and ctypes.memmove(*given))


class Engine:
    """It is its own context."""

    def __init__(self, emitter):
        network, self.emitter, self.shapes, self.addresses = emitter.network, emitter, {}, {}
        self.inputs = {x.name: x for x in map(network.get_input, range(network.num_inputs))}
        self.all = self.inputs | {
            x.name: x for x in map(network.get_output, range(network.num_outputs))
        }
        self.num_io_tensors, self.get_tensor_name = len(self.all), [*self.all].__getitem__
        self.create_execution_context = lambda *_: self
        self.create_runtime_config = SimpleNamespace
        self.get_tensor_dtype = lambda name: self.all[name].dtype
        self.set_input_shape = lambda name, shape: not self.shapes.update({name: shape})
        self.set_tensor_address = lambda name, at: not self.addresses.update({name: at})

    def get_tensor_mode(self, name):
        return trt.TensorIOMode.INPUT if name in self.inputs else trt.TensorIOMode.OUTPUT

    def zeros(self):
        return {
            x: torch.zeros(self.shapes[x], dtype=TORCH_DTYPES[self.all[x].dtype])
            for x in self.inputs
        }

    def get_tensor_shape(self, name):
        return run_network(self.emitter, self.zeros())[name].shape

    def execute_async_v3(self, stream):
        for name, x in (given := self.zeros()).items():
            ctypes.memmove(x.data_ptr(), self.addresses[name], x.nbytes)
        for name, x in run_network(self.emitter, given).items():
            dense = x.contiguous()
            ctypes.memmove(self.addresses[name], dense.data_ptr(), dense.nbytes)
        return True


@pytest.fixture
def written(monkeypatch):
    """Writes a module's engines, and gives a function that runs them."""

    def write(module):
        module.save_engines("m.engines")
        if not torch.cuda.is_available():
            pairs = (pair for x in module._root.leaves() for pair in zip(x.plans, x.emitters))
            emitters = {plan.numpy().tobytes(): emitter for plan, emitter in pairs}
            runtime = SimpleNamespace(deserialize_cuda_engine=lambda plan: Engine(emitters[plan]))
            monkeypatch.setattr(trt, "Runtime", lambda _: runtime)
            monkeypatch.setattr(run_plain_engine, "driver", Driver())
        return run

    def run(**inputs):
        arrays = {
            name: (x.float() if x.dtype == torch.bfloat16 else x).numpy()
            for name, x in inputs.items()
        }
        return {
            name: torch.tensor(x) for name, x in run_plain_engine.run("m.engines", arrays).items()
        }

    return write


def paths():
    with open("m.engines/engines.json") as file:
        return json.load(file)["paths"]


def branching(x):
    return x.sum(0) if x.shape[0] > 3 else x.flip(1) * 2


def test_a_model_with_two_paths(written):
    run = written(
        trtrules.convert(branching, [torch.randn(2, 4)], max_batch_size=6, own_names=True)
    )
    assert len(paths()) == 2
    for x in (torch.randn(rows, 4) for rows in range(1, 7)):
        torch.testing.assert_close(run(x=x), {"output_0": branching(x)})
    with pytest.raises(ValueError, match=r"x must be from \[1, 4\] to \[3, 4\], or .* \[6, 4\]"):
        run(x=torch.ones(7, 4))
    with pytest.raises(ValueError, match="the input x is missing"):
        run(y=torch.ones(2, 4))
    assert "path 2, where x.shape[0]" in said("inspect", "m.engines")


@pytest.mark.parametrize("options", [{}, {"refittable": True}, {"general_kernels": True}])
@torch.no_grad()
def test_a_long_model_of_several_engines(written, cut_every, options):
    cut_every(3)
    model = nn.Sequential(
        nn.Embedding(10, 8), *(nn.Sequential(nn.Linear(8, 8), nn.Tanh()) for _ in range(6))
    )
    run = written(trtrules.convert(model, [torch.randint(10, (2, 3))], max_batch_size=4, **options))
    (path,) = paths()
    assert len(path["engines"]) > 1 and bool(path["weights"]) == ("refittable" in options)
    ids = torch.randint(10, (4, 3))
    torch.testing.assert_close(run(input_0=ids)["output_0"], model(ids), rtol=1e-4, atol=1e-4)
    with pytest.raises(ValueError, match="embedding"):
        run(input_0=ids + 10)


def test_state_counts_and_a_write_in_place(written):
    (model, examples), (twin, _) = served.cached(), served.cached()
    run = written(trtrules.convert(model, examples, stateful=True, own_names=True))
    x, at = torch.randn(1, 2, 1, 8), torch.tensor([2])
    found = run(x=x, at=at, **{"state.cache": twin.cache.normal_()})
    assert torch.equal(found["output_0"], twin(x, at))
    assert torch.equal(found["new.state.cache"], twin.cache)


def test_bfloat16_and_the_relations_of_axes(written):
    class Joined(nn.Module):
        def forward(self, a, b, c):
            return torch.cat([a + b, c]).neg()

    n, examples = (
        torch.export.Dim("n", min=2, max=4),
        [torch.randn(x).bfloat16() for x in (3, 3, 6)],
    )
    program = torch.export.export(
        Joined(), tuple(examples), dynamic_shapes=[{0: n}, {0: n}, {0: 2 * n}]
    )
    run = written(trtrules.convert(program, own_names=True))
    a, b, c = (torch.randn(x).bfloat16() for x in (4, 4, 8))
    assert torch.equal(run(a=a, b=b, c=c)["output_0"], Joined()(a, b, c).float())
    with pytest.raises(ValueError, match=r"an axis of c must be 2 \* "):
        run(a=a, b=b, c=c[:6])


@pytest.mark.parametrize("use", ["term", pytest.param("index", marks=REFUSED_ON_2_8)])
def test_a_number_beyond_its_range_is_refused(use, written):
    table, ranges = torch.arange(4.0), [None, torch.export.Dim.DYNAMIC(min=0, max=3)]
    x = torch.ones(2)
    model = {"term": lambda x, n: x + n, "index": lambda x, n: x + table[n]}[use]
    run = written(trtrules.convert(model, [x, 1], dynamic_shapes=ranges))
    name = paths()[0]["inputs"][1]["name"]
    assert run(input_0=x, **{name: torch.tensor(3)})["output_0"].tolist() == [4, 4]
    for n in (-1, 4):
        with pytest.raises(ValueError, match=f"is {n}, and must be from 0 to 3"):
            run(input_0=x, **{name: torch.tensor(n)})


def test_small_integers_keep_their_values(written):
    x = torch.tensor([-100, 0, 100], dtype=torch.int8)
    run = written(trtrules.convert(lambda x: (x - 3, x.short() * 3), [x]))
    for given in (x, x.long()):
        torch.testing.assert_close([*run(input_0=given).values()], [x - 3, x.short() * 3])
    for given in (x.long() * 2, x + 0.5):
        with pytest.raises(ValueError, match="input_0 has values that int8 does not hold"):
            run(input_0=given)


def test_the_runner_knows_every_function_of_a_guard():
    assert run_plain_engine.FUNCTIONS.keys() == domains.FUNCTIONS.keys()
    singles = (
        "Not",
        "Abs",
        "Opaque",
        "Round",
        "Trunc",
        "FloorTo",
        "floor",
        "Ceil",
        "ceil",
        "ToFloat",
        "Identity",
    )
    formulas = [["Piecewise", ["ExprCondPair", 1, False], ["ExprCondPair", 2, True]]]
    for name in domains.FUNCTIONS.keys() - {"Piecewise", "ExprCondPair"}:
        formulas += (
            [[name, 2.5], [name, 7]] if name.startswith(singles) else [[name, 7, 2], [name, 2, 2]]
        )
    for formula in formulas:
        assert run_plain_engine.evaluate(formula, []) == domains.evaluate(formula, None), formula


def test_it_imports_neither_trtrules_nor_torch():
    code = f"import runpy, sys; runpy.run_path({str(RUNNER)!r}); print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, check=True, text=True
    ).stdout.split()
    assert "numpy" in modules and not {"torch", "trtrules"} & {*modules}


def test_the_command_writes_a_new_folder_and_a_damaged_one_is_refused(tmp_path):
    words = "convert", "served:alone", "--shapes", "x:2x4", "-o", "m.engines"
    said(*words)
    assert "exists already" in refused(*words)
    (tmp_path / "m.engines/0.engine").write_bytes(b"part")
    assert "0.engine is damaged" in refused("inspect", "m.engines")
    with pytest.raises(ValueError, match="0.engine is damaged"):
        run_plain_engine.run("m.engines", {"x": np.ones((2, 4))})


def test_a_module_with_ops_in_pytorch_is_refused(tmp_path):
    module = trtrules.convert(lambda x: x.tanh().double().erf(), [torch.ones(2)], fallback=True)
    with pytest.raises(RuntimeError, match="runs some ops in PyTorch"):
        module.save_engines("m.engines")
    assert not [*tmp_path.iterdir()]
