"""A tangle of unfilled polygons and circles: how it is laid, drawn and put into words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeVar

from trace_tasks_core import Draws, Reject, Stream, Task, require
from trace_tasks_core.draw import Box, Canvas, Look, Point, arc_points, cos, distance, rotated, sin

from .grounds import BORDER, draw_dot, draw_outlines, draw_tag, ground, inks
from .lattice import CLEARANCE, Form, Lattice, Spot, beside, bit, some_bit, some_form, spot_at, square
from .scene import OUTLINES

_TRIES, _CHOICES = 200, 2
_LEAST_SIDE, _LONGEST_SIDE = 19, 46
_LEAST_PITCH, _DOT_RADIUS = 24, 5
_STEEPEST_TILT = 8
_TAG_ROOM = 14


@dataclass(frozen=True)
class Outline:
    """A polygon's corners, or else a circle of this radius round the middle. Units are lattice steps."""

    corners: tuple[Spot, ...]
    middle: Spot
    radius: int

    def plain(self) -> object:
        return self.corners or (self.middle, self.radius)

    def path(self) -> Sequence[Point]:
        # `arc_points` spaces its points for pixels, so the circle is made at about the size that it is drawn.
        ring = [] if self.corners else arc_points((0, 0), self.radius * _LEAST_PITCH, 0, 360)[:-1]
        return self.corners or rotated(ring, 0, self.middle, 1 / _LEAST_PITCH)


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
    """A tangle in the making, on a lattice that grows with the number of outlines."""

    def __init__(self, draws: Draws, count: int, least_side: int = _LEAST_SIDE) -> None:
        self.side = min(max(least_side, 15 + 3 * count // 2), _LONGEST_SIDE)
        self.lattice, self.outlines = Lattice(), list[Outline]()
        self._draws, self._lines = draws, list[int]()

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
            form = some_form(rng, corners, reach if corners else reach - rng.below(3))
            if free := self.lattice.free(form, (origins or self.anywhere)(form)):
                origin = self.lattice.roomiest(form, [some_bit(rng, free) for _ in range(_CHOICES)])
                left, top = spot_at(origin)
                moved = tuple((left + x, top + y) for x, y in form.corners)
                outline = Outline(moved, (left + form.reach, top + form.reach), form.reach)
                if corners or not any(_grazes(outline, other) for other in self.outlines):
                    break
        else:
            raise Reject
        require(self.outlines or self._draws.belongs(outline.plain()))
        self.lattice.take(form, origin)
        self.outlines.append(outline)
        self._lines.append(form.line << origin)

    def tag(self, rng: Stream, letter: str, outline: int) -> Tag:
        """A tag on an outline, clear of every corner and of all other lines."""
        crowded = self.lattice.kept_clear
        for other, line in enumerate(self._lines):
            crowded |= line * (other != outline)
        free = self._lines[outline] & ~beside(crowded)
        require(free)
        number = some_bit(rng, free)
        self.lattice.kept_clear |= beside(1 << number)
        return Tag(letter, outline, spot_at(number))

    def keep_clear(self, spot: Spot) -> None:
        """Let no line pass through a point."""
        self.lattice.kept_clear |= 1 << bit(spot)

    def tangle(self, tags: Sequence[Tag] = (), dot: Spot | None = None) -> Tangle:
        """What has been laid."""
        return Tangle(self.side, self._draws.level.colors, tuple(self.outlines), tuple(tags), dot)


def _grazes(circle: Outline, other: Outline) -> bool:
    """Whether two circles run together for a stretch, instead of crossing or keeping apart."""
    if other.corners:
        return False
    apart = distance(circle.middle, other.middle)
    from_inside, from_outside = abs(circle.radius - other.radius), circle.radius + other.radius
    return abs(apart - from_inside) < 3 * CLEARANCE or abs(apart - from_outside) < CLEARANCE


def draw_tangle(tangle: Tangle, look: Look) -> tuple[Canvas, list[list[Point]]]:
    """The picture, and each outline's path in it."""
    tilt = look.layout.uniform(-_STEEPEST_TILT, _STEEPEST_TILT)
    span = tangle.side * (cos(tilt) + abs(sin(tilt)))
    canvas = ground(look, span * _LEAST_PITCH, span * _LEAST_PITCH)
    pitch = max((canvas.width - 2 * (BORDER + _TAG_ROOM)) / span, _LEAST_PITCH)

    def placed(points: Sequence[Point]) -> list[Point]:
        return rotated([(x - tangle.side / 2, y - tangle.side / 2) for x, y in points], tilt, canvas.box.center, pitch)

    paths, colours = [placed(outline.path()) for outline in tangle.outlines], inks(look, tangle.colors)
    draw_outlines(canvas, look, paths, [colours[number % len(colours)] for number in range(len(paths))])
    for tag in tangle.tags:
        draw_tag(canvas, tag.letter, placed([tag.at])[0])
    if tangle.dot:
        draw_dot(canvas, placed([tangle.dot])[0], _DOT_RADIUS * pitch / _LEAST_PITCH)
    return canvas, paths


def draw_boxed(tangle: Tangle, look: Look) -> Canvas:
    """The picture, with the outlines placed as `outline_0` and so on."""
    canvas, paths = draw_tangle(tangle, look)
    for number, path in enumerate(paths):
        canvas.place(f"outline_{number}", Box.around(path, 2))
    return canvas


class Tangled(Protocol):
    @property
    def tangle(self) -> Tangle: ...


State = TypeVar("State", bound=Tangled)


class TangleTask(Task[State]):
    scene = OUTLINES

    def meaning(self, state: State) -> object:
        tangle = state.tangle
        return [outline.plain() for outline in tangle.outlines], sorted(tag.outline for tag in tangle.tags), tangle.dot

    def family(self, state: State) -> object:
        return state.tangle.outlines[0].plain()

    def in_words(self, state: State) -> str:
        tangle = state.tangle
        letters = {tag.outline: f" tagged {tag.letter}" for tag in tangle.tags}
        lines = ["Positions are (x, y) on a slightly tilted grid, from its top left."]
        for number, outline in sorted(enumerate(tangle.outlines), key=lambda numbered: numbered[1].middle):
            polygon = f"runs straight between {', '.join(map(str, outline.corners))} and closes"
            circle = f"keeps a distance of {outline.radius} from {outline.middle}"
            lines.append(f"An outline{letters.get(number, '')} {polygon if outline.corners else circle}.")
        return "\n".join(lines + [f"The dot is at {tangle.dot}."] * bool(tangle.dot))
