"""Gives generated Python its imports, and formats it with black."""

from __future__ import annotations

import gc
import os
import re
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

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
    "trtrules.network.plans": ("NATIVE", "REWRITE", "Plan", "Plans", "Refused", "Routes"),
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


def _format(code: str) -> str:
    import black  # slow to import, and only generating needs it

    # format_str runs this twice, which doubles the time for rare trailing commas. black is pinned.
    return black._format_str_once(code, mode=black.Mode(line_length=LINE_LENGTH))


@contextmanager
def formatter(in_parallel: bool) -> Iterator[Callable[[str], Future[str]]]:
    """Gives a function that has black format some code, while the caller prints the next."""
    # Collecting black's trees would take a third of its time, and the workers do not live long.
    workers = partial(ProcessPoolExecutor, min(os.cpu_count() or 1, 8), initializer=gc.disable)
    with workers() if in_parallel else ThreadPoolExecutor(1) as pool:
        yield partial(pool.submit, _format)
