"""The unseen honeycomb that cords run over. A cell is 100 times its row, plus its distance from the left in half cells.

A cord goes from side to side of a cell, and no two share a side. So two cords keep well apart, or cross at a wide angle.
"""

from collections.abc import Iterator
from functools import cache
from math import sqrt
from typing import NamedTuple

from trace_tasks_core import Draws
from trace_tasks_core.draw import Point, distance
from trace_tasks_core.draw.surface import PATCH

ROW = 100
STEPS = (2, ROW + 1, ROW - 1, -2, -ROW - 1, -ROW + 1)
"""To the neighbour across each side, clockwise from the right."""
SIDE_OF = {step: side for side, step in enumerate(STEPS)}
ROW_HEIGHT = sqrt(3) / 2
MARGIN = 52
"""Pixels from the picture's edge to the middles of the outermost cells."""

# The picture's sides in patches, and a cell's least width in pixels.
_SIZES = (
    (3, 3, 92), (3, 3, 80), (4, 3, 84), (4, 3, 76), (4, 3, 68), (4, 4, 72), (4, 4, 65), (4, 4, 58), (4, 4, 52),
    (4, 4, 49), (5, 4, 52), (5, 4, 49), (5, 5, 52), (5, 5, 49), (6, 5, 52),
)  # fmt: skip
_CROWDING = 0.62  # the share of sides that cords may ask for. Beyond it, the last ones are often walled in.


class Field(NamedTuple):
    """A picture's size in pixels, and its last row and half column. Ends lie on the rim, and cords within it."""

    width: int
    height: int
    last_row: int
    last_half: int

    def region(self, cell: int) -> str:
        """Which ninth of the picture a cell lies in."""
        row, half = divmod(cell, ROW)
        down = ("top", "", "bottom")[3 * row // (self.last_row + 1)]
        across = ("left", "", "right")[3 * half // (self.last_half + 1)]
        return f"{down} {across}".strip() or "middle"


def middle(cell: int) -> Point:
    """Where a cell lies, in cell widths."""
    return cell % ROW / 2, cell // ROW * ROW_HEIGHT


def apart(cell: int, other: int) -> float:
    return distance(middle(cell), middle(other))


@cache
def inner_cells(field: Field) -> tuple[int, ...]:
    rows = range(1, field.last_row)
    return tuple(row * ROW + half for row in rows for half in range(2 + row % 2, field.last_half - 1, 2))


@cache
def rim_cells(field: Field) -> tuple[int, ...]:
    inner = inner_cells(field)
    return tuple(sorted({cell + step for cell in inner for step in STEPS}.difference(inner)))


def _fields(upright: bool) -> Iterator[Field]:
    for long, short, cell in _SIZES:
        width, height = (short * PATCH, long * PATCH) if upright else (long * PATCH, short * PATCH)
        yield Field(width, height, int((height - 2 * MARGIN) / (cell * ROW_HEIGHT)), 2 * (width - 2 * MARGIN) // cell)


def _sides(field: Field) -> int:
    inner = set(inner_cells(field))
    return sum(cell + step in inner for cell in inner for step in STEPS[:3])


@cache
def _smallest(steps: int, upright: bool) -> Field:
    return next(field for field in _fields(upright) if _sides(field) * _CROWDING >= steps)


def field_for(draws: Draws, steps: int) -> Field:
    """The smallest field with room for cords of so many steps in all."""
    return _smallest(steps, draws.setup.chance(0.25))
