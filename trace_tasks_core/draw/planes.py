"""A flat surface seen at a slant. Outlines and glyphs are slanted before they are filled, so they stay sharp."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import sqrt
from typing import NamedTuple

import numpy as np

from .canvas import Canvas
from .colours import Colour
from .geometry import Box, Point, cos, polar, rotated, sin
from .raster import Floats, Stamp, cached, edges_of, fill_edges
from .text import CAP_HEIGHT, line_layout, outline

Contour = tuple[Point, ...]
Shape = tuple[Contour, ...]

MIDDLE = (0.0, 0.0)
_HALO = ((-3, 0), (3, 0), (0, -3), (0, 3), (-2, -2), (2, -2), (-2, 2), (2, 2), (0, 0))
_DIGIT_WIDTH = 0.6
_RAY_STEP = 4
_RAYS = [polar(MIDDLE, 1, degrees) for degrees in range(0, 360, _RAY_STEP)]


@cache
def circle(radius: float, center: Point = MIDDLE) -> Contour:
    """A circle, as a contour that runs clockwise."""
    return tuple(polar(center, radius, degrees) for degrees in range(0, 360, 4 if radius > 0.3 else 15))


@lru_cache(maxsize=512)
def rounded(width: float, height: float, corner: float) -> Contour:
    """A rectangle with round corners, around the middle."""
    x, y = width / 2 - corner, height / 2 - corner
    corners = enumerate(((x, -y), (x, y), (-x, y), (-x, -y)))
    return tuple(polar(center, corner, 90 * turn + degrees) for turn, center in corners for degrees in range(0, 91, 9))


def tick(bearing: float, inner: float, outer: float, width: float) -> Contour:
    """A bar along a radius."""
    x, y = sin(bearing), -cos(bearing)
    dx, dy = y * width / 2, -x * width / 2
    x0, y0, x1, y1 = x * inner, y * inner, x * outer, y * outer
    return (x0 + dx, y0 + dy), (x1 + dx, y1 + dy), (x1 - dx, y1 - dy), (x0 - dx, y0 - dy)


def band(start: float, end: float, inner: float, outer: float) -> Contour:
    """The part of a ring between two bearings."""
    start, end = sorted((start, end))
    between = [_RAYS[step % len(_RAYS)] for step in range(int(start // _RAY_STEP) + 1, int(end // _RAY_STEP) + 1)]
    rays = [polar(MIDDLE, 1, start), *between, polar(MIDDLE, 1, end)]
    return (*((x * outer, y * outer) for x, y in rays), *((x * inner, y * inner) for x, y in reversed(rays)))


def reach_of(text: str, size: float, bearing: float) -> float:
    """About how far a text extends from its middle towards a bearing."""
    return (len(text) * _DIGIT_WIDTH * abs(sin(bearing)) + CAP_HEIGHT * abs(cos(bearing))) * size / 2


class Plane(NamedTuple):
    """Where the surface's middle lies, and the pixels that one unit covers across it, down it and out of it."""

    origin: Point
    across: Point
    down: Point
    out: Point

    @classmethod
    def slanted(cls, slant: float, towards: float, roll: float) -> "Plane":
        """A surface that is turned by `slant` degrees to face a bearing, under a camera that leans by `roll`."""
        (x, y), lost = polar(MIDDLE, 1, towards), 1 - cos(slant)
        axes = (1 - lost * x * x, -lost * x * y), (-lost * x * y, 1 - lost * y * y), (x * sin(slant), y * sin(slant))
        return cls(MIDDLE, *rotated(axes, roll))

    def at(self, point: Point, height: float = 0) -> Point:
        """The pixel of a point on the surface, or of one above it."""
        x, y = point
        return (
            self.origin[0] + x * self.across[0] + y * self.down[0] + height * self.out[0],
            self.origin[1] + x * self.across[1] + y * self.down[1] + height * self.out[1],
        )

    def moved(self, point: Point, height: float = 0, scale: float = 1) -> "Plane":
        """A parallel surface around a point. It starts on a whole pixel, so that like shapes share a stamp."""
        x, y = self.at(point, height)
        across, down, out = ((dx * scale, dy * scale) for dx, dy in self[1:])
        return Plane((round(x), round(y)), across, down, out)

    def box(self, radius: float) -> Box:
        """The box around a circle."""
        (a, b), (c, d) = self.across, self.down
        return Box.at(self.origin, 2 * radius * sqrt(a * a + c * c), 2 * radius * sqrt(b * b + d * d))

    def fill(
        self, canvas: Canvas, shape: Sequence[Contour], colour: Colour, *, needed: bool = False,
        shadow: Colour | None = None,
    ) -> None:  # fmt: skip
        """Paint contours as one shape. Those that overlap must run the same way."""
        if not canvas.paints:
            return
        stamp, x, y = _stamp(self.across, self.down, tuple(shape)), int(self.origin[0]), int(self.origin[1])
        if shadow:
            canvas.paint(stamp, x + 2, y + 2, shadow)
            canvas.mark(False)
        canvas.paint(stamp, x, y, colour)
        canvas.mark(needed)

    def write(
        self, canvas: Canvas, text: str, at: Point, size: float, colour: Colour, halo: Colour | None = None
    ) -> None:
        """Print a line around a point. A halo keeps it clear of a line that passes beneath."""
        stamp = _lettering(self.across, self.down, canvas.font, text, size)
        x, y = map(round, self.at(at))
        if halo:
            for dx, dy in _HALO:
                canvas.paint(stamp, x + dx, y + dy, halo)
            canvas.mark(False)
        height = round(size * sqrt(self.down[0] * self.down[0] + self.down[1] * self.down[1]))
        canvas.text("", (x, y), height)  # starts a line, so that the legibility checks measure the stamp as text
        canvas.paint(stamp, x, y, colour)
        canvas.wrote(text, height, colour)


def _filled(across: Point, down: Point, edges: Floats) -> Stamp:
    xs, ys = edges[::2], edges[1::2]
    (x0, x1), (y0, y1) = xs * across[0] + ys * down[0], xs * across[1] + ys * down[1]
    return fill_edges(x0, y0, x1, y1, nonzero=True)


@cached
def _stamp(across: Point, down: Point, shape: Shape) -> Stamp:
    return _filled(across, down, edges_of(shape))


@cached
def _lettering(across: Point, down: Point, font: str, text: str, size: float) -> Stamp:
    return _filled(across, down, _line_edges(font, text) * size)


@lru_cache(maxsize=4096)
def _line_edges(font: str, text: str) -> Floats:
    """The edges of a bold line of size 1, around its middle."""
    width, starts = line_layout(font, True, text)
    glyphs = [
        edges_of(outline(font, True, character)[1]) + np.array([[start - width / 2], [CAP_HEIGHT / 2]] * 2)
        for character, start in starts
    ]
    return np.concatenate(glyphs, axis=1)
