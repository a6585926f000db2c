"""What the rules' samples are too small or too tame to reach: writes, ties, limits and refusals."""

import math

import pytest
import torch
import torch.nn.functional as F
from support import assert_right, converted, placed, runner, since

import trtrules
from trtrules import ConversionError

INF, NAN = math.inf, math.nan


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def check(model, make, *sizes, accumulates=False):
    """Converts for the range from the first size to the last, and judges at each of them."""
    low, high = ([tensor.shape for tensor in make(n)] for n in (sizes[0], sizes[-1]))
    run = converted(model, make(sizes[-1]), low, None, high)
    for size in sizes:
        assert_right(run, model, make(size), accumulates)


def tied(*shape, dtype=torch.float32):
    pool = torch.tensor([NAN, INF, -INF, 0.0, -0.0, 1, -2, torch.finfo(dtype).max], dtype=dtype)
    return pool[torch.randint(len(pool), shape)]


def huge(*shape):
    """Neighbours that no float tells apart, and both ends of the range."""
    limits = torch.iinfo(torch.int64)
    pool = torch.tensor([limits.min, limits.max, 0, *range(2**60, 2**60 + 4)])
    return pool[torch.randint(len(pool), shape)]


def written(x, index, value):
    x = x.clone()
    x[index] = value
    return x


def test_slice_writes_follow_a_dynamic_size():
    def model(x, row):
        through_view = x.clone()
        through_view.transpose(0, 1)[1:3] += 1
        return (
            through_view,
            written(x, 0, row),
            written(x, -1, 7),
            written(x, slice(1, None), row),
            written(x, (slice(None, None, 2), slice(1, 3)), row[:2]),
            written(x, (..., -2), x[:, 0]),
        )

    check(model, lambda n: [torch.randn(n, 4), torch.randn(4)], 1, 2, 5)


def test_writes_through_tensors():
    def model(x, rows, columns):
        return (
            written(x, rows, 0),
            written(x, (rows, slice(None), columns), x[0, :, 0]),
            written(x, (slice(None), slice(1, None), columns), -1),
        )

    def make(n):
        return [torch.randn(3, n, 4), torch.randperm(3)[:2] - 3, torch.randperm(4)[:2]]

    check(model, make, 3, 6)


def test_writes_through_masks():
    def model(x, mask, values):
        return (
            written(x, x > 0, 2),
            written(x, mask, x[0]),
            written(x, (slice(None), x[0] > 0), -INF),
            x.index_put((mask,), x[0], accumulate=True),
            x.index_put((mask,), values),
        )

    def make(n):
        return [torch.randn(n, 4), torch.randperm(n) < 2, torch.randn(2, 4)]

    check(model, make, 3, 6)


def test_rearranging_follows_a_dynamic_size():
    def model(x):
        return (
            *x.repeat(2, 1).chunk(2),
            *x.split([1, x.shape[0] - 1]),
            *x.tensor_split(2),
            x.roll(-3, 0),
            x.flip(0),
            x.unfold(0, 2, 1),
            x.diagonal(-1),
            x[:, 0].diag(1),
            x.triu(1),
            x.diff(dim=0),
            x.new_empty(x.shape[0], 2).fill_(3),
        )

    check(model, lambda n: [torch.randn(n, 3)], 2, 3, 7)


def stable_sorts(*tensors):
    return [tuple(x.sort(stable=True, descending=down)) for x in tensors for down in (False, True)]


def test_sorts_are_stable_and_exact():
    check(stable_sorts, lambda n: [tied(2, n), tied(n, dtype=torch.float16), huge(n)], 1, 2, 70)


def test_sorts_past_the_limit_of_topk():
    def model(x, ids):
        return x.argsort(stable=True, descending=True), ids.argsort(stable=True), ids.topk(3841)[0]

    check(model, lambda n: [tied(2, n), huge(3900)], 5, 3841, 8000)


