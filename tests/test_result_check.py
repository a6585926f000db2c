"""`convert` holds a new engine against PyTorch. Here a faulty primitive stands for TensorRT.

With no GPU, the network's layers are evaluated in the engine's place.
"""

import pytest
import torch
from support import DEVICE, assert_right, placed, runner, verify_on_any_machine
from torch import nn

import trtrules
from trtrules import targets
from trtrules.build.emitters.emitter import EMITTERS
from trtrules.eager import tolerance
from trtrules.eager.rounding import Precision, coarsely
from trtrules.ir.router import PRIMITIVES
from trtrules.runtime import executor

X = torch.linspace(-2, 2, 8)[None]
PRECISIONS = {
    "default": (torch.float32, {}),
    "exact": (torch.float32, {"tf32": False}),
    "fp16_mode": (torch.float32, {"fp16_mode": True}),
    "float16": (torch.float16, {}),
    "bfloat16": (torch.bfloat16, {}),
}


@pytest.fixture(autouse=True)
def checked_on_any_machine(monkeypatch):
    torch.manual_seed(0)
    verify_on_any_machine(monkeypatch)


@pytest.fixture
def miscompiled(monkeypatch, tmp_path):
    monkeypatch.setenv("TRTRULES_CACHE", str(tmp_path))
    monkeypatch.setitem(EMITTERS, "neg", EMITTERS["abs"])


@pytest.fixture
def plant(monkeypatch):
    """Passes each result of a primitive through a fault."""

    def planted(name, fault):
        right = PRIMITIVES[name]
        monkeypatch.setitem(PRIMITIVES, name, lambda g, **given: fault(g, right(g, **given)))

    return planted


def convert(model, x, precision="default", **more):
    dtype, options = PRECISIONS[precision]
    model = model.to(DEVICE, dtype) if isinstance(model, nn.Module) else model
    return trtrules.convert(model, [x.to(DEVICE, dtype)], mend_seconds=0, **options, **more)


class Then(nn.Module):
    def __init__(self, layer, ending):
        super().__init__()
        self.layer, self.ending = layer, ending

    def forward(self, x):
        return self.ending(self.layer(x))


def test_a_wrong_engine_is_refused_every_time(miscompiled):
    trtrules.convert(torch.neg, placed([X]), check_results=False)
    for _ in range(2):
        with pytest.raises(trtrules.ConversionError, match=r"output_0 is far .* \[1, 8\]"):
            trtrules.convert(torch.neg, placed([X]))


def test_the_op_is_found_in_a_stateful_model_too(miscompiled):
    with pytest.raises(trtrules.ConversionError, match="first leaves PyTorch at aten.neg"):
        convert(lambda x: x.add_(1).neg().exp(), X, stateful=True)


def test_one_that_is_wrong_only_beyond_the_example(miscompiled):
    def model(x):
        return -(x - x.mean(0))

    with pytest.raises(trtrules.ConversionError, match=r"\[2, 8\]"):
        trtrules.convert(model, placed([X]), max_batch_size=4)


@pytest.mark.parametrize("rows", [1, 300])
def test_one_that_is_wrong_only_at_an_end_of_the_range(rows, plant):
    def wrong_there(g, y):
        return g.select(g.equal(g.constant(y.shape[0], torch.int64), rows), 0, y)

    plant("sin", wrong_there)
    with pytest.raises(trtrules.ConversionError, match=rf"\[{rows}, 8\]"):
        convert(torch.sin, torch.randn(8, 8), max_batch_size=300)


@pytest.mark.parametrize("precision", PRECISIONS)
def test_one_row_of_nan_is_found(precision, plant):
    def one_row(g, y):
        return g.select(g.reshape(g.equal(g.iota(32), 5), [32, 1]), torch.nan, y)

    plant("relu", one_row)
    with pytest.raises(trtrules.ConversionError, match="64 of 2048 elements"):
        convert(Then(nn.Linear(64, 64), torch.relu), torch.randn(32, 64), precision)


@pytest.mark.parametrize("channels", [3, 256])
@pytest.mark.parametrize("precision", PRECISIONS)
def test_a_convolution_that_is_8_percent_too_large_is_found(precision, channels, plant):
    model, x = nn.Conv2d(channels, 16, 3), torch.randn(2, channels, 12, 12)
    convert(model, x, precision)
    plant("convolve", lambda g, y: g.mul(y, 1.08))
    with pytest.raises(trtrules.ConversionError, match="is far off"):
        convert(model, x, precision)


