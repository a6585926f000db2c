"""torch2trt's arguments, and the module that it returns."""

import io
from collections import OrderedDict
from unittest.mock import patch

import pytest
import torch
from hosted import convert, converter_of, torch2trt
from support import (
    DEVICE,
    assert_right,
    eager,
    layer_kinds,
    placed,
    quantizes_convolutions,
    runner,
    simulated,
)
from torch import nn

import trtrules
from trtrules import ConversionError
from trtrules.frontends.torch2trt import conversion
from trtrules.generated.tables import ANY
from trtrules.validation.evaluator import evaluated

trt = torch2trt.trt


def reloaded(module, empty):
    file = io.BytesIO()
    torch.save(module.state_dict(), file)
    file.seek(0)
    empty.load_state_dict(torch.load(file, weights_only=True))
    return empty


def test_tensors_are_named_in_torch2trts_order():
    def model(pair, scale, settings):
        return OrderedDict(z=pair["b"] * scale, a=(pair["a"] - 1, None))

    inputs = [{"b": torch.ones(2), "a": torch.ones(3, dtype=torch.int32)}, 2.5, None]
    low = [{"b": (1,), "a": (3,)}, None, None]
    converted = convert(model, inputs, low, input_names=["a", "b"], output_names=["first", "z"])
    network = converted.network
    assert [tuple(network.get_input(n).shape) for n in (0, 1)] == [(3,), (-1,)]
    assert (network.get_output(0).name, network.get_output(0).dtype) == ("first", trt.int32)
    pair = {"b": torch.tensor([4.0]), "a": torch.arange(3, dtype=torch.int32)}
    result = runner(converted)({key: t.to(DEVICE) for key, t in pair.items()}, 2.5, None)
    assert (result["z"].tolist(), result["a"][0].tolist()) == ([10.0], [-1, 0, 1])


def test_one_tensor_may_be_given_twice_and_returned_twice():
    model, x = lambda a, b: (a - b, a, a), torch.ones(2, device=DEVICE)
    assert_right(runner(convert(model, [x, x])), model, [torch.randn(2), torch.randn(2)])


def test_max_batch_size_and_the_tuning_options():
    model = nn.Conv1d(2, 3, 1)
    options = {"max_workspace_size": 1, "strict_type_constraints": True, "avg_timing_iterations": 2}
    run = runner(convert(model, [torch.ones(1, 2, 5)], max_batch_size=4, **options))
    assert_right(run, model, [torch.randn(4, 2, 5)], accumulates=True)
    assert convert(model, [torch.ones(1, 2, 5)], keep_network=False).network is None


def test_the_example_may_lie_outside_the_range():
    run = runner(convert(torch.neg, [torch.ones(1)], [(2,)], [(4,)], opt_shapes=[(3,)]))
    assert_right(run, torch.neg, [torch.randn(4)])


def test_fp16_mode_runs_in_half_and_keeps_the_dtypes():
    model, x = nn.Sequential(nn.Conv2d(3, 8, 3), nn.ReLU()), torch.randn(1, 3, 8, 8, device=DEVICE)
    converted = convert(model, [torch.ones_like(x)], fp16_mode=True)
    convolutions = [n for n in converted.network if n.type == trt.LayerType.CONVOLUTION]
    assert [layer.get_output(0).dtype for layer in convolutions] == [trt.float16]
    torch.testing.assert_close(runner(converted)(x), eager(model, [x]), atol=1e-2, rtol=1e-2)


@pytest.mark.skipif(trt.__name__ == trtrules.backend.trt.__name__, reason="it is not RTX")
@pytest.mark.parametrize(
    "name, options",
    [
        ("int8_mode", {"int8_mode": True, "use_onnx": True}),
        ("DLA", {"default_device_type": trt.DeviceType.DLA}),
    ],
)
def test_what_needs_weak_typing_is_refused_by_name(name, options):
    with pytest.raises(
        ConversionError, match=f"{name} to stock torch2trt, which needs TensorRT 10"
    ):
        convert(nn.ReLU(), [torch.ones(2)], **options)


