from math import isqrt

from trace_tasks_core import Draws, Guesses, Levels, Solution, Stream, mention, require

from .lattice import Polygon, edges, side_squares
from .mazes import Maze, mazes
from .scene import Sheet, SheetTask
from .tangle import passed, tangle_of


def _lengths(room: int) -> range:
    return range(room // 5, room * 4 // 5 + 1)


def _maze(rng: Stream, notches: int, room: int, length: int) -> Maze:
    """A notched rectangle whose first side has this length. The next stays whole too, so either may be the longest."""
    return Maze(length, rng.pick(_lengths(room)[1:]), [rng.integer(1, room // 4) for _ in range(notches)], kept=2)


def _spun(shape: Polygon, quarters: int, room: int) -> Polygon:
    """Turned together with the whole sheet."""
    for _ in range(quarters):
        shape = tuple((y, room - x) for x, y in shape)
    return shape


def _length(state: Sheet, side: int) -> int:
    (ax, ay), (bx, by) = state.corners[side : side + 2]
    return abs(bx - ax) + abs(by - ay)


class SideLengthTask(SheetTask):
    """Count the squares along the side that passes through the ring."""

    answer_type = "integer"
    reasoning = ("reading", "counting")
    levels = Levels(
        squares=(9, 11, 14, 17, 20, 26, 32, 40, 50, 62),
        notches=(1, 1, 2, 2, 3, 3, 3, 4, 4, 5),
        crossing_outlines=(0, 0, 0, 1, 1, 2, 2, 3, 4, 5),
    )
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> Sheet:
        room, notches, quarters = draws.level.squares, draws.level.notches, draws.setup.below(4)
        lengths = [
            draws.aim(_lengths(room)),
            *(draws.setup.pick(_lengths(room)) for _ in range(draws.level.crossing_outlines)),
        ]
        shape, *others = mazes(draws, [_maze(draws.answer, notches, room, length) for length in lengths], room)
        tangle = tangle_of(others)
        (left, top), (right, _) = shape[:2]
        open_squares = [x for x in range(left, right) if tangle.taken.isdisjoint([(x, top), (x + 1, top)])]
        require(open_squares)
        x = draws.answer.pick(open_squares)
        (ax, ay), (bx, by) = _spun(((x, top), (x + 1, top)), quarters, room)
        shape, *others = (_spun(one, quarters, room) for one in (shape, *others))
        return Sheet(shape, (room, room), tuple(others), ((ax + bx) / 2, (ay + by) / 2))

    def solve(self, state: Sheet, query: str) -> Solution:
        start, end = ends = state.proof[:2]
        steps = [
            f"From the ring, the side runs straight to {mention('one corner', start)} and {mention('another', end)}.",
            f"It passes {_length(state, 0) - 1} of the grid points between them, so its length is one more than that.",
        ]
        return Solution(_length(state, 0), ends, steps)

    def prompt_notes(self, state: Sheet) -> list[str]:
        return ["tangled"] * state.tangled

    def meaning(self, state: Sheet) -> object:
        return _length(state, 0), super().meaning(state)

    def family(self, state: Sheet) -> object:
        return side_squares(state.corners)

    def partial(self, state: Sheet, query: str) -> Guesses:
        crossed = {point for other in state.others for side in edges(other) for point in passed(*side)}
        stops = [at for at, point in enumerate(passed(*state.corners[:2]), 1) if point in crossed]
        return {
            "grid points counted": _length(state, 0) + 1,
            "the longest side": isqrt(side_squares(state.corners)[-1]),
            "the next side": _length(state, 1),
            "stopped at a crossing": stops[:1],
        }
