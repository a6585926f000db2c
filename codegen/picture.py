"""Lays the lattice out from left to right, for its picture."""

from __future__ import annotations

from dataclasses import dataclass

from .lattice import Lattice

BOX_WIDTH, BOX_HEIGHT, STEP_X, STEP_Y, MARGIN = 88, 28, 112, 56, 10


@dataclass(frozen=True)
class Box:
    name: str
    category: str
    refused: bool
    x: int
    y: int


@dataclass(frozen=True)
class Picture:
    width: int
    height: int
    boxes: list[Box]
    arrows: list[tuple[int, int, int, int]]


def lay_out(lattice: Lattice) -> Picture:
    """A dtype stands one column after the last of those that promote to it."""
    column = dict.fromkeys(lattice.dtypes, 0)
    edges = [(low, high) for low, highs in lattice.edges.items() for high in highs]
    for _ in lattice.dtypes:
        for low, high in edges:
            column[high] = max(column[high], column[low] + 1)
    columns = [[d for d in column if column[d] == at] for at in range(max(column.values()) + 1)]
    rows = max(map(len, columns))
    boxes = {
        name: Box(
            name,
            lattice.dtypes[name].category,
            name not in lattice.nameable,
            MARGIN + at * STEP_X,
            MARGIN + (2 * row + rows - len(names)) * STEP_Y // 2,
        )
        for at, names in enumerate(columns)
        for row, name in enumerate(names)
    }
    middle = BOX_HEIGHT // 2
    arrows = [
        (boxes[low].x + BOX_WIDTH, boxes[low].y + middle, boxes[high].x, boxes[high].y + middle)
        for low, high in edges
    ]
    width = 2 * MARGIN + (len(columns) - 1) * STEP_X + BOX_WIDTH
    return Picture(width, 2 * MARGIN + (rows - 1) * STEP_Y + BOX_HEIGHT, [*boxes.values()], arrows)
