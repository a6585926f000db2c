"""Writes to arguments reach the caller, and what no engine can see of an argument is refused."""

import collections
import copy
import dataclasses
import json

import pytest
import torch
from models import NARROW, transformer
from support import DEVICE, converted, placed
from torch.utils import _pytree as pytree

import trtrules
from trtrules import ConversionError
from trtrules.validation.evaluator import evaluated


@dataclasses.dataclass
class Memory:
    hidden: torch.Tensor
    last: torch.Tensor


torch.export.register_dataclass(Memory, serialized_type_name="test_writes.Memory")


def randn(*shape):
    return torch.randn(shape, device=DEVICE)


def in_place(x, h):
    h.mul_(0.5).add_(x)
    return h.tanh()


def through_a_view(x, h):
    h[1:] += x[:2]
    return h * 2


def through_data(x, h):
    h.data.add_(x)
    return x * 2


def by_out(x, h):
    torch.add(h, x, out=h)


def in_a_list(x, states):
    y, states[0] = x + states[0], x
    return y


def in_a_dict(x, state):
    state["h"] = (state["h"] + x).tanh()
    return state["h"]


def swapped(x, states):
    states.reverse()
    return x + states[0]


def deep(x, state):
    state["layers"][1]["h"] = state["layers"][0]["h"].add_(x) * 2
    return x.relu(), state


def in_a_deque(x, frames):
    frames.append(x * 2)
    return sum(frames)


def in_a_dataclass(x, memory):
    memory.hidden, memory.last = memory.hidden + memory.last, x.sin()
    return memory.hidden * 2


def in_a_user_dict(x, batch):
    batch["h"] = batch["h"] * x
    return x + 1


STEPS = {
    **dict.fromkeys((in_place, through_a_view, through_data, by_out), lambda: randn(3)),
    in_a_list: lambda: [randn(3)],
    in_a_dict: lambda: {"h": randn(3), "other": randn(2)},
    swapped: lambda: [randn(3), randn(3)],
    deep: lambda: {"layers": [{"h": randn(3)}, {"h": randn(3)}]},
    in_a_deque: lambda: collections.deque([randn(3), randn(3)], maxlen=2),
    in_a_dataclass: lambda: Memory(randn(3), randn(3)),
    in_a_user_dict: lambda: collections.UserDict(h=randn(3)),
}


def assert_same(ours, theirs):
    leaves = [pytree.tree_flatten(getattr(x, "data", x)) for x in (ours, theirs)]
    assert leaves[0][1] == leaves[1][1]
    torch.testing.assert_close(leaves[0][0], leaves[1][0])


@pytest.mark.parametrize("options", [{}, {"stateful": True}])
@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.__name__)
def test_writes_reach_the_caller(step, options):
    example = STEPS[step]()
    before = copy.deepcopy(example)
    run = converted(step, [randn(3), example], **options)
    assert_same(example, before)
    ours = STEPS[step]()
    theirs = copy.deepcopy(ours)
    for x in randn(3, 3):
        assert_same(run(x.clone(), ours), step(x.clone(), theirs))
        assert_same(ours, theirs)


def test_writes_are_found_in_inference_mode():
    with torch.inference_mode():
        run, x, h = converted(in_place, [randn(3), randn(3)]), randn(3), randn(3)
        wanted = h * 0.5 + x
        run(x, h)
    torch.testing.assert_close(h, wanted)


def test_a_container_is_written_where_it_lies_and_is_returned_as_itself():
    run, state = converted(deep, [randn(3), STEPS[deep]()]), STEPS[deep]()
    first, second = state["layers"]
    hidden = first["h"]
    assert run(randn(3), state)[1] is state
    assert state["layers"][0] is first and state["layers"][1] is second and first["h"] is hidden


def test_an_item_that_is_added_or_taken_away_is_so_for_the_caller():
    def step(x, notes):
        notes["new"] = [x * 2, notes.pop("old")]
        notes["count"] = 1
        return x + 1

    run, x = converted(step, [randn(3), {"old": randn(2)}]), randn(3)
    notes = {"old": (old := randn(2))}
    run(x, notes)
    assert [*notes] == ["new", "count"] and notes["new"][1] is old and notes["count"] == 1
    torch.testing.assert_close(notes["new"][0], x * 2)


@pytest.mark.parametrize("write", [lambda x: x.mul_(2), lambda x: x.data.mul_(2)])
def test_a_write_on_another_path_than_the_examples_is_found(write):
    def model(x):
        if len(x) > 5:
            write(x)
        return torch.ones_like(x)

    run = converted(model, [randn(2)], max_batch_size=8)
    for rows, factor in ((3, 1), (7, 2)):
        run(x := torch.ones(rows, device=DEVICE))
        assert x.tolist() == [factor] * rows


@pytest.mark.gpu
@pytest.mark.parametrize("step", [in_place, deep, in_a_dataclass], ids=lambda step: step.__name__)
def test_a_loaded_and_prepared_module_writes_too(step):
    loaded = trtrules.TRTModule()
    loaded.load_state_dict(trtrules.convert(step, [randn(3), STEPS[step]()]).state_dict())
    ours = STEPS[step]()
    theirs = copy.deepcopy(ours)
    loaded.prepare([[randn(3), ours]])
    for x in randn(12, 3):
        assert_same(loaded(x, ours), step(x, theirs))
    assert_same(ours, theirs)