def test_topk_puts_nan_above_infinity():
    def model(*tensors):
        return [x.topk(5, 0, largest).values for x in tensors for largest in (True, False)]

    def make(n):
        return [tied(n, 2, 1, 2, 9), tied(n, 9, dtype=torch.bfloat16), huge(n, 9)]

    check(model, make, 5, 12)


def test_order_statistics_among_ties():
    def model(x, ids):
        picks = (x.median(1), x.nanmedian(1), x.kthvalue(2), ids.median(1))
        return [pick.values for pick in picks], torch.cat(
            [ids, ids[:, :1].expand(-1, 9)], 1
        ).mode()[0]

    check(model, lambda n: [tied(30, n), huge(30, n)], 2, 5)


@pytest.mark.filterwarnings("ignore:index_reduce")
@pytest.mark.parametrize("places", [5, 20000], ids=["by comparing", "by sorting"])
def test_repeated_indices_all_count(places):
    def model(x, index, source, counts):
        spread = index[:, None].expand_as(source)
        return (
            x.index_add(0, index, source),
            x.scatter_reduce(0, spread, source, "amax", include_self=False),
            x.index_reduce(0, index, source, "mean"),
            x[:, 0].long().index_put((index - places,), counts, accumulate=True),
        )

    def make(n):
        index, source = torch.randint(min(places // 2, 99), (n,)) * 2, torch.randn(n, 2)
        source[:2, 0] = torch.tensor([INF, NAN])
        return [torch.randn(places, 2), index, source, torch.randint(2**40, (n,))]

    check(model, make, 2, 1000, accumulates=True)


def test_isin_searches_many():
    def make(n):
        return [torch.cat([tied(9), torch.randint(n, (n,))]) for _ in range(2)]

    check(torch.isin, make, 4200)


def test_an_unchecked_index_out_of_range_writes_within_the_tensor():
    example = [torch.zeros(3), torch.tensor([0, 1])]
    run = converted(lambda x, at: x.scatter(0, at, 1), example, check_values=False)
    assert run(*placed([torch.zeros(3), torch.tensor([-(2**40), 2**40])])).tolist() == [1, 0, 1]


@pytest.mark.parametrize("order", [(2, 0, 1), (1, 0, 2), (0, 2, 1)])
def test_as_strided_reads_a_permuted_tensor_in_the_order_of_its_memory(order):
    def model(x):
        return (x * 2).permute(order).as_strided([x.shape[0], 5, 3], [12, 2, 1])

    run = converted(model, [torch.randn(2, 3, 4)], [(1, 3, 4)], None, [(5, 3, 4)])
    for batch in (1, 3, 5):
        assert_right(run, model, [torch.randn(batch, 3, 4)])


@pytest.mark.parametrize(
    "model, cause",
    [
        (lambda x: F.one_hot(x.long()), "give num_classes|a size from one"),
        (lambda x: x[:, ::2].as_strided([2], [1]), "contiguous"),
        (lambda x: x + torch.rand(3, device=x.device), "draws random numbers"),
        (lambda x: x[1].as_strided([2], [1], 0), "starts its storage"),
        (lambda x: x[0].as_strided([2], [4]), "past the tensor's own elements"),
        (lambda x: x.repeat(1, 10**6).sort()[0], "too much memory"),
    ],
)
def test_refusals_name_their_cause(model, cause):
    with pytest.raises(ConversionError, match=cause):
        converted(model, [torch.ones(2, 3)])


@since("2.11")
def test_a_0_dim_tensor_indexes_as_an_int_does():
    def model(x, at):
        x = x.clone()
        x[None, 1, ..., at] = x[0, :, 0] * 2
        x[at] += 1
        x[:, at].mul_(3)
        return x, x[..., at]

    module = trtrules.convert(model, placed([torch.randn(4, 4, 4), torch.tensor(1)]))
    for at in (0, 3, -2):
        assert_right(runner(module), model, [torch.randn(4, 4, 4), torch.tensor(at)])
    with pytest.raises(IndexError, match="out of range"):
        runner(module)(*placed([torch.randn(4, 4, 4), torch.tensor(4)]))
