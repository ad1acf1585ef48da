"""Points, boxes and angles. Angles are degrees clockwise from straight up, and y grows downwards.

C libraries disagree in the last digits of `sin`, `cos` and `atan2`, so their results are snapped here.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

Point = tuple[float, float]
Segment = tuple[Point, Point]

_SNAP = 1 << 24


def sin(degrees: float) -> float:
    """The sine, the same on every machine."""
    return round(math.sin(math.radians(degrees)) * _SNAP) / _SNAP


def cos(degrees: float) -> float:
    """The cosine, the same on every machine."""
    return sin(degrees + 90)


def bearing(start: Point, end: Point) -> float:
    """The direction from one point to another, from 0 up to 360."""
    return round(math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])), 6) % 360


def polar(center: Point, radius: float, degrees: float) -> Point:
    """The point at a distance and a bearing from another."""
    return center[0] + radius * sin(degrees), center[1] - radius * cos(degrees)


def rotated(points: Iterable[Point], degrees: float, to: Point = (0, 0), scale: float = 1) -> list[Point]:
    """A shape drawn around the origin: turned clockwise, scaled, and moved."""
    s, c = sin(degrees) * scale, cos(degrees) * scale
    return [(to[0] + x * c - y * s, to[1] + x * s + y * c) for x, y in points]


def arc_points(center: Point, radius: float, start: float, end: float) -> list[Point]:
    """Points along an arc, close enough together to look smooth."""
    steps = max(2, math.ceil(abs(end - start) * math.sqrt(radius) / 40))
    return [polar(center, radius, start + (end - start) * step / steps) for step in range(steps + 1)]


def distance(a: Point, b: Point) -> float:
    """The distance between two points."""
    dx, dy = a[0] - b[0], a[1] - b[1]
    return math.sqrt(dx * dx + dy * dy)


def along(a: Point, b: Point, fraction: float = 0.5) -> Point:
    """The point a fraction of the way from `a` to `b`."""
    return a[0] + (b[0] - a[0]) * fraction, a[1] + (b[1] - a[1]) * fraction


def to_segment(point: Point, a: Point, b: Point) -> float:
    """The distance from a point to a segment."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    fraction = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
    return distance(point, along(a, b, min(1, max(0, fraction))))


class Box(NamedTuple):
    """An upright rectangle."""

    x0: float
    y0: float
    x1: float
    y1: float

    @classmethod
    def at(cls, center: Point, width: float, height: float | None = None) -> "Box":
        """A box, or a square, around a centre."""
        half = (width if height is None else height) / 2
        return cls(center[0] - width / 2, center[1] - half, center[0] + width / 2, center[1] + half)

    @classmethod
    def around(cls, points: Iterable[Point], margin: float = 0) -> "Box":
        """The smallest box that holds the points, plus a margin."""
        xs, ys = zip(*points, strict=True)
        return cls(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    @property
    def center(self) -> Point:
        return (self.x0 + self.x1) / 2, (self.y0 + self.y1) / 2

    def point(self, across: float, down: float) -> Point:
        """The point at these fractions of the width and the height."""
        return self.x0 + self.width * across, self.y0 + self.height * down

    def inset(self, x: float, y: float | None = None) -> "Box":
        """Smaller on every side; a negative inset grows the box."""
        y = x if y is None else y
        return Box(self.x0 + x, self.y0 + y, self.x1 - x, self.y1 - y)

    def moved(self, dx: float, dy: float) -> "Box":
        """The same size, elsewhere."""
        return Box(self.x0 + dx, self.y0 + dy, self.x1 + dx, self.y1 + dy)

    def snapped(self) -> "Box":
        """On whole pixels."""
        return Box(round(self.x0), round(self.y0), round(self.x1), round(self.y1))

    def union(self, *others: "Box") -> "Box":
        """The smallest box that holds this one and the others."""
        x0, y0, x1, y1 = zip(self, *others, strict=True)
        return Box(min(x0), min(y0), max(x1), max(y1))

    def overlaps(self, other: "Box") -> bool:
        """Whether the two share any area."""
        return self.x0 < other.x1 and other.x0 < self.x1 and self.y0 < other.y1 and other.y0 < self.y1

    def holds(self, other: "Box") -> bool:
        """Whether the other lies wholly inside."""
        return self.x0 <= other.x0 and self.y0 <= other.y0 and other.x1 <= self.x1 and other.y1 <= self.y1

    def cut_top(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        """A strip at the top, and the rest."""
        return self._replace(y1=self.y0 + height), self._replace(y0=self.y0 + height + gap)

    def cut_left(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        """A strip at the left, and the rest."""
        return self._replace(x1=self.x0 + width), self._replace(x0=self.x0 + width + gap)

    def grid(self, columns: int, rows: int = 1, gap: float = 0) -> list["Box"]:
        """Equal cells on whole pixels, row by row, centred in this box."""
        gap = round(gap)
        step_x, step_y = (self.width + gap) // columns, (self.height + gap) // rows
        left = round(self.x0 + (self.width + gap - step_x * columns) / 2)
        top = round(self.y0 + (self.height + gap - step_y * rows) / 2)
        return [
            Box(left + step_x * c, top + step_y * r, left + step_x * (c + 1) - gap, top + step_y * (r + 1) - gap)
            for r in range(rows)
            for c in range(columns)
        ]
