"""Examples and calls as people write them."""

import copy
import functools

import pytest
import torch
import transformers
from support import DEVICE, placed, runner, verify_on_any_machine
from torch.testing import assert_close

import trtrules
from trtrules import Call, ConversionError
from trtrules.build.emitters.emitter import EMITTERS


def ones(*shape):
    return torch.rand(shape, device=DEVICE) + 1


def scaled(x, y=None, scale=2.0, *, shift=None, mode="sum"):
    result = x * scale + (0 if y is None else y) + (0 if shift is None else shift)
    return result if mode == "sum" else -result


def test_an_example_has_positional_and_keyword_arguments():
    def model(*tensors, gain):
        return sum(tensors) * gain

    run = runner(trtrules.convert(model, Call(ones(2), ones(2), gain=ones(1))))
    x, y, gain = ones(2), ones(2), ones(1)
    assert_close(run(x, y, gain=gain), model(x, y, gain=gain))


def test_a_call_may_leave_out_or_spell_out_a_default():
    module = trtrules.convert(scaled, Call(ones(3), shift=ones(3), mode="sum"))
    x, shift = ones(3), ones(3)
    calls = Call(x), Call(x, None, 2.0), Call(x=x, y=None, mode="sum"), Call(x, scale=2.0)
    for call in calls:
        assert_close(runner(module)(*call.args, shift=shift, **call.kwargs), x * 2 + shift)
    assert copy.deepcopy(module)._root.interface.defaults == module._root.interface.defaults


def test_a_number_that_varies_may_be_left_at_its_default():
    run, x = runner(trtrules.convert(scaled, Call(ones(3), scale=5.0), varying=["scale"])), ones(3)
    assert_close([run(x), run(x, scale=3.0)], [x * 2, x * 3])


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (Call(scale=3.0), "'scale' is not among the examples, so it can only be 2.0"),
        (Call(scale=2), "'scale' is not among"),
        (Call(1.0), "'y' is not among"),
        (Call(size=1), "'size' is not among"),
        (Call(x=1), "'x' is given both"),
        (Call(mode="other"), "mode: the engine was built for the input 'minus'"),
        (Call(), "mode: the engine was built for the input 'minus', not 'sum'"),
    ],
)
def test_an_error_names_the_argument(call, said):
    run = runner(trtrules.convert(scaled, Call(ones(3), shift=ones(3), mode="minus")))
    with pytest.raises((TypeError, ValueError), match=said):
        run(ones(3), *call.args, shift=ones(3), **call.kwargs)
    with pytest.raises(TypeError, match="'shift' is missing"):
        run(ones(3), mode="minus")
    with pytest.raises(ValueError, match=r"\('shift'\) has shape"):
        run(ones(3), shift=ones(4), mode="minus")


def test_a_decorator_may_tell_a_default_that_is_spelled_out():
    @functools.wraps(scaled)
    def decorated(*args, **kwargs):
        return scaled(*args, **{"scale": 7.0} | kwargs)

    with pytest.raises(TypeError, match="'scale' is not among"):
        runner(trtrules.convert(decorated, [ones(3)]))(ones(3), scale=2.0)


def test_return_dict_may_be_left_out_or_spelled_out():
    config = transformers.DistilBertConfig(vocab_size=20, dim=8, n_layers=1, n_heads=2)
    model = transformers.DistilBertModel(config).to(DEVICE).eval()
    ids = placed(torch.randint(20, (2, 5)))
    for example, call in (({"return_dict": True}, {}), ({}, {"return_dict": True})):
        run = runner(trtrules.convert(model, Call(ids, **example)))
        assert_close(run(ids.flip(1), **call)[0], model(ids.flip(1))[0], rtol=1e-4, atol=1e-4)
        with pytest.raises((TypeError, ValueError), match="return_dict"):
            run(ids, return_dict=False)


def test_keywords_of_a_model_that_writes_come_in_any_order():
    def model(*, log, x, y):
        log.append(x - y)
        return x.add_(1) * y

    run = runner(trtrules.convert(model, {"log": [], "x": ones(2), "y": ones(2)}))
    x, y, log = ones(2), ones(2), []
    assert_close([run(y=y, x=x.clone(), log=log), log], [(x + 1) * y, [x - y]])


def joined(past, new, gain):
    return torch.cat([past, new["rows"]], 1).sum(1) * gain


def joined_call(batch, length, gain):
    return Call(ones(batch, length), {"rows": ones(batch, length + 1)}, gain=gain)


def test_several_examples_give_ranges_relations_and_the_numbers_that_vary():
    calls = [joined_call(2, 5, 1.5), joined_call(1, 9, 0.5), joined_call(4, 3, 1.5)]
    run, call = runner(trtrules.convert(joined, calls)), joined_call(3, 7, 4.0)
    assert_close(run(*call.args, **call.kwargs), joined(*call.args, **call.kwargs))
    with pytest.raises(ValueError, match=r"between \(1, 3\) and \(4, 9\)"):
        run(*joined_call(5, 7, 1.0).args, 1.0)
    with pytest.raises(ValueError, match="must be size_. \\+ 1"):
        run(ones(2, 5), {"rows": ones(2, 5)}, 1.0)


@pytest.mark.parametrize(
    ("other", "options", "said"),
    [
        (Call(ones(2, 2)), {}, "index 1: .*rank 1"),
        (Call(ones(2).half()), {}, "index 1: .*float32"),
        (Call(ones(2), mode="minus"), {}, "index 1: .*'mode'"),
        (Call(ones(9)), {"max_shapes": [(5,)]}, "index 1: .*has shape"),
        ([ones(2)], {}, "each must be one"),
    ],
)
def test_an_example_that_does_not_fit_is_named(other, options, said):
    with pytest.raises((TypeError, ValueError), match=said):
        trtrules.convert(scaled, [Call(ones(3)), other], **options)


def test_the_engine_is_checked_on_every_example(monkeypatch):
    def model(x):
        return torch.where(x > 500, x.tanh(), x)

    verify_on_any_machine(monkeypatch)
    monkeypatch.setitem(EMITTERS, "tanh", EMITTERS["neg"])
    trtrules.convert(model, [Call(ones(3))], mend_seconds=0)
    with pytest.raises(ConversionError, match="far off"):
        trtrules.convert(model, [Call(ones(3)), Call(ones(3) * 900)], mend_seconds=0)


def test_own_names_are_those_of_parameters_and_keys():
    def model(x, more):
        return {"x": x + 1, "parts": [more["a"] * 2, x * 3]}, x - 1

    module = trtrules.convert(model, [ones(2), {"a": ones(2)}], own_names=True)
    assert module.input_names == ["x", "more.a"]
    assert module.output_names == ["0.x", "0.parts.0", "0.parts.1", "output_3"]
    same = trtrules.convert(lambda x: {"x": -x}, [ones(2)], own_names=True)
    assert same.output_names == ["output.x"]
