"""`make gpu`, with jobs that need no GPU."""

import os
import time
from functools import partial

import pytest
import typer

from measurements import __main__ as command
from measurements import jobs, page, records, tiers, workers
from trtrules.validation import random_programs

NOW = {"commit": "abc", "source": "1", "card": "a card"}


@pytest.fixture
def run(monkeypatch, tmp_path):
    """Runs jobs as a tier, and gives the exit status with the stored records."""
    monkeypatch.setattr(workers, "_PRELOADED", ())
    monkeypatch.setattr(os, "environ", os.environ.copy())

    def run(works, minutes=1, **origin):
        monkeypatch.setattr(records, "origin", lambda commit: NOW | origin)
        monkeypatch.setitem(tiers.TIERS, "own", [tiers.Job(*pair) for pair in works.items()])
        with pytest.raises(typer.Exit) as end:
            command.main(["own"], 2, minutes, tmp_path, tmp_path / "logs")
        return end.value.exit_code, {each["job"]: each for each in records.read("own", tmp_path)}

    return run


def counted(path):
    path.write_text(path.read_text() + "x" if path.exists() else "x")
    return {"runs": len(path.read_text()), "failures": []}


def test_a_second_run_goes_on_where_the_first_stopped(run, tmp_path):
    works = {"first": partial(counted, tmp_path / "first"), "crash": partial(os._exit, 3)}
    status, found = run(works | {"endless": partial(time.sleep, 600)}, minutes=0.1)
    assert status == 1 and found.keys() == {"first", "crash"}
    assert found["crash"]["failures"] == ["its process ended with 3"]
    works |= dict.fromkeys(["crash", "endless"], lambda: {"failures": []})
    status, found = run(works)
    assert (status, len(found), found["first"]["runs"]) == (0, 3, 1)
    assert NOW.items() <= found["endless"].items()


@pytest.mark.parametrize("change", ["source", "card"])
def test_results_of_another_source_or_card_are_measured_again(run, tmp_path, change):
    works = {"only": partial(counted, tmp_path / "only")}
    run(works)
    assert run(works, **{change: "another"})[1]["only"]["runs"] == 2


def test_a_job_that_takes_too_long_is_ended_and_named(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "_PRELOADED", ())
    job = tiers.Job("endless", partial(time.sleep, 600), most_seconds=0.1)
    ((*_, figures),) = workers.results([("own", job)], 1, time.monotonic() + 60, tmp_path)
    assert figures["failures"] == ["its process gave no answer in time"]


def test_the_shares_of_a_tier_have_every_item_once():
    shares = tiers._shared("items", lambda share: list(range(50))[share], 7)
    assert sorted(item for job in shares for item in job.work()) == list(range(50))


def test_each_file_of_tests_is_in_a_tier():
    named = {job.name.split()[0] for tier in tiers.TIERS.values() for job in tier}
    files = {path.name for path in (jobs.ROOT / "tests").glob("test_*.py")}
    assert files - named == {"test_cases.py", "test_torch2trt.py"}


def test_the_page_has_the_stored_results():
    text = page.PAGE.read_text(encoding="utf-8")
    assert page.written(text) == text


def test_the_page_shows_what_failed_or_did_not_end(monkeypatch):
    record = {"job": "a", "failed": 1, "failures": ["test_it"], "tensorrt": "x", "torch": "y"}
    monkeypatch.setattr(records, "read", lambda tier: [record | NOW])
    section = page.section("quick")
    assert "**Failed:** a: `test_it`" in section
    assert f"{len(tiers.TIERS['quick']) - 1} jobs have not ended" in section


def test_the_programs_are_counted_and_shown(monkeypatch, capsys):
    made = random_programs.program(0)
    ends = [
        ("right", "", []),
        ("right", "", ["a mend"]),
        ("refused", "no", []),
        ("wrong", "off", []),
    ]
    verdicts = [random_programs.Verdict(made, *end, seconds) for seconds, end in enumerate(ends)]
    monkeypatch.setattr(random_programs, "verdict", dict(zip(jobs.SEEDS, verdicts)).get)
    figures = jobs.programs(slice(4))
    assert figures["failures"] == [f"seed {jobs.SEEDS[3]}: off"]
    assert f"wrong: off\n{made.source}" in capsys.readouterr().out
    monkeypatch.setattr(records, "read", lambda tier: [])
    assert page.section("programs") == "This tier has no results."
    origin = NOW | {"job": "programs", "tensorrt": "x", "torch": "y"}
    monkeypatch.setattr(records, "read", lambda tier: [figures | origin, {"failures": []} | origin])
    section = page.section("programs")
    assert "| 1 | 1 | 1 | 1 | 3 |" in section
    assert f"Seed {jobs.SEEDS[2]} is refused: `no`" in section
    assert f"Seed {jobs.SEEDS[1]} is mended: `a mend`" in section