@pytest.mark.parametrize(
    "options, message",
    [
        ({"min_shapes": []}, "a shape for each tensor"),
        ({"min_shapes": [(3,)]}, "not between"),
        ({"output_names": ["a", "b"]}, "2 names for 1"),
        ({"output_names": ["input_0"]}, "must all differ"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        convert(nn.ReLU(), [torch.ones(2)], **options)


@pytest.mark.parametrize("kind", [torch2trt.TRTModule, trtrules.TRTModule])
def test_a_saved_module_loads_with_every_dtype(kind):
    def model(*tensors):
        return [tensor + tensor for tensor in tensors]

    inputs = [torch.tensor([-100, 3, 100]).to(dtype) for dtype in ANY]
    converted = convert(model, [torch.ones_like(tensor) for tensor in inputs])
    loaded = reloaded(nn.Sequential(converted), nn.Sequential(kind()))[0]
    assert isinstance(converted, torch2trt.TRTModule) and isinstance(loaded, kind)
    assert loaded.state_dict()["engine"].equal(converted.state_dict()["engine"])
    assert_right(loaded if DEVICE == "cuda" else runner(converted), model, inputs)


def test_a_subclass_keeps_its_methods_when_it_loads():
    class Named(torch2trt.TRTModule):
        def first_input(self):
            return self.input_names[0]

    loaded = reloaded(convert(nn.ReLU(), [torch.ones(2)], input_names=["image"]), Named())
    assert loaded.first_input() == "image" and isinstance(loaded, trtrules.TRTModule)


@pytest.mark.skipif(DEVICE == "cuda", reason="there is a GPU")
def test_without_a_gpu_the_call_says_so():
    with pytest.raises(RuntimeError, match="GPU is needed"):
        convert(nn.ReLU(), [torch.ones(2)])(torch.ones(2))


@pytest.mark.gpu
def test_a_file_in_stock_torch2trts_format_loads():
    converted = convert(nn.ReLU(), [torch.ones(2)])
    stored = {"engine": bytearray(converted.engine.serialize())}
    stored |= {"input_names": converted.input_names, "output_names": converted.output_names}
    for module in (torch2trt.TRTModule(), converted):
        module.load_state_dict(stored)
        assert_right(module, nn.ReLU(), [torch.tensor([-1.0, 2.0])])


@pytest.mark.gpu
def test_a_profiler_hears_of_each_call():
    class Profiler(trt.IProfiler):
        def report_layer_time(self, name, milliseconds):
            heard.append(name)

    heard, converted = [], convert(nn.ReLU(), [torch.ones(2)])
    converted.enable_profiling(Profiler())
    assert_right(converted, nn.ReLU(), [torch.tensor([-1.0, 2.0])])
    assert heard


def test_a_rewrite_can_be_turned_off():
    model = torch.nn.Sequential(torch.nn.Conv2d(3, 4, 3), torch.nn.BatchNorm2d(4)).eval().to(DEVICE)
    x = placed([torch.randn(1, 3, 6, 6)])
    for off, count in (([], 0), (["fold_batch_norm"], 2)):
        assert (
            layer_kinds(convert(model, x, tf32=True, disabled_rewrites=off))["ELEMENTWISE"] == count
        )


@pytest.mark.skipif(not quantizes_convolutions(), reason="this TensorRT has no int8 convolution")
def test_int8_mode_calibrates_on_a_dataset_and_matches_the_same_in_pytorch():
    conv, dataset = nn.Conv2d(3, 6, 3).to(DEVICE), torch2trt.dataset.ListDataset()

    def model(images, shift):
        return conv(images["b"]) + images["a"] * shift[0]

    def drawn(gain):
        a, b, shift = placed([torch.rand(1, 1, 6, 6), torch.rand(1, 3, 8, 8) * gain, torch.ones(1)])
        return [{"b": b, "a": a}, (shift,)]

    for gain in (1, 5, 2):
        dataset.insert(drawn(gain))
    algorithm = trt.CalibrationAlgoType.MINMAX_CALIBRATION
    options = {"int8_calib_algorithm": algorithm, "int8_calib_batch_size": 2}
    converted = convert(
        model, drawn(1), exports=True, int8_mode=True, int8_calib_dataset=dataset, **options
    )
    scale = float(dataset[1][0]["b"].max() / 127)
    assert converted.scales == {"conv": pytest.approx(scale)} and isinstance(
        converted, torch2trt.TRTModule
    )
    images, shift = drawn(4)
    expected = simulated(conv, images["b"], scale) + images["a"]
    with evaluated():
        torch.testing.assert_close(converted(images, shift), expected, rtol=2e-3, atol=2e-3)
    assert torch2trt.torch2trt(model, dataset, int8_mode=True).scales["conv"] > scale / 2


@pytest.mark.skipif(not quantizes_convolutions(), reason="this TensorRT has no int8 convolution")
@pytest.mark.parametrize("is_tensorrt_10", [False, True])
def test_calibration_is_as_in_convert_unless_an_algorithm_is_named(is_tensorrt_10):
    torch.manual_seed(0)
    model, x = nn.Conv2d(4, 4, 1).to(DEVICE), placed([torch.randn(4, 4, 64, 64) ** 3])

    def scales(convert, algorithm=None):
        named = {"int8_calib_algorithm": algorithm} if algorithm else {}
        return convert(model, x, int8_mode=True, check_results=False, **named).scales

    with patch.object(conversion, "WEAKLY_TYPED", is_tensorrt_10):
        usual = scales(torch2trt.torch2trt)
        named = scales(torch2trt.torch2trt, trt.CalibrationAlgoType.ENTROPY_CALIBRATION_2)
    assert usual == scales(trtrules.convert) != named == scales(trtrules.convert, "entropy")


@pytest.mark.skipif(not quantizes_convolutions(), reason="this TensorRT has no int8 convolution")
def test_int8_mode_does_not_drop_a_users_converter_in_silence():
    model, x = nn.Sequential(nn.Conv2d(4, 4, 1), nn.Identity()), [torch.randn(1, 4, 8, 8)]
    with converter_of(nn.Identity.forward, lambda network, x: network.add_identity(x)):
        with pytest.warns(UserWarning, match=r"converter of .*Identity\.forward is not used"):
            assert convert(model, x, exports=True, int8_mode=True).scales
        with (
            patch.object(conversion, "WEAKLY_TYPED", True),
            patch.object(conversion, "own_torch2trt") as stock,
            pytest.warns(UserWarning, match="runs as stock"),
        ):
            convert(model, x, int8_mode=True)
    algorithm = stock.call_args.kwargs["int8_calib_algorithm"]
    assert algorithm == conversion.core.DEFAULT_CALIBRATION_ALGORITHM


def test_a_traced_engine_comes_from_the_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("TRTRULES_CACHE", str(tmp_path))
    model, x = torch.nn.Linear(3, 3).to(DEVICE), torch.randn(2, 3, device=DEVICE)
    convert(model, [x])
    with monkeypatch.context() as without:
        without.delattr("trtrules.build.serialization.build")
        assert_right(runner(convert(model, [x])), model, [x * 2], accumulates=True)
    model.weight.data += 1
    assert_right(runner(convert(model, [x])), model, [x * 2], accumulates=True)
