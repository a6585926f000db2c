"""Published architectures whose plain engines are too far off on RTX."""

from dataclasses import replace

import pytest
import torch
from architectures import built, is_right

ARCHITECTURES = {
    "timm/tf_efficientnet_b0": {"dtype": torch.float16, "sizes": ((32,),) * 4},
    "timm/res2net50_14w_8s": {"dtype": torch.float32},
    "timm/res2next50": {"dtype": torch.float32},
    "timm/eca_halonext26ts": {"dtype": torch.float32},
    "timm/resnet50": {"dtype": torch.float32, "sizes": ((1,),) * 4},
    "hf/vitdet": {"dtype": torch.float16},
}


@pytest.mark.gpu
@pytest.mark.parametrize("name", ARCHITECTURES)
def test_its_error_is_within_8_times_eagers(name, record_property):
    module, errors = replace(built(name), **ARCHITECTURES[name]).measured()
    module._root.test_itself(module._root.loaded())  # as on another card
    mends = [mend.partition("\n")[0] for mend in module.mends]
    record_property(name, {"ratio": max(own / eagers for own, eagers in errors), "mends": mends})
    assert is_right(errors), errors
