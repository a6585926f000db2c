"""The cause of a failure, where TensorRT reports it to a logger of other code."""

import pytest
import torch

import trtrules
from trtrules import backend
from trtrules.build.emitters import emitter


def unbuildable(emitting, x):
    """TensorRT takes this layer, and finds only later that its operands' dtypes differ."""
    other = emitting.network.add_cast(x, backend.trt.int32).get_output(0)
    return emitting.network.add_elementwise(x, other, backend.trt.ElementWiseOperation.SUM)


def refused(emitting, x):
    return emitting.network.add_concatenation([])


@pytest.mark.parametrize("layer", [unbuildable, refused])
def test_a_failure_gives_its_cause_or_says_where_that_went(layer, monkeypatch):
    def failure():
        with pytest.raises(trtrules.ConversionError) as caught:
            trtrules.convert(torch.exp, [torch.ones(2)], mend_seconds=0)
        return str(caught.value)

    monkeypatch.setitem(emitter.EMITTERS, "exp", layer)
    assert "Error Code" in (own := failure()) and "first logger" not in own
    # Standard TensorRT goes on with the first logger, whichever a later builder is given.
    first, builder = backend.Logger(), backend.trt.Builder
    monkeypatch.setattr(backend.trt, "Builder", lambda ours: builder(first))
    assert "first logger of a process" in failure()
