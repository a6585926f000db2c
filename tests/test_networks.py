"""torch.nn modules, whose weights are constants; in the rules' own samples they are inputs."""

import pytest
import torch
import torch.nn.functional as F
from support import (
    DEVICE,
    assert_as_accurate,
    assert_right,
    converted,
    eager,
    in_float64,
    layer_kinds,
    placed,
)
from torch import nn

import trtrules
from trtrules.backend import trt
from trtrules.validation.evaluator import runner
from trtrules.validation.tolerance import difference


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


class Calling(nn.Module):
    """Calls a function with some modules and then the inputs."""

    def __init__(self, function, *modules):
        super().__init__()
        self.function, self.parts = function, nn.ModuleList(modules)

    def forward(self, *inputs):
        return self.function(*self.parts, *inputs)


def each_of(*modules):
    return Calling(lambda *args: [module(args[-1]) for module in args[:-1]], *modules).eval()


def trained(norm):
    for tensor in (norm.weight, norm.bias, norm.running_mean):
        nn.init.normal_(tensor)
    nn.init.uniform_(norm.running_var, 0.5, 2)
    return norm.eval()


def assert_right_over(model, least, example, most, accumulates=True):
    run = converted(model, [torch.randn(example)], [least], None, [most])
    for shape in (least, example, most):
        assert_right(run, model, [torch.randn(shape)], accumulates)


@pytest.mark.parametrize(
    ("convolution", "norm"),
    [
        (lambda: nn.Conv1d(4, 6, 3, bias=False), nn.BatchNorm1d),
        (lambda: nn.Conv2d(4, 6, 3, padding=2, dilation=2, groups=2), nn.BatchNorm2d),
        (lambda: nn.ConvTranspose2d(4, 6, 3, 2, 1, 1, groups=2), nn.BatchNorm2d),
        (lambda: nn.ConvTranspose2d(4, 6, 3, 2, dilation=2), nn.BatchNorm2d),
        (lambda: nn.Conv3d(4, 6, 2, padding="same"), nn.BatchNorm3d),
    ],
)
def test_a_convolution_absorbs_the_batch_norm_after_it(convolution, norm):
    model = nn.Sequential(convolution(), trained(norm(6))).eval().to(DEVICE).half()
    example, fresh = placed(
        [[x] for x in torch.randn(2, 2, 4, *[5] * model[0].weight[0, 0].ndim).half()]
    )
    module = trtrules.convert(model, example)
    assert "ELEMENTWISE" not in layer_kinds(module)
    assert_as_accurate(runner(module)(*fresh), eager(model, fresh), in_float64(model, fresh))


def test_a_batch_norm_leaves_other_uses_of_its_convolution_alone():
    def uses(convolution, norm, other, x):
        made = convolution(x)
        return made, norm(made), other(made.reshape(2, 2, 6, 3))

    norms = trained(nn.BatchNorm2d(4)), trained(nn.BatchNorm2d(2))
    model = Calling(uses, nn.Conv2d(3, 4, 1), *norms).half()
    example, fresh = placed([[x] for x in torch.randn(2, 2, 3, 3, 3).half()])
    actual = converted(model, example)(*fresh)
    for results in zip(actual, eager(model, fresh), in_float64(model, fresh), strict=True):
        assert_as_accurate(*results)


def test_a_scale_that_float16_weights_cannot_hold_is_not_absorbed():
    model = nn.Sequential(nn.Conv2d(1, 1, 1, bias=False).half(), nn.BatchNorm2d(1)).eval()
    nn.init.constant_(model[0].weight, 512)
    nn.init.constant_(model[1].weight, 512)
    inputs = [torch.full((1, 1, 2, 2), 2.0**-10).half()]
    assert_right(converted(model, [inputs[0] * 2]), model, inputs)


@pytest.mark.parametrize(
    "module",
    [nn.BatchNorm1d(3), nn.Dropout(), nn.LSTM(4, 4, 2, dropout=0.5), nn.AlphaDropout()],
    ids=lambda module: type(module).__name__,
)
def test_training_mode_is_refused(module):
    with pytest.raises(trtrules.ConversionError, match=r"call \.eval\(\)"):
        converted(module, [torch.randn(2, 3, 4)])


def test_a_result_that_serves_gradients_is_refused():
    def saved_mean(x, statistic):
        return torch.native_batch_norm(x, None, None, statistic, statistic, False, 0.1, 1e-5)[1]

    with pytest.raises(trtrules.ConversionError, match="first result"):
        converted(saved_mean, [torch.randn(2, 3), torch.ones(3)])


def test_pooling_follows_the_image_size():
    model = each_of(
        nn.MaxPool2d(3, 2, ceil_mode=True),
        nn.MaxPool2d(2, 3, 1, dilation=2, return_indices=True),
        nn.AvgPool2d(3, 2, 1, ceil_mode=True, count_include_pad=False),
        nn.AdaptiveAvgPool2d((3, None)),
        nn.AdaptiveMaxPool2d(4),
        nn.LPPool2d(2, 2),
        Calling(lambda x: F.avg_pool2d(x, (2, 2))),
    )
    assert_right_over(model, (1, 2, 6, 7), (2, 2, 9, 8), (2, 2, 13, 12))


