"""Models that branch on sizes: at every shape, the engine that is called is right."""

import copy
import gc
import itertools
import math
import warnings
import weakref
from functools import partial

import programs
import pytest
import torch
import torch.nn.functional as F
from models import MODELS
from support import DEVICE, assert_right, converted, layer_kinds, placed, since
from transformers.utils.import_utils import is_tracing

import trtrules
from examples import run_plain_engine
from trtrules import ConversionError
from trtrules.eager.model import Eager, Guard
from trtrules.runtime.interface import Port
from trtrules.trace import paths
from trtrules.validation.evaluator import runner
from trtrules.versions import is_torch_since

MASK = torch.arange(3) == 2


def convert(model, example, low, high, **options):
    return converted(model, [torch.rand(example)], [low], None, [high], **options)


def assert_right_everywhere(run, model, low, high):
    for shape in itertools.product(*(range(a, b + 1) for a, b in zip(low, high))):
        assert_right(run, model, [torch.randn(shape)])


def masked(x):
    return x.masked_fill(MASK.to(x.device), -1e9)


def with_derived_size(x):
    head = x[:8]
    return head * 2 if head.shape[0] == 3 else head * 1


def with_a_table(x):
    try:
        gain = {77: 2}[x.shape[0]]
    except (KeyError, TypeError):
        gain = 1
    return x * gain


ROWS, IMAGES = ((4, 3), (1, 3), (100, 3)), ((1, 3, 16, 16), (1, 3, 8, 8), (1, 3, 64, 64))
FROM_ZERO, VAST = ((4, 3), (0, 3), (9, 3)), ((4, 3), (1, 1), (10**5, 10**4))
DIFFERING = {
    "and": (lambda x: F.avg_pool2d(x, 2) if x.shape[2] > 32 and x.shape[3] > 32 else x * 1, IMAGES),
    "or": (lambda x: x * 1 if x.shape[2] < 60 or x.shape[3] % 16 else x * 2, IMAGES),
    "one shape": (lambda x: x * 2 if x.shape == (224, 224) else x * 1, VAST),
    "one count": (lambda x: x * 2 if x.numel() == 9973 * 3 else x * 1, VAST),
    "len": (lambda x: x * 2 if len(x) in (32, 64000) else x * 1, VAST),
    "int": (lambda x: x * 2 if int(x.shape[0]) == 77 else x * 1, ROWS),
    "int of many sizes": (lambda x: x * 2 if int(x.shape[0]) == 7777 else x * 1, VAST),
    "its text": (lambda x: x * 2 if f"{x.shape[0]}" == "77" else x * 1, ROWS),
    "a table": (with_a_table, ROWS),
    "a size that an op fixed": (with_derived_size, ((20, 3), *ROWS[1:])),
    "its type": (lambda x: x * 2 if isinstance(n := len(x), int) and n == 77 else x * 1, ROWS),
    "a square": (lambda x: x * 2 if x.shape[0] == x.shape[1] else x * 1, ((4, 4), (1, 1), (9, 9))),
    "empty": (lambda x: x.new_zeros(3) if x.numel() == 0 else x.mean(0), FROM_ZERO),
    "max with 1": (lambda x: x.sum(0) / max(x.shape[0], 1), FROM_ZERO),
    "negative values": (lambda x: x.relu() if len(x) > 6 else x * 1, ROWS),
    "huge values": (lambda x: x.clamp(-1e20, 1e20) if len(x) > 6 else x * 1, ROWS),
    "NaN": (lambda x: x.nan_to_num(0, math.inf, -math.inf) if len(x) > 6 else x * 1, ROWS),
    "one value": (lambda x: x.masked_fill(x == 255, 0) if len(x) > 6 else x * 1, ROWS),
    "rare values": (lambda x: x.masked_fill((x > 20) & (x < 99), 0) if len(x) > 6 else x * 1, ROWS),
    "a small factor": (lambda x: x * 1.0002 if len(x) > 6 else x * 1.0, ROWS),
    "a small term": (lambda x: x + 1e-9 if len(x) > 6 else x * 1, ROWS),
    "beside a mask": (lambda x: masked(-x if len(x) == 1 else x), ROWS),
    "a number": (lambda x: (x * 1, 1 if len(x) > 6 else 2), ROWS),
    "a string": (lambda x: (x * 1, "long" if len(x) > 6 else "short"), ROWS),
    "the nesting": (lambda x: [x * 1] if len(x) > 6 else (x * 1,), ROWS),
    "the dtype": (lambda x: x.half() if len(x) > 6 else x * 1, ROWS),
    "a value": (lambda x: x * 2 if len(x) > 6 and x.sum().item() == 42 else x * 1, ROWS),
}


