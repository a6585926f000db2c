# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.pack_api import BFLOAT16, FLOAT16, FLOAT32, Plan, Plans

# For each common dtype of a call, the dtype that it is computed in and that of its result.
# A name says which dtypes are covered, what they are computed in, and the policy under fp16_mode.
FLOAT_IN_OPMATH_FP16_FOLLOW = Plans(
    {
        FLOAT16: Plan(FLOAT32, FLOAT16),
        BFLOAT16: Plan(FLOAT32, BFLOAT16),
        FLOAT32: Plan(FLOAT32, FLOAT32),
    },
    fp16="follow",
)
