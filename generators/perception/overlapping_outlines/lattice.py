"""Polygons on a hidden lattice, which keeps them legible however many cross.

Corners are lattice points and edges run in sixteen directions. So a corner is either on another edge, which is
refused, or 0.44 steps clear of it, and no two edges cross at under 18 degrees. A set of points is one integer's bits.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise, product
from math import gcd
from typing import Any, NamedTuple

import numpy as np

from trace_tasks_core import Stream
from trace_tasks_core.draw import bearing, distance
from trace_tasks_core.draw.bitboards import mask_of

Spot = tuple[int, int]

ROW = 64
"""Bits in a row of the lattice."""

_SHORTEST_EDGE = 2.8
_STEPS = frozenset(
    (dx, dy)
    for dx, dy in product(range(-ROW // 2, ROW // 2 + 1), repeat=2)
    if max(abs(dx), abs(dy)) <= 2 * gcd(dx, dy) and distance((0, 0), (dx, dy)) >= _SHORTEST_EDGE
)
"""From one corner to the next."""
_STARTS = (5, 40, 70, 100)
_GENTLEST_TURN, _SHARPEST_TURN = 0.85, -0.85  # cosines: a corner turns by 32 to 148 degrees
_ALWAYS_DENTED = 6
_DEEPEST_BAY, _SHALLOW_BAY = 0.25, 0.75  # the least distance of a corner from the middle, as a share of the reach


def bit(spot: Spot) -> int:
    """The number of a lattice point's bit."""
    return spot[1] * ROW + spot[0]


def spot_at(number: int) -> Spot:
    """The lattice point that has this bit."""
    return number % ROW, number // ROW


def packed(grid: Any, row: int = ROW) -> int:
    """The true entries of a grid, as bits."""
    rows = np.zeros((len(grid), row), np.uint8)
    rows[:, : grid.shape[1]] = grid
    return int.from_bytes(np.packbits(rows, bitorder="little").tobytes(), "little")


def some_bit(rng: Stream, bits: int) -> int:
    """The number of one of the bits that are set."""
    above, low, high = rng.below(bits.bit_count()), 0, bits.bit_length()
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if (bits >> middle).bit_count() > above else (low, middle)
    return low


def beside(bits: int) -> int:
    """The points, with their four neighbours."""
    return bits | bits << 1 | bits >> 1 | bits << ROW | bits >> ROW


@cache
def square(low: int, high: int) -> int:
    """The points with both coordinates in a range."""
    return mask_of(bit((x, y)) for x, y in product(range(low, high + 1), repeat=2))


def interior(corners: Sequence[Spot]) -> int:
    """The points inside a polygon, and some of those on it."""
    inside = 0
    for (ax, ay), (bx, by) in pairwise([*corners, corners[0]]):
        for y in range(min(ay, by), max(ay, by)):
            x = ax + (bx - ax) * (y - ay) // (by - ay)
            inside ^= (2 << x) - 1 << bit((0, y))
    return inside


def outward_corners(corners: Sequence[Spot]) -> list[Spot]:
    """The corners of a clockwise polygon that point outwards."""
    turns = ((corners[at - 2], corners[at - 1], corners[at]) for at in range(len(corners)))
    return [(bx, by) for (ax, ay), (bx, by), (cx, cy) in turns if (bx - ax) * (cy - by) > (by - ay) * (cx - bx)]


class Form(NamedTuple):
    """A polygon round the point `(reach, reach)`. `points` are the bits that its line takes."""

    reach: int
    corners: tuple[Spot, ...]
    points: tuple[int, ...]
    line: int


def _is_edge(start: Spot, end: Spot, middle: int) -> bool:
    """Whether a step is allowed, and goes clockwise round the middle."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    return (dx, dy) in _STEPS and (start[0] - middle) * dy > (start[1] - middle) * dx


def _is_corner(before: Spot, at: Spot, after: Spot) -> bool:
    ahead = (at[0] - before[0]) * (after[0] - at[0]) + (at[1] - before[1]) * (after[1] - at[1])
    return _SHARPEST_TURN < ahead / (distance(before, at) * distance(at, after)) < _GENTLEST_TURN


def _fits(path: Sequence[Spot], middle: int) -> bool:
    turns = zip(path, path[1:], path[2:], strict=False)
    return all(_is_edge(a, b, middle) for a, b in pairwise(path)) and all(_is_corner(*turn) for turn in turns)


@cache
def _sectors(count: int, reach: int, start: int) -> list[list[Spot]]:
    """The points that may take each corner, in turn round the middle."""
    nearest, middle = reach * (_DEEPEST_BAY if count > 4 else _SHALLOW_BAY), (reach, reach)
    sectors: list[list[Spot]] = [[] for _ in range(count)]
    for spot in product(range(2 * reach + 1), range(2 * reach + 1)):
        if nearest <= distance(spot, middle) <= reach:
            sectors[int((bearing(middle, spot) + start) % 360 * count / 360)].append(spot)
    return sectors


def _corners(rng: Stream, count: int, reach: int) -> list[Spot]:
    """A corner in each sector. There are too few if one finds no place."""
    sectors = _sectors(count, reach, rng.pick(_STARTS))
    corners = [rng.pick(sectors[0])]
    for sector in sectors[1:]:
        closing = corners[:2] if len(corners) == count - 1 else []
        x, y = corners[-1]
        in_line = [spot for spot in sector if (spot[0] - x, spot[1] - y) in _STEPS]
        corner = next((spot for spot in rng.deal(in_line) if _fits([*corners[-2:], spot, *closing], reach)), None)
        if corner is None:
            break
        corners.append(corner)
    return corners


@cache
def polygon(count: int, reach: int, variant: int) -> Form:
    """One of the forms with so many corners."""
    rng, corners = Stream("polygon", count, reach, variant), list[Spot]()
    while len(corners) < count or (count >= _ALWAYS_DENTED and len(outward_corners(corners)) == count):
        corners = _corners(rng, count, reach)
    points: list[int] = []
    for start, end in pairwise([*corners, corners[0]]):
        steps = gcd(end[0] - start[0], end[1] - start[1])
        points += range(bit(start), bit(end), (bit(end) - bit(start)) // steps)
    return Form(reach, tuple(corners), tuple(points), mask_of(points))


def free_origins(form: Form, origins: int, lines: int, kept_clear: int) -> int:
    """Those of the origins at which a form has no corner on a line, and no line on a point that is kept clear."""
    barred, taken = 0, lines | kept_clear
    for corner in form.corners:
        barred |= taken >> bit(corner)
    for point in form.points:
        barred |= kept_clear >> point
    return origins & ~barred
