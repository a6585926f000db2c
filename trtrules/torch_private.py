"""Every private name of PyTorch that trtrules uses. tests/test_torch_private.py tries each.

Most are looked up on use, so that a release which drops one breaks only the feature that needs it.
"""

from __future__ import annotations

import builtins
import functools
import importlib
import inspect
import math
import operator
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from operator import attrgetter
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import torch
from torch.utils import _pytree as pytree  # noqa: F401
from torch.utils._python_dispatch import TorchDispatchMode

from .patches import all_of, by_thread, has_other_threads, replaced, replaced_code, rerouted

Setting = AbstractContextManager[Any]

TensorBase: Any = torch._C.TensorBase
# How an exported graph states what it assumes of a size.
ASSERTION = torch.ops.aten._assert_scalar.default
GUARDS = "_guards_fn"  # the part of an ExportedProgram's module that checks sizes, after torch 2.8
# The attributes in which a module keeps its members.
MODULE_MEMBERS = ("_modules", "_parameters", "_buffers")
# Where export's own function modes are, and the wrappers that keep Dynamo out of a function.
EXPORT_PACKAGES = ("torch._export.", "torch.export.", "torch.fx.")
DYNAMO_WRAPPERS = ("torch._compile", "torch._dynamo.eval_frame")
# The function in which torch 2.8's export fails on a tensor that vmap has wrapped.
FAILS_ON_VMAP = "_free_unbacked_symbols_with_path"
FAIL_ON_UNKNOWN_INDEX = ("meta_select", "slice_forward")


class Mode(TorchDispatchMode):
    """The base of our dispatch modes."""

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        """Keeps the first op from importing Dynamo, which would take our hooks for PyTorch's."""
        return False


def is_operator(target: Any) -> bool:
    """Whether it is one overload of an op of `torch.ops`, or an op that takes subgraphs."""
    return isinstance(target, torch._ops.OperatorBase)


def is_overload(target: Any) -> bool:
    return isinstance(target, torch._ops.OpOverload)


def is_overload_packet(target: Any) -> bool:
    return isinstance(target, torch._ops.OpOverloadPacket)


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

    def composite(*args: Any, **kwargs: Any) -> Any:
        with torch._C.DisableTorchFunction():  # or export would record the op itself again
            return op.decompose(*args, **kwargs)

    if not is_overload(op):
        return []
    if op.namespace == "prims":  # the compiler's formulas end in these
        return [op.impl_aten] if hasattr(op, "impl_aten") else []
    table: dict[Any, Callable[..., Any]] = decomposition_table
    return [composite] * op._can_decompose() + ([table[op]] if op in table else [])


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


def is_data_dependent(number: Any) -> bool:
    """Whether it is a traced number or bool that depends on a tensor's values."""
    is_traced = isinstance(number, torch.SymInt | torch.SymFloat | torch.SymBool)
    return is_traced and number.node.hint is None


def value_symbols(number: Any) -> set[Any]:
    """The symbols of a traced number that stand for values, and not for the inputs' sizes."""
    if not is_data_dependent(number):
        return set()
    return {x for x in number.node.expr.free_symbols if x.name.startswith(("u", "zu"))}


def new_traced_number(is_int: bool) -> Any:
    """For a fake kernel: an int or a float of which nothing is known."""
    environment: Any = torch.library.get_ctx()._shape_env
    return (
        environment.create_unbacked_symint() if is_int else environment.create_unbacked_symfloat()
    )


def is_within(number: Any, most: int, ranges: dict[Any, tuple[int, int]]) -> bool:
    """Whether an int's magnitude is known to be below `most`, with these ranges for its symbols."""
    from torch.utils._sympy.value_ranges import ValueRanges, bound_sympy

    if not isinstance(number, torch.SymInt):
        return not isinstance(number, int) or abs(number) < most
    environment: Any = number.node.shape_env
    known = environment.var_to_range | {x: ValueRanges(*ends) for x, ends in ranges.items()}
    bounds = bound_sympy(number.node.expr, known)
    return bool(-most < bounds.lower and bounds.upper < most)


