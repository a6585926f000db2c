"""Calls that export takes only through rules/traits.yaml, as models write them."""

import pytest
import torch
import torch.nn.functional as F
from support import assert_right, converted, placed

import trtrules
from trtrules.validation.evaluator import runner


def normal(*shape, seed=0):
    return torch.randn(shape, generator=torch.Generator().manual_seed(seed))


def test_ctc_loss_takes_any_frames_batch_and_lengths():
    def model(x, targets, frames, lengths):
        return torch.nn.CTCLoss()(x.log_softmax(2), targets, frames, lengths)

    def call(count, batch, width):
        targets = torch.arange(batch * width).view(batch, width) ** 2 % 5 + 1
        back = torch.arange(batch) % 2
        return [normal(count, batch, 6, seed=count), targets, count - back, width - back]

    lows, highs = ([x.shape for x in call(*end)] for end in ((2, 1, 1), (40, 8, 9)))
    run = converted(model, call(12, 3, 4), lows, None, highs)
    for sizes in (2, 1, 1), (33, 7, 9), (3, 2, 5):
        assert_right(run, model, call(*sizes), accumulates=True)


def test_ctc_loss_takes_lengths_that_are_numbers_or_sizes():
    def model(x, targets):
        return F.ctc_loss(x.log_softmax(2), targets, (x.shape[0], 5), [3, 2], reduction="none")

    example = [normal(8, 2, 4), torch.tensor([1, 2, 2, 3, 1])]
    run = converted(model, example, [(6, 2, 4), (5,)], None, [(20, 2, 4), (5,)])
    given = [normal(15, 2, 4, seed=1), torch.tensor([3, 3, 1, 2, 2])]
    assert_right(run, model, given, accumulates=True)


@pytest.mark.parametrize(
    "model",
    [
        lambda x: torch.linalg.lstsq(x[:, :3], x[:, 3:]).solution,
        lambda x: torch.linalg.svd(x[:, :3], full_matrices=False).S,
        lambda x: torch.cov(x.T, aweights=x[:, 0].abs()),
        lambda x: (x * 2).add_(x[0]).T.corrcoef(),
    ],
    ids=["lstsq", "svd", "cov", "corrcoef"],
)
def test_the_number_of_observations_may_vary(model):
    run = converted(model, [normal(9, 5)], [(4, 5)], None, [(64, 5)])
    for count in (4, 37):
        assert_right(run, model, [normal(count, 5, seed=count)], accumulates=True)


@pytest.mark.parametrize("ends", [None, (-1.0, 1.0)])
def test_values_on_the_edges_of_a_histogram_find_their_bins(ends):
    def model(x):
        return torch.histogram(x, 255, range=ends)

    # CUDA has no histogram.
    pixels = torch.arange(256.0) / 127.5 - 1
    run = runner(trtrules.convert(model, [normal(256)]))
    assert torch.equal(run(placed(pixels)).hist.cpu(), model(pixels).hist)


def test_a_histogram_needs_two_edges():
    def model(edges):
        return torch.histogram(edges * 0.5, edges).hist

    with pytest.warns(UserWarning, match="only a part of the shape range"):
        run = runner(trtrules.convert(model, [torch.arange(3.0)], [(1,)], None, [(6,)]))
    edges = torch.arange(5.0) - 1
    assert torch.equal(run(placed(edges)).cpu(), model(edges))
    with pytest.raises(ValueError, match="has shape"):
        run(placed(edges[:1]))
