"""A canvas for finding out where things go, at a small share of the cost of painting them."""

from typing import Any

import numpy as np

from .canvas import Canvas
from .colours import Colour


class Outline(Canvas):
    """Lays out text and records `places` exactly as a `Canvas` does, but has no pixels and paints nothing."""

    paints = False

    def _allocate(self, background: Colour) -> None:
        self.pixels = np.empty((0, 0), "<u4")

    def _skip(self, *arguments: Any, **options: Any) -> None:
        """Leave out a mark."""

    paint = paint_box = paint_image = _paint_text = _skip
    rect = card = disc = polygon = wedge = line = lines = polyline = arc = dashes = arrow = symbol = _skip
