"""What every picture here shares: the ground, the inks, soft shadows and lettered tags."""

from collections.abc import Sequence
from math import ceil

import numpy as np

from trace_tasks_core.draw import BLACK, WHITE, Box, Canvas, Colour, Look, Point, legible, mix, rgb
from trace_tasks_core.draw.crossings import paint_shadows
from trace_tasks_core.draw.curves import Curve
from trace_tasks_core.draw.surface import PATCH
from trace_tasks_core.draw.textures import SIDE, TONES, tones

BORDER = 36
"""The width of the strip round the canvas in which no shape lies."""
TAG_RADIUS = 13

# The texture, the colour of the material, and how far the theme's panel moves towards it.
_MATERIALS = {
    "linen": ("cloth", rgb("#8f8a7c"), 0.13),
    "wood": ("wood", rgb("#b9803f"), 0.22),
    "stone": ("marble", rgb("#7d8896"), 0.13),
}
_GRAIN, _GRAIN_STEPS = 0.045, 6
_INK_CONTRAST = 5.0  # over the 3 that is needed, to allow for grain, shadows and glows
_FRAME, _MAT = 10, 24
_COIL_STEP = 32
_LINE_WIDTH = 3.0
_GLOW = 0.1


def ground_colour(look: Look) -> Colour:
    """The ground, without its grain."""
    if look["ground"] not in _MATERIALS or look.theme.textbook:
        return look.theme.panel
    _, material, share = _MATERIALS[look["ground"]]
    return mix(look.theme.panel, material, share)


def inks(look: Look, count: int) -> list[Colour]:
    """So many of the theme's colours, each clear against the ground."""
    series = look.layout.shuffled(look.theme.series[:-1])
    return [legible(series[at % len(series)], ground_colour(look), ratio=_INK_CONTRAST) for at in range(count)]


def ground(look: Look, width: float, height: float) -> Canvas:
    """The smallest canvas with this much room inside its border, with the ground painted on it."""
    across, down = (PATCH * ceil((side + 2 * BORDER) / PATCH) for side in (width, height))
    canvas = look.canvas(across, down, ground_colour(look))
    turned = look.layout.chance()
    if look["ground"] == "print":
        _frame(canvas)
    elif look["ground"] == "sketchbook":
        _binding(canvas, turned)
    elif canvas.paints and not look.theme.textbook:
        _grain(canvas, _MATERIALS[look["ground"]][0], ground_colour(look), turned)
    return canvas


def _frame(canvas: Canvas) -> None:
    theme = canvas.theme
    canvas.rect(canvas.box, None, mix(theme.page, theme.ink, 0.06), _MAT)
    canvas.rect(canvas.box, None, mix(theme.accent, BLACK, 0.55), _FRAME)


def _binding(canvas: Canvas, at_the_side: bool) -> None:
    theme = canvas.theme
    canvas.rect(canvas.box, None, mix(theme.page, theme.accent, 0.45), _FRAME)
    for step in range(_COIL_STEP, (canvas.height if at_the_side else canvas.width) - _FRAME, _COIL_STEP):
        hole, coil = ((22, step), (2, step)) if at_the_side else ((step, 22), (step, 2))
        canvas.disc(hole, 5, mix(theme.panel, BLACK, 0.6))
        canvas.line(hole, coil, theme.line, 4)


def _grain(canvas: Canvas, texture: str, colour: Colour, turned: bool) -> None:
    darkest, lightest = mix(colour, BLACK, _GRAIN * (3 if canvas.theme.dark else 1.5)), mix(colour, WHITE, _GRAIN / 2)
    shades = [mix(darkest, lightest, step / (_GRAIN_STEPS - 1)) for step in range(_GRAIN_STEPS)]
    packed = np.array([red | green << 8 | blue << 16 for red, green, blue in shades], "<u4")
    palette = packed.take(np.arange(TONES) * _GRAIN_STEPS // TONES)
    tile = palette.take(tones(texture, np.arange(SIDE), np.arange(SIDE), turned=turned))
    for top in range(0, canvas.height, SIDE):
        for left in range(0, canvas.width, SIDE):
            part = canvas.pixels[top : top + SIDE, left : left + SIDE]
            part[:] = tile[: part.shape[0], : part.shape[1]]


def draw_shadows(canvas: Canvas, look: Look, paths: Sequence[Sequence[Point]], width: float) -> None:
    """The shadows of closed lines, on the ground only, so that they never tell which line is on top."""
    if canvas.paints and look["finish"] == "raised":
        shade = mix(ground_colour(look), BLACK, 0.5 if look.theme.dark else 0.16)
        paint_shadows(canvas, [Curve(path, closed=True) for path in paths], shade, width)


def draw_outlines(canvas: Canvas, look: Look, paths: Sequence[Sequence[Point]], colours: Sequence[Colour]) -> None:
    """Closed lines in ink, wire or neon. Glows go under them all, so no line seems to pass over another."""
    draw_shadows(canvas, look, paths, _LINE_WIDTH)
    if look["finish"] == "glossy":
        for path, colour in zip(paths, colours, strict=True):
            canvas.polygon(path, None, mix(ground_colour(look), colour, _GLOW), 2.5 * _LINE_WIDTH)
    for path, colour in zip(paths, colours, strict=True):
        lit = mix(colour, WHITE, 0.3) if look.theme.dark and look["finish"] == "glossy" else colour
        canvas.polygon(path, None, lit, _LINE_WIDTH, needed=True)


def draw_tag(canvas: Canvas, letter: str, at: Point) -> None:
    """A letter on a disc, placed as `tag_A` and so on."""
    center = round(at[0]), round(at[1])
    canvas.disc(center, TAG_RADIUS, canvas.theme.ink)
    canvas.text(letter, center, 18, canvas.theme.panel, bold=True)
    canvas.place(f"tag_{letter}", Box.at(center, 2 * TAG_RADIUS))


def draw_dot(canvas: Canvas, at: Point, radius: float) -> None:
    """The one solid dot, placed as `dot`."""
    canvas.disc(at, radius, canvas.theme.ink, needed=True)
    canvas.place("dot", at, size=2 * radius)
