import fcntl
import os
import sys
from pathlib import Path

import pytest
import torch

# For benchmarks/ and examples/. It comes last, so that an installed wheel is the one tested.
sys.path.append(str(Path(__file__).parent.parent))
os.environ.setdefault("TRTRULES_CACHE", "0")
torch.set_num_threads(1)  # pytest-xdist already uses every core


def pytest_configure(config):
    config.addinivalue_line("markers", "gpu: runs an engine, so it needs a GPU")
    config.addinivalue_line("markers", "slow: `make slow` runs it, and `make test` does not")
    config.addinivalue_line("markers", "alone: measures the card, so no other test runs meanwhile")


def pytest_runtest_setup(item):
    if item.get_closest_marker("gpu") and not torch.cuda.is_available():
        pytest.skip("it runs an engine, and there is no GPU")


@pytest.fixture(autouse=torch.cuda.is_available() and "PYTEST_XDIST_WORKER" in os.environ)
def share_of_the_card(request, tmp_path_factory):
    """The gate keeps new tests out while one waits to be alone."""
    folder = tmp_path_factory.getbasetemp().parent
    with open(folder / "card.lock", "w") as card:
        with open(folder / "gate.lock", "w") as gate:
            fcntl.flock(gate, fcntl.LOCK_EX)
            is_alone = request.node.get_closest_marker("alone")
            fcntl.flock(card, fcntl.LOCK_EX if is_alone else fcntl.LOCK_SH)
        yield


@pytest.fixture
def cut_every(monkeypatch):
    """Makes `convert` treat every model as a long one, with parts of about this many ops."""

    def cut(ops):
        monkeypatch.setattr("trtrules.ir.cuts.MOST_OPS", 0)
        monkeypatch.setattr("trtrules.ir.cuts.PART_OPS", ops)

    return cut


@pytest.fixture
def builds(monkeypatch):
    """The arguments of each of TensorRT's builds."""
    from trtrules.build import serialization

    made, real = [], serialization.build
    monkeypatch.setattr(serialization, "build", lambda *args: made.append(args) or real(*args))
    return made


@pytest.fixture
def engines_kept(monkeypatch):
    """Keeps `accelerate` from dropping an engine, since a small model may be faster in eager."""

    def seconds(function, call):
        return 1 if getattr(function, "__name__", "") == "served" else 2

    monkeypatch.setattr("trtrules.accelerating.building._seconds", seconds)
