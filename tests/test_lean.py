"""Networks are lean, and their rewrites for speed and precision change no result."""

import collections

import pytest
import torch
import torch.nn.functional as F
import torchvision
from support import (
    DEVICE,
    assert_as_accurate,
    assert_right,
    converted,
    eager,
    in_float64,
    placed,
    since,
)
from torch import nn

import trtrules
from trtrules.backend import PACKAGE
from trtrules.lower import costs
from trtrules.validation.evaluator import runner
from trtrules.validation.tolerance import difference

X = torch.randn(3, 4)


def layers(model, *inputs, **options):
    network = trtrules.convert(model, list(inputs), **options).network
    return collections.Counter(
        layer.type.name for layer in network if layer.type.name != "IDENTITY"
    )


def test_no_cast_that_changes_nothing():
    assert layers(lambda x: x.float().to(x) + x, X) == {"ELEMENTWISE": 1}
    assert layers(lambda x: x.float().half().relu(), X.half()) == {"ACTIVATION": 1}
    assert layers(lambda x: x + x, X.half()) == {"ELEMENTWISE": 1}


def test_a_round_trip_that_rounds_is_kept():
    assert layers(lambda x: x.half().float(), X) == {"CAST": 2}


def test_constants_are_made_once_and_in_their_dtype():
    assert layers(lambda x: (x + 2) * 2 < 2, X) == {"CONSTANT": 1, "ELEMENTWISE": 3}


def test_a_weight_that_is_an_expanded_view_is_held_unexpanded():
    wide = torch.randn(1000, device=DEVICE).expand(1000, 1000)

    def model(x):
        return x[:, None] + wide

    module = trtrules.convert(model, placed([torch.randn(1000)]))
    assert module.state_dict()["engine"].nbytes < wide.nbytes / 4
    assert_right(runner(module), model, [torch.randn(1000)])


def test_static_shapes_fold():
    assert layers(lambda x: x.view(x.shape[1], -1) * x.numel(), X).keys() == {
        *("SHUFFLE", "CONSTANT", "ELEMENTWISE")
    }


def test_a_detour_is_paid_for_only_where_it_can_matter():
    small, mask = X.to(torch.uint8), X > 0
    assert layers(torch.mul, small, mask)["ELEMENTWISE"] == 1
    assert layers(torch.mul, small, small)["ELEMENTWISE"] > 1
    assert "GATHER" not in layers(lambda x: x % 2.0, X)
    assert "REDUCE" not in layers(lambda x: x & 255, X.int())


@pytest.mark.parametrize("dtype", [torch.float32, torch.float16])
@pytest.mark.parametrize(
    ("channels", "kernel", "stride", "padding", "size"),
    [(3, 7, 2, 3, (64, 64)), (1, (3, 5), 2, (0, 2), (33, 38)), (4, 16, 16, 0, (35, 64))],
)
def test_a_stem_convolution(channels, kernel, stride, padding, size, dtype):
    torch.manual_seed(0)  # the bound below is a statistical one
    model = nn.Conv2d(channels, 8, kernel, stride, padding).to(dtype)
    run = converted(model, [torch.zeros(2, channels, *size, dtype=dtype)], max_batch_size=3)
    x = torch.randn(3, channels, *size, dtype=dtype)
    if dtype == torch.float32 or not (PACKAGE == "tensorrt_rtx" and DEVICE == "cuda"):
        assert_right(run, model, [x], accumulates=True)
    else:  # RTX's declared float16 sums: one rounding for each 16 terms, which add up at random
        exact, roundings = in_float64(model, [x]), model.weight[0].numel() / 16
        allowed = max(roundings, 1) ** 0.5 * torch.finfo(dtype).eps * exact.abs().max()
        assert (run(*placed([x])) - exact).abs().max() <= allowed


def test_a_chain_of_full_float32_convolutions():
    blocks = torchvision.models.resnet50().layer1[1:].eval()
    run = converted(blocks, [torch.zeros(2, 256, 56, 56)], max_batch_size=4)
    for _ in range(3):
        assert_right(run, blocks, [torch.randn(1, 256, 56, 56)], accumulates=True)


def test_a_wide_unaligned_product():
    model = nn.Linear(16, 5001, bias=False).half()
    run = converted(model, [torch.zeros(2, 16).half()])
    assert_right(run, model, [torch.randn(2, 16).half()], accumulates=True)


