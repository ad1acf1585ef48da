"""Scattered nodes, and the pairs of them that an edge may join without crowding anything else."""

from itertools import combinations
from typing import NamedTuple

from trace_tasks_core import Stream, require
from trace_tasks_core.draw import bearing

Spot = tuple[int, int]
Link = tuple[int, int]

_FRAMES = ((1000, 730), (1000, 730), (860, 860), (1150, 660))
_TRIES = 7
_LEAST_GAP = 150
_FAR = 10**7
_LEAST_ANGLE = 33


class Layout(NamedTuple):
    """A tangle's has links but no spots."""

    spots: tuple[Spot, ...]
    links: tuple[Link, ...]

    @property
    def size(self) -> int:
        """The number of nodes."""
        return len(self.spots) or 1 + max(map(max, self.links))


def _scatter(rng: Stream, count: int) -> list[Spot]:
    """Each spot is the roomiest of a few tries inside a rounded frame, which spreads them without making rows."""
    width, height = rng.pick(_FRAMES)
    spots: list[Spot] = []
    while len(spots) < count:
        best, room = (0, 0), _LEAST_GAP * _LEAST_GAP - 1
        for _ in range(_TRIES):
            across, down = divmod(rng.below(1_000_000), 1000)
            if abs(across - 500) + abs(down - 500) < 830:
                x, y = across * width // 1000, down * height // 1000
                free = _FAR if spots else room + 1
                for u, v in spots:
                    if (gap := (x - u) * (x - u) + (y - v) * (y - v)) <= room:
                        break
                    free = gap if gap < free else free
                else:
                    best, room = (x, y), free
        if best != (0, 0):
            spots.append(best)
        require(rng.used < 30 * count)
    return spots


def lay_out(rng: Stream, count: int) -> Layout:
    """A link has no third node inside the circle on it, so links never cross and never graze a node."""
    spots = _scatter(rng, count)
    squares = [[(x - u) * (x - u) + (y - v) * (y - v) for u, v in spots] for x, y in spots]
    leaving: list[list[float]] = [[] for _ in spots]
    links = []
    for square, a, b in sorted((squares[a][b], a, b) for a, b in combinations(range(count), 2)):
        for near, far in zip(squares[a], squares[b], strict=True):
            if near + far <= square and near and far:
                break
        else:
            out = bearing(spots[a], spots[b])
            turns = [out - other for other in leaving[a]] + [out + 180 - other for other in leaving[b]]
            if all(_LEAST_ANGLE <= turn % 360 <= 360 - _LEAST_ANGLE for turn in turns):
                leaving[a].append(out)
                leaving[b].append(out + 180)
                links.append((a, b))
    require(len(links) >= count * 3 // 2 - 1 and min(map(len, leaving)) >= 2)
    return Layout(tuple(spots), tuple(links))
