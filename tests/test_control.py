"""torch.cond, while_loop, scan and map, as regions of one engine."""

import subprocess
import sys
from functools import partial

import pytest
import torch
from support import DEVICE, assert_right, converted, layer_kinds, placed, runner, since, some_since
from torch import nn
from torch._higher_order_ops import associative_scan, scan, while_loop
from torch._higher_order_ops import map as each_row

import trtrules
from trtrules import targets
from trtrules.generated.tables import TARGETS
from trtrules.versions import is_torch_since


class Gated(nn.Module):
    def __init__(self):
        super().__init__()
        self.first, self.second = nn.Linear(3, 3), nn.Linear(3, 3)

    def forward(self, x):
        sides = (lambda t: (self.first(t), t.argmax(0)), lambda t: (self.second(t), t.argmin(0)))
        return torch.cond(x.sum() > 0, *sides, (x,))


def doubled(x):
    start = torch.zeros((), dtype=torch.int64, device=x.device)
    return while_loop(lambda n, t: t.sum() < 50, lambda n, t: (n + 1, t * 2), (start, x.abs()))


def counting(x):
    count, total = while_loop(lambda n, t: n < 3, lambda n, t: (n + 1, t + x * n), (0, x.clone()))
    return total * count


def counter(x, start):
    return torch.full((), start, dtype=torch.int64, device=x.device)


def advanced(n, t):
    return n + 1, t * 2


def nested(x):
    def step(n, t):
        grown = while_loop(lambda u: u.sum() < 20 * n, lambda u: (u * 1.5,), (t,))[0]
        return n + 1, torch.cond(n % 2 == 0, lambda u: u + 1, lambda u: u * 0.5, (grown,))

    start = torch.zeros((), dtype=torch.int64, device=x.device)
    return while_loop(lambda n, t: n < 4, step, (start, x.abs()))[1]


def endless_unless_positive(x):
    def grown(t):
        return while_loop(lambda u: u.sum() < 50, lambda u: (u * 2,), (t,))[0]

    return torch.cond(x.sum() > 0, grown, lambda t: t.clone(), (x,))


def product_beside_an_endless_loop(x):
    def grown(t):
        return while_loop(lambda u: u.sum() < 50, lambda u: (u * 2,), (t,))[0] @ (t.t() @ t)

    return torch.cond(x.sum() > 0, grown, lambda t: t @ (t.t() @ t), (x,))


def endless_on_zeros(x):
    def grown(row, outer):
        return outer @ while_loop(lambda u: u.sum() < 50, lambda u: (u * 2,), (row,))[0]

    return each_row(grown, x.abs(), x.t() @ x)


def running(x):
    def step(state, item):
        total = state[0] * 0.5 + item[0]
        return (total, state[1] + item[1].sum()), (total + x[0], item[1] > 0)

    initial = x.new_zeros(3), x.new_zeros((), dtype=torch.int64)
    return scan(step, initial, (x, x.long()), reverse=True)


MODELS = {
    "a value": lambda x: torch.cond(x.sum() > 0, torch.exp, lambda t: t * t, (x,)),
    "weights": Gated(),
    "a size": lambda x: torch.cond(x.shape[0] > 3, torch.sin, torch.cos, (x,)),
    "other shapes": lambda x: torch.cond(x.sum() > 0, lambda t: t[1:] * 2, lambda t: -t, (x,)),
    "a mask within": lambda x: torch.cond(
        x.sum() > 0, lambda t: t[t > 0], lambda t: t[t < 1], (x,)
    ),
    "while": doubled,
    "an int that is carried": counting,
    "a counter": lambda x: while_loop(lambda n, t: n < 3, advanced, (counter(x, 0), x))[1],
    "a counter that is read": lambda x: while_loop(
        lambda n, t: n > 0, lambda n, t: (n - 2, t * n), (counter(x, 5), x)
    ),
    "nested": nested,
    "a loop that is skipped": endless_unless_positive,
    "a loop that is skipped, with products": product_beside_an_endless_loop,
    "a loop within a short map": endless_on_zeros,
    "scan": running,
    "map": lambda x: each_row(lambda row, all_rows: all_rows @ row, x, x * 2),
}


