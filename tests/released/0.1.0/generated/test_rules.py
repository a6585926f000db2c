# Written by `trtrules generate`. Do not edit.
import pytest

from trtrules.validation.suite import validate_op

from .cases import CASES


@pytest.mark.parametrize("record", CASES, ids=lambda record: record.op)
def test_rule(record):
    verdicts = validate_op(record)
    assert [verdict for verdict in verdicts if verdict.outcome == "wrong"] == []
    assert any(verdict.outcome == "right" for verdict in verdicts)
