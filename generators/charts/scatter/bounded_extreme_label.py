from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from trace_tasks_core import LETTERS, Draws, Guesses, Solution, listing, only, require, tied_best

from .scene import Bound, Cloud, Dot, LetteredTask, draw_grid, lettered, point

_COUNTS = (7, 9, 12, 16, 20)
_SIGNS = {"highest": 1, "lowest": -1}


@dataclass(frozen=True)
class State(Cloud):
    x_bound: Bound


def _extremes(points: Sequence[Dot], among: Sequence[int], query: str) -> list[int]:
    return tied_best(among, (points[index].y for index in among), _SIGNS[query])


def _admitted(points: Sequence[Dot], bound: Bound) -> list[int]:
    return [index for index, dot in enumerate(points) if bound.admits(dot.x)]


def _glances(state: State, query: str) -> dict[str, list[int]]:
    """The points picked by readers who do not place the bound."""
    (x, y), points, bound = state.grid, state.points, state.x_bound
    half = _admitted(points, bound._replace(value=x.maximum // 2))
    reaches = [bound.sign * dot.x // x.step + _SIGNS[query] * dot.y // y.step for dot in points]
    return {
        "bound ignored": _extremes(points, range(len(points)), query),
        "bound put in the middle": _extremes(points, half, query),
        "nearest the corner": tied_best(range(len(points)), reaches),
    }


class ChartsBoundedExtremeLabelTask(LetteredTask[State]):
    """Among the lettered points whose x is past a bound, find the one with the highest, or the lowest, y."""

    queries = tuple(_SIGNS)
    reasoning = ("filtering", "ranking")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        count, grid = _COUNTS[level - 1], draw_grid(draws, level)
        lines, wanted = grid.x.lines, draws.aim_option(count)
        # Near the middle, the direction alone would tell which points are meant.
        line = draws.setup.pick([line for line in range(3, lines - 2) if abs(line - lines // 2) > 1])
        bound = Bound(draws.setup.pick((1, -1)), line * grid.x.step)
        off_the_bound = (cell for cell in draws.answer.deal(grid.cells) if cell[0] * grid.x.step != bound.value)
        points = grid.dots(islice(off_the_bound, count))
        admitted = _admitted(points, bound)
        require(len(admitted) >= 3)
        best = only(_extremes(points, admitted, query))
        # Each glance that finds the answer makes the draw less likely to stay.
        for picked in _glances(State(grid, points, bound), query).values():
            require(draws.answer.chance(0.5) or best not in picked)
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
        picks = _glances(state, query) | {"near points missed": _extremes(points, well_inside, query)}
        return {name: [LETTERS[index] for index in picked] for name, picked in picks.items()}
