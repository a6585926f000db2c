"""Replaces an op or a layer's code while export traces, where PyTorch's own would not do."""

from __future__ import annotations

import functools
import inspect
import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

import torch

from ..patches import all_of, replaced, replaced_code
from . import Setting


@contextmanager
def traced_as(op: Any, kernel: Callable[..., Any]) -> Iterator[None]:
    """Makes export take the shapes of the op's results from this kernel."""
    kernels = {torch._C.DispatchKey.CompositeImplicitAutograd: kernel}
    with patch.dict(op.py_kernels, kernels), patch.dict(op._dispatch_cache, clear=True):
        yield


@contextmanager
def composites_listed_apart() -> Iterator[None]:
    """PyTorch lists its composite ops once for the process, and `traced_as` makes more of them.

    Export needs them in its list, or it would record their kernels. Inductor fails on them.
    """
    from torch._export import utils

    name = "_collect_all_valid_cia_ops_for_aten_namespace"
    with patch.object(utils, name, _listed_once(getattr(utils, name))):
        yield


@functools.cache
def _listed_once(listing: Any) -> Any:
    return functools.cache(inspect.unwrap(listing))


def higher_order_as(name: str, function: Callable[..., Any]) -> Setting:
    """Replaces the op of `torch.ops.higher_order` that has this name."""
    kind = type(getattr(torch.ops.higher_order, name))
    return replaced(kind, "__call__", lambda own, op, *args, **kwargs: function(*args, **kwargs))


def control_flow_as(functions: dict[str, Callable[..., Any]]) -> Setting:
    """Replaces ops of `torch.ops.higher_order` by name, and turns torch.compile off."""

    def uncompiled(own: Any, function: Any = None, **options: Any) -> Any:
        return function or (lambda decorated: decorated)

    ops = (higher_order_as(name, function) for name, function in functions.items())
    return all_of([replaced(torch, "compile", uncompiled), *ops])


def counts_from_zero() -> Setting:
    """Lets a data-dependent size be 0. The older API, which torchvision's nms uses, says 2."""
    name = "torch._library.fake_impl.FakeImplCtx.create_unbacked_symint"
    return patch(name, lambda context, min=0, max=None: context.new_dynamic_size(min=min, max=max))


def unique_with_integer_counts() -> Setting:
    """Traces the inverse and counts of `unique` as int64. Torch 2.11 gives the input's dtype."""
    from torch._subclasses import fake_impls

    own = fake_impls._unique

    def mended(*args: Any, **kwargs: Any) -> Any:
        values, *others = own(*args, **kwargs)
        return values, *(x.new_empty(x.shape, dtype=torch.int64) for x in others)

    return patch.object(fake_impls, "_unique", mended)


def bincount_in_its_dtype() -> Setting:
    """Traces `bincount` in its real dtype. Torch 2.11 gives the input's."""
    from torch._subclasses.fake_impls import op_implementations_dict as kernels

    op = torch.ops.aten.bincount.default
    own = kernels[op]

    def mended(mode: Any, op: Any, x: Any, weights: Any = None, minlength: Any = 0) -> Any:
        is_single = getattr(weights, "dtype", None) == torch.float32
        dtype = torch.int64 if weights is None else torch.float32 if is_single else torch.float64
        return x.new_empty(own(mode, op, x, weights, minlength).shape, dtype=dtype)

    return patch.dict(kernels, {op: mended})


def pooled_sizes_unguarded() -> Setting:
    """A pool's traced size is a floor division, for which PyTorch guards on the remainder."""
    return patch("torch._meta_registrations.div_rtn", operator.floordiv)


def needless_moves_skipped() -> Setting:
    """Skips a `module.to(...)` or its kin that changes nothing. Export cannot swap its tensors."""

    def moved(own: Any, module: torch.nn.Module, move: Any, *args: Any, **kwargs: Any) -> Any:
        is_same = all(move(x) is x for x in (*module.parameters(), *module.buffers()))
        return module if is_same else own(module, move, *args, **kwargs)

    return replaced(torch.nn.Module, "_apply", moved)


def causality_as_stated() -> Setting:
    """Stops nn.Transformer from reading its mask, which it does only to pick a faster kernel."""
    detect = torch.nn.modules.transformer._detect_is_causal_mask
    return replaced_code(detect, lambda own, mask, is_causal=None, size=None: bool(is_causal))


@contextmanager
def fused_attention_as(attention: Callable[..., Any], layer: Callable[..., Any]) -> Iterator[None]:
    """Replaces the fused kernels of nn.MultiheadAttention and nn.TransformerEncoderLayer.

    The layers then choose those kernels even while they are traced, without reading a mask.
    """
    with (
        replaced(torch, "_native_multi_head_attention", attention),
        replaced(torch, "_transformer_encoder_layer_fwd", layer),
        replaced(torch, "_nested_tensor_from_mask_left_aligned", lambda *args: False),
        replaced(torch.nn.modules.activation, "_is_make_fx_tracing", lambda own: False),
    ):
        yield
