from math import floor

from trace_tasks_core import Draws, Guesses, Levels, Solution, Stream, listing, mention, require

from .lattice import (
    Corner,
    Polygon,
    at_origin,
    cross,
    edges,
    scattered,
    sectors,
    sides,
    surrounds,
    well_cornered,
)
from .scene import Sheet, SheetTask, side_by_side
from .tangle import Tangle, persistently, star

_STAR_SHARE = 0.8
"""How much of the sheet's width a tangled polygon may take."""


def _cut_rectangle(rng: Stream, width: int, height: int, cut: list[int]) -> Polygon:
    """A rectangle that has lost a step or a triangle at some corners."""
    box, count = ((0, 0), (0, height), (width, height), (width, 0)), len(cut)
    corners: list[Corner] = []
    for index, (x, y) in enumerate(box):
        if index in cut:
            u, v = _inwards(rng, x, width, count), _inwards(rng, y, height, count)
            path = [(u, y), (u, v), (x, v)][:: rng.pick((1, 2))]
            corners += path[:: -1 if index % 2 else 1]
        else:
            corners.append((x, y))
    return tuple(corners)


def _inwards(rng: Stream, start: int, length: int, cuts: int) -> int:
    return abs(start - rng.integer(1, (length - 1) // cuts))


def _plain(rng: Stream, width: int, height: int, count: int, cuts: int) -> Polygon:
    """A polygon of `count` corners or, if that is 0, a rectangle with so many cuts."""
    if not count:
        return _cut_rectangle(rng, width, height, rng.sample(range(4), cuts))
    corners = scattered(rng, sectors(width, height, count, rng.pick((0, 20))))
    require(surrounds(corners, width, height) and well_cornered(corners))
    return corners


def _any_plain(rng: Stream, *kind: int) -> Polygon:
    return persistently(lambda: _plain(rng, *kind))


def _star(rng: Stream, tangle: Tangle, count: int, room: int) -> Polygon:
    return star(rng, tangle, count, round(_STAR_SHARE * room), room)


def _stars(rng: Stream, outlines: int, count: int, room: int) -> Tangle:
    tangle = Tangle()
    for _ in range(outlines):
        tangle.add(persistently(lambda: _star(rng, tangle, count, room)))
    return tangle


def _strips(corners: Polygon) -> list[int]:
    """Twice the area under each side, which is negative where the side runs to the left."""
    return [(b[0] - a[0]) * (a[1] + b[1]) for a, b in edges(corners)]


def _centers_inside(corners: Polygon) -> int:
    """Like `_strips`, but counting the centers of squares under each side."""
    return sum(
        (1 if a[0] < b[0] else -1) * floor(a[1] + (b[1] - a[1]) * (x + 0.5 - a[0]) / (b[0] - a[0]) + 0.5)
        for a, b in edges(corners)
        for x in range(min(a[0], b[0]), max(a[0], b[0]))
    )


def _total(doubled: list[int]) -> str:
    parts = " + ".join(f"{part / 2:g}" for part in doubled)
    return f"{parts} = {sum(doubled) / 2:g}" if len(doubled) > 1 else parts or "0"


class PolygonAreaTask(SheetTask):
    """Find the area of a polygon whose corners are grid points, beside another or crossed by others."""

    answer_type = "number"
    reasoning = ("counting", "formula_evaluation")

    levels = Levels(
        corners=(0, 0, 5, 7, 9, 10, 13, 17, 22, 28),
        least_squares=(4, 6, 7, 8, 10, 20, 28, 36, 46, 58),
        crossing_outlines=(0, 0, 0, 0, 0, 1, 2, 3, 4, 4),
    )
    version = 2
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> Sheet:
        """With `corners` at 0, the polygon is a rectangle that has lost one corner or two."""
        count, least, crossing = draws.level.corners, draws.level.least_squares, draws.level.crossing_outlines
        if crossing:
            require(count > 9)
            tangle = draws.once(_stars, crossing, count, least)
            corners = _star(draws.answer, tangle, count, least)
            return Sheet(corners, (least, least), tuple(tangle.shapes), draws.setup.pick(corners))
        most = max(9, least + 4)
        width, height = draws.setup.integer(least, most + 2), draws.setup.integer(least, most)
        kind = width, height, count, min(level, 2)
        other = draws.once(_any_plain, *kind)
        return side_by_side(draws.setup, _plain(draws.answer, *kind), other, (width, height))

    def solve(self, state: Sheet, query: str) -> Solution:
        corners = at_origin(state.corners)
        strips = _strips(corners)
        upper, lower = [strip for strip in strips if strip > 0], [-strip for strip in strips if strip < 0]
        told = listing(map(mention, corners, state.proof))
        steps = [
            *state.tracing,
            f"Measured from the polygon's leftmost and lowest grid lines, its corners are {told}.",
            f"The area between its upper sides and the lowest line is {_total(upper)}.",
            f"The area between its lower sides and that line is {_total(lower)}, which leaves {sum(strips) / 2:g}.",
        ]
        return Solution(sum(strips) / 2, state.proof, steps)

    def partial(self, state: Sheet, query: str) -> Guesses:
        bends = zip(state.corners[1:] + state.corners[:1], edges(sides(state.corners)), strict=True)
        outer = tuple(corner for corner, (before, after) in bends if cross(before, after) < 0)
        return {
            "another polygon": [sum(_strips(other)) / 2 for other in state.others],
            "dents filled in": sum(_strips(outer)) / 2,
            "squares counted by their centers": _centers_inside(state.corners),
        }
