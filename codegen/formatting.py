"""Gives generated Python its imports, and formats it."""

from __future__ import annotations

import ast
import re
import symtable
from collections.abc import Sequence
from contextlib import suppress

from .lattice import GROUPS, JOINS, Lattice
from .signature import OP_ROLES

LINE_LENGTH = 100
_BEFORE_FUNCTION = re.compile(r"(?<=\n)\n\n(?=(?:#.*\n)*(?:@|def ))")

_ROLES = tuple(role for role in OP_ROLES if role[0].isupper() and role not in ("None", "Any"))
_RUNTIME: dict[str, tuple[str, ...]] = {
    "typing": ("Any", "Literal"),
    "trtrules.generated": ("helpers",),
    "trtrules.generated.tables": (),  # the lattice's names
    "trtrules.ir": ("static",),
    "trtrules.ir.builder": ("Builder",),
    "trtrules.ir.patterns": ("Bind", "Call"),
    "trtrules.dtype_plans": (
        "BY_PARTS",
        "NATIVE",
        "REWRITE",
        "Plan",
        "Plans",
        "Refused",
        "Routes",
    ),
    "trtrules.ir.registry": ("converter",),
    "trtrules.ir.rewriting": ("rewrite",),
    "trtrules.ir.roles": (*_ROLES, "Results", "Typed"),
    "trtrules.ir.router": ("detour",),
    "trtrules.promotion": JOINS,
    "trtrules.validation.records": ("Trial",),
}


def _identifiers(scope: symtable.SymbolTable) -> set[str]:
    return set(scope.get_identifiers()).union(*map(_identifiers, scope.get_children()))


def imports(code: str, lattice: Lattice, plans: Sequence[str], is_pack: bool) -> str:
    """Imports of just the runtime names that the code uses, and of its tables of plans."""
    words = _identifiers(symtable.symtable(code, "generated", "exec"))
    constants = tuple(name.upper() for name in (*lattice.dtypes, *GROUPS))
    modules = _RUNTIME | {"trtrules.generated.tables": constants}
    if is_pack:
        ours = [name for module, names in modules.items() if module != "typing" for name in names]
        modules = {"typing": modules["typing"], "trtrules.pack_api": tuple(ours)}
    used = {module: sorted(words.intersection(modules[module])) for module in modules}
    lines = [
        f"from {module} import {', '.join(names)}\n" for module, names in used.items() if names
    ]
    beside = ["from .. import helpers as _helpers\n"] * ("_helpers" in words)
    beside += [f"from ..plans import {', '.join(plans)}\n"] * bool(plans)
    lines += ["\n", *beside] * bool(beside)
    return "from __future__ import annotations\n\n" + "".join(lines)


def _content(code: str) -> tuple[str, ...]:
    return ast.dump(ast.parse(code)), *re.findall(r"^ *(#.*)", code, re.MULTILINE)


def _by_black(code: str) -> str:
    import black  # it is slow to import

    mode = black.Mode({black.TargetVersion.PY310}, line_length=LINE_LENGTH)
    return black.format_str(code, mode=mode)


def formatted(code: str, present: str) -> str:
    """Formats the code with black. A function that differs only in layout keeps its `present` text.

    So no release of black rewrites what another wrote, and an edit formats only what it changes.
    """
    kept = {}
    with suppress(SyntaxError, ValueError):
        kept = {_content(block): block for block in _BEFORE_FUNCTION.split(present)}
    blocks = (kept.get(_content(x)) or _by_black(x) for x in _BEFORE_FUNCTION.split(code))
    return "\n\n".join(filter(None, blocks))
