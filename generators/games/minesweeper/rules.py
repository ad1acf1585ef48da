"""A minefield, and all that follows from its numbers. A cell is its index row by row, and a set of cells is a mask."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from trace_tasks_core import LETTERS

COVERED, FLAG, SAFE = "#", "F", "?"
COMBINED = 99
"""The depth of a verdict that no chain of single numbers reaches."""


@dataclass(frozen=True)
class Field:
    """Each of `rows` has a digit for an open cell, `#` if covered, `F` if flagged, or `?` if covered but said safe."""

    rows: tuple[str, ...]
    marked: tuple[str, ...] = ()

    @classmethod
    def of(cls, columns: int, cells: Iterable[str]) -> "Field":
        text = "".join(cells)
        return cls(tuple(text[start : start + columns] for start in range(0, len(text), columns)))

    @property
    def cells(self) -> str:
        return "".join(self.rows)

    @property
    def around(self) -> list[int]:
        return neighbours(len(self.rows[0]), len(self.rows))

    def mask(self, sign: str) -> int:
        """The cells that show this sign."""
        return sum(1 << cell for cell, shown in enumerate(self.cells) if shown == sign)

    def name(self, cell: int) -> str:
        """`C4`."""
        return cell_names(len(self.rows[0]), len(self.rows))[cell]

    def index(self, name: str) -> int:
        return (int(name[1:]) - 1) * len(self.rows[0]) + LETTERS.index(name[0])


class Verdict(NamedTuple):
    """What a covered cell must be. `depth` is the round in which a single number settles it, or `COMBINED`."""

    mine: bool
    depth: int


@cache
def cell_names(columns: int, rows: int) -> list[str]:
    """Every cell's name."""
    return [f"{letter}{row + 1}" for row in range(rows) for letter in LETTERS[:columns]]


@cache
def neighbours(columns: int, rows: int) -> list[int]:
    """For each cell, the mask of those that touch it."""
    steps = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    return [
        sum(1 << (y + dy) * columns + x + dx for dx, dy in steps if 0 <= x + dx < columns and 0 <= y + dy < rows)
        for y in range(rows)
        for x in range(columns)
    ]


def members(mask: int) -> Iterator[int]:
    """The cells of a mask, in order."""
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


def clues(field: Field) -> list[tuple[int, int, int]]:
    """Each number that touches an unflagged covered cell: its cell, those cells, and the mines among them."""
    covered, flags, around = field.mask(COVERED), field.mask(FLAG), field.around
    return [
        (cell, around[cell] & covered, int(shown) - (around[cell] & flags).bit_count())
        for cell, shown in enumerate(field.cells)
        if shown.isdigit() and around[cell] & covered
    ]


@lru_cache(maxsize=16)
def deduce(rows: tuple[str, ...]) -> dict[int, Verdict]:
    """The covered cells that are the same in every layout of mines that fits the numbers."""
    verdicts: dict[int, Verdict] = {}
    open_clues, depth = clues(Field(rows)), 0
    while True:
        depth, mines, settled = depth + 1, 0, 0
        for _, cells, need in open_clues:
            if need in (0, cells.bit_count()):
                verdicts.update(dict.fromkeys(members(cells & ~settled), Verdict(need > 0, depth)))
                mines, settled = mines | (cells if need else 0), settled | cells
        if not settled:
            break
        open_clues = [(at, m & ~settled, n - (m & mines).bit_count()) for at, m, n in open_clues if m & ~settled]
    while open_clues:
        seen, layouts = enumerate_group(open_clues)
        always, ever = seen, 0
        for layout in layouts:
            always, ever = always & layout, ever | layout
        verdicts.update({cell: Verdict(bool(always >> cell & 1), COMBINED) for cell in members(always | seen & ~ever)})
    return verdicts


def enumerate_group(open_clues: list[tuple[int, int, int]]) -> tuple[int, list[int]]:
    """Take one connected group of clues off the list, and return its cells and every layout of them."""
    seen, layouts = 0, [0]
    while linked := [clue for clue in open_clues if clue[1] & seen or not seen]:
        clue = min(linked, key=lambda clue: (clue[1] & ~seen).bit_count())
        open_clues.remove(clue)
        _, cells, need = clue
        fills = _fills(cells & ~seen)
        layouts = [old | new for old in layouts for new in fills.get(need - (old & cells).bit_count(), ())]
        seen |= cells
    return seen, layouts


@lru_cache(maxsize=4096)
def _fills(cells: int) -> dict[int, list[int]]:
    bits = [1 << cell for cell in members(cells)]
    return {count: list(map(sum, combinations(bits, count))) for count in range(len(bits) + 1)}
