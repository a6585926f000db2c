"""int8_mode and fp8_mode. Where this TensorRT cannot build them, the other release runs these."""

import json
import os
import pickle
import subprocess
import sys
from dataclasses import replace

import pytest
import torch
import torchvision
from documented import held_to_limits
from models import enlivened
from support import (
    DEVICE,
    assert_as_accurate,
    layer_kinds,
    placed,
    quantizes_convolutions,
    simulated,
    verify_on_any_machine,
)
from test_quantization import NEWER_RELEASE
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

import trtrules
from trtrules import target_settings, targets
from trtrules.backend import trt
from trtrules.generated.tables import TARGETS
from trtrules.generated.trials import FAULTS
from trtrules.ir.walks import layer_ancestry
from trtrules.plan.quantization.histogram import ALGORITHMS, Histogram
from trtrules.target_settings import settings_of
from trtrules.validation import trials
from trtrules.validation.evaluator import runner

BUILDS = DEVICE == "cuda" or not TARGETS[targets.installed()].needs_gpu
builds = pytest.mark.skipif(not BUILDS, reason="its quantize layers need a GPU")
convolves = pytest.mark.skipif(not quantizes_convolutions(), reason="it has no int8 convolution")


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)
    with torch.no_grad():
        yield


def rows(*shape):
    return torch.randn(*shape, device=DEVICE)


def mlp():
    return nn.Sequential(nn.Linear(32, 64), nn.ReLU(), nn.Linear(64, 16)).to(DEVICE)


def explained(model, inputs=None, target="11", **options):
    options = {"int8_mode": True, "int8_calib_algorithm": "minmax"} | options
    return trtrules.explain(model, inputs or [rows(4, 32)], target=target, **options)


def assert_near(found, expected):
    """A value at a tie may take the other level."""
    assert found.dtype == expected.dtype
    limit = 8e-3 if found.dtype == torch.bfloat16 else 2e-3
    assert (found - expected).float().norm() < limit * expected.float().norm()


@builds
@pytest.mark.parametrize("dtype", [torch.float32, torch.float16, torch.bfloat16])
def test_a_product_equals_pytorchs_fake_quantization(dtype):
    layer, x = nn.Linear(32, 16).to(DEVICE, dtype), rows(3, 7, 32).to(dtype)
    module = trtrules.convert(layer, [x[:1] * 1.3], max_batch_size=4, int8_mode=True)
    kinds = layer_kinds(module)
    assert (kinds["QUANTIZE"], kinds["DEQUANTIZE"], kinds["MATRIX_MULTIPLY"]) == (2, 2, 1)
    assert_near(runner(module)(x), simulated(layer, x, module.scales["weight"]))


@builds
def test_a_quantized_model_leaves_an_op_to_pytorch():
    model = nn.Sequential(nn.Linear(32, 8), nn.Linear(8, 16)).to(DEVICE)

    def spectrum(x):
        matrices = x[:, None] * x[..., None] + x.diag_embed()
        # The rule takes no matrix of nine rows.
        return torch.linalg.eigh(nn.functional.pad(matrices, (0, 1, 0, 1)))[0][:, :8]

    model[0].register_forward_hook(lambda layer, given, x: spectrum(x))
    module = trtrules.convert(model, [rows(64, 32) * 1.3], int8_mode=True, fallback=True)
    assert [layer_kinds(engine)["QUANTIZE"] for engine in module._root.segments] == [2, 2]
    hidden = simulated(model[0], x := rows(64, 32), module.scales["0"])
    assert_near(runner(module)(x), simulated(model[1], hidden, module.scales["1"]))


