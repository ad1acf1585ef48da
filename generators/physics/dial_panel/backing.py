"""The wall, and the plate that is screwed to it."""

from typing import Any

import numpy as np

from trace_tasks_core.draw import BLACK, WHITE, Canvas, Look, mix
from trace_tasks_core.draw.grain import STRIP, paint_plate, paint_wall, streaks
from trace_tasks_core.draw.planes import Plane
from trace_tasks_core.draw.textures import eased

from .finishes import PLATES

_THICKNESS = 22
_CAST = (9, 12)
_BOARD, _RIB = 170, 64


def _wall_tones(kind: str, name: str) -> Any:
    along = np.arange(STRIP)
    if kind == "boards":
        return 4 * streaks(name, 5) + 6 * streaks(name, _BOARD) - 30 * eased(1.5 - np.abs(along % _BOARD - 4) / 2.5)
    if kind == "corrugated":
        return 22 * eased(np.abs(along % _RIB * 2 / _RIB - 1)) - 14
    return 7 * streaks(name, 600)


def paint_backing(canvas: Canvas, look: Look, plane: Plane, width: float, height: float) -> None:
    """The wall, and on it a plate of this size whose front is the plane."""
    name, plate = f"grain {look.layout.below(1000)}", PLATES[look["plate"]]
    if not canvas.paints:
        return
    wall = mix(look.theme.page, look.theme.accent, 0.14)
    paint_wall(canvas, plane, wall, _wall_tones(look["wall"], name))

    corners = [(x * width / 2, y * height / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    front, back = ([plane.at(corner, depth) for corner in corners] for depth in (0, -_THICKNESS))
    cast = [(x + _CAST[0], y + _CAST[1]) for x, y in back[1:]]
    canvas.polygon([*back[1:], *cast[::-1]], mix(wall, BLACK, 0.4))
    for side in range(4):
        edge = [front[side - 1], front[side], back[side], back[side - 1]]
        canvas.polygon(edge, mix(plate.colour, BLACK, 0.3 + 0.2 * (side % 2)))

    tones = plate.grain * (streaks(name, 3) + streaks(name, 19)) + plate.sheen * streaks(name, 330)
    paint_plate(canvas, plane, width, height, plate.colour, tones)
    canvas.polyline(front[1:], mix(plate.colour, BLACK, 0.3), 4)
    canvas.polyline([front[3], front[0], front[1]], mix(plate.colour, WHITE, 0.35), 4)
