"""Each rewrite keeps a graph's meaning, by the samples of its entry."""

import pytest

from trtrules.generated.trials import REWRITES
from trtrules.validation.rewrites import check_rewrite


@pytest.mark.parametrize("name", REWRITES)
def test_rewrite(name):
    assert check_rewrite(name, REWRITES[name]) == []
