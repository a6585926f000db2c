"""What a module takes and gives. Without a GPU, its layers are evaluated behind the same checks."""

import collections
import math

import pytest
import torch
from support import DEVICE, assert_right, converted, placed

import trtrules

Pair = collections.namedtuple("Pair", "low high")


def normal(*shape):
    return torch.randn(shape, device=DEVICE)


def test_nested_inputs_and_results():
    def model(pair, options, scale):
        a, (b,) = pair
        return {"sum": [a + b * scale, None], "pair": Pair(options["x"], options["y"] - a), "n": 3}

    def draw(rows):
        return [[normal(rows), (normal(rows),)], {"x": normal(2), "y": normal(rows)}, 2.5]

    lows, highs = ([[(n,), [(n,)]], {"y": (n,)}, None] for n in (1, 6))
    run = converted(model, draw(3), lows, None, highs)
    inputs = draw(5)
    inputs[1] = dict(reversed(inputs[1].items()))
    assert_right(run, model, inputs)
    with pytest.raises(ValueError, match="built for the input 2.5, not 3"):
        run(*inputs[:2], 3)
    with pytest.raises(ValueError, match="not nested as"):
        run(inputs[0], {"x": normal(2)}, 2.5)


def test_keyword_inputs():
    def model(x, unused=None, mask=None):
        return x * mask

    run = converted(model, {"mask": normal(3) > 0, "x": normal(3)})
    x, mask = normal(3), normal(3) > 0
    assert torch.equal(run(x, mask=mask), x * mask)
    assert torch.equal(run(mask=mask, x=x), x * mask)
    with pytest.raises(TypeError, match="'unused' is not among the examples"):
        run(x, mask)


def unaligned(tensor):
    return torch.cat([tensor.new_zeros(1), tensor.flatten()])[1:].view(tensor.shape)


@pytest.mark.parametrize("dtype", [torch.float32, torch.int8, torch.int16, torch.bool])
@pytest.mark.parametrize(
    "layout", [torch.t, unaligned, lambda t: t[:1].expand(4, 4), lambda t: t.repeat(1, 2)[:, ::2]]
)
def test_memory_layouts(layout, dtype):
    run = converted(lambda x: x + x, [torch.zeros(4, 4, dtype=dtype)])
    x = layout(torch.randint(0, 100, (4, 4), device=DEVICE).to(dtype))
    assert torch.equal(run(x), x + x)


@pytest.mark.parametrize(
    ("model", "shapes"),
    [
        (lambda x: x * 2, [()]),
        (lambda x, y: (x + 1, y + 1), [(0, 3), (2,)]),
        (lambda x: x + 1, [(0,)]),
        (lambda x: (x[:0], x.sum(0)), [(2, 3)]),
        (lambda x: x, [(3,)]),
        (lambda x: [x, *[x + 1] * 2], [(3,)]),
        (lambda x, unused: x + 1, [(3,), (2,)]),
        (lambda x: torch.arange(3), [(3,)]),
    ],
    ids=["0-dim", "empty", "only empty", "empty result", "identity", "twice", "unused", "constant"],
)
def test_edge_tensors(model, shapes):
    run = converted(model, [normal(*shape) for shape in shapes])
    assert_right(run, model, [normal(*shape) for shape in shapes])


def test_a_lazily_negated_input():
    x = torch.tensor([1 + 2j], device=DEVICE).conj().imag
    assert x.is_neg() and x.is_contiguous()
    assert converted(torch.exp, [torch.ones(1)])(x).item() == pytest.approx(math.exp(-2))


def test_a_model_that_reads_where_an_input_starts_is_refused():
    with pytest.raises(trtrules.ConversionError, match="where in its storage"):
        converted(lambda x: x + x.storage_offset(), [torch.ones(3)])


def test_a_branch_on_inference_mode_is_refused():
    with pytest.raises(trtrules.ConversionError, match="whether inference mode is on"):
        converted(lambda x: x * 2 if torch.is_inference_mode_enabled() else x + 1, [torch.ones(3)])


def test_an_attribute_that_the_model_sets_on_an_input_is_not_lost_in_silence():
    def model(x):
        x.seen = True
        return x * 2

    with pytest.raises(trtrules.ConversionError, match="sets the attribute 'seen'"):
        converted(model, [torch.ones(3)])
    assert_right(converted(model, [torch.ones(3)], harmless=["seen"]), model, [normal(3)])


def test_a_range_that_starts_empty():
    def model(x):
        return x * 2, x.sum(0), x.shape[0]

    run = converted(model, [normal(2, 3)], [(0, 3)], None, [(4, 3)])
    for rows in (0, 4, 0, 1):
        assert_right(run, model, [normal(rows, 3)])


def test_one_tensor_as_two_examples():
    x = normal(3)
    assert_right(converted(torch.sub, [x, x]), torch.sub, [normal(3), normal(3)])


def test_the_callers_input_is_written():
    run, x = converted(lambda x: x.add_(1) * 2, [normal(3)]), torch.zeros(3, device=DEVICE)
    assert run(x).tolist() == [2, 2, 2]
    assert x.tolist() == [1, 1, 1]


@pytest.fixture(scope="module")
def adding():
    def model(a, b):
        return a + b

    return trtrules.convert(model, [torch.zeros(2, 3)] * 2, max_batch_size=4)


@pytest.mark.parametrize(
    ("b", "error", "cause"),
    [
        (torch.zeros(2, 3).half(), TypeError, "torch.float32, not torch.float16"),
        (torch.zeros(6), ValueError, "rank 2"),
        (torch.zeros(5, 3), ValueError, r"between \(1, 3\) and \(4, 3\)"),
        (torch.zeros(3, 3), ValueError, "to be equal"),
        (1.0, TypeError, "must be a tensor"),
    ],
)
def test_a_bad_input_is_named(adding, b, error, cause):
    with pytest.raises(error, match=cause) as caught:
        adding(*placed([torch.zeros(2, 3), b]))
    assert "input_1 ('b')" in str(caught.value)


def test_a_cpu_input_is_not_run(adding):
    cause = "input_0.* is on cpu" if torch.cuda.is_available() else "a GPU is needed"
    with pytest.raises((ValueError, RuntimeError), match=cause):
        adding(torch.zeros(2, 3), torch.zeros(2, 3))


def test_the_network_has_one_output_per_result():
    names = {"input_names": ["x"], "output_names": ["same", "again", "sign"]}
    module = trtrules.convert(lambda x: (x, x, x > 0), [torch.zeros(2)], **names)
    network = module.network
    assert [network.get_output(n).name for n in range(network.num_outputs)] == module.output_names
    assert (module.input_names, module.output_names) == tuple(names.values())


ASKING_AUTOGRAD = {
    "inputs": lambda x: x * 2 if x.requires_grad else x + 1,
    "mode": lambda x: x * 2 if torch.is_grad_enabled() else x + 1,
    None: lambda x: x.clone() + 1 if x.requires_grad else x + 1,
}


@pytest.mark.parametrize("seen", ASKING_AUTOGRAD)
def test_a_branch_on_autograd_is_right_or_raises(seen):
    run = converted(model := ASKING_AUTOGRAD[seen], [torch.ones(3)])
    x = placed(torch.randn(3))
    with torch.no_grad():
        assert torch.equal(run(x), model(x))
    for given, refusing in ((x, ["mode"]), (x.clone().requires_grad_(), ["mode", "inputs"])):
        if seen in refusing:
            with pytest.raises(ValueError, match="gradients are recorded"):
                run(given)
        else:
            assert torch.equal(run(given), model(given))
