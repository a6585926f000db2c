"""A faulty engine is mended, and only then refused. Planted faults stand for TensorRT's."""

import copy
import io
import itertools
import logging
import shutil

import pytest
import torch
import yaml
from rulebook import ROOT
from support import DEVICE, placed, runner, verify_on_any_machine
from torch import nn

import trtrules
from trtrules import ConversionError, target_settings, targets
from trtrules.build import serialization
from trtrules.build.emitters.emitter import EMITTERS, Emitter
from trtrules.codegen.faults import Faults
from trtrules.codegen.load import load
from trtrules.generated.tables import ALTERNATIVES
from trtrules.generated.trials import FAULTS
from trtrules.runtime import contexts
from trtrules.runtime.executor import SPECIALISED
from trtrules.validation.trials import Faulty
from trtrules.verify import engine_check
from trtrules.verify.engine_check import REPEATS

X = torch.randn(4, 16)
on_rtx = pytest.mark.skipif(targets.installed() != "rtx-1.4", reason="the fault is of RTX 1.4")


@pytest.fixture(autouse=True)
def checked(monkeypatch):
    torch.manual_seed(0)
    verify_on_any_machine(monkeypatch)


@pytest.fixture
def miscompile(monkeypatch):
    """Makes a tanh into a sigmoid wherever the test holds for the layer's operand."""

    def plant(strikes):
        def add(emitter, value):
            is_struck = value.primitive == "tanh" and strikes(emitter, value.inputs[0])
            with monkeypatch.context() as patch:
                if is_struck:
                    patch.setitem(EMITTERS, "tanh", EMITTERS["sigmoid"])
                return own(emitter, value)

        own = Emitter._add
        monkeypatch.setattr(Emitter, "_add", add)

    return plant


def after_a_product(emitter, x):
    return x.primitive == "matmul"


def within_one_engine(emitter, x):
    network = emitter.network
    inputs = [network.get_input(at).name for at in range(network.num_inputs)]
    return emitter.tensor(x).name not in inputs


class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.first, self.second = nn.Linear(16, 16, bias=False), nn.Linear(16, 16)

    def forward(self, x):
        y = self.first(x).tanh()  # the place
        return x + self.second(y).relu()


def blocks(count):
    return nn.Sequential(*(Block() for _ in range(count))).to(DEVICE)


def convert(model, **options):
    return trtrules.convert(model, placed([X]), tf32=True, **options)


def assert_near(module, model):
    x = placed(torch.randn_like(X))
    torch.testing.assert_close(runner(module)(x), model(x), rtol=0.02, atol=0.02)


def test_the_module_is_right_and_says_what_was_mended(miscompile, caplog):
    miscompile(after_a_product)
    module = convert(model := blocks(1))
    assert_near(module, model)
    (mend,) = module.mends
    assert mend.startswith("aten.linear in '0.first': a barrier") and "# the place" in mend
    assert "miscompiles" in mend and mend in caplog.text


def test_a_sound_model_has_no_mends_and_one_build(builds):
    assert convert(blocks(1)).mends == [] and len(builds) == 1


def test_a_fault_of_every_layer_is_mended_in_each_by_few_builds(miscompile, builds):
    miscompile(after_a_product)
    module = convert(model := blocks(6))
    assert_near(module, model)
    assert "and 3 more" in module.mends[0] and len(builds) <= 13


def test_the_choices_are_cached(miscompile, builds, monkeypatch, tmp_path):
    monkeypatch.setenv("TRTRULES_CACHE", str(tmp_path))
    miscompile(after_a_product)
    first, count = convert(model := blocks(2)), len(builds)
    again = convert(model)
    assert len(builds) == count and again.mends == first.mends != []
    assert_near(again, model)


def test_a_saved_module_keeps_its_mends_and_no_source(miscompile):
    miscompile(after_a_product)
    torch.save(convert(blocks(1)).state_dict(), file := io.BytesIO())
    (loaded := trtrules.TRTModule()).load_state_dict(torch.load(io.BytesIO(file.getvalue())))
    assert "a barrier" in loaded.mends[0] and "test_mending.py:" in loaded.mends[0]
    assert b"the place" not in file.getvalue() and str(ROOT).encode() not in file.getvalue()


def test_a_refit_keeps_the_mends(miscompile, builds):
    miscompile(after_a_product)
    module, count = convert(blocks(1), refittable=True), len(builds)
    module.refit(other := blocks(1))
    assert len(builds) == count and module.mends
    assert_near(module, other)


