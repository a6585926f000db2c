"""Each rewrite keeps a graph's meaning. Users can see it, turn it off, and rely on its target."""

import pytest
import torch
from support import assert_right, converted, layer_kinds, placed, quantizes_convolutions
from torch import nn

import trtrules
from trtrules import target_settings, targets
from trtrules.backend import PACKAGE
from trtrules.generated.tables import TARGETS
from trtrules.generated.trials import FAULTS, REWRITES
from trtrules.ir import rewriting
from trtrules.validation.rewrites import check_rewrite
from trtrules.validation.trials import outcomes

IMAGE = torch.randn(2, 8, 6, 6)


def can_be_tried(name):
    """Whether the installed TensorRT can build the samples of a rewrite or a fault."""
    formulas = [x.function for x in rewriting.REWRITES.values() if name in (x.name, x.fault)]
    formulas += [trial.graph for trial in (*FAULTS.get(name, ()), *REWRITES.get(name, ()))]
    quantizes = any("fake_quantize" in formula.__code__.co_names for formula in formulas)
    return not quantizes or quantizes_convolutions()  # some targets build such layers only in part


@pytest.mark.parametrize("name", REWRITES)
def test_rewrite(name):
    if not can_be_tried(name):
        pytest.skip("test_int8.py tries it on the other release")
    assert check_rewrite(name, REWRITES[name]) == []


@pytest.mark.skipif(torch.cuda.is_available(), reason="`probe --faults` runs them on a GPU")
@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.slow
def test_the_samples_of_a_fault_are_right_where_it_does_not_strike(fault):
    if not can_be_tried(fault):
        pytest.skip("its quantize layers do not build here")
    found = [
        each for trial in FAULTS[fault] for each in outcomes(trial, target_settings.settings())
    ]
    assert found and [each.difference for each in found] == [None] * len(found)


class Normalized(nn.Module):
    def __init__(self, gives_both=False):
        super().__init__()
        self.conv, self.norm, self.gives_both = nn.Conv2d(8, 8, 3), nn.BatchNorm2d(8), gives_both
        self.norm.running_mean.normal_()
        self.eval()

    def forward(self, x):
        y = self.conv(x)
        return (self.norm(y), y) if self.gives_both else self.norm(y)


def test_explain_lists_what_fired_at_its_op_and_shows_each_pass():
    found = trtrules.explain(Normalized(), [IMAGE], disabled_rewrites=["tf32_truncated"])
    assert found.rewrites == found.calls[1].rewrites == ["fold_batch_norm"]
    assert "rewrites: fold_batch_norm" in str(found)
    assert list(found.graphs) == [
        "simplify",
        "alternatives",
        "fuse",
        "legalize",
        "precision",
        "faults",
    ]
    assert "= channel_affine(x=%" in found.graphs["simplify"]
    assert "channel_affine" not in found.graphs["fuse"]


def test_a_rewrite_can_be_turned_off():
    model, off = Normalized(), {"disabled_rewrites": ["fold_batch_norm", "tf32_truncated"]}
    assert trtrules.explain(model, [IMAGE], **off).rewrites == ["channel_affine_as_arithmetic"]
    for options, count in (({"disabled_rewrites": ["tf32_truncated"]}, 0), (off, 2)):
        assert layer_kinds(trtrules.convert(model, [IMAGE], **options))["ELEMENTWISE"] == count
    assert_right(converted(model, [IMAGE], **off), model, [IMAGE + 1], accumulates=True)


def test_the_name_of_a_fault_turns_its_workarounds_off():
    def fired(*off):
        x = [torch.ones(3, dtype=torch.uint8)]
        return trtrules.explain(
            torch.Tensor.bool, x, target="rtx-1.4", disabled_rewrites=off
        ).rewrites

    assert (fired(), fired("uint8_to_bool")) == (["uint8_as_comparison"], [])


@pytest.mark.parametrize(
    ("given", "error", "cause"),
    [
        (["fold_batchnorm"], ValueError, "did you mean 'fold_batch_norm'"),
        ([3], TypeError, "a list of names"),
        (["softmax_of_vector"], ValueError, "no layer takes"),
        ("fold_batch_norm", TypeError, "a list of names"),
    ],
)
def test_what_cannot_be_turned_off(given, error, cause):
    with pytest.raises(error, match=cause):
        trtrules.convert(torch.neg, [IMAGE], disabled_rewrites=given)


def test_a_convolution_with_another_use_is_not_computed_twice():
    module = trtrules.convert(Normalized(gives_both=True), [IMAGE])
    assert layer_kinds(module)["CONVOLUTION"] == 1


@pytest.mark.parametrize("target", TARGETS)
def test_explain_is_true_for_the_target_asked_for(target):
    found = trtrules.explain(nn.Linear(256, 256), [torch.ones(8, 256)], target=target)
    layers = [layer for layer in found.calls[0].layers if layer != "CONSTANT"]
    if TARGETS[target].package == "tensorrt":
        assert (layers, found.rewrites) == (["MATRIX_MULTIPLY", "ELEMENTWISE SUM"], [])
    else:
        assert layers.count("MATRIX_MULTIPLY") == 2
        assert found.rewrites == ["exact_product", "products_kept_apart"]