class Recurrent(nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = nn.Linear(32, 32)
        self.register_buffer("total", torch.zeros(4, 32))

    def forward(self, x):
        return self.layer(self.total.add_(x))


@builds
def test_a_stateful_model_is_calibrated_on_calls_in_a_row():
    model, data = Recurrent().to(DEVICE), [[torch.ones(4, 32)]] * 5
    options = {"int8_calib_dataset": data, "int8_calib_algorithm": "minmax", "stateful": True}
    module = trtrules.convert(model, [rows(4, 32)], int8_mode=True, **options)
    assert module.scales == {"layer": pytest.approx(5 / 127)}
    calls = rows(3, 4, 32)
    for x, total in zip(calls, calls.cumsum(0)):
        assert_near(runner(module)(x), simulated(model.layer, total, 5 / 127))


@builds
def test_float8_rounds_as_pytorchs_dtype_does():
    def rounded(x, scale):
        return (x / scale).clamp(-448, 448).to(torch.float8_e4m3fn).float() * scale

    layer, example, x = nn.Linear(32, 16).to(DEVICE), rows(4, 32), rows(4, 32) * 2
    module = trtrules.convert(layer, [example], fp8_mode=True)
    weight = rounded(layer.weight, layer.weight.abs().amax(1, keepdim=True) / 448)
    assert_near(runner(module)(x), rounded(x, example.abs().max() / 448) @ weight.t() + layer.bias)


@convolves
@pytest.mark.parametrize("fp16_mode", [False, True])
def test_a_norm_is_folded_into_a_quantized_convolution(fp16_mode):
    model = nn.Sequential(nn.Conv1d(8, 8, 3), nn.BatchNorm1d(8)).eval().to(DEVICE)
    model[1].weight.normal_()
    options = {"int8_mode": True, "fp16_mode": fp16_mode}
    module, x = trtrules.convert(model, [rows(2, 8, 9)], **options), rows(2, 8, 9)
    assert layer_kinds(module)["ELEMENTWISE"] == 0
    assert_near(runner(module)(x), model[1](simulated(model[0], x, module.scales["0"])))


def makers_of(network):
    return {layer.get_output(0).name: layer for layer in network}


@convolves
def test_every_convolution_of_a_resnet_and_its_shortcuts_are_quantized(monkeypatch):
    model, inputs = enlivened(torchvision.models.resnet18(), 64)
    model, inputs = model.to(DEVICE), placed(inputs)
    verify_on_any_machine(monkeypatch)
    module = trtrules.convert(model, inputs, int8_mode=True)
    makers = makers_of(module.network)

    def taken(kind):
        layers = (layer for layer in module.network if layer.type.name == kind)
        return [[makers[x.get_input(at).name].type.name for at in (0, 1)] for x in layers]

    assert taken("CONVOLUTION") == [["DEQUANTIZE", "DEQUANTIZE"]] * 20
    assert taken("ELEMENTWISE").count(["CONVOLUTION", "DEQUANTIZE"]) == 5
    weights = sum(weight.numel() for weight in model.parameters())
    assert module.state_dict()["engine"].nbytes < 1.5 * weights


@convolves
@pytest.mark.filterwarnings("ignore:TRTRULES_TARGET")
@pytest.mark.parametrize("table", ["10.3", "11"])
def test_standard_tensorrt_gets_constant_scales_and_one_for_an_activation(table, monkeypatch):
    def model(x):
        return layer(torch.fake_quantize_per_channel_affine(x, scales, zeros, 1, -128, 127))

    monkeypatch.setenv("TRTRULES_TARGET", table)
    layer, scales = nn.Conv2d(4, 8, 3).to(DEVICE), rows(4).abs() / 50
    zeros = torch.zeros_like(scales, dtype=torch.int32)
    with held_to_limits(table):
        network = trtrules.convert(model, [rows(2, 4, 6, 6)], int8_mode=True).network
    makers = makers_of(network)
    found = [
        [
            (x.name in makers and makers[x.name].type.name, len(x.shape))
            for x in map(q.get_input, (0, 1))
        ]
        for q in network
        if q.type.name == "QUANTIZE"
    ]
    assert found == [[("ELEMENTWISE", 4), ("CONSTANT", 0)], [("CONSTANT", 4), ("CONSTANT", 1)]]


@convolves
@pytest.mark.filterwarnings("ignore:TRTRULES_TARGET")
@pytest.mark.parametrize("mode", ["int8_mode", "fp8_mode"])
@pytest.mark.parametrize("table", ["10.3", "11"])
def test_a_quantized_resnet_keeps_to_standard_tensorrts_limits(table, mode, monkeypatch):
    monkeypatch.setenv("TRTRULES_TARGET", table)
    model, inputs = enlivened(torchvision.models.resnet18(), 64)
    with held_to_limits(table, builds=False):
        network = trtrules.convert(model.to(DEVICE), placed(inputs), **{mode: True}).network
    assert sum(layer.type.name == "QUANTIZE" for layer in network) > 20


@builds
def test_scales_are_saved_edited_and_given_back():
    model, x = mlp(), rows(4, 32)
    first = pickle.loads(pickle.dumps(trtrules.convert(model, [x], int8_mode=True)))
    scales = json.loads(json.dumps(first.scales)) | {"2": 0.25}
    module = trtrules.convert(model, [x * 0], int8_mode=True, scales=scales)
    assert module.scales == scales != first.scales
    expected = simulated(model[2], simulated(model[0], x, scales["0"]).relu(), 0.25)
    assert_near(runner(module)(x), expected)


@builds
def test_a_high_price_is_said():
    with pytest.warns(UserWarning, match="int8 moves the results .* by"):
        trtrules.convert(mlp(), [rows(4, 32)], int8_mode=True, scales={"0": 100.0})


def test_explain_ranks_the_layers_and_says_which_stay_in_floats():
    model = nn.Sequential(nn.Conv1d(4, 4, 1), mlp(), nn.Linear(16, 16)).to(DEVICE)
    options = {"scales": {"1.2": 1.0}, "unquantized": ["2"]}
    found = explained(model, [rows(2, 4, 32)], "rtx-1.4", **options)
    report = found.quantization
    assert [*report.layers] == ["1.2", "1.0"] and report.layers["1.0"] < 0.02 < report.error
    assert "takes no int8" in report.in_floats["0"] and "unquantized" in report.in_floats["2"]
    assert "0 stays in floats" in str(found) and found.unsupported == []


class Unbounded:
    """As torch2trt's documents write a dataset."""

    def __init__(self, data):
        self.data = data

    def __len__(self):
        return len(self.data)

    def __getitem__(self, at):
        return [self.data[at % len(self.data)][None]]


DATASETS = {
    "lists": lambda data: [[batch] for batch in data.split(4)],
    "a generator": lambda data: (batch.cpu() for batch in data.split(4)),
    "a loader with labels": lambda data: DataLoader(TensorDataset(data, data[:, 0]), 9),
    "dicts": lambda data: [{"input": data, "label": 1}],
    "items": Unbounded,
}


@pytest.mark.parametrize("kind", DATASETS)
def test_every_row_of_every_kind_of_dataset_counts(kind):
    data = rows(22, 32)
    data[-1, 3] = -63.5
    found = explained(mlp(), int8_calib_dataset=DATASETS[kind](data))
    assert found.quantization.scales["0"] == 0.5


@pytest.mark.parametrize(
    "options, cause",
    [
        ({"int8_calib_dataset": []}, "is empty"),
        ({"int8_calib_dataset": [[torch.ones(4, 32)], [torch.ones(4, 32) / 0 * 0]]}, "1 .*NaN"),
        ({"int8_calib_dataset": [[torch.ones(4, 32) / 0]]}, "'0' an input that is NaN or infinite"),
        ({"int8_calib_dataset": [[torch.ones(4, 31)]]}, r"sample 0 .*shape"),
        ({"int8_calib_dataset": [[torch.ones(4, 32).half()]]}, "sample 0 .*float16"),
        ({"int8_calib_dataset": torch.ones(4, 32)}, "one list of the model's arguments"),
        ({"int8_calib_algorithm": "mse"}, "not one of"),
        ({"scales": {"0": 0}}, "above 0"),
        ({"scales": {"00": 1}}, "did you mean '0'"),
        ({"unquantized": ["1"]}, "no layer that can be quantized is named '1'"),
        ({"fp8_mode": True}, "cannot be combined with fp8_mode"),
        ({"refittable": True}, "cannot be combined with refittable"),
        ({"int8_mode": False}, "need int8_mode"),
    ],
)
def test_bad_options_and_data_are_named(options, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        explained(mlp(), **options)


def test_each_path_is_calibrated_on_the_samples_that_take_it():
    short, long, never = (nn.Linear(32, 4).to(DEVICE) for _ in range(3))

    def model(x):
        return short(x) if x.shape[1] < 4 else long(x) if x.shape[1] < 8 else never(x)

    data = [[torch.full((1, length, 32), 127.0 * length)] for length in (2, 5)]
    options = {"max_shapes": [(1, 9, 32)], "int8_calib_dataset": data}
    report = explained(model, [rows(1, 2, 32)], **options).quantization
    assert report.scales == {"short": 2, "long": 5} and "never reached" in report.in_floats["never"]


def test_a_layer_has_a_scale_for_each_of_its_inputs():
    layer, x = nn.Linear(32, 4).to(DEVICE), torch.full((4, 32), 127.0, device=DEVICE)
    report = explained(lambda x: layer(x) + layer(x * 64) + layer(x), [x]).quantization
    assert report.scales == {"layer": 1, "layer#2": 64}


def test_two_algorithms_clip_an_outlier_in_whatever_order_it_comes():
    batches = [torch.randn(100_000), torch.zeros(5), torch.tensor([-30.0])]
    found = []
    for order in (batches, batches[::-1]):
        seen = Histogram()
        for batch in order:
            seen.add(batch, float(batch.abs().max()))
        found.append({name: algorithm(seen) for name, algorithm in ALGORITHMS.items()})
    assert found[0] == found[1] and found[0]["minmax"] == 30
    exact = float(torch.cat(batches[::2]).abs().quantile(0.9999, interpolation="higher"))
    assert found[0]["percentile"] == pytest.approx(exact, abs=seen.top / len(seen.counts))
    assert 3 < found[0]["entropy"] < 6


class NarrowLinear(nn.Module):
    """As torchao's layers compute, with a scale for each group of a row."""

    def __init__(self, dtype, high, groups):
        super().__init__()
        levels = torch.randint(-high, high + 1, (2048, groups, 1024 // groups))
        self.register_buffer("levels", levels.to(dtype))
        self.register_buffer("scales", (torch.rand(2048, groups, 1) / high + 1e-3).bfloat16())

    def forward(self, x):
        weight = self.levels.float() * self.scales.float()
        return nn.functional.linear(x, weight.flatten(1).to(x.dtype))


@builds
@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
@pytest.mark.parametrize(
    ("stored", "high", "groups", "bytes_each"),
    [(torch.int8, 127, 1, 1), (torch.float8_e4m3fn, 448, 1, 1), (torch.int8, 7, 4, 0.5)],
)
def test_a_narrow_weight_is_as_small_in_the_engine(
    stored, high, groups, bytes_each, dtype, request
):
    model, (example, x) = NarrowLinear(stored, high, groups).to(DEVICE), rows(2, 8, 1024).to(dtype)
    module = trtrules.convert(model, [example])
    faults = target_settings.settings().faults
    stays_wide = "bfloat16_int8_weight" in faults and (high, dtype) == (127, torch.bfloat16)
    if stays_wide or (stored, targets.installed()) == (torch.float8_e4m3fn, "rtx-1.4"):
        bytes_each = 2  # docs/quantization.md states both
    assert module.state_dict()["engine"].nbytes < (bytes_each + 0.2) * model.levels.numel()
    if (DEVICE, dtype) == ("cuda", torch.float16) and high != 127 and "half_sums" in faults:
        request.applymarker(pytest.mark.xfail(reason="the fault half_sums, over 1,024 terms"))
    assert_as_accurate(runner(module)(x), model(x), model(x.double()))


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
@pytest.mark.parametrize("target", ["rtx-1.7", "11"])
def test_an_int8_weight_stays_in_floats_only_where_it_could_not_be_loaded(target, dtype):
    model = NarrowLinear(torch.int8, 127, 1).to(DEVICE)
    fired = trtrules.explain(model, [rows(8, 1024).to(dtype)], target=target).rewrites
    assert ("weight_stays_narrow" not in fired) == ((target, dtype) == ("rtx-1.7", torch.bfloat16))


@pytest.mark.parametrize("is_worked_around", [False, True])
def test_the_sample_of_that_fault_has_an_int8_weight_only_with_no_workaround(is_worked_around):
    settings, fault = settings_of("rtx-1.7"), "bfloat16_int8_weight"
    faults = settings.faults - (set() if is_worked_around else {fault})
    network = trials._Graph(*FAULTS[fault], "bfloat16", replace(settings, faults=faults)).network()
    levels = {x.arguments.get("levels") for x in layer_ancestry(network.outputs)} - {None}
    assert levels == (set() if is_worked_around else {"int8"})


def test_a_weight_that_its_scales_do_not_explain_stays_in_floats():
    model = NarrowLinear(torch.int8, 127, 1).to(DEVICE)

    def shifted(x):
        return x @ ((model.levels - 0.3) * model.scales).flatten(1).half().t()

    for each, stays_narrow in ((model, True), (shifted, False)):
        fired = trtrules.explain(each, [rows(8, 1024).half()], target="11").rewrites
        assert ("weight_stays_narrow" in fired) == stays_narrow


@builds
def test_a_models_own_pairs_become_layers_around_a_product():
    layer, (example, x) = nn.Linear(64, 32).to(DEVICE), rows(2, 3, 16, 64)
    module = trtrules.convert(lambda x: simulated(layer, x, 0.03125), [example])
    assert layer_kinds(module)["DEQUANTIZE"] == 2 and layer_kinds(module)["MATRIX_MULTIPLY"] == 1
    assert_near(runner(module)(x), simulated(layer, x, 0.03125))


@pytest.mark.skipif(BUILDS, reason="its quantize layers build here")
@pytest.mark.parametrize("mode", ["int8_mode", "fp8_mode"])
def test_a_release_that_needs_a_gpu_for_them_refuses_them_by_name(mode):
    with pytest.raises(trtrules.ConversionError, match=f"{mode}: .*only where there is a GPU"):
        trtrules.convert(mlp(), [rows(4, 32)], **{mode: True})


@pytest.mark.skipif(quantizes_convolutions() or not NEWER_RELEASE.is_dir(), reason="it needs 1.7")
@pytest.mark.slow
def test_the_other_release_builds_them():
    environment = {**os.environ, "PYTHONPATH": str(NEWER_RELEASE), "CUDA_VISIBLE_DEVICES": ""}
    files = [__file__, __file__.replace("test_int8", "test_rewrites")]
    chosen = (
        "test_int8 or pair_after or into_scales or own_pairs or stays_narrow or 8_input or 8_weight"
        " or quantized_attention or quantized_siblings or into_float8"
    )
    command = [sys.executable, "-m", "pytest", "-q", *files, "-k", chosen]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


@pytest.mark.gpu
@pytest.mark.parametrize(("mode", "dtype"), [("int8_mode", "Int8"), ("fp8_mode", "FP8")])
def test_tensorrts_inspector_shows_quantized_products(mode, dtype):
    module = trtrules.convert(mlp(), [rows(64, 32)], **{mode: True})
    inspector = module.engine.create_engine_inspector()
    layers = json.loads(inspector.get_engine_information(trt.LayerInformationFormat.JSON))["Layers"]
    products = [layer["Inputs"][0] for layer in layers if layer["LayerType"] == "gemm"]
    assert [operand["Format/Datatype"] for operand in products] == [dtype] * 2
