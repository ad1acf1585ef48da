from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise, product
from math import sqrt

from trace_tasks_core import Draws, Guesses, Solution, Task, counted, listing
from trace_tasks_core.draw import Canvas, Look, Point, bearing, cos

from .scene import COORDINATE_PLANE, Cell, Plane, Window, signed

# For each level: the curve's rises and falls, the most solutions, and the window's reach.
_LEVELS = ((3, 3, 5), (5, 5, 7), (7, 6, 8), (9, 7, 9), (12, 9, 10))
_TALLEST = 5
_EASING = [(step / 16, (1 - cos(180 * step / 16)) / 2) for step in range(16)]


@dataclass(frozen=True)
class State:
    """The curve runs from each of its `turns` (ends, peaks and troughs) to the next as half a cosine wave."""

    window: Window
    turns: tuple[Cell, ...]
    value: int

    def crossings(self, value: float) -> list[Point]:
        found: list[Point] = []
        for (x0, y0), (x1, y1) in pairwise(self.turns):
            if min(y0, y1) < value < max(y0, y1):
                cosine = 1 - 2 * (value - y0) / (y1 - y0)
                found.append((x0 + (x1 - x0) * bearing((0, 0), (sqrt(1 - cosine * cosine), -cosine)) / 180, value))
        return found


@cache
def _patterns(pieces: int) -> dict[int, list[tuple[int, ...]]]:
    """By number of solutions: which turns get past the value. Two neighbors cannot both fall short of it."""
    patterns: dict[int, list[tuple[int, ...]]] = {}
    for passes in product((0, 1), repeat=pieces + 1):
        if all(a or b for a, b in pairwise(passes)):
            patterns.setdefault(sum(a * b for a, b in pairwise(passes)), []).append(passes)
    return patterns


class SolutionCountTask(Task[State]):
    """Count the solutions of f(x) = k on a wavy graph, where the level k is not drawn and some turns just miss it."""

    scene = COORDINATE_PLANE
    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("reading", "counting")
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> State:
        (pieces, most, reach), setup, rng = _LEVELS[level - 1], draws.setup, draws.answer
        value, up = setup.pick((-3, -2, -1, 1, 2, 3)), setup.pick((1, -1))
        # Each piece is at least one square wide, and the spare squares are dealt out evenly.
        spare = 2 * reach - 2 - pieces
        widths = setup.shuffled(1 + (spare + piece) // pieces for piece in range(pieces))
        passes = rng.pick(_patterns(pieces)[draws.aim_count(range(most + 1))])
        # Turns spread over the whole height whatever the value is, so that the curve's middle does not give it away.
        sides = [up if index % 2 else -up for index in range(pieces + 1)]
        misses = [
            min(rng.pick((1, 1, 2)), _TALLEST + side * value - 1) * (not passes[at]) for at, side in enumerate(sides)
        ]
        turns = []
        for at, x in enumerate(accumulate(widths, initial=1 - reach)):
            past = (
                rng.integer(1 + max(misses[max(0, at - 1) : at + 2]), _TALLEST - sides[at] * value)
                if passes[at]
                else -misses[at]
            )
            turns.append((x, value + sides[at] * past))
        return State(Window(-reach, -_TALLEST - 1, reach, _TALLEST + 1), tuple(turns), value)

    def solve(self, state: State, query: str) -> Solution:
        found, value = state.crossings(state.value), state.value
        near = listing(f"{round(x * 2) / 2:g}" for x, _ in found)
        steps = [
            f"From left to right, the curve's ends and turns are at the heights {listing(y for _, y in state.turns)}.",
            f"It passes the height {value} between two of them {counted(len(found), 'time')}, near x = {near}."
            if found
            else f"All of these lie {'above' if state.turns[0][1] > value else 'below'} {value}, so it stays there.",
        ]
        return Solution(len(found), [f"solution_{index}" for index in range(len(found))], [*map(signed, steps)])

    def draw(self, state: State, look: Look) -> Canvas:
        plane = Plane(look, state.window)
        curve = [
            plane.pixel((x0 + (x1 - x0) * across, y0 + (y1 - y0) * up))
            for (x0, y0), (x1, y1) in pairwise(state.turns)
            for across, up in _EASING
        ]
        curve.append(plane.pixel(state.turns[-1]))
        plane.canvas.polyline(curve, plane.colours[0], 4.5, needed=True)
        for end in (curve[0], curve[-1]):
            plane.canvas.disc(end, 7, plane.colours[0])
        crossings = state.crossings(state.value)
        closest = min([1, *(abs(right[0] - left[0]) for left, right in pairwise(crossings))])
        for index, point in enumerate(crossings):
            plane.place(f"solution_{index}", point, closest)
        return plane.canvas

    def meaning(self, state: State) -> object:
        return [y for _, y in state.turns], state.value

    def slots(self, state: State) -> dict[str, str]:
        return {"value": signed(state.value)}

    def partial(self, state: State, query: str) -> Guesses:
        heights = [y for _, y in state.turns]
        return {
            "roots counted": len(state.crossings(0)),
            "crossings of the average height": len(state.crossings(sum(heights) // len(heights) + 0.5)),
            "large swings counted": sum(abs(a - b) > 3 for a, b in pairwise(heights)),
        }