def test_another_targets_table_gets_the_installed_faults_or_a_warning(monkeypatch):
    monkeypatch.setattr(targets, "installed", lambda: "rtx-1.4")
    monkeypatch.setenv("TRTRULES_TARGET", "11")
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda: (9, 0))
    assert target_settings.settings().faults == {*TARGETS["rtx-1.4"].faults, *TARGETS["11"].faults}
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.warns(UserWarning, match="lacks the faults of the installed"):
        assert target_settings.settings().faults - {*TARGETS["11"].faults} == {
            "strided_dilated_deconvolution",
            "shared_mask_positions",
            "gather_before_groups",
        }


def test_a_limit_is_the_targets_own(monkeypatch):
    monkeypatch.setitem(TARGETS[targets.current()].limits, "top_k", 8)

    def model(x):
        return x.topk(20).values

    module = trtrules.convert(model, placed([torch.randn(30)]))
    counts = [
        layer.get_output(0).shape[-1] for layer in module.network if layer.type.name == "TOPK"
    ]
    assert counts and max(counts) <= 8
    assert_right(converted(model, [torch.randn(30)]), model, [torch.randn(30)])


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_the_polynomial_gives_the_gelu_of_every_half(dtype):
    every = torch.arange(-(2**15), 2**15).short().view(dtype).repeat(16)
    every = every.masked_fill(every.float().abs() > 1e38, torch.nan)  # PyTorch's kernels disagree
    model, example = nn.GELU(), [torch.zeros_like(every)]
    assert "gelu_by_polynomial" in trtrules.explain(model, placed(example)).rewrites
    found = converted(model, example)(*placed([every])).cpu()
    exact = model(every.double())
    step = torch.finfo(dtype).eps
    torch.testing.assert_close(found.double(), exact, rtol=0.51 * step, atol=3e-7, equal_nan=True)


def test_a_norm_is_right_before_shifted_windows():
    norm = nn.LayerNorm(32).half()

    def model(x):
        rolled = norm(x * 2).roll((-2, -2), (1, 2))
        return rolled.view(2, 2, 4, 2, 4, 32).transpose(2, 3).reshape(8, 16, 32)

    example, fresh = torch.randn(2, 2, 8, 8, 32).half()
    norm.to(placed([example])[0].device)
    fired = trtrules.explain(model, placed([example])).rewrites
    assert {"rows_rolled_before_norm", "rows_moved_before_norm"} <= {*fired}
    found = converted(model, [example])(*placed([fresh]))
    torch.testing.assert_close(found, model(*placed([fresh])).detach())


@pytest.mark.parametrize(("least", "most"), [(14, 14), (23, 23), (32, 32), (7, 39)])
def test_the_norm_of_a_flat_image_is_zero(least, most):
    model = nn.Sequential(nn.Conv2d(8, 64, 1), nn.InstanceNorm2d(64)).half()
    low, high = [(4, 8, rows, 512) for rows in (least, most)]
    run = converted(model, [torch.rand(high).half()], [low], None, [high])
    fired = trtrules.explain(model, placed([torch.rand(high).half()])).rewrites
    assert "image_norm_in_runs" in fired or most < 16 or PACKAGE != "tensorrt_rtx"
    for shape in (low, high):
        flat, noise = placed([torch.full(shape, 255.0).half(), torch.rand(shape).half()])
        assert not run(flat).any()
        torch.testing.assert_close(run(noise), model(noise).detach(), rtol=0, atol=0.01)


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16], ids=str)
def test_a_flat_image_has_no_rounding_for_a_norm_to_magnify(dtype):
    def model(x):
        own = nn.functional
        return (
            own.group_norm(x, 2),
            own.instance_norm(x),
            own.batch_norm(x, None, None, training=True),
        )

    run = converted(model, [torch.rand(2, 4, 500, 300, dtype=dtype)])
    for value in (0.7, 201.3, 30000.7):
        found = run(*placed([torch.full((2, 4, 500, 300), value, dtype=dtype)]))
        assert max(each.abs().max() for each in found) < 1e-6


@pytest.mark.parametrize("dtype", [torch.float32, torch.int64, torch.uint8, torch.bool], ids=str)
def test_one_tensor_as_many_outputs_beside_a_running_sum(dtype):
    def model(x):
        return [x.abs().to(dtype)] * 4 + [x.cumsum(0)]

    assert "repeated_output_apart" in trtrules.explain(model, [IMAGE], target="rtx-1.4").rewrites
    assert_right(converted(model, [IMAGE]), model, [IMAGE * 3], accumulates=True)


@pytest.mark.parametrize(
    ("fault", "layer", "shape"),
    [
        ("summed_products", nn.Linear(16, 8), (8, 16)),
        ("summed_convolutions", nn.Conv2d(8, 8, 3), IMAGE.shape),
        ("slow_outer_reduction", nn.Linear(512, 512), (256, 512)),
    ],
)
def test_the_workarounds_within_exact_products_can_be_turned_off(fault, layer, shape):
    def layers(*off):
        found = trtrules.explain(layer, [x], target="rtx-1.4", tf32=False, disabled_rewrites=off)
        return found.calls[0].layers

    x, always_off = torch.randn(shape), "products_kept_apart"
    assert layers(always_off) != layers(always_off, fault)
    if not torch.cuda.is_available():  # where the fault may strike
        module = converted(layer, [x], disabled_rewrites=[fault])
        assert_right(module, layer, [x + 1], accumulates=True)


def test_an_overload_is_turned_off_with_its_name():
    def fired(*off):
        model, x = lambda x: x.sum() + x * x, [torch.ones(3).half()]
        return trtrules.explain(model, x, target="rtx-1.4", disabled_rewrites=off).rewrites

    assert "product_rounded_apart" in {*fired()} - {*fired("product_rounded_apart")}
