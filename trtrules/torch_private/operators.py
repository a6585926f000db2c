"""Looks up PyTorch's operators, with their schemas, decompositions and samples."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Sequence
from typing import Any

import torch


def is_operator(target: Any) -> bool:
    """Whether it is one overload of an op of `torch.ops`, or an op that takes subgraphs."""
    return isinstance(target, torch._ops.OperatorBase)


def is_overload(target: Any) -> bool:
    return isinstance(target, torch._ops.OpOverload)


def is_overload_packet(target: Any) -> bool:
    return isinstance(target, torch._ops.OpOverloadPacket)


def function_name(function: Any) -> str:
    """An op outside ATen has its namespace too, lest `mylib::pad` be taken for PyTorch's `pad`."""
    name: str = getattr(function, "__name__", "")
    if is_overload(function) or is_overload_packet(function):
        namespace = str(function).partition(".")[0]
        return name if namespace == "aten" else f"{namespace}::{name}"
    return name


def operator_named(name: str) -> Any:
    """As in `aten.add.Tensor` or `higher_order.cond`. None for anything that is no operator."""
    found: Any = torch.ops
    for part in name.split("."):
        found = getattr(found, part, None)
    return found if is_operator(found) else None


def schema_of(op: Any) -> Any:
    return op._schema


def named_arguments(op: Any, args: Sequence[Any], kwargs: Any) -> dict[str, Any]:
    """A call's arguments by their names in the op's schema, defaults included."""
    defaults = {each.name: each.default_value for each in op._schema.arguments}
    return defaults | dict(zip(defaults, args), **kwargs)


def composite_kernel(op: Any) -> Callable[..., Any] | None:
    """The kernel by which eager PyTorch makes an op of other ops, if it has one."""
    key = torch._C.DispatchKey.CompositeImplicitAutograd
    has_one = torch._C._dispatch_has_kernel_for_dispatch_key(op.name(), key)
    return (lambda *args, **kwargs: op._op_dk(key, *args, **kwargs)) if has_one else None


def decompositions(op: Any) -> list[Callable[..., Any]]:
    """The op's decompositions: first eager PyTorch's own kernel, then its compiler's formula."""
    from torch._decomp import decomposition_table

    if not is_overload(op):
        return []
    if op.namespace == "prims":  # the compiler's formulas end in these
        return [op.impl_aten] if hasattr(op, "impl_aten") else []
    # It is looked up now: under export, `traced_as` puts a kernel there that gives only shapes.
    kernel = op.py_kernels.get(torch._C.DispatchKey.CompositeImplicitAutograd, composite_kernel(op))

    def composite(*args: Any, **kwargs: Any) -> Any:
        with torch._C.DisableTorchFunction():  # or export would record the op itself again
            return kernel(*args, **kwargs)

    table: dict[Any, Callable[..., Any]] = decomposition_table
    return [composite] * bool(kernel) + ([table[op]] if op in table else [])


def functions_like_aten() -> dict[str, Any]:
    """The namespaces whose built-in functions take ATen's arguments, by their names."""
    return {"torch": torch, "torch._C._nn": torch._C._nn}


def register_quantized_ops() -> None:
    """Registers the ops of `torch.ops.quantized_decomposed`."""
    importlib.import_module("torch.ao.quantization.fx._decomposed")


def op_database() -> list[Any]:
    """PyTorch's op samples. Importing them freezes the flags of torch.backends for good."""
    from torch.testing._internal.common_methods_invocations import op_db

    return op_db
