"""Spinners whose sectors span a whole number of equal steps, which pegs mark on the rim."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from trace_tasks_core import Stream, counted, require
from trace_tasks_core.draw import BLACK, NAMED, WHITE, Box, Canvas, Colour, Look, mix, on, polar, rotated
from trace_tasks_core.draw.dots import draw_dots

from .scene import FINISHES, FRAME

MARKS = {
    "red": ("▲", "triangle"),
    "blue": ("■", "square"),
    "yellow": ("★", "star"),
    "green": ("◆", "diamond"),
    "purple": ("●", "dot"),
}
"""The symbol that goes with each colour, and its name."""

_FEW_PEGS = 50
_DOTTED_BADGE, _DOT, _DOT_PITCH = 27, 2.5, 9.5
_NEEDLE = ((0, -1), (0.3, -0.52), (0.11, -0.56), (0.11, 0.55), (-0.11, 0.55), (-0.11, -0.56), (-0.3, -0.52))


class Sector(NamedTuple):
    """Sectors run clockwise. One without a colour is painted as decoration."""

    number: int
    steps: int = 1
    colour: str | None = None

    def in_words(self) -> str:
        """`red 7 (2 steps)`."""
        return f"{self.colour or ''} {self.number} ({counted(self.steps, 'step')})".lstrip()


def wide_spans(rng: Stream, sectors: int, widest: int, most_pegs: int) -> tuple[int, ...]:
    """The steps in sectors that are from a third of the widest to all of it, so their sum has to be counted too."""
    spans = tuple(rng.integer(-(-widest // 3), widest) for _ in range(sectors))
    require(sum(spans) <= most_pegs)
    return spans


def draw_spinner(
    canvas: Canvas, look: Look, name: str, room: Box, sectors: Sequence[Sector], edge: Colour, *, dotted: bool = False
) -> None:
    """Draw a spinner somewhere in the room. Places each sector's number as `name_0`, `name_1` and so on."""
    rng, total = look.layout, sum(sector.steps for sector in sectors)
    finish, narrowest = FINISHES[look["finish"]], min(sector.steps for sector in sectors)
    radius = int(min(room.width, room.height) / 2 * rng.pick((0.88, 1)) - 18) // 24 * 24
    center = look.somewhere(room, 2 * radius + 36, 2 * radius + 36).center
    step, decoration = 360 / total, rng.shuffled(MARKS)
    first = step * (rng.below(total) + (0.5 if look["pose"] == "turned" else 0))
    bounds = [first + step * before for before in accumulate((sector.steps for sector in sectors), initial=0)]
    canvas.disc(center, radius + 18, finish.rim, edge, 2)
    fills = []
    for at, (sector, (start, end)) in enumerate(zip(sectors, pairwise(bounds), strict=True)):
        colour = NAMED[sector.colour or decoration[at % 4 if at < len(sectors) - 1 else 4]]
        fills.append(mix(colour, WHITE, finish.paleness))
        canvas.wedge(center, radius, start % 360, start % 360 + end - start, fills[-1])
    for bound in bounds[:-1]:
        canvas.line(center, polar(center, radius, bound % 360), finish.spokes, 4)
    peg_radius = 5 if total <= _FEW_PEGS else 2.5
    for peg in range(total):
        canvas.disc(polar(center, radius + 8, first + step * peg), peg_radius, finish.pegs, needed=True)
    badge = _DOTTED_BADGE if dotted else min(34, round(radius * min(0.17, 1.7 * narrowest / total)))
    for at, (sector, fill, (start, end)) in enumerate(zip(sectors, fills, pairwise(bounds), strict=True)):
        x, y = polar(center, radius * (0.79 if sector.colour or dotted else 0.68), (start + end) / 2)
        spot = round(x), round(y)
        canvas.disc(spot, badge, WHITE, FRAME)
        if dotted:
            draw_dots(canvas, rng.fork(f"{name}_{at}"), sector.number, spot, BLACK, pitch=_DOT_PITCH, radius=_DOT)
        else:
            canvas.text(str(sector.number), spot, (1.35 if sector.number < 10 else 1.05) * badge, BLACK, bold=True)
        canvas.place(f"{name}_{at}", spot, size=2 * badge)
        if sector.colour:
            mark = polar(center, 0.55 * radius, (start + end) / 2)
            canvas.symbol(MARKS[sector.colour][0], mark, 1.25 * badge, on(fill), needed=True)
    canvas.polygon(rotated(_NEEDLE, 15 + 30 * rng.below(12), center, 0.36 * radius), FRAME, WHITE)
    canvas.disc(center, 0.06 * radius, WHITE, FRAME, 3)
