"""transformers' caches and encodings, as arguments and results."""

import copy
import dataclasses

import pytest
import torch
from models import NARROW, transformer
from support import DEVICE, placed, runner
from torch.export import Dim
from transformers import BatchEncoding, DynamicCache, EncoderDecoderCache, StaticCache
from transformers.modeling_outputs import BaseModelOutput

import trtrules
from trtrules.torch_private import pytree


def cache_of(batch, length):
    cache = DynamicCache()
    for layer in range(2):
        cache.update(*placed([torch.randn(batch, 2, length, 16) for _ in "kv"]), layer)
    return cache


def tensors_of(cache):
    return [(layer.keys, layer.values) for layer in cache.layers]


@pytest.fixture(scope="module")
def llama():
    torch.manual_seed(0)
    settings = {**NARROW, "num_key_value_heads": 2, "vocab_size": 99}
    return transformer("LlamaForCausalLM", settings).eval().to(DEVICE)


@pytest.mark.filterwarnings("error:the model")
@torch.no_grad()
def test_a_decoder_takes_the_cache_that_it_gave(llama):
    def step(ids, mask, cache):
        result = llama(input_ids=ids, attention_mask=mask, past_key_values=cache)
        return result.logits, result.past_key_values

    def inputs(cache):
        length = cache.get_seq_length() + 1
        return [
            *placed([torch.randint(99, (2, 1)), torch.ones(2, length, dtype=torch.int64)]),
            cache,
        ]

    past = Dim("past", min=2, max=15)
    shapes = [None, {1: past + 1}, [[{2: past}] * 2] * 2]
    module = trtrules.convert(step, inputs(cache_of(2, 5)), dynamic_shapes=shapes, tf32=False)
    cache = cache_of(2, 2)
    for _ in range(3):
        given = inputs(cache)
        expected, grown = step(*copy.deepcopy(given))
        logits, cache = runner(module)(*given)
        assert type(cache) is DynamicCache
        torch.testing.assert_close((logits, tensors_of(cache)), (expected, tensors_of(grown)))
    stored = copy.deepcopy(module)._root.interface  # its messages have lost their source text
    assert stored == dataclasses.replace(module._root.interface, checks=stored.checks)


@torch.no_grad()
def test_a_models_own_result_holds_its_cache(llama):
    ids = placed(torch.randint(99, (2, 6)))
    found, expected = runner(trtrules.convert(llama, [ids.flip(0)], tf32=False))(ids), llama(ids)
    assert type(found) is type(expected)
    caches = (
        [x for x in each.values() if isinstance(x, DynamicCache)] for each in (found, expected)
    )
    torch.testing.assert_close(*(tensors_of(cache) for (cache,) in caches))


def test_nested_objects_and_their_shapes():
    def model(batch):
        total = batch["text"].input_ids + batch["caches"].cross_attention_cache.layers[1].keys.sum()
        return BatchEncoding({"total": total})

    def inputs(rows):
        text = BatchEncoding({"input_ids": placed(torch.randn(rows, 3))})
        return [{"text": text, "caches": EncoderDecoderCache(cache_of(1, 2), cache_of(1, 3))}]

    module = trtrules.convert(model, inputs(2), max_shapes=[{"text": {"input_ids": (5, 3)}}])
    given = inputs(5)
    found = runner(module)(*given)
    assert type(found) is BatchEncoding
    torch.testing.assert_close(found.total, model(*given).total)


def test_another_cache_is_refused_with_what_to_pass(llama):
    with pytest.raises(
        trtrules.ConversionError, match="StaticCache; use tensors.*within the model"
    ):
        trtrules.convert(lambda x, cache: x, [torch.ones(1), StaticCache(llama.config, 8)])


@dataclasses.dataclass
class Swapped:
    first: torch.Tensor
    second: torch.Tensor


class Nameless:
    def __init__(self, items):
        self.items = list(items)


pytree.register_pytree_node(
    Swapped,
    lambda x: ([x.second, x.first], None),
    lambda items, _: Swapped(*reversed(items)),
    serialized_type_name="test.Swapped",
)
pytree.register_pytree_node(
    Nameless,
    lambda x: (x.items, None),
    lambda items, _: Nameless(items),
    serialized_type_name="test.Nameless",
)


def test_a_process_without_a_results_class_gets_its_content(monkeypatch):
    def model(x):
        return BaseModelOutput(x + 1, None, (x, -x)), Swapped(x * 2, x * 3), Nameless([x, x * 4])

    saved, x = trtrules.convert(model, placed([torch.rand(3)])).state_dict(), placed(torch.rand(3))
    for name, kind in list(pytree.SERIALIZED_TYPE_TO_PYTHON_TYPE.items()):
        if kind in (BaseModelOutput, Swapped, Nameless):
            monkeypatch.delitem(pytree.SERIALIZED_TYPE_TO_PYTHON_TYPE, name)
    (loaded := trtrules.TRTModule()).load_state_dict(saved)
    # With no GPU, a loaded engine cannot run, but its results can be nested.
    nested = loaded._root.interface.results.join(pytree.tree_leaves(model(x)))
    found = loaded(x) if torch.cuda.is_available() else nested
    assert [*map(type, found)] == [dict, dict, tuple]
    output = {"last_hidden_state": x + 1, "attentions": (x, -x)}
    torch.testing.assert_close(found, (output, {"first": x * 2, "second": x * 3}, (x, x * 4)))
