"""Flat shapes on a dial, and where they land in the picture. Lengths on the dial are in radii of its face."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from trace_tasks_core.draw import Box, Canvas, Colour, Point, cos, polar, rotated, sin
from trace_tasks_core.draw.raster import Floats, edges_of, fill_edges
from trace_tasks_core.draw.text import CAP_HEIGHT, line_layout, outline

from .dials import View

Length = TypeVar("Length", float, Floats)
Contour = Sequence[Point]
Shape = Floats
"""The rows x0, y0, x1 and y1 of closed outlines' edges. Clockwise outlines add up, and the others cut holes."""

_DISTANCE = 4.5
"""From the camera to the hub."""

_WAVELENGTH, _LONGEST_EDGE = 1.4, 0.1

_SEAM = 0.01
"""How far a side runs on under the front, so that the background does not show between them."""


def shape(*contours: Contour) -> Shape:
    """The area inside the outlines. Their edges are cut short, so that they can bend."""
    edges = edges_of(contours)
    starts, spans = edges[:2], edges[2:] - edges[:2]
    pieces = (np.abs(spans).max(axis=0) // _LONGEST_EDGE).astype(int) + 1
    places = np.concatenate([np.arange(count) for count in pieces])
    points = starts.repeat(pieces, axis=1) + (spans / pieces).repeat(pieces, axis=1) * places
    ends = np.roll(points, -1, axis=1)
    ends[:, pieces.cumsum() - 1] = edges[2:]
    return np.concatenate((points, ends))


def joined(shapes: Iterable[Shape]) -> Shape:
    """Several shapes as one, which is faster to paint."""
    return np.concatenate(list(shapes), axis=1)


def turned(area: Shape, degrees: float, to: Point = (0, 0)) -> Shape:
    """A shape turned clockwise around the origin, and moved."""
    xs, ys, s, c = area[0::2], area[1::2], sin(degrees), cos(degrees)
    moved = np.empty_like(area)
    moved[0::2], moved[1::2] = to[0] + xs * c - ys * s, to[1] + xs * s + ys * c
    return moved


def circle(radius: float, center: Point = (0, 0)) -> Contour:
    """A clockwise outline."""
    corners = 72 if radius > 0.4 else 24
    return [polar(center, radius, 360 * corner / corners) for corner in range(corners)]


def ring(outer: float, inner: float, center: Point = (0, 0)) -> Shape:
    """A disc with a hole."""
    return shape(circle(outer, center), circle(inner, center)[::-1])


def spoke(profile: Contour, degrees: float = 0) -> Contour:
    """A symmetric outline along a bearing, from pairs of half width and reach that run from its tip inwards."""
    right = [(half_width, -reach) for half_width, reach in profile]
    return rotated(right + [(-x, y) for x, y in reversed(right)], degrees)


def bar(width: float, inner: float, outer: float, degrees: float = 0) -> Contour:
    """A straight stroke along a bearing."""
    return spoke(((width / 2, outer), (width / 2, inner)), degrees)


def lettering(text: str, font: str, size: float, *, bold: bool = False, squeeze: float = 1) -> Shape:
    """A line of text around the origin, as a shape, so that it turns and leans with the dial."""
    width, starts = line_layout(font, bold, text)
    contours = [
        [((start + x - width / 2) * size * squeeze, (y + CAP_HEIGHT / 2) * size) for x, y in contour]
        for character, start in starts
        for contour in outline(font, bold, character)[1]
    ]
    return shape(*contours)


def _wave(turns: Length) -> Length:
    """Much like a sine, from arithmetic that is the same on every machine."""
    offset = turns % 1 - 0.5
    return 16 * offset * (0.5 - abs(offset))


@dataclass(frozen=True)
class Camera:
    """Sees a dial in perspective, with its middle at `origin` and `scale` pixels to a radius there."""

    view: View
    origin: Point = (0, 0)
    scale: float = 1

    @cached_property
    def _turns(self) -> list[tuple[float, float]]:
        view = self.view
        return [(sin(angle), cos(angle)) for angle in (view.tilt - view.far_side, view.slant, view.far_side)]

    def project(self, x: Length, y: Length, depth: float = 0) -> tuple[Length, Length]:
        """The pixels of a point on the dial, or of one that lies `depth` behind it."""
        (s, c), (lean_s, lean_c), (back_s, back_c) = self._turns
        view = self.view
        if view.ripple:
            sideways, down = _wave(y / _WAVELENGTH + view.tilt / 360), _wave(x / _WAVELENGTH + view.far_side / 360)
            x, y = x + view.ripple * sideways, y + view.ripple * down
        x = -x if view.mirrored else x
        across, near = x * c - y * s, x * s + y * c
        size = self.scale / (1 + (depth * lean_c - near * lean_s) / _DISTANCE)
        across, near = across * size, (near * lean_c + depth * lean_s) * size
        return self.origin[0] + across * back_c - near * back_s, self.origin[1] + across * back_s + near * back_c

    def at(self, reach: float, degrees: float) -> Point:
        """The pixels of a point at a bearing from the 12."""
        return self.project(*polar((0, 0), reach, degrees))

    def box(self, area: Shape, depth: float = 0) -> Box:
        """The box around a shape that is `depth` thick."""
        faces = [self.project(area[0], area[1], behind) for behind in (0, depth)]
        xs, ys = np.concatenate(faces, axis=1)
        return Box(float(xs.min()), float(ys.min()), float(xs.max()), float(ys.max()))

    def fitted(self, area: Shape, depth: float, room: Box, across: float, down: float) -> "Camera":
        """The camera that makes such a shape as large as it may be. It lies at these fractions of the room left."""
        box = Camera(self.view).box(area, depth)
        scale = min(room.width / box.width, room.height / box.height, self.view.most_radius)
        x, y = room.inset(scale * box.width / 2, scale * box.height / 2).point(across, down)
        return Camera(self.view, (round(x - scale * box.center[0]), round(y - scale * box.center[1])), scale)

    def moved(self, dx: float, dy: float) -> "Camera":
        """The camera that paints shadows, which fall the same way however the dial hangs."""
        return replace(self, origin=(self.origin[0] + dx * self.scale, self.origin[1] + dy * self.scale))

    def fill(self, canvas: Canvas, area: Shape, colour: Colour, *, depth: float = 0, needed: bool = False) -> None:
        """Paint a shape."""
        (x0, x1), (y0, y1) = self.project(area[0::2], area[1::2], depth)
        canvas.paint(fill_edges(x0, y0, x1, y1, nonzero=True), 0, 0, colour)
        canvas.mark(needed)

    def fill_sides(self, canvas: Canvas, area: Shape, depth: float, colour: Colour) -> None:
        """Paint those sides of a thick shape that face the camera."""
        (a, b), (c, d) = (np.stack(self.project(area[0::2], area[1::2], z), axis=1) for z in (-_SEAM, depth))
        along, back = b - a, c - a
        facing = (along[0] * back[1] < along[1] * back[0]) != self.view.mirrored
        if facing.any():
            x0, y0, x1, y1 = joined(np.concatenate(ends)[:, facing] for ends in ((a, b), (b, d), (d, c), (c, a)))
            canvas.paint(fill_edges(x0, y0, x1, y1, nonzero=True), 0, 0, colour)
            canvas.mark(False)
