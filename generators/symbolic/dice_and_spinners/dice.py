"""Dice, seen from above."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from trace_tasks_core import Stream
from trace_tasks_core.draw import NAMED, WHITE, Box, Canvas, Colour, Look, Point, arc_points, on, rgb, rotated

# Green is left out, so that no one has to tell it from red.
DIE_COLOURS = {"white": WHITE, "black": rgb("#1c1d22"), **{name: NAMED[name] for name in ("red", "blue", "yellow")}}

_PAIRS = (((-1, 1), (1, -1)), ((-1, -1), (1, 1)), ((-1, 0), (1, 0)))
_TURNS = (-36, -22, -10, 8, 20, 34, 78, 104)


class Die(NamedTuple):
    colour: str
    pips: int


@cache
def _outline(size: int, corner: float, turn: int) -> list[Point]:
    inner = size * (0.5 - corner)
    centers = ((inner, -inner), (inner, inner), (-inner, inner), (-inner, -inner))
    arcs = (arc_points(center, size * corner, 90 * at, 90 * at + 90) for at, center in enumerate(centers))
    return rotated([point for arc in arcs for point in arc], turn)


def _draw_die(canvas: Canvas, die: Die, center: Point, size: int, corner: float, turn: int, edge: Colour) -> Box:
    fill, outline = DIE_COLOURS[die.colour], [(center[0] + x, center[1] + y) for x, y in _outline(size, corner, turn)]
    canvas.polygon(outline, fill, edge, 2, needed=True)
    spots = [spot for pair in _PAIRS[: die.pips // 2] for spot in pair] + [(0, 0)] * (die.pips % 2)
    for spot in rotated(spots, turn, center, 0.26 * size):
        canvas.disc(spot, 0.092 * size, on(fill), needed=True)
    return Box.around(outline, 1)


def scatter(
    canvas: Canvas, look: Look, rng: Stream, room: Box, dice: Sequence[Die], most: int, edge: Colour
) -> list[Box]:
    """Draw dice apart from each other, at the size at which `most` of them would fit. Returns their boxes."""
    turned, corner = look["pose"] == "turned", 0.24 if look["finish"] == "soft" else 0.1
    grids = [(columns, -(-most // columns)) for columns in range(1, most + 1)]
    cells = room.grid(*max(grids, key=lambda grid: min(room.width / grid[0], room.height / grid[1])))
    side = min(cells[0].width, cells[0].height)
    size = min(144, int((side - 10) / (1.36 if turned else 1.12)) // 8 * 8)
    reach = size * (1.36 if turned else 1) + 10
    boxes = []
    for die, cell in zip(dice, rng.shuffled(cells), strict=False):
        x, y = Box.at(cell.center, cell.width - reach, cell.height - reach).point(rng.uniform(), rng.uniform())
        turn = rng.pick(_TURNS if turned else (0, 90))
        boxes.append(_draw_die(canvas, die, (round(x), round(y)), size, corner, turn, edge))
    return boxes
