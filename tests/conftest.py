import os

import pytest
import torch

os.environ.setdefault("TRTRULES_CACHE", "0")
torch.set_num_threads(1)  # pytest-xdist already uses every core


def pytest_configure(config):
    config.addinivalue_line("markers", "gpu: runs an engine, so it needs a GPU")


def pytest_runtest_setup(item):
    if item.get_closest_marker("gpu") and not torch.cuda.is_available():
        pytest.skip("it runs an engine, and there is no GPU")


@pytest.fixture
def cut_every(monkeypatch):
    """Makes `convert` treat every model as a long one, with parts of about this many ops."""

    def cut(ops):
        monkeypatch.setattr("trtrules.network.cuts.MOST_OPS", 0)
        monkeypatch.setattr("trtrules.network.cuts.PART_OPS", ops)

    return cut
