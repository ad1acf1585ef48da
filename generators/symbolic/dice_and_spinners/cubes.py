"""The shapes of a die's faces, and of a cube seen at a slant. A throw repeats them, so they are kept as stamps."""

from functools import cache, lru_cache
from typing import NamedTuple

from trace_tasks_core.draw import Point, along, arc_points, cos, polar, rotated, shapes, sin
from trace_tasks_core.draw.shapes import Placement

_PAIRS = (((-1, 1), (1, -1)), ((-1, -1), (1, 1)), ((-1, 0), (1, 0)))
# As shares of the side. They keep 4 px between the pips of the smallest die.
_PIP_PITCH, _PIP_RADIUS, _FLAT = 0.3, 0.07, 0.95
_EDGE = 3


def pip_spots(pips: int) -> list[tuple[int, int]]:
    """Where a face's pips lie, on a grid from -1 to 1."""
    return [spot for pair in _PAIRS[: pips // 2] for spot in pair] + [(0, 0)] * (pips % 2)


@cache
def rounded_square(size: int, corner: float, turn: int) -> list[Point]:
    """A face's outline around the origin."""
    inner = size * (0.5 - corner)
    centers = ((inner, -inner), (inner, inner), (-inner, inner), (-inner, -inner))
    arcs = (arc_points(center, size * corner, 90 * at, 90 * at + 90) for at, center in enumerate(centers))
    return rotated([point for arc in arcs for point in arc], turn)


class Face(NamedTuple):
    """A square in parallel projection: its middle, and its two edges."""

    middle: Point
    across: Point
    down: Point

    def point(self, u: float, v: float) -> Point:
        (x, y), across, down = self
        return x + u * across[0] + v * down[0], y + u * across[1] + v * down[1]


class Cube(NamedTuple):
    """The outline of a cube around the origin, and its top, left and right face."""

    outline: list[Point]
    body: Placement
    edge: Placement
    faces: tuple[Face, Face, Face]


@cache
def cube(size: int, corner: float, turn: int, elevation: int) -> Cube:
    """A cube that is turned by 0 to 90 degrees on the table, and seen from so many degrees above it."""
    rightward = size * cos(turn), size * sin(turn) * sin(elevation)
    leftward = -size * sin(turn), size * cos(turn) * sin(elevation)
    downward = 0, size * cos(elevation)
    top = Face((0, -downward[1] / 2), rightward, leftward)
    left = Face((leftward[0] / 2, leftward[1] / 2), rightward, downward)
    right = Face((rightward[0] / 2, rightward[1] / 2), leftward, downward)
    upper = [top.point(-0.5, 0.5), top.point(-0.5, -0.5), top.point(0.5, -0.5)]
    corners = upper + [(-x, -y) for x, y in upper]
    edges = zip(corners, corners[1:] + corners[:1], strict=True)
    outline = [along(a, b, share) for a, b in edges for share in (corner / 2, 1 - corner / 2)]
    edge = shapes.strokes([*outline, outline[0]], _EDGE, joined=True)
    return Cube(outline, shapes.polygon(outline), edge, (top, left, right))


@lru_cache(maxsize=2048)
def flat_part(face: Face, corner: float) -> Placement:
    """A face without its bevel."""
    return shapes.polygon([face.point(_FLAT * u, _FLAT * v) for u, v in rounded_square(1, corner, 0)])


@lru_cache(maxsize=4096)
def pips_on(face: Face, pips: int) -> Placement:
    """All of a face's pips as one polygon. It goes back to the middle after each, which encloses nothing."""
    outline = []
    for u, v in pip_spots(pips):
        ring = (polar((_PIP_PITCH * u, _PIP_PITCH * v), _PIP_RADIUS, degrees) for degrees in range(0, 361, 30))
        outline += [face.middle, *(face.point(*point) for point in ring)]
    return shapes.polygon(outline)
