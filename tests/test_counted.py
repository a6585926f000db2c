"""Sizes that depend on values: right at every count, none included."""

import copy
import operator

import pytest
import torch
import torch.nn.functional as F
from support import DEVICE, assert_right, converted, eager, placed, runner, some_since
from torch import nn

import trtrules

torch.manual_seed(0)
LINEAR, GRU = nn.Linear(4, 3).to(DEVICE), nn.GRU(4, 3, bidirectional=True).to(DEVICE)


def rows(x):
    return x[x[:, 0] > 0]


def written(x):
    y, chosen = x.clone(), x[:, 0] > 0
    y[chosen] = y[chosen].cumsum(0)
    y[chosen, 1] = 7
    return y


def experts(x):
    """As models route tokens when they loop over their experts."""
    total = torch.zeros_like(x)
    for expert in range(3):
        token, slot = torch.where(x.topk(2).indices == expert)
        total.index_add_(0, token, x[token].sin() * (slot[:, None] + expert))
    return total


def attention(x):
    y = rows(x)[None]
    return F.layer_norm(F.scaled_dot_product_attention(y, y, y), [4])


def guarded(x):
    """Python's own branches on a count, as post-processing often has them."""
    y = rows(x)
    if not len(y):
        return x.new_zeros(0, 2), 0
    if y.shape[0] > 1:
        y = y[y[:, 1].argsort()][1:]
    return y[:, :2] / y.abs().max(), len(y)


ANY_COUNT = {
    "branches on the count": guarded,
    "masks": lambda x: (x[x > 0], rows(x), x.t()[:, x[:, 0] > 0], x[x[:, 0] > 0, 1:]),
    "positions": lambda x: ((x > 0).nonzero(), torch.where(x > 0), x.gt(0).nonzero(as_tuple=True)),
    "a mask of a selection": lambda x: rows(x)[rows(x)[:, 1] > 0.5] * 2,
    "reductions": lambda x: (rows(x).sum(0), rows(x).mean(), rows(x).all()),
    "joined": lambda x: torch.cat([rows(x), x, rows(-x)]).flip(0),
    "flattened": lambda x: rows(x).t().flatten(),
    "sorted": lambda x: (rows(x).sort(dim=0, stable=True), x[x > 0].sort(descending=True).values),
    "the first few": lambda x: (rows(x)[:2], rows(x)[1:], rows(x)[-2:]),
    "products": lambda x: (LINEAR(rows(x)), rows(x) @ rows(x).t(), rows(x).t() @ rows(x)),
    "attention": attention,
    "its size": lambda x: (
        x * rows(x).shape[0],
        rows(x).shape[0],
        torch.arange(len(rows(x)), device=x.device),
    ),
    "padded again": lambda x: F.pad(rows(x), (0, 0, 0, len(x) - len(rows(x))), value=-1),
    "a shape as a tensor": lambda x: rows(x) * torch._shape_as_tensor(rows(x)).max().to(x.device),
    "small integers": lambda x: (
        rows(x).abs().to(torch.uint8)[:, :1] + x[0].gt(0).to(torch.uint8) * 255
    ),
    "written": written,
    "experts": experts,
    "unique": lambda x: x.round().unique(return_inverse=True, return_counts=True),
    "unique of a selection": lambda x: x[x > 0].round().unique(return_counts=True),
    "runs": lambda x: (x.sign().unique_consecutive(), x.sign().unique_consecutive(dim=0)),
    "repeats": lambda x: x.repeat_interleave(x[:, 0].relu().mul(2).long(), 0),
    "bins": lambda x: x[x > 0].mul(3).long().bincount(),
    "an item": lambda x: (x[: (x[:, 0] > 0).sum().item()], x[(x[:, 0] > 0).sum().item() :]),
    "pairs": lambda x: (rows(x)[:, None] - rows(-x)).norm(dim=-1),
}
SOME = {
    "transforms": lambda x: (torch.fft.fft(rows(x)) * 1j, torch.fft.fft(rows(x)[:, 0])),
    "extremes": lambda x: (rows(x).max(0), rows(x).argmin(), rows(x).amax(), rows(x)[-1]),
    "statistics": lambda x: (rows(x).std(0, correction=0), rows(x).softmax(0), x[x > 0].median()),
    "logsumexp": lambda x: rows(x).logsumexp(0),
    "the best": lambda x: rows(x)[:, 1].topk(min(3, rows(x).shape[0])),
    "a convolution": lambda x: F.conv1d(rows(x).t()[None], x.new_ones(2, 4, 3), padding=1),
    "a recurrent layer": lambda x: GRU(rows(x)[:, None]),
}


def inputs_with(count, length):
    x = torch.randn(length, 4)
    x[:, 0] = (x[:, 0].abs() + 0.1) * torch.where(torch.randperm(length) < count, 1, -1)
    return x if count else -x.abs()


@pytest.mark.parametrize("is_dynamic", [False, True])
@pytest.mark.parametrize("name", some_since("2.11", ANY_COUNT | SOME, "the first few", "an item"))
@pytest.mark.slow
def test_it_is_right_at_every_count(name, is_dynamic):
    torch.manual_seed(0)
    model, shapes = (ANY_COUNT | SOME)[name], ([(2, 4)], None, [(9, 4)]) * is_dynamic
    run = converted(model, [inputs_with(3, 6)], *shapes)
    for length in (2, 9) if is_dynamic else (6,):
        for count in (0, 1, 2, length)[name in SOME :]:
            assert_right(run, model, [inputs_with(count, length)])


