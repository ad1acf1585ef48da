"""Framed surfaces for small things to lie on. Every pattern is faint and large, so none is mistaken for a thing."""

from collections.abc import Callable
from typing import NamedTuple

from ..seeding import Stream
from .canvas import Canvas
from .colours import BLACK, WHITE, Colour, mix, rgb
from .geometry import Box, sin
from .look import Look

RIM = 22
"""The width of the frame."""

_THEME_SHARE = 0.3
_AREA_A_MOTIF = 60_000


class Tones(NamedTuple):
    """A ground's own color, a lighter and a darker one, and its frame's."""

    base: Colour
    light: Colour
    dark: Colour
    frame: Colour


def _strewn(canvas: Canvas, rng: Stream) -> list[tuple[int, int]]:
    count = canvas.width * canvas.height // _AREA_A_MOTIF
    return [(rng.below(canvas.width), rng.below(canvas.height)) for _ in range(count)]


def _planks(canvas: Canvas, rng: Stream, tones: Tones) -> None:
    depth = rng.pick((112, 140, 168))
    for top in range(0, canvas.height, depth):
        for left in range(-rng.below(600), canvas.width, 700):
            plank = Box(left, top, left + 700, top + depth)
            canvas.rect(plank, mix(tones.base, tones.light, rng.uniform()), tones.dark, 1)
            for _ in range(4):
                x, y = plank.point(rng.uniform(0, 0.6), rng.uniform(0.1, 0.9))
                canvas.rect(Box(x, y, x + rng.integer(100, 260), y + 2), mix(tones.base, tones.dark, 0.4))


def _pond(canvas: Canvas, rng: Stream, tones: Tones) -> None:
    for center in _strewn(canvas, rng)[::2]:
        canvas.disc(center, rng.pick((120, 170)), mix(tones.base, tones.dark, 0.35))
    for center in _strewn(canvas, rng)[::2]:
        for radius in (70, 100, 136)[: rng.integer(2, 3)]:
            canvas.disc(center, radius, None, tones.light, 3)


def _gingham(canvas: Canvas, rng: Stream, tones: Tones) -> None:
    check = rng.pick((56, 74, 112))
    columns, rows = range(0, canvas.width, 2 * check), range(0, canvas.height, 2 * check)
    for x in columns:
        canvas.rect(Box(x, 0, x + check, canvas.height), mix(tones.base, tones.light, 0.5))
    for y in rows:
        canvas.rect(Box(0, y, canvas.width, y + check), mix(tones.base, tones.light, 0.5))
        for x in columns:
            canvas.rect(Box(x, y, x + check, y + check), tones.light)


def _notebook(canvas: Canvas, rng: Stream, tones: Tones) -> None:
    square = rng.pick((28, 32, 40))
    for step, colour in ((square, mix(tones.base, tones.dark, 0.45)), (5 * square, tones.dark)):
        for x in range(RIM, canvas.width, step):
            canvas.rect(Box(x, 0, x + 1, canvas.height), colour)
        for y in range(RIM, canvas.height, step):
            canvas.rect(Box(0, y, canvas.width, y + 1), colour)


def _sand(canvas: Canvas, rng: Stream, tones: Tones) -> None:
    wavelength, gap = 448, rng.pick((84, 112))
    crest = [(x, 20 * sin(360 * x / wavelength)) for x in range(0, wavelength + 1, 16)]
    for y in range(0, canvas.height + gap, gap):
        for left in range(-(y // 2 % wavelength), canvas.width, wavelength):
            canvas.polyline([(left + x, y + rise) for x, rise in crest], tones.light, 26)


def _moss(canvas: Canvas, rng: Stream, tones: Tones) -> None:
    for colour, radius in ((mix(tones.base, tones.dark, 0.4), 130), (mix(tones.base, tones.light, 0.7), 84)):
        for x, y in _strewn(canvas, rng)[::2]:
            for _ in range(3):
                canvas.disc((x + rng.integer(-radius, radius), y + rng.integer(-radius, radius)), radius, colour)


# The pattern, its color by day and by night, and its frame's.
GROUNDS: dict[str, tuple[Callable[[Canvas, Stream, Tones], None], str, str, str]] = {
    "drawer": (_planks, "#ecd9b8", "#33241a", "#7a4e2d"),
    "pond": (_pond, "#cbe9ec", "#0d3242", "#3c7f8c"),
    "gingham": (_gingham, "#f3dcd6", "#33202f", "#a8515c"),
    "notebook": (_notebook, "#f8f4e6", "#16264a", "#46598a"),
    "sand": (_sand, "#f0e0b8", "#2c2a36", "#b08a4a"),
    "moss": (_moss, "#d9e8c6", "#15301f", "#56753f"),
}


def tones_of(look: Look) -> Tones:
    """The colors for a look that has the axis `ground`."""
    _, by_day, by_night, frame = GROUNDS[look["ground"]]
    theme = look.theme
    base = mix(rgb(by_night if theme.dark else by_day), theme.page, _THEME_SHARE)
    if theme.dark:
        return Tones(base, mix(base, WHITE, 0.06), mix(base, BLACK, 0.35), mix(rgb(frame), BLACK, 0.25))
    return Tones(base, mix(base, WHITE, 0.45), mix(base, rgb(frame), 0.22), rgb(frame))


def draw_ground(canvas: Canvas, look: Look, tones: Tones) -> None:
    """The pattern, inside a bevelled frame."""
    if canvas.paints:
        GROUNDS[look["ground"]][0](canvas, look.layout.fork("ground"), tones)
    canvas.rect(canvas.box.inset(RIM - 2), None, tones.dark, 6)
    canvas.rect(canvas.box, None, mix(tones.frame, BLACK, 0.3), RIM - 2)
    canvas.rect(canvas.box, None, tones.frame, RIM - 6)
    canvas.rect(canvas.box.inset(6), None, mix(tones.frame, WHITE, 0.3), 2)
