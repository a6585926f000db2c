"""The errors that users see, and the refusal from which one is made."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

# The remedies that a refusal can suggest.
FALLBACK = "trtrules.convert(..., fallback=True) runs in PyTorch what has no engine form."
COMPILE = 'torch.compile(model, backend="trtrules") takes such Python, and runs engines between it.'
NEWER_EXPORT = "try torch 2.14 or later"
TORCHSCRIPT = "Give the model that it was made from, or a program of torch.export."
STATEFUL = (
    "trtrules.convert(..., stateful=True) keeps a tensor that exists beforehand and never "
    "changes its shape"
)


class ConversionError(RuntimeError):
    """A model cannot become an engine that is right. The message names the cause."""

    site: object = None  # the call of a converter that a pass refused
    causes: Sequence[str] = ()  # each op's message, if it stands for several

    def advise(self, way_out: str) -> None:
        self.args = (f"{self}\n{way_out}",)


class DeclaredRefusal(ConversionError):
    """A known limit of a rule, a target, the shape range or export, and no bug of ours."""


class KeepsState(DeclaredRefusal):
    """The model's results depend on its earlier calls."""


class BeyondFrontEnd(DeclaredRefusal):
    """torch2trt's tracer, or the export of an older torch, cannot take a call that has a rule."""


class StridesUnknown(DeclaredRefusal):
    """An op addresses memory by strides, which neither an engine nor its fallback keeps."""


class EngineFault(ConversionError):
    """TensorRT's engine for a right network fails or is wrong. An alternative may mend it."""

    is_only_inexact = False  # its results pass, and their error by norm does not
    path: Any = None  # the LoweredPath that has it
    repeat: Any = None  # loads the engine again, and checks only the call that showed it

    def __init__(self, message: str, symptom: str = "unbuilt", given: Any = None) -> None:
        """The symptom is a key of `mend.causes`, and `given` has the inputs that show it."""
        super().__init__(message)
        self.symptom, self.given = symptom, given


class UnfitCard(ConversionError):
    """The installed TensorRT has no right engine for this card."""


class BeyondLimit(ValueError):
    """A call's values give a size beyond the upper bound that its engine was built for."""


class FailedCheck(ValueError):
    """PyTorch raises for the values of this call, so the engine does too."""


class Check(NamedTuple):
    """One condition that an engine tests as it runs."""

    message: str
    error: str | None = None  # the name of PyTorch's exception, or None for a limit of the engine


class Refusal(Exception):
    """Raised inside a converter with the reason alone; its caller adds the op and the line."""


def first_line(error: object) -> str:
    return str(error).strip().partition("\n")[0] or repr(error)
