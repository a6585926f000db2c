"""A call raises where PyTorch does for its values. Each op's own cases are in its `raises`."""

import pytest
import torch
import torch.nn.functional as F
from support import DEVICE, assert_right, converted, placed, since
from torch._higher_order_ops import map as map_over
from torch._higher_order_ops.scan import scan
from torch._higher_order_ops.while_loop import while_loop

import trtrules
from trtrules import target_settings
from trtrules.errors import FailedCheck
from trtrules.ir import dispatch
from trtrules.ir.builder import Builder
from trtrules.validation.evaluator import evaluated

T = torch.tensor
X = T([0.5, -1.0, 2.0, 3.0])


def check(model, good, bad, match, *shapes, error=None, **options):
    """The bad call raises as on the CPU, and the good one is right before and after it."""
    with pytest.raises(Exception) as expected:
        model(*bad)
    with evaluated():
        run = converted(model, good, *shapes, **options)
        assert_right(run, model, good, accumulates=True)
        with pytest.raises(error or expected.type, match=match) as raised:
            run(*placed(bad))
        assert isinstance(raised.value, FailedCheck)
        assert_right(run, model, good, accumulates=True)


def checks_of(model, inputs, *shapes, **options):
    module = trtrules.convert(model, placed(inputs), *shapes, check_results=False, **options)
    assert ("failed_check" in module.output_names) == bool(module._root.interface.checks)
    return [each.message for each in module._root.interface.checks]


def positions(x):
    return torch.arange(x.shape[0], device=x.device)


def by_nonzero(x):
    rows, columns = (x > 0).nonzero(as_tuple=True)
    return x[rows, columns]


def by_inverse(x):
    values, inverse = x[:, 0].unique(return_inverse=True)
    return values[inverse]