@pytest.mark.parametrize("precision", ["default", "fp16_mode", "bfloat16"])
def test_negated_values_beside_a_mask_are_found(precision, plant):
    def masked(y):
        return y.tanh().masked_fill(torch.ones_like(y, dtype=torch.bool).triu(-8), -1e9)

    plant("tanh", lambda g, y: g.neg(y))
    with pytest.raises(trtrules.ConversionError, match="is far off"):
        convert(Then(nn.Linear(32, 32), masked), torch.randn(32, 32), precision)


def test_wrong_indices_are_found(plant):
    plant("matmul", lambda g, y: g.neg(y))
    with pytest.raises(trtrules.ConversionError, match="is far off"):
        convert(Then(nn.Linear(64, 10), lambda y: y.argmax(1)), torch.randn(8, 64), "fp16_mode")


SOUND = {
    "topk": (lambda: nn.Linear(256, 1000), (8, 256), lambda y: y.topk(100)),
    "bytes": (
        lambda: nn.Conv2d(3, 16, 3),
        (2, 3, 32, 32),
        lambda y: (y.sigmoid() * 255).to(torch.uint8),
    ),
    "equal scores": (lambda: nn.Linear(16, 64), (8, 16), lambda y: y.relu().topk(50)),
    "in no order": (lambda: nn.Linear(16, 64), (8, 16), lambda y: y.topk(9, sorted=False)),
    "argmax": (lambda: nn.Conv2d(8, 21, 3), (2, 8, 48, 48), lambda y: y.argmax(1)),
    "a threshold": (lambda: nn.Linear(64, 512), (64, 64), lambda y: (y > 0, y * (y > 0.5))),
    "rows by score": (
        lambda: nn.Linear(64, 8),
        (400, 64),
        lambda y: y[y[:, 0].topk(100).indices],
    ),
    "long sums": (lambda: nn.Linear(8192, 64), (4, 8192), lambda y: y.softmax(1).log()),
    "nothing but rounding": (lambda: nn.Linear(64, 64), (4, 64), lambda y: (y - y.mean()).sum()),
}


@pytest.mark.parametrize("precision", ["default", "fp16_mode", "float16", "bfloat16"])
@pytest.mark.parametrize("name", SOUND)
def test_a_sound_engine_passes_though_rounding_or_ties_change_its_results(name, precision):
    layer, shape, ending = SOUND[name]
    ranges = {} if name == "rows by score" else {"max_batch_size": 2 * shape[0]}
    assert convert(Then(layer(), ending), torch.randn(shape), precision, **ranges).output_names


def test_a_few_of_a_relus_zeros_may_be_lifted_but_not_many():
    torch.manual_seed(0)
    sums = torch.randn(1 << 20)

    def noisy(seed):
        return {(): (sums + torch.randn_like(sums) / 100).relu()}

    assert tolerance.difference(noisy(0), {(): sums.relu()}, noisy, 16) is None
    lifted = {(): sums.relu().where(sums > -3, 0.02)}
    assert tolerance.difference(lifted, {(): sums.relu()}, noisy, 16)


def test_writes_that_repeat_at_a_larger_shape_are_no_fault():
    def model(x, at):
        return x.new_zeros(64).index_copy(0, at, x)

    assert trtrules.convert(model, placed([torch.randn(4), torch.arange(4)]), max_batch_size=64)


def test_rounding_is_allowed_for_in_a_model_that_copies_rows_along_a_later_axis():
    def model(x, at):
        return x.new_zeros(2, 3, 9).index_copy(2, at, x)

    x, at = torch.randn(2, 3, 2), torch.tensor([4, 1])
    with coarsely(Precision(), 0):
        coarse = model(x, at)
    torch.testing.assert_close(coarse, model(x, at), rtol=1e-4, atol=0)
    assert not torch.equal(coarse, model(x, at))


def test_an_index_that_is_out_of_range_at_another_shape_does_no_harm():
    def model(x, rows):
        return x[rows]

    inputs = [torch.randn(6, 2), torch.tensor([5, 0])]
    module = trtrules.convert(model, placed(inputs), [(1, 2), (2,)], None, [(9, 2), (2,)])
    assert_right(runner(module), model, inputs)


