"""What cannot become a right engine is refused, with the cause and the user's line."""

import copy
import math

import pytest
import torch
from support import DEVICE, assert_right, converted
from torch import nn
from torch.testing._internal.two_tensor import TwoTensor

import trtrules
from trtrules import ConversionError
from trtrules.ir.tf32 import is_allowed_in_eager
from trtrules.versions import is_torch_since

X = torch.randn(3, 4)
BATCH = {"min_shapes": [(1, 4)], "max_shapes": [(8, 4)]}


def refusal(model, inputs=(X,), **options):
    with pytest.raises(ConversionError) as caught:
        trtrules.convert(model, list(inputs), **options)
    return str(caught.value)


def branch_on_value(x):
    return x + 1 if x.sum().item() > 0 else x - 1


def through_numpy(x):
    return x + torch.from_numpy(x.numpy())


def through_item(x):
    return x * x.sum().item()


def through_list(x):
    return x + x.tolist()[0][0]


def to_float64(x):
    return x.double() * 2


def to_complex(x):
    return x.to(torch.complex128)


def to_rank_nine(x):
    return x.reshape(3, 4, 1, 1, 1, 1, 1, 1, 1)


def drawing(x):
    return x + torch.rand(4)


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (branch_on_value, "takes a number out of a tensor"),
        (through_numpy, "NumPy"),
        (through_item, "freeze"),
        (through_list, "freeze"),
        (to_float64, "no float64"),
        (to_complex, "no complex"),
        (to_rank_nine, "rank 9"),
        (drawing, "aten.rand"),
    ],
)
def test_cause_and_line_are_named(model, cause):
    message = refusal(model)
    assert cause in message
    assert f"test_refusals.py:{model.__code__.co_firstlineno + 1}" in message


def test_every_op_without_a_rule_is_listed_at_once():
    message = refusal(
        lambda x: torch.linalg.eigvals(torch.bernoulli(x)[:, :3]) + torch.poisson(x[0, 0])
    )
    assert all(op in message for op in ("eigvals", "bernoulli", "poisson"))


def test_the_dtypes_are_named():
    assert "to(int32, float64" in refusal(lambda x: x.double(), [X.int()])


@pytest.mark.parametrize("dtype", [torch.float64, torch.complex128])
def test_inputs_are_refused_by_dtype(dtype):
    assert f"input_0: TensorRT has no {str(dtype)[6:]}" in refusal(torch.neg, [X.to(dtype)])


def test_float64_constants_may_fold_away():
    def model(x):
        steps = torch.arange(4, dtype=torch.float64, device=x.device)
        return x * steps.exp().float() + torch.tensor(0.1).double()

    assert_right(converted(model, [X]), model, [X + 1])


@pytest.mark.parametrize("layer", [nn.Dropout(), nn.BatchNorm1d(4)])
def test_training_mode(layer):
    before = copy.deepcopy(layer.state_dict())
    assert ".eval()" in refusal(layer.train())
    assert layer.training
    torch.testing.assert_close(layer.state_dict(), before, rtol=0, atol=0)


def test_state_is_refused():
    class Counting(nn.Module):
        def __init__(self):
            super().__init__()
            self.register_buffer("seen", torch.zeros(4))

        def forward(self, x):
            self.seen += x[0]
            return x + self.seen

    assert "writes to 'seen'" in refusal(Counting())


def loop(x):
    return sum(x[row] for row in range(x.shape[0]))


SIZE_BRANCHES = {
    "size one": lambda x: x * 2 if x.shape[0] == 1 else x,
    "above": lambda x: x * 2 if x.shape[0] > 4 else x,
    "odd": lambda x: x * 2 if x.shape[0] % 2 else x,
    "one inner size": lambda x: x * 2 if x.shape[0] == 6 else x,
    "count": lambda x: x * 2 if x.numel() >= 32 else x,
    "int": lambda x: x + int(x.shape[0]),
    "loop": loop,
}


@pytest.mark.parametrize("name", SIZE_BRANCHES)
@pytest.mark.parametrize("example", [X, X[:1], torch.zeros(3, 4)], ids=["3", "1", "zeros"])
def test_branch_on_a_size(name, example):
    run = converted(SIZE_BRANCHES[name], [example], **BATCH)
    for rows in range(1, 9):
        assert_right(run, SIZE_BRANCHES[name], [torch.randn(rows, 4)])


def test_squeeze_of_an_axis_that_may_be_one():
    assert "narrow min_shapes" in refusal(lambda x: x.squeeze(0), **BATCH)


@pytest.mark.parametrize(
    "model",
    [
        lambda x: x * 2 if x.shape[0] > 8 else x + 1,
        lambda x: x + x if x.shape[0] == 1 else x * 2,
        lambda x: x[:5] + 1,
    ],
    ids=["outside the range", "same result", "clamped slice"],
)
def test_harmless_branches_convert(model):
    run = converted(model, [X[:1]], **BATCH)
    for rows in range(1, 9):
        assert_right(run, model, [torch.randn(rows, 4)])


