"""What `save_triton` and `--triton` write. No test here starts a server."""

import pytest
import served
import torch
from support import DEVICE
from test_commands import RANGE, in_an_empty_folder, refused, said  # noqa: F401

import trtrules
from trtrules import backend
from trtrules.runtime import functions
from trtrules.runtime.state import State
from trtrules.serving import sequences, service
from trtrules.validation.evaluator import evaluated

schema = pytest.importorskip("tritonclient.grpc.model_config_pb2")
X = torch.randn(2, 4)


def configuration(folder):
    from google.protobuf import text_format

    return text_format.Parse((folder / "config.pbtxt").read_text("utf-8"), schema.ModelConfig())


def tensors(config):
    shape_of = lambda x: [*(x.reshape.shape if x.HasField("reshape") else x.dims)]  # noqa: E731
    return [(x.name, x.data_type, shape_of(x)) for x in (*config.input, *config.output)]


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """Writes a module as if standard TensorRT had built it. Gives its report and configuration."""

    def save(module, **settings):
        with monkeypatch.context() as patched:
            patched.setattr(backend, "IS_RTX", False)
            report = module.save_triton(tmp_path / "all", **settings)
        return report, configuration(tmp_path / "all" / settings.get("name", "model"))

    return save


def test_the_command_writes_the_module_with_the_models_own_names(tmp_path):
    assert "batches of up to 8 rows" in said("convert", "served:scorer", "--triton", "all", *RANGE)
    config = configuration(tmp_path / "all/scorer")
    assert (config.name, config.backend, config.max_batch_size) == ("scorer", "python", 8)
    assert config.HasField("dynamic_batching")
    assert tensors(config) == [
        ("ids", schema.TYPE_INT64, [-1]),
        ("weights", schema.TYPE_FP32, [-1]),
        ("output_0", schema.TYPE_FP16, [8]),
        ("output_1", schema.TYPE_INT64, []),
    ]
    assert "input ids: int64" in said("inspect", "all/scorer/1/module.pt")
    assert "exists already" in refused("convert", "served:scorer", "--triton", "all")


@pytest.mark.parametrize(
    ("name", "flags", "dims", "cause"),
    [
        ("centred", ["--max-batch-size", 4], [-1, 4], "may depend on the other rows, by mean"),
        ("numbered", ["--max-batch-size", 4], [-1, 4], "may depend on the other rows"),
        ("centred", [], [2, 4], "does not vary"),
        ("alone", ["--minShapes", "x:2x4", "--maxShapes", "x:5x4"], [-1, 4], "does not start at 1"),
        (
            "alone",
            ["--shapes", "x:2x4", "--max-batch-size", 4, "--no-triton-batched"],
            [-1, 4],
            "turned off",
        ),
        ("cached", ["--stateful"], [1, 2, 1, 8], "a state of its own"),
    ],
)
def test_requests_are_batched_only_where_that_is_right(name, flags, dims, cause, tmp_path):
    assert cause in said("convert", f"served:{name}", "--triton", "all", *flags)
    config = configuration(tmp_path / "all" / name)
    assert (config.max_batch_size, [*config.input[0].dims]) == (0, dims)
    assert not config.HasField("dynamic_batching")
    assert config.HasField("sequence_batching") == (name == "cached")


def test_a_user_can_vouch_for_the_ops_that_run_in_pytorch(saved):
    module = trtrules.convert(
        lambda x: x.tanh().double().erf().float(), [X], fallback=True, max_batch_size=4
    )
    assert "the ops that run in PyTorch" in saved(module)[0]
    _, config = saved(module, name="vouched", batched=True, imports=["torchvision", "a.b"])
    assert config.max_batch_size == 4 and tensors(config)[1] == ("output_0", schema.TYPE_FP32, [4])
    assert config.parameters["imports"].string_value == "torchvision a.b"


def test_a_loaded_module_knows_that_its_rows_are_apart(saved):
    (loaded := trtrules.TRTModule()).load_state_dict(
        trtrules.convert(torch.tanh, [X], max_batch_size=4).state_dict()
    )
    assert saved(loaded)[1].max_batch_size == 4


def test_a_plain_engine_gets_tensorrts_backend_with_graphs_and_warm_up(saved, tmp_path):
    module = trtrules.convert(lambda x: (x + 1, x.sum(1)), [X.short()], max_batch_size=4)
    report, config = saved(module)
    assert report == "it runs in the TensorRT backend; batches of up to 4 rows"
    assert config.platform == "tensorrt_plan" and config.optimization.cuda.graphs
    kinds = [schema.TYPE_INT32, schema.TYPE_INT32, schema.TYPE_INT64]
    assert tensors(config) == [*zip(["input_0", "output_0", "output_1"], kinds, [[4], [4], []])]
    warm_ups = [(x.batch_size, [*x.inputs["input_0"].dims]) for x in config.model_warmup]
    assert warm_ups == [(1, [4]), (2, [4]), (4, [4])]
    assert "engines: 1" in said("inspect", tmp_path / "all/model/1/model.plan")


