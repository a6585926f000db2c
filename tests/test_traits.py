"""rules/traits.yaml and the source agree, and its formulas say what PyTorch does."""

import ast
import builtins
import dis
import shutil

import pytest
import torch
from rulebook import ROOT
from support import assert_right, converted

from trtrules import lines, versions
from trtrules.codegen.faults import Faults, RuleError
from trtrules.codegen.load import load
from trtrules.eager.bytecode import nested_in
from trtrules.eager.model import written
from trtrules.eager.rounding import Precision, Undefined, coarsely
from trtrules.generated.tables import TRAITS
from trtrules.generated.traits import FORMULAS
from trtrules.torch_private.operators import operator_named

aten = torch.ops.aten
SHAPES = FORMULAS["result_shapes"] | FORMULAS["older_result_shapes"]


def asked_for():
    """The last argument of each look-up in the source. It must be a literal to be found."""
    for path in (path for path in (ROOT / "trtrules").rglob("*.py") if path.stem != "traits"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Subscript) and getattr(node.value, "id", "") in (
                "TRAITS",
                "FORMULAS",
            ):
                yield ast.literal_eval(node.slice)
            function = getattr(getattr(node, "func", None), "id", "")
            if function in ("has_trait", "formula_for"):
                yield ast.literal_eval(node.args[-1])


def test_the_source_asks_for_just_the_traits_that_exist():
    assert set(asked_for()) == {*TRAITS, *FORMULAS}


@pytest.mark.parametrize("trait", FORMULAS)
def test_formulas_use_known_names_and_are_not_the_users_code(trait):
    for formula in FORMULAS[trait].values():
        steps = (step for code in nested_in(formula.__code__) for step in dis.Bytecode(code))
        names = {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}
        assert names <= {*formula.__globals__, *vars(builtins)}
        assert not lines.is_models(formula.__code__.co_filename)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("reads_value:", "reads_values:", "did you mean 'reads_value'"),
        ("gives: input.clone()", "gives: input.clone(", "bad syntax in this formula"),
    ],
)
def test_a_fault_in_the_file_is_reported(tmp_path, old, new, cause):
    ignored = shutil.ignore_patterns("ops", "helpers", "rewrites")
    path = shutil.copytree(ROOT / "rules", tmp_path / "rules", ignore=ignored) / "traits.yaml"
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(RuleError, match=cause):
        load(path.parent, faults := Faults())
        faults.raise_if_any()


@pytest.mark.parametrize(
    ("name", "shape", "options"),
    [
        ("kron.default", (2, 3), (torch.ones(4, 1, 2, dtype=torch.float64),)),
        ("max_pool1d.default", (2, 9), ([2], [3])),
        ("take_along_dim.default", (2, 3), (torch.zeros(1, 5, dtype=torch.int64), -1)),
        ("take_along_dim.default", (2, 3), (torch.zeros(4, 5, dtype=torch.int64),)),
        ("quantile.scalar", (3, 4), (0.5,)),
        ("quantile.scalar", (3, 4), (0.5, None, True)),
        ("quantile.default", (3, 4), (torch.tensor([0.1, 0.9]), -1, True)),
        ("quantile.default", (), (torch.tensor(0.5), 0)),
        ("combinations.default", (5,), ()),
        ("combinations.default", (5,), (0,)),
        ("combinations.default", (2,), (3,)),
        ("combinations.default", (0,), (1, True)),
        ("combinations.default", (4,), (3, True)),
    ],
)
def test_a_shape_formula_gives_the_ops_shape(name, shape, options):
    x, name = torch.rand(shape), f"aten.{name}"
    made, wanted = SHAPES[name](x, *options), operator_named(name)(x, *options)
    assert (made.shape, made.dtype) == (wanted.shape, wanted.dtype)


def test_a_formula_raises_with_its_message():
    with pytest.raises(ValueError, match=r"1D vector, not the shape \[2, 3\]"):
        SHAPES["aten.combinations.default"](torch.ones(2, 3))


def test_the_patches_for_older_releases_run(monkeypatch):
    def model(x):
        return x.quantile(0.3), torch.combinations(x), (x > 0).long().unique(return_counts=True)[1]

    monkeypatch.setattr(versions, "_PATCHED_UNTIL", dict.fromkeys(versions._PATCHED_UNTIL, "99"))
    assert_right(converted(model, [torch.randn(5)]), model, [torch.randn(5)], accumulates=True)


@pytest.mark.parametrize("training", [False, True])
@pytest.mark.parametrize(
    "name", ["batch_norm", "native_batch_norm", "_batch_norm_impl_index", "instance_norm"]
)
def test_a_norm_writes_its_statistics_only_in_training(name, training):
    op, statistics = getattr(aten, name).default, [torch.zeros(3), torch.zeros(3)]
    args = [torch.rand(4, 3, 2), None, None, *statistics, training, 0.1, 1e-5]
    op(*args, *[False] * (name != "native_batch_norm"))
    assert [*map(id, written(op, args, {}))] == [id(x) for x in statistics if x.any()]


def test_each_op_with_running_statistics_is_known_to_write_them_or_not():
    only_reading = ("backward", "functional", "_no_training", "_no_update")
    for schema in torch._C._jit_get_all_schemas():
        names = [argument.name for argument in schema.arguments]
        name = f"{schema.name.replace('::', '.')}.{schema.overload_name or 'default'}"
        if "running_mean" in names and not any(word in name for word in only_reading):
            switches = dict.fromkeys({"training", "use_input_stats"} & {*names}, True)
            assert written(operator_named(name), (), switches | {"running_mean": torch.ones(1)}), (
                name
            )


@pytest.mark.parametrize(
    "scatter",
    [
        lambda x, at: x.scatter(1, at.expand(2, 2), x[:, :2]),
        lambda x, at: x.index_copy(1, at, x[:, :2]),
        lambda x, at: x.put(at, x[0, :2]),
        lambda x, at: x.index_put((at * 0, at), x[0, :2]),
    ],
)
def test_only_two_writes_to_one_element_leave_a_scatter_undefined(scatter):
    x = torch.rand(2, 3)
    with coarsely(Precision(), 0):
        scatter(x, torch.tensor([2, 0]))
        x.put(torch.tensor([1, 1]), x[0, :2], accumulate=True)
        with pytest.raises(Undefined):
            scatter(x, torch.tensor([1, 1]))
