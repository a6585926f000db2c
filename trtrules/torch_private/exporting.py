"""How `torch.export` runs, what it leaves in a program, and how such a program is loaded."""

from __future__ import annotations

import builtins
import importlib
import math
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import torch

from ..patches import all_of, by_thread, has_other_threads, replaced, replaced_code, rerouted
from . import Setting
from .dynamo import dynamo_paused

GUARDS = "_guards_fn"  # the part of an ExportedProgram's module that checks sizes, after torch 2.8
# Where export's own function modes are.
EXPORT_PACKAGES = ("torch._export.", "torch.export.", "torch.fx.")
# The function in which torch 2.8's export fails on a tensor that vmap has wrapped.
FAILS_ON_VMAP = "_free_unbacked_symbols_with_path"


@contextmanager
def buffer_hooks_restored() -> Iterator[None]:
    """Removes the hook that a failed export leaves in torch 2.11, which keeps the model alive."""
    hooks = torch.nn.modules.module._global_buffer_registration_hooks
    before = set(hooks)
    try:
        yield
    finally:
        for key in set(hooks) - before:
            if getattr(hooks.get(key), "__module__", "").startswith("torch."):
                del hooks[key]


def _builtins_by_thread(override: Callable[[], Setting]) -> Setting:
    """Confines export's own max, min and pow, which differ from Python's, to this thread."""
    places = (builtins, "max"), (builtins, "min"), (math, "pow")
    # Export patches copies of the two modules, so that no other thread ever sees its functions.
    shown: Any = {owner.__name__: SimpleNamespace(**vars(owner)) for owner, _ in places}
    with patch.multiple(sys.modules[override.__module__], **shown), override():
        theirs = [getattr(shown[owner.__name__], name) for owner, name in places]
    rows = zip(places, theirs)
    return all_of(patch.object(*at, by_thread(function, getattr(*at))) for at, function in rows)


@contextmanager
def _one_tf32_setting() -> Iterator[None]:
    """Makes cuDNN's TF32 settings agree. Export reads the old flag, which raises otherwise."""
    cudnn: Any = torch.backends.cudnn
    with ExitStack() as stack:
        for precision in ("tf32", "ieee"):  # one of them is what the old flag says
            with suppress(RuntimeError):
                cudnn.allow_tf32  # noqa: B018
                break
            for kind in (cudnn.conv, cudnn.rnn):
                stack.callback(setattr, kind, "fp32_precision", kind.fp32_precision)
                kind.fp32_precision = precision
        yield


@contextmanager
def _plain_kernels(own: Callable[[], Setting]) -> Iterator[None]:
    """Lets export turn cuDNN and oneDNN off, unless that would change other threads' results."""
    if has_other_threads():
        # With cuDNN on, a recurrent layer would ask its traced weights for their addresses.
        with replaced(torch.nn.RNNBase, "flatten_parameters", lambda own, layer: None):
            yield
        return
    with _one_tf32_setting(), own():
        yield


def _fill_dynamos_tables() -> None:
    """Dynamo lists PyTorch's functions at its first use, and must never list our stand-ins."""
    from torch._dynamo.variables import builtin
    from torch._dynamo.variables import torch as functions

    functions.get_overridable_functions()
    functions.TorchInGraphFunctionVariable._get_handlers()
    builtin.BuiltinVariable._constant_fold_functions()


@contextmanager
def export_in_this_thread() -> Iterator[None]:
    """Confines to this thread what export changes for the whole process."""
    from torch.export import _trace
    from torch.fx import _symbolic_trace

    def patch_method(own: Any, patcher: Any, kind: type, name: str, new: Any, **how: Any) -> None:
        own(patcher, kind, name, by_thread(new, getattr(kind, name)), **how)

    _fill_dynamos_tables()
    questions = [torch.compiler.is_compiling, torch.compiler.is_exporting]
    questions += [f for n, f in vars(_symbolic_trace).items() if re.match("is_fx.*tracing$", n)]
    with (
        dynamo_paused(),
        all_of(rerouted(x, lambda own: by_thread(own, lambda: False)) for x in questions),
        replaced(_symbolic_trace._Patcher, "patch_method", patch_method),
        replaced(_trace, "_override_builtin_ops", _builtins_by_thread),
        replaced(_trace, "_ignore_backend_decomps", _plain_kernels),
    ):
        yield


def export_below_autograd() -> Setting:
    """Makes export record the ops that autograd sees, whose saved results a gradient reads."""
    from torch.export import _trace

    return replaced(
        _trace, "make_fx", lambda own, *args, **how: own(*args, **how | {"pre_dispatch": False})
    )


def as_if_compiling() -> Setting:
    return replaced_code(torch.compiler.is_compiling, lambda own: True)


def load_archive(path: str) -> Any:
    """Loads a .pt2 file, without hiding errors as `torch.export.load` does."""
    return importlib.import_module("torch.export.pt2_archive._package").load_pt2(path)
