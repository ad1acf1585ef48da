"""Outlines for small figures, as lists of points. Mirrors lie along the vertical axis through the origin."""

from collections.abc import Sequence
from itertools import pairwise

from .geometry import Point, along, polar

Path = Sequence[Point]

_ELLIPSE_STEPS = 24


def ellipse(x: float, y: float, across: float, down: float | None = None) -> Path:
    circle = [polar((0, 0), 1, 360 * step / _ELLIPSE_STEPS) for step in range(_ELLIPSE_STEPS)]
    return [(x + u * across, y + v * (down or across)) for u, v in circle]


def curve(*points: Point) -> list[Point]:
    """A smooth path from the first point to the last, made by cutting the corners between them twice."""
    path = list(points)
    for _ in range(2):
        cuts = [along(a, b, share) for a, b in pairwise(path) for share in (0.25, 0.75)]
        path = [path[0], *cuts[1:-1], path[-1]]
    return path


def mirrored(path: Path) -> list[Point]:
    return [(-x, y) for x, y in path]


def both_sides(*paths: Path) -> list[Path]:
    """The paths, and their mirror images."""
    return [*paths, *map(mirrored, paths)]


def symmetric(half: Path) -> Path:
    """The closed outline of which this is the right half."""
    return [*half, *reversed(mirrored(half))]
