import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from support import assert_right, converted
from torch import nn

import trtrules
from trtrules.build import fingerprint
from trtrules.runtime import cache

X = torch.randn(2, 8)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TRTRULES_CACHE", str(tmp_path))
    return tmp_path


@pytest.fixture
def builds(folder, builds):
    return builds


def test_a_hit_builds_nothing_and_is_right(builds):
    model = nn.Linear(8, 8)
    converted(model, [X])
    assert_right(converted(model, [X + 1]), model, [X - 1])
    assert len(builds) == 1


def test_all_that_decides_the_engine_is_in_the_key(builds, monkeypatch):
    model, window = nn.Linear(8, 8), nn.Conv1d(2, 2, 1)
    conversions = [
        lambda: trtrules.convert(model, [X]),
        lambda: trtrules.convert(model, [X[:1]]),
        lambda: trtrules.convert(model, [X], max_batch_size=3),
        lambda: trtrules.convert(model, [X], max_batch_size=4),
        lambda: trtrules.convert(model, [X], fp16_mode=True),
        lambda: trtrules.convert(model, [X], tf32=True),
        lambda: trtrules.convert(model, [X], input_names=["x"]),
        lambda: (model.weight.data[7, 7].add_(1), trtrules.convert(model, [X])),
        lambda: trtrules.convert(window, [X]),
        lambda: (window.bias.data[1].add_(1), trtrules.convert(window, [X])),
        lambda: trtrules.convert(lambda x: x * 0.0, [X]),
        lambda: trtrules.convert(lambda x: x * -0.0, [X]),
        lambda: trtrules.convert(lambda x, y: x - y, [X, X]),
        lambda: trtrules.convert(lambda x, y: y - x, [X, X]),
        lambda: (monkeypatch.setattr("trtrules.backend.VERSION", "1.4.9"), conversions[0]()),
    ]
    for count, convert in enumerate(conversions, 1):
        convert()
        assert len(builds) == count


@pytest.mark.parametrize("damage", [lambda b: b[:100], lambda b: b"", lambda b: b"x" + b[1:]])
def test_a_damaged_entry_is_rebuilt(builds, folder, damage):
    trtrules.convert(torch.neg, [X])
    for entry in folder.iterdir():  # with a GPU, its kernels too
        entry.write_bytes(damage(entry.read_bytes()))
    for _ in range(2):
        trtrules.convert(torch.neg, [X])
    assert len(builds) == 2


def test_zero_turns_it_off(builds, folder, monkeypatch):
    monkeypatch.setenv("TRTRULES_CACHE", "0")
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder))
    for _ in range(2):
        trtrules.convert(torch.neg, [X])
    assert (len(builds), list(folder.iterdir())) == (2, [])


def test_it_is_bounded_and_leaves_other_files(folder, monkeypatch):
    monkeypatch.setenv("TRTRULES_CACHE_GB", str(2500 / 2**30))
    (folder / "notes.txt").write_bytes(bytes(5000))
    for name in "abcde":
        cache.write(name, torch.zeros(1000, dtype=torch.uint8))
    assert len(list(folder.glob("*.trtrules"))) == 2
    assert (folder / "notes.txt").exists()


def test_concurrent_writers_leave_a_whole_entry(folder):
    def write_and_read(value):
        cache.write("shared", torch.full((1 << 18,), value, dtype=torch.uint8))
        return len(cache.read("shared").unique())

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(write_and_read, range(64))) == {1}


def test_a_folder_that_cannot_be_written_only_warns(folder, monkeypatch):
    (folder / "file").touch()
    monkeypatch.setenv("TRTRULES_CACHE", str(folder / "file"))
    with pytest.warns(UserWarning, match="could not write"):
        assert trtrules.convert(torch.neg, [X]).network.num_outputs == 1


@pytest.mark.gpu
def test_a_new_process_runs_from_the_cache(folder):
    script = """if True:
        import torch, trtrules
        torch.manual_seed(0)
        model, x = torch.nn.Linear(64, 64).cuda().bfloat16(), torch.rand(32, 64).cuda().bfloat16()
        torch.testing.assert_close(trtrules.convert(model, [x])(x), model(x), atol=0.02, rtol=0)
    """
    for _ in range(2):
        subprocess.run([sys.executable, "-X", "faulthandler", "-c", script], check=True)
        assert len(list(folder.iterdir())) == 2  # the engine and its kernels


@pytest.mark.parametrize("word", ["off", "OFF", "false", "no", "0"])
def test_words_that_turn_it_off_make_no_folder(word, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("TRTRULES_CACHE", word)
    trtrules.convert(torch.neg, [torch.ones(2)])
    assert list(tmp_path.iterdir()) == []


def test_hashing_leaves_the_users_tensors_resizable(folder):
    model = nn.Conv2d(2, 2, 1)
    trtrules.convert(model, [torch.ones(1, 2, 3, 3)])
    fingerprint.digest(own := torch.ones(2))
    for tensor in (model.weight.data, model.bias.data, own):
        assert tensor.resize_(64).fill_(2).sum() == 128
