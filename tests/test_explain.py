import re

import pytest
import torch
from rulebook import ROOT, command

import trtrules
from trtrules.build import serialization


def test_it_lists_the_casts_and_the_line_and_builds_nothing(monkeypatch):
    monkeypatch.delattr(serialization, "build")

    def model(t):
        return t < t.shape[0]

    (call,) = trtrules.explain(model, [torch.ones(3, 3)], [(1, 1)], None, [(10, 10)]).calls
    assert (call.op, call.common, call.result) == ("lt", torch.float32, torch.bool)
    assert call.casts == ["input_0.shape[0] to float32: PyTorch promotes it"]
    assert call.layers[-1] == "ELEMENTWISE LESS" and call.line.endswith("return t < t.shape[0]")


def test_a_cast_that_no_output_needs_is_not_shown():
    (call,) = trtrules.explain(torch.mul, [torch.ones(2).half(), torch.ones(2).half()]).calls
    assert (call.compute, call.casts, call.layers) == (torch.float32, [], ["ELEMENTWISE PROD"])


def test_it_lists_all_that_is_unsupported_beside_the_rest():
    def model(x, n):
        return x + n, x.double(), torch.linalg.eigvals(x)

    found = trtrules.explain(model, [torch.eye(2), torch.ones(2).long()], target="10.3")
    assert found.target == "10.3"
    assert found.calls[0].casts == ["int64 to float32: PyTorch promotes it"]
    assert len(found.unsupported) == 2
    assert "float64" in found.unsupported[0] and "eigvals" in found.unsupported[1]


def test_the_command_names_the_rules_place():
    file, line = re.match(r"rule (.*):(\d+)", command("explain", "lt").stdout).groups()
    assert file.endswith("compare.yaml")
    assert (ROOT / "rules/ops/compare.yaml").read_text().split("\n")[int(line) - 1] == "lt:"


@pytest.mark.parametrize(
    "words, code, shown",
    [
        ("lt float32 int64", 0, "cast int64 to float32: PyTorch promotes it"),
        ("lt bool bool --target 10.3", 0, "cast bool to int32: less takes no bool"),
        ("mul int8 -2.5", 0, "common float32, compute float32, result float32"),
        ("add int8 long[] alpha=2", 0, "common int8, compute int32, result int8"),
        ("cat int8 half", 0, "cat([int8, float16])"),
        ("lt float64 int64", 1, "TensorRT has no float64"),
        ("neg bool", 2, "PyTorch does not take"),
        ("lt flaot32", 2, "did you mean 'float32'?"),
        ("sofmax", 2, "did you mean 'softmax'?"),
        ("lt --target 9", 2, "not one of 10.3"),
    ],
)
def test_the_command(words, code, shown):
    result = command("explain", *words.split())
    assert result.exit_code == code and shown in result.output


def test_a_decoders_step_is_listed_after_the_models_own_path():
    class Total(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.register_buffer("total", torch.zeros(3))

        def forward(self, x):
            return self.total.add_(x.sum(0)) + x.shape[0]

    found = trtrules.explain(Total(), [torch.ones(1, 3)], max_shapes=[(8, 3)], stateful=True)
    (step,) = found.other_paths
    # Only the step knows the number of rows, so that it need not cast a size.
    assert found.calls[-1].casts and not step.calls[-1].casts
