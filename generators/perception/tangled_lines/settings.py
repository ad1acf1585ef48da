"""What the cords are, what they lie on, and what their ends look like."""

from collections.abc import Callable
from typing import NamedTuple

from trace_tasks_core.draw import BLACK, WHITE, Box, Canvas, Colour, Point, bearing, legible, mix, rgb, rotated
from trace_tasks_core.draw.crossings import Coat, Cord, cased, glossy, twisted
from trace_tasks_core.seeding import Stream

BADGE = 16
"""The radius of the disc that holds an end's label."""

_STEEL, _BRASS, _WOOD = rgb("#aeb7c4"), rgb("#e2b04a"), rgb("#c08a52")
_ORIGIN = (0, 0)

Ground = Callable[[Canvas, Colour, Stream], None]
Fitting = Callable[[Canvas, Point, float, Colour], None]
"""Draws an end at a point, given the bearing along which its cord leaves."""


def dark(colour: Colour) -> Colour:
    return mix(colour, BLACK, 0.72)


def heading(direction: Point) -> float:
    return bearing(_ORIGIN, direction)


def _dots(canvas: Canvas, tone: Colour, rng: Stream) -> None:
    pitch = rng.integer(44, 60)
    for y in range(pitch // 2, canvas.height, pitch):
        for x in range(pitch // 2, canvas.width, pitch):
            canvas.rect(Box(x - 2, y - 2, x + 2, y + 2), tone)


def _checks(canvas: Canvas, tone: Colour, rng: Stream) -> None:
    side, half_tone = rng.integer(48, 80), mix(canvas.theme.page, tone, 0.5)
    for x in range(0, canvas.width, 2 * side):
        canvas.rect(Box(x, 0, x + side, canvas.height), half_tone)
    for y in range(0, canvas.height, 2 * side):
        for x in range(0, canvas.width, side):
            canvas.rect(Box(x, y, x + side, y + side), half_tone if x // side % 2 else tone)


def _planks(canvas: Canvas, tone: Colour, rng: Stream) -> None:
    height = rng.integer(84, 120)
    for y in range(0, canvas.height, height):
        joint = rng.below(canvas.width)
        for left, right in ((0, joint), (joint + 3, canvas.width)):
            canvas.rect(Box(left, y + 3, right, y + height), mix(canvas.theme.page, tone, rng.uniform(0.45, 1)))


def _sky(canvas: Canvas, tone: Colour, rng: Stream) -> None:
    page, band = canvas.theme.page, 28
    for y in range(0, canvas.height, band):
        canvas.rect(Box(0, y, canvas.width, y + band), mix(tone, page, 0.7 * y / canvas.height))
    cloud = mix(page, WHITE, 0.1 if canvas.theme.dark else 0.7)
    for _ in range(canvas.width // 200):
        x, y = rng.integer(90, canvas.width - 90), rng.integer(70, canvas.height - 40)
        canvas.rect(Box(x - 80, y - 14, x + 80, y + 26), cloud, radius=20)
        canvas.disc((x - 24, y - 14), 34, cloud)
        canvas.disc((x + 24, y - 6), 27, cloud)


def _tiles(canvas: Canvas, tone: Colour, rng: Stream) -> None:
    for tile in canvas.box.grid(canvas.width // rng.integer(130, 190), canvas.height // 160, gap=6):
        canvas.rect(tile, mix(canvas.theme.page, tone, rng.uniform(0.4, 1)), radius=10)


def _plug(canvas: Canvas, at: Point, way: float, colour: Colour) -> None:
    canvas.polygon(rotated([(-10, 16), (10, 16), (10, 33), (-10, 33)], way, at), _STEEL, dark(_STEEL))
    body = [(-7, -30), (7, -30), (20, -16), (20, 21), (-20, 21), (-20, -16)]
    canvas.polygon(rotated(body, way, at), colour, dark(colour))


def _socket(canvas: Canvas, at: Point, way: float, colour: Colour) -> None:
    canvas.rect(Box.at(at, 48), _STEEL, dark(_STEEL), radius=9)


def _ball(canvas: Canvas, at: Point, way: float, colour: Colour) -> None:
    canvas.disc(at, 28, colour, dark(colour))
    winding = [((-18, -20), (26, -6)), ((-25, -10), (26, 6)), ((-26, 2), (20, 17)), ((-22, 14), (8, 25))]
    canvas.lines([(a, b) for a, b in (rotated(turn, way, at) for turn in winding)], mix(colour, BLACK, 0.35), 2)


def _spool(canvas: Canvas, at: Point, way: float, colour: Colour) -> None:
    canvas.rect(Box.at(at, 40, 44), colour, dark(colour))
    for side in (-23, 23):
        canvas.rect(Box.at((at[0], at[1] + side), 48, 9), _WOOD, dark(_WOOD), radius=4)


def _kite(canvas: Canvas, at: Point, way: float, colour: Colour) -> None:
    nose, right, tail, left = rotated([(0, 31), (-27, 4), (0, -36), (27, 4)], way, at)
    canvas.polygon([nose, right, tail, left], mix(colour, WHITE, 0.6))
    canvas.polygon([nose, right, left, tail], colour)
    canvas.polygon([nose, right, tail, left], None, dark(colour))


def _life_ring(canvas: Canvas, at: Point, way: float, colour: Colour) -> None:
    canvas.disc(at, 27, WHITE)
    for quarter in range(4):
        canvas.wedge(at, 26, 90 * quarter + 22, 90 * quarter + 68, rgb("#e0452f"))
    canvas.disc(at, 27, None, dark(_STEEL))


def _eyelet(canvas: Canvas, at: Point, way: float, colour: Colour) -> None:
    canvas.disc(at, 24, _BRASS, dark(_BRASS))
    canvas.disc(at, 20, mix(_BRASS, WHITE, 0.5))


def _blob(canvas: Canvas, at: Point, way: float, colour: Colour) -> None:
    canvas.disc(at, 22, colour)


def _block(canvas: Canvas, at: Point, way: float, colour: Colour) -> None:
    canvas.rect(Box.at(at, 42), colour, radius=5)


def _string(colour: Colour, width: float, page: Colour) -> Cord:
    return cased(colour, width - 1, dark(colour))._replace(shade=mix(colour, BLACK, 0.5))


def _lace(colour: Colour, width: float, page: Colour) -> Cord:
    stitches = Coat(mix(colour, WHITE, 0.75), 2, period=11, dash=5)
    return Cord((*cased(colour, width + 1, dark(colour)).coats, stitches), shade=mix(colour, BLACK, 0.5))


def _outlined(colour: Colour, width: float, page: Colour) -> Cord:
    return cased(mix(page, colour, 0.18), width, legible(colour, page, ratio=7), 2.25)


class Setting(NamedTuple):
    """`cord` takes a dye, a width and the page's colour. `wash` tints the ground's pattern."""

    cord: Callable[[Colour, float, Colour], Cord]
    dyes: str
    ground: Ground
    wash: str
    start: Fitting
    end: Fitting
    shadow: bool = True


def _cable(colour: Colour, width: float, page: Colour) -> Cord:
    return glossy(colour, width, dark(colour))


def _rope(colour: Colour, width: float, page: Colour) -> Cord:
    return twisted(colour, width + 1, dark(colour))


SETTINGS = {
    "cables": Setting(_cable, "#3f95ff #ff6259 #35c477 #ff9a2e #b784ff #c3cad6", _dots, "#7d8796", _socket, _plug),
    "yarn": Setting(_rope, "#f7799f #4cc7bd #f59d56 #a795f5 #9bcb5c #6fb1f2", _checks, "#d98a8a", _ball, _spool),
    "kites": Setting(_string, "#ff7a66 #45b6ff #57d08a #e88bf0 #ffab45 #eef1f6", _sky, "#2f9bff", _spool, _kite, False),
    "ropes": Setting(_rope, "#dcb67c #ece7da #ee7458 #64a8e0 #6dbf8f #c793d8", _planks, "#b5742f", _eyelet, _life_ring),
    "laces": Setting(_lace, "#f2587a #2fb5d6 #f58a33 #63bd4a #a07af0 #98a2b3", _tiles, "#6fa39a", _eyelet, _eyelet),
    "ink": Setting(
        _outlined, "#2450c8 #c82a3c #12805a #8a3cc0 #b85c00 #55606e", _dots, "#6f8fd0", _blob, _block, False
    ),
}
