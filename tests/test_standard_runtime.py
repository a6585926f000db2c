"""What NVIDIA documents of standard TensorRT's builder and runtime, held with mocks."""

from types import SimpleNamespace
from unittest.mock import Mock, call

import pytest
import torch

import trtrules
from trtrules import backend
from trtrules.build import timings
from trtrules.runtime import contexts, machine, storage


@pytest.fixture
def card(monkeypatch):
    def pretend(name, capability):
        monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
        monkeypatch.setattr(torch.cuda, "get_device_name", lambda: name)
        monkeypatch.setattr(torch.cuda, "get_device_capability", lambda: capability)

    return pretend


def test_an_engine_is_loaded_from_a_memoryview_and_a_failure_names_both_machines(card):
    card("Orin", (8, 7))
    runtime = Mock(**{"deserialize_cuda_engine.return_value": None})
    with pytest.raises(RuntimeError, match="built on Windows with a T4, on Linux .* with Orin"):
        contexts.Engine(runtime, torch.zeros(4, dtype=torch.uint8), "Windows with a T4")
    assert type(runtime.deserialize_cuda_engine.call_args.args[0]) is memoryview


def test_the_saved_header_has_the_system_and_the_card():
    saved = trtrules.convert(torch.relu, [torch.ones(2)]).state_dict()
    assert storage.header_of(saved["trtrules"])["built_on"] == machine.described()


def test_it_builds_on_the_inputs_card(monkeypatch):
    monkeypatch.setattr(torch.cuda, "device", lambda device: f"on {device}")
    assert machine.card_of([torch.ones(1), SimpleNamespace(is_cuda=True, device=1)]) == "on 1"


def test_rtx_refuses_a_card_of_the_20_series_by_name(card):
    card("GeForce RTX 3060", (8, 6))
    machine.check_card()
    card("GeForce RTX 2080", (7, 5))
    with pytest.raises(trtrules.ConversionError, match="8.0 or more, and GeForce RTX 2080 has 7.5"):
        machine.check_card()


def test_a_builder_that_cannot_start_says_that_it_needs_a_gpu(monkeypatch):
    monkeypatch.setattr(backend.trt, "Builder", Mock(side_effect=TypeError("returned nullptr")))
    with pytest.raises(trtrules.ConversionError, match="Standard TensorRT needs a GPU"):
        trtrules.convert(torch.relu, [torch.ones(2)])


def test_timings_are_kept_from_one_build_to_the_next(monkeypatch, tmp_path):
    monkeypatch.setenv("TRTRULES_CACHE", str(tmp_path))
    config = Mock()
    config.create_timing_cache = Mock(side_effect=lambda old: Mock(serialize=lambda: old + b"+"))
    for is_rtx in (True, False, False, False):
        monkeypatch.setattr(backend, "IS_RTX", is_rtx)
        with timings.kept(config):
            pass
    assert config.create_timing_cache.call_args_list == [call(b""), call(b"+"), call(b"++")]


def test_the_optimization_level_reaches_the_builder_and_the_caches_key(monkeypatch, tmp_path):
    monkeypatch.setenv("TRTRULES_CACHE", str(tmp_path))
    levels, real = [], timings.kept

    def noting(config):
        levels.append(config.builder_optimization_level)
        return real(config)

    monkeypatch.setattr(timings, "kept", noting)
    for level in (1, None, 1):
        trtrules.convert(torch.relu, [torch.ones(2)], optimization_level=level)
    assert levels == [1, 3]
