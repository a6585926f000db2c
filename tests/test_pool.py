import multiprocessing
import os
import time
from functools import partial

import pytest
import torch

from trtrules.validation import judge, pool, suite


def test_a_worker_leaves_the_users_cache_alone(monkeypatch, tmp_path):
    monkeypatch.setenv("TRTRULES_CACHE", str(tmp_path))
    assert list(pool.each(os.getenv, ["TRTRULES_CACHE"], "Reading")) == [("TRTRULES_CACHE", "0")]


def test_a_job_that_gives_no_result_is_named_and_the_others_go_on():
    jobs = [partial(os._exit, 3), partial(time.sleep, 3600), partial(int, "x"), partial(abs, -1)]
    died, hung, raised, last = (found for _, found in pool.results(partial.__call__, jobs, 1, 2))
    assert (died.how, died.cause) == ("died", "the process died with exit code 3")
    assert (hung.how, raised.how, last) == ("hung", "raised", 1)
    assert raised.cause.startswith("ValueError: invalid literal")


def test_the_deadline_ends_a_job_and_begins_no_other():
    ((job, found),) = pool.results(time.sleep, [3600, 0], 1, deadline=time.monotonic() + 1)
    assert (job, found.how) == (3600, "unfinished")


def test_an_error_of_a_job_is_raised_with_its_traceback():
    with pytest.raises(RuntimeError, match="(?s)Traceback.*ValueError: invalid literal"):
        list(pool.each(int, ["x"], "Reading"))
    assert not multiprocessing.active_children()


def hanging(module, inputs, *shapes):
    if any(x.dtype == torch.int8 for x in inputs):
        time.sleep(3600)
    return judge.built_in(module, inputs, *shapes)


def crashing(module, inputs, *shapes):
    if any(x.dtype == torch.int8 for x in inputs):
        os._exit(1)
    return judge.built_in(module, inputs, *shapes)


def is_small_integer(case):
    draws = list(case.draws())
    return [(draw.dtype, draw.other_shape) for draw in draws] in (
        [(torch.int8, None)],
        [(torch.int32, None)],
    )


@pytest.mark.slow
@pytest.mark.parametrize("host, cause", [(hanging, "it hangs"), (crashing, "the process died")])
def test_validate_names_a_case_that_ends_its_worker_and_goes_on(host, cause):
    (record,) = suite.select(["neg"])
    usual = suite.validate_op(record, keep=is_small_integer, most=2)
    found = list(suite.validate([record], host, 1, is_small_integer, most=2, seconds=20))
    (wrong,) = (verdict for verdict in found if verdict.outcome != "right")
    assert "int8" in wrong.case and cause in wrong.detail
    assert len(usual) == 2 and {v.case for v in found} == {v.case for v in usual}
