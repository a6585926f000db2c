"""`fp16_mode` is at least as safe as autocast, and an engine's error is bounded."""

from dataclasses import replace
from functools import partial

import pytest
import torch
import torch.nn.functional as F
import transformers
from support import DEVICE, placed, runner, verify_on_any_machine
from torch import nn

import trtrules
from trtrules import pipeline
from trtrules.frontends import examples
from trtrules.ir.registry import CONVERTERS
from trtrules.lower.lowering import lower
from trtrules.options import Options
from trtrules.plan.choices import Choice, ops_of
from trtrules.trace.model import Model
from trtrules.validation import evaluator


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)
    with torch.no_grad():
        yield


def scaled(module):
    """Its matrices then keep their input's scale."""
    for weight in (each for each in module.parameters() if each.ndim > 1):
        weight.normal_(0, weight[0].numel() ** -0.5)
    return module.to(DEVICE).eval()


def error_of(run, model, *given):
    found, wanted = (f(*placed(given)).double() for f in (run, model))
    return float((found - wanted).norm() / wanted.norm())


def assert_near(model, example, *calls, **options):
    module = trtrules.convert(model, placed(example), **options)
    assert all(error_of(runner(module), model, *call) <= 0.02 for call in (example, *calls))
    return module


def products_in_half(model, example, **options):
    calls = trtrules.explain(model, placed(example), fp16_mode=True, **options).calls
    return [call.compute == torch.float16 for call in calls if CONVERTERS[call.op].multiplies]


def overflowing_t5(model, gain):
    model.encoder.block[0].layer[1].DenseReluDense.wo.weight.mul_(gain)
    return lambda ids: model(input_ids=ids, decoder_input_ids=ids.flip(1), use_cache=False)[0]


def test_a_result_beyond_the_range_stays_in_float32():
    config = transformers.T5Config(
        vocab_size=50, d_model=32, d_kv=8, d_ff=64, num_layers=2, num_heads=4
    )
    ids = torch.randint(50, (2, 2, 9))
    assert_near(
        overflowing_t5(scaled(transformers.T5Model(config)), 6e4),
        [ids[0]],
        [ids[1]],
        fp16_mode=True,
    )


@pytest.mark.slow
@pytest.mark.parametrize("is_pretrained", [True, pytest.param(False, marks=pytest.mark.gpu)])
def test_t5_small_widens_at_most_a_tenth_of_its_products(is_pretrained, record_property):
    if is_pretrained:
        t5 = transformers.T5Model.from_pretrained("google-t5/t5-small").to(DEVICE)
    else:
        t5 = transformers.T5Model(transformers.T5Config()).to(DEVICE).eval()
    ids, feed_forward = (
        torch.randint(32000, (2, 2, 16)),
        t5.encoder.block[0].layer[1].DenseReluDense,
    )
    hook = feed_forward.register_forward_hook(lambda *call: peaks.append(call[2].abs().max()))
    peaks = []
    t5.encoder(placed(ids[0]))
    hook.remove()
    model = overflowing_t5(t5, 2e5 / peaks[0])
    module = assert_near(model, [ids[0]], [ids[1]], fp16_mode=True)
    in_half = products_in_half(model, [ids[0]])
    error = error_of(runner(module), model, ids[1])
    record_property("t5", {"widened": in_half.count(False), "of": len(in_half), "error": error})
    assert 0 < in_half.count(False) <= len(in_half) / 10
    assert not module.mends


def assert_needs_no_mend(model, example, other, **options):
    assert not assert_near(model, [example], [other], **options).mends


@pytest.mark.parametrize("last", [nn.Sigmoid(), nn.Tanh(), nn.GELU()])
def test_a_head_that_ends_in_an_activation_needs_no_mend(last):
    head = scaled(nn.Sequential(nn.Linear(64, 64), last))
    assert_needs_no_mend(head, *torch.randn(2, 32, 64), fp16_mode=True)


