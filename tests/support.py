"""What many tests share. Engines run where there is a GPU; elsewhere their layers are evaluated."""

import copy
from collections import Counter

import pytest
import torch
from torch.utils import _pytree as pytree

import trtrules
from trtrules import targets
from trtrules.generated.tables import TARGETS
from trtrules.validation.evaluator import _run_engines, device, runner
from trtrules.validation.judge import exact_float32
from trtrules.validation.tolerance import MULTIPLE, first_difference
from trtrules.verify import engine_check
from trtrules.versions import is_torch_since

DEVICE = device()


def since(release):
    """Marks a test of something that an older torch does not have."""
    return pytest.mark.skipif(not is_torch_since(release), reason=f"it needs torch {release}")


# For a limit that docs/validation.md lists. A wrong result still fails the test.
REFUSED_ON_2_8 = pytest.mark.xfail(
    not is_torch_since("2.9"),
    reason="torch 2.8 cannot export it",
    raises=trtrules.ConversionError,
    strict=True,
)


def some_since(release, cases, *newer):
    return [pytest.param(case, marks=[since(release)] * (case in newer)) for case in cases]


def quantizes_convolutions():
    return "CONVOLUTION" in TARGETS[targets.installed()].quantized


def placed(tree):
    return pytree.tree_map_only(torch.Tensor, lambda tensor: tensor.to(DEVICE), tree)


def converted(model, inputs, *shapes, **options):
    """What runs the engine. TF32 is off, and so is the check, since a test's own is stricter."""
    options = {"tf32": False, "check_results": False} | options
    model = model.to(DEVICE) if isinstance(model, torch.nn.Module) else model
    return runner(trtrules.convert(model, placed(inputs), *shapes, **options))


def verify_on_any_machine(monkeypatch):
    """With no GPU, the check of results then evaluates the network's layers."""

    def evaluated(engines, device):
        return {"": lambda given, **_: engines.outputs([*map(torch.clone, given)], _run_engines)}

    if DEVICE == "cpu":
        monkeypatch.setattr(engine_check, "can_run", lambda: True)
        monkeypatch.setattr(engine_check, "runners", evaluated)
        monkeypatch.setattr(engine_check, "REPEATS", 1)  # it gives the same each time


def eager(model, inputs):
    with torch.no_grad(), exact_float32():
        return model(*pytree.tree_map_only(torch.Tensor, torch.clone, placed(inputs)))


def in_float64(model, inputs):
    model = copy.deepcopy(model).double() if isinstance(model, torch.nn.Module) else model
    widen = lambda t: t.double() if t.is_floating_point() else t  # noqa: E731
    return eager(model, pytree.tree_map_only(torch.Tensor, widen, inputs))


def assert_right(run, model, inputs, accumulates=False):
    """Holds the engine against eager PyTorch; with `accumulates`, against float64 too."""
    actual, actual_nesting = pytree.tree_flatten(run(*placed(inputs)))
    expected, nesting = pytree.tree_flatten(eager(model, inputs))
    assert actual_nesting == nesting
    tensors = [at for at, leaf in enumerate(expected) if isinstance(leaf, torch.Tensor)]
    assert all(actual[at] == leaf for at, leaf in enumerate(expected) if at not in tensors)
    exact = pytree.tree_leaves(in_float64(model, inputs)) if accumulates else None
    columns = [[column[at] for at in tensors] for column in (actual, expected, exact) if column]
    difference = first_difference(*columns)
    assert difference is None, difference


def assert_as_accurate(actual, expected, exact):
    """For a whole network in half precision, where rounding is relative to the largest values.

    `expected` is eager PyTorch's result in that precision, and `exact` its result in float64.
    """
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
    error, own = ((result - exact).abs().max() for result in (actual, expected))
    assert error <= MULTIPLE * own, f"it is off by {error:.3g}, and PyTorch by {own:.3g}"


def layer_kinds(module):
    """How many layers of each kind a converted module's network has, or a leaf's of its tree."""
    engines = getattr(module, "_root", module)
    return Counter(layer.type.name for layer in engines.emitters[0].network)


def simulated(layer, x, scale):
    """A convolution or a linear layer in int8, by PyTorch's own fake quantization."""
    weight = layer.weight.detach().float()
    scales = weight.flatten(1).abs().amax(1) / 127
    zeros = torch.zeros_like(scales, dtype=torch.int32)
    weights = {
        "weight": torch.fake_quantize_per_channel_affine(weight, scales, zeros, 0, -128, 127)
    }
    weights["bias"] = layer.bias.detach().float()
    levels = torch.fake_quantize_per_tensor_affine(x.float(), scale, 0, -128, 127)
    return torch.func.functional_call(layer, weights, levels).to(x.dtype)
