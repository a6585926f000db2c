"""Each private name of PyTorch does what trtrules needs, so a new release's change shows here."""

import ast
import inspect
import math
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from rulebook import ROOT
from torch import nn
from torch.utils.checkpoint import checkpoint

from trtrules.torch_private import (
    cuda,
    dynamo,
    exporting,
    fakes,
    modes,
    modules,
    operators,
    pytree,
    replacements,
    symbols,
    tensors,
)
from trtrules.trace.patches import numbers
from trtrules.versions import is_torch_since

aten = torch.ops.aten
X = torch.ones(2, 3)


class Seen(modes.Mode):
    def __init__(self):
        super().__init__()
        self.ops = []

    def __torch_dispatch__(self, func, types, args=(), kwargs=None):
        self.ops.append(func)
        return func(*args, **kwargs or {})


def exported(function, dims=None):
    module = type("Model", (nn.Module,), {"forward": lambda self, x: function(x)})()
    return torch.export.export(module, (X,), dynamic_shapes=dims and [dims], strict=False)


def test_generation_of():
    x = torch.ones(3)
    address, first = x.data_ptr(), tensors.generation_of(x)
    assert (x @ x, tensors.generation_of(x)) == (3, first)
    x.data.add_(1)
    assert tensors.generation_of(x) != first and x.data_ptr() == address
    assert tensors.generation_of(torch.from_numpy(x.numpy())) is None


def test_pooled_sizes_unguarded():
    with replacements.pooled_sizes_unguarded():
        dims = {1: torch.export.Dim("length", min=3, max=99)}
        program = exported(lambda x: nn.functional.max_pool2d(x[None], 3, 2, 1), dims)
    assert program.module()(torch.ones(2, 8)).shape == (1, 1, 4)


@pytest.mark.gpu
def test_allocating_in():
    pool, stream = torch.cuda.graph_pool_handle(), torch.cuda.Stream()
    with torch.cuda.stream(stream):
        with cuda.allocating_in(pool, stream.device_index):
            address = torch.empty(1 << 24, device="cuda").data_ptr()
        torch.cuda.empty_cache()
        assert torch.empty(1 << 24, device="cuda").data_ptr() != address
    cuda.release_pool(pool, stream.device_index)


@pytest.mark.gpu
def test_release_pool():
    pool, card = torch.cuda.graph_pool_handle(), torch.cuda.current_device()
    with torch.cuda.stream(torch.cuda.Stream()), cuda.allocating_in(pool, card):
        torch.empty(1 << 24, device="cuda")
    torch.cuda.empty_cache()
    held = torch.cuda.memory_reserved()
    cuda.release_pool(pool, card)
    torch.cuda.empty_cache()
    assert torch.cuda.memory_reserved() <= held - (4 << 24)


def test_pytree():
    leaves, spec = pytree.tree_flatten({"a": [X, 1]})
    assert len(leaves) == 2 and spec.unflatten([1, 2]) == {"a": [1, 2]}


def test_tensorbase():
    assert tensors.TensorBase.shape.__get__(X) == (2, 3)


def test_module_members():
    assert all(isinstance(vars(nn.Linear(1, 1))[name], dict) for name in modules.MODULE_MEMBERS)


def test_mode():
    assert hasattr(modes.Mode.__base__, "_should_skip_dynamo") or not is_torch_since("2.9")
    with Seen() as seen:
        X.neg()
    assert seen.ops == [aten.neg.default]


def test_is_operator():
    assert operators.is_operator(torch.ops.higher_order.cond) and not operators.is_operator(abs)


def test_is_overload():
    assert operators.is_overload(aten.neg.default) and not operators.is_overload(aten.neg)


def test_function_name():
    functions = (
        torch.neg,
        aten.neg,
        aten.neg.default,
        torch.ops.prims.neg,
        torch.ops.prims.neg.default,
    )
    names = ["neg", "neg", "neg.default", "prims::neg", "prims::neg.default"]
    assert [*map(operators.function_name, functions)] == names


def test_is_overload_packet():
    assert operators.is_overload_packet(aten.neg) and not operators.is_overload_packet(torch.neg)


def test_schema_of():
    schema = operators.schema_of(aten.neg_.default)
    assert schema.is_mutable and schema.arguments[0].is_write


