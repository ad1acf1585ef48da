"""Bends a routed drawing smoothly, so that its wires run like loose cables and none is level."""

from collections.abc import Sequence
from itertools import pairwise

from ..seeding import Stream
from .geometry import Point, distance, sin
from .lanes import PITCH, Wire, heading

SWAY = 30
"""The farthest that a point moves along each axis."""

_WAVELENGTHS = (500, 560)  # with `SWAY`, lanes stay 14 px apart and cross at 48 degrees or more
_STEP = 2 * PITCH
_CORNER = 9
_BULGE = 2.5  # how far inside the square corner a rounded one passes, along each axis


class Wave:
    """A smooth map of the plane, which keeps wires apart and crossings clear."""

    def __init__(self, rng: Stream) -> None:
        self._length = rng.integer(*_WAVELENGTHS)
        self._phases = rng.below(self._length), rng.below(self._length)
        self._sways = [SWAY * sin(360 * at / self._length) for at in range(self._length)]

    def point(self, point: Point) -> Point:
        """Where a point goes."""
        x, y = point
        across = self._sways[round(y + self._phases[0]) % self._length]
        down = self._sways[round(x + self._phases[1]) % self._length]
        return x + across, y + down

    def pixel(self, point: Point) -> Point:
        """The same, on a whole pixel."""
        x, y = self.point(point)
        return round(x), round(y)

    def wire(self, wire: Wire) -> Wire:
        """The curve that a routed wire becomes, with its corners rounded."""
        return Wire([self.point(point) for point in _subdivided(wire.points)], wire.tag and self.pixel(wire.tag))


def _subdivided(points: Sequence[Point]) -> list[Point]:
    """Points along level and upright legs, close enough together to bend smoothly."""
    found, before = [points[0]], (0, 0)
    for number, (a, b) in enumerate(pairwise(points)):
        (x, y), (across, down) = a, heading(a, b)
        start = _CORNER if number else 0
        stop = round(distance(a, b)) - (_CORNER if number < len(points) - 2 else 0)
        if number:
            found.append((x + _BULGE * (across - before[0]), y + _BULGE * (down - before[1])))
        found += [(x + across * way, y + down * way) for way in (*range(start, stop, _STEP), stop) if way]
        before = across, down
    return found
