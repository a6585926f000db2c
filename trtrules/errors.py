"""The errors that users see, and the refusal from which a host makes one."""

from __future__ import annotations


class ConversionError(RuntimeError):
    """A model cannot become an engine that is right. The message names the cause."""


class DeclaredRefusal(ConversionError):
    """A rule, a table, the shape range or export rules the call out: no fault of ours."""


class BeyondLimit(ValueError):
    """The values of a call give a size that its engine has no room for, or was not built for."""


class Refusal(Exception):
    """Raised inside a converter with the reason alone; the host adds the op and the user's line."""