def test_named_arguments():
    given = operators.named_arguments(aten.topk.default, (X, 2), {"sorted": False})
    assert given == {"self": X, "k": 2, "dim": -1, "largest": True, "sorted": False}


def test_composite_kernel():
    assert operators.composite_kernel(aten.neg.default) is None
    assert torch.equal(operators.composite_kernel(aten.negative.default)(X), -X)


@pytest.mark.parametrize(
    "op", [aten.negative.default, aten.neg.default, torch.ops.prims.neg.default]
)
def test_decompositions(op):
    assert torch.equal(operators.decompositions(op)[0](X), -X)


def test_traced_as():
    with replacements.traced_as(aten.negative.default, lambda x: x.new_empty(7)):
        assert exported(torch.negative).graph.output_node().args[0][0].meta["val"].shape == (7,)


def test_causality_as_stated():
    layer = nn.TransformerEncoderLayer(3, 1, 4)
    model = nn.TransformerEncoder(layer, 1, enable_nested_tensor=False)
    with replacements.causality_as_stated(), Seen() as seen:
        model(X, mask=torch.zeros(2, 2))
    assert aten._local_scalar_dense.default not in seen.ops


def test_as_if_compiling():
    with exporting.as_if_compiling():
        assert torch.compiler.is_compiling()


def test_below_autograd():
    with modes.below_autograd(), Seen() as seen:
        torch.nn.functional.linear(X, X)
    assert seen.ops == [aten.linear.default]


def test_without_dispatch_modes():
    with Seen() as seen, modes.without_dispatch_modes():
        X.neg()
    assert seen.ops == []


def test_small_sizes_guarded():
    with symbols.small_sizes_guarded(True):
        program = exported(torch.neg, {0: torch.export.Dim.AUTO(min=1, max=4)})
    assert [each.lower for each in program.range_constraints.values()] == [1]


def test_guards_unsolved():
    def model(x):
        return x.new_ones(8 * x.shape[1] + 2).chunk(2)[1]

    with symbols.guards_unsolved():
        assert not isinstance(count_in(exported(model, {1: torch.export.Dim.AUTO})), int)


def test_first_symbol():
    program = exported(torch.neg, {0: torch.export.Dim.AUTO})
    (node,) = program.graph.find_nodes(op="placeholder")
    assert symbols.first_symbol(node.meta["val"].shape[0]).is_Symbol


def test_errors_on_values():
    with pytest.raises(fakes.errors_on_values()):
        exported(lambda x: torch.equal(x, x + 1))


def test_cache_device_constructors(monkeypatch):
    modes.cache_device_constructors()
    ones = torch.ones
    monkeypatch.setattr(torch, "ones", None)
    with torch.device("meta"):
        assert ones(1).is_meta


def test_functions_like_aten():
    assert inspect.isbuiltin(operators.functions_like_aten()["torch._C._nn"].linear)


def test_version_of():
    x = X.clone()
    before = tensors.version_of(x)
    assert tensors.version_of(x.add_(1)) != before


def test_needless_moves_skipped():
    norm = nn.BatchNorm1d(X.shape[1]).eval()
    moving = nn.Sequential(norm)
    moving.register_forward_pre_hook(lambda module, given: norm.to(given[0].dtype) and None)
    with replacements.needless_moves_skipped():
        program = torch.export.export(moving, (X,), strict=False)
        assert torch.equal(program.module()(X * 2), norm(X * 2))
        assert norm.half().weight.dtype == torch.float16


def test_base_of():
    assert tensors.base_of(X[1]) is tensors.base_of(X)


def test_storage_id():
    assert tensors.storage_id(X[1]) == tensors.storage_id(X) != tensors.storage_id(X.clone())


def test_set_state_dict_hooks():
    module = nn.Identity()
    modules.set_state_dict_hooks(module, lambda module, state, *rest: state.update(added=1))
    assert module.state_dict() == {"added": 1}
    modules.set_state_dict_hooks(module)
    assert module.state_dict() == {}


def test_keep_card_busy():
    assert [*inspect.signature(torch.cuda._sleep).parameters] == ["cycles"]
    if torch.cuda.is_available():
        cuda.keep_card_busy(10**9)
        assert not torch.cuda.current_stream().query()


def test_current_card():
    assert "_cuda_getDevice()" in inspect.getsource(torch.cuda.current_device)
    assert not torch.cuda.is_available() or cuda.current_card() == torch.cuda.current_device()


