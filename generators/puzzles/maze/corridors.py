"""Mazes as data: carving them, and finding routes. Cells are numbered row by row from the top left."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from trace_tasks_core import Stream, listing
from trace_tasks_core.draw.grid_cells import NumberedCells
from trace_tasks_core.keys import released_key

SIDES = ("up", "right", "down", "left")

BRIDGE = 0b11111
"""The openings of a cell in which one corridor crosses another: all four sides, and a bit that forbids turning."""

_STRAIGHT = (0b0101, 0b1010)
"""The openings of a corridor that runs up and down, and of one that runs left and right."""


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
class Maze(NumberedCells):
    """Bit `side` of a cell's `openings` is set where it leads into another cell. See also `BRIDGE`."""

    columns: int
    rows: int
    openings: tuple[int, ...]

    @property
    def offsets(self) -> tuple[int, ...]:
        """What a step through each side adds to a cell's number."""
        return -self.columns, 1, self.columns, -1

    @property
    def bridges(self) -> list[int]:
        return [cell for cell, sides in enumerate(self.openings) if sides == BRIDGE]

    def is_open(self, cell: int, side: int) -> bool:
        return bool(self.openings[cell] >> side & 1)

    def opened(self, walls: Iterable[Side]) -> "Maze":
        """The maze without these inner walls."""
        openings = list(self.openings)
        for cell, side in walls:
            openings[cell] |= 1 << side
            openings[cell + self.offsets[side]] |= 1 << (side ^ 2)
        return replace(self, openings=tuple(openings))

    @lru_cache(maxsize=16)  # noqa: B019  a question is sampled, solved and audited from the same few cells
    def routes(self, start: int) -> Mapping[int, Route]:
        """The shortest route to each cell that can be reached, nearest first. None ends on a bridge."""
        around, openings = adjacent(self.columns, self.rows), self.openings
        # A bridge is two places: `cell` for its corridor that runs up and down, and `~cell` for the other.
        found, queue = {start: Route((start,), True)}, [start]
        for place in queue:
            cells, unique = found[place]
            sides = _STRAIGHT[place < 0] if openings[cells[-1]] == BRIDGE else openings[place]
            for side, other in around[cells[-1]]:
                if sides >> side & 1:
                    reached = ~other if side & 1 and openings[other] == BRIDGE else other
                    if reached not in found:
                        found[reached] = Route((*cells, other), unique)
                        queue.append(reached)
                    elif len(found[reached].cells) > len(cells):
                        found[reached] = Route(found[reached].cells, False)
        return {place: route for place, route in found.items() if place >= 0 and openings[place] != BRIDGE}

    def legs(self, cells: Sequence[int]) -> list[tuple[str, int]]:
        """A route's straight stretches, each as its direction and its length."""
        moves = groupby(after - before for before, after in pairwise(cells))
        return [(SIDES[self.offsets.index(move)], len(list(run))) for move, run in moves]

    def directions(self, cells: Sequence[int]) -> str:
        """`2 up, 1 left and 3 down`."""
        return listing(f"{length} {direction}" for direction, length in self.legs(cells))

    def beeline(self, first: int, second: int) -> int:
        """The square of the straight-line distance."""
        across, down = self.apart(first, second)
        return across * across + down * down


def dimensions(rng: Stream, size: int) -> tuple[int, int]:
    """Columns and rows that average `size`."""
    stretch = rng.pick((0, 0, 1, 1, -1))
    return size + stretch, size - stretch


def carve(
    rng: Stream, columns: int, rows: int, seeds: Sequence[int] = (0,), forking: float = 0.15, weaving: float = 0
) -> tuple[Maze, list[int]]:
    """Dig from all the seeds in turn until no cell is left. Returns the maze, and the seed that each cell joins.

    Corridors never meet, so there are no loops. A seed that is listed twice digs twice as fast. `weaving` is the
    chance of tunnelling under another corridor where that is possible, which makes a bridge of it.
    """
    around, openings, owners = adjacent(columns, rows), [0] * (columns * rows), [-1] * (columns * rows)

    def dig(trail: list[int], side: int, other: int) -> None:
        openings[trail[-1]] |= 1 << side
        openings[other], owners[other] = 1 << (side ^ 2), owners[trail[-1]]
        trail.append(other)

    def tunnel(cell: int) -> tuple[int, int, int] | None:
        """A side with a straight corridor across it and a free cell beyond. Bridges never touch."""
        for side, over in around[cell]:
            if openings[over] == _STRAIGHT[~side & 1] and len(around[over]) == len(SIDES) and over not in seeds:
                beyond = 2 * over - cell
                if owners[beyond] < 0 and all(openings[near] != BRIDGE for _, near in around[over]):
                    return side, over, beyond
        return None

    for seed in seeds:
        owners[seed] = seed
    trails = [[seed] for seed in seeds]
    while trails := [trail for trail in trails if trail]:
        for trail in trails:
            if rng.chance(forking):
                trail.append(trail.pop(rng.below(len(trail))))
            if weaving and openings[trail[-1]] != BRIDGE and (way_under := tunnel(trail[-1])) and rng.chance(weaving):
                side, over, beyond = way_under
                openings[over] = BRIDGE
                dig(trail, side, beyond)
                continue
            while trail and not (free := [way for way in around[trail[-1]] if owners[way[1]] < 0]):
                trail.pop()
            if trail:
                dig(trail, *rng.pick(free))
    return Maze(columns, rows, tuple(openings)), owners


def branching(rng: Stream, size: int, forking: float, weaving: float = 0) -> Maze:
    """A maze of about this many columns and rows, dug from one cell."""
    return carve(rng, *dimensions(rng, size), (rng.below(size * size - 1),), forking, weaving)[0]


def count_turns(cells: Sequence[int]) -> int:
    """The cells at which a route changes direction."""
    return sum(before + after != 2 * cell for before, cell, after in zip(cells, cells[1:], cells[2:], strict=False))
