"""The fused kernels of nn.MultiheadAttention and nn.TransformerEncoderLayer, as their parts.

Export never takes those kernels, but Dynamo's graphs have them.
"""

from __future__ import annotations

import math
from typing import Any

import torch
import torch.nn.functional as F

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
    parts = map(F.linear, (query, key, value), in_weight.chunk(3), in_bias.chunk(3))
    query, key, value = (x.unflatten(-1, (heads, width // heads)).transpose(1, 2) for x in parts)
    scores = query / math.sqrt(width // heads) @ key.mT
    if mask is not None:  # the kernel takes a float mask for a bool one too
        hidden = mask[:, None, None] if mask_type == _KEY_PADDING else mask
        scores = scores.masked_fill(hidden != 0, -math.inf)
    weights = scores.softmax(-1)
    made = F.linear((weights @ value).transpose(1, 2).flatten(2), out_weight, out_bias)
    return made, (weights.mean(1) if average_attn_weights else weights) if need_weights else None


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
