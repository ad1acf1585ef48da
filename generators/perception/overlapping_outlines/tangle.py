"""A tangle of unfilled polygons: how it is laid, drawn and put into words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from trace_tasks_core import Draws, Reject, Stream, Task, require
from trace_tasks_core.draw import Box, Canvas, Look, Point, cos, rotated, sin
from trace_tasks_core.draw.bitboards import mask_of

from .grounds import BORDER, draw_dot, draw_outlines, draw_tag, ground, inks
from .lattice import Form, Spot, beside, bit, free_origins, polygon, some_bit, spot_at, square
from .scene import OUTLINES

_TRIES, _CHOICES, _VARIANTS = 200, 2, 64
_LEAST_SIDE, _LONGEST_SIDE = 19, 62
_LEAST_PITCH, _DOT_RADIUS = 24, 5
_STEEPEST_TILT = 8
_TAG_ROOM = 14


@dataclass(frozen=True)
class Outline:
    """A polygon's corners, clockwise round its middle and within the radius. Units are lattice steps."""

    corners: tuple[Spot, ...]
    middle: Spot
    radius: int


class Tag(NamedTuple):
    letter: str
    outline: int
    at: Spot


@dataclass(frozen=True)
class Tangle:
    side: int
    colors: int
    outlines: tuple[Outline, ...]
    tags: tuple[Tag, ...] = ()
    dot: Spot | None = None


class Laying:
    """A tangle in the making, on a lattice that grows with the number of outlines. No line takes `kept_clear`."""

    def __init__(self, draws: Draws, count: int, least_side: int = _LEAST_SIDE) -> None:
        self.side = min(max(least_side, 15 + 3 * count // 2), _LONGEST_SIDE)
        self.outlines, self.kept_clear = list[Outline](), 0
        self._draws, self._lines, self._inked = draws, list[int](), 0

    def reach(self, rng: Stream, corners: int) -> int:
        """A size that suits the lattice, and has room for the corners."""
        return max(rng.integer(self.side // 5 + 1, self.side // 4 + 2), (2 * corners + 5) // 3)

    def anywhere(self, form: Form) -> int:
        """The origins at which a form lies on the lattice."""
        return square(0, self.side - 2 * form.reach)

    def add(self, rng: Stream, corners: int, reach: int = 0, origins: Callable[[Form], int] | None = None) -> None:
        """Lay an outline at one of the origins, or anywhere. The first one decides the question's split."""
        reach = reach or self.reach(rng, corners)
        for _ in range(_TRIES):
            form = polygon(corners, reach, rng.below(_VARIANTS))
            if free := free_origins(form, (origins or self.anywhere)(form), self._inked, self.kept_clear):
                break
        else:
            raise Reject
        crowded, choices = beside(self._inked), [some_bit(rng, free) for _ in range(_CHOICES)]
        origin = min(choices, key=lambda choice: (form.line << choice & crowded).bit_count())
        left, top = spot_at(origin)
        outline = Outline(tuple((left + x, top + y) for x, y in form.corners), (left + reach, top + reach), reach)
        require(self.outlines or self._draws.belongs(outline.corners))
        self._inked |= form.line << origin
        self.kept_clear |= mask_of(map(bit, outline.corners))
        self.outlines.append(outline)
        self._lines.append(form.line << origin)

    def tag(self, rng: Stream, letter: str, outline: int) -> Tag:
        """A tag on an outline, clear of every corner and of all other lines."""
        crowded = self.kept_clear
        for other, line in enumerate(self._lines):
            crowded |= line * (other != outline)
        free = self._lines[outline] & ~beside(crowded)
        require(free)
        number = some_bit(rng, free)
        self.kept_clear |= beside(1 << number)
        return Tag(letter, outline, spot_at(number))

    def tangle(self, tags: Sequence[Tag] = (), dot: Spot | None = None) -> Tangle:
        """What has been laid."""
        return Tangle(self.side, self._draws.level.colors, tuple(self.outlines), tuple(tags), dot)


def draw_tangle(tangle: Tangle, look: Look) -> tuple[Canvas, list[list[Point]]]:
    """The picture, and each outline's path in it."""
    tilt = look.layout.uniform(-_STEEPEST_TILT, _STEEPEST_TILT)
    span = tangle.side * (cos(tilt) + abs(sin(tilt)))
    canvas = ground(look, span * _LEAST_PITCH, span * _LEAST_PITCH)
    pitch = max((canvas.width - 2 * (BORDER + _TAG_ROOM)) / span, _LEAST_PITCH)

    def placed(points: Sequence[Point]) -> list[Point]:
        return rotated([(x - tangle.side / 2, y - tangle.side / 2) for x, y in points], tilt, canvas.box.center, pitch)

    paths, colours = [placed(outline.corners) for outline in tangle.outlines], inks(look, tangle.colors)
    # The order of laying may hint at the answer, so it must decide neither a line's colour nor which is on top.
    draw_outlines(canvas, look, look.layout.shuffled(paths), (colours * len(paths))[: len(paths)])
    for tag in tangle.tags:
        draw_tag(canvas, tag.letter, placed([tag.at])[0])
    if tangle.dot:
        draw_dot(canvas, placed([tangle.dot])[0], _DOT_RADIUS * pitch / _LEAST_PITCH)
    return canvas, paths


class TangleTask(Task[Tangle]):
    scene = OUTLINES

    def draw(self, state: Tangle, look: Look) -> Canvas:
        canvas, paths = draw_tangle(state, look)
        for number, path in enumerate(paths):
            canvas.place(f"outline_{number}", Box.around(path, 2))
        return canvas

    def meaning(self, state: Tangle) -> object:
        return [outline.corners for outline in state.outlines], sorted(tag.outline for tag in state.tags), state.dot

    def family(self, state: Tangle) -> object:
        return state.outlines[0].corners

    def in_words(self, state: Tangle) -> str:
        letters = {tag.outline: f" tagged {tag.letter}" for tag in state.tags}
        lines = ["Positions are (x, y) on a slightly tilted grid, from its top left."]
        for number, outline in sorted(enumerate(state.outlines), key=lambda numbered: numbered[1].middle):
            corners = ", ".join(map(str, outline.corners))
            lines.append(f"An outline{letters.get(number, '')} runs straight between {corners} and closes.")
        return "\n".join(lines + [f"The dot is at {state.dot}."] * bool(state.dot))
