"""A pinhole camera that draws into one box of a canvas."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from math import ceil, floor
from typing import NamedTuple

from .geometry import Box, Point, cos, sin
from .space import UP, Vector, cross, dot, heading, minus, plus, scaled, unit

NEAR = 1e-3
"""Nothing nearer to the camera than this is drawn."""


class Camera(NamedTuple):
    """`frame` is its box, on whole pixels. It looks at the pixel `centre`, with a `focal` length in pixels."""

    eye: Vector
    right: Vector
    down: Vector
    forward: Vector
    frame: Box
    centre: Point
    focal: float

    @classmethod
    def looking(cls, eye: Vector, at: Vector, frame: Box, field: float = 40, up: Vector = UP) -> "Camera":
        """A camera whose frame spans `field` degrees from side to side. To look straight down, give another `up`."""
        forward, frame = unit(minus(at, eye)), frame.snapped()
        right = unit(cross(forward, up))
        focal = frame.width / 2 * cos(field / 2) / sin(field / 2)
        return cls(eye, right, cross(forward, right), forward, frame, frame.center, focal)

    @classmethod
    def orbiting(
        cls, at: Vector, distance: float, azimuth: float, elevation: float, frame: Box, field: float = 40
    ) -> "Camera":
        """A camera that faces `azimuth`, and looks down at a point by `elevation` degrees, which may be 90."""
        eye = plus(at, heading(azimuth, -elevation), -distance)
        return cls.looking(eye, at, frame, field, heading(azimuth, 90 - elevation))

    def fitted(self, points: Iterable[Vector], margin: float = 0) -> "Camera":
        """Zoomed and shifted from the same spot, so that points before it just fill the frame less a margin."""
        taken, room = Box.around(map(self.project, points)), self.frame.inset(margin)
        zoom = min(room.width / taken.width, room.height / taken.height)
        x = room.center[0] + (self.centre[0] - taken.center[0]) * zoom
        y = room.center[1] + (self.centre[1] - taken.center[1]) * zoom
        return self._replace(centre=(x, y), focal=self.focal * zoom)

    def depth(self, point: Vector) -> float:
        """How far ahead a point is. It is negative behind the camera."""
        return dot(minus(point, self.eye), self.forward)

    def project(self, point: Vector) -> Point:
        """Where a point before the camera lies on the canvas."""
        way = minus(point, self.eye)
        scale = self.focal / dot(way, self.forward)
        return self.centre[0] + dot(way, self.right) * scale, self.centre[1] + dot(way, self.down) * scale

    def shows(self, point: Vector, margin: float = 0) -> bool:
        """Whether a point is before the camera and inside its frame, hidden or not."""
        return self.depth(point) >= NEAR and self.frame.inset(margin).holds(Box.at(self.project(point), 0))

    def ray(self, pixel: Point) -> Vector:
        """The way from the eye through a point of the canvas, as far as depth 1."""
        across, below = (pixel[0] - self.centre[0]) / self.focal, (pixel[1] - self.centre[1]) / self.focal
        return plus(plus(self.forward, self.right, across), self.down, below)

    def on_level(self, pixel: Point, height: float = 0) -> Vector:
        """The point of a level plane that a pixel shows. The pixel must be on the plane's side of the horizon."""
        way = self.ray(pixel)
        return plus(self.eye, way, (height - self.eye[2]) / way[2])

    def polygon(self, corners: Sequence[Vector]) -> list[Point]:
        """A flat polygon on the canvas, less what is behind the camera or outside the frame. It may be empty."""
        if not all(map(self.shows, corners)):
            corners = clipped(corners, plus(self.eye, self.forward, NEAR), self.forward)
            x0, y0, x1, y1 = self.frame
            rays = [self.ray(pixel) for pixel in ((x0, y0), (x1, y0), (x1, y1), (x0, y1))]
            for at in range(4):
                corners = clipped(corners, self.eye, cross(rays[at - 1], rays[at]))
        return [self.project(corner) for corner in corners]

    def window(self, points: Sequence[Vector]) -> Box | None:
        """Whole pixels of the frame that hold all that is seen of the points' convex hull, if any do."""
        ahead = [point for point in points if self.depth(point) >= NEAR]
        if not ahead:
            return None
        if len(ahead) < len(points):
            lens = plus(self.eye, self.forward, NEAR)
            ahead = [end for pair in combinations(points, 2) for end in clipped(pair, lens, self.forward)]
        return self.pixels_of(Box.around(map(self.project, ahead)))

    def pixels_of(self, box: Box) -> Box | None:
        """The whole pixels of the frame that a box touches, if any."""
        frame = self.frame
        x0, y0 = max(frame.x0, floor(box.x0)), max(frame.y0, floor(box.y0))
        x1, y1 = min(frame.x1, ceil(box.x1)), min(frame.y1, ceil(box.y1))
        return Box(x0, y0, x1, y1) if x0 < x1 and y0 < y1 else None


def clipped(corners: Sequence[Vector], through: Vector, inwards: Vector) -> list[Vector]:
    """The part of a polygon that is on one side of a plane."""
    sides = [dot(minus(corner, through), inwards) for corner in corners]
    kept = []
    for at, (corner, side) in enumerate(zip(corners, sides, strict=True)):
        if (side < 0) != (sides[at - 1] < 0):
            kept.append(plus(corner, scaled(minus(corners[at - 1], corner), side / (side - sides[at - 1]))))
        if side >= 0:
            kept.append(corner)
    return kept
