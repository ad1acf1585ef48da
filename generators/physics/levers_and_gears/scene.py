"""Simple machines: levers and gear trains, each drawn to scale by its own module."""

from math import ceil

from trace_tasks_core import Scene
from trace_tasks_core.draw import Canvas, Colour, Look, legible, mix
from trace_tasks_core.draw.surface import PATCH

MACHINES = Scene(
    "physics",
    "levers_and_gears",
    axes={"finish": ("painted", "metal"), "build": ("plain", "machined"), "backdrop": ("open", "panel")},
    higher_axes={
        "finish": ("painted", "metal", "brass", "steel"),
        "build": ("spoked", "drilled", "machined", "plain"),
        "backdrop": ("open", "plate", "squared"),
    },
    textbook=True,
)
_METALS = {
    "metal": ((200, 146, 40), (128, 136, 146), (196, 104, 62), (72, 132, 178)),
    "brass": ((226, 170, 20), (150, 96, 10), (250, 222, 110), (200, 100, 30)),
    "steel": ((60, 72, 88), (196, 204, 214), (120, 130, 140), (84, 128, 170)),
}
_PRINTED_GREYS = (0, 0.09, 0.18, 0.27)
_SQUARE = 32


def canvas_side(needed: float) -> int:
    """The shortest side of a canvas that has this many pixels."""
    return PATCH * ceil(needed / PATCH)


def workbench(look: Look, width: int, height: int) -> Canvas:
    """An empty canvas with the look's backdrop."""
    canvas, theme = look.canvas(width, height), look.theme
    if look["backdrop"] != "open":
        canvas.card(canvas.box.inset(8))
    if look["backdrop"] == "plate":
        for corner in ((0, 0), (0, 1), (1, 0), (1, 1)):
            x, y = canvas.box.inset(20).point(*corner)
            canvas.disc((x, y), 6, theme.grid)
            canvas.line((x - 3, y + 3), (x + 3, y - 3), theme.panel)
    if look["backdrop"] == "squared":
        faint = mix(theme.panel, theme.ink, 0.06)
        for x in range(_SQUARE, width, _SQUARE):
            canvas.line((x, 11), (x, height - 11), faint, 1)
        for y in range(_SQUARE, height, _SQUARE):
            canvas.line((11, y), (width - 11, y), faint, 1)
    return canvas


def finishes(look: Look) -> list[Colour]:
    """Fills for the parts, in random order. The theme's ink is legible on each."""
    theme = look.theme
    if theme.textbook:
        return look.layout.shuffled(mix(theme.panel, theme.ink, grey) for grey in _PRINTED_GREYS)
    colours = _METALS.get(look["finish"], theme.series[:6])
    return look.layout.shuffled(legible(mix(theme.panel, colour, 0.48), theme.ink) for colour in colours)