# Their results differ in shape or kind, or a side cannot be traced or run beside the other.
APART = ("and", "a number", "a string", "the nesting", "the dtype", "a value", "int of many sizes")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", APART)
def test_paths_that_one_engine_cannot_hold_are_refused_as_one_with_the_line(name):
    model, shapes = DIFFERING[name]
    with pytest.raises(ConversionError, match=r"(?s)on a size.*\n  at \S*test_paths.py:\d+"):
        convert(model, *shapes, single_engine=True)


# Besides the ends of each range, the shapes on both sides of a branch.
BESIDE = {
    IMAGES: [(1, 3, 33, 32), (1, 3, 33, 33), (1, 3, 60, 48), (1, 3, 60, 47)],
    ROWS: [(rows, 3) for rows in (3, 6, 7, 76, 77)],
    VAST: [(224, 224), (224, 225), (9973, 3), (3, 9973), (32, 2), (33, 2), (64000, 1)],
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", sorted(DIFFERING.keys() - {"int of many sizes", "a value"}))
@pytest.mark.slow
def test_paths_that_differ_are_all_kept(name):
    model, (example, low, high) = DIFFERING[name]
    high = (64000, 9973) if high == VAST[2] else high  # no tensor of TensorRT's holds more
    is_apart = name in APART or (name == "a size that an op fixed" and not is_torch_since("2.14"))
    run = convert(model, example, low, high, single_engine=not is_apart)
    for shape in [low, *BESIDE.get(DIFFERING[name][1], [high, (3, 3), (4, 3)])]:
        x = torch.randn(shape) * 300
        assert_right(run, model, [x], accumulates=name in ("and", "empty", "max with 1"))


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (lambda x: x * len(range(len(x))), "more than 32 paths"),
        (DIFFERING["a value"][0], "takes a number out of a tensor"),
    ],
)
def test_too_many_paths_or_one_that_cannot_be_traced_are_refused(model, cause):
    with pytest.raises(ConversionError, match=rf"(?s){cause}.*\n  at \S*test_paths.py:\d+"):
        convert(model, *ROWS)


def test_a_module_with_paths_is_stored_whole_and_is_no_plain_engine(tmp_path):
    def model(x):
        assert len(x) != 5
        return (x.relu(), "long") if len(x) > 6 else [x * 2]

    module = trtrules.convert(model, placed([torch.rand(4)]), [(1,)], None, [(9,)])
    loaded = trtrules.TRTModule()
    loaded.load_state_dict(module.state_dict())
    for other in (loaded, copy.deepcopy(module)):
        for rows in (1, 6, 7, 9):
            found, own = (each._root.chosen([torch.ones(rows)]) for each in (other, module))
            assert found.interface == own.interface and torch.equal(*found.plans, *own.plans)
        with pytest.raises(ValueError, match="the model itself fails at the shapes"):
            other(*placed([torch.ones(5)]))
        with pytest.raises(ValueError, match="between"):
            other(*placed([torch.ones(10)]))
    with pytest.raises(RuntimeError, match="an engine for each of 2 paths"):
        module.save_engine(tmp_path / "plain.engine")


