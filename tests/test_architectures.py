import copy

import pytest
import torch
from architectures import ARCHITECTURES, built
from support import eager

import trtrules


@pytest.mark.gpu
@pytest.mark.parametrize("name", ARCHITECTURES)
def test_its_error_is_within_8_times_eagers(name, record_property):
    dtype, (example, least, most, other) = ARCHITECTURES[name]
    wide, shape = built(name)
    model = copy.deepcopy(wide.cuda()).to(dtype)
    given = [torch.randn(example, *shape).to("cuda", dtype)]
    module = trtrules.convert(model, given, [(least, *shape)], None, [(most, *shape)])
    module._root.test_itself(module._root.loaded())  # as on another card
    errors = []
    for rows in dict.fromkeys((least, most, other)):
        x = torch.randn(rows, *shape).to("cuda", dtype)
        exact = eager(wide, [x.float()])
        errors.append([float((f(x) - exact).norm() / exact.norm()) for f in (module, model)])
    mends = [mend.partition("\n")[0] for mend in module.mends]
    record_property(name, {"ratio": max(own / eagers for own, eagers in errors), "mends": mends})
    assert all(own <= max(8 * eagers, 1e-3) for own, eagers in errors), errors
