"""Converts many cases into one engine, and compares each with eager PyTorch."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any

import torch

from .. import target_settings
from ..build.engines import engine_of
from ..errors import BeyondFrontEnd, BeyondLimit, DeclaredRefusal, FailedCheck
from ..frontends import examples
from ..ir.builder import Builder
from ..lower.interpreter import Interpreter
from ..lower.network import Network, network_of
from ..module import TRTModule
from ..options import Options
from ..quiet import no_warnings
from ..runtime.converted import Converted
from ..trace.failures import ExportFailure
from ..trace.model import Examples, Model
from ..trace.tracing import paths_of
from .answers import difference, eager
from .batches import in_engines
from .cases import Case
from .domains import Draw
from .evaluator import device, runner
from .expansion import SEEDS
from .journal import Journal
from .raising import RaisingCase

# Takes a module, its inputs and their least and largest shapes, and converts it.
Host = Callable[[torch.nn.Module, list[torch.Tensor], Any, Any], TRTModule]


@dataclass(frozen=True)
class Verdict:
    op: str
    case: str
    outcome: str  # "right", "refused" or "wrong"
    detail: str = ""
    by_front_end: bool = False  # it is refused, though its rule would take it


def module_of(network: Network, single_engine: bool = False) -> TRTModule:
    return TRTModule(Converted.of(engine_of(network, Options(single_engine=single_engine)).node))


def as_one_engine(module: Any, given: Examples, interpreter: Interpreter) -> Any:
    """Traces, lowers and builds, with none of the checks that `convert` makes."""
    (path,) = paths_of(module, given, as_one=True)
    network = network_of(path, Model(module, given), interpreter, Options())
    return module_of(network, single_engine=True)


def built_in(module: torch.nn.Module, inputs: list[torch.Tensor], lows: Any, highs: Any) -> Any:
    """`convert`, except that ops on constants meet their rules too, and are not left to PyTorch."""
    given = examples.read(module, inputs, Options(min_shapes=lows, max_shapes=highs))
    interpreter = Interpreter(Builder(target_settings.settings(tf32=False)), fold=False)
    return as_one_engine(module, given, interpreter)


def exact_float32() -> AbstractContextManager[None]:
    """Turns TF32 off in eager PyTorch."""
    return torch.backends.cudnn.flags(enabled=True, allow_tf32=False)


class Batch(torch.nn.Module):
    def __init__(self, cases: Sequence[Case]) -> None:
        super().__init__()
        self.draws = tuple(dict.fromkeys(draw for case in cases for draw in case.draws()))
        self.run = lambda tensors: [case(dict(zip(self.draws, tensors))) for case in cases]

    def forward(self, *tensors: torch.Tensor) -> list[list[torch.Tensor]]:
        return self.run(tensors)


def _to_cpu(results: list[list[torch.Tensor]]) -> list[list[torch.Tensor]]:
    """With one wait for all of them, since many processes take turns on the GPU."""
    moved = [[tensor.to("cpu", non_blocking=True) for tensor in group] for group in results]
    if torch.cuda.is_available():
        torch.cuda.current_stream().synchronize()
    return moved


def _missed_error(case: RaisingCase, run: Callable[..., Any], draws: Sequence[Draw]) -> str | None:
    """None if each bad call raises an error of PyTorch's class."""
    for tensors in case.bad_calls():
        expected = case.error_on(tensors) or BeyondLimit()
        who = "its rule" if isinstance(expected, BeyondLimit) else "PyTorch"
        said = f"{who} raises {type(expected).__name__}, and the engine"
        try:
            run(*(tensors[draw].to(device()) for draw in draws))
        except (FailedCheck, BeyondLimit) as error:
            if not isinstance(error, type(expected)):
                return f"{said} {type(error).__name__}: {str(error).splitlines()[0]}"
        else:
            return f"{said} does not"
    return None


def _together(cases: Sequence[Case], host: Host) -> tuple[list[Verdict], int]:
    batch = Batch(cases)
    inputs = [
        [d.tensor(seed).to(device(), non_blocking=True) for d in batch.draws] for seed in SEEDS
    ]
    highs = [draw.other_shape or draw.shape for draw in batch.draws]
    module = host(batch, inputs[0], [draw.shape for draw in batch.draws], highs)
    run = runner(module)
    found: list[str | None] = [None] * len(cases)
    for tensors in inputs[1:]:
        by_draw = dict(zip(batch.draws, tensors))
        results = _to_cpu([*run(*tensors), *(eager(case, by_draw) for case in cases)])
        for at, (case, actual, expected) in enumerate(zip(cases, results, results[len(cases) :])):
            found[at] = found[at] or difference(case, actual, expected, by_draw)
    for at, case in enumerate(cases):
        if isinstance(case, RaisingCase):
            found[at] = found[at] or _missed_error(case, run, batch.draws)
    verdicts = [
        Verdict(c.op, str(c), "wrong" if d else "right", d or "") for c, d in zip(cases, found)
    ]
    return verdicts, module.network.num_layers


def _failed(case: Case, error: Exception) -> Verdict:
    """A rule may refuse, and so may PyTorch's export. Any other failure is a fault of ours."""
    cause = str(error).split("\n")[0]
    is_pytorchs = isinstance(error.__cause__, RuntimeError | IndexError)  # as ATen's checks raise
    if isinstance(error, DeclaredRefusal) or (isinstance(error, ExportFailure) and is_pytorchs):
        return Verdict(case.op, str(case), "refused", cause, isinstance(error, BeyondFrontEnd))
    return Verdict(case.op, str(case), "wrong", f"{type(error).__name__}: {cause}")


def judge(
    cases: Sequence[Case], host: Host = built_in, journal: Journal | None = None
) -> list[Verdict]:
    def together(batch: Sequence[Case]) -> tuple[list[Verdict], int]:
        with journal.watching(batch) if journal else nullcontext():
            return _together(batch, host)

    with torch.no_grad(), exact_float32(), no_warnings():
        return in_engines(cases, together, _failed)
