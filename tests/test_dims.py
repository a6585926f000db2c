"""`dynamic_shapes`: ranges and relations, stated with torch.export's Dim."""

import copy

import pytest
import torch
import torch.nn.functional as F
from support import assert_right, converted, placed, runner
from torch.export import Dim

import trtrules

pytestmark = pytest.mark.filterwarnings("error::UserWarning:trtrules")
HEIGHT, WIDTH, PAST = Dim("height", max=6), Dim("width", min=2, max=5), Dim("past", min=2, max=9)


def down_and_up(image):
    """As in a U-Net, another height would not join its skip connection."""
    return torch.cat([image, F.interpolate(F.avg_pool2d(image, 8), scale_factor=8)], 1)


def step(mask, cache, new):
    return torch.cat([cache, new], 1) * mask


def test_a_multiple_is_required_of_each_call():
    shapes = {"image": {2: 8 * HEIGHT, 3: 8 * WIDTH}}
    module = trtrules.convert(
        down_and_up, placed([torch.rand(1, 2, 16, 24)]), dynamic_shapes=shapes
    )
    for sides in ((8, 16), (48, 40), (24, 16)):
        assert_right(runner(module), down_and_up, [torch.randn(1, 2, *sides)])
    for each in (module, copy.deepcopy(module)):
        with pytest.raises(ValueError, match=r"axis 2 of input_0 \('image'\) is 9, .* 8\*height"):
            each(*placed([torch.rand(1, 2, 9, 16)]))
        with pytest.raises(ValueError, match=r"between \(1, 2, 8, 16\) and \(1, 2, 48, 40\)"):
            each(*placed([torch.rand(1, 2, 56, 16)]))


def test_one_longer_than_the_cache():
    def inputs(batch, past, length):
        return [torch.randn(batch, length), torch.randn(batch, past), torch.randn(batch, 1)]

    batch = Dim("batch", max=4)
    shapes = [(batch, PAST + 1), (batch, PAST), (batch, Dim.STATIC)]
    run = converted(step, inputs(2, 4, 5), dynamic_shapes=shapes)
    for sizes in ((1, 2, 3), (4, 9, 10)):
        assert_right(run, step, inputs(*sizes))
    with pytest.raises(ValueError, match="is 4, but must be past, and past is 5 since axis 1"):
        run(*placed(inputs(2, 4, 6)))


def test_the_shape_options_give_the_range_and_dims_the_relation():
    x, shapes = torch.rand(1, 2, 16, 8), [{2: 8 * Dim("height"), 0: Dim.AUTO}]
    ends = [(1, 2, 5, 8)], [(1, 2, 21, 8)], [(3, 2, 37, 8)]
    module = trtrules.convert(down_and_up, placed([x]), *ends, dynamic_shapes=shapes)
    port = module._root.interface.inputs[0]
    assert (port.min_shape[2], port.opt_shape[2], port.max_shape[2]) == (8, 16, 32)
    assert_right(runner(module), down_and_up, [torch.randn(3, 2, 32, 8)])


def test_a_branch_that_the_relation_rules_out_needs_no_engine():
    def model(x):
        return x * 2 if len(x) % 4 == 0 else x.relu()

    run = converted(model, [torch.rand(8)], dynamic_shapes=[{0: 4 * HEIGHT}], single_engine=True)
    assert_right(run, model, [torch.randn(24)])


@pytest.mark.parametrize(
    ("shapes", "cause"),
    [
        ([{0: Dim("rows")}], "axis 0 of input_0 has no largest size"),
        ([{0: 4 * HEIGHT}], r"4\*height where the example has 6"),
        ([{0: Dim("rows", max=5)}], "the example's shape .* is not between"),
        ([{0: HEIGHT, 1: HEIGHT}], "must be height"),
        ([{2: HEIGHT}], "for a tensor of shape"),
        ([{0: "rows"}], "where a Dim, an int or None is needed"),
        ([(5, None)], "the size 5 where the example has 6"),
        ({"y": None}, "the key 'y'"),
        ([None, None], "nested as the inputs are"),
    ],
)
def test_a_mistake_is_named(shapes, cause):
    with pytest.raises(ValueError, match=cause):
        trtrules.convert(lambda x: x + 1, [torch.ones(6, 3)], dynamic_shapes=shapes)
