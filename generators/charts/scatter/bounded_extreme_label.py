from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from trace_tasks_core import LETTERS, Draws, Guesses, Solution, listing, only, require

from .scene import Bound, Cloud, Dot, LetteredTask, draw_bound, draw_grid, lettered, point

_COUNTS = (7, 9, 12, 16, 20)
_SIGNS = {"highest": 1, "lowest": -1}


@dataclass(frozen=True)
class State(Cloud):
    x_bound: Bound


def _extremes(points: Sequence[Dot], among: Sequence[int], query: str) -> list[int]:
    best = max(_SIGNS[query] * points[index].y for index in among)
    return [index for index in among if _SIGNS[query] * points[index].y == best]


def _admitted(points: Sequence[Dot], bound: Bound) -> list[int]:
    return [index for index, dot in enumerate(points) if bound.admits(dot.x)]


class ChartsBoundedExtremeLabelTask(LetteredTask[State]):
    """Among the lettered points whose x is past a bound, find the one with the highest, or the lowest, y."""

    queries = tuple(_SIGNS)
    reasoning = ("filtering", "ranking")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        count, grid = _COUNTS[level - 1], draw_grid(draws, level)
        bound, wanted = draw_bound(draws, grid.x), draws.aim_option(count)
        off_the_bound = (cell for cell in draws.answer.deal(grid.cells) if cell[0] * grid.x.step != bound.value)
        points = grid.dots(islice(off_the_bound, count))
        admitted = _admitted(points, bound)
        require(len(admitted) >= 3)
        best = only(_extremes(points, admitted, query))
        # Most draws that could be answered without the bound, or without placing it exactly, are turned down.
        require(draws.answer.chance(0.3) or best not in _extremes(points, range(count), query))
        require(draws.answer.chance(0.4) or abs(points[best].x - bound.value) <= 2 * grid.x.step)
        return State(grid, lettered(draws, points, best, wanted), bound)

    def solve(self, state: State, query: str) -> Solution:
        admitted = _admitted(state.points, state.x_bound)
        best = only(_extremes(state.points, admitted, query))
        steps = [
            f"The points with x {state.x_bound} are {listing(f'{LETTERS[i]} {state.points[i]}' for i in admitted)}.",
            f"The {query} y among them is {state.points[best].y}, at {LETTERS[best]}.",
        ]
        return Solution(LETTERS[best], point(best), steps)

    def slots(self, state: State) -> dict[str, str]:
        return {"x_bound": str(state.x_bound)}

    def partial(self, state: State, query: str) -> Guesses:
        points, bound = state.points, state.x_bound
        well_inside = _admitted(points, bound._replace(value=bound.value + 2 * bound.sign * state.grid.x.step))
        return {
            "bound ignored": [LETTERS[index] for index in _extremes(points, range(len(points)), query)],
            "near points missed": [LETTERS[index] for index in _extremes(points, well_inside or [0], query)],
            "y ignored": [LETTERS[index] for index in _admitted(points, state.x_bound)],
        }
