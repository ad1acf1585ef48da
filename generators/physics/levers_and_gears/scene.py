"""Simple machines: levers and gear trains, each drawn to scale by its own module."""

from trace_tasks_core import Scene
from trace_tasks_core.draw import Canvas, Colour, Look, legible, mix

MACHINES = Scene(
    "physics",
    "levers_and_gears",
    axes={"finish": ("painted", "metal"), "build": ("plain", "machined"), "backdrop": ("open", "panel")},
)
_METALS = ((200, 146, 40), (128, 136, 146), (196, 104, 62), (72, 132, 178))


def workbench(look: Look, width: int, height: int) -> Canvas:
    """An empty canvas with the look's backdrop."""
    canvas = look.canvas(width, height)
    if look["backdrop"] == "panel":
        canvas.card(canvas.box.inset(8))
    return canvas


def finishes(look: Look) -> list[Colour]:
    """Fills for the parts, in random order. The theme's ink is legible on each."""
    theme = look.theme
    colours = theme.series[:6] if look["finish"] == "painted" else _METALS
    return look.layout.shuffled(legible(mix(theme.panel, colour, 0.48), theme.ink) for colour in colours)
