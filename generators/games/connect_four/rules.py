"""Four in a row on bitboards. Each column has one spare bit on top, so that no line wraps into the next column."""

from dataclasses import dataclass
from functools import cache, cached_property

from trace_tasks_core import LETTERS
from trace_tasks_core.draw.bitboards import members

PLAYERS = ("Red", "Yellow")
SPAN = 8
"""Bits in a column, which allows seven rows. A cell is `column * SPAN + row`, with row 0 at the bottom."""

STEPS = {"column": 1, "row": SPAN, "rising diagonal": SPAN + 1, "falling diagonal": SPAN - 1}
STRAIGHT, DIAGONAL = ("column", "row"), ("rising diagonal", "falling diagonal")


def name(cell: int) -> str:
    """`C4`."""
    return f"{LETTERS[cell // SPAN]}{cell % SPAN + 1}"


def cells_of(bits: int) -> list[int]:
    """The cells of a bitboard, column by column."""
    return list(members(bits))


def completing(discs: int) -> int:
    """The cells, free or not and on the board or not, that make four in a line with three of these discs."""
    found = 0
    for step in STEPS.values():
        ahead, behind = discs << step, discs >> step
        found |= ahead & discs << 2 * step & (discs << 3 * step | behind)
        found |= behind & discs >> 2 * step & (discs >> 3 * step | ahead)
    return found


@cache
def _lines(cell: int) -> list[tuple[str, int]]:
    fours = [
        (way, range(cell - k * step, cell + (4 - k) * step, step)) for way, step in STEPS.items() for k in range(4)
    ]
    return [(way, sum(1 << other for other in four if other != cell)) for way, four in fours if four[0] >= 0]


def threes(discs: int, cell: int) -> list[tuple[str, int]]:
    """Each three of these discs that makes four with the cell, after the direction of its line."""
    return [(way, three) for way, three in _lines(cell) if three & discs == three]


@dataclass(frozen=True)
class Position:
    """`stacks` holds each column's discs from the bottom up, as R and Y. `drops` are the columns to be played next.

    With `most_dots`, discs are told apart by their dots alone. With `crossings`, drops go through a braid of chutes.
    """

    rows: int
    stacks: tuple[str, ...]
    drops: tuple[str, ...] = ()
    most_dots: int = 0
    crossings: tuple[tuple[int, ...], ...] = ()
    asked_column: str = ""

    @cached_property
    def discs(self) -> tuple[int, ...]:
        """Red's bitboard and Yellow's."""
        placed = [(disc, 1 << x * SPAN + y) for x, stack in enumerate(self.stacks) for y, disc in enumerate(stack)]
        return tuple(sum(bit for disc, bit in placed if disc == player[0]) for player in PLAYERS)

    @property
    def heights(self) -> list[int]:
        return [len(stack) for stack in self.stacks]

    @property
    def mover(self) -> int:
        """0 for Red, who begins, and 1 for Yellow."""
        return sum(self.heights) % 2

    def gaps(self, player: int) -> list[int]:
        """The empty cells, within reach or not, that would complete a four for the player."""
        found = completing(self.discs[player])
        empty = [x * SPAN + y for x, height in enumerate(self.heights) for y in range(height, self.rows)]
        return [cell for cell in empty if found >> cell & 1]

    def wins(self, player: int) -> list[int]:
        """The cells where a disc of the player's would land and complete a four."""
        return [cell for cell in self.gaps(player) if cell % SPAN == len(self.stacks[cell // SPAN])]

    def ways(self, player: int, cell: int) -> list[str]:
        """The directions in which the cell completes a four for the player."""
        return [way for way, _ in threes(self.discs[player], cell)]
