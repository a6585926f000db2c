"""The jobs of each tier. Long ones stand first, so that all workers end at about the same time."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from . import jobs, sweep

# The files of the runtime's tests, each with the number of workers that share it.
_QUICK = {
    "test_runtime.py": 3,
    "test_generation.py": 2,
    "test_rewrites.py": 2,
    "test_failed_calls.py": 2,
    "test_result_check.py": 3,
    "test_control.py": 2,
    "test_parts.py": 3,
    "test_cache.py": 1,
    "test_compile.py": 4,
    "test_accelerate.py": 3,
    "test_writes.py": 2,
    "test_raises.py": 2,
    "test_stateful.py": 3,
    "test_threads.py": 1,
    "test_program_graphs.py": 1,
    "test_memory.py": 2,
    "test_refit.py": 3,
    "test_fallback.py": 3,
    "test_int8.py": 2,
    "in_torch2trt/check_calls.py": 2,
    "test_storage.py": 1,
    "test_engine_folder.py": 1,
    "in_torch2trt/check_options.py": 2,
    "test_device_asserts.py": 1,
    "test_released.py": 1,
}
# The same for the longest of the other files.
_LONG_FILES = {
    "test_docs.py": 2,
    "test_doctor.py": 2,
    "test_released_manual.py": 3,
    "test_standard_targets.py": 6,
    "test_chains.py": 5,
    "test_paths.py": 4,
    "test_counted.py": 3,
    "test_padding.py": 2,
    "test_detection.py": 2,
    "test_loops.py": 2,
    "test_mending.py": 2,
    "test_documented_faults.py": 2,
    "test_row_mixing.py": 2,
    "test_random_programs.py": 2,
    "test_state.py": 2,
}
_LONG_JOBS = 25  # the first of them take a minute or more
_FEW_MODELS = "matches_over and (resnet50 or gpt2 or distilbert) and not deeplab"
_ARCHITECTURE_SECONDS = 300
WITHOUT_GPU = {"explained"}
_SEEDED_T5 = ["-k", "t5_small and False"]
_APPLICATIONS = ["embedding", "detecting", "loading", "generation"]
# A job for each row. The slowest stand last, where the benchmark begins.
_TIMED = [
    ["vit", "bert", "llama", "convnext", "bert_float32", "decoding"],
    ["inception", "wav2vec", "changing", "t5", "modernbert"],
    ["swin", "padding"],
    [
        "fallback",
        "mobilenet",
        "whisper",
        "resnet50_float32",
        "resnet50",
        "deeplab",
        "gpt2",
        "efficientnet",
    ],
]
_RIVALS = [
    *("trtrules", "torch.compile", "ONNX", "trtrules, tuned", "trtrules, dynamic", "ONNX, dynamic"),
    *("`generate`, compiled", "A stateful engine"),
]
_OTHER_PEERS = ["trtrules", "eager", "Torch-TensorRT", "trtrules, cached"]
_WAVES = [
    ["tiny", "chain", "resnet50", "bert", "gpt2"],
    ["vit", "convnext", "swin", "mobilenet", "whisper"],
    ["llama", "bert_float32", "resnet50_float32"],
    ["detection", "refitting", "quantization", "pauses"],
]


@dataclass(frozen=True)
class Job:
    name: str
    work: Callable[[], jobs.Figures]
    alone: bool = False  # it measures the card, or has workers of its own
    most_seconds: float = math.inf


def _shared(name: str, work: Callable[..., jobs.Figures], count: int, step: int = 1) -> list[Job]:
    """Divides the work's items, or every `step`th of them, among `count` jobs."""
    shares = (slice(number * step, None, count * step) for number in range(count))
    return [Job(f"{name} {at}/{count}", partial(work, x)) for at, x in enumerate(shares, 1)]


def _tests(file: str, count: int, *selection: str) -> list[Job]:
    return _shared(file, partial(jobs.tests, file, ["-m", "not alone", *selection]), count)


def _cases(count: int, most: int | None = None, step: int = 1) -> list[Job]:
    works = {name: partial(jobs.cases, name, most) for name in ("convert", "torch2trt")}
    return [job for name, x in works.items() for job in _shared(f"cases in {name}", x, count, step)]


def _swept(work: Callable[[str], jobs.Figures], names: list[str]) -> list[Job]:
    return [Job(name, partial(work, name), most_seconds=_ARCHITECTURE_SECONDS) for name in names]


def _other_tests() -> list[Job]:
    """The cases have a tier of their own, and test_torch2trt.py only starts the files beside it."""
    elsewhere = {
        *_QUICK,
        "test_models.py",
        "test_applications.py",
        "test_architectures.py",
        "test_half_precision.py",
        "test_deployments.py",
        "test_cases.py",
        "test_triton.py",
        "test_torch2trt.py",
    }
    folder = jobs.ROOT / "tests"
    paths = sorted([*folder.glob("test_*.py"), *folder.glob("in_torch2trt/check_*.py")])
    files = [str(path.relative_to(folder)) for path in paths]
    memory = partial(jobs.tests, "test_runtime.py", ["-m", "alone"], slice(None))
    counts = _LONG_FILES | {file: 1 for file in files if file not in {*elsewhere, *_LONG_FILES}}
    own = [job for file, count in counts.items() for job in _tests(file, count)]
    return [*own, Job("memory over many calls", memory, alone=True)]


_QUICK_TESTS = [job for file, count in _QUICK.items() for job in _tests(file, count)]
TIERS = {
    "quick": [
        *_QUICK_TESTS[:_LONG_JOBS],
        *_tests("test_models.py", 3, "-k", _FEW_MODELS),
        *_tests("test_padding.py", 4, "-k", "users_graph or one_text or Modern or itself"),
        *_cases(6, most=4, step=4),
        *_tests("test_self_test.py", 1, "-m", "gpu"),
        *_tests("test_mending.py", 1, "-m", "gpu"),
        *_tests("test_tuning.py", 1, "-m", "gpu"),
        *_tests("test_torch_private.py", 1, "-m", "gpu"),
        *_QUICK_TESTS[_LONG_JOBS:],
    ],
    "models": [*_tests("test_deployments.py", 16), *_tests("test_models.py", 16)],
    "accuracy": [
        Job("T5-small", partial(jobs.tests, "test_half_precision.py", _SEEDED_T5, slice(None))),
        *_tests("test_architectures.py", 6),
        *_tests("test_half_precision.py", 3, "-k", "not t5_small"),
    ],
    "max_error": [Job("accuracy", jobs.max_error, alone=True)],
    "architectures": _swept(sweep.converted, sweep.drawn()),
    "explained": _swept(sweep.explained, sweep.all_types()),
    "tests": _other_tests(),
    "cases": _cases(48),
    "conformance": _shared("op_db", jobs.conformance, 48),
    "programs": _shared("programs", jobs.programs, 48),
    "faults": [Job("probe", jobs.faults, alone=True)],
    "speed": [Job(", ".join(x), partial(jobs.peers, x, _RIVALS), alone=True) for x in _TIMED],
    "peers": [
        Job(", ".join(wave), partial(jobs.peers, wave, _OTHER_PEERS), alone=True) for wave in _WAVES
    ],
    "applications": _tests("test_applications.py", 8, "-k", "not recipe and not whichever"),
    "accelerated": [Job("speed", partial(jobs.peers, _APPLICATIONS), alone=True)],
    "triton": [
        *_tests("test_triton.py", 1),
        Job("speed", partial(jobs.peers, ["serving"]), alone=True),
    ],
    "regression": [Job("baselines", jobs.regression, alone=True)],
}
