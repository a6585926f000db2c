"""The faults that others report: which releases get their workarounds, and what those emit."""

import re
from dataclasses import replace

import pytest
import torch
import torch.nn.functional as F
from rulebook import ROOT, write
from support import assert_as_accurate, assert_right, converted, eager, in_float64, placed
from test_rewrites import can_be_tried
from torch import nn

import trtrules
from trtrules import backend, target_settings
from trtrules.codegen.faults import Faults, Place, RuleError
from trtrules.codegen.load import built_in
from trtrules.codegen.targets import completed, read_target
from trtrules.generated.tables import TARGETS
from trtrules.generated.trials import FAULTS
from trtrules.ir.rewriting import REWRITES
from trtrules.validation import tables
from trtrules.validation.trials import outcomes

pytestmark = pytest.mark.filterwarnings("ignore:TRTRULES_TARGET", "ignore:trtrules has no table")
DOCUMENTED = {name for name, fault in built_in().faults.items() if fault.documented}
ALWAYS = {"softmax_of_one", "running_sums_share_axis", "sibling_products"}
OF_11_2 = ALWAYS | {"resize_after_branch", "constant_attention_key"}
OF_11_3 = OF_11_2 | {"sequence_first_heads", "shared_bfloat16_query"}


def install(monkeypatch, package, version):
    monkeypatch.delenv("TRTRULES_TARGET", raising=False)
    monkeypatch.setattr(backend, "PACKAGE", package)
    monkeypatch.setattr(backend, "VERSION", version)


@pytest.mark.parametrize(
    ("package", "version", "expected"),
    [
        ("tensorrt", "10.3.0", {"softmax_of_one"}),
        ("tensorrt", "10.9.0", {"softmax_of_one", "running_sums_share_axis"}),
        ("tensorrt", "10.13.3.9", ALWAYS | {"segformer_batch"}),
        ("tensorrt", "11.0.0", ALWAYS | {"segformer_batch"}),
        (
            "tensorrt",
            "11.1.0.106",
            ALWAYS | {"segformer_batch", "float32_detector", "resize_after_branch"},
        ),
        ("tensorrt", "11.2.1", OF_11_2),
        ("tensorrt", "11.3.0", OF_11_3),
        ("tensorrt", "11.4.0", OF_11_3 | {"attention_into_float8"}),
        ("tensorrt_rtx", "1.4.0", set()),
        ("tensorrt_rtx", "1.7.0", {"sequence_first_heads", "softmax_of_one"}),
    ],
)
def test_the_installed_release_decides(monkeypatch, package, version, expected):
    install(monkeypatch, package, version)
    measured = set(TARGETS["rtx-1.4"].faults) if package == "tensorrt_rtx" else set()
    assert target_settings.settings().faults == expected | measured


def test_a_table_that_is_named_has_all_its_faults(monkeypatch):
    def fires(**options):
        return "heads_apart_from_batch" in trtrules.explain(model, inputs, **options).rewrites

    model, inputs = Positioned().half().eval(), tokens(2)
    install(monkeypatch, "tensorrt", "11.0.0")
    assert (fires(), fires(target="11")) == (False, True)
    monkeypatch.setenv("TRTRULES_TARGET", "11")
    assert fires() and target_settings.settings().faults == DOCUMENTED


def table_of(folder, text):
    errors = Faults()
    with errors.collect():
        found = read_target(write(folder, {"mine.yaml": text}) / "mine.yaml", built_in(), errors)
    errors.raise_if_any()
    return completed(found, built_in().targets, Place("mine.yaml"))


@pytest.mark.parametrize("name", TARGETS)
@pytest.mark.parametrize("is_later", [False, True])
def test_a_written_table_keeps_the_faults(tmp_path, name, is_later):
    known = built_in().targets[name]
    version = (known.version[0], 17) if is_later else known.version
    measured = replace(known, version=version, faults=None, assumes=None, releases={}, assumed=())
    for written in (tables.with_faults(measured, known), measured):
        found = table_of(tmp_path, tables.as_yaml(written))
        if written is not measured or not is_later:  # a silent table takes the nearest one's
            assert ({*found.faults}, found.releases) == ({*known.faults}, known.releases)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("{name: softmax_of_on}", "did you mean 'softmax_of_one'"),
        ("{name: softmax_of_one, since: eleven}", "expected a version"),
        ("{name: softmax_of_one, since: 11.10, until: 11.2}", "`until` is before `since`"),
        ("softmax_of_one, {name: softmax_of_one, since: 11.2}", "listed once"),
    ],
)
def test_a_bad_entry_is_refused(tmp_path, entry, cause):
    text = (ROOT / "rules/targets/rtx-1.7.yaml").read_text()
    with pytest.raises(RuleError, match=cause):
        table_of(tmp_path, re.sub("faults: .*", f"faults: [{entry}]", text))


