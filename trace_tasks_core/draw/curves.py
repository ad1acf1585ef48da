"""Smooth open and closed curves, and places along them."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from .geometry import Point
from .raster import Floats, Integers

Points = Sequence[Point] | Floats

_STEP = 7.0
_SAME = 1e-6  # places closer than this are one


def norms(vectors: Floats) -> Floats:
    """The length of each row."""
    lengths: Floats = np.sqrt(vectors[:, 0] * vectors[:, 0] + vectors[:, 1] * vectors[:, 1])
    return lengths


def _units(vectors: Floats) -> Floats:
    return vectors / np.maximum(norms(vectors), _SAME)[:, None]


def counted_up(counts: Integers) -> Integers:
    """0, 1, 2 and so on below each count in turn."""
    numbers: Integers = np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts)
    return numbers


class Curve:
    """A curve as short straight legs. A place on it is its distance from the start, and wraps round if it is closed.

    `points` has a row for each corner, and a closed curve repeats its first at the end. `distances` are their places.
    """

    def __init__(self, points: Points, *, closed: bool = False) -> None:
        corners = np.array(points, np.float64).reshape(-1, 2)
        if closed:
            corners = np.concatenate((corners, corners[:1]))
        legs = norms(corners[1:] - corners[:-1])
        moves = legs > _SAME
        if not moves.any():
            raise ValueError("A curve needs at least two different points.")
        self.closed = closed
        self.points: Floats = corners[np.concatenate(([True], moves))]
        self.distances: Floats = np.concatenate(([0.0], legs[moves].cumsum()))
        self.length = float(self.distances[-1])

    @cached_property
    def _tangents(self) -> Floats:
        legs = _units(self.points[1:] - self.points[:-1])
        before, after = (legs[-1:], legs[:1]) if self.closed else (legs[:1], legs[-1:])
        return _units(np.concatenate((before, legs)) + np.concatenate((legs, after)))

    def _between(self, values: Floats, places: Any) -> Floats:
        places = np.asarray(places, np.float64)
        places = places % self.length if self.closed else np.minimum(np.maximum(places, 0), self.length)
        leg = self.distances[1:-1].searchsorted(places, "right")
        start, first = self.distances.take(leg), values.take(leg, axis=0)
        share = (places - start) / (self.distances.take(leg + 1) - start)
        blended: Floats = first + (values.take(leg + 1, axis=0) - first) * share[:, None]
        return blended

    def points_at(self, places: Sequence[float] | Floats) -> Floats:
        """The point at each place. An open curve stops at its ends."""
        return self._between(self.points, places)

    def directions_at(self, places: Sequence[float] | Floats) -> Floats:
        """The unit vector along the curve at each place."""
        return _units(self._between(self._tangents, places))

    def at(self, place: float) -> Point:
        """The point at one place."""
        x, y = self.points_at([place])[0].tolist()
        return x, y

    def direction(self, place: float) -> Point:
        """The unit vector along the curve at one place."""
        x, y = self.directions_at([place])[0].tolist()
        return x, y

    def spaced(self, step: float) -> Floats:
        """Evenly spaced places, about a step apart, that include an open curve's ends."""
        count = max(1, round(self.length / step))
        return np.arange(count + (not self.closed), dtype=np.float64) * (self.length / count)

    def part(self, start: float, end: float) -> "Curve":
        """The stretch from one place to a later one. On a closed curve it may pass the start, once."""
        corners = self.distances
        if self.closed:
            corners = np.concatenate((corners - self.length, corners, corners + self.length))
        return Curve(self.points_at(np.concatenate(([start], corners[(corners > start) & (corners < end)], [end]))))

    def beside(self, offset: float) -> "Curve":
        """The parallel curve on the right hand, as the picture shows it. A negative offset is on the left."""
        return Curve(self.points + self._tangents[:, ::-1] * (-offset, offset), closed=self.closed)

    def nearest(self, point: Point) -> tuple[float, float]:
        """The place that is nearest to a point, and how far the point is from it."""
        legs, towards = self.points[1:] - self.points[:-1], point - self.points[:-1]
        lengths = self.distances[1:] - self.distances[:-1]
        ahead = np.clip((towards[:, 0] * legs[:, 0] + towards[:, 1] * legs[:, 1]) / lengths, 0, lengths)
        gaps = norms(towards - legs * (ahead / lengths)[:, None])
        leg = gaps.argmin()
        return float(self.distances[leg] + ahead[leg]), float(gaps[leg])

    def corners(self) -> list[Point]:
        """The points, as `canvas.polygon` and `canvas.polyline` take them."""
        return [(x, y) for x, y in self.points.tolist()]


def _cubics(a: Floats, b: Floats, c: Floats, d: Floats, step: float) -> Floats:
    """Points along Bézier spans, from each `a` to its `d`, which is the next one's `a`."""
    counts = np.ceil((norms(b - a) + norms(c - b) + norms(d - c)) / step).astype(np.intp)
    t = (counted_up(counts) / counts.repeat(counts))[:, None]
    s, last = 1 - t, d[-1:]
    a, b, c, d = (control.repeat(counts, axis=0) for control in (a, b, c, d))
    return np.concatenate((s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d), last))


def bezier(controls: Points, *, closed: bool = False, step: float = _STEP) -> Curve:
    """Cubic Bézier spans: a start, then two handles and an end for each. Legs are about a `step` long."""
    points = np.array(controls, np.float64)
    if len(points) < 4 or len(points) % 3 != 1:
        raise ValueError(f"Bézier spans need 4, 7, 10, ... points, not {len(points)}.")
    return Curve(_cubics(points[:-1:3], points[1::3], points[2::3], points[3::3], step), closed=closed)


def _padded(points: Points, closed: bool) -> Floats:
    """The points, with one more before and after: round a closed curve, or straight on from an open one's ends."""
    knots = Curve(points, closed=closed).points
    before, after = (knots[-2], knots[1]) if closed else (2 * knots[0] - knots[1], 2 * knots[-1] - knots[-2])
    return np.concatenate(([before], knots, [after]))


def through(points: Points, *, closed: bool = False, step: float = _STEP) -> Curve:
    """A smooth curve through the points. It is a centripetal Catmull-Rom spline, so no span has a cusp or a loop."""
    knots = _padded(points, closed)
    legs = knots[1:] - knots[:-1]
    times = np.sqrt(norms(legs))[:, None]
    speeds = legs / times
    tangents = (speeds[:-1] * times[1:] + speeds[1:] * times[:-1]) / (times[:-1] + times[1:])
    starts, ends, reach = knots[1:-2], knots[2:-1], times[1:-1] / 3
    return Curve(
        _cubics(starts, starts + tangents[:-1] * reach, ends - tangents[1:] * reach, ends, step), closed=closed
    )


def near(points: Points, *, closed: bool = False, step: float = _STEP) -> Curve:
    """A still smoother curve, which cuts the points' corners (a cubic B-spline). An open one keeps its ends."""
    knots = _padded(points, closed)
    joints = (knots[:-2] + 4 * knots[1:-1] + knots[2:]) / 6
    starts, ends = knots[1:-2], knots[2:-1]
    return Curve(
        _cubics(joints[:-1], (2 * starts + ends) / 3, (starts + 2 * ends) / 3, joints[1:], step), closed=closed
    )
