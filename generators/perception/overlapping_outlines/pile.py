"""A pile of strips: who lies on whom, its picture and its words."""

from dataclasses import dataclass
from typing import NamedTuple

from trace_tasks_core import Draws, Stream, Task, require
from trace_tasks_core.draw import WHITE, Box, Canvas, Colour, Look, legible, mix

from .dealing import Strip, dealt, table_side
from .grounds import draw_shadows, draw_tag, ground, ground_colour, inks
from .scene import OUTLINES

_EDGE = 2
_SHADOW_WIDTH = 4


class Lettered(NamedTuple):
    letter: str
    strip: int


@dataclass(frozen=True)
class Pile:
    """`stacking` lists the strips' numbers from the top down."""

    strips: tuple[Strip, ...]
    overlaps: tuple[tuple[int, int], ...]
    stacking: tuple[int, ...]
    lettered: tuple[Lettered, ...]
    colors: int

    def covers(self) -> dict[int, list[int]]:
        """For each strip from the top down, those that lie directly on it."""
        depth = {strip: at for at, strip in enumerate(self.stacking)}
        covers: dict[int, list[int]] = {strip: [] for strip in self.stacking}
        for first, second in self.overlaps:
            upper, lower = (first, second) if depth[first] < depth[second] else (second, first)
            covers[lower].append(upper)
        return covers

    def letters(self) -> dict[int, str]:
        """The letter of each strip that has one."""
        return {strip: letter for letter, strip in self.lettered}


Deal = tuple[tuple[Strip, ...], tuple[tuple[int, int], ...], list[list[int]]]
"""Strips that are not yet stacked, the pairs that overlap, and the strips that each one meets."""


def deal(draws: Draws, count: int) -> Deal:
    """Strips as part of the setup. The first one decides the question's split."""
    word = draws.setup.word()
    require(draws.belongs(tuple(next(dealt(Stream(word), count))[0])))
    return draws.once(_deal, word, count)


def _deal(_: Stream, word: int, count: int) -> Deal:
    strips, earlier = zip(*dealt(Stream(word), count), strict=True)
    pairs = sorted((other, strip) for strip, others in enumerate(earlier) for other in others)
    met = [list(others) for others in earlier]
    for first, second in pairs:
        met[first].append(second)
    return strips, tuple(pairs), met


def _draw_strip(canvas: Canvas, look: Look, strip: Strip, colour: Colour) -> None:
    theme, corners = look.theme, strip.corners()
    fill = theme.panel if theme.textbook else mix(theme.panel, colour, 0.42)
    edge = legible(mix(colour, theme.ink, 0.6), fill, ground_colour(look), ratio=4.5)
    canvas.polygon(corners, fill)
    if look["finish"] == "glossy":
        panel = strip._replace(width=strip.width // 3, length=strip.length - 2 * strip.width // 3)
        canvas.polygon(panel.corners(), mix(fill, WHITE, 0.12 if theme.dark else 0.5))
    canvas.polygon(corners, None, edge, _EDGE, needed=True)


class PileTask(Task[Pile]):
    scene = OUTLINES

    def draw(self, state: Pile, look: Look) -> Canvas:
        side = table_side(len(state.strips))
        canvas = ground(look, side, side)
        middle = Box.around(corner for strip in state.strips for corner in strip.corners()).center
        across, down = round(canvas.width / 2 - middle[0]), round(canvas.height / 2 - middle[1])
        strips = [strip._replace(x=strip.x + across, y=strip.y + down) for strip in state.strips]
        palette = inks(look, state.colors)
        draw_shadows(canvas, look, [strip.corners() for strip in strips], _SHADOW_WIDTH)
        for number in reversed(state.stacking):
            _draw_strip(canvas, look, strips[number], palette[number % len(palette)])
        for letter, number in state.lettered:
            draw_tag(canvas, letter, strips[number].tag())
        return canvas

    def meaning(self, state: Pile) -> object:
        covers = sorted(state.covers().items())
        return [tuple(strip) for strip in state.strips], covers, sorted(state.letters())

    def family(self, state: Pile) -> object:
        return tuple(state.strips[0])

    def in_words(self, state: Pile) -> str:
        letters, covers = state.letters(), state.covers()
        names = [f"strip {letters.get(number, number + 1)}" for number in range(len(state.strips))]
        lines = [f"There are {len(names)} strips. Those without a letter are given numbers here. They meet only so:"]
        for first, second in state.overlaps:
            relation = "under" if second in covers[first] else "on"
            lines.append(f"{names[first].title()} lies {relation} {names[second]}.")
        return "\n".join(lines)