@pytest.mark.skipif(torch.cuda.is_available(), reason="`probe --faults` runs them on a GPU")
@pytest.mark.parametrize("fault", sorted(DOCUMENTED & {each.fault for each in REWRITES.values()}))
def test_the_samples_of_a_fault_meet_its_workaround(fault):
    if not can_be_tried(fault):
        pytest.skip("its quantize layers do not build here")
    workarounds = {each.name for each in REWRITES.values() if each.fault == fault}
    for trial in FAULTS[fault]:
        for found in outcomes(trial, target_settings.settings_of("11")):
            assert workarounds.intersection(found.fired) and found.difference is None


def graphs(model, inputs, target, fault, **options):
    """The last graph without the fault's workaround, and with it."""
    found = [
        trtrules.explain(model, inputs, target=target, disabled_rewrites=off, **options)
        for off in ([fault], [])
    ]
    assert [each.unsupported for each in found] == [[], []]
    return ["\n".join(x.graphs["faults"] for x in (each, *each.other_paths)) for each in found]


def counts(pattern, *arguments, **options):
    return [len(re.findall(pattern, graph)) for graph in graphs(*arguments, **options)]


@pytest.fixture
def run_as(monkeypatch):
    def run(target, model, inputs, **options):
        monkeypatch.setenv("TRTRULES_TARGET", target)
        return converted(model, inputs, **options)

    return run


def assert_close(run, model, inputs):
    assert_as_accurate(run(*placed(inputs)), eager(model, inputs), in_float64(model, inputs))


class Positioned(nn.Module):
    def __init__(self, heads=4, **options):
        super().__init__()
        self.attention, self.options = nn.MultiheadAttention(32, heads), options

    def forward(self, x, places):
        return self.attention(x + places, x + places, x, **self.options)[0]


def tokens(batch, dtype=torch.float16):
    return [torch.randn(6, batch, 32).to(dtype) for _ in range(2)]


SPLIT = r"permute\(x=%\d+, order=\[1, (?:0, 2|2, 0)\]\)  # transpose"


@pytest.mark.parametrize(
    ("target", "dtype", "batch", "need_weights"),
    [
        ("rtx-1.7", torch.float16, 1, True),
        ("rtx-1.7", torch.bfloat16, 2, True),
        ("11", torch.float16, 2, True),
        ("11", torch.float16, 2, False),
    ],
)
def test_heads_are_transposed_apart_from_the_batch(run_as, target, dtype, batch, need_weights):
    model, inputs = Positioned(need_weights=need_weights).to(dtype).eval(), tokens(batch, dtype)
    before, after = counts(SPLIT, model, inputs, target, "sequence_first_heads")
    assert before - after == 3 and after == need_weights  # which merges the heads again
    assert_close(run_as(target, model, inputs), model, tokens(batch, dtype))


def test_heads_of_a_dynamic_batch(run_as):
    model, inputs = Positioned().half().eval(), tokens(2)
    shapes = {"min_shapes": [(2, 1, 32)] * 2, "max_shapes": [(9, 4, 32)] * 2}
    before, after = counts(SPLIT, model, inputs, "11", "sequence_first_heads", **shapes)
    assert before == 4 * after > 0
    run = run_as("11", model, inputs, **shapes)
    for batch in (1, 3):
        assert_close(run, model, tokens(batch))


@pytest.mark.parametrize(("heads", "dtype"), [(1, torch.float16), (4, torch.float32)])
def test_one_head_and_float32_stay(heads, dtype):
    model = Positioned(heads).to(dtype).eval()
    before, after = graphs(model, tokens(2, dtype), "11", "sequence_first_heads")
    assert before == after


def causal(query, key, value):
    return F.scaled_dot_product_attention(query, key, value, is_causal=True)


def heads(count, dtype=torch.float16):
    return [torch.randn(2, 2, 256, 64).to(dtype) for _ in range(count)]


class LearnedKeys(nn.Module):
    def __init__(self):
        super().__init__()
        self.keys = nn.Parameter(torch.randn(1, 2, 256, 64))

    def forward(self, query, value):
        return causal(query, self.keys.expand_as(query), value)


def test_no_attention_layer_gets_a_constant_key(run_as):
    model = LearnedKeys().half()  # in float16, a second layer stands by for rows that overflow
    assert counts("attend_causally", model, heads(2), "11", "constant_attention_key") == [2, 0]
    assert counts("attend_causally", causal, heads(3), "11", "constant_attention_key") == [2, 2]
    assert_close(run_as("11", model, heads(2)), model, heads(2))


def test_no_two_attention_layers_share_a_bfloat16_query(run_as):
    def model(query, a, b):
        return causal(query, a, b) - causal(query, b, a)

    for dtype, layers in [(torch.float16, [4, 4]), (torch.bfloat16, [2, 0])]:
        found = counts("attend_causally", model, heads(3, dtype), "11", "shared_bfloat16_query")
        assert found == layers
    assert counts("attend_causally", causal, heads(3, dtype), "11", "shared_bfloat16_query")[1]
    assert_close(run_as("11", model, heads(3, dtype)), model, heads(3, dtype))


