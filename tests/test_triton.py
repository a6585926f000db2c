"""A real Triton server gives eager's results. With no GPU, it evaluates the networks on the CPU."""

import importlib
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import numpy as np
import on_triton
import pytest
import torch
import triton_server
from on_triton import VOCABULARY, model_of

pytestmark = pytest.mark.skipif(not triton_server.WHEEL, reason="`make test` installs the server")
utils = pytest.importorskip("tritonclient.utils")
CLIENTS = 16


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("triton")
    for name in on_triton.MODELS:
        module = on_triton.module_of(name)
        if name == "stateful":  # as in a module of release 0.1
            for node in module._root.walk():
                node.interface.output_shapes.clear()
        module.save_triton(folder / "models", name, imports=["on_triton"])
    # So that requests which are sent at once surely meet in a batch.
    config = folder / "models/text/config.pbtxt"
    waiting = "dynamic_batching { max_queue_delay_microseconds: 300000 }"
    config.write_text(config.read_text().replace("dynamic_batching { }", waiting))
    with triton_server.running(folder / "models", folder) as started:
        yield started


def given(api, name, tensor):
    if tensor.dtype == torch.bfloat16:
        array, kind = tensor.float().numpy().astype(utils.triton_to_np_dtype("BF16")), "BF16"
    else:
        array, kind = tensor.numpy(), utils.np_to_triton_dtype(tensor.numpy().dtype)
    return api.InferInput(name, [*tensor.shape], kind).set_data_from_numpy(array)


@pytest.fixture(params=["http", "grpc"])
def ask(request, server):
    api = importlib.import_module(f"tritonclient.{request.param}")

    def asked(model, inputs, **options):
        with api.InferenceServerClient(getattr(server, request.param)) as client:
            result = client.infer(model, [given(api, *x) for x in inputs.items()], **options)
        response = result.get_response() if request.param == "http" else result.get_response(True)
        arrays = {x["name"]: result.as_numpy(x["name"]) for x in response["outputs"]}
        return {
            name: torch.tensor(x.astype(np.float32) if x.dtype.kind == "V" else x)
            for name, x in arrays.items()
        }

    return asked


def assert_close(actual, expected):
    torch.testing.assert_close(actual, expected, rtol=1e-4, atol=1e-4)


def texts(rows, length):
    """Triton has one number for each row as a column."""
    made = on_triton.texts(rows, length)
    return made | {"weight": made["weight"][:, None]}


def expected(request):
    made = model_of("text")(**request | {"weight": request["weight"][:, 0]})
    return made | {"best": made["best"][:, None]}


def executions(server):
    from tritonclient.http import InferenceServerClient

    with InferenceServerClient(server.http) as client:
        return client.get_inference_statistics("text")["model_stats"][0]["execution_count"]


def at_once(ask, requests):
    ready = Barrier(len(requests))

    def asked(request):
        ready.wait()
        return ask("text", request)

    with ThreadPoolExecutor(len(requests)) as pool:
        return [pool.submit(asked, request) for request in requests]


def test_a_text_model(ask):
    for request in (texts(1, 2), texts(5, 9), texts(16, 12)):
        assert_close(ask("text", request), expected(request))


def test_clients_at_once_share_batches_and_get_their_own_answers(ask, server):
    requests = [texts(1 + at % 2, 7 if at % 5 else 4) for at in range(CLIENTS)]
    before, answers = executions(server), at_once(ask, requests)
    for request, answer in zip(requests, answers):
        assert_close(answer.result(), expected(request))
    assert executions(server) - before < CLIENTS


def test_one_bad_token_fails_one_request(ask, server):
    requests = [texts(1, 7) for _ in range(CLIENTS)]
    requests[5]["ids"][0, 3] = VOCABULARY
    before, answers = executions(server), at_once(ask, requests)
    assert "embedding" in str(answers.pop(5).exception()) and requests.pop(5)
    for request, answer in zip(requests, answers):
        assert_close(answer.result(), expected(request))
    assert executions(server) - before < CLIENTS


def test_a_shape_beyond_the_range_is_the_clients_error(ask):
    with pytest.raises(utils.InferenceServerException, match=r"ids has shape \(1, 13\)") as caught:
        ask("text", texts(1, 13))
    assert caught.value.status() in ("400", "StatusCode.INVALID_ARGUMENT")


def test_a_model_with_fallback(ask):
    for x in (torch.randn(1, 4), torch.randn(4, 4)):
        assert_close(ask("fallback", {"x": x}), {"output_0": model_of("fallback")(x)})


def test_interleaved_clients_each_have_their_own_state(ask):
    for _ in range(2):  # the second two get the states that the first have left
        models = {key: model_of("stateful") for key in (7, 8)}
        for step in range(4):
            for key, model in models.items():
                ids = torch.randint(VOCABULARY, (1,))
                place = {"sequence_start": step == 0, "sequence_end": step == 3}
                found = ask("stateful", {"ids": ids}, sequence_id=key, **place)
                assert_close(found, {"output_0": model(ids)})
            if step == 1:  # a failed step changes nothing
                with pytest.raises(utils.InferenceServerException, match="embedding"):
                    ask("stateful", {"ids": torch.tensor([VOCABULARY])}, sequence_id=7)


def test_state_is_never_given_to_a_request_with_no_sequence(ask):
    with pytest.raises(utils.InferenceServerException, match="correlation ID"):
        ask("stateful", {"ids": torch.tensor([1])})


@pytest.mark.parametrize(("length", "scale"), [(2, 0.1), (6, -3.0)])
def test_scalars_sizes_complex_numbers_empty_tensors_and_writes(ask, length, scale):
    inputs = on_triton.odd_inputs(length, scale)
    sent = {
        "z": torch.view_as_real(inputs["z"]),
        "scale": torch.tensor([scale], dtype=torch.float64),
    }
    found = ask("odd", inputs | sent)
    kept, total, size, squares, narrow, nothing = model_of("odd")(**inputs)
    wanted = [
        kept,
        total[None],
        torch.tensor([size]),
        torch.view_as_real(squares),
        narrow.float(),
        nothing,
    ]
    assert_close(found, {f"output_{at}": x for at, x in enumerate(wanted)} | {"new.x": inputs["x"]})
