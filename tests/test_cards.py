"""Precisions that a card lacks, by the limits of each target's table."""

import copy

import pytest
import torch
from support import DEVICE, eager
from test_int8 import NarrowLinear, mlp, rows

import trtrules
from trtrules import targets
from trtrules.generated.tables import TARGETS
from trtrules.runtime import contexts, machine, precisions
from trtrules.validation.evaluator import runner

pytestmark = pytest.mark.filterwarnings("ignore:TRTRULES_TARGET is")


@pytest.fixture
def on(monkeypatch):
    def pretend(target, capability):
        monkeypatch.setenv("TRTRULES_TARGET", target)
        monkeypatch.setattr(machine, "capability", lambda: capability)
        monkeypatch.setattr(torch.cuda, "get_device_name", lambda: "the card")

    return pretend


@pytest.fixture
def explained(monkeypatch):
    """Explains as the installed table, since one that is named stands for any card."""

    def explain(table, capability, *arguments, **options):
        monkeypatch.delenv("TRTRULES_TARGET", raising=False)
        monkeypatch.setattr(targets, "installed", lambda: table)
        monkeypatch.setattr(machine, "capability", lambda: capability)
        return trtrules.explain(*arguments, **options)

    return explain


@pytest.mark.parametrize("target", TARGETS)
def test_every_table_has_nvidias_least_cards(target):
    oldest = TARGETS[target].limits.get("least_capability", 0)
    assert max(oldest, precisions.least_capability(target, "bfloat16")) == 80
    assert precisions.least_capability(target, "float8") == 89


@pytest.mark.parametrize("target", ["10.3", "11", "rtx-1.7"])
def test_fp8_mode_is_refused_by_name_before_any_work(on, target):
    on(target, 86)
    with pytest.raises(trtrules.ConversionError, match="fp8_mode: float8 .* 8.9 or more.* 8.6"):
        trtrules.convert(lambda x: 1 / 0, [rows(4, 32)], fp8_mode=True)


@pytest.mark.parametrize(
    ("mode", "capability", "is_refused"),
    [("fp8_mode", 87, True), ("fp8_mode", 89, False), ("int8_mode", 75, False)],
)
def test_explain_knows_which_modes_the_card_has(explained, mode, capability, is_refused):
    found = explained("11", capability, mlp(), [rows(4, 32)], **{mode: True})
    assert ["float8 needs a card" in x for x in found.unsupported] == [True] * is_refused


@pytest.mark.parametrize(
    ("stored", "high", "capability", "stays_narrow"),
    [
        (torch.float8_e4m3fn, 448, 86, False),
        (torch.float8_e4m3fn, 448, 89, True),
        (torch.float8_e4m3fn, 448, None, True),
        (torch.int8, 127, 86, True),
    ],
)
def test_float8_is_never_picked_unasked_for_a_card_that_lacks_it(
    explained, stored, high, capability, stays_narrow
):
    model = NarrowLinear(stored, high, 1).to(DEVICE)
    found = explained("rtx-1.7", capability, model, [rows(8, 1024).half()])
    assert not found.unsupported and ("weight_stays_narrow" in found.rewrites) == stays_narrow


def rounded(x):
    return (x.exp().bfloat16() + 1).float().sin()


def test_bfloat16_is_refused_with_its_op_where_the_card_lacks_it(on):
    on("11", 75)
    with pytest.raises(trtrules.ConversionError, match=r"cannot convert .*bfloat16 needs .* 7.5"):
        trtrules.convert(rounded, [rows(4)])
    on("11", 80)
    x = rows(4)
    torch.testing.assert_close(runner(trtrules.convert(rounded, [x]))(x), eager(rounded, [x]))


def test_a_table_that_is_named_stands_for_any_card(explained):
    assert explained("11", 75, rounded, [rows(4)]).unsupported
    assert not explained("11", 75, rounded, [rows(4)], target="11").unsupported


def test_a_bfloat16_weight_that_is_widened_needs_no_such_card(explained):
    weight = rows(4).bfloat16()
    assert not explained("11", 75, lambda x: x * weight.float(), [rows(4)]).unsupported


def test_fallback_leaves_bfloat16_to_pytorch(on):
    on("11", 75)
    x = rows(4)
    module = trtrules.convert(rounded, [x], fallback=True)
    left = module.left_to_pytorch
    assert left and all("bfloat16 needs a card" in cause for cause in left)
    torch.testing.assert_close(runner(module)(x), eager(rounded, [x]))


def test_an_engines_precisions_are_checked_against_the_card(on):
    on("11", 86)
    machine.check_card(["bfloat16"])
    with pytest.raises(trtrules.ConversionError, match="loaded on the card: float8 needs .* 8.9"):
        machine.check_card(["bfloat16", "float8"])


def test_loading_names_the_precision_that_the_card_lacks(on, monkeypatch):
    on("11", 80)
    saved = copy.deepcopy(trtrules.convert(rounded, [rows(4)]))
    assert saved._root.interface.precisions == ["bfloat16"]
    on("11", 75)
    monkeypatch.setattr(targets, "installed", lambda: "11")
    with pytest.raises(trtrules.ConversionError, match="loaded on the card: bfloat16 needs"):
        contexts.Loaded(saved._root)
