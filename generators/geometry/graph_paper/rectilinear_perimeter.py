from itertools import pairwise

from trace_tasks_core import Draws, Guesses, Solution, require

from .lattice import Corner, extent, sides, turned
from .scene import Sheet, SheetTask

# For each level: the upright strips that make the shape, the room for them, the lowest strip ends, and the answers.
_LEVELS = (
    (2, (9, 7), (0, 0, 1, 2), range(16, 29, 2)),
    (3, (11, 8), (0,), range(26, 41, 2)),
    (4, (12, 9), (0, 1, 2), range(34, 51, 2)),
    (5, (14, 10), (0, 1, 2, 3), range(44, 63, 2)),
    (7, (16, 12), (0, 1, 2, 3, 4), range(62, 83, 2)),
)


def _travel(heights: list[int]) -> int:
    return sum(abs(a - b) for a, b in pairwise(heights))


def _skyline(xs: list[int], heights: list[int]) -> list[Corner]:
    """The corners along one edge of the strips, from left to right."""
    corners = [(xs[0], heights[0])]
    for x, (before, after) in zip(xs[1:], pairwise(heights), strict=False):
        corners += [(x, before), (x, after)] if before != after else []
    return [*corners, (xs[-1], heights[-1])]


class RectilinearPerimeterTask(SheetTask):
    """Find the perimeter of a polygon whose sides all run along grid lines."""

    answer_type = "integer"
    reasoning = ("counting", "aggregation")

    def sample(self, draws: Draws, query: str, level: int) -> Sheet:
        count, (columns, rows), lows, answers = _LEVELS[level - 1]
        rng, quarters = draws.answer, draws.setup.below(4)
        tops, bottoms = [rng.integer(max(lows) + 1, rows) for _ in range(count)], [rng.pick(lows) for _ in range(count)]
        upright = _travel([bottoms[0], *tops, *bottoms[::-1]])
        width = (draws.aim(answers) - upright) // 2
        require(max(count + 1, columns * 0.55) <= width <= columns and len(set(tops)) > 1)
        # Without a dent, the perimeter would be that of the bounding box.
        require(level == 1 or upright > 2 * (max(tops) - min(bottoms)))
        xs = [0, *sorted(rng.sample(range(1, width), count - 1)), width]
        corners = (*_skyline(xs, tops), *_skyline(xs, bottoms)[::-1])
        corners, size = turned(corners, quarters), (rows, columns) if quarters % 2 else (columns, rows)
        dx, dy = ((room - used) // 2 for room, used in zip(size, extent(corners), strict=True))
        return Sheet(tuple((x + dx, y + dy) for x, y in corners), size)

    def solve(self, state: Sheet, query: str) -> Solution:
        across, upright = ([abs(side[axis]) for side in sides(state.corners) if side[axis]] for axis in (0, 1))
        steps = [
            f"The horizontal sides measure {' + '.join(map(str, across))} = {sum(across)}.",
            f"The vertical sides measure {' + '.join(map(str, upright))} = {sum(upright)}.",
            f"Together they make {sum(across)} + {sum(upright)} = {sum(across + upright)}.",
        ]
        return Solution(sum(across + upright), state.proof, steps)

    def partial(self, state: Sheet, query: str) -> Guesses:
        box = 2 * sum(extent(state.corners))
        return {"bounding box": box, "bounding box and one shallow dent": box + 2}
