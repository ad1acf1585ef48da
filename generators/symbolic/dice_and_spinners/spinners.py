"""Spinners whose sectors span a whole number of equal steps, which pegs mark on the rim."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from trace_tasks_core.draw import BLACK, NAMED, WHITE, Box, Canvas, Colour, Look, Point, mix, on, polar, rgb, rotated

MARKS = {
    "red": ("▲", "triangle"),
    "blue": ("■", "square"),
    "yellow": ("★", "star"),
    "green": ("◆", "diamond"),
    "purple": ("●", "dot"),
}
"""The symbol that goes with each colour, and its name."""

_FRAME = rgb("#23262e")
_NEEDLE = ((0, -1), (0.3, -0.52), (0.11, -0.56), (0.11, 0.55), (-0.11, 0.55), (-0.11, -0.56), (-0.3, -0.52))


class Sector(NamedTuple):
    """Sectors run clockwise. One without a colour is painted as decoration."""

    number: int
    steps: int = 1
    colour: str | None = None


def draw_spinner(canvas: Canvas, look: Look, name: str, room: Box, sectors: Sequence[Sector], edge: Colour) -> None:
    """Draw a spinner somewhere in the room. Places each sector's number as `name_0`, `name_1` and so on."""
    rng, total = look.layout, sum(sector.steps for sector in sectors)
    radius = int(min(room.width, room.height) / 2 * rng.pick((0.88, 1)) - 18) // 24 * 24
    center = look.somewhere(room, 2 * radius + 36, 2 * radius + 36).center
    step, decoration = 360 / total, rng.shuffled(MARKS)
    first = step * (rng.below(total) + (0.5 if look["pose"] == "turned" else 0))
    bounds = [first + step * before for before in accumulate((sector.steps for sector in sectors), initial=0)]
    canvas.disc(center, radius + 18, _FRAME, edge, 2)
    fills = []
    for at, (sector, (start, end)) in enumerate(zip(sectors, pairwise(bounds), strict=True)):
        colour = NAMED[sector.colour or decoration[at % 4 if at < len(sectors) - 1 else 4]]
        fills.append(mix(colour, WHITE, 0.16) if look["finish"] == "soft" else colour)
        canvas.wedge(center, radius, start % 360, start % 360 + end - start, fills[-1])
    for bound in bounds[:-1]:
        canvas.line(center, polar(center, radius, bound % 360), WHITE if look["finish"] == "soft" else _FRAME, 4)
    for peg in range(total):
        canvas.disc(polar(center, radius + 8, first + step * peg), 5, WHITE, needed=True)
    badge = min(34, round(radius * min(0.17, 1.7 / total)))
    for at, (sector, fill, (start, end)) in enumerate(zip(sectors, fills, pairwise(bounds), strict=True)):
        spot = _whole(polar(center, radius * (0.79 if sector.colour else 0.68), (start + end) / 2))
        canvas.disc(spot, badge, WHITE, _FRAME)
        canvas.text(str(sector.number), spot, 1.35 * badge, BLACK, bold=True)
        canvas.place(f"{name}_{at}", spot, size=2 * badge)
        if sector.colour:
            mark = polar(center, 0.55 * radius, (start + end) / 2)
            canvas.symbol(MARKS[sector.colour][0], mark, 1.25 * badge, on(fill), needed=True)
    canvas.polygon(rotated(_NEEDLE, 15 + 30 * rng.below(12), center, 0.36 * radius), _FRAME, WHITE)
    canvas.disc(center, 0.06 * radius, WHITE, _FRAME, 3)


def _whole(point: Point) -> Point:
    return round(point[0]), round(point[1])
