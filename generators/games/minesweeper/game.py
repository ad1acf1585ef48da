"""A game as the sampler sees it, with its mines in view. As in play, a blank has opened all that it touches."""

from collections.abc import Iterator
from typing import NamedTuple

from trace_tasks_core import Stream

from .grid import Grid, Round
from .rules import COVERED, FLAG, SAFE, Field

_SIGNS = str.maketrans("abc", COVERED + FLAG + SAFE)


class Game(NamedTuple):
    """`flags` are some of the mines, and `given` is a covered cell that is said to be safe."""

    grid: Grid
    mines: int
    opened: int
    flags: int = 0
    given: int = 0

    @classmethod
    def scattered(cls, rng: Stream, grid: Grid, mined: float, clicked: float) -> "Game":
        """A game with shares of the cells mined, and of the others clicked on."""
        mines = grid.scattered(rng, mined)
        opened = grid.flooded(grid.scattered(rng, clicked) & ~mines, mines)
        return cls(grid, mines, opened)

    @property
    def unknown(self) -> int:
        return self.grid.all & ~(self.opened | self.flags | self.given)

    def rounds(self) -> Iterator[Round]:
        """What a player settles with one number at a time."""
        return self.grid.rounds(self.grid.counts(self.mines), self.opened, self.unknown, self.flags)

    def field(self) -> Field:
        """What the player sees."""
        numbers = [(1 << place, cells & self.opened) for place, cells in enumerate(self.grid.counts(self.mines))]
        layers = [*numbers, (0xA, self.unknown), (0xB, self.flags), (0xC, self.given)]
        # Read as hexadecimal, a mask's binary digits give each cell a digit of its own.
        digits = sum(value * int(f"{cells:b}", 16) for value, cells in layers)
        return Field.of(self.grid.columns, f"{digits:0{self.grid.size}x}"[::-1].translate(_SIGNS))