def test_a_model_that_does_something_else_under_export_is_refused():
    with pytest.raises(ConversionError, match=r"(?s)than when it is exported.*test_paths.py"):
        convert(lambda x: x / (n if type(n := x.shape[0]) is int else 1), (1, 3), *ROWS[1:])


@pytest.mark.parametrize(
    "asks", [torch.compiler.is_compiling, torch.compiler.is_exporting, is_tracing]
)
def test_a_model_that_asks_whether_it_is_exported_does_what_it_does_in_eager(asks):
    def model(x):
        is_traced = asks(x) if asks is is_tracing else asks()
        return x * 2 if not is_traced and (x < 10).all() else x.relu()

    run = converted(model, [torch.randn(2, 3)], [(1, 3)], None, [(5, 3)])
    for x in (torch.randn(1, 3) - 5, torch.randn(5, 3) * 100):
        assert_right(run, model, [x])


def checked(x):
    if len(x) > 5 and x.shape[1] > 2:
        assert x.ndim == 2
    return x + int(x.shape[1] > 0)


SAME = {
    "no branch": lambda x: (x.sum(0), x.shape[0]),
    "len": lambda x: (masked(x[:, :1].expand(-1, 3) / len(x)), len(x)),
    "isinstance": lambda x: x * (x.shape[0] if isinstance(x.shape[0], int) else 1),
    "a check": checked,
    "a size spelled out": lambda x: x.reshape(1, x.shape[1]) if len(x) == 1 else x.view(x.shape),
    "equal sizes": lambda x: x * 3 if len(x) == 3 else x * len(x),
    "a copy": lambda x: (x.contiguous() if len(x) % 2 else x).sin(),
    "an int that is not used": lambda x: x * 2 if int(x.shape[0]) < 99 else x,
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rows", [0, 1, 3])
@pytest.mark.parametrize("name", SAME)
def test_paths_with_one_graph_are_one_engine(name, rows):
    low, high = (0, 2), (7, 3)
    assert_right_everywhere(convert(SAME[name], (rows, 2), low, high), SAME[name], low, high)


@pytest.mark.parametrize("rows", [4, 12])
@pytest.mark.parametrize(
    "model", [lambda x: x[:8] if len(x) > 8 else x, lambda x: x + x if len(x) > 8 else x * 2]
)
@pytest.mark.filterwarnings("error")
def test_other_graphs_with_the_same_results_stay_one_engine(model, rows):
    run = convert(model, (rows,), (1,), (16,), single_engine=True)
    assert_right_everywhere(run, model, (1,), (16,))


class Stack(torch.nn.Module):
    """Each layer does something more at some sizes."""

    def __init__(self, extra):
        super().__init__()
        self.layers = torch.nn.ModuleList(torch.nn.Linear(8, 8) for _ in range(3))
        self.extra = extra

    def forward(self, x):
        for layer in self.layers:
            x = x + self.extra(layer(x).view(x.shape[0], 2, 4)).reshape(x.shape)
        return x


@pytest.mark.parametrize("rows", [1, 3, 7])
@pytest.mark.parametrize(
    "extra",
    [
        lambda y: y.tanh() if len(y) > 5 else y,
        lambda y: y.view(4, 2).flip(0).view(1, 2, 4) if len(y) == 1 else y * 2,
        lambda y: y - y.mean(0) if len(y) % 2 else y.relu(),
    ],
)
def test_paths_share_all_but_the_ops_in_which_they_differ(extra, rows):
    model = Stack(extra).to(DEVICE)
    module = trtrules.convert(model, placed([torch.rand(rows, 8)]), max_batch_size=8, tf32=True)
    assert layer_kinds(module)["MATRIX_MULTIPLY"] == 3
    run = converted(model, [torch.rand(rows, 8)], max_batch_size=8)
    for count in range(1, 9):
        assert_right(run, model, [torch.randn(count, 8)], accumulates=True)


def test_a_path_with_layers_of_its_own_gets_an_engine_unless_one_is_asked_for():
    small, large = (torch.nn.Linear(3, 3).to(DEVICE) for _ in range(2))

    def model(x):
        return (large if len(x) > 4 else small)(x)

    for as_one in (False, True):
        options = {"max_batch_size": 8, "single_engine": as_one, "tf32": False}
        module = trtrules.convert(model, placed([torch.rand(2, 3)]), **options)
        assert bool(module.network) == as_one
        for rows in (4, 5):
            torch.testing.assert_close(runner(module)(x := placed(torch.randn(rows, 3))), model(x))


@pytest.mark.parametrize("rows", [2, 6])
def test_a_check_counts_only_on_the_path_that_has_it(rows):
    def asserting(x):
        if len(x) > 4:
            torch._assert_async((x >= 0).all())
        return x * 2

    def indexing(x):
        return x[x.long()] if len(x) > 4 else x * 2

    for model in (asserting, indexing):
        run = convert(model, (rows,), (1,), (8,))
        assert_right(run, model, [torch.full([4], -99.0)])
        with pytest.raises((RuntimeError, IndexError)):
            run(*placed([torch.full([5], -99.0)]))


def test_sizes_that_the_model_compares_are_tied_only_if_it_needs_them_equal():
    def square(x):
        assert x.shape[0] == x.shape[1]
        return x * 2

    def any_shape(x):
        return x * 2 if x.shape[0] == x.shape[1] else 2 * x

    assert_right_everywhere(convert(any_shape, (3, 3), (1, 1), (4, 4)), any_shape, (1, 1), (4, 4))
    with pytest.raises(ValueError, match="to be equal"):
        convert(square, (3, 3), (1, 1), (4, 4))(torch.ones(2, 3))


@pytest.mark.parametrize(
    "model",
    [
        lambda x: (x.mean(0), x.sum(0), x.prod(0), x.t() @ x),
        lambda x: (x.logsumexp(0), x.log_softmax(0), x.softmax(0), x.cumsum(0)),
        lambda x: (x.median(), x.nanmedian()),
    ],
)
def test_reductions_of_an_axis_that_is_empty_at_the_call(model):
    run = convert(model, *FROM_ZERO)
    for rows in (0, 1, 9):
        assert_right(run, model, [torch.randn(rows, 3)], accumulates=True)


def picky(x):
    if len(x) % 2 or len(x) < 2:
        raise ValueError(f"cannot pair {len(x)} rows")
    return x[::2] + x[1::2]


def skip_connection(x):
    return x + F.interpolate(F.avg_pool1d(x[None, None], 2), scale_factor=2)[0, 0]


def checked_by_torch(x):
    torch._check(x.shape[0] % 2 == 0)
    return x * 2


@pytest.mark.parametrize("options", [{}, {"fallback": True}, {"stateful": True}])
@pytest.mark.parametrize(
    "model", [picky, lambda x: x.view(-1, 2).sum(1), skip_connection, checked_by_torch]
)
def test_a_shape_at_which_the_model_raises_gets_a_warning_and_no_answer(model, options):
    whole = (lambda x: model(x).double().float()) if "fallback" in options else model
    with pytest.warns(UserWarning, match=r"only a part.*input_0.shape\[0\]") as caught:
        run = convert(whole, (4,), (0 if model is picky else 2,), (4000,), **options)
    assert len(caught) == 1
    for rows in (2, 10, 4000):
        assert_right(run, model, [torch.randn(rows)])
    with pytest.raises(ValueError, match=r"fails at the shapes \[7\]"):
        run(*placed([torch.randn(7)]))


def test_the_users_own_line_follows_a_librarys(tmp_path):
    file = tmp_path / "site-packages/library.py"
    file.parent.mkdir()
    file.write_text("def layer(x):\n    return x * 2 if x.shape[0] > 6 else x.double()\n")
    library = {}
    exec(compile(file.read_text(), file, "exec"), library)
    for options in ({}, {"max_batch_size": 9}):
        with pytest.raises(ConversionError) as caught:
            trtrules.convert(lambda x: library["layer"](x), [torch.ones(3)], **options)
        assert f"\n  at {file}:2: return x * 2" in str(caught.value)
        assert f"\n  from {__file__}:" in str(caught.value)


def test_a_size_in_a_librarys_key_is_a_branch_too(tmp_path):
    file = tmp_path / "site-packages/library.py"
    file.parent.mkdir()
    file.write_text(
        "def keyed(x):\n    key = f'a batch of size {x.shape[0]}'\n"
        "    return x * {'a batch of size 23': 3.0}.get(key, 1.0)\n"
        "def noted(x):\n    note = f'this call has got {x.shape[0]} rows'\n    return x * 2\n"
    )
    exec(compile(file.read_text(), file, "exec"), library := {})
    run = converted(library["keyed"], [torch.ones(10)], [(8,)], None, [(30,)])
    assert_right(run, library["keyed"], [torch.randn(23)])
    run = converted(library["noted"], [torch.ones(4)], max_batch_size=900)
    assert_right(run, library["noted"], [torch.randn(77)])


def test_pivots_that_do_not_fit_get_no_answer():
    def model(lu, pivots):
        return torch.lu_unpack(lu, pivots)[0]

    pivots = torch.tensor([2, 3, 3], dtype=torch.int32)
    with pytest.raises(ConversionError, match="lu_unpack|pivots"):
        converted(model, [torch.randn(3, 3), pivots[:2]])


# PyTorch's own kernels for these take each size as a plain int.
SIZE_FIXING = {
    "max_pool1d": lambda x: F.max_pool1d(x.t(), 3, 2, 1),
    "take_along_dim": lambda x: x.take_along_dim(x[:, :1].argmax(0, keepdim=True), 0),
    "kron": lambda x: torch.kron(x, x[0]),
}


@pytest.mark.parametrize("name", SIZE_FIXING)
def test_an_op_that_would_fix_a_size_takes_a_long_range(name):
    run = converted(model := SIZE_FIXING[name], [torch.rand(8, 3)], max_batch_size=900)
    for rows in (1, 5, 900):
        assert_right(run, model, [torch.randn(rows, 3)])


def test_a_size_in_a_key_is_a_branch_and_one_in_a_message_is_none():
    scales = {"a batch of size 23": 3.0}

    def keyed(x):
        return x * scales.get(f"a batch of size {x.shape[0]}", 1.0)

    def logged(x):
        print(f"{x.shape[0]} rows")
        return x * 2

    with pytest.raises(ConversionError, match=r"(?s)more than 32 paths.*scales\.get"):
        converted(keyed, [torch.ones(4)], max_batch_size=900)
    run = converted(keyed, [torch.ones(22)], [(20,)], None, [(24,)])
    for rows in (22, 23):
        assert_right(run, keyed, [torch.randn(rows)])
    assert_right(converted(logged, [torch.ones(4)], max_batch_size=900), logged, [torch.randn(77)])


@pytest.mark.parametrize(
    ("convolve", "least"),
    [(F.conv1d, 5), (partial(F.conv1d, stride=2), 5), (partial(F.conv_transpose1d, padding=5), 7)],
)
def test_an_input_that_is_too_small_for_a_convolution_gets_no_answer(convolve, least):
    def model(x):
        return convolve(x, x.new_ones(1, 1, 5))

    with pytest.warns(UserWarning, match="only a part of the shape range"):
        run = convert(model, (1, 1, 8), (1, 1, 2), (1, 1, 9))
    assert_right(run, model, [torch.randn(1, 1, least)], accumulates=True)
    with pytest.raises(ValueError, match="has shape"):
        run(torch.ones(1, 1, 4, device=DEVICE))


UNGUARDED = {
    "interpolate": (lambda x: F.interpolate(x[None], scale_factor=0.6), 1),
    "pad": (lambda x: F.pad(x, (-3, 2)), 2),
    "constant_pad_nd": (lambda x: torch.constant_pad_nd(x, (2, -3, 1, 0), 1.5), 2),
    "select": (lambda x: x.select(-1, 2) * 2, 2),
    "slice_scatter": (lambda x: x.slice_scatter(x.new_ones(3, 2), 1, 1, 3), 2),
    "diagonal_scatter": (lambda x: x.diagonal_scatter(x.new_ones(3)), 2),
    "fft of nothing": (lambda x: torch.fft.rfft(x).abs(), 0),
    "pooling of nothing": (lambda x: F.adaptive_avg_pool1d(x, 2), 0),
}


@pytest.mark.parametrize("name", UNGUARDED)
def test_a_size_that_export_takes_and_pytorch_does_not_gets_no_answer(name):
    model, width = UNGUARDED[name]
    with pytest.warns(UserWarning, match="only a part of the shape range"):
        run = convert(model, (3, 4), (3, 0), (3, 6))
    assert_right(run, model, [torch.randn(3, 6)], accumulates=True)
    with pytest.raises(ValueError, match="has shape"):
        run(torch.ones(3, width, device=DEVICE))


def test_a_limit_that_export_found_on_one_path_does_not_bind_another():
    def model(x):
        kept = x[x > 0]
        return kept.sum() if len(x) < 3 else kept.sum()

    run = converted(model, [torch.rand(2, 3)], max_batch_size=9)
    assert_right(run, model, [torch.ones(9, 3)])


def test_explain_has_each_path():
    model, (example, low, high) = DIFFERING["and"]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        found = trtrules.explain(model, [torch.ones(example)], [low], None, [high])
    assert [path.calls[0].op for path in (found, *found.other_paths)] == ["mul", "avg_pool2d"]
    assert found.unsupported == []


@pytest.mark.parametrize("with_effects", [False, True])
@pytest.mark.parametrize("seed", range(40))
@pytest.mark.slow
def test_a_written_program_is_right(seed, with_effects):
    program = programs.written(seed, with_effects)
    found = programs.verdict(program)
    if with_effects and seed in (24, 32) and not is_torch_since("2.9"):  # they index by a tensor
        assert "cannot export this index" in found, program.source
    else:
        assert found == "right", program.source


def test_a_mask_that_eager_passes_over_must_have_the_shape_of_its_ids():
    def model(ids, mask):
        if not torch.compiler.is_compiling() and mask.all():
            return ids * 1
        return ids * mask.sum(1, keepdim=True).eq(ids.shape[1]).logical_or(~mask.bool().all())

    inputs = [torch.randint(1, 9, (2, 5)), torch.ones(2, 5, dtype=torch.int64)]
    run = converted(model, inputs, [(2, 2)] * 2, None, [(2, 9)] * 2)
    assert_right(run, model, [torch.randint(1, 9, (2, 7)), torch.ones(2, 7, dtype=torch.int64)])
    with pytest.raises(ValueError, match="to be equal"):
        run(*placed([inputs[0], inputs[1][:, :3]]))


def test_no_fused_attention_gets_a_mask_that_only_the_graph_makes(monkeypatch):
    model, inputs = MODELS["gpt2_bf16"]()
    shapes, dispatch = [], Guard.__torch_dispatch__

    def noting(guard, op, types, args=(), kwargs=None):
        if "_scaled_dot_product" in str(op) and args[0].dtype != torch.float64:  # no CUDA kernel's
            given = [x for x in (*args[3:], *(kwargs or {}).values()) if torch.is_tensor(x)]
            shapes.extend((mask.shape[-1], args[1].shape[-2]) for mask in given)
        return dispatch(guard, op, types, args, kwargs)

    monkeypatch.setattr(Guard, "__torch_dispatch__", noting)
    monkeypatch.setattr(Eager, "on_gpu", True)
    trtrules.explain(model.to(DEVICE), placed(inputs), [(1, 2)] * 2, None, [(3, 24)] * 2)
    assert shapes and not [(width, keys) for width, keys in shapes if width != keys]


def test_a_loop_over_a_size_is_refused_after_a_few_short_traces(monkeypatch):
    def noted(eager, tensors, assumptions):
        lengths.append(len(tensors[0]))
        return capture(eager, tensors, assumptions)

    lengths, capture = [], paths.capture
    monkeypatch.setattr(paths, "capture", noted)
    with pytest.raises(ConversionError, match="loops over a size"):
        convert(lambda x: torch.stack([x[n] * 2 for n in range(len(x))]), (16,), (1,), (2048,))
    assert len(lengths) < 20 and max(lengths) < 32


def test_a_model_is_not_kept_alive_by_a_trace_that_failed():
    class Fussy(torch.nn.Module):
        def forward(self, x):
            assert len(x) != 5
            return x + 1

    alive = weakref.ref(model := Fussy())
    assert trtrules.explain(model, [torch.ones(3)], max_batch_size=9).unsupported == []
    del model
    gc.collect()
    assert alive() is None


def paired_rows(x, y):
    assert len(x) % 4 == 0
    return x.sum() + y


@pytest.mark.filterwarnings("ignore:the model can take")
def test_a_range_is_narrowed_to_its_working_ends_and_the_engine_holds_the_guard(tmp_path):
    count = torch.export.Dim("count", max=9)
    examples, dims = placed([torch.rand(8), torch.rand(7)]), [{0: 2 * count}, {0: count + 3}]
    module = trtrules.convert(paired_rows, examples, dynamic_shapes=dims)
    assert [(p.min_shape, p.max_shape) for p in module._root.interface.inputs][0] == ((4,), (16,))
    assert layer_kinds(module)["ASSERTION"] == 1
    assert_right(runner(module), paired_rows, [torch.rand(12), torch.rand(9)], accumulates=True)
    if DEVICE == "cuda":
        module.save_engine(path := tmp_path / "plain.engine")
        run_plain_engine.run(path, {"input_0": torch.rand(12), "input_1": torch.rand(9)})
        for lengths in ((6, 6), (8, 8)):
            with pytest.raises((ValueError, RuntimeError)):
                run_plain_engine.run(path, dict(zip(module.input_names, map(torch.rand, lengths))))


@pytest.mark.gpu
def test_a_plain_engine_holds_axes_to_be_equal(tmp_path):
    module = trtrules.convert(torch.add, placed([torch.rand(4), torch.rand(4)]), max_batch_size=8)
    module.save_engine(path := tmp_path / "plain.engine")
    with pytest.raises((ValueError, RuntimeError)):
        run_plain_engine.run(path, {"input_0": torch.rand(4), "input_1": torch.rand(1)})


@pytest.mark.parametrize(
    ("model", "has_cast"),
    [
        (lambda x: x * float(x.shape[0]), True),
        pytest.param(lambda x: x[: int(x.shape[0] / 2)], True, marks=since("2.11")),
        (lambda x: x * int("2") if x.shape[0] > 2 else x, False),
        (lambda x: x * len(range(x.shape[0])), False),
    ],
)
def test_a_cast_of_a_size_is_known_by_its_guard(model, has_cast, monkeypatch):
    monkeypatch.setattr("trtrules.trace.guards.casts_for", lambda file: {"int", "float"})
    eager = Eager(model, lambda tensors: (tensors, {}), [torch.ones(4)])
    found = paths.Paths(eager, [Port("x", torch.float32, (2,), (4,), (8,))])
    assert found.first.assumptions.guards.has_cast == has_cast
