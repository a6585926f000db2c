"""The model that Triton's Python backend runs. Each written `model.py` imports it by this name."""

from __future__ import annotations

import importlib
import json
from pathlib import Path
from typing import Any

import torch
import triton_python_backend_utils as triton

from . import service
from .config import IMPORTS, MODULE_FILE
from .sequences import Sequences
from .service import Named, Service


def _tensors(request: Any) -> Named:
    return {x.name(): torch.from_dlpack(x.to_dlpack()) for x in request.inputs()}


def _response(answer: Named | Exception) -> Any:
    if isinstance(answer, Exception):
        is_clients = isinstance(answer, ValueError | TypeError | ArithmeticError)
        code = triton.TritonError.INVALID_ARG if is_clients else triton.TritonError.INTERNAL
        return triton.InferenceResponse(error=triton.TritonError(str(answer), code))
    capsules = ((name, torch.utils.dlpack.to_dlpack(x)) for name, x in answer.items())
    return triton.InferenceResponse([triton.Tensor.from_dlpack(*pair) for pair in capsules])


class TritonPythonModel:
    def initialize(self, args: dict[str, str]) -> None:
        config, device = json.loads(args["model_config"]), torch.device("cpu")
        for name in config["parameters"].get(IMPORTS, {}).get("string_value", "").split():
            importlib.import_module(name)
        if torch.cuda.is_available():
            torch.cuda.set_device(
                device := torch.device("cuda", int(args["model_instance_device_id"]))
            )
        converted = service.load(Path(args["model_repository"], args["model_version"], MODULE_FILE))
        self._service, self._joins = Service(converted, device), config["max_batch_size"] > 0
        self._sequences: Sequences | None = None
        if not (converted.state and converted.state.first):
            return self._service.warm_up(None)
        if "sequence_batching" not in config:
            raise ValueError(
                "this module has state, which clients would share with no sequence_batching"
            )
        idle = int(config["sequence_batching"]["max_sequence_idle_microseconds"]) / 1e6
        self._sequences = Sequences(converted.state, idle)
        self._sequences.start(None)
        self._service.warm_up(self._sequences.state_of(None))
        self._sequences.end(None)

    def execute(self, requests: list[Any]) -> list[Any]:
        if self._sequences:
            return [_response(self._step(request, self._sequences)) for request in requests]
        given = [*map(_tensors, requests)]
        batches = [given] if self._joins else [[each] for each in given]
        return [_response(x) for batch in batches for x in self._service.answers(batch)]

    def _step(self, request: Any, sequences: Sequences) -> Named | Exception:
        key, flags = request.correlation_id(), request.flags()
        try:
            if flags & triton.TRITONSERVER_REQUEST_FLAG_SEQUENCE_START:
                sequences.start(key)
            return self._service.answer(_tensors(request), sequences.state_of(key))
        except Exception as error:
            return error
        finally:
            if flags & triton.TRITONSERVER_REQUEST_FLAG_SEQUENCE_END:
                sequences.end(key)