def test_nearest_takes_the_same_element_at_every_size():
    def resized(x):
        grown = x.shape[-1] + 32
        return [
            F.interpolate(x, mode=mode, **how)
            for mode in ("nearest", "nearest-exact")
            for how in ({"size": 46}, {"size": grown}, {"scale_factor": 1.3})
        ]

    run = converted(resized, [torch.randn(1, 1, 9)], [(1, 1, 4)], None, [(1, 1, 60)])
    for length in range(4, 61):
        assert_right(run, resized, [torch.arange(float(length)).view(1, 1, -1)])


def test_resizing_and_padding_follow_the_image_size():
    def changed(x):
        height, width = x.shape[2:]
        return [
            F.interpolate(x, (height * 2, width * 2)),
            F.interpolate(x, (height + 3, 5), mode="bilinear"),
            F.interpolate(x, scale_factor=1.5, mode="bicubic"),
            F.interpolate(x, (3, 9), mode="bicubic", antialias=True),
            F.interpolate(x, (3, 4), mode="area"),
            F.pad(x, (0, -width % 4, 1, 0)),
            F.pad(x, (2, 1, 0, 3), "reflect"),
        ]

    assert_right_over(changed, (1, 2, 4, 5), (1, 2, 7, 6), (1, 2, 12, 11))


def test_normalizations_with_weights():
    model = each_of(
        nn.GroupNorm(2, 4),
        nn.InstanceNorm2d(4, affine=True),
        nn.BatchNorm2d(4, track_running_stats=False),
        nn.RMSNorm(5),
        nn.LocalResponseNorm(3, alpha=0.5),
        nn.PReLU(4),
        Calling(F.normalize),
    )
    for weight in model.parameters():
        nn.init.normal_(weight)
    assert_right_over(model, (1, 4, 2, 5), (2, 4, 3, 5), (3, 4, 6, 5))


def test_recurrent_layers_take_any_length():
    model = each_of(
        nn.LSTM(3, 4, num_layers=2, bidirectional=True, batch_first=True),
        nn.GRU(3, 4, bias=False),
        nn.RNN(3, 4, nonlinearity="relu"),
    )
    assert_right_over(model, (1, 1, 3), (2, 5, 3), (3, 9, 3))


def test_bags_of_embeddings():
    model = each_of(*(nn.EmbeddingBag(9, 4, mode=mode, padding_idx=1) for mode in ("mean", "max")))
    run = converted(model, [torch.randint(9, (2, 3))], [(1, 3)], None, [(5, 3)])
    for rows in (1, 5):
        assert_right(run, model, [torch.randint(9, (rows, 3))], accumulates=True)


def test_multihead_attention_with_padding():
    def attended(attention, x):
        padding = torch.arange(x.shape[1], device=x.device) > x[:, :1, 0].abs()
        return attention(x, x, x, padding), attention(x, x, x, padding, need_weights=False)[0]

    model = Calling(attended, nn.MultiheadAttention(8, 2, batch_first=True)).eval()
    assert_right_over(model, (1, 2, 8), (2, 5, 8), (3, 7, 8))


def test_a_transformer_with_a_causal_mask():
    def decoded(transformer, x):
        mask = transformer.generate_square_subsequent_mask(x.shape[1], x.device, x.dtype)
        return transformer(x, x * 2, tgt_mask=mask)

    model = Calling(decoded, nn.Transformer(8, 2, 1, 1, 16, batch_first=True)).eval()
    assert_right_over(model, (1, 2, 8), (2, 5, 8), (3, 7, 8))


@pytest.mark.filterwarnings("ignore:The PyTorch API of nested tensors")
def test_an_encoder_with_padding_matches_wherever_there_is_none():
    """At padded places PyTorch has two answers: its fast path gives zeros."""
    layer = nn.TransformerEncoderLayer(8, 2, 16, batch_first=True)

    def encoded(encoder, x, padding):
        return encoder(x, src_key_padding_mask=padding).masked_fill(padding[..., None], 0)

    model = Calling(encoded, nn.TransformerEncoder(layer, 1)).eval()
    padding = torch.arange(5) >= torch.tensor([[5], [3], [1]])
    run = converted(model, [torch.randn(2, 5, 8), padding[:2]], max_batch_size=3)
    assert_right(run, model, [torch.randn(3, 5, 8), padding], accumulates=True)