# Eager torch 2.8 cannot run a mask within torch.cond.
@pytest.mark.parametrize("name", some_since("2.11", MODELS, "a mask within"))
def test_it_is_right_on_either_side_and_at_any_length(name):
    torch.manual_seed(0)
    model = MODELS[name]
    run = converted(model, [torch.rand(4, 3)], [(3, 3)], None, [(7, 3)])
    for rows in (3, 7):
        x = torch.randn(rows, 3) * 2
        assert_right(run, model, [x])
        assert_right(run, model, [-x])


@pytest.mark.parametrize(
    "model",
    [doubled, lambda x: torch.special.legendre_polynomial_p(x[0, 0], 5)],
    ids=["a model's loop", "a rule's loop"],
)
@pytest.mark.parametrize(("disabled", "fewest_axes"), [([], 1), (["host_constants_overlap"], 0)])
def test_a_loop_carries_a_number_with_an_axis(model, disabled, fewest_axes):
    if "host_constants_overlap" not in TARGETS[targets.installed()].faults:
        pytest.skip("this target carries numbers rightly")
    options = {"disabled_rewrites": disabled, "check_results": False}
    network = trtrules.convert(model, placed([torch.rand(4, 3)]), **options).network
    states = [layer.get_output(0) for layer in network if layer.type.name == "RECURRENCE"]
    assert min(len(state.shape) for state in states) == fewest_axes


class Sides(nn.Module):
    def __init__(self, layer):
        super().__init__()
        self.first, self.second = layer(), layer()

    def forward(self, x):
        return torch.cond(x.sum() > 0, lambda t: self.first(t), lambda t: self.second(t), (x,))


@pytest.mark.parametrize(
    ("layer", "shape"),
    [
        (partial(nn.Linear, 8, 8), [8]),
        (partial(nn.Linear, 64, 64), [64]),
        (partial(nn.Conv2d, 8, 8, 1), [8, 2, 2]),
    ],
)
def test_a_branch_with_a_product_of_a_dynamic_size(layer, shape):
    model = Sides(layer)
    run = converted(model, [torch.rand(4, *shape)], max_batch_size=70)
    for x in (torch.randn(rows, *shape) for rows in (1, 3, 64)):
        assert_right(run, model, [x], accumulates=True)
        assert_right(run, model, [-x], accumulates=True)


def attending(x, memory):
    def step(state, item):
        state = ((state + item) @ memory.t()).softmax(-1) @ memory + memory[0]
        return state, state * 2

    return scan(step, torch.zeros_like(x[0]), x)


def test_a_short_loop_with_products_of_a_tensor_from_outside():
    memory = torch.randn(5, 7)
    shapes = [(2, 2, 7), None], None, [(40, 2, 7), None]
    run = converted(attending, [torch.randn(20, 2, 7), memory], *shapes)
    for steps in (7, 2, 8, 11):
        assert_right(run, attending, [torch.randn(steps, 2, 7), torch.randn(5, 7)], True)


def test_a_short_recurrent_layer_whose_weights_are_inputs():
    model = nn.GRU(4, 7, bidirectional=True).eval()
    run = converted(model, [torch.randn(8, 2, 4)], [(1, 1, 4)], None, [(9, 3, 4)], refittable=True)
    for shape in ((3, 2, 4), (1, 1, 4), (9, 3, 4)):
        assert_right(run, model, [torch.randn(shape)], accumulates=True)


class Packed(nn.Module):
    def __init__(self):
        super().__init__()
        self.gru = nn.GRU(4, 7, bidirectional=True)

    def forward(self, x, lengths):
        packed = nn.utils.rnn.pack_padded_sequence(x, lengths.cpu(), enforce_sorted=False)
        return self.gru(packed)[1]


def test_short_packed_sequences_with_weights_that_are_inputs():
    model, example = Packed().eval(), [torch.randn(4, 2, 4), torch.tensor([4, 2])]
    shapes = [(2, 2, 4), None], None, [(9, 2, 4), None]
    run = converted(model, example, *shapes, refittable=True)
    for steps in (3, 9):
        assert_right(run, model, [torch.randn(steps, 2, 4), torch.tensor([1, steps])], True)


def test_a_loop_that_is_never_short_has_no_spare_steps():
    def graph(fewest):
        x = [torch.randn(8, 3)]
        return trtrules.explain(running, x, [(fewest, 3)], None, [(9, 3)], target="rtx-1.4").graphs

    assert ["= pad(" in graph(fewest)["simplify"] for fewest in (7, 8)] == [True, False]