def test_what_stands_twice_and_is_written_is_refused_and_left_alone():
    x = torch.ones(3, device=DEVICE)
    with pytest.raises(ValueError, match="share memory"):
        converted(in_place, [randn(3), randn(3)])(x, x)
    with pytest.raises(ValueError, match="elements share memory"):
        converted(in_place, [randn(3), randn(3)])(randn(3), x[:1].expand(3))
    layer = {"h": x}
    with pytest.raises(ValueError, match="share memory|twice"):
        converted(deep, [randn(3), STEPS[deep]()])(randn(3), {"layers": [layer, layer]})
    states = [x]
    run = converted(lambda a, b: in_a_list(b[0] * 2, a) + b[0], [[randn(3)], [randn(3)]])
    with pytest.raises(ValueError, match="twice"):
        run(states, states)
    assert x.tolist() == [1, 1, 1] and layer["h"] is x and states[0] is x


@pytest.mark.parametrize("returns_it", [False, True])
def test_the_usual_decoding_loop(returns_it):
    from transformers import DynamicCache

    torch.manual_seed(0)
    settings = NARROW | {"vocab_size": 99, "num_hidden_layers": 1, "initializer_range": 0.3}
    llama = transformer("LlamaForCausalLM", settings).eval().to(DEVICE)

    def step(ids, cache):
        made = llama(ids, past_key_values=cache, use_cache=True)
        return (made.logits, made.past_key_values) if returns_it else (made.logits,)

    def filled():
        step(placed(torch.tensor([[1, 2, 3]])), cache := DynamicCache())
        return cache

    with torch.no_grad():
        low, high = ([(1, 1), [[(1, 4, n, 16)] * 2]] for n in (2, 16))
        run = converted(step, [torch.tensor([[4]]), filled()], low, None, high)
        ours, theirs = filled(), filled()
        for ids in placed(torch.tensor([4, 5, 6]).view(3, 1, 1)):
            made = run(ids, ours)
            torch.testing.assert_close(made[0], step(ids, theirs)[0], rtol=1e-4, atol=1e-4)
    assert ours.get_seq_length() == 6 and all(cache is ours for cache in made[1:])


def attend(query, key):
    return query * 2 if key is query else query + key


def test_a_model_that_asks_whether_two_tensors_are_one_is_held_to_the_examples_answer():
    x, y = randn(3), randn(3)
    with evaluated():
        same, apart = (trtrules.convert(attend, given) for given in ([x, x], [x, y]))
        torch.testing.assert_close([same(y, y), apart(y, x)], [attend(y, y), attend(y, x)])
        with pytest.raises(ValueError, match="must be one tensor"):
            same(x, y)
        with pytest.raises(ValueError, match="must be two tensors"):
            apart(x, x)
        plain = trtrules.convert(lambda a, b: a - 2 * b if a is not None else b, [x, x])
        torch.testing.assert_close([plain(x, y), plain(y, y)], [x - 2 * y, -y])


class Halved(torch.Tensor):
    def sum(self):
        return super().sum() / 2


class Batch(collections.UserDict):
    def __init__(self, data=None, temperature=1.0):
        super().__init__(data)
        self.temperature = temperature


def test_a_subclass_or_an_attribute_of_a_tensor_is_never_dropped():
    def model(x):
        return x.sum() * getattr(x, "scale", 1)

    scaled = randn(3)
    scaled.scale = 2
    run = converted(model, [randn(3)])
    for odd, cause in ((scaled, "attribute 'scale'"), (randn(3).as_subclass(Halved), "a Halved")):
        with pytest.raises(ConversionError, match=cause):
            trtrules.convert(model, [odd])
        run(randn(3))
        with pytest.raises(ValueError, match=cause):
            run(odd)
    torch.testing.assert_close(converted(torch.sum, [scaled])(scaled), scaled.sum())


def test_an_attribute_of_a_container_is_never_dropped():
    def model(batch):
        return batch["x"] / batch.temperature

    run, x = converted(model, [Batch({"x": randn(3)})]), randn(3)
    torch.testing.assert_close(run(Batch({"x": x})), x)
    with pytest.raises(ConversionError, match="'temperature'"):
        run(Batch({"x": x}, temperature=0.3))
    memory = Memory(randn(3), randn(3))
    memory.gain = 2
    with pytest.raises(ConversionError, match="'gain'"):
        trtrules.convert(lambda memory: memory.last * getattr(memory, "gain", 1), [memory])


@pytest.mark.parametrize("step", [lambda x, h: x * h, in_place, through_data])
def test_a_gradient_through_a_module_raises_in_backward(step):
    run, x, h = converted(step, [randn(3), randn(3)]), randn(3).requires_grad_(), randn(3)
    wanted = step(x.detach(), h.clone())
    for _ in range(2):
        made = run(x, written := h.clone())
        torch.testing.assert_close(made.detach(), wanted)
        with pytest.raises(RuntimeError, match="no gradient"):
            (made.sum() + x.sum()).backward()
    assert written.requires_grad == (step in STEPS)
    assert not run(x.detach(), h).requires_grad
    with torch.no_grad():
        assert not run(x, h).requires_grad


def test_a_shape_is_returned_as_a_size():
    made = converted(lambda x: (x + 1, x.shape), [randn(4, 3)], max_batch_size=8)(randn(6, 3))
    assert type(made[1]) is torch.Size and made[1] == (6, 3)


def test_input_names_follow_the_order_of_the_examples(tmp_path):
    def model(ids, mask, types):
        return ids * mask + types[0] + types[1]

    examples = {"ids": randn(4), "types": [randn(1), randn(2, 1)], "mask": randn(3, 1, 1)}
    names = ["ids", "first", "second", "mask"]
    trtrules.convert(model, examples, input_names=names).save_engine(tmp_path / "m.engine")
    bindings = json.loads((tmp_path / "m.engine.json").read_text())["inputs"]
    shapes = {binding["name"]: binding["shape"] for binding in bindings}
    assert shapes == {"ids": [4], "first": [1], "second": [2, 1], "mask": [3, 1, 1]}
