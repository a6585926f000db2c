"""Makes up inputs other than the examples, on which graphs and engines are verified."""

from __future__ import annotations

from collections.abc import Sequence

import torch

from ..runtime.interface import Port
from ..runtime.tensors import axis_order

Shapes = tuple[tuple[int, ...], ...]
Tensors = list[torch.Tensor]


def shapes_of(tensors: Sequence[torch.Tensor]) -> Shapes:
    return tuple(tuple(tensor.shape) for tensor in tensors)


def shown(ports: Sequence[Port], shapes: Shapes) -> str:
    given = (pair for pair in zip(ports, shapes) if not pair[0].name.startswith("state."))
    return ", ".join(f"{port.name} {list(shape)}" for port, shape in given)


def empty_like(example: torch.Tensor, shape: Sequence[int]) -> torch.Tensor:
    order = axis_order(example)
    return torch.empty_permuted(shape, order, dtype=example.dtype, device=example.device)


def _stretched(tensor: torch.Tensor, shape: Sequence[int]) -> torch.Tensor:
    for axis, size in enumerate(shape):
        nearest = torch.arange(size, device="cpu") * tensor.shape[axis] // max(size, 1)
        tensor = tensor.index_select(axis, nearest)
    return tensor


def _computable(x: torch.Tensor) -> torch.Tensor:
    """Widens float8 and the large unsigned integers, for which PyTorch has few ops."""
    if x.is_floating_point():
        return x.float() if x.itemsize == 1 else x
    return x.long() if x.itemsize > 1 and not x.dtype.is_signed else x


def resampled(
    tensors: Sequence[torch.Tensor],
    shapes: Sequence[Sequence[int]],
    shuffled: bool = False,
    seed: int = 0,
) -> Tensors:
    """Tensors of other shapes, drawn from the examples' values. Zeros would hide a branch.

    Integers keep their order unless `shuffled`, since they may be offsets, or a mask.
    """
    generator = torch.Generator().manual_seed(seed)
    made: Tensors = []
    for tensor, shape in zip(tensors, shapes):
        if tensor.is_complex():
            parts = resampled([tensor.real, tensor.imag], [shape] * 2, seed=seed + len(made))
            made.append(empty_like(tensor, shape).copy_(torch.complex(*parts)))
            continue
        given = _computable(tensor.detach().cpu())
        pool = given.flatten()
        is_uniform = not len(pool) or pool.min() == pool.max()
        if not (shuffled or given.is_floating_point()) and len(pool):
            made.append(empty_like(tensor, shape).copy_(_stretched(given, shape)))
            continue
        if is_uniform:
            pool = torch.cat([pool[:1], torch.tensor([0, 1], dtype=pool.dtype, device="cpu")])
        drawn = pool[torch.randint(len(pool), tuple(shape), generator=generator, device="cpu")]
        if drawn.is_floating_point():
            drawn *= 1 - torch.rand(drawn.shape, generator=generator, device="cpu") / 4
        made.append(empty_like(tensor, shape).copy_(drawn))
    return made


def realistic(tensors: Sequence[torch.Tensor], shapes: Shapes) -> Tensors:
    """The examples where the shapes fit and their values vary, and otherwise values like them."""
    made = []
    for number, (example, shape) in enumerate(zip(tensors, shapes)):
        values = _computable(example.detach())
        if values.is_floating_point() and values.numel() and values.min() == values.max():
            generator = torch.Generator().manual_seed(number)
            noise = torch.rand(shape, generator=generator, device="cpu").to(values)
            made.append(empty_like(example, shape).copy_(values.max() + noise / 2))
        elif example.shape == shape:
            made.append(example)
        else:
            made += resampled([example], [shape], seed=number)
    return made


def _normal_like(x: torch.Tensor, generator: torch.Generator) -> torch.Tensor:
    if x.is_complex():
        return torch.complex(_normal_like(x.real, generator), _normal_like(x.imag, generator))
    if not (x.is_floating_point() and x.numel()):
        return x
    return torch.empty_like(x).copy_(torch.randn(x.shape, generator=generator, device="cpu"))


def signed(tensors: Sequence[torch.Tensor], shapes: Shapes, seed: int) -> Tensors:
    """Inputs whose floats are normal noise, and whose integers are the examples'."""
    generator = torch.Generator().manual_seed(seed)
    return [_normal_like(x, generator) for x in resampled(tensors, shapes)]