def test_a_range_that_the_model_cannot_take():
    message = refusal(nn.Linear(4, 2), min_shapes=[(3, 2)], max_shapes=[(3, 6)])
    assert "the model itself fails" in message


def test_a_range_may_begin_below_a_window():
    model, x = nn.Conv2d(1, 1, 5), torch.randn(1, 1, 8, 8)
    run = converted(model, [x], min_shapes=[(1, 1, 2, 2)], max_shapes=[(1, 1, 9, 9)])
    assert_right(run, model, [x[..., :5, :6]], accumulates=True)


def test_a_failed_build_gives_tensorrts_message():
    def huge(x):
        return x.sum().expand(1 << 12, 1 << 12).cumsum(1).softmax(0)[0]

    message = refusal(huge, max_workspace_size=1)
    assert "TensorRT could not build" in message
    assert "Error Code" in message


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"fp16": True}, TypeError, "fp16"),
        ({"min_shapes": [(4, 4)]}, ValueError, "not between"),
        ({"max_shapes": [(2, 4)]}, ValueError, "not between"),
        ({"opt_shapes": [(9, 4)], **BATCH}, ValueError, "opt_shapes"),
        ({"min_shapes": [(1,)]}, ValueError, "min_shapes has"),
        ({"min_shapes": [(1, 4), (1, 4)]}, ValueError, "2 items for 1 inputs"),
        ({"max_shapes": [(3.5, 4)]}, ValueError, "where a shape is needed"),
        ({"max_batch_size": 4.0}, TypeError, "max_batch_size must be an int"),
        ({"max_batch_size": -4}, ValueError, "max_batch_size must be from 1"),
        ({"max_workspace_size": 1e9}, TypeError, "max_workspace_size must be an int"),
        ({"max_workspace_size": math.nan}, TypeError, "max_workspace_size must be an int"),
        ({"max_workspace_size": -1}, ValueError, "max_workspace_size must be from 0"),
        ({"max_shapes": [(2**70, 4)]}, ValueError, "max_shapes has"),
        ({"input_names": [1]}, TypeError, "input_names must be a list of names"),
        ({"output_names": "y"}, TypeError, "output_names must be a list of names"),
        ({"input_names": ["a", "b"]}, ValueError, "2 names for 1"),
        ({"input_names": ["a"], "output_names": ["a"]}, ValueError, "must all differ"),
    ],
)
def test_bad_options(options, error, cause):
    with pytest.raises(error, match=cause):
        trtrules.convert(torch.neg, [X], **options)


def test_max_batch_size_beside_another_max_shapes_warns():
    with pytest.warns(UserWarning, match="max_batch_size=4 overrides the first axis"):
        module = trtrules.convert(torch.neg, [X], max_shapes=[(9, 6)], max_batch_size=4)
    assert module._root.interface.inputs[0].max_shape == (4, 6)


def test_a_nan_argument_is_the_same_at_each_call():
    run = converted(torch.add, [X, math.nan])
    assert_right(run, torch.add, [X, float("nan")])
    with pytest.raises(ValueError, match="built for the input nan, not 1.0"):
        run(X, 1.0)


def with_weight(change):
    layer = nn.Linear(4, 8, bias=False)
    layer.weight = nn.Parameter(change(layer.weight.detach()), requires_grad=False)
    return layer


@pytest.mark.parametrize(
    ("model", "x", "cause"),
    [
        (with_weight(lambda w: w.to("meta")), X, "meta device"),
        (with_weight(lambda w: w.to("meta")), X.to("meta"), "meta device"),
        (with_weight(torch.Tensor.to_sparse), X, "dense tensors only"),
        (with_weight(torch.Tensor.to_sparse_csr), X, "dense tensors only"),
        (nn.LazyLinear(2), X, "call the model once"),
    ],
)
def test_weights_with_no_dense_values_are_named(model, x, cause):
    assert cause in refusal(model, [x])


@pytest.mark.parametrize("width", [2, 16])
def test_weights_of_a_tensor_subclass_are_told_apart(width):
    """Like torchao's, these have no address of their own."""

    class Scaled(nn.Module):
        def __init__(self):
            super().__init__()
            pair = torch.randn(2, width, width, device=DEVICE)
            self.weight = nn.Parameter(TwoTensor(pair[0].clone(), pair[1].clone()), False)

        def forward(self, x):
            return x @ self.weight.a

    model, x = nn.Sequential(Scaled(), Scaled()), torch.randn(3, width)
    y = x.to(DEVICE) + 1
    torch.testing.assert_close(converted(model, [x])(y), model(y), rtol=1e-4, atol=1e-4)


