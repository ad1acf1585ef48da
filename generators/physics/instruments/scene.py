"""Measuring instruments. Each has its own drawing module, and every reading falls exactly on a tick."""

from trace_tasks_core import Scene
from trace_tasks_core.draw import Canvas, Colour, Look, Point, mix, polar

INSTRUMENTS = Scene(
    "physics",
    "instruments",
    axes={"finish": ("steel", "painted"), "build": ("rounded", "square"), "make": ("plain",)},
    higher_axes={"make": ("school", "laboratory", "industrial")},
    textbook=True,
)


def body_colour(look: Look) -> Colour:
    """The colour of an instrument's casing or base, on which the theme's ink is legible."""
    theme, paint = look.theme, look.layout.pick(look.theme.series)
    return mix(theme.panel, theme.ink, 0.16) if look["finish"] == "steel" else mix(theme.panel, paint, 0.3)


def corner_radius(look: Look) -> int:
    """How round an instrument's corners are."""
    return 28 if look["build"] == "rounded" else 6


def screw(canvas: Canvas, look: Look, center: Point) -> None:
    """A slotted screw head."""
    slot = look.layout.pick((20, 65, 110, 155))
    canvas.disc(center, 10, look.theme.grid, look.theme.line)
    canvas.line(polar(center, 7, slot), polar(center, -7, slot), look.theme.line)


def from_numeral(tick: int, numbered_every: int) -> int:
    """How many ticks a reader must count from the nearer numeral."""
    return min(tick % numbered_every, -tick % numbered_every)


def amount(value: float) -> str:
    """A value as an instrument prints it."""
    return f"{round(value, 2):g}".replace("-", "−")
