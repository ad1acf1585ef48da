"""Rectangles with notches and tabs, which may cross each other but share no stretch of a grid line."""

from collections.abc import Sequence
from typing import NamedTuple

from trace_tasks_core import Draws, Reject, Stream, require

from .lattice import Corner, Polygon, edges, side_squares
from .tangle import Tangle, passed, tangle_of

_TRIES = 150


class Maze(NamedTuple):
    """The size of a rectangle, and the depth of each of its notches. Its first `kept` sides stay whole."""

    width: int
    height: int
    depths: Sequence[int]
    kept: int = 0


def mazes(draws: Draws, plans: Sequence[Maze], room: int) -> list[Polygon]:
    """An outline for each plan. The first decides the split, by the lengths of its sides.

    All the rectangles are laid down before any notch, since a long side seldom finds a way between many corners.
    """
    rng, boxes = draws.answer, Tangle()
    for plan in plans:
        boxes.add(_rectangle(rng, boxes, plan.width, plan.height, room))
    shapes = boxes.shapes
    for index, plan in enumerate(plans):
        others = tangle_of(shapes[:index] + shapes[index + 1 :])
        shapes[index] = _notched(rng, others, shapes[index], sorted(plan.depths, reverse=True), room, plan.kept)
        require(index or draws.belongs(side_squares(shapes[0])))
    return shapes


def _rectangle(rng: Stream, tangle: Tangle, width: int, height: int, room: int) -> Polygon:
    """A rectangle somewhere in the room, starting with its top side."""
    for _ in range(_TRIES):
        x, y = rng.integer(0, room - width), rng.integer(0, room - height)
        corners = ((x, y + height), (x + width, y + height), (x + width, y), (x, y))
        if tangle.allows([*corners, corners[0]]):
            return corners
    raise Reject


def _notched(rng: Stream, tangle: Tangle, shape: Polygon, depths: Sequence[int], room: int, kept: int) -> Polygon:
    """A polygon along grid lines, with a notch or a tab of each depth. Its first `kept` sides stay whole."""
    own = set(shape).union(*(passed(*side) for side in edges(shape)))
    for depth in depths:
        for _ in range(_TRIES):
            at = rng.integer(kept, len(shape) - 1)
            path = _detour(rng, shape[at], shape[(at + 1) % len(shape)], depth)
            if path and min(*path[1], *path[2]) >= 0 and max(*path[1], *path[2]) <= room and tangle.allows(path):
                added = {*path[1:3], *passed(*path[:2]), *passed(*path[1:3]), *passed(*path[2:])}
                if own.isdisjoint(added):
                    own = own.difference(passed(path[0], path[3])) | added
                    shape = (*shape[: at + 1], *path, *shape[at + 1 :])
                    break
        else:
            raise Reject
    return shape


def _detour(rng: Stream, a: Corner, b: Corner, depth: int) -> list[Corner]:
    length = abs(b[0] - a[0]) + abs(b[1] - a[1])
    if length < 3:
        return []
    dx, dy, depth = (b[0] - a[0]) // length, (b[1] - a[1]) // length, depth * rng.pick((1, -1))
    start = rng.integer(1, length - 2)
    end = rng.integer(start + 1, length - 1)
    stops = ((start, 0), (start, depth), (end, depth), (end, 0))
    return [(a[0] + dx * ahead - dy * aside, a[1] + dy * ahead + dx * aside) for ahead, aside in stops]
