"""Cylinders, conical measures and curved flasks. The ticks reach the middle, where the meniscus is lowest."""

from collections.abc import Sequence
from typing import NamedTuple

from trace_tasks_core.draw import WHITE, Box, Canvas, Look, Point, cos, mix, sin

from .scene import amount, body_colour, corner_radius
from .vessels import Cylinder, Shape, width

_FOOT, _HEADROOM = 52, 84
_WIDEST_HALF = 72
_WALL_STEPS, _HEIGHT_STEP = 24, 32
_CLIMB = 13
"""How far the liquid climbs the wall."""
_SHORT, _GUIDE = 17, 28
_NUMERAL_SIZE = 19


class _Glass(NamedTuple):
    """The graduated part: its middle, its floor, its height, and half its greatest width."""

    x: int
    floor: int
    height: int
    widest: int
    shape: Shape

    def half(self, y: float) -> float:
        return self.widest * width(self.shape, (self.floor - y) / self.height)

    def wall(self, side: int, y: float) -> Point:
        return self.x + side * self.half(y), y

    def side(self, side: int, start: float, end: float) -> list[Point]:
        """A stretch of the left wall, or of the right, from one height to another."""
        steps = _WALL_STEPS if self.shape in ("bulb", "pear", "hourglass") else 1
        return [self.wall(side, start + (end - start) * step / steps) for step in range(steps + 1)]


def _body(canvas: Canvas, look: Look, vessel: Cylinder, glass: _Glass) -> list[Point]:
    """Draws the empty vessel, and returns its outline, which goes over the liquid."""
    x, shoulder = glass.x, glass.floor - glass.height - 26
    rim = shoulder - 44
    mouth: list[Point]
    if vessel.shape in ("flask", "bulb", "pear"):
        mouth = [(x - 26, shoulder - 18), (x - 26, rim), (x + 26, rim), (x + 26, shoulder - 18)]
    else:
        left, right = glass.wall(-1, rim + 16), glass.wall(1, rim)
        mouth = [left, (left[0] - 13, rim), right]
    outline = [*glass.side(-1, glass.floor, shoulder), *mouth, *glass.side(1, shoulder, glass.floor)]
    canvas.polygon(outline, look.theme.panel)
    return outline


def _liquid(canvas: Canvas, look: Look, glass: _Glass, level: int, clear_side: int) -> None:
    theme, colour = look.theme, look.layout.pick(look.theme.series)
    liquid = mix(theme.panel, theme.ink, 0.2) if theme.textbook else mix(theme.panel, colour, 0.36)
    half = glass.half(level - _CLIMB)
    meniscus = [(glass.x + half * sin(angle), level - _CLIMB * (1 - cos(angle))) for angle in range(-90, 91, 10)]
    canvas.polygon([*meniscus, *glass.side(1, level, glass.floor), *glass.side(-1, glass.floor, level)], liquid)
    if not theme.textbook and glass.floor - level > 40:
        gleam = [(x - clear_side * 14, y) for x, y in glass.side(clear_side, level + 18, glass.floor - 14)]
        canvas.polyline(gleam, mix(liquid, WHITE, 0.2 if theme.dark else 0.6), 6)
    canvas.polyline(meniscus, theme.readable(colour), 2.5, needed=True)


def _scale(canvas: Canvas, look: Look, vessel: Cylinder, glass: _Glass, side: int) -> None:
    for tick in range(1, vessel.divisions + 1):
        y, numbered = glass.floor - round(glass.height * vessel.height(tick)), tick % vessel.numbered_every == 0
        is_guide = vessel.guides and tick % 5 == 0 == vessel.numbered_every % 5
        reach = round(glass.half(y)) if numbered else _GUIDE if is_guide else _SHORT
        needed = tick != vessel.filled  # that one joins the meniscus
        canvas.line((glass.x + side * reach, y), (glass.x, y), look.theme.ink, 2, needed=needed)
        if numbered:
            at, anchor = (glass.x + side * (reach + 10), y), "rm" if side < 0 else "lm"
            canvas.text(amount(vessel.ml(tick)), at, _NUMERAL_SIZE, anchor=anchor, bold=True)


def _foot(canvas: Canvas, look: Look, vessel: Cylinder, glass: _Glass) -> None:
    theme, half = look.theme, max(glass.half(glass.floor) + 12, 68)
    foot = Box(glass.x - half, glass.floor, glass.x + half, glass.floor + _FOOT - 8).snapped()
    if look["make"] == "laboratory":
        corners = ((0.08, 0), (0.92, 0), (1, 0.55), (1, 1), (0, 1), (0, 0.55))
        canvas.polygon([foot.point(*corner) for corner in corners], theme.tint(theme.line), theme.muted, 3)
    else:
        canvas.rect(foot, body_colour(look), theme.muted, 3, radius=corner_radius(look) / 2)
    canvas.text(vessel.label, foot.center, 24, bold=True)


def _vessel(canvas: Canvas, look: Look, vessel: Cylinder, cell: Box) -> None:
    theme, rng, side = look.theme, look.layout, 1 if look["make"] == "industrial" else -1
    widest = rng.pick((44, 52)) if vessel.shape == "cylinder" else _WIDEST_HALF
    # With few heights, the same outlines recur and are painted from the cache.
    height = _HEIGHT_STEP * (int(cell.height - _FOOT - _HEADROOM) // _HEIGHT_STEP - rng.below(2))
    x, floor = round(cell.center[0]) - side * rng.integer(12, 24), round(cell.y1) - _FOOT
    glass = _Glass(x, floor, height, widest, vessel.shape)
    below, level, above = (floor - round(height * vessel.height(vessel.filled + step)) for step in (-1, 0, 1))
    outline = _body(canvas, look, vessel, glass)
    _liquid(canvas, look, glass, level, -side)
    _scale(canvas, look, vessel, glass, side)
    canvas.polygon(outline, None, theme.muted, 3)
    canvas.text("mL", (x, floor - height - 24), 17, theme.muted)
    if look["make"] == "school" and vessel.shape == "cylinder":
        bumper = Box.at((x, floor - height - 44), 2 * widest + 22, 14)
        canvas.rect(bumper, body_colour(look), theme.muted, radius=5)
    _foot(canvas, look, vessel, glass)
    pitch = min(below - level, level - above)
    canvas.place(vessel.label, (x, level), size=(glass.half(level), 0), spacing=(cell.width, pitch))


def draw_glassware(vessels: Sequence[Cylinder], look: Look) -> Canvas:
    """A row of vessels. The bottom of each meniscus is placed under its vessel's label."""
    theme, tall = look.theme, max(vessel.divisions for vessel in vessels) > 30
    canvas = look.canvas(224 * (len(vessels) + 1), 1120 if tall else 896)
    room = look.margins(canvas.box, 14, 44)
    if look["make"] == "laboratory" and not theme.textbook:
        for tile in canvas.box.grid(canvas.width // 112, canvas.height // 112):
            canvas.rect(tile, None, mix(theme.page, theme.line, 0.12), 1)
    canvas.rect(Box(0, room.y1 - 8, canvas.width, canvas.height), theme.grid)
    for vessel, cell in zip(vessels, room.grid(len(vessels)), strict=True):
        _vessel(canvas, look, vessel, cell)
    return canvas