def test_an_engine_that_could_not_be_checked_says_so_and_is_not_cached(monkeypatch, tmp_path):
    def model(x):
        if not torch.compiler.is_compiling():
            raise OSError("only for export")
        return x + 1

    monkeypatch.setenv("TRTRULES_CACHE", str(tmp_path))
    for _ in range(2):
        with pytest.warns(UserWarning, match="was not checked.*only for export"):
            trtrules.convert(model, placed([X]))


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def test_a_right_one_passes_and_leaves_its_inputs(device):
    def model(x, ids):
        return x.shape[0], x.add_(1).sort(1).indices, {"ids": ids + 1}

    inputs = [torch.ones(1, 8, device=device), torch.zeros(1, dtype=torch.int16, device=device)]
    module = trtrules.convert(model, inputs, max_batch_size=4)
    assert inputs[0].eq(1).all()
    assert_right(runner(module), model, [torch.randn(3, 8), torch.arange(3).short()])


@pytest.mark.gpu
def test_graphs_are_left_to_the_users_calls():
    module = trtrules.convert(torch.neg, placed([X]))
    assert (module._root.executor._replays, module._root.executor._threads) == ({}, set())
    x = placed(X)
    for _ in range(3 * executor.CALLS_PER_ADDRESSES):
        module(x)
    assert module._root.executor._replays


@pytest.mark.parametrize("tf32", [False, True])
def test_a_sound_recurrent_layer_passes_though_either_side_may_use_tf32(tf32):
    model = Then(nn.LSTM(32, 48, num_layers=2), lambda results: results[0])
    assert convert(model, torch.randn(6, 3, 32), tf32=tf32).output_names


@pytest.mark.parametrize("precision", ["default", "fp16_mode"])
def test_the_error_names_the_first_wrong_op_and_its_line(miscompiled, precision):
    def ending(y):
        with torch.no_grad():
            y = y.sin() * (y > 0)
        wrong = -(y - 0.5)  # the first
        return (wrong * 2 + y).tanh(), -y

    cause = r"(?s)leaves PyTorch at aten.neg\(float32\) -> float32.*  # the first"
    with pytest.raises(trtrules.ConversionError, match=cause):
        convert(Then(nn.Linear(8, 8), ending), torch.randn(4, 8), precision, max_batch_size=6)


@pytest.mark.gpu
@pytest.mark.skipif(targets.installed() != "rtx-1.4", reason="the fault is known of RTX 1.4")
@pytest.mark.parametrize("ending", [lambda y: y.long(), lambda y: y.sum(0) * 2])
def test_with_its_workaround_off_the_error_names_the_cast_from_uint8(ending):
    def model(x, other):
        scaled = other * 3
        flags = x.bool()  # the cast
        return ending(flags), scaled.sin()

    given = placed([torch.randint(0, 50, (8, 8), dtype=torch.uint8), X])
    trtrules.convert(model, given)
    with pytest.raises(trtrules.ConversionError, match=r"(?s)\(uint8\) -> bool.*# the cast"):
        trtrules.convert(model, given, disabled_rewrites=["uint8_as_comparison"], mend_seconds=0)


def test_the_program_is_checked_for_a_new_engine_and_a_cached_one(monkeypatch, tmp_path):
    monkeypatch.setenv("TRTRULES_CACHE", str(tmp_path))
    is_faithful = True

    def model(x):
        return x * 2 if is_faithful or torch.compiler.is_exporting() else x * 3

    trtrules.convert(model, placed([X]))
    is_faithful = False
    for x in (X, X[0]):  # the cache has the first one's engine
        assert_right(runner(trtrules.convert(model, placed([x]))), model, [x])


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_attention_gives_zeros_for_a_row_that_is_all_masked(dtype):
    """cuDNN's kernel does not, and a prompt that is padded on the left has such rows."""

    def attend(x, mask):
        return nn.functional.scaled_dot_product_attention(x, x, x, mask)

    x = torch.randn(2, 4, 24, 64, device=DEVICE).to(dtype)
    mask = torch.ones(2, 1, 24, 24, dtype=torch.bool, device=DEVICE).tril(-2)
    module = trtrules.convert(attend, [x, mask], mend_seconds=0)
    expected = attend(x.float().cpu() / 2, mask.cpu())
    torch.testing.assert_close(
        runner(module)(x / 2, mask).float().cpu(), expected, rtol=0.03, atol=0.03
    )