def test_only_a_costly_branch_makes_the_engine_wait():
    x = placed([torch.rand(4, 3)])
    cheap, costly = trtrules.convert(MODELS["a value"], x), trtrules.convert(Gated().to(DEVICE), x)
    assert "CONDITION" not in layer_kinds(cheap) and not cheap._root.interface.waits
    assert layer_kinds(costly)["CONDITION"] == 1 and costly._root.interface.waits


def test_what_a_branch_cannot_convert_is_named_with_the_line():
    def model(x):
        return torch.cond(x.sum() > 0, lambda t: torch.linalg.ldl_factor(t)[0], torch.exp, (x,))

    (refusal,) = trtrules.explain(model, [torch.rand(3, 3)]).unsupported
    assert "ldl_factor" in refusal and "test_control.py" in refusal
    assert trtrules.explain(nested, [torch.rand(3, 3)]).unsupported == []


def decayed(gains, x, **options):
    def combine(a, b):
        return a[0] * b[0], b[0] * a[1] + b[1]

    return associative_scan(combine, (gains.sigmoid(), x), 1, **options)[1]


@pytest.mark.skipif(not is_torch_since("2.12") and DEVICE == "cpu", reason="PyTorch needs a GPU")
@pytest.mark.parametrize("reverse", [False, True])
def test_an_associative_scan_serves_every_length(reverse):
    shapes = [(2, 2, 3)] * 2, None, [(2, 37, 3)] * 2
    run = runner(trtrules.convert(partial(decayed, reverse=reverse), pair(5), *shapes))
    for length in (2, 8, 9, 37):
        given = pair(length)
        expected = decayed(*given, reverse=reverse, combine_mode="generic")
        torch.testing.assert_close(run(*given), expected)


def pair(length):
    return placed([torch.randn(2, length, 3), torch.randn(2, length, 3)])


@since("2.11")
def test_vmap_becomes_ops_on_the_whole_batch():
    model = torch.vmap(lambda x, y: x.sum(0) * y[0] + x.max(), in_dims=1)
    run = runner(trtrules.convert(model, pair(5), [(2, 1, 3)] * 2, None, [(2, 9, 3)] * 2))
    for given in map(pair, (1, 9)):
        torch.testing.assert_close(run(*given), model(*given))


@since("2.11")
def test_vmap_of_a_builtin():
    model, x = torch.vmap(torch.sin), torch.randn(4, 3)
    assert_right(converted(model, [x]), model, [x + 1])


@pytest.mark.skipif(is_torch_since("2.9"), reason="it is about torch 2.8")
def test_an_old_export_that_fails_on_vmap_names_it():
    cause = r"only some uses of vmap and torch\.func\.grad, so try torch"
    with pytest.raises(trtrules.ConversionError, match=cause):
        trtrules.convert(torch.vmap(lambda x, y: x.sum(0) * y[0], in_dims=1), pair(5))


@pytest.mark.parametrize("check_values", [True, False])
def test_a_search_stops_at_the_very_step(check_values):
    def search(x):
        start = torch.zeros(1, dtype=torch.int64, device=x.device)
        going = lambda at: ((x[at] < 1) & (at < 7)).all()  # noqa: E731
        return while_loop(going, lambda at: (at + 1,), (start,))[0]

    run = converted(search, [torch.eye(10)[3]], check_values=check_values)
    assert [run(row).item() for row in placed(torch.eye(10))] == [0, 1, 2, 3, 4, 5, 6, 7, 7, 7]


AFTER_A_LOOP = """
import torch, trtrules
from torch._higher_order_ops import while_loop
doubled = lambda x: while_loop(lambda x: x.sum() < 9, lambda x: (x * 2,), (x,))[0]
trtrules.convert(doubled, [torch.ones(3)], check_results=False)
layer, x = torch.nn.MultiheadAttention(8, 2).eval(), torch.randn(2, 5, 8)
torch.compile(lambda x: layer(x, x, x), backend="eager", fullgraph=True)(x)
"""


def test_dynamo_is_unharmed_if_its_first_use_was_within_a_conversion():
    assert subprocess.run([sys.executable, "-c", AFTER_A_LOOP]).returncode == 0
