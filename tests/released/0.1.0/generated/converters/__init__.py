# Written by `trtrules generate`. Do not edit.
from . import waves

__all__ = ["waves"]
