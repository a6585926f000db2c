"""A size that is read from a tensor gets its limit from the graph, or from the user."""

import pytest
import torch
from support import assert_right, converted, placed

import trtrules
from trtrules import ConversionError

T = torch.tensor
CALLS = [T([0.5, 1, 0.2]), T([9.0, 9, 9]), T([-3.0, 0, 2])]


def frames(count, x):
    return torch.arange(count, device=x.device)[:, None] * x[0]


def in_groups(x):
    chosen = torch.zeros(3, 2, device=x.device).scatter(1, (x > 0.4).long()[:, None], 1)
    return torch.cat([part * 2 for part in x.split(chosen.long().sum(0).tolist())])


def split_by_input(x):
    first = x[1].long().clamp(min=0) % 1000 // 5
    return x.split([first.item(), (3 - first).item()])[1]


@pytest.mark.parametrize(
    "model",
    [
        lambda x: frames(x.exp().round().clamp(1, 8).long().sum(), x),
        lambda x: frames((x.sigmoid() * 20).sum().ceil().long(), x),
        lambda x: frames(int((x > 0).float().cumsum(0).long()[-1]), x),
        lambda x: frames(x.abs().sum().clamp(max=30).long().item(), x),
        in_groups,
        split_by_input,
    ],
)
def test_the_graph_gives_the_limit(model):
    run = converted(model, CALLS[:1])
    for x in CALLS:
        assert_right(run, model, [x])


def unlimited(x):
    return frames(int(x.long().max()) + 1, x)


def test_the_user_can_state_the_limit():
    with pytest.raises(ConversionError, match="no known limit.*size_limit"):
        trtrules.convert(unlimited, placed(CALLS[:1]))
    run = converted(unlimited, CALLS[:1], size_limit=9)
    for x in CALLS:
        assert_right(run, unlimited, [x])
    with pytest.raises(ValueError, match="over 9, which is size_limit"):
        run(placed(T([10.0, 0, 0])))


def test_the_limit_leaves_other_numbers_alone():
    def model(x):
        return x * x.long().sum().item()

    assert_right(converted(model, CALLS[:1], size_limit=2), model, [CALLS[1]])


def checked(x):
    count = x.long().max().item()
    torch._check(count <= 9)
    return frames(count, x)


@pytest.mark.parametrize(
    ("model", "options"),
    [
        (checked, {}),
        (lambda x: frames(x.long().max().clamp(max=9), x), {}),
        (lambda x: frames(x.long().max(), x), {"fallback": True}),
        (unlimited, {"fallback": True}),
    ],
)
def test_the_other_ways_out_work(model, options):
    run = converted(model, CALLS[:1], **options)
    for x in CALLS:
        assert_right(run, model, [x])


def test_the_joined_parts_of_a_split_need_no_more_room_than_the_whole():
    def experts(x, routes):
        order = routes.sort(stable=True)[1]
        sizes = (routes[:, None] == torch.arange(8, device=x.device)).sum(0).tolist()
        made = torch.cat([part * n for n, part in enumerate(x[order].split(sizes))])
        return torch.zeros_like(x).index_add(0, order, made * x[order])

    def tokens(count, kinds):
        return [torch.randn(count, 2048), torch.randint(kinds, (count,))]

    run = converted(experts, tokens(64, 8), max_batch_size=512)
    for given in (tokens(37, 8), tokens(5, 2), tokens(1, 8)):
        assert_right(run, experts, given)


def test_two_counts_can_be_broadcast_again_and_again():
    def model(x):
        y, z = x[x > 0], x[x < 0]
        for _ in range(30):
            y = (y * z).cos()
        return y

    run = converted(model, [T([1.0, -2, 3, -4])])
    for x in (T([-1.0, -3, 2, 5]), T([0.5, -1, 0, 0]), T([0.0, 0, 0, 0])):
        assert_right(run, model, [x])
