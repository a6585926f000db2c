"""Prints the generated files."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import jinja2

from .. import __version__
from . import picture, rewrite_views, support, views
from .entries import PASSES
from .figures import figures
from .formatting import imports
from .lattice import GROUPS
from .model import Function, Op
from .plan import Planner
from .schemas import schemas

MARK = "Written by `trtrules generate`. Do not edit."

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters.update(
    literal=views.literal, markdown=support.markdown, pattern=rewrite_views.as_data
)


class _Printer:
    def __init__(self, planner: Planner) -> None:
        self.planner, self.rules = planner, planner.rules
        self.families: dict[str, list[Op]] = {}
        for op in sorted(self.rules.ops.values(), key=lambda op: (op.family, op.base)):
            self.families.setdefault(op.family, []).append(op)
        self.tables: dict[str, views.Converter] = {}  # an op with each table of plans

    def text(self, template: str, **context: Any) -> str:
        printed = _TEMPLATES.get_template(f"{template}.j2")
        return printed.render(rules=self.rules, families=self.families, mark=MARK, **context)

    def module(self, code: str, plans: Sequence[str] = ()) -> str:
        return f"{imports(code, self.rules.lattice, plans, bool(self.rules.base))}\n\n{code}"

    def definitions(self, functions: dict[str, Any], folder: str) -> str:
        own: list[Function] = [f for _, f in sorted(functions.items()) if self.rules.is_own(f)]
        found = [views.definition(self.planner, f, folder) for f in own if f.body]
        return self.module(
            self.text("functions", functions=found, are_detours=folder == "primitives")
        )

    def converters(self, ops: list[Op]) -> str:
        found = [views.converter(self.planner, op) for op in ops]
        self.tables |= {converter.plans: converter for converter in found}
        products = [op for op in ops if support.multiplies(self.planner, op)]
        code = self.text("converters", converters=found, products=products)
        return self.module(code, sorted({converter.plans for converter in found}))

    def rewrites(self) -> str:
        variants = [
            (rewrite, variant, rewrite_views.definition(self.planner, rewrite, variant))
            for rewrite in self.rules.rewrites.values()
            for variant in rewrite.variants
        ]
        return self.module(self.text("rewrites", variants=variants))

    def trials(self) -> str:
        groups: dict[str, dict[str, Any]] = {"rewrite_": self.rules.rewrites}
        groups |= {} if self.rules.base else {"fault_": self.rules.faults}
        functions = [
            function
            for prefix, entries in groups.items()
            for entry in entries.values()
            for function in rewrite_views.graphs(self.planner, entry, prefix)
        ]
        tables: dict[str, dict[str, list[str]]] = {}
        for prefix, entries in groups.items():
            table = tables[f"{prefix[:-1].upper()}S"] = {}
            for name, entry in entries.items():
                for trial in entry.trials:  # overloads share one row
                    row = table.setdefault(name.partition(".")[0], [])
                    row.append(rewrite_views.sample(trial, prefix))
        return self.module(self.text("trials", functions=functions, tables=tables))

    def python(self) -> Iterator[tuple[str, str]]:
        """Each file's path and code."""
        yield "helpers.py", self.definitions(self.rules.helpers, "helpers")
        if self.rules.rewrites or not self.rules.base:
            yield from (("rewrites.py", self.rewrites()), ("trials.py", self.trials()))
        if self.rules.base:
            needs = views.needs(self.planner)
            yield "__init__.py", self.text("pack", version=__version__, needs=needs)
            yield "test_rules.py", self.text("pack_tests")
        else:
            yield from self.tables_of_all().items()
        for family, ops in self.families.items():
            yield f"converters/{family}.py", self.converters(ops)
            halves = [op for op in ops if support.has_half_sums(self.planner, op)]
            yield f"cases/{family}.py", self.text("cases", ops=ops, half_sums=halves)
        yield "plans.py", self.module(self.text("plans", tables=sorted(self.tables.items())))
        yield "converters/__init__.py", self.text("converters_index")
        yield "cases/__init__.py", self.text("cases_index")

    def tables_of_all(self) -> dict[str, str]:
        """The files that only the built-in rules have, and that packs import."""
        primitives = [
            (p, views.routes(self.planner, p)) for _, p in sorted(self.rules.primitives.items())
        ]
        groups = {name: self.rules.lattice.group(name) for name in GROUPS}
        return {
            "__init__.py": "",
            "tables.py": self.text("tables", groups=groups, passes=PASSES),
            "traits.py": self.text("traits"),
            "routes.py": self.module(self.text("routes", primitives=primitives)),
            "detours.py": self.definitions(self.rules.primitives, "primitives"),
        }

    def support(self) -> str:
        sections = {
            family: (
                [row for op in ops for row in support.rows(self.planner, op)],
                [note for op in ops for note in support.notes(self.planner, op)],
            )
            for family, ops in self.families.items()
        }
        return self.text("support", sections=sections, figures=figures(self.planner))

    def reference(self) -> str:
        lattice = self.rules.lattice
        groups = {lattice.group(name): name for name in GROUPS}
        sections: dict[str, list[tuple[str, str]]] = {}
        for part in ("primitives", "helpers"):
            for f in (f for f in getattr(self.rules, part).values() if not f.private):
                plain = tuple(dtype for dtype in f.dtypes if dtype not in lattice.parts)
                row = f"{f.name}{f.signature}", groups.get(plain, ", ".join(plain))
                sections.setdefault(f"{part}/{f.family}.yaml", []).append(row)
        return self.text("reference", sections=sections)

    def lattice(self) -> str:
        box = {"width": picture.BOX_WIDTH, "height": picture.BOX_HEIGHT}
        return self.text("lattice", picture=picture.lay_out(self.rules.lattice), **box)


def render(planner: Planner) -> dict[str, str]:
    """Every generated file's text, by its path in the output folder. Code is not yet formatted."""
    printer = _Printer(planner)
    files = {path: f"# {MARK}\n{code}" for path, code in printer.python()}
    files |= {"SUPPORT.md": printer.support(), **schemas(planner.rules, MARK)}
    if planner.rules.rewrites:
        files["REWRITES.md"] = printer.text("rewrite_list", passes=PASSES)
    if not planner.rules.base:
        files["FAULTS.md"] = printer.text("fault_list")
        files |= {"FUNCTIONS.md": printer.reference(), "lattice.svg": printer.lattice()}
    return dict(sorted(files.items()))
