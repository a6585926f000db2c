"""convert(..., fallback=True)."""

import copy
import io

import pytest
import torch
from support import DEVICE, assert_right, placed
from torch import nn

import trtrules
from trtrules.runtime import storage
from trtrules.runtime.redaction import redacted
from trtrules.validation.evaluator import runner


@torch.library.custom_op("fallback_tests::twist", mutates_args=())
def twist(x: torch.Tensor, turns: int = 1) -> torch.Tensor:
    return x.flip(0) * turns + 1


@twist.register_fake
def _(x, turns=1):
    return torch.empty_like(x)


@torch.library.custom_op("fallback_tests::bump", mutates_args=("x",))
def bump(x: torch.Tensor) -> None:
    x.add_(1)


@torch.library.custom_op("fallback_tests::positive", mutates_args=())
def positive(x: torch.Tensor) -> torch.Tensor:
    return x[x[:, 0] > 0]


@positive.register_fake
def _(x):
    return x.new_empty(torch.library.get_ctx().new_dynamic_size(), x.shape[1])


WEIGHT = torch.linspace(-1, 1, 16, device=DEVICE).view(4, 4)


def bumped(x):
    y = x * 2
    bump(y)
    return y.relu()


def limited(x):
    rows = positive(x)
    torch._check(rows.shape[0] <= 20)
    return (rows @ WEIGHT).relu()


def size_only(x):
    y = twist(x.sum(0).exp())
    return y * torch.arange(x.shape[0], device=x.device)[:, None]


def counted(x):
    rows = x[x[:, 0] > 0] * 2
    return twist(rows) @ WEIGHT + rows, rows.shape[0]


# For each model: how many engines it needs, and the ops that are left.
MODELS = {
    "middle": (lambda x: twist((x @ WEIGHT).relu()).sigmoid() + x, 2, ["twist"]),
    "first": (lambda x: twist(x).exp() + x.sin(), 1, ["twist"]),
    "last": (lambda x: {"a": twist(x.exp()), "b": [x, None, 3]}, 1, ["twist"]),
    "all": (twist, 0, ["twist"]),
    "side_by_side": (lambda x: twist(x.exp()).sin() + twist(x.cos(), 2).abs(), 2, ["twist"] * 2),
    "view_between": (lambda x: twist(twist(x).t()).exp(), 1, ["twist", "t", "twist"]),
    "float64": (lambda x: (x.exp().double() + 1e9 - 1e9).float() * 2, 2, None),
    "float64_result": (lambda x: (x * 2).double().cumsum(0), 1, None),
    "a_size_as_option": (lambda x: twist(x + 1, 2 * x.shape[0]).view(-1) * len(x), 2, ["twist"]),
    "a_size_alone": (size_only, 2, ["twist"]),
    "a_weight": (lambda x: (x.double() @ WEIGHT.double()).float().exp(), 1, ["to", "matmul", "to"]),
    "several_results": (lambda x: torch.linalg.eig(x.t() @ x)[0].abs().max(), 2, ["linalg_eig"]),
    "a_float": (lambda x: (x * x.max().item()).relu(), 2, ["item", "mul"]),
    "in_place": (bumped, 2, None),
    "counted": (counted, 2, ["twist"]),
    "no_limit": (lambda x: (positive(x) * 2).sum(0).exp(), 1, ["positive", "mul", "sum"]),
    "a_limit": (limited, 1, ["positive"]),
    "a_slice": (lambda x: twist(x[:3] * 2).exp(), 2, ["twist"]),
    "a_branch": (lambda x: torch.cond(x.sum() > 0, twist, torch.neg, (x * 2,)) + 1, 2, ["cond"]),
    "complex": (lambda x: twist(torch.complex(x, x * 2)).abs(), 2, ["twist"]),
}


def rows(count, seed=0):
    return torch.randn(count, 4, generator=torch.Generator().manual_seed(count + seed))


def converted(model, inputs=None, **options):
    shapes = {"min_shapes": [(1, 4)], "max_shapes": [(9, 4)]} if inputs is None else {}
    options = {"tf32": False, "fallback": True} | shapes | options
    return trtrules.convert(model, placed(inputs or [rows(5)]), **options)


def reloaded(module):
    """With no GPU the networks are handed on too, since only they can be evaluated."""
    torch.save(module.state_dict(), file := io.BytesIO())
    loaded = trtrules.TRTModule()
    loaded.load_state_dict(torch.load(io.BytesIO(file.getvalue())))
    for stage, original in zip(loaded._root.segments, module._root.segments):
        stage.emitters = original.emitters
    return loaded


def names_of(left):
    return [op.partition("(")[0].rpartition(".")[2] for op in left]


@pytest.mark.parametrize("name", MODELS)
def test_what_has_no_engine_form_runs_in_pytorch(name):
    model, engines, left = MODELS[name]
    module = converted(model)
    loaded = reloaded(module)
    assert len(module._root.segments) == engines
    assert left is None or names_of(module._root.runner.left) == left
    assert loaded.left_to_pytorch == [*map(redacted, module.left_to_pytorch)] != []
    for count in (1, 2, 6, 9):
        for each in (module, loaded):
            assert_right(runner(each), model, [rows(count, 1)])


def test_a_model_that_converts_whole_is_a_plain_module():
    module = converted(torch.relu)
    assert module.left_to_pytorch == [] and module.network is not None


