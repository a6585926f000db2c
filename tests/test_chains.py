"""Seeded property tests: 120 chains with no GPU, and 2,000 on one, many to an engine."""

import pytest
import torch
from chains import chains
from hypothesis import HealthCheck, Phase, given, seed, settings
from support import DEVICE, assert_right, converted

import trtrules
from trtrules.validation.tolerance import MULTIPLE, difference

PER_ENGINE = 40
ENGINES = 50 if torch.cuda.is_available() else 3


def drawn(number):
    found = {}

    @seed(number)
    @settings(
        max_examples=3 * PER_ENGINE,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(chains())
    def collect(chain):
        if len(chain.steps) > 1:
            found[chain] = None

    collect()
    return list(found)[-PER_ENGINE:]


def fault(chain, actual, draws):
    """Judged on three draws together, so that eager's own error is not that of a lucky one."""
    expected = [chain(tensors) for tensors in draws]
    found = next(filter(None, map(difference, actual, expected)), None)
    if found and "elements differ" in found and expected[0].is_floating_point():
        exact = [chain.trail(tensors, widen=True)[-1] for tensors in draws]
        ours, eagers = (
            max((result - truth).abs().max() for result, truth in zip(results, exact))
            for results in (actual, expected)
        )
        return None if ours <= MULTIPLE * eagers else found
    return found


@pytest.mark.parametrize("number", range(ENGINES))
def test_random_chains(number):
    batch = drawn(number)
    assert len(batch) == PER_ENGINE
    inputs = list(dict.fromkeys(draw for chain in batch for draw in chain.draws()))

    def model(*tensors):
        return [chain(dict(zip(inputs, tensors))) for chain in batch]

    first, *draws = ({d: d.tensor(n).to(DEVICE) for d in inputs} for n in range(4))
    highs = [draw.other_shape or draw.shape for draw in inputs]
    run = converted(model, list(first.values()), max_shapes=highs)
    results = zip(*(run(*tensors.values()) for tensors in draws))
    faults = {chain: fault(chain, actual, draws) for chain, actual in zip(batch, results)}
    assert not {chain: found for chain, found in faults.items() if found}


@pytest.mark.parametrize("product", [torch.matmul, lambda a, b: (a[..., None] * b[:, None]).sum(2)])
def test_a_long_chain_of_small_products_builds(product):
    """With sums of four terms, TensorRT-RTX takes a minute for seven, and never ends for these."""

    def arm(joints):
        pose = joints[:, 0]
        for at in range(1, joints.shape[1]):
            pose = product(pose, joints[:, at])
        return pose

    example, other = torch.randn(2, 1, 20, 4, 4) / 2
    assert_right(converted(arm, [example]), arm, [other], accumulates=True)


@pytest.mark.parametrize("product", [torch.matmul, lambda a, b: (a[..., None] * b).sum(1)])
def test_a_short_sum_after_one_that_is_written_by_hand_is_not_padded(product):
    """TensorRT-RTX 1.4 gives one number throughout if it is."""

    def model(x):
        return product((x[..., None] * x).sum(1), x)

    assert "pad(" not in trtrules.explain(model, [torch.ones(4, 4)]).graphs["faults"]
    assert_right(converted(model, [torch.ones(4, 4)]), model, [torch.randn(4, 4)], accumulates=True)
