"""What the checks in this folder share. test_torch2trt.py runs each file in its own process."""

import contextlib
from unittest.mock import patch

import torch
from support import DEVICE, assert_right, placed, runner

import trtrules.converters  # noqa: F401
from trtrules.frontends.torch2trt import conversion
from trtrules.validation.evaluator import evaluated

# isort: split
import torch2trt


def _no_export(options, eager, given, quantization=None):
    raise trtrules.ConversionError("this test forbids it")


def convert(model, inputs, low=None, high=None, exports=False, **options):
    """Export may take over only if `exports` says so, since it would hide the tracer's faults."""
    model = model.to(DEVICE) if isinstance(model, torch.nn.Module) else model
    options = {"min_shapes": low, "max_shapes": high, "tf32": False} | options
    with contextlib.nullcontext() if exports else patch.object(conversion, "by_export", _no_export):
        return torch2trt.torch2trt(model, placed(inputs), **options)


def called(converted):
    """As `runner`, but through the module's own `forward`, which opens objects."""

    def run(*args, **kwargs):
        with evaluated():
            return converted(*args, **kwargs)

    return run


@contextlib.contextmanager
def converter_of(function, layer):
    """Registers a user's converter, whose one layer takes the call's last argument."""

    @torch2trt.tensorrt_converter(function)
    def converter(ctx):
        made = layer(ctx.network, ctx.method_args[-1]._trt)
        made.name, ctx.method_return._trt = f"mine {ctx.network.num_layers}", made.get_output(0)

    try:
        yield
    finally:
        del torch2trt.CONVERTERS[function]


class Opaque(torch.nn.Module):
    """Only its converter can take it."""

    def forward(self, x):
        return torch.from_numpy(-x.cpu().numpy()).to(x.device)


def converter_of_opaque():
    negation = torch2trt.trt.UnaryOperation.NEG
    return converter_of(Opaque.forward, lambda network, x: network.add_unary(x, negation))


def check(model, example, *others, accumulates=False, **options):
    """Converts at the first shape, for the range of all, and compares at each on new values."""
    shapes = [example, *others]
    low, high = ([tuple(map(end, zip(*shapes)))] for end in (min, max))
    torch.manual_seed(0)
    converted = convert(model, [torch.randn(example)], low, high, **options)
    for shape in shapes:
        assert_right(runner(converted), model, [torch.randn(shape) * 3], accumulates)
    return converted
