from itertools import pairwise

from trace_tasks_core import Draws, Guesses, Levels, Solution, counted, listing

from .runs import SHAPES, ShapeTask, aim_between, clear_signs, series_along, shape_axes, signs_of
from .scene import Series, marks


def _turns(state: Series, sign: int) -> list[int]:
    """The peaks for 1, and the troughs for -1."""
    signs = signs_of(state.values)
    return [mark for mark in range(1, len(signs)) if signs[mark - 1] == sign == -signs[mark]]


def _standing_out(state: Series, turns: list[int], way: str) -> str:
    stands_out = f"is {way} than both of its neighbors"
    return f"The value {stands_out} at {listing(map(state.mark, turns))}." if turns else f"No value {stands_out}."


class ChartsTurningPointCountTask(ShapeTask):
    """Count the marks that are higher than both of their neighbours, or lower than both."""

    reasoning = ("comparison", "counting")
    levels = SHAPES | Levels(
        fewest_turns=(0, 1, 2, 3, 4, 6, 12, 20, 38, 30),
        most_turns=(4, 6, 8, 10, 13, 16, 26, 40, 66, 56),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Series:
        axes = shape_axes(draws, level)
        inner = len(axes.labels) - 2
        turns = aim_between(draws, "fewest_turns", "most_turns", room=inner, spread=4)
        signs = [draws.answer.pick((1, -1))]
        for place in draws.answer.shuffled(range(inner)):
            signs.append(-signs[-1] if place < turns else signs[-1])
        return series_along(draws, axes, signs)

    def solve(self, state: Series, query: str) -> Solution:
        peaks, troughs = _turns(state, 1), _turns(state, -1)
        turns = sorted(peaks + troughs)
        steps = [_standing_out(state, peaks, "higher"), _standing_out(state, troughs, "lower")]
        if passing := [mark for mark in range(1, len(state.values) - 1) if mark not in turns]:
            steps.append(f"At {listing(map(state.mark, passing))}, the series keeps its direction.")
        steps.append(f"That makes {counted(len(peaks), 'peak')} and {counted(len(troughs), 'trough')}.")
        return Solution(len(turns), marks(turns), steps)

    def partial(self, state: Series, query: str) -> Guesses:
        peaks = len(_turns(state, 1))
        clear = [sign for sign in clear_signs(state) if sign]
        return {
            "peaks only": peaks,
            "peaks doubled": 2 * peaks,
            "falls counted": signs_of(state.values).count(-1),
            "slight steps overlooked": sum(before != after for before, after in pairwise(clear)),
        }
