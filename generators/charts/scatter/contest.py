"""Rankings of points by height, against the level or against a slope: how to build a close one, and how to word it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import ceil
from typing import NamedTuple

from trace_tasks_core import LETTERS, Draws, Levels, Stream, ordinal, require
from trace_tasks_core.lettering import aimed_order

from .scene import GROUPED, Cell, Grouping, Member
from .sheet import Sheet, Source

RANKS = GROUPED | Levels(greatest_rank=(1, 1, 1, 1, 1, 2, 3, 6, 14, 30))

_LETTERED_SHARE = 0.9
_COLUMNS_TRIED = 3
_REACH = 0.18
"""The share of the axis by which a point may be ahead of the winner."""


class _Entry(NamedTuple):
    """A point to come: ahead (1) or behind (-1), and how many rungs further than it must be."""

    side: int
    further: int
    competing: bool


def draw_rank(draws: Draws) -> int:
    return draws.setup.integer(ceil(draws.level.greatest_rank / 2), draws.level.greatest_rank)


@dataclass
class Contest:
    """A winner, and `count - 1` points that are each at least `margin` rungs ahead of it or behind it.

    Ahead is up if `sign` is 1, and heights are measured from a line with this `slope`. Points of other groups than
    the asked one do not compete, and may lie anywhere.
    """

    rng: Stream
    sheet: Sheet
    count: int
    winner: Cell
    sign: int
    grouping: Grouping
    slope: float = 0
    margin: float = 1
    _lettered: list[Member] = field(default_factory=list)
    _plain: list[Member] = field(default_factory=list)

    def lead(self, cell: Cell) -> float:
        """How many rungs a cell is ahead of the winner."""
        return self.sign * (cell[1] - self.winner[1] - self.slope * (cell[0] - self.winner[0]))

    def rival(self, x: int, side: int, further: int = 0) -> Cell:
        """The nearest fair cell of a column that is ahead (1) or behind (-1), or one so many rungs further."""
        return x, self.sign * side * (ceil(self.margin - side * self.lead((x, 0))) + further)

    def enter(self, source: Source, competing: bool = True) -> None:
        """Add a point. Letters go to most of the first that are added."""
        letters_left = min(self.count, len(LETTERS)) - 1 - len(self._lettered)
        plain_left = self.count - len(LETTERS) - len(self._plain)
        require(letters_left > 0 or plain_left > 0)
        lettered = letters_left > 0 and (plain_left <= 0 or self.rng.chance(_LETTERED_SHARE))
        group = self.grouping.group if competing else self.grouping.other(self.rng)
        (self._lettered if lettered else self._plain).append((*self.sheet.place(source, lettered), group))

    def surround(self, columns: Sequence[int], ahead: int, close: int) -> None:
        """Add `ahead` rivals that are ahead, about as many behind, and other groups among them. Some are `close`."""
        rng, reach = self.rng, round(_REACH * self.sheet.rungs)
        close_ahead = min(ahead, close // 2)
        plan = [_Entry(1 if turn < close_ahead else -1, 0, True) for turn in range(close)]
        # Rivals lie as thickly everywhere, or the winner would be the one in the gap of a crowd.
        for side in (1, -1) * (ahead - close_ahead):
            plan.append(_Entry(side, rng.below(reach), True))
        for side in (1, -1) * (ahead + 1) * bool(self.grouping.names):
            plan.append(_Entry(side, rng.integer(-1, reach - 1), False))

        def source(entry: _Entry) -> Cell:
            cells = [self.rival(rng.pick(columns), entry.side, entry.further) for _ in range(_COLUMNS_TRIED)]
            return min(cells, key=lambda cell: abs(self.lead(cell)))

        # The letters lie around the winner, so a reader who is a place out finds one too.
        middle = rng.integer(-reach // 5, reach // 5)
        for entry in sorted(plan, key=lambda entry: abs(entry.side * entry.further - middle)):
            self.enter(partial(source, entry), entry.competing)

    def finish(self, draws: Draws, source: Callable[[], Cell], competes: Callable[[int], bool]) -> list[Member]:
        """All the points, in the order of their letters. The rest are behind, or do not compete."""

        def harmless() -> Cell | None:
            cell = source()
            return None if competes(cell[0]) and self.lead(cell) > -self.margin else cell

        for _ in range(self.count - 1 - len(self._lettered) - len(self._plain)):
            competing = self.rng.below(len(self.grouping.names) or 1) == 0
            self.enter(harmless if competing else source, competing)
        winner = (*self.winner, self.grouping.group)
        return [*aimed_order(draws, winner, self.rng.shuffled(self._lettered)), *self._plain]


def at_rank(scores: Mapping[int, float], rank: int) -> list[int]:
    """The points that share the score at a rank, where 1 is the highest."""
    wanted = sorted(scores.values(), reverse=True)[rank - 1 : rank]
    return [index for index, score in scores.items() if score in wanted]


def letters_of(indices: Sequence[int]) -> list[str]:
    return [LETTERS[index] for index in indices if index < len(LETTERS)]


def nth(rank: int) -> str:
    """What stands before `highest`: `3rd `, or nothing."""
    return f"{ordinal(rank)} " if rank > 1 else ""


def ranking_notes(rank: int, points: int) -> list[str]:
    return ["unlettered"] * (points > len(LETTERS)) + ["ties"] * (rank > 2)
