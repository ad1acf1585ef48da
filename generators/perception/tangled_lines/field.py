"""The unseen honeycomb that cords run over. A cell is 100 times its row, plus its distance from the left in half cells.

A cord goes from side to side of a cell, and no two share a side. So two keep well apart, or cross at a wide angle.
"""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from math import sqrt
from typing import NamedTuple

from trace_tasks_core import Draws
from trace_tasks_core.draw import Point, distance
from trace_tasks_core.draw.surface import PATCH

Route = tuple[int, ...]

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
    (4, 4, 49), (5, 4, 52), (5, 4, 49), (5, 5, 52),
)  # fmt: skip
_LAID_SHARE, _WOVEN_SHARE = 0.58, 0.92  # of the sides. Laid cords that ask for more are often walled in.
_MOST_LAID = 345  # steps


class Field(NamedTuple):
    """A picture's size in pixels, and its last row and half column. Ends lie on the rim, and cords within it.

    A `woven` field is filled with cords.
    """

    width: int
    height: int
    last_row: int
    last_half: int
    woven: bool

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


@cache
def walls(field: Field) -> dict[int, int]:
    """For each inner cell, a bit for each side that faces the rim."""
    inner, sides = set(inner_cells(field)), list(enumerate(STEPS))
    return {cell: sum(1 << side for side, step in sides if cell + step not in inner) for cell in inner_cells(field)}


@cache
def outer_ring(field: Field) -> list[int]:
    """The inner cells along the rim, clockwise."""
    top, *rows, bottom = (list(cells) for _, cells in groupby(inner_cells(field), lambda cell: cell // ROW))
    return [*top, *(row[-1] for row in rows), *bottom[::-1], *(row[0] for row in rows[::-1])]


def _fields(upright: bool, woven: bool) -> Iterator[Field]:
    for long, short, cell in _SIZES:
        width, height = (short * PATCH, long * PATCH) if upright else (long * PATCH, short * PATCH)
        yield Field(
            width, height, int((height - 2 * MARGIN) / (cell * ROW_HEIGHT)), 2 * (width - 2 * MARGIN) // cell, woven
        )


@cache
def _smallest(steps: int, upright: bool) -> Field:
    woven = steps > _MOST_LAID
    for field in _fields(upright, woven):
        sides = sum(6 - closed.bit_count() for closed in walls(field).values()) / 2
        if sides * (_WOVEN_SHARE if woven else _LAID_SHARE) >= steps:
            break
    return field


def field_for(draws: Draws, steps: int) -> Field:
    """The smallest field with room for cords of so many steps in all."""
    return _smallest(steps, draws.setup.chance(0.25))
