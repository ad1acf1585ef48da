"""Mazes as data: carving them, and finding routes. Cells are numbered row by row from the top left."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

from trace_tasks_core import Stream, listing
from trace_tasks_core.keys import released_key

SIDES = ("up", "right", "down", "left")


@released_key("maze.side")
class Side(NamedTuple):
    """One side of a cell, as a position in `SIDES`."""

    cell: int
    side: int


class Route(NamedTuple):
    """A shortest route, and whether no other is as short."""

    cells: tuple[int, ...]
    unique: bool


@cache
def adjacent(columns: int, rows: int) -> list[list[tuple[int, int]]]:
    """For each cell, each side that has a cell beyond it, and that cell."""
    return [
        [
            (side, v * columns + u)
            for side, (u, v) in enumerate(((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)))
            if 0 <= u < columns and 0 <= v < rows
        ]
        for y in range(rows)
        for x in range(columns)
    ]


def rim(columns: int, rows: int) -> list[Side]:
    """The pieces of the outer wall, clockwise, without those of the corner cells."""
    across, down = range(1, columns - 1), range(1, rows - 1)
    return [
        *(Side(x, 0) for x in across),
        *(Side(y * columns + columns - 1, 1) for y in down),
        *(Side((rows - 1) * columns + x, 2) for x in reversed(across)),
        *(Side(y * columns, 3) for y in reversed(down)),
    ]


@released_key("maze.maze")
@dataclass(frozen=True)
class Maze:
    """Bit `side` of a cell's `openings` is set where it leads into another cell."""

    columns: int
    rows: int
    openings: tuple[int, ...]

    @property
    def offsets(self) -> tuple[int, ...]:
        """What a step through each side adds to a cell's number."""
        return -self.columns, 1, self.columns, -1

    def is_open(self, cell: int, side: int) -> bool:
        return bool(self.openings[cell] >> side & 1)

    def opened(self, walls: Iterable[Side]) -> "Maze":
        """The maze without these inner walls."""
        openings = list(self.openings)
        for cell, side in walls:
            openings[cell] |= 1 << side
            openings[cell + self.offsets[side]] |= 1 << (side ^ 2)
        return replace(self, openings=tuple(openings))

    def routes(self, start: int) -> dict[int, Route]:
        """The shortest route to each cell that can be reached, nearest first."""
        around, found, queue = adjacent(self.columns, self.rows), {start: Route((start,), True)}, [start]
        for cell in queue:
            cells, unique = found[cell]
            for side, other in around[cell]:
                if self.openings[cell] >> side & 1:
                    if other not in found:
                        found[other] = Route((*cells, other), unique)
                        queue.append(other)
                    elif len(found[other].cells) > len(cells):
                        found[other] = Route(found[other].cells, False)
        return found

    def legs(self, cells: Sequence[int]) -> list[tuple[str, int]]:
        """A route's straight stretches, each as its direction and its length."""
        moves = groupby(after - before for before, after in pairwise(cells))
        return [(SIDES[self.offsets.index(move)], len(list(run))) for move, run in moves]

    def directions(self, cells: Sequence[int]) -> str:
        """`2 up, 1 left and 3 down`."""
        return listing(f"{length} {direction}" for direction, length in self.legs(cells))

    def apart(self, first: int, second: int) -> tuple[int, int]:
        """The columns and the rows from one cell to another."""
        return abs(first % self.columns - second % self.columns), abs(first // self.columns - second // self.columns)

    def beeline(self, first: int, second: int) -> int:
        """The square of the straight-line distance."""
        across, down = self.apart(first, second)
        return across * across + down * down

    def where(self, cell: int) -> str:
        return f"row {cell // self.columns + 1}, column {cell % self.columns + 1}"


def dimensions(rng: Stream, size: int) -> tuple[int, int]:
    """Columns and rows that average `size`."""
    stretch = rng.pick((0, 0, 1, 1, -1))
    return size + stretch, size - stretch


def carve(
    rng: Stream, columns: int, rows: int, seeds: Sequence[int] = (0,), forking: float = 0.15
) -> tuple[Maze, list[int]]:
    """Dig from all the seeds in turn until no cell is left. Returns the maze, and the seed that each cell joins.

    Corridors never meet, so there are no loops. A seed that is listed twice digs twice as fast.
    """
    around, openings, owners = adjacent(columns, rows), [0] * (columns * rows), [-1] * (columns * rows)
    for seed in seeds:
        owners[seed] = seed
    trails = [[seed] for seed in seeds]
    while trails := [trail for trail in trails if trail]:
        for trail in trails:
            if rng.chance(forking):
                trail.append(trail.pop(rng.below(len(trail))))
            while trail and not (free := [way for way in around[trail[-1]] if owners[way[1]] < 0]):
                trail.pop()
            if trail:
                side, other = rng.pick(free)
                openings[trail[-1]] |= 1 << side
                openings[other], owners[other] = 1 << (side ^ 2), owners[trail[-1]]
                trail.append(other)
    return Maze(columns, rows, tuple(openings)), owners


def count_turns(cells: Sequence[int]) -> int:
    """The cells at which a route changes direction."""
    return sum(before + after != 2 * cell for before, cell, after in zip(cells, cells[1:], cells[2:], strict=False))
