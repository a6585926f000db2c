"""Tables as text and as HTML. Names and lines from the user's model stay text in both."""

from __future__ import annotations

import html
import re
from collections.abc import Sequence

Table = Sequence[Sequence[str]]  # the headings, and then the rows; figures follow a name
# XML forbids most of these, and a terminal would obey them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def escaped(text: str) -> str:
    return html.escape(printable(text))


def module_name(name: str) -> str:
    return name or "(model)"


def as_text(table: Table) -> str:
    rows = [[printable(cell).replace("\n", r"\n") for cell in row] for row in table]
    first, *widths = (max(map(len, column)) for column in zip(*rows))
    lines = ([name.ljust(first), *map(str.rjust, figures, widths)] for name, *figures in rows)
    return "\n".join(map("  ".join, lines))


def as_html(table: Table) -> str:
    def row(tag: str, name: str, *figures: str) -> str:
        cells = "".join(f'<{tag} style="text-align:right">{escaped(x)}</{tag}>' for x in figures)
        return f'<tr><{tag} style="text-align:left">{escaped(name)}</{tag}>{cells}</tr>'

    body = "".join(row("td", *each) for each in table[1:])
    return f"<table><thead>{row('th', *table[0])}</thead><tbody>{body}</tbody></table>"


def in_notebook(*parts: str) -> str:
    """The classes keep Jupyter from reading dollar signs as formulas."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'
