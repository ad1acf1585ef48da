from trace_tasks_core import Draws, Guesses, Solution, counted, listing

from .runs import ShapeTask, shape_axes, shaped, signs_of
from .scene import Series, marks

# For each level: the fewest and the most turning points.
_LEVELS = ((0, 4), (1, 6), (2, 8), (3, 10), (4, 13))


def _turns(state: Series, sign: int) -> list[int]:
    """The peaks for 1, and the troughs for -1."""
    signs = signs_of(state.values)
    return [mark for mark in range(1, len(signs)) if signs[mark - 1] == sign == -signs[mark]]


class ChartsTurningPointCountTask(ShapeTask):
    """Count the marks that are higher than both of their neighbours, or lower than both."""

    reasoning = ("comparison", "counting")

    def sample(self, draws: Draws, query: str, level: int) -> Series:
        (fewest, most), axes = _LEVELS[level - 1], shape_axes(draws, level)
        inner = len(axes.labels) - 2
        most = min(most, inner)
        turns = draws.aim(range(min(fewest, most - 4), most + 1))
        signs = [draws.answer.pick((1, -1))]
        for place in draws.answer.shuffled(range(inner)):
            signs.append(-signs[-1] if place < turns else signs[-1])
        return shaped(draws.answer, axes, signs)

    def solve(self, state: Series, query: str) -> Solution:
        peaks, troughs, steps = _turns(state, 1), _turns(state, -1), []
        for found, way in ((peaks, "higher"), (troughs, "lower")):
            where = listing(state.axes.labels[mark] for mark in found)
            stands_out = f"is {way} than both of its neighbors"
            steps.append(f"The value {stands_out} at {where}." if found else f"No value {stands_out}.")
        steps.append(f"That makes {counted(len(peaks), 'peak')} and {counted(len(troughs), 'trough')}.")
        return Solution(len(peaks + troughs), marks(sorted(peaks + troughs)), steps)

    def partial(self, state: Series, query: str) -> Guesses:
        peaks = len(_turns(state, 1))
        return {"peaks only": peaks, "peaks doubled": 2 * peaks, "falls counted": signs_of(state.values).count(-1)}