def test_attention_pays_for_fully_masked_rows_only_when_it_has_a_mask():
    def causal(x):
        return F.scaled_dot_product_attention(*[x.tanh()] * 3, is_causal=True)

    module = trtrules.convert(causal, placed([torch.randn(1, 2, 8, 8).half()]))
    assert not {"SELECT", "REDUCE"} & set(layer_kinds(module))


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16, torch.float32], ids=str)
@pytest.mark.parametrize("axes", [1, 2, 3])
def test_every_grouping_of_a_convolution(axes, dtype):
    kinds = [getattr(nn, f"{kind}{axes}d") for kind in ("Conv", "ConvTranspose")]
    groupings = [(8, 8), (16, 8), (8, 4), (4, 4), (6, 2)]
    model = each_of(*(kind(8, n, 3, groups=g) for kind in kinds for n, g in groupings)).to(dtype)
    example, x = torch.randn(2, 2, 8, *[5] * axes).to(dtype)
    found = converted(model, [example])(*placed([x]))
    for results in zip(found, eager(model, [x]), in_float64(model, [x])):
        assert difference(*results, half_sums=True) is None


@pytest.mark.parametrize("tf32", [False, True])
def test_depthwise_layers_that_differ_only_in_their_windows(tf32):
    def block(taps):
        depthwise = nn.Conv2d(96, 96, taps, padding=taps // 2, groups=96)
        return nn.Conv2d(16, 96, 1), nn.SiLU(), depthwise, nn.SiLU(), nn.Conv2d(96, 16, 1)

    model = nn.Sequential(*block(3), *block(5), *block(7), *block(5))
    for layer in model[::5] + model[2::5] + model[4::5]:
        nn.init.kaiming_normal_(layer.weight)
    run = converted(model, [torch.randn(2, 16, 4, 4)], max_batch_size=3, tf32=tf32)
    for x in (torch.randn(rows, 16, 4, 4) for rows in (1, 2, 3)):
        if tf32:
            expected = eager(model, [x])
            assert (run(*placed([x])) - expected).abs().max() < 0.02 * expected.abs().max()
        else:
            assert_right(run, model, [x], accumulates=True)


@pytest.mark.parametrize("kind", [nn.Conv2d, nn.ConvTranspose2d])
@pytest.mark.parametrize("other", [(128, 3), (64, 5)], ids=["more filters", "larger window"])
def test_grouped_layers_that_differ_only_in_their_filters(kind, other):
    def block(filters, taps):
        grouped = kind(64, filters, taps, padding=1, groups=8)
        return nn.Conv2d(16, 64, 1), nn.SiLU(), grouped, nn.SiLU(), nn.Conv2d(filters, 16, 1)

    model = nn.Sequential(*block(64, 3), *block(*other), *block(64, 3))
    for layer in model[::5] + model[2::5] + model[4::5]:
        nn.init.kaiming_normal_(layer.weight)
    shapes = [(1, 16, 8, 8), (2, 16, 12, 12), (4, 16, 32, 32)]
    run = converted(model, [torch.randn(shapes[1])], *([shape] for shape in shapes), tf32=True)
    for x in map(torch.randn, shapes):
        expected = eager(model, [x])
        assert (run(*placed([x])) - expected).norm() < 0.005 * expected.norm()


def test_full_float32_layers_that_differ_only_in_their_filters():
    """Each is cut into runs, which are groups. Their results differ in size, too."""
    layers = [
        (nn.GroupNorm(4, before), nn.SiLU(), nn.Conv2d(before, after, 3))
        for before, after in ((32, 32), (32, 16), (16, 16), (16, 3))
    ]
    model = nn.Sequential(*(layer for group in layers for layer in group))
    shapes = [(1, 32, 12, 12), (2, 32, 16, 20), (4, 32, 32, 32)]
    example, ranges = [torch.randn(shapes[1])], [[shape] for shape in shapes]
    module = trtrules.convert(model, example, *ranges, tf32=False, check_results=False)
    groups = []
    for layer in module.network:
        if layer.type.name == "CONVOLUTION":
            layer.__class__ = trt.IConvolutionLayer
            groups.append(layer.num_groups)
    assert len(set(groups)) == len(layers)
    for x in map(torch.randn, shapes):
        assert_right(runner(module), model.to(DEVICE), [x], accumulates=True)


@pytest.mark.parametrize(
    ("join", "rewrite"),
    [
        (lambda a, b, c, x: a(x) + b(x), "convolution_after_addend"),
        (lambda a, b, c, x: b(y := a(x)) + y, "convolution_after_addend"),
        (lambda a, b, c, x: (y := a(x).relu()) + b(y), "convolution_after_addend"),
        (lambda a, b, c, x: a(x) * b(x).sigmoid(), "convolutions_kept_apart"),
        (lambda a, b, c, x: c(b(y := a(x)).relu()) + y, None),
        (lambda a, b, c, x: a(x) + x, None),
        (lambda a, b, c, x: (y := a(x)) * y.sigmoid(), None),
    ],
)
def test_a_kernel_lies_between_convolutions_whose_results_meet(join, rewrite):
    layers = [nn.Conv2d(64, 64, 1).to(DEVICE) for _ in range(3)]
    fired = trtrules.explain(
        lambda x: join(*layers, x), placed([torch.randn(1, 64, 4, 4)]), tf32=True, target="rtx-1.4"
    ).rewrites
    assert {*fired} & {"convolution_after_addend", "convolutions_kept_apart"} == {rewrite} - {None}