def largest_size(size: torch.SymInt) -> int | None:
    """The upper bound that export knows of a data-dependent size, as from torch._check."""
    expr = size.node.expr
    environment: Any = size.node.shape_env
    if not expr.is_Symbol or not environment.is_unbacked_symint(expr):
        return None
    upper = environment.var_to_range[expr].upper
    return int(upper) if upper < sys.maxsize - 1 else None


def taken_for_not_empty() -> Setting:
    """Makes export take data-dependent sizes for positive, without recording an assumption."""
    from sympy import Dummy, false, true
    from torch.fx.experimental.symbolic_shapes import GuardOnDataDependentSymNode, ShapeEnv

    evaluate = ShapeEnv.evaluate_sym_node

    def answered(environment: Any, node: Any, *args: Any, **kwargs: Any) -> Any:
        try:
            return evaluate(environment, node, *args, **kwargs)
        except GuardOnDataDependentSymNode:
            positive = {n: Dummy(integer=True, positive=True) for n in node.expr.free_symbols}
            if (answer := node.expr.xreplace(positive)) in (true, false):
                return bool(answer)
            raise

    return patch.object(ShapeEnv, "evaluate_sym_node", answered)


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


def assume(truth: Any) -> None:
    """Lets export rely on a condition, and puts an assertion of it into the graph."""
    ASSERTION(truth, "assumed")  # export's own leaves out that a size is at most 1
    torch._check(truth)


def bounds_of(traced: Any, ranges: dict[Any, tuple[int, int]]) -> tuple[Any, Any]:
    """The least and largest value of a size or a truth, by these ranges or else by export's."""
    from torch.utils._sympy.value_ranges import ValueRanges, bound_sympy

    environment: Any = traced.node.shape_env
    known = environment.var_to_range | {x: ValueRanges(*ends) for x, ends in ranges.items()}
    bounds = bound_sympy(traced.node.expr, known)
    return bounds.lower, bounds.upper


def linear_form(dim: Any) -> tuple[Any, int, int]:
    """Splits a Dim such as `8 * height + 1` into its root, its factor and its offset."""
    if not hasattr(dim, "root"):
        return dim, 1, 0
    return dim.root, int(dim.fn(1) - dim.fn(0)), int(dim.fn(0))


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


def function_modes() -> list[Any]:
    """The TorchFunctionModes that are active in this thread."""
    return torch.overrides._get_current_function_mode_stack()


def overrides_functions(tensor: Any) -> bool:
    """Whether it is of a subclass with a `__torch_function__`."""
    own = getattr(type(tensor), "__torch_function__", None)
    disabled = torch._C._disabled_torch_function_impl
    return type(tensor) is not torch.Tensor and own not in (None, disabled)


def as_if_compiling() -> Setting:
    return replaced_code(torch.compiler.is_compiling, lambda own: True)


def below_autograd() -> Setting:
    """Lets ATen's composite ops reach a dispatch mode whole, as the rules name them."""
    return torch._C._AutoDispatchBelowAutograd()


def without_dispatch_modes() -> Setting:
    return torch._C._DisableTorchDispatch()


@contextmanager
def untraced() -> Iterator[None]:
    """Runs ops for real and unrecorded, even in the middle of an export."""
    with torch._C.DisableTorchFunction(), torch.utils._python_dispatch._disable_current_modes():
        yield


def small_sizes_guarded(is_on: bool) -> Setting:
    """Makes export guard the sizes 0 and 1. It otherwise takes every dynamic size for 2 or more."""
    config = importlib.import_module("torch.fx.experimental._config")
    return config.patch(backed_size_oblivious=is_on)


def guards_unsolved() -> Setting:
    """Stops export from solving its guards. That only suggests ranges, and fails on `a // b`."""
    return patch("torch.fx.experimental.symbolic_shapes.DimConstraints.solve", lambda self: None)


