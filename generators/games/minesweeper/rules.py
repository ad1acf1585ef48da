"""A minefield, and all that follows from its numbers. A cell is its index row by row, and a set of cells is a mask."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from itertools import combinations
from operator import and_, or_
from typing import NamedTuple

from trace_tasks_core import LETTERS
from trace_tasks_core.draw.bitboards import members as members

from .grid import Counts, Grid, Round, grid_of

COVERED, FLAG, SAFE = "#", "F", "?"
_DIGITS = "012345678"
COMBINED = 99
"""The depth of a verdict that no chain of single numbers reaches."""


@dataclass(frozen=True)
class Field:
    """Each of `rows` has a digit for an open cell, `#` if covered, `F` if flagged, or `?` if covered but said safe.

    `marked` cells carry a question mark, and the prompt names the `asked` one. Every `label_step`th line is labelled.
    """

    rows: tuple[str, ...]
    marked: tuple[str, ...] = ()
    asked: str = ""
    label_step: int = 1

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

    @property
    def grid(self) -> Grid:
        return grid_of(len(self.rows[0]), len(self.rows))

    @property
    def opened(self) -> int:
        return _showing(self.rows, _DIGITS)

    @property
    def numbers(self) -> Counts:
        """What the open cells show."""
        ones, twos, fours, eights = (_showing(self.rows, digits) for digits in ("1357", "2367", "4567", "8"))
        return ones, twos, fours, eights

    def mask(self, sign: str) -> int:
        """The cells that show this sign."""
        return _showing(self.rows, sign)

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
    grid = grid_of(columns, rows)
    return [grid.spread(1 << cell) ^ 1 << cell for cell in range(grid.size)]


def clues(field: Field, cells: int = -1) -> list[tuple[int, int, int]]:
    """Each number that touches unflagged covered cells, one of them among `cells`: its cell, those, and their mines."""
    covered, flags, around, signs = field.mask(COVERED), field.mask(FLAG), field.around, field.cells
    return [
        (cell, around[cell] & covered, int(signs[cell]) - (around[cell] & flags).bit_count())
        for cell in members(field.grid.spread(covered & cells) & field.opened)
    ]


@lru_cache(maxsize=16)
def rounds(rows: tuple[str, ...]) -> list[Round]:
    """What single numbers settle, round by round."""
    field = Field(rows)
    return list(field.grid.rounds(field.numbers, field.opened, field.mask(COVERED), field.mask(FLAG)))


@lru_cache(maxsize=16)
def _after_rounds(rows: tuple[str, ...]) -> tuple[int, int]:
    """The mines that are known once single numbers have run out, and the cells that are still unknown."""
    field, found = Field(rows), rounds(rows)
    mines, safe = sum(each.mines for each in found), sum(each.safe for each in found)
    return field.mask(FLAG) | mines, field.mask(COVERED) & ~(mines | safe)


def groups(rows: tuple[str, ...], cells: int = -1) -> Iterator[int]:
    """The cells that single numbers leave unknown, in groups that no number links. Each holds one of the `cells`."""
    field, (_, unknown) = Field(rows), _after_rounds(rows)
    spread, opened = field.grid.spread, field.opened
    waiting = cells & unknown & spread(opened)
    while waiting:
        group = waiting & -waiting
        while (linked := spread(spread(group) & opened) & unknown) != group:
            group = linked
        waiting &= ~group
        yield group


@lru_cache(maxsize=64)
def layouts_of(rows: tuple[str, ...], group: int) -> list[int]:
    """Every layout of mines in a group that fits its numbers."""
    field, (mines, _) = Field(rows), _after_rounds(rows)
    needs = [(at, near & group, need - (near & mines).bit_count()) for at, near, need in clues(field, group)]
    return enumerate_group(needs)[1]


@lru_cache(maxsize=16)
def deduce(rows: tuple[str, ...], cells: int = -1) -> dict[int, Verdict]:
    """Those of the covered `cells` that are the same in every layout of mines that fits the numbers."""
    verdicts: dict[int, Verdict] = {}
    for depth, found in enumerate(rounds(rows), 1):
        verdicts.update(dict.fromkeys(members(found.safe & cells), Verdict(False, depth)))
        verdicts.update(dict.fromkeys(members(found.mines & cells), Verdict(True, depth)))
    for group in groups(rows, cells):
        layouts = layouts_of(rows, group)
        always, never = reduce(and_, layouts, group), group & ~reduce(or_, layouts, 0)
        verdicts.update(dict.fromkeys(members(never & cells), Verdict(False, COMBINED)))
        verdicts.update(dict.fromkeys(members(always & cells), Verdict(True, COMBINED)))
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


@lru_cache(maxsize=128)
def _showing(rows: tuple[str, ...], signs: str) -> int:
    """The cells that show any of the signs."""
    return int("".join(rows)[::-1].translate(_as_bits(signs)), 2)


@cache
def _as_bits(signs: str) -> dict[int, str]:
    return {ord(sign): "01"[sign in signs] for sign in _DIGITS + COVERED + FLAG + SAFE}