@pytest.mark.parametrize("count", [1, 7])
def test_a_cut_mends_what_no_barrier_does(miscompile, count):
    def model(x):
        for layer in layers:
            x = x + layer(x).relu().sin()
        return x.tanh() * 2

    layers = [nn.Linear(16, 16).to(DEVICE) for _ in range(count)]
    miscompile(within_one_engine)
    module = convert(model)
    assert_near(module, model)
    assert "a new engine begins" in module.mends[0] and len(module._root.plans) == 2
    with pytest.raises(ConversionError, match="No alternative mends it"):
        convert(model, single_engine=True)


class Decoder(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("keys", torch.zeros(1, 2, 4, 8))
        self.register_buffer("used", torch.tensor(0))

    def forward(self, key):
        self.keys.index_copy_(2, torch.arange(1, device=key.device) + self.used, key)
        self.used += 1
        return (key @ self.keys.mT).tanh()


def test_a_cache_that_is_written_in_place_takes_each_alternative(miscompile):
    miscompile(within_one_engine)
    model, keys = Decoder().to(DEVICE), placed(torch.randn(4, 1, 2, 1, 8))
    module = trtrules.convert(model, [keys[0]], stateful=True, tf32=False)
    assert "a new engine begins" in module.mends[0]
    for key in keys:
        torch.testing.assert_close(runner(module)(key), model(key))


def test_a_race_that_spares_most_calls_is_found_and_mended(monkeypatch):
    def build(builder, emitter, inputs, options, *more):
        racing.append(not options.one_stream)
        return own(builder, emitter, inputs, options, *more)

    def runners(engines, device):
        def run(given, **how):
            return [x * (1.5 if next(calls) % 5 == 4 and racing[-1] else 1) for x in plain(given)]

        calls, plain = itertools.count(), sound(engines, device)[""]
        return {"": run}

    racing, own, sound = [], serialization.build, engine_check.runners
    monkeypatch.setattr(serialization, "build", build)
    monkeypatch.setattr(engine_check, "runners", runners)
    monkeypatch.setattr(engine_check, "REPEATS", REPEATS)
    (mend,) = convert(blocks(1)).mends
    assert "one after another" in mend and "from call to call" in mend and racing == [True, False]


def test_a_fault_of_only_some_loads_is_not_mended_by_chance(monkeypatch, builds):
    def runners(engines, device):
        factor, run = next(factors, 1), sound(engines, device)[""]
        return {"": lambda given, **how: [x * factor for x in run(given)]}

    factors, sound = iter([2, 2, 2]), engine_check.runners
    monkeypatch.setattr(engine_check, "runners", runners)
    with pytest.raises(ConversionError, match="(?s)far off.*right when it is loaded again"):
        convert(blocks(1))
    assert len(builds) == 1


def test_general_kernels_stay_with_the_module_and_out_of_a_plain_engine(monkeypatch, tmp_path):
    def runners(engines, device):
        run = sound(engines, device)[""]
        wrong = {SPECIALISED: lambda given, **how: [x * 2 for x in run(given)]}
        return {"": run} | (wrong if engines.interface.specializes else {})

    sound = engine_check.runners
    monkeypatch.setattr(engine_check, "runners", runners)
    module = convert(blocks(1))
    assert "no kernels for single shapes" in module.mends[0]
    assert not copy.deepcopy(module)._root.interface.specializes
    with pytest.raises(RuntimeError, match="general kernels.*single_engine=True"):
        module.save_engine(tmp_path / "model.engine")
    with pytest.raises(ConversionError, match="far off with its specialised"):
        convert(blocks(1), single_engine=True)


@on_rtx
def test_res2nexts_block_keeps_to_general_kernels_where_shapes_vary():
    from timm.models.res2net import Bottle2neck

    block = Bottle2neck(256, 64, cardinality=8, base_width=4, norm_layer=nn.BatchNorm2d)
    block, x = block.eval().to(DEVICE), placed(torch.randn(2, 256, 6, 6))
    with pytest.raises(ConversionError, match="Res2NeXt.*fixed shapes"):
        trtrules.convert(block, [x], max_batch_size=4, single_engine=True)
    for options in ({"single_engine": True}, {"max_batch_size": 4}):
        module = trtrules.convert(block, [x], **options)
        assert module._root.interface.specializes == ("single_engine" in options)
        made = runner(module)(x.flip(0))
        torch.testing.assert_close(made, block(x.flip(0)), rtol=0.02, atol=0.02)


def test_with_fallback_pytorch_takes_just_that_op(miscompile):
    miscompile(lambda emitter, x: True)
    module = convert(model := blocks(2), fallback=True)
    assert_near(module, model)
    assert [op.partition(" ")[0] for op in module.left_to_pytorch] == ["aten.tanh"] * 2


def test_an_engine_that_does_not_build_is_mended(monkeypatch):
    def build(builder, emitter, *more):
        if any(layer.type.name == "SOFTMAX" for layer in emitter.network):
            raise serialization.BuildFailure("TensorRT could not build the engine: planted")
        return own(builder, emitter, *more)

    own, model = serialization.build, nn.Sequential(Block(), nn.Softmax(1)).to(DEVICE)
    monkeypatch.setattr(serialization, "build", build)
    module = convert(model, check_results=False)
    assert_near(module, model)
    assert module.mends[0].startswith("aten.softmax in '1': it is made of simpler layers")
    with pytest.raises(ConversionError, match=r"(?s)planted.*first fails at aten.softmax"):
        convert(model, disabled_rewrites=["other_spelling"])


def test_a_refusal_names_the_cause_and_never_advises_no_check(miscompile):
    miscompile(lambda emitter, x: True)
    with pytest.raises(ConversionError) as refusal:
        convert(blocks(1))
    said = str(refusal.value)
    assert "The cause is in tensorrt" in said and "leaves PyTorch at aten.tanh" in said
    assert "fusion_barrier" in said and "fallback=True" in said and "check_results" not in said


def test_a_nan_of_a_float32_engine_is_not_taken_for_an_overflow(monkeypatch):
    monkeypatch.setitem(EMITTERS, "tanh", EMITTERS["log"])
    with pytest.raises(ConversionError, match="The cause is in tensorrt"):
        convert(torch.tanh)


def test_the_search_is_bounded_and_shows_its_progress(miscompile, builds, caplog):
    miscompile(after_a_product)
    with pytest.raises(ConversionError, match="used up mend_seconds=0"):
        convert(blocks(1), mend_seconds=0)
    with caplog.at_level(logging.DEBUG, "trtrules.progress"):
        convert(blocks(1))
    assert "Mending by fusion_barrier: 1 ops: Building" in caplog.text


@on_rtx
@pytest.mark.parametrize("dtype", [torch.float16, torch.float32])
def test_narrow_groups_keep_to_general_kernels_over_a_range(dtype):
    def specializes(groups, **options):
        model = nn.Sequential(nn.Conv2d(64, 64, 3, groups=groups), nn.BatchNorm2d(64), nn.ReLU())
        given = model.to(DEVICE, dtype).eval(), placed([torch.randn(2, 64, 6, 6).to(dtype)])
        return trtrules.convert(*given, check_results=False, **options)._root.interface.specializes

    assert specializes(16) and specializes(8, max_batch_size=4)
    assert not specializes(16, max_batch_size=4)
    with pytest.raises(ConversionError, match="narrow groups.*fixed shapes"):
        specializes(16, max_batch_size=4, single_engine=True)


def test_a_graph_that_differs_from_the_model_is_not_blamed_on_tensorrt():
    def model(x):
        is_large = type(x.shape[0]) is int and x.shape[0] == 2 * 4096
        return x * (3 if is_large else 2)

    with pytest.raises(ConversionError, match="export"):
        trtrules.convert(model, placed([X]), max_batch_size=2 * 4096)


def test_a_graph_that_raises_where_the_model_does_not_is_not_blamed_on_tensorrt():
    def model(x):
        rows = torch.arange(len(x), device=x.device)
        return (
            x[rows % 8000 + (rows == 8000) * 9000]
            if torch.compiler.is_exporting()
            else x[rows % 8000]
        )

    with pytest.raises(ConversionError, match="The cause is the export"):
        trtrules.convert(model, placed([X]), max_batch_size=2 * 4096)


def test_a_mask_that_only_the_graph_reads_is_not_tried_at_another_size():
    def model(ids, mask):
        rows = torch.arange(len(ids), device=ids.device)
        hides = torch.compiler.is_compiling() or not mask.all()
        kept = ids * mask[rows] if hides else ids * 1
        return kept.sum(0) if len(ids) > 1 and len(mask) > 0 else kept[0, :2]

    given = placed([torch.randint(1, 9, (2, 5)), torch.ones(2, 5, dtype=torch.int64)])
    module = trtrules.convert(model, given, max_batch_size=4)
    assert torch.equal(runner(module)(*given), model(*given))


def test_a_race_of_the_specialised_kernels_alone_leaves_the_general_ones(monkeypatch):
    def runners(engines, device):
        calls, run = itertools.count(1), sound(engines, device)[""]
        racing = {SPECIALISED: lambda given, **how: [x * next(calls) for x in run(given)]}
        return {"": run} | (racing if engines.interface.specializes else {})

    sound = engine_check.runners
    monkeypatch.setattr(engine_check, "runners", runners)
    monkeypatch.setattr(engine_check, "REPEATS", REPEATS)
    (mend,) = convert(blocks(1)).mends
    assert "no kernels for single shapes" in mend and "from call to call" in mend


@pytest.mark.parametrize("alternative", [name for name in ALTERNATIVES if name != "pytorch"])
def test_each_alternative_keeps_the_meaning_of_a_sample(alternative):
    sample = Faulty(FAULTS["attention_scales_twice"][0], target_settings.settings())
    assert sample.tried(alternative, sample.ops_for(alternative)) == alternative


def test_a_draft_is_a_small_rule_file_with_none_of_the_weights(miscompile, tmp_path, monkeypatch):
    miscompile(after_a_product)
    model = blocks(3)
    (path,) = trtrules.draft_faults(tmp_path, model, placed([X]), tf32=True, max_batch_size=8)
    (entry,) = (each for each in yaml.safe_load(path.read_text()).values() if each != 1)
    (sample,) = entry["samples"]
    steps = [line.partition(" = ")[2].partition("(")[0] for line in sample["run"].splitlines()]
    assert steps == ["matmul", "tanh", ""] and len(path.read_text()) < 1000
    assert sample["w1"] == {"dtype": "float32", "shape": [16, 16], "weight": True}

    shutil.copytree(ROOT / "rules", tmp_path / "rules")
    shutil.copy(path, tmp_path / "rules" / "faults")
    assert path.stem in load(tmp_path / "rules", faults := Faults()).faults
    assert not faults.error().faults


@pytest.mark.gpu
@on_rtx
@pytest.mark.parametrize(
    ("fault", "model", "x"),
    [
        ("uint8_to_bool", lambda x: x.bool().long(), torch.arange(64, dtype=torch.uint8)),
        ("misread_view", lambda x: (x - x.t()).abs().sum(1), torch.randn(40, 1)),
        (
            "bfloat16_depthwise",
            nn.Conv2d(16, 16, 3, groups=16).bfloat16(),
            X.bfloat16().repeat(16, 1, 1),
        ),
        (
            "strided_3d_deconvolution",
            nn.ConvTranspose3d(4, 6, 3, 2).half(),
            torch.rand(2, 4, 3, 4, 5).half(),
        ),
    ],
)
def test_a_real_fault_is_mended_with_its_workaround_off(fault, model, x):
    model = model.to(DEVICE) if isinstance(model, nn.Module) else model
    module = trtrules.convert(model, placed([x]), disabled_rewrites=[fault])
    other = placed(x.flip(0))
    assert module.mends
    torch.testing.assert_close(module(other), model(other), rtol=0.02, atol=0.02)


@pytest.mark.gpu
@on_rtx
def test_each_attempt_takes_over_the_kernels_of_the_last(miscompile, monkeypatch):
    class Noted(contexts.Kernels):
        def __init__(self, engine, plans, compiled):
            super().__init__(engine, plans, compiled)
            taken.append(len(self._stored))

    taken, model = [], blocks(2)
    monkeypatch.setenv("TRTRULES_CACHE", "0")
    monkeypatch.setattr(contexts, "Kernels", Noted)
    miscompile(after_a_product)
    assert_near(convert(model), model)
    assert taken[0] == 0 < taken[1] < taken[-1] and all(taken[1:])


@pytest.mark.gpu
@on_rtx
def test_a_draft_of_a_real_fault_shows_it(tmp_path):
    def model(x):
        y = (x * 2).sin()
        return (y - y.t()).abs().sum(1).cos()

    given = placed([torch.randn(40, 1)])
    (path,) = trtrules.draft_faults(tmp_path, model, given, disabled_rewrites=["misread_view"])
    assert "reduce_sum" in path.read_text() and "cos" not in path.read_text()
