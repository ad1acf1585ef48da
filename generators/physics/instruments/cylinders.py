"""Graduated cylinders. The ticks reach the middle of the tube, where the meniscus is lowest."""

from collections.abc import Sequence
from math import isqrt

from trace_tasks_core.draw import WHITE, Box, Canvas, Look, cos, mix, sin

from .glassware import draw_glassware
from .scene import amount, body_colour, corner_radius
from .vessels import Cylinder as Cylinder

_MOST_DIVISIONS = 50
"""All that a plain cylinder is tall enough for."""


def _cylinder(canvas: Canvas, look: Look, cylinder: Cylinder, cell: Box) -> None:
    theme, rng = look.theme, look.layout
    half = 34 + 2 * isqrt(cylinder.capacity_ml)
    pitch = int((cell.height - 124) * rng.uniform(0.84, 1)) // cylinder.divisions
    x, floor, colour = round(cell.center[0]) + rng.integer(8, 28), cell.y1 - 48, rng.pick(theme.series)
    top, level = floor - pitch * cylinder.divisions - 66, floor - pitch * cylinder.filled
    glass = [(x - half - 12, top), (x - half, top + 16), (x - half, floor), (x + half, floor), (x + half, top)]
    canvas.rect(Box(x - half, top, x + half, floor), theme.panel)
    canvas.polygon([*glass[:2], (x - half, top)], theme.panel)
    climb, liquid = min(max(pitch, 12), 20), mix(theme.panel, colour, 0.36)
    meniscus = [(x + half * sin(angle), level - climb * (1 - cos(angle))) for angle in range(-90, 91, 10)]
    canvas.polygon([*meniscus, (x + half, level + 1), (x - half, level + 1)], liquid)
    canvas.rect(Box(x - half, level, x + half, floor), liquid)
    gleam = Box(x + half - 18, level + 10, x + half - 11, floor - 8)
    canvas.rect(gleam, mix(liquid, WHITE, 0.2 if theme.dark else 0.6), radius=3)
    canvas.polyline(meniscus, theme.readable(colour), 2.5, needed=True)
    for tick in range(1, cylinder.divisions + 1):
        y, numbered = floor - pitch * tick, tick % cylinder.numbered_every == 0
        reach = half if numbered else 28 if tick % 5 == 0 == cylinder.numbered_every % 5 else 17
        canvas.line((x - reach, y), (x, y), theme.ink, 2, needed=tick != cylinder.filled)  # that one joins the meniscus
        if numbered:
            canvas.text(amount(cylinder.ml(tick)), (x - half - 9, y), 19, anchor="rm", bold=True)
    canvas.place(cylinder.label, (x, level), size=(half, 0), spacing=(cell.width, pitch))
    canvas.text("mL", (x, top + 24), 17, theme.muted)
    for start, end in zip(glass, glass[1:] + glass[:1], strict=True):
        canvas.line(start, end, theme.muted, 3)
    base = Box(x - half - 26, floor, x + half + 26, floor + 40)
    canvas.rect(base, body_colour(look), theme.muted, 3, radius=corner_radius(look) / 2)
    canvas.text(cylinder.label, base.center, 24, bold=True)


def draw_cylinders(cylinders: Sequence[Cylinder], look: Look) -> Canvas:
    """A row of cylinders on a bench. The bottom of each meniscus is placed under its cylinder's label."""
    is_plain = all(one.shape == "cylinder" and one.guides and one.divisions <= _MOST_DIVISIONS for one in cylinders)
    if look["make"] != "plain" or not is_plain:
        return draw_glassware(cylinders, look)
    tall = len(cylinders) > 2 or max(cylinder.divisions for cylinder in cylinders) > 30
    canvas = look.canvas(224 * (len(cylinders) + 1), 896 if tall else 672)
    room = look.margins(canvas.box, 14, 44)
    canvas.rect(Box(0, room.y1 - 8, canvas.width, canvas.height), look.theme.grid)
    for cylinder, cell in zip(cylinders, room.grid(len(cylinders)), strict=True):
        _cylinder(canvas, look, cylinder, cell)
    return canvas
