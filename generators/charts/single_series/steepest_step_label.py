from itertools import pairwise

from trace_tasks_core import Draws, Guesses, Solution, only

from .scene import Series, SeriesTask, any_heights, draw_axes

# For each level: by how many gridlines the steepest step beats every other.
_MARGINS = (3, 2, 2, 2, 1)


def _gains(state: Series, query: str) -> list[int]:
    return [after - before if query == "rise" else before - after for before, after in pairwise(state.values)]


class ChartsSteepestStepLabelTask(SeriesTask[Series]):
    """Find the largest rise, or the largest fall, between neighbouring marks, and name the label where it ends."""

    queries = ("rise", "fall")
    answer_type = "string"
    annotation_type = "point_map"
    roles = ("start", "end")
    reasoning = ("comparison", "ranking")

    def sample(self, draws: Draws, query: str, level: int) -> Series:
        axes, rng = draw_axes(draws, level), draws.answer
        end, lines = axes.labels.index(draws.aim(axes.labels[1:])), axes.scale.lines
        heights, size = any_heights(rng, axes), rng.integer(max(4, lines // 4), lines // 2)
        heights[end - 1] = rng.integer(1, lines - size)
        heights[end] = heights[end - 1] + size
        # Rivals are trimmed by varied amounts, or the one step of an odd size would stand out.
        limits = [size - _MARGINS[level - 1] - rng.below(size // 2) for _ in heights]
        for mark in range(end + 1, len(heights)):
            heights[mark] = min(heights[mark], heights[mark - 1] + limits[mark])
        for mark in reversed(range(end - 1)):
            heights[mark] = max(heights[mark], heights[mark + 1] - limits[mark])
        return Series(axes, axes.values(heights, mirrored=query == "fall"))

    def solve(self, state: Series, query: str) -> Solution:
        gains = _gains(state, query)
        second, best = sorted(gains)[-2:]
        end = only(mark for mark, gain in enumerate(gains, 1) if gain == best)
        steps = [
            f"The value goes from {state.readings([end - 1])} to {state.readings([end])}, a {query} of {best}.",
            f"The next largest {query} is {second}." if second > 0 else f"No other step is a {query}.",
        ]
        return Solution(state.axes.labels[end], {"start": f"mark_{end - 1}", "end": f"mark_{end}"}, steps)

    def partial(self, state: Series, query: str) -> Guesses:
        labels, sizes = state.axes.labels, [abs(gain) for gain in _gains(state, query)]
        values = [value if query == "rise" else -value for value in state.values]
        return {
            "either direction": labels[1 + sizes.index(max(sizes))],
            "ends at the extreme": labels[values.index(max(values[1:]), 1)],
            "starts at the other extreme": labels[1 + values.index(min(values[:-1]))],
        }
