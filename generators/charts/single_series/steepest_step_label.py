from itertools import pairwise

from trace_tasks_core import Draws, Guesses, Levels, Measure, Solution, Things, direction, listing

from .courses import CLOSE, drifting
from .scene import SIZES, Axes, Series, SeriesTask, any_heights, draw_axes


def _gains(state: Series, query: str) -> list[int]:
    return [direction(query).sign * (after - before) for before, after in pairwise(state.values)]


def _trimmed(heights: list[int], end: int, limits: list[int]) -> list[int]:
    """Every rise but the one that ends at `end` is cut down to its limit."""
    for mark in range(end + 1, len(heights)):
        heights[mark] = min(heights[mark], heights[mark - 1] + limits[mark])
    for mark in reversed(range(end - 1)):
        heights[mark] = max(heights[mark], heights[mark + 1] - limits[mark])
    return heights


def _jumpy(draws: Draws, axes: Axes, sign: int, end: int) -> tuple[int, ...]:
    """On awkward axes: many jumps, at different heights, of which the one to `end` is just the largest."""
    rng, ladder = draws.answer, axes.scale.ladder(sign)
    top, rungs = len(ladder) - 1, {value: rung for rung, value in enumerate(ladder)}
    heights, size = [rungs[value] for value in drifting(rng, axes, {})], rng.integer(top // 5 + 3, top // 3 + 3)
    rivals = [mark for mark in range(1, len(heights)) if rng.chance(draws.level.close_share / 2)]
    for mark in [*rivals, end]:
        heights[mark - 1] = min(max(0, heights[mark] - size // 2), top - size)
        heights[mark] = heights[mark - 1] + size
    limits = [size - draws.level.margin - rng.below(2) for _ in heights]
    return tuple(ladder[height] for height in _trimmed(heights, end, limits))


class ChartsSteepestStepLabelTask(SeriesTask[Series]):
    """Find the largest rise, or the largest fall, between neighbouring marks, and name the label where it ends."""

    queries = ("rise", "fall")
    answer_type = "string"
    annotation_type = "point_map"
    roles = ("start", "end")
    reasoning = ("comparison", "ranking")
    reads_order = True
    # The steepest step beats every other by at least `margin` gridlines, or parts of a step where it has parts.
    levels = SIZES | CLOSE | Levels(margin=(3, 2, 2, 2, 1, 1, 1, 1, 1, 1))

    def sample(self, draws: Draws, query: str, level: int) -> Series:
        axes, rng = draw_axes(draws, level), draws.answer
        end, lines = axes.labels.index(draws.aim(axes.labels[1:])), axes.scale.lines
        if axes.awkward:
            return Series(axes, _jumpy(draws, axes, direction(query).sign, end))
        heights, size = any_heights(rng, axes), rng.integer(max(4, lines // 4), lines // 2)
        heights[end - 1] = rng.integer(1, lines - size)
        heights[end] = heights[end - 1] + size
        # Rivals are trimmed by varied amounts, or the one step of an odd size would stand out.
        limits = [size - draws.level.margin - rng.below(size // 2) for _ in heights]
        return Series(axes, axes.values(_trimmed(heights, end, limits), mirrored=direction(query).sign < 0))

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
