"""How far quantization moves a model's results, and which layers move them most."""

from __future__ import annotations

import warnings
from dataclasses import dataclass, replace

from ...eager.tolerance import Leaves, relative_errors
from ...trace.replay import run_node
from .calibration import Calibration, Trial
from .scheme import Scheme

WARNED_ERROR = 0.25
_SHOWN_LAYERS = 10


@dataclass
class Report:
    levels: str
    error: float
    layers: dict[str, float]  # the error with each alone quantized, from the largest
    in_floats: dict[str, str]
    scales: dict[str, float]

    def __str__(self) -> str:
        head = f"in {self.levels}, {len(self.layers)} layers move the results by {self.error:.2%}"
        worst = [f"  {name} alone: {error:.2%}" for name, error in self.layers.items()]
        left = [f"  {name} stays in floats: {cause}" for name, cause in self.in_floats.items()]
        return "\n".join([head, *worst[:_SHOWN_LAYERS], *left])


def _error(scheme: Scheme, trial: Trial, exact: Leaves) -> float:
    return max(relative_errors(trial.run(scheme.run_node), exact).values(), default=0)


def warn_if_high(calibration: Calibration) -> None:
    scheme, trial = calibration.scheme, calibration.trial
    if (error := _error(scheme, trial, trial.run(run_node))) > WARNED_ERROR:
        warnings.warn(
            f"{scheme.levels} moves the results of the first sample by {error:.0%}; "
            "trtrules.explain ranks the layers that cause it, and `unquantized` leaves them out",
            stacklevel=2,
        )


def report(calibration: Calibration) -> Report:
    scheme, trial = calibration.scheme, calibration.trial
    exact = trial.run(run_node)
    alone = {
        name: _error(replace(scheme, scales={name: scale}), trial, exact)
        for name, scale in scheme.scales.items()
    }
    ranked = dict(sorted(alone.items(), key=lambda item: -item[1]))
    error = _error(scheme, trial, exact)
    return Report(scheme.levels, error, ranked, scheme.in_floats, scheme.scales)
