"""Explains why export failed, also where the model caught the error and went on."""

from __future__ import annotations

import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

import torch
from torch.fx.experimental.symbolic_shapes import GuardOnDataDependentSymNode

from .. import lines
from ..eager.reachable import Reach
from ..errors import NEWER_EXPORT, TORCHSCRIPT, ConversionError, DeclaredRefusal, first_line
from ..torch_private.exporting import FAILS_ON_VMAP
from ..torch_private.fakes import errors_on_values, is_fake
from ..versions import needs_patch

BARE_KERNEL = (
    "the model launches a Triton kernel, whose writes are not seen; make it an op with "
    "torch.library.triton_op, which fallback=True then runs in PyTorch"
)


class ExportFailure(ConversionError):
    """Export raised the error that is this one's cause."""


def _declared(error: BaseException) -> str | None:
    """The cause, if the model needs a value that no engine can give it."""
    if isinstance(error, (GuardOnDataDependentSymNode, *errors_on_values())):
        return (
            "the model takes a number out of a tensor to branch or loop on it, and an engine "
            "would freeze one outcome; compare the tensor itself, or decide outside the model"
        )
    frames = traceback.walk_tb(error.__traceback__)
    if any(frame.f_globals.get("__name__", "").startswith("triton.") for frame, _ in frames):
        return BARE_KERNEL
    signs = ".numpy()", "data pointer"  # plain RuntimeErrors from C++, with no other mark
    if isinstance(error, RuntimeError) and any(sign in first_line(error) for sign in signs):
        return (
            "a tensor leaves PyTorch for NumPy, and an engine would freeze its value; "
            "use PyTorch's ops instead"
        )
    return None


def _older_export(error: BaseException) -> str:
    if not needs_patch("export_hints"):
        return ""
    if isinstance(error, GuardOnDataDependentSymNode):
        return f". Some ops of torch {torch.__version__} do so too; for those, {NEWER_EXPORT}"
    functions = (frame.f_code.co_name for frame, _ in traceback.walk_tb(error.__traceback__))
    if FAILS_ON_VMAP in functions:
        lack = "exports only some uses of vmap and torch.func.grad"
        return f"; torch {torch.__version__} {lack}, so {NEWER_EXPORT}"
    return ""


def explained(error: Exception, reach: Reach) -> ConversionError:
    """The refusal for an error of export. Only a known cause makes it a declared one."""
    line = lines.at(lines.raiser(error))
    if cause := _declared(error):
        return DeclaredRefusal(cause + _older_export(error) + line)
    cause = f"{type(error).__name__}: {first_line(error)}"
    if reach.holds(torch.jit.ScriptModule):
        return ConversionError(
            f"the model is or holds a TorchScript module, which export cannot trace ({cause}). "
            f"{TORCHSCRIPT}{line}"
        )
    if unfit := reach.unfit_weight():
        return ConversionError(f"the model cannot be exported ({cause}): {unfit}{line}")
    return ExportFailure(f"the model cannot be exported: {cause}{_older_export(error)}{line}")


def check_real(constants: Iterable[Any]) -> None:
    """An older export keeps a fake constant, where a newer one has its values."""
    if needs_patch("export_hints") and any(map(is_fake, constants)):
        raise ConversionError(
            f"torch {torch.__version__} has lost a constant's values in its export, as it does for "
            f"`.data` of a tensor in a list; {NEWER_EXPORT}"
        )


@contextmanager
def none_caught(errors: list[BaseException]) -> Iterator[None]:
    """Refuses a model that catches an error which only export raises, as for `.item()`.

    `errors` is filled meanwhile with those that PyTorch's functions raise.
    """
    create = GuardOnDataDependentSymNode.__init__

    def noted(error: Any, *args: Any) -> None:  # a test of what .item() gave calls no function
        errors.append(error)
        create(error, *args)

    with patch.object(GuardOnDataDependentSymNode, "__init__", noted):
        yield
    for error in errors:
        catcher = error.__traceback__  # which begins where the error was caught
        is_ours = isinstance(error, ConversionError)
        cause = str(error).partition("\n")[0] if is_ours else _declared(error)
        if cause and catcher and lines.is_models(catcher.tb_frame.f_code.co_filename):
            raise DeclaredRefusal(
                f"{cause}. The model catches the error that export raises for this, and would "
                f"always take its fallback{lines.at(lines.raiser(error))}"
            )