def test_current_stream_handle():
    assert not torch.version.cuda or hasattr(torch._C, "_cuda_getCurrentRawStream")
    if torch.cuda.is_available():
        with torch.cuda.stream(stream := torch.cuda.Stream()):
            assert cuda.current_stream_handle(stream.device_index) == stream.cuda_stream


def test_register_quantized_ops():
    operators.register_quantized_ops()
    assert (
        torch.ops.quantized_decomposed.quantize_per_tensor(X, 0.5, 0, 0, 9, torch.uint8).max() == 2
    )


def test_op_database():
    """In another process, since it freezes PyTorch's flags."""
    code = "import trtrules.torch_private.operators as x; assert len(x.op_database()) > 500"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_control_flow_as():
    with replacements.control_flow_as({"cond": lambda truth, yes, no, operands: "plain"}):
        assert torch.cond(X.sum() > 0, torch.neg, torch.abs, (X,)) == "plain"


def test_higher_order_as():
    with replacements.higher_order_as("associative_scan", lambda *args: "plain"):
        assert torch.ops.higher_order.associative_scan(torch.add, [X], ()) == "plain"


def count_in(program):
    return program.graph.output_node().args[0][0].meta["val"].shape[0]


def test_is_data_dependent():
    count = count_in(exported(lambda x: x[x > 0]))
    size = count_in(exported(torch.neg, {0: torch.export.Dim.AUTO}))
    assert all(map(symbols.is_data_dependent, (count, count > 1)))
    assert not any(map(symbols.is_data_dependent, (size, size > 1, 2, X)))


def test_value_symbols():
    def model(x):
        count, mean = (x > 0).sum().item(), x.mean().item()
        traced = count + x.shape[0], count * mean, x.shape[0], 2
        seen.extend(len(symbols.value_symbols(number)) for number in traced)
        return x

    seen = []
    exported(model, {0: torch.export.Dim.AUTO})
    assert seen == [1, 2, 0, 0]


def test_new_traced_number():
    program = exported(
        lambda x: x * numbers.NUMBER("neg", True, [1]) * numbers.NUMBER("neg", False, [1.0])
    )
    found = program.graph.find_nodes(op="call_function", target=numbers.NUMBER)
    assert [type(node.meta["val"]) for node in found] == [torch.SymInt, torch.SymFloat]


def test_is_within():
    def model(x):
        count = x.long().sum().item()
        seen.extend(symbols.is_within(3 * count, n, {count.node.expr: (-5, 2)}) for n in (15, 16))
        return x

    seen = []
    exported(model)
    assert seen == [False, True] and symbols.is_within(3, 4, {})


def test_largest_size():
    assert symbols.largest_size(count_in(exported(lambda x: x[x > 0]))) == 6


def test_assume():
    def model(x):
        symbols.assume((chosen := x[x > 0]).shape[0] <= 4)
        return chosen

    assert exported(model).graph.find_nodes(op="call_function", target=symbols.ASSERTION)
    assert symbols.largest_size(count_in(exported(model))) == 4


def test_taken_for_not_empty():
    with symbols.taken_for_not_empty():
        program = exported(lambda x: x.neg() if x[x > 0].shape[0] else x.abs())
    assert program.graph.find_nodes(op="call_function", target=aten.neg.default)


def test_taken_for_unequal():
    with symbols.taken_for_unequal():
        program = exported(lambda x: x.neg() if x[x > 0].shape[0] == 2 else x.abs())
        with pytest.raises(RuntimeError, match="data-dependent"):
            exported(lambda x: x.neg() if x[x > 0].shape[0] > 2 else x.abs())
    assert program.graph.find_nodes(op="call_function", target=aten.abs.default)


def test_counts_from_zero():
    from torchvision.ops import nms

    with replacements.counts_from_zero():
        count = count_in(exported(lambda x: nms(x.repeat(1, 2)[:, :4], x[:, 0], 0.5)))
    assert count.node.shape_env.var_to_range[count.node.expr].lower == 0


def test_unique_with_integer_counts():
    with replacements.unique_with_integer_counts():
        program = exported(lambda x: x.unique(return_counts=True)[1])
    assert program.graph.output_node().args[0][0].meta["val"].dtype == torch.int64


