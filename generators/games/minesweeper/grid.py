"""Arithmetic on all the cells of a board at once. A cell is its index row by row, and a set of cells is a mask."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from trace_tasks_core import Stream

Counts = tuple[int, int, int, int]
"""A number for each cell, as the masks of its ones, twos, fours and eights."""

_WORD_BITS = 64
_SHARE_BITS = 5
"""A random share of the cells is rounded to this many binary places."""


class Round(NamedTuple):
    """The cells that single numbers settle in one round, and the numbers that do it."""

    safe: int
    mines: int
    met: int
    short: int


def _added(a: int, b: int, c: int) -> tuple[int, int]:
    """The sum and the carry of three bits, for each cell."""
    either = a ^ b
    return either ^ c, a & b | either & c


def differing(first: Counts, second: Counts) -> int:
    """The cells at which two counts differ."""
    return first[0] ^ second[0] | first[1] ^ second[1] | first[2] ^ second[2] | first[3] ^ second[3]


class Grid:
    def __init__(self, columns: int, rows: int) -> None:
        self.columns, self.size = columns, columns * rows
        self.all = (1 << self.size) - 1
        first_column = self.all // ((1 << columns) - 1)
        self._but_first, self._but_last = self.all ^ first_column, self.all ^ first_column << columns - 1

    def spread(self, cells: int) -> int:
        """The cells, and all that touch them."""
        across = cells | cells << 1 & self._but_first | cells >> 1 & self._but_last
        return (across | across << self.columns | across >> self.columns) & self.all

    def counts(self, cells: int) -> Counts:
        """How many of the cells lie in the three by three block around each cell."""
        row = self.columns
        low, high = _added(cells, cells << 1 & self._but_first, cells >> 1 & self._but_last)
        ones, carried = _added(low, low << row & self.all, low >> row)
        twos, fours = _added(high, high << row & self.all, high >> row)
        more_fours = twos & carried
        return ones, twos ^ carried, fours ^ more_fours, fours & more_fours

    def flooded(self, opened: int, mines: int) -> int:
        """The open cells, once each blank has opened all that it touches."""
        blanks = ~self.spread(mines)
        while (more := opened | self.spread(opened & blanks)) != opened:
            opened = more
        return opened

    def rounds(self, numbers: Counts, opened: int, unknown: int, mines: int) -> Iterator[Round]:
        """What single numbers settle, round by round, starting from some known mines."""
        while unknown:
            met = opened & ~differing(numbers, self.counts(mines))
            short = opened & ~differing(numbers, self.counts(mines | unknown))
            new = Round(self.spread(met) & unknown, self.spread(short) & unknown, met, short)
            if not new.safe | new.mines:
                return
            yield new
            mines, unknown = mines | new.mines, unknown & ~(new.safe | new.mines)

    def scattered(self, rng: Stream, share: float) -> int:
        """Random cells, each taken with this chance."""
        cells, parts = 0, round(share * (1 << _SHARE_BITS))
        for place in range(_SHARE_BITS):
            if cells or parts >> place & 1:
                half = sum(rng.word() << start for start in range(0, self.size, _WORD_BITS))
                cells = cells | half if parts >> place & 1 else cells & half
        return cells & self.all


@cache
def grid_of(columns: int, rows: int) -> Grid:
    """The grid of a board of this size."""
    return Grid(columns, rows)
