"""The fast path of nn.MultiheadAttention and nn.TransformerEncoder, as ops that can be traced.

It gives other values than their slow path: zeros at padded places, NaN for a row that is all
masked, GELU by tanh on CUDA, and a float mask that hides wherever it is not 0.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
import torch.nn.functional as F

from ..patches import replaced, replaced_code
from ..torch_private import Setting
from ..torch_private.exporting import EXPORT_PACKAGES
from ..torch_private.modes import function_modes, overrides_functions
from ..torch_private.replacements import fused_attention_as

_TRACERS = ("trtrules.", *EXPORT_PACKAGES)
_KEY_PADDING = 1  # the type of a mask of shape [batch, keys]


def _attention(
    function: Any,
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    width: int,
    heads: int,
    in_weight: torch.Tensor,
    in_bias: torch.Tensor,
    out_weight: torch.Tensor,
    out_bias: torch.Tensor,
    mask: torch.Tensor | None = None,
    need_weights: bool = True,
    average_attn_weights: bool = True,
    mask_type: int | None = None,
) -> tuple[torch.Tensor, torch.Tensor | None]:
    if query is key and key is value:
        parts: Any = F.linear(query, in_weight, in_bias).chunk(3, -1)
    else:
        parts = map(F.linear, (query, key, value), in_weight.chunk(3), in_bias.chunk(3))
    query, key, value = (x.unflatten(-1, (heads, width // heads)).transpose(1, 2) for x in parts)
    shown, weights = None, None
    if mask is not None:  # the kernel takes a float mask for a bool one too
        shown = (mask[:, None, None] if mask_type == _KEY_PADDING else mask) == 0
    if need_weights:
        scores = query / math.sqrt(width // heads) @ key.mT
        weights = (scores if shown is None else scores.masked_fill(~shown, -math.inf)).softmax(-1)
        mixed, weights = weights @ value, weights.mean(1) if average_attn_weights else weights
    else:
        mixed = F.scaled_dot_product_attention(query, key, value, shown)
        if shown is not None:
            mixed = mixed.masked_fill(~shown.any(-1, keepdim=True), math.nan)
    return F.linear(mixed.transpose(1, 2).flatten(2), out_weight, out_bias), weights


def _encoder_layer(function: Any, x: torch.Tensor, width: int, heads: int, *rest: Any) -> Any:
    projections, (uses_gelu, norm_first, eps) = rest[:4], rest[4:7]
    norms, up, down = (rest[7:9], rest[9:11]), rest[11:13], rest[13:15]
    mask, mask_type = (*rest[15:], None, None)[:2]

    def attended(x: torch.Tensor) -> torch.Tensor:
        options: Any = *projections, mask, False, False, mask_type
        return _attention(function, x, x, x, width, heads, *options)[0]

    def fed_forward(x: torch.Tensor) -> torch.Tensor:
        hidden = F.linear(x, *up)
        gelu = "tanh" if x.is_cuda else "none"  # as the kernel of each device has it
        return F.linear(F.gelu(hidden, approximate=gelu) if uses_gelu else hidden.relu(), *down)

    for block, (weight, bias) in zip((attended, fed_forward), norms):
        if norm_first:
            x = x + block(F.layer_norm(x, [width], weight, bias, eps))
        else:
            x = F.layer_norm(x + block(x), [width], weight, bias, eps)
    return x


FUSED_CALLS = {
    "_native_multi_head_attention": _attention,
    "_transformer_encoder_layer_fwd": _encoder_layer,
}


def _has_torch_function(own: Any, tensors: Any) -> bool:
    """`has_torch_function` as the user's own call would find it: without the tracers' modes."""
    has_users_mode = any(not type(x).__module__.startswith(_TRACERS) for x in function_modes())
    return has_users_mode or any(map(overrides_functions, tensors))


def fast_path_as_usual() -> Setting:
    """Keeps our function modes from turning the layers' fast path off."""
    return replaced(torch.overrides, "has_torch_function", _has_torch_function)


def _drops_padding(encoder: Any, src: torch.Tensor) -> bool:
    """Whether the encoder packs a padded batch into a nested tensor, if the mask allows that."""
    first = encoder.layers[0]
    tensors = [src, *first.parameters()]
    return (
        torch.backends.mha.get_fastpath_enabled()
        and getattr(encoder, "use_nested_tensor", False)
        and not (first.training or torch.is_autocast_enabled())
        and src.dim() == 3
        and not _has_torch_function(None, tensors)
        and not (torch.is_grad_enabled() and any(x.requires_grad for x in tensors))
    )


def _encoder(
    own: Any,
    encoder: Any,
    src: torch.Tensor,
    mask: torch.Tensor | None = None,
    src_key_padding_mask: torch.Tensor | None = None,
    is_causal: bool | None = None,
) -> torch.Tensor:
    if mask is not None or src_key_padding_mask is None or not _drops_padding(encoder, src):
        return own(encoder, src, mask, src_key_padding_mask, is_causal)
    padding = src_key_padding_mask
    hidden = padding != 0 if padding.is_floating_point() else padding
    # A nested tensor keeps as many first places of each row as the mask shows.
    dropped = torch.arange(src.shape[1], device=src.device) >= (~hidden).sum(1, keepdim=True)
    if getattr(encoder, "mask_check", True):  # then none is made unless those are the ones shown
        dropped = dropped & (dropped == hidden).all()
    else:
        padding = hidden = dropped
    if padding.is_floating_point():
        padding = padding.masked_fill(dropped, -math.inf)
    else:
        padding = torch.zeros_like(hidden, dtype=src.dtype).masked_fill(hidden, -math.inf)
    x = src.masked_fill(dropped[..., None], 0)  # not even a NaN there reaches other places
    for layer in encoder.layers:
        x = layer(x, src_mask=None, is_causal=bool(is_causal), src_key_padding_mask=padding)
    x = x.masked_fill(dropped[..., None], 0)
    return x if encoder.norm is None else encoder.norm(x)


@contextmanager
def fast_path_in_parts() -> Iterator[None]:
    """Lets the layers choose their path as in eager PyTorch, but with unfused ops."""
    with (
        fast_path_as_usual(),
        fused_attention_as(_attention, _encoder_layer),
        replaced_code(torch.nn.TransformerEncoder.forward, _encoder),
    ):
        yield