@pytest.mark.parametrize(
    ("mask_shape", "weight", "last"),
    [
        ((2, 1, 3, 1), 0.5, "SELECT"),
        ((2, 1, 1, 1), 0.5, "SELECT"),
        ((2, 4, 3, 1), 0.5, "MATRIX_MULTIPLY"),  # a part of each row
        ((2, 1, 3, 8), 0.5, "MATRIX_MULTIPLY"),
        ((2, 1, 3, 1), torch.inf, "MATRIX_MULTIPLY"),  # zero times that is NaN
    ],
)
def test_whole_rows_are_zeroed_after_their_product(mask_shape, weight, last):
    [weights] = placed([torch.full((16, 32), weight).half()])

    def model(x, mask):
        return F.linear(x.masked_fill(mask, 0).transpose(1, 2).flatten(2), weights)

    mask = torch.ones(mask_shape, dtype=torch.bool).index_fill(0, torch.tensor(1), False)
    x = torch.randint(1, 4, (2, 4, 3, 8)).half().masked_fill(mask, torch.nan)
    example = placed([torch.zeros_like(x), ~mask])
    kinds = [layer.type.name for layer in trtrules.convert(model, example).network]
    assert [kind for kind in kinds if kind in ("SELECT", "MATRIX_MULTIPLY")][-1] == last
    assert_right(converted(model, example), model, [x, mask])


class Projected(nn.Linear):
    def forward(self, x, seen):
        heads = x.unflatten(2, (2, 64)).transpose(1, 2)
        attended = F.scaled_dot_product_attention(heads, heads, heads, seen[:, None])
        return super().forward(attended.transpose(1, 2).flatten(2))


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16], ids=str)
@pytest.mark.parametrize("sizes", [[(1, 32)] * 3, [(3, 32)] * 3, [(1, 2), (2, 16), (3, 40)]])
def test_a_query_that_sees_no_key_is_projected_to_the_bias(sizes, dtype):
    def draw(batch, length):
        seen = (torch.rand(batch, length, length) < 0.5) | torch.eye(length, dtype=torch.bool)
        return [torch.randn(batch, length, 128).to(dtype), seen]

    model = Projected(128, 128).to(dtype).eval()
    least, example, most = ([t.shape for t in draw(*size)] for size in sizes)
    run = converted(model, draw(*sizes[1]), least, example, most)
    for size in set(sizes):
        x, seen = draw(*size)
        seen[-1, 1] = False
        actual, sees = run(*placed([x, seen])), seen.any(2)
        assert torch.equal(actual[-1, 1], model.bias)
        results = actual, eager(model, [x, seen]), in_float64(model, [x, seen])
        assert_as_accurate(*(result[sees] for result in results))


@pytest.mark.parametrize("depth", [8, 64, 768, 4096])
def test_float32_products_are_not_tf32(depth):
    def draw():
        return [torch.randn(32, depth), torch.randn(48, depth)]

    assert_right(converted(F.linear, draw()), F.linear, draw(), accumulates=True)


def test_each_short_float32_product_is_as_near_as_eagers():
    a, b = torch.rand(2, 300, 8, 8, generator=torch.Generator().manual_seed(0)) * 18 - 9
    found = converted(torch.bmm, [b, a])(*placed([a, b]))
    for matrices in zip(found, eager(torch.bmm, [a, b]), a.double() @ b.double()):
        assert difference(*matrices) is None


def test_float32_products_keep_infinities():
    a, b = torch.randn(8, 8), torch.randn(8, 8).round()
    a[0, 0], a[1, 1], a[2, 2] = torch.inf, torch.nan, -torch.inf
    assert_right(converted(torch.matmul, [b, b]), torch.matmul, [a, b])
    assert_right(converted(torch.matmul, [b, b]), torch.matmul, [b, a])


def test_float32_convolutions_keep_large_values_and_those_not_finite():
    model, x = nn.Conv1d(40, 8, 1), torch.randn(2, 40, 6)
    model.weight.data[:, :4] *= 1e-6
    x[0, 0, 0], x[0, 1, 1], x[0, 2, 2], x[0, 3, 3] = torch.inf, torch.nan, -torch.inf, 1e6
    x[1, 9, 0], model.weight.data[:, 9] = 2.0**120, 0.171875  # beyond 1e34, only TF32 is kept
    found = converted(model, [torch.randn_like(x)])(*placed([x]))
    results = found, eager(model, [x]), in_float64(model, [x])
    assert torch.equal(found.isfinite(), results[1].isfinite())  # an infinity may turn to NaN
    assert difference(*(result[found.isfinite()] for result in results)) is None


@pytest.mark.gpu
@pytest.mark.parametrize(("channels", "taps", "groups"), [(256, 1, 1), (64, 3, 1), (64, 5, 64)])
def test_float32_convolutions_do_not_shrink_their_sums(channels, taps, groups):
    model = nn.Conv2d(channels, 64, taps, groups=groups, bias=False)
    example, x = torch.rand(2, 2, channels, 16, 16)
    found, exact = converted(model, [example])(*placed([x])), in_float64(model, [x])
    assert ((found - exact) * exact).sum().abs() / exact.square().sum() < 2**-25


