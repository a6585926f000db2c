"""An ATen op with no rule takes PyTorch's decomposition."""

import pytest
import torch
from support import assert_right, converted

import trtrules
from trtrules.generated.traits import FORMULAS
from trtrules.ir.registry import SPELLINGS
from trtrules.validation import suite


@pytest.fixture
def without(monkeypatch):
    """Takes rules away, so that these tests hold however many ops get one."""

    def remove(*spellings):
        for spelling in spellings:
            monkeypatch.delitem(SPELLINGS, spelling)

    return remove


@pytest.mark.parametrize(
    "spelling, model",
    [
        ("aten.outer", lambda x, y: torch.outer(x[:, 0], y[0])),  # a composite kernel
        ("aten.addcmul", lambda x, y: torch.addcmul(x, x, y, value=3)),  # the compiler's formula
        ("aten.addcmul_", lambda x, y: (x + 1).addcmul_(x, y)),
        ("aten.aminmax", lambda x, y: tuple(torch.aminmax(x + y, dim=0))),
        ("aten.narrow", lambda x, y: x.narrow(0, 1, y.shape[0] - 2)),  # a size as an argument
    ],
)
def test_it_follows_dynamic_sizes(without, spelling, model):
    without(spelling)
    run = converted(model, list(torch.randn(2, 5, 3)), [(4, 3)] * 2, None, [(9, 3)] * 2)
    for rows in (4, 9):
        assert_right(run, model, list(torch.randn(2, rows, 3)))


@pytest.fixture
def library():
    with torch.library._scoped_library("decomposing", "FRAGMENT") as library:
        yield library


def test_a_branch_on_a_size_inside_it_is_kept(library):
    library.define("branch(Tensor x) -> Tensor")
    library.impl("branch", lambda x: x + 1 if x.size(0) > 6 else x - 1, "CompositeImplicitAutograd")
    model = lambda x: torch.ops.decomposing.branch(x)  # noqa: E731
    run = converted(model, [torch.ones(4)], [(2,)], None, [(9,)])
    for length in (6, 7):
        assert_right(run, model, [torch.randn(length)])


def test_a_dead_end_names_the_users_op_and_line(without):
    without("aten.outer", "aten.mul")
    with pytest.raises(trtrules.ConversionError) as caught:
        converted(lambda x: torch.outer(x, x), [torch.randn(3)])
    first, line, cause, _ = str(caught.value).split("\n")
    assert first.startswith("cannot convert aten.outer(float32, float32): it has no rule")
    assert "test_decompose.py" in line and "torch.outer(x, x)" in line
    assert "decomposition" in cause and "aten.mul" in cause


_SHAPED = FORMULAS["result_shapes"] | FORMULAS["older_result_shapes"]


@pytest.mark.parametrize("spelling", sorted({name.rpartition(".")[0] for name in _SHAPED}))
def test_a_kernel_that_gives_only_shapes_is_no_decomposition(without, spelling):
    """It would give zeros."""
    records = suite.select([converter.name for converter in SPELLINGS[spelling]])
    without(spelling)
    verdicts = [each for record in records for each in suite.validate_op(record, most=2)]
    refusals = ("ConversionError", "NoRule")
    assert verdicts
    assert [v for v in verdicts if v.outcome == "wrong" and not v.detail.startswith(refusals)] == []


def test_a_call_that_its_rule_does_not_match_takes_the_real_kernel():
    def model(x, y):
        return torch.view_as_real(torch.kron(torch.complex(x, y), torch.complex(y, x)))

    assert_right(converted(model, list(torch.randn(2, 2, 3))), model, list(torch.randn(2, 2, 3)))