SETTLED = {
    "arange": lambda x: x[positions(x)],
    "reversed": lambda x: x.index_select(0, x.shape[0] - 1 - positions(x)),
    "halved": lambda x: x[positions(x) // 2],
    "argmax": lambda x: x.gather(0, x.argmax(0, keepdim=True)),
    "max": lambda x: x[x.max(0).indices],
    "topk": lambda x: x.gather(0, x.topk(2, 0).indices),
    "sort": lambda x: x.scatter(0, x.argsort(0), x),
    "clamp": lambda x: x[x.long().clamp(0, x.shape[0] - 1)],
    "remainder": lambda x: x[x.long() % x.shape[0]],
    "constants": lambda x: x[:, [0, -1]],
    "nonzero": by_nonzero,
    "unique": by_inverse,
    "a selection": lambda x: (kept := x[x > 0])[positions(kept)],
    "bucketize": lambda x: x[torch.bucketize(x, x[1:, 0].sort().values)],
    "a count of a mask": lambda x: F.one_hot((x > 0).cumsum(1), 4),
    "a divisor": lambda x: x.long() // (positions(x)[:, None] + 1),
}


@pytest.mark.parametrize("name", SETTLED)
def test_a_check_that_bounds_settle_is_left_out(name):
    assert checks_of(SETTLED[name], [torch.randn(4, 3)], [(2, 3)], None, [(9, 3)]) == []


@pytest.mark.parametrize(
    "index",
    [
        lambda x, at: positions(x) + 1,
        lambda x, at: at.clamp(0, x.shape[0]),
        lambda x, at: at % (x.shape[0] + 1),
        lambda x, at: at.abs().clamp(max=3),
        lambda x, at: (at.to(torch.int8).clamp(min=0) + 100).clamp(max=3).long(),
    ],
)
def test_bounds_that_fall_short_leave_the_check(index):
    def model(x, at):
        return x.new_ones(9)[: x.shape[0]].index_select(0, index(x, at)[:-1])

    assert checks_of(model, [X, T([0, 1])], [(2,), (2,)], None, [(9,), (2,)])


@pytest.mark.parametrize(("lengths", "cause"), [([2, 3], "not sorted"), ([3, 0], "length of 0")])
def test_lengths_that_cannot_be_packed(lengths, cause):
    def model(x, lengths):
        return torch.nn.utils.rnn.pack_padded_sequence(x, lengths.cpu()).data

    x = torch.randn(3, 2, 2)
    check(model, [x, T([3, 2])], [x, T(lengths)], cause)


def test_the_least_integer_has_no_absolute_value():
    check(
        lambda x, at: x.gather(0, at.abs().clamp(max=3)), [X, T([1])], [X, T([-(2**63)])], "gather"
    )


def test_equal_conditions_are_one_check_and_the_option_drops_it():
    def model(keys, values, at, row):
        return keys.index_copy(0, at, row), values.index_copy(0, at, row)

    inputs = [X, X + 1, T([1]), T([2.0])]
    (message,) = checks_of(model, inputs)
    assert message.startswith("index_copy: an index is out of range\n  at ")
    assert checks_of(model, inputs, check_values=False) == []


def test_a_run_of_positions_is_checked_by_its_ends():
    def model(cache, rows, used):
        return cache.index_copy(0, positions(rows) + used, rows)

    shapes = [(4,), (0,), ()], None, [(4,), (4,), ()]
    check(model, [X, X[:2], T(2)], [X, X[:3], T(2)], "index_copy", *shapes)
    assert_right(converted(model, [X, X[:2], T(2)], *shapes), model, [X, X[:0], T(9)])


def test_the_first_failure_is_reported():
    def model(x, at):
        return x[at].long() // (at - 7)

    check(model, [X, T([1])], [X, T([7])], "index: an index is out of range")


def test_padding_trips_no_check():
    def model(x, at):
        kept = at[at < 4]
        return x[kept - 1], 12 // kept, x.index_select(0, kept - 1)

    check(model, [X, T([9, 1, 8, 3])], [X, T([9, 0, 8, 3])], "divided by zero")


def test_an_op_that_always_raises_is_refused_unless_a_call_may_pass_over_it():
    g = Builder(target_settings.settings())
    operands = [g.source("x", torch.float32, [4]), 0, g.tensor(T([9]))]
    with pytest.raises(trtrules.ConversionError, match="raises at every call: an index is out"):
        dispatch.call(g, "aten.index_select", operands, {})
    _, failure = g.checks.apart(lambda: dispatch.call(g, "aten.index_select", operands, {}))
    assert failure.data == 1 and g.checks.failure is None


def checked_size(x):
    torch._check(x[x > 0].shape[0] <= 3, lambda: "my message")
    return x[x > 0]


def checked_item(x):
    torch._check_index(x.long().sum().item() < 6, lambda: "my message")
    return x + 1


def checked_bool(x):
    torch._check_value((x < 0).any().item(), lambda: "my message")
    return x + 1


def checked_beside_a_view(x):
    torch._check_tensor_all(x != 1, lambda: "my message")
    return (x + 1)[1:].add_(1)


def checked_tensor(x):
    torch._check_tensor_all(x != 1, lambda: "my message")
    return x + 1


def asserted(x):
    torch._assert((x < 0).any(), "my message")
    return x + 1


def asserted_async(x):
    with torch.no_grad():
        torch._assert_async((x < 0).any(), "my message")
    return x + 1


def asserted_functionally(x):
    torch.ops.aten._functional_assert_async.msg((x < 0).any().cpu(), "my message", torch.empty(0))
    return x + 1


ASSERTING = [checked_size, checked_item, checked_bool, checked_tensor, checked_beside_a_view]
ASSERTING += [asserted, asserted_async, asserted_functionally]


@pytest.mark.parametrize("model", ASSERTING)
def test_an_assert_raises_with_its_message(model):
    error = RuntimeError if model is asserted else None  # as in a program of torch.export
    check(model, [X], [X.abs()], "my message", error=error)


@pytest.mark.parametrize("model", [checked_tensor, asserted_async])
@pytest.mark.parametrize("is_last", [False, True])
def test_an_assert_raises_beside_ops_that_run_in_pytorch(model, is_last):
    def whole(x):
        y = torch.special.airy_ai(x * 0.5)
        model(x + y * 0 if is_last else x)
        return y

    check(whole, [X], [X.abs()], "my message", fallback=True)


def test_an_assert_is_left_out_on_request():
    assert checks_of(asserted_async, [X], check_values=False) == []


@since("2.14")
def test_a_check_of_a_float_is_refused_or_runs_in_pytorch():
    def model(x):
        torch._check(x.min().item() < 0, lambda: "my message")
        return x + 1

    with pytest.raises(trtrules.ConversionError, match="takes a value out of a tensor"):
        trtrules.convert(model, placed([X]))
    with evaluated(), pytest.raises(RuntimeError):
        converted(model, [X], fallback=True)(*placed([X.abs()]))


def test_a_python_assert_raises_under_torch_compile():
    written = {}  # pytest would rewrite the statement
    exec("def model(x):\n assert (x < 0).any(), 'my message'\n return x + 1", written)
    model = written["model"]
    torch._dynamo.reset()
    with evaluated(), torch.no_grad():
        compiled = torch.compile(model, backend="trtrules")
        assert_right(compiled, model, [X])
        with pytest.raises(RuntimeError, match="my message"):  # as with PyTorch's own backends
            compiled(X.abs().to(DEVICE))


@pytest.mark.parametrize("fallback", [False, True])
def test_an_unused_op_is_checked_and_never_refused(fallback):
    def model(x, labels):
        F.one_hot(labels - 1, 4)
        torch.special.airy_ai(x).max()
        return torch.special.airy_ai(x + 1) if fallback else x + 1

    check(model, [X, T([4])], [X, T([5])], "one_hot", fallback=fallback)


def test_an_unused_op_exceeds_no_limit():
    def model(values):
        values.bincount()
        return values + 1

    check(model, [T([1, 2**17])], [T([1, -1])], "bincount: a value is negative")


def test_a_division_by_a_count_of_zero_raises():
    def model(x):
        return x * (12 // x[x > 0].shape[0])

    check(model, [X], [-X.abs()], "divided by a size of zero", error=RuntimeError)


def test_a_decomposition_keeps_its_check():
    good = torch.eye(2) + 0.5
    with pytest.raises(RuntimeError, match="singular"):
        converted(lambda a: torch.linalg.lu_factor(a)[0], [good])(*placed([torch.ones(2, 2)]))


def test_only_the_side_that_is_taken_raises():
    def model(x, at):
        return torch.cond(at[0] < 6, lambda x, at: x[at], lambda x, at: x[:1] * 2, (x, at))

    check(model, [X, T([9])], [X, T([5])], "out of range")


def test_a_check_within_a_branch_does_not_stand_for_one_after_it():
    def model(x, at):
        return torch.cond(at[0] < 4, lambda x, at: x[at], lambda x, at: x[:1] * 2, (x, at)) + x[at]

    check(model, [X, T([1])], [X, T([5])], "out of range")


def test_a_failed_check_does_not_choose_the_branch_on_a_count():
    def model(x, at):
        kept = x[x > 0]
        return x[at] if kept.shape[0] == 0 else x[at - 4] * kept.max()

    check(model, [X, T([6])], [-X.abs(), T([6])], "index: an index is out of range")


def test_a_failed_check_ends_a_loop():
    def search(x):
        start = torch.zeros(1, dtype=torch.int64, device=x.device)
        return while_loop(lambda at: (x[at] < 3).all(), lambda at: (at + 1,), (start,))[0]

    def total(x, count):
        start = torch.zeros(1, dtype=torch.int64, device=x.device)
        step = lambda at, so_far: (at + 1, so_far + x[at])  # noqa: E731
        return while_loop(lambda at, _: (at < count).all(), step, (start, x[:1] * 0))[1]

    check(search, [X], [X * 0], "out of range")
    check(total, [X, T(4)], [X, T(2**40)], "out of range")


@since("2.11")
def test_spare_steps_of_a_scan_trip_no_check():
    def model(x, divisors):
        return scan(lambda left, by: (left // by, left + 0), x, divisors)

    shapes = [(1,), (2, 1)], None, [(1,), (12, 1)]
    bad = [T([900]), T([[2], [0], [3]])]
    check(model, [T([900]), T([[2], [5], [3]])], bad, "divided by zero", *shapes)


@since("2.11")
def test_any_step_of_a_map_raises():
    def model(x, rows):
        return map_over(lambda at, x: x[at], rows, x)

    check(model, [X, T([[0], [3]])], [X, T([[4], [3]])], "out of range")


def test_of_many_checks_the_first_that_fails_is_named():
    def model(xs):
        for number, x in enumerate(xs):
            torch._assert_async((x > 0).all(), f"input {number} is negative")
        return [x * 2 for x in xs]

    run = converted(model, [[torch.ones(16, 16)] * 40])
    for first in (0, 19, 20, 39):
        with pytest.raises(RuntimeError, match=f"input {first} is negative"):
            run(placed([torch.full((16, 16), first - at - 0.5) for at in range(40)]))