def test_explain_and_the_module_say_what_is_left_and_why():
    model = MODELS["middle"][0]
    explanation = trtrules.explain(model, placed([rows(5)]), fallback=True)
    (said,) = explanation.left_to_pytorch
    assert "twist" in said and "it has no rule" in said and "test_fallback.py" in said
    assert explanation.unsupported == [] and f"left to PyTorch: {said}" in str(explanation)
    assert [call.op for call in explanation.calls] == ["matmul", "relu", "sigmoid", "add"]
    module = converted(model)
    assert module.left_to_pytorch == [said]
    with pytest.raises(RuntimeError, match="left_to_pytorch"):
        module.save_engine("never written")


@pytest.mark.parametrize("model, dtype", [(twist, torch.float32), (torch.exp, torch.float64)])
def test_a_refusal_that_it_would_mend_names_it(model, dtype):
    with pytest.raises(trtrules.ConversionError, match="fallback=True"):
        converted(model, [rows(3).to(dtype)], fallback=False)
    assert_right(runner(converted(model, [rows(3).to(dtype)])), model, [rows(3, 1).to(dtype)])


@pytest.mark.parametrize("dtype", [torch.uint16, torch.float8_e4m3fn, torch.float8_e5m2])
def test_inputs_may_have_dtypes_that_no_engine_takes(dtype):
    def model(x):
        return x.float().exp(), x

    x = placed([rows(7).abs().to(dtype)])
    found = runner(converted(model, [rows(3).abs().to(dtype)], max_batch_size=9))(*x)
    torch.testing.assert_close([y.float() for y in found], [y.float() for y in model(*x)])


def test_what_export_cannot_take_is_refused_with_the_way_out():
    with pytest.raises(trtrules.ConversionError, match='backend="trtrules"'):
        converted(lambda x: x if x.sum().item() > 0 else -x)


def test_strides_that_pytorch_would_not_see_either_are_still_refused():
    with pytest.raises(trtrules.ConversionError, match="addresses memory"):
        converted(lambda x: twist((x * 2)[:, ::2].as_strided([2], [1])), [rows(3)])


def noisy(x):
    first = torch.rand_like(x.exp())
    torch.randn(3, device=x.device)
    return nn.functional.dropout(x + torch.randn(4, device=x.device), 0.5) * first


def test_random_numbers_are_drawn_anew_and_as_eager_draws_them():
    run, x = runner(converted(noisy)), rows(6).to(DEVICE)
    torch.manual_seed(3)
    found = [run(x), run(x)]
    torch.manual_seed(3)
    torch.testing.assert_close(found, [noisy(x), noisy(x)])


def test_a_generator_of_the_models_own_is_refused():
    own = torch.Generator(DEVICE)
    with pytest.raises(trtrules.ConversionError, match="a Generator|random numbers from 'own'"):
        converted(lambda x: x + torch.rand(4, generator=own, device=DEVICE))


def test_weights_are_frozen_and_results_are_new_tensors():
    weight = WEIGHT.clone()
    run = runner(converted(lambda x: (twist(weight), weight, x, x[0], twist(x))))
    weight.zero_()
    for result in run(x := rows(2).to(DEVICE)):
        result.fill_(7)
    assert torch.equal(x.cpu(), rows(2)) and torch.equal(run(x)[0], twist(WEIGHT))
    assert torch.equal(run(x)[1], WEIGHT)


def test_paths_and_state_go_with_it():
    class Model(nn.Module):
        def __init__(self):
            super().__init__()
            self.register_buffer("total", torch.zeros(4, dtype=torch.float64))

        def forward(self, x):
            self.total += (twist(x * 2) if len(x) > 4 else x.exp()).sum(0)
            return self.total.float().sin()

    model = Model().to(DEVICE)
    module = converted(model, stateful=True)
    for count in (2, 8, 3):
        x = rows(count).to(DEVICE)
        torch.testing.assert_close(runner(module)(x), model(x))
    assert "twist" in names_of(copy.deepcopy(module).left_to_pytorch)


@pytest.mark.parametrize("name", ["elsewhere.op.default", "load_library"])
def test_a_stored_step_can_only_name_a_known_op(name):
    state = converted(twist).state_dict()
    header = storage.header_of(state["trtrules"])
    header["program"]["Program"][1][0][0] = name
    loaded = trtrules.TRTModule()
    loaded.load_state_dict(state | {"trtrules": storage.sealed(header)})
    with pytest.raises(RuntimeError, match=f"{name}.*import the package"):
        loaded(rows(2).to(DEVICE))


@pytest.mark.parametrize("name", ["pad", "select", "as_strided", "soft_margin_loss"])
def test_a_custom_op_is_not_taken_for_pytorchs_of_the_same_name(name):
    @torch.library.custom_op(f"fallback_tests::{name}", mutates_args=())
    def namesake(x: torch.Tensor) -> torch.Tensor:
        return x.flip(0) > 1

    namesake.register_fake(lambda x: torch.empty_like(x, dtype=torch.bool))

    def model(x):
        return getattr(torch.ops.fallback_tests, name)(x.t() * 2), x + 1

    assert_right(runner(converted(model, [torch.rand(3, 4)])), model, [torch.rand(3, 4)])
