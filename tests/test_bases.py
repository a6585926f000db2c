"""Singular vectors and eigenvectors: what is made of them is right, or their signs are refused."""

import pytest
import torch
import torch.nn.functional as F
from support import converted, eager, placed, verify_on_any_machine
from torch import linalg

import trtrules
from trtrules.eager.bases import invariants, redraw, settle
from trtrules.errors import ConversionError
from trtrules.traits import formula_for
from trtrules.validation.evaluator import runner


def normal(*shape, seed=0):
    return torch.randn(shape, generator=torch.Generator().manual_seed(seed))


def rotation(x):
    u, _, vh = linalg.svd(x)
    return (u * F.pad(linalg.det(u @ vh)[:, None], (2, 0), value=1.0)[:, None]) @ vh


def whitened(x):
    values, vectors = linalg.eigh(x.mT @ x + torch.eye(3, device=x.device))
    return x @ (vectors * values.rsqrt()[:, None]) @ vectors.mT


def upright(x):
    vector = linalg.eigh(x)[1][..., 0]
    return vector * vector[:, :1].sign()


def in_a_branch(x):
    return torch.cond(x.sum() > 1e3, lambda t: linalg.eigh(t)[1].contiguous(), torch.exp, (x,))


def by_a_sign(x):
    values, vectors = linalg.eigh(x)
    return values if vectors[0, 0, 0] > 0 else -values


def on_a_rare_side(x):
    return linalg.eigh(x)[1] * 2 if x.sum() > 1e3 else x * 2


@pytest.mark.parametrize("model", [rotation, whitened, upright])
def test_what_does_not_depend_on_signs_is_right(model, monkeypatch):
    verify_on_any_machine(monkeypatch)
    run = converted(model, [normal(4, 3, 3)], max_batch_size=8, check_results=True)
    x = normal(7, 3, 3, seed=1)
    torch.testing.assert_close(run(placed(x)), eager(model, [x]), rtol=1e-4, atol=1e-4)


DEPENDENT = {
    "a vector": lambda x: linalg.eigh(x)[1][..., 0],
    "a projection": lambda x: x @ torch.svd(x).V,
    "a determinant": lambda x: linalg.det(linalg.svd(x[0]).U),
    "two calls": lambda x: linalg.eigh(x[0])[1] * linalg.eigh(x[1])[1],
    "two matrices": lambda x: linalg.eigh(x[:2])[1].prod(0),
    "a null space": lambda x: linalg.svd(x[:, :1]).Vh.abs(),
    "a repeated value": lambda x: linalg.eigh(x[..., :1] * x[..., :1].mT)[1].abs(),
    "a branch": in_a_branch,
    "a test": by_a_sign,
    "a rare side": on_a_rare_side,
}


@pytest.mark.parametrize("name", DEPENDENT)
def test_what_depends_on_signs_is_refused(name):
    causes = trtrules.explain(DEPENDENT[name], placed([normal(4, 3, 3)])).unsupported
    assert causes and all("signs of its vectors" in x and "test_bases.py" in x for x in causes)


@pytest.mark.parametrize("model", [linalg.eigh, DEPENDENT["a vector"]], ids=["returned", "used"])
def test_with_fallback_the_signs_are_pytorchs(model):
    def scaled(x):
        return model(x * 2)

    module = trtrules.convert(scaled, placed([normal(4, 3, 3)]), fallback=True)
    assert "signs of its vectors" in module.left_to_pytorch[0]
    x = normal(4, 3, 3, seed=1)
    torch.testing.assert_close(runner(module)(placed(x)), eager(scaled, [x]))


def test_vectors_may_pass_from_an_engine_to_pytorch(monkeypatch):
    def model(x):
        vectors = linalg.eigh(x)[1].double()
        return (vectors[..., :1] @ vectors[..., :1].mT).float()

    verify_on_any_machine(monkeypatch)
    module = trtrules.convert(model, placed([normal(4, 3, 3)]), fallback=True)
    assert not any(cause.startswith("aten.linalg_eigh") for cause in module.left_to_pytorch)
    x = normal(4, 3, 3, seed=1)
    torch.testing.assert_close(runner(module)(placed(x)), eager(model, [x]), rtol=1e-4, atol=1e-4)


def test_the_way_out_of_the_refusal_works(monkeypatch):
    verify_on_any_machine(monkeypatch)
    model, x = DEPENDENT["a vector"], normal(4, 3, 3, seed=1)
    run = converted(model, [normal(4, 3, 3)], harmless=["vector_signs"], check_results=True)
    cosines = (run(placed(x)) * eager(model, [x])).sum(-1)
    torch.testing.assert_close(cosines.abs(), torch.ones_like(cosines))


@pytest.mark.parametrize(
    ("name", "shape"),
    [("eigh", (5, 3, 3)), ("svd", (5, 6, 2)), ("svd", (5, 2, 4)), ("svd", (5, 2, 2))],
)
def test_returned_vectors_get_a_warning_and_the_signs_that_the_check_expects(
    name, shape, monkeypatch
):
    verify_on_any_machine(monkeypatch)
    model, x = getattr(linalg, name), normal(*shape, seed=1)
    with pytest.warns(UserWarning, match="signs of its vectors"):
        run = converted(model, [normal(*shape)], check_results=True)
    settle(*formula_for(f"torch.linalg.{name}", "open_bases")(expected := eager(model, [x])))
    torch.testing.assert_close([*run(placed(x))], [*expected], rtol=1e-4, atol=1e-4)


def test_only_right_vectors_have_the_same_invariants():
    x = normal(8, 5, 1) * normal(8, 1, 3, seed=1)
    u, values, vh = linalg.svd(x)
    before, bases = invariants(values, [u, vh.mT]), [u.clone(), vh.mT.clone()]
    redraw(values, bases, torch.Generator().manual_seed(0))
    assert (bases[0].abs() - u.abs()).abs().max() > 0.1
    torch.testing.assert_close(invariants(values, bases), before)
    assert not torch.allclose(invariants(values, [-u, vh.mT])[1], before[1], atol=0.1)


def test_a_large_matrix_is_refused_unless_it_is_constant():
    weight = placed(normal(300, 300))
    (cause,) = trtrules.explain(lambda x: linalg.svd(x).U * 2, [weight]).unsupported
    assert "at most 8" in cause
    assert not trtrules.explain(lambda x: x * linalg.svd(weight).S, [weight]).unsupported


def test_a_side_that_is_the_shorter_only_at_some_shapes_is_refused():
    with pytest.raises(ConversionError, match="shorter side must have a fixed size"):
        converted(linalg.svdvals, [normal(4, 3)], max_batch_size=8)
