"""Sudoku grids as data. Cells are numbered row by row from the top left, and 0 is an empty cell."""

from collections.abc import Sequence
from functools import cache
from math import isqrt

from trace_tasks_core import Stream

UNITS = ("row", "column", "box")
BOX_SHAPES = {4: (2, 2), 6: (3, 2), 9: (3, 3)}
"""The width and the height of a box, for each size of grid."""

_BASE_GRIDS = 12

Digits = tuple[int, ...]


class Layout:
    """Which cells of a grid of one size constrain each other."""

    def __init__(self, size: int) -> None:
        width, height = BOX_SHAPES[size]
        self.size, self.cells = size, range(size * size)
        homes = [(y, x, (y // height, x // width)) for y in range(size) for x in range(size)]
        self.units = [
            {unit: [c for c in self.cells if homes[c][k] == home[k]] for k, unit in enumerate(UNITS)} for home in homes
        ]
        """For each cell, the cells of its row, its column and its box."""
        self.peers = [
            {
                other: tuple(unit for unit in UNITS if other in units[unit])
                for other in sorted({*units["row"], *units["column"], *units["box"]} - {cell})
            }
            for cell, units in enumerate(self.units)
        ]
        """For each cell, the others that it shares a unit with, and those units."""

    def where(self, cell: int) -> str:
        return f"row {cell // self.size + 1}, column {cell % self.size + 1}"


layout_for = cache(Layout)


def layout_of(digits: Sequence[int]) -> Layout:
    return layout_for(isqrt(len(digits)))


def candidates(digits: Sequence[int], cell: int, units: Sequence[str] = UNITS) -> list[int]:
    """The digits that are in none of these units of a cell."""
    layout = layout_of(digits)
    seen = {digits[other] for unit in units for other in layout.units[cell][unit]}
    return [digit for digit in range(1, layout.size + 1) if digit not in seen]


@cache
def _base_grid(size: int, number: int) -> Digits:
    rng, digits = Stream("sudoku", size, number), [0] * (size * size)

    def fill(cell: int) -> bool:
        if cell == len(digits):
            return True
        for digit in rng.shuffled(candidates(digits, cell)):
            digits[cell] = digit
            if fill(cell + 1):
                return True
        digits[cell] = 0
        return False

    fill(0)
    return tuple(digits)


def solved_grid(rng: Stream, size: int) -> Digits:
    """A full, valid grid. Searching is slow, so it is one of a few, with its lines and its digits shuffled."""
    base, names = _base_grid(size, rng.below(_BASE_GRIDS)), rng.shuffled(range(1, size + 1))
    columns, rows = (
        [first + line for first in rng.shuffled(range(0, size, span)) for line in rng.shuffled(range(span))]
        for span in BOX_SHAPES[size]
    )
    return tuple(names[base[y * size + x] - 1] for y in rows for x in columns)


def showing(solution: Sequence[int], cells: Sequence[int]) -> Digits:
    """The solution with only these cells filled in."""
    shown = set(cells)
    return tuple(digit if cell in shown else 0 for cell, digit in enumerate(solution))


def filled(digits: Sequence[int]) -> list[int]:
    """The cells that hold a digit."""
    return [cell for cell, digit in enumerate(digits) if digit]
