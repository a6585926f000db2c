"""An ExportedProgram or TorchScript in the place of a model."""

import gc
import io

import pytest
import torch
from support import DEVICE, assert_right, converted, since
from torch import nn
from torch.export import Dim, export

import trtrules
from trtrules import lines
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
        return torch.linalg.eigvals(square)


def test_a_refusal_names_the_line_of_the_model_that_was_exported():
    program = reloaded(export(Spectrum(), (ones(3, 3),)))
    with pytest.raises(trtrules.ConversionError, match=r"at \S+py:\d+: return torch.linalg.eig"):
        trtrules.convert(program)


def test_a_model_with_no_line_of_the_users_is_refused_at_the_call():
    with pytest.raises(trtrules.ConversionError, match=r"at \S+py:\d+: trtrules.convert"):
        trtrules.convert(torch.linalg.eigvals, [ones(3, 3)])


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


class Branching(nn.Module):
    def __init__(self, holds):
        super().__init__()
        self.holds = holds

    def forward(self, x, y):
        return x + 1 if self.holds(x.shape[0], y.shape[0]) else x - 1


def is_even(rows, _):
    return rows % 2 == 0


def with_free_sizes(model, **options):
    return export(model, (ones(6), ones(4)), dynamic_shapes=[{0: Dim.AUTO}] * 2, **options)


def without_examples(model):
    program = with_free_sizes(model)
    program.example_inputs = None
    return program


def with_assertions(model):
    return with_free_sizes(model, prefer_deferred_runtime_asserts_over_guards=True)


@since("2.9")
@pytest.mark.parametrize("exported", [with_free_sizes, without_examples, with_assertions])
@pytest.mark.parametrize("holds", [is_even, lambda a, b: a != 3, lambda a, b: a * b > 12])
def test_a_range_beyond_the_branch_that_was_exported_is_refused(holds, exported):
    program = reloaded(exported(Branching(holds)))
    with pytest.raises(trtrules.ConversionError, match=r"holds only where .*x.size\(\)\[0\]"):
        trtrules.convert(program, [ones(6), ones(4)], max_batch_size=9)


@since("2.9")
@pytest.mark.parametrize("exported", [with_free_sizes, with_assertions])
def test_a_range_within_that_branch_converts(exported):
    model = Branching(lambda a, b: a % 2 == 0 and a * b > 12)
    shapes = [{0: 2 * Dim("half", min=2, max=5)}, {0: Dim("other", min=4, max=7)}]
    run = converted(reloaded(exported(model)), None, dynamic_shapes=shapes)
    for rows in (4, 10):
        assert_right(run, model, [torch.randn(rows), torch.randn(5)])
    with pytest.raises(ValueError, match="must be 2\\*half"):
        run(ones(5), ones(5))


@pytest.mark.parametrize("factor", [1, 2])
def test_other_dims_must_keep_the_programs_relations(factor):
    model, half = Branching(lambda a, b: a == 2 * b), Dim("half", max=8)
    program = export(model, (ones(8), ones(4)), dynamic_shapes=[{0: 2 * half}, {0: half}])
    a, b = Dim("a", min=4, max=8), Dim("b", min=4, max=8)
    with pytest.raises(trtrules.ConversionError, match="keeps the relation of its Dim"):
        trtrules.convert(program, dynamic_shapes=[{0: factor * a if factor > 1 else a}, {0: b}])
    run = converted(program, None, dynamic_shapes=[{0: 2 * b}, {0: b}])
    assert_right(run, model, [torch.randn(12), torch.randn(6)])


def test_another_number_than_was_exported_is_refused(scaled):
    with pytest.raises(ValueError, match="power is fixed at 3 in the ExportedProgram"):
        trtrules.convert(scaled[1], {"x": ones(3, 4), "mask": ones(4), "power": 2})


class Keyed(nn.Module):
    def forward(self, parts):
        return parts["a"].sum() - parts["b"]


def test_a_dict_in_another_order_gets_no_other_inputs_range():
    shapes = [{"a": {0: Dim("a", max=5)}, "b": {0: Dim("b", max=9)}}]
    program = export(Keyed(), ({"a": ones(3), "b": ones(4)},), dynamic_shapes=shapes)
    with pytest.raises(ValueError, match="takes parts_a, parts_b; nest and order"):
        trtrules.convert(program, [{"b": ones(4), "a": ones(3)}])


@since("2.9")
def test_a_first_axis_of_one_hides_no_condition_on_another():
    program = with_free_sizes(Branching(lambda a, b: b != 5))
    ranges = {"min_shapes": [(1,), (2,)], "max_shapes": [(1,), (8,)]}
    (cause,) = trtrules.explain(program, [ones(1), ones(4)], **ranges).unsupported
    assert "holds only where y.size()[0] != 5" in cause


@since("2.9")
@pytest.mark.parametrize("holds", [is_even, lambda a, b: a * b > 7])
def test_a_branch_that_only_a_size_of_one_leaves_is_refused(holds):
    ranges = {"min_shapes": [(1,), (4,)], "max_shapes": [(2,), (4,)]}
    with pytest.raises(trtrules.ConversionError, match="holds only where"):
        trtrules.convert(with_free_sizes(Branching(holds)), [ones(2), ones(4)], **ranges)


class Literal(nn.Module):
    def forward(self, x):
        total = torch.tensor([1.0, 2.0, 3.0], device=x.device)
        total += x.sum(0)
        with torch.no_grad():
            return x * total - torch.tensor(0.5, device=x.device)


@pytest.mark.parametrize("as_module", [False, True])
def test_a_loaded_program_that_makes_tensors_of_numbers(as_module):
    program = reloaded(export(Literal(), (ones(2, 3),)))
    run = converted(program.module() if as_module else program, [ones(2, 3)])
    for _ in range(2):
        assert_right(run, Literal(), [torch.randn(2, 3)], accumulates=True)


def test_the_lines_of_a_program_go_with_its_module(scaled):
    gc.collect()
    before = set(lines.ORIGINS)
    trtrules.explain(scaled[1])
    gc.collect()
    assert set(lines.ORIGINS) <= before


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


def test_a_program_of_fewer_shapes_refits_no_module():
    module = trtrules.convert(nn.Tanh(), [ones(2, 4)], max_batch_size=4, refittable=True)
    with pytest.raises(ValueError, match="is fixed at 2 in the ExportedProgram"):
        module.refit(export(nn.Tanh(), (ones(2, 4),)))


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