def pooled_sizes_unguarded() -> Setting:
    """A pool's traced size is a floor division, for which PyTorch guards on the remainder."""
    return patch("torch._meta_registrations.div_rtn", operator.floordiv)


def first_symbol(size: torch.SymInt | torch.SymBool) -> Any:
    """The expression that a traced size had before export found it equal to another."""
    return size.node._expr


def is_fake(item: Any) -> bool:
    from torch._subclasses.fake_tensor import FakeTensor

    return torch.is_tensor(item) and isinstance(torch.func.debug_unwrap(item), FakeTensor)


def fake_tolist_as(stand_in: Callable[..., Any]) -> Setting:
    """A fake tensor's `tolist` reaches no mode. The stand-in gets that function first."""
    from torch._subclasses.fake_tensor import FakeTensor

    return replaced(FakeTensor, "tolist", stand_in)


def known_item(tensor: torch.Tensor) -> Any:
    """What `.item()` gives under export, if that is known without reading a value."""
    return getattr(tensor, "item_memo", None)


def set_known_item(tensor: Any, number: Any) -> None:
    """A write makes export forget it, which inference mode would not show."""
    if not tensor.is_inference():
        tensor.item_memo = number


def errors_on_values() -> tuple[type[Exception], ...]:
    """What a fake tensor raises when it is asked for a value, or for a size that needs one."""
    from torch._subclasses import fake_tensor

    return fake_tensor.DataDependentOutputException, fake_tensor.DynamicOutputShapeException


def cache_device_constructors() -> None:
    """Has PyTorch note the functions that a default device applies to, before any is hooked."""
    from torch.utils._device import _device_constructors

    _device_constructors()


def functions_like_aten() -> dict[str, Any]:
    """The namespaces whose built-in functions take ATen's arguments, by their names."""
    return {"torch": torch, "torch._C._nn": torch._C._nn}


def version_of(tensor: torch.Tensor) -> int | None:
    """A counter that changes with each write. A tensor from inference mode has none."""
    return None if tensor.is_inference() else tensor._version


_GENERATIONS: dict[int, int] = {}  # by the id of a storage


def generation_of(tensor: torch.Tensor) -> tuple[int, int, int] | None:
    """Changes once anything has asked to write to the tensor's memory, also through `data`.

    It marks the memory as copy-on-write, which PyTorch undoes with no copy, since nothing else
    holds it. Gives None for memory that PyTorch has not allocated.
    """
    storage = tensor.untyped_storage()._cdata
    if not torch._C._is_cow_tensor(tensor):  # type: ignore[attr-defined]
        try:
            torch._lazy_clone(tensor.detach())
        except RuntimeError:
            return None
        _GENERATIONS[storage] = _GENERATIONS.get(storage, 0) + 1
    return storage, int(tensor.storage_offset()), _GENERATIONS.get(storage, 0)


def versions_of(tensors: Sequence[torch.Tensor]) -> list[int | None]:
    """As `version_of` for each, in a third of the time."""
    try:
        return [*map(attrgetter("_version"), tensors)]
    except RuntimeError:
        return [*map(version_of, tensors)]


def known_range(size: torch.SymInt) -> tuple[int, int]:
    """A dynamic size's bounds, as from `mark_dynamic`. With no upper one, that is sys.maxsize."""
    environment: Any = size.node.shape_env
    bounds = environment.bound_sympy(size.node.expr)
    return int(max(bounds.lower, -sys.maxsize)), int(min(bounds.upper, sys.maxsize))


def dynamo_functions() -> dict[str, Any]:
    """The functions that Dynamo puts into its graphs in place of what the model wrote."""
    return {
        "set_gradients": torch._C._set_grad_enabled,
        "get_data": torch._C._autograd._get_data_attr,  # type: ignore[attr-defined]
        "enter_autocast": torch.amp._enter_autocast,
        "exit_autocast": torch.amp._exit_autocast,
        "checkpoint": torch.ops.higher_order.tag_activation_checkpoint,
    }


def dynamo_paused() -> Setting:
    """Blocks Dynamo in other threads, where it would share export's global modes."""
    return importlib.import_module("torch._dynamo.convert_frame").compile_lock