def test_tf32_follows_pytorchs_settings():
    model, x = nn.Sequential(nn.Conv1d(40, 8, 1), nn.Linear(40, 8)), torch.randn(2, 40, 40)
    options = {"disabled_rewrites": ["products_kept_apart"]}  # it selects too
    counts = {tf32: layers(model, x, tf32=tf32, **options) for tf32 in (True, None, False)}
    splits = {tf32: count["SELECT"] // 5 for tf32, count in counts.items()}
    assert splits == {True: 0, None: 1, False: 2}


@since("2.9")
def test_tf32_may_be_set_by_operator():
    conv = torch.backends.cudnn.conv
    before, conv.fp32_precision = conv.fp32_precision, "ieee"
    try:
        assert "SELECT" in layers(nn.Conv1d(40, 8, 1), torch.randn(2, 40, 40))
        assert conv.fp32_precision == "ieee"
    finally:
        conv.fp32_precision = before


AFTER_A_PRODUCT = {
    "nothing": lambda a, b: a @ b,
    "silu": lambda a, b: F.silu(a @ b),
    "gelu": lambda a, b: F.gelu(F.linear(a, b.T, b[0])) @ b.T,
    "float32": lambda a, b: (a.float() @ b.float() * 3).bfloat16(),
    "convolution": lambda a, b: F.silu(F.conv1d(a[..., None], b.T[..., None])),
}


@pytest.mark.parametrize("name", AFTER_A_PRODUCT)
@pytest.mark.parametrize("shape", [(3, 24, 8), (256, 128, 512)])
def test_a_bfloat16_result_after_a_product(name, shape):
    def draw():
        return [torch.rand(shape[:2]).bfloat16(), torch.rand(shape[1:]).bfloat16()]

    model = AFTER_A_PRODUCT[name]
    assert_right(converted(model, draw()), model, draw(), accumulates=True)


def test_an_integer_is_rounded_to_a_half():
    def model(n, x):
        return n.half().float() == x, n.half() * x

    inputs = [torch.tensor([2049, 70000, -70000]), torch.tensor([2048, torch.inf, -torch.inf])]
    assert_right(converted(model, [tensor.flip(0) for tensor in inputs]), model, inputs)


@pytest.mark.skipif(PACKAGE != "tensorrt_rtx", reason="standard TensorRT has exact float32")
def test_the_cost_of_exact_float32_is_said_once_unless_the_user_chose(caplog, monkeypatch):
    monkeypatch.setattr(costs, "LEAST_WEIGHTS", 64)
    costs.say.cache_clear()
    counts = []
    for width, options in (
        (4, {}),
        (8, {"tf32": False}),
        (8, {"fp16_mode": True}),
        (8, {}),
        (9, {}),
    ):
        trtrules.convert(nn.Linear(width, 8), [torch.ones(2, width)], **options)
        counts.append(sum("tf32=True" in record.getMessage() for record in caplog.records))
    assert counts == [0, 0, 0, 1, 1]


def test_a_transform_before_a_product_makes_no_large_constants():
    torch.manual_seed(0)
    bank, window = placed([torch.rand(40, 201), torch.hann_window(400)])

    def model(wave):
        spectra = torch.stft(wave, 400, 160, window=window.to(wave), return_complex=True)
        return bank.to(wave) @ spectra.abs() ** 2

    module = trtrules.convert(
        model, placed([torch.randn(1, 3200)]), [(1, 1280)], None, [(1, 80000)]
    )
    assert module.state_dict()["engine"].nbytes < 4 << 20
    assert_right(runner(module), model, [torch.randn(1, 2000)], accumulates=True)


@pytest.mark.parametrize("size", [3, 4])
def test_a_small_system_gives_a_small_engine(size):
    torch.manual_seed(0)
    example, other = (
        [torch.randn(size, size) + 4 * torch.eye(size), torch.randn(size)] for _ in range(2)
    )
    module = trtrules.convert(torch.linalg.solve, placed(example))
    assert module.state_dict()["engine"].nbytes < 4 << 20
    assert_right(runner(module), torch.linalg.solve, other, accumulates=True)


ELIMINATIONS = {
    "cholesky": lambda a: [torch.linalg.cholesky(a).diagonal(0, 1, 2).log().sum()],
    "cholesky_ex": lambda a: [*torch.linalg.cholesky_ex(a)],
    "triangular": lambda a: [torch.linalg.solve_triangular(a, a[..., :3], upper=True).sum(1)],
}


@pytest.mark.parametrize("size", [5, 16])
@pytest.mark.parametrize("name", ELIMINATIONS)
def test_an_engine_does_not_double_with_each_step_of_an_elimination(name, size):
    torch.manual_seed(0)
    example, other = ([a @ a.mT + size * torch.eye(size)] for a in torch.randn(2, 2, size, size))
    module = trtrules.convert(ELIMINATIONS[name], placed(example))
    assert module.state_dict()["engine"].nbytes < 4 << 20
    assert_right(runner(module), ELIMINATIONS[name], other, accumulates=True)