def test_bincount_in_its_dtype():
    with replacements.bincount_in_its_dtype():
        program = exported(lambda x: [(n := x[0].abs().int()).bincount(), n.bincount(x[0])])
    results = program.graph.output_node().args[0]
    assert [node.meta["val"].dtype for node in results] == [torch.int64, torch.float32]


def test_versions_of():
    given = [torch.ones(2), torch.ones(2).add_(1), torch.inference_mode()(torch.ones)(2)]
    assert (tensors.versions_of(given[:2]), tensors.versions_of(given)) == (
        [0, 1],
        [0, 1, None],
    )


def test_linear_form():
    root = torch.export.Dim("n")
    assert symbols.linear_form(root) == (root, 1, 0)
    assert symbols.linear_form(8 * root + 3) == (root, 8, 3)


def test_operator_named():
    assert operators.operator_named("aten.neg.default") is aten.neg.default
    assert operators.operator_named("load_library") is None


def test_copy_all():
    tensors.copy_all(targets := [torch.zeros(2, 3), torch.zeros(3)], [X, X[0]])
    assert all(target.all() for target in targets)


def dynamo_nodes(function, *args, read=lambda node: node, **options):
    """Dynamo forgets where an input came from once the backend has returned."""
    found = []

    def backend(module, _):
        found.extend(map(read, module.graph.nodes))
        return module

    torch.compiler.reset()
    torch.compile(function, backend=backend, **options)(*args)
    return found


def test_known_range():
    torch._dynamo.mark_dynamic(x := torch.ones(4), 0, min=3, max=9)
    (size,) = dynamo_nodes(lambda x: x + 1, x)[-2].meta["example_value"].shape
    assert symbols.known_range(size) == (3, 9)


def test_bounds_of():
    def model(x):
        is_empty, symbol = x[x > 0].shape[0] + x.shape[0] == 0, x.shape[0].node.expr
        seen.extend(symbols.bounds_of(is_empty, {symbol: (n, 9)}) for n in (0, 1))
        seen.append(symbols.bounds_of(x.shape[0] * 2, {symbol: (3, 9)}))
        return x

    seen = []
    with symbols.small_sizes_guarded(True):
        exported(model, {0: torch.export.Dim.AUTO})
    assert seen == [(False, True), (False, False), (6, 18)]


def test_export_below_autograd():
    with exporting.export_below_autograd():
        graph = exported(lambda x: x[None].softmax(0)).graph
    assert graph.find_nodes(op="call_function", target=aten._softmax.default)


def test_dynamo_functions():
    def model(x):
        with torch.no_grad(), torch.autocast("cpu"):
            return checkpoint(torch.neg, x.data, use_reentrant=False)

    assert set(dynamo.dynamo_functions().values()) < {
        node.target for node in dynamo_nodes(model, X)
    }


def test_dynamo_paused():
    assert all(dynamo_nodes(lambda x: -x, X, read=lambda _: dynamo.dynamo_paused()._is_owned()))


def test_is_of_module():
    assert sum(dynamo_nodes(nn.Linear(3, 1), X, read=dynamo.is_of_module)) == 2


def test_is_python_float():
    assert sum(dynamo_nodes(lambda x, n: x * n, X, 0.5, read=dynamo.is_python_float, dynamic=True))


def test_load_archive(tmp_path):
    torch.export.save(exported(torch.neg), path := str(tmp_path / "m.pt2"))
    assert "model" in exporting.load_archive(path).exported_programs


def test_buffer_hooks_restored():
    names, register = [], torch.nn.modules.module.register_module_buffer_registration_hook
    exports, users = (
        (lambda *args: names.append("export's")),
        (lambda *args: names.append("user's")),
    )
    exports.__module__ = "torch.export"
    with exporting.buffer_hooks_restored():
        register(exports)
        handle = register(users)
    with handle:
        torch.nn.Module().register_buffer("after", torch.ones(1))
    assert names == ["user's"]


def test_export_in_this_thread():
    def look():
        flags = torch.compiler.is_compiling(), torch.compiler.is_exporting()
        return *flags, repr(math.pow(2, 3)), torch.backends.mkldnn.enabled

    def model(x):
        seen.extend([look()[:3], pool.submit(look).result()])
        return max(x, -x)

    seen = []
    with ThreadPoolExecutor(1) as pool:
        usual = pool.submit(look).result()
        with exporting.export_in_this_thread():
            exported(model)
    assert seen == [(True, True, "8"), usual]


