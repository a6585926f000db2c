"""Reads the examples in the docs, and runs their Python where there may be no GPU."""

import doctest
import re
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"


def blocks(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", text)


def file_name(block):
    """A block whose first line is a path in a comment is that file."""
    match = re.match(r"# (\S+\.(py|yaml))\n", block)
    return match and match[1]


def sessions(page):
    """Each command's words after `trtrules`, and its output, in which ... stands for anything."""
    parts = (block.partition("\n") for block in blocks(page, "console"))
    return [(line.removeprefix("$ trtrules ").split(), output) for line, _, output in parts]


def assert_shows(actual, shown):
    assert doctest.OutputChecker().check_output(shown, actual, doctest.ELLIPSIS), actual


def run_python(page, monkeypatch):
    """With no GPU, tensors stay on the CPU and an engine's layers are evaluated."""
    import torch

    from trtrules.validation.evaluator import evaluated

    if not torch.cuda.is_available():
        monkeypatch.setattr(torch.Tensor, "cuda", lambda tensor: tensor)
        monkeypatch.setattr(torch.nn.Module, "cuda", lambda module: module)
    scope = {"__name__": "__main__"}
    with evaluated():
        for block in blocks(page, "python"):
            if not file_name(block):
                exec(compile(block, page, "exec"), scope)