def test_inputs_must_be_a_list():
    with pytest.raises(TypeError, match="must be a list"):
        trtrules.convert(torch.neg, X)


def pytorch_state():
    cudnn = torch.backends.cudnn
    flags = torch.is_grad_enabled(), cudnn.enabled, cudnn.allow_tf32, is_allowed_in_eager("conv")
    switch = torch.fx.experimental._config.backed_size_oblivious
    return flags, switch, torch.get_rng_state().tolist(), dict(vars(torch.Tensor))


@pytest.mark.parametrize("fails", [False, True])
def test_nothing_is_changed(fails):
    class Writing(nn.Linear):
        def forward(self, x):
            y = super().forward(x.mul_(2))
            return branch_on_value(y) if fails else y

    model, x = Writing(4, 2).eval(), X.clone()
    trtrules.convert(torch.neg, [X])  # the first export installs things of its own
    weights, state = copy.deepcopy(model.state_dict()), pytorch_state()
    for _ in range(2):
        refusal(model, [x], **BATCH) if fails else trtrules.convert(model, [x], **BATCH)
    assert pytorch_state() == state
    assert torch.equal(x, X)
    assert not vars(x)
    torch.testing.assert_close(model.state_dict(), weights, rtol=0, atol=0)


def test_a_branch_on_unequal_inputs_is_left_to_the_call():
    def model(ids, mask):
        return ids.sum(0) + mask.sum(0) + (1 if ids.shape[0] > mask.shape[0] else 0)

    run = converted(model, [X, X], max_batch_size=8)
    assert_right(run, model, [torch.randn(5, 4), torch.randn(5, 4)])
    with pytest.raises(ValueError, match="to be equal"):
        run(torch.randn(5, 4), torch.randn(2, 4))


@pytest.mark.skipif(is_torch_since("2.11"), reason="this torch exports them")
@pytest.mark.parametrize(
    ("name", "model"),
    [("split", lambda x: x[:0].bool().split(2)), ("bucketize", lambda x: torch.bucketize(0.1, x))],
)
def test_what_an_old_torch_cannot_export_is_refused_by_name(name, model):
    with pytest.raises(trtrules.ConversionError, match=f"call of {name}; try torch 2.14"):
        trtrules.convert(model, [torch.rand(5)])


@pytest.mark.skipif(is_torch_since("2.9"), reason="it is about torch 2.8")
def test_an_index_that_an_old_export_cannot_take_is_named():
    with pytest.raises(trtrules.ConversionError, match="this index, which holds a size"):
        trtrules.convert(lambda x, at: x[None, 1, ..., at], [torch.ones(4, 4, 4), torch.tensor(1)])


@pytest.mark.skipif(is_torch_since("2.9"), reason="it is about torch 2.8")
@pytest.mark.parametrize(
    "model", [lambda x, n: x[n], lambda x, n: x[n : n + 2], lambda x, n: x.narrow(0, n, 2)]
)
def test_an_index_that_varies_is_refused_with_the_old_torch_as_its_cause(model):
    with pytest.raises(trtrules.ConversionError, match="this index, which varies; try torch"):
        trtrules.convert(model, [torch.ones(4, 4), 1], varying=[1])


@pytest.mark.skipif(is_torch_since("2.9"), reason="it is about torch 2.8")
@pytest.mark.parametrize("call", [lambda x, n: x[n], lambda x, n: torch.bucketize(0.1, x)])
def test_a_model_that_catches_what_an_old_export_cannot_take_is_refused(call):
    def model(x, n):
        try:
            return call(x, n) * 0
        except Exception:
            return x[0] * 0

    with pytest.raises(trtrules.ConversionError, match="try torch 2.14.*The model catches"):
        trtrules.convert(model, [torch.ones(4), 1], varying=[1])


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (lambda x: x.quantile(1.5), "q must be"),
        (lambda x: x.nanquantile(-0.1, 1), "q must be"),
        (lambda x: x.quantile(torch.full((2, 2), 0.5)), "q must be"),
        (lambda x: x.quantile(torch.tensor([0.5]).double()), "q.* must be"),
        (lambda x: x.quantile(0.5, interpolation="cubic"), "interpolation.*cubic"),
        (lambda x: torch.combinations(x), "1D vector"),
    ],
)
def test_a_stand_in_takes_no_call_that_pytorch_rejects(model, cause):
    with pytest.raises(RuntimeError, match=cause):
        model(X)
    with pytest.raises(ConversionError, match=cause):
        trtrules.convert(model, [X])


def test_aminmax_is_refused_where_pytorchs_devices_give_different_shapes():
    with pytest.raises(trtrules.ConversionError, match="CPU and CUDA kernels give different"):
        trtrules.convert(lambda x: torch.aminmax(x, keepdim=True).min, [torch.ones(2, 3)])
