"""Python's loops over a dynamic size become loops of the engine, if all steps are the same."""

import pytest
import torch
import transformers
from support import DEVICE, REFUSED_ON_2_8, assert_right, layer_kinds, placed, since, some_since
from torch import nn

import trtrules
from trtrules.validation.evaluator import runner

LENGTHS = 1, 2, 3, 4, 5, 8, 9, 37, 60


def scan(x):
    state, found = torch.zeros_like(x[:, 0]), []
    for step in range(x.shape[1]):
        state = state * 0.5 + x[:, step].tanh()
        found.append(state.sum(1))
    return torch.stack(found, dim=-1), state


def into_a_buffer(x):
    result, top = torch.zeros_like(x), None
    for step in range(x.size(1)):
        top = x[:, step] if top is None else torch.maximum(top - 0.1, x[:, step])
        result[:, step] = top * step
    return result


def in_place(x):
    total = x.new_zeros(2, 4)
    first = total[0]
    for frame in x.unbind(1):
        total += frame + first * 0.1
    total /= x.shape[1]
    return total


def backwards(x):
    found = [x[:, 0] * 0]
    for step in reversed(range(x.shape[1])):
        found.append(found[-1] * 0.9 + x[:, step])
    return torch.stack(found[::-1], 1)


def layers(x):
    states, found = [x[:, 0], x[:, 0].cos()], ()
    for number, (a, b) in enumerate(zip(x.transpose(0, 1), x.unbind(1))):
        for layer in range(2):
            a = states[layer] = (states[layer] * 0.5 + a + b / (number + 1)).sin()
        found += (a[:, None],)
    return torch.cat(found, 1), states


def chunks(x):
    carry, found = x.new_zeros(2, 1, 4), []
    for start in range(0, x.shape[1], 4):
        piece = x[:, start : start + 4].softmax(1) + carry
        carry = piece[:, -1:] * 0.5
        found.append(piece)
    return torch.cat(found, dim=1)


def split(x):
    total = 0
    for piece in x.split(4, dim=1):
        total = total * 0.5 + piece.mean(1)
    return total


def nested(x):
    total = x[:, 0]
    for outer in range(x.shape[1]):
        for inner in range(x.shape[1]):
            total = total * 0.5 + x[:, outer] * x[:, inner]
    return total


def with_ranges(model, most=60, least=1, convert=trtrules.convert, **options):
    example = placed([torch.randn(2, 12, 4)])
    return convert(model, example, [(2, least, 4)], None, [(2, most, 4)], **options)


SLOW = [pytest.param(x, marks=pytest.mark.slow) for x in (layers, chunks, split, nested)]
SLOW += [pytest.param(backwards, marks=[pytest.mark.slow, REFUSED_ON_2_8])]


@pytest.mark.parametrize("model", [scan, into_a_buffer, in_place, *SLOW])
def test_a_loop_over_the_length(model):
    module = with_ranges(model)
    assert any(layer_kinds(leaf)["RECURRENCE"] for leaf in module._root.leaves())
    for length in LENGTHS:
        assert_right(runner(module), model, [torch.randn(2, length, 4)], accumulates=True)


def test_a_cell_stepped_over_frames():
    cell = nn.LSTMCell(4, 8).to(DEVICE)

    def model(x):
        state, found = None, []
        for step in range(x.shape[1]):
            state = cell(x[:, step], state)
            found.append(state[0])
        return torch.stack(found, 1)

    run = runner(with_ranges(model, 1000, 2, single_engine=True))
    for length in (2, 3, 200):
        x = placed(torch.randn(2, length, 4))
        torch.testing.assert_close(run(x), model(x))


@pytest.mark.slow
@REFUSED_ON_2_8
def test_writes_to_an_argument_reach_the_caller():
    def model(x):
        for step in range(1, x.shape[1]):
            x[:, step] += x[:, step - 1] * 0.5
        return x.sum()

    x = placed(torch.randn(2, 41, 4))
    wanted = x.clone()
    torch.testing.assert_close(runner(with_ranges(model, least=3))(x), model(wanted))
    torch.testing.assert_close(x, wanted)


