"""Dice, seen from straight above or as cubes."""

from collections.abc import Sequence
from typing import NamedTuple

from trace_tasks_core import Stream
from trace_tasks_core.draw import BLACK, NAMED, WHITE, Box, Canvas, Colour, Look, Point, mix, on, rgb, rotated
from trace_tasks_core.draw.shapes import Placement

from .cubes import cube, flat_part, pip_spots, pips_on, rounded_square
from .scene import FINISHES

# Green is left out, so that no one has to tell it from red.
DIE_COLOURS = {"white": WHITE, "black": rgb("#1c1d22"), **{name: NAMED[name] for name in ("red", "blue", "yellow")}}

_TURNS = (-36, -22, -10, 8, 20, 34, 78, 104)
_CUBE_TURNS = (18, 27, 36, 45, 54, 63, 72)
_ELEVATIONS = {"straight": 58, "turned": 52}
_SHADES = (0, 0.14, 0.26)
"""How much darker a cube's top, left and right face are."""

_BEVEL, _CUBE_CORNER = 0.36, 0.16
_GAP = 10
_LARGEST_CUBE, _CUBE_GAP = 64, 7
_CUBE_WIDTH, _CUBE_HEIGHT = 1.42, 1.74
"""The most that a cube takes up, in sides."""

_NUDGES = 2


class Die(NamedTuple):
    colour: str
    pips: int


def _draw_die(canvas: Canvas, die: Die, center: Point, size: int, corner: float, turn: int, edge: Colour) -> Box:
    fill, outline = DIE_COLOURS[die.colour], rotated(rounded_square(size, corner, turn), 0, center)
    canvas.polygon(outline, fill, edge, 2, needed=True)
    for spot in rotated(pip_spots(die.pips), turn, center, 0.26 * size):
        canvas.disc(spot, 0.092 * size, on(fill), needed=True)
    return Box.around(outline, 1)


def _draw_cube(
    canvas: Canvas, look: Look, rng: Stream, die: Die, center: tuple[int, int], size: int, edge: Colour
) -> Box:
    def paint(part: Placement, colour: Colour, needed: bool = False) -> None:
        stamp, x, y = part
        canvas.paint(stamp, center[0] + x, center[1] + y, colour)
        canvas.mark(needed)

    fill, corner = DIE_COLOURS[die.colour], min(_CUBE_CORNER, FINISHES[look["finish"]].corner)
    shape = cube(size, corner, rng.pick(_CUBE_TURNS), _ELEVATIONS[look["pose"]])
    paint(shape.edge, edge, needed=True)
    paint(shape.body, mix(fill, on(fill), _BEVEL))
    # Opposite faces add up to 7, so the three in sight come from three different pairs.
    pairs = rng.shuffled((low, 7 - low) for low in (1, 2, 3) if die.pips not in (low, 7 - low))
    shown = (die.pips, *map(rng.pick, pairs))
    for face, pips, shade in zip(shape.faces, shown, _SHADES, strict=True):
        paint(flat_part(face, corner), mix(fill, BLACK, shade))
        paint(pips_on(face, pips), mix(on(fill), BLACK, shade), needed=not shade)
    return Box.around(shape.outline, 1).moved(*center)


def _cells(room: Box, most: int) -> tuple[list[Box], float]:
    """The roomiest grid with so many cells or more, and the shorter side of one."""
    grids = [(columns, -(-most // columns)) for columns in range(1, most + 1)]
    cells = room.grid(*max(grids, key=lambda grid: min(room.width / grid[0], room.height / grid[1])))
    return cells, min(cells[0].width, cells[0].height)


def scatter(
    canvas: Canvas, look: Look, rng: Stream, room: Box, dice: Sequence[Die], most: int, edge: Colour
) -> list[Box]:
    """Draw dice apart from each other, at the size at which `most` of them would fit. Returns their boxes."""
    turned, corner = look["pose"] == "turned", FINISHES[look["finish"]].corner
    cells, side = _cells(room, most)
    size = min(144, int((side - _GAP) / (1.36 if turned else 1.12)) // 8 * 8)
    reach = size * (1.36 if turned else 1) + _GAP
    boxes = []
    for die, cell in zip(dice, rng.shuffled(cells), strict=False):
        x, y = Box.at(cell.center, cell.width - reach, cell.height - reach).point(rng.uniform(), rng.uniform())
        turn = rng.pick(_TURNS if turned else (0, 90))
        boxes.append(_draw_die(canvas, die, (round(x), round(y)), size, corner, turn, edge))
    return boxes


def scatter_cubes(
    canvas: Canvas, look: Look, rng: Stream, room: Box, dice: Sequence[Die], most: int, edge: Colour
) -> list[Box]:
    """Like `scatter`, but as cubes, which are nudged until they stand in no rows."""
    cells, side = _cells(room, most)
    size = min(_LARGEST_CUBE, int((side - _CUBE_GAP) / _CUBE_HEIGHT) // 8 * 8)
    width, height = size * _CUBE_WIDTH + _CUBE_GAP, size * _CUBE_HEIGHT + _CUBE_GAP
    spots, free = [cell.center for cell in rng.sample(cells, len(dice))], room.inset(width / 2, height / 2)
    for _ in range(_NUDGES * len(dice)):
        spot = spots.pop(0)
        x, y = Box.at(spot, side).point(rng.uniform(), rng.uniform())
        clear = all(abs(x - a) >= width or abs(y - b) >= height for a, b in spots)
        spots.append((x, y) if clear and free.holds(Box(x, y, x, y)) else spot)
    return [
        _draw_cube(canvas, look, rng, die, (round(x), round(y)), size, edge)
        for die, (x, y) in zip(dice, spots, strict=True)
    ]
