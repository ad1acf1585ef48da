"""What the cords are, what they lie on, and what their ends look like."""

from collections.abc import Callable
from typing import NamedTuple

from trace_tasks_core.draw import BLACK, WHITE, Box, Canvas, Colour, Point, bearing, legible, mix, rgb, rotated
from trace_tasks_core.draw.crossings import Coat, Cord, cased, glossy, twisted
from trace_tasks_core.seeding import Stream

_STEEL, _BRASS, _WOOD, _BUOY = rgb("#aeb7c4"), rgb("#e2b04a"), rgb("#c08a52"), rgb("#e0452f")
_ORIGIN = (0, 0)
_MOST_DYES = 4

Ground = Callable[[Canvas, Colour, Stream], None]


class End(NamedTuple):
    """An end of a cord: its bearing is that along which the cord leaves, and its fitting is drawn to a scale."""

    at: Point
    bearing: float
    scale: float
    dye: Colour

    def turned(self, *points: Point) -> list[Point]:
        return rotated(points, self.bearing, self.at, self.scale)

    def box(self, width: float, height: float, down: float = 0) -> Box:
        return Box.at((self.at[0], self.at[1] + down * self.scale), width * self.scale, height * self.scale)


Fitting = Callable[[Canvas, End], None]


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


def _tiles(canvas: Canvas, tone: Colour, rng: Stream) -> None:
    for tile in canvas.box.grid(canvas.width // rng.integer(130, 190), canvas.height // 160, gap=6):
        canvas.rect(tile, mix(canvas.theme.page, tone, rng.uniform(0.4, 1)), radius=10)


def _plug(canvas: Canvas, end: End) -> None:
    canvas.polygon(end.turned((-10, 16), (10, 16), (10, 33), (-10, 33)), _STEEL, dark(_STEEL))
    canvas.polygon(end.turned((-7, -30), (7, -30), (20, -16), (20, 21), (-20, 21), (-20, -16)), end.dye, dark(end.dye))


def _socket(canvas: Canvas, end: End) -> None:
    canvas.rect(end.box(48, 48), _STEEL, dark(_STEEL), radius=9)


def _ball(canvas: Canvas, end: End) -> None:
    canvas.disc(end.at, 28 * end.scale, end.dye, dark(end.dye))
    tips = end.turned((-18, -20), (26, -6), (-25, -10), (26, 6), (-26, 2), (20, 17), (-22, 14), (8, 25))
    canvas.lines(list(zip(tips[::2], tips[1::2], strict=True)), mix(end.dye, BLACK, 0.35), 2)


def _spool(canvas: Canvas, end: End) -> None:
    canvas.rect(end.box(40, 44), end.dye, dark(end.dye))
    for side in (-23, 23):
        canvas.rect(end.box(48, 9, side), _WOOD, dark(_WOOD), radius=4)


def _kite(canvas: Canvas, end: End) -> None:
    nose, right, tail, left = end.turned((0, 31), (-28, 4), (0, -36), (28, 4))
    canvas.polygon([nose, right, tail, left], mix(end.dye, WHITE, 0.6))
    canvas.polygon([nose, right, left, tail], end.dye)
    canvas.polygon([nose, right, tail, left], None, dark(end.dye))


def _life_ring(canvas: Canvas, end: End) -> None:
    radius = 27 * end.scale
    canvas.disc(end.at, radius - 1, WHITE)
    for quarter in range(4):
        canvas.wedge(end.at, radius - 1, 90 * quarter + 22, 90 * quarter + 68, _BUOY)
    canvas.disc(end.at, radius, None, dark(_STEEL))


def _eyelet(canvas: Canvas, end: End) -> None:
    canvas.disc(end.at, 24 * end.scale, _BRASS, dark(_BRASS))
    canvas.disc(end.at, 20 * end.scale, mix(_BRASS, WHITE, 0.5))


def _blob(canvas: Canvas, end: End) -> None:
    canvas.disc(end.at, 22 * end.scale, end.dye)


def _block(canvas: Canvas, end: End) -> None:
    canvas.rect(end.box(42, 42), end.dye, radius=5)


def _string(colour: Colour, width: float, page: Colour) -> Cord:
    return cased(colour, width - 0.5, dark(colour), 1.5)._replace(shade=mix(colour, BLACK, 0.5))


def _lace(colour: Colour, width: float, page: Colour) -> Cord:
    stitches = Coat(mix(colour, WHITE, 0.55), width / 6, period=13, dash=6)
    return Cord((*cased(colour, 1.08 * width, dark(colour)).coats, stitches), shade=mix(colour, BLACK, 0.5))


def _outlined(colour: Colour, width: float, page: Colour) -> Cord:
    return cased(mix(page, colour, 0.18), width, legible(colour, page, ratio=7), width / 4.5)


class Setting(NamedTuple):
    """`cord` takes a dye, a width and the page's colour. `wash` tints the ground's pattern."""

    cord: Callable[[Colour, float, Colour], Cord]
    dyes: str
    ground: Ground
    wash: str
    start: Fitting
    end: Fitting
    shadow: bool = True

    def dyes_on(self, ground: Colour) -> list[Colour]:
        """The dyes that are farthest in hue from the ground."""
        tint = [channel - sum(ground) / 3 for channel in ground]
        dyes = map(rgb, self.dyes.split())
        return sorted(dyes, key=lambda dye: dye[0] * tint[0] + dye[1] * tint[1] + dye[2] * tint[2])[:_MOST_DYES]


def _cable(colour: Colour, width: float, page: Colour) -> Cord:
    return glossy(colour, width, dark(colour))


def _rope(colour: Colour, width: float, page: Colour) -> Cord:
    return twisted(colour, 1.08 * width, dark(colour))


SETTINGS = {
    "cables": Setting(_cable, "#3f95ff #ff6259 #35c477 #ff9a2e #b784ff #c3cad6", _dots, "#7d8796", _socket, _plug),
    "yarn": Setting(_rope, "#f7799f #4cc7bd #f59d56 #a795f5 #9bcb5c #6fb1f2", _checks, "#d98a8a", _ball, _spool),
    "kites": Setting(_string, "#ff7a66 #45b6ff #57d08a #e88bf0 #ffab45 #2fc9c0", _sky, "#2f9bff", _spool, _kite, False),
    "ropes": Setting(_rope, "#dcb67c #9fadbf #ee7458 #64a8e0 #6dbf8f #c793d8", _planks, "#b5742f", _eyelet, _life_ring),
    "laces": Setting(_lace, "#f2587a #2fb5d6 #f58a33 #63bd4a #a07af0 #98a2b3", _tiles, "#6fa39a", _eyelet, _eyelet),
    "ink": Setting(
        _outlined, "#2450c8 #c82a3c #12805a #8a3cc0 #b85c00 #55606e", _dots, "#6f8fd0", _blob, _block, False
    ),
}