class Decoder(nn.Module):
    """One block, with grouped keys and a gated MLP."""

    def __init__(self):
        super().__init__()
        widths = [(128, 128), (128, 64), (128, 64), (128, 128), (128, 192), (128, 192), (192, 128)]
        self.q, self.k, self.v, self.out, self.gate, self.up, self.down = (
            nn.Linear(*pair, bias=False) for pair in widths
        )

    def forward(self, x):
        normal = F.layer_norm(x, [128])
        q, k, v = (
            f(normal).unflatten(2, (-1, 64)).transpose(1, 2) for f in (self.q, self.k, self.v)
        )
        mixed = F.scaled_dot_product_attention(q, k, v, is_causal=True, enable_gqa=True)
        x = x + self.out(mixed.transpose(1, 2).flatten(2))
        normal = F.layer_norm(x, [128])
        return x + self.down(F.silu(self.gate(normal)) * self.up(normal))


@pytest.mark.parametrize(("mode", "left"), [("fp8_mode", 0), ("int8_mode", 1)])
def test_no_attention_layer_is_quantized_to_float8(mode, left):
    model, inputs = Decoder().half().eval(), [torch.randn(2, 256, 128).half()]
    found = counts("attend_causally", model, inputs, "11", "attention_into_float8", **{mode: True})
    assert found == [1, left]


@pytest.mark.parametrize("target", ["10.3", "11", "rtx-1.7"])
def test_attention_to_one_key_has_no_softmax(run_as, target):
    model = F.scaled_dot_product_attention
    inputs = [torch.randn(2, 2, length, 8) for length in (5, 1, 1)]
    assert counts("= softmax", model, inputs, target, "softmax_of_one") == [1, 0]
    assert_right(run_as(target, model, inputs), model, inputs, accumulates=True)


def positions(mask):
    rows, columns = (mask.cumsum(axis, dtype=torch.float32) for axis in (1, 2))
    return torch.stack([rows / (rows[:, -1:] + 1e-6), columns / (columns[:, :, -1:] + 1e-6)], 3)


@pytest.mark.parametrize("target", ["10.16", "11"])
def test_running_sums_have_one_axis(run_as, target):
    mask, shapes = torch.rand(2, 7, 9) > 0.3, {"max_shapes": [(2, 20, 33)]}
    found = counts("running_sum", positions, [mask], target, "running_sums_share_axis", **shapes)
    assert found == [2, 1]
    run = run_as(target, positions, [mask], **shapes)
    for given in (mask, torch.rand(2, 20, 33) > 0.3):
        assert_right(run, positions, [given])


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_no_products_of_a_step_share_an_input(run_as, dtype):
    def shared(batch):
        found = graphs(model, [step.expand(batch, 1, 128).clone()], "10.16", "sibling_products")
        lefts = [re.findall(r"matmul\(a=(%\d+)", graph) for graph in found]
        return [len(each) - len(set(each)) for each in lefts]

    model, step = Decoder().to(dtype).eval(), torch.randn(1, 1, 128).to(dtype)
    assert shared(1) == [3, 0]
    assert_close(run_as("10.16", model, [step]), model, [step])


def test_a_larger_batch_keeps_its_products():
    inputs = [torch.randn(2, 3, 128).half()]
    before, after = graphs(Decoder().half().eval(), inputs, "11", "sibling_products")
    assert before == after


class Oriented(nn.Module):
    def __init__(self):
        super().__init__()
        self.first, self.second = nn.Conv2d(2, 2, 1), nn.Conv2d(2, 2, 1)

    def forward(self, x):
        chosen = torch.cond(x.sum() > 0, lambda x: self.first(x), lambda x: self.second(x), [x])
        return F.interpolate(chosen.transpose(2, 3), (12, 10), mode="bilinear", align_corners=True)


def test_no_resize_layer_follows_a_transposed_branch(run_as):
    model, x, shapes = Oriented().eval(), torch.rand(2, 2, 5, 7), {"max_shapes": [(4, 2, 5, 7)]}
    assert counts("= resize", model, [x], "11", "resize_after_branch", **shapes) == [1, 0]
    assert counts("= resize", model, [x], "11", "resize_after_branch") == [1, 1]
    run = run_as("11", model, [x], **shapes)
    for given in (x, -torch.rand(4, 2, 5, 7)):
        assert_right(run, model, [given], accumulates=True)


def test_a_half_weight_keeps_its_cast_layer(run_as):
    model, x = nn.Linear(16, 24, bias=False).half(), torch.randn(2, 5, 16).half()
    found = trtrules.explain(model, [x], target="11")
    assert not re.search(r"float32\S* .*= constant", found.graphs["faults"])
    assert found.calls[0].layers[-4:] == ["CONSTANT", "CAST", "MATRIX_MULTIPLY", "CAST"]
    assert_close(run_as("11", model, [x]), model, [x])
