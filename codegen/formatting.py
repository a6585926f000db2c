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


def _content(code: str) -> tuple[str, list[str]]:
    return ast.dump(ast.parse(code)), re.findall(r"^ *(#.*)", code, re.MULTILINE)


def formatted(code: str, present: str) -> str:
    """Gives the code as black formats it, or the file's `present` text if only its layout differs.

    So no release of black rewrites what another wrote, and an edit formats only what it changes.
    """
    with suppress(SyntaxError, ValueError):
        if present and _content(present) == _content(code):
            return present
    import black  # it is slow to import

    return black.format_str(code, mode=black.Mode(line_length=LINE_LENGTH))
