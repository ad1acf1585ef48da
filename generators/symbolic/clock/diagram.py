"""Draws a clock as a flat diagram. The numerals stand outside the ring of ticks, so no hand ever covers one."""

from functools import lru_cache

from trace_tasks_core.draw import Box, Canvas, Colour, Look, Point, Segment, mix, on, polar, rotated

from .dials import Dial
from .hand_places import place_hand
from .times import hands

# Half of each style's hand, from tip to tail, as (half width in hand widths, share of the length).
_HAND_SHAPES = {
    "accented": ((0.12, 1.0), (0.62, 0.2), (0.4, -0.04)),
    "marker": ((0.1, 1.0), (0.5, 0.93), (0.5, -0.04)),
    "studio": ((0.0, 1.0), (0.95, 0.8), (0.3, 0.78), (0.3, -0.08), (0.6, -0.1), (0.6, -0.2)),
}


@lru_cache(maxsize=256)
def _rays(tilt: int) -> list[Point]:
    return [polar((0, 0), 1, tilt + 6 * tick) for tick in range(60)]


@lru_cache(maxsize=1024)
def _ticks(tilt: int, ring: int, unit: float) -> tuple[list[Segment], list[Segment]]:
    """The minute ticks and the hour ticks, around the origin."""
    inners = [ring - (4.5 if tick % 5 else 10) * unit for tick in range(60)]
    ticks = [((u * ring, v * ring), (u * inner, v * inner)) for (u, v), inner in zip(_rays(tilt), inners, strict=True)]
    return [ray for tick, ray in enumerate(ticks) if tick % 5], ticks[::5]


def _face(canvas: Canvas, look: Look, center: Point, radius: int, tilt: int, accent: Colour) -> float:
    """Draw the case, the numerals and the ticks, and return the radius that the ticks reach in to."""
    theme, variant, style = look.theme, look["scene_variant"], look["style_variant"]
    trim = theme.ink if style == "studio" else accent
    size = max(14, round(radius * 0.075) * 2)
    ring, numerals = round(radius - 1.6 * size - 2), theme.ink
    if variant == "classic":
        canvas.disc(center, radius, trim)
        canvas.disc(center, ring + 3, theme.panel)
        numerals = on(trim)
    elif variant == "minimal":
        canvas.disc(center, radius, theme.tint(trim))
    else:
        canvas.disc(center, radius, None, trim, 2 + radius // 90)
        canvas.disc(center, ring + 1, None, theme.line, 1.5)
    (x, y), rays, reach = center, _rays(tilt), (radius + ring + 1) / 2
    for hour in range(3, 13, 3) if variant == "minimal" else range(1, 13):
        u, v = rays[hour % 12 * 5]
        canvas.text(str(hour), (x + u * reach, y + v * reach), size, numerals, bold=style != "studio")
    unit = radius / 100
    minor, major = _ticks(tilt, ring, unit)
    bold, colour = (3.6, accent) if style == "marker" else (2.2, theme.ink)
    canvas.lines(minor, theme.muted, max(1.5, unit), round_ends=False, origin=center, needed=True)
    canvas.lines(major, colour, bold * unit, round_ends=False, origin=center, needed=True)
    return ring - 5 * unit


def draw_diagram(canvas: Canvas, look: Look, name: str, room: Box, dial: Dial, accent: Colour) -> None:
    """Draw the largest clock that fits, and place its face and its hands."""
    theme, style = look.theme, look["style_variant"]
    radius = int(min(room.width, room.height)) // 8 * 4
    center = (round(room.center[0]), round(room.center[1]))
    reach, unit = _face(canvas, look, center, radius, dial.tilt, accent), radius / 100
    canvas.place(f"{name}.face", Box.at(center, 2 * radius))

    def tip(hand: str, angle: float, length: float) -> Point:
        return place_hand(canvas, name, hand, center, lambda turn: polar(center, length, angle + dial.tilt + turn))

    if dial.alarm is not None:
        end, angle = tip("alarm", dial.alarm / 2, reach - 4 * unit), dial.alarm / 2 + dial.tilt
        canvas.dashes([center, polar(end, -10 * unit, angle)], accent, 1.6 * unit, needed=True)
        canvas.polygon(rotated([(0, 0), (3.5, 11), (-3.5, 11)], angle, end, unit), accent, needed=True)
    plain = style != "accented" or dial.second is not None or dial.alarm is not None
    hour, minute = hands(dial.time)
    for hand, angle, length, width, colour in (
        ("hour", hour, 0.6 * reach, 7.5, theme.ink),
        ("minute", minute, reach, 4.4, theme.ink if plain else accent),
    ):
        half = [(across * width * unit, -share * length) for across, share in _HAND_SHAPES[style]]
        canvas.polygon(rotated(half + [(-x, y) for x, y in half[::-1]], angle + dial.tilt, center), colour, needed=True)
        tip(hand, angle, length)
    if dial.second is not None:
        canvas.line(center, tip("second", dial.second * 6, reach + 2 * unit), accent, max(2, unit), needed=True)
    canvas.disc(center, 5 * unit, mix(accent, theme.panel, 0.2), theme.ink, 1.5 * unit)
