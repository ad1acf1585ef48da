"""Sudoku grids as data. Cells are numbered row by row from the top left, and 0 is an empty cell."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from math import isqrt

from trace_tasks_core import Stream
from trace_tasks_core.draw.grid_cells import NumberedCells

UNITS = ("row", "column", "box")
BOX_SHAPES = {4: (2, 2), 6: (3, 2), 9: (3, 3), 12: (4, 3)}
"""The width and the height of a box, for each size of grid."""

_BASE_GRIDS = 12

Digits = tuple[int, ...]
Boxes = tuple[int, ...]
"""The number of each cell's box, where the boxes are irregular. It is empty where they are rectangles."""


class Layout(NumberedCells):
    """Which cells of a grid constrain each other."""

    def __init__(self, size: int, boxes: Boxes = ()) -> None:
        width, height = BOX_SHAPES[size]
        self.size = self.columns = size
        self.cells, self.boxes = range(size * size), boxes
        self.box_of = boxes or tuple(y // height * height + x // width for y in range(size) for x in range(size))
        rows = [list(self.cells[first : first + size]) for first in self.cells[::size]]
        columns = [list(self.cells[first::size]) for first in range(size)]
        self.members: list[list[int]] = [[] for _ in range(size)]
        """The cells of each box."""
        for cell, box in enumerate(self.box_of):
            self.members[box].append(cell)
        self.units = [
            {"row": rows[cell // size], "column": columns[cell % size], "box": self.members[box]}
            for cell, box in enumerate(self.box_of)
        ]
        """For each cell, the cells of its row, its column and its box."""
        self._peers: dict[int, dict[int, tuple[str, ...]]] = {}

    def shared(self, first: int, second: int) -> tuple[str, ...]:
        """The units that hold both cells."""
        own, other = self.units[first], self.units[second]
        return tuple([unit for unit in UNITS if own[unit] is other[unit]])

    def peers_of(self, cell: int) -> dict[int, tuple[str, ...]]:
        """The other cells that a cell shares a unit with, and those units. A jigsaw is seldom asked for them all."""
        if cell not in self._peers:
            others = {other for cells in self.units[cell].values() for other in cells} - {cell}
            self._peers[cell] = {other: self.shared(cell, other) for other in sorted(others)}
        return self._peers[cell]

    @cached_property
    def peers(self) -> list[dict[int, tuple[str, ...]]]:
        return [self.peers_of(cell) for cell in self.cells]

    def seen_from(self, cells: Iterable[int]) -> set[int]:
        """The cells, and all that share a unit with one of them."""
        return set().union(*(unit for cell in cells for unit in self.units[cell].values()))


@lru_cache(maxsize=32)
def layout_for(size: int, boxes: Boxes = ()) -> Layout:
    return Layout(size, boxes)


def layout_of(digits: Sequence[int], boxes: Boxes = ()) -> Layout:
    return layout_for(isqrt(len(digits)), boxes)


def candidates(digits: Sequence[int], cell: int, units: Sequence[str] = UNITS, boxes: Boxes = ()) -> list[int]:
    """The digits that are in none of these units of a cell."""
    layout = layout_of(digits, boxes)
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


def showing(solution: Sequence[int], cells: Iterable[int]) -> Digits:
    """The solution with only these cells filled in."""
    shown = set(cells)
    return tuple(digit if cell in shown else 0 for cell, digit in enumerate(solution))


def exchanged(digits: Digits, first: int, second: int) -> Digits:
    """The grid with two digits in each other's places."""
    swap = {first: second, second: first}
    return tuple(swap.get(digit, digit) for digit in digits)


def filled(digits: Sequence[int]) -> list[int]:
    """The cells that hold a digit."""
    return [cell for cell, digit in enumerate(digits) if digit]
