"""An ATen op with no rule takes PyTorch's decomposition."""

import pytest
import torch
from support import assert_right, converted

import trtrules
from trtrules.ir.registry import SPELLINGS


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
