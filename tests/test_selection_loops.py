"""Python's loops over the indices at which a mask is true become a branch for each index."""

import pytest
import torch
import transformers
from support import DEVICE, assert_right, converted, placed
from torch import nn

import trtrules

SCALES = {index: index + 0.5 for index in range(4)}


def in_place(x, chosen):
    total = torch.zeros_like(x)
    first = total[0]
    for index in chosen.nonzero():
        total[:, index] += x[:, index] * SCALES[int(index[0])]
    return total, first


def rebound(x, chosen):
    for index in torch.where(chosen)[0].tolist():
        if index == 2:
            continue
        x = (x * SCALES[index]).roll(1, 1).relu_() + index
    return x


def by_name(x, chosen):
    scales, sums = {f"at {index}": scale for index, scale in SCALES.items()}, [x[0], x[0] * 2]
    for index in chosen.nonzero().flatten():
        sums[index % 2] = sums[index % 2] * scales[f"at {index}"] + 1
    return sums


def nested(x, chosen):
    total = x.new_zeros(4, 4)
    for row in torch.argwhere(chosen).squeeze(1):
        for column in (x[0] > 0).nonzero(as_tuple=True)[0]:
            total[row, column] = x[:, column].sum() + total.sum()
    return total


def mask_changes_in_the_loop(x, chosen):
    left, total = chosen.clone(), x[0].clone()
    for index in left.nonzero()[:, 0]:
        left[(index + 1) % 4] = False
        total += left
    return total


def calls():
    for number in range(16):
        chosen = torch.tensor([number >> bit & 1 for bit in range(4)], dtype=torch.bool)
        yield [torch.randn(1 + number % 5, 4), chosen]


def convert(model):
    example = [torch.randn(3, 4), torch.tensor([True, False, True, False])]
    return converted(model, example, [(1, 4), (4,)], None, [(5, 4), (4,)])


@pytest.mark.parametrize("model", [in_place, rebound, by_name, nested, mask_changes_in_the_loop])
def test_each_choice_of_steps_is_right(model):
    run = convert(model)
    for call in calls():
        assert_right(run, model, call)


def test_only_a_step_that_is_taken_raises():
    def looked_up(table, rows, chosen):
        total = table[0] * 0
        for index in chosen.nonzero():
            total = total + table[rows[index]].sum(0)
        return total

    table, rows = torch.randn(3, 4), torch.tensor([2, 7])
    run = converted(looked_up, [table, rows % 3, torch.tensor([True, False])])
    assert_right(run, looked_up, [table, rows, torch.tensor([True, False])])
    with pytest.raises(IndexError):
        run(*placed([table, rows, torch.tensor([True, True])]))


def counted(x, chosen):
    count = 0
    for _ in chosen.nonzero():
        count += 1
    return x * count


def collected(x, chosen):
    found = [x]
    for index in chosen.nonzero():
        found.append(x * index)
    return sum(found)


def left_early(x, chosen):
    for index in chosen.nonzero():
        x = x + index
        break
    return x


def last_index(x, chosen):
    index = 0
    for index in chosen.nonzero()[:, 0].tolist():
        x = x + index
    return x * index


def enumerated(x, chosen):
    for number, index in enumerate(chosen.nonzero()):
        x = x * number + index
    return x


def aliased(x, chosen):
    y = z = x.clone()
    for _ in chosen.nonzero():
        y = y + 1
    return y.mul_(2), z


def listed(x, chosen):
    return x * len(chosen.nonzero()[:, 0].tolist())


def shifted(x, chosen):
    for index in chosen.nonzero().add_(1):
        x = x + index
    return x


def repeated(x, chosen):
    indices = chosen.nonzero()
    for index in indices.as_strided(indices.shape, (0, 0)):
        x = x + index
    return x


def advanced(x, chosen):
    for index in chosen.nonzero():
        x = x * index
        index += 1
    return x


CAUSES = {
    counted: "it changes 'count'",
    collected: "it changes what 'found' holds",
    left_early: "it is left before its end",
    last_index: "it changes 'index'",
    enumerated: "it is no `for` statement",
    aliased: "also written to in place",
    listed: "used for more than a `for` statement",
    advanced: "it writes in place to its index",
    repeated: "takes a number out of a tensor",
    shifted: "takes a number out of a tensor",
}


@pytest.mark.parametrize("model", CAUSES)
def test_a_step_that_no_branch_can_hold_is_refused_with_the_cause(model):
    with pytest.raises(trtrules.ConversionError, match=f"(?s){CAUSES[model]}.*{__name__}.py"):
        convert(model)


def test_switch_transformers_runs_the_experts_that_got_a_token():
    sizes = {"d_model": 16, "d_kv": 4, "d_ff": 32, "num_heads": 2, "vocab_size": 50}
    config = transformers.SwitchTransformersConfig(
        num_layers=2, num_sparse_encoder_layers=1, num_experts=4, **sizes
    )
    encoder = transformers.SwitchTransformersEncoderModel(config).to(DEVICE).eval()
    for weight in (x for x in encoder.parameters() if x.ndim > 1):
        nn.init.normal_(weight, 0, 0.3)

    def model(ids):
        return encoder(input_ids=ids, attention_mask=torch.ones_like(ids))[0]

    run = converted(model, [torch.randint(50, (2, 6))], [(1, 2)], None, [(3, 12)])
    for shape in ((1, 2), (3, 12), (2, 5)):
        assert_right(run, model, [torch.randint(50, shape)], accumulates=True)
