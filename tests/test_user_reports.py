import pytest
import torch
from support import assert_right, converted, eager, placed
from user_reports import CASES


def options(case):
    ranges = case["dynamic"]
    return {"min_shapes": ranges["min"], "max_shapes": ranges["max"]} if ranges else {}


@pytest.mark.parametrize("name", CASES)
def test_report_is_right(name):
    case = CASES[name]
    run = converted(case["fn"], case["inputs"](0), **options(case))
    for seed in (0, 1):
        assert_right(run, case["fn"], case["inputs"](seed))


def test_huge_mask_constant_survives_fp16_mode():
    case = CASES["huge_mask_constant"]
    run, inputs = converted(case["fn"], case["inputs"](0), fp16_mode=True), case["inputs"](1)
    torch.testing.assert_close(run(*placed(inputs)), eager(case["fn"], inputs))
