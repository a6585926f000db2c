"""Draws ops as an SVG: one to a row in the order of running, with the data flow beside them."""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .runtime.display import escaped, printable

BOX_HEIGHT, STEP_Y, LANE, LETTER, PADDING, MARGIN = 24, 38, 10, 7.3, 8, 12
MOST_LETTERS = 72  # the rest of a text is in its tooltip
# By kind: the fill, the outline, and what is written beside the box.
_STYLES = {
    "port": ("#f1f3f5", "#868e96", ""),
    "engine": ("#e7f5ff", "#1c7ed6", ""),
    "pytorch": ("#f3f0ff", "#7048e8", "runs in PyTorch"),
    "refused": ("#ffe3e3", "#e03131", "refused"),
    "unreached": ("#ffffff", "#adb5bd", "not reached"),
    "cast": ("#fff3bf", "#e67700", ""),
}


@dataclass(frozen=True)
class Box:
    """An op, an input or an output."""

    kind: str
    text: str
    sources: tuple[int, ...] = ()  # the positions of the earlier boxes whose results it takes
    module: str = ""
    casts: tuple[str, ...] = ()
    details: str = ""


def _cut(text: str) -> str:
    text = " ".join(printable(text).split())
    return text if len(text) <= MOST_LETTERS else text[: MOST_LETTERS - 1] + "…"


def _width(text: str) -> int:
    return round(len(text) * LETTER) + 2 * PADDING


def _lanes(boxes: Sequence[Box]) -> dict[int, int]:
    """Gives a lane to each box whose result skips a row. It is free again after the last use."""
    last = {source: at for at, box in enumerate(boxes) for source in box.sources}
    lanes: dict[int, int] = {}
    free: list[int] = []
    taken: list[tuple[int, int]] = []
    for source in sorted(source for source in last if last[source] > source + 1):
        while taken and taken[0][0] <= source:
            heapq.heappush(free, heapq.heappop(taken)[1])
        lanes[source] = heapq.heappop(free) if free else len(taken)
        heapq.heappush(taken, (last[source], lanes[source]))
    return lanes


def _top(row: int) -> int:
    return MARGIN + row * STEP_Y


def _arrows(boxes: Sequence[Box], lanes: dict[int, int], left: int) -> Iterator[str]:
    for row, box in enumerate(boxes):
        for source in box.sources:
            if source == row - 1:
                path = f"M{left + 24} {_top(source) + BOX_HEIGHT}V{_top(row)}m-3 -5l3 5l3 -5"
            else:
                x, start = left - LANE * (lanes[source] + 1) - 4, _top(source) + BOX_HEIGHT - 6
                path = f"M{left} {start}H{x}V{_top(row) + 8}H{left}m-5 -3l5 3l-5 3"
            yield f'<path d="{path}"/>'


def _text(text: str, x: int, y: int, colour: str = "#212529") -> str:
    return f'<text x="{x + PADDING}" y="{y + 16}" fill="{colour}">{escaped(text)}</text>'


def _framed(kind: str, text: str, x: int, y: int, width: int) -> str:
    fill, outline, _ = _STYLES[kind]
    place = f'x="{x}" y="{y}" width="{width}" height="{BOX_HEIGHT}"'
    frame = f'<rect class="{kind}" {place} rx="5" fill="{fill}" stroke="{outline}"/>'
    return frame + _text(text, x, y)


def _row(box: Box, x: int, y: int, width: int) -> tuple[str, int]:
    """Gives a box with all that is beside it, and where that ends."""
    parts = [f"<title>{escaped(box.details or box.text)}</title>"]
    parts.append(_framed(box.kind, _cut(box.text), x, y, width))
    x += width
    _, outline, note = _STYLES[box.kind]
    for text, colour in ((_cut(box.module), "#495057"), (note, outline)):
        if text:
            parts.append(_text(text, x, y, colour))
            x += _width(text) - PADDING
    for cast in map(_cut, box.casts):
        parts.append(_framed("cast", cast, x + PADDING, y, _width(cast)))
        x += PADDING + _width(cast)
    return f"<g>{''.join(parts)}</g>", x


def svg_of(boxes: Sequence[Box]) -> str:
    lanes = _lanes(boxes)
    left = MARGIN + LANE * (max(lanes.values(), default=-1) + 1) + 4
    widest = max((_width(_cut(box.text)) for box in boxes), default=0)
    rows = [_row(box, left, _top(row), widest) for row, box in enumerate(boxes)]
    width = max((end for _, end in rows), default=left) + MARGIN
    height = _top(len(boxes)) + MARGIN + BOX_HEIGHT - STEP_Y
    size = f'width="{width}" height="{height}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="monospace" font-size="12">',
        f'<rect {size} fill="#ffffff"/>',
        '<g fill="none" stroke="#495057">',
        *_arrows(boxes, lanes, left),
        "</g>",
        *(row for row, _ in rows),
        "</svg>",
    ]
    return "\n".join(lines)