def test_a_product_that_is_cast_to_integers_needs_no_mend():
    layer = scaled(nn.Linear(64, 64)).half()
    assert_needs_no_mend(lambda x: (layer(x).tanh() * 999).int(), *torch.randn(2, 32, 64).half())


def test_a_long_sum_behind_attention_needs_no_mend():
    config = transformers.T5Config(num_layers=1, vocab_size=100)
    encoder = transformers.T5EncoderModel(config).to(DEVICE).eval()
    ids = torch.randint(100, (2, 2, 16))
    assert_needs_no_mend(lambda ids: encoder(ids)[0], *ids, fp16_mode=True)


def test_products_where_autocast_is_off_stay_in_float32():
    from timm.models.efficientvit_mit import LiteMLA

    block = scaled(LiteMLA(16, 16, dim=8))
    block.qkv.conv.weight.mul_(8)
    images = torch.randn(2, 1, 16, 32, 32)
    assert_near(block, [images[0] * 0.1], [images[1]], fp16_mode=True)  # the example is too small


def test_late_positions_keep_their_angles():
    sizes = {"vocab_size": 99, "hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 1}
    config = transformers.LlamaConfig(**sizes, num_attention_heads=2, use_cache=False)
    llama = scaled(transformers.LlamaModel(config))

    def model(ids, at):
        return llama(input_ids=ids, position_ids=at, attention_mask=torch.ones_like(ids))[0]

    calls = [[torch.randint(50, (1, 12)), torch.arange(12)[None] + at] for at in (0, 3000, 100000)]
    assert_near(model, *calls, fp16_mode=True)


def turned_off(x, w):
    with torch.autocast(DEVICE, enabled=False):
        return x @ w


def in_branch(side, x):
    return torch.cond(x.sum() > 0, side, lambda: x + 1)


def with_a_write(x, w):
    y = x.clone()
    y[0] += 1
    return turned_off(y, w) + y.float().t().t() @ w


@pytest.mark.parametrize(
    ("middle", "in_half"),
    [
        (lambda x, w: x @ w, [True]),
        (lambda x, w: x.to(w.dtype) @ w, [True]),
        (lambda x, w: x.float().softmax(1).to(x.dtype) @ w, [True]),
        (lambda x, w: x.softmax(1, dtype=torch.float32).to(x.dtype) @ w, [True]),
        (lambda x, w: x.float() @ w, [False]),
        (lambda x, w: x @ (w * 2).float().t(), [False]),
        (lambda x, w: x.to(torch.float32)[None] @ w, [False]),
        (lambda x, w: x.to(dtype=torch.float, device=x.device) @ w, [False]),
        (lambda x, w: x.long().to(w.dtype) @ w, [False]),
        (turned_off, [False]),
        (lambda x, w: in_branch(lambda: x @ w, x), [True]),
        (lambda x, w: in_branch(lambda: x.float() @ w, x), [False]),
        (lambda x, w: in_branch(lambda: turned_off(x, w), x), [False]),
        (with_a_write, [False, False]),
    ],
)
def test_what_the_model_asks_for_is_honoured(middle, in_half):
    w = placed(torch.randn(8, 8))
    assert products_in_half(lambda x: middle(x @ w, w) @ w, [torch.randn(4, 8)]) == [
        True,
        *in_half,
        True,
    ]


def layers(count=4):
    return scaled(
        nn.Sequential(*(nn.Sequential(nn.Linear(64, 64), nn.Tanh()) for _ in range(count)))
    )


def test_keep_float32_takes_a_module_with_all_in_it():
    model, x = layers(), torch.randn(8, 64)
    assert products_in_half(model, [x], keep_float32=["1", "3.0"]) == [True, False, True, False]
    assert products_in_half(lambda x: model(x), [x], keep_float32=["model.0"])[:2] == [False, True]
    with pytest.raises(ValueError, match="no module .* named '1.o'; did you mean '1.[01]'"):
        trtrules.convert(model, placed([x]), fp16_mode=True, keep_float32=["1.o"])


def test_a_refit_keeps_what_was_widened():
    def loud():
        (model := layers(2))[0][0].weight.mul_(3e4)
        return model

    x = torch.randn(8, 64)
    module = trtrules.convert(loud(), placed([x]), fp16_mode=True, refittable=True)
    module.refit(other := loud())
    assert error_of(runner(module), other, x) < 0.02


@pytest.mark.parametrize(
    ("queries", "keys", "mean"), [(8, 65536, 1), (2048, 4096, 40), (2048, 32768, 4), (64, 512, 400)]
)
def test_attentions_sums_do_not_overflow(queries, keys, mean):
    if DEVICE == "cpu" and queries * keys > 2**23:
        pytest.skip("it takes too long with no GPU")

    def drawn(mean):
        return [
            (torch.randn(1, 2, n, 16) * 0.1 + m).half()
            for n, m in ((queries, 0), (keys, 0), (keys, mean))
        ]

    assert_near(F.scaled_dot_product_attention, drawn(0), drawn(mean))


def test_attention_to_many_keys_in_fp16_mode():
    attention = scaled(nn.MultiheadAttention(16, 1, batch_first=True))
    given = [torch.randn(1, 8, 16) * 0.01, torch.randn(1, 65536, 16) * 0.1 + 1]
    assert_near(lambda q, k: attention(q, k, k, need_weights=False)[0], given, fp16_mode=True)


def test_attentions_scores_do_not_overflow():
    def drawn():
        return [(torch.randn(1, 2, 64, 64) * gain).half() for gain in (256, 256, 1)]

    assert_near(F.scaled_dot_product_attention, drawn(), drawn())


@pytest.mark.parametrize(
    ("queries", "keys", "is_causal"),
    [(256, 256, False), (256, 256, True), (1, 9, False), (1, 128, False)],
)
def test_scores_do_not_overflow_far_beyond_the_examples(queries, keys, is_causal):
    def drawn(gain):
        gains = torch.tensor([gain, 1])[:, None, None]  # one head is as in the example
        key, value = torch.randn(2, 1, 2, keys, 64)
        # Each query is near one key, so that rounding does not decide which wins.
        query = key[:, :, :queries] + torch.randn(queries, 64) / 4
        return [x.half() for x in (query * gains, key * gains, value)]

    attend = partial(F.scaled_dot_product_attention, is_causal=is_causal)
    assert_near(attend, drawn(1), drawn(256), drawn(8000))


def test_an_infinity_stays_in_its_row_of_attention():
    given = placed([*torch.randn(3, 1, 2, 64, 16).half()])
    run = runner(trtrules.convert(F.scaled_dot_product_attention, given))
    given[0][0, 0, 0, 0] = torch.inf
    torch.testing.assert_close(
        *(f(*given)[:, :, 1:] for f in (run, F.scaled_dot_product_attention)), rtol=0.01, atol=0.01
    )


@pytest.mark.parametrize(
    ("prepare", "is_guarded"),
    [
        (lambda x: x, True),
        (lambda x: x + F.layer_norm(x, [16]), True),
        (lambda x: F.layer_norm(x, [16]) * x.mean(), True),
        (lambda x: F.layer_norm(x * x, [16]), False),
        (lambda x: F.rms_norm(x, [16]), False),
        (lambda x: x * (x.float().pow(2).mean(-1, True) + 1e-6).rsqrt().half(), False),
        (lambda x: F.normalize(x, dim=-1), False),
        (lambda x: x / (x * x).sum(-1, True).sqrt()[:, :, :1], True),
        (lambda x: x / (x * x).sum(-1, True).sqrt().flip(2), True),
        (lambda x: x / ((x * x).sum(-1, True) - 1).sqrt(), True),
    ],
)
def test_attention_is_scaled_unless_no_input_can_make_it_overflow(prepare, is_guarded):
    def model(x):
        return F.scaled_dot_product_attention(*[prepare(x)] * 3)

    fired = trtrules.explain(model, placed([torch.randn(1, 2, 8, 16).half()])).rewrites
    assert {name in fired for name in ("open_scores_scaled", "open_attention_sum_scaled")} == {
        is_guarded
    }


class OneDirection(nn.Module):
    """Attention behind a normalization, which is large only for rows along one direction."""

    def __init__(self, norm, gains):
        super().__init__()
        self.norm, self.direction = norm(4096), torch.randn(4096).sign()
        weight = torch.randn(3, 64, 4096) / 256
        weight += torch.tensor(gains)[:, None, None] * self.direction / 4096
        self.weight = nn.Parameter(weight.flatten(0, 1))

    def forward(self, x):
        return F.scaled_dot_product_attention(*F.linear(self.norm(x), self.weight).chunk(3, -1))


@pytest.mark.parametrize("norm", [nn.LayerNorm, nn.RMSNorm])
@pytest.mark.parametrize("gains", [(128, 128, 0), (0, 0, 200), (44, 44, 0)])
def test_normalized_attention_does_not_overflow_on_rare_inputs(norm, gains):
    """The last gains need no scaling, if the kernel scales the queries before their product."""
    model = OneDirection(norm, gains).to(DEVICE).half()
    rare = model.direction.expand(1, 1, 512, -1).half().contiguous()
    assert_near(model, [torch.randn(1, 1, 512, 4096).half()], [rare])


def test_attention_is_scaled_if_a_refit_can_change_its_weights():
    model, x = OneDirection(nn.LayerNorm, (0, 0, 0)).half(), torch.randn(1, 1, 8, 4096).half()
    for refittable in (False, True):
        fired = trtrules.explain(model.to(DEVICE), placed([x]), refittable=refittable).rewrites
        assert ("open_scores_scaled" in fired) == refittable


def test_an_overflow_at_another_shape_is_mended_and_named(monkeypatch):
    verify_on_any_machine(monkeypatch)

    def model(x):
        return (x.t() @ x).sqrt()

    rows = torch.rand(1024, 8) * 20 + 10
    module = assert_near(model, [rows[:8]], [rows], fp16_mode=True, max_batch_size=1024)
    assert (
        "aten.matmul: it is computed in float32, since otherwise a value overflows"
        in module.mends[0]
    )
    with pytest.raises(trtrules.ConversionError, match="It seems that a value overflows"):
        trtrules.convert(
            model, placed([rows[:8]]), fp16_mode=True, max_batch_size=1024, mend_seconds=0
        )


def test_max_error_widens_the_worst_ops_first(monkeypatch):
    verify_on_any_machine(monkeypatch)
    quiet, loud = scaled(nn.Linear(64, 64)), scaled(nn.Linear(64, 64))

    def model(x):
        return quiet(x).sin() / 100 + (loud(x) * 30).sin()

    x, fresh = torch.randn(2, 64, 64)
    default = error_of(runner(trtrules.convert(model, placed([x]), fp16_mode=True)), model, x)
    module = trtrules.convert(model, placed([x]), fp16_mode=True, max_error=default / 2)
    assert error_of(runner(module), model, fresh) <= default / 2
    (mend,) = module.mends
    assert mend.startswith("aten.linear in 'loud': it is computed in float32")


@pytest.mark.skipif(DEVICE == "cuda", reason="PyTorch's own TF32 is further off")
def test_max_error_can_make_every_kind_of_product_exact(monkeypatch):
    verify_on_any_machine(monkeypatch)
    model = scaled(nn.Sequential(nn.Conv2d(32, 32, 3), nn.Flatten(), nn.Linear(128, 64)))
    x, fresh = torch.randn(2, 8, 32, 4, 4)
    module = trtrules.convert(model, [x], fp16_mode=True, max_error=2e-5)
    assert error_of(runner(module), model, fresh) <= 2e-5


def test_a_choice_holds_for_a_convolution_that_a_batch_norm_is_folded_into():
    model = nn.Sequential(nn.Conv2d(32, 32, 3), nn.BatchNorm2d(32)).to(DEVICE).eval()
    given = examples.read(model, placed([torch.randn(1, 32, 8, 8)]), Options())
    plan = pipeline.planned(Model(model, given), Options())
    for alternative, rewrite in {
        "exact": "exact_convolution",
        "rounded_operands": "convolution_of_rounded",
    }.items():
        chosen = replace(plan, choices=(Choice(alternative, tuple(ops_of(plan.paths)[:1])),))
        assert rewrite in lower(chosen).paths[0].networks[0].g.passes.fired


def test_a_bound_that_cannot_be_met_or_measured_is_refused(monkeypatch):
    model, given = layers(1), placed([torch.randn(8, 64)])
    with pytest.raises(ValueError, match="above 0"):
        trtrules.convert(model, given, max_error=0)
    with pytest.raises(trtrules.ConversionError, match="measured by the check of results"):
        trtrules.convert(model, given, max_error=0.1, check_results=False)
    verify_on_any_machine(monkeypatch)
    with pytest.raises(trtrules.ConversionError, match="error by norm is .* max_error allows"):
        trtrules.convert(lambda x: model(x).erfinv(), given, fp16_mode=True, max_error=1e-12)


def test_max_error_bounds_a_model_that_pytorch_runs_in_part(monkeypatch):
    verify_on_any_machine(monkeypatch)
    first, second = layers(2), layers(2)

    def model(x):
        return second(first(x).double().mul(2).float())

    x = torch.randn(64, 64)
    module = trtrules.convert(model, placed([x]), fp16_mode=True, fallback=True, max_error=3e-4)
    assert module.left_to_pytorch and module.mends and error_of(runner(module), model, x) <= 3e-4


@pytest.mark.skipif(DEVICE == "cuda", reason="the next test has the real fault")
def test_an_error_of_many_times_eagers_is_mended_or_refused(monkeypatch):
    def run_network(emitter, given):
        """As a kernel that adds up in float16 does."""
        is_half = any(
            x.type.name == "MATRIX_MULTIPLY" and x.get_output(0).dtype.name == "HALF"
            for x in emitter.network
        )
        noise = torch.randn(64, 64, generator=torch.Generator().manual_seed(0)) * error * is_half
        return {name: (x * (1 + noise)).to(x.dtype) for name, x in own(emitter, given).items()}

    verify_on_any_machine(monkeypatch)
    own, model, x = (
        evaluator.run_network,
        scaled(nn.Linear(64, 64)).half(),
        torch.randn(64, 64).half(),
    )
    monkeypatch.setattr(evaluator, "run_network", run_network)
    error = 1.45e-3  # seven times eager's
    assert trtrules.convert(model, [x]).mends
    assert not trtrules.convert(model, [x], mend_seconds=0).mends
    error = 3e-3
    module = trtrules.convert(model, [x])
    assert "rounding moves the results too far" in module.mends[0]
    assert error_of(runner(module), model, x) < 1e-3
    with pytest.raises(trtrules.ConversionError, match="(?s)where eager PyTorch's is.*max_error"):
        trtrules.convert(model, [x], mend_seconds=0)
    assert not trtrules.convert(model, [x], max_error=0.01).mends


@pytest.mark.gpu
def test_a_long_half_sum_is_within_8_times_eagers_error():
    model, x = scaled(nn.Linear(8192, 768, bias=False)).half(), torch.randn(4096, 8192).half()
    module = trtrules.convert(model, placed([x]))

    def exact(x):
        return F.linear(x.double(), model.weight.double())

    assert error_of(module, exact, x.flip(1)) <= 8 * error_of(model, exact, x.flip(1))
