"""Operands after the first two, whose dtypes the generated cases do not cross."""

import pytest
import torch
import torch.nn.functional as F
from support import assert_right, converted

import trtrules
from trtrules.torch_private.operators import register_quantized_ops

HALF, SINGLE, BYTE = torch.float16, torch.float32, torch.uint8


def drawn(dtypes):
    return [(torch.rand(6, 4) * (0.9 if x.is_floating_point else 9)).to(x) for x in dtypes]


def ranking(*operands):
    return F.margin_ranking_loss(*operands, reduction="none")


def triplets(*operands):
    return F.triplet_margin_loss(*operands, reduction="none")


@pytest.mark.parametrize(
    "model, dtypes",
    [
        (ranking, [SINGLE, SINGLE, torch.int64]),
        (ranking, [SINGLE, SINGLE, BYTE]),
        (ranking, [BYTE, BYTE, SINGLE]),
        (triplets, [BYTE, BYTE, SINGLE]),
        (triplets, [SINGLE, BYTE, BYTE]),
        (F.binary_cross_entropy, [HALF, HALF, SINGLE]),
        (F.soft_margin_loss, [HALF, SINGLE]),
        (F.pairwise_distance, [BYTE, BYTE]),
        (lambda x, w: torch.cov(x, aweights=w[0] + 1), [HALF, SINGLE]),
        (lambda x, w: torch.cov(x, aweights=w[0] + 1), [torch.int32, HALF]),
    ],
)
def test_each_step_has_pytorchs_dtype(model, dtypes):
    assert_right(converted(model, drawn(dtypes)), model, drawn(dtypes), accumulates=True)


def test_a_loss_keeps_the_dtype_that_autocast_gives_it():
    def model(x, target):
        with torch.autocast(x.device.type, HALF):
            return F.soft_margin_loss(x, target)

    dtypes = [HALF, HALF]
    assert_right(converted(model, drawn(dtypes)), model, drawn(dtypes))


def by_channel(x, scales, zeros):
    register_quantized_ops()
    dequantize = torch.ops.quantized_decomposed.dequantize_per_channel
    return dequantize(x, scales[0], zeros[0], 1, 0, 255, BYTE)


def simulated(x, scales, zeros):
    return torch.fake_quantize_per_channel_affine(x, scales[0], zeros[0], 1, 0, 15)


@pytest.mark.parametrize(
    "model, dtypes, cause",
    [
        (by_channel, [BYTE, HALF, torch.int32], "half scales"),
        (by_channel, [BYTE, SINGLE, BYTE], "zero points overflows"),
        (simulated, [SINGLE, SINGLE, SINGLE], "'zero_point' must be a tensor of int32"),
    ],
)
def test_other_quantization_parameters_are_refused(model, dtypes, cause):
    with pytest.raises(trtrules.ConversionError, match=cause):
        converted(model, drawn(dtypes))
