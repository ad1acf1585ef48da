"""Stamps of the basic shapes. Positions are snapped and made relative, so that a repeated shape is filled once."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import floor, sqrt

import numpy as np

from .geometry import Point, Segment, polar
from .raster import Floats, fill_contours, fill_edges
from .stamps import Stamp, cached

Placement = tuple[Stamp, int, int]
"""A stamp, and the pixel where its origin goes."""
Eighths = tuple[int, ...]
"""Each point's x and then its y, in eighths of a pixel."""


def _relative(points: Sequence[Point]) -> tuple[Eighths, int, int]:
    left, top = floor(points[0][0] + 1e-6), floor(points[0][1] + 1e-6)
    eighths: list[int] = []
    for x, y in points:
        eighths += round((x - left) * 8), round((y - top) * 8)
    return tuple(eighths), left, top


def polygon(points: Sequence[Point]) -> Placement:
    """A filled polygon."""
    eighths, left, top = _relative(points)
    return _polygon(eighths), left, top


@cached
def _polygon(eighths: Eighths) -> Stamp:
    closed = np.array(eighths + eighths[:2], np.float64) / 8
    return fill_edges(closed[:-2:2], closed[1:-2:2], closed[2::2], closed[3::2], nonzero=False)


def strokes(points: Sequence[Point], width: float, *, joined: bool, round_ends: bool = True) -> Placement:
    """Thick lines through the points in turn, or between each pair of them if not `joined`."""
    eighths, left, top = _relative(points)
    return _strokes(eighths, round(width * 4), joined, round_ends), left, top


@cached
def pattern(segments: tuple[Segment, ...], width: float, round_ends: bool) -> Stamp:
    """Separate thick lines around the origin."""
    eighths = tuple([round(value * 8) for a, b in segments for value in (*a, *b)])
    return _strokes(eighths, round(width * 4), False, round_ends)


@cache
def _outline(quarters: int, round_ends: bool) -> tuple[Floats, Floats, Floats]:
    """A stroke's closed outline: each corner's end of the line, and its offset along and across the line."""
    steps = (2 if quarters <= 10 else 4 if quarters <= 28 else 8) if round_ends else 1
    cap = [polar((0, 0), quarters / 8, 180 * step / steps) for step in range(steps + 1)]
    corners = [(1.0, x, y) for x, y in cap] + [(0.0, -x, -y) for x, y in cap]
    end, forward, sideways = np.array([*corners, corners[0]]).T
    return end[:, None], forward[:, None], sideways[:, None]


@cached
def _strokes(eighths: Eighths, quarters: int, joined: bool, round_ends: bool) -> Stamp:
    coordinates = np.array(eighths, np.float64) / 8
    x, y = coordinates[::2], coordinates[1::2]
    first, second = (slice(0, -1), slice(1, None)) if joined else (slice(0, None, 2), slice(1, None, 2))
    dx, dy = x[second] - x[first] + 1e-9, y[second] - y[first]
    length = np.sqrt(dx * dx + dy * dy)
    end, forward, sideways = _outline(quarters, round_ends)
    ahead, aside = end + forward / length, sideways / length
    xs, ys = x[first] + ahead * dx - aside * dy, y[first] + ahead * dy + aside * dx
    return fill_edges(xs[:-1].ravel(), ys[:-1].ravel(), xs[1:].ravel(), ys[1:].ravel(), nonzero=len(dx) > 1)


@lru_cache(maxsize=64)
def _circle(steps: int) -> list[Point]:
    return [polar((0, 0), 1, 360 * step / steps) for step in range(steps)]


def oval(center: Point, radius_x: float, radius_y: float, thickness: float = 0) -> Placement:
    """A filled ellipse, or its rim if a thickness is given."""
    x, y = round(center[0] * 2), round(center[1] * 2)
    return _oval(x & 1, y & 1, round(radius_x * 2), round(radius_y * 2), round(thickness * 4)), x >> 1, y >> 1


@cached
def _oval(x: int, y: int, across: int, down: int, quarters: int) -> Stamp:
    circle = _circle(8 * (2 + int(sqrt(max(across, down)))))
    insets = (0, quarters / 2) if 0 < quarters / 2 < min(across, down) else (0,)
    return fill_contours(
        [[((x + u * (across - inset)) / 2, (y + v * (down - inset)) / 2) for u, v in circle] for inset in insets]
    )


@cached
def corner(radius: int, thickness: int, sign_x: int, sign_y: int) -> Stamp:
    """A quarter disc or quarter ring around the origin."""
    quarter = [(u * sign_x, -v * sign_y) for u, v in _circle(48)[:13]]
    inner = max(0, radius - thickness) if thickness else 0
    return fill_contours(
        [[(u * radius, v * radius) for u, v in quarter] + [(u * inner, v * inner) for u, v in quarter[::-1]]]
    )
