"""The k-th mark from the top or the bottom, which the tasks on rank share."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from trace_tasks_core import Draws, Levels, Things, direction, ordinal, require
from trace_tasks_core.topics import arranged

from .courses import course_ranking
from .scene import SIZES, Axes, Series, SeriesTask

_RANKS = Levels(least_rank=(2, 2, 3, 4, 5, 5, 7, 12, 24, 20), greatest_rank=(3, 4, 5, 6, 8, 8, 12, 20, 36, 28))


@dataclass(frozen=True)
class Ranking(Series):
    rank: int

    def order(self, query: str) -> list[int]:
        """The marks, from the end that the query asks about."""
        return sorted(range(len(self.values)), key=self.values.__getitem__, reverse=direction(query).sign > 0)

    def ranked(self, query: str) -> Things[int]:
        """The mark at the rank."""
        return self.things().nth(self.rank, self.value, direction(query))

    def working(self, query: str) -> list[str]:
        """The rationale."""
        return list(self.ranked(query).label().steps)

    def rivals(self, query: str) -> dict[str, list[int]]:
        """The marks that partial solvers choose among."""
        order = self.order(query)
        behind = [abs(value - self.values[order[0]]) // self.axes.scale.unit for value in self.values]
        ties = [at for at, (this, following) in enumerate(pairwise(sorted(behind))) if this == following]
        untied = [mark for mark in order if behind.count(behind[mark]) == 1]
        return {
            "median of the untied marks": [untied[len(untied) // 2]],
            "any of the leaders": order[1 : self.rank + 2],
            "gridlines counted for marks": [mark for mark in order if behind[mark] >= self.rank - 1][:1],
            "last before the widest gap": [max(pairwise(order), key=lambda p: behind[p[1]] - behind[p[0]])[0]],
            "last before the first tie": [order[at - 1] for at in ties[:1]],
        }


def rank_heights(axes: Axes, level: int, pins: Mapping[str, Any] | None = None) -> range:
    """The heights at which the k-th largest can stand, whichever rank the level asks for."""
    lines, most_ahead = axes.scale.lines, _RANKS.at(level, pins or {}).greatest_rank - 1
    return range(lines // 3 + 1, lines - most_ahead + 1)


def draw_ranking(draws: Draws, axes: Axes, query: str, level: int, place: int, height: int) -> Ranking:
    """The k-th mark gets this place and height. None of the first k ties with any mark, so ties need no rule."""
    rng, count = draws.answer, len(axes.labels)
    ranks = _RANKS.at(level, vars(draws.level))
    rank = min(draws.setup.integer(ranks.least_rank, ranks.greatest_rank), count - 1)
    # A few that follow it are untied too, or the first tie would show where to stop counting.
    floor = height - rng.below(min(5, height - 1))
    heights = [rng.integer(1, floor - 1) for _ in range(count)]
    first, *others = rng.shuffled(range(count))
    ahead = rng.sample(range(height + 1, axes.scale.lines + 1), rank - 1)
    for mark, untied in zip(others, [*ahead, *range(floor, height)], strict=False):
        heights[mark] = untied
    heights[first], heights[place] = heights[place], height
    return Ranking(axes, axes.values(heights, mirrored=direction(query).sign < 0), rank)


def rank_values(draws: Draws, axes: Axes, query: str) -> list[int]:
    """The values that the k-th mark can have on awkward axes, whichever rank the level asks for."""
    ladder = axes.scale.ladder(direction(query).sign)
    values = ladder[len(ladder) // 3 : -(4 * draws.level.greatest_rank // 3)]
    require(values)
    return values


def draw_close_ranking(draws: Draws, axes: Axes, query: str, place: int, value: int) -> Ranking:
    """On awkward axes, the k-th mark gets this place and value. The leaders, and a few more, are packed closely."""
    rng, count, sign = draws.answer, len(axes.labels), direction(query).sign
    ladder = axes.scale.ladder(sign)
    rank = min(draws.setup.integer(draws.level.least_rank, draws.level.greatest_rank), count - 1)
    rung = ladder.index(value)
    floor = rung - rng.integer(1, min(6, rung - 1))
    ahead = rng.sample(ladder[rung + 1 :][: rng.integer(rank - 1, 2 * rank)], rank - 1)
    untied = [*ahead, *ladder[floor : rung + 1][::-1]][:count]
    values = untied + [rng.pick(ladder[:floor]) for _ in range(count - len(untied))]
    levels = [sign * level for level in course_ranking(rng, axes, place, rank)]
    return Ranking(axes, tuple(arranged(values, levels)), rank)


class RankTask(SeriesTask[Ranking]):
    queries = ("largest", "smallest")
    annotation_type = "point"
    levels = SIZES | _RANKS

    def slots(self, state: Ranking) -> dict[str, object]:
        return {**super().slots(state), "rank": ordinal(state.rank)}