@pytest.mark.parametrize("test", [operator.eq, operator.ne, operator.lt, operator.ge])
@pytest.mark.parametrize("number", [0, 1, 2, 3])
def test_a_branch_on_a_count_goes_as_in_python(test, number):
    def model(x):
        count = len(rows(x))
        return x * count if test(count, number) else x[1:] - count

    run = converted(model, [inputs_with(3, 4)])
    for count in range(5):
        assert_right(run, model, [inputs_with(count, 4)])


def test_the_plain_engine_gives_padded_results_and_their_count(tmp_path):
    module = trtrules.convert(lambda x: (rows(x), rows(x).sum(1)), placed([inputs_with(3, 6)]))
    outputs = [module.network.get_output(at) for at in range(module.network.num_outputs)]
    assert [(x.name, tuple(x.shape)) for x in outputs] == [
        ("output_0", (6, 4)),
        ("output_1", (6,)),
        ("count_0", ()),
    ]
    module.save_engine(tmp_path / "plain.engine")
    assert copy.deepcopy(module)._root.interface == module._root.interface


def test_a_limit_that_the_model_states_saves_room_and_is_checked():
    def model(x):
        y = rows(x)
        torch._check(y.shape[0] <= 4)
        return y * 2

    module = trtrules.convert(model, placed([inputs_with(3, 9)]))
    assert tuple(module.network.get_output(0).shape) == (4, 4)
    assert_right(runner(module), model, [inputs_with(4, 9)])
    with pytest.raises(ValueError, match=r"(?s)does not hold.*test_counted.py"):
        runner(module)(*placed([inputs_with(5, 9)]))


def test_a_count_that_the_model_states_is_checked():
    def model(x):
        torch._check(len(y := rows(x)) == 2)
        return y.flatten()

    run = converted(model, [inputs_with(2, 6)])
    assert_right(run, model, [inputs_with(2, 6)])
    with pytest.raises(ValueError, match="does not hold"):
        run(*placed([inputs_with(3, 6)]))


def test_unique_rows_as_cuda_traces_them():
    def model(x):
        return x.unique(dim=0), x.unique_consecutive(dim=1)

    run = runner(trtrules.convert(model, [torch.zeros(9, 2, device="meta")]))
    assert_right(run, model, [torch.randint(2, (9, 2)).float()])


def test_a_histogram_of_integers_as_mixtures_of_experts_take_it_on_cuda():
    example = torch.zeros(40, dtype=torch.int32, device="meta")  # the CPU has no such kernel
    run = runner(trtrules.convert(lambda x: x.histc(4, 0, 3), [example]))
    given = torch.randint(-1, 6, (40,), dtype=torch.int32, device=DEVICE)
    assert torch.equal(run(given), given.float().histc(4, 0, 3).int())


def test_more_repeats_than_there_is_room_for_raise():
    def model(x, repeats):
        return x.repeat_interleave(repeats).sum()

    x = torch.ones(2)
    run = converted(model, [x, torch.tensor([1, 2])])
    assert_right(run, model, [x, torch.tensor([96, 4000])])
    with pytest.raises(ValueError, match=r"longer than 4096; limit the repeats"):
        run(*placed([x, torch.tensor([97, 4000])]))
    run = converted(lambda x, n: model(x, n.clamp(max=5000)), [x, torch.tensor([1, 2])])
    assert_right(run, model, [x, torch.tensor([5000, 5000])])


def test_counts_that_export_takes_for_equal_are_checked():
    def model(x, y):
        return x[x > 0] + y[y > 0]

    x = torch.tensor([1.0, -1, 2, 3])
    run = converted(model, [x, x.flip(0)])
    assert_right(run, model, [-x, -x.roll(1)])
    with pytest.raises(ValueError, match="takes for granted"):
        run(*placed([x, x.abs()]))


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (lambda x: torch.arange(x.long().max().item()), "no known limit.*clamp"),
        (lambda x: rows(x) if len(rows(x)) else None, "differ in nesting, dtype or rank"),
        (lambda x: x * sum(1 for n in range(4) if len(x[x[:, n] > 0])), "in more than 8 ways"),
        (lambda x: x * x.sum().item(), "would freeze it"),
    ],
)
def test_what_has_no_room_or_needs_python_is_refused(model, cause):
    with pytest.raises(trtrules.ConversionError, match=rf"(?s){cause}.*test_counted.py"):
        converted(model, [inputs_with(3, 6) + 1])


class Packed(nn.Module):
    def __init__(self, layer, to_full_length):
        super().__init__()
        self.layer, self.to_full_length = layer, to_full_length

    def forward(self, x, lengths):
        packed = nn.utils.rnn.pack_padded_sequence(x, lengths.cpu(), True, enforce_sorted=False)
        output, states = self.layer(packed)
        total = x.shape[1] if self.to_full_length else None
        padded, lengths = nn.utils.rnn.pad_packed_sequence(output, True, -1.0, total)
        return padded, lengths.to(x.device), states


@pytest.mark.parametrize(
    ("kind", "to_full_length"), [(nn.LSTM, False), (nn.GRU, True), (nn.RNN, False)]
)
@pytest.mark.slow
def test_packed_sequences(kind, to_full_length):
    torch.manual_seed(0)
    model = Packed(kind(3, 4, 2, batch_first=True, bidirectional=True), to_full_length).eval()
    example = [torch.randn(3, 5, 3), torch.tensor([2, 5, 3])]
    run = converted(model, example, [(1, 2, 3), (1,)], None, [(4, 8, 3), (4,)])
    for steps, lengths in ((8, [1, 6, 3, 6]), (2, [2]), (5, [5, 5, 1])):
        given = [torch.randn(len(lengths), steps, 3), torch.tensor(lengths)]
        torch.testing.assert_close(run(*placed(given)), eager(model, given))
