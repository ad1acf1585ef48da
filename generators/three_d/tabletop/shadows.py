"""The shadows of towers under a low sun. They are flat outlines, which stay crisp and cheap with many small parts."""

from collections.abc import Iterable
from functools import cache
from math import sqrt

from trace_tasks_core.draw import Canvas, Point, polar, rotated
from trace_tasks_core.draw.camera import Camera
from trace_tasks_core.draw.raster import fill_contours
from trace_tasks_core.draw.shade import darken

from .pieces import TAPERS, Piece

SUN_ELEVATION, STRETCH = 25, 2.145  # in degrees; the length of a shadow for each unit of height

_RADII = [polar((0, 0), 0.5, degrees) for degrees in range(0, 360, 15)]
_DARKNESS = 0.56


@cache
def _outline(part: str, below: int) -> list[Point]:
    """The shadow of a part that is one unit wide and high, and stands on so many others at the origin."""
    foot = -STRETCH * below
    if part == "ball":
        return [(x, foot - STRETCH / 2 + y * sqrt(1 + STRETCH * STRETCH)) for x, y in _RADII]
    top, bottom = TAPERS[part]
    # In each direction, the outline follows whichever of the two round ends reaches farther.
    return [
        (top * x, foot - STRETCH + top * y) if (top - bottom) / 4 > STRETCH * y else (bottom * x, foot + bottom * y)
        for x, y in _RADII
    ]


def paint_shadows(canvas: Canvas, camera: Camera, towers: Iterable[Piece], slant: float) -> None:
    """Darken the board. The shadows run towards its front, turned by `slant` degrees."""
    outlines = [
        [camera.project((x, y, 0.0)) for x, y in rotated(_outline(part, below), slant, tower.spot, tower.width)]
        for tower in towers
        for below, part in enumerate(tower.parts)
    ]
    darken(canvas, fill_contours(outlines, nonzero=True), _DARKNESS)
