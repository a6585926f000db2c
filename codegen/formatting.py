"""Gives generated Python its imports, and formats it."""

from __future__ import annotations

import re
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from .lattice import GROUPS, JOINS, Lattice
from .signature import OP_ROLES

LINE_LENGTH = 100

_ROLES = tuple(role for role in OP_ROLES if role[0].isupper() and role not in ("None", "Any"))
_RUNTIME: dict[str, tuple[str, ...]] = {
    "typing": ("Any", "Literal"),
    "trtrules.generated": ("helpers",),
    "trtrules.generated.tables": (),  # the lattice's names
    "trtrules.network": ("static",),
    "trtrules.network.builder": ("Builder",),
    "trtrules.network.patterns": ("Bind", "Call"),
    "trtrules.network.plans": (
        "BY_PARTS",
        "NATIVE",
        "REWRITE",
        "Plan",
        "Plans",
        "Refused",
        "Routes",
    ),
    "trtrules.network.registry": ("converter",),
    "trtrules.network.rewriting": ("rewrite",),
    "trtrules.network.roles": (*_ROLES, "Results", "Typed"),
    "trtrules.network.router": ("detour",),
    "trtrules.promotion": JOINS,
    "trtrules.validation.records": ("Trial",),
}


def imports(code: str, lattice: Lattice, plans: Sequence[str] = ()) -> str:
    """Imports of just the runtime names that the code uses, and of its tables of plans."""
    bare = re.sub(r"""'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|#.*""", "", code)
    words = set(re.findall(r"(?<![\w.])\w+", bare))
    constants = tuple(name.upper() for name in (*lattice.dtypes, *GROUPS))
    modules = _RUNTIME | {"trtrules.generated.tables": constants}
    used = {module: sorted(words.intersection(modules[module])) for module in modules}
    lines = [
        f"from {module} import {', '.join(names)}\n" for module, names in used.items() if names
    ]
    beside = ["from .. import helpers as _helpers\n"] * ("_helpers" in words)
    beside += [f"from ..plans import {', '.join(plans)}\n"] * bool(plans)
    lines += ["\n", *beside] * bool(beside)
    return "from __future__ import annotations\n\n" + "".join(lines)


def formatted(codes: dict[str, str]) -> dict[str, str]:
    """What ruff makes of each piece of code, whatever settings the user's project has for it."""
    from ruff import find_ruff_bin  # reading and checking rules needs no formatter

    options = ["--isolated", "--no-cache", "--quiet", f"--line-length={LINE_LENGTH}"]
    with tempfile.TemporaryDirectory() as folder:
        paths = {name: Path(folder, f"{number}.py") for number, name in enumerate(codes)}
        for name, path in paths.items():
            path.write_text(codes[name], encoding="utf-8")
        subprocess.run([find_ruff_bin(), "format", *options, *paths.values()], check=True)
        return {name: path.read_text(encoding="utf-8") for name, path in paths.items()}
