"""Reads the examples in the docs, and runs their Python where there may be no GPU."""

import doctest
import re
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"
PAGES = [*sorted(DOCS.glob("*.md")), *sorted(DOCS.parent.glob("*.md"))]
FENCED = re.compile(r"(?ms)^```(\w*)\n(.*?)^```$")


def blocks(page, language):
    found = FENCED.findall((DOCS / page).read_text(encoding="utf-8"))
    return [block for kind, block in found if kind == language]


def file_name(block):
    """A block whose first line is a path in a comment is that file."""
    match = re.match(r"# (\S+\.(py|yaml))\n", block)
    return match and match[1]


def session(block):
    """A command's words after `trtrules`, and its output, in which ... stands for anything."""
    line, _, output = block.partition("\n")
    return line.removeprefix("$ trtrules ").split(), output


def sessions(page):
    return [session(block) for block in blocks(page, "console")]


def assert_shows(actual, shown):
    assert doctest.OutputChecker().check_output(shown, actual, doctest.ELLIPSIS), actual


def execute(code, page, scope, monkeypatch):
    """With no GPU, tensors stay on the CPU and an engine's layers are evaluated."""
    import torch

    from trtrules.validation.evaluator import evaluated

    if not torch.cuda.is_available():
        monkeypatch.setattr(torch.Tensor, "cuda", lambda tensor: tensor)
        monkeypatch.setattr(torch.nn.Module, "cuda", lambda module: module)
    with evaluated():
        exec(compile(code, page, "exec"), scope)


def run_python(page, monkeypatch):
    scope = {"__name__": "__main__"}
    for block in blocks(page, "python"):
        if not file_name(block):
            execute(block, page, scope, monkeypatch)
