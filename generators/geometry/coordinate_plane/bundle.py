"""Graphs in one ink that cross each other, so that each must be followed from the letter at one of its ends."""

from collections.abc import Sequence
from itertools import compress, count, pairwise
from operator import gt, ne
from typing import Literal, NamedTuple

from trace_tasks_core import Draws, Stream, listing, require
from trace_tasks_core.draw import Look, Point

from .scene import Plane, Window, signed
from .weave import Piece, meeting, outline, weave

End = Literal["left", "right"]

FUNCTION_NAMES = "fghkmprsuwz"
_ENDS: tuple[End, ...] = ("left", "right")
_LEAST_CELL = 54
_ROWS_PER_CURVE = 1.5


class Curve(NamedTuple):
    """A graph's height and slope on each upright grid line, with x = 0 in the middle, and the end with its letter."""

    heights: tuple[int, ...]
    slopes: tuple[int, ...]
    lettered: End

    @property
    def reach(self) -> int:
        return len(self.heights) // 2

    @property
    def first_x(self) -> int:
        """Where it leaves its letter."""
        return -self.reach if self.lettered == "left" else self.reach

    @property
    def tag(self) -> Point:
        """The middle of its letter, half a square beyond its end."""
        return self.first_x + (-0.5 if self.lettered == "left" else 0.5), self.at(self.first_x)

    def at(self, x: int) -> int:
        return self.heights[x + len(self.heights) // 2]

    def piece(self, x: int) -> Piece:
        """The piece to the right of a grid line."""
        column = x + self.reach
        return Piece(self.slopes[column], self.heights[column + 1] - self.heights[column], self.slopes[column + 1])

    def way_to(self, x: int) -> range:
        """The grid lines from its letter to this one."""
        return range(-self.reach, x + 1) if self.lettered == "left" else range(self.reach, x - 1, -1)

    def crossed_after(self, other: "Curve") -> list[int]:
        """The grid line to the left of each crossing with another curve."""
        above = list(map(gt, self.heights, other.heights))
        return list(compress(count(-self.reach), map(ne, above, above[1:])))

    def crossing(self, other: "Curve", x: int) -> Point:
        """Where the two cross, which they must do to the right of this grid line."""
        ((across, up),) = meeting(self.piece(x), other.piece(x), other.at(x) - self.at(x)) or ()
        return x + across, self.at(x) + up

    def crossings(self, other: "Curve") -> list[Point]:
        """From left to right."""
        return [self.crossing(other, x) for x in self.crossed_after(other)]


Bundle = tuple[Curve, ...]


def woven(draws: Draws, curves: int, reach: int, tallest: int, *, twisted: bool = False) -> Bundle:
    """Curves that belong to the setup, and to the split. The answer is in which of them gets which letter."""
    rows = range(-tallest, tallest + 1)
    require(curves * _ROWS_PER_CURVE <= len(rows))
    starts = tuple((height, draws.setup.pick(_ENDS)) for height in draws.setup.sample(rows, curves))
    require(draws.belongs(sorted(starts)))
    return draws.once(_curves, starts, reach, tallest, twisted)


def _curves(rng: Stream, starts: Sequence[tuple[int, End]], reach: int, tallest: int, twisted: bool) -> Bundle:
    curves, threads = [], weave(rng, [y for y, _ in starts], 2 * reach, tallest, twisted)
    for spans, (start, end) in zip(threads, starts, strict=True):
        heights = (start, *(height + piece.rise for height, piece in spans))
        curves.append(Curve(heights, (0, *(piece.arriving for _, piece in spans)), end))
    return tuple(rng.shuffled(curves))  # those laid last had less room


def family_of(curves: Bundle) -> object:
    """What decides the split. It is known before the weaving, which is the costly part."""
    return sorted((curve.heights[0], curve.lettered) for curve in curves)


def window_round(curves: Bundle, tallest: int, numbered_every: int) -> Window:
    """A window with a square to spare on each side."""
    across, up = curves[0].reach + 1, tallest + 1
    return Window(-across, -up, across, up, numbered_every=numbered_every)


def crossings_passed(curves: Bundle, curve: Curve) -> dict[int, int]:
    """For each grid line, how many crossings lie between the curve's letter and there."""
    columns = [x for other in curves for x in curve.crossed_after(other)]
    passed, total = {curve.first_x: 0}, 0
    for before, after in pairwise(curve.way_to(-curve.first_x)):
        total += columns.count(min(before, after))
        passed[after] = total
    return passed


def last_crossed(curves: Bundle, curve: Curve, x: int) -> Curve:
    """The curve onto which a wrong turn at the last crossing before x leads, or the curve itself if it has none."""
    for near, far in pairwise(reversed(curve.way_to(x))):
        met = [other for other in curves if (other.at(near) > curve.at(near)) != (other.at(far) > curve.at(far))]
        if met:
            return min(met, key=lambda other: abs(curve.crossing(other, min(near, far))[0] - x))
    return curve


def misfollowed(curves: Bundle, curve: Curve, x: int) -> dict[str, Curve]:
    """The curve on which each of several careless readers is when it gets to x."""
    start = curve.first_x
    rank = sum(other.at(start) < curve.at(start) for other in curves)
    level = min(curves, key=lambda other: abs(other.at(x) - curve.at(start)))
    return {
        "curves taken never to cross": sorted(curves, key=lambda other: other.at(x))[rank],
        "the curve most nearly level with the letter": level,
        "a wrong turn at the last crossing": last_crossed(curves, curve, x),
    }


def followed(name: str, curve: Curve, x: int, y_unit: int = 1) -> str:
    """The start of a sentence of working, which follows a curve from its letter to x."""
    heights = signed(listing(curve.at(at) * y_unit for at in curve.way_to(x)))
    return f"From its letter on the {curve.lettered}, {name} meets the vertical grid lines at y = {heights}"


def graphs_in_words(graphs: Sequence[Sequence[int]]) -> str:
    """A table of the functions' values."""
    reach = len(graphs[0]) // 2
    lines = [f"The graphs of {len(graphs)} functions, with these values at each whole x from {-reach} to {reach}."]
    lines += [f"{name}: {', '.join(map(str, graph))}." for name, graph in zip(FUNCTION_NAMES, graphs, strict=False)]
    lines.append("From one whole x to the next, two graphs cross once if they change order, and otherwise do not meet.")
    return signed("\n".join(lines))


def draw_bundle(look: Look, window: Window, curves: Bundle, names: str) -> Plane:
    plane = Plane(look, window, least_cell=_LEAST_CELL, crowded=True)
    ink, width = plane.colours[0], look.layout.pick((3, 3.5))
    for curve in curves:
        for x in range(-curve.reach, curve.reach):
            piece, y = curve.piece(x), curve.at(x)
            points = [plane.pixel((x + across, y + up)) for across, up in outline(piece)]
            # The steep pieces stand for all, since a flatter one may lie partly on an axis.
            plane.canvas.polyline(points, ink, width, needed=abs(piece.rise) > 1)
    for name, curve in zip(names, curves, strict=False):
        plane.canvas.line(plane.pixel((curve.first_x, curve.tag[1])), plane.pixel(curve.tag), ink, width)
        plane.tag(name, curve.tag, ink)
    return plane