@pytest.mark.parametrize(
    ("model", "inputs", "options", "cause"),
    [
        (*served.scorer(), {}, "fails a check"),
        (*served.total(), {}, "a scalar or empty"),
        (lambda x, none: x + none.sum(), [X, torch.ones(2, 0)], {}, "a scalar or empty"),
        (*served.appending(), {"check_values": False}, "writes to its state or its inputs"),
        (lambda x: x[x > 0], [X], {}, "must prepare"),
        (served.alone(), [X], {"refittable": True}, "more than one plain engine"),
    ],
)
def test_all_else_gets_the_python_backend(saved, model, inputs, options, cause):
    report, config = saved(
        trtrules.convert(model.eval() if hasattr(model, "eval") else model, inputs, **options)
    )
    assert cause in report and config.backend == "python" and not config.platform
    assert all(0 not in dims and dims for _, _, dims in tensors(config))


def test_names_stay_text(saved):
    name = 'größe "x" }\\ #'
    _, config = saved(trtrules.convert(torch.tanh, [X], input_names=[name]), name='a "b" {é')
    assert (config.name, config.input[0].name) == ('a "b" {é', name)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"name": "../beside"}, "cannot name"),
        ({"name": ""}, "cannot name"),
        ({"name": 1}, "cannot name"),
        ({"imports": iter(["torchvision"])}, "a list of Python modules"),
        ({"name": "old"}, "exists already"),
        ({"imports": "torchvision"}, "a list of Python modules"),
        ({"batched": True}, "cannot be batched, since the first axis does not vary"),
    ],
)
def test_a_refusal_leaves_the_repository_as_it_was(settings, cause, tmp_path):
    (tmp_path / "old").mkdir()
    with pytest.raises(ValueError, match=cause):
        trtrules.convert(torch.tanh, [X]).save_triton(tmp_path, **settings)
    assert [path.name for path in tmp_path.rglob("*")] == ["old"]


def test_inputs_get_the_strides_and_the_identity_that_the_model_needs():
    def model(x, same):
        x.reshape(-1).add_(1)  # which reaches x only if that is contiguous
        return x * (2 if same is x else 3)

    example, x = torch.randn(4, 2, device=DEVICE).T, torch.randn(2, 4)
    serving = service.Service(
        trtrules.convert(model, [example, example])._converted, torch.device(DEVICE)
    )
    with evaluated():
        found = serving.answer({"input_0": x})
    torch.testing.assert_close(found["output_0"], model(*[x.T.contiguous().T] * 2))


def test_warming_up_reaches_the_engine_of_a_model_that_refuses_numbers_of_0(monkeypatch):
    ranges, calls = [None, torch.export.Dim.DYNAMIC(min=2, max=5), None], []
    module = trtrules.convert(
        lambda x, n, heat: x * n * (1 / heat), [X, 3, 0.5], dynamic_shapes=ranges, varying=[2]
    )
    monkeypatch.setattr(
        service.Engines, "run_and_prepare", lambda _, given: calls.append(given) or given[:1]
    )
    service.Service(module._converted, torch.device("cpu")).warm_up(None)
    assert [int(given[1]) for given in calls] == [2, 2, 2]


def test_a_model_whose_op_is_not_defined_does_not_load(tmp_path, monkeypatch):
    trtrules.convert(lambda x: x.tanh().double().erf(), [X], fallback=True).save_triton(tmp_path)
    monkeypatch.setattr("trtrules.runtime.functions.operator_named", lambda name: None)
    functions.function_of.cache_clear()
    with pytest.raises(RuntimeError, match="import the package that defines it"):
        service.load(tmp_path / "model/1/module.pt")


def test_only_the_state_of_a_sequence_that_triton_has_ended_is_used_again(monkeypatch):
    now = [0]
    monkeypatch.setattr(sequences.time, "monotonic", lambda: now[0])
    held = sequences.Sequences(State([torch.ones(2)], [torch.ones(2)]), idle_seconds=10)
    for key in ("left", "busy"):
        held.start(key)
    (left := held.state_of("left")).present[0].add_(1)
    for now[0] in (9, 18, 27):
        busy = held.state_of("busy")
    held.start("new")
    assert held.state_of("new") is left and left.present[0].tolist() == [1, 1]
    assert held.state_of("busy") is busy
    with pytest.raises(ValueError, match="'left' has ended"):
        held.state_of("left")
