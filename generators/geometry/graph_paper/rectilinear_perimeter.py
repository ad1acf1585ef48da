from itertools import pairwise

from trace_tasks_core import Draws, Guesses, Levels, Solution, Stream, require

from .lattice import Corner, Polygon, extent, sides, turned
from .mazes import Maze, mazes
from .scene import Sheet, SheetTask, side_by_side, slid
from .tangle import persistently

# For each level with upright strips: the room for them, the lowest strip ends, and the answers.
_STRIPS = (
    ((9, 7), (0, 0, 1, 2), range(16, 29, 2)),
    ((11, 8), (0,), range(26, 41, 2)),
    ((12, 9), (0, 1, 2), range(34, 51, 2)),
    ((14, 10), (0, 1, 2, 3), range(44, 63, 2)),
    ((16, 12), (0, 1, 2, 3, 4), range(62, 83, 2)),
)
_ANSWER_SPREAD = 14


def _travel(heights: list[int]) -> int:
    return sum(abs(a - b) for a, b in pairwise(heights))


def _skyline(xs: list[int], heights: list[int]) -> list[Corner]:
    """The corners along one edge of the strips, from left to right."""
    corners = [(xs[0], heights[0])]
    for x, (before, after) in zip(xs[1:], pairwise(heights), strict=False):
        corners += [(x, before), (x, after)] if before != after else []
    return [*corners, (xs[-1], heights[-1])]


def _strips(rng: Stream, level: int, count: int, quarters: int, perimeter: int) -> Polygon:
    """Upright strips side by side, turned, and moved to the middle of their room."""
    (columns, rows), lows, _ = _STRIPS[level - 1]
    tops, bottoms = [rng.integer(max(lows) + 1, rows) for _ in range(count)], [rng.pick(lows) for _ in range(count)]
    upright = _travel([bottoms[0], *tops, *bottoms[::-1]])
    width = (perimeter - upright) // 2
    require(max(count + 1, columns * 0.55) <= width <= columns and len(set(tops)) > 1)
    # Without a dent, the perimeter would be that of the bounding box.
    require(level == 1 or upright > 2 * (max(tops) - min(bottoms)))
    xs = [0, *sorted(rng.sample(range(1, width), count - 1)), width]
    corners = turned((*_skyline(xs, tops), *_skyline(xs, bottoms)[::-1]), quarters)
    dx, dy = ((room - used) // 2 for room, used in zip(_room(level, quarters), extent(corners), strict=True))
    return slid(corners, dx, dy)


def _any_strips(rng: Stream, level: int, count: int, quarters: int) -> Polygon:
    perimeter = rng.pick(_STRIPS[level - 1][2])
    return persistently(lambda: _strips(rng, level, count, quarters, perimeter))


def _room(level: int, quarters: int) -> Corner:
    columns, rows = _STRIPS[level - 1][0]
    return (rows, columns) if quarters % 2 else (columns, rows)


def _maze_room(notches: int) -> int:
    return 16 + 3 * notches


def _maze_perimeters(notches: int) -> range:
    """Around that of a rectangle half as wide as the room, with notches a seventh as deep."""
    usual = 2 * (_maze_room(notches) * (8 + notches) // 7)
    return range(usual - _ANSWER_SPREAD, usual + _ANSWER_SPREAD + 1, 2)


def _maze(rng: Stream, notches: int, perimeter: int) -> Maze:
    """Each notch or tab adds twice its depth to the perimeter of the rectangle."""
    room = _maze_room(notches)
    depths = [rng.integer(1, 2 * room // 7 - 1) for _ in range(notches)]
    while (both := perimeter // 2 - sum(depths)) > 1.4 * room or both < 0.9 * room:
        depths[rng.below(notches)] = rng.integer(1, 2 * room // 7 - 1)
    width = both // 2 + rng.integer(-room // 8, room // 8)
    return Maze(width, both - width, depths)


def _mazes(rng: Stream, outlines: int, notches: int) -> list[Maze]:
    return [_maze(rng, notches, rng.pick(_maze_perimeters(notches))) for _ in range(outlines)]


def _perimeter(shape: Polygon) -> int:
    return sum(abs(x) + abs(y) for x, y in sides(shape))


class RectilinearPerimeterTask(SheetTask):
    """Find the perimeter of a polygon whose sides all run along grid lines, beside another or crossed by others."""

    answer_type = "integer"
    reasoning = ("counting", "aggregation")
    levels = Levels(parts=(2, 3, 4, 5, 7, 5, 6, 8, 11, 14), crossing_outlines=(0, 0, 0, 0, 0, 1, 2, 2, 3, 4))
    version = 2
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> Sheet:
        """The `parts` are upright strips, or the notches and tabs of a polygon that others cross."""
        count, crossing = draws.level.parts, draws.level.crossing_outlines
        if crossing:
            require(count >= 5)
            plans, room = draws.once(_mazes, crossing, count), _maze_room(count)
            corners, *others = mazes(
                draws, [_maze(draws.answer, count, draws.aim(_maze_perimeters(count))), *plans], room
            )
            return Sheet(corners, (room, room), tuple(others), draws.setup.pick(corners))
        level, quarters = min(level, len(_STRIPS)), draws.setup.below(4)
        other = draws.once(_any_strips, level, count, quarters)
        corners = _strips(draws.answer, level, count, quarters, draws.aim(_STRIPS[level - 1][2]))
        return side_by_side(draws.setup, corners, other, _room(level, quarters))

    def solve(self, state: Sheet, query: str) -> Solution:
        across, upright = ([abs(side[axis]) for side in sides(state.corners) if side[axis]] for axis in (0, 1))
        steps = [
            *state.tracing,
            f"The horizontal sides measure {' + '.join(map(str, across))} = {sum(across)}.",
            f"The vertical sides measure {' + '.join(map(str, upright))} = {sum(upright)}.",
            f"Together they make {sum(across)} + {sum(upright)} = {sum(across + upright)}.",
        ]
        return Solution(sum(across + upright), state.proof, steps)

    def partial(self, state: Sheet, query: str) -> Guesses:
        box = 2 * sum(extent(state.corners))
        return {
            "bounding box": box,
            "bounding box and one shallow dent": box + 2,
            "another polygon": list(map(_perimeter, state.others)),
        }
