"""Polygons and circles on a hidden lattice, which keeps them legible however many cross.

Corners are lattice points and edges run in sixteen directions. So a corner is either on another edge, which is
refused, or 0.44 steps clear of it, and no two edges cross at under 18 degrees. A set of points is one integer's bits.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, product
from math import gcd
from typing import NamedTuple

from trace_tasks_core import Stream
from trace_tasks_core.draw import bearing, distance

Spot = tuple[int, int]

ROW = 64
"""Bits in a row of the lattice."""
CLEARANCE = 0.45

_VARIANTS = 64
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
    return sum(1 << bit((x, y)) for x in range(low, high + 1) for y in range(low, high + 1))


def interior(corners: Sequence[Spot]) -> int:
    """The points inside a polygon, and some of those on it."""
    inside = 0
    for (ax, ay), (bx, by) in pairwise([*corners, corners[0]]):
        for y in range(min(ay, by), max(ay, by)):
            x = ax + (bx - ax) * (y - ay) // (by - ay)
            inside ^= (2 << x) - 1 << bit((0, y))
    return inside


def inward_corners(corners: Sequence[Spot]) -> int:
    """How many corners of a clockwise polygon point inwards."""
    turns = ((corners[at - 2], corners[at - 1], corners[at]) for at in range(len(corners)))
    return sum((bx - ax) * (cy - by) < (by - ay) * (cx - bx) for (ax, ay), (bx, by), (cx, cy) in turns)


class Form(NamedTuple):
    """A shape round the point `(reach, reach)`. A circle has no corners. `points` are the bits that its line takes."""

    reach: int
    corners: tuple[Spot, ...]
    points: tuple[int, ...]
    line: int


def _form(reach: int, corners: Sequence[Spot], spots: Sequence[Spot]) -> Form:
    points = tuple(map(bit, spots))
    return Form(reach, tuple(corners), points, sum(1 << point for point in points))


@cache
def _circle(reach: int) -> Form:
    spots = [(x, y) for y in range(2 * reach + 1) for x in range(2 * reach + 1)]
    return _form(reach, (), [spot for spot in spots if abs(distance(spot, (reach, reach)) - reach) < CLEARANCE])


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
def _polygon(count: int, reach: int, variant: int) -> Form:
    rng, corners = Stream("polygon", count, reach, variant), list[Spot]()
    while len(corners) < count or (count >= _ALWAYS_DENTED and not inward_corners(corners)):
        corners = _corners(rng, count, reach)
    spots = []
    for (ax, ay), (bx, by) in pairwise([*corners, corners[0]]):
        steps = gcd(bx - ax, by - ay)
        spots += [(ax + (bx - ax) // steps * step, ay + (by - ay) // steps * step) for step in range(steps)]
    return _form(reach, corners, spots)


def some_form(rng: Stream, corners: int, reach: int) -> Form:
    """A polygon with so many corners, or a circle for none."""
    return _polygon(corners, reach, rng.below(_VARIANTS)) if corners else _circle(reach)


@dataclass
class Lattice:
    """The points that lines take, and those that no further line may take."""

    lines: int = 0
    kept_clear: int = 0

    def free(self, form: Form, origins: int) -> int:
        """Those of the origins at which a form has no corner on a line, and no line on a point that is kept clear."""
        barred = 0
        for corner in form.corners:
            barred |= (self.lines | self.kept_clear) >> bit(corner)
        for point in form.points:
            barred |= self.kept_clear >> point
        return origins & ~barred

    def roomiest(self, form: Form, origins: Sequence[int]) -> int:
        """The origin at which a form runs least beside other lines."""
        crowded = beside(self.lines)
        return min(origins, key=lambda origin: (form.line << origin & crowded).bit_count())

    def take(self, form: Form, origin: int) -> None:
        """Lay a form down."""
        self.lines |= form.line << origin
        self.kept_clear |= sum(1 << bit(corner) for corner in form.corners) << origin