def is_of_module(placeholder: torch.fx.Node) -> bool:
    """Whether Dynamo found this input in a module: a parameter, a buffer or an attribute."""
    argument = placeholder.meta.get("grapharg")
    if not (argument and argument.source):
        return False
    origin = argument.source.guard_source
    return "NN_MODULE" in (origin() if callable(origin) else origin).name  # a method in torch 2.8


def is_python_float(placeholder: torch.fx.Node) -> bool:
    """Whether this input is a Python float, which Dynamo passes as a tensor if it may change."""
    users = [user.target for user in placeholder.users]
    is_number = getattr(placeholder.meta.get("grapharg"), "pass_arg_as_tensor", False)
    return is_number and users == ["item"] * len(users)


def copy_all(targets: Sequence[torch.Tensor], sources: Sequence[torch.Tensor]) -> None:
    """Copies many tensors, with one kernel for each dtype where they are alike enough."""
    for dtype in {target.dtype for target in targets}:
        alike = [at for at, target in enumerate(targets) if target.dtype == dtype]
        torch._foreach_copy_([targets[at] for at in alike], [sources[at] for at in alike])


def base_of(tensor: torch.Tensor) -> torch.Tensor:
    """The tensor of which this is a view, or else itself."""
    return tensor if tensor._base is None else tensor._base


def storage_id(tensor: torch.Tensor) -> int:
    """Identifies a tensor's memory, also if it is fake, empty or within vmap. Views share it."""
    return torch.func.debug_unwrap(tensor).untyped_storage()._cdata


def is_intercepted() -> bool:
    """Whether something follows each op that runs: a mode, TorchScript or forward-mode autograd."""
    has_tangents = torch.autograd.forward_ad._current_level >= 0
    return has_tangents or torch._C._len_torch_dispatch_stack() > 0 or torch.jit.is_tracing()


def has_shared_hooks() -> bool:
    """Whether a hook runs around the `forward` of every module."""
    shared = torch.nn.modules.module
    return bool(shared._global_forward_pre_hooks or shared._global_forward_hooks)


def has_hooks(module: torch.nn.Module) -> bool:
    """Whether a call of this module runs more than its `forward`."""
    return bool(module._forward_pre_hooks or module._forward_hooks or has_shared_hooks())


def set_state_dict_hooks(module: torch.nn.Module, *hooks: Callable[..., Any]) -> None:
    module._state_dict_hooks.clear()
    for hook in hooks:
        module._register_state_dict_hook(hook)


@contextmanager
def allocating_in(pool: tuple[int, int], card: int) -> Iterator[None]:
    """Keeps the current stream's allocations apart for a CUDA graph, until `release_pool`."""
    torch._C._cuda_beginAllocateCurrentStreamToPool(card, pool)
    try:
        yield
    finally:
        torch._C._cuda_endAllocateToPool(card, pool)


def release_pool(pool: tuple[int, int], card: int) -> None:
    torch._C._cuda_releasePool(card, pool)


def keep_card_busy(cycles: int) -> None:
    """Holds back what is queued after it on the current stream."""
    torch.cuda._sleep(cycles)


def current_card() -> int:
    """The current GPU. This and the next run in each call, and beat the public functions."""
    return torch._C._cuda_getDevice()


def current_stream_handle(card: int) -> int:
    return torch._C._cuda_getCurrentRawStream(card)


def register_quantized_ops() -> None:
    """Registers the ops of `torch.ops.quantized_decomposed`."""
    importlib.import_module("torch.ao.quantization.fx._decomposed")


def load_archive(path: str) -> Any:
    """Loads a .pt2 file, without hiding errors as `torch.export.load` does."""
    return importlib.import_module("torch.export.pt2_archive._package").load_pt2(path)


def op_database() -> list[Any]:
    """PyTorch's op samples. Importing them freezes the flags of torch.backends for good."""
    from torch.testing._internal.common_methods_invocations import op_db

    return op_db
