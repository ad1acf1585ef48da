"""Draws a gear train. All its teeth have one size, and each gear is turned so that they fall between its parent's."""

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt

from trace_tasks_core.draw import Box, Canvas, Colour, Look, Point, arc_points, bearing, distance, mix, polar, shapes

from .scene import finishes, workbench
from .trains import Gear

_SIZES = ((672, 448), (448, 672), (672, 672), (896, 448), (896, 672), (672, 896), (1120, 672), (896, 896), (1120, 896))
_MODULES = (6, 7, 8, 10, 12)
_PHASES = 8
_INSCRIBED = 0.7  # the side of the largest square on a wheel, in diameters
# Half of a tooth, as (height above the pitch circle, half width), in modules.
_TOOTH = ((-1.25, 0.9), (0.0, 0.7), (1.0, 0.3))


@lru_cache(maxsize=1024)
def _outline(teeth: int, phase: int, module: int, inset: float) -> list[Point]:
    half = [((teeth / 2 + rise) * module - inset, width * module - 0.8 * inset) for rise, width in _TOOTH]
    corners = [(radius, -width) for radius, width in half] + half[::-1]
    return [
        polar((0, 0), radius, (tooth + phase / _PHASES) * 360 / teeth + 57.3 * width / radius)
        for tooth in range(teeth)
        for radius, width in corners
    ]


def _phases(gears: Sequence[Gear]) -> list[int]:
    """How far each gear is turned from having a tooth at the top, in steps of a tooth's pitch."""
    phases: list[int] = []
    for gear in gears:
        parent = gears[gear.parent]
        toward = bearing(parent.center, gear.center) / 360
        turn = toward * parent.teeth + (toward + 0.5) * gear.teeth - 0.5
        phases.append((round(turn * _PHASES) - phases[gear.parent]) % _PHASES if gear.link == "mesh" else 0)
    return phases


def _wheel(canvas: Canvas, look: Look, gear: Gear, center: Point, module: int, phase: int, fill: Colour) -> None:
    if not canvas.paints:
        return
    # An inset fill makes the outline at a fraction of the cost of stroking every tooth.
    for inset, colour in ((0, look.theme.ink), (1.6, fill)):
        stamp, x, y = shapes.polygon(_outline(gear.teeth, phase, module, inset))
        canvas.paint(stamp, x + round(center[0]), y + round(center[1]), colour)
    if look["build"] == "machined":
        web = (gear.teeth / 2 - 2) * module
        canvas.paint(*shapes.oval(center, web, web), mix(fill, look.theme.panel, 0.4))
    canvas.mark(True)


def _belt(canvas: Canvas, a: Point, b: Point, first: float, second: float, crossed: bool) -> None:
    """A belt round pulleys of these radii, along their common tangents."""
    theme, toward, apart = canvas.theme, bearing(a, b), distance(a, b)
    cosine = (first + (second if crossed else -second)) / apart
    spread = bearing((0, 0), (sqrt(1 - cosine * cosine), -cosine))
    near = arc_points(a, first, toward + spread, toward + 360 - spread)
    far = (toward + 180 - spread, toward - 180 + spread) if crossed else (toward - spread, toward + spread)
    for center, radius in ((a, first), (b, second)):
        canvas.disc(center, radius, theme.panel)
    canvas.polyline([*near, *arc_points(b, second, *far), near[0]], theme.ink, 5, needed=True)


def draw_train(gears: Sequence[Gear], look: Look, headroom: int = 0) -> tuple[Canvas, int]:
    """The train as large as it fits, and its module in pixels. Each gear's center is placed as `gear_<position>`."""
    first, *others = (Box.at(gear.center, 2 * gear.tip_radius) for gear in gears)
    bounds = first.union(*others)

    def fitted(size: tuple[int, int]) -> int:
        most = min((size[0] - 48) / bounds.width, (size[1] - 48 - headroom) / bounds.height)
        return max((module for module in _MODULES if module <= most), default=0)

    size = max(_SIZES, key=lambda size: fitted(size) * fitted(size) / (size[0] * size[1] + 150_000))
    canvas, module, fills = workbench(look, *size), fitted(size), finishes(look)
    stage = look.somewhere(canvas.box.inset(24).cut_top(headroom)[1], bounds.width * module, bounds.height * module)
    centers = [
        (round(stage.x0 + (g.x - bounds.x0) * module), round(stage.y0 + (g.y - bounds.y0) * module)) for g in gears
    ]
    shades, phases = [0], _phases(gears)
    for gear in gears[1:]:
        near = (shades[gear.parent], shades[gears[gear.parent].parent])
        shades.append(look.layout.pick([shade for shade in range(len(fills)) if shade not in near]))
    for at in sorted(range(len(gears)), key=lambda at: gears[at].layer):
        _wheel(canvas, look, gears[at], centers[at], module, phases[at], fills[shades[at]])
        canvas.place(f"gear_{at}", centers[at], size=_INSCRIBED * gears[at].teeth * module)
    for gear, center in zip(gears, centers, strict=True):
        if gear.link in ("belt", "crossed_belt"):
            radii = (gears[gear.parent].pulley_radius * module, gear.pulley_radius * module)
            _belt(canvas, centers[gear.parent], center, *radii, gear.link == "crossed_belt")
    return canvas, module
