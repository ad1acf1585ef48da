"""Hatching, which tells areas apart without colour."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from PIL import Image, ImageChops

from . import shapes
from .canvas import Canvas
from .colours import Colour
from .geometry import Box, Point
from .stamps import STRIDE, Stamp

HATCHES = ("rising", "falling", "crossed", "dotted", "level", "upright")
"""Ends are easiest to read under the first four, which have no line that could be taken for a bar's end."""

_PITCH = 6


@cache
def _sheet(pattern: str) -> Image.Image:
    """The pattern over the largest canvas, so that neighbouring areas line up."""
    y, x = np.mgrid[:_PITCH, :_PITCH]
    rising, falling = (x + y) % _PITCH == 0, (x - y) % _PITCH == 0
    tiles = (rising, falling, rising | falling, (x < 2) & (y < 2), y == 0, x == 0)
    repeats = STRIDE // _PITCH
    return Image.fromarray(np.tile(255 * tiles[HATCHES.index(pattern)].astype(np.uint8), (repeats, repeats)))


def hatch(canvas: Canvas, area: Box | Sequence[Point], pattern: str, colour: Colour) -> None:
    """Lay one of the `HATCHES` over a box or a polygon. The caller draws the outline, which is the needed mark."""
    if not canvas.paints:
        return
    if isinstance(area, Box):
        left, top, right, bottom = map(round, area)
        mask = _sheet(pattern).crop((left, top, right, bottom))
    else:
        shape, x, y = shapes.polygon(area)
        left, top = x + shape.left, y + shape.top
        lines = _sheet(pattern).crop((left, top, left + shape.width, top + shape.height))
        mask = ImageChops.darker(lines, shape.dense())
    canvas.paint(Stamp(0, 0, mask.width, mask.height, mask), left, top, colour)
    canvas.mark(False)
