"""Whole models as people deploy them."""

import pytest
from deployments import DEPLOYMENTS, OPTIONS
from support import eager, placed
from torch.utils import _pytree as pytree

import trtrules
from trtrules.shapes.inputs import resampled
from trtrules.validation.evaluator import device, runner

MOST_ERROR = 0.01  # by norm, since convolutions use TF32 by default
pytestmark = pytest.mark.gpu


def error_of(actual, expected):
    assert (actual.shape, actual.dtype) == (expected.shape, expected.dtype) and expected.numel()
    return float(
        (actual.double() - expected.double()).norm() / expected.double().norm().clamp(1e-9)
    )


@pytest.mark.parametrize("name", DEPLOYMENTS)
def test_a_deployment_is_right_over_its_range(name, record_property):
    model, inputs, shapes = DEPLOYMENTS[name]()
    module = trtrules.convert(model.to(device()), placed(inputs), **shapes, **OPTIONS.get(name, {}))
    errors = []
    for given in (inputs, *(resampled(inputs, end) for end in shapes.values())):
        results = runner(module)(*placed(given)), eager(model, given)
        errors += map(error_of, *map(pytree.tree_leaves, results))
    record_property(name, {"error": max(errors), "in_pytorch": len(module.left_to_pytorch)})
    assert max(errors) <= MOST_ERROR
