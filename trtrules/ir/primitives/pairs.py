"""A complex tensor is a pair of real ones, or a constant. No layer ever sees it."""

from __future__ import annotations

from ..router import Router, primitive
from ..sizes import broadcast
from ..values import Value, check_tensor


@primitive
def paired(g: Router, real: Value, imaginary: Value) -> Value:
    shape = broadcast(real.shape, imaginary.shape)
    parts = {"real": g.expand(real, shape), "imaginary": g.expand(imaginary, shape)}
    return g.node("paired", parts, real.dtype.to_complex(), shape)


@primitive
def real_part(g: Router, z: Value) -> Value:
    check_tensor(z.dtype, z.ndim)
    return z.arguments["real"] if z.data is None else g.derived(z.data.real, z)


@primitive
def imaginary_part(g: Router, z: Value) -> Value:
    return z.arguments["imaginary"] if z.data is None else g.derived(z.data.resolve_conj().imag, z)
