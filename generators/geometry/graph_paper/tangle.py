"""Outlines that cross each other, built so that each can be followed: no corner comes near any other side."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache

from trace_tasks_core import Reject, Stream, require

from .lattice import Corner, Polygon, cross, dot, edges, is_corner, sectors, well_cornered

_TRIES = 60
_LONGEST_CONTACT = 3
"""How many grid points in a row two sides may both pass close to. More would be too shallow a crossing."""


@cache
def _passed(step: Corner) -> list[Corner]:
    """The grid points within half a square of a side from the origin, in order and without its ends."""
    xs, ys = (range(min(0, length), max(0, length) + 1) for length in step)
    near = [(x, y) for x in xs for y in ys if 4 * cross(step, (x, y)) ** 2 <= dot(step, step)]
    return sorted(near, key=lambda point: dot(step, point))[1:-1]


def passed(a: Corner, b: Corner) -> list[Corner]:
    """The grid points that a side runs through or close by."""
    return [(a[0] + x, a[1] + y) for x, y in _passed((b[0] - a[0], b[1] - a[1]))]


@dataclass
class Tangle:
    """The outlines so far, their corners, and all the grid points where no new corner may be."""

    shapes: list[Polygon] = field(default_factory=list)
    corners: set[Corner] = field(default_factory=set)
    taken: set[Corner] = field(default_factory=set)

    def add(self, shape: Polygon) -> None:
        self.shapes.append(shape)
        self.corners.update(shape)
        self.taken.update(shape, *(passed(*side) for side in edges(shape)))

    def allows(self, path: Sequence[Corner]) -> bool:
        """Whether sides may run through these corners."""
        return self.taken.isdisjoint(path) and all(map(self._allows_side, path, path[1:]))

    def _allows_side(self, a: Corner, b: Corner) -> bool:
        contact = 0
        for point in passed(a, b):
            contact = contact + 1 if point in self.taken else 0
            if contact and (contact > _LONGEST_CONTACT or point in self.corners):
                return False
        return True


def tangle_of(shapes: Iterable[Polygon]) -> Tangle:
    tangle = Tangle()
    for shape in shapes:
        tangle.add(shape)
    return tangle


def persistently(build: Callable[[], Polygon], tries: int = 5 * _TRIES) -> Polygon:
    """The first polygon that is not turned down."""
    for _ in range(tries):
        try:
            return build()
        except Reject:
            continue
    raise Reject


def is_tidy(shape: Polygon) -> bool:
    """Whether each corner is a clear bend, and keeps away from the polygon's other sides."""
    corners = set(shape)
    is_open = len(corners) == len(shape) and all(corners.isdisjoint(passed(*side)) for side in edges(shape))
    return is_open and well_cornered(shape)


def star(rng: Stream, tangle: Tangle, count: int, span: int, room: int) -> Polygon:
    """A jagged polygon around the middle of a box of `span` squares, somewhere in the room."""
    left, bottom = rng.integer(0, room - span), rng.integer(0, room - span)
    corners: list[Corner] = []
    for sector in sectors(span, span, count, rng.pick((0, 20))):
        ending = corners[:2] if len(corners) == count - 1 else []
        picks = ((left + x, bottom + y) for x, y in rng.deal(sector))
        fitting = (pick for pick in picks if _continues(tangle, corners[-2:], pick, ending))
        corners.append(_first(fitting))
    require(is_tidy(tuple(corners)))
    return tuple(corners)


def _continues(tangle: Tangle, before: list[Corner], corner: Corner, after: list[Corner]) -> bool:
    if corner in tangle.taken:
        return False
    path = [*before, corner, *after]
    return all(map(is_corner, path, path[1:], path[2:])) and tangle.allows([*before[-1:], corner, *after[:1]])


def _first(corners: Iterable[Corner]) -> Corner:
    for corner in corners:
        return corner
    raise Reject


def dropped(rng: Stream, tangle: Tangle, shape: Polygon, room: int) -> Polygon:
    """A polygon that touches both axes, slid to some free place in the room."""
    width, height = (max(axis) for axis in zip(*shape, strict=True))
    for _ in range(10 * _TRIES):
        dx, dy = rng.integer(0, room - width), rng.integer(0, room - height)
        moved = [(x + dx, y + dy) for x, y in shape]
        if tangle.allows([*moved, moved[0]]):
            return tuple(moved)
    raise Reject
