"""Rankings of points by height, against the level or against a slope: how to build a close one, and how to word it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil

from trace_tasks_core import LETTERS, Draws, Levels, Stream, ordinal, require
from trace_tasks_core.lettering import aimed_order

from .scene import GRIDS, Cell
from .sheet import Sheet, Source

RANKS = GRIDS | Levels(greatest_rank=(1, 1, 1, 1, 1, 2, 3, 5, 8, 12))

_LETTERED_SHARE = 0.75
_CLOSE_ROWS = (0, 0, 0, 1, 2)
"""How many rungs further than it must a close rival is from the winner's height."""
_COLUMNS_TRIED = 3


def draw_rank(draws: Draws) -> int:
    return draws.setup.integer(ceil(draws.level.greatest_rank / 2), draws.level.greatest_rank)


@dataclass
class Contest:
    """A winner, and `count - 1` points that are each at least `margin` rungs ahead of it or behind it.

    Ahead is up if `sign` is 1, and heights are measured from a line with this `slope`.
    """

    rng: Stream
    sheet: Sheet
    count: int
    winner: Cell
    sign: int
    slope: float = 0
    margin: float = 1
    _lettered: list[Cell] = field(default_factory=list)
    _plain: list[Cell] = field(default_factory=list)

    def lead(self, cell: Cell) -> float:
        """How many rungs a cell is ahead of the winner."""
        return self.sign * (cell[1] - self.winner[1] - self.slope * (cell[0] - self.winner[0]))

    def rival(self, x: int, side: int, further: int = 0) -> Cell:
        """The nearest fair cell of a column that is ahead (1) or behind (-1), or one so many rungs further."""
        return x, self.sign * side * (ceil(self.margin - side * self.lead((x, 0))) + further)

    def enter(self, source: Source) -> None:
        """Add a point. Letters go to most of the first that are added, so the close rivals have them."""
        letters_left = min(self.count, len(LETTERS)) - 1 - len(self._lettered)
        plain_left = self.count - len(LETTERS) - len(self._plain)
        require(letters_left > 0 or plain_left > 0)
        lettered = letters_left > 0 and (plain_left <= 0 or self.rng.chance(_LETTERED_SHARE))
        (self._lettered if lettered else self._plain).append(self.sheet.place(source, lettered))

    def surround(self, columns: Sequence[int], ahead: int, close: int, reach: int) -> None:
        """Add `close` rivals on either side, and bring those that are ahead up to `ahead`, within `reach` rungs."""
        rng = self.rng
        close_ahead = min(ahead, rng.integer(close // 3, close - close // 3))

        def close_to(side: int) -> Source:
            def source() -> Cell:
                further = rng.pick(_CLOSE_ROWS) * (self.sheet.apart > 1)
                cells = [self.rival(rng.pick(columns), side, further) for _ in range(_COLUMNS_TRIED)]
                return min(cells, key=lambda cell: abs(self.lead(cell)))

            return source

        for side in rng.shuffled([1] * close_ahead + [-1] * (close - close_ahead)):
            self.enter(close_to(side))
        for _ in range(ahead - close_ahead):
            self.enter(lambda: self.rival(rng.pick(columns), 1, rng.below(reach)))

    def finish(self, draws: Draws, source: Callable[[], Cell], competes: Callable[[int], bool]) -> list[Cell]:
        """All the cells, in the order of their letters. The rest are behind, or in columns that do not compete."""

        def harmless() -> Cell | None:
            cell = source()
            return None if competes(cell[0]) and self.lead(cell) > -self.margin else cell

        for _ in range(self.count - 1 - len(self._lettered) - len(self._plain)):
            self.enter(harmless)
        return [*aimed_order(draws, self.winner, self.rng.shuffled(self._lettered)), *self._plain]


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
