from itertools import pairwise

from trace_tasks_core import Draws, Guesses, Levels, Measure, Solution, Things, direction, listing

from .scene import SIZES, Series, SeriesTask, any_heights, draw_axes


def _gains(state: Series, query: str) -> list[int]:
    return [direction(query).sign * (after - before) for before, after in pairwise(state.values)]


class ChartsSteepestStepLabelTask(SeriesTask[Series]):
    """Find the largest rise, or the largest fall, between neighbouring marks, and name the label where it ends."""

    queries = ("rise", "fall")
    answer_type = "string"
    annotation_type = "point_map"
    roles = ("start", "end")
    reasoning = ("comparison", "ranking")
    # The steepest step beats every other by at least `margin` gridlines.
    levels = SIZES | Levels(margin=(3, 2, 2, 2, 1))

    def sample(self, draws: Draws, query: str, level: int) -> Series:
        axes, rng = draw_axes(draws, level), draws.answer
        end, lines = axes.labels.index(draws.aim(axes.labels[1:])), axes.scale.lines
        heights, size = any_heights(rng, axes), rng.integer(max(4, lines // 4), lines // 2)
        heights[end - 1] = rng.integer(1, lines - size)
        heights[end] = heights[end - 1] + size
        # Rivals are trimmed by varied amounts, or the one step of an odd size would stand out.
        limits = [size - draws.level.margin - rng.below(size // 2) for _ in heights]
        for mark in range(end + 1, len(heights)):
            heights[mark] = min(heights[mark], heights[mark - 1] + limits[mark])
        for mark in reversed(range(end - 1)):
            heights[mark] = max(heights[mark], heights[mark + 1] - limits[mark])
        return Series(axes, axes.values(heights, mirrored=direction(query).sign < 0))

    def solve(self, state: Series, query: str) -> Solution:
        gains = [0, *_gains(state, query)]
        gain = Measure[int](query, gains.__getitem__, preposition="at")
        arrivals = Things("mark", (mark for mark in state.things() if gain.of(mark.value) > 0))
        moves = listing(f"by {gain.reading(mark)}" for mark in arrivals)
        arrivals = arrivals.say(f"Compared with the mark before, the value {query}s {moves}.")
        steepest = arrivals.best(gain, direction("largest"))
        end = steepest.one
        start = state.mark(end.value - 1)
        before, after = state.value.reading(start), state.value.reading(end)
        steepest = steepest.say(f"The largest takes the value from {before} to {after}.")
        return steepest.prove(end.name, {"start": start.id, "end": end.id})

    def partial(self, state: Series, query: str) -> Guesses:
        labels, sizes = state.axes.labels, [abs(gain) for gain in _gains(state, query)]
        values = [direction(query).sign * value for value in state.values]
        return {
            "either direction": labels[1 + sizes.index(max(sizes))],
            "ends at the extreme": labels[values.index(max(values[1:]), 1)],
            "starts at the other extreme": labels[1 + values.index(min(values[:-1]))],
        }
