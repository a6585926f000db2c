"""An ExportedProgram or TorchScript in the place of a model."""

import io

import pytest
import torch
from support import DEVICE, assert_right, converted
from torch import nn
from torch.export import Dim, export

import trtrules
from trtrules.validation.evaluator import runner


class Scaled(nn.Module):
    def __init__(self):
        super().__init__()
        self.linear = nn.Linear(4, 3)

    def forward(self, x, *, mask, power=2):
        return {"y": self.linear(x) ** power * mask[1:, None], "rows": x.sum(1)}


def ones(*shape):
    return torch.ones(shape, device=DEVICE)


def reloaded(program):
    torch.export.save(program, file := io.BytesIO())
    file.seek(0)
    return torch.export.load(file)


@pytest.fixture(scope="module")
def scaled():
    model, rows = Scaled().to(DEVICE), Dim("rows", max=9)
    shapes = {"x": {0: rows}, "mask": {0: rows + 1}, "power": None}
    named = {"mask": ones(4), "power": 3}
    return model, reloaded(export(model, (ones(3, 4),), named, dynamic_shapes=shapes))


def test_a_program_brings_its_examples_ranges_and_relations(scaled):
    model, program = scaled
    run = runner(trtrules.convert(program, tf32=False))
    for rows in (1, 2, 9):
        x, named = ones(rows, 4).normal_(), {"mask": ones(rows + 1).normal_(), "power": 3}
        torch.testing.assert_close(run(x, **named), model(x, **named))
    with pytest.raises(ValueError, match=r"between \(1, 4\) and \(9, 4\)"):
        run(ones(10, 4), mask=ones(11), power=3)
    with pytest.raises(ValueError, match=r"must be \w+ \+ 1"):
        run(ones(5, 4), mask=ones(5), power=3)


class Spectrum(nn.Module):
    def forward(self, x):
        square = x @ x.T
        return torch.linalg.eigvalsh(square)


def test_a_refusal_names_the_line_of_the_model_that_was_exported():
    program = reloaded(export(Spectrum(), (ones(3, 3),)))
    with pytest.raises(trtrules.ConversionError, match=r"at \S+py:\d+: return torch.linalg.eig"):
        trtrules.convert(program)


def test_a_model_with_no_line_of_the_users_is_refused_at_the_call():
    with pytest.raises(trtrules.ConversionError, match=r"at \S+py:\d+: trtrules.convert"):
        trtrules.convert(torch.linalg.eigvalsh, [ones(3, 3)])


def test_explain_takes_one(scaled):
    found = trtrules.explain(scaled[1])
    assert found.unsupported == [] and "linear" in [call.op for call in found.calls]


def test_an_unbounded_axis_needs_a_largest_size():
    model = nn.Linear(4, 3).to(DEVICE)
    program = export(model, (ones(3, 4),), dynamic_shapes=[{0: Dim.DYNAMIC}])
    with pytest.raises(ValueError, match="axis 0 of input_0 has no largest size"):
        trtrules.convert(program)
    run = converted(program, None, max_batch_size=16)
    for rows in (1, 16):
        assert_right(run, model, [torch.randn(rows, 4)], accumulates=True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"max_shapes": [(9, 4)]}, "axis 0 of input_0 goes from 3 to 8 in the ExportedProgram"),
        ({"min_shapes": [(2, 4)]}, "cannot be 2 to 8"),
        ({"max_shapes": [(8, 5)]}, "axis 1 of input_0 is fixed at 4"),
        ({"inputs": [torch.ones(4, 4).half()]}, "takes the dtypes and ranks"),
    ],
)
def test_what_the_program_was_not_exported_for_is_refused(arguments, cause):
    program = export(nn.Tanh(), (ones(4, 4),), dynamic_shapes=[{0: Dim("n", min=3, max=8)}])
    with pytest.raises(ValueError, match=cause):
        trtrules.convert(program, **arguments)


def test_a_decomposed_network_with_dynamic_height():
    model = nn.Sequential(nn.Conv2d(3, 8, 3, 2, 1), nn.BatchNorm2d(8), nn.ReLU(), nn.Flatten(2))
    shapes = [{2: 2 * Dim("half", min=2, max=16)}]
    program = export(model.eval().to(DEVICE), (ones(2, 3, 8, 8),), dynamic_shapes=shapes)
    run = converted(program.run_decompositions(), None)
    for height in (4, 32):
        assert_right(run, model, [torch.randn(2, 3, height, 8)], accumulates=True)


def test_a_program_refits_a_module():
    first, second = (export(nn.Linear(4, 3).to(DEVICE), (ones(2, 4),)) for _ in range(2))
    module = trtrules.convert(first, refittable=True, tf32=False)
    module.refit(second)
    assert_right(runner(module), second.module(), [torch.randn(2, 4)])


def test_a_model_still_needs_inputs():
    with pytest.raises(TypeError, match="inputs must be a list"):
        trtrules.convert(nn.Tanh())


@pytest.mark.skipif(not hasattr(torch.jit, "script"), reason="this torch has no TorchScript")
@pytest.mark.filterwarnings("ignore:.*torch.jit")
def test_torchscript_converts_if_traced_and_is_else_refused_by_name():
    model = nn.Sequential(nn.Linear(4, 3), nn.Tanh()).eval().to(DEVICE)
    run = converted(torch.jit.trace(model, ones(2, 4)), [ones(2, 4)], max_batch_size=8)
    assert_right(run, model, [torch.randn(5, 4)], accumulates=True)
    scripted = torch.jit.script(model)
    for holder in (scripted, nn.Sequential(scripted), lambda x: scripted(x)):
        with pytest.raises(trtrules.ConversionError, match="TorchScript module"):
            trtrules.convert(holder, [ones(2, 4)])
