from math import floor

from trace_tasks_core import Draws, Guesses, Solution, Stream, listing, require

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
from .scene import Sheet, SheetTask

# For each level: the corners cut off a rectangle or else the corners of a free polygon, and the least and most squares.
_LEVELS = ((1, 0, 4, 9), (2, 0, 6, 10), (0, 5, 7, 11), (0, 7, 8, 12), (0, 9, 10, 14))


def _cut_rectangle(draws: Draws, width: int, height: int, count: int) -> Polygon:
    """A rectangle that has lost a step or a triangle at some corners."""
    box, rng = ((0, 0), (0, height), (width, height), (width, 0)), draws.answer
    cut = draws.setup.sample(range(4), count)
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
    """Find the area of a polygon whose corners are grid points."""

    answer_type = "number"
    reasoning = ("counting", "formula_evaluation")

    def sample(self, draws: Draws, query: str, level: int) -> Sheet:
        cuts, count, least, most = _LEVELS[level - 1]
        width, height = draws.setup.integer(least, most + 2), draws.setup.integer(least, most)
        if cuts:
            corners = _cut_rectangle(draws, width, height, cuts)
        else:
            corners = scattered(draws.answer, sectors(width, height, count, draws.setup.pick((0, 20))))
            require(surrounds(corners, width, height) and well_cornered(corners))
        return Sheet(corners, (width, height))

    def solve(self, state: Sheet, query: str) -> Solution:
        corners = at_origin(state.corners)
        strips = _strips(corners)
        upper, lower = [strip for strip in strips if strip > 0], [-strip for strip in strips if strip < 0]
        steps = [
            f"Measured from the polygon's leftmost and lowest grid lines, its corners are {listing(corners)}.",
            f"The area between its upper sides and the lowest line is {_total(upper)}.",
            f"The area between its lower sides and that line is {_total(lower)}, which leaves {sum(strips) / 2:g}.",
        ]
        return Solution(sum(strips) / 2, state.proof, steps)

    def partial(self, state: Sheet, query: str) -> Guesses:
        bends = zip(state.corners[1:] + state.corners[:1], edges(sides(state.corners)), strict=True)
        outer = tuple(corner for corner, (before, after) in bends if cross(before, after) < 0)
        return {
            "dents filled in": sum(_strips(outer)) / 2,
            "squares counted by their centers": _centers_inside(state.corners),
        }
