"""Every private name of PyTorch that trtrules uses. tests/test_torch_private.py tries each.

Most are looked up on use, so that a release which drops one breaks only the feature that needs it.
"""

from contextlib import AbstractContextManager
from typing import Any

from torch.utils import _pytree as pytree  # noqa: F401

Setting = AbstractContextManager[Any]
