"""The outcome of each entry and dtype, and the report that sums them up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from .defined import OPEN

# In the first line of the report, each entry counts once, in the first of these that it has.
HEADLINE = ("float32", "int32")
OUTCOMES = ("ruled", "decomposed", "folded", "refused", "wrong")


@dataclass
class Row:
    entry: str
    dtype: str
    right: int = 0  # samples
    refused: list[str] = field(default_factory=list)  # each sample, with the reason
    wrong: list[str] = field(default_factory=list)
    decomposed: list[str] = field(default_factory=list)  # the ATen ops that had no rule
    folded: bool = False  # no tensor goes in, or PyTorch computes the result while converting
    errors: dict[str, int] = field(default_factory=dict)  # its error inputs, by their outcome

    @property
    def outcome(self) -> str:
        if self.wrong or self.refused:
            return "wrong" if self.wrong else "refused"
        return "folded" if self.folded else "decomposed" if self.decomposed else "ruled"


def _line(title: str, rows: Sequence[Row]) -> str:
    counts = Counter(row.outcome for row in rows)
    cells = [len(rows), counts["ruled"] + counts["decomposed"], *(counts[o] for o in OUTCOMES)]
    samples = zip(*((row.right, len(row.refused), len(row.wrong)) for row in rows))
    return (
        f"| {title} | {' | '.join(map(str, cells))} | {' / '.join(str(sum(s)) for s in samples)} |"
    )


def details(rows: Sequence[Row], show: int) -> Iterator[str]:
    """Of rows sorted by entry, yields each entry's first `show` refused and wrong samples."""
    for outcome in ("refused", "wrong"):
        for entry, own in groupby(rows, lambda row: row.entry):
            samples = [sample for row in own for sample in getattr(row, outcome)]
            yield from (f"{outcome}: {entry}{sample}" for sample in samples[: max(show, 0)])


def summary(rows: Sequence[Row], dtypes: Sequence[str]) -> Iterator[str]:
    """Yields the lines of a Markdown table, and of the notes below it."""
    by_dtype = {dtype: [row for row in rows if row.dtype == dtype] for dtype in dtypes}
    headline = {row.entry: row for d in reversed(HEADLINE) for row in by_dtype.get(d, ())}
    groups = {"float32, or else int32": list(headline.values())} if {*HEADLINE} <= {*dtypes} else {}
    yield f"| dtype | entries | right | {' | '.join(OUTCOMES)} | samples right / refused / wrong |"
    yield "|---" * (len(OUTCOMES) + 4) + "|"
    yield from (_line(title, group) for title, group in (groups | by_dtype).items() if group)
    yield ""
    yield "Right is ruled plus decomposed, on every sample. Folded entries are right too, but have"
    yield "no tensor input or are computed by PyTorch while converting."
    if decomposed := sorted({op for row in rows for op in row.decomposed}):
        yield f"Decomposed: {', '.join(decomposed)}."
    tried = {row.entry for row in rows}
    for note, names, _ in OPEN:
        if present := [name for name in names if name in tried]:
            yield f"PyTorch leaves part of {', '.join(present)} open: {note}."
    errors = sum((Counter(row.errors) for row in rows), Counter[str]())
    yield (
        f"Of {errors.total()} error inputs, {errors['refused']} are refused, {errors['raised']} "
        f"raise at the call, and {errors['wrong']} are wrong."
    )
    yield "Any other sample on which PyTorch raises is not counted."