@since("2.11")
def test_an_index_beyond_the_end_raises():
    table = placed(torch.randn(40, 4))

    def model(x):
        total = 0
        for step in range(x.shape[1]):
            total = total + x[:, step] * table[step]
        return total

    run = runner(with_ranges(model))
    assert_right(run, model, [torch.randn(2, 40, 4)])
    with pytest.raises(IndexError):
        run(placed(torch.randn(2, 41, 4)))


def rare_step(x):
    total = x[:, 0]
    for step in range(x.shape[1]):
        total = total * 2 if step == 50 else total + x[:, step]
    return total


def counter(x):
    total, count = x[:, 0], 0
    for step in range(x.shape[1]):
        count += 1  # noqa: SIM113
        total = total + x[:, step] * (count // 50)
    return total


def counter_in_an_object(x):
    total, held = x[:, 0], nn.Identity()
    held.count = 0
    for step in range(x.shape[1]):
        held.count += 1
        total = total + x[:, step] * (held.count // 50)
    return total


def iterator(x):
    total, scales = x[:, 0], iter([1] * 50 + [2] * 50)
    for step in range(x.shape[1]):
        total = total + x[:, step] * next(scales)
    return total


def growing(x):
    found = x[:, :1]
    for step in range(x.shape[1]):
        found = torch.cat([found, x[:, step, None]], 1)
    return found


def cut_short(x):
    found = []
    for step in range(x.shape[1]):
        found.append(x[:, step] + 1)
    return torch.stack(found[:50])


def shared_list(x):
    found = also = []
    for step in range(x.shape[1]):
        found.append(x[:, step] + 1)
    return torch.stack(also)


def written_later(x):
    found, state = [], x[:, 0]
    for step in range(x.shape[1]):
        state = state + x[:, step]
        found.append(state)
    state.zero_()
    return torch.stack(found)


def comprehension(x):
    return torch.stack([x[:, step] * step for step in range(x.shape[1])])


def left_early(x):
    total = x[:, 0]
    for step in range(x.shape[1]):
        total = total + x[:, step]
        if step > 0:
            break
    return total


def differentiated(x):
    with torch.enable_grad():
        state = start = x[:, 0].detach().requires_grad_()
        for _ in range(x.shape[1]):
            state = state * 0.9
        return torch.autograd.grad(state.sum(), start)[0]


UNLIKE = {
    differentiated: "autograd records it",
    rare_step: "branches on the step's number",
    counter: "changes 'count'",
    counter_in_an_object: "changes an object's attribute",
    iterator: "may advance an iterator",
    growing: "shape or the dtype of 'found' changes",
    cut_short: "more than torch.stack",
    shared_list: "also held elsewhere",
    written_later: "also written to in place",
    comprehension: "no `for` statement",
    left_early: "left before its end",
}


@pytest.mark.parametrize("model", some_since("2.11", UNLIKE, growing))
def test_steps_that_may_differ_are_refused_with_the_cause(model):
    with pytest.raises(trtrules.ConversionError, match=f"(?s){UNLIKE[model]}.*test_loops.py"):
        with_ranges(model)


def test_such_a_loop_is_unrolled_for_few_lengths():
    run = runner(with_ranges(counter, most=13, least=4))
    assert_right(run, counter, [torch.randn(2, 13, 4)])


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["mamba", "rwkv"])
def test_published_recurrent_models(kind):
    config = transformers.AutoConfig.for_model(
        kind, hidden_size=32, num_hidden_layers=2, vocab_size=99, use_cache=False
    )
    model = transformers.AutoModel.from_config(config).eval().to(DEVICE)

    def hidden(ids):
        return model(ids)[0]

    ids = placed(torch.randint(99, (2, 12)))
    hidden(ids)  # RWKV rescales its weights in its first call
    run = runner(trtrules.convert(hidden, [ids], [(1, 1)], None, [(4, 500)]))
    for shape in ((1, 1), (3, 2), (4, 77)):
        ids = placed(torch.randint(99, shape))
        torch.testing.assert_close(run(ids), hidden(ids), rtol=1e-2, atol=1e-2)
