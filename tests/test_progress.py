"""A long conversion says what it is doing, and Ctrl-C ends it."""

import builtins
import io
import signal
import subprocess
import sys
import time

import pytest
import torch
from rulebook import ROOT
from support import placed

import trtrules
from trtrules import patches, progress
from trtrules.build import serialization


class Terminal(io.StringIO):
    def isatty(self):
        return True


class ZMQInteractiveShell:
    """A notebook is known by the name of this class."""


def convert_until(monkeypatch, is_said):
    """Converts with a build that lasts until something is said of it."""
    own = serialization.build

    def slow(*arguments):
        deadline = time.monotonic() + 20
        while not is_said() and time.monotonic() < deadline:
            time.sleep(0.01)
        return own(*arguments)

    monkeypatch.setenv("TRTRULES_CACHE", "0")
    monkeypatch.setattr(serialization, "build", slow)
    trtrules.convert(torch.relu, placed([torch.ones(3)]))


@pytest.mark.parametrize("place", ["terminal", "notebook"])
def test_a_line_shows_the_stage_and_is_then_cleared(place, monkeypatch):
    screen = Terminal() if place == "terminal" else io.StringIO()
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    if place == "notebook":
        monkeypatch.setattr(builtins, "get_ipython", ZMQInteractiveShell, raising=False)
    convert_until(monkeypatch, lambda: "Building" in screen.getvalue())
    *_, last, cleared, end = screen.getvalue().split("\r")
    assert "Building engine 1 of 1" in screen.getvalue()
    assert cleared == " " * len(last) and not end


def test_elsewhere_a_long_conversion_is_logged(monkeypatch, caplog):
    monkeypatch.setattr(progress, "LOG_SECONDS", 0.05)
    convert_until(monkeypatch, lambda: "Building" in caplog.text)
    assert "Building engine 1 of 1" in caplog.text


def test_export_leaves_no_company():
    """A thread that appeared would change how later traces are made, and so their graphs."""
    program = """
import torch, trtrules
trtrules.explain(lambda x: (x * 2)[0].add_(1), [torch.ones(2, 2)])
assert not trtrules.patches.has_other_threads()
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_short_work_is_silent_and_has_no_company(monkeypatch, caplog):
    monkeypatch.setattr(sys, "stderr", screen := Terminal())
    before = patches.has_other_threads()
    with progress.shown():
        progress.report("A step")
        assert patches.has_other_threads() == before  # which decides how a model is traced
    assert not screen.getvalue() and not caplog.text


INTERRUPTED = """
import os, signal, sys, torch, trtrules
from trtrules.build import serialization
from trtrules.validation.evaluator import device, runner

signal.signal(signal.SIGINT, signal.default_int_handler)
layers, goes_on = map(int, sys.argv[1:])
own = serialization.build
serialization.build = lambda *arguments: print("building", flush=True) or own(*arguments)
model = torch.nn.Sequential(*[torch.nn.Linear(64, 64) for _ in range(layers)]).to(device())
x = torch.rand(8, 64, device=device())
before = model(x)
try:
    trtrules.convert(model, [x], single_engine=True)
except KeyboardInterrupt:
    print("stopped", flush=True)
    assert torch.equal(model(x), before)
    assert not any(files for _, _, files in os.walk(os.environ["TRTRULES_CACHE"]))
    assert not goes_on or torch.equal(runner(trtrules.convert(torch.neg, [x]))(x), -x)
    sys.exit(130)
"""


@pytest.mark.slow
@pytest.mark.parametrize("layers, goes_on", [(400, 0), (120, 1)], ids=["exits", "goes on"])
def test_ctrl_c_ends_a_build(layers, goes_on, monkeypatch, tmp_path):
    """The longer build would take minutes."""
    monkeypatch.setenv("TRTRULES_CACHE", str(tmp_path))
    command = [sys.executable, "-c", INTERRUPTED, str(layers), str(goes_on)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout.readline() == "building\n"
            time.sleep(layers / 50)  # by then TensorRT is in its one long step
            child.send_signal(signal.SIGINT)
            assert child.wait(timeout=60) == 130
            assert child.stdout.readline() == "stopped\n"
        finally:
            child.kill()