def test_fused_attention_as():
    layer = nn.TransformerEncoderLayer(4, 2, 4, batch_first=True).eval()
    x = torch.ones(1, 2, 4)
    with (
        torch.no_grad(),
        replacements.fused_attention_as(lambda *_: "attention", lambda *_: "layer"),
    ):
        assert (layer.self_attn(x, x, x), layer(x)) == ("attention", "layer")


def test_function_modes():
    with torch.device("cpu"):
        assert len(modes.function_modes()) == 1


def test_overrides_functions():
    subclass = X.as_subclass(type("Own", (torch.Tensor,), {}))
    assert [*map(modes.overrides_functions, (X, nn.Parameter(X), subclass))] == [
        False,
        False,
        True,
    ]


def test_untraced():
    def model(x):
        with modes.untraced():
            seen.append(X.neg().tolist())
        return x.abs()

    seen = []
    assert not exported(model).graph.find_nodes(op="call_function", target=aten.neg.default)
    assert seen == [(-X).tolist()]


def test_is_fake():
    (node,) = exported(torch.neg).graph.find_nodes(op="placeholder")
    assert fakes.is_fake(node.meta["val"]) and not fakes.is_fake(X)


def test_fake_tolist_as():
    def model(x):
        with fakes.fake_tolist_as(lambda own, tensor: [len(tensor)]):
            seen.extend(x.tolist())
        return x.abs()

    seen = []
    exported(model)
    assert seen == [len(X)]


def test_known_item():
    (node,) = exported(torch.neg).graph.find_nodes(op="placeholder")
    assert fakes.known_item(node.meta["val"]) is fakes.known_item(X) is None


def test_set_known_item():
    def model(x):
        count = x.long().sum()
        fakes.set_known_item(count, 7)
        seen.extend([count.item(), fakes.known_item(count), fakes.known_item(count.add_(1))])
        return x.abs()

    seen = []
    exported(model)
    assert seen == [7, 7, None]


@pytest.mark.parametrize("is_first", [False, True])
def test_composites_listed_apart(is_first):
    steps = [
        "import torch._inductor.lowering",
        "f = lambda x: (x * 2)[1:].add_(1).histogram(3)[0]; x = torch.rand(9); y = x.square()\n"
        "assert torch.equal(evaluate(trtrules.convert(f, [x], check_results=False), y), f(y))",
    ]
    start = "import torch, trtrules; from trtrules.validation.evaluator import evaluate"
    program = "\n".join([start, *(steps if is_first else steps[::-1])])
    subprocess.run([sys.executable, "-c", program], check=True)


def test_is_intercepted():
    for context in (modes.Mode(), torch.autograd.forward_ad.dual_level()):
        with context:
            assert modes.is_intercepted()
        assert not modes.is_intercepted()


def test_has_shared_hooks():
    with nn.modules.module.register_module_forward_pre_hook(lambda *given: None):
        assert modules.has_shared_hooks()
    assert not modules.has_shared_hooks()


def test_has_hooks():
    module = nn.ReLU()
    shared = nn.modules.module.register_module_forward_hook
    for register in (module.register_forward_pre_hook, module.register_forward_hook, shared):
        with register(lambda *given: None):
            assert modules.has_hooks(module)
        assert not modules.has_hooks(module)


PRIVATE = {path: path.read_text() for path in (ROOT / "trtrules/torch_private").glob("*.py")}


def test_each_has_a_test():
    body = [node for text in PRIVATE.values() for node in ast.parse(text).body]
    names = [node.name for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    names = [name for name in names if not name.startswith("_")]
    assert [name for name in names if f"test_{name.lower()}" not in globals()] == []


def test_no_other_module_uses_one():
    used = re.findall(r"(?<!self)\.(_[a-z]\w+)", "".join(PRIVATE.values()))
    pattern = rf"torch[\w.]*(\.| import )_[a-zA-Z]|(?<!self)\.({'|'.join(used)})\b"
    paths = (path for path in (ROOT / "trtrules").rglob("*.py") if path not in PRIVATE)
    advised = re.compile(r"torch\._check|torch\._dynamo\.mark_dynamic")
    texts = {path: advised.sub("", path.read_text()) for path in paths}
    assert [path for path, text in texts.items() if re.search(pattern, text)] == []
