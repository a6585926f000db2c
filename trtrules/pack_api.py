"""All that a rule pack's converters import, so that the rest of trtrules can move."""

# ruff: noqa: F401, F403
from .dtype_plans import Plan, Plans, Refused
from .generated import helpers
from .generated.tables import *
from .ir import static
from .ir.builder import Builder
from .ir.packs import load
from .ir.patterns import Bind, Call
from .ir.registry import converter
from .ir.rewriting import rewrite
from .ir.roles import *
from .promotion import join, join_or_float, join_or_int64
from .validation.records import Trial
