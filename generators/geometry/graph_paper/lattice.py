"""Polygons whose corners are grid points. x runs to the right and y upwards."""

from collections.abc import Iterable, Iterator
from functools import cache

from trace_tasks_core import Stream
from trace_tasks_core.draw import bearing

Corner = tuple[int, int]
Polygon = tuple[Corner, ...]


def cross(u: Corner, v: Corner) -> int:
    return u[0] * v[1] - u[1] * v[0]


def dot(u: Corner, v: Corner) -> int:
    return u[0] * v[0] + u[1] * v[1]


def edges(shape: Polygon) -> Iterator[tuple[Corner, Corner]]:
    """The two ends of each side, in order."""
    return zip(shape, (*shape[1:], shape[0]), strict=True)


def sides(shape: Polygon) -> Polygon:
    """Each side as a step across and up."""
    return tuple((b[0] - a[0], b[1] - a[1]) for a, b in edges(shape))


def extent(shape: Polygon) -> Corner:
    """The width and the height."""
    xs, ys = zip(*shape, strict=True)
    return max(xs) - min(xs), max(ys) - min(ys)


def at_origin(corners: Iterable[Corner]) -> Polygon:
    """Slid until it touches both axes."""
    xs, ys = zip(*corners, strict=True)
    left, bottom = min(xs), min(ys)
    return tuple((x - left, y - bottom) for x, y in zip(xs, ys, strict=True))


def turned(shape: Polygon, quarters: int) -> Polygon:
    """Turned clockwise."""
    c, s = ((1, 0), (0, 1), (-1, 0), (0, -1))[quarters % 4]
    return at_origin((c * x + s * y, c * y - s * x) for x, y in shape)


def mirrored(shape: Polygon) -> Polygon:
    """Flipped from left to right. Corners that ran clockwise still do."""
    return at_origin((-x, y) for x, y in reversed(shape))


def outline(shape: Polygon) -> Polygon:
    """The sides from a fixed start, so that a polygon has one outline wherever it lies."""
    steps = sides(shape)
    first = shape.index(min(shape))
    return steps[first:] + steps[:first]


def up_to_turning(shape: Polygon) -> Polygon:
    """One outline for all the quarter turns of a polygon."""
    return min(outline(turned(shape, quarters)) for quarters in range(4))


def side_squares(shape: Polygon) -> list[int]:
    """The squares of the sides' lengths, from the shortest."""
    return sorted(x * x + y * y for x, y in sides(shape))


def is_corner(before: Corner, corner: Corner, after: Corner) -> bool:
    """Whether a path bends here by 15 degrees or more, and no more sharply than 25."""
    ux, uy, vx, vy = corner[0] - before[0], corner[1] - before[1], after[0] - corner[0], after[1] - corner[1]
    least = 7 if ux * vx + uy * vy > 0 else 18
    return (ux * vy - uy * vx) ** 2 * 100 >= least * (ux * ux + uy * uy) * (vx * vx + vy * vy)


def well_cornered(shape: Polygon) -> bool:
    """Whether every corner is a clear one."""
    return all(map(is_corner, shape, (*shape[1:], *shape[:1]), (*shape[2:], *shape[:2])))


@cache
def sectors(width: int, height: int, count: int, start: int) -> list[list[Corner]]:
    """A box's grid points, away from its middle, in `count` clockwise sectors that begin at the bearing `start`."""
    found: list[list[Corner]] = [[] for _ in range(count)]
    for x in range(width + 1):
        for y in range(height + 1):
            u, v = 2 * x / width - 1, 1 - 2 * y / height
            if u * u + v * v >= (0.2 if count > 5 else 0.5):
                found[int((bearing((0, 0), (u, v)) - start) % 360 * count / 360)].append((x, y))
    return found


def surrounds(shape: Polygon, width: int, height: int) -> bool:
    """Whether every side passes clockwise round the middle of the box, so that no two sides cross or nearly touch."""
    spokes = tuple((2 * x - width, 2 * y - height) for x, y in shape)
    return all(cross(u, v) < 0 and cross(u, v) ** 2 * 25 >= dot(u, u) * dot(v, v) for u, v in edges(spokes))


def scattered(rng: Stream, choices: list[list[Corner]]) -> Polygon:
    """One corner from each sector."""
    return tuple(rng.pick(sector) for sector in choices)
